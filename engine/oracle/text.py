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
    r"(?i)(choose|max speed|solved|to solve|visit|companion|forecast|team (cloudspire|speed demons)"
    r"|[IVX, ]+ —|\d|[^—]*\b(choose|faces a villainous choice)\b)"
)
_LIMITED = re.compile(r"^(Boast|Exhaust|Power-up|Forecast|Max speed) — (?=[^.]*:)")  # These need more than their cost.
_CHOOSES_PLAYER = re.compile(r"^As [^,.]* enters, choose (a player|an opponent)\.$", re.MULTILINE)
_MODE_WITH_COST = re.compile(r"^(\+|• [^—]+ —) (\{\w+\})+ — ")
MAX_SPEED_LABEL = "Max speed — "
DIE_RESULT = re.compile(r"(\d+)(?:—(\d+)|(\+))? \| ")  # a row of the table under "Roll a d20."
_SAME_FOR = re.compile(r"([^.]*\b(flying|first strike)\b[^.]*\.) The same is true for ([a-z ,]+)\.")
_ONLY_IF = re.compile(r"(At [^,]+), ([^.]*\.) This ability triggers only if ([^.]+)\.")
_EITHER_ZONE = re.compile(
    r"(.*, if ~ is) (?:in your graveyard or on the battlefield|on the battlefield or in your graveyard)(,.*)"
)
_TWO_TRIGGERS = re.compile(r"(When you cycle ~) and (when ~ \w+)(, .*)")
_THOSE_COUNTERS = re.compile(r"(.*, if it had (?:one or more )?counters on it, put )those( counters on .*)")
_TO_SOLVE = re.compile(r"^To solve — (\w)([^.]*)\.$")
_LABEL = re.compile(r"^(• )?([A-Z0-9.][^—:.\"{}]{0,40}|Descend \d+) — (?=\S)")


def tidy(text: str) -> str:
    """The text with plain punctuation and single spaces, and without reminder text."""
    return re.sub(" +", " ", _REMINDER.sub("", text.translate(_MARKS))).strip()


def paragraphs(card: Card) -> list[str]:
    """The card's text or ruling as one paragraph for each ability. Modes stay with their ability, a line each."""
    found: list[str] = []
    for line in map(_as_mode, filter(None, map(tidy, (card.ruling or card.text).split("\n")))):
        if found and (line.startswith("•") or (DIE_RESULT.match(line) and "oll " in found[-1])):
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
    if "legendary" in card.words and card.words & {"creature", "planeswalker", "artifact", "land"}:
        names += [re.split(r", | the | of ", name)[0], name.split(",")[0]]
        if "," not in name and card.words & {"creature", "planeswalker"}:
            names += name.split()[:1]
    usable = {
        each for each in names if each == name or (each.lower() not in SUBTYPES and len(each) > 1 and each != "The")
    }
    if card.name.startswith("A-"):  # A rebalanced card may call itself by either name.
        usable |= {f"A-{each}" for each in usable}
    return sorted(filter(None, usable), key=len, reverse=True)


def with_name(words: str, card: Card, name: str) -> str:
    """Some of the card's text, with this name wherever it speaks of itself."""
    own = "|".join(map(re.escape, _names(card)))
    return (
        re.sub(rf"(?<!named )(?<![\w-])(?:{own})(?![\w-])", lambda _: name, words)
        if card.name.lower() not in SUBTYPES
        else words
    )


def _solving(task: re.Match[str]) -> str:
    """The trigger that a Case's "to solve" stands for."""
    return f"At the beginning of your end step, if ~ isn't solved and {task[1].lower()}{task[2]}, ~ is marked solved."


def plain(paragraph: str, card: Card) -> str:
    """The paragraph as the grammar reads it: without ability words, and with "~" for the card itself."""
    paragraph = _TO_SOLVE.sub(_solving, paragraph)
    paragraph = paragraph.replace("enters the battlefield, choose", "enters, choose")
    paragraph = _LIMITED.sub("Once, ", paragraph)
    if _CHOOSES_PLAYER.search(card.ruling or card.text):  # The card remembers that player as a Curse would.
        paragraph = re.sub(
            r"\b[Tt]he chosen player", "enchanted player", _CHOOSES_PLAYER.sub("Enchant player", paragraph)
        )
    lines = [line if _RULES_BEFORE_DASH.match(line) else _LABEL.sub(r"\1", line) for line in paragraph.split("\n")]
    name = "|".join(map(re.escape, _names(card))) or "~"
    anywhere = rf"(?<![\w-])(?<![Cc]reate )(?:{name})(?![\w-])(?! (?:creature )?tokens?\b)"
    # A name that is also a creature type means the card only where a type would need an "a" or a plural.
    kind = re.escape(card.name.split(",")[0]) if card.name.split(",")[0].lower() in SUBTYPES else "~"
    verb = r"(?= (?:can't|gets|attacks|enters|leaves|dies|deals|has|fights)\b|'s power)"
    alone = rf"(?:^|(?<=When )|(?<=Whenever )|(?<=[.,—] )|(?<=[Ii]f )){kind}{verb}"
    if "," in card.name:
        alone += rf"|(?:(?<= on )|(?<= to )|(?<= have )|(?<= damage )){kind}(?=[.,]|'s| would| assign)"
    another = rf"(named (?!{name})(?:[A-Z][\w']* (?:of )?)+[A-Z]\w*)"  # "Hammer of Nazahn" is not Nazahn
    own = re.compile(f"{another}|{alone}" if card.name.lower() in SUBTYPES else f"{another}|{anywhere}|{alone}")
    # Inside quotation marks the name is of the card that grants the ability, which the grammar cannot say.
    pieces = "\n".join(lines).split('"')
    pieces[::2] = [own.sub(lambda found: found[1] or "~", piece) for piece in pieces[::2]]
    text = _THIS.sub("~", '"'.join(pieces))
    return re.sub(r"(token[^.]*) named ~", lambda match: f"{match[1]} named {card.name.split(',')[0]}", text)


def spelt_out(paragraph: str) -> list[str]:
    """The several abilities that a paragraph says in short. It is empty for any other paragraph."""
    if same := _SAME_FOR.fullmatch(paragraph):
        return [same[1].replace(same[2], each) for each in (same[2], *re.split(r",? and |, ", same[3]))]
    if only := _ONLY_IF.fullmatch(paragraph):
        cases = ("" if each == "~ is on the battlefield" else f"if {each}, " for each in only[3].split(" or if "))
        return [f"{only[1]}, {case}{only[2]}" for case in cases]
    if both := _TWO_TRIGGERS.fullmatch(paragraph):
        return [f"{both[1]}{both[3]}", f"{both[2].capitalize()}{both[3]}"]
    if had := _THOSE_COUNTERS.fullmatch(paragraph):
        return [f"{had[1]}its{had[2]}"]
    if either := _EITHER_ZONE.fullmatch(paragraph):
        return [f"{either[1]} {place}{either[2]}" for place in ("on the battlefield", "in your graveyard")]
    return []


def with_x_last(sentence: str) -> str:
    """The sentence with its "where X is" at the end, after a comma."""
    sentence = re.sub(r"(?<!,) where X is", ", where X is", sentence)
    return re.sub(
        r'^([^"]*)(, where X is [^,"]*)(?:, (and)|,)( [^"]*)$',
        lambda m: f"{m[1]}{' and' if m[3] else ','}{m[4]}{m[2]}",
        sentence,
    )
