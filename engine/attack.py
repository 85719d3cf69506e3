"""Declares the Horde's attack: who can, who pays, and whom each one goes at (A3, G9, V7, V8)."""

from __future__ import annotations

from functools import lru_cache, partial

from msgspec.structs import replace

from engine import amounts, dice, folding, ids, laws, layers, select, stacks, targets, triggers
from engine.abilities import Triggered
from engine.events import Attacked
from engine.play import Play
from engine.state import HORDE, TEAM, Ids, Permanent, Thing


def able(play: Play) -> list[Thing]:
    haste = play.game.rules.haste
    return [
        thing
        for thing in layers.board(play).things
        if thing.hero == HORDE
        and thing.power is not None
        and thing.words.isdisjoint(("tapped", "with defender", "with can't attack"))
        and (haste or "new" not in thing.words or not thing.words.isdisjoint(("with haste", "unearthed")))
    ]


def declare(play: Play) -> bool:
    """Returns whether anything attacks."""
    game = play.game
    attackers = able(play)
    for law, frame in laws.of_kind(play, "attack limit"):
        attackers = targets.at_random(play, attackers, amounts.value(play, frame, law.amount))
    for law, frame in laws.of_kind(play, "attack tax"):
        for _ in range(frame.source.count):
            attackers = _taxed(
                play,
                attackers,
                [laws.covers(play, frame, law.what, t) for t in attackers],
                select.name(play, frame.source),
            )
    if not attackers:
        return False
    which = stacks.serials(attackers)
    tapping = [thing for thing in attackers if "with vigilance" not in thing.words]
    stacks.edit(
        game, which, partial(_attacking, tapping=which if len(tapping) == len(attackers) else stacks.serials(tapping))
    )
    _aim(play, which)
    count = select.total(attackers)
    play.emit(Attacked(count))
    play.note("creatures attacked", HORDE, count)
    game.biggest_attack = max(game.biggest_attack, sum(max(t.power or 0, 0) * t.count for t in attackers))
    if play.survey.events & {"attacked", "attacked alone", "tapped"}:
        causes = [
            triggers.Cause(thing, thing.count, players=(defender(play, thing),))
            for thing in select.on_battlefield(play, which)
        ]
        triggers.fire(play, "attacked", causes)
        triggers.fire(play, "attacked alone", causes if count == 1 else [])
        triggers.fire(play, "tapped", triggers.about(tapping))
    return True


def defender(play: Play, thing: Thing) -> int:
    """The hero whom it attacks, or the team where that makes no difference."""
    assert thing.permanent
    return thing.permanent.defender or thing.permanent.front or (1 if play.game.heroes == 1 else TEAM)


def _attacking(permanent: Permanent, tapping: Ids) -> Permanent:
    return replace(permanent, attacking=True, tapped=bool(ids.common(permanent.ids, tapping)))


def _taxed(play: Play, attackers: list[Thing], covered: list[bool], source: str) -> list[Thing]:
    taxed = [thing for thing, is_covered in zip(attackers, covered, strict=True) if is_covered]
    play.source = source
    paid = play.pays("tax", select.total(taxed))
    play.source = ""
    shares = dice.pick(play.game, paid, [thing.count for thing in taxed])
    free = [thing for thing, is_covered in zip(attackers, covered, strict=True) if not is_covered]
    return free + [stacks.cut(thing, share)[0] for thing, share in zip(taxed, shares, strict=True) if share]


def _aim(play: Play, which: Ids) -> None:
    game = play.game
    board = layers.board(play)
    walkers = sorted((t for t in board.things if t.hero != HORDE and "planeswalker" in t.words), key=stacks.serial)
    if walkers and game.rules.walkers == "first":
        for walker in walkers:
            _walker_first(play, which, walker)
        walkers = []
    watched = any(
        _names_defender(ability)
        for _, ability, _ in board.listeners.get("attacked", []) + board.listeners.get("hit player", [])
    )
    if not walkers and (game.active_front or game.heroes == 1):
        return
    for thing in select.on_battlefield(play, which):
        assert thing.permanent
        if thing.permanent.walker:
            continue
        front = thing.permanent.front
        apart = not front and game.heroes > 1 and (watched or any(word.endswith("walk") for word in thing.words))
        aims = [(seat, 0, 1) for seat in range(1, game.heroes + 1)] if apart else [(0, 0, 1 if front else game.heroes)]
        aims += [(w.hero * apart, stacks.serial(w), 1) for w in walkers if front in (0, w.hero)]
        shares = dice.scatter(game, thing.count, [weight for _, _, weight in aims]) if len(aims) > 1 else []
        for (seat, walker_id, _), share in zip(aims, shares, strict=False):
            some, thing = stacks.cut(thing, share)
            stacks.update(game, [some], defender=seat, walker=walker_id)


def _walker_first(play: Play, which: Ids, walker: Thing) -> None:
    """The longest-standing go at it until their power covers its loyalty (G9)."""
    assert walker.permanent
    loyalty = stacks.counters_on(walker.permanent, "loyalty")
    runs = sorted(
        (run, max(thing.power or 0, 0))
        for thing in select.on_battlefield(play, which)
        if thing.permanent and not thing.permanent.walker and thing.permanent.front in (0, walker.hero)
        for run in thing.permanent.ids
    )
    sent = []
    for (start, end), power in runs:
        if loyalty > 0:
            count = min(end - start, -(-loyalty // power)) if power else end - start
            sent.append((start, start + count))
            loyalty -= count * power
    stacks.edit(play.game, ids.join(tuple(sent)), lambda permanent: replace(permanent, walker=stacks.serial(walker)))


@lru_cache(maxsize=4096)
def _names_defender(ability: Triggered) -> bool:
    once_a_hero = any(on.grouped and on.event == "hit player" for on in ability.on)
    return once_a_hero or bool(folding.whos(ability.effects) & {"defending player", "that player"})
