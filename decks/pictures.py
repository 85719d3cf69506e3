"""Card pictures, fetched in the background into a folder of bounded size."""

import asyncio
import hashlib
import logging
import os
import time
from collections.abc import Iterable
from pathlib import Path

import aiohttp

from decks import scryfall
from decks.catalogue import Catalogue
from engine.model.cards import Card

log = logging.getLogger(__name__)

MAX_BYTES = 200_000_000  # about 2,000 pictures
MAX_PICTURE = 2_000_000
MAX_WAITING = 2_000
API_GAP = 0.2  # seconds between requests to the API, which allows ten a second; its file hosts have no limit
BACK_OFF = 35.0  # a 429 shuts a client out for 30 seconds
RETRY_SECONDS = 3600.0


class Pictures:
    def __init__(self, data_dir: Path, offline: bool, *, api: str = scryfall.API, limit: int = MAX_BYTES) -> None:
        self._folder, self._offline, self._api, self._limit = data_dir / "pictures", offline, api, limit
        self._catalogue = Catalogue(data_dir)
        self._waiting: dict[Path, Card] = {}
        self._failed: dict[Path, float] = {}  # when
        self._worker: asyncio.Task[None] | None = None

    def cached(self, card: Card) -> Path | None:
        path = self._path(card)
        return path if path.exists() else None

    def want(self, cards: Iterable[Card]) -> None:
        """Asks for these, and their backs, in order. Call it on the event loop."""
        if self._offline:
            return
        now = time.monotonic()
        self._failed = {path: when for path, when in self._failed.items() if now - when < RETRY_SECONDS}
        printed = (card for card in cards if card.id or card.picture)
        for face in dict.fromkeys(face for card in printed for face in (card, card.back) if face):
            path = self._path(face)
            if not _refresh(path) and path not in self._failed and len(self._waiting) < MAX_WAITING:
                self._waiting[path] = face
        if self._waiting and (self._worker is None or self._worker.done()):
            self._worker = asyncio.create_task(self._work())

    async def settled(self) -> None:
        """Waits until nothing more is to be fetched."""
        if self._worker:
            await asyncio.wait([self._worker])

    async def close(self) -> None:
        self._offline = True
        if self._worker:
            self._worker.cancel()
        await self.settled()

    def _path(self, card: Card) -> Path:
        key = card.id or card.picture.partition("?")[0] or f"{card.name} {card.type_line} {card.text}"  # a back face
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.jpg"

    async def _work(self) -> None:
        while self._waiting:  # More may be wanted while a session closes.
            async with scryfall.session("image/*") as http:
                while self._waiting:
                    path, face = next(iter(self._waiting.items()))
                    if not await self._get(http, path, face):
                        self._failed[path] = time.monotonic()
                    del self._waiting[path]

    async def _get(self, http: aiohttp.ClientSession, path: Path, face: Card) -> bool:
        """Tries the card's own printing, and then the catalogue's: Scryfall's ids and addresses can change."""
        own = face.picture or (face.id and f"{self._api}/cards/{face.id}?format=image&version=normal")
        for url in dict.fromkeys(filter(None, (own, await asyncio.to_thread(self._catalogue.picture, face)))):
            try:
                await self._fetch(http, path, url)
                return True
            except (aiohttp.ClientError, OSError, ValueError) as error:
                if isinstance(error, aiohttp.ClientResponseError) and error.status == 429:
                    await asyncio.sleep(BACK_OFF)
                log.info("No picture from %s: %s", url, scryfall.explained(error))
        return False

    async def _fetch(self, http: aiohttp.ClientSession, path: Path, url: str) -> None:
        if url.startswith(self._api):
            await asyncio.sleep(API_GAP)
        data = bytearray()
        async with http.get(url) as reply:
            async for chunk in reply.content.iter_any():
                data += chunk
                if len(data) > MAX_PICTURE:
                    raise ValueError("it is too large")
        if not (data.startswith(b"\xff\xd8") and b"\xff\xd9" in data[-64:]):
            raise ValueError("it is not a whole JPEG")
        await asyncio.to_thread(self._store, path, bytes(data))

    def _store(self, path: Path, data: bytes) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        part = path.with_suffix(f".{os.getpid()}.part")
        part.write_bytes(data)
        part.replace(path)
        room = self._limit
        for status, file in sorted(((f.stat(), f) for f in self._folder.iterdir()), key=lambda p: -p[0].st_mtime_ns):
            room -= status.st_size
            if room < 0:
                file.unlink(missing_ok=True)


def _refresh(path: Path) -> bool:
    """Makes a picture the last to be dropped, and returns whether it is here."""
    try:
        os.utime(path)
    except OSError:
        return False
    return True
