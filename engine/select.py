"""Finds the objects that rules text names: those the bot knows, and a stand-in for the heroes' unseen ones."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from engine import amounts, english, ids, layers, players, stacks, targets
from engine.abilities import ANY_NUMBER, All, Both, Filter, Limit, Objects, Ref, Some, StatName, Target, Top, Zone
from engine.cards import CARD_TYPES
from engine.play import Play
from engine.state import HORDE, TEAM, UNSEEN, Frame, Game, Ids, Thing
from engine.traits import ALL_COLORS, fits_words, is_creature_type, printed

OPS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


def objects(play: Play, frame: Frame, what: Objects, harmful: bool = True) -> list[Thing]:
    match what:
        case Ref():
            return named(play, frame, what)
        case All():
            if what.filter.controller:
                players.named(play, frame, what.filter.controller, harmful)
            return fitting(play, frame, what.filter) + unseen(play, frame, what.filter)
        case Target():
            return targets.choose(play, frame, what, harmful)
        case Some():
            return targets.some(play, frame, what)
        case Top():
            count = amounts.value(play, frame, what.count)
            owners = players.named(play, frame, what.who, harmful)
            noun = f"the top {'card' if count == 1 else english.counted(count, 'card')} of your library"
            theirs = [Thing(UNSEEN, count, "library", hero, noun=noun) for hero in owners if hero != HORDE and count]
            theirs = [replace(thing, one="card", words=frozenset({"card"})) for thing in theirs]
            return theirs + (cards(play.game, "library", play.game.library[:count]) if HORDE in owners else [])
        case Both():
            found: list[Thing] = []
            for piece in what.parts:
                taken = stacks.serials(found)
                found += [kept for thing in objects(play, frame, piece, harmful) if (kept := _but(thing, taken))]
            return found


def known(things: Iterable[Thing]) -> list[Thing]:
    return [thing for thing in things if thing.card != UNSEEN]


def total(things: Iterable[Thing]) -> int:
    return sum(thing.count for thing in things)


def card_thing(game: Game, card: int, count: int, zone: Zone, hero: int = HORDE) -> Thing:
    traits = printed(game.cards[card])
    words = traits.words | {"spell"} if zone == "stack" else traits.words
    return Thing(card, count, zone, hero, None, words, traits.power, traits.toughness)


def cards(game: Game, zone: Zone, pile: Iterable[int]) -> list[Thing]:
    """Cards as things, in order."""
    return [card_thing(game, card, len(list(run)), zone) for card, run in groupby(pile)]


def in_zone(play: Play, zone: Zone) -> list[Thing]:
    game = play.game
    if zone == "battlefield":
        return layers.board(play).things
    if zone != "stack":
        return [card_thing(game, card, count, zone) for card, count in Counter(getattr(game, zone)).items()]
    return [
        Thing(item.card, item.trigger.times, zone, item.trigger.you, words=frozenset({"ability"}), key=item.key)
        if item.trigger
        else replace(card_thing(game, item.card, item.count, zone), key=item.key)
        for item in game.stack
        if not item.countered and item.stage != "resolving"
    ]


def on_battlefield(play: Play, which: Ids) -> list[Thing]:
    board = layers.board(play)
    return [
        board.thing(permanent) if some == permanent.ids else stacks.some_of(board.thing(permanent), some)
        for permanent in board.rows
        if (some := ids.common(permanent.ids, which))
    ]


def live(play: Play, things: Iterable[Thing]) -> list[Thing]:
    """The things as they are now, if they are still where they were."""
    found = []
    for thing in things:
        if thing.card == UNSEEN:
            found.append(thing)
        elif thing.zone == "battlefield" and thing.permanent:
            now = on_battlefield(play, thing.permanent.ids)
            found += now if thing.times == 1 else [replace(each, times=thing.times) for each in now]
        elif thing.zone == "stack":
            found += [
                replace(now, count=min(now.count, thing.count))
                for now in in_zone(play, "stack")
                if now.key == thing.key
            ]
        elif thing.zone != "gone":
            earlier = total(t for t in found if (t.zone, t.card) == (thing.zone, thing.card))
            if (there := getattr(play.game, thing.zone).count(thing.card) - earlier) > 0:
                found.append(thing if there >= thing.count else stacks.cut(thing, there)[0])
    return found


def bound(play: Play, frame: Frame, ref: Ref) -> list[Thing]:
    """What a reference was bound to, as last seen."""
    source = frame.source
    match ref.name:
        case "self":
            return [_times(source, frame.times // max(source.count, 1))]
        case "that" | "other":
            things = getattr(frame, ref.name)
            each = frame.times if frame.lot else frame.times // max(total(things), 1)
            return [_times(thing, each) for thing in things]
        case "it":
            return [_those(thing) for thing in frame.it]
        case "top":
            return cards(play.game, "library", play.game.library[:1])
        case "rest":
            return list(frame.rest)
        case "exiled":
            return [thing for link in play.game.exiled if link.by == stacks.serial(source) for thing in link.things]
        case "attached":
            now = next(iter(live(play, [source])), source).permanent
            if now and now.attached > 0:
                hosts = on_battlefield(play, ids.one(now.attached))
                return [_times(host, frame.times) for host in hosts] or list(frame.that)
            if source.hero == HORDE and "Aura" not in source.words:
                return []
            noun = f"the permanent that {play.game.cards[source.card].name} is attached to"
            words = frozenset({"permanent"})
            return [Thing(UNSEEN, hero=source.hero or frame.aim or TEAM, words=words, noun=noun, times=frame.times)]


def _those(thing: Thing) -> Thing:
    """The heroes' cards, when they are named a second time."""
    if not thing.one:
        return thing
    kind = Filter(thing.words & CARD_TYPES, zone="hand" if "card" in thing.words else "battlefield")
    noun = f"that {english.noun(kind)}" if thing.count == 1 else f"those {english.noun(kind, many=True)}"
    return replace(thing, noun=noun, one=f"of {noun}" * (thing.count != 1), at_random=False)


def named(play: Play, frame: Frame, ref: Ref) -> list[Thing]:
    return live(play, bound(play, frame, ref))


def last_seen(play: Play, frame: Frame, ref: Ref) -> list[Thing]:
    """For reading: as they are on the battlefield, or else as they last were."""
    return [
        seen
        for thing in bound(play, frame, ref)
        for seen in (thing.zone == "battlefield" and live(play, [thing])) or [thing]
    ]


def fitting(play: Play, frame: Frame, what: Filter, *, counting: bool = False) -> list[Thing]:
    """The known things that fit. For `counting`, those named before count even if they have ceased to exist."""
    pool = (
        known((last_seen if counting else named)(play, frame, what.among)) if what.among else in_zone(play, what.zone)
    )
    if pool and any(not isinstance(limit.amount, int) for limit in what.limits):
        what = replace(what, limits=spelt_out(play, frame, what).limits)
    found = [thing for thing in pool if fits(play, frame, what, thing)]
    if frame.times > 1:
        found = [_times(thing, frame.times) for thing in found]
    if not what.other:
        return found
    itself = last_seen(play, frame, what.shares_with) if what.shares_with else [frame.source]
    if not what.shares_with and what.zone == "battlefield" and not frame.source.permanent:
        itself = known(live(play, frame.it))  # A spell's "other" creatures are those that it has not just named.
        return [kept for thing in found if (kept := _but(thing, stacks.serials(itself)))]
    own, count = stacks.serials(itself), total(itself)
    if not own and what.zone == frame.source.zone:
        return [
            stacks.cut(t, t.count - 1)[0] if t.card == frame.source.card else t
            for t in found
            if t.card != frame.source.card or t.count > 1
        ]
    others = [kept for thing in found if (kept := _but(thing, own))]
    if count > 1:  # Each of a stack is "other" to the rest of it.
        twins = [stacks.some_of(t, some) for t in found if t.permanent and (some := ids.common(t.permanent.ids, own))]
        others += [_times(twin, frame.times - frame.times // count) for twin in twins]
    return others


def fits(play: Play, frame: Frame, what: Filter, thing: Thing) -> bool:
    """Whether a known thing fits. Its zone and "other" are the caller's business."""
    words = thing.words
    if frame.chosen and (frame.chosen in words or "with changeling" in words):
        words |= {"chosen type"}
    if "ability" in words and not any("ability" in option.has for option in (what, *what.either)):
        return False
    if not fits_words(what, words):
        return False
    if what.controller and not players.includes(play, frame, what.controller, thing.hero):
        return False
    if what.name and name(play, thing) != what.name:
        return False
    if what.limits and not all(_within(play, frame, limit, thing) for limit in what.limits):
        return False
    if what.either and not any(fits(play, frame, option, thing) for option in what.either):
        return False
    if what.shares and what.shares_with:
        return any(_shares(play, what.shares, thing, like) for like in known(last_seen(play, frame, what.shares_with)))
    return True


def name(play: Play, thing: Thing) -> str:
    if thing.card == UNSEEN:
        return thing.noun
    return (play.face(thing.permanent) if thing.permanent else play.game.cards[thing.card]).name


def stat(play: Play, thing: Thing, which: StatName, counter: str = "") -> int | None:
    """None if it is one of the heroes' that the bot does not know."""
    if which in ("power", "toughness"):
        size = thing.power if which == "power" else thing.toughness
        return size if thing.card == UNSEEN else size or 0
    if thing.card == UNSEEN:
        return None
    if which == "mana value":
        return play.game.cards[thing.card].mana_value
    if not thing.permanent:
        return 0
    return thing.permanent.damage if which == "damage" else stacks.counters_on(thing.permanent, counter)


def sides(play: Play, frame: Frame, what: Filter) -> tuple[bool, tuple[int, ...]]:
    """Whether the Horde's cards can fit, and whose unseen cards can: some heroes', or the team's."""
    game = play.game
    owners = players.named(play, frame, what.controller or "everyone")
    theirs = players.team(game, owners)
    if what.among:
        among = bound(play, frame, what.among)
        return bool(known(among)), tuple({thing.hero for thing in among if thing.card == UNSEEN})
    horde_only = {"attacking", "blocked"} if game.hordes_turn else {"blocking"}
    if what.has & horde_only or what.zone == "stack" or (what.shares == "name" and frame.you != HORDE):
        theirs = ()
    return HORDE in owners and not (what.has & ({"attacking", "blocking"} - horde_only)), theirs


def unseen(play: Play, frame: Frame, what: Filter) -> list[Thing]:
    """A stand-in for all of the heroes' own cards that fit."""
    return [stand_in(play, frame, what, 0, hero) for hero in sides(play, frame, what)[1]]


def stand_in(play: Play, frame: Frame, what: Filter, count: int, hero: int, *, at_random: bool = False) -> Thing:
    plain = spelt_out(play, frame, what)
    after = " from among them" if what.among else english.place(what)
    if what.shares and what.shares_with:
        like = next(iter(last_seen(play, frame, what.shares_with)), None)
        after = f" sharing a {what.shares} with {name(play, like) if like else 'it'}{after}"
    one, many = english.noun(plain) + after, english.noun(plain, many=True) + after
    other = "other " * (what.other and (hero == frame.you or bool(what.shares)))
    noun = english.counted(count, other + one, other + many) if count else f"all {other}{many}"
    if count == ANY_NUMBER:
        noun, count = (f"any number of {many}", 1) if frame.you != HORDE else (f"all {many}", 0)
        at_random = False
    words = plain.has | {"permanent" if what.zone == "battlefield" else "card"}
    thing = Thing(UNSEEN, count, what.zone, hero, words=words, times=frame.times, noun=noun, at_random=at_random)
    return replace(thing, one=other + one)


def each(thing: Thing) -> Thing:
    """ "each creature", for "all creatures"."""
    return (
        replace(thing, noun=f"each {thing.one}")
        if thing.one and thing.count != 1 and (not thing.count or thing.one.startswith("of "))
        else thing
    )


def spelt_out(play: Play, frame: Frame, what: Filter) -> Filter:
    """The filter with its amounts and chosen type filled in, ready to be said."""

    def filled(words: frozenset[str]) -> frozenset[str]:
        return frozenset(frame.chosen if word == "chosen type" and frame.chosen else word for word in words)

    limits = tuple(replace(limit, amount=amounts.value(play, frame, limit.amount)) for limit in what.limits)
    either = tuple(spelt_out(play, frame, option) for option in what.either)
    return replace(what, has=filled(what.has), lacks=filled(what.lacks), limits=limits, either=either)


def _times(thing: Thing, times: int) -> Thing:
    return thing if thing.times == max(times, 1) else replace(thing, times=max(times, 1))


def _but(thing: Thing, taken: Ids) -> Thing | None:
    if not thing.permanent or not ids.common(thing.permanent.ids, taken):
        return thing
    left = ids.without(thing.permanent.ids, taken)
    return stacks.some_of(thing, left) if left else None


def _within(play: Play, frame: Frame, limit: Limit, thing: Thing) -> bool:
    if limit.stat in ("power", "toughness") and thing.power is None:
        return False
    return bool(OPS[limit.op](stat(play, thing, limit.stat) or 0, amounts.value(play, frame, limit.amount)))


def _shares(play: Play, what: str, a: Thing, b: Thing) -> bool:
    if what == "name":
        return name(play, a) == name(play, b)
    if what == "color":
        return bool(a.words & b.words & ALL_COLORS)
    for one, other in ((a, b), (b, a)):
        if "with changeling" in one.words:
            return any(map(is_creature_type, other.words))
    return any(map(is_creature_type, a.words & b.words))
