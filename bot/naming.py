"""Actions that name real cards, which must be looked up and read first. That work is done off the event loop."""

import asyncio

from engine.blocks import blocker_names

from bot.boundary import Interaction, Refused
from bot.play import Visit
from bot.server import Server
from bot.text import clip
from decks.catalogue import Catalogue
from decks.names import fold
from engine import oracle
from engine.actions import Activate, Block, Cast, Chore, Make
from engine.cards import Card

MAX_NAMED_BLOCKERS = 50


def _find(catalogue: Catalogue, name: str, hero: bool) -> Card:
    name = name[:200]
    if card := catalogue.card(name) or catalogue.token(name):
        return oracle.read(card, hero=hero)
    near = catalogue.suggest(name, 3)
    why = (
        "" if catalogue.loaded else " The host has not loaded the card catalogue, so only the bundled cards are known."
    )
    raise Refused(
        f"No card is called {clip(name, 100)}.{why}" + (f" Did you mean {' or '.join(near)}?" if near else "")
    )


async def find_card(interaction: Interaction, name: str, *, hero: bool = False) -> Card:
    return await asyncio.to_thread(_find, interaction.client.catalogue, name, hero)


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
        names = list(dict.fromkeys(blocker_names(blocks)))
        if len(names) > MAX_NAMED_BLOCKERS:
            raise Refused(f"Name at most {MAX_NAMED_BLOCKERS} different cards at a time.")
        return tuple((name, _find(interaction.client.catalogue, name, True)) for name in names)

    return Block(blocks, replace, await asyncio.to_thread(look_up))


async def make(interaction: Interaction, chore: Chore, count: int, what: str) -> Make:
    def look_up() -> Card | None:
        catalogue = interaction.client.catalogue
        card = catalogue.token(what[:200]) or catalogue.card(what[:200])
        return card and oracle.read(card)

    return Make(chore, count, what, await asyncio.to_thread(look_up) if chore == "token" and what else None)
