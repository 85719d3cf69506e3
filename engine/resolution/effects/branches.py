"""Effects that settle which steps an ability takes next, and how often: conditions, repeats and loops."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import abilities as a
from engine.model import english
from engine.model.cards import CARD_TYPES
from engine.model.players import HORDE, TEAM, Player
from engine.model.rules import MAX_AMOUNT
from engine.queries import amounts, players, select, stand_ins
from engine.resolution import folding, targeting
from engine.resolution.effects import choices
from engine.resolution.effects.registry import does
from engine.resolution.heroes import orders, unseen_events, which
from engine.state.objects import UNSEEN, GameObject
from engine.state.questions import Question
from engine.state.stack import Frame

_HAD_A_COUNTER = a.Is(a.THAT, a.Filter(frozenset({"with counter"})))  # A yes is kept, for "how many?" to offer one.


@does(a.If)
def branch(ctx: Context, frame: Frame, effect: a.If) -> list[Frame] | None:
    """Takes one branch. Of a hero's like triggers with a condition that only they can judge, it asks how many do."""
    if frame.times > 1 and not frame.folded and (claim := folding.claim_of(effect)):
        taken = choices.how_often(ctx, f"is it true that {claim}", frame.times)
        shares = [(effect.then, taken, frame.did), (effect.otherwise, frame.times - taken, frame.did)]
        return choices.shared_out(frame, shares)
    holds = _holds(ctx, frame, effect.condition)
    if holds is None:
        frame.effects = ()
        return None
    if holds and isinstance(effect.condition, a.Is) and effect.condition.what == a.IT:
        _note_its_type(frame, effect.condition.filter)
    if holds and effect.condition == _HAD_A_COUNTER and [obj.card for obj in frame.that] == [UNSEEN]:
        frame.that = (replace(frame.that[0], words=frame.that[0].words | _HAD_A_COUNTER.filter.has),)
    frame.do_next(effect.then if holds else effect.otherwise)
    return None


def _note_its_type(frame: Frame, what: a.Filter) -> None:
    """An unseen card keeps the card type that its hero has said it has, so that they are not asked again."""
    match frame.it:
        case (card,) if (card.card, card.count) == (UNSEEN, 1) and card.zone != "battlefield":
            answered = card.answered or card.zone == "library"
            frame.it = (replace(card, words=card.words | what.has & CARD_TYPES, answered=answered),)


def _holds(ctx: Context, frame: Frame, condition: a.Condition) -> bool | None:
    """Whether it is true. It is None if it is about a card to be picked from a hero's graveyard, which has none."""
    match condition, frame.it:
        case a.Compare(a.Stat(stat, a.Ref("it")), "<=" | ">=" as op, bound), (
            GameObject(zone="graveyard") as card,
        ) if (card.card, card.count) == (UNSEEN, 1) and frame.you != HORDE and card.one:
            limit = amounts.signed(ctx, frame, bound)
            if op == "<=" and not limit and "creature" in card.words and not isinstance(bound, int):
                ctx.remark(f"The bot takes the {stat} of that card to be more than 0.")
                return False
            whose = players.in_a_question((card.controller if ctx.game.heroes > 1 else TEAM,))
            way = "less" if op == "<=" else "greater"
            text = f"Is the {stat} of {stand_ins.named_again(card).noun} {limit:,} or {way}, for {whose}?"
            likely = 1 if select.OPS[op](2, limit) else 2
            answer = ctx.ask(Question(text, likely, kind="choice", options=("Yes", "No", "There is no such card")))
            return (True, False, None)[answer - 1]
    return amounts.holds(ctx, frame, condition)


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
            unlikely = declared or obj.words & {"new", "attacking"}
            count = ctx.ask(Question(f"How many {kind} {whose} have?", 0 if unlikely else 2))
            noun = f"that {obj.one}" if count == 1 else f"each of the {count:,} {kind}"
            obj = replace(obj, count=count, noun=noun, one="")
        if count:
            frames.append(replace(inner, that=(obj,), it=(), players=(obj.controller,), times=count * frame.times))
    if frames and _only_copies_each(effect):
        originals = tuple(obj for each in frames for obj in each.that)
        return [replace(frames[0], that=originals, times=frame.times, about_all=True)]
    return frames


def _only_copies_each(loop: a.ForEach) -> bool:
    """Whether it makes a token copy of each object. Those are created in one event, and enter together."""
    match loop.effects:
        case (a.Create(a.Ref("that"), int(), "you"),):
            return True
    return False


def _took_part(ctx: Context, frame: Frame, player: Player) -> bool:
    """Whether one of the player's permanents is among `it`. A hero is asked if the team answered as one."""
    controllers = {(obj.permanent or obj).controller for obj in frame.it}
    if player in controllers or player == HORDE or TEAM not in controllers:
        return player in controllers
    return bool(ctx.ask(Question(f"Did {orders.whom_asked(ctx, (player,))} lose one?", 1, kind="yes/no")))


def _each_of(ctx: Context, frame: Frame, what: a.Objects) -> list[GameObject]:
    """What a loop goes through. What an earlier effect acted on comes as it last was, even if it is gone."""
    if not (isinstance(what, a.All) and what.filter.among):
        own = isinstance(what, a.Target) and what.filter.controller == "you"
        return targeting.objects(ctx, frame, what, harmful=not own)
    found = select.fitting(ctx, frame, what.filter, counting=True)
    kind = english.noun(replace(select.spelt_out(ctx, frame, what.filter), among=None), many=True)
    for obj in select.bound(ctx, frame, what.filter.among):
        for hero in () if obj.card != UNSEEN else ctx.game.seats if obj.controller == TEAM else (obj.controller,):
            text = f"How many undeclared {kind} of {orders.whom_asked(ctx, (hero,))} did that happen to?"
            if count := ctx.ask(Question(text, obj.count)):
                found.append(replace(obj, count=count, controller=hero, noun=f"one of those {kind}", one=""))
    return found


@does(a.AskHowMany)
def ask_how_many(ctx: Context, frame: Frame, effect: a.AskHowMany) -> None:
    whose = "" if effect.hero == TEAM else f"Seat {effect.hero}: "
    count = ctx.ask(Question(whose + which.how_many(effect.words, effect.event), effect.expected))
    if count:
        unseen_events.happened(
            ctx, effect.event, [GameObject(UNSEEN, count, controller=effect.hero, words=effect.words)]
        )
    frame.this_way += count
    frame.did = frame.this_way > 0


@does(a.StopUnless)
def stop_unless(ctx: Context, frame: Frame, effect: a.StopUnless) -> None:
    if not ctx.ask(Question(effect.question, 1, kind="yes/no")):
        frame.effects = ()


@does(a.ByHandStep)
def by_hand_step(ctx: Context, frame: Frame, effect: a.ByHandStep) -> None:
    ctx.emit(LeftByHand(effect.text))
