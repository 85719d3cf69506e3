"""Conditions about what an earlier sentence did, such as "if you do" and "this way"."""

from __future__ import annotations

from engine.model.abilities import (
    IT,
    Amount,
    Asked,
    Compare,
    Fact,
    Math,
    Not,
    On,
    ThisTurn,
    Value,
)
from engine.oracle.drafts.nodes import (
    DID,
    ThisWay,
    by_side,
    stand_in,
)
from engine.oracle.phrases.basics.amounts import quantity
from engine.oracle.phrases.basics.conditions import compare, fact
from engine.oracle.phrases.basics.nouns import Noun

fact("(you|they|a player|that player|the player|he or she) do", DID)
fact("(you|they|that player|the player|he or she) (don't|can't)", Not(DID))
fact("(no one does|no player does)", Not(DID))
fact("you win the flip", Fact("coin"))
fact("you lose the flip", Not(Fact("coin")))
fact(
    "<compared count> <noun> (is|was) <this way>",
    lambda comparison, noun, verb: compare(_this_way(verb, noun), comparison),
)
fact("a <noun> dies this way", lambda noun: Compare(_this_way("destroyed", noun), ">=", 1))


def _done(verb: str) -> str:
    return "drawn" if verb == "draw" else verb.removesuffix("e") + "ed"


def _this_way(verb: str, noun: Noun, *, yours: bool = False) -> Amount:
    return stand_in(ThisWay(verb, noun.filter, yours))


fact(
    "you {sacrificed|discarded|exiled|revealed|milled|returned} <compared count> <noun> this way",
    lambda verb, b, noun: compare(_this_way(verb, noun, yours=True), b),
)
fact(
    "you {don't|didn't|} {discard|exile|sacrifice|reveal|mill|return|draw} (a|one or more) <noun> this way",
    lambda no, verb, noun: Compare(_this_way(_done(verb), noun, yours=True), "=" if no else ">=", int(not no)),
)
fact("no counters were removed this way", by_side(Compare(stand_in(ThisWay("removed")), "=", 0), None))
fact("you didn't create a token this way", Compare(Value("this way"), "=", 0))  # whichever "if" kept it from that
fact("you put no cards into your hand this way", Not(DID))
fact("you (didn't|don't) put (a|the) card (into your hand|onto the battlefield) [this way]", Not(DID))


# Damage beyond what is lethal. It is mostly dealt to a creature that the bot cannot see, so the table is asked.
_EXCESS = Asked("How much excess damage did ~ deal?", ThisTurn(On("excess damage", IT), "", total=True))
EXCESS_DAMAGE: Amount = Math("*", Math("min", 1, stand_in(ThisWay("damaged"))), _EXCESS)
quantity("the [amount of] excess damage dealt [to that creature] this way", EXCESS_DAMAGE)
fact("excess damage (is|was) dealt [to (that creature|a permanent)] this way", Compare(EXCESS_DAMAGE, ">=", 1))
fact(
    "that <bare noun> (dies|is destroyed|is put into a graveyard) this way",
    lambda _: by_side(Compare(stand_in(ThisWay("destroyed")), ">=", 1), None),
)
