"""Sentences that set up a trigger for later, such as "when that creature dies this turn"."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    THAT,
    Amount,
    Asked,
    Change,
    CopySpell,
    Counters,
    EndEffects,
    If,
    Modify,
    On,
    RuleEffect,
    SetUpEffect,
    Tap,
    Triggered,
    Until,
)
from engine.oracle.drafts.nodes import IT_WORD, Abilities, AbilityText, Effects, by_side, stand_in
from engine.oracle.drafts.shorthand import having
from engine.oracle.drafts.trees import contains, swap
from engine.oracle.phrases.abilities.triggers import Events, event_filter
from engine.oracle.phrases.basics.nouns import Noun
from engine.oracle.phrases.effects.sentences import sentence

_LOST_CONTROL = On("acted", IT_WORD, "you", label="loses control")


def _delayed_trigger(events: Events, effects: Effects, until: Until = "turn", *, once: bool = False) -> Effects:
    return (SetUpEffect(Triggered(events, effects), until, once),)


@sentence.phrase("(when|whenever) <event+> this turn, <sentence>")
def _this_turn(events: Events, words: str, effects: Effects) -> Effects:
    """In the middle of an ability, "it" is what was last named, and need not be the source."""
    return _delayed_trigger(swap(events, SELF, IT_WORD) if words.startswith("it ") else events, effects)


sentence(
    "<duration>, whenever <event>, <sentence>", lambda until, events, effects: _delayed_trigger(events, effects, until)
)
sentence(
    "when you next cast a <noun> this turn, <sentence>",
    lambda noun, effects: _delayed_trigger((On("cast", event_filter(noun), "you"),), effects, once=True),
)
sentence(
    "copy the next <noun> you cast this turn when you cast it",
    lambda noun: _delayed_trigger((On("cast", event_filter(noun), "you"),), (CopySpell(THAT),), once=True),
)


@sentence.phrase("whenever that creature <subject event+> this turn, <sentence>")
def _when_it_hits(events: Events, words: str, effects: Effects) -> Effects | None:
    if not words.startswith("deals combat damage") or not all(isinstance(on, On) for on in events):
        return None
    it = by_side(IT_WORD, None)  # A hero's may be undeclared, and then the bot would not see it hit.
    return _delayed_trigger(tuple(replace(on, what=it) for on in events), effects)


sentence("at the beginning of combat this turn, <sentence>", lambda effects: _delayed_trigger((On("combat"),), effects))
sentence(
    "when (that creature|it) dies this turn, <sentence>",
    lambda e: _delayed_trigger((On("died", IT_WORD),), e, once=True),
)
sentence(
    "when you lose control of the creature, tap it",
    (by_side(None, _delayed_trigger((_LOST_CONTROL,), (Tap(IT_WORD),), "next turn", once=True)[0]),),
)


# What a hero's mana does for the spell that it pays for. They use the ability first, and then name the spell.


def _if_spent(on: On, effects: Effects) -> Effects:
    """It asks about each such spell this turn, until the hero says yes."""
    spent = If(Asked("Was the mana from ~ spent on it?", 1), (EndEffects("one"), *effects))
    return (by_side(None, _delayed_trigger((on,), (spent,))[0]),)


sentence(
    "when (that mana is spent|you spend this mana) to cast a <noun>, <sentence>",
    lambda spell, effects: (
        _if_spent(On("cast", event_filter(spell), "you"), effects) if contains(effects, CopySpell) else None
    ),
)
sentence(
    "if you spend this mana to cast your commander, it enters with a number of additional <counter> on it equal to "
    "<any words>",
    lambda kind, words: _if_spent(
        On("entered", having("legendary", controller="you")), (Counters(THAT, kind, Asked(f"What is {words}?", 1)),)
    ),
)


def _spell_enters_with(put: tuple[str, Amount]) -> Effects:
    """The hero's spell that has set off this trigger gets counters as it enters."""
    spell = replace(having("cast", controller="you"), shares="name", shares_with=THAT)
    return (SetUpEffect(RuleEffect("enters with", spell, amount=put[1], label=put[0]), once=True),)


@sentence.phrase("when you next cast a <noun> this turn, (it|that creature) enters with <counters> on it")
def _next_enters_with(spell: Noun, put: tuple[str, Amount]) -> Effects:
    (waits,) = _delayed_trigger((On("cast", event_filter(spell), "you"),), _spell_enters_with(put), once=True)
    return (by_side(None, waits),)


_SPENT = "(if (that|this) mana is spent (on|to cast)|when you spend this mana to cast) a <noun>,"
sentence(
    f"{_SPENT} (it|that creature) enters with <counters> on it",
    lambda spell, put: _if_spent(On("cast", event_filter(spell), "you"), _spell_enters_with(put)),
)


@sentence.phrase(f"{_SPENT} it gains <keywords> [<duration>]")
def _spent_on_a_creature(spell: Noun, gains: Abilities, until: Until | None) -> Effects | None:
    if "creature" not in spell.filter.has:
        return None
    enters = On("entered", replace(event_filter(spell), controller="you"))
    return _if_spent(enters, (Modify(THAT, Change(gains=gains), until or "forever"),))


@sentence.phrase("the next <noun+> you cast this turn has <spell keywords>")
def _next_spell_has(_: Noun, spell: str, meanings: tuple[str, ...]) -> Effects:
    waiting = (stand_in(AbilityText(f"Whenever you cast a {spell}, {each}")) for each in meanings)
    return tuple(by_side(None, SetUpEffect(each, once=True)) for each in waiting)
