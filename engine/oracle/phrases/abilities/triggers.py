"""The events that trigger an ability, such as "whenever ~ attacks"."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    THAT,
    Asked,
    Compare,
    Fact,
    Filter,
    Is,
    Joined,
    Math,
    Not,
    On,
    Ref,
    Stat,
    Triggered,
    TriggerEvent,
    Value,
    Who,
)
from engine.oracle.drafts.nodes import ATTACHED, NEVER, Affected, by_side
from engine.oracle.drafts.shorthand import having
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.nouns import Noun, merged

Events = tuple[On, ...]
Subjects = tuple[tuple[Affected, bool], ...]  # what an event is about, each with whether it says "one or more"

_SUBJECT_ZONES = ("battlefield", "stack")
_EVENT_OF_VERB: dict[str, TriggerEvent] = {
    "sacrifices": "sacrificed",
    "discards": "discarded",
    "casts": "cast",
    "draws": "drawn",
    "mills": "milled",
}
_NOT_FROM_PLAY = (On("milled"), On("discarded"), On("buried", label="moved"))
A_SPELL = having("spell", zone="stack")
_PLAYERS: dict[str, Who] = {"you": "you", "a player": "everyone", "an opponent": "opponents"}

any_player = Symbol[Who]("any player")
any_player("{you|a player|an opponent}", _PLAYERS.get)
any_player("(one of your opponents|one or more of your opponents|one or more opponents)", "opponents")
any_player("one or more players", "everyone")
any_player("another player", "other players")
any_player("enchanted (player|opponent)", "that player")
any_player("the Horde", "horde")
any_player("a hero", "heroes")


def event_filter(noun: Noun, other: str | bool | None = False) -> Filter:
    """The noun as a trigger's filter. The event says where the object is, so the filter's zone is dropped."""
    return replace(noun.filter, other=bool(other) or noun.filter.other, zone="battlefield")


event_subject = Symbol[Subjects]("event subject")
event_subject("(~|he|she|it)", ((SELF, False),))
event_subject("your commander", ((having("commander", controller="you"), False),))
event_subject("(enchanted|equipped) <bare noun>", ((ATTACHED, False),))
event_subject(
    "(a|{another}) <noun>",
    lambda other, noun: (
        ((replace(event_filter(noun, other), zone=noun.filter.zone), False),)
        if noun.filter.zone in _SUBJECT_ZONES
        else None
    ),
)
event_subject(
    "one or more {other|} <noun>",
    lambda other, noun: ((event_filter(noun, other), True),) if noun.filter.zone in _SUBJECT_ZONES else None,
)
event_subject("~ and/or one or more other <noun>", lambda noun: ((event_filter(noun), True),))
event_subject("~ or (enchanted|equipped) creature", ((SELF, False), (ATTACHED, False)))
event_subject("~ or (another|a) <noun>", lambda noun: ((SELF, False), (event_filter(noun, True), False)))
event_subject(
    "(enchanted|equipped) creature or another <noun>",
    lambda noun: ((ATTACHED, False), (event_filter(noun, True), False)),
)
event_subject("~ or a creature it's paired with", ((SELF, False), (Ref("paired"), False)))


@event_subject.phrase("(a|{another}) <noun> or (a|{another}) <noun>")
def _either_kind(other: str | None, first: Noun, also_other: str | None, second: Noun) -> Subjects | None:
    """Two descriptions. What fits both must trigger only once, so they become one unless nothing can."""
    one, two = event_filter(first, other), event_filter(second, also_other)
    if {one.controller, two.controller} == {"you", "opponents"}:
        return ((one, False), (two, False))
    kinds = tuple(Filter(each.has, each.lacks, limits=each.limits) for each in (one, two))
    simple = all(
        replace(kind, controller=one.controller, other=each.other) == each
        for kind, each in zip(kinds, (one, two), strict=True)
    )
    if not simple or first.filter.zone != second.filter.zone or first.filter.zone not in _SUBJECT_ZONES:
        return None
    return ((Filter(either=kinds, controller=one.controller, other=one.other or two.other), False),)


# What the Horde never does with its own cards.
NEVER_HAPPENS = (On("reported", SELF, label="never"),)

subject_event = Symbol[Events]("subject event")  # to the subject
subject_event("(enters [the battlefield]|comes into play)", (On("entered"),))
subject_event("(dies|is put into (a|any) graveyard from (the battlefield|play))", (On("died"),))
subject_event("leaves the battlefield", (On("left"),))
subject_event("is put into [a] graveyard from anywhere", (On("buried"),))
subject_event("is put into <whose> graveyard from anywhere", lambda who: (On("buried", who=who),))
subject_event("is put into <whose> graveyard from the battlefield", lambda who: (On("died", who=who),))
subject_event("is put into <whose> graveyard from (your|their|a) library", lambda who: (On("milled", who=who),))
subject_event("is dealt excess {noncombat|} damage", lambda kind: (On("excess damage", combat=is_combat(kind)),))
subject_event("is sacrificed", (On("sacrificed"),))
subject_event("attacks [a player|a player or planeswalker]", (On("attacked"),))
subject_event(
    "attacks (an opponent|one of your opponents) [or a planeswalker (they control|an opponent controls)]",
    (On("attacked", who="opponents"),),
)
subject_event("attacks you [or a planeswalker you control]", (On("attacked", who="you"),))
subject_event("is put into a graveyard", (On("died"),))
subject_event("attacks alone", (On("attacked alone"),))
subject_event("attacks [a player] and isn't blocked", (On("unblocked"),))
subject_event("becomes blocked", (On("blocked"),))
subject_event("becomes blocked by a <description>", lambda blocker: (On("blocked by", other=blocker),))
subject_event("blocks [a <description>]", lambda attacker: (On("reported", other=attacker, label="blocked"),))
subject_event("(is|'s) turned face up", (On("reported", label="~ was turned face up"),))
subject_event("becomes {tapped|untapped}", lambda how: (On(how),))
subject_event("becomes {monstrous|renowned}", lambda word: (On("marked", label=word),))
subject_event("exploits a creature", (On("marked", label="exploiter"),))
subject_event("transforms [into ~]", (On("transformed"),))
subject_event("is dealt {combat|noncombat|} damage", lambda kind: (On("damaged", combat=is_combat(kind)),))
subject_event("deals {combat|noncombat|} damage", lambda kind: (On("dealt damage", combat=is_combat(kind)),))
subject_event(
    "deals {combat|noncombat|} damage to <any player>", lambda k, who: (On("hit player", who=who, combat=is_combat(k)),)
)
subject_event(
    "deals {combat|} damage to (defending player|your opponents)",
    lambda kind: (On("hit player", who="opponents", combat=is_combat(kind)),),
)
subject_event(
    "deals {combat|} damage to (a player|an opponent) or [a] battle", lambda k: (On("hit player", combat=is_combat(k)),)
)
subject_event(
    "becomes the target of a spell {or ability|} [<any player> controls]",
    lambda ability, who: (On("targeted", who=who or "everyone", other=None if ability else A_SPELL),),
)
subject_event(
    "(mutates|specializes|crews a Vehicle|saddles a Mount [or crews a Vehicle]|becomes saddled|"
    "enlists a creature|becomes plotted)",
    NEVER_HAPPENS,
)
subject_event("attacks enchanted player", (On("attacked", who="that player"),))


@subject_event.phrase("deals {combat|noncombat|} damage to a <description>")
def _damages_creature(kind: str | None, damaged: Filter) -> Events:
    return (On("hit creature", other=damaged, combat=is_combat(kind)),)


@subject_event.phrase("deals {combat|} damage to (a player|an opponent) or [a] planeswalker")
def _damages_player_or_planeswalker(kind: str | None) -> Events:
    return (On("hit player", combat=is_combat(kind)), *_damages_creature(kind, having("planeswalker")))


def is_combat(kind: str | None) -> bool | None:
    return kind == "combat" if kind else None


event = Symbol[Events]("event")


@event.phrase("<any player> casts a <noun> from {your hand|your graveyard|a graveyard}")
def _cast_from(who: Who, noun: Noun, zone: str) -> Events:
    what = replace(event_filter(noun), has=noun.filter.has | {f"from {zone.split()[1]}"})
    return (On("cast", replace(what, owner="you") if zone == "your graveyard" else what, who),)


def _played(land: Filter) -> On:
    return On("entered", land, label="played")


def _not_from_hand(who: Who, noun: Noun) -> Events:
    return (On("cast", replace(event_filter(noun), lacks=noun.filter.lacks | {"from hand"}), who),)


def about(subjects: Subjects, events: Events) -> Events:
    """Each of the events for each of the subjects."""
    return tuple(replace(on, what=_placed(what, on), grouped=grouped) for what, grouped in subjects for on in events)


def _placed(what: Affected, on: On) -> Affected:
    """An event says where its subject is, unless it is damage, which spells deal as well as permanents."""
    is_damage = on.event in ("dealt damage", "hit player", "hit creature")
    return what if is_damage or not isinstance(what, Filter) else replace(what, zone="battlefield")


def _controlled_by(events: Events, who: Who) -> Events:
    return tuple(
        replace(on, what=replace(on.what, controller=who)) if isinstance(on.what, Filter) else on for on in events
    )


event("<any player> casts a <noun> from anywhere other than (your|their) hand", _not_from_hand)
event(
    "a <description> transforms into a <bare noun>",
    lambda what, into: (On("transformed", both),) if (both := merged(what, into.filter)) else None,
)
event(
    "<event subject> <subject event>",
    lambda subjects, events: None if _of_sources(subjects, events) else about(subjects, events),
)
event("<event subject> <subject event> or <subject event>", lambda subjects, a, b: about(subjects, a + b))
event(
    "<event subject> <subject event>, <subject event>, or <subject event>",
    lambda subjects, a, b, c: about(subjects, a + b + c),
)
event(
    "<event subject> enters [the battlefield] under <whose> control",
    lambda s, who: _controlled_by(about(s, (On("entered"),)), who),
)
event(
    "a <noun> is put into <whose> graveyard",
    lambda n, who: None if n.object_word else (On("died", event_filter(n), who),),
)
event(
    "<any player> {sacrifices|discards|mills} <event subject>",
    lambda who, verb, s: about(s, (On(_EVENT_OF_VERB[verb], who=who, only_milling=verb == "mills"),)),
)
event(
    "<any player> sacrifices <event subject> or discards <event subject>",
    lambda who, lost, cards: about(lost, (On("sacrificed", who=who),)) + about(cards, (On("discarded", who=who),)),
)
event("<any player> cycles or discards <event subject>", lambda who, s: about(s, (On("discarded", who=who),)))
event("<any player> {casts|draws} <event subject>", lambda who, verb, s: about(s, (On(_EVENT_OF_VERB[verb], who=who),)))
event(
    "<any player> casts or copies <event subject>",
    lambda who, s: about(s, (On("cast", who=who), On("copied", who=who))),
)
event(
    "<any player> casts (your|their) <ordinal> spell (each turn|in a turn)",
    lambda who, n: (On("cast", Filter(), who, nth=n),),
)
event(
    "<any player> draws (your|their) <ordinal> card (each turn|in a turn)",
    lambda who, n: (On("drawn", Filter(), who, nth=n),),
)
event(
    "<any player> plays a <description>",
    lambda who, land: (
        (_played(replace(land, controller=None if who == "everyone" else who)),) if "land" in land.has else None
    ),
)
event(
    "<any player> {gains|loses} life",
    lambda who, verb: (On("gained life" if verb == "gains" else "lost life", who=who),),
)


@event.phrase("<any player> searches (their|your) library")
def _searches(who: Who) -> Events:
    """The heroes report their own searches. The Horde's set off nothing, since it skips those for lands."""
    search = On("reported", who=who, label="searched their library")
    return (by_side(search, search if who == "you" else None),)


event("the hero reports of ~ <quote>", lambda words: (On("reported", SELF, "you", label=words),))
event("you copy <event subject>", lambda spells: about(spells, (On("copied", who="you"),)))
event("the hero reports <quote>", lambda words: (On("reported", who="you", label=words),))
event(
    "you play a <description> or cast a <noun>",
    lambda land, spell: (_played(replace(land, controller="you")), On("cast", event_filter(spell), "you")),
)
counters_put = Symbol[On]("counters put")
counters_put("one or more (<counter>|counters)", lambda kind: On("got counters", label=kind or ""))
counters_put("a (<counter>|counter)", lambda kind: On("got counters", label=f"each {kind or ''}"))
event("<counters put> are removed from ~", lambda on: (replace(on, event="lost counters", what=SELF),))
event("<counters put> are put on <event subject>", lambda on, subjects: about(subjects, (on,)))
event(
    "<any player> puts <counters put> on <event subject>",
    lambda who, on, subjects: about(subjects, (replace(on, who=who),)),
)
event("you (fully unlock a Room|turn a permanent face up)", NEVER_HAPPENS)


@event.phrase("you create {or sacrifice|} <event subject>")
def _created(also: str | None, tokens: Subjects) -> Events:
    """A token card of the Horde's deck is cast, and not created (A5)."""
    made = tuple(
        (replace(what, has=what.has | {"created"}), grouped) for what, grouped in tokens if isinstance(what, Filter)
    )
    sacrificed = about(tokens, (On("sacrificed"),)) if also else ()
    return _controlled_by(about(made, (On("entered"),)) + sacrificed, "you")


event("you unlock this door", (On("entered", SELF),))
event("you cycle ~", NEVER_HAPPENS)
event("you cycle (a|another) card", (On("reported", who="you", label="you cycle a card"),))
event(
    "you (tap a <description> for <mana added>|tap a <description> for mana|foretell a card|"
    "activate a (boast|ninjutsu) ability)",
    NEVER_HAPPENS,
)
event("<any player> casts a spell that targets ~", lambda who: (On("targeted", SELF, who, A_SPELL),))
event("you cast or cycle ~", (On("cast", SELF),))
event("enchanted player is attacked", (On("attacked", having("creature"), "that player", grouped=True),))
event(
    "a player attacks enchanted player with one or more creatures",
    (On("attacked", having("creature"), "that player", grouped=True, each_player=True),),
)


event(
    "a <bare noun> is put into (a|<whose>) graveyard from anywhere other than the battlefield",
    lambda cards, who: tuple(replace(on, what=event_filter(cards), who=who or "everyone") for on in _NOT_FROM_PLAY),
)
event("<any player> gains or loses life", lambda who: (On("gained life", who=who), On("lost life", who=who)))
event("you expend <digits>", lambda n: (by_side(On("expended", who="you", nth=n), None),))
event("you {scry|surveil|proliferate}", lambda what: (by_side(On("acted", who="you", label=what), None),))


@event.phrase("(a|{one or more}) <bare noun> leaves your graveyard")
def _leaves_graveyard(several: str | None, cards: Noun) -> Events:
    return (On("left graveyard", replace(event_filter(cards), controller="you"), grouped=bool(several)),)


def _of_sources(subjects: Subjects, events: Events) -> bool:
    """Whether the words are "a source deals damage to ...", which `_dealt_damage` reads instead."""
    what = subjects[0][0]
    return isinstance(what, Filter) and not (what.has or what.either) and any("hit" in on.event for on in events)


@event.phrase("a <noun> deals {combat|} damage to (~|{enchanted creature|equipped creature})")
def _dealt_damage(source: Noun, kind: str | None, host: str | None) -> Events:
    """Reads "a source deals damage to ~" as an event of the permanent that is dealt the damage."""
    return (On("damaged", ATTACHED if host else SELF, other=source.filter, combat=is_combat(kind)),)


_STEPS: dict[str, TriggerEvent] = {
    "upkeep": "upkeep",
    "draw step": "draw step",
    "first main phase": "main phase",
    "precombat main phase": "main phase",
    "combat": "combat",
    "combat step": "combat",
    "second main phase": "second main phase",
    "postcombat main phase": "second main phase",
    "end step": "end step",
}
turn_step = Symbol[TriggerEvent]("turn step")
turn_step(f"{{{'|'.join(_STEPS)}}}", _STEPS.get)

whose_turn = Symbol[Who]("whose turn")
whose_turn("(your|each of your)", "you")
whose_turn("(the|each|each player's)", "everyone")
whose_turn("(each opponent's|an opponent's)", "opponents")
whose_turn("each other player's", "other players")
whose_turn("the Horde's", "horde")
whose_turn("enchanted (player|opponent)'s", "that player")

trigger = Symbol[Events]("trigger")
trigger("(when|whenever) <event>")
trigger("(when|whenever) <event> or <event>", lambda a, b: a + b)
trigger("(when|whenever) <event>, or <event>, or <event>", lambda a, b, c: a + b + c)
trigger("at the beginning of <whose turn> <turn step>", lambda who, step: (On(step, who=who),))
trigger(
    "at the beginning of the <turn step> of enchanted <bare noun>'s controller",  # No Aura is ever on a Horde land.
    lambda step, host: (by_side(On(step, ATTACHED), None) if "land" in host.filter.has else On(step, ATTACHED),),
)
trigger("at the beginning of combat on <whose turn> turn", lambda who: (On("combat", who=who),))
trigger(
    "at the beginning of each of your main phases", (On("main phase", who="you"), On("second main phase", who="you"))
)
trigger("at the end of <whose turn> turn", lambda who: (On("end step", who=who),))
trigger("at [the] end of combat [on <whose turn> turn]", lambda who: (On("end of combat", who=who or "everyone"),))
trigger("after your hand is cast each turn", (On("after casting", who="you"),))
trigger("once in each of your turns, before combat", (On("combat", who="you"),))
trigger("<trigger> (and|or) <trigger>", lambda a, b: a + b)

# A trigger with any limit such as "during your turn", as a Triggered without effects.
trigger_condition = Symbol[Triggered]("trigger condition")
trigger_condition("<trigger>", lambda events: Triggered(events, ()))
trigger_condition("<trigger> for the first time each turn", lambda events: _first_time(events))
trigger_condition(
    "<trigger> for the first time during each of {your|their} turns",
    lambda events, whose: _first_time(events, Fact("your turn" if whose == "your" else "their turn")),
)
trigger_condition("<trigger> during your turn", lambda events: Triggered(events, (), Fact("your turn")))
trigger_condition("<trigger> during their turn", lambda events: Triggered(events, (), Fact("their turn")))
trigger_condition(
    "whenever <any player> {casts|draws} their <ordinal> (spell|card) during their turn",
    lambda who, verb, n: Triggered((On(_EVENT_OF_VERB[verb], Filter(), who, nth=n),), (), Fact("their turn")),
)
trigger_condition("<trigger> during an opponent's turn", lambda events: Triggered(events, (), Not(Fact("your turn"))))
trigger_condition(  # After two events it could limit both, or only the second.
    "<trigger> while saddled",
    lambda events: None if events[1:] else Triggered(events, (), by_side(NEVER, Asked("Is it saddled?", 1))),
)
trigger_condition(
    "<trigger> while <condition>", lambda events, condition: Triggered(events, (), condition, checked_once=True)
)
trigger_condition(
    "whenever <any player> casts (your|their) <ordinal> <noun> each turn", lambda *parts: _nth_spell(*parts)
)


@trigger_condition.phrase("at the beginning of every (other|<ordinal>) <turn step>")
def _every_nth(nth: int | None, step: TriggerEvent) -> Triggered:
    """For an ability that a ruleset or a deck owns. It counts the Horde's turns."""
    turn, period = Value("turn"), nth or 2
    is_due = Compare(Math("*", Math("/down", turn, period), period), "=", turn)
    return Triggered((On(step, who="you"),), (), by_side(is_due, None))


@trigger_condition.phrase("<trigger> from (a|your) graveyard")
def _from_a_graveyard(events: Events) -> Triggered | None:
    if not all(getattr(on, "event", "") == "entered" for on in events):
        return None
    buried = having("from graveyard")
    narrowed = (
        replace(on, what=replace(on.what, has=on.what.has | buried.has)) if isinstance(on.what, Filter) else on
        for on in events
    )
    return Triggered(tuple(narrowed), (), Is(THAT, buried))


@trigger_condition.phrase("when the (<ordinal>|twelfth) <counter> is put on ~")
def _nth_counter(nth: int | None, kind: str) -> Triggered:
    needed = nth or 12
    now = Stat("counters", SELF, counter=kind)
    reached = (Compare(now, ">=", needed), Compare(Math("-", now, Value("that many")), "<", needed))
    return Triggered((On("got counters", SELF, label=kind),), (), Joined("and", reached), checked_once=True)


def _first_time(events: Events, condition: Fact | None = None) -> Triggered:
    """What happens to the source itself can't have happened before it came, so only other events look back."""
    if any(map(_is_about_each_permanent, events)):
        each = tuple(replace(on, first_for_each=True) if isinstance(on, On) else on for on in events)
        return Triggered(each, (), condition)
    if all(map(_is_about_each_player, events)):
        return Triggered(tuple(replace(on, first=True) for on in events), (), condition)
    firsts = tuple(
        replace(on, first=True)
        if isinstance(on, On) and (on.what is None or on.grouped or on.who == "you") and on.what != SELF
        else on
        for on in events
    )
    return Triggered(firsts, (), condition, once_a_turn=True)


_FIRST_TIME = "if it's the first time"
_THAT_ONE = "that (creature|permanent)"


@trigger_condition.phrase(
    f"<trigger condition>, {_FIRST_TIME} "
    f"((<counter>|counters) {{have been put on}} {_THAT_ONE}|{_THAT_ONE} has become tapped) this turn"
)
def _if_first_time(trigger: Triggered, kind: str | None, counters: str | None) -> Triggered | None:
    """The "if" says the trigger's own event again."""
    meant = ("got counters", kind or "") if counters else ("tapped", "")
    if not all(_is_about_each_permanent(on) and (on.event, on.label) == meant for on in trigger.on):
        return None
    return replace(trigger, on=tuple(by_side(replace(on, first_for_each=True), None) for on in trigger.on))


def _is_about_each_player(on: On) -> bool:
    """Whether the event's subject is "an opponent" or "a player", each of whom has a first time of their own."""
    is_theirs = isinstance(on, On) and on.who != "you" and not on.grouped
    return is_theirs and (on.what is None or (isinstance(on.what, Filter) and on.event in _EVENT_OF_VERB.values()))


def _is_about_each_permanent(on: On) -> bool:
    """Whether the event's subject is "a creature", and not a player who does something with one."""
    described = isinstance(on, On) and isinstance(on.what, Filter) and not on.grouped
    return described and on.event not in _EVENT_OF_VERB.values()


@trigger_condition.phrase("whenever you cast your first <noun> from your graveyard each turn")
def _first_from_the_graveyard(noun: Noun) -> Triggered:
    (cast,) = _cast_from("you", noun, "your graveyard")
    return Triggered((replace(cast, nth=1),), ())


def _nth_spell(who: Who, nth: int, noun: Noun) -> Triggered | None:
    """Reads "your first creature spell each turn"."""
    if noun.object_word != "spell" or event_filter(noun) == Filter():
        return None
    return Triggered((On("cast", event_filter(noun), who, nth=nth),), ())
