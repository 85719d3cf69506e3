"""The commands that tell the bot about the heroes' own cards."""

from discord.app_commands import autocomplete

from bot.handlers import hero_cards
from bot.handlers.commands import suggest
from bot.handlers.hero_cards import CastRequest
from bot.interaction.boundary import Interaction, guarded
from bot.session import act, open_session
from engine.actions import Report


@autocomplete(card=suggest.cards, target=suggest.targets)
@guarded
async def cast(
    interaction: Interaction,
    card: str,
    target: str = "",
    x: int | None = None,
    hero: int | None = None,
    ability: int | None = None,
) -> None:
    """Name your real card, and the Horde suffers it

    Args:
        card: Its name, or several: Adeline; 3 1/1 Soldiers
        target: zombie, 3 zombies, a letter, a spell, horde, me
        x: The value of X
        hero: The seat that casts it, if not yours
        ability: Use this ability (1, 2...) of the card in play
    """
    request = CastRequest(card, target, x, hero)
    async with open_session(interaction) as session:
        if ability is None:
            await hero_cards.cast(session, request)
        else:
            await hero_cards.use_ability(session, request, ability)


@autocomplete(name=suggest.walkers)
@guarded
async def walker(interaction: Interaction, name: str, loyalty: int, hero: int | None = None) -> None:
    """Declare or update a planeswalker

    Args:
        name: Its name
        loyalty: Its loyalty now; 0 removes it
        hero: Its seat, if not yours
    """
    async with open_session(interaction) as session:
        await hero_cards.set_walker(session, name, loyalty, hero)


@autocomplete(event=suggest.events)
@guarded
async def report(interaction: Interaction, event: str, count: int = 1, hero: int | None = None) -> None:
    """Report something on the heroes' side that a card watches for

    Args:
        event: died, entered, sacrificed, drawn, cast...
        count: How many
        hero: Whose seat it happened at, if not yours
    """
    await act(interaction, Report(event, count), hero)


COMMANDS = (cast, walker, report)
