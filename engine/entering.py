"""Puts permanents onto the battlefield, and deals creatures round the Fronts (G6)."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine import amounts, counters, effects, ids, laws, layers, players, select, stacks, triggers, zones
from engine.abilities import SELF, AsEnters, Attach, Count, Die, Enchant, Law, Some, Target, walk
from engine.cards import Card
from engine.events import Changed, Entered, LeftByHand
from engine.play import Play
from engine.rules import MAX_CREATURES, MAX_STACKS
from engine.state import HORDE, Frame, Game, Ids, Permanent, Thing
from engine.traits import printed, printed_size

_ENTRY = ("enters tapped", "enters with")


class Arrival(Struct):
    like: Permanent  # its card, controller and state; a Front, if it is not to be dealt one
    count: int
    made: bool = False
    from_hand: bool = False


def blank(card: int, **fields: object) -> Permanent:
    return replace(Permanent((), 0, "", card), **fields)


def turn_front(game: Game, seats: int = 1) -> None:
    if game.active_front:
        game.active_front = (game.active_front - 1 + seats) % game.heroes + 1


def deal(game: Game, count: int) -> list[tuple[int, int]]:
    """Each Front with its share of `count` creatures. The Active Front moves once for each."""
    if not game.active_front:
        return [(0, count)]
    each, extra = divmod(count, game.heroes)
    first = game.active_front
    turn_front(game, count)
    game.dealt += count
    return [((first - 1 + n) % game.heroes + 1, each + (n < extra)) for n in range(min(count, game.heroes))]


def room_for(play: Play, count: int) -> int:
    """How many of these tokens may be made (A10)."""
    game = play.game
    room = MAX_CREATURES - ids.size(game.made)
    if len(game.battlefield) >= MAX_STACKS:
        stacks.merge(game)
        room *= len(game.battlefield) < MAX_STACKS
    if count > room:
        play.remark(f"No more tokens are made: the board holds {MAX_CREATURES:,} of them, or {MAX_STACKS} tiles.")
    return max(0, min(count, room))


def from_zones(play: Play, things: Sequence[Thing], like: Permanent, *, told: bool = False) -> list[Thing]:
    """Moves known cards onto the battlefield, each in the state of `like`. Nothing stops a move `told`."""
    buried = not told and bool(laws.of_kind(play, "stay buried"))
    able = [
        thing
        for thing in things
        if thing.zone not in ("battlefield", "gone")
        and "permanent" in thing.words
        and not (buried and thing.zone in ("graveyard", "library"))
    ]
    before = copy(play.game)
    arrivals = []
    for thing in zones.take(play, able):
        marks = like.marks | ({"from graveyard"} & play.survey.words if thing.zone == "graveyard" else set())
        arrivals.append(Arrival(replace(like, card=thing.card, marks=marks), thing.count))
    return enter(play, arrivals, before)


def enter(play: Play, arrivals: Sequence[Arrival], before: Game | None) -> list[Thing]:
    """They enter at the same time. Their replacements read `before`, or with None see each other (V5)."""
    game = play.game
    placed: list[Permanent] = []
    shown = []
    for arrival in arrivals:
        if arrival.count:
            placed += (pieces := _place(play, arrival))
            shown.append((arrival, pieces))
    if not placed:
        return []
    new = ((placed[0].ids[0][0], placed[-1].ids[-1][1]),)
    earlier = layers.board(play).laws
    game.battlefield += tuple(placed)
    said = len(play.events)
    if earlier or any(printed(game.cards[permanent.card]).laws for permanent in placed):
        _replace_entry(play, new, before)
    if not play.dry:
        replaced, play.events[said:] = play.events[said:], []
        _announce(play, shown)
        play.events += replaced
    for permanent in placed:
        for ability in _as_enters(game.cards[permanent.card]):
            if isinstance(ability, Enchant) and permanent.attached:
                continue
            for thing in select.on_battlefield(play, permanent.ids):
                frame = Frame((), thing, thing.count, aim=permanent.front, x=permanent.x)
                _prepare(play, frame, ability)
    entered = select.on_battlefield(play, new)
    triggers.fire(play, "entered", triggers.about(entered))
    return entered


def _place(play: Play, arrival: Arrival) -> list[Permanent]:
    game, like = play.game, arrival.like
    card = game.cards[like.card]
    if not game.rules.haste or "new" in play.survey.words:
        like = replace(like, marks=like.marks | {"new"})
    if "planeswalker" in card.words and not like.counters:
        like = stacks.with_counters(like, "loyalty", like.x if card.loyalty == "X" else printed_size(card.loyalty))
    if like.hero == HORDE and _counts_lands(card) and not like.x:
        like = replace(like, x=play.roll("its lands"))
    shares = [(0 if like.hero else game.active_front, arrival.count)]
    if like.hero == HORDE and "creature" in card.words:
        shares = deal(game, arrival.count)
    if like.front:
        shares = [(like.front, arrival.count)]
    first = game.serial
    pieces = []
    for front, count in shares:
        pieces.append(replace(like, ids=((game.serial, game.serial + count),), count=count, front=front))
        game.serial += count
    if arrival.made:
        game.made = ids.join(game.made, ((first, game.serial),))
    if arrival.from_hand:
        game.from_hand += ((first, game.serial),)
    return pieces


def _announce(play: Play, shown: list[tuple[Arrival, list[Permanent]]]) -> None:
    for arrival, pieces in shown:
        card = play.game.cards[arrival.like.card]
        fronts = tuple((piece.front, piece.count) for piece in pieces if piece.front and "creature" in card.words)
        tapped = any(p.tapped and p.ids[0][0] == pieces[0].ids[0][0] for p in play.game.battlefield)
        play.emit(Entered(card.name, arrival.count, fronts, arrival.like.hero, arrival.made, tapped))
        for text in card.by_hand:
            play.emit(LeftByHand(text, source=card.name))


def _replace_entry(play: Play, new: Ids, before: Game | None) -> None:
    found = [entry for kind in _ENTRY for entry in laws.of_kind(play, kind)]
    changes: list[tuple[Thing, Law, int]] = []
    for thing in select.on_battlefield(play, new) if found else ():
        for law, frame in found:
            own = law.what == SELF
            arrived = ids.common(stacks.serials([frame.source]), new)
            if laws.covers(play, frame, law.what, thing) and (own or not arrived or not before):
                frame.that = frame.it = (thing,)
                changes.append((thing, law, _entry_amount(play, frame, law, before) * laws.copies(law, frame)))
    for thing, law, amount in changes:
        if law.kind == "enters with":
            counters.put(play, select.live(play, [thing]), law.label, amount, entering=True)
        elif amount:
            stacks.update(play.game, [thing], tapped=True)


def _entry_amount(play: Play, frame: Frame, law: Law, before: Game | None) -> int:
    """The law's amount as things stood just before, or 0 if its condition fails."""
    now = play.game
    if before:
        play.game = replace(before, dice=now.dice, todo=now.todo, cards=now.cards)
    try:
        if law.condition and not amounts.holds(play, frame, law.condition):
            return 0
        return amounts.value(play, frame, law.amount) if law.kind == "enters with" else 1
    finally:
        now.dice, play.game = play.game.dice, now


def _prepare(play: Play, frame: Frame, ability: AsEnters | Enchant) -> None:
    if isinstance(ability, AsEnters):
        frame.effects = ability.effects
    elif ability.player:
        for cursed in players.named(play, frame, "you" if ability.helpful else "target opponent"):
            stacks.update(play.game, [frame.source], attached=-cursed)
        return
    elif ability.helpful and frame.you == HORDE and amounts.is_lands(ability.filter):
        return  # It always has a land for it.
    else:
        ours = ability.helpful and frame.you == HORDE and play.game.rules.choices == "best"
        what = replace(ability.filter, controller=ability.filter.controller or "you") if ours else ability.filter
        frame.effects = (Attach(Some(what) if ours else Target(what), helpful=ability.helpful),)
    effects.run_now(play, frame)


@lru_cache(maxsize=4096)
def _as_enters(card: Card) -> tuple[AsEnters | Enchant, ...]:
    return tuple(ability for ability in card.abilities if isinstance(ability, AsEnters | Enchant))


@lru_cache(maxsize=4096)
def _counts_lands(card: Card) -> bool:
    """Whether a static ability needs a die, which is rolled once, as it enters (A9)."""
    return any(
        isinstance(node, Die)
        or (isinstance(node, Count) and amounts.is_lands(node.filter) and node.filter.controller in (None, "you"))
        for node in walk(printed(card).statics)
    )


def give(play: Play, things: Sequence[Thing], to: int) -> None:
    """Changes who controls Horde cards. A creature that comes back is dealt a Front."""
    game = play.game
    for thing in things:
        if thing.hero == to or not thing.permanent:
            continue
        marks = thing.permanent.marks - {"stolen", "borrowed"} | ({"stolen"} if to != HORDE else set())
        play.emit(
            Changed(select.name(play, thing), thing.count, "becomes", "the heroes'" if to else "the Horde's again")
        )
        creature = to == HORDE and "creature" in thing.words
        for front, count in deal(game, thing.count) if creature else [(0, thing.count)]:
            some, thing = stacks.cut(thing, count)
            stacks.update(game, [some], hero=to, front=front, marks=marks, letter="")
            stacks.edit(game, stacks.serials([some]), stacks.out_of_combat)
