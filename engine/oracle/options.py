"""Rewrites text that begins with a choice, such as of a colour, as the text that it comes to for each option."""

from __future__ import annotations

import re

from engine.oracle.drafts.vocabulary import COLOR_WORDS

_ANY_COLOR = re.compile(r"^[Cc]hoose a color(\.|, then) |\bthe color of your choice")
_THAT_COLOR = r"(?:the color of your choice|that color|the chosen color)\b"
_PARITY = re.compile(r"[Cc]hoose odd or even\. (.*)mana value of (?:that|the chosen) quality(.*)")
_ABILITY = re.compile(r"[Cc]hoose ([a-z ,]+ or [a-z ]+)\. (.*)\bthat ability\b(.*)")
_AFTER_A_COST = re.compile(r"([Yy]ou may pay [^.]*\.) If you do, (choose .*)")
_MAY_CHOOSE = re.compile(r"[Yy]ou may (choose a color\.) If you do,( .*)")


def for_each_option(text: str) -> dict[str, str]:
    """The text as it reads after each choice, by the option's name. It is empty if the text has no such choice."""
    if '"' in text:
        return {}
    if len(_ANY_COLOR.findall(text)) == 1:
        return {color.title(): with_color(text, color) for color in COLOR_WORDS}
    if found := _PARITY.fullmatch(text):
        return {parity.title(): f"{found[1]}{parity} mana value{found[2]}" for parity in ("odd", "even")}
    if found := _ABILITY.fullmatch(text):
        return {name.capitalize(): f"{found[2]}{name}{found[3]}" for name in re.split(r",? or |, ", found[1])}
    return {}


def optional_choice(text: str) -> tuple[str, str] | None:
    """Splits text in which such a choice follows a "may" into that "may" and the rest."""
    if (paid := _AFTER_A_COST.fullmatch(text)) and for_each_option(paid[2]):
        return paid[1], paid[2]
    return ("You may pay {0}.", free[1] + free[2]) if (free := _MAY_CHOOSE.fullmatch(text)) else None


def with_color(text: str, color: str) -> str:
    """The text as it reads once the colour has been chosen."""
    text = re.sub(r"^[Cc]hoose a color(\.|, then) ", "", text)
    text = re.sub(rf"\bof {_THAT_COLOR}", f"that are {color}", text)
    return re.sub(_THAT_COLOR, color, text)


def with_type_chosen_first(text: str) -> str:
    """Spells "creatures of the creature type of your choice" as a choice, and then "of that type"."""
    plainer, changes = re.subn(r"\bof the creature type of your choice", "of that type", text)
    return f"Choose a creature type. {plainer}" if changes == 1 and '"' not in text else text
