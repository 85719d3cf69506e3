"""One card, as it reads and as it plays here."""

import discord

from bot.text import clip, escape
from engine.abilities import SELF, Activated, DamageLaw, Idle, Law, Static, Triggered
from engine.cards import Card
from engine.rules import Rules


def type_and_size(card: Card) -> str:
    size = f" {card.power}/{card.toughness}" if card.power is not None else ""
    return escape(card.type_line + size + (f", loyalty {card.loyalty}" if card.loyalty else ""))


def rules_text(card: Card) -> list[str]:
    """The text that is played, with a warning where the engine leaves some of it to the table."""
    lines = escape(card.ruling or card.text).splitlines()
    if card.support == "manual":
        lines.append("✋ **The bot does none of this: play it by hand.**")
    elif card.by_hand:
        lines += [f"✋ **By hand:** {escape(text)}" for text in card.by_hand]
    return lines


def lasting_work(card: Card, rules: Rules) -> list[str]:
    """What the bot goes on doing for a hero's permanent, in plain text."""
    lasting = [
        ability
        for ability in card.abilities
        if isinstance(ability, Static | Law | DamageLaw)
        or (isinstance(ability, Triggered) and any((on.event, on.what) != ("entered", SELF) for on in ability.on))
    ]
    if "permanent" not in card.words or not lasting:
        return []
    text = " ".join(dict.fromkeys(ability.text for ability in lasting))
    lines = [f"While it stays, the bot plays this for the cards that it knows: {text}"]
    if any(isinstance(ability, Law) and ability.kind.endswith(" tax") for ability in lasting):
        pays = "always pays" if rules.pays == "always" else "rolls each time, and pays on an odd number"
        lines.append(f"Under these rules the Horde {pays}.")
    return lines


def card_embed(card: Card, picture: str, *, small: bool = False, hero: bool = False) -> discord.Embed:
    faces = [f"*{type_and_size(card)}*\n{escape(card.text)}"]
    if card.back:
        faces.append(f"**{escape(card.back.name)}**\n*{type_and_size(card.back)}*\n{escape(card.back.text)}")
    embed = discord.Embed(
        title=clip(escape(f"{card.name}  {card.cost}"), 256), description=clip("\n\n".join(faces), 2500)
    )
    idle = [ability.text for ability in card.abilities if isinstance(ability, Idle | Activated) and ability.text]
    for title, text in (
        ("Horde ruling", card.ruling),
        ("✋ By hand", "\n".join(card.by_hand)),
        ("Used by the Horde only as the rules allow", "" if hero else "\n".join(idle)),
    ):
        if text:
            embed.add_field(name=title, value=clip(escape(text), 1024), inline=False)
    if not (card.by_hand or hero):
        embed.set_footer(text="The bot plays this card for the Horde.")
    return (embed.set_thumbnail if small else embed.set_image)(url=picture or None)
