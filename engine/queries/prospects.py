"""What the Horde stands to gain or lose by a flicker, a fight or the bearer of an Equipment (A7, G11)."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import partial

from engine.core import groups
from engine.core.characteristics import printed
from engine.core.context import Context
from engine.model import abilities as a
from engine.model import activated, harm
from engine.model.players import HORDE
from engine.queries import combatants, players, select, targets
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.stack import Frame

_GAIN, _HARMLESS, _NO_GAIN, _SETBACK, _LOSS = range(-1, 4)


def of_a_flicker(ctx: Context, effect: a.Effect, later: tuple[a.Effect, ...]) -> targets.Waste | None:
    """How bad a target each of the Horde's permanents is, if the effect exiles one for a later effect to bring back."""
    if not (isinstance(effect, a.Move) and effect.to == "exile" and isinstance(effect.what, a.Target)):
        return None
    back = next(filter(None, map(_return_of_it, a.walk(later))), None)
    if not back or effect.what.filter.zone != "battlefield":
        return None
    is_late = back not in a.walk_own(later)
    if is_late and effect.what.filter.controller != "you":
        return None  # It is for keeping one of the heroes' away.
    is_all = len(later) == 1 and back == a.Move(a.IT, "battlefield", yours=back.yours, tapped=back.tapped)
    return partial(_waste_of_flickering, ctx, plainly=_NO_GAIN if is_all and (is_late or back.tapped) else _HARMLESS)


def _return_of_it(node: a.Node) -> a.Move | None:
    return node if isinstance(node, a.Move) and (node.what, node.to) == (a.IT, "battlefield") else None


def _waste_of_flickering(ctx: Context, obj: GameObject, plainly: int) -> int:
    """It is `plainly` for one that neither gains nor loses by entering anew."""
    if "token" in obj.words or Mark.UNEARTHED in obj.words or players.owner(obj) != HORDE:
        return _LOSS
    if "attacking" in obj.words:
        return _SETBACK
    triggers = printed(ctx.game.cards[obj.card]).triggers
    on_entering = [each for each in triggers if any((on.event, on.what) == ("entered", a.SELF) for on in each.on)]
    if any(_flickers(each.effects) for each in on_entering):
        return _NO_GAIN  # Two such cards would flicker each other for ever.
    if not all(activated.is_no_gain(effect, "battlefield") for each in on_entering for effect in each.effects):
        return _GAIN
    grown = obj.permanent and any(not harm.bad_counter(kind) for kind, _ in obj.permanent.counters)
    return _SETBACK if grown or not obj.words.isdisjoint((Mark.ENCHANTED, Mark.EQUIPPED)) else plainly


def _flickers(effects: tuple[a.Effect, ...]) -> bool:
    nodes = list(a.walk_own(effects))
    return any(map(_return_of_it, nodes)) and any(isinstance(node, a.Move) and node.to == "exile" for node in nodes)


def of_a_bearer(obj: GameObject) -> int:
    """Equipment is wasted on a creature that does not attack."""
    return int(combatants.cannot_attack(obj))


def of_moving_to(bearers: Sequence[GameObject]) -> targets.Waste:
    """Nothing comes of attaching an Equipment where it is."""
    serials = {groups.serial(obj) for obj in bearers if obj.permanent}
    return lambda obj: int(bool(obj.permanent and obj.permanent.attached in serials))


def only_loses(ctx: Context, frame: Frame, option: tuple[a.Effect, ...]) -> bool:
    """Whether the Horde's option begins with a fight that it can only lose, or a flicker with no good target."""
    match option:
        case (a.Fight(a.Ref() as fighter, a.Ref() as foe, one_sided=False), *_):
            with ctx.peeking() as peek:
                own, theirs = (select.named(ctx, copy(frame), each) for each in (fighter, foe))
            if not (own and theirs) or peek.unsure or theirs[0].card == UNSEEN or theirs[0].toughness is None:
                return False
            return _kills(theirs[0], own[0]) and not _kills(own[0], theirs[0])
        case (a.Move(a.Target(kind)) as first, *_) if kind.controller == "you":
            if waste := of_a_flicker(ctx, first, (*option[1:], *frame.effects)):
                with ctx.peeking():
                    fitting = select.fitting(ctx, copy(frame), kind, guessing=True)
                return all(waste(obj) > _HARMLESS for obj in fitting if targets.can_target(ctx, frame, obj))
    return False


def _kills(fighter: GameObject, foe: GameObject) -> bool:
    return is_lethal(fighter, foe) and not targets.protected(foe.words, fighter)


def is_lethal(fighter: GameObject, foe: GameObject) -> bool:
    """Whether the fighter's damage would destroy the foe, if nothing prevented it."""
    power = fighter.power or 0
    if power <= 0 or "with indestructible" in foe.words:
        return False
    damage = foe.permanent.damage if foe.permanent else 0
    return "with deathtouch" in fighter.words or power + damage >= (foe.toughness or 0)
