"""`horde run`, pointed at the port given. It can look up no other host.

With HOLD set, a Damage action keeps its worker thread busy for as long as the file of that name exists.
"""

import os
import sys

import discord
from yarl import URL

from bot import session
from bot.host.cli import app
from engine.actions import DamageHorde
from engine.game import apply


def stay_on_loopback(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        raise OSError(f"a test tried to reach {arguments[0]}")


def held(game, action):
    while isinstance(action, DamageHorde) and os.path.exists(os.environ["HOLD"]):
        sum(n for n in range(10**6))
    return apply(game, action)


if "HOLD" in os.environ:
    session.apply = held
sys.addaudithook(stay_on_loopback)
discord.http.Route.BASE = f"http://127.0.0.1:{sys.argv[1]}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{sys.argv[1]}/gateway")
app(["run"])
