"""Venturing into a dungeon. A hero keeps their own marker, and tells the bot which room it has reached."""

from __future__ import annotations

from functools import cache

from engine.model.abilities import Compare, Instruct, Modal, Mode, PlayerStatus, SetPlayerStatus, Venture
from engine.oracle.drafts.nodes import Effects, by_side
from engine.oracle.phrases.basics.conditions import asked, fact
from engine.oracle.phrases.effects.permanent_actions import effect
from engine.oracle.phrases.effects.sentences import sentence

# What the rooms of the three dungeons do, apart from those that concern only the hero's own cards.
_ROOMS = (
    "Create a 1/1 red Goblin creature token",
    "Create a Treasure token",
    "Put a +1/+1 counter on target creature",
    "Each opponent loses 1 life and you gain 1 life",
    "Target creature gets -4/-0 until your next turn",
    "Draw a card",
    "Each player loses 1 life",
    "Each player loses 2 life unless they discard a card",
    "Each player loses 2 life unless they sacrifice a creature, artifact, or land",
    "Discard a card and sacrifice a creature, an artifact, and a land",
    "Create The Atropal, a legendary 4/4 black God Horror creature token with deathtouch",
    "You gain 1 life",
    "Target creature can't attack until your next turn",
    "Create two 1/1 black Skeleton creature tokens",
    "Draw three cards",
)


@cache
def _venture() -> Effects:
    own = Mode("Scry, or exile cards to play", (Instruct("you", "do what the room says"),))
    rooms = (Mode(room, sentence.read(room)[0]) for room in _ROOMS)
    return (by_side(Venture(), Modal((own, *rooms))),)


effect("venture into the dungeon", _venture)
effect(
    "you take the initiative",
    (SetPlayerStatus("initiative"), Venture(undercity=True)),
)
fact("you have the initiative", Compare(PlayerStatus("initiative"), ">=", 1))
fact(
    "(you've|you have) completed a dungeon",
    by_side(Compare(PlayerStatus("dungeons"), ">=", 1), asked("you've completed a dungeon")),
)
