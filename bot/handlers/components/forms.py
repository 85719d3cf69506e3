"""What taps share. A form is two handlers: "ask-NAME" opens it, and "do-NAME" takes what was filled in."""

import re
from collections.abc import Callable, Sequence

from discord import SelectOption

from bot.errors import Refused
from bot.interaction.boundary import open_form, reply
from bot.interaction.controls import MAX_OPTIONS, Field, Press, address, form, option, view
from bot.render.views.buttons import paged_menu
from bot.session import Visit, tap
from bot.storage.table import Scope
from bot.text import clip

Blank = tuple[str, Sequence[Field]]  # a title, and the fields
Ask = Callable[[Visit, Press], Blank]
Pick = Callable[[list[SelectOption]], Blank]


def asks(name: str, scope: Scope) -> Callable[[Ask], Ask]:
    """The arguments of the button that opens it are passed on to "do-NAME"."""

    def register(ask: Ask) -> Ask:
        @tap(f"ask-{name}", scope, changes=False)
        async def run(at: Visit, press: Press) -> None:
            await _open(at, press, name, ask(at, press))

        return ask

    return register


def asks_among(name: str, scope: Scope, choices: Callable[[Visit], list[SelectOption]]) -> Callable[[Pick], Pick]:
    """A form with a menu, which cannot turn pages. If `choices` are too many, it first asks which part of them."""

    def register(ask: Pick) -> Pick:
        @tap(f"ask-{name}", scope, changes=False)
        async def run(at: Visit, press: Press) -> None:
            options = choices(at)
            starts = range(0, len(options), MAX_OPTIONS)
            parts = [
                option(f"From {options[n].label}", n, f"to {options[n : n + MAX_OPTIONS][-1].label}") for n in starts
            ]
            if len(parts) > 1 and not press.lists:
                picker = paged_menu("Choose…", address(f"ask-{name}", at.table.stamp), parts)
                text = f"There are {len(options):,}, and a form lists {MAX_OPTIONS}. Which part?"
                await reply(at.interaction, text, view=view(picker), private=True)
            elif not await turned_page(at, press, f"ask-{name}", parts):
                shown = options[int(press.values.get("", 0)) :]
                if not shown:
                    raise at.table.moved_on()
                await _open(at, press, name, ask(shown))

        return ask

    return register


async def _open(at: Visit, press: Press, name: str, blank: Blank) -> None:
    title, fields = blank
    await open_form(at.interaction, form(title, address(f"do-{name}", at.table.stamp, *press.args), *fields))


def number(text: str, default: int | None = None) -> int:
    if not text and default is not None:
        return default
    if not re.fullmatch(r"[+-]?(\d{1,15}|\d{1,3}(,\d{3}){1,4})", text):
        raise Refused(f"That needs a whole number, not “{clip(text, 30)}”.")
    return int(text.replace(",", ""))


async def turned_page(at: Visit, press: Press, kind: str, options: list[SelectOption]) -> bool:
    """Answers the "more…" at the end of a long menu."""
    if not press.values.get("", "").startswith("+"):
        return False
    rest = paged_menu("Choose…", address(kind, at.table.stamp), options, int(press.picked))
    if not rest:
        raise at.table.moved_on()
    await reply(at.interaction, "The rest:", view=view(rest), private=True)
    return True
