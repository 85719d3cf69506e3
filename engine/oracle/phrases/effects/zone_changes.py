"""Moving cards between zones: exile, bounce, reanimation, searching, and looking at the top of a library."""

from __future__ import annotations

from typing import TypedDict

from msgspec.structs import replace

from engine.model.abilities import (
    IT,
    SELF,
    All,
    Amount,
    Both,
    CastCards,
    Choose,
    Compare,
    Count,
    Fact,
    Filter,
    If,
    Instruct,
    Limit,
    May,
    Modal,
    Mode,
    Move,
    Not,
    Objects,
    On,
    Ref,
    Reveal,
    Sacrifice,
    SetUpEffect,
    Shuffle,
    Some,
    Target,
    Top,
    Triggered,
    Who,
    Zone,
)
from engine.oracle.drafts.nodes import ACTOR, MOVED_CARDS, REST, THEY, Effects, Pronoun, by_side
from engine.oracle.drafts.shorthand import having, lacking
from engine.oracle.drafts.trees import find
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.nouns import Noun, opposite
from engine.oracle.phrases.effects.permanent_actions import act, effect, granted, in_zone

_OWN = "(your|their|its owner's|his owner's|her owner's|their owners'|that player's|his or her|that|the)"
_PILES: tuple[Zone, ...] = ("hand", "graveyard")
_ANY_ORDER = "[in (any|a random) order]"


class EntryOptions(TypedDict, total=False):
    """The fields of a Move that words such as "tapped" set for a card that is put onto the battlefield."""

    tapped: bool
    attacking: bool
    yours: bool
    counters: tuple[tuple[str, int], ...]


# Where cards go, as a Move of MOVED_CARDS.
destination = Symbol[Move]("destination")
destination(f"(to|into) ({_OWN}|its) {{hand|graveyard}}", lambda zone: Move(MOVED_CARDS, zone))
destination("(to|onto) the battlefield", Move(MOVED_CARDS, "battlefield"))
destination(
    f"[back] on [the] {{top|bottom}} [of {_OWN} library] {_ANY_ORDER}", lambda end: Move(MOVED_CARDS, "library", end)
)
destination(f"into {_OWN} library <ordinal> from the top", lambda n: Move(MOVED_CARDS, "library", depth=n - 1))
destination(
    "<destination> <arrival>", lambda move, fields: replace(move, **fields) if move.to == "battlefield" else None
)

arrival = Symbol[EntryOptions]("arrival")
arrival("tapped", {"tapped": True})
arrival("[tapped] and attacking", {"tapped": True, "attacking": True})
arrival("under your control", {"yours": True})
arrival("under (its owner's|their owners'|his owner's|her owner's) control", {"yours": False})
arrival(
    "with <counters> on (it|them|each of them)", lambda put: {"counters": (put,)} if isinstance(put[1], int) else None
)


def moved(what: Objects, move: Move) -> Effects | None:
    if any(filter.zone == "stack" for filter in find(what, Filter)) and move.to == "battlefield":
        return None
    return (replace(move, what=what, who=ACTOR),)


act("exile <objects> [face down]", lambda what: moved(what, Move(MOVED_CARDS, "exile")))
act(
    "exile <objects> until ~ leaves the battlefield",
    lambda what: moved(what, Move(MOVED_CARDS, "exile", until_source_leaves=True)),
)
act("(return|put) <objects> <destination>", moved)
act(
    "(return|put) <objects> <destination> with <granting counter> on it",
    lambda what, move, grant: first + granted(grant, IT) if (first := moved(what, move)) else None,
)
act("return <destination> <objects>", lambda move, what: moved(what, move))
act(
    "put <objects> <destination> (and|, and) <objects> <destination>",
    lambda a, x, b, y: first + second if (first := moved(a, x)) and (second := moved(b, y)) else None,
)
act(f"shuffle <objects> into {_OWN} library", lambda what: moved(what, Move(MOVED_CARDS, "library", "shuffle")))
act(
    "return <objects> <destination> except for <kind>",
    lambda what, move, noun: moved(others, move) if (others := _except(what, noun)) else None,
)
act(
    "put <ref> on (their choice of the top or bottom|the top or bottom) of their library",
    lambda what: (by_side(None, If(Fact("coin"), (Move(what, "library"),), (Move(what, "library", "bottom"),))),),
)
act(
    "shuffle (your|their) hand and graveyard into (your|their) library",
    tuple(Move(All(Filter(controller=ACTOR, zone=zone)), "library", "shuffle") for zone in _PILES),
)
effect("return target spell or {nonland|} permanent to its owner's hand", lambda nonland: _spell_or_permanent(nonland))
act("shuffle [your library|their library]", (Shuffle(ACTOR),))
act(f"put (them|it) back {_ANY_ORDER}", ())
effect(
    "unearth <group> [{onto ~'s Front}]",
    lambda what, own: (Move(what, "battlefield", unearth=True, own_front=bool(own)),),
)


def _spell_or_permanent(nonland: str | None) -> Effects:
    permanent = having("permanent", lacks=frozenset({"land"} if nonland else ()))
    kinds = {"A spell": Filter(zone="stack"), "A permanent": permanent}
    return (Modal(tuple(Mode(name, (Move(Target(kind), "hand"),)) for name, kind in kinds.items())),)


def _except(what: Objects, noun: Noun) -> All | None:
    spared = opposite(noun.filter)
    return (
        All(replace(what.filter, lacks=what.filter.lacks | spared.lacks)) if spared and isinstance(what, All) else None
    )


@act.phrase("sacrifice <permanents>")
def _sacrifice(what: Objects) -> Effects:
    return tuple(Sacrifice(_own(part), ACTOR) for part in (what.parts if isinstance(what, Both) else (what,)))


def _own(what: Objects) -> Objects:
    if isinstance(what, All | Some) and what.filter.controller in {THEY, "you"}:
        return replace(what, filter=replace(what.filter, controller=None))
    return what


@act.phrase("choose <group>, then sacrifice the rest")
@act.phrase("choose <group> and sacrifice the rest")
def _keep_only(kept: Objects) -> Effects | None:
    return (Sacrifice(replace(_own(kept), all_but=True, up_to=False), ACTOR),) if isinstance(kept, Some) else None


act("choose <group> and sacrifice (it|them)", lambda what: _sacrifice(what) if isinstance(what, Some) else None)


@act.phrase("exile <group>, then sacrifice <group>, then put all cards they exiled this way onto the battlefield")
def _exchange(dead: Objects, living: Objects) -> Effects | None:
    if not isinstance(dead, All):
        return None
    exiled = Move(All(replace(dead.filter, controller=ACTOR)), "exile", linked=True)
    return (exiled, *_sacrifice(living), Move(Ref("exiled"), "battlefield"))


# The top of a library

act("(reveal|look at) <group>", lambda top: (Reveal(top.count, who=top.who),) if isinstance(top, Top) else None)
act(
    "reveal <group>",
    lambda some: (Choose(some),) if isinstance(some, Some) and some.filter.controller == "you" else None,
)
act("reveal <ref>", lambda what: (Choose(what),) if what != SELF else ())
act(
    "reveal <objects> (and|, then) put (it|them|that card|those cards|the revealed cards) <destination>",
    lambda some, move: (
        moved(some, move)
        if isinstance(some, Both) or (isinstance(some, Some) and some.filter.controller != "you")
        else None
    ),
)


@act.phrase("reveal cards from the top of (your|their) library until (you|they) reveal <some> <noun>")
@act.phrase("reveal cards from the top of (your|their) library until <some> <noun> is revealed")
def _dig(count: Amount, noun: Noun) -> Effects | None:
    return None if noun.placed else (Reveal(count, noun.filter, ACTOR),)


@act.phrase("exile cards from the top of (your|their) library until (you|they) exile a <noun>")
def _exile_until(noun: Noun) -> Effects | None:
    if "land" in noun.filter.has:
        return None
    others = having("land") if noun.filter == lacking("land") else opposite(noun.filter)
    if not others:
        return None
    misses = Move(All(replace(others, among=REST)), "exile")
    return (Reveal(1, noun.filter, ACTOR), misses, Move(Some(Filter(among=REST)), "exile"))


# Searching

sought = Symbol[Some]("sought")
sought("<how many> <noun>", lambda n, noun: None if noun.placed else Some(replace(noun.filter, zone="library"), *n))

_FOUND = "(it|them|that card|those cards|the card)"
found = Symbol[Move]("found")  # what becomes of it
found(f"[reveal {_FOUND} (,|and|, and|, then)] put {_FOUND} <destination>")
found(f"exile {_FOUND}", Move(MOVED_CARDS, "exile"))
found(f"[reveal {_FOUND},] then shuffle and put {_FOUND} on top [in any order]", Move(MOVED_CARDS, "library"))
split_lands = Symbol[bool]("split lands")
split_lands("[reveal those cards, [and]] put one onto the battlefield tapped and the other into your hand", True)


@act.phrase("search <whose> library for <sought+> (,|and) <found+>")
def _search(whose: Who, some: Some, words: str, move: Move, fate: str) -> Effects | None:
    if _lands(some.filter):
        return _search_for_lands(some, words, True, fate) if whose in ("you", THEY) else None
    search = replace(move, what=replace(some, filter=replace(some.filter, controller=whose)), who=ACTOR)
    if move.to != "library":
        return (search,)
    return (Shuffle(ACTOR), search) if "then shuffle" in fate and whose == "you" else None


@act.phrase("search your library and/or graveyard for <sought>, <found>")
def _search_both(some: Some, move: Move) -> Effects:
    buried = replace(some.filter, controller="you", zone="graveyard")
    search = replace(move, what=replace(some, filter=replace(buried, zone="library")))
    return (
        If(Compare(Count(buried), ">=", 1), (replace(move, what=replace(some, filter=buried)),), (search, Shuffle())),
    )


@act.phrase("search your library for <sought+>, <split lands+>")
def _search_for_lands(some: Some, words: str, _: bool, fate: str) -> Effects | None:
    fate = fate.replace("their", "your").replace("puts", "put")
    return (Instruct(ACTOR, f"search your library for {words}, {fate}"),) if _lands(some.filter) else None


def _lands(filter: Filter) -> bool:
    return "land" in filter.has or (bool(filter.either) and all(map(_lands, filter.either)))


# Casting

_FREE = "without paying (its|their) mana cost"
effect(
    f"cast <group> [{_FREE}]",
    lambda what: None if in_zone(what, "stack") and not isinstance(what, Pronoun) else (CastCards(what),),
)


@effect.phrase(
    f"you may (play|cast) <ref> [{_FREE}] {{this turn|until end of turn|until the end of your next turn|until your "
    f"next end step|for as long as it remains exiled|for as long as they remain exiled}}"
)
def _may_play(cards: Ref, until: str) -> Effects:
    """The Horde takes the first chance that it gets."""
    chances = (On("main phase", who="you"), On("after casting", who="you"), On("second main phase", who="you"))
    cast = Triggered(chances, (May((CastCards(cards),), text="cast the exiled cards"),))
    return (
        by_side(
            SetUpEffect(cast, "turn" if until in {"this turn", "until end of turn"} else "forever", once=True), None
        ),
    )


effect(
    f"{{until end of turn|until the end of your next turn}}, you may (play|cast) <ref> [{_FREE}]",
    lambda until, cards: _may_play(cards, until),
)


@effect.phrase("discover <number>")
def _discover(most: Amount) -> Effects:
    found = replace(lacking("land"), limits=(Limit("mana value", "<=", most),))
    keep = If(Not(Fact("did")), (Move(IT, "hand"),))
    cast = May((CastCards(IT),), text="cast it")
    return tuple(by_side(e, None) for e in (Reveal(1, found), cast, keep, Move(REST, "library", "bottom")))
