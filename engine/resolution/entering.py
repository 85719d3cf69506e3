"""Puts permanents onto the battlefield, and deals creatures round the Fronts (G6)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from engine import oracle
from engine.core import groups, rolls
from engine.core.characteristics import fits_words, printed, printed_size
from engine.core.context import Context
from engine.core.watched import GRANTS_ENTRY
from engine.events import Changed, Entered, LeftByHand
from engine.model import ids
from engine.model.abilities import (
    CRIME,
    IT,
    SELF,
    AnimateLand,
    AsEnters,
    Attach,
    ChooseType,
    Condition,
    Count,
    Die,
    Enchant,
    Filter,
    RuleEffect,
    RuleKind,
    Sacrifice,
    Some,
    Target,
    Who,
    walk,
)
from engine.model.cards import Card
from engine.model.ids import Ids
from engine.model.players import HORDE, Player
from engine.model.rules import MAX_CREATURES, MAX_GROUPS
from engine.queries import amounts, layers, plain_creatures, players, rule_effects, select
from engine.resolution import copies, counters, effects, triggers, zones
from engine.resolution.effects import control
from engine.resolution.heroes import commanders, landfall
from engine.resolution.listeners import Listener
from engine.state.game_state import GameState
from engine.state.objects import GameObject, Mark, Permanent
from engine.state.stack import Frame

_ENTRY: tuple[RuleKind, ...] = ("enters tapped", "enters with")
_CAME_FROM = {"graveyard": Mark.FROM_GRAVEYARD, "hand": Mark.FROM_HAND}
_ON_A_NEW_LAND = (AnimateLand(bare=1), Attach(IT))
_Settled = dict[tuple[GameObject, Condition], bool]  # whether each source's condition holds


class Arrival(Struct):
    """Identical permanents that are about to enter the battlefield."""

    like: Permanent  # its card, controller and state; a Front, if it is not to be dealt one
    count: int
    made: bool = False  # they are tokens or copies that an effect made, and not cards of the deck
    from_hand: bool = False
    from_spell: bool = False  # they are what copies of a spell became, and so are not created (111.12)


def template(card: int, **fields: object) -> Permanent:
    """A permanent with no serial numbers yet, which says in what state new ones are to enter."""
    return replace(Permanent((), 0, "", card), **fields)


def advance_front(game: GameState, seats: int = 1) -> None:
    """Moves the Active Front on by so many seats."""
    if game.fronts.active:
        game.fronts.active = (game.fronts.active - 1 + seats) % game.heroes + 1


def deal_to_fronts(game: GameState, count: int) -> list[tuple[int, int]]:
    """Deals creatures round the Fronts, and returns each Front's share. The Active Front moves once a creature."""
    if not game.fronts.active:
        return [(0, count)]
    each, extra = divmod(count, game.heroes)
    first = game.fronts.active
    advance_front(game, count)
    game.fronts.dealt += count
    fronts = [(first - 1 + n) % game.heroes + 1 for n in range(min(count, game.heroes))]
    return [(front, each + 1 if n < extra else each) for n, front in enumerate(fronts)]


def room_for(ctx: Context, count: int) -> int:
    """How many of these tokens may be made (A10)."""
    game = ctx.game
    room = MAX_CREATURES - ids.size(game.zones.made_tokens)
    if len(game.zones.battlefield) >= MAX_GROUPS:
        groups.merge(game)
        if len(game.zones.battlefield) >= MAX_GROUPS:
            room = 0
    if count > room:
        ctx.remark(f"No more tokens are made: the board holds {MAX_CREATURES:,} of them, or {MAX_GROUPS} tiles.")
    return max(0, min(count, room))


def from_zones(
    ctx: Context,
    objects: Sequence[GameObject],
    like: Permanent,
    controller: Player | None = None,
    *,
    told: bool = False,
) -> list[GameObject]:
    """Moves known cards onto the battlefield, each in the state of `like`. Nothing stops a move the table `told`."""
    buried = not told and bool(rule_effects.of_kind(ctx, "stay buried"))
    able = [
        obj
        for obj in objects
        if obj.zone not in ("battlefield", "gone")
        and (like.copying or _can_enter(ctx.game.cards[obj.card], like))
        and plain_creatures.is_a_card(ctx, obj)
        and not (buried and obj.zone in ("graveyard", "library"))
    ]
    before = ctx.game.snapshot()
    arrivals = []
    for obj in zones.take(ctx, able):
        marks = like.marks
        if (origin := _CAME_FROM.get(obj.zone)) and origin in ctx.watched.words:
            marks |= {origin}
        owner = obj.permanent.owner if obj.permanent else HORDE
        hero = owner if controller is None else controller
        front = like.front if hero == HORDE else 0
        card = _card_under(ctx, obj.card, owner, hero)
        arrivals.append(
            Arrival(replace(like, card=card, controller=hero, owner=owner, front=front, marks=marks), obj.count)
        )
    return enter(ctx, arrivals, before)


def _can_enter(card: Card, like: Permanent) -> bool:
    return bool(card.back) if Mark.TRANSFORMED in like.marks else "permanent" in card.words


def as_played_by(card: Card, player: Player) -> Card:
    """The card as it is read for that side. The Horde pays every cost, and a hero's own business draws no order."""
    hero = player != HORDE
    return card if card.given_abilities or card.plain or card.for_hero == hero else oracle.read(card, hero=hero)


def _card_under(ctx: Context, card: int, owner: Player, controller: Player) -> int:
    """The Horde's cards stay as they are, since they must find their way back to its zones."""
    return card if owner == HORDE else ctx.game.index_of(as_played_by(ctx.game.cards[card], controller))


def found_in_play(ctx: Context, card: Card, count: int, hero: Player) -> Ids:
    """Adds undeclared creatures to a hero's side. They were there before the bot knew, so they do not enter."""
    zones = ctx.game.zones
    new = ((zones.next_serial, zones.next_serial + count),)
    zones.next_serial += count
    marks = frozenset({Mark.UNDECLARED})
    zones.battlefield += (
        template(ctx.game.index_of(card), ids=new, count=count, controller=hero, owner=hero, marks=marks),
    )
    if card.token:
        zones.made_tokens = ids.join(zones.made_tokens, new)
    commanders.identify(ctx)
    return new


def enter(
    ctx: Context, arrivals: Sequence[Arrival], before: GameState | None, sparing: Sequence[Listener] = ()
) -> list[GameObject]:
    """Puts permanents onto the battlefield at the same time, and returns them.

    Effects such as "enters with" read the game as it was `before`. If that is None, the new permanents see each other
    (V5). The triggers in `sparing` have seen them enter already.
    """
    game = ctx.game
    placed: list[Permanent] = []
    shown = []
    for arrival in arrivals:
        if arrival.count and (like := copies.as_it_enters(ctx, arrival.like, arrival.count)):
            arrival = replace(arrival, like=like)
            placed += (pieces := _place(ctx, arrival))
            shown.append((arrival, pieces))
    if not placed:
        return []
    new = ((placed[0].ids[0][0], placed[-1].ids[-1][1]),)
    game.zones.battlefield += tuple(placed)
    commanders.identify(ctx)
    said = len(ctx.events)
    _run_as_they_enter(ctx, placed, choosing=True)
    devours = any(_devours(game.face(each)) for each in placed)
    _replace_entry(ctx, new, before, ("enters tapped",) if devours else _ENTRY)
    _keep_untapped(ctx, new)
    if not ctx.forecast:
        replaced, ctx.events[said:] = ctx.events[said:], []
        _announce(ctx, shown)
        ctx.events += replaced
    outer, ctx.entering = ctx.entering, new
    try:
        _run_as_they_enter(ctx, placed, choosing=False)
        if GRANTS_ENTRY in ctx.watched.rules:
            _run_granted(ctx, new)
    finally:
        ctx.entering = outer
    _keep_untapped(ctx, new)
    if devours:  # What it ate has died this turn, for a card that counts that.
        _replace_entry(ctx, new, before and replace(before, turn=game.turn), ("enters with",))
    entered = select.on_battlefield(ctx, new)
    if any(obj.permanent and obj.permanent.counters for obj in entered):
        _put_first_counters(ctx, entered)
        entered = select.on_battlefield(ctx, new)
    note_legend_rule(ctx, entered)
    causes = [cause for obj in entered for cause in triggers.about([obj], landfall.PLAYED if _was_played(obj) else "")]
    triggers.fire(ctx, "entered", causes, sparing=[*sparing, *landfall.to_spare(ctx, entered)])
    return entered


def _was_played(obj: GameObject) -> bool:
    """Whether it is a land that no effect made, nor put onto a hero's side."""
    return "land" in obj.words and "token" not in obj.words and (obj.controller == HORDE or Mark.CAST in obj.words)


def note_legend_rule(ctx: Context, objects: list[GameObject]) -> None:
    """A hero chooses which of two like legends stays, and may have an undeclared card that lets both."""
    legends = (obj for obj in objects if "legendary" in obj.words and obj.controller != HORDE)
    for (_, name), obj in {(obj.controller, select.name(ctx, obj)): obj for obj in legends}.items():
        like = Filter(frozenset({"legendary"}), controller="you", name=name)
        namesakes = select.fitting(ctx, Frame((), obj), like)
        if select.total([each for each in namesakes if not rule_effects.on_object(ctx, "no legend rule", each)]) > 1:
            ctx.emit(LeftByHand(f"By the legend rule, keep one {name}, and say that any other died.", source=name))


def marks_on_entering(marks: frozenset[Mark]) -> frozenset[Mark]:
    """A spell enters from the stack, and not from the graveyard from which it was cast."""
    was_buried = marks >= {Mark.CAST, Mark.FROM_GRAVEYARD}
    return marks - {Mark.FROM_GRAVEYARD} | {Mark.CAST_FROM_GRAVEYARD} if was_buried else marks


def _place(ctx: Context, arrival: Arrival) -> list[Permanent]:
    """Gives new permanents their serial numbers and Fronts, and returns one group for each Front."""
    game, like = ctx.game, arrival.like
    card = game.face(like)
    if (
        game.rules.activate_late
        or not game.rules.haste
        or "new" in ctx.watched.words
        or (like.controller != HORDE and Mark.CAST in like.marks)
    ):
        like = replace(like, marks=like.marks | {Mark.NEW})
    if Mark.CAST in like.marks:
        like = replace(like, marks=marks_on_entering(like.marks))
    is_created = arrival.made and not arrival.from_spell
    if is_created and "created" in ctx.watched.words:
        like = replace(like, designations=like.designations | {"created"})
    if "planeswalker" in card.words and not groups.counters_on(like, "loyalty"):
        like = groups.with_counters(like, "loyalty", like.x if card.loyalty == "X" else printed_size(card.loyalty))
    if like.controller == HORDE and _counts_lands(card) and not like.x:
        like = replace(like, x=rolls.die(ctx, "its lands"))
    shares = [(0 if like.controller else game.fronts.active, arrival.count)]
    if like.controller == HORDE and "creature" in card.words:
        shares = deal_to_fronts(game, arrival.count)
    if like.front:
        shares = [(like.front, arrival.count)]
    first = game.zones.next_serial
    pieces = []
    for front, count in shares:
        start = game.zones.next_serial
        pieces.append(replace(like, ids=((start, start + count),), count=count, front=front))
        game.zones.next_serial += count
    new = ((first, game.zones.next_serial),)
    game.turn.entered = ids.join(game.turn.entered, new)
    if is_created:
        game.turn.created = ids.join(game.turn.created, new)
    if arrival.made:
        game.zones.made_tokens = ids.join(game.zones.made_tokens, new)
    if arrival.from_hand:
        game.turn.cast_from_hand += new
    return pieces


def _announce(ctx: Context, shown: list[tuple[Arrival, list[Permanent]]]) -> None:
    """Tells the table what has entered, and what of its text they must carry out."""
    for arrival, pieces in shown:
        card = ctx.game.face(arrival.like)
        fronts = tuple((piece.front, piece.count) for piece in pieces if piece.front and "creature" in card.words)
        tapped = any(p.tapped and p.ids[0][0] == pieces[0].ids[0][0] for p in ctx.game.zones.battlefield)
        ctx.emit(Entered(card.name, arrival.count, fronts, arrival.like.controller, arrival.made, tapped))
        for text in card.by_hand:
            ctx.emit(LeftByHand(text, on_entering=True, source=card.name))


def _replace_entry(ctx: Context, new: Ids, before: GameState | None, kinds: tuple[RuleKind, ...]) -> None:
    """Applies "enters tapped" or "enters with counters" to the new permanents."""
    found = [entry for kind in kinds for entry in rule_effects.of_kind(ctx, kind)]
    changes: list[tuple[GameObject, RuleEffect, int]] = []
    for obj in select.on_battlefield(ctx, new) if found else ():
        settled: _Settled = {}
        for rule, frame in found:
            own = rule.what == SELF
            if own and _is_heroes_to_judge(rule, obj):
                continue
            arrived = ids.common(groups.serials([frame.source]), new)
            if rule_effects.covers(ctx, frame, rule.what, obj) and (own or not arrived or not before):
                frame.that = frame.it = (obj,)
                amount = _entry_amount(ctx, frame, rule, before, settled)
                changes.append((obj, rule, amount * rule_effects.copies(rule, frame)))
    if ctx.game.lasting:
        used = {id(rule) for _, rule, _ in changes}
        ctx.game.lasting = tuple(each for each in ctx.game.lasting if not (each.once and id(each.ability) in used))
    for obj, rule, amount in changes:
        if rule.kind == "enters with":
            groups.edit(ctx.game, groups.serials([obj]), partial(groups.with_counters, kind=rule.label, count=amount))
        elif amount and not (ctx.game.rules.unstoppable and obj.controller == HORDE and "creature" in obj.words):
            groups.update(ctx.game, [obj], tapped=True)


def _keep_untapped(ctx: Context, new: Ids) -> None:
    for rule, frame in rule_effects.of_kind(ctx, "enters untapped"):
        covered = [obj for obj in select.on_battlefield(ctx, new) if rule_effects.covers(ctx, frame, rule.what, obj)]
        groups.update(ctx.game, covered, tapped=False)


def _is_heroes_to_judge(rule: RuleEffect, obj: GameObject) -> bool:
    """Whether it is a hero's land that may enter tapped. That bears only on their mana, so they are not asked (H11)."""
    is_own_land = obj.controller != HORDE and "land" in obj.words and "creature" not in obj.words
    return is_own_land and rule.kind == "enters tapped" and rule.condition is not None


def _put_first_counters(ctx: Context, entered: Sequence[GameObject]) -> None:
    """The counters that permanents enter with are put on them all at once, for the cards that add to or watch that."""
    for obj in entered:
        assert obj.permanent
        groups.update(ctx.game, [obj], counters=())
        counters.put_kinds(ctx, select.live(ctx, [obj]), obj.permanent.counters)


def _entry_amount(ctx: Context, frame: Frame, rule: RuleEffect, before: GameState | None, settled: _Settled) -> int:
    """The rule effect's amount as the game stood just before, or 0 if its condition fails.

    A condition that several rules share is `settled` once, since it may take a roll or a question.
    """
    now = ctx.game
    if before:
        ctx.game = replace(before, dice=now.dice, orders=now.orders, cards=now.cards)
    try:
        if rule.condition:
            key = (frame.source, rule.condition)
            if key not in settled:
                settled[key] = amounts.holds(ctx, frame, rule.condition)
            if not settled[key]:
                return 0
        return amounts.value(ctx, frame, rule.amount) if rule.kind == "enters with" else 1
    finally:
        ctx.game = now


def _run_as_they_enter(ctx: Context, placed: list[Permanent], *, choosing: bool) -> None:
    """Those abilities that are `choosing` a creature type come first, since it bears on how a permanent enters."""
    for permanent in placed:
        for ability in _as_enters(ctx.game.face(permanent)):
            is_attached = isinstance(ability, Enchant) and (permanent.attached or permanent.cursed)
            if not is_attached and (ChooseType() in getattr(ability, "effects", ())) == choosing:
                for obj in select.on_battlefield(ctx, permanent.ids):
                    frame = Frame((), obj, ability.text, obj.count, aim=permanent.front, x=permanent.x)
                    _run_as_it_enters(ctx, frame, ability)


def _run_granted(ctx: Context, new: Ids) -> None:
    """Carries out the "as it enters" abilities that other permanents give to the new ones, such as riot."""
    for obj in select.on_battlefield(ctx, new):
        now = layers.characteristics_of(ctx, obj)
        assert obj.permanent and now
        granted = Counter(each for each in now.abilities if isinstance(each, AsEnters))
        granted.subtract(each for each in _as_enters(ctx.game.face(obj.permanent)) if isinstance(each, AsEnters))
        for ability in granted.elements():
            for each in select.live(ctx, [obj]):
                _run_as_it_enters(ctx, Frame((), each, ability.text, each.count, aim=obj.permanent.front), ability)


def _run_as_it_enters(ctx: Context, frame: Frame, ability: AsEnters | Enchant) -> None:
    """Carries out an "as it enters" ability, or finds an Aura something to enchant."""
    if isinstance(ability, AsEnters):
        frame.effects = ability.effects
    elif ability.player and frame.you != HORDE and not (ability.helpful or ctx.game.asking.named_targets):
        return  # The Horde is meant, and at this point it is not targeted.
    elif ability.player:
        for_horde: Who = "you" if ability.helpful else "target opponent"
        for cursed in players.named(
            ctx, frame, for_horde if frame.you == HORDE else "target player", not ability.helpful
        ):
            groups.update(ctx.game, [frame.source], cursed=cursed or None)
            if cursed and frame.you == HORDE and "aimed" in ctx.watched.events:
                triggers.aimed(ctx, replace(frame, number=ctx.game.stack.new_key()), CRIME)
        return
    elif ability.animates and frame.you == HORDE:
        frame.effects = _ON_A_NEW_LAND
    elif ability.helpful and frame.you == HORDE and amounts.is_lands(ability.filter):
        return  # It always has a land for it.
    else:
        own = own_hosts(ctx, ability) if frame.you == HORDE else None
        hosts = own or ability.filter
        hosts = replace(hosts, other=True) if fits_words(hosts, frame.source.words) else hosts  # never itself (303.4d)
        frame.effects = (Attach(Some(hosts) if own else Target(hosts), helpful=ability.helpful),)
        frame.announced = bool(ctx.game.asking.named_targets)
    effects.run_now(ctx, frame)


def own_hosts(ctx: Context, aura: Enchant) -> Filter | None:
    """What the Horde puts a helpful Aura on when it takes its best, and so gives the heroes no present (A7)."""
    if not aura.helpful or ctx.game.rules.choices != "best":
        return None
    return replace(aura.filter, controller=aura.filter.controller or "you")


@lru_cache(maxsize=4096)
def _as_enters(card: Card) -> tuple[AsEnters | Enchant, ...]:
    return tuple(ability for ability in card.abilities if isinstance(ability, AsEnters | Enchant))


@lru_cache(maxsize=4096)
def _devours(card: Card) -> bool:
    """Whether permanents may be sacrificed as it enters."""
    return any(isinstance(node, Sacrifice) for node in walk(_as_enters(card)))


@lru_cache(maxsize=4096)
def _counts_lands(card: Card) -> bool:
    """Whether a static ability needs a die, which is rolled once, as it enters (A9)."""
    return any(
        isinstance(node, Die)
        or (isinstance(node, Count) and amounts.takes_in_lands(node.filter) and node.filter.controller in (None, "you"))
        for node in walk(printed(card).statics)
    )


def give(ctx: Context, objects: Sequence[GameObject], to: Player | None = None) -> None:
    """Changes who controls permanents, by default back to their owners. A creature of the Horde's is dealt a Front."""
    game = ctx.game
    for obj in objects:
        hero = obj.owner if to is None else to
        if obj.controller == hero or not obj.permanent:
            continue
        whose = "the Horde's" if hero == HORDE else f"the hero in seat {hero}'s"
        ctx.emit(Changed(select.name(ctx, obj), obj.count, "becomes", f"{whose} again" if hero == obj.owner else whose))
        triggers.fire(ctx, "acted", triggers.about([obj], "loses control"))
        card, marks = (
            _card_under(ctx, obj.card, obj.owner, hero),
            obj.permanent.marks - {Mark.BORROWED, Mark.UNDECLARED},
        )
        creature = hero == HORDE and "creature" in obj.words
        for front, count in deal_to_fronts(game, obj.count) if creature else [(0, obj.count)]:
            some, obj = groups.cut(obj, count)
            groups.update(game, [some], card=card, controller=hero, front=front, marks=marks, letter="", lender=None)
            groups.edit(game, groups.serials([some]), groups.out_of_combat)
            if "Aura" in some.words:
                control.bring_host_along(ctx, some, hero)
    legends = [obj for obj in objects if "legendary" in obj.words and obj.controller != to]
    note_legend_rule(ctx, select.live(ctx, legends))


def end_loans(ctx: Context, objects: Sequence[GameObject]) -> None:
    """Those of the permanents that are borrowed for the turn will now stay with their controller."""
    serials = groups.serials(obj for obj in objects if Mark.BORROWED in obj.words)
    groups.edit(ctx.game, serials, lambda p: replace(p, marks=p.marks - {Mark.BORROWED}, lender=None))


def return_borrowed(ctx: Context) -> None:
    """Gives each permanent that was taken for the turn back to the player who had it."""
    for obj in select.in_zone(ctx, "battlefield"):
        if obj.permanent and Mark.BORROWED in obj.words:
            end_loans(ctx, [obj])
            give(ctx, select.live(ctx, [obj]), obj.permanent.lender)
