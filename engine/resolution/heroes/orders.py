"""Turns the part of an effect that falls on the heroes' unseen cards into an order for them to carry out."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model.abilities import TriggerEvent
from engine.model.orders import MoveTask, Order, SimpleTask, Task, TheirCards, Verb
from engine.model.players import HORDE, TEAM, Player
from engine.queries import deaths, layers, picking, players, select, stand_ins
from engine.resolution import folding, zones
from engine.resolution.heroes import which, wipes
from engine.state.objects import UNSEEN, GameObject
from engine.state.questions import Known
from engine.state.stack import Frame

TaskFor = Callable[[TheirCards], Task]  # an order's task, given the cards that it is about


def to(verb: Verb) -> TaskFor:
    """The task of doing `verb` to some cards, as in `orders.to("sacrifice")`."""
    return partial(SimpleTask, verb)


def their_cards(stand_in: GameObject) -> TheirCards:
    """The cards that a stand-in stands for, as an order names them."""
    assert stand_in.zone != "gone"
    noun = stand_in.noun
    if stand_ins.OWN_SIDE in stand_in.words and noun.startswith(("all ", "each ")) and not stand_in.count:
        noun += f" {stand_ins.OWN_SIDE}"
    if noun.startswith("that ") and stand_in.count > 1:  # Like triggers are resolving as one.
        noun = f"{noun} ({stand_in.count:,} in all)"
    return TheirCards(noun, stand_in.count, stand_in.zone, "creature" in stand_in.words, stand_in.at_random)


def prepared(ctx: Context, stand_in: GameObject, task: TaskFor, times: int = 1, *, removes: bool = False) -> which.Told:
    """The order to do a task to the cards that a stand-in stands for. It is not given yet."""
    picks = stand_in.count if stand_in.at_random else 0
    return which.Told(
        stand_in, Order(stand_in.controller, task(their_cards(stand_in)), ctx.acting.name, times, picks, removes)
    )


def order(ctx: Context, stand_in: GameObject, task: TaskFor, *, times: int = 1) -> None:
    """Tells a hero what to do with unseen cards, when nothing needs to know what comes of it."""
    ctx.give(prepared(ctx, stand_in, task, times).order)


def may_kill(ctx: Context, told: Sequence[which.Told], beside: Sequence[GameObject]) -> None:
    """Gives orders, such as damage, that unseen creatures may die of. If a card watches, it asks how many did.

    `beside` has the known permanents that the same effect reaches.
    """
    unseen = [each.stand_in for each in told]
    for obj in unseen:
        ctx.doubt_permanents(obj.controller, ("creature", "other"))
    if any(which.matters(ctx, obj, "died") for obj in unseen):
        if (taken := wipes.ask_who_died(ctx, told)) is not None:
            wipes.ask_before_too_late(ctx, "died", unseen, beside, taken)
    else:
        wipes.ask_before_too_late(ctx, "died", unseen, beside)
        _note_possible_deaths(ctx, unseen, sure=False)
        for each in told:
            ctx.give(each.order)


def _note_possible_deaths(ctx: Context, unseen: Sequence[GameObject], *, sure: bool, paid: bool = False) -> None:
    """For an order about which nobody is asked. If it is `sure` to kill, it likely took as many as it named."""
    for obj in unseen:
        if obj.zone == "battlefield" and "creature" in which.as_creatures(obj).words:
            is_plain = sure and "creature" in obj.words and not obj.any_number
            deaths.note_possible(ctx, obj.controller, obj.count * obj.times if is_plain else 0, paid=paid)


def chosen(ctx: Context, objects: Sequence[GameObject]) -> list[GameObject]:
    """The objects, after the heroes have said which card each stand-in is, if it could be a declared one."""
    objects = [_or_the_only_army(ctx, obj) for obj in objects]
    open_ones = [obj for obj in objects if obj.candidates]
    if not open_ones:
        return list(objects)
    found = which.ask(ctx, [prepared(ctx, obj, to("choose")) for obj in open_ones], None)
    times = open_ones[0].times
    picked = (stand_ins.named_again(obj) if obj.card == UNSEEN else obj for obj in found)
    return [*(obj for obj in objects if not obj.candidates), *(replace(obj, times=times) for obj in picked)]


def own_choice(ctx: Context, frame: Frame, obj: GameObject, *, optional: bool) -> list[GameObject]:
    """A hero picks one permanent for their own card from a menu, in which the declared ones come first."""
    obj = _or_the_only_army(ctx, obj)
    if obj.count != 1 or obj.any_number or obj.at_random or obj.controller not in (frame.you, TEAM):
        return [obj]
    own = replace(obj, controller=frame.you, candidates=())  # An undeclared one is taken to be theirs.
    declared = sorted(select.on_battlefield(ctx, obj.candidates), key=lambda each: each.controller != frame.you)
    picked = picking.menu(ctx, frame, declared, 1, optional=optional, own=own) if declared else [own]
    return [replace(each, times=obj.times) for each in picked]


def _or_the_only_army(ctx: Context, obj: GameObject) -> GameObject:
    """Amass makes an Army only for a player who has none, so a hero's declared Army tokens, if alike, are meant."""
    declared = select.on_battlefield(ctx, obj.candidates) if "Army" in obj.words else []
    is_only = len(declared) == obj.count == 1 and "token" in declared[0].words
    return replace(picking.cut(declared[0], 1)[0], times=obj.times) if is_only else obj


def with_numbers(frame: Frame, text: str) -> str:
    """A card's own words, with numbers in place of "X" and "that many"."""
    text = re.sub(r"\bthat (?:many|much)\b", str(frame.that_many or frame.this_way), text)
    return re.sub(r"\bX\b", str(frame.x), text) if frame.x else text


def for_question(frame: Frame, text: str) -> str:
    """Like `with_numbers`, for a question to the heroes, in which the Horde's "you" would mislead."""
    return (
        re.sub(r"\byou\b", "the Horde", with_numbers(frame, text)) if frame.you == HORDE else with_numbers(frame, text)
    )


def split(
    ctx: Context,
    frame: Frame,
    objects: Sequence[GameObject],
    task: TaskFor,
    event: TriggerEvent | None = None,
    *,
    counted: bool = False,
) -> list[GameObject]:
    """Orders the heroes to do the task to the unseen objects, and returns the known ones for the caller to act on.

    All of them become the ability's "it". The heroes are asked which cards it was if the order could take a declared
    permanent, if a card watches for `event`, or with `counted` if the rest of the ability needs the number.
    """
    if event == "sacrificed":
        objects = which.without_those_run_out(ctx, objects)
    unseen = [obj for obj in objects if obj.card == UNSEEN]
    sure = all(obj.count and obj.zone == "library" for obj in unseen)
    if counted and not sure and frame.effects:
        uses = folding.uses(frame.effects)
        in_doubt = frame.you == HORDE and (unseen[0].at_random or not frame.did)  # No hero has just said yes to it.
        asked = (frame.you, *frame.players) if frame.you != HORDE else ()
        own = all(obj.controller in asked and obj.count and not obj.any_number for obj in unseen)
        agreed = event == "discarded" and frame.did and own
        counted = uses.this_way or (uses.did and not agreed and (bool(event) or unseen[0].zone == "exile" or in_doubt))
    else:
        counted = False
    removes = event in ("died", "sacrificed", "left")
    leaving = unseen if removes else []
    way: TriggerEvent = "left" if event == "left" else "died"
    if removes:
        wipes.note(ctx, unseen)
    unseen = [obj if counted or not removes else which.as_watched(ctx, obj, event) for obj in unseen]
    told = [prepared(ctx, obj, task, obj.times, removes=removes and obj.zone == "battlefield") for obj in unseen]
    for each in told:
        if each.stand_in.zone == "graveyard" and isinstance(each.order.task, MoveTask):
            doubt_last_cards(ctx, each.stand_in.controller, each.stand_in.count * each.order.times)
    for each in filter(_empties_a_zone, told):
        _expect_none(ctx, each.stand_in.zone, each.stand_in.controller)
    if not (counted or any(which.matters(ctx, obj, event) for obj in unseen)):
        wipes.ask_before_too_late(ctx, way, leaving, objects)
        _note_possible_deaths(
            ctx, leaving if way == "died" else (), sure=True, paid=frame.you != HORDE and frame.after_cost > 0
        )
        for each in told:
            ctx.give(each.order)
        return bind(frame, zones.with_real_sizes(ctx, objects, frame.effects))
    taken = select.known(objects)
    unasked = []
    for noun in dict.fromkeys(obj.noun for obj in unseen):  # "a creature and a land" is two questions
        alike = [each for each in told if each.stand_in.noun == noun]
        if event != "entered" or counted or any(which.matters(ctx, each.stand_in, event) for each in alike):
            taken += which.ask(ctx, alike, event, counted=counted)
            continue
        for each in alike:
            ctx.give(each.order)
            unasked.append(each.stand_in)
    wipes.ask_before_too_late(ctx, way, leaving, objects, taken)
    taken = zones.with_real_sizes(ctx, taken, frame.effects)
    known = bind(frame, taken)
    frame.it = (*(replace(obj, answered=True) if obj.card == UNSEEN else obj for obj in taken), *unasked)
    frame.this_way = select.total(taken)
    return known


def _empties_a_zone(told: which.Told) -> bool:
    """Whether the order takes all such cards out of a hand or a graveyard."""
    cards, task = told.stand_in, told.order.task
    moves = isinstance(task, MoveTask) or (isinstance(task, SimpleTask) and task.verb == "discard")
    return moves and cards.zone in ("hand", "graveyard") and not (cards.count or cards.any_number)


def _expect_none(ctx: Context, zone: str, hero: Player) -> None:
    """Takes the hero to have no cards left there, so that a creature which would die of that is asked about."""
    board = layers.board(ctx)
    theirs = groups.serials(obj for obj in board.objects if hero in (TEAM, obj.controller))
    questions = (need.question for need in board.needs_about(theirs) if not need.only_power)
    counts = {each.text: each.declared for each in questions if each.unseen and zone in each.text}
    asking = ctx.game.asking
    asking.known = (
        *(known for known in asking.known if known.text not in counts),
        *(Known(text, declared, declared, unseen=True) for text, declared in counts.items()),
    )


def doubt_last_cards(ctx: Context, hero: Player, taken: int) -> None:
    """Cards leave a hero's graveyard, so a creature that may have lived by those alone is asked about.

    `taken` is 0 if their number is not known.
    """
    asking = ctx.game.asking
    if not any(known.unseen for known in asking.known):
        return
    board, whose = layers.board(ctx), (players.in_a_question((hero,)), "the heroes")
    for need in board.needs:
        question = need.question
        is_theirs = question.unseen and "graveyard" in question.text and any(who in question.text for who in whose)
        spare = ctx.last_answer(question) - question.declared
        if is_theirs and need.about and not need.only_power and 0 < spare <= (taken or spare):
            creatures = (obj.permanent for obj in select.on_battlefield(ctx, need.about) if "creature" in obj.words)
            if any(each and layers.toughness_if(ctx, each, 0) <= 0 for each in creatures):
                asking.keep(Known(question.text, question.declared, question.declared, unseen=True))


def bind(frame: Frame, objects: Sequence[GameObject]) -> list[GameObject]:
    """Makes these the ability's "it", and returns those that the bot knows."""
    frame.it, frame.did = tuple(objects), bool(objects)
    known = select.known(objects)
    frame.this_way = select.total(known)
    return known


def became(frame: Frame, objects: Sequence[GameObject]) -> None:
    """Makes the ability's "it" the known objects as they are after a move, together with the same stand-ins."""
    frame.it = (*objects, *(obj for obj in frame.it if obj.card == UNSEEN))
    counted = (obj for obj in frame.it if obj.card == UNSEEN and (obj.answered or obj.zone == "library"))
    frame.this_way, frame.did = select.total(objects) + select.total(counted), bool(frame.it)


def whom_asked(ctx: Context, who: tuple[Player, ...]) -> str:
    """How a question names the hero who is to answer it."""
    return f"the hero in seat {who[0]}" if len(who) == 1 and who[0] != TEAM and ctx.game.heroes > 1 else "a hero"
