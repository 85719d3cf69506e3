"""Reads one paragraph of rules text as abilities."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import SELF, THAT, Ability, Filter, Ref
from engine.oracle.drafts.nodes import (
    ATTACHED,
    EXILED,
    IN_GRAVEYARD,
    NEVER,
    Abilities,
    Body,
    DraftAbility,
    Effects,
    Pronoun,
    Quoted,
    Sided,
    Unread,
    X,
)
from engine.oracle.drafts.trees import find, holds, occurs, rewrite, swap
from engine.oracle.drafts.vocabulary import COLOR_WORDS
from engine.oracle.phrases.abilities.statics import ability_sentence, opening
from engine.oracle.phrases.basics.conditions import condition
from engine.oracle.phrases.basics.keywords import printed
from engine.oracle.pronouns.antecedents import Mention
from engine.oracle.pronouns.settler import Scope
from engine.oracle.sequences import bare, colored, effects_of, left_to_the_hero, one_reading, read_sentence, split

_COST = (
    r"[-+]?[\dX]+(?=:)|\{|(?:Once|Sacrifice|Discard|Exile|Pay|Remove|Tap|Untap|Return|Put|Reveal|Mill|Exert|Unattach"
    r"|Collect|Forage|Blight|Waterbend)\b"
)
_ACTIVATED = re.compile(rf'((?:{_COST})[^":.]*): (.+)', re.DOTALL)
_TIMING = re.compile(
    r"Activate (this ability )?only (as a sorcery|as an instant|once each turn|during your turn(, before attackers "
    r"are declared)?)( and only once each turn)?\.|Activate no more than .*|Spend this mana only .*|This ability "
    r"costs .*"
)
_OPEN_TO_OTHERS = re.compile(r"(Any (player|opponent)|Only [^.]*) may activate this ability[^.]*\.")
_ONLY_IF = re.compile(r"Activate only if (.+?)( and only (as a sorcery|once each turn))?\.")
_SIEGE = re.compile(r"As ~ enters, choose [A-Z]\w+ or [A-Z]\w+\.")
CHOOSES_COLOR = "As ~ enters, choose a color."
_ONCE = re.compile(r" ?(This ability triggers|Do this) only once each turn\.")
_SACRIFICED = re.compile(r"the sacrificed \w+'s (power|toughness|mana value)")


class Context(NamedTuple):
    hero: bool = False
    x: bool = False  # its cost has one
    depth: int = 0  # of quotation marks


def spell(text: str, context: Context) -> a.Spell:
    return a.Spell(effects_of(text, new_scope(context)))


def new_scope(context: Context) -> Scope:
    inner = context._replace(depth=context.depth + 1, x=False)
    return Scope(hero=context.hero, x=X if context.x else None, finish=lambda drafts: finish_all(drafts, inner))


@lru_cache(maxsize=4096)
def paragraph(text: str, context: Context) -> tuple[Ability, ...]:
    """Raises Unread unless all of it is understood."""
    if context.depth > 6:
        raise Unread(text)
    if line := printed.read(text) or printed.read(text.removesuffix(".")):
        return tuple(replace(each, text=each.text or text) for each in finish_all(line[0], context))
    if activated := _ACTIVATED.fullmatch(text):
        return (replace(_activated(activated[1], activated[2], context), text=text),)
    first, _, modes = text.partition("\n")
    if modes and _SIEGE.fullmatch(first):
        return (_chosen_on_entering({mode: [mode] for mode in modes[2:].split("\n• ")}, text, context),)
    if modes and first == CHOOSES_COLOR:
        by_color = {color.title(): colored(modes, color).split("\n") for color in COLOR_WORDS}
        return (_chosen_on_entering(by_color, text, context),)
    first, once = _ONCE.subn("", first)
    openings = opening.read(first)
    if context.hero and not openings:
        openings = opening.read(left_to_the_hero(first))
    failure, found = None, []
    for start in openings:
        (body,) = find(start.effects, Body)
        draft = replace(start, effects=(Body(f"{body.words}\n{modes}".strip()),))
        try:
            found.append(_finish(replace(draft, once_a_turn=True) if once else draft, context))
        except Unread as error:
            failure = error
    found = [each for each in found if not holds(each, a.ByHandStep)] or found[-1:]
    if len(set(found)) == 1:
        return tuple(replace(ability, text=text) for ability in found[0])
    if failure or found or modes:
        raise failure or Unread(text)
    whole = ability_sentence.read(bare(text))
    drafts = whole[0] if len(whole) == 1 else sum((one_reading(ability_sentence, bare(s)) for s in split(text)), ())
    read = sorted(finish_all(_carried(drafts), context), key=lambda each: not _strips(each))
    return tuple(ability if ability.text else replace(ability, text=text) for ability in read)


def _strips(ability: Ability) -> bool:
    """ "Loses all other abilities" must come before what the same paragraph gives."""
    return isinstance(ability, a.Static) and ability.change.loses_all


def _carried(drafts: Abilities) -> Abilities:
    """In a later static ability, "it" is the subject of the one before."""
    done, subject = [], None
    for draft in drafts:
        what = getattr(draft, "what", None)
        if subject and isinstance(what, Pronoun):
            draft = swap(draft, what, subject) if isinstance(subject, Ref) else replace(draft, what=subject)
        elif isinstance(what, Ref | Filter):
            subject = what
        done.append(draft)
    return tuple(done)


def _chosen_on_entering(options: dict[str, list[str]], text: str, context: Context) -> Ability:
    """The permanent has the abilities of one option for good."""
    modes = []
    for name, paragraphs in options.items():
        gains = tuple(ability for each in paragraphs for ability in paragraph(each, context))
        modes.append(a.Mode(name, (a.Modify(SELF, a.Change(gains=gains), "forever"),)))
    return a.AsEnters((a.Modal(tuple(modes)),), text=text)


def finish_all(drafts: Abilities, context: Context) -> Abilities:
    return tuple(ability for each in drafts for ability in _finish(each, context))


def _finish(ability: DraftAbility, context: Context) -> Abilities:
    scope = new_scope(context)
    match ability:
        case Quoted():
            inner = context._replace(depth=context.depth + 1, hero=context.hero and not ability.words.startswith("{"))
            read = tuple(each for line in ability.words.split("\n") for each in paragraph(line, inner))
            exiles = any(move.to == "exile" for move in find(read, a.Move))
            if occurs(EXILED, read) and not (exiles or ability.text):
                raise Unread  # exiled by the card that grants it
            return tuple(replace(each, text=ability.text or each.text) for each in read)
        case Sided():
            return finish_all(ability.side(hero=context.hero), context)
        case a.Triggered():
            return (_triggered(ability, scope, context),)
        case a.AsEnters():
            scope.mention(SELF)
            scope.entering = True
            return (a.AsEnters(_effects(ability.effects, scope)),)
        case a.Static() | a.RuleEffect() | a.DamageRule():
            return _static(ability, scope)
    return (ability,)


def _effects(effects: Effects, scope: Scope) -> Effects:
    return effects_of(effects[0].words, scope) if isinstance(effects[0], Body) else scope.effects(effects)


def _triggered(ability: a.Triggered, scope: Scope, context: Context) -> Ability:
    ons = tuple(on for on in ability.on if not _never(on, context))
    if not ons:
        return a.Idle()
    if any(_unseen(on, context) for on in ons):
        raise Unread
    ons = scope.fill(ons)
    scope.hear(ons)
    scope.from_graveyard = ability.condition == IN_GRAVEYARD
    if scope.from_graveyard:
        scope.mention(SELF)
    condition = None if scope.from_graveyard else ability.condition and scope.condition(ability.condition)
    if condition == NEVER:
        return a.Idle()
    if condition == a.Not(NEVER):
        condition = None
    effects = _effects(ability.effects, scope)
    if all(on.event == "second main phase" for on in ons):
        effects = rewrite(effects, _at_the_last_chance)
    buried = scope.from_graveyard and not any(on.what in (SELF, ATTACHED) for on in ons)
    return a.Triggered(ons, effects, condition, "graveyard" if buried else "battlefield", ability.once_a_turn)


def _at_the_last_chance(effect: a.Node) -> a.May | None:
    """What may be cast this turn is cast at once, since no main phase is to come."""
    match effect:
        case a.SetUpEffect(a.Triggered(effects=(a.May((a.CastCards(),)) as cast,)), "turn"):
            return cast
    return None


def _unseen(on: a.On, context: Context) -> bool:
    """Whether it waits for something of the heroes' that the bot neither sees nor takes a report of."""
    if on.event == "untapped":
        return context.hero or not (on.what == SELF or getattr(on.what, "controller", None) == "you")
    return bool(on.what) if on.event == "reported" else on.event == "tempted" and context.hero


def _never(on: a.On, context: Context) -> bool:
    """The Horde's creatures never block, and it does not cycle cards or play them face down. A hero does."""
    own = on.what == SELF or getattr(on.what, "controller", None) == "you"
    return on.event == "reported" and own and not context.hero


def _static(ability: a.Static | a.RuleEffect | a.DamageRule, scope: Scope) -> Abilities:
    what = getattr(ability, "what", None) or getattr(ability, "to", None)
    if not isinstance(what, Pronoun):  # which only its condition can explain
        scope.mention(what if isinstance(what, Ref) else SELF)
    condition = ability.condition and scope.condition(ability.condition)
    if isinstance(what, Filter):
        if holds(ability.condition, Pronoun):
            raise Unread
        scope.mentions.append(Mention(THAT, what, None))
    scope.amount = isinstance(ability, a.DamageRule)
    then = scope.effects(getattr(ability, "then", ()))
    if isinstance(ability, a.DamageRule):
        ability = replace(ability, then=())
    ability = replace(scope.fill(replace(ability, condition=None)), condition=condition)
    if then:
        ability = replace(ability, then=then)
    if scope.before:
        raise Unread
    gains = ability.change.gains if isinstance(ability, a.Static) else ()
    if ability == a.Static(SELF, a.Change(gains=gains)):
        return tuple(a.Idle() if _goes_without_saying(gain, scope) else gain for gain in gains)
    if what == SELF and any(on.event == "cast" and on.what == SELF for on in find(gains, a.On)):
        raise Unread  # the engine changes only permanents
    return (ability,)


def _goes_without_saying(ability: Ability, scope: Scope) -> bool:
    name = getattr(ability, "name", "")
    return not scope.hero and (name in {"must attack", "must block"} or name.startswith(("can't block", "can block")))


def _activated(cost: str, text: str, context: Context) -> Ability:
    if _OPEN_TO_OTHERS.search(text) and not context.hero:
        raise Unread(text)  # the heroes may use it, so it is not idle
    text = _OPEN_TO_OTHERS.sub("", text) if "Any player" in text else text
    parts = cost.split(", ")
    loyalty = re.fullmatch(r"[-+]?\d{1,3}", cost)
    tap = "{T}" in parts
    others = [part for part in parts if not re.fullmatch(r"(\{[\dWUBRGCSXPT/]+\})+", part)]
    kind: Literal["mana", "tap", "loyalty", "other"] = (
        "loyalty" if loyalty else "other" if others else "tap" if tap else "mana"
    )
    elsewhere = re.search(r"~ from your (graveyard|hand)|Discard ~", f"{cost} {text}")
    if (elsewhere and not context.hero) or re.fullmatch(r"Add [^.]*\.( Spend this mana [^.]*\.)?", text):
        return a.Idle()
    try:
        if (elsewhere and "Discard ~" not in cost) or ("X" in cost and not context.hero):
            raise Unread(text)
        scope = new_scope(context._replace(x="X" in cost))
        pay = tuple(paid for part in others for paid in _tracked(part)) if not loyalty else ()
        if cost == "-X":
            pay = (a.Counters(SELF, "loyalty", X, remove=True),)
        if "~" in cost:
            scope.mention(SELF)
        only_if = _ONLY_IF.search(text)
        allowed = only_if and scope.condition(one_reading(condition, only_if[1]))
        words = _ONLY_IF.sub("", _TIMING.sub("", text)).strip()
        if context.hero and "Sacrifice a" in cost:
            words = _SACRIFICED.sub("X", words)
            scope.x = a.Asked(f"What was {found[0]}?", 2) if (found := _SACRIFICED.search(text)) else scope.x
        effects = effects_of(words, scope)
        effects = (a.If(allowed, effects),) if allowed else effects
        if "Exile" in cost and occurs(EXILED, effects):
            raise Unread(text)
        return a.Activated(kind, effects, int(cost) if loyalty else 0, pay)
    except Unread:
        if context.hero or (kind == "mana" and "egenerate ~" in text):
            raise
        return a.Activated(kind, ())


def _tracked(cost: str) -> Effects:
    """The part of a cost that the bot keeps track of."""
    if cost == "Discard ~":
        return (a.Sacrifice(SELF),)  # the bot lists a hero's card as in play
    if "~" not in cost and "life" not in cost:
        return ()
    return new_scope(Context(x=True)).effects(read_sentence(cost))
