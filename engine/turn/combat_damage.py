"""Combat damage in the Horde's attack (G10, V7)."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core import dice, groups
from engine.core.context import Context
from engine.events import Portion, Split
from engine.model import ids
from engine.model.players import TEAM
from engine.queries import select
from engine.resolution import damage, life
from engine.state.combat import Blocking
from engine.state.objects import GameObject, Mark
from engine.turn import attack, combat, state_based

_Split = tuple[GameObject, list[GameObject]]  # attackers whose damage was divided by a roll, and their blockers


def strikes(obj: GameObject, first: bool) -> bool:
    """Whether a creature deals its damage in the first-strike step, or else in the regular one."""
    if "with double strike" in obj.words:
        return True
    return "with first strike" in obj.words if first else Mark.STRUCK_FIRST not in obj.words


def damage_assigned(obj: GameObject) -> int:
    if "with no damage" in obj.words:
        return 0
    return max(0, (obj.toughness if "with damage by toughness" in obj.words else obj.power) or 0)


def strike(ctx: Context, first: bool) -> None:
    """One combat damage step."""
    game = ctx.game
    combat.split_blocks(ctx)
    hits: list[damage.Assignment] = []
    attackers = combat.attackers(ctx)
    power = sum(max(obj.power or 0, 0) * obj.count for obj in attackers)
    game.history.biggest_attack = max(game.history.biggest_attack, power)
    striking = [obj for obj in attackers if strikes(obj, first)]
    for obj in striking:
        if Mark.BLOCKED not in obj.words:
            hits += _through(ctx, obj, damage_assigned(obj))
    struck_back: list[GameObject] = []
    splits: list[_Split] = []
    for place, block in enumerate(game.combat.blocks):
        blockers = [obj for obj in combat.blockers_of(ctx, block) if Mark.BLOCKING in obj.words]
        for obj in select.on_battlefield(ctx, block.ids):
            if "attacking" in obj.words:
                hits += _assign_blocked(ctx, place, obj, blockers, splits) if strikes(obj, first) else []
                spent = groups.serials(struck_back)  # A creature that blocks twice deals its damage to the first.
                able = [
                    each for each in blockers if strikes(each, first) and not ids.common(groups.serials([each]), spent)
                ]
                hits += [damage.Assignment(each, _damage_back(block, each, obj), obj) for each in able]
                struck_back += able
                ctx.totals.struck_by += [(groups.serials([obj]), each.controller) for each in able]
    if game.combat.damage_taken == 0:  # The heroes have prevented it all. Infect would not have cost them life.
        hits = [hit for hit in hits if isinstance(hit.to, GameObject) or "with infect" in hit.source.words]
    fog = damage.is_fog(ctx)
    dealt = damage.deal(ctx, hits, combat=True) if hits else []
    game.combat.blocks = tuple(_with_trample(block, dealt) for block in game.combat.blocks)
    if hits and splits and not ctx.forecast:
        state_based.remove_dead(after := Context(ctx.game, forecast=True))
        for obj, blockers in splits:
            its_own = [hit for hit in dealt if hit.source == obj]
            portions = tuple(_portion(ctx, after, blocker, its_own) for blocker in blockers)
            ctx.emit(Split(select.name(ctx, obj), obj.count, portions))
    for block in game.combat.blocks:
        if block.outcome and not fog and ids.common(ids.join(*block.blockers), groups.serials(struck_back)):
            _keep_outcome(ctx, block)
    if first and (striking or struck_back):
        groups.mark(game, striking + struck_back, Mark.STRUCK_FIRST)
    if not first and game.combat.damage_taken is not None:
        life.lose(ctx, [TEAM], game.combat.damage_taken, combat=True)
        game.combat.damage_taken = None


def _with_trample(block: Blocking, dealt: list[damage.Assignment]) -> Blocking:
    """The block, with what each of its attackers has just dealt to a hero or a planeswalker added."""
    past = (hit for hit in dealt if not isinstance(hit.to, GameObject) or "creature" not in hit.to.words)
    through = damage.total([hit for hit in past if ids.common(groups.serials([hit.source]), block.ids)])
    return replace(block, through=block.through + through // ids.size(block.ids)) if through else block


def _portion(ctx: Context, after: Context, blocker: GameObject, dealt: list[damage.Assignment]) -> Portion:
    """What a blocker took of the damage that its attacker `dealt`. `after` is the game without those that die."""
    own = groups.serials([blocker])
    taken = [hit for hit in dealt if isinstance(hit.to, GameObject) and ids.common(groups.serials([hit.to]), own)]
    amount = damage.total(taken) // blocker.count
    return Portion(blocker.controller, select.name(ctx, blocker), amount, not select.live(after, [blocker]))


def _keep_outcome(ctx: Context, block: Blocking) -> None:
    """Once its blockers have struck, an attacker dies or survives as the heroes said, whatever their sizes."""
    for obj in select.on_battlefield(ctx, block.ids):
        assert obj.permanent
        taken, toughness = obj.permanent.damage, obj.toughness or 0
        if block.outcome == "dies":
            groups.update(ctx.game, [obj], damage=max(taken, toughness))
        else:
            marks = obj.permanent.marks - {Mark.DEATHTOUCHED}
            groups.update(ctx.game, [obj], damage=max(0, min(taken, toughness - 1)), marks=marks)


def _through(ctx: Context, obj: GameObject, amount: int) -> list[damage.Assignment]:
    """Damage to the hero or the planeswalker that these attack."""
    assert obj.permanent
    if obj.permanent.walker:
        walkers = select.on_battlefield(ctx, ids.one(obj.permanent.walker))
        over = 0
        if walkers and walkers[0].permanent and "with trample over planeswalkers" in obj.words:
            over = max(0, amount - groups.counters_on(walkers[0].permanent, "loyalty"))
        hits = [damage.Assignment(obj, amount - over, walker, obj.count) for walker in walkers]
        return hits + [damage.Assignment(obj, over, walker.controller, obj.count) for walker in walkers if over]
    return [damage.Assignment(obj, amount, attack.defender(ctx, obj), obj.count)]


def _assign_blocked(
    ctx: Context, place: int, obj: GameObject, blockers: list[GameObject], splits: list[_Split]
) -> list[damage.Assignment]:
    """Divides the damage of blocked attackers among their blockers, and tramples over if it can.

    A division that was rolled is added to `splits`.
    """
    game = ctx.game
    power = damage_assigned(obj)
    deadly = [lethal(blocker, obj) for blocker in blockers]
    if "with as though unblocked" in obj.words:
        shares, through = [0] * len(blockers), power
    elif "with trample" in obj.words and power >= sum(deadly):
        shares, through = deadly, power - sum(deadly)
    elif len(blockers) > 1 and game.rules.split == "random" and _can_hurt(ctx, obj, blockers):
        shares, through = dice.scatter(game, power, [1] * len(blockers)), 0
        splits.append((obj, blockers))
        blocks = game.combat.blocks
        game.combat.blocks = (*blocks[:place], replace(blocks[place], rolled=True), *blocks[place + 1 :])
    else:
        each, extra = divmod(power, len(blockers) or 1)
        weakest = min(range(len(blockers)), key=lambda n: blockers[n].toughness or 0, default=0)
        shares, through = [each + extra if n == weakest else each for n in range(len(blockers))], 0
    hits = [damage.Assignment(obj, share, blocker) for blocker, share in zip(blockers, shares, strict=True)]
    return hits + _through(ctx, obj, through)


def _can_hurt(ctx: Context, attacker: GameObject, blockers: list[GameObject]) -> bool:
    hits = (damage.Assignment(attacker, damage_assigned(attacker), blocker) for blocker in blockers)
    return not all(damage.comes_to_nothing(ctx, hit) for hit in hits)


def lethal(blocker: GameObject, attacker: GameObject) -> int:
    assert blocker.permanent
    needed = max(0, (blocker.toughness or 0) - blocker.permanent.damage)
    return min(needed, 1) if "with deathtouch" in attacker.words else needed


def _damage_back(block: Blocking, blocker: GameObject, attacker: GameObject) -> int:
    """What a blocker deals. If the heroes said only that the attacker dies, it is just enough for that."""
    assert attacker.permanent
    if block.outcome == "dies" and blocker.power is None:
        return (attacker.toughness or 0) - attacker.permanent.damage
    return damage_assigned(blocker)
