"""The heroes' blockers, which the bot knows only for one combat."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.events import BlockersDied
from engine.model import ids
from engine.model.abilities import Change, Keyword
from engine.model.players import HORDE, TEAM
from engine.queries import select
from engine.resolution import pending_reports, reports, zones
from engine.state.combat import Blocker, Blocking
from engine.state.objects import UNSEEN, GameObject


def label(blocker: Blocker) -> str:
    """What to call a blocker: its name, or its size and keywords, or nothing if neither is known."""
    if blocker.name or blocker.toughness is None:
        return blocker.name
    return " ".join([f"{blocker.power or 0}/{blocker.toughness}", *blocker.keywords])


def object_for(block: Blocking, place: int) -> GameObject:
    """A stand-in for the blocker at this place in a block. It counts one for each of the block's attackers."""
    blocker = block.blockers[place]
    words = blocker.words | {"creature", "permanent", "blocking", *(f"with {word}" for word in blocker.keywords)}
    noun = blocker.name or f"the creature blocking {block.name}"
    spot = (block.ids[0][0], place)
    return GameObject(
        UNSEEN,
        ids.size(block.ids),
        controller=TEAM,
        words=words,
        power=blocker.power,
        toughness=blocker.toughness,
        blocker=spot,
        noun=noun,
    )


def _alter(ctx: Context, which: GameObject, change: Callable[[Blocker], Blocker]) -> None:
    """Changes the blocker that a stand-in stands for."""
    assert which.blocker
    serial, place = which.blocker
    ctx.game.combat.blocks = tuple(
        replace(block, blockers=tuple(change(b) if n == place else b for n, b in enumerate(block.blockers)))
        if ids.holds(block.ids, serial)
        else block
        for block in ctx.game.combat.blocks
    )


def wound(ctx: Context, which: GameObject, amount: int, withers: bool, deadly: bool) -> None:
    """Deals damage to a blocker. It `withers` if it comes as -1/-1 counters, and is `deadly` with deathtouch."""

    def hurt(blocker: Blocker) -> Blocker:
        blocker = replace(blocker, dealt=blocker.dealt + amount, doomed=blocker.doomed or deadly)
        return _resized(blocker, -amount, -amount) if withers else replace(blocker, damage=blocker.damage + amount)

    _alter(ctx, which, hurt)


def destroy(ctx: Context, which: GameObject, *, surely: bool = False) -> None:
    """Dooms a blocker. With `surely` it goes even if it is indestructible, as when it is exiled."""
    _alter(ctx, which, lambda blocker: replace(blocker, toughness=0) if surely else replace(blocker, doomed=True))


def modify(ctx: Context, which: GameObject, change: Change) -> None:
    """Changes a blocker's size, and gives it keywords."""
    assert isinstance(change.power, int) and isinstance(change.toughness, int)
    power, toughness = change.power, change.toughness
    gains = tuple(gain.name for gain in change.gains if isinstance(gain, Keyword))
    _alter(ctx, which, lambda b: replace(_resized(b, power, toughness), keywords=(*b.keywords, *gains)))


def _resized(blocker: Blocker, power: int, toughness: int) -> Blocker:
    return replace(
        blocker,
        power=None if blocker.power is None else blocker.power + power,
        toughness=None if blocker.toughness is None else blocker.toughness + toughness,
    )


def _dies(blocker: Blocker) -> bool:
    if blocker.toughness is not None and blocker.toughness <= 0:
        return True
    lethal = blocker.doomed or (blocker.toughness is not None and blocker.damage >= blocker.toughness)
    return lethal and "indestructible" not in blocker.keywords


def check_deaths(ctx: Context) -> None:
    """Marks the blockers that have just died as dead, and sets off what triggers on that."""
    dead = []
    for block in ctx.game.combat.blocks:
        for place, blocker in enumerate(block.blockers):
            if not blocker.dead and _dies(blocker):
                dead.append((object_for(block, place), blocker.name, block.hero))
    unseen = []
    for which, name, hero in dead:
        _alter(ctx, which, lambda blocker: replace(blocker, dead=True))
        declared = [
            obj
            for obj in select.in_zone(ctx, "battlefield")
            if obj.controller != HORDE and select.name(ctx, obj) == name
        ]
        if declared:
            zones.move(ctx, [groups.cut(declared[0], 1)[0]], "graveyard", "died")
            which = replace(which, count=which.count - 1)
        if which.count:
            personal = any(map(pending_reports.is_personal, pending_reports.noticing(ctx, "died", which.words)))
            unseen.append(replace(which, zone="graveyard", blocker=None, controller=hero if personal else TEAM))
    if unseen:
        ctx.emit(BlockersDied(select.total(unseen)))
        reports.fire_unseen(ctx, "died", unseen)
