"""The controls for declaring blocks, editing them, and Fog.

There are two forms. One offers the heroes' declared creatures for each attacker, and the other takes typed sizes.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import get_args

from discord import SelectOption
from msgspec.structs import replace

from bot.errors import Refused
from bot.handlers import card_lookup
from bot.handlers.components.attack import picked_creatures
from bot.handlers.components.forms import FormContent, number, opens_form, opens_form_with_menu
from bot.interaction.controls import FORM_FIELDS, FORM_TEXT, Field, Press, choice_field, menu_field, text_field
from bot.render.views import picks
from bot.render.views.board_text import tile_details, tile_name
from bot.render.views.buttons import tile_option, unblocked
from bot.session import Session, game_control
from engine.actions import Block, BlockLine, Creatures, Fate, Fog
from engine.model.picks import Chosen
from engine.model.rules import MAX_BLOCKS
from engine.state.game_state import GameState
from engine.typed import read_block, read_blockers
from engine.view.shapes import Tile

MOST_SIZES = 8  # A group of radio buttons has ten, with Dies and Survives.


async def declare(
    session: Session, text: str, picked: Sequence[BlockLine] = (), *, number: int | None = None, clear: bool = False
) -> None:
    """Declares the blocks that were picked and those that were typed, in place of block `number` or of all."""
    party, finder = session.table.party, card_lookup.creature_finder(session)

    def read(game: GameState) -> Block:
        typed = read_block(text, game, party.names, finder, number) if text else Block()
        lines = (*picked, *typed.lines)
        return replace(typed, lines=lines, clear=clear or typed.clear, own_seat=party.one_player_a_seat)

    await session.act(read)


def _free(session: Session) -> dict[str, Tile]:
    if free := unblocked(session.table, session.seat):
        return free
    raise Refused("No attacker is left to block.")


def _attacker(session: Session, key: str) -> Tile:
    """The attackers that a menu or a form offered under this key. Refuses if none of them is left to block."""
    tile = session.table.tile(key)
    if not tile.attacking or tile.blocked == tile.count:
        raise session.table.moved_on()
    return tile


def _more_blocks() -> Field:
    return text_field(
        "more", "Other blocks, one a line", hint="2 B by 3/3\nC dies", long=True, required=False, limit=3000
    )


@opens_form("blockers", "stop")
def _ask_blockers(session: Session, press: Press) -> FormContent:
    """For the attackers picked in the menu, or else the first few from the user's own Front onwards.

    Those that no declared creature seems able to block come last.
    """
    table = session.table
    keys = press.lists.get("") or sorted(free := _free(session), key=lambda key: picks.evades_all(table, free[key]))
    fields = []
    for key in keys[: FORM_FIELDS - 1]:
        tile = _attacker(session, key)
        left, first = tile.count - tile.blocked, tile.front or tile.defender or session.seat
        first = session.seat if table.party.one_player_a_seat else first
        options = [*picks.blocker_options(table, first, tile), *picks.size_options(table, first, left)]
        where = f" · {table.party.name(tile.front)}" if tile.front else ""
        how = "All that you pick block it together." if left == 1 else f"One each for these {left:,}; more gang up."
        details = tile_details(tile, table)
        notes = f"{details[0].upper()}{details[1:]}. {how}" if details else how
        if options:
            fields.append(menu_field(key, f"{tile.letter} · {tile_name(tile)}{where}", options, many=True, note=notes))
    return "Block with…", [*fields, _more_blocks()]


@game_control("do-blockers", "stop")
async def _block_with(session: Session, press: Press) -> None:
    more = press.values.get("more", "")
    picked = {key: values for key, values in press.lists.items() if values and key != "more"}
    if not picked and not more:
        raise Refused("Pick a blocker for at least one attacker.")
    lines = [
        line
        for key, values in picked.items()
        for line in _paired(_attacker(session, key), [picked_creatures(session.table, value) for value in values])
    ]
    await declare(session, more, lines)


def _paired(tile: Tile, blockers: list[Creatures]) -> Iterator[BlockLine]:
    """Each blocker takes an attacker of its own, and once all are blocked the rest gang up."""
    left = tile.count - tile.blocked
    if sum(each.count or 0 for each in blockers) <= left:
        for each in blockers:
            yield BlockLine((Chosen(tile.ids, each.count or 0),), (replace(each, count=1),))
        return
    singly = [replace(each, count=1) for each in blockers for _ in range(min(each.count or 0, MAX_BLOCKS))]
    for place in range(min(left, len(singly))):
        yield BlockLine((Chosen(tile.ids),), tuple(singly[place::left]))


def _attackers(session: Session) -> list[SelectOption]:
    return [tile_option(tile, key, session.table) for key, tile in _free(session).items()]


@opens_form_with_menu("block", "stop", _attackers)
def _ask_block(session: Session, options: list[SelectOption]) -> FormContent:
    table = session.table
    sizes = list(picks.size_options(table, session.seat, 1))[:MOST_SIZES]
    last = {size.value: f"Is blocked by {size.label} ({size.description})"[:100] for size in sizes}
    return "Block", [
        menu_field("tiles", "Which attackers?", options, many=True),
        text_field("count", "How many of each?", hint="1, or a number, or all", required=False, limit=12),
        choice_field("outcome", "Each attacker", {"dies": "Dies", "survives": "Survives", **last}),
        text_field("blockers", "Or give each one's blockers", hint="3/3, or 2/2 + 1/4 deathtouch", required=False),
        _more_blocks(),
    ]


@game_control("do-block", "stop")
async def _block(session: Session, press: Press) -> None:
    table, values = session.table, press.values
    count, blockers, outcome, more = (values.get(key, "") for key in ("count", "blockers", "outcome", "more"))
    keys = list(press.lists.get("tiles", ()))
    if not keys and (count or blockers or outcome or not more):
        keys = list(unblocked(table, session.seat))
        if len(keys) != 1:
            raise Refused("Pick the attackers that are blocked.")
    picked = [_attacker(session, key) for key in keys]
    if blockers:
        finder = card_lookup.creature_finder(session)
        read = partial(read_blockers, blockers, table.party.names, finder)
        given = await session.interaction.client.engine.act(table.channel, read)
        if outcome.startswith(picks.SIZE):
            line = BlockLine((), (picked_creatures(table, outcome), *given))
        else:
            line = BlockLine((), given, press.choice("outcome", get_args(Fate)))
    elif outcome.startswith(picks.SIZE):
        line = BlockLine((), (picked_creatures(table, outcome),))
    else:
        line = BlockLine((), fate=press.choice("outcome", get_args(Fate)))
    attackers = (
        Chosen(tile.ids, tile.count - tile.blocked if count.lower() == "all" else number(count, 1)) for tile in picked
    )
    await declare(session, more, [replace(line, attackers=(some,)) for some in attackers])


@opens_form("blocks", "stop")
def _ask_blocks(session: Session, press: Press) -> FormContent:
    """Each block has a field of its own if the form has room, and otherwise a line of one field."""
    party = session.table.party
    blocks = {block.number: block for block in session.table.board.forecast.blocks}
    texts = {number: party.with_typed_names(block.text) for number, block in blocks.items()}
    if len("\n".join(texts.values())) > FORM_TEXT:
        raise Refused("There are too many blocks for a form. Change one with /horde block and its option replace.")
    if 1 < len(blocks) <= FORM_FIELDS:
        return "Edit blocks: empty one to take it back", [
            text_field(f"block{n}", f"{n} · {blocks[n].attacker}", default=text, required=False, limit=FORM_TEXT)
            for n, text in texts.items()
        ]
    label, text = "One a line; delete a line to take it back", "\n".join(texts.values())
    return "Edit blocks", [text_field("blocks", label, default=text, long=True, required=False, limit=FORM_TEXT)]


@game_control("do-blocks", "moment")  # or it would wipe out a block that was added meanwhile
async def _edit(session: Session, press: Press) -> None:
    await declare(session, "\n".join(press.values.values()).strip(), clear=True)


@game_control("fog", "stop")
async def _fog(session: Session, press: Press) -> None:
    if int(press.args[0]) != session.table.game.combat.fog:
        raise session.table.moved_on()
    await session.act(Fog())
