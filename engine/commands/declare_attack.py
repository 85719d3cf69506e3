"""Declares the heroes' attack on the Horde. `turn.hero_combat` then deals its damage."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from engine.actions import Attack, Creatures
from engine.commands import bearers, creatures, matching
from engine.commands.limits import check_may_attack, within
from engine.core import groups
from engine.core.context import Context
from engine.errors import Illegal
from engine.model import ids
from engine.model.ids import Ids
from engine.queries import combatants, select
from engine.state.objects import GameObject, Mark
from engine.turn import attack, hero_combat


def declare(ctx: Context, action: Attack) -> None:
    if ctx.game.phase != "heroes":
        raise Illegal("The heroes attack only in their own turn, with nothing left to resolve.")
    check_may_attack(ctx)
    attackers: Ids = ()
    for place, given in enumerate(action.attackers):
        attackers = ids.join(attackers, _attackers(ctx, action, given, attackers, partial(_with, action, place)))
    if extra := within(action.amount, "Damage", least=0):
        ctx.game.combat.undeclared_damage = (action.hero, extra)
    elif attack.lacks_company(named := select.on_battlefield(ctx, attackers)):
        ctx.remark(f"{select.name(ctx, named[0])} can't attack alone. Check that another creature attacks.")
    _note_those_left_out(ctx, attackers)
    hero_combat.attack(ctx, attackers)


def _note_those_left_out(ctx: Context, attackers: Ids) -> None:
    """Reminds the attacking heroes of their creatures that must attack and can, but have not been sent."""
    sent = select.on_battlefield(ctx, attackers)
    heroes = {obj.controller for obj in sent}
    for obj in matching.without(hero_combat.bound_to_attack(ctx), sent):
        if obj.controller in heroes:
            ctx.remark(f"{select.name(ctx, obj)} must attack if it can, and is not in this attack.")


def _with(action: Attack, place: int, given: Creatures) -> Attack:
    return replace(action, attackers=(*action.attackers[:place], given, *action.attackers[place + 1 :]))


def _attackers(ctx: Context, action: Attack, given: Creatures, taken: Ids, again: creatures.Again) -> Ids:
    every = creatures.declared(ctx, given, action.hero)
    free = matching.without(every, select.on_battlefield(ctx, taken))
    if not given.pick:
        free = [obj for obj in free if "tapped" not in obj.words]
    if given.count is None:
        free = _all_meant(ctx, given, free)
    count = select.total(free) if given.count is None else given.count
    within(count, "The number of attackers")
    if given.pick and every and select.total(free) < count:
        raise Illegal(f"There are only {select.total(free):,} of {select.name(ctx, every[0])} to attack with.")
    found = creatures.take(ctx, _bound_first(ctx, free), count, given, again) if free else []
    for obj in found:
        if "tapped" in obj.words:
            ctx.remark(f"{select.name(ctx, obj)} was tapped. Check that it can attack.")
        if combatants.cannot_attack(obj):
            ctx.remark(f"{select.name(ctx, obj)} can't attack, as far as the bot knows. Check that it can.")
        elif obj.words >= {Mark.CAST, Mark.NEW} and obj.words.isdisjoint(("with haste", "token")):
            ctx.remark(f"{select.name(ctx, obj)} was cast this turn, and has no haste. Check that it can attack.")
    missing = count - select.total(found)
    new = bearers.find_among(ctx, creatures.bring(ctx, given, missing, action.hero)) if missing else ()
    return ids.join(groups.serials(found), new)


def _bound_first(ctx: Context, free: list[GameObject]) -> list[GameObject]:
    """Of the likeliest hero's creatures that fit, those that must attack and can are meant before the others."""
    bound = [
        obj
        for obj in free
        if "with must attack" in obj.words and obj.words.isdisjoint(("tapped", Mark.ATTACKED))
        if obj.controller == free[0].controller and hero_combat.ready(ctx, obj).count == obj.count
    ]
    return [*bound, *(obj for obj in free if obj not in bound)]


def _all_meant(ctx: Context, given: Creatures, free: list[GameObject]) -> list[GameObject]:
    """ "All soldiers" are those of the hero who is likeliest meant, and that can attack.

    If none seems able to, the hero is taken to know better.
    """
    able = [obj for obj in free if obj.controller == free[0].controller and "tapped" not in obj.words]
    if not able:
        raise Illegal(f'No untapped creature of the heroes\' fits "{given.said}".')
    ready = [part for obj in able if (part := hero_combat.ready(ctx, obj)).count]
    if ready and (left := select.total(able) - select.total(ready)):
        ctx.remark(f'"{given.said}" leaves out {left:,} that can\'t attack, for summoning sickness or otherwise.')
    return ready or able
