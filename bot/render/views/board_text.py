"""The board in words: tiles by Front, waiting spells, blocks, and what stays in force."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import structs

from bot.render.views.cards import rules_text, size_or_kind, telling_keywords
from bot.render.views.layout import Priority, Section
from bot.render.views.orders import folded_orders, order_text
from bot.render.views.pacing import coming
from bot.render.views.story.events import counted, gang, tally
from bot.storage.table import Table
from bot.text import clip, escape, length, listed, number_of, one_line
from engine.model.players import HORDE
from engine.view.shapes import BlockerFate, BlockFate, HeroCard, Tile, Waiting

TILES_A_LINE = 6
ALT_TEXT = 1024
UNREAD = 80  # letters of text by hand that a list of blocks quotes
_REMINDER = re.compile(r" \\?\([^()]*\)$")


def tile_name(tile: Tile) -> str:
    size = "" if tile.power is None else f" {tile.power:,}/{tile.toughness:,}"
    return f"{f'{tile.count:,}× ' if tile.count > 1 else ''}{tile.card.name}{size}"


def tile_details(tile: Tile, table: Table, show_tapped: bool = True) -> str:
    """Lists a tile's keywords, counters and state."""
    details = telling_keywords(tile.keywords, table.game.rules)
    details += [f"with {counted(f'{kind} counter', count)}" for kind, count in tile.counters]
    victim = tile.walker or (table.party.name(tile.defender) if tile.defender and not tile.front else "")
    for shown, text in (
        (tile.lord, "lord"),
        (tile.damage, f"{tile.damage:,} damage"),
        (show_tapped and tile.tapped and not tile.attacking, "tapped"),
        (tile.attached, f"on {tile.attached}"),
        (tile.attacking and victim, f"attacks {victim}"),
        (tile.blocked, "blocked" if tile.count == 1 else f"{tile.blocked:,} blocked"),
        (tile.partly_known, "counts only the cards that the bot knows"),
    ):
        if shown:
            details.append(text)
    return ", ".join(details)


def front_name(front: int, table: Table) -> str:
    return f"Front {front} · {table.party.name(front)}"


def hero_card_name(card: HeroCard, count: int | None = None) -> str:
    """Its name with its size or loyalty. `count` is for a part of the group."""
    name, count = card.card.name, count or card.count
    size = "" if card.power is None else f"{card.power:,}/{card.toughness:,}{'?' if card.partly_known else ''}"
    if size and not name.startswith(size):
        name = f"{name} now {size}" if name[0].isdecimal() else f"{name} {size}"
    return (f"{count:,}× {name}" if count > 1 else name) + (
        "" if card.loyalty is None else f" ({card.loyalty:,} loyalty)"
    )


def hero_card_details(card: HeroCard) -> str:
    moot = "" if "defender" in card.keywords else "can attack despite defender"
    return ", ".join(keyword for keyword in card.keywords if keyword not in card.card.name and keyword != moot)


def _tile_text(tile: Tile, table: Table, show_tapped: bool = True) -> str:
    details = tile_details(tile, table, show_tapped)
    return f"`{tile.letter}`\N{NO-BREAK SPACE}{escape(tile_name(tile))}" + (f" *{escape(details)}*" if details else "")


def _lanes(tiles: Sequence[Tile]) -> Iterator[tuple[int, list[Tile], int]]:
    """Each Front (0 without them) with its tiles, the strongest first, and their power."""
    for front in sorted({tile.front or 0 for tile in tiles}):
        lane = sorted((t for t in tiles if (t.front or 0) == front), key=lambda t: -(t.power or 0) * t.count)
        yield front, lane, sum(max(0, tile.power or 0) * tile.count for tile in lane)


def board_sections(table: Table) -> Iterator[Section]:
    """The whole board in words."""
    attacking = table.game.phase == "attack" or any(tile.attacking for tile in table.board.tiles)
    yield from _attack_sections(table) if attacking else _resting_sections(table)
    yield from _notice_sections(table)
    yield from _side_sections(table)


def alt_text(table: Table) -> str:
    """The board in plain text, for those who cannot see its picture."""
    game, board = table.game, table.board

    def described(tile: Tile) -> str:
        details = ", ".join(filter(None, ["attacking" if tile.attacking else "", tile_details(tile, table)]))
        return f"{tile.letter} {tile_name(tile)}" + (f" ({details})" if details else "")

    parts = [f"Life {game.team.life:,}, library {len(game.zones.library):,}", *_to_come(table)]
    for front, lane, _ in _lanes(board.tiles):
        parts.append(f"{front_name(front, table) if front else 'The Horde'}: {', '.join(map(described, lane))}")
    for hero in sorted({card.hero for card in board.hero_cards}):
        own = (hero_card_name(card) for card in board.hero_cards if card.hero == hero)
        parts.append(f"{table.party.name(hero)} has {', '.join(own)}")
    text, rest = ". ".join(parts) + ".", " The rest is under Show all."
    return text if length(text) <= ALT_TEXT else clip(text, ALT_TEXT - len(rest)) + rest


def _to_come(table: Table) -> list[str]:
    game = table.game
    facts = (
        (coming.level(table.board), game.pacing.level_name),
        ("Coming", ", ".join(coming.ahead(table.board))),
        ("Mill cap", coming.mill_cap(game)),
        ("Phased out", coming.phased_out(game)),
    )
    return [f"{head}: {text}" for head, text in facts if head and text]


def _attack_sections(table: Table) -> Iterator[Section]:
    """Lists the attackers by Front, and then what is not attacking."""
    tiles = table.board.tiles
    for front, lane, power in _lanes([tile for tile in tiles if tile.attacking]):
        where = f"{escape(front_name(front, table))} · " if front else ""
        title = f"{where}{number_of(sum(tile.count for tile in lane), 'attacker')}, {power:,} power"
        yield Section(title, [_tile_text(tile, table) for tile in lane], Priority.DECIDE)
    yield Section("Not attacking", [_tile_text(tile, table) for tile in tiles if not tile.attacking], most=12)


def _resting_sections(table: Table) -> Iterator[Section]:
    """Lists the board outside an attack, several tiles to a line, so that it fits on a phone's screen."""
    creatures = [tile for tile in table.board.tiles if tile.power is not None]
    all_tapped = bool(creatures) and all(tile.tapped for tile in creatures)
    groups = [
        (f"{front_name(front, table) if front else 'Creatures'}, {power:,} power", lane)
        for front, lane, power in _lanes(creatures)
    ]
    lines: list[str] = []
    for name, tiles in (*groups, ("Others", [tile for tile in table.board.tiles if tile.power is None])):
        texts = [_tile_text(tile, table, show_tapped=tile.power is None or not all_tapped) for tile in tiles]
        lines += _run_together(name, texts)
    yield Section("The board (creatures all tapped)" if all_tapped else "The board", lines, most=12)


def waiting_name(waiting: Waiting, table: Table) -> str:
    name = counted(waiting.card.name + ("'s trigger" if waiting.trigger is not None else ""), waiting.count)
    return name + (f" → {table.party.name(waiting.front)}" if waiting.front and waiting.aimed else "")


def _numbered(stack: Sequence[Waiting]) -> Iterator[tuple[str, Waiting]]:
    """Each item with its number. Like tokens that follow each other share a line, and a range of numbers."""

    def kind(item: Waiting) -> object:
        return (item.card, item.aimed and item.front) if item.card.token and item.trigger is None else item.key

    last = 0
    for _, alike in groupby(stack, kind):
        run = list(alike)
        first, last = last + 1, last + len(run)
        numbers = str(last) if first == last else f"{first}–{last}"
        yield numbers, structs.replace(run[0], count=sum(item.count for item in run))


def stack_section(table: Table, whole: bool) -> Section:
    """What waits to resolve, in order. `whole` adds each card's size or kind, and its text once.

    Where room is short, reminder text gives way first, and then the longest texts, permanents' before others.
    Text to play by hand always stays.
    """
    told: set[tuple[str, str | None]] = set()
    lines, plain, briefs = [], [], []
    for place, (numbers, waiting) in enumerate(_numbered(table.board.waiting)):
        card, text = waiting.card, []
        name = f"`{numbers}` **{escape(waiting_name(waiting, table))}**"
        if whole and waiting.trigger is None:
            name += f" *{escape(size_or_kind(card))}*"
        if whole and (card.name, waiting.trigger) not in told:
            text = [escape(waiting.trigger)] if waiting.trigger else rules_text(card, table.game.rules)
        told.add((card.name, waiting.trigger))
        lines.append("\n".join([name, *text]))
        plain.append((place, "\n".join([name, *(_REMINDER.sub("", line) for line in text)])))
        if (by_hand := [line for line in text if line.startswith("✋")]) != text:
            acts_now = waiting.trigger is not None or "permanent" not in card.words
            briefs.append((acts_now, -len("".join(text)), place, "\n".join([f"{name} …", *by_hand])))
    if not whole:
        return Section("Still to resolve", lines, Priority.DECIDE, 15)
    return Section("To resolve", lines, Priority.DECIDE, briefs=plain + [brief[2:] for brief in sorted(briefs)])


def _blocker(blocker: BlockerFate, table: Table) -> str:
    name = blocker.label or "blocker"
    name = f"{table.party.name(blocker.hero)}'s {name}" if table.game.heroes > 1 else name
    if blocker.damage is None or not blocker.label:
        return name
    return f"{name} (takes {blocker.damage:,}{', dies' if blocker.dies else ''})"


def _block_line(block: BlockFate, table: Table) -> str:
    one = block.count == 1
    fate = "regenerate" if block.regenerates else "die" if block.dies else "survive"
    if block.dies is None:
        fate = "may regenerate" if block.regenerates else "may die"
    elif one:
        fate += "s"
    where = f"{block.letter}, Front {block.front}" if block.front else block.letter
    line = f"`{block.number}` **{escape(counted(block.attacker, block.count))} {fate}** ({where})"
    if any(blocker.label for blocker in block.blockers) or len(block.blockers) > 1:
        blockers = gang(_blocker(blocker, table) for blocker in block.blockers)
        line += f", {'' if one else 'each '}blocked by {escape(blockers)}"
    if block.rolled:
        line += "; its damage is split at random"
    return line + (f"; {block.through:,} tramples over{'' if one else ' from each'}" if block.through else "")


def _orders_to_come(table: Table) -> Iterator[str]:
    """The orders that the attack will bring. Heroes who get the same one share its line."""
    heroes: dict[tuple[str, str], list[str]] = {}
    for order in folded_orders(table.board.forecast.orders):
        heroes.setdefault((order.source, order_text(order, table.party)), []).append(table.party.name(order.hero))
    for (source, text), names in heroes.items():
        who = "each hero" if len(names) == table.game.heroes > 1 else listed(names)
        yield escape(f"{source or 'The attack'} will order {who}: {text}")


def _unread_in_blocks(table: Table) -> list[str]:
    """The text by hand of the creatures in blocks, which could change who dies. Each card has one short line."""
    blocks = table.board.forecast.blocks
    fighting = {(HORDE, block.attacker) for block in blocks}
    fighting |= {(blocker.hero, blocker.label) for block in blocks for blocker in block.blockers}
    texts: dict[str, dict[str, None]] = {}
    for notice in table.board.notices:
        if notice.kind == "by hand" and (notice.hero, notice.source) in fighting:
            texts.setdefault(notice.source, {})[notice.text] = None
    return [escape(f"{name}: {one_line(' '.join(own), UNREAD)}") for name, own in texts.items()]


def block_sections(table: Table) -> Iterator[Section]:
    forecast = table.board.forecast
    yield Section("Blocks", [_block_line(block, table) for block in forecast.blocks], Priority.DECIDE)
    yield Section("✋ Not counted in these blocks", _unread_in_blocks(table), Priority.ACT)
    also = [f"{escape(name)} takes {damage:,}." for name, damage in forecast.walkers]
    about = "about " if forecast.trust == "rough" else ""
    if others := forecast.life_after - table.game.team.life + forecast.incoming:
        also.append(
            f"Triggers and lifelink: the heroes {'gain' if others > 0 else 'lose'} {about}{abs(others):,} life."
        )
    if forecast.horde_gains:
        also.append(f"The Horde gains {forecast.horde_gains:,} life.")
    also += _orders_to_come(table)
    if forecast.guessed:
        also.append(f"The forecast guesses your answers for {escape(listed(forecast.guessed))}.")
    if table.game.combat.fog:
        also.append("Fog: all combat damage is prevented.")
    yield Section("Also before the next stop", also, Priority.DECIDE)


def _notice_sections(table: Table) -> Iterator[Section]:
    """Lists the lasting effects that the heroes must keep in mind or play by hand."""
    for kind, title in (("standing", "In force"), ("by hand", "✋ By hand, while it stays")):
        notices = [notice for notice in table.board.notices if notice.kind == kind]
        lines = [f"**{escape(counted(n.source, n.count))}:** {escape(table.party.with_names(n.text))}" for n in notices]
        yield Section(title, lines, Priority.ACT)


def _side_sections(table: Table) -> Iterator[Section]:
    """The heroes' declared cards, and the Horde's cards that wait outside the battlefield."""
    game = table.game
    yield Section("The heroes' cards", list(_hero_lines(table.board.hero_cards, table)), most=12)
    lords = ", ".join(name.partition(",")[0] for name in game.names(game.zones.command))
    for title, names in (
        ("The Horde's hand", tally((name, 1) for name in game.names(game.zones.hand))),
        ("Lords that it can call", lords),
        ("Keep in mind", ". ".join(_to_come(table))),
    ):
        yield Section(title, [escape(names)] if names else [], most=2)


def _hero_lines(cards: Sequence[HeroCard], table: Table) -> Iterator[str]:
    for hero in sorted({card.hero for card in cards}):
        yield from _run_together(table.party.name(hero), [_hero_card_text(c) for c in cards if c.hero == hero])


def _hero_card_text(card: HeroCard) -> str:
    notes = [f"with {counted(f'{kind} counter', count)}" for kind, count in card.counters if kind != "loyalty"]
    if card.attached:
        notes.append(f"on {card.attached}")
    notes += [word for word, shown in (("tapped", card.tapped), ("stolen", card.stolen)) if shown]
    name = escape(hero_card_name(card))
    return f"{name} *{escape(', '.join(notes))}*" if notes else name


def _run_together(name: str, texts: Sequence[str]) -> Iterator[str]:
    for start in range(0, len(texts), TILES_A_LINE):
        line = " · ".join(texts[start : start + TILES_A_LINE])
        yield f"**{escape(name)}:** {line}" if start == 0 else line
