"""Whose permanent an Aura of the Horde's belongs on (A7)."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import IT, SELF, THAT, Ability
from engine.oracle.drafts.nodes import ATTACHED
from engine.oracle.drafts.trees import find, holds, occurs
from engine.queries.harm import harms, hurts

_HOST = (ATTACHED, THAT)
_ITS_PLAYER = ("its controller", "that player")


def sided(abilities: tuple[Ability, ...], *, hero: bool) -> tuple[Ability, ...]:
    """With its "enchant" marked as helpful or not, or left by hand if it is both."""
    enchant = next((each for each in abilities if isinstance(each, a.Enchant) and not each.player), None)
    if not enchant:
        return abilities
    signs = set(_signs(abilities))
    grows = {sign for each in abilities if (sign := _grows(each)) is not None}
    if enchant.filter.controller:
        signs = {enchant.filter.controller == "you"}
    elif any(theft.what == ATTACHED for theft in find(abilities, a.GainControl)):
        signs = {False}
    elif grows:
        signs = grows
    new: Ability = replace(enchant, helpful=False not in signs)
    if not hero and (len(signs) > 1 or (not signs and holds(abilities, a.ByHand))):
        new = a.ByHand(text=enchant.text)
    return tuple(new if each is enchant else each for each in abilities)


def _grows(ability: Ability) -> bool | None:
    """A plain change of size says more than anything else on the card."""
    if not (isinstance(ability, a.Static) and ability.what == ATTACHED) or ability.condition:
        return None
    power, toughness = ability.change.power, ability.change.toughness
    if not (isinstance(power, int) and isinstance(toughness, int) and (power or toughness)):
        return None
    return toughness >= 0 and power >= 0


def _signs(abilities: tuple[Ability, ...]) -> Iterator[bool]:
    """For each thing that it does to its host or the host's controller, whether that helps."""
    for ability in abilities:
        if isinstance(ability, a.Static) and ability.what == ATTACHED:
            granted = {sign for gain in ability.change.gains for sign in _effects(gain, (SELF,), ("you",))}
            idle = ability.change.gains and all(isinstance(gain, a.Activated | a.Idle) for gain in ability.change.gains)
            yield from {False} if hurts(ability.change) else granted if granted or idle else {True}
        elif isinstance(ability, a.DamageRule) and not ability.times and ATTACHED in (ability.source, ability.to):
            yield ability.source != ATTACHED
        elif isinstance(ability, a.Triggered):
            held = () if holds(ability, a.Target | a.Some | a.Create | a.All | a.Reveal) else (IT,)
            if occurs(ATTACHED, ability):
                yield from _effects(ability, (*_HOST, *held), _ITS_PLAYER)
            on_a_hit = any(on.what == ATTACHED and on.event == "hit player" for on in ability.on)
            if on_a_hit and holds(ability, a.Discard | a.Draw | a.Create):
                yield True


def _effects(ability: Ability, host: tuple[a.Ref, ...], players: tuple[str, ...]) -> Iterator[bool]:
    if isinstance(ability, a.Activated):
        return
    hits = isinstance(ability, a.Triggered) and any(on.event == "hit player" for on in ability.on)
    whose = tuple(who for who in players if not (hits and who == "that player"))
    for node in a.walk(ability):
        match node:
            case _ if getattr(node, "what", None) in host and (harmful := harms(node)) is not None:
                yield not harmful
            case a.Damage() if node.to in host or node.who in whose:
                yield False
            case a.Life() if node.who in whose:
                yield node.how == "gain"
            case a.Sacrifice() | a.Discard() | a.Mill() if node.who in whose:
                yield False
