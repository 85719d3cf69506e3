"""The steps of the heroes' turn and the Horde's (A2, G3, V4). Each does its work and names the next."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from engine import (
    attack,
    casting,
    checks,
    combat,
    entering,
    ids,
    layers,
    life,
    players,
    select,
    stacks,
    triggers,
    zones,
)
from engine.abilities import Activated, Until
from engine.events import LeftByHand, TurnBegan
from engine.play import Play
from engine.state import HORDE, Item, Permanent, Step

WAITS: tuple[Step, ...] = ("heroes", "attack")  # for the table to press on
_HORDE = (HORDE,)
_PASSING = frozenset({"new", "deathtouched", "regeneration shield"})


def _begin(play: Play, horde: bool) -> None:
    game = play.game
    play.emit(TurnBegan(horde, game.turn if horde else game.hero_turn))
    _expire(play, "next turn", horde)
    if not play.redeem(f"skip untap {_side(horde)}"):
        rows = layers.board(play).rows
        game.battlefield = tuple(
            _untapped(permanent, traits.keywords)
            if (permanent.tapped or permanent.marks) and (permanent.hero == HORDE) == horde
            else permanent
            for permanent, traits in rows.items()
        )
        if "untapped" in play.survey.events:
            woken = select.on_battlefield(play, ids.join(*(permanent.ids for permanent in rows if permanent.tapped)))
            triggers.fire(play, "untapped", triggers.about([thing for thing in woken if "tapped" not in thing.words]))
    triggers.step(play, "upkeep", _HORDE if horde else players.heroes(game))


def _untapped(permanent: Permanent, keywords: tuple[str, ...]) -> Permanent:
    if "frozen" in permanent.marks or "doesn't untap" in keywords:
        return replace(permanent, marks=permanent.marks - {"frozen"})
    if permanent.tapped and stacks.counters_on(permanent, "stun"):
        return stacks.with_counters(permanent, "stun", -1)
    return replace(permanent, tapped=False)


def _side(horde: bool) -> str:
    return "horde" if horde else "heroes"


def _expire(play: Play, until: Until, horde: bool | None = None) -> None:
    game = play.game

    def ends(kind: Until, by: int) -> bool:
        return kind == until and horde in (None, by == HORDE)

    if any(permanent.mods for permanent in game.battlefield):
        game.battlefield = tuple(
            replace(p, mods=tuple(mod for mod in p.mods if not ends(mod.until, mod.by))) if p.mods else p
            for p in game.battlefield
        )
    game.lingering = tuple(held for held in game.lingering if not ends(held.until, held.frame.you))


def _end_step(play: Play, whose: tuple[int, ...]) -> None:
    triggers.step(play, "end step", whose)
    if any("unearthed" in permanent.marks for permanent in play.game.battlefield):
        zones.move(play, [t for t in select.in_zone(play, "battlefield") if "unearthed" in t.words], "exile", "exiled")


def _cleanup(play: Play, horde: bool) -> Step:
    game = play.game
    _expire(play, "turn")
    _expire(play, "combat")
    if any(p.damage or p.marks for p in game.battlefield):
        entering.give(play, [t for t in select.in_zone(play, "battlefield") if "borrowed" in t.words], HORDE)
        game.battlefield = tuple(
            replace(p, damage=0, marks=frozenset(m for m in p.marks - _PASSING if not m.startswith("turn: ")))
            for p in game.battlefield
        )
    game.last_turn = tuple(entry for entry in game.this_turn if entry[0] == "spells cast")
    game.this_turn = game.spent = game.from_hand = ()
    game.fog = False
    if play.redeem(f"extra turn {_side(horde)}"):
        game.extra_turns += not horde
        return "untap" if horde else "heroes begin"
    if horde or (not game.turn and game.hero_turn - game.extra_turns < game.rules.setup):
        return "heroes begin"
    return "untap"


def heroes_begin(play: Play) -> Step:
    if play.redeem("skip turn heroes"):
        play.remark("The heroes skip this turn.")
        return "untap"
    play.game.hero_turn += 1
    _begin(play, horde=False)
    return "heroes draw"


def heroes_draw(play: Play) -> Step:
    heroes = players.heroes(play.game)
    life.heroes_draw(play, heroes, 1)
    triggers.step(play, "draw step", heroes)
    return "heroes main"


def heroes_main(play: Play) -> Step:
    for event in ("main phase", "combat"):
        triggers.step(play, event, players.heroes(play.game))
    return "heroes"


def heroes_end(play: Play) -> Step:
    for event in ("end of combat", "second main phase"):
        triggers.step(play, event, players.heroes(play.game))
    _end_step(play, players.heroes(play.game))
    return "heroes cleanup"


def untap(play: Play) -> Step:
    game = play.game
    if play.redeem("skip turn horde"):
        play.remark("The Horde skips this turn.")
        return "heroes begin"
    game.turn += 1
    game.history += ((game.life, len(game.library)),)
    _begin(play, horde=True)
    return "draw"


def draw(play: Play) -> Step:
    if not play.redeem("skip draw horde"):
        if play.game.rules.flip == "runs":
            casting.draw_runs(play)
        triggers.step(play, "draw step", _HORDE)
    return "main"


def main(play: Play) -> Step:
    triggers.step(play, "main phase", _HORDE)
    return "flip"


def flip(play: Play) -> Step:
    casting.flip(play)
    return "hand"


def hand(play: Play) -> Step:
    if play.game.rules.order != "together" and casting.cast_hand(play):
        return "hand"
    if unearthed := casting.in_graveyard_with(play, "unearth"):
        entering.from_zones(play, unearthed, entering.blank(0, marks=frozenset({"unearthed"})))
    triggers.step(play, "after casting", _HORDE)
    return "activate"


def activate(play: Play) -> Step:
    """Each permanent uses its first ability that costs only mana or tapping (A9)."""
    game = play.game
    for thing in select.in_zone(play, "battlefield") if game.rules.activations else ():
        traits = layers.traits_of(play, thing)
        if thing.hero != HORDE or not traits or "can't activate" in traits.keywords:
            continue
        sick = (
            thing.power is not None and "new" in thing.words and not game.rules.haste and "haste" not in traits.keywords
        )
        costs = ("mana",) if "tapped" in thing.words or sick else ("mana", "tap")
        usable = (
            a for a in traits.abilities if isinstance(a, Activated) and a.cost in costs and not layers.regenerates(a)
        )
        if ability := next(usable, None):
            if not ability.effects:
                play.emit(LeftByHand(ability.text, source=select.name(play, thing)))
                continue
            assert thing.permanent
            stacks.update(game, [thing] if ability.cost == "tap" else [], tapped=True)
            frame = replace(layers.frame_of(thing), effects=ability.effects, times=thing.count)
            game.triggered += (Item(play.key(), thing.card, trigger=frame, text=ability.text),)
    return "combat"


def begin_combat(play: Play) -> Step:
    checks.ask_again(play)
    triggers.step(play, "combat", _HORDE)
    return "brace"


def brace(play: Play) -> Step:
    play.game.paused = play.game.stepping and bool(attack.able(play))
    return "declare"


def declare(play: Play) -> Step:
    if play.redeem("skip combat horde"):
        play.remark("The Horde skips its attack.")
        return "second main"
    return "attack" if attack.declare(play) else "end of combat"


def blockers(play: Play) -> Step:
    combat.declare_blockers(play)
    return "first strike"


def first_strike(play: Play) -> Step:
    combat.strike(play, first=True)
    return "damage"


def combat_damage(play: Play) -> Step:
    combat.strike(play, first=False)
    return "end of combat"


def end_of_combat(play: Play) -> Step:
    triggers.step(play, "end of combat", _HORDE)
    return "second main"


def second_main(play: Play) -> Step:
    combat.finish(play)
    _expire(play, "combat")
    if play.redeem("extra combat horde"):
        return "combat"
    triggers.step(play, "second main phase", _HORDE)
    return "end"


def end(play: Play) -> Step:
    _end_step(play, _HORDE)
    return "cleanup"


STEPS: dict[Step, Callable[[Play], Step]] = {
    "heroes begin": heroes_begin,
    "heroes draw": heroes_draw,
    "heroes main": heroes_main,
    "heroes end": heroes_end,
    "heroes cleanup": lambda play: _cleanup(play, horde=False),
    "untap": untap,
    "draw": draw,
    "main": main,
    "flip": flip,
    "hand": hand,
    "activate": activate,
    "combat": begin_combat,
    "brace": brace,
    "declare": declare,
    "blockers": blockers,
    "first strike": first_strike,
    "damage": combat_damage,
    "end of combat": end_of_combat,
    "second main": second_main,
    "end": end,
    "cleanup": lambda play: _cleanup(play, horde=True),
}
