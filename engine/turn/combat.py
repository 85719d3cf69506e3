"""Blocks and combat damage in the Horde's attack (G10, V7)."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from engine.core import dice, groups
from engine.core.context import Context
from engine.events import Entered, LeftByHand, Rolled
from engine.model import ids
from engine.model.abilities import Change
from engine.model.cards import plain_card
from engine.model.ids import Ids
from engine.model.players import HORDE, TEAM
from engine.queries import layers, select
from engine.resolution import damage, life, triggers
from engine.resolution.effects import permanents
from engine.resolution.listeners import Cause
from engine.state.combat import Blocking
from engine.state.objects import GameObject, Mark
from engine.state.questions import Question
from engine.turn import attack

ROLLED_APART = 20  # more like blocks than this share one roll of the split
_COMBAT_MARKS = frozenset({Mark.STRUCK_FIRST, Mark.BLOCKED, Mark.BLOCKING})


def attackers(ctx: Context) -> list[GameObject]:
    return [obj for obj in layers.board(ctx).objects if obj.controller == HORDE and "attacking" in obj.words]


def blocking(ctx: Context) -> Ids:
    """The creatures that the heroes have put in a block."""
    return ids.join(*(column for block in ctx.game.combat.blocks for column in block.blockers))


def prune(ctx: Context) -> None:
    """Drops the blocks of creatures that no longer attack, and forgets undeclared creatures that no longer block."""
    game = ctx.game
    if game.combat.blocks:
        still = groups.serials(attackers(ctx))
        blocks = [part for block in game.combat.blocks for part in alike(ctx, block) if ids.common(part.ids, still)]
        numbers = {old: new for new, old in enumerate(dict.fromkeys(block.number for block in blocks), 1)}
        game.combat.blocks = tuple(replace(block, number=numbers[block.number]) for block in blocks)
    forget_undeclared(ctx, blocking(ctx))


def forget_undeclared(ctx: Context, kept: Ids = ()) -> None:
    zones = ctx.game.zones
    if gone := [p.ids for p in zones.battlefield if p.marks and Mark.UNDECLARED in p.marks]:
        groups.edit(ctx.game, ids.without(ids.join(*gone), kept), lambda _: None)
        zones.made_tokens = ids.without(zones.made_tokens, ids.without(ids.join(*gone), kept))


def declare_for_good(ctx: Context) -> None:
    """A real card that was first named in an attack or a block stays on its hero's side. A mere size does not."""
    for obj in layers.board(ctx).objects:
        if Mark.UNDECLARED in obj.words and obj.words.isdisjoint(("plain", "token")):
            groups.edit(ctx.game, groups.serials([obj]), lambda p: replace(p, marks=p.marks - {Mark.UNDECLARED}))
            ctx.emit(Entered(select.name(ctx, obj), obj.count, hero=obj.controller, found=True))
            for text in ctx.game.cards[obj.card].by_hand:
                ctx.emit(LeftByHand(text, source=select.name(ctx, obj)))


def learn_blockers(ctx: Context) -> None:
    """Asks what the bot must know of the blockers: a size that rests on unseen cards, or any toughness against trample."""
    layers.learn_sizes(ctx, select.on_battlefield(ctx, blocking(ctx)))
    for block in ctx.game.combat.blocks:
        vague = [obj for obj in _blockers(ctx, block) if obj.toughness is None and "plain" in obj.words]
        if vague and any("with trample" in obj.words for obj in select.on_battlefield(ctx, block.ids)):
            whose = "each" if ids.size(block.ids) > 1 else "its"
            toughness = ctx.ask(Question(f"{block.name} has trample. What is {whose} blocker's toughness?", 2))
            groups.update(ctx.game, vague, card=ctx.game.index_of(plain_card(None, max(toughness, 1))))


def confirm_blocks(ctx: Context) -> None:
    """Makes the declared blocks final, and sets off what triggers on them."""
    game = ctx.game
    if game.combat.blocks:
        learn_blockers(ctx)
        blockers = select.on_battlefield(ctx, blocking(ctx))
        _remember_sizes(ctx, blockers)
        groups.mark(game, blockers, Mark.BLOCKING)
        groups.mark(
            game, select.on_battlefield(ctx, ids.join(*(block.ids for block in game.combat.blocks))), Mark.BLOCKED
        )
        declare_for_good(ctx)
        _split_blocks(ctx)
        _fire_blocks(ctx)
    if "unblocked" in ctx.watched.events:
        free = [obj for obj in attackers(ctx) if Mark.BLOCKED not in obj.words]
        triggers.fire(ctx, "unblocked", [Cause(obj, obj.count, players=(attack.defender(ctx, obj),)) for obj in free])


def _remember_sizes(ctx: Context, blockers: list[GameObject]) -> None:
    """Keeps the sizes that each hero blocks with, to offer them next time."""
    sizes = {
        (obj.controller, obj.card): None
        for obj in blockers
        if obj.words >= {Mark.UNDECLARED, "plain"} and obj.power is not None
    }
    heroes = {hero for hero, _ in sizes}
    combat = ctx.game.combat
    combat.last_sizes = (*(size for size in combat.last_sizes if size[0] not in heroes), *sizes)


def _fire_blocks(ctx: Context) -> None:
    once, each, blocks = [], [], []
    for block in ctx.game.combat.blocks:
        for obj in select.on_battlefield(ctx, block.ids):
            cause = Cause(obj, obj.count, players=(attack.defender(ctx, obj),))
            once.append(cause)
            characteristics = layers.characteristics_of(ctx, obj)
            flanking = characteristics.keywords.count("flanking") if characteristics else 0
            for blocker in _blockers(ctx, block):
                each.append(cause._replace(other=blocker))
                blocks.append(Cause(blocker, blocker.count, players=(blocker.controller,), other=obj))
                if flanking and "with flanking" not in blocker.words:
                    permanents.apply_change(ctx, blocker, Change(-flanking, -flanking), "turn")
    triggers.fire(ctx, "blocked", once)
    triggers.fire(ctx, "blocked by", each)
    triggers.fire(ctx, "blocks", blocks)


def _blockers(ctx: Context, block: Blocking) -> list[GameObject]:
    return [obj for column in block.blockers for obj in select.on_battlefield(ctx, column)]


def alike(ctx: Context, block: Blocking, *, singly: bool = False) -> Iterator[Blocking]:
    """The block in parts, within each of which the attackers are alike and so is each set of their blockers."""
    size = ids.size(block.ids)
    cuts = set(range(size + 1)) if singly else {0, size}
    for column in (block.ids, *block.blockers) if size > 1 else ():
        for permanent in ctx.game.zones.battlefield:
            if (some := ids.common(permanent.ids, column)) and some != column:
                cuts.update(ids.place(column, edge) for run in some for edge in run)
    for start, stop in pairwise(sorted(cuts)):
        blockers = tuple(ids.between(column, start, stop) for column in block.blockers)
        yield replace(block, ids=ids.between(block.ids, start, stop), blockers=blockers)


def _split_blocks(ctx: Context) -> None:
    """Splits each block into alike parts, and one by one if its damage is rolled."""
    rolled = ctx.game.rules.split == "random"
    ctx.game.combat.blocks = tuple(
        part
        for block in ctx.game.combat.blocks
        for part in alike(ctx, block, singly=rolled and len(block.blockers) > 1 and ids.size(block.ids) <= ROLLED_APART)
    )


def strikes(obj: GameObject, first: bool) -> bool:
    """Whether a creature deals its damage in the first-strike step, or else in the regular one."""
    if "with double strike" in obj.words:
        return True
    return "with first strike" in obj.words if first else Mark.STRUCK_FIRST not in obj.words


def damage_assigned(obj: GameObject) -> int:
    if "with no damage" in obj.words:
        return 0
    return max(0, (obj.toughness if "with damage by toughness" in obj.words else obj.power) or 0)


def strike(ctx: Context, first: bool) -> None:
    """One combat damage step."""
    game = ctx.game
    _split_blocks(ctx)
    hits: list[damage.Assignment] = []
    striking = [obj for obj in attackers(ctx) if strikes(obj, first)]
    for obj in striking:
        if Mark.BLOCKED not in obj.words:
            hits += _through(ctx, obj, damage_assigned(obj))
    struck_back: list[GameObject] = []
    for place, block in enumerate(game.combat.blocks):
        blockers = [obj for obj in _blockers(ctx, block) if Mark.BLOCKING in obj.words]
        for obj in select.on_battlefield(ctx, block.ids):
            if "attacking" in obj.words:
                hits += _assign_blocked(ctx, place, obj, blockers) if strikes(obj, first) else []
                spent = groups.serials(struck_back)  # A creature that blocks twice deals its damage to the first.
                able = [
                    each for each in blockers if strikes(each, first) and not ids.common(groups.serials([each]), spent)
                ]
                hits += [damage.Assignment(each, _damage_back(block, each, obj), obj) for each in able]
                struck_back += able
    if hits:
        damage.deal(ctx, hits, combat=True)
    if first and (striking or struck_back):
        groups.mark(game, striking + struck_back, Mark.STRUCK_FIRST)
    if not first and game.combat.damage_taken is not None:
        life.lose(ctx, [TEAM], game.combat.damage_taken, combat=True)
        game.combat.damage_taken = None


def _through(ctx: Context, obj: GameObject, amount: int) -> list[damage.Assignment]:
    """Damage to the hero or the planeswalker that these attack."""
    assert obj.permanent
    if obj.permanent.walker:
        walkers = select.on_battlefield(ctx, ids.one(obj.permanent.walker))
        return [damage.Assignment(obj, amount, walker, obj.count) for walker in walkers]
    return [damage.Assignment(obj, amount, attack.defender(ctx, obj), obj.count)]


def _assign_blocked(ctx: Context, place: int, obj: GameObject, blockers: list[GameObject]) -> list[damage.Assignment]:
    """Divides the damage of blocked attackers among their blockers, and tramples over if it can."""
    game = ctx.game
    block, power = game.combat.blocks[place], damage_assigned(obj)
    lethal = [_lethal(blocker, obj) for blocker in blockers]
    rolled = False
    if "with as though unblocked" in obj.words:
        shares, through = [0] * len(blockers), power
    elif "with trample" in obj.words and power >= sum(lethal):
        shares, through = lethal, power - sum(lethal)
    elif len(blockers) > 1 and game.rules.split == "random":
        shares, through, rolled = dice.scatter(game, power, [1] * len(blockers)), 0, True
        split = tuple((f"to {select.name(ctx, each)}", share) for each, share in zip(blockers, shares, strict=True))
        ctx.emit(Rolled("damage", split, source=block.name))
    else:
        each, extra = divmod(power, len(blockers) or 1)
        weakest = min(range(len(blockers)), key=lambda n: blockers[n].toughness or 0, default=0)
        shares, through = [each + extra if n == weakest else each for n in range(len(blockers))], 0
    block = replace(block, through=block.through + through, rolled=block.rolled or rolled)
    game.combat.blocks = (*game.combat.blocks[:place], block, *game.combat.blocks[place + 1 :])
    hits = [damage.Assignment(obj, share, blocker) for blocker, share in zip(blockers, shares, strict=True)]
    return hits + _through(ctx, obj, through)


def _lethal(blocker: GameObject, attacker: GameObject) -> int:
    assert blocker.permanent
    needed = max(0, (blocker.toughness or 0) - blocker.permanent.damage)
    return min(needed, 1) if "with deathtouch" in attacker.words else needed


def _damage_back(block: Blocking, blocker: GameObject, attacker: GameObject) -> int:
    """What a blocker deals. If the heroes said only that the attacker dies, it is just enough for that."""
    assert attacker.permanent
    return (
        (attacker.toughness or 0) - attacker.permanent.damage if block.outcome == "dies" else damage_assigned(blocker)
    )


def finish(ctx: Context) -> None:
    """Ends a combat of either side's."""
    game = ctx.game
    game.combat.blocks = ()
    forget_undeclared(ctx)
    game.zones.battlefield = tuple(
        replace(groups.out_of_combat(p), marks=p.marks - _COMBAT_MARKS) if p.attacking or p.marks else p
        for p in game.zones.battlefield
    )
