"""The path that every action takes: lock the channel, check who may act, apply the action, save, and then reply."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial

from discord import InteractionType
from msgspec import structs

from bot.errors import Refused, Repeated
from bot.interaction.boundary import Interaction, announce, guild_and_channel, mark_saved, reply, server_of
from bot.interaction.controls import Press, handles
from bot.interaction.narrator import keep_events
from bot.interaction.rate_limit import WAYS_OUT
from bot.render.views import choices, peeks
from bot.render.views.message import post
from bot.render.views.story.cast_reply import cast_entry
from bot.render.views.story.headlines import headline
from bot.render.views.story.news import entry_with_news
from bot.storage.table import LastRequest, Lifetime, LogEntry, Party, Table, TableMeta, board_view
from bot.text import clip, escape, listed, one_line
from engine.actions import (
    Action,
    Activate,
    Cast,
    Configure,
    Declare,
    End,
    Next,
    RemoveHero,
    SayWhich,
    SwapHeroes,
    Together,
)
from engine.errors import Ambiguous, CardFault, Refusal
from engine.events import Event
from engine.game import apply
from engine.state.game_state import GameState

log = logging.getLogger(__name__)

TOGETHER_SECONDS = 2  # the same button, or `next`, from two people within this time counts once
NEXT = "next"
REMEMBERED = 64  # interactions and menus, against their being applied twice

Typed = Callable[[GameState], Action]  # reads what a player typed; that can be slow, so it is done in a worker thread


def user_name(interaction: Interaction) -> str:
    """The name by which replies and the log call the user."""
    return one_line(interaction.user.display_name, 32) or "Someone"


def check_may_act(interaction: Interaction, party: Party) -> None:
    """Refuses a user who has no seat, unless the game is open to all or they can manage the channel."""
    if not (party.open or party.seat_of(interaction.user.id) or interaction.permissions.manage_channels):
        raise Refused(
            f"Only this game's heroes ({listed(dict.fromkeys(party.names))}) and members with Manage Channels may act "
            "in it. One of them can give you a seat with /horde seat."
        )


def check_may_end(interaction: Interaction, table: Table) -> None:
    """Refuses to let a passer-by end or replace a game, or take a hero out of it, even while anyone may act in it.

    As long as nobody has a seat, whoever started the game counts as seated.
    """
    check_may_act(interaction, table.party)
    players = {seat.user for seat in table.party.seats if seat.user} or {table.meta.starter}
    if interaction.user.id not in players and not interaction.permissions.manage_channels:
        raise Refused(
            "Only a player with a seat, or a member with Manage Channels, may end or replace this game or remove a "
            "hero. If you are playing, take a free seat with /horde seat."
        )


async def table_here(interaction: Interaction, *, forecasts: bool = True) -> Table:
    """Returns the game in the interaction's channel, and refuses if there is none.

    Without `forecasts` it never waits for them, and its board may have no `waiting` or `forecast`.
    """
    table = await interaction.client.store.table(guild_and_channel(interaction)[1])
    if table is None:
        raise Refused("There is no game in this channel. /horde start begins one.")
    if forecasts:
        await interaction.client.engine.foresee(table)
    return table


@dataclass
class Session:
    """One interaction by a user who may act in a game.

    The methods that change the game need the channel's lock, which `open_session` holds.
    """

    interaction: Interaction
    table: Table
    request: str = ""  # the button or menu pick, or NEXT for that command
    for_team: bool = False  # it does what all the heroes have agreed on, so it is not the user's own doing
    stopped: int = 0  # the slow actions that it has pushed past

    @property
    def seat(self) -> int:
        """The seat for which the user acts, unless they name another."""
        return self.table.party.acting_seat(self.interaction.user.id, user_name(self.interaction))

    async def act(self, *actions: Action | Typed, hero: int | None = None, once: str = "") -> None:
        """Applies `actions` as one undo step, saves the result, and replies.

        They are taken for the seat `hero`, by default the user's. `once` names a menu that may be used only once.
        """
        table = self.table
        if once in table.meta.used:
            raise Refused("That has been used already, so nothing was done.")
        self._check_not_simultaneous()
        seat = self.seat if hero is None else table.party.check(hero)
        who = "The heroes" if self.for_team else user_name(self.interaction)
        read: list[Action] = []
        try:
            after, new_stop, events = await self.interaction.client.engine.act(
                table.channel, partial(_play, table, who, seat, actions, read)
            )
        except Refusal as refusal:
            await self._turn_down(refusal, read, peeks.in_refusal(who, read, refusal, table.game))
            return
        except CardFault as fault:
            log.warning("%s failed in channel %s", fault.card, table.channel, exc_info=fault)
            offer = await server_of(self.interaction).offer_choices([choices.by_hand_first(fault, read)])
            await choices.offer_by_hand(self.interaction, table, fault, offer)
            return
        game, last = after.game, read[-1]
        if (game.result or isinstance(last, RemoveHero)) and not self.for_team:
            check_may_end(self.interaction, table)
        new_turn = _turn_of(game) != _turn_of(table.game) or isinstance(last, SwapHeroes)  # Open forms name seats.
        names = (self.request, NEXT) if isinstance(last, Next) else (self.request,)
        meta = self.next_meta("turn" if new_turn else "stop" if new_stop else "moment", once, names)
        keep_events(self.interaction, events)
        await self.save(replace(after, meta=meta), new_stop or new_turn)

    async def _turn_down(self, refusal: Refusal, actions: Sequence[Action], peek: str) -> None:
        """Says privately why nothing was done, or asks what was meant. A `peek` is recorded, and told to the table."""
        table, text = self.table, self.table.party.with_names(str(refusal))
        if peek:
            await self.interaction.client.store.restore(replace(table, meta=table.meta.with_peek(peek)))
        if isinstance(refusal, Ambiguous):
            await self.ask_which(refusal, actions[:-1])
        elif peek:
            await reply(self.interaction, clip(escape(text), 2000), private=True)
        else:
            raise Refused(text) from refusal
        if peek:
            await announce(self.interaction, f"👁️ {escape(peek)}")

    async def ask_which(self, ambiguity: Ambiguous, first: Sequence[Action] = ()) -> None:
        """Offers a menu of what the user may have meant. The actions in `first` are applied before the one picked."""
        actions = [[*first, action] for _, action in ambiguity.options[: choices.MAX_CHOICES]]
        await choices.ask_which(
            self.interaction, self.table, ambiguity, await server_of(self.interaction).offer_choices(actions)
        )

    async def next(self, action: Next, *, anyway: bool = False) -> None:
        """Does what the main button says. With the setting `ready`, it first waits until every hero has pressed it."""
        table, user = self.table, self.interaction.user.id
        if _needs_everyone(table.game):
            if action == Next() and table.party.agreed:
                action = table.party.agreed
            party = structs.replace(table.party, ready=table.party.ready | {user}, agreed=action, paused=False)
            if party.unready and not anyway:
                if party == table.party:
                    raise Refused(f"You are ready. Still waiting for {listed(party.unready)}; or use Go anyway.")
                await self.update_party(party, f"{user_name(self.interaction)} is ready.")
                return
        await self.act(action)

    async def update_party(self, party: Party, line: str, *details: str, whole: bool = False) -> None:
        """Saves and announces a step that changes only the seats, the pause or who is ready."""
        entry = LogEntry(line, details)
        await self.save(replace(self.table, meta=self.next_meta("moment"), party=party, entry=entry), whole)

    async def save(self, table: Table, whole: bool) -> None:
        """Saves and announces the next step.

        A step that ends a pause shows the notes. One that leaves nobody to wait for is followed by what was agreed.
        """
        before, party = self.table, table.party
        meta = structs.replace(table.meta, undone_from=(), seed_shown=bool(table.game.result))
        table = replace(table, step=before.step + 1, meta=meta)
        if before.party.paused and not party.paused and not table.game.result:
            table = replace(table, entry=structs.replace(table.entry, resumed=True))
        await self.interaction.client.store.append(before, table)
        mark_saved(self.interaction)
        await post(self.interaction, table, whole=whole)
        if before.party.waiting and party.ready and not party.waiting and _needs_everyone(table.game):
            await Session(self.interaction, table, for_team=True).act(party.agreed or Next())

    def _check_not_simultaneous(self) -> None:
        """Refuses a request that another user has just made, so that two people pressing one button count once."""
        last = self.table.meta.last
        if (
            last
            and self.request
            and self.request in last.names
            and last.user != self.interaction.user.id
            and self.interaction.created_at.timestamp() - last.at < TOGETHER_SECONDS
        ):
            raise Refused("Someone else did that at the same moment, so it was done once. Send it again for another.")

    def next_meta(self, ends: Lifetime, once: str = "", names: tuple[str, ...] = ()) -> TableMeta:
        """Returns the metadata after this change, which expires buttons of the lifetime `ends` and shorter ones."""
        meta, interaction = self.table.meta, self.interaction
        revision = meta.revision + 1
        used = (*meta.used, str(interaction.id))
        if once:
            used += (once,)
        return structs.replace(
            meta,
            revision=revision,
            turn_since=revision if ends == "turn" else meta.turn_since,
            stop_since=revision if ends in ("turn", "stop") else meta.stop_since,
            used=used[-REMEMBERED:],
            last=LastRequest(names, interaction.user.id, interaction.created_at.timestamp()),
        )


def _needs_everyone(game: GameState) -> bool:
    """Whether the main button waits until every player has pressed it."""
    return game.rules.ready and game.phase in ("heroes", "attack")


def _party_after(action: Action, before: Table, game: GameState, new_stop: bool) -> Party:
    """Changes the seats as the action has changed the engine's.

    Play ends a pause. A change of seats or rules does not, and whoever was ready at this stop still is.
    """
    party = before.party
    if isinstance(action, SwapHeroes):
        party = party.swapped(action.first, action.second)
    elif isinstance(action, RemoveHero):
        party = structs.replace(party, seats=party.seats[: action.seat - 1] + party.seats[action.seat :])
    elif not isinstance(action, Configure):
        return Party(party.seats, frozenset() if new_stop else party.ready)
    return party if _stop_of(game) == _stop_of(before.game) else Party(party.seats, paused=party.paused)


def _stop_of(game: GameState) -> tuple[object, ...]:
    """What differs between one stop and another within a turn."""
    return game.phase, game.asking.question


def _answered(action: Action, game: GameState) -> bool:
    """Whether this was the last answer to a "which" question, even if the next question reads the same."""
    return isinstance(action, SayWhich) and not game.asking.given


def _turn_of(game: GameState) -> tuple[int, ...]:
    """What differs between turns. Losing a hero counts as a new turn, because the seats are renumbered."""
    return game.turn.number, game.turn.hero_number, game.heroes


def _play(
    table: Table, who: str, seat: int, actions: Sequence[Action | Typed], read: list[Action]
) -> tuple[Table, bool, list[Event]]:
    """Does all the engine's work for one step. Returns the table after it, whether at a new stop, and the events.

    The board is foreseen too, so that a game which cannot be shown is never saved. The actions are added to `read`,
    as they were read and for `seat`, where the caller has them even if they are refused.
    """
    read += [structs.replace(each(table.game) if callable(each) else each, hero=seat) for each in actions]
    game, events, last = table.game, list[Event](), read[-1]
    for action in read:
        game, more = apply(game, action)
        events += more
    new_stop = isinstance(last, Next | RemoveHero) or _stop_of(game) != _stop_of(table.game) or _answered(last, game)
    party = _party_after(last, table, game, new_stop)
    after = replace(table, party=party, game=game, board=board_view(game).foresee())
    return replace(after, entry=_entry(who, last, table, after, events)), new_stop, events


def _entry(who: str, action: Action, before: Table, after: Table, events: list[Event]) -> LogEntry:
    """Builds the log entry for an action. An answer is told as part of the action that asked the question."""
    done = None if after.game.asking.action else before.game.asking.action or action
    caster = before.entry.caster if before.game.asking.question and isinstance(action, Next) else 0
    if isinstance(done, Cast | Declare | Together):
        return cast_entry(who, action, done, before, after, events)
    if isinstance(done, Activate):
        caster = done.hero
    return entry_with_news(headline(who, action, before, events), events, before, after, caster)


async def _admit(
    interaction: Interaction, stamp: str = "", lifetime: Lifetime = "game", *, forecasts: bool = True
) -> Session:
    """Starts a session, after checking that the interaction is new, its user may act, and its button is current."""
    table = await table_here(interaction, forecasts=False)
    if str(interaction.id) in table.meta.used:
        raise Repeated
    check_may_act(interaction, table.party)
    if stamp:
        table.check_stamp(stamp, lifetime)
    if forecasts:
        await interaction.client.engine.foresee(table)
    return Session(interaction, table)


@asynccontextmanager
async def open_session(
    interaction: Interaction, stamp: str = "", lifetime: Lifetime = "game"
) -> AsyncIterator[Session]:
    """Opens a session, and locks the channel until the reply is sent, so that the newest buttons come last."""
    async with interaction.client.store.lock(guild_and_channel(interaction)[1]):
        yield await _admit(interaction, stamp, lifetime)


@asynccontextmanager
async def way_out(interaction: Interaction, stamp: str = "", lifetime: Lifetime = "game") -> AsyncIterator[Session]:
    """Opens a session for Undo or End. It waits for no forecast, and stops the channel's other work if that is slow."""
    client, channel = interaction.client, guild_and_channel(interaction)[1]
    await _admit(interaction, stamp, lifetime, forecasts=False)  # Whoever would be refused may stop nothing.
    async with client.engine.pushing_in(channel, client.store.lock(channel)) as stopped:
        yield replace(await _admit(interaction, stamp, lifetime, forecasts=False), stopped=stopped)


async def look(interaction: Interaction) -> Session:
    """Starts a session that changes nothing, and waits for neither the channel's lock nor a forecast."""
    return await _admit(interaction, forecasts=False)


async def end_game(interaction: Interaction, action: End, stamp: str = "") -> None:
    if action.how != "decked":  # That need not end the game.
        check_may_end(interaction, await table_here(interaction, forecasts=False))
    async with way_out(interaction, stamp, "turn") as session:
        await session.act(action)


async def act(interaction: Interaction, action: Action | Typed, hero: int | None = None) -> None:
    """Applies one action in a session of its own."""
    async with open_session(interaction) as session:
        await session.act(action, hero=hero)


async def advance(interaction: Interaction, action: Next, anyway: bool) -> None:
    """Does for `/horde next` what the main button does."""
    async with open_session(interaction) as session:
        session.request = NEXT
        await session.next(action, anyway=anyway)


GameControlHandler = Callable[[Session, Press], Awaitable[None]]


def game_control(
    kind: str, lifetime: Lifetime, *, changes: bool = True
) -> Callable[[GameControlHandler], GameControlHandler]:
    """Registers the handler of a button, menu or form of a game, and calls it with a session.

    The control's first argument must be the table's stamp, which is checked against `lifetime`. A handler that only
    opens a panel or a form passes `changes=False`, and does not wait for the channel's lock.
    """

    def register(handler: GameControlHandler) -> GameControlHandler:
        @handles(kind)
        async def run(interaction: Interaction, press: Press) -> None:
            stamp, rest = press.args[0], Press(press.args[1:], press.lists)
            if changes:
                async with open_session(interaction, stamp, lifetime) as session:
                    if interaction.type is InteractionType.component:
                        session.request = " ".join([kind, *press.args, *press.values.values()])
                    await handler(session, rest)
            else:
                await handler(await _admit(interaction, stamp, lifetime, forecasts=kind not in WAYS_OUT), rest)

        return handler

    return register
