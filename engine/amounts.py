"""Works out amounts and conditions. What only the heroes know becomes a question."""

from __future__ import annotations

import re
from collections.abc import Callable

from msgspec.structs import replace

from engine import english, ids, laws, players, select, stacks
from engine.abilities import (
    Amount,
    Asked,
    Change,
    Compare,
    Condition,
    Count,
    Devotion,
    Die,
    Fact,
    Filter,
    Is,
    Joined,
    Math,
    Not,
    Ref,
    Stat,
    Status,
    Value,
)  # fmt: skip
from engine.cards import BASIC_LANDS, CARD_TYPES, COLORS
from engine.play import Play
from engine.rules import MAX_AMOUNT
from engine.state import HORDE, TEAM, UNSEEN, Frame, Question, Thing
from engine.traits import ALL_COLORS

_MATH: dict[str, Callable[[int, int], int]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/down": lambda a, b: a // b if b else 0,
    "/up": lambda a, b: -(-a // b) if b else 0,
    "min": min,
    "max": max,
}


def value(play: Play, frame: Frame, amount: Amount) -> int:
    """An amount as a count: never below zero."""
    return max(0, signed(play, frame, amount))


def signed(play: Play, frame: Frame, amount: Amount) -> int:
    match amount:
        case int():
            return amount
        case Count():
            return _count(play, frame, amount)
        case Value():
            return _named(play, frame, amount)
        case Stat():
            return _stat(play, frame, amount)
        case Math():
            result = _MATH[amount.op](signed(play, frame, amount.left), signed(play, frame, amount.right))
            return max(-MAX_AMOUNT, min(result, MAX_AMOUNT))
        case Status():
            held = (
                entry for who in players.named(play, frame, amount.who) for entry in laws.on_player(play, "status", who)
            )
            return sum(value(play, own, law.amount) for law, own in held if law.label == amount.name)
        case Devotion():
            return _devotion(play, frame, amount)
        case Die():
            return _die(play, frame, "a die", amount.sides)
        case Asked():
            return play.ask(Question(amount.question, amount.default))


def settle(play: Play, frame: Frame, change: Change, times: int = 1) -> Change:
    """The change with plain numbers, as made `times` over."""
    sizes = {}
    for amount in (change.power, change.toughness, change.base_power, change.base_toughness):
        if amount is not None and amount not in sizes:
            sizes[amount] = signed(play, frame, amount)
    words = frozenset(frame.chosen if word == "chosen type" else word for word in change.add_words) - {""}
    return replace(
        change,
        power=sizes[change.power] * times,
        toughness=sizes[change.toughness] * times,
        base_power=None if change.base_power is None else sizes[change.base_power],
        base_toughness=None if change.base_toughness is None else sizes[change.base_toughness],
        add_words=words,
        gains=change.gains * min(times, 100),
    )


def holds(play: Play, frame: Frame, condition: Condition) -> bool:
    match condition:
        case Compare():
            return _compare(play, frame, condition)
        case Is():
            return any(
                _is(play, frame, thing, condition.filter) for thing in select.last_seen(play, frame, condition.what)
            )
        case Not():
            return not holds(play, frame, condition.condition)
        case Joined():
            return (all if condition.op == "and" else any)(holds(play, frame, each) for each in condition.conditions)
        case Asked():
            return bool(play.ask(Question(condition.question, condition.default, kind="yes/no")))
        case Fact(name="did"):
            return frame.did
        case Fact(name="coin"):
            return bool(play.odds("coin", 1, "won", "lost"))
        case Fact():
            return play.game.hordes_turn == (frame.you == HORDE)


def is_lands(what: Filter) -> bool:
    return "land" in what.has or bool(what.has & BASIC_LANDS)


def _is(play: Play, frame: Frame, thing: Thing, what: Filter) -> bool:
    if thing.card != UNSEEN:
        return select.fits(play, frame, what, thing)
    if not players.includes(play, frame, what.controller, thing.hero):
        return False
    if what.has <= thing.words and not (what.lacks or what.either or what.limits or what.name):
        return True
    kind = english.counted(1, english.noun(select.spelt_out(play, frame, what)))
    return bool(play.ask(Question(f"Is the heroes' card {kind}?", 0, kind="yes/no")))


def _die(play: Play, frame: Frame, why: str, sides: int = 6) -> int:
    if not play.quiet:
        return play.roll(why, sides)
    play.unsure = not frame.x
    return frame.x  # rolled as the permanent entered


def _whose(owners: tuple[int, ...]) -> str:
    return "the heroes" if len(owners) != 1 or owners[0] == TEAM else f"the hero in seat {owners[0]}"


def _ask_count(play: Play, frame: Frame, amount: Count, owners: tuple[int, ...], default: int) -> int:
    what = amount.filter
    noun = english.noun(select.spelt_out(play, frame, what), many=True)
    if amount.distinct:
        noun = f"different {amount.distinct} among {noun}"
    if what.among:
        return play.ask(Question(f"How many of the heroes' cards in question are {noun}?", default))
    place = "on the battlefield" if what.zone == "battlefield" else f"in {what.zone}"
    whose = _whose(owners) if play.game.heroes > 1 else "the heroes"
    verb = "do" if whose == "the heroes" else "does"
    likely = default or (
        2 if what.has <= {"creature", "permanent", "card"} and not what.either and what.zone != "exile" else 0
    )
    return play.ask(Question(f"How many {'other ' * what.other}{noun} {verb} {whose} have {place}?", likely))


def _count(play: Play, frame: Frame, amount: Count, *, exact: bool = False) -> int:
    what = amount.filter
    horde, theirs = select.sides(play, frame, what)
    things = select.fitting(play, frame, what, counting=True)
    ours = _distinct(play, [thing for thing in things if thing.hero == HORDE], amount)
    if what.other and ours:
        itself = select.last_seen(play, frame, what.shares_with) if what.shares_with else [frame.source]
        ours -= select.total(itself) > 1 and bool(ids.common(stacks.serials(itself), stacks.serials(things)))
    if horde and is_lands(what) and what.zone == "battlefield" and not what.among:
        ours = _die(play, frame, "its lands")  # A9
    declared = _distinct(play, [thing for thing in things if thing.hero != HORDE], amount)
    if not theirs:
        return ours + declared
    if not horde or exact or (frame.you != HORDE and not play.quiet):
        return ours + _ask_count(play, frame, amount, theirs, declared)
    if play.quiet:
        play.unsure = True
    else:
        play.remark("This counts only those of the heroes' cards that the bot knows.")
    return ours + declared


def _distinct(play: Play, things: list[Thing], amount: Count) -> int:
    match amount.distinct:
        case "":
            return select.total(things)
        case "names":
            return len({select.name(play, thing) for thing in things})
        case "powers":
            return len({thing.power for thing in things})
    kinds = CARD_TYPES if amount.distinct == "card types" else ALL_COLORS
    return len({word for thing in things for word in thing.words & kinds})


def _compare(play: Play, frame: Frame, condition: Compare) -> bool:
    left, right, test = condition.left, condition.right, select.OPS[condition.op]
    for side in (left, right):
        if frame.you != HORDE and isinstance(side, Count) and is_lands(side.filter):
            horde, theirs = select.sides(play, frame, side.filter)
            if horde and not theirs and side.filter.zone == "battlefield":
                return bool(play.odds("lands", 1, "it triggers", "it does not"))  # V9
    if isinstance(left, Count) and isinstance(right, int):
        horde, theirs = select.sides(play, frame, left.filter)
        if theirs:  # Ask only if the heroes' unseen cards could change the answer.
            sure = select.total(select.fitting(play, frame, left.filter, counting=True))
            settled = sure > right or (horde and sure == right and condition.op in (">=", "<"))
            if settled and not left.distinct:
                return bool(test(sure, right))
            return bool(test(_count(play, frame, left, exact=True), right))
    return bool(test(signed(play, frame, left), signed(play, frame, right)))


def _stat(play: Play, frame: Frame, amount: Stat) -> int:
    of = amount.of
    things = select.last_seen(play, frame, of) if isinstance(of, Ref) else select.objects(play, frame, of)
    if isinstance(of, Ref) and (
        of.name in ("self", "other") or (of.name == "that" and not frame.lot) or frame.times > 1
    ):
        things = [replace(thing, count=1) for thing in things[:1]]  # one for each resolution
    sizes = []
    for thing in things:
        size = select.stat(play, thing, amount.stat, amount.counter)
        count = thing.count
        if size is None:
            how = "" if thing.count == 1 else f"{amount.how} "
            what = {"counters": "number of counters", "damage": "damage this turn"}.get(amount.stat, amount.stat)
            whose = _whose((thing.hero if play.game.heroes > 1 else TEAM,))
            text = f"What is the {how}{what} of {thing.noun}, for {whose}?"
            size, count = play.ask(Question(text, 0 if amount.stat in ("counters", "damage") else 2)), 1
        elif thing.hero != HORDE and any(other.card == UNSEEN and not other.count for other in things):
            continue  # the answer takes it in
        sizes.append((size, count))
    if amount.how == "total":
        return sum(size * count for size, count in sizes)
    return (max if amount.how == "greatest" else min)((size for size, _ in sizes), default=0)


def _named(play: Play, frame: Frame, amount: Value) -> int:
    game = play.game
    match amount.name:
        case "x":
            return frame.x
        case "that many":
            return frame.that_many
        case "this way":
            return frame.this_way
        case "spells cast last turn" | "most spells last turn":
            who = players.named(play, frame, amount.who)
            counts = [count for _, player, count in game.last_turn if player in who]
            counts.append(_heroes_spells(play) if any(who) else 0)
            return sum(counts) if amount.name == "spells cast last turn" else max(counts)
        case "blockers":
            blocked = stacks.serials(frame.that or (frame.source,))
            return next((len(block.blockers) for block in game.blocks if ids.common(block.ids, blocked)), 0)
    who = players.named(play, frame, amount.who)
    match amount.name:
        case "players":
            return len(who)
        case "life":
            return game.life if any(who) else len(game.library)
        case "poison":
            return game.poison if any(who) else 0
    if any(who) and amount.name in ("spells cast", "creatures died", "creatures attacked"):
        if play.quiet:
            play.unsure = True
        else:
            play.remark("This counts only what the heroes have told the bot.")
    return play.noted(amount.name, (*who, TEAM) if any(who) else who)


def _heroes_spells(play: Play) -> int:
    """Asked once in the Horde's turn. In its own last turn, they cast only what they told the bot."""
    if not play.game.hordes_turn:
        return 0
    if not (answer := play.noted("their spells", [TEAM])):
        answer = 1 + play.ask(Question("What is the most spells that any one hero cast last turn?", 1))
        if not play.quiet:
            play.note("their spells", TEAM, answer)
    return answer - 1


def _devotion(play: Play, frame: Frame, amount: Devotion) -> int:
    if frame.you != HORDE:
        return play.ask(Question(f"What is {_whose((frame.you,))}'s devotion to {' and '.join(amount.colors)}?", 2))
    letters = {letter for letter, color in COLORS.items() if color in amount.colors}
    return sum(
        permanent.count
        for permanent in play.game.battlefield
        if permanent.hero == HORDE
        for symbol in re.findall(r"\{(.+?)\}", play.face(permanent).cost)
        if letters & set(symbol)
    )
