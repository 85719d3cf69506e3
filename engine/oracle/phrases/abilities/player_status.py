"""What a player or the game keeps: day and night, the monarch, the city's blessing, counters, speed and the Ring."""

from __future__ import annotations

import re

from msgspec.structs import replace

from engine.model.abilities import (
    IT,
    MAX_SPEED,
    SELF,
    Amount,
    AsEnters,
    Asked,
    Change,
    Compare,
    Count,
    Designate,
    Idle,
    If,
    Instruct,
    Is,
    Life,
    May,
    Move,
    Not,
    Objects,
    On,
    PlayerStatus,
    RuleEffect,
    SetPlayerStatus,
    SetUpEffect,
    StatusName,
    Tempt,
    Triggered,
    Value,
    Who,
)
from engine.oracle.drafts.nodes import (
    ACTING_PLAYER,
    DID,
    NEVER,
    AbilityText,
    Effects,
    WhereX,
    abilities_by_side,
    by_side,
    stand_in,
)
from engine.oracle.drafts.shorthand import having, negative, times
from engine.oracle.parser.symbols import Symbol, word
from engine.oracle.phrases.abilities.statics import ability_sentence
from engine.oracle.phrases.abilities.triggers import event, trigger_condition
from engine.oracle.phrases.basics.amounts import countable, quantity
from engine.oracle.phrases.basics.conditions import fact, hordes_fact
from engine.oracle.phrases.basics.keywords import keyword_line, plain_keyword
from engine.oracle.phrases.effects.permanent_actions import effect, player_action


def _has_status(name: StatusName, who: Who = "you") -> Compare:
    return Compare(PlayerStatus(name, who), ">=", 1)


# Day and night

_DAY_UNLESS_NIGHT = If(Not(_has_status("night")), (SetPlayerStatus("day"),))
_BY_NIGHT = If(_has_status("night"), (Designate(SELF, "transformed"),), (SetPlayerStatus("day"),))

keyword_line("daybound", (*plain_keyword("daybound"), AsEnters((_BY_NIGHT,))))
keyword_line("nightbound", plain_keyword("nightbound"))
ability_sentence("if it's neither day nor night, it becomes day as ~ enters", (AsEnters((_DAY_UNLESS_NIGHT,)),))
effect("it becomes {day|night}", lambda time: (SetPlayerStatus(time),))
fact("it's {day|night}", _has_status)
event("day becomes night or night becomes day", (On("day or night"),))

# The monarch

player_action("become the monarch", (SetPlayerStatus("monarch", who=ACTING_PLAYER),))
fact("you're the monarch", _has_status("monarch"))
fact("you're not the monarch", Not(_has_status("monarch")))
fact("<controller> is the monarch", lambda who: _has_status("monarch", who))
fact("a player is the monarch", _has_status("monarch", "everyone"))
fact("there is no monarch", Not(_has_status("monarch", "everyone")))
event("<any player> becomes the monarch", lambda who: (On("crowned", who=who),))


@effect.phrase("exile <permanents> until an opponent becomes the monarch")
def _exile_until_monarch(what: Objects) -> Effects:
    free = Triggered((On("crowned", who="opponents"),), (Move(IT, "battlefield"),))
    return (Move(what, "exile"), SetUpEffect(free, "forever", once=True))


# With its lands, the Horde always has ten permanents (A9).
_TEN_PERMANENTS = Compare(Count(having("permanent", controller="you")), ">=", 10)
fact(
    "you have the city's blessing",
    by_side(Not(NEVER), Asked("Does the hero have the city's blessing?", _TEN_PERMANENTS, for_good=True)),
)

# Counters on players. The heroes keep their own energy, since they spend it out of the bot's sight.

_PLAYER_COUNTERS: tuple[StatusName, ...] = ("energy", "experience")
word("energy symbols", lambda text: text.count("E") if re.fullmatch(r"(\{E\})+", text) else None)
energy_payment = Symbol[Effects]("energy payment")
energy = Symbol[Amount]("energy")
energy("<energy symbols>")
energy("<how much> <energy symbols>", lambda n, one: n if one == 1 else None)
energy("an amount of <energy symbols> equal to <amount>", lambda _, n: n)
energy("<energy symbols> for each <countable>", times)


fact("you pay", DID)
effect("you get <energy>", lambda n: (by_side(SetPlayerStatus("energy", n), Instruct("you", "get {n} energy", n)),))
effect("you get an experience counter", (SetPlayerStatus("experience"),))
countable("experience counter you have", PlayerStatus("experience"))


def _loses_all(name: StatusName) -> If:
    return If(_has_status(name, "horde"), (SetPlayerStatus(name, negative(PlayerStatus(name, "horde")), "horde"),))


effect("(each|target) opponent loses all counters", tuple(by_side(None, _loses_all(n)) for n in _PLAYER_COUNTERS))
effect(
    "double the number of each kind of counter you have",
    (
        by_side(None, Life("you", "poison", Value("poison"))),
        SetPlayerStatus("experience", PlayerStatus("experience")),
        Instruct("you", "double your energy"),
    ),
)


@energy_payment.phrase("you may pay (one or more|any amount of) <energy symbols>")
def _pays_any(_: int) -> Effects:
    asked: Amount = by_side(None, Asked("How much energy does the hero pay?", 1))
    return (stand_in(WhereX(asked)), May(any_amount=True))


countable("<energy symbols> paid this way", lambda _: by_side(None, Value("x")))
quantity("the amount of <energy symbols> paid this way", lambda _: by_side(None, Value("x")))


@energy_payment.phrase("you may pay <energy+>")
def _pays(amount: Amount, words: str) -> Effects | None:
    may = May(text=f"pay {words}")
    return (
        (by_side(replace(may, effects=(SetPlayerStatus("energy", -amount),)), may),)
        if isinstance(amount, int)
        else (by_side(None, may),)
    )


# Speed. A hero keeps their own.

AT_MAX_SPEED = Compare(PlayerStatus("speed"), ">=", MAX_SPEED)
keyword_line("start your engines!", abilities_by_side((RuleEffect("starts engines", who="you"),), (Idle(),)))
hordes_fact("you have max speed", AT_MAX_SPEED)
quantity("your speed", by_side(PlayerStatus("speed"), Asked("What is your speed?", 1)))

# The Ring

_RING = stand_in(
    AbilityText(
        "~ can't be blocked by creatures with greater power.\n"
        "Whenever ~ attacks, draw a card, then discard a card.\n"
        "Whenever ~ becomes blocked by a creature, that creature's controller sacrifices that creature at end of "
        "combat.\n"
        "Whenever ~ deals combat damage to a player, each opponent loses 3 life."
    )
)
effect("the Ring tempts you", (by_side(Tempt(Change(gains=(_RING,))), Instruct("you", "let the Ring tempt you")),))
event("the Ring tempts you", (On("tempted", who="you"),))
fact("<ref> is your Ring-bearer", lambda ref: by_side(Is(ref, having("ring-bearer")), None))
_BEARER = having("ring-bearer", controller="you")
hordes_fact(
    "you chose a creature other than ~ as your Ring-bearer", Compare(Count(replace(_BEARER, other=True)), ">=", 1)
)
trigger_condition(
    "whenever you choose a creature as your Ring-bearer",
    Triggered((by_side(On("tempted", who="you"), None),), (), Compare(Count(_BEARER), ">=", 1)),
)
