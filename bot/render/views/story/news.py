"""Picks what a reply tells of an action: what is new to the table. The log keeps the whole account."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import structs

from bot.render.views.pacing import coming
from bot.render.views.story import alike
from bot.render.views.story.events import UNNAMED, JoinedChange, counted, defender_in, entry_of, is_pick, story
from bot.storage.table import LogEntry, Table
from engine import events as e
from engine import view
from engine.state.game_state import GameState

LEAST_NEWS = 3  # lines of what happened that stay when a stop is too high for a phone
SHORT_MILL = 3  # cards that are all named
MANY_NAMES = 3  # of permanents that change alike, from which on they are only counted
_RUNNING_TOTAL = re.compile(r"(.+): [\d,]+\.")  # such as a player's energy
_Theirs = tuple[int, str]  # a hero, and the name of some of their creatures


def entry_with_news(headline: str, events: Sequence[e.Event], before: Table, after: Table, caster: int) -> LogEntry:
    """Builds the log entry for an action that led from `before` to `after`."""
    entry = entry_of(headline, events, after.party, caster)
    new = _summed(alike.joined(list(_new(events, before, after)), before.board, after.board), before, after)
    news = entry.happened if new == list(events) else story(new, after.party)
    if len(news) > LEAST_NEWS and (tokens := [event for event in new if _is_heros_token(event)]):
        # A long account is cut short, and the heroes have to put these on the table.
        news = story(tokens, after.party) + story([each for each in new if not _is_heros_token(each)], after.party)
    known = {(notice.source, notice.text) for notice in before.board.notices}
    began = [n for n in after.board.notices if n.kind == "standing" and (n.source, n.text) not in known]
    in_force = tuple(
        f"{counted(n.source, n.count)}: {n.text}" for n in began if not (n.hero or coming.goes_without_saying(n))
    )
    news = tuple(line for line in news if line not in in_force)
    turns = [event for event in events if isinstance(event, e.TurnBegan)]
    return structs.replace(
        entry,
        news=None if news == entry.happened else news,
        in_force=in_force,
        new_turn=bool(turns) and not turns[-1].horde and after.game.turn.number > 0,
        turning_points=coming.turning_points(events, before.board, after.board),
    )


def _is_heros_token(event: e.Event) -> bool:
    return isinstance(event, e.Entered) and event.created and event.hero > 0


def _new(events: Sequence[e.Event], before: Table, after: Table) -> Iterator[e.Event]:
    """Leaves out what the last stop had announced, and what the next one lists or draws."""
    announced, listed_next = _waiting(before.game), _waiting(after.game)
    has_picture = before.game.phase != after.game.phase
    took_attack = has_picture and before.game.phase == "attack"
    milled = sum(n for event in events if isinstance(event, e.Moved) and event.how == "milled" for _, n in event.cards)
    lost, killed = _lost_blockers(events)
    blocked = {(event.hero, event.name) for event in events if isinstance(event, e.Changed) and defender_in(event)}
    for event in _with_last_totals(events):
        match event:
            case e.Changed(how="damaged", source="") if (event.hero, event.name) in blocked:
                continue  # Another line says who died.
            case e.Resolved() | e.Entered(hero=0, source="", tapped=False) if event.name in announced:
                continue
            case e.Remark() if coming.is_turning_point(event):
                continue
            case e.Rolled() if event.source and is_pick(event):
                continue  # The next line says what became of the card.
            case e.Changed(how="damaged", source="") if took_attack:
                if (event.hero, event.name) in killed:
                    yield structs.replace(event, how="killed")
                elif (event.hero, event.name) in lost:
                    yield event
            case e.Moved(how="died", source="") if event.hero and took_attack:
                yield structs.replace(event, cards=tuple(x for x in event.cards if (event.hero, x[0]) not in killed))
            case e.Entered() if has_picture:
                yield structs.replace(event, fronts=())
            case e.Moved(how="milled" | "unmilled") if max(milled, sum(n for _, n in event.cards)) > SHORT_MILL:
                matter = view.working_in_graveyard(after.game)
                yield structs.replace(event, cards=tuple((x if x in matter else UNNAMED, n) for x, n in event.cards))
            case e.Moved(how="drawn") if all(name in listed_next for name, _ in event.cards):
                yield structs.replace(event, cards=tuple((UNNAMED, count) for _, count in event.cards))
            case _:
                yield event


def _with_last_totals(events: Sequence[e.Event]) -> Iterator[e.Event]:
    """Of the remarks that give one running total, only the last is news."""
    totals = [_RUNNING_TOTAL.fullmatch(event.text) if isinstance(event, e.Remark) else None for event in events]
    last = {total[1]: total for total in totals if total}
    return (event for event, total in zip(events, totals, strict=True) if not total or total is last[total[1]])


def _summed(events: list[e.Event], before: Table, after: Table) -> list[e.Event]:
    """Tells in one line of a change to many kinds of the Horde's permanents.

    Events do not say which permanents they mean, so two of them could mean the same one. A name is therefore counted
    only if its events add up to all that have it, or if the change cannot be made twice over.
    """
    changes: dict[e.Changed, Counter[str]] = {}
    for event in events:
        if isinstance(event, e.Changed) and not event.hero:
            changes.setdefault(_change_in(event), Counter())[event.name] += event.count
    boards = [_counts(table) for table in (before, after)]
    creatures = {tile.card.name for table in (before, after) for tile in table.board.tiles if tile.power is not None}
    for change, names in changes.items():
        only_once = change.how in ("tapped", "untapped")
        counted_once = {
            name: count
            for name, count in names.items()
            if any(count == board[name] or (only_once and count < board[name]) for board in boards)
        }
        if len(counted_once) >= MANY_NAMES:
            noun = "creatures" if creatures >= counted_once.keys() else "permanents"
            number = sum(counted_once.values())
            total = JoinedChange(f"{number:,} {noun}", number, change.how, change.detail, source=change.source)
            parts = [isinstance(x, e.Changed) and _change_in(x) == change and x.name in counted_once for x in events]
            events = [event for event, is_part in zip(events, parts, strict=True) if not is_part]
            events.insert(parts.index(True), total)
    return events


def _change_in(event: e.Changed) -> e.Changed:
    return structs.replace(event, name="", count=0, times=1)


def _counts(table: Table) -> Counter[str]:
    counts = Counter[str]()
    for tile in table.board.tiles:
        counts[tile.card.name] += tile.count
    return counts


def _waiting(game: GameState) -> set[str]:
    return {game.cards[item.card].name for item in game.stack.items if not item.countered}


def _lost_blockers(events: Sequence[e.Event]) -> tuple[set[_Theirs], set[_Theirs]]:
    """The heroes' creatures that died, unless a rolled split tells of that; and the kinds of which each one hit did."""
    dead, hit, told = Counter[_Theirs](), Counter[_Theirs](), set[_Theirs]()
    for event in events:
        match event:
            case e.Moved(how="died", source="", to="graveyard") if event.hero:
                dead.update({(event.hero, name): count for name, count in event.cards})
            case e.Changed(how="damaged", source=""):
                hit[event.hero, event.name] += event.count
            case e.Split():
                told.update((got.hero, got.name) for got in event.portions)
    lost = dead.keys() - told
    return lost, {kind for kind in lost if dead[kind] == hit[kind]}
