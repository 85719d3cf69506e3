"""Reads a hero's additional costs, and the ways of casting that change what their card does."""

from __future__ import annotations

import re

from msgspec.structs import replace

from engine.model import abilities as a
from engine.oracle.drafts.nodes import Effects, Unread
from engine.oracle.drafts.shorthand import TAPS_UNSEEN
from engine.oracle.drafts.trees import rewrite
from engine.oracle.heroes.own_cards import is_own_sentence
from engine.oracle.heroes.own_rules import is_own_rule
from engine.oracle.pronouns.settler import Settler
from engine.oracle.sequences import read_effects

ADDITIONAL_COST = "As an additional cost to cast ~, "
_OWN_COST = re.compile(
    r"once|forage|(discard|reveal|mill|collect|choose|waterbend) .*|behold (?!.*exile).*|pay (?!.*\blife\b).*"
    r"|(exile|put|return) .*\bcards?\b.* (from|of) your (graveyard|hand|library).*|exile your graveyard"
    r"|(tap|untap|return) (?!.*\b(creature|artifact|permanent))"
    r".*\b(land|Plain|Island|Swamp|Mountain|Forest|Clue|Food|Treasure)s?\b.*",
    re.IGNORECASE,
)
_EITHER = re.compile(r",? or (?=(?:pay|discard|sacrifice|exile|reveal|tap) )")
# These change a creature, a token or a spell's effect when a hero uses them, and the bot does not play that.
_UNPLAYED = re.compile(
    r"(awaken|craft with|disturb|forecast|more than meets|prototype"
    r"|specialize|splice)\b|.* you cast ha(s|ve) (casualty|blitz|evoke)|.* has (encore|scavenge)"
    r"|.* from your opening hand\. If you do, .*\b(opponent|life|token)",
    re.IGNORECASE,
)
# With these a hero taps creatures, and tells the bot nothing.
_TAPS_CREATURES = re.compile(r"Saddle \d|.* you cast .*ha(s|ve) convoke|[^:]*\bTap \w+ untapped [^:]*: Add ")


def is_own_cost(cost: str) -> bool:
    """Whether a hero pays it with nothing that the bot keeps track of. The bot pays any other, or does not read it."""
    return bool(_OWN_COST.fullmatch(cost.removeprefix("you may ")))


def additional_cost(text: str, settler: Settler) -> a.Ability:
    """A cost that takes life or a permanent is paid as the spell is cast. Any other is the hero's own business."""
    cost, _, discount = text.removeprefix(ADDITIONAL_COST).removesuffix(".").partition(". ")
    if discount and not is_own_rule(discount):
        raise Unread(text)
    ways = _EITHER.split(cost)
    if all(map(is_own_cost, ways)):
        return a.Idle(text=text)
    modes = tuple(a.Mode(each.capitalize(), _paid(each, settler.branch())) for each in ways)
    effects = modes[0].effects if len(modes) == 1 else (a.Modal(modes),)
    return a.Triggered((a.On("cast", a.SELF),), (a.Pay(effects),), text=text)


def _paid(cost: str, settler: Settler) -> Effects:
    if is_own_cost(cost) or is_own_sentence(cost, pronouns_are_own=False):
        return (a.Instruct("you", cost),)
    return read_effects(f"{cost}.", settler)


def with_costs_for_a_hero(abilities: tuple[a.Ability, ...]) -> tuple[a.Ability, ...]:
    """Leaves by hand the idle text that matters for a hero, and lets entwine and escalate choose every mode.

    It also notes a cost for which they tap creatures out of the bot's sight.
    """
    if any(isinstance(each, a.Idle) and each.text.startswith(("Entwine", "Escalate")) for each in abilities):
        abilities = rewrite(
            abilities, lambda node: replace(node, most=len(node.modes)) if isinstance(node, a.Modal) else None
        )
    idle = (each.text for each in abilities if isinstance(each, a.Idle))
    if taps := next(filter(_TAPS_CREATURES.match, idle), None):
        abilities += (replace(TAPS_UNSEEN, text=taps),)
    return tuple(
        a.ByHand(text=each.text) if isinstance(each, a.Idle) and _UNPLAYED.match(each.text) else each
        for each in abilities
    )
