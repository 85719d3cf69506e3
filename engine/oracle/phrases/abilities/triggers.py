"""What sets an ability off. Every phrase gives a tuple of On."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    Compare,
    Condition,
    Count,
    Fact,
    Filter,
    Not,
    On,
    SetUpEffect,
    Triggered,
    TriggerEvent,
    Until,
    Who,
)
from engine.oracle.drafts.nodes import ATTACHED, IT_WORD, NEVER, Affected, Effects, by_side
from engine.oracle.drafts.shorthand import having
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.nouns import Noun, merged
from engine.oracle.phrases.effects.sentences import sentence

Ons = tuple[On, ...]
Subjects = tuple[tuple[Affected, bool], ...]  # what an event is about, each with whether it says "one or more"

_HERE = ("battlefield", "stack")
_DONE: dict[str, TriggerEvent] = {
    "sacrifices": "sacrificed",
    "discards": "discarded",
    "casts": "cast",
    "draws": "drawn",
}
_SPELL = having("spell", zone="stack")
_PLAYERS: dict[str, Who] = {"you": "you", "a player": "everyone", "an opponent": "opponents"}

someone = Symbol[Who]("someone")
someone("{you|a player|an opponent}", _PLAYERS.get)
someone("(one of your opponents|one or more of your opponents|one or more opponents)", "opponents")
someone("another player", "other players")
someone("enchanted player", "that player")
someone("the Horde", "horde")
someone("a hero", "heroes")


def _any(noun: Noun, other: str | bool | None = False) -> Filter:
    return replace(noun.filter, other=bool(other) or noun.filter.other, zone="battlefield")


subject = Symbol[Subjects]("subject")
subject("(~|he|she|it)", ((SELF, False),))
subject("(enchanted|equipped) <kind>", ((ATTACHED, False),))
subject(
    "(a|{another}) <noun>", lambda other, noun: ((_any(noun, other), False),) if noun.filter.zone in _HERE else None
)
subject(
    "one or more {other|} <noun>",
    lambda other, noun: ((_any(noun, other), True),) if noun.filter.zone in _HERE else None,
)
subject("~ and/or one or more other <noun>", lambda noun: ((_any(noun), True),))
subject("~ or (enchanted|equipped) creature", ((SELF, False), (ATTACHED, False)))
subject("~ or (another|a) <noun>", lambda noun: ((SELF, False), (_any(noun, True), False)))

# What the Horde never does with its own cards.
_NEVER = (On("reported", SELF, label="never"),)

happens = Symbol[Ons]("happens")  # to the subject
happens("enters [the battlefield]", (On("entered"),))
happens("(dies|is put into a graveyard from the battlefield)", (On("died"),))
happens("leaves the battlefield", (On("left"),))
happens("is put into a graveyard from anywhere", (On("buried"),))
happens("is put into <whose> graveyard from anywhere", lambda who: (On("buried", who=who),))
happens("is put into <whose> graveyard from the battlefield", lambda who: (On("died", who=who),))
happens("is put into <whose> graveyard from (your|their|a) library", lambda who: (On("milled", who=who),))
happens("is sacrificed", (On("sacrificed"),))
happens("attacks [a player|a player or planeswalker]", (On("attacked"),))
happens("attacks (an opponent|one of your opponents)", (On("attacked", who="opponents"),))
happens("attacks you [or a planeswalker you control]", (On("attacked", who="you"),))
happens("is put into a graveyard", (On("died"),))
happens("attacks alone", (On("attacked alone"),))
happens("attacks and isn't blocked", (On("unblocked"),))
happens("becomes blocked", (On("blocked"),))
happens("becomes blocked by a <things>", lambda blocker: (On("blocked by", other=blocker),))
happens("blocks [a <things>]", (On("reported", label="blocked"),))
happens("becomes {tapped|untapped}", lambda how: (On(how),))
happens("becomes {monstrous|renowned}", lambda word: (On("marked", label=word),))
happens("exploits a creature", (On("marked", label="exploiter"),))
happens("transforms [into ~]", (On("transformed"),))
happens("is dealt {combat|noncombat|} damage", lambda kind: (On("damaged", combat=_combat(kind)),))
happens("deals {combat|noncombat|} damage", lambda kind: (On("dealt damage", combat=_combat(kind)),))
happens("deals {combat|noncombat|} damage to <someone>", lambda k, who: (On("hit player", who=who, combat=_combat(k)),))
happens("deals {combat|} damage to one or more players", lambda kind: (On("hit player", combat=_combat(kind)),))
happens(
    "deals {combat|} damage to (a player|an opponent) or [a] battle", lambda k: (On("hit player", combat=_combat(k)),)
)
happens(
    "becomes the target of a spell {or ability|} [<someone> controls]",
    lambda ability, who: (On("targeted", who=who or "everyone", other=None if ability else _SPELL),),
)
happens(
    "(is turned face up|mutates|specializes|crews a Vehicle|saddles a Mount [or crews a Vehicle]|becomes saddled|"
    "attacks while saddled|enlists a creature|becomes plotted)",
    _NEVER,
)
happens("attacks enchanted player", (On("attacked", who="that player"),))


@happens.phrase("deals {combat|noncombat|} damage to a <things>")
def _hits(kind: str | None, victim: Filter) -> Ons:
    return (On("hit creature", other=victim, combat=_combat(kind)),)


@happens.phrase("deals {combat|} damage to (a player|an opponent) or [a] planeswalker")
def _hits_either(kind: str | None) -> Ons:
    return (On("hit player", combat=_combat(kind)), *_hits(kind, having("planeswalker")))


def _combat(kind: str | None) -> bool | None:
    return kind == "combat" if kind else None


event = Symbol[Ons]("event")


@event.phrase("<someone> casts a <noun> from {your hand|your graveyard|a graveyard}")
def _cast_from(who: Who, noun: Noun, zone: str) -> Ons:
    return (On("cast", replace(_any(noun), has=noun.filter.has | {f"from {zone.split()[1]}"}), who),)


def _not_from_hand(who: Who, noun: Noun) -> Ons:
    return (On("cast", replace(_any(noun), lacks=noun.filter.lacks | {"from hand"}), who),)


def _about(subjects: Subjects, ons: Ons) -> Ons:
    return tuple(replace(on, what=what, grouped=grouped) for what, grouped in subjects for on in ons)


def _yours(ons: Ons, who: Who) -> Ons:
    return tuple(
        replace(on, what=replace(on.what, controller=who)) if isinstance(on.what, Filter) else on for on in ons
    )


event("<someone> casts a <noun> from anywhere other than (your|their) hand", _not_from_hand)
event(
    "a <things> transforms into a <kind>",
    lambda what, into: (On("transformed", both),) if (both := merged(what, into.filter)) else None,
)
event("<subject> <happens>", lambda subjects, ons: None if _of_sources(subjects, ons) else _about(subjects, ons))
event("<subject> <happens> or <happens>", lambda subjects, a, b: _about(subjects, a + b))
event("<subject> <happens>, <happens>, or <happens>", lambda subjects, a, b, c: _about(subjects, a + b + c))
event(
    "<subject> enters [the battlefield] under <whose> control", lambda s, who: _yours(_about(s, (On("entered"),)), who)
)
event("a <noun> is put into <whose> graveyard", lambda n, who: None if n.holder else (On("died", _any(n), who),))
event("<someone> {sacrifices|discards} <subject>", lambda who, verb, s: _about(s, (On(_DONE[verb], who=who),)))
event("<someone> cycles or discards <subject>", lambda who, s: _about(s, (On("discarded", who=who),)))
event("<someone> {casts|draws} <subject>", lambda who, verb, s: _about(s, (On(_DONE[verb], who=who),)))
event("<someone> casts or copies <subject>", lambda who, s: _about(s, (On("cast", who=who),)))
event("<someone> casts (your|their) <ordinal> spell each turn", lambda who, n: (On("cast", Filter(), who, nth=n),))
event("<someone> draws (your|their) <ordinal> card each turn", lambda who, n: (On("drawn", Filter(), who, nth=n),))
event(
    "<someone> plays a land",
    lambda who: (On("entered", having("land", controller=None if who == "everyone" else who)),),
)
event(
    "<someone> {gains|loses} life", lambda who, verb: (On("gained life" if verb == "gains" else "lost life", who=who),)
)
event("<someone> searches (their|your) library", lambda who: (On("reported", who=who, label="searched their library"),))
event("you attack [a player]", (On("attacked", having("creature", controller="you"), grouped=True),))
event("one or more <counter> are put on <subject>", lambda kind, s: _about(s, (On("got counters", label=kind),)))
event("you put one or more <counter> on ~", lambda kind: (On("got counters", SELF, label=kind),))
event("you (fully unlock a Room|turn a permanent face up)", _NEVER)
event("you unlock this door", (On("entered", SELF),))
event("you cycle (~|a card|another card)", _NEVER)
event(
    "you (tap a <things> for <produce>|tap a <things> for mana|foretell a card|activate a (boast|ninjutsu) ability)",
    _NEVER,
)
event("<someone> casts a spell that targets ~", lambda who: (On("targeted", SELF, who, _SPELL),))
event("you cast or cycle ~", (On("cast", SELF),))
event(
    "an opponent activates an ability that isn't a mana ability",
    (On("reported", who="opponents", label="activated an ability"),),
)
event("enchanted player is attacked", (On("attacked", having("creature"), "that player", grouped=True),))
event(
    "a player attacks enchanted player with one or more creatures",
    (On("attacked", having("creature"), "that player", grouped=True),),
)


def _of_sources(subjects: Subjects, ons: Ons) -> bool:
    """ "A source deals damage to ..." is read from the side of what is hit."""
    what = subjects[0][0]
    return isinstance(what, Filter) and not (what.has or what.either) and any("hit" in on.event for on in ons)


@event.phrase("a <noun> deals {combat|} damage to (~|{enchanted creature|equipped creature})")
def _hurt(source: Noun, kind: str | None, host: str | None) -> Ons:
    return (On("damaged", ATTACHED if host else SELF, other=source.filter, combat=_combat(kind)),)


_STEPS: dict[str, TriggerEvent] = {
    "upkeep": "upkeep",
    "draw step": "draw step",
    "first main phase": "main phase",
    "precombat main phase": "main phase",
    "combat": "combat",
    "second main phase": "second main phase",
    "postcombat main phase": "second main phase",
    "end step": "end step",
}
turn_step = Symbol[TriggerEvent]("turn step")
turn_step(f"{{{'|'.join(_STEPS)}}}", _STEPS.get)

turn = Symbol[Who]("turn")  # whose
turn("(your|each of your)", "you")
turn("(the|each|each player's)", "everyone")
turn("(each opponent's|an opponent's)", "opponents")
turn("each other player's", "other players")
turn("the Horde's", "horde")
turn("enchanted player's", "that player")

trigger = Symbol[Ons]("trigger")
trigger("(when|whenever) <event>")
trigger("(when|whenever) <event> or <event>", lambda a, b: a + b)
trigger("at the beginning of <turn> <turn step>", lambda who, step: (On(step, who=who),))
trigger("at the beginning of combat on <turn> turn", lambda who: (On("combat", who=who),))
trigger("at end of combat [on <turn> turn]", lambda who: (On("end of combat", who=who or "everyone"),))
trigger("after your hand is cast each turn", (On("after casting", who="you"),))
trigger("once in each of your turns, before combat", (On("combat", who="you"),))
trigger("<trigger> (and|or) <trigger>", lambda a, b: a + b)

# A trigger with what narrows it, as a Triggered without effects.
cue = Symbol[Triggered]("cue")
cue("<trigger>", lambda ons: Triggered(ons, ()))
cue("<trigger> for the first time each turn", lambda ons: Triggered(ons, (), once_a_turn=True))
cue(
    "<trigger> for the first time during each of your turns",
    lambda ons: Triggered(ons, (), Fact("your turn"), once_a_turn=True),
)
cue("<trigger> during your turn", lambda ons: Triggered(ons, (), Fact("your turn")))
cue("<trigger> during an opponent's turn", lambda ons: Triggered(ons, (), Not(Fact("your turn"))))
cue("<trigger> while <condition>", lambda ons, condition: Triggered(ons, (), condition))
cue(
    "whenever ~ and at least <digits> other <things> attack",
    lambda n, f: _in_force(On("attacked", SELF), replace(f, other=True), n),
)
cue(
    "(when|whenever) you attack with <digits> or more <things>",
    lambda n, f: _in_force(On("attacked", replace(f, controller="you"), grouped=True), f, n),
)
cue("whenever <someone> casts (your|their) first <noun> each turn", lambda who, noun: _first_spell(who, noun))


def _in_force(on: On, attackers: Filter, least: int) -> Triggered:
    attacking = replace(attackers, has=attackers.has | {"attacking"}, controller="you")
    return Triggered((on,), (), None if least == 1 and on.grouped else Compare(Count(attacking), ">=", least))


def _first_spell(who: Who, noun: Noun) -> Triggered | None:
    if noun.holder != "spell" or _any(noun) == Filter():
        return None
    alone: Condition | None = (
        None if who == "you" else by_side(None, Not(NEVER))
    )  # each hero would have a first of their own
    return Triggered((On("cast", _any(noun), who),), (), alone, once_a_turn=True)


# Triggers that a spell or ability leaves behind.


def _lingering(ons: Ons, effects: Effects, until: Until = "turn", *, once: bool = False) -> Effects:
    return (SetUpEffect(Triggered(ons, effects), until, once),)


sentence("(when|whenever) <event> this turn, <sentence>", _lingering)
sentence("<duration>, whenever <event>, <sentence>", lambda until, ons, effects: _lingering(ons, effects, until))
sentence("at the beginning of combat this turn, <sentence>", lambda effects: _lingering((On("combat"),), effects))
sentence(
    "when (that creature|it) dies this turn, <sentence>", lambda e: _lingering((On("died", IT_WORD),), e, once=True)
)
