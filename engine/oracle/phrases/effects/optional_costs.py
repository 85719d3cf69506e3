"""What a player may pay, to gain something ("you may sacrifice a creature or pay {2}") or to avoid it ("unless")."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    ANY_NUMBER,
    All,
    Choose,
    Compare,
    Condition,
    Count,
    Counters,
    CounterSpell,
    Damage,
    Filter,
    ForEach,
    If,
    Life,
    Limit,
    Math,
    May,
    Modal,
    Mode,
    Move,
    Node,
    Sacrifice,
    SetPlayerStatus,
    Some,
    Stat,
    Tap,
    Target,
    Unless,
    Who,
)
from engine.oracle.drafts.nodes import (
    ACTING_PLAYER,
    IT_WORD,
    SEVERAL_PLAYERS,
    THEY,
    ControllerOf,
    Effects,
    by_side,
    effects_by_side,
)
from engine.oracle.drafts.shorthand import having
from engine.oracle.drafts.trees import contains, find, rewrite, swap
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.conditions import negated
from engine.oracle.phrases.effects.clauses import clauses, statement
from engine.oracle.phrases.effects.player_actions import with_subject

clauses(
    "you may pay <mana> and <clauses+>",
    lambda cost, effects, words: None if "X" in cost else (May(effects, text=f"pay {cost} and {words}"),),
)
clauses(
    "you may <clause+> and pay <mana>",
    lambda effects, words, cost: None if "X" in cost else (May(effects, text=f"{words} and pay {cost}"),),
)
clauses("you may pay <mana> or <mana>", lambda a, b: None if "X" in a + b else (May(text=f"pay {a} or {b}"),))
clauses("you may waterbend <mana>", lambda cost: None if "X" in cost else (May(text=f"waterbend {cost}"),))

clauses(
    "you may pay <mana> and <life amount+>",
    lambda cost, n, words: None if "X" in cost else (May((Life("you", "lose", n),), text=f"pay {cost} and {words}"),),
)
# The Horde pays once, as it does for multikicker (A9).
clauses("you may pay <mana> any number of times", lambda cost: (by_side(May(text=f"pay {cost}"), None),))
clauses("you may <instruction> or pay <mana>", lambda _, cost: (by_side(May(text=f"pay {cost}"), None),))


@clauses.phrase("you may <instruction+> or <instruction+>")
def _either_cost(first: Effects, words: str, second: Effects, other_words: str) -> Effects | None:
    """The Horde makes the sacrifice if it can, and otherwise does the other thing. A hero chooses."""
    ways = ((words, first), (other_words, second))
    chosen = Modal(tuple(Mode(text.capitalize(), with_subject("you", effects)) for text, effects in ways))
    if contains(second, Sacrifice) and not contains(first, Sacrifice):
        first, second = second, first
    match first:
        case (Sacrifice(Some(filter, int() as count)),) if "land" not in filter.has and not contains(second, May):
            able = Compare(Count(replace(filter, controller="you")), ">=", count)
            either = If(able, with_subject("you", first), with_subject("you", second))
            may = May((either,), text=f"{words} or {other_words}")
            return (by_side(may, replace(may, effects=(chosen,), helpful=False)),)
    return None


payment = Symbol[Effects]("payment")  # what is done to avoid something
payment("(pay <mana> [for each <countable>]|waterbend <mana>)", ())
payment("pay <energy>", lambda n: effects_by_side((SetPlayerStatus("energy", -n),), ()) if isinstance(n, int) else None)
payment("have ~ deal <number> damage to them", lambda n: (Damage(n, who=THEY),))


@payment.phrase("<effect+>")
def _paid_with_permanents(effects: Effects, words: str) -> Effects | None:
    """Only "you" can pay with a permanent that is picked."""
    picked = [some.filter.controller for some in find(effects, Some)]
    if words.startswith("remove ") and not picked:
        return effects
    is_a_cost = (
        len(effects) == 1 and isinstance(effects[0], Tap | Counters) and words.startswith(("remove ", "tap ", "put "))
    )
    return effects if is_a_cost and picked == ["you"] else None


payment("pay <mana> and <life amount>", lambda _, n: (Life(THEY, "lose", n),))
payment("<instructions>", lambda effects: swap(effects, ACTING_PLAYER, THEY))

# An "unless" reaches back no further than a "then".
avoidable = Symbol[Effects]("avoidable")
avoidable("<clauses+>", lambda effects, words: None if ", then " in words else effects)
unless_clause = Symbol[Effects]("unless clause")
unless_clause("<avoidable> unless <condition>", lambda effects, condition: (If(negated(condition), effects),))


@unless_clause.phrase("<avoidable> unless <player> <payment+>")
def _unless(effects: Effects, who: Who, cost: Effects, words: str) -> Effects:
    """Effects that happen unless a player pays. If they are about several players, each is asked in turn."""
    words = _imperative(words)
    if len(effects) == 1 and isinstance(effects[0], CounterSpell) and isinstance(effects[0].what, Target):
        return (Choose(effects[0].what), Unless(who, words, (replace(effects[0], what=IT_WORD),), cost))
    if len(effects) == 1 and contains(who, ControllerOf):  # The target must be known before its controller is.
        field = "to" if isinstance(effects[0], Damage) else "what"
        if isinstance(aimed := getattr(effects[0], field, None), Target) and aimed.count == 1 and not aimed.players:
            return (Choose(aimed), Unless(who, words, (replace(effects[0], **{field: IT_WORD}),), cost))
    if who == THEY and len(effects) == 1:  # "each opponent loses 3 life unless they ..."
        one = effects[0]
        if isinstance(one, ForEach) and one.each in SEVERAL_PLAYERS:
            return (ForEach(one.each, (Unless(who, words, one.effects, cost),)),)
        subject = getattr(one, "who", None)
        if subject is not None and subject not in ("you", THEY):
            return with_subject(subject, (Unless(ACTING_PLAYER, words, (replace(one, who=ACTING_PLAYER),), cost),))
    return (Unless(who, words, effects, cost),)


statement("unless <player> <payment+>, <clauses>", lambda who, cost, words, effects: _unless(effects, who, cost, words))


@unless_clause.phrase("<avoidable> unless <player> <payment+> or <payment+>")
def _unless_either(effects: Effects, who: Who, cost: Effects, words: str, other: Effects, other_words: str) -> Effects:
    """Effects that happen unless a player pays one of two costs. The second is offered if the first is refused."""
    first = _unless(effects, who, cost, words)

    def second_chance(node: Node) -> Unless | None:
        if not isinstance(node, Unless):
            return None
        return replace(node, effects=(Unless(node.who, _imperative(other_words), node.effects, other),))

    return rewrite(first, second_chance)


def _imperative(words: str) -> str:
    """Turns "discards a card of their choice" into "discard a card", for a question put to that player."""
    verb, _, rest = words.partition(" ")
    return f"{'have' if verb == 'has' else verb.removesuffix('s')} {rest}".replace(" of their choice", "").replace(
        "their", "your"
    )


# Deeds that are costs. The Horde does one in full or not at all, and a hero's cards for it are their own business.


def _if_able(enough: Condition, what: Some) -> If:
    return If(enough, (Move(what, "exile"),), (Choose(replace(what, count=0)),))


_BURIED = Filter(controller="you", zone="graveyard")
_FOOD = having("Food", controller="you")
_FORAGE = If(
    Compare(Count(_FOOD), ">=", 1),
    (Sacrifice(Some(having("Food"))),),
    (_if_able(Compare(Count(_BURIED), ">=", 3), Some(_BURIED, 3)),),
)
deed = Symbol[If]("costly deed")
deed("forage", _FORAGE)
clauses("you may <costly deed+>", lambda done, words: (by_side(May((done,), text=words), None),))


@deed.phrase("collect evidence <digits>")
def _collect_evidence(least: int) -> If:
    evidence = Some(_BURIED, ANY_NUMBER, up_to=True, total=Limit("mana value", ">=", least))
    return _if_able(Compare(Stat("mana value", All(_BURIED)), ">=", least), evidence)


@deed.phrase("behold a <subtype>")
def _behold(kind: str) -> If:
    in_play, held = having(kind, controller="you"), having(kind, controller="you", zone="hand")
    return If(Compare(Math("+", Count(in_play), Count(held)), ">=", 1), (), (Choose(Some(held, 0)),))
