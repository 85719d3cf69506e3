"""Finds the objects that rules text names. The heroes' unseen cards come as stand-ins, from `stand_ins`."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TypeVar

from msgspec.structs import replace

from engine.core import groups
from engine.core.characteristics import ALL_COLORS, EVERY_TYPE, fits_words, is_creature_type, printed
from engine.core.context import Context
from engine.model import english, ids
from engine.model.abilities import (
    IT,
    SELF,
    All,
    Amount,
    Both,
    Filter,
    Limit,
    Mode,
    Objects,
    Ref,
    Shared,
    Some,
    Stat,
    StatName,
    Target,
    Top,
    Zone,
    walk,
)
from engine.model.cards import CARD_TYPES, Card
from engine.model.ids import Ids
from engine.model.players import HORDE, TEAM, Player
from engine.oracle.phrases.basics.nouns import ITSELF
from engine.queries import amounts, combatants, layers, memory, plain_creatures, players, stand_ins, targets, untargeted
from engine.state.game_state import GameState
from engine.state.objects import COSTLESS, UNSEEN, GameObject, Mark
from engine.state.stack import Frame, StackItem

T = TypeVar("T", bound=GameObject | Player)
OPS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


def find(ctx: Context, frame: Frame, what: Objects, harmful: bool = True) -> list[GameObject]:
    """The objects that a selector means. `harmful` settles the side of a target that could be on either (A7)."""
    match what:
        case Ref():
            return named(ctx, frame, what)
        case All():
            if what.filter.controller:
                players.named(ctx, frame, what.filter.controller, harmful)
            if frame.missed and any(isinstance(node, Stat) and node.of == IT for node in walk(what.filter.limits)):
                return []  # There is no target to compare them with.
            kind = _with_fixed_limits(ctx, frame, what.filter)
            return fitting(ctx, frame, kind) + stand_ins.all_fitting(ctx, frame, kind)
        case Target():
            return [target for target in targets.choose(ctx, frame, what, harmful) if isinstance(target, GameObject)]
        case Some():
            return untargeted.some(ctx, frame, what)
        case Top():
            count = amounts.value(ctx, frame, what.count)
            owners = players.named(ctx, frame, what.who, harmful)
            noun = f"the top {'card' if count == 1 else english.counted(count, 'card')} of your library"
            theirs = [
                GameObject(UNSEEN, count, "library", hero, noun=noun) for hero in owners if hero != HORDE and count
            ]
            theirs = [replace(obj, one="card", words=frozenset({"card"})) for obj in theirs]
            return theirs + (cards(ctx.game, "library", ctx.game.zones.library[:count]) if HORDE in owners else [])
        case Both():
            return list(combined(find(ctx, frame, piece, harmful) for piece in what.parts))


def combined(lists: Iterable[Sequence[T]]) -> Iterator[T | GameObject]:
    """All that is in the lists, with no permanent twice."""
    taken: Ids = ()
    for each in lists:
        for found in each:
            if not isinstance(found, GameObject):
                yield found
            elif kept := without(found, taken):
                yield kept
        taken = ids.join(taken, groups.serials(found for found in each if isinstance(found, GameObject)))


def known(objects: Iterable[GameObject]) -> list[GameObject]:
    """The objects that are not stand-ins."""
    return [obj for obj in objects if obj.card != UNSEEN]


def total(objects: Iterable[GameObject]) -> int:
    """How many objects there are, counting each one of a group."""
    return sum(obj.count for obj in objects)


def card_object(game: GameState, card: int, count: int, zone: Zone, controller: Player = HORDE) -> GameObject:
    """Copies of a card outside the battlefield, with their printed characteristics."""
    characteristics = printed(game.cards[card])
    words = characteristics.words | {"spell"} if zone == "stack" else characteristics.words
    if "{X}" in game.cards[card].cost:
        words |= {"with {X} in its mana cost"}
    if game.cards[card].layout == "adventure":
        words |= {"with an Adventure"}
    return GameObject(card, count, zone, controller, None, words, characteristics.power, characteristics.toughness)


def spell_object(game: GameState, item: StackItem) -> GameObject:
    """A spell on the stack, with its X and its modes. A split card has the words of the halves that were cast."""
    obj = card_object(game, item.card, item.count, "stack", item.controller)
    card, words = game.cards[item.card], obj.words | {*item.modes}
    if halves := _halves_cast(card, words):
        words = (words - card.words).union(*(half.words for half in halves))
    return replace(obj, key=item.key, words=words, x=item.x, kicks=item.kicks)


def _halves_cast(card: Card, words: frozenset[str]) -> list[Card]:
    """The halves that a spell with these words was cast as. There are none unless it is a split card."""
    return [half for half in (card, card.back) if Mode(half.name, ()).note in words] if card.back else []


def cards(game: GameState, zone: Zone, pile: Iterable[int]) -> list[GameObject]:
    """A pile of the Horde's cards as objects, in order. Like cards that lie together are one object."""
    return [card_object(game, card, len(list(run)), zone) for card, run in groupby(pile)]


def with_counter(card: GameObject, kind: str) -> GameObject:
    """An exiled card that has a counter on it."""
    return replace(card, words=card.words | {f"with {kind} counter", "with counter"})


def in_zone(ctx: Context, zone: Zone) -> list[GameObject]:
    """Everything that the bot knows to be in a zone."""
    game = ctx.game
    if zone == "battlefield":
        return layers.board(ctx).objects
    if zone == "exile" and game.zones.exile_counters:
        marked = Counter(game.zones.exile_counters)
        bare = Counter(game.zones.exile) - Counter(card for card, _ in game.zones.exile_counters)
        return [
            *(with_counter(card_object(game, card, count, zone), kind) for (card, kind), count in marked.items()),
            *(card_object(game, card, count, zone) for card, count in bare.items()),
        ]
    if zone != "stack":
        return [card_object(game, card, count, zone) for card, count in Counter(getattr(game.zones, zone)).items()]
    return [
        GameObject(item.card, item.trigger.times, zone, item.trigger.you, words=frozenset({"ability"}), key=item.key)
        if item.trigger
        else spell_object(game, item)
        for item in game.stack.items
        if not item.countered and item.stage != "resolving"
    ]


def on_battlefield(ctx: Context, which: Ids) -> list[GameObject]:
    """The permanents with these serial numbers, as they are now."""
    if not which:
        return []
    board, first, last = layers.board(ctx), which[0][0], which[-1][1]
    ctx.budget.work += len(board.rows) * len(which) // 4
    return [
        board.object_for(p) if some == p.ids else groups.some_of(board.object_for(p), some)
        for p in board.rows
        if p.ids[0][0] < last and first < p.ids[-1][1] and (some := ids.common(p.ids, which))
    ]


def live(ctx: Context, objects: Iterable[GameObject]) -> list[GameObject]:
    """The objects as they are now, leaving out those that are no longer where they were."""
    found = []
    for obj in objects:
        if obj.card == UNSEEN:
            found.append(obj)
        elif obj.zone == "battlefield" and obj.permanent:
            board = layers.board(ctx)
            now = (
                [board.object_for(obj.permanent)]
                if obj.permanent in board.rows
                else on_battlefield(ctx, obj.permanent.ids)
            )
            found += now if obj.times == 1 else [replace(each, times=obj.times) for each in now]
        elif obj.zone == "stack":
            found += [
                replace(now, count=min(now.count, obj.count)) for now in in_zone(ctx, "stack") if now.key == obj.key
            ]
        elif obj.permanent and obj.owner != HORDE:
            away = ids.join(*(some for zone, some in ctx.game.zones.heroes_away if zone == obj.zone))
            found += [groups.some_of(obj, some)] if (some := ids.common(obj.permanent.ids, away)) else []
        elif obj.zone != "gone":
            if obj.permanent and obj.zone == "graveyard":  # A like card that lies there is not this one (400.7).
                if not (stayed := without(obj, ctx.game.zones.left_graveyard)):
                    continue
                obj = stayed
            earlier = total(each for each in found if (each.zone, each.card) == (obj.zone, obj.card))
            if (there := getattr(ctx.game.zones, obj.zone).count(obj.card) - earlier) > 0:
                found.append(obj if there >= obj.count else groups.cut(obj, there)[0])
    return found


def bound(ctx: Context, frame: Frame, ref: Ref) -> list[GameObject]:
    """The objects that a word such as "it" stands for, as they were last seen."""
    source = frame.source
    match ref.name:
        case "self":
            return [_times(source, frame.times // max(source.count, 1))]
        case "that" | "other":
            objects = getattr(frame, ref.name)
            each = frame.times if frame.about_all else frame.times // max(total(objects), 1)
            return [_times(obj, each) for obj in objects]
        case "it":
            return [stand_ins.named_again(obj) for obj in frame.it]
        case "named":
            return [stand_ins.named_again(obj) for obj in dict(frame.named).get(ref.number, ())]
        case "paired":
            now = next(iter(live(ctx, [source])), source).permanent
            return on_battlefield(ctx, ids.one(now.paired)) if now and now.paired else []
        case "top":
            return cards(ctx.game, "library", ctx.game.zones.library[:1])
        case "rest":
            return list(frame.rest)
        case "exiled" | "devoured":
            return [
                obj for link in ctx.game.zones.exile_links if link.by == groups.serial(source) for obj in link.objects
            ]
        case "attached":
            now = next(iter(live(ctx, [source])), source).permanent
            if now and now.attached:
                hosts = on_battlefield(ctx, ids.one(now.attached))
                return [_times(host, frame.times) for host in hosts] or list(frame.that)
            if "Aura" not in source.words and not (now and Mark.ON_UNDECLARED in now.marks):
                return []
            noun = f"the permanent that {ctx.game.cards[source.card].name} is attached to"
            words = frozenset({"permanent"})
            hero = source.controller or Player(frame.aim) or TEAM
            return [GameObject(UNSEEN, controller=hero, words=words, noun=noun, times=frame.times)]


def named(ctx: Context, frame: Frame, ref: Ref) -> list[GameObject]:
    """The objects that a word such as "it" stands for, if they are still where they were."""
    return live(ctx, bound(ctx, frame, ref))


def last_seen(ctx: Context, frame: Frame, ref: Ref) -> list[GameObject]:
    """Like `named`, but an object that has left comes as it last was. This is Magic's last known information."""
    found = []
    for obj in bound(ctx, frame, ref):
        now = live(ctx, [obj]) if obj.zone == "battlefield" else []
        found += now or [obj]
    return found


def fitting(
    ctx: Context, frame: Frame, what: Filter, *, counting: bool = False, guessing: bool = False
) -> list[GameObject]:
    """The known objects that fit. For `counting`, those named before count as last controlled, even if gone."""
    pool = known((last_seen if counting else named)(ctx, frame, what.among)) if what.among else in_zone(ctx, what.zone)
    if counting and what.among:
        pool = [replace(obj, controller=obj.permanent.controller) if obj.permanent else obj for obj in pool]
    elif what.among and what.zone == "graveyard":  # Some may have gone elsewhere instead.
        pool = [obj for obj in pool if obj.zone == "graveyard"]
    ctx.budget.work += 2 * len(pool)
    if pool and what.limits:
        what = _with_fixed_limits(ctx, frame, what)
    found = [obj for obj in pool if fits(ctx, frame, _guessed(ctx, what, obj) if guessing else what, obj)]
    if what.did:
        found = [memory.part_that_did(ctx, frame, what.did, obj) for obj in found]
    if what.in_combat_with:
        found = [combatants.part_against(ctx, frame, what.in_combat_with, obj) for obj in found]
    if frame.times > 1:
        found = [_times(obj, frame.times) for obj in found]
    if not what.other:
        return found
    itself = last_seen(ctx, frame, what.shares_with) if what.shares_with else [frame.source]
    if not what.shares_with and what.zone == "battlefield" and not frame.source.permanent:
        itself = known(live(ctx, frame.it))  # A spell's "other" creatures are those that it has not just named.
        return [kept for obj in found if (kept := without(obj, groups.serials(itself)))]
    own, count = groups.serials(itself), total(itself)
    if not own and what.zone == frame.source.zone:
        return [
            groups.cut(obj, obj.count - 1)[0] if obj.card == frame.source.card else obj
            for obj in found
            if obj.card != frame.source.card or obj.count > 1
        ]
    others = [kept for obj in found if (kept := without(obj, own))]
    if count > 1:  # Each of a group is "other" to the rest of it.
        twins = [
            groups.some_of(obj, some) for obj in found if obj.permanent and (some := ids.common(obj.permanent.ids, own))
        ]
        others += [_times(twin, frame.times - frame.times // count) for twin in twins]
    return others


def _with_fixed_limits(ctx: Context, frame: Frame, what: Filter) -> Filter:
    """The filter with its limits worked out, so that each is asked or rolled for only once."""
    if all(isinstance(limit.amount, int) for limit in what.limits):
        return what
    return replace(what, limits=(*spelt_out(ctx, frame, what).limits, *filter(_own_stat, what.limits)))


def _guessed(ctx: Context, what: Filter, obj: GameObject) -> Filter:
    """What is asked of an object when nobody is asked: a plain creature fits if it could."""
    return plain_creatures.certain_part(ctx, what, obj) if "plain" in obj.words else what


def fits(ctx: Context, frame: Frame, what: Filter, obj: GameObject) -> bool:
    """Whether a known object fits. The caller must check the filter's zone and its "other"."""
    words = obj.words
    if "plain" in words and (certain := plain_creatures.certain_part(ctx, what, obj)) != what:
        return fits(ctx, frame, certain, obj) and plain_creatures.ask_whether(ctx, frame, what, obj)
    if frame.chosen and not words.isdisjoint((EVERY_TYPE, *frame.chosen.split())):
        words |= {"chosen type"}
    if "ability" in words and not any("ability" in option.has for option in (what, *what.either)):
        return False
    if not fits_words(what, words):
        return False
    if what.controller and not players.includes(ctx, frame, what.controller, obj.controller):
        return False
    if what.name and name(ctx, obj) != what.name:
        return False
    if what.limits and not all(_within(ctx, frame, limit, obj) for limit in what.limits):
        return False
    if what.either and not any(fits(ctx, frame, option, obj) for option in what.either):
        return False
    return what.is_by_words or _fits_ties(ctx, frame, what, obj)


def _fits_ties(ctx: Context, frame: Frame, what: Filter, obj: GameObject) -> bool:
    """Whether the object stands to others, and to the turn's events, as the filter asks."""
    if what.owner and not players.includes(ctx, frame, what.owner, players.owner(obj)):
        return False
    if what.did and not memory.part_that_did(ctx, frame, what.did, obj).count:
        return False
    if what.attacks and obj.controller == HORDE and not combatants.attacks(ctx, frame, what, obj):
        return False
    if what.in_combat_with and not combatants.part_against(ctx, frame, what.in_combat_with, obj).count:
        return False
    if what.unlike and fits(ctx, frame, what.unlike, obj):
        return False
    if what.attached_to:
        hosts = on_battlefield(ctx, ids.one(obj.permanent.attached)) if obj.permanent else []
        if not any(is_meant(ctx, frame, what.attached_to, host) for host in hosts):
            return False
    if what.shares and what.shares_with:
        return any(_shares(ctx, what.shares, obj, like) for like in last_seen(ctx, frame, what.shares_with))
    return True


def is_meant(ctx: Context, frame: Frame, what: Ref | Filter, obj: GameObject) -> bool:
    """Whether a word such as "it", or a description, takes in the object or some of its group."""
    if isinstance(what, Filter):
        return fits(ctx, frame, what, obj)
    return bool(obj.permanent and ids.common(serials_meant(ctx, frame, what), obj.permanent.ids))


def serials_meant(ctx: Context, frame: Frame, ref: Ref) -> Ids:
    """The serial numbers that the objects have, or had on the battlefield."""
    return ids.join(*(obj.permanent.ids for obj in bound(ctx, frame, ref) if obj.permanent))


def name(ctx: Context, obj: GameObject) -> str:
    if obj.card == UNSEEN:
        return obj.noun
    return (ctx.game.face(obj.permanent) if obj.permanent else ctx.game.cards[obj.card]).name


def stat(ctx: Context, obj: GameObject, which: StatName, counter: str = "") -> int | None:
    """A number such as the object's power. It is None for a card of the heroes' whose number the bot does not know."""
    if which in ("power", "toughness"):
        obj = _with_real_size(ctx, obj, which)
        size = obj.power if which == "power" else obj.toughness
        if obj.card != UNSEEN and not obj.permanent and (defined := _defined_size(ctx.game.cards[obj.card], which)):
            return amounts.signed(ctx, Frame((), replace(obj, count=1)), defined)
        return size if obj.card == UNSEEN or "plain" in obj.words else size or 0
    if obj.card == UNSEEN:
        return 0 if which == "mana value" and obj.words & {"land", COSTLESS} else None
    if which == "mana value":
        card = ctx.game.face(obj.permanent) if obj.permanent and obj.permanent.copying else ctx.game.cards[obj.card]
        if not card.mana_value_known:
            return None
        halves = _halves_cast(card, obj.words) if card.layout == "split" and not obj.permanent else []
        return sum(half.mana_value + obj.x * half.cost.count("{X}") for half in halves or [card])  # A spell has an X.
    if not obj.permanent:
        return 0
    if which == "kinds of counter":
        return len(obj.permanent.counters)
    return obj.permanent.damage if which == "damage" else groups.counters_on(obj.permanent, counter)


def _with_real_size(ctx: Context, obj: GameObject, which: StatName) -> GameObject:
    """The object with no guess in this number. If it rests on a count of a hero's cards, they are asked (H10)."""
    if obj.controller == HORDE or obj.zone != "battlefield" or not obj.permanent:
        return obj
    needs = layers.board(ctx).needs_about(obj.permanent.ids)
    questions = [need.question for need in needs if which == "power" or not need.only_power]
    for question in questions:
        if not any(known.still_answers(question) for known in ctx.game.asking.known):
            ctx.recall(question)
    return next(iter(live(ctx, [obj])), obj) if questions else obj


@lru_cache(maxsize=4096)
def _defined_size(card: Card, which: str) -> Amount | None:
    """The count that a star in a card's size stands for, in any zone. One that rests on other sizes is left out."""
    own = (static for static in printed(card).statics if static.what == SELF and not static.condition)
    sizes = (getattr(static.change, f"base_{which}") for static in own)
    return next((size for size in sizes if size and not any(map(is_a_size, walk(size)))), None)


def is_a_size(node: object) -> bool:
    """Whether this piece of rules text reads a power or a toughness."""
    return isinstance(node, Stat | Limit) and node.stat in ("power", "toughness")


def sides(ctx: Context, frame: Frame, what: Filter) -> tuple[bool, tuple[Player, ...]]:
    """Whether the Horde's cards can fit, and whose unseen cards can: some heroes', or the team's."""
    game = ctx.game
    owners = players.named(ctx, frame, what.controller or what.owner or "everyone")
    if what.shares == "controller" and what.shares_with:
        owners = tuple(dict.fromkeys(obj.controller for obj in bound(ctx, frame, what.shares_with)))
    theirs = players.team(game, owners)
    if what.among:
        among = bound(ctx, frame, what.among)
        return bool(known(among)), tuple({obj.controller for obj in among if obj.card == UNSEEN and theirs})
    horde_only = hordes_part_in_combat(ctx)
    if (
        what.has & horde_only
        or what.in_combat_with
        or what.zone == "stack"
        or _is_only_the_hordes_name(ctx, frame, what)
    ):
        theirs = ()
    if isinstance(what.attached_to, Ref) and all(
        obj.controller == HORDE for obj in bound(ctx, frame, what.attached_to)
    ):
        theirs = ()  # The heroes declare what they attach to the Horde's permanents.
    the_hordes_own = what.owner == "you" and frame.you == HORDE  # The bot knows where all its cards are.
    if (the_hordes_own or all_known(ctx, what)) and not fitting(ctx, frame, what, guessing=True):
        theirs = ()
    return HORDE in owners and not (what.has & ({"attacking", "blocking"} - horde_only)), theirs


def hordes_part_in_combat(ctx: Context) -> set[str]:
    """The words of combat that only the Horde's creatures can have in this turn."""
    return {"attacking", "blocked"} if ctx.game.turn.is_hordes else {"blocking"}


def _is_only_the_hordes_name(ctx: Context, frame: Frame, what: Filter) -> bool:
    """Whether a hero's card asks for the name of a real card of the Horde's, which no hero is taken to have."""
    if what.shares != "name" or frame.you == HORDE:
        return False
    likes = bound(ctx, frame, what.shares_with) if what.shares_with and what.zone == "battlefield" else []
    return all(obj.owner == HORDE and obj.card != UNSEEN and "token" not in obj.words for obj in likes)


def all_known(ctx: Context, what: Filter) -> bool:
    """Whether no unseen card can fit: it is about attackers, and the heroes have just named all of theirs."""
    game = ctx.game
    return "attacking" in what.has and game.turn.step == "heroes first strike" and not game.combat.undeclared_damage


def spelt_out(ctx: Context, frame: Frame, what: Filter) -> Filter:
    """The filter with its amounts and chosen type filled in, ready to be said."""

    def filled(words: frozenset[str], joint: str) -> frozenset[str]:
        return (
            words - {"chosen type"} | {joint.join(frame.chosen.split())}
            if frame.chosen and "chosen type" in words
            else words
        )

    limits = tuple(
        replace(limit, amount=amounts.value(ctx, frame, limit.amount)) for limit in what.limits if not _own_stat(limit)
    )
    either = tuple(spelt_out(ctx, frame, option) for option in what.either)
    return replace(what, has=filled(what.has, " or "), lacks=filled(what.lacks, ", non-"), limits=limits, either=either)


def _times(obj: GameObject, times: int) -> GameObject:
    """The object, as reached by so many resolutions."""
    times = times if times > 0 else 1
    return obj if obj.times == times else replace(obj, times=times)


def without(obj: GameObject, taken: Ids) -> GameObject | None:
    """What is left of a group without these serial numbers, or None if nothing is."""
    if not obj.permanent or not ids.common(obj.permanent.ids, taken):
        return obj
    left = ids.without(obj.permanent.ids, taken)
    return groups.some_of(obj, left) if left else None


def _own_stat(limit: Limit) -> StatName | None:
    """The number of the object's own with which the limit compares it, if it is of that kind."""
    return limit.amount.stat if isinstance(limit.amount, Stat) and limit.amount.of == ITSELF else None


def _within(ctx: Context, frame: Frame, limit: Limit, obj: GameObject) -> bool:
    if limit.stat in ("power", "toughness") and obj.power is None:
        return False
    number = stat(ctx, obj, limit.stat) or 0
    bound = (stat(ctx, obj, own) or 0) if (own := _own_stat(limit)) else amounts.value(ctx, frame, limit.amount)
    return number % 2 == bound if limit.op == "parity" else bool(OPS[limit.op](number, bound))


def _shares(ctx: Context, what: Shared, a: GameObject, b: GameObject) -> bool:
    if what == "controller":
        return a.controller == b.controller
    if b.card == UNSEEN:
        return False
    if what == "name":
        was_that_spell = b.zone == "stack" and a.card == b.card and {Mark.CLONED, Mark.NEW} <= a.words
        return was_that_spell or name(ctx, a) == name(ctx, b)
    if what == "mana value":
        return stat(ctx, a, what) == stat(ctx, b, what)
    if what in ("color", "card type"):
        return bool(a.words & b.words & (ALL_COLORS if what == "color" else CARD_TYPES))
    for one, other in ((a, b), (b, a)):
        if EVERY_TYPE in one.words:
            return any(map(is_creature_type, other.words))
    return any(map(is_creature_type, a.words & b.words))
