"""Format 1's actions, which waited in open menus and behind questions. They held text as it was typed."""

import msgspec
from msgspec.structs import replace

from bot.storage.format1.trees import Json, facts
from engine import actions as do
from engine import oracle, typed
from engine.model import ids
from engine.model.cards import Card
from engine.model.picks import Chosen, Keyed, Pick, Picks
from engine.state.game_state import GameState


def choices(menu: bytes, game: GameState) -> list[list[do.Action]]:
    return [[action(each, game) for each in option] for option in msgspec.json.decode(menu)]


def action(old: Json, game: GameState) -> do.Action:
    return replace(_read(old, game), hero=old.get("hero", 1))


def _read(old: Json, game: GameState) -> do.Action:
    def picks(field: str, *, on_stack: bool = False) -> Picks:
        found = typed.read_picks(old[field], game) if old.get(field, "").strip() else ()
        return tuple(_by_number(pick, game, on_stack) for pick in found)

    match old["is"]:
        case "ChangeLife":
            return typed.read_life(old["change"], old.get("who", "heroes"))
        case "Block":
            cards = {name: _card(card, hero=True) for name, card in old.get("cards", ())}
            return typed.read_block(old["blocks"], game, (), cards.get, old.get("replace"))
        case "Remove":
            return do.Remove(old["how"], picks("which"), old.get("no_regeneration", False))
        case "Hit":
            return do.Hit(picks("which"), old["amount"])
        case "Counter":
            return do.Counter(picks("spell", on_stack=True))
        case "ModifyCards":
            changes = typed.read_changes(old["change"])
            return do.ModifyCards(picks("which"), changes, old.get("until", "turn"), old["change"])
        case "MoveCards":
            return do.MoveCards(picks("which"), old["zone"], old["to"])
        case "Make":
            token = _card(old["card"], hero=False) if "card" in old else None
            return typed.read_make(old["action"], old.get("count", 1), old.get("what", ""), lambda _: token)
        case "Cast" | "Activate":
            rest = picks("target", on_stack=True), old.get("x"), tuple(old.get("picks", ()))
            if old["is"] == "Cast":
                return do.Cast(_card(old["card"], hero=True), *rest)
            return do.Activate(int(old["key"].removeprefix("#")), old["ability"], *rest)
        case "LeftPlay":
            return do.LeftPlay(int(old["key"].removeprefix("#")), old.get("died", False))
    unchanged: do.Action = msgspec.convert(old, do.Action)
    return unchanged


def _by_number(pick: Pick, game: GameState, on_stack: bool) -> Pick:
    """Format 1 wrote "#12" both for a key on the stack and for a permanent's serial number."""
    if not isinstance(pick, Keyed) or (on_stack and any(item.key == pick.key for item in game.stack.items)):
        return pick
    return Chosen(next((p.ids for p in game.zones.battlefield if ids.holds(p.ids, pick.key)), ()), pick.count)


def _card(old: Json, *, hero: bool) -> Card:
    return oracle.read(msgspec.convert(facts(old), Card), hero=hero)
