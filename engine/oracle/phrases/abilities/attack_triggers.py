"""Triggers on an attack as a whole: who attacks whom, and with how many creatures."""

from msgspec.structs import replace

from engine.model.abilities import SELF, Compare, Count, Fact, Filter, On, Triggered, Value, Who
from engine.oracle.drafts.nodes import ATTACHED, by_side
from engine.oracle.drafts.shorthand import having
from engine.oracle.phrases.abilities.rare_triggers import hordes_event
from engine.oracle.phrases.abilities.triggers import NEVER_HAPPENS, Events, event, trigger_condition
from engine.oracle.phrases.basics.nouns import YOUR_TEAM

_YOUR_ATTACK = On("attacked", having("creature", controller="you"), grouped=True)
trigger_condition(
    "<trigger> during combat", lambda events: Triggered(events, (), by_side(Fact("combat"), None), checked_once=True)
)
hordes_event("~ (attacks a battle|blocks <digits> or more creatures)", lambda _: NEVER_HAPPENS)
hordes_event("~ blocks one or more <plural description>", lambda _: NEVER_HAPPENS)
hordes_event(
    "~ [blocks or] becomes blocked by one or more <plural description>",
    lambda blockers: (On("blocked by", SELF, other=blockers, grouped=True),),
)
hordes_event(
    "you attack with a <description>",
    lambda what: None if what.owner else (On("attacked", replace(what, controller="you")),),
)
trigger_condition(
    "(when|whenever) you attack with exactly <digits> creatures",
    lambda n: Triggered(
        (_YOUR_ATTACK,),
        (),
        Compare(Count(having("attacking", "creature", controller="you")), "=", n),
        checked_once=True,
    ),
)
trigger_condition(
    "whenever ~ attacks the player with the most life or tied for most life",
    Triggered((On("attacked", SELF),), (), Compare(Value("life", "opponents"), ">=", Value("life")), checked_once=True),
)
trigger_condition(
    "whenever ~ attacks a player who has more life than you",
    Triggered((On("attacked", SELF),), (), Compare(Value("life", "opponents"), ">", Value("life")), checked_once=True),
)


def _attack_with_at_least(on: On, attackers: Filter, least: int) -> Triggered:
    attacking = replace(attackers, has=attackers.has | {"attacking"}, controller=attackers.controller or YOUR_TEAM)
    enough = None if least == 1 and on.grouped else Compare(Count(attacking), ">=", least)
    return Triggered((on,), (), enough, checked_once=bool(enough))


trigger_condition(
    "whenever ~ and at least <digits> other <description> attack",
    lambda n, f: _attack_with_at_least(On("attacked", SELF), replace(f, other=True), n),
)
trigger_condition(
    "whenever you attack with ~ and another <description>",
    lambda f: _attack_with_at_least(On("attacked", SELF), replace(f, other=True, controller="you"), 1),
)
trigger_condition(
    "whenever equipped creature and at least <digits> other creatures attack",
    lambda n: _attack_with_at_least(On("attacked", ATTACHED), having("creature"), n + 1),
)
trigger_condition(
    "(when|whenever) you attack with (<digits> or more|at least <digits>) <description>",
    lambda n, f: _attack_with_at_least(On("attacked", own := replace(f, controller="you"), grouped=True), own, n),
)
event("you attack [one or more of your opponents]", (_YOUR_ATTACK,))
hordes_event("you attack with your commander", (On("attacked", having("commander", controller="you")),))


@event.phrase("you attack (a player|an opponent) [with one or more <plural description>]")
def _attacks_a_player(attackers: Filter | None) -> Events:
    """The Horde can attack several heroes at once, and each of them counts."""
    on = replace(_YOUR_ATTACK, what=replace(attackers, controller="you")) if attackers else _YOUR_ATTACK
    return (by_side(replace(on, each_defender=True), None if attackers else on),)


@event.phrase("a player attacks one of your opponents")
def _an_opponent_is_attacked() -> Events:
    """The heroes never attack one another, and each who attacks the Horde counts."""
    heroes = On("attacked", having("creature"), "opponents", grouped=True, each_player=True)
    return (by_side(replace(_YOUR_ATTACK, each_defender=True), heroes),)


@trigger_condition.phrase("whenever <digits> or more <description> attack")
def _so_many_attack(least: int, attackers: Filter) -> Triggered | None:
    if least < 2:
        return None
    on = On("attacked", attackers, grouped=True)
    if attackers.controller == "you":
        return _attack_with_at_least(on, attackers, least)
    return _with_so_many(_attacks_of(attackers.controller or "everyone", on), least)


@trigger_condition.phrase(
    "whenever {a player|an opponent|another player} attacks {you|} [with (creatures|<digits> or more creatures)]"
)
def _a_player_attacks(player: str, you: str | None, least: int | None) -> Triggered:
    who: Who = "everyone" if player == "a player" and not you else "opponents"
    events = _attacks_of(who, replace(_YOUR_ATTACK, each_player=True))
    if you or player == "an opponent":  # On a hero's card only the Horde can be meant.
        hordes = On("attacked", having("creature", controller="opponents"), "you", grouped=True, each_player=True)
        events = (by_side(hordes, hordes if you else replace(hordes, who="everyone")),)
    return _with_so_many(events, least or 1)


def _attacks_of(who: Who, on: On) -> Events:
    """The attack by either side, or by the other one, as a Horde card sees it."""
    assert isinstance(on.what, Filter)
    theirs = replace(on, what=replace(on.what, controller="opponents"), who="you")
    ours = replace(on, what=replace(on.what, controller="you"))
    return tuple(by_side(each, None) for each in ((ours, theirs) if who == "everyone" else (theirs,)))


def _with_so_many(events: Events, least: int) -> Triggered:
    enough = Compare(Value("that many"), ">=", least) if least > 1 else None
    return Triggered(events, (), enough, checked_once=bool(enough))
