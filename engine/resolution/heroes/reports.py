"""Takes what the heroes report of their undeclared cards, and sets off the triggers that were waiting for it (H5)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from msgspec.structs import astuple, replace

from engine.actions import Report
from engine.core import groups
from engine.core.characteristics import SUBTYPES_OF
from engine.core.context import Context
from engine.errors import Illegal
from engine.events import LeftByHand
from engine.model import english
from engine.model.abilities import (
    LEFT_THE_GRAVEYARD,
    SELF,
    Counters,
    EndEffects,
    Filter,
    Modify,
    PlayerStatus,
    Ref,
    SetPlayerStatus,
    TriggerEvent,
    walk,
    walk_own,
)
from engine.model.cards import CARD_TYPES, PLAIN_ARTIFACTS
from engine.model.players import HORDE, Player
from engine.oracle.drafts.vocabulary import CREATURE_TYPES
from engine.queries import deaths, memory, rule_effects, select
from engine.resolution import effects, listeners, triggers, zones
from engine.resolution.heroes import landfall, reportable, unseen_events
from engine.resolution.listeners import Listener
from engine.state.objects import UNSEEN, GameObject, Mark, PastEvent
from engine.state.questions import Question

_COUNTED_KINDS = PLAIN_ARTIFACTS | {"artifact", "token"}


def report(ctx: Context, text: str, count: int, hero: Player, spent: Sequence[Listener]) -> None:
    """Sets off the triggers that wait for what a hero says has happened. `text` is an event, a key or a label.

    `spent` are the triggers that fire once for a whole attack, and have done so for the last one.
    """
    found = reportable.all_waiting(ctx)
    typed = " ".join(text.lower().split())
    exact = [watcher for watcher in found if typed in (watcher.key.lower(), watcher.label.lower())]
    event = next((event for event in get_args(TriggerEvent) if typed == event or typed.endswith(f" {event}")), None)
    if event and (not exact or exact[0].key == event):
        implied = unseen_events.IMPLIED.get(event, (event,))
        if any(watcher.key in implied for watcher in found):
            stand_in = GameObject(UNSEEN, count, controller=hero, words=unseen_events.usual_words(event))
            _recount(ctx, event, hero)
            if event == "cast":
                _spells_cast(ctx, stand_in, found)
            else:
                sparing = _seen_already(ctx, [each for each in spent if each.on.event == event])
                unseen_events.happened(ctx, event, [stand_in], sparing)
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
        count = _spells_at_once(ctx, exact, count)
        memory.note_reported_spells(ctx, exact[0].listener.on.what, count, owner, exact[0].key)
    if exact[0].listener.on.event == "died":
        deaths.note_possible(ctx, owner, count)
    sparing = _seen_already(ctx, [each.listener for each in exact if each.listener in spent])
    for watcher in (each for each in exact if each.listener not in sparing):
        if reportable.may_be_attached(ctx, watcher.listener):
            groups.attach(ctx.game, [watcher.listener.frame.source], None)
        set_off(ctx, watcher, count, owner)
    _bury_auras(ctx, [watcher.listener for watcher in exact])


def _bury_auras(ctx: Context, reported: list[Listener]) -> None:
    """An Aura goes to the graveyard with the undeclared creature that is said to have left."""
    hostless = (each.frame.source for each in reported if listeners.waits_for_its_host_to_go(each.on))
    if auras := [obj for obj in select.live(ctx, hostless) if "Aura" in obj.words]:
        zones.move(ctx, list(dict.fromkeys(auras)), "graveyard")


def _seen_already(ctx: Context, spent: list[Listener]) -> list[Listener]:
    """These triggers, if the reported creatures belong to the attack that has set them off."""
    question = Question("Were those creatures in the last attack?", 1, kind="yes/no")
    return spent if spent and ctx.ask(question) else []


def _spells_at_once(ctx: Context, reported: list[reportable.ReportedTrigger], count: int) -> int:
    """How many spells of one report count. Only the first does, if its trigger can change what the next must be."""
    changing = (each.listener for each in reported if _changes_what_it_waits_for(each.listener))
    if count == 1 or not (listener := next(changing, None)):
        return count
    text = "Only the first of these spells is counted, since it can change what this waits for."
    source = select.name(ctx, listener.frame.source)
    ctx.emit(LeftByHand(f"{text} Report each of the others by itself, if it still fits.", source=source))
    return 1


def _changes_what_it_waits_for(listener: Listener) -> bool:
    """Whether the trigger can use itself up, or raises a number that the spell is compared with."""
    steps = list(walk_own(listener.ability.effects))
    raised = {node.name for node in steps if isinstance(node, SetPlayerStatus)}
    bounds = [node for limit in getattr(listener.on.what, "limits", ()) for node in walk((limit,))]
    grows = SELF in bounds and any(isinstance(node, Counters | Modify) and node.what == SELF for node in steps)
    gains = any(isinstance(node, PlayerStatus) and node.name in raised for node in bounds)
    return grows or gains or any(isinstance(node, EndEffects) for node in steps)


def _recount(ctx: Context, event: TriggerEvent, hero: Player) -> None:
    """A report that permanents came or went undoes what the hero said of how many they have (H10)."""
    if event in ("entered", "died", "sacrificed", "left"):
        ctx.doubt_permanents(hero)


def next_land(ctx: Context, key: str, count: int, hero: Player) -> None:
    """The first of these lands enters. The rest wait until all that it sets off has resolved."""
    waiting = [each for each in reportable.all_waiting(ctx) if each.key == key]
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
    found = {(watcher.key, each.frame.you) for each in by_kind if (watcher := reportable.report_for(ctx, each))}
    _keep_counted(ctx, _counted(ctx) + Counter(dict.fromkeys(found, count)))


def _counted(ctx: Context) -> Counter[tuple[str, Player]]:
    return Counter({(key, you): count for key, you, count in ctx.game.asking.counted_kinds})


def _keep_counted(ctx: Context, counts: Counter[tuple[str, Player]]) -> None:
    ctx.game.asking.counted_kinds = tuple(sorted((key, you, count) for (key, you), count in counts.items()))


def _not_yet_counted(ctx: Context, reported: list[reportable.ReportedTrigger], count: int) -> int:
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


def _watches_own(watcher: reportable.ReportedTrigger) -> bool:
    """Whether it waits only for its own hero's cards or deeds."""
    listener = watcher.listener
    return listeners.is_personal(listener) or (listener.on.what == SELF and listener.frame.you != HORDE)


def _whose_doing(ctx: Context, found: list[reportable.ReportedTrigger], speaker: Player) -> Player:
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


def _of_one_hero(found: list[reportable.ReportedTrigger], hero: Player) -> list[reportable.ReportedTrigger]:
    """The triggers that see what this hero does."""
    return [each for each in found if not _watches_own(each) or each.listener.frame.you == hero]


def set_off(ctx: Context, watcher: reportable.ReportedTrigger, count: int, hero: Player) -> None:
    """Sets off the one trigger that a report named."""
    on, source = watcher.listener.on, watcher.listener.frame.source
    words = on.what.has if isinstance(on.what, Filter) else frozenset({"creature"})
    noun = (
        "that spell"
        if on.event == "cast"
        else f"that {unseen_events.noun_for(words or unseen_events.usual_words(on.event))}"
    )
    if on.event == "cast":
        words |= _type_for_a_doubler(ctx, words, watcher.listener)
    elif on.event not in ("reported", *unseen_events.CARD_EVENTS):
        words = _with_its_type(ctx, words, watcher.listener)
    obj = GameObject(
        UNSEEN, count, unseen_events.zone_after(on.event), source.controller or hero, words=words, noun=noun
    )
    cause = unseen_events.cause_of(ctx, on.event, obj, unseen_events.ask_amount(ctx, [watcher.listener]))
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


def _spells_cast(ctx: Context, spells: GameObject, found: list[reportable.ReportedTrigger]) -> None:
    """Sets off the triggers on any spell. One on a kind of spell has a report of its own (H5)."""
    any_spell = [each.listener for each in found if each.key == "cast"]
    of_a_kind = [each.listener for each in found if each.key != "cast" and each.listener.on.event == "cast"]
    memory.note_reported_spells(ctx, None, spells.count, spells.controller, "cast")
    words = spells.words
    for each in any_spell:
        words |= _type_for_a_doubler(ctx, words, each) if each.frame.you == spells.controller else set()
    spell = replace(spells, zone="stack", noun="that spell", words=words)
    unseen_events.fire_unseen(ctx, "cast", [spell], sparing=of_a_kind if words != spells.words else ())


def _is_nth_spell(ctx: Context, listener: Listener, spells: GameObject) -> bool:
    """Whether "your first such spell each turn" is among these. They count with the named ones from then on."""
    on = listener.on
    before = memory.count_before(ctx, listener.frame, on, None, spells.controller)
    if isinstance(on.what, Filter) and on.what.either:
        spells = replace(spells, words=spells.words | on.what.either[0].has)
    ctx.game.turn.past += (PastEvent("cast", *astuple(unseen_events.cause_of(ctx, "cast", spells, 0))[:-1]),)
    return before < on.nth <= before + spells.count


def note_unnamed_attackers(ctx: Context, *, some_named: bool) -> None:
    """Says which of the heroes' triggers have not seen the creatures whose damage was given as a number."""
    for event in reportable.OF_ATTACKS:
        for each in unseen_events.listening(ctx, event):
            is_borne = each.on.what == Ref("attached") and Mark.ON_UNDECLARED in each.frame.source.words
            missed = (is_borne or isinstance(each.on.what, Filter)) and not (
                some_named and listeners.is_once_an_attack(each)
            )
            frame = replace(each.frame, effects=each.ability.resolution)
            if (
                missed
                and frame.you != HORDE
                and not effects.needs_nothing(ctx, frame)
                and reportable.report_for(ctx, each)
            ):
                words = each.ability.text or each.frame.text  # A delayed trigger has those of what set it up.
                text = f"It missed any unnamed attackers. Report them, or undo and name them: {words}"
                ctx.emit(LeftByHand(text, source=select.name(ctx, each.frame.source)))
