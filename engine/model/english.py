"""Writes descriptions back as rules English, for orders and questions about cards the bot cannot see."""

from functools import lru_cache

from msgspec.structs import replace

from engine.model.abilities import EXILED_IF_IT_LEAVES, WHILE_SOURCE_STAYS, Change, Filter, Keyword, Limit, Until
from engine.model.cards import BASIC_LANDS, CARD_TYPES
from engine.model.language import number_word, plural

_LIMITS = {"<": "less than {}", "<=": "{} or less", "=": "{}", ">=": "{} or greater", ">": "greater than {}"}
_NOUNS = CARD_TYPES | {"permanent", "token", "card", "spell", "ability"}
_ORIGINS = {"from graveyard": "from a graveyard", "from hand": "from a hand", "from exile": "from exile"}
_PLACES = {"graveyard": " from your graveyard", "hand": " from your hand", "library": " from your library"}
_ONCE_IS_ENOUGH = frozenset({
    "deathtouch", "defender", "double strike", "first strike", "flying", "haste", "hexproof", "indestructible",
    "infect", "lifelink", "menace", "reach", "shroud", "trample", "vigilance", "wither", "can't attack", "can't block",
    "can't be blocked", "must attack",
})  # fmt: skip


def counted(count: int, one: str, many: str = "") -> str:
    """A noun with its number, such as "a creature" or "two creatures"."""
    if count == 1 and one.startswith("other "):
        return f"an{one}"
    if count == 1:
        return f"{'an' if one.lower().startswith((*'aeiou', 'hour')) else 'a'} {one}"
    return f"{number_word(count)} {many or plural(one)}"


@lru_cache(maxsize=4096)
def noun(what: Filter, many: bool = False, every: bool = False) -> str:
    """A filter in words, such as "non-Zombie creature with flying". Its limits must be plain numbers.

    With `every` the words follow "all", so they are "artifacts and enchantments", which leaves no choice.
    """
    if what.either and not any(option.has or option.lacks for option in what.either):
        limits = [noun(option).removeprefix("permanent ") for option in what.either]
        return f"{noun(replace(what, either=()), many)} {' or '.join(limits)}"
    said_later = {"attacking", "blocking"}.intersection(what.said.split()[:1])
    has = sorted(what.has - {"new", *_ORIGINS, *said_later}, key=_word_order)
    lacks = what.lacks - {"attacking"} if "blocking" in what.has else what.lacks
    words = [
        f"non-{word}" if word[0].isupper() else f"non{word}" for word in sorted(lacks) if not word.startswith("with ")
    ]
    words = [{"nontapped": "untapped", "noncolorless": "colored"}.get(word, word) for word in words]
    words += [word for word in has if not word.startswith("with ")]
    if len(what.has & _NOUNS) > 1 and "permanent" in words:
        words.remove("permanent")
    if what.has & BASIC_LANDS and "land" in words:
        words.remove("land")
    named = any(word in _NOUNS or word[0].isupper() for word in what.has)
    kind = "card" if what.among else {"battlefield": "permanent", "stack": "spell"}.get(what.zone, "card")
    if what.either:
        options = [noun(option, many and not named and kind == "permanent") for option in what.either]
        if named or kind != "permanent":
            options = [option.replace(" permanent", "").replace("permanent ", "") for option in options]
        joint = " and " if every and not named and kind == "permanent" else " or "
        words.insert(0 if named else len(words), joint.join(options))
    if kind not in words and (kind != "permanent" or not (named or what.either)):
        words.append(kind)
    if many and (named or not what.either or kind != "permanent"):
        words[-1] = plural(words[-1])
    words += [f"with {_trait(word)}" for word in has if word.startswith("with ")]
    words += [f"without {_trait(word)}" for word in sorted(what.lacks) if word.startswith("with ")]
    words += map(_limit, what.limits)
    words += [said for word, said in _ORIGINS.items() if word in what.has]
    if "new" in what.has:
        words.append("that entered this turn")
    if what.said:
        words.append(what.said)
    return " ".join([*words, f"named {what.name}"] if what.name else words)


def _trait(word: str) -> str:
    """What follows "with": "flying", or "a +1/+1 counter"."""
    trait = word.removeprefix("with ")
    return counted(1, trait) if trait.endswith("counter") else trait


def _limit(limit: Limit) -> str:
    if limit.op == "parity":
        return f"with {'odd' if limit.amount else 'even'} {limit.stat}"
    return f"with {limit.stat} {_LIMITS[limit.op].format(limit.amount)}"


def _word_order(word: str) -> tuple[int, str]:
    """Sorts words as cards print them: "black Zombie artifact creature"."""
    if word in ("creature", "token"):
        return 3, word
    if word in _NOUNS:
        return 2, word
    return (1 if word[0].isupper() else 0), word


def until(end: Until, horde: bool, source: str) -> str:
    """A duration in words, such as " until end of turn". `horde` is whether the ability is the Horde's."""
    if end == "next turn":
        return " until the Horde's next turn" if horde else " until the heroes' next turn"
    return f" while {source} stays" if end in WHILE_SOURCE_STAYS else "" if end == "forever" else f" until end of {end}"


def while_counter(kind: str) -> str:
    """The duration of a change that lasts as long as a counter does. It is empty if there is no such kind."""
    return f" while it has {counted(1, f'{kind} counter')}" if kind else ""


def place(what: Filter) -> str:
    """Where a filter's cards are, such as " from your graveyard". It is empty for the battlefield."""
    return _PLACES.get(what.zone, " in exile" if what.zone == "exile" else "")


def sentence(what: Change, many: bool) -> str:
    """What follows the subject: "gets +2/+2, trample", "can't block"."""
    if what == Change(add_words=frozenset({EXILED_IF_IT_LEAVES})):
        return "are exiled if they leave the battlefield" if many else "is exiled if it leaves the battlefield"
    said = change(what)
    if what.add_words and not (what.power or what.toughness):
        kinds = noun(Filter(what.add_words))
        if "card types" in what.drop_words:
            kinds += " and nothing else"
        becomes = f"{'become' if many else 'becomes'} {kinds.removesuffix(' permanent')}"
        rest = change(replace(what, add_words=frozenset(), drop_words=frozenset()))
        becomes += "" if what.drop_words else " as well"
        return f"{becomes} with {rest}" if rest else becomes
    if said.startswith(("can", "must")):
        return said
    return f"{'get' if many else 'gets'} {said}"


def change(what: Change) -> str:
    """A change in words, such as "+2/+2, trample". Its amounts must be plain numbers."""
    parts = []
    if what.power or what.toughness:
        assert isinstance(what.power, int) and isinstance(what.toughness, int)
        sign = "-" if min(what.power, what.toughness) < 0 else "+"
        parts.append("/".join(f"{n:+}" if n else f"{sign}0" for n in (what.power, what.toughness)))
    if what.base_power is not None or what.base_toughness is not None:
        base = ("*" if n is None else str(n) for n in (what.base_power, what.base_toughness))
        parts.append("base size " + "/".join(base))
    if what.loses_all:
        parts.append("no abilities")
    keywords = [ability.name for ability in what.gains if isinstance(ability, Keyword)]
    parts += [
        name for place, name in enumerate(keywords) if name not in _ONCE_IS_ENOUGH or name not in keywords[:place]
    ]
    parts += [f'"{gain.text}"' for gain in what.gains if gain.text and gain.text.lower() not in keywords]
    parts += [f"no {keyword}" for keyword in what.loses]
    parts += sorted(what.add_words) + [f"no {word}" for word in sorted(what.drop_words) if not what.add_words]
    return ", ".join([*parts, "switched power and toughness"] if what.switch else parts)
