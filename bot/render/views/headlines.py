"""Says in plain text who did what, for the first line of a reply and of a log entry. It also words questions."""

import re

from bot.render.views.orders import task_text
from bot.storage.table import Table
from bot.text import number_of, one_line
from engine import actions as a

_MAKE_PHRASES = {
    "sacrifice": "sacrifice {n} {what}",
    "discard": "discard {cards}",
    "draw": "draw {cards}",
    "mill": "mill {cards}",
    "unmill": "take back {cards} milled",
    "dig": "dig for {lands}",
    "pay": "face {taxes}",
    "choose": "choose one of {n}",
    "token": "create {n} {what}",
    "shuffle": "shuffle",
    "skip": "skip its {what}",
}
_REMOVED = {"destroy": "destroyed", "exile": "exiled", "bounce": "bounced"}
_USUAL = {"sacrifice": "at random", "token": "tokens", "skip": "attack"}
_ENDS = {
    "concede": "conceded",
    "win": "won by an effect",
    "lose": "lost by an effect",
    "decked": "had to draw from an empty library",
}


def headline(who: str, action: a.Action, table: Table) -> str:
    """Describes an action in one sentence. `table` is the game as it was before the action."""
    return f"{who} {one_line(_describe(action, table), 200)}."


def _describe(action: a.Action, table: Table) -> str:
    game = table.game
    match action:
        case a.Next():
            return _next(action, table)
        case a.DamageHorde(amount, source):
            return f"drained the Horde for {amount:,}" if source == "drain" else f"dealt {amount:,} damage"
        case a.ChangeLife(change, who):
            what = {"heroes": "life", "horde": "the Horde's life", "poison": "poison"}[who]
            return f"changed {what}: {change}"
        case a.Block(blocks, number):
            if blocks.strip().lower() == "clear":
                return f"took back block {number}" if number else "took back the blocks"
            text = "; ".join(_named(block.strip(), table) for block in re.split("[;\n]", blocks) if block.strip())
            text = re.sub(r" (dies|survives)(?=;|$)", r" (\1)", text)
            return f"changed block {number} to {text}" if number else f"blocked {text}"
        case a.Fog():
            return "took back the fog" if game.combat.fog else "prevented all combat damage this turn"
        case a.Remove(how, which):
            return f"{_REMOVED[how]} {_named(which, table)}"
        case a.Hit(which, amount):
            return f"hit {_named(which, table)} for {amount:,}"
        case a.Counter(spell):
            return f"countered {next((w.card.name for w in table.board.waiting if w.key == spell), spell)}"
        case a.ModifyCards(which, change):
            return f"changed {_named(which, table)}: {change}"
        case a.MoveCards(which, zone, to):
            return f"moved {_named(which, table)} from {zone} to {to}"
        case a.Make(chore, count, what):
            return "made the Horde " + _MAKE_PHRASES[chore].format(
                n=f"{count:,}",
                what=what or _USUAL.get(chore, ""),
                cards=number_of(count, "card"),
                lands=number_of(count, "land"),
                taxes="a tax" if count == 1 else f"{count:,} taxes",
            )
        case a.Cast(card, target, x):
            return f"cast {card.name}{_target_text(target, x, table)}"
        case a.Activate(key, _, target, x):
            return f"used {_hero_card(key, table)}{_target_text(target, x, table)}"
        case a.Walker(name, loyalty):
            return f"set {name} to {loyalty:,} loyalty"
        case a.LeftPlay(key, died):
            return f"said that {_hero_card(key, table)} {'died' if died else 'left play'}"
        case a.Report(event, count):
            label = next((watch.label for watch in table.board.watches if watch.key == event), event)
            return f"reported: {label}" + (f" ×{count:,}" if count != 1 else "")
        case a.Roll(among, picks):
            return f"rolled for {picks:,} of {among:,}"
        case a.Configure(rules):
            changed = [name for name in rules.__struct_fields__ if getattr(rules, name) != getattr(game.rules, name)]
            return "set " + ", ".join(f"{name} to {setting_text(getattr(rules, name))}" for name in changed)
        case a.RemoveHero(seat):
            return f"took {table.party.name(seat)} out of the game"
        case a.End(how):
            return _ENDS[how]
        case a.PlayByHand(card):
            return f"left {card} to be played by hand"


def setting_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value)) or "none"
    return f"{value:g}" if isinstance(value, float) else str(value)


def answer_text(table: Table, answer: int) -> str:
    question = table.game.asking.question
    if question and question.kind == "yes/no":
        return "Yes" if answer else "No"
    if question and question.kind == "choice" and 1 <= answer <= len(question.options):
        return question.options[answer - 1]
    return f"{answer:,}"


def _next(action: a.Next, table: Table) -> str:
    game = table.game
    if game.asking.question:
        return (
            f"answered {answer_text(table, game.asking.question.default if action.answer is None else action.answer)}"
        )
    if game.phase == "heroes":
        return "ended the turn"
    if game.phase == "attack":
        return "took the attack" + ("" if action.answer is None else f", as {action.answer:,} damage")
    if action.step:
        return "went one step on"
    return "let it resolve" if table.board.waiting else "went on"


def _named(which: str, table: Table) -> str:
    """Puts a card's name for a leading tile letter: "2 B dies" is "2 Zombie dies"."""
    names = {tile.letter: tile.card.name for tile in table.board.tiles} | {
        waiting.key: waiting.card.name for waiting in table.board.waiting
    }
    return re.sub(
        r"^(\d+ )?(\S+)", lambda found: (found[1] or "") + names.get(found[2], found[2]), which.removeprefix("1 ")
    )


def _target_text(target: str, x: int | None, table: Table) -> str:
    return ("" if x is None else f" with X = {x:,}") + (f" on {_named(target, table)}" if target else "")


def _hero_card(key: str, table: Table) -> str:
    return next((card.card.name for card in table.board.hero_cards if card.key == key), key)


def question_text(table: Table) -> str:
    """The question that the game waits for, after any order that must be carried out first."""
    question = table.game.asking.question
    if not question:
        return ""
    first = task_text(question.order) if question.order else ""
    return table.party.with_names(f"{first[0].upper()}{first[1:]}. {question.text}" if first else question.text)
