"""The Horde's use of activated abilities, under rules that allow it (A9)."""

from functools import partial

from msgspec.structs import replace

from engine.core import groups, rolls
from engine.core.board import frame_of
from engine.core.characteristics import printed
from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import abilities as a
from engine.model import activated, harm
from engine.model.players import HORDE
from engine.queries import amounts, layers, rule_effects, select
from engine.resolution import costs, targeting, trigger_order, triggers
from engine.state.objects import GameObject, Mark
from engine.state.stack import Frame, StackItem
from engine.turn import usefulness

_USED = "an activated ability"


def use_abilities(ctx: Context, *, after_combat: bool) -> None:
    """Each permanent, and each card in the graveyard, uses one ability a turn."""
    rules = ctx.game.rules
    if not rules.activations or (rules.activate_late and not after_combat):
        return
    used: list[StackItem] = []
    for obj in select.in_zone(ctx, "battlefield"):
        now = layers.characteristics_of(ctx, obj)
        assert now and obj.permanent
        if rules.activate_late and Mark.NEW in obj.words:
            continue
        if (
            obj.controller == HORDE
            and "can't activate" not in now.keywords
            and _USED not in obj.permanent.used_this_turn
        ):
            used += _use_one(ctx, frame_of(obj), now.abilities, after_combat)
    if not rule_effects.of_kind(ctx, "no graveyard abilities"):
        for card in select.in_zone(ctx, "graveyard"):
            frame = Frame((), card, aim=ctx.game.fronts.active)
            used += _use_one(ctx, frame, printed(ctx.game.cards[card.card]).abilities, after_combat)
    stack = ctx.game.stack
    stack.items = (*trigger_order.oldest_first(tuple(used)), *stack.items)  # What they set off goes first.


def _use_one(ctx: Context, frame: Frame, abilities: tuple[a.Ability, ...], after_combat: bool) -> list[StackItem]:
    obj = frame.source
    own = [each for each in abilities if isinstance(each, a.Activated) and each.zone == obj.zone]
    due = (each for each in own if _is_due(ctx, obj, own[0] if obj.zone == "graveyard" else each, after_combat))
    able = [each for each in due if _can_use(ctx, frame, each, after_combat)]
    if not able:
        return []
    ability = _best(able, own)
    groups.edit(ctx.game, groups.serials([obj]), partial(groups.with_use, use=_USED))
    with ctx.credited_to(select.name(ctx, obj)):
        costs.pay_loyalty_or_tap(ctx, obj, ability)
        triggers.fire(ctx, "activated", triggers.about([obj], ability.cost))
        if not ability.effects:
            ctx.emit(LeftByHand(ability.text))
            return []
        x = rolls.die(ctx, "X") if a.needs_x(ability) else frame.x
    trigger = replace(frame, effects=ability.resolution, text=ability.text, times=obj.count, x=x)
    return [StackItem(ctx.game.stack.new_key(), obj.card, trigger=trigger)]


def _is_due(ctx: Context, obj: GameObject, ability: a.Activated, after_combat: bool) -> bool:
    """Whether this is the time for it. A card in the graveyard goes by its first ability, and so has one chance."""
    return ctx.game.rules.activate_late or activated.waits_for_combat(ability, "creature" in obj.words) == after_combat


def _best(able: list[a.Activated], own: list[a.Activated]) -> a.Activated:
    """The first that the bot can carry out. A planeswalker takes its last as soon as it has the loyalty."""
    if own[-1].loyalty < 0 and own[-1] in able:
        return own[-1]
    return next((each for each in able if each.effects), able[0])


def _can_use(ctx: Context, frame: Frame, ability: a.Activated, after_combat: bool) -> bool:
    obj = frame.source
    if ability.effects and not activated.is_worth_using(ability, "creature" in obj.words):
        return False
    if obj.permanent and groups.counters_on(obj.permanent, "loyalty") < -ability.loyalty:
        return False
    if (ability.cost == "tap" or a.Tap(a.SELF) in ability.pay) and not _can_tap(obj):
        return False
    if Mark.TRANSFORMED in obj.words and a.Transform() in ability.effects:
        return False  # It stays on its back face.
    if "creature" in obj.words and any(activated.animates_its_source(e) and harm.harms(e) for e in ability.effects):
        return False  # It is a creature already, and would only be made a small one.
    with ctx.peeking() as peek:
        match ability.effects:
            case (a.If(condition, _, ()),) if not amounts.holds(ctx, frame, condition) and not peek.unsure:
                return False
        if (
            not costs.can_pay(ctx, frame, ability.pay)
            or costs.helps_only_the_other_side(ctx, frame, ability.effects)
            or targeting.lacks_a_target(ctx, replace(frame, effects=ability.effects))
        ):
            return False
    if ability.cost == "loyalty" or not ability.effects:
        return True
    return usefulness.does_good(ctx, frame, ability, after_combat=after_combat)


def _can_tap(obj: GameObject) -> bool:
    return "tapped" not in obj.words and ("with haste" in obj.words or obj.power is None or Mark.NEW not in obj.words)
