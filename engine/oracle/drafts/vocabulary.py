"""The subtypes and colours that the grammar knows."""

from __future__ import annotations

from engine.model.abilities import Filter
from engine.model.cards import COLORS
from engine.model.language import plural

_CREATURE_TYPES = """
Advisor Aetherborn Alien Ally Angel Antelope Ape Archer Archon Armadillo Army Artificer Assassin Assembly-Worker
Astartes Atog Aurochs Avatar Azra Badger Balloon Barbarian Bard Basilisk Bat Bear Beast Beaver Beeble Beholder Berserker
Bird Bison Blinkmoth Boar Bringer Brushwagg Camarid Camel Capybara Caribou Carrier Cat Centaur Cephalid Child Chimera
Citizen Cleric Clown Cockatrice Construct Coward Coyote Crab Crocodile Custodes Cyberman Cyclops Dalek Dauthi Demigod
Demon Deserter Detective Devil Dinosaur Djinn Doctor Dog Dragon Drake Dreadnought Drix Drone Druid Dryad Dwarf Echidna
Efreet Egg Elder Eldrazi Elemental Elephant Elf Elk Employee Eye Faerie Ferret Fish Flagbearer Fox Fractal Frog Fungus
Gamer Gargoyle Germ Giant Gith Glimmer Gnoll Gnome Goat Goblin God Golem Gorgon Graveborn Gremlin Griffin Guest Hag
Halfling Hamster Harpy Hedgehog Hellion Hero Hippo Hippogriff Homarid Homunculus Horror Horse Hound Human Hydra Hyena
Illusion Imp Incarnation Inhuman Inkling Inquisitor Insect Jackal Jellyfish Juggernaut Kangaroo Kavu Kirin Kithkin
Knight Kobold Kor Kraken Kree Lamia Lammasu Leech Lemur Leviathan Lhurgoyf Licid Lizard Llama Lobster Manticore
Masticore Mercenary Merfolk Metathran Minion Minotaur Mite Mole Monger Mongoose Monk Monkey Moogle Moonfolk Mount Mouse
Mutant Myr Mystic Naga Nautilus Necron Nephilim Nightmare Nightstalker Ninja Noble Noggle Nomad Nymph Octopus Ogre Ooze
Orb Orc Orgg Otter Ouphe Ox Oyster Pangolin Peasant Pegasus Pentavite Performer Pest Phelddagrif Phoenix Phyrexian Pilot
Pincher Pirate Plant Platypus Porcupine Possum Praetor Primarch Prism Processor Rabbit Raccoon Ranger Rat Rebel
Reflection Rhino Rigger Robot Rogue Sable Salamander Samurai Sand Saproling Satyr Scarecrow Scientist Scion Scorpion
Scout Sculpture Seal Serf Serpent Servo Shade Shaman Shapeshifter Shark Sheep Siren Skeleton Skrull Skunk Slith Sliver
Sloth Slug Snail Snake Soldier Soltari Sorcerer Spawn Specter Spellshaper Sphinx Spider Spike Spirit Splinter Sponge Spy
Squid Squirrel Starfish Surrakar Survivor Symbiote Synth Tentacle Tetravite Thalakos Thopter Thrull Tiefling Toy
Treefolk Trilobite Triskelavite Troll Turtle Tyranid Unicorn Vampire Varmint Vedalken Villain Volver Wall Walrus Warlock
Warrior Weasel Weird Werewolf Whale Wizard Wolf Wolverine Wombat Worm Wraith Wurm Yeti Zombie Zubera
"""
_LAND_TYPES = "Plains Island Swamp Mountain Forest Cave Desert Gate Lair Locus Planet Sphere Town"
_OTHER_TYPES = """
Adventure Arcane Aura Background Blood Bobblehead Book Cartouche Case Class Clue Curse Equipment Food Gold Incubator
Junk Lander Lesson Map Mutagen Omen Plan Powerstone Role Room Rune Saga Shard Shrine Spacecraft Trap Treasure Vehicle
"""
_PLANESWALKER_TYPES = """
Ajani Angrath Arlinn Ashiok Basri Bolas Chandra Daretti Davriel Domri Dovin Elspeth Garruk Gideon Huatli Jace Jaya Kaito
Karn Kaya Kiora Koth Liliana Lukka Nahiri Narset Nissa Nixilis Oko Ral Rowan Saheeli Samut Sarkhan Sorin Tamiyo Teferi
Teyo Tezzeret Tibalt Tyvar Ugin Vivien Vraska Wrenn Yanggu Yanling
"""
PLANESWALKER_TYPES = frozenset(_PLANESWALKER_TYPES.split())
CREATURE_TYPES = frozenset(_CREATURE_TYPES.split())
LAND_TYPES = frozenset(_LAND_TYPES.split())
COLOR_WORDS = tuple(COLORS.values())
SUBTYPES = {
    form.lower(): name
    for name in (*CREATURE_TYPES, *LAND_TYPES, *_OTHER_TYPES.split())
    for form in (name, plural(name), f"{name}s")
}


def is_creature(filter: Filter) -> bool:
    return "creature" in filter.has or bool(filter.has & CREATURE_TYPES)
