"""Puts the Horde's spells on the stack in order, and resolves them (G3 to G6, G13, V4, V5)."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from itertools import groupby

from msgspec.structs import replace

from engine import dice, entering, folding, laws, layers, life, select, triggers, zones
from engine.abilities import Effect, Law, Overload, Spell, Zone
from engine.cards import Card
from engine.events import Countered, LeftByHand, LordCalled, Resolved
from engine.play import Play
from engine.state import HORDE, Frame, Item, Thing
from engine.traits import printed


def flip(play: Play) -> None:
    """The turn's new cards."""
    game, rules = play.game, play.game.rules
    count = rules.flips_on(game.turn, game.heroes) * (rules.flip == "cards") + play.noted("extra cards", [HORDE])
    cards, game.library = game.library[:count], game.library[count:]
    batch: list[tuple[int, Zone]] = [(card, "exile") for card in cards]
    offer(play, [*batch, *_from_hand(play), *_flashbacks(play)] if rules.order == "together" else batch)


def draw_runs(play: Play) -> None:
    """Draws until it has drawn a non-token card (V4), or as many tokens as an early run may hold."""
    game, rules = play.game, play.game.rules
    cap = rules.run_cap if rules.run_cap and game.turn <= rules.run_cap_turns else len(game.library)
    for _ in range(rules.flips_on(game.turn, game.heroes)):
        tokens = next((n for n, card in enumerate(game.library) if not game.cards[card].token), len(game.library))
        if tokens > cap:
            play.remark(f"The run stops at {cap} tokens this early in the game.")
        life.draw(play, tokens + 1 if tokens <= cap else cap, shown=False)


def cast_hand(play: Play) -> bool:
    """Returns whether it cast anything."""
    return offer(play, [*_from_hand(play), *_flashbacks(play)])


def _from_hand(play: Play) -> list[tuple[int, Zone]]:
    game = play.game
    spent, batch, kept = list(game.spent), [], []
    for card in game.hand:
        if card in spent:
            spent.remove(card)
            kept.append(card)
        else:
            batch.append(card)
    game.hand = tuple(kept)
    return [(card, "hand") for card in batch]


def in_graveyard_with(play: Play, keyword: str) -> list[Thing]:
    """The cards that it may use from its graveyard, if its ruleset lets it."""
    if (
        not play.game.rules.flashback
        or laws.of_kind(play, "stay buried")
        or laws.of_kind(play, "no graveyard abilities")
    ):
        return []
    word = f"with {keyword}"
    return [t for t in select.in_zone(play, "graveyard") if word in t.words or layers.grants(play, t, keyword)]


def _flashbacks(play: Play) -> list[tuple[int, Zone]]:
    if not play.game.rules.flashback or play.note("flashbacks", HORDE, 1):
        return []
    things = zones.take(play, in_graveyard_with(play, "flashback"))
    return [(thing.card, "graveyard") for thing in things for _ in range(thing.count)]


def _rank(card: Card, order: str) -> int:
    words = card.words
    if order == "by type":
        return (
            4
            if "creature" in words
            else next((n for n, w in enumerate(("instant", "sorcery", "enchantment")) if w in words), 3)
        )
    return order == "together" and "permanent" not in words


def offer(play: Play, batch: Sequence[tuple[int, Zone]]) -> bool:
    """Casts cards that have left their zones. One that can't be cast waits in hand."""
    game = play.game
    lords, cards = [], []
    for card, origin in batch:
        if any(isinstance(law, Law) and law.kind == "calls a lord" for law in printed(game.cards[card]).laws):
            lords += _call_lord(play, card)
        else:
            cards.append((card, origin))
    cards.sort(key=lambda entry: _rank(game.cards[entry[0]], game.rules.order))
    allowed = _allowed(play, [*lords, *cards])
    together = game.rules.order == "together"
    runs = (
        [(entry, len(list(run))) for entry, run in groupby(allowed)] if together else [(entry, 1) for entry in allowed]
    )
    for (card, origin), count in runs:
        alike = "permanent" in game.cards[card].words and not _has_choices(game.cards[card])
        for share in [count] if alike else [1] * count:
            game.triggered += (Item(play.key(), card, share, origin),)
    return bool(allowed)


def _call_lord(play: Play, castle: int) -> list[tuple[int, Zone]]:
    game = play.game
    game.exile += (castle,)
    lord = dice.choice(game, game.command) if game.command else None
    play.emit(LordCalled(None if lord is None else game.cards[lord].name, source=game.cards[castle].name))
    if lord is None:
        return []
    zones.take(play, [select.card_thing(game, lord, 1, "command")])
    return [(lord, "command")]


def _allowed(play: Play, batch: list[tuple[int, Zone]]) -> list[tuple[int, Zone]]:
    game = play.game
    bans, taxes = laws.on_player(play, "can't cast", HORDE), laws.on_player(play, "spell tax", HORDE)
    most = laws.limit(play, "spell limit", HORDE)
    if not bans and not taxes and most is None:
        return batch
    room = len(batch) if most is None else most - play.noted("spells cast", [HORDE])
    allowed, held = [], []
    for (card, origin), run in groupby(batch):
        count = paid = len(list(run))
        spell = select.card_thing(game, card, count, "stack")
        if "land" not in spell.words:
            if any(laws.covers(play, frame, law.what, spell) for law, frame in bans):
                paid = 0
            for law, frame in taxes:
                for _ in range(frame.source.count * laws.covers(play, frame, law.what, spell)):
                    paid = play.pays(f"{select.name(play, frame.source)}'s tax", paid)
            paid = max(0, min(paid, room))
            room -= paid
        allowed += [(card, origin)] * paid
        zones.put(game, [card] * (count - paid), origin if origin in ("graveyard", "command") else "hand")
        held += [card] * (count - paid)
    if held:
        game.spent += tuple(held)
        play.remark("It can't cast, and keeps: " + ", ".join(f"{n} {name}" for name, n in play.tally(held)) + ".")
    return allowed


def _group(play: Play) -> int:
    """How many items at the head of the stack go together (V5)."""
    game = play.game
    if game.rules.order != "together" or "permanent" not in game.cards[game.stack[0].card].words:
        return 1
    apart = (n for n, item in enumerate(game.stack) if item.trigger or "permanent" not in game.cards[item.card].words)
    return next(apart, len(game.stack))


def cast(play: Play) -> None:
    """Casts the next spell, or the whole batch if it is played together, so that cast triggers go first."""
    game = play.game
    together = game.rules.order == "together"
    causes, stack = [], list(game.stack)
    for place, item in enumerate(game.stack if together else game.stack[:1]):
        if item.stage == "waiting" and not item.trigger:
            stack[place] = item = _chosen(play, replace(item, stage="cast"))
            if "land" not in game.cards[item.card].words:
                before = play.note("spells cast", HORDE, item.count)
                causes.append(triggers.Cause(_spell(play, item), item.count, players=(HORDE,), before=before))
    game.stack = tuple(stack)
    if "cast" in play.survey.events:
        triggers.fire(play, "cast", causes)


def _spell(play: Play, item: Item) -> Thing:
    thing = select.card_thing(play.game, item.card, item.count, "stack")
    return replace(thing, key=item.key, words=thing.words | _marks(item), x=item.x)


def _marks(item: Item) -> set[str]:
    return {"cast", f"from {item.origin}", *["kicked"] * item.kicked}


def _has_choices(card: Card) -> bool:
    return "{X}" in card.cost or "kicker" in printed(card).keywords


def _chosen(play: Play, item: Item) -> Item:
    """With its X, and whether it is kicked (A9)."""
    card = play.game.cards[item.card]
    if not _has_choices(card):
        return item
    play.source = card.name
    x = play.roll("X") if "{X}" in card.cost else 0
    kicked = "kicker" in printed(card).keywords and play.may(why="kicker")
    play.source = ""
    return replace(item, x=x, kicked=kicked)


def spell_effects(card: Card, overloaded: bool) -> tuple[Effect, ...]:
    kind = Overload if overloaded else Spell
    return tuple(
        effect for a in card.abilities if isinstance(a, Spell | Overload) and type(a) is kind for effect in a.effects
    )


def resolve(play: Play) -> None:
    game = play.game
    item = game.stack[0]
    card = game.cards[item.card]
    play.aims[item.key] = game.active_front
    if "permanent" in card.words:
        _resolve_permanents(play)
    elif item.countered:
        game.stack = game.stack[1:]
        _pass_over(play, item)
    else:
        game.stack = (replace(item, stage="resolving", dealt=game.dealt), *game.stack[1:])
        play.emit(Resolved(card.name, game.active_front or None))
        for text in card.by_hand:
            play.emit(LeftByHand(text, source=card.name))
        overloaded = bool(spell_effects(card, True)) and play.may(why="overload")
        game.work += (Frame(spell_effects(card, overloaded), _spell(play, item), aim=game.active_front, x=item.x),)


def _pass_over(play: Play, item: Item) -> None:
    """A countered spell still moves the Active Front, once."""
    entering.turn_front(play.game, item.count)
    if item.held:
        play.game.graveyard += (item.card,) * item.count


def _resolve_permanents(play: Play) -> None:
    game = play.game
    size = _group(play)
    items, game.stack = game.stack[:size], game.stack[size:]
    arrivals = []
    for item in items:
        play.aims[item.key] = game.active_front
        if item.countered:
            _pass_over(play, item)
            continue
        like = entering.blank(item.card, x=item.x, marks=play.survey.words & _marks(item))
        arrivals.append(entering.Arrival(like, item.count, item.copy, item.origin == "hand"))
    entering.enter(play, arrivals, None if game.rules.order == "together" else copy(game))
    entering.turn_front(game, sum(a.count for a in arrivals if "creature" not in game.cards[a.like.card].words))


def finish(play: Play) -> None:
    """An instant or sorcery has done all that it says."""
    game = play.game
    item, game.stack = game.stack[0], game.stack[1:]
    if game.dealt == item.dealt:
        entering.turn_front(game)
    if item.held and not item.copy:
        start = len(play.events)
        zones.move(play, [_spell(play, item)], "exile" if item.origin == "graveyard" else "graveyard")
        del play.events[start:]


def counter(play: Play, thing: Thing, to: Zone = "graveyard", *, surely: bool = False) -> bool:
    """Takes spells or a trigger off the stack. A spell leaves a marker in its place."""
    game = play.game
    place = next((n for n, item in enumerate(game.stack) if item.key == thing.key and not item.countered), None)
    if place is None:
        return False
    item, name = game.stack[place], game.cards[game.stack[place].card].name
    if "with can't be countered" in thing.words and not surely:
        play.remark(f"{name} can't be countered.")
        return False
    if item.trigger:
        rest = folding.without_first(item.trigger, thing.count)
        left = [replace(item, key=play.key(), trigger=frame) for frame in rest]
    else:
        left = [replace(item, key=play.key(), count=thing.count, countered=True, held=False)]
        left += [replace(item, count=item.count - thing.count)] if item.count > thing.count else []
    game.stack = (*game.stack[:place], *left, *game.stack[place + 1 :])
    play.emit(Countered(name, item.trigger is not None))
    if not item.trigger and not item.copy:
        to = "exile" if item.origin == "graveyard" else to
        game.spent += (item.card,) * thing.count * (to == "hand" and item.origin == "hand")
        (gone,) = zones.move(play, [thing], to)
        if gone.zone == "graveyard":
            game.stack = tuple(replace(i, buried=True) if i is left[0] else i for i in game.stack)
    return True


def hold_countered(play: Play) -> None:
    """A spell countered ahead of its time is not yet in the graveyard while those before it resolve."""
    game = play.game
    stack, ahead = [], False
    for item in game.stack:
        ahead = ahead or not item.countered
        if item.buried and ahead and game.graveyard.count(item.card) >= item.count and game.rules.order != "together":
            zones.take(play, [select.card_thing(game, item.card, item.count, "graveyard")])
            item = replace(item, held=True, buried=False)
        stack.append(item)
    game.stack = tuple(stack)
