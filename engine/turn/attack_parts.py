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
    Count,
    Counters,
    Create,
    Effect,
    Filter,
    ForEach,
    Modify,
    Tap,
    Triggered,
    Value,
    walk,
)
from engine.model.cards import plain_card
from engine.model.harm import harms
from engine.model.ids import Ids
from engine.model.own_business import is_own_business
from engine.model.players import HORDE, Player
from engine.queries import select
from engine.resolution import entering, folding, listeners
from engine.resolution.listeners import Listener
from engine.state.objects import GameObject, Mark, Permanent
from engine.state.questions import Question
from engine.state.stack import Frame, LastingEffect, StackItem
from engine.state.turn import Tally
from engine.turn import combat_damage

NotedStep = Literal["combat", "first strike", "combat damage"]

_SAME_COMBAT = "Is this part of the same combat as the last attack?"
_ANY_TOKEN = frozenset({"creature", "permanent", "token", "new"})


def note(ctx: Context, listener: Listener, step: NotedStep = "combat") -> None:
    """Marks an ability of a permanent until the next combat: it is still to trigger, or has seen an attack."""
    groups.edit(ctx.game, groups.serials([listener.frame.source]), partial(groups.with_use, use=_mark(listener, step)))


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
            text = f"It saw this attack in parts. Correct it, or undo and attack in one go: {listener.ability.text}"
            ctx.emit(LeftByHand(text, source=select.name(ctx, listener.frame.source)))
    return [each for each in found if listeners.is_once_an_attack(each) and _has_seen_a_part(ctx, each)]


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
    return [each for each in own if each.frame.you in again and _names_attackers(each.ability.resolution)]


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
        return not any(_names_attackers(each.change) for each in ability.effects if isinstance(each, Modify))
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
    return Value("that many") in walk(resolution) or _names_attackers(resolution)


def _names_attackers(text: object) -> bool:
    return any(isinstance(node, Filter) and "attacking" in node.has for node in walk(text))


def _is_a_boost(lasting: LastingEffect) -> bool:
    """Whether it waits for one attack, and does nothing but change all its attackers."""
    ability = lasting.ability
    if not (lasting.once and isinstance(ability, Triggered) and all(on.event == "attacked" for on in ability.on)):
        return False
    return _names_attackers(ability.effects) and all(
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


def weigh_earlier_parts(ctx: Context, attackers: Ids) -> None:
    """Notes what the earlier attackers would deal now, before this part of the attack sets anything off."""
    combat = ctx.game.combat
    combat.earlier_parts = ids.without(combat.earlier_parts, attackers)
    combat.earlier_damage = _damage_of(ctx, combat.earlier_parts)
    heroes = (hero for hero in ctx.game.seats if _sent_by_size(ctx, hero))
    combat.by_size = tuple((hero, _damage_of_any_attacker(ctx, hero)) for hero in heroes)


def _damage_of_any_attacker(ctx: Context, hero: Player) -> int:
    """What an attacking 1/1 of this hero's would deal, with all that static abilities now give it."""
    trial = Context(ctx.game, forecast=True)
    new = entering.found_in_play(trial, plain_card(1, 1), 1, hero)
    groups.update(trial.game, select.on_battlefield(trial, new), attacking=True)
    return _damage_of(trial, new)


def warn_of_late_boosts(ctx: Context, attackers: list[GameObject]) -> None:
    """Tells the table if this part has boosted creatures whose damage is already dealt. It then joins them."""
    combat = ctx.game.combat
    more = _damage_of(ctx, combat.earlier_parts) - combat.earlier_damage
    if more > 0 and is_same_combat(ctx):
        text = f"This boosts creatures that attacked earlier, too late for up to {more:,} more damage."
        ctx.emit(LeftByHand(f"{text} Correct it, or undo and attack in one go."))
    each = max((_damage_of_any_attacker(ctx, hero) - before for hero, before in combat.by_size), default=0)
    if each > 0 and is_same_combat(ctx):
        text = f"This boosts the creatures that attacked earlier by size, too late for {each:,} more damage each."
        ctx.emit(LeftByHand(f"{text} Correct it, or undo and attack in one go."))
    combat.by_size = ()
    combat.earlier_parts = ids.join(combat.earlier_parts, groups.serials(attackers))


def warn_if_too_late(ctx: Context, frame: Frame) -> None:
    """Tells the table if a trigger in this part of the attack does what an earlier part should have seen."""
    if ctx.game.turn.step not in ("heroes first strike", "heroes damage") or not ctx.game.combat.earlier_parts:
        return
    if _boosts_all(frame) and _sent_by_size(ctx, frame.you) and is_same_combat(ctx):
        text = f"It is too late for earlier attackers. Correct it, or undo and attack in one go: {frame.text}"
        ctx.emit(LeftByHand(text, source=select.name(ctx, frame.source)))
    if any(isinstance(node, Create) and node.attacking for node in walk(frame.effects)):
        for listener in (each for each in _missing_new_tokens(ctx, frame.you) if is_same_combat(ctx)):
            text = f"It has missed the new tokens. Correct it, or undo and attack in one go: {listener.ability.text}"
            ctx.emit(LeftByHand(text, source=select.name(ctx, listener.frame.source)))


def _boosts_all(frame: Frame) -> bool:
    return any(
        (each.change.power if isinstance(each, Modify) else each.kind.startswith("+"))
        and not (harms(each) or _names_attackers(each.what))
        for each in walk(frame.effects)
        if isinstance(each, Modify | Counters) and isinstance(each.what, All)
    )


def _sent_by_size(ctx: Context, hero: Player) -> bool:
    """Whether a hero has attacked this turn with creatures that are no longer on the board, such as mere sizes."""
    earlier = ctx.game.combat.earlier_parts
    if select.total(select.on_battlefield(ctx, earlier)) == ids.size(earlier):
        return False
    known = [obj for obj in select.in_zone(ctx, "battlefield") if obj.controller == hero and Mark.ATTACKED in obj.words]
    return ctx.game.turn.total(Tally.CREATURES_ATTACKED, [hero]) > select.total(known)


def _missing_new_tokens(ctx: Context, hero: Player) -> list[Listener]:
    """The attack triggers of a hero's earlier attackers that count, copy or change all their creatures or tokens."""
    waiting = listeners.waiting_for(ctx, "attacked") if "attacked" in ctx.watched.events else []
    own = (each for each in waiting if each.on.what == SELF and each.frame.you == hero)
    return [
        each
        for each in own
        if Mark.ATTACKED in each.frame.source.words
        and "attacking" not in each.frame.source.words
        and any(_takes_in_tokens(step) for step in each.ability.effects if not is_own_business(step, follows_own=False))
    ]


def _takes_in_tokens(effect: Effect) -> bool:
    kinds = (node.filter for node in walk(effect) if isinstance(node, All | Count))
    return any(
        each.controller == "you" and each.is_by_words and each.has <= _ANY_TOKEN and "token" not in each.lacks
        for each in kinds
    )


def weigh_those_at_home(ctx: Context, first: bool) -> None:
    """Notes what the creatures that may yet be sent would deal, before the triggers on this part's damage resolve.

    A boost after first-strike damage is too early only for those that strike first.
    """
    theirs = (obj for obj in select.in_zone(ctx, "battlefield") if obj.controller != HORDE and "creature" in obj.words)
    waiting = (obj for obj in theirs if Mark.ATTACKED not in obj.words and combat_damage.strikes(obj, first))
    ctx.game.combat.at_home += tuple((groups.serials([obj]), _damage_of_each(obj)) for obj in waiting)


def note_early_boosts(ctx: Context) -> None:
    """Remembers which of them have grown, once those triggers have resolved."""
    combat = ctx.game.combat
    for serials, before in combat.at_home:
        grown = (obj for obj in select.on_battlefield(ctx, serials) if _damage_of_each(obj) > before)
        combat.boosted_early = ids.join(combat.boosted_early, groups.serials(grown))
    combat.at_home = ()


def warn_of_early_boosts(ctx: Context, attackers: Ids) -> None:
    """Tells the table if these attackers have a boost that in one attack would have come only after their damage."""
    early = ids.common(ctx.game.combat.boosted_early, attackers)
    if early and is_same_combat(ctx):
        names = ", ".join(dict.fromkeys(select.name(ctx, obj) for obj in select.on_battlefield(ctx, early)))
        text = f"An earlier part's damage boosted {names}, which should count only after this damage."
        ctx.emit(LeftByHand(f"{text} Correct it, or undo and attack in one go."))


def resume_changes(ctx: Context) -> None:
    """Gives back what lasts until end of combat, since the combat goes on after all."""
    combat = ctx.game.combat
    for serials, applied in combat.set_aside:
        groups.edit(ctx.game, serials, partial(groups.with_change, applied=applied))
    combat.set_aside = ()


def _damage_of_each(obj: GameObject) -> int:
    return combat_damage.damage_assigned(obj) * (2 if "with double strike" in obj.words else 1)


def _damage_of(ctx: Context, creatures: Ids) -> int:
    return sum(_damage_of_each(obj) * obj.count for obj in select.on_battlefield(ctx, creatures)) if creatures else 0


def have_seen_damage(ctx: Context) -> bool:
    """Whether a trigger on "one or more" creatures' damage has fired in this combat."""
    waiting = listeners.waiting_for(ctx, "hit player") if "hit player" in ctx.watched.events else []
    return any(is_noted(each, "first strike") or is_noted(each, "combat damage") for each in waiting)


def drop_repeats(ctx: Context, step: NotedStep) -> None:
    """A trigger on "one or more" creatures' damage fires once in each step, even if the attack is sent in parts.

    One that counts the damage or the creatures is kept, since its parts add up.
    """
    stack = ctx.game.stack
    repeats: list[StackItem] = []
    for listener in listeners.waiting_for(ctx, "hit player") if "hit player" in ctx.watched.events else ():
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
