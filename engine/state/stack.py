"""Spells and abilities that are waiting to resolve, part-way through, or still in effect."""

from __future__ import annotations

from typing import Literal

from engine.model.abilities import Ability, Effect, Until, Zone
from engine.model.players import HORDE, Player
from engine.model.records import Part, Record
from engine.state.objects import UNSEEN, Awaited, GameObject

Origin = Zone | Literal["flip"]  # A flipped card counts as cast from hand.
ONLY_A_COST = -1  # The frame pays for a permanent spell that is waiting on the stack.


class Frame(Part):
    """An ability being resolved: the effects still to do, and what its words "it", "that" and X stand for.

    One frame can stand for many identical resolutions. Each step works on a copy, so a stored frame never changes.
    """

    effects: tuple[Effect, ...]
    source: GameObject
    text: str = ""  # the words of the ability, by which a save finds its effects again
    times: int = 1  # how many resolutions it stands for
    aim: int = 0  # the Front that it is aimed at
    that: tuple[GameObject, ...] = ()  # these four are the objects of `abilities.Ref`
    other: tuple[GameObject, ...] = ()
    it: tuple[GameObject, ...] = ()
    rest: tuple[GameObject, ...] = ()
    named: tuple[tuple[int, tuple[GameObject, ...]], ...] = ()  # what "it" was at each Name effect, by its number
    it_players: tuple[Player, ...] = ()  # players who were chosen as targets together with `it`
    players: tuple[Player, ...] = ()  # "that player"
    target_player: Player | None = None
    target_players: tuple[Player, ...] = ()  # in its place, if a hero typed several for "any number" of them
    opponent: Player | None = None  # the hero whom the Horde has chosen as "an opponent"
    payer: Player | None = None  # whose turn it is to answer an "unless" that is put to several players
    that_many: int = 0
    this_way: int = 0
    missed: bool = False  # its latest effect with a target had none, so "its controller" is nobody
    did: bool = False  # what "if you do" asks
    x: int = 0
    chosen: str = ""  # the chosen creature type, or several with spaces between them
    about_all: bool = False  # each resolution is about all of `that`, and not about one of them
    pairing: Literal["all", "same", "others"] = "all"  # which of `that` each of the source's group is about
    folded: bool = False  # it is settled that its resolutions run as one
    own_doing: bool = False  # a hero cast or used it, or their own card's doing set it off
    holds: int = 0  # how many cards its hero has drawn by it and not discarded, and so surely has in hand
    announced: bool = False  # its targets were announced as it was cast
    declined: tuple[str, ...] = ()  # the kinds of "up to" target of which its hero has already chosen none
    pings: Literal["", "horde", "singly"] = ""  # where its hero has said that like triggers' damage goes
    first_newcomer: int = 0  # for a hero's trigger: the first serial number given out since it was put on the stack
    after_cost: int = 0  # while its cost is being paid, how many of the effects come after that, or ONLY_A_COST
    paid: tuple[GameObject, ...] = ()  # the known cards that its cost took, which it can't have as targets
    number: int = 0  # the same for all the frames of one resolution, if a card cares what the Horde aims at
    from_mill: bool = False  # a mill set it off (V11)

    def do_next(self, effects: tuple[Effect, ...]) -> None:
        """Puts these effects before those that are still to do."""
        self.effects = (*effects, *self.effects)

    @property
    def you(self) -> Player:
        return self.source.controller


class StackItem(Record, frozen=True):
    """Copies of a spell, or a trigger, waiting to resolve."""

    key: int
    card: int
    count: int = 1
    controller: Player = HORDE  # of a spell
    targets: tuple[GameObject | Player, ...] = ()  # those that a hero named as they cast it
    declined: tuple[str, ...] = ()  # as for a Frame
    overloaded: bool = False
    modes: tuple[str, ...] = ()  # the words of its modes, if it was copied; or else they are chosen as it resolves
    origin: Origin = "exile"  # where it was cast from; the stack for a hero's copy, which was not cast
    spared: bool = False  # it was cast from the graveyard, and yet is not exiled afterwards
    trigger: Frame | None = None
    seen: bool = False  # the table has had its chance to answer
    cleared: bool = False  # Step was pressed on it
    stage: Literal["waiting", "cast", "resolving"] = "waiting"
    countered: bool = False  # it keeps its place, for its cast triggers and its turn of the Front
    held: bool = True  # the card is here, and not yet in another zone
    buried: bool = False  # it was countered into the graveyard
    copy: bool = False
    x: int = 0
    kicked: bool = False
    kicks: int = 0  # how often, if its hero was asked
    paid: tuple[GameObject, ...] = ()  # what the Horde gave up to cast it, if the spell speaks of that
    after_payment: Frame | None = None  # what is left to do of a hero's spell, if its cost was paid as it was cast
    dealt: int = 0  # `Fronts.dealt` when it began to resolve
    answers: tuple[tuple[int, int], ...] = ()  # the heroes' spells cast after it while it waited: a key, and how many

    @property
    def ends_in_exile(self) -> bool:
        return self.origin == "graveyard" and not self.spared

    @property
    def needs_no_stop(self) -> bool:
        """Only the Horde's spells are shown to the table before they resolve, unless it asks with Step."""
        return self.trigger is not None or self.controller != HORDE


class Stack(Part):
    """Everything that has yet to resolve."""

    items: tuple[StackItem, ...] = ()  # the next to resolve is first
    triggered: tuple[StackItem, ...] = ()  # about to be put on the stack
    resolving: tuple[Frame, ...] = ()  # the one that is running is last
    last_key: int = 0
    being_cast: int = 0  # the key of a hero's spell whose cost is being paid, so that it does not count as cast yet
    paused: bool = False  # the game has stopped for the table to look at the stack
    stepping: bool = False  # the table pressed Step, so the game stops before each item
    split_second: bool = False  # a hero's spell that has it is resolving, or what it killed has still to die

    def is_being_cast(self, obj: GameObject) -> bool:
        return bool(self.being_cast) and obj.key == self.being_cast

    def has_triggered(self, text: str) -> bool:
        """Whether an ability with these words has been set off, and is not on the stack yet."""
        return any(item.trigger and item.trigger.text == text for item in self.triggered)

    def new_key(self) -> int:
        self.last_key += 1
        return self.last_key


class LastingEffect(Record, frozen=True):
    """A delayed trigger or a rule that a resolved spell or ability has left in force."""

    ability: Ability
    frame: Frame
    until: Until
    once: bool = False  # it ends when it has triggered

    def is_about(self, cards: Awaited) -> bool:
        objects = (*self.frame.it, *(obj for _, named in self.frame.named for obj in named))
        return any(obj.card == UNSEEN and obj.key == cards.key for obj in objects)
