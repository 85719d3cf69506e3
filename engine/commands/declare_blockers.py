"""Declares the heroes' blocks."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine.actions import Action, Activate, Block, BlockLine, Cast, Creatures, Hit, LeftPlay, ModifyCards, Remove
from engine.commands import bearers, creatures, matching
from engine.core import groups
from engine.core.characteristics import ALL_COLORS
from engine.core.context import Context
from engine.core.watched import watched_by
from engine.errors import Illegal
from engine.model import ids
from engine.model.cards import plain_card
from engine.model.evasion import BLOCKED_ONLY_BY, LIMITS_ON_BLOCKING, barred_by_own_shadow, evades
from engine.model.ids import Ids
from engine.model.picks import Picks
from engine.model.players import TEAM, Player
from engine.model.rules import MAX_BLOCKS
from engine.queries import layers, select
from engine.state.combat import Blocking
from engine.state.objects import GameObject, Mark
from engine.turn import attack, combat

_PLAYS = (Cast, Activate, Remove, Hit, ModifyCards, LeftPlay)
_NOT_GIVEN = Creatures(card=plain_card(None, None))  # the blocker of a line that gives none


def declare(ctx: Context, action: Block) -> None:
    if ctx.game.phase != "attack":
        raise Illegal("Nothing is attacking now. Blocks come after the Horde's attack is declared.")
    state = ctx.game.combat
    if action.replace is not None and all(block.number != action.replace for block in state.blocks):
        raise Illegal(f"There is no block {action.replace}.")
    combat.take_back(ctx, [block for block in state.blocks if action.clear or block.number == action.replace])
    for place in range(len(action.lines)):
        next_number = 1 + max([action.replace or 0, *(block.number for block in state.blocks)])
        _declare_line(ctx, action, place, action.replace if action.replace and not place else next_number)
    state.blocks = tuple(sorted(state.blocks, key=lambda block: block.number))
    combat.learn_blockers(ctx)


def come_first(ctx: Context, action: Action) -> bool:
    """Makes the declared blocks before a card that is played after them (509.2), and returns whether that must wait."""
    game = ctx.game
    if not (game.combat.blocks and game.phase == "attack" and isinstance(action, _PLAYS)):
        return False
    watched = watched_by((*game.cards, action.card), game.granted) if isinstance(action, Cast) else ctx.watched
    if Mark.BLOCKED in watched.words:  # This parts them from their like, so it is done only if some card asks.
        combat.mark_blocked(ctx)
    if not combat.new_blocks_matter(ctx, watched.words):
        return False
    combat.make_blocks(ctx)
    game.asking.later = (action, *game.asking.later)
    return True


def _with_line(action: Block, place: int, **changed: object) -> Block:
    lines = action.lines
    return replace(action, lines=(*lines[:place], replace(lines[place], **changed), *lines[place + 1 :]))


def _with_blocker(action: Block, place: int, number: int, given: Creatures) -> Block:
    blockers = action.lines[place].blockers
    return _with_line(action, place, blockers=(*blockers[:number], given, *blockers[number + 1 :]))


def _declare_line(ctx: Context, action: Block, place: int, number: int) -> None:
    def again(attackers: Picks) -> Block:
        return _with_line(action, place, attackers=attackers)

    line, state = action.lines[place], ctx.game.combat
    blocked = select.on_battlefield(ctx, ids.join(*(block.ids for block in state.blocks)))
    pool = matching.without(combat.attackers(ctx), blocked)
    for found in matching.find(ctx, line.attackers, pool, action.hero, again, "attacking unblocked"):
        hero = _blocking_hero(ctx, action, found)
        for attackers in _served_alike(ctx, line, found, hero):
            columns: list[Ids] = []
            for index, given in enumerate(line.blockers or (_NOT_GIVEN,)):
                doubt = partial(_with_blocker, action, place, index)
                for _ in range(given.count or 1):
                    columns.append(_blockers(ctx, given, attackers.count, hero, ids.join(*columns), doubt))
            name = select.name(ctx, attackers)
            state.blocks += (Blocking(number, groups.serials([attackers]), name, tuple(columns), line.fate),)
            blockers = [obj for each in columns for obj in select.on_battlefield(ctx, each)]
            _remark_on_evasion(ctx, attackers, blockers, len(columns))
            if any(obj.power is None and "with lifelink" in obj.words for obj in blockers):
                ctx.remark("That blocker has lifelink. Give its size, or the life that it gains will be wrong.")
            if len(state.blocks) > MAX_BLOCKS:
                raise Illegal(f"At most {MAX_BLOCKS} different blocks fit in one combat.")


def _blocking_hero(ctx: Context, action: Block, attacker: GameObject) -> Player:
    """Whose a blocker is if the line does not say: the speaker's, or with shared seats the attacked hero's."""
    attacked = attack.defender(ctx, attacker)
    return action.hero if action.own_seat or attacked == TEAM else attacked


def _served_alike(ctx: Context, line: BlockLine, attackers: GameObject, hero: Player) -> Iterator[GameObject]:
    """The attackers all together, or one at a time if some named creature has to block more than one of them."""
    busy = select.on_battlefield(ctx, combat.blocking(ctx))
    for given in (given for given in line.blockers if given.pick):
        every = creatures.declared(ctx, given, hero)
        if every and select.total(matching.without(every, busy)) < attackers.count * (given.count or 1):
            while attackers.count:
                first, attackers = groups.cut(attackers, 1)
                yield first
            return
    yield attackers


def _blockers(ctx: Context, given: Creatures, count: int, hero: Player, beside: Ids, again: creatures.Again) -> Ids:
    """One creature for each of `count` attackers. Those `beside` block the same attackers already."""
    declared = creatures.declared(ctx, given, hero)
    every = matching.without(declared, select.on_battlefield(ctx, beside))
    free = matching.without(every, select.on_battlefield(ctx, combat.blocking(ctx)))
    if not given.pick:
        free = [obj for obj in free if "tapped" not in obj.words]
    elif declared and select.total(every) < count:
        raise Illegal(f"There are only {select.total(declared):,} of {select.name(ctx, declared[0])} to block with.")
    elif declared and not free:
        free = every
        name = select.name(ctx, every[0])
        ctx.remark(f"{name} blocks twice. Check that it may. Its damage goes to the first creature that it blocks.")
    found = creatures.take(ctx, free, count, given, again) if free else []
    for obj in found:
        if "tapped" in obj.words or "with can't block" in obj.words:
            ctx.remark(
                f"{select.name(ctx, obj)} {'is tapped' if 'tapped' in obj.words else 'is unable to block'}. "
                "Check that this block is legal."
            )
    missing = count - select.total(found)
    new = bearers.find_among(ctx, creatures.bring(ctx, given, missing, hero)) if missing else ()
    return ids.join(groups.serials(found), new)


def _remark_on_evasion(ctx: Context, attacker: GameObject, blockers: list[GameObject], each: int) -> None:
    """Points out a block that seems to break evasion. It is allowed, since the bot cannot see every hero's card."""
    characteristics = layers.characteristics_of(ctx, attacker)
    assert characteristics
    for keyword in dict.fromkeys(characteristics.keywords):
        if keyword == "menace":
            doubtful = each < 2
        elif keyword in BLOCKED_ONLY_BY:
            doubtful = any(evades(keyword, blocker.words) for blocker in blockers)
        elif (color := keyword.removeprefix("protection from ")) in ALL_COLORS:
            doubtful = any(color in obj.words or ctx.game.cards[obj.card].plain for obj in blockers)
        else:
            doubtful = (
                keyword in ("intimidate", "skulk")
                or keyword.endswith("walk")
                or keyword.startswith(("can't be blocked", "protection"))
            )
        if doubtful:
            has = "" if keyword.startswith("can't") else "has "
            ctx.remark(f"{select.name(ctx, attacker)} {has}{keyword}. Check that this block is legal.")
    for blocker in blockers:
        if barred_by_own_shadow(blocker.words, attacker.words):
            ctx.remark(f"{select.name(ctx, blocker)} has shadow. Check that this block is legal.")
        for limit in sorted(word for word in blocker.words if word.startswith(LIMITS_ON_BLOCKING)):
            ctx.remark(f"{select.name(ctx, blocker)} {limit.removeprefix('with ')}. Check that this block is legal.")
