"""Works out what "it", "that player", "that many" and X stand for, from what has been named before them.

If a word could mean two things, or means something that the engine no longer remembers, Unread is raised.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from itertools import count
from typing import Self, TypeVar

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import IT, OTHER, SELF, THAT, Filter, On, Ref
from engine.oracle.drafts.nodes import (
    ATTACHED,
    DIFFERENCE,
    ENCHANTED_PLAYER,
    ENTERING,
    EXILED,
    JUST_ENTERED,
    OWN_TOKENS,
    REST,
    RESULT,
    SELF_IN_GRAVEYARD,
    THAT_MUCH,
    THEY,
    Abilities,
    BySide,
    ControllerOf,
    Placeholder,
    Pronoun,
    StaleX,
    ThisWay,
    Unread,
    X,
    as_pronoun,
    stand_in,
)
from engine.oracle.drafts.shorthand import having
from engine.oracle.drafts.trees import Subtree, rewrite
from engine.oracle.drafts.vocabulary import is_creature
from engine.oracle.pronouns import this_way
from engine.oracle.pronouns.mentions import Mention, is_a_rival, may_mean, revealed_and_exiled, verbs_of

T = TypeVar("T")

_WITH_AMOUNT = {
    "damaged",
    "excess damage",
    "lost counters",
    "dealt damage",
    "hit player",
    "hit creature",
    "gained life",
    "lost life",
    "got counters",
}
_OF_OTHER_PLAYER = {
    "attacked",
    "attacked alone",
    "unblocked",
    "hit player",
    "targeted",
    "got counters",
}  # "that player" is not the controller


def is_no_creature(filter: Filter) -> bool:
    """Whether it names only artifacts, enchantments or lands, which "other creatures" is not set against."""
    kinds = filter.either or (filter,)
    return all(each.has & {"artifact", "enchantment", "land"} and not is_creature(each) for each in kinds)


def _alike(one: Filter, other: Filter) -> bool:
    """Whether "other" in the one might leave out the other, going by their controllers and their types."""
    if is_creature(one) and is_no_creature(other):
        return False
    apart = {one.controller, other.controller} == {"you", "opponents"}
    return not apart and ("land" in one.has or "land" not in other.has)


def _says_no_more(filter: Filter) -> bool:
    """Whether the filter only points back at some objects, without narrowing them down."""
    return replace(filter, among=None, other=False) == Filter()


def _has_a_player(on: On) -> bool:
    """Whether the event's player is one that the card would call "that player"."""
    if on.event in _OF_OTHER_PLAYER:
        return True
    ours = "you" in (on.who, getattr(on.what, "controller", None)) or on.what == SELF
    return not ours and on.event not in ("blocked", "blocked by", "blocks", "unblocked", "hit creature")


def _varies(effect: a.Effect) -> bool:
    """Whether the number of objects that the effect applies to is known only when it happens."""
    what = getattr(effect, "what", None)
    return isinstance(what, a.All) or getattr(what, "up_to", False) or getattr(effect, "count", 1) is None


def _draws_its_own_number(effect: a.Effect | None) -> bool:
    """Whether it draws a number of cards that is worked out, and is not the amount of the trigger's event."""
    if not isinstance(effect, a.Draw) or isinstance(effect.count, int):
        return False
    return a.Value("that many") not in a.walk(effect)


class Antecedents:
    """What one ability has named so far, and so what its pronouns can mean.

    `hero` is whether the card is a hero's, and `x` is what X stands for, if anything. `finish` turns the drafts of
    abilities that this one grants into finished abilities.
    """

    def __init__(self, *, hero: bool, x: a.Amount | None, finish: Callable[[Abilities], Abilities]) -> None:
        self.hero, self.x, self.finish = hero, x, finish
        self.mentions: list[Mention] = []
        self.numbers = count(1)  # for Name effects; all branches share it
        self.bound: Ref | None = None  # what the engine's `it` means, as that was first named
        self.player: a.Who | None = None  # what "that player" means
        self.player_controls_that = False
        self.amount = False  # The event has an amount, for "that many".
        self.asks_that_many = False  # If it has none, the hero says what that is.
        self.last: a.Effect | None = None  # the last effect that counts "this way"
        self.declinable: a.Effect | None = None  # what `last` was at the end of the latest "may"
        self.difference: a.Amount | None = None  # between the numbers that the last condition compared
        self.other_than: tuple[Filter, ...] = ()  # what "other" might exclude, besides the source
        self.x_used = self.x_stale = False  # X is stale if it might come out differently now.
        self.fixes_x = False  # X is worked out once, where the card defines it.
        self.rolled = False  # The engine's X is the result of a die.
        self.counters: a.Stat | None = None  # the counters that the last condition counted
        self.compared: a.Amount | None = None  # the number that the last condition was about
        self.names_their_cards = False  # Cards of another player's have been named, outside the battlefield.
        self.player_is_enchanted = True
        self.player_controls_other = False
        self.spell: Ref | None = None  # the spell that is still being cast
        self.has_revealed = False  # Cards have been revealed, so "the rest" has a meaning.
        self.can_ask_did = False  # Something was just attempted, so "if you do" has a meaning.
        self.from_graveyard = False  # The ability works from the graveyard.
        self.is_a_spell = False  # These are the instructions of an instant or sorcery.
        self.lone_target: Filter | None = None  # the last permanent that was picked alone, and could be no player
        self.animates = False  # Some effect makes a creature of what an earlier one named.
        self.entering = False  # The ability is an AsEnters.
        self.only_own_cards: bool | None = None  # whether the last objects named were a hero's own cards, if any were
        self.sought_a_land = False  # a hero has searched for a land, so that is what "that card" is
        self.after_own_sentence = ""  # the sentence before, if it was about a hero's own cards
        self.before: list[a.Effect] = []  # effects that the one being read needs first

    def branch(self) -> Self:
        """A copy for effects that may not happen, so that what they name is not known outside them."""
        twin = copy(self)
        twin.mentions = list(self.mentions)
        return twin

    def mention(self, ref: Ref, filter: Filter | None = None, plural: bool | None = False) -> None:
        """Makes `ref` the latest mention, keeping whatever is already known about it."""
        known = next((m for m in reversed(self.mentions) if m.ref == ref), None)
        self.mentions.append(known or Mention(ref, filter, plural))

    def note_trigger(self, ons: tuple[On, ...]) -> None:
        """Notes the objects, the player and the amount that a trigger's events name."""
        subjects = [on.what for on in ons if on.what is not None]
        filters = [what for what in subjects if isinstance(what, Filter)]
        events = {"cast" if on.event == "copied" else on.event for on in ons}
        if subjects and all(what == SELF for what in subjects):
            self.mention(SELF)
        elif subjects:
            filter = filters[0] if len(set(filters)) == 1 else None
            self.mentions.append(Mention(THAT, filter, any(on.grouped for on in ons), frozenset(events)))
            if not events & {"cast", "drawn", "discarded", "died", "sacrificed"} and not ons[0].grouped:
                named = [having("creature")] if subjects == [ATTACHED] else filters
                self.other_than = tuple(f for f in named if not f.other)
        only_blocks = events == {"blocks"} and not ons[0].other  # The attacker is not named.
        if events <= {"blocked by", "blocks", "hit creature", "damaged", "targeted"} and not only_blocks:
            described = ons[0].other if isinstance(ons[0].other, Filter) else None
            other = described or (Filter(zone="stack") if events == {"targeted"} else None)
            # In "is dealt damage" nothing names the source, so only "that source" can mean it.
            unnamed = events == {"targeted"} or (events == {"damaged"} and other in (None, Filter()))
            part = {"unnamed"} if unnamed else set() if events == {"damaged"} else {"second party"}
            self.mentions.insert(0 if unnamed else len(self.mentions), Mention(OTHER, other, verbs=frozenset(part)))
        self.player = "that player" if all(map(_has_a_player, ons)) else None
        if all(on.each_player and on.who != "that player" for on in ons):  # "That player" is the one who attacks.
            self.player = stand_in(ControllerOf(THAT))
        if events == {"cast"}:
            self.spell = SELF if all(what == SELF for what in subjects) else THAT
        self.player_controls_other = events == {"targeted"}
        self.player_is_enchanted = all("that player" in (on.who, getattr(on.what, "controller", None)) for on in ons)
        self.player_controls_that = bool(subjects) and not events & _OF_OTHER_PLAYER
        self.amount = all(on.event in _WITH_AMOUNT or on.grouped for on in ons)

    def _release_it(self) -> None:
        """Notes that the engine's `it` is about to change. What it meant goes by its name from now on, if any."""
        self.mentions = [
            m._replace(ref=Ref("named", m.number) if m.number else None) if m.ref == IT else m for m in self.mentions
        ]

    def forget(self) -> None:
        """Forgets what has been named, as it must after a choice of modes or a sentence that is left by hand."""
        self.mentions = []
        self.last = self.player = None
        self.has_revealed = self.can_ask_did = self.amount = False

    def fill(self, tree: T) -> T:
        """The tree with each placeholder replaced by what it means here. Raises Unread if one has no meaning."""
        return rewrite(tree, self._meaning)

    def _meaning(self, node: a.Node) -> Subtree | None:
        """What takes the node's place, or None if only its parts can need settling."""
        match node:
            case Pronoun():
                return self._pronoun(node)
            case Placeholder():
                return self._placeholder(node)
            case ControllerOf():
                return self._controller(self.fill(node.what), owner=node.owner)
            case ThisWay():
                return this_way.count_of(self, node)
            case BySide():
                meaning: Subtree = node.side(hero=self.hero)
                return self.fill(meaning)
            case a.Value(name="x"):
                return self._x()
            case a.Math("-", a.Stat() as first, a.Stat() as second) if self.fill(first) == self.fill(second):
                raise Unread  # The card compares two objects, and both words were taken for the same.
            case a.Asked():
                return self._question(node)
            case a.Fact(name="did") if self.after_own_sentence:
                return a.Asked(f'Did the hero do this: "{self.after_own_sentence}"?', 1)
            case a.Fact(name="did") if not self.can_ask_did:
                raise Unread
            case Ref(name="rest") if not self.has_revealed:
                raise Unread
            case a.Stat(of=card) if isinstance(card, Pronoun) and card.verb == "exiled" and self._lost_track(card):
                raise Unread  # `exiled` would take in the cards of earlier turns
            case a.Change(gains=gains) if gains:
                return replace(self.fill(replace(node, gains=())), gains=self.finish(gains))
            case a.Token(abilities=abilities) if abilities:
                return replace(self.fill(replace(node, abilities=())), abilities=self.finish(abilities))
            case a.Target(filter=Filter(other=True, shares="", shares_with=None)) if self.hero and self.other_than:
                lenient = self.branch()  # The hero picks the target, and knows which it may not be.
                lenient.other_than = ()
                return lenient.fill(node)
            case Filter():
                return self._filter(node)
            case a.All(filter=filter) if as_pronoun(filter.among) and _says_no_more(filter):
                return self.fill(Filter(among=filter.among)).among
        return None

    def _question(self, asked: a.Asked) -> a.Asked:
        """Settles the likely answer. If that has no meaning here, the question stands all the same."""
        aside = self.branch()
        aside.before = []
        with suppress(Unread):
            default = aside.fill(asked.default)
            if not aside.before:
                return replace(asked, default=default)
        return replace(asked, default=int(not isinstance(asked.default, a.Condition)))

    def _filter(self, filter: Filter) -> Filter | None:
        """Settles "from among them" and "other". It returns None if the filter has neither to settle."""
        if among := as_pronoun(filter.among):
            if among.noun and self.has_revealed:
                raise Unread  # "those Dragons" may or may not be the revealed cards
            if among.verb == "exiled" and isinstance(self.last, a.Move) and filter.has:
                those = EXILED if self.entering else IT
            else:
                revealed = self.has_revealed and self.mentions and "revealed" in self.mentions[-1].verbs
                all_shown = self.has_revealed and (among.verb == "revealed" or (among.plural and not among.verb))
                moved = self.mentions and revealed_and_exiled(self.mentions[-1])
                those = REST if (revealed or all_shown) and not moved else self._pronoun(among)
            return replace(self.fill(replace(filter, among=None)), among=those)
        match filter:
            case Filter(other=True, among=Ref(name="exiled")):
                raise Unread  # other than the one just exiled
            case Filter(other=True, shares="", shares_with=Ref(name="self")):  # "other than ~"
                return replace(self.fill(replace(filter, other=False, shares_with=None)), other=True)
            case Filter(other=True, shares="", shares_with=None, limits=(a.Limit(_, "=", a.Stat(of=like)),)) if (
                as_pronoun(like) and self.other_than
            ):  # "each other permanent with the same mana value as that permanent"
                return replace(self.fill(replace(filter, other=False, shares_with=like)), other=True)
            case Filter(other=True, shares="", zone="graveyard", among=None) if self._has_just_buried():
                return replace(self.fill(replace(filter, other=False)), other=True, shares_with=IT)
            case Filter(other=True, shares="", shares_with=Ref(name="that")):
                return None
            case Filter(other=True, shares="", zone="battlefield") if any(_alike(filter, f) for f in self.other_than):
                raise Unread  # It is unclear which object "other" leaves out.
        return None

    def _has_just_buried(self) -> bool:
        """Whether `it` is what the ability has just sacrificed or discarded, which "another card" leaves out."""
        return not self.hero and isinstance(self.last, a.Sacrifice | a.Discard) and self.bound == IT

    def _lost_track(self, card: Pronoun) -> bool:
        """Whether "the exiled card" means one that this ability has just exiled, but that is no longer `it`."""
        just_exiled = any("exiled" in mention.verbs for mention in self.mentions)
        return just_exiled and not self.entering and self._pronoun(card) == EXILED

    def _x(self) -> a.Amount:
        """What X stands for. Raises Unread if an effect since its first use may have changed its value."""
        if self.x is None:
            raise Unread
        if self.x == X:
            return X
        if self.x_stale:
            raise StaleX
        inner = self.branch()
        inner.x, inner.before, self.x_used = X, self.before, True
        return inner.fill(self.x)

    def _placeholder(self, placeholder: Subtree) -> Subtree:
        if placeholder == SELF_IN_GRAVEYARD:
            self.from_graveyard = True
            return SELF
        if placeholder == ENTERING and self.entering:
            return SELF
        if placeholder == JUST_ENTERED and any(m.ref == IT and "put into play" in m.verbs for m in self.mentions):
            return IT
        if placeholder == THAT_MUCH:
            if _draws_its_own_number(self.last):
                return this_way.COUNT
            varies = self.last is not None and _varies(self.last)
            if self.amount and not varies:
                return a.Value("that many")
            if verbs_of(self.last) and (not self.amount or isinstance(self.last, a.Discard)):
                return this_way.COUNT
            if self.compared and not (self.amount or self.last):  # "if it had counters on it, put that many"
                return self.compared
            if self.asks_that_many and not (self.amount or self.last):
                return X if self.x == X and not self.rolled else a.Asked('What is "that many" for ~?', 1)
        if placeholder == RESULT and self.rolled:
            return X
        if placeholder == OWN_TOKENS:
            self.before.append(a.RecallTokens())
            self._release_it()
            self.mentions.append(Mention(IT, having("token"), True))
            self.bound = IT
            return IT
        if placeholder == THEY and self.player:
            return self.fill(self.player)
        if placeholder == DIFFERENCE and self.difference:
            return self.fill(self.difference)
        if placeholder == ENCHANTED_PLAYER and self.player_is_enchanted:
            return "that player"
        raise Unread

    def _pronoun(self, word: Pronoun, *, permanent: bool = False) -> Ref:
        """What the pronoun means. With `permanent`, that must still be on the battlefield.

        It is the latest mention that fits. If an earlier one fits its noun just as well, it has no one meaning.
        """
        fitting = [mention for mention in reversed(self.mentions) if may_mean(word, mention, permanent)]
        latest = fitting[0] if fitting else Mention(None)
        all_revealed = word.plural and "revealed" in latest.verbs and (word.verb == "revealed" or not latest.plural)
        if all_revealed and not revealed_and_exiled(latest):
            return REST
        if latest.ref is None and word.verb == "exiled":
            return EXILED
        if latest.ref is None or any(is_a_rival(word, latest, other) for other in fitting[1:]):
            raise Unread
        return latest.ref

    def _controller(self, what: Ref, *, owner: bool) -> a.Who:
        """The player who controls `what`, or with `owner` the one who owns it.

        If the engine has no word for them, an effect first makes `what` its `it`.
        """
        if what in (SELF, ATTACHED):
            self.mention(what)
        if what == SELF and not owner:
            return "you"
        if what == OTHER:
            return "that player" if self.player_controls_other else "other's controller"
        if what != IT and what != (self.bound or THAT):
            if what == THAT and self.player_controls_that and self.player == "that player":
                return "that player"
            self.before.append(a.Choose(what))
            self._release_it()
            self.bound, self.last = what, None
        return "its owner" if owner else "its controller"

    def condition(self, condition: a.Condition) -> a.Condition:
        """Settles a condition. Its subject is what a later "it" means, as in "if ~ is tapped, untap it"."""
        if isinstance(condition, a.Joined):
            return replace(condition, conditions=tuple(map(self.condition, condition.conditions)))
        match condition:
            case a.Compare(ThisWay(verb, kind, True), ">=", 1) if (
                not self.hero and verb in verbs_of(self.last) and getattr(self.last, "who", None) == "everyone"
            ):
                return a.Is(IT, replace(self.fill(kind), controller="you"))
        filled = self.fill(condition)
        core = filled.condition if isinstance(filled, a.Not) else filled
        if isinstance(core, a.Compare):
            high, low = (core.right, core.left) if core.op == "<" else (core.left, core.right)
            self.difference = a.Math("-", high, low)
            self.compared = core.left if core is filled else None
            if isinstance(core.left, a.Stat) and core.left.stat == "counters":
                self.counters = core.left
        subject = getattr(core, "what", None) or getattr(getattr(core, "left", None), "of", None)
        if isinstance(core, a.Is) and core is filled and len(core.filter.has) == 1:
            counter = re.fullmatch(r"with (.*?) ?counter", min(core.filter.has))
            self.compared = a.Stat("counters", core.what, counter=counter[1]) if counter else self.compared
        seen = core.default if isinstance(core, a.Asked) else core
        if isinstance(seen, a.Compare) and isinstance(seen.left, a.ThisTurn) and not self.mentions:
            subject = seen.left.on.what if seen.left.on.event != "acted" else None
        if isinstance(subject, Ref) and subject in (SELF, ATTACHED):
            self.mention(subject)
        return filled
