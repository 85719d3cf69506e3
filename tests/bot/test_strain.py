"""The bot as a process, under strain: lost connections, slow work, and people who ask for far too much."""

import asyncio
import random
import sys

import pytest

from tests.bot.wire.player import Player, controls
from tests.bot.wire.process import check_log, running

MEMORY = 512 * 2**20
ABSURD = {
    "loop": "Whenever a creature you control enters, create a 1/1 black Rat creature token.",
    "doubler": "Whenever a creature you control enters, create a token that's a copy of this creature.",
    "drain": "Whenever you gain life, each opponent loses 1 life.\nWhenever an opponent loses life, you gain 1 life.\n"
    "When this creature enters, you gain 1 life.",
    "swarm": "When this creature enters, create 999999 1/1 black Rat creature tokens.\n" * 15,
    "phoenix": "When this creature dies, return it to the battlefield.\nWhen this creature enters, sacrifice it.",
    "babble": "When this creature enters, " + "each creature and each creature or " * 40 + "draws a card.",
}


def deck_of(text, size="1/1"):
    card = f'[[card]]\nname = "Thing"\ntype = "Creature — Horror"\nsize = "{size}"\ntext = """{text}"""'
    return f'list = "60 Thing"\n{card}'.encode()


@pytest.fixture
async def capped(discord, tmp_path):
    """A bot that gets no more than MEMORY, and must log no error."""
    if sys.platform != "linux":
        pytest.skip("needs prlimit")
    import resource

    async with running(discord, tmp_path) as process:
        resource.prlimit(process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
        yield
        assert process.returncode is None
    check_log(tmp_path)


async def test_games_and_their_buttons_outlive_every_kind_of_lost_connection(discord, tmp_path):
    ann = Player(discord)
    async with running(discord, tmp_path):
        board = await ann.do("start", deck="gargoyle", heroes=2, setup=1, life=50)
        for how in ("drop", "reconnect"):
            await discord.hang_up(how)
            await ann.do("life", change="-1")  # sent in the gap, and so delivered on the resume
        assert discord.log_ins == 1
        await discord.hang_up("invalidate")
        await asyncio.wait_for(discord.connected.wait(), 60)
        assert not (await ann.tap(board, next(controls(board.body)))).private
        game = await ann.state()
    assert (discord.log_ins, game["life"], game["phase"]) == (2, 48, "reveal")
    check_log(tmp_path)


async def test_slow_work_in_a_thread_is_deferred_while_other_tables_play(discord, tmp_path):
    ann, bob, hold = Player(discord), Player(discord, 1), tmp_path / "hold"
    hold.touch()
    async with running(discord, tmp_path, HOLD=str(hold)):
        for player in (ann, bob):
            await player.do("start", deck="zombie", heroes=4)
        slow = asyncio.create_task(ann.do("damage", amount=5, source="spell"))
        await asyncio.wait_for(discord.deferred.wait(), 60)
        await bob.do("next")
        assert not slow.done()
        hold.unlink()
        assert (await slow).body["components"]
        assert len((await ann.state())["graveyard"]) == 5
    check_log(tmp_path)


async def test_too_much_of_anything_meets_a_limit_while_another_table_plays(discord, capped):
    ann, bob = Player(discord), Player(discord, 1)
    await bob.do("start", deck="zombie", heroes=1, life=1000)

    async def beside(player, command, **options):
        reply, _ = await asyncio.gather(player.send(command, **options), bob.do("life", change="-1"))
        return reply

    await ann.do("start", deck="gargoyle", heroes=8, setup=1)
    before = await ann.state()
    huge = 2**53 - 1  # the most that Discord sends
    for command, options in (
        ("start", {"deck": "zombie", "heroes": 1, "size": huge}),
        ("damage", {"amount": huge, "source": "spell"}),
        ("life", {"change": "+" + "9" * 5999}),
        ("make", {"action": "token", "count": huge, "what": "Zombie"}),
        ("destroy", {"which": "zombie, " * 750}),
        ("walker", {"name": "Jace", "loyalty": huge}),
        ("undo", {"steps": huge}),
        ("config", {"setting": "flips", "value": str(huge)}),
        ("deck import", {"name": "long", "file": b"1 Zombie Token\n" * 600_000}),
        ("deck import", {"name": "many", "file": b"999999999999 Zombie Token"}),
        ("deck import", {"name": "noise", "file": random.Random(1).randbytes(900_000)}),
        ("deck import", {"name": "deep", "file": b"list = " + b"[" * 900_000}),
        ("deck import", {"name": "wordy", "file": deck_of("Flying. " * 100_000)}),
    ):
        refusal = await beside(ann, command, **options)
        assert refusal.private and "went wrong" not in refusal.body["content"], (command, refusal.body)
    assert await ann.state() == before

    for number, (name, text) in enumerate(ABSURD.items(), 2):
        player = Player(discord, number)
        await player.do("deck import", name=name, rules="gargoyle", file=deck_of(text, "999999/999999"))
        await player.do("start", deck=name, heroes=1, setup=1, life=10**6, seed=1)
        for _ in range(2):
            reply = await beside(player, "next")
            assert not reply.private or "over" in reply.body["content"], (name, reply.body)
    assert (await bob.state())["life"] == 1000 - 13 - 2 * len(ABSURD)


async def test_one_users_flood_over_many_channels_does_not_keep_another_waiting(discord, capped):
    bob, tables = Player(discord, 1), [Player(discord, number) for number in range(2, 202)]
    await bob.do("start", deck="zombie", heroes=1)
    for table in tables:
        table.id = tables[0].id
    flood = [asyncio.create_task(table.do("start", deck="zombie", heroes=1)) for table in tables]
    await asyncio.sleep(0)
    await bob.do("next")
    assert sum(task.done() for task in flood) < len(flood) / 4
    await asyncio.gather(*flood)
