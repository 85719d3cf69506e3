"""What is about to happen, found by playing a copy of the game forward."""

from __future__ import annotations

from collections import Counter

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import ids
from engine.queries import select
from engine.state.combat import Blocking
from engine.state.game_state import GameState
from engine.state.objects import GameObject, Mark
from engine.turn import combat, flow
from engine.view.shapes import BlockerFate, BlockFate, Forecast, Waiting


def waiting(game: GameState) -> list[Waiting]:
    """The spells and triggers on the stack, in the order in which they will resolve."""
    fronts = flow.spell_fronts(game)
    return [
        Waiting(item.key, game.cards[item.card], item.trigger.times, item.trigger.aim or None, item.trigger.text)
        if item.trigger
        else Waiting(item.key, game.cards[item.card], item.count, fronts.get(item.key) or None, None)
        for item in game.stack.items
        if not item.countered
    ]


def forecast(game: GameState) -> Forecast:
    """What the attack will do if the heroes take it with the blocks that they have declared."""
    if game.turn.step != "attack" or game.result:
        return Forecast(life_after=game.team.life)
    ctx = Context(game, forecast=True)
    ctx.game.turn.step = "blockers"
    stack = ctx.game.stack
    stack.paused, stack.items, stack.resolving = False, (), ()
    flow.foresee(ctx, lambda now: now.turn.step == "second main" and not now.stack.items and not now.stack.triggered)
    after = ctx.game
    before = Context(game)
    texts = {
        n: "; ".join(_as_typed(before, b) for b in game.combat.blocks if b.number == n)
        for n in {b.number for b in game.combat.blocks}
    }
    fates: Counter[BlockFate] = Counter()
    for block in (part for whole in after.combat.blocks for part in combat.alike(ctx, whole)):
        standing = select.total(select.on_battlefield(ctx, block.ids))
        for dies, count in ((True, ids.size(block.ids) - standing), (False, standing)):
            if count:
                fates[_fate(before, ctx, block, dies, texts[block.number])] += count
    return Forecast(
        incoming=ctx.totals.incoming,
        poison=after.team.poison - game.team.poison,
        life_after=after.team.life,
        horde_gains=ctx.totals.horde_gained,
        walkers=tuple(ctx.totals.walker_damage.items()),
        blocks=tuple(replace(fate, count=count) for fate, count in fates.items()),
    )


def _fate(before: Context, after: Context, block: Blocking, dies: bool, text: str) -> BlockFate:
    """What became of one block in the forecast. The caller fills in its count."""
    attacker = select.on_battlefield(before, block.ids)[0].permanent
    assert attacker
    return BlockFate(
        number=block.number,
        attacker=block.name,
        letter=attacker.letter,
        front=attacker.front or None,
        count=0,
        dies=dies,
        regenerates=block.regenerated and not dies,
        through=block.through,
        blockers=tuple(_blocker_fate(before, after, obj) for obj in _first_blockers(before, block)),
        rolled=block.rolled,
        text=text,
    )


def _first_blockers(ctx: Context, block: Blocking) -> list[GameObject]:
    """Those that block the first of its attackers. The others are like them."""
    return [obj for column in block.blockers for obj in select.on_battlefield(ctx, ids.oldest(column, 1))]


def _blocker_fate(before: Context, after: Context, blocker: GameObject) -> BlockerFate:
    own = groups.serials([blocker])
    damage = sum(amount for wounded, amount in after.totals.wounds if ids.common(wounded, own))
    dies = not select.on_battlefield(after, own)
    if blocker.toughness is None:
        return BlockerFate("", blocker.controller, damage, dies or None)
    return BlockerFate(select.name(before, blocker), blocker.controller, damage, dies)


def _as_typed(ctx: Context, block: Blocking) -> str:
    """A block as one would type it."""
    attackers = select.on_battlefield(ctx, block.ids)
    which = ", ".join(f"{obj.count} {obj.permanent.letter}" for obj in attackers if obj.permanent)
    blockers = _first_blockers(ctx, block)
    if block.outcome == "dies" or all(obj.toughness is None for obj in blockers):
        return f"{which} {block.outcome}".strip()
    return f"{which} by {' + '.join(_blocker_as_typed(ctx, obj) for obj in blockers)}"


def _blocker_as_typed(ctx: Context, blocker: GameObject) -> str:
    card = ctx.game.cards[blocker.card]
    owner = f"the hero in seat {blocker.controller}'s " if ctx.game.heroes > 1 else ""
    if card.plain and Mark.UNDECLARED in blocker.words and not card.name[0].isdecimal():
        return f"{owner}{card.power}/{card.toughness} {card.name} {card.text}".strip()
    return owner + select.name(ctx, blocker)
