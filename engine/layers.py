"""The board: every permanent's traits under all static abilities, worked out once for each battlefield."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property, lru_cache

from msgspec.structs import replace

from engine import amounts, ids, select
from engine.abilities import (
    SELF,
    Ability,
    Activated,
    All,
    Change,
    DamageLaw,
    Filter,
    Keyword,
    Law,
    On,
    Ref,
    Regenerate,
    Static,
    Target,
    Triggered,
    walk,
)
from engine.play import Play
from engine.state import HORDE, Frame, Game, Permanent, Question, Thing
from engine.traits import Aura, Look, Traits, work_out

Rows = dict[Permanent, Traits]
Sources = list[tuple[Permanent, Static]]


class Board:
    def __init__(self, game: Game, rows: Rows) -> None:
        self.battlefield = game.battlefield
        self.rows = rows
        self.context: tuple[object, ...] | None = None  # the rest of the game, if a static ability reads it
        self.wanted: list[Question] = []
        self.partly_known: set[Permanent] = set()
        self.checked = False  # for state-based actions

    def thing(self, permanent: Permanent) -> Thing:
        traits = self.rows[permanent]
        card, count, hero = permanent.card, permanent.count, permanent.hero
        return Thing(card, count, "battlefield", hero, permanent, traits.words, traits.power, traits.toughness)

    @cached_property
    def things(self) -> list[Thing]:
        return [self.thing(permanent) for permanent in self.rows]

    @cached_property
    def listeners(self) -> dict[str, list[tuple[Permanent, Triggered, On]]]:
        found: dict[str, list[tuple[Permanent, Triggered, On]]] = {}
        for permanent, traits in self.rows.items():
            for ability in traits.triggers:
                if ability.zone == "battlefield":
                    for on in ability.on:
                        found.setdefault(on.event, []).append((permanent, ability, on))
        return found

    @cached_property
    def laws(self) -> list[tuple[Permanent, Law | DamageLaw]]:
        return [(permanent, law) for permanent, traits in self.rows.items() for law in traits.laws]

    @cached_property
    def regenerators(self) -> list[tuple[Permanent, Ref | Filter]]:
        """What each of the Horde's permanents can regenerate for mana alone (A9)."""
        return [
            (permanent, what if isinstance(what, Ref) else what.filter)
            for permanent, traits in self.rows.items()
            if permanent.hero == HORDE and "can't activate" not in traits.keywords
            for ability in traits.abilities
            if (what := regenerates(ability))
        ]

    def frame(self, permanent: Permanent) -> Frame:
        """The bindings for one of its abilities."""
        return frame_of(self.thing(permanent))


def frame_of(thing: Thing) -> Frame:
    permanent = thing.permanent
    assert permanent
    return Frame((), thing, aim=permanent.front, x=permanent.x, chosen=permanent.chosen)


def board(play: Play) -> Board:
    known = play.board
    game = play.game
    if known and known.battlefield is game.battlefield and (known.context is None or known.context == _context(game)):
        return known
    rows = _rows(play, (), {}, {})
    made = Board(game, rows)
    if sources := _sources(rows):
        made = _apply(play, sources, None)
        if any(_reshapes(static) for _, static in sources):
            made = _apply(play, _sources(made.rows), made)
    play.board = made
    return made


def traits_of(play: Play, thing: Thing) -> Traits | None:
    """Those of a thing that is still on the battlefield."""
    if not thing.permanent or thing.zone != "battlefield":
        return None
    rows, own = board(play).rows, thing.permanent.ids
    return rows.get(thing.permanent) or next((t for p, t in rows.items() if ids.common(p.ids, own)), None)


def regenerates(ability: Ability) -> Ref | Target | All | None:
    if isinstance(ability, Activated) and ability.cost == "mana" and len(ability.effects) == 1:
        (effect,) = ability.effects
        if isinstance(effect, Regenerate) and isinstance(effect.what, Ref | Target | All):
            return effect.what
    return None


def grants(play: Play, card: Thing, keyword: str) -> bool:
    """Whether a permanent gives a card outside the battlefield a keyword."""
    now = board(play)
    return any(
        isinstance(static.what, Filter)
        and static.what.zone == card.zone
        and any(isinstance(gain, Keyword) and gain.name == keyword for gain in static.change.gains)
        and select.fits(play, now.frame(permanent), static.what, card)
        for permanent, static in _sources(now.rows)
    )


def _context(game: Game) -> tuple[object, ...]:
    zones = (game.graveyard, game.hand, game.exile, len(game.library), game.library[:1])
    return (
        *zones,
        game.life,
        game.poison,
        game.hordes_turn,
        game.this_turn,
        game.known,
        game.exiled,
        game.heroes,
        game.lingering,
    )


def _sources(rows: Rows) -> Sources:
    return [(permanent, static) for permanent, traits in rows.items() for static in traits.statics]


@lru_cache(maxsize=256)
def _memo(auras: tuple[Aura, ...]) -> dict[tuple[object, ...], Traits]:
    return {}


def _rows(
    play: Play,
    auras: tuple[Aura, ...],
    own: dict[Permanent, tuple[int, ...]],
    extras: dict[Permanent, tuple[Change, ...]],
) -> Rows:
    """`own` holds the auras that say "other", by source: its stack gets one fewer of each."""
    memo = _memo(auras)
    if len(memo) > 200:
        memo.clear()
    cards = play.game.cards
    rows = {}
    for p in play.game.battlefield:
        mine, extra = own.get(p, ()) if own else (), extras.get(p, ()) if extras else ()
        key = (cards[p.card], p.hero, p.tapped, p.attacking, p.damage > 0, p.counters, p.mods, p.marks, mine, extra)
        traits = memo.get(key)
        if traits is None:
            felt = tuple(replace(aura, count=aura.count - mine.count(n)) for n, aura in enumerate(auras))
            traits = memo[key] = work_out(Look(play.face(p), *key[1:8]), felt, extra)
        rows[p] = traits
    return rows


def _apply(play: Play, sources: Sources, earlier: Board | None) -> Board:
    counts: dict[tuple[Filter, Change, int], int] = {}
    own: dict[Permanent, tuple[int, ...]] = {}
    special = []
    for permanent, static in sources:
        if isinstance(static.what, Filter) and _plain(static):
            key = (static.what, static.change, permanent.hero)
            counts[key] = counts.get(key, 0) + permanent.count
            if static.what.other:
                own[permanent] = (*own.get(permanent, ()), list(counts).index(key))
        else:
            special.append((permanent, static))
    auras = tuple(Aura(what, change, count, hero) for (what, change, hero), count in counts.items())
    if not special:
        return Board(play.game, _rows(play, auras, own, {}))

    # Conditions and counts are read off the board as it is without them.
    play.board = seen = earlier or Board(play.game, _rows(play, auras, own, {}))
    seen.context = None
    extras: dict[Permanent, tuple[Change, ...]] = defaultdict(tuple)
    partly_known = set()
    outer = (play.unsure, play.wanted)
    with play.quietly():
        for permanent, static in sorted(special, key=lambda source: source[1].what != SELF):
            play.unsure = False
            for affected, change in _changes(play, seen.frame(permanent), static):
                extras[affected] += (change,)
                if play.unsure:
                    partly_known.add(affected)
    made = Board(play.game, _rows(play, auras, own, extras))
    made.context, made.wanted, made.partly_known = _context(play.game), play.wanted, partly_known
    play.unsure, play.wanted = outer
    return made


def _changes(play: Play, frame: Frame, static: Static) -> list[tuple[Permanent, Change]]:
    if static.condition and not amounts.holds(play, frame, static.condition):
        return []
    frame.times = frame.source.count
    if isinstance(static.what, Ref):
        things = select.named(play, frame, static.what)
    else:
        things = select.fitting(play, frame, static.what) if static.what.zone == "battlefield" else []
    changes = []
    for thing in things:
        if thing.permanent and thing.zone == "battlefield":
            frame.that = frame.it = (thing,)
            frame.times = max(thing.count, 2)  # so that "it" is read as one of the stack
            own = frame if SELF in walk(static.change) else replace(frame, source=replace(thing, hero=frame.you))
            changes.append((thing.permanent, amounts.settle(play, own, static.change, thing.times)))
    return changes


@lru_cache(maxsize=4096)
def _plain(static: Static) -> bool:
    """Whether its reach and size follow from each permanent's own words."""
    what, change = static.what, static.change
    sizes = (change.power, change.toughness, change.base_power, change.base_toughness)
    filters = [node for node in walk(what) if isinstance(node, Filter)]
    return (
        static.condition is None
        and all(size is None or isinstance(size, int) for size in sizes)
        and not any(word.startswith("chosen") for word in change.add_words)
        and all(
            f.zone == "battlefield"
            and f.controller in (None, "you", "opponents")
            and not (f.limits or f.name or f.shares or f.among or "chosen type" in f.has | f.lacks)
            for f in filters
        )
    )


@lru_cache(maxsize=4096)
def _reshapes(static: Static) -> bool:
    """Whether it can change what other static abilities do."""
    change = static.change
    if change.loses_all or any(isinstance(gain, Static) for gain in change.gains):
        return True
    return not _plain(static) and bool(change.add_words or change.drop_words)
