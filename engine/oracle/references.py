"""Works out what "it", "that player", "that many" and X stand for, by reading an ability's effects in order.

Where a word could mean two things, or something that the engine no longer holds, the ability is Unread.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine import abilities as a
from engine.abilities import IT, OTHER, SELF, THAT, Filter, On, Ref, Target
from engine.oracle.drafts import (
    ATTACHED,
    BURIED_SELF,
    DIFFERENCE,
    ENCHANTED,
    EXILED,
    IT_WORD,
    REST,
    RESULT,
    THAT_MUCH,
    THEY,
    ControllerOf,
    Effects,
    Pronoun,
    Role,
    Sided,
    ThisWay,
    Unread,
    Where,
    X,
    find,
    holds,
    rewrite,
)
from engine.oracle.nouns import is_creature
from engine.oracle.words import CREATURE_TYPES

_WITH_AMOUNT = {"damaged", "dealt damage", "hit player", "hit creature", "gained life", "lost life", "got counters"}
_OF_OTHER_PLAYER = {"attacked", "attacked alone", "hit player", "targeted"}  # "that player" is not the controller
_NEEDS_PERMANENT = (a.Modify, a.Tap, a.Regenerate, a.Destroy, a.Sacrifice, a.Transform, a.GainControl, a.Fight)
_CHOOSERS = (*_NEEDS_PERMANENT, a.Move, a.Choose, a.Counters, a.Mark, a.CounterSpell, a.CastCards)
_THIS_WAY = a.Value("this way")


class Mention(NamedTuple):
    ref: Ref | None  # None once the engine has let go of it
    filter: Filter | None = None
    plural: bool | None = False
    verbs: frozenset[str] = frozenset()  # what was done to it
    gone: bool = False


def verbs_of(effect: Any) -> frozenset[str]:
    if isinstance(effect, a.Move):
        return frozenset({"exile": "exiled", "graveyard": "milled buried"}.get(effect.to, "returned").split())
    if isinstance(effect, a.Life):
        return frozenset({"lost"} if effect.how == "lose" else ())
    return frozenset(_VERBS.get(type(effect), "").split())


_VERBS = {
    a.Destroy: "destroyed buried", a.Sacrifice: "sacrificed", a.Discard: "discarded", a.Look: "revealed", a.Mill: "milled buried",
    a.Draw: "drawn", a.Tap: "tapped", a.CounterSpell: "countered", a.Create: "created", a.Damage: "damaged",
    a.Choose: "chosen", a.Counters: "removed",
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


def _alike(one: Filter, other: Filter) -> bool:
    return not ("land" in other.has and "land" not in one.has) and {one.controller, other.controller} != {"you", "opponents"}


class Scope:
    """What has been named so far in one ability."""

    def __init__(self, *, hero: bool, x: Any, finish: Callable[[Any], tuple[Any, ...]], spell: bool = False) -> None:
        self.hero, self.x, self.finish, self.spell = hero, x, finish, spell
        self.mentions: list[Mention] = []
        self.bound: Ref | None = None  # what the engine holds as `it`, by its first name
        self.player: Any = None  # "that player"
        self.owners_event = False  # "that player" controls `that`
        self.amount = False  # the event has one
        self.last: Any = None  # the last effect that counts "this way"
        self.difference: Any = None
        self.rivals: tuple[Filter, ...] = ()  # what "other" might exclude, besides the source
        self.x_used = self.x_stale = False
        self.cursed = True  # "that player" is the enchanted one
        self.looked = self.aimed_at = self.from_graveyard = self.tried = self.entering = False
        self.before: list[Any] = []  # effects that the one being read needs first

    def branch(self) -> Scope:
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
                self.rivals = tuple(f for f in filters if not f.other)
        if events <= {"blocked by", "hit creature", "damaged", "targeted"}:
            other = ons[0].other or (Filter(zone="stack") if events == {"targeted"} else None)
            # In "is dealt damage" nothing names the source, so only "that source" can mean it.
            weak = events == {"targeted"} or (events == {"damaged"} and not other)
            role = {"weak"} if weak else set() if events == {"damaged"} else {"object"}
            self.mentions.insert(0 if weak else len(self.mentions), Mention(OTHER, other, verbs=frozenset(role)))
        self.player = "that player"
        self.aimed_at = events == {"targeted"}  # "that player" controls `other`
        self.cursed = all("that player" in (on.who, getattr(on.what, "controller", None)) for on in ons)
        self.owners_event = bool(subjects) and not events & _OF_OTHER_PLAYER
        self.amount = all(on.event in _WITH_AMOUNT or on.grouped for on in ons)

    def forget(self) -> None:
        """After a sentence that the engine does not run."""
        self.mentions, self.last, self.looked, self.tried, self.player, self.amount = [], None, False, False, None, False

    # Words

    def fill(self, tree: Any) -> Any:
        return rewrite(tree, self._word)

    def _word(self, node: Any) -> Any:  # noqa: RET503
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
                return self.fill(self._side(node))
            case a.Value(name="x"):
                return self._x()
            case a.Fact(name="did") if not self.tried:
                raise Unread
            case Ref(name="rest") if not self.looked:
                raise Unread
            case a.Change(gains=gains) if gains:
                return replace(self.fill(replace(node, gains=())), gains=self.finish(gains))
            case a.Token(abilities=abilities) if abilities:
                return replace(self.fill(replace(node, abilities=())), abilities=self.finish(abilities))
            case Filter(among=Pronoun(verb="exiled")) if isinstance(self.last, a.Move) and node.has:
                return replace(self.fill(replace(node, among=None)), among=EXILED if self.entering else IT)
            case Filter(among=Pronoun() as among):
                revealed = self.looked and self.mentions and "revealed" in self.mentions[-1].verbs
                those = REST if revealed or (self.looked and among.verb in {"", "revealed"}) else self._pronoun(among)
                return replace(self.fill(replace(node, among=None)), among=those)
            case Filter(other=True, shares="", shares_with=Ref()):  # "other than ~"
                return replace(self.fill(replace(node, other=False, shares_with=None)), other=True)
            case a.All(filter=Filter(among=Pronoun() as among) as whole) if replace(whole, among=None, other=False) == Filter():
                return self.fill(Filter(among=among)).among
            case Filter(other=True, shares="") if node.zone == "battlefield" and any(_alike(node, f) for f in self.rivals):
                raise Unread  # other than which?
        return None

    def _side(self, sided: Sided) -> Any:
        side = sided.hero if self.hero else sided.horde
        if side is None:
            raise Unread
        return side

    def _x(self) -> Any:
        if self.x is None:
            raise Unread
        if self.x == X:
            return X
        if self.x_stale:
            raise Unread
        inner = self.branch()
        inner.x, inner.before, self.x_used = X, self.before, True
        return inner.fill(self.x)

    def _role(self, role: Role) -> Any:
        if role == BURIED_SELF:
            self.from_graveyard = True
            return SELF
        if role == THAT_MUCH:
            varies = self.last is not None and _varies(self.last)
            if self.amount and not varies:
                return a.Value("that many")
            if self.last is not None and (not self.amount or isinstance(self.last, a.Discard)):
                return _THIS_WAY
        if role == RESULT and isinstance(self.x, a.Die):
            return self._x()
        found = {THEY: self.player, DIFFERENCE: self.difference, ENCHANTED: self.cursed and "that player"}.get(role)
        if not found:
            raise Unread
        return self.fill(found)

    def _pronoun(self, word: Pronoun, *, permanent: bool = False) -> Ref:
        for mention in reversed(self.mentions):
            if word.verb and word.verb not in mention.verbs:
                continue
            if None not in (word.plural, mention.plural) and word.plural != mention.plural:
                continue
            if word.noun is not None and (mention.ref == SELF or not _could_be(word.noun, mention.filter)):
                continue
            if "weak" in mention.verbs and word.noun not in (frozenset(), {"ability"}):
                continue
            if ("object" in mention.verbs and word.noun is None) or (permanent and mention.gone and mention.ref != SELF):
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

    def _controller(self, what: Ref) -> Any:
        if what == SELF:
            return "you"
        if what == OTHER:
            return "that player" if self.aimed_at else "other's controller"
        if what != IT and what != (self.bound or THAT):
            if what == THAT and self.owners_event and self.player == "that player":
                return "that player"
            self.before.append(a.Choose(what))
            self._let_go()
            self.bound = what
        return "its controller"

    def _this_way(self, way: ThisWay) -> Any:
        if self.last is None or way.verb not in verbs_of(self.last):
            raise Unread
        chosen = getattr(getattr(self.last, "what", None), "filter", None) or getattr(self.last, "filter", None)
        wanted = replace(way.filter, has=way.filter.has - {"permanent"})
        if isinstance(self.last, a.Damage) and wanted != Filter():
            raise Unread
        if wanted == Filter() or (chosen and wanted == Filter(wanted.has) and _could_be(wanted.has, chosen) and not chosen.either and chosen.has - {"permanent"}):
            return _THIS_WAY
        if self.bound is None:
            raise Unread
        return a.Count(replace(self.fill(way.filter), among=IT))

    def condition(self, condition: Any) -> Any:
        """A condition's subject is what a later "it" means: "if ~ is tapped, untap it"."""
        if isinstance(condition, a.Joined):
            return replace(condition, conditions=tuple(map(self.condition, condition.conditions)))
        filled = self.fill(condition)
        core = filled.condition if isinstance(filled, a.Not) else filled
        if isinstance(core, a.Compare):
            high, low = (core.right, core.left) if core.op == "<" else (core.left, core.right)
            self.difference = a.Math("-", high, low)
        subject = getattr(core, "what", None) or getattr(getattr(core, "left", None), "of", None)
        if subject in (SELF, ATTACHED):
            self.mention(subject)
        return filled

    # Effects

    def effects(self, effects: Effects) -> Effects:
        done: list[Any] = []
        for effect in effects:
            outer, self.before = self.before, []
            read = self._effect(effect)
            if isinstance(effect, a.Shuffle) and done and getattr(done[-1], "text", "").startswith("search") and isinstance(done[-1], a.Order):
                read = (replace(done[-1], text=f"{done.pop().text}, then shuffle"),)  # the Horde has no lands to find
            done += (*self.before, *read)
            self.before = outer
        return tuple(done)

    def _effect(self, e: Any) -> tuple[Any, ...]:
        match e:
            case Where():
                self.x, self.x_used, self.x_stale = e.amount, False, False
                return ()
            case Sided():
                return self.effects((self._side(e),))
            case a.Manual():
                self.forget()
                return (e,)
            case a.If():
                condition, other = self.condition(e.condition), self.branch()
                return (a.If(condition, self.effects(e.then), other.effects(e.otherwise)),)
            case a.May():
                who = self._who(e.who)
                may = replace(e, who=who, effects=self.effects(e.effects))
                self.tried = True
                return (may,)
            case a.Unless():
                about = getattr(e.effects[0], "what", None) if e.effects else None  # "counter that spell unless its controller"
                own = e.who == ControllerOf(IT_WORD) and isinstance(about, Pronoun)
                who, payer = self._who(ControllerOf(about) if own else e.who), self.branch()
                payer.player = "that player"
                if who != "you":
                    self.player = "that player"
                unless = a.Unless(who, e.text, self.effects(e.effects), payer.effects(e.cost))
                self.tried = True
                return (unless,)
            case a.Modal():
                modes = tuple(replace(mode, effects=self._apart(mode.effects)) for mode in e.modes)
                self.forget()
                return (a.Modal(modes, e.least, min(e.most, len(modes))),)
            case a.Repeat():
                return (a.Repeat(self.fill(e.times), self.effects(e.effects)),)
            case a.ForEach():
                return (self._for_each(e),)
            case a.Linger():
                return (replace(e, ability=self._lingering(e.ability)),)
        return self._simple(e)

    def _apart(self, effects: Effects) -> Effects:
        inner = self.branch()
        read = inner.effects(effects)
        self.from_graveyard |= inner.from_graveyard
        return read

    def _who(self, who: Any) -> Any:
        filled = self.fill(who)
        if filled in ("target player", "target opponent", "opponents"):
            self.player = "that player"
        elif filled != "you" and who != THEY:
            self.player = who if filled == "its controller" and self.bound != IT else filled
        return filled

    def _for_each(self, e: a.ForEach) -> a.ForEach:
        each, inner = self.fill(e.each), self.branch()
        if isinstance(each, str):
            inner.player, inner.owners_event = "that player", False
        else:
            inner.mentions = [m for m in self.mentions if m.ref == SELF] + [Mention(THAT, getattr(each, "filter", None))]
            inner.bound, inner.owners_event = IT if self.bound else None, False
        read = a.ForEach(each, inner.effects(e.effects))
        self._let_go()
        self.last, self.tried = None, False  # these would be of the last round only
        return read

    def _lingering(self, ability: Any) -> Any:
        if not isinstance(ability, a.Triggered):
            return self.fill(ability)
        inner, ons = self.branch(), self.fill(ability.on)
        inner.last, inner.tried = None, False
        if any(on.what for on in ons):
            inner.mentions = [m for m in self.mentions if m.ref not in (THAT, OTHER)]
            inner.hear(ons)
        effects = inner.effects(ability.effects)
        self.from_graveyard |= inner.from_graveyard
        return replace(ability, on=ons, effects=effects)

    def _let_go(self) -> None:
        self.mentions = [m._replace(ref=None) if m.ref == IT else m for m in self.mentions]

    def _simple(self, e: Any) -> tuple[Any, ...]:
        if isinstance(e, a.Modify):
            e = replace(e, until=e.until or "forever")
        field = "to" if isinstance(e, a.Damage | a.Attach) else "fighter" if isinstance(e, a.Fight) else "what"
        drafted = getattr(e, field, None) if isinstance(e, (*_CHOOSERS, a.Damage, a.Attach)) else None
        known: dict[str, Any] = {}
        if isinstance(drafted, a.Both) and isinstance(drafted.parts[0], Target) and holds(drafted, Pronoun):
            chosen = self._simple(a.Choose(drafted.parts[0]))  # "target creature and all with the same name"
            return (*chosen, *self._simple(replace(e, **{field: a.Both((IT, *drafted.parts[1:]))})))
        if drafted == Pronoun() and isinstance(e, a.Destroy | a.Move | a.Tap | a.GainControl | a.Damage) and self.mentions[-1:] and "object" in self.mentions[-1].verbs:
            raise Unread
        if drafted is not None:
            on_board = isinstance(e, (*_NEEDS_PERMANENT, a.Counters))
            pronoun = isinstance(drafted, Pronoun)
            known[field] = self._pronoun(drafted, permanent=on_board) if pronoun else self.fill(drafted)
        what, own = known.get(field), self.branch()
        own.before = self.before
        if isinstance(e, a.Damage):  # "its power" is the source's
            known["source"] = self._source(e.source)
            own.mention(known["source"])
            if what == known["source"] and isinstance(drafted, Pronoun) and drafted != e.source:
                raise Unread
        elif isinstance(e, a.Modify | a.Counters):  # and here the object's
            if isinstance(what, Ref):
                own.mention(what)
            else:
                own._let_go()
                own.mentions.append(Mention(IT, getattr(what, "filter", None), None if isinstance(what, a.All) else False))
        elif isinstance(e, a.Fight):
            own.rivals = ()
        if getattr(e, "who", None):
            known["who"] = self._who(e.who)
            own.player = self.player
        e = replace(own.fill(replace(e, **dict.fromkeys(known))), **known)
        if own.bound != self.bound:
            self._let_go()
            self.bound = own.bound
        self.from_graveyard |= own.from_graveyard
        self.x_used |= own.x_used
        self.x_stale |= self.x_used and _disturbs(e, self.x)
        self._note(e, what)
        return (e,)

    def _source(self, source: Any) -> Any:
        """A bare "it" that deals damage is not the thing just made or hit, if the source has been named."""
        if source == Pronoun() and self.mentions and (self.mentions[-1].gone or "damaged" in self.mentions[-1].verbs):
            if self.mentions[-1].ref == IT and any(m.ref == SELF for m in self.mentions):
                return SELF
        return self.fill(source)

    def _note(self, e: Any, what: Any) -> None:
        verbs = verbs_of(e)
        if verbs or isinstance(e, a.Life):
            self.last = e
        self.tried = self.tried or bool(verbs) or what is not None
        if isinstance(e, a.ChoosePlayer):
            self.player, self.owners_event = "that player", False
        if isinstance(e, a.Damage) and e.source == SELF:
            self.mentions.insert(0, Mention(SELF))
        for named in find(e, Filter | a.Top):
            who = named.who if isinstance(named, a.Top) else named.controller
            if who in ("target player", "target opponent", "defending player"):
                self._who(who)
        gone = isinstance(e, a.Destroy | a.Sacrifice | a.Discard | a.Mill | a.Look) or (isinstance(e, a.Move) and e.to != "battlefield")
        if isinstance(what, Ref):
            old = next((m for m in reversed(self.mentions) if m.ref == what), Mention(what, plural=None if what in (REST, EXILED) else False))
            if what != IT:
                self._let_go()
                self.bound = what
            # What has changed zones is a new object, which only `it` holds.
            moved = isinstance(e, a.Move) and what != SELF
            self.mentions.append(old._replace(ref=IT if moved else what, verbs=old.verbs - {"object", "weak"} | verbs, gone=gone))
            if moved:
                self.bound = IT
        elif made := _made(e, what):
            self._let_go()
            self.bound = IT
            self.looked |= isinstance(e, a.Look)
            self.mentions.append(Mention(IT, *made, verbs, gone))
            if isinstance(what, Target):
                if what.filter.zone == "battlefield" and not (self.hero and what.filter.controller == "you"):
                    self.rivals += (what.filter,)
                if what.players:
                    self.player = "that player"
                elif what.filter.controller in ("opponents", "other players") or self.player is None:
                    self.player = ControllerOf(Pronoun(None, noun=frozenset()))


def _disturbs(effect: Any, amount: Any) -> bool:
    """Whether the amount might come out differently after the effect."""
    for node in a.walk(amount):
        zone = node.zone if isinstance(node, Filter) else None
        if (
            isinstance(node, a.Die | a.Asked)
            or (isinstance(node, a.Stat) and isinstance(effect, a.Modify | a.Counters))
            or (isinstance(node, a.Value) and "life" in node.name and isinstance(effect, a.Life | a.Damage) and (effect.who == "you") == (node.who == "you"))
            or (zone == "battlefield" and isinstance(effect, a.Create | a.Destroy | a.Sacrifice | a.Move))
            or (zone not in (None, "battlefield") and isinstance(effect, a.Draw | a.Discard | a.Mill | a.Move | a.Destroy | a.Sacrifice))
        ):
            return True
    return False


def _varies(effect: Any) -> bool:
    what = getattr(effect, "what", None)
    return isinstance(what, a.All) or getattr(what, "up_to", False) or getattr(effect, "count", 1) is None


def _made(e: Any, what: Any) -> tuple[Filter | None, bool | None] | None:
    """What an effect leaves as `it`, and whether that is several."""
    if isinstance(e, a.Create):
        words = e.token.type_line.replace("—", "").split() if isinstance(e.token, a.Token) else ["creature"]
        has = frozenset(word if word in CREATURE_TYPES else word.lower() for word in words) | {"token"}
        return Filter(has), (False if e.count == 1 and not isinstance(e.token, a.All) else True if isinstance(e.count, int) else None)
    if isinstance(e, a.Look | a.Mill | a.Discard):
        return getattr(e, "until", None), (False if e.count == 1 and not getattr(e, "until", None) else None if e.count == 1 else True)
    if what is None:
        return None
    if isinstance(what, a.All | a.Both):
        return getattr(what, "filter", None), True
    return getattr(what, "filter", None), what.count != 1
