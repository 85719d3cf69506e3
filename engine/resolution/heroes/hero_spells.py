"""Puts a hero's spell on the stack, and resolves it, or an ability of theirs, once the triggers on it have."""

from __future__ import annotations

from copy import copy

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Acting, Context
from engine.events import LeftByHand, Resolved
from engine.model import abilities as a
from engine.model import ids
from engine.model.players import HORDE
from engine.queries import amounts, players, select, targets
from engine.resolution import casting, entering, folding, listeners, targeting, triggers
from engine.resolution.heroes import commanders
from engine.resolution.listeners import Listener
from engine.state.objects import UNSEEN, GameObject, Mark, Targeted
from engine.state.questions import Question
from engine.state.stack import Frame, StackItem

_FEWEST_PINGS = 3  # For fewer like triggers, a question before their menus would save nothing.


def cast(ctx: Context, item: StackItem) -> None:
    """The spell's targets are in `item`, if its hero has named them.

    A cost that takes a permanent is paid first, since that permanent does not see the spell being cast (601.2i).
    So is a discard, which comes before any copy resolves, and stands if the spell is countered.
    """
    ctx.doubt_unseen_counts()
    stack, spell = ctx.game.stack, casting.spell_of(ctx, item)
    commanders.note_cast(ctx, spell)
    costs = [
        replace(each.frame, effects=each.ability.resolution, text=each.ability.text, own_doing=True)
        for each in _costs_read_as_triggers(ctx, spell)
    ]
    ability = casting.spell_ability(ctx.game.cards[item.card], item.overloaded)
    if isinstance(ability, a.Spell) and _is_paid_first(ability.effects[: ability.cost_steps]) and not stack.resolving:
        frame = Frame(ability.effects, replace(spell, zone="gone"), ability.text, x=item.x, own_doing=True)
        costs.insert(0, replace(frame, after_cost=len(ability.effects) - ability.cost_steps))
        item = replace(item, after_payment=replace(frame, effects=()))
    if costs and not stack.resolving:
        stack.items, stack.resolving, stack.being_cast = (item, *stack.items), tuple(costs), item.key
    else:
        _become_cast(ctx, item, [])


def _costs_read_as_triggers(ctx: Context, spell: GameObject) -> list[Listener]:
    """Its costs such as kicker and casualty that take a permanent. A real trigger says "when"."""
    own = listeners.on_own_card(ctx, "cast", triggers.about([spell]))
    return [
        each for each in own if "when" not in each.ability.text.lower() and _takes_a_permanent(each.ability.effects)
    ]


def _is_paid_first(cost: tuple[a.Effect, ...]) -> bool:
    return _takes_a_permanent(cost) or any(isinstance(step, a.Discard) for step in cost)


def _takes_a_permanent(cost: tuple[a.Effect, ...]) -> bool:
    taken = (node.what for node in a.walk_own(cost) if isinstance(node, a.Sacrifice | a.Move))
    return any(isinstance(what, a.Some | a.All) and what.filter.zone == "battlefield" for what in taken)


def finish_casting(ctx: Context) -> None:
    """The spell whose cost has been paid becomes cast. It is gone if its hero could not pay."""
    stack = ctx.game.stack
    item = next((each for each in stack.items if each.key == stack.being_cast), None)
    stack.items, stack.being_cast = tuple(each for each in stack.items if each is not item), 0
    if item:
        ctx.acting = Acting(ctx.game.cards[item.card].name)
        _become_cast(ctx, item, _costs_read_as_triggers(ctx, casting.spell_of(ctx, item)))


def _become_cast(ctx: Context, item: StackItem, paid: list[Listener]) -> None:
    game, spell = ctx.game, casting.spell_of(ctx, item)
    if "land" not in spell.words:
        casting.count_as_cast(ctx, item, sparing=paid)
        item = _hand_targets_to_its_trigger(ctx, item)
    if "permanent" not in spell.words:
        aimed = tuple(each for each in item.targets if not isinstance(each, GameObject))
        game.turn.hero_spells += (replace(item, targets=aimed, after_payment=None),)
    if not casting.can_be_countered(ctx, spell):
        spell = replace(spell, words=spell.words | {"with can't be countered"})
    if _announces(spell) and not targeting.announce(ctx, spell, item.targets, item.key):
        return
    game.stack.items = (item, *game.stack.items)
    if game.stack.resolving:  # The game is waiting for an answer, and the card was in play before it asked.
        resolve(ctx)


def _hand_targets_to_its_trigger(ctx: Context, item: StackItem) -> StackItem:
    """The targets named with a card are for its "when you cast this spell", unless the rest of it has some too."""
    stack, abilities = ctx.game.stack, ctx.game.cards[item.card].abilities
    aimed = [each for each in abilities if not isinstance(each, a.Activated) and _has_targets(each)]
    match aimed:
        case [a.Triggered(on=(a.On("cast", a.SELF), *_)) as own] if item.targets:
            for each in reversed(stack.triggered):
                if each.card == item.card and each.trigger and each.trigger.text == own.text:
                    _give_targets(ctx, each, item.targets)
                    return replace(item, targets=())
    return item


def keep_targets_for(ctx: Context, entered: list[GameObject]) -> None:
    """The targets named with a permanent wait for its own trigger, so that another card's does not take them first."""
    asking = ctx.game.asking
    for each in ctx.game.stack.triggered if asking.named_targets else ():
        frame = each.trigger
        is_own = frame and ids.common(groups.serials([frame.source]), groups.serials(entered))
        if frame and is_own and _has_targets(*frame.effects):
            _give_targets(ctx, each, asking.named_targets)
            asking.named_targets = ()
            return


def _give_targets(ctx: Context, trigger: StackItem, named: tuple[Targeted, ...]) -> None:
    stack = ctx.game.stack
    stack.triggered = tuple(replace(each, targets=named) if each is trigger else each for each in stack.triggered)


def _has_targets(*tree: a.Node) -> bool:
    aimed = {"target player", "target opponent"}.intersection(folding.players_named(tree))
    return bool(aimed) or any(isinstance(node, a.Target | a.Enchant) for node in a.walk(tree))


def _announces(spell: GameObject) -> bool:
    """Whether its targets are the spell's own. Those of another permanent are for the ability that it enters with."""
    return "permanent" not in spell.words or "Aura" in spell.words


def as_put_on_stack(ctx: Context, item: StackItem) -> StackItem:
    """A hero's trigger chooses its targets as it resolves, and so must know which permanents came too late."""
    if not item.trigger or item.trigger.you == HORDE:
        return item
    return replace(item, trigger=replace(item.trigger, first_newcomer=ctx.game.zones.next_serial))


def aim_like_triggers(ctx: Context, item: StackItem, frame: Frame) -> list[Frame]:
    """Asks once how many of a hero's like "damage to any target" triggers go at the Horde. The rest get a menu each.

    Cuts `frame` down to the resolutions that come first, and returns a frame for any others.
    """
    if frame.you == HORDE or frame.times < _FEWEST_PINGS or frame.pings or frame.source.count > 1:
        return []
    match frame.effects:
        case (a.Damage(to=a.Target(count=1, players="any") as what), *rest) if not _has_targets(*rest):
            typed = item.targets or ctx.game.asking.named_targets
            if typed or folding.uses(frame.effects).that or players.has_hexproof(ctx, HORDE):
                return []
            if all(obj.controller != HORDE for obj in select.fitting(ctx, copy(frame), what.filter, guessing=True)):
                return []
            text = f"Of {frame.times:,} triggers, how many target the Horde itself? You pick a target for each other."
            count = min(frame.times, ctx.ask(Question(text, frame.times, select.name(ctx, frame.source))))
            others = replace(frame, times=frame.times - count, pings="singly")
            frame.times, frame.pings = (count, "horde") if count else (frame.times, "singly")
            return [others] if count and others.times else []
    return []


def begin_ability(ctx: Context, item: StackItem) -> None:
    """Starts to resolve a hero's ability. It goes back on the stack first if its targets set off a trigger."""
    stack, frame = ctx.game.stack, item.trigger
    assert frame
    ctx.acting = Acting(select.name(ctx, frame.source))
    if targeting.lacks_an_opponent(ctx, frame):
        ctx.remark(f"{ctx.acting.name} has no target, since the Horde has hexproof.")
        return
    if frame.announced:
        if targeting.take_up(ctx, frame, item.targets):
            stack.resolving += (frame,)
        else:
            ctx.remark(f"{ctx.acting.name} does nothing, since its target is gone.")
        return
    named = tuple(each for each in (*ctx.game.asking.named_targets, *item.targets) if not targets.is_lost(each))
    ctx.game.asking.named_targets = named
    if _does_nothing_for_lack_of_a_target(ctx, frame):
        return
    trial = copy(frame)
    chosen = () if frame.times > 1 or frame.pings == "horde" else targeting.in_advance(ctx, trial, frame.effects)
    frame = replace(frame, declined=trial.declined)
    if not chosen:
        ctx.game.asking.named_targets = named
        stack.resolving += (frame,)
    elif targeting.announce(ctx, frame.source, chosen, item.key):
        stack.items = (replace(item, targets=chosen, trigger=replace(frame, announced=True)), *stack.items)


def _does_nothing_for_lack_of_a_target(ctx: Context, frame: Frame) -> bool:
    """Whether it plainly has no target (A7). The table is told, unless it may have had nothing to do anyway."""
    named = (each for each in ctx.game.asking.named_targets if isinstance(each, GameObject))
    if any(named) or not targeting.lacks_a_target(ctx, frame):
        return False
    if not isinstance(frame.effects[0], a.If):
        ctx.remark("It has no legal target on the Horde's side.")
    return True


def end_payment(ctx: Context) -> None:
    """A spell or ability whose cost has just been paid goes back on the stack.

    So state-based actions, and what the cost set off, come before it resolves.
    """
    stack, asking = ctx.game.stack, ctx.game.asking
    if stack.is_being_cast(stack.resolving[0].source):  # The spell is still there.
        (left,), stack.resolving = stack.resolving, ()
        stack.items = tuple(
            replace(each, after_payment=left) if each.key == stack.being_cast else each for each in stack.items
        )
        return
    frame = replace(stack.resolving[0], after_cost=0)
    item = StackItem(stack.new_key(), frame.source.card, targets=asking.named_targets, trigger=frame)
    stack.items, stack.resolving, asking.named_targets = (item, *stack.items), (), ()


def resolve(ctx: Context) -> None:
    game = ctx.game
    item, game.stack.items = game.stack.items[0], game.stack.items[1:]
    card, spell = game.cards[item.card], casting.spell_of(ctx, item)
    ctx.acting = Acting(card.name)
    if "permanent" not in card.words and not item.copy:
        triggers.fire(ctx, "buried", triggers.about([replace(spell, zone="gone")]))  # They wait until it has resolved.
    ability = casting.spell_ability(card, item.overloaded) or a.Spell(())
    frame = Frame(ability.effects, replace(spell, zone="gone"), ability.text, x=item.x, own_doing=True)
    if not _announces(spell):
        objects = select.live(ctx, [each for each in item.targets if isinstance(each, GameObject)])
        game.asking.named_targets = (*(each for each in item.targets if not isinstance(each, GameObject)), *objects)
    if _announces(spell) and not targeting.take_up(ctx, replace(frame, source=spell), item.targets):
        ctx.remark(f"{card.name} does nothing, since its target is gone.")
    elif "permanent" in card.words:
        how = (Mark.CAST, Mark.KICKED, Mark.FROM_GRAVEYARD, Mark.FROM_HAND)
        marks = frozenset(mark for mark in how if mark in spell.words)
        like = entering.template(
            item.card, controller=item.controller, owner=item.controller, x=item.x, kicks=item.kicks, marks=marks
        )
        entered = entering.enter(
            ctx, [entering.Arrival(like, 1, made=card.token, from_spell=item.copy)], game.snapshot()
        )
        if any(isinstance(each, GameObject) and (each.zone, each.key) == ("stack", item.key) for each in item.targets):
            game.asking.named_targets += tuple(entered)  # It was named as the target of its own trigger.
        keep_targets_for(ctx, entered)
    else:
        ctx.emit(Resolved(card.name, None))
        for unread in (ability for ability in card.abilities if isinstance(ability, a.ByHand)):
            ctx.emit(LeftByHand(unread.text))
        if not item.targets and _does_nothing_for_lack_of_a_target(ctx, frame):
            return
        if isinstance(ability, a.Spell) and (steps := ability.cost_steps):
            left = item.after_payment or replace(frame, after_cost=len(ability.effects) - steps)
            frame = _already_paid(ctx, frame, steps) if item.origin == "stack" else left
            if not frame.effects:
                game.asking.named_targets = ()
        game.stack.split_second = _has_split_second(ctx, frame)
        game.stack.resolving += (replace(frame, announced=bool(item.targets), declined=item.declined),)


def _has_split_second(ctx: Context, frame: Frame) -> bool:
    """Whether the spell has split second, as printed or because it gives itself that on some condition."""
    return "with split second" in frame.source.words or any(
        isinstance(step, a.If)
        and any(isinstance(node, a.Keyword) and node.name == "split second" for node in a.walk(step.then))
        and amounts.holds(ctx, frame, step.condition)
        for step in frame.effects[:1]
    )


def _already_paid(ctx: Context, frame: Frame, steps: int) -> Frame:
    """A copy pays no additional cost. The hero is asked about what paid the original's, if the spell reads that."""
    effects = frame.effects[steps:]
    counted = a.Value("this way") in a.walk(effects[:1])
    count = ctx.ask(Question("How many cards or permanents paid for the original?", 1)) if counted else 1
    paid = GameObject(UNSEEN, count, "gone", frame.you, noun="what paid for the original")
    return replace(frame, effects=effects, it=(paid,), did=True, this_way=count)
