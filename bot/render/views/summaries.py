"""The text of the `/horde show` topics other than the board, and the notes that open and close a game."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.render.views.events import counted
from bot.render.views.headlines import setting_text
from bot.render.views.layout import Priority, Section
from bot.render.views.orders import folded_orders, order_text
from bot.storage.server import Score
from bot.storage.table import LogEntry, Party, Table
from bot.text import escape, listed, number_of
from decks import rulesets
from decks.deck import Deck, Prepared
from engine.model.orders import Order
from engine.model.rules import Rules


def zone(names: Sequence[str], note: str = "") -> Iterator[Section]:
    """Lists a zone's cards in order, counting copies that lie next to each other."""
    runs = [(name, len(list(copies))) for name, copies in groupby(names)]
    yield Section(number_of(len(names), "card") + note, [escape(counted(*run)) for run in runs])


def order_lines(orders: Sequence[Order], party: Party) -> list[str]:
    return [f"{party.name(order.hero)}: {order_text(order, party)}" for order in orders]


def log_lines(entry: LogEntry, party: Party) -> list[str]:
    """Returns a log entry as plain text: its headline, and all that followed."""
    orders = order_lines(folded_orders(entry.orders), party)
    return [entry.headline, *entry.happened, *orders, *(f"By hand: {text}" for text in entry.by_hand)]


def log(entries: Sequence[LogEntry], party: Party) -> Iterator[Section]:
    for entry in reversed(entries):
        first, *rest = map(escape, log_lines(entry, party))
        yield Section("", [f"**{first}**", *rest])


def taken_back(entries: Sequence[LogEntry]) -> Section:
    return Section(
        "Taken back, newest first", [escape(entry.headline) for entry in reversed(entries)], Priority.DECIDE, 25
    )


def as_written(rules: Rules) -> Rules:
    """Returns the ruleset that these rules came from, without any changes."""
    return rulesets.load(rules.name).rules if rules.name in rulesets.names() else rules


def opening_notes(deck: Deck, prepared: Prepared, party: Party) -> list[str]:
    """What the table should know before it plays, in plain text."""
    rules = prepared.rules
    differences = rulesets.differences(rulesets.updated(as_written(rules), deck.settings), rules)
    changed = ", ".join(
        f"{name.replace('_', ' ')} {setting_text(old)} → {setting_text(new)}" for name, old, new in differences
    )
    flips = rules.flips_on(1, len(party.seats))
    runs = "draws until it has a card that is no token"
    if flips > 1:
        runs += f", {flips} times"
    by_hand = sum(bool(card.by_hand) for card in {*prepared.library, *prepared.lords})
    lines = (
        (deck.credit, f"Deck: {deck.credit}."),
        (True, f"Rules: {rules.title}, {rules.difficulty}{f': {changed}' if changed else ''}."),
        (True, f"Each turn the Horde {runs if rules.flip == 'runs' else 'casts ' + number_of(flips, 'card')}."),
        (rules.speed_up, f"It speeds up by one every {number_of(rules.speed_up, 'turn')}."),
        (
            rules.run_cap and rules.flip == "runs",
            f"For its first {number_of(rules.run_cap_turns, 'turn')}, "
            f"a run has at most {number_of(rules.run_cap, 'token')}.",
        ),
        (not rules.early_attacks, "The heroes cannot attack until the Horde has had a turn."),
        (party.open, "Free seats are taken with More → Take a seat. Until all are, anyone here may act."),
        (by_hand, f"Text to play by hand is on {number_of(by_hand, 'card')} of this deck; each says so when cast."),
        (deck.unread, f"Left out: {number_of(len(deck.unread), 'line')} of the list that named no card."),
    )
    return [line for shown, line in lines if shown]


def rules(in_force: Rules, defaults: dict[str, object]) -> Iterator[Section]:
    changed = {name: old for name, old, _ in rulesets.differences(as_written(in_force), in_force)}
    lines = {
        name: f"`{name}` **{setting_text(getattr(in_force, name))}** · {description}"
        for name, description, _ in rulesets.settings()
    }
    yield Section(
        "Changed from the rules as written",
        [f"{lines[name]} (was {setting_text(old)})" for name, old in changed.items()],
    )
    yield Section(
        f"{escape(in_force.title)}, {in_force.difficulty}",
        [line for name, line in lines.items() if name not in changed],
    )
    yield from server_defaults(defaults)


def server_defaults(defaults: dict[str, object]) -> Iterator[Section]:
    yield Section("This server's defaults", [f"`{name}` **{setting_text(value)}**" for name, value in defaults.items()])


def seats(party: Party) -> Iterator[Section]:
    lines = [
        f"`{number}` **{escape(name)}**{'' if seat.user else ' (free)'}{f': {escape(seat.note)}' if seat.note else ''}"
        for number, (name, seat) in enumerate(zip(party.names, party.seats, strict=True), 1)
    ]
    who = "Anyone in this channel may act." if party.open else "The heroes and members with Manage Channels may act."
    yield Section("", [*lines, who])


def record(scores: Sequence[Score]) -> Iterator[Section]:
    lines = [
        f"**{escape(score.deck)}**, {score.difficulty}: {score.won} won, {score.lost} lost"
        + ("" if score.fastest is None else f", fastest win in {number_of(score.fastest, 'Horde turn')}")
        for score in scores
    ]
    yield Section("This server's record", lines or ["No game has been finished here yet."])


def summary(table: Table, scores: Sequence[Score]) -> Iterator[Section]:
    game = table.game
    figures = [
        f"{escape(listed(table.party.names))} against {escape(table.meta.title)}, {game.rules.difficulty}",
        f"{number_of(game.turn.number, 'Horde turn')} · {number_of(game.history.slain, 'creature')} slain",
        f"Biggest attack: {game.history.biggest_attack:,} · Seed: {game.dice.seed}",
    ]
    yield Section("The game", figures, Priority.ACT)
    yield from record([score for score in scores if score.deck == table.meta.setup.deck])
