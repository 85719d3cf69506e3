"""Where the cards are. Outside the battlefield the bot holds only the Horde's, as indexes into the game's cards."""

from engine.model.abilities import Until, Zone
from engine.model.ids import Ids
from engine.model.players import Player
from engine.model.records import Part, Record
from engine.state.objects import GameObject, Permanent


class ExileLink(Record, frozen=True):
    """Cards that a permanent has exiled or taken, remembered for as long as it stays."""

    by: int  # the permanent's serial number
    objects: tuple[GameObject, ...]
    returns: bool = False  # they come back when it leaves
    holder: Player | None = None  # or when it goes over from this player's side to the other
    host: int = 0  # or when it is no longer attached to the permanent with this serial number
    until: Until | None = None  # or else only at this time, for which `holder` is "you"


class Zones(Part):
    """The cards in each zone but the stack."""

    library: tuple[int, ...] = ()  # top first
    command: tuple[int, ...] = ()
    hand: tuple[int, ...] = ()
    graveyard: tuple[int, ...] = ()  # bottom first
    exile: tuple[int, ...] = ()
    battlefield: tuple[Permanent, ...] = ()  # both sides'
    phased_out: tuple[Permanent, ...] = ()
    exile_counters: tuple[tuple[int, str], ...] = ()  # one for each exiled card with a counter: the card, and the kind
    made_tokens: Ids = ()  # those made by effects, which cease to exist when they leave
    heroes_away: tuple[tuple[Zone, Ids], ...] = ()  # where the heroes' permanents have gone, so that they can return
    left_graveyard: Ids = ()  # the Horde's permanents that died, and whose cards have since moved on
    next_serial: int = 1
    exile_links: tuple[ExileLink, ...] = ()
