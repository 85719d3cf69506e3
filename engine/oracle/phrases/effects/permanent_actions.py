"""What is done to permanents and spells, and what permanents do: destroying, tapping, counters, damage and fighting.

The three symbols for a single effect are defined here, and the other modules add to them.
"""

from __future__ import annotations

import re

from msgspec.structs import replace

from engine.model.abilities import (
    IT,
    NONLAND_DISCARDS,
    SELF,
    THAT,
    Ability,
    All,
    Amount,
    Announce,
    Asked,
    Attach,
    Both,
    Change,
    Choose,
    ChoosePlayer,
    ChooseType,
    Compare,
    CopySpell,
    CopyTargetSpell,
    Count,
    Counters,
    CounterSpell,
    Damage,
    Designate,
    Destroy,
    Die,
    Discard,
    Draw,
    Effect,
    Fight,
    Filter,
    ForEach,
    If,
    Is,
    Limit,
    May,
    Modal,
    Mode,
    Modify,
    Move,
    Objects,
    On,
    Proliferate,
    Ref,
    Regenerate,
    Repeat,
    Reveal,
    RuleEffect,
    SetUpEffect,
    Some,
    Stat,
    Tap,
    Target,
    ThisTurn,
    Transform,
    Until,
    Value,
    Zone,
)
from engine.oracle.drafts.nodes import (
    ACTING_OBJECT,
    ACTING_PLAYER,
    IT_OR_THEM,
    IT_WORD,
    NO_DURATION,
    OWN_TOKENS,
    REST,
    THEM,
    THEY,
    Abilities,
    AbilityText,
    BySide,
    DraftObjects,
    Effects,
    Pronoun,
    WhereX,
    as_pronoun,
    by_side,
    effects_by_side,
    stand_in,
)
from engine.oracle.drafts.shorthand import having, lacking, second_party
from engine.oracle.drafts.trees import contains, find, swap
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.modifications import gaining

effect = Symbol[Effects]("effect")  # a whole clause
player_action = Symbol[Effects]("player action")  # what a player does, with ACTING_PLAYER for the player
permanent_action = Symbol[Effects]("permanent action")  # what a permanent does, with ACTING_OBJECT for the permanent

_EACH = IT_OR_THEM  # in an amount: the object that it is for

permanents = Symbol[Objects]("permanents")
permanents("<objects>", lambda what: what if in_zone(what, "battlefield") else None)


def in_zone(what: DraftObjects, zone: Zone) -> bool:
    """Whether the objects may be in the zone. Those that were named earlier may be anywhere."""
    if isinstance(what, Both):
        return all(in_zone(part, zone) for part in what.parts)
    if isinstance(what, All | Target | Some):
        return bool(what.filter.among) or what.filter.zone == zone
    return what == OWN_TOKENS or isinstance(what, Ref | Pronoun)


def _emblem(words: str) -> Ability:
    return stand_in(AbilityText(words.replace("this emblem", "~")))


def _hordes_emblem(words: str) -> SetUpEffect:
    """An emblem that a hero gives the Horde. It is kept as the hero's own, so "you" becomes "each opponent"."""
    words = re.sub(r"\byou\b", "each opponent", re.sub(r"\byour\b", "each opponent's", words))
    return SetUpEffect(_emblem(words), "forever")


effect("destroy <permanents>", lambda what: (Destroy(what),))
effect("destroy <permanents> and it can't be regenerated", lambda what: (Destroy(what, no_regeneration=True),))
effect(
    "destroy all <description> with power greater than target creature's power",
    lambda f: (
        by_side(Choose(Target(having("creature")), helpful=True), Choose(Target(having("creature")))),
        Destroy(All(replace(f, limits=(Limit("power", ">", Stat("power", IT)),)))),
    ),
)
effect(
    "destroy all <plural description+> or all <plural description+>",
    lambda a, x, b, y: (Modal((Mode(f"All {x}", (Destroy(All(a)),)), Mode(f"All {y}", (Destroy(All(b)),)))),),
)
effect(
    "its activated abilities can't be activated <duration>", lambda u: (Modify(IT_WORD, gaining("can't activate"), u),)
)
effect("regenerate <permanents>", lambda what: (Regenerate(what),))
effect("{tap|untap} <permanents>", lambda how, what: (Tap(what, how),))
effect(
    "tap or untap <permanents>",
    lambda what: (Modal((Mode("Tap", (Tap(what),)), Mode("Untap", (Tap(what, "untap"),)))),),
)
effect("suspect <permanents>", lambda what: (Modify(what, gaining("menace", "can't block"), "forever"),))
effect("remove <permanents> from combat", lambda what: (Tap(what, "remove from combat"),))


@effect.phrase("transform <permanents>")
def _transform(what: Objects) -> Effects:
    """An Incubator has no other face here, and is changed into what that would show."""
    if any("Incubator" in kind.has for kind in find(what, Filter)):
        words = frozenset({"Phyrexian", "artifact", "creature"})
        return (Modify(what, Change(0, 0, 0, 0, add_words=words, drop_words=frozenset({"creature types"})), "forever"),)
    return (Transform(what),)


effect("attach <ref> to <permanents>", lambda what, to: (Attach(to, what),))


@effect.phrase("attach <permanents> to <permanents>")
def _attach_equipment(what: Objects, to: Objects) -> Effects | None:
    """Where it has the choice, the Horde takes its own Equipment."""
    if isinstance(what, All) and what.filter == having("Equipment", controller="you"):
        return (Attach(to, what),)
    if not isinstance(what, Target | Some) or not (what.up_to or what.filter.controller == "you"):
        return None
    if what.filter.has != {"Equipment"} or what.filter.controller not in (None, "you"):
        return None
    picked = Target(what.filter, what.count, what.up_to)  # A hero is shown their Equipment to pick from.
    return (by_side(Attach(to, replace(what, filter=replace(what.filter, controller="you"))), Attach(to, picked)),)


effect(
    "move any number of <counter> from ~ onto <plural description>",
    lambda kind, to: (
        by_side(
            None,
            If(
                Is(SELF, Filter(has=frozenset({f"with {kind} counter"}))),
                (
                    Counters(SELF, kind, Asked("How many counters does the hero move?"), remove=True),
                    Counters(Some(replace(to, controller="heroes")), kind, Value("this way"), divided=True),
                ),
            ),
        ),
    ),
)
_HAS_HIT = Compare(ThisTurn(On("hit player", SELF, "opponents", combat=True), ""), ">=", 1)
effect(
    "destroy each <description> whose controller was dealt combat damage by ~ this turn",
    lambda f: (
        by_side(
            None,
            If(
                Asked("Did ~ deal combat damage to the Horde this turn?", _HAS_HIT, seen_is_sure=True),
                (Destroy(All(replace(f, controller="opponents"))),),
            ),
        ),
    ),
)
effect(
    "~ deals damage to target spell's controller equal to that spell's <stat>",
    lambda stat: (Choose(Target(Filter(zone="stack"))), by_side(None, Damage(Stat(stat, IT), who="its controller"))),
)
effect("goad <permanents>", lambda what: (Modify(what, gaining("must attack"), "next turn"),))
effect(
    "{tap|untap} and goad <permanents>",
    lambda how, what: (Tap(what, how), Modify(IT, gaining("must attack"), "next turn")),
)
effect(
    "detain <permanents>", lambda w: (Modify(w, gaining("can't attack", "can't block", "can't activate"), "next turn"),)
)
effect(
    "you and <permanents> gain hexproof <duration>",
    lambda what, until: (
        SetUpEffect(RuleEffect("player hexproof", who="you"), until),
        Modify(what, gaining("hexproof"), until),
    ),
)
effect("you get an emblem with <quote>", lambda words: (SetUpEffect(_emblem(words), "forever"),))
effect("(each|target) opponent gets an emblem with <quote>", lambda words: (by_side(None, _hordes_emblem(words)),))
effect("proliferate [again]", (Proliferate(),))
effect("choose <objects>", lambda what: (Choose(what),) if isinstance(what, Target | Some) else None)
effect("choose {target player|target opponent}", lambda who: (ChoosePlayer(who),))
effect("choose an opponent [at random]", (ChoosePlayer("an opponent"),))
player_action("choose a creature type", (ChooseType(ACTING_PLAYER),))
effect("counter <objects>", lambda what: (CounterSpell(what),) if in_zone(what, "stack") else None)
_EXERTED = Tap(SELF, "freeze")
effect("exert ~", effects_by_side((_EXERTED, Announce("exerts")), (_EXERTED,)))
effect(
    "roll a {six-sided die|d4|d6|d8|d10|d12|d20}",
    lambda die: (stand_in(WhereX(Die(6 if " " in die else int(die[1:])))),),
)
effect("copy <ref> [[,] and [you] may choose (a new target|new targets) for the copy]", lambda what: (CopySpell(what),))
effect(
    "copy target instant or sorcery spell {you control|}",
    lambda yours: (by_side(None, CopyTargetSpell(only_yours=bool(yours))),),
)
effect("switch <selector>'s power and toughness <duration>", lambda what, u: (Modify(what, Change(switch=True), u),))
effect(
    "switch the power and toughness of <permanents> <duration>", lambda what, u: (Modify(what, Change(switch=True), u),)
)
effect("switch its power and toughness <duration>", lambda until: (Modify(IT_WORD, Change(switch=True), until),))
effect(
    "all creatures able to block <selector> <duration> do so",
    lambda w, u: (Modify(w, gaining("must be blocked by all"), u),),
)


@effect.phrase("double the {power|power and toughness} of <permanents> <duration>")
def _double(stats: str, what: Objects, until: Until) -> Effects:
    return (Modify(what, Change(Stat("power", _EACH), Stat("toughness", _EACH) if "and" in stats else 0), until),)


effect(
    "double <selector>'s {power|power and toughness} <duration>", lambda what, stats, until: _double(stats, what, until)
)
effect(
    "double the toughness of <permanents> <duration>",
    lambda what, until: (Modify(what, Change(toughness=Stat("toughness", _EACH)), until),),
)
effect("double its {power|power and toughness} <duration>", lambda stats, until: _double(stats, IT_WORD, until))


permanent_action("fights <permanents>", lambda foe: (Fight(ACTING_OBJECT, second_party(foe)),))
permanent_action("<changes>", lambda timed: (Modify(ACTING_OBJECT, timed.change, timed.until or NO_DURATION),))
permanent_action(
    "doesn't untap during (its controller's|your|their|their controllers'|that player's|the player's) next untap step",
    (Tap(ACTING_OBJECT, "freeze"),),
)
effect("(~|it) becomes prepared", effects_by_side((), None))  # The Horde never casts a prepared spell.
permanent_action("is marked <word>", lambda word: (Designate(ACTING_OBJECT, word),))

permanent_actions = Symbol[Effects]("permanent actions")
permanent_actions("<permanent action>")
permanent_actions(
    "<permanent action> (and|, then) <permanent action>",
    lambda a, b: None if contains(a, Modify) and contains(b, Modify) else a + b,
)


@effect.phrase("<permanents> [each|also|both] <permanent actions>")
def _with_permanent_subject(subject: Objects, actions: Effects) -> Effects | None:
    """Gives permanent actions their subject, by putting it in place of ACTING_OBJECT.

    The subject is chosen only once, so actions after the first refer to it with a pronoun.
    """
    done: list[Effect] = []
    for action in actions:
        if isinstance(action, Damage):
            if isinstance(subject, Target) and subject.count == 1:
                if action.amount == Stat("power", IT_WORD) and isinstance(action.to, Target) and not action.to.players:
                    done.append(Fight(subject, second_party(action.to), one_sided=True))
                    continue
                done.append(Choose(subject, helpful=subject.filter.controller == "you"))
                subject = IT_WORD
            elif isinstance(subject, All) and len(actions) == 1 and isinstance(action.to, Target | Pronoun):
                if (
                    subject.filter.controller != "you"
                    or action.divided
                    or action.who
                    or as_pronoun(action.to) == Pronoun()
                ):
                    return None
                together = replace(action, amount=swap(action.amount, IT_WORD, THAT), source=SELF, each=subject.filter)
                return (by_side(together, None),)
            elif isinstance(subject, All) and len(actions) == 1:
                return (_in_turn(subject, action),)
            elif not isinstance(subject, Ref | Pronoun):
                return None
        fields = {name: subject for name in action.__struct_fields__ if getattr(action, name) == ACTING_OBJECT}
        done.append(replace(action, **fields))
        if not isinstance(subject, Ref | Pronoun):
            subject = IT_OR_THEM
    return tuple(done)


@effect.phrase("<permanents> each deal damage equal to their power to <permanents>")
def _gang_up(sources: Objects, victim: Objects) -> Effects | None:
    """Several of the Horde's own creatures deal damage together."""
    if not isinstance(victim, Target) or victim.filter.other or victim.filter.controller == "you":
        return None
    together = Damage(Stat("power", THAT), victim, each=Filter(among=IT))
    if isinstance(sources, Target) and sources.filter.controller == "you":
        return effects_by_side((Choose(sources, helpful=True), together), None)
    return effects_by_side((replace(together, each=Filter(among=THEM)),), None) if sources == THEM else None


def _in_turn(sources: All, damage: Damage) -> ForEach:
    return ForEach(sources, (replace(damage, source=THAT, to=THAT if damage.to == ACTING_OBJECT else damage.to),))


effect("have <permanents> <permanent actions>", _with_permanent_subject)
effect(
    "<ref> deals <how much> damage to each other opponent",
    lambda source, n: (by_side(ForEach("opponents", (Damage(n, None, THEY, source),), others=True), None),),
)


@effect.phrase("[have] <permanents> explores [again]")
def _explore(what: Objects) -> Effects:
    grow = (
        Counters(THAT, "+1/+1"),
        May((Move(REST, "graveyard"),), helpful=False, text="put the card into your graveyard"),
    )
    horde = ForEach(what, (Reveal(), If(Is(IT, having("land")), (Move(IT, "hand"),), grow), Announce("explores", THAT)))
    asked = If(Asked("Does exploring reveal a nonland card?", 1), grow[:1])
    return (by_side(horde, ForEach(what, (Announce("explores", THAT), asked))),)


@effect.phrase("[have] <permanents> connives [<number>]")
def _connive(what: Objects, count: Amount | None) -> Effects:
    spells = Count(replace(lacking("land"), among=IT))
    grow = Repeat(spells, (Counters(THAT, "+1/+1"),))
    loot = (Draw("you", count or 1), Discard("you", count or 1))
    asked = Counters(THAT, "+1/+1", NONLAND_DISCARDS)
    return (
        by_side(
            ForEach(what, (*loot, grow, Announce("connives", THAT))),
            ForEach(what, (Announce("connives", THAT), *loot, asked)),
        ),
    )


keyword_choices = Symbol[tuple[Abilities, ...]]("keyword choices")
keyword_choices("<keyword> [,] or <keyword>", lambda *both: both)
keyword_choices("<keyword>, <keyword choices>", lambda first, rest: (first, *rest))


@effect.phrase("<permanents> [each|both] [gets <bonus> and] gains your choice of <keyword choices> <duration>")
def _one_keyword(
    what: Objects, bonus: tuple[Amount, Amount] | None, choices: tuple[Abilities, ...], until: Until
) -> Effects | None:
    if contains(choices, BySide):
        return None
    power, toughness = bonus or (0, 0)
    return (
        Modal(
            tuple(
                Mode(gains[0].text, (Modify(what, Change(power, toughness, gains=gains), until),)) for gains in choices
            )
        ),
    )


@effect.phrase("<permanents> gets <bonus+> or <bonus+> <duration>")
def _one_bonus(
    what: Objects, first: tuple[Amount, Amount], words: str, second: tuple[Amount, Amount], others: str, until: Until
) -> Effects:
    choices = ((words, first), (others, second))
    return (Modal(tuple(Mode(text, (Modify(what, Change(*bonus), until),)) for text, bonus in choices)),)


new_base = Symbol[Change]("new base")  # "4/4", "equal to ~'s power and toughness"
new_base("<size>", lambda size: Change(base_power=size[0], base_toughness=size[1]))
new_base(
    "[equal to] <possessive> power and toughness",
    lambda model: (
        None if model == IT_WORD else Change(base_power=Stat("power", model), base_toughness=Stat("toughness", model))
    ),
)
owned_by = Symbol[Objects]("owned by")  # "its", "target creature's"
owned_by("(its|his|her)", IT_WORD)
owned_by("<permanents>'s", lambda what: None if what == IT_WORD else what)


@effect.phrase("[have] <owned by> base power and toughness become <new base> [<duration>]")
@effect.phrase("[have] the base power and toughness of <permanents> become <new base> [<duration>]")
@effect.phrase("change <owned by> base power and toughness to <new base> [<duration>]")
@effect.phrase("change the base power and toughness of <permanents> to <new base> [<duration>]")
def _new_base(what: Objects, base: Change, until: Until | None) -> Effects:
    return (Modify(what, base, until or NO_DURATION),)


@effect.phrase("[have] <owned by> base {power|toughness} becomes [equal to] <amount> [<duration>]")
@effect.phrase("change <owned by> base {power|toughness} to <amount> [<duration>]")
def _half_a_new_base(what: Objects, stat: str, size: Amount, until: Until | None) -> Effects:
    return _new_base(what, Change(base_power=size) if stat == "power" else Change(base_toughness=size), until)


@effect.phrase("have ~'s base power and toughness become <size+> or <size+> <duration>")
def _one_base(
    first: tuple[Amount, Amount], words: str, second: tuple[Amount, Amount], others: str, until: Until
) -> Effects:
    choices = ((words, first), (others, second))
    return (Modal(tuple(Mode(text, _new_base(SELF, Change(0, 0, *size), until)) for text, size in choices)),)
