"""Effects that do something else "instead": of a death, of damage, of a gain of life or of putting counters."""

import re

from msgspec.structs import replace

from engine.model.abilities import (
    EXILED_IF_IT_LEAVES,
    SELF,
    Activated,
    Change,
    Condition,
    Damage,
    DamageRule,
    Life,
    PutIntoPlay,
    Ref,
    RuleEffect,
    StandingRule,
    Static,
    Who,
)
from engine.oracle.drafts.nodes import ATTACHED, Abilities, Affected, Effects, EffectText, abilities_by_side, stand_in
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.abilities.damage_rules import Damaged, DamageKind, damage_of, new_damage
from engine.oracle.phrases.abilities.rule_effects import rule_effect
from engine.oracle.phrases.abilities.statics import ability_sentence
from engine.oracle.phrases.basics.keywords import plain_keyword
from engine.oracle.phrases.basics.nouns import Noun


def _for_the_horde(*rules: RuleEffect) -> Abilities:
    return abilities_by_side(rules, None)


other_fate = Symbol[RuleEffect]("other fate")  # of a permanent that would die
other_fate("exile (it|that card|that creature)", RuleEffect("exile instead", label="dies"))
other_fate("shuffle it into (your|its owner's) library", RuleEffect("shuffle instead", label="dies"))
other_fate("put it on top of its owner's library", RuleEffect("top instead", label="dies"))
other_fate("put it on the bottom of its owner's library", RuleEffect("bottom instead", label="dies"))
other_fate("return it to its owner's hand", RuleEffect("bounce instead", label="dies"))
other_fate("<other fate> and <clauses>", lambda rule, effects: None if rule.then else replace(rule, then=effects))


@rule_effect.phrase(
    "if <one object> would die, (instead <other fate>|<other fate> instead) [. (if|when) you do, <sentence>]"
)
def _instead_of_dying(what: Affected, rule: RuleEffect, then: Effects | None) -> Abilities:
    return (replace(rule, what=what, then=rule.then + (then or ())),)


@ability_sentence.phrase("if <one object> would die, <other fate> instead. when you do, you may pay <rest of text>")
def _and_may_pay(what: Affected, rule: RuleEffect, words: str) -> Abilities | None:
    then = (stand_in(EffectText(f"You may pay {words}")),)
    return (replace(rule, what=what, then=then),) if "If you do" in words and not rule.then else None


@rule_effect.phrase("if <any player> would gain life, (instead <clauses>|<clauses> instead)")
def _instead_of_gaining(who: Who, effects: Effects) -> Abilities | None:
    gains = any(isinstance(each, Life) and each.how == "gain" for each in effects)
    return None if gains else (RuleEffect("life instead", who=who, then=effects),)


@ability_sentence.phrase(
    "if you would draw a card [except the first one you draw in each of your draw steps] [while <condition>], "
    "<rest of text>"
)
def _instead_of_drawing(condition: Condition | None, words: str) -> Abilities | None:
    plain, found = re.subn(r"^instead |^([^.]*) instead(?=\.|$)", r"\1", words)
    if not found or re.match("you (may|win)", plain):
        return None
    if plain == "skip that draw":
        return _for_the_horde(RuleEffect("draw instead", who="you", condition=condition))
    then = (stand_in(EffectText(f"{plain}.")),)
    return _for_the_horde(RuleEffect("draw instead", who="you", condition=condition, then=then))


@new_damage.phrase("(instead <clauses>|<clauses> instead)")
def _instead_of_damage(effects: Effects) -> DamageRule | None:
    return (
        None if any(isinstance(each, Damage) for each in effects) else DamageRule(times=0, then=effects, replaces=True)
    )


@rule_effect.phrase(
    "all <damage kind> that would be dealt to <damaged> [by <damage source>] is dealt to <one object> instead"
)
def _redirect(kind: DamageKind, damaged: Damaged, source: Affected | None, to: Affected) -> Abilities | None:
    if to not in (SELF, ATTACHED) or not isinstance(to, Ref):
        return None
    rules = damage_of(source, kind, damaged, DamageRule(redirect=to))
    return abilities_by_side(None, rules) if source else rules  # The heroes' damage comes as a total.


@rule_effect.phrase("<noun> have {lifelink|deathtouch|wither|infect}")
def _spells_deal_damage_with(spells: Noun, keyword: str) -> Abilities | None:
    kinds = frozenset[str]().union(*(each.has for each in (spells.filter, *spells.filter.either)))
    if spells.object_word != "spell" or not kinds & {"instant", "sorcery"}:
        return None
    return (RuleEffect("damage as though", spells.filter, label=keyword),)


@rule_effect.phrase("<affected> can't have (<counter>|counters) put on (it|them)")
def _no_counters(affected: tuple[Affected, ...], kind: str | None) -> Abilities:
    """The heroes must keep to it for the cards that they have not declared."""
    rules = tuple(RuleEffect("more counters", what, times=0, label=kind or "") for what in affected)
    own = all(what == SELF or getattr(what, "controller", None) == "you" for what in affected)
    return rules if own else abilities_by_side((*rules, StandingRule()), rules)


rule_effect(
    "all damage is dealt as though its source had {wither|infect}",
    lambda keyword: (RuleEffect("damage as though", label=keyword),),
)
rule_effect(
    "if ~ would leave the battlefield, exile it instead of putting it anywhere else",
    (Static(SELF, Change(add_words=frozenset({EXILED_IF_IT_LEAVES}))),),
)
rule_effect("if ~ would be destroyed, regenerate it", plain_keyword("regenerates"))
rule_effect("skip your upkeep step", (RuleEffect("skip step", who="you", label="upkeep"),))
rule_effect("players skip their upkeep steps", (RuleEffect("skip step", label="upkeep"),))
rule_effect("skip your draw step", (RuleEffect("skip step", who="you", label="draw"),))

rule_effect(
    "damage that would reduce your life total to less than <digits> reduces it to <digits> instead",
    lambda least, to: _for_the_horde(RuleEffect("life floor", who="you", amount=to)) if least == to else None,
)
rule_effect(
    "if a spell or ability an opponent controls causes you to discard ~, put it onto the battlefield instead of "
    "putting it into your graveyard",
    abilities_by_side(  # A hero names the card, and says that this is how it came.
        (RuleEffect("enters if discarded", SELF),), (Activated("other", (PutIntoPlay(zone="hand"),), zone="hand"),)
    ),
)
rule_effect(
    "spells and abilities your opponents control can't cause you to [{discard} cards or] {sacrifice} permanents",
    lambda *deeds: _for_the_horde(*(RuleEffect("can't be made to", who="you", label=each) for each in deeds if each)),
)

_ON_ANYTHING = "would put one or more counters on a permanent or player"
_OF_EACH_KIND = "of each of those kinds of counters on that permanent or player instead"
rule_effect(
    f"if <any player> {_ON_ANYTHING}, [they] put <increase> {_OF_EACH_KIND}",
    lambda who, more: (RuleEffect("more counters", who=who, times=more[0], amount=more[1]),),
)
rule_effect(
    f"if <any player> {_ON_ANYTHING}, they put half that many {_OF_EACH_KIND}, rounded down",
    lambda who: (RuleEffect("more counters", who=who, divided=2),),
)
