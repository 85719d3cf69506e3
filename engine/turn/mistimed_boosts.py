"""Tells the table when a boost comes too late or too early for a part of an attack that is sent in parts (H9)."""

from __future__ import annotations

from engine.core import groups
from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import ids
from engine.model.abilities import (
    SELF,
    All,
    Count,
    Counters,
    Create,
    Effect,
    Modify,
    walk,
)
from engine.model.cards import plain_card
from engine.model.harm import harms
from engine.model.ids import Ids
from engine.model.own_business import is_own_business
from engine.model.players import HORDE, Player
from engine.queries import select
from engine.resolution import entering, listeners
from engine.resolution.listeners import Listener
from engine.state.objects import GameObject, Mark
from engine.state.stack import Frame
from engine.state.turn import Tally
from engine.turn import attack_parts, combat_damage

_ANY_TOKEN = frozenset({"creature", "permanent", "token", "new"})


def weigh_earlier_parts(ctx: Context, attackers: Ids) -> None:
    """Notes what the earlier attackers would deal now, before this part of the attack sets anything off."""
    combat = ctx.game.combat
    combat.earlier_parts = ids.without(combat.earlier_parts, attackers)
    combat.earlier_damage = _damage_of(ctx, combat.earlier_parts)
    heroes = (hero for hero in ctx.game.seats if _sent_by_size(ctx, hero))
    combat.by_size = tuple((hero, _damage_of_any_attacker(ctx, hero)) for hero in heroes)


def _damage_of_any_attacker(ctx: Context, hero: Player) -> int:
    """What an attacking 1/1 of this hero's would deal, with all that static abilities now give it."""
    trial = Context(ctx.game, forecast=True)
    new = entering.found_in_play(trial, plain_card(1, 1), 1, hero)
    groups.update(trial.game, select.on_battlefield(trial, new), attacking=True)
    return _damage_of(trial, new)


def warn_of_late_boosts(ctx: Context, attackers: list[GameObject]) -> None:
    """Tells the table if this part has boosted creatures whose damage is already dealt. It then joins them."""
    combat = ctx.game.combat
    more = _damage_of(ctx, combat.earlier_parts) - combat.earlier_damage
    if more > 0 and attack_parts.is_same_combat(ctx):
        text = f"This boosts creatures that attacked earlier, too late for up to {more:,} more damage."
        ctx.emit(LeftByHand(f"{text} {attack_parts.REMEDY}."))
    each = max((_damage_of_any_attacker(ctx, hero) - before for hero, before in combat.by_size), default=0)
    if each > 0 and attack_parts.is_same_combat(ctx):
        text = f"This boosts the creatures that attacked earlier by size, too late for {each:,} more damage each."
        ctx.emit(LeftByHand(f"{text} {attack_parts.REMEDY}."))
    combat.by_size = ()
    combat.earlier_parts = ids.join(combat.earlier_parts, groups.serials(attackers))


def warn_if_too_late(ctx: Context, frame: Frame) -> None:
    """Tells the table if a trigger in this part of the attack does what an earlier part should have seen."""
    if ctx.game.turn.step not in ("heroes first strike", "heroes damage") or not ctx.game.combat.earlier_parts:
        return
    if _boosts_all(frame) and _sent_by_size(ctx, frame.you) and attack_parts.is_same_combat(ctx):
        text = f"It is too late for earlier attackers. {attack_parts.REMEDY}: {frame.text}"
        ctx.emit(LeftByHand(text, source=select.name(ctx, frame.source)))
    if any(isinstance(node, Create) and node.attacking for node in walk(frame.effects)):
        for listener in (each for each in _missing_new_tokens(ctx, frame.you) if attack_parts.is_same_combat(ctx)):
            text = f"It has missed the new tokens. {attack_parts.REMEDY}: {listener.ability.text}"
            ctx.emit(LeftByHand(text, source=select.name(ctx, listener.frame.source)))


def _boosts_all(frame: Frame) -> bool:
    return any(
        (each.change.power if isinstance(each, Modify) else each.kind.startswith("+"))
        and not (harms(each) or attack_parts.names_attackers(each.what))
        for each in walk(frame.effects)
        if isinstance(each, Modify | Counters) and isinstance(each.what, All)
    )


def _sent_by_size(ctx: Context, hero: Player) -> bool:
    """Whether a hero has attacked this turn with creatures that are no longer on the board, such as mere sizes."""
    earlier = ctx.game.combat.earlier_parts
    if select.total(select.on_battlefield(ctx, earlier)) == ids.size(earlier):
        return False
    known = [obj for obj in select.in_zone(ctx, "battlefield") if obj.controller == hero and Mark.ATTACKED in obj.words]
    return ctx.game.turn.total(Tally.CREATURES_ATTACKED, [hero]) > select.total(known)


def _missing_new_tokens(ctx: Context, hero: Player) -> list[Listener]:
    """The attack triggers of a hero's earlier attackers that count, copy or change all their creatures or tokens."""
    waiting = listeners.watching(ctx, "attacked")
    own = (each for each in waiting if each.on.what == SELF and each.frame.you == hero)
    return [
        each
        for each in own
        if Mark.ATTACKED in each.frame.source.words
        and "attacking" not in each.frame.source.words
        and any(_takes_in_tokens(step) for step in each.ability.effects if not is_own_business(step, follows_own=False))
    ]


def _takes_in_tokens(effect: Effect) -> bool:
    kinds = (node.filter for node in walk(effect) if isinstance(node, All | Count))
    return any(
        each.controller == "you" and each.is_by_words and each.has <= _ANY_TOKEN and "token" not in each.lacks
        for each in kinds
    )


def weigh_those_at_home(ctx: Context, first: bool) -> None:
    """Notes what the creatures that may yet be sent would deal, before the triggers on this part's damage resolve.

    A boost after first-strike damage is too early only for those that strike first.
    """
    theirs = (obj for obj in select.in_zone(ctx, "battlefield") if obj.controller != HORDE and "creature" in obj.words)
    waiting = (obj for obj in theirs if Mark.ATTACKED not in obj.words and combat_damage.strikes(obj, first))
    ctx.game.combat.at_home += tuple((groups.serials([obj]), _damage_of_each(obj)) for obj in waiting)


def note_early_boosts(ctx: Context) -> None:
    """Remembers which of them have grown, once those triggers have resolved."""
    combat = ctx.game.combat
    for serials, before in combat.at_home:
        grown = (obj for obj in select.on_battlefield(ctx, serials) if _damage_of_each(obj) > before)
        combat.boosted_early = ids.join(combat.boosted_early, groups.serials(grown))
    combat.at_home = ()


def warn_of_early_boosts(ctx: Context, attackers: Ids) -> None:
    """Tells the table if these attackers have a boost that in one attack would have come only after their damage."""
    early = ids.common(ctx.game.combat.boosted_early, attackers)
    if early and attack_parts.is_same_combat(ctx):
        names = ", ".join(dict.fromkeys(select.name(ctx, obj) for obj in select.on_battlefield(ctx, early)))
        text = f"An earlier part's damage boosted {names}, which should count only after this damage."
        ctx.emit(LeftByHand(f"{text} {attack_parts.REMEDY}."))


def _damage_of_each(obj: GameObject) -> int:
    return combat_damage.damage_assigned(obj) * (2 if "with double strike" in obj.words else 1)


def _damage_of(ctx: Context, creatures: Ids) -> int:
    return sum(_damage_of_each(obj) * obj.count for obj in select.on_battlefield(ctx, creatures)) if creatures else 0
