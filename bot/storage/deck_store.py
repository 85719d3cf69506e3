"""A server's decks, in the bot's database. Every query names the server."""

import hashlib
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs
from rapidfuzz import fuzz, process

from bot.storage.database import Database
from bot.text import one_line
from decks import bundled
from decks.deck import Deck, dump, load
from decks.errors import DeckError
from decks.limits import MAX_DECKS
from engine.model.language import fold

MAX_NAME = 40


class User(NamedTuple):
    """Someone who wants to change a deck, and whether they may manage the server."""

    guild: int
    id: int
    manager: bool


class StoredDeck(NamedTuple):
    """A server's deck as it is stored, with the id of the user who owns it."""

    name: str
    owner: int
    body: bytes

    @property
    def deck(self) -> Deck:
        return load(self.body)

    @property
    def version(self) -> str:
        """A hash that changes whenever the deck does, to detect edits made while a form was open."""
        return hashlib.sha256(self.body).hexdigest()[:16]


def tidy(name: str) -> str:
    return one_line(name, 100)


async def new_name(database: Database, guild: int, typed: str) -> str:
    """Returns the typed name, tidied, if a server's deck may have it: a bundled deck's only if it has it already."""
    name = tidy(typed)
    if not 0 < len(name) <= MAX_NAME or name.count(":") + name.count("%") > 10:  # Those two are long in a form's id.
        raise DeckError(f"A deck's name has 1 to {MAX_NAME} characters, and few colons or per cent signs.")
    if name.lower() in bundled.names() and not await stored(database, guild, name):
        raise DeckError(f'A bundled deck is called {name.lower()}. Choose another name, such as "my {name.lower()}".')
    return name


async def own_names(database: Database, guild: int) -> list[str]:
    return [name for (name,) in await database.rows("SELECT name FROM decks WHERE guild = ? ORDER BY name", guild)]


async def stored(database: Database, guild: int, name: str) -> StoredDeck | None:
    rows = await database.rows("SELECT name, owner, body FROM decks WHERE guild = ? AND name = ?", guild, tidy(name))
    return StoredDeck(*rows[0]) if rows else None


async def titles(database: Database, guild: int) -> dict[str, str]:
    """The title of each deck that can be played here, by its name. A damaged deck has none."""
    rows = await database.rows(
        """SELECT name, CASE WHEN json_valid(text) THEN json_extract(text, '$.deck.title') END
        FROM (SELECT name, CAST(body AS TEXT) AS text FROM decks WHERE guild = ?)""",
        guild,
    )
    return bundled.titles() | {name: str(title or name) for name, title in rows}


def same_title(a: str, b: str) -> bool:
    """Whether two titles are alike but for case, punctuation and a leading "The"."""
    return len({fold(title.casefold().removeprefix("the ")) for title in (a, b)}) == 1


async def _name_of(database: Database, guild: int, typed: str) -> str:
    """The name of the deck that has this name or, failing that, this title. If there is none, it suggests some."""
    typed = tidy(typed)
    if await database.rows("SELECT 1 FROM decks WHERE guild = ? AND name = ?", guild, typed):
        return typed
    if typed.lower() in bundled.names():
        return typed.lower()
    known = await titles(database, guild)
    titled = [name for name, title in known.items() if same_title(title, typed)]
    if len(titled) == 1:
        return titled[0]
    if titled:
        raise DeckError(f"Several decks have that title. Give the name of one: {' or '.join(titled[:10])}.")
    called = {title: name for name, title in known.items()} | {name: name for name in known}
    near = process.extract(typed, list(called), scorer=fuzz.WRatio, processor=str.casefold, score_cutoff=75, limit=3)
    meant = dict.fromkeys(called[match] for match, _, _ in near)
    hint = f"Did you mean {' or '.join(meant)}?" if near else "/horde deck list has them all."
    raise DeckError(f"No deck here is called {typed}. {hint}")


async def find(database: Database, guild: int, typed: str) -> Deck:
    """Returns the deck of this name or title: the server's, or else a bundled one.

    A campaign gets its levels as they are now. It keeps its own copy of one that has been deleted.
    """
    deck = await _as_saved(database, guild, typed)
    now = await levels(database, guild, [level.name for level in deck.levels], deck.levels)
    return structs.replace(deck, levels=tuple(now[level.name] for level in deck.levels)) if now else deck


async def levels(database: Database, guild: int, typed: Sequence[str], copies: Sequence[Deck] = ()) -> dict[str, Deck]:
    """The decks that these names or titles mean. `copies` stand in for those that can no longer be levels."""
    found = {}
    for name in typed:
        copy = next((deck for deck in copies if deck.name == name), None)
        try:
            deck = await _as_saved(database, guild, name)
        except DeckError as error:
            if copy is None:
                raise DeckError(f"A level cannot be found. {error}") from None
            deck = copy
        found[name] = copy if copy and (deck.levels or deck.name != name) else deck
    return found


async def _as_saved(database: Database, guild: int, typed: str) -> Deck:
    name = await _name_of(database, guild, typed)
    found = await stored(database, guild, name)
    return found.deck if found else bundled.load(name)


async def changeable(database: Database, user: User, typed: str) -> StoredDeck:
    """Returns the server's deck of this name or title, and refuses if this user may not change it."""
    name = await _name_of(database, user.guild, typed)
    found = await stored(database, user.guild, name)
    if found is None:
        raise DeckError(f"{name} is bundled and stays as it is. Export it, and import that under another name.")
    check_may_change(found, user)
    return found


def check_may_change(found: StoredDeck | None, user: User) -> None:
    if found and found.owner != user.id and not user.manager:
        raise DeckError(f"{found.name} is someone else's deck. Only its owner or a server manager can change it.")


async def save(database: Database, user: User, deck: Deck, replacing: StoredDeck | None) -> StoredDeck:
    """Adds a deck, or takes the place of `replacing`, provided that nobody has got there first."""
    body = dump(deck)

    def write(db: sqlite3.Connection) -> None:
        if replacing:
            cursor = db.execute(
                "UPDATE decks SET name = ?, body = ? WHERE guild = ? AND name = ? AND owner = ? AND body = ?",
                (deck.name, body, user.guild, *replacing),
            )
        else:
            ((count,),) = db.execute("SELECT count(*) FROM decks WHERE guild = ?", (user.guild,))
            if count >= MAX_DECKS:
                raise DeckError(f"This server has {MAX_DECKS} decks, which is the limit. Delete one first.")
            cursor = db.execute(
                "INSERT OR IGNORE INTO decks VALUES (?, ?, ?, ?)", (user.guild, deck.name, user.id, body)
            )
        if not cursor.rowcount:
            raise DeckError(f"Someone changed {deck.name} just now, so nothing was saved. Look at it and try again.")

    await database.transaction(write)
    return StoredDeck(deck.name, replacing.owner if replacing else user.id, body)


async def delete(database: Database, guild: int, found: StoredDeck) -> None:
    await database.rows("DELETE FROM decks WHERE guild = ? AND name = ? AND owner = ?", guild, found.name, found.owner)
