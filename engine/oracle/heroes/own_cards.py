"""Recognises a sentence of a hero's that acts only on their own hand, library, graveyard, lands or mana.

The sentence is split into clauses. Each must begin with a verb for handling cards or mana, and go on only with words
that describe such cards and say where they go. One word of any other kind, and the sentence is not theirs alone.
"""

from __future__ import annotations

import re

from engine.model.cards import CARD_TYPES
from engine.model.language import NUMBER_WORDS
from engine.oracle.drafts.nodes import OwnSentence
from engine.oracle.drafts.vocabulary import COLOR_WORDS, LAND_TYPES, SUBTYPES
from engine.oracle.heroes.own_rules import is_own_rule

_VERBS = (
    "add|cast|choose|cloak|discard|draw|exile|get|look|manifest|mill|play|plot|put|return|reveal|scry|search|separate"
    "|shuffle|spend|surveil"
)
_OPENING = re.compile(rf"(?:then |instead |also )?(?:you )?(?:may )?(?:also |instead )?({_VERBS}|untap)\b")
_JOINT = re.compile(
    rf"(?:,? (?:and then|and|then|or)|,) (?=(?:you )?(?:may )?(?:{_VERBS}|untap) )|,? then "
    r"|, and (?=mana )"
)
_DURATION = re.compile(
    r"(?:until (?:end of turn|the end of your next turn|your next (?:turn|end step))|this turn"
    r"|(?:once )?(?:during|on) (?:each of your turns|your turn)|once each turn|during any turn you attacked with [\w ]+"
    r"|until you exile another card with ~|during each opponent's (?:turn|end step)"
    r"|until the beginning of your next upkeep|until end of combat on your next turn"
    r"|for as long as (?:it remains exiled|they remain exiled|you control ~|~ remains on the battlefield)),?"
)
# A condition or a number only looks at the game, so it may speak of more than the hero's cards.
_CONDITION = re.compile(
    r"^(?:then )?(?:(?:if|as long as|for each|when you (?:do|spend)|when that mana)\b[^,]*|otherwise), "
)
_MEASURE = re.compile(
    r",? (?:where x is|for each|if|unless you|(?:less than or )?equal to|less than) ((?!, | then ).)*"
)
_HIDES_AN_EFFECT = re.compile(
    r"\b(would|instead|from (the top of )?(its|their|that|target)|unless you (sacrifice|pay \w+ life)"
    r"|and (you|it|~|each|target|put|create|gain|lose|\w+ (gets?|gains?)))\b"
)
_HORDES_RESOURCES = re.compile(
    r"\b(opponent|player)s?\b.*\b(lands?|hand|mana)\b|\b(lands?|hand)\b.*\b(opponent|player)"
)

_PILES = re.compile(
    r"an opponent (separates (those cards|them) into two piles"
    r"|chooses (one|two) of (those (piles|cards)|them|the piles))"
)
_GOES_ON = re.compile(  # These say more about cards that were named before.
    r"(for each card exiled this way, |if you do, |then )?(copy (it|them|th\w+ \w+|the exiled cards?), and )?"
    r"you may cast (any number of )?the cop(y|ies)"
    r"( without paying (its|their) mana costs?)?"
    r"|if (an? [\w ]*spell cast [\w ]*this way|that spell|those spells) would be put into (your|a) graveyard, "
    r"exile (it|them) instead"
    r"|if it doesn't have suspend, it gains suspend|put \w+ time counters on (it|that card)"
    r"|(if you do, )?it becomes plotted"
    r"|(then )?repeat this process for \w+ cards with mana values [\w ]+"
)
_ALWAYS_OWN = re.compile(
    r"choose (a color other than \w+|a basic land type|two colors)|exile ~ with \w+ time counters on it"
    r"|(you may )?(manifest dread( twice)?|behold an? \w+|collect evidence \d+)"
    r"|exchange your (hand|graveyard) and (graveyard|library)"
)
# Which of their cards a hero may take makes no difference to the bot, so such a description may use any words.
_DOES_MORE = r"\b(?:then|target|you may|counters?|onto|into|(?:and|or) (?:put|exile|return|you|it|\w+ (?:it|them)))\b"
_DESCRIBES = rf'(?:(?!{_DOES_MORE})[^."])*?'
_PLAINER = (
    (r"(?:you own )?(named \S+ )?from outside the game", "from your hand"),
    (r"^choose (?:a (?:nonland )?card (?:name|type)|land or nonland), then (?=reveal)", ""),
    (
        rf"\bsearch your (?:library|graveyard|hand|and/or|and|outside the game|[, ])+ for {_DESCRIBES}"
        r"(?=(?:,| and|, then) (?:reveal|put|exile|shuffle)\b|$)",
        "search your library for a card",
    ),
    (
        rf"\b(reveal|put|return|exile) (target |an? |all |any number of (?:target )?|up to \w+ (?:target )?)"
        rf'(?:(?!you control|battlefield|{_DOES_MORE})[^."])*?\bcards?\b{_DESCRIBES}'
        r"(?= from (?:your (?:hand|graveyard)|among))",
        r"\1 \2card",
    ),
    (r" instead of putting (?:it|them) into your hand|,? then do the same for [\w, -]+?(?=, then|$)", ""),
    (r" with \w+ time counters on it", ""),
    (r" and copy (?:it|them), and you may cast the cop(?:y|ies)(?: without paying \w+ mana costs?)?$", ""),
)

_KINDS = {*CARD_TYPES, "permanent", "historic", "legendary", "basic", "snow", "colorless", "multicolored", *COLOR_WORDS}
_LANDS = {"land", "gate", "desert", "cave", *(each.lower() for each in LAND_TYPES)}
_NOUNS = {"card", "spell", "mana", "pile", "color", "type", "name", "value", "cost", "hand", "library", "graveyard"}
_PRONOUNS = {"it", "them", "those", "rest", "revealed", "chosen", "milled", "discarded", "other"}
_SMALL_WORDS = frozenset(
    re.findall(
        r"\S+",
        """a an the any all each every of for from among into onto to on in at with without and or and/or that
        this these your you own top bottom back order random number up x many much more less fewer greater lesser
        equal same different total share shares shared way face down tapped untapped paying its their as though
        had flash were was weren't wasn't not than additional another first second third next one both either
        exile cast play put can be spent combination amount identity commander's could produce only twice again
        instead commander commanders command zone there until may separate have flying ability cycling flashback
        anywhere they plus minus face-down face-up exactly time 's ' ,""",
    )
)
_WORD = re.compile(r"(?:\{[^{}]+\})+|and/or|[\w'~-]+|\S")
_STANDING_PHRASES = re.compile(  # These name the source or a permanent, and do nothing to it.
    r"(?<=spells )of the chosen type|that were (?:milled|put there from anywhere other than the battlefield)|"
    r"(?:exiled|revealed) with ~|that a land you control could produce|that land produced|by paying \{[^ ]+\}"
    r"|rather than pay(?:ing)? (?:its|their) mana costs?|in addition to (?:paying )?(?:its|their) other costs"
)


def is_own_sentence(sentence: str, *, pronouns_are_own: bool) -> bool:
    """`pronouns_are_own` says that the ability has so far named nothing but the hero's own cards."""
    text = sentence.lower().removesuffix(".")
    condition = opening[0] if (opening := _CONDITION.match(text)) and "this turn, " in opening[0] else ""
    text = (condition + _DURATION.sub("", text.removeprefix(condition))).strip()
    if _PILES.fullmatch(text) or _GOES_ON.fullmatch(text):
        return pronouns_are_own
    if _ALWAYS_OWN.fullmatch(text) or is_own_rule(text):
        return True
    if re.search(r"\b(a|any|all|opponent's|player's|their) graveyards?\b|\b(opponent|player)", text) is None:
        for pattern, plainer in _PLAINER:
            text = re.sub(pattern, plainer, text)
    text = re.sub(r"\b(from the top of|until you reveal|until you exile) it\b", r"\1 your library", text)
    text = re.sub(r"\buntil you (reveal|exile)\b", "until", text)
    looked_at = [found[0] for pattern in (_CONDITION, _MEASURE) for found in pattern.finditer(text)]
    if any(_HIDES_AN_EFFECT.search(words) or _HORDES_RESOURCES.search(words) for words in looked_at):
        return False
    if re.search(r"\bfrom (a|any|an opponent's|that player's) graveyard", text) and "cast" in text.split(",")[-1]:
        return False  # It may be the Horde's, even if a number in the sentence hides that.
    text = _STANDING_PHRASES.sub("", _MEASURE.sub("", _CONDITION.sub("", text)))
    named = _words(text)
    names_own = pronouns_are_own
    for clause in _JOINT.split(text):
        opening = _OPENING.match(clause.strip())
        if not opening and not clause.startswith("mana of any type can be spent"):
            return False
        words = _words(clause.strip()[opening.end() if opening else 0 :])
        if not _acts_on_own(opening[1] if opening else "spend", words, named, names_own):
            return False
        names_own |= bool(re.search(r"\byour (library|hand|graveyard)\b", clause))
    return True


def _words(text: str) -> list[str]:
    """The words of the text, with kinds and nouns in the singular."""
    known = _KINDS | _LANDS | _NOUNS
    return [word[:-1] if word[-1] == "s" and word[:-1] in known else word for word in _WORD.findall(text)]


def _acts_on_own(verb: str, words: list[str], sentence: list[str], pronouns_are_own: bool) -> bool:
    """Whether the words after a verb name only the hero's cards outside the battlefield, their lands and their mana."""
    text = " ".join(words)
    if not all(map(_is_known, words)) or _names_a_permanent(words):
        return False
    if re.search(r"\b(a|all|each|any|their|that) (graveyard|library|hand)\b", text):
        return False
    if not pronouns_are_own and (
        _PRONOUNS.intersection(words) or re.search(r"\b(that|the) (card|spell)\b(?! in your hand)|this way", text)
    ):
        return False
    if "target" in words and not re.search(r"your graveyard|you own", text):
        return False
    if "spell" in words and verb not in ("cast", "play", "spend", "add"):
        return False
    if "from the battlefield" in text.replace("there from the battlefield", ""):
        return False
    if verb == "untap":
        return _only_lands(sentence)
    if "commander" in words and verb in ("exile", "return", "put") and "command" not in words:
        return False
    if verb == "choose":
        return bool(re.search(r"\byour (hand|library|graveyard)|\bof them|\bamong (them|those)", text))
    if verb == "get":
        return "{e}" in text
    return "land" not in words or "card" in words or verb in ("play", "add")


def own_sentence(words: str) -> OwnSentence:
    """The draft of words that are about the hero's own cards."""
    return OwnSentence(words, not is_own_sentence(words, pronouns_are_own=False), puts_into_play(words))


def puts_into_play(sentence: str) -> bool:
    """Whether a sentence about a hero's own cards puts one onto the battlefield that may be more than a land."""
    if re.search(r"\b(manifest|cloak)\b", sentence.lower()):
        return True
    return "to the battlefield" in sentence and not _only_lands(_words(sentence.lower()))


def types_put_into_play(sentence: str) -> frozenset[str]:
    """The card type of all that the sentence puts onto the battlefield, if it plainly names one and no other kind."""
    named = re.match(r"(?:return|put) (?:any number of|up to \w+|\w+) (?:target )?(\w+) cards?\b", sentence)
    kinds = frozenset(filter(_is_kind, _words(sentence.lower())))
    is_plain = named and kinds == {named[1]} and sentence.count("to the battlefield") == 1
    return kinds & CARD_TYPES if is_plain else frozenset()


def seeks_only_lands(sentence: str) -> bool:
    """Whether the sentence is a search that can find nothing but lands."""
    return "search your library" in sentence.lower() and _only_lands(_words(sentence.lower()))


def only_adds_mana(sentence: str) -> bool:
    """Whether the sentence adds mana, and names no card or spell that a later "it" could be."""
    words = _words(sentence.lower())
    return "add" in words and {"card", "spell", "library", "hand", "graveyard"}.isdisjoint(words)


def _only_lands(words: list[str]) -> bool:
    kinds = {word for word in words if _is_kind(word)} - {"basic", "snow"}
    return bool(kinds) and kinds <= _LANDS


def _is_kind(word: str) -> bool:
    word = word.removeprefix("non").removeprefix("-")
    return word in _KINDS or word in _LANDS or word in SUBTYPES


def _is_known(word: str) -> bool:
    if word in _SMALL_WORDS or word in _NOUNS or word in _PRONOUNS or word in NUMBER_WORDS or _is_kind(word):
        return True
    return word.isdecimal() or word[0] == "{" or word in ("battlefield", "exiled", "target", "power", "toughness")


def _names_a_permanent(words: list[str]) -> bool:
    """Whether some kind, such as "creature", is not one of a list that ends in "card" or "spell"."""
    is_open = False
    for word in words:
        if _is_kind(word) and word not in _LANDS and word not in ("basic", "snow"):
            is_open = True
        elif word in ("card", "spell", "mana", "type"):
            is_open = False
        elif is_open and word not in (",", "and", "or", "and/or", "a", "an") and not _is_kind(word):
            return True
    return is_open
