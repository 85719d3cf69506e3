"""What the Horde still holds in store, in a few words: lords, a surge, its last stand and further levels."""

import re
from collections.abc import Sequence

from bot.render.views.story.events import tally
from bot.storage.table import BoardView
from bot.text import number_of
from engine.events import Event, Remark
from engine.model.players import HORDE
from engine.state.game_state import GameState
from engine.view.shapes import Notice

_TURNING_POINT = re.compile(r"The Horde surges |Its library has run out|Level \d+ of \d+: ")  # as the engine remarks


def ahead(board: BoardView) -> list[str]:
    """A short phrase for each thing to come within this level."""
    coming = board.coming
    lord_at = (
        "lord at empty library" if coming.next_lord == 0 else f"lord at {number_of(coming.next_lord or 0, 'card')}"
    )
    surge = "surge next turn" if coming.surge_in == 1 else f"surge in {coming.surge_in} turns"
    phrases: tuple[tuple[object, str], ...] = (
        (coming.lords_due, "lord next turn" if coming.lords_due == 1 else f"{coming.lords_due} lords next turn"),
        (coming.next_lord is not None and not coming.lords_due, lord_at),
        (coming.surge_in and board.game.zones.library, surge),
        (coming.last_stand, "last stand"),
    )
    return [phrase for shown, phrase in phrases if shown]


def level(board: BoardView) -> str:
    """Such as "Level 2 of 3", or "" outside a campaign."""
    coming = board.coming
    return f"Level {coming.level} of {coming.levels}" if coming.levels > 1 else ""


def mill_cap(game: GameState) -> str:
    return f"{number_of(game.rules.mill_cap, 'card')} a turn" if game.rules.mill_cap else ""


def phased_out(game: GameState) -> str:
    """The names of the Horde's permanents that are phased out."""
    return tally((game.face(each).name, each.count) for each in game.zones.phased_out if each.controller == HORDE)


def goes_without_saying(notice: Notice) -> bool:
    """Whether a stop need not repeat it: the picture shows what is phased out, and the first message gave the rules."""
    return notice.text.startswith("Phased out") or notice.source == "The Horde's rules"


def is_surging(board: BoardView) -> bool:
    """Whether the present turn is a surge of the Horde's."""
    return board.game.turn.is_hordes and board.coming.surge_in == board.game.rules.surge


def is_turning_point(event: Event) -> bool:
    return isinstance(event, Remark) and bool(_TURNING_POINT.match(event.text))


def turning_points(events: Sequence[Event], before: BoardView, after: BoardView) -> tuple[str, ...]:
    """What an action has set off that the table must not miss, however much else happened."""
    told = [event.text for event in events if isinstance(event, Remark) and is_turning_point(event)]
    if (due := after.coming.lords_due) > before.coming.lords_due:
        lords = "A lord comes" if due == 1 else f"{due} lords come"
        told.append(f"{lords} in the Horde's next turn.")
    return () if after.game.result else tuple(dict.fromkeys(told))
