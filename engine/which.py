"""Reads what a player says for some of the Horde's cards: "3 zombies", "zombie@2", "B", "all enchantments"."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import OSA

from engine import english, ids, oracle, select, stacks, targets
from engine.abilities import Filter, Zone
from engine.actions import Action
from engine.errors import Ambiguous, Illegal, Invalid
from engine.play import Play
from engine.state import HORDE, UNSEEN, Frame, Thing

MOST_TEXT = 1000
MOST_TERMS = 50
_COUNTS = {word: n for n, word in enumerate(english.NUMBERS)} | {"a": 1, "an": 1, "eleven": 11, "twelve": 12}
_COUNT = re.compile(
    rf"(?:(?P<all>all(?: of)?(?: the)?|each|every|both)|(?P<n>\d{{1,9}}) ?[x×]?|(?P<word>{'|'.join(_COUNTS)})|the) ",
    re.I,
)
_FRONT = re.compile(r" ?(?:@ ?|\b(?:on|in|at) front )(\d{1,2})$", re.I)
_PLURAL = re.compile(r"(?:(?<=x)|(?<=[cs]h)|(?<=ss))es$|(?<!s)s$")
_STATES = ("blocked", "unblocked", "tapped", "untapped", "attacking", "damaged")
_GROUPS = {
    "card": "",
    "permanent": "",
    "everything": "",
    "all": "",
    "attacker": "attacking",
    "token": "token",
    "spell": "spell",
}


class Term(Struct):
    name: str
    count: int | None  # None if none was given
    every: bool
    front: int


class Doubt(Exception):
    def __init__(self, options: list[tuple[str, str]]) -> None:
        self.options = options  # each a label, and the text that says so


@lru_cache(maxsize=8192)
def plain(text: str) -> str:
    """Without case, accents, punctuation or plurals."""
    bare = unicodedata.normalize("NFKD", text.casefold().replace("æ", "ae"))
    words = re.sub(r"[^\w\s]", "", re.sub(r"[-/]", " ", bare)).split()
    return " ".join(map(_singular, words))


def _singular(word: str) -> str:
    """One spelling for a word and its plural: harpy and harpies both end in "ie"."""
    return re.sub(r"y$", "ie", _PLURAL.sub("", re.sub(r"(?<=[lr])ves$", "f", word))) if len(word) > 2 else word


def find(
    play: Play,
    text: str,
    pool: list[Thing],
    hero: int,
    again: Callable[[str], Action],
    where: str = "on the battlefield",
) -> list[Thing]:
    """The things meant. `again` makes the action anew with other words, for a menu of doubts."""
    if len(text) > MOST_TEXT:
        raise Invalid(f"That is too long: at most {MOST_TEXT} characters.")
    terms = _terms(play, text, pool)
    if not terms or len(terms) > MOST_TERMS:
        raise Invalid(f"Name from 1 to {MOST_TERMS} cards, such as “zombie”, “3 zombies”, “B” or “all creatures”.")
    found: list[Thing] = []
    for place, said in enumerate(terms):
        try:
            picked = _pick(play, _term(play, said, pool), pool, hero, where)
        except Doubt as doubt:
            options = [
                (label, again(", ".join([*terms[:place], words, *terms[place + 1 :]])))
                for label, words in doubt.options
            ]
            raise Ambiguous(f'Which do you mean by "{said}"?', options) from None
        found += picked
        pool = without(pool, picked)
    return found


def without(pool: list[Thing], taken: list[Thing]) -> list[Thing]:
    gone = stacks.serials(taken)
    left = []
    for thing in pool:
        if thing.permanent:
            thing = stacks.some_of(thing, ids.without(thing.permanent.ids, gone))
        else:
            same = (t for t in taken if (t.card, t.key, t.zone) == (thing.card, thing.key, thing.zone))
            thing = replace(thing, count=thing.count - select.total(same))
        if thing.count > 0:
            left.append(thing)
    return left


def _terms(play: Play, text: str, pool: list[Thing]) -> list[str]:
    """Splits at commas, unless they are part of a name."""
    parts = [" ".join(part.split()) for part in re.split(r"[,;\n]", text) if part.strip()]
    names = {plain(name) for thing in pool if "," in (name := select.name(play, thing))}
    terms = []
    while parts:
        joins = (
            n
            for n in range(min(len(parts), 4), 1, -1)
            if _near(plain(_term(play, ", ".join(parts[:n]), pool).name), names)
        )
        size = next(joins, 1) if names else 1
        terms.append(", ".join(parts[:size]))
        parts = parts[size:]
    return terms


def _term(play: Play, said: str, pool: list[Thing]) -> Term:
    front = _FRONT.search(said)
    said = said[: front.start()] if front else said
    seat = int(front[1]) if front else 0
    if any(plain(select.name(play, thing)) == plain(said) for thing in pool):
        return Term(said, None, False, seat)
    if lead := _COUNT.match(said):
        count = int(lead["n"]) if lead["n"] else _COUNTS[lead["word"].lower()] if lead["word"] else None
        return Term(said[lead.end() :], count, bool(lead["all"]), seat)
    if tail := re.search(r" [x×](\d{1,9})$", said):
        return Term(said[: tail.start()], int(tail[1]), False, seat)
    return Term(said, None, False, seat)


def _near(typed: str, names: set[str]) -> set[str]:
    slips = min(len(typed) // 4, 1 + len(typed) // 9)
    distances = {name: OSA.distance(typed, name, score_cutoff=slips) for name in names}
    best = min(distances.values(), default=0)
    return {name for name, distance in distances.items() if distance == best <= slips}


def _matches(play: Play, term: Term, pool: list[Thing]) -> tuple[list[Thing], bool]:
    """The things that the words could mean, and whether they describe a whole group."""
    typed = plain(term.name)
    if key := re.fullmatch(r"#(\d{1,15})", term.name):
        return [
            t for t in pool if t.key == int(key[1]) or (t.permanent and ids.holds(t.permanent.ids, int(key[1])))
        ], False
    if lettered := [t for t in pool if t.permanent and t.permanent.letter == term.name.upper()]:
        return lettered, False
    names = {thing: plain(select.name(play, thing)) for thing in pool}
    exact = [t for t in pool if typed == names[t] or (typed == f"{names[t]} token" and "token" in t.words)]
    if exact and not term.every:
        return exact, False
    if typed in _GROUPS:
        return [t for t in pool if _GROUPS[typed] in t.words or not _GROUPS[typed]], True
    state, _, rest = term.name.partition(" ")
    if state.lower() in _STATES and rest and not exact:
        found, group = _matches(play, replace(term, name=rest), pool)
        return [part for thing in found for part in _in_state(play, thing, state.lower())], group
    if what := oracle.read_filter(term.name):
        described = _described(play, what, pool)
        if described and not (exact and what.name):
            partial = [] if term.every or not _is_one_subtype(what) else _partial(typed, names)
            return list(dict.fromkeys(exact + described + partial)), not _is_one_subtype(what)
    found = exact or _partial(typed, names)
    if not found and typed:
        near = _near(typed, set(names.values())) or {
            n for n in names.values() if _near(typed, set(_stretches(n, typed)))
        }
        found = [thing for thing in pool if names[thing] in near]
    if (
        not found
        and (group_word := _near(typed, {*_GROUPS, "creature", "enchantment", "artifact"}))
        and typed not in group_word
    ):
        return _matches(play, replace(term, name=min(group_word) + "s"), pool)
    return found, False


def _is_one_subtype(what: Filter) -> bool:
    return len(what.has) == 1 and min(what.has)[0].isupper() and what == Filter(what.has)


def _described(play: Play, what: Filter, pool: list[Thing]) -> list[Thing]:
    frame = Frame((), Thing(UNSEEN, hero=1))
    with play.quietly():
        return [thing for thing in pool if select.fits(play, frame, replace(what, controller=None), thing)]


def _partial(typed: str, names: dict[Thing, str]) -> list[Thing]:
    if len(typed) < 3 and typed.isascii():
        return []
    whole = [thing for thing, name in names.items() if f" {typed} " in f" {name} "]
    return whole or [thing for thing, name in names.items() if f" {typed}" in f" {name}"]


def _stretches(name: str, typed: str) -> list[str]:
    words, size = name.split(), len(typed.split())
    return [" ".join(words[start : start + size]) for start in range(len(words) - size + 1)]


def _in_state(play: Play, thing: Thing, state: str) -> list[Thing]:
    if not state.endswith("blocked"):
        return [thing] if (state.removeprefix("un") in thing.words) != state.startswith("un") else []
    own = stacks.serials([thing])
    blocked = ids.join(*(block.ids for block in play.game.blocks))
    some = ids.common(own, blocked) if state == "blocked" else ids.without(own, blocked)
    return [stacks.some_of(thing, some)] if some else []


def _pick(play: Play, term: Term, pool: list[Thing], hero: int, where: str) -> list[Thing]:
    if term.count == 0:
        raise Invalid("The number must be at least 1.")
    found, group = _matches(play, term, [thing for thing in pool if thing.hero == HORDE or thing.zone == "stack"])
    if not found and not group and not term.every:
        found, group = _matches(play, term, pool)
    if term.front:
        if not 0 < term.front <= play.game.heroes or not play.game.active_front:
            raise Invalid(f"There is no Front {term.front}.")
        found = [thing for thing in found if _front(play, thing) == term.front]
    there = select.total(found)
    if not found:
        raise Illegal(f'Nothing {where} fits "{term.name}"{f" on Front {term.front}" if term.front else ""}.')
    plural = plain(term.name) in ("everything", "all") or any(word.endswith("s") for word in term.name.lower().split())
    if term.every or (term.count is None and group and plural):
        return found
    count = term.count or 1
    if count > there:
        said = select.name(play, found[0]) if len(found) == 1 else f'"{term.name}"'
        raise Illegal(f"There {'is' if there == 1 else 'are'} only {there:,} of {said} {where}.")
    typed = plain(term.name)
    namesake = any(plain(card.name) == typed for card in play.game.cards)
    if namesake and not any(plain(select.name(play, thing)) == typed for thing in found):
        raise Doubt([_option(play, _first(kind, count)) for kind in _kinds(play, found, hero)])  # of its type only
    if count == there:
        return found
    kinds = _kinds(play, found, hero)
    bare_plural = (
        term.count is None
        and term.name.lower().endswith("s")
        and not any(
            "s " in f"{select.name(play, t)} ".replace(",", "")
            or (t.permanent and t.permanent.letter == term.name.upper())
            for t in found
        )
    )
    if len(kinds) == 1 and not bare_plural:
        return _first(kinds[0], count)
    options = [
        _option(play, _first([*kind, *(t for other in kinds if other is not kind for t in other)], count))
        for kind in kinds
    ]
    raise Doubt([*dict.fromkeys(options), *([(f"All {there:,}", _option(play, found)[1])] if bare_plural else [])])


def _front(play: Play, thing: Thing) -> int:
    return thing.permanent.front if thing.permanent else play.aims.get(thing.key, 0)


def _kinds(play: Play, found: list[Thing], hero: int) -> list[list[Thing]]:
    """Groups things that differ only in Front: the speaker's first, then the next seats; unblocked before blocked."""

    def look(thing: Thing) -> str:
        p = thing.permanent
        state = (p.tapped, p.attacking, p.walker, p.damage, p.counters, p.attached, p.hero) if p else ()
        words = sorted(word for word in thing.words - {"new", "cast", "from hand", "from exile"})
        return repr((select.name(play, thing), thing.power, thing.toughness, state, words))

    kinds = []
    for _, alike in groupby(sorted(found, key=look), key=look):
        kind = sorted(
            alike, key=lambda thing: (_front(play, thing) - hero) % play.game.heroes if _front(play, thing) else 0
        )
        if play.game.blocks and kind[0].permanent:
            kind = [
                part for thing in kind for state in ("unblocked", "blocked") for part in _in_state(play, thing, state)
            ]
        kinds.append(kind)
    return kinds


def _first(things: list[Thing], count: int) -> list[Thing]:
    taken = []
    for thing in things:
        if count > 0:
            taken.append(stacks.cut(thing, min(count, thing.count))[0])
            count -= thing.count
    return taken


def _option(play: Play, things: list[Thing]) -> tuple[str, str]:
    def said(thing: Thing) -> str:
        if thing.permanent:
            return thing.permanent.letter or f"#{stacks.serial(thing)}"
        return f"#{thing.key}" if thing.zone == "stack" else select.name(play, thing)

    label = " + ".join(f"{thing.count} × " * (thing.count > 1) + targets.label(play, thing) for thing in things)
    return label, ", ".join(f"{thing.count} {said(thing)}" for thing in things)


def in_zone(play: Play, text: str, zone: Zone, hero: int, again: Callable[[str], Action]) -> list[Thing]:
    """As `find`, in one of the Horde's zones. A pile also has a "top 3" and a "bottom"."""
    if zone in ("library", "graveyard") and (
        end := re.fullmatch(r"(?:the )?(top|bottom) ?(\d{1,6})?(?: cards?)?", text.strip().lower())
    ):
        pile, count = getattr(play.game, zone), int(end[2] or 1)
        if not 0 < count <= len(pile):
            raise Illegal(f"The {zone} has {len(pile)} cards.")
        return select.cards(
            play.game, zone, pile[:count] if (end[1] == "top") == (zone == "library") else pile[-count:]
        )
    where = {"battlefield": "on the battlefield", "stack": "waiting to resolve", "command": "in the command zone"}
    return find(play, text, select.in_zone(play, zone), hero, again, where.get(zone, f"in the Horde's {zone}"))
