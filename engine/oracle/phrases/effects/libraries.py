"""Effects on a library: revealing its top cards, and searching it."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    All,
    Amount,
    Both,
    Choose,
    Compare,
    Count,
    Filter,
    If,
    Instruct,
    Math,
    May,
    Move,
    Node,
    Ref,
    Reveal,
    Shuffle,
    Some,
    Top,
    Who,
    Zone,
)
from engine.oracle.drafts.nodes import (
    ACTING_PLAYER,
    MOVED_CARDS,
    REST,
    THEY,
    Effects,
    amend,
    as_pronoun,
    by_side,
    effects_by_side,
    stand_in,
)
from engine.oracle.drafts.shorthand import having, lacking
from engine.oracle.drafts.trees import contains, find, rewrite
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.nouns import Noun, opposite
from engine.oracle.phrases.effects.permanent_actions import effect, player_action
from engine.oracle.phrases.effects.sentences import sentence
from engine.oracle.phrases.effects.zone_changes import moved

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

searched_for("<searched for> with a basic land type", lambda some: some if _only_lands(some.filter) else None)

_FOUND = "(it|them|that card|those cards|the card)"
search_result = Symbol[Move]("search result")  # what becomes of the card that is found
search_result(f"[reveal {_FOUND} (,|and|, and|, then)] put {_FOUND} <destination>")
search_result(f"exile {_FOUND} [face down]", Move(MOVED_CARDS, "exile"))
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


searched_zones = Symbol[tuple[Zone, ...]]("searched zones")  # those besides the library, in the Horde's order
searched_zones(
    "(graveyard, hand, (and/or|and) library|library, hand, (and/or|and) graveyard)",
    ("graveyard", "hand"),
)
searched_zones("(hand (and/or|and) library|library (and/or|and) hand)", ("hand",))
searched_zones("(library and graveyard|graveyard (and/or|and) library)", ("graveyard",))


@effect.phrase("search your <searched zones> for a <noun> (,|and) <search result>")
def _search_in_turn(zones: tuple[Zone, ...], card: Noun, move: Move) -> Effects | None:
    """The Horde searches its library only if the card is nowhere else."""
    if card.placed or _only_lands(card.filter) or move.to == "library":
        return None
    kind = replace(card.filter, controller="you")
    effects: Effects = (replace(move, what=Some(replace(kind, zone="library"))), Shuffle())
    for zone in reversed(zones):
        there = replace(kind, zone=zone)
        effects = (If(Compare(Count(there), ">=", 1), (replace(move, what=Some(there)),), effects),)
    return effects_by_side(effects, None)


@effect.phrase("search your library for <searched for> and reveal (it|them)")
def _find_and_show(some: Some) -> Effects | None:
    """A later sentence says where the cards go."""
    found = Choose(replace(some, filter=replace(some.filter, controller="you")))
    return None if any(map(_only_lands, (some.filter, *some.filter.either))) else (by_side(found, None),)


@effect.phrase("seek <how much> <noun>")
def _seek(count: Amount, cards: Noun) -> Effects | None:
    """A card at random, without a shuffle."""
    if cards.placed:
        return None
    kind = replace(cards.filter, controller="you", zone="library")
    return (by_side(Move(Some(kind, count, at_random=True), "hand"), None),)


@player_action.phrase("search your library for <searched for+>, <split lands+>")
def _search_for_lands(some: Some, words: str, _: bool, result: str) -> Effects | None:
    result = result.replace("their", "your").replace("puts", "put")
    return (
        (Instruct(ACTING_PLAYER, f"search your library for {words}, {result}"),) if _only_lands(some.filter) else None
    )


def _only_lands(filter: Filter) -> bool:
    return "land" in filter.has or (bool(filter.either) and all(map(_only_lands, filter.either)))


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
