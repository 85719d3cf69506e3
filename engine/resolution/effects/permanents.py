"""Effects that change permanents where they stand: size and abilities, counters, tapping and transforming."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine.core import groups, timestamps
from engine.core.context import Context
from engine.events import Changed, LeftByHand
from engine.model import abilities as a
from engine.model import english, harm, ids
from engine.model.abilities import TapHow
from engine.model.orders import (
    AttachTask,
    ChangeTask,
    CountersTask,
    DesignateTask,
    Duration,
    ProliferateTask,
    WrittenTask,
)
from engine.model.players import HORDE, TEAM, Player
from engine.oracle.drafts.shorthand import combined
from engine.queries import amounts, boosts, layers, plain_creatures, prospects, select, stand_ins, targets
from engine.resolution import copies, counters, entering, folding, life, listeners, phasing, targeting, triggers, zones
from engine.resolution.effects import awaited, control, status
from engine.resolution.effects.registry import does
from engine.resolution.heroes import missed, needless_targets, orders, unseen_events, which, wipes
from engine.state.objects import UNSEEN, AppliedChange, GameObject, Mark, Permanent
from engine.state.questions import Question
from engine.state.stack import Frame

_FIXED_FACE = ("with daybound", "with nightbound", "with can't transform")
_STUNNED = "with stun counter"
_TWO_EDGED = frozenset({"lore", "age"})  # counters that bring a permanent's end nearer

_CANT_BLOCK = a.Change(gains=(a.Keyword("can't block", text="can't block"),))


def affected(
    ctx: Context,
    frame: Frame,
    what: a.Objects,
    harmful: bool,
    idle: targets.Idle | None = None,
    waste: targets.Waste | None = None,
) -> list[GameObject]:
    """The permanents that an effect acts on, with stand-ins for the heroes' unseen ones."""
    found = [obj for obj in targeting.objects(ctx, frame, what, harmful, idle, waste) if is_permanent(obj)]
    if isinstance(what, a.Some) and frame.you != HORDE:
        found = [each for obj in found for each in orders.own_choice(ctx, frame, obj, optional=what.up_to)]
    return orders.chosen(ctx, found)


def is_permanent(obj: GameObject) -> bool:
    """Whether the object is on the battlefield. A stand-in is taken to be."""
    return obj.zone == "battlefield" or obj.card == UNSEEN


def _about_each(what: a.Objects, amounts_in: object) -> bool:
    """Whether an amount speaks of "it", and so must be worked out for each permanent in turn."""
    return (what == a.IT or not isinstance(what, a.Ref)) and a.IT in a.walk(amounts_in)


def _without_unseen_groups(ctx: Context, frame: Frame, objects: list[GameObject]) -> list[GameObject]:
    """The objects that have one number each. For several unseen ones, their hero is given the card's own words."""
    several = [obj for obj in objects if obj.card == UNSEEN and obj.count != 1]
    for obj in several:
        ctx.order(
            obj.controller, WrittenTask(f"do this for your undeclared permanents: {frame.text.removesuffix('.')}")
        )
    return [obj for obj in objects if obj not in several]


def _in_turn(frame: Frame, objects: list[GameObject]) -> Iterator[tuple[GameObject, Frame]]:
    """Each group, with a frame in which "it" is one permanent of that group."""
    for obj in objects:
        one = groups.cut(obj, 1)[0] if obj.count > 1 else obj
        yield obj, replace(frame, it=(one,))


def apply_change(
    ctx: Context,
    obj: GameObject,
    change: a.Change,
    until: a.Until,
    controller: Player = HORDE,
    source: int = 0,
    while_counter: str = "",
) -> None:
    """Changes a permanent. `controller` and `source` are those of the ability, for the durations that need them."""
    whose = controller if until in ("next turn", "source lost") else HORDE
    source = source if until in a.WHILE_SOURCE_STAYS else 0
    applied = AppliedChange(
        change, until, whose, source, since=timestamps.now(ctx.game, change), while_counter=while_counter
    )
    groups.edit(ctx.game, groups.serials([obj]), partial(groups.with_change, applied=applied))
    if not ctx.forecast and change != a.Change():
        detail = english.change(change) + english.until(until, controller == HORDE, ctx.acting.name)
        detail += english.while_counter(while_counter)
        ctx.emit(Changed(select.name(ctx, obj), obj.count, "gets", detail, hero=obj.controller))


@does(a.Modify)
def modify(ctx: Context, frame: Frame, effect: a.Modify) -> None:
    if _goads_in_vain(ctx, frame, effect):
        ctx.remark("The Horde's creatures attack anyway, so goading them needs no target.")
        return
    if _stops_no_blocker(ctx, frame, effect) or needless_targets.gives_only_myriad(ctx, frame, effect):
        return
    objects = affected(ctx, frame, boosts.aimed(ctx, frame, effect), bool(harm.harms(effect)))
    per_object = _about_each(effect.what, effect.change)
    once = None if per_object else amounts.with_numbers(ctx, frame, effect.change) if objects else effect.change
    counted = _without_unseen_groups(ctx, frame, objects) if per_object else objects
    for obj in (obj for obj in objects if obj.card == UNSEEN and obj not in counted):
        missed.keep(ctx, frame, obj, effect.what, AppliedChange(a.Change(), effect.until, frame.you), by_hand=True)
    changes = [
        (obj, amounts.with_numbers(ctx, own, once or effect.change, obj.times)) for obj, own in _in_turn(frame, counted)
    ]

    deadly: list[which.Told] = []
    for obj, change in changes:
        if change == a.Change():
            continue
        if obj.card == UNSEEN:
            duration = Duration(effect.until, frame.you == HORDE)
            words = english.sentence(change, obj.count != 1) + english.while_counter(effect.while_counter)
            task = partial(ChangeTask, change=words, duration=duration)
            if harm.negative(change.toughness) or change.base_toughness == 0:
                deadly.append(orders.prepared(ctx, obj, task))
                if isinstance(change.toughness, int) and -change.toughness >= wipes.LIKELY_LETHAL:
                    wipes.note(ctx, [obj])
            else:
                ctx.give(orders.prepared(ctx, obj, task).order, moves_cards=False)
            since = timestamps.now(ctx.game, change)
            _keep_for_later(ctx, frame, obj, effect, AppliedChange(change, effect.until, frame.you, since=since))
        elif not effect.while_counter or select.stat(ctx, obj, "counters", effect.while_counter):
            apply_change(ctx, obj, change, effect.until, frame.you, groups.serial(frame.source), effect.while_counter)
    orders.may_kill(ctx, deadly, objects)
    frame.it, frame.did, frame.this_way = tuple(objects), bool(objects), select.total(objects)


def _goads_in_vain(ctx: Context, frame: Frame, effect: a.Modify) -> bool:
    """Whether a hero would be asked which of the Horde's creatures must attack, though nothing comes of it (A11)."""
    what, change = effect.what, effect.change
    if not isinstance(what, a.Target) or frame.you == HORDE or frame.effects or ctx.game.asking.named_targets:
        return False
    keywords = [getattr(each, "name", "") for each in change.gains]
    only_goads = keywords == ["must attack"] and change.only_gains
    return only_goads and "targeted" not in ctx.watched.events and what.filter.controller != "you"


def _stops_no_blocker(ctx: Context, frame: Frame, effect: a.Modify) -> bool:
    """Whether a hero would be asked which creature can't block, though the Horde never does (A3)."""
    if frame.you == HORDE or not isinstance(effect.what, a.Target) or effect.change != _CANT_BLOCK:
        return False
    noticed = ctx.game.asking.named_targets or "targeted" in ctx.watched.events or ctx.game.rules.defenders_block
    return not noticed and not any(isinstance(node, a.Ref) and node != a.SELF for node in a.walk(frame.effects))


def _keep_for_later(ctx: Context, frame: Frame, stand_in: GameObject, effect: a.Modify, applied: AppliedChange) -> None:
    """Notes a change to a hero's unseen permanents, for those that they go on to name."""
    if not isinstance(effect.what, a.All):
        awaited.change(ctx, stand_in, applied, None)
    elif (what := effect.what.filter).is_by_words and not what.either:
        awaited.change(ctx, stand_in, applied, select.spelt_out(ctx, frame, what))
    missed.keep(ctx, frame, stand_in, effect.what, applied)


def _distributed(ctx: Context, frame: Frame, effect: a.Counters) -> list[tuple[GameObject, int]]:
    """Chooses a permanent for each counter, and returns each permanent once, with all of its share."""
    game, total = ctx.game, amounts.value(ctx, frame, effect.count)
    named = (each for each in game.asking.named_targets if frame.announced and isinstance(each, GameObject))
    announced, before = groups.serials(named), game.zones.battlefield
    shares: Counter[int] = Counter()
    unseen = []
    aimed, left = isinstance(effect.what, a.Target), total
    picks = min(total, folding.ONE_BY_ONE)
    for pick in range(picks):
        count = (total + pick) // picks
        for obj in affected(ctx, replace(frame, announced=True), effect.what, bool(harm.harms(effect))) if left else ():
            if not aimed:
                text = f"How many of the {left:,} counters go on {select.name(ctx, obj)}?"
                count = max(1, min(left, ctx.ask(Question(text, left)))) if left > 1 else 1
                left -= count
            if obj.card == UNSEEN:
                unseen.append((obj, count))
            else:  # For now the counters only tell it from the rest of its group.
                shares[groups.serial(obj)] += count
                groups.edit(game, groups.serials([obj]), partial(groups.with_counters, kind=effect.kind, count=count))
    game.zones.battlefield = before
    known = [(obj, count) for serial, count in shares.items() for obj in select.on_battlefield(ctx, ids.one(serial))]
    new = [obj for obj, _ in known if not ids.holds(announced, groups.serial(obj))]
    if aimed and new and not targeting.announce_late(ctx, frame, list(new)):
        return []
    return [(now, count) for obj, count in known for now in select.live(ctx, [obj])] + unseen


@does(a.Counters)
def put_counters(ctx: Context, frame: Frame, effect: a.Counters) -> None:
    if needless_targets.gets_no_counters(ctx, frame, effect):
        return
    if isinstance(effect.what, a.Ref) and not effect.remove:
        zones.put_exile_counters(ctx.game, select.bound(ctx, frame, effect.what), effect.kind)
    objects = [] if effect.divided else affected(ctx, frame, effect.what, harm.counters_harm(effect, frame.effects))
    if effect.divided:
        counts = _distributed(ctx, frame, effect)
        objects = [obj for obj, _ in counts]
    elif _about_each(effect.what, effect.count):
        counted = _without_unseen_groups(ctx, frame, objects)
        counts = [(obj, amounts.value(ctx, own, effect.count)) for obj, own in _in_turn(frame, counted)]
        for obj in (obj for obj in objects if obj.card == UNSEEN and obj not in counted):
            missed.keep(ctx, frame, obj, effect.what, by_hand=True)
    else:
        count = amounts.value(ctx, frame, effect.count) if objects else 0
        counts = [(obj, count) for obj in objects]
    done = 0
    deadly: list[which.Told] = []
    is_effect = not (effect.by_rule or frame.after_cost)  # A cost is none.
    by = HORDE if effect.by_horde else frame.you
    for obj, count in counts:
        if obj.card == UNSEEN and not effect.remove:
            count = counters.increased(ctx, obj, effect.kind, count, by, effect=is_effect)
        if obj.card != UNSEEN and effect.remove:
            done += counters.remove(ctx, [obj], effect.kind, count, frame.you)
        elif obj.card != UNSEEN:
            done += counters.put(ctx, [obj], effect.kind, count, by, effect=is_effect)
        elif count:
            if not effect.remove:
                missed.keep(ctx, frame, obj, effect.what, counters=((effect.kind, count * obj.times),))
                unseen_events.counters_put(ctx, obj, effect.kind, count, by)
                awaited.put_counters(ctx, obj, effect.what, effect.kind, count)
            task = partial(CountersTask, kind=effect.kind, count=count, remove=effect.remove)
            if effect.kind == "-1/-1" and not effect.remove:
                deadly.append(orders.prepared(ctx, stand_ins.each(obj), task, obj.times))
            else:
                orders.order(ctx, stand_ins.each(obj), task, times=obj.times)
            done += count
    orders.may_kill(ctx, deadly, objects)
    frame.it, frame.did, frame.this_way = tuple(objects), bool(done), done


@does(a.Proliferate)
def proliferate(ctx: Context, frame: Frame, effect: a.Proliferate) -> None:
    """Adds to the good counters on your own side, and to the bad ones on the other."""
    horde = frame.you == HORDE
    for obj in select.in_zone(ctx, "battlefield"):
        assert obj.permanent
        kinds = [kind for kind, _ in obj.permanent.counters]
        if not horde and "+1/+1" not in kinds and _fights_with_a_counter(ctx, frame, obj):
            kinds.append("+1/+1")
        if kinds and _proliferates(ctx, frame, obj, kinds):
            counters.put_kinds(ctx, [obj], [(kind, 1) for kind in kinds], frame.you)
    if horde and ctx.game.team.poison:
        life.poison(ctx, 1, by=HORDE)
    for name in ("energy", "experience"):
        if amounts.value(ctx, frame, a.PlayerStatus(name)):
            status.set_player_status(ctx, frame, a.SetPlayerStatus(name))
    ctx.order(TEAM if horde else frame.you, ProliferateTask(horde))
    triggers.acted(ctx, frame, "proliferate")


def _fights_with_a_counter(ctx: Context, frame: Frame, obj: GameObject) -> bool:
    """Whether a creature that was given by its size has a +1/+1 counter. It is asked only before combat damage."""
    is_over = ctx.game.turn.step in ("heroes end of combat", "end of combat", "second main")
    grown = a.Filter(frozenset({"creature", "with +1/+1 counter"}))
    return plain_creatures.may_hide_counters(obj) and not is_over and select.fits(ctx, frame, grown, obj)


def _proliferates(ctx: Context, frame: Frame, obj: GameObject, kinds: list[str]) -> bool:
    """A hero is asked about a permanent on which more counters could be good or bad."""
    bad = set(map(harm.bad_counter, kinds))
    if frame.you != HORDE and (len(bad) > 1 or not _TWO_EDGED.isdisjoint(kinds)):
        text = f"Does {select.name(ctx, obj)} get more {' and '.join(kinds)} counters?"
        return bool(ctx.ask(Question(text, 0, kind="yes/no")))
    return all(bad) != ((obj.controller == HORDE) == (frame.you == HORDE))


def _tapped(permanent: Permanent, how: TapHow) -> Permanent:
    if how == "remove from combat":
        return groups.out_of_combat(permanent)
    if how == "freeze":
        return replace(permanent, marks=permanent.marks | {Mark.FROZEN})
    return replace(permanent, tapped=True) if how == "tap" else groups.untapped(permanent)


def tap_objects(ctx: Context, objects: list[GameObject], how: TapHow) -> None:
    """Taps, untaps or freezes known permanents, or removes them from combat."""
    changing = [obj for obj in objects if how not in ("tap", "untap") or ("tapped" in obj.words) != (how == "tap")]
    groups.edit(ctx.game, groups.serials(changing), partial(_tapped, how=how))
    if how == "untap":
        for obj in (obj for obj in changing if _STUNNED in obj.words):
            ctx.emit(Changed(select.name(ctx, obj), obj.count, "loses", "a stun counter", hero=obj.controller))
        changing = [obj for obj in changing if _STUNNED not in obj.words]
    for obj in changing:
        name = select.name(ctx, obj)
        if how in ("tap", "untap"):
            ctx.emit(Changed(name, obj.count, "tapped" if how == "tap" else "untapped", hero=obj.controller))
        else:
            state = "unable to untap next turn" if how == "freeze" else "out of combat"
            ctx.emit(Changed(name, obj.count, "becomes", state, hero=obj.controller))
    if how in ("tap", "untap"):
        triggers.fire(ctx, "tapped" if how == "tap" else "untapped", triggers.about(changing))


@does(a.Tap)
def tap(ctx: Context, frame: Frame, effect: a.Tap) -> None:
    if needless_targets.all_are_tapped(ctx, frame, effect):
        ctx.remark("All that it could tap are tapped already.")
        return
    if frame.times > 1 and isinstance(effect.what, a.Target):  # See `folding.taps_all_at_once`.
        effect, frame.times = replace(effect, what=replace(effect.what, count=frame.times, up_to=True)), 1
        ctx.acting = ctx.acting._replace(times=1)
    stolen = any(isinstance(later, a.GainControl) and later.what == a.IT for later in frame.effects)
    idle = needless_targets.tapped_in_vain(frame, effect)
    objects = affected(ctx, frame, effect.what, effect.how != "untap" or stolen, idle)
    tap_objects(ctx, orders.split(ctx, frame, objects, orders.to(effect.how)), effect.how)
    if effect.how == "tap" and frame.you == HORDE and "acted" in ctx.watched.events:
        _note_tapped_foes(ctx, frame.it)


def _note_tapped_foes(ctx: Context, objects: tuple[GameObject, ...]) -> None:
    """Sets off what triggers on the Horde's tapping the heroes' creatures. They say how many undeclared ones it was."""
    if all(each.on.label != a.TAPS_A_FOE for each in listeners.waiting_for(ctx, "acted")):
        return
    foes = [obj for obj in objects if obj.controller != HORDE and "tapped" not in obj.words]
    tapped = select.known(foes)
    if unseen := [obj for obj in foes if obj.card == UNSEEN]:
        count = ctx.ask(Question("How many undeclared creatures did that tap?", select.total(unseen)))
        tapped += [replace(unseen[0], count=count, words=unseen[0].words | {"creature"})] if count else []
    causes = triggers.about(tapped, a.TAPS_A_FOE)
    triggers.fire(ctx, "acted", [replace(cause, players=(HORDE,)) for cause in causes])


@does(a.Regenerate)
def regenerate(ctx: Context, frame: Frame, effect: a.Regenerate) -> None:
    known = orders.split(ctx, frame, affected(ctx, frame, effect.what, False), orders.to("regenerate"))
    for obj in known:
        groups.edit(ctx.game, groups.serials([obj]), partial(groups.with_shields, more=obj.times))
    for obj in (obj for obj in frame.it if obj.card == UNSEEN):
        missed.keep(ctx, frame, obj, effect.what, shields=obj.times)


@does(a.Designate)
def designate(ctx: Context, frame: Frame, effect: a.Designate) -> None:
    task = partial(DesignateTask, word=effect.word)
    objects = orders.split(ctx, frame, affected(ctx, frame, effect.what, False), task)
    fresh = [obj for obj in objects if effect.word not in obj.words]
    groups.designate(ctx.game, fresh, effect.word)
    triggers.fire(ctx, "marked", triggers.about(fresh, effect.word))


@does(a.Transform)
def transform(ctx: Context, frame: Frame, effect: a.Transform) -> None:
    objects = orders.split(ctx, frame, affected(ctx, frame, effect.what, False), orders.to("transform"))
    able = (obj for obj in objects if obj.words.isdisjoint(_FIXED_FACE))
    turn_over(ctx, [obj for obj in able if not _has_turned_since(frame.source, obj)])


def _has_turned_since(source: GameObject, obj: GameObject) -> bool:
    """Whether the object is an ability's own source, and has transformed while that ability waited."""
    was, now = source.permanent, obj.permanent
    return bool(was and now and ids.common(was.ids, now.ids) and Mark.TRANSFORMED in was.marks ^ now.marks)


def turn_over(ctx: Context, objects: list[GameObject]) -> None:
    """Turns double-faced permanents to their other face."""
    objects = [obj for obj in objects if ctx.game.cards[obj.card].back]
    objects = [obj for obj in objects if obj.permanent and obj.permanent.other_card is None]
    for obj in objects:
        assert obj.permanent
        turned = replace(obj.permanent, marks=obj.permanent.marks ^ {Mark.TRANSFORMED})
        groups.update(ctx.game, [obj], marks=turned.marks)
        ctx.emit(Changed(select.name(ctx, obj), obj.count, "becomes", ctx.game.face(turned).name, hero=obj.controller))
    triggers.fire(ctx, "transformed", triggers.about(select.live(ctx, objects)))


@does(a.Attach)
def attach(ctx: Context, frame: Frame, effect: a.Attach) -> None:
    """Attaches an Aura or Equipment. An Aura that has nothing to enchant goes to the graveyard."""
    bearers = select.bound(ctx, frame, effect.to) if isinstance(effect.to, a.Ref) else ()
    attachments = select.known(targeting.objects(ctx, frame, effect.what, False, waste=prospects.of_moving_to(bearers)))
    waste = prospects.of_a_bearer if all("Equipment" in obj.words for obj in attachments) else None
    present = {obj.permanent.attached for obj in attachments if obj.permanent}
    hosts = (
        affected(ctx, frame, effect.to, not effect.helpful, lambda obj: groups.serial(obj) in present, waste)
        if attachments
        else []
    )
    for attachment in attachments:
        name, aura = select.name(ctx, attachment), "Aura" in attachment.words
        if not hosts:
            if aura and attachment.permanent and not attachment.permanent.attached:
                zones.move(ctx, [attachment], "graveyard")
        elif hosts[0].card == UNSEEN:
            groups.attach(ctx.game, [attachment], None)
            orders.order(ctx, hosts[0], partial(AttachTask, attachment=name))
        else:
            (host,) = select.on_battlefield(ctx, ids.one(groups.serial(hosts[0])))
            groups.attach(ctx.game, [attachment], make_a_host(ctx, host, aura=aura))
            if aura and isinstance(effect.to, a.Some):
                triggers.targeted(ctx, [host], frame.you, "Aura")
            ctx.emit(Changed(name, attachment.count, "attached", select.name(ctx, host)))
        if aura and hosts and _has_another_host(attachment, hosts[0]):
            control.take_host(ctx, attachment)
    frame.it = tuple(hosts)


def _has_another_host(attachment: GameObject, host: GameObject) -> bool:
    """Whether it was on some other permanent than this one."""
    was = attachment.permanent.attached if attachment.permanent else 0
    return Mark.ON_UNDECLARED in attachment.words or was not in (0, groups.serial(host))


def make_a_host(ctx: Context, group: GameObject, *, aura: bool) -> int:
    """Readies the first of a group to have something attached to it, and returns its serial number."""
    serial = groups.serial(group)
    host = select.on_battlefield(ctx, ids.one(serial))
    groups.update(ctx.game, host, host=serial)
    groups.mark(ctx.game, host, Mark.ENCHANTED if aura else Mark.EQUIPPED)
    return serial


@does(a.Unattach)
def unattach(ctx: Context, frame: Frame, effect: a.Unattach) -> None:
    groups.attach(ctx.game, select.named(ctx, frame, a.SELF), 0)


def _own_ability(ctx: Context, frame: Frame, obj: GameObject) -> a.Change:
    """A change that gives the permanent the ability of its own that is resolving."""
    now = layers.characteristics_of(ctx, obj)
    return a.Change(gains=tuple(each for each in (now.abilities if now else ()) if each.text == frame.text)[:1])


@does(a.BecomeCopy)
def become_copy(ctx: Context, frame: Frame, effect: a.BecomeCopy) -> None:
    objects = affected(ctx, frame, effect.what, False)
    if isinstance(effect.of, a.Target) and effect.of.filter.other:
        orders.bind(frame, objects)
    model = next(iter(copies.originals(ctx, frame, effect.of)), None) if objects else None
    for obj in objects if model else ():
        assert model
        if obj.card == UNSEEN or model.card == UNSEEN:
            ctx.emit(LeftByHand(f"Make {select.name(ctx, obj)} a copy of {select.name(ctx, model)}."))
            continue
        assert obj.permanent
        change = effect.change
        if effect.keeps_ability:
            change = combined(change or a.Change(), _own_ability(ctx, frame, obj))
        applied = copies.effect(ctx, frame, obj.permanent, model, change, effect.until, effect.keeps_name)
        groups.edit(ctx.game, groups.serials([obj]), partial(groups.with_change, applied=applied))
        detail = (
            f"a copy of {select.name(ctx, model)}{english.until(effect.until, frame.you == HORDE, ctx.acting.name)}"
        )
        ctx.emit(Changed(select.name(ctx, obj), obj.count, "becomes", detail, hero=obj.controller))
    entering.note_legend_rule(ctx, select.live(ctx, select.known(objects)))
    orders.bind(frame, select.live(ctx, objects))


@does(a.PhaseOut)
def phase_out(ctx: Context, frame: Frame, effect: a.PhaseOut) -> None:
    objects = affected(ctx, frame, effect.what, True)
    phasing.phase_out(ctx, orders.split(ctx, frame, objects, lambda cards: WrittenTask(f"phase out {cards.noun}")))


@does(a.Pair)
def pair(ctx: Context, frame: Frame, effect: a.Pair) -> None:
    partners = affected(ctx, frame, effect.what, False)
    if any(obj.card == UNSEEN for obj in partners):
        ctx.emit(LeftByHand(f"Apply what {select.name(ctx, frame.source)} gives to itself and its undeclared partner."))
    found = (*select.named(ctx, frame, a.SELF), *select.known(partners))
    two = [groups.cut(obj, 1)[0] for obj in found if Mark.PAIRED not in obj.words]
    if len({groups.serial(obj) for obj in two}) == 2:
        for obj, partner in (two[0], two[1]), (two[1], two[0]):
            groups.update(ctx.game, [obj], paired=groups.serial(partner))
        groups.mark(ctx.game, two, Mark.PAIRED)
        ctx.emit(Changed(select.name(ctx, two[0]), 1, "becomes", f"paired with {select.name(ctx, two[1])}"))
