"""What taps share. A form is two handlers: "ask-NAME" opens it, and "do-NAME" takes what was filled in."""

import re
from collections.abc import Callable, Sequence

from discord import SelectOption

from bot.boundary import Refused, open_form, reply
from bot.controls import Field, Press, address, form, view
from bot.play import Visit, tap
from bot.table import Scope
from bot.text import clip
from bot.views.buttons import paged_menu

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


async def turned_page(at: Visit, press: Press, kind: str, options: list[SelectOption]) -> bool:
    """Answers the "more…" at the end of a long menu."""
    if not press.values.get("", "").startswith("+"):
        return False
    rest = paged_menu("Choose…", address(kind, at.table.stamp), options, int(press.picked))
    if not rest:
        raise at.table.moved_on()
    await reply(at.interaction, "The rest:", view=view(rest), private=True)
    return True
