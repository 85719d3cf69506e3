"""Helpers for forms and long menus. A form has two handlers: "ask-NAME" opens it, and "do-NAME" takes its values."""

import re
from collections.abc import Callable, Sequence

from discord import SelectOption

from bot.errors import Refused
from bot.handlers.seats import run_by
from bot.interaction.boundary import open_form, reply
from bot.interaction.controls import MAX_OPTIONS, Field, Press, address, choice_field, form, option, view
from bot.render.views.buttons import paged_menu
from bot.session import Session, game_control
from bot.storage.table import Lifetime
from bot.text import clip

FormContent = tuple[str, Sequence[Field]]  # a title, and the fields
FormBuilder = Callable[[Session, Press], FormContent]
MenuFormBuilder = Callable[[Session, list[SelectOption]], FormContent]


def opens_form(name: str, lifetime: Lifetime) -> Callable[[FormBuilder], FormBuilder]:
    """Registers a function that builds a form as "ask-NAME". The button's arguments are passed on to "do-NAME"."""

    def register(ask: FormBuilder) -> FormBuilder:
        @game_control(f"ask-{name}", lifetime, changes=False)
        async def run(session: Session, press: Press) -> None:
            await _open(session, press, name, ask(session, press))

        return ask

    return register


def opens_form_with_menu(
    name: str, lifetime: Lifetime, choices: Callable[[Session], list[SelectOption]]
) -> Callable[[MenuFormBuilder], MenuFormBuilder]:
    """Like `opens_form`, for a form with a menu. If `choices` do not fit in one menu, it first asks which part."""

    def register(ask: MenuFormBuilder) -> MenuFormBuilder:
        @game_control(f"ask-{name}", lifetime, changes=False)
        async def run(session: Session, press: Press) -> None:
            options = choices(session)
            starts = range(0, len(options), MAX_OPTIONS)
            parts = [
                option(f"From {options[n].label}", n, f"to {options[n : n + MAX_OPTIONS][-1].label}") for n in starts
            ]
            if len(parts) > 1 and not press.lists:
                picker = paged_menu("Choose…", address(f"ask-{name}", session.table.stamp), parts)
                text = f"There are {len(options):,}, and a form lists {MAX_OPTIONS}. Which part?"
                await reply(session.interaction, text, view=view(picker), private=True)
            elif not await turned_page(session, press, f"ask-{name}", parts):
                shown = options[int(press.values.get("", 0)) :]
                if not shown:
                    raise session.table.moved_on()
                await _open(session, press, name, ask(session, shown))

        return ask

    return register


async def _open(session: Session, press: Press, name: str, content: FormContent) -> None:
    title, fields = content
    await open_form(session.interaction, form(title, address(f"do-{name}", session.table.stamp, *press.args), *fields))


def hero_field(session: Session, *, preset: bool = True) -> list[Field]:
    """Builds the field in which a user who runs several seats picks the hero. For anyone else the list is empty.

    With `preset`, their own seat is picked to begin with. `hero_of` reads the answer.
    """
    party = session.table.party
    seats = run_by(party, session.interaction.user.id, session.seat)
    if len(seats) == 1:
        return []
    label = "Hero" if preset else "Hero, unless it is your own card"
    names = {str(seat): f"{seat} · {party.name(seat)}" for seat in seats}
    return [choice_field("hero", label, names, str(session.seat) if preset else "")]


def hero_of(press: Press) -> int | None:
    """The seat that was picked in a form's `hero_field`, if any."""
    return number(press.values["hero"]) if press.values.get("hero") else None


def number(text: str, default: int | None = None) -> int:
    """Reads a whole number from a form's field. An empty field gives `default`, if there is one."""
    if not text and default is not None:
        return default
    if not re.fullmatch(r"[+-]?(\d{1,15}|\d{1,3}(,\d{3}){1,4})", text):
        raise Refused(f"That needs a whole number, not “{clip(text, 30)}”.")
    return int(text.replace(",", ""))


async def turned_page(session: Session, press: Press, kind: str, options: list[SelectOption]) -> bool:
    """Shows the next page of a long menu if its "more…" option was picked, and returns whether it was."""
    if not press.values.get("", "").startswith("+"):
        return False
    rest = paged_menu("Choose…", address(kind, session.table.stamp), options, int(press.picked))
    if not rest:
        raise session.table.moved_on()
    await reply(session.interaction, "The rest:", view=view(rest), private=True)
    return True
