"""A form is two handlers: "ask-NAME" opens it, and "do-NAME" takes what was filled in."""

import re
from collections.abc import Callable, Sequence

from bot.boundary import Refused, open_form
from bot.controls import Field, Press, address, form
from bot.play import Visit, tap
from bot.table import Scope
from bot.text import clip

Blank = tuple[str, Sequence[Field]]  # a title, and the fields
Ask = Callable[[Visit, Press], Blank]


def asks(name: str, scope: Scope) -> Callable[[Ask], Ask]:
    """The arguments of the button that opens it are passed on to "do-NAME"."""

    def register(ask: Ask) -> Ask:
        @tap(f"ask-{name}", scope, changes=False)
        async def run(at: Visit, press: Press) -> None:
            title, fields = ask(at, press)
            await open_form(at.interaction, form(title, address(f"do-{name}", at.table.stamp, *press.args), *fields))

        return ask

    return register


def number(text: str, default: int | None = None) -> int:
    if not text and default is not None:
        return default
    if not re.fullmatch(r"[+-]?(\d{1,15}|\d{1,3}(,\d{3}){1,4})", text):
        raise Refused(f"That needs a whole number, not “{clip(text, 30)}”.")
    return int(text.replace(",", ""))
