"""Blocks in the Horde's attack (G10, V7)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.events import Entered, LeftByHand
from engine.model import ids
from engine.model.abilities import Change, TriggerEvent
from engine.model.cards import plain_card
from engine.model.ids import Ids
from engine.model.players import HORDE
from engine.queries import layers, select
from engine.resolution import listeners, triggers
from engine.resolution.effects import permanents
from engine.resolution.listeners import Cause
from engine.state.combat import Blocking
from engine.state.objects import GameObject, Mark
from engine.state.questions import Question
from engine.state.stack import StackItem
from engine.turn import attack

ROLLED_APART = 20  # more like blocks than this share one roll of the split
_BLOCK_EVENTS: tuple[TriggerEvent, ...] = ("blocks", "blocked", "blocked by")
_COMBAT_MARKS = frozenset({Mark.STRUCK_FIRST, Mark.BLOCKED, Mark.BLOCKING})


def attackers(ctx: Context) -> list[GameObject]:
    return [obj for obj in layers.board(ctx).objects if obj.controller == HORDE and "attacking" in obj.words]


def blocking(ctx: Context) -> Ids:
    """The creatures that the heroes have put in a block."""
    return _blockers_in(ctx.game.combat.blocks)


def _blockers_in(blocks: Iterable[Blocking]) -> Ids:
    return ids.join(*(column for block in blocks for column in block.blockers))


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
        forgotten = ids.without(ids.join(*gone), kept)
        borne = [p.ids for p in zones.battlefield if p.attached and ids.holds(forgotten, p.attached)]
        with layers.same_counts(ctx):
            if borne:
                groups.attach(ctx.game, select.on_battlefield(ctx, ids.join(*borne)), None)
            groups.edit(ctx.game, forgotten, lambda _: None)
        zones.made_tokens = ids.without(zones.made_tokens, forgotten)


def declare_for_good(ctx: Context) -> None:
    """A real card that was first named in an attack or a block stays on its hero's side. A mere size does not."""
    for obj in layers.board(ctx).objects:
        if Mark.UNDECLARED in obj.words and obj.words.isdisjoint(("plain", "token")):
            groups.edit(ctx.game, groups.serials([obj]), lambda p: replace(p, marks=p.marks - {Mark.UNDECLARED}))
            ctx.emit(Entered(select.name(ctx, obj), obj.count, hero=obj.controller, found=True))
            for text in ctx.game.cards[obj.card].by_hand:
                ctx.emit(LeftByHand(text, source=select.name(ctx, obj)))


def learn_blockers(ctx: Context) -> None:
    """Asks what it must know of the blockers: a size that rests on unseen cards, or any toughness against trample."""
    layers.learn_sizes(ctx, select.on_battlefield(ctx, blocking(ctx)))
    for block in ctx.game.combat.blocks:
        vague = [obj for obj in blockers_of(ctx, block) if obj.toughness is None and "plain" in obj.words]
        if vague and any("with trample" in obj.words for obj in select.on_battlefield(ctx, block.ids)):
            whose = "each" if ids.size(block.ids) > 1 else "its"
            toughness = ctx.ask(Question(f"{block.name} has trample. What is {whose} blocker's toughness?", 2))
            groups.update(ctx.game, vague, card=ctx.game.index_of(plain_card(None, max(toughness, 1))))


def new_blocks_matter(ctx: Context, words: frozenset[str]) -> bool:
    """Whether some card would notice that the newly declared blocks are made. `words` are those that cards ask for."""
    return any(not block.made for block in ctx.game.combat.blocks) and (
        not words.isdisjoint((Mark.BLOCKING, Mark.BLOCKED))
        or any(listeners.waiting_for(ctx, event) for event in _BLOCK_EVENTS)
        or any(Mark.REGENERATION_SHIELD in obj.words for obj in select.on_battlefield(ctx, blocking(ctx)))
    )


def make_blocks(ctx: Context) -> None:
    """Makes the blocks that were declared since the last time, and sets off what triggers on them.

    The Horde's triggers are held until the heroes have declared all their blocks, so that they can respond.
    """
    game = ctx.game
    if new := [block for block in game.combat.blocks if not block.made]:
        learn_blockers(ctx)
        _remember_sizes(ctx, select.on_battlefield(ctx, blocking(ctx)))
        still_theirs = [obj for obj in select.on_battlefield(ctx, _blockers_in(new)) if obj.controller != HORDE]
        groups.mark(game, still_theirs, Mark.BLOCKING)
        declare_for_good(ctx)
        split_blocks(ctx)
        _fire_blocks(ctx)
        game.combat.held += tuple(item for item in game.stack.triggered if _is_hordes(item))
        game.stack.triggered = tuple(item for item in game.stack.triggered if not _is_hordes(item))
        game.combat.blocks = tuple(replace(block, made=True) for block in game.combat.blocks)


def _is_hordes(item: StackItem) -> bool:
    return item.trigger is not None and item.trigger.you == HORDE


def mark_blocked(ctx: Context) -> None:
    blocked = ids.join(*(block.ids for block in ctx.game.combat.blocks))
    groups.mark(ctx.game, select.on_battlefield(ctx, blocked), Mark.BLOCKED)


def take_back(ctx: Context, blocks: list[Blocking]) -> None:
    """Takes these blocks back, also if they have been made."""
    game = ctx.game
    game.combat.blocks = tuple(block for block in game.combat.blocks if block not in blocks)
    if made := [block for block in blocks if block.made]:
        freed = ids.without(ids.join(_blockers_in(made), *(block.ids for block in made)), blocking(ctx))
        groups.edit(game, freed, lambda p: replace(p, marks=p.marks - _COMBAT_MARKS))
        game.combat.held = game.combat.held if any(block.made for block in game.combat.blocks) else ()
        ctx.remark("A card was played after that block, so what the block set off may stay. Undo takes it all back.")
    forget_undeclared(ctx, blocking(ctx))


def confirm_blocks(ctx: Context) -> None:
    """Ends the declaring of blockers."""
    game = ctx.game
    if game.combat.blocks:
        mark_blocked(ctx)
        if any(block.made for block in game.combat.blocks):  # A card may have changed some of them since.
            split_blocks(ctx)
        make_blocks(ctx)
        flankers = groups.serials(obj for obj in attackers(ctx) if "with flanking" in obj.words)
        for block in game.combat.blocks if flankers else ():
            for obj in select.on_battlefield(ctx, ids.common(block.ids, flankers)):
                for blocker in blockers_of(ctx, block):
                    flank(ctx, obj, blocker)
    game.stack.triggered, game.combat.held = (*game.combat.held, *game.stack.triggered), ()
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
    blocking = _blockers_in(block for block in ctx.game.combat.blocks if block.made)
    for block in (block for block in ctx.game.combat.blocks if not block.made):
        for obj in select.on_battlefield(ctx, block.ids):
            cause = Cause(obj, obj.count, players=(attack.defender(ctx, obj),))
            once.append(cause)
            for blocker in blockers_of(ctx, block):
                each.append(replace(cause, other=blocker))
                own = groups.serials([blocker])
                for some, label in ((ids.without(own, blocking), ""), (ids.common(own, blocking), "again")):
                    if some:
                        part = groups.some_of(blocker, some)
                        blocks.append(Cause(part, part.count, players=(part.controller,), other=obj, label=label))
                blocking = ids.join(blocking, ids.without(own, blocking))
    triggers.fire(ctx, "blocked", once)
    triggers.fire(ctx, "blocked by", each)
    triggers.fire(ctx, "blocks", blocks)


def flank(ctx: Context, attacker: GameObject, blocker: GameObject) -> None:
    """Shrinks a blocker without flanking, once for each time that the attacker has it."""
    characteristics = layers.characteristics_of(ctx, attacker)
    flanking = characteristics.keywords.count("flanking") if characteristics else 0
    if flanking and "with flanking" not in blocker.words:
        permanents.apply_change(ctx, blocker, Change(-flanking, -flanking), "turn")


def blockers_of(ctx: Context, block: Blocking) -> list[GameObject]:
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


def split_blocks(ctx: Context) -> None:
    """Splits each block into alike parts, and one by one if its damage is rolled."""
    rolled = ctx.game.rules.split == "random"
    ctx.game.combat.blocks = tuple(
        part
        for block in ctx.game.combat.blocks
        for part in alike(ctx, block, singly=rolled and len(block.blockers) > 1 and ids.size(block.ids) <= ROLLED_APART)
    )


def finish(ctx: Context) -> None:
    """Ends a combat of either side's."""
    game = ctx.game
    game.combat.blocks, game.combat.held, game.combat.defenders = (), (), None
    ctx.totals.struck_by.clear()
    forget_undeclared(ctx)
    game.zones.battlefield = tuple(
        replace(groups.out_of_combat(p), marks=p.marks - _COMBAT_MARKS) if p.attacking or p.marks else p
        for p in game.zones.battlefield
    )
