"""Uses the activated abilities of the heroes' permanents."""

from __future__ import annotations

from msgspec.structs import replace

from engine import actions
from engine.commands import announcing, hero_side, hero_warnings, named_targets
from engine.core import groups
from engine.core.board import frame_of
from engine.core.context import Acting, Context
from engine.errors import Illegal
from engine.model import abilities as a
from engine.model.cards import Card
from engine.queries import amounts, layers, select
from engine.resolution import costs, targeting
from engine.resolution.effects import unseen_cards
from engine.state.objects import GameObject
from engine.state.stack import Frame, StackItem


def usable(ctx: Context, obj: GameObject) -> list[a.Activated]:
    """The activated abilities of a permanent that a hero can ask the bot to carry out."""
    characteristics = layers.characteristics_of(ctx, obj)
    return [
        ability
        for ability in (characteristics.abilities if characteristics else ())
        if isinstance(ability, a.Activated)
        and ability.zone == "battlefield"
        and (ability.effects or ability.cost == "loyalty")
    ]


def activate(ctx: Context, action: actions.Activate) -> None:
    obj = hero_side.declared(ctx, action.serial)
    choices = usable(ctx, obj)
    if not 0 <= action.ability < len(choices):
        raise Illegal("That card has no such ability.")
    use(ctx, action, obj, choices[action.ability])


def use(ctx: Context, action: actions.Cast | actions.Activate, obj: GameObject, ability: a.Activated) -> None:
    """Pays what the bot can of an ability's cost, and starts to resolve it."""
    ctx.acting = Acting(select.name(ctx, obj))
    tree = (ability, *set_off_by(ability, ctx.game.cards[obj.card]))
    announcing.settle_waiting_spells(ctx, tree)
    named = named_targets.find(ctx, action, tree)
    frame = replace(
        frame_of(obj), x=announcing.value_of_x(ctx, action, (ability,), named), own_doing=True, announced=bool(named)
    )
    named_targets.check(ctx, frame, named, tree)
    named_targets.check_opponent(ctx, frame, ability.effects)
    hero_warnings.about_ability(ctx, frame, ability)
    _pay(ctx, frame, ability)
    steps, stack = ability.resolution, ctx.game.stack
    frame = replace(frame, effects=steps, text=ability.text, after_cost=len(steps) - bool(ability.pay))
    if targeting.is_watched(ctx) and not stack.resolving:
        stack.items = (
            StackItem(stack.new_key(), obj.card, targets=named, trigger=replace(frame, announced=False)),
            *stack.items,
        )
    elif targeting.announce(ctx, obj, named):
        ctx.game.asking.named_targets = named
        stack.resolving += (frame,)
    stack.resolving += tuple(unseen_cards.of_a_cost(ctx, frame, ability))


def set_off_by(ability: a.Activated, card: Card) -> tuple[a.Triggered, ...]:
    """The card's triggers on what the ability does to it, as monstrosity or unearth. Their targets can be typed too."""
    made = {a.On("marked", a.SELF, label=node.word) for node in a.walk(ability) if isinstance(node, a.Designate)}
    if ability.zone != "battlefield" and any(map(_brings_its_card, ability.effects)):
        made.add(a.On("entered", a.SELF))
    return tuple(each for each in card.abilities if isinstance(each, a.Triggered) and made.intersection(each.on))


def _brings_its_card(effect: a.Effect) -> bool:
    """Whether it puts its own card, or a copy of it, onto the battlefield."""
    match effect:
        case a.PutIntoPlay() | a.Create(a.SELF):
            return True
    return False


def _pay(ctx: Context, frame: Frame, ability: a.Activated) -> None:
    """Pays an ability's loyalty or tapping, and refuses it if there are too few counters or too little life."""
    obj = frame.source
    assert obj.permanent
    needed = [("loyalty", -ability.loyalty)]
    for effect in ability.pay:
        if isinstance(effect, a.Counters) and effect.remove and effect.what == a.SELF:
            needed.append((effect.kind, amounts.value(ctx, frame, effect.count)))
    announcing.check_life(ctx, frame, ability.pay)
    for kind, count in needed:
        if groups.counters_on(obj.permanent, kind) < count:
            lack = "too little loyalty" if kind == "loyalty" else f"too few {kind} counters"
            raise Illegal(f"{ctx.acting.name} has {lack} for that.")
    costs.pay_loyalty_or_tap(ctx, obj, ability)
