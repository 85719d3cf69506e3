"""Counts a land once, though a hero may name it, report it, and have a card fetch it (H4).

Lands that are reported at once enter one at a time, if a card minds that.
"""

from __future__ import annotations

from collections.abc import Sequence

from engine.core.context import Context
from engine.model.abilities import All, Count, Create, Filter, Token, walk
from engine.model.cards import CARD_TYPES
from engine.model.players import HORDE, Player
from engine.queries import amounts, select
from engine.resolution import folding, listeners
from engine.resolution.listeners import Cause, Listener
from engine.state.objects import UNSEEN, GameObject, Mark, PastEvent
from engine.state.questions import Question

PLAYED = "played"  # the label of a land's entering, if no effect put it there
_REPORTED, _MATCHED = "a land", "a land told of twice"  # labels of the turn's past events
_UNNAMED = "an unnamed land"  # likewise, whether or not a trigger saw it
_PUT = "a card that may be a land"  # likewise, for one that an effect put onto the battlefield
_MOST_SINGLY = 20  # Each land that enters by itself is a whole action's work.


def is_landfall(listener: Listener) -> bool:
    """Whether the trigger is for any land that enters."""
    what = listener.on.what
    is_any_land = isinstance(what, Filter) and what.has == {"land"} and listeners.is_plain(what)
    return listener.on.event == "entered" and is_any_land


def _sees_any_land(listener: Listener) -> bool:
    """Like `is_landfall`, but the trigger may be for other permanents too."""
    what = listener.on.what
    is_wide = isinstance(what, Filter) and what.has <= {"land", "permanent"} and listeners.is_plain(what)
    return is_wide and not listener.on.label


def newly_reported(ctx: Context, count: int, hero: Player) -> int:
    """How many of the lands that a hero reports the bot has not counted yet."""
    last = _last_land(ctx, hero)
    matched = [past.obj for past in ctx.game.turn.past if past.label == _MATCHED]
    counted = select.live(ctx, [last.obj]) if last and last.obj and last.obj not in matched else []
    if counted and _is_that_land(ctx, counted[0], "this"):
        count = max(0, count - select.total(counted))
    if count:
        came_unnamed(ctx, hero, count)
    _note(ctx, hero, _REPORTED if count else _MATCHED)
    return count


def came_unnamed(ctx: Context, hero: Player, likely: int) -> None:
    """Lands that the bot does not show have entered, so what the hero said of their lands no longer holds (H10)."""
    ctx.doubt_permanents(hero, ("land",), new_lands=likely)
    _note(ctx, hero, _UNNAMED)


def note_put(ctx: Context, hero: Player, words: frozenset[str]) -> None:
    """An effect has put unnamed cards with these words onto the battlefield. A land among them was not played."""
    if "land" in words or words.isdisjoint(CARD_TYPES):
        _note(ctx, hero, _PUT, GameObject(UNSEEN, controller=hero, words=words))


def come_singly(ctx: Context, waiting: Sequence[Listener], count: int) -> bool:
    """Whether the lands of one report entered one at a time. The hero is asked only if these triggers mind."""
    if count < 2 or not _order_matters(waiting):
        return False
    if count > _MOST_SINGLY:
        ctx.remark(f"These lands are taken to enter together. If they did not, undo and report {_MOST_SINGLY} at most.")
        return False
    return _confirms(ctx, f"Did these {count} lands enter one at a time?")


def _order_matters(waiting: Sequence[Listener]) -> bool:
    """Whether the triggers count the lands, or one land's could make a token that those of the next would notice."""
    trees = [list(walk(each.ability.resolution)) for each in waiting]
    nodes = [node for tree in trees for node in tree]
    if any(each.on.grouped for each in waiting):
        return True
    if any(isinstance(node, Count) and amounts.is_lands(node.filter) for node in nodes):
        return True
    tokens = (node.token for node in nodes if isinstance(node, Create))
    if any(not isinstance(token, Token) or folding.minds_entering(token.abilities) for token in tokens):
        return True
    makers = [tree for tree in trees if any(isinstance(node, Create) for node in tree)]
    return any(
        isinstance(node, All | Count) for maker in makers for tree in trees if tree is not maker for node in tree
    )


def to_spare(ctx: Context, entered: Sequence[GameObject]) -> list[Listener]:
    """The triggers that do not see a land which its hero names only now.

    A report or a fetch has set them off already, or they wait for a land to be played and a card put this one there.
    """
    for obj in (obj for obj in entered if {"land", Mark.CAST} <= obj.words and obj.controller != HORDE):
        if any(past.label == _UNNAMED and obj.controller in past.players for past in ctx.game.turn.past):
            ctx.doubt_permanents(obj.controller, ("land",))  # The hero's count may have had it already.
        waiting = listeners.waiting_for(ctx, "entered")
        on_any, on_playing = (
            list(filter(_sees_any_land, waiting)),
            [each for each in waiting if each.on.label == PLAYED],
        )
        last, name = _last_land(ctx, obj.controller), select.name(ctx, obj)
        if last and last.label == _REPORTED and _confirms(ctx, f"Is {name} the land that was reported?"):
            _note(ctx, obj.controller, _MATCHED, obj)
            return list(filter(is_landfall, waiting))
        if on_any and last and last.obj and _could_be(obj, last.obj):
            if _is_that_land(ctx, last.obj, name):
                _note(ctx, obj.controller, _MATCHED, obj)
                return on_any + on_playing
        elif _was_put(ctx, obj, on_playing):
            return on_playing
    return []


def _could_be(land: GameObject, counted: GameObject) -> bool:
    return counted.card == UNSEEN and counted.words & {"basic"} <= land.words


def _was_put(ctx: Context, land: GameObject, on_playing: Sequence[Listener]) -> bool:
    """The hero is asked only if a card may have put it there this turn, and playing it would set off a trigger."""
    put = (past.obj for past in ctx.game.turn.past if past.label == _PUT and land.controller in past.players)
    if not any(cards and _could_be(land, cards) for cards in put):
        return False
    cause = Cause(land, players=(land.controller,), label=PLAYED)
    text = f"Did a card put {select.name(ctx, land)} onto the battlefield, so that it was not played?"
    return any(any(listeners.matches(ctx, each, cause)) for each in on_playing) and _confirms(ctx, text, likely=False)


def _is_that_land(ctx: Context, counted: GameObject, name: str) -> bool:
    """After a land that a card put onto the battlefield, the turn's own land is the likelier."""
    if counted.card != UNSEEN:
        return _confirms(ctx, f"The bot has counted {select.name(ctx, counted)} this turn. Is {name} that land?")
    text = f"The bot has counted a land that a card put onto the battlefield. Is {name} that land?"
    return any(map(_sees_any_land, listeners.waiting_for(ctx, "entered"))) and _confirms(ctx, text, likely=False)


def _last_land(ctx: Context, hero: Player) -> PastEvent | None:
    """The latest word of a land of the hero's this turn. It has an object if the bot saw the land enter."""
    for past in reversed(ctx.game.turn.past):
        seen = past.event == "entered" and past.obj and "land" in past.obj.words
        if hero in past.players and (seen or past.label in (_REPORTED, _MATCHED)):
            return past
    return None


def _note(ctx: Context, hero: Player, label: str, land: GameObject | None = None) -> None:
    ctx.game.turn.past += (PastEvent("reported", land, 1, players=(hero,), label=label),)


def _confirms(ctx: Context, text: str, *, likely: bool = True) -> bool:
    return bool(ctx.ask(Question(text, int(likely), kind="yes/no")))
