"""Whole sentences: those with "if" or "where X is", choices of modes, and those that change the sentence before."""

from __future__ import annotations

from typing import TypeVar

from msgspec.structs import replace

from engine.model.abilities import (
    ANY_NUMBER,
    IT,
    SELF,
    Amount,
    Asked,
    CastCards,
    Change,
    Choose,
    ChoosePlayer,
    Compare,
    Condition,
    CounterSpell,
    Create,
    Damage,
    Designate,
    Destroy,
    Die,
    Discard,
    Fact,
    Filter,
    ForEach,
    If,
    Life,
    Math,
    May,
    Mill,
    Modal,
    Mode,
    Modify,
    Move,
    Node,
    Not,
    Repeat,
    Sacrifice,
    SetX,
    Shuffle,
    Some,
    Target,
    Who,
)
from engine.oracle.drafts.nodes import (
    DID,
    IT_WORD,
    MOVED_CARDS,
    RESOLUTIONS,
    SEVERAL_PLAYERS,
    THAT_MUCH,
    THEY,
    Amendment,
    ControllerOf,
    Effects,
    Instead,
    Pronoun,
    ThisWay,
    WhereX,
    X,
    amend,
    by_side,
    effects_by_side,
    stand_in,
)
from engine.oracle.drafts.shorthand import having, plus
from engine.oracle.drafts.trees import contains, find, occurs, rewrite, swap
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.conditions import negated
from engine.oracle.phrases.basics.outcomes import EXCESS_DAMAGE
from engine.oracle.phrases.effects.player_actions import with_subject

T = TypeVar("T")

sentence = Symbol[Effects]("sentence")
sentence("[then|also] <statement>")
sentence("[then] <statement>, where X is <amount>", lambda effects, x: _where(x, effects))
sentence(
    "[then] <statement>, where X is less than or equal to <amount>",
    lambda effects, most: _where(by_side(None, Math("min", most, Asked("What is X for ~?", most))), effects),
)
sentence("[then] <statement>, where X is <amount>, then <clauses>", lambda effects, x, more: _where(x, effects + more))
sentence("[then] if <condition>, <sentence>", lambda condition, effects: _if(condition, effects))
sentence("when you do, <sentence>", lambda effects: _if(DID, effects))
sentence(
    "if <condition>, instead [only] <sentence>", lambda condition, effects: (stand_in(Instead(condition, effects)),)
)
sentence("if <condition>, <statement> instead", lambda condition, effects: (stand_in(Instead(condition, effects)),))
sentence(
    "if <condition>, <statement> instead, where X is <amount>",
    lambda condition, effects, x: (stand_in(Instead(condition, _where(x, effects))),),
)
sentence("<statement> instead if <condition>", lambda effects, condition: (stand_in(Instead(condition, effects)),))
sentence(
    "if <condition>, (it|~) deals <how much> damage instead",
    lambda condition, n: amend(_more_damage, condition, n),
)
sentence(
    "(it|~) deals <how much> damage instead if <condition>", lambda n, condition: amend(_more_damage, condition, n)
)
sentence("(otherwise|if it doesn't|if it isn't), <sentence>", lambda effects: amend(_otherwise, effects))
sentence("<ref> can't be regenerated", lambda *_: amend(_no_regeneration))
sentence("(a creature|creatures|artifacts) destroyed this way can't be regenerated", lambda *_: amend(_no_regeneration))
sentence(
    "when <condition>, <sentence>",
    lambda condition, effects: _if(condition, effects) if contains(condition, ThisWay) else None,
)
sentence(
    "when this ability resolves for the <ordinal> time this turn, <sentence>",
    lambda nth, effects: _if(Compare(RESOLUTIONS, "=", nth), effects),
)
sentence("[then] flip a coin [until you lose a flip]", ())
sentence("<clauses>, then flip a coin")
sentence("choose <modes> {at random|} [—]", lambda modes, random: (Modal((), modes[0], modes[1], bool(random)),))
sentence(
    "choose one that hasn't been chosen {this turn|} [—]",
    lambda turn: (Modal((), once="turn" if turn else "forever"),),
)
sentence("you may choose the same mode more than once", lambda: amend(_any_modes))
sentence(
    "if <condition>, [you may] choose (both|one or more|any number) instead [—]",
    lambda condition: amend(_more_modes, condition, 1, ANY_NUMBER),
)
sentence(
    "if <condition>, {you may|} choose <digits> instead [—]",
    lambda condition, may, most: amend(_more_modes, condition, 1 if may else most, most),
)
sentence("repeat the following process <number> times: <sentence>", lambda n, effects: (Repeat(n, effects),))
sentence("round up each time", ())
sentence(
    "each {player|opponent} who {can't|doesn't|does} <instructions>",
    lambda who, did, effects: _for_those_who(who, did, with_subject(THEY, effects)),
)
sentence(
    "for each {player|opponent} who {can't|doesn't|does}, <clauses>",
    lambda who, did, effects: None if contains(effects, Pronoun) else _for_those_who(who, did, effects),
)
sentence("(the token|that token|it|they|the tokens) enters tapped and attacking", lambda: amend(_attacking))
sentence(
    "(the token|that token) enters tapped and attacking that player",
    lambda: amend(lambda before: _attacking(rewrite(before, _at_that_player))),
)
sentence("<name> enters tapped and attacking", lambda name: amend(_attacking) if name not in ("It", "They") else None)
sentence(
    "it enters tapped and attacking and <changes>",
    lambda timed: (*amend(_attacking), Modify(IT_WORD, timed.change, timed.until or "forever")),
)
sentence("X can't be 0", ())
sentence("X can't be greater than <amount>", lambda _: amend(_with_x_limited))
sentence("X is the number of <countable>", lambda x: amend(_with_x_defined, x))
sentence(
    "excess damage is dealt to that creature's controller instead",
    (Damage(EXCESS_DAMAGE, who=stand_in(ControllerOf(stand_in(Pronoun(noun=frozenset({"creature"})))))),),
)
sentence(  # The Horde has mana of every colour (A9), and a hero's is their own business.
    "<sentence> [,] and (mana of any type can be spent|you may spend mana as though it were mana of any (color|type)) "
    "to cast (it|them|that spell|those spells)",
    lambda effects: effects if contains(effects, CastCards) else None,
)
sentence("you may look at (it|that card|those cards) for as long as (it remains|they remain) exiled", ())
sentence(
    "if you (search|searched) your library this way, shuffle",
    amend(lambda before: before if contains(before, Shuffle) else None),
)
sentence("(spend this mana only|mana of any type can be spent) <any words>", ())
sentence("[then] if <condition>, also <statement>", lambda condition, effects: (If(condition, effects),))
sentence("(it's still a (land|enchantment|artifact|planeswalker)|they are still lands)", lambda: amend(_still_land))
sentence("you may choose (a new target|new targets) for (the|that) copy", ())
sentence("each opponent attacking that player does the same", lambda: amend(_the_horde_too))
sentence("until end of turn, you don't lose this mana as steps and phases end", ())
sentence(
    "if (that|the) spell is countered this way, (exile it|put it <destination>) instead of (putting it into its "
    "owner's|into that player's) graveyard",
    lambda move: amend(_countered_to, move),
)

sentence("you may choose new targets for the copies", ())
FREE_X = Asked("What is X?", 1)
sentence("the hero chooses X", (by_side(None, stand_in(WhereX(FREE_X))),))
sentence(
    "choose a number between <digits> and <digits>",
    lambda least, most: (
        by_side(
            None, SetX(Math("max", least, Math("min", most, Asked(f"Which number, from {least} to {most}?", least))))
        ),
    ),
)
sentence(
    "starting with you, each player may pay any amount of mana",
    (by_side(None, SetX(Asked("How much mana do the heroes pay in all?", 1))),),
)
sentence(
    "flip <digits> coins",
    lambda n: (by_side(None, SetX(_heads(n))),) if 1 < n <= 10 else None,
)


@sentence.phrase("[then] <player> faces a villainous choice — <clauses+>, or <clauses+>")
def _villainous_choice(who: Who, first: Effects, words: str, second: Effects, others: str) -> Effects | None:
    """The Horde faces a hero's, and rolls for its choice (A7)."""
    choice = Modal((Mode(words, first), Mode(others, second)), at_random=True)
    if who == THEY:
        return (by_side(None, choice),)
    if who == "opponents":
        return (by_side(None, ForEach(who, (choice,))),)
    return (by_side(None, ChoosePlayer(who)), choice) if who in ("target opponent", "defending player") else None


modes = Symbol[tuple[int, int]]("modes")
modes("<digits>", lambda n: (n, n))
modes("one or both", (1, 2))
modes("one or more", (1, ANY_NUMBER))
modes("any number", (0, ANY_NUMBER))
modes("up to <digits>", lambda n: (0, n))


def _where(x: Amount, effects: Effects) -> Effects:
    """Defines X for the effects. In "pay {X}, where X is ..." this replaces the payer's own choice of X."""
    return (stand_in(WhereX(x)), *(effect for effect in effects if not isinstance(effect, WhereX)))


def _with_x_defined(before: Effects, x: Amount) -> Effects:
    return _where(x, before)


def _with_x_limited(before: Effects) -> Effects | None:
    """A hero who chooses the X of the sentence before keeps to its limit themselves. The Horde's die would not."""
    return (*before, by_side(None, Repeat(0, ()))) if occurs(X, before) else None


def _if(condition: Condition, effects: Effects) -> Effects | None:
    """Effects that depend on a condition. After "if a Zombie died this way", "that many" counts only Zombies."""
    if isinstance(condition, Compare) and isinstance(condition.left, ThisWay) and condition.left.filter != Filter():
        effects = swap(effects, THAT_MUCH, condition.left)  # only those that it asks about
    if isinstance(condition, Compare) and condition.left == EXCESS_DAMAGE and occurs(THAT_MUCH, effects):
        return _where(EXCESS_DAMAGE, (If(replace(condition, left=X), swap(effects, THAT_MUCH, X)),))
    return None if any(isinstance(e, Instead | Amendment) for e in effects) else (If(condition, effects),)


def with_amount_of(left_out: Effects, words: T) -> T:
    """Spells out "that much" in words that take the place of one effect, since that effect does not happen."""
    match left_out:
        case (Life(amount=amount) | Damage(amount=amount) | Mill(count=amount),):
            return words if contains(amount, Target | Die) else swap(words, THAT_MUCH, amount)
    return words


def _otherwise(before: Effects, effects: Effects) -> Effects | None:
    """Adds the effects to the latest "if" of the sentence before, as what happens when it is false."""
    last = before[-1]
    effects = with_amount_of(last.then, effects) if isinstance(last, If) else effects
    if occurs(THAT_MUCH, effects) and not occurs(THAT_MUCH, before):
        return None  # "That much" would mean the amount in the case that did not happen.
    if not isinstance(last, If) or last.otherwise:
        return None
    if inner := last.then and _otherwise(last.then, effects):  # it answers the latest "if"
        return (*before[:-1], replace(last, then=inner))
    return (*before[:-1], replace(last, otherwise=effects))


def _no_regeneration(before: Effects) -> Effects | None:
    after = rewrite(before, lambda e: replace(e, no_regeneration=True) if isinstance(e, Destroy) else None)
    return None if after == before else after


def _more_damage(before: Effects, condition: Condition, amount: Amount) -> Effects | None:
    (*others, last) = before
    if not others and isinstance(last, If) and last.condition == DID and not last.otherwise:
        inner = _more_damage(last.then, condition, amount)
        return inner and (replace(last, then=inner),)
    amount = with_amount_of(before, amount)
    if others or not isinstance(last, Damage) or occurs(THAT_MUCH, amount):
        return None
    if not (last.to and any(word.verb != "sacrificed" for word in find(condition, Pronoun))):
        return (If(condition, (replace(last, amount=amount),), before),)
    if not isinstance(last.to, Target) or last.source != SELF or contains((amount, last), Pronoun):
        return None
    aimed = replace(last, to=IT)  # The target must be known before the condition.
    return (Choose(last.to), If(condition, (replace(aimed, amount=amount),), (aimed,)))


def _attacking(before: Effects) -> Effects | None:
    def arrives(e: Node) -> Node | None:
        enters = isinstance(e, Create) or (isinstance(e, Move) and e.to == "battlefield")
        return replace(e, tapped=True, attacking=True) if enters else None

    after = rewrite(before, arrives)
    return None if after == before else after


def _at_that_player(effect: Node) -> Node | None:
    return replace(effect, at_that_player=True) if isinstance(effect, Create) else None


def _any_modes(before: Effects) -> Effects | None:
    """Lets a mode be chosen more than once, by choosing a single mode several times."""
    return (Repeat(before[0].most, (Modal((), min(before[0].least, 1)),)),) if isinstance(before[0], Modal) else None


def _more_modes(before: Effects, condition: Condition, least: int, most: int) -> Effects | None:
    """Lets more modes be chosen if the condition is true."""
    return (If(condition, (Modal((), least, most),), before),) if isinstance(before[0], Modal) else None


def _still_land(before: Effects) -> Effects | None:
    """Makes the change in the sentence before keep the permanent's old types."""
    kept = rewrite(
        before, lambda c: replace(c, drop_words=c.drop_words & {"colors"}) if isinstance(c, Change) else None
    )
    return kept if contains(before, Modify) else None


def _countered_to(before: Effects, move: Move | None) -> Effects | None:
    """Sends the spell that the sentence before counters to another zone, which is exile if `move` is None."""
    if move and move != Move(MOVED_CARDS, move.to):
        return None
    after = rewrite(
        before, lambda e: replace(e, to=move.to if move else "exile") if isinstance(e, CounterSpell) else None
    )
    return None if after == before else after


def _for_those_who(who: str, did: str, effects: Effects) -> Effects:
    return amend(_each_who, who, DID if did == "does" else negated(DID), effects)


def _each_who(before: Effects, who: str, condition: Condition, effects: Effects) -> Effects | None:
    """Adds effects for each player who did, or could not do, what the sentence before told them all to do."""
    last = before[-1]
    if isinstance(last, Sacrifice) and last.who in SEVERAL_PLAYERS:  # All are sacrificed at the same time.
        last = ForEach(last.who, (), own_did=True)
        before += (last,)
    elif isinstance(last, Discard) and last.who in SEVERAL_PLAYERS:
        last = ForEach(last.who, (replace(last, who=THEY),))
    if not (isinstance(last, ForEach) and last.each in SEVERAL_PLAYERS) or (
        who == "opponent" and last.each != "opponents"
    ):
        return None
    return (*before[:-1], replace(last, effects=(*last.effects, If(condition, effects))))


def _heads(coins: int) -> Amount:
    return plus(Math("-", Die(2), 1), _heads(coins - 1)) if coins else 0


def _the_horde_too(effects: Effects) -> Effects:
    """A hero's only opponent is the Horde, which attacks in its own turn."""
    same = rewrite(effects, lambda node: replace(node, who="opponents") if getattr(node, "who", "") == "you" else None)
    return (*effects, *effects_by_side((), (If(Not(Fact("your turn")), same),)))


# The mark comes first, so that a creature which exploits itself is still there to trigger.
_EXPLOIT = (Designate(SELF, "exploiter"), Sacrifice(Some(having("creature"))))
sentence("you may exploit a creature", (May(_EXPLOIT, text="sacrifice a creature"),))
