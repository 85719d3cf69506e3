"""Effects that move cards between zones: exiling, returning, sacrificing, revealing and searching."""

from __future__ import annotations

from typing import Literal, TypedDict

from msgspec.structs import replace

from engine.model.abilities import (
    ANY_NUMBER,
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
    Is,
    Math,
    May,
    Modal,
    Mode,
    Move,
    Node,
    Not,
    Objects,
    Ref,
    Reveal,
    Sacrifice,
    Shuffle,
    Some,
    Target,
    Top,
    Who,
    Zone,
)
from engine.oracle.drafts.nodes import (
    ACTING_PLAYER,
    MOVED_CARDS,
    REST,
    SEVERAL_PLAYERS,
    THEY,
    Effects,
    amend,
    as_pronoun,
    by_side,
    effects_by_side,
    stand_in,
    those,
)
from engine.oracle.drafts.shorthand import having, lacking
from engine.oracle.drafts.trees import contains, find, rewrite
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.nouns import Noun, opposite
from engine.oracle.phrases.effects.casting import cast_later
from engine.oracle.phrases.effects.counters import put_ability_counter
from engine.oracle.phrases.effects.permanent_actions import effect, player_action
from engine.oracle.phrases.effects.sentences import sentence

_OWN = "(your|their|its owner's|his owner's|her owner's|their owners'|that player's|his or her|that|the)"
_PILES: tuple[Zone, ...] = ("hand", "graveyard")
_ANY_ORDER = "[in (any|a random) order]"


class EntryOptions(TypedDict, total=False):
    """The fields of a Move that words such as "tapped" set for a card that is put onto the battlefield."""

    tapped: bool
    attacking: bool
    yours: bool
    transformed: bool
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
    "<destination> <entry option>", lambda move, fields: replace(move, **fields) if move.to == "battlefield" else None
)

entry_option = Symbol[EntryOptions]("entry option")
entry_option("tapped", {"tapped": True})
entry_option("[tapped] and attacking", {"tapped": True, "attacking": True})
entry_option(
    "tapped and attacking (that player|that opponent|defending player) [or a planeswalker they control]",
    {"tapped": True, "attacking": True},
)
entry_option("transformed", {"transformed": True})
entry_option("under your control", {"yours": True})
entry_option("under (its owner's|their owners'|his owner's|her owner's) control", {"yours": False})
entry_option(
    "with <counters> on (it|him|her|them|each of them)",
    lambda put: {"counters": (put,)} if isinstance(put[1], int) else None,
)


@entry_option.phrase("with <counters> and <counters> on it")
def _two_kinds(*both: tuple[str, Amount]) -> EntryOptions | None:
    counters = tuple((kind, count) for kind, count in both if isinstance(count, int))
    return {"counters": counters} if len(counters) == 2 else None


def moved(what: Objects, move: Move) -> Effects | None:
    """The effect that moves the objects to a destination. A spell cannot be moved onto the battlefield."""
    if any(filter.zone == "stack" for filter in find(what, Filter)) and move.to == "battlefield":
        return None
    return (replace(move, what=what, who=ACTING_PLAYER),)


def _moved_to_its_owners(what: Objects, move: Move, words: str) -> Effects | None:
    """A card only ever goes to its owner's hand, so taking another player's permanent into one's own is not read."""
    if isinstance(what, Target) and what.filter.zone == "battlefield" and words.endswith("your hand"):
        return moved(what, move) if "you" in (what.filter.controller, what.filter.owner) else None
    return moved(what, move)


player_action("exile <objects> [face down]", lambda what: moved(what, Move(MOVED_CARDS, "exile")))
player_action(
    "exile <objects> with a <counter> on (it|them|each of them)",
    lambda what, kind: None if "/" in kind else moved(what, Move(MOVED_CARDS, "exile", counters=((kind, 1),))),
)
player_action(
    "exile <objects> until ~ leaves the battlefield",
    lambda what: moved(what, Move(MOVED_CARDS, "exile", until_source_leaves=True)),
)
player_action("(return|put) <objects> <destination+>", _moved_to_its_owners)
player_action(
    "(return|put) <objects> <destination> with <ability counter> on it",
    lambda what, move, grant: first + put_ability_counter(grant, IT) if (first := moved(what, move)) else None,
)
player_action("return <destination> <objects>", lambda move, what: moved(what, move))
player_action(
    "put <objects> <destination> (and|, and) <objects> <destination>",
    lambda a, x, b, y: first + second if (first := moved(a, x)) and (second := moved(b, y)) else None,
)
player_action(
    f"shuffle <objects> into {_OWN} library", lambda what: moved(what, Move(MOVED_CARDS, "library", "shuffle"))
)
player_action(
    "return <objects> <destination> except for <bare noun>",
    lambda what, move, noun: moved(others, move) if (others := _except(what, noun)) else None,
)
player_action(
    "put <ref> on (their choice of the top or bottom|the top or bottom) of their library",
    lambda what: (by_side(None, If(Fact("coin"), (Move(what, "library"),), (Move(what, "library", "bottom"),))),),
)
player_action(
    "shuffle (your|their) hand and graveyard into (your|their) library",
    tuple(Move(All(Filter(controller=ACTING_PLAYER, zone=zone)), "library", "shuffle") for zone in _PILES),
)
effect("return target spell or {nonland|} permanent to its owner's hand", lambda nonland: _spell_or_permanent(nonland))
player_action("shuffle [your library|their library]", (Shuffle(ACTING_PLAYER),))
player_action(f"put (them|it) back {_ANY_ORDER}", ())
effect(
    "unearth <selector> [{onto ~'s Front}]",
    lambda what, own: (Move(what, "battlefield", unearth=True, own_front=bool(own)),),
)


def _spell_or_permanent(nonland: str | None) -> Effects:
    permanent = having("permanent", lacks=frozenset({"land"} if nonland else ()))
    kinds = {"A spell": Filter(zone="stack"), "A permanent": permanent}
    return (Modal(tuple(Mode(name, (Move(Target(kind), "hand"),)) for name, kind in kinds.items())),)


def _except(what: Objects, noun: Noun) -> All | None:
    """All of the objects, apart from those that fit the noun."""
    spared = opposite(noun.filter)
    return (
        All(replace(what.filter, lacks=what.filter.lacks | spared.lacks)) if spared and isinstance(what, All) else None
    )


@player_action.phrase("sacrifice <permanents>")
def _sacrifice(what: Objects) -> Effects:
    return tuple(Sacrifice(_own(part), ACTING_PLAYER) for part in (what.parts if isinstance(what, Both) else (what,)))


def _own(what: Objects) -> Objects:
    """Drops "you control" from what is sacrificed, since a player can sacrifice only their own permanents."""
    if isinstance(what, All | Some) and what.filter.controller in {THEY, "you"}:
        return replace(what, filter=replace(what.filter, controller=None))
    return what


@player_action.phrase("choose <selector>, then sacrifice the rest")
@player_action.phrase("choose <selector> and sacrifice the rest")
def _keep_only(kept: Objects) -> Effects | None:
    return (
        (Sacrifice(replace(_own(kept), all_but=True, up_to=False), ACTING_PLAYER),) if isinstance(kept, Some) else None
    )


player_action(
    "choose <selector> and sacrifice (it|them)", lambda what: _sacrifice(what) if isinstance(what, Some) else None
)


@player_action.phrase(
    "exile <selector>, then sacrifice <selector>, then put all cards they exiled this way onto the battlefield"
)
def _exchange(dead: Objects, living: Objects) -> Effects | None:
    """Reads Living Death, in which the creatures in graveyards and those on the battlefield change places."""
    if not isinstance(dead, All):
        return None
    exiled = Move(All(replace(dead.filter, controller=ACTING_PLAYER)), "exile", linked=True)
    return (exiled, *_sacrifice(living), Move(Ref("exiled"), "battlefield"))


# The top of a library

player_action(
    "{reveal|look at} <selector>",
    lambda how, top: (
        (Reveal(top.count, who=top.who, secretly=how.lower() != "reveal"),) if isinstance(top, Top) else None
    ),
)
player_action(
    "reveal <selector>",
    lambda some: (Choose(some),) if isinstance(some, Some) and some.filter.controller == "you" else None,
)
player_action(
    "reveal <objects> (and|, then) put (it|them|that card|those cards|the revealed cards) <destination>",
    lambda some, move: (
        moved(some, move)
        if isinstance(some, Both) or (isinstance(some, Some) and some.filter.controller != "you")
        else None
    ),
)


@player_action.phrase("reveal <ref>")
def _reveal_named(what: Ref) -> Effects:
    if word := as_pronoun(what):
        what = stand_in(replace(word, card=True))
    return () if what == SELF else (Choose(what),)


@player_action.phrase("reveal cards from the top of (your|their) library until (you|they) reveal <how much> <noun>")
@player_action.phrase("reveal cards from the top of (your|their) library until <how much> <noun> is revealed")
def _reveal_until(count: Amount, noun: Noun) -> Effects | None:
    return None if noun.placed else (Reveal(count, noun.filter, ACTING_PLAYER),)


@player_action.phrase("exile cards from the top of (your|their) library until (you|they) exile a <noun>")
def _exile_until(noun: Noun) -> Effects | None:
    if "land" in noun.filter.has:
        return None
    others = having("land") if noun.filter == lacking("land") else opposite(noun.filter)
    if not others:
        return None
    misses = Move(All(replace(others, among=REST)), "exile")
    return (Reveal(1, noun.filter, ACTING_PLAYER), misses, Move(Some(Filter(among=REST)), "exile"))


# Searching

searched_for = Symbol[Some]("searched for")
searched_for(
    "<how many> <noun>", lambda n, noun: None if noun.placed else Some(replace(noun.filter, zone="library"), *n)
)

searched_for(
    "<searched for> <different>", lambda some, way: None if _only_lands(some.filter) else replace(some, different=way)
)

_FOUND = "(it|them|that card|those cards|the card)"
search_result = Symbol[Move]("search result")  # what becomes of the card that is found
search_result(f"[reveal {_FOUND} (,|and|, and|, then)] put {_FOUND} <destination>")
search_result(f"exile {_FOUND}", Move(MOVED_CARDS, "exile"))
search_result(f"[reveal {_FOUND},] then shuffle and put {_FOUND} on top [in any order]", Move(MOVED_CARDS, "library"))
split_lands = Symbol[bool]("split lands")
split_lands("[reveal those cards, [and]] put one onto the battlefield tapped and the other into your hand", True)


@player_action.phrase("search <whose> library for <searched for+> (,|and) <search result+>")
def _search(whose: Who, some: Some, words: str, move: Move, result: str) -> Effects | None:
    """A search of a library. One for lands is only an instruction, because the bot does not track lands."""
    if _only_lands(some.filter):
        return _search_for_lands(some, words, True, result) if whose in ("you", THEY) else None
    search = replace(move, what=replace(some, filter=replace(some.filter, controller=whose)), who=ACTING_PLAYER)
    if some.different:
        return (by_side(search, None),) if whose == "you" and move.to != "library" else None
    if move.to != "library":
        return (search,)
    return (Shuffle(ACTING_PLAYER), search) if "then shuffle" in result and whose == "you" else None


@player_action.phrase("search your library and/or graveyard for <searched for>, <search result>")
def _search_both(some: Some, move: Move) -> Effects:
    """Takes the card from the graveyard if one is there, and otherwise searches the library."""
    in_graveyard = replace(some.filter, controller="you", zone="graveyard")
    search = replace(move, what=replace(some, filter=replace(in_graveyard, zone="library")))
    return (
        If(
            Compare(Count(in_graveyard), ">=", 1),
            (replace(move, what=replace(some, filter=in_graveyard)),),
            (search, Shuffle()),
        ),
    )


player_action(
    "search your library and/or graveyard for <searched for> and <search result>",
    lambda some, move: effects_by_side(_search_both(some, move), None),
)


@player_action.phrase("search your library for <searched for+>, <split lands+>")
def _search_for_lands(some: Some, words: str, _: bool, result: str) -> Effects | None:
    result = result.replace("their", "your").replace("puts", "put")
    return (
        (Instruct(ACTING_PLAYER, f"search your library for {words}, {result}"),) if _only_lands(some.filter) else None
    )


def _only_lands(filter: Filter) -> bool:
    return "land" in filter.has or (bool(filter.either) and all(map(_only_lands, filter.either)))


# Cards that may be in either of two zones


@player_action.phrase(
    "(put|return) a <noun> from your (hand (or|and/or) graveyard|graveyard (or|and/or) hand) <destination>"
)
def _from_either(noun: Noun, move: Move) -> Effects | None:
    """The Horde takes the card from its graveyard if one is there, since it will cast its hand anyway."""
    buried, held = (replace(noun.filter, controller="you", zone=zone) for zone in ("graveyard", "hand"))
    first, second = (replace(move, what=Some(each)) for each in (buried, held))
    return None if noun.placed else (by_side(If(Compare(Count(buried), ">=", 1), (first,), (second,)), None),)


player_action(
    "exile a <noun> from your (hand or graveyard|graveyard or hand)",
    lambda noun: _from_either(noun, Move(MOVED_CARDS, "exile")),
)


@player_action.phrase("return all <bare noun> in your graveyard <this way> <destination>")
def _return_own(noun: Noun, verb: str, move: Move) -> Effects:
    own = All(replace(noun.filter, zone="graveyard", among=those(verb)))
    return (by_side(replace(move, what=own, who="you"), None),)


@player_action.phrase("return half the <description> <destination>, <rounded>")
def _return_half(filter: Filter, move: Move, op: Literal["/up", "/down"]) -> Effects | None:
    return moved(Some(filter, Math(op, Count(filter), 2)), move)


@player_action.phrase("choose <selector>, then sacrifice all other <bare noun> (they|you) control")
def _keep_of_a_kind(kept: Objects, kind: Noun) -> Effects | None:
    same = isinstance(kept, Some) and replace(kept.filter, controller=None) == kind.filter
    return _keep_only(kept) if same else None


player_action(
    "sacrifice one or more <plural description>",
    lambda what: (by_side(_sacrifice(Some(what, ANY_NUMBER, up_to=True))[0], None),),
)


@player_action.phrase("sacrifice all <description> except for <number>")
def _all_but(filter: Filter, count: Amount) -> Effects | None:
    return None if "land" in filter.has else _keep_only(Some(filter, count))


@effect.phrase("<player> chooses <selector>")
def _choose_own(who: Who, what: Objects) -> Effects | None:
    """Reads "target opponent chooses a creature they control"."""
    own = isinstance(what, Some) and what.filter.controller == THEY and who not in ("you", *SEVERAL_PLAYERS)
    return (by_side(Choose(_own(what), who=who), None),) if own else None


@player_action.phrase("put <ref> on (their choice of the top or bottom|the top or bottom) of their library")
def _owner_picks_an_end(what: Ref) -> Effects:
    """The Horde puts its own card on top. A hero is asked."""
    bottom = May((Move(what, "library", "bottom"),), ACTING_PLAYER, False, "put it on the bottom, and not on top")
    return (by_side(bottom, None), If(Not(Fact("did")), (Move(what, "library"),)))


@effect.phrase("airbend <permanents>")
def _airbend(what: Objects) -> Effects:
    theirs = Instruct("its controller", "you may cast the exiled card for {2} for as long as it stays exiled")
    return (
        by_side(Move(what, "exile"), None),
        theirs,
        If(Is(IT, Filter(controller="you")), (cast_later(CastCards(IT), "forever"),)),
    )


player_action(
    "exile all but the bottom [<number>] card of <whose> library [face down]",
    lambda n, who: moved(
        Top(Math("-", Count(Filter(controller=who, zone="library")), n or 1), who), Move(MOVED_CARDS, "exile")
    ),
)
searched_for(
    "a <noun> or a <noun>",
    lambda a, b: (
        None
        if a.placed or b.placed or a.filter.either or b.filter.either
        else Some(Filter(either=(a.filter, b.filter), zone="library"))
    ),
)


@player_action.phrase("search your library for a <noun> (and|and/or) a <noun>, <search result+>")
def _search_for_two(first: Noun, second: Noun, move: Move, result: str) -> Effects | None:
    if first.placed or second.placed or move.to == "library":
        return None
    kinds = [replace(each.filter, zone="library", controller="you") for each in (first, second)]
    found = tuple(Some(kind) for kind in kinds if not _only_lands(kind))  # The Horde searches for no lands.
    search = replace(move, what=Both(found)) if found else Instruct("you", f"search for those lands, {result}")
    return (by_side(search, None),)


@sentence.phrase("then each player who searched their library this way shuffles")
def _searchers_shuffle() -> Effects:
    return amend(_with_shuffle)


def _with_shuffle(before: Effects) -> Effects | None:
    """Adds the shuffle to each player's search. One for lands is an instruction."""

    def shuffled(e: Node) -> Node | None:
        if isinstance(e, Instruct) and e.text.startswith("search"):
            return replace(e, text=f"{e.text}, then shuffle")
        if isinstance(e, May) and contains(e, Move) and any(each.zone == "library" for each in find(e, Filter)):
            return replace(e, effects=(*e.effects, Shuffle(e.who)))
        return None

    after = rewrite(before, shuffled)
    return None if after == before else after
