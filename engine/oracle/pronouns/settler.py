"""Goes through an ability's effects in order, settling their words and noting what each leaves the engine holding."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import IT, OTHER, SELF, THAT, Filter, Ref, Target
from engine.oracle.drafts.nodes import (
    EXILED,
    IT_WORD,
    NO_DURATION,
    REST,
    SEVERAL,
    THEY,
    ControllerOf,
    DraftWho,
    Effects,
    Pronoun,
    Quoted,
    Replaced,
    Sided,
    ThisWay,
    Unread,
    Where,
    as_pronoun,
    stand_in,
)
from engine.oracle.drafts.trees import find, holds, occurs, rewrite, rewrite_parts
from engine.oracle.drafts.vocabulary import CREATURE_TYPES
from engine.oracle.pronouns.antecedents import Mention, Names, verbs_of

_NEEDS_PERMANENT = (
    a.Modify, a.Counters, a.Tap, a.Regenerate, a.Destroy, a.Sacrifice, a.Transform, a.GainControl, a.Fight,
)  # fmt: skip
_REMOVAL = (a.Destroy, a.Move, a.Tap, a.GainControl, a.Damage)
_NOT_ON_BOARD = (a.Destroy, a.Sacrifice, a.Discard, a.Mill, a.Reveal)
_OBJECT_FIELDS: dict[type, str] = {
    **dict.fromkeys((*_NEEDS_PERMANENT, a.Move, a.Choose, a.Designate, a.CounterSpell, a.CastCards), "what"),
    a.Damage: "to",
    a.Attach: "to",
    a.Fight: "fighter",
}
_CHANGES_ZONE: dict[str, tuple[type, ...]] = {
    "battlefield": (a.Move, a.Create, a.Destroy, a.Sacrifice),
    "hand": (a.Move, a.Draw, a.Discard),
    "library": (a.Move, a.Draw, a.Mill),
    "graveyard": (a.Move, a.Discard, a.Mill, a.Destroy, a.Sacrifice),
}


_Settled = dict[str, a.Objects | a.Who]  # the fields of an effect that have been settled, by name


class Scope(Names):
    """The names in one ability, kept up to date from effect to effect."""

    def effects(self, effects: Effects) -> Effects:
        done: list[a.Effect] = []
        for effect in effects:
            outer, self.before = self.before, []
            read = self._effect(effect)
            search = done[-1] if done else None
            if isinstance(effect, a.Shuffle) and isinstance(search, a.Instruct) and search.text.startswith("search"):
                done.pop()  # It is a search for lands. The Horde has none to find, so it does not shuffle either.
                read = (replace(search, text=f"{search.text}, then shuffle"),)
            done += (*self.before, *read)
            self.before = outer
        return tuple(done)

    def _effect(self, e: a.Effect) -> Effects:
        match e:
            case Where():
                self.x, self.x_used, self.x_stale = e.amount, False, False
                return ()
            case Sided():
                return self.effects((e.side(hero=self.hero),))
            case a.ByHandStep():
                self.forget()
                return (e,)
            case a.If():
                earlier, condition = self.branch(), self.condition(e.condition)
                other = earlier if isinstance(e, Replaced) else self.branch()
                return (a.If(condition, self.effects(e.then), other.effects(e.otherwise)),)
            case a.May():
                who = self._who(e.who)
                may = replace(e, who=who, effects=self.effects(e.effects))
                self.tried = True
                return (may,)
            case a.Unless():
                return (self._unless(e),)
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
            case a.SetUpEffect():
                return (replace(e, ability=self._lingering(e.ability)),)
        return self._simple(e)

    def _unless(self, e: a.Unless) -> a.Unless:
        if ("{X}" in e.text or "this way" in e.text) and e.who != "you" and not self.hero:
            raise Unread  # the heroes would not be told how much
        about = getattr(e.effects[0], "what", None) if e.effects else None
        who = e.who
        if who == stand_in(ControllerOf(IT_WORD)) and isinstance(about, Pronoun):  # "counter that spell unless its ..."
            who = stand_in(ControllerOf(stand_in(about)))
        who, payer = self._who(who), self.branch()
        payer.player = "that player"
        if who != "you":
            self.player = "that player"
        unless = a.Unless(who, e.text, self.effects(e.effects), payer.effects(e.cost))
        self.tried = True
        return unless

    def _apart(self, effects: Effects) -> Effects:
        inner = self.branch()
        read = inner.effects(effects)
        self.from_graveyard |= inner.from_graveyard
        return read

    def _who(self, who: a.Who) -> a.Who:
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
            filter = getattr(each, "filter", None)
            inner.mentions = [*(m for m in self.mentions if m.ref == SELF), Mention(THAT, filter)]
            inner.bound, inner.owners_event, inner.rivals, inner.spell = None, False, (), None
            if inner.player == "that player" and not (filter and filter.controller == "that player"):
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

    def _lingering(self, ability: a.Ability) -> a.Ability:
        if isinstance(ability, Quoted):
            match self.finish((ability,)):
                case (a.Triggered() | a.RuleEffect() | a.DamageRule() as lasting,):
                    return lasting
            raise Unread
        if isinstance(ability, a.DamageRule) and ability.then:
            spared = self.branch()
            spared.forget()
            spared.amount = True
            return replace(self.fill(replace(ability, then=())), then=spared.effects(ability.then))
        if not isinstance(ability, a.Triggered):
            return self.fill(ability)
        inner, ons = self.branch(), self.fill(ability.on)
        if any(on.event == "reported" and on.what for on in ons):
            raise Unread  # the bot takes no report of it
        inner.last, inner.tried = None, False
        if any(on.what for on in ons):
            inner.mentions = [m for m in self.mentions if m.ref not in (THAT, OTHER)]
            inner.hear(ons)
        effects = inner.effects(ability.effects)
        self.from_graveyard |= inner.from_graveyard
        return replace(ability, on=ons, effects=effects)

    def _simple(self, e: a.Effect) -> Effects:
        """An effect with no others inside it. Its object and its player are settled first, then the rest."""
        if isinstance(e, a.Modify) and e.until is NO_DURATION:
            e = replace(e, until="forever")
        field = _OBJECT_FIELDS.get(type(e), "")
        drafted: a.Objects | None = getattr(e, field, None)
        if isinstance(drafted, a.Both) and isinstance(drafted.parts[0], Target) and holds(drafted, Pronoun):
            chosen = self._simple(a.Choose(drafted.parts[0]))  # "target creature and all with the same name"
            return (*chosen, *self._simple(replace(e, **{field: a.Both((IT, *drafted.parts[1:]))})))
        what = drafted and self._object(e, drafted)
        if (
            isinstance(e, a.Sacrifice | a.Tap)
            and getattr(e, "who", "you") == "you"
            and not self.hero
            and _any_number_of_lands(what)
        ):
            raise Unread  # the Horde's have no number
        if isinstance(e, a.Damage) and isinstance(what, a.All) and what.filter.other and not what.filter.shares_with:
            source = self._source(e.source)  # "that creature deals damage to each other creature"
            what = what if source == SELF else a.All(replace(what.filter, shares_with=source))
        if what and what == self.spell and isinstance(e, _NEEDS_PERMANENT):
            raise Unread  # the engine changes only permanents
        known: _Settled = {field: what} if what else {}
        if isinstance(e, a.Damage):
            known["source"] = self._source(e.source)
            if what == known["source"] and as_pronoun(drafted) and drafted != IT_WORD:
                raise Unread
        if who := getattr(e, "who", None):
            if isinstance(who, ControllerOf) and holds(e, ThisWay) and _on_both_sides(self.last):
                raise Unread  # the engine counts everyone's together
            who = known["who"] = who if who in SEVERAL else self._who(who)
        rest = self._details(e, known)
        e = replace(rest, **known)
        if holds(tuple(self.before), a.Choose) and occurs(IT, e):
            raise Unread  # the engine has just been given something else to hold
        if any("that player" in (getattr(node, "who", 0), getattr(node, "controller", 0)) for node in a.walk(rest)):
            if who in SEVERAL:  # "to each opponent equal to the cards in their hand"
                self._after_rounds((e,))
                return (a.ForEach(who, (replace(e, who="that player"),)),)
            if who in ("target player", "target opponent"):
                self.before.append(a.ChoosePlayer(who))
        self.x_stale |= self.x_used and _disturbs(e, self.x)
        if isinstance(e, a.Create) and not self.x_used and occurs(IT_WORD, self.x):  # which is about to be the token
            self.x = self.branch().fill(self.x)
            self.x_stale = occurs(IT, self.x)
        self._note_players(e, what)
        self._note_objects(e, what)
        return (e,)

    def _object(self, e: a.Effect, drafted: a.Objects) -> a.Objects:
        if not isinstance(drafted, Pronoun):
            return self.fill(drafted)
        who: DraftWho | None = getattr(e, "who", None)
        if isinstance(e, a.Sacrifice) and isinstance(who, ControllerOf) and drafted == IT_WORD:
            return self.fill(who.what)  # a player sacrifices only their own
        two_parties = bool(self.mentions) and "object" in self.mentions[-1].verbs
        if two_parties and drafted == IT_WORD and isinstance(e, _REMOVAL):
            raise Unread  # "whenever ~ deals damage to a creature, exile it"
        return self._pronoun(drafted, permanent=isinstance(e, _NEEDS_PERMANENT))

    def _details(self, e: a.Effect, known: _Settled) -> a.Effect:
        """The effect's other fields, in which "its" is the source of damage or the thing being changed."""
        own, what, source = self.branch(), known.get("what"), known.get("source")
        e = rewrite(e, lambda word: self._early(word, what) if isinstance(word, Pronoun) and word.early else None)
        if isinstance(source, Ref):
            own.mention(source)
        elif isinstance(e, a.Modify | a.Counters) and isinstance(what, Ref):
            own.mention(what)
        elif isinstance(e, a.Modify | a.Counters):
            own._let_go()
            plural = None if isinstance(what, a.All) else False
            own.mentions.append(Mention(IT, getattr(what, "filter", None), plural, frozenset({"changed"})))
        elif isinstance(e, a.Fight):
            own.rivals = ()
        if known.get("who") in SEVERAL:
            own.player = "that player"
        rest = own.fill(replace(e, **dict.fromkeys(known)))
        if isinstance(e, a.Modify | a.Counters) and not isinstance(what, Ref):
            if any(filter.among == IT for filter in find(getattr(rest, "count", 0), Filter)):
                raise Unread  # `it` is by then the one being changed
            rest = rewrite_parts(rest, _other_than_it) if isinstance(what, a.All) else rest
        if own.bound != self.bound:
            self._let_go()
            self.bound = own.bound
        self.from_graveyard |= own.from_graveyard
        self.x_used |= own.x_used
        return rest

    def _early(self, word: Pronoun, what: a.Objects | a.Who | None) -> Ref:
        meant = self._pronoun(word)
        if meant == IT and not isinstance(what, Ref):
            raise Unread  # `it` is by then the one being changed
        return meant

    def _source(self, source: Ref) -> Ref:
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

    def _note_players(self, e: a.Effect, what: a.Objects | None) -> None:
        if isinstance(e, a.ChoosePlayer):
            self.player, self.owners_event = "that player", False
        for named in find(e, Filter, a.Top):
            who = named.who if isinstance(named, a.Top) else named.controller
            if who in ("target player", "target opponent", "defending player"):
                self._who(who)
        if isinstance(what, Target) and what.players:
            self.player = "that player"
        elif isinstance(what, Target) and (what.filter.controller in ("opponents", "other players") or not self.player):
            self.player = stand_in(ControllerOf(stand_in(Pronoun(None, noun=frozenset()))))

    def _note_objects(self, e: a.Effect, what: a.Objects | None) -> None:
        verbs = verbs_of(e)
        if verbs or what or isinstance(e, a.Life):
            self.last = e
        self.tried = bool(what) or isinstance(e, a.Create | a.Reveal | a.Mill | a.Discard | a.Damage)
        self.looked |= isinstance(e, a.Reveal)
        if isinstance(e, a.Damage) and e.source == SELF:
            self.mentions.insert(0, Mention(SELF))
        gone = isinstance(e, _NOT_ON_BOARD) or (isinstance(e, a.Move) and e.to != "battlefield")
        if isinstance(e, a.Fight):
            self.tried = False
            self._hold(Mention(IT, verbs=frozenset({"object"})))  # the foe
        elif isinstance(what, Ref):
            new = Mention(what, plural=None if what in (REST, EXILED) else False)
            old = next((m for m in reversed(self.mentions) if m.ref == what), new)
            ref = IT if isinstance(e, a.Move) else what  # what has changed zones is a new object
            self._hold(old._replace(ref=ref, verbs=old.verbs - {"object", "weak"} | verbs, gone=gone), same=what == IT)
        elif made := _made(e, what):
            self._hold(Mention(IT, *made, verbs, gone))
            if isinstance(what, Target) or (isinstance(what, a.Some) and isinstance(e, a.Choose)):
                picked = what.filter
                if picked.zone == "battlefield" and not (self.hero and picked.controller == "you"):
                    self.rivals += (picked,)

    def _hold(self, mention: Mention, *, same: bool = False) -> None:
        """The engine now holds this as `it`."""
        if not same:
            self._let_go()
        self.bound = mention.ref
        self.mentions.append(mention)


def _other_than_it(node: a.Node) -> a.Node | None:
    """In "all get +1/+0 for each other attacker", each leaves itself out."""
    if isinstance(node, a.Count) and node.filter.other and not node.filter.shares_with:
        return replace(node, filter=replace(node.filter, shares_with=IT))
    return node if isinstance(node, a.WrittenAbility) else None


def _on_both_sides(effect: a.Effect | None) -> bool:
    what = getattr(effect, "what", None)
    return isinstance(what, a.All) and what.filter.controller is None


def _any_number_of_lands(what: a.Objects | None) -> bool:
    return isinstance(what, a.Some) and what.up_to and "land" in what.filter.has


def _disturbs(effect: a.Effect, amount: a.Amount | None) -> bool:
    """Whether the amount might come out differently after the effect."""
    for node in a.walk(amount):
        match node:
            case a.Die() | a.Asked():
                return True
            case Filter() if "land" in node.has and node.zone == "battlefield":
                return True  # the Horde's are a die
            case Filter() if isinstance(effect, _CHANGES_ZONE.get(node.zone, a.Move)):
                return True
            case a.Stat() if isinstance(effect, a.Modify | a.Counters):
                return True
            case a.Value() if "life" in node.name and isinstance(effect, a.Life | a.Damage):
                if (effect.who == "you") == (node.who == "you"):
                    return True
            case Filter(zone="graveyard" | "library") if isinstance(effect, a.Life) and effect.who == "you":
                return True  # the Horde's life is its library
    return False


def _made(
    e: a.Effect, what: a.All | Target | a.Some | a.Top | a.Both | None
) -> tuple[Filter | None, bool | None] | None:
    """What an effect leaves as `it`, and whether that is several."""
    if isinstance(e, a.Create):
        words = e.token.type_line.replace("—", "").split() if isinstance(e.token, a.Token) else ["creature"]
        has = frozenset(word if word in CREATURE_TYPES else word.lower() for word in words) | {"token"}
        one = e.count == 1 and not isinstance(e.token, a.All)
        return Filter(has), not one if isinstance(e.count, int) else None
    if isinstance(e, a.Reveal | a.Mill | a.Discard):
        until = getattr(e, "until", None)
        if until and "land" in until.has:
            return until, False  # "those cards" are all that were revealed
        return until, e.count != 1 or (None if e.who in SEVERAL else False)
    if what is None:
        return None
    if isinstance(what, a.All | a.Both):
        return getattr(what, "filter", None), True
    return getattr(what, "filter", None), what.count != 1
