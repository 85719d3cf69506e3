"""Goes through an ability's effects in order, settling their words and noting what each leaves the engine holding."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from engine import abilities as a
from engine.abilities import IT, OTHER, SELF, THAT, Filter, Ref, Target
from engine.oracle.drafts import (
    EXILED,
    IT_WORD,
    REST,
    SEVERAL,
    THEY,
    ControllerOf,
    Effects,
    Pronoun,
    Sided,
    Unread,
    Where,
    find,
    holds,
)
from engine.oracle.mentions import Mention, Names, verbs_of
from engine.oracle.words import CREATURE_TYPES

_NEEDS_PERMANENT = (a.Modify, a.Tap, a.Regenerate, a.Destroy, a.Sacrifice, a.Transform, a.GainControl, a.Fight)
_CHOOSERS = (*_NEEDS_PERMANENT, a.Move, a.Choose, a.Counters, a.Mark, a.CounterSpell, a.CastCards)


class Scope(Names):
    def effects(self, effects: Effects) -> Effects:
        done: list[Any] = []
        for effect in effects:
            outer, self.before = self.before, []
            read = self._effect(effect)
            if (
                isinstance(effect, a.Shuffle)
                and done
                and getattr(done[-1], "text", "").startswith("search")
                and isinstance(done[-1], a.Order)
            ):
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
                if "{X}" in e.text and e.who != "you" and not self.hero:
                    raise Unread  # the heroes would not be told how much
                named: object = e.who
                about = (
                    getattr(e.effects[0], "what", None) if e.effects else None
                )  # "counter that spell unless its controller"
                own = named == ControllerOf(IT_WORD) and isinstance(about, Pronoun)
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
                repeat = a.Repeat(self.fill(e.times), self._apart(e.effects))
                self._after_rounds(repeat.effects)
                return (repeat,)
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
            inner.mentions = [m for m in self.mentions if m.ref == SELF] + [
                Mention(THAT, getattr(each, "filter", None))
            ]
            inner.bound, inner.owners_event, inner.rivals = None, False, ()
            if (
                inner.player == "that player"
                and getattr(getattr(each, "filter", None), "controller", None) != "that player"
            ):
                inner.player = None  # the engine makes it each one's controller
        read = a.ForEach(each, inner.effects(e.effects))
        self.from_graveyard |= inner.from_graveyard
        self._after_rounds(read.effects)
        return read

    def _after_rounds(self, effects: Effects) -> None:
        """The engine keeps nothing of what was done in a loop."""
        if holds(effects, a.Target | a.Some | a.All | a.Create | a.Top):
            self.mentions.append(Mention(None, plural=None))
        self.last, self.tried = None, False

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

    def _simple(self, e: Any) -> tuple[Any, ...]:
        if isinstance(e, a.Modify):
            e = replace(e, until=e.until or "forever")
        field = "to" if isinstance(e, a.Damage | a.Attach) else "fighter" if isinstance(e, a.Fight) else "what"
        drafted = getattr(e, field, None) if isinstance(e, (*_CHOOSERS, a.Damage, a.Attach)) else None
        known: dict[str, Any] = {}
        if isinstance(drafted, a.Both) and isinstance(drafted.parts[0], Target) and holds(drafted, Pronoun):
            chosen = self._simple(a.Choose(drafted.parts[0]))  # "target creature and all with the same name"
            return (*chosen, *self._simple(replace(e, **{field: a.Both((IT, *drafted.parts[1:]))})))
        if (
            drafted == IT_WORD
            and isinstance(e, a.Destroy | a.Move | a.Tap | a.GainControl | a.Damage)
            and self.mentions[-1:]
            and "object" in self.mentions[-1].verbs
        ):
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
            if what == known["source"] and isinstance(drafted, Pronoun) and drafted != IT_WORD:
                raise Unread
        elif isinstance(e, a.Modify | a.Counters):  # and here the object's
            if isinstance(what, Ref):
                own.mention(what)
            else:
                own._let_go()
                own.mentions.append(
                    Mention(IT, getattr(what, "filter", None), None if isinstance(what, a.All) else False)
                )
        elif isinstance(e, a.Fight):
            own.rivals = ()
        who = getattr(e, "who", None)
        if who:
            who = known["who"] = who if who in SEVERAL else self._who(who)
            own.player = "that player" if who in SEVERAL else self.player
        rest = own.fill(replace(e, **dict.fromkeys(known)))
        e = replace(rest, **known)
        if any("that player" in (getattr(node, "who", 0), getattr(node, "controller", 0)) for node in a.walk(rest)):
            if who in SEVERAL:  # "to each opponent equal to the cards in their hand"
                self._after_rounds((e,))
                return (a.ForEach(who, (replace(e, who="that player"),)),)
            if who in ("target player", "target opponent"):
                self.before.append(a.ChoosePlayer(who))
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
        last = self.mentions[-1] if self.mentions else Mention(None)
        spent = last.ref == IT and (last.gone or "damaged" in last.verbs)
        if getattr(source, "plural", False):
            raise Unread  # the engine's damage has one source
        if source == IT_WORD and not self.mentions:
            return SELF
        if source == IT_WORD and spent and any(mention.ref == SELF for mention in self.mentions):
            return SELF
        return self.fill(source)

    def _note(self, e: Any, what: Any) -> None:
        verbs = verbs_of(e)
        if verbs or isinstance(e, a.Life) or what is not None:
            self.last = e
        self.tried = what is not None or isinstance(e, a.Create | a.Look | a.Mill | a.Discard | a.Damage)
        if isinstance(e, a.Fight):  # the engine now holds the foe
            self._let_go()
            self.bound, self.tried = IT, False
            self.mentions.append(Mention(IT, verbs=frozenset({"object"})))
            return
        if isinstance(e, a.ChoosePlayer):
            self.player, self.owners_event = "that player", False
        if isinstance(e, a.Damage) and e.source == SELF:
            self.mentions.insert(0, Mention(SELF))
        for named in find(e, Filter | a.Top):
            who = named.who if isinstance(named, a.Top) else named.controller
            if who in ("target player", "target opponent", "defending player"):
                self._who(who)
        gone = isinstance(e, a.Destroy | a.Sacrifice | a.Discard | a.Mill | a.Look) or (
            isinstance(e, a.Move) and e.to != "battlefield"
        )
        if isinstance(what, Ref):
            old = next(
                (m for m in reversed(self.mentions) if m.ref == what),
                Mention(what, plural=None if what in (REST, EXILED) else False),
            )
            if what != IT:
                self._let_go()
                self.bound = what
            # What has changed zones is a new object, which only `it` holds.
            moved = isinstance(e, a.Move)
            self.mentions.append(
                old._replace(ref=IT if moved else what, verbs=old.verbs - {"object", "weak"} | verbs, gone=gone)
            )
            if moved:
                self.bound = IT
        elif made := _made(e, what):
            self._let_go()
            self.bound = IT
            self.looked |= isinstance(e, a.Look)
            self.mentions.append(Mention(IT, *made, verbs, gone))
            if isinstance(e, a.Choose) and isinstance(what, a.Some):
                self.rivals += (what.filter,)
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
            or (
                isinstance(node, a.Value)
                and "life" in node.name
                and isinstance(effect, a.Life | a.Damage)
                and (effect.who == "you") == (node.who == "you")
            )
            or (zone == "battlefield" and isinstance(effect, a.Create | a.Destroy | a.Sacrifice | a.Move))
            or (zone in ("hand", "library") and isinstance(effect, a.Draw | a.Discard | a.Mill | a.Move))
            or (
                zone == "graveyard"
                and (
                    isinstance(effect, a.Discard | a.Mill | a.Move | a.Destroy | a.Sacrifice)
                    or (isinstance(effect, a.Life) and effect.who == "you")
                )
            )
        ):
            return True
    return False


def _made(e: Any, what: Any) -> tuple[Filter | None, bool | None] | None:
    """What an effect leaves as `it`, and whether that is several."""
    if isinstance(e, a.Create):
        words = e.token.type_line.replace("—", "").split() if isinstance(e.token, a.Token) else ["creature"]
        has = frozenset(word if word in CREATURE_TYPES else word.lower() for word in words) | {"token"}
        return Filter(has), (
            False if e.count == 1 and not isinstance(e.token, a.All) else True if isinstance(e.count, int) else None
        )
    if isinstance(e, a.Look | a.Mill | a.Discard):
        until = getattr(e, "until", None)
        if until and "land" in until.has:
            return until, False  # "those cards" are all that were revealed
        return until, e.count != 1 or (None if e.who in SEVERAL else False)
    if what is None:
        return None
    if isinstance(what, a.All | a.Both):
        return getattr(what, "filter", None), True
    return getattr(what, "filter", None), what.count != 1
