"""Costs that are not mana: those of flashback, kicker and cumulative upkeep, and tribute."""

import re

from engine.model.abilities import (
    SELF,
    AsEnters,
    Compare,
    Count,
    Counters,
    CounterSpell,
    Create,
    Designate,
    Draw,
    If,
    Is,
    Life,
    May,
    Move,
    Not,
    On,
    Ref,
    Repeat,
    RuleEffect,
    Sacrifice,
    Some,
    Stat,
    Triggered,
    Unless,
)
from engine.oracle.drafts.nodes import Abilities, AbilityText, Effects, abilities_by_side, stand_in
from engine.oracle.drafts.shorthand import having
from engine.oracle.drafts.trees import find
from engine.oracle.phrases.abilities.statics import ability_sentence, paid_or_countered
from engine.oracle.phrases.basics.conditions import hordes_fact
from engine.oracle.phrases.basics.keywords import keyword_line, plain_keyword
from engine.oracle.phrases.effects.clauses import clause


def _without_mana(cost: str) -> str:
    """The part of a cost that is not mana, as the end of a sentence."""
    words = re.sub(r"^(\{\w+\})+, ", "", cost)
    return words[0].lower() + words[1:]


def _paid_if(word: str, keyword: str, cost: str) -> Abilities | None:
    """A keyword whose cost the Horde pays when the spell that it casts has this word."""
    readings = clause.read(_without_mana(cost).removesuffix("."))
    payment = paid_or_countered(readings[0]) if len(readings) == 1 else None
    if not payment:
        return None
    return (*plain_keyword(keyword), Triggered((On("cast", SELF),), (payment,), Is(SELF, having(word))))


@keyword_line.phrase("flashback — <rest of text>")
def _flashback(cost: str) -> Abilities:
    """A hero pays the cost by themselves, but for life, which is shared, and creatures.

    They are asked, since another card may have let them cast it from there for another cost.
    """
    hero: Abilities | None = None if re.search("life|Sacrifice|[.] ", cost) else plain_keyword("flashback")
    if paid := re.search(r"Pay (\d+) life|^Tap .*creatures? you control|^Sacrifice \w+ creatures?", cost):
        payment = f"pay {paid[1]} life" if paid[1] else _without_mana(paid[0])
        words = f"When you cast ~, if ~ was cast from a graveyard, you may {payment}."
        hero = (stand_in(AbilityText(words, text=f"Flashback—{cost}")),)
    return abilities_by_side(_paid_if("from graveyard", "flashback", cost), hero)


@keyword_line.phrase("kicker — <rest of text>")
def _kicker(cost: str) -> Abilities:
    """The bot takes the part of the cost that is not mana. The Horde kicks only if it has what that takes."""
    paid = AbilityText(f"When you cast ~, if it was kicked, {_without_mana(cost)}", text=f"Kicker—{cost}")
    horde = _paid_if("kicked", "kicker", cost)
    if horde and not cost.endswith(" life."):
        enough = next(iter(find(horde, If))).condition
        horde = (*horde, RuleEffect("can't kick", SELF, condition=Not(enough)))
    if re.fullmatch(
        r"(sacrifice|return) \w+ lands?( you control to (its owner's|their owners') hand)?\.", _without_mana(cost)
    ):
        horde = plain_keyword("kicker")
    return abilities_by_side(horde, (*plain_keyword("kicker"), stand_in(paid)))


@keyword_line.phrase("cumulative upkeep — <clause+>")
def _cumulative_upkeep(cost: Effects, words: str) -> Abilities | None:
    """A cost that can always be paid, and that is not life, which has a phrase of its own."""
    match cost:
        case (Counters(Ref("self"), remove=False) | Draw("you") | Life("an opponent", "gain") | Create(),):
            paid = (Repeat(Stat("counters", SELF, counter="age"), cost),)
            upkeep = (Counters(SELF, "age"), Unless("you", f"{words} for each age counter", (Sacrifice(SELF),), paid))
            return abilities_by_side((Triggered((On("upkeep", who="you"),), upkeep),), None)
    return None


@keyword_line.phrase("tribute <digits>")
def _tribute(count: int) -> Abilities:
    """Nothing can be asked as a creature enters, so the offer is its first trigger."""
    paid = (Counters(SELF, "+1/+1", count), Designate(SELF, "paid tribute"))
    offer = May(paid, "an opponent", helpful=False, text=f"pay tribute: put {count} +1/+1 counters on it")
    return abilities_by_side((Triggered((On("entered", SELF),), (offer,)),), None)


hordes_fact("tribute wasn't paid", Not(Is(SELF, having("paid tribute"))))


@ability_sentence.phrase("as an additional cost to cast ~, behold a <subtype> and exile it")
def _beholds_and_exiles(kind: str) -> Abilities:
    """Only a permanent can hold an exiled card, so the Horde must have one to cast it, and exiles that as it enters."""
    yours = having(kind, controller="you", other=True)
    needs_one = If(Compare(Count(yours), "=", 0), (CounterSpell(SELF),))
    pays = If(Is(SELF, having("cast")), (Move(Some(yours, least="power"), "exile"),))
    return abilities_by_side((Triggered((On("cast", SELF),), (needs_one,)), AsEnters((pays,))), None)
