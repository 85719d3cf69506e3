"""Effects that change permanents where they stand."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine import abilities as a
from engine import (
    amounts,
    blockers,
    counters,
    damage,
    dice,
    english,
    entering,
    ids,
    intent,
    life,
    orders,
    players,
    select,
    stacks,
    targets,
    triggers,
    zones,
)
from engine.effects import tokens
from engine.effects.registry import does
from engine.events import Changed, Rolled
from engine.play import Play
from engine.state import HORDE, UNSEEN, Exiled, Frame, Mod, Permanent, Question, Thing
from engine.traits import is_creature_type

_FIXED_FACE = ("with daybound", "with nightbound", "with can't transform")


def _permanents(play: Play, frame: Frame, what: a.Objects, harmful: bool) -> list[Thing]:
    return [
        thing
        for thing in select.objects(play, frame, what, harmful)
        if thing.zone == "battlefield" or thing.card == UNSEEN
    ]


def _about_each(what: a.Objects, amounts_in: object) -> bool:
    return (what == a.IT or not isinstance(what, a.Ref)) and a.IT in a.walk(amounts_in)


def _in_turn(frame: Frame, things: list[Thing]) -> Iterator[tuple[Thing, Frame]]:
    """Each thing, with a frame in which `it` is one of it."""
    for thing in things:
        one = stacks.cut(thing, 1)[0] if thing.count > 1 else thing
        yield thing, replace(frame, it=(one,))


def apply_change(play: Play, thing: Thing, change: a.Change, until: a.Until, by: int) -> None:
    stacks.edit(play.game, stacks.serials([thing]), partial(stacks.with_mod, mod=Mod(change, until, by)))
    if not play.dry and change != a.Change():
        play.emit(
            Changed(
                select.name(play, thing),
                thing.count,
                "gets",
                english.change(change) + english.until(until, by == HORDE, play.source),
            )
        )


@does(a.Modify)
def modify(play: Play, frame: Frame, effect: a.Modify) -> None:
    things = _permanents(play, frame, effect.what, bool(intent.harms(effect)))
    per_object = _about_each(effect.what, effect.change)
    once = None if per_object else amounts.settle(play, frame, effect.change) if things else effect.change
    changes = [
        (thing, amounts.settle(play, own, once or effect.change, thing.times)) for thing, own in _in_turn(frame, things)
    ]
    by = {"source leaves": stacks.serial(frame.source), "next turn": frame.you}.get(effect.until, HORDE)
    for thing, change in changes:
        if change == a.Change():
            continue
        if thing.blocker:
            blockers.modify(play, thing, change)
        elif thing.card == UNSEEN:
            kills = intent.negative(change.toughness)
            lasting = english.until(effect.until, frame.you == HORDE, play.source)
            pattern = f"{{}} {english.sentence(change, thing.count != 1)}{lasting}"
            orders.order(play, thing, pattern, event="died" if kills else None, sure=False)
        else:
            apply_change(play, thing, change, effect.until, by)
    frame.it, frame.did, frame.this_way = tuple(things), bool(things), select.total(things)


@does(a.Counters)
def put_counters(play: Play, frame: Frame, effect: a.Counters) -> None:
    things = _permanents(play, frame, effect.what, bool(intent.harms(effect)))
    if _about_each(effect.what, effect.count):
        counts = [(thing, amounts.value(play, own, effect.count)) for thing, own in _in_turn(frame, things)]
    else:
        count = amounts.value(play, frame, effect.count) if things else 0
        counts = [(thing, count) for thing in things]
    done = 0
    for thing, count in counts:
        if thing.card != UNSEEN:
            done += (counters.remove if effect.remove else counters.put)(play, [thing], effect.kind, count)
        elif count:
            what = english.counted(count, f"{effect.kind} counter")
            shrinks = effect.kind == "-1/-1" and not effect.remove
            if thing.blocker and shrinks:
                blockers.modify(play, thing, a.Change(-count, -count))
            pattern = f"remove {what} from {{}}" if effect.remove else f"put {what} on {{}}"
            orders.order(
                play,
                select.each(thing),
                pattern,
                times=thing.times,
                event="died" if shrinks and not thing.blocker else None,
                sure=False,
            )
            done += count
    frame.it, frame.did, frame.this_way = tuple(things), bool(done), done


@does(a.Proliferate)
def proliferate(play: Play, frame: Frame, effect: a.Proliferate) -> None:
    """Good counters on your side, and bad ones on the other."""
    horde = frame.you == HORDE
    for thing in select.in_zone(play, "battlefield"):
        assert thing.permanent
        kinds = [kind for kind, _ in thing.permanent.counters]
        if kinds and all(map(intent.bad_counter, kinds)) != ((thing.hero == HORDE) == horde):
            for kind in kinds:
                counters.put(play, [thing], kind, 1)
    if horde and play.game.poison:
        life.poison(play, 1)
    play.order(
        0 if horde else frame.you,
        "add one more -1/-1 counter to each creature that has any" if horde else "proliferate on your side",
    )


@does(a.Damage)
def deal_damage(play: Play, frame: Frame, effect: a.Damage) -> None:
    amount = amounts.value(play, frame, effect.amount)
    source = next(iter(select.last_seen(play, frame, effect.source)), None)
    victims = _permanents(play, frame, effect.to, True) if effect.to else []
    who = players.named(play, frame, effect.who) if effect.who else ()
    if source is None:
        return
    attacker = next((t.permanent for t in (*select.last_seen(play, frame, a.THAT), source) if t.permanent), None)
    if effect.who == "what it attacks" and attacker and attacker.walker:
        who, victims = (
            (),
            [replace(t, times=frame.times) for t in select.on_battlefield(play, ids.one(attacker.walker))],
        )
    hits = [damage.Hit(source, amount, targets.player(player), frame.times) for player in who]
    shares = _divided(play, frame, victims, amount) if effect.divided else [amount] * len(victims)
    for thing, share in zip(victims, shares, strict=True):
        if effect.divided and thing.card == UNSEEN and thing.count != 1:
            thing = replace(thing, noun=f"{thing.noun}, divided evenly", one="")
        hits.append(
            damage.Hit(source, share, select.each(thing), frame.times if targets.is_player(thing) else thing.times)
        )
    frame.this_way = damage.deal(play, hits)
    frame.did = bool(frame.this_way)
    if effect.to:
        frame.it = tuple(thing for thing in victims if not targets.is_player(thing))


def _divided(play: Play, frame: Frame, victims: list[Thing], amount: int) -> list[int]:
    """Each one's share. The Horde divides evenly; a hero is asked."""
    shares = []
    for place, thing in enumerate(victims):
        count = 1 if thing.card == UNSEEN else thing.count
        share = amount // sum(1 if t.card == UNSEEN else t.count for t in victims[place:])
        if frame.you != HORDE and place < len(victims) - 1:
            question = Question(f"How much of the {amount} damage goes to each {targets.label(play, thing)}?", share)
            share = min(play.ask(question), amount // count)
        shares.append(share)
        amount -= share * count
    return shares


@does(a.Fight)
def fight(play: Play, frame: Frame, effect: a.Fight) -> None:
    fighters = _permanents(play, frame, effect.fighter, False)
    foes = _permanents(play, frame, effect.foe, True)
    if fighters and foes:
        pair = [stacks.cut(thing, 1)[0] if thing.count > 1 else thing for thing in (fighters[0], foes[0])]
        hits = []
        for source, victim in (pair, pair[::-1])[: 1 if effect.one_sided else 2]:
            power = source.power
            if power is None and source.card == UNSEEN:
                noun = source.noun + " at random" * source.at_random
                power = play.ask(
                    Question(
                        f"{select.name(play, victim)} is hit by {noun}. What is its power? (0 if there is none)", 2
                    )
                )
            hits.append(damage.Hit(source, power or 0, victim))
        damage.deal(play, hits)
        frame.it = (pair[1],)


def _tapped(permanent: Permanent, how: str) -> Permanent:
    if how == "remove from combat":
        return stacks.out_of_combat(permanent)
    return (
        replace(permanent, marks=permanent.marks | {"frozen"})
        if how == "freeze"
        else replace(permanent, tapped=how == "tap")
    )


def tap_things(play: Play, things: list[Thing], how: str) -> None:
    changing = [thing for thing in things if how not in ("tap", "untap") or ("tapped" in thing.words) != (how == "tap")]
    stacks.edit(play.game, stacks.serials(changing), partial(_tapped, how=how))
    for thing in changing:
        name = select.name(play, thing)
        if how in ("tap", "untap"):
            play.emit(Changed(name, thing.count, "tapped" if how == "tap" else "untapped"))
        else:
            play.emit(
                Changed(
                    name, thing.count, "becomes", "unable to untap next turn" if how == "freeze" else "out of combat"
                )
            )
    if how in ("tap", "untap"):
        triggers.fire(play, "tapped" if how == "tap" else "untapped", triggers.about(changing))


@does(a.Tap)
def tap(play: Play, frame: Frame, effect: a.Tap) -> None:
    stolen = any(isinstance(later, a.GainControl) and later.what == a.IT for later in frame.effects)
    things = _permanents(play, frame, effect.what, effect.how != "untap" or stolen)
    patterns = {"freeze": "leave {} tapped in your next untap step", "remove from combat": "remove {} from combat"}
    tap_things(play, orders.split(play, frame, things, patterns.get(effect.how, effect.how + " {}")), effect.how)


@does(a.Regenerate)
def regenerate(play: Play, frame: Frame, effect: a.Regenerate) -> None:
    known = orders.split(play, frame, _permanents(play, frame, effect.what, False), "regenerate {}")
    stacks.mark(play.game, known, "regeneration shield")


@does(a.Mark)
def mark(play: Play, frame: Frame, effect: a.Mark) -> None:
    things = orders.split(play, frame, _permanents(play, frame, effect.what, False), f"make {{}} {effect.word}")
    fresh = [thing for thing in things if effect.word not in thing.words]
    stacks.mark(play.game, fresh, effect.word)
    triggers.fire(play, "marked", triggers.about(fresh, effect.word))


@does(a.Transform)
def transform(play: Play, frame: Frame, effect: a.Transform) -> None:
    things = orders.split(play, frame, _permanents(play, frame, effect.what, False), "transform {}")
    turn_over(play, [thing for thing in things if thing.words.isdisjoint(_FIXED_FACE)])


def turn_over(play: Play, things: list[Thing]) -> None:
    for thing in things:
        if thing.permanent and play.game.cards[thing.card].back:
            turned = replace(thing.permanent, marks=thing.permanent.marks ^ {"transformed"})
            stacks.update(play.game, [thing], marks=turned.marks)
            play.emit(Changed(select.name(play, thing), thing.count, "becomes", play.face(turned).name))
    triggers.fire(play, "transformed", triggers.about(select.live(play, things)))


@does(a.Attach)
def attach(play: Play, frame: Frame, effect: a.Attach) -> None:
    attachments = select.known(select.named(play, frame, effect.what))
    hosts = _permanents(play, frame, effect.to, not effect.helpful) if attachments else []
    for attachment in attachments:
        name, aura = select.name(play, attachment), "Aura" in attachment.words
        if not hosts:
            zones.move(
                play,
                [attachment] if aura and attachment.permanent and not attachment.permanent.attached else [],
                "graveyard",
            )
        elif hosts[0].card == UNSEEN:
            stacks.update(play.game, [attachment], attached=0)
            orders.order(play, hosts[0], f"attach {name} to {{}}")
        else:
            serial = stacks.serial(hosts[0])
            (host,) = select.on_battlefield(play, ids.one(serial))
            stacks.mark(play.game, [host], f"host {serial}", "enchanted" if aura else "equipped")
            stacks.update(play.game, [attachment], attached=serial)
            triggers.targeted(play, [host] * (aura and isinstance(effect.to, a.Some)), frame.you)
            play.emit(Changed(name, attachment.count, "attached", select.name(play, host)))
    frame.it = tuple(hosts)


@does(a.GainControl)
def gain_control(play: Play, frame: Frame, effect: a.GainControl) -> None:
    things = _permanents(play, frame, effect.what, True)
    if frame.you == HORDE:
        things = [thing for thing in things if thing.hero != HORDE]
        known = orders.split(
            play, frame, things, f"give {{}} to the Horde{english.until(effect.until, frame.you == HORDE, play.source)}"
        )
        entering.give(play, [thing for thing in known if "stolen" in thing.words], HORDE)
        like = entering.blank(0, marks=frozenset(["unearthed"] * (effect.until == "turn")))
        frame.it = tuple(new for thing in things if thing.card == UNSEEN for new in tokens.adopt(play, thing, like))
        if effect.until == "source leaves":
            play.game.exiled += (Exiled(stacks.serial(frame.source), frame.it, returns=True),)
        return
    known = orders.split(play, frame, [thing for thing in things if thing.hero == HORDE], "")
    entering.give(play, known, frame.you)
    if effect.until == "source leaves":
        play.game.exiled += (Exiled(stacks.serial(frame.source), tuple(known), returns=True),)
    elif effect.until != "forever":
        stacks.mark(play.game, known, "borrowed")


@does(a.ChooseType)
def choose_type(play: Play, frame: Frame, effect: a.ChooseType) -> None:
    """One of the types among the Horde's creatures: its commonest, any at random, or a hero's choice."""
    tally: dict[str, int] = {}
    for zone in ("battlefield", "graveyard", "library"):
        for thing in select.in_zone(play, zone) if not tally and (zone != "library" or frame.you == HORDE) else ():
            for word in sorted(filter(is_creature_type, thing.words)) if thing.hero == HORDE else ():
                tally[word] = tally.get(word, 0) + thing.count
    kinds = sorted(tally, key=lambda word: -tally[word])
    if frame.you != HORDE:
        kinds = [*kinds[:24], "Another type"]
        frame.chosen = kinds[play.choose("Which creature type?", kinds)]
    elif kinds:
        random = play.game.rules.choices == "random"
        frame.chosen = kinds[dice.pick(play.game, 1, [tally[kind] for kind in kinds]).index(1)] if random else kinds[0]
        play.emit(Rolled("creature type", ((frame.chosen, 1),)))
    stacks.update(play.game, [frame.source], chosen=frame.chosen)
