"""What is about to happen, found by playing a copy of the game forward."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import ids
from engine.model.cards import Card
from engine.model.harm import goes_to_one_front, is_aimed
from engine.queries import select
from engine.resolution import damage
from engine.state.combat import Blocking
from engine.state.game_state import GameState
from engine.state.objects import GameObject, Mark
from engine.state.stack import StackItem
from engine.turn import combat, foresight
from engine.view.shapes import BlockerFate, BlockFate, Forecast, Waiting

WORLDS = 4  # imagined games that are played forward when the real one rests on dice or on the library


def waiting(game: GameState) -> list[Waiting]:
    """The spells and triggers on the stack, in the order in which they will resolve."""
    fronts = foresight.spell_fronts(game)
    return [_waiting(item, game.cards[item.card], fronts) for item in game.stack.items if not item.countered]


def _waiting(item: StackItem, card: Card, fronts: dict[int, int]) -> Waiting:
    if trigger := item.trigger:
        aimed = is_aimed(trigger.effects)
        return Waiting(item.key, card, trigger.times, trigger.aim or None, trigger.text, aimed, trigger.you)
    front = fronts.get(item.key) or None
    return Waiting(item.key, card, item.count, front, None, goes_to_one_front(card), item.controller)


def forecast(game: GameState) -> Forecast:
    """What taking the attack, with the blocks that are declared, will do up to the next stop."""
    if game.turn.step != "attack" or game.result:
        return Forecast(life_after=game.team.life)
    ahead, real = _take_attack(game)
    if ahead.totals.unfinished:
        return _by_eye(game)
    if not foresight.met_secrets(game, ahead):
        return real
    first, *others = worlds = [_take_attack(other)[1] for other in foresight.imagined(game, WORLDS)]
    varying = {fate.number for other in others for fate in set(first.blocks) ^ set(other.blocks)}
    lives = [world.life_after for world in worlds]
    return replace(
        first,
        life_after=round(sum(lives) / WORLDS),
        lethal=first.lethal if all(other.lethal == first.lethal for other in others) else None,
        trust="likely" if len(set(lives)) == 1 and all(world.trust != "rough" for world in worlds) else "rough",
        blocks=_added_up(_left_open(fate) if fate.number in varying else fate for fate in first.blocks),
        orders=tuple(order for order in first.orders if all(order in other.orders for other in others)),
        guessed=tuple(name for name in first.guessed if all(name in other.guessed for other in others)),
    )


def _by_eye(game: GameState) -> Forecast:
    """For an attack that is too much work to play forward: the power of the attackers that are not blocked."""
    ctx = Context(game)
    blocked = ids.join(*(block.ids for block in game.combat.blocks))
    attackers = [] if damage.is_fog(ctx) else combat.attackers(ctx)
    incoming = sum(max(obj.power or 0, 0) * ids.size(ids.without(groups.serials([obj]), blocked)) for obj in attackers)
    return Forecast(incoming=incoming, life_after=game.team.life - incoming, lethal=None, trust="rough")


def _take_attack(game: GameState) -> tuple[Context, Forecast]:
    """Plays through the combat, whatever it asks, and from there to the next stop."""
    ctx = Context(game, forecast=True)
    ctx.game.turn.step = "blockers"
    stack = ctx.game.stack
    stack.paused, stack.items, stack.resolving = False, (), ()
    foresight.foresee(ctx, lambda now: now.turn.step == "second main" and not (now.stack.items or now.stack.triggered))
    blocks, orders = _added_up(_fates(Context(game), ctx)), tuple(ctx.totals.orders)
    ctx.skips_stops = False
    foresight.foresee(ctx)
    life_is_a_guess = ctx.totals.life_before_guess not in (None, ctx.game.team.life)
    return ctx, Forecast(
        incoming=ctx.totals.incoming,
        poison=ctx.game.team.poison - game.team.poison,
        life_after=ctx.game.team.life,
        lethal=ctx.game.result == "horde",
        trust="rough" if ctx.totals.unfinished or life_is_a_guess else "likely" if ctx.totals.guessed else "sure",
        horde_gains=ctx.totals.horde_gained,
        walkers=tuple(ctx.totals.walker_damage.items()),
        blocks=blocks,
        orders=orders,
        guessed=tuple(dict.fromkeys(filter(None, ctx.totals.guessed))),
    )


def _fates(before: Context, after: Context) -> Iterator[BlockFate]:
    declared = before.game.combat.blocks
    texts = {
        n: "; ".join(_as_typed(before, b) for b in declared if b.number == n) for n in {b.number for b in declared}
    }
    for block in (part for whole in after.game.combat.blocks for part in combat.alike(after, whole)):
        standing = select.total(select.on_battlefield(after, block.ids))
        for dies, count in ((True, ids.size(block.ids) - standing), (False, standing)):
            if count:
                yield _fate(before, after, block, dies, count, texts[block.number])


def _added_up(fates: Iterable[BlockFate]) -> tuple[BlockFate, ...]:
    counts: Counter[BlockFate] = Counter()
    for fate in fates:
        counts[replace(fate, count=0)] += fate.count
    return tuple(replace(fate, count=count) for fate, count in counts.items())


def _left_open(fate: BlockFate) -> BlockFate:
    """The fate of a block that luck decides."""
    blockers = tuple(replace(blocker, damage=None, dies=None) for blocker in fate.blockers)
    return replace(fate, dies=None, regenerates=False, blockers=blockers)


def _fate(before: Context, after: Context, block: Blocking, dies: bool, count: int, text: str) -> BlockFate:
    """What became of `count` of a block's attackers in the forecast."""
    attacker = select.on_battlefield(before, block.ids)[0].permanent
    assert attacker
    may_regenerate = any(ids.common(block.ids, some) for some in after.totals.rolled_for)
    blockers = (_blocker_fate(before, after, obj) for obj in _first_blockers(before, block))
    return BlockFate(
        number=block.number,
        attacker=block.name,
        letter=attacker.letter,
        front=attacker.front or None,
        count=count,
        dies=None if may_regenerate else dies,
        regenerates=may_regenerate or (block.regenerated and not dies),
        through=block.through,
        blockers=tuple(replace(each, damage=None, dies=None) if block.rolled else each for each in blockers),
        rolled=block.rolled,
        text=text,
    )


def _first_blockers(ctx: Context, block: Blocking) -> list[GameObject]:
    """Those that block the first of its attackers. The others are like them."""
    return [obj for column in block.blockers for obj in select.on_battlefield(ctx, ids.oldest(column, 1))]


def _blocker_fate(before: Context, after: Context, blocker: GameObject) -> BlockerFate:
    own = groups.serials([blocker])
    taken = sum(amount for wounded, amount in after.totals.wounds if ids.common(wounded, own))
    dies = not select.on_battlefield(after, own)
    if blocker.toughness is None:
        return BlockerFate("", blocker.controller, taken, dies or None)
    return BlockerFate(select.name(before, blocker), blocker.controller, taken, dies)


def _as_typed(ctx: Context, block: Blocking) -> str:
    """A block as one would type it."""
    attackers = select.on_battlefield(ctx, block.ids)
    which = ", ".join(f"{obj.count} {obj.permanent.letter}" for obj in attackers if obj.permanent)
    blockers = _first_blockers(ctx, block)
    if all(obj.toughness is None for obj in blockers):
        return f"{which} {block.outcome}".strip()
    return f"{which} by {' + '.join(_blocker_as_typed(ctx, obj) for obj in blockers)} {block.outcome}".strip()


def _blocker_as_typed(ctx: Context, blocker: GameObject) -> str:
    card = ctx.game.cards[blocker.card]
    owner = f"the hero in seat {blocker.controller}'s " if ctx.game.heroes > 1 else ""
    if card.plain and Mark.UNDECLARED in blocker.words and not card.name[0].isdecimal():
        return f"{owner}{card.power}/{card.toughness} {card.name} {card.text}".strip()
    return owner + select.name(ctx, blocker)
