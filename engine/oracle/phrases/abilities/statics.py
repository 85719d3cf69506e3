"""Static abilities, such as "Zombies you control get +1/+1", and the symbols that read a whole ability."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    All,
    Amount,
    AsEnters,
    Asked,
    Both,
    Change,
    Compare,
    Condition,
    Count,
    Counters,
    CounterSpell,
    DamageRule,
    Discard,
    Effect,
    Enchant,
    Fact,
    Filter,
    GainControl,
    Idle,
    If,
    Is,
    Joined,
    Keyword,
    Life,
    Modify,
    Move,
    Not,
    Objects,
    On,
    Ref,
    RuleEffect,
    Sacrifice,
    SetUpEffect,
    Some,
    StandingRule,
    Stat,
    Static,
    Tap,
    Triggered,
    Until,
    Value,
)
from engine.oracle.drafts.nodes import (
    ATTACHED,
    EXILED,
    IT_WORD,
    Abilities,
    Affected,
    BySide,
    DraftAbility,
    Effects,
    EffectText,
    Placeholder,
    Pronoun,
    X,
    abilities_by_side,
    by_side,
    stand_in,
)
from engine.oracle.drafts.shorthand import TAPS_UNSEEN, having, plus
from engine.oracle.drafts.trees import contains, find, swap
from engine.oracle.drafts.vocabulary import COLOR_WORDS
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.conditions import negated
from engine.oracle.phrases.basics.keywords import FLASH, MEANINGS
from engine.oracle.phrases.basics.modifications import TimedChange, change, gaining
from engine.oracle.phrases.basics.nouns import Noun, merged
from engine.oracle.phrases.effects.permanent_actions import effect

affected = Symbol[tuple[Affected, ...]]("affected")


@affected.phrase("<objects>")
def _affected(what: Objects) -> tuple[Affected, ...] | None:
    """What a static ability applies to. It cannot be targets or choices, or cards outside the battlefield."""
    found: list[Affected] = []
    for part in what.parts if isinstance(what, Both) else (what,):
        if isinstance(part, All) and part.filter.zone == "battlefield":
            found.append(part.filter)
        elif isinstance(part, Ref | Pronoun):
            found.append(part)
        else:
            return None
    return tuple(found)


def _statics(affected: tuple[Affected, ...], change: Change) -> Abilities:
    return tuple(Static(what, change) for what in affected)


static_change = Symbol[Abilities]("static change")
static_change(
    "<affected> [each|also] <changes>", lambda who, timed: None if timed.until else _statics(who, timed.change)
)
static_change(
    "enchanted <bare noun>'s activated abilities can't be activated", _statics((ATTACHED,), gaining("can't activate"))
)
static_change(
    "all creatures able to block <affected> do so", lambda who: _statics(who, gaining("must be blocked by all"))
)
static_change(
    "all creatures able to block ~ or enchanted creature do so",
    _statics((SELF, Ref("attached")), gaining("must be blocked by all")),
)
static_change(
    "<plural description+> can't block (~|it)",
    lambda _, words: _statics((SELF,), gaining(f"can't be blocked by {words.lower()}")),
)
static_change(
    "you may have <affected> assign (its|their|his|her) combat damage as though (it|they|he|she) weren't blocked",
    lambda who: _statics(who, gaining("as though unblocked")),
)
static_change(
    "activated abilities of <affected> can't be activated [unless they are mana abilities]",
    lambda who: _statics(who, gaining("can't activate")),
)
static_change(
    "each <description> has {unearth|flashback} [<mana>]",
    lambda cards, name, _: (Static(cards, gaining(name)),) if cards.zone == "graveyard" else None,
)
static_change(
    "(players skip their untap steps|each player skips their untap step)",
    _statics((having("permanent"),), gaining("doesn't untap")),
)
_ATTACK_YOU = "can't attack you {or planeswalkers you control|}"


def _kept_off(what: Affected, walkers: str) -> RuleEffect:
    return RuleEffect("can't be attacked", what, "you", label="planeswalkers" if walkers else "")


@static_change.phrase(f"<affected> [<changes> [,] and] {_ATTACK_YOU}")
def _cannot_attack(affected: tuple[Affected, ...], timed: TimedChange | None, walkers: str) -> Abilities | None:
    if timed and timed.until:
        return None
    rules = tuple(_kept_off(what, walkers) for what in affected)
    return (*(_statics(affected, timed.change) if timed else ()), *rules)


@effect.phrase(f"<plural description> {_ATTACK_YOU} <duration>")
def _cannot_attack_for_now(what: Filter, walkers: str, until: Until) -> Effects:
    return (SetUpEffect(_kept_off(what, walkers), until),)


@static_change.phrase("<noun> can't be countered")
def _uncounterable(spells: Noun) -> Abilities | None:
    return (Static(spells.filter, gaining("can't be countered")),) if spells.object_word == "spell" else None


@effect.phrase("<bare noun> you (cast this turn can't be countered|control can't be countered this turn)")
def _uncounterable_for_now(spells: Noun) -> Effects | None:
    rule = Static(replace(spells.filter, controller="you"), gaining("can't be countered"))
    return (by_side(None, SetUpEffect(rule)),) if spells.object_word == "spell" else None


def _size(power: Amount | None, toughness: Amount | None) -> Abilities:
    """An ability that defines the creature's own power or toughness."""
    return (Static(SELF, Change(base_power=power, base_toughness=toughness)),)


_MY = "(~'s|its) [base]"
static_change(f"{_MY} power and toughness are each (equal to <amount>|<digits>)", lambda n: _size(n, n))
static_change("~ has power and toughness each equal to <amount>", lambda n: _size(n, n))
static_change("~ is all colors", _statics((SELF,), Change(add_words=frozenset(COLOR_WORDS))))
static_change(f"{_MY} power is [equal to] <amount>", lambda n: _size(n, None))
static_change(
    f"{_MY} toughness is [equal to] <amount>", lambda n: None if contains(n, Pronoun | Placeholder) else _size(None, n)
)
static_change(
    f"{_MY} power is equal to <amount> and its toughness is equal to that number plus <digits>",
    lambda n, more: _size(n, plus(n, more)),
)
static_change("<total size>", lambda change: (Static(SELF, change),))
effect("<total size>", lambda change: (Modify(SELF, change, "forever"),))
total_size = Symbol[Change]("total size")


@total_size.phrase(f"{_MY} power is [equal to] <amount> and its [base] toughness is [equal to] their total toughness")
def _totals(power: Amount) -> Change | None:
    return (
        Change(base_power=power, base_toughness=replace(power, stat="toughness")) if isinstance(power, Stat) else None
    )


static_ability = Symbol[Abilities]("static ability")
static_ability("(<static change>|<rule effect>)")
static_ability("<static change> [,] and <static change>", lambda a, b: a + b)
static_ability("<rule effect> [,] and <static change>", lambda a, b: a + b if isinstance(a[0], DamageRule) else None)
static_ability("<static change> and <idle ability>", lambda changes, _: changes)
static_ability(
    "~ enters tapped and <changes>", lambda timed: (RuleEffect("enters tapped", SELF), Static(SELF, timed.change))
)
static_ability(
    "you and (<plural description>|~) have hexproof",
    lambda what: (RuleEffect("player hexproof", who="you"), Static(what or SELF, gaining("hexproof"))),
)
static_ability(
    "<plural description> lose <keyword> and can't have or gain <keyword>",
    lambda what, lost, same: (
        abilities_by_side((Static(what, Change(loses=(lost[0].name,))),), None)
        if lost == same and what.controller == "opponents" and isinstance(lost[0], Keyword)
        else None
    ),
)
static_ability(
    "you, <plural description>, and <plural description> have hexproof",
    lambda a, b: (RuleEffect("player hexproof", who="you"), *_statics((a, b), gaining("hexproof"))),
)
static_ability("<static ability>, where X is <amount>", lambda abilities, x: swap(abilities, X, x))


@static_ability.phrase("~ gets +X/+Y, where X is the exiled [creature] card's power and Y is its toughness")
def _size_of_the_exiled() -> Abilities:
    return (Static(SELF, Change(Stat("power", EXILED), Stat("toughness", EXILED))),)


def with_condition(condition: Condition, abilities: Abilities) -> Abilities | None:
    """Makes static abilities apply only while the condition is true, or returns None if they cannot be."""
    if abilities == _statics((SELF,), gaining("can't be blocked")) and any(
        f.controller == "defending player" for f in find(condition, Filter)
    ):
        return None  # the heroes can see that for themselves
    if abilities == _statics((SELF,), Change(gains=(FLASH,))):
        return (Idle(),)
    conditional = [ability for ability in abilities if isinstance(ability, Static | RuleEffect | DamageRule)]
    if len(conditional) != len(abilities):
        first: DraftAbility = abilities[0]
        if len(abilities) == 1 and isinstance(first, BySide):
            sides = (side and with_condition(condition, side) for side in (first.horde, first.hero))
            return abilities_by_side(*sides)
        return abilities if all(isinstance(ability, Idle | StandingRule) for ability in abilities) else None
    return tuple(
        replace(a, condition=Joined("and", (condition, a.condition)) if a.condition else condition) for a in conditional
    )


static_condition = Symbol[Condition]("static condition")
static_condition("(as long as|if) <condition>")
static_condition("unless <condition>", negated)
static_condition("during your turn", Fact("your turn"))
static_condition("during (turns other than yours|each opponent's turn)", Not(Fact("your turn")))

ability_sentence = Symbol[Abilities]("ability sentence")  # an ability that is read in one piece
ability_sentence("<static ability>")
ability_sentence("<static condition>, <static ability>", with_condition)
ability_sentence(
    "<static ability> <static condition>", lambda abilities, condition: with_condition(condition, abilities)
)

# "has flying as long as you control an Island, haste if you control a Goblin, and gets +2/+0 if ..."
case = Symbol[tuple[Change, Condition]]("case")
case(
    "(<change>|<keyword>) (as long as|if) <fact>",
    lambda what, fact: (what if isinstance(what, Change) else Change(gains=what), fact),
)
cases = Symbol[tuple[tuple[Change, Condition], ...]]("cases")
cases("<case> (and|, and) <case>", lambda *both: both)
cases("<case>, <cases>", lambda first, rest: (first, *rest))
ability_sentence(
    "<affected> <cases>", lambda who, cases: tuple(Static(what, change, fact) for what in who for change, fact in cases)
)
change("is all creature types", gaining("changeling"))
ability_sentence("enchant <description>", lambda filter: (Enchant(filter),) if filter.zone == "battlefield" else None)
ability_sentence(
    "you may exert ~ as it attacks",
    abilities_by_side((Triggered((On("attacked", SELF),), (stand_in(EffectText("You may exert ~.")),)),), (Idle(),)),
)
ability_sentence("enchant (player|opponent)", (Enchant(Filter(), helpful=False, player=True),))
ability_sentence(
    "you control enchanted <bare noun>",
    (Triggered((On("entered", SELF), On("transformed", SELF)), (GainControl(ATTACHED, "source leaves"),)),),
)

# The start of an ability whose effects may run on for several sentences. Those are kept as text, and read later.
ability_opening = Symbol[Triggered | AsEnters]("ability opening")
ability_opening(
    "if ~ hasn't been exerted this turn, you may exert it as it attacks. when you do, <rest of text>",
    lambda words: Triggered(
        (On("attacked", SELF),), _effect_text(f"You may exert ~. When you do, {words}"), Not(Is(SELF, having("frozen")))
    ),
)
ability_opening(
    "you may exert ~ as (it|he|she) attacks. when you do, <rest of text>",
    lambda words: Triggered((On("attacked", SELF),), _effect_text(f"You may exert ~. When you do, {words}")),
)
ability_opening(
    "as ~ enters [the battlefield] [or is turned face up], <rest of text>", lambda words: AsEnters(_effect_text(words))
)


def _effect_text(words: str) -> Effects:
    return (stand_in(EffectText(words)),)


@ability_opening.phrase("<trigger condition>, [if <condition>,] <rest of text>")
def _triggered(trigger: Triggered, condition: Condition | None, words: str) -> Triggered | None:
    """A triggered ability whose effects are still text. An "if" after the trigger must be read as its condition."""
    if words.startswith("or ") or (words.startswith("if ") and not condition):
        return None
    both = (
        Joined("and", (trigger.condition, condition))
        if trigger.condition and condition
        else trigger.condition or condition
    )
    once = trigger.checked_once and not condition
    return replace(trigger, effects=_effect_text(words), condition=both, checked_once=once)


def _on_casting(*effects: Effect) -> Abilities:
    """A check on casting the spell. The effects counter a Horde spell that fails it, and heroes check their own."""
    return abilities_by_side((Triggered((On("cast", SELF),), effects),), (Idle(),))


@ability_sentence.phrase("cast ~ only if <condition>")
@ability_sentence.phrase("you can't cast ~ unless <condition>")
def _cast_only_if(condition: Condition) -> Abilities:
    return abilities_by_side((RuleEffect("can't be cast now", SELF, condition=negated(condition)),), (Idle(),))


ability_sentence("you can't cast ~ if <condition>", lambda condition: _cast_only_if(negated(condition)))
ability_sentence(
    "you can't cast ~ during your first, second, or third turns of the game",
    abilities_by_side((RuleEffect("can't cast", SELF, "you", condition=Compare(Value("turn"), "<=", 3)),), (Idle(),)),
)


@ability_sentence.phrase("as an additional cost to cast ~, <clause>")
def _additional_cost(effects: Effects) -> Abilities | None:
    return _on_casting(paid) if (paid := paid_or_countered(effects)) else None


@ability_sentence.phrase("as an additional cost to cast ~, <clause> or <clause>")
def _either_cost(first: Effects, second: Effects) -> Abilities | None:
    """The Horde pays the first of the two that it can, but it discards only as a last resort."""
    if isinstance(first[0], Discard):
        first, second = second, first
    paid, otherwise = paid_or_countered(first), paid_or_countered(second)
    return _on_casting(replace(paid, otherwise=(otherwise,))) if paid and otherwise else None


def paid_or_countered(effects: Effects) -> If | None:
    """The Horde pays an additional cost as it casts the spell, which is countered if it cannot pay."""
    cost = effects[0] if len(effects) == 1 and not getattr(effects[0], "remove", False) else None
    if isinstance(cost, Life) and (cost.who, cost.how) == ("you", "lose") and isinstance(cost.amount, int):
        return If(Compare(Value("life"), ">=", cost.amount), effects, (CounterSpell(SELF),))
    if isinstance(cost, Discard) and isinstance(cost.count, int):
        means = Some(replace(cost.filter or Filter(), zone="hand"), cost.count)
    elif isinstance(cost, Sacrifice | Move | Tap | Counters) and isinstance(cost.what, Some) and not cost.what.up_to:
        means = cost.what
    else:
        return None
    enough = Compare(Count(replace(means.filter, controller="you")), ">=", means.count)
    return If(enough, effects, (CounterSpell(SELF),))


spell_keywords = Symbol[tuple[str, ...]]("spell keywords")  # what each does when "that spell" is cast
spell_keywords("{cascade|storm}", lambda name: (MEANINGS[name].partition(", ")[2].replace("~", "that spell"),))
spell_keywords("<quote>", lambda words: spell_keywords.read("cascade")[0] * 2 if words == "Cascade, cascade." else None)


@ability_sentence.phrase("[each] <noun> you cast {from your hand|} [with <trait>] have <spell keywords>")
def _spells_have(
    spells: Noun, from_hand: str | None, trait: Filter | None, meanings: tuple[str, ...]
) -> Abilities | None:
    what = merged(replace(spells.filter, zone="battlefield"), trait or Filter())
    if not what:
        return None
    if not from_hand:
        return tuple(
            Triggered((On("cast", what, "you"),), _effect_text(words), given_to_spell=True) for words in meanings
        )
    cast = by_side(On("cast", replace(what, has=what.has | {"from hand"}), "you"), On("cast", what, "you"))
    asked = Asked("Was that spell cast from the hand?", 1)
    horde = tuple(Triggered((cast,), _effect_text(words), given_to_spell=True) for words in meanings)
    return abilities_by_side(horde, tuple(replace(each, condition=asked, checked_once=True) for each in horde))


@ability_sentence.phrase("each <noun> you cast has replicate. the replicate cost is <any words>")
def _spells_replicate(spells: Noun, _: str) -> Abilities:
    """The Horde pays for replicate once at most. A hero is asked."""
    ways = ("you may copy that spell.", "copy that spell for each time its replicate cost was paid.")
    return abilities_by_side(*(_spells_have(spells, None, None, (words,)) for words in ways))


@ability_sentence.phrase("[each] <noun> you cast have conspire")
def _spells_conspire(spells: Noun) -> Abilities:
    """The Horde does not conspire. A hero is asked."""
    copying = _spells_have(spells, None, None, ('if the hero says "they conspired", copy that spell.',))
    return abilities_by_side((Idle(),), copying and (*copying, TAPS_UNSEEN))


ability_sentence(
    "~ doesn't untap during your untap step if it attacked during your last turn",
    (Triggered((On("attacked", SELF),), (Tap(SELF, "freeze"),)),),
)


@ability_sentence.phrase("when you control no <description>, sacrifice ~")
def _depends_on(needed: Filter) -> Abilities:
    """Checks the condition when the permanent enters and whenever one that it needs leaves.

    The Horde has all the lands that it needs, and a hero who plays such a card is taken to have them then.
    """
    mine = replace(needed, controller="you")
    gone = Triggered((On("entered", SELF), On("left", mine)), (Sacrifice(SELF),), Compare(Count(mine), "=", 0))
    return abilities_by_side((Idle(),), (replace(gone, on=gone.on[1:]),)) if "land" in needed.has else (gone,)


@ability_sentence.phrase("<static ability> <static condition>. otherwise, <static ability>")
def _either_way(first: Abilities, condition: Condition, second: Abilities) -> Abilities | None:
    """Two static abilities, of which the first applies while the condition is true and the second while it is not."""
    match first, second:
        case (Static() as usual,), (Static() as otherwise,) if otherwise.what == IT_WORD:
            return replace(usual, condition=condition), Static(usual.what, otherwise.change, negated(condition))
    return None


@ability_sentence.phrase("<affected> gets <bonus>. it gets <bonus> instead <static condition>")
def _other_bonus(
    affected: tuple[Affected, ...], usual: tuple[Amount, Amount], other: tuple[Amount, Amount], condition: Condition
) -> Abilities:
    ways = ((usual, negated(condition)), (other, condition))
    return tuple(Static(what, Change(*bonus), when) for what in affected for bonus, when in ways)


@ability_sentence.phrase("as long as you control exactly one creature, that creature <changes>")
def _the_only_creature(timed: TimedChange) -> Abilities:
    yours = having("creature", controller="you")
    return (Static(yours, timed.change, Compare(Count(yours), "=", 1)),)


@ability_sentence.phrase("enchanted <bare noun> is <characteristics> (. it's|that's) still a land")
def _animates_its_land(land: Noun, shape: Change) -> Abilities | None:
    """The bot can't put a hero's undeclared land into combat."""
    still_a_land = replace(shape, drop_words=shape.drop_words & {"colors"})
    return abilities_by_side((Static(ATTACHED, still_a_land),), None) if "land" in land.filter.has else None


@ability_sentence.phrase("[as long as <condition>,] untap <permanents> during each other player's untap step")
def _untaps(condition: Condition | None, what: Objects) -> Abilities:
    return (RuleEffect("untaps out of turn", who="you", condition=condition, then=(Tap(what, "untap"),)),)
