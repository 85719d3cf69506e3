"""The engine's two entry points: `new_game` starts a game, and `apply` takes an action in one."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from engine import actions, commands
from engine.actions import Action
from engine.commands import answers
from engine.core import dice
from engine.core.context import Context
from engine.errors import Ambiguous, CardFault, Illegal, Invalid, Refusal
from engine.events import Event, Ordered, Remark
from engine.model.cards import Card
from engine.model.rules import MAX_HEROES, Rules
from engine.queries import select, targets
from engine.state.game_state import Dice, GameState, StartingDeck, Team
from engine.state.objects import GameObject
from engine.state.pacing import Level
from engine.state.questions import Question
from engine.state.zones import Zones
from engine.turn import flow, pacing

MOST_SUSPECTS = 100


class NextDeck(NamedTuple):
    """A later level of a campaign."""

    name: str
    library: Sequence[Card]
    lords: Sequence[Card] = ()


def new_game(
    library: Sequence[Card],
    rules: Rules,
    heroes: int,
    seed: int,
    *,
    lords: Sequence[Card] = (),
    shuffle: bool = True,
    name: str = "",
    levels: Sequence[NextDeck] = (),
) -> tuple[GameState, list[Event]]:
    """Sets a game up, and runs it to its first stop. In a campaign, `name` is that of the first level."""
    if not 1 <= heroes <= MAX_HEROES:
        raise Invalid(f"A game has from 1 to {MAX_HEROES} heroes.")
    decks = (NextDeck(name, library, lords), *levels)
    if not all(deck.library for deck in decks):
        raise Invalid("That deck has no cards.")
    cards = dict.fromkeys(card for deck in decks for card in (*deck.library, *deck.lords))
    index = {card: place for place, card in enumerate(cards)}.__getitem__
    first, *later = (Level(deck.name, tuple(map(index, deck.library)), tuple(map(index, deck.lords))) for deck in decks)
    game = GameState(
        rules, heroes, tuple(cards), StartingDeck(len(cards)), Dice(seed), Team(rules.starting_life(heroes)), Zones()
    )
    game.pacing.levels = tuple(later)
    pacing.deal(game, first, shuffle=shuffle)
    pacing.give_abilities(game)
    game.fronts.active = dice.die(game, heroes) if rules.fronts else 0
    game.turn.step = "heroes begin" if rules.setup else "untap"
    ctx = Context(game)
    flow.run(ctx)
    return ctx.game, ctx.events


def apply(game: GameState, action: Action) -> tuple[GameState, list[Event]]:
    """The game after the action and all that follows from it. `game` itself is never changed."""
    try:
        return _apply(game, action)
    except CardFault as fault:
        culprit = fault.card or _blame(game, action)
        if culprit is None:
            raise fault.__cause__ or fault from None
        raise CardFault(culprit) from fault.__cause__


def _blame(game: GameState, action: Action) -> str | None:
    """Finds the card behind a fault, by trying the action again with each card in turn left to the table."""
    in_play = [*(item.card for item in game.stack.items), *(permanent.card for permanent in game.zones.battlefield)]
    suspects = (*in_play, *range(len(game.cards)))
    for name in list(dict.fromkeys(game.cards[card].name for card in suspects))[:MOST_SUSPECTS]:
        with suppress(CardFault, Refusal):
            _apply(_apply(game, actions.PlayByHand(name))[0], action)
            return name
    return None


def _apply(game: GameState, action: Action) -> tuple[GameState, list[Event]]:
    if game.result:
        raise Illegal("This game is over. Undo takes the ending back.")
    if not 1 <= action.hero <= game.heroes:
        raise Invalid(f"The seats are numbered from 1 to {game.heroes}.")
    ctx = Context(game)
    if answer := answers.as_answer(game, action):
        if answers.record(ctx, answer):
            ctx.game.orders = ()
            _carry_out(ctx, game.asking.action, resumed=True)
    elif game.asking.action and not isinstance(action, actions.End | actions.PlayByHand):
        raise Illegal("Answer the question first, or undo what led to it.")
    elif isinstance(action, actions.Cast | actions.Activate | actions.Together):
        ctx.game.asking.answers, ctx.answers.choices = (), list(action.choices)
        _carry_out(ctx, replace(action, choices=()))
        _check_choices(ctx, action, game.asking.question)
    else:
        ctx.game.asking.answers = ()
        _carry_out(ctx, action)
    asking = ctx.game.asking
    if not asking.question:
        for unused in _unused_targets(ctx):
            ctx.events.append(Remark(f"{unused} was named as a target, but the card did not take it."))
        asking.named_targets = ()
    if asking.question != game.asking.question:
        asking.given = ()
    is_reveal = (game.phase, ctx.game.phase) == ("heroes", "reveal")
    if is_reveal or (asking.question and not game.asking.question):  # It is a new stop, with only its own orders.
        ctx.game.orders = tuple(event.order for event in ctx.events if isinstance(event, Ordered) and not event.done)
    return ctx.game, ctx.events


def _carry_out(ctx: Context, action: Action | None, *, resumed: bool = False) -> None:
    """Takes the action and then those that were given with it, each with all that follows, until one asks a question.

    When the game is `resumed` after an answer, a refusal of a later one must not take that answer back.
    """
    open_before = None if resumed else ctx.game.asking.question  # Cards can be declared while it waits.
    _take(ctx, action)
    while ctx.game.asking.later and not ctx.game.result:
        if ctx.game.asking.action or (ctx.game.asking.question and not open_before):
            break
        asking = ctx.game.asking
        action, asking.later = asking.later[0], asking.later[1:]
        before, shown = ctx.game.snapshot(), len(ctx.events)
        try:
            _take(ctx, action)
        except Refusal as refusal:
            if not resumed:
                raise
            ctx.game, ctx.events[shown:] = before, [Remark(str(refusal))]


def _take(ctx: Context, action: Action | None) -> None:
    ctx.game.asking.question = ctx.game.asking.action = None
    if action and not flow.attempt(ctx, lambda _: commands.carry_out(ctx, action)):
        ctx.game.asking.action = action
    else:
        flow.run(ctx)


def _check_choices(
    ctx: Context, action: actions.Cast | actions.Activate | actions.Together, open_before: Question | None
) -> None:
    """Raises a hero's new choice as a menu for them alone, and refuses a target that the card never took."""
    question = ctx.game.asking.question
    if question and question.own and question != open_before:
        options = [
            (label, replace(action, choices=(*action.choices, n))) for n, label in enumerate(question.options, 1)
        ]
        unnamed = question.source not in question.text
        raise Ambiguous(f"{question.source}: {question.text}" if unnamed else question.text, list(options))
    if not question and (unused := _unused_targets(ctx)):
        raise Illegal(f"That card can't target {unused[0]}, or not so many.")


def _unused_targets(ctx: Context) -> list[str]:
    named = (each for each in ctx.game.asking.named_targets if not targets.is_lost(each))
    return [select.name(ctx, each) for each in named if isinstance(each, GameObject)]
