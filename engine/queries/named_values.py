"""Works out the numbers that cards call by name: X, a life total, the spells cast this turn, devotion."""

from __future__ import annotations

import itertools
import re
from collections.abc import Container

from engine.core import groups, rolls
from engine.core.context import Context
from engine.model import ids
from engine.model.abilities import Devotion, Value
from engine.model.cards import COLORS, Card
from engine.model.players import HORDE, TEAM, Player
from engine.model.rules import MAX_AMOUNT
from engine.queries import deaths, memory, players, select
from engine.state.game_state import GameState
from engine.state.objects import GameObject, Mark
from engine.state.questions import Question
from engine.state.stack import Frame, StackItem
from engine.state.turn import Tally


def work_out(ctx: Context, frame: Frame, amount: Value) -> int:
    """Works out a Value, such as X or the life lost this turn."""
    game = ctx.game
    match amount.name:
        case "x":
            return frame.x
        case "kicks":  # The Horde kicks once at most.
            return (frame.source.permanent or frame.source).kicks or int("kicked" in frame.source.words)
        case "targets typed":
            return len(game.asking.named_targets)
        case "colors spent":
            return _colors_spent(game.cards[frame.source.card], frame.x) if _was_cast(ctx, frame.source) else 0
        case "that many":
            return frame.that_many
        case "spells cast before":
            return memory.spells_before(ctx, frame)
        case "this way":
            return frame.this_way
        case "horde's this way":
            return select.total(obj for obj in frame.it if obj.controller == HORDE)
        case "spells cast last turn" | "most spells last turn":
            return spells_last_turn(ctx, frame, amount)
        case "turn":
            return game.turn.number
        case "flips won":
            return next(won for won in itertools.count() if not rolls.odds(ctx, "coin", 1, "won", "lost") or ctx.peek)
        case "players attacked":
            attackers = (
                p for p in game.zones.battlefield if p.attacking and p.controller == frame.you and not p.walker
            )
            return len({p.defender or p.front for p in attackers})
        case "blockers":
            blocked = groups.serials(frame.that or (frame.source,))
            return next((len(block.blockers) for block in game.combat.blocks if ids.common(block.ids, blocked)), 0)
    who = players.named(ctx, frame, amount.who)
    match amount.name:
        case "players":
            return len(who)
        case "life":
            return game.team.life if any(who) else len(game.zones.library)
        case "starting life":
            rules = game.rules
            return rules.starting_life(game.heroes) if any(who) else rules.library_size(game.heroes, game.deck.copies)
        case "life lost last turn":
            lost = (entry for entry in game.turn.last_tallies if entry[0] is Tally.LIFE_LOST)
            return sum(life for _, player, life in lost if players.includes(ctx, frame, amount.who, player))
        case "poison":
            return game.team.poison if any(who) else 0
    if any(who) and amount.name == "creatures died" and frame.you != HORDE and not amount.of_one:
        return deaths.count(ctx, frame, amount.who, _tally(ctx, frame, amount, who))
    if any(who) and amount.name in ("spells cast", "creatures died", "creatures attacked"):
        memory.note_doubt(ctx, frame)
    return _tally(ctx, frame, amount, who)


def _tally(ctx: Context, frame: Frame, amount: Value, who: tuple[Player, ...]) -> int:
    """What the bot has counted for these players this turn."""
    game = ctx.game
    if amount.of_one:
        return max((game.turn.total(Tally(amount.name), (one, TEAM) if one else (one,)) for one in who), default=0)
    tally = Tally(amount.name)
    meant = [player for player in (HORDE, *game.seats) if player in who or (player and TEAM in who)]
    answered = (
        sum(item.count for item in answered_spells(game))
        if tally is Tally.SPELLS_CAST and HORDE in meant and frame.you != HORDE and frame.source.zone == "stack"
        else 0
    )
    return game.turn.total(tally, meant) + _team_share(ctx, tally, meant) + answered


def _was_cast(ctx: Context, source: GameObject) -> bool:
    is_copy = source.zone == "stack" and any(item.key == source.key and item.copy for item in ctx.game.stack.items)
    return Mark.CAST in source.words and not is_copy


def _colors_spent(card: Card, x: int) -> int:
    """The most colours of mana that can pay the card's cost."""
    symbols = [symbol.split("/") for symbol in re.findall(r"\{(.+?)\}", card.cost)]
    generic = sum(x if ways == ["X"] else int(ways[0]) for ways in symbols if ways[0] == "X" or ways[0].isdigit())
    colored = [COLORS.keys() & ways for ways in symbols if ways[0] in COLORS]
    # By Hall's theorem, some set of colours is what limits the coloured symbols.
    sets = (set(some) for size in range(len(COLORS) + 1) for some in itertools.combinations(COLORS, size))
    different = min(len(some) + sum(not ways <= some for ways in colored) for some in sets)
    return min(len(COLORS), different + generic)


def answered_spells(game: GameState, targeted: Container[int] = ()) -> list[StackItem]:
    """The Horde's spells that were cast, but are counted only as play goes on.

    They are the first, or the whole batch if it is played together, and all up to the last that is countered or has
    its key in `targeted`.
    """
    spells = [item for item in game.stack.items if item.controller == HORDE and not item.trigger]
    if game.rules.order != "together":
        reached = (place for place, item in enumerate(spells) if item.countered or item.key in targeted)
        spells = spells[: max(reached, default=0) + 1]
    return [item for item in spells if item.stage == "waiting" and "land" not in game.cards[item.card].words]


def _team_share(ctx: Context, tally: Tally, who: list[Player]) -> int:
    """These heroes' even share of what was counted for the team, such as combat damage without Fronts."""
    game = ctx.game
    each, odd = divmod(game.turn.total(tally, [TEAM]), game.heroes)
    return sum(each + 1 if seat <= odd else each for seat in game.seats if seat in who)


def spells_last_turn(ctx: Context, frame: Frame, amount: Value, enough: int = MAX_AMOUNT) -> int:
    """Counts last turn's spells. The heroes are not asked for theirs if the bot has seen `enough`."""
    who = players.named(ctx, frame, amount.who)
    spells = (entry for entry in ctx.game.turn.last_tallies if entry[0] is Tally.SPELLS_CAST)
    counts = {player: count for _, player, count in spells if player in who}
    horde, heroes = counts.pop(HORDE, 0), max(counts.values(), default=0)
    if any(who) and max(horde, heroes) < enough:
        heroes = max(heroes, _heroes_spells(ctx, heroes))
    return horde + max(heroes, sum(counts.values())) if amount.name == "spells cast last turn" else max(horde, heroes)


def _heroes_spells(ctx: Context, seen: int) -> int:
    """The most spells that any one hero cast last turn.

    The table is asked once after each turn of the heroes'. After one of the Horde's this is 0, because in that they
    are taken to have cast only what they told the bot.
    """
    if ctx.game.turn.last_was_hordes:
        return 0
    if not (answer := ctx.game.turn.total(Tally.MOST_HERO_SPELLS, [TEAM])):
        answer = 1 + ctx.ask(Question("What is the most spells that any one hero cast last turn?", seen or 1))
        if not ctx.peek:
            ctx.game.turn.count(Tally.MOST_HERO_SPELLS, TEAM, answer)
    return answer - 1


def devotion(ctx: Context, frame: Frame, amount: Devotion) -> int:

    letters = {letter for letter, color in COLORS.items() if color in amount.colors}
    declared = sum(
        permanent.count
        for permanent in ctx.game.zones.battlefield
        if permanent.controller == frame.you
        for symbol in re.findall(r"\{(.+?)\}", ctx.game.face(permanent).cost)
        if letters & set(symbol)
    )
    if frame.you == HORDE:
        return declared
    text = f"What is {players.in_a_question((frame.you,))}'s devotion to {' and '.join(amount.colors)}?"
    return ctx.ask(Question(text, declared, declared=declared))
