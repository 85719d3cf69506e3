"""What is stored for a server besides its games and decks: defaults, the record, recent cards and offers.

An offer is the data behind a button or menu, kept here when it is too long for the control's id.
"""

import asyncio
import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import msgspec
from discord.utils import utcnow

from bot.errors import Refused
from bot.storage import format1
from bot.storage.database import Database
from engine import saves
from engine.actions import Action
from engine.model.records import Record
from engine.state.game_state import GameState

T = TypeVar("T")

RECENT_CARDS = 25
OFFERS_A_CHANNEL = 50


class Score(NamedTuple):
    """A server's wins and losses against one deck at one difficulty, strength and step."""

    deck: str
    difficulty: str
    strength: str  # "" for games that were not set for one
    harder: int  # steps; easier if below zero
    won: int
    lost: int
    fastest: int | None  # the fewest Horde turns that a win took


class Server:
    """A server's data, as seen by one user in one channel. No query reaches another server's rows."""

    def __init__(self, database: Database, guild: int, channel: int, user: int) -> None:
        self._rows = database.rows
        self._transaction = database.transaction
        self._guild = guild
        self._channel = channel
        self._user = user

    async def defaults(self) -> dict[str, object]:
        rows = await self._rows("SELECT setting, value FROM defaults WHERE guild = ?", self._guild)
        return {setting: json.loads(value) for setting, value in rows}

    async def set_default(self, setting: str, value: object) -> None:
        await self._rows("INSERT OR REPLACE INTO defaults VALUES (?, ?, ?)", self._guild, setting, json.dumps(value))

    async def clear_default(self, setting: str) -> None:
        await self._rows("DELETE FROM defaults WHERE guild = ? AND setting = ?", self._guild, setting)

    async def record(self) -> list[Score]:
        rows = await self._rows(
            """SELECT deck, difficulty, strength, harder, SUM(won), SUM(NOT won), MIN(CASE WHEN won THEN turns END)
            FROM results WHERE guild = ? GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4""",
            self._guild,
        )
        return [Score(*row) for row in rows]

    async def recent_cards(self) -> list[str]:
        rows = await self._rows("SELECT names FROM recent_cards WHERE guild = ? AND user = ?", self._guild, self._user)
        return list(json.loads(rows[0][0])) if rows else []

    async def remember_cards(self, cast: Sequence[str]) -> None:
        names = list(dict.fromkeys([*cast, *await self.recent_cards()]))[:RECENT_CARDS]
        await self._rows(
            "INSERT OR REPLACE INTO recent_cards VALUES (?, ?, ?)", self._guild, self._user, json.dumps(names)
        )

    async def offer(self, body: Record) -> int:
        """Stores the data behind a control, and returns a number that the control's id can hold."""
        return await self._add_offer(msgspec.json.encode(body))

    async def offer_choices(self, choices: Sequence[Sequence[Action]]) -> int:
        """Like `offer`, for the actions behind each option of a menu."""
        return await self._add_offer(await asyncio.to_thread(saves.dump_choices, choices))

    async def _add_offer(self, body: bytes) -> int:
        def write(db: sqlite3.Connection) -> int:
            added = db.execute(
                "INSERT INTO offers (guild, channel, made, body, format) VALUES (?, ?, ?, ?, ?)",
                (self._guild, self._channel, utcnow().timestamp(), body, saves.FORMAT),
            )
            db.execute(
                """DELETE FROM offers WHERE id IN
                (SELECT id FROM offers WHERE channel = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
                (self._channel, OFFERS_A_CHANNEL),
            )
            return added.lastrowid or 0

        return await self._transaction(write)

    async def revise(self, number: str, body: Record) -> None:
        """Replaces the data of an offer."""
        await self._rows(
            "UPDATE offers SET body = ? WHERE id = ? AND channel = ?", msgspec.json.encode(body), number, self._channel
        )

    async def offered(self, number: str, kind: type[T]) -> T:
        """Reads an offer back as `kind`, and refuses if it is gone."""
        return msgspec.json.decode((await self._offer(number))["body"], type=kind)

    async def offered_choices(self, number: str, game: GameState) -> list[list[Action]]:
        """Reads back what `offer_choices` stored for this game."""
        body, version = await self._offer(number)
        if version == 1:
            return await asyncio.to_thread(format1.choices, body, game)
        return await asyncio.to_thread(saves.load_choices, body)

    async def _offer(self, number: str) -> sqlite3.Row:
        rows = await self._rows("SELECT body, format FROM offers WHERE id = ? AND channel = ?", number, self._channel)
        if not rows:
            raise Refused("That has been used or has run out, so nothing was done.")
        if rows[0]["format"] > saves.FORMAT:
            raise Refused("That menu is from a newer version of the bot, so nothing was done.")
        return rows[0]
