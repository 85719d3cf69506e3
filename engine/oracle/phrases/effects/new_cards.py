"""What only cards of MTG Arena do: conjuring cards, and changing them perpetually. Only the Horde's are read."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import SELF, Amount, Is, Move, Objects, On, Perpetually, Triggered
from engine.oracle.drafts.nodes import Abilities, AbilityText, Effects, abilities_by_side, by_side
from engine.oracle.drafts.shorthand import lacking, plus
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.keywords import keyword, plain_keyword
from engine.oracle.phrases.effects.permanent_actions import effect


@effect.phrase("conjure <how much> (card named ~|duplicate of <selector>) <destination>")
def _conjure(count: Amount, like: Objects | None, move: Move) -> Effects:
    return (by_side(replace(move, what=like or SELF, conjured=count), None),)


for_good = Symbol[Perpetually]("change for good")
for_good("gets <bonus>", lambda bonus: Perpetually(SELF, *bonus))
for_good("<change for good> [,] and [perpetually] <change for good>", lambda first, more: _joined(first, more))


@for_good.phrase("gains <keywords>")
def _gains(abilities: Abilities) -> Perpetually | None:
    """They are written on the card, so each must have words of its own."""
    lines = (
        f"{each.words.removesuffix('.')}."
        if isinstance(each, AbilityText) and not each.text
        else getattr(each, "text", "")
        for each in abilities
    )
    gains = tuple(dict.fromkeys(line.replace("~", "this card") for line in lines))
    return Perpetually(SELF, gains=tuple(line[0].upper() + line[1:] for line in gains)) if all(gains) else None


def _joined(first: Perpetually, more: Perpetually) -> Perpetually:
    return Perpetually(
        SELF, plus(first.power, more.power), plus(first.toughness, more.toughness), first.gains + more.gains
    )


@effect.phrase("<objects> [each] perpetually <change for good>")
def _perpetually(what: Objects, change: Perpetually) -> Effects:
    return (by_side(replace(change, what=what), None),)


# The creature loses the keyword first, so that its duplicate is without it too.
_DOUBLES = (Perpetually(SELF, gains=("This card loses double team.",)), Move(SELF, "hand", conjured=1))
_DOUBLE_TEAM = Triggered((On("attacked", SELF),), _DOUBLES, Is(SELF, lacking("token")), text="double team")
keyword("double team", (*plain_keyword("double team"), *abilities_by_side((_DOUBLE_TEAM,), None)))
