"""Describes one card: its printed text, and how it plays here."""

import discord

from bot.text import clip, escape
from engine.model.abilities import (
    SELF,
    Ability,
    Activated,
    DamageRule,
    Idle,
    May,
    RuleEffect,
    SetUpEffect,
    Static,
    Triggered,
    Unless,
    walk,
)
from engine.model.cards import Card
from engine.model.rules import Rules

HOW_TO_USE = "To use an ability of it, pick it in the board menu, or name it again with Cast."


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


def lasting_effect_notes(card: Card, rules: Rules) -> list[str]:
    """Says in plain text what the bot will go on doing for a hero's card after it has resolved."""
    if "permanent" not in card.words:
        lingers = any(isinstance(node, SetUpEffect) for node in walk(card.abilities))
        return ["Its effect on the Horde lasts as long as the card says, and the bot keeps to it."] if lingers else []
    lasting = [ability for ability in card.abilities if _watches(ability)]
    if not lasting:
        return []
    text = " ".join(dict.fromkeys(ability.text for ability in lasting))
    lines = [f"While it stays, the bot applies this to every card that it knows of: {text}"]
    if any(_is_tax(node) for ability in lasting for node in walk(ability)):
        pays = "always pays" if rules.pays == "always" else "rolls each time, and pays on an odd number"
        lines.append(f"Under these rules the Horde {pays}.")
    return lines


def _watches(ability: Ability) -> bool:
    """Whether an ability goes on mattering after its card has entered the battlefield."""
    if isinstance(ability, Triggered):
        return any((on.event, on.what) != ("entered", SELF) for on in ability.on)
    return isinstance(ability, Static | RuleEffect | DamageRule)


def _is_tax(node: object) -> bool:
    """Whether this part of an ability asks the Horde to pay mana."""
    if isinstance(node, Unless | May):
        return node.who != "you" and node.text.startswith("pay {")
    return isinstance(node, RuleEffect) and node.kind.endswith(" tax")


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
    if small:
        return embed.set_thumbnail(url=picture or None)
    return embed.set_image(url=picture or None)
