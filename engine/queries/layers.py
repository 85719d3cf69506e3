"""Works out the Board: every permanent's characteristics under all static abilities, once for each battlefield."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from engine.core import groups, timestamps
from engine.core.board import Board, Need, Rows
from engine.core.characteristics import (
    Characteristics,
    ContinuousEffect,
    Dated,
    PermanentFacts,
    asks_keywords,
    printed,
    work_out,
)
from engine.core.context import Context
from engine.model import ids
from engine.model.abilities import (
    SELF,
    Ability,
    Change,
    Filter,
    Keyword,
    Limit,
    Ref,
    RuleEffect,
    Stat,
    Static,
    walk,
)
from engine.model.cards import Card
from engine.model.players import HORDE, Player
from engine.queries import amounts, players, select
from engine.state.game_state import GameState
from engine.state.objects import GameObject, Permanent
from engine.state.questions import Known, Question
from engine.state.stack import Frame

Sources = list[tuple[Permanent, Static]]
PlainChanges = dict[object, tuple[Change, bool, list[Question]]]  # in numbers, with what each met in a Peek
Anthem = tuple[Filter, Change, Player]  # what a static ability changes, how, and whose it is

_ASKED_FOR_IN_TIME = (
    "can't be blocked",
    "damage by toughness",
    "must attack",
    "indestructible",
    "hexproof",
    "shroud",
    "ward",
)


def board(ctx: Context) -> Board:
    """The present Board. The last one is used again if nothing that it rests on has changed."""
    known = ctx.last_board
    game = ctx.game
    if (
        known
        and known.battlefield is game.zones.battlefield
        and known.cards is game.cards
        and known.lasting is game.lasting
        and (known.other_inputs is None or known.other_inputs == _other_inputs(game))
    ):
        return known
    if not known or known.cards is not game.cards:
        ctx.rows.clear()
    ctx.budget.work += len(game.lasting) // 2
    from_graveyard = ctx.watched.in_graveyard
    emblems = _emblems(ctx) if game.lasting or from_graveyard else []
    if (sources := _own_statics(ctx)) or emblems or (game.lasting and _judged_rules(game)):
        made = _apply(ctx, sources, emblems, None)
        if any(_reshapes(static) for _, static in sources):
            made = _apply(ctx, _sources(made.rows), emblems, made)
    else:
        made = Board(game, _rows(ctx, (), {}, {}))
    if from_graveyard:
        made.other_inputs = _other_inputs(game)
    ctx.last_board = made
    return made


def learn_sizes(ctx: Context, objects: Iterable[GameObject]) -> None:
    """Asks what the sizes of these creatures of the heroes' rest on, now that they are about to matter."""
    theirs = groups.serials(obj for obj in objects if obj.controller != HORDE)
    for need in board(ctx).needs_about(theirs) if theirs else ():
        ctx.recall(need.question)


def with_real_keywords(ctx: Context, objects: Sequence[GameObject], keywords: tuple[str, ...]) -> list[GameObject]:
    """The objects with no guess in whether they have these keywords. The heroes are asked what that rests on."""
    theirs = groups.serials(obj for obj in objects if obj.controller != HORDE and obj.zone == "battlefield")
    needs = board(ctx).needs_about(theirs) if theirs else []
    questions = [need.question for need in needs if any(each.startswith(keywords) for each in need.gives)]
    for question in questions:
        ctx.recall(question)
    return select.live(ctx, objects) if questions else list(objects)


def toughness_if(ctx: Context, permanent: Permanent, unseen: int) -> int:
    """A creature's toughness, supposing that each count which it rests on is so many more than the bot can see."""
    now, asking = board(ctx), ctx.game.asking
    questions = (need.question for need in now.needs_about(permanent.ids))
    known = asking.known
    asking.known, ctx.last_board = (*(Known(each.text, each.declared + unseen) for each in questions), *known), None
    row = board(ctx).rows[permanent]
    asking.known, ctx.last_board = known, now
    return row.toughness or 0


def dies_whatever_the_answer(ctx: Context, permanent: Permanent) -> bool:
    """Whether a hero's creature has lethal damage, only its power is unknown, and no card in the game minds that."""
    now = board(ctx)
    row = now.rows[permanent]
    if row.toughness is None or permanent.damage < row.toughness:
        return False
    needs = now.needs_about(permanent.ids)
    faces = (face for card in ctx.game.cards for face in (card, card.back) if face)
    abilities = (ctx.watched.granted, *(face.abilities for face in faces))
    return all(need.only_power for need in needs) and not any(map(_minds_power, abilities))


@lru_cache(maxsize=4096)
def _minds_power(abilities: tuple[Ability, ...]) -> bool:
    """Whether any of them reads a creature's power, or turns it into toughness."""
    return any(
        (isinstance(node, Stat | Limit) and "power" in node.stat) or (isinstance(node, Change) and node.switch)
        for node in walk(abilities)
    )


@contextmanager
def same_counts(ctx: Context) -> Iterator[None]:
    """Inside this the bot learns of, or forgets, creatures that the heroes' own counts took in all along (H6)."""
    counts = {}
    for need in board(ctx).needs if ctx.game.asking.known else ():
        counts[need.question.text] = ctx.last_answer(need.question)
    yield
    if counts:
        seen = {need.question.text: need.question.declared for need in board(ctx).needs}
        ctx.game.asking.known = tuple(
            replace(known, answer=max(counts[known.text], seen[known.text]), declared=seen[known.text])
            if known.text in counts and known.text in seen
            else known
            for known in ctx.game.asking.known
        )
        ctx.last_board = None


def characteristics_of(ctx: Context, obj: GameObject) -> Characteristics | None:
    """The object's present characteristics, or None if it is not on the battlefield."""
    if not obj.permanent or obj.zone != "battlefield":
        return None
    rows, own = board(ctx).rows, obj.permanent.ids
    return rows.get(obj.permanent) or next((row for p, row in rows.items() if ids.common(p.ids, own)), None)


def grants(ctx: Context, card: GameObject, keyword: str) -> bool:
    """Whether a permanent gives a card outside the battlefield a keyword."""
    now = board(ctx)
    lasting = [(each.ability, each.frame) for each in ctx.game.lasting if isinstance(each.ability, Static)]
    return any(
        isinstance(static.what, Filter)
        and static.what.zone == card.zone
        and any(isinstance(gain, Keyword) and gain.name == keyword for gain in static.change.gains)
        and select.fits(ctx, frame, static.what, card)
        for static, frame in (*lasting, *((static, now.frame(p)) for p, static in _sources(now.rows)))
    )


def _other_inputs(game: GameState) -> tuple[object, ...]:
    """Everything outside the battlefield that a static ability can read."""
    zones = (game.zones.graveyard, game.zones.hand, game.zones.exile, len(game.zones.library), game.zones.library[:1])
    return (
        *zones,
        game.team.life,
        game.team.poison,
        game.turn.is_hordes,
        game.turn.tallies,
        game.turn.past,
        game.asking.known,
        game.zones.exile_links,
        game.heroes,
    )


def in_graveyard(ctx: Context) -> list[tuple[GameObject, Static | RuleEffect]]:
    """The static abilities that are at work in the Horde's graveyard, each with the cards that have it."""
    if not ctx.watched.in_graveyard:
        return []
    game = ctx.game
    found = [
        (select.card_object(game, card, count, "graveyard"), ability)
        for card, ability in ctx.watched.in_graveyard
        if (count := game.zones.graveyard.count(card))
    ]
    rules = (rule for permanent in game.zones.battlefield for rule in printed(game.face(permanent)).rule_effects)
    return [] if not found or any(getattr(rule, "kind", "") == "no graveyard abilities" for rule in rules) else found


def _emblems(ctx: Context) -> list[Anthem]:
    """The static abilities of emblems, and those in the Horde's graveyard."""
    game = ctx.game
    judged = _judged_rules(game)
    statics = [(each.ability, each.frame.you) for each in game.lasting if (each.ability, each.frame) not in judged]
    statics += [(ability, HORDE) for card, ability in in_graveyard(ctx) for _ in range(card.count)]
    return [
        (static.what, static.change, you)
        for static, you in statics
        if isinstance(static, Static) and isinstance(static.what, Filter) and static.what.zone == "battlefield"
    ]


def _judged_rules(game: GameState) -> list[tuple[Static, Frame]]:
    """The lasting effects that go by a size or by one player, such as "creatures with power 2 or less can't block"."""
    return [
        (static, each.frame)
        for each in game.lasting
        if isinstance(static := each.ability, Static) and isinstance(static.what, Filter)
        if static.what.limits or static.what.controller in ("that player", "its controller")
    ]


def _own_statics(ctx: Context) -> Sources:
    """The static abilities that the groups have before any such ability applies."""
    game, with_statics = ctx.game, ctx.watched.with_statics
    possible = [p for p in game.zones.battlefield if p.changes or p.card in with_statics]
    if any(p.changes for p in possible):
        return _sources(_rows(ctx, (), {}, {}))
    return [(p, static) for p in possible for static in printed(game.face(p)).statics]


def _sources(rows: Rows) -> Sources:
    """Each static ability on the battlefield, with the group that has it."""
    return [(permanent, static) for permanent, now in rows.items() if now.statics for static in now.statics]


def _rows(
    ctx: Context,
    effects: tuple[ContinuousEffect, ...],
    own: dict[Permanent, tuple[int, ...]],
    extras: dict[Permanent, tuple[Dated, ...]],
) -> Rows:
    """The characteristics of each group.

    `own` holds, for each group, the indexes of its own effects that say "other". It gets one fewer of each. `extras`
    holds the changes that were worked out for that group alone.
    """
    battlefield, seen = ctx.game.zones.battlefield, ctx.rows.setdefault(effects, {})
    ctx.budget.work += len(battlefield) // 2
    rows = {p: seen.get(p) or seen.setdefault(p, _row(ctx, p, effects, (), ())) for p in battlefield}
    for p in (*own, *extras):
        rows[p] = _row(ctx, p, effects, own.get(p, ()), extras.get(p, ()))
    return rows


def _row(
    ctx: Context, p: Permanent, effects: tuple[ContinuousEffect, ...], mine: tuple[int, ...], extra: tuple[Dated, ...]
) -> Characteristics:
    ctx.budget.work += 10 + len(effects) + len(extra) + len(p.changes)
    hasty = p.controller == HORDE and ctx.game.rules.haste
    state = (p.controller, p.tapped, p.attacking, p.damage > 0, p.counters, p.changes, p.marks, p.designations, hasty)
    return _worked_out(ctx.game.face(p), state, effects, mine, extra)


@lru_cache(maxsize=8192)
def _worked_out(
    card: Card,
    state: tuple[Any, ...],
    effects: tuple[ContinuousEffect, ...],
    mine: tuple[int, ...],
    extra: tuple[Dated, ...],
) -> Characteristics:
    felt = tuple(replace(effect, count=effect.count - mine.count(n)) for n, effect in enumerate(effects))
    return work_out(PermanentFacts(card, *state), felt, extra)


def _apply(ctx: Context, sources: Sources, emblems: list[Anthem], earlier: Board | None) -> Board:
    """A Board with these static abilities applied. Their conditions and counts read `earlier`, if it is given."""
    counts: dict[Anthem, int] = {}
    own: dict[Permanent, tuple[int, ...]] = {}
    dates: dict[Anthem, int] = {}
    special = []
    for key in emblems:
        counts[key] = counts.get(key, 0) + 1
    for permanent, static in sources:
        if isinstance(static.what, Filter) and is_plain(static):
            key = (static.what, static.change, permanent.controller)
            counts[key] = counts.get(key, 0) + permanent.count
            dates[key] = max(dates.get(key, 0), timestamps.of_static(permanent, static))
            if static.what.other:
                own[permanent] = (*own.get(permanent, ()), list(counts).index(key))
        else:
            special.append((permanent, static))
    effects = tuple(ContinuousEffect(key[0], key[1], count, key[2], dates.get(key, 0)) for key, count in counts.items())
    judged = _judged_rules(ctx.game)
    if not (special or judged):
        return Board(ctx.game, _rows(ctx, effects, own, {}))

    # Conditions and counts are read off the board as it is without them. Those that read sizes or keywords come last,
    # and see what the rest have done.
    ctx.last_board = seen = earlier or Board(ctx.game, _rows(ctx, effects, own, {}))
    seen.other_inputs = None
    extras: dict[Permanent, tuple[Dated, ...]] = defaultdict(tuple)
    partly_known = set[Permanent]()
    needs: list[Need] = []
    counted: PlainChanges = {}
    with ctx.peeking() as peek:
        special.sort(key=lambda source: (_reads_results(source[1]), source[1].what != SELF))
        first_reader = next((n for n, source in enumerate(special) if _reads_results(source[1])), None)
        for n, (permanent, static) in enumerate(special):
            if n == first_reader and extras:
                ctx.last_board = seen = Board(ctx.game, _rows(ctx, effects, own, extras))
                seen.needs = list(needs)
            peek.unsure, peek.questions = False, []
            for affected, change in _changes(ctx, seen.frame(permanent), static, counted):
                extras[affected] += (Dated(change, 1, timestamps.of_static(permanent, static)),)
                if peek.unsure:
                    partly_known.add(affected)
            name = ctx.game.face(permanent).name
            questions = [replace(question, source=name) for question in peek.questions]
            if questions:
                gives = frozenset(gain.name for gain in static.change.gains if isinstance(gain, Keyword))
                own_needs = [need._replace(gives=gives) for need in _needs(ctx, seen, permanent, static, questions)]
                needs += own_needs
                partly_known.update(_might_be_resized(seen, static.change, own_needs))
            if peek.questions and static.what == SELF:
                partly_known.add(permanent)
        if judged and extras:  # They go by the sizes that the other abilities give.
            ctx.last_board = Board(ctx.game, _rows(ctx, effects, own, extras))
        for static, frame in judged:
            for affected, change in _changes(ctx, copy(frame), static, counted):
                extras[affected] += (Dated(change, 1, 0),)
    made = Board(ctx.game, _rows(ctx, effects, own, extras))
    made.other_inputs, made.needs, made.partly_known = _other_inputs(ctx.game), needs, partly_known
    return made


def _needs(ctx: Context, board: Board, source: Permanent, static: Static, questions: list[Question]) -> list[Need]:
    """What a static ability must ask, each with whose permanents the answer bears on.

    If it picks creatures by size, a count behind the size of one of them bears on that one alone.
    """
    if _reads_results(static) and not _reads_results(replace(static, what=SELF)):
        asked = {question.text for question in questions}
        at_once = not all(map(_is_asked_for_in_time, static.change.gains))
        behind = (need for need in board.needs if need.question.text in asked)
        if sizes := [Need(need.question, need.about, at_once=at_once) for need in behind]:
            rest = [each for each in questions if all(need.question.text != each.text for need in sizes)]
            return sizes + _needs(ctx, board, source, static, rest)
    if ctx.game.rules.unstoppable and _only_forbids_attacks(static.change):
        theirs = groups.serials(obj for obj in board.objects if obj.controller != HORDE)
        return [Need(question, theirs) for question in questions if theirs]
    if isinstance(static.what, Filter):
        if static.what.controller != "you" or source.controller == HORDE:
            return [Need(question, None) for question in questions]
        kind = Filter(static.what.has, static.what.lacks, controller="you")
        fitting = groups.serials(select.fitting(ctx, board.frame(source), kind, guessing=True))
        return [Need(question, fitting) for question in questions if fitting]
    subject = source.ids if static.what == SELF else ids.one(source.attached)
    found = (p for p in board.rows if ids.common(p.ids, subject))
    only_power = static.what == SELF and _counts_only_power(static)
    return [Need(each, None if p.controller == HORDE else subject, only_power) for p in found for each in questions]


def _is_asked_for_in_time(gain: Ability) -> bool:
    """Whether it matters only in combat, to destroying or to targeting, each of which asks for the sizes first."""
    return isinstance(gain, Keyword) and gain.name.startswith(_ASKED_FOR_IN_TIME)


def _might_be_resized(board: Board, change: Change, needs: list[Need]) -> Iterator[Permanent]:
    """The heroes' creatures whose size rests on these answers, even if the guess keeps the change from applying."""
    if change.power or change.toughness or change.base_power is not None or change.base_toughness is not None:
        about = ids.join(*(need.about for need in needs if need.about))
        yield from (p for p, row in board.rows.items() if row.toughness is not None and ids.common(p.ids, about))


def _counts_only_power(static: Static) -> bool:
    """Whether it always applies, and gives the same toughness whatever is counted."""
    toughness = (static.change.toughness, static.change.base_toughness)
    return static.condition is None and all(size is None or isinstance(size, int) for size in toughness)


def _only_forbids_attacks(change: Change) -> bool:
    forbids = all(isinstance(gain, Keyword) and gain.name == "can't attack" for gain in change.gains)
    return forbids and change.only_gains


def _changes(ctx: Context, frame: Frame, static: Static, counted: PlainChanges) -> list[tuple[Permanent, Change]]:
    """Each group that one static ability applies to, with the change in plain numbers."""
    if static.condition and not amounts.holds(ctx, frame, static.condition):
        return []
    frame.times = frame.source.count
    if isinstance(static.what, Ref):
        objects = select.named(ctx, frame, static.what)
    else:
        objects = select.fitting(ctx, frame, static.what) if static.what.zone == "battlefield" else []
    assert ctx.peek
    changes = []
    reads_words, source = _reads_only_words(static.change), frame.source
    whose = (source.card, source.words) if _names_its_source(static.change) else None
    for obj in objects:
        if obj.permanent and obj.zone == "battlefield":
            alike = (obj.card, obj.controller, obj.words) if reads_words else (obj, source)
            key = (static.change, frame.you, frame.x, frame.chosen, whose, alike, obj.times)
            if key not in counted:
                counted[key] = _in_numbers(ctx, frame, static.change, obj)
            change, unsure, questions = counted[key]
            ctx.peek.unsure |= unsure
            ctx.peek.questions += [each for each in questions if each not in ctx.peek.questions]
            changes.append((obj.permanent, change))
    return changes


def _in_numbers(ctx: Context, frame: Frame, change: Change, obj: GameObject) -> tuple[Change, bool, list[Question]]:
    ctx.budget.work += 8
    source = frame.source if _names_its_source(change) else replace(obj, controller=frame.you)
    own = replace(frame, source=source, that=(obj,), it=(obj,), times=max(obj.count, 2))  # "It" is one of the group.
    own.players = players.named(ctx, frame, "that player")  # the enchanted one, and not the controller of "it"
    with ctx.peeking() as peek:
        return amounts.with_numbers(ctx, own, change, obj.times), peek.unsure, peek.questions


@lru_cache(maxsize=4096)
def _reads_only_words(change: Change) -> bool:
    """Whether its amounts come to the same for permanents with the same words, and so are counted once for them all."""
    nodes = list(walk((change.power, change.toughness, change.base_power, change.base_toughness)))
    filters = [node for node in nodes if isinstance(node, Filter)]
    alike = [each.shares_with for each in filters if each.shares in ("creature type", "color", "card type", "name")]
    return len(alike) == sum(isinstance(node, Ref) for node in nodes) and not any(
        each.limits or each.did or each.attached_to for each in filters
    )


@lru_cache(maxsize=4096)
def _names_its_source(change: Change) -> bool:
    """If it does not, "other" in its amounts means other than the permanent that is changed."""
    return any(isinstance(node, Ref) and node.name in ("self", "attached", "exiled") for node in walk(change))


@lru_cache(maxsize=4096)
def is_plain(static: Static) -> bool:
    """Whether a permanent's own words settle if the ability applies to it, and the change is always the same."""
    what, change = static.what, static.change
    sizes = (change.power, change.toughness, change.base_power, change.base_toughness)
    filters = [node for node in walk(what) if isinstance(node, Filter)]
    return (
        static.condition is None
        and all(size is None or isinstance(size, int) for size in sizes)
        and not any(word.startswith("chosen") for word in change.add_words)
        and all(
            f.zone == "battlefield"
            and f.controller in (None, "you", "opponents")
            and f.is_by_words
            and not (f.shares_with or f.among or "chosen type" in f.has | f.lacks)
            for f in filters
        )
    )


@lru_cache(maxsize=4096)
def _reads_results(static: Static) -> bool:
    """Whether it asks about a permanent's size or keywords, which other static abilities may change."""
    return any(
        (isinstance(node, Stat | Limit) and ("power" in node.stat or "toughness" in node.stat))
        or (isinstance(node, Filter) and asks_keywords(node.has | node.lacks))
        for node in walk((static.what, static.condition, replace(static.change, gains=())))
    )


@lru_cache(maxsize=4096)
def _reshapes(static: Static) -> bool:
    """Whether it can change what other static abilities do."""
    change = static.change
    if change.loses_all or any(isinstance(gain, Static) for gain in change.gains):
        return True
    return not is_plain(static) and bool(change.add_words or change.drop_words)
