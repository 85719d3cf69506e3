"""The game as JSON: what the table can see, and never the library's order."""

from collections.abc import Sequence

import msgspec

from bot.table import Entry, Table
from bot.views import reports, stops
from bot.views.events import order_text

FORMAT = 1


def export(table: Table, entries: Sequence[Entry]) -> bytes:
    game, sight, party = table.game, table.sight, table.party
    return msgspec.json.encode(
        {
            "format": FORMAT,
            "deck": table.marks.setup.deck,
            "heroes": party.names,
            "phase": game.phase,
            "turn": game.turn,
            "result": game.result,
            "seed": game.seed if game.result else None,  # With the list, it would give away the library.
            "life": game.life,
            "poison": game.poison,
            "active_front": game.active_front or None,
            "library": len(game.library),
            "hand": game.names(game.hand),
            "graveyard": game.names(game.graveyard),
            "exile": game.names(game.exile),
            "command": game.names(game.command),
            "stack": [
                spell
                for w in sight.waiting
                for spell in [{"name": w.card.name, "front": w.front} | ({"trigger": w.trigger} if w.trigger else {})]
                * w.count
            ],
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
                for tile in sight.tiles
            ],
            "walkers": [
                {"name": card.card.name, "loyalty": card.loyalty, "hero": card.hero}
                for card in sight.hero_cards
                if card.loyalty is not None
            ],
            "hero_cards": [
                {"name": card.card.name, "count": card.count, "hero": card.hero, "counters": dict(card.counters)}
                for card in sight.hero_cards
            ],
            "blocks": [
                each
                for block in sight.forecast.blocks
                for each in [
                    {
                        "attacker": block.attacker,
                        "dies": block.dies,
                        "blockers": [{"damage": one.damage, "dies": one.dies} for one in block.blockers],
                    }
                ]
                * block.count
            ],
            "incoming": sight.forecast.incoming,
            "question": game.question and {"text": game.question.text, "default": game.question.default},
            "todo": [f"{party.name(todo.hero)}: {order_text(todo)}" for todo in stops.orders(table, table.entry, True)],
            "notices": [
                {"kind": notice.kind, "source": notice.source, "text": notice.text} for notice in sight.notices
            ],
            "rules": game.rules,
            "log": [line for entry in entries for line in reports.log_lines(entry, party)],
        }
    )
