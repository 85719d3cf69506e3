"""Actions that name real cards, which must be looked up and read first. That work is done off the event loop."""

import asyncio

from engine.blocks import blocker_names

from bot.boundary import Interaction, Refused
from bot.play import Visit
from bot.server import Server
from bot.text import clip
from decks.catalogue import Catalogue
from decks.lists.reader import NO_CATALOGUE
from decks.names import fold
from engine import oracle
from engine.actions import Activate, Block, Cast, Chore, Make
from engine.cards import Card

MAX_NAME = 200
MAX_NAMED_BLOCKERS = 50


def _read(catalogue: Catalogue, name: str, hero: bool) -> Card | None:
    card = catalogue.card(name[:MAX_NAME])
    return card and oracle.read(card, hero=hero)


async def find_card(interaction: Interaction, name: str, *, hero: bool = False) -> Card:
    def look_up() -> Card:
        catalogue = interaction.client.catalogue
        if card := _read(catalogue, name, hero):
            return card
        near = catalogue.suggest(name[:MAX_NAME], 3)
        hints = [f"Did you mean {' or '.join(near)}?"] * bool(near) + [NO_CATALOGUE] * (not catalogue.loaded)
        raise Refused(" ".join([f"No card is called {clip(name, 100)}.", *hints]))

    return await asyncio.to_thread(look_up)


async def cast(
    at: Visit, name: str, target: str = "", x: int | None = None, hero: int | None = None, ability: int | None = None
) -> None:
    """Casts a hero's card or, with `ability` (from 1), uses one that is in play."""
    if ability is None:
        card = await find_card(at.interaction, name, hero=True)
        await Server(at.interaction).remember_card(card.name)
        await at.act(Cast(card, target, x), hero=hero)
        return
    declared = [card for card in at.table.sight.hero_cards if fold(card.card.name) == fold(name)]
    if not declared:
        raise Refused(f"{clip(name, 100)} is not among the heroes' declared cards. Cast it first.")
    mine = min(declared, key=lambda card: card.hero != (hero or at.seat))
    if not 1 <= ability <= len(mine.abilities):
        choices = " ".join(f"{number}: {text}" for number, text in enumerate(mine.abilities, 1))
        raise Refused(f"{mine.card.name} has no ability {ability}. {choices}")
    await at.act(Activate(mine.key, ability - 1, target, x), hero=mine.hero)


async def block(interaction: Interaction, blocks: str, replace: int | None = None) -> Block:
    def look_up() -> tuple[tuple[str, Card], ...]:
        names, catalogue = blocker_names(blocks), interaction.client.catalogue
        if len(names) > MAX_NAMED_BLOCKERS:
            raise Refused(f"Name at most {MAX_NAMED_BLOCKERS} different cards at a time.")
        return tuple((name, card) for name in names if (card := _read(catalogue, name, hero=True)))

    return Block(blocks, replace, await asyncio.to_thread(look_up))


async def make(interaction: Interaction, chore: Chore, count: int, what: str) -> Make:
    def look_up() -> Card | None:
        catalogue = interaction.client.catalogue
        card = catalogue.token(what[:MAX_NAME]) or catalogue.card(what[:MAX_NAME])
        return card and oracle.read(card)

    return Make(chore, count, what, await asyncio.to_thread(look_up) if chore == "token" and what else None)
