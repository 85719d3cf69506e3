"""Format 1 kept a blocker as a note on its block. Today it is a permanent on its hero's side."""

from msgspec import convert
from msgspec.structs import replace

from bot.storage.format1.trees import Json
from engine import oracle, view
from engine.model import ids
from engine.model.abilities import Change
from engine.model.cards import plain_card
from engine.model.ids import Ids
from engine.model.players import HORDE, Player
from engine.state.combat import Blocking
from engine.state.game_state import GameState
from engine.state.objects import AppliedChange, Mark, Permanent


def add_blocks(game: GameState, blocks: list[Json]) -> None:
    for old in blocks:
        block = convert({key: value for key, value in old.items() if key != "hero"} | {"blockers": []}, Blocking)
        columns = (_blockers(game, each, ids.size(block.ids), old.get("hero", 1)) for each in old["blockers"])
        game.combat.blocks += (replace(block, blockers=tuple(columns)),)


def _blockers(game: GameState, old: Json, count: int, hero: Player) -> Ids:
    """The serial numbers of a declared card of this name, or else of new plain creatures of the same size."""
    zones = game.zones
    marks = {Mark.BLOCKING} if game.turn.step not in ("attack", "blockers") else set()
    for declared in zones.battlefield if not old.get("dead") else ():
        if declared.controller != HORDE and game.face(declared).name == old.get("name") and declared.count == count:
            blocking = replace(declared, marks=declared.marks | marks, damage=old.get("damage", 0))
            zones.battlefield = tuple(blocking if p is declared else p for p in zones.battlefield)
            return declared.ids
    new = ((zones.next_serial, zones.next_serial + count),)
    zones.next_serial += count
    if old.get("dead"):
        return new
    power, toughness = old.get("power"), old.get("toughness")
    card = plain_card(power, toughness, old.get("keywords", ()), old.get("words", ()))
    card = oracle.read(replace(card, name=old.get("name", card.name), token="token" in old.get("words", ())), hero=True)
    permanent = Permanent(new, count, "", game.index_of(card), hero, hero, damage=old.get("damage", 0))
    zones.battlefield += (permanent,)
    seen = next(each for each in view.hero_cards(game) if each.ids == new)
    change = Change((power or 0) - (seen.power or 0), (toughness or 0) - (seen.toughness or 0))  # Its size was final.
    changes = () if change == Change() else (AppliedChange(change, "forever"),)
    zones.battlefield = (
        *zones.battlefield[:-1],
        replace(permanent, changes=changes, marks=frozenset({*marks, Mark.UNDECLARED})),
    )
    return new
