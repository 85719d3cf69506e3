"""Reads what a player says for some of the Horde's cards: "3 zombies", "zombie@2", "B", "all enchantments"."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import OSA

from engine import oracle
from engine.actions import Action
from engine.core import groups
from engine.core.context import Context
from engine.errors import Ambiguous, Illegal, Invalid
from engine.model import ids
from engine.model.abilities import Filter, Zone
from engine.model.language import NUMBER_WORDS, fold_words
from engine.model.players import FIRST_HERO, HORDE, Player
from engine.queries import select, targets
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.stack import Frame

MOST_TEXT = 1000
MOST_TERMS = 50
_COUNTS = NUMBER_WORDS | {"a": 1, "an": 1}
_COUNT = re.compile(
    rf"(?:(?P<all>all(?: of)?(?: the)?|each|every|both)|(?P<n>\d{{1,9}}) ?[x×]?|(?P<word>{'|'.join(_COUNTS)})|the) ",
    re.I,
)
_FRONT = re.compile(r" ?(?:@ ?|\b(?:on|in|at) front )(\d{1,2})$", re.I)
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


def find(
    ctx: Context,
    text: str,
    pool: list[GameObject],
    hero: Player,
    again: Callable[[str], Action],
    where: str = "on the battlefield",
) -> list[GameObject]:
    """The things meant. `again` makes the action anew with other words, for a menu of doubts."""
    if len(text) > MOST_TEXT:
        raise Invalid(f"That is too long: at most {MOST_TEXT} characters.")
    terms = _terms(ctx, text, pool)
    if not terms or len(terms) > MOST_TERMS:
        raise Invalid(f"Name from 1 to {MOST_TERMS} cards, such as “zombie”, “3 zombies”, “B” or “all creatures”.")
    found: list[GameObject] = []
    for place, said in enumerate(terms):
        try:
            picked = _pick(ctx, _term(ctx, said, pool), pool, hero, where)
        except Doubt as doubt:
            options = [
                (label, again(", ".join([*terms[:place], words, *terms[place + 1 :]])))
                for label, words in doubt.options
            ]
            raise Ambiguous(f'Which do you mean by "{said}"?', options) from None
        found += picked
        pool = without(pool, picked)
    return found


def without(pool: list[GameObject], taken: list[GameObject]) -> list[GameObject]:
    gone = groups.serials(taken)
    left = []
    for obj in pool:
        if obj.permanent:
            obj = groups.some_of(obj, ids.without(obj.permanent.ids, gone))
        else:
            same = (t for t in taken if (t.card, t.key, t.zone) == (obj.card, obj.key, obj.zone))
            obj = replace(obj, count=obj.count - select.total(same))
        if obj.count > 0:
            left.append(obj)
    return left


def _terms(ctx: Context, text: str, pool: list[GameObject]) -> list[str]:
    """Splits at commas, unless they are part of a name."""
    parts = [" ".join(part.split()) for part in re.split(r"[,;\n]", text) if part.strip()]
    names = {fold_words(name) for obj in pool if "," in (name := select.name(ctx, obj))}
    terms = []
    while parts:
        joins = (
            n
            for n in range(min(len(parts), 4), 1, -1)
            if _near(fold_words(_term(ctx, ", ".join(parts[:n]), pool).name), names)
        )
        size = next(joins, 1) if names else 1
        terms.append(", ".join(parts[:size]))
        parts = parts[size:]
    return terms


def _term(ctx: Context, said: str, pool: list[GameObject]) -> Term:
    front = _FRONT.search(said)
    said = said[: front.start()] if front else said
    seat = int(front[1]) if front else 0
    if any(fold_words(select.name(ctx, obj)) == fold_words(said) for obj in pool):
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


def _matches(ctx: Context, term: Term, pool: list[GameObject]) -> tuple[list[GameObject], bool]:
    """The things that the words could mean, and whether they describe a whole group."""
    typed = fold_words(term.name)
    if key := re.fullmatch(r"#(\d{1,15})", term.name):
        return [
            t for t in pool if t.key == int(key[1]) or (t.permanent and ids.holds(t.permanent.ids, int(key[1])))
        ], False
    if lettered := [t for t in pool if t.permanent and t.permanent.letter == term.name.upper()]:
        return lettered, False
    names = {obj: fold_words(select.name(ctx, obj)) for obj in pool}
    exact = [t for t in pool if typed == names[t] or (typed == f"{names[t]} token" and "token" in t.words)]
    if exact and not term.every:
        return exact, False
    if typed in _GROUPS:
        return [t for t in pool if _GROUPS[typed] in t.words or not _GROUPS[typed]], True
    state, _, rest = term.name.partition(" ")
    if state.lower() in _STATES and rest and not exact:
        found, group = _matches(ctx, replace(term, name=rest), pool)
        return [part for obj in found for part in _in_state(ctx, obj, state.lower())], group
    if what := oracle.read_filter(term.name):
        described = _described(ctx, what, pool)
        if described and not (exact and what.name):
            partial = [] if term.every or not _is_one_subtype(what) else _partial(typed, names)
            return list(dict.fromkeys(exact + described + partial)), not _is_one_subtype(what)
    found = exact or _partial(typed, names)
    if not found and typed:
        near = _near(typed, set(names.values())) or {
            n for n in names.values() if _near(typed, set(_stretches(n, typed)))
        }
        found = [obj for obj in pool if names[obj] in near]
    if (
        not found
        and (group_word := _near(typed, {*_GROUPS, "creature", "enchantment", "artifact"}))
        and typed not in group_word
    ):
        return _matches(ctx, replace(term, name=min(group_word) + "s"), pool)
    return found, False


def _is_one_subtype(what: Filter) -> bool:
    return len(what.has) == 1 and min(what.has)[0].isupper() and what == Filter(what.has)


def _described(ctx: Context, what: Filter, pool: list[GameObject]) -> list[GameObject]:
    frame = Frame((), GameObject(UNSEEN, controller=FIRST_HERO))
    with ctx.peeking():
        return [obj for obj in pool if select.fits(ctx, frame, replace(what, controller=None), obj)]


def _partial(typed: str, names: dict[GameObject, str]) -> list[GameObject]:
    if len(typed) < 3 and typed.isascii():
        return []
    whole = [obj for obj, name in names.items() if f" {typed} " in f" {name} "]
    return whole or [obj for obj, name in names.items() if f" {typed}" in f" {name}"]


def _stretches(name: str, typed: str) -> list[str]:
    words, size = name.split(), len(typed.split())
    return [" ".join(words[start : start + size]) for start in range(len(words) - size + 1)]


def _in_state(ctx: Context, obj: GameObject, state: str) -> list[GameObject]:
    if not state.endswith("blocked"):
        return [obj] if (state.removeprefix("un") in obj.words) != state.startswith("un") else []
    own = groups.serials([obj])
    blocked = ids.join(*(block.ids for block in ctx.game.combat.blocks))
    some = ids.common(own, blocked) if state == "blocked" else ids.without(own, blocked)
    return [groups.some_of(obj, some)] if some else []


def _pick(ctx: Context, term: Term, pool: list[GameObject], hero: Player, where: str) -> list[GameObject]:
    if term.count == 0:
        raise Invalid("The number must be at least 1.")
    found, group = _matches(ctx, term, [obj for obj in pool if obj.controller == HORDE or obj.zone == "stack"])
    if not found and not group and not term.every:
        found, group = _matches(ctx, term, pool)
    if term.front:
        if not 0 < term.front <= ctx.game.heroes or not ctx.game.fronts.active:
            raise Invalid(f"There is no Front {term.front}.")
        found = [obj for obj in found if _front(ctx, obj) == term.front]
    there = select.total(found)
    if not found:
        raise Illegal(f'Nothing {where} fits "{term.name}"{f" on Front {term.front}" if term.front else ""}.')
    plural = fold_words(term.name) in ("everything", "all") or any(
        word.endswith("s") for word in term.name.lower().split()
    )
    if term.every or (term.count is None and group and plural):
        return found
    count = term.count or 1
    if count > there:
        said = select.name(ctx, found[0]) if len(found) == 1 else f'"{term.name}"'
        raise Illegal(f"There {'is' if there == 1 else 'are'} only {there:,} of {said} {where}.")
    typed = fold_words(term.name)
    namesake = any(fold_words(card.name) == typed for card in ctx.game.cards)
    if namesake and not any(fold_words(select.name(ctx, obj)) == typed for obj in found):
        raise Doubt([_option(ctx, _first(kind, count)) for kind in _kinds(ctx, found, hero)])  # of its type only
    if count == there:
        return found
    kinds = _kinds(ctx, found, hero)
    bare_plural = (
        term.count is None
        and term.name.lower().endswith("s")
        and not any(
            "s " in f"{select.name(ctx, t)} ".replace(",", "")
            or (t.permanent and t.permanent.letter == term.name.upper())
            for t in found
        )
    )
    if len(kinds) == 1 and not bare_plural:
        return _first(kinds[0], count)
    options = [
        _option(ctx, _first([*kind, *(t for other in kinds if other is not kind for t in other)], count))
        for kind in kinds
    ]
    raise Doubt([*dict.fromkeys(options), *([(f"All {there:,}", _option(ctx, found)[1])] if bare_plural else [])])


def _front(ctx: Context, obj: GameObject) -> int:
    return obj.permanent.front if obj.permanent else ctx.totals.fronts.get(obj.key, 0)


def _kinds(ctx: Context, found: list[GameObject], hero: Player) -> list[list[GameObject]]:
    """Groups things that differ only in Front: the speaker's first, then the next seats; unblocked before blocked."""

    def look(obj: GameObject) -> str:
        p = obj.permanent
        state = (
            (
                p.tapped,
                p.attacking,
                p.walker,
                p.damage,
                p.counters,
                p.attached,
                p.controller,
                p.host,
                sorted(p.used_this_turn),
            )
            if p
            else ()
        )
        words = sorted(word for word in obj.words - {Mark.NEW, Mark.CAST, Mark.FROM_HAND, Mark.FROM_EXILE})
        return repr((select.name(ctx, obj), obj.power, obj.toughness, state, words))

    kinds = []
    for _, alike in groupby(sorted(found, key=look), key=look):
        kind = sorted(alike, key=lambda obj: (_front(ctx, obj) - hero) % ctx.game.heroes if _front(ctx, obj) else 0)
        if ctx.game.combat.blocks and kind[0].permanent:
            kind = [part for obj in kind for state in ("unblocked", "blocked") for part in _in_state(ctx, obj, state)]
        kinds.append(kind)
    return kinds


def _first(objects: list[GameObject], count: int) -> list[GameObject]:
    taken = []
    for obj in objects:
        if count > 0:
            taken.append(groups.cut(obj, min(count, obj.count))[0])
            count -= obj.count
    return taken


def _option(ctx: Context, objects: list[GameObject]) -> tuple[str, str]:
    def said(obj: GameObject) -> str:
        if obj.permanent:
            return obj.permanent.letter or f"#{groups.serial(obj)}"
        return f"#{obj.key}" if obj.zone == "stack" else select.name(ctx, obj)

    label = " + ".join(f"{obj.count} × " * (obj.count > 1) + targets.label(ctx, obj) for obj in objects)
    return label, ", ".join(f"{obj.count} {said(obj)}" for obj in objects)


def in_zone(ctx: Context, text: str, zone: Zone, hero: Player, again: Callable[[str], Action]) -> list[GameObject]:
    """As `find`, in one of the Horde's zones. A pile also has a "top 3" and a "bottom"."""
    if zone in ("library", "graveyard") and (
        end := re.fullmatch(r"(?:the )?(top|bottom) ?(\d{1,6})?(?: cards?)?", text.strip().lower())
    ):
        pile, count = getattr(ctx.game.zones, zone), int(end[2] or 1)
        if not 0 < count <= len(pile):
            raise Illegal(f"The {zone} has {len(pile)} cards.")
        return select.cards(ctx.game, zone, pile[:count] if (end[1] == "top") == (zone == "library") else pile[-count:])
    where = {"battlefield": "on the battlefield", "stack": "waiting to resolve", "command": "in the command zone"}
    return find(ctx, text, select.in_zone(ctx, zone), hero, again, where.get(zone, f"in the Horde's {zone}"))
