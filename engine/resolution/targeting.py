"""Finds what an effect acts on, and sets off the abilities that trigger when something becomes a target."""

from __future__ import annotations

import re

from engine.core import rolls
from engine.core.context import Context
from engine.events import Countered, LeftByHand
from engine.model.abilities import Both, Objects, Target
from engine.model.players import HORDE, Player
from engine.queries import layers, select, targets
from engine.queries.targets import Targeted
from engine.resolution import life, triggers
from engine.state.objects import GameObject
from engine.state.questions import Question
from engine.state.stack import Frame

_WARD = re.compile(r"ward[ —]+(.+?)\.?")
_LIFE = re.compile(r"pay (\d+) life")


def objects(ctx: Context, frame: Frame, what: Objects, harmful: bool = True) -> list[GameObject]:
    """The objects that an effect acts on. `harmful` settles the side of a target that could be on either (A7)."""
    return [found for found in objects_and_players(ctx, frame, what, harmful) if isinstance(found, GameObject)]


def objects_and_players(ctx: Context, frame: Frame, what: Objects, harmful: bool = True) -> list[Targeted]:
    """Like `objects`, for an effect that can have a player as its target."""
    if isinstance(what, Both):
        return list(select.combined(objects_and_players(ctx, frame, part, harmful) for part in what.parts))
    if not isinstance(what, Target):
        return list(select.find(ctx, frame, what, harmful))
    chosen = targets.choose(ctx, frame, what, harmful)
    if frame.announced or announce(ctx, frame.source, [each for each in chosen if isinstance(each, GameObject)]):
        return chosen
    frame.effects = ()
    return []


def announce(ctx: Context, source: GameObject, chosen: list[GameObject]) -> bool:
    """Makes these the targets of a spell or ability. Returns False if ward counters it."""
    is_spell = not source.words.isdisjoint(("instant", "sorcery", "Aura"))
    triggers.targeted(ctx, chosen, source.controller, spell=is_spell)
    for obj in chosen:
        if (obj.controller == HORDE) != (source.controller == HORDE):
            for cost in ward_costs(ctx, obj) * min(obj.count, targets.MOST_MENUS):
                if not _pays_ward(ctx, source.controller, obj, cost) and "with can't be countered" not in source.words:
                    ctx.emit(Countered(select.name(ctx, source), trigger=not is_spell))
                    return False
    return True


def ward_costs(ctx: Context, obj: GameObject) -> list[str]:
    characteristics = layers.characteristics_of(ctx, obj)
    keywords = characteristics.keywords if characteristics else ()
    return [found[1] for keyword in keywords if (found := _WARD.fullmatch(keyword))]


def _pays_ward(ctx: Context, payer: Player, obj: GameObject, cost: str) -> bool:
    name = select.name(ctx, obj)
    if payer == HORDE:
        paid = bool(rolls.pays(ctx, f"{name}'s ward"))
    else:
        paid = bool(
            ctx.ask(Question(f"{name} has ward {cost}. Does the hero in seat {payer} pay it?", 1, kind="yes/no"))
        )
    if paid and (lost := _LIFE.fullmatch(cost)):
        life.lose(ctx, [payer], int(lost[1]))
    elif paid and payer == HORDE and not cost.startswith("{"):
        ctx.emit(LeftByHand(f"The Horde pays for ward: {cost}.", source=name))
    return paid
