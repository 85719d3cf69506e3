"""What the bot does not know of a plain creature, which a hero has described by little more than its size."""

from __future__ import annotations

from functools import lru_cache

from msgspec.structs import replace

from engine.core.characteristics import ALL_COLORS, fits_words
from engine.core.context import Context
from engine.model import english
from engine.model.abilities import Filter
from engine.model.cards import Card
from engine.queries import select
from engine.state.objects import GameObject, Mark
from engine.state.questions import Question
from engine.state.stack import Frame

_OF_COLOR = ALL_COLORS | {"colorless", "monocolored", "multicolored"}
OF_COUNTERS = frozenset({"with +1/+1 counter", "with counter"})


def certain_part(ctx: Context, what: Filter, obj: GameObject) -> Filter:
    """The filter without whatever the creature's description leaves open: colour, mana value, and being a token.

    A type or a keyword that its hero did not give is taken to be absent. A size that is given only for one combat may
    include +1/+1 counters.
    """
    certain = _described_part(what, ctx.game.cards[obj.card])
    if Mark.UNDECLARED in obj.words and (unseen := what.has & (OF_COUNTERS - obj.words)):
        return replace(certain, has=certain.has - unseen)
    return certain


@lru_cache(maxsize=4096)
def _described_part(what: Filter, card: Card) -> Filter:
    def is_known(word: str) -> bool:
        if word in _OF_COLOR:
            return bool(card.colors)

        return word != "token" or card.token

    known_stats = {"power": card.power, "toughness": card.toughness, "mana value": card.token}
    limits = tuple(limit for limit in what.limits if known_stats.get(limit.stat, True))
    either = what.either if all(_described_part(option, card) == option for option in what.either) else ()
    has, lacks = (frozenset(filter(is_known, words)) for words in (what.has, what.lacks))
    return replace(what, has=has, lacks=lacks, limits=limits, either=either)


def may_hide_counters(obj: GameObject) -> bool:
    """Whether it was given only by its size in an attack or a block, which says nothing of its counters."""
    return {Mark.UNDECLARED, "plain"} <= obj.words


def is_a_card(ctx: Context, obj: GameObject) -> bool:
    """Whether an object that has left the battlefield was no token of a hero's. They are asked if they did not say."""
    return "plain" not in obj.words or select.fits(ctx, Frame((), obj), Filter(lacks=frozenset({"token"})), obj)


def ask_whether(ctx: Context, frame: Frame, what: Filter, obj: GameObject) -> bool:
    """Asks whether the creature fits. The likely answer is that it has nothing but what its hero gave."""
    kind = english.counted(1, english.noun(select.spelt_out(ctx, frame, what)))
    likely = fits_words(what, obj.words) and not what.limits
    if ctx.peek:  # A static ability takes the likely answer, and its result is marked as unsure.
        ctx.peek.unsure = True
        return likely
    text = f"Is the hero in seat {obj.controller}'s {select.name(ctx, obj)} {kind}?"
    return bool(ctx.recall(Question(text, 1 if likely else 0, kind="yes/no")))
