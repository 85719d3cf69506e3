"""Plays each of commander_cards.txt against one board, and compares all that changed on the Horde's side."""

from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from decks.catalogue import Catalogue
from engine import actions as do
from engine import oracle, view
from engine.errors import Ambiguous
from engine.events import LeftByHand
from tests.engine import say
from tests.engine.table import CORPSE, GIANT, ZOMBIE, Table, card, creature, sorcery

BOARD = {
    "Z": ZOMBIE,
    "G": GIANT,
    "K": creature("Knight", "3/3", "Flying", "Knight", colors="white", value=3),
    "O": card("Golem", "Artifact Creature — Golem", "4/4", colors="", value=5),
    "M": card("Moon", "Enchantment", value=2),
    "I": card("Idol", "Artifact", colors="", value=1),
    "C": creature("Bones", "1/1", kind="Skeleton", value=1),
    "R": sorcery("Rot", "Each opponent discards a card.", value=2),
    "D": sorcery("Drain", "Each opponent loses 1 life.", value=2),
    "L": CORPSE,
}
LETTERS = {each.name: letter for letter, each in BOARD.items()}
LINES = (Path(__file__).parents[1] / "commander_cards.txt").read_text(encoding="utf-8").splitlines()
ROWS = [[cell.strip() for cell in line.split("|")] for line in LINES if not line.startswith("#")]
LEFT_BY_HAND = {"Teferi's Protection"}  # in part, and said to be


class Scene(Table):
    def __init__(self, scene, answers):
        board = "GCR" if "alone" in scene else "ZZZCR" if "zombies" in scene else "ZZZGKOMICR"
        top = [BOARD["D"]] * ("sorcery" in scene)
        cards = [*(BOARD[letter] for letter in board), *top, (40, CORPSE)]
        super().__init__("classic", *cards, heroes=2, choices="best", life_gain="top")
        self.answers = [answer for answer in answers.split(", ") if answer]
        for _ in board[:-2]:
            self.put("top")
        self.mill(2)

    def act(self, action):
        """Takes an action through its menus and questions."""
        try:
            self.do(action)
        except Ambiguous as doubt:
            wanted = self.answers.pop(0)
            self.act(next(option for label, option in doubt.options if wanted in label))
        for _ in range(20):
            if not (question := self.game.asking.question):
                return
            answer = self.answers.pop(0) if self.answers else str(question.default)
            options = [n for n, label in enumerate(question.options, 1) if answer in label]
            self.next(int(answer) if answer.isdecimal() else options[0])
        raise AssertionError("it keeps asking")

    def zones(self):
        zones = {zone: Counter(self.zone(zone)) for zone in ("graveyard", "exile", "hand", "library")}
        zones["battlefield"] = Counter(t.card.name for t in view.tiles(self.game) for _ in range(t.count))
        zones["heroes"] = Counter(h.card.name for h in view.hero_cards(self.game) if h.stolen for _ in range(h.count))
        return zones

    def on_to_the_attack(self):
        self.act(do.Next())
        while self.game.phase == "reveal":
            self.act(do.Next())


def played(real, scene, target, answers):
    table = Scene(scene, answers)
    if "hand" in scene:
        table.do(say.make("draw", 2))
    if scene in ("spell", "sorcery"):
        table.next()
    if "attack" in scene:
        table.on_to_the_attack()
    before, life = table.zones(), table.life
    if "hand" in scene:
        before["hand"].clear()
    table.act(say.cast(oracle.read(real, hero=True), "" if "use" in scene else target))
    if "use" in scene:
        declared = view.hero_cards(table.game)[0]
        wanted = table.answers.pop(0) if len(declared.abilities) > 1 and table.answers else ""
        ability = next(n for n, text in enumerate(declared.abilities) if wanted in text.lower())
        table.act(say.activate(declared.serial, ability, target))
    if "report" in scene:
        table.act(do.Report(scene.split()[-1]))
    after = {"wipe": say.remove("destroy", "all creatures"), "damage": do.DamageHorde(3), "mill": say.make("mill", 3)}
    if scene in after:
        table.act(after[scene])
    if scene == "leaves":
        assert table.zone("exile")
        table.act(do.LeftPlay(view.hero_cards(table.game)[0].serial))
    fights = "turn" in scene or scene in ("spell", "sorcery")
    if fights:
        table.on_to_the_attack()
    if fights and not table.game.turn.number:
        return {"another turn"}
    return changes(table, before, life, fights or "attack" in scene)


def changes(table, before, life, fights):
    found = {f"incoming {table.forecast.incoming}"} if fights else set()
    for zone, cards in table.zones().items():
        gained = sorted((LETTERS.get(name, name), count) for name, count in (cards - before[zone]).items())
        if gained:
            found.add(" ".join([zone, *(f"{count if count > 1 else ''}{name}" for name, count in gained)]))
    for tile in view.tiles(table.game):
        size = f"{tile.power}/{tile.toughness}"
        if tile.card.name in LETTERS and size != f"{tile.card.power}/{tile.card.toughness}":
            found.add(f"size {LETTERS[tile.card.name]} {size}")
    return found | ({f"life {table.life - life:+}"} if table.life != life else set())


@pytest.fixture(scope="module")
def cards(catalogue):
    with closing(Catalogue(catalogue)) as opened:
        yield opened


@pytest.mark.parametrize(("name", "scene", "target", "answers", "expected"), ROWS, ids=[row[0] for row in ROWS])
def test_what_it_does_to_the_horde(cards, name, scene, target, answers, expected):
    real = cards.card(name)
    if name in LEFT_BY_HAND:
        assert Scene(scene, answers).cast(real, target).happened(LeftByHand)
    else:
        assert played(real, scene, target, answers) == set(filter(None, expected.split("; ")))
