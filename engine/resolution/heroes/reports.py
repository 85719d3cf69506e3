"""Events on the heroes' side that the bot cannot see, and that they report because a trigger is waiting for them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, get_args

from msgspec.structs import astuple, replace

from engine.actions import Report
from engine.core import groups
from engine.core.characteristics import SUBTYPES_OF
from engine.core.context import Context
from engine.errors import Illegal
from engine.events import LeftByHand
from engine.model import english
from engine.model.abilities import LEFT_THE_GRAVEYARD, SELF, CastCards, Filter, Ref, Some, TriggerEvent, Zone
from engine.model.cards import CARD_TYPES, PLAIN_ARTIFACTS, Card
from engine.model.own_business import is_own_business
from engine.model.players import HORDE, TEAM, Player
from engine.oracle.drafts.vocabulary import CREATURE_TYPES
from engine.queries import memory, players, rule_effects, select
from engine.resolution import effects, folding, listeners, replacements, spell_count, triggers
from engine.resolution.heroes import landfall
from engine.resolution.listeners import Cause, Listener
from engine.state.objects import COSTLESS, UNSEEN, GameObject, Mark, PastEvent
from engine.state.questions import Question
from engine.state.turn import Tally

_CARD_EVENTS: tuple[TriggerEvent, ...] = ("drawn", "discarded", "milled", "buried", "left graveyard")
_IN_PLACE: tuple[TriggerEvent, ...] = (  # These leave a permanent where it is, and mostly happen in combat.
    "attacked", "attacked alone", "hit player", "hit creature", "dealt damage", "damaged", "tapped", "targeted",
    "got counters", "blocked", "blocked by", "unblocked", "transformed", "untapped", "excess damage",
    "blocks",
)  # fmt: skip
_OF_OBJECTS: tuple[TriggerEvent, ...] = (*_CARD_EVENTS, "died", "entered", "sacrificed", "cast", "left", *_IN_PLACE)
IMPLIED: dict[TriggerEvent, tuple[TriggerEvent, ...]] = {  # the events that each of these also counts as
    "sacrificed": ("sacrificed", "died", "left"),
    "died": ("died", "left"),
    "discarded": ("discarded", "buried"),
    "milled": ("milled", "buried"),
}
_SAID = {
    "left": "left play",
    "left graveyard": "left your graveyard",
    "blocks": "blocked",
    "buried": "put into a graveyard",
    "hit player": "dealt damage to the Horde",
    "hit creature": "dealt damage to a creature",
    "damaged": "was dealt damage",
    "excess damage": "was dealt excess damage",
    "tapped": "became tapped",
    "untapped": "became untapped",
    "targeted": "was targeted",
    "unblocked": "attacked unblocked",
}
_OF_ATTACKS: tuple[TriggerEvent, ...] = (
    "attacked",
    "attacked alone",
    "hit player",
    "dealt damage",
    "unblocked",
)  # An Attack action sets these off.
_COUNTED_KINDS = PLAIN_ARTIFACTS | {"artifact", "token"}
_NEVER = ("blocked", "blocked by")  # The Horde never blocks.


class ReportedTrigger(NamedTuple):
    """A trigger that waits for a report. `key` is what a Report names, and `label` is what the table is shown."""

    key: str
    label: str
    listener: Listener


def zone_after(event: TriggerEvent) -> Zone:
    """The zone that a card is in after the event."""
    if event in ("cast", "drawn"):
        return "stack" if event == "cast" else "hand"
    return "graveyard" if event in ("died", "sacrificed", *_CARD_EVENTS) else "battlefield"


def _usual_words(event: TriggerEvent) -> frozenset[str]:
    """What kind of object an event is about, if the report does not say."""
    return frozenset({"spell"} if event == "cast" else {"card"} if event in _CARD_EVENTS else {"creature", "permanent"})


def noun_for(words: frozenset[str], many: bool = False) -> str:
    """What to call an object with these words."""
    kind = words - {"permanent", "card"} or words
    return english.noun(Filter(kind, zone="hand" if "card" in words else "battlefield"), many)


def watchers(ctx: Context) -> list[ReportedTrigger]:
    """The triggers that wait for something the bot cannot see."""
    reportable: tuple[TriggerEvent, ...] = (*_OF_OBJECTS, "reported")
    events = sorted(event for event in reportable if event not in _NEVER)
    return [found for event in events for each in listening(ctx, event) if (found := _watcher(ctx, each))]


def listening(ctx: Context, event: TriggerEvent) -> list[Listener]:
    """Every ability that needs to know of this event among the heroes' unseen cards."""
    waiting = listeners.waiting_for(ctx, event) if event in ctx.watched.events else []
    return waiting + replacements.watching_deaths(ctx) if event == "died" else waiting


def to_cast(ctx: Context, listener: Listener) -> list[GameObject] | None:
    """The cards that a lasting "you may cast that card" still lets a hero cast. None for any other trigger."""
    match listener.ability.effects:
        case (CastCards(Some(Filter(among=Ref() as cards))),) if listener.lasting:
            return select.named(ctx, listener.frame, cards)
    return None


def _watcher(ctx: Context, listener: Listener) -> ReportedTrigger | None:
    """The Watcher for a trigger, or None if nothing unseen on the heroes' side can set it off."""
    on, frame = listener.on, listener.frame
    what, said = on.what, _SAID.get(on.event, on.event)
    theirs = any(players.includes(ctx, frame, on.who, hero) for hero in ctx.game.seats)
    if on.event == "reported":
        theirs = theirs and to_cast(ctx, listener) != []
        return ReportedTrigger(on.label[:60].strip(), on.label, listener) if theirs else None
    if on.event == "got counters" and on.label:
        kind = on.label.removeprefix("each ")
        said = f"got {kind} counters" if kind == on.label else " ".join(f"got a {kind} counter".split())
    if on.event == "left" and on.label:
        said = "died" if on.label == "died" else f"left play for {on.label}"
    if on.label == "lore":
        return None  # The bot adds a Saga's counters itself.
    if on.event == "hit player" and not what and any(each.combat is False for each in listener.ability.on):
        return None  # Damage of any kind to a player is always entered.
    if on.event == "blocks" and (frame.you != HORDE or not isinstance(what, Ref)):
        return None  # A hero names the blockers that their own cards care about.
    if on.event == "hit creature" and on.combat:
        return None  # only as a blocker, which the bot sees
    if on.event == "transformed" and what == SELF and not ctx.game.cards[frame.source.card].back:
        return None
    if isinstance(what, Ref):
        hosts = select.bound(ctx, frame, what)
        unseen = any(host.card == UNSEEN for host in hosts) or _may_be_attached(ctx, listener)
        seen = on.event == "blocks" or all(
            host.controller == HORDE or (Mark.ATTACKED in host.words and on.event in _OF_ATTACKS) for host in hosts
        )
        if not unseen and (on.event not in _IN_PLACE or seen):
            return None
        name = select.name(ctx, frame.source)
        label = f"{name} {said}" if what == SELF else f"{name}'s creature {said}"
        return ReportedTrigger(label[-60:].strip(), label, listener)
    if what and what.did and not memory.involves_unseen(ctx, frame, what.did):
        return None
    if on.event == "hit player":
        theirs = players.includes(ctx, frame, on.who, HORDE)
    if on.event == "attacked" and on.who != "everyone":
        theirs = players.includes(ctx, frame, on.who, HORDE)
    whose = (what.controller, what.owner) if what else ()
    if not theirs or not any(all(players.includes(ctx, frame, who, h) for who in whose) for h in ctx.game.seats):
        return None
    if what is None or (
        listeners.is_plain(what) and what.has <= _usual_words(on.event) - {"permanent"} and not (on.other or on.label)
    ):
        return ReportedTrigger(on.event, f"{noun_for(_usual_words(on.event))} {said}", listener)
    zone = zone_after(on.event) if on.event in ("cast", *_CARD_EVENTS) else "battlefield"
    with ctx.peeking():
        label = f"{english.noun(select.spelt_out(ctx, frame, replace(what, zone=zone)))} {said}"
    if frame.you != HORDE and listeners.leaves_out_own(listener):
        label = f"another player's {label}"
    return ReportedTrigger(label[-60:].strip(), label, listener)


def report(ctx: Context, text: str, count: int, hero: Player) -> None:
    """Sets off the triggers that wait for what a hero says has happened. `text` is an event, a key or a label."""
    found = watchers(ctx)
    typed = " ".join(text.lower().split())
    exact = [watcher for watcher in found if typed in (watcher.key.lower(), watcher.label.lower())]
    event = next((event for event in get_args(TriggerEvent) if typed == event or typed.endswith(f" {event}")), None)
    if event and (not exact or exact[0].key == event):
        implied = IMPLIED.get(event, (event,))
        if any(watcher.key in implied for watcher in found):
            stand_in = GameObject(UNSEEN, count, controller=hero, words=_usual_words(event))
            _recount(ctx, event, hero)
            if event == "cast":
                _spells_cast(ctx, stand_in, found)
            else:
                happened(ctx, event, [stand_in])
            return
        exact = [watcher for watcher in found if watcher.listener.on.event in implied]
        if len({watcher.key for watcher in exact}) > 1:
            raise Illegal("Say which: " + ", ".join(sorted({watcher.label for watcher in exact})) + ".")
    if not exact:
        waiting = ", ".join(sorted({watcher.label for watcher in found}))
        hint = f" They watch for: {waiting}." if waiting else ""
        raise Illegal(f"No card in the game watches for that.{hint}")
    owner = _whose_doing(ctx, exact, hero)
    exact = _of_one_hero(exact, owner)
    if exact[0].label.endswith(LEFT_THE_GRAVEYARD):  # Each copy of the card waits for this, and not all may have left.
        copies = [each.listener for each in exact for _ in range(each.listener.frame.times)]
        for one in copies[:count]:
            effects.run_now(ctx, replace(one.frame, effects=one.ability.effects, times=1))
        return
    if landfall.is_landfall(exact[0].listener):
        count = landfall.newly_reported(ctx, count, owner)
        if landfall.come_singly(ctx, [each.listener for each in exact], count):
            next_land(ctx, exact[0].key, count, owner)
            return
    else:
        _recount(ctx, exact[0].listener.on.event, owner)
    if not (count := _not_yet_counted(ctx, exact, count)):
        return
    if exact[0].listener.on.event == "cast":
        memory.note_reported_spells(ctx, exact[0].listener.on.what, count, owner, exact[0].key)
    for watcher in exact:
        if _may_be_attached(ctx, watcher.listener):
            groups.attach(ctx.game, [watcher.listener.frame.source], None)
        set_off(ctx, watcher, count, owner)


def _recount(ctx: Context, event: TriggerEvent, hero: Player) -> None:
    """A report that permanents came or went undoes what the hero said of how many they have (H10)."""
    if event in ("entered", "died", "sacrificed", "left"):
        ctx.doubt_permanents(hero)


def next_land(ctx: Context, key: str, count: int, hero: Player) -> None:
    """The first of these lands enters. The rest wait until all that it sets off has resolved."""
    waiting = [each for each in watchers(ctx) if each.key == key]
    for watcher in _of_one_hero(waiting, hero):
        set_off(ctx, watcher, 1, hero)
    if count > 1:
        ctx.game.asking.later = (Report(key, count - 1, later_lands=True, hero=hero), *ctx.game.asking.later)


def narrow_kinds(words: frozenset[str]) -> frozenset[str]:
    """The creature types among these words, and what a permanent is "with", such as defender."""
    return frozenset(word for word in words if word in CREATURE_TYPES or word.startswith("with "))


def note_counted(ctx: Context, noticing: Sequence[Listener], count: int) -> None:
    """Remembers the triggers on one kind of permanent that an order has set off, in case a hero reports it too (H4)."""
    by_kind = (
        each
        for each in noticing
        if isinstance(what := each.on.what, Filter) and (what.has & _COUNTED_KINDS or narrow_kinds(what.has))
    )
    found = {(watcher.key, each.frame.you) for each in by_kind if (watcher := _watcher(ctx, each))}
    _keep_counted(ctx, _counted(ctx) + Counter(dict.fromkeys(found, count)))


def _counted(ctx: Context) -> Counter[tuple[str, Player]]:
    return Counter({(key, you): count for key, you, count in ctx.game.asking.counted_kinds})


def _keep_counted(ctx: Context, counts: Counter[tuple[str, Player]]) -> None:
    ctx.game.asking.counted_kinds = tuple(sorted((key, you, count) for (key, you), count in counts.items()))


def _not_yet_counted(ctx: Context, reported: list[ReportedTrigger], count: int) -> int:
    """How many of the deaths that a hero reports are new. They are asked, if an order took some of that kind."""
    earlier = _counted(ctx)
    meant = [(each.key, each.listener.frame.you) for each in reported]
    most = min(count, max((earlier[each] for each in meant), default=0))
    if not most:
        return count
    counted = f"The bot has counted “{reported[0].label}” for an order."
    if count == 1:
        same = ctx.ask(Question(f"{counted} Is this the same one?", 1, kind="yes/no"))
    else:
        same = min(most, ctx.ask(Question(f"{counted} How many of these {count} did an order take?", most)))
    _keep_counted(ctx, earlier - Counter(dict.fromkeys(meant, same)))
    return count - same


def _may_be_attached(ctx: Context, listener: Listener) -> bool:
    """Whether it watches the bearer of a hero's Equipment that has no known one. A report shows that it has one."""
    what, frame = listener.on.what, listener.frame
    return what == Ref("attached") and frame.you != HORDE and not select.bound(ctx, frame, Ref("attached"))


def _watches_own(watcher: ReportedTrigger) -> bool:
    """Whether it waits only for its own hero's cards or deeds."""
    listener = watcher.listener
    return listeners.is_personal(listener) or (listener.on.what == SELF and listener.frame.you != HORDE)


def _whose_doing(ctx: Context, found: list[ReportedTrigger], speaker: Player) -> Player:
    """A report is of one hero's doing: the speaker's, or else that of the only hero whose cards watch for their own.

    That is asked if another card watches for anyone's, since the speaker then has a reason to report theirs too.
    """
    heroes = {each.listener.frame.you for each in found if _watches_own(each)}
    if not heroes or speaker in heroes:
        return speaker
    if len(heroes) > 1:
        raise Illegal("Several heroes' cards watch for that. Say whose it was.")
    (other,) = heroes
    question = Question(f"“{found[0].label}”: was it the hero in seat {other}'s?", 0, kind="yes/no")
    return other if all(map(_watches_own, found)) or ctx.ask(question) else speaker


def _of_one_hero(found: list[ReportedTrigger], hero: Player) -> list[ReportedTrigger]:
    """The triggers that see what this hero does."""
    return [each for each in found if not _watches_own(each) or each.listener.frame.you == hero]


def _amount(ctx: Context, waiting: list[Listener]) -> int:
    """Asks how much damage, or how many counters, it was, if one of these triggers needs to know."""
    sized = any(
        folding.uses(each.ability).amount and not each.on.grouped and each.on.event in _IN_PLACE for each in waiting
    )
    return ctx.ask(Question("How much was it, each time?", 1)) if sized else 0


def _cause(ctx: Context, event: TriggerEvent, obj: GameObject, amount: int) -> Cause:
    at_horde = event in ("hit player", "attacked", "attacked alone", "unblocked")
    return Cause(obj, obj.count, amount, (HORDE if at_horde else obj.controller,), combat=event == "hit player")


def happened(ctx: Context, event: TriggerEvent, stand_ins: Sequence[GameObject]) -> None:
    """Sets off everything that triggers on this event for some of the heroes' unseen cards."""
    objects = [replace(obj, zone=zone_after(event), noun=f"that {noun_for(obj.words)}", one="") for obj in stand_ins]
    if event in _IN_PLACE:
        amount = _amount(ctx, listeners.waiting_for(ctx, event))
        triggers.fire(ctx, event, [_cause(ctx, event, obj, amount) for obj in objects])
    else:
        fire_unseen(ctx, event, objects)


def set_off(ctx: Context, watcher: ReportedTrigger, count: int, hero: Player) -> None:
    """Sets off the one trigger that a report named."""
    on, source = watcher.listener.on, watcher.listener.frame.source
    words = on.what.has if isinstance(on.what, Filter) else frozenset({"creature"})
    noun = "that spell" if on.event == "cast" else f"that {noun_for(words or _usual_words(on.event))}"
    if on.event == "cast":
        words |= _type_for_a_doubler(ctx, words, watcher.listener)
    elif on.event not in ("reported", *_CARD_EVENTS):
        words = _with_its_type(ctx, words, watcher.listener)
    obj = GameObject(UNSEEN, count, zone_after(on.event), source.controller or hero, words=words, noun=noun)
    cause = _cause(ctx, on.event, obj, _amount(ctx, [watcher.listener]))
    if on.what == SELF:
        source = groups.cut(source, 1)[0]
        cause = replace(cause, obj=source)
    if on.event == "targeted" and on.who == "opponents" and source.controller != HORDE:
        cause = replace(cause, players=(HORDE,))
    if on.nth and on.event == "cast":
        count = int(_is_nth_spell(ctx, watcher.listener, obj))
    if count:
        triggers.set_off(ctx, watcher.listener, [(source, replace(cause, times=count * source.count))])


def _with_its_type(ctx: Context, words: frozenset[str], listener: Listener) -> frozenset[str]:
    """The words of a reported permanent, with its card type. That is asked if only a trigger doubler minds it."""
    words |= {"permanent", *(kind for kind, subtypes in SUBTYPES_OF.items() if words & subtypes)}
    if words & CREATURE_TYPES:
        words |= {"creature"}
    return words | _type_for_a_doubler(ctx, words, listener)


def _type_for_a_doubler(ctx: Context, words: frozenset[str], listener: Listener) -> frozenset[str]:
    """A card type of what was reported, if it has none yet and is of one for which the trigger is doubled.

    The heroes are asked, unless the trigger itself waits for no other types.
    """
    what = listener.on.what if isinstance(listener.on.what, Filter) else Filter()
    for rule, _ in rule_effects.on_object(ctx, "more triggers", listener.frame.source):
        if rule.label == listener.on.event and rule.cause and not words & CARD_TYPES:
            doubled = {kind for each in (rule.cause, *rule.cause.either) for kind in each.has & CARD_TYPES}
            if not (kinds := sorted(doubled - what.lacks)):
                continue
            if what.either and all(each.has & doubled for each in what.either):
                return what.either[0].has & doubled
            if ctx.ask_once(Question(f"Was it {english.counted(1, ' or '.join(kinds))}?", 1, kind="yes/no")):
                return frozenset(kinds[:1])
    return frozenset()


def _spells_cast(ctx: Context, spells: GameObject, found: list[ReportedTrigger]) -> None:
    """Sets off the triggers on any spell. One on a kind of spell has a report of its own (H5)."""
    any_spell = [each.listener for each in found if each.key == "cast"]
    of_a_kind = [each.listener for each in found if each.key != "cast" and each.listener.on.event == "cast"]
    memory.note_reported_spells(ctx, None, spells.count, spells.controller, "cast")
    words = spells.words
    for each in any_spell:
        words |= _type_for_a_doubler(ctx, words, each) if each.frame.you == spells.controller else set()
    spell = replace(spells, zone="stack", noun="that spell", words=words)
    fire_unseen(ctx, "cast", [spell], sparing=of_a_kind if words != spells.words else ())


def _is_nth_spell(ctx: Context, listener: Listener, spells: GameObject) -> bool:
    """Whether "your first such spell each turn" is among these. They count with the named ones from then on."""
    on = listener.on
    before = memory.count_before(ctx, listener.frame, on, None, spells.controller)
    if isinstance(on.what, Filter) and on.what.either:
        spells = replace(spells, words=spells.words | on.what.either[0].has)
    ctx.game.turn.past += (PastEvent("cast", *astuple(_cause(ctx, "cast", spells, 0))[:-1]),)
    return before < on.nth <= before + spells.count


def note_unnamed_attackers(ctx: Context, *, some_named: bool) -> None:
    """Says which of the heroes' triggers have not seen the creatures whose damage was given as a number."""
    for event in _OF_ATTACKS:
        for each in listening(ctx, event):
            missed = isinstance(each.on.what, Filter) and not (some_named and listeners.is_once_an_attack(each))
            theirs = all(is_own_business(effect, follows_own=False) for effect in each.ability.resolution)
            if missed and not theirs and each.frame.you != HORDE and _watcher(ctx, each):
                text = f"It missed any unnamed attackers. Report them, or undo and name them: {each.ability.text}"
                ctx.emit(LeftByHand(text, source=select.name(ctx, each.frame.source)))


def tokens_entered(ctx: Context, token: Card, count: int, hero: Player) -> None:
    """Sets off what triggers on the tokens that the bot has told a hero to make."""
    words = token.words | {"created", *([] if token.mana_value else [COSTLESS])}
    tokens = GameObject(UNSEEN, count, controller=hero, words=words, noun=f"the new {token.name}")
    fire_unseen(ctx, "entered", [tokens])


def spell_copied(ctx: Context, spell: GameObject, count: int, hero: Player) -> None:
    """Sets off what triggers on the copies that the bot has told a hero to make. The type is asked if a card minds."""
    minded = (each.on.what for each in listening(ctx, "copied") if players.includes(ctx, each.frame, each.on.who, hero))
    options = (option for what in minded if isinstance(what, Filter) for option in (what, *what.either))
    words = spell.words | {"spell"}
    for kind in sorted({kind for option in options for kind in option.has & CARD_TYPES}):
        text = f"Is the spell that is copied {english.counted(1, kind)}?"
        if words.isdisjoint(CARD_TYPES) and ctx.ask(Question(text, 1, kind="yes/no")):
            words |= {kind}
    triggers.fire(ctx, "copied", triggers.about([replace(spell, count=count, controller=hero, words=words)]))


def counters_put(ctx: Context, stand_in: GameObject, kind: str, count: int, by: Player) -> None:
    """Sets off what triggers on the counters that the bot has told a hero to put on their cards."""
    cause = Cause(stand_in, stand_in.times, count, (by,), label=kind)
    if any(any(listeners.matches(ctx, each, cause)) for each in listening(ctx, "got counters")):
        number = stand_in.count or ctx.ask(Question(f"How many undeclared ones get counters ({stand_in.noun})?", 0))
        if number:
            triggers.fire(
                ctx,
                "got counters",
                [replace(cause, obj=replace(stand_in, count=number), times=number * stand_in.times)],
            )


def fire_unseen(
    ctx: Context, event: TriggerEvent, objects: Sequence[GameObject], *, sparing: Sequence[Listener] = ()
) -> None:
    """Fires an event for the heroes' unseen cards, with those that it implies: what is sacrificed also dies."""
    events = IMPLIED.get(event, (event,))
    if event not in ("cast", *_CARD_EVENTS):
        objects = _ask_which_are_tokens(ctx, events, objects)
    dead = replacements.of_unseen_deaths(ctx, objects) if "died" in events else []
    triggers.fire(ctx, "buried", triggers.about([obj for obj in dead if "token" not in obj.words]))
    causes = triggers.about(objects)
    if event == "cast":
        causes = [spell_count.for_hero(ctx.game, cause) for cause in causes]
    elif event == "drawn":
        causes = [
            replace(cause, before=ctx.game.turn.count(Tally.CARDS_DRAWN, cause.players[0], cause.times))
            for cause in causes
        ]
    for obj in dead:
        ctx.game.turn.count(Tally.CREATURES_DIED, obj.controller, obj.count if "creature" in obj.words else 0)
    for each in events:
        triggers.fire(ctx, each, triggers.about(dead) if each == "died" else causes, sparing=sparing)


def _minds_tokens(ctx: Context, events: tuple[TriggerEvent, ...], obj: GameObject) -> bool:
    """Whether some trigger on these events treats these permanents differently if they are tokens."""
    hero = obj.controller
    if "died" in events:
        events += ("buried",)
    return any(
        (event == "buried" or (what and "token" in what.lacks and listeners.is_plain(what)))
        and (event != "buried" or each.on.label != "moved")
        and (not what or "creature" not in what.has - obj.words)
        and players.includes(ctx, each.frame, each.on.who, hero)
        and (not what or all(players.includes(ctx, each.frame, who, hero) for who in (what.controller, what.owner)))
        for event in events
        for each in listening(ctx, event)
        if not isinstance(what := each.on.what, Ref)
    )


def _ask_which_are_tokens(
    ctx: Context, events: tuple[TriggerEvent, ...], objects: Sequence[GameObject]
) -> list[GameObject]:
    """Asks how many of the objects were tokens, if that is open and matters, and splits the stand-ins by the answer."""
    vague = [obj for obj in objects if obj.words.isdisjoint(("token", "card", "basic"))]
    if not (vague := [obj for obj in vague if _minds_tokens(ctx, events, obj)]):
        return list(objects)
    told = [obj for obj in objects if obj not in vague]
    heroes = dict.fromkeys(obj.controller for obj in vague)
    several = len({obj.controller for obj in objects}) > 1
    for hero in heroes:
        theirs = [obj for obj in vague if obj.controller == hero]
        whose = f"the hero in seat {hero}'s" if several and hero != TEAM else "the heroes'"
        tokens = ctx.ask(Question(f"Of those {select.total(theirs)} of {whose}, how many were tokens?", 0))
        for obj in theirs:
            some = min(tokens, obj.count)
            told += [replace(obj, count=obj.count - some), replace(obj, count=some, words=obj.words | {"token"})]
            tokens -= some
    return [obj for obj in told if obj.count]
