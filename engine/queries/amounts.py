"""Works out amounts and conditions. What only the heroes know becomes a question."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from engine.core import groups, rolls
from engine.core.characteristics import ALL_COLORS, EVERY_TYPE
from engine.core.context import Context
from engine.model import english, ids
from engine.model.abilities import (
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
    ThisTurn,
    Value,
    walk,
)
from engine.model.cards import BASIC_LANDS, CARD_TYPES, COLORS, Card
from engine.model.players import HORDE, TEAM, Player
from engine.model.rules import MAX_AMOUNT
from engine.oracle.drafts.vocabulary import CREATURE_TYPES
from engine.oracle.phrases.basics.conditions import IN_PLAY
from engine.queries import layers, memory, players, rule_effects, select
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.questions import Known, Question
from engine.state.stack import Frame
from engine.state.turn import Tally

_USUAL_HAND = 4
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
            return _count(ctx, frame, amount)
        case CountPlayers():
            each = players.named(ctx, frame, amount.who)
            return sum(holds(ctx, replace(frame, players=(player,)), amount.condition) for player in each)
        case Value():
            return _named_value(ctx, frame, amount)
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
            return _devotion(ctx, frame, amount)
        case Die():
            return _die(ctx, frame, "a die", amount.sides)
        case Asked():
            return ctx.ask(Question(amount.question, _likely(ctx, frame, amount)))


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
        case Asked():
            return bool(ctx.ask(Question(condition.question, _likely(ctx, frame, condition), kind="yes/no")))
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
    answer = bool(ctx.ask(Question(text, _likely(ctx, frame, asked), kind="yes/no")))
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
    return asked.question.replace("the hero", players.in_a_question((hero,))) if ctx.game.heroes > 1 else asked.question


def _keep_yes(ctx: Context, text: str) -> None:
    asking = ctx.game.asking
    if Known(text, 1) not in asking.known:
        asking.known = (*(known for known in asking.known if known.text != text), Known(text, 1))


def is_lands(what: Filter) -> bool:
    """Whether the filter is about lands, for which the Horde has rules of its own (A9)."""
    return "land" in what.has or bool(what.has & BASIC_LANDS)


def takes_in_lands(what: Filter) -> bool:
    """Whether the filter names lands, alone or among other kinds: "artifacts, creatures, and lands"."""
    return any(map(is_lands, (what, *what.either)))


def _fits_or_ask(ctx: Context, frame: Frame, obj: GameObject, what: Filter) -> bool:
    """Whether the object fits. For an unseen card, the heroes are asked if its known words do not settle it."""
    if obj.card != UNSEEN:
        return select.fits(ctx, frame, what, obj)
    if not players.includes(ctx, frame, what.controller, obj.controller):
        return False
    if what.has <= obj.words and what.is_by_words and not (what.lacks or what.either):
        return True
    kind = english.counted(1, english.noun(select.spelt_out(ctx, frame, what)))
    subject = obj.noun if obj.noun.startswith("that ") else "the heroes' card"
    return bool(ctx.ask(Question(f"Is {subject} {kind}?", 0, kind="yes/no")))


def _die(ctx: Context, frame: Frame, why: str, sides: int = 6) -> int:
    """Rolls a die. A static ability cannot roll, so it reads the one that was rolled as its permanent entered."""
    if not ctx.peek:
        return rolls.die(ctx, why, sides)
    ctx.peek.unsure = not frame.x
    return frame.x or 1  # If none was rolled, as for a granted ability, it is the least that a die shows.


def _ask_count(ctx: Context, frame: Frame, amount: Count, owners: tuple[Player, ...], default: int) -> int:
    """Asks the heroes how many of their own cards fit."""
    what = amount.filter
    noun = english.noun(select.spelt_out(ctx, frame, what), many=True)
    if amount.distinct:
        noun = f"different {amount.distinct} among {noun}"
    if what.shares and what.shares_with:
        like = next(iter(select.last_seen(ctx, frame, what.shares_with)), None)
        noun += f" sharing a {what.shares} with {select.name(ctx, like) if like else 'it'}"
    in_series = frame.source.card != UNSEEN and what in _series_of_counts(ctx.game.cards[frame.source.card])
    if what.among == Ref("exiled"):  # The answers are forgotten, by this noun, when it exiles another card.
        pile = next(obj.noun for obj in select.bound(ctx, frame, what.among) if obj.card == UNSEEN)
        if in_series and not ctx.recall(Question(f"Does {pile} of the heroes' have any keywords?", 0, kind="yes/no")):
            return default
        return ctx.ask(Question(f"How many {noun} of the heroes' are among {pile}?", default))
    if what.among:
        return ctx.ask(Question(f"How many of the heroes' cards in question are {noun}?", default))
    place = "on the battlefield" if what.zone == "battlefield" else f"in {what.zone}"
    whose = players.in_a_question(owners) if ctx.game.heroes > 1 else "the heroes"
    verb = "do" if whose == "the heroes" else "does"
    if in_series:
        text = f"{verb.title()} {whose} have any undeclared creatures with keywords?"
        if not ctx.recall(Question(text, 0, kind="yes/no")):
            return default
    narrow = what.either or what.limits or what.name or what.shares == "name"
    common = what.has <= {"creature", "permanent", "card"} and not narrow and what.zone != "exile"
    lands = _likely_lands(ctx, frame, amount, owners)
    likely = max(default, lands) or (2 if common else 0)
    other = "other " if what.other else ""
    text = f"How many {other}{noun} {verb} {whose} have {place}?"
    answer = ctx.ask_once(Question(text, likely, ctx.acting.name, declared=default, unseen=what.zone != "battlefield"))
    is_a_guess = lands and ctx.peek and all(known.text != text for known in ctx.game.asking.known)
    return default if is_a_guess else answer  # A guess is offered, but no creature lives by it unasked.


def _likely_lands(ctx: Context, frame: Frame, amount: Count, owners: tuple[Player, ...]) -> int:
    """A hero is taken to have played a land each turn, half of them of a basic type that their own card counts."""
    what = amount.filter
    if what.zone != "battlefield" or amount.distinct or what.lacks or what.either or not what.is_by_words:
        return 0
    lands = max(1, ctx.game.turn.hero_number) * (ctx.game.heroes if TEAM in owners else len(owners))
    kind = what.has - {"land", "permanent"}
    if not is_lands(what) or not kind <= BASIC_LANDS:
        return 0
    return lands if not kind else -(-lands // 2) if owners == (frame.you,) else 0


def likely_hand(ctx: Context, hero: Player) -> int:
    """How many cards the hero has just said that they hold, or else a usual number. Nothing is asked."""
    frame = Frame((), GameObject(UNSEEN, controller=hero))
    with ctx.peeking() as peek:
        _ask_count(ctx, frame, Count(Filter(zone="hand")), (hero,), 0)
    asked = {question.text for question in peek.questions}
    return next((answer for question, answer in ctx.game.asking.just_said if question.text in asked), _USUAL_HAND)


@lru_cache(maxsize=4096)
def _series_of_counts(card: Card) -> frozenset[Filter]:
    """What a card counts that goes through creatures or cards keyword by keyword. One question can settle these."""
    counted = (node.filter for node in walk(card.abilities) if isinstance(node, Count))
    creatures = (each for each in counted if each.among or ("creature" in each.has and each.zone == "battlefield"))
    series = frozenset(each for each in creatures if any(re.fullmatch("with (?!.*counter).+", w) for w in each.has))
    return series if len(series) > 2 else frozenset()


def _count(ctx: Context, frame: Frame, amount: Count, *, exact: bool = False) -> int:
    """How many objects fit. With `exact` the heroes are asked for theirs even when both sides are counted."""
    what = amount.filter
    if what.among and what.said == IN_PLAY:
        return int(any(obj.zone == "battlefield" for obj in select.named(ctx, frame, what.among)))
    horde, theirs = select.sides(ctx, frame, what)
    objects = select.fitting(ctx, frame, what, counting=True)
    ours = _distinct(ctx, [obj for obj in objects if obj.controller == HORDE], amount)
    declared = _distinct(ctx, [obj for obj in objects if obj.controller != HORDE], amount)
    if what.other and objects:
        itself = select.last_seen(ctx, frame, what.shares_with) if what.shares_with else [frame.source]
        if select.total(itself) > 1 and ids.common(groups.serials(itself), groups.serials(objects)):
            # Each of a group counts the rest of the group, but not itself.
            ours, declared = (ours - 1, declared) if itself[0].controller == HORDE else (ours, declared - 1)
    if horde and takes_in_lands(what) and what.zone == "battlefield" and not what.among:
        lands = _distinct(ctx, [obj for obj in objects if obj.controller == HORDE and "land" in obj.words], amount)
        ours = max(0, ours - lands) + _die(ctx, frame, "its lands")  # A9
    if not theirs or select.all_known(ctx, what):
        return ours + declared
    if horde and amount.distinct and frame.you != HORDE:  # What both sides have must count only once.
        noun = english.noun(select.spelt_out(ctx, frame, what), many=True)
        place = "on the battlefield" if what.zone == "battlefield" else f"in every {what.zone}"
        text = f"How many different {amount.distinct} are there among {noun} {place}, on both sides?"
        seen = _distinct(ctx, objects, amount)
        return ctx.ask(Question(text, seen, declared=seen, unseen=True))
    for_a_hero = frame.you != HORDE and (not ctx.peek or what.zone == "graveyard")
    if not horde or exact or what.among or what.zone == "hand" or for_a_hero:
        return ours + _ask_count(ctx, frame, amount, theirs, declared)
    if ctx.peek:
        ctx.peek.unsure = True
    else:
        ctx.remark("This counts only those of the heroes' cards that the bot knows.")
    return ours + declared


def _distinct(ctx: Context, objects: list[GameObject], amount: Count) -> int:
    """How many objects there are, or how many different names, powers, types or colours, as the Count asks."""
    if amount.filter.shares == "creature type" and not amount.filter.shares_with:
        kinds = CREATURE_TYPES & {word for obj in objects for word in obj.words} | {EVERY_TYPE}
        return max(select.total(obj for obj in objects if obj.words & {kind, EVERY_TYPE}) for kind in kinds)
    match amount.distinct:
        case "":
            return select.total(objects)
        case "names":
            return len({select.name(ctx, obj) for obj in objects})
        case "powers":
            return len({obj.power for obj in objects})
        case "mana values":
            return len({select.stat(ctx, obj, "mana value") for obj in objects})
    words = {word for obj in objects for word in obj.words}
    if amount.distinct == "creature types":
        return len(CREATURE_TYPES if EVERY_TYPE in words else words & CREATURE_TYPES)
    permanent = CARD_TYPES - {"instant", "sorcery", "kindred"}
    return len(words & {"card types": CARD_TYPES, "permanent types": permanent, "colors": ALL_COLORS}[amount.distinct])


def _compare(ctx: Context, frame: Frame, condition: Compare) -> bool:
    left, right, test = condition.left, condition.right, select.OPS[condition.op]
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
        return bool(test(_spells_last_turn(ctx, frame, left, right + (condition.op not in (">=", "<"))), right))
    if isinstance(left, ThisTurn) and isinstance(right, int):
        seen = memory.seen(ctx, frame, left)
        if seen > right or (seen == right and condition.op in (">=", "<")):
            return bool(test(seen, right))  # What the bot has not seen could only add to it.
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
                ctx.remark(f"The bot knows of no earlier {noun}. If there is one, undo this and declare it.")
                return bool(test(sure, right))
            return bool(test(_count(ctx, frame, left, exact=True), right))
    return bool(test(signed(ctx, frame, left), signed(ctx, frame, right)))


def _stat(ctx: Context, frame: Frame, amount: Stat) -> int:
    of = amount.of
    if isinstance(of, Ref) and amount.stat in ("power", "toughness") and not ctx.peek:
        layers.learn_sizes(ctx, select.last_seen(ctx, frame, of))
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

        if size is None:
            how = "" if obj.count == 1 else f"{amount.how} "
            what = {"counters": "number of counters", "damage": "damage this turn"}.get(amount.stat, amount.stat)
            whose = players.in_a_question((obj.controller if ctx.game.heroes > 1 else TEAM,))
            text = f"What is the {how}{what} of {select.name(ctx, obj)}, for {whose}?"
            usual = 0 if amount.stat in ("counters", "damage") else 2
            seen = _combined(amount, _known_sizes(ctx, amount, objects)) if not obj.count else 0
            is_whole_board = isinstance(of, All) and of.filter.zone == "battlefield" and of.filter.among is None
            ask = ctx.ask_once if is_whole_board and not obj.count else ctx.ask
            size, count = ask(Question(text, seen or usual)), 1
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


def _named_value(ctx: Context, frame: Frame, amount: Value) -> int:
    """Works out a Value, such as X or the life lost this turn."""
    game = ctx.game
    match amount.name:
        case "x":
            return frame.x
        case "kicks":  # The Horde kicks once at most.
            return (frame.source.permanent or frame.source).kicks or int("kicked" in frame.source.words)
        case "colors spent":
            return _colors_spent(game.cards[frame.source.card], frame.x) if _was_cast(ctx, frame.source) else 0
        case "that many":
            return frame.that_many
        case "this way":
            return frame.this_way
        case "horde's this way":
            return select.total(obj for obj in frame.it if obj.controller == HORDE)
        case "spells cast last turn" | "most spells last turn":
            return _spells_last_turn(ctx, frame, amount)
        case "turn":
            return game.turn.number
        case "flips won":
            return next(won for won in itertools.count() if not rolls.odds(ctx, "coin", 1, "won", "lost") or ctx.peek)
        case "players attacked":
            attackers = (
                p for p in game.zones.battlefield if p.attacking and p.controller == frame.you and not p.walker
            )
            return len({p.defender or p.front for p in attackers})
        case "blockers":
            blocked = groups.serials(frame.that or (frame.source,))
            return next((len(block.blockers) for block in game.combat.blocks if ids.common(block.ids, blocked)), 0)
    who = players.named(ctx, frame, amount.who)
    match amount.name:
        case "players":
            return len(who)
        case "life":
            return game.team.life if any(who) else len(game.zones.library)
        case "starting life":
            rules = game.rules
            return rules.starting_life(game.heroes) if any(who) else rules.library_size(game.heroes, game.deck.copies)
        case "life lost last turn":
            lost = (entry for entry in game.turn.last_tallies if entry[0] is Tally.LIFE_LOST)
            return sum(life for _, player, life in lost if players.includes(ctx, frame, amount.who, player))
        case "poison":
            return game.team.poison if any(who) else 0
    if any(who) and amount.name in ("spells cast", "creatures died", "creatures attacked"):
        memory.note_doubt(ctx)
    if amount.of_one:
        return max((game.turn.total(Tally(amount.name), (one, TEAM) if one else (one,)) for one in who), default=0)
    tally = Tally(amount.name)
    meant = [player for player in (HORDE, *game.seats) if player in who or (player and TEAM in who)]
    answered = (
        _answered_spells(ctx)
        if tally is Tally.SPELLS_CAST and HORDE in meant and frame.you != HORDE and frame.source.zone == "stack"
        else 0
    )
    return game.turn.total(tally, meant) + _team_share(ctx, tally, meant) + answered


def _was_cast(ctx: Context, source: GameObject) -> bool:
    is_copy = source.zone == "stack" and any(item.key == source.key and item.copy for item in ctx.game.stack.items)
    return Mark.CAST in source.words and not is_copy


def _colors_spent(card: Card, x: int) -> int:
    """The most colours of mana that can pay the card's cost."""
    symbols = [symbol.split("/") for symbol in re.findall(r"\{(.+?)\}", card.cost)]
    generic = sum(x if ways == ["X"] else int(ways[0]) for ways in symbols if ways[0] == "X" or ways[0].isdigit())
    colored = [COLORS.keys() & ways for ways in symbols if ways[0] in COLORS]
    # By Hall's theorem, some set of colours is what limits the coloured symbols.
    sets = (set(some) for size in range(len(COLORS) + 1) for some in itertools.combinations(COLORS, size))
    different = min(len(some) + sum(not ways <= some for ways in colored) for some in sets)
    return min(len(COLORS), different + generic)


def _answered_spells(ctx: Context) -> int:
    """The Horde's spells that the heroes answer or have countered. They were cast, but are counted as play goes on."""
    game = ctx.game
    spells = [item for item in game.stack.items if item.controller == HORDE and not item.trigger]
    together = game.rules.order == "together"
    shown = [item for place, item in enumerate(spells) if together or place == 0 or item.countered]
    return sum(item.count for item in shown if item.stage == "waiting" and "land" not in game.cards[item.card].words)


def _team_share(ctx: Context, tally: Tally, who: list[Player]) -> int:
    """These heroes' even share of what was counted for the team, such as combat damage without Fronts."""
    game = ctx.game
    each, odd = divmod(game.turn.total(tally, [TEAM]), game.heroes)
    return sum(each + 1 if seat <= odd else each for seat in game.seats if seat in who)


def _spells_last_turn(ctx: Context, frame: Frame, amount: Value, enough: int = MAX_AMOUNT) -> int:
    """Counts last turn's spells. The heroes are not asked for theirs if the bot has seen `enough`."""
    who = players.named(ctx, frame, amount.who)
    spells = (entry for entry in ctx.game.turn.last_tallies if entry[0] is Tally.SPELLS_CAST)
    counts = {player: count for _, player, count in spells if player in who}
    horde, heroes = counts.pop(HORDE, 0), max(counts.values(), default=0)
    if any(who) and max(horde, heroes) < enough:
        heroes = max(heroes, _heroes_spells(ctx, heroes))
    return horde + max(heroes, sum(counts.values())) if amount.name == "spells cast last turn" else max(horde, heroes)


def _heroes_spells(ctx: Context, seen: int) -> int:
    """The most spells that any one hero cast last turn.

    The table is asked once after each turn of the heroes'. After one of the Horde's this is 0, because in that they
    are taken to have cast only what they told the bot.
    """
    if ctx.game.turn.last_was_hordes:
        return 0
    if not (answer := ctx.game.turn.total(Tally.MOST_HERO_SPELLS, [TEAM])):
        answer = 1 + ctx.ask(Question("What is the most spells that any one hero cast last turn?", seen or 1))
        if not ctx.peek:
            ctx.game.turn.count(Tally.MOST_HERO_SPELLS, TEAM, answer)
    return answer - 1


def _devotion(ctx: Context, frame: Frame, amount: Devotion) -> int:

    letters = {letter for letter, color in COLORS.items() if color in amount.colors}
    declared = sum(
        permanent.count
        for permanent in ctx.game.zones.battlefield
        if permanent.controller == frame.you
        for symbol in re.findall(r"\{(.+?)\}", ctx.game.face(permanent).cost)
        if letters & set(symbol)
    )
    if frame.you == HORDE:
        return declared
    text = f"What is {players.in_a_question((frame.you,))}'s devotion to {' and '.join(amount.colors)}?"
    return ctx.ask(Question(text, declared, declared=declared))
