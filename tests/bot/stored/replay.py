"""Opens a database of scenes, and makes the moves of a script in it. The maker and the test share this."""

import json
import lzma
import sqlite3
import time
from contextlib import asynccontextmanager, closing

from tests.bot.wire.player import Player, controls
from tests.bot.wire.process import check_log, horde, running
from tests.bot.wire.server import Reply

GUEST = 10**6  # added to a player's id, it gives a second person at their table


@asynccontextmanager
async def opened(discord, folder, packed):
    """The bot on a copy of the database, with no catalogue. Open menus run out with age, so they are dated today."""
    (folder / "old.db").write_bytes(lzma.decompress(packed.read_bytes()))
    with closing(sqlite3.connect(folder / "old.db")) as database, database:
        database.execute("UPDATE offers SET made = ?", (time.time(),))
    horde(folder, "restore", "old.db").check_returncode()
    async with running(discord, folder, HORDE_KEEP_DAYS="100000"):
        yield
    check_log(folder)


def text_of(reply):
    return json.dumps([reply.body.get("content"), reply.body.get("embeds")], ensure_ascii=False)


class Table:
    """A channel, in a server of its own, with the last message that had controls."""

    def __init__(self, discord, number, components=()):
        self.player, self.guest = Player(discord, number), Player(discord, number)
        self.guest.id += GUEST
        self.message = Reply({"components": components}, {}, 0)

    async def move(self, verb, options):
        """A command, or "tap" with a `label`, "pick" with an `option` from 0, or "elsewhere" for another channel.

        With the option `guest`, the second person does it. With `says`, the reply must have those words.
        """
        options = dict(options)
        player = self.guest if options.pop("guest", False) else self.player
        says, items = options.pop("says", ""), list(controls(self.message.body))
        if verb == "elsewhere":
            self.player.channel += GUEST
            return None
        if verb == "tap":
            button = next(item for item in items if item.get("label", "").startswith(options["label"]))
            reply = await player.tap(self.message, button)
        elif verb == "pick":
            menu = next(item for item in items if "options" in item)
            reply = await player.tap(self.message, menu, menu["options"][options["option"]]["value"])
        else:
            reply = await player.send(verb, **options)
        assert says in text_of(reply).lower()
        if reply.body.get("components"):
            self.message = reply
        return reply
