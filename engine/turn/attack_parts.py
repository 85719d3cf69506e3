"""Makes an attack that the heroes send in parts count as one, for the triggers that are about all of it (H9)."""

from __future__ import annotations

from functools import partial
from typing import Literal, get_args

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import ids
from engine.model.abilities import (
    IT,
    SELF,
    THAT,
    All,
    Counters,
    Filter,
    ForEach,
    Modify,
    Tap,
    Triggered,
    Value,
    walk,
)
from engine.model.ids import Ids
from engine.model.players import HORDE, Player
from engine.queries import select
from engine.resolution import folding, listeners
from engine.resolution.listeners import Listener
from engine.state.objects import Mark, Permanent
from engine.state.questions import Question
from engine.state.stack import LastingEffect, StackItem
from engine.state.turn import Tally

NotedStep = Literal["combat", "first strike", "combat damage"]

REMEDY = "Correct it, or undo and attack in one go"
_SAME_COMBAT = "Is this part of the same combat as the last attack?"


def note(ctx: Context, listener: Listener, step: NotedStep = "combat") -> None:
    """Marks an ability of a permanent until the next combat: it is still to trigger, or has seen an attack."""
    groups.edit(ctx.game, groups.serials([listener.frame.source]), partial(groups.with_use, use=_mark(listener, step)))


def note_triggered(ctx: Context) -> list[Listener]:
    """Marks the triggers about a whole attack that have just been set off, and returns them."""
    found = [each for each in about_attacks(ctx) if ctx.game.stack.has_triggered(each.ability.text)]
    for listener in found:
        note(ctx, listener)
    return found


def is_noted(listener: Listener, step: NotedStep = "combat") -> bool:
    source = listener.frame.source.permanent
    return bool(source and _mark(listener, step) in source.used_this_turn)


def _mark(listener: Listener, step: NotedStep) -> str:
    return f"{step}: {listener.ability.text[:80]}"


def saw_an_earlier_part(ctx: Context, attackers: Ids) -> list[Listener]:
    """The triggers that are about an attack as a whole, if this only adds to one that they have seen.

    They do not trigger again. The table is told of any that may have come out wrong for seeing only a part.
    """
    found = have_seen_a_part(ctx, attackers)
    if not found or not is_same_combat(ctx):
        return []
    for listener in found:
        if listener.on.event == "attacked alone" or _counts_attackers(listener) or _speaks_of_the_attackers(listener):
            text = f"It saw this attack in parts. {REMEDY}: {listener.ability.text}"
            ctx.emit(LeftByHand(text, source=select.name(ctx, listener.frame.source)))
    return [each for each in found if listeners.is_once_an_attack(each) and _has_seen_a_part(ctx, each)]


def spent_for(ctx: Context, hero: Player) -> list[Listener]:
    """The triggers that have fired in this combat, and that more attackers of this hero's would not set off again."""
    has_attacked = ctx.game.turn.total(Tally.IN_THIS_COMBAT, [hero])
    waiting = (*listeners.waiting_for(ctx, "attacked"), *listeners.waiting_for(ctx, "hit player"))
    once = (each for each in waiting if each.on.grouped and (has_attacked or not each.on.each_player))
    return [each for each in once if any(is_noted(each, step) for step in get_args(NotedStep))]


def have_seen_a_part(ctx: Context, attackers: Ids) -> list[Listener]:
    """The triggers about a whole attack to which an earlier part matters."""
    found = [
        each for each in about_attacks(ctx) if _has_seen_a_part(ctx, each) or _missed_teammates(ctx, each, attackers)
    ]
    return [each for each in (*found, *_on_damage_of_a_part(ctx, attackers)) if not _stays_home(each, attackers)]


def _on_damage_of_a_part(ctx: Context, attackers: Ids) -> list[Listener]:
    """The triggers on a creature's damage that speak of its fellow attackers, if its hero now sends more of those."""
    if "hit player" not in ctx.watched.events:
        return []
    heroes = {obj.controller for obj in select.on_battlefield(ctx, attackers)}
    again = {hero for hero in heroes if ctx.game.turn.total(Tally.IN_THIS_COMBAT, [hero])}
    own = (each for each in listeners.waiting_for(ctx, "hit player") if each.on.what == SELF)
    return [each for each in own if each.frame.you in again and names_attackers(each.ability.resolution)]


def is_same_combat(ctx: Context, likely: bool = True) -> bool:
    """Whether this attack only adds to the last. The heroes are asked once for each attack."""
    if ctx.game.combat.adds_to_last is None:
        ctx.game.combat.adds_to_last = bool(ctx.ask(Question(_SAME_COMBAT, int(likely), kind="yes/no")))
    return ctx.game.combat.adds_to_last


def about_attacks(ctx: Context) -> list[Listener]:
    """The triggers that wait for the heroes' attack, and are about all of it."""
    events = (event for event in ("attacked", "attacked alone") if event in ctx.watched.events)
    waiting = (listener for event in events for listener in listeners.waiting_for(ctx, event))
    theirs = (each for each in waiting if each.frame.you != HORDE or each.on.who == "you")
    once = (each for each in theirs if listeners.is_once_an_attack(each) or _counts_attackers(each))
    return [each for each in once if not _adds_up_in_parts(each)]


def _adds_up_in_parts(listener: Listener) -> bool:
    """Whether it only gives the same to each attacker, so that it can trigger for each part by itself."""
    ability = listener.ability
    if listener.lasting and _is_a_boost(listener.lasting):
        return not any(names_attackers(each.change) for each in ability.effects if isinstance(each, Modify))
    if not listener.on.grouped or ability.condition or ability.once_a_turn or _counts_attackers(listener):
        return False
    is_once = listener.lasting and listener.lasting.once
    return not is_once and all(
        isinstance(each, Modify | Counters) and each.what == THAT and list(walk(each)).count(THAT) == 1
        for each in ability.effects
    )


def _speaks_of_the_attackers(listener: Listener) -> bool:
    """Whether it does something with "those creatures". Inside a ForEach, `that` is another object."""
    effects = tuple(each.each if isinstance(each, ForEach) else each for each in listener.ability.effects)
    return listener.on.grouped and THAT in walk(effects)


def _has_seen_a_part(ctx: Context, listener: Listener) -> bool:
    if listener.lasting and _is_a_boost(listener.lasting):
        return listener.lasting.until == "combat"
    if listener.on.grouped and not listener.ability.condition:
        return is_noted(listener)
    heroes = (listener.frame.you,) if listeners.is_personal(listener) else ctx.game.seats
    return bool(ctx.game.turn.total(Tally.IN_THIS_COMBAT, heroes))


def _missed_teammates(ctx: Context, listener: Listener, attackers: Ids) -> bool:
    """Whether its hero attacks only now, and it counts the attackers of those who went before."""
    you = listener.frame.you
    filters = (node for node in walk(listener.ability.resolution) if isinstance(node, Filter))
    return (
        bool(ctx.game.turn.total(Tally.IN_THIS_COMBAT, [hero for hero in ctx.game.seats if hero != you]))
        and any("attacking" in each.has and each.controller != "you" for each in filters)
        and any(obj.controller == you for obj in select.on_battlefield(ctx, attackers))
    )


def _stays_home(listener: Listener, attackers: Ids) -> bool:
    """Whether it waits for its own creature to attack, which is in no part of the attack."""
    source = listener.frame.source
    attacks = Mark.ATTACKED in source.words or ids.common(groups.serials([source]), attackers)
    return listener.on.what == SELF and not attacks


def _counts_attackers(listener: Listener) -> bool:
    resolution = listener.ability.resolution
    return Value("that many") in walk(resolution) or names_attackers(resolution)


def names_attackers(text: object) -> bool:
    return any(isinstance(node, Filter) and "attacking" in node.has for node in walk(text))


def _is_a_boost(lasting: LastingEffect) -> bool:
    """Whether it waits for one attack, and does nothing but change all its attackers."""
    ability = lasting.ability
    if not (lasting.once and isinstance(ability, Triggered) and all(on.event == "attacked" for on in ability.on)):
        return False
    return names_attackers(ability.effects) and all(
        isinstance(each, Modify | Tap)
        and (each.what == IT or (isinstance(each.what, All) and "attacking" in each.what.filter.has))
        for each in ability.effects
    )


def keep_boosts(ctx: Context, waited: tuple[LastingEffect, ...]) -> None:
    """Keeps the boosts that have waited for this attack, and have now triggered, for its later parts."""
    spent = (each for each in waited if _is_a_boost(each) and all(each is not left for left in ctx.game.lasting))
    ctx.game.lasting += tuple(replace(each, until="combat") for each in spent)


def forget_last_combat(ctx: Context) -> None:
    """Drops what was kept for later parts of an attack, since another combat begins."""
    game = ctx.game
    game.combat.set_aside = game.combat.boosted_early = ()
    noted = ids.join(*(each.ids for each in game.zones.battlefield if each.used_this_turn))
    groups.edit(game, noted, _without_notes)
    game.turn.tallies = tuple(each for each in game.turn.tallies if each[0] is not Tally.IN_THIS_COMBAT)
    game.lasting = tuple(each for each in game.lasting if not (each.until == "combat" and _is_a_boost(each)))


def _without_notes(permanent: Permanent) -> Permanent:
    kept = frozenset(use for use in permanent.used_this_turn if use.partition(": ")[0] not in get_args(NotedStep))
    return replace(permanent, used_this_turn=kept)


def resume_changes(ctx: Context) -> None:
    """Gives back what lasts until end of combat, since the combat goes on after all."""
    combat = ctx.game.combat
    for serials, applied in combat.set_aside:
        groups.edit(ctx.game, serials, partial(groups.with_change, applied=applied))
    combat.set_aside = ()


def have_seen_damage(ctx: Context) -> bool:
    """Whether a trigger on "one or more" creatures' damage has fired in this combat."""
    waiting = listeners.watching(ctx, "hit player")
    return any(is_noted(each, "first strike") or is_noted(each, "combat damage") for each in waiting)


def drop_repeats(ctx: Context, step: NotedStep) -> None:
    """A trigger on "one or more" creatures' damage fires once in each step, even if the attack is sent in parts.

    One that counts the damage or the creatures is kept, since its parts add up.
    """
    stack = ctx.game.stack
    repeats: list[StackItem] = []
    for listener in listeners.watching(ctx, "hit player"):
        uses = folding.uses(listener.ability)
        if not listener.on.grouped or listener.lasting or uses.amount or uses.that:
            continue
        own = (listener.ability.text, groups.serial(listener.frame.source))
        fired = [
            item
            for item in stack.triggered
            if item.trigger and (item.trigger.text, groups.serial(item.trigger.source)) == own
        ]
        if is_noted(listener, step):
            repeats += fired
        elif fired:
            note(ctx, listener, step)
    if repeats and is_same_combat(ctx):
        stack.triggered = tuple(item for item in stack.triggered if item not in repeats)
