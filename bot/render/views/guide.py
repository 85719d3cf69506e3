"""The one screen of `/horde help`."""

import discord

_PARTS = {
    "Start": "`/horde start deck:gargoyle heroes:4`. Leave out `heroes` to let people join.",
    "A round": (
        "**End turn** → the Horde reveals its spells; counter any → **Resolve** → "
        "**Block** → **Take** the rest → attack back with **Damage**, which mills the Horde.\n"
        "**Step** stops at each trigger and spell. **Undo** takes back anything."
    ),
    "Your cards": (
        "**Cast**, or `/horde cast card:Wrath of God`, does what your card says to the Horde. "
        "`deck mine` saves your deck, so that **Cast** offers its cards. "
        "Or pick a card in the board menu, or use "
        "`destroy`, `exile`, `bounce`, `hit`, `modify`, `move` and `make` with `3 zombies`, `zombie@2`, "
        "a tile's letter or `all creatures`."
    ),
    "Blocks": "`3 zombies by 3/3; grave titan by 2/2 + 1/4 deathtouch`, or just `2 zombies`.",
    "The table": (
        "`show` brings the board back. `seat` takes or hands over a seat, `config` sets house rules, "
        "`end` pauses or concedes, and `deck import` adds your own Horde."
    ),
}


def guide() -> discord.Embed:
    embed = discord.Embed(
        title="Horde Magic",
        description="You play your own decks as a team. The bot plays the Horde, and says what it does to you.",
    )
    for name, text in _PARTS.items():
        embed.add_field(name=name, value=text, inline=False)
    return embed
