"""The forms in which heroes name their cards, and the menu that asks which card a name means."""

import asyncio
import re
from collections import Counter

from msgspec import structs

from bot.errors import Refused
from bot.handlers import hero_cards, seats
from bot.handlers.card_lookup import deck_of
from bot.handlers.components.forms import FormContent, hero_field, hero_of, number, opens_form
from bot.handlers.hero_cards import CastRequest
from bot.interaction.boundary import open_form, reply, server_of
from bot.interaction.controls import MAX_OPTIONS, Field, Press, address, button, form, text_field, view
from bot.render.views.deck_menus import MOST_MENUS, deck_menus
from bot.session import Session, game_control
from decks.deck import Deck
from decks.heroes.deck import to_cast

MOST_FIELDS = 5
TYPED_CARDS = 1000  # characters
_BESIDE_TARGET = re.compile(r"(?i)\b(x|hero) *= *([^\s,;]+)")


@game_control("ask-cast", "turn", changes=False)
async def _ask_cast(session: Session, press: Press) -> None:
    """Opens the Cast form. Its menus depend on the deck, so a user who plays several decks first picks the hero."""
    interaction, table = session.interaction, session.table
    run = [int(press.args[0])] if press.args else seats.run_by(table.party, interaction.user.id, session.seat)
    decks = {seat: await deck_of(interaction, table, table.party.check(seat)) for seat in run}
    played = [seat for seat, deck in decks.items() if deck]
    own = run[0] if press.args else session.seat
    if played and (played != [own] or len(table.party.seats_of(interaction.user.id)) > 1) and not press.args:
        await _ask_whose(session, decks)
        return
    hero = [] if press.args else hero_field(session, preset=False)
    if deck := decks[own]:
        title, fields = f"Cast from {deck.name}", await _deck_fields(session, own, deck, hero)
    else:
        title, fields = "Cast your card", [_name_field(required=True), *_target_fields(), *hero]
    known_seat = [own] if deck or press.args else []
    await open_form(interaction, form(title, address("do-cast", table.stamp, *known_seat), *fields))


async def _ask_whose(session: Session, decks: dict[int, Deck | None]) -> None:
    party, stamp = session.table.party, session.table.stamp
    heroes = [
        button(f"{seat} · {party.name(seat)} · {deck.name if deck else 'no deck'}", address("ask-cast", stamp, seat))
        for seat, deck in decks.items()
    ]
    change = button("Decks for seats", address("ask-seat-decks", stamp))
    await reply(session.interaction, "Which hero casts?", view=view(heroes, [change]), private=True)


async def _deck_fields(session: Session, seat: int, deck: Deck, hero: list[Field]) -> list[Field]:
    """Builds the deck's menus and the fields to type in. What the menus leave no room for goes beside the target."""
    in_play = Counter[str]()
    for piece in session.table.board.hero_cards:
        if piece.hero == seat and not piece.card.token:
            in_play[piece.card.name] += piece.count
    commanders = {entry.card.name for entry in deck.entries if entry.commander}
    menus = deck_menus(await asyncio.to_thread(to_cast, deck, in_play, MOST_MENUS * MAX_OPTIONS), commanders)
    fields = [*menus, _name_field(required=not menus)]
    room = MOST_FIELDS - len(fields) - len(hero)
    if room >= 2:
        return [*fields, *_target_fields(), *hero]
    if room == 1:
        return [*fields, text_field("target", "Its target and X, if any", hint="zombie, X=3", required=False), *hero]
    return [*fields, text_field("target", "Target, X and hero, if any", hint="zombie, X=3, hero=2", required=False)]


def _name_field(*, required: bool) -> Field:
    label = "Its name, or several" if required else "Or type any cards"
    hint = "Wrath of God, or Adeline; 3 1/1 Soldiers"
    return text_field("card", label, hint=hint, required=required, limit=TYPED_CARDS)


def _target_fields() -> list[Field]:
    return [
        text_field("target", "Its target, if it has one", hint="zombie, or a tile's letter", required=False),
        text_field("x", "X, if it has one", required=False, limit=12),
    ]


@game_control("do-cast", "turn")
async def _cast(session: Session, press: Press) -> None:
    values = press.values
    picked = tuple(name for key, names in press.lists.items() if key.startswith("deck") for name in names)
    if not (picked or values["card"]):
        raise Refused("Pick a card, or type its name.")
    beside = {key.lower(): value for key, value in _BESIDE_TARGET.findall(values["target"])}
    target = _BESIDE_TARGET.sub("", values["target"]).strip(" ,;")
    x = values.get("x") or beside.get("x")
    if "x" not in values and not x and target.isdecimal():
        target, x = "", target
    seat = values.get("hero") or beside.get("hero") or next(iter(press.args), "")
    request = CastRequest(values["card"], target, number(x) if x else None, number(seat) if seat else None, picked)
    await hero_cards.cast(session, request)


@game_control("which-card", "stop")
async def _which_card(session: Session, press: Press) -> None:
    offer = press.args[0]
    request = await server_of(session.interaction).offered(offer, CastRequest)
    answers = (*request.answers, (request.asking, request.offered[int(press.picked)]))
    await hero_cards.cast(session, structs.replace(request, answers=answers, once=request.once or f"offer {offer}"))


@opens_form("walker", "turn")
def _ask_walker(session: Session, press: Press) -> FormContent:
    return "Your planeswalker", [
        text_field("name", "Its name", limit=80),
        text_field("loyalty", "Loyalty", limit=12),
        *hero_field(session, preset=False),
    ]


@game_control("do-walker", "turn")
async def _walker(session: Session, press: Press) -> None:
    await hero_cards.set_walker(session, press.values["name"], number(press.values["loyalty"]), hero_of(press))
