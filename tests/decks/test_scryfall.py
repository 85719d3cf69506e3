"""Downloads, against a stand-in for Scryfall on loopback."""

import asyncio
import os
from itertools import pairwise

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from decks import pictures, scryfall
from decks.catalogue import FILE, Catalogue
from decks.errors import DeckError
from decks.pictures import Pictures
from engine.model.cards import Card
from tests.decks.small_catalogue import CARDS, card, packed

JPEG = b"\xff\xd8" + bytes(996) + b"\xff\xd9"


class Scryfall:
    def __init__(self):
        self.file, self.fault, self.requests = packed(), None, []

    async def answer(self, request):
        self.requests.append((request.path, asyncio.get_running_loop().time()))
        if not request.headers["User-Agent"].startswith("HordeMagicBot/") or "Accept" not in request.headers:
            return web.Response(status=400)
        if isinstance(self.fault, int):
            return web.json_response({"object": "error"}, status=self.fault)
        if request.path == "/bulk-data/oracle-cards":
            return web.json_response({} if self.fault == "no address" else {"jsonl_download_uri": f"{self.url}/file"})
        if request.path.startswith("/cards/"):
            raise web.HTTPFound("/picture")
        body = b"<html>" if self.fault == "page" else self.file if request.path == "/file" else JPEG
        if self.fault != "cut":
            return web.Response(body=body)
        reply = web.StreamResponse(headers={"Content-Length": str(len(body))})
        await reply.prepare(request)
        await reply.write(body[:100])
        request.transport.close()
        return reply


@pytest.fixture
async def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    site, app = Scryfall(), web.Application()
    app.router.add_get("/{path:.*}", site.answer)
    async with TestServer(app, host="127.0.0.1") as server:
        site.url = str(server.make_url("")).rstrip("/")
        yield site


async def test_download(site, tmp_path):
    stages = {}
    built = await scryfall.update(tmp_path, lambda stage, *how_far: stages.update({stage: how_far}), site.url)
    assert built == (len(CARDS) - 1, 1)
    assert stages == dict.fromkeys(("Downloading", "Loading"), (len(site.file), len(site.file)))
    assert Catalogue(tmp_path).card("Xathrid Demon")


@pytest.mark.parametrize("fault", [429, 404, 503, "cut", "page", "no address", "bad line"])
async def test_a_failure_leaves_the_old_catalogue(site, tmp_path, fault):
    await scryfall.update(tmp_path, api=site.url)
    site.fault, site.file = fault, packed([card("Newcomer"), *([{"name": 3}] if fault == "bad line" else [])])
    with pytest.raises(DeckError):
        await scryfall.update(tmp_path, api=site.url)
    assert (Catalogue(tmp_path).card("Newcomer"), Catalogue(tmp_path).card("Xathrid Demon").power) == (None, "7")
    assert os.listdir(tmp_path) == [FILE]


async def test_it_tries_again_and_refreshes_weekly(site, tmp_path, monkeypatch):
    async def until(condition):
        async with asyncio.timeout(20):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    monkeypatch.setattr(scryfall, "CHECK_SECONDS", 0.01)
    site.fault, cards = 429, Catalogue(tmp_path)
    task = asyncio.create_task(scryfall.keep_fresh(tmp_path, site.url))
    await until(lambda: len(site.requests) > 1)
    site.fault = None
    await until(lambda: cards.loaded)
    site.file = packed([card("Newcomer")])
    await asyncio.sleep(0.1)
    assert not cards.card("Newcomer")
    os.utime(tmp_path / FILE, (0, 0))
    await until(lambda: cards.card("Newcomer"))
    task.cancel()
    await asyncio.wait([task])


async def fetched(store, cards):
    store.want(cards)
    await store.settled()
    return [store.cached(one) is not None for one in cards]


async def test_pictures_by_address_or_by_id(site, tmp_path):
    store = Pictures(tmp_path, False, api=site.url)
    cards = [Card("A", "", picture=f"{site.url}/picture"), *(Card(n, "", id=n) for n in "BC"), Card("D", "")]
    assert store.cached(cards[0]) is None
    assert await fetched(store, cards) == await fetched(store, cards) == [True, True, True, False]
    assert (store.cached(cards[1]).read_bytes(), len(site.requests)) == (JPEG, 5)
    times = [when for path, when in site.requests if path.startswith("/cards/")]
    assert all(later - earlier >= 0.1 for earlier, later in pairwise(times))


async def test_the_pictures_least_lately_wanted_are_dropped(site, tmp_path):
    store = Pictures(tmp_path, False, api="http://127.0.0.1:1", limit=2500)
    cards = [Card(name, "", picture=f"{site.url}/{name}") for name in "ABC"]
    for index in (0, 1, 0, 2):
        await fetched(store, [cards[index]])
        await asyncio.sleep(0.02)
    assert [store.cached(one) is not None for one in cards] == [True, False, True]


@pytest.mark.parametrize("fault", [404, 429, "cut", "page"])
async def test_a_bad_picture_is_not_kept_or_asked_for_again(site, tmp_path, monkeypatch, fault):
    monkeypatch.setattr(pictures, "BACK_OFF", 0)
    site.fault, store = fault, Pictures(tmp_path, False, api="http://127.0.0.1:1")
    cards = [Card("A", "", picture=f"{site.url}/A")]
    assert (await fetched(store, cards), await fetched(store, cards), len(site.requests)) == ([False], [False], 1)


async def test_offline_asks_for_nothing(site, tmp_path):
    store = Pictures(tmp_path, True, api=site.url)
    assert (await fetched(store, [Card("A", "", id="a")]), site.requests) == ([False], [])
    await store.close()
