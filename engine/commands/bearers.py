"""Finds the creature that bears an Aura or Equipment of a hero's, when an attack or a block first names it (H6)."""

from __future__ import annotations

from engine.core import groups
from engine.core.context import Context
from engine.model import ids
from engine.model.abilities import Enchant, Ref, Static, Triggered, walk
from engine.model.ids import Ids
from engine.model.players import HORDE
from engine.queries import layers, select
from engine.resolution.effects import permanents
from engine.state.objects import GameObject, Mark
from engine.state.questions import Question

_BEARER = Ref("attached")


def find_among(ctx: Context, new: Ids) -> Ids:
    """Asks whether these like creatures bear what their hero has attached to an undeclared one. Returns them."""
    loose = (p.ids for p in ctx.game.zones.battlefield if Mark.ON_UNDECLARED in p.marks and p.controller != HORDE)
    for attachments in select.on_battlefield(ctx, ids.join(*loose)):
        for place in range(attachments.count):
            (attachment,) = select.on_battlefield(ctx, ids.between(groups.serials([attachments]), place, place + 1))
            found = (obj for obj in select.on_battlefield(ctx, new) if _is_worth_asking(ctx, attachment, obj))
            if not (bearer := next((obj for obj in found if _bears(ctx, obj, attachment)), None)):
                break
            _attach(ctx, attachment, groups.cut(bearer, 1)[0])
    return new


def _is_worth_asking(ctx: Context, attachment: GameObject, creature: GameObject) -> bool:
    """A size already has the boosts and keywords that its creature is given, so there only a trigger matters."""
    abilities = ctx.game.cards[attachment.card].abilities
    wanted = (each.filter for each in abilities if isinstance(each, Enchant))
    fits = all(any(option.has <= creature.words for option in what.either or (what,)) for what in wanted)
    if attachment.controller != creature.controller or not fits:
        return False
    given = (
        gain for each in abilities if isinstance(each, Static) and each.what == _BEARER for gain in each.change.gains
    )
    return (
        "plain" not in creature.words
        or any(isinstance(each, Triggered) and _BEARER in walk(each.on) for each in abilities)
        or any(isinstance(each, Triggered) for each in given)
    )


def _bears(ctx: Context, creatures: GameObject, attachment: GameObject) -> bool:
    name = select.name(ctx, creatures)
    if creatures.count > 1:
        name = f"one of the {creatures.count:,} {name} creatures"
    elif "plain" in creatures.words:
        name = f"the {name}"
    if creatures.permanent and creatures.permanent.host:
        name += " too"
    return bool(ctx.ask(Question(f"Is {select.name(ctx, attachment)} attached to {name}?", 1, kind="yes/no")))


def _attach(ctx: Context, attachment: GameObject, bearer: GameObject) -> None:
    """A size that its hero gave stays as it is, since it has the boost counted in."""
    own = groups.serials([bearer])
    groups.attach(ctx.game, [attachment], permanents.make_a_host(ctx, bearer, aura="Aura" in attachment.words))
    if "plain" in bearer.words:
        layers.learn_sizes(ctx, select.on_battlefield(ctx, own))
        (now,) = select.on_battlefield(ctx, own)
        groups.resize(
            ctx.game, own, (bearer.power or 0) - (now.power or 0), (bearer.toughness or 0) - (now.toughness or 0)
        )
