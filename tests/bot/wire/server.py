"""The part of Discord's HTTP API and gateway that the bot uses."""

import asyncio
import json
from dataclasses import dataclass, field
from itertools import count
from time import perf_counter

from aiohttp import web
from discord.utils import time_snowflake, utcnow

TOKEN = "not.a-real.token"
APPLICATION = "4242"
EPHEMERAL = 64
DEFERRALS = (5, 6)


def user(number, name):
    return {"id": str(number), "username": name, "global_name": name, "discriminator": "0", "avatar": None}


BOT = user(APPLICATION, "Horde") | {"bot": True}


def message(number, channel, body):
    return {
        "id": str(number), "channel_id": str(channel), "type": 0, "author": BOT, "content": body.get("content") or "",
        "flags": body.get("flags", 0), "embeds": [], "attachments": [], "components": body.get("components") or [],
        "mentions": [], "mention_roles": [], "pinned": False, "mention_everyone": False, "tts": False,
        "timestamp": "2027-01-01T00:00:00+00:00", "edited_timestamp": None,
    }  # fmt: skip


def respond(body, status=200):
    """discord.py takes a body for JSON only if its type has no charset."""
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


@dataclass
class Reply:
    """The first answer to an interaction that says something. A deferral does not."""

    body: dict
    files: dict
    seconds: float

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & EPHEMERAL)


@dataclass
class Asked:
    reply: asyncio.Future
    flags: int = 0
    sent: float = field(default_factory=perf_counter)


class Discord:
    def __init__(self):
        self.ids = count(10**15)
        self.uploads = {}
        self.connected = asyncio.Event()
        self.deferred = asyncio.Event()
        self.log_ins = 0
        self._asked = {}
        self._events = []  # of this session, to be sent again on a resume

    async def __aenter__(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/uploads/{id}", self._upload)
        app.router.add_get("/api/users/@me", self._log_in)
        app.router.add_get("/api/oauth2/applications/@me", self._application)
        app.router.add_route("*", "/api/applications/{id}/commands", self._commands)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", "/api/webhooks/{id}/{token}{rest:.*}", self._follow_up)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def dispatch(self, event, data):
        self._events.append({"op": 0, "t": event, "s": len(self._events) + 1, "d": data})
        if self._socket is not None:
            await self._socket.send_json(self._events[-1])

    async def hang_up(self, how):
        """Ends the connection as Discord does: "drop" it, ask for a "reconnect", or "invalidate" the session."""
        socket, self._socket = self._socket, None
        self.connected.clear()
        if how == "drop":
            await socket.close(code=4000)
        else:
            await socket.send_json({"op": {"reconnect": 7, "invalidate": 9}[how], "d": False})

    async def interact(self, interaction):
        """Sends an interaction, and waits for its Reply."""
        number = str(time_snowflake(utcnow()) + next(self.ids) % 2**22)
        asked = self._asked[number] = Asked(asyncio.get_running_loop().create_future())
        try:
            await self.dispatch("INTERACTION_CREATE", interaction | {"id": number, "token": number})
            return await asyncio.wait_for(asked.reply, 60)
        finally:
            del self._asked[number]

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                self._socket, self._events = socket, []
                self.log_ins += 1
                ready = {"user": BOT, "guilds": [], "session_id": "session", "shard": sent["d"]["shard"]}
                ready |= {"resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway"}
                await self.dispatch("READY", ready | {"application": {"id": APPLICATION, "flags": 0}})
                self.connected.set()
            elif sent["op"] == 6:
                for event in self._events[sent["d"]["seq"] :]:
                    await socket.send_json(event)
                self._socket = socket
                await self.dispatch("RESUMED", {})
                self.connected.set()
        return socket

    async def _upload(self, request):
        return web.Response(body=self.uploads[request.match_info["id"]])

    async def _log_in(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return respond({"message": "401: Unauthorized", "code": 0}, 401)
        return respond(BOT)

    async def _application(self, request):
        about = {"id": APPLICATION, "name": "Horde", "description": "", "icon": None, "owner": user(1, "Host")}
        return respond(about | {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""})

    async def _commands(self, request):
        return respond([])

    async def _callback(self, request):
        sent, files = await self._read(request)
        token, body = request.match_info["token"], sent.get("data") or {}
        if sent["type"] not in DEFERRALS:
            self._answer(token, body, files)
        elif token in self._asked:
            self._asked[token].flags = body.get("flags", 0)
            self.deferred.set()
        return respond({"interaction": {"id": token, "type": 2}})

    async def _follow_up(self, request):
        body, files = await self._read(request) if request.can_read_body else ({}, {})
        if body.get("content") == "…" and (asked := self._asked.get(request.match_info["token"])):
            asked.flags = 0  # The deferral is only being cleared away, and the answer follows it.
        elif body:
            self._answer(request.match_info["token"], body, files)
        return respond(message(next(self.ids), 1, body))

    def _answer(self, token, body, files):
        if (asked := self._asked.get(token)) and not asked.reply.done():
            body["flags"] = body.get("flags", 0) | asked.flags
            asked.reply.set_result(Reply(body, files, perf_counter() - asked.sent))

    async def _read(self, request):
        if request.content_type == "application/json":
            return await request.json(), {}
        parts = {part.filename: bytes(await part.read()) async for part in await request.multipart()}
        return json.loads(parts.pop(None)), parts
