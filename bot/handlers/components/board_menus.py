"""The Counter and board menus, and the private panel that a pick on the board opens."""

from typing import Any

from discord import SelectOption

from bot.handlers.components.forms import Blank, asks, number, turned_page
from bot.interaction.boundary import reply, rewrite
from bot.interaction.controls import MAX_OPTIONS, Press, address, button, choice_field, menu, option, text_field, view
from bot.render.views import board_text
from bot.render.views.buttons import board_options, counter_options, paged_menu
from bot.render.views.cards import card_embed
from bot.render.views.message import picture_url
from bot.session import Visit, tap
from bot.storage.table import Table, tag
from bot.text import clip, escape
from engine.actions import Action, Activate, Counter, Hit, LeftPlay, ModifyCards, Remove, Walker
from engine.view.shapes import HeroCard, Tile

LOYALTY_STEPS = (-3, -2, -1, 1, 2)


@tap("counter", "stop")
async def _counter(at: Visit, press: Press) -> None:
    if await turned_page(at, press, "counter", counter_options(at.table)):
        return
    keys = {tag(waiting.key, waiting.card.name): waiting.key for waiting in at.table.sight.waiting}
    if press.picked not in keys:
        raise at.table.moved_on()
    await at.act(Counter(keys[press.picked]))


def _tile(table: Table, key: str) -> Tile:
    if isinstance(piece := table.pieces.get(key), Tile):
        return piece
    raise table.moved_on()


def _hero_card(table: Table, key: str) -> HeroCard:
    if isinstance(piece := table.pieces.get(key), HeroCard):
        return piece
    raise table.moved_on()


@tap("piece", "turn", changes=False)
async def _piece(at: Visit, press: Press) -> None:
    if await turned_page(at, press, "piece", board_options(at.table)):
        return
    key = press.picked
    panel = _tile_panel(at, key, 1) if isinstance(at.table.pieces.get(key), Tile) else _hero_panel(at, key)
    await reply(at.interaction, private=True, **panel)


def _tile_panel(at: Visit, key: str, count: int) -> dict[str, Any]:
    table, stamp = at.table, at.table.stamp
    tile = _tile(table, key)
    count = min(count, tile.count)
    counts = [*range(1, min(tile.count, MAX_OPTIONS)), tile.count] if tile.count > 1 else []
    amounts = [
        option(f"All {n:,} of them" if n == tile.count else f"{n:,} of them", n, default=n == count) for n in counts
    ]
    verbs = ("destroy", "exile", "bounce", "untap" if tile.tapped else "tap")
    acts = [button(verb.capitalize(), address("tile", stamp, key, count, verb)) for verb in verbs]
    forms = [button("Hit", address("ask-hit", stamp, key, count))] if tile.power is not None else []
    forms.append(button("Change", address("ask-change", stamp, key, count)))
    return {
        "content": clip(
            f"`{tile.letter}` **{escape(board_text.tile_name(tile))}** {escape(board_text.tile_details(tile, table))}",
            2000,
        ),
        "embed": card_embed(tile.card, picture_url(at.interaction, tile.card), small=True),
        "view": view(menu("How many?", address("how-many", stamp, key), amounts), acts[:3], [*forms, acts[3]]),
    }


@tap("how-many", "turn", changes=False)
async def _how_many(at: Visit, press: Press) -> None:
    await rewrite(at.interaction, **_tile_panel(at, press.args[0], int(press.picked)))


def _which(at: Visit, press: Press) -> str:
    return f"{press.args[1]} {_tile(at.table, press.args[0]).letter}"


@tap("tile", "turn")
async def _act_on_tile(at: Visit, press: Press) -> None:
    which = _which(at, press)
    action: Action
    match press.args[2]:
        case "destroy" | "exile" | "bounce" as how:
            action = Remove(how, which)
        case change:
            action = ModifyCards(which, change)
    await at.act(action)


@asks("hit", "turn")
def _ask_hit(at: Visit, press: Press) -> Blank:
    return f"Hit {_tile(at.table, press.args[0]).card.name}", [text_field("amount", "Damage to each", limit=12)]


@tap("do-hit", "turn")
async def _hit(at: Visit, press: Press) -> None:
    await at.act(Hit(_which(at, press), number(press.values["amount"])))


@asks("change", "turn")
def _ask_change(at: Visit, press: Press) -> Blank:
    return f"Change {_tile(at.table, press.args[0]).card.name}", [
        text_field("change", "The change", hint="-2/-2, two -1/-1 counters, can't attack, no abilities, front 2"),
        choice_field("until", "How long?", {"turn": "This turn", "forever": "As long as it stays"}, "turn"),
    ]


@tap("do-change", "turn")
async def _change(at: Visit, press: Press) -> None:
    await at.act(ModifyCards(_which(at, press), press.values["change"], press.choice("until", ("turn", "forever"))))


def _ways_out(card: HeroCard) -> list[tuple[str, int]]:
    """Each with whether it is a death, which other cards may notice."""
    return [("died", 1), ("left play another way", 0)] if "creature" in card.card.words else [("left play", 0)]


def _hero_panel(at: Visit, key: str) -> dict[str, Any]:
    table, stamp = at.table, at.table.stamp
    card = _hero_card(table, key)
    now = card.loyalty
    steps = [] if now is None else [(step, now + step) for step in LOYALTY_STEPS if now + step >= 0]
    abilities = [option(text, index, text[99:]) for index, text in enumerate(card.abilities)]
    gone = [button(label.capitalize(), address("gone", stamp, key, died)) for label, died in _ways_out(card)]
    return {
        "content": clip(f"{escape(table.party.name(card.hero))}'s **{escape(board_text.hero_card_name(card))}**", 2000),
        "embed": card_embed(card.card, picture_url(at.interaction, card.card), small=True, hero=True),
        "view": view(
            menu("Use an ability…", address("ability", stamp, key), abilities),
            [button(f"{step:+}", address("loyalty", stamp, key, now, to)) for step, to in steps],
            gone,
        ),
    }


@tap("loyalty", "turn")
async def _loyalty(at: Visit, press: Press) -> None:
    key, was, to = press.args
    card = _hero_card(at.table, key)
    if card.loyalty != int(was):
        raise at.table.moved_on()
    await at.act(Walker(card.card.name, int(to)), hero=card.hero)


@tap("ability", "turn")
async def _ability(at: Visit, press: Press) -> None:
    card = _hero_card(at.table, press.args[0])
    await at.act(Activate(card.key, int(press.picked)), hero=card.hero)


def _leavers(at: Visit) -> list[SelectOption]:
    """The speaker's cards first."""
    cards = [(key, card) for key, card in at.table.pieces.items() if isinstance(card, HeroCard)]
    return [
        option(f"{card.card.name} {label}", f"{key} {died}", at.table.party.name(card.hero))
        for key, card in sorted(cards, key=lambda pair: pair[1].hero != at.seat)
        for label, died in _ways_out(card)
    ]


@tap("gone", "turn")
async def _gone(at: Visit, press: Press) -> None:
    if not await turned_page(at, press, "gone", _leavers(at)):
        key, died = press.args or press.picked.split()
        await at.act(LeftPlay(_hero_card(at.table, key).key, died == "1"))


@tap("left", "turn", changes=False)
async def _left(at: Visit, press: Press) -> None:
    """After an order to sacrifice or destroy."""
    picker = paged_menu("Choose…", address("gone", at.table.stamp), _leavers(at))
    if not picker:
        raise at.table.moved_on()
    await reply(at.interaction, "Which card left play?", view=view(picker), private=True)
