"""The engine's door: a new game, and an action applied to one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from engine import actions, blocks, by_hand, casting, dice, flow, hero_side, life, reports, seats, select
from engine.abilities import ByHand, Keyword
from engine.actions import Action
from engine.cards import Card
from engine.errors import Ambiguous, CardFault, Illegal, Invalid, Refusal
from engine.events import Event
from engine.play import Play
from engine.rules import MAX_HEROES, Rules
from engine.state import Game

MOST_SUSPECTS = 100


def new_game(
    library: Sequence[Card], rules: Rules, heroes: int, seed: int, *, lords: Sequence[Card] = (), shuffle: bool = True
) -> tuple[Game, list[Event]]:
    if not 1 <= heroes <= MAX_HEROES:
        raise Invalid(f"A game has from 1 to {MAX_HEROES} heroes.")
    if not library:
        raise Invalid("That deck has no cards.")
    index = {card: place for place, card in enumerate(dict.fromkeys((*library, *lords)))}
    command = tuple(index[lord] for lord in lords)
    pile = tuple(index[card] for card in library)
    game = Game(rules, tuple(index), len(index), heroes, seed, 0, rules.starting_life(heroes), pile, command, command)
    game.library = (dice.shuffled(game, pile) if shuffle else pile)[: rules.library_size(heroes, len(pile))]
    game.active_front = dice.die(game, heroes) if rules.fronts else 0
    game.step = "heroes begin" if rules.setup else "untap"
    play = Play(game)
    flow.run(play)
    return play.game, play.events


def apply(game: Game, action: Action) -> tuple[Game, list[Event]]:
    """The game after the action and all that follows from it. `game` itself is never changed."""
    try:
        return _apply(game, action)
    except CardFault as fault:
        culprit = fault.card or _blame(game, action)
        if culprit is None:
            raise fault.__cause__ or fault from None
        raise CardFault(culprit) from fault.__cause__


def _blame(game: Game, action: Action) -> str | None:
    """The card without whose text the action works."""
    suspects = (*(item.card for item in game.stack), *(p.card for p in game.battlefield), *range(len(game.cards)))
    for name in list(dict.fromkeys(game.cards[card].name for card in suspects))[:MOST_SUSPECTS]:
        with suppress(CardFault, Refusal):
            _apply(_apply(game, actions.PlayByHand(name))[0], action)
            return name
    return None


def _apply(game: Game, action: Action) -> tuple[Game, list[Event]]:
    if game.result:
        raise Illegal("This game is over. Undo takes the ending back.")
    if not 1 <= action.hero <= game.heroes:
        raise Invalid(f"The seats are numbered from 1 to {game.heroes}.")
    play = Play(game)
    if game.question and isinstance(action, actions.Next):
        play.game.answers += (_answer(game, action),)
        _carry_out(play, game.asking)
    elif game.asking and not isinstance(action, actions.End | actions.PlayByHand):
        raise Illegal("Answer the question first, or undo what led to it.")
    elif isinstance(action, actions.Cast | actions.Activate):
        play.game.answers, play.picks = (), list(action.picks)
        _carry_out(play, replace(action, picks=()))
        _check_choices(play, action)
    else:
        play.game.answers = ()
        _carry_out(play, action)
    return play.game, play.events


def _carry_out(play: Play, action: Action | None) -> None:
    play.game.question = play.game.asking = None
    if action and not flow.attempt(play, lambda _: _HANDLERS[type(action)](play, action)):
        play.game.asking = action
    else:
        flow.run(play)


def _answer(game: Game, action: actions.Next) -> int:
    assert game.question
    if action.answer is None:
        return game.question.default
    if game.question.kind == "yes/no" and action.answer not in (0, 1):
        raise Invalid("Answer 1 for yes or 0 for no.")
    if game.question.options and not 1 <= action.answer <= len(game.question.options):
        raise Invalid(f"Answer with a number from 1 to {len(game.question.options)}.")
    return by_hand.within(action.answer, "The answer", least=0)


def _check_choices(play: Play, action: actions.Cast | actions.Activate) -> None:
    """A hero's own choices are a private menu, and a target that the card never took is refused."""
    question = play.game.question
    if question and question.own:
        options = [(label, replace(action, picks=(*action.picks, n))) for n, label in enumerate(question.options, 1)]
        raise Ambiguous(question.text, list(options))
    if unused := select.known(play.unused):
        raise Illegal(f"That card can't target {select.name(play, unused[0])}, or not so many.")


def _next(play: Play, action: actions.Next) -> None:
    game = play.game
    if action.answer is not None and game.phase != "attack":
        raise Illegal("No question is waiting for an answer.")
    game.stepping = action.step
    if game.paused:
        game.paused = False
        casting.hold_countered(play)
        first = next((item for item in game.stack if not item.countered), None)
        game.stack = tuple(replace(item, cleared=True) if item is first else item for item in game.stack)
        return
    game.todo = ()
    if game.step == "attack":
        game.override = None if action.answer is None else by_hand.within(action.answer, "The damage", least=0)
    game.step = "blockers" if game.step == "attack" else "heroes end"


def _end(play: Play, action: actions.End) -> None:
    if action.how == "win":
        life.end(play, "heroes", "effect")
    elif action.how == "decked":
        life.decked(play, action.hero)
    else:
        life.end(play, "horde", "conceded" if action.how == "concede" else "effect")


def _play_by_hand(play: Play, action: actions.PlayByHand) -> None:
    game = play.game

    def faulty(card: int) -> bool:
        return card >= 0 and action.card in (game.cards[card].name, (game.cards[card].back or game.cards[card]).name)

    def stripped(card: Card) -> Card:
        keywords = tuple(ability for ability in card.abilities if isinstance(ability, Keyword))
        return replace(
            card, abilities=(*keywords, ByHand(text=card.ruling or card.text)), back=card.back and stripped(card.back)
        )

    game.work = tuple(frame for frame in game.work if not faulty(frame.source.card))
    game.stack = tuple(item for item in game.stack if not (item.trigger and faulty(item.card)))
    game.triggered = tuple(item for item in game.triggered if not (item.trigger and faulty(item.card)))
    game.lingering = tuple(held for held in game.lingering if not faulty(held.frame.source.card))
    game.cards = tuple(stripped(card) if faulty(index) else card for index, card in enumerate(game.cards))
    play.board = None
    play.forget_survey()
    play.remark(f"From now on, {action.card} is played by hand.")


def _report(play: Play, action: actions.Report) -> None:
    reports.report(play, action.event, by_hand.within(action.count, "The count"), action.hero)


_HANDLERS: dict[type, Callable[[Play, Any], None]] = {
    actions.Next: _next,
    actions.DamageHorde: by_hand.damage_horde,
    actions.ChangeLife: by_hand.change_life,
    actions.Block: blocks.declare,
    actions.Fog: by_hand.fog,
    actions.Remove: by_hand.remove,
    actions.Hit: by_hand.hit,
    actions.Counter: by_hand.counter,
    actions.ModifyCards: by_hand.modify,
    actions.MoveCards: by_hand.move,
    actions.Make: by_hand.make,
    actions.Roll: by_hand.roll,
    actions.Cast: hero_side.cast,
    actions.Activate: hero_side.activate,
    actions.Walker: hero_side.walker,
    actions.LeftPlay: hero_side.left_play,
    actions.Report: _report,
    actions.Configure: seats.configure,
    actions.RemoveHero: seats.remove_hero,
    actions.End: _end,
    actions.PlayByHand: _play_by_hand,
}
