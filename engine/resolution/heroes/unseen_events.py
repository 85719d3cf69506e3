"""Sets off what triggers on an event among the heroes' undeclared cards, whether it was reported or ordered."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.context import Context
from engine.model import english
from engine.model.abilities import Filter, Ref, TriggerEvent, Zone
from engine.model.cards import CARD_TYPES, Card
from engine.model.players import HORDE, TEAM, Player
from engine.queries import players, select
from engine.resolution import folding, listeners, replacements, spell_count, triggers
from engine.resolution.listeners import Cause, Listener
from engine.state.objects import COSTLESS, UNSEEN, GameObject
from engine.state.questions import Question
from engine.state.turn import Tally

CARD_EVENTS: tuple[TriggerEvent, ...] = ("drawn", "discarded", "milled", "buried", "left graveyard")
IN_PLACE: tuple[TriggerEvent, ...] = (  # These leave a permanent where it is, and mostly happen in combat.
    "attacked", "attacked alone", "hit player", "hit creature", "dealt damage", "damaged", "tapped", "targeted",
    "got counters", "blocked", "blocked by", "unblocked", "transformed", "untapped", "excess damage",
    "blocks",
)  # fmt: skip
IMPLIED: dict[TriggerEvent, tuple[TriggerEvent, ...]] = {  # the events that each of these also counts as
    "sacrificed": ("sacrificed", "died", "left"),
    "died": ("died", "left"),
    "discarded": ("discarded", "buried"),
    "milled": ("milled", "buried"),
}


def zone_after(event: TriggerEvent) -> Zone:
    """The zone that a card is in after the event."""
    if event in ("cast", "drawn"):
        return "stack" if event == "cast" else "hand"
    return "graveyard" if event in ("died", "sacrificed", *CARD_EVENTS) else "battlefield"


def usual_words(event: TriggerEvent) -> frozenset[str]:
    """What kind of object an event is about, if the report does not say."""
    return frozenset({"spell"} if event == "cast" else {"card"} if event in CARD_EVENTS else {"creature", "permanent"})


def noun_for(words: frozenset[str], many: bool = False) -> str:
    """What to call an object with these words."""
    kind = words - {"permanent", "card"} or words
    return english.noun(Filter(kind, zone="hand" if "card" in words else "battlefield"), many)


def listening(ctx: Context, event: TriggerEvent) -> list[Listener]:
    """Every ability that needs to know of this event among the heroes' unseen cards."""
    waiting = listeners.watching(ctx, event)
    return waiting + replacements.watching_deaths(ctx) if event == "died" else waiting


def ask_amount(ctx: Context, waiting: list[Listener]) -> int:
    """Asks how much damage, or how many counters, it was, if one of these triggers needs to know."""
    sized = any(
        folding.uses(each.ability).amount and not each.on.grouped and each.on.event in IN_PLACE for each in waiting
    )
    return ctx.ask(Question("How much was it, each time?", 1)) if sized else 0


def cause_of(ctx: Context, event: TriggerEvent, obj: GameObject, amount: int) -> Cause:
    at_horde = event in ("hit player", "attacked", "attacked alone", "unblocked")
    return Cause(obj, obj.count, amount, (HORDE if at_horde else obj.controller,), combat=event == "hit player")


def happened(
    ctx: Context, event: TriggerEvent, stand_ins: Sequence[GameObject], sparing: Sequence[Listener] = ()
) -> None:
    """Sets off everything that triggers on this event for some of the heroes' unseen cards."""
    objects = [replace(obj, zone=zone_after(event), noun=f"that {noun_for(obj.words)}", one="") for obj in stand_ins]
    if event in IN_PLACE:
        amount = ask_amount(ctx, listeners.waiting_for(ctx, event))
        triggers.fire(ctx, event, [cause_of(ctx, event, obj, amount) for obj in objects], sparing=sparing)
    else:
        fire_unseen(ctx, event, objects, sparing=sparing)


def tokens_entered(ctx: Context, token: Card, count: int, hero: Player) -> None:
    """Sets off what triggers on the tokens that the bot has told a hero to make."""
    words = token.words | {"created", *([] if token.mana_value else [COSTLESS])}
    tokens = GameObject(UNSEEN, count, controller=hero, words=words, noun=f"the new {token.name}")
    fire_unseen(ctx, "entered", [tokens])


def spell_copied(ctx: Context, spell: GameObject, count: int, hero: Player) -> None:
    """Sets off what triggers on the copies that the bot has told a hero to make. The type is asked if a card minds."""
    minded = (each.on.what for each in listening(ctx, "copied") if players.includes(ctx, each.frame, each.on.who, hero))
    options = (option for what in minded if isinstance(what, Filter) for option in (what, *what.either))
    words = spell.words | {"spell"}
    for kind in sorted({kind for option in options for kind in option.has & CARD_TYPES}):
        text = f"Is the spell that is copied {english.counted(1, kind)}?"
        if words.isdisjoint(CARD_TYPES) and ctx.ask(Question(text, 1, kind="yes/no")):
            words |= {kind}
    triggers.fire(ctx, "copied", triggers.about([replace(spell, count=count, controller=hero, words=words)]))


def counters_put(ctx: Context, stand_in: GameObject, kind: str, count: int, by: Player) -> None:
    """Sets off what triggers on the counters that the bot has told a hero to put on their cards."""
    cause = Cause(stand_in, stand_in.times, count, (by,), label=kind)
    is_asked_later = stand_in.count and not stand_in.any_number and "got counters" in ctx.watched.remembered
    if is_asked_later or any(any(listeners.matches(ctx, each, cause)) for each in listening(ctx, "got counters")):
        number = stand_in.count or ctx.ask(Question(f"How many undeclared ones get counters ({stand_in.noun})?", 0))
        if number:
            triggers.fire(
                ctx,
                "got counters",
                [replace(cause, obj=replace(stand_in, count=number), times=number * stand_in.times)],
            )


def fire_unseen(
    ctx: Context, event: TriggerEvent, objects: Sequence[GameObject], *, sparing: Sequence[Listener] = ()
) -> None:
    """Fires an event for the heroes' unseen cards, with those that it implies: what is sacrificed also dies."""
    events = IMPLIED.get(event, (event,))
    if event not in ("cast", *CARD_EVENTS):
        objects = _ask_which_are_tokens(ctx, events, objects)
    dead = replacements.of_unseen_deaths(ctx, objects) if "died" in events else []
    triggers.fire(ctx, "buried", triggers.about([obj for obj in dead if "token" not in obj.words]))
    causes = triggers.about(objects)
    if event == "cast":
        causes = [spell_count.for_hero(ctx.game, cause) for cause in causes]
    elif event == "drawn":
        causes = [
            replace(cause, before=ctx.game.turn.count(Tally.CARDS_DRAWN, cause.players[0], cause.times))
            for cause in causes
        ]
    for obj in dead:
        ctx.game.turn.count(Tally.CREATURES_DIED, obj.controller, obj.count if "creature" in obj.words else 0)
    for each in events:
        triggers.fire(ctx, each, triggers.about(dead) if each == "died" else causes, sparing=sparing)


def _minds_tokens(ctx: Context, events: tuple[TriggerEvent, ...], obj: GameObject) -> bool:
    """Whether some trigger on these events treats these permanents differently if they are tokens."""
    hero = obj.controller
    if "died" in events:
        events += ("buried",)
    return any(
        (event == "buried" or (what and "token" in what.lacks and listeners.is_plain(what)))
        and (event != "buried" or each.on.label != "moved")
        and (not what or "creature" not in what.has - obj.words)
        and players.includes(ctx, each.frame, each.on.who, hero)
        and (not what or all(players.includes(ctx, each.frame, who, hero) for who in (what.controller, what.owner)))
        for event in events
        for each in listening(ctx, event)
        if not isinstance(what := each.on.what, Ref)
    )


def _ask_which_are_tokens(
    ctx: Context, events: tuple[TriggerEvent, ...], objects: Sequence[GameObject]
) -> list[GameObject]:
    """Asks how many of the objects were tokens, if that is open and matters, and splits the stand-ins by the answer."""
    vague = [obj for obj in objects if obj.words.isdisjoint(("token", "card", "basic"))]
    if not (vague := [obj for obj in vague if _minds_tokens(ctx, events, obj)]):
        return list(objects)
    told = [obj for obj in objects if obj not in vague]
    heroes = dict.fromkeys(obj.controller for obj in vague)
    several = len({obj.controller for obj in objects}) > 1
    for hero in heroes:
        theirs = [obj for obj in vague if obj.controller == hero]
        whose = f"the hero in seat {hero}'s" if several and hero != TEAM else "the heroes'"
        tokens = ctx.ask(Question(f"Of those {select.total(theirs)} of {whose}, how many were tokens?", 0))
        for obj in theirs:
            some = min(tokens, obj.count)
            told += [replace(obj, count=obj.count - some), replace(obj, count=some, words=obj.words | {"token"})]
            tokens -= some
    return [obj for obj in told if obj.count]
