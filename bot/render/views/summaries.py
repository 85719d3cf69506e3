"""The text of the `/horde show` topics other than the board, and the notes that open and close a game."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.render.views import setting_words
from bot.render.views.events import counted
from bot.render.views.layout import Priority, Section
from bot.render.views.orders import folded_orders, order_text
from bot.render.views.setting_words import in_general, setting_text
from bot.storage.server import Score
from bot.storage.table import LogEntry, Party, Table
from bot.text import escape, listed, number_of
from decks import rulesets
from decks.deck import Deck, Prepared
from engine.model.orders import Order
from engine.model.rules import Rules
from engine.state.game_state import GameState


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
    rules, heroes, cards = prepared.rules, len(party.seats), len(prepared.library)
    usual = rulesets.updated(as_written(rules), deck.settings if rules.name == deck.ruleset else {})
    notable = {name for name, _, _ in rulesets.differences(usual, rules)} | {
        name
        for name, matters in (
            ("flip", True),
            ("life", rules.life_per_hero and heroes > 1),
            ("size", rules.library_size(heroes, cards) < cards),
            ("speed_up", rules.speed_up),
            ("run_cap", rules.run_cap),
            ("early_attacks", not rules.early_attacks),
        )
        if matters
    }
    if rules.flip != "runs":
        notable.discard("run_cap")
    by_hand = sum(bool(card.by_hand) for card in {*prepared.library, *prepared.lords})
    lines: tuple[tuple[object, str], ...] = (
        (deck.credit, f"Deck: {deck.credit}."),
        (True, f"Rules: {rules.title}, {rules.difficulty}."),
        *((notable & {*names}, f"{text}.") for names, text in setting_words.in_words(rules, heroes, cards)),
        (party.open, "Free seats are taken with More → Take a seat. Until all are, anyone here may act."),
        (by_hand, f"Text to play by hand is on {number_of(by_hand, 'card')} of this deck; each says so when cast."),
        (deck.unread, f"Left out: {number_of(len(deck.unread), 'line')} of the list that named no card."),
    )
    return [line for shown, line in lines if shown]


def rules(game: GameState, defaults: dict[str, object]) -> Iterator[Section]:
    """Says each rule in words, with the settings behind it as `/horde config` takes them."""
    in_force = game.rules
    was = {name: f" (was {setting_text(old)})" for name, old, _ in rulesets.differences(as_written(in_force), in_force)}
    changed, kept = list[str](), list[str]()
    for names, text in setting_words.in_words(in_force, game.heroes, game.deck.copies):
        values = (f"`{name}` **{setting_text(getattr(in_force, name))}**{was.get(name, '')}" for name in names)
        (changed if was.keys() & names else kept).append(" · ".join([text, *values]))
    yield Section("Changed from the rules as written", changed)
    yield Section(f"{escape(in_force.title)}, {in_force.difficulty}", kept)
    yield from server_defaults(defaults)


def server_defaults(defaults: dict[str, object]) -> Iterator[Section]:
    lines = [f"{in_general(name, value)} · `{name}`" for name, value in defaults.items()]
    yield Section("This server's defaults", lines)


def notes(table: Table) -> Section:
    """The seats' notes. One that may be out of date says so."""
    lines = [
        f"**{escape(name)}{'' if table.note_is_current(seat) else ', from an earlier turn'}:** {escape(seat.note)}"
        for name, seat in zip(table.party.names, table.party.seats, strict=True)
        if seat.note
    ]
    return Section("Notes", lines, Priority.ACT)


def seats(table: Table) -> Iterator[Section]:
    party = table.party
    lines = [
        f"`{number}` **{escape(name)}**{'' if seat.user else ' (free)'}"
        for number, (name, seat) in enumerate(zip(party.names, party.seats, strict=True), 1)
    ]
    who = "The heroes and members with Manage Channels may act."
    if party.open:
        who = "Anyone in this channel may act. Ending the game needs a seat or Manage Channels."
    yield Section("", [*lines, who])
    yield notes(table)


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
        f"Lowest life: {game.history.lowest_life:,} · Biggest attack: {game.history.biggest_attack:,}",
        f"Seed: {game.dice.seed}",
    ]
    yield Section("The game", figures, Priority.ACT)
    yield from record([score for score in scores if score.deck == table.meta.setup.deck])
