"""Looks back at what has happened this turn, for cards that ask: "if a Zombie died this turn"."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import ids
from engine.model.abilities import Filter, On, Ref, ThisTurn
from engine.model.cards import CARD_TYPES
from engine.model.players import HORDE, Player
from engine.queries import players, select
from engine.state.objects import UNSEEN, GameObject, PastEvent
from engine.state.questions import Question
from engine.state.stack import Frame


def seen(ctx: Context, frame: Frame, amount: ThisTurn) -> int:
    """As much of the amount as the bot has seen."""
    return sum(times * (past.amount if amount.total else 1) for past, times in _events(ctx, frame, amount.on))


def count(ctx: Context, frame: Frame, amount: ThisTurn) -> int:
    """What the bot has seen. A hero is asked if their undeclared cards could add to it.

    They are not asked about their tokens or counters of the Horde's turn, which seldom come but from a named card.
    """
    known = seen(ctx, frame, amount)
    if amount.on.event == "cast" and frame.you != HORDE:
        return _count_spells(ctx, frame, amount, known)
    if not _may_be_unseen(ctx, frame, amount.on):
        return known
    what = amount.on.what
    made_tokens = amount.on.event == "entered" and isinstance(what, Filter) and "token" in what.has
    is_seldom_unseen = made_tokens or amount.on.event == "got counters"
    if frame.you != HORDE and not (is_seldom_unseen and ctx.game.turn.is_hordes):
        return ctx.ask(Question(f"What is the number of {amount.said} this turn?", known, declared=known))
    note_doubt(ctx, frame)
    return known


def note_reported_spells(ctx: Context, kind: Ref | Filter | None, number: int, hero: Player, key: str) -> None:
    """Remembers a report of spells. It may be one of several about the same spells, so it adds to no count."""
    has = kind.has.union(*(each.has for each in kind.either[:1])) if isinstance(kind, Filter) else frozenset()
    spells = GameObject(UNSEEN, number, "stack", hero, words=has | {"spell"})
    ctx.game.turn.past += (PastEvent("reported", spells, number, players=(hero,), label=key),)


def _reported_spells(ctx: Context, frame: Frame, on: On) -> dict[Player, Counter[str]]:
    """For each hero, how many such spells each report's key has had. One whose spells could be such has at least 0."""
    found: dict[Player, Counter[str]] = {}
    for past, _ in _events(ctx, frame, On("reported", who=on.who)):
        if past.obj and "spell" in past.obj.words:
            fits = _times(ctx, frame, on.what, past)
            if fits or past.obj.words.isdisjoint(CARD_TYPES):
                found.setdefault(past.obj.controller, Counter())[past.label] += fits
    return found


def _count_spells(ctx: Context, frame: Frame, amount: ThisTurn, known: int) -> int:
    """A hero's card goes by the spells that were named, and asks only if a reported one could count too."""
    reported = _reported_spells(ctx, frame, amount.on)
    if not reported:
        if not ctx.peek:
            note_doubt(ctx, frame)
        return known
    named = sum(times for past, times in _events(ctx, frame, amount.on) if past.obj and past.obj.card != UNSEEN)
    likely = max(known, named + sum(max(each.values()) for each in reported.values()))
    return ctx.ask(Question(f"What is the number of {amount.said} this turn?", likely, declared=known))


def spells_before(ctx: Context, frame: Frame) -> int:
    """Storm's count. A hero is asked if more spells of some kind were reported than plain ones, which alone count."""
    reported = _reported_spells(ctx, frame, On("cast")) if frame.you != HORDE else {}
    if more := sum(max(each.values()) - each["cast"] for each in reported.values()):
        return ctx.ask(Question("How many spells were cast before it this turn?", frame.that_many + more))
    note_doubt(ctx, frame)
    return frame.that_many


def count_before(ctx: Context, frame: Frame, on: On, spell: GameObject | None, caster: Player) -> int:
    """How many such spells that player cast this turn before this one."""
    earlier = takewhile(lambda found: found[0].obj != spell, _events(ctx, frame, on))
    return sum(times for past, times in earlier if on.who == "you" or caster in past.players)


def came_before(ctx: Context, frame: Frame, on: On, earlier: int, whose: tuple[Player, ...]) -> bool:
    """Whether such an event is among the turn's `earlier` ones. If it names players, it must be for one of these."""
    found = _events(ctx, frame, on, earlier)
    return any(on.who == "everyone" or set(past.players) & set(whose) for past, _ in found)


def note_doubt(ctx: Context, frame: Frame) -> None:
    """Says that a count leaves out whatever the heroes did without telling. Their trigger of each turn says it once."""
    if ctx.peek:
        ctx.peek.unsure = True
    else:
        each_turn = frame.you != HORDE and "At the beginning" in frame.text
        (ctx.remark_once_a_game if each_turn else ctx.remark)("This counts only what the heroes have told the bot.")


def part_that_did(ctx: Context, frame: Frame, on: On, obj: GameObject, most: int | None = None) -> GameObject:
    """Those of a group that were the subject of such an event, among the turn's first `most`. There may be none."""
    subjects = [past.obj for past, _ in _events(ctx, frame, on, most) if past.obj and past.obj.card != UNSEEN]
    if obj.permanent:
        did = ids.join(*(each.permanent.ids for each in subjects if each.permanent))
        return groups.some_of(obj, ids.common(obj.permanent.ids, did))
    alike = select.total(each for each in subjects if (each.card, each.zone) == (obj.card, obj.zone))
    return replace(obj, count=min(obj.count, alike))


def involves_unseen(ctx: Context, frame: Frame, on: On) -> bool:
    """Whether one of the heroes' undeclared cards may have been the subject of such an event."""
    seen_by_the_bot = isinstance(on.other, Ref)
    return not seen_by_the_bot or any(past.obj and past.obj.card == UNSEEN for past, _ in _events(ctx, frame, on))


def _may_be_unseen(ctx: Context, frame: Frame, on: On) -> bool:
    if isinstance(on.what, Ref) or on.event in ("gained life", "lost life"):
        return False
    about_subject = on.event in ("hit player", "attacked")  # `who` is then the player who was hit
    whose = (on.what.controller or on.what.owner if on.what else None, None if about_subject else on.who)
    return any(all(players.includes(ctx, frame, who, hero) for who in whose) for hero in ctx.game.seats)


def _events(ctx: Context, frame: Frame, on: On, most: int | None = None) -> Iterator[tuple[PastEvent, int]]:
    """Each event of the turn that fits, with how often it happened to the objects that are meant."""
    ctx.budget.work += len(ctx.game.turn.past) // 16
    for past in ctx.game.turn.past[:most]:
        if (
            past.event == on.event
            and (on.label == past.label if on.label else past.label != "at once")
            and on.combat in (None, past.combat)
            and (on.who == "everyone" or any(players.includes(ctx, frame, on.who, each) for each in past.players))
            and (not on.other or (past.other and select.is_meant(ctx, frame, on.other, past.other)))
            and (times := _times(ctx, frame, on.what, past))
        ):
            yield past, times


def _times(ctx: Context, frame: Frame, what: Ref | Filter | None, past: PastEvent) -> int:
    ctx.budget.work += 1
    if what is None or past.obj is None:
        return past.times
    own = past.obj.permanent.ids if past.obj.permanent else ()
    each = max(1, past.times // max(past.obj.count, 1))
    if isinstance(what, Ref):
        return each if ids.common(own, select.serials_meant(ctx, frame, what)) else 0
    if "created" in what.has and ids.common(own, ctx.game.turn.created):
        what = replace(what, has=what.has - {"created"})  # It lacks the word if no card cared when it was made.
    if not select.fits(ctx, frame, what, past.obj):
        return 0
    return past.times - each if what.other and ids.holds(own, groups.serial(frame.source)) else past.times
