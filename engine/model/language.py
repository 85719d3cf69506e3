"""The English that reading and writing share: number words, plurals, and the folding of names for comparison."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import OSA

_TO_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
NUMBER_WORDS = {word: number for number, word in enumerate(_TO_TWENTY.split())} | {
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
}
_SPELT_OUT = {number: word for word, number in NUMBER_WORDS.items() if number <= 10}

_IRREGULAR = {
    "child": "children", "cyberman": "cybermen", "cyclops": "cyclopes", "fungus": "fungi", "hero": "heroes",
    "homunculus": "homunculi", "mouse": "mice", "ox": "oxen", "pegasus": "pegasi",
}  # fmt: skip
_UNCHANGED = re.compile(
    r"(folk|fish|Aetherborn|Astartes|Aurochs|Bison|Caribou|Custodes|Dauthi|Djinn|Efreet|Eldrazi|Elk|Equipment|Graveborn"
    r"|Kavu|Kithkin|Kor|Kree|Myr|Naga|Plains|Samurai|Sheep|Soltari|Spawn|Squid|Thalakos|Vedalken|Zubera|Fish)$"
)
_PLURAL_ENDINGS = (("s", ""), ("ves", "f"), ("ies", "y"), ("es", ""), ("i", "us"), ("en", ""), ("ice", "ouse"))
_PLURAL_S = re.compile(r"(?:(?<=x)|(?<=[cs]h)|(?<=ss))es$|(?<!s)s$")
_NOT_LETTERS = re.compile(r"\W+|(?<!_)_(?!_)")  # A blank is part of a name: "_____ Goblin" is no Goblin.


def number_word(number: int) -> str:
    """A number as cards print it: a word up to ten, and digits above."""
    return _SPELT_OUT.get(number, str(number))


def plural(noun: str) -> str:
    """The plural of a noun, such as Foxes, Elves or Merfolk."""
    if irregular := _IRREGULAR.get(noun.lower()):
        return noun[0] + irregular[1:]
    if _UNCHANGED.search(noun):
        return noun
    if noun.endswith(("lf", "rf")):
        return noun[:-1] + "ves"
    if re.search("[^aeou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch")) else "s")


def singulars(word: str) -> list[str]:
    """Everything that a folded word could be the plural of. It is for a caller that has a list to try them on."""
    return [word.removesuffix(many) + one for many, one in _PLURAL_ENDINGS if word.endswith(many)]


def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation. Two spellings of one name fold alike."""
    return _letters(name) or unicodedata.normalize("NFKD", name).casefold().strip()


@lru_cache(maxsize=8192)
def fold_words(text: str) -> str:
    """Like `fold`, but the words stay apart and each folds like its plural, so that parts of a name can be matched."""
    return " ".join(_stem(word) for word in map(_letters, re.split(r"[\s/-]+", text)) if word)


def nearest(typed: str, names: Iterable[str]) -> set[str]:
    """The names that are closest to `typed`, if a slip or two of the fingers explains the difference."""
    slips = min(len(typed) // 4, 1 + len(typed) // 9)
    distances = {name: OSA.distance(typed, name, score_cutoff=slips) for name in names}
    best = min(distances.values(), default=0)
    return {name for name, distance in distances.items() if distance == best <= slips}


def _letters(text: str) -> str:
    lower = unicodedata.normalize("NFKD", text).casefold()
    return _NOT_LETTERS.sub("", lower.replace("æ", "ae").replace("&", "and"))


def _stem(word: str) -> str:
    """One spelling for a word and its plural: harpy and harpies both end in "ie"."""
    return re.sub(r"y$", "ie", _PLURAL_S.sub("", re.sub(r"(?<=[lr])ves$", "f", word))) if len(word) > 2 else word
