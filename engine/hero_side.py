"""The heroes' real cards: cast, kept on their side, used, and gone."""

from __future__ import annotations

from copy import copy

from msgspec.structs import replace

from engine import abilities as a
from engine import (
    actions,
    by_hand,
    casting,
    counters,
    entering,
    ids,
    layers,
    reports,
    select,
    stacks,
    targets,
    triggers,
    which,
    zones,
)
from engine.cards import Card
from engine.errors import Illegal, Invalid
from engine.events import LeftByHand, Resolved
from engine.play import Play
from engine.state import HORDE, Frame, Question, Thing
from engine.traits import printed

MOST_DECLARED = 100
MOST_CARDS = 1500  # different ones in a game
MOST_NAME = 80


def _room(play: Play) -> None:
    if sum(permanent.hero != HORDE for permanent in play.game.battlefield) >= MOST_DECLARED:
        raise Illegal(f"The heroes' side holds at most {MOST_DECLARED} cards.")
    if len(play.game.cards) - play.game.deck_cards >= MOST_CARDS:
        raise Illegal(f"One game holds at most {MOST_CARDS:,} different cards of the heroes'.")


def _targets(tree: tuple[a.Node, ...]) -> list[a.Filter]:
    return [node.filter for node in a.walk(tree) if isinstance(node, a.Target | a.Enchant)]


def _takes(action: actions.Cast, tree: tuple[a.Node, ...]) -> bool:
    """Whether these abilities have a use for the target or the X that the hero gave."""
    return bool(action.target and _targets(tree)) or (action.x is not None and a.Value("x") in a.walk(tree))


def _aim(play: Play, action: actions.Cast | actions.Activate, tree: tuple[a.Node, ...]) -> None:
    """Finds the targets that the hero typed, in the zones that the card looks in."""
    play.game.aimed = ()
    text = action.target.strip()
    if which.plain(text) in ("horde", "the horde", "face", "library"):
        play.game.aimed = (targets.player(HORDE),)
        return
    if not text:
        return
    wanted = _targets(tree)
    if not wanted and any(isinstance(node, a.ByHand | a.Manual) for node in a.walk(tree)):
        return  # Its target is in the text left by hand.
    if not wanted:
        raise Illegal("The bot finds no target on that card. Cast it without one.")
    places = list(dict.fromkeys(what.zone for what in wanted if what.zone != "library"))
    for zone in places:
        try:
            if zone == "stack":
                found = by_hand.on_stack(play, text, action.hero, lambda words: replace(action, target=words))
            else:
                found = which.in_zone(play, text, zone, action.hero, lambda words: replace(action, target=words))
        except Illegal:
            if zone == places[-1]:
                raise
        else:
            play.game.aimed = tuple(found)
            return


def _x(play: Play, action: actions.Cast | actions.Activate, tree: tuple[a.Node, ...], name: str) -> int:
    if action.x is not None:
        return by_hand.within(action.x, "X", least=0)
    return play.ask(Question(f"What is X for {name}?", 1)) if a.Value("x") in a.walk(tree) else 0


def cast(play: Play, action: actions.Cast) -> None:
    """Casts a card. To name one that is in play, or to give what only its ability needs, is to use that ability."""
    card = action.card
    play.source = card.name
    now = tuple(ability for ability in card.abilities if not isinstance(ability, a.Activated))
    meant = "permanent" in card.words and _takes(action, card.abilities) and not _takes(action, now)
    if not _in_play(play, action):
        _cast(play, replace(action, target="", x=None) if meant else action, now)
        if not meant:
            return
    thing = _in_play(play, action)[-1]
    choices = [ability for ability in usable(play, thing) if not meant or _takes(action, (ability,))]
    another = ["Cast another"] * (not choices or not (meant or thing.words & {"legendary", "planeswalker"}))
    place = play.choose(f"What does {card.name} do?", [*(ability.text for ability in choices), *another])
    if place < len(choices):
        _use(play, action, thing, choices[place])
    else:
        _cast(play, action, now)


def _in_play(play: Play, action: actions.Cast) -> list[Thing]:
    things = select.in_zone(play, "battlefield")
    mine = (thing for thing in things if thing.hero == action.hero and "stolen" not in thing.words)
    return [stacks.cut(thing, 1)[0] for thing in mine if play.game.cards[thing.card] == action.card]


def _cast(play: Play, action: actions.Cast, now: tuple[a.Ability, ...]) -> None:
    game, card = play.game, action.card
    _room(play)
    _aim(play, action, now)
    overload = (
        bool(casting.spell_effects(card, True))
        and not action.target
        and play.choose("How is it cast?", ("With a target", "Overloaded")) == 1
    )
    kicked = any(isinstance(node, a.Filter) and "kicked" in node.has | node.lacks for node in a.walk(card.abilities))
    marks = {"kicked"} if kicked and play.choose("Is it kicked?", ("Not kicked", "Kicked")) else set()
    x = _x(play, action, now, card.name)
    index = play.intern(card)
    spell = select.card_thing(game, index, 1, "stack", action.hero)
    spell = replace(spell, words=spell.words | marks | {"cast", "from hand"}, x=x)
    if "land" not in card.words:
        before = play.note("spells cast", action.hero, 1)
        triggers.fire(play, "cast", [triggers.Cause(spell, players=(action.hero,), before=before)])
    for ability in card.abilities:
        extra_cost = isinstance(ability, a.Idle) and "additional cost" in ability.text
        if extra_cost or (isinstance(ability, a.ByHand) and "permanent" not in card.words):
            play.emit(LeftByHand(ability.text))
    if "permanent" in card.words:
        _drop_stand_in(play, card, action.hero)
        like = entering.blank(index, hero=action.hero, x=x, marks=frozenset({*marks, "cast", "from hand"}))
        entering.enter(play, [entering.Arrival(like, 1)], copy(game))
        if _beats_the_horde(card):
            play.remark("A mindless Horde has little or no answer to this card. Many groups leave it out.")
        return
    play.emit(Resolved(card.name, None))
    game.work += (Frame(casting.spell_effects(card, overload), replace(spell, zone="gone"), x=x),)


def _beats_the_horde(card: Card) -> bool:
    traits = printed(card)
    return any(isinstance(law, a.Law) and law.kind == "can't lose" for law in traits.laws) or any(
        isinstance(static.what, a.Filter)
        and static.what.has <= {"creature"}
        and any(isinstance(gain, a.Keyword) and gain.name == "can't attack" for gain in static.change.gains)
        for static in traits.statics
    )


def _declared(play: Play, key: str) -> Thing:
    serial = int(key[1:]) if key[:1] == "#" and key[1:].isdecimal() and len(key) < 16 else 0
    found = [thing for thing in select.on_battlefield(play, ids.one(serial)) if thing.hero != HORDE]
    if not found:
        raise Illegal("That card is no longer on the heroes' side.")
    return found[0]


def usable(play: Play, thing: Thing) -> list[a.Activated]:
    traits = layers.traits_of(play, thing)
    return [
        ability
        for ability in (traits.abilities if traits else ())
        if isinstance(ability, a.Activated) and (ability.effects or ability.cost == "loyalty")
    ]


def activate(play: Play, action: actions.Activate) -> None:
    thing = _declared(play, action.key)
    choices = usable(play, thing)
    if not 0 <= action.ability < len(choices):
        raise Illegal("That card has no such ability.")
    _use(play, action, thing, choices[action.ability])


def _use(play: Play, action: actions.Cast | actions.Activate, thing: Thing, ability: a.Activated) -> None:
    play.source = select.name(play, thing)
    _aim(play, action, (ability,))
    x = _x(play, action, (ability,), play.source)
    if ability.loyalty < 0:
        assert thing.permanent
        if stacks.counters_on(thing.permanent, "loyalty") < -ability.loyalty:
            raise Illegal(f"{play.source} has too little loyalty for that.")
        counters.remove(play, [thing], "loyalty", -ability.loyalty)
    else:
        counters.put(play, [thing], "loyalty", ability.loyalty)
    effects = (*ability.pay, *(ability.effects or (a.Manual(ability.text),)))
    play.game.work += (replace(layers.frame_of(thing), effects=effects, x=x),)


def _walkers(play: Play, name: str, hero: int) -> list[Thing]:
    mine = [t for t in select.in_zone(play, "battlefield") if t.hero == hero and "planeswalker" in t.words]
    typed = which.plain(name)
    exact = [thing for thing in mine if which.plain(select.name(play, thing)) == typed]
    return exact or [thing for thing in mine if which.plain(select.name(play, thing).split(",")[0]) == typed]


def _drop_stand_in(play: Play, card: Card, hero: int) -> None:
    """The real card takes the place of a planeswalker that was declared by name alone."""
    bare = [thing for thing in _walkers(play, card.name, hero) if not play.game.cards[thing.card].abilities]
    zones.take(play, bare)


def walker(play: Play, action: actions.Walker) -> None:
    name, loyalty = " ".join(action.name.split()), by_hand.within(action.loyalty, "Loyalty", least=0)
    if not 0 < len(name) <= MOST_NAME:
        raise Invalid(f"A planeswalker's name has from 1 to {MOST_NAME} characters.")
    found = _walkers(play, name, action.hero)
    if found:
        assert found[0].permanent
        change = loyalty - stacks.counters_on(found[0].permanent, "loyalty")
        stacks.edit(play.game, ids.one(stacks.serial(found[0])), lambda p: stacks.with_counters(p, "loyalty", change))
    elif not loyalty:
        raise Illegal(f"That hero has declared no planeswalker called {name}.")
    else:
        _room(play)
        like = entering.blank(
            play.intern(Card(name, "Planeswalker")), hero=action.hero, counters=(("loyalty", loyalty),)
        )
        entering.enter(play, [entering.Arrival(like, 1)], None)


def left_play(play: Play, action: actions.LeftPlay) -> None:
    thing = _declared(play, action.key)
    ordered = any(todo.removes and todo.hero in (0, thing.hero) for todo in play.game.todo)
    counted = ordered and thing.power is not None and reports.noticing(play, "died", thing.words)  # by a question
    if (action.died and not counted) or "stolen" in thing.words:
        zones.move(play, [thing], "graveyard", "died" if thing.power is not None else "moved")
    else:
        zones.move(play, [thing], "exile", "left")
