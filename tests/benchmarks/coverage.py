"""How much of the card catalogue the grammar reads, and how fast.

    python -m tests.benchmarks.coverage DATA_DIR [DECKLIST...]       for the Horde
    python -m tests.benchmarks.coverage DATA_DIR --hero DECKLIST...  only these lists, as the heroes' decks

DATA_DIR holds a catalogue made by `horde cards update`. "Tribal" cards are the creatures of TRIBES and the other
cards that name one. A fifth of them, by a hash of the name, are held out: add no phrase for the sake of one of those.
"""

import re
import sys
import time
import zlib
from contextlib import closing
from pathlib import Path

from decks import files
from decks.catalogue import Catalogue
from engine import oracle
from engine.model.language import plural

TRIBES = {
    "Angel", "Beast", "Demon", "Dinosaur", "Dragon", "Eldrazi", "Elemental", "Elf", "Giant", "Goblin", "Horror",
    "Human", "Insect", "Merfolk", "Phyrexian", "Rat", "Skeleton", "Sliver", "Soldier", "Spider", "Spirit", "Vampire",
    "Werewolf", "Zombie",
}  # fmt: skip
NAMES_A_TRIBE = re.compile(rf"\b({'|'.join(sorted(TRIBES | set(map(plural, TRIBES))))})\b")


def all_cards(catalogue):
    cards = {card.name: card for card in map(catalogue.card, catalogue.suggest("", 10**6)) if card and not card.token}
    return [cards[name] for name in sorted(cards)]


def is_tribal(card):
    if "creature" in card.words:
        return bool(card.words & TRIBES)
    return bool(card.words & {"artifact", "enchantment", "instant", "sorcery"} and NAMES_A_TRIBE.search(card.text))


def is_held_out(card):
    return zlib.crc32(card.name.encode()) % 5 == 0


def report(title, cards):
    auto = sum(card.support == "auto" for card in cards)
    print(f"{title:40} {auto:6} of {len(cards):6} auto  {auto / max(len(cards), 1):6.1%}")


def heroes(data_dir, *lists):
    with closing(Catalogue(Path(data_dir))) as catalogue:
        decks = [files.read("deck", files.decode(Path(path).read_bytes()), catalogue).deck for path in lists]
    cards = [oracle.read(card, hero=True) for deck in decks for card in deck.cards]
    copies = [
        oracle.read(entry.card, hero=True) for deck in decks for entry in deck.entries for _ in range(entry.count)
    ]
    report("Every copy", copies)
    report("Each list's different cards", cards)
    report("Those that are not lands", [card for card in cards if "land" not in card.words])


def main(data_dir, *lists):
    if lists[:1] == ("--hero",):
        heroes(data_dir, *lists[1:])
        return
    with closing(Catalogue(Path(data_dir))) as catalogue:
        unread = all_cards(catalogue)
        decks = [files.read("deck", files.decode(Path(path).read_bytes()), catalogue).deck for path in lists]
    start = time.process_time()
    cards = [oracle.read(card) for card in unread]
    seconds, lines = time.process_time() - start, sum(len(card.text.splitlines()) for card in cards)
    print(f"Read {len(cards)} cards in {seconds:.0f} s of CPU: {1000 * seconds / lines:.2f} ms a line")
    tribal = list(filter(is_tribal, cards))
    report("All cards", cards)
    report("Tribal cards, worked on", [card for card in tribal if not is_held_out(card)])
    report("Tribal cards, held out", [card for card in tribal if is_held_out(card)])
    for tribe in sorted(TRIBES):
        report(f"  {tribe} creatures, held out", [card for card in tribal if is_held_out(card) and tribe in card.words])
    listed = {entry.card.name: entry.card for deck in decks for entry in deck.entries if not entry.card.token}
    if listed:
        report("Different cards of the lists", [oracle.read(card) for card in listed.values()])


if __name__ == "__main__":
    main(*sys.argv[1:])
