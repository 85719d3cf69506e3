"""Deals damage, all at once, in combat or out of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from engine import blockers, counters, effects, laws, layers, life, orders, players, select, stacks, targets, triggers
from engine.abilities import SELF, DamageLaw, Event
from engine.events import Changed, LifeChanged
from engine.play import Play
from engine.rules import MAX_AMOUNT
from engine.state import HORDE, UNSEEN, Frame, Permanent, Thing
from engine.traits import number


class Hit(NamedTuple):
    source: Thing
    amount: int
    to: Thing  # a permanent, a blocker, the heroes' unseen cards, or targets.player
    times: int = 1  # how often each one of `to` is dealt it


def deal(play: Play, hits: Sequence[Hit], *, combat: bool = False, told: bool = False) -> int:
    """Returns the damage dealt in all. An amount `told` by the heroes has their own cards' effects in it."""
    rules = [(law, frame) for law, frame in laws.on_damage(play) if not told or frame.you == HORDE]
    preventable = not laws.of_kind(play, "can't prevent")
    afterwards: list[Frame] = []
    landed = []
    for hit in hits:
        if hit.amount > 0 and (amount := _adjusted(play, hit, combat, rules, preventable, afterwards)):
            landed.append(hit._replace(amount=amount))
    before = layers.board(play)
    keywords = [_keywords(play, hit.source) for hit in landed]
    to_players: dict[int, list[Hit]] = defaultdict(list)
    for hit, has in zip(landed, keywords, strict=True):
        if not targets.is_player(hit.to):
            _wound(play, hit, has)
        elif hit.to.hero != HORDE and "infect" in has:
            life.poison(play, hit.amount * hit.times)
        else:
            to_players[hit.to.hero].append(hit)
        if combat and targets.is_player(hit.to) and hit.to.hero != HORDE:
            life.poison(play, number(has, "toxic") * hit.times)
    _lose_life(play, to_players, combat)
    for hit, has in zip(landed, keywords, strict=True):
        if "lifelink" in has:
            _lifelink(play, hit)
    _trigger(play, landed, combat, before)
    for frame in afterwards:
        effects.run_now(play, frame)
    return sum(hit.amount * hit.times * hit.to.count for hit in landed)


def _keywords(play: Play, source: Thing) -> tuple[str, ...]:
    if traits := layers.traits_of(play, source):
        return traits.keywords
    return tuple(word[5:] for word in source.words if word.startswith("with "))


def _adjusted(
    play: Play, hit: Hit, combat: bool, rules: list[tuple[DamageLaw, Frame]], preventable: bool, afterwards: list[Frame]
) -> int:
    amount = hit.amount
    applying = [(law, frame) for law, frame in rules if _applies(play, law, frame, hit, combat)]
    for law, frame in sorted(
        applying, key=lambda entry: (entry[0].cap is not None, entry[0].plus < 0, entry[0].times > 1)
    ):
        prevents = law.cap is not None or law.plus < 0 or not law.times
        if amount > 0 and (preventable or not prevents):
            was, copies = amount, laws.copies(law, frame)
            amount = amount * law.times ** min(copies, 40) + law.plus * copies
            amount = max(0, amount if law.cap is None else min(amount, law.cap))
            if law.then and amount < was:
                spared = replace(hit.to, times=1)
                source = spared if law.to == SELF else frame.source
                times = hit.times * hit.to.count
                afterwards.append(
                    replace(frame, effects=law.then, source=source, that=(spared,), times=times, that_many=was - amount)
                )
    if preventable and hit.to.words:
        if targets.protected(hit.to.words, hit.source.words):
            return 0
        if "with absorb" in hit.to.words:
            amount -= number(_keywords(play, hit.to), "absorb")
    return 0 if combat and play.game.fog and preventable else max(0, min(amount, MAX_AMOUNT))


def _applies(play: Play, law: DamageLaw, frame: Frame, hit: Hit, combat: bool) -> bool:
    if law.combat not in (None, combat) or not laws.covers(play, frame, law.source, hit.source):
        return False
    if law.to is None and law.who is None:
        return True
    if targets.is_player(hit.to):
        return law.who is not None and players.includes(play, frame, law.who, hit.to.hero)
    return law.to is not None and laws.covers(play, frame, law.to, hit.to)


def _wound(play: Play, hit: Hit, has: tuple[str, ...]) -> None:
    to, amount = hit.to, hit.amount * hit.times
    withers, deadly = "infect" in has or "wither" in has, "deathtouch" in has
    if to.blocker:
        blockers.wound(play, to, amount, withers, deadly)
    elif to.card == UNSEEN:
        extra = "".join(f", with {word}" for word in ("deathtouch", "infect", "wither") if word in has)
        orders.order(play, to, f"deal {hit.amount} damage to {{}}{extra}", times=hit.times, event="died", sure=False)
    elif to.permanent:
        to = replace(to, times=1)
        if "planeswalker" in to.words:
            counters.remove(play, select.live(play, [to]), "loyalty", amount)
            play.walker_damage[select.name(play, to)] += amount
        if "creature" in to.words:
            if withers:
                counters.put(play, select.live(play, [to]), "-1/-1", amount)
            else:
                play.emit(Changed(select.name(play, to), to.count, "damaged", str(amount)))
            stacks.edit(
                play.game, stacks.serials([to]), partial(_marked, damage=0 if withers else amount, deadly=deadly)
            )


def _marked(permanent: Permanent, damage: int, deadly: bool) -> Permanent:
    marks = permanent.marks | {"deathtouched"} if deadly else permanent.marks
    return replace(permanent, damage=min(permanent.damage + damage, MAX_AMOUNT), marks=marks)


def _lose_life(play: Play, to_players: dict[int, list[Hit]], combat: bool) -> None:
    start = len(play.events)
    lost = 0
    for player, hits in to_players.items():
        if not combat:
            for hit in hits:
                life.lose(play, [player], hit.amount, hit.times)
        elif player != HORDE:
            amount = sum(hit.amount * hit.times for hit in hits)
            play.incoming += amount
            if play.game.override is None:
                lost += life.lose(play, [player], amount, combat=True)
    if lost and not play.dry:
        play.events[start:] = [LifeChanged("heroes", -lost, True)]


def _lifelink(play: Play, hit: Hit) -> None:
    total = hit.amount * hit.times * max(hit.to.count, 1)
    if hit.to.card == UNSEEN and not hit.to.count:
        play.remark("Its lifelink counts one of the heroes' creatures. Add the rest to the Horde's life by hand.")
    sources = hit.source.count if total % max(hit.source.count, 1) == 0 else 1
    life.gain(play, [hit.source.hero], total // max(sources, 1), max(sources, 1))


def _trigger(play: Play, landed: list[Hit], combat: bool, before: layers.Board) -> None:
    watched = play.survey.events
    causes: dict[Event, list[triggers.Cause]] = defaultdict(list)
    for hit in landed if watched & {"damaged", "dealt damage", "hit player", "hit creature"} else ():
        times = hit.times * max(hit.to.count, 1)
        dealt = triggers.Cause(hit.source, times, hit.amount, (hit.to.hero,), hit.to, combat)
        causes["dealt damage"].append(dealt)
        if targets.is_player(hit.to):
            causes["hit player"].append(dealt)
        elif hit.to.card != UNSEEN or hit.to.blocker:
            causes["damaged"].append(triggers.Cause(hit.to, times, hit.amount, (hit.to.hero,), hit.source, combat))
            if "creature" in hit.to.words:
                causes["hit creature"].append(dealt)
    for event, found in causes.items():
        triggers.fire(play, event, _at_once(found) if event == "damaged" and combat else found, before)


def _at_once(causes: list[triggers.Cause]) -> list[triggers.Cause]:
    """Damage from several blockers is one event for "is dealt damage", and one each for "a source deals"."""
    whole: dict[Thing | None, triggers.Cause] = {}
    for cause in causes:
        first = whole.get(cause.thing)
        whole[cause.thing] = first._replace(amount=first.amount + cause.amount) if first else cause
    return [*(c._replace(label="at once") for c in whole.values()), *(c._replace(label="each source") for c in causes)]
