"""Effects that put counters on permanents, remove them or move them."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    ANY_NUMBER,
    IT,
    SELF,
    THAT,
    All,
    Amount,
    AnimateLand,
    Asked,
    Change,
    Choose,
    Compare,
    Count,
    Counters,
    Designate,
    Filter,
    ForEach,
    If,
    Instruct,
    Is,
    MatchCounters,
    Math,
    Modal,
    Mode,
    Modify,
    MoveCounters,
    Objects,
    ReturnLand,
    RuleEffect,
    Some,
    Stat,
    Target,
)
from engine.oracle.drafts.nodes import (
    ACTING_PLAYER,
    DID,
    IT_OR_THEM,
    IT_WORD,
    THAT_MUCH,
    THEY,
    THOSE_COUNTERS,
    Abilities,
    Effects,
    Pronoun,
    ThisWay,
    by_side,
    effects_by_side,
    stand_in,
)
from engine.oracle.drafts.shorthand import having, lacking, second_party
from engine.oracle.drafts.trees import swap
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.effects.permanent_actions import effect, player_action

_EACH = IT_OR_THEM  # in an amount: the object that it is for


counters = Symbol[tuple[str, Amount]]("counters")
counters("<how much> [additional] <counter>", lambda n, kind: (kind, n))
counters("another <counter>", lambda kind: (kind, 1))
counters(
    "a number of [additional] <counter> equal to <amount>",
    lambda kind, n: (kind, swap(n, IT_WORD, stand_in(Pronoun(early=True)))),
)

ability_counter = Symbol[tuple[str, Abilities]]("ability counter")  # its kind, and the abilities that it gives
ability_counter(
    "a finality counter", ("finality", (RuleEffect("exile instead", SELF, label="dies", text="finality counter"),))
)


def put_ability_counter(counter: tuple[str, Abilities], what: Objects) -> Effects:
    """Puts a counter on the objects, and gives them the abilities that the counter stands for."""
    return (Counters(what, counter[0]), Modify(IT, Change(gains=counter[1]), "forever"))


effect("put <counters> on <permanents>", lambda put, what: (Counters(what, *put),))
effect(
    "put <counters> on <permanents> and <counters> on <permanents>",
    lambda a, x, b, y: (Counters(x, *a), Counters(y, *b)),
)
effect("put <counter> equal to <amount> on <permanents>", lambda kind, n, what: (Counters(what, kind, n),))
effect(
    "put [a number of] <counter> on <permanents> equal to <amount>", lambda kind, what, n: (Counters(what, kind, n),)
)


@player_action.phrase("put <counters> on a <description>")
def _on_their_own(put: tuple[str, Amount], kind: Filter) -> Effects | None:
    """Another player picks which of their permanents gets the counters."""
    if kind.controller != THEY:
        return None
    picked = Choose(Some(replace(kind, controller=None)), who=ACTING_PLAYER)
    return effects_by_side((picked, Counters(IT, *put)), None)


def _bearing(what: Objects, kind: str = "") -> Objects:
    """A permanent that is picked to lose a counter must have one."""
    if not isinstance(what, Some):
        return what
    word = f"with {kind} counter" if kind else "with counter"
    return replace(what, filter=replace(what.filter, has=what.filter.has | {word}))


effect(
    "remove <counters> from <permanents>",
    lambda taken, what: (Counters(_bearing(what, taken[0]), taken[0], taken[1], remove=True),),
)
effect(
    "remove all <counter> from <permanents>",
    lambda k, what: (Counters(what, k, Stat("counters", _EACH, counter=k), True),),
)
effect(
    "double the number of <counter> on <permanents>", lambda k, w: (Counters(w, k, Stat("counters", _EACH, counter=k)),)
)
effect("double the number of each kind of counter on <permanents>", lambda what: (MatchCounters(what),))
effect("put <possessive> counters on <permanents>", lambda like, what: (MatchCounters(what, like),))
effect(
    "remove all counters from <permanents>", lambda what: (Counters(_bearing(what), "", Stat("counters", _EACH), True),)
)
effect("remove <count> counters from <permanents>", lambda n, what: (Counters(_bearing(what), "", n, True),))
effect("put <ability counter> on <permanents>", lambda grant, what: put_ability_counter(grant, what))
effect(
    "bolster <number>", lambda n: (Counters(Some(having("creature", controller="you"), least="toughness"), "+1/+1", n),)
)
effect("support <number>", lambda n: (Counters(Target(having("creature", other=True), n, up_to=True), "+1/+1"),))
player_action(
    "blight <number>",
    lambda n: (Counters(Some(having("creature", controller=ACTING_PLAYER), by_controller=True), "-1/-1", n),),
)
effect(
    "distribute <how much> <counter> among <permanents>",
    lambda n, kind, what: (
        (Counters(replace(what, count=1, up_to=False), kind, n, divided=True),)
        if isinstance(what, Target) and what.count in (n, ANY_NUMBER)
        else None
    ),
)
effect(
    "distribute up to <how much> <counter> among <permanents>",
    lambda n, kind, what: (
        (Counters(replace(what, count=1, up_to=True), kind, n, divided=True),)
        if isinstance(what, Target) and what.count == ANY_NUMBER
        else None
    ),
)
effect("adapt <number>", lambda n: (If(Is(SELF, lacking("with +1/+1 counter")), (Counters(SELF, "+1/+1", n),)),))
effect(
    "monstrosity <number>",
    lambda n: (If(Is(SELF, lacking("monstrous")), (Counters(SELF, "+1/+1", n), Designate(SELF, "monstrous"))),),
)


effect(
    "put <counters> [, <counters>] [,] and <counters> on <permanents>",
    lambda a, b, c, what: (Counters(what, *a), *(Counters(IT, *more) for more in (b, c) if more)),
)


@effect.phrase("remove (up to <number>|any number of) (<counter>|counters) from <permanents>")
def _remove_some(most: Amount | None, kind: str | None, what: Objects) -> Effects | None:
    """The Horde takes as many as it can (A9). A hero says how many."""
    if isinstance(what, Some | All):
        return None
    there = Stat("counters", _EACH, counter=kind or "")
    hordes = Counters(what, kind or "", most or there, remove=True)
    asked = Asked("How many counters does the hero remove for ~?", Math("min", most, there) if most else there)
    heros = replace(hordes, count=Math("min", most, asked) if most else asked)
    return (by_side(hordes, heros if isinstance(what, Target) and what.count == 1 else None),)


effect("remove (them|those counters|all of them [from it])", (Counters(SELF, "", THOSE_COUNTERS, remove=True),))
effect(
    "put <possessive> <counter> on <permanents>",
    lambda like, kind, what: (
        Counters(what, kind, Stat("counters", swap(like, IT_WORD, stand_in(Pronoun(early=True))), counter=kind)),
    ),
)
counters("that number of <counter>", lambda kind: (kind, THAT_MUCH))

counter_kinds = Symbol[tuple[str, ...]]("counter kinds")  # "a vigilance, reach", before the last of a list
counter_kinds("[a] <counter>", lambda kind: (kind,))
counter_kinds("[a] <bonus+>", lambda _, kind: (kind,))
counter_kinds(
    "[a] {flying|first strike|double strike|deathtouch|haste|hexproof|indestructible|lifelink|menace|reach|trample"
    "|vigilance}",
    lambda kind: (kind,),
)
counter_kinds("<counter kinds>, <counter kinds>", lambda first, more: first + more)


@effect.phrase("put [your choice of] <counter kinds> [,] or [a] <counter> on <permanents>")
def _one_kind(kinds: tuple[str, ...], last: str, what: Objects) -> Effects:
    return (Modal(tuple(Mode(f"A {kind} counter", (Counters(what, kind),)) for kind in (*kinds, last))),)


@effect.phrase("earthbend <number>")
def _earthbend(count: Amount) -> Effects:
    """A hero may also choose a land that they have earthbent before."""
    new = (AnimateLand(), Counters(IT, "+1/+1", count))
    again = Counters(Target(having("land", "creature", controller="you")), "+1/+1", count)
    choice = Modal((Mode("A land that is not a creature", new), Mode("A land that was earthbent before", (again,))))
    return effects_by_side(new, (choice,))


effect(
    "the earthbent land returns tapped",
    effects_by_side((ReturnLand(),), (Instruct("you", "return this land to the battlefield tapped"),)),
)


effect(
    "move all counters from ~ onto <permanents>",
    lambda to: (MatchCounters(to, SELF), If(DID, (Counters(SELF, "", Stat("counters", SELF), remove=True),))),
)


counters_moved = Symbol[tuple[str, Amount | None]]("counters moved")  # their kind, and how many if not all
counters_moved("<count> <counter>", lambda n, kind: (kind, n))
counters_moved("all <counter>", lambda kind: (kind, None))


@effect.phrase("move <counters moved> from ~ onto <permanents>")
def _give_counters(moved: tuple[str, Amount | None], to: Objects) -> Effects | None:
    kind, most = moved
    if most == 1:
        return (If(Is(SELF, having(f"with {kind} counter")), (Counters(SELF, kind, remove=True), Counters(to, kind))),)
    there = Stat("counters", SELF, counter=kind)
    count = there if most is None else Math("min", most, there)
    is_one = isinstance(to, Pronoun) or getattr(to, "count", 0) == 1
    return (Counters(to, kind, count), If(DID, (Counters(SELF, kind, count, remove=True),))) if is_one else None


@effect.phrase("move <counters moved> from target <description> onto ~")
def _take_counters(moved: tuple[str, Amount | None], source: Filter) -> Effects:
    kind, most = moved
    taken = Counters(Target(source), kind, most or Stat("counters", _EACH, counter=kind), remove=True)
    return (taken, If(DID, (Counters(SELF, kind, 1 if most == 1 else stand_in(ThisWay("removed"))),)))


@effect.phrase(
    "move {a|any number of} (<counter>|counter) from target <description> onto {a second|another|} target <description>"
)
def _move_between(many: str, kind: str | None, source: Filter, other: str | None, to: Filter) -> Effects | None:
    if (source.zone, to.zone) != ("battlefield", "battlefield") or to.shares:
        return None
    onto = second_party(Target(replace(to, other=bool(other))))
    move = MoveCounters(onto, IT, kind or "", any_number=many != "a")
    return (Choose(Target(source), helpful=source.controller == "you"), by_side(None, move))


_TIMED = having("with time counter", controller="you")
_EARLIER_OR_LATER = (
    Mode("Add a time counter", (Counters(THAT, "time"),)),
    Mode("Remove a time counter", (Counters(THAT, "time", remove=True),)),
)
_TIME_TRAVEL = (
    Instruct("you", "time travel with your suspended cards"),
    If(
        Compare(Count(_TIMED, taken_as_declared=True), ">=", 1),
        (ForEach(All(_TIMED), (Modal(_EARLIER_OR_LATER, least=0),)),),
    ),
)
effect("time travel", tuple(by_side(None, each) for each in _TIME_TRAVEL))
