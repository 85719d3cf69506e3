"""Effects that move cards: removal, reanimation, digging, and the stack."""

from __future__ import annotations

from collections import Counter

from msgspec.structs import replace

from engine import abilities as a
from engine import (
    amounts,
    blockers,
    casting,
    dice,
    english,
    entering,
    laws,
    life,
    orders,
    players,
    select,
    stacks,
    targets,
    zones,
)
from engine.effects import tokens
from engine.effects.registry import does
from engine.events import LeftByHand, Revealed
from engine.play import Play
from engine.state import HORDE, UNSEEN, Exiled, Frame, Item, Thing

_PLACES = {"top": "on top of", "bottom": "on the bottom of"}


@does(a.Destroy)
def destroy(play: Play, frame: Frame, effect: a.Destroy) -> None:
    things = _without_lands(frame, select.objects(play, frame, effect.what))
    for thing in things:
        if thing.blocker:
            blockers.destroy(play, thing)
    pattern = "destroy {}" + " (no regeneration)" * effect.no_regeneration
    known = orders.split(play, frame, [t for t in things if not t.blocker], pattern, "died", counted=True)
    orders.became(frame, zones.destroy(play, known, regeneration=not effect.no_regeneration))


def _without_lands(frame: Frame, things: list[Thing]) -> list[Thing]:
    """Land destruction does nothing to the Horde (A9)."""
    return [t for t in things if t.hero != HORDE or "land" not in t.words or "creature" in t.words or t == frame.source]


def _each_players(play: Play, frame: Frame, what: a.Objects, who: tuple[int, ...], harmful: bool) -> list[Thing]:
    """The objects, with each player finding their own."""
    if not isinstance(what, a.Some | a.All):
        return select.objects(play, frame, what, harmful)
    plain = replace(what, filter=replace(what.filter, controller=None))
    if isinstance(plain, a.Some):
        return [thing for player in who for thing in targets.some(play, frame, plain, player)]
    things = [thing for thing in select.fitting(play, frame, plain.filter) if thing.hero in who]
    heroes = players.team(play.game, who)
    return things + [select.stand_in(play, frame, plain.filter, 0, hero) for hero in heroes]


@does(a.Sacrifice)
def sacrifice(play: Play, frame: Frame, effect: a.Sacrifice) -> None:
    who = players.named(play, frame, effect.who)
    things = [t for t in _each_players(play, frame, effect.what, who, True) if t.zone == "battlefield"]
    if isinstance(effect.what, a.Some) and amounts.is_lands(effect.what.filter) and HORDE in who:
        orders.split(play, frame, [thing for thing in things if thing.hero != HORDE], "sacrifice {}", "sacrificed")
        frame.did = True  # It always has another land.
        return
    known = orders.split(play, frame, _without_lands(frame, things), "sacrifice {}", "sacrificed", counted=True)
    orders.became(frame, zones.move(play, known, "graveyard", "sacrificed"))


def _pattern(play: Play, effect: a.Move, things: list[Thing]) -> str:
    if effect.to == "exile":
        return "exile {}" + f" until {play.source} leaves" * effect.until_source_leaves
    if effect.to == "battlefield":
        extras = "".join(f" with {count} {kind} counter{'s' * (count > 1)}" for kind, count in effect.counters)
        return "put {} onto the battlefield" + " tapped" * effect.tapped + extras
    if effect.to == "library":
        if effect.place == "shuffle":
            return "shuffle {} into your library"
        where = f"{effect.depth + 1} cards from the top of" if effect.depth else _PLACES[effect.place]
        return f"put {{}} {where} your library"
    returned = effect.to == "hand" and all(thing.zone != "library" for thing in things)
    return "return {} to your hand" if returned else f"put {{}} into your {effect.to}"


@does(a.Move)
def move(play: Play, frame: Frame, effect: a.Move) -> None:
    what = effect.what
    source_zone = what.filter.zone if isinstance(what, a.All | a.Target | a.Some) else "battlefield"
    harmful = effect.to == "exile" or (source_zone in ("battlefield", "stack") and effect.to != "battlefield")
    harmful = (harmful and not _blinks(frame)) or (effect.yours and frame.you != HORDE)
    if effect.who:
        things = _each_players(play, frame, what, players.named(play, frame, effect.who, harmful), harmful)
    else:
        things = select.objects(play, frame, what, harmful)
    if effect.to == "battlefield":
        _onto_battlefield(play, frame, effect, things)
        return
    for thing in things:
        if thing.blocker:
            blockers.destroy(play, thing, surely=True)
    leaves = any(thing.zone == "battlefield" for thing in things)
    known = orders.split(play, frame, things, _pattern(play, effect, things), "left" if leaves else None, counted=True)
    _forget(frame, things)
    spells = [thing for thing in known if thing.zone == "stack"]
    if frame.source.zone == "stack" and what == a.SELF:
        _redirect(play, frame, effect)
    for spell in spells:
        casting.counter(play, spell, effect.to, surely=True)
    known = [thing for thing in known if thing.zone != "stack"]
    how = zones.how_moved(effect.to, leaves)
    if effect.to == "graveyard" and known and all(thing.zone == "library" for thing in known):
        how = "milled"
    moved = zones.move(play, known, effect.to, how, where=effect.place, depth=effect.depth)
    orders.became(frame, moved)
    own_land = isinstance(what, a.Some) and amounts.is_lands(what.filter) and source_zone == "battlefield"
    frame.did |= own_land and frame.you == HORDE  # It always has another.
    if (effect.linked or effect.until_source_leaves) and frame.it:
        play.game.exiled += (
            Exiled(
                stacks.serial(frame.source),
                tuple(_in_exile(play, thing) for thing in frame.it),
                effect.until_source_leaves,
            ),
        )


def _in_exile(play: Play, thing: Thing) -> Thing:
    if thing.card != UNSEEN:
        return thing
    return replace(thing, zone="exile", noun=f"what {play.source} exiled", one="", at_random=False)


def _blinks(frame: Frame) -> bool:
    return any(isinstance(node, a.Move) and node.to == "battlefield" and node.what == a.IT for node in frame.effects)


def _redirect(play: Play, frame: Frame, effect: a.Move) -> None:
    """A resolving spell moves itself."""
    game = play.game
    if game.stack and game.stack[0].key == frame.source.key and game.stack[0].held and not game.stack[0].copy:
        game.spent += (frame.source.card,) * (effect.to == "hand")
        game.stack = (replace(game.stack[0], held=False), *game.stack[1:])
        zones.move(play, [frame.source], effect.to, where=effect.place, depth=effect.depth)


def _forget(frame: Frame, things: list[Thing]) -> None:
    """Cards that have moved are no longer "the rest"."""
    gone = Counter[int]()
    theirs = any(thing.card == UNSEEN for thing in things)
    for thing in select.known(things) if frame.rest else ():
        gone[thing.card] += thing.count * (thing.zone == "library")
    rest = []
    for thing in frame.rest:
        if thing.card == UNSEEN and theirs:
            thing = replace(thing, noun="the rest of the revealed cards")
        taken = min(thing.count, gone[thing.card])
        gone[thing.card] -= taken
        rest += [replace(thing, count=thing.count - taken)] if thing.count > taken else []
    frame.rest = tuple(rest)


def _onto_battlefield(play: Play, frame: Frame, effect: a.Move, things: list[Thing]) -> None:
    taken = effect.yours and frame.you == HORDE
    if effect.unearth and laws.of_kind(play, "no graveyard abilities"):
        things = []
    pattern = "give {} to the Horde" if taken else _pattern(play, effect, things)
    known = orders.split(play, frame, things, pattern, None if taken else "entered")
    _forget(frame, things)
    hero = frame.you if effect.yours else HORDE
    front = frame.source.permanent.front if frame.source.permanent and hero == HORDE else 0
    attacking = effect.attacking and hero == HORDE
    like = entering.blank(
        0,
        hero=hero,
        tapped=effect.tapped,
        attacking=attacking,
        counters=tuple(sorted(effect.counters)),
        front=front if effect.own_front or attacking else 0,
        marks=frozenset(["unearthed"] * effect.unearth + ["stolen"] * (hero != HORDE)),
    )
    entered = entering.from_zones(play, known, like)
    if taken:
        frame.it = ()
        entered += [new for thing in things if thing.card == UNSEEN for new in tokens.adopt(play, thing, like)]
    for thing in known:
        if thing.zone == "gone" and thing.hero != HORDE and "token" not in thing.words and not taken:
            entered += entering.enter(
                play, [entering.Arrival(replace(like, card=thing.card, hero=thing.hero), 1)], None
            )
    orders.became(frame, entered)


@does(a.Look)
def look(play: Play, frame: Frame, effect: a.Look) -> None:
    game = play.game
    count = amounts.value(play, frame, effect.count)
    who = players.named(play, frame, effect.who)
    found: list[Thing] = []
    seen = 0
    if HORDE in who:
        if not effect.until:
            seen = count
        elif amounts.is_lands(effect.until):
            seen = life.dig(play, count)
        else:
            for thing in select.cards(game, "library", game.library):
                if select.total(found) >= count:
                    break
                if select.fits(play, frame, replace(effect.until, controller=None), thing):
                    found.append(thing := replace(thing, count=min(thing.count, count - select.total(found))))
                seen += thing.count
    cards = game.library[:seen]
    if cards and frame.you != HORDE:  # The Horde's own look shows only in the cards that it then moves.
        play.emit(Revealed(tuple(sorted(play.tally(cards)))))
    elif cards:
        play.remark(f"The Horde looks at {english.counted(len(cards), 'card')} from the top of its library.")
    theirs = []
    for hero in (player for player in who if player != HORDE):
        top = f"the top {'card' if count == 1 else f'{count} cards'} of your library"
        if effect.until:
            wanted = select.stand_in(play, frame, replace(effect.until, zone="command"), count, hero)
            top = f"cards from the top of your library until you reveal {wanted.noun}"
        play.order(hero, f"reveal {top}")
        theirs.append(Thing(UNSEEN, count, "library", hero, noun="the revealed cards"))
    frame.rest = (*select.cards(game, "library", cards), *theirs)
    if effect.until:
        theirs = [replace(thing, noun=f"the card{'s' * (count > 1)} found") for thing in theirs]
    frame.it = (*(found if effect.until else select.cards(game, "library", cards)), *theirs)
    frame.this_way, frame.did = len(cards), bool(frame.it)


@does(a.Shuffle)
def shuffle(play: Play, frame: Frame, effect: a.Shuffle) -> None:
    for player in players.named(play, frame, effect.who):
        if player == HORDE:
            play.game.library = dice.shuffled(play.game, play.game.library)
        else:
            play.order(player, "shuffle your library")


@does(a.Scry)
def scry(play: Play, frame: Frame, effect: a.Scry) -> None:
    """The Horde has no way to judge a card: it keeps them all, or rolls for each."""
    game = play.game
    count = amounts.value(play, frame, effect.count)
    if frame.you != HORDE:
        play.order(frame.you, f"{'surveil' if effect.surveil else 'scry'} {count}")
    elif game.rules.choices == "random":
        top = game.library[:count]
        away = dice.shuffled(game, top)[: play.odds("surveil" if effect.surveil else "scry", len(top), "away", "kept")]
        things = select.cards(game, "library", away)
        zones.move(play, things, "graveyard" if effect.surveil else "library", where="bottom")


@does(a.CounterSpell)
def counter_spell(play: Play, frame: Frame, effect: a.CounterSpell) -> None:
    what = a.OTHER if effect.what == a.THAT and any(t.zone == "stack" for t in frame.other) else effect.what
    things = select.objects(play, frame, what)
    spells = [thing for thing in orders.split(play, frame, things, "counter {}") if thing.zone == "stack"]
    countered = [thing for thing in spells if casting.counter(play, thing, effect.to)]
    orders.became(frame, [replace(thing, zone=effect.to) for thing in countered])


@does(a.CastCards)
def cast_cards(play: Play, frame: Frame, effect: a.CastCards) -> None:
    things = select.objects(play, frame, effect.what, False)
    if frame.you == HORDE:
        for thing in (thing for thing in things if thing.card == UNSEEN):
            play.emit(LeftByHand(f"The Horde may cast {thing.noun} of the heroes'."))
        things = select.known(things)
    things = orders.split(play, frame, things, "you may cast {}")
    things = [thing for thing in things if thing.zone not in ("battlefield", "stack", "gone")]
    _forget(frame, things)
    if frame.you != HORDE:
        entering.from_zones(play, things, entering.blank(0, hero=frame.you, marks=frozenset({"stolen"})))
    else:
        casting.offer(play, [(thing.card, "exile") for thing in zones.take(play, things) for _ in range(thing.count)])


@does(a.CopySpell)
def copy_spell(play: Play, frame: Frame, effect: a.CopySpell) -> None:
    count = min(amounts.value(play, frame, effect.count) * frame.times, 200)
    for thing in select.bound(play, frame, effect.what) if count else ():
        if frame.you != HORDE:
            play.order(frame.you, f"copy {select.name(play, thing)}", times=count)
        elif thing.card == UNSEEN:
            play.emit(LeftByHand(f"The Horde gets a copy of {thing.noun}."))
        else:
            play.game.triggered += tuple(Item(play.key(), thing.card, stage="cast", copy=True) for _ in range(count))
