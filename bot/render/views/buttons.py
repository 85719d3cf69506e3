"""Builds the buttons and menus under a game's message."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle, ui

from bot.interaction.controls import (
    FORM_FIELDS,
    MAX_OPTIONS,
    ROW,
    Button,
    Menu,
    address,
    button,
    long_option,
    menu,
    option,
    view,
)
from bot.render.phone import side_by_side
from bot.render.views import picks
from bot.render.views.board_text import front_name, hero_card_name, tile_details, tile_name, waiting_name
from bot.render.views.orders import folded_orders, order_text
from bot.render.views.story.headlines import answer_text
from bot.storage.table import MOST_STEPS, Table, short_hash
from bot.text import one_line
from engine.view.shapes import OpenShare, Tile

REPORTS = 2  # Report buttons; the last leads to a form if there are other events
REPORT_LABEL = 24  # letters; an event with more is only in the form
_SHOW_ALL = address("look", "all")


def main_label(table: Table) -> str:
    game, forecast = table.game, table.board.forecast
    if question := game.asking.question:
        text = answer_text(table, question.default)
        if any(share.rolled for share in table.board.shares):
            return "Roll among the declared"
        if any(share.candidates for share in table.board.shares):
            if not question.default:  # The order leaves the number open.
                return _none_label(table)
            return "The rest: undeclared ones" if game.asking.given else "Only undeclared ones"
        return f"Answer {text}" if question.kind in ("number", "which") else text
    if game.phase == "attack":
        return f"Take {forecast.incoming:,}" + (f" + {forecast.poison:,} poison" if forecast.poison else "")
    if game.phase == "reveal":
        return "Resolve" if table.board.waiting else "Go on"
    return "End turn"


def _none_label(table: Table) -> str:
    return "The rest: none" if table.game.asking.given else "None"


def main_label_hash(table: Table) -> str:
    """Hashes the main button's label, so that a press is refused if the button would now do something else."""
    return short_hash("main", main_label(table))


def tile_option(tile: Tile, value: str, table: Table) -> discord.SelectOption:
    where = front_name(tile.front, table) if tile.front else ""
    details = " · ".join(filter(None, [where, tile_details(tile, table)]))
    return option(f"{tile.letter} · {tile_name(tile)}", value, details)


def board_options(table: Table) -> list[discord.SelectOption]:
    return [
        tile_option(piece, key, table)
        if isinstance(piece, Tile)
        else option(hero_card_name(piece), key, f"{table.party.name(piece.hero)}'s card")
        for key, piece in table.pieces.items()
    ]


def counter_options(table: Table) -> list[discord.SelectOption]:
    named = {waiting.key: waiting for waiting in reversed(table.board.waiting)}
    return [
        option(
            waiting_name(waiting, table),
            short_hash(f"#{key}", waiting.card.name),
            waiting.trigger or waiting.card.type_line,
        )
        for key, waiting in reversed(named.items())
    ]


def answer_options(table: Table) -> list[discord.SelectOption]:
    question = table.game.asking.question
    return [
        long_option(table.party.with_names(text), number)
        for number, text in enumerate(question.options if question else (), 1)
    ]


def paged_menu(placeholder: str, to: str, options: Sequence[discord.SelectOption], start: int = 0) -> list[Menu]:
    """Builds a menu of the options from `start` on. If they do not fit, its last option, "+n", leads to the rest."""
    shown = list(options[start:])
    if len(shown) > MAX_OPTIONS:
        shown[MAX_OPTIONS - 1 :] = [option(f"{len(shown) - MAX_OPTIONS + 1:,} more…", f"+{start + MAX_OPTIONS - 1}")]
    return menu(placeholder, to, shown)


def controls(table: Table, *, redo: int | None = None, name_undo: bool = False) -> ui.View:
    """Builds all the controls for the current stop.

    `redo` is the step that an undo has just left. Undo names its action only with `name_undo`, for a message that
    tells of another one.
    """
    game, stamp = table.game, table.stamp
    last = [button("Show all", _SHOW_ALL)]
    if not (game.result or game.asking.question or table.party.paused):
        last.append(button("Cast", address("ask-cast", stamp)))
    last.append(button("More", address("more", stamp)))
    if redo is not None:
        last.append(button("Redo", address("redo", stamp, redo)))
    if table.step:
        label = one_line(f"Undo: {table.entry.headline.rstrip('.')}", 34) if name_undo else "Undo"
        last.append(button(label, address("undo", stamp, 1)))
    if game.phase == "over":
        again = [button("Rematch", address("rematch", stamp), ButtonStyle.success)]
        steps = {"Harder": 1, "Easier": -1}.items()
        harder = table.meta.setup.harder
        again += [button(label, address("rematch", stamp, by)) for label, by in steps if abs(harder + by) <= MOST_STEPS]
        return view(again, last)
    if table.party.paused:
        resume = button("Resume", address("resume", stamp), ButtonStyle.success)
        return view([resume, button("Leave a note", address("ask-note", stamp))], last)
    if table.board.shares and table.board.hero_cards:
        return _which_view(table, last)
    if game.asking.question:
        return view(
            _main_row(table), paged_menu("Another answer…", address("answer", stamp), answer_options(table)), last
        )
    acts = [*_main_row(table), *_prompts(table)]
    first = min(max(side_by_side(acts), len(acts) - ROW), ROW)
    return view(
        acts[:first],
        acts[first:],
        paged_menu("Counter…", address("counter", stamp), counter_options(table)) or _block_menu(table),
        paged_menu("Pick a card on the board…", address("piece", stamp), board_options(table)),
        last,
    )


def make_it_close(table: Table) -> Button:
    return button("Make it close…", address("ask-strength", table.stamp))


def stress_show_all(buttons: ui.View) -> None:
    """Colours Show all, for a message that could not hold everything."""
    for item in buttons.children:
        if isinstance(item, ui.Button) and item.custom_id == _SHOW_ALL:
            item.style = ButtonStyle.primary


def share_title(table: Table, share: OpenShare) -> str:
    return f"{table.party.name(share.hero)}: {order_text(share.order, table.party).rstrip('.')}"


def _which_view(table: Table, last: list[Button]) -> ui.View:
    """A menu for each hero who has still to answer, as far as the message has rows, and a form for them all."""
    stamp = table.stamp
    menus = [
        menu(
            share_title(table, share),
            address("which", stamp, share.hero),
            picks.share_options(table, share),
            share.ordered or MAX_OPTIONS,
        )
        for share in table.board.shares
        if share.awaited
    ]
    row = [button(main_label(table), address("next", stamp, main_label_hash(table), "go"), ButtonStyle.success)]
    if (question := table.game.asking.question) and question.default:
        row.append(button(_none_label(table), address("answer", stamp, 0)))
    if len(table.board.shares) > 1:
        row.append(button("Answer for all", address("ask-which", stamp), ButtonStyle.primary))
    if len(menus) < ROW - 1:
        return view(*menus, row, last)
    return view(*menus[: ROW - 1], [*row, *(each for each in last if each.label != "More")][:ROW])


def unblocked(table: Table, first: int) -> dict[str, Tile]:
    """The tiles with unblocked attackers, by hash, from the Front `first` onwards, and the most power first."""

    def place(tile: Tile) -> tuple[int, int]:
        return ((tile.front or first) - first) % table.game.heroes, -(tile.power or 0) * (tile.count - tile.blocked)

    free = [(key, t) for key, t in table.pieces.items() if isinstance(t, Tile) and t.attacking and t.blocked < t.count]
    return dict(sorted(free, key=lambda pair: place(pair[1])))


def _block_menu(table: Table) -> list[Menu]:
    """If there are more attackers than the Block form has room for, the heroes can pick which go into it."""
    free = unblocked(table, 1) if table.game.phase == "attack" and picks.able_creatures(table, 1) else {}
    options = [tile_option(tile, key, table) for key, tile in free.items()] if len(free) >= FORM_FIELDS else []
    return menu("Block these attackers…", address("ask-blockers", table.stamp, "some"), options, FORM_FIELDS - 1)


def _main_row(table: Table) -> list[Button]:
    game, stamp = table.game, table.stamp
    style = ButtonStyle.danger if game.phase == "attack" else ButtonStyle.success
    row = [button(main_label(table), address("next", stamp, main_label_hash(table), "go"), style)]
    if question := game.asking.question:
        if question.kind == "yes/no":
            other = int(not question.default)
            row.append(button(answer_text(table, other), address("answer", stamp, other)))
        elif question.kind != "choice":
            row.append(button("Another number", address("ask-answer", stamp)))
        if any(share.order.picks for share in table.board.shares):
            row.append(button("Roll", address("ask-roll", stamp)))
        return row
    can_pick = bool(picks.able_creatures(table, 1))
    step = button("Step", address("next", stamp, main_label_hash(table), "step"))
    if game.phase == "attack":
        row.append(button("Block", address("ask-blockers" if can_pick else "ask-block", stamp), ButtonStyle.primary))
        row.append(button("No fog" if game.combat.fog else "Fog", address("fog", stamp, int(game.combat.fog))))
        row.append(step)
    elif game.phase == "reveal":
        row.append(step)
    else:
        row.append(step)
        matters = can_pick or any(map(table.attack_tells, table.board.watches))
        attacks = matters and bool(game.turn.number or game.rules.early_attacks)
        if attacks:
            row.append(button("Attack", address("ask-attack", stamp), ButtonStyle.primary))
        hurt = ButtonStyle.secondary if attacks else ButtonStyle.primary
        row.append(button("Damage", address("ask-damage", stamp), hurt))
    return [*row, button("Life", address("ask-life", stamp))]


def _prompts(table: Table) -> list[Button]:
    """Builds the buttons that only some moments need, such as Roll and Report."""
    stamp, board = table.stamp, table.board
    orders = folded_orders([*table.game.orders, *table.entry.orders])
    row = []
    if table.meta.no_contest and not table.step:
        row.append(make_it_close(table))
    if table.party.ready and table.game.rules.ready:
        row.append(button("Go anyway", address("next", stamp, main_label_hash(table), "anyway")))
    if table.game.phase == "attack" and picks.able_creatures(table, 1):
        row.append(button("Block by size", address("ask-block", stamp)))
    if board.forecast.blocks:
        row.append(button("Edit blocks", address("ask-blocks", stamp)))
    if any(order.picks for order in orders):
        row.append(button("Roll", address("ask-roll", stamp)))
    if board.hero_cards and any(order.removes for order in orders):
        row.append(button("Left play", address("left", stamp)))
    if table.game.phase != "heroes":  # The other stops are longer, and More has Report too.
        return row
    watches = list(table.watches.items())
    shown = [(key, watch) for key, watch in watches if len(watch.label) <= REPORT_LABEL]
    if shown != watches or len(shown) > REPORTS:
        shown = shown[: REPORTS - 1]
    row += [button(f"Report: {watch.label}", address("report", stamp, key)) for key, watch in shown]
    if len(shown) < len(watches):
        row.append(button("Report more…" if shown else "Report…", address("ask-report", stamp)))
    return row
