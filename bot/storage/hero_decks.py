"""The decks that members play as heroes, in the bot's database."""

import asyncio
import sqlite3
from contextlib import suppress

from bot.storage.database import Database
from bot.storage.deck_store import tidy
from decks.deck import Deck, dump, load
from decks.errors import DeckError
from decks.limits import MAX_HERO_DECKS

_MINE = "guild = ? AND user = ?"


class HeroDecks:
    """One member's decks on one server, of which they play the one that they picked. No query reaches any others."""

    def __init__(self, database: Database, guild: int, user: int) -> None:
        self._database = database
        self._owner = guild, user

    async def names(self) -> dict[str, bool]:
        """Each deck's name in alphabetical order, and whether it is the one that they play."""
        rows = await self._database.rows(
            f"SELECT name, picked FROM hero_decks WHERE {_MINE} ORDER BY name", *self._owner
        )
        return {name: bool(picked) for name, picked in rows}

    async def saved_name(self, typed: str) -> str | None:
        """The name of their deck as it was saved, whatever the case in which it is typed."""
        return next((name for name in await self.names() if name.casefold() == tidy(typed).casefold()), None)

    async def deck(self, name: str) -> Deck | None:
        return await self._one("name = ?", name)

    async def played(self) -> Deck | None:
        return await self._one("picked")

    async def _one(self, condition: str, *values: object) -> Deck | None:
        """A deck that cannot be read counts as none, so that it never stops its owner from casting cards."""
        query = f"SELECT body FROM hero_decks WHERE {_MINE} AND {condition}"
        for (body,) in await self._database.rows(query, *self._owner, *values):
            with suppress(DeckError):
                return await asyncio.to_thread(load, body)
        return None

    async def save(self, deck: Deck) -> None:
        """Adds a deck, or replaces the one of that name."""
        body = dump(deck)

        def write(db: sqlite3.Connection) -> None:
            ((others,),) = db.execute(
                f"SELECT count(*) FROM hero_decks WHERE {_MINE} AND name != ?", (*self._owner, deck.name)
            )
            if others >= MAX_HERO_DECKS:
                raise DeckError(
                    f"You have {MAX_HERO_DECKS} decks here, which is the limit. /horde deck mine can delete one."
                )
            db.execute(
                "INSERT INTO hero_decks VALUES (?, ?, ?, 0, ?) ON CONFLICT DO UPDATE SET body = excluded.body",
                (*self._owner, deck.name, body),
            )

        await self._database.transaction(write)

    async def pick(self, name: str) -> None:
        """Makes this the deck that they play. With an empty name, they play none of them."""
        await self._database.rows(f"UPDATE hero_decks SET picked = (name = ?) WHERE {_MINE}", name, *self._owner)

    async def delete(self, name: str) -> None:
        await self._database.rows(f"DELETE FROM hero_decks WHERE {_MINE} AND name = ?", *self._owner, name)
