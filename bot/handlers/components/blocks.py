"""The controls for declaring blocks, editing them, and Fog."""

from typing import get_args

from discord import SelectOption
from msgspec.structs import replace

from bot.errors import Refused
from bot.handlers import card_lookup
from bot.handlers.components.forms import FormContent, number, opens_form, opens_form_with_menu
from bot.interaction.controls import FORM_TEXT, Press, choice_field, menu_field, text_field
from bot.render.views.buttons import tile_option
from bot.session import Session, game_control
from engine.actions import Block, BlockLine, Fate, Fog
from engine.model.picks import Chosen
from engine.state.game_state import GameState
from engine.typed import read_block, read_blockers
from engine.view.shapes import Tile


def _unblocked(session: Session) -> dict[str, Tile]:
    """Returns the tiles with unblocked attackers, by hash, from the user's own Front onwards round the table."""
    free = [
        (key, t)
        for key, t in session.table.pieces.items()
        if isinstance(t, Tile) and t.attacking and t.blocked < t.count
    ]
    return dict(
        sorted(free, key=lambda pair: ((pair[1].front or session.seat) - session.seat) % session.table.game.heroes)
    )


def _attackers(session: Session) -> list[SelectOption]:
    options = [tile_option(tile, key, session.table) for key, tile in _unblocked(session).items()]
    if not options:
        raise Refused("No attacker is left to block.")
    return options


@opens_form_with_menu("block", "stop", _attackers)
def _ask_block(options: list[SelectOption]) -> FormContent:
    return "Block", [
        menu_field("tiles", "Which attackers?", options, many=True),
        text_field("count", "How many of each?", hint="1, or a number, or all", required=False, limit=12),
        choice_field("outcome", "Each attacker", {"dies": "Dies", "survives": "Survives"}),
        text_field("blockers", "Or give each one's blockers", hint="3/3, or 2/2 + 1/4 deathtouch", required=False),
        text_field(
            "more", "Other blocks, one a line", hint="2 B by 3/3\nC dies", long=True, required=False, limit=3000
        ),
    ]


@game_control("do-block", "stop")
async def _block(session: Session, press: Press) -> None:
    free, values = _unblocked(session), press.values
    count, blockers, outcome, more = (values.get(key, "") for key in ("count", "blockers", "outcome", "more"))
    picked = list(press.lists.get("tiles", ()))
    if not picked and (count or blockers or outcome or not more):
        if len(free) != 1:
            raise Refused("Pick the attackers that are blocked.")
        picked = list(free)
    if not free.keys() >= set(picked):
        raise session.table.moved_on()
    find_card = card_lookup.creature_finder(session.interaction)
    attackers = [
        Chosen(tile.ids, tile.count - tile.blocked if count.lower() == "all" else number(count, 1))
        for tile in (free[key] for key in picked)
    ]

    def read(game: GameState) -> Block:
        if blockers:
            line = BlockLine((), read_blockers(blockers, find_card), said=f"by {blockers}")
        else:
            line = BlockLine((), fate=press.choice("outcome", get_args(Fate)))
        typed = read_block(more, game, find_card) if more else Block()
        return replace(typed, lines=(*(replace(line, attackers=(some,)) for some in attackers), *typed.lines))

    await session.act(read)


@opens_form("blocks", "stop")
def _ask_blocks(session: Session, press: Press) -> FormContent:
    text = "\n".join({block.number: block.text for block in session.table.board.forecast.blocks}.values())
    if len(text) > FORM_TEXT:
        raise Refused("There are too many blocks for a form. Change one with /horde block and its option replace.")
    label = "One a line; delete a line to take it back"
    return "Edit blocks", [text_field("blocks", label, default=text, long=True, required=False, limit=FORM_TEXT)]


@game_control("do-blocks", "moment")  # or it would wipe out a block that was added meanwhile
async def _edit(session: Session, press: Press) -> None:
    text = press.values["blocks"]
    find_card = card_lookup.creature_finder(session.interaction)
    await session.act(lambda game: replace(read_block(text, game, find_card) if text else Block(), clear=True))


@game_control("fog", "stop")
async def _fog(session: Session, press: Press) -> None:
    if int(press.args[0]) != session.table.game.combat.fog:
        raise session.table.moved_on()
    await session.act(Fog())
