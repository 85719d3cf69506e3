"""Looking back at the turn: "if a Zombie died this turn", "each creature dealt damage by ~ this turn"."""

import re

from msgspec.structs import replace

from engine.model.abilities import (
    CRIME,
    SELF,
    Amount,
    Asked,
    Compare,
    Condition,
    Fact,
    Filter,
    Is,
    Joined,
    Math,
    Not,
    On,
    Ref,
    Stat,
    ThisTurn,
    TriggerEvent,
    Value,
    Who,
)
from engine.model.language import plural
from engine.oracle.drafts.nodes import ATTACHED, IT_WORD, NEVER, RESOLUTIONS, THEY, by_side
from engine.oracle.drafts.shorthand import having
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.amounts import countable, hordes_countable, quantity
from engine.oracle.phrases.basics.conditions import asked, fact, hordes_fact
from engine.oracle.phrases.basics.nouns import Comparison, Noun
from engine.oracle.phrases.basics.qualifiers import qualifier

# What happened to an object. Its `what` has only the object's controller, if that is said.
past_event = Symbol[On]("past event")
past_event("(died|was put into [a] graveyard from the battlefield)", On("died"))
past_event("was put into <whose> graveyard from the battlefield", lambda who: On("died", Filter(owner=who)))
past_event("was put into <whose> graveyard from anywhere", lambda who: On("buried", Filter(owner=who)))
past_event("was put into graveyards from anywhere", On("buried"))
past_event("left <whose> graveyard", lambda who: by_side(On("left graveyard", Filter(owner=who)), None))
past_event("entered [the battlefield]", On("entered"))
past_event("left the battlefield", On("left"))
past_event("was sacrificed", On("sacrificed"))
past_event("attacked", On("attacked"))
past_event("dealt {combat|} damage", lambda combat: On("dealt damage", combat=bool(combat) or None))
past_event(
    "dealt {combat|} damage to <any player>", lambda combat, who: On("hit player", who=who, combat=bool(combat) or None)
)
past_event(
    "<past event> under <whose> control",
    lambda on, who: replace(on, what=Filter(controller=who)) if isinstance(on, On) and not on.what else None,
)

past_event(
    "was put into <whose> hand from the battlefield",
    lambda who: by_side(On("left", Filter(owner=who), label="hand"), None),
)

# What an event happened to. It may have left since, so it can be one that somebody "controlled".
past_subject = Symbol[Noun]("past subject")
past_subject("<noun>")
past_subject(
    "<noun> <controller> controlled",
    lambda noun, who: None if noun.filter.controller else noun._replace(filter=replace(noun.filter, controller=who)),
)

_DEEDS: dict[str, TriggerEvent] = {
    "cast": "cast",
    "sacrificed": "sacrificed",
    "discarded": "discarded",
    "created": "entered",
}
deed = Symbol[TriggerEvent]("deed")  # what a player did with an object
deed(f"{{{'|'.join(_DEEDS)}}}", _DEEDS.get)
_HEAD = re.compile(r"\w+(?= (that|you|with|put|cast|\w+ed)\b)")  # the noun in "nontoken creature that died"


def _about(noun: Noun, on: On, said: str, *, other: bool = False) -> ThisTurn | None:
    """How often the event happened to such an object. Plain deaths and spells have tallies of their own."""
    if not isinstance(on, On):
        return by_side(_about(noun, on.horde, said, other=other), None)
    whose = on.what if isinstance(on.what, Filter) else Filter()
    what = replace(noun.filter, zone="battlefield", other=other, owner=whose.owner or noun.filter.owner)
    what = replace(what, controller=whose.controller or what.controller)
    if noun.object_word == "card" and on.event not in ("buried", "discarded", "left graveyard"):
        what = replace(what, lacks=what.lacks | {"token"})  # Off the battlefield a token card is a card (A5).
    return ThisTurn(replace(on, what=what), said if noun.plural else _HEAD.sub(lambda head: plural(head[0]), said, 1))


def _has_a_tally(noun: Noun, on: On, words: str) -> bool:
    plain = noun.filter == Filter(frozenset({"creature"}))
    return plain and (words in ("died", "died under your control") or (words == "attacked" and noun.plural is not None))


@fact.phrase("<compared count> <past subject+> <past event+> this turn")
def _happened(comparison: Comparison, noun: Noun, name: str, on: On, words: str) -> Condition | None:
    if comparison[1] not in (0, 1) and words.startswith("dealt"):
        return None  # One source may deal damage many times.
    times = _about(noun, on, f"{name} that {words}")
    return (
        Compare(times, *comparison) if times and not (words != "attacked" and _has_a_tally(noun, on, words)) else None
    )


@fact.phrase("another <past subject+> <past event+> this turn")
def _happened_to_another(noun: Noun, name: str, on: On, words: str) -> Condition | None:
    times = _about(noun, on, f"other {name} that {words}", other=True)
    return Compare(times, ">=", 1) if times else None


@countable.phrase("{other|} <past subject+> that <past event+> this turn")
def _how_often(other: str | None, noun: Noun, name: str, on: On, words: str) -> Amount | None:
    is_present = name.endswith((" control", " controls")) and getattr(on, "event", "") in (
        "entered",
        "attacked",
    )  # "creature you control that"
    if is_present or (not other and _has_a_tally(noun, on, words)):
        return None
    return _about(noun, on, f"{name} that {words}", other=bool(other))


def _done_by(who: Who, event: TriggerEvent, noun: Noun, said: str, *, other: bool = False) -> ThisTurn | None:
    if event == "cast" and noun.filter == Filter(zone="stack"):
        return None
    if event == "entered":  # A token card of the Horde's deck is cast, and not created (A5).
        created = noun._replace(filter=replace(noun.filter, has=noun.filter.has | {"created"}))
        hordes, heroes = (_about(each, On(event, who=who), said, other=other) for each in (created, noun))
        return hordes and heroes and replace(hordes, on=by_side(hordes.on, heroes.on))
    return _about(noun, On(event, who=who), said, other=other)


@fact.phrase("<who did> <deed+> <compared count> <noun+> this turn")
def _did(who: Who, event: TriggerEvent, verb: str, comparison: Comparison, noun: Noun, name: str) -> Condition | None:
    times = _done_by(who, event, noun, f"{name} {verb}")
    alone = who == "you" or comparison == (">=", 1)  # One of several players would have to reach the number alone.
    return Compare(times, *comparison) if times and alone else None


countable(
    "<noun+> (you|you've|you have) <deed+> this turn",
    lambda noun, name, event, verb: _done_by("you", event, noun, f"{name} that the hero {verb}"),
)


@hordes_countable.phrase("other <noun> you've cast before it this turn")
def _cast_before(spells: Noun) -> Amount:
    """The spell that set off the trigger is one of this turn's too."""
    return Math("-", ThisTurn(On("cast", replace(spells.filter, zone="battlefield"), "you"), ""), 1)


def _itself(ref: Ref, on: On, words: str) -> Condition | None:
    """The bot knows what its own permanents did. A hero's may have been declared since, so the hero is asked."""
    if not isinstance(on, On) or on.what or on.event not in ("attacked", "dealt damage", "hit player"):
        return None
    known = Compare(ThisTurn(replace(on, what=ref), ""), ">=", 1)
    question = replace(asked(f"{'~' if ref == SELF else 'it'} {words} this turn"), default=known, seen_is_sure=True)
    return by_side(known, question if ref in (SELF, IT_WORD) else None)


fact("<ref> [has] <past event+> this turn", _itself)
fact(
    "<ref> (didn't attack|hasn't attacked) this turn",
    lambda ref: Not(_itself(ref, On("attacked"), "attacked") or NEVER),
)
fact("this is the <ordinal> time this ability has resolved this turn", lambda n: Compare(RESOLUTIONS, "=", n))
fact("this is the first or second time this ability has resolved this turn", Compare(RESOLUTIONS, "<=", 2))
fact("it's the <ordinal> time", lambda n: Compare(RESOLUTIONS, "=", n))
quantity("the [total] [amount of] damage dealt to <player> this turn", lambda who: Value("damage taken", who))


@qualifier.phrase("that <past event+> this turn")
def _that_did(on: On, words: str) -> Filter | None:
    if not isinstance(on, On) or on.what or on.event not in ("attacked", "dealt damage", "hit player"):
        return None
    return Filter(did=by_side(on, None), said=f"that {words} this turn")


qualifier(
    "[that was] dealt damage by (~|{enchanted creature|equipped creature}) this turn",
    lambda host: Filter(
        did=On("damaged", other=ATTACHED if host else SELF), said=f"dealt damage by {host or '~'} this turn"
    ),
)
qualifier(
    "that was put there {from the battlefield|from anywhere|} this turn",
    lambda source: Filter(
        did=by_side(On("died" if source == "from the battlefield" else "buried"), None),
        said=f"put there {source} this turn".replace("  ", " "),
    ),
)


@countable.phrase("<noun+> put into <whose+> graveyard from the battlefield this turn")
def _put_into_a_graveyard(noun: Noun, name: str, who: Who, whose: str) -> Amount | None:
    return _about(noun, On("died", Filter(owner=who)), f"{name} put into {whose} graveyard from the battlefield")


@fact.phrase("a <noun+> died")
def _victim_died(noun: Noun, name: str) -> Condition | None:
    """Reads "a creature dealt damage by ~ this turn died"."""
    times = noun.filter.did and _about(noun, On("died"), f"{name} that died")
    return Compare(times, ">=", 1) if times else None


def _so_often(on: On, comparison: Comparison = (">=", 1)) -> Condition:
    return Compare(ThisTurn(on, ""), *comparison)


@countable.phrase("{other|} <noun+> you had enter [the battlefield] under your control this turn")
def _had_enter(other: str | None, noun: Noun, name: str = "") -> Amount:
    entered = On("entered", replace(noun.filter, controller="you", other=bool(other)))
    return ThisTurn(entered, f"{other or ''} {name} that entered under your control".strip())


hordes_fact(
    "you had (<compared count>|another) <noun> enter [the battlefield] under your control this turn",
    lambda comparison, noun: Compare(_had_enter(None if comparison else "other", noun), *(comparison or (">=", 1))),
)


@hordes_fact.phrase("you've cast another <noun> this turn")
def _cast_another(spells: Noun) -> Condition | None:
    what = replace(spells.filter, zone="battlefield")
    return None if what == Filter() else _so_often(On("cast", what, "you"), (">=", 2))


@hordes_fact.phrase("you've cast both a <bare noun> and a <bare noun> this turn")
def _cast_both(first: Noun, second: Noun) -> Condition:
    kinds = (replace(spells.filter, zone="battlefield") for spells in (first, second))
    return Joined("and", tuple(_so_often(On("cast", what, "you")) for what in kinds))


@hordes_fact.phrase("you attacked with <compared count> <description> this turn")
def _attacked_with(comparison: Comparison, what: Filter) -> Condition | None:
    is_tallied = what == having("creature")
    return None if is_tallied else _so_often(On("attacked", replace(what, controller="you")), comparison)


@hordes_fact.phrase("you (haven't|didn't) cast a <noun> {from your hand|} this turn")
def _cast_none(spells: Noun, from_hand: str | None) -> Condition | None:
    what = replace(spells.filter, zone="battlefield", has=spells.filter.has | ({"from hand"} if from_hand else set()))
    return None if what == Filter() else _so_often(On("cast", what, "you"), ("=", 0))


_DESCENDED = On("buried", Filter(frozenset({"permanent"}), owner="you"))
hordes_fact("(you|you've) descended this turn", _so_often(_DESCENDED))
hordes_countable("time you descended this turn", ThisTurn(_DESCENDED, ""))
hordes_fact(
    "(you|you've) put (a|one or more) (<counter>|counter) on (~|a <description>) this turn",
    lambda kind, what: _so_often(On("got counters", what or SELF, "you", label=kind or "")),
)
hordes_fact(
    "(a|one or more) (<counter>|counter) was put on a <bare noun> under your control this turn",
    lambda kind, noun: _so_often(On("got counters", replace(noun.filter, controller="you"), label=kind or "")),
)
fact(
    "(a|one or more) (<counter>|counter) was put on ~ this turn",
    lambda kind: _so_often(On("got counters", SELF, label=kind or "")),
)
hordes_fact("(you|you've) committed a crime this turn", _so_often(On("aimed", who="you", label=CRIME)))
hordes_fact("it's the first combat phase of (the|your) turn", _so_often(On("combat"), ("<=", 1)))
hordes_fact("<who did> lost life last turn", lambda who: Compare(Value("life lost last turn", who), ">=", 1))
hordes_fact("~ attacked or blocked this turn", _so_often(On("attacked", SELF)))
hordes_fact("(it|~) (attacked a battle this turn|(is|'s) attacking a battle)", NEVER)  # It attacks only the heroes.
hordes_fact(
    "~ and at least <digits> other creatures attacked this combat",
    lambda n: Joined("and", (Is(SELF, having("attacking")), Compare(Value("creatures attacked"), ">", n))),
)
hordes_fact(
    "(you|you've) {scried|surveilled} this turn",
    lambda deed: _so_often(On("acted", who="you", label="scry" if deed == "scried" else "surveil")),
)
hordes_fact("you didn't play a card from exile this turn", _so_often(On("cast", having("from exile"), "you"), ("=", 0)))
hordes_fact(
    "~ dealt damage to <ref> this turn",
    lambda ref: Is(ref, Filter(did=On("damaged", other=SELF), said="dealt damage by ~ this turn")),
)
hordes_fact("~ attacked [or blocked] this combat", Is(SELF, having("attacking")))
hordes_fact(
    "<any player> was dealt {combat|} damage by a <description> this turn",
    lambda who, combat, source: _so_often(On("hit player", source, who, combat=bool(combat) or None)),
)
hordes_fact("a player other than you lost life this turn", Compare(Value("life lost", "other players"), ">=", 1))
_HIT_IN_COMBAT = Asked(  # The damage that the bot was given as a number may have been of either kind.
    "How many opponents were dealt combat damage this turn?", Math("min", 1, Value("damage taken", "opponents"))
)
countable("[of your] opponent (that|who) (was|were) dealt combat damage this turn", by_side(None, _HIT_IN_COMBAT))
fact(
    "<compared count> damage was dealt to <ref> this turn",
    lambda comparison, ref: Compare(Stat("damage", ref), *comparison),
)
# The Horde pays no warp cost, and the heroes can only in their own turn.
hordes_fact(
    "a spell was warped this turn", Joined("and", (Not(Fact("your turn")), asked("a spell was warped this turn")))
)


@countable.phrase("<noun+> put into <whose+> graveyard from anywhere this turn")
def _buried_from_anywhere(noun: Noun, name: str, who: Who, whose: str) -> Amount | None:
    return _about(noun, On("buried", Filter(owner=who)), f"{name} put into {whose} graveyard")


countable("<noun+> sacrificed this turn", lambda noun, name: _about(noun, On("sacrificed"), f"{name} sacrificed"))
countable(
    "<noun+> (they've|that player has) <deed+> this turn",
    lambda noun, name, event, verb: _done_by(THEY, event, noun, f"{name} that were {verb}"),
)
