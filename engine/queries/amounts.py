"""Works out amounts and conditions. What only the heroes know becomes a question."""

from __future__ import annotations

import re
from collections.abc import Callable
from copy import copy
from functools import lru_cache

from msgspec.structs import replace

from engine.core import groups, rolls
from engine.core.context import Context
from engine.model import english, ids
from engine.model.abilities import (
    COMMANDER_CASTS,
    All,
    Amount,
    Asked,
    Change,
    Compare,
    Condition,
    Count,
    CountPlayers,
    Devotion,
    Die,
    Fact,
    Filter,
    Is,
    Joined,
    Math,
    Not,
    PlayerStatus,
    Ref,
    Stat,
    Target,
    ThisTurn,
    Value,
    walk,
)
from engine.model.cards import BASIC_LANDS, Card
from engine.model.players import HORDE, TEAM, Player
from engine.model.rules import MAX_AMOUNT
from engine.oracle.phrases.basics.amounts import COLORS_SPENT
from engine.queries import (
    card_counts,
    layers,
    memory,
    named_values,
    picking,
    plain_creatures,
    players,
    rule_effects,
    select,
    targets,
)
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.questions import EVERY_SORT, Counted, Known, Question
from engine.state.stack import Frame

_TAPPED = Filter(frozenset({"tapped"}))

_MATH: dict[str, Callable[[int, int], int]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/down": lambda a, b: a // b if b else 0,
    "/up": lambda a, b: -(-a // b) if b else 0,
    "min": min,
    "max": max,
}


def value(ctx: Context, frame: Frame, amount: Amount) -> int:
    """Works out an amount as a count, which is never below zero."""
    return max(0, signed(ctx, frame, amount))


def signed(ctx: Context, frame: Frame, amount: Amount) -> int:
    """Works out an amount that may be negative, such as a change to power."""
    match amount:
        case int():
            return amount
        case Count():
            return card_counts.count(ctx, frame, amount)
        case CountPlayers():
            each = players.named(ctx, frame, amount.who)
            return sum(holds(ctx, replace(frame, players=(player,)), amount.condition) for player in each)
        case Value():
            return named_values.work_out(ctx, frame, amount)
        case Stat():
            return _stat(ctx, frame, amount)
        case Math("max", Math("-", first, second) as gap, other) if other == Math("-", second, first):
            return abs(signed(ctx, frame, gap))  # so that neither number is asked for twice
        case Math():
            left = signed(ctx, frame, amount.left)
            if amount.op == "*" and not left and isinstance(amount.right, Asked):
                return 0  # The answer could change nothing.
            result = _MATH[amount.op](left, signed(ctx, frame, amount.right))
            return max(-MAX_AMOUNT, min(result, MAX_AMOUNT))
        case PlayerStatus():
            whose = players.named(ctx, frame, amount.who)
            statuses = (entry for player in whose for entry in rule_effects.on_player(ctx, "status", player))
            return sum(value(ctx, own, rule.amount) for rule, own in statuses if rule.label == amount.name)
        case ThisTurn():
            return memory.count(ctx, frame, amount)
        case Devotion():
            return named_values.devotion(ctx, frame, amount)
        case Die():
            return die(ctx, frame, "a die", amount.sides)
        case Asked() if amount == COLORS_SPENT and frame.source.words.isdisjoint(("permanent", Mark.CAST)):
            return 0  # It is a copy of a spell.
        case Asked():
            text = _about_the_hero(ctx, amount, frame.you)
            said = (answer for question, answer in ctx.game.asking.just_said if question.text == text)
            known = next(said, None)
            unseen = amount != COMMANDER_CASTS  # Any other may change as the hero's cards move.
            return ctx.ask(Question(text, _likely(ctx, frame, amount), unseen=unseen)) if known is None else known


def questions_for(ctx: Context, source: GameObject, amount: Amount) -> set[str]:
    """The words in which a hero would be asked for an amount on this card of theirs. Nothing is asked."""
    with ctx.peeking() as peek:
        value(ctx, Frame((), source), amount)
    return {question.text for question in peek.questions}


def _rests_on(frame: Frame, asked: Asked) -> Counted:
    """The permanents whose coming or going may change the answer, as with "you control your commander"."""
    count = asked.default.left if isinstance(asked.default, Compare) else None
    is_own = isinstance(count, Count) and (count.filter.zone, count.filter.controller) == ("battlefield", "you")
    return Counted((frame.you,), EVERY_SORT) if is_own else Counted()


def _likely(ctx: Context, frame: Frame, asked: Asked) -> int:
    """The answer as far as the bot can see, which takes no other question."""
    with ctx.peeking():
        default = asked.default
        return int(holds(ctx, frame, default)) if isinstance(default, Condition) else value(ctx, frame, default)


def with_numbers(ctx: Context, frame: Frame, change: Change, times: int = 1) -> Change:
    """The change with its amounts worked out as plain numbers, and made `times` over."""
    sizes = {}
    for amount in (change.power, change.toughness, change.base_power, change.base_toughness):
        if amount is not None and amount not in sizes:
            sizes[amount] = signed(ctx, frame, amount)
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


def holds(ctx: Context, frame: Frame, condition: Condition) -> bool:
    """Whether a condition is true now."""
    match condition:
        case Compare():
            return _compare(ctx, frame, condition)
        case Is():
            return any(
                _fits_or_ask(ctx, frame, obj, condition.filter) for obj in select.last_seen(ctx, frame, condition.what)
            )
        case Not():
            return not holds(ctx, frame, condition.condition)
        case Joined():
            return (all if condition.op == "and" else any)(holds(ctx, frame, each) for each in condition.conditions)
        case Asked(for_good=True):
            return _holds_for_good(ctx, frame, condition)
        case Asked(seen_is_sure=True) if _likely(ctx, frame, condition):
            return True
        case Asked():
            text = _about_the_hero(ctx, condition, frame.you)
            if (Question(text, 0, own=True), 0) in ctx.game.asking.just_said:
                return False
            counted = _rests_on(frame, condition)
            return bool(ctx.ask(Question(text, _likely(ctx, frame, condition), kind="yes/no", counted=counted)))
        case Fact(name="did"):
            return frame.did
        case Fact(name="coin"):
            return bool(rolls.odds(ctx, "coin", 1, "won", "lost"))
        case Fact(name="combat"):
            return ctx.game.turn.is_in_combat
        case Fact(name="their turn"):
            return ctx.game.turn.is_hordes == (HORDE in players.named(ctx, frame, "that player"))
        case Fact():
            return ctx.game.turn.is_hordes == (frame.you == HORDE)


def _holds_for_good(ctx: Context, frame: Frame, asked: Asked) -> bool:
    """Asks about something that a hero never loses, unless they are known to have it."""
    text = _about_the_hero(ctx, asked, frame.you)
    if any(known.text == text and known.answer for known in ctx.game.asking.known):
        return True
    answer = bool(ctx.ask(Question(text, _likely(ctx, frame, asked), kind="yes/no", unseen=True)))
    if answer and not ctx.peek:
        _keep_yes(ctx, text)
    return answer


def note_gains_for_good(ctx: Context) -> None:
    """Notes what the declared cards alone have won a hero, such as the city's blessing, before they can be lost."""
    for permanent in ctx.game.zones.battlefield:
        for asked in _asked_for_good(ctx.game.face(permanent)) if permanent.controller != HORDE else ():
            if _likely(ctx, layers.board(ctx).frame(permanent), asked):
                _keep_yes(ctx, _about_the_hero(ctx, asked, permanent.controller))


@lru_cache(maxsize=4096)
def _asked_for_good(card: Card) -> frozenset[Asked]:
    return frozenset(node for node in walk(card.abilities) if isinstance(node, Asked) and node.for_good)


def _about_the_hero(ctx: Context, asked: Asked, hero: Player) -> str:
    """The question, naming the hero whose card asks it if there are several."""
    if hero == HORDE or ctx.game.heroes == 1:
        return asked.question
    return re.sub(r"\bthe hero\b", players.in_a_question((hero,)), asked.question)


def _keep_yes(ctx: Context, text: str) -> None:
    asking = ctx.game.asking
    if Known(text, 1) not in asking.known:
        asking.keep(Known(text, 1))


def is_lands(what: Filter) -> bool:
    """Whether the filter is about lands, for which the Horde has rules of its own (A9)."""
    return "land" in what.has or bool(what.has & BASIC_LANDS)


def takes_in_lands(what: Filter) -> bool:
    """Whether the filter names lands, alone or among other kinds: "artifacts, creatures, and lands"."""
    return any(map(is_lands, (what, *what.either)))


def _fits_or_ask(ctx: Context, frame: Frame, obj: GameObject, what: Filter) -> bool:
    """Whether the object fits. For an unseen card, the heroes are asked if its known words do not settle it."""
    if obj.card != UNSEEN:
        return select.fits(ctx, frame, what, obj) or (what == _TAPPED and _was_tapped_unseen(ctx, obj))
    if not players.includes(ctx, frame, what.controller, obj.controller):
        return False
    if what.has <= obj.words and what.is_by_words and not (what.lacks or what.either):
        return True
    if "attacking" in what.has and ctx.game.turn.heroes_cannot_be_attacking:
        return False
    kind = english.counted(1, english.noun(select.spelt_out(ctx, frame, what)))
    subject = obj.noun if obj.noun.startswith("that ") else "the heroes' card"
    return bool(ctx.ask(Question(f"Is {subject} {kind}?", 0, kind="yes/no")))


def _was_tapped_unseen(ctx: Context, obj: GameObject) -> bool:
    """Asks whether a hero's creature is tapped after all, if a card of theirs lets them tap it without the bot."""
    if obj.controller == HORDE or obj.zone != "battlefield" or "creature" not in obj.words:
        return False
    text = f"Is {select.name(ctx, obj)} tapped, for a cost such as crew or conspire?"
    may_be = rule_effects.on_player(ctx, "taps unseen", obj.controller)
    return bool(may_be and ctx.ask(Question(text, 0, kind="yes/no")))


def die(ctx: Context, frame: Frame, why: str, sides: int = 6) -> int:
    """Rolls a die. A static ability cannot roll, so it reads the one that was rolled as its permanent entered."""
    if not ctx.peek:
        return rolls.die(ctx, why, sides)
    ctx.peek.unsure = not frame.x
    return frame.x or 1  # If none was rolled, as for a granted ability, it is the least that a die shows.


def _is_plainly_no_more(ctx: Context, frame: Frame, hordes: Amount, theirs: Amount) -> bool:
    """Whether a hero's card counts no more for the Horde than the hero has declared, so that they need not be asked."""
    if frame.you == HORDE or not (isinstance(hordes, Count) and isinstance(theirs, Count)):
        return False
    if hordes.filter.controller != "opponents" or takes_in_lands(hordes.filter) or theirs.distinct:
        return False
    with ctx.peeking() as peek:
        declared = select.total(select.fitting(ctx, copy(frame), theirs.filter, counting=True))
        return signed(ctx, copy(frame), hordes) <= declared and not (peek.unsure or theirs.filter.other)


def _compare(ctx: Context, frame: Frame, condition: Compare) -> bool:
    left, right, test = condition.left, condition.right, select.OPS[condition.op]
    if isinstance(left, Count) and right == Value("x"):
        right = value(ctx, frame, right)
    for side in (left, right):
        if frame.you != HORDE and isinstance(side, Count) and is_lands(side.filter):
            horde, theirs = select.sides(ctx, frame, side.filter)
            if horde and not theirs and side.filter.zone == "battlefield":
                return bool(rolls.odds(ctx, "lands", 1, "it triggers", "it does not"))  # V9
    if (
        isinstance(left, Value)
        and left.name in ("spells cast last turn", "most spells last turn")
        and isinstance(right, int)
    ):
        return bool(
            test(named_values.spells_last_turn(ctx, frame, left, right + (condition.op not in (">=", "<"))), right)
        )
    if isinstance(left, ThisTurn) and isinstance(right, int):
        seen = memory.seen(ctx, frame, left)
        if seen > right or (seen == right and condition.op in (">=", "<")):
            return bool(test(seen, right))  # What the bot has not seen could only add to it.
    if (
        isinstance(left, Value)
        and left.name == "creatures died"
        and isinstance(right, int)
        and condition.op in (">=", ">")
    ):
        with ctx.peeking():
            if test(signed(ctx, copy(frame), left), right):
                return True  # What the bot has not been told could only add to it.
    if condition.op == ">" and _is_plainly_no_more(ctx, frame, left, right):
        return False
    if isinstance(left, Count) and isinstance(right, int):
        horde, theirs = select.sides(ctx, frame, left.filter)
        if theirs:  # Ask only if the heroes' unseen cards could change the answer.
            sure = select.total(select.fitting(ctx, frame, left.filter, counting=True))
            counts_itself = not horde and left.filter.other and frame.source.count > 1
            settled = sure > right or (sure == right and condition.op in (">=", "<") and not counts_itself)
            if settled and not left.distinct:
                return bool(test(sure, right))
            if frame.you != HORDE and left.taken_as_declared and not ctx.peek:
                noun = english.noun(left.filter)
                ctx.remark_once_a_game(
                    f"The bot knows of no earlier {noun}. If there is one, undo this and declare it."
                )
                return bool(test(sure, right))
            return bool(test(card_counts.count(ctx, frame, left, exact=True), right))
    return bool(test(signed(ctx, frame, left), signed(ctx, frame, right)))


def _plainly_largest(ctx: Context, frame: Frame, what: Target, amount: Stat) -> list[GameObject]:
    """A hero's largest declared creature, for a trigger that each turn only reads the size of one of theirs (H13).

    There is none if that would be the card itself, since they may well have a larger one, or if a size is a guess.
    """
    each_turn = frame.you != HORDE and frame.text.startswith("At the beginning")
    if not (each_turn and what.count == 1 and what.filter.controller == "you") or ctx.peek:
        return []
    pool = [obj for obj in picking.pool_for(ctx, frame, what.filter) if targets.can_target(ctx, frame, obj)]
    if not pool or layers.board(ctx).needs_about(groups.serials(pool)) or any(obj.power is None for obj in pool):
        return []
    largest = max(pool, key=lambda obj: getattr(obj, amount.stat))
    if ids.common(groups.serials([largest]), groups.serials([frame.source])):
        return []
    ctx.remark(f"It goes by {select.name(ctx, largest)}. Add the difference for a larger undeclared creature.")
    return [groups.cut(largest, 1)[0]]


def _stat(ctx: Context, frame: Frame, amount: Stat) -> int:
    of = amount.of
    if isinstance(of, Target) and amount.stat in ("power", "toughness"):  # A hero is offered the largest first.
        chosen = _plainly_largest(ctx, frame, of, amount) or targets.choose(
            ctx, frame, of, True, lambda obj: -(getattr(obj, amount.stat) or 0)
        )
        objects = [each for each in chosen if isinstance(each, GameObject)]
    else:
        objects = select.last_seen(ctx, frame, of) if isinstance(of, Ref) else select.find(ctx, frame, of)
    if isinstance(of, Ref) and (
        of.name in ("self", "other")
        or (of.name == "that" and not frame.about_all)
        or (frame.times > 1 and of.name != "exiled")
    ):
        objects = [replace(obj, count=1) for obj in objects[:1]]  # one for each resolution
    if of == Ref("exiled") and amount.stat in ("power", "toughness"):  # A star is counted for the card in exile.
        objects = [replace(obj, permanent=None) for obj in objects]
    sizes = []
    for obj in objects:
        size = select.stat(ctx, obj, amount.stat, amount.counter)
        count = obj.count

        is_hidden = "counter" in amount.stat and plain_creatures.may_hide_counters(obj) and not ctx.peek
        if size is None or (is_hidden and isinstance(of, Ref) and amount.counter in ("", "+1/+1")):
            how = "" if obj.count == 1 else f"{amount.how} "
            what = {"damage": "damage this turn"}.get(amount.stat, amount.stat)
            what = f"number of {what}" if "counter" in what else what
            whose = players.in_a_question((obj.controller if ctx.game.heroes > 1 else TEAM,))
            text = f"What is the {how}{what} of {select.name(ctx, obj)}, for {whose}?"
            usual = {"counters": int("with counter" in obj.words), "damage": 0, "kinds of counter": 1}.get(
                amount.stat, 2
            )
            seen = _combined(amount, _known_sizes(ctx, amount, objects)) if not obj.count else 0
            is_whole_board = isinstance(of, All) and of.filter.zone == "battlefield" and of.filter.among is None
            ask = ctx.ask_once if is_whole_board and not obj.count else ctx.ask
            size, count = ask(Question(text, size or seen or usual)), 1
        elif obj.controller != HORDE and any(other.card == UNSEEN and not other.count for other in objects):
            continue  # The table's answer for all of their cards includes this one.
        sizes.append((size, count))
    return _combined(amount, sizes)


def _known_sizes(ctx: Context, amount: Stat, objects: list[GameObject]) -> list[tuple[int, int]]:
    """The number of each of the heroes' declared permanents among the objects, with how many have it."""
    theirs = (obj for obj in select.known(objects) if obj.controller != HORDE)
    return [(select.stat(ctx, obj, amount.stat, amount.counter) or 0, obj.count) for obj in theirs]


def _combined(amount: Stat, sizes: list[tuple[int, int]]) -> int:
    if amount.how == "total":
        return sum(size * count for size, count in sizes)
    return (max if amount.how == "greatest" else min)((size for size, _ in sizes), default=0)
