"""Blocks and combat damage (G10, V7)."""

from __future__ import annotations

from msgspec.structs import replace

from engine import attack, blockers, damage, dice, ids, layers, life, select, stacks, targets, triggers
from engine.abilities import Change
from engine.events import Rolled
from engine.play import Play
from engine.state import HORDE, TEAM, UNSEEN, Blocker, Blocking, Question, Thing

ROLLED_APART = 20  # more like blocks than this share one roll of the split


def attackers(play: Play) -> list[Thing]:
    return [thing for thing in layers.board(play).things if thing.hero == HORDE and "attacking" in thing.words]


def prune(play: Play) -> None:
    """Drops blocks of creatures that no longer attack."""
    game = play.game
    if game.blocks:
        still = stacks.serials(attackers(play))
        kept = (replace(block, ids=some) for block in game.blocks if (some := ids.common(block.ids, still)))
        blocks = tuple(kept)
        numbers = {old: new for new, old in enumerate(dict.fromkeys(block.number for block in blocks), 1)}
        game.blocks = tuple(replace(block, number=numbers[block.number]) for block in blocks)


def ask_toughness(play: Play) -> None:
    """Against trample, blockers matter after all."""
    blocks = []
    for block in play.game.blocks:
        vague = any(blocker.toughness is None for blocker in block.blockers)
        if vague and any("with trample" in thing.words for thing in select.on_battlefield(play, block.ids)):
            each = "each " * (ids.size(block.ids) > 1)
            toughness = play.ask(Question(f"{block.name} has trample. What is {each or 'its '}blocker's toughness?", 2))
            block = replace(block, blockers=(Blocker(toughness=max(toughness, 1)),))
        blocks.append(block)
    play.game.blocks = tuple(blocks)


def declare_blockers(play: Play) -> None:
    game = play.game
    ask_toughness(play)
    _part_blocks(play)
    stacks.edit(game, ids.join(*(b.ids for b in game.blocks)), lambda p: replace(p, marks=p.marks | {"blocked"}))
    once, each = [], []
    for block in game.blocks:
        for thing in select.on_battlefield(play, block.ids):
            cause = triggers.Cause(thing, thing.count, players=(attack.defender(play, thing),))
            once.append(cause)
            traits = layers.traits_of(play, thing)
            flanking = traits.keywords.count("flanking") if traits else 0
            for place, blocker in enumerate(block.blockers):
                each.append(cause._replace(other=blockers.thing(block, place)))
                if flanking and "flanking" not in blocker.keywords:
                    blockers.modify(play, blockers.thing(block, place), Change(-flanking, -flanking))
    triggers.fire(play, "blocked", once)
    triggers.fire(play, "blocked by", each)
    if "unblocked" in play.survey.events:
        free = [thing for thing in attackers(play) if "blocked" not in thing.words]
        triggers.fire(
            play, "unblocked", [triggers.Cause(t, t.count, players=(attack.defender(play, t),)) for t in free]
        )


def _part_blocks(play: Play) -> None:
    """Splits each block so that its attackers are alike, and one by one if their damage is rolled."""
    parted = []
    for block in play.game.blocks:
        rolled = play.game.rules.split == "random" and len(block.blockers) > 1
        pieces = [stacks.serials([thing]) for thing in select.on_battlefield(play, block.ids)]
        if gone := ids.without(block.ids, ids.join(*pieces)):
            pieces.append(gone)
        if rolled and ids.size(block.ids) <= ROLLED_APART:
            pieces = [ids.one(serial) for start, end in block.ids for serial in range(start, end)]
        parted += [replace(block, ids=piece) for piece in pieces]
    play.game.blocks = tuple(parted)


def _strikes(keywords: frozenset[str], first: bool) -> bool:
    if "with double strike" in keywords:
        return True
    return "with first strike" in keywords if first else "struck" not in keywords


def _power(thing: Thing) -> int:
    if "with no damage" in thing.words:
        return 0
    return max(0, (thing.toughness if "with damage by toughness" in thing.words else thing.power) or 0)


def strike(play: Play, first: bool) -> None:
    """One combat damage step."""
    game = play.game
    _part_blocks(play)
    hits: list[damage.Hit] = []
    striking = [thing for thing in attackers(play) if _strikes(thing.words, first)]
    for thing in striking:
        if "blocked" not in thing.words:
            hits += _through(play, thing, _power(thing))
    for place, block in enumerate(game.blocks):
        for thing in select.on_battlefield(play, block.ids):
            if "attacking" in thing.words:
                hits += _blocked(play, place, thing) if _strikes(thing.words, first) else []
                hits += _struck_back(block, thing, first)
    if hits:
        damage.deal(play, hits, combat=True)
    if first and striking:
        stacks.mark(game, striking, "struck")
    if not first and game.override is not None:
        life.lose(play, [TEAM], game.override, combat=True)
        game.override = None


def _through(play: Play, thing: Thing, amount: int) -> list[damage.Hit]:
    assert thing.permanent
    if thing.permanent.walker:
        return [
            damage.Hit(thing, amount, w, thing.count)
            for w in select.on_battlefield(play, ids.one(thing.permanent.walker))
        ]
    return [damage.Hit(thing, amount, targets.player(attack.defender(play, thing)), thing.count)]


def _blocked(play: Play, place: int, thing: Thing) -> list[damage.Hit]:
    game = play.game
    block, power = game.blocks[place], _power(thing)
    living = [n for n, blocker in enumerate(block.blockers) if not blocker.dead]
    lethal = [_lethal(block.blockers[n], thing) for n in living]
    rolled = False
    if "with as though unblocked" in thing.words:
        shares, through = [0] * len(living), power
    elif "with trample" in thing.words and power >= sum(lethal):
        shares, through = lethal, power - sum(lethal)
    elif len(living) > 1 and game.rules.split == "random":
        shares, through, rolled = dice.scatter(game, power, [1] * len(living)), 0, True
        split = tuple(
            (f"to {blockers.label(block.blockers[n])}", share) for n, share in zip(living, shares, strict=True)
        )
        play.emit(Rolled("damage", split, source=block.name))
    else:
        each, extra = divmod(power, len(living) or 1)
        weakest = min(living, key=lambda n: block.blockers[n].toughness or 0, default=0)
        shares, through = [each + extra * (n == weakest) for n in living], 0
    block = replace(block, through=block.through + through, rolled=block.rolled or rolled)
    game.blocks = (*game.blocks[:place], block, *game.blocks[place + 1 :])
    hits = [damage.Hit(thing, share, blockers.thing(block, n)) for n, share in zip(living, shares, strict=True)]
    return hits + _through(play, thing, through)


def _lethal(blocker: Blocker, attacker: Thing) -> int:
    needed = max(0, (blocker.toughness or 0) - blocker.damage)
    return min(needed, 1) if "with deathtouch" in attacker.words else needed


def _struck_back(block: Blocking, thing: Thing, first: bool) -> list[damage.Hit]:
    if block.outcome == "dies" and not first:
        assert thing.permanent
        unknown = Thing(UNSEEN, thing.count, hero=TEAM, noun="its blocker", words=frozenset({"creature"}))
        return [damage.Hit(unknown, (thing.toughness or 0) - thing.permanent.damage, thing)]
    hits = []
    for place, blocker in enumerate(block.blockers):
        quick, twice = "first strike" in blocker.keywords, "double strike" in blocker.keywords
        if not blocker.dead and blocker.power and (twice or quick == first):
            hits.append(damage.Hit(blockers.thing(block, place), blocker.power, thing))
    return hits


def finish(play: Play) -> None:
    game = play.game
    game.blocks = ()
    game.battlefield = tuple(
        replace(stacks.out_of_combat(p), marks=p.marks - {"struck", "blocked"}) if p.attacking or p.marks else p
        for p in game.battlefield
    )
