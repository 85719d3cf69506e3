"""Reads one paragraph of rules text as abilities, and its sentences as effects."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine import abilities as a
from engine.abilities import SELF, THAT, Ability, Filter, Ref
from engine.oracle import keywords, sentences, statics
from engine.oracle.conditions import DID, condition
from engine.oracle.drafts import (
    ATTACHED,
    EXILED,
    IN_GRAVEYARD,
    NEVER,
    Amendment,
    Body,
    Effects,
    Instead,
    Pronoun,
    Quoted,
    Sided,
    ThisWay,
    Unread,
    Where,
    X,
    find,
    holds,
    rewrite,
    swap,
)
from engine.oracle.parser import Symbol
from engine.oracle.references import Mention, Scope

_SENTENCE = re.compile(r'(?:"[^"]*[^".]"|[^".])*(?:"[^"]*\."|\.|$)')
_ACTIVATED = re.compile(r'([^":.]+): (.+)', re.DOTALL)
_TIMING = re.compile(r"Activate (this ability )?only (as a sorcery|as an instant|once each turn|during your turn(, before attackers are declared)?)( and only once each turn)?\.|Activate no more than .*|Spend this mana only .*|This ability costs .*")
_ONLY_IF = re.compile(r"Activate only if (.+?)( and only (as a sorcery|once each turn))?\.")
_ANY_IF = re.compile(r'(^If|^Then if|, if|instead if) (?![^,]*\b(?:would|do|does|don.t|doesn.t|can.t)\b)([^,"]+)(?=,|$)')
_ONCE = re.compile(r" ?(This ability triggers|Do this) only once each turn\.")
_CHANGES_ANOTHER = re.compile(r"\b(instead|rather than|can't be (regenerated|prevented)|otherwise|X can't|this ability|only)\b", re.IGNORECASE)


class Context(NamedTuple):
    hero: bool = False
    x: bool = False  # its cost has one
    depth: int = 0  # of quotation marks


def one_reading(symbol: Symbol, text: str) -> Any:
    readings = symbol.read(text)
    if len(readings) != 1:
        raise Unread(text, readings)
    return readings[0]


def split(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE.findall(text) if sentence.strip()]


def _bare(sentence: str) -> str:
    """Without its full stop, or the comma that a quotation has swallowed."""
    return re.sub(r'(?<=\S),"', '",', sentence.removesuffix("."))


@lru_cache(maxsize=4096)
def _sentence(text: str, hero: bool = False) -> Any:
    readings = sentences.sentence.read(_bare(text))
    if hero and not readings:
        readings = sentences.sentence.read(_left_to_the_hero(_bare(text)))
    if len(readings) != 1:
        raise Unread(_bare(text), readings)
    return readings[0]


def _left_to_the_hero(text: str) -> str:
    """A hero can be asked any "if" about their own card."""
    return _ANY_IF.sub(r'\1 the hero says "\2"', text, count=1)


# Effects


def draft(text: str, context: Context) -> Effects:
    """The effects of some sentences, and of any modes under them, with their pronouns still open."""
    head, *bullets = text.split("\n•")
    parts: list[Effects] = []
    for sentence in split(re.sub(r"(?<=process X times)\.", ":", head)):
        try:
            _add(parts, _sentence(sentence, context.hero))
        except Unread:
            if not context.hero or bullets or _CHANGES_ANOTHER.search(sentence):
                raise
            parts.append((a.Manual(sentence),))
    effects = sum(parts, ())
    if bool(bullets) != holds(effects, a.Modal):
        raise Unread(text)
    modes = tuple(a.Mode(bullet.strip(), draft(bullet.strip(), context)) for bullet in bullets)
    return rewrite(effects, lambda node: replace(node, modes=modes) if isinstance(node, a.Modal) else None)  # type: ignore[no-any-return]


def _add(parts: list[Effects], new: Any) -> None:
    """Adds a sentence, which may change or belong inside the one before."""
    first = new[0] if new else None
    before = parts[-1] if parts else ()
    if isinstance(first, Amendment | Instead):
        amended = before and (first.amend(before, *first.arguments) if isinstance(first, Amendment) else _instead(before, first))
        if not amended:
            raise Unread
        parts[-1] = amended
    elif before and (nested := _nested(before[-1], new)):
        parts[-1] = (*before[:-1], nested)
    else:
        parts.append(new)


def _instead(old: Effects, instead: Instead) -> Effects | None:
    new = instead.effects
    shapes = [[type(e) for e in effects if not isinstance(e, Where)] for effects in (old, new)]
    if (shapes[0] != shapes[1] and len(shapes[0]) > 1) or holds(old, a.If | a.May):
        return None
    targets = list(find(old, a.Target))
    if len(targets) == 1 and not holds(new, a.Target):
        if holds(instead.condition, Pronoun):  # the target must be known before the choice
            kind = isinstance(old[0], a.Modify | a.Counters) and targets[0].filter.controller != "opponents"
            if targets[0].players or (kind and not _helps(old[0])) or len(old) > 1:
                return None
            return (a.Choose(targets[0], helpful=kind), a.If(instead.condition, new, swap(old, targets[0], a.IT)))
        swapped = [_aimed(effect, targets[0]) for effect in new[:1]]
        new = (*swapped, *new[1:])
    return (a.If(instead.condition, new, old),)


def _helps(effect: Any) -> bool:
    if isinstance(effect, a.Counters):
        return effect.kind.startswith("+")
    return isinstance(effect.change.power, int) and effect.change.power > 0


def _aimed(effect: Any, target: a.Target) -> Any:
    """ "That creature gets +4/+4 instead" has the target of the sentence that it replaces."""
    field = "to" if isinstance(effect, a.Damage) else "what"
    if not isinstance(getattr(effect, field, None), Pronoun):
        raise Unread
    return replace(effect, **{field: target})


def _nested(last: Any, new: Effects) -> Any:
    """A sentence about what an "if" or a "may" brought about happens only with it."""
    if len(new) == 1 and isinstance(new[0], a.If):
        if isinstance(last, a.If) and new[0].condition == a.Not(last.condition) and not last.otherwise:
            return replace(last, otherwise=new[0].then)
        if isinstance(last, a.If) and new[0].condition == last.condition == DID and not isinstance(last.then[-1], a.May):
            return None
        if DID in a.walk(new[0].condition):
            if isinstance(last, a.ForEach) and isinstance(last.each, str):
                return replace(last, effects=last.effects + new)
            if isinstance(last, a.If) and last.then and isinstance(last.then[-1], a.May):
                return replace(last, then=last.then + new)
            return None
    if not holds(new, Pronoun | ThisWay) and Ref("rest") not in a.walk(new):
        return None
    if isinstance(last, a.Linger) and isinstance(last.ability, a.Triggered) and (last.ability.on[0].what or holds(last, a.Move | a.Create)):
        return replace(last, ability=replace(last.ability, effects=last.ability.effects + new))
    if isinstance(last, a.If) and not last.otherwise and _introduces(last.then) and not _about_rest(last.then, new):
        return replace(last, then=last.then + new)
    if isinstance(last, a.May) and _introduces(last.effects) and not _about_rest(last.effects, new):
        return replace(last, effects=last.effects + new)
    if isinstance(last, a.ForEach) and _introduces(last.effects) and all(isinstance(e, a.Modify | a.Linger | a.Tap) for e in new):
        singular = rewrite(new, lambda node: replace(node, plural=None) if isinstance(node, Pronoun) else None)
        return replace(last, effects=last.effects + singular)
    return None


def _introduces(effects: Effects) -> bool:
    return holds(effects, a.Create | a.Look | a.Mill | a.Move | a.Discard) or any(
        isinstance(getattr(e, "what", None) or getattr(e, "to", None), a.Target | a.Some | a.All) for e in a.walk(effects)
    )


def _about_rest(earlier: Effects, new: Effects) -> bool:
    return Ref("rest") in a.walk(new) and not holds(earlier, a.Look)


def resolve(scope: Scope, effects: Effects) -> Effects:
    read = scope.effects(effects)
    if holds(read, Amendment | Instead) or sum(node == a.Fact("coin") for node in a.walk(read)) > 1:
        raise Unread
    return _weighed(read)


def _weighed(effects: Effects) -> Effects:
    """A "may" is not helpful if it only hurts, and nothing comes of it."""
    hurts = a.Sacrifice | a.Discard
    last = effects[-1] if effects else None
    if isinstance(last, a.May) and last.effects and all(isinstance(e, hurts) and e.who == "you" for e in last.effects):
        return (*effects[:-1], replace(last, helpful=False))
    return effects


def spell(text: str, context: Context) -> a.Spell:
    return a.Spell(resolve(new_scope(context, spell=True), draft(text, context)))


# Abilities


def new_scope(context: Context, *, spell: bool = False) -> Scope:
    inner = context._replace(depth=context.depth + 1, x=False)
    return Scope(hero=context.hero, x=X if context.x else None, finish=lambda drafts: finish_all(drafts, inner), spell=spell)


@lru_cache(maxsize=4096)
def paragraph(text: str, context: Context) -> tuple[Ability, ...]:
    """Raises Unread unless all of it is understood."""
    if context.depth > 3:
        raise Unread(text)
    if printed := keywords.printed.read(text) or keywords.printed.read(text.removesuffix(".")):
        return finish_all(printed[0], context)
    if activated := _ACTIVATED.fullmatch(text):
        return (replace(_activated(activated[1], activated[2], context), text=text),)
    first, _, modes = text.partition("\n")
    first, once = _ONCE.subn("", first)
    openings = statics.opening.read(first)
    if context.hero and not openings:
        openings = statics.opening.read(_left_to_the_hero(first))
    failure, found = None, []
    for (opening,) in openings:
        body = Body(f"{opening.effects[0].words}\n{modes}".strip())
        try:
            found.append(_finish(replace(opening, effects=(body,), **({"once_a_turn": True} if once else {})), context))
        except Unread as error:
            failure = error
    found = [each for each in found if not holds(each, a.Manual)] or found[-1:]
    if len(set(found)) == 1:
        return tuple(replace(ability, text=text) for ability in found[0])
    if failure or found or modes:
        raise failure or Unread(text)
    whole = statics.ability.read(_bare(text))
    drafts = whole[0] if len(whole) == 1 else sum((one_reading(statics.ability, _bare(s)) for s in split(text)), ())
    return tuple(ability if ability.text else replace(ability, text=text) for ability in finish_all(drafts, context))


def finish_all(drafts: tuple[Any, ...], context: Context) -> tuple[Ability, ...]:
    return tuple(ability for each in drafts for ability in _finish(each, context))


def _finish(ability: Any, context: Context) -> tuple[Any, ...]:
    scope = new_scope(context)
    match ability:
        case Quoted():
            inner = context._replace(depth=context.depth + 1, hero=context.hero and not ability.words.startswith("{"))
            read = tuple(each for line in ability.words.split("\n") for each in paragraph(line, inner))
            return tuple(replace(each, text=ability.text or each.text) for each in read)
        case Sided():
            side = ability.hero if context.hero else ability.horde
            if side is None:
                raise Unread
            return finish_all(side, context)
        case a.Triggered():
            return (_triggered(ability, scope, context),)
        case a.AsEnters():
            scope.mention(SELF)
            scope.entering = True
            return (a.AsEnters(resolve(scope, _effects(ability.effects, context))),)
        case a.Static() | a.Law() | a.DamageLaw():
            return _static(ability, scope)
    return (ability,)


def _effects(effects: Any, context: Context) -> Effects:
    return draft(effects[0].words, context) if isinstance(effects[0], Body) else effects  # type: ignore[no-any-return]


def _triggered(ability: a.Triggered, scope: Scope, context: Context) -> Ability:
    ons = tuple(on for on in ability.on if not _never(on, context))
    if not ons:
        return a.Idle()
    if any(on.event == "reported" and on.what for on in ons):
        raise Unread
    ons = scope.fill(ons)
    scope.hear(ons)
    scope.from_graveyard = ability.condition == IN_GRAVEYARD
    condition = None if scope.from_graveyard else ability.condition and scope.condition(ability.condition)
    if condition == NEVER:
        return a.Idle()
    if condition == a.Not(NEVER):
        condition = None
    effects = resolve(scope, _effects(ability.effects, context))
    buried = scope.from_graveyard and not any(on.what in (SELF, ATTACHED) for on in ons)
    return a.Triggered(ons, effects, condition, "graveyard" if buried else "battlefield", ability.once_a_turn)


def _never(on: a.On, context: Context) -> bool:
    """The Horde's creatures never block, and it does not cycle cards or play them face down."""
    own = on.what == SELF or getattr(on.what, "controller", None) == "you"
    return on.event == "reported" and own and (not context.hero or on.label != "blocked")


def _static(ability: Any, scope: Scope) -> tuple[Any, ...]:
    what = getattr(ability, "what", None) or getattr(ability, "to", None)
    scope.mention(what if isinstance(what, Ref) else SELF)
    condition = ability.condition and scope.condition(ability.condition)
    if isinstance(what, Filter):
        if holds(ability.condition, Pronoun):
            raise Unread
        scope.mentions.append(Mention(THAT, what, None))
    scope.amount = isinstance(ability, a.DamageLaw)
    then = scope.effects(getattr(ability, "then", ()))
    if isinstance(ability, a.DamageLaw):
        ability = replace(ability, then=())
    ability = replace(scope.fill(replace(ability, condition=None)), condition=condition, **({"then": then} if then else {}))
    if scope.before:
        raise Unread
    if isinstance(ability, a.Static) and ability.what == SELF and not condition and ability.change == a.Change(gains=ability.change.gains):
        return tuple(a.Idle() if _goes_without_saying(gain, scope) else gain for gain in ability.change.gains)
    return (ability,)


def _goes_without_saying(ability: Ability, scope: Scope) -> bool:
    name = getattr(ability, "name", "")
    return not scope.hero and (name in {"must attack", "must block"} or name.startswith(("can't block", "can block")))


def _activated(cost: str, text: str, context: Context) -> Ability:
    parts = cost.split(", ")
    loyalty = re.fullmatch(r"[-+]?\d{1,3}", cost)
    tap = "{T}" in parts
    others = [part for part in parts if not re.fullmatch(r"(\{[\dWUBRGCSXPT/]+\})+", part)]
    kind: Any = "loyalty" if loyalty else "other" if others else "tap" if tap else "mana"
    elsewhere = re.search(r"~ from your (graveyard|hand)|Discard ~", f"{cost} {text}")
    if (elsewhere and not context.hero) or re.fullmatch(r"Add [^.]*\.( Spend this mana [^.]*\.)?", text):
        return a.Idle()
    try:
        if (elsewhere and "Discard ~" not in cost) or ("X" in cost and not context.hero):
            raise Unread(text)
        scope = new_scope(context._replace(x="X" in cost))
        pay = tuple(paid for part in others for paid in _tracked(part)) if not loyalty else ()
        only_if = _ONLY_IF.search(text)
        effects = draft(_ONLY_IF.sub("", _TIMING.sub("", text)).strip(), context)
        if only_if:
            effects = (a.If(one_reading(condition, only_if[1]), effects),)
        if "~" in cost:
            scope.mention(SELF)
        elif context.hero:
            effects = rewrite(effects, _sacrificed_as_cost)
        effects = resolve(scope, effects)
        if "Exile" in cost and EXILED in a.walk(effects):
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
    return new_scope(Context(x=True)).effects(_sentence(cost))


def _sacrificed_as_cost(node: Any) -> a.Asked | None:
    if isinstance(node, a.Stat) and getattr(node.of, "verb", "") == "sacrificed":
        return a.Asked(f"What was the {node.stat} of the sacrificed permanent?", 2)
    return None
