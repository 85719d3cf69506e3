"""Rewrites what the grammar cannot work out on a hero's card as a question, since the hero can see the whole table.

Only a condition or a number is ever asked. What the card then does must still be read in full.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

_IF = re.compile(
    r"(^If|^Then if|^As long as|, if|instead if|(?<=\w) if|(?<=\w) as long as|(?<=\w) unless) "
    r'(?![^,]*\b(?:would|do|does|don.t|doesn.t|can.t|able|pays?)\b)([^,"]+)(?=,|$)'
)
_NUMBER = re.compile(r"\b(where X is|equal to|[Ff]or each) ")
_END = re.compile(r"$|(?=,| to | and | until | on | instead)")
_SPELL_CAST = re.compile(r"^(Whenever you cast) (an? (?:[\w ,]+ )?spell (?:with|that|from|using) [^,]+),(?! if )")
_SPELL_ITSELF = re.compile(r"an? (?:[\w ,]+? )?spell")
# A question cannot hold another effect, nor an answer that differs from one object or player to the next.
_EFFECT = re.compile(
    r"\b(then|instead|and (you|it|~|each|target|that|put|create|draw|gain|lose|return|has|have|is|are|can't)s?"
    r"|gets?|gains|loses|deals|draws|creates?|may|target|unless|where|for each|X|random|result|vote|if|damage to)\b|\""
)
_EACH_ITS_OWN = re.compile(r"\b(its?|their|they|them|that (player|creature|permanent))\b")
_SEVERAL = re.compile(r"\b(each|all|creatures|permanents|players|tokens)\b", re.IGNORECASE)
_HORDES_RESOURCES = re.compile(r"\b(opponent|player)s?\b.*\blands?\b|\blands?\b.*\b(opponent|player)")


def as_questions(text: str) -> Iterator[str]:
    """The sentence with one condition or number turned into a question, in each way that it can be."""
    if found := _IF.search(text):
        follows_its_effect = found[1].startswith(" ")
        if not follows_its_effect or (" unless" not in found[1] or " spent " in found[2]) and _can_ask(text, found):
            yield _IF.sub(r'\1 the hero says "\2"', text, count=1)
    if (cast := _SPELL_CAST.match(text)) and (spell := _SPELL_ITSELF.match(cast[2])):
        yield f'{cast[1]} {spell[0]}, if the hero says "it is {cast[2]}",{text[cast.end() :]}'
    for start in _NUMBER.finditer(text):
        rest = text[start.end() :]
        for end in reversed([end.start() for end in _END.finditer(rest)]):
            words, around = rest[:end], text[: start.start()] + rest[end:]
            counted = start[1].lower() == "for each"
            if words and "," not in words and _is_one_answer(words, around) and not (counted and _is_loop(around)):
                yield f'{text[: start.end()]}the hero counts "{words}"{rest[end:]}'


def with_one_opponent(text: str) -> str:
    """The sentence as it reads for a hero, whose only opponent is the Horde."""
    text = re.sub(
        r"\b(?:[Aa]ny number of|[Uu]p to (?:one|two)|[Oo]ne or more) target (opponent)s?(?: each)?", r"target \1", text
    )
    text = re.sub(r"\b[Aa]ny number of target players each", "target player", text)
    text = re.sub(r"(?<=opponent) chosen at random|(?<=ach player) starting with you", "", text)
    return re.sub(r"(?<=attacks )(that player|target opponent) (?=this)|(?<=attacking) one of your opponents", "", text)


def _can_ask(text: str, condition: re.Match[str]) -> bool:
    return _is_one_answer(condition[2], text[: condition.start()])


def _is_one_answer(words: str, around: str) -> bool:
    """Whether the words only look at the game, and come to the same for all that the rest of the sentence affects."""
    if _EFFECT.search(words) or _HORDES_RESOURCES.search(words):
        return False
    return not (_EACH_ITS_OWN.search(words) and _SEVERAL.search(around.replace("ach opponent", "")))


def _is_loop(around: str) -> bool:
    """Whether a "for each" that opens the sentence goes on to speak of each thing in turn."""
    return around.startswith(",") and bool(re.search(r"\b(its?|that|they|their|them|those)\b", around))
