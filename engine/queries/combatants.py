"""Who stays out of combat, and who is up against whom in it, as for "blocking it" and "attacking you"."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import ids
from engine.model.abilities import Filter, Ref
from engine.model.ids import Ids
from engine.model.players import Player
from engine.queries import players, select
from engine.state.objects import GameObject
from engine.state.stack import Frame


def stays_to_defend(obj: GameObject) -> bool:
    """Whether defender keeps a creature from attacking."""
    return "with defender" in obj.words and "with can attack despite defender" not in obj.words


def cannot_attack(obj: GameObject) -> bool:
    """Whether defender or a "can't attack" holds a creature back."""
    return stays_to_defend(obj) or "with can't attack" in obj.words


def attacks(ctx: Context, frame: Frame, what: Filter, obj: GameObject) -> bool:
    """Whether an attacker of the Horde's goes at the hero meant. One sent at no one hero goes at each (A3)."""
    attacker = obj.permanent
    if attacker and attacker.walker:
        walkers = select.on_battlefield(ctx, ids.one(attacker.walker))
        return what.attacks == "you or your planeswalker" and any(each.controller == frame.you for each in walkers)
    seat = attacker and (attacker.defender or attacker.front)
    who = "you" if what.attacks == "you or your planeswalker" else what.attacks or None
    return not seat or players.includes(ctx, frame, who, Player(seat))


def part_against(ctx: Context, frame: Frame, ref: Ref, obj: GameObject) -> GameObject:
    """Those of a group that block the creature, or are blocked by it. There may be none."""
    meant, combat = select.serials_meant(ctx, frame, ref), ctx.game.combat
    pairs = [(block.ids, blockers) for block in combat.blocks for blockers in block.blockers]
    pairs += [(ids.one(attacker), ids.one(blocker)) for attacker, blocker in combat.defenders or ()]
    foes = ids.join(*(_opposite(meant, *sides) for pair in pairs for sides in (pair, pair[::-1])))
    return groups.some_of(obj, ids.common(obj.permanent.ids, foes)) if obj.permanent else replace(obj, count=0)


def _opposite(meant: Ids, row: Ids, other_row: Ids) -> Ids:
    """Those of the other row that stand in the same places as the ones meant do in theirs."""
    found = []
    for start, end in ids.common(meant, row):
        place = ids.place(row, start)
        found.append(ids.between(other_row, place, place + end - start))
    return ids.join(*found)
