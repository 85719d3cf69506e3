"""Blocks and combat damage (G10, V7)."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core import dice, groups
from engine.core.context import Context
from engine.events import Rolled
from engine.model import ids
from engine.model.abilities import Change
from engine.model.players import HORDE, TEAM
from engine.queries import layers, select
from engine.resolution import blockers, damage, life, triggers
from engine.resolution.listeners import Cause
from engine.state.combat import Blocker, Blocking
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.questions import Question
from engine.turn import attack

ROLLED_APART = 20  # more like blocks than this share one roll of the split


def attackers(ctx: Context) -> list[GameObject]:
    return [obj for obj in layers.board(ctx).objects if obj.controller == HORDE and "attacking" in obj.words]


def prune(ctx: Context) -> None:
    """Drops blocks of creatures that no longer attack."""
    game = ctx.game
    if game.combat.blocks:
        still = groups.serials(attackers(ctx))
        kept = (replace(block, ids=some) for block in game.combat.blocks if (some := ids.common(block.ids, still)))
        blocks = tuple(kept)
        numbers = {old: new for new, old in enumerate(dict.fromkeys(block.number for block in blocks), 1)}
        game.combat.blocks = tuple(replace(block, number=numbers[block.number]) for block in blocks)


def ask_toughness(ctx: Context) -> None:
    """Asks for the toughness of each blocker of a creature with trample, if the heroes gave none."""
    blocks = []
    for block in ctx.game.combat.blocks:
        vague = any(blocker.toughness is None for blocker in block.blockers)
        if vague and any("with trample" in obj.words for obj in select.on_battlefield(ctx, block.ids)):
            whose = "each" if ids.size(block.ids) > 1 else "its"
            toughness = ctx.ask(Question(f"{block.name} has trample. What is {whose} blocker's toughness?", 2))
            block = replace(block, blockers=(Blocker(toughness=max(toughness, 1)),))
        blocks.append(block)
    ctx.game.combat.blocks = tuple(blocks)


def confirm_blocks(ctx: Context) -> None:
    """Makes the declared blocks final: the attackers become blocked, and abilities trigger on that."""
    game = ctx.game
    ask_toughness(ctx)
    _split_blocks(ctx)
    blocked = ids.join(*(block.ids for block in game.combat.blocks))
    groups.edit(game, blocked, lambda permanent: replace(permanent, marks=permanent.marks | {Mark.BLOCKED}))
    once, each = [], []
    for block in game.combat.blocks:
        for obj in select.on_battlefield(ctx, block.ids):
            cause = Cause(obj, obj.count, players=(attack.defender(ctx, obj),))
            once.append(cause)
            characteristics = layers.characteristics_of(ctx, obj)
            flanking = characteristics.keywords.count("flanking") if characteristics else 0
            for place, blocker in enumerate(block.blockers):
                each.append(cause._replace(other=blockers.object_for(block, place)))
                if flanking and "flanking" not in blocker.keywords:
                    blockers.modify(ctx, blockers.object_for(block, place), Change(-flanking, -flanking))
    triggers.fire(ctx, "blocked", once)
    triggers.fire(ctx, "blocked by", each)
    if "unblocked" in ctx.watched.events:
        free = [obj for obj in attackers(ctx) if Mark.BLOCKED not in obj.words]
        triggers.fire(ctx, "unblocked", [Cause(obj, obj.count, players=(attack.defender(ctx, obj),)) for obj in free])


def _split_blocks(ctx: Context) -> None:
    """Splits each block so that its attackers are alike, and one by one if their damage is rolled."""
    parted = []
    for block in ctx.game.combat.blocks:
        rolled = ctx.game.rules.split == "random" and len(block.blockers) > 1
        pieces = [groups.serials([obj]) for obj in select.on_battlefield(ctx, block.ids)]
        if gone := ids.without(block.ids, ids.join(*pieces)):
            pieces.append(gone)
        if rolled and ids.size(block.ids) <= ROLLED_APART:
            pieces = [ids.one(serial) for start, end in block.ids for serial in range(start, end)]
        parted += [replace(block, ids=piece) for piece in pieces]
    ctx.game.combat.blocks = tuple(parted)


def _strikes(words: frozenset[str], first: bool) -> bool:
    """Whether an attacker with these words deals damage in the first-strike step, or in the regular one."""
    if "with double strike" in words:
        return True
    return "with first strike" in words if first else Mark.STRUCK_FIRST not in words


def _damage_assigned(obj: GameObject) -> int:
    """How much combat damage a creature assigns."""
    if "with no damage" in obj.words:
        return 0
    return max(0, (obj.toughness if "with damage by toughness" in obj.words else obj.power) or 0)


def strike(ctx: Context, first: bool) -> None:
    """Deals the damage of one combat damage step. `first` is whether it is the first-strike step."""
    game = ctx.game
    _split_blocks(ctx)
    hits: list[damage.Assignment] = []
    striking = [obj for obj in attackers(ctx) if _strikes(obj.words, first)]
    for obj in striking:
        if Mark.BLOCKED not in obj.words:
            hits += _through(ctx, obj, _damage_assigned(obj))
    for place, block in enumerate(game.combat.blocks):
        for obj in select.on_battlefield(ctx, block.ids):
            if "attacking" in obj.words:
                hits += _assign_blocked(ctx, place, obj) if _strikes(obj.words, first) else []
                hits += _struck_back(block, obj, first)
    if hits:
        damage.deal(ctx, hits, combat=True)
    if first and striking:
        groups.mark(game, striking, Mark.STRUCK_FIRST)
    if not first and game.combat.damage_taken is not None:
        life.lose(ctx, [TEAM], game.combat.damage_taken, combat=True)
        game.combat.damage_taken = None


def _through(ctx: Context, obj: GameObject, amount: int) -> list[damage.Assignment]:
    """The damage that attackers deal to the hero or planeswalker that they attack."""
    assert obj.permanent
    if obj.permanent.walker:
        walkers = select.on_battlefield(ctx, ids.one(obj.permanent.walker))
        return [damage.Assignment(obj, amount, walker, obj.count) for walker in walkers]
    return [damage.Assignment(obj, amount, attack.defender(ctx, obj), obj.count)]


def _assign_blocked(ctx: Context, place: int, obj: GameObject) -> list[damage.Assignment]:
    """Divides a blocked attacker's damage among its blockers, and with trample what it attacks (G10, V7)."""
    game = ctx.game
    block, power = game.combat.blocks[place], _damage_assigned(obj)
    living = [n for n, blocker in enumerate(block.blockers) if not blocker.dead]
    lethal = [_lethal(block.blockers[n], obj) for n in living]
    rolled = False
    if "with as though unblocked" in obj.words:
        shares, through = [0] * len(living), power
    elif "with trample" in obj.words and power >= sum(lethal):
        shares, through = lethal, power - sum(lethal)
    elif len(living) > 1 and game.rules.split == "random":
        shares, through, rolled = dice.scatter(game, power, [1] * len(living)), 0, True
        split = tuple(
            (f"to {blockers.label(block.blockers[n])}", share) for n, share in zip(living, shares, strict=True)
        )
        ctx.emit(Rolled("damage", split, source=block.name))
    else:
        each, extra = divmod(power, len(living) or 1)
        weakest = min(living, key=lambda n: block.blockers[n].toughness or 0, default=0)
        shares, through = [each + extra if n == weakest else each for n in living], 0
    block = replace(block, through=block.through + through, rolled=block.rolled or rolled)
    game.combat.blocks = (*game.combat.blocks[:place], block, *game.combat.blocks[place + 1 :])
    hits = [
        damage.Assignment(obj, share, blockers.object_for(block, n)) for n, share in zip(living, shares, strict=True)
    ]
    return hits + _through(ctx, obj, through)


def _lethal(blocker: Blocker, attacker: GameObject) -> int:
    """How much damage from this attacker is lethal to the blocker."""
    needed = max(0, (blocker.toughness or 0) - blocker.damage)
    return min(needed, 1) if "with deathtouch" in attacker.words else needed


def _struck_back(block: Blocking, obj: GameObject, first: bool) -> list[damage.Assignment]:
    """The damage that a block's blockers deal to its attackers in this step."""
    if block.outcome == "dies" and not first:
        assert obj.permanent
        unknown = GameObject(UNSEEN, obj.count, controller=TEAM, noun="its blocker", words=frozenset({"creature"}))
        return [damage.Assignment(unknown, (obj.toughness or 0) - obj.permanent.damage, obj)]
    hits = []
    for place, blocker in enumerate(block.blockers):
        quick, twice = "first strike" in blocker.keywords, "double strike" in blocker.keywords
        if not blocker.dead and blocker.power and (twice or quick == first):
            hits.append(damage.Assignment(blockers.object_for(block, place), blocker.power, obj))
    return hits


def finish(ctx: Context) -> None:
    """Removes everything from combat."""
    game = ctx.game
    game.combat.blocks = ()
    game.zones.battlefield = tuple(
        replace(groups.out_of_combat(p), marks=p.marks - {Mark.STRUCK_FIRST, Mark.BLOCKED})
        if p.attacking or p.marks
        else p
        for p in game.zones.battlefield
    )
