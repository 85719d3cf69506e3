"""Keeps the heroes' side up to date: plain creatures, planeswalkers by name, cards that leave, and reports."""

from __future__ import annotations

from msgspec.structs import replace

from engine import actions
from engine.commands import hero_warnings
from engine.commands.limits import MOST_DECLARED, check_room, within
from engine.core import groups
from engine.core.context import Context
from engine.errors import Ambiguous, Illegal, Invalid
from engine.events import Moved
from engine.model import ids
from engine.model.cards import Card
from engine.model.language import fold_words
from engine.model.players import HORDE, TEAM, Player
from engine.queries import select
from engine.resolution import entering, zones
from engine.resolution.effects import awaited
from engine.resolution.heroes import reports
from engine.state.objects import GameObject
from engine.state.questions import Question
from engine.state.turn import Tally
from engine.turn import attack_parts

MOST_NAME = 80


def declare(ctx: Context, action: actions.Declare) -> None:
    """Plain creatures enter without being cast, as tokens do. One that an order put into play has entered already."""
    check_room(ctx)
    count = entering.room_for(ctx, within(action.count, "The number of creatures"))
    like = entering.template(ctx.game.index_of(action.card), controller=action.hero, owner=action.hero)
    while count and (cards := awaited.claim(ctx, action.card, action.hero, count, otherwise="enters")):
        if cards.counters or cards.later_counters or cards.changes:
            ctx.remark("That size is taken as printed. The counters and changes that it was given are added.")
        awaited.enter(ctx, cards, action.card, action.hero)
        count -= cards.count
    if count:
        if action.card.token:
            hero_warnings.about_plain_tokens(ctx, action.card, action.hero)
        entering.enter(ctx, [entering.Arrival(like, count, made=action.card.token)], ctx.game.snapshot())


def together(ctx: Context, action: actions.Together) -> None:
    if not 0 < len(action.actions) <= MOST_DECLARED:
        raise Invalid(f"Give from 1 to {MOST_DECLARED} cards at a time.")
    ctx.game.asking.later = (*(replace(each, hero=action.hero) for each in action.actions), *ctx.game.asking.later)


def declared(ctx: Context, serial: int) -> GameObject:
    """The permanent on the heroes' side that has this serial number."""
    found = [obj for obj in select.on_battlefield(ctx, ids.one(serial)) if obj.controller != HORDE]
    if not found:
        raise Illegal("That card is no longer on the heroes' side.")
    return found[0]


def _walkers(ctx: Context, name: str, hero: Player) -> list[GameObject]:
    """The hero's planeswalkers that have this name, or else whose name begins so: “Liliana”."""
    mine = [obj for obj in select.in_zone(ctx, "battlefield") if obj.controller == hero and "planeswalker" in obj.words]
    typed = fold_words(name)
    exact = [obj for obj in mine if fold_words(select.name(ctx, obj)) == typed]
    return exact or [obj for obj in mine if _begins(fold_words(select.name(ctx, obj)), typed)]


def _begins(one: str, other: str) -> bool:
    """Whether either name is the first words of the other."""
    return f"{one} ".startswith(f"{other} ") or f"{other} ".startswith(f"{one} ")


def drop_placeholder(ctx: Context, card: Card, hero: Player) -> None:
    """Removes a planeswalker that was declared by name alone, when its real card is cast."""
    bare = [obj for obj in _walkers(ctx, card.name, hero) if not ctx.game.cards[obj.card].abilities]
    zones.take(ctx, bare)


def walker(ctx: Context, action: actions.Walker) -> None:
    name, loyalty = " ".join(action.name.split()), within(action.loyalty, "Loyalty", least=0)
    if not 0 < len(name) <= MOST_NAME:
        raise Invalid(f"A planeswalker's name has from 1 to {MOST_NAME} characters.")
    found = _walkers(ctx, name, action.hero)
    if len(names := {select.name(ctx, obj) for obj in found}) > 1:
        raise Ambiguous(
            f'Which do you mean by "{name}"?', [(each, replace(action, name=each)) for each in sorted(names)]
        )
    if found:
        assert found[0].permanent
        change = loyalty - groups.counters_on(found[0].permanent, "loyalty")
        groups.edit(ctx.game, ids.one(groups.serial(found[0])), lambda p: groups.with_counters(p, "loyalty", change))
    elif not loyalty:
        raise Illegal(f"That hero has declared no planeswalker called {name}.")
    else:
        check_room(ctx)
        card = ctx.game.index_of(Card(name, "Planeswalker"))
        like = entering.template(card, controller=action.hero, owner=action.hero, counters=(("loyalty", loyalty),))
        entering.enter(ctx, [entering.Arrival(like, 1)], None)


def left_play(ctx: Context, action: actions.LeftPlay) -> None:
    obj = declared(ctx, action.serial)
    if action.died and "creature" in obj.words and _was_counted(ctx, obj):
        zones.take(ctx, [obj])
        ctx.emit(Moved(((select.name(ctx, obj), 1),), "left", "graveyard", obj.controller))
        ctx.remark("Its death has been counted already.")
    elif action.died or obj.owner == HORDE:
        zones.move(ctx, [obj], "graveyard", "died" if "creature" in obj.words else "moved")
    else:
        zones.move(ctx, [obj], "exile", "left")


def _was_counted(ctx: Context, obj: GameObject) -> bool:
    """Whether this is a death that the bot has counted as an undeclared one, because nobody said which it was."""
    assumed = list(ctx.game.asking.assumed_deaths)
    hero = next((hero for hero in (obj.controller, TEAM) if hero in assumed), None)
    text = f"Is {select.name(ctx, obj)} a creature that an order took, and whose death the bot has counted already?"
    if hero is None or not ctx.ask(Question(text, 1, kind="yes/no")):
        return False
    assumed.remove(hero)
    ctx.game.asking.assumed_deaths = tuple(assumed)
    return True


def report(ctx: Context, action: actions.Report) -> None:
    count = within(action.count, "The count")
    ctx.doubt_unseen_counts()
    if action.later_lands:
        reports.next_land(ctx, action.event, count, action.hero)
    else:
        reports.report(ctx, action.event, count, action.hero, attack_parts.spent_for(ctx, action.hero))
        if attack_parts.note_triggered(ctx):
            ctx.game.turn.count(Tally.IN_THIS_COMBAT, action.hero, count)
