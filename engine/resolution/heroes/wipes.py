"""What the bot asks and assumes when an effect reaches all of a hero's undeclared creatures (H3, H5)."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import english, ids
from engine.model.abilities import Enchant, Filter, Triggered, TriggerEvent
from engine.model.cards import CARD_TYPES
from engine.model.own_business import is_own_business
from engine.model.players import HORDE, TEAM, Player
from engine.queries import players, select
from engine.resolution import listeners
from engine.resolution.heroes import reportable, reports, unseen_events, which
from engine.resolution.listeners import Listener
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.questions import Question, RunOut

LIKELY_LETHAL = 5  # so much damage to each creature, or loss of toughness, likely leaves a hero none
_ANY_LEFT = Question("Do the heroes have any undeclared creatures left?", 0, kind="yes/no")


def note(ctx: Context, unseen: Sequence[GameObject]) -> None:
    """Heroes who are told to remove all permanents of a kind likely have none left, though some may survive."""
    swept = (obj for obj in unseen if obj.zone == "battlefield" and obj.one and not obj.count)
    whole = (obj for obj in swept if obj.noun.startswith(("all ", "each ")) and not obj.noun.startswith("all but "))
    new = (RunOut(obj.controller, obj.one, sure=False) for obj in whole)
    ctx.game.asking.run_out = tuple(dict.fromkeys((*ctx.game.asking.run_out, *new)))


def ask_before_too_late(
    ctx: Context,
    event: TriggerEvent,
    unseen: Sequence[GameObject],
    beside: Sequence[GameObject],
    taken: Sequence[GameObject] | None = None,
) -> None:
    """Asks how many of one kind died or left in a wipe, for a hero's card that the wipe reaches too (H5).

    That card may be gone before anyone can report them. `beside` are the known permanents that the wipe reaches, and
    `taken` is what it took, if the heroes were asked. The widest kind comes first, and none of it settles the narrower.
    """
    swept = [obj for obj in unseen if obj.zone == "battlefield" and not (obj.count or obj.any_number)]
    some = (obj for obj in (unseen if taken is None else taken) if obj.card == UNSEEN and obj.zone == "battlefield")
    _warn_of_auras(ctx, [*swept, *some] if unseen else [], beside)
    swept = [obj for obj in swept if "creature" in which.as_creatures(obj).words]
    at_risk = groups.serials(obj for obj in select.known(beside) if obj.controller != HORDE)
    events = unseen_events.IMPLIED.get(event, (event,))
    if not (swept and at_risk) or ctx.watched.events.isdisjoint(events):
        return
    counted = [each.on for obj in swept for each in which.set_off_by(ctx, event, obj)]
    spared = [] if taken is None else [hero for hero in ctx.game.seats if _lost_none(ctx, event, hero, swept, taken)]
    none_of = [(hero, Filter()) for hero in spared]
    answers: dict[str, int] = {}
    for watcher in sorted(reportable.all_waiting(ctx), key=lambda each: _narrowness(each.listener)):
        each = watcher.listener
        what, hero = each.on.what, each.frame.you
        if each.on.event not in events or not isinstance(what, Filter) or each.on in counted:
            continue
        if each.on.label and each.on.label != event:  # It waits for another way of leaving.
            continue
        if "token" in what.has and all(obj.one.startswith("nontoken ") for obj in swept):
            continue
        theirs = all(is_own_business(effect, follows_own=False) for effect in each.ability.resolution)
        if theirs or not ids.common(groups.serials([each.frame.source]), at_risk):
            continue
        noun = english.noun(select.spelt_out(ctx, each.frame, replace(what, other=False)), many=True)
        whose = f" of the hero in seat {hero}'s" if listeners.is_personal(each) and ctx.game.heroes > 1 else ""
        text = f"How many undeclared {noun}{whose} {'died' if event == 'died' else 'left play'}?"
        seats = (hero,) if listeners.is_personal(each) else ctx.game.seats
        if all(any(seat == who and _takes_in(wide, what) for who, wide in none_of) for seat in seats):
            continue
        if text not in answers:
            answers[text] = ctx.ask(Question(text, 0))
        if not answers[text]:
            none_of += [(seat, what) for seat in seats if players.includes(ctx, each.frame, what.controller, seat)]
        reports.set_off(ctx, watcher, answers[text], hero)


def _warn_of_auras(ctx: Context, unseen: Sequence[GameObject], beside: Sequence[GameObject]) -> None:
    """The bot can't tell whether an order takes the undeclared permanent that a hero's Aura is on."""
    if not (unseen and any(Mark.ON_UNDECLARED in permanent.marks for permanent in ctx.game.zones.battlefield)):
        return
    reached = groups.serials(select.known(beside))
    for aura in select.in_zone(ctx, "battlefield"):
        if Mark.ON_UNDECLARED not in aura.words:
            continue
        theirs = (obj for obj in unseen if obj.controller in (TEAM, aura.controller))
        kinds = {kind for obj in theirs for kind in which.as_creatures(obj).words & CARD_TYPES}
        abilities, name = ctx.game.cards[aura.card].abilities, select.name(ctx, aura)
        hosts = (each.filter.has for each in abilities if isinstance(each, Enchant))
        if not any(kinds & (host & CARD_TYPES or CARD_TYPES) for host in hosts):
            continue
        if not ids.common(groups.serials([aura]), reached):
            ctx.remark(f"If that takes what {name} is attached to, say that the Aura died too.")
            continue
        for each in abilities:
            if isinstance(each, Triggered) and any(map(listeners.waits_for_its_host_to_go, each.on)):
                ctx.emit(LeftByHand(f"If its creature goes with it: {each.text}", source=name))


def _lost_none(
    ctx: Context, event: TriggerEvent, hero: Player, swept: Sequence[GameObject], taken: Sequence[GameObject]
) -> bool:
    """Whether the hero's answer was waited for, and had no undeclared permanent in it."""
    theirs = (replace(obj, controller=hero) for obj in swept if obj.controller in (TEAM, hero))
    asked = all(which.matters(ctx, obj, event) for obj in theirs)
    return asked and not any(obj.card == UNSEEN and obj.controller in (TEAM, hero) for obj in taken)


def _narrowness(listener: Listener) -> tuple[int, bool]:
    what = listener.on.what
    words = (what.has | what.lacks) - {"creature"} if isinstance(what, Filter) else frozenset()
    return len(words), listeners.is_personal(listener)


def _takes_in(wide: Filter, narrow: Filter) -> bool:
    """Whether every creature of the narrow kind is plainly of the wide one, whoever controls it."""
    by_words = replace(wide, controller=None, other=False) == Filter(wide.has, wide.lacks)
    return by_words and wide.has - {"creature"} <= narrow.has and wide.lacks <= narrow.lacks


def ask_who_died(ctx: Context, told: Sequence[which.Told]) -> list[GameObject] | None:
    """Like `which.ask`, for harm that may kill. It is None if the heroes have no undeclared creature left to harm.

    They are asked that once, when a card's harm to all their creatures comes again after it has killed none.
    """
    sweeps = all(not (each.stand_in.count or each.stand_in.any_number or each.stand_in.candidates) for each in told)
    sweeps = sweeps and all("creature" in each.stand_in.words for each in told)
    killed_none = Question("died", 0, ctx.acting.name), 0
    if sweeps and killed_none in ctx.game.asking.just_said and not ctx.ask_once(_ANY_LEFT):
        return None
    taken = which.ask(ctx, told, "died", sure=False)
    asking = ctx.game.asking
    others = (said for said in asking.just_said if said != killed_none and not (taken and said[0] == _ANY_LEFT))
    asking.just_said = (*others, *([killed_none] if sweeps and not taken else []))
    return taken
