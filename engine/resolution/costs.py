"""Whether the Horde can pay a cost, whether a hero has, and the parts of a cost that are no effect."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from engine.core import groups, timestamps
from engine.core.context import Context
from engine.model import abilities as a
from engine.model import harm
from engine.model.players import HORDE
from engine.queries import amounts, select, targets
from engine.resolution import casting, counters, triggers
from engine.state.objects import AppliedChange, GameObject
from engine.state.stack import ONLY_A_COST, Frame


def can_pay(ctx: Context, frame: Frame, cost: tuple[a.Effect, ...]) -> bool:
    """Whether the Horde has the cards, the counters or the life that a cost would take."""
    return all(_can_pay(ctx, frame, effect) for effect in cost)


def _can_pay(ctx: Context, frame: Frame, effect: a.Effect) -> bool:
    match effect:
        case a.Discard():
            in_hand = select.fitting(ctx, frame, replace(effect.filter or a.Filter(), zone="hand", controller=None))
            return select.total(in_hand) >= amounts.value(ctx, frame, effect.count or 0)
        case a.Counters(what=a.Ref() as what, remove=True):
            there = amounts.value(ctx, frame, a.Stat("counters", what, counter=effect.kind))
            return there >= max(1, amounts.value(ctx, frame, effect.count))
        case (
            a.Sacrifice(a.Some() as some)
            | a.Move(a.Some() as some)
            | a.Tap(a.Some() as some)
            | a.Counters(a.Some() as some)
        ):
            kind = replace(some.filter, controller="horde")
            needed = 0 if some.up_to else amounts.value(ctx, frame, some.count)
            return amounts.is_lands(kind) or select.total(select.fitting(ctx, frame, kind)) >= needed
        case a.Life(how="lose", who="you" | "that player") if effect.who != "you" or frame.you == HORDE:
            return len(ctx.game.zones.library) >= amounts.value(ctx, frame, effect.amount)  # That is its life (A11).
        case a.SetPlayerStatus():
            return (
                amounts.value(ctx, frame, a.PlayerStatus(effect.name)) + amounts.signed(ctx, frame, effect.amount) >= 0
            )
        case a.Sacrifice(a.SELF) | a.Move(a.SELF):
            return bool(select.named(ctx, frame, a.SELF))
    return True


def life_price(ctx: Context, frame: Frame, cost: tuple[a.Effect, ...], payer: tuple[a.Who, ...]) -> int:
    """The life that a hero needs for an option that costs only that (119.4). `payer` is what it calls them."""
    match cost:
        case (a.Life(who, "lose", amount),) if who in payer:
            with ctx.peeking() as peek:
                price = amounts.value(ctx, replace(frame), amount)
            return 0 if peek.unsure else price
    return 0


def lacks_life(ctx: Context, price: int) -> bool:
    """Whether the heroes can't pay so much life. If so, they are told."""
    if lacks := price > max(ctx.game.team.life, 0):
        ctx.remark("The heroes have too little life to pay for that.")
    return lacks


def note_payment(ctx: Context, frame: Frame, step: a.Effect) -> None:
    """Keeps what a step of a cost has taken. If a hero gave up too few permanents, nothing comes of the cost."""
    if isinstance(step, a.Sacrifice | a.Discard):
        frame.paid += tuple(select.known(frame.it))
    some = step.what if isinstance(step, a.Sacrifice | a.Move | a.Tap | a.Counters) else None
    if frame.you == HORDE or not isinstance(some, a.Some) or some.up_to or some.filter.zone != "battlefield":
        return
    needed = amounts.value(ctx, frame, some.count) if some.count == a.Value("x") else some.count
    if isinstance(needed, int) and select.total(frame.it) < needed < a.ANY_NUMBER:
        ctx.remark("Its cost was not paid in full, so it does nothing. If undeclared cards paid, undo and count them.")
        frame.effects, ctx.game.asking.named_targets = (), ()
        if frame.after_cost == ONLY_A_COST or ctx.game.stack.is_being_cast(frame.source):
            casting.counter(ctx, frame.source, surely=True)


def helps_only_the_other_side(ctx: Context, frame: Frame, effects: tuple[a.Effect, ...]) -> bool:
    """Whether the effects begin by helping a target permanent, and only the other side is seen to have one."""
    what = getattr(effects[0], "what", None) if effects else None
    if not isinstance(what, a.Target) or what.filter.zone != "battlefield" or harm.harms(effects[0]) is not False:
        return False
    if harm.toward(a.IT, effects[1:]):  # It is untapped only to be made to block, or to be taken.
        return False
    with ctx.peeking():
        fitting = select.fitting(ctx, frame, what.filter, guessing=True)
    sides = {obj.controller == HORDE for obj in fitting if targets.can_target(ctx, frame, obj)}
    return True not in sides if frame.you == HORDE else sides == {True}


def shrinks_its_source(ctx: Context, frame: Frame, effects: tuple[a.Effect, ...]) -> bool:
    """Whether all that the effects do is set their source's base size, and that would leave it smaller or dead."""
    match effects:
        case (a.Modify(a.SELF, change),) if change.base_power is not None and not change.gains:
            now = select.named(ctx, frame, a.SELF)
            with trying(ctx, frame, now, change):
                then = select.live(ctx, now)
            old, new = ([(obj.power or 0, obj.toughness or 0) for obj in objects] for objects in (now, then))
            return new < old or any(toughness <= 0 for _, toughness in new)
    return False


@contextmanager
def trying(ctx: Context, frame: Frame, objects: list[GameObject], change: a.Change) -> Iterator[None]:
    """Inside this the permanents have the change, and nothing else has happened."""
    before = ctx.game.zones.battlefield
    with ctx.peeking():
        change = amounts.with_numbers(ctx, frame, change)
    applied = AppliedChange(change, "turn", since=timestamps.now(ctx.game, change))
    groups.edit(ctx.game, groups.serials(objects), partial(groups.with_change, applied=applied))
    try:
        yield
    finally:
        ctx.game.zones.battlefield = before


def pay_loyalty_or_tap(ctx: Context, obj: GameObject, ability: a.Activated) -> None:
    if ability.loyalty < 0:
        counters.remove(ctx, [obj], "loyalty", -ability.loyalty)
    elif ability.loyalty:
        counters.put(ctx, [obj], "loyalty", ability.loyalty, effect=False)
    if ability.cost == "tap" and "tapped" not in obj.words:
        groups.update(ctx.game, [obj], tapped=True)
        triggers.fire(ctx, "tapped", triggers.about([obj]))
