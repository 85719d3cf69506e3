"""What a single effect names, makes or disturbs, as far as the words after it are concerned."""

from __future__ import annotations

from engine.model import abilities as a
from engine.model.abilities import IT, SELF, Filter, Target
from engine.oracle.drafts.nodes import (
    REST,
    SEVERAL_PLAYERS,
)
from engine.oracle.drafts.vocabulary import CREATURE_TYPES

_CHANGES_ZONE: dict[str, tuple[type, ...]] = {
    "battlefield": (a.Move, a.Create, a.Destroy, a.Sacrifice),
    "hand": (a.Move, a.Draw, a.Discard),
    "library": (a.Move, a.Draw, a.Mill),
    "graveyard": (a.Move, a.Discard, a.Mill, a.Destroy, a.Sacrifice),
}


def names_their_cards(e: a.Effect) -> bool:
    """Whether an effect may name cards of another player's that a later one could let you cast."""
    if isinstance(e, a.Reveal | a.Mill | a.Discard | a.Instruct):
        return e.who != "you"
    what = e.what if isinstance(e, a.Move | a.Choose | a.CounterSpell) else SELF
    if isinstance(what, a.Top):
        return what.who != "you"
    if isinstance(what, a.All | a.Some | Target):
        return what.filter.controller != "you" and what.filter.among != REST
    return what not in (SELF, IT, REST)


def on_both_sides(effect: a.Effect | None) -> bool:
    """Whether the effect applies to the objects of the Horde and of the heroes alike."""
    what = getattr(effect, "what", None)
    return isinstance(what, a.All) and what.filter.controller is None


def any_number_of_lands(what: a.Objects | None) -> bool:
    return isinstance(what, a.Some) and what.up_to and "land" in what.filter.has


def disturbs(effect: a.Effect, amount: a.Amount | None) -> bool:
    """Whether the amount might come out differently after the effect."""
    for node in a.walk(amount):
        match node:
            case a.Die() | a.Asked():
                return True
            case Filter() if "land" in node.has and node.zone == "battlefield":
                return True  # The Horde's lands are counted by rolling a die.
            case Filter() if isinstance(effect, _CHANGES_ZONE.get(node.zone, a.Move)):
                return True
            case a.Stat() if isinstance(effect, a.Modify | a.Counters):
                return True
            case a.Value() if "life" in node.name and isinstance(effect, a.Life | a.Damage):
                if (effect.who == "you") == (node.who == "you"):
                    return True
            case Filter(zone="graveyard" | "library") if isinstance(effect, a.Life) and effect.who == "you":
                return True  # the Horde's life is its library
    return False


def made(
    e: a.Effect, what: a.All | Target | a.Some | a.Top | a.Both | None
) -> tuple[Filter | None, bool | None] | None:
    """A filter for what the effect leaves as `it`, and whether that is several. None if it leaves `it` unchanged."""
    if isinstance(e, a.AnimateLand):
        return Filter(frozenset({"land", "creature"})), e.bare > 1
    if isinstance(e, a.Create):
        words = e.token.type_line.replace("—", "").split() if isinstance(e.token, a.Token) else ["creature"]
        has = frozenset(word if word in CREATURE_TYPES else word.lower() for word in words) | {"token"}
        one = e.count == 1 and not isinstance(e.token, a.All)
        return Filter(has), not one if isinstance(e.count, int) and not (one and e.who in SEVERAL_PLAYERS) else None
    if isinstance(e, a.Reveal | a.Mill | a.Discard):
        until = getattr(e, "until", None)
        if until and "land" in until.has:
            return until, False  # "those cards" are all that were revealed
        return until, e.count != 1 or (None if e.who in SEVERAL_PLAYERS else False)
    if what is None:
        return None
    if (isinstance(e, a.Counters) and e.divided) or (
        isinstance(e, a.Sacrifice) and e.who in SEVERAL_PLAYERS and getattr(what, "count", 0) == 1
    ):
        return getattr(what, "filter", None), None
    if isinstance(what, a.Top) and what.who in SEVERAL_PLAYERS and what.count == 1:
        return None, None  # It is one card for each of them.
    if isinstance(what, a.All | a.Both):
        return getattr(what, "filter", None), True
    several = isinstance(e, a.Choose) and e.who in SEVERAL_PLAYERS
    return getattr(what, "filter", None), several or what.count != 1
