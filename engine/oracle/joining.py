"""Joins a sentence to those before it. It may change the last of them, or belong inside it."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model import harm
from engine.model.abilities import Ability
from engine.oracle.drafts.nodes import (
    DID,
    IT_OR_THEM,
    IT_WORD,
    NO_DURATION,
    REST,
    THAT_MUCH,
    THEY,
    AbilityText,
    Amendment,
    BySide,
    DraftEffect,
    Effects,
    Instead,
    InsteadIf,
    OwnSentence,
    Pronoun,
    ThisWay,
    Unread,
    WhereX,
    as_pronoun,
    share_duration,
)
from engine.oracle.drafts.trees import contains, find, occurs, rewrite, swap
from engine.oracle.phrases.effects.sentences import with_amount_of
from engine.oracle.phrases.effects.tokens import THOSE_TOKENS
from engine.oracle.pronouns.mentions import verbs_of


def as_draft(effect: a.Effect) -> DraftEffect:
    return effect


def add_sentence(parts: list[Effects], new: Effects) -> None:
    """Adds a sentence's effects to `parts`. They may change the sentence before, or belong inside it."""
    new = _about_a_shown_hand(parts[-1], new) if parts else new
    new = _with_tokens_described(parts, new)
    first: DraftEffect | None = new[0] if new else None
    if isinstance(first, BySide) and isinstance(first.horde, Amendment):
        first = first.horde
    before = parts[-1] if parts else ()
    if isinstance(first, Amendment | Instead):
        amended = before and (
            first.function(before, *first.arguments) if isinstance(first, Amendment) else _instead(before, first)
        )
        if not amended:
            raise Unread
        inside = _nested(amended[-1], new[1:]) if new[1:] else None
        parts[-1] = (*amended[:-1], inside) if inside else amended + new[1:]
    elif before and isinstance(before[-1], a.Move) and before[-1].what == REST and _asks_if_done(first):
        parts[-1] = (*before[:-1], *new, before[-1])  # "if you didn't" is not about the rest
    elif isinstance(first, a.If) and first.condition == DID and len(before) == 1 and _never_fails(before[0]):
        parts.append((*first.then, *new[1:]))  # "Roll a d20. When you do, ..."
    elif before and _picks_what_was_shown(before[-1], new):
        parts[-1] += new
    elif before and (together := _reveal_together(before[-1], new)):
        parts[-1:] = [(*before[:-1], together), new]
    elif before and (shared := _with_shared_target(before[-1], new)):
        parts[-1] = (*before[:-1], *shared)
    elif before and (nested := _nested(before[-1], new)):
        parts[-1] = (*before[:-1], nested)
    else:
        parts.append(new)


def _about_a_shown_hand(before: Effects, new: Effects) -> Effects:
    """After a look at a player's hand, "from among those cards" means from that hand."""

    def in_hand(node: a.Node) -> a.Filter | None:
        if isinstance(node, a.Filter) and node.among == IT_OR_THEM:
            return replace(node, among=None, controller=THEY, zone="hand")
        return None

    shown = [each.text for each in find(before[-1:], a.Instruct)] == ["reveal your hand"]
    return rewrite(new, in_hand) if shown else new


def _with_tokens_described(parts: list[Effects], new: Effects) -> Effects:
    """Spells out "two of those tokens", if the earlier sentences create just one kind. They enter as those would."""
    if not occurs(THOSE_TOKENS, new):
        return new
    kinds = {replace(each, count=1) for each in find(tuple(parts), a.Create)}
    picks_again = contains(tuple(kinds), a.Target | a.Some | a.All) and not contains(new, Instead)
    if len(kinds) != 1 or picks_again:
        raise Unread
    (kind,) = kinds

    def described(node: a.Node) -> a.Create | None:
        if not (isinstance(node, a.Create) and node.token == THOSE_TOKENS):
            return None
        tapped, attacking = kind.tapped or node.tapped, kind.attacking or node.attacking
        return replace(kind, count=node.count, who=node.who, tapped=tapped, attacking=attacking)

    return rewrite(new, described)


def _never_fails(effect: DraftEffect) -> bool:
    return isinstance(effect, a.Scry) or (isinstance(effect, WhereX) and isinstance(effect.amount, a.Die))


def _picks_what_was_shown(last: DraftEffect, new: Effects) -> bool:
    """Whether it is "you choose one of them" after a player revealed cards from their hand. A discard needs both."""
    shows = isinstance(last, BySide) and isinstance(last.horde, a.Instruct) and last.horde.text.startswith("reveal")
    return shows and len(new) == 1 and isinstance(new[0], a.Choose)


def _reveal_together(last: a.Effect, new: Effects) -> a.Reveal | None:
    """Several players reveal at once, and not in turn, if the next sentence counts all of their cards."""
    match last:
        case a.ForEach(str() as who, (a.Reveal(int(), None) as reveal,)) if reveal.who == THEY:
            counts = any(way.verb == "revealed" for way in find(new, ThisWay))
            return replace(reveal, who=who) if counts and not occurs(THEY, new) else None
    return None


def _asks_if_done(effect: DraftEffect | None) -> bool:
    return isinstance(effect, a.If) and occurs(DID, effect.condition)


def _instead(old: Effects, instead: Instead) -> Effects | None:
    """Joins a sentence that says "instead" to the one that it replaces, or returns None if it is unclear how."""
    new = _naming_the_same(old, tuple(share_duration(effect, old[-1]) for effect in instead.effects))
    new = with_amount_of(old, new)
    if isinstance(new[0] if new else None, a.May):
        return None  # if that is turned down, the old one stands
    if occurs(THAT_MUCH, new) and not occurs(THAT_MUCH, old):
        return None  # "That much" would mean the amount in the case that did not happen.
    if len(old) == 2 and isinstance(old[0], a.Choose) and len(new) == 1 and not contains(new, a.Target):
        return (old[0], InsteadIf(instead.condition, new, old[1:]))
    shapes = [[type(e) for e in effects if not isinstance(e, WhereX)] for effects in (old, new)]
    if (shapes[0] != shapes[1] and len(shapes[0]) > 1) or contains(old, a.If | a.May):
        return None
    targets = list(find(old, a.Target))
    if len(targets) == 1 and not contains(new, a.Target) and not _is_of_a_target_player(new):
        if contains(instead.condition, Pronoun):  # the target must be known before the choice
            kind = isinstance(old[0], a.Modify | a.Counters) and targets[0].filter.controller != "opponents"
            if targets[0].players or (kind and not _helps(old[0])) or len(old) > 1 or occurs(IT_WORD, old):
                return None
            return (a.Choose(targets[0], helpful=kind), InsteadIf(instead.condition, new, swap(old, targets[0], a.IT)))
        swapped = [_with_target(effect, targets[0]) for effect in new[:1]]
        new = (*swapped, *new[1:])
    return (InsteadIf(instead.condition, new, old),)


def _is_of_a_target_player(effects: Effects) -> bool:
    """Whether they act on a target player's cards, and speak of nothing that was named before."""
    return not contains(effects, Pronoun) and any(f.controller in a.CHOSEN_PLAYERS for f in find(effects, a.Filter))


def _naming_the_same(old: Effects, new: Effects) -> Effects:
    """Spells out "that player" and "those creatures", since the sentence that named them may be the one left out."""
    match old, new:
        case (a.Modify(a.All() as everything),), (a.Modify(Pronoun(plural=True)) as change,):
            return (replace(change, what=everything),)
    who = getattr(old[0], "who", None)
    return swap(new, THEY, who) if who in a.CHOSEN_PLAYERS else new


def _helps(effect: a.Effect) -> bool:
    """Whether the effect makes its creature larger, or gives it a good ability."""
    if isinstance(effect, a.Counters):
        return effect.kind.startswith("+")
    if not isinstance(effect, a.Modify) or not isinstance(effect.change.power, int):
        return False
    return effect.change.power > 0 or (effect.change.only_gains and not harm.hurts(effect.change))


def _with_target(effect: a.Effect, target: a.Target) -> a.Effect:
    """Gives "that creature gets +4/+4 instead" the target of the sentence that it replaces."""
    field = "to" if isinstance(effect, a.Damage) else "what"
    if not isinstance(getattr(effect, field, None), Pronoun):
        raise Unread
    return replace(effect, **{field: target})


def _nested(last: a.Effect, new: Effects) -> a.Effect | None:
    """Puts a sentence inside the effect before it, if it belongs there, and otherwise returns None.

    For example, a sentence about what an "if" or a "may" brought about happens only when that does.
    """
    if quoted := _it_has(new):
        if isinstance(last, a.Create) and isinstance(last.token, a.Token):
            return replace(last, token=replace(last.token, abilities=last.token.abilities + quoted))
        if isinstance(last, a.If) and last.then and not last.otherwise and (inner := _nested(last.then[-1], new)):
            return replace(last, then=(*last.then[:-1], inner))
    if len(new) == 1 and isinstance(new[0], a.If):
        if isinstance(last, a.If) and _are_opposites(last.condition, new[0].condition) and not last.otherwise:
            return replace(last, otherwise=new[0].then)
        if DID in a.walk(new[0].condition):
            return _after_the_may(last, new[0])
        if isinstance(last, a.If) and contains(last.then, a.Create | a.Move) and _both_ask_of_it(last, new[0]):
            raise Unread  # "It" may be the same object as before, or what the first "if" made.
    if isinstance(last, a.SetUpEffect) and isinstance(last.ability, a.DamageRule) and occurs(THAT_MUCH, new):
        return replace(last, ability=replace(last.ability, then=last.ability.then + new))
    if isinstance(last, a.If) and not last.otherwise and occurs(THEY, new) and _names_a_player(last.then):
        return replace(last, then=last.then + new)
    if not _looks_back(new) or (isinstance(last, a.If) and _is_about_an_earlier_deed(last, new)):
        return None
    if isinstance(last, a.May) and _holds_if_not_revealed(new):
        return None
    if isinstance(last, a.ForEach) and last.effects and _goes_through_what_it_did(last, new):
        return replace(last, effects=last.effects + new)
    if isinstance(last, a.May) and _only_reveals(last.effects) and contains(new, ThisWay):
        return replace(last, effects=last.effects + new)
    if (
        isinstance(last, a.SetUpEffect)
        and isinstance(last.ability, a.Triggered)
        and (last.ability.on[0].what or contains(last, a.Move | a.Create))
    ):
        return replace(last, ability=replace(last.ability, effects=last.ability.effects + new))
    if isinstance(last, a.If) and not last.otherwise and _introduces(last.then) and not _about_older(last.then, new):
        return replace(last, then=last.then + new)
    if isinstance(last, a.May) and _introduces(last.effects) and not _about_older(last.effects, new):
        return replace(last, effects=last.effects + new)
    if (
        isinstance(last, a.ForEach)
        and _introduces(last.effects)
        and all(isinstance(e, a.Modify | a.SetUpEffect | a.Tap) or _takes_the_chosen(last, e) for e in new)
    ):
        singular = rewrite(new, lambda node: replace(node, plural=None) if isinstance(node, Pronoun) else None)
        return replace(last, effects=last.effects + singular)
    return None


def _are_opposites(first: a.Condition, second: a.Condition) -> bool:
    return second == a.Not(first) or (second == a.Fact("coin") and first == a.Not(second))


def _with_shared_target(last: a.Effect, new: Effects) -> Effects | None:
    """Chooses the target before the coin is flipped, if heads names it and tails speaks of it."""
    match last, new:
        case a.If(first, then, ()), (a.If(second, other, ()),) if _are_opposites(first, second) and _looks_back(other):
            targets = list(find(then, a.Target))
            if len(targets) == 1 and occurs(a.Fact("coin"), first):
                return a.Choose(targets[0]), a.If(first, swap(then, targets[0], a.IT), other)
    return None


def _is_about_an_earlier_deed(last: a.If, new: Effects) -> bool:
    """Whether both ask what was done "this way" before either of them."""
    verbs = {way.verb for way in find(new, ThisWay)} & {way.verb for way in find(last.condition, ThisWay)}
    return bool(verbs) and not any(verbs & verbs_of(effect) for effect in last.then)


def _goes_through_what_it_did(loop: a.ForEach, new: Effects) -> bool:
    """Whether it is "for each creature destroyed this way" after one has been destroyed for each player."""
    first = as_draft(new[0])
    each = first.horde if isinstance(first, BySide) else None
    verbs = {word.verb for word in find(each.each, Pronoun)} if isinstance(each, a.ForEach) else set()
    return len(new) == 1 and isinstance(loop.each, str) and bool(verbs & verbs_of(loop.effects[-1]))


def _holds_if_not_revealed(effects: Effects) -> bool:
    """Whether they happen "unless you revealed a card this way", and so also if the offer to reveal is declined."""
    return any(way.verb == "revealed" for denial in find(effects, a.Not) for way in find(denial, ThisWay))


def _only_reveals(effects: Effects) -> bool:
    return len(effects) == 1 and isinstance(effects[0], a.Choose) and as_pronoun(effects[0].what) is not None


def _takes_the_chosen(loop: a.ForEach, effect: a.Effect) -> bool:
    """Whether it is "destroy those creatures" after one has been chosen for each player."""
    takes = isinstance(effect, a.Destroy | a.Move) and as_pronoun(effect.what) is not None
    return takes and isinstance(loop.each, str) and isinstance(loop.effects[-1], a.Choose)


def _is_about_it(condition: a.Condition) -> bool:
    return isinstance(condition, a.Is) or contains(condition, Pronoun)


def _both_ask_of_it(*cases: a.If) -> bool:
    return all(occurs(IT_WORD, case.condition) for case in cases)


def _after_the_may(last: a.Effect, if_done: a.If) -> a.Effect | None:
    """Puts an "if you do" beside the choice that it speaks of, however deep inside `last` that lies."""
    if isinstance(last, a.SetUpEffect) and isinstance(later := last.ability, a.Triggered):
        return replace(last, ability=replace(later, effects=(*later.effects, if_done)))
    if isinstance(last, a.If) and contains(last.otherwise[-1:], a.May) and not contains(last.then, a.May):
        return replace(last, otherwise=(*last.otherwise, if_done))
    field = "then" if isinstance(last, a.If) else "effects" if isinstance(last, a.May | a.ForEach) else ""
    inside = getattr(last, field, ())
    if not inside or (isinstance(last, a.If) and last.otherwise):
        return None
    if deeper := _after_the_may(inside[-1], if_done):
        return replace(last, **{field: (*inside[:-1], deeper)})
    may_enter = any(own.puts_into_play for own in find(inside[-1:], OwnSentence))
    if isinstance(last, a.If) and may_enter and if_done.condition == a.Not(DID):
        return replace(last, then=(*inside, if_done), otherwise=if_done.then)  # Either way, it was not put there.
    if not isinstance(inside[-1], a.May | a.Unless) and not isinstance(last, a.ForEach):
        return (
            replace(last, then=(*inside, if_done))
            if isinstance(last, a.If) and last.condition not in (DID, a.Not(DID))
            else None
        )
    if isinstance(last, a.If) and _is_about_it(last.condition) and if_done.condition == a.Not(DID):
        last = replace(last, otherwise=if_done.then)  # "If it's a land, you may ... If you don't, ..."
    return replace(last, **{field: (*inside, if_done)})


def _it_has(effects: Effects) -> tuple[Ability, ...]:
    """The abilities that a sentence such as 'It has "..."' quotes for the token just created."""
    match effects:
        case (a.Modify(what=Pronoun(), change=change, until=until),) if until is NO_DURATION:
            return change.gains if change.only_gains and contains(change, AbilityText) else ()
    return ()


def _looks_back(effects: Effects) -> bool:
    """Whether the sentence refers to an earlier one, with a pronoun that comes before anything it names itself."""
    for node in a.walk(effects):
        if isinstance(node, Pronoun | ThisWay) or node == REST:
            return True
        names = isinstance(node, a.Target | a.Some | a.Token | a.Reveal) or (
            isinstance(node, a.Move) and node.what == a.SELF
        )
        if names and not contains(node, Pronoun | ThisWay):
            return contains(effects, ThisWay) or any(word.verb for word in find(effects, Pronoun))
    return False


def _names_a_player(effects: Effects) -> bool:
    return any(getattr(node, "who", None) in a.CHOSEN_PLAYERS for node in a.walk(effects))


def _introduces(effects: Effects) -> bool:
    """Whether the effects name or create objects that a later pronoun could mean."""
    return contains(effects, a.Create | a.Reveal | a.Mill | a.Move | a.Discard) or any(
        isinstance(getattr(e, "what", None) or getattr(e, "to", None), a.Target | a.Some | a.All)
        for e in a.walk(effects)
    )


def _about_older(earlier: Effects, new: Effects) -> bool:
    """Whether the new sentence is about cards that were revealed or milled before the earlier effects."""
    words = list(find(new, Pronoun))
    has_no_card = not contains(earlier, a.Move | a.Destroy | a.Sacrifice | a.Discard | a.Choose | a.Create)
    if words and all(word.card for word in words) and has_no_card and not contains(earlier, a.Reveal | a.Mill):
        return True
    picks_again = all(any(filter.among for filter in find(part, a.Filter)) for part in (earlier, new))
    return (occurs(REST, new) or picks_again) and not contains(earlier, a.Reveal | a.Mill)
