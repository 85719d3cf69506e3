"""Reads a run of sentences as effects, where one may change the one before it or belong inside it."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import Ability, Ref
from engine.oracle.drafts.nodes import (
    DID,
    IT_WORD,
    NO_DURATION,
    REST,
    THAT_MUCH,
    THEY,
    Amendment,
    DraftEffect,
    Effects,
    Instead,
    Pronoun,
    Quoted,
    Replaced,
    ThisWay,
    Unread,
    Where,
    as_long_as,
)
from engine.oracle.drafts.trees import find, holds, occurs, rewrite, swap
from engine.oracle.drafts.vocabulary import COLOR_WORDS
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.effects.sentences import sentence
from engine.oracle.pronouns.settler import Scope

T = TypeVar("T")

_SENTENCE = re.compile(r'(?:"[^"]*[^".]"|[^".])*(?:"[^"]*\."|\.|$)')
_EVERY_SENTENCE = 99  # more than any card has
_ANY_IF = re.compile(
    r'(^If|^Then if|, if|instead if) (?![^,]*\b(?:would|do|does|don.t|doesn.t|can.t)\b)([^,"]+)(?=,|$)'
)
_ANY_COLOR = re.compile(r"^[Cc]hoose a color(\.|, then) |\bthe color of your choice")
_THAT_COLOR = r"(?:the color of your choice|that color|the chosen color)\b"
_CHOOSES = re.compile(r"\b(choose|vote|separate)", re.IGNORECASE)  # what follows depends on it
_CHANGES_ANOTHER = re.compile(
    r"\b(instead|rather than|can't be (regenerated|prevented)|otherwise|X can't|this ability|only)\b", re.IGNORECASE
)


def one_reading(symbol: Symbol[T], text: str) -> T:
    readings = symbol.read(text)
    if len(readings) != 1:
        raise Unread(text, readings)
    return readings[0]


def split(text: str) -> list[str]:
    sentences = _SENTENCE.findall(text)
    return [each.strip() for each in sentences if each.strip()] if "".join(sentences) == text else [text]


def bare(text: str) -> str:
    """Without its full stop, or the comma that a quotation has swallowed."""
    return re.sub(r'(?<=\S),"', '",', text.removesuffix(".")).replace("hey're ", "hey are ")


@lru_cache(maxsize=4096)
def read_sentence(text: str, hero: bool = False) -> Effects:
    readings = sentence.read(bare(text))
    if hero and not readings:
        readings = sentence.read(left_to_the_hero(bare(text)))
    if len(readings) != 1:
        raise Unread(bare(text), readings)
    return readings[0]


def left_to_the_hero(text: str) -> str:
    """A hero can be asked any "if" about their own card."""
    return _ANY_IF.sub(r'\1 the hero says "\2"', text, count=1)


def effects_of(text: str, scope: Scope) -> Effects:
    """What some sentences do, and any modes under them. A hero is left the last ones if need be."""
    for manual in range(len(split(text)) if scope.hero else 0):
        trial = scope.branch()
        with suppress(Unread):
            read = _resolve(trial, _draft(text, hero=True, manual=manual))
            scope.from_graveyard = trial.from_graveyard
            return read
    return _resolve(scope, _draft(text, hero=scope.hero, manual=_EVERY_SENTENCE if scope.hero else 0))


def _draft(text: str, *, hero: bool, manual: int = 0) -> Effects:
    """The effects with their pronouns still open. The last `manual` sentences are not read."""
    head, *bullets = text.split("\n•")
    if not bullets and not manual and len(_ANY_COLOR.findall(text)) == 1 and '"' not in text:
        return (
            a.Modal(tuple(a.Mode(color.title(), _draft(colored(text, color), hero=False)) for color in COLOR_WORDS)),
        )
    if hero:  # what they cast is their own business, and what comes before it need not be
        head = re.sub(r'(^|\. )(?!If|When)([^."]*), then you may (?=cast|play)', r"\1\2. Then you may ", head)
    sentences = split(re.sub(r"(?<=process X times)\.", ":", head))
    parts: list[Effects] = []
    left: list[str] = []  # to the hero
    for place, words in enumerate(sentences):
        try:
            if place >= len(sentences) - manual or any(map(_CHOOSES.search, left)):
                raise Unread(words, [])
            _add(parts, read_sentence(words, hero))
        except Unread:
            if not hero or bullets or _CHANGES_ANOTHER.search(words):
                raise
            parts.append((a.ByHandStep(words),))
            left.append(words)
    effects = sum(parts, ())
    if bool(bullets) != any(not modal.modes for modal in find(effects, a.Modal)):
        raise Unread(text)
    modes = tuple(a.Mode(bullet.strip(), _draft(bullet.strip(), hero=hero)) for bullet in bullets)
    return rewrite(effects, lambda e: replace(e, modes=modes) if isinstance(e, a.Modal) and not e.modes else None)


def colored(text: str, color: str) -> str:
    """The text once the colour has been chosen."""
    text = re.sub(r"^[Cc]hoose a color(\.|, then) ", "", text)
    text = re.sub(rf"\bof {_THAT_COLOR}", f"that are {color}", text)
    return re.sub(_THAT_COLOR, color, text)


def _add(parts: list[Effects], new: Effects) -> None:
    """Adds a sentence, which may change or belong inside the one before."""
    first: DraftEffect | None = new[0] if new else None
    before = parts[-1] if parts else ()
    if isinstance(first, Amendment | Instead):
        amended = before and (
            first.function(before, *first.arguments) if isinstance(first, Amendment) else _instead(before, first)
        )
        if not amended:
            raise Unread
        parts[-1] = amended + new[1:]
    elif before and isinstance(before[-1], a.Move) and before[-1].what == REST and _asks_if_done(first):
        parts[-1] = (*before[:-1], *new, before[-1])  # "if you didn't" is not about the rest
    elif before and (nested := _nested(before[-1], new)):
        parts[-1] = (*before[:-1], nested)
    else:
        parts.append(new)


def _asks_if_done(effect: DraftEffect | None) -> bool:
    return isinstance(effect, a.If) and occurs(DID, effect.condition)


def _instead(old: Effects, instead: Instead) -> Effects | None:
    new = tuple(as_long_as(effect, old[-1]) for effect in instead.effects)
    if isinstance(new[0] if new else None, a.May):
        return None  # if that is turned down, the old one stands
    if occurs(THAT_MUCH, new) and not occurs(THAT_MUCH, old):
        return None  # as much as in the other case
    if len(old) == 2 and isinstance(old[0], a.Choose) and len(new) == 1 and not holds(new, a.Target):
        return (old[0], Replaced(instead.condition, new, old[1:]))
    shapes = [[type(e) for e in effects if not isinstance(e, Where)] for effects in (old, new)]
    if (shapes[0] != shapes[1] and len(shapes[0]) > 1) or holds(old, a.If | a.May):
        return None
    targets = list(find(old, a.Target))
    if len(targets) == 1 and not holds(new, a.Target):
        if holds(instead.condition, Pronoun):  # the target must be known before the choice
            kind = isinstance(old[0], a.Modify | a.Counters) and targets[0].filter.controller != "opponents"
            if targets[0].players or (kind and not _helps(old[0])) or len(old) > 1 or occurs(IT_WORD, old):
                return None
            return (a.Choose(targets[0], helpful=kind), Replaced(instead.condition, new, swap(old, targets[0], a.IT)))
        swapped = [_aimed(effect, targets[0]) for effect in new[:1]]
        new = (*swapped, *new[1:])
    return (Replaced(instead.condition, new, old),)


def _helps(effect: a.Effect) -> bool:
    if isinstance(effect, a.Counters):
        return effect.kind.startswith("+")
    return isinstance(effect, a.Modify) and isinstance(effect.change.power, int) and effect.change.power > 0


def _aimed(effect: a.Effect, target: a.Target) -> a.Effect:
    """ "That creature gets +4/+4 instead" has the target of the sentence that it replaces."""
    field = "to" if isinstance(effect, a.Damage) else "what"
    if not isinstance(getattr(effect, field, None), Pronoun):
        raise Unread
    return replace(effect, **{field: target})


def _nested(last: a.Effect, new: Effects) -> a.Effect | None:
    """A sentence about what an "if" or a "may" brought about happens only with it."""
    if quoted := _it_has(new):
        if isinstance(last, a.Create) and isinstance(last.token, a.Token):
            return replace(last, token=replace(last.token, abilities=last.token.abilities + quoted))
        if isinstance(last, a.If) and last.then and not last.otherwise and (inner := _nested(last.then[-1], new)):
            return replace(last, then=(*last.then[:-1], inner))
    if len(new) == 1 and isinstance(new[0], a.If):
        if isinstance(last, a.If) and new[0].condition == a.Not(last.condition) and not last.otherwise:
            return replace(last, otherwise=new[0].then)
        if DID in a.walk(new[0].condition):
            return _after_the_may(last, new[0])
        if isinstance(last, a.If) and holds(last.then, a.Create | a.Move) and _both_ask_of_it(last, new[0]):
            raise Unread  # another case, or a question about what the first one made?
    if isinstance(last, a.SetUpEffect) and isinstance(last.ability, a.DamageRule) and occurs(THAT_MUCH, new):
        return replace(last, ability=replace(last.ability, then=last.ability.then + new))
    if isinstance(last, a.If) and not last.otherwise and occurs(THEY, new) and _names_a_player(last.then):
        return replace(last, then=last.then + new)
    if not _looks_back(new):
        return None
    if (
        isinstance(last, a.SetUpEffect)
        and isinstance(last.ability, a.Triggered)
        and (last.ability.on[0].what or holds(last, a.Move | a.Create))
    ):
        return replace(last, ability=replace(last.ability, effects=last.ability.effects + new))
    if isinstance(last, a.If) and not last.otherwise and _introduces(last.then) and not _about_rest(last.then, new):
        return replace(last, then=last.then + new)
    if isinstance(last, a.May) and _introduces(last.effects) and not _about_rest(last.effects, new):
        return replace(last, effects=last.effects + new)
    if (
        isinstance(last, a.ForEach)
        and _introduces(last.effects)
        and all(isinstance(e, a.Modify | a.SetUpEffect | a.Tap) for e in new)
    ):
        singular = rewrite(new, lambda node: replace(node, plural=None) if isinstance(node, Pronoun) else None)
        return replace(last, effects=last.effects + singular)
    return None


def _is_about_it(condition: a.Condition) -> bool:
    return isinstance(condition, a.Is) or holds(condition, Pronoun)


def _both_ask_of_it(*cases: a.If) -> bool:
    return all(occurs(IT_WORD, case.condition) for case in cases)


def _after_the_may(last: a.Effect, outcome: a.If) -> a.Effect | None:
    """Puts an "if you do" beside the choice that it speaks of, however deep that lies."""
    if isinstance(last, a.SetUpEffect) and isinstance(later := last.ability, a.Triggered):
        return replace(last, ability=replace(later, effects=(*later.effects, outcome)))
    field = "then" if isinstance(last, a.If) else "effects" if isinstance(last, a.May | a.ForEach) else ""
    inside = getattr(last, field, ())
    if not inside or (isinstance(last, a.If) and last.otherwise):
        return None
    if deeper := _after_the_may(inside[-1], outcome):
        return replace(last, **{field: (*inside[:-1], deeper)})
    if not isinstance(inside[-1], a.May | a.Unless) and not isinstance(last, a.ForEach):
        return (
            replace(last, then=(*inside, outcome))
            if isinstance(last, a.If) and last.condition not in (DID, a.Not(DID))
            else None
        )
    if isinstance(last, a.If) and _is_about_it(last.condition) and outcome.condition == a.Not(DID):
        last = replace(last, otherwise=outcome.then)  # "If it's a land, you may ... If you don't, ..."
    return replace(last, **{field: (*inside, outcome)})


def _it_has(effects: Effects) -> tuple[Ability, ...]:
    """The abilities that a sentence quotes for the token just made."""
    match effects:
        case (a.Modify(what=Pronoun(), change=change, until=until),) if until is NO_DURATION:
            return change.gains if change == a.Change(gains=change.gains) and holds(change, Quoted) else ()
    return ()


def _looks_back(effects: Effects) -> bool:
    """Whether a pronoun comes before anything that the sentence itself names."""
    for node in a.walk(effects):
        if isinstance(node, Pronoun | ThisWay) or node == REST:
            return True
        if isinstance(node, a.Target | a.Some | a.Token | a.Reveal) and not holds(node, Pronoun | ThisWay):
            return holds(effects, ThisWay) or any(word.verb for word in find(effects, Pronoun))
    return False


def _names_a_player(effects: Effects) -> bool:
    return any(getattr(node, "who", None) in ("target player", "target opponent") for node in a.walk(effects))


def _introduces(effects: Effects) -> bool:
    return holds(effects, a.Create | a.Reveal | a.Mill | a.Move | a.Discard) or any(
        isinstance(getattr(e, "what", None) or getattr(e, "to", None), a.Target | a.Some | a.All)
        for e in a.walk(effects)
    )


def _about_rest(earlier: Effects, new: Effects) -> bool:
    picks_again = all(any(filter.among for filter in find(part, a.Filter)) for part in (earlier, new))
    return (occurs(REST, new) or picks_again) and not holds(earlier, a.Reveal | a.Mill)


def _resolve(scope: Scope, effects: Effects) -> Effects:
    read = scope.effects(effects)
    if holds(read, Amendment | Instead) or sum(node == a.Fact("coin") for node in a.walk(read)) > 1:
        raise Unread
    return _weighed(_asked_of_a_hero(read) if scope.hero else read)


def _asked_of_a_hero(effects: Effects) -> Effects:
    """A hero's helpful "may" is taken for granted, so one that they might turn down is marked as not."""
    has_a_no = occurs(a.Not(DID), effects)

    def doubtful(effect: a.Effect) -> bool:
        if isinstance(effect, a.Counters):
            return not effect.kind.startswith(("+", "-", "quest"))
        return isinstance(effect, a.CastCards) or (isinstance(effect, a.Move) and isinstance(effect.what, Ref))

    def mark(may: a.Node) -> a.May | None:
        if isinstance(may, a.May) and may.who == "you" and (has_a_no or any(map(doubtful, may.effects))):
            return replace(may, helpful=False)
        return None

    return rewrite(effects, mark)


def _weighed(effects: Effects) -> Effects:
    """Looks at what each "may" costs the one who chooses."""

    def weigh(may: a.Node) -> a.May | None:
        if not isinstance(may, a.May) or len(may.effects) != 1:
            return None
        (cost,) = may.effects
        some = getattr(cost, "what", None)
        own = isinstance(cost, a.Sacrifice | a.Discard) and cost.who in (
            may.who,
            "that player" if may.who != "you" else "",
        )
        if own and (may == effects[-1] or getattr(some, "up_to", False)):
            return replace(may, helpful=False)  # nothing comes of it, or it would take everything
        if isinstance(some, a.Some) and some.count != 1 and not some.up_to and may.who == "you" and may != effects[-1]:
            mine = replace(some.filter, controller=some.filter.controller or "you")
            nothing = a.Choose(replace(some, count=0))  # half of a cost cannot be paid
            return replace(may, effects=(a.If(a.Compare(a.Count(mine), ">=", some.count), may.effects, (nothing,)),))
        return None

    return rewrite(effects, weigh)
