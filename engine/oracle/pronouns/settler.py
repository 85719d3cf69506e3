"""Goes through an ability's effects in order, settling their pronouns and noting what each of them names."""

from __future__ import annotations

import re

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import IT, OTHER, SELF, THAT, Filter, Ref, Target
from engine.model.own_business import is_own_business
from engine.oracle.drafts.nodes import (
    EXILED,
    IT_WORD,
    NO_DURATION,
    RESOLUTIONS,
    REST,
    SELF_IN_GRAVEYARD,
    SEVERAL_PLAYERS,
    THEY,
    THOSE_COUNTERS,
    AbilityText,
    BySide,
    ControllerOf,
    DraftWho,
    Effects,
    InsteadIf,
    OwnSentence,
    Pronoun,
    ThisWay,
    Unread,
    WhereX,
    X,
    as_pronoun,
    stand_in,
)
from engine.oracle.drafts.trees import contains, find, occurs, rewrite, rewrite_parts
from engine.oracle.drafts.vocabulary import is_creature
from engine.oracle.heroes.own_cards import only_adds_mana, seeks_only_lands, types_put_into_play
from engine.oracle.pronouns.adjustments import (
    animates_own_land,
    binds_to_source,
    from_the_same_source,
    is_plain_anthem,
    names_any_printed_card,
    only_marks_it,
    other_than_it,
    other_than_that,
    own_lands,
    with_rider,
    without_names,
)
from engine.oracle.pronouns.antecedents import Antecedents, is_no_creature
from engine.oracle.pronouns.consequences import any_number_of_lands, disturbs, made, names_their_cards, on_both_sides
from engine.oracle.pronouns.mentions import Mention, verbs_of

_NEEDS_PERMANENT = (
    a.Modify, a.Counters, a.Tap, a.Regenerate, a.Destroy, a.Sacrifice, a.Transform, a.GainControl, a.Fight,
    a.BecomeCopy, a.PhaseOut, a.Pair,
)  # fmt: skip
_REMOVAL = (a.Destroy, a.Move, a.Tap, a.GainControl, a.Damage)
_NOT_ON_BOARD = (a.Destroy, a.Sacrifice, a.Discard, a.Mill, a.Reveal)
_OBJECT_FIELDS: dict[type, str] = {
    **dict.fromkeys((*_NEEDS_PERMANENT, a.Move, a.Choose, a.Designate, a.CounterSpell, a.CastCards), "what"),
    a.MatchCounters: "what",
    a.MoveCounters: "what",
    a.Perpetually: "what",
    a.Damage: "to",
    a.Attach: "to",
    a.Fight: "fighter",
}


_Settled = dict[str, a.Objects | a.Who]  # the fields of an effect that have been settled, by name


def _common_sweep(modes: tuple[a.Mode, ...]) -> a.Effect | None:
    """What "this way" is about whichever mode is taken, if each only destroys or moves all of some kind."""
    kinds, deeds = [], set()
    for mode in modes:
        match without_names(mode.effects, set()):
            case (a.Destroy(a.All(kind)) | a.Move(a.All(kind)) as sweep,) if kind.zone == "battlefield":
                kinds.append(kind.has)
                deeds.add(replace(sweep, what=IT))
            case _:
                return None
    return replace(deeds.pop(), what=a.All(Filter(frozenset.intersection(*kinds)))) if len(deeds) == 1 else None


class Settler(Antecedents):
    """Settles the effects of one ability in order, noting what each of them names for those that follow."""

    def whole(self, effects: Effects) -> Effects:
        """Like `effects`, for a run of them that is complete. Only the names that it uses are kept."""
        self.animates = any(as_pronoun(e.what) and "creature" in e.change.add_words for e in find(effects, a.Modify))
        read = self.effects(effects)
        used = {node.number for node in find(read, Ref)}
        self.mentions = [
            m if m.number in used else m._replace(number=0, ref=None if m.ref and m.ref.number else m.ref)
            for m in self.mentions
        ]
        if occurs(RESOLUTIONS, read):
            read = (a.Announce("resolved"), *read)
        return without_names(read, used)

    def effects(self, effects: Effects) -> Effects:
        """The effects with every placeholder settled. Raises Unread if one of them cannot be."""
        done: list[a.Effect] = []
        for effect in effects:
            outer, self.before = self.before, []
            read = self._effect(effect)
            search = done[-1] if done else None
            if isinstance(effect, a.Shuffle) and isinstance(search, a.Instruct) and search.text.startswith("search"):
                done.pop()  # It is a search for lands. The Horde has none to find, so it does not shuffle either.
                read = (replace(search, text=f"{search.text}, then shuffle"),)
            last = max((place for place, each in enumerate(done) if not only_marks_it(each)), default=len(done))
            if done[last + 1 :] and read and (joined := with_rider(done[last], read[0])):
                done[last], read = joined, read[1:]
            done += (*self.before, *read)
            self.before = outer
        return tuple(done)

    def _effect(self, e: a.Effect) -> Effects:
        match e:
            case WhereX(a.Asked() | a.Math(right=a.Asked()) as asked):
                amount, self.x = self.fill(asked), X
                return (a.SetX(amount),)
            case WhereX(BySide() as amount):
                return self._effect(stand_in(WhereX(amount.side(hero=self.hero))))
            case WhereX(a.Die() as die):
                return self._effect(a.SetX(die))
            case a.SetX():
                self.x, self.x_stale, self.rolled = X, False, isinstance(e.amount, a.Die)
                return (e,)
            case OwnSentence():
                return self._own(e)
            case WhereX():
                may_be_negative = any(each.stat == "power" for each in find(e.amount, a.Stat))
                self.x = a.Math("max", 0, e.amount) if may_be_negative else e.amount
                self.x_used = self.x_stale = False
                return self._effect(a.SetX(self.fill(self.x))) if self.fixes_x else ()
            case BySide():
                side = e.side(hero=self.hero)
                return self.effects(side if isinstance(side, tuple) else (side,))
            case a.ByHandStep():
                self.forget()
                self.only_own_cards = False
                return (e,)
            case a.If():
                earlier, condition = self.branch(), self.condition(e.condition)
                other = earlier if isinstance(e, InsteadIf) else self.branch()
                then = from_the_same_source(e) if isinstance(e, InsteadIf) else e.then
                return (a.If(condition, self.effects(then), other.effects(e.otherwise)),)
            case a.May():
                who = self._who(e.who)
                may = replace(e, who=who, effects=self.effects(e.effects))
                self.can_ask_did, self.declinable = True, self.last
                return (may,)
            case a.Unless():
                return (self._unless(e),)
            case a.Modal():
                modes = tuple(replace(mode, effects=self._apart(mode.effects)) for mode in e.modes)
                self.forget()
                if e.least == e.most == 1 and (sweep := _common_sweep(modes)):
                    self.last, self.bound = sweep, None
                return (replace(e, modes=modes, most=min(e.most, len(modes))),)
            case a.Repeat():
                repeat = a.Repeat(self.fill(e.times), self._apart(e.effects))
                self._after_loop(repeat.effects)
                return (repeat,)
            case a.ForEach():
                return (self._for_each(e),)
            case a.SetUpEffect():
                return (replace(e, ability=self._set_up(e.ability)),)
        return self._simple(e)

    def _own(self, e: OwnSentence) -> Effects:
        """Turns a sentence about a hero's own cards into an instruction. Any draw in it is counted, if a card cares."""
        if e.looks_back and not self._named_only_own_cards(e.words):
            raise Unread
        self.forget()
        self.after_own_sentence = e.words.removesuffix(".")
        self.only_own_cards = True if self.only_own_cards or not only_adds_mana(e.words) else None
        words = e.words[0].lower() + e.words[1:].removesuffix(".")
        if self.sought_a_land and "that card onto the battlefield" in words:  # A trigger may be waiting for a land.
            return (a.Instruct("you", words.replace("that card", "that land card").removeprefix("you ")),)
        self.sought_a_land = seeks_only_lands(words)
        if left := re.fullmatch(r"an opponent (choose|separate)s (.*)", words):
            return (a.Instruct("you", f"{left[1]} {left[2]} at random, for the Horde", is_notice=True),)
        drawn = (a.Draw("you", a.Asked("How many cards does the hero draw for ~?", 1)),) if "draw " in words else ()
        words = words.removeprefix("then ").removeprefix("you ")
        buried = e.puts_into_play and ("from your graveyard" in words or "in your graveyard" in words)
        amount: a.Amount = 0
        if size := re.search(r", where X is ~'s (power|toughness)(?=,|$)", words):
            amount = a.Stat("power" if size[1] == "power" else "toughness", SELF)
            words = re.sub(r"\bX\b(?!})", "{n}", words.replace(size[0], ""))
        aimed = "target player" in words
        told = a.Instruct("you", words, amount, e.puts_into_play, from_graveyard=buried, targets_a_player=aimed)
        return (replace(told, types=types_put_into_play(words)), *drawn)

    def _named_only_own_cards(self, words: str) -> bool:
        """Whether a pronoun can only mean the hero's own cards. "It" could be the source, unless cards came after."""
        if self.only_own_cards is not None:
            return self.only_own_cards
        return all(mention.ref == SELF for mention in self.mentions) and not re.search(r"\b(it|them)\b", words)

    def _unless(self, e: a.Unless) -> a.Unless:
        if ("{X}" in e.text or "this way" in e.text) and e.who != "you" and not self.hero:
            raise Unread  # the heroes would not be told how much
        about = getattr(e.effects[0], "what", None) if e.effects else None
        who = e.who
        if who == stand_in(ControllerOf(IT_WORD)) and isinstance(about, Pronoun):  # "counter that spell unless its ..."
            who = stand_in(ControllerOf(stand_in(about)))
        who, payer = self._who(who), self.branch()
        payer.player = "that player"
        if about == SELF and not payer.mentions:  # "sacrifice ~ unless you remove a counter from it"
            payer.mention(SELF)
        if who != "you":
            self.player = "that player"
        unless = a.Unless(who, e.text, self.effects(e.effects), payer.effects(e.cost))
        self.can_ask_did = True
        return unless

    def _apart(self, effects: Effects) -> Effects:
        """Settles effects whose objects later sentences cannot refer to, such as those of a mode."""
        inner = self.branch()
        read = inner.effects(effects)
        self.from_graveyard |= inner.from_graveyard
        return read

    def _who(self, who: a.Who) -> a.Who:
        """Settles a player, and notes them as what "that player" means from now on."""
        filled = self.fill(who)
        if filled in (*a.CHOSEN_PLAYERS, "opponents"):
            self.player = "that player"
        elif filled != "you" and who != THEY:
            self.player = who if filled in ("its controller", "its owner") and self.bound != IT else filled
        return filled

    def _for_each(self, e: a.ForEach) -> a.ForEach:
        if e.others and self.player != "that player":
            raise Unread
        each, inner = self.fill(e.each), self.branch()
        if isinstance(each, Ref) and any(word.verb for word in find(e.each, Pronoun)) and isinstance(e.each, a.All):
            each = a.All(Filter(among=each))
        if isinstance(each, str):
            inner.player, inner.player_controls_that = "that player", False
        else:
            filter = getattr(each, "filter", None)
            inner.mentions = [*(m for m in self.mentions if m.ref == SELF), Mention(THAT, filter)]
            inner.bound, inner.player_controls_that, inner.other_than, inner.spell = None, False, (), None
            if inner.player == "that player" and not (filter and filter.controller == "that player"):
                inner.player = None  # the engine makes it each one's controller
        read = replace(e, each=each, effects=inner.effects(e.effects))
        self.from_graveyard |= inner.from_graveyard
        self.names_their_cards |= inner.names_their_cards
        self._after_loop(read.effects)
        return read

    def _after_loop(self, effects: Effects) -> None:
        """Notes that the engine remembers nothing of what was done inside a loop."""
        if contains(effects, a.Target | a.Some | a.All | a.Create | a.Top):
            self.mentions.append(Mention(None, plural=None))
        self.last, self.can_ask_did = None, False

    def _set_up(self, ability: a.Ability) -> a.Ability:
        """Settles the ability inside a SetUpEffect, such as a delayed trigger."""
        if isinstance(ability, AbilityText):
            match self.finish((ability,)):
                case (a.Triggered() | a.RuleEffect() | a.DamageRule() as finished,):
                    return finished
                case (a.Static() as static,) if self.hero and is_plain_anthem(static):
                    return static
                case (a.Idle() as idle,) if self.hero:
                    return idle
            raise Unread
        if isinstance(ability, a.DamageRule) and ability.then:
            spared = self.branch()
            spared.forget()
            spared.amount = True
            return replace(self.fill(replace(ability, then=())), then=spared.whole(ability.then))
        if not self.hero and getattr(ability, "kind", "") == "can't be attacked" and occurs(THEY, ability):
            raise Unread  # The bot does not hold back a hero's attackers.
        if not isinstance(ability, a.Triggered):
            return self.fill(ability)
        inner, ons = self.branch(), self.fill(ability.on)
        if self.hero and contains(ability, a.CastCards) and ons[0].label and self.only_own_cards is not False:
            raise Unread  # Casting their own cards later is the hero's own business.
        if any(on.event == "reported" and on.what for on in ons):
            raise Unread  # the bot takes no report of it
        inner.last, inner.can_ask_did = None, False
        if any(on.what or on.event in ("gained life", "lost life") for on in ons):
            inner.mentions = [m for m in self.mentions if m.ref not in (THAT, OTHER)]
            inner.note_trigger(ons)
        effects = inner.effects(ability.effects)
        if self.hero and ons[0].label and contains(effects, a.CastCards) and occurs(EXILED, effects):
            raise Unread  # The permission can use up only the cards that are `it`.
        if contains(effects, a.RecallTokens):
            raise Unread  # The engine forgets them when their source has left.
        self.from_graveyard |= inner.from_graveyard
        return replace(ability, on=ons, effects=effects, condition=self.fill(ability.condition))

    def _simple(self, e: a.Effect) -> Effects:
        """Settles an effect with no others inside it: first its object and its player, and then the rest."""
        if isinstance(e, a.Modify) and e.until is NO_DURATION:
            e = replace(e, until="forever")
        if self.entering and isinstance(e, a.Sacrifice | a.Counters) and isinstance(e.what, a.Some):
            e = replace(e, what=replace(e.what, filter=replace(e.what.filter, other=True)))  # It is not there yet.
        if isinstance(e, a.Move) and e.transformed and not self._is_the_source(e.what):
            raise Unread  # Only this card is known to have a back face.
        if isinstance(e, a.Counters) and e.count == THOSE_COUNTERS:
            if not (self.counters and isinstance(self.counters.of, Ref)):
                raise Unread
            e = replace(e, what=self.counters.of, kind=self.counters.counter, count=self.counters)
        if (
            isinstance(e, a.CastCards)
            and not self.hero
            and self.names_their_cards
            and (e.copies or (isinstance(e.what, a.Some | a.All) and e.what.filter.controller != "you"))
        ):
            raise Unread  # The bot can't cast a card that it does not know.
        if isinstance(e, a.Damage) and e.source == SELF and not self.mentions and contains(e.to, Filter):
            self.mention(SELF)  # "~ deals 1 damage to target creature blocking it"
        field = _OBJECT_FIELDS.get(type(e), "")
        drafted: a.Objects | None = getattr(e, field, None)
        if isinstance(drafted, a.Both) and isinstance(drafted.parts[0], Target) and contains(drafted, Pronoun):
            chosen = self._simple(a.Choose(drafted.parts[0]))  # "target creature and all with the same name"
            return (*chosen, *self._simple(replace(e, **{field: a.Both((IT, *drafted.parts[1:]))})))
        if not self.hero and (self.animates or animates_own_land(e, drafted)) and (lands := own_lands(drafted)):
            return (*self._simple(a.AnimateLand(lands)), *self._simple(replace(e, **{field: IT})))
        what = drafted and self._object(e, drafted)
        if not self.hero and isinstance(e, a.Tap) and e.how == "untap" and any_number_of_lands(what):
            self.forget()
            return ()  # It has all the mana that it needs (A9).
        if (
            isinstance(e, a.Sacrifice | a.Tap)
            and (isinstance(e, a.Tap) or e.who == "you")
            and not self.hero
            and any_number_of_lands(what)
        ):
            raise Unread  # The Horde has no fixed number of lands.
        if names_any_printed_card(e) or (not self.hero and animates_own_land(e, what)):
            raise Unread
        if isinstance(e, a.Damage) and isinstance(what, a.All) and what.filter.other and not what.filter.shares_with:
            source = self._source(e.source)  # "that creature deals damage to each other creature"
            what = what if source == SELF else a.All(replace(what.filter, shares_with=source))
        if what and what == self.spell and isinstance(e, _NEEDS_PERMANENT):
            raise Unread  # the engine changes only permanents
        if what and (isinstance(e, a.Perpetually) or getattr(e, "conjured", None) is not None):
            self._check_new_cards(e, what)
        known: _Settled = {field: what} if what else {}
        if isinstance(e, a.Damage):
            known["source"] = self._source(e.source)
            if what == known["source"] and as_pronoun(drafted) and drafted != IT_WORD:
                raise Unread
        if who := getattr(e, "who", None):
            if isinstance(who, ControllerOf) and contains(e, ThisWay) and on_both_sides(self.last):
                raise Unread  # The engine has only one count, for all players together.
            who = known["who"] = who if who in SEVERAL_PLAYERS else self._who(who)
        rest = self._details(e, known)
        e = replace(rest, **known)
        if (isinstance(e, a.Attach) and e.what == e.to) or (isinstance(e, a.Move) and e.attached_to in (IT, e.what)):
            raise Unread
        if contains(tuple(self.before), a.Choose) and occurs(IT, e):
            raise Unread  # The engine's `it` has just been changed to something else.
        if any("that player" in (getattr(node, "who", 0), getattr(node, "controller", 0)) for node in a.walk(rest)):
            if who in SEVERAL_PLAYERS:  # "to each opponent equal to the cards in their hand"
                self._after_loop((e,))
                return (a.ForEach(who, (replace(e, who="that player"),)),)
            if who in a.CHOSEN_PLAYERS:
                self.before.append(a.ChoosePlayer(who))
        self.x_stale |= self.x_used and disturbs(e, self.x)
        if isinstance(e, a.Create | a.AnimateLand) and not self.x_used and occurs(IT_WORD, self.x):  # `it` changes.
            self.x = self.branch().fill(self.x)
            self.x_stale = occurs(IT, self.x)
        if isinstance(e, a.Create):  # The tokens take the place of what was counted "this way".
            self.x_stale |= not self.x_used and any(way.verb != "created" for way in find(self.x, ThisWay))
        if isinstance(e, a.AnimateLand):  # X must not count it, nor take it for "that creature".
            self.x_stale |= contains(self.x, Pronoun)
            self.x_stale |= any("land" not in each.filter.has for each in find(self.x, a.Count))
        self.names_their_cards |= names_their_cards(e)
        self._note_players(e, what)
        if not self._note_objects(e, what):
            return (e,)
        number = self.mentions[-1].number or next(self.numbers)
        self.mentions[-1] = self.mentions[-1]._replace(number=number)
        if isinstance(e, a.Damage) and e.source == IT and isinstance(what, Target) and what.filter.shares_with == IT:
            self.mentions.append(Mention(None))  # "It" could now be either of the two targets.
        return (e, a.Name(number))

    def _check_new_cards(self, e: a.Effect, what: a.Objects) -> None:
        """Raises Unread unless the cards to conjure or change are the Horde's, and what they gain can be read."""
        for part in what.parts if isinstance(what, a.Both) else (what,):
            named = next((m for m in reversed(self.mentions) if m.ref == part), Mention(None))
            kind = getattr(part, "filter", named.filter)
            is_own = not kind or "you" in (kind.controller, kind.owner) or named.verbs & {"drawn", "cast"}
            is_a_spell = part == self.spell or (part == SELF and self.is_a_spell)
            if not is_own or isinstance(part, a.Top) or (is_a_spell and isinstance(e, a.Perpetually)):
                raise Unread
        self.finish(
            tuple(
                stand_in(AbilityText(line.replace("this card", "~").replace("This card", "~")))
                for line in getattr(e, "gains", ())
            )
        )

    def _is_the_source(self, what: a.Objects) -> bool:
        if isinstance(what, Pronoun):
            meant = self._pronoun(what)
            return meant == SELF or "source" in next(m.verbs for m in reversed(self.mentions) if m.ref == meant)
        return what in (SELF, SELF_IN_GRAVEYARD)

    def _object(self, e: a.Effect, drafted: a.Objects) -> a.Objects:
        """Settles the objects that the effect applies to."""
        if isinstance(drafted, Target | a.All) and self._leaves_out_the_target(drafted) and not binds_to_source(e):
            picked, self.other_than = self.other_than, ()
            others = self.fill(replace(drafted, filter=replace(drafted.filter, shares_with=IT)))
            self.other_than = picked
            return others
        if isinstance(e, a.Damage) and isinstance(drafted, a.All) and getattr(e.source, "noun", None):
            lenient = self.branch()  # "That creature deals damage to each other creature."
            lenient.other_than = ()
            return lenient.fill(drafted)
        if not isinstance(drafted, Pronoun):
            return self.fill(drafted)
        if isinstance(e, a.CounterSpell) and drafted.spell and self.spell and self.has_revealed:
            return self.spell  # and not the card that was revealed
        who: DraftWho | None = getattr(e, "who", None)
        if isinstance(e, a.Sacrifice) and isinstance(who, ControllerOf) and drafted == IT_WORD:
            return self.fill(who.what)  # a player sacrifices only their own
        two_parties = bool(self.mentions) and "second party" in self.mentions[-1].verbs
        if two_parties and drafted == IT_WORD and isinstance(e, _REMOVAL):
            raise Unread  # "whenever ~ deals damage to a creature, exile it"
        if isinstance(e, a.Counters) and "/" not in e.kind and "exiled" in verbs_of(self.last):
            raise Unread  # The counter may go on the exiled card.
        return self._pronoun(drafted, permanent=isinstance(e, _NEEDS_PERMANENT))

    def _leaves_out_the_target(self, what: Target | a.All) -> bool:
        """Whether its "other" means other than the one earlier target, which is still `it`.

        On a permanent, "each other creature" could as well leave out the source. A hero's spell is settled in play.
        """
        kind, it = what.filter, next((m for m in reversed(self.mentions) if m.ref == IT), None)
        if self.hero and (self.is_a_spell or isinstance(what, a.All)):
            return False
        if not kind.other or kind.shares_with or kind.among or kind.zone != "battlefield" or not it:
            return False
        is_apart = is_creature(kind) and (not it.filter or is_no_creature(it.filter))
        is_clear = (isinstance(what, Target) and not is_apart) or self.is_a_spell
        return is_clear and self.bound == IT and self.other_than == (self.lone_target,) == (it.filter,)

    def _details(self, e: a.Effect, known: _Settled) -> a.Effect:
        """Settles the fields that are not in `known`. In them, "its" is the source of damage or the object changed."""
        own, what, source = self.branch(), known.get("what"), known.get("source")
        e = rewrite(e, lambda word: self._early(word, what) if isinstance(word, Pronoun) and word.early else None)
        if isinstance(source, Ref):
            own.mention(source)
        elif isinstance(e, a.Modify | a.Counters) and isinstance(what, Ref):
            own.mention(what)
            e = rewrite_parts(e, other_than_that) if what == THAT and self.other_than else e
        elif isinstance(e, a.Modify | a.Counters):
            own._release_it()
            plural = None if isinstance(what, a.All) else False
            own.mentions.append(Mention(IT, getattr(what, "filter", None), plural, frozenset({"changed"})))
        elif isinstance(e, a.Fight):
            own.other_than = ()
        if known.get("who") in SEVERAL_PLAYERS:
            own.player = "that player"
        rest = own.fill(replace(e, **dict.fromkeys(known)))
        if isinstance(e, a.Modify | a.Counters) and not isinstance(what, Ref):
            rest = rewrite_parts(rest, self._among_its_name) if isinstance(e, a.Counters) else rest
            rest = rewrite_parts(rest, other_than_it) if isinstance(what, a.All) else rest
        if own.bound != self.bound:
            self._release_it()
            self.bound = own.bound
        self.from_graveyard |= own.from_graveyard
        self.x_used |= own.x_used
        return rest

    def _among_its_name(self, node: a.Node) -> a.Node | None:
        """A count among `it` needs their name, since `it` is by then the permanent that is being changed."""
        if not (isinstance(node, Filter) and node.among == IT):
            return None
        number = next((m.number for m in reversed(self.mentions) if m.ref == IT), 0)
        if not number:
            raise Unread
        return replace(node, among=Ref("named", number))

    def _early(self, word: Pronoun, what: a.Objects | a.Who | None) -> Ref:
        """Settles a pronoun that comes before the effect's own object."""
        meant = self._pronoun(word)
        if meant == IT and not isinstance(what, Ref):
            raise Unread  # `it` is by then the one being changed
        return meant

    def _source(self, source: Ref) -> Ref:
        """Settles a source of damage. "It" is this card, if that was named, and not what was just hit or removed."""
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
        """Notes the player whom "that player" means after the effect."""
        if isinstance(e, a.ChoosePlayer):
            self.player, self.player_controls_that = "that player", False
        for named in find(e, Filter, a.Top):
            who = named.who if isinstance(named, a.Top) else named.controller
            if who in (*a.CHOSEN_PLAYERS, "defending player"):
                self._who(who)
        if isinstance(what, Target) and what.players:
            self.player = "that player"
        elif isinstance(what, Target) and (what.filter.controller in ("opponents", "other players") or not self.player):
            to_owner = isinstance(e, a.Move) and e.to in ("hand", "library") and not what.filter.controller
            self.player = stand_in(ControllerOf(stand_in(Pronoun(None, noun=frozenset())), owner=to_owner))

    def _note_objects(self, e: a.Effect, what: a.Objects | None) -> bool:
        """Notes the objects that "it" and "this way" mean after the effect, and returns whether "it" is new."""
        verbs = verbs_of(e)
        self.after_own_sentence = ""
        if self.hero and (what or isinstance(e, a.Create | a.Reveal | a.Mill | a.Discard)):
            self.only_own_cards = is_own_business(e, follows_own=bool(self.only_own_cards))
        if verbs or what or isinstance(e, a.Life):
            self.last = e
        self.can_ask_did = bool(what) or isinstance(e, a.Create | a.Reveal | a.Mill | a.Discard | a.Damage)
        self.has_revealed |= isinstance(e, a.Reveal)
        if isinstance(e, a.Damage) and e.source == SELF:
            self.mentions.insert(0, Mention(SELF))
        gone = isinstance(e, _NOT_ON_BOARD) or (isinstance(e, a.Move) and e.to != "battlefield")
        if isinstance(e, a.Fight):
            self.can_ask_did = False
            self._bind_it(Mention(IT, verbs=frozenset({"second party"})))  # the creature that it fights
        elif isinstance(e, a.Perpetually) and isinstance(what, a.All):
            self._bind_it(Mention(None, plural=None))  # Cards that were named before may now be others.
        elif isinstance(e, a.Move) and e.conjured is not None:
            self._bind_it(Mention(IT, None, e.conjured != 1, verbs, gone))
        elif isinstance(what, Ref):
            gone = gone or (isinstance(e, a.Perpetually) and any(m.gone for m in self.mentions[-1:] if m.ref == what))
            new = Mention(what, plural=None if what == EXILED else what == REST)
            old = next((m for m in reversed(self.mentions) if m.ref == what), new)
            verbs |= {"source"} if what == SELF else set()
            ref = IT if isinstance(e, a.Move) else what  # what has changed zones is a new object
            self._bind_it(
                old._replace(ref=ref, verbs=old.verbs - {"second party", "unnamed"} | verbs, gone=gone), same=what == IT
            )
        elif new_objects := made(e, what):
            self._bind_it(Mention(IT, *new_objects, verbs, gone))
            if isinstance(what, Target) or (isinstance(what, a.Some) and isinstance(e, a.Choose)):
                picked = what.filter
                if picked.zone == "battlefield" and not (self.hero and picked.controller == "you"):
                    self.other_than += (picked,)
                    is_clear = not what.players if isinstance(what, Target) else bool(getattr(e, "who", None))
                    self.lone_target = picked if is_clear and what.count == 1 else None
        else:
            return False
        return self.mentions[-1].ref == IT

    def _bind_it(self, mention: Mention, *, same: bool = False) -> None:
        """Notes that the engine's `it` now means this. `same` is whether it already did."""
        if not same:
            self._release_it()
        self.bound = mention.ref
        self.mentions.append(mention)
