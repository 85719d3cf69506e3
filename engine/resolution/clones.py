"""Lets a hero's permanent enter as a copy of another."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core.context import Context
from engine.events import LeftByHand
from engine.model.abilities import EntersAsCopy
from engine.model.players import HORDE
from engine.queries import amounts, select, targets
from engine.resolution import entering
from engine.state.objects import AppliedChange, Permanent
from engine.state.stack import Frame

MOST_OFFERED = 24  # A menu has room for one more.


def as_it_enters(ctx: Context, like: Permanent) -> Permanent:
    """The permanent that is about to enter, as a copy if it has such an ability and its hero picks an original."""
    card = ctx.game.cards[like.card]
    ability = next((each for each in card.abilities if isinstance(each, EntersAsCopy)), None)
    if not ability or like.controller == HORDE:
        return like
    frame = Frame((), select.card_object(ctx.game, like.card, 1, "stack", like.controller))
    fitting = select.fitting(ctx, frame, ability.what, guessing=True)
    models = list({obj.card: obj for obj in fitting}.values())[:MOST_OFFERED]
    labels = [targets.label(ctx, obj) for obj in models]
    place = ctx.choose(f"What does {card.name} copy?", [*labels, "Something else"])
    if place == len(models):
        ctx.emit(LeftByHand("Declare the card that it copies in its place.", source=card.name))
        return like
    model = models[place].permanent
    assert model
    copied = ctx.game.index_of(entering.as_played_by(ctx.game.face(model), like.controller))
    changes = (AppliedChange(amounts.with_numbers(ctx, frame, ability.change), "forever"),) if ability.change else ()
    return replace(like, card=copied, changes=like.changes + changes, tapped=like.tapped or ability.tapped)
