"""Sets off what watches a hero's unseen cards that an effect or a cost puts into a graveyard or takes from one (H5).

So it does for the lands that an instruction puts onto the battlefield. The heroes are asked how many cards it was, and
of what kind, only if a trigger depends on it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.core.context import Context
from engine.model import abilities as a
from engine.model import english
from engine.model.cards import CARD_TYPES, Card
from engine.model.players import HORDE, TEAM, Player
from engine.oracle.drafts.vocabulary import CREATURE_TYPES
from engine.oracle.heroes import ways_to_cast
from engine.oracle.heroes.deeds import Deed, deeds_in
from engine.queries import amounts, players, select
from engine.resolution import folding, listeners, triggers
from engine.resolution.effects.registry import does
from engine.resolution.heroes import landfall, orders, unseen_events
from engine.resolution.listeners import Cause, Listener
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.questions import Question
from engine.state.stack import Frame

_DEEDS = {
    "discarded": "did {} discard",
    "milled": "did {} mill",
    "left graveyard": "left the graveyard of {}",
    "entered": "did {} put onto the battlefield",
}
_UNMILLED = "unmilled"  # a word of cards that go from library to graveyard in some other way, such as surveilling
_EXILES_ITS_CARD = ("embalm", "encore", "eternalize", "scavenge")
_NO_OTHER_TYPE = frozenset({"land", "instant", "sorcery"})  # Hardly any such card has a second card type.


def _moved_by(ctx: Context, frame: Frame, text: str, hero: Player) -> Iterator[tuple[a.TriggerEvent, GameObject]]:
    """What an instruction does to a hero's cards, and to which. Their count is 0 if it gives no number."""
    for deed in deeds_in(text, select.name(ctx, frame.source)):
        if deed.kind in ("scry", "surveil", "left") or (deed.number is None and not frame.x):
            continue
        count = frame.x if deed.number is None else deed.number
        words = deed.words | {Mark.FROM_GRAVEYARD} if deed.from_graveyard else deed.words
        cards = GameObject(UNSEEN, count, controller=hero, words=words, times=frame.times)
        if deed.itself:
            cards = select.card_object(ctx.game, frame.source.card, frame.times, "graveyard", hero)
        if deed.kind == "dug":
            yield "milled", unmilled(cards)
        else:
            yield deed.kind, replace(cards, any_number=deed.kind == "entered")


def unmilled(cards: GameObject) -> GameObject:
    """Cards of a hero's library that are put into their graveyard, but not by milling."""
    return replace(cards, words=cards.words | {_UNMILLED})


def _watched_looks(ctx: Context, frame: Frame, text: str) -> list[Deed]:
    """The scrying and surveilling in an instruction that a trigger waits for."""
    waiting = {each.on.label for each in unseen_events.listening(ctx, "acted")} & {"scry", "surveil"}
    return [deed for deed in deeds_in(text, select.name(ctx, frame.source)) if deed.kind in waiting]


def is_noticed(ctx: Context, frame: Frame, text: str) -> bool:
    """Whether a trigger could notice what this instruction does to the hero's own cards."""
    moved = _moved_by(ctx, frame, text, frame.you)
    return bool(_watched_looks(ctx, frame, text)) or any(
        any(_watching(ctx, event, replace(cards, zone=unseen_events.zone_after(event)))) for event, cards in moved
    )


def notices_cycling(ctx: Context, card: Card, hero: Player, *, draws: bool) -> bool:
    """Whether any card minds the hero's cycling this one, or its discard or draw."""
    discarded = GameObject(UNSEEN, zone="graveyard", controller=hero, words=card.words & CARD_TYPES | {"card"})
    cycles = [each for each in unseen_events.listening(ctx, "acted") if each.on.label == a.CYCLE]
    drawn = unseen_events.listening(ctx, "drawn") if draws else []
    waiting = any(players.includes(ctx, each.frame, each.on.who, hero) for each in cycles + drawn)
    return waiting or "discarded" in ctx.watched.remembered or any(_watching(ctx, "discarded", discarded))


def written(ctx: Context, frame: Frame, text: str, hero: Player, *, sure: bool = False) -> list[Frame]:
    """The steps that follow words which the bot has not read as effects. If `sure`, a number in them is not asked."""
    for look in _watched_looks(ctx, frame, text):
        if ctx.ask(Question(f"Does {orders.whom_asked(ctx, (hero,))} {look.kind}?", 1, kind="yes/no")):
            triggers.acted(ctx, frame, look.kind, look.number or 0)
    note_counts(ctx, frame, text, hero)
    steps = []
    for event, cards in _moved_by(ctx, frame, text, hero):
        for implied in unseen_events.IMPLIED.get(event, (event,)):
            triggers.fire(ctx, implied, triggers.about(select.known([cards])))
        steps += follow_up(ctx, frame, event, [cards], sure=sure)
    return steps


def note_counts(ctx: Context, frame: Frame, text: str, hero: Player) -> None:
    """Notes what an instruction does to the number of a hero's lands, or of the cards in their graveyard."""
    for deed in deeds_in(text, select.name(ctx, frame.source)):
        if deed.kind == "left":
            ctx.doubt_permanents(hero, ("land",), new_lands=-(deed.number or 0) * frame.times)
    for event, cards in _moved_by(ctx, frame, text, hero):
        if event == "entered":
            landfall.came_unnamed(ctx, hero, cards.count * cards.times)
            landfall.note_put(ctx, hero, cards.words)
        elif event == "left graveyard":
            orders.doubt_last_cards(ctx, hero, cards.count * cards.times)


def of_casting(ctx: Context, frame: Frame, card: Card) -> list[Frame]:
    """The steps that follow the cards which a hero may give up to cast a spell, by delve or as an additional cost.

    A spell that is cast from the graveyard also has the cost of its way to do that.
    """
    cost = ways_to_cast.cost_from_the_graveyard(card) if Mark.FROM_GRAVEYARD in frame.source.words else ""
    steps = written(ctx, frame, cost, frame.you, sure=True)
    for text in ways_to_cast.costs_from_anywhere(card):
        steps += written(ctx, frame, text, frame.you)
    return steps


def of_a_cost(ctx: Context, frame: Frame, ability: a.Activated) -> list[Frame]:
    """The steps that follow the cards which a hero gives up to use an ability."""
    cost, colon, _ = ability.text.partition(":")
    exiles_itself = ability.zone == "graveyard" and cost.lower().startswith(_EXILES_ITS_CARD)
    if ability.zone == "hand" or ability.cost == "other" or exiles_itself:  # Such a cost draws no order.
        ctx.doubt_unseen_counts()
    if exiles_itself:
        card = replace(frame.source, zone="graveyard")
        triggers.fire(ctx, "left graveyard", triggers.about([card]))
    if ability.zone == "hand" and (
        cost.startswith(("When you cycle ", "Cycling ")) or ability.effects == a.TYPECYCLING
    ):
        triggers.acted(ctx, frame, a.CYCLE)
        return written(ctx, frame, "Discard this card", frame.you, sure=True)
    return written(ctx, frame, cost, frame.you, sure=True) if colon else []


def follow_up(
    ctx: Context, frame: Frame, event: a.TriggerEvent, objects: Sequence[GameObject], *, sure: bool, fired: bool = False
) -> list[Frame]:
    """The step that asks about the unseen ones of these cards, if any trigger could notice them.

    It is a step of its own so that the order comes before the question. If their number is not `sure`, it is only
    the likely answer. `fired` says that whatever plainly triggers has been set off.
    """
    cards = []
    for obj in (obj for obj in objects if obj.card == UNSEEN and obj.controller != HORDE):
        unsure = not (sure and obj.count) or obj.any_number
        obj = replace(
            obj, count=obj.count * obj.times, times=1, zone=unseen_events.zone_after(event), any_number=unsure
        )
        anyones = obj.controller == TEAM and not fired
        cards += [replace(obj, controller=hero, any_number=True) for hero in ctx.game.seats] if anyones else [obj]
    if not any(not (fired and plain) for obj in cards for _, plain in _watching(ctx, event, obj)):
        return []
    return [replace(frame, effects=(a.AskAboutCards(event, fired),), it=tuple(cards), times=1)]


def _watching(ctx: Context, event: a.TriggerEvent, cards: GameObject) -> Iterator[tuple[Listener, bool]]:
    """The triggers that could notice the event, each with whether it plainly does."""
    for each in (
        each for implied in unseen_events.IMPLIED.get(event, (event,)) for each in unseen_events.listening(ctx, implied)
    ):
        on, what = each.on, each.on.what or a.Filter()
        if isinstance(what, a.Ref) or on.label or triggers.is_only_theirs(each) or triggers.is_muted(ctx, each):
            continue
        if (on.only_milling and _UNMILLED in cards.words) or triggers.is_used_up(ctx, each.ability, each.frame.source):
            continue
        whose = (on.who, what.controller, what.owner)
        if not all(players.includes(ctx, each.frame, who, cards.controller) for who in whose):
            continue
        if listeners.can_judge(what, cards) and select.fits(ctx, each.frame, what, cards):
            yield each, True
        elif _could_fit(what, cards.words) and (event != "entered" or amounts.takes_in_lands(what)):
            yield each, False


def _could_fit(what: a.Filter, words: frozenset[str]) -> bool:
    known, wanted = words & CARD_TYPES, what.has & CARD_TYPES
    differs = known and wanted and not known & wanted and (known | wanted) & _NO_OTHER_TYPE
    return not (differs or what.lacks & words)


@does(a.AskAboutCards)
def ask_about_cards(ctx: Context, frame: Frame, effect: a.AskAboutCards) -> None:
    event, found = effect.event, []
    for cards in frame.it:
        if not effect.fired and any(plain for _, plain in _watching(ctx, event, cards)):
            if cards.any_number:
                noun = unseen_events.noun_for(cards.words - {_UNMILLED}, many=True)
                count = ctx.ask(Question(_question(ctx, event, noun, [cards]), cards.count or 1))
                cards = replace(cards, count=count, any_number=False)
            if not cards.count:
                continue
            unseen_events.happened(ctx, event, [cards])
        found += [(each, cards) for each, plain in _watching(ctx, event, cards) if not plain]
    _set_off_by_kind(ctx, event, found)


def _set_off_by_kind(ctx: Context, event: a.TriggerEvent, found: list[tuple[Listener, GameObject]]) -> None:
    """Asks once about each kind of card. The heroes answer together if no trigger minds whose cards they were."""
    apart = any(
        listeners.is_personal(each) or folding.uses(each.ability).player or folding.uses(each.ability).that
        for each, _ in found
    )
    asked: dict[tuple[str, Player], list[tuple[Listener, GameObject]]] = {}
    for each, cards in found:
        assert isinstance(each.on.what, a.Filter)
        noun = english.noun(select.spelt_out(ctx, each.frame, replace(each.on.what, zone="hand")), many=True)
        asked.setdefault((noun, cards.controller if apart else TEAM), []).append((each, cards))
    for (noun, _), pairs in asked.items():
        among = list({id(cards): cards for _, cards in pairs}.values())
        likely = select.total(cards for cards in among if _likely_fits(pairs[0][0], cards))
        count = ctx.ask(Question(_question(ctx, event, noun, among), likely))
        if not any(cards.any_number for cards in among):
            count = min(count, select.total(among))
            if event == "discarded":
                _settle_conniving(ctx, pairs[0][0], count, select.total(among))
        for each, cards in pairs if count else ():
            if cards is among[0] and isinstance(what := each.on.what, a.Filter):
                obj = replace(cards, count=count, words=cards.words | what.has, noun="that card", any_number=False)
                cause = Cause(obj, count * each.frame.source.count, players=(cards.controller,))
                triggers.set_off(ctx, each, [(each.frame.source, cause)])


def _likely_fits(listener: Listener, cards: GameObject) -> bool:
    """Whether the trigger waits for creature cards, and these have a creature type, as few other cards do."""
    what = listener.on.what
    return isinstance(what, a.Filter) and what.has == {"creature"} and not cards.words.isdisjoint(CREATURE_TYPES)


def _settle_conniving(ctx: Context, asked_for: Listener, count: int, total: int) -> None:
    """A hero who has said how many of their discards were lands, or were not, is not asked again as they connive."""
    nonland = {a.Filter(frozenset({"land"})): total - count, a.Filter(lacks=frozenset({"land"})): count}
    if isinstance(what := asked_for.on.what, a.Filter) and what in nonland:
        ctx.game.asking.just_said += ((Question(a.NONLAND_DISCARDS.question, 0), nonland[what]),)


def _question(ctx: Context, event: a.TriggerEvent, noun: str, among: list[GameObject]) -> str:
    heroes = tuple({cards.controller for cards in among})
    whom = orders.whom_asked(ctx, heroes) if len(heroes) == 1 else "the heroes"
    is_dug = event == "milled" and _UNMILLED in among[0].words
    deed = "did {} put from library into graveyard" if is_dug else _DEEDS[event]
    return f"How many {noun} {deed.format(whom)}?"
