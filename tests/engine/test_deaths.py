"""Random games in which a paper count of each hero's dead is kept beside the bot's."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from engine import actions as do
from engine import oracle, view
from engine.errors import Ambiguous, Illegal, Invalid
from engine.model import ids
from engine.model.picks import Chosen
from engine.model.players import TEAM
from tests.engine import say
from tests.engine.table import GIANT, ZOMBIE, Table, creature, enchantment, sorcery

LEDGER = enchantment("Ledger", "Whenever a creature you control dies, put a charge counter on this enchantment.")
KILLERS = [
    sorcery("Edict", "Each opponent sacrifices a creature."),
    sorcery("Double Edict", "Target opponent sacrifices two creatures."),
    sorcery("Murder", "Destroy target creature an opponent controls."),
    sorcery("Plague", "All creatures get -1/-1 until end of turn."),
    sorcery("Wrath", "Destroy all creatures."),
    sorcery("Quake", "Quake deals 2 damage to each creature."),
    creature("Butcher", "3/1", "When this creature enters, each player sacrifices a creature."),
    creature("Asp", "1/1", "Deathtouch"),
]
CARDS = [
    creature("Elf", "1/1"),
    creature("Bear", "2/2"),
    creature("Knight", "3/3", "First strike"),
    creature("Ox", "0/5"),
]


class Paper:
    """Every way that a creature can leave in these games is a death."""

    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        library = [dice.choice([*KILLERS, ZOMBIE, ZOMBIE, GIANT]) for _ in range(80)]
        self.table = Table(
            dice.choice(["gargoyle", "vampire"]), *library, heroes=dice.randint(1, 4), seed=seed, life=9999
        )
        self.seats, self.dead = self.table.game.seats, Counter()
        for hero in self.seats:
            self.table.cast(LEDGER, hero=hero)

    def creatures(self):
        """Each serial number with its hero. It has the blockers that were given only as sizes too."""
        game = self.table.game
        mine = (p for p in game.zones.battlefield if p.controller and "creature" in game.cards[p.card].words)
        return {serial: p.controller for p in mine for start, end in p.ids for serial in range(start, end)}

    def do(self, action, counted=()):
        """`counted` are creatures whose going is no new death."""
        before = self.creatures()
        try:
            self.table.do(action)
        except Ambiguous as doubt:
            self.table.do(self.dice.choice(doubt.options)[1])
        after = self.creatures()
        self.dead.update(hero for serial, hero in before.items() if serial not in after and serial not in counted)

    def answer(self):
        dice, shares = self.dice, view.open_shares(self.table.game)
        for share in dice.sample(shares, len(shares)):
            if share in view.open_shares(self.table.game) and share.awaited:
                self.answer_for(share)
                return
        self.do(do.Next())

    def answer_for(self, share):
        dice = self.dice
        hero = dice.choice(self.seats) if share.hero == TEAM else share.hero
        own = [each for each in share.candidates if each.hero == hero]
        way = dice.choice(["named", "left play", "other", "none"] if own else ["other", "none"])
        if way == "left play":
            self.do(do.LeftPlay(dice.choice(own).ids[0][0], died=True))
        elif way == "named":
            self.do(do.SayWhich((do.Taken(hero, (Chosen(dice.choice(own).ids),)),)))
        else:
            others = dice.randint(1, share.ordered or 3) if way == "other" else 0
            self.do(do.SayWhich((do.Taken(hero, others=others),)))
            self.dead[hero] += others

    def block_and_take(self):
        dice = self.dice
        for tile in view.tiles(self.table.game):
            by = dice.choice(
                ["elf", "bear", "soldier", "1/1", "2/2 + 0/1", f"{dice.choice(say.HEROES[: len(self.seats)])}'s 1/2"]
            )
            with suppress(Illegal, Invalid):
                self.do(say.block(f"1 {tile.letter} by {by}"))
        declared = ids.join(*(card.ids for card in view.hero_cards(self.table.game)))
        sizes = [serial for serial in self.creatures() if not ids.holds(declared, serial)]
        fates = [(fate, block.count) for block in self.table.forecast.blocks for fate in block.blockers]
        if any(block.rolled for block in self.table.forecast.blocks):
            self.do(say.block("clear"), sizes)
            fates = []
        self.do(do.Next(), sizes)
        for fate, count in fates:
            self.dead[fate.hero] += count if fate.dies and fate.label[0].isdigit() else 0

    def own_turn(self):
        dice = self.dice
        for hero in self.seats:
            self.do(do.Together((do.Cast(oracle.read(dice.choice(CARDS), hero=True)),), (1,), hero=hero))
            if dice.random() < 0.3:
                self.do(say.declare("2 1/1 Soldiers", hero))
        if dice.random() < 0.3:
            self.do(do.LeftPlay(dice.choice(list(self.creatures())), died=True))
        if dice.random() < 0.3:
            self.do(do.Report("died", 2, hero=(hero := dice.choice(self.seats))))
            self.dead[hero] += 2
        self.do(do.Next())


@pytest.mark.parametrize("seed", range(30))
def test_each_death_is_seen_once_by_its_owners_cards(seed):
    paper = Paper(seed)
    moves = {"heroes": paper.own_turn, "question": paper.answer, "attack": paper.block_and_take}
    for _ in range(45):
        if paper.table.game.result:
            break
        moves.get(paper.table.game.phase, lambda: paper.do(do.Next()))()
        if paper.table.game.phase in ("heroes", "attack"):
            ledgers = (card for card in view.hero_cards(paper.table.game) if card.card.name == "Ledger")
            assert +Counter({card.hero: dict(card.counters).get("charge", 0) for card in ledgers}) == +paper.dead
    assert paper.dead.total() > 3
