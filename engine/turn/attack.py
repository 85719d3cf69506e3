"""Declares the Horde's attack: who can, who pays, and whom each one goes at (A3, G9, V7, V8)."""

from __future__ import annotations

from functools import lru_cache, partial

from msgspec.structs import replace

from engine.core import dice, groups, rolls
from engine.core.context import Context
from engine.events import Attacked
from engine.model import ids
from engine.model.abilities import (
    ATTACKS_A_PLAYER,
    SELF,
    Filter,
    Keyword,
    On,
    Ref,
    RuleEffect,
    RuleKind,
    Static,
    Triggered,
    Value,
    walk,
)
from engine.model.ids import Ids
from engine.model.players import FIRST_HERO, HORDE, TEAM, Player
from engine.queries import amounts, combatants, layers, picking, players, rule_effects, select
from engine.resolution import folding, triggers
from engine.resolution.listeners import Cause
from engine.state.objects import GameObject, Mark, Permanent
from engine.state.stack import Frame
from engine.state.turn import Tally


def able(ctx: Context) -> list[GameObject]:
    """The Horde's creatures that can attack."""
    guarded = _hindrances(ctx, "can't be attacked")
    return [
        obj
        for obj in layers.board(ctx).objects
        if obj.controller == HORDE
        and obj.power is not None
        and (not guarded or _open_heroes(ctx, obj))
        and "tapped" not in obj.words
        and not combatants.stays_to_defend(obj)
        and not is_forbidden(ctx, obj)
        and (Mark.NEW not in obj.words or "with haste" in obj.words)
    ]


def lacks_company(attackers: list[GameObject]) -> bool:
    """Whether the only attacker is one that can't attack alone."""
    return select.total(attackers) == 1 and "with can't attack alone" in attackers[0].words


def is_forbidden(ctx: Context, obj: GameObject) -> bool:
    """Whether one of the Horde's creatures has a "can't attack" that the rules do not ignore."""
    return "with can't attack" in obj.words and (not ctx.game.rules.unstoppable or _is_held_back(ctx, obj))


def _hindrances(ctx: Context, kind: RuleKind) -> list[tuple[RuleEffect, Frame]]:
    """The rules that keep it from attacking. Under `unstoppable` that leaves only those of resolved spells."""
    found = rule_effects.of_kind(ctx, kind)
    if ctx.game.rules.unstoppable:
        return [(rule, frame) for rule, frame in found if any(each.ability is rule for each in ctx.game.lasting)]
    return found


def _is_held_back(ctx: Context, obj: GameObject) -> bool:
    """Whether a resolved spell or ability, and not a static one, says that it can't attack."""
    changes = [applied.change for applied in (obj.permanent.changes if obj.permanent else ())]
    changes += [
        each.ability.change
        for each in ctx.game.lasting
        if isinstance(each.ability, Static)
        and each.until != "forever"
        and rule_effects.covers(ctx, each.frame, each.ability.what, obj)
    ]
    gains = (gain for change in changes for gain in change.gains)
    return any(isinstance(gain, Keyword) and gain.name == "can't attack" for gain in gains)


def _open_heroes(ctx: Context, obj: GameObject) -> list[Player]:
    """The heroes whom it may attack: that of its Front or else any, unless a card keeps it from them."""
    assert obj.permanent
    seats = [Player(obj.permanent.front)] if obj.permanent.front else list(ctx.game.seats)
    for rule, frame in _hindrances(ctx, "can't be attacked"):
        if rule_effects.covers(ctx, frame, rule.what, obj):
            seats = [seat for seat in seats if not players.includes(ctx, frame, rule.who, seat)]
    return seats


def _is_sent(ctx: Context, obj: GameObject) -> bool:
    """Whether a card has sent it at one hero, and it can attack them."""
    return bool(obj.permanent and obj.permanent.defender and obj.permanent.defender in _open_heroes(ctx, obj))


def _may_attack_walker(ctx: Context, obj: GameObject, walker: GameObject) -> bool:
    """Whether the planeswalker is on the attacker's Front, and no card keeps the attacker from it."""
    assert obj.permanent
    if (
        obj.permanent.front not in (0, walker.controller)
        or f"with {ATTACKS_A_PLAYER}" in obj.words
        or _is_sent(ctx, obj)
    ):
        return False
    return not any(
        rule.label == "planeswalkers"
        and players.includes(ctx, frame, rule.who, walker.controller)
        and rule_effects.covers(ctx, frame, rule.what, obj)
        for rule, frame in _hindrances(ctx, "can't be attacked")
    )


def declare(ctx: Context) -> bool:
    """Attacks with every creature that can and that the Horde pays for. Returns whether anything attacks."""
    game = ctx.game
    attackers = _within_limits(ctx, able(ctx))
    for rule, frame in rule_effects.of_kind(ctx, "attack tax"):
        for _ in range(frame.source.count):
            covered = [rule_effects.covers(ctx, frame, rule.what, obj) for obj in attackers]
            attackers = _after_tax(ctx, attackers, covered, select.name(ctx, frame.source))
    if not attackers or (lacks_company(attackers) and not game.rules.unstoppable):
        ctx.emit(Attacked(0))
        return False
    which = groups.serials(attackers)
    tapping = [obj for obj in attackers if "with vigilance" not in obj.words]
    to_tap = which if len(tapping) == len(attackers) else groups.serials(tapping)
    groups.edit(game, which, partial(_attacking, tapping=to_tap))
    _choose_defenders(ctx, which)
    count = select.total(attackers)
    ctx.emit(Attacked(count))
    game.turn.count(Tally.CREATURES_ATTACKED, HORDE, count)
    if ctx.watched.events & {"attacked", "attacked alone", "tapped"}:
        causes = [Cause(obj, obj.count, players=(defender(ctx, obj),)) for obj in select.on_battlefield(ctx, which)]
        triggers.fire(ctx, "attacked", causes)
        triggers.fire(ctx, "attacked alone", causes if count == 1 else [])
        triggers.fire(ctx, "tapped", triggers.about(tapping))
    return True


def _within_limits(ctx: Context, attackers: list[GameObject]) -> list[GameObject]:
    """Those that attack when cards limit their number. A limit on how many "can attack you" guards one hero (A3)."""
    most: dict[Player, int] = {}
    for rule, frame in _hindrances(ctx, "attack limit"):
        if players.includes(ctx, frame, rule.who, HORDE):
            guarded, limit = TEAM if rule.who == "everyone" else frame.you, amounts.value(ctx, frame, rule.amount)
            most[guarded] = min(limit, most.get(guarded, limit))
    overall = most.pop(TEAM, None)
    if ctx.game.fronts.active:
        for hero, limit in most.items():
            theirs = [obj for obj in attackers if obj.permanent and obj.permanent.front == hero]
            attackers = [obj for obj in attackers if obj not in theirs] + picking.at_random(ctx, theirs, limit)
    elif len(most) == ctx.game.heroes:
        attackers = picking.at_random(ctx, attackers, sum(most.values()))
    return attackers if overall is None else picking.at_random(ctx, attackers, overall)


def defender(ctx: Context, obj: GameObject) -> Player:
    """The hero whom an attacker attacks, or the team where that makes no difference."""
    assert obj.permanent
    return obj.permanent.defender or Player(obj.permanent.front) or (FIRST_HERO if ctx.game.heroes == 1 else TEAM)


def _attacking(permanent: Permanent, tapping: Ids) -> Permanent:
    return replace(permanent, attacking=True, tapped=bool(ids.common(permanent.ids, tapping)))


def _after_tax(ctx: Context, attackers: list[GameObject], covered: list[bool], source: str) -> list[GameObject]:
    """The attackers that are left when the Horde has paid, or failed to pay, one tax on attacking."""
    taxed = [obj for obj, is_covered in zip(attackers, covered, strict=True) if is_covered]
    with ctx.credited_to(source):
        paid = rolls.pays(ctx, "tax", select.total(taxed))
    shares = dice.pick(ctx.game, paid, [obj.count for obj in taxed])
    free = [obj for obj, is_covered in zip(attackers, covered, strict=True) if not is_covered]
    return free + [groups.cut(obj, share)[0] for obj, share in zip(taxed, shares, strict=True) if share]


def _choose_defenders(ctx: Context, which: Ids) -> None:
    """Sends each attacker at a planeswalker or a hero. A hero is chosen only where it matters which."""
    game = ctx.game
    board = layers.board(ctx)
    walkers = sorted(
        (obj for obj in board.objects if obj.controller != HORDE and "planeswalker" in obj.words), key=groups.serial
    )
    if walkers and game.rules.walkers == "first":
        for walker in walkers:
            _walker_first(ctx, which, walker)
        walkers = []
    if not walkers and (game.fronts.active or game.heroes == 1):
        return
    watched = any(
        _names_defender(ability) and not _watches_only_heroes(source, on, which)
        for source, ability, on in board.listeners("attacked") + board.listeners("hit player")
    ) or any(rule.who == "that player" for rule, _ in rule_effects.on_damage(ctx))
    guarded = _hindrances(ctx, "can't be attacked")
    for obj in select.on_battlefield(ctx, which):
        assert obj.permanent
        if obj.permanent.walker or _is_sent(ctx, obj):
            continue
        front = obj.permanent.front
        seats = _open_heroes(ctx, obj) if guarded else game.seats
        matters = watched or len(seats) < game.heroes or any(word.endswith("walk") for word in obj.words)
        apart = not front and game.heroes > 1 and matters
        aims = [(seat, 0, 1) for seat in seats] if apart else [(0, 0, 1 if front else game.heroes)]
        aims += [
            (w.controller if apart else 0, groups.serial(w), 1) for w in walkers if _may_attack_walker(ctx, obj, w)
        ]
        if len(aims) == 1 and not apart:
            continue
        shares = dice.scatter(game, obj.count, [weight for _, _, weight in aims]) if len(aims) > 1 else [obj.count]
        for (seat, walker_id, _), share in zip(aims, shares, strict=True):
            some, obj = groups.cut(obj, share)
            groups.update(game, [some], defender=seat or None, walker=walker_id)


def _walker_first(ctx: Context, which: Ids, walker: GameObject) -> None:
    """Sends the oldest attackers at a planeswalker until their power covers its loyalty (G9)."""
    assert walker.permanent
    loyalty = groups.counters_on(walker.permanent, "loyalty")
    runs = sorted(
        (run, max(obj.power or 0, 0))
        for obj in select.on_battlefield(ctx, which)
        if obj.permanent and not obj.permanent.walker and _may_attack_walker(ctx, obj, walker)
        for run in obj.permanent.ids
    )
    sent = []
    for (start, end), power in runs:
        if loyalty > 0:
            count = min(end - start, -(-loyalty // power)) if power else end - start
            sent.append((start, start + count))
            loyalty -= count * power
    groups.edit(ctx.game, ids.join(tuple(sent)), lambda permanent: replace(permanent, walker=groups.serial(walker)))


def _watches_only_heroes(source: Permanent, on: On, attackers: Ids) -> bool:
    """Whether it is a hero's trigger on their own side's attack, which none of the Horde's attackers can set off."""
    if source.controller == HORDE:
        return False
    if on.what == Ref("attached"):
        return not ids.common(ids.one(source.attached), attackers)
    return on.what == SELF or (isinstance(on.what, Filter) and on.what.controller == "you")


@lru_cache(maxsize=4096)
def _names_defender(ability: Triggered) -> bool:
    """Whether it matters to the ability which hero is attacked."""
    once_a_hero = any(on.each_defender or (on.grouped and on.event == "hit player") for on in ability.on)
    return (
        once_a_hero
        or Value("players attacked") in walk(ability)
        or bool(folding.players_named(ability.effects) & {"defending player", "that player"})
    )
