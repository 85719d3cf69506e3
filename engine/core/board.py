"""The battlefield with every permanent's characteristics worked out. `queries.layers` builds it."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from engine.core.characteristics import Characteristics
from engine.model import ids
from engine.model.abilities import (
    DamageRule,
    Filter,
    On,
    Ref,
    RuleEffect,
    Triggered,
    TriggerEvent,
)
from engine.model.activated import regenerates
from engine.model.ids import Ids
from engine.model.players import HORDE
from engine.state.game_state import GameState
from engine.state.objects import GameObject, Permanent
from engine.state.questions import Question
from engine.state.stack import Frame

Rows = dict[Permanent, Characteristics]  # one row for each group on the battlefield


class Need(NamedTuple):
    """Something about the heroes' side that a static ability must know."""

    question: Question
    about: Ids | None  # the heroes' permanents that it bears on; None if it bears on the Horde's
    only_power: bool = False  # the answer changes nothing but the power of the creature that asks
    gives: frozenset[str] = frozenset()  # the keywords that they have or lack by the answer
    at_once: bool = False  # the answer decides an ability that can matter at any moment


class Board:
    """One battlefield, with indexes of its abilities that are made when they are first needed."""

    def __init__(self, game: GameState, rows: Rows) -> None:
        self.battlefield = game.zones.battlefield
        self.cards = game.cards
        self.lasting = game.lasting
        self.rows = rows
        self.other_inputs: tuple[object, ...] | None = None  # the rest of the game, if a static ability reads it
        self.needs: list[Need] = []
        self.partly_known: set[Permanent] = set()  # those whose size rests on what the bot cannot see
        self.checked = False  # state-based actions have found nothing to do on it
        self._objects: list[GameObject] | None = None
        self._rules: list[tuple[Permanent, RuleEffect | DamageRule]] | None = None

    def object_for(self, permanent: Permanent) -> GameObject:
        """The permanent as a GameObject, with its present characteristics."""
        now, p = self.rows[permanent], permanent
        return GameObject(p.card, p.count, "battlefield", p.controller, p, now.words, now.power, now.toughness)

    @property
    def objects(self) -> list[GameObject]:
        if self._objects is None:
            self._objects = [
                GameObject(p.card, p.count, "battlefield", p.controller, p, now.words, now.power, now.toughness)
                for p, now in self.rows.items()
            ]
        return self._objects

    def needs_about(self, which: Ids) -> list[Need]:
        """What must be known of the heroes' side to be sure of these permanents of theirs."""
        return [need for need in self.needs if need.about and ids.common(need.about, which)]

    def listeners(self, event: TriggerEvent) -> list[tuple[Permanent, Triggered, On]]:
        """The triggered abilities of the permanents that wait for the event."""
        return [(p, *each) for p, now in self.rows.items() if event in now.waiting for each in now.waiting[event]]

    @property
    def rule_effects(self) -> list[tuple[Permanent, RuleEffect | DamageRule]]:
        if self._rules is None:
            self._rules = [(p, rule) for p, now in self.rows.items() if now.rule_effects for rule in now.rule_effects]
        return self._rules

    @cached_property
    def regenerators(self) -> list[tuple[Permanent, Ref | Filter]]:
        """What each of the Horde's permanents can regenerate for mana alone (A9)."""
        return [
            (permanent, what if isinstance(what, Ref) else what.filter)
            for permanent, characteristics in self.rows.items()
            if permanent.controller == HORDE and "can't activate" not in characteristics.keywords
            for ability in characteristics.abilities
            if (what := regenerates(ability))
        ]

    def frame(self, permanent: Permanent) -> Frame:
        """A frame for one of the permanent's abilities."""
        return frame_of(self.object_for(permanent))


def frame_of(obj: GameObject) -> Frame:
    """An empty frame for an ability of this permanent, with its Front, its X and its chosen type."""
    permanent = obj.permanent
    assert permanent
    return Frame((), obj, aim=permanent.front, x=permanent.x, chosen=permanent.chosen)
