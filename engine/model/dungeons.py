"""The rooms that the Horde goes through as it ventures. It always takes the same way through each dungeon.

A hero with the initiative says which room of Undercity they have reached.
"""

from engine.model import abilities as a

_CREATURE = a.Filter(frozenset({"creature"}))
_GOBLIN = a.Token("Goblin", "Creature — Goblin", ("red",), 1, 1)
_REST = a.Ref("rest")


def _room(text: str, *effects: a.Effect) -> a.Triggered:
    return a.Triggered((), effects, text=text)


LOST_MINE = (
    _room("Cave Entrance: scry 1.", a.Scry()),
    _room("Goblin Lair: create a 1/1 red Goblin.", a.Create(_GOBLIN)),
    _room(
        "Dark Pool: each opponent loses 1 life, and the Horde gains 1.",
        a.Life("opponents", "lose", 1),
        a.Life("you", "gain", 1),
    ),
    _room("Temple of Dumathoin: draw a card.", a.Draw("you")),
)
UNDERCITY = (
    _room("Secret Entrance: search for a basic land.", a.Instruct("you", "search your library for a basic land card")),
    _room("Forge: put two +1/+1 counters on target creature.", a.Counters(a.Target(_CREATURE), "+1/+1", 2)),
    _room("Trap!: target player loses 5 life.", a.Life("target player", "lose", 5)),
    _room("Archives: draw a card.", a.Draw("you")),
    _room(
        "Throne of the Dead Three: a creature from the top ten cards enters with three +1/+1 counters and hexproof.",
        a.Reveal(10),
        a.Move(a.Some(a.Filter(_CREATURE.has, among=_REST)), "battlefield", counters=(("+1/+1", 3),)),
        a.Modify(a.IT, a.Change(gains=(a.Keyword("hexproof", text="hexproof"),)), "next turn"),
        a.Shuffle(),
    ),
)
ROOMS = (*LOST_MINE, *UNDERCITY)

_MENACE, _GOADED = (a.Keyword(name, text=name) for name in ("menace", "must attack"))
_SKELETON = a.Token("Skeleton", "Creature — Skeleton", ("black",), 4, 1, (_MENACE,))
_THRONE = (
    "put a creature card from your top ten cards onto the battlefield with three +1/+1 counters, and with hexproof "
    "until your next turn"
)
_WHICH_ROOM = a.Modal(
    (
        a.Mode(
            "Secret Entrance, Lost Well, or another dungeon's room",
            (a.Instruct("you", "do what the room says", is_notice=True),),
        ),
        a.Mode("Forge: two +1/+1 counters", UNDERCITY[1].effects),
        a.Mode("Trap!: the Horde loses 5 life", (a.Life("horde", "lose", 5),)),
        a.Mode("Arena: goad a creature", (a.Modify(a.Target(_CREATURE), a.Change(gains=(_GOADED,)), "next turn"),)),
        a.Mode("Stash: a Treasure", (a.Create(a.Token("Treasure", "Artifact — Treasure")),)),
        a.Mode("Archives: draw a card", UNDERCITY[3].effects),
        a.Mode("Catacombs: a 4/1 Skeleton", (a.Create(_SKELETON),)),
        a.Mode("Throne of the Dead Three", (a.Instruct("you", _THRONE, puts_into_play=True),)),
    )
)
HEROES_UNDERCITY = _room("Venture into Undercity.", _WHICH_ROOM)


def is_last(room: a.Triggered) -> bool:
    return room in (LOST_MINE[-1], UNDERCITY[-1])
