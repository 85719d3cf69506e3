"""Remembers the heroes' unseen cards that an effect has put onto the battlefield, until they are named.

A card that is named then was not cast, has whatever was done to it in the meantime, and sets off nothing twice. It
also sees the cards that entered with it, in whichever order they are named.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from typing import Literal

from msgspec.structs import replace

from engine import oracle
from engine.core import groups
from engine.core.characteristics import ALL_COLORS, fits_words, printed, printed_size
from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import ids
from engine.model.abilities import (
    Ability,
    All,
    Amount,
    Count,
    Die,
    Filter,
    Objects,
    Ref,
    Some,
    Target,
    Triggered,
    Value,
    walk,
)
from engine.model.cards import CARD_TYPES, Card
from engine.model.players import HORDE, TEAM, Player
from engine.oracle.drafts.vocabulary import CREATURE_TYPES
from engine.queries import amounts, select
from engine.resolution import entering, listeners, triggers
from engine.resolution.heroes import landfall, which
from engine.resolution.listeners import Listener
from engine.state.objects import (
    UNSEEN,
    AppliedChange,
    Awaited,
    GameObject,
    Gift,
    Mark,
    Permanent,
    UnseenChange,
    UnseenCounters,
)
from engine.state.questions import Question
from engine.state.stack import Frame
from engine.state.turn import Tally

_ANSWERS = ("Yes", "No", "No, and stop asking")
_PRINTED_WORDS = CARD_TYPES | CREATURE_TYPES | ALL_COLORS | {"permanent", "legendary", "token"}


def expect(ctx: Context, new: Awaited) -> None:
    """Starts to wait for these cards. A hero's lands are their own business, so those are not waited for."""
    if "land" in new.types or not new.types:  # `claim` asks about no land for these.
        landfall.note_put(ctx, new.hero, new.types)
    if not ctx.acting.silent and "land" not in new.types:
        is_alone = new.count == 1 and not new.together
        serial = ctx.game.zones.next_serial
        ctx.game.awaited += (replace(new, since=None if is_alone else serial, first_later=serial, deaths=_deaths(ctx)),)


def _deaths(ctx: Context) -> int:
    return ctx.game.turn.total(Tally.CREATURES_DIED, (HORDE, *ctx.game.seats))


def _missed_deaths(ctx: Context, card: Card, cards: Awaited) -> list[Triggered]:
    """The card's triggers that may have seen a creature die between its entering and its naming."""
    own = (each for each in card.abilities if isinstance(each, Triggered) and _deaths(ctx) > cards.deaths)
    return [each for each in own if any(on.event in ("died", "left") and isinstance(on.what, Filter) for on in each.on)]


def _came_later(ctx: Context, cards: Awaited) -> list[Listener]:
    """The triggers of the permanents that were not yet there to see these cards enter."""
    if cards.first_later is None:
        return []
    company = ids.join(cards.together, groups.serials(_maybe_together(ctx, cards)))
    later = ids.without(((cards.first_later, ctx.game.zones.next_serial),), company)
    waiting = (each for each in listeners.waiting_for(ctx, "entered") if each.frame.source.permanent)
    return [each for each in waiting if not each.lasting and ids.common(groups.serials([each.frame.source]), later)]


def as_described(ctx: Context, frame: Frame, cards: Awaited, what: Objects) -> Awaited:
    """The cards, with the types and the mana value that the effect plainly asks of them."""
    if not isinstance(what, All | Some | Target):
        return cards
    options = [(what.filter.has | each.has) & CREATURE_TYPES for each in what.filter.either or (what.filter,)]
    bounds = (each.amount for each in what.filter.limits if (each.stat, each.op) == ("mana value", "<="))
    with ctx.peeking() as peek:
        most = next((amounts.value(ctx, copy(frame), bound) for bound in bounds if not _may_have_changed(bound)), None)
    most = None if peek.unsure else most
    cards = replace(cards, types=cards.types | what.filter.has & {"legendary"})
    return replace(cards, kinds=frozenset().union(*options) if all(options) else frozenset(), most_value=most)


def _may_have_changed(bound: Amount) -> bool:
    """Whether putting the cards onto the battlefield can itself change the number."""
    return any(isinstance(node, Count | Ref | Die) or node == Value("this way") for node in walk((bound,)))


def as_noticed(ctx: Context, cards: Awaited, stand_in: GameObject) -> Awaited:
    """The cards, with the triggers that the order to put them onto the battlefield has set off.

    The known cards that came with them were not there yet, and see each one as it is named.
    """
    waiting = which.set_off_by(ctx, "entered", stand_in) if stand_in.answered else []
    triggered = (each for each in waiting if not ids.common(groups.serials([each.frame.source]), cards.together))
    return replace(cards, noticed_by=tuple(_name_and_text(ctx, each) for each in triggered))


def _already_set_off(ctx: Context, cards: Awaited) -> list[Listener]:
    """The triggers that have seen these cards enter, and are not to see it again when one is named."""
    together = select.on_battlefield(ctx, cards.together)
    return [
        each
        for each in listeners.waiting_for(ctx, "entered")
        if _name_and_text(ctx, each) in cards.noticed_by or (each.on.grouped and _sees(ctx, [each], together))
    ]


def _sees(ctx: Context, waiting: Sequence[Listener], objects: Sequence[GameObject]) -> bool:
    """Whether the entering of any of these permanents would set off any of the triggers."""
    return any(any(listeners.matches(ctx, each, cause)) for each in waiting for cause in triggers.about(objects))


def _maybe_together(ctx: Context, cards: Awaited) -> list[GameObject]:
    """The hero's cards that have been named since these entered, and could be some of them."""
    zones = ctx.game.zones
    if cards.since is None or cards.since == zones.next_serial:
        return []
    new = ids.without(((cards.since, zones.next_serial),), ids.join(cards.together, zones.made_tokens))
    theirs = (obj for obj in select.on_battlefield(ctx, new) if obj.permanent and obj.controller == cards.hero)
    return [obj for obj in theirs if _could_be(ctx.game.cards[obj.card], cards)]


def _company_matters(ctx: Context, card: Card, cards: Awaited) -> bool:
    """Whether a trigger minds that the card entered at the same time as others."""
    if cards.since is None:
        return False
    own = (on for each in card.abilities if isinstance(each, Triggered) for on in each.on)
    watches = any(on.event == "entered" and isinstance(on.what, Filter) for on in own)
    if watches and (cards.together or _maybe_together(ctx, cards)):
        return True
    return any(each.on.grouped for each in listeners.waiting_for(ctx, "entered"))


def _meet_the_others(ctx: Context, cards: Awaited, entered: list[GameObject], maybe: list[GameObject]) -> None:
    """Sets off the triggers of a card that has just been named, for those that entered with it and were named first."""
    game, new = ctx.game, groups.serials(entered)
    waiting = listeners.waiting_for(ctx, "entered")
    own = [each for each in waiting if ids.common(groups.serials([each.frame.source]), new)]
    together = cards.together
    for obj in (obj for obj in maybe if _sees(ctx, own, [obj])):
        text = f"Did {cards.source} put {select.name(ctx, obj)} onto the battlefield too?"
        if ctx.ask(Question(text, 1, kind="yes/no")):
            together = ids.join(together, groups.serials([obj]))
    done = [each for each in waiting if each not in own or (each.on.grouped and _sees(ctx, [each], entered))]
    past = game.turn.past  # Their entering is remembered already.
    triggers.fire(ctx, "entered", triggers.about(select.on_battlefield(ctx, together)), sparing=done)
    game.turn.past = past
    batch = cards.hero, cards.source, cards.since
    game.awaited = tuple(
        replace(each, together=ids.join(together, new)) if (each.hero, each.source, each.since) == batch else each
        for each in game.awaited
    )


def _name_and_text(ctx: Context, listener: Listener) -> tuple[str, str]:
    return select.name(ctx, listener.frame.source), listener.ability.text


def _could_be(card: Card, cards: Awaited) -> bool:
    if card.plain:  # A plain creature's size says nothing of its types or its cost.
        return cards.types <= card.words
    of_a_kind = any(fits_words(Filter(frozenset({kind})), printed(card).words) for kind in cards.kinds)
    if (cards.kinds and not of_a_kind) or (cards.most_value is not None and card.mana_value > cards.most_value):
        return False
    return cards.types <= card.words if cards.types else card.words & CARD_TYPES != {"land"}


def _stands_for(ctx: Context, stand_in: GameObject, cards: Awaited) -> bool:
    """Whether the stand-in is for all these cards, which the ability at work has just put into play or seen enter."""
    is_whole = cards.source == ctx.acting.name or cards.count in (1, stand_in.count)
    return is_whole and _is_among(ctx, stand_in, cards)


def _is_among(ctx: Context, stand_in: GameObject, cards: Awaited) -> bool:
    """Likewise for any of them."""
    name = ctx.acting.name
    latest = [
        each
        for each in ctx.game.awaited
        if each.hero == cards.hero and (each.source == name or name in dict(each.noticed_by))
    ][-1:]
    is_card = "card" in stand_in.words and stand_in.zone == "battlefield"
    return is_card and any(each is cards for each in latest)


def _given(ctx: Context, stand_in: GameObject, cards: Awaited, gift: Gift) -> Awaited:
    """The cards after a gift to the stand-in. If a trigger resolves card by card, it holds once each has had it."""
    if not _is_among(ctx, stand_in, cards):
        return cards
    if not _stands_for(ctx, stand_in, cards):
        gifts = (*cards.gifts, *[gift] * stand_in.count)
        if gifts.count(gift) != cards.count:
            return replace(cards, gifts=gifts)
        cards = replace(cards, gifts=tuple(each for each in gifts if each != gift))
    later = (*cards.later_counters, *(UnseenCounters(kind, count) for kind, count in gift.counters))
    return replace(cards, later_counters=later, changes=cards.changes + gift.changes)


def change(ctx: Context, stand_in: GameObject, applied: AppliedChange, all_of: Filter | None) -> None:
    """Keeps a change that was made to the cards themselves, or to `all_of` a hero's permanents of some kind."""
    what = all_of or Filter()
    missed = UnseenChange(stand_in.controller, what.has, what.lacks, applied)
    game = ctx.game
    if all_of:
        game.awaited = tuple(
            replace(each, changes=(*each.changes, missed)) if stand_in.controller in (each.hero, TEAM) else each
            for each in game.awaited
        )
    else:
        gift = Gift(ctx.acting.name, changes=(missed,))
        game.awaited = tuple(_given(ctx, stand_in, each, gift) for each in game.awaited)


def put_counters(ctx: Context, stand_in: GameObject, what: Objects, kind: str, count: int) -> None:
    """Keeps the counters that were put on the cards themselves, or on all of a hero's permanents of some kind."""
    game, name = ctx.game, ctx.acting.name
    if not isinstance(what, All) or what.filter.among:
        gift = Gift(name, counters=((kind, count),))
        game.awaited = tuple(_given(ctx, stand_in, each, gift) for each in game.awaited)
        return
    kinds = what.filter
    missed = UnseenCounters(kind, count * stand_in.times, kinds.has, kinds.lacks)

    def with_them(cards: Awaited) -> Awaited:
        if stand_in.controller not in (cards.hero, TEAM):
            return cards
        if _goes_by_the_card(kinds):
            return replace(cards, later_counters=(*cards.later_counters, missed))
        return replace(cards, gifts=(*cards.gifts, Gift(name)))  # The table is told to add them by hand.

    game.awaited = tuple(map(with_them, game.awaited))


def _goes_by_the_card(what: Filter) -> bool:
    """Whether what is printed on a card settles if it fits."""
    return what.is_by_words and not what.either and what.has | what.lacks <= _PRINTED_WORDS


def _with_each(frame: Frame, swap: Callable[[GameObject], Sequence[GameObject]]) -> Frame:
    """The frame with something else in place of each stand-in that its "it" is, or was."""

    def swapped(objects: tuple[GameObject, ...]) -> tuple[GameObject, ...]:
        return tuple(new for obj in objects for new in (swap(obj) if obj.card == UNSEEN else [obj]))

    return replace(frame, it=swapped(frame.it), named=tuple((n, swapped(objects)) for n, objects in frame.named))


def followed(ctx: Context, frame: Frame, ability: Ability) -> Frame:
    """The frame for a lasting effect, in which cards that are waited for can be found again when they are named."""
    game = ctx.game

    def keyed(stand_in: GameObject) -> list[GameObject]:
        for cards in game.awaited:
            if _stands_for(ctx, stand_in, cards):
                key = cards.key or game.stack.new_key()
                game.awaited = tuple(replace(each, key=key) if each is cards else each for each in game.awaited)
                return [replace(stand_in, key=key)]
        return [stand_in]

    speaks_of_them = any(isinstance(node, Ref) and node.name in ("it", "named") for node in walk(ability))
    return _with_each(frame, keyed) if speaks_of_them else frame


def now_known(ctx: Context, cards: Awaited, objects: Sequence[GameObject]) -> None:
    """Makes the lasting effects that were about these cards be about the permanents that they have turned out to be."""

    def known(stand_in: GameObject) -> list[GameObject]:
        if stand_in.key != cards.key:
            return [stand_in]
        if stand_in.any_number or not stand_in.count:
            return [*objects, stand_in]
        left = stand_in.count * stand_in.times - cards.count
        return [*objects, *([replace(stand_in, count=left, times=1)] if left > 0 else [])]

    ctx.game.lasting = tuple(
        replace(each, frame=_with_each(each.frame, known)) if each.is_about(cards) else each
        for each in ctx.game.lasting
    )


def enter(ctx: Context, cards: Awaited, card: Card, hero: Player) -> list[GameObject]:
    """Puts cards that were waited for on the board, now that their hero has said which card they are. Returns them."""
    marks = frozenset([Mark.FROM_GRAVEYARD] if _origin_matters(ctx, cards) else [])
    like = entering.template(index_of(ctx, cards, card), controller=hero, owner=hero, tapped=cards.tapped, marks=marks)
    arrival = entering.Arrival(_as_they_entered(like, cards), cards.count, made=card.token)
    maybe = _maybe_together(ctx, cards)
    blind = [*_already_set_off(ctx, cards), *_came_later(ctx, cards)]
    for each in _missed_deaths(ctx, card, cards):
        ctx.emit(LeftByHand(f"It has missed the deaths since it entered: {each.text}", source=card.name))
    entered = entering.enter(ctx, [arrival], ctx.game.snapshot(), blind)
    if cards.later_counters:  # Whatever adds to counters has done so already.
        groups.edit(ctx.game, groups.serials(entered), partial(_with_later_counters, cards=cards))
        entered = select.live(ctx, entered)
    if cards.since is not None:
        _meet_the_others(ctx, cards, entered, maybe)
    now_known(ctx, cards, entered)
    return entered


def index_of(ctx: Context, cards: Awaited, card: Card) -> int:
    """The card that these have turned out to be, under the name that a clone has kept."""
    return ctx.game.index_of(oracle.renamed(card, cards.source) if cards.keeps_name else card)


def _first_counters(cards: Awaited, card: Card) -> tuple[tuple[str, int], ...]:
    """The counters that this card enters with. Any loyalty among them comes on top of what is printed."""
    fitting = ((each.kind, each.count) for each in cards.counters_by_type if each.has <= card.words)
    own = printed_size(card.loyalty)
    return (*cards.counters, *((kind, count + (own if kind == "loyalty" else 0)) for kind, count in fitting))


def _origin_matters(ctx: Context, cards: Awaited) -> bool:
    return cards.from_graveyard and Mark.FROM_GRAVEYARD in ctx.watched.words


def claim(
    ctx: Context, card: Card, hero: Player, count: int = 1, *, otherwise: Literal["cast", "enters", "found"]
) -> Awaited | None:
    """What waits for up to `count` of this card, with only the changes and counters that reach it.

    The hero is asked, if that comes to anything else than what happens to the card `otherwise`.
    """
    game = ctx.game
    cast_matters = otherwise == "cast" and ("cast" in ctx.watched.events or Mark.CAST in ctx.watched.words)
    for each in game.awaited if "permanent" in card.words else ():
        changes = tuple(one for one in each.changes if fits_words(Filter(one.has, one.lacks), card.words))
        later = tuple(one for one in each.later_counters if fits_words(Filter(one.has, one.lacks), printed(card).words))
        counters = _first_counters(each, card)
        matters = changes or later or counters or each.keeps_name or each.gifts or each.tapped or cast_matters
        missed = _on_entering(card) if otherwise == "found" else []
        if otherwise != "found":
            matters = matters or bool(each.noticed_by) or _origin_matters(ctx, each)
            matters = matters or _company_matters(ctx, card, each)
            matters = matters or bool(_came_later(ctx, each) or _missed_deaths(ctx, card, each))
        is_followed = any(lasting.is_about(each) for lasting in game.lasting)
        if not (each.hero in (hero, TEAM) and _could_be(card, each) and (matters or is_followed or missed)):
            continue
        answer = _ANSWERS[ctx.choose(f"Did {each.source} put {card.name} onto the battlefield?", _ANSWERS)]
        taken = min(count, each.count or count)
        if answer != "No":
            rest = [replace(each, count=max(0, each.count - taken))] if answer == "Yes" and each.count != taken else []
            game.awaited = (*(other for other in game.awaited if other is not each), *rest)
        if answer == "Yes":
            for source in dict.fromkeys(gift.source for gift in each.gifts):
                text = f"It did not give the same to each card that entered. Add what it gave to {card.name}."
                ctx.emit(LeftByHand(text, source=source))
            for ability in missed:
                ctx.emit(LeftByHand(f"It entered before it was named: {ability.text}", source=card.name))
            return replace(each, count=taken, counters=counters, changes=changes, later_counters=later)
    return None


def _on_entering(card: Card) -> list[Triggered]:
    return [each for each in card.abilities if isinstance(each, Triggered) and each.is_on_entering]


def with_changes(permanent: Permanent, cards: Awaited) -> Permanent:
    """The permanent with the counters and changes that these cards were given."""
    return _with_later_counters(_as_they_entered(permanent, cards), cards)


def _with_later_counters(permanent: Permanent, cards: Awaited) -> Permanent:
    for each in cards.later_counters:
        permanent = groups.with_counters(permanent, each.kind, each.count)
    return permanent


def _as_they_entered(permanent: Permanent, cards: Awaited) -> Permanent:
    for kind, count in cards.counters:
        permanent = groups.with_counters(permanent, kind, count)
    for missed in cards.changes:
        permanent = groups.with_change(permanent, missed.applied)
    return permanent
