"""Changes to the table in mid-game: its rules, and who sits at it."""

from __future__ import annotations

from msgspec.structs import replace

from engine import actions, dice, entering, select, stacks, zones
from engine.errors import Illegal
from engine.play import Play
from engine.state import HORDE, Thing


def _deal_again(play: Play, things: list[Thing]) -> None:
    game = play.game
    for thing in things:
        for front, count in (
            entering.deal(game, thing.count) if thing.power is not None else [(game.active_front, thing.count)]
        ):
            some, thing = stacks.cut(thing, count)
            stacks.update(game, [some], front=front)


def configure(play: Play, action: actions.Configure) -> None:
    game = play.game
    old, game.rules = game.rules, action.rules
    if not game.turn:
        game.life += game.rules.starting_life(game.heroes) - old.starting_life(game.heroes)
    size = game.rules.library_size(game.heroes, len(game.library))
    if (old.size, old.size_per_hero, old.size_percent) != (
        game.rules.size,
        game.rules.size_per_hero,
        game.rules.size_percent,
    ):
        game.exile, game.library = (*game.exile, *sorted(game.library[size:])), game.library[:size]
        play.remark(f"The library has {size} cards. In a running game it can only shrink.")
    if old.fronts != game.rules.fronts:
        game.active_front = dice.die(game, game.heroes) if game.rules.fronts else 0
        _deal_again(play, [thing for thing in select.in_zone(play, "battlefield") if thing.hero == HORDE])


def remove_hero(play: Play, action: actions.RemoveHero) -> None:
    game, seat = play.game, action.seat
    if not 1 <= seat <= game.heroes or game.heroes == 1:
        raise Illegal(
            "The last hero can't leave. End the game instead." if game.heroes == 1 else f"There is no seat {seat}."
        )
    if game.work or any(item.trigger for item in game.stack):
        raise Illegal("Let the waiting ability resolve first.")

    def moved(number: int) -> int:
        return number - (number > seat)

    theirs = [thing for thing in select.in_zone(play, "battlefield") if thing.hero == seat]
    zones.take(play, [thing for thing in theirs if "stolen" not in thing.words])
    entering.give(play, [thing for thing in theirs if "stolen" in thing.words], HORDE)
    orphans = [t for t in select.in_zone(play, "battlefield") if t.permanent and t.permanent.front == seat]
    game.heroes -= 1
    game.active_front = game.active_front and (moved(game.active_front) - 1) % game.heroes + 1
    game.battlefield = tuple(
        replace(
            p,
            hero=moved(p.hero),
            front=moved(p.front),
            defender=0 if p.defender == seat else moved(p.defender),
            attached=p.attached if p.attached >= 0 else 0 if p.attached == -seat else -moved(-p.attached),
        )
        for p in game.battlefield
    )
    game.blocks = tuple(replace(block, hero=min(moved(block.hero), game.heroes)) for block in game.blocks)
    game.todo = tuple(replace(todo, hero=moved(todo.hero)) for todo in game.todo if todo.hero != seat)
    game.lingering = tuple(
        replace(
            held,
            frame=replace(
                frame,
                source=replace(frame.source, hero=moved(frame.you)),
                aim=min(moved(frame.aim), game.heroes),
                players=tuple(moved(p) for p in frame.players if p != seat),
            ),
        )
        for held in game.lingering
        if (frame := held.frame).you != seat
    )
    _deal_again(play, orphans)
