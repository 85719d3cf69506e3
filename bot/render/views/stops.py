"""What a reply says at a stop, which is any point where the game waits for the players.

It has a title with what matters now, what is new, and what each hero must do. The board is in the picture.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import structs

from bot.render.views import board_text, summaries
from bot.render.views.layout import Priority, Section
from bot.render.views.orders import folded_orders, order_text
from bot.render.views.pacing import coming
from bot.render.views.story.headlines import answer_text, question_text
from bot.render.views.story.news import LEAST_NEWS
from bot.storage.table import LogEntry, Table
from bot.text import clip, escape, listed, number_of
from decks.simulator.levers import LAST_CHARGE
from engine.model.orders import Order
from engine.model.players import HORDE, TEAM

NEWS = 10  # lines of what happened that a reply has room for
MOST_ANSWERS, LEAST_ANSWERS = 8, 2  # that are listed of a choice
EARLIER = 10  # actions whose orders are listed under Show all
WHY = {
    "life": "The heroes are out of life.",
    "poison": "The heroes have too much poison.",
    "decked": "A hero had to draw from an empty library.",
    "effect": "A card's effect ended the game.",
    "conceded": "The heroes conceded.",
    "horde spent": "The Horde has nothing left.",
    "scattered": "The Horde has had its last turn, and scatters.",
}
PLAIN_COMMANDS = (
    "For anything that touches the Horde, use the board menu, **More**, "
    "or `/horde destroy`, `exile`, `hit`, `modify`, `move` and `make`."
)


def title(table: Table) -> str:
    game = table.game
    if game.phase == "over":
        return "🏆 The heroes win" if game.result == "heroes" else "💀 The Horde wins"
    if table.party.paused:
        return "Paused"
    if game.phase == "question":
        return "A question for the table"
    if game.phase == "attack":
        return _attack_title(table)
    if game.phase == "reveal":
        turn = f"Horde turn {game.turn.number}" if game.turn.is_hordes else "Heroes' turn"
        return f"{turn}{', a surge' if coming.is_surging(table.board) else ''}: {_waiting(table)}"
    if not game.turn.number:
        last = game.turn.hero_number + game.setup_left
        return f"Heroes' set-up turn {game.turn.hero_number} of {last} · {_totals(table)}"
    return f"Heroes' turn · {_totals(table)}"


def _attack_title(table: Table) -> str:
    forecast = table.board.forecast
    kind = {True: "Lethal", False: "Attack", None: "May be lethal"}[forecast.lethal]
    poison = f" · {_poison(table, forecast.poison)}" if forecast.poison else ""
    after = f"{'about ' if forecast.trust == 'rough' else ''}{forecast.life_after:,}"
    return f"{kind}: {forecast.incoming:,} damage · life {table.game.team.life:,} → {after}{poison}"


def _poison(table: Table, more: int = 0) -> str:
    """The heroes' poison against its limit, and what it comes to with `more`."""
    game = table.game
    after = f" → {game.team.poison + more:,}" if more else ""
    return f"poison {game.team.poison:,}{after}/{game.rules.poison_limit(game.heroes):,}"


def _totals(table: Table) -> str:
    """The numbers that end the game."""
    game = table.game
    poison = f" · {_poison(table)}" if game.team.poison else ""
    return f"life {game.team.life:,}{poison} · library {len(game.zones.library):,}"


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
    if entry.peek:
        lines.append(f"👁️ {escape(entry.peek)}")
    if table.meta.no_contest and not table.step:
        lines.append(f"⚖️ {table.meta.no_contest}")
    lines += [f"⚠️ **{escape(text)}**" for text in entry.turning_points]
    if entry.new_turn and not (game.result or party.paused):
        lines.insert(0, "## 🛡️ Your turn")
    if game.phase == "attack" and table.board.forecast.trust != "sure":
        lines.append("Dice, hidden cards or your answers may change this forecast.")
    if not (game.zones.library or game.result or entry.declared) and (game.phase == "heroes" or not entry.caster):
        lines.append(_left_to_do(table))
    if question := game.asking.question:
        source = "" if question.source in question_text(table) else f"{question.source}: "
        lines.append(f"**{escape(source + question_text(table))}**")
        awaited = [party.name(share.hero) for share in table.board.shares if share.awaited and share.hero != TEAM]
        if not any(share.candidates for share in table.board.shares):
            lines.append(f"Likely: {escape(answer_text(table, question.default))}")
        elif awaited:
            lines.append(f"Waiting for {escape(listed(awaited))}.")
        if more := _triggers_to_come(table, question.source):
            lines.append(f"It has {number_of(more, 'more trigger')} to come.")
    if game.why:
        lines.append(f"**{WHY[game.why]}**")
    elif party.paused:
        lines.append("This game is kept until you finish it, however long that takes.")
    elif party.ready and party.unready and game.rules.ready:
        lines.append(f"**Waiting for {escape(listed(party.unready))}.**")
        if party.agreed and party.agreed.answer is not None:
            lines.append(f"The damage will be taken as {party.agreed.answer:,}.")
    return lines


def _triggers_to_come(table: Table, source: str) -> int:
    """How many triggers of the asking card wait. If none is resolving yet, the question is about those at the top."""
    later = table.board.waiting[0 if table.game.stack.resolving or table.game.asking.action else 1 :]
    return sum(each.count for each in later if each.trigger and each.card.name == source)


def _answers(table: Table) -> Section:
    """The numbered answers to a choice. The menu has them all, so they give way first on a phone."""
    question = table.game.asking.question
    options = enumerate(question.options if question else (), 1)
    lines = [f"`{number}` {escape(table.party.with_names(text))}" for number, text in options]
    return Section("Answers", lines, Priority.DECIDE, MOST_ANSWERS, LEAST_ANSWERS)


def _left_to_do(table: Table) -> str:
    """What stands between the heroes and a win once the library is empty."""
    game = table.game
    ahead, others = table.board.coming, game.rules.board_counts
    standing = sum(tile.count for tile in table.board.tiles if others or tile.power is not None)
    away = (each for each in game.zones.phased_out if each.controller == HORDE)
    spells = (each for each in table.board.waiting if each.trigger is None and each.hero == HORDE)
    left = [
        (standing, "permanent" if others else "creature", ""),
        (sum(each.count for each in away if others or "creature" in game.face(each).words), "phased-out card", ""),
        (sum(each.count for each in spells), "waiting spell", ""),
        (len(game.zones.hand) if game.rules.hand_counts else 0, "card", " in hand"),
        (ahead.lords_due, "lord", " still to come"),
    ]
    what = listed(number_of(count, noun) + where for count, noun, where in left if count)
    goal = "win" if ahead.level == ahead.levels else "finish this level"
    rest = f"its {what}" if what else "what keeps it from losing"
    outlast = "outlast its last turn, or " if LAST_CHARGE in game.rules.abilities else ""
    return f"**The library is empty.** To {goal}, {outlast}get rid of {rest}."


def footer(table: Table, entry: LogEntry, whole: bool) -> str:
    """A stop names the cards to keep in mind. Other replies have the totals, unless the title has them."""
    game = table.game
    if not whole:
        return "" if game.phase == "heroes" and not table.party.paused else _totals(table).capitalize()
    lines = []
    for kind, label, told in (("standing", "In force", entry.in_force), ("by hand", "✋ By hand", entry.by_hand)):
        notices = (n for n in table.board.notices if n.kind == kind and not any(n.text in line for line in told))
        if names := dict.fromkeys(
            n.source for n in notices if kind == "by hand" or not (n.hero or coming.goes_without_saying(n))
        ):
            lines.append(clip(f"{label}: {listed(names)}", 200))
    return "" if game.result else "\n".join(lines)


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
    if not whole:
        return folded_orders(entry.orders)
    asked = dict.fromkeys(share.order for share in table.board.shares)
    standing = [*table.game.orders, *asked]
    known = {(order.hero, order.task, order.source) for order in standing}
    missing = (order for order in entry.orders if (order.hero, order.task, order.source) not in known)
    return folded_orders([*standing, *missing])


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


def _order_lines(orders: list[Order], table: Table, entry: LogEntry) -> Iterator[str]:
    """Lists the orders by hero. Each names the card that gave it, unless a hero has just cast that card."""
    for who, own in _by_hero(orders, table):
        texts = []
        for order in own:
            text = escape(order_text(order, table.party))
            source_is_known = not order.source or (entry.caster and order.source in entry.headline)
            texts.append(text if source_is_known else f"{text} *({escape(order.source)})*")
        name = f"**{escape(who)}:**"
        yield from [f"{name} {texts[0]}"] if len(texts) == 1 else [name, *(f"• {text}" for text in texts)]


def earlier_orders(table: Table, entries: Sequence[LogEntry]) -> Section:
    """The orders of the last actions that gave any. `entries` is the log, which ends with the present step."""
    lines = []
    for entry in [entry for entry in reversed(entries[:-1]) if entry.orders][:EARLIER]:
        lines += [f"*{escape(entry.headline)}*", *_order_lines(folded_orders(entry.orders), table, entry)]
    return Section("Earlier orders, newest first", lines)


def sections(table: Table, entry: LogEntry, whole: bool, *, full: bool = False) -> Iterator[Section]:
    """Yields what is new and what the heroes must do: for a `whole` stop, or else for one action within it.

    With `full` it tells everything that happened, and adds the board in words.
    """
    game, party = table.game, table.party
    order_lines = list(_order_lines(open_orders(table, entry, whole), table, entry))
    staying = {f"{notice.source}: {notice.text}" for notice in table.board.notices if full}
    by_hand = [escape(text) for text in entry.by_hand if text not in staying]
    happened = [escape(line) for line in (entry.happened if full or entry.news is None else entry.news)]
    yield _answers(table)
    if entry.caster:
        if not (entry.declared or game.asking.question or game.result):
            happened = happened or ["Nothing to the Horde's side."]
        if by_hand and not entry.declared:
            by_hand.append(PLAIN_COMMANDS)
        yield Section("The bot did", happened, Priority.DECIDE, NEWS, LEAST_NEWS)
        yield Section("To do at the table", order_lines, Priority.ORDER)
        yield Section("✋ By hand", by_hand, Priority.ACT)
    else:
        again = whole and not (entry.orders or game.asking.question)  # as after a pause or an undo
        yield Section("To do, if not done yet" if again else "To do", order_lines, Priority.ORDER)
        yield Section("✋ By hand", by_hand, Priority.ACT)
        if table.step:
            yield Section("What happened", happened, Priority.DECIDE, NEWS, 1 if game.result else LEAST_NEWS)
        else:
            yield Section("This game", happened, Priority.DECIDE)
    if party.paused or entry.resumed:
        yield summaries.notes(table)
    if game.phase == "over":
        return
    if not full:
        yield Section("Now in force", [escape(text) for text in entry.in_force], Priority.ACT)
    if game.phase == "reveal":
        yield board_text.stack_section(table, whole)
    if game.phase == "attack":
        yield from board_text.block_sections(table)
    if full:
        yield from board_text.board_sections(table)
