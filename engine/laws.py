"""Looks up the replacements and rules of the game that are in force."""

from __future__ import annotations

from copy import copy

from engine import amounts, ids, layers, players, select, stacks
from engine.abilities import DamageLaw, Filter, Law, Ref
from engine.play import Play
from engine.rules import MAX_AMOUNT
from engine.state import UNSEEN, Frame, Thing


def _all(play: Play, board: layers.Board | None, kind: str) -> list[tuple[Law | DamageLaw, Frame]]:
    board = board or layers.board(play)
    found = [(law, board.frame(p)) for p, law in board.laws if getattr(law, "kind", "damage") == kind]
    for held in play.game.lingering:
        if isinstance(held.ability, Law | DamageLaw) and getattr(held.ability, "kind", "damage") == kind:
            found.append((held.ability, copy(held.frame)))
    return [(law, frame) for law, frame in found if not law.condition or _in_force(play, law, frame)]


def _in_force(play: Play, law: Law | DamageLaw, frame: Frame) -> bool:
    assert law.condition
    if isinstance(law, Law) and law.kind in ("enters with", "enters tapped"):
        return True  # read as the permanent enters
    with play.quietly():
        return amounts.holds(play, frame, law.condition)


def of_kind(play: Play, kind: str, board: layers.Board | None = None) -> list[tuple[Law, Frame]]:
    """Each law with its source's bindings. It applies once for each of the source's stack."""
    if not play.game.lingering and not (board or layers.board(play)).laws:
        return []
    return [(law, frame) for law, frame in _all(play, board, kind) if isinstance(law, Law)]


def on_damage(play: Play) -> list[tuple[DamageLaw, Frame]]:
    return [(law, frame) for law, frame in _all(play, None, "damage") if isinstance(law, DamageLaw)]


def on_player(play: Play, kind: str, player: int) -> list[tuple[Law, Frame]]:
    return [(law, frame) for law, frame in of_kind(play, kind) if players.includes(play, frame, law.who, player)]


def on_thing(play: Play, kind: str, thing: Thing, board: layers.Board | None = None) -> list[tuple[Law, Frame]]:
    return [(law, frame) for law, frame in of_kind(play, kind, board) if covers(play, frame, law.what, thing)]


def covers(play: Play, frame: Frame, what: Ref | Filter | None, thing: Thing) -> bool:
    if what is None:
        return True
    own = thing.permanent.ids if thing.permanent else ()
    if isinstance(what, Ref):
        return any(
            named.permanent and ids.common(named.permanent.ids, own) for named in select.bound(play, frame, what)
        )
    if what.other and frame.source.count == 1 and ids.common(stacks.serials([frame.source]), own):
        return False
    if thing.card == UNSEEN and (what.limits or what.name):
        return False
    return select.fits(play, frame, what, thing)


def copies(law: Law | DamageLaw, frame: Frame) -> int:
    """How many times over it applies: once if it is about its own source."""
    about = (law.what,) if isinstance(law, Law) else (law.source, law.to)
    return 1 if Ref("self") in about else frame.source.count


def scaled(play: Play, found: list[tuple[Law, Frame]], amount: int) -> int:
    """An amount under "that many plus one" and "twice that many", in the order that gives the most."""
    if amount:
        amount += sum(amounts.signed(play, frame, law.amount) * copies(law, frame) for law, frame in found)
        for law, frame in found:
            amount *= law.times ** min(copies(law, frame), 40)
    return max(0, min(amount, MAX_AMOUNT))


def limit(play: Play, kind: str, player: int) -> int | None:
    return min((amounts.value(play, frame, law.amount) for law, frame in on_player(play, kind, player)), default=None)
