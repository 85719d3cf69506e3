"""Carries out the actions that steer the game itself: the main button, an ending, and leaving a card to the table."""

from __future__ import annotations

from msgspec.structs import replace

from engine import actions
from engine.commands.limits import within
from engine.core.context import Context
from engine.errors import Illegal
from engine.model.abilities import ByHand, Keyword
from engine.model.cards import Card
from engine.resolution import casting, life


def go_on(ctx: Context, action: actions.Next) -> None:
    """Moves on from the present stop: it lets the stack resolve, takes the attack, or ends the heroes' turn."""
    game = ctx.game
    if action.answer is not None and game.phase != "attack":
        raise Illegal("No question is waiting for an answer.")
    game.stack.stepping, game.orders = action.step, ()
    if game.stack.paused:
        game.stack.paused = False
        casting.hold_countered(ctx)
        first = next((item for item in game.stack.items if not item.countered), None)
        game.stack.items = tuple(replace(item, cleared=True) if item is first else item for item in game.stack.items)
        return
    if game.turn.step == "attack":
        game.combat.damage_taken = None if action.answer is None else within(action.answer, "The damage", least=0)
    game.turn.step = "blockers" if game.turn.step == "attack" else "heroes end"


def end(ctx: Context, action: actions.End) -> None:
    if action.how == "win":
        life.end(ctx, "heroes", "effect")
    elif action.how == "decked":
        life.decked(ctx, action.hero)
    else:
        life.end(ctx, "horde", "conceded" if action.how == "concede" else "effect")


def play_by_hand(ctx: Context, action: actions.PlayByHand) -> None:
    """Strips a card of every ability but its keywords, and drops whatever it has waiting or in force."""
    game = ctx.game

    def faulty(card: int) -> bool:
        return card >= 0 and action.card in (game.cards[card].name, (game.cards[card].back or game.cards[card]).name)

    def stripped(card: Card) -> Card:
        keywords = tuple(ability for ability in card.abilities if isinstance(ability, Keyword))
        return replace(
            card,
            abilities=(*keywords, ByHand(text=card.ruling or card.text)),
            back=card.back and stripped(card.back),
            given_abilities=True,
        )

    game.stack.resolving = tuple(frame for frame in game.stack.resolving if not faulty(frame.source.card))
    game.stack.items = tuple(item for item in game.stack.items if not (item.trigger and faulty(item.card)))
    game.stack.triggered = tuple(item for item in game.stack.triggered if not (item.trigger and faulty(item.card)))
    game.combat.held = tuple(item for item in game.combat.held if not faulty(item.card))
    game.lasting = tuple(lasting for lasting in game.lasting if not faulty(lasting.frame.source.card))
    game.cards = tuple(stripped(card) if faulty(index) else card for index, card in enumerate(game.cards))

    ctx.remark(f"From now on, {action.card} is played by hand.")
