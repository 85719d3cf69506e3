"""Finds the abilities that an event sets off."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from engine import amounts, effects, english, folding, ids, laws, layers, players, select, stacks
from engine.abilities import SELF, Event, Filter, If, Linger, On, Ref, Triggered
from engine.play import Play
from engine.rules import MAX_AMOUNT
from engine.state import TEAM, UNSEEN, Frame, Item, Lingering, Question, Thing
from engine.traits import printed

ANYWHERE = ("cast", "buried", "milled", "discarded")  # a card's triggers on these work in any zone
IMPLIED: dict[Event, tuple[Event, ...]] = {
    "sacrificed": ("sacrificed", "died", "left"),
    "died": ("died", "left"),
    "discarded": ("discarded", "buried"),
    "milled": ("milled", "buried"),
}


class Cause(NamedTuple):
    thing: Thing | None
    times: int = 1  # how often it happened, over the whole thing
    amount: int = 0
    players: tuple[int, ...] = ()
    other: Thing | None = None
    combat: bool = False
    label: str = ""
    before: int = 0  # how many the player had cast or drawn this turn


class Listener(NamedTuple):
    ability: Triggered
    on: On
    frame: Frame
    held: Lingering | None = None


def about(things: Sequence[Thing], label: str = "") -> list[Cause]:
    return [Cause(thing, thing.count, players=(thing.hero,), label=label) for thing in things]


def listeners(play: Play, event: str, board: layers.Board | None = None) -> list[Listener]:
    game = play.game
    board = board or layers.board(play)
    found = [
        Listener(ability, on, board.frame(permanent))
        for permanent, ability, on in board.listeners.get(event, ())
        if on.what != SELF or event not in ANYWHERE
    ]
    for held in game.lingering:
        if isinstance(held.ability, Triggered):
            found += [Listener(held.ability, on, copy(held.frame), held) for on in held.ability.on if on.event == event]
    if (
        game.graveyard
        and (restless := play.survey.restless.get(event))
        and not laws.of_kind(play, "no graveyard abilities")
    ):
        for card, ability, on in restless:
            if count := game.graveyard.count(card):
                found.append(Listener(ability, on, Frame((), select.card_thing(game, card, count, "graveyard"))))
    return found


def step(play: Play, event: Event, whose: tuple[int, ...]) -> None:
    fire(play, event, [Cause(None, players=whose)])


def fire(play: Play, event: Event, causes: Sequence[Cause], board: layers.Board | None = None) -> None:
    """Notes each trigger. `board` is the one from before, for an event that looks back in time."""
    if not causes or event not in play.survey.events:
        return
    listening = listeners(play, event, board)
    if event in ANYWHERE:
        listening += _own(play, event, causes)
    if not listening:
        return
    for law, frame in laws.of_kind(play, "no triggers", board):
        if law.label == event:
            causes = [c for c in causes if not (c.thing and laws.covers(play, frame, law.what, c.thing))]
    for listener in listening:
        if play.echo and event in ("buried", "milled") and folding.uses(listener.ability).mills:
            continue  # V11
        hits = [hit for cause in causes for hit in _hits(play, listener, cause)]
        if what := listener.on.other:
            hits = [hit for hit in hits if hit[1].other and _other_fits(play, listener.frame, what, hit[1].other)]
        set_off(play, listener, hits, board)


def _own(play: Play, event: Event, causes: Sequence[Cause]) -> Iterator[Listener]:
    for thing in (cause.thing for cause in causes if cause.thing and cause.thing.card != UNSEEN):
        for ability in printed(play.game.cards[thing.card]).triggers:
            for on in ability.on:
                mute = event != "cast" and laws.of_kind(play, "no graveyard abilities")
                if on.event == event and on.what == SELF and not mute:
                    yield Listener(ability, on, Frame((), thing, aim=play.game.active_front, x=thing.x))


def is_plain(what: Filter) -> bool:
    """Whether it asks no more of an unseen card than the words that the bot has for it, or can ask for."""
    return not (what.lacks - {"token"} or what.either or what.limits or what.name or what.shares)


def _seen_to_fit(play: Play, frame: Frame, what: Filter, thing: Thing) -> bool:
    if thing.card == UNSEEN and not is_plain(what) and "named" not in thing.words:
        return False
    return select.fits(play, frame, what, thing)


def _hits(play: Play, listener: Listener, cause: Cause) -> Iterator[tuple[Thing, Cause]]:
    """Which of the source's stack see the cause, with `times` as the triggers of them all."""
    on, frame, thing = listener.on, listener.frame, cause.thing
    source = frame.source
    label = on.label or ("each source" if on.other else "at once") * (on.event == "damaged" and cause.combat)
    if (label and label != cause.label) or (on.combat is not None and on.combat != cause.combat):
        return
    if on.who != "everyone":
        meant = tuple(player for player in cause.players if players.includes(play, frame, on.who, player))
        if not meant:
            return
        cause = cause._replace(players=meant)
    if on.nth:
        if not cause.before < on.nth <= cause.before + cause.times:
            return
        cause = cause._replace(times=1, thing=thing and stacks.cut(thing, 1)[0])
        thing = cause.thing
    if thing is None or on.what is None:
        yield source, cause._replace(times=cause.times * source.count)
        return
    own = thing.permanent.ids if thing.permanent else ()
    each = max(1, cause.times // max(thing.count, 1))
    if isinstance(on.what, Ref):
        if thing is source:
            yield source, cause
            return
        named = source.permanent.ids if on.what == SELF and source.permanent else ()
        if on.what.name == "attached" and source.permanent:
            named = ids.one(source.permanent.attached)
        elif on.what != SELF:
            named = stacks.serials(select.bound(play, frame, on.what))
        if some := ids.common(own, named):
            thing = stacks.some_of(thing, some)
            sources = 1 if on.what == SELF else source.count
            yield thing if on.what == SELF else source, cause._replace(thing=thing, times=thing.count * each * sources)
        return
    if not _seen_to_fit(play, frame, on.what, thing):
        return
    twins = ids.common(own, source.permanent.ids) if source.permanent else ()
    if not twins:
        yield source, cause._replace(times=cause.times * source.count)
        return
    # The source is among them: it may now be elsewhere, and is not "another" to itself.
    assert source.permanent
    inside, seen = stacks.some_of(thing, twins), thing.count - on.what.other
    if seen:
        rest = ids.without(own, twins)
        that = stacks.some_of(thing, rest) if on.what.other and inside.count == 1 else thing
        yield inside, cause._replace(thing=that, times=inside.count * seen * each)
    if outside := ids.without(source.permanent.ids, twins):
        yield stacks.some_of(source, outside), cause._replace(times=cause.times * ids.size(outside))


def _other_fits(play: Play, frame: Frame, what: Filter, thing: Thing) -> bool:
    if what.zone == "stack" and thing.zone != "stack" and "spell" not in thing.words:
        return False
    if thing.card != UNSEEN or "named" in thing.words or not thing.blocker:
        return _seen_to_fit(play, frame, what, thing)
    # Of a blocker the bot has a size and keywords, at most.
    if what.has & {"planeswalker", "instant", "sorcery", "battle"}:
        return False
    seen = all(word in thing.words or word.startswith("with ") for word in what.has | what.lacks)
    sized = thing.power is not None and all(limit.stat in ("power", "toughness") for limit in what.limits)
    if seen and not what.either and (sized or not what.limits):
        return select.fits(play, frame, what, thing)
    kind = english.counted(1, english.noun(select.spelt_out(play, frame, what)))
    likely = what.has <= thing.words and not (what.either or what.limits)
    return bool(play.ask(Question(f"Is {thing.noun} {kind}?", int(likely), kind="yes/no")))


def set_off(play: Play, listener: Listener, hits: list[tuple[Thing, Cause]], board: layers.Board | None = None) -> None:
    if not hits:
        return
    game, ability = play.game, listener.ability
    uses = folding.uses(ability)
    frames: dict[object, Frame] = {}
    if uses.player and uses.weighs and not listener.on.grouped:  # Each hero's upkeep is their own.
        hits = [(source, cause._replace(players=(p,))) for source, cause in hits for p in cause.players] or hits
    for source, cause in hits:
        thing = (cause.thing,) if cause.thing and uses.that else ()
        other = (cause.other,) if cause.other and uses.other else ()
        who = cause.players if uses.player else ()
        amount = cause.amount if uses.amount else 0
        hurt = cause.players if listener.on.event == "hit player" else ()
        key: object = (source.permanent or source, hurt) if listener.on.grouped else (source, thing, other, who, amount)
        frame = frames.get(key)
        if frame is None:
            frame = frames[key] = copy(listener.frame)
            frame.source, frame.times, frame.other, frame.that_many = source, 0, other, 0
            frame.that = () if thing else frame.that
            what = listener.on.what
            frame.pairing = "same" if what == SELF else "others" if isinstance(what, Filter) and what.other else "all"
            frame.players = who or frame.players
        if listener.on.grouped:
            frame.times, frame.lot = source.count, True
            frame.that += thing
            frame.that_many += cause.times * (cause.amount or 1) // (source.count if listener.on.what != SELF else 1)
        else:
            frame.times += cause.times
            frame.that, frame.that_many = thing or frame.that, amount
    for frame in frames.values():
        frame.effects, frame.folded = ability.effects, False
        frame.echo = listener.on.event in ("buried", "milled")
        if listener.held:
            frame.times = (1 if listener.held.once else frame.times // frame.source.count) * listener.held.frame.times
        if _allowed(play, listener, frame):
            more = laws.on_thing(play, "more triggers", frame.source, board)
            extra = sum(
                amounts.value(play, f, law.amount) * f.source.count
                for law, f in more
                if law.label in ("", listener.on.event)
            )
            frame.times = min(frame.times * (1 + extra), MAX_AMOUNT)
            if listener.on.event == "hit creature" and all(isinstance(effect, Linger) for effect in ability.effects):
                effects.run_now(play, frame)  # It must be watching before the creature dies of it.
                continue
            play.steps += 1
            game.triggered += (Item(play.key(), frame.source.card, trigger=frame, text=ability.text),)
            if listener.held and listener.held.once:
                game.lingering = tuple(held for held in game.lingering if held is not listener.held)
                return


def _allowed(play: Play, listener: Listener, frame: Frame) -> bool:
    ability = listener.ability
    if ability.condition:
        frame.effects = (If(ability.condition, ability.effects),)
        with play.quietly():
            if not amounts.holds(play, frame, ability.condition) and not play.unsure:
                return False
    if ability.once_a_turn and frame.source.permanent:
        used = f"turn: {ability.text[:40]}"
        if any(used in seen.words for seen in (frame.source, *select.live(play, [frame.source]))):
            return False
        stacks.mark(play.game, [frame.source], used)
        frame.times = frame.source.count
    return frame.times > 0


def oldest_first(items: tuple[Item, ...]) -> list[Item]:
    """Triggers in the order of resolving (A8), then any spells that turned up."""
    return sorted(items, key=lambda item: (not item.trigger, stacks.serial(item.trigger.source) if item.trigger else 0))


def unseen(play: Play, event: Event, things: Sequence[Thing]) -> None:
    """Something happened to the heroes' own cards, with all that it implies."""
    events = IMPLIED.get(event, (event,))
    if event not in ("cast", "drawn", "discarded", "milled") and _minds_tokens(play, events):
        things = _tell_tokens(play, things)
        fire(play, "buried", about([t for t in things if "token" not in t.words] if "died" in events else []))
    causes = about(things)
    if event in ("cast", "drawn"):
        counted = "spells cast" if event == "cast" else "cards drawn"
        causes = [cause._replace(before=play.note(counted, cause.players[0], cause.times)) for cause in causes]
    for thing in things if "died" in events else ():
        play.note("creatures died", thing.hero, thing.count * ("creature" in thing.words))
    for each in events:
        fire(play, each, causes)


def _minds_tokens(play: Play, events: tuple[Event, ...]) -> bool:
    """Whether a card that watches the heroes tells their tokens from their cards."""
    return any(
        (event == "buried" or (what and "token" in what.lacks and is_plain(what)))
        and players.includes(play, each.frame, each.on.who, TEAM)
        and (not what or players.includes(play, each.frame, what.controller, TEAM))
        for event in {*events, *["buried"] * ("died" in events)} & play.survey.events
        for each in listeners(play, event)
        if not isinstance(what := each.on.what, Ref)
    )


def _tell_tokens(play: Play, things: Sequence[Thing]) -> list[Thing]:
    vague = [thing for thing in things if thing.words.isdisjoint(("token", "named"))]
    told = [thing for thing in things if thing not in vague]
    tokens = (
        play.ask(Question(f"Of those {select.total(vague)} of the heroes', how many were tokens?", 0)) if vague else 0
    )
    for thing in vague:
        some = min(tokens, thing.count)
        told += [replace(thing, count=thing.count - some), replace(thing, count=some, words=thing.words | {"token"})]
        tokens -= some
    return [thing for thing in told if thing.count]


def targeted(play: Play, things: list[Thing], by: int, *, spell: bool = True) -> None:
    if "targeted" in play.survey.events:
        words = frozenset({"spell" if spell else "an ability", "named"})
        other = Thing(UNSEEN, zone="stack", hero=by, noun="that spell or ability", words=words)
        permanents = [thing for thing in select.known(things) if thing.zone == "battlefield"]
        fire(play, "targeted", [cause._replace(players=(by,), other=other) for cause in about(permanents)])
