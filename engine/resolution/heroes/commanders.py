"""Finds out which of the heroes' permanents are commanders, once a card in play cares."""

from __future__ import annotations

import re
from functools import lru_cache

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import abilities as a
from engine.model.cards import Card
from engine.model.players import HORDE, Player
from engine.queries import amounts, players, select
from engine.state.objects import GameObject
from engine.state.questions import Known, Question
from engine.state.stack import Frame

_YES, _NO = "commander", "not a commander"
_ONE_OF_TWO = re.compile(r"partner|friends forever|doctor's companion", re.IGNORECASE)


def identify(ctx: Context) -> None:
    """Gives the word "commander" to each legend that is one, if that matters to a card in play."""
    game = ctx.game
    if _YES not in ctx.watched.words or not any(_commander_filters(game.face(each)) for each in game.zones.battlefield):
        return
    objects = select.in_zone(ctx, "battlefield")
    for obj in objects:
        if _could_be_commander(ctx, obj) and any(_matters_to(ctx, source, obj) for source in objects):
            groups.designate(game, [obj], _YES if _is_commander(ctx, obj) else _NO)


def identify_for_spell(ctx: Context, card: Card, caster: Player) -> None:
    """Does the same for an instant or sorcery that speaks of commanders. A hero's minds only their own legends."""
    if "permanent" not in card.words and _commander_filters(card):
        for obj in select.in_zone(ctx, "battlefield"):
            if caster in (HORDE, obj.controller) and _could_be_commander(ctx, obj):
                groups.designate(ctx.game, [obj], _YES if _is_commander(ctx, obj) else _NO)


def note_cast(ctx: Context, spell: GameObject) -> None:
    """A spell that could be a commander undoes what its hero said of how often they have cast theirs."""
    card, asking = ctx.game.cards[spell.card], ctx.game.asking
    if asking.known and (_YES in card.words or (_could_be_commander(ctx, spell) and not card.not_commander)):
        asked = amounts.questions_for(ctx, spell, a.COMMANDER_CASTS)
        asking.known = tuple(replace(known, fresh=False) if known.text in asked else known for known in asking.known)


@lru_cache(maxsize=4096)
def _commander_filters(card: Card) -> tuple[a.Filter, ...]:
    """Each description in a card that speaks of commanders."""
    filters = (node for node in a.walk(card.abilities) if isinstance(node, a.Filter))
    return tuple(each for each in filters if _YES in each.has | each.lacks and each.zone == "battlefield")


def _could_be_commander(ctx: Context, obj: GameObject) -> bool:
    if obj.owner == HORDE or "legendary" not in obj.words or obj.words & {_YES, _NO, "token"}:
        return False
    card = ctx.game.cards[obj.card]
    return "creature" in card.words or "can be your commander" in card.text


def _matters_to(ctx: Context, source: GameObject, legend: GameObject) -> bool:
    """Whether the source speaks of commanders of the legend's hero."""
    filters = _commander_filters(ctx.game.face(source.permanent)) if source.permanent else ()
    whose = {each.controller or each.owner for each in filters}
    if source.controller == HORDE:  # It has no commander, so any other player that its card means is a hero.
        return bool(whose - {"you"})
    return any(players.includes(ctx, Frame((), source), who, legend.owner) for who in whose)


def _is_commander(ctx: Context, obj: GameObject) -> bool:
    """Asks, unless the hero or their saved deck has said so, or has a commander that leaves no room for this one."""
    game, card = ctx.game, ctx.game.cards[obj.card]
    if card.not_commander:
        return False
    text = _question(ctx, card, obj.owner)
    said = {known.text: known.answer for known in game.asking.known}
    if text in said:
        return bool(said[text])
    marked = (game.cards[each.card] for each in game.zones.battlefield if each.owner == obj.owner)
    others = {each.name: each for each in marked if _YES in each.words}
    others |= {each.name: each for each in game.cards if said.get(_question(ctx, each, obj.owner))}
    if len(others) > 1 or any(not _ONE_OF_TWO.search(each.text + card.text) for each in others.values()):
        return False
    answer = ctx.ask(Question(text, 1, kind="yes/no"))
    game.asking.known += (Known(text, answer),)
    return bool(answer)


def _question(ctx: Context, card: Card, hero: Player) -> str:
    return f"Is {card.name} a commander{f' of the hero in seat {hero}' if ctx.game.heroes > 1 else ''}?"
