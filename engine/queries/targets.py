"""Chooses targets: the Horde's at random (A7), and a hero's by what they typed or from a menu."""

from __future__ import annotations

from collections.abc import Callable, Container
from functools import partial

from msgspec.structs import replace

from engine.core import groups, rolls
from engine.core.characteristics import ALL_COLORS, EVERY_TYPE, is_creature_type
from engine.core.context import Context
from engine.model import english, ids
from engine.model.abilities import ANY_NUMBER, Change, Fight, Filter, Keyword, Target, Value, walk
from engine.model.players import HORDE, TEAM, Player
from engine.queries import amounts, picking, players, select, stand_ins
from engine.state.objects import UNSEEN, GameObject, Mark, Targeted
from engine.state.stack import Frame
from engine.state.turn import Tally

Idle = Callable[[GameObject], int]  # how little an effect would make of an object; true if it would leave it as it is
Waste = Callable[[GameObject], int]  # how bad a target one of the Horde's own is; above 0, it would rather have none
_THEIRS = "One of the heroes' cards"


def choose(
    ctx: Context, frame: Frame, what: Target, harmful: bool, idle: Idle | None = None, waste: Waste | None = None
) -> list[Targeted]:
    """Chooses an ability's targets. `resolution.targeting` wraps this, and sets off what triggers on being targeted.

    A hero is offered a graveyard's most powerful cards first, and last those on which the effect would be `idle`.
    A Horde that takes its best picks those of its own on which the least would go to `waste`.
    """
    count = amounts.value(ctx, frame, what.count)
    if what.apart:  # It takes one, unless a hero has typed those of several players.
        named = (each for each in ctx.game.asking.named_targets if isinstance(each, GameObject))
        count = min(count, len({each.controller for each in named}) or 1)
    if what.filter.controller:
        players.named(ctx, frame, what.filter.controller, harmful)
    pool = [obj for obj in picking.pool_for(ctx, frame, what.filter) if can_target(ctx, frame, obj)]
    if frame.paid and what.filter.zone == "graveyard":
        pool = _without_what_paid(pool, frame.paid)
    if frame.first_newcomer:
        pool = _without_newcomers(ctx, pool, frame.first_newcomer)
    if frame.you != HORDE and what.filter.zone == "graveyard":
        pool.sort(key=lambda obj: -(obj.power or 0))
    if idle and frame.you != HORDE:
        pool.sort(key=idle)
    if not count:
        return []
    if frame.you == HORDE:
        if waste and ctx.game.rules.choices == "best":
            pool = _least_wasteful(pool, what, count, waste)
        chosen = _for_horde(ctx, frame, what, pool, count, harmful)
    else:
        chosen = _for_hero(ctx, frame, what, pool, count, harmful, idle if what.up_to else None)
    if frame.you != HORDE and not what.up_to and count != ANY_NUMBER:
        _note_shortfall(ctx, chosen, count)
    if hit := [target for target in chosen if not isinstance(target, GameObject)]:
        frame.players = tuple(hit)
    return [target for target in chosen if not is_lost(target)]


def _least_wasteful(pool: list[GameObject], what: Target, count: int, waste: Waste) -> list[GameObject]:
    """Leaves out those of the Horde's own that it need not take, and would waste more on than it must."""
    own = [(waste(obj), obj) for obj in pool if obj.controller == HORDE]
    needed = int(what.at_least_one) if what.up_to else count
    most = taken = 0
    for level, obj in sorted(own, key=lambda each: each[0]):
        if taken >= (needed if level > 0 else count):
            break
        most, taken = level, taken + obj.count
    return [*(obj for level, obj in own if level <= most), *(obj for obj in pool if obj.controller != HORDE)]


def is_lost(target: Targeted) -> bool:
    """Whether it was announced as a target, and has since left or stopped being legal."""
    return isinstance(target, GameObject) and target.zone == "gone" and target.card != UNSEEN


def lost(ctx: Context) -> list[GameObject]:
    """The lost targets that no effect has come to yet."""
    return [each for each in ctx.game.asking.named_targets if isinstance(each, GameObject) and is_lost(each)]


def _without_newcomers(ctx: Context, pool: list[GameObject], first: int) -> list[GameObject]:
    """Leaves out the Horde's permanents that came after a trigger was put on the stack with its targets (603.3d)."""
    hordes = groups.serials(obj for obj in pool if obj.controller == HORDE)
    new = ids.common(hordes, ((first, ctx.game.zones.next_serial + 1),))
    return [kept for obj in pool if (kept := select.without(obj, new))]


def _without_what_paid(pool: list[GameObject], paid: tuple[GameObject, ...]) -> list[GameObject]:
    """Targets are chosen before costs are paid (601.2), so the cards that paid were not yet in the graveyard."""
    gone = [select.total(each for each in paid if (each.card, each.zone) == (obj.card, obj.zone)) for obj in pool]
    return [replace(obj, count=obj.count - less) for obj, less in zip(pool, gone, strict=True) if obj.count > less]


def _note_shortfall(ctx: Context, chosen: list[Targeted], count: int) -> None:
    """Tells a hero who stops short of a fixed number of targets. The rest may be their undeclared cards."""
    if 0 < (found := sum(map(picking.size, chosen))) < count:
        needs = f"It needs {english.counted(count, 'target')}, and the bot has {found:,}."
        ctx.remark(f"{needs} Do the rest by hand, or undo it if there were no more.")


def can_target(ctx: Context, frame: Frame, obj: GameObject) -> bool:
    """Whether shroud, hexproof and protection let the ability target the object."""
    if obj.zone != "battlefield":
        return True
    if "with shroud" in obj.words or any(protected(obj.words, frame.source, way) for way in ("protection", "shroud")):
        return False
    hexproof = "with hexproof" in obj.words or protected(obj.words, frame.source, "hexproof")
    return not hexproof or (obj.controller == HORDE) == (frame.you == HORDE)


def protected(words: frozenset[str], source: GameObject, keyword: str = "protection") -> bool:
    """Whether an object with these words has protection, hexproof or shroud from the source."""
    start = f"with {keyword} from "
    kinds = [word[len(start) :] for word in words if word.startswith(start)]
    qualities = {word.lower() for word in source.words} | {"everything"} if kinds else set()
    if source.controller == HORDE:
        qualities.add("the horde")
    if "colorless" not in qualities:
        qualities |= {"each color", "all colors", *(["colored spells"] if "spell" in qualities else [])}
    if not qualities.isdisjoint(("spell", "aura")):
        qualities |= {f"{color} spells" for color in qualities & ALL_COLORS}
    if {Mark.CAST, Mark.NEW} <= source.words:
        qualities.add("permanents cast this turn")
    if EVERY_TYPE in source.words:
        qualities |= {kind for kind in kinds if is_creature_type(kind.title().removesuffix("s"))}
    if "creature" in qualities:
        tribes = (kind.removesuffix(" creatures") for kind in kinds if EVERY_TYPE in source.words)
        qualities |= {f"{each} creatures" for each in (*qualities, *(t for t in tribes if is_creature_type(t.title())))}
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
        costs_a_permanent = harmful and what.filter.zone == "battlefield"
        declines = what.up_to and not rolls.may(ctx, not costs_a_permanent)
        return [] if declines and what.is_optional else picking.at_random(ctx, own, 1 if declines else count)
    if horde and own and not players.goes_to_heroes(ctx, harmful):
        return picking.at_random(ctx, own, count)
    if horde and not harmful and what.up_to and ctx.game.rules.choices == "best":
        if what.is_optional:
            return []
        count = 1
    if what.players:
        return list(players.targeted(ctx, frame))
    aimed_at = Player(frame.aim) if theirs == (TEAM,) and frame.aim else theirs[0]
    for hero in dict.fromkeys((aimed_at, theirs[0])):
        if found := _among_heroes(
            ctx, frame, stand_ins.make(ctx, frame, what.filter, count, hero, at_random=True), legal
        ):
            return found
    ctx.remark("It has no legal target on the heroes' side.")
    return []


def _among_heroes(ctx: Context, frame: Frame, stand_in: GameObject, legal: list[GameObject]) -> list[Targeted]:
    """The Horde's targets among one hero's cards, or the team's. There are none if all have hexproof or shroud."""
    hero = stand_in.controller
    declared = [obj for obj in legal if obj.controller != HORDE and hero in (TEAM, obj.controller)]
    if stand_ins.all_have(ctx, stand_in, ("hexproof", "shroud")):
        return [*picking.at_random(ctx, declared, stand_in.count or ANY_NUMBER)]
    if _some_are_shielded(ctx, frame, stand_in):
        stand_in = replace(stand_in, noun=f"{stand_in.noun} that {select.name(ctx, frame.source)} can target")
    if not stand_in.count:  # "any number of" takes them all
        return [stand_in, *declared]
    candidates = (obj for obj in select.on_battlefield(ctx, stand_in.candidates) if can_target(ctx, frame, obj))
    return [replace(stand_in, candidates=groups.serials(candidates))]


def _some_are_shielded(ctx: Context, frame: Frame, stand_in: GameObject) -> bool:
    """Whether the hero has a declared permanent that can't be targeted, or one that gives hexproof or shroud."""
    if stand_in.zone != "battlefield":
        return False
    if not all(can_target(ctx, frame, obj) for obj in select.on_battlefield(ctx, stand_in.candidates)):
        return True
    theirs = (obj for obj in select.in_zone(ctx, "battlefield") if obj.controller != HORDE)
    cards = (ctx.game.cards[obj.card] for obj in theirs if stand_in.controller in (TEAM, obj.controller))
    gains = (gain for card in cards for node in walk(card.abilities) if isinstance(node, Change) for gain in node.gains)
    return any(isinstance(gain, Keyword) and gain.name.startswith(("hexproof", "shroud")) for gain in gains)


def _for_hero(
    ctx: Context, frame: Frame, what: Target, legal: list[GameObject], count: int, harmful: bool, idle: Idle | None
) -> list[Targeted]:
    """The targets that the hero named, or else picks from a menu of the side that the effect is likely meant for."""
    horde, theirs = select.sides(ctx, frame, what.filter)
    the_horde: list[Targeted] = [HORDE] if what.players and not players.has_hexproof(ctx, HORDE) else []
    heroes = ctx.game.seats if what.players == "any" else ()
    with ctx.peeking():
        gone = [obj for obj in lost(ctx) if select.fits(ctx, frame, what.filter, replace(obj, zone=what.filter.zone))]
    if typed := given(ctx, [*the_horde, *heroes, *legal, *gone], count):
        missing = 0 if what.up_to or count == ANY_NUMBER else count - sum(map(picking.size, typed))
        others = _without(ctx, [*the_horde, *legal], typed) if missing else []
        return [*typed, *(picking.menu(ctx, frame, others, missing, optional=True) if others else ())]
    if ctx.game.asking.named_targets and (what.up_to or _was_typed_in_vain(ctx, frame, what)):
        return []
    legal = _not_yet_aimed_at(ctx, legal, count)
    own = replace(stand_ins.make(ctx, frame, what.filter, count, frame.you), candidates=())
    if what.filter.zone == "graveyard" and _has_just_buried(ctx, frame):
        own = replace(own, noun=f"{own.noun} (there before this began)")
    if what.up_to and 1 < count < ANY_NUMBER:
        own = replace(own, noun=f"up to {own.noun}")
    pool = [*the_horde, *(obj for obj in legal if obj.controller == HORDE)] if horde else []
    in_play = (obj for obj in legal if obj.controller != HORDE and obj.zone == "battlefield")
    declared: list[Targeted] = [*sorted(in_play, key=lambda obj: obj.controller != frame.you)]
    unseen: Targeted | None = own if theirs and not (what.players or select.all_known(ctx, what.filter)) else None
    menu = partial(picking.menu, ctx, frame, count=count, optional=what.up_to, own=unseen)
    if (count > 1 or idle) and what.filter.zone == "battlefield":
        sides = [(HORDE,)] if harmful else [(frame.you,), ctx.game.seats]
        menu = partial(menu, meant=[partial(_is_meant, side, idle) for side in sides])
    matters = not what.up_to or bool(frame.effects)
    if harmful and not pool and horde and unseen and what.filter.zone == "graveyard" and matters:
        question = f"The Horde's graveyard has no target for {select.name(ctx, frame.source)}. What do you choose?"
        needed = bool(frame.effects) and not what.up_to
        if ctx.choose(question, ("None", picking.UNDECLARED), int(needed)):
            return [unseen]
        if needed:
            frame.effects = ()
            ctx.remark("It needs a target, so the rest of it does nothing.")
        return []
    if harmful and not (pool or declared) and horde and unseen and what.up_to and _counts_its_targets(frame):
        question = f"The Horde has no target for {select.name(ctx, frame.source)}. What do you choose?"
        return [unseen] if ctx.choose(question, ("None", picking.UNDECLARED), 0) else []
    if unseen and not (pool or declared or what.up_to) and _lacks_a_second_fighter(ctx, frame, what):
        return [unseen]
    if harmful and not pool and (horde or _nobody_attacks(ctx, what.filter)):
        return [] if horde and amounts.is_lands(what.filter) else _on_own_side(ctx, what, declared, menu)  # A9
    if not pool or (theirs and not harmful):
        return menu(declared) if declared else [own] if theirs else []
    if count > 1:
        return menu([*pool, *declared])
    chosen = menu(pool, own_label=_THEIRS if declared else picking.UNDECLARED)
    return menu(declared) if declared and chosen == [own] else chosen


def _was_typed_in_vain(ctx: Context, frame: Frame, what: Target) -> bool:
    """Whether a typed card that can't be this target is meant for no other, in this step or in a later one."""
    typed = [each for each in ctx.game.asking.named_targets if isinstance(each, GameObject)]
    if not typed or any(isinstance(node, Target) for node in walk(frame.effects)):
        return False
    others = [node.filter for node in walk(ctx.acting.effect or ()) if isinstance(node, Target) and node != what]
    with ctx.peeking():
        return not any(select.fits(ctx, frame, kind, replace(obj, zone=kind.zone)) for kind in others for obj in typed)


def _belongs_to(side: Container[Player], target: Targeted) -> bool:
    return (target.controller if isinstance(target, GameObject) else target) in side


def _is_meant(side: Container[Player], idle: Idle | None, target: Targeted) -> bool:
    """Whether it is on that side, and the effect would not leave it as it is."""
    return _belongs_to(side, target) and not (idle and isinstance(target, GameObject) and idle(target) > 0)


def _lacks_a_second_fighter(ctx: Context, frame: Frame, what: Target) -> bool:
    """Whether the target is the other creature in a fight for which one of the Horde's has been chosen."""
    fight = ctx.acting.effect
    is_second = isinstance(fight, Fight) and fight.foe == what and what.filter.other
    return is_second and any(obj.controller == HORDE for obj in frame.it)


def _counts_its_targets(frame: Frame) -> bool:
    """Whether the rest of the ability counts what was done to the targets, so a hero may want to harm their own."""
    return any(isinstance(node, Value) and node.name == "this way" for node in walk(frame.effects))


def _has_just_buried(ctx: Context, frame: Frame) -> bool:
    """Whether the ability may have put a card of the hero's into their graveyard after its targets were chosen."""
    own = (obj for obj in frame.it if obj.controller in (frame.you, TEAM))
    left = (obj for obj in own if obj.card == UNSEEN or not _is_still_in_play(ctx, obj))
    return any(obj.permanent or obj.zone != "graveyard" for obj in left) and "when you do" not in frame.text.lower()


def _is_still_in_play(ctx: Context, obj: GameObject) -> bool:
    return select.total(select.on_battlefield(ctx, groups.serials([obj]))) >= obj.count


def _not_yet_aimed_at(ctx: Context, legal: list[GameObject], count: int) -> list[GameObject]:
    """Of a group of like permanents, a copy of a spell takes those that the waiting original does not have.

    If they are too few for its `count` targets, the others are offered after them.
    """
    taken, parts = picking.aimed_at(ctx), []
    for obj in legal:
        parts.append(free := select.without(obj, taken) or obj)
        if free.count < min(count, obj.count) and (others := select.without(obj, groups.serials([free]))):
            parts.append(others)
    return parts


def _on_own_side(
    ctx: Context, what: Target, declared: list[Targeted], menu: Callable[..., list[Targeted]]
) -> list[Targeted]:
    """Harm that the Horde has no target for is not turned on the heroes' own cards, unless they pick one."""
    chosen = menu(declared, optional=True, meant=[partial(_belongs_to, (HORDE,))]) if declared else []
    if not (chosen or what.up_to):
        ctx.remark("It has no legal target on the Horde's side.")
    return chosen


def _nobody_attacks(ctx: Context, what: Filter) -> bool:
    """Whether the target is any player's attacker, in a turn in which there has been no attack."""
    attacked = ctx.game.turn.total(Tally.CREATURES_ATTACKED, (HORDE, TEAM, *ctx.game.seats))
    return "attacking" in what.has and not (what.controller or attacked)


def given(ctx: Context, legal: list[Targeted], count: int) -> list[Targeted]:
    """Takes up to `count` of the targets that the hero named."""
    taken: list[Targeted] = []
    left = []
    for target in ctx.game.asking.named_targets:
        rest: Targeted | None = target
        if count and any(_same(target, each) for each in legal):
            first, rest = picking.cut(target, min(count, picking.size(target)))
            taken += select.live(ctx, [first]) if isinstance(first, GameObject) and not is_lost(first) else [first]
            count -= picking.size(first)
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
        elif (used := sum(picking.size(one) for one in taken if _same(one, each))) < picking.size(each):
            left.append(picking.cut(each, picking.size(each) - used)[0])
    return left


def _same(a: Targeted, b: Targeted) -> bool:
    if not (isinstance(a, GameObject) and isinstance(b, GameObject)):
        return a == b
    if a.permanent and b.permanent:
        return bool(ids.common(a.permanent.ids, b.permanent.ids))
    return (a.card, a.zone, a.key) == (b.card, b.zone, b.key)
