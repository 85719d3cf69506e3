"""Counts cards on both sides. The Horde's lands are rolled for, and the heroes are asked about undeclared cards."""

from __future__ import annotations

import re
from functools import lru_cache

from msgspec.structs import replace

from engine.core import groups
from engine.core.characteristics import ALL_COLORS, EVERY_TYPE
from engine.core.context import Context
from engine.model import english, ids
from engine.model.abilities import Count, Filter, Ref, walk
from engine.model.cards import BASIC_LANDS, CARD_TYPES, Card
from engine.model.players import HORDE, TEAM, Player
from engine.oracle.drafts.vocabulary import CREATURE_TYPES
from engine.oracle.phrases.basics.conditions import IN_PLAY
from engine.queries import amounts, players, select
from engine.state.objects import UNSEEN, GameObject
from engine.state.questions import EVERY_SORT, Counted, Question
from engine.state.stack import Frame

_USUAL_HAND = 4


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
    early = ctx.game.asking.lands_to_come(owners) if what.zone == "battlefield" and amounts.is_lands(what) else 0
    if early and not (lands and what.has <= {"land", "permanent"}):  # The bot can't tell how many of those would count.
        place, early = f"{place}, without the last {'land' if early == 1 else f'{early} lands'}", 0
    text = f"How many {other}{noun} {verb} {whose} have {place}?"
    question = Question(text, likely, ctx.acting.name, declared=default, unseen=what.zone != "battlefield")
    if not question.unseen:
        question = replace(question, counted=_counted(amount, owners))
    elif not ctx.peek:
        question = replace(question, default=ctx.last_answer(question))
    answer = ctx.last_answer(question) if _was_given_for_this_attack(ctx, question) else ctx.ask_once(question)
    is_a_guess = lands and ctx.peek and all(known.text != text for known in ctx.game.asking.known)
    return default if is_a_guess else max(answer - early, 0)  # A guess is offered, but no creature lives by it unasked.


def _is_plain(amount: Count) -> bool:
    """Whether it counts every card that has certain words."""
    what = amount.filter
    return what.is_by_words and not (amount.distinct or what.lacks or what.either)


def _counted(amount: Count, owners: tuple[Player, ...]) -> Counted:
    what = amount.filter
    if amounts.is_lands(what):
        return Counted(owners, ("land",), every_land=_is_plain(amount) and what.has <= {"land", "permanent"})
    if "creature" in what.has or what.has & CREATURE_TYPES:
        return Counted(owners, ("creature",))
    return Counted(owners, ("other",) if what.has & CARD_TYPES else EVERY_SORT)


def _was_given_for_this_attack(ctx: Context, question: Question) -> bool:
    """Whether the size of an attacker has needed this count, which found none undeclared, and no order is open."""
    game = ctx.game
    if ctx.peek or game.turn.step != "heroes first strike" or question.unseen or game.orders:
        return False
    return any(known.still_answers(question) and known.answer == known.declared for known in game.asking.known)


def _likely_lands(ctx: Context, frame: Frame, amount: Count, owners: tuple[Player, ...]) -> int:
    """For their own card, a hero is taken to have played a land each turn, half of them of the type that it counts."""
    what = amount.filter
    kind = what.has - {"land", "permanent"}
    is_plain = _is_plain(amount) and kind <= BASIC_LANDS
    if frame.you == HORDE or what.zone != "battlefield" or not (amounts.is_lands(what) and is_plain):
        return 0
    lands = max(1, ctx.game.turn.hero_number) * (ctx.game.heroes if TEAM in owners else len(owners))
    return lands if not kind else -(-lands // 2) if owners == (frame.you,) else 0


def _hand_questions(ctx: Context, hero: Player) -> set[str]:
    """The words in which a hero is asked how many cards they hold."""
    frame = Frame((), GameObject(UNSEEN, controller=hero))
    with ctx.peeking() as peek:
        _ask_count(ctx, frame, Count(Filter(zone="hand")), (hero,), 0)
    return {question.text for question in peek.questions}


def likely_hand(ctx: Context, hero: Player) -> int:
    """How many cards the hero has just said that they hold, or else a usual number. Nothing is asked."""
    asked = _hand_questions(ctx, hero)
    return next((answer for question, answer in ctx.game.asking.just_said if question.text in asked), _USUAL_HAND)


def add_to_hand(ctx: Context, hero: Player, drawn: int) -> None:
    """Adds the cards that a hero is ordered to draw to what is known of their hand."""
    asking = ctx.game.asking
    if any(known.unseen for known in asking.known):
        asked = _hand_questions(ctx, hero)
        asking.known = tuple(
            replace(known, answer=known.answer + drawn) if known.text in asked else known for known in asking.known
        )


@lru_cache(maxsize=4096)
def _series_of_counts(card: Card) -> frozenset[Filter]:
    """What a card counts that goes through creatures or cards keyword by keyword. One question can settle these."""
    counted = (node.filter for node in walk(card.abilities) if isinstance(node, Count))
    creatures = (each for each in counted if each.among or ("creature" in each.has and each.zone == "battlefield"))
    series = frozenset(each for each in creatures if any(re.fullmatch("with (?!.*counter).+", w) for w in each.has))
    return series if len(series) > 2 else frozenset()


def count(ctx: Context, frame: Frame, amount: Count, *, exact: bool = False) -> int:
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
    if horde and amounts.takes_in_lands(what) and what.zone == "battlefield" and not what.among:
        lands = _distinct(ctx, [obj for obj in objects if obj.controller == HORDE and "land" in obj.words], amount)
        ours = max(0, ours - lands) + amounts.die(ctx, frame, "its lands")  # A9
    if not theirs or select.all_known(ctx, what):
        return ours + declared
    if horde and amount.distinct and frame.you != HORDE:  # What both sides have must count only once.
        noun = english.noun(select.spelt_out(ctx, frame, what), many=True)
        place = "on the battlefield" if what.zone == "battlefield" else f"in every {what.zone}"
        text = f"How many different {amount.distinct} are there among {noun} {place}, on both sides?"
        seen = _distinct(ctx, objects, amount)
        return ctx.recall(Question(text, seen, declared=seen, unseen=True))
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
            return len({select.stat(ctx, obj, "power") for obj in objects})
        case "mana values":
            return len({select.stat(ctx, obj, "mana value") for obj in objects})
    words = {word for obj in objects for word in obj.words}
    if amount.distinct == "creature types":
        return len(CREATURE_TYPES if EVERY_TYPE in words else words & CREATURE_TYPES)
    permanent = CARD_TYPES - {"instant", "sorcery", "kindred"}
    return len(words & {"card types": CARD_TYPES, "permanent types": permanent, "colors": ALL_COLORS}[amount.distinct])
