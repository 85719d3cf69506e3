"""Puts the engine's orders into words: "sacrifice two creatures"."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from bot.storage.table import Party
from bot.text import number_of
from engine.model import english
from engine.model import orders as o
from engine.model.players import HORDE

_SIMPLE: dict[o.Verb, str] = {
    "cast": "you may cast {}",
    "copy": "create a token copy of {}",
    "exile if it dies": "exile {} if it would die this turn",
    "freeze": "leave {} tapped in your next untap step",
    "remove from combat": "remove {} from combat",
}  # For the others, the verb and then the cards.
_PUMP = re.compile(r"get ([+-]\d+)/([+-]\d+)")


def order_text(order: o.Order, party: Party) -> str:
    times = {1: ".", 2: ", twice."}.get(order.times, f", {order.times:,} times.")
    return party.with_names(task_text(order)).rstrip(".") + times


def folded_orders(orders: Iterable[o.Order]) -> list[o.Order]:
    """Adds up what can be added and counts the other repeats. It sorts them by hero, with the team's first."""
    times = Counter[o.Order]()
    for order in _summed(orders):
        times[replace(order, task=o.WrittenTask(task_text(order)), times=1)] += order.times
    return sorted((replace(order, times=n) for order, n in times.items()), key=lambda order: order.hero)


def _summed(orders: Iterable[o.Order]) -> list[o.Order]:
    """Makes one order of all those that differ only in amounts which add up, such as -2/-2 and -1/-1 to all."""
    kinds: dict[object, list[o.Order]] = {}
    for place, order in enumerate(orders):
        kind = (order.hero, _with_amounts(order.task, 0, 0)) if _amounts(order.task) else place
        kinds.setdefault(kind, []).append(order)
    return [_sum(alike) if _amounts(alike[0].task) else alike[0] for alike in kinds.values()]


def _sum(alike: list[o.Order]) -> o.Order:
    amounts = ([n * order.times for n in _amounts(order.task)] for order in alike)
    task = _with_amounts(alike[0].task, *map(sum, zip(*amounts, strict=True)))
    source = ", ".join(dict.fromkeys(order.source for order in alike if order.source))
    return replace(alike[0], task=task, source=source, times=1)


def _amounts(task: o.Task) -> tuple[int, ...]:
    """The numbers of a task that can be added to those of a like one. A task for picked cards has none."""
    match task:
        case o.LibraryTask("draw" | "mill") | o.TokensTask() | o.CountersTask(o.TheirCards(count=0)):
            return (task.count,)
        case o.DamageTask(o.TheirCards(count=0)):
            return (task.amount,)
        case o.ChangeTask(o.TheirCards(count=0)) if pump := _PUMP.fullmatch(task.change):
            return int(pump[1]), int(pump[2])
    return ()


def _with_amounts(task: o.Task, first: int, second: int = 0) -> o.Task:
    if isinstance(task, o.ChangeTask):
        sign = "-" if min(first, second) < 0 else "+"  # Cards write -2/-0.
        return replace(task, change="get " + "/".join(f"{n:+}" if n else f"{sign}0" for n in (first, second)))
    return replace(task, amount=first) if isinstance(task, o.DamageTask) else replace(task, count=first)


def task_text(order: o.Order) -> str:
    """What the hero must do, once, with no capital and no full stop."""
    match task := order.task:
        case o.WrittenTask(text):
            return text
        case o.LibraryTask("shuffle"):
            return "shuffle your library"
        case o.LibraryTask(verb, count):
            return f"{verb} {english.counted(count, 'card') if verb in ('draw', 'mill') else count}"
        case o.TokensTask():
            return f"create {_tokens(task)}"
        case o.CopySpellTask(name):
            return f"copy {name}"
        case o.ProliferateTask(by_horde):
            if by_horde:
                return "add one more -1/-1 counter to each creature that has any"
            return "proliferate on your undeclared permanents"
        case o.TurnTask(extra, part):
            return f"{'take an extra' if extra else 'skip your next'} {part if part == 'combat' else f'{part} step'}"
    before, _, after = _pattern(task, order.source).partition("{}")
    if not task.cards.at_random:
        return before + task.cards.noun + after
    comma = "" if not after or after.startswith((",", " (")) else ","
    return f"{before}{task.cards.noun}, at random{comma}{after}"


def _pattern(task: o.CardsTask, source: str) -> str:
    """The order, with {} where its cards go."""
    match task:
        case o.SimpleTask(verb):
            return _SIMPLE.get(verb, f"{verb} {{}}")
        case o.DestroyTask(_, no_regeneration):
            return "destroy {} (no regeneration)" if no_regeneration else "destroy {}"
        case o.MoveTask():
            return _move(task, source)
        case o.GiveTask(_, duration, to):
            taker = "the Horde" if to == HORDE else f"the hero in seat {to}"
            return f"give {{}} to {taker}{english.until(duration.until, duration.hordes, source)}"
        case o.DamageTask(_, amount, keywords):
            return f"deal {amount} damage to {{}}" + "".join(f", with {keyword}" for keyword in keywords)
        case o.CountersTask(_, kind, count, remove):
            counters = english.counted(count, f"{kind} counter".lstrip())
            return f"remove {counters} from {{}}" if remove else f"put {counters} on {{}}"
        case o.ChangeTask(_, change, duration):
            return f"{{}} {change}{english.until(duration.until, duration.hordes, source)}"
        case o.DesignateTask(_, word):
            return f"make {{}} {word}"
        case o.AttachTask(_, attachment):
            return f"attach {attachment} to {{}}"


def _move(task: o.MoveTask, source: str) -> str:
    match task.to:
        case "exile":
            return f"exile {{}} until {source} leaves" if task.until_source_leaves else "exile {}"
        case "battlefield":
            counters = "".join(f" with {number_of(count, f'{kind} counter')}" for kind, count in task.counters)
            return f"put {{}} onto the battlefield{' tapped' if task.tapped else ''}{counters}"
        case "library" if task.place == "shuffle":
            return "shuffle {} into your library"
        case "library" if task.depth:
            return f"put {{}} {task.depth + 1} cards from the top of your library"
        case "library":
            return f"put {{}} on {'top' if task.place == 'top' else 'the bottom'} of your library"
        case "hand" if task.cards.zone != "library":
            return "return {} to your hand"
    return f"put {{}} into your {task.to}"


def _tokens(task: o.TokensTask) -> str:
    words = ["tapped" if task.tapped else "", task.size, " and ".join(task.colors), task.name, "token"]
    tokens = english.counted(task.count, " ".join(filter(None, words)))
    return f"{tokens} with {'; '.join(task.text.splitlines())}" if task.text else tokens
