"""The game as JSON: what the table can see, and never the library's order."""

from collections.abc import Sequence

import msgspec

from bot.errors import Refused
from bot.render.views import stops, summaries
from bot.render.views.story.headlines import question_text
from bot.storage.table import LogEntry, Table
from engine.view.shapes import BlockFate, Waiting

FORMAT = 1
MAX_ENTRIES = 30_000  # of blocks, blockers and spells, which are listed one by one; a file holds 10 MiB


def export(table: Table, entries: Sequence[LogEntry]) -> bytes:
    game, board, party = table.game, table.board, table.party
    blocks = sum(block.count * (1 + len(block.blockers)) for block in board.forecast.blocks)
    if blocks + sum(waiting.count for waiting in board.waiting if not waiting.trigger) > MAX_ENTRIES:
        raise Refused(f"An export lists at most {MAX_ENTRIES:,} blocks, blockers and spells. Try at the next stop.")
    return msgspec.json.encode(
        {
            "format": FORMAT,
            "deck": table.meta.setup.deck,
            "heroes": party.names,
            "phase": game.phase,
            "turn": game.turn.number,
            "result": game.result,
            "seed": game.dice.seed if game.result else None,  # With the list, it would give away the library.
            "life": game.team.life,
            "poison": game.team.poison,
            "active_front": game.fronts.active or None,
            "library": len(game.zones.library),
            "hand": game.names(game.zones.hand),
            "graveyard": game.names(game.zones.graveyard),
            "exile": game.names(game.zones.exile),
            "command": game.names(game.zones.command),
            "stack": [entry for waiting in board.waiting for entry in _stack_entries(waiting)],
            "battlefield": [
                {
                    "name": tile.card.name,
                    "count": tile.count,
                    "power": tile.power,
                    "toughness": tile.toughness,
                    "keywords": tile.keywords,
                    "front": tile.front,
                    "tapped": tile.tapped,
                    "attacking": tile.attacking,
                    "letter": tile.letter,
                    "damage": tile.damage,
                    "counters": dict(tile.counters),
                }
                for tile in board.tiles
            ],
            "phased_out": [
                {"name": game.face(each).name, "count": each.count, "hero": each.controller or None}
                for each in game.zones.phased_out
            ],
            "coming": board.coming,
            "credits": [
                {"hero": each.hero, "damage": each.damage, "kills": each.kills, "biggest_turn": each.biggest_turn}
                for each in sorted(game.history.credits, key=lambda each: each.hero)
            ],
            "walkers": [
                {"name": card.card.name, "loyalty": card.loyalty, "hero": card.hero}
                for card in board.hero_cards
                if card.loyalty is not None
            ],
            "hero_cards": [
                {
                    "name": card.card.name,
                    "count": card.count,
                    "hero": card.hero,
                    "power": card.power,
                    "toughness": card.toughness,
                    "tapped": card.tapped,
                    "counters": dict(card.counters),
                }
                for card in board.hero_cards
            ],
            "blocks": [entry for block in board.forecast.blocks for entry in _block_entries(block)],
            "incoming": board.forecast.incoming,
            "question": game.asking.question
            and {"text": question_text(table), "default": game.asking.question.default},
            "todo": summaries.order_lines(stops.open_orders(table, table.entry, True), party),
            "notices": [
                {"kind": notice.kind, "source": notice.source, "text": notice.text} for notice in board.notices
            ],
            "rules": game.rules,
            "log": [line for entry in entries for line in summaries.log_lines(entry, party)],
        }
    )


def _stack_entries(waiting: Waiting) -> list[dict[str, object]]:
    entry: dict[str, object] = {"name": waiting.card.name, "front": waiting.front}
    if waiting.trigger:
        return [entry | {"trigger": waiting.trigger, "count": waiting.count}]
    return [entry] * waiting.count


def _block_entries(block: BlockFate) -> list[dict[str, object]]:
    blockers = [{"damage": blocker.damage, "dies": blocker.dies} for blocker in block.blockers]
    return [{"attacker": block.attacker, "dies": block.dies, "blockers": blockers}] * block.count
