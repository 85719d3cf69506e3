"""Replacement effects on a card's way to the graveyard, and whatever else such an effect then does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from engine.core import groups
from engine.core.board import Board
from engine.core.characteristics import printed
from engine.core.context import Context
from engine.model import ids
from engine.model.abilities import SELF, On, RuleEffect, RuleKind, Triggered, Zone
from engine.model.players import HORDE, Player
from engine.queries import rule_effects, select
from engine.resolution import effects, entering, triggers, zones
from engine.resolution.listeners import Listener
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.stack import Frame

InForce = tuple[RuleEffect, Frame]
ZONES: dict[RuleKind, Zone] = {
    "exile instead": "exile",
    "shuffle instead": "library",
    "bounce instead": "hand",
    "top instead": "library",
    "bottom instead": "library",
}
PLACES: dict[RuleKind, Literal["top", "bottom"]] = {"top instead": "top", "bottom instead": "bottom"}
RESOLVED = "resolved"  # a word of a spell that has done all that it says


def of_burial(ctx: Context, obj: GameObject, board: Board | None, *, permanent: bool) -> InForce | None:
    """The effect that sends the object somewhere other than the graveyard. `permanent` says that it is dying."""
    found = [each for kind in ZONES for each in rule_effects.on_object(ctx, kind, obj, board)]
    if not permanent and obj.card != UNSEEN:  # The board has a permanent's own.
        rules = printed(ctx.game.cards[obj.card]).rule_effects
        own = (rule for rule in rules if isinstance(rule, RuleEffect) and rule.what == SELF and rule.kind in ZONES)
        found += [(rule, Frame((), obj)) for rule in own]
    unmet = {"dies": not permanent, "card": "token" in obj.words and (obj.zone == "gone" or obj.card == UNSEEN)}
    unmet["resolves"] = not {RESOLVED, Mark.FROM_HAND} <= obj.words
    return next(((rule, frame) for rule, frame in found if not unmet.get(rule.label)), None)


def of_a_draw(ctx: Context) -> bool:
    """Does what takes the place of one draw of the Horde's, and returns whether anything does.

    No permanent replaces a draw that came of its own replacement (CR 614.5).
    """
    outer = ctx.replacing
    for rule, frame in rule_effects.on_player(ctx, "draw instead", HORDE):
        if fresh := select.without(frame.source, outer):
            source = groups.cut(fresh, 1)[0]
            ctx.replacing = ids.join(outer, groups.serials([source]))
            try:
                effects.run_now(ctx, replace(frame, effects=rule.then, text=rule.text, source=source, times=1))
            finally:
                ctx.replacing = outer
            return True
    return False


def refuses(ctx: Context, deed: Literal["sacrifice", "discard"], by: Player) -> bool:
    """Whether this player's spell or ability can't make the Horde do that. If so, the table is told."""
    rules = rule_effects.on_player(ctx, "can't be made to", HORDE) if by != HORDE else []
    if refused := any(rule.label == deed for rule, _ in rules):
        ctx.remark(f"The heroes can't make the Horde {deed} anything.")
    return refused


def discard(ctx: Context, cards: Sequence[GameObject], by: Player) -> list[GameObject]:
    """The Horde discards these for that player's spell or ability. Returns them as they are afterwards."""
    saved = [obj for obj in cards if by != HORDE and _enters_if_discarded(ctx, obj)]
    gone = zones.move(ctx, [obj for obj in cards if obj not in saved], "graveyard", "discarded")
    triggers.fire(ctx, "discarded", triggers.about(saved))
    triggers.fire(ctx, "made to discard", triggers.about(gone) if by != HORDE else [])
    return [*gone, *entering.from_zones(ctx, saved, entering.template(0))] if saved else gone


def _enters_if_discarded(ctx: Context, card: GameObject) -> bool:
    rules = printed(ctx.game.cards[card.card]).rule_effects
    return any(isinstance(rule, RuleEffect) and rule.kind == "enters if discarded" for rule in rules)


def finish(ctx: Context, replaced: Sequence[tuple[InForce, GameObject]]) -> None:
    """Does the rest of each effect, now that its objects have moved."""
    for (rule, frame), obj in replaced:
        if rule.then:
            source = obj if rule.what == SELF else groups.cut(frame.source, 1)[0]
            own = replace(frame, effects=rule.then, text=rule.text, source=source, that=(obj,), it=(), times=obj.count)
            effects.run_now(ctx, own)


def of_unseen_deaths(ctx: Context, objects: Sequence[GameObject]) -> list[GameObject]:
    """Replaces the deaths of the heroes' undeclared cards that an effect covers, and returns the rest."""
    found = [(of_burial(ctx, obj, None, permanent=True), obj) for obj in objects]
    finish(ctx, [(rule, replace(obj, zone=ZONES[rule[0].kind])) for rule, obj in found if rule])
    return [obj for rule, obj in found if not rule]


def watching_deaths(ctx: Context) -> list[Listener]:
    """The effects that do something in place of a death. The heroes must report deaths to them as to a trigger."""
    listening = []
    for rule, frame in rule_effects.of_kind(ctx, "exile instead"):
        if rule.then:
            on = On("died", rule.what)
            listening.append(Listener(Triggered((on,), rule.then, text=rule.text), on, frame))
    return listening
