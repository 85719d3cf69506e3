"""Puts the Horde's spells on the stack in order, and resolves them (G3 to G6, G13, V4, V5)."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, islice

from msgspec.structs import replace

from engine.core import dice, rolls
from engine.core.characteristics import printed
from engine.core.context import Context
from engine.events import Countered, LeftByHand, LordCalled, Resolved
from engine.model.abilities import PAID, Overload, RuleEffect, Spell, Zone, walk
from engine.model.cards import HORDES_OWN, Card
from engine.model.harm import goes_to_one_front
from engine.model.players import HORDE
from engine.model.rules import Rules
from engine.queries import layers, rule_effects, select
from engine.resolution import (
    cast_limits,
    entering,
    folding,
    life,
    replacements,
    spell_count,
    targeting,
    triggers,
    zones,
)
from engine.resolution.heroes import commanders
from engine.resolution.listeners import Cause, Listener
from engine.state.game_state import GameState
from engine.state.objects import GameObject, Mark
from engine.state.stack import Frame, Origin, StackItem
from engine.state.turn import Tally

_CAST_FROM = {
    "hand": Mark.FROM_HAND,
    "flip": Mark.FROM_HAND,
    "graveyard": Mark.FROM_GRAVEYARD,
    "exile": Mark.FROM_EXILE,
}


def flip(ctx: Context, lords: list[tuple[int, Origin]]) -> None:
    """Casts these lords and the cards that the Horde flips. If a batch is cast together, its hand is in it too."""
    game, rules = ctx.game, ctx.game.rules
    count = game.turn.total(Tally.EXTRA_CARDS, [HORDE])
    if rules.flip != "runs":
        count += game.flips if rules.flip == "cards" else _waves(game)
    cards, game.zones.library = game.zones.library[:count], game.zones.library[count:]
    batch: list[tuple[int, Origin]] = [*lords, *((card, "flip") for card in cards)]
    put_on_stack(ctx, [*batch, *_from_hand(ctx), *_flashbacks(ctx)] if rules.order == "together" else batch)


def _waves(game: GameState) -> int:
    """How many cards there are in this turn's waves."""
    ends = (place for place, card in enumerate(game.zones.library, 1) if game.cards[card].ends_a_wave)
    return next(islice(ends, game.flips - 1, None), len(game.zones.library))


def draw_runs(ctx: Context) -> None:
    """Draws until it has drawn a non-token card (V4), or as many tokens as an early run may hold."""
    game, rules = ctx.game, ctx.game.rules
    cap = rules.run_cap if rules.run_cap and game.turn.number <= rules.run_cap_turns else len(game.zones.library)
    for _ in range(game.flips):
        library = game.zones.library
        tokens = next((n for n, card in enumerate(library) if not game.cards[card].token), len(library))
        if tokens > cap:
            ctx.remark(f"The run stops at {cap} tokens this early in the game.")
        life.draw(ctx, tokens + 1 if tokens <= cap else cap, shown=False)


def cast_hand(ctx: Context) -> bool:
    """Casts the Horde's hand and its flashback cards, and returns whether it cast anything."""
    return put_on_stack(ctx, [*_from_hand(ctx), *_flashbacks(ctx)])


def _from_hand(ctx: Context) -> list[tuple[int, Origin]]:
    """Takes the cards that the Horde may cast out of its hand."""
    game = ctx.game
    spent, batch, kept = list(game.turn.uncastable), [], []
    for card in game.zones.hand:
        if card in spent:
            spent.remove(card)
            kept.append(card)
        else:
            batch.append(card)
    game.zones.hand = tuple(kept)
    return [(card, "hand") for card in batch]


def in_graveyard_with(ctx: Context, keyword: str) -> list[GameObject]:
    """The cards with this keyword that the Horde may use from its graveyard, if its ruleset lets it."""
    if (
        not ctx.game.rules.flashback
        or rule_effects.of_kind(ctx, "stay buried")
        or rule_effects.of_kind(ctx, "no graveyard abilities")
    ):
        return []
    word = f"with {keyword}"
    return [obj for obj in select.in_zone(ctx, "graveyard") if word in obj.words or layers.grants(ctx, obj, keyword)]


def _flashbacks(ctx: Context) -> list[tuple[int, Origin]]:
    """Takes the cards with flashback out of the graveyard. The Horde looks only once a turn."""
    if not ctx.game.rules.flashback or ctx.game.turn.count(Tally.FLASHBACK_CHECKS, HORDE, 1):
        return []
    objects = zones.take(ctx, in_graveyard_with(ctx, "flashback"))
    return [(obj.card, "graveyard") for obj in objects for _ in range(obj.count)]


def _casting_order(card: Card, rules: Rules) -> int:
    """The card's place in its batch under the ruleset's `order`. Lower numbers are cast first."""
    if rules.order == "by type":
        if "creature" in card.words:
            return 4
        return next((n for n, kind in enumerate(("instant", "sorcery", "enchantment")) if kind in card.words), 3)
    if rules.order == "together":
        return 0 if "permanent" in card.words else 1
    return 0


def put_on_stack(ctx: Context, batch: Sequence[tuple[int, Origin]]) -> bool:
    """Puts cards that have left their zones on the stack, in casting order, and returns whether any went there.

    Each card comes with the zone that it left. One that can't be cast goes back, or waits in hand.
    """
    game = ctx.game
    lords, cards = [], []
    for card, origin in batch:
        rules = printed(game.cards[card]).rule_effects
        if any(isinstance(rule, RuleEffect) and rule.kind == "calls a lord" for rule in rules):
            game.zones.exile += (card,)
            lords += call_lord(ctx, game.cards[card].name)
        elif origin == "command":
            lords.append((card, origin))
        else:
            cards.append((card, origin))
    cards.sort(key=lambda entry: _casting_order(game.cards[entry[0]], game.rules))
    allowed = cast_limits.castable(ctx, [*lords, *cards])
    together = game.rules.order == "together"
    if together:
        runs = [(entry, len(list(run))) for entry, run in groupby(allowed)]
    else:
        runs = [(entry, 1) for entry in allowed]
    for (card, origin), count in runs:
        alike = "permanent" in game.cards[card].words and not _has_choices(game.cards[card])
        alike = alike and (count == 1 or "storm" not in printed(game.cards[card]).keywords)
        alike = alike and not cast_limits.has_a_condition(game.cards[card])
        for share in [count] if alike else [1] * count:
            game.stack.triggered += (StackItem(game.stack.new_key(), card, share, origin=origin),)
    return bool(allowed)


def call_lord(ctx: Context, caller: str) -> list[tuple[int, Origin]]:
    """Takes a random lord from the command zone, to be cast (G13)."""
    game = ctx.game
    lord = dice.choice(game, game.zones.command) if game.zones.command else None
    ctx.emit(LordCalled(None if lord is None else game.cards[lord].name, source=caller))
    if lord is None:
        return []
    zones.take(ctx, [select.card_object(game, lord, 1, "command")])
    return [(lord, "command")]


def _resolving_together(ctx: Context) -> int:
    """How many items at the head of the stack resolve together (V5)."""
    items, cards = ctx.game.stack.items, ctx.game.cards
    if ctx.game.rules.order != "together" or "permanent" not in cards[items[0].card].words:
        return 1
    apart = (n for n, item in enumerate(items) if item.needs_no_stop or "permanent" not in cards[item.card].words)
    return next(apart, len(items))


def cast(ctx: Context) -> None:
    """Casts the next spell, or the whole batch if it is played together, so that cast triggers go first.

    "Cast this spell only if" is judged with the spell counted, as "another spell" needs. If it fails, none is cast yet.
    """
    game = ctx.game
    due = game.stack.items if game.rules.order == "together" else game.stack.items[:1]
    spells = (item for item in due if item.stage == "waiting" and not (item.trigger or item.countered or item.copy))
    doubtful = [item for item in spells if cast_limits.has_a_condition(game.cards[item.card])]
    before = game.snapshot() if doubtful else game
    _cast(ctx)
    if barred := [item for item in doubtful if cast_limits.forbids_itself(ctx, item.card, "can't be cast now")]:
        ctx.game = before
        cast_limits.take_back(ctx, barred)


def _cast(ctx: Context) -> None:
    game = ctx.game
    together = game.rules.order == "together"
    causes, stack = [], list(game.stack.items)
    for place, item in enumerate(game.stack.items if together else game.stack.items[:1]):
        if item.stage == "waiting" and not item.trigger:
            stack[place] = item = _with_choices(ctx, replace(item, stage="cast"))
            if "land" not in game.cards[item.card].words:
                causes.append(spell_count.for_horde(game, spell_of(ctx, item), item))
    game.stack.items = tuple(stack)
    triggers.fire(ctx, "cast", causes)
    for spell in (cause.obj for cause in causes if cause.obj and "expended" in ctx.watched.events):
        mana = (select.stat(ctx, spell, "mana value") or 0) * spell.count
        spent = game.turn.count(Tally.MANA_SPENT, HORDE, mana)
        triggers.fire(ctx, "expended", [Cause(None, mana, players=(HORDE,), before=spent)])


def spell_of(ctx: Context, item: StackItem) -> GameObject:
    """The spell that an item on the stack is, as an object."""
    obj = select.spell_object(ctx.game, item)
    return replace(obj, words=obj.words | _marks(item))


def _marks(item: StackItem) -> set[Mark]:
    """What other cards can ask about how the spell was cast."""
    marks = {*([Mark.CAST] if item.origin != "stack" else []), *([Mark.KICKED] if item.kicked else [])}
    return marks | {_CAST_FROM[item.origin]} if item.origin in _CAST_FROM else marks


def _has_choices(card: Card) -> bool:
    return "{X}" in card.cost or "kicker" in printed(card).keywords


def _with_choices(ctx: Context, item: StackItem) -> StackItem:
    """The spell with its X rolled, and with whether it is kicked settled (A9)."""
    card = ctx.game.cards[item.card]
    if not _has_choices(card):
        return item
    with ctx.credited_to(card.name):
        item = with_x(ctx, item)
        can_kick = "kicker" in printed(card).keywords and not cast_limits.forbids_itself(ctx, item.card, "can't kick")
        return replace(item, kicked=can_kick and rolls.may(ctx, why="kicker"))


def with_x(ctx: Context, item: StackItem) -> StackItem:
    """The Horde's spell with its X, which is rolled only once."""
    return replace(item, x=item.x or rolls.die(ctx, "X")) if "{X}" in ctx.game.cards[item.card].cost else item


def spell_ability(card: Card, overloaded: bool) -> Spell | Overload | None:
    """What an instant or sorcery does as it resolves."""
    kind = Overload if overloaded else Spell
    return next((each for each in card.abilities if isinstance(each, Spell | Overload) and type(each) is kind), None)


def begin_resolving(
    ctx: Context, spell: GameObject, ability: Spell | Overload | None, aim: int = 0, paid: tuple[GameObject, ...] = ()
) -> None:
    """Starts a spell's effects, which are then carried out one a step."""
    ability = ability or Spell(())
    frame = Frame(
        ability.effects,
        spell,
        ability.text,
        aim=aim,
        x=spell.x,
        named=((PAID.number, paid),) if paid else (),
        paid=paid,
    )
    if not paid and PAID in walk(ability):  # It is a copy that was made before the cost was paid.
        ctx.emit(LeftByHand(ability.text, source=select.name(ctx, spell)))
    elif targeting.lacks_a_target(ctx, frame):
        ctx.remark(f"{select.name(ctx, spell)} has no target, and does nothing.")
    else:
        ctx.game.stack.resolving += (frame,)


def resolve(ctx: Context) -> None:
    """Resolves the spell at the head of the stack."""
    game = ctx.game
    item = game.stack.items[0]
    card = game.cards[item.card]
    ctx.totals.fronts[item.key] = game.fronts.active
    if "permanent" in card.words:
        _resolve_permanents(ctx)
    elif item.countered:
        game.stack.items = game.stack.items[1:]
        _pass_over(ctx, item)
    else:
        game.stack.items = (replace(item, stage="resolving", dealt=game.fronts.dealt), *game.stack.items[1:])
        ctx.emit(Resolved(card.name, game.fronts.active if game.fronts.active and goes_to_one_front(card) else None))
        for text in card.by_hand:
            ctx.emit(LeftByHand(text, source=card.name))
        commanders.identify_for_spell(ctx, card, HORDE)
        overloaded = bool(spell_ability(card, True)) and rolls.may(ctx, why="overload")
        begin_resolving(ctx, spell_of(ctx, item), spell_ability(card, overloaded), game.fronts.active, item.paid)


def _pass_over(ctx: Context, item: StackItem) -> None:
    """A countered spell still moves the Active Front, once."""
    entering.advance_front(ctx.game, item.count)
    if item.held:
        ctx.game.zones.graveyard += (item.card,) * item.count


def _resolve_permanents(ctx: Context) -> None:
    game = ctx.game
    size = _resolving_together(ctx)
    items, game.stack.items = game.stack.items[:size], game.stack.items[size:]
    arrivals = []
    for item in items:
        ctx.totals.fronts[item.key] = game.fronts.active
        if item.countered:
            _pass_over(ctx, item)
            continue
        marks = entering.marks_on_entering(frozenset(_marks(item)))
        marks = frozenset(mark for mark in marks if mark in ctx.watched.words)
        like = entering.template(item.card, x=item.x, marks=marks)
        arrivals.append(entering.Arrival(like, item.count, item.copy, item.origin == "hand"))
    entering.enter(ctx, arrivals, None if game.rules.order == "together" else game.snapshot())
    entering.advance_front(game, sum(a.count for a in arrivals if "creature" not in game.cards[a.like.card].words))


def finish(ctx: Context) -> None:
    """Takes an instant or sorcery off the stack when it has done all that it says."""
    game = ctx.game
    item, game.stack.items = game.stack.items[0], game.stack.items[1:]
    if game.fronts.dealt == item.dealt:
        entering.advance_front(game)
    if item.held and not item.copy:
        start = len(ctx.events)
        spell = spell_of(ctx, item)
        spell = replace(spell, words=spell.words | {replacements.RESOLVED})
        zones.move(ctx, [spell], "exile" if item.ends_in_exile else "graveyard")
        del ctx.events[start:]


def can_be_countered(ctx: Context, obj: GameObject) -> bool:
    return "with can't be countered" not in obj.words and not layers.grants(ctx, obj, "can't be countered")


def counter(
    ctx: Context,
    obj: GameObject,
    to: Zone = "graveyard",
    *,
    surely: bool = False,
    where: zones.Where = "top",
    depth: int = 0,
) -> bool:
    """Counters spells or a trigger, and returns whether it could. A spell leaves a marker in its place.

    With `surely` it works on a spell that can't be countered, for effects that exile or bounce it. `where` and `depth`
    are its place in a library.
    """
    game = ctx.game
    place = next((n for n, item in enumerate(game.stack.items) if item.key == obj.key and not item.countered), None)
    if place is None:
        return False
    item, name = game.stack.items[place], game.cards[game.stack.items[place].card].name
    if not surely and not can_be_countered(ctx, obj):
        ctx.remark(f"{name} can't be countered.")
        return False
    if item.trigger:
        rest = folding.without_first(item.trigger, obj.count)
        left = [replace(item, key=game.stack.new_key(), trigger=frame) for frame in rest]
    elif item.controller != HORDE:
        left = []
    else:
        left = [replace(item, key=game.stack.new_key(), count=obj.count, countered=True, held=False)]
        left += [replace(item, count=item.count - obj.count)] if item.count > obj.count else []
    game.stack.items = (*game.stack.items[:place], *left, *game.stack.items[place + 1 :])
    ctx.emit(Countered(name, item.trigger is not None))
    if not item.needs_no_stop and not item.copy:
        to = "exile" if item.ends_in_exile else to
        if to == "hand" and item.origin == "hand":
            game.turn.uncastable += (item.card,) * obj.count
        (gone,) = zones.move(ctx, [obj], to, where=where, depth=depth)
        if gone.zone == "graveyard":
            game.stack.items = tuple(replace(i, buried=True) if i is left[0] else i for i in game.stack.items)
    return True


def hold_countered(ctx: Context) -> None:
    """Takes back from the graveyard a spell that was countered early, until those before it have resolved."""
    game = ctx.game
    stack, ahead = [], False
    for item in game.stack.items:
        ahead = ahead or not item.countered
        early = item.buried and ahead and game.rules.order != "together"
        if early and game.zones.graveyard.count(item.card) >= item.count:
            zones.take(ctx, [select.card_object(game, item.card, item.count, "graveyard")], noticed=False)
            item = replace(item, held=True, buried=False)
        stack.append(item)
    game.stack.items = tuple(stack)


def count_as_cast(
    ctx: Context, item: StackItem, *, hordes_card: bool = False, sparing: Sequence[Listener] = ()
) -> None:
    """Counts a hero's spell among this turn's, and sets off what triggers on its being cast."""
    spell = spell_of(ctx, item)
    cause = Cause(
        replace(spell, words=spell.words | {HORDES_OWN}) if hordes_card else spell, players=(item.controller,)
    )
    triggers.fire(ctx, "cast", [spell_count.for_hero(ctx.game, cause, item.targets)], sparing=sparing)


def put_copies_on_stack(ctx: Context, like: StackItem, count: int) -> None:
    """Makes copies of a spell. They are not cast, so only what watches for a copy triggers."""
    stack = ctx.game.stack
    copies = [replace(like, key=stack.new_key()) for _ in range(count)]
    stack.triggered += tuple(copies)
    triggers.fire(ctx, "copied", [Cause(spell_of(ctx, each), players=(like.controller,)) for each in copies])
