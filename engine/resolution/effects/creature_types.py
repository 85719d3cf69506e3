"""The choice of a creature type."""

from __future__ import annotations

from collections import Counter

from engine.core import dice, groups
from engine.core.characteristics import is_creature_type
from engine.core.context import Context
from engine.events import Rolled
from engine.model import abilities as a
from engine.model import harm
from engine.model.players import HORDE, Player
from engine.oracle.drafts.vocabulary import CREATURE_TYPES
from engine.queries import players, select
from engine.resolution.effects.registry import does
from engine.resolution.heroes import orders
from engine.state.stack import Frame

PAGE = 24  # options in a menu, which has room for one more
_COMMON = ("Human", "Elf", "Wizard", "Soldier")  # among the creatures that heroes play
_BUILT_AROUND = (*_COMMON, "Dragon", "Zombie", "Vampire", "Goblin", "Merfolk", "Dinosaur", "Angel", "Knight")


@does(a.ChooseType)
def choose_type(ctx: Context, frame: Frame, effect: a.ChooseType) -> None:
    choosers = players.named(ctx, frame, effect.who)
    if frame.you != HORDE and choosers == (frame.you,) and not _is_read(ctx, frame):
        return
    chosen = (_type_for_hero(ctx, frame, who) if who else _type_for_horde(ctx, frame) for who in choosers)
    frame.chosen = " ".join(dict.fromkeys(filter(None, chosen)))
    groups.update(ctx.game, [frame.source], chosen=frame.chosen)


def _nodes(ctx: Context, frame: Frame) -> list[a.Node]:
    """All that the bot plays of the card."""
    source = frame.source
    card = ctx.game.face(source.permanent) if source.permanent else ctx.game.cards[source.card]
    return list(a.walk((*frame.effects, *card.abilities, *(card.back.abilities if card.back else ()))))


def _is_for_own_cards(ctx: Context, frame: Frame) -> bool:
    """Whether the chosen type matters only among the cards of the ability's controller.

    That takes in the spells that they cast, the cards that they look at, a type that the card itself takes on, and the
    creatures that it spares.
    """
    nodes = _nodes(ctx, frame)
    if any(_takes_the_type(node) or _spares_the_type(node) for node in nodes):
        return True
    own = [node.what for node in nodes if isinstance(node, a.On) and node.who == "you"]
    own += [node.filter for node in nodes if isinstance(node, a.Is)]
    filters = (node for node in nodes if isinstance(node, a.Filter) and "chosen type" in node.has)
    return {"you" if each in own else each.controller for each in filters} == {"you"}


def _takes_the_type(node: a.Node) -> bool:
    return isinstance(node, a.Static) and node.what == a.SELF and "chosen type" in node.change.add_words


def _spares_the_type(node: a.Node) -> bool:
    return isinstance(node, a.Filter) and "chosen type" in node.lacks


def _is_read(ctx: Context, frame: Frame) -> bool:
    """Whether anything that the bot plays of the card goes by the chosen type."""
    nodes = _nodes(ctx, frame)
    sought = (node.has | node.lacks for node in nodes if isinstance(node, a.Filter))
    given = (node.add_words for node in nodes if isinstance(node, a.Change))
    return any("chosen type" in words for words in (*sought, *given))


def _harms_the_type(ctx: Context, frame: Frame) -> bool:
    """Whether the card harms permanents of the chosen type, and not only its controller's."""
    for node in _nodes(ctx, frame):
        harmful = harm.hurts(node.change) if isinstance(node, a.Static) else harm.harms(node)
        aimed = getattr(node, "to" if isinstance(node, a.Damage) else "what", None) if harmful else None
        kinds = (each for each in a.walk(aimed) if isinstance(each, a.Filter) and "chosen type" in each.has)
        if any(each.zone == "battlefield" and each.controller != "you" and not each.among for each in kinds):
            return True
    return False


def _types_to_harm(ctx: Context) -> Counter[str]:
    """The types of which the heroes have declared more than the Horde has, or else a common one that it lacks."""
    own = _types(ctx, "battlefield", HORDE)
    theirs = sum((_types(ctx, "battlefield", hero) for hero in ctx.game.seats), Counter[str]())
    return theirs - own or Counter([min(_COMMON, key=own.__getitem__)])


def _type_for_horde(ctx: Context, frame: Frame) -> str:
    """The commonest of its own creature types, or one of them at random. For harm it takes the heroes' (A7)."""
    own = (_types(ctx, zone, HORDE) for zone in ("battlefield", "graveyard", "library"))
    counts = _types_to_harm(ctx) if _harms_the_type(ctx, frame) else next(filter(None, own), None)
    if not counts:
        return ""
    kinds, numbers = zip(*counts.most_common(), strict=True)
    kind: str = kinds[dice.pick(ctx.game, 1, numbers).index(1) if ctx.game.rules.choices == "random" else 0]
    ctx.emit(Rolled("creature type", ((kind, 1),)))
    return kind


def _types(ctx: Context, zone: a.Zone, player: Player) -> Counter[str]:
    """How many of a player's known cards in the zone have each creature type."""
    counts = Counter[str]()
    for obj in select.in_zone(ctx, zone):
        if obj.controller == player and "planeswalker" not in obj.words:
            counts.update(dict.fromkeys(sorted(filter(is_creature_type, obj.words)), obj.count))
    return counts


def _type_for_hero(ctx: Context, frame: Frame, hero: Player) -> str:
    """Offers the types of the Horde's creatures and of the hero's own, and then every type, a page at a time.

    A permanent that rewards their own cards also offers the types that decks are built around, for cards still to come.
    """
    hordes = _types(ctx, "battlefield", HORDE) or _types(ctx, "graveyard", HORDE)
    own = _types(ctx, "battlefield", hero)
    to_come = Counter(_BUILT_AROUND if frame.source.permanent else ())
    likeliest_first = (own or to_come, hordes, to_come) if _is_for_own_cards(ctx, frame) else (hordes, own)
    seen = (kind for counts in likeliest_first for kind, _ in counts.most_common(PAGE // 2))
    kinds = list(dict.fromkeys(seen))[:PAGE]
    text = f"Which creature type does {orders.whom_asked(ctx, (hero,))} choose?"
    place = ctx.choose(text, [*kinds, "Another type"])
    if place < len(kinds):
        return kinds[place]
    every = sorted(CREATURE_TYPES)
    pages = [every[start : start + PAGE] for start in range(0, len(every), PAGE)]
    page = pages[ctx.choose(text, (f"{page[0]} to {page[-1]}" for page in pages))]
    return page[ctx.choose(text, page)]
