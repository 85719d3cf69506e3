"""Permanents that are copies, face down or flipped, and those that phase out or are paired."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    THAT,
    Amount,
    BecomeCopy,
    Change,
    EntersAsCopy,
    Filter,
    If,
    Is,
    May,
    Move,
    Not,
    Objects,
    On,
    Pair,
    PhaseOut,
    Ref,
    Reveal,
    Some,
    Static,
    Transform,
    Triggered,
    Until,
)
from engine.oracle.drafts.nodes import (
    ACTING_OBJECT,
    ACTING_PLAYER,
    IT_WORD,
    REST,
    Abilities,
    Effects,
    abilities_by_side,
    by_side,
)
from engine.oracle.drafts.shorthand import having, second_party
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.abilities.statics import ability_sentence
from engine.oracle.phrases.basics.keywords import keyword, plain_keyword
from engine.oracle.phrases.basics.modifications import TimedChange
from engine.oracle.phrases.effects.permanent_actions import effect, permanent_action, player_action


class Exceptions(NamedTuple):
    """What follows "except" for a permanent that is to be a copy."""

    change: Change | None = None
    keeps_name: bool = False
    keeps_ability: bool = False


exceptions = Symbol[Exceptions]("exceptions")
exceptions("<copy change>", Exceptions)
exceptions("(its|his|her) name is ~ [(,|and|, and) <copy change>]", lambda change: Exceptions(change, keeps_name=True))
exceptions("(it|he|she) has this ability", Exceptions(keeps_ability=True))
exceptions("<exceptions> [,] and [(it|he|she) has] this ability", lambda rest: rest._replace(keeps_ability=True))


@ability_sentence.phrase(
    "you may have ~ enter [the battlefield] {tapped|} as a copy of (any|a|another) <description> "
    "[, except <exceptions>]"
)
def _clone(tapped: str | None, what: Filter, but: Exceptions | None) -> Abilities | None:
    but = but or Exceptions()
    if but.keeps_ability:
        return None
    known = what.controller == "you" or (what.zone, what.controller) == ("graveyard", None)
    clone = (EntersAsCopy(what, but.change, bool(tapped), but.keeps_name),)
    return clone if what.zone == "battlefield" else abilities_by_side(clone, None) if known else None


ExtraCounters = tuple[tuple[str, Amount, str], ...]
extra_counters = Symbol[ExtraCounters]("extra counters")
extra_counters(
    "it enters with <counters> on it [if it's a {creature|planeswalker}]",
    lambda put, word: ((put[0], put[1], word or ""),),
)
extra_counters("<extra counters> (,|and|, and) <extra counters>", lambda first, more: first + more)


@ability_sentence.phrase(
    "you may have ~ enter as a copy of (any|a|another) <description>, except <extra counters> "
    "[(,|and|, and) <copy change>]"
)
def _clone_with_counters(what: Filter, counters: ExtraCounters, change: Change | None) -> Abilities | None:
    return (EntersAsCopy(what, change, counters=counters),) if what.zone == "battlefield" else None


@permanent_action.phrase("becomes (a copy|copies) of <selector> [<duration>] [, except <copy change>]")
def _become_copy(original: Objects, until: Until | None, change: Change | None) -> Effects:
    return (BecomeCopy(ACTING_OBJECT, second_party(original), change, until or "forever"),)


@effect.phrase("[have] <ref> becomes a copy of <selector> [<duration>], except <exceptions>")
def _stays_itself_in_part(what: Ref, original: Objects, until: Until | None, but: Exceptions) -> Effects | None:
    if what not in (SELF, IT_WORD) or not (but.keeps_name or but.keeps_ability):
        return None
    return (BecomeCopy(what, original, but.change, until or "forever", but.keeps_ability, but.keeps_name),)


# Face-down permanents. The Horde never turns one up, just as it never casts one.
def _manifested(what: Objects, words: str = "") -> Move:
    """One who manifests a card of another player's takes control of it."""
    return Move(what, "battlefield", yours="'s" in words, face_down=True, who=ACTING_PLAYER)


player_action(
    "manifest <selector+>",  # A hero manifests only their own cards.
    lambda what, words: (by_side(_manifested(what, words), None if "'s" in words else _manifested(what)),),
)


@player_action.phrase("cloak <selector+>")
def _cloak(what: Objects, words: str) -> Effects | None:
    """An order to a hero would leave out the ward, so only the Horde cloaks."""
    cloaked = replace(_manifested(what, words), change=Change(gains=plain_keyword("ward {2}")))
    return None if "their" in words else (by_side(cloaked, None),)


player_action(
    "manifest dread",
    (
        by_side(Reveal(2, who=ACTING_PLAYER, secretly=True), None),
        _manifested(Some(Filter(among=REST))),
        Move(REST, "graveyard"),
    ),
)

# A flip card's other half is kept as a back face. It never flips back.
effect("flip (~|it)", (If(Not(Is(SELF, having("transformed"))), (Transform(),)),))

keyword("phasing", plain_keyword("phasing"))
permanent_action("phases out", (PhaseOut(ACTING_OBJECT),))
effect("phase out <permanents>", lambda what: (PhaseOut(what),))

_UNPAIRED = having("creature", lacks=frozenset({"paired"}), controller="you", other=True)
_ALONE = Not(Is(SELF, having("paired")))


def _may_pair(partner: Objects) -> Effects:
    """A hero may want to wait for a better partner, so they are asked."""
    pair = May((Pair(partner),), text="pair it")
    return (by_side(pair, replace(pair, helpful=False)),)


_SOULBOND = (
    Triggered((On("entered", SELF),), _may_pair(Some(_UNPAIRED)), _ALONE),
    Triggered((On("entered", _UNPAIRED),), _may_pair(THAT), _ALONE),
)
keyword("soulbond", (*plain_keyword("soulbond"), *_SOULBOND))


@ability_sentence.phrase(
    "as long as ~ is paired with another creature, (both creatures|each of those creatures) <changes>"
)
def _while_paired(timed: TimedChange) -> Abilities:
    return (Static(SELF, timed.change, Is(SELF, having("paired"))), Static(Ref("paired"), timed.change))
