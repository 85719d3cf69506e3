"""Starts games: it asks before a running game is lost, lets players join, and starts again at another level."""

import asyncio
import secrets
from contextlib import suppress
from typing import Any

import discord
from discord import ButtonStyle
from msgspec import structs

from bot.errors import Refused, Repeated
from bot.handlers import close_games
from bot.handlers.close_games import Planned
from bot.handlers.seats import in_voice, seat_for
from bot.interaction.boundary import Interaction, guild_and_channel, mark_saved, reply, rewrite, server_of
from bot.interaction.controls import Press, address, button, handles, view
from bot.interaction.delivery import FAILED
from bot.render.views import summaries
from bot.render.views.buttons import make_it_close
from bot.render.views.message import COLORS, post
from bot.render.views.pacing import closeness
from bot.render.views.story.events import entry_of
from bot.session import Session, check_may_end, game_control, user_name
from bot.storage.store import DamagedSave
from bot.storage.table import BoardView, Party, Seat, Setup, Table, TableMeta, board_view
from bot.text import escape, listed
from decks.deck import Prepared
from engine.events import Event
from engine.model.records import Record
from engine.model.rules import MAX_HEROES
from engine.state.game_state import GameState

DAMAGED = -1  # in place of the id of a game that cannot be read


class PendingStart(Record, frozen=True):
    """A game that will start once someone confirms it or the players have joined."""

    setup: Setup
    replaces: int = 0  # the running game that may be lost
    joined: tuple[Seat, ...] = ()


async def start(interaction: Interaction, setup: Setup, offer: str = "") -> None:
    """`offer` is that of the menu which led here, if one did."""
    await _go_ahead(interaction, PendingStart(setup), offer)


async def _go_ahead(interaction: Interaction, plan: PendingStart, offer: str = "") -> None:
    """Takes the next step of a start: ask before replacing a game, ask who plays, or begin.

    The channel is not locked while the simulator works, so a game that is running goes on meanwhile.
    """
    setup, lock = plan.setup, interaction.client.store.lock(guild_and_channel(interaction)[1])
    game = await close_games.as_written(interaction, setup)
    if setup.strength:
        async with lock:
            if await _asks_first(interaction, plan, offer):
                return
    if setup.seats:
        game = await close_games.for_the_table(interaction, setup, game)
    warning = await close_games.known_verdict(game, len(setup.seats)) if close_games.wants_verdict(setup) else ""
    async with lock:
        if await _asks_first(interaction, plan, offer):
            return
        table = await _begin(interaction, setup, game, warning or "")
    if warning is None:
        await _warn_later(interaction, table, game)


async def _asks_first(interaction: Interaction, plan: PendingStart, offer: str) -> bool:
    """Asks whether to replace a game, or who plays, and returns whether it had to."""
    server, running = server_of(interaction), await _running(interaction)
    if offer:
        await server.offered(offer, dict)  # It is gone if someone else has just begun the game.
    if running and running != plan.replaces:
        again = await server.offer(structs.replace(plan, replaces=running))
        await reply(
            interaction,
            "A game is running in this channel, and starting over ends it. "
            "To keep it, start the new one in another channel or a thread.",
            view=view([button("Start over", address("start-over", again), ButtonStyle.danger)]),
            private=True,
        )
    elif not plan.setup.seats:
        plan = structs.replace(plan, joined=tuple(in_voice(interaction)[:MAX_HEROES]))
        await reply(interaction, **_picker(plan, await server.offer(plan)))
    else:
        return False
    return True


async def _warn_later(interaction: Interaction, table: Table, game: Planned) -> None:
    """Simulates a game that has begun, and says so if it is no contest and the Horde has not yet had a turn."""
    if warning := await close_games.simulated_verdict(game, table.game.heroes):
        now = await interaction.client.store.table(table.channel)
        if now and now.id == table.id and not (now.game.turn.number or now.game.result):
            with suppress(*FAILED):  # The game is whole without it.
                await reply(interaction, f"⚖️ {warning}", view=view([make_it_close(table)]))


async def _running(interaction: Interaction) -> int:
    """The id of the unfinished game here, if the caller may end it; 0 if there is none."""
    store, channel = interaction.client.store, guild_and_channel(interaction)[1]
    try:
        table = await store.table(channel)
    except DamagedSave:
        if good := await store.last_good(channel):
            check_may_end(interaction, good)
        return DAMAGED
    if table and str(interaction.id) in table.meta.used:
        raise Repeated
    if table is None or table.game.result:
        return 0
    check_may_end(interaction, table)
    return table.id


def _deal(setup: Setup, prepared: Prepared) -> tuple[GameState, list[Event], BoardView]:
    seed = secrets.randbelow(10**12) if setup.seed is None else setup.seed
    game, events = prepared.new_game(len(setup.seats), seed, shuffle=setup.shuffle)
    return game, events, board_view(game).foresee()


async def _begin(interaction: Interaction, setup: Setup, planned: Planned, no_contest: str = "") -> Table:
    deck, prepared = planned.deck, planned.prepared
    game, events, board = await asyncio.to_thread(_deal, setup, prepared)
    party, title, setup = Party(setup.seats), deck.title or deck.name, structs.replace(setup, deck=deck.name)
    beaten = closeness.beaten_note(await server_of(interaction).record(), setup, game.rules.difficulty)
    notes = await asyncio.to_thread(summaries.opening_notes, deck, prepared, game, setup, [planned.model_note, beaten])
    entry = entry_of(f"{user_name(interaction)} started {title} for {listed(party.names)}.", events, party)
    entry = structs.replace(entry, happened=(*notes, *entry.happened))
    meta = TableMeta(
        setup,
        title,
        used=(str(interaction.id),),
        starter=interaction.user.id,
        no_contest=no_contest,
        unstepped=planned.unstepped,
    )
    table = await interaction.client.store.begin(
        Table(0, *guild_and_channel(interaction), 0, meta, party, entry, game, board)
    )
    mark_saved(interaction)
    interaction.client.pictures.want([card for part in deck.parts for card in part.cards])
    await post(interaction, table)
    return table


def _picker(plan: PendingStart, offer: int | str) -> dict[str, Any]:
    """Builds the message on which players join before the game begins."""
    heroes = "\n".join(f"`{number}` {escape(seat.name)}" for number, seat in enumerate(plan.joined, 1))
    embed = discord.Embed(
        title=f"Who faces {escape(plan.setup.deck)}?",
        description=f"{heroes or 'Nobody yet.'}\n\nJoin in clockwise order, then Begin.",
        color=COLORS["heroes"],
    )
    buttons = [
        button("Join", address("join", offer, "in"), ButtonStyle.primary),
        button("Leave", address("join", offer, "out")),
        button("Begin", address("begin", offer), ButtonStyle.success),
    ]
    return {"embed": embed, "view": view(buttons)}


@handles("start-over")
async def _start_over(interaction: Interaction, press: Press) -> None:
    await _go_ahead(interaction, await server_of(interaction).offered(press.args[0], PendingStart), press.args[0])


@handles("join")
async def _join(interaction: Interaction, press: Press) -> None:
    server, (offer, way) = server_of(interaction), press.args
    async with interaction.client.store.lock(guild_and_channel(interaction)[1]):
        plan = await server.offered(offer, PendingStart)
        joined = tuple(seat for seat in plan.joined if seat.user != interaction.user.id)
        if way == "in":
            joined = plan.joined if joined != plan.joined else (*joined, seat_for(interaction.user))
        if len(joined) > MAX_HEROES:
            raise Refused(f"The table is full: a game has at most {MAX_HEROES} heroes.")
        plan = structs.replace(plan, joined=joined)
        await server.revise(offer, plan)
        await rewrite(interaction, **_picker(plan, offer))


@handles("begin")
async def _begin_picked(interaction: Interaction, press: Press) -> None:
    async with interaction.client.store.lock(guild_and_channel(interaction)[1]):
        plan = await server_of(interaction).offered(press.args[0], PendingStart)
        if not plan.joined or not (
            Party(plan.joined).seat_of(interaction.user.id) or interaction.permissions.manage_channels
        ):
            raise Refused("Join first.")
    setup = structs.replace(plan.setup, seats=plan.joined)
    await _go_ahead(interaction, PendingStart(setup, plan.replaces), press.args[0])


def _again(table: Table, **changes: object) -> Setup:
    """The table's setup for a new game, with the heroes who have the seats now."""
    seats = tuple(structs.replace(seat, note="", noted_on=None) for seat in table.party.seats)
    return structs.replace(table.meta.setup, seats=seats, **changes)


@game_control("rematch", "stop")
async def _rematch(session: Session, press: Press) -> None:
    """Starts a new game with the same heroes, deck and final rules, or those a step harder or easier, and a new seed.

    Rules that were worked out for more heroes than are left are worked out again.
    """
    interaction, table, by = session.interaction, session.table, int(press.args[0]) if press.args else 0
    check_may_end(interaction, table)
    setup = _again(table, seed=None, harder=table.meta.setup.harder + by)
    game = await close_games.as_written(interaction, setup)
    if (setup.strength or table.meta.setup.harder) and len(setup.seats) != len(table.meta.setup.seats):
        game = await close_games.for_the_table(interaction, setup, game)
    else:
        rules, unstepped = close_games.stepped_on(table, by)
        game = Planned(game.deck, game.prepared._replace(rules=rules), unstepped)
    await _begin(interaction, setup, game)


@game_control("ask-strength", "game", changes=False)
async def _ask_strength(session: Session, press: Press) -> None:
    check_may_end(session.interaction, session.table)
    kinds = [f"**{name.capitalize()}:** {text}." for name, text in closeness.STRENGTHS.items()]
    text = "\n".join(["How good are your decks? The game starts afresh, with the same seats.", *kinds])
    buttons = [
        button(name.capitalize(), address("strength", session.table.stamp, name)) for name in closeness.STRENGTHS
    ]
    await reply(session.interaction, text, view=view(buttons), private=True)


@game_control("strength", "game", changes=False)
async def _start_close(session: Session, press: Press) -> None:
    """Starts the game again for a strength. Once the Horde has had a turn, it asks first."""
    table = session.table
    check_may_end(session.interaction, table)
    plan = PendingStart(_again(table, strength=press.args[0]), 0 if table.game.turn.number else table.id)
    await _go_ahead(session.interaction, plan)
