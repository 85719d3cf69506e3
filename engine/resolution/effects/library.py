"""Effects that look at a library or reorder it: revealing, shuffling, scrying and surveilling."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core import dice, rolls
from engine.core.context import Context
from engine.events import Revealed
from engine.model import abilities as a
from engine.model import english
from engine.model.orders import LibraryTask, SimpleTask, TheirCards
from engine.model.players import HORDE
from engine.queries import amounts, players, select, stand_ins
from engine.resolution import folding, life, triggers, zones
from engine.resolution.effects import unseen_cards
from engine.resolution.effects.registry import does
from engine.resolution.heroes import orders
from engine.state.objects import UNSEEN, GameObject
from engine.state.questions import Question
from engine.state.stack import Frame


@does(a.Reveal)
def reveal(ctx: Context, frame: Frame, effect: a.Reveal) -> None:
    """Reveals cards from the top of each player's library, and makes them the ability's "it" and "the rest"."""
    game = ctx.game
    count = amounts.value(ctx, frame, effect.count)
    who = players.named(ctx, frame, effect.who)
    found: list[GameObject] = []
    seen = 0
    if HORDE in who:
        if not effect.until:
            seen = count
        elif amounts.is_lands(effect.until):
            seen = life.dig(ctx, count)
        else:
            for obj in select.cards(game, "library", game.zones.library):
                if select.total(found) >= count:
                    break
                if select.fits(ctx, frame, replace(effect.until, controller=None), obj):
                    found.append(obj := replace(obj, count=min(obj.count, count - select.total(found))))
                seen += obj.count
    cards = game.zones.library[:seen]
    if cards and not (effect.secretly and frame.you == HORDE):
        ctx.emit(Revealed(tuple(sorted(game.counted_names(cards)))))
    elif cards:
        ctx.remark(f"The Horde looks at {english.counted(len(cards), 'card')} from the top of its library.")
    theirs, shown = [], len(cards)
    for hero in (player for player in who if player != HORDE):
        top = f"the top {'card' if count == 1 else f'{count} cards'} of your library"
        if effect.until:
            wanted = stand_ins.make(ctx, frame, replace(effect.until, zone="command"), count, hero)
            top = f"cards from the top of your library until you reveal {wanted.noun}"
        looks = effect.secretly and frame.you != HORDE
        ctx.order(hero, SimpleTask("look at" if looks else "reveal", TheirCards(top, count, "library")))
        theirs.append(GameObject(UNSEEN, count, "library", hero, noun="those cards" if looks else "the revealed cards"))
        unknown = effect.until and folding.uses(frame.effects).this_way
        asked = Question(f"How many cards does {orders.whom_asked(ctx, (hero,))} reveal?", 2 * count)
        shown += ctx.ask(asked) if unknown else count
    frame.rest = (*select.cards(game, "library", cards), *theirs)
    if effect.until:
        theirs = [replace(obj, noun="the cards found" if count > 1 else "the card found") for obj in theirs]
    frame.it = (*(found if effect.until else select.cards(game, "library", cards)), *theirs)
    frame.this_way, frame.did = shown, bool(frame.rest)


@does(a.Shuffle)
def shuffle(ctx: Context, frame: Frame, effect: a.Shuffle) -> None:
    for player in players.named(ctx, frame, effect.who):
        if player == HORDE:
            ctx.game.zones.library = dice.shuffled(ctx.game, ctx.game.zones.library)
        else:
            ctx.order(player, LibraryTask("shuffle"))


@does(a.Scry)
def scry(ctx: Context, frame: Frame, effect: a.Scry) -> list[Frame]:
    count = amounts.value(ctx, frame, effect.count)
    who = players.named(ctx, frame, effect.who, harmful=False)
    frames = (replace(frame, source=replace(frame.source, controller=player)) for player in who)
    return [step for own in frames for step in _scry(ctx, own, effect, count)]


def _scry(ctx: Context, frame: Frame, effect: a.Scry, count: int) -> list[Frame]:
    """Scries or surveils. The Horde has no way to judge a card, so it keeps them all or rolls for each."""
    game = ctx.game
    seen = min(count, len(game.zones.library)) if frame.you == HORDE else count
    if frame.you != HORDE:
        ctx.order(frame.you, LibraryTask("surveil" if effect.surveil else "scry", count))
    elif game.rules.choices == "random":
        top = game.zones.library[:count]
        shuffled = dice.shuffled(game, top)
        away = shuffled[: rolls.odds(ctx, "surveil" if effect.surveil else "scry", len(top), "away", "kept")]
        objects = select.cards(game, "library", away)
        zones.move(ctx, objects, "graveyard" if effect.surveil else "library", where="bottom")
    if count:
        triggers.acted(ctx, frame, "surveil" if effect.surveil else "scry", seen)
    looked_at = GameObject(UNSEEN, count, controller=frame.you, words=frozenset({"card"}), times=frame.times)
    dug = [unseen_cards.unmilled(looked_at)] if count and effect.surveil else []
    return unseen_cards.follow_up(ctx, frame, "milled", dug, sure=False)
