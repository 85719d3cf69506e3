"""Deals damage, all at once, in combat or out of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from engine.core import groups
from engine.core.board import Board
from engine.core.characteristics import keyword_total
from engine.core.context import Context
from engine.events import Changed, LifeChanged
from engine.model.abilities import SELF, DamageRule, Filter, TriggerEvent
from engine.model.orders import DamageTask
from engine.model.players import HORDE, Player
from engine.model.rules import MAX_AMOUNT
from engine.queries import amounts, layers, picking, players, rule_effects, select, stand_ins, targets
from engine.resolution import counters, effects, life, triggers
from engine.resolution.heroes import orders, which, wipes
from engine.resolution.listeners import Cause
from engine.state.objects import UNSEEN, GameObject, Mark, Permanent, Targeted
from engine.state.questions import Question
from engine.state.stack import Frame
from engine.state.turn import Tally

_HAS_DEALT = "has dealt damage"  # a lasting word, for the cards that ask
_MOST_ORDERED = 4  # With more rules on one hit, reductions simply come first and additions last.
_OF_A_SOURCE = ("deathtouch", "lifelink", "infect", "wither")
_EVENTS = frozenset({"damaged", "excess damage", "dealt damage", "hit player", "hit creature"})


class Assignment(Struct, frozen=True):
    """Damage that one source is about to deal to one recipient."""

    source: GameObject
    amount: int
    to: Targeted  # a player, a permanent, a blocker, or a stand-in for the heroes' unseen cards
    times: int = 1  # how often each one of `to` is dealt it


class _Adjustment(Struct):
    """A rule that changes or prevents one Assignment's damage."""

    rule: DamageRule
    frame: Frame
    more: int  # what each copy of the rule adds
    preventable: bool

    @property
    def prevents(self) -> bool:
        rule = self.rule
        return not rule.replaces and (rule.cap is not None or rule.plus < 0 or rule.halves or not rule.times)

    def acts_on(self, amount: int) -> bool:
        only = self.rule.only
        return amount > 0 and (not only or select.OPS[only[0]](amount, only[1]))

    def result(self, amount: int) -> int:
        """What it makes of so much damage."""
        if not self.acts_on(amount) or (self.prevents and not self.preventable):
            return amount
        rule, copies = self.rule, rule_effects.copies(self.rule, self.frame)
        amount = amount * rule.times ** min(copies, 40) + self.more * copies
        amount >>= min(copies, 40) if rule.halves else 0
        return max(0, amount if rule.cap is None else min(amount, rule.cap))


def deal(ctx: Context, hits: Sequence[Assignment], *, combat: bool = False, told: bool = False) -> list[Assignment]:
    """Deals all the damage at once, and returns it as it was dealt, after prevention and other changes.

    An amount that was `told` by the heroes already includes the effects of their own cards.
    """
    rules = [
        (rule, frame)
        for rule, frame in rule_effects.on_damage(ctx)
        if (not told or frame.you == HORDE) and _condition_holds(ctx, rule, frame, hits, combat)
    ]
    if told:
        _note_own_increases(ctx, hits, combat)
    if told and combat:
        _note_unknown_sources(ctx, rules)
    preventable = partial(_can_be_prevented, ctx, combat)
    afterwards: list[Frame] = []
    landed = []
    for hit in hits:
        if rules:
            hit = _redirected(ctx, hit, rules, combat)
        if hit.amount > 0 and (amount := _adjusted(ctx, hit, combat, rules, preventable(hit), afterwards)):
            landed.append(replace(hit, amount=amount))
    shielded = [hit.to for hit in landed if isinstance(hit.to, GameObject) and counters.SHIELDED in hit.to.words]
    counters.remove(ctx, select.on_battlefield(ctx, groups.serials(shielded)), "shield", 1)
    landed = [hit for hit in landed if not (hit.to in shielded and preventable(hit))]
    before = layers.board(ctx)
    keywords = [_keywords(ctx, hit.source) + _as_though(ctx, hit.source) for hit in landed]
    to_players: dict[Player, list[Assignment]] = defaultdict(list)
    for hit, has in zip(landed, keywords, strict=True):
        if isinstance(hit.to, GameObject):
            _wound(ctx, hit.to, hit, has, combat)
            continue
        ctx.game.turn.count(Tally.DAMAGE_TAKEN, hit.to, hit.amount * hit.times)
        if hit.to != HORDE and "infect" in has:
            life.poison(ctx, hit.amount * hit.times, hit.source.controller)
        else:
            to_players[hit.to].append(hit)
        if combat and (toxic := keyword_total(has, "toxic")):
            life.give_poison(ctx, [hit.to], toxic * hit.times, hit.source.controller)
    sweeps = (
        hit.to for hit in landed if isinstance(hit.to, GameObject) and hit.amount * hit.times >= wipes.LIKELY_LETHAL
    )
    wipes.note(ctx, [obj for obj in sweeps if obj.card == UNSEEN])
    orders.may_kill(
        ctx,
        [_order(ctx, hit, has) for hit, has in zip(landed, keywords, strict=True) if _is_unseen(hit.to)],
        [hit.to for hit in landed if isinstance(hit.to, GameObject)],
    )
    _lose_life(ctx, to_players, combat)
    _lifelink(ctx, [hit for hit, has in zip(landed, keywords, strict=True) if "lifelink" in has])
    _trigger(ctx, landed, combat, before)
    if _HAS_DEALT in ctx.watched.words:
        groups.designate(ctx.game, select.on_battlefield(ctx, groups.serials(hit.source for hit in landed)), _HAS_DEALT)
    for frame in _once_an_event(afterwards) if combat else afterwards:
        effects.run_now(ctx, frame)
    return landed


def total(hits: Sequence[Assignment]) -> int:
    return sum(hit.amount * hit.times * picking.size(hit.to) for hit in hits)


def is_fog(ctx: Context) -> bool:
    """Whether all combat damage is prevented, by the heroes' word or by a card."""
    rules = (rule for rule, _ in rule_effects.on_damage(ctx) if rule.combat is not False and not rule.times)
    return ctx.game.combat.fog or any(
        not (rule.source or rule.to or rule.who or rule.only or rule.condition or rule.plus) for rule in rules
    )


def comes_to_nothing(ctx: Context, hit: Assignment) -> bool:
    """Whether this combat damage, or any part of it, is sure to be prevented with nothing coming of that."""
    with ctx.peeking() as peek:
        rules = [each for each in rule_effects.on_damage(ctx) if _applies(ctx, *each, hit, True)]
        if any(rule.condition or rule.only or rule.then or rule.redirect for rule, _ in rules):
            return False
        return not (_adjusted(ctx, hit, True, rules, _can_be_prevented(ctx, True, hit), []) or peek.unsure)


def _note_own_increases(ctx: Context, hits: Sequence[Assignment], combat: bool) -> None:
    """Says which of the heroes' cards add to damage, since a number that they give is taken to include that."""
    for rule, frame in rule_effects.on_damage(ctx):
        if frame.you != HORDE and (rule.times > 1 or rule.plus > 0):
            with ctx.peeking():
                applies = any(_applies(ctx, rule, frame, hit, combat) for hit in hits)
            if applies:
                ctx.remark(f"That number is taken to include what {select.name(ctx, frame.source)} adds.")


def _note_unknown_sources(ctx: Context, rules: list[tuple[DamageRule, Frame]]) -> None:
    """Says which of the Horde's rules need to know the attackers whose damage was given as one number."""
    for rule, frame in rules:
        guards = rule.to is None if rule.who is None else players.includes(ctx, frame, rule.who, HORDE)
        if rule.combat is False or not guards:
            continue
        if isinstance(rule.source, Filter):
            matters = rule.source.controller != "you" and rule.source.zone != "stack"
        else:
            matters = rule.source is None and bool(rule.plus or rule.cap or rule.halves or rule.only)
        if matters:
            name = select.name(ctx, frame.source)
            ctx.remark(f"For {name}, the unnamed attackers were one source of no known kind. Undo to name them.")


def _condition_holds(ctx: Context, rule: DamageRule, frame: Frame, hits: Sequence[Assignment], combat: bool) -> bool:
    """If it takes a question, that is asked once, and only when the rule would change some of this damage."""
    if not rule.condition:
        return True
    with ctx.peeking() as peek:
        holds = amounts.holds(ctx, frame, rule.condition)
    if peek.unsure and any(hit.amount > 0 and _applies(ctx, rule, frame, hit, combat) for hit in hits):
        return amounts.holds(ctx, frame, rule.condition)
    return holds


def _can_be_prevented(ctx: Context, combat: bool, hit: Assignment) -> bool:
    return not any(combat or not rule.label for rule, _ in rule_effects.on_object(ctx, "can't prevent", hit.source))


def _once_an_event(frames: list[Frame]) -> list[Frame]:
    """Combat damage from several sources is one event, so what follows its prevention happens once, with the total."""
    whole: dict[object, Frame] = {}
    for frame in frames:
        size = select.total(frame.that) or 1
        first = whole.setdefault(
            (frame.effects, frame.source, frame.that, frame.players), replace(frame, times=size, that_many=0)
        )
        first.that_many += frame.that_many * frame.times // size
    return list(whole.values())


def _keywords(ctx: Context, source: GameObject) -> tuple[str, ...]:
    if characteristics := layers.characteristics_of(ctx, source):
        return characteristics.keywords
    own = tuple(word[5:] for word in source.words if word.startswith("with "))
    if source.card != UNSEEN or "creature" not in source.words:
        return own
    return own + tuple(word for word in _OF_A_SOURCE if word not in own and stand_ins.all_have(ctx, source, (word,)))


def _as_though(ctx: Context, source: GameObject) -> tuple[str, ...]:
    return tuple(rule.label for rule, _ in rule_effects.on_object(ctx, "damage as though", source))


def _redirected(ctx: Context, hit: Assignment, rules: list[tuple[DamageRule, Frame]], combat: bool) -> Assignment:
    """The damage with its new recipient, if a rule gives it one. That of all the heroes' unseen cards stays theirs."""
    for rule, frame in rules:
        if rule.redirect and picking.size(hit.to) and _applies(ctx, rule, frame, hit, combat):
            for obj in select.known(select.named(ctx, frame, rule.redirect)):
                return replace(hit, to=groups.cut(obj, 1)[0], times=hit.times * picking.size(hit.to))
    return hit


def _adjusted(
    ctx: Context,
    hit: Assignment,
    combat: bool,
    rules: list[tuple[DamageRule, Frame]],
    preventable: bool,
    afterwards: list[Frame],
) -> int:
    """The damage after replacement and prevention. What a prevention effect then does is added to `afterwards`."""
    amount = hit.amount
    applying = [
        _Adjustment(rule, frame, rule.plus and rule.plus * amounts.value(ctx, frame, rule.for_each), preventable)
        for rule, frame in rules
        if _applies(ctx, rule, frame, hit, combat)
    ]
    for each in _mildest_order(ctx, applying, amount):
        if not each.acts_on(amount):
            continue
        rule, frame, prevents = each.rule, each.frame, each.prevents
        was, amount = amount, each.result(amount)
        if rule.then and (
            amount < was or (prevents and not preventable)
        ):  # The rest happens even if none is prevented.
            spared = (replace(hit.to, times=1),) if isinstance(hit.to, GameObject) else ()
            source = spared[0] if spared and rule.to == SELF else frame.source
            times = hit.times * picking.size(hit.to)
            who = (hit.to.controller if isinstance(hit.to, GameObject) else hit.to,)
            own = replace(frame, effects=rule.then, source=source, that=spared, players=who, times=times)
            afterwards.append(replace(own, that_many=was if rule.counts_all else was - amount, other=(hit.source,)))
    if preventable and isinstance(hit.to, GameObject):
        if targets.protected(hit.to.words, hit.source):
            return 0
        if "with absorb" in hit.to.words:
            amount -= keyword_total(_keywords(ctx, hit.to), "absorb")
    return 0 if combat and ctx.game.combat.fog and preventable else max(0, min(amount, MAX_AMOUNT))


def _mildest_order(ctx: Context, applying: list[_Adjustment], amount: int) -> Sequence[_Adjustment]:
    """Whoever is dealt the damage, or controls what is, chooses the order (616.1), and so takes the least."""
    if len(applying) < 2:
        return applying
    applying = sorted(applying, key=lambda each: (each.rule.cap is not None, each.more >= 0, each.more > 0))
    if len(applying) > _MOST_ORDERED:
        return applying
    ctx.budget.work += len(applying)
    return min(permutations(applying), key=lambda order: reduce(lambda left, each: each.result(left), order, amount))


def _applies(ctx: Context, rule: DamageRule, frame: Frame, hit: Assignment, combat: bool) -> bool:
    if rule.combat not in (None, combat) or not rule_effects.covers(ctx, frame, rule.source, hit.source):
        return False
    if rule.to is None and rule.who is None:
        return True
    if not isinstance(hit.to, GameObject):
        return rule.who is not None and players.includes(ctx, frame, rule.who, hit.to)
    return rule.to is not None and rule_effects.covers(ctx, frame, rule.to, hit.to)


def _is_unseen(victim: Targeted) -> bool:
    return isinstance(victim, GameObject) and victim.card == UNSEEN


def _order(ctx: Context, hit: Assignment, has: tuple[str, ...]) -> which.Told:
    """The order to deal damage to cards that the bot cannot see."""
    assert isinstance(hit.to, GameObject)
    keywords = tuple(word for word in ("deathtouch", "infect", "wither") if word in has)
    return orders.prepared(ctx, hit.to, partial(DamageTask, amount=hit.amount, keywords=keywords), hit.times)


def _wound(ctx: Context, to: GameObject, hit: Assignment, has: tuple[str, ...], combat: bool) -> None:
    """Deals damage to a permanent or a blocker, or orders it for unseen cards. `has` is the source's keywords."""
    amount = hit.amount * hit.times
    withers, deadly = "infect" in has or "wither" in has, "deathtouch" in has
    if to.permanent:
        to = replace(to, times=1)
        if "planeswalker" in to.words:
            counters.remove(ctx, select.live(ctx, [to]), "loyalty", amount)
            ctx.totals.walker_damage[select.name(ctx, to)] += amount
        if "creature" in to.words:
            if to.controller != HORDE:
                ctx.totals.wounds.append((groups.serials([to]), amount))
            if withers:
                counters.put(ctx, select.live(ctx, [to]), "-1/-1", amount, hit.source.controller, effect=not combat)
            elif to.toughness is not None:
                ctx.emit(Changed(select.name(ctx, to), to.count, "damaged", str(amount), hero=to.controller))
            mark_damage = partial(_marked, damage=0 if withers else amount, deadly=deadly)
            groups.edit(ctx.game, groups.serials([to]), mark_damage)


def _marked(permanent: Permanent, damage: int, deadly: bool) -> Permanent:
    marks = permanent.marks | {Mark.DEATHTOUCHED} if deadly else permanent.marks
    return replace(permanent, damage=min(permanent.damage + damage, MAX_AMOUNT), marks=marks)


def _lose_life(ctx: Context, to_players: dict[Player, list[Assignment]], combat: bool) -> None:
    """Turns damage to players into life loss. Combat damage to the heroes is reported as one total."""
    start = len(ctx.events)
    lost = 0
    for player, hits in to_players.items():
        if player == HORDE and (room := _room_to_lose(ctx)) is not None:
            for amount in [total(hits)] if combat else [total([hit]) for hit in hits]:
                room -= life.lose(ctx, [HORDE], min(amount, room), combat=combat)
        elif not combat:
            for hit in hits:
                life.lose(ctx, [player], hit.amount, hit.times)
        elif player == HORDE:
            life.lose(ctx, [HORDE], total(hits), combat=True)
        else:
            amount = total(hits)
            ctx.totals.incoming += amount
            if ctx.game.combat.damage_taken is None:
                lost += life.lose(ctx, [player], amount, combat=True)
    if lost and not ctx.forecast:
        ctx.events[start:] = [LifeChanged("heroes", -lost, True)]


def _room_to_lose(ctx: Context) -> int | None:
    """How much life damage can still cost the Horde, or None if nothing limits that. Its life is its library (A11)."""
    left = len(ctx.game.zones.library)
    floors = (
        amounts.value(ctx, frame, rule.amount) for rule, frame in rule_effects.on_player(ctx, "life floor", HORDE)
    )
    return min((left - floor for floor in floors if floor <= left), default=None)


def _lifelink(ctx: Context, hits: list[Assignment]) -> None:
    """All that one source deals at once is one gain of life."""
    totals: dict[GameObject, int] = defaultdict(int)
    for hit in hits:
        hurt = picking.size(hit.to)
        if not hurt and isinstance(hit.to, GameObject):
            whose = players.in_a_question((hit.to.controller,))
            hurt = ctx.ask(Question(f"For lifelink: how many undeclared permanents of {whose} did it damage?", 0))
        totals[hit.source] += hit.amount * hit.times * hurt
    for source, dealt in totals.items():
        sources = source.count if source.count and dealt % source.count == 0 else 1
        life.gain(ctx, [source.controller], dealt // sources, sources)


def _trigger(ctx: Context, landed: list[Assignment], combat: bool, before: Board) -> None:
    """Sets off the abilities that trigger on the damage that was dealt."""
    watched = ctx.watched.events
    causes: dict[TriggerEvent, list[Cause]] = defaultdict(list)
    for hit in landed if watched & _EVENTS else ():
        times = hit.times * max(picking.size(hit.to), 1)
        if not isinstance(hit.to, GameObject):
            for event in ("dealt damage", "hit player"):
                causes[event].append(Cause(hit.source, times, hit.amount, (hit.to,), None, combat))
            continue
        dealt = Cause(hit.source, times, hit.amount, (hit.to.controller,), hit.to, combat)
        causes["dealt damage"].append(dealt)
        if hit.to.count:
            causes["damaged"].append(Cause(hit.to, times, hit.amount, (hit.to.controller,), hit.source, combat))
        if hit.to.card != UNSEEN and not hit.to.words.isdisjoint(("creature", "planeswalker")):
            causes["hit creature"].append(dealt)
    if "excess damage" in watched:
        causes["excess damage"] = list(_excess(causes["damaged"]))
    for event, found in causes.items():
        triggers.fire(ctx, event, _at_once(found) if event == "damaged" and combat else found, before)


def _excess(damaged: list[Cause]) -> Iterator[Cause]:
    """The damage that each creature or planeswalker was dealt beyond what would kill it (120.4a)."""
    for cause in _at_once(damaged):
        obj = cause.obj
        if cause.label != "at once" or not (obj and obj.permanent):
            continue
        lethal = [groups.counters_on(obj.permanent, "loyalty")] if "planeswalker" in obj.words else []
        if obj.toughness is not None:
            lethal.append(max(0, obj.toughness - obj.permanent.damage))
            if any(each.obj == obj and each.other and "with deathtouch" in each.other.words for each in damaged):
                lethal.append(1)
        if lethal and (excess := cause.amount * cause.times // obj.count - min(lethal)) > 0:
            yield replace(cause, times=obj.count, amount=excess, label="")


def _at_once(causes: list[Cause]) -> list[Cause]:
    """Damage from several blockers is one event for "is dealt damage", and one each for "a source deals"."""
    whole: dict[GameObject | None, Cause] = {}
    for cause in causes:
        first = whole.get(cause.obj)
        whole[cause.obj] = replace(first, amount=first.amount + cause.amount) if first else cause
    return [*(replace(c, label="at once") for c in whole.values()), *(replace(c, label="each source") for c in causes)]
