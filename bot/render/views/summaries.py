"""The text of the `/horde show` topics other than the board, and the notes that open and close a game."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.render.views import setting_words
from bot.render.views.layout import Priority, Section
from bot.render.views.orders import folded_orders, order_text
from bot.render.views.pacing import closeness, coming
from bot.render.views.setting_words import in_general, setting_text
from bot.render.views.story.events import counted
from bot.storage.server import Score
from bot.storage.table import LogEntry, Party, Setup, Table
from bot.text import escape, listed, number_of
from decks import rulesets
from decks.deck import Deck, Prepared, own_rules
from engine.model.orders import Order
from engine.model.rules import Rules
from engine.state.game_state import GameState

# The settings that a game's first message tells whenever they are in force.
_ALWAYS_TOLD = (
    *("flip", "speed_up", "run_cap", "surge", "lords_at", "mill_cap"),
    *("last_stand", "milled_legends", "board_counts", "rest"),
)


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


def opening_notes(deck: Deck, prepared: Prepared, game: GameState, setup: Setup, notes: Sequence[str]) -> list[str]:
    """What the table should know before it plays, in plain text. `notes` follow the rules."""
    rules, match = game.rules, setting_words.match_of(game)
    usual = own_rules(deck, rulesets.load(rules.name))
    usually = {rule.text for rule in setting_words.in_words(usual, match)}
    texts = " ".join([*(f"{card.text} {card.ruling}" for card in prepared.cards), *rules.abilities]).lower()
    poisons = any(word in texts for word in ("poison", "infect", "toxic"))
    notable = {*_ALWAYS_TOLD} | {
        name
        for name, matters in (
            ("life", rules.life_by_heroes or (rules.life_per_hero and match.heroes > 1)),
            ("size", rules.library_size(match.heroes, match.cards) < match.cards),
            ("early_attacks", not rules.early_attacks),
            ("defenders_block", "defender" in texts),
            ("poison", poisons),
        )
        if matters
    }
    # The title gives the library's size, and a changed limit of poison is nothing to a deck without any.
    needless = {*(() if poisons else ("poison",)), *(() if "size" in notable else ("size",))}
    told = [
        f"{rule.text}."
        for rule in setting_words.in_words(rules, match)
        if needless.isdisjoint(rule.settings)
        and (rule.text not in usually or (rule.in_force and notable.intersection(rule.settings)))
    ]
    by_hand = sum(bool(card.by_hand) for card in prepared.cards)
    lines: tuple[tuple[object, str], ...] = (
        (deck.credit, f"Deck: {deck.credit}."),
        (True, f"Rules: {rules.title}, {closeness.challenge(rules.difficulty, setup.strength, setup.harder)}."),
        (prepared.levels, f"Levels: {listed([prepared.name, *(level.name for level in prepared.levels)])}."),
        *((text, text) for text in (*told, *setting_words.abilities(rules.abilities), *notes)),
        (Party(setup.seats).open, "Free seats are taken with More → Take a seat. Until all are, anyone here may act."),
        (by_hand, f"Text to play by hand is on {number_of(by_hand, 'card')} of this deck; each says so when cast."),
        (deck.unread, f"Left out: {number_of(len(deck.unread), 'line')} of the list that named no card."),
    )
    return [line for shown, line in lines if shown]


def rules(game: GameState, defaults: dict[str, object]) -> Iterator[Section]:
    """Says each rule in words, with the settings behind it as `/horde config` takes them."""
    in_force = game.rules
    was = {name: f" (was {setting_text(old)})" for name, old, _ in rulesets.differences(as_written(in_force), in_force)}
    changed, kept, unused = list[str](), list[str](), list[str]()
    for names, text, matters in setting_words.in_words(in_force, setting_words.match_of(game)):
        values = (f"`{name}` **{setting_text(getattr(in_force, name))}**{was.get(name, '')}" for name in names)
        if matters or was.keys() & names:
            (changed if was.keys() & names else kept).append(" · ".join([text, *values]))
        else:
            unused += (f"`{name}`" for name in names)
    yield Section("Changed from the rules as written", changed)
    yield Section("All game", [escape(text) for text in setting_words.abilities(in_force.abilities)])
    yield Section(f"{escape(in_force.title)}, {in_force.difficulty}", kept)
    yield Section("Other settings", [" ".join(unused)] if unused else [])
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
        f"**{escape(score.deck)}**, {closeness.challenge(score.difficulty, score.strength, score.harder)}: "
        f"{score.won} won, {score.lost} lost"
        + ("" if score.fastest is None else f", fastest win in {number_of(score.fastest, 'Horde turn')}")
        for score in scores
    ]
    yield Section("This server's record", lines or ["No game has been finished here yet."])


def _credits(table: Table) -> Iterator[str]:
    """Each hero's damage, kills and biggest turn, most damage first. There are none if the bot saw nobody do any."""
    seen = {each.hero: each for each in table.game.history.credits}
    for credit in sorted(seen.values(), key=lambda each: (-each.damage, -each.kills, each.hero)):
        best = f", {credit.biggest_turn:,} in one turn" if credit.damage else ""
        name = escape(table.party.name(credit.hero))
        yield f"**{name}:** {credit.damage:,} damage{best} · {number_of(credit.kills, 'kill')}"
    if seen and (others := [table.party.name(seat) for seat in table.game.seats if seat not in seen]):
        yield f"Nothing was entered for {escape(listed(others))}."


def summary(table: Table, scores: Sequence[Score]) -> Iterator[Section]:
    game, setup = table.game, table.meta.setup
    challenge = (game.rules.difficulty, setup.strength, setup.harder)
    figures = [
        f"{escape(listed(table.party.names))} against {escape(table.meta.title)}, {closeness.challenge(*challenge)}",
        f"{number_of(game.turn.number, 'Horde turn')} · {number_of(game.history.slain, 'creature')} slain",
        *([f"{coming.level(table.board)}: {escape(game.pacing.level_name)}"] if coming.level(table.board) else []),
        f"Lowest life: {game.history.lowest_life:,}",
        f"Biggest attack: {game.history.biggest_attack:,} power",
        f"Seed: {game.dice.seed}",
    ]
    yield Section("The game", figures, Priority.ACT)
    yield Section("The heroes, from what the bot saw", list(_credits(table)), Priority.ACT)
    shown = {challenge, (*challenge[:2], closeness.best_win(scores, setup, game.rules.difficulty))}
    yield from record([s for s in scores if s.deck == setup.deck and (s.difficulty, s.strength, s.harder) in shown])
