"""Moves cards between zones. Replacement effects apply first, then the cards move together, then abilities trigger."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from engine.core import dice, groups, rolls
from engine.core.context import Context
from engine.events import Changed, How, Moved
from engine.model import ids
from engine.model.abilities import EXILED_IF_IT_LEAVES, Node, TriggerEvent, Zone, walk_own
from engine.model.cards import CARD_TYPES
from engine.model.players import HORDE, Player
from engine.queries import layers, plain_creatures, rule_effects, select
from engine.resolution import counters, entering, listeners, replacements, triggers
from engine.resolution.listeners import Cause
from engine.state.game_state import GameState
from engine.state.objects import UNSEEN, GameObject, Mark, Permanent
from engine.state.stack import StackItem
from engine.state.turn import Tally

Where = Literal["top", "bottom", "shuffle"]
_ONLY_TO_EXILE = (Mark.UNEARTHED, EXILED_IF_IT_LEAVES)
_EVENTS: dict[How, TriggerEvent] = {"sacrificed": "sacrificed", "discarded": "discarded", "milled": "milled"}


def take(ctx: Context, objects: Sequence[GameObject], *, noticed: bool = True) -> list[GameObject]:
    """Lifts objects out of their zones. Tokens that were made, and the heroes' own cards, come out as "gone".

    Unless it is `noticed`, nothing triggers on their leaving the graveyard.
    """
    game = ctx.game
    leaving = groups.serials(objects)
    groups.edit(game, leaving, lambda _: None)
    for partner in [obj.permanent.paired for obj in objects if obj.zone == "battlefield" and obj.permanent]:
        if partner:  # It is free at once, and so can pair with one that comes straight back.
            groups.edit(game, ids.one(partner), groups.unpaired)
    lifted = []
    piles: dict[Zone, list[int]] = defaultdict(list)
    for obj in objects:
        permanent = obj.permanent
        if obj.zone == "battlefield" and permanent:
            made = ids.common(permanent.ids, game.zones.made_tokens)
            if made:
                lifted.append(replace(groups.some_of(obj, made), zone="gone"))
            if real := ids.without(permanent.ids, made):
                lifted.append(groups.some_of(obj, real))
        elif permanent and permanent.owner != HORDE:
            lifted.append(obj)
            away = ((zone, ids.without(some, permanent.ids)) for zone, some in game.zones.heroes_away)
            game.zones.heroes_away = tuple(entry for entry in away if entry[1])
            ctx.doubt_unseen_counts()
        else:
            lifted.append(obj)
            if obj.zone != "stack" and obj.zone != "gone":
                piles[obj.zone] += [obj.card] * obj.count
            if permanent and obj.zone == "graveyard":
                game.zones.left_graveyard = ids.join(game.zones.left_graveyard, ids.oldest(permanent.ids, obj.count))
    game.zones.made_tokens = ids.without(game.zones.made_tokens, leaving)
    for zone, cards in piles.items():
        setattr(game.zones, zone, _without(getattr(game.zones, zone), cards, from_end=zone != "library"))
    if game.zones.exile_counters and "exile" in piles:
        _drop_exile_counters(game, [obj for obj in objects if obj.zone == "exile"])
    if noticed and "left graveyard" in ctx.watched.events:
        triggers.fire(ctx, "left graveyard", triggers.about([obj for obj in objects if obj.zone == "graveyard"]))
    return lifted


def _drop_exile_counters(game: GameState, taken: list[GameObject]) -> None:
    counters = Counter(game.zones.exile_counters)
    for card, kind in counters:
        gone = sum(obj.count for obj in taken if obj.card == card and f"with {kind} counter" in obj.words)
        counters[card, kind] = min(counters[card, kind] - gone, game.zones.exile.count(card))
    game.zones.exile_counters = tuple(counters.elements())


def _without(zone: tuple[int, ...], cards: list[int], from_end: bool) -> tuple[int, ...]:
    if not from_end and zone[: len(cards)] == tuple(cards):
        return zone[len(cards) :]
    pile = list(reversed(zone) if from_end else zone)
    for card in cards:
        pile.remove(card)
    return tuple(reversed(pile) if from_end else pile)


def put(game: GameState, cards: Sequence[int], to: Zone, where: Where = "top", depth: int = 0) -> None:
    """Adds cards to a zone other than the battlefield. Nothing is replaced, shown or triggered."""
    if to != "library":
        setattr(game.zones, to, (*getattr(game.zones, to), *cards))
    elif where == "top":
        game.zones.library = (*game.zones.library[:depth], *cards, *game.zones.library[depth:])
    elif where == "bottom":
        game.zones.library = (*game.zones.library, *cards)
    else:
        game.zones.library = dice.shuffled(game, (*game.zones.library, *cards))


def how_moved(to: Zone, from_battlefield: bool) -> How:
    """What players call a move that has no verb of its own."""
    return "exiled" if to == "exile" else "bounced" if to == "hand" and from_battlefield else "moved"


def with_real_sizes(ctx: Context, objects: Sequence[GameObject], text: tuple[Node, ...]) -> list[GameObject]:
    """The objects with no guess in their sizes, if the rules text will read those. It may be too late to ask then."""
    if not any(map(select.is_a_size, walk_own(text))):
        return list(objects)
    theirs = [obj for obj in select.known(objects) if obj.zone == "battlefield" and obj.controller != HORDE]
    layers.learn_sizes(ctx, theirs)
    return [new for obj in objects for new in (select.live(ctx, [obj]) if obj in theirs else [obj])]


def move(
    ctx: Context,
    objects: Sequence[GameObject],
    to: Zone,
    how: How = "moved",
    *,
    where: Where = "top",
    depth: int = 0,
) -> list[GameObject]:
    """Moves known objects to any zone but the battlefield, and returns them as they are there.

    Spells must already have been taken off the stack.
    """
    if not objects:
        return []
    game = ctx.game
    if any(obj.controller != HORDE for obj in objects) and layers.board(ctx).needs:
        events: tuple[TriggerEvent, ...] = ("died", "left", "sacrificed") if to == "graveyard" else ("left",)
        waiting = (each for event in events for each in listeners.waiting_for(ctx, event))
        text = tuple(part for each in waiting for part in (each.on, *each.ability.resolution))
        objects = with_real_sizes(ctx, objects, text)
    before = layers.board(ctx)
    was_on_battlefield = groups.serials(objects)
    _see_last(ctx, was_on_battlefield)
    moved, left, died, buried, exiled, replaced = [], [], [], [], [], []
    piles: dict[tuple[Zone, Where], list[int]] = defaultdict(list)
    names: dict[tuple[Zone, Player, How], dict[str, int]] = defaultdict(lambda: defaultdict(int))
    fallen_lords: list[GameObject] = []
    for obj in take(ctx, objects):
        permanent = bool(obj.permanent and ids.common(obj.permanent.ids, was_on_battlefield))
        zone, place = "exile" if permanent and not obj.words.isdisjoint(_ONLY_TO_EXILE) else to, where
        rule = replacements.of_burial(ctx, obj, before, permanent=permanent) if zone == "graveyard" else None
        if rule:
            zone, place = replacements.ZONES[rule[0].kind], replacements.PLACES.get(rule[0].kind, "shuffle")
        if zone == "hand" and not game.rules.hand and obj.owner == HORDE and (permanent or obj.zone == "stack"):
            zone, place = "library", "top"
        if zone in ("graveyard", "exile") and obj.card in game.deck.lords and obj.zone != "gone" and obj.owner == HORDE:
            zone = "command"  # G14
            fallen_lords.append(obj)
        if obj.zone != "gone" and obj.permanent and obj.owner != HORDE:
            game.zones.heroes_away += ((zone, obj.permanent.ids),)
            if "token" not in obj.words:
                ctx.doubt_unseen_counts(only_added=obj.zone == "battlefield")
        elif obj.zone != "gone":
            piles[zone, place] += [obj.card] * obj.count
            if zone == "graveyard" and obj.permanent and not permanent:
                game.zones.left_graveyard = ids.without(game.zones.left_graveyard, obj.permanent.ids)
            if zone == "hand" and obj.permanent:
                game.turn.uncastable += (obj.card,) * ids.size(ids.common(obj.permanent.ids, game.turn.cast_from_hand))
        if obj.zone != "library" or zone != "library":
            said = "moved" if how == "died" and "Aura" in obj.words else how
            names[zone, obj.controller, said][select.name(ctx, obj)] += obj.count
        now = replace(obj, zone="gone" if obj.zone == "gone" else zone)
        moved.append(now)
        if rule:
            replaced.append((rule, now))
        if zone == "exile":
            exiled.append(now)
        if permanent:
            left.append(Cause(now, now.count, players=(now.controller,), label="died" if zone == "graveyard" else zone))
            if zone == "graveyard":
                died.append(now)
        if zone == "graveyard" and (obj.zone != "gone" or "token" not in obj.words):
            buried.append(now)
    for (zone, place), cards in sorted(piles.items(), key=lambda pile: pile[0][1] != "shuffle"):  # CR 701.24g
        put(game, dice.shuffled(game, cards) if (zone, place) == ("library", "bottom") else cards, zone, place, depth)
    for (zone, hero, said), counts in names.items():
        assert zone != "stack"
        ctx.emit(Moved(tuple(counts.items()), said, zone, hero))

    for obj in died:
        if "creature" in obj.words:
            game.turn.count(Tally.CREATURES_DIED, obj.controller, obj.count)
    for obj in (*died, *exiled, *fallen_lords):
        if (
            obj.permanent
            and obj.controller == HORDE
            and "creature" in obj.words
            and ids.common(obj.permanent.ids, was_on_battlefield)
        ):
            struck = (hero for some, hero in reversed(ctx.totals.struck_by) if ids.common(some, obj.permanent.ids))
            game.history.credit(next(struck, ctx.doer), kills=obj.count)
            game.history.slain += obj.count
    if how in _EVENTS:
        triggers.fire(ctx, _EVENTS[how], triggers.about(moved), before)
    triggers.fire(ctx, "died", triggers.about(died), before)
    triggers.fire(ctx, "left", left, before)
    if "buried" in ctx.watched.events:  # A card that stops triggers on dying stops these too, so each says if it died.
        causes = []
        for obj, cause in zip(buried, triggers.about(buried), strict=True):
            cause = replace(cause, obj=_as_owned(game, obj), label="died" if obj in died else how)
            is_heard = "plain" in obj.words and listeners.may_hear(ctx, "buried", cause)
            if not is_heard or plain_creatures.is_a_card(ctx, obj):
                causes.append(cause)
        triggers.fire(ctx, "buried", causes)
    triggers.fire(ctx, "exiled", triggers.about(exiled))
    _follow_auras(game, died)
    if "no legend rule" in ctx.watched.rules:
        waiving = groups.serials(frame.source for _, frame in rule_effects.of_kind(ctx, "no legend rule", before))
        if ids.common(waiving, was_on_battlefield):
            entering.note_legend_rule(ctx, select.in_zone(ctx, "battlefield"))
    replacements.finish(ctx, replaced)
    return moved


def _as_owned(game: GameState, obj: GameObject) -> GameObject:
    """In the graveyard a card has its printed types, is its owner's again, and is read for that side."""
    if obj.permanent:
        obj = replace(obj, words=obj.words - CARD_TYPES | game.cards[obj.permanent.card].words & CARD_TYPES)
    if obj.controller == obj.owner:
        return obj
    card = entering.as_played_by(game.cards[obj.card], obj.owner)
    return replace(obj, card=game.index_of(card), controller=obj.owner)


def _see_last(ctx: Context, leaving: ids.Ids) -> None:
    """The waiting triggers will go by what these permanents are now, and not by what they first were (608.2h)."""
    stack = ctx.game.stack

    def is_leaving(obj: GameObject) -> bool:
        return bool(own := groups.serials([obj])) and not ids.without(own, leaving)

    def last(obj: GameObject) -> GameObject:
        now = select.live(ctx, [obj]) if is_leaving(obj) else []
        return now[0] if len(now) == 1 else obj

    def updated(item: StackItem) -> StackItem:
        frame = item.trigger
        if not frame or not any(map(is_leaving, (frame.source, *frame.that, *frame.other))):
            return item
        source = replace(last(frame.source), controller=frame.you)
        that, other = tuple(map(last, frame.that)), tuple(map(last, frame.other))
        return replace(item, trigger=replace(frame, source=source, that=that, other=other))

    if leaving:
        stack.items, stack.triggered = tuple(map(updated, stack.items)), tuple(map(updated, stack.triggered))


def _follow_auras(game: GameState, died: list[GameObject]) -> None:
    """An Aura's trigger on the enchanted permanent's leaving can find the Aura in the graveyard."""
    for aura in (obj for obj in died if "Aura" in obj.words):
        game.stack.triggered = tuple(
            replace(item, trigger=replace(item.trigger, source=aura))
            if item.trigger and groups.serial(item.trigger.source) == groups.serial(aura)
            else item
            for item in game.stack.triggered
        )


def put_exile_counters(game: GameState, objects: Sequence[GameObject], kind: str) -> None:
    """Notes a counter on those of the Horde's cards that are now in exile."""
    cards = (obj for obj in objects if obj.zone == "exile" and obj.owner == HORDE)
    game.zones.exile_counters += tuple((obj.card, kind) for obj in cards for _ in range(obj.count))


def destroy(ctx: Context, objects: Sequence[GameObject], *, regeneration: bool = True) -> list[GameObject]:
    """Destroys permanents, and returns those that did not survive it."""
    objects = layers.with_real_keywords(ctx, objects, ("indestructible",))
    shielded = [obj for obj in objects if counters.SHIELDED in obj.words and "with indestructible" not in obj.words]
    exposed = doomed(ctx, [obj for obj in objects if obj not in shielded], regeneration)
    counters.remove(ctx, select.live(ctx, shielded), "shield", 1)
    return move(ctx, exposed, "graveyard", "destroyed")


def doomed(ctx: Context, objects: Sequence[GameObject], regeneration: bool = True) -> list[GameObject]:
    """Returns the permanents that destruction takes. The rest are indestructible, or are regenerated here."""
    dying, armor = [], []
    for obj in objects:
        if obj.zone != "battlefield" or obj.card == UNSEEN:
            continue
        if "with indestructible" in obj.words:
            ctx.emit(Changed(select.name(ctx, obj), obj.count, "survived", "indestructible", hero=obj.controller))
            continue
        if aura := _saving_umbra(ctx, obj):
            armor.append(aura)
            continue
        saved = _regenerating(ctx, obj) if regeneration and "with can't be regenerated" not in obj.words else 0
        if saved:
            back, obj = groups.cut(obj, saved)
            _regenerate(ctx, back)
        if obj.count:
            dying.append(obj)
    spent = [aura for aura in armor if not ids.common(groups.serials([aura]), groups.serials(objects))]
    return dying + doomed(ctx, spent) if spent else dying


def _saving_umbra(ctx: Context, obj: GameObject) -> GameObject | None:
    """An Aura with umbra armor that is to be destroyed in place of this creature, which loses its damage."""
    if "enchanted" not in obj.words or not obj.permanent:
        return None
    for aura in select.in_zone(ctx, "battlefield"):
        if "with umbra armor" in aura.words and aura.permanent and aura.permanent.attached == groups.serial(obj):
            groups.update(ctx.game, [obj], damage=0, marks=obj.permanent.marks - {Mark.DEATHTOUCHED})
            ctx.emit(Changed(select.name(ctx, obj), 1, "survived", "umbra armor", hero=obj.controller))
            return groups.cut(aura, 1)[0]
    return None


def _regenerating(ctx: Context, obj: GameObject) -> int:
    """How many of a group regenerate, by a shield or because the Horde pays for it (A9)."""
    if Mark.REGENERATION_SHIELD in obj.words or "with regenerates" in obj.words:
        return obj.count
    if obj.controller != HORDE or "creature" not in obj.words or ctx.game.stack.split_second:
        return 0
    board = layers.board(ctx)
    for permanent, what in board.regenerators:
        frame = board.frame(permanent)
        if rule_effects.covers(ctx, frame, what, obj):
            if ctx.game.rules.pays != "always":
                ctx.totals.rolled_for.append(groups.serials([obj]))
            return rolls.pays(ctx, "regeneration", obj.count)
    return 0


def _regenerate(ctx: Context, obj: GameObject) -> None:
    game = ctx.game
    which = groups.serials([obj])

    def regenerated(permanent: Permanent) -> Permanent:
        spare = permanent.spare_shields
        marks = permanent.marks - {Mark.DEATHTOUCHED, *(() if spare else (Mark.REGENERATION_SHIELD,))}
        healed = replace(permanent, tapped=True, damage=0, marks=marks, spare_shields=max(0, spare - 1))
        return groups.out_of_combat(healed)

    groups.edit(game, which, regenerated)
    game.combat.blocks = tuple(
        replace(b, regenerated=True) if ids.common(b.ids, which) else b for b in game.combat.blocks
    )
    ctx.emit(Changed(select.name(ctx, obj), obj.count, "regenerated", hero=obj.controller))
