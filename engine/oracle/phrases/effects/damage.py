"""Damage: how much is dealt, and to what."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    ANY_NUMBER,
    IT,
    SELF,
    All,
    Amount,
    Choose,
    Compare,
    Damage,
    Filter,
    If,
    Math,
    Modify,
    Objects,
    Ref,
    Repeat,
    Target,
    Value,
    Who,
)
from engine.oracle.drafts.nodes import (
    ACTING_OBJECT,
    IT_OR_THEM,
    THEY,
    ControllerOf,
    Effects,
    ThisWay,
    amend,
    by_side,
    stand_in,
)
from engine.oracle.drafts.shorthand import having
from engine.oracle.drafts.trees import contains, occurs, swap
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.modifications import TimedChange
from engine.oracle.phrases.basics.payments import hero_spent
from engine.oracle.phrases.effects.permanent_actions import effect, permanent_action
from engine.oracle.phrases.effects.player_actions import for_those_who
from engine.oracle.phrases.effects.sentences import sentence

Recipients = tuple[Objects | None, Who | None]  # the objects and the players that are dealt damage

_ANY_TARGET = Filter(either=(having("creature"), having("planeswalker")))
recipients = Symbol[Recipients]("recipients")
recipients("<permanents+>", lambda what, words: None if words == "them" else (what, None))
recipients("<player>", lambda who: (None, who))
recipients("<permanents> and <player>", lambda what, who: (what, who))
recipients("<player> and <permanents>", lambda who, what: (swap(what, THEY, who), who))
recipients("(any target|target creature or player)", (Target(_ANY_TARGET, players="any"), None))
recipients("(any other target|another target)", (Target(replace(_ANY_TARGET, other=True), players="any"), None))
recipients("[each of] <how many> targets", lambda n: (Target(_ANY_TARGET, n[0], n[1], "any"), None))
recipients(
    "any target that isn't a <subtype>",
    lambda kind: (Target(replace(_ANY_TARGET, lacks=frozenset({kind})), players="any"), None),
)
recipients(
    "([up to one] target player or planeswalker|target player, planeswalker, or battle)",
    (Target(having("planeswalker"), players="any"), None),
)
recipients("target opponent or planeswalker", (Target(having("planeswalker"), players="opponent"), None))
recipients("{target opponent|target player} or battle", lambda who: (None, who))  # No battle is played.
recipients("the player or planeswalker (it's|that creature is|~ is) attacking", (None, "what it attacks"))
recipients("itself", (ACTING_OBJECT, None))


def _damage(amount: Amount, recipients: Recipients) -> Damage:
    return Damage(amount, recipients[0], recipients[1], ACTING_OBJECT)


damage_dealt = Symbol[Damage]("damage dealt")
damage_dealt("<how much> damage to <recipients>", lambda n, recipients: _damage(n, recipients))
damage_dealt("damage equal to <amount> to <recipients>", lambda n, recipients: _damage(n, recipients))
damage_dealt("damage to <recipients> equal to <amount>", lambda recipients, n: _damage(n, recipients))
damage_dealt(
    "(<how much> damage|damage equal to <amount>) divided as you choose among <recipients>",
    lambda n, v: replace(_damage(n, v), divided=True),
)


@permanent_action.phrase("deals <damage dealt>")
def _deals(damage: Damage) -> Effects:
    """In "target creature and that creature's controller", the player is known only once the target is."""
    if isinstance(damage.to, Target) and contains(damage.who, ControllerOf) and isinstance(damage.amount, int):
        return (replace(damage, who=None), replace(damage, to=None))
    return (damage,)


@permanent_action.phrase("deals <how much> damage to <recipients> and <permanents>")
def _and_their_permanents(amount: Amount, first: Recipients, theirs: Objects) -> Effects | None:
    """Whose permanents they are is known only once the target is, which is a player or their planeswalker."""
    target = first[0]
    if not (isinstance(target, Target) and target.players and isinstance(theirs, All) and occurs(THEY, theirs)):
        return None
    return _damage(amount, first), _damage(amount, (theirs, None))


@sentence.phrase("(a creature|creatures) dealt damage this way <changes>")
def _once_damaged(timed: TimedChange) -> Effects | None:
    return timed.until and amend(_changed_if_damaged, Modify(IT_OR_THEM, timed.change, timed.until))


def _changed_if_damaged(before: Effects, change: Modify) -> Effects | None:
    """Only targets are read, since the bot could not tell the heroes which of many were dealt damage."""
    was_dealt = Compare(stand_in(ThisWay("damaged")), ">=", 1)
    is_aimed = isinstance(before[-1], Damage) and isinstance(before[-1].to, Target)
    return (*before, If(was_dealt, (change,))) if is_aimed else None


@effect.phrase("<ref> deals <how much> damage to {each opponent|each player} who <any words>")
def _to_those_who(source: Ref, amount: Amount, who: str, which: str) -> Effects | None:
    return for_those_who(who, which, (Damage(amount, None, THEY, source),))


permanent_action("deals <damage dealt>, <damage dealt>, and <damage dealt>", lambda *three: three)
permanent_action("deals <damage dealt> and <damage dealt>", lambda *both: both)
effect(
    "~ deals <damage dealt> if <any words> and <damage dealt> if <any words>",
    lambda a, x, b, y: (
        tuple(
            by_side(None, If(hero_spent(words), (replace(damage, source=SELF),))) for damage, words in ((a, x), (b, y))
        )
        if all(words.endswith("was spent to cast ~") for words in (x, y))
        else None
    ),
)
effect(
    "~ deals <how much> damage divided evenly, rounded down, among any number of targets",
    lambda n: (
        Choose(Target(_ANY_TARGET, ANY_NUMBER, True, "any")),
        by_side(None, Damage(Math("/down", n, Value("this way")), IT, source=SELF)),
    ),
)
effect(
    "choose any target, then choose another target for each time ~ was kicked",
    (by_side(None, Choose(Target(_ANY_TARGET, Math("+", 1, Value("kicks")), players="any"))),),
)
permanent_action(
    "deals <how much> damage to each other opponent", (by_side(None, Repeat(0, ())),)
)  # A hero has no other.
