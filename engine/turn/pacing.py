"""What keeps a game close: lords by the library's depth, surges, the last stand and a campaign's levels.

It also says when the heroes have won (A6, G2, V3), since any of these may still be to come.
"""

from __future__ import annotations

from collections.abc import Callable

from engine import oracle
from engine.core import dice
from engine.core.context import Context
from engine.events import Moved
from engine.model import abilities as a
from engine.model.cards import Card
from engine.model.english import counted
from engine.model.players import HORDE
from engine.queries import layers, select
from engine.resolution import casting, entering, life, zones
from engine.state.game_state import GameState, StartingDeck
from engine.state.pacing import Level, Pacing
from engine.state.stack import Frame, LastingEffect, Origin
from engine.state.turn import Pending

RULES_CARD = "The Horde's rules"


def deal(game: GameState, level: Level, *, shuffle: bool = True) -> None:
    """Gives the Horde a level's library and lords."""
    size = game.rules.library_size(game.heroes, len(level.cards))
    game.zones.library = (dice.shuffled(game, level.cards) if shuffle else level.cards)[:size]
    game.zones.command = level.lords
    game.deck = StartingDeck(game.deck.size, level.lords, len(level.cards))
    game.pacing = Pacing(
        size,
        size,
        level=game.pacing.level,
        level_name=level.name,
        earlier_turns=game.turn.number,
        levels=game.pacing.levels,
    )


def give_abilities(game: GameState) -> None:
    """Puts in force the abilities that the ruleset or the deck owns. One that cannot work so is left by hand."""
    if game.rules.abilities:
        card = oracle.read(Card(RULES_CARD, "Emblem", text="\n".join(game.rules.abilities)))
        frame = Frame((), select.card_object(game, game.index_of(card), 1, "command"))
        own = (each if _works_as_an_emblem(each) else a.ByHand(text=each.text) for each in card.abilities)
        game.lasting += tuple(LastingEffect(ability, frame, "forever") for ability in own)


def _works_as_an_emblem(ability: a.Ability) -> bool:
    if isinstance(ability, a.Static):
        return isinstance(ability.what, a.Filter) and layers.is_plain(ability)
    return isinstance(ability, a.Triggered | a.RuleEffect | a.DamageRule | a.StandingRule) and not any(
        getattr(node, "once_a_turn", False) for node in a.walk(ability)
    )


def lord_depths(game: GameState) -> list[int]:
    """The sizes of the library at which the lords come that have not yet been called for it."""
    if not game.deck.lords:
        return []
    percents = sorted(game.rules.lords_at, reverse=True)
    return [game.pacing.library * percent // 100 for percent in percents[game.pacing.lords_called :]]


def lords_due(game: GameState) -> int:
    """How many lords the Horde is to cast in its next turn."""
    return sum(game.pacing.lowest <= depth for depth in lord_depths(game))


def call_lords(ctx: Context) -> list[tuple[int, Origin]]:
    """Takes the lords that are due out of the command zone."""
    due = lords_due(ctx.game)
    ctx.game.pacing.lords_called += due
    return [lord for _ in range(due) for lord in casting.call_lord(ctx, "")]


def turns_to_surge(game: GameState) -> int | None:
    """1 if the Horde's next turn is a surge, 2 if the one after is, and so on."""
    period = game.rules.surge
    return period - (game.turn.number - game.pacing.earlier_turns) % period if period else None


def warn(ctx: Context) -> None:
    """Tells the heroes, as their turn begins, of a surge in the Horde's next."""
    if turns_to_surge(ctx.game) == 1 and ctx.game.zones.library and not ctx.game.setup_left:
        more = counted(ctx.game.rules.surge_cards, f"extra {ctx.game.rules.flip.removesuffix('s')}")
        ctx.remark(f"The Horde surges in its next turn, with {more}.")


def when_library_is_empty(ctx: Context) -> Callable[[Context], None] | None:
    """The step that is due, if any is: its last stand, the next level, or the heroes' win."""
    game = ctx.game
    if game.rules.last_stand and not game.pacing.has_stood:
        return _last_stand
    if not _is_spent(ctx):
        return None
    return _next_level if game.pacing.levels else _win


def _win(ctx: Context) -> None:
    """The Horde has scattered if its own rules have just exiled what it had left."""
    last = next((event for event in reversed(ctx.events) if isinstance(event, Moved)), None)
    scattered = last and last.source == RULES_CARD and last.how == "exiled"
    life.end(ctx, "heroes", "scattered" if scattered else "horde spent")


def _is_spent(ctx: Context) -> bool:
    """Whether it has no creatures, nothing left to resolve and nothing still to cast."""
    game = ctx.game
    drawn = game.turn.step in ("main", "flip") or not game.rules.hand  # They are about to be played.
    if (game.zones.hand and (game.rules.hand_counts or drawn)) or (game.zones.command and lords_due(game)):
        return False
    if game.stack.resolving or game.stack.triggered or not all(item.countered for item in game.stack.items):
        return False
    kinds = [now.words for p, now in layers.board(ctx).rows.items() if p.controller == HORDE]
    kinds += [game.face(p).words for p in game.zones.phased_out if p.controller == HORDE]
    return not any(game.rules.board_counts or "creature" in words for words in kinds) and life.can_lose(ctx, HORDE)


def _last_stand(ctx: Context) -> None:
    game = ctx.game
    game.pacing.has_stood = True
    dead = [card for card in game.zones.graveyard if "creature" in game.cards[card].words]
    greatest = sorted(dead, key=lambda card: (-game.cards[card].mana_value, card))[: game.rules.last_stand]
    if greatest:
        ctx.remark("Its library has run out, and the Horde makes its last stand.")
        entering.from_zones(ctx, select.cards(game, "graveyard", greatest), entering.template(0), told=True)


def _next_level(ctx: Context) -> None:
    """Exiles all that is left of the beaten Horde, and lets the heroes rest before the next."""
    game, rules = ctx.game, ctx.game.rules
    level, *later = game.pacing.levels
    left = [obj for obj in select.in_zone(ctx, "battlefield") if obj.owner == obj.controller == HORDE]
    left += [obj for zone in ("graveyard", "hand", "command") for obj in select.in_zone(ctx, zone)]
    for obj in zones.take(ctx, left, noticed=False):
        zones.put(game, [obj.card] * obj.count if obj.zone != "gone" else [], "exile")
    game.stack.items, game.stack.paused, game.turn.pending = (), False, ()
    game.lasting = tuple(
        each for each in game.lasting if each.frame.you != HORDE or select.name(ctx, each.frame.source) == RULES_CARD
    )
    game.pacing.level, game.pacing.levels = game.pacing.level + 1, tuple(later)
    deal(game, level)
    ctx.remark(
        f"Level {game.pacing.level} of {game.pacing.level + len(later)}: {level.name}. The heroes keep all that they "
        "have."
    )
    life.gain(ctx, game.seats, rules.rest_life)
    game.turn.schedule(Pending.REST, HORDE, rules.rest - (1 if game.turn.is_hordes else 0))
    if game.turn.is_hordes:
        game.combat.blocks, game.turn.step = (), "cleanup"
