"""Effects that leave an ability in force once they have resolved, or that end one."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import abilities as a
from engine.model import ids
from engine.model.orders import (
    WrittenTask,
)
from engine.model.players import TEAM, Player
from engine.queries import players, select, stand_ins
from engine.resolution import targeting
from engine.resolution.effects import awaited
from engine.resolution.effects.registry import does
from engine.resolution.heroes import orders
from engine.state.objects import UNSEEN
from engine.state.questions import Question
from engine.state.stack import Frame, LastingEffect


@does(a.SetUpEffect)
def set_up_effect(ctx: Context, frame: Frame, effect: a.SetUpEffect) -> None:
    """Leaves an ability in force, and tells the heroes of any part that falls on their unseen cards."""
    if isinstance(effect.ability, a.StandingRule):
        ctx.order(TEAM, WrittenTask(effect.ability.text))
    elif isinstance(rule := effect.ability, a.RuleEffect) and rule.kind == "exile instead" and rule.what:
        objects = targeting.objects(ctx, frame, rule.what if isinstance(rule.what, a.Ref) else a.All(rule.what))
        for obj in (obj for obj in objects if obj.card == UNSEEN):
            orders.order(ctx, stand_ins.each(obj), orders.to("exile if it dies"))
    elif isinstance(effect.ability, a.DamageRule):
        _set_apart(ctx, frame, effect.ability, effect.until)
    if isinstance(effect.ability, a.RuleEffect) and effect.ability.who in a.CHOSEN_PLAYERS:
        players.named(ctx, frame, effect.ability.who)  # The player is chosen once, and the frame keeps them.
    kept = awaited.followed(ctx, replace(frame, effects=()), effect.ability)
    ctx.game.lasting += (LastingEffect(effect.ability, kept, effect.until, effect.once),)


def _set_apart(ctx: Context, frame: Frame, rule: a.DamageRule, until: a.Until) -> None:
    """Damage is dealt by and to whole groups, so the permanents that a rule names must leave theirs."""
    refs = (what for what in (rule.source, rule.to) if isinstance(what, a.Ref))
    for obj in select.known(obj for ref in refs for obj in select.named(ctx, frame, ref)):
        adds_up = rule.times or rule.then  # Those whose damage is simply prevented can share a group.
        note = f"under: {frame.text} {groups.serial(obj) if adds_up else ''}"
        if until in ("turn", "combat"):
            groups.edit(ctx.game, groups.serials([obj]), partial(groups.with_use, use=note))
        else:
            groups.designate(ctx.game, [obj], note)


@does(a.EndEffects)
def end_effects(ctx: Context, frame: Frame, effect: a.EndEffects) -> None:
    if effect.copies == "all":
        end(ctx, frame.source.card, frame.you)
        return
    own = [
        each for each in ctx.game.lasting if (each.frame.source.card, each.frame.you) == (frame.source.card, frame.you)
    ]
    asked = Question(f"Is this the {ctx.acting.name} that was already in the graveyard?", 1, kind="yes/no")
    if own and (effect.copies == "one" or ctx.ask(asked)):
        _end_one_of_each(ctx, own)


def _end_one_of_each(ctx: Context, effects: list[LastingEffect]) -> None:
    """Ends one copy's share of these effects. Copies that set theirs up together have them in common."""
    left = list(ctx.game.lasting)
    for each in {each.ability: each for each in effects}.values():
        left.remove(each)
        if times := each.frame.times - 1:
            source = replace(each.frame.source, count=times)
            left.append(replace(each, frame=replace(each.frame, times=times, source=source)))
    ctx.game.lasting = tuple(left)


def end(ctx: Context, card: int, controller: Player) -> None:
    """Ends all that a player's card has left in force."""
    own = (card, controller)
    ctx.game.lasting = tuple(each for each in ctx.game.lasting if (each.frame.source.card, each.frame.you) != own)


def end_in_graveyards(ctx: Context, frame: Frame, what: a.Filter, heroes: set[Player]) -> None:
    """Ends what these heroes' cards do from a graveyard, when all the cards that fit are taken out of it.

    One that has only just died does not start.
    """
    game, stack = ctx.game, ctx.game.stack

    def is_taken(own: Frame, tree: tuple[a.Node, ...]) -> bool:
        ons = (node for node in a.walk(tree) if isinstance(node, a.On))
        if not (heroes & {own.you, TEAM} and any(on.label.endswith(a.LEFT_THE_GRAVEYARD) for on in ons)):
            return False
        buried = select.card_object(game, own.source.card, 1, "graveyard", own.you)
        return select.fits(ctx, frame, replace(what, controller=None), buried)

    for each in game.lasting:
        if is_taken(each.frame, (each.ability,)):
            end(ctx, each.frame.source.card, each.frame.you)
    stack.triggered, stack.items = (
        tuple(item for item in items if not (item.trigger and is_taken(item.trigger, item.trigger.effects)))
        for items in (stack.triggered, stack.items)
    )


def is_over_already(ctx: Context, frame: Frame, what: a.Objects) -> bool:
    """Whether an effect that lasts while its source stays has lost it. Then it never begins (610.3, 611.2b)."""
    source, phased_out = frame.source, ctx.game.zones.phased_out
    if not source.permanent or select.live(ctx, [replace(source, zone="battlefield")]):
        return False
    if any(ids.common(each.ids, source.permanent.ids) for each in phased_out):
        return False
    if isinstance(what, a.Target) and ctx.game.asking.named_targets:
        targeting.objects(ctx, frame, what)  # No later effect is to take those that were typed for this one.
    ctx.remark(f"{select.name(ctx, source)} has already left, so it takes nothing.")
    frame.it, frame.did, frame.this_way = (), False, 0
    return True
