"""Takes in a decklist from an attached file or a form."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import discord

from bot.errors import Refused
from bot.handlers.commands.deck_worker import in_worker, job_slot
from bot.interaction.boundary import Interaction, defer, reply
from bot.interaction.controls import Press
from bot.render.views import deck_messages
from bot.text import clip, escape
from decks import files
from decks.errors import DeckError

SLOW_BYTES = 20_000  # A larger file may take over a second.


async def text_of(interaction: Interaction, file: discord.Attachment) -> str:
    files.check_size(file.size)
    if file.size > SLOW_BYTES:
        await defer(interaction)
    try:
        return await in_worker(partial(files.decode, await file.read()))
    except discord.HTTPException:
        raise Refused("Discord did not hand over that file. Attach it again.") from None


@asynccontextmanager
async def returning_input(interaction: Interaction, press: Press) -> AsyncIterator[None]:
    """Sends back what was typed as a file if a form is refused, because Discord has closed the form by then."""
    try:
        with job_slot(interaction):
            yield
    except (DeckError, Refused) as error:
        typed = "\n\n".join(text for key, text in press.values.items() if text and key not in ("name", "rules"))
        message = f"{clip(escape(str(error)), 1900)}\nWhat you typed is attached."
        await reply(interaction, message, private=True, file=deck_messages.text_file("typed", "txt", typed))
