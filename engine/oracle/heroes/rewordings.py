"""Plainer words that mean the same on a hero's card, whose only opponent is the Horde and whose mana is their own."""

from __future__ import annotations

import re

_IN_A_SENTENCE = (
    (r"(?<=tapped and attacking) that (opponent|player)\b", ""),
    (r"(?<=whenever )(you fully unlock a Room)", r'the hero reports "\1"'),
    (r"\b(?:[Aa]ny number of|[Uu]p to (?:one|two)|[Oo]ne or more) target (opponent)s?(?: each)?", r"target \1"),
    (r"\b[Aa]ny number of target players each", "target player"),
    (r"(?<=opponent) chosen at random|(?<=ach player) starting with you", ""),
    (r"(?<=attacks )(that player|target opponent) (?=this)|(?<=attacking) one of your opponents", ""),
    (
        r",? and (mana of any type can be spent|you may spend mana as though [\w ]+) to cast [\w ]+$",
        "",
    ),
    (r"\b(protection from) (each of your opponents|enchanted player)", r"\1 the Horde"),
    (r"\bto enchanted player or a permanent they control", "to an opponent or a permanent they control"),
    (r"(?<=attacking player may )(.*\btarget \w+) of their choice", r"\1"),
    (r"\bup to one (?=target player or planeswalker)|(?<=target opponent) or battle", ""),
    (r"\bcast spells from among those (?:exiled )?cards\b", "cast those cards"),
    (r"\b(?:look at and play|play lands and cast spells from among) those cards\b", "play those cards"),
    (r"(?<=, if )[^,]* than another of your opponents(?=,)", "you have two or more opponents"),
    (r"^The tokens? created this way", "It"),
    (r"\bto (him|her)(?= this turn)", "to ~"),
    (r"\bup to one hundred target", "any number of target"),
)
# The targets are the hero's own cards, so it does not matter when they are chosen.
_CHOSEN_FIRST = re.compile(r"^Choose ([^.]*\btarget [^.]*) in (your graveyard)\. ([^\n]*?)\bthe chosen cards?\b")
# With several subjects, the second verb looks like an order to the hero.
_SECOND_VERB = re.compile(r"[Aa]ny number of target \w+ each [^.]* and (?:sacrifice|lose|discard|draw|mill)\b")
_AMONG_THEIRS = " among creatures that player controls"
_COPY_TO_CAST = re.compile(
    r"\b([Cc]opy (?:it|them|th\w+ cards?|the exiled cards?))"
    r"(?:\. You|, then you) may cast(?= (?:any number of )?the cop)"
)
_TWO_EMBLEMS = re.compile(r'(You get an emblem with ")([^"]*)" and "')
_PACT = re.compile(r"(?<=upkeep, )pay(?= \S+\. If you don't)")
_FREE_X = re.compile(r"^(?=[Yy]ou may (?:tap|sacrifice|discard|exile|remove) X\b)(?!.*where X)")


def reworded(sentence: str) -> str:
    """One sentence, for when the grammar has no reading of it as printed."""
    for pattern, plainer in _IN_A_SENTENCE:
        sentence = re.sub(pattern, plainer, sentence)
    return sentence


def rearranged(text: str, *, has_x: bool) -> str:
    """The sentences of one ability. `has_x` says that its cost has already settled X."""
    text = _SECOND_VERB.sub(lambda found: f"{reworded(found[0])}s".replace(_AMONG_THEIRS, ""), text)
    text = _COPY_TO_CAST.sub(r"\1, and you may cast", text)
    text = _TWO_EMBLEMS.sub(r'\1\2." \1', text)
    text = _PACT.sub("you may pay", text)
    text = re.sub(r" that(?:'s still a land| are still lands)\.", ". It's still a land.", text)
    text = text.replace(" that's still a planeswalker.", ". It's still a planeswalker.")
    text = _CHOSEN_FIRST.sub(r"\3\1 from \2", text)
    return text if has_x else _FREE_X.sub("The hero chooses X. ", text)
