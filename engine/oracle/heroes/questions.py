"""Rewrites what the grammar cannot work out on a hero's card as a question, since the hero can see the whole table.

Only a condition, a number or whether something fits a description is ever asked.
What the card then does must still be read in full.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

_IF = re.compile(
    r"(^If|^Then if|^As long as|, if|instead if|(?<=\w) if|(?<=\w) as long as|(?<=\w) unless) "
    r'(?![^,]*\b(?:would|do|does|don.t|doesn.t|can.t|able|pays?)\b)(?=([^,"]+)(?:,|$))'
)
# Such an ability would be asked about while its card is on the battlefield, where it does not work.
WORKS_ELSEWHERE = re.compile(r"~ is [^,]*\b(graveyard|exiled?|hand|library|suspended|command zone)\b")
_NUMBER = re.compile(r"\b(where X is|equal to|[Ff]or each) ")
_END = re.compile(r"$|(?=,| to | and | until | on | instead)")
_ONE_EVENT = r"(?![^,]* (?:or (?:an?|another) [^,]* (?:enters|dies|attacks)|or activate|and when(?:ever)?)\b)[^,]+"
_SPELL_CAST = re.compile(
    rf"^(Whenever you cast) (an? (?:[\w ,]+ )?spell (?:with|that|from|using) {_ONE_EVENT}),(?! if )"
)
_SPELL_ITSELF = re.compile(r"an? (?:[\w ,]+? )?spell")
_NTH_SPELL = re.compile(
    r"Whenever you cast (your (?:first|second|third) (instant or sorcery |(?:non)?creature )?[^,]*spell[^,]*),(?! if )"
)
_OWN_SUBJECT = re.compile(
    r"(When|Whenever) ((?:an?|another) (?:(?! or | and )[^,])* you control(?:(?! or | and )[^,])*?) "
    r"(enters or attacks|enters|dies|attacks|deals combat damage to (?:a player|an opponent)),(?! if )"
)
_QUALIFIED_TARGET = re.compile(
    r"(target (?:[\w/-]+ )*?(?:creature|spell|permanent|artifact|enchantment)s?(?: you control| an opponent controls)?)"
    r" (?=(?:that(?! player)|with|without|whose|blocking|attacking)\b)"
)
_TARGET_END = re.compile(r"$|(?= (?:gets?|gains?|can't|unless|until|for as long as|to its|to their)\b)")
# A question cannot hold another effect or how long one lasts, nor an answer that differs from one object or player to
# the next.
_EFFECT = re.compile(
    r"\b(then|instead|and (you|it|~|each|target|that|put|create|draw|gain|lose|return|has|have|is|are|can't)s?"
    r"|gets?|gains|loses|deals|draws|creates?|may|target|unless|where|for each|X|random|result|vote|if|damage to"
    r"|until|for as long as)\b|\""
)
_EACH_ITS_OWN = re.compile(r"\b(its?|their|they|them|that (player|creature|permanent))\b")
_SEVERAL = re.compile(r"\b(each|all|creatures|permanents|players|tokens)\b", re.IGNORECASE)
_HORDES_RESOURCES = re.compile(r"\b(opponent|player)s?\b.*\blands?\b|\blands?\b.*\b(opponent|player)")


def as_questions(text: str) -> Iterator[str]:
    """The sentence with one condition or number turned into a question, in each way that it can be."""
    for found in _IF.finditer(text):
        opening, words = found.groups()
        if opening == ", if" and WORKS_ELSEWHERE.match(words):
            continue
        is_payment = opening == " unless" and " spent " not in words
        if not is_payment and (not opening.startswith(" ") or _is_one_answer(words, text[: found.start()])):
            yield f'{text[: found.end()]}the hero says "{words}"{text[found.end(2) :]}'
    if (cast := _SPELL_CAST.match(text)) and (spell := _SPELL_ITSELF.match(cast[2])):
        yield f'{cast[1]} {spell[0]}, if the hero says "it is {cast[2]}",{text[cast.end() :]}'
    if nth := _NTH_SPELL.match(text):
        yield f'Whenever you cast a {nth[2] or ""}spell, if the hero says "it is {nth[1]}",{text[nth.end() :]}'
    if (event := _OWN_SUBJECT.match(text)) and _is_one_answer(event[2], ""):
        kind = "creature" if "creature" in event[2] else "permanent"
        plain = f"{'another' if event[2].startswith('another') else 'a'} {kind} you control"
        yield f'{event[1]} {plain} {event[3]}, if the hero says "it is {event[2]}",{text[event.end() :]}'
    yield from _with_plain_target(text)
    for start in _NUMBER.finditer(text):
        rest = text[start.end() :]
        for end in reversed([end.start() for end in _END.finditer(rest)]):
            words, around = rest[:end], text[: start.start()] + rest[end:]
            counted = start[1].lower() == "for each"
            if words and "," not in words and _is_one_answer(words, around) and not (counted and _is_loop(around)):
                yield f'{text[: start.end()]}the hero counts "{words}"{rest[end:]}'


def _with_plain_target(text: str) -> Iterator[str]:
    """The hero picks a target anyway, so they can also be the judge of what it must be. They say if there is one."""
    found = _QUALIFIED_TARGET.search(text)
    if not found or text.count("target ") != 1 or re.match("When|At|As|If|Then if", text):
        return
    rest = text[found.end(1) :]
    for end in reversed([end.start() for end in _TARGET_END.finditer(rest)]):
        if (
            end
            and not _EFFECT.search(rest[:end].replace("{X}", ""))
            and not re.search(r",|\b(from|in) \w+ graveyard", rest[:end])
        ):
            yield f'If the hero says "there is a {found[1]}{rest[:end]}", {text[: found.end(1)]}{rest[end:]}'


def _is_one_answer(words: str, around: str) -> bool:
    """Whether the words only look at the game, and come to the same for all that the rest of the sentence affects."""
    if _EFFECT.search(words) or _HORDES_RESOURCES.search(words):
        return False
    return not (_EACH_ITS_OWN.search(words) and _SEVERAL.search(around.replace("ach opponent", "")))


def _is_loop(around: str) -> bool:
    """Whether a "for each" that opens the sentence goes on to speak of each thing in turn."""
    return around.startswith(",") and bool(re.search(r"\b(its?|that|they|their|them|those)\b", around))
