"""Every command, and the buttons, menus and forms, on small and large games. ROUNDS sets the length of the run."""

import os
from random import Random

import pytest

from bot.handlers import components  # noqa: F401 (importing it registers the handlers)
from bot.handlers.commands import horde_group
from bot.interaction.controls import HANDLERS
from tests.benchmarks.bot.figures import Times
from tests.bot.wire.player import Player, controls
from tests.bot.wire.process import check_log, running
from tests.conftest import SHARED

ROUNDS = max(2, int(os.environ.get("ROUNDS", "8")))  # One may end before the heroes have a turn.
GAMES = ("gargoyle", "vampire", "zombie", "large", "phyrexian-against-the-horde", "demon-13-lords")
LIST = b"60 Zombie Token\n20 Death Baron\n20 Grave Titan"
EDICTS = b"1 Cruel Edict\n1 Hymn to Tourach\n1 Mind Rot\n60 Zombie Token"

# What is sent at each kind of stop, and then undone. TILE is one of the Horde's creatures, SPELL a waiting spell.
COMMANDS = {
    "heroes": [
        ("damage", {"amount": 9}),
        ("life", {"change": "-3"}),
        ("destroy", {"which": "all creatures"}),
        ("exile", {"which": "TILE"}),
        ("bounce", {"which": "TILE"}),
        ("hit", {"which": "all creatures", "amount": 2}),
        ("modify", {"which": "all creatures", "change": "-1/-1"}),
        ("move", {"which": "top 3", "zone": "library", "to": "battlefield"}),
        ("make", {"action": "sacrifice"}),
        ("cast", {"card": "Wrath of God"}),
        ("cast", {"card": "Ghostly Prison"}),
        ("cast", {"card": "Adeline; Blood Artist; 3 1/1 Soldiers"}),
        ("damage", {"attackers": "Baneslayer Angel; 3 1/1"}),
        ("walker", {"name": "Jace", "loyalty": 3}),
        ("report", {"event": "died"}),
        ("seat", {"number": 2, "action": "swap"}),
        ("config", {"setting": "flips", "value": "2"}),
        ("end", {"how": "concede"}),
    ],
    "reveal": [("counter", {"spell": "SPELL"})],
    "attack": [("block", {"blocks": "TILE by 3/3"})],
}
LOOKS = [
    ("show", {}),
    ("show", {"what": "log"}),
    ("card", {"name": "Sol Ring"}),
    ("export", {}),
    ("help", {}),
    ("deck import", {"name": "mine", "file": LIST}),
    ("deck mine", {"name": "own", "file": b"1 Blood Artist\n1 Serra Angel\n1 Path to Exile\n97 Plains"}),
    ("deck list", {}),
    ("deck show", {"name": "mine"}),
    ("deck edit", {"name": "mine"}),
    ("deck export", {"name": "mine"}),
    ("deck delete", {"name": "mine"}),
]
TYPED = {
    "amount": "3", "answer": "1", "among": "5", "blockers": "3/3", "card": "Wrath of God", "change": "-1",
    "loyalty": "3", "name": "Jace", "which": "top 1", "note": "Two Forests",
}  # fmt: skip


def kind_of(control):
    return control["custom_id"].split(":")[1]


class Timed:
    """A game whose every answer is timed. Each game is in a new server, to stay clear of the flood limit."""

    def __init__(self, discord, game):
        self.discord, self.game, self.times, self.games = discord, game, Times(), 0
        self.refusals = Times()

    def note(self, name, reply):
        refused = reply.private and not (reply.body.get("embeds") or reply.body.get("components") or reply.files)
        (self.refusals if refused else self.times)[name].append(reply.seconds)
        return reply

    async def send(self, command, /, **options):
        return self.note(f"/{command}", await self.player.send(command, **options))

    async def start(self):
        self.games += 1
        self.player, deck = Player(self.discord, self.games), self.game
        for file in SHARED.glob(f"decklists/{deck}.*"):
            await self.send("deck import", name="theirs", file=file.read_bytes())
            deck = "theirs"
        if deck != "large":
            return await self.send("start", deck=deck, heroes=4, setup=1, life=1000, seed=self.games)
        await self.send("start", deck="gargoyle", heroes=8, setup=1, life=10**6, seed=self.games)
        await self.player.do("damage", amount=100)
        await self.player.do("move", which="all creatures", zone="graveyard", to="battlefield")
        return await self.player.do("make", action="token", count=100_000, what="1/1 black Rat")


@pytest.mark.parametrize("game", GAMES)
async def test_commands(discord, folder, game):
    timed = Timed(discord, game)
    async with running(discord, folder):
        await timed.start()
        for _ in range(ROUNDS * 3):
            await timed.send("next")
            state = await timed.player.state()
            if state["phase"] == "over":
                await timed.start()
                continue
            creatures = (tile["name"] for tile in state["battlefield"] if tile["power"] is not None)
            names = {"TILE": f"1 {next(creatures, '')}", "SPELL": next((s["name"] for s in state["stack"]), "")}
            for command, options in COMMANDS.get(state["phase"], ()):
                for key, value in options.items():
                    if isinstance(value, str):
                        options = options | {key: value.replace("TILE", names["TILE"]).replace("SPELL", names["SPELL"])}
                if not (await timed.send(command, **options)).private:
                    await timed.send("undo")
            if state["phase"] == "heroes":
                for command, options in LOOKS:
                    await timed.send(command, **options)
    floor = timed.times["/help"]
    timed.times["/help (the floor: no game, save or picture)"] = timed.times.pop("/help")
    timed.times.report(f"Commands: {game}")
    sent = {name.split(" (")[0] for name in (*timed.times, *timed.refusals)}
    every = {f"/{c.qualified_name.removeprefix('horde ')}" for c in horde_group().walk_commands()}
    assert floor and every - sent <= {"/deck", "/deck simulate"}  # The simulator has a test of its own.
    check_log(folder)


@pytest.mark.parametrize("game", GAMES)
async def test_presses(discord, folder, game):
    """Presses at random, favouring the main button and whatever has been pressed least."""
    timed, dice = Timed(discord, game), Random(1)

    async with running(discord, folder):
        for press in range(ROUNDS * 60):
            if press % 120 == 0:
                shown = board = await timed.start()
            shown = board if dice.random() < 0.2 else shown
            offered = list(controls(shown.body))
            control = min(offered, key=lambda one: dice.random() * (1 + len(timed.times.get(kind_of(one), ()))))
            if shown is board and dice.random() < 0.4:
                control = offered[0]
            picked = [dice.choice(control["options"])["value"]] if "options" in control else []
            reply = timed.note(kind_of(control), await timed.player.tap(shown, control, *picked))
            if "custom_id" in reply.body:
                reply = timed.note(kind_of(reply.body), await timed.player.submit(reply, shown, TYPED))
            if reply.body.get("components"):
                shown = reply
                board = reply if reply.body.get("embeds") and not reply.private else board
            else:
                shown = board = await timed.player.do("show")
    timed.times.report(f"Taps: {game}")
    check_log(folder)


async def test_every_control(discord, folder):
    """Each kind of button, menu and form, in a scene that offers it."""
    timed = Timed(discord, "gargoyle")

    async def press(on, kind, label="", **typed):
        """Uses the control of this kind whose label, or one of whose options, has `label`; and sends its form."""
        offered = (one for one in controls(on.body) if kind_of(one) == kind)
        control = next(one for one in offered if "options" in one or label in one["label"])
        picked = [next(o["value"] for o in control["options"] if label in o["label"])] if "options" in control else []
        reply = timed.note(kind, await timed.player.tap(on, control, *picked))
        if "custom_id" in reply.body:
            reply = timed.note(kind_of(reply.body), await timed.player.submit(reply, on, TYPED | typed))
        return reply

    async def more(kind, label="", **typed):
        return await press(await press(await do("show"), "more"), kind, label, **typed)

    async def choosing_a_horde():
        await do("end", how="concede")
        await press(await press(await send("start", deck="menu", heroes=4), "choose", "Battle the Horde"), "chosen")
        await do("end", how="concede")
        await press(await press(await do("start", deck="minotaur", heroes=4), "ask-strength"), "strength", "Precon")

    async def heroes_side():
        await do("end", how="concede")
        await send("deck import", name="blood", rules="gargoyle", file=b"1 Innocent Blood\n60 Zombie Token")
        await do("start", deck="blood", heroes=2, setup=1, shuffle=False)
        await send("deck mine", name="own", file=b"1 Serra Angel\n99 Plains")
        await press(await send("deck mine"), "mine-add", name="other", list="1 Blood Artist")
        await press(await send("deck mine"), "mine-delete", "other")
        await press(await send("deck mine"), "mine-pick", "own")
        await press(await send("deck mine"), "ask-seat-decks")
        await do("cast", card="5 3/3", hero=2)
        await press(await do("cast", card="5 2/2"), "ask-attack", amount="")
        await do("undo")  # The attack has milled the spell.
        await do("next")
        attack = await press(await press(await do("next"), "which"), "ask-which")
        await press(attack, "ask-blockers")
        guest = Player(discord, timed.games)
        guest.id += 10**6
        await guest.do("seat")
        await press(await send("seat", number=2), "swap")
        await press(await send("seat", number=1), "displace")
        await press(await send("cast", card="angel of"), "which-card")
        await guest.do("life", change="-1")
        await do("undo")
        await do("life", change="-2")
        await press(await send("show", what="lost"), "bring-back")

    async def other_readings():
        doubtful = b"Zombies (5)\n3 Death Baron\n1 Vengeful Dead"
        await send("deck import", name="odd", file=b'lords = ["Grave Titan"]\nlist = "9 Zombie Token"')
        await press(await send("deck import", name="odd", file=LIST), "deck-replace")
        await press(await send("deck import", name="doubtful", file=doubtful), "deck-other")
        await press(await send("deck mine", name="odd", file=b"Death Baron (90)\nGrave Titan (21)"), "mine-other")

    async with running(discord, folder):
        for _ in range(ROUNDS):
            await timed.start()
            do, send = timed.player.do, timed.player.send
            await press(await send("start", deck="gargoyle"), "start-over")
            await do("end", how="concede")
            picker = await press(await do("start", deck="gargoyle"), "join", "Join")
            await press(picker, "begin")
            await press(await press(await more("ending"), "end", "Concede"), "rematch")
            await do("end", how="concede")

            await do("start", deck="gargoyle", players="Bob, Cy", setup=1, life=1000, seed=timed.games)
            await more("sit")
            await press(await press(await more("ending"), "ask-note"), "resume")
            await more("ask-make", count="1")
            await more("ask-move")
            panel = await press(await more("ask-walker"), "piece", "Jace")
            await press(panel, "loyalty", "+1")
            await press(panel, "gone")
            await do("make", action="token", count=9, what="7/7 green Wurm")
            panel = await press(await press(await do("show"), "piece", "Wurm"), "how-many", "2 of")
            await press(panel, "ask-hit")
            await press(panel, "ask-change", change="+1/+1")
            await press(await press(await do("show"), "piece", "Wurm"), "tile", "Destroy")
            await press(await send("cast", card="Swords to Plowshares"), "choice")
            panel = await press(await do("cast", card="Jace Beleren"), "piece", "Beleren")
            await press(panel, "ability")
            await press(await press(await do("cast", card="Blood Artist"), "report"), "ask-life")
            await more("ask-report")
            await press(await press(await press(await more("history"), "history"), "undo"), "redo")
            for _ in range(9):
                await press(await do("show"), "ask-damage", amount="9")
                await do("make", action="unmill", count=9)
            await press(await more("look", "log"), "page")
            await press(await do("cast", card="Blaze"), "ask-answer")
            await press(await do("show"), "answer", "Wurm")

            await do("end", how="concede")
            await send("deck import", name="edicts", rules="gargoyle", file=EDICTS)
            await do("start", deck="edicts", heroes=4, setup=1, shuffle=False)
            board = await press(await do("cast", card="Ghostly Prison"), "next")
            board = await press(await press(board, "counter", "Mind Rot"), "next")
            await press(board, "left")
            board = await press(await press(await press(board, "ask-roll"), "ask-block"), "ask-blocks")
            await press(await press(board, "fog"), "ask-cast", card="Howling Mine")
            await more("ask-wipe")

            for command, options in (("deck import", {"name": "pasted"}), ("deck edit", {"name": "pasted"})):
                form = await send(command, **options)
                timed.note(kind_of(form.body), await timed.player.submit(form, board, {"list": LIST.decode()}))
            await heroes_side()
            await choosing_a_horde()
            await other_readings()
            await press(await send("config", forget=True), "forget")
    timed.times.report("Every control")
    assert set(HANDLERS) - set(timed.times) == set()
    check_log(folder)


async def test_autocomplete(discord, folder):
    """Names as they are typed, letter by letter, some with a slip."""
    names = (
        "Wrath of God",
        "lightning bolt",
        "Swords to Plowshares",
        "jace, the mind",
        "cyclonik rfit",
        "zzqx",
        "æther",
    )
    times, ann = Times(), Player(discord)
    async with running(discord, folder):
        await ann.do("start", deck="gargoyle", heroes=4, setup=0)
        await ann.do("next")
        for command, option in (("cast", "card"), ("card", "name"), ("destroy", "which"), ("start", "deck")):
            for name in names:
                for length in range(len(name) + 1):
                    reply = await ann.complete(command, option, name[:length])
                    times[f"/{command} {option}"].append(reply.seconds)
        assert (await ann.complete("cast", "card", "wrath of go")).body["choices"][0]["name"] == "Wrath of God"
    times.report("Autocomplete")


async def test_a_table_beside_the_simulator(discord, folder):
    times, ann = Times(), Player(discord)
    async with running(discord, folder) as process:
        await ann.do("start", deck="gargoyle", heroes=4, setup=1)
        times["/deck simulate, its first words"].append(
            (await Player(discord, 1).send("deck simulate", name="gargoyle")).seconds
        )
        for command in ("next", "undo") * 50:
            times[f"/{command} meanwhile"].append((await ann.do(command)).seconds)
        process.terminate()
        assert await process.wait() == 0
    times.report("Beside the simulator", total=False)
    check_log(folder)
