"""What is about to happen, found by playing a copy of the game forward."""

from __future__ import annotations

from collections import Counter

from msgspec.structs import replace

from engine.core.context import Context
from engine.model import ids
from engine.queries import select
from engine.resolution import blockers
from engine.state.combat import Blocking
from engine.state.game_state import GameState
from engine.turn import flow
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
    for block in after.combat.blocks:
        standing = select.total(select.on_battlefield(ctx, block.ids))
        for dies, count in ((True, ids.size(block.ids) - standing), (False, standing)):
            if count:
                fates[_fate(game, block, dies, texts[block.number])] += count
    return Forecast(
        incoming=ctx.totals.incoming,
        poison=after.team.poison - game.team.poison,
        life_after=after.team.life,
        horde_gains=ctx.totals.horde_gained,
        walkers=tuple(ctx.totals.walker_damage.items()),
        blocks=tuple(replace(fate, count=count) for fate, count in fates.items()),
    )


def _fate(game: GameState, block: Blocking, dies: bool, text: str) -> BlockFate:
    """What became of one block in the forecast. The caller fills in its count."""
    declared = next(each for each in game.combat.blocks if ids.common(each.ids, block.ids))
    fates = tuple(
        BlockerFate(blockers.label(was), now.dealt, now.dead if now.dead or now.toughness is not None else None)
        for was, now in zip(declared.blockers, block.blockers, strict=True)
    )
    return BlockFate(
        block.number, block.name, 0, dies, block.regenerated and not dies, block.through, fates, block.rolled, text
    )


def _as_typed(ctx: Context, block: Blocking) -> str:
    """A block as one would type it."""
    attackers = select.on_battlefield(ctx, block.ids)
    which_ones = ", ".join(f"{obj.count} {obj.permanent.letter}" for obj in attackers if obj.permanent)
    if block.blockers[0].power is None:
        toughness = block.blockers[0].toughness
        if toughness and block.outcome != "dies":
            return f"{which_ones} by 0/{toughness}"
        return f"{which_ones} {block.outcome}".strip()
    return f"{which_ones} by {' + '.join(map(blockers.label, block.blockers))}"
