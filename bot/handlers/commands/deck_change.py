"""Importing, editing and deleting a server's decks, by file or by form."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.errors import Refused
from bot.handlers.commands.deck_input import returning_input, text_of
from bot.handlers.commands.deck_worker import in_worker, job_slot
from bot.interaction.boundary import Interaction, guarded, guild_and_channel, is_manager, open_form, reply
from bot.interaction.controls import FORM_TEXT, Field, Press, address, form, handles, menu_field, option, text_field
from bot.render.views import deck_messages
from bot.render.views.setting_words import setting_text
from bot.storage import deck_store
from bot.storage.deck_store import StoredDeck, User
from bot.text import clip, escape, length
from decks import files, rulesets
from decks.deck import Deck
from decks.errors import DeckError
from decks.files import Imported


def _user(interaction: Interaction) -> User:
    return User(guild_and_channel(interaction)[0], interaction.user.id, is_manager(interaction))


@app_commands.describe(
    name="What to call it", file="A list or deck file; without one, a form opens", rules="Its ruleset"
)
@guarded
async def import_deck(
    interaction: Interaction, name: str, file: discord.Attachment | None = None, rules: str | None = None
) -> None:
    name, ruleset = deck_store.new_name(name), rulesets.load(rules).rules.name if rules else None
    old = await _replaced(interaction, name)
    if file is None:
        fields = (
            text_field("name", "Name", default=name, limit=deck_store.MAX_NAME),
            text_field(
                "list", "Decklist", hint="55 Zombie Token\n2 Bad Moon\n1 Death Baron", long=True, limit=FORM_TEXT
            ),
        )
        await open_form(interaction, form("Paste a deck", address("deck-paste", ruleset or ""), *fields))
        return
    with job_slot(interaction):
        text = await text_of(interaction, file)
        await _save(interaction, old, lambda: files.read(name, text, interaction.client.catalogue, ruleset))


@handles("deck-paste")
async def _pasted(interaction: Interaction, press: Press) -> None:
    async with returning_input(interaction, press):
        name, text = deck_store.new_name(press.values["name"]), press.values["list"]
        old = await _replaced(interaction, name)
        await _save(interaction, old, lambda: files.read(name, text, interaction.client.catalogue, press.args[0]))


@app_commands.describe(name="The deck", file="A new list or deck file; without one, a form opens")
@guarded
async def edit_deck(interaction: Interaction, name: str, file: discord.Attachment | None = None) -> None:
    old = await deck_store.changeable(interaction.client.database, _user(interaction), name)
    deck, catalogue = old.deck, interaction.client.catalogue
    if file is None:
        fields = _edit_fields(await asyncio.to_thread(files.table_of, deck, catalogue))
        await open_form(interaction, form(f"Edit {old.name}", address("deck-edit", old.version, old.name), *fields))
        return
    with job_slot(interaction):
        text = await text_of(interaction, file)
        await _save(interaction, old, lambda: files.edited(deck, files.parse(text), catalogue))


def _edit_fields(table: dict[str, Any]) -> list[Field]:
    """Builds the edit form's fields. A part that is too long for a form is left out, and so stays as it is."""
    lords = "\n".join(table["lords"] or ["none"]) if "lords" in table else ""
    rulings = [f"{name} = {line}" for name, text in table.get("rulings", {}).items() for line in text.splitlines()]
    settings = [f"{setting} = {setting_text(value)}" for setting, value in table.get("settings", {}).items()]
    parts = [
        ("list", "Cards and tokens", table["list"].strip(), ""),
        ("lords", "Lords, one a line (empty: the ruleset's)", lords, "Thraximundar"),
        (
            "rulings",
            "Rulings, played instead of a card's text",
            "\n".join(rulings),
            "Opportunity = You draw two cards.",
        ),
        ("settings", "Settings", "\n".join(settings), "setup = 2"),
    ]
    fields = [
        text_field(key, label, default=text, hint=hint, long=True, required=key == "list", limit=FORM_TEXT)
        for key, label, text, hint in parts
        if length(text) <= FORM_TEXT
    ]
    options = [option(rulesets.load(n).rules.title, n, default=n == table["rules"]) for n in rulesets.names()]
    label = "Rules" if len(fields) == len(parts) else "Rules (edit the longer parts with a file)"
    return [*fields, menu_field("rules", label, options)]


@handles("deck-edit")
async def _edited(interaction: Interaction, press: Press) -> None:
    async with returning_input(interaction, press):
        version, name = press.args
        old = await deck_store.changeable(interaction.client.database, _user(interaction), name)
        if old.version != version:
            raise Refused(f"{old.name} has changed since this form was opened, so nothing was saved.")
        changes = _changes(press.values)
        await _save(interaction, old, lambda: files.edited(old.deck, changes, interaction.client.catalogue))


def _changes(values: dict[str, str]) -> dict[str, Any]:
    """Turns the edit form's values into changes to the deck file."""
    changes: dict[str, Any] = {key: values[key] for key in ("list", "rules") if values.get(key)}
    if "lords" in values:
        lords = [line.strip() for line in values["lords"].splitlines() if line.strip()]
        changes["lords"] = [] if values["lords"].lower() == "none" else lords or None
    if "rulings" in values:
        changes["rulings"] = _pairs(values["rulings"], "Opportunity = You draw two cards.")
    if "settings" in values:
        changes["settings"] = dict(rulesets.typed(*pair) for pair in _pairs(values["settings"], "setup = 2").items())
    return changes


def _pairs(text: str, example: str) -> dict[str, str]:
    """Reads lines of "name = text". The texts of lines with the same name are joined."""
    pairs: dict[str, str] = {}
    for line in filter(str.strip, text.splitlines()):
        name, *value = (part.strip() for part in re.split("=" if "=" in line else ":", line, maxsplit=1))
        if not name or not any(value):
            raise Refused(f'Write "{clip(line, 80)}" in this form: {example}')
        pairs[name] = f"{pairs[name]}\n{value[0]}" if name in pairs else value[0]
    return pairs


@app_commands.describe(name="The deck")
@guarded
async def delete_deck(interaction: Interaction, name: str) -> None:
    user, database = _user(interaction), interaction.client.database
    old = await deck_store.changeable(database, user, name)
    copy = await in_worker(lambda: _copy(interaction, old))
    await deck_store.delete(database, user.guild, old)
    back = " To bring it back, import this file." if copy else ""
    await reply(interaction, f"Deleted {escape(old.name)}. Games under way go on.{back}", files=copy)


async def _replaced(interaction: Interaction, name: str) -> StoredDeck | None:
    """Returns the deck that an import of this name would replace, and refuses if the user may not replace it."""
    old = await deck_store.stored(interaction.client.database, guild_and_channel(interaction)[0], name)
    deck_store.check_may_change(old, _user(interaction))
    return old


async def _save(interaction: Interaction, old: StoredDeck | None, read: Callable[[], Imported]) -> None:
    def work() -> tuple[Deck, dict[str, Any], list[discord.File]]:
        imported = read()
        files.check_playable(imported)
        return imported.deck, deck_messages.imported(*imported), _copy(interaction, old)

    deck, parts, copy = await in_worker(work)
    await deck_store.save(interaction.client.database, _user(interaction), deck, old)
    if copy:
        parts["embed"].set_footer(text="The version that this replaces is attached.")
    await reply(interaction, embed=parts["embed"], files=parts["files"] + copy)


def _copy(interaction: Interaction, old: StoredDeck | None) -> list[discord.File]:
    """Exports a deck that is about to be replaced or deleted, so that a mistake does not lose it."""
    with suppress(DeckError):  # A damaged deck can still be replaced or deleted.
        if old:
            return [
                deck_messages.text_file(f"{old.name} old", "toml", files.write(old.deck, interaction.client.catalogue))
            ]
    return []
