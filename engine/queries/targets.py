"""Chooses among objects: the Horde at random (A7), a hero by what they typed or by a menu."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar, cast

from msgspec.structs import replace

from engine.core import dice, groups, rolls
from engine.core.context import Context
from engine.events import Rolled
from engine.model import ids
from engine.model.abilities import ANY_NUMBER, Filter, Some, Target, walk
from engine.model.players import HORDE, TEAM, Player
from engine.queries import amounts, players, select, stand_ins
from engine.state.objects import GameObject, Mark
from engine.state.stack import Frame
from engine.state.turn import Tally

MOST_MENUS = 10
_UNDECLARED = "An undeclared card of the heroes'"
_THEIRS = "One of the heroes' cards"
Targeted = GameObject | Player  # only damage can have a player as its target here
T = TypeVar("T", bound=Targeted)


def at_random(ctx: Context, pool: Sequence[T], count: int) -> list[T]:
    """Picks `count` of them at random. Each one of a group counts once (G12)."""
    sizes = [size(each) for each in pool]
    picked = [
        _cut(each, share)[0] for each, share in zip(pool, dice.pick(ctx.game, count, sizes), strict=True) if share
    ]
    hidden = pool and isinstance(pool[0], GameObject) and pool[0].zone == "library"
    if len(pool) > 1 and 0 < count < sum(sizes) and not hidden:
        names = (select.name(ctx, each) if isinstance(each, GameObject) else "horde" for each in picked)
        ctx.emit(Rolled(f"{count} of {sum(sizes)}", tuple(zip(names, map(size, picked), strict=True))))
    return picked


def size(target: Targeted) -> int:
    """How many objects it is. A player is one."""
    return target.count if isinstance(target, GameObject) else 1


def _cut(target: T, count: int) -> tuple[T, T | None]:
    """The first `count` of it, and the rest if there is any."""
    if not isinstance(target, GameObject):
        return target, None
    first, rest = groups.cut(target, count)
    return cast(T, first), cast(T, rest) if rest.count else None


def some(ctx: Context, frame: Frame, what: Some, owner: Player | None = None) -> list[GameObject]:
    """Makes an untargeted choice among the cards that fit, or among only `owner`'s if that is given."""
    if what.by_coin:
        return _by_coin(ctx, frame, what.filter)
    count = amounts.value(ctx, frame, what.count) * frame.times
    horde, theirs = select.sides(ctx, frame, what.filter)
    if owner is not None:
        horde, theirs = owner == HORDE, () if owner == HORDE else (owner,)
    pool = [obj for obj in _fitting(ctx, frame, what.filter) if obj.controller == HORDE] if horde else []
    anyones = horde and bool(theirs) and not (what.filter.controller or what.filter.among)
    if anyones and (pool or frame.you == HORDE):
        theirs = ()
    both_sides = what.filter.among or (anyones and what.filter.zone == "battlefield")
    if both_sides and frame.you != HORDE and owner is None and pool and not what.at_random:
        unseen = stand_ins.make(ctx, frame, what.filter, count, TEAM) if theirs else None
        known = _most_extreme(ctx, select.fitting(ctx, frame, what.filter, guessing=True), what)
        return [replace(obj, times=1) for obj in _menu(ctx, frame, known, count, optional=what.up_to, own=unseen)]
    found: list[GameObject] = []
    extreme, pool = what.greatest or what.least, _most_extreme(ctx, pool, what)
    if pool and frame.you != HORDE and owner is None and not what.at_random:
        found = _menu(ctx, frame, pool, count, optional=what.up_to)
    elif pool and what.total:
        found = _within_total(ctx, frame, what, pool, count)
    elif pool:
        found = at_random(ctx, pool, max(0, select.total(pool) - count) if what.all_but else count)
    for hero in theirs if count or what.all_but else ():
        random = what.at_random or (frame.you == HORDE and owner is None)
        obj = stand_ins.make(ctx, frame, what.filter, count, hero, at_random=random)
        noun = obj.noun.replace("all ", "any number of ", 1) if what.total else obj.noun
        if what.all_but and count:
            noun = f"all but {noun}"
        elif what.up_to and not random and count != ANY_NUMBER:
            noun = f"up to {noun}"
        if what.total:
            noun += f" with total {what.total.stat} {amounts.value(ctx, frame, what.total.amount)} or less"
        if extreme:
            noun += f" with the {'greatest' if what.greatest else 'least'} {extreme}"
        obj = replace(
            obj, candidates=groups.serials(_most_extreme(ctx, select.on_battlefield(ctx, obj.candidates), what))
        )
        found.append(replace(obj, noun=noun, count=0 if what.all_but else obj.count))
        if count == ANY_NUMBER and not obj.count:
            declared = stand_ins.candidates(ctx, frame, what.filter, hero)
            if what.total:
                found[-1] = replace(found[-1], candidates=declared)
            else:
                found += select.on_battlefield(ctx, declared)
    return [replace(obj, times=1) for obj in found]


def _fitting(ctx: Context, frame: Frame, what: Filter) -> list[GameObject]:
    """What can be picked. "Another" card leaves out those that the ability has just put in the same zone."""
    if what.zone == "battlefield" or what.shares or not (what.other and what.shares_with):
        return select.fitting(ctx, frame, what, guessing=True)
    named = select.known(select.named(ctx, frame, what.shares_with))
    pool = select.fitting(ctx, frame, replace(what, shares_with=None), guessing=True)
    left_out = [select.total(each for each in named if (each.card, each.zone) == (obj.card, obj.zone)) for obj in pool]
    return [replace(obj, count=obj.count - less) for obj, less in zip(pool, left_out, strict=True) if obj.count > less]


def _by_coin(ctx: Context, frame: Frame, what: Filter) -> list[GameObject]:
    """Flips a coin for each known object that fits. The heroes flip for the rest."""
    known = select.fitting(ctx, frame, what)
    losers = [
        groups.cut(obj, tails)[0]
        for obj in known
        if (tails := rolls.odds(ctx, f"coins for {select.name(ctx, obj)}", obj.count, "tails", "heads"))
    ]
    theirs = stand_ins.all_fitting(ctx, frame, what)
    return losers + [replace(obj, noun=f"each undeclared {obj.one} that loses a coin flip", one="") for obj in theirs]


def _within_total(ctx: Context, frame: Frame, what: Some, pool: list[GameObject], count: int) -> list[GameObject]:
    """Takes objects in a random order, each if there is still room for it within the total."""
    assert what.total
    room = amounts.value(ctx, frame, what.total.amount)
    taken, left = [], []
    for obj in dice.shuffled(ctx.game, pool):
        size = select.stat(ctx, obj, what.total.stat) or 0
        number = min(obj.count, count, room // size if size > 0 else count)
        room, count = room - number * size, count - number
        first, rest = groups.cut(obj, number)
        taken.append(first)
        left.append(rest)
    return [obj for obj in (left if what.all_but else taken) if obj.count]


def _most_extreme(ctx: Context, pool: list[GameObject], what: Some) -> list[GameObject]:
    """Those with the greatest or least power, or whatever the text asks for. All of them if it asks for none."""
    extreme = what.greatest or what.least
    if not extreme:
        return pool
    sizes = [select.stat(ctx, obj, extreme) or 0 for obj in pool]
    best = (max if what.greatest else min)(sizes, default=0)
    return [obj for obj, size in zip(pool, sizes, strict=True) if size == best]


def choose(ctx: Context, frame: Frame, what: Target, harmful: bool) -> list[Targeted]:
    """Chooses an ability's targets. `resolution.targeting` wraps this, and sets off what triggers on being targeted."""
    count = amounts.value(ctx, frame, what.count)
    if what.filter.controller:
        players.named(ctx, frame, what.filter.controller, harmful)
    pool = [obj for obj in _fitting(ctx, frame, what.filter) if can_target(ctx, frame, obj)]
    if not count:
        return []
    chosen = (_for_horde if frame.you == HORDE else _for_hero)(ctx, frame, what, pool, count, harmful)
    if hit := [target for target in chosen if not isinstance(target, GameObject)]:
        frame.players = tuple(hit)
    return chosen


def can_target(ctx: Context, frame: Frame, obj: GameObject) -> bool:
    """Whether shroud, hexproof and protection let the ability target the object."""
    if obj.zone != "battlefield":
        return True
    if "with shroud" in obj.words or protected(obj.words, frame.source):
        return False
    hexproof = "with hexproof" in obj.words or protected(obj.words, frame.source, "hexproof")
    return not hexproof or (obj.controller == HORDE) == (frame.you == HORDE)


def protected(words: frozenset[str], source: GameObject, keyword: str = "protection") -> bool:
    """Whether an object with these words has protection, or hexproof, from the source."""
    start = f"with {keyword} from "
    kinds = [word[len(start) :] for word in words if word.startswith(start)]
    qualities = {word.lower() for word in source.words} | {"everything"} if kinds else set()
    if source.controller == HORDE:
        qualities.add("the horde")
    if "colorless" not in qualities:
        qualities |= {"each color", "all colors", *(["colored spells"] if "spell" in qualities else [])}
    if {Mark.CAST, Mark.NEW} <= source.words:
        qualities.add("permanents cast this turn")
    return any(kind in qualities or kind.removesuffix("s") in qualities for kind in kinds)


def _for_horde(
    ctx: Context, frame: Frame, what: Target, legal: list[GameObject], count: int, harmful: bool
) -> list[Targeted]:
    """The Horde's targets: a side first, then at random among that side's legal ones (A7)."""
    horde, theirs = select.sides(ctx, frame, what.filter)
    own: list[Targeted] = [obj for obj in legal if obj.controller == HORDE and obj.zone != "stack"]
    if what.players == "any":
        own.append(HORDE)
    if what.players == "opponent" or (what.filter.zone == "battlefield" and "land" in what.filter.has):  # A9
        own = []
    if not (theirs or what.players):
        return [] if what.up_to and not rolls.may(ctx, not harmful) else at_random(ctx, own, count)
    if horde and own and not players.goes_to_heroes(ctx, harmful):
        return at_random(ctx, own, count)
    if horde and not harmful and what.up_to and ctx.game.rules.choices == "best":
        return []
    if what.players:
        return list(players.targeted(ctx, frame))
    hero = Player(frame.aim) if theirs == (TEAM,) and frame.aim else theirs[0]
    stand_in = stand_ins.make(ctx, frame, what.filter, count, hero, at_random=True)
    if not stand_in.count:  # "any number of" takes them all
        return [stand_in, *(obj for obj in legal if obj.controller != HORDE and hero in (TEAM, obj.controller))]
    declared = (obj for obj in select.on_battlefield(ctx, stand_in.candidates) if can_target(ctx, frame, obj))
    return [replace(stand_in, candidates=groups.serials(declared))]


def _for_hero(
    ctx: Context, frame: Frame, what: Target, legal: list[GameObject], count: int, harmful: bool
) -> list[Targeted]:
    """The targets that the hero named, or else picks from a menu of the side that the effect is likely meant for."""
    horde, theirs = select.sides(ctx, frame, what.filter)
    the_horde: list[Targeted] = [HORDE] if what.players else []
    heroes = ctx.game.seats if what.players == "any" else ()
    if given := _given(ctx, [*the_horde, *heroes, *legal], count):
        missing = 0 if what.up_to or count == ANY_NUMBER else count - sum(map(size, given))
        others = _without(ctx, [*the_horde, *legal], given) if missing else []
        return [*given, *(_menu(ctx, frame, others, missing, optional=True) if others else ())]
    last_target = not any(isinstance(node, Target) for node in walk(frame.effects))
    if ctx.game.asking.named_targets and (what.up_to or last_target):
        return []
    own = replace(stand_ins.make(ctx, frame, what.filter, count, frame.you), candidates=())
    pool = [*the_horde, *(obj for obj in legal if obj.controller == HORDE)]
    in_play = (obj for obj in legal if obj.controller != HORDE and obj.zone == "battlefield")
    declared: list[Targeted] = [*sorted(in_play, key=lambda obj: obj.controller != frame.you)]
    unseen = own if theirs and not what.players else None
    if not horde or not pool or (theirs and not harmful):
        if horde and harmful and amounts.is_lands(what.filter):
            return []  # It is aimed at one of the Horde's lands, which are not played (A9).
        if harmful and (horde or _nobody_attacks(ctx, what.filter)):
            # It is not turned on the heroes' own cards unless they pick one.
            chosen = _menu(ctx, frame, declared, count, optional=True) if declared else []
            if not (chosen or what.up_to):
                ctx.remark("It has no legal target on the Horde's side.")
            return chosen
        if not declared:
            return [own] if theirs else []
    elif count > 1:
        return _menu(ctx, frame, [*pool, *declared], count, optional=what.up_to, own=unseen)
    else:
        way_out = _THEIRS if declared else _UNDECLARED
        chosen = _menu(ctx, frame, pool, count, optional=what.up_to, own=unseen, own_label=way_out)
        if not declared or chosen != [own]:
            return chosen
    return _menu(ctx, frame, declared, count, optional=what.up_to, own=unseen)


def _nobody_attacks(ctx: Context, what: Filter) -> bool:
    """Whether the target is any player's attacker, in a turn in which there has been no attack."""
    attacked = ctx.game.turn.total(Tally.CREATURES_ATTACKED, (HORDE, TEAM, *ctx.game.seats))
    return "attacking" in what.has and not (what.controller or attacked)


def _given(ctx: Context, legal: list[Targeted], count: int) -> list[Targeted]:
    """Takes up to `count` of the targets that the hero named."""
    taken: list[Targeted] = []
    left = []
    for target in ctx.game.asking.named_targets:
        rest: Targeted | None = target
        if count and any(_same(target, each) for each in legal):
            first, rest = _cut(target, min(count, size(target)))
            taken += select.live(ctx, [first]) if isinstance(first, GameObject) else [first]
            count -= size(first)
        if rest is not None:
            left.append(rest)
    ctx.game.asking.named_targets = tuple(left)
    return taken


def _without(ctx: Context, pool: list[Targeted], taken: list[Targeted]) -> list[Targeted]:
    """What is left of the pool once these are targets."""
    gone = groups.serials(each for each in taken if isinstance(each, GameObject) and each.permanent)
    left: list[Targeted] = []
    for each in pool:
        if isinstance(each, GameObject) and each.permanent:
            left += select.on_battlefield(ctx, ids.without(each.permanent.ids, gone))
        elif (used := sum(size(one) for one in taken if _same(one, each))) < size(each):
            left.append(_cut(each, size(each) - used)[0])
    return left


def _same(a: Targeted, b: Targeted) -> bool:
    if not (isinstance(a, GameObject) and isinstance(b, GameObject)):
        return a == b
    if a.permanent and b.permanent:
        return bool(ids.common(a.permanent.ids, b.permanent.ids))
    return (a.card, a.zone, a.key) == (b.card, b.zone, b.key)


def _menu(
    ctx: Context,
    frame: Frame,
    pool: list[T],
    count: int,
    *,
    optional: bool,
    own: T | None = None,
    own_label: str = _UNDECLARED,
) -> list[T]:
    """Lets a hero choose one at a time. `own` stands for a card of theirs that the bot does not know."""
    if isinstance(pool[0], GameObject) and pool[0].zone == "library":
        pool = sorted(pool, key=lambda each: select.name(ctx, cast(GameObject, each)))
    chosen: list[T] = []
    while pool and len(chosen) < min(count, MOST_MENUS):
        ways_out = [own_label] if own and not chosen else []
        if optional or chosen:
            ways_out.append("No more" if chosen else "None")
        options = [*(label(ctx, each) for each in pool), *ways_out]
        place = ctx.choose(f"What do you choose for {select.name(ctx, frame.source)}?", options)
        if place >= len(pool):
            return [own] if own and ways_out[place - len(pool)] == own_label else chosen
        first, rest = _cut(pool[place], 1)
        chosen.append(first)
        pool = [*pool[:place], *([] if rest is None else [rest]), *pool[place + 1 :]]
    return chosen


def label(ctx: Context, obj: Targeted) -> str:
    """Describes a target for a menu, in enough detail to tell it from others of its name."""
    if not isinstance(obj, GameObject):
        return "The Horde"
    parts = [select.name(ctx, obj) + (" (trigger)" if "ability" in obj.words else "")]
    if obj.power is not None and not parts[0].startswith(f"{obj.power}/{obj.toughness}"):
        parts[0] += f" {obj.power}/{obj.toughness}"
    if (permanent := obj.permanent) and obj.zone == "battlefield":
        parts[0] = f"{permanent.letter}: {parts[0]}" if permanent.letter else parts[0]
        parts += [f"Front {permanent.front}"] if permanent.front else []
        parts += [f"of the hero in seat {obj.controller}"] if obj.controller != HORDE and ctx.game.heroes > 1 else []
        parts += ["attacking" if permanent.attacking else "tapped"] if permanent.tapped or permanent.attacking else []
        parts += sorted(permanent.marks & {Mark.UNEARTHED, Mark.FROZEN, Mark.ENCHANTED, Mark.EQUIPPED})
        parts += [f"{permanent.damage} damage"] if permanent.damage else []
        parts += [f"at {select.name(ctx, w)}" for w in select.on_battlefield(ctx, ids.one(permanent.walker))]
    return ", ".join(parts)
