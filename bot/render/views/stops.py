"""What a reply says at a stop, which is any point where the game waits for the players.

It has a title with what matters now, sections, and a line of status.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby

from msgspec import structs

from bot.render.views import board_text, summaries
from bot.render.views.events import folded_orders, order_text
from bot.render.views.headlines import answer_text, question_text
from bot.render.views.layout import Priority, Section
from bot.storage.table import LogEntry, Table
from bot.text import clip, escape, listed, number_of
from engine.model.cards import Card
from engine.model.orders import Order
from engine.model.players import TEAM

REMINDER = 160  # characters of orders that are worth repeating beside the buttons
WHY = {
    "life": "The heroes are out of life.",
    "poison": "The heroes have too much poison.",
    "decked": "A hero had to draw from an empty library.",
    "effect": "A card's effect ended the game.",
    "conceded": "The heroes conceded.",
    "horde spent": "The Horde has nothing left.",
}
PLAIN_COMMANDS = (
    "For anything that touches the Horde, use the board menu, **More**, "
    "or `/horde destroy`, `exile`, `hit`, `modify`, `move` and `make`."
)


def title(table: Table) -> str:
    game, board = table.game, table.board
    if game.phase == "over":
        return "🏆 The heroes win" if game.result == "heroes" else "💀 The Horde wins"
    if table.party.paused:
        return "Paused"
    if game.phase == "question":
        return "A question for the table"
    if game.phase == "attack":
        forecast = board.forecast
        poison = f" and {forecast.poison:,} poison" if forecast.poison else ""
        lethal = forecast.life_after <= 0 or game.team.poison + forecast.poison >= game.rules.poison_limit(game.heroes)
        after = f"life {game.team.life:,} → {forecast.life_after:,}"
        return f"{'Lethal' if lethal else 'Attack'}: {forecast.incoming:,} damage{poison} · {after}"
    if game.phase == "reveal":
        turn = f"Horde turn {game.turn.number}" if game.turn.is_hordes else "Heroes' turn"
        return f"{turn}: {_waiting(table)}"
    if not game.turn.number:
        return f"Heroes' set-up turn {game.turn.hero_number} of {game.turn.hero_number + game.setup_left}"
    return f"Heroes' turn · life {game.team.life:,} · library {len(game.zones.library):,}"


def _waiting(table: Table) -> str:
    counts = Counter[str]()
    for waiting in table.board.waiting:
        counts["spell" if waiting.trigger is None else "trigger"] += waiting.count
    if counts:
        return f"{listed(number_of(count, kind) for kind, count in counts.items())} to resolve"
    return "about to attack" if table.game.turn.step == "declare" else "nothing left to resolve"


def lead(table: Table, entry: LogEntry) -> list[str]:
    """The lines under the title: who did what, and whom or what the game waits for."""
    game, party = table.game, table.party
    lines = [escape(entry.headline)]
    if question := game.asking.question:
        source = "" if question.source in question_text(table) else f"{question.source}: "
        lines.append(f"**{escape(source + question_text(table))}**")
        lines += [f"`{number}` {escape(party.with_names(text))}" for number, text in enumerate(question.options[:8], 1)]
        awaited = [party.name(share.hero) for share in table.board.shares if share.awaited]
        if any(share.candidates for share in table.board.shares):
            lines.append(f"Waiting for {escape(listed(awaited))}.")
        else:
            lines.append(f"Likely: {escape(answer_text(table, question.default))}")
    if game.why:
        lines.append(f"**{WHY[game.why]}**")
    elif party.paused:
        lines.append("This game is kept until you finish it, however long that takes.")
    elif party.ready and party.unready and game.rules.ready:
        lines.append(f"**Waiting for {escape(listed(party.unready))}.**")
        if party.agreed and party.agreed.answer is not None:
            lines.append(f"The damage will be taken as {party.agreed.answer:,}.")
    return lines


def status(table: Table, *, brief: bool = False) -> str:
    """The line of totals. If it is `brief`, it has only those that end the game."""
    game = table.game
    parts = [f"Life {game.team.life:,}"]
    if game.team.poison:
        parts.append(f"Poison {game.team.poison:,}/{game.rules.poison_limit(game.heroes):,}")
    parts.append(f"Library {len(game.zones.library):,}")
    if brief:
        return " · ".join(parts)
    parts.append(f"Creatures {creatures(table):,}")
    if game.zones.hand:
        parts.append(f"Hand {len(game.zones.hand):,}")
    if game.zones.graveyard:
        parts.append(f"Graveyard {len(game.zones.graveyard):,}")
    if game.fronts.active and game.heroes > 1 and not game.result:
        parts.append(f"Active Front {game.fronts.active}, then {game.fronts.active % game.heroes + 1}")
    return " · ".join(parts)


def reminder(table: Table, entry: LogEntry) -> str:
    """Repeats the question or the orders beside the buttons, since on a phone the top is often off the screen."""
    if table.game.asking.question:
        return f"❓ {clip(question_text(table), 200)}"
    orders = folded_orders(
        structs.replace(order, source="") for order in folded_orders(open_orders(table, entry, whole=True))
    )
    text = " ".join(
        f"{who}: {'; '.join(order_text(order, table.party).rstrip('.') for order in own)}."
        for who, own in _by_hero(orders, table)
    )
    if len(text) > REMINDER:
        text = f"Orders for {listed(dict.fromkeys(table.party.name(order.hero) for order in orders))}, under To do."
    lines = [f"❗ {text}"] if text else []
    if entry.by_hand and not table.game.result:
        lines.append("✋ Some text is to be played by hand.")
    return "\n".join(lines)


def creatures(table: Table) -> int:
    return sum(tile.count for tile in table.board.tiles if tile.power is not None)


def spoken(table: Table) -> str:
    """One sentence for text-to-speech."""
    game = table.game
    if game.asking.question:
        return question_text(table)
    if game.phase == "over":
        return "The heroes win." if game.result == "heroes" else "The Horde wins."
    if game.phase == "attack":
        attackers = sum(tile.count for tile in table.board.tiles if tile.attacking)
        return f"The Horde attacks with {number_of(attackers, 'creature')}, for {table.board.forecast.incoming} damage."
    if game.phase == "heroes":
        cards = number_of(len(game.zones.library), "card")
        return f"Heroes' turn, at {game.team.life} life, with {cards} left in the Horde."
    names = list(dict.fromkeys(waiting.card.name for waiting in table.board.waiting))
    if not names:
        return "The Horde goes on."
    if len(names) > 4:
        names = [*names[:4], "more"]
    return f"The Horde plays {listed(names)}."


def open_orders(table: Table, entry: LogEntry, whole: bool) -> list[Order]:
    """Returns all that the heroes have to do if `whole` is set, and otherwise only what the last action added."""
    if table.game.result:
        return []
    new = folded_orders(entry.orders)
    if not whole:
        return new
    asked = dict.fromkeys(share.order for share in table.board.shares)
    standing = folded_orders([*table.game.orders, *asked])
    known = {(order.hero, order.task, order.source) for order in standing}
    return folded_orders(standing + [order for order in new if (order.hero, order.task, order.source) not in known])


def _by_hero(orders: list[Order], table: Table) -> Iterator[tuple[str, tuple[Order, ...]]]:
    """Groups orders under the name of whoever must carry them out. Heroes with the very same orders share a group."""
    heroes: dict[tuple[Order, ...], list[str]] = {}
    for hero, group in groupby(orders, lambda order: order.hero):
        heroes.setdefault(tuple(structs.replace(order, hero=TEAM) for order in group), []).append(
            table.party.name(hero)
        )
    for own, names in heroes.items():
        if len(names) == table.game.heroes > 2:
            yield "Each hero", own
        elif len(names) > 1:
            yield f"{listed(names)}, each", own
        else:
            yield names[0], own


def _order_lines(table: Table, entry: LogEntry, whole: bool) -> Iterator[str]:
    """Lists the orders by hero. Each names the card that gave it, unless a hero has just cast that card."""
    for who, own in _by_hero(open_orders(table, entry, whole), table):
        texts = []
        for order in own:
            text = escape(order_text(order, table.party))
            source_is_known = not order.source or (entry.caster and order.source in entry.headline)
            texts.append(text if source_is_known else f"{text} *({escape(order.source)})*")
        name = f"**{escape(who)}:**"
        yield from [f"{name} {texts[0]}"] if len(texts) == 1 else [name, *(f"• {text}" for text in texts)]


def sections(table: Table, entry: LogEntry, whole: bool, picture_of: Callable[[Card], str]) -> Iterator[Section]:
    """Yields the sections of a reply: with the board if `whole` is set, and otherwise only what the action changed."""
    game, party = table.game, table.party
    order_lines = list(_order_lines(table, entry, whole))
    by_hand = [escape(text) for text in entry.by_hand]
    happened = [escape(line) for line in entry.happened]
    if entry.caster:
        if not (entry.declared or game.asking.question or game.result):
            happened = happened or ["Nothing to the Horde's side."]
        if by_hand and not entry.declared:
            by_hand.append(PLAIN_COMMANDS)
        yield Section("The bot did", happened, Priority.DECIDE, 15)
        yield Section("To do at the table", order_lines, Priority.ORDER)
        yield Section("✋ By hand", by_hand, Priority.ACT)
    else:
        yield Section("To do", order_lines, Priority.ORDER)
        staying = {escape(f"{notice.source}: {notice.text}") for notice in table.board.notices if whole}
        yield Section("✋ By hand", [text for text in by_hand if text not in staying], Priority.ACT)
        yield Section("What happened" if table.step else "This game", happened, Priority.DECIDE, 15)
    if party.paused:
        yield summaries.notes_section(table)
    if game.phase == "over":
        return
    if game.phase == "reveal":
        yield from board_text.stack_sections(table, whole, picture_of)
    if whole:
        attacking = game.phase == "attack" or any(tile.attacking for tile in table.board.tiles)
        yield from board_text.attack_sections(table) if attacking else board_text.resting_sections(table)
    if game.phase == "attack":
        yield from board_text.block_sections(table)
    if whole:
        yield from board_text.notice_sections(table)
        yield from board_text.side_sections(table)
