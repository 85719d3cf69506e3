"""Under `defenders_block`, the Horde's creatures with defender block the heroes' attack."""

from __future__ import annotations

from functools import partial

from engine.core import groups
from engine.core.context import Context
from engine.events import Changed, LeftByHand
from engine.model import ids
from engine.model.abilities import Idle
from engine.model.evasion import LIMITS_ON_BLOCKING, barred_by_own_shadow, evades
from engine.model.orders import DamageTask, TheirCards
from engine.model.players import HORDE
from engine.queries import layers, picking, select, stand_ins, targets
from engine.resolution import damage, triggers
from engine.resolution.listeners import Cause
from engine.state.objects import GameObject, Mark
from engine.state.questions import Question
from engine.turn import combat, combat_damage

MOST_BLOCKS = 30
_BLOCKED = "a block"  # Each blocks once a turn, however many parts the attack comes in.
_LURE = "with must be blocked by all"


def block(ctx: Context) -> None:
    """Each defender, toughest first, blocks the most powerful attacker that it can, alone. A lure draws them all."""
    game = ctx.game
    game.combat.defenders = ()
    for defender in able(ctx):
        open_ones = [
            obj
            for obj in _attackers(ctx)
            if (Mark.BLOCKED not in obj.words or _LURE in obj.words) and _can_block(defender, obj)
        ]
        open_ones.sort(key=_urgency, reverse=True)
        if attacker := next((obj for obj in open_ones if _own_limits_allow(ctx, defender, obj)), None):
            _block(ctx, defender, groups.cut(attacker, 1)[0])
        elif not _block_undeclared(ctx, defender):
            continue
        groups.edit(game, groups.serials([defender]), partial(groups.with_use, use=_BLOCKED))
        for ability in game.cards[defender.card].abilities:
            if isinstance(ability, Idle) and " blocks" in ability.text:
                ctx.emit(LeftByHand(ability.text, source=select.name(ctx, defender)))
    triggers.fire(ctx, "unblocked", [Cause(obj, obj.count, players=(HORDE,)) for obj in _unblocked(ctx)])


def able(ctx: Context) -> list[GameObject]:
    """The defenders that can block, one at a time."""
    found = []
    for obj in sorted(layers.board(ctx).objects, key=lambda obj: -(obj.toughness or 0)):
        assert obj.permanent
        is_wall = obj.controller == HORDE and obj.words >= {"creature", "with defender"}
        if (
            is_wall
            and obj.words.isdisjoint(("tapped", "with can't block"))
            and _BLOCKED not in obj.permanent.used_this_turn
        ):
            own = obj.permanent.ids
            found += [groups.some_of(obj, ids.between(own, n, n + 1)) for n in range(min(obj.count, MOST_BLOCKS))]
    return found[:MOST_BLOCKS]


def _attackers(ctx: Context) -> list[GameObject]:
    return [obj for obj in layers.board(ctx).objects if obj.controller != HORDE and "attacking" in obj.words]


def _unblocked(ctx: Context) -> list[GameObject]:
    return [obj for obj in _attackers(ctx) if Mark.BLOCKED not in obj.words]


def _urgency(attacker: GameObject) -> tuple[bool, bool, int]:
    """An attacker that must be blocked comes before a more powerful one."""
    return _LURE in attacker.words, "with must be blocked" in attacker.words, combat_damage.damage_assigned(attacker)


def _can_block(defender: GameObject, attacker: GameObject) -> bool:
    """It leaves alone an attacker with any limit on its blockers that the bot does not test."""
    keywords = [word.removeprefix("with ") for word in attacker.words if word.startswith("with ")]
    untested = ("menace", "intimidate", "skulk", "can't be blocked")
    return not (
        any(evades(each, defender.words) or each.startswith(untested) or each.endswith("walk") for each in keywords)
        or barred_by_own_shadow(defender.words, attacker.words)
        or targets.protected(attacker.words, defender)
    )


def _own_limits_allow(ctx: Context, defender: GameObject, attacker: GameObject) -> bool:
    """A limit on what the defender can block is kept only as words, so the heroes are asked."""
    limits = sorted(word.removeprefix("with ") for word in defender.words if word.startswith(LIMITS_ON_BLOCKING))
    if not limits:
        return True
    text = f"{picking.label(ctx, defender)} {' and '.join(limits)}. Can it block {picking.label(ctx, attacker)}?"
    return bool(ctx.ask(Question(text, 0, kind="yes/no")))


def _block(ctx: Context, defender: GameObject, attacker: GameObject) -> None:
    game = ctx.game
    game.combat.defenders = (*(game.combat.defenders or ()), (groups.serial(attacker), groups.serial(defender)))
    groups.mark(game, [attacker], Mark.BLOCKED)
    groups.mark(game, [defender], Mark.BLOCKING)
    ctx.emit(
        Changed(
            select.name(ctx, attacker),
            1,
            "becomes",
            f"blocked by {select.name(ctx, defender)}",
            hero=attacker.controller,
        )
    )
    combat.flank(ctx, attacker, defender)
    cause = Cause(attacker, players=(HORDE,), other=defender)
    if Mark.BLOCKED not in attacker.words:
        triggers.fire(ctx, "blocked", [cause])
    triggers.fire(ctx, "blocked by", [cause])


def _block_undeclared(ctx: Context, defender: GameObject) -> bool:
    """Asks what the defender stops of the damage that a hero gave as a bare number, and returns whether it blocks."""
    if not (undeclared := ctx.game.combat.undeclared_damage):
        return False
    hero, amount = undeclared
    text = (
        f"{picking.label(ctx, defender)} blocks the largest undeclared attacker that it can. How much of the "
        f"{amount:,} "
        "damage goes to it? (0 if it can block none)"
    )
    stopped = min(amount, ctx.ask(Question(text, min(amount, 3))))
    if stopped:
        ctx.game.combat.undeclared_damage = (hero, amount - stopped) if amount > stopped else None
        if power := combat_damage.damage_assigned(defender):
            deadly = ("deathtouch",) if "with deathtouch" in defender.words else ()
            with ctx.credited_to(select.name(ctx, defender)):
                ctx.order(hero, DamageTask(TheirCards("the creature that it blocked", creatures=True), power, deadly))
        ctx.totals.struck_by.append((groups.serials([defender]), hero))
        damage.deal(ctx, [damage.Assignment(stand_ins.their_card(hero), stopped, defender)], combat=True, told=True)
    return bool(stopped)


def assign(ctx: Context, first: bool) -> list[damage.Assignment]:
    """The combat damage between the blocked attackers and their blockers, with any that tramples over."""
    hits = []
    pairs = ctx.game.combat.defenders or ()
    for serial in dict.fromkeys(blocked for blocked, _ in pairs):
        own = (defender for blocked, defender in pairs if blocked == serial)
        blockers = [obj for defender in own for obj in select.on_battlefield(ctx, ids.one(defender))]
        for attacker in (obj for obj in select.on_battlefield(ctx, ids.one(serial)) if "attacking" in obj.words):
            hits += [
                damage.Assignment(obj, combat_damage.damage_assigned(obj), attacker)
                for obj in blockers
                if combat_damage.strikes(obj, first)
            ]
            if combat_damage.strikes(attacker, first):
                power = combat_damage.damage_assigned(attacker)
                lethal = sum(combat_damage.lethal(obj, attacker) for obj in blockers)
                over = max(0, power - lethal) if "with trample" in attacker.words else 0
                left = power - over
                for obj in reversed(blockers):  # The least tough is killed first, and the toughest takes the rest.
                    share = left if obj is blockers[0] else min(left, combat_damage.lethal(obj, attacker))
                    hits.append(damage.Assignment(attacker, share, obj))
                    left -= share
                hits.append(damage.Assignment(attacker, over, HORDE))
                ctx.totals.struck_by.append((groups.serials(blockers), attacker.controller))
    return hits
