"""Effects that deal damage, fights among them."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model import abilities as a
from engine.model import ids
from engine.model.players import HORDE
from engine.queries import amounts, layers, picking, players, prospects, select, stand_ins, targets
from engine.resolution import damage, targeting
from engine.resolution.effects import permanents
from engine.resolution.effects.registry import does
from engine.resolution.heroes import missed, orders
from engine.state.objects import UNSEEN, GameObject, Targeted
from engine.state.questions import Question
from engine.state.stack import Frame


@does(a.Damage)
def deal_damage(ctx: Context, frame: Frame, effect: a.Damage) -> None:
    if effect.each:
        _from_each(ctx, frame, effect, effect.each)
        return
    amount = amounts.value(ctx, frame, effect.amount)
    source = next(iter(select.last_seen(ctx, frame, effect.source)), None)
    lost = targets.lost(ctx) if effect.divided else []
    victims = _victims(ctx, frame, effect.to) if effect.to else []
    lost = [obj for obj in lost if obj not in targets.lost(ctx)]  # Their share of divided damage is not dealt.
    who = players.named(ctx, frame, effect.who) if effect.who else ()
    if source is None:
        return
    attacker = next((obj.permanent for obj in (*select.last_seen(ctx, frame, a.THAT), source) if obj.permanent), None)
    if effect.who == "what it attacks" and attacker and attacker.walker:
        who = ()
        victims = [replace(obj, times=frame.times) for obj in select.on_battlefield(ctx, ids.one(attacker.walker))]
    hits = [damage.Assignment(source, amount, player, frame.times) for player in who]
    for victim, share in (
        _divided(ctx, frame, [*victims, *lost], amount) if effect.divided else ((each, amount) for each in victims)
    ):
        if targets.is_lost(victim):
            continue
        if not isinstance(victim, GameObject):
            hits.append(damage.Assignment(source, share, victim, frame.times))
            continue
        if effect.divided and victim.card == UNSEEN and victim.count != 1:
            victim = replace(victim, noun=f"{victim.noun}, divided evenly", one="")
        hits.append(damage.Assignment(source, share, stand_ins.each(victim), victim.times))
    landed = damage.deal(ctx, hits)
    frame.this_way = damage.total(landed)
    frame.did = bool(frame.this_way)
    if effect.to:
        for hit in landed:
            if isinstance(hit.to, GameObject) and hit.to.card == UNSEEN:
                missed.keep(ctx, frame, hit.to, effect.to, damage=hit.amount * hit.times)
        frame.it = tuple(victim for victim in victims if isinstance(victim, GameObject))
        frame.it_players = ()


def _from_each(ctx: Context, frame: Frame, effect: a.Damage, sources: a.Filter) -> None:
    """Several permanents deal damage to the same victims at once."""
    victims = _victims(ctx, frame, effect.to) if effect.to else []
    hits = []
    for group in select.fitting(ctx, frame, sources):
        one = groups.cut(group, 1)[0]
        amount = amounts.value(ctx, replace(frame, that=(one,)), effect.amount)
        hits += [damage.Assignment(one, amount, victim, group.count) for victim in victims]
    frame.this_way = damage.total(damage.deal(ctx, hits))
    frame.it, frame.did = tuple(each for each in victims if isinstance(each, GameObject)), bool(frame.this_way)


def _victims(ctx: Context, frame: Frame, what: a.Objects) -> list[Targeted]:
    """The permanents and players that a Damage effect is dealt to."""
    if frame.pings == "horde" and isinstance(what, a.Target):
        frame.players = (HORDE,)
        return [HORDE]
    found = [*(frame.it_players if what == a.IT else ()), *targeting.objects_and_players(ctx, frame, what)]
    objects = [each for each in found if isinstance(each, GameObject) and permanents.is_permanent(each)]
    return [*(each for each in found if not isinstance(each, GameObject)), *orders.chosen(ctx, objects)]


def _divided(ctx: Context, frame: Frame, victims: list[Targeted], amount: int) -> list[tuple[Targeted, int]]:
    """The victims, each with its share of divided damage. The Horde divides evenly, and a hero is asked."""
    shares: list[tuple[Targeted, int]] = []
    counts = [each.count if isinstance(each, GameObject) and each.card != UNSEEN else 1 for each in victims]
    for place, (victim, count) in enumerate(zip(victims, counts, strict=True)):
        share, over = divmod(amount, sum(counts[place:]))
        if frame.you != HORDE and place < len(victims) - 1 and amount != sum(counts[place:]):  # Each gets 1 or more.
            label = picking.label(ctx, victim)
            whom = (
                f"each {label}"
                if count > 1
                else label
                if isinstance(victim, GameObject)
                else label.replace("The", "the", 1)
            )
            question = Question(f"How much of the {amount} damage goes to {whom}?", share)
            share, over = min(ctx.ask(question), amount // count), 0
        over = min(over, count)  # What does not divide evenly goes to the first ones, a point each.
        if isinstance(victim, GameObject) and 0 < over < count:
            first, rest = groups.cut(victim, over)
            shares += [(first, share + 1), (rest, share)]
        else:
            shares.append((victim, share + bool(over)))
        amount -= share * count + over
    return shares


def _is_fatal(fighter: GameObject, foe: GameObject) -> bool:
    """Whether the foe would plainly kill the fighter. A hero is offered such a fight last."""
    return bool(fighter.permanent and fighter.toughness) and prospects.is_lethal(foe, fighter)


@does(a.Fight)
def fight(ctx: Context, frame: Frame, effect: a.Fight) -> None:
    fighters = permanents.affected(ctx, frame, effect.fighter, frame.you != HORDE)  # A hero may pick two foes.
    if isinstance(effect.foe, a.Target) and effect.foe.filter.other:
        frame.it = tuple(fighters)
    fatal = partial(_is_fatal, fighters[0]) if fighters and not effect.one_sided else None
    foes = permanents.affected(ctx, frame, effect.foe, True, fatal)
    frame.this_way = 0
    if fighters and foes:
        layers.learn_sizes(ctx, [fighters[0], foes[0]])
        fighters, foes = select.live(ctx, fighters), select.live(ctx, foes)
        pair = [groups.cut(obj, 1)[0] if obj.count > 1 else obj for obj in (fighters[0], foes[0])]
        hits = []
        for source, victim in (pair, pair[::-1])[: 1 if effect.one_sided else 2]:
            power = source.power
            if power is None and source.card == UNSEEN:
                noun = f"{source.noun} at random" if source.at_random else source.noun
                text = f"{select.name(ctx, victim)} is hit by {noun}. What is its power? (0 if there is none)"
                power = ctx.ask(Question(text, 2))
            hits.append(damage.Assignment(source, power or 0, victim))
        frame.this_way = damage.total(damage.deal(ctx, hits))
        frame.it = (pair[1],)
