"""Describes one card: its printed text, and how it plays here."""

import re
from collections.abc import Iterable

import discord

from bot.text import clip, escape
from engine.model.abilities import (
    Ability,
    Activated,
    Idle,
    Keyword,
    May,
    Regenerate,
    RuleEffect,
    SetUpEffect,
    Unless,
    walk,
)
from engine.model.cards import Card
from engine.model.evasion import LIMITS_ON_BLOCKING
from engine.model.rules import Rules


def _type_and_size(card: Card) -> str:
    size = f" {card.power}/{card.toughness}" if card.power is not None else ""
    return escape(card.type_line + size + (f", loyalty {card.loyalty}" if card.loyalty else ""))


def size_or_kind(card: Card) -> str:
    """A creature's size, such as "2/2" or "2/2 artifact", or another card's types."""
    kinds = [word for word in card.type_line.partition("—")[0].lower().split() if word not in ("creature", "legendary")]
    return " ".join([f"{card.power}/{card.toughness}", *kinds] if "creature" in card.words else kinds)


def rules_text(card: Card, rules: Rules) -> list[str]:
    """The text that the Horde plays under these rules, with a warning where some of it is left to the table."""
    unused = [ability.text for ability in card.abilities if ability.text and _is_unused(ability, rules)]
    paragraphs = (card.ruling or card.text).splitlines()
    lines = [escape(each) for each in paragraphs if not any(_is_whole(each, text) for text in unused)]
    if card.support == "manual":
        lines.append("✋ **The bot does none of this: play it by hand.**")
    elif card.by_hand:
        lines += [f"✋ **By hand:** {escape(text)}" for text in card.by_hand]
    return lines


def _is_unused(ability: Ability, rules: Rules) -> bool:
    if isinstance(ability, Activated):
        return not (rules.activations or any(isinstance(node, Regenerate) for node in walk(ability)))
    return isinstance(ability, Keyword) and ability.name in ("flashback", "unearth") and not rules.flashback


def _is_whole(paragraph: str, text: str) -> bool:
    """Whether the paragraph has nothing but an ability with this text, its cost, and its reminder."""
    return bool(re.fullmatch(rf"{re.escape(text)}( (\{{\w+\}})+)?( \(.*\))?", paragraph, re.IGNORECASE))


def lasting_effect_notes(card: Card, rules: Rules) -> list[str]:
    """Says in plain text what a hero cannot tell from their card: that it lasts, or how the Horde meets its tax."""
    nodes = list(walk(card.abilities))
    if "permanent" not in card.words:
        lingers = any(isinstance(node, SetUpEffect) for node in nodes)
        return ["The bot keeps its effect for as long as the card says."] if lingers else []
    if not any(map(_is_tax, nodes)):
        return []
    return ["The Horde always pays." if rules.pays == "always" else "The Horde rolls each time to pay."]


def _is_tax(node: object) -> bool:
    """Whether this part of an ability asks the Horde to pay mana."""
    if isinstance(node, Unless | May):
        return node.who != "you" and node.text.startswith("pay {")
    return isinstance(node, RuleEffect) and node.kind.endswith(" tax")


def card_embed(card: Card, picture: str, *, small: bool = False, hero: bool = False) -> discord.Embed:
    faces = [f"*{_type_and_size(card)}*\n{escape(card.text)}"]
    if card.back:
        faces.append(f"**{escape(card.back.name)}**\n*{_type_and_size(card.back)}*\n{escape(card.back.text)}")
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


def telling_keywords(keywords: Iterable[str], rules: Rules) -> list[str]:
    """A Horde permanent's keywords, without haste if all have it, and without limits on blocking if it never blocks."""
    words = [word for word in keywords if word != "haste" or not rules.haste]
    if rules.defenders_block and "defender" in words:
        return words
    return [word for word in words if not f"with {word}".startswith(LIMITS_ON_BLOCKING)]
