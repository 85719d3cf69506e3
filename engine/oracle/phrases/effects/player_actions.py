"""What players do: they draw, discard, mill, gain and lose life, and take or skip turns."""

from __future__ import annotations

from typing import Literal

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    All,
    Amount,
    Asked,
    Change,
    ChangeTurns,
    Choose,
    ChoosePlayer,
    Compare,
    Count,
    Discard,
    Draw,
    Effect,
    Filter,
    ForEach,
    If,
    Instruct,
    Joined,
    Life,
    Math,
    May,
    Mill,
    Modify,
    Move,
    Node,
    Scry,
    SetPlayerStatus,
    SetX,
    Some,
    Stat,
    Top,
    Unless,
    Value,
    Who,
    WinOrLose,
    walk,
)
from engine.oracle.drafts.nodes import (
    ACTING_PLAYER,
    SEVERAL_PLAYERS,
    THAT_MUCH,
    THEY,
    BySide,
    DraftWho,
    Effects,
    Placeholder,
    Pronoun,
    amend,
    by_side,
)
from engine.oracle.drafts.shorthand import plus, times
from engine.oracle.drafts.trees import contains, find, occurs, rewrite, swap
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.conditions import fact
from engine.oracle.phrases.basics.nouns import Noun, merged
from engine.oracle.phrases.effects.permanent_actions import effect, player_action

_SKIPS: dict[str, Literal["skip turn", "skip combat", "skip untap", "skip draw"]] = {
    "turn": "skip turn",
    "combat": "skip combat",
    "untap": "skip untap",
    "draw": "skip draw",
}

card_count = Symbol[Amount]("card count")
card_count("<how much> [additional|more] cards")
card_count("another card", 1)
card_count("that many cards plus <digits>", lambda n: Math("+", THAT_MUCH, n))
card_count("that many cards minus <digits>", lambda n: Math("max", 0, Math("-", THAT_MUCH, n)))
card_count("half <how much> cards, <rounded>", lambda n, op: Math(op, n, 2))
card_count("up to <number> cards")
card_count("[a number of] cards equal to <amount>")

life_amount = Symbol[Amount]("life amount")
life_amount("<how much> life")
life_amount("half <how much> life, <rounded>", lambda n, op: Math(op, n, 2))
life_amount(
    "<digits> life plus [an additional] <digits> life for each <countable>",
    lambda n, more, each: plus(n, times(more, each)),
)
life_amount("[an amount of] life equal to <amount>")
life_amount("a third of (your|their) life [, rounded up]", Math("/up", Value("life", ACTING_PLAYER), 3))
life_amount("half (your|their) life, <rounded>", lambda op: Math(op, Value("life", ACTING_PLAYER), 2))

player_action("draw <card count>", lambda n: (Draw(ACTING_PLAYER, n),))
player_action("mill <card count>", lambda n: (Mill(ACTING_PLAYER, n),))
player_action(
    "mill half (your|their) library, <rounded>",
    lambda op: (Mill(ACTING_PLAYER, Math(op, Count(Filter(controller=ACTING_PLAYER, zone="library")), 2)),),
)
player_action("discard <card count+> {at random|}", lambda n, words, random: _discard_so_many(n, words, bool(random)))
player_action(
    "discard (your hand|their hand|his or her hand|all the cards in (your|their) hand)", (Discard(ACTING_PLAYER, None),)
)
player_action("discard <count> <noun> {at random|}", lambda n, noun, random: _discard(n, noun, bool(random)))
player_action(
    "discard half the cards in (your|their) hand, <rounded>",
    lambda op: (Discard(ACTING_PLAYER, Math(op, Count(Filter(controller=ACTING_PLAYER, zone="hand")), 2)),),
)
player_action(
    "discard a third of the cards in (your|their) hand",
    (Discard(ACTING_PLAYER, Math("/up", Count(Filter(controller=ACTING_PLAYER, zone="hand")), 3)),),
)
player_action("discard (it|that card|those cards)", lambda: amend(_discarded))
effect(
    "discard (any number of|one or more) <noun>",  # The Horde takes as many as it can (A9).
    lambda noun: (
        None
        if noun.placed
        else (by_side(Discard("you", None, None if noun.filter == Filter() else noun.filter), None),)
    ),
)
player_action("discard all <noun>", lambda noun: _discard(None, noun))
effect(
    "learn",
    (
        by_side(
            May((Discard("you"), Draw("you", Value("this way"))), text="discard and draw"), Instruct("you", "learn")
        ),
    ),
)
player_action("{gain|lose} <life amount>", lambda how, n: (Life(ACTING_PLAYER, how, n),))
player_action("pay <life amount>", lambda n: (Life(ACTING_PLAYER, "lose", n),))
_LIFE_PAID = Math("min", Value("life"), Asked("How much life does the hero pay for ~?", 1))
effect("pay any amount of life", (by_side(None, Life("you", "lose", _LIFE_PAID)),))
player_action("get <how much> [additional] poison counters", lambda n: (Life(ACTING_PLAYER, "poison", n),))
player_action("{win|lose} the game", lambda how: (WinOrLose(ACTING_PLAYER, how == "win"),))
player_action("take an extra turn after this one", (ChangeTurns("extra turn", ACTING_PLAYER),))
player_action("take two extra turns after this one", (ChangeTurns("extra turn", ACTING_PLAYER),) * 2)
player_action("skip (your|their) next two turns", (ChangeTurns("skip turn", ACTING_PLAYER),) * 2)
player_action(
    "skip (your|their) next {turn|combat|untap|draw} [step|phase]",
    lambda what: (ChangeTurns(_SKIPS[what], ACTING_PLAYER),),
)
player_action("reveal (your|their) hand", (Instruct(ACTING_PLAYER, "reveal your hand"),))
player_action("play an additional land this turn", (Instruct(ACTING_PLAYER, "play an additional land this turn"),))
effect(
    "play [up to] <number> additional lands this turn",
    lambda n: (by_side(Instruct("you", "play {n} additional lands this turn", n), None),),
)
effect("get <energy>", lambda n: (by_side(SetPlayerStatus("energy", n), None),))
effect("look at <whose> hand", lambda who: (Instruct(who, "reveal your hand"),))
player_action("{scry|surveil} <number>", lambda how, n: (Scry(n, how == "surveil", ACTING_PLAYER),))
effect(
    "double <whose> life total",
    lambda who: (
        None
        if who in SEVERAL_PLAYERS
        else with_subject(who, (Life(ACTING_PLAYER, "gain", Value("life", ACTING_PLAYER)),))
    ),
)
effect(
    "[have] <whose> life total becomes [equal to] <amount>",
    lambda who, n: with_subject(who, (Life(ACTING_PLAYER, "set", n),)),
)
effect(
    "after this [main|combat] phase, (there is|there's) an additional combat phase "
    "[[,] followed by an additional main phase]",
    (ChangeTurns("extra combat"),),
)
effect(
    "exchange your life total with ~'s toughness",
    (
        by_side(None, SetX(Value("life"))),
        Life("you", "set", Stat("toughness", SELF)),
        If(  # There is no exchange for a player who can't gain the life (119.7).
            Joined("or", (Compare(Value("life"), ">", Value("x")), Compare(Stat("toughness", SELF), "<=", Value("x")))),
            (Modify(SELF, Change(base_toughness=Value("x")), "forever"),),
        ),
    ),
)
effect(
    "(there is|there's) an additional combat phase after this phase [[,] followed by an additional main phase]",
    (ChangeTurns("extra combat"),),
)
effect("reveal an additional card from the top of <whose> library", lambda who: (ChangeTurns("extra card", who),))
effect("(the Horde casts|you cast) that card", amend(lambda before: before if contains(before, ChangeTurns) else None))

mana_added = Symbol[bool]("mana added")
mana_added("<mana> [[, <mana>,] (or|and) <mana>] [for each <any words>]", True)
mana_added("(<number>|twice that much) <mana>", True)
mana_added("(an amount of <mana> equal to <any words>|that much <mana>)", True)
mana_added(
    "<how much> mana (of any [one] color|of different colors|in any combination of (colors|<mana> and/or <mana>))", True
)


def _counts_an_opponents(words: str) -> bool:
    return "for each" in words and "opponent" in words and ("land" in words or "hand" in words)


@player_action.phrase("add <mana added+>")
def _add_mana(_: bool, words: str) -> Effects | None:
    return None if _counts_an_opponents(words) else (Instruct(ACTING_PLAYER, f"add {words}"),)


@player_action.phrase("add <mana> for each <countable+>")
def _add_counted_mana(mana: str, count: Amount, words: str) -> Effects | None:
    """Only the bot can tell a hero how many lands, or cards in hand, the Horde has."""
    told = Instruct(ACTING_PLAYER, f"add {{n}} {mana}", count)
    plain = Instruct(ACTING_PLAYER, f"add {mana} for each {words}")
    return (by_side(plain, told),) if _counts_an_opponents(f"for each {words}") else None


@effect.phrase("[you] choose <count> <noun> from it [with <trait>]")
@effect.phrase("you choose from it <count> <noun>")
def _from_hand(count: Amount, noun: Noun, trait: Filter | None = None) -> Effects | None:
    cards = merged(replace(noun.filter, controller=THEY, zone="hand"), trait or Filter())
    return None if noun.placed or not cards else (Choose(Some(cards, count)),)


# A player reveals a part of their hand, and the Horde picks among that at random.
_SHOW_SOME = "reveal {n} of the cards in your hand"
player_action(
    "reveal (<how much> cards from their hand|a number of cards from their hand equal to <amount>)",
    lambda n: (by_side(Instruct(ACTING_PLAYER, _SHOW_SOME, n), None),),
)


def _among_those_shown(effects: Effects) -> Effects:
    """Makes "you choose one of them" a choice among the cards that were revealed just before it."""
    match effects:
        case (*earlier, BySide(Instruct(text=text, amount=shown)) as show, Choose(Some(Filter(among=Pronoun()), 1))):
            one = Some(Filter(controller=THEY, zone="hand", said="from among those revealed"), Math("min", 1, shown))
            return (*earlier, show, Choose(one)) if text == _SHOW_SOME else effects
    return effects


effect(
    "you choose from it a <noun> and a <noun>",
    lambda a, b: first + second if (first := _from_hand(1, a)) and (second := _from_hand(1, b)) else None,
)


def _discarded(before: Effects) -> Effects | None:
    """Turns the choice of cards from a revealed hand into a discard. The bot cannot see the hand, so it is random."""
    before = _among_those_shown(before)
    chosen = before[-1] if before else None
    if not (isinstance(chosen, Choose) and isinstance(chosen.what, Some) and chosen.what.filter.zone == "hand"):
        return None
    kind = replace(chosen.what.filter, controller=None, zone="battlefield")
    discard = Discard(THEY, chosen.what.count, None if kind == Filter() else kind, at_random=True)
    return (*(_discarded(before[:-1]) or before[:-1]), discard)


def _discard_so_many(count: Amount, words: str, at_random: bool) -> Effects:
    """For "up to" the Horde takes as many as it can (A9). How many a hero takes is their own business."""
    count = by_side(count, None) if words.startswith("up to") else count
    return (Discard(ACTING_PLAYER, count, at_random=at_random),)


def _discard(count: Amount | None, noun: Noun, at_random: bool = False) -> Effects | None:
    return None if noun.placed or noun.filter == Filter() else (Discard(ACTING_PLAYER, count, noun.filter, at_random),)


def with_subject(who: Who, effects: Effects) -> Effects:
    """Gives a player action its subject, by putting `who` in place of ACTING_PLAYER.

    If `who` is several players and the action differs between them, it is done for each in turn.
    """
    if who == "you":
        return swap(rewrite(effects, _by_you), ACTING_PLAYER, who)
    effects = rewrite(effects, _by_another)
    if who in SEVERAL_PLAYERS:
        apart = occurs(THEY, effects) or contains(effects, May | Unless) or any(_per_player(e) for e in effects)
        return (ForEach(who, swap(effects, ACTING_PLAYER, THEY)),) if apart else swap(effects, ACTING_PLAYER, who)
    if who in ("target player", "target opponent", "an opponent", "defending player", "horde"):
        return swap(swap(effects, ACTING_PLAYER, who), THEY, who)  # an ability has one target player
    players: list[DraftWho] = list(find(effects, Placeholder))
    if who == THEY or (players.count(ACTING_PLAYER) == 1 and THEY not in players):
        return swap(effects, ACTING_PLAYER, who)
    return (ChoosePlayer(who), *swap(effects, ACTING_PLAYER, THEY))


def _by_you(move: Node) -> Move | None:
    """A Move that "you" make needs no player of its own."""
    return replace(move, who=None) if isinstance(move, Move) and move.who == ACTING_PLAYER else None


def _by_another(move: Node) -> Move | None:
    """A Move that another player makes keeps its `who` only if that player picks among their own cards."""
    if not isinstance(move, Move) or move.who != ACTING_PLAYER:
        return None
    what = move.what
    if isinstance(what, Some) and what.filter.controller == THEY:
        return replace(move, what=replace(what, filter=replace(what.filter, controller=None)))
    if isinstance(what, All) and what.filter.controller == THEY:
        what = All(replace(what.filter, controller=ACTING_PLAYER))
    elif isinstance(what, Top) and what.who == THEY and isinstance(what.count, int):
        what = replace(what, who=ACTING_PLAYER)
    return replace(move, what=what, who=None)


def _per_player(effect: Effect) -> bool:
    """Whether the effect's amount differs from player to player."""
    return any(
        node in (ACTING_PLAYER, THAT_MUCH) for name in ("amount", "count") for node in walk(getattr(effect, name, ()))
    )


def for_those_who(who: str, which: str, effects: Effects) -> Effects | None:
    """Reads "each opponent who controls a creature" as a condition that is checked for each player."""
    is_a_fact = which.startswith(("controls", "doesn't control", "has")) or which.endswith("this turn")
    conditions = fact.read(f"that player {which}") if is_a_fact else []
    if len(conditions) != 1 or not occurs(THEY, conditions[0]):
        return None
    return (ForEach("opponents" if "opponent" in who else "everyone", (If(conditions[0], effects),)),)
