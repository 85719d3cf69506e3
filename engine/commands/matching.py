"""Finds the cards that the picks of an action mean. Where several could be meant, it offers a menu."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain, groupby, product

from msgspec.structs import replace

from engine import oracle
from engine.actions import Action
from engine.core import groups
from engine.core.context import Context
from engine.errors import Ambiguous, Illegal, Invalid
from engine.model import ids
from engine.model.abilities import Filter, Zone
from engine.model.language import fold_words, nearest
from engine.model.picks import Chosen, Keyed, Named, Pick, Picks
from engine.model.players import FIRST_HERO, HORDE, Player
from engine.queries import picking, select
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.stack import Frame

_STATES = ("blocked", "unblocked", "tapped", "untapped", "attacking", "damaged")
_CATEGORIES = {
    "card": "",
    "permanent": "",
    "everything": "",
    "all": "",
    "attacker": "attacking",
    "token": "token",
    "spell": "spell",
}


class _SeveralFit(Exception):
    """A name could mean different cards. `find` turns this into a menu."""

    def __init__(self, options: list[tuple[str, Picks]]) -> None:
        self.options = options  # each is a label, and the picks that mean exactly that


Again = Callable[[Picks], Action]  # makes the action anew with other picks, for an option of a menu


def find(
    ctx: Context, picks: Picks, pool: list[GameObject], hero: Player, again: Again, where: str = "on the battlefield"
) -> list[GameObject]:
    """The objects of `pool` that are meant. `where` says what the pool is, for a refusal."""
    found: list[GameObject] = []
    for place, pick in enumerate(picks):
        if pick.count == 0:
            raise Invalid("The number must be at least 1.")
        if not isinstance(pick, Named):
            picked = _exact(ctx, pick, pool, hero, where)
        else:
            try:
                picked = _named(ctx, pick, pool, hero, where)
            except _SeveralFit as several:
                options = [
                    (label, again((*picks[:place], *one, *picks[place + 1 :]))) for label, one in several.options
                ]
                raise Ambiguous(f'Which do you mean by "{pick.said or pick.name}"?', options) from None
        found += picked
        pool = without(pool, picked)
    return found


def _exact(ctx: Context, pick: Chosen | Keyed, pool: list[GameObject], hero: Player, where: str) -> list[GameObject]:
    """The objects that a pick from a menu or a button means, if they are still there."""
    found = fitting(ctx, pick, pool)
    if not found:
        raise Illegal(f"That is no longer {where}.")
    there = _check_enough(found, pick.count, select.name(ctx, found[0]), where)
    return found if pick.count == there else first([*chain(*_kinds(ctx, found, hero))], pick.count)


def fitting(ctx: Context, pick: Pick, pool: list[GameObject]) -> list[GameObject]:
    """All of `pool` that a pick could mean, whatever its count."""
    if isinstance(pick, Named):
        return _matches(ctx, pick, pool)[0]
    if isinstance(pick, Keyed):
        return [obj for obj in pool if obj.key == pick.key]
    return [groups.some_of(obj, some) for obj in pool if (some := ids.common(groups.serials([obj]), pick.ids))]


def _check_enough(found: list[GameObject], count: int, name: str, where: str) -> int:
    """Refuses a count that is more than was found, and returns how many were found."""
    there = select.total(found)
    if count > there:
        raise Illegal(f"There {'is' if there == 1 else 'are'} only {there:,} of {name} {where}.")
    return there


def without(pool: list[GameObject], taken: list[GameObject]) -> list[GameObject]:
    """What is left of the pool when these objects are taken out."""
    gone = groups.serials(taken)
    left = []
    for obj in pool:
        if obj.permanent:
            obj = groups.some_of(obj, ids.without(obj.permanent.ids, gone))
        else:
            same = (each for each in taken if (each.card, each.key, each.zone) == (obj.card, obj.key, obj.zone))
            obj = replace(obj, count=obj.count - select.total(same))
        if obj.count > 0:
            left.append(obj)
    return left


def _matches(
    ctx: Context, pick: Named, pool: list[GameObject], *, misspelt: bool = True
) -> tuple[list[GameObject], bool]:
    """The objects that a name could mean, and whether the name is that of a category, such as "creatures".

    It tries a tile's letter, a whole name, a category, a description, part of a name, and last a misspelling, if
    `misspelt` allows that.
    """
    typed = fold_words(pick.name)
    if lettered := [obj for obj in pool if obj.permanent and obj.permanent.letter == pick.name.upper()]:
        return lettered, False
    names = {obj: fold_words(select.name(ctx, obj)) for obj in pool}
    exact = [obj for obj in pool if typed == names[obj] or (typed == f"{names[obj]} token" and "token" in obj.words)]
    if exact and not pick.every:
        return exact, False
    if typed in _CATEGORIES:
        return [obj for obj in pool if _CATEGORIES[typed] in obj.words or not _CATEGORIES[typed]], True
    state, _, rest = pick.name.partition(" ")
    if state.lower() in _STATES and rest and not exact:
        found, category = _matches(ctx, replace(pick, name=rest), pool, misspelt=misspelt)
        return [part for obj in found for part in _in_state(ctx, obj, state.lower())], category
    if what := oracle.read_filter(pick.name):
        described = _described(ctx, what, pool)
        if described and not (exact and what.name):
            partial = [] if pick.every or not _is_one_subtype(what) else _partial(typed, names)
            return list(dict.fromkeys(exact + described + partial)), not _is_one_subtype(what)
    found = exact or _partial(typed, names)
    if found or not misspelt:
        return found, False
    if typed:
        near = nearest(typed, set(names.values())) or {
            n for n in names.values() if nearest(typed, set(_stretches(n, typed)))
        }
        found = [obj for obj in pool if names[obj] in near]
    if not found:
        meant = nearest(typed, {*_CATEGORIES, "creature", "enchantment", "artifact"} - {"all"})
        if meant and typed not in meant:
            return _matches(ctx, replace(pick, name=min(meant) + "s"), pool)
    return found, False


def _is_one_subtype(what: Filter) -> bool:
    return len(what.has) == 1 and min(what.has)[0].isupper() and what == Filter(what.has)


def _described(ctx: Context, what: Filter, pool: list[GameObject]) -> list[GameObject]:
    """The objects that fit a description, whoever controls them."""
    frame = Frame((), GameObject(UNSEEN, controller=FIRST_HERO))
    with ctx.peeking():
        return [obj for obj in pool if select.fits(ctx, frame, replace(what, controller=None), obj)]


def _partial(typed: str, names: dict[GameObject, str]) -> list[GameObject]:
    """The objects whose names hold the typed words, or else a word that begins with them."""
    if len(typed) < 3 and typed.isascii():
        return []
    whole = [obj for obj, name in names.items() if f" {typed} " in f" {name} "]
    return whole or [obj for obj, name in names.items() if f" {typed}" in f" {name}"]


def _stretches(name: str, typed: str) -> list[str]:
    """Each run of words in the name that has as many words as were typed."""
    words, size = name.split(), len(typed.split())
    return [" ".join(words[start : start + size]) for start in range(len(words) - size + 1)]


def _in_state(ctx: Context, obj: GameObject, state: str) -> list[GameObject]:
    """The part of a group that is in a state such as "tapped" or "unblocked"."""
    if not state.endswith("blocked"):
        return [obj] if (state.removeprefix("un") in obj.words) != state.startswith("un") else []
    own = groups.serials([obj])
    blocked = ids.join(*(block.ids for block in ctx.game.combat.blocks))
    some = ids.common(own, blocked) if state == "blocked" else ids.without(own, blocked)
    return [groups.some_of(obj, some)] if some else []


def _named(ctx: Context, pick: Named, pool: list[GameObject], hero: Player, where: str) -> list[GameObject]:
    """The objects that a typed name means. It raises _SeveralFit if the player must choose."""
    hordes = [obj for obj in pool if obj.controller == HORDE or obj.zone == "stack"]
    sides = [hordes] if pick.every else [hordes, pool]
    first_word, _, rest = pick.name.partition(" ")
    if first_word.lower() == "my" and rest and not _matches(ctx, pick, pool, misspelt=False)[0]:
        pick, sides = replace(pick, name=rest), [[obj for obj in pool if obj.controller == hero]]
        where = f"of yours {where}"
    for misspelt, among in product((False, True), sides):
        found, category = _matches(ctx, pick, among, misspelt=misspelt)
        if found or category:
            break
    if pick.front:
        if not 0 < pick.front <= ctx.game.heroes or not ctx.game.fronts.active:
            raise Invalid(f"There is no Front {pick.front}.")
        found = [obj for obj in found if _front(ctx, obj) == pick.front]
    if not found:
        raise Illegal(f'Nothing {where} fits "{pick.name}"{f" on Front {pick.front}" if pick.front else ""}.')
    typed = fold_words(pick.name)
    plural = typed in ("everything", "all") or any(word.endswith("s") for word in pick.name.lower().split())
    if pick.every or (pick.count is None and category and plural):
        return found
    count = pick.count or 1
    there = _check_enough(found, count, select.name(ctx, found[0]) if len(found) == 1 else f'"{pick.name}"', where)
    namesake = any(fold_words(card.name) == typed for card in ctx.game.cards)
    if namesake and not any(fold_words(select.name(ctx, obj)) == typed for obj in found):
        # A card has that name, but only others of that creature type are here, so the player must confirm.
        raise _SeveralFit([_option(ctx, first(kind, count)) for kind in _kinds(ctx, found, hero)])
    if count == there:
        return found
    kinds = _kinds(ctx, found, hero)
    bare_plural = (
        pick.count is None
        and pick.name.lower().endswith("s")
        and not any(
            "s " in f"{select.name(ctx, obj)} ".replace(",", "")
            or (obj.permanent and obj.permanent.letter == pick.name.upper())
            for obj in found
        )
    )
    if len(kinds) == 1 and not bare_plural:
        return first(kinds[0], count)
    options = [
        _option(ctx, first([*kind, *(obj for other in kinds if other is not kind for obj in other)], count))
        for kind in kinds
    ]
    raise _SeveralFit([*dict.fromkeys(options), *([(f"All {there:,}", _option(ctx, found)[1])] if bare_plural else [])])


def _front(ctx: Context, obj: GameObject) -> int:
    """The Front of a permanent, or the one forecast for a waiting spell."""
    return obj.permanent.front if obj.permanent else ctx.totals.fronts.get(obj.key, 0)


def _kinds(ctx: Context, found: list[GameObject], hero: Player) -> list[list[GameObject]]:
    """Sorts objects into kinds, within which they differ only in Front.

    In each kind the speaker's own Front comes first, then the next seats, with unblocked before blocked.
    """

    def likeness(obj: GameObject) -> str:
        state: tuple[object, ...] = ()
        if p := obj.permanent:
            state = (p.tapped, p.attacking, p.walker, p.damage, p.counters, p.attached, p.controller)
        words = sorted(obj.words - {Mark.NEW, Mark.CAST, Mark.CLONED, Mark.FROM_HAND, Mark.FROM_EXILE})
        apart = (p.host, p.cursed, sorted(p.used_this_turn)) if p else ()
        return repr((select.name(ctx, obj), obj.power, obj.toughness, state, words, apart))

    kinds = []
    for _, alike in groupby(sorted(found, key=likeness), key=likeness):
        kind = sorted(alike, key=lambda obj: (_front(ctx, obj) - hero) % ctx.game.heroes if _front(ctx, obj) else 0)
        if ctx.game.combat.blocks and kind[0].permanent:
            kind = [part for obj in kind for state in ("unblocked", "blocked") for part in _in_state(ctx, obj, state)]
        kinds.append(kind)
    return kinds


def first(objects: list[GameObject], count: int) -> list[GameObject]:
    """The first `count` objects, counting each one of a group."""
    taken = []
    for obj in objects:
        if count > 0:
            taken.append(groups.cut(obj, min(count, obj.count))[0])
            count -= obj.count
    return taken


def _option(ctx: Context, objects: list[GameObject]) -> tuple[str, Picks]:
    """A menu's label for these objects, and the picks that mean exactly them."""

    def pick(obj: GameObject) -> Pick:
        if obj.permanent:
            return Chosen(obj.permanent.ids, obj.count)
        return Keyed(obj.key, obj.count) if obj.zone == "stack" else Named(select.name(ctx, obj), obj.count)

    labels = ((f"{obj.count} × " if obj.count > 1 else "") + picking.label(ctx, obj) for obj in objects)
    return " + ".join(labels), tuple(map(pick, objects))


def in_zone(ctx: Context, picks: Picks, zone: Zone, hero: Player, again: Again) -> list[GameObject]:
    """Like `find`, in one of the Horde's zones. The library and the graveyard also have a top and a bottom."""
    match picks:
        case [Named("top" | "bottom" as end, count)] if zone in ("library", "graveyard"):
            pile, count = getattr(ctx.game.zones, zone), 1 if count is None else count
            if not 0 < count <= len(pile):
                raise Illegal(f"The {zone} has {len(pile)} cards.")
            first_end = "top" if zone == "library" else "bottom"  # the end that the pile lists first
            return select.cards(ctx.game, zone, pile[:count] if end == first_end else pile[-count:])
    where = {"battlefield": "on the battlefield", "stack": "waiting to resolve", "command": "in the command zone"}
    return find(ctx, picks, select.in_zone(ctx, zone), hero, again, where.get(zone, f"in the Horde's {zone}"))
