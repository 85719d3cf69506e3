"""What a deck's cards and abilities do not do under its rules, and which setting would change that."""

from typing import NamedTuple

from engine import oracle, view
from engine.game import new_game
from engine.model import abilities as a
from engine.model import activated
from engine.model.cards import Card
from engine.model.rules import Rules

_RULING = "only a ruling would change that"
# Keywords that stand for an activated ability of a permanent, and that only a hero uses.
_NEVER_ACTIVATED = ("reconfigure", "specialize", "craft with", "fortify", "transfigure", "crew ", "saddle ")


class Unused(NamedTuple):
    text: str
    remedy: str  # such as "set activations on"


def unused(card: Card, rules: Rules) -> tuple[Unused, ...]:
    """The abilities of a card that was read for the Horde, which it never uses under these rules."""
    found = (Unused(each.text, remedy) for each in card.abilities if (remedy := _remedy(card, each, rules)))
    return tuple(dict.fromkeys(found))


def _remedy(card: Card, ability: a.Ability, rules: Rules) -> str:
    """What would make the Horde use an ability, or nothing if it does."""
    match ability:
        case a.Activated() if not activated.regenerates(ability):
            if ability.effects and not activated.is_worth_using(ability, "creature" in card.words):
                return _RULING
            if not rules.activations:
                return "set activations on" + ("" if ability.effects else ", and play it by hand")
        case a.Idle() if ability.text.lower().startswith(_NEVER_ACTIVATED):
            return _RULING
        case a.Keyword("flashback" | "unearth") if not rules.flashback:
            return "set flashback on"
        case a.Spell() | a.Triggered() if rules.life_gain == "nothing" and _only_gains_life(ability.effects):
            return "set life_gain to top or bottom"
    return ""


def _only_gains_life(effects: tuple[a.Effect, ...]) -> bool:
    return bool(effects) and all(isinstance(e, a.Life) and (e.who, e.how) == ("you", "gain") for e in effects)


def does_nothing(card: Card, rules: Rules) -> str:
    """If the card neither fights nor has an ability that is used, what would change that. Otherwise nothing."""
    remedies = [each.remedy for each in unused(card, rules)]
    if "creature" in card.words:
        if rules.defenders_block or not any(isinstance(k, a.Keyword) and k.name == "defender" for k in card.abilities):
            return ""
        remedies.append("set defenders_block on")
    if card.by_hand or not all(isinstance(k, a.Idle | a.Keyword) or _remedy(card, k, rules) for k in card.abilities):
        return ""
    if card.back and card.layout != "transform" and not does_nothing(card.back, rules):
        return ""
    return ", or ".join(dict.fromkeys(remedy for remedy in remedies if remedy != _RULING)) or _RULING


def by_hand(card: Card, rules: Rules) -> tuple[str, ...]:
    """The card's text that is left to the table under these rules."""
    return card.by_hand + (card.unread_activations if rules.activations else ())


def not_understood(abilities: tuple[str, ...]) -> list[str]:
    """Those of a ruleset's or a deck's own abilities that are left to the table, in whole or in part."""

    def is_left(text: str) -> bool:
        game, _ = new_game([Card("Blank", "Artifact")], Rules(abilities=(text,)), 1, 0)
        read = oracle.read(Card("Rules", "Emblem", text=text))
        return bool(read.by_hand) or any(notice.kind == "by hand" for notice in view.notices(game))

    return list(filter(is_left, abilities))
