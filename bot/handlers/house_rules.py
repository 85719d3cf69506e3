"""What `/horde config` does: change a setting of this game, set a server's default, or delete the server's data."""

from discord import ButtonStyle
from discord.utils import utcnow

from bot.errors import Refused
from bot.interaction.boundary import Interaction, guild_and_channel, is_manager, reply, server_of
from bot.interaction.controls import Press, address, button, handles, view
from bot.render.views.setting_words import in_general, setting_text
from bot.session import open_session
from decks import rulesets
from engine.actions import Configure
from engine.model.rules import Rules

CONFIRM_SECONDS = 300
DIFFICULTY = rulesets.Setting("difficulty", "For new games, with default:True", rulesets.DIFFICULTIES)


def _check_manager(interaction: Interaction) -> None:
    if not is_manager(interaction):
        raise Refused("Only members with Manage Server may do that.")


def _name(setting: str) -> str:
    return DIFFICULTY.name if setting.strip().lower() == DIFFICULTY.name else rulesets.typed(setting, "")[0]


async def set_for_game(interaction: Interaction, setting: str, value: str) -> None:
    async with open_session(interaction) as session:
        name, old = _name(setting), session.table.game.rules
        if name == DIFFICULTY.name:
            raise Refused("Difficulty is chosen at the start, or with default:True. Change single settings instead.")
        rules = rulesets.change(old, name, value)
        if rules == old:
            raise Refused(f"{name} is {setting_text(getattr(old, name))} already.")
        if not (rules.life or rules.life_per_hero):
            raise Refused("That would leave the heroes no starting life. Set life or life_per_hero first.")
        await session.act(Configure(rules))


async def set_default(interaction: Interaction, setting: str, value: str) -> None:
    _check_manager(interaction)
    name, value, server = _name(setting), value.strip().lower(), server_of(interaction)
    if value == "reset":
        await server.clear_default(name)
        await reply(interaction, f"New games on this server take `{name}` from their ruleset again.")
        return
    rules = rulesets.at_difficulty(Rules(), value) if name == DIFFICULTY.name else rulesets.change(Rules(), name, value)
    chosen = getattr(rules, name)
    await server.set_default(name, chosen)
    await reply(interaction, f"Saved for this server's new games. {in_general(name, chosen)}.")


async def ask_to_forget(interaction: Interaction) -> None:
    _check_manager(interaction)
    delete = button("Delete it all", address("forget", int(utcnow().timestamp())), ButtonStyle.danger)
    await reply(
        interaction,
        "This deletes every game, deck, default and record of this server, in all channels. It cannot be undone.",
        view=view([delete]),
        private=True,
    )


@handles("forget")
async def _forget(interaction: Interaction, press: Press) -> None:
    _check_manager(interaction)
    if utcnow().timestamp() - int(press.args[0]) > CONFIRM_SECONDS:
        raise Refused("That button has run out, so nothing was deleted.")
    await interaction.client.store.forget(guild_and_channel(interaction)[0])
    await reply(interaction, "Everything that the bot kept about this server has been deleted.")
