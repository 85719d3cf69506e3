"""Games that between them hold every sort of thing that a database can, each staged with the public commands.

A scene's `cards` are its library from the top, above some Zombie tokens. It is stored as its last move leaves it.
"""

from typing import NamedTuple

from tests.bot.stored import DECK


class Scene(NamedTuple):
    name: str
    cards: str
    moves: list
    deck: dict = {}  # noqa: RUF012 (more of its deck file)
    start: dict = {}  # noqa: RUF012 (options of `start`)
    then: list | None = None  # what is done first after the upgrade, if not the first button or option
    undo: bool = True  # whether the stored game outlives that


def do(verb, **options):
    return verb, options


def put(count):
    return do("move", which=f"top {count}", zone="library", to="battlefield")


def cast(card, **options):
    return do("cast", card=card, **options)


def until(phase):
    return do("until", phase=phase)


def pick(option):
    return do("pick", option=option)


def tap(label, **options):
    return do("tap", label=label, **options)


def golems(**texts):
    """Custom cards for a deck file, by name."""
    return {"card": [{"name": n, "type": "Creature - Golem", "size": "2/2", "text": t} for n, t in texts.items()]}


def entering(*effects):
    return "\n".join(f"When this creature enters, {effect}." for effect in effects)


NEXT, STEP = do("next"), do("next", step=True)
ASKS = "you gain 1 life for each artifact your opponents control"
LANDS = "less than or equal to the number of lands your opponents control"
CENSUS = golems(Census=entering(ASKS))  # The triggers of what enters with it wait behind its question.
WATCHFUL = (  # It needs an answer to know whether it triggers, so the action itself asks.
    f"Whenever a creature with power {LANDS} dies, you gain 1 life.\n"
    f"Whenever a creature with power {LANDS} becomes tapped, you gain 1 life.\n"
    f"Whenever a creature with power {LANDS} is dealt damage, you gain 1 life.\n"
    f"Whenever a card with mana value {LANDS} is put into your graveyard from anywhere, you gain 1 life."
)
IDOL = golems(Idol=WATCHFUL)
USHER = golems(Usher=f"Whenever a permanent with mana value {LANDS} enters, you gain 1 life.")
USHERED = [put(1), NEXT]
PAIR = "Walking Corpse; Warpath Ghoul"  # "zombie" may be either


def waiting(name, cards):
    """Cards whose triggers on entering all wait."""
    return Scene(f"waiting: {name}", f"Census; {cards}", [put(cards.count(";") + 2)], CENSUS)


def doubt(name, *moves):
    return Scene(f"menu: {name}", PAIR, list(moves), then=[pick(1)])


WORK = [
    waiting(
        "objects",
        "Bear's Companion; Piston Sledge; Sludge Titan; Dong Zhou, the Tyrant; Soul Snuffers; Lava Hounds; "
        "Goblin Settler; Somberwald Stag; Crossway Vampire; Boggart Trawler; Bloom Hulk; Accursed Centaur; "
        "Hyrax Tower Scout; Wurmskin Forger; Dowsing Device; Mystic Snake; Silt Crawler",
    ),
    waiting(
        "players",
        "Alania's Pathmaker; Bloodrage Brawler; Council of Advisors; Adorable Kitten; Merfolk Observer; Mer Man; "
        "Screeching Skaab; Pestermite; Akki Rockspeaker; Chrome Cat; Rune-Scarred Demon; Palace Sentinels; "
        "Relentless Rohirrim; Stonehorn Dignitary; Green Dragon; Springjack Shepherd; Common Iguana",
    ),
    waiting(
        "questions",
        "Knight of the White Orchid; Sandstone Oracle; Pol Jamaar, Illusionist; Indentured Djinn; Goatnapper; "
        "Plant Elemental; Fathom Fleet Boarder; A-Stitched Assistant; Phage the Untouchable",
    ),
    Scene(
        "waiting: effects that real cards keep inside others",
        "Census; Brawler; Hookhand Mariner",
        [put(3)],
        golems(
            Census=entering(ASKS),
            Brawler=entering(
                "it fights target creature you don't control",
                "transform each Werewolf you control",
                "it is marked famous",
                "cast the top card of your library without paying its mana cost",
                "choose one —\n• Draw a card.\n• Mill a card",
                "each opponent loses the game",
            ),
        ),
    ),
    Scene(
        "what an ability remembers",
        "Seer",
        [put(1), NEXT],
        golems(
            Seer=entering(
                f"choose a creature type. Target opponent loses 1 life. Then {ASKS}. Creatures of the chosen type get "
                "+1/+1 until end of turn. That player discards a card",
                f"look at the top three cards of your library. Then {ASKS}. Put one of them into your hand and the "
                "rest into your graveyard",
            )
        ),
    ),
    Scene(
        "many triggers as one",
        "Idol; 3 Drummer; 3 Grizzly Bears",
        [put(4)],
        golems(Idol=WATCHFUL, Drummer=entering("put a +1/+1 counter on each creature you control. Mill a card")),
    ),
    Scene(
        "the Ring's trigger at work",
        "Scout; 2 Relentless Rohirrim",
        [put(3), NEXT, until("question")],
        golems(Scout=f"Whenever this creature attacks, {ASKS}."),
    ),
    Scene(
        "the triggers of a back face and of a copy",
        "Huntmaster of the Fells; Bear's Companion; Mirror",
        [put(2), put(1)],
        golems(
            Mirror=entering(
                "transform each Werewolf you control. Create a token that's a copy of target Warrior you control. "
                f"Then {ASKS}"
            )
        ),
    ),
    Scene(
        "many triggers as one, from the graveyard",
        "3 Echo; 3 Blood Artist",
        [do("move", which="3 blood artists", zone="library", to="battlefield"), do("damage", amount=3)],
        golems(Echo=f"When this card is put into your graveyard from your library, {ASKS}."),
    ),
    Scene(
        "a kicked spell with X, and its copies, stepped into",
        "2 Grizzly Bears; Tempest",
        [NEXT, *[STEP] * 5],
        {
            "card": [
                {
                    "name": "Tempest",
                    "cost": "{X}{R}",
                    "type": "Sorcery",
                    "text": f"Kicker {{2}}\nMill a card, then {ASKS}. Each opponent loses X life. If this spell was "
                    "kicked, draw a card.\nStorm",
                }
            ],
            "settings": {"order": "as drawn"},
        },
        {"heroes": 3},
    ),
    Scene(
        "the rest of a spell, and triggers not yet on the stack",
        "Omen; Grizzly Bears",
        [NEXT, until("question")],
        {
            "card": [
                {
                    "name": "Omen",
                    "type": "Sorcery",
                    "text": 'Create two 1/1 white Spirit creature tokens with flying and "When this creature enters, '
                    f'scry 1." Then {ASKS}. Regenerate target creature you control. Destroy target creature an '
                    "opponent controls. You gain life equal to your devotion to white.",
                }
            ]
        },
    ),
    Scene(
        "stepping through cast triggers and an intervening if",
        "Hookhand Mariner; Felidar Sovereign; Weather the Storm; Bloodbraid Elf",
        [put(2), cast("Delver of Secrets"), STEP, NEXT, STEP, STEP],
    ),
    Scene(
        "a tally",
        "Taxman",
        [put(1)],
        golems(Taxman=entering("each opponent discards a card. You gain 2 life for each card discarded this way")),
    ),
    Scene(
        "each player's unless",
        "Taxman",
        [put(1), do("next", answer=1)],
        golems(Taxman=entering("each opponent loses 3 life unless they discard a card. Draw a card")),
        {"heroes": 4},
    ),
    Scene(
        "was it targeted",
        "2 Phantasmal Bear; Frost Walker",
        [put(3), do("modify", which="2 bears, frost", change="tap")],
    ),
    Scene(
        "text by hand in a loyalty ability",
        PAIR,
        [put(2), cast("Tevesh Szat, Doom of Fools"), cast("Tevesh Szat, Doom of Fools", ability=2)],
    ),
    Scene("a hero's modal spell", "Walking Corpse", [put(1), cast("Markov Retribution"), pick(0), pick(0), pick(0)]),
    Scene(
        "the Horde's modal spell",
        "Edict",
        [NEXT, until("question")],
        {
            "card": [
                {
                    "name": "Edict",
                    "type": "Sorcery",
                    "text": f"Choose one or more —\n• Draw a card.\n• Mill a card, then {ASKS}.\n"
                    "• Each opponent loses 2 life.\n• Create a 1/1 black Rat creature token.",
                }
            ]
        },
    ),
    Scene(
        "an ability with a cost, and its target",
        PAIR,
        [put(2), cast("Priest of the Haunted Edge"), cast("Priest of the Haunted Edge", ability=1, target="ghoul")],
    ),
    Scene(
        "a cost that is still to pay",
        "Idol",
        [put(1), cast("Mogg Fanatic"), cast("Mogg Fanatic", ability=1, target="horde")],
        IDOL,
    ),
    Scene(
        "the Horde's own activation",
        "Oracle",
        [put(1), NEXT, until("question")],
        golems(Oracle=f"{{T}}: Draw a card, then {ASKS}.") | {"settings": {"activations": True}},
    ),
    Scene(
        "a delayed trigger, the crown and the sky at work",
        "Herald; Palace Sentinels; Hookhand Mariner",
        [put(3), NEXT, until("attack"), STEP],
        golems(
            Herald=entering("create a 1/1 red Goblin creature token. Exile it at the beginning of your next end step")
        ),
    ),
    Scene(
        "granted triggers at work",
        "Census; Walking Corpse; Dragon Egg",
        [
            put(3),
            do("modify", which="corpse", change="undying", until="forever"),
            do("make", action="token", what="2/2 green Wolf with undying"),
            do("make", action="token", what='1/1 Pest with "Whenever another creature dies, you gain 1 life."'),
            cast("Blood Artist"),
            do("destroy", which="all creatures"),
        ],
        golems(Census=f"When this creature dies, {ASKS}."),
    ),
]

LASTING = [
    Scene(
        "what lingers",
        "Keeper; Ethersworn Shieldmage; Pyrewood Gearhulk; Green Dragon; Reflector Mage; Palace Sentinels; "
        "Sage of Shaila's Claim; 2 Relentless Rohirrim; Hookhand Mariner; Wormfang Manta; Stonehorn Dignitary",
        [
            put(12),
            until("heroes"),
            cast("Time Warp"),
            cast("Attune with Aether"),
            do("make", action="skip", what="attack"),
        ],
        golems(
            Keeper=entering(
                "you get an experience counter",
                "take an extra turn after this one",
                "after this phase, there is an additional combat phase",
                "you skip your next untap step",
                "you skip your next draw step",
                "exile a creature an opponent controls. At the beginning of your next upkeep, draw a card",
                'you get an emblem with "At the beginning of your upkeep, you gain 1 life."',
                "creatures your opponents control can't block this turn",
            )
        ),
    ),
    Scene(
        "night, and copies",
        "Hookhand Mariner; Delver of Secrets; Dusk; Mirror",
        [put(2), put(1), put(1), cast("Huntmaster of the Fells"), do("walker", name="Jace", loyalty=9)],
        golems(
            Dusk=entering("it becomes night"),
            Mirror=entering(
                "create a token that's a copy of target Werewolf you control",
                "create a token that's a copy of target Wizard you control, except it has haste",
            ),
        ),
    ),
    Scene(
        "typed changes and tokens",
        "4 Walking Corpse; Bear's Companion; Nest Invader",
        [
            put(6),
            do("modify", which="corpse", change="undying, +2/+2, can't attack", until="forever"),
            do("modify", which="bear's companion", change="can't attack, freeze, tap, 2 charge counters, no flying"),
            do("modify", which="invader", change="no abilities, 0/3, persist, front 2"),
            do("make", action="token", what="3/3 green Beast with trample", count=3),
            do("make", action="token", what="Treasure"),
            do("make", action="token", what="Grave Titan"),
        ],
    ),
    Scene(
        "the heroes' Auras and thefts",
        "Walking Corpse; Diregraf Ghoul; Grizzly Bears; Hill Giant; Craw Wurm; Air Elemental",
        [
            put(6),
            cast("Pacifism", target="corpse"),
            cast("Banisher Priest", target="ghoul"),
            cast("Mind Control", target="bears", hero=2),
            cast("Act of Treason", target="giant"),
            cast("Curse of Death's Hold"),
            cast("Fiend Hunter", target="wurm"),
            cast("Goblin Bushwhacker"),
            pick(1),
        ],
    ),
    Scene(
        "marks",
        "Gluttonous Cyclops; Knight of the Pilgrim's Road; Tocasia's Welcome; Piston Sledge; Quicksmith Spy; "
        "Cruel Reality; Scourge of Geier Reach; Rampaging Rendhorn; Troll; Dregscape Zombie; Endless One",
        [
            put(9),
            until("heroes"),
            do("damage", amount=1),
            NEXT,
            until("attack"),
            NEXT,
            until("heroes"),
            NEXT,
            until("attack"),
        ],
        golems(Troll="At the beginning of combat on your turn, regenerate this creature.")
        | {"rules": "classic", "settings": {"activations": True, "haste": False}},
    ),
    Scene(
        "this turn's marks, in the heroes' extra turn",
        "Tocasia's Welcome; Endless One; Adaptive Automaton; Hill Giant",
        [
            cast("Time Warp"),
            NEXT,
            do("move", which="tocasia", zone="library", to="battlefield"),
            cast("Endless One", x=3),
            put(3),
            do("hit", which="giant", amount=1),
        ],
        {"rules": "theros"},
    ),
    Scene(
        "a card bounced after it was cast",
        "Grizzly Bears",
        [NEXT, until("attack"), do("bounce", which="bears")],
        {"rules": "classic"},
    ),
    Scene(
        "the Horde takes the heroes' creatures",
        "Sower of Temptation; Goatnapper; Banisher Priest; Conquer",
        [put(4), until("heroes")],
    ),
    Scene(
        "laws, and text by hand",
        "Sphere of Resistance; Crawlspace; Anointed Procession; Furnace of Rath; Goblin Spy; "
        "Archivist of Oghma; Humility; Warp World",
        [put(7), cast("Ghostly Prison"), cast("Cyclonic Rift", target="spy"), do("life", change="+2", who="poison")],
    ),
    Scene(
        "orders, and what is owed",
        "Blood Artist; 2 Fleshbag Marauder; Hypnotist; Census",
        [cast("Serra Angel"), cast("Zulaport Cutthroat", hero=2), put(5)],
        golems(
            Census=entering(ASKS),
            Hypnotist=entering(
                "each opponent discards two cards at random",
                "each opponent mills three cards",
                "each opponent creates a 1/1 white Soldier creature token",
                "this creature deals 2 damage to target creature an opponent controls",
                "tap target creature an opponent controls",
                "return target creature an opponent controls to its owner's hand",
                "target opponent draws a card",
                "exile target artifact an opponent controls",
            ),
        ),
    ),
]

ATTACKERS = "8 Walking Corpse; Colossal Dreadmaw; Youthful Knight; Typhoid Rats"
STOPS = [
    Scene(
        "a countered spell",
        "Bloodbraid Elf; Grizzly Bears; Blaze; Kavu Primarch",
        [NEXT, do("counter", spell="grizzly bears")],
        start={"heroes": 4},
    ),
    Scene("before the attack", "Hellrider", [put(1), NEXT, STEP, STEP]),
    Scene(
        "every kind of block",
        ATTACKERS,
        [
            put(11),
            cast("Wall of Omens"),
            NEXT,
            until("attack"),
            do(
                "block",
                blocks="corpse; corpse dies; corpse survives; 2 corpses by 3/3 first strike lifelink; "
                "knight by 2/2 + 1/4 deathtouch; rats by Serra Angel; corpse by Wall of Omens",
            ),
            do("block", blocks="dreadmaw"),
            do("next", answer=3),
            tap("Fog"),
        ],
        {"rules": "vampire"},
    ),
    Scene(
        "part-way through combat damage",
        "Raider; Youthful Knight; Duelist; Drudge Skeletons; Bog Wraith",
        [
            put(5),
            do("seat", number=2, guest=True),
            NEXT,
            until("attack"),
            do("block", blocks="knight by 1/1 + 3/3; duelist by 1/5 indestructible", guest=True),
            do("block", blocks="skeletons by 2/2 first strike; raider by 1/1"),
            do("next", answer=5),
        ],
        golems(
            Raider=f"Double strike, trample\nWhenever this creature deals combat damage, {ASKS}.",
            Duelist="First strike, deathtouch",
        )
        | {"rules": "classic"},
    ),
    Scene(
        "a trigger about a blocker",
        "2 Basilisk",
        [
            put(2),
            do("walker", name="Jace", loyalty=1),
            NEXT,
            until("attack"),
            do("block", blocks="all basilisks by 2/2"),
            NEXT,
        ],
        golems(Basilisk=f"Whenever this creature becomes blocked by a creature, {ASKS}. Destroy that creature."),
    ),
    Scene("a second question of one step", "Sower of Temptation", [put(1), do("next", answer=4)]),
    Scene(
        "paused with notes",
        "",
        [NEXT, do("end", how="pause", note="6 lands, Sol Ring"), do("end", note="Tapped out", hero=2)],
        start={"deck": "vampire", "shuffle": True, "difficulty": "hard", "players": "Ann, Bob", "narrate": True},
    ),
    Scene(
        "ready, with an agreed answer",
        "",
        [
            do("seat", number=2, guest=True),
            NEXT,
            until("attack"),
            do("config", setting="ready", value="true"),
            do("next", answer=1),
        ],
        start={"deck": "gargoyle", "shuffle": True, "heroes": 3},
        then=[tap("Take", guest=True)],
    ),
    Scene(
        "over, with a record",
        "",
        [NEXT, until("attack"), NEXT, do("seat", action="remove", number=3), do("end", how="win")],
        start={"deck": "minotaur", "shuffle": True, "heroes": 3},
        then=[do("show", what="record", says="minotaur")],
    ),
    Scene(
        "undone steps",
        "",
        [NEXT, NEXT, do("undo")],
        start={"deck": "zombie", "shuffle": True, "rules": "vampire"},
        then=[tap("Redo")],
    ),
    Scene(
        "a choice as a question",
        "Walking Corpse",
        [put(1), cast("Goblin Arsonist"), do("move", which="arsonist", zone="battlefield", to="graveyard")],
    ),
    Scene(
        "a server's deck and defaults",
        "Gargoyle Castle; Opportunity; 2 Barony Vampire [token]; 3 Moon Crab Token (1/4 blue, flying); "
        "No Such Card At All",
        [
            do("config", setting="flashback", value="true", default=True),
            do("config", setting="difficulty", value="easy", default=True),
            NEXT,
            NEXT,
        ],
        {
            "title": "Moon Crabs",
            "credit": "Ann",
            "lords": ["Crab King", "Thraximundar"],
            "settings": {"flips": 1, "life_per_hero": 25},
            "rulings": {"Opportunity": "You draw two cards."},
            "card": [
                {
                    "name": "Crab King",
                    "cost": "{3}{U}{U}",
                    "type": "Legendary Creature - Crab",
                    "size": "4/4",
                    "text": "Other Crabs you control get +1/+1.",
                }
            ],
        },
        then=[
            NEXT,
            do("undo", steps=3),
            do("elsewhere"),
            do("start", deck=DECK, heroes=2, seed=1, shuffle=False, setup=0),
        ],
        undo=False,
    ),
]

ASKING = [
    Scene(
        "asking: block",
        "Colossal Dreadmaw",
        [put(1), NEXT, until("attack"), do("block", blocks="dreadmaw; zombie by Serra Angel")],
    ),
    Scene("asking: cast", PAIR, [put(2), cast("Blaze", target="ghoul")]),
    Scene("asking: activate", "Air Elemental", [put(1), cast("Silklash Spider"), cast("Silklash Spider", ability=1)]),
    Scene(
        "asking: report",
        "Judge",
        [put(1), do("report", event="died", count=3)],
        golems(Judge="Whenever a nontoken creature an opponent controls dies, you gain 1 life."),
    ),
    Scene("asking: make", "Usher", [*USHERED, do("make", action="token", what="Grave Titan")], USHER),
    Scene("asking: move", "Usher", [put(1)], USHER),
    Scene("asking: walker", "Usher", [*USHERED, do("walker", name="Jace", loyalty=3)], USHER),
    Scene("asking: remove", "Idol", [put(2), do("destroy", which="zombie", no_regeneration=True)], IDOL),
    Scene("asking: hit", "Idol", [put(2), do("hit", which="zombie", amount=1)], IDOL),
    Scene("asking: modify", "Idol", [put(2), do("modify", which="zombie", change="tap")], IDOL),
    Scene("asking: damage", "Idol; Grizzly Bears", [put(1), do("damage", amount=1, source="drain")], IDOL),
    Scene("asking: life", "Idol; Grizzly Bears", [put(1), do("life", change="-1", who="horde")], IDOL),
    Scene("asking: counter", "Idol; Grizzly Bears", [put(1), NEXT, do("counter", spell="bears")], IDOL),
    Scene("asking: left play", "Idol", [put(1), cast("Serra Angel"), pick(0), tap("Died")], IDOL),
]

GREMLIN = golems(Gremlin=f"Flying\n{entering('scry 1')}")  # The maker has it fail.
MENUS = [
    doubt("remove", put(2), do("exile", which="zombie")),
    doubt("hit", put(2), do("hit", which="zombie", amount=2)),
    doubt("modify", put(2), do("modify", which="zombie", change="flying", until="forever")),
    doubt("move", put(2), do("move", which="zombie", zone="battlefield", to="heroes")),
    doubt("counter", NEXT, do("counter", spell="zombie")),
    doubt("block", NEXT, until("attack"), do("block", blocks="zombie by Serra Angel")),
    doubt("cast's target", put(2), cast("Blaze", target="zombie", x=2, hero=2)),
    Scene("menu: cast's picks", PAIR, [put(2), cast("Kolaghan's Command"), pick(1)], then=[pick(0)]),
    doubt("activate", put(2), cast("Mogg Fanatic"), cast("Mogg Fanatic", ability=1, target="zombie")),
    Scene("menu: a misspelt card", PAIR, [put(2), cast("Wrath of")]),
    Scene("menu: go on, by hand", "Gremlin", [put(1)], GREMLIN),
    Scene("played by hand", "2 Gremlin", [put(1), tap("Go on")], GREMLIN),
    Scene(
        "menu: start over",
        PAIR,
        [do("start", deck="goblin", heroes=3, seed=2, difficulty="hard", rules="theros", life=50, setup=1)],
        undo=False,
    ),
    Scene(
        "menu: the join picker",
        "",
        [tap("Join", guest=True)],
        start={"deck": "sliver", "heroes": None},
        then=[tap("Begin")],
        undo=False,
    ),
]

SCENES = [*WORK, *LASTING, *STOPS, *ASKING, *MENUS]
