"""Effects that choose, branch and repeat."""

from __future__ import annotations

from msgspec.structs import replace

from engine import abilities as a
from engine import amounts, dice, intent, orders, players, reports, select
from engine.effects.registry import does
from engine.events import LeftByHand, Rolled
from engine.play import Play
from engine.rules import MAX_AMOUNT
from engine.state import HORDE, TEAM, UNSEEN, Frame, Lingering, Owed, Question


def _then(frame: Frame, effects: tuple[a.Effect, ...]) -> None:
    frame.effects = (*effects, *frame.effects)


def _hero(play: Play, who: tuple[int, ...]) -> str:
    return f"the hero in seat {who[0]}" if len(who) == 1 and who[0] != TEAM and play.game.heroes > 1 else "a hero"


@does(a.If)
def branch(play: Play, frame: Frame, effect: a.If) -> None:
    _then(frame, effect.then if amounts.holds(play, frame, effect.condition) else effect.otherwise)


@does(a.May)
def may(play: Play, frame: Frame, effect: a.May) -> None:
    who = players.named(play, frame, effect.who, harmful=False)
    heroes = players.team(play.game, who)
    chooser = None
    if HORDE in who and _horde_does(play, frame, effect):
        chooser = HORDE
    elif heroes:
        own = frame.you != HORDE
        free = own and effect.helpful and effect.effects and not _costs(effect.effects)
        question = Question(
            f"Does {_hero(play, heroes)} {orders.asked(frame, effect.text) or 'do so'}?", int(own), kind="yes/no"
        )
        if free or play.ask(question):
            chooser = heroes[0] if len(heroes) == 1 else TEAM
    frame.did = chooser is not None
    if chooser is not None:
        if effect.who != "you":
            frame.players = (chooser,)
        _then(frame, effect.effects)


def _horde_does(play: Play, frame: Frame, effect: a.May) -> bool:
    if frame.you != HORDE and not effect.effects:
        return _pays_tax(play, frame)
    helps_them = any(thing.hero != HORDE for thing in frame.that) and intent.toward(a.THAT, effect.effects) is False
    possible = _can_pay(play, frame, effect.effects if effect.who != "you" else ())
    return possible and play.may(effect.helpful and not helps_them)


def _pays_tax(play: Play, frame: Frame) -> bool:
    if play.game.rules.pays == "always" and frame.you != HORDE:
        play.remark("The Horde pays.")
    return bool(play.pays("tax"))


def _costs(effects: tuple[a.Effect, ...]) -> bool:
    """Whether a hero might well say no."""
    return any(
        isinstance(effect, a.Sacrifice | a.Discard | a.Life)
        and effect.who == "you"
        and getattr(effect, "how", "") != "gain"
        for effect in effects
    )


@does(a.Unless)
def unless(play: Play, frame: Frame, effect: a.Unless) -> list[Frame] | None:
    who = players.named(play, frame, effect.who) or (HORDE,)
    if len(who) > 1:
        each = replace(effect, who="that player")
        return [replace(frame, effects=(each,), players=(player,)) for player in who]
    frame.players = who
    if who == (HORDE,):
        frame.did = _can_pay(play, frame, effect.cost) and _pays_tax(play, frame)
    else:
        frame.did = bool(
            play.ask(Question(f"Does {_hero(play, who)} {orders.asked(frame, effect.text)}?", 0, kind="yes/no"))
        )
    _then(frame, effect.cost if frame.did else effect.effects)
    return None


def _can_pay(play: Play, frame: Frame, cost: tuple[a.Effect, ...]) -> bool:
    for effect in cost:
        if isinstance(effect, a.Discard):
            held = select.fitting(play, frame, replace(effect.filter or a.Filter(), zone="hand", controller=None))
            if select.total(held) < amounts.value(play, frame, effect.count or 0):
                return False
        if isinstance(effect, a.Sacrifice | a.Move) and isinstance(effect.what, a.Some):
            what = replace(effect.what.filter, controller="horde")
            enough = select.total(select.fitting(play, frame, what)) >= amounts.value(play, frame, effect.what.count)
            if not enough and not amounts.is_lands(what):
                return False
    return True


@does(a.Modal)
def modal(play: Play, frame: Frame, effect: a.Modal) -> None:
    modes = list(effect.modes)
    if frame.you == HORDE:
        best = play.game.rules.choices == "best"
        count = effect.most if best else effect.least + dice.below(play.game, effect.most - effect.least + 1)
        chosen = list(dice.shuffled(play.game, modes)[:count])
        play.emit(Rolled("mode", tuple((mode.text, 1) for mode in chosen)))
    else:
        chosen = []
        while modes and len(chosen) < effect.most:
            done = ["No more"] * (len(chosen) >= effect.least)
            place = play.choose("Which mode?", [*(mode.text for mode in modes), *done])
            if place == len(modes):
                break
            chosen.append(modes.pop(place))
    _then(frame, tuple(part for mode in effect.modes if mode in chosen for part in mode.effects))


@does(a.Repeat)
def repeat(play: Play, frame: Frame, effect: a.Repeat) -> list[Frame]:
    times = min(amounts.value(play, frame, effect.times) * frame.times, MAX_AMOUNT)
    return [replace(frame, effects=effect.effects, times=times, folded=False, lot=True)] if times else []


@does(a.ForEach)
def for_each(play: Play, frame: Frame, effect: a.ForEach) -> list[Frame]:
    inner = replace(frame, effects=effect.effects, folded=False, lot=False, pairing="all")
    if isinstance(effect.each, str):
        return [replace(inner, players=(player,)) for player in players.named(play, frame, effect.each)]
    frames = []
    for thing in select.objects(play, frame, effect.each):
        count = thing.count
        if not count:
            count = play.ask(Question(f"How many {thing.noun.removeprefix('all ')} do the heroes have?", 2))
            thing = replace(thing, count=count, noun=f"a different {thing.one}", one="")
        if count:
            frames.append(replace(inner, that=(thing,), it=(), players=(thing.hero,), times=count * frame.times))
    return frames


@does(a.Choose)
def choose(play: Play, frame: Frame, effect: a.Choose) -> None:
    harmful = not effect.helpful and intent.toward(a.IT, frame.effects) is not False
    frame.it = tuple(select.objects(play, frame, effect.what, harmful))
    for thing in frame.it:
        if thing.at_random:
            orders.order(play, thing, "choose {}")
    frame.did, frame.this_way = bool(frame.it), select.total(frame.it)


@does(a.ChoosePlayer)
def choose_player(play: Play, frame: Frame, effect: a.ChoosePlayer) -> None:
    frame.players = players.named(play, frame, effect.who)


@does(a.Linger)
def linger(play: Play, frame: Frame, effect: a.Linger) -> None:
    if isinstance(effect.ability, a.Standing):
        play.order(0, effect.ability.text)
    elif isinstance(law := effect.ability, a.Law) and law.kind == "exile instead" and law.what:
        things = select.objects(play, frame, law.what if isinstance(law.what, a.Ref) else a.All(law.what))
        for thing in (thing for thing in things if thing.card == UNSEEN):
            orders.order(play, select.each(thing), "exile {} if it would die this turn")
    play.game.lingering += (Lingering(effect.ability, replace(frame, effects=()), effect.until, effect.once),)


@does(a.Tally)
def tally(play: Play, frame: Frame, effect: a.Tally) -> None:
    frame.this_way += reports.tally(play, Owed(effect.event, effect.words, effect.expected))
    frame.did = frame.this_way > 0


@does(a.Manual)
def manual(play: Play, frame: Frame, effect: a.Manual) -> None:
    play.emit(LeftByHand(effect.text))
