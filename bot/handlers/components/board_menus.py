"""The Counter and board menus, and the private panel that a pick on the board opens."""

from typing import Any

from discord import SelectOption

from bot.handlers.components.forms import FormContent, number, opens_form, turned_page
from bot.interaction.boundary import reply, rewrite
from bot.interaction.controls import (
    MAX_OPTIONS,
    Press,
    address,
    button,
    choice_field,
    long_option,
    menu,
    option,
    text_field,
    view,
)
from bot.render.views import board_text
from bot.render.views.buttons import board_options, counter_options, paged_menu
from bot.render.views.cards import card_embed
from bot.render.views.message import picture_url
from bot.session import Session, game_control
from bot.storage.table import Table, short_hash
from bot.text import clip, escape
from engine.actions import Action, Activate, Counter, Hit, LeftPlay, ModifyCards, Remove, SetTapped, Walker
from engine.model.picks import Chosen, Keyed, Picks
from engine.typed import read_changes
from engine.view.shapes import HeroCard

LOYALTY_STEPS = (-3, -2, -1, 1, 2)


@game_control("counter", "stop")
async def _counter(session: Session, press: Press) -> None:
    if await turned_page(session, press, "counter", counter_options(session.table)):
        return
    keys = {short_hash(f"#{waiting.key}", waiting.card.name): waiting.key for waiting in session.table.board.waiting}
    if press.picked not in keys:
        raise session.table.moved_on()
    await session.act(Counter((Keyed(keys[press.picked]),)))


def _hero_card(table: Table, key: str) -> HeroCard:
    if isinstance(piece := table.pieces.get(key), HeroCard):
        return piece
    raise table.moved_on()


@game_control("piece", "turn", changes=False)
async def _piece(session: Session, press: Press) -> None:
    if await turned_page(session, press, "piece", board_options(session.table)):
        return
    key = press.picked
    is_heroes = isinstance(session.table.pieces.get(key), HeroCard)
    panel = _hero_panel(session, key) if is_heroes else _tile_panel(session, key, 1)
    await reply(session.interaction, private=True, **panel)


def _tile_panel(session: Session, key: str, count: int) -> dict[str, Any]:
    """Builds the private panel for a tile, whose buttons act on `count` of its cards."""
    table, stamp = session.table, session.table.stamp
    tile = table.tile(key)
    count = min(count, tile.count)
    counts = [*range(1, min(tile.count, MAX_OPTIONS)), tile.count] if tile.count > 1 else []
    amounts = [
        option(f"All {n:,} of them" if n == tile.count else f"{n:,} of them", n, default=n == count) for n in counts
    ]
    verbs = ("destroy", "exile", "bounce", "untap" if tile.tapped else "tap")
    acts = [button(verb.capitalize(), address("tile", stamp, key, count, verb)) for verb in verbs]
    forms = [button("Hit", address("ask-hit", stamp, key, count))] if tile.power is not None else []
    forms.append(button("Change", address("ask-change", stamp, key, count)))
    where = board_text.front_name(tile.front, table) if tile.front else ""
    details = " · ".join(filter(None, [where, board_text.tile_details(tile, table)]))
    return {
        "content": clip(f"`{tile.letter}` **{escape(board_text.tile_name(tile))}** {escape(details)}", 2000),
        "embed": card_embed(tile.card, picture_url(session.interaction, tile.card), small=True),
        "view": view(menu("How many?", address("how-many", stamp, key), amounts), acts[:3], [*forms, acts[3]]),
    }


@game_control("how-many", "turn", changes=False)
async def _how_many(session: Session, press: Press) -> None:
    await rewrite(session.interaction, **_tile_panel(session, press.args[0], int(press.picked)))


def _which(session: Session, press: Press) -> Picks:
    """The permanents that a panel's control is about."""
    return (Chosen(session.table.tile(press.args[0]).ids, int(press.args[1])),)


def _form_title(verb: str, session: Session, press: Press) -> str:
    """Names the permanents that a form is about. The Front comes first, as a long title is cut."""
    tile = session.table.tile(press.args[0])
    return f"{f'Front {tile.front}: ' if tile.front else ''}{verb} {tile.card.name}"


@game_control("tile", "turn")
async def _act_on_tile(session: Session, press: Press) -> None:
    which = _which(session, press)
    action: Action
    match press.args[2]:
        case "destroy" | "exile" | "bounce" as how:
            action = Remove(how, which)
        case how:
            action = ModifyCards(which, (SetTapped("tap" if how == "tap" else "untap"),), said=how)
    await session.act(action)


@opens_form("hit", "turn")
def _ask_hit(session: Session, press: Press) -> FormContent:
    return _form_title("Hit", session, press), [text_field("amount", "Damage to each", limit=12)]


@game_control("do-hit", "turn")
async def _hit(session: Session, press: Press) -> None:
    await session.act(Hit(_which(session, press), number(press.values["amount"])))


@opens_form("change", "turn")
def _ask_change(session: Session, press: Press) -> FormContent:
    return _form_title("Change", session, press), [
        text_field("change", "The change", hint="-2/-2, two -1/-1 counters, can't attack, no abilities, front 2"),
        choice_field("until", "How long?", {"turn": "This turn", "forever": "As long as it stays"}, "turn"),
    ]


@game_control("do-change", "turn")
async def _change(session: Session, press: Press) -> None:
    which, said = _which(session, press), press.values["change"]
    await session.act(
        lambda _: ModifyCards(which, read_changes(said), press.choice("until", ("turn", "forever")), said)
    )


def _ways_to_leave(card: HeroCard) -> list[tuple[str, int]]:
    """Lists the ways in which a card can leave play, each with 1 if it is a death, which can trigger other cards."""
    return [("died", 1), ("left play another way", 0)] if "creature" in card.card.words else [("left play", 0)]


def _hero_panel(session: Session, key: str) -> dict[str, Any]:
    """Builds the private panel for one of the heroes' declared cards."""
    table, stamp = session.table, session.table.stamp
    card = _hero_card(table, key)
    now = card.loyalty
    steps = [] if now is None else [(step, now + step) for step in LOYALTY_STEPS if now + step >= 0]
    abilities = [long_option(text, index) for index, text in enumerate(card.abilities)]
    gone = [button(label.capitalize(), address("gone", stamp, key, died)) for label, died in _ways_to_leave(card)]
    return {
        "content": clip(f"{escape(table.party.name(card.hero))}'s **{escape(board_text.hero_card_name(card))}**", 2000),
        "embed": card_embed(card.card, picture_url(session.interaction, card.card), small=True, hero=True),
        "view": view(
            menu("Use an ability…", address("ability", stamp, key), abilities),
            [button(f"{step:+}", address("loyalty", stamp, key, now, to)) for step, to in steps],
            gone,
        ),
    }


@game_control("loyalty", "turn")
async def _loyalty(session: Session, press: Press) -> None:
    key, was, to = press.args
    card = _hero_card(session.table, key)
    if card.loyalty != int(was):
        raise session.table.moved_on()
    await session.act(Walker(card.card.name, int(to)), hero=card.hero)


@game_control("ability", "turn")
async def _ability(session: Session, press: Press) -> None:
    card = _hero_card(session.table, press.args[0])
    await session.act(Activate(card.serial, int(press.picked)), hero=card.hero)


def _leave_options(session: Session) -> list[SelectOption]:
    """Lists each way for each declared card to leave play, with the user's own cards first."""
    cards = [(key, card) for key, card in session.table.pieces.items() if isinstance(card, HeroCard)]
    return [
        option(f"{card.card.name} {label}", f"{key} {died}", session.table.party.name(card.hero))
        for key, card in sorted(cards, key=lambda pair: pair[1].hero != session.seat)
        for label, died in _ways_to_leave(card)
    ]


@game_control("gone", "turn")
async def _gone(session: Session, press: Press) -> None:
    if not await turned_page(session, press, "gone", _leave_options(session)):
        key, died = press.args or press.picked.split()
        await session.act(LeftPlay(_hero_card(session.table, key).serial, died == "1"))


@game_control("left", "turn", changes=False)
async def _left(session: Session, press: Press) -> None:
    """Asks which declared card left play, after an order to sacrifice or destroy one."""
    picker = paged_menu("Choose…", address("gone", session.table.stamp), _leave_options(session))
    if not picker:
        raise session.table.moved_on()
    await reply(session.interaction, "Which card left play?", view=view(picker), private=True)
