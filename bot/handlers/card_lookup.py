"""Finds the real cards that players name. Looking a card up and parsing it is done off the event loop."""

import asyncio
from collections.abc import Iterable
from functools import cache

from msgspec import structs

from bot.errors import Refused
from bot.interaction.boundary import Interaction, guild_and_channel
from bot.session import Session, user_name
from bot.storage.hero_decks import HeroDecks
from bot.storage.table import Table
from bot.text import clip
from decks import rulesets
from decks.catalogue import Catalogue
from decks.deck import Deck
from decks.heroes.finder import MAX_NAME, Finder, fitting
from decks.lists.reader import NO_CATALOGUE
from engine import oracle, typed
from engine.model.cards import Card
from engine.model.language import fold
from engine.view.shapes import HeroCard

NEAR_CARDS = 8
DECKS_SECONDS = 30  # so that no thread is left waiting for a bot that has stopped


def _read(catalogue: Catalogue, name: str, *, hero: bool = False) -> Card | None:
    card = catalogue.card(name[:MAX_NAME])
    return card and oracle.read(card, hero=hero)


def _find(catalogue: Catalogue, name: str) -> list[Card]:
    """Returns the card of this name alone, or else the cards with similar names."""
    if card := _read(catalogue, name):
        return [card]
    return [card for near in catalogue.suggest(name[:MAX_NAME], NEAR_CARDS) if (card := _read(catalogue, near))]


def unknown(catalogue: Catalogue, name: str) -> str:
    """Says that there is no card of this name."""
    text = f"No card is called {clip(name, 100)}."
    return text if catalogue.loaded else f"{text} {NO_CATALOGUE}"


async def horde_card(interaction: Interaction, name: str) -> Card:
    """Finds a card as it plays for the Horde: in this channel's game if there is one, or else under any ruleset."""
    table = await interaction.client.store.table(guild_and_channel(interaction)[1])
    catalogue, key = interaction.client.catalogue, fold(name)
    in_game = {fold(card.name): card for card in (table.game.cards if table else ())}
    if card := in_game.get(key):
        return card
    found = await asyncio.to_thread(_find, catalogue, name)
    found = [in_game[fold(card.name)] for card in found if fold(card.name) in in_game] or found
    if len(found) != 1:
        near = f" Did you mean {' or '.join(card.name for card in found[:3])}?" if found else ""
        raise Refused(unknown(catalogue, name) + near)
    names = [each for each in rulesets.names() if not table or each == table.game.rules.name]
    ruling = next(filter(None, (rulesets.load(each).rulings.get(found[0].name) for each in names)), "")
    if found[0].ruling or not ruling:
        return found[0]
    return await asyncio.to_thread(oracle.read, structs.replace(found[0], ruling=ruling))


def _in_play(table: Table, catalogue: Catalogue, pieces: Iterable[HeroCard]) -> list[Card]:
    """The cards that these permanents are. For one that was not cast as it stands, it is the catalogue's card."""
    cards = []
    for piece in pieces:
        card = piece.card
        if not (card.token or (card.for_hero and card in table.game.cards)) and catalogue.named(fold(card.name)):
            cards.append(catalogue.card(card.name) or card)
        elif card.type_line != "Planeswalker":  # That is one which the bot knows only by name and loyalty.
            cards.append(card)
    return cards


async def deck_of(interaction: Interaction, table: Table, seat: int) -> Deck | None:
    """The saved deck that a seat plays: the one chosen for the seat, or else its player's, if it is their own seat."""
    party, database = table.party, interaction.client.database
    place = party.seats[seat - 1]
    if place.deck and (deck := await HeroDecks(database, table.guild, place.deck_owner).deck(place.deck)):
        return deck
    if place.user:
        player, own = place.user, party.seat_of(place.user)
    else:
        player, own = interaction.user.id, party.acting_seat(interaction.user.id, user_name(interaction))
    return await HeroDecks(database, table.guild, player).played() if seat == own else None


def _cards_of(deck: Deck | None) -> list[Card]:
    """A hero's deck, with its commanders marked, and its other legends as none."""
    if not deck:
        return []
    commanders = {entry.card for entry in deck.entries if entry.commander}
    return [
        structs.replace(card, commander=card in commanders, not_commander=card not in commanders)
        if card in commanders or (commanders and "legendary" in card.words)
        else card
        for card in deck.cards
    ]


async def hero_finder(interaction: Interaction, table: Table, seat: int) -> Finder:
    """Binds the lookup of a hero's card to a game and a seat. Call its `find` from a worker thread."""
    catalogue, pieces = interaction.client.catalogue, table.board.hero_cards
    deck = await deck_of(interaction, table, table.party.check(seat))

    def bind() -> Finder:
        own = _in_play(table, catalogue, (piece for piece in pieces if piece.hero == seat))
        others = _in_play(table, catalogue, (piece for piece in pieces if piece.hero != seat))
        return Finder(catalogue, own, _cards_of(deck), others)

    return await asyncio.to_thread(bind)


async def hero_finders(interaction: Interaction, table: Table, hero: int | None) -> dict[int, Finder]:
    """The lookup for the seat `hero`. Without one, it is for each seat that the user plays, their own first."""
    party, me = table.party, interaction.user.id
    lent = (number for number, seat in enumerate(party.seats, 1) if seat.deck_owner == me)
    seats = [party.acting_seat(me, user_name(interaction)), *party.seats_of(me), *lent] if hero is None else [hero]
    return {seat: await hero_finder(interaction, table, seat) for seat in dict.fromkeys(seats)}


def creature_finder(session: Session) -> typed.FindCard:
    """Looks up an attacker or a blocker that is not declared yet: in the heroes' decks, or else by its full name.

    Call the lookup from a worker thread. The decks are read only when a name is first looked up.
    """
    interaction, table, loop = session.interaction, session.table, asyncio.get_running_loop()

    async def read_decks() -> list[Deck | None]:
        return [await deck_of(interaction, table, seat) for seat in table.game.seats]

    @cache
    def in_decks() -> dict[str, Card]:
        decks = asyncio.run_coroutine_threadsafe(read_decks(), loop).result(DECKS_SECONDS)
        return {card.name: card for deck in decks for card in _cards_of(deck) if "creature" in card.words}

    def find(name: str) -> Card | None:
        creatures = in_decks()
        own, card = fitting(name, list(creatures.values())), _read(interaction.client.catalogue, name, hero=True)
        if card and (saved := creatures.get(card.name)):
            card = structs.replace(card, commander=saved.commander, not_commander=saved.not_commander)
        is_whole_name = card and "creature" in card.words and fold(card.name) == fold(name)
        return oracle.read(own[0], hero=True) if len(own) == 1 and not is_whole_name else card

    return find


def token_finder(interaction: Interaction) -> typed.FindCard:
    """Looks up a token that the Horde is to create, or a card that it is to have a token of."""
    catalogue = interaction.client.catalogue

    def find(name: str) -> Card | None:
        card = catalogue.token(name[:MAX_NAME]) or catalogue.card(name[:MAX_NAME])
        return card and oracle.read(card)

    return find
