"""Effects that change who controls a permanent."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import abilities as a
from engine.model import ids
from engine.model.cards import TAKEN_CREATURE
from engine.model.orders import (
    Duration,
    GiveTask,
)
from engine.model.players import HORDE, TEAM, Player
from engine.queries import players, select
from engine.resolution import entering, zones
from engine.resolution.effects import lasting, permanents, tokens
from engine.resolution.effects.registry import does
from engine.resolution.heroes import orders
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.stack import Frame
from engine.state.zones import ExileLink

_TAKES_ITS_HOST = a.GainControl(a.Ref("attached"), "source leaves")  # "You control enchanted creature."


@does(a.GainControl)
def gain_control(ctx: Context, frame: Frame, effect: a.GainControl) -> None:
    """The Horde gets an undeclared creature of the heroes' as a token of the same size."""
    if effect.who is None:
        known = select.known(permanents.affected(ctx, frame, effect.what, True))
        entering.give(ctx, known)
        if any(select.name(ctx, obj) == TAKEN_CREATURE for obj in known):  # It may be a copy, and has no known owner.
            ctx.emit(LeftByHand(f"If a “{TAKEN_CREATURE}” is a hero's own card, they take it back. Remove its token."))
        return
    if effect.until in a.WHILE_SOURCE_STAYS and lasting.is_over_already(ctx, frame, effect.what):
        return
    for taker in players.named(ctx, frame, effect.who)[:1]:
        _take(ctx, frame, permanents.affected(ctx, frame, effect.what, effect.who == "you"), taker, effect)


@does(a.ExchangeControl)
def exchange_control(ctx: Context, frame: Frame, effect: a.ExchangeControl) -> None:
    """Nothing happens unless both permanents are there."""
    ours, theirs = (
        permanents.affected(ctx, frame, what, what is effect.second) for what in (effect.first, effect.second)
    )
    if ours and theirs:
        for given, taker in ((ours, theirs[0].controller), (theirs, ours[0].controller)):
            _take(ctx, frame, given, taker, a.GainControl(a.IT))


def take_host(ctx: Context, aura: GameObject) -> None:
    """If the Aura gives control of what it enchants, its present controller gets its present host."""
    for now in select.live(ctx, [aura]):
        assert now.permanent
        for ability in ctx.game.face(now.permanent).abilities:
            if isinstance(ability, a.Triggered) and ability.effects == (_TAKES_ITS_HOST,):
                with ctx.credited_to(select.name(ctx, now)):
                    gain_control(ctx, Frame((), now, ability.text), _TAKES_ITS_HOST)


def bring_host_along(ctx: Context, aura: GameObject, taker: Player) -> None:
    """What an Aura gives control of changes hands with it, unless a later effect has taken that (613.7).

    `aura` is as it was before the `taker` got it.
    """
    assert aura.permanent
    hosts = select.on_battlefield(ctx, ids.one(aura.permanent.attached))
    if not hosts or hosts[0].controller != aura.controller:
        return
    links, own = ctx.game.zones.exile_links, (groups.serial(aura), aura.permanent.attached)
    link = next((each for each in links if (each.by, each.host) == own and each.objects), None)
    if link is None:
        take_host(ctx, aura)
        return
    changed = replace(link, objects=tuple(replace(obj, controller=taker) for obj in link.objects))
    ctx.game.zones.exile_links = tuple(changed if each is link else each for each in links)
    entering.give(ctx, hosts, taker)


def _by_hero(ctx: Context, obj: GameObject, taker: Player) -> list[GameObject]:
    """Splits a stand-in for all of the team's cards if a hero takes them, since that hero gives up none."""
    if taker == HORDE or obj.controller != TEAM or obj.count:
        return [obj]
    return [replace(obj, controller=hero) for hero in ctx.game.seats]


def _take(ctx: Context, frame: Frame, found: list[GameObject], taker: Player, effect: a.GainControl) -> None:
    """What the taker controls already stays as it is, but is part of the ability's "it"."""
    found = [part for obj in found for part in _by_hero(ctx, obj, taker)]
    objects = [obj for obj in found if obj.controller != taker]
    known = orders.split(ctx, frame, objects, partial(GiveTask, duration=Duration(effect.until), to=taker))
    entering.give(ctx, known, taker)
    timed = effect.until in ("next turn", "combat")
    kept = [obj for obj in found if obj.controller == taker and Mark.BORROWED in obj.words]
    if effect.until == "forever" or effect.until in a.WHILE_SOURCE_STAYS or effect.until == "next turn":
        entering.end_loans(ctx, kept)
    like = entering.template(0, marks=frozenset({Mark.UNEARTHED} if effect.until == "turn" else ()))
    unseen = [obj for obj in objects if obj.card == UNSEEN]
    if taker == HORDE:
        unseen = [new for obj in unseen for new in tokens.adopt(ctx, obj, like)]
    else:
        unseen = [replace(obj, controller=taker) for obj in unseen]
    own = (obj for obj in found if obj.controller == taker)
    frame.it = tuple(dict.fromkeys((*select.live(ctx, known), *unseen, *own)))
    if timed or effect.until in a.WHILE_SOURCE_STAYS:
        holder = None if effect.until == "source leaves" else frame.you
        auras = select.live(ctx, [frame.source]) if effect.what == a.Ref("attached") and not timed else []
        host = next((obj.permanent.attached for obj in auras if obj.permanent), 0)
        taken = (_on_loan(now, _lender(obj)) for obj in (*known, *kept) for now in select.live(ctx, [obj]))
        by, until = (0, effect.until) if timed else (groups.serial(frame.source), None)
        ctx.game.zones.exile_links += (ExileLink(by, (*taken, *unseen), True, holder, host, until),)
    elif effect.until != "forever":
        groups.mark(ctx.game, known, Mark.BORROWED)
        for obj in known:
            groups.update(ctx.game, [obj], lender=_lender(obj))


def _lender(obj: GameObject) -> Player | None:
    """Who gets the permanent back after it is taken for a while. It is None for its owner."""
    if obj.permanent and Mark.BORROWED in obj.words:
        return obj.permanent.lender
    return None if obj.controller == obj.owner else obj.controller


def _on_loan(obj: GameObject, lender: Player | None) -> GameObject:
    """The permanent as an ExileLink remembers it, with the player who is to get it back."""
    assert obj.permanent
    return replace(obj, permanent=replace(obj.permanent, lender=lender))


def give_back(ctx: Context, taken: GameObject) -> None:
    """Ends the control of what an ExileLink holds. A later change of control outlasts it (613.7)."""
    assert taken.permanent
    lender, later = taken.permanent.lender, _pass_on(ctx, taken)
    for obj in select.live(ctx, [taken]):
        if obj.permanent and Mark.BORROWED in obj.words:
            if not later and obj.permanent.lender == taken.controller:
                groups.update(ctx.game, [obj], lender=lender)
        elif obj.controller == taken.controller and not later:
            if obj.controller == obj.owner == HORDE and select.name(ctx, obj) == TAKEN_CREATURE:
                zones.move(ctx, [obj], "exile", "left")  # The token stood for an undeclared creature.
            else:
                entering.give(ctx, [obj], lender)


def _pass_on(ctx: Context, taken: GameObject) -> bool:
    """Whoever has taken the permanent from its holder now owes it to the holder's lender. False if nobody has."""
    assert taken.permanent
    links, serials = ctx.game.zones.exile_links, groups.serials([taken])
    for link in links:
        for obj in link.objects:
            held = obj.permanent if obj.zone == "battlefield" else None
            if held and held.lender == taken.controller and ids.common(held.ids, serials):
                objects = tuple(_on_loan(obj, taken.permanent.lender) if each is obj else each for each in link.objects)
                changed = replace(link, objects=objects)
                ctx.game.zones.exile_links = tuple(changed if each is link else each for each in links)
                return True
    return False
