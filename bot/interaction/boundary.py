"""The error boundary around every interaction. It limits floods, answers in time, and turns errors into replies."""

import asyncio
import functools
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.errors import Refused, Repeated
from bot.interaction import rate_limit
from bot.interaction.base_client import BaseClient
from bot.interaction.suggestions import LIMIT, Suggestion, without_remarks
from bot.storage.hero_decks import HeroDecks
from bot.storage.server import Server
from bot.text import clip, escape
from decks.errors import DeckError
from engine.errors import Refusal

Interaction = discord.Interaction[BaseClient]

P = ParamSpec("P")
log = logging.getLogger(__name__)

DEFER_SECONDS = 1.5  # Discord allows 3, the network included
MAX_CHOICES = 25


@dataclass
class _ReplyState:
    """How far the reply to one interaction has got. The lock keeps a deferral and a reply from overlapping."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    private: bool = False  # what a deferral is to be
    thinking: bool = False  # a deferral is showing, and the next message takes its place


def _reply_state(interaction: Interaction) -> _ReplyState:
    state: _ReplyState = interaction.extras.setdefault("reply_state", _ReplyState())
    return state


def expect_private(interaction: Interaction) -> None:
    """Says, before slow work, that the reply will be private."""
    _reply_state(interaction).private = True


async def defer(interaction: Interaction) -> None:
    """Tells Discord that a reply is coming, unless it knows. The boundary does this by itself when work is slow."""
    state = _reply_state(interaction)
    async with state.lock:
        if not interaction.response.is_done():
            thinking = interaction.message is None
            await interaction.response.defer(ephemeral=state.private, thinking=thinking)
            state.thinking = thinking


async def reply(interaction: Interaction, content: str | None = None, *, private: bool = False, **parts: Any) -> None:
    """Sends a message, deferred or not. `content` is markdown; `parts` are `embed`, `view`, `files` and the like."""
    state = _reply_state(interaction)
    async with state.lock:
        if not interaction.response.is_done():
            await interaction.response.send_message(content, ephemeral=private, **parts)
            return
        wrong_visibility = state.thinking and state.private != private
        state.thinking = False
        if wrong_visibility:  # A deferral fixes who sees the message that completes it, so complete it with another.
            await interaction.edit_original_response(content="…")
        await interaction.followup.send(content or discord.utils.MISSING, ephemeral=private, **parts)
        if wrong_visibility:
            await interaction.delete_original_response()


async def rewrite(interaction: Interaction, **parts: Any) -> None:
    """Edits the message whose button or menu was used."""
    async with _reply_state(interaction).lock:
        if interaction.response.is_done():
            await interaction.edit_original_response(**parts)
        else:
            await interaction.response.edit_message(**parts)


async def open_form(interaction: Interaction, form: discord.ui.Modal) -> None:
    """Shows a form to the user. This must be the first response to the interaction."""
    async with _reply_state(interaction).lock:
        if interaction.response.is_done():  # A form cannot follow a deferral.
            raise Refused("That took too long. Please try again.")
        await interaction.response.send_modal(form)


def guarded(
    handler: Callable[Concatenate[Interaction, P], Awaitable[None]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Puts a command, or the handler of a button, menu or form, inside the boundary."""

    @functools.wraps(handler)
    async def run(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        watchdog = asyncio.create_task(_defer_when_slow(interaction))
        try:
            if not interaction.client.rate_limiter.admits(interaction.user.id):
                raise Refused(f"Slow down: the limit is {rate_limit.FLOOD_RATE} actions a second. Nothing was changed.")
            for name in _suggested_options(interaction):
                if isinstance(text := kwargs.get(name), str):
                    kwargs[name] = without_remarks(text)
            with interaction.client.working():
                async with interaction.client.rate_limiter.semaphore(interaction.user.id):
                    await handler(interaction, *args, **kwargs)
        except Repeated:
            log.info("Interaction %s came twice, and was applied once", interaction.id)
        except Exception as error:
            await explain(interaction, error)
        finally:
            watchdog.cancel()

    return run


def _suggested_options(interaction: Interaction) -> list[str]:
    """The options of the interaction's command that autocomplete, and so may hold a choice's label."""
    command = interaction.command
    parameters = command.parameters if isinstance(command, app_commands.Command) else []
    return [parameter.name for parameter in parameters if parameter.autocomplete]


async def _defer_when_slow(interaction: Interaction) -> None:
    await asyncio.sleep(DEFER_SECONDS)
    try:
        await defer(interaction)
    except discord.HTTPException as error:
        log.warning("Could not defer in channel %s: %s", interaction.channel_id, error)


async def explain(interaction: Interaction, error: Exception) -> None:
    """Tells the user, privately, what went wrong, and logs it unless it was an ordinary refusal."""
    match error:
        case Refused() | Refusal() | DeckError():
            text = escape(str(error))
        case sqlite3.Error():
            log.warning("The database failed in channel %s: %s", interaction.channel_id, error)
            text = (
                f"That could not be saved ({escape(str(error))}), so nothing was changed. Try again, or tell the host."
            )
        case discord.HTTPException() | OSError():
            log.warning("Discord took no reply in channel %s: %s", interaction.channel_id, error)
            text = (
                "Discord did not take the reply. Use `/horde show` to see where the game stands before you try again."
            )
        case _:
            log.error("An interaction failed in channel %s", interaction.channel_id, exc_info=error)
            text = "Something went wrong in the bot. The game is safe: `/horde show` has it as it stands."
    try:
        await reply(interaction, clip(text, 2000), private=True)
    except (discord.HTTPException, OSError) as failure:
        log.warning("Could not explain a failure in channel %s: %s", interaction.channel_id, failure)


Suggestions = Iterable[str | Suggestion]  # a string is a value with no remark


def autocompleter(
    suggest: Callable[[Interaction, str], Awaitable[Suggestions]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[Any]]]]:
    """Makes an autocomplete callback that keeps to Discord's limits and never raises."""

    async def run(interaction: Interaction, typed: str) -> list[app_commands.Choice[Any]]:
        choices: dict[str | int, app_commands.Choice[Any]] = {}
        try:
            for item in await suggest(interaction, without_remarks(str(typed))[:200]):
                one = Suggestion(item) if isinstance(item, str) else item
                if one.label and 0 < len(str(one.value)) <= LIMIT:
                    choices.setdefault(one.value, app_commands.Choice(name=one.label, value=one.value))
                if len(choices) == MAX_CHOICES:
                    break
        except (Refused, DeckError, sqlite3.Error):
            pass  # The command itself will say what is wrong.
        except Exception:
            log.exception("Autocomplete failed in channel %s", interaction.channel_id)
        return list(choices.values())

    return run


def is_manager(interaction: Interaction) -> bool:
    """Whether the user may manage the server."""
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def guild_and_channel(interaction: Interaction) -> tuple[int, int]:
    """Returns the ids of the interaction's server and channel, and refuses outside a server."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refused("Horde is played in a server's channel.")
    return interaction.guild_id, interaction.channel_id


def server_of(interaction: Interaction) -> Server:
    """The stored data of the server that an interaction came from."""
    guild, channel = guild_and_channel(interaction)
    return Server(interaction.client.database, guild, channel, interaction.user.id)


def hero_decks_of(interaction: Interaction) -> HeroDecks:
    """The decks that the user has saved on the server that an interaction came from."""
    return HeroDecks(interaction.client.database, guild_and_channel(interaction)[0], interaction.user.id)
