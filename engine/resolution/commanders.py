"""Finds out which of the heroes' permanents are commanders, once a card in play cares."""

from __future__ import annotations

from functools import lru_cache

from engine.core import groups
from engine.core.context import Context
from engine.model import abilities as a
from engine.model.cards import Card
from engine.model.players import HORDE
from engine.queries import select
from engine.state.questions import Question

_YES, _NO = "commander", "not a commander"


def identify(ctx: Context) -> None:
    """Asks once about each legend that could be a commander, and gives those that are the word "commander"."""
    game = ctx.game
    if _YES not in ctx.watched.words or not any(_cares(game.face(each)) for each in game.zones.battlefield):
        return
    for obj in select.in_zone(ctx, "battlefield"):
        possible = "legendary" in obj.words and obj.words & {"creature", "planeswalker"} and obj.owner != HORDE
        if possible and obj.words.isdisjoint((_YES, _NO, "token")):
            is_one = ctx.ask(Question(f"Is {select.name(ctx, obj)} a commander?", 1, kind="yes/no"))
            groups.designate(game, [obj], _YES if is_one else _NO)


@lru_cache(maxsize=4096)
def _cares(card: Card) -> bool:
    """Whether a hero's card changes commanders or waits for them."""
    watched = tuple(node.what for node in a.walk(card.abilities) if isinstance(node, a.Static | a.On | a.RuleEffect))
    return card.for_hero and any(isinstance(f, a.Filter) and _YES in f.has | f.lacks for f in a.walk(watched))
