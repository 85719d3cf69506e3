"""The line that is spoken at a stop: the heroes' orders, what is new, and what the game waits for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from bot.render.views import stops
from bot.render.views.orders import order_text
from bot.render.views.story.headlines import question_text
from bot.storage.table import LogEntry, Table
from bot.text import listed, number_of
from bot.voice.words import as_called, card_name, cards, sayable, seconds
from engine import events as e
from engine.model.cards import Card
from engine.model.players import TEAM

LONGEST = 12.0  # seconds, which `Speaker.line` enforces
PLANNED = 11.0  # by the estimate, which leaves room for its error
MOST_ORDERS = 20  # which are far more than there is ever time for
MOST_NAMES = 4  # of cards in one sentence
MORE_ORDERS = "More orders are on the screen."
ONLY_ORDERS = "Your orders are on the screen."
BY_HAND = "There is text to play by hand."


def line(table: Table, entry: LogEntry, events: Sequence[e.Event]) -> list[str]:
    """The sentences of a stop. Each is said whole or not at all, and the line says so if it leaves out an order."""
    table = replace(table, party=as_called(table.party))
    if table.game.why:
        return ["The heroes win." if table.game.result == "heroes" else "The Horde wins.", stops.WHY[table.game.why]]
    if table.party.paused:
        return ["The game is paused."]
    endings = [[sayable(sentence) for sentence in way] for way in _ways_to_end(table)]
    orders = _fitted(
        [sayable(order) for order in islice(_orders(table, entry), MOST_ORDERS)], PLANNED - _time(endings[-1])
    )
    if entry.by_hand and _time([*orders, BY_HAND, *endings[-1]]) <= PLANNED:
        orders.append(BY_HAND)
    ending = next((way for way in endings if _time(orders + way) <= PLANNED), endings[-1])
    news: list[str] = []
    for sentence in map(sayable, [*entry.turning_points, *_news(table, events)]):
        if _time([*orders, *news, sentence, *ending]) <= PLANNED:
            news.append(sentence)
    return orders + news + ending


def _time(sentences: Sequence[str]) -> float:
    return sum(map(seconds, sentences))


def _fitted(orders: list[str], room: float) -> list[str]:
    """All the orders if there is time, and otherwise the first ones and a pointer to the rest."""
    if not orders or _time(orders) <= room:
        return orders
    said: list[str] = []
    for order in orders:
        if _time([*said, order, MORE_ORDERS]) > room:
            break
        said.append(order)
    return [*said, MORE_ORDERS if said else ONLY_ORDERS]


def _orders(table: Table, entry: LogEntry) -> Iterator[str]:
    """Addresses each order by name."""
    party, last = table.party, list[int]()
    by_hero = groupby(stops.open_orders(table, entry, whole=True), lambda order: order.hero)
    for seats, text in _shared({hero: [order_text(order, party) for order in own] for hero, own in by_hero}):
        if seats == last:
            who = "Then"
        elif len(seats) == table.game.heroes > 1 and TEAM not in seats:
            who = "Everyone,"
        elif seats == [TEAM]:
            who = "Heroes,"
        else:  # A short name is easily missed as the first word.
            names = f"{'each of ' if len(seats) > 1 else ''}{listed(map(party.name, seats))}"
            who = f"This is for {names}."
            text = text[:1].upper() + text[1:]
        again = not (last or entry.orders or table.game.asking.question)  # as after a pause or an undo
        yield f"{'If not done yet. ' if again else ''}{who} {text}"
        last = seats


def _shared(lists: dict[int, list[str]]) -> Iterator[tuple[list[int], str]]:
    """Empties the heroes' lists, each in its own order. Where it can, an order waits for all who have it."""
    while firsts := [own[0] for own in lists.values() if own]:
        ripe = (text for text in firsts if all(own[0] == text for own in lists.values() if text in own))
        text = next(ripe, firsts[0])
        seats = [hero for hero, own in lists.items() if own[:1] == [text]]
        for hero in seats:
            del lists[hero][0]
        yield seats, text


def _news(table: Table, events: Sequence[e.Event]) -> Iterator[str]:
    """What happened that matters most, in falling order of weight."""
    changes = [event for event in events if isinstance(event, e.LifeChanged)]
    if life := sum(change.change for change in changes if change.who == "heroes"):
        yield f"You {'gain' if life > 0 else 'lose'} {abs(life):,} life."
    if (poison := sum(change.change for change in changes if change.who == "poison")) > 0:
        yield f"You get {poison:,} poison."
    if any(isinstance(event, e.Attacked) and not event.count for event in events):
        yield "The Horde does not attack."
    made = Counter[str]()
    for event in events:
        if isinstance(event, e.Entered) and event.created and not event.hero:
            made[event.name] += event.count
    known = {tile.card.name: tile.card for tile in table.board.tiles}
    if 0 < len(made) <= MOST_NAMES and made.keys() <= known.keys():
        yield f"The Horde makes {listed(cards(name, count, known[name]) for name, count in made.items())}."


def _ways_to_end(table: Table) -> list[list[str]]:
    """Ways to say what the game waits for, from the fullest to the shortest."""
    game = table.game
    if game.asking.question:
        return [[question_text(table)], ["There is a question on the screen."]]
    if game.phase == "attack":
        return [_attack(table)]
    if game.phase == "reveal":
        return _waiting(table)
    if not game.turn.number:
        return [[f"Your turn, number {game.turn.hero_number} of {game.turn.hero_number + game.setup_left}."]]
    turn = f"Your turn, at {game.team.life:,} life."
    left = f"The Horde has {number_of(len(game.zones.library), 'card')} left."
    return [[turn, left if game.zones.library else "The Horde's library is empty."], [turn]]


def _attack(table: Table) -> list[str]:
    forecast = table.board.forecast
    attackers = number_of(sum(tile.count for tile in table.board.tiles if tile.attacking), "attacker")
    damage = f"{'about ' if forecast.trust == 'rough' else ''}{forecast.incoming:,} damage"
    poison = f" and {forecast.poison:,} poison" if forecast.poison else ""
    lethal = {True: ["That is lethal."], None: ["That may be lethal."], False: []}[forecast.lethal]
    return [f"{attackers}, {damage}{poison}.", *lethal]


def _waiting(table: Table) -> list[list[str]]:
    """Names what waits to resolve. A legend, or a hero's spell, has a sentence of its own."""
    if not table.board.waiting:
        return [["The Horde is about to attack." if table.game.turn.step == "declare" else "The Horde goes on."]]
    singly, spells, triggers = list[str](), Counter[Card](), Counter[Card]()
    casters = {item.key: item.controller for item in table.game.stack.items}
    for waiting in table.board.waiting:
        if waiting.trigger is not None:
            triggers[waiting.card] += waiting.count
        elif hero := casters[waiting.key]:
            singly.append(f"{table.party.name(hero)}'s {card_name(waiting.card.name)} is waiting.")
        elif {"legendary", "creature"} <= waiting.card.words and waiting.count == 1:
            aimed = waiting.aimed and waiting.front and table.game.heroes > 1
            against = f" against {table.party.name(waiting.front or 0)}" if aimed else ""
            singly.append(f"{card_name(waiting.card.name)} rises{against}.")
        else:
            spells[waiting.card] += waiting.count
    names = list(dict.fromkeys(card_name(card.name) for card in triggers))
    named = [f"{listed(names)} {'triggers' if len(names) == 1 else 'trigger'}."] if names else []
    counted = [f"{number_of(triggers.total(), 'trigger')} to resolve."] if names else []
    ways = [singly + _casts(spells, MOST_NAMES) + named] if len(names) <= MOST_NAMES else []
    ways += [singly + _casts(spells, most) + counted for most in range(MOST_NAMES, -1, -1)]
    totals = ((len(singly) + spells.total(), "spell"), (triggers.total(), "trigger"))
    return [*ways, [f"{listed(number_of(count, kind) for count, kind in totals if count)} to resolve."]]


def _casts(spells: Counter[Card], most: int) -> list[str]:
    """Names the `most` dearest spells, and counts the rest."""
    dearest = sorted(spells, key=lambda card: -card.mana_value)[:most]
    named = [cards(card.name, count, card) for card, count in spells.items() if card in dearest]
    if rest := spells.total() - sum(spells[card] for card in dearest):
        named.append(number_of(rest, "other spell" if named else "spell"))
    return [f"The Horde casts {listed(named)}."] if named else []
