"""Says which of two continuous effects came later, and so wins where they disagree (613.7).

The serial numbers are the clock. An effect is dated no more exactly than its order needs, so that permanents which
were changed alike at different times can still share a group.
"""

from functools import lru_cache

from engine.core.characteristics import printed
from engine.model.abilities import SELF, Change, Static
from engine.model.cards import Card
from engine.state.game_state import GameState
from engine.state.objects import Permanent


def of_static(source: Permanent, static: Static) -> int:
    """When a static ability began to apply. One that defines its own card's size comes before all (613.3)."""
    return 0 if _is_timeless(static) else _of_permanent(source)


def now(game: GameState, change: Change) -> int:
    """The date for a change that is made now: that of the latest static ability that it could disagree with."""
    if _only_pumps(change):
        return 0
    rivals = (p for p in game.zones.battlefield if _could_disagree(game.face(p), overrides(change)))
    return max(map(_of_permanent, rivals), default=0)


def overrides(change: Change) -> bool:
    """Whether it undoes what earlier effects did. Among those that only add, the order does not matter."""
    sets_size = change.base_power is not None or change.base_toughness is not None
    return sets_size or change.loses_all or bool(change.loses or change.drop_words)


def _of_permanent(permanent: Permanent) -> int:
    return permanent.attached_at or permanent.ids[-1][1] - 1


def _only_pumps(change: Change) -> bool:
    return not (change.gains or change.add_words or overrides(change))


def _is_timeless(static: Static) -> bool:
    change = static.change
    sets_size = change.base_power is not None or change.base_toughness is not None
    return _only_pumps(change) or (sets_size and static.what == SELF and static.condition is None)


@lru_cache(maxsize=4096)
def _could_disagree(card: Card, with_any: bool) -> bool:
    return any(not _is_timeless(each) and (with_any or overrides(each.change)) for each in printed(card).statics)
