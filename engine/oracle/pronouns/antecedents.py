"""Works out what "it", "that player", "that many" and X stand for, from what has been named before them.

Where a word could mean two things, or something that the engine no longer holds, the ability is Unread.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import NamedTuple, Self, TypeVar

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import IT, OTHER, SELF, THAT, Filter, On, Ref
from engine.oracle.drafts.nodes import (
    ATTACHED,
    BURIED_SELF,
    DIFFERENCE,
    ENCHANTED,
    ENTERING,
    EXILED,
    REST,
    RESULT,
    SEVERAL,
    THAT_MUCH,
    THEY,
    Abilities,
    ControllerOf,
    Pronoun,
    Role,
    Sided,
    ThisWay,
    Unread,
    X,
    as_pronoun,
)
from engine.oracle.drafts.shorthand import having
from engine.oracle.drafts.trees import Subtree, rewrite
from engine.oracle.drafts.vocabulary import is_creature

T = TypeVar("T")

_WITH_AMOUNT = {"damaged", "dealt damage", "hit player", "hit creature", "gained life", "lost life", "got counters"}
_OF_OTHER_PLAYER = {"attacked", "attacked alone", "hit player", "targeted"}  # "that player" is not the controller
_THIS_WAY = a.Value("this way")


class Mention(NamedTuple):
    ref: Ref | None  # None once the engine has let go of it
    filter: Filter | None = None
    plural: bool | None = False
    # What was done to it. An "object" is the second party of an event, and a "weak" one was not even named.
    verbs: frozenset[str] = frozenset()
    gone: bool = False  # from the battlefield


def verbs_of(effect: a.Effect | None) -> frozenset[str]:
    if isinstance(effect, a.Move):
        return frozenset({"exile": "exiled", "graveyard": "milled buried"}.get(effect.to, "returned").split())
    if isinstance(effect, a.Life):
        return frozenset({"lost"} if effect.how == "lose" else ())
    if isinstance(effect, a.Counters):
        return frozenset({"removed"} if effect.remove else ())
    return frozenset(_VERBS.get(type(effect), "").split())


_VERBS: dict[type, str] = {
    a.Destroy: "destroyed buried", a.Sacrifice: "sacrificed", a.Discard: "discarded", a.Reveal: "revealed",
    a.Mill: "milled buried", a.Draw: "drawn", a.Tap: "tapped", a.CounterSpell: "countered", a.Create: "created",
    a.Damage: "damaged", a.Choose: "chosen",
}  # fmt: skip


def _could_be(noun: frozenset[str], filter: Filter | None) -> bool:
    """Whether "that <noun>" can be something so described."""
    if filter is None or not noun or noun <= filter.has or noun == {"permanent"}:
        return True
    if filter.either:
        return any(_could_be(noun, Filter(filter.has | part.has)) for part in filter.either)
    if noun == {"ability"}:
        return filter.zone == "stack"
    return (noun == {"creature"} and is_creature(filter)) or not filter.has - {"permanent"}


def _is_spell(mention: Mention) -> bool:
    return "cast" in mention.verbs or mention.gone or not mention.filter or mention.filter.zone != "battlefield"


def _alike(one: Filter, other: Filter) -> bool:
    apart = {one.controller, other.controller} == {"you", "opponents"}
    return not apart and ("land" in one.has or "land" not in other.has)


def _says_no_more(filter: Filter) -> bool:
    return replace(filter, among=None, other=False) == Filter()


def _has_a_player(on: On) -> bool:
    """Whether the event's player is one that the card would call "that player"."""
    if on.event in _OF_OTHER_PLAYER:
        return True
    ours = "you" in (on.who, getattr(on.what, "controller", None)) or on.what == SELF
    return not ours and on.event not in ("blocked", "blocked by", "unblocked", "hit creature")


def _varies(effect: a.Effect) -> bool:
    what = getattr(effect, "what", None)
    return isinstance(what, a.All) or getattr(what, "up_to", False) or getattr(effect, "count", 1) is None


class Names:
    """What has been named so far in one ability."""

    def __init__(self, *, hero: bool, x: a.Amount | None, finish: Callable[[Abilities], Abilities]) -> None:
        self.hero, self.x, self.finish = hero, x, finish
        self.mentions: list[Mention] = []
        self.bound: Ref | None = None  # what the engine holds as `it`, by its first name
        self.player: a.Who | None = None  # "that player"
        self.owners_event = False  # "that player" controls `that`
        self.amount = False  # the event has one
        self.last: a.Effect | None = None  # the last effect that counts "this way"
        self.difference: a.Amount | None = None
        self.rivals: tuple[Filter, ...] = ()  # what "other" might exclude, besides the source
        self.x_used = self.x_stale = False  # stale: it might come out differently now
        self.cursed = True  # "that player" is the enchanted one
        self.aimed_at = False  # "that player" controls `other`
        self.spell: Ref | None = None  # what is still being cast
        self.looked = False  # so there is a `rest`
        self.tried = False  # so "if you do" has a meaning
        self.from_graveyard = False  # the ability works from there
        self.entering = False  # it is an AsEnters
        self.before: list[a.Effect] = []  # effects that the one being read needs first

    def branch(self) -> Self:
        twin = copy(self)
        twin.mentions = list(self.mentions)
        return twin

    def mention(self, ref: Ref, filter: Filter | None = None, plural: bool | None = False) -> None:
        known = next((m for m in reversed(self.mentions) if m.ref == ref), None)
        self.mentions.append(known or Mention(ref, filter, plural))

    def hear(self, ons: tuple[On, ...]) -> None:
        """Takes in a trigger's event."""
        subjects = [on.what for on in ons if on.what is not None]
        filters = [what for what in subjects if isinstance(what, Filter)]
        events = {on.event for on in ons}
        if subjects and all(what == SELF for what in subjects):
            self.mention(SELF)
        elif subjects:
            filter = filters[0] if len(set(filters)) == 1 else None
            self.mentions.append(Mention(THAT, filter, any(on.grouped for on in ons), frozenset(events)))
            if not events & {"cast", "drawn", "discarded", "died", "sacrificed"} and not ons[0].grouped:
                named = [having("creature")] if subjects == [ATTACHED] else filters
                self.rivals = tuple(f for f in named if not f.other)
        if events <= {"blocked by", "hit creature", "damaged", "targeted"}:
            other = ons[0].other or (Filter(zone="stack") if events == {"targeted"} else None)
            # In "is dealt damage" nothing names the source, so only "that source" can mean it.
            weak = events == {"targeted"} or (events == {"damaged"} and other in (None, Filter()))
            role = {"weak"} if weak else set() if events == {"damaged"} else {"object"}
            self.mentions.insert(0 if weak else len(self.mentions), Mention(OTHER, other, verbs=frozenset(role)))
        self.player = "that player" if all(map(_has_a_player, ons)) else None
        if events == {"cast"}:
            self.spell = SELF if all(what == SELF for what in subjects) else THAT
        self.aimed_at = events == {"targeted"}
        self.cursed = all("that player" in (on.who, getattr(on.what, "controller", None)) for on in ons)
        self.owners_event = bool(subjects) and not events & _OF_OTHER_PLAYER
        self.amount = all(on.event in _WITH_AMOUNT or on.grouped for on in ons)

    def _let_go(self) -> None:
        self.mentions = [m._replace(ref=None) if m.ref == IT else m for m in self.mentions]

    def forget(self) -> None:
        """After a sentence that the engine does not run."""
        self.mentions = []
        self.last = self.player = None
        self.looked = self.tried = self.amount = False

    def fill(self, tree: T) -> T:
        return rewrite(tree, self._word)

    def _word(self, node: a.Node) -> Subtree | None:
        match node:
            case Pronoun():
                return self._pronoun(node)
            case Role():
                return self._role(node)
            case ControllerOf():
                return self._controller(self.fill(node.what))
            case ThisWay():
                return self._this_way(node)
            case Sided():
                meaning: Subtree = node.side(hero=self.hero)
                return self.fill(meaning)
            case a.Value(name="x"):
                return self._x()
            case a.Fact(name="did") if not self.tried:
                raise Unread
            case Ref(name="rest") if not self.looked:
                raise Unread
            case a.Stat(of=card) if isinstance(card, Pronoun) and card.verb == "exiled" and self._lost_track(card):
                raise Unread  # `exiled` would take in the cards of earlier turns
            case a.Change(gains=gains) if gains:
                return replace(self.fill(replace(node, gains=())), gains=self.finish(gains))
            case a.Token(abilities=abilities) if abilities:
                return replace(self.fill(replace(node, abilities=())), abilities=self.finish(abilities))
            case Filter():
                return self._filter(node)
            case a.All(filter=filter) if as_pronoun(filter.among) and _says_no_more(filter):
                return self.fill(Filter(among=filter.among)).among
        return None

    def _filter(self, filter: Filter) -> Filter | None:
        """Settles "from among them" and "other". It returns None if the filter has neither to settle."""
        if among := as_pronoun(filter.among):
            if among.verb == "exiled" and isinstance(self.last, a.Move) and filter.has:
                those = EXILED if self.entering else IT
            else:
                revealed = self.looked and self.mentions and "revealed" in self.mentions[-1].verbs
                those = REST if revealed or (self.looked and among.verb in {"", "revealed"}) else self._pronoun(among)
            return replace(self.fill(replace(filter, among=None)), among=those)
        match filter:
            case Filter(other=True, among=Ref(name="exiled")):
                raise Unread  # other than the one just exiled
            case Filter(other=True, shares="", shares_with=Ref()):  # "other than ~"
                return replace(self.fill(replace(filter, other=False, shares_with=None)), other=True)
            case Filter(other=True, shares="", zone="battlefield") if any(_alike(filter, f) for f in self.rivals):
                raise Unread  # It is unclear which object "other" leaves out.
        return None

    def _lost_track(self, card: Pronoun) -> bool:
        just_exiled = any("exiled" in mention.verbs for mention in self.mentions)
        return just_exiled and not self.entering and self._pronoun(card) == EXILED

    def _x(self) -> a.Amount:
        if self.x is None:
            raise Unread
        if self.x == X:
            return X
        if self.x_stale:
            raise Unread
        inner = self.branch()
        inner.x, inner.before, self.x_used = X, self.before, True
        return inner.fill(self.x)

    def _role(self, role: Subtree) -> Subtree:
        if role == BURIED_SELF:
            self.from_graveyard = True
            return SELF
        if role == ENTERING and self.entering:
            return SELF
        if role == THAT_MUCH:
            varies = self.last is not None and _varies(self.last)
            if self.amount and not varies:
                return a.Value("that many")
            if verbs_of(self.last) and (not self.amount or isinstance(self.last, a.Discard)):
                return _THIS_WAY
        if role == RESULT and isinstance(self.x, a.Die):
            return self._x()
        if role == THEY and self.player:
            return self.fill(self.player)
        if role == DIFFERENCE and self.difference:
            return self.fill(self.difference)
        if role == ENCHANTED and self.cursed:
            return "that player"
        raise Unread

    def _pronoun(self, word: Pronoun, *, permanent: bool = False) -> Ref:
        for mention in reversed(self.mentions):
            if word.verb and word.verb not in mention.verbs:
                continue
            if None not in (word.plural, mention.plural) and word.plural != mention.plural:
                if word.plural and "revealed" in mention.verbs:
                    return REST
                continue
            if word.noun and mention.gone and mention.filter is None and not word.verb and mention.ref == IT:
                continue  # a card of no known type is not "that creature"
            if word.noun is not None and (mention.ref == SELF or not _could_be(word.noun, mention.filter)):
                continue
            if word.spell and not _is_spell(mention):
                continue
            if word.noun == frozenset() and mention.verbs & {"created", "changed"}:
                continue  # "that card" is not a token, nor the permanent being changed
            if "weak" in mention.verbs and word.noun not in (frozenset(), {"ability"}):
                continue
            if "object" in mention.verbs and word.noun is None:
                continue
            if permanent and mention.gone and mention.ref != SELF:
                continue
            if mention.ref is None and word.verb == "exiled":
                return EXILED
            if word.verb == "revealed" and word.plural:
                return REST
            if mention.ref is None:
                raise Unread
            return mention.ref
        if word.verb == "exiled":
            return EXILED
        raise Unread

    def _controller(self, what: Ref) -> a.Who:
        if what in (SELF, ATTACHED):
            self.mention(what)
        if what == SELF:
            return "you"
        if what == OTHER:
            return "that player" if self.aimed_at else "other's controller"
        if what != IT and what != (self.bound or THAT):
            if what == THAT and self.owners_event and self.player == "that player":
                return "that player"
            self.before.append(a.Choose(what))
            self._let_go()
            self.bound, self.last = what, None
        return "its controller"

    def _this_way(self, way: ThisWay) -> a.Amount:
        if self.last is None or way.verb not in verbs_of(self.last):
            raise Unread
        if way.yours and getattr(self.last, "who", None) in SEVERAL:
            raise Unread  # the engine counts everyone's together
        chosen = getattr(getattr(self.last, "what", None), "filter", None) or getattr(self.last, "filter", None)
        wanted = replace(way.filter, has=way.filter.has - {"permanent"})
        if isinstance(self.last, a.Damage) and wanted != Filter():
            raise Unread
        narrow = chosen and not chosen.either and chosen.has - {"permanent"}
        if wanted == Filter() or (narrow and wanted == Filter(wanted.has) and _could_be(wanted.has, chosen)):
            return _THIS_WAY
        if self.bound is None:
            raise Unread
        return a.Count(replace(self.fill(way.filter), among=IT))

    def condition(self, condition: a.Condition) -> a.Condition:
        """A condition's subject is what a later "it" means: "if ~ is tapped, untap it"."""
        if isinstance(condition, a.Joined):
            return replace(condition, conditions=tuple(map(self.condition, condition.conditions)))
        filled = self.fill(condition)
        core = filled.condition if isinstance(filled, a.Not) else filled
        if isinstance(core, a.Compare):
            high, low = (core.right, core.left) if core.op == "<" else (core.left, core.right)
            self.difference = a.Math("-", high, low)
        subject = getattr(core, "what", None) or getattr(getattr(core, "left", None), "of", None)
        if isinstance(subject, Ref) and subject in (SELF, ATTACHED):
            self.mention(subject)
        return filled
