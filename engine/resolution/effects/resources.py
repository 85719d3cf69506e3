"""Effects on players: life, cards, turns and the game itself."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import abilities as a
from engine.model import english
from engine.model.orders import LibraryTask, TurnTask, WrittenTask
from engine.model.players import FIRST_HERO, HORDE, TEAM, Player
from engine.queries import amounts, card_counts, picking, players, select, stand_ins
from engine.resolution import folding, life, replacements, triggers
from engine.resolution.effects import awaited, unseen_cards
from engine.resolution.effects.registry import does
from engine.resolution.heroes import orders, unseen_events
from engine.state.objects import UNSEEN, Awaited, GameObject
from engine.state.stack import Frame
from engine.state.turn import Pending, Tally

_CARD = frozenset({"card"})
_ONLY_A_NUMBER = re.compile(r"add \{n\}|[^,.]*\bup to \{n\}")  # an instruction that comes to nothing for 0


def _amounts(
    ctx: Context, frame: Frame, who: a.Who, amount: a.Amount, harmful: bool
) -> Iterator[tuple[tuple[Player, ...], int]]:
    """The players, with how much. An amount that names "that player" is worked out for each in turn."""
    named = players.named(ctx, frame, who, harmful)
    if len(named) > 1 and not isinstance(amount, int) and "that player" in folding.players_named(amount):
        for player in named:
            yield (player,), amounts.value(ctx, replace(frame, players=(player,)), amount)
    elif named:
        yield named, amounts.value(ctx, frame, amount)


def _one_of_each_side(who: tuple[Player, ...], you: Player) -> list[Player]:
    """The heroes share a life total, so it is set once: for the card's own hero if they are among these players."""
    heroes = [max(player, FIRST_HERO) for player in who if player != HORDE]
    horde = [HORDE] if HORDE in who else []
    return horde + ([you] if you in heroes else heroes[:1])


@does(a.Life)
def change_life(ctx: Context, frame: Frame, effect: a.Life) -> None:
    done = 0
    if (effect.how, effect.who) == ("gain", "target player"):
        players.aim_life_gain(ctx, frame)
    for who, amount in _amounts(ctx, frame, effect.who, effect.amount, effect.how != "gain"):
        if effect.how == "lose":
            done += life.lose(ctx, who, amount, frame.times)
        elif effect.how == "gain":
            done += life.gain(ctx, who, amount, frame.times)
        elif effect.how == "set":
            for player in _one_of_each_side(who, frame.you):
                life.set_to(ctx, player, amount)
        else:
            life.give_poison(ctx, who, amount * frame.times, frame.you)
    frame.this_way = done


@does(a.Draw)
def draw(ctx: Context, frame: Frame, effect: a.Draw) -> None:
    drawn = 0
    for who, amount in _amounts(ctx, frame, effect.who, effect.count, False):
        count = amount * frame.times
        heroes = [player for player in who if player != HORDE and count]
        for hero in heroes:
            ctx.order(hero, LibraryTask("draw", count))
            card_counts.add_to_hand(ctx, hero, count)
        life.heroes_draw(ctx, heroes, count)
        frame.holds += count if frame.you in heroes else 0
        drawn += count * len(heroes) + (life.draw_by_effect(ctx, count) if HORDE in who else 0)
    frame.this_way = drawn


@does(a.Mill)
def mill(ctx: Context, frame: Frame, effect: a.Mill) -> list[Frame]:
    objects: list[GameObject] = []
    for who, amount in _amounts(ctx, frame, effect.who, effect.count, True):
        counts = {player: life.cards_to_mill(ctx, player, amount) * frame.times for player in who}
        theirs = [
            GameObject(UNSEEN, count, "graveyard", hero, words=_CARD, noun=english.counted(count, "card"))
            for hero, count in counts.items()
            if hero != HORDE and count
        ]
        for obj in theirs:
            ctx.order(obj.controller, LibraryTask("mill", obj.count))
        unseen_events.fire_unseen(ctx, "milled", theirs)
        objects += theirs + (life.mill(ctx, counts[HORDE]) if HORDE in who else [])
    frame.it, frame.did, frame.this_way = tuple(objects), bool(objects), select.total(objects)
    return unseen_cards.follow_up(ctx, frame, "milled", objects, sure=True, fired=True)


@does(a.Discard)
def discard(ctx: Context, frame: Frame, effect: a.Discard) -> list[Frame]:
    what = replace(effect.filter or a.Filter(), zone="hand", controller=None)
    objects: list[GameObject] = []
    milled: list[GameObject] = []  # what a Horde with no hand gives up instead
    for who, count in _amounts(ctx, frame, effect.who, effect.count or 0, True):
        count *= frame.times
        for player in who if count or effect.count is None else ():
            if player == HORDE and replacements.refuses(ctx, "discard", frame.you):
                continue
            if player == HORDE and not ctx.game.rules.hand:
                milled += life.mill(ctx, count)
            elif player == HORDE:
                pool = select.fitting(ctx, frame, what)
                objects += pool if effect.count is None else picking.at_random(ctx, pool, count)
            else:
                obj = stand_ins.make(ctx, frame, what, count, player, at_random=effect.at_random and count > 0)
                noun = obj.noun.removesuffix(" from your hand") if count or effect.filter else "your hand"
                objects.append(replace(obj, noun=noun, times=1))
    held, frame.holds = frame.holds, 0
    own = all(obj.card == UNSEEN and obj.controller == frame.you and not obj.any_number for obj in objects)
    if own and not effect.filter and 0 < select.total(objects) <= held:  # No one need be asked how many it was.
        known = orders.split(ctx, frame, [replace(obj, answered=True) for obj in objects], orders.to("discard"))
        unseen_events.happened(ctx, "discarded", [replace(obj, words=_CARD) for obj in objects])
    else:
        known = orders.split(ctx, frame, objects, orders.to("discard"), "discarded", counted=True)
    orders.became(frame, [*replacements.discard(ctx, known, frame.you), *milled])
    frame.did |= effect.count is None  # An empty hand can be discarded.
    return unseen_cards.follow_up(ctx, frame, "discarded", frame.it, sure=True, fired=True)


def _first_extra_combat(ctx: Context, frame: Frame) -> bool:
    """Notes that a permanent's ability gives an extra combat, and returns False if it has given one this turn."""
    if not frame.source.permanent:
        return True
    used = f"extra combat: {frame.text[:40]}"
    seen = select.live(ctx, [frame.source]) or [frame.source]
    fresh = [obj for obj in seen if obj.permanent and used not in obj.permanent.used_this_turn]
    groups.edit(ctx.game, groups.serials(fresh), lambda p: groups.with_use(p, used))
    frame.times = min(frame.times, select.total(fresh))
    return bool(fresh)


@does(a.ChangeTurns)
def change_turns(ctx: Context, frame: Frame, effect: a.ChangeTurns) -> None:
    how, part = effect.what.split()
    who = players.named(ctx, frame, effect.who, harmful=how == "skip")
    if effect.what == "extra combat" and frame.you == HORDE and not _first_extra_combat(ctx, frame):
        ctx.remark("One ability gives the Horde only one extra combat a turn.")
        return
    again = effect.what == "extra combat" and frame.you != HORDE and not _first_extra_combat(ctx, replace(frame))
    if again and ctx.game.turn.step == "heroes end":
        ctx.remark("Once the heroes have stopped attacking, an ability gives them no further extra combat.")
        return
    for horde in {player == HORDE for player in who}:
        if effect.what == "extra card":
            ctx.game.turn.count(Tally.EXTRA_CARDS, HORDE, frame.times)
        elif horde:
            ctx.game.turn.schedule(Pending(effect.what), HORDE, frame.times)
            ctx.remark(f"The Horde {'skips its next' if how == 'skip' else 'gets an extra'} {part}.")
        elif part == "turn":
            ctx.game.turn.schedule(Pending(effect.what), TEAM, frame.times)
            ctx.remark(f"The heroes {'skip their next' if how == 'skip' else 'get an extra'} turn.")
            if (due := ctx.game.turn.due(Pending(effect.what), TEAM)) > 1:
                ctx.remark(f"That makes {due} in a row.")
        else:
            if effect.what == "extra combat":
                ctx.game.turn.count(Tally.EXTRA_COMBATS, TEAM, frame.times)
            for hero in (player for player in who if player != HORDE):
                ctx.order(hero, TurnTask(how == "extra", part))


@does(a.WinOrLose)
def win_or_lose(ctx: Context, frame: Frame, effect: a.WinOrLose) -> None:
    if not ctx.game.rules.instant_wins:
        ctx.remark("Under these rules no card wins or loses the game outright.")
        return
    who = players.named(ctx, frame, effect.who, not effect.wins)
    for loser in sorted({TEAM if (player == HORDE) == effect.wins else HORDE for player in who}):
        if life.can_lose(ctx, loser):
            life.end(ctx, "heroes" if loser == HORDE else "horde", "effect")


@does(a.Instruct)
def instruct(ctx: Context, frame: Frame, effect: a.Instruct) -> list[Frame]:
    steps = []
    for who, amount in _amounts(ctx, frame, effect.who, effect.amount, True):
        if not amount and _ONLY_A_NUMBER.match(effect.text):
            continue
        for hero in (player for player in who if player != HORDE):
            task = WrittenTask(orders.with_numbers(frame, effect.text).replace("{n}", str(amount)))
            ctx.order(hero, task, times=frame.times, picks=1 if "at random" in effect.text else 0)
            if effect.puts_into_play:
                cards = Awaited(hero, ctx.acting.name, 0, effect.types, from_graveyard=effect.from_graveyard)
                awaited.expect(ctx, cards)
            steps += unseen_cards.written(ctx, frame, task.text, hero)
    return steps


@does(a.Announce)
def announce(ctx: Context, frame: Frame, effect: a.Announce) -> None:
    for obj in [frame.source] if effect.by == a.SELF else select.bound(ctx, frame, effect.by):
        triggers.acted(ctx, replace(frame, source=obj), effect.label)
