"""Turns a hero's face-down creature face up, when they name the card that it is."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import ids
from engine.model.abilities import SELF, Triggered
from engine.model.cards import Card
from engine.model.players import Player
from engine.queries import picking, select
from engine.resolution.heroes import reportable, reports
from engine.state.objects import GameObject, Mark

_KEYWORDS = ("Morph", "Megamorph", "Disguise")
_TURNED = " was turned face up"


def turn_up(ctx: Context, card: Card, hero: Player) -> bool:
    """Asks whether a card with morph or disguise is one of the hero's plain 2/2s. If so, that one becomes the card."""
    if not any(each.text.startswith(_KEYWORDS) for each in card.abilities):
        return False
    mine = (obj for obj in select.in_zone(ctx, "battlefield") if obj.controller == hero)
    blanks = [groups.cut(obj, 1)[0] for obj in mine if _could_be_face_down(ctx, obj)]
    ways = [*(f"Turn it face up: {picking.label(ctx, obj)}" for obj in blanks), "Cast it"]
    place = ctx.choose(f"What does {card.name} do?", ways) if blanks else 0
    if place == len(blanks):
        return False
    index, serial = ctx.game.index_of(card), groups.serials([blanks[place]])
    groups.edit(ctx.game, serial, lambda each: replace(each, card=index))
    for ability in card.abilities:
        if not isinstance(ability, Triggered) and "is turned face up" in ability.text:
            ctx.emit(LeftByHand(ability.text))
    for watcher in reportable.all_waiting(ctx):
        on, source = watcher.listener.on, watcher.listener.frame.source
        if on.what == SELF and on.label.endswith(_TURNED) and ids.common(groups.serials([source]), serial):
            reports.set_off(ctx, watcher, 1, hero)
    return True


def _could_be_face_down(ctx: Context, obj: GameObject) -> bool:
    printed = ctx.game.cards[obj.card]
    is_blank = printed.plain and not printed.token and (printed.power, printed.toughness) == ("2", "2")
    return is_blank and Mark.UNDECLARED not in obj.words
