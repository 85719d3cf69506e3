"""A hero casts a card that the bot knows, such as one of the Horde's, because an effect lets them."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import abilities as a
from engine.model.cards import Card
from engine.model.players import HORDE
from engine.resolution import casting, entering, targeting, triggers, zones
from engine.state.objects import GameObject, Mark, Targeted
from engine.state.questions import Question
from engine.state.stack import Frame, StackItem


def times_kicked(ctx: Context, card: Card, named: tuple[Targeted, ...]) -> int:
    """How often the spell is kicked. Its hero is asked only what its text needs to know."""
    nodes = list(a.walk(card.abilities))
    if a.Value("kicks") in nodes:
        counts = [node.count for node in nodes if isinstance(node, a.Target)]
        typed = sum(each.count if isinstance(each, GameObject) else 1 for each in named)
        likely = typed - 1 if a.Math("+", 1, a.Value("kicks")) in counts else typed if a.Value("kicks") in counts else 0
        return ctx.ask(Question(f"How many times is {card.name} kicked?", max(likely, 0)))
    kicker = any(isinstance(node, a.Filter) and "kicked" in node.has | node.lacks for node in nodes)
    return ctx.choose("Is it kicked?", ("Not kicked", "Kicked")) if kicker else 0


def cast_for_hero(
    ctx: Context,
    frame: Frame,
    objects: list[GameObject],
    *,
    then_exile: bool,
    typed_x: int | None = None,
    named: tuple[Targeted, ...] = (),
) -> None:
    """A hero casts cards that the bot knows, such as the Horde's. An instant or sorcery is read as the hero's.

    `typed_x` and `named` are what they gave, if they named the card.
    """
    game = ctx.game
    for obj in (each for each in objects for _ in range(each.count)):
        card = entering.as_played_by(game.cards[obj.card], frame.you)
        is_permanent = "permanent" in obj.words
        has_x = "X" in card.cost and "without paying" not in frame.text  # A free spell's X is 0 (107.3b).
        x = typed_x if has_x else 0
        if x is None:
            x = ctx.ask(Question(f"What is X for {card.name}?", 0))
        index = obj.card if is_permanent else game.index_of(card)
        item = StackItem(game.stack.new_key(), index, controller=frame.you, stage="cast", copy=True, held=False, x=x)
        item = replace(item, origin="graveyard") if obj.zone == "graveyard" else item
        kicks = times_kicked(ctx, card, named)
        item = replace(item, kicked=bool(kicks), kicks=kicks)
        if "land" not in obj.words:
            casting.count_as_cast(ctx, item, hordes_card=obj.owner == HORDE)
        if obj.zone == "exile":
            triggers.acted(ctx, replace(frame, times=1), a.PLAY_FROM_EXILE)
        one = groups.cut(obj, 1)[0]
        if is_permanent:
            game.asking.named_targets += named
            marks = frozenset({Mark.CAST, *([Mark.KICKED] if kicks else [])})
            entering.from_zones(ctx, [one], entering.template(0, x=x, kicks=kicks, marks=marks), frame.you)
            continue
        game.turn.hero_spells += (item,)
        if targeting.announce(ctx, casting.spell_of(ctx, item), named, item.key):
            game.stack.triggered += (replace(item, targets=named),)
        to: a.Zone = "exile" if then_exile else "graveyard"
        if one.zone != to:
            zones.move(ctx, [one], to)
    _use_up_permission(ctx, frame, objects)


def _use_up_permission(ctx: Context, frame: Frame, cast: list[GameObject]) -> None:
    """Takes the cards that were cast out of a lasting "you may cast them", which ends with the last of them."""
    lasting = list(ctx.game.lasting)
    for place, each in enumerate(lasting):
        lets_cast = any(isinstance(node, a.CastCards) for node in a.walk(each.ability))
        if lets_cast and each.frame.source == frame.source and {o.card for o in each.frame.it} & {o.card for o in cast}:
            used = {obj.card: obj.count for obj in cast}
            left = (replace(obj, count=obj.count - used.pop(obj.card, 0)) for obj in each.frame.it)
            rest = tuple(obj for obj in left if obj.count > 0)
            lasting[place : place + 1] = [replace(each, frame=replace(each.frame, it=rest))] if rest else []
            break
    ctx.game.lasting = tuple(lasting)
