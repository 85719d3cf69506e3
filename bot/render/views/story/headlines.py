"""Says in plain text who did what, for the first line of a reply and of a log entry. It also words questions."""

from collections import Counter
from collections.abc import Sequence

from bot.render.views import setting_words
from bot.render.views.story.events import counted, gang, tally
from bot.storage.table import Table
from bot.text import listed, number_of, one_line
from engine import actions as a
from engine.events import Countered, Event
from engine.model import ids
from engine.model.picks import Chosen, Keyed, Named, Pick, Picks
from engine.model.players import TEAM

MOST_ATTACKERS = 6  # kinds that a headline names
_MAKE_PHRASES = {
    "draw": "draw {cards}",
    "mill": "mill {cards}",
    "unmill": "take back {cards} milled",
    "dig": "dig for {lands}",
    "pay": "face {taxes}",
    "choose": "choose one of {n}",
}
_SIGNS = {"gain": "+", "lose": "-", "set": "="}
_REMOVED = {"destroy": "destroyed", "exile": "exiled", "bounce": "bounced"}

_ENDS = {
    "concede": "conceded",
    "win": "won by an effect",
    "lose": "lost by an effect",
    "decked": "had to draw from an empty library",
}


def headline(who: str, action: a.Action, table: Table, events: Sequence[Event] = ()) -> str:
    """Describes an action in one sentence. `table` is the game as it was before the action."""
    text = one_line(_describe(who, action, table, events), 200)
    return f"{who} {text}" + ("" if text.endswith((".", "…")) else ".")


def _describe(who: str, action: a.Action, table: Table, events: Sequence[Event]) -> str:
    game = table.game
    match action:
        case a.Next():
            return _next(action, table)
        case a.DamageHorde(amount, source):
            return f"drained the Horde for {amount:,}" if source == "drain" else f"dealt {amount:,} damage"
        case a.ChangeLife(how, amount, who):
            what = {"heroes": "life", "horde": "the Horde's life", "poison": "poison"}[who]
            return f"changed {what}: {_SIGNS[how]}{amount}"
        case a.Block((), number):
            return f"took back block {number}" if number else "took back the blocks"
        case a.Block(lines, number):
            text = "; ".join(_block_line(line, table) for line in lines)
            return f"changed block {number} to {text}" if number else f"blocked {text}"
        case a.Attack(attackers, amount):
            others = [f"{amount:,} other damage"] if amount else []
            return f"attacked with {listed([*_attackers(attackers, table), *others])}"
        case a.SayWhich([one]) if table.party.name(one.hero) == who:
            return f"answered: {_taken(one, table)}"
        case a.SayWhich(taken):
            return (
                "answered: " + "; ".join(f"{table.party.name(each.hero)}, {_taken(each, table)}" for each in taken)
                if taken
                else "went on"
            )
        case a.Declare(card, count):
            return f"declared {counted(card.name, count)}"
        case a.Together(actions):
            return "cast " + listed(counted(each.card.name, getattr(each, "count", 1)) for each in actions)
        case a.SwapHeroes(_, second):
            return f"swapped seats with {table.party.name(second)}"
        case a.Fog():
            return "took back the fog" if game.combat.fog else "prevented all combat damage this turn"
        case a.Remove(how, which):
            return f"{_REMOVED[how]} {_named(which, table)}"
        case a.Hit(which, amount):
            return f"hit {_named(which, table)} for {amount:,}"
        case a.Counter():
            countered = (event for event in events if isinstance(event, Countered))
            return "countered " + tally(
                (f"{each.name}'s trigger" if each.trigger else each.name, 1) for each in countered
            )
        case a.ModifyCards(which, said=change):
            return f"changed {_named(which, table)}: {change}"
        case a.MoveCards(which, zone, to):
            return f"moved {_named(which, table)} from {zone} to {to}"
        case a.Make(verb, count):
            return "made the Horde " + _MAKE_PHRASES[verb].format(
                n=f"{count:,}",
                cards=number_of(count, "card"),
                lands=number_of(count, "land"),
                taxes="a tax" if count == 1 else f"{count:,} taxes",
            )
        case a.MakeGiveUp("sacrifice", count, kind):
            return f"made the Horde sacrifice {count:,} {kind or 'at random'}"
        case a.MakeGiveUp(_, count):
            return f"made the Horde discard {number_of(count, 'card')}"
        case a.MakeToken(name, count):
            return f"made the Horde create {count:,} {name or 'tokens'}"
        case a.MakeShuffle():
            return "made the Horde shuffle"
        case a.MakeSkip(skipped):
            return f"made the Horde skip its {skipped}"
        case a.Cast(card, target, x):
            return f"cast {card.name}{_target_text(target, x, table)}"
        case a.Activate(serial, _, target, x):
            return f"used {_hero_card(serial, table)}{_target_text(target, x, table)}"
        case a.Walker(name, loyalty):
            return f"set {name} to {loyalty:,} loyalty"
        case a.LeftPlay(serial, died):
            return f"said that {_hero_card(serial, table)} {'died' if died else 'left play'}"
        case a.Report(event, count):
            label = next((watch.label for watch in table.board.watches if watch.key == event), event)
            return f"reported: {label}" + (f" ×{count:,}" if count != 1 else "")
        case a.Roll(among, picks):
            return f"rolled for {picks:,} of {among:,}"
        case a.Configure(rules):
            changed = setting_words.changes(game.rules, rules, setting_words.match_of(game))
            return "changed the rules. " + ". ".join(rule.text for rule in changed)
        case a.RemoveHero(seat):
            return f"took {table.party.name(seat)} out of the game"
        case a.End(how):
            return _ENDS[how]
        case a.PlayByHand(card):
            return f"left {card} to be played by hand"


def answer_text(table: Table, answer: int) -> str:
    question = table.game.asking.question
    if question and question.kind == "yes/no":
        return "Yes" if answer else "No"
    if question and question.kind == "choice" and 1 <= answer <= len(question.options):
        return table.party.with_names(question.options[answer - 1])
    return f"{answer:,}"


def _next(action: a.Next, table: Table) -> str:
    game, shares = table.game, table.board.shares
    if question := game.asking.question:
        answer = question.default if action.answer is None else action.answer
        if any(share.rolled for share in shares):
            return "had the bot roll" + (f", with {answer:,} undeclared too" if answer else "")
        if shares and not answer:
            return "answered: none"
        if any(share.candidates for share in shares) and action.answer is None:
            return "answered: undeclared ones"
        return f"answered {answer_text(table, answer)}"
    if game.phase == "heroes":
        return "ended the turn"
    if game.phase == "attack":
        return "took the attack" + ("" if action.answer is None else f", as {action.answer:,} damage")
    if action.step:
        return "went one step on"
    return "let it resolve" if table.board.waiting else "went on"


def _block_line(line: a.BlockLine, table: Table) -> str:
    by = f"by {gang(_creatures(each, table) for each in line.blockers)}" if line.blockers else ""
    return " ".join(filter(None, [_named(line.attackers, table), by, line.fate and f"({line.fate})"]))


def _creatures(given: a.Creatures, table: Table) -> str:
    """What was typed has its number in it already. What was picked in a menu has not."""
    return counted(given.said, given.count or 1) if isinstance(given.pick, Chosen) else given.said


def _attackers(attackers: Sequence[a.Creatures], table: Table) -> list[str]:
    """Their names, or else how many each hero sent, if they were picked in a menu and are too many to name."""
    if len(attackers) <= MOST_ATTACKERS or not all(isinstance(each.pick, Chosen) for each in attackers):
        return [_creatures(each, table) for each in attackers]
    sent = Counter[str]()
    for each in attackers:
        sent[table.party.name(each.owner or TEAM)] += each.count or 1
    return [f"{number_of(count, 'creature')} of {name}'s" for name, count in sent.items()]


def _taken(taken: a.Taken, table: Table) -> str:
    parts = [_named(taken.picks, table)] if taken.picks else []
    if taken.roll:
        parts.append("roll")
    elif taken.others:
        parts.append("another" if taken.others == 1 else f"{taken.others:,} others")
    return " and ".join(parts) or "none"


def _named(picks: Picks, table: Table) -> str:
    """The cards in the player's own words, but with a name in place of a tile's letter or a menu's pick."""
    return ", ".join(_pick_text(pick, table) for pick in picks)


def _pick_text(pick: Pick, table: Table) -> str:
    board, count = table.board, pick.count or 1
    match pick:
        case Named():
            name = next((tile.card.name for tile in board.tiles if tile.letter == pick.name), None)
            if pick.said and (name is None or pick.every or pick.front):
                return pick.said.removeprefix("1 ")
            name = name or pick.name
        case Keyed():
            name = next((waiting.card.name for waiting in board.waiting if waiting.key == pick.key), "a spell")
        case Chosen():
            found = next((p for p in table.game.zones.battlefield if ids.common(p.ids, pick.ids)), None)
            name = table.game.face(found).name if found else "a card"
            if found and found.front and table.game.heroes > 1:
                name += f" on Front {found.front}"
    return name if count == 1 else f"{count} {name}"


def _target_text(target: Picks, x: int | None, table: Table) -> str:
    return ("" if x is None else f" with X = {x:,}") + (f" on {_named(target, table)}" if target else "")


def _hero_card(serial: int, table: Table) -> str:
    return next((card.card.name for card in table.board.hero_cards if card.serial == serial), "a card")


def question_text(table: Table) -> str:
    question = table.game.asking.question
    return table.party.with_names(question.text) if question else ""
