"""Plays the engine as a table would. After every action the game goes through a save, so all tests check that too."""

from collections import Counter
from functools import cache

import pytest

from bot.render.views.orders import task_text
from decks import bundled, rulesets
from decks.deck import Deck, Entry, prepare
from engine import actions as do
from engine import oracle, saves, view
from engine.errors import Refusal
from engine.game import new_game
from engine.model.cards import Card
from tests.engine import say
from tests.engine.say import apply


def card(name, type_line="Creature — Zombie", size="", text="", *, cost="", colors="black", value=0, token=False):
    power, toughness = size.split("/") if size else (None, None)
    return Card(name, type_line, cost, value, tuple(colors.split()), power, toughness, text=text, token=token)


def creature(name, size, text="", kind="Zombie", **facts):
    return card(name, f"Creature — {kind}", size, text, **facts)


def sorcery(name, text, **facts):
    return card(name, "Sorcery", text=text, **facts)


def enchantment(name, text, **facts):
    return card(name, "Enchantment", text=text, **facts)


ZOMBIE = creature("Zombie", "2/2", token=True)
GIANT = creature("Zombie Giant", "5/5", kind="Zombie Giant", token=True)
CORPSE = creature("Walking Corpse", "2/2", value=2)
REST = (40, CORPSE)


@cache
def named(name):
    found = bundled.card(name)
    assert found, f"{name} is not bundled"
    return found


class Table:
    """`cards` are the library from the top: cards, names of bundled cards, or (count, either)."""

    def __init__(self, ruleset, *cards, heroes=1, seed=1, by_hand=False, **settings):
        entries = [entry if isinstance(entry, tuple) else (1, entry) for entry in cards]
        entries = tuple(Entry(count, named(what) if isinstance(what, str) else what) for count, what in entries)
        ready = prepare(Deck("test", entries, ruleset), settings={"setup": 1, "size": 100_000, **settings})
        assert by_hand or not [text for each in ready.library for text in each.by_hand]
        self.game, self.events = new_game(ready.library, ready.rules, heroes, seed, lords=ready.lords, shuffle=False)
        self.first = self.game.fronts.active

    def do(self, action):
        game, self.events = apply(self.game, action)
        self.game = saves.load(saves.dump(game), saves.dump_cards(game))
        assert self.game == game
        return self

    def refuse(self, action, kind=Refusal):
        with pytest.raises(kind) as refusal:
            apply(self.game, action)
        return refusal.value

    def next(self, answer=None, step=False):
        return self.do(do.Next(answer, step))

    def until(self, phase):
        for _ in range(40):
            if self.next().game.phase == phase:
                return self
        raise AssertionError(f"the game never reached {phase}")

    def block(self, blocks, hero=1):
        return self.do(say.block(blocks, hero=hero))

    def destroy(self, which, hero=1):
        return self.do(say.remove("destroy", which, hero=hero))

    def exile(self, which):
        return self.do(say.remove("exile", which))

    def bounce(self, which):
        return self.do(say.remove("bounce", which))

    def mill(self, count):
        return self.do(do.DamageHorde(count, "spell"))

    def put(self, which, zone="library"):
        return self.do(say.move(which, zone, "battlefield"))

    def cast(self, what, target="", **options):
        return self.do(
            say.cast(oracle.read(named(what) if isinstance(what, str) else what, hero=True), target, **options)
        )

    def configure(self, setting, value):
        return self.do(do.Configure(rulesets.change(self.game.rules, setting, value)))

    def seat(self, steps):
        return (self.first - 1 + steps) % self.game.heroes + 1

    def zone(self, zone):
        return self.game.names(getattr(self.game.zones, zone))

    def tiles(self, name):
        return [tile for tile in view.tiles(self.game) if tile.card.name == name]

    def number(self, name):
        return sum(tile.count for tile in self.tiles(name))

    def tally(self, name, key):
        counts = Counter()
        for tile in self.tiles(name):
            counts[key(tile)] += tile.count
        return dict(counts)

    def sizes(self, name):
        return self.tally(name, lambda tile: (tile.power, tile.toughness))

    def fronts(self, name):
        return self.tally(name, lambda tile: tile.front)

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def life(self):
        return self.game.team.life

    @property
    def spells(self):
        return [waiting.card.name for waiting in view.waiting(self.game) for _ in range(waiting.count)]

    @property
    def todo(self):
        asked = dict.fromkeys(share.order for share in view.open_shares(self.game))
        return [(max(todo.hero, 0), task_text(todo)) for todo in (*self.game.orders, *asked) for _ in range(todo.times)]

    @property
    def forecast(self):
        return view.forecast(self.game)

    @property
    def declared(self):
        return [each.card.name for each in view.hero_cards(self.game)]
