"""Buttons, menus and forms that hold no state: each one's id is the address of its handler, with its arguments.

So they outlive restarts, open forms too, and discord.py keeps nothing in memory for them.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import unquote

import discord
from discord import ButtonStyle, ui

from bot.errors import Refused
from bot.interaction.boundary import Interaction, guarded
from bot.text import clip, length, one_line

PREFIX = "h:"
MAX_OPTIONS = 25
ROW = 5
FORM_FIELDS = 5
FORM_TEXT = 4000

Word = TypeVar("Word", bound=str)
Button = ui.Button[ui.View]
Menu = ui.Select[ui.View]
Field = ui.Label[ui.Modal]


@dataclass(frozen=True)
class Press:
    """What a button, menu or form sent: the arguments in its id, and the values that the user gave.

    In `lists`, a menu's pick has the key "", and a form's fields have their ids.
    """

    args: tuple[str, ...]
    lists: Mapping[str, Sequence[str]]

    @property
    def values(self) -> dict[str, str]:
        """The first value of each field, or "" if it was left empty."""
        return {field: picked[0].strip() if picked else "" for field, picked in self.lists.items()}

    @property
    def picked(self) -> str:
        return self.values[""]

    def choice(self, field: str, choices: Sequence[Word]) -> Word:
        """The one of `choices` that was picked; if none was, the first."""
        return next((choice for choice in choices if choice == self.values.get(field)), choices[0])


Handler = Callable[[Interaction, Press], Awaitable[None]]
HANDLERS: dict[str, Handler] = {}


def handles(kind: str) -> Callable[[Handler], Handler]:
    """Registers the handler for the controls whose address begins with `kind`."""

    def register(handler: Handler) -> Handler:
        HANDLERS[kind] = handler
        return handler

    return register


def address(kind: str, *args: object) -> str:
    """Builds a control's id from the kind of its handler and the arguments to pass to it."""
    return PREFIX + ":".join([kind, *(str(arg).replace("%", "%25").replace(":", "%3A") for arg in args)])


@guarded
async def dispatch(interaction: Interaction) -> None:
    """Reads the id of the control that was used, and calls its handler."""
    data: dict[str, Any] = dict(interaction.data or {})
    kind, *args = data["custom_id"].removeprefix(PREFIX).split(":")
    if kind not in HANDLERS:
        raise Refused("That button is from another version of the bot. /horde show brings up new ones.")
    lists = {"": data["values"]} if "values" in data else {}
    for label in data.get("components", ()):
        if field := label.get("component"):
            lists[field["custom_id"]] = field.get("values") or ([field["value"]] if field.get("value") else [])
    await HANDLERS[kind](interaction, Press(tuple(map(unquote, args)), lists))


def button(label: str, to: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return ui.Button(label=one_line(label, 80), custom_id=to, style=style)


def option(label: str, value: object, description: str = "", *, default: bool = False) -> discord.SelectOption:
    return discord.SelectOption(
        label=one_line(label, 100) or "?",
        value=str(value),
        description=one_line(description, 100) or None,
        default=default,
    )


def long_option(text: str, value: object) -> discord.SelectOption:
    """An option whose text runs on into its description, at the end of a word, if the label cannot hold it."""
    end = text.rfind(" ", 0, 101) if length(text) > 100 else -1
    return option(text[:end], value, text[end:]) if end > 0 else option(text, value)


def menu(placeholder: str, to: str, options: Sequence[discord.SelectOption], most: int = 1) -> list[Menu]:
    """Builds a row with one menu for `view`. The row is empty if there is nothing to pick."""
    if not options:
        return []
    shown = list(options[:MAX_OPTIONS])
    return [
        ui.Select(placeholder=one_line(placeholder, 150), custom_id=to, options=shown, max_values=min(most, len(shown)))
    ]


def view(*rows: Sequence[Button] | Sequence[Menu]) -> ui.View:
    """Lays out rows of controls. Empty rows are left out, and long ones wrap."""
    built = ui.View(timeout=None)
    wrapped = [row[start : start + ROW] for row in rows for start in range(0, len(row), ROW)]
    for number, row in enumerate(wrapped):
        for item in row:
            item.row = number
            built.add_item(item)
    built.stop()  # discord.py stores only views that are still running
    return built


def form(title: str, to: str, *fields: Field) -> ui.Modal:
    built = ui.Modal(title=one_line(title, 45), custom_id=to)
    for field in fields:
        built.add_item(field)
    built.stop()
    return built


def text_field(
    key: str,
    label: str,
    *,
    default: str = "",
    hint: str = "",
    long: bool = False,
    required: bool = True,
    limit: int = 200,
) -> Field:
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=key,
        style=discord.TextStyle.long if long else discord.TextStyle.short,
        default=clip(default, limit) or None,
        placeholder=clip(hint, 100) or None,
        required=required,
        max_length=limit,
    )
    return ui.Label(text=one_line(label, 45), component=box)


def choice_field(key: str, label: str, choices: Mapping[str, str], default: str = "") -> Field:
    """Builds a form's radio buttons from two to ten `choices`, which map values to labels."""
    options = [discord.RadioGroupOption(label=text, value=one, default=one == default) for one, text in choices.items()]
    return ui.Label(text=label, component=ui.RadioGroup(custom_id=key, options=options, required=False))


def menu_field(
    key: str, label: str, options: Iterable[discord.SelectOption], *, many: bool = False, note: str = ""
) -> Field:
    shown = list(options)[:MAX_OPTIONS]
    picker: ui.Select[ui.Modal] = ui.Select(
        custom_id=key,
        options=shown,
        required=not many,
        min_values=0 if many else 1,
        max_values=len(shown) if many else 1,
    )
    return ui.Label(text=one_line(label, 45), description=one_line(note, 100) or None, component=picker)
