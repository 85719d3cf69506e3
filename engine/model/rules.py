"""The settings that make up a ruleset. The engine reads these, and never a ruleset's name."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_HEROES = 8
MAX_BLOCKS = 100  # different ones in a combat
MAX_BLOCKERS = 30  # of one attacker
MAX_NUMBER = 1_000_000  # the largest number that a player may type
MAX_CREATURES = 1_000_000  # A10: tokens beyond this are not made
MAX_GROUPS = 400  # A10: nor are tokens beyond this many different tiles
MAX_AMOUNT = 10**12  # A10: sizes, counters and life stop here
MAX_WORK = 400_000  # A10: for one action, in the units of `Budget`
SPARE_WORK = MAX_WORK // 8  # what an action may still do each time that it is cut
STEP_WORK = 60  # of one effect or step of the turn, beside the groups that it looks at


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """One ruleset. Each setting's description is what players are shown."""

    name: str = "custom"
    title: str = "House rules"
    difficulty: str = "normal"
    abilities: tuple[str, ...] = ()  # in rules English; the Horde has them all game, like emblems
    life: Annotated[int, Meta(ge=0, le=MAX_NUMBER, description="The team's starting life; 0 goes by the heroes")] = 0
    life_per_hero: Annotated[int, Meta(ge=0, le=10_000, description="Starting life for each hero")] = 20
    life_by_heroes: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=MAX_NUMBER)], ...],
        Meta(max_length=MAX_HEROES, description="Starting life for 1, 2, 3... heroes, in place of the other two"),
    ] = ()
    setup: Annotated[int, Meta(ge=0, le=20, description="Turns the heroes take before the Horde's first")] = 3
    early_attacks: Annotated[bool, Meta(description="The heroes may attack during set-up")] = True
    poison: Annotated[int, Meta(ge=1, le=1000, description="Poison that beats one hero")] = 10
    poison_per_hero: Annotated[int, Meta(ge=0, le=1000, description="More poison for each further hero")] = 5
    size: Annotated[int, Meta(ge=0, le=MAX_NUMBER, description="Cards in the library; 0 goes by the heroes")] = 0
    size_per_hero: Annotated[int, Meta(ge=0, le=10_000, description="Library cards a hero; 0 is all")] = 0
    size_percent: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=100)], ...],
        Meta(max_length=MAX_HEROES, description="Per cent of the deck used for 1, 2, 3... heroes"),
    ] = ()
    flip: Annotated[
        Literal["cards", "runs", "waves"],
        Meta(
            description="It casts cards, runs that end at a non-token, or waves that end at an uncommon or rarer card"
        ),
    ] = "runs"
    waves: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=50)], ...],
        Meta(max_length=12, description="A repeating pattern of waves a turn, in place of flips"),
    ] = ()
    flips: Annotated[int, Meta(ge=0, le=50, description="Cards or runs a turn")] = 1
    flips_per_hero: Annotated[float, Meta(ge=0, le=10, description="More a turn for each hero, rounded down")] = 0
    speed_up: Annotated[int, Meta(ge=0, le=50, description="One more card or run every so many turns; 0 never")] = 0
    run_cap: Annotated[
        int, Meta(ge=0, le=1000, description="Most tokens in an early run (not a wave); 0 is no cap")
    ] = 0
    run_cap_turns: Annotated[int, Meta(ge=0, le=1000, description="Horde turns for which that cap holds")] = 3
    surge: Annotated[int, Meta(ge=0, le=50, description="It surges every so many turns; 0 never")] = 0
    surge_cards: Annotated[int, Meta(ge=1, le=50, description="More cards, runs or waves in a surge")] = 2
    lords_at: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=100)], ...],
        Meta(max_length=12, description="Per cents of the starting library at which a lord comes"),
    ] = ()
    mill_cap: Annotated[
        int, Meta(ge=0, le=MAX_NUMBER, description="Most cards that damage mills in a turn; 0 is no cap")
    ] = 0
    milled_legends: Annotated[bool, Meta(description="A legendary creature that damage would mill enters instead")] = (
        False
    )
    last_stand: Annotated[
        int, Meta(ge=0, le=100, description="Creatures that return when its library first runs out")
    ] = 0
    defenders_block: Annotated[bool, Meta(description="Its creatures with defender block")] = False
    rest: Annotated[int, Meta(ge=0, le=20, description="Turns that the heroes get between a campaign's levels")] = 1
    rest_life: Annotated[int, Meta(ge=0, le=10_000, description="Life that each hero gains between levels")] = 0
    order: Annotated[
        Literal["by type", "as drawn", "together"], Meta(description="The order in which a batch is cast")
    ] = "together"
    fronts: Annotated[bool, Meta(description="Each hero has a Battle Front")] = False
    haste: Annotated[bool, Meta(description="All Horde creatures have haste")] = True
    hand_counts: Annotated[bool, Meta(description="A card in hand keeps the Horde alive")] = False
    hand: Annotated[
        bool, Meta(description="It has a hand. Without one it casts what it draws, and a discard mills")
    ] = True
    board_counts: Annotated[bool, Meta(description="Any permanent keeps the Horde alive, and not only a creature")] = (
        False
    )
    one_opponent: Annotated[bool, Meta(description='Its "each opponent" counts the heroes once')] = False
    unstoppable: Annotated[bool, Meta(description="No static ability stops its attack or has it enter tapped")] = False
    instant_wins: Annotated[bool, Meta(description="A card can win the game outright")] = True
    life_gain: Annotated[
        Literal["top", "bottom", "nothing"], Meta(description="The end of graveyard and library that it un-mills")
    ] = "top"
    choices: Annotated[Literal["best", "random"], Meta(description="How it settles a may, or a side")] = "random"
    pays: Annotated[Literal["always", "roll"], Meta(description="Whether it pays a tax or regenerates")] = "roll"
    walkers: Annotated[Literal["first", "random"], Meta(description="When it attacks planeswalkers")] = "random"
    split: Annotated[Literal["even", "random"], Meta(description="How it splits damage among blockers")] = "random"
    flashback: Annotated[bool, Meta(description="It uses flashback and unearth, once a card")] = False
    activations: Annotated[bool, Meta(description="Each permanent uses one activated ability a turn")] = False
    activate_late: Annotated[bool, Meta(description="It does so after combat, and not in the turn that it came")] = (
        False
    )
    ready: Annotated[bool, Meta(description="End turn and Take wait for every hero's tick")] = False
    narrate: Annotated[bool, Meta(description="Each stop is also spoken")] = False

    def starting_life(self, heroes: int) -> int:
        if self.life_by_heroes:
            return self.life_by_heroes[min(heroes, len(self.life_by_heroes)) - 1]
        return max(1, self.life + self.life_per_hero * heroes)

    def poison_limit(self, heroes: int) -> int:
        return self.poison + self.poison_per_hero * (heroes - 1)

    def library_size(self, heroes: int, deck: int) -> int:
        """How many cards of a deck of size `deck` the Horde plays with."""
        if self.size or self.size_per_hero:
            return min(deck, self.size or self.size_per_hero * heroes)
        if self.size_percent:
            return -(-deck * self.size_percent[min(heroes, len(self.size_percent)) - 1] // 100)
        return deck

    def flips_on(self, turn: int, heroes: int) -> int:
        """How many cards, runs or waves the Horde gets on this turn."""
        usual = self.waves[(turn - 1) % len(self.waves)] if self.flip == "waves" and self.waves else self.flips
        faster = (turn - 1) // self.speed_up if self.speed_up else 0
        surge = self.surge_cards if self.surge and turn % self.surge == 0 else 0
        return max(1, usual + int(self.flips_per_hero * heroes) + faster) + surge
