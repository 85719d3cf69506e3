"""Effects that decide what an ability does next: conditions, choices, modes, repeats and delayed effects."""

from __future__ import annotations

from copy import copy
from functools import partial

from msgspec.structs import replace

from engine.core import dice, groups, rolls
from engine.core.context import Context
from engine.events import LeftByHand, Rolled
from engine.model import abilities as a
from engine.model import english, harm
from engine.model.cards import Card
from engine.model.orders import (
    WrittenTask,
)
from engine.model.players import HORDE, TEAM, Player
from engine.model.rules import MAX_AMOUNT
from engine.queries import amounts, picking, players, rule_effects, select, stand_ins
from engine.resolution import (
    casting,
    costs,
    orders,
    reports,
    targeting,
    which,
)
from engine.resolution.effects import moving
from engine.resolution.effects.registry import does
from engine.state.objects import UNSEEN, GameObject, Targeted
from engine.state.questions import Question
from engine.state.stack import Frame, LastingEffect


def _then(frame: Frame, effects: tuple[a.Effect, ...]) -> None:
    """Makes these effects the next that the frame carries out."""
    frame.effects = (*effects, *frame.effects)


@does(a.If)
def branch(ctx: Context, frame: Frame, effect: a.If) -> None:
    _then(frame, effect.then if amounts.holds(ctx, frame, effect.condition) else effect.otherwise)


@does(a.May)
def may(ctx: Context, frame: Frame, effect: a.May) -> list[Frame] | None:
    """Lets a player decide. A hero is not asked about an effect of their own that helps them and costs nothing."""
    if effect.any_amount:
        frame.did = frame.x > 0
        return None
    note = f"did: {effect.text}"
    if effect.once_a_turn and _has_note(ctx, frame, note):
        frame.did = False
        return None
    who = players.named(ctx, frame, effect.who, harmful=False)
    heroes = players.team(ctx.game, who)
    chooser = None
    if HORDE in who and _horde_does(ctx, frame, effect):
        chooser = HORDE
    elif heroes:
        own = frame.you != HORDE
        backfires = own and costs.helps_only_the_other_side(ctx, frame, effect.effects)
        free = own and not backfires and _goes_without_asking(effect) and not _is_punished(ctx, effect.effects)
        deed = f"{orders.whom_asked(ctx, heroes)} {orders.for_question(frame, effect.text) or 'do so'}"
        if not free and frame.times > 1 and not frame.folded:
            taken = _how_often(ctx, f"does {deed}", frame.times)
            return _shared_out(frame, [(effect.effects, taken, True), ((), frame.times - taken, False)])
        if free or ctx.ask(Question(f"Does {deed}?", int(own and not backfires), kind="yes/no")):
            chooser = heroes[0] if len(heroes) == 1 else TEAM
    frame.did = chooser is not None
    if chooser is not None:
        if effect.who != "you":
            frame.players = (chooser,)
        if effect.once_a_turn:
            _note_for_the_turn(ctx, frame, note)
        _then(frame, effect.effects)
    return None


def _how_often(ctx: Context, words: str, most: int) -> int:
    return min(most, ctx.ask(Question(f"How many times, of {most}, {words}?", most))) if most else 0


def _shared_out(frame: Frame, shares: list[tuple[tuple[a.Effect, ...], int, bool]]) -> list[Frame]:
    """Splits a frame's resolutions. Each share is what they do first, how many they are, and their "did"."""
    rest, frame.effects = frame.effects, ()
    return [replace(frame, effects=(*first, *rest), times=times, did=did) for first, times, did in shares if times]


def _horde_does(ctx: Context, frame: Frame, effect: a.May) -> bool:
    """Whether the Horde takes an option that it is given."""
    if frame.you != HORDE and not effect.effects:
        return _pays_tax(ctx, frame)
    helps_them = any(obj.controller != HORDE for obj in frame.that) and harm.toward(a.THAT, effect.effects) is False
    helps_them = helps_them or (frame.you == HORDE and costs.helps_only_the_other_side(ctx, frame, effect.effects))
    removals = tuple(each for each in effect.effects[:1] if isinstance(each, a.Counters) and each.remove)
    possible = costs.can_pay(ctx, frame, effect.effects if effect.who != "you" else removals)
    return possible and rolls.may(ctx, effect.helpful and not helps_them)


def _pays_tax(ctx: Context, frame: Frame) -> bool:
    if ctx.game.rules.pays == "always" and frame.you != HORDE:
        ctx.remark("The Horde pays.")
    return bool(rolls.pays(ctx, "tax"))


def _goes_without_asking(effect: a.May) -> bool:
    """Whether a hero has no reason to decline an option of their own, nor to save it for a better trigger."""
    if not effect.effects or effect.once_a_turn:
        return False
    return _may_take_none(effect.effects[0]) or (effect.helpful and not _has_cost(effect.effects, effect.who))


def _may_take_none(effect: a.Effect) -> bool:
    """Whether the hero goes on to say which permanents they sacrifice, so that "none" can serve as their no."""
    return isinstance(effect, a.Sacrifice) and isinstance(effect.what, a.Some) and effect.what.up_to


def _has_cost(effects: tuple[a.Effect, ...], chooser: a.Who) -> bool:
    """Whether the effects cost a hero a permanent or its use, a card or life, so that they might well say no."""
    taps = (node for node in a.walk_own(effects) if isinstance(node, a.Tap) and node.how == "tap")
    return any(isinstance(tap.what, a.Some) for tap in taps) or any(
        isinstance(effect, a.Sacrifice | a.Discard | a.Life)
        and effect.who in ("you", chooser, "that player" if chooser != "you" else "")
        and getattr(effect, "how", "") != "gain"
        for effect in effects
    )


def _is_punished(ctx: Context, effects: tuple[a.Effect, ...]) -> bool:
    """Whether the effects draw cards while a card of the Horde's waits for that."""
    draws = any(isinstance(node, a.Draw) for node in a.walk_own(effects))
    return draws and any(each.frame.you == HORDE and each.on.who != "you" for each in reports.listening(ctx, "drawn"))


@does(a.Pay)
def pay(ctx: Context, frame: Frame, effect: a.Pay) -> None:
    if frame.you != HORDE or costs.can_pay(ctx, frame, effect.cost):
        _then(frame, effect.cost)
    else:
        frame.effects = ()


@does(a.Unless)
def unless(ctx: Context, frame: Frame, effect: a.Unless) -> list[Frame] | None:
    """Puts the choice to each player in turn, then carries out the cost or the effects."""
    who = (players.named(ctx, frame, effect.who) or (HORDE,)) if frame.payer is None else (frame.payer,)
    if len(who) > 1:
        return [replace(frame, effects=(effect,), payer=player) for player in who]
    frame.players, frame.payer = who, None
    if who == (HORDE,):
        frame.did = costs.can_pay(ctx, frame, effect.cost) and _pays_tax(ctx, frame)
    else:
        text = f"Does {orders.whom_asked(ctx, who)} {orders.for_question(frame, effect.text)}?"
        frame.did = bool(ctx.ask(Question(text, int(who == (frame.you,)), kind="yes/no")))
    _then(frame, effect.cost if frame.did else effect.effects)
    return None


def pick_modes(ctx: Context, frame: Frame, effect: a.Modal) -> list[a.Mode]:
    """Chooses modes, at random for the Horde and from a menu for a hero."""
    modes = [mode for mode in effect.modes if not (effect.once and _has_note(ctx, frame, _note_of(mode)))]
    if frame.you == HORDE or effect.at_random:
        best = ctx.game.rules.choices == "best"
        count = effect.most if best else effect.least + dice.below(ctx.game, effect.most - effect.least + 1)
        chosen = list(dice.shuffled(ctx.game, modes)[:count])
        if chosen:
            ctx.emit(Rolled("mode", tuple((mode.text, 1) for mode in chosen)))
        return chosen
    chosen = []
    if effect.most == 1:
        modes = [mode for mode in modes if _takes_named_target(ctx, frame, mode)] or modes
    while modes and len(chosen) < effect.most:
        done = ["No more"] if len(chosen) >= effect.least else []
        place = ctx.choose("Which mode?", [*(mode.text for mode in modes), *done])
        if place == len(modes):
            break
        chosen.append(modes.pop(place))
    return chosen


def _takes_named_target(ctx: Context, frame: Frame, mode: a.Mode) -> bool:
    """Whether a card that the hero named as the target could be this mode's."""
    named = [each for each in ctx.game.asking.named_targets if isinstance(each, GameObject)]
    wanted = [node.filter for node in a.walk_own(mode.effects) if isinstance(node, a.Target)]
    with ctx.peeking() as peek:
        fits = (what.zone == obj.zone and select.fits(ctx, copy(frame), what, obj) for what in wanted for obj in named)
        return any(fits) or peek.unsure


def modes_to_copy(ctx: Context, card: int, key: int) -> tuple[str, ...]:
    """The modes that a copy of a spell has. If the spell still waits under this `key`, it must choose them now."""
    game = ctx.game
    item = next((each for each in game.stack.items if each.key == key and each.stage != "resolving"), None)
    if not item:
        return dict(game.turn.modes).get(card, ())
    if not item.modes and (effect := _modes_as_cast(game.cards[item.card])):
        chosen = pick_modes(ctx, Frame((), casting.spell_of(ctx, item), x=item.x), effect)
        item = replace(item, modes=tuple(map(_note_of, chosen)))
        game.stack.items = tuple(item if each.key == key else each for each in game.stack.items)
    return item.modes


def _modes_as_cast(card: Card) -> a.Modal | None:
    """A spell's list of modes, or its halves. Any other choice, such as of a colour, is made as it resolves."""
    spell = casting.spell_ability(card, overloaded=False)
    if not spell or not (card.back or "\n•" in card.text or "\n+" in card.text):
        return None
    return next((effect for effect in spell.effects if isinstance(effect, a.Modal)), None)


@does(a.Modal)
def modal(ctx: Context, frame: Frame, effect: a.Modal) -> list[Frame] | None:
    """Carries out the chosen modes, in printed order."""
    chosen = [mode for mode in effect.modes if _note_of(mode) in frame.source.words and not frame.source.permanent]
    if not chosen and frame.times > 1 and not frame.folded:
        return _modes_by_count(ctx, frame, effect)
    chosen = chosen or pick_modes(ctx, frame, effect)
    if frame.source.card != UNSEEN and effect == _modes_as_cast(ctx.game.cards[frame.source.card]):
        ctx.game.turn.modes += ((frame.source.card, tuple(map(_note_of, chosen))),)
    for mode in chosen if effect.once else ():
        if effect.once == "turn":
            _note_for_the_turn(ctx, frame, _note_of(mode))
        else:
            groups.designate(ctx.game, select.live(ctx, [frame.source]), _note_of(mode))
    _then(frame, tuple(part for mode in effect.modes if mode in chosen for part in mode.effects))
    return None


def _modes_by_count(ctx: Context, frame: Frame, effect: a.Modal) -> list[Frame]:
    """Asks how many of a hero's like triggers take each mode. The last mode gets those that are left."""
    shares, left = [], frame.times
    for mode in effect.modes:
        taken = left if mode is effect.modes[-1] else _how_often(ctx, f'is the mode "{mode.text.rstrip(".")}"', left)
        shares.append((mode.effects, taken, frame.did))
        left -= taken
    return _shared_out(frame, shares)


def _note_of(mode: a.Mode) -> str:
    return f"chose: {mode.text}"


def _note_for_the_turn(ctx: Context, frame: Frame, note: str) -> None:
    groups.edit(ctx.game, groups.serials(select.live(ctx, [frame.source])), partial(groups.with_use, use=note))


def _has_note(ctx: Context, frame: Frame, note: str) -> bool:
    sources = (obj.permanent for obj in select.last_seen(ctx, frame, a.SELF) if obj.permanent)
    return any(note in source.used_this_turn | source.designations for source in sources)


@does(a.Repeat)
def repeat(ctx: Context, frame: Frame, effect: a.Repeat) -> list[Frame]:
    times = min(amounts.value(ctx, frame, effect.times) * frame.times, MAX_AMOUNT)
    return [replace(frame, effects=effect.effects, times=times, folded=False, about_all=True)] if times else []


@does(a.ForEach)
def for_each(ctx: Context, frame: Frame, effect: a.ForEach) -> list[Frame]:
    inner = replace(frame, effects=effect.effects, folded=False, about_all=False, pairing="all")
    if isinstance(effect.each, str):
        left_out = frame.players if effect.others else ()
        left_out += (TEAM,) if any(left_out) else ()  # Where the team is one opponent, a hero stands for it.
        who = [player for player in players.named(ctx, frame, effect.each) if player not in left_out]
        return [
            replace(inner, players=(player,), did=_took_part(ctx, frame, player) if effect.own_did else frame.did)
            for player in who
        ]
    frames = []
    objects = _each_of(ctx, frame, effect.each)
    declared = {obj.controller for obj in select.known(objects)} - {HORDE}
    for obj in objects:
        count = obj.count
        if not count:
            kind = ("undeclared " if obj.zone == "battlefield" else "") + obj.noun.removeprefix("all ")
            whose = "do the heroes" if obj.controller == TEAM else f"does {orders.whom_asked(ctx, (obj.controller,))}"
            count = ctx.ask(Question(f"How many {kind} {whose} have?", 0 if declared or "new" in obj.words else 2))
            obj = replace(obj, count=count, noun=f"a different {obj.one}", one="")
        if count:
            frames.append(replace(inner, that=(obj,), it=(), players=(obj.controller,), times=count * frame.times))
    return frames


def _took_part(ctx: Context, frame: Frame, player: Player) -> bool:
    """Whether one of the player's permanents is among `it`. A hero is asked if the team answered as one."""
    controllers = {(obj.permanent or obj).controller for obj in frame.it}
    if player in controllers or player == HORDE or TEAM not in controllers:
        return player in controllers
    return bool(ctx.ask(Question(f"Did {orders.whom_asked(ctx, (player,))} lose one?", 1, kind="yes/no")))


def _each_of(ctx: Context, frame: Frame, what: a.Objects) -> list[GameObject]:
    """What a loop goes through. What an earlier effect acted on comes as it last was, even if it is gone."""
    if not (isinstance(what, a.All) and what.filter.among):
        return targeting.objects(ctx, frame, what)
    found = select.fitting(ctx, frame, what.filter, counting=True)
    kind = english.noun(replace(select.spelt_out(ctx, frame, what.filter), among=None), many=True)
    for obj in select.bound(ctx, frame, what.filter.among):
        for hero in () if obj.card != UNSEEN else ctx.game.seats if obj.controller == TEAM else (obj.controller,):
            text = f"How many undeclared {kind} of {orders.whom_asked(ctx, (hero,))} did that happen to?"
            if count := ctx.ask(Question(text, obj.count)):
                found.append(replace(obj, count=count, controller=hero, noun=f"one of those {kind}", one=""))
    return found


@does(a.Choose)
def choose(ctx: Context, frame: Frame, effect: a.Choose) -> None:
    name = frame.effects[0] if frame.effects else None
    later = harm.toward(a.Ref("named", name.number), frame.effects) if isinstance(name, a.Name) else None
    harmful = not effect.helpful and (harm.toward(a.IT, frame.effects) if later is None else later) is not False
    chosen: list[Targeted]
    if effect.who:
        chosen = [*moving.found_by_each(ctx, frame, effect.what, players.named(ctx, frame, effect.who), harmful)]
    else:
        chosen = targeting.objects_and_players(ctx, frame, effect.what, harmful)
    frame.it = tuple(orders.chosen(ctx, [each for each in chosen if isinstance(each, GameObject)]))
    frame.it_players = tuple(each for each in chosen if not isinstance(each, GameObject))
    for obj in frame.it:
        if obj.at_random or (effect.who and obj.card == UNSEEN and obj.one):
            orders.order(ctx, obj, orders.to("choose"))
    frame.did, frame.this_way = bool(chosen), sum(map(picking.size, chosen))


@does(a.Name)
def name(ctx: Context, frame: Frame, effect: a.Name) -> None:
    frame.named += ((effect.number, frame.it),)


@does(a.ChoosePlayer)
def choose_player(ctx: Context, frame: Frame, effect: a.ChoosePlayer) -> None:
    asked = effect.freely and all(isinstance(each, GameObject) for each in ctx.game.asking.named_targets)
    harmful = not asked or ctx.choose("Which player?", ("You", "The Horde")) == 1
    if effect.count > 1:
        first, seats = players.aimed(ctx, frame) - 1, ctx.game.seats
        legal = (
            seat for seat in seats[first:] + seats[:first] if not rule_effects.on_player(ctx, "player hexproof", seat)
        )
        frame.players = tuple(legal)[: effect.count]
    else:
        frame.players = players.named(ctx, frame, effect.who, harmful)


@does(a.SetUpEffect)
def set_up_effect(ctx: Context, frame: Frame, effect: a.SetUpEffect) -> None:
    """Leaves an ability in force, and tells the heroes of any part that falls on their unseen cards."""
    if isinstance(effect.ability, a.StandingRule):
        ctx.order(TEAM, WrittenTask(effect.ability.text))
    elif isinstance(rule := effect.ability, a.RuleEffect) and rule.kind == "exile instead" and rule.what:
        objects = targeting.objects(ctx, frame, rule.what if isinstance(rule.what, a.Ref) else a.All(rule.what))
        for obj in (obj for obj in objects if obj.card == UNSEEN):
            orders.order(ctx, stand_ins.each(obj), orders.to("exile if it dies"))
    elif isinstance(effect.ability, a.Static):
        ctx.last_board = None  # The battlefield is the same, but its sizes are not.
    elif isinstance(effect.ability, a.DamageRule):
        _set_apart(ctx, frame, effect.ability, effect.until)
    ctx.game.lasting += (LastingEffect(effect.ability, replace(frame, effects=()), effect.until, effect.once),)


def _set_apart(ctx: Context, frame: Frame, rule: a.DamageRule, until: a.Until) -> None:
    """Damage is dealt by and to whole groups, so the permanents that a rule names must leave theirs."""
    refs = (what for what in (rule.source, rule.to) if isinstance(what, a.Ref))
    for obj in select.known(obj for ref in refs for obj in select.named(ctx, frame, ref)):
        adds_up = rule.times or rule.then  # Those whose damage is simply prevented can share a group.
        note = f"under: {frame.text} {groups.serial(obj) if adds_up else ''}"
        if until in ("turn", "combat"):
            groups.edit(ctx.game, groups.serials([obj]), partial(groups.with_use, use=note))
        else:
            groups.designate(ctx.game, [obj], note)


@does(a.AskHowMany)
def ask_how_many(ctx: Context, frame: Frame, effect: a.AskHowMany) -> None:
    whose = "" if effect.hero == TEAM else f"Seat {effect.hero}: "
    count = ctx.ask(Question(whose + which.how_many(effect.words, effect.event), effect.expected))
    if count:
        reports.happened(ctx, effect.event, [GameObject(UNSEEN, count, controller=effect.hero, words=effect.words)])
    frame.this_way += count
    frame.did = frame.this_way > 0


@does(a.StopUnless)
def stop_unless(ctx: Context, frame: Frame, effect: a.StopUnless) -> None:
    if not ctx.ask(Question(effect.question, 1, kind="yes/no")):
        frame.effects = ()


@does(a.ByHandStep)
def by_hand_step(ctx: Context, frame: Frame, effect: a.ByHandStep) -> None:
    ctx.emit(LeftByHand(effect.text))
