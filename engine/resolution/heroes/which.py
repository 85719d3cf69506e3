"""Asks the heroes which of their cards an order took, when that matters.

It matters if the order could take a declared permanent, or if a card needs to know what came of it. The game stops
there and then, with one question for all the heroes.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.core import dice, groups
from engine.core.context import Context
from engine.events import Ordered, Rolled
from engine.model import ids
from engine.model.abilities import Ref, TriggerEvent
from engine.model.cards import PLAIN_ARTIFACTS
from engine.model.ids import Ids
from engine.model.orders import Order
from engine.model.players import HORDE, TEAM
from engine.queries import card_counts, deaths, players, select, stand_ins
from engine.resolution import listeners
from engine.resolution.heroes import reports, unseen_events
from engine.resolution.listeners import Listener
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.questions import EVERY_SORT, Given, Question, RunOut, Share, WhichAnswer

MOST_ASSUMED = 50  # deaths of one order that are remembered, in case a hero reports the same one again
_KINDS = frozenset({"creature", "permanent", "card", "artifact", "enchantment", "land"})
_DEATHS = ("died", "sacrificed")
_DONE = {"died": "died", "left": "left play", "entered": "entered", "reported": "did it take", None: "did it take"}


class Told(NamedTuple):
    """An order, with the stand-in for the cards that it is about."""

    stand_in: GameObject
    order: Order


def noticing(ctx: Context, event: TriggerEvent, stand_in: GameObject) -> list[Listener]:
    """The triggers that this event would set off if it happened to the cards that the stand-in stands for."""
    events = unseen_events.IMPLIED.get(event, (event,))
    if event in ("died", "sacrificed"):
        events += ("buried",)
    return [
        each
        for implied in events
        for each in unseen_events.listening(ctx, implied)
        if not isinstance(what := each.on.what, Ref)
        and players.includes(ctx, each.frame, each.on.who, stand_in.controller)
        and (not what or (listeners.can_judge(what, stand_in) and select.fits(ctx, each.frame, what, stand_in)))
    ]


def matters(ctx: Context, stand_in: GameObject, event: TriggerEvent | None) -> bool:
    if stand_in.candidates or not event:
        return bool(stand_in.candidates)
    asked_later = not ctx.watched.remembered.isdisjoint(unseen_events.IMPLIED.get(event, (event,)))
    return asked_later or bool(set_off_by(ctx, event, stand_in))


def set_off_by(ctx: Context, event: TriggerEvent, stand_in: GameObject) -> list[Listener]:
    """The triggers that an order about these cards can set off, with no report."""
    return noticing(ctx, event, _kind_of(as_creatures(stand_in), event))


def as_watched(ctx: Context, stand_in: GameObject, event: TriggerEvent | None) -> GameObject:
    """If a wipe of several kinds of permanent matters only for its creatures, the heroes are asked about those."""
    if event and not stand_in.count and _minds_creatures(ctx, stand_in, event):
        return stand_in if noticing(ctx, event, _kind_of(stand_in, event)) else as_creatures(stand_in)
    return stand_in


def as_creatures(stand_in: GameObject) -> GameObject:
    """The stand-in for the creatures among its permanents, if there can be any."""
    if stand_ins.AND_CREATURES not in stand_in.words:
        return stand_in
    return replace(stand_in, words=stand_in.words - {stand_ins.AND_CREATURES} | {"creature"})


def _minds_creatures(ctx: Context, stand_in: GameObject, event: TriggerEvent) -> bool:
    """Whether more would trigger if these permanents were creatures, as they may be."""
    more, fewer = (noticing(ctx, event, _kind_of(each, event)) for each in (as_creatures(stand_in), stand_in))
    return len(more) > len(fewer)


def by_kind(ctx: Context, stand_in: GameObject, event: TriggerEvent) -> list[GameObject]:
    """Splits a hero's undeclared permanents into creatures and others, if a card minds which they were."""
    if not _minds_creatures(ctx, stand_in, event):
        return [stand_in]
    whose = "the heroes'" if stand_in.controller == TEAM else f"the hero in seat {stand_in.controller}'s"
    what = "entered" if event == "entered" else "it took"
    text = f"Of {whose} undeclared permanents that {what} ({stand_in.count}), how many were creatures?"
    likely = stand_in.count if "creature" in stand_in.noun else 0  # as for "a creature or planeswalker"
    creatures = min(stand_in.count, ctx.ask(Question(text, likely)))
    parts = replace(as_creatures(stand_in), count=creatures), replace(stand_in, count=stand_in.count - creatures)
    return [part for part in parts if part.count]


def ask(
    ctx: Context, told: Sequence[Told], event: TriggerEvent | None, *, sure: bool = True, counted: bool = False
) -> list[GameObject]:
    """Gives the orders, and returns what they took: declared permanents, and stand-ins for the rest.

    The caller acts on the declared ones. For the rest, `event` is fired here. It only may happen to them unless the
    order is `sure`. With `counted`, every hero's answer is needed.
    """
    shares = {share: each.stand_in for each in told for share in _shares(ctx, each, event, sure, counted)}
    question = Question(_text(shares, event), 0, kind="which", shares=tuple(shares))
    if not any(share.rolled for share in shares):
        question = replace(question, default=sum(share.expected for share in shares))
    if event == "entered" and all(each.stand_in.answered and each.stand_in.zone == "library" for each in told):
        answer = WhichAnswer()  # Their hero has just spoken of these very cards.
        for each in told:
            ctx.give(each.order)
    else:
        answer = ctx.ask_which(question)
        for each in told:
            ctx.emit(Ordered(each.order, done=True))
    taken: list[GameObject] = []
    unseen: list[GameObject] = []
    if event == "entered":
        ctx.game.asking.run_out = ()
    elif event == "sacrificed":
        _note_who_ran_out(ctx, shares, answer)
    for share, given in _completed(ctx, shares, answer, event):
        if given.roll:
            given = _rolled(ctx, share, given)
        elif event == "sacrificed":
            given = replace(given, ids=_sparing_targets(ctx, given.ids, share.candidates))
        taken += select.on_battlefield(ctx, given.ids)
        if given.others:
            stand_in = replace(shares[share], controller=given.hero, candidates=(), times=1, at_random=False)
            unseen.append(replace(stand_in, count=given.others))
    for obj in unseen if event else ():
        ctx.doubt_unseen_counts()
        if event == "entered" or (obj.zone == "battlefield" and event in (*_DEATHS, "left")):
            ctx.doubt_permanents(obj.controller, ("creature", "other") if "creature" in obj.words else EVERY_SORT)
    if event and unseen:
        parts = [_kind_of(part, event) for obj in unseen for part in by_kind(ctx, obj, event)]
        for part in parts if event in _DEATHS else ():
            reports.note_counted(ctx, noticing(ctx, event, part), part.count)
        for obj in (obj for obj in unseen if event in _DEATHS and stand_ins.AND_CREATURES in obj.words):
            if not any("creature" in part.words for part in parts):  # Nobody was asked whether it was a creature.
                deaths.note_possible(ctx, obj.controller, obj.count)
        unseen_events.happened(ctx, event, parts)
    return taken + unseen


def _note_who_ran_out(ctx: Context, shares: dict[Share, GameObject], answer: WhichAnswer) -> None:
    """Notes who sacrificed fewer than the Horde ordered, and keeps no declared one that it could take."""
    asking = ctx.game.asking
    for share, stand_in in shares.items():
        said = [given for given in answer.given if share.hero in (TEAM, given.hero)]
        if share.rolled or not (said or answer.others is not None):
            continue
        picked = ids.join(*(given.ids for given in said))
        others = sum(given.others for given in said) if said else answer.others or 0
        earlier = _ran_out(ctx, stand_in)
        asking.run_out = tuple(each for each in asking.run_out if not (others and each in earlier))
        is_short = ids.size(picked) + others < share.ordered and not ids.without(share.candidates, picked)
        if is_short and ctx.doer == HORDE and stand_in.one and not stand_in.noun.startswith("up to "):
            asking.run_out = tuple(dict.fromkeys((*asking.run_out, RunOut(share.hero, stand_in.one))))


def _ran_out(ctx: Context, stand_in: GameObject) -> list[RunOut]:
    """What has left its hero, this turn, with no undeclared permanent that the stand-in could be."""
    if stand_in.zone != "battlefield" or not stand_in.count or ctx.doer != HORDE:
        return []
    said = (each for each in ctx.game.asking.run_out if each.hero in (TEAM, stand_in.controller))
    return [each for each in said if each.kind == stand_in.one or each.kind in stand_in.words]


def without_those_run_out(ctx: Context, objects: Sequence[GameObject]) -> list[GameObject]:
    """Leaves out the stand-ins of heroes who have just said that they have no such permanent left."""
    kept = []
    for obj in objects:
        if obj.card == UNSEEN and not obj.candidates and any(each.sure for each in _ran_out(ctx, obj)):
            who = players.in_a_question((obj.controller,))
            ctx.remark(f"No {obj.one} is counted for {who}, who had none left. If one has come since, it still goes.")
        else:
            kept.append(obj)
    return kept


def _sparing_targets(ctx: Context, picked: Ids, candidates: Ids) -> Ids:
    """Of several like permanents, a hero gives up those that they have not made the target of something."""
    named = (*ctx.game.asking.named_targets, *(each for item in ctx.game.stack.items for each in item.targets))
    aimed = groups.serials(each for each in named if isinstance(each, GameObject))
    for group in select.on_battlefield(ctx, candidates) if ids.common(picked, aimed) else ():
        alike = groups.serials([group])
        at_risk = ids.common(ids.common(alike, picked), aimed)
        spare = ids.oldest(ids.without(alike, ids.join(picked, aimed)), ids.size(at_risk))
        picked = ids.join(ids.without(picked, ids.oldest(at_risk, ids.size(spare))), spare)
    return picked


def _kind_of(stand_in: GameObject, event: TriggerEvent) -> GameObject:
    """The stand-in with only the words that need no report. For a death these take in what the order named (H5)."""
    words = stand_in.words & _KINDS
    if event in _DEATHS:
        words |= reports.narrow_kinds(stand_in.words) | (stand_in.words & {"token"})
        words |= {"card"} if stand_in.one.removeprefix("other ").startswith("nontoken ") else set()
    if event == "sacrificed" and (usual := stand_in.words & PLAIN_ARTIFACTS):  # An undeclared one is a token (H5).
        words |= usual | {"artifact", "token"}
    if event == "entered":
        words |= {"permanent", *([Mark.FROM_GRAVEYARD] if stand_in.zone == "graveyard" else [])}
    return replace(stand_in, words=words)


def _shares(ctx: Context, told: Told, event: TriggerEvent | None, sure: bool, counted: bool) -> list[Share]:
    """An order that takes all of the team's cards is answered by each hero for their own."""
    stand_in, order = told
    ordered = stand_in.count * order.times if sure and not stand_in.any_number else 0
    each_hero = stand_in.controller == TEAM and not stand_in.count
    shares = []
    for hero in ctx.game.seats if each_hero else (stand_in.controller,):
        theirs = (obj for obj in select.on_battlefield(ctx, stand_in.candidates) if hero in (TEAM, obj.controller))
        own = replace(stand_in, controller=hero, candidates=groups.serials(theirs))
        whole_hand = own.zone == "hand" and own.words == {"card"} and not own.count
        likely = card_counts.likely_hand(ctx, hero) if whole_hand else 0
        needed, run_out = counted or matters(ctx, own, event), event == "sacrificed" and bool(_ran_out(ctx, own))
        shares.append(Share(hero, order, ordered, own.candidates, needed, likely, run_out))
    return shares


def _text(shares: dict[Share, GameObject], event: TriggerEvent | None) -> str:
    if any(share.rolled for share in shares):
        return "The bot rolls among the declared ones. How many undeclared ones could it be too?"
    if any(share.candidates for share in shares):
        return "Which did you lose?" if event in ("died", "sacrificed", "left") else "Which is it?"
    return how_many(next(iter(shares.values())).words, event)


def how_many(words: frozenset[str], event: TriggerEvent | None) -> str:
    noun = unseen_events.noun_for(words & _KINDS, many=True)
    return f"How many {'' if 'card' in words else 'undeclared '}{noun} {_DONE.get(event, f'were {event}')}?"


def _completed(
    ctx: Context, shares: dict[Share, GameObject], answer: WhichAnswer, event: TriggerEvent | None
) -> list[tuple[Share, Given]]:
    """What was given for each share. Heroes who gave nothing share the bare number, or did as they were ordered."""
    found = [(share, given) for share in shares for given in answer.given if share.hero in (TEAM, given.hero)]
    silent = [share for share in shares if all(share is not answered for answered, _ in found)]
    if rolled := [share for share in silent if share.rolled]:
        found += [(share, Given(share.hero, others=answer.others or 0, roll=True)) for share in rolled]
        silent, answer = [share for share in silent if not share.rolled], WhichAnswer()
    if not silent:
        return found
    if answer.others is None or answer.others == sum(share.expected for share in silent):
        counts = [(share, share.hero, share.expected) for share in silent]
    else:
        counts = [(silent[0], TEAM if silent[1:] else silent[0].hero, answer.others)]
    for share, hero, count in counts:
        if (
            any(each.candidates for each in silent if hero in (TEAM, each.hero))
            and event in ("died", "sacrificed")
            and noticing(ctx, event, _kind_of(replace(shares[share], controller=hero), event))
        ):
            ctx.game.asking.assumed_deaths += (hero,) * min(count, MOST_ASSUMED)
        found += [(share, each) for each in _by_owner(ctx, shares[share], Given(hero, others=count), event)]
    return found


def _by_owner(ctx: Context, stand_in: GameObject, given: Given, event: TriggerEvent | None) -> list[Given]:
    """Splits the team's undeclared cards among the heroes who have a card that tells their own from the others'."""
    if given.hero != TEAM or not event:
        return [given]
    seats = ctx.game.seats
    watching = {hero: noticing(ctx, event, _kind_of(replace(stand_in, controller=hero), event)) for hero in seats}
    sparing_own = {each.frame.you for hero in seats for each in watching[hero] if listeners.leaves_out_own(each)}
    asked = [hero for hero in seats if hero in sparing_own or any(map(listeners.is_personal, watching[hero]))]
    if not asked and len(seats) > 1:
        return [given]
    if any(each.frame.you == HORDE for hero in seats for each in watching[hero]):
        asked = list(seats)  # The Horde's card may act on "that player".
    other = next(
        (hero for hero in seats if hero not in asked), seats[-1]
    )  # Left to the team, they would count for all.
    parts, left = [], given.others
    for hero in asked:
        if left and hero != other:
            theirs = min(left, ctx.ask(Question(f"How many of those {left} were the hero in seat {hero}'s?", 0)))
            parts.append(Given(hero, others=theirs))
            left -= theirs
    return [*parts, replace(given, hero=other, others=left)]


def _rolled(ctx: Context, share: Share, given: Given) -> Given:
    """Picks at random among the declared candidates and so many undeclared ones."""
    pool = select.on_battlefield(ctx, share.candidates)
    *counts, others = dice.pick(ctx.game, share.ordered, [*(obj.count for obj in pool), given.others])
    picked = [groups.cut(obj, count)[0] for obj, count in zip(pool, counts, strict=True) if count]
    results = [(select.name(ctx, obj), obj.count) for obj in picked]
    if others:
        results.append(("an undeclared one", others))
    among = select.total(pool) + given.others
    ctx.emit(Rolled(f"{min(share.ordered, among)} of {among}", tuple(results)))
    if others:
        ctx.order(share.hero, share.order.task, picks=others)  # They have still to find out which of those it is.
    return Given(given.hero, groups.serials(picked), others)
