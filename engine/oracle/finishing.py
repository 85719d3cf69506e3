"""Finishes the draft of a triggered or static ability, and refuses one that the engine would play wrongly."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import SELF, THAT, Ability, Filter, Ref
from engine.oracle.drafts.nodes import (
    ATTACHED,
    IN_COMMAND_ZONE,
    IN_COMMAND_ZONE_OR_PLAY,
    IN_GRAVEYARD,
    IT_WORD,
    NEVER,
    Abilities,
    BySide,
    Effects,
    EffectText,
    Pronoun,
    Unread,
)
from engine.oracle.drafts.trees import contains, find, occurs, rewrite
from engine.oracle.phrases.basics.nouns import merged
from engine.oracle.pronouns.adjustments import is_plain_anthem
from engine.oracle.pronouns.mentions import Mention
from engine.oracle.pronouns.settler import Settler
from engine.oracle.sequences import (
    read_effects,
)


def finish_effects(effects: Effects, settler: Settler) -> Effects:
    """Finishes an ability's effects, which may still be text."""
    return read_effects(effects[0].words, settler) if isinstance(effects[0], EffectText) else settler.whole(effects)


def finish_triggered(ability: a.Triggered, settler: Settler, *, equipment: bool) -> Ability:
    """Finishes a triggered ability. It is Idle if it can never trigger."""
    sided = rewrite(ability.on, lambda on: on.side(hero=settler.hero) if isinstance(on, BySide) else on)
    ons = tuple(on for on in sided if not _never(on, hero=settler.hero, equipment=equipment))
    if not ons:
        return a.Idle()
    if settler.hero:
        ons = tuple(_for_a_hero(on) for on in ons)
    else:  # The Horde's own never block, so this is about the heroes' blockers, or one that its Aura is on.
        ons = tuple(_for_a_hero(on) if _is_a_plain_block(on) else on for on in ons)
    if any(_unseen(on, hero=settler.hero) for on in ons):
        raise Unread
    ons = settler.fill(_with_shared_foe(ons))
    settler.note_trigger(ons)
    condition = ability.condition
    match condition:
        case a.Joined("and", (first, rest)) if first == IN_GRAVEYARD and not settler.hero:
            settler.from_graveyard, condition = True, rest
        case _ if condition == IN_GRAVEYARD:
            settler.from_graveyard, condition = True, None
    if settler.from_graveyard:
        settler.mention(SELF)
    condition = condition and settler.condition(condition)
    if condition == NEVER:
        return a.Idle()
    zone: a.Zone = "command" if condition in (IN_COMMAND_ZONE, IN_COMMAND_ZONE_OR_PLAY) else "battlefield"
    if condition in (a.Not(NEVER), IN_COMMAND_ZONE_OR_PLAY):
        condition = None
    effects = finish_effects(ability.effects, settler)
    if any(on.event == "targeted" and on.grouped for on in ons) and (
        contains(effects, a.CopySpell) or occurs(a.OTHER, effects)
    ):
        raise Unread  # The event knows the targets, but not the spell.
    if any(on.what == ATTACHED for on in ons) and any(each.on.what == THAT for each in find(effects, a.ThisTurn)):
        raise Unread  # The bot does not know what an undeclared host has done this turn.
    others_act = any(getattr(node, "who", None) == "other players" for node in a.walk_own(effects))
    if others_act and any((on.event, on.who) == ("cast", "everyone") and on.what != SELF for on in ons):
        raise Unread  # "Each other player" leaves out the caster, and not this card's controller.
    if any(each.to == each.what for each in find(effects, a.Attach)):
        raise Unread
    if all(on.event == "second main phase" for on in ons):
        effects = rewrite(effects, _cast_at_once)
    in_graveyard = settler.from_graveyard and not any(on.what in (SELF, ATTACHED) for on in ons)
    return replace(ability, on=ons, effects=effects, condition=condition, zone="graveyard" if in_graveyard else zone)


def _for_a_hero(on: a.On) -> a.On:
    """The event as it happens to a hero's card, which may block. Raises Unread if the bot cannot learn of it."""
    if on.event == "reported" and on.label == "blocked":
        return replace(on, event="blocks", label="")
    if on.event == "reported" and on.label == "never":
        raise Unread
    return on


def _with_shared_foe(ons: tuple[a.On, ...]) -> tuple[a.On, ...]:
    """In "blocks or becomes blocked by a white creature", the description is of the blocked creature too."""
    foes = {on.what: on.other for on in ons if on.event == "blocked by" and not on.grouped}
    return tuple(replace(on, other=foes.get(on.what)) if on.event == "blocks" and not on.other else on for on in ons)


def _is_a_plain_block(on: a.On) -> bool:
    """With two descriptions, "that creature" could be either of them."""
    return on.label == "blocked" and (on.what == ATTACHED or not (on.other or on.grouped))


def _cast_at_once(effect: a.Node) -> a.May | None:
    """In the second main phase, what may be cast this turn is cast at once, since no main phase is to come."""
    match effect:
        case a.SetUpEffect(a.Triggered(effects=(a.May((a.CastCards(),)) as cast,)), "turn"):
            return cast
    return None


def _unseen(on: a.On, *, hero: bool) -> bool:
    """Whether the event is something that the bot neither sees nor takes a report of."""
    if on.event == "untapped":
        return on.what != SELF and (hero or getattr(on.what, "controller", None) != "you")
    return on.what not in (None, SELF) if on.event == "reported" else on.event == "tempted" and hero


def _never(on: a.On, *, hero: bool, equipment: bool) -> bool:
    """Whether the event cannot happen to a Horde card. The Horde never blocks, cycles or plays a card face down."""
    own = (
        on.what == SELF
        or "you cycle" in on.label
        or (equipment and on.what == ATTACHED)
        or getattr(on.what, "controller", None) == "you"
    )
    return on.event == "reported" and own and not hero


def finish_static(ability: a.Static | a.RuleEffect | a.DamageRule, settler: Settler) -> Abilities:
    """Finishes a static ability. One that only grants abilities to its own card becomes those abilities."""
    ability = _narrowed(ability)
    what = getattr(ability, "what", None) or getattr(ability, "to", None)
    if not isinstance(what, Pronoun):  # A pronoun here can only mean what its condition names.
        settler.mention(what if isinstance(what, Ref) else SELF)
    if occurs(IN_GRAVEYARD, ability.condition):
        return _from_the_hordes_graveyard(ability, settler)
    condition = ability.condition and settler.condition(ability.condition)
    if isinstance(what, Filter):
        if contains(ability.condition, Pronoun):
            raise Unread
        settler.mentions.append(Mention(THAT, what, None))
    then = _instead(ability, settler.branch()) if not isinstance(ability, a.Static) and ability.then else ()
    if then:
        ability = replace(ability, then=())
    ability = replace(settler.fill(replace(ability, condition=None)), condition=condition)
    if then:
        ability = replace(ability, then=then)
    if settler.before:
        raise Unread
    if isinstance(ability, a.Static) and _undoes_its_own_test(ability):
        raise Unread
    gains = ability.change.gains if isinstance(ability, a.Static) else ()
    if ability == a.Static(SELF, a.Change(gains=gains)):
        return tuple(a.Idle() if _goes_without_saying(gain, settler) else gain for gain in gains)
    if what == SELF and any(on.event == "cast" and on.what == SELF for on in find(gains, a.On)):
        raise Unread  # the engine changes only permanents
    return (ability,)


def _undoes_its_own_test(static: a.Static) -> bool:
    """Whether it counts out a size for what it makes a creature. The engine would find that this no longer fits."""
    tested = tuple(find((static.what, static.condition), Filter))
    undone = "card types" in static.change.drop_words or any("creature" in each.lacks for each in tested)
    undone |= isinstance(static.condition, a.Not) and any("creature" in each.has for each in tested)
    return undone and "creature" in static.change.add_words and isinstance(static.change.base_power, a.Stat)


def _narrowed(ability: a.Static | a.RuleEffect | a.DamageRule) -> a.Static | a.RuleEffect | a.DamageRule:
    """In "each creature has vigilance if it's white", the condition is a part of the description."""
    match ability:
        case a.Static(Filter() as what, condition=a.Is(ref, quality)) if ref == IT_WORD and (
            both := merged(what, quality)
        ):
            return replace(ability, what=both, condition=None)
    return ability


def _instead(rule: a.RuleEffect | a.DamageRule, settler: Settler) -> Effects:
    """Finishes what a replacement effect does in place of its event, whose amount and player it may speak of."""
    settler.amount = isinstance(rule, a.DamageRule) or rule.kind == "life instead"
    if rule.who not in (None, "you") and settler.amount:
        settler.player = "that player"
    return finish_effects(rule.then, settler)


def _from_the_hordes_graveyard(ability: a.Static | a.RuleEffect | a.DamageRule, settler: Settler) -> Abilities:
    """Finishes an anthem or a rule that works from the graveyard. The Horde has any land that it asks for (A9)."""
    parts = ability.condition.conditions if isinstance(ability.condition, a.Joined) else (ability.condition,)
    others = tuple(each for each in parts if each != IN_GRAVEYARD)
    if (
        settler.hero
        or not all("land" in each.has for each in find(others, Filter))
        or (others and not contains(others, Filter))
    ):
        raise Unread
    match finish_static(replace(ability, condition=None), settler):
        case (a.Static() as static,) if is_plain_anthem(static):
            return (replace(static, zone="graveyard"),)
        case (a.RuleEffect() as rule,) if not occurs(SELF, rule):
            return (replace(rule, zone="graveyard"),)
    raise Unread


def _goes_without_saying(ability: Ability, settler: Settler) -> bool:
    """Whether it is a rule about attacking or blocking that is moot, as the Horde always attacks and never blocks."""
    name = getattr(ability, "name", "")
    only_blocking = name.startswith(("can't block", "can block")) and "be blocked" not in name
    return not settler.hero and (name in {"must attack", "must block"} or only_blocking)
