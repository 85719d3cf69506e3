"""Effects that move cards between zones: exiling, returning, sacrificing, revealing and searching."""

from __future__ import annotations

from typing import Literal, TypedDict

from msgspec.structs import replace

from engine.model.abilities import (
    ANY_NUMBER,
    EXILED_IF_IT_LEAVES,
    IT,
    SELF,
    All,
    Amount,
    Both,
    CastCards,
    Change,
    Choose,
    Compare,
    Count,
    Counters,
    Designate,
    Fact,
    Filter,
    If,
    Instruct,
    Is,
    Math,
    May,
    Modal,
    Mode,
    Modify,
    Move,
    Not,
    Objects,
    Ref,
    Sacrifice,
    Shuffle,
    Some,
    Target,
    Who,
    Zone,
)
from engine.model.cards import CARD_TYPES
from engine.oracle.drafts.nodes import (
    ACTING_PLAYER,
    JUST_ENTERED,
    MOVED_CARDS,
    SELF_IN_GRAVEYARD,
    THEM,
    THEY,
    Effects,
    by_side,
    those,
)
from engine.oracle.drafts.trees import find
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.nouns import Noun, opposite
from engine.oracle.phrases.basics.selectors import picked_by_a_hero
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
entry_option("[and] transformed", {"transformed": True})
entry_option("attacking", {"attacking": True})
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


@player_action.phrase("put <ref> from a graveyard <destination>")
def _if_still_in_a_graveyard(cards: Ref, move: Move) -> Effects:
    """The bot cannot tell the Horde which of the heroes' cards are still there."""
    buried = All(Filter(zone="graveyard", among=cards))
    return (by_side(None, replace(move, what=buried, who=ACTING_PLAYER)),)


@effect.phrase("(return|put) <objects> <destination> attached to <ref>")
def _attached_as_it_enters(what: Objects, move: Move, host: Ref) -> Effects | None:
    """The bot must know the card, to tell what it can enchant."""
    is_known = what in (SELF, SELF_IN_GRAVEYARD) or getattr(getattr(what, "filter", None), "controller", None) == "you"
    if move.to != "battlefield" or move.transformed or not is_known:
        return None
    return (by_side(replace(move, what=what, attached_to=host), None),)


sentence(
    "if (it|that creature|they|those creatures) would leave the battlefield, exile (it|them) instead of putting "
    "(it|them) anywhere else",
    (  # A hero's card may be named only later, and then has the changes that were made to it.
        by_side(
            Designate(JUST_ENTERED, EXILED_IF_IT_LEAVES),
            Modify(JUST_ENTERED, Change(add_words=frozenset({EXILED_IF_IT_LEAVES})), "forever"),
        ),
    ),
)
player_action("return <destination> <objects>", lambda move, what: moved(what, move))

share = Symbol[Effects]("share")  # some of the cards in question, and where they go
share("<objects> <destination>", moved)
share("<digits> <destination>", lambda n, move: moved(Some(Filter(among=THEM), n), move))
player_action("put <share> [, <share>] [,] and <share>", lambda first, second, last: first + (second or ()) + last)
player_action("exile <digits> face down", lambda n: moved(Some(Filter(among=THEM), n), Move(MOVED_CARDS, "exile")))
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
player_action("shuffle [your library|their library]", (Shuffle(ACTING_PLAYER),))
player_action(f"put (them|it) back {_ANY_ORDER}", ())
effect(
    "unearth <selector> [{onto ~'s Front}]",
    lambda what, own: (Move(what, "battlefield", unearth=True, own_front=bool(own)),),
)


@effect.phrase("return target spell or <description> to its owner's hand")
def _spell_or_permanent(permanent: Filter) -> Effects | None:
    """Words after the noun, such as "an opponent controls", are about the spell too."""
    spell = Filter(limits=permanent.limits, controller=permanent.controller)
    words = (*permanent.has, *permanent.lacks)
    if replace(permanent, has=spell.has, lacks=spell.lacks) != spell or not {*CARD_TYPES, "permanent"} >= set(words):
        return None
    kinds = {"A spell": replace(spell, zone="stack"), "A permanent": permanent}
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
    """Reads "target opponent chooses a creature they control", and "an opponent chooses one of those cards"."""
    if who in ("target opponent", "an opponent", "defending player") and (hordes := picked_by_a_hero(what)):
        return (Choose(hordes),)
    own = isinstance(what, Some) and what.filter.controller == THEY and who != "you"
    if not own:
        return None
    choice = Choose(_own(what), who=who)
    return (by_side(choice, choice if who in ("opponents", "target opponent", "defending player") else None),)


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


@effect.phrase("airbend <permanents>")
def _airbend_own(what: Objects) -> Effects | None:
    """A hero names their own card when they cast it from exile."""
    is_own = getattr(getattr(what, "filter", None), "controller", None) == "you"
    return (by_side(None, Move(what, "exile")),) if is_own else None


@sentence.phrase("if a <bare noun> enters this way, it enters with <counters> on it")
def _enters_this_way(kind: Noun, put: tuple[str, Amount]) -> Effects:
    return (by_side(None, If(Is(JUST_ENTERED, kind.filter), (Counters(JUST_ENTERED, *put),))),)
