"""Plays the heroes' `auto` cards through one scene, and prints what happened beside their text for a reader to judge.

    python -m tests.engine.hero_audit DATA_DIR SEED COUNT LIST...   a random sample of the lists' nonland cards
    python -m tests.engine.hero_audit DATA_DIR "Name; Name"         these cards

The Horde has two 2/2 Zombie tokens, a 5/5 Ogre, an artifact and an enchantment, and two Corpses in its graveyard. The
first of two heroes has a 3/3 "Kin" of the types that the card names. They cast the card and use each of its abilities,
cast a creature and a sorcery that deals the Horde 1 damage, make each report and attack. The Horde takes a turn, in
which the card blocks, and then all creatures are destroyed. Menus get their first answer, and questions their default.
"""

import random
import re
import sys
from contextlib import closing
from pathlib import Path

from msgspec import structs

from bot.render.views.orders import task_text
from decks import files
from decks.catalogue import Catalogue
from engine import actions as do
from engine import events, oracle, view
from engine.errors import Ambiguous, Refusal
from engine.model.abilities import Activated
from engine.oracle.drafts.vocabulary import CREATURE_TYPES, SUBTYPES
from tests.engine import say
from tests.engine.table import ZOMBIE, Table, card, creature, sorcery

BLANK, PING = sorcery("Blank", ""), sorcery("Ping", "Ping deals 1 damage to each opponent.", value=1)
WRATH, CUB = sorcery("Wrath", "Destroy all creatures.", value=4), creature("Cub", "1/1", kind="Cat", value=1)


def is_tribe(word):
    return word.lower() in SUBTYPES and SUBTYPES[word.lower()] in CREATURE_TYPES


class Scene:
    def __init__(self, subject):
        self.subject, self.told = subject, []
        corpse, ogre = creature("Corpse", "2/2", value=2), creature("Ogre", "5/5", kind="Ogre", value=5)
        library = [(2, corpse), (2, ZOMBIE), ogre, card("Rock", "Artifact", value=2), card("Glyph", "Enchantment")]
        self.table = Table(
            "gargoyle", *library, (300, BLANK), heroes=2, fronts=False, flips=1, flips_per_hero=0, life=40
        )
        self.table.mill(2).put("top 5")
        tribes = [word for word in re.findall(r"[A-Z][a-z]+?(?=s?\b)", subject.text) if is_tribe(word)]
        self.table.cast(creature("Kin", "3/3", kind=" ".join(tribes[:1]) or "Human", value=3, colors="green"))
        self.before = self.state()

    def state(self):
        game = self.table.game
        rows = {"life": game.team.life, "library": len(game.zones.library)}
        for side, tiles in (("", view.tiles(game)), ("my ", view.hero_cards(game))):
            for tile in tiles:
                size = "" if tile.power is None else f"{tile.power}/{tile.toughness}"
                words = [f"{tile.count}x", size, *sorted({*tile.keywords} - ({"haste"} if not side else set()))]
                name = side + tile.card.name
                rows[name] = " ".join(filter(None, [rows.get(name), *words]))
        return rows

    def note(self, happened):
        for event in happened:
            if isinstance(event, events.Ordered):
                self.told.append(f"TODO[{event.order.hero}] {task_text(event.order)}")
            elif isinstance(event, events.LeftByHand):
                self.told.append(f"HAND {event.text}")
            elif isinstance(event, events.Remark | events.Countered):
                fields = (value for name, value in structs.asdict(event).items() if value and name != "source")
                self.told.append(re.sub(r"[()',]", "", " ".join(map(str, fields))))

    def act(self, action, pick=0):
        for _ in range(30):
            try:
                self.note(self.table.do(action).events)
            except Ambiguous as menu:
                label, action = menu.options[min(pick, len(menu.options) - 1)]
                self.told.append(f"PICK {label[:24]}")
                pick = 0
                continue
            except Refusal as refusal:
                self.told.append(f"REFUSED {refusal}")
                return
            game = self.table.game
            if question := game.asking.question:
                self.told.append(f"ASK {question.text[:90]}={question.default}")
            elif not game.stack.items or game.phase == "over":
                return
            action = do.Next()

    def tell(self, label):
        now = self.state()
        changes = [f"{key} {now.get(key, 'gone')}" for key in self.before | now if now.get(key) != self.before.get(key)]
        if label == "wrath":
            changes = [each for each in changes if not each.endswith("gone")]
        if self.told or changes:
            line = "; ".join([*dict.fromkeys(self.told), *changes])
            print(f"  {label}: {line}".replace(self.subject.name, "~"))
        self.told, self.before = [], now

    def cast(self, printed, pick=0):
        self.act(say.cast(oracle.read(printed, hero=True)), pick)

    def mine(self):
        return [each for each in view.hero_cards(self.table.game) if each.card.name == self.subject.name]

    def play(self):
        read = oracle.read(self.subject, hero=True)
        self.cast(self.subject)
        self.tell("cast")
        for place in range(len(self.mine()[0].abilities) if self.mine() else 0):
            if self.mine():
                self.act(say.activate(self.mine()[0].serial, place))
                self.tell(f"use {place}")
        if "permanent" in read.words or "this turn" in read.text:
            self.go_on()
        if any(isinstance(each, Activated) and each.zone != "battlefield" for each in read.abilities):
            self.cast(self.subject, pick=1)
            self.tell("elsewhere")

    def go_on(self):
        self.cast(CUB)
        self.cast(PING)
        self.tell("spells")
        for watch in view.watches(self.table.game):
            if not re.search("attack|damage|cast|creature (died|entered)", watch.label):
                self.act(do.Report(watch.key))
                self.tell(f"report {watch.label}")
        named = [self.subject.name] if any(each.power is not None for each in self.mine()) else []
        self.act(say.attack("; ".join([*named, "Kin"])))
        self.tell("attack")
        for _ in range(8):
            self.act(do.Next())
            if self.table.game.phase == "attack" and "vigilance" in self.subject.text.lower():
                self.act(say.block(f"Ogre by {self.subject.name}"))
            if self.table.game.phase in ("heroes", "over"):
                break
        self.tell("round")
        self.cast(WRATH)
        self.tell("wrath")


def main(data_dir, wanted, count=None, *lists):
    with closing(Catalogue(Path(data_dir))) as catalogue:
        if count:
            decks = [files.read("deck", Path(each).read_text(), catalogue).deck for each in lists]
            cards = list(dict.fromkeys(each for deck in decks for each in deck.cards if "land" not in each.words))
            random.Random(wanted).shuffle(cards)
        else:
            cards = [catalogue.card(name.strip()) for name in wanted.split(";")]
    auto = (each for each in cards if each and oracle.read(each, hero=True).support == "auto")
    for _, subject in zip(range(int(count or len(cards))), auto, strict=False):
        text = re.sub(r" ?\([^)]*\)", "", subject.text).replace("\n", " ¶ ").replace(subject.name, "~")
        print(f"{subject.name} {subject.power or ''}/{subject.toughness or ''}: {text}")
        Scene(subject).play()


if __name__ == "__main__":
    main(*sys.argv[1:])
