"""Moves cards between zones, all at once: replace, move, then note the triggers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from engine import dice, ids, laws, layers, select, stacks, triggers
from engine.abilities import SELF, Event, Law, Zone
from engine.events import Changed, How, Moved
from engine.play import Play
from engine.state import HORDE, UNSEEN, Game, Thing
from engine.traits import printed

Where = Literal["top", "bottom", "shuffle"]
_EVENTS: dict[str, Event] = {"sacrificed": "sacrificed", "discarded": "discarded", "milled": "milled"}


def take(play: Play, things: Sequence[Thing]) -> list[Thing]:
    """Lifts things out of their zones. Tokens that were made, and the heroes' own cards, come out as "gone"."""
    game = play.game
    leaving = stacks.serials(things)
    stacks.edit(game, leaving, lambda _: None)
    lifted = []
    piles: dict[str, list[int]] = defaultdict(list)
    for thing in things:
        permanent = thing.permanent
        if thing.zone == "battlefield" and permanent:
            own = permanent.hero != HORDE and "stolen" not in permanent.marks
            made = permanent.ids if own else ids.common(permanent.ids, game.made)
            if made:
                lifted.append(replace(stacks.some_of(thing, made), zone="gone"))
            if real := ids.without(permanent.ids, made):
                lifted.append(stacks.some_of(thing, real))
        else:
            lifted.append(thing)
            if thing.zone not in ("stack", "gone"):
                piles[thing.zone] += [thing.card] * thing.count
    game.made = ids.without(game.made, leaving)
    for zone, cards in piles.items():
        setattr(game, zone, _without(getattr(game, zone), cards, from_end=zone != "library"))
    return lifted


def _without(zone: tuple[int, ...], cards: list[int], from_end: bool) -> tuple[int, ...]:
    if not from_end and zone[: len(cards)] == tuple(cards):
        return zone[len(cards) :]
    pile = list(reversed(zone) if from_end else zone)
    for card in cards:
        pile.remove(card)
    return tuple(reversed(pile) if from_end else pile)


def put(game: Game, cards: Sequence[int], to: Zone, where: Where = "top", depth: int = 0) -> None:
    if to != "library":
        setattr(game, to, (*getattr(game, to), *cards))
    elif where == "top":
        game.library = (*game.library[:depth], *cards, *game.library[depth:])
    elif where == "bottom":
        game.library = (*game.library, *cards)
    else:
        game.library = dice.shuffled(game, (*game.library, *cards))


def how_moved(to: str, from_battlefield: bool) -> How:
    """What players call a move that has no verb of its own."""
    return "exiled" if to == "exile" else "bounced" if to == "hand" and from_battlefield else "moved"


def move(
    play: Play,
    things: Sequence[Thing],
    to: Zone,
    how: How = "moved",
    *,
    where: Where = "top",
    depth: int = 0,
) -> list[Thing]:
    """Moves known things to any zone but the battlefield, and returns them as they are there.

    Things on the stack must have been taken off it.
    """
    if not things:
        return []
    game = play.game
    before = layers.board(play)
    was_on_battlefield = stacks.serials(things)
    moved, left, died, buried = [], [], [], []
    piles: dict[tuple[Zone, Where], list[int]] = defaultdict(list)
    names: dict[tuple[Zone, int], dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for thing in take(play, things):
        permanent = bool(thing.permanent and ids.common(thing.permanent.ids, was_on_battlefield))
        zone, place = _destination(play, before, thing, to, where, permanent)
        if thing.zone != "gone":
            piles[zone, place] += [thing.card] * thing.count
            if zone == "hand" and thing.permanent and permanent:
                game.spent += (thing.card,) * ids.size(ids.common(thing.permanent.ids, game.from_hand))
        if thing.zone != "library" or zone != "library":
            names[zone, thing.hero][select.name(play, thing)] += thing.count
        now = replace(thing, zone="gone" if thing.zone == "gone" else zone)
        moved.append(now)
        if permanent:
            left.append(now)
            if zone == "graveyard":
                died.append(now)
        if zone == "graveyard" and (thing.zone != "gone" or "token" not in thing.words):
            buried.append(now)
    for (zone, place), cards in piles.items():
        put(game, dice.shuffled(game, cards) if (zone, place) == ("library", "bottom") else cards, zone, place, depth)
    for (zone, hero), tally in names.items():
        assert zone != "stack"
        play.emit(Moved(tuple(tally.items()), how, zone, hero))

    for thing in died:
        if "creature" in thing.words:
            play.note("creatures died", thing.hero, thing.count)
            game.slain += thing.count * (thing.hero == HORDE)
    if how in _EVENTS:
        triggers.fire(play, _EVENTS[how], triggers.about(moved), before)
    triggers.fire(play, "died", triggers.about(died), before)
    triggers.fire(play, "left", triggers.about(left), before)
    triggers.fire(play, "buried", triggers.about(buried))
    return moved


def _destination(
    play: Play, before: layers.Board, thing: Thing, to: Zone, where: Where, permanent: bool
) -> tuple[Zone, Where]:
    if permanent and "unearthed" in thing.words:
        to = "exile"
    if to == "graveyard":
        own = [law for law in printed(play.game.cards[thing.card]).laws if isinstance(law, Law) and law.what == SELF]
        for kind, zone in (("exile instead", "exile"), ("shuffle instead", "library")):
            found = [law for law, _ in laws.on_thing(play, kind, thing, before)] + [w for w in own if w.kind == kind]
            if any(permanent or law.label != "dies" for law in found):
                to, where = ("exile", where) if zone == "exile" else ("library", "shuffle")
                break
    if to in ("graveyard", "exile") and thing.card in play.game.lords and thing.zone != "gone":
        to = "command"  # G14
    return to, where


def destroy(play: Play, things: Sequence[Thing], *, regeneration: bool = True) -> list[Thing]:
    return move(play, doomed(play, things, regeneration), "graveyard", "destroyed")


def doomed(play: Play, things: Sequence[Thing], regeneration: bool = True) -> list[Thing]:
    """Those of the things that destruction takes. The others have survived or regenerated."""
    dying = []
    for thing in things:
        if thing.zone != "battlefield" or thing.card == UNSEEN:
            continue
        if "with indestructible" in thing.words:
            play.emit(Changed(select.name(play, thing), thing.count, "survived", "indestructible"))
            continue
        saved = _regenerating(play, thing) if regeneration and "with can't be regenerated" not in thing.words else 0
        if saved:
            back, thing = stacks.cut(thing, saved)
            _regenerate(play, back)
        if thing.count:
            dying.append(thing)
    return dying


def _regenerating(play: Play, thing: Thing) -> int:
    if "regeneration shield" in thing.words:
        return thing.count
    if thing.hero != HORDE or "creature" not in thing.words:
        return 0
    board = layers.board(play)
    for permanent, what in board.regenerators:
        frame = board.frame(permanent)
        if laws.covers(play, frame, what, thing):
            return play.pays("regeneration", thing.count)
    return 0


def _regenerate(play: Play, thing: Thing) -> None:
    game = play.game
    which = stacks.serials([thing])
    stacks.edit(
        game,
        which,
        lambda p: stacks.out_of_combat(
            replace(p, tapped=True, damage=0, marks=p.marks - {"deathtouched", "regeneration shield"})
        ),
    )
    game.blocks = tuple(replace(b, regenerated=True) if ids.common(b.ids, which) else b for b in game.blocks)
    play.emit(Changed(select.name(play, thing), thing.count, "regenerated"))
