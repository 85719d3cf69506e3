"""Replacements and rules of the game, and the abilities that do nothing for the Horde."""

from __future__ import annotations

import re
from typing import Any

from msgspec.structs import replace

from engine.abilities import (
    IT,
    SELF,
    Choose,
    Counters,
    DamageLaw,
    Filter,
    Idle,
    Law,
    Linger,
    Standing,
    Target,
)
from engine.oracle.drafts import ATTACHED, IT_WORD, Effects, Pronoun, Sided, having, times
from engine.oracle.effects import effect
from engine.oracle.nouns import Noun
from engine.oracle.parser import Symbol

Abilities = tuple[Any, ...]

law = Symbol("law")

one = Symbol("one")  # any one thing: "a creature you control"
one("~", SELF)
one("it", IT_WORD)
one("(enchanted|equipped) <kind>", lambda noun: None if noun.plural else ATTACHED)
one("(a|{another}) <noun>", lambda other, noun: replace(noun.filter, other=bool(other)))

# Entering

_ENTERS = "enters [the battlefield]"
entry = Symbol("entry")
entry("tapped", (Law("enters tapped"),))
entry("with <counters> on (it|them|him|her)", lambda put: _with_counters(*put))
entry("with <counters> on it for each <each>", lambda put, n: _with_counters(put[0], times(put[1], n)))
entry("with a number of [additional] <counter> on (it|them) equal to <amount>", lambda k, n: _with_counters(k, n))
entry("tapped [and] with <counters> on it", lambda put: (Law("enters tapped"), *_with_counters(*put)))
law(f"<affected> {_ENTERS} <entry>", lambda who, laws: tuple(replace(each, what=what) for what in who for each in laws))


def _with_counters(kind: str, amount: Any) -> Abilities:
    return (Law("enters with", amount=amount, label=kind),)


effect(f"(~|it) {_ENTERS} with <counters> on it", lambda put: (Counters(SELF, *put),))

# Graveyards

_BURIED = "would be put into (a|its owner's) graveyard from anywhere"
law(f"if <one> {_BURIED}, exile it instead", lambda what: (Law("exile instead", what),))
law(f"if a card or token {_BURIED}, exile it instead", (Law("exile instead"),))
law(f"if ~ {_BURIED}, [reveal ~ and] shuffle it into its owner's library instead", (Law("shuffle instead", SELF),))
law("if <one> would die, (exile (it|that card) instead|instead exile (it|that card))", lambda what: (Law("exile instead", what, label="dies"),))
law("(creature|permanent|nonland permanent) cards in graveyards [and libraries] can't enter the battlefield", (Law("stay buried"),))
law("players can't cast spells from graveyards [or libraries]", (Law("stay buried"),))
law("if <someone> would gain life, (that player|they) gains no life instead", lambda who: (Law("more life", who=who, times=0),))
law("cards in graveyards lose all abilities", (Law("no graveyard abilities"),))
law("if you would play ~, exile it and cast a random lord from the command zone instead", (Law("calls a lord"),))


@law.phrase("if a <noun> would be put into <whose> graveyard from anywhere, (exile (it|that card) instead|instead exile it [with a <counter> on it])")
def _exiled_instead(noun: Noun, who: Any, _: object) -> Abilities:
    return (Law("exile instead", replace(noun.filter, controller=who)),)


@effect.phrase("if <ref> would die this turn, exile (it|that creature) instead")
@effect.phrase("if a (creature|permanent) dealt damage this way would die this turn, exile it instead")
def _exiled_if_it_dies(what: Any = Pronoun(plural=None)) -> Effects:  # noqa: B008
    return (Linger(Law("exile instead", what, label="dies")),)


# Doublers

_MANY = {"twice": 2, "three times": 3, "double": 2, "triple": 3}
more = Symbol("more")  # times, plus
more("{twice|three times} (that many|that much)", lambda n: (_MANY[n], 0))
more("{double|triple} that", lambda n: (_MANY[n], 0))
more("(that many|that much) plus <digits>", lambda n: (1, n))


def _more(kind: Any, more: tuple[int, int], **fields: Any) -> Abilities:
    return (Law(kind, times=more[0], amount=more[1], **fields),)


law("if an effect would create one or more tokens under your control, it creates <more> of those tokens instead", lambda m: _more("more tokens", m, who="you"))
law("if one or more tokens would be created {under your control|}, <more> of those tokens are created instead", lambda yours, m: _more("more tokens", m, who="you" if yours else "everyone"))
law("if an effect would put one or more counters on <one>, it puts <more> of those counters on that permanent instead", lambda what, m: _more("more counters", m, what=what))
law("if one or more <counter> would be put on <one>, <more> <counter> are put on (it|that <kind>) instead", lambda kind, what, m, *_: _more("more counters", m, what=what, label=kind))
law("if one or more counters would be put on <one>, <more> of each of those kinds of counters are put on (it|that <kind>) instead", lambda what, m, _: _more("more counters", m, what=what))
law("if you would gain life, you gain <more> life instead", lambda m: _more("more life", m, who="you"))
law("if you would gain life, you gain that much life plus <digits> instead", lambda n: _more("more life", (1, n), who="you"))
law("if a <things> {entering|dying|attacking} [the battlefield] causes a triggered ability of <one> to trigger, that ability triggers an additional time", lambda cause, how, what: (Law("more triggers", what, amount=1, label=_EVENTS[how]),) if cause == having("creature") and how != "entering" else None)
law("if a triggered ability of <one> triggers, (it|that ability) triggers an additional time", lambda what: (Law("more triggers", what, amount=1),))
law("<plurals> {entering|dying} [the battlefield] don't cause abilities to trigger", lambda what, how: (Law("no triggers", what, label=_EVENTS[how]),))
law("<plurals> entering [the battlefield] or dying don't cause abilities to trigger", lambda what: tuple(Law("no triggers", what, label=e) for e in ("entered", "died")))
_EVENTS = {"entering": "entered", "dying": "died", "attacking": "attacked"}

# What players may not do. These can also hold for a turn.

ban = Symbol("ban")
ban("<player> can't gain life", lambda who: (Law("more life", who=who, times=0),))
ban("damage can't be prevented", (Law("can't prevent"),))
ban("you can't lose the game and your opponents can't win the game", (Law("can't lose", who="you"),))
ban("<player> can't cast <noun>", lambda who, n: (Law("can't cast", n.filter, who),) if n.holder == "spell" else None)
ban("<player> can't cast more than <digits> spell each turn", lambda who, n: (Law("spell limit", who=who, amount=n),))
ban("<player> can't draw more than <digits> card each turn", lambda who, n: (Law("draw limit", who=who, amount=n),))
ban("no more than <digits> creatures can attack [you] each combat", lambda n: (Law("attack limit", amount=n),))
ban("you (have|gain) (hexproof|shroud)", (Law("player hexproof", who="you"),))
law("<ban>")
law("if you would draw a card while your library has no cards in it, you win the game instead", (Law("wins on empty draw", who="you"),))
effect("<player> can't gain life for the rest of the game", lambda who: (Linger(Law("more life", who=who, times=0), "forever"),))
effect("<ban> <duration>", lambda laws, until: tuple(Linger(each, until) for each in laws))


@law.phrase("<plurals> can't attack you [or planeswalkers you control] unless their controller pays <mana> for each <clause>")
def _attack_tax(what: Filter, cost: str, each: str) -> Abilities | None:
    if each not in {"of those creatures", "creature they control that's attacking you"}:
        return None
    return (Sided((Standing(),), (Law("attack tax", replace(what, controller="opponents")),)),)


spells = Symbol("spells")  # which, and whose
spells("[each] <noun>", lambda noun: (noun.filter, "everyone") if noun.holder == "spell" else None)
spells("[each] <noun> <controller> cast", lambda noun, who: (noun.filter, who) if noun.holder == "spell" else None)


@law.phrase("<spells> costs <mana> more to cast")
def _spell_tax(spells: tuple[Filter, Any], cost: str) -> Abilities:
    what, who = spells
    return (Idle(),) if who == "you" else (Sided((Standing(),), (Law("spell tax", what, who),)),)


# Damage

how = Symbol("damage kind")
how("damage", (None,))
how("combat damage", (True,))
how("noncombat damage", (False,))

hit = Symbol("hit")  # objects, and players
hit("(<one>|<plurals>)", lambda what: (what, None))
hit("<someone>", lambda who: (None, who))
hit("(a permanent or player|a creature or player|any target)", (None, None))
hit("an opponent or a permanent (an opponent controls|they control)", (Filter(controller="opponents"), "opponents"))
hit("you (or|and) (<one>|<plurals>)", lambda what: (what, "you"))

_THERE = "[to (that permanent or player|that player or permanent|that player|that creature|that permanent|it|you|that creature or player)]"
becomes = Symbol("new damage")
becomes(f"(it|that source) deals <more> damage {_THERE} instead", lambda m: {"times": m[0], "plus": m[1]})
becomes(f"(it|that source) deals that much damage plus <digits> {_THERE} instead", lambda n: {"plus": n})
becomes("prevent that damage", {"times": 0})
becomes("prevent <digits> of that damage", lambda n: {"plus": -n})
becomes("prevent all but <digits> of that damage", lambda n: {"cap": n})
becomes("prevent that damage (and|.) <command>", lambda effects: {"times": 0, "then": effects})


def _damage(source: Any, kind: tuple[bool | None], hit: Any, fields: dict[str, Any]) -> Abilities:
    return (DamageLaw(None if source == Filter() else source, *(hit or (None, None)), *kind, **fields),)


law("if <one> would deal <damage kind> [to <hit>], <new damage>", _damage)
law("if <damage kind> would be dealt to <hit>, <new damage>", lambda *parts: _damage(None, *parts))
law("if <hit> would be dealt <damage kind>, <new damage>", lambda hit, kind, fields: _damage(None, kind, hit, fields))

source = Symbol("damage source")
source("(<one>|<plurals>)")
source("<noun>", lambda noun: noun.filter if noun.holder == "source" and noun.plural else None)

_PREVENT = "prevent all <damage kind> that would be dealt"
_NONE = {"times": 0}
law(f"{_PREVENT} [to <hit>] [by <damage source>]", lambda kind, hit, source: _damage(source, kind, hit, _NONE))
law(f"{_PREVENT} to and dealt by <one>", lambda k, w: _damage(None, k, (w, None), _NONE) + _damage(w, k, None, _NONE))


@effect.phrase(f"{_PREVENT} [to <hit>] this turn [by <damage source>]")
@effect.phrase(f"{_PREVENT} [to <hit>] [by <damage source>] this turn")
def _fog(kind: tuple[bool | None], hit: Any, source: Any) -> Effects:
    return (Linger(_damage(source, kind, hit, _NONE)[0]),)


effect(f"{_PREVENT} {{to and dealt by|to|by}} <chosen> this turn", lambda kind, way, what: _shielded(kind, way, what))
effect("prevent all <damage kind> <chosen> would deal this turn", lambda kind, what: _shielded(kind, "by", what))
effect("prevent all <damage kind> ~ would deal this turn", lambda kind: _fog(kind, None, SELF))
chosen = Symbol("chosen")
chosen("<permanents>", lambda what: what if isinstance(what, Target) or getattr(what, "noun", None) else None)


def _shielded(kind: tuple[bool | None], way: str, what: Any) -> Effects:
    to = _fog(kind, (IT, None), None) if way.startswith("to") else ()
    return (Choose(what, helpful=way == "to"), *to, *(_fog(kind, None, IT) if way.endswith("by") else ()))


effect(f"{_PREVENT} this turn to <hit>", lambda kind, hit: _fog(kind, hit, None))

# Mana, costs and timing mean nothing to the Horde (A9), and a hero sees to their own.

idle = Symbol("idle")
idle("~ costs <mana> (less|more) to cast [<clause>]", True)
idle("<clause>, ~ costs <mana> less to cast [<clause>]", True)
idle("<clause> you cast [<clause>] costs <mana> less to cast [<clause>]", True)
idle("<clause> you cast (has|have) (convoke|delve|improvise|flash|affinity for <clause>)", True)
idle("(this effect|this ability) (reduces only|can't reduce|costs) <clause>", True)
idle("[if <clause>,] you may <clause> rather than pay (~'s mana cost|the mana cost for <clause>)", True)
idle("[if <clause>,] you may cast ~ without paying its mana cost", True)
idle("you may cast <clause> as though (it|they) had flash [if you pay <mana> more to cast it]", True)
idle("you may cast ~ from (your graveyard|exile) [<clause>]", True)
idle("you may cast ~ (for|by paying) <clause>", True)
idle("[once during each of your turns,|during your turn,] you may (cast|play lands and cast) <noun> from your graveyard [<clause>]", True)
idle("(any player|you) may cast <noun> as though they had flash", True)
idle("you may activate equip abilities <clause>", True)
idle("<clause> abilities [of <clause>] you activate [<clause>] cost <mana> less to activate [<clause>]", True)
idle("~ escapes with <clause>", True)
idle("~ (crews|saddles) <clause>", True)
idle("~ has flash as long as <clause>", True)
idle("[each] <noun> you cast have (emerge|replicate|conspire|casualty <number>|(prowl|blitz|evoke|freerunning) <mana>)", True)
idle("the (emerge|replicate|blitz|foretell) cost is <clause>", True)
idle("your maximum hand size is <clause>", True)
idle("spend only <clause>", True)
idle("you may spend <clause>", True)
idle("you have no maximum hand size", True)
idle("you may play (an|<digits>) additional land on each of your turns", True)
idle("you may play lands from (your graveyard|the top of your library)", True)
idle("you may look at the top card of your library any time", True)
idle("you may choose not to untap ~ during your untap step", True)
idle("a deck can have (any number of|up to <digits>) cards named ~", True)
idle("~ can be your commander", True)
idle("if ~ is in your opening hand, you may begin the game with it on the battlefield", True)
idle("the <quote> doesn't apply [to <plurals>]", True)
idle("(you don't lose unspent|if you would lose unspent|if you tap a permanent for mana) <clause>", True)
idle("whenever you tap a <things> for mana, add <clause>", True)
idle("as an additional cost to cast ~, you may <clause>", True)
idle("as an additional cost to cast ~, <clause> or pay <mana>", True)
law("as an additional cost to cast ~, <clause> or (discard|pay <life>) [<clause>]", (Sided(None, (Idle(),)),))
idle("as an additional cost to cast ~, pay <mana> or <clause>", True)
law("<idle>", (Idle(),))

# Rules for the heroes to obey.
standing = Symbol("standing")
standing("your opponents can't (block|search|play|cast|activate) <clause>", True)
standing("(players|each player|each opponent) can't (search|play lands|untap more) <clause>", True)
standing("each opponent's maximum hand size is <clause>", True)
standing("(players|your opponents) play with their hands revealed", True)
standing("each opponent can cast spells only any time they could cast a sorcery", True)
standing("no more than <digits> creatures can block each combat", True)
standing("<noun> [you control] can't be countered", lambda noun: noun.holder == "spell" or None)
standing("spells your opponents cast that target <clause> cost <clause> to cast", True)
standing("creatures can't block unless their controller pays <clause>", True)
standing("each opponent must attack <clause>", True)
standing("each opponent who (cast a spell|attacked with a creature) this turn can't <clause>", True)
standing("spells and abilities your opponents control can't cause their controller to search their library", True)
law("<standing+>", lambda _, words: None if _bans_spells(words) else (Sided((Standing(),), _for_a_hero(words)),))


def _bans_spells(words: str) -> bool:
    return bool(ban.read(words.removesuffix(" during your turn")))


def _for_a_hero(words: str) -> Abilities | None:
    """The Horde does none of these things anyway."""
    return (Idle(),) if re.search(r"\b(block|search|sorcery|countered|target|hands revealed|hand size)\b", words) else None
