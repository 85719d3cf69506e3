"""Effects that only the heroes' cards have, such as coming back from their graveyard or copying their spells."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import abilities as a
from engine.model.cards import Card
from engine.model.orders import WrittenTask
from engine.model.players import HORDE, Player
from engine.queries import amounts, plain_creatures, players, rule_effects, select
from engine.resolution import casting, counters, entering, folding, targeting, triggers
from engine.resolution.effects import modes
from engine.resolution.effects.registry import does
from engine.resolution.heroes import orders, unseen_events
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.questions import Question
from engine.state.stack import Frame, StackItem

MOST_OFFERED = 24  # A menu has room for one more.


@does(a.SetX)
def set_x(ctx: Context, frame: Frame, effect: a.SetX) -> None:
    frame.x = amounts.value(ctx, frame, effect.amount)
    if isinstance(effect.amount, a.Die) and not effect.amount.by_rule:
        triggers.acted(ctx, frame, "rolls a die", frame.x)


def _is_no_creature(obj: GameObject) -> bool:
    """Most counters do nothing on such a permanent, so it is offered last."""
    return "creature" not in obj.words


@does(a.MatchCounters)
def match_counters(ctx: Context, frame: Frame, effect: a.MatchCounters) -> None:
    models = select.last_seen(ctx, frame, effect.like) if effect.like else []
    objects = targeting.objects(ctx, frame, effect.what, False, _is_no_creature)
    for obj in objects:
        model = models[0] if models else obj
        if not (obj.permanent and model.permanent) or (models and plain_creatures.may_hide_counters(model)):
            whose = f"those of {select.name(ctx, model)}" if models else "as many again of each kind"
            if others := counters.changed_by(ctx, frame.you):
                whose += f", with {' and '.join(others)} applied where it fits"
            ctx.order(obj.controller, WrittenTask(f"put counters on {select.name(ctx, obj)}: {whose}"))
            continue
        counters.put_kinds(ctx, select.live(ctx, [obj]), model.permanent.counters, frame.you)
    orders.bind(frame, select.live(ctx, objects))


@does(a.MoveCounters)
def move_counters(ctx: Context, frame: Frame, effect: a.MoveCounters) -> None:
    sources = select.bound(ctx, frame, effect.source)
    objects = targeting.objects(ctx, frame, effect.what, False, _is_no_creature) if sources else []
    moved = 0
    for source, obj in zip(sources, objects, strict=False):
        first, second = select.name(ctx, source), select.name(ctx, obj)
        if not (source.permanent and obj.permanent) or plain_creatures.may_hide_counters(source):
            ctx.emit(LeftByHand(f"Move the counters from {first} onto {second}."))
            continue
        count = sum(n for kind, n in source.permanent.counters if effect.kind in ("", kind))
        if count and effect.any_number:
            count = ctx.ask(Question(f"How many counters move from {first} onto {second}?", count))
        moved += counters.move(ctx, source, obj, effect.kind, count if effect.any_number else 1, frame.you)
    orders.bind(frame, select.live(ctx, objects))
    frame.did = bool(moved)


@does(a.PutIntoPlay)
def put_into_play(ctx: Context, frame: Frame, effect: a.PutIntoPlay) -> None:
    buried = effect.zone == "graveyard"
    if buried and rule_effects.of_kind(ctx, "stay buried"):
        ctx.remark("Cards in graveyards can't enter the battlefield.")
        return
    if buried:
        ctx.doubt_unseen_counts()
        card = select.card_object(ctx.game, frame.source.card, 1, "graveyard", frame.you)
        triggers.fire(ctx, "left graveyard", triggers.about([card]))
    marks = frozenset({*([Mark.FROM_GRAVEYARD] if buried else []), *([Mark.UNEARTHED] if effect.unearth else [])})
    like = entering.template(frame.source.card, controller=frame.you, owner=frame.you, marks=marks)
    like = replace(like, tapped=effect.tapped, attacking=effect.attacking, counters=tuple(sorted(effect.counters)))
    frame.it = tuple(entering.enter(ctx, [entering.Arrival(like, 1)], ctx.game.snapshot()))


def spells_to_copy(ctx: Context) -> list[GameObject]:
    """The instants and sorceries that a hero can type as what they copy. They need no longer be on the stack."""
    game = ctx.game
    waiting = (obj.card for obj in select.in_zone(ctx, "stack") if "spell" in obj.words)
    cast = (index for index, card in enumerate(game.cards) if card.for_hero)
    by_name = {game.cards[index].name: index for index in (*cast, *waiting)}
    cards = (select.card_object(game, index, 1, "stack") for index in by_name.values())
    return [
        replace(obj, zone="gone", words=obj.words | {targeting.TO_COPY})
        for obj in cards
        if "permanent" not in obj.words
    ]


@does(a.CopyTargetSpell)
def copy_target_spell(ctx: Context, frame: Frame, effect: a.CopyTargetSpell) -> None:
    """A hero's spell has resolved by the time that they can copy it, so any that they have cast is offered."""
    game = ctx.game
    stack = [] if effect.only_yours else select.in_zone(ctx, "stack")
    waiting = {obj.card: obj.key for obj in stack if "spell" in obj.words}
    cast = [index for index, card in enumerate(game.cards) if card.for_hero]
    if effect.only_yours:
        cast = [item.card for item in game.turn.hero_spells if item.controller == frame.you]
    others = (index for index in dict.fromkeys([*waiting, *cast[::-1]]) if index != frame.source.card)
    spells = [index for index in others if "permanent" not in game.cards[index].words]
    names = [game.cards[index].name for index in spells[:MOST_OFFERED]]
    typed = [game.cards[each.card].name for each in game.asking.named_targets if targeting.is_a_spell_to_copy(each)]
    if typed and typed[0] in names:
        place = names.index(typed[0])
    else:
        optional = names and "permanent" in frame.source.words  # It may have entered with no spell to copy.
        place = ctx.choose("Which spell is copied?", [*names, "Another spell", *(["No spell"] if optional else [])])
    if place > len(names):
        return
    if place == len(names):
        ctx.emit(LeftByHand("Carry out the copy of that spell."))
        _note_unseen_copies(ctx, frame, amounts.value(ctx, frame, effect.count))
        return
    card = entering.as_played_by(game.cards[spells[place]], frame.you)
    key = waiting.get(spells[place], 0)
    seen = as_cast(ctx, spells[place], key)
    x = seen.x if seen else 0
    if a.needs_x(card.abilities) and (not seen or (seen.stage == "waiting" and not x)):  # It has no X yet.
        x = ctx.ask(Question(f"What is X for {card.name}?", 1))
    chosen = modes.of_a_copy(ctx, spells[place], key)
    original = replace(seen or StackItem(0, 0), card=game.index_of(card), count=1, x=x, modes=chosen)
    copy_for_hero(ctx, frame, original, amounts.value(ctx, frame, effect.count), _players_typed_for(ctx, frame, card))
    if not key and _came_too_late_for(ctx, frame, card):
        late = select.name(ctx, frame.source)
        ctx.emit(LeftByHand(f"The original {card.name} resolves after {late} has entered. Apply it to {late} too."))


def may_target_a_hero(tree: tuple[a.Node, ...]) -> bool:
    """Whether a hero could be a target of these abilities, or of a copy of a spell that they make."""
    return "target player" in folding.players_named(tree) or any(
        isinstance(node, a.ByHand | a.ByHandStep | a.CopyTargetSpell)
        or (isinstance(node, a.Target) and node.players == "any")
        or (isinstance(node, a.Enchant) and node.player)
        or (isinstance(node, a.Instruct) and node.targets_a_player)
        for node in a.walk(tree)
    )


def _players_typed_for(ctx: Context, frame: Frame, spell: Card) -> tuple[Player, ...]:
    """The players that a hero typed as a copy's new targets. There are none if a later step could need them."""
    if may_target_a_hero(frame.effects):
        return ()
    typed = tuple(each for each in ctx.game.asking.named_targets if not isinstance(each, GameObject))
    if any(each != HORDE for each in typed) and not may_target_a_hero(spell.abilities):
        ctx.remark(f"{spell.name} can't target a hero, so the copy does not.")
        return ()
    return typed


def _note_unseen_copies(ctx: Context, frame: Frame, count: int) -> None:
    """Sets off what triggers on copying a spell that the bot has not seen. Its type is asked if that could matter."""
    if any(
        players.includes(ctx, each.frame, each.on.who, frame.you) for each in unseen_events.listening(ctx, "copied")
    ):
        kind = "sorcery" if ctx.choose("What kind of spell is it?", ("An instant", "A sorcery")) else "instant"
        spell = GameObject(UNSEEN, 1, "stack", frame.you, words=frozenset({kind}), noun="that spell")
        unseen_events.spell_copied(ctx, spell, count, frame.you)


def _came_too_late_for(ctx: Context, frame: Frame, spell: Card) -> bool:
    """Whether the source copies the spell as it enters, and so has missed what the original did to all of its kind."""
    own = (each for each in ctx.game.cards[frame.source.card].abilities if each.text == frame.text)
    if not any(isinstance(each, a.Triggered) and each.is_on_entering for each in own):
        return False
    kinds = (node.filter for node in a.walk(spell.abilities) if isinstance(node, a.All))
    with ctx.peeking():
        return any(what.zone == "battlefield" and select.fits(ctx, frame, what, frame.source) for what in kinds)


def as_cast(ctx: Context, card: int, key: int) -> StackItem | None:
    """A spell with its X, kicker and overload: the one that waits under this key, or a hero's latest this turn."""
    waiting = (item for item in ctx.game.stack.items if item.key == key and not item.trigger)
    resolved = (item for item in reversed(ctx.game.turn.hero_spells) if item.card == card)
    return next(waiting, None) or next(resolved, None)


def copy_for_hero(ctx: Context, frame: Frame, original: StackItem, count: int, typed: tuple[Player, ...] = ()) -> None:
    """Puts copies of a spell on the stack. Each keeps a target player unless one is `typed`, and chooses others anew.

    A single copy also chooses anew if "any target" was the Horde. Several would cost a menu each.
    """
    assert frame.you != HORDE
    aimed = tuple(target for target in original.targets if not isinstance(target, GameObject))
    wanted = [node for node in a.walk(ctx.game.cards[original.card].abilities) if isinstance(node, a.Target)]
    if count == 1 and aimed == (HORDE,) and any(each.players == "any" for each in wanted):
        aimed = ()
    like = replace(
        original, controller=frame.you, stage="cast", copy=True, held=False, countered=False, targets=typed or aimed
    )
    casting.put_copies_on_stack(ctx, replace(like, origin="stack"), count)
