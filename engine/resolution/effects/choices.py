"""Effects in which a player decides: whether to do something or to pay, and which object or player is meant."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from engine.core import groups, rolls
from engine.core.context import Context
from engine.model import abilities as a
from engine.model import activated, harm
from engine.model.own_business import is_own_business
from engine.model.players import HORDE, TEAM
from engine.queries import picking, players, prospects, select, stand_ins
from engine.resolution import costs, folding, targeting
from engine.resolution.effects import moving
from engine.resolution.effects.registry import does
from engine.resolution.heroes import needless_targets, orders, unseen_events
from engine.state.objects import UNSEEN, GameObject, Targeted
from engine.state.questions import Question
from engine.state.stack import ONLY_A_COST, Frame

_KEPT = ("hand", "library")  # A hero loses nothing by a card that goes there.
_LIKELY_ROUNDS = 3  # of a loop that a hero has to pay for each time


@does(a.May)
def may(ctx: Context, frame: Frame, effect: a.May) -> list[Frame] | None:
    """Lets a player decide. A hero is not asked about an effect of their own that helps them and costs nothing."""
    if effect.any_amount:
        frame.did = frame.x > 0
        frame.do_next(_paying_x(ctx, frame, effect.effects) if frame.did else ())
        return None
    note = f"did: {effect.text}"
    if (effect.once_a_turn and has_note(ctx, frame, note)) or _has_nothing_to_cast(ctx, frame, effect):
        frame.did = False
        return None
    if needless_targets.has_no_counter_to_move(ctx, frame, effect):
        ctx.remark_once_a_game("The bot knows of no counter to move. Move any other by hand.")
        return None
    who = players.named(ctx, frame, effect.who, harmful=False)
    heroes = players.team(ctx.game, who)
    chooser = None
    payer: tuple[a.Who, ...] = ("you",) if effect.who == "you" else (effect.who, "that player")
    life, price = ctx.game.team.life, costs.life_price(ctx, frame, effect.effects, payer) if heroes else 0
    if HORDE in who and _horde_does(ctx, frame, effect):
        chooser = HORDE
    elif heroes and not costs.lacks_life(ctx, price):
        own = frame.you != HORDE
        backfires = own and costs.helps_only_the_other_side(ctx, frame, effect.effects)
        free = own and not backfires and _goes_without_asking(effect) and not _is_punished(ctx, effect.effects)
        free = free and not harm.has_a_drawback(effect.effects, frame.effects)
        free = free and not _copies_a_drawback(ctx, frame, effect)
        free = free and not (_spends_an_unseen_card(effect) and folding.uses(frame.effects).did)
        deed = f"{orders.whom_asked(ctx, heroes)} {orders.for_question(frame, effect.text) or 'do so'}"
        loops = own and not free and _keeps_coming_back(ctx, frame, deed)
        if not free and frame.times > 1 and not frame.folded:
            most, safe = (min(frame.times, spare // price) if price else frame.times for spare in (life, life - 1))
            taken = how_often(ctx, f"does {deed}", most, 0 if loops else safe)
            return shared_out(frame, [(effect.effects, taken, True), ((), frame.times - taken, False)])
        if_not = f" If not: {orders.for_question(frame, effect.if_not)}." if effect.if_not else ""
        likely = own and not (backfires or loops or _copies_for_good(effect)) and (not price or price < life)
        if free or ctx.ask(Question(f"Does {deed}?{if_not}", int(likely), kind="yes/no")):
            chooser = heroes[0] if len(heroes) == 1 else TEAM
    frame.did = chooser is not None
    if chooser is not None:
        if effect.who != "you":
            frame.players = (chooser,)
        if effect.once_a_turn:
            note_for_the_turn(ctx, frame, note)
        frame.do_next(effect.effects)
    return None


def _keeps_coming_back(ctx: Context, frame: Frame, deed: str) -> bool:
    """Notes that the option is offered, and returns whether it has been set off anew several times without a stop.

    Like triggers that came together are no loop: each leaves fewer of them waiting.
    """
    stack, asking = ctx.game.stack, ctx.game.asking
    frames = (*stack.resolving, *(item.trigger for item in (*stack.items, *stack.triggered)))
    waiting = sum(each.times for each in frames if each and each.text == frame.text)
    offer = Question(f"{ctx.game.turn.step}: {deed}", 0, ctx.acting.name, own=True)
    rounds = sum(asked == offer and earlier <= waiting for asked, earlier in asking.just_said)
    asking.just_said += ((offer, waiting),)
    return rounds >= _LIKELY_ROUNDS


def _copies_for_good(effect: a.May) -> bool:
    """Whether the option turns a permanent into a copy with no end, which its hero seldom wants each time."""
    return any(isinstance(each, a.BecomeCopy) and each.until == "forever" for each in effect.effects)


def _paying_x(ctx: Context, frame: Frame, cost: tuple[a.Effect, ...]) -> tuple[a.Effect, ...]:
    """A hero who taps X permanents is not asked which, if that is all their declared ones or those are alike."""
    match cost:
        case (a.Tap(a.Some(what)) as tap,):
            declared = select.on_battlefield(ctx, stand_ins.candidates(ctx, frame, what, frame.you))
            if select.total(declared) == frame.x or (len(declared) == 1 and declared[0].count > frame.x):
                frame.it = tuple(groups.cut(obj, min(obj.count, frame.x))[0] for obj in declared)
                return (replace(tap, what=a.IT),)
    return cost


def _has_nothing_to_cast(ctx: Context, frame: Frame, effect: a.May) -> bool:
    """Whether a hero's only option is to cast a target card from the Horde's graveyard, where plainly none fits."""
    match effect.effects:
        case (a.CastCards(what=a.Target(filter=what)),) if frame.you != HORDE and what.zone == "graveyard":
            if what.controller == "opponents" or (what.controller == "that player" and frame.players == (HORDE,)):
                with ctx.peeking() as peek:
                    there = select.fitting(ctx, replace(frame), what, guessing=True)
                return not (there or peek.unsure)
    return False


def how_often(ctx: Context, words: str, most: int, likely: int | None = None) -> int:
    """Asks one question for many like triggers. It offers all of them, unless fewer are `likely`."""
    question = Question(f"How many times, of {most}, {words}?", most if likely is None else min(likely, most))
    return min(most, ctx.ask(question)) if most else 0


def shared_out(frame: Frame, shares: list[tuple[tuple[a.Effect, ...], int, bool]]) -> list[Frame]:
    """Splits a frame's resolutions. Each share is what they do first, how many they are, and their "did"."""
    rest, frame.effects = frame.effects, ()
    return [replace(frame, effects=(*first, *rest), times=times, did=did) for first, times, did in shares if times]


def _horde_does(ctx: Context, frame: Frame, effect: a.May) -> bool:
    """Whether the Horde takes an option that it is given."""
    if frame.you != HORDE and not effect.effects:
        return _pays_tax(ctx, frame)
    helps_them = any(obj.controller != HORDE for obj in frame.that) and harm.toward(a.THAT, effect.effects) is False
    helps_them = helps_them or (frame.you == HORDE and costs.helps_only_the_other_side(ctx, frame, effect.effects))
    harmful = helps_them or costs.shrinks_its_source(ctx, frame, effect.effects)
    if frame.you == HORDE and not harmful:
        wasteful = activated.wastes_a_creature(effect.effects, frame.effects)
        harmful = wasteful or prospects.only_loses(ctx, frame, effect.effects)
    price = tuple(filter(_is_life_or_counters, effect.effects[:1]))
    possible = costs.can_pay(ctx, frame, effect.effects if effect.who != "you" else price)
    return possible and rolls.may(ctx, effect.helpful and not harmful)


def _is_life_or_counters(cost: a.Effect) -> bool:
    """Whether it is a cost that can't be paid in part."""
    return isinstance(cost, a.Life) or (isinstance(cost, a.Counters) and cost.remove)


def _pays_tax(ctx: Context, frame: Frame) -> bool:
    if ctx.game.rules.pays == "always" and frame.you != HORDE:
        ctx.remark("The Horde pays.")
    return bool(rolls.pays(ctx, "tax"))


def _goes_without_asking(effect: a.May) -> bool:
    """Whether a hero has no reason to decline an option of their own, nor to save it for a better trigger."""
    if not effect.effects or effect.once_a_turn:
        return False
    digs = isinstance(effect.effects[0], a.Reveal) and is_own_business(effect, follows_own=False)
    helpful = effect.helpful or (digs and all(getattr(node, "to", "hand") in _KEPT for node in a.walk_own(effect)))
    return _may_take_none(effect.effects[0]) or (helpful and not _has_cost(effect.effects, effect.who))


def _copies_a_drawback(ctx: Context, frame: Frame, effect: a.May) -> bool:
    """Whether the option copies a spell that its hero might not want twice. A copy pays no additional cost."""
    copied = (select.bound(ctx, frame, each.what) for each in effect.effects if isinstance(each, a.CopySpell))
    cards = (ctx.game.cards[obj.card] for objects in copied for obj in select.known(objects))
    spells = tuple(
        each.effects[each.cost_steps :] for card in cards for each in card.abilities if isinstance(each, a.Spell)
    )
    steps = tuple(node for node in a.walk_own(spells) if isinstance(node, a.Effect))
    return _has_cost(steps, "everyone") or harm.has_a_drawback(steps, ()) or _is_punished(ctx, steps)


def _spends_an_unseen_card(effect: a.May) -> bool:
    """Whether the option moves a card of the hero's that they may not have, and no order would tell them to."""
    return any(
        isinstance(each, a.Move) and isinstance(each.what, a.Some) and is_own_business(each, follows_own=False)
        for each in effect.effects[:1]
    )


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
    return draws and any(
        each.frame.you == HORDE and each.on.who != "you" for each in unseen_events.listening(ctx, "drawn")
    )


@does(a.Pay)
def pay(ctx: Context, frame: Frame, effect: a.Pay) -> None:
    if frame.you != HORDE or costs.can_pay(ctx, frame, effect.cost):
        frame.after_cost = len(frame.effects) or ONLY_A_COST
        frame.do_next(effect.cost)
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
    elif costs.lacks_life(ctx, costs.life_price(ctx, frame, effect.cost, (effect.who, "that player"))):
        frame.did = False
    else:
        text = f"Does {orders.whom_asked(ctx, who)} {orders.for_question(frame, effect.text)}?"
        frame.did = bool(ctx.ask(Question(text, int(who == (frame.you,)), kind="yes/no")))
    frame.do_next(effect.cost if frame.did else effect.effects)
    return None


def note_for_the_turn(ctx: Context, frame: Frame, note: str) -> None:
    """Notes on the source a choice that it allows only once a turn."""
    groups.edit(ctx.game, groups.serials(select.live(ctx, [frame.source])), partial(groups.with_use, use=note))


def has_note(ctx: Context, frame: Frame, note: str) -> bool:
    sources = (obj.permanent for obj in select.last_seen(ctx, frame, a.SELF) if obj.permanent)
    return any(note in source.used_this_turn | source.designations for source in sources)


@does(a.Choose)
def choose(ctx: Context, frame: Frame, effect: a.Choose) -> None:
    name = frame.effects[0] if frame.effects else None
    later = harm.toward(a.Ref("named", name.number), frame.effects) if isinstance(name, a.Name) else None
    harmful = not effect.helpful and (harm.toward(a.IT, frame.effects) if later is None else later) is not False
    chosen: list[Targeted]
    if effect.who:
        chosen = [*moving.found_by_each(ctx, frame, effect.what, players.named(ctx, frame, effect.who), harmful)]
    else:
        idle = _has_no_counters if isinstance(name, a.MoveCounters) else None
        chosen = targeting.objects_and_players(ctx, frame, effect.what, harmful, idle)
    frame.it = tuple(orders.chosen(ctx, [each for each in chosen if isinstance(each, GameObject)]))
    frame.it_players = tuple(each for each in chosen if not isinstance(each, GameObject))
    for obj in frame.it:
        if obj.at_random or (effect.who and obj.card == UNSEEN and obj.one):
            orders.order(ctx, obj, orders.to("choose"))
    frame.did, frame.this_way = bool(chosen), sum(map(picking.size, chosen))


def _has_no_counters(obj: GameObject) -> bool:
    return not (obj.permanent and obj.permanent.counters)


@does(a.Name)
def name(ctx: Context, frame: Frame, effect: a.Name) -> None:
    frame.named += ((effect.number, frame.it),)


@does(a.ChoosePlayer)
def choose_player(ctx: Context, frame: Frame, effect: a.ChoosePlayer) -> list[Frame] | None:
    asked = effect.freely and all(isinstance(each, GameObject) for each in ctx.game.asking.named_targets)
    if asked and frame.times > 1:
        at_horde = how_often(ctx, "is the player the Horde, and not you", frame.times)
        shares = [replace(frame, times=at_horde), replace(frame, times=frame.times - at_horde)]
        frame.effects = ()
        for share, harmful in zip(shares, (True, False), strict=True):
            share.players = players.named(ctx, share, effect.who, harmful)
        return [share for share in shares if share.times]
    harmful = not asked or ctx.choose("Which player?", ("The Horde", "You")) == 0
    if effect.count > 1:
        first, seats = players.aimed(ctx, frame) - 1, ctx.game.seats
        legal = (seat for seat in seats[first:] + seats[:first] if not players.has_hexproof(ctx, seat))
        frame.players = tuple(legal)[: effect.count]
        frame.target_player = next(iter(frame.players), None)
    else:
        frame.players = players.named(ctx, frame, effect.who, harmful)
    if effect.who in ("its controller", "target player", "target opponent") and not frame.players:
        frame.effects = tuple(each for each in frame.effects if "that player" not in folding.players_named(each))
    return None
