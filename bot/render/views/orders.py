"""Puts the engine's orders into words: "sacrifice two creatures"."""

from bot.text import number_of
from engine.model import english
from engine.model import orders as o

_SIMPLE: dict[o.Verb, str] = {
    "cast": "you may cast {}",
    "copy": "create a token copy of {}",
    "exile if it dies": "exile {} if it would die this turn",
    "freeze": "leave {} tapped in your next untap step",
    "remove from combat": "remove {} from combat",
}  # For the others, the verb and then the cards.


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
            return (
                "add one more -1/-1 counter to each creature that has any" if by_horde else "proliferate on your side"
            )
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
        case o.GiveTask(_, duration):
            return f"give {{}} to the Horde{english.until(duration.until, duration.hordes, source)}"
        case o.DamageTask(_, amount, keywords):
            return f"deal {amount} damage to {{}}" + "".join(f", with {keyword}" for keyword in keywords)
        case o.CountersTask(_, kind, count, remove):
            counters = english.counted(count, f"{kind} counter")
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
