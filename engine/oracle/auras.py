"""Decides whether an Aura helps or harms, and so on whose permanent the Horde puts it (A7)."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import IT, SELF, THAT, Ability
from engine.model.harm import harms, hurts
from engine.oracle.drafts.nodes import ATTACHED
from engine.oracle.drafts.trees import contains, find, occurs

_BONUS = re.compile(r"Enchanted creature gets ([-+]\w+/[-+]\w+)(?!.*Otherwise)")
_HOST = (ATTACHED, THAT)
_ITS_PLAYER = ("its controller", "that player")


def with_aura_side(abilities: tuple[Ability, ...], *, hero: bool) -> tuple[Ability, ...]:
    """Marks an Aura's enchant ability as helpful or harmful. The Horde's is left by hand if that is unclear."""
    enchant = next((each for each in abilities if isinstance(each, a.Enchant) and not each.player), None)
    if not enchant:
        return abilities
    if not hero and "land" in enchant.filter.has and any(map(_animates_its_host, abilities)):
        return tuple(replace(each, animates=True) if each is enchant else each for each in abilities)
    verdicts = set(_helps_or_harms(abilities))
    grows = {verdict for each in abilities if (verdict := _grows(each)) is not None}
    if enchant.filter.controller:
        verdicts = {enchant.filter.controller == "you"}
    elif _takes_its_host(abilities) or (hero and _serves_on_a_foe(abilities)):
        verdicts = {False}
    elif grows:
        verdicts = grows
    elif not hero and any(map(_may_disarm, abilities)):
        verdicts = {False}
    new: Ability = replace(enchant, helpful=False not in verdicts)
    if not hero and (len(verdicts) > 1 or (not verdicts and contains(abilities, a.ByHand))):
        new = a.ByHand(text=enchant.text)
    return tuple(new if each is enchant else each for each in abilities)


def _animates_its_host(ability: Ability) -> bool:
    on_its_host = isinstance(ability, a.Static) and ability.what == ATTACHED and not ability.condition
    return on_its_host and any("creature" in change.add_words for change in find(ability, a.Change))


def _may_disarm(ability: Ability) -> bool:
    """Whether it stops its host's damage, or hurts one that is not of the right kind, whatever else the Aura does."""
    match ability:
        case a.DamageRule(source=a.Ref("attached"), times=0, to=None, who=None):
            return True
        case a.Static(a.Ref("attached"), change, a.Not(a.Is())):
            return hurts(change)
    return False


def _takes_its_host(abilities: tuple[Ability, ...]) -> bool:
    return any(theft.what == ATTACHED for theft in find(abilities, a.GainControl))


def _serves_on_a_foe(abilities: tuple[Ability, ...]) -> bool:
    """Whether it keeps its host from attacking you, or takes its card. A hero is then offered both sides."""
    kept_off = any(rule.kind == "can't be attacked" and rule.what == ATTACHED for rule in find(abilities, a.RuleEffect))
    return kept_off or any(move.yours and move.what in _HOST for move in find(abilities, a.Move))


def _grows(ability: Ability) -> bool | None:
    """Whether the ability makes the enchanted creature larger or smaller, or None if it does not plainly do either.

    This outweighs everything else on the card.
    """
    if isinstance(ability, a.ByHand) and (bonus := _BONUS.match(ability.text)):
        return "-" not in bonus[1]
    if not (isinstance(ability, a.Static) and ability.what == ATTACHED) or ability.condition:
        return None
    power, toughness = ability.change.power, ability.change.toughness
    if not (isinstance(power, int) and isinstance(toughness, int) and (power or toughness)):
        return None
    return toughness >= 0 and power >= 0


def _helps_or_harms(abilities: tuple[Ability, ...]) -> Iterator[bool]:
    """Yields, for each thing that the Aura does to the enchanted permanent or its controller, whether it helps."""
    for ability in abilities:
        if isinstance(ability, a.Static) and ability.what == ATTACHED:
            granted = {verdict for gain in ability.change.gains for verdict in _effects_help(gain, (SELF,), ("you",))}
            idle = ability.change.gains and all(isinstance(gain, a.Activated | a.Idle) for gain in ability.change.gains)
            yield from {False} if hurts(ability.change) else granted if granted or idle else {True}
        elif isinstance(ability, a.DamageRule) and not ability.times and ATTACHED in (ability.source, ability.to):
            yield ability.source != ATTACHED
        elif isinstance(ability, a.Triggered):
            held = () if contains(ability, a.Target | a.Some | a.Create | a.All | a.Reveal) else (IT,)
            if occurs(ATTACHED, ability):
                yield from _effects_help(ability, (*_HOST, *held), _ITS_PLAYER)
            on_a_hit = any(on.what == ATTACHED and on.event == "hit player" for on in ability.on)
            if on_a_hit and contains(ability, a.Discard | a.Draw | a.Create):
                yield True


def _effects_help(ability: Ability, host: tuple[a.Ref, ...], players: tuple[str, ...]) -> Iterator[bool]:
    """Yields, for each effect of the ability on `host` or `players`, whether it helps them."""
    if isinstance(ability, a.Activated):
        return
    hits = isinstance(ability, a.Triggered) and any(on.event == "hit player" for on in ability.on)
    whose = tuple(who for who in players if not (hits and who == "that player"))
    has_a_way_out = any(offer.who in whose for offer in find(ability, a.May))
    for node in a.walk(ability):
        match node:
            case a.Tap(how="untap") if has_a_way_out:
                continue
            case _ if getattr(node, "what", None) in host and (harmful := harms(node)) is not None:
                yield not harmful
            case a.Damage() if node.to in host or node.who in whose:
                yield False
            case a.Life() if node.who in whose:
                yield node.how == "gain"
            case a.Sacrifice() | a.Discard() | a.Mill() if node.who in whose:
                yield False
