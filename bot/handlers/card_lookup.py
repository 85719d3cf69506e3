"""Builds the actions that name real cards. Looking a card up and parsing it is done off the event loop."""

import asyncio
from functools import partial

from msgspec import structs

from bot.errors import Refused
from bot.interaction.boundary import Interaction, guild_and_channel, server_of
from bot.session import Session
from bot.text import clip
from decks import rulesets
from decks.catalogue import Catalogue
from decks.lists.reader import NO_CATALOGUE
from engine import oracle, typed
from engine.actions import Action, Activate, Cast
from engine.errors import Ambiguous
from engine.model.cards import Card
from engine.model.language import fold
from engine.model.picks import Picks
from engine.model.players import Player

MAX_NAME = 200
NEAR_CARDS = 8


def _read(catalogue: Catalogue, name: str, hero: bool) -> Card | None:
    card = catalogue.card(name[:MAX_NAME])
    return card and oracle.read(card, hero=hero)


def _find(catalogue: Catalogue, name: str, hero: bool) -> list[Card]:
    """Returns the card of this name alone, or else the cards with similar names."""
    if card := _read(catalogue, name, hero):
        return [card]
    return [card for near in catalogue.suggest(name[:MAX_NAME], NEAR_CARDS) if (card := _read(catalogue, near, hero))]


def _unknown(catalogue: Catalogue, name: str) -> str:
    text = f"No card is called {clip(name, 100)}."
    return text if catalogue.loaded else f"{text} {NO_CATALOGUE}"


async def horde_card(interaction: Interaction, name: str) -> Card:
    """Finds a card as it plays for the Horde: in this channel's game if there is one, or else under any ruleset."""
    table = await interaction.client.store.table(guild_and_channel(interaction)[1])
    catalogue, key = interaction.client.catalogue, fold(name)
    in_game = {fold(card.name): card for card in (table.game.cards if table else ())}
    if card := in_game.get(key):
        return card
    found = await asyncio.to_thread(_find, catalogue, name, False)
    found = [in_game[fold(card.name)] for card in found if fold(card.name) in in_game] or found
    if len(found) != 1:
        near = f" Did you mean {' or '.join(card.name for card in found[:3])}?" if found else ""
        raise Refused(_unknown(catalogue, name) + near)
    names = [each for each in rulesets.names() if not table or each == table.game.rules.name]
    ruling = next(filter(None, (rulesets.load(each).rulings.get(found[0].name) for each in names)), "")
    if found[0].ruling or not ruling:
        return found[0]
    return await asyncio.to_thread(oracle.read, structs.replace(found[0], ruling=ruling))


async def cast(
    session: Session,
    name: str,
    target: str = "",
    x: int | None = None,
    hero: int | None = None,
    ability: int | None = None,
) -> None:
    """Casts a hero's card or, with `ability` (from 1), uses one that is in play."""
    picks = typed.read_picks(target, session.table.game) if target.strip() else ()
    if ability is None:
        await _cast(session, name, picks, x, session.seat if hero is None else session.table.party.check(hero))
        return
    declared = [card for card in session.table.board.hero_cards if fold(card.card.name) == fold(name)]
    if not declared:
        raise Refused(f"{clip(name, 100)} is not among the heroes' declared cards. Cast it first.")
    mine = min(declared, key=lambda card: card.hero != (hero or session.seat))
    if not 1 <= ability <= len(mine.abilities):
        choices = " ".join(f"{number}: {text}" for number, text in enumerate(mine.abilities, 1))
        raise Refused(f"{mine.card.name} has no ability {ability}. {choices}")
    await session.act(Activate(mine.serial, ability - 1, picks, x), hero=mine.hero)


async def _cast(session: Session, name: str, target: Picks, x: int | None, hero: int) -> None:
    catalogue = session.interaction.client.catalogue
    if card := await asyncio.to_thread(_read, catalogue, name, True):
        await server_of(session.interaction).remember_card(card.name)
        await session.act(Cast(card, target, x), hero=hero)
    elif near := await asyncio.to_thread(_find, catalogue, name, True):
        options: list[tuple[str, Action]] = [(card.name, Cast(card, target, x, hero=Player(hero))) for card in near]
        await session.ask_which(Ambiguous(f"{_unknown(catalogue, name)}\nIs it one of these?", options))
    else:
        raise Refused(_unknown(catalogue, name))


def creature_finder(session: Session) -> typed.FindCard:
    """Looks up the card of an attacker or a blocker that is given by name."""
    return partial(_read, session.interaction.client.catalogue, hero=True)


def token_finder(interaction: Interaction) -> typed.FindCard:
    """Looks up a token that the Horde is to create, or a card that it is to have a token of."""
    catalogue = interaction.client.catalogue

    def find(name: str) -> Card | None:
        card = catalogue.token(name[:MAX_NAME]) or catalogue.card(name[:MAX_NAME])
        return card and oracle.read(card)

    return find
