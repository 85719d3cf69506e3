"""What players do: draw, discard, mill, gain and lose life, take turns."""

from __future__ import annotations

from typing import Literal

from msgspec.structs import replace

from engine.model.abilities import (
    All,
    Amount,
    ChangeTurns,
    Choose,
    ChoosePlayer,
    Count,
    Discard,
    Draw,
    Effect,
    Filter,
    ForEach,
    Instruct,
    Life,
    Math,
    May,
    Mill,
    Move,
    Node,
    Scry,
    Some,
    Top,
    Unless,
    Value,
    Who,
    WinOrLose,
    walk,
)
from engine.oracle.drafts.nodes import ACTOR, SEVERAL, THAT_MUCH, THEY, DraftWho, Effects, Role, amend, by_side
from engine.oracle.drafts.trees import find, holds, occurs, rewrite, swap
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.nouns import Noun
from engine.oracle.phrases.effects.permanent_actions import act, effect

_SKIPS: dict[str, Literal["skip turn", "skip combat", "skip untap", "skip draw"]] = {
    "turn": "skip turn",
    "combat": "skip combat",
    "untap": "skip untap",
    "draw": "skip draw",
}

cards = Symbol[Amount]("cards")
cards("<some> [additional|more] cards")
cards("another card", 1)
cards("up to <number> cards")
cards("[a number of] cards equal to <amount>")

life = Symbol[Amount]("life")
life("<some> life")
life("[an amount of] life equal to <amount>")
life("a third of (your|their) life", Math("/up", Value("life", ACTOR), 3))
life("half (your|their) life, <rounded>", lambda op: Math(op, Value("life", ACTOR), 2))

act("draw <cards>", lambda n: (Draw(ACTOR, n),))
act("mill <cards>", lambda n: (Mill(ACTOR, n),))
act(
    "mill half (your|their) library, <rounded>",
    lambda op: (Mill(ACTOR, Math(op, Count(Filter(controller=ACTOR, zone="library")), 2)),),
)
act("discard <cards> {at random|}", lambda n, random: (Discard(ACTOR, n, at_random=bool(random)),))
act("discard (your hand|their hand|his or her hand|all the cards in (your|their) hand)", (Discard(ACTOR, None),))
act("discard <count> <noun>", lambda n, noun: _discard(n, noun))
act(
    "discard half the cards in (your|their) hand, <rounded>",
    lambda op: (Discard(ACTOR, Math(op, Count(Filter(controller=ACTOR, zone="hand")), 2)),),
)
act(
    "discard a third of the cards in (your|their) hand",
    (Discard(ACTOR, Math("/up", Count(Filter(controller=ACTOR, zone="hand")), 3)),),
)
act("discard (it|that card|those cards)", lambda: amend(_discarded))
act("discard all <noun>", lambda noun: _discard(None, noun))
effect(
    "learn",
    (
        by_side(
            May((Discard("you"), Draw("you", Value("this way"))), text="discard and draw"), Instruct("you", "learn")
        ),
    ),
)
act("{gain|lose} <life>", lambda how, n: (Life(ACTOR, how, n),))
act("pay <life>", lambda n: (Life(ACTOR, "lose", n),))
act("get <some> [additional] poison counters", lambda n: (Life(ACTOR, "poison", n),))
act("{win|lose} the game", lambda how: (WinOrLose(ACTOR, how == "win"),))
act("take an extra turn after this one", (ChangeTurns("extra turn", ACTOR),))
act("take two extra turns after this one", (ChangeTurns("extra turn", ACTOR),) * 2)
act("skip (your|their) next {turn|combat|untap|draw} [step|phase]", lambda what: (ChangeTurns(_SKIPS[what], ACTOR),))
act("reveal (your|their) hand", (Instruct(ACTOR, "reveal your hand"),))
act("add <produce+>", lambda _, words: (Instruct(ACTOR, f"add {words}"),))
act("play an additional land this turn", (Instruct(ACTOR, "play an additional land this turn"),))
effect("look at <whose> hand", lambda who: (Instruct(who, "reveal your hand"),))
effect("[you] {scry|surveil} <number>", lambda how, n: (Scry(n, surveil=how == "surveil"),))
effect("<whose> life total becomes <amount>", lambda who, n: does(who, (Life(ACTOR, "set", n),)))
effect(
    "after this [main|combat] phase, there is an additional combat phase [followed by an additional main phase]",
    (ChangeTurns("extra combat"),),
)
effect("there is an additional combat phase after this phase", (ChangeTurns("extra combat"),))
effect("reveal an additional card from the top of <whose> library", lambda who: (ChangeTurns("extra card", who),))
effect("(the Horde casts|you cast) that card", amend(lambda before: before if holds(before, ChangeTurns) else None))

produce = Symbol[bool]("produce")
produce("<mana> [or <mana>] [for each <clause>]", True)
produce("(an amount of <mana> equal to <clause>|that much <mana>)", True)
produce("<count> mana (of any [one] color|in any combination of colors)", True)


@effect.phrase("you choose <count> <noun> from it")
def _from_hand(count: Amount, noun: Noun) -> Effects | None:
    return None if noun.placed else (Choose(Some(replace(noun.filter, controller=THEY, zone="hand"), count)),)


def _discarded(before: Effects) -> Effects | None:
    chosen = before[-1]
    if not (isinstance(chosen, Choose) and isinstance(chosen.what, Some) and chosen.what.filter.zone == "hand"):
        return None
    kind = replace(chosen.what.filter, controller=None, zone="battlefield")
    return (*before[:-1], Discard(THEY, chosen.what.count, None if kind == Filter() else kind, at_random=True))


def _discard(count: Amount | None, noun: Noun) -> Effects | None:
    return None if noun.placed or noun.filter == Filter() else (Discard(ACTOR, count, noun.filter),)


def does(who: Who, effects: Effects) -> Effects:
    """Gives a verb its subject."""
    if who == "you":
        return swap(rewrite(effects, _by_you), ACTOR, who)
    effects = rewrite(effects, _by_another)
    if who in SEVERAL:
        apart = occurs(THEY, effects) or holds(effects, May | Unless) or any(_per_player(e) for e in effects)
        return (ForEach(who, swap(effects, ACTOR, THEY)),) if apart else swap(effects, ACTOR, who)
    if who in ("target player", "target opponent", "defending player", "horde"):
        return swap(swap(effects, ACTOR, who), THEY, who)  # an ability has one target player
    players: list[DraftWho] = list(find(effects, Role))
    if who == THEY or (players.count(ACTOR) == 1 and THEY not in players):
        return swap(effects, ACTOR, who)
    return (ChoosePlayer(who), *swap(effects, ACTOR, THEY))


def _by_you(move: Node) -> Move | None:
    return replace(move, who=None) if isinstance(move, Move) and move.who == ACTOR else None


def _by_another(move: Node) -> Move | None:
    """`who` is kept only where each player picks among their own cards."""
    if not isinstance(move, Move) or move.who != ACTOR:
        return None
    what = move.what
    if isinstance(what, Some) and what.filter.controller == THEY:
        return replace(move, what=replace(what, filter=replace(what.filter, controller=None)))
    if isinstance(what, All) and what.filter.controller == THEY:
        what = All(replace(what.filter, controller=ACTOR))
    elif isinstance(what, Top) and what.who == THEY and isinstance(what.count, int):
        what = replace(what, who=ACTOR)
    return replace(move, what=what, who=None)


def _per_player(effect: Effect) -> bool:
    """Whether its amount differs from player to player."""
    return any(node in (ACTOR, THAT_MUCH) for name in ("amount", "count") for node in walk(getattr(effect, name, ())))
