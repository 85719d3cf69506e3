"""The permanents of both sides, as the table sees them."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

from engine.commands import hero_abilities
from engine.core import groups
from engine.core.context import Context
from engine.model import ids
from engine.model.players import HORDE
from engine.queries import layers, select
from engine.state.game_state import GameState
from engine.state.objects import Mark
from engine.turn import attack, combat
from engine.view.shapes import HeroCard, LastSize, Tile


def tiles(game: GameState) -> list[Tile]:
    """The Horde's permanents, one tile for each group."""
    ctx = Context(game)
    board = layers.board(ctx)
    blocked = ids.join(*(block.ids for block in game.combat.blocks))
    found = []
    for p, characteristics in board.rows.items():
        if p.controller == HORDE:
            keywords = characteristics.keywords
            if "can't attack" in keywords and not attack.is_forbidden(ctx, board.object_for(p)):
                keywords = tuple(keyword for keyword in keywords if keyword != "can't attack")
            found.append(
                Tile(
                    letter=p.letter,
                    ids=p.ids,
                    card=ctx.game.face(p),
                    count=p.count,
                    power=characteristics.power,
                    toughness=characteristics.toughness,
                    keywords=_shown(keywords, "with haste" in characteristics.words),
                    front=p.front or None,
                    tapped=p.tapped,
                    attacking=p.attacking,
                    defender=p.defender,
                    walker=_name_of(ctx, p.walker),
                    blocked=ids.size(ids.common(p.ids, blocked)) if blocked else 0,
                    damage=p.damage,
                    counters=p.counters,
                    lord=p.card in game.deck.lords,
                    attached=_name_of(ctx, p.attached),
                    partly_known=p in board.partly_known,
                )
            )
    return found


@lru_cache(maxsize=1024)
def _shown(keywords: tuple[str, ...], hasty: bool) -> tuple[str, ...]:
    """Each keyword once, with numbered ones summed, and without those that mean nothing on the battlefield."""
    numbered: Counter[str] = Counter()
    plain = {"haste"} if hasty else set()
    for keyword in keywords:
        name, _, number = keyword.rpartition(" ")
        if number.isdecimal() and " " not in name:
            numbered[name] += int(number)
        else:
            plain.add(keyword)
    plain -= {"flashback", "unearth", "kicker", "can't be countered", "must attack", "can't block"}
    return tuple(sorted(plain | {f"{name} {total}" for name, total in numbered.items()}))


_MUST_ATTACK = frozenset({"must attack"})  # All the Horde's creatures must, but a hero has to be told.


def hero_cards(game: GameState) -> list[HeroCard]:
    """The permanents on the heroes' side that the bot knows."""
    ctx = Context(game)
    board, blocking = layers.board(ctx), combat.blocking(ctx)
    return [
        HeroCard(
            serial=groups.serial(obj),
            card=ctx.game.face(p),
            hero=p.controller,
            ids=p.ids,
            count=p.count,
            power=obj.power,
            toughness=obj.toughness,
            keywords=(
                *_shown(board.rows[p].keywords, "with haste" in obj.words),
                *_MUST_ATTACK.intersection(board.rows[p].keywords),
            ),
            partly_known=p in board.partly_known,
            tapped=p.tapped,
            blocking=ids.size(ids.common(p.ids, blocking)),
            loyalty=groups.counters_on(p, "loyalty") if "planeswalker" in obj.words else None,
            counters=tuple(counter for counter in p.counters if counter[0] != "loyalty"),
            attached=_name_of(ctx, p.attached),
            stolen=p.stolen,
            abilities=tuple(ability.text for ability in hero_abilities.usable(ctx, obj)),
        )
        for obj in board.objects
        if (p := obj.permanent) and p.controller != HORDE and Mark.UNDECLARED not in p.marks
    ]


def _name_of(ctx: Context, serial: int) -> str | None:
    """The name of the permanent with this serial number, or None if there is none."""
    found = select.on_battlefield(ctx, ids.one(serial)) if serial else []
    return select.name(ctx, found[0]) if found else None


def last_sizes(game: GameState) -> list[LastSize]:
    return [LastSize(hero, game.cards[card]) for hero, card in game.combat.last_sizes]
