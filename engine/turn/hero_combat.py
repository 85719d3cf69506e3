"""The heroes' attack. Its damage mills the Horde (A4), but for what `defenders` block."""

from __future__ import annotations

from collections import Counter
from functools import partial

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import ids
from engine.model.abilities import (
    SELF,
    Count,
    Devotion,
    Filter,
    Node,
    PlayerStatus,
    Stat,
    ThisTurn,
    Value,
    walk,
    walk_own,
)
from engine.model.ids import Ids
from engine.model.players import HORDE, TEAM, Player
from engine.queries import amounts, layers, select, stand_ins
from engine.resolution import damage, folding, listeners, reports, triggers
from engine.resolution.listeners import Cause, Listener
from engine.state.objects import GameObject, Mark
from engine.state.questions import Question
from engine.state.stack import StackItem
from engine.state.turn import Tally
from engine.turn import combat, combat_damage, defenders
from engine.turn.attack import stays_to_defend

_SAME_COMBAT = "Is this part of the same combat as the last attack?"


def begin_early(ctx: Context) -> None:
    """The beginning of combat, as the turn begins, so that its tokens are there to attack with (H9).

    A hero's trigger waits if it counts something or its "if" is not plainly true, since their spells bear on it.
    """
    for listener in _at_beginning(ctx):
        if _must_wait(ctx, listener):
            _note(ctx, listener)
        else:
            _set_off(ctx, listener)


def begin_late(ctx: Context) -> bool:
    """The beginning of combat for the cards cast this turn and the triggers that waited. Returns whether any triggered.

    It is called at the first attack, or else as the turn ends.
    """
    turn = ctx.game.turn
    first_new, turn.first_newcomer = turn.first_newcomer, 0
    if not first_new:
        return False
    for listener in _at_beginning(ctx):
        if not listener.lasting and (_is_noted(listener) or groups.serial(listener.frame.source) >= first_new):
            _set_off(ctx, listener)
    return bool(ctx.game.stack.triggered)


def begin_unused(ctx: Context) -> bool:
    """The beginning of an extra combat in which nobody attacked, as the turn ends. Returns whether any triggered."""
    if _extra_combat_is_due(ctx):
        _begin_extra(ctx)
    return bool(ctx.game.stack.triggered)


def _extra_combat_is_due(ctx: Context) -> bool:
    return bool(ctx.game.turn.total(Tally.EXTRA_COMBATS, [TEAM]))


def _opens_extra_combat(ctx: Context, attackers: Ids) -> bool:
    """Whether an attack after the turn's first is in a combat of its own. The heroes are asked only if that matters.

    It is likely to be if a card has given them an extra combat, or if a creature attacks again.
    """
    likely = _extra_combat_is_due(ctx) or any(
        Mark.ATTACKED in obj.words for obj in select.on_battlefield(ctx, attackers)
    )
    matters = (likely and _at_beginning(ctx)) or _have_seen_a_part(ctx, attackers)
    return not _is_same_combat(ctx, likely=not likely) if matters else likely


def _begin_extra(ctx: Context) -> None:
    if _extra_combat_is_due(ctx):
        ctx.game.turn.count(Tally.EXTRA_COMBATS, TEAM, -1)
    for listener in _at_beginning(ctx):
        _set_off(ctx, listener)


def _at_beginning(ctx: Context) -> list[Listener]:
    return listeners.waiting_for(ctx, "combat") if "combat" in ctx.watched.events else []


def _set_off(ctx: Context, listener: Listener) -> None:
    triggers.set_off(ctx, listener, list(listeners.matches(ctx, listener, Cause(None, players=ctx.game.seats))))


def _must_wait(ctx: Context, listener: Listener) -> bool:
    frame, condition = listener.frame, listener.ability.condition
    if listener.lasting or frame.you == HORDE or not frame.source.permanent:
        return False
    if any(map(_can_change, walk_own(listener.ability.effects))):
        return True
    if not condition:
        return False
    with ctx.peeking() as peek:
        return not amounts.holds(ctx, frame, condition) or peek.unsure


def _can_change(node: Node) -> bool:
    """Whether it is a number that the spells cast before combat can change."""
    if isinstance(node, Value):
        return node.name not in ("x", "that many", "this way")
    return isinstance(node, Count | Stat | ThisTurn | Devotion | PlayerStatus)


def _note(ctx: Context, listener: Listener, step: str = "combat") -> None:
    """Marks an ability of a permanent for the rest of the turn: it is still to trigger, or has seen an attack."""
    groups.edit(ctx.game, groups.serials([listener.frame.source]), partial(groups.with_use, use=_mark(listener, step)))


def _is_noted(listener: Listener, step: str = "combat") -> bool:
    source = listener.frame.source.permanent
    return bool(source and _mark(listener, step) in source.used_this_turn)


def _mark(listener: Listener, step: str) -> str:
    return f"{step}: {listener.ability.text[:80]}"


def attack(ctx: Context, attackers: Ids) -> None:
    """Begins an attack. It waits for whatever triggers as its combat begins (H9)."""
    game = ctx.game
    game.combat.adds_to_last = None
    if not game.turn.first_newcomer and _opens_extra_combat(ctx, attackers):
        _begin_extra(ctx)
    else:
        begin_late(ctx)
    if game.stack.triggered:
        game.combat.setting_out, game.combat.first_token = attackers, game.zones.next_serial
        game.turn.step = "heroes declare"
    else:
        _declare(ctx, attackers)


def declare_with_tokens(ctx: Context) -> None:
    """Declares the attack that waited, with those of the new tokens that must attack or that their hero sends."""
    waited = ctx.game.combat
    attackers = select.on_battlefield(ctx, waited.setting_out)
    for obj in select.on_battlefield(ctx, ((waited.first_token, ctx.game.zones.next_serial),)):
        if obj.controller != HORDE and _is_ready(obj) and (sent := _how_many_join(ctx, obj)):
            attackers.append(groups.cut(obj, sent)[0])
    waited.setting_out, waited.first_token = (), 0
    _declare(ctx, groups.serials(attackers))


def _is_ready(token: GameObject) -> bool:
    held = not token.words.isdisjoint(("tapped", "with can't attack")) or stays_to_defend(token)
    return {"creature", "with haste"} <= token.words and not held


def _how_many_join(ctx: Context, tokens: GameObject) -> int:
    if "with must attack" in tokens.words:
        return tokens.count
    name = f"the hero in seat {tokens.controller}'s new {select.name(ctx, tokens)}"
    if tokens.count == 1:
        return ctx.ask(Question(f"Does {name} attack too?", 1, kind="yes/no"))
    return min(tokens.count, ctx.ask(Question(f"How many of {name} tokens attack too?", tokens.count)))


def _declare(ctx: Context, attackers: Ids) -> None:
    """Taps the attackers, and sets off what triggers on their attack."""
    game = ctx.game
    layers.learn_sizes(ctx, select.on_battlefield(ctx, attackers))
    objects = select.on_battlefield(ctx, attackers)
    spent = _saw_an_earlier_part(ctx, attackers)
    tapping = [obj for obj in objects if obj.words.isdisjoint(("with vigilance", "tapped"))]
    groups.edit(game, attackers, lambda p: replace(p, attacking=True, marks=p.marks | {Mark.ATTACKED}))
    groups.update(game, tapping, tapped=True)
    _note_changed_sizes(ctx, objects)
    combat.declare_for_good(ctx)
    game.turn.step = "heroes first strike"  # All are named now, so a trigger counts them before any token joins them.
    joining = [hero for hero in game.seats if not game.turn.total(Tally.CREATURES_ATTACKED, [hero])]
    for obj in objects:
        game.turn.count(Tally.CREATURES_ATTACKED, obj.controller, obj.count)
    causes = [Cause(obj, obj.count, players=(HORDE,)) for obj in select.on_battlefield(ctx, attackers)]
    alone = select.total(objects) == 1 and not game.combat.undeclared_damage
    triggers.fire(ctx, "attacked", causes, sparing=spent)
    for listener in (each for each in spent if each.on.each_player):
        theirs = (cause for cause in causes if cause.obj and cause.obj.controller in joining)
        triggers.set_off(ctx, listener, [hit for cause in theirs for hit in listeners.matches(ctx, listener, cause)])
    for listener in _about_attacks(ctx):
        if any(item.trigger and item.trigger.text == listener.ability.text for item in game.stack.triggered):
            _note(ctx, listener)
    triggers.fire(ctx, "attacked alone", causes if alone else [], sparing=spent)
    triggers.fire(ctx, "tapped", triggers.about(tapping))
    triggers.fire(ctx, "unblocked", [] if game.rules.defenders_block else causes)
    if game.combat.undeclared_damage:
        reports.note_unnamed_attackers(ctx, some_named=bool(objects))


def _note_changed_sizes(ctx: Context, before: list[GameObject]) -> None:
    """Tells the table if attacking has changed a size that they gave, since they may have counted that in (H6)."""
    for given in (obj for obj in before if {Mark.UNDECLARED, "plain"} <= obj.words):
        for now in select.on_battlefield(ctx, groups.serials([given])):
            if (now.power, now.toughness) != (given.power, given.toughness):
                ctx.remark(
                    f"The {given.power}/{given.toughness} is {now.power}/{now.toughness} once it attacks. "
                    "If you had counted that in, undo and give its size from before the attack."
                )


def _saw_an_earlier_part(ctx: Context, attackers: Ids) -> list[Listener]:
    """The triggers that are about an attack as a whole, if this only adds to one that they have seen.

    They do not trigger again. The table is told of any that may have come out wrong for seeing only a part.
    """
    found = _have_seen_a_part(ctx, attackers)
    if not found or not _is_same_combat(ctx):
        return []
    for listener in found:
        if listener.on.event == "attacked alone" or _counts_attackers(listener):
            text = f"It saw this attack in parts. Correct it, or undo and attack in one go: {listener.ability.text}"
            ctx.emit(LeftByHand(text, source=select.name(ctx, listener.frame.source)))
    return list(filter(listeners.is_once_an_attack, found))


def _have_seen_a_part(ctx: Context, attackers: Ids) -> list[Listener]:
    return [each for each in _about_attacks(ctx) if _has_seen_a_part(ctx, each) and not _stays_home(each, attackers)]


def _is_same_combat(ctx: Context, likely: bool = True) -> bool:
    """Whether this attack only adds to the last. The heroes are asked once for each attack."""
    if ctx.game.combat.adds_to_last is None:
        ctx.game.combat.adds_to_last = bool(ctx.ask(Question(_SAME_COMBAT, int(likely), kind="yes/no")))
    return ctx.game.combat.adds_to_last


def _about_attacks(ctx: Context) -> list[Listener]:
    """The triggers that wait for the heroes' attack, and are about all of it."""
    events = (event for event in ("attacked", "attacked alone") if event in ctx.watched.events)
    waiting = (listener for event in events for listener in listeners.waiting_for(ctx, event))
    theirs = (each for each in waiting if each.frame.you != HORDE or each.on.who == "you")
    return [each for each in theirs if listeners.is_once_an_attack(each) or _counts_attackers(each)]


def _has_seen_a_part(ctx: Context, listener: Listener) -> bool:
    if listener.on.grouped and not listener.ability.condition:
        return _is_noted(listener)
    heroes = (listener.frame.you,) if listeners.is_personal(listener) else ctx.game.seats
    return bool(ctx.game.turn.total(Tally.CREATURES_ATTACKED, heroes))


def _stays_home(listener: Listener, attackers: Ids) -> bool:
    """Whether it waits for its own creature to attack, which is in no part of the attack."""
    source = listener.frame.source
    attacks = Mark.ATTACKED in source.words or ids.common(groups.serials([source]), attackers)
    return listener.on.what == SELF and not attacks


def _counts_attackers(listener: Listener) -> bool:
    nodes = walk(listener.ability.resolution)
    return any(node == Value("that many") or (isinstance(node, Filter) and "attacking" in node.has) for node in nodes)


def end(ctx: Context) -> None:
    """The end of one attack. Abilities that trigger at every end of combat wait until the heroes can send no more."""
    if "end of combat" in ctx.watched.events:
        for listener in listeners.waiting_for(ctx, "end of combat"):
            if listener.lasting and listener.lasting.once:
                _set_off(ctx, listener)


def _attackers(ctx: Context) -> list[GameObject]:
    return [obj for obj in layers.board(ctx).objects if obj.controller != HORDE and "attacking" in obj.words]


def strike(ctx: Context, first: bool) -> None:
    """One combat damage step."""
    layers.learn_sizes(ctx, _attackers(ctx))
    striking = [obj for obj in _attackers(ctx) if combat_damage.strikes(obj, first)]
    free = (obj for obj in striking if Mark.BLOCKED not in obj.words)
    hits = [damage.Assignment(obj, combat_damage.damage_assigned(obj), HORDE, obj.count) for obj in free]
    hits += defenders.assign(ctx, first)
    before = ctx.game.turn.total(Tally.LIFE_LOST, [HORDE])
    damage.deal(ctx, hits, combat=True)
    _share_credit(ctx, hits, ctx.game.turn.total(Tally.LIFE_LOST, [HORDE]) - before)
    if first:
        blocking = (obj for obj in layers.board(ctx).objects if Mark.BLOCKING in obj.words)
        groups.mark(
            ctx.game, [*striking, *(obj for obj in blocking if combat_damage.strikes(obj, first))], Mark.STRUCK_FIRST
        )
    elif undeclared := ctx.game.combat.undeclared_damage:
        ctx.game.combat.undeclared_damage = None
        hero, amount = undeclared
        ctx.doer = hero
        damage.deal(ctx, [damage.Assignment(stand_ins.their_card(hero), amount, HORDE)], combat=True, told=True)
    _drop_repeats(ctx, "first strike" if first else "combat damage")


def _drop_repeats(ctx: Context, step: str) -> None:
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
        if _is_noted(listener, step):
            repeats += fired
        elif fired:
            _note(ctx, listener, step)
    if repeats and _is_same_combat(ctx):
        stack.triggered = tuple(item for item in stack.triggered if item not in repeats)


def _share_credit(ctx: Context, hits: list[damage.Assignment], dealt: int) -> None:
    """Credits each hero with their part of what the Horde lost."""
    shares = Counter[Player]()
    for hit in (hit for hit in hits if hit.to == HORDE):
        shares[hit.source.controller] += hit.amount * hit.times
    for hero, share in shares.items():
        ctx.game.history.credit(hero, damage=dealt * share // max(shares.total(), 1))
