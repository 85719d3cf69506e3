"""Makes a choice that is not a target: "a creature", "the creature with the greatest power"."""

from __future__ import annotations

import re

from msgspec.structs import replace

from engine.core import dice, groups, rolls
from engine.core.context import Context
from engine.model import ids
from engine.model.abilities import ANY_NUMBER, Filter, Some
from engine.model.players import HORDE, TEAM, Player
from engine.oracle.drafts.vocabulary import LAND_TYPES
from engine.queries import amounts, picking, players, select, stand_ins
from engine.state.objects import GameObject
from engine.state.stack import Frame


def some(ctx: Context, frame: Frame, what: Some, owner: Player | None = None) -> list[GameObject]:
    """Chooses among the cards that fit, or among only `owner`'s if that is given."""
    if what.by_coin:
        return _by_coin(ctx, frame, what.filter)
    if what.by_controller and owner is None and (who := what.filter.controller) and who != "you":
        return [obj for player in players.named(ctx, frame, who) for obj in some(ctx, frame, what, player)]
    count = amounts.value(ctx, frame, what.count) * frame.times
    horde, theirs = select.sides(ctx, frame, what.filter)
    if owner is not None:
        horde = owner == HORDE
        theirs = () if horde or what.filter.has & select.hordes_part_in_combat(ctx) else (owner,)
    fitting = picking.pool_for(ctx, frame, what.filter) if horde else []
    whoevers = ("exile", "graveyard") if what.filter.among and frame.you != HORDE and owner is None else ()
    pool = [obj for obj in fitting if obj.controller == HORDE or obj.zone in whoevers]
    anyones = horde and bool(theirs) and not (what.filter.controller or what.filter.among)
    if anyones and (pool or (frame.you == HORDE and what.filter.zone != "graveyard")):
        theirs = ()
    elif anyones and frame.you == HORDE:
        theirs = (players.aimed(ctx, frame),)
    if pool and what.by_a_hero:
        return _by_a_hero(ctx, frame, pool, count)
    if pool and frame.you != HORDE and owner is None and not what.at_random:
        if what.filter.among or (anyones and what.filter.zone == "battlefield"):  # One menu has both sides.
            unseen = stand_ins.make(ctx, frame, what.filter, count, TEAM) if theirs else None
            pool, theirs = select.fitting(ctx, frame, what.filter, guessing=True), ()
        else:
            unseen = None
        found = picking.menu(ctx, frame, _most_extreme(ctx, pool, what), count, optional=what.up_to, own=unseen)
    elif what.least and what.count != 1:
        found = _the_least(ctx, pool, what, count)
    else:
        found = _by_the_horde(ctx, frame, what, _most_extreme(ctx, pool, what), count) if pool else []
    if frame.you == HORDE and owner is None and what.filter.among and count != ANY_NUMBER and not what.all_but:
        count, theirs = count - select.total(found), theirs[:1]  # The number is for all sides together.
    at_random = what.at_random or (frame.you == HORDE and owner is None)
    for hero in theirs if count or what.all_but else ():
        stand_in = stand_ins.make(ctx, frame, what.filter, count, hero, at_random=at_random)
        found += _likely_declared(ctx, frame, what, stand_in) or _left_to_hero(ctx, frame, what, count, stand_in)
    return [replace(obj, times=1) for obj in found]


def _likely_declared(ctx: Context, frame: Frame, what: Some, stand_in: GameObject) -> list[GameObject]:
    """The one permanent that a hero picks for their own card from a menu, if it is hardly an undeclared one.

    That is so when all the attackers are named, of which the weakest comes first, and when a land of some type can
    pay for its ability with itself.
    """
    if not (stand_in.candidates and stand_in.controller == frame.you and what == Some(what.filter)) or frame.times > 1:
        return []
    declared = select.on_battlefield(ctx, stand_in.candidates)
    if select.all_known(ctx, what.filter):
        return picking.menu(ctx, frame, sorted(declared, key=lambda obj: obj.power or 0), 1, optional=False)
    itself = ids.common(stand_in.candidates, groups.serials([frame.source]))
    if not (itself and frame.after_cost and what.filter.has & LAND_TYPES):
        return []
    declared.sort(key=lambda obj: not ids.common(groups.serials([obj]), itself))
    return picking.menu(ctx, frame, declared, 1, optional=False, own=replace(stand_in, candidates=()))


def _by_a_hero(ctx: Context, frame: Frame, pool: list[GameObject], count: int) -> list[GameObject]:
    """A hero picks among the Horde's cards for a card of the Horde's. They may not take fewer."""
    if select.total(pool) <= count:
        return pool
    chosen = []
    for _ in range(count):
        text = f"Which of the Horde's cards does a hero choose for {select.name(ctx, frame.source)}?"
        place = ctx.choose(text, (picking.label(ctx, obj) for obj in pool))
        first, rest = picking.cut(pool[place], 1)
        chosen.append(first)
        pool = [*pool[:place], *([rest] if rest else []), *pool[place + 1 :]]
    return chosen


def _by_the_horde(ctx: Context, frame: Frame, what: Some, pool: list[GameObject], count: int) -> list[GameObject]:
    if what.total:
        return _within_total(ctx, frame, what, pool, count)
    if what.topmost:
        fitting = {obj.card for obj in pool}
        top_first = [card for card in reversed(ctx.game.zones.graveyard) if card in fitting]
        return select.cards(ctx.game, "graveyard", top_first[:count])
    if way := what.different:
        shuffled = dice.shuffled(ctx.game, pool)
        kinds = {select.name(ctx, obj) if way == "name" else select.stat(ctx, obj, way): obj for obj in shuffled}
        pool = [groups.cut(obj, 1)[0] for obj in kinds.values()]
    return picking.at_random(ctx, pool, max(0, select.total(pool) - count) if what.all_but else count)


def _the_least(ctx: Context, pool: list[GameObject], what: Some, count: int) -> list[GameObject]:
    """So many of the Horde's, from the least up, with ties at random."""
    found: list[GameObject] = []
    while pool and (missing := count - select.total(found)):
        least = _most_extreme(ctx, pool, what)
        found += picking.at_random(ctx, least, missing)
        pool = [obj for obj in pool if obj not in least]
    return found


def _left_to_hero(ctx: Context, frame: Frame, what: Some, count: int, stand_in: GameObject) -> list[GameObject]:
    """The stand-in for a choice among one hero's cards, and their declared ones if it takes them all."""
    candidates = groups.serials(_most_extreme(ctx, select.on_battlefield(ctx, stand_in.candidates), what))
    takes_all = count == ANY_NUMBER and not stand_in.count
    declared = stand_ins.candidates(ctx, frame, what.filter, stand_in.controller) if takes_all else ()
    worded = replace(
        stand_in,
        noun=_noun(ctx, frame, what, count, stand_in),
        count=0 if what.all_but else stand_in.count,
        candidates=declared if takes_all and what.total else candidates,
    )
    return [worded] if what.total else [worded, *select.on_battlefield(ctx, declared)]


def _noun(ctx: Context, frame: Frame, what: Some, count: int, stand_in: GameObject) -> str:
    """How an order names the cards to choose."""
    noun = stand_in.noun.replace("all ", "any number of ", 1) if what.total else stand_in.noun
    if what.all_but and count:
        noun = f"all but {noun}"
    elif what.up_to and not stand_in.at_random and count != ANY_NUMBER:
        noun = "up to " + re.sub(r"^an?\b", "one", re.sub(r"^another\b", "one other", noun))
    if what.total:
        noun += f" with total {what.total.stat} {amounts.value(ctx, frame, what.total.amount)} or less"
    if extreme := what.greatest or what.least:
        noun += f" with the {'greatest' if what.greatest else 'least'} {extreme}"
    return noun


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
    """Takes objects in a random order, each if there is still room for it within the total, or until it is reached."""
    assert what.total
    room = amounts.value(ctx, frame, what.total.amount)
    taken, left = [], []
    for obj in dice.shuffled(ctx.game, pool):
        size = select.stat(ctx, obj, what.total.stat) or 0
        if what.total.op == ">=":
            number = min(obj.count, count, -(-room // size)) if size > 0 < room else 0
        else:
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
