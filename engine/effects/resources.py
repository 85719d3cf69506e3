"""Effects on players: life, cards, turns and the game itself."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from engine import abilities as a
from engine import amounts, english, folding, life, orders, players, select, targets, triggers, zones
from engine.effects.registry import does
from engine.play import Play
from engine.state import HORDE, UNSEEN, Frame, Thing

_CARD = frozenset({"card"})


def _amounts(
    play: Play, frame: Frame, who: a.Who, amount: a.Amount, harmful: bool
) -> Iterator[tuple[tuple[int, ...], int]]:
    """The players, with how much. An amount that names "that player" is worked out for each in turn."""
    named = players.named(play, frame, who, harmful)
    if len(named) > 1 and not isinstance(amount, int) and "that player" in folding.whos(amount):
        for player in named:
            yield (player,), amounts.value(play, replace(frame, players=(player,)), amount)
    elif named:
        yield named, amounts.value(play, frame, amount)


@does(a.Life)
def change_life(play: Play, frame: Frame, effect: a.Life) -> None:
    done = 0
    for who, amount in _amounts(play, frame, effect.who, effect.amount, effect.how != "gain"):
        if effect.how == "lose":
            done += life.lose(play, who, amount, frame.times)
        elif effect.how == "gain":
            done += life.gain(play, who, amount, frame.times)
        elif effect.how == "set":
            for player in {min(player, 1) if player >= 0 else 1 for player in who}:
                life.set_to(play, player, amount)
        else:
            life.poison(play, amount * frame.times * sum(player != HORDE for player in who))
    frame.this_way = done


@does(a.Draw)
def draw(play: Play, frame: Frame, effect: a.Draw) -> None:
    drawn: list[Thing] = []
    for who, amount in _amounts(play, frame, effect.who, effect.count, False):
        count = amount * frame.times
        heroes = [player for player in who if player != HORDE and count]
        for hero in heroes:
            play.order(hero, f"draw {english.counted(count, 'card')}")
        life.heroes_draw(play, heroes, count)
        drawn += life.draw(play, count) if HORDE in who else []
    frame.this_way = select.total(drawn)


@does(a.Mill)
def mill(play: Play, frame: Frame, effect: a.Mill) -> None:
    things: list[Thing] = []
    for who, amount in _amounts(play, frame, effect.who, effect.count, True):
        count = amount * frame.times
        noun = english.counted(count, "card")
        theirs = [
            Thing(UNSEEN, count, "graveyard", hero, words=_CARD, noun=noun) for hero in who if hero != HORDE and count
        ]
        for thing in theirs:
            play.order(thing.hero, f"mill {noun}")
        triggers.unseen(play, "milled", theirs)
        things += theirs + (life.mill_by_effect(play, amount, frame.times) if HORDE in who else [])
    frame.it, frame.did, frame.this_way = tuple(things), bool(things), select.total(things)


@does(a.Discard)
def discard(play: Play, frame: Frame, effect: a.Discard) -> None:
    what = replace(effect.filter or a.Filter(), zone="hand", controller=None)
    things: list[Thing] = []
    for who, count in _amounts(play, frame, effect.who, effect.count or 0, True):
        count *= frame.times
        for player in who if count or effect.count is None else ():
            if player == HORDE:
                pool = select.fitting(play, frame, what)
                things += pool if effect.count is None else targets.at_random(play, pool, count)
            else:
                thing = select.stand_in(play, frame, what, count, player, at_random=effect.at_random and count > 0)
                noun = thing.noun.removesuffix(" from your hand") if count or effect.filter else "your hand"
                things.append(replace(thing, noun=noun, times=1))
    known = orders.split(play, frame, things, "discard {}", "discarded", counted=True)
    orders.became(frame, zones.move(play, known, "graveyard", "discarded"))
    frame.did |= effect.count is None  # An empty hand can be discarded.


@does(a.Turn)
def turn(play: Play, frame: Frame, effect: a.Turn) -> None:
    who = players.named(play, frame, effect.who, effect.what.startswith("skip"))
    for horde in {player == HORDE for player in who}:
        if effect.what == "extra card":
            play.note("extra cards", HORDE, frame.times)
        elif horde or effect.what.endswith(" turn"):
            play.promise(f"{effect.what} {'horde' if horde else 'heroes'}", frame.times)
            said = effect.what.replace("skip", "skips its next" if horde else "skip their next").replace(
                "extra", "gets an extra" if horde else "get an extra"
            )
            play.remark(f"The {'Horde' if horde else 'heroes'} {said}.")
        else:
            for hero in (player for player in who if player != HORDE):
                play.order(
                    hero,
                    effect.what.replace("skip", "skip your next").replace("extra", "take an extra")
                    + " step" * ("combat" not in effect.what),
                )


@does(a.Outcome)
def outcome(play: Play, frame: Frame, effect: a.Outcome) -> None:
    who = players.named(play, frame, effect.who, not effect.wins)
    for loser in sorted({int((player == HORDE) == effect.wins) for player in who}, reverse=True):
        if life.can_lose(play, -loser):
            life.end(play, "horde" if loser else "heroes", "effect")


@does(a.Order)
def order(play: Play, frame: Frame, effect: a.Order) -> None:
    for who, amount in _amounts(play, frame, effect.who, effect.amount, True):
        for hero in (player for player in who if player != HORDE):
            play.order(
                hero,
                orders.filled(frame, effect.text).replace("{n}", str(amount)),
                times=frame.times,
                picks=int("at random" in effect.text),
            )
