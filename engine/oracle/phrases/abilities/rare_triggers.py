"""The rarer trigger events: damage to a player, ways of leaving, and what only the heroes can do and so must report."""

import re

from msgspec.structs import replace

from engine.model.abilities import (
    CRIME,
    SELF,
    SPELL_AT_A_CREATURE,
    TAPS_A_FOE,
    THAT,
    Compare,
    Condition,
    Count,
    Fact,
    Filter,
    Is,
    Joined,
    Not,
    On,
    Ref,
    Stat,
    Triggered,
    Value,
    Who,
)
from engine.oracle.drafts.nodes import ATTACHED, NEVER, by_side
from engine.oracle.drafts.shorthand import having, lacking
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.abilities.triggers import (
    A_SPELL,
    NEVER_HAPPENS,
    Events,
    Subjects,
    about,
    event,
    event_filter,
    is_combat,
    subject_event,
    trigger_condition,
)
from engine.oracle.phrases.basics.conditions import IN_PLAY
from engine.oracle.phrases.basics.nouns import Comparison, Noun, merged

# What the bot can watch for only on a Horde card.
hordes_event = Symbol[Events]("Horde's event")
event("<Horde's event>", lambda events: tuple(by_side(on, None) for on in events))

# Damage


@event.phrase("{combat|noncombat|} damage is dealt to <any player>")
def _damage_to_player(kind: str | None, who: Who) -> Events:
    """All combat damage to one player is one event. An attack that is given as a total looks like other damage."""
    if kind == "noncombat":
        on = On("hit player", who=who, combat=False)
        return (by_side(on if who == "opponents" else None, on if who == "you" else None),)
    ways = (On("hit player", who=who, combat=True, grouped=True), On("hit player", who=who, combat=False))
    return tuple(on for on in ways if is_combat(kind) in (None, on.combat))


event("<any player> is dealt {combat|noncombat|} damage", lambda who, kind: _damage_to_player(kind, who))
event("you're dealt {combat|noncombat|} damage", lambda kind: _damage_to_player(kind, "you"))
event(
    "combat damage is dealt to you or a planeswalker you control",
    (*_damage_to_player("combat", "you"), On("damaged", having("planeswalker", controller="you"), combat=True)),
)


@event.phrase("a source {an opponent controls|you control} deals {noncombat|} damage to <any player+>")
def _source_hits_player(whose: str, kind: str | None, who: Who, words: str) -> Events:
    """The heroes give their damage as a total, so a Horde card cannot tell their sources apart."""
    yours = whose == "you control"
    hits = On("hit player", Filter(controller="you" if yours else "opponents"), who, combat=is_combat(kind))
    return (hits if yours and not words.startswith("one or more") else by_side(None, hits),)


@trigger_condition.phrase(
    "(when|whenever) (~|{a source you control}) deals <compared count> {combat|} damage to <any player>"
)
def _deals_so_much(any_source: str | None, comparison: Comparison, kind: str | None, who: Who) -> Triggered:
    hits = On("hit player", Filter(controller="you") if any_source else SELF, who, combat=is_combat(kind))
    hits = by_side(hits, None if any_source else hits)
    return Triggered((hits,), (), Compare(Value("that many"), *comparison))


trigger_condition(
    "(when|whenever) ~ is dealt <compared count> damage",
    lambda comparison: Triggered((On("damaged", SELF),), (), Compare(Value("that many"), *comparison)),
)
subject_event(
    "deals {combat|} damage to a creature or {player|opponent}",
    lambda kind, who: (
        On("hit creature", other=having("creature"), combat=is_combat(kind)),
        On("hit player", who="opponents" if who == "opponent" else "everyone", combat=is_combat(kind)),
    ),
)


hordes_event(
    "~ deals {combat|} damage to one or more <plural description>",
    lambda kind, what: (On("hit creature", SELF, other=what, combat=is_combat(kind), grouped=True),),
)

# Entering and leaving

_ENTERED = {"untapped": lacking("tapped"), "from your hand": having("from hand", lacks=frozenset({"cast"}))}


@event.phrase("<event subject> {attacks or|transforms or|} enters {tapped|untapped|attacking|transformed}")
def _enters_in_a_state(subjects: Subjects, also: str | None, state: str) -> Events | None:
    (what, _), *others = subjects
    narrow = isinstance(what, Filter) and merged(what, lacking("tapped") if state == "untapped" else having(state))
    if others or not narrow:
        return None
    first = about(subjects, (On("attacked" if also == "attacks or" else "transformed"),)) if also else ()
    return (*first, *about(((narrow, subjects[0][1]),), (On("entered"),)))


trigger_condition(
    "(when|whenever) ~ enters {untapped|from your hand}",
    lambda how: Triggered((by_side(On("entered", SELF), None),), (), Is(SELF, _ENTERED[how]), checked_once=True),
)
subject_event("is milled", (On("milled", only_milling=True),))
subject_event("is put into a graveyard from a library", (On("milled"),))

way_of_leaving = Symbol[Events]("way of leaving")
way_of_leaving("is (exiled|put into exile) from the battlefield", (On("left", label="exile"),))
way_of_leaving(
    "(dies|is put into a graveyard from the battlefield) or is (exiled|put into exile) [from the battlefield]",
    (On("died"), On("left", label="exile")),
)
way_of_leaving("dies or is put into the command zone", (On("died"), On("left", label="command")))
way_of_leaving("is returned to your hand [from the battlefield]", (On("left", Filter(owner="you"), label="hand"),))
way_of_leaving(
    "leaves the battlefield without dying",
    tuple(On("left", label=zone) for zone in ("exile", "hand", "library", "command")),
)


@event.phrase("<event subject> <way of leaving>")
def _leaves(subjects: Subjects, events: Events) -> Events | None:
    """The bot does not learn where the heroes' undeclared cards go."""
    if events[0].what:  # It goes to your hand, so it is yours.
        subjects = tuple(
            (replace(what, owner="you") if isinstance(what, Filter) else what, many) for what, many in subjects
        )
    if [what for what, _ in subjects] == [ATTACHED]:
        return tuple(by_side(None, on) for on in about(subjects, events))
    if not all(
        what == SELF or (isinstance(what, Filter) and "you" in (what.controller, what.owner)) for what, _ in subjects
    ):
        return None
    return tuple(on if on.what == SELF else by_side(on, None) for on in about(subjects, events))


event(
    "<any player> puts a <description> onto the battlefield",
    lambda who, what: (On("entered", replace(what, controller=None if who == "everyone" else who)),),
)

# States

_STILL_HERE = Compare(Count(Filter(among=SELF, said=IN_PLAY)), ">=", 1)


@trigger_condition.phrase("(when|whenever) <condition>")
def _state(condition: Condition) -> Triggered | None:
    """A trigger on a state is checked at each event that could bring the state about."""
    match condition:
        case Compare(Stat("counters", Ref("self"), counter=kind), ">=" | ">", int()):
            ons: Events = (On("got counters", SELF, label=kind),)
        case Compare(Count(Filter(controller="you", zone="battlefield", limits=()) as what), ">=", int()) if (
            not what.has & {"land", "tapped", "attacking"} and what.is_by_words
        ):
            ons = (On("entered", SELF), On("entered", replace(what, other=True)))
        case _ if _is_always_seen(condition):
            return Triggered((by_side(On("state"), None),), (), condition, once_a_turn=True, checked_once=True)
        case _:
            return None
    return Triggered(ons, (), Joined("and", (condition, _STILL_HERE)))


def _is_always_seen(condition: Condition) -> bool:
    """Whether it is only about life totals, the card itself or the Horde's own cards, and so needs no question."""
    match condition:
        case Joined():
            return all(map(_is_always_seen, condition.conditions))
        case Is(Ref("self"), what):  # "When you cast ~" is an event, and no state.
            return all(word.startswith("with ") for word in what.has | what.lacks)
        case Compare(Value("life") | Stat(of=Ref("self")), _, int()):
            return True
        case Compare(Count(Filter(controller="you") as what), _, int()):
            is_watched = what.zone in ("battlefield", "graveyard") and "land" not in what.has
            return is_watched and bool(what.has - {"permanent"} or what.zone == "graveyard")
    return False


trigger_condition(
    "when the last <counter> is removed from ~",
    lambda kind: Triggered((On("lost counters", SELF, label=kind),), (), Is(SELF, lacking(f"with {kind} counter"))),
)

# Spells

_FROM_EXILE = On("cast", having("from exile"), "you")
hordes_event(
    "you cast a <noun> from exile",
    lambda spell: (On("cast", replace(event_filter(spell), has=spell.filter.has | {"from exile"}), "you"),),
)
hordes_event(
    "you play a (card from exile|land from exile or cast a spell from exile)",
    (_FROM_EXILE, On("entered", having("land", "from exile", controller="you"))),
)
trigger_condition(
    "whenever you cast your first spell during each opponent's turn",
    Triggered((On("cast", Filter(), "you", nth=1),), (), Not(Fact("your turn"))),
)
hordes_event(
    "you cast a spell that targets (a|one or more) <description>",
    lambda what: (On("targeted", what, "you", A_SPELL, grouped=True),) if what.controller == "you" else None,
)
hordes_event(
    "you cast an instant or sorcery spell that targets a creature", (On("aimed", who="you", label=SPELL_AT_A_CREATURE),)
)
targeting_spell = Symbol[Filter]("targeting spell")
targeting_spell("an Aura spell", having("spell", "Aura", zone="stack"))
targeting_spell("an instant or sorcery spell", replace(A_SPELL, lacks=frozenset({"Aura"})))
subject_event("becomes the target of <targeting spell>", lambda spell: (On("targeted", other=spell),))
hordes_event("you cast <targeting spell> that targets ~", lambda spell: (On("targeted", SELF, "you", spell),))
hordes_event("you commit a crime", (On("aimed", who="you", label=CRIME),))
# The Horde suspends nothing.
hordes_event("(a|the last) time counter is removed from ~ while it's exiled", NEVER_HAPPENS)

# Nor does it pay another cost in place of mana, crew, craft or promise a gift.
hordes_event(
    "(you cast a spell for its (spectacle|warp|madness|surge|prowl|emerge) cost|you give a gift|~ becomes crewed"
    "|you sacrifice ~ while casting a spell with emerge|~ becomes tapped to pay a teamwork cost"
    "|a Vehicle crewed by ~ this turn attacks|~ specializes from any zone"
    "|you remove a time counter from ~ while it's exiled"
    "|~ is exiled from the battlefield while you're activating a craft ability)",
    NEVER_HAPPENS,
)

# What else the Horde does


@hordes_event.phrase("<event subject> {explores|connives}")
def _acts(subjects: Subjects, deed: str) -> Events | None:
    """The bot does not see the heroes' undeclared creatures do these."""
    own = all(what == SELF or getattr(what, "controller", None) == "you" for what, _ in subjects)
    return about(subjects, (On("acted", label=deed),)) if own else None


hordes_event(
    "you tap (an|{one or more}) untapped creature (an opponent controls|your opponents control)",
    lambda several: (On("acted", having("creature"), "you", grouped=bool(several), label=TAPS_A_FOE),),
)
hordes_event("a spell or ability you control counters a spell", (On("acted", who="you", label="counters a spell"),))
hordes_event("you exert a creature", (On("acted", who="you", label="exerts"),))
_ROLLS = On("acted", who="you", label="rolls a die")
hordes_event("you roll (a die|one or more dice)", (_ROLLS,))


@trigger_condition.phrase("whenever you roll a <digits> [or <digits>] {or higher|} [on a die]")
def _rolls(least: int, most: int | None, higher: str | None) -> Triggered | None:
    result = Value("that many")
    enough = Compare(result, ">=", least)
    within = enough if higher else Joined("and", (enough, Compare(result, "<=", most or least)))
    return Triggered((by_side(_ROLLS, None),), (), within) if most in (None, least + 1) else None


hordes_event(
    "you play a card", (On("cast", Filter(), "you"), On("entered", having("land", controller="you"), label="played"))
)
hordes_event(
    "a spell or ability an opponent controls causes you to discard (~|a <bare noun>)",
    lambda cards: (On("made to discard", event_filter(cards) if cards else SELF, "you"),),
)
hordes_event("(a player|an opponent|another player|enchanted player) loses the game", NEVER_HAPPENS)  # That ends it.
hordes_event("you complete a dungeon", (On("acted", who="you", label="completes a dungeon"),))
hordes_event("you get one or more <energy symbols>", (On("acted", who="you", label="gets energy", grouped=True),))
hordes_event(
    "you activate {an ability|a loyalty ability} [of a <description>] [that isn't a mana ability]",
    lambda kind, source: (On("activated", source, "you", label="loyalty" if "loyalty" in kind else ""),),
)

# What the heroes report

_UNSEEN_DEEDS = {
    "activates": "activated",
    "shuffles": "shuffled",
    "scries": "scried",
    "surveils": "surveilled",
    "taps": "tapped",
}
_NO_MANA_ABILITY = re.compile(r"an ability (of an? [\w, ]+ )?that isn't a mana ability")


@hordes_event.phrase(f"an opponent {{{'|'.join(_UNSEEN_DEEDS)}}} [<any words>]")
def _opponents_deed(verb: str, words: str | None) -> Events | None:
    """Something that the bot never sees a hero do."""
    if words and (_NO_MANA_ABILITY.fullmatch(words) or re.search(r"\bor \w+s (a|an|their)\b| this turn", words)):
        return None
    return (On("reported", who="opponents", label=f"{_UNSEEN_DEEDS[verb]} {words or ''}".strip()),)


Symbol[Noun]("source of ability")("of a <bare noun>")


@trigger_condition.phrase("whenever an opponent activates an ability [<source of ability+>] that isn't a mana ability")
def _opponent_activates(source: Noun | None, words: str | None) -> Triggered:
    """A hero reports theirs. The Horde also uses abilities in its graveyard, which are those of no permanent."""
    deed = f"activated an ability {words} that isn't a mana ability" if words else "activated an ability"
    on = by_side(On("reported", who="opponents", label=deed), On("activated", source and source.filter, "opponents"))
    in_play = Compare(Count(Filter(among=THAT, said=IN_PLAY)), ">=", 1)
    return Triggered((on,), (), by_side(Not(NEVER), in_play), checked_once=True) if source else Triggered((on,), ())


hordes_event(
    "a {permanent|creature} is turned face up",
    lambda kind: (On("reported", who="opponents", label=f"turned a {kind} face up"),),
)
event("a player cycles a card", (On("reported", who="heroes", label="cycled a card"),))
hordes_event(
    "a <bare noun+> leaves an opponent's graveyard",
    lambda _, words: (On("reported", who="opponents", label=f"{words} left their graveyard"),),
)
