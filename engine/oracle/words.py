"""Single words: numbers, sizes, mana, colours, types and names."""

from __future__ import annotations

import re
from collections.abc import Iterator

from engine.model.abilities import Amount, Math
from engine.model.cards import COLORS
from engine.model.language import NUMBER_WORDS, plural
from engine.model.rules import MAX_NUMBER
from engine.oracle.drafts import X
from engine.oracle.parser import Symbol, Words, word

_CREATURE_TYPES = """
Advisor Aetherborn Alien Ally Angel Antelope Ape Archer Archon Armadillo Army Artificer Assassin Assembly-Worker
Astartes Atog Aurochs Avatar Azra Badger Balloon Barbarian Bard Basilisk Bat Bear Beast Beaver Beeble Beholder
Berserker Bird Bison Boar Bringer Brushwagg Camarid Camel Capybara Caribou Carrier Cat Centaur Cephalid Child Chimera
Citizen Cleric Clown Cockatrice Construct Coward Coyote Crab Crocodile Custodes Cyberman Cyclops Dalek Dauthi Demigod
Demon Deserter Detective Devil Dinosaur Djinn Doctor Dog Dragon Drake Dreadnought Drone Druid Dryad Dwarf Efreet Egg
Elder Eldrazi Elemental Elephant Elf Elk Employee Eye Faerie Ferret Fish Flagbearer Fox Fractal Frog Fungus Gargoyle
Germ Giant Gith Glimmer Gnoll Gnome Goat Goblin God Golem Gorgon Graveborn Gremlin Griffin Hag Halfling Hamster Harpy
Hellion Hero Hippo Hippogriff Homarid Homunculus Horror Horse Hound Human Hydra Hyena Illusion Imp Incarnation Inhuman
Inkling Inquisitor Insect Jackal Jellyfish Juggernaut Kavu Kirin Kithkin Knight Kobold Kor Kraken Kree Lamia Lammasu
Leech Leviathan Lhurgoyf Licid Lizard Manticore Masticore Mercenary Merfolk Metathran Minion Minotaur Mite Mole Monger
Mongoose Monk Monkey Moogle Moonfolk Mount Mouse Mutant Myr Mystic Naga Nautilus Necron Nephilim Nightmare Nightstalker
Ninja Noble Noggle Nomad Nymph Octopus Ogre Ooze Orb Orc Orgg Otter Ouphe Ox Oyster Pangolin Peasant Pegasus Pentavite
Performer Pest Phoenix Phyrexian Pilot Pincher Pirate Plant Possum Praetor Primarch Prism Processor Rabbit Raccoon
Ranger Rat Rebel Reflection Rhino Rigger Robot Rogue Salamander Samurai Sand Saproling Satyr Scarecrow Scientist Scion
Scorpion Scout Seal Serf Serpent Servo Shade Shaman Shapeshifter Shark Sheep Siren Skeleton Skrull Skunk Slith Sliver
Sloth Slug Snail Snake Soldier Soltari Sorcerer Spawn Specter Spellshaper Sphinx Spider Spike Spirit Splinter Sponge
Squid Squirrel Starfish Surrakar Survivor Symbiote Synth Tentacle Thalakos Thopter Thrull Tiefling Toy Treefolk
Trilobite Troll Turtle Tyranid Unicorn Vampire Varmint Vedalken Villain Volver Wall Warlock Warrior Weasel Weird
Werewolf Whale Wizard Wolf Wolverine Wombat Worm Wraith Wurm Yeti Zombie Zubera
"""
_LAND_TYPES = "Plains Island Swamp Mountain Forest Cave Desert Gate Lair Locus Town"
_OTHER_TYPES = """
Adventure Arcane Aura Background Blood Cartouche Clue Curse Equipment Food Gold Junk Lander Lesson Map Mutagen
Powerstone Role Room Rune Saga Shrine Spacecraft Trap Treasure Vehicle
"""
CREATURE_TYPES = frozenset(_CREATURE_TYPES.split())
LAND_TYPES = frozenset(_LAND_TYPES.split())
COLOR_WORDS = tuple(COLORS.values())
SUBTYPES = {
    form.lower(): name
    for name in (*CREATURE_TYPES, *LAND_TYPES, *_OTHER_TYPES.split())
    for form in (name, plural(name), f"{name}s")
}


def negative(amount: Amount) -> Amount:
    return -amount if isinstance(amount, int) else Math("*", -1, amount)


def _digits(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 and int(text) <= MAX_NUMBER else None


def _number(text: str) -> Amount | None:
    return X if text in "Xx" else NUMBER_WORDS.get(text.lower(), _digits(text))


def _size(text: str, *, signed: bool) -> tuple[Amount, ...] | None:
    halves = text.split("/")
    if len(halves) != 2 or any(half.startswith(("+", "-")) != signed for half in halves):
        return None
    size = []
    for half in halves:
        amount = _number(half.lstrip("+-") or "?")
        if amount is None:
            return None
        size.append(negative(amount) if half[0] == "-" else amount)
    return tuple(size)


def _name(words: Words, at: int) -> Iterator[tuple[int, str]]:
    """Capitalised words, with the small ones that stand between them."""
    last = at
    for end in range(at, len(words.raw)):
        if words.raw[end][0].isupper():
            last = end + 1
        elif end == at or words.raw[end] not in {"of", "the", "'s", "'"}:
            break
    if last > at:
        yield last, words.between(at, last)


def _clause(words: Words, at: int) -> Iterator[tuple[int, str]]:
    """Any words, short of a full stop."""
    for end in range(at, len(words.raw)):
        if words.raw[end] == ".":
            return
        yield end + 1, words.between(at, end + 1)


word("number", _number)
word("digits", lambda text: NUMBER_WORDS.get(text.lower(), _digits(text)))
word("size", lambda text: _size(text, signed=False))
word("bonus", lambda text: _size(text, signed=True))
word("mana", lambda text: text if re.fullmatch(r"(\{[\dWUBRGCSXP/]+\})+", text) else None)
word("color", lambda text: text.lower() if text.lower() in COLOR_WORDS else None)
word("subtype", lambda text: SUBTYPES.get(text.lower()))
word("word", lambda text: text.lower() if text.isalpha() else None)
word("quote", lambda text: text[1:-1] if len(text) > 2 and text[0] == '"' else None)
Symbol("name", _name)
Symbol("clause", _clause)
Symbol("rest", lambda words, at: [(len(words.raw), words.between(at, len(words.raw)))])

count = Symbol("count")
count("<number>")
count("(a|a single)", 1)

ordinal = Symbol("ordinal")
ordinal("{first|second|third|fourth}", lambda name: ("first", "second", "third", "fourth").index(name) + 1)

# Counters that bring rules of their own, which the engine does not play.
_NOT_KINDS = {
    *NUMBER_WORDS,
    "shield",
    "finality",
    "strike",
    "decayed",
    "a",
    "more",
    "no",
    "x",
    "of",
    "those",
    "that",
    "the",
}
_NOT_KINDS |= {"additional", "poison", "energy", "experience", "rad", "all", "another", "many", "lore", "level"}
counter = Symbol("counter")
counter("<bonus+> counter", lambda size, text: text if all(isinstance(n, int) for n in size) else None)
counter("<word> counter", lambda kind: None if kind in _NOT_KINDS else kind)
counter("{first strike|double strike} counter")
