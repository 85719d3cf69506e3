"""`horde run`, pointed at the port given. It can look up no other host."""

import sys

import discord
from yarl import URL

from bot.cli import app


def stay_on_loopback(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        raise OSError(f"a test tried to reach {arguments[0]}")


sys.addaudithook(stay_on_loopback)
discord.http.Route.BASE = f"http://127.0.0.1:{sys.argv[1]}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{sys.argv[1]}/gateway")
app(["run"])
