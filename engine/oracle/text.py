"""Prepares a card's text for the grammar. It removes reminder text and ability words, and calls the card "~"."""

from __future__ import annotations

import re

from engine.model.cards import Card
from engine.oracle.drafts.vocabulary import SUBTYPES

_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "—", "\r": "", "\t": " ", "\xa0": " "})
_REMINDER = re.compile(r" ?\([^()]*\)")
_THIS = re.compile(
    r"\b[Tt]his (creature|token|spell|card|permanent|artifact|enchantment|land|planeswalker|Aura|Equipment|Vehicle"
    r"|Spacecraft|Saga|Class|Case|Siege|Room)\b(?! type)"
)
# A dash after these is part of the rules; after any other few words it marks a mere label.
_RULES_BEFORE_DASH = re.compile(
    r"(?i)(choose|max speed|solved|to solve|visit|companion|forecast|[IVX, ]+ —|\d|[^—]*\bchoose\b)"
)
_LIMITED = re.compile(r"^(Boast|Exhaust|Power-up|Forecast|Max speed) — (?=[^.]*:)")  # These need more than their cost.
_CHOOSES_PLAYER = re.compile(r"^As [^,.]* enters, choose (a player|an opponent)\.$", re.MULTILINE)
_MODE_WITH_COST = re.compile(r"^(\+|• [^—]+ —) (\{\w+\})+ — ")
DIE_RESULT = re.compile(r"(\d+)(?:—(\d+)|(\+))? \| ")  # a row of the table under "Roll a d20."
_LABEL = re.compile(r"^(• )?([A-Z0-9.][^—:.\"{}]{0,40}|Descend \d+) — (?=\S)")


def tidy(text: str) -> str:
    """The text with plain punctuation and single spaces, and without reminder text."""
    return re.sub(" +", " ", _REMINDER.sub("", text.translate(_MARKS))).strip()


def paragraphs(card: Card) -> list[str]:
    """The card's text or ruling as one paragraph for each ability. Modes stay with their ability, a line each."""
    found: list[str] = []
    for line in map(_as_mode, filter(None, map(tidy, (card.ruling or card.text).split("\n")))):
        if (line.startswith("•") or DIE_RESULT.match(line)) and found:
            found[-1] += f"\n{line}"
        else:
            found.append(line)
    return found


def _as_mode(line: str) -> str:
    """Words spree and tiered, whose modes have costs of their own, as any other choice of modes."""
    return {"Spree": "Choose one or more —", "Tiered": "Choose one —"}.get(line) or _MODE_WITH_COST.sub("• ", line)


def _names(card: Card) -> list[str]:
    """The names by which the card's text may call it, longest first. A legend may go by a part of its name."""
    name = card.name.translate(_MARKS).removeprefix("A-")
    names = [name]
    if "legendary" in card.words and card.words & {"creature", "planeswalker", "artifact"}:
        names += [re.split(r", | the | of ", name)[0], name.split(",")[0]]
        if "," not in name and card.words & {"creature", "planeswalker"}:
            names += name.split()[:1]
    usable = {
        each for each in names if each == name or (each.lower() not in SUBTYPES and len(each) > 2 and each != "The")
    }
    return sorted(filter(None, usable), key=len, reverse=True)


def plain(paragraph: str, card: Card) -> str:
    """The paragraph as the grammar reads it: without ability words, and with "~" for the card itself."""
    paragraph = _LIMITED.sub("Once, ", paragraph)
    if _CHOOSES_PLAYER.search(card.ruling or card.text):  # The card remembers that player as a Curse would.
        paragraph = re.sub(
            r"\b[Tt]he chosen player", "enchanted player", _CHOOSES_PLAYER.sub("Enchant player", paragraph)
        )
    lines = [line if _RULES_BEFORE_DASH.match(line) else _LABEL.sub(r"\1", line) for line in paragraph.split("\n")]
    name = "|".join(map(re.escape, _names(card))) or "~"
    if card.name.lower() in SUBTYPES:  # a token: the word is its name only as a sentence's subject
        own = re.compile(
            rf"(?:^|(?<=When )|(?<=Whenever ))(?:{name})(?= (?:can't|gets|attacks|enters|dies|deals|has)|'s power)"
        )
    else:
        own = re.compile(rf"(?<![\w-])(?:{name})(?![\w-])(?! (?:creature )?tokens?\b)")
    # Inside quotation marks the name is of the card that grants the ability, which the grammar cannot say.
    pieces = "\n".join(lines).split('"')
    pieces[::2] = [own.sub("~", piece) for piece in pieces[::2]]
    text = _THIS.sub("~", '"'.join(pieces))
    return re.sub(r"(token[^.]*) named ~", lambda match: f"{match[1]} named {card.name.split(',')[0]}", text)
