"""What rules text means, as data: selectors, amounts, conditions, effects and abilities.

A save does not hold these trees. It holds printed cards, which are read again on loading, so a node can change freely.
"You" is whoever controls the ability, Horde or hero.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import structs

from engine.model.players import TEAM, Player
from engine.model.records import Record


class Node(Record, frozen=True, tag=True, tag_field="is"):
    """The base class of every piece of rules text that has been read."""


Zone = Literal["library", "hand", "battlefield", "graveyard", "exile", "command", "stack"]
# "next turn": until your next turn. "source lost": until the source leaves, or goes over to the other side.
Until = Literal["turn", "combat", "next turn", "source leaves", "source lost", "forever"]
WHILE_SOURCE_STAYS: tuple[Until, ...] = ("source leaves", "source lost")
Who = Literal[
    "you",
    "opponents",
    "everyone",
    "other players",
    "target player",
    "target opponent",
    "an opponent",  # one who is chosen, but is no target
    "that player",  # the last one targeted or named, else the one in the trigger's event
    "defending player",
    "what it attacks",  # the defending player, or for damage the attacked planeswalker
    "its controller",  # of `it`, else of `that`
    "its owner",  # likewise
    "other's controller",
    "horde",
    "heroes",
]
CHOSEN_PLAYERS: tuple[Who, ...] = ("target player", "target opponent", "an opponent")
Op = Literal["<", "<=", "=", ">=", ">"]
StatName = Literal["power", "toughness", "mana value", "counters", "kinds of counter", "damage"]
Shared = Literal[
    "", "creature type", "card type", "name", "color", "controller", "mana value"
]  # what two objects must have in common
StatusName = Literal[
    "day",
    "night",
    "monarch",
    "initiative",
    "energy",
    "experience",
    "speed",
    "ring",
    "room",
    "dungeons",
]  # ring: times tempted. room: its place in `dungeons.ROOMS`, from 1. dungeons: how many are completed
TapHow = Literal["tap", "untap", "freeze", "remove from combat"]  # freeze: it skips its next untap step
ANY_NUMBER = 99  # as the count of a Target or Some
MAX_SPEED = 4
EXILED_IF_IT_LEAVES = "exiled if it leaves"  # a lasting word of a permanent
ATTACKS_A_PLAYER = "must attack a player"  # a keyword


# Selectors


class Limit(Node, frozen=True):
    """A bound on a number, such as "with power 2 or less"."""

    stat: StatName
    op: Op | Literal["parity"]  # parity: it is even if `amount` is 0, and odd if that is 1
    amount: Amount


class Filter(Node, frozen=True):
    """A description of cards or permanents, in words that each either has or lacks.

    Card types, supertypes and colours are lower case ("creature", "legendary", "black"); subtypes are
    capitalised singulars ("Zombie"); a keyword is "with flying"; counters are "with +1/+1 counter" and
    "with counter". Also: permanent, token, colorless, monocolored, multicolored, historic, vanilla, tapped,
    attacking, blocked, blocking, damaged, enchanted, equipped, modified, commander, new (entered this turn),
    cast, from hand, from graveyard, kicked, created, paired, face-down, transformed, ring-bearer, any word put there by
    Designate, and "chosen type" (see ChooseType).
    """

    has: frozenset[str] = frozenset()
    lacks: frozenset[str] = frozenset()
    either: tuple[Filter, ...] = ()  # one must fit; only their words, limits and name are read
    limits: tuple[Limit, ...] = ()
    controller: Who | None = None  # the owner, outside the battlefield
    zone: Zone = "battlefield"
    other: bool = False  # not the source; with `shares`, not that object
    name: str = ""
    shares: Shared = ""
    shares_with: Ref | None = None
    among: Ref | None = None  # only these objects, wherever they now are ("from among them")
    owner: Who | None = None  # on the battlefield
    attached_to: Ref | Filter | None = None
    did: On | None = None  # It was the subject of such an event this turn.
    said: str = ""  # the card's words for a tie such as the last two, with which an order names the heroes' cards
    attacks: Who | Literal["", "you or your planeswalker"] = ""  # whom it attacks, if it is the Horde's
    in_combat_with: Ref | None = None  # It blocks that creature, or is blocked by it.
    unlike: Filter | None = None  # It must not fit this.

    @property
    def is_by_words(self) -> bool:
        """Whether an object's words and its controller settle if it fits."""
        ties = self.shares or self.owner or self.attached_to or self.did or self.attacks or self.in_combat_with
        return not (self.limits or self.name or self.unlike or ties)


class Ref(Node, frozen=True):
    """Objects already named.

    self: the source. that: the subject of the trigger's event, or the object a Static is sizing. other: the
    event's second party (a blocker, the source or victim of damage). it: what the last effect on objects
    chose, moved or made. rest: what Reveal showed and nothing has moved since. attached: what the source enchants
    or equips. exiled: the cards that the source has exiled with `linked`. top: the Horde's top card. paired: the
    source's partner by soulbond. named: what `it` was at the Name effect with this `number`. devoured: what was
    sacrificed with `linked` as the source entered.
    """

    name: Literal["self", "that", "other", "it", "rest", "attached", "exiled", "devoured", "top", "paired", "named"]
    number: int = 0


class All(Node, frozen=True):
    """Every object that fits: "all Zombies", "each creature"."""

    filter: Filter


class Target(Node, frozen=True):
    """Objects that are targeted: "up to two target creatures"."""

    filter: Filter
    count: Amount = 1
    up_to: bool = False
    players: Literal["", "any", "opponent"] = ""  # a player may be the target instead (damage only)
    apart: bool = False  # no two have the same controller
    at_least_one: bool = False  # with `up_to`: "one or two"

    @property
    def is_optional(self) -> bool:
        """Whether its ability can do without it."""
        return self.up_to and not self.at_least_one


class Some(Node, frozen=True):
    """Objects that are chosen but not targeted: "a creature", "a Zombie card from your graveyard", a library search."""

    filter: Filter
    count: Amount = 1
    up_to: bool = False
    greatest: StatName | None = None
    least: StatName | None = None
    at_random: bool = False
    all_but: bool = False  # everything except `count`
    total: Limit | None = None  # "with total power 4 or less"
    different: Literal["", "name", "power", "mana value"] = ""  # No two of the Horde's cards have this in common.
    by_coin: bool = False  # each one that loses a coin flip, whatever `count` is
    by_controller: bool = False  # each player whom the filter names picks that many of their own
    by_a_hero: bool = False  # a hero picks them, among the Horde's cards
    topmost: bool = False  # those nearest the top of the Horde's graveyard


class Top(Node, frozen=True):
    """The top cards of a library."""

    count: Amount = 1
    who: Who = "you"


class Both(Node, frozen=True):
    """Several selections together: "target creature and all Auras attached to it"."""

    parts: tuple[Objects, ...]


Objects = Ref | All | Target | Some | Top | Both
SELF, THAT, OTHER, IT = Ref("self"), Ref("that"), Ref("other"), Ref("it")
PAID = Ref("named", -1)  # what the Horde gave up to cast this spell (see KeepAsPaid)


# Amounts and conditions


class Count(Node, frozen=True):
    """How many objects fit. If only the heroes' can, they are asked. If both sides' can, the bot may not see all."""

    filter: Filter
    distinct: Literal[
        "", "names", "card types", "permanent types", "creature types", "colors", "powers", "mana values"
    ] = ""
    taken_as_declared: bool = False  # A hero whose card tests for none is told, and not asked (H1).


class Stat(Node, frozen=True):
    """A number that is read off objects, such as their total power."""

    stat: StatName
    of: Objects
    how: Literal["total", "greatest", "least"] = "total"
    counter: str = ""  # for "counters": which kind, or all


class Value(Node, frozen=True):
    """x: the spell's X. kicks: how often the source was kicked.
    that many: the event's amount. this way: how many objects, or how much life or damage,
    the last effect really affected. blockers: the creatures blocking `that`.
    flips won: of coins flipped until one is lost. players attacked: by your
    creatures, now. turn: how many the Horde has begun. The rest are about `who`."""

    name: Literal[
        "x",
        "kicks",
        "targets typed",  # how many its hero named with the card, and nothing has taken yet
        "colors spent",  # to cast the source, which is the Horde's
        "that many",
        "spells cast before",  # this turn, by everyone, before the spell that set off this trigger
        "this way",
        "horde's this way",  # how many of the cards just moved were the Horde's
        "blockers",
        "flips won",
        "players attacked",
        "turn",
        "players",
        "life",
        "starting life",
        "poison",
        "life lost",  # this one and those below: this turn
        "life gained",
        "damage taken",
        "spells cast",
        "cards drawn",
        "creatures died",
        "creatures attacked",
        "life lost last turn",
        "spells cast last turn",  # by everyone
        "most spells last turn",  # by any one player
    ]
    who: Who = "you"
    of_one: bool = False  # the highest count of this turn that any one of them has, and not their sum


class Devotion(Node, frozen=True):
    """Your devotion to these colours."""

    colors: tuple[str, ...]


class Math(Node, frozen=True):
    """Two amounts combined. "/down" and "/up" divide, and round that way."""

    op: Literal["+", "-", "*", "/down", "/up", "min", "max"]
    left: Amount
    right: Amount


class Die(Node, frozen=True):
    """The result of rolling a die."""

    sides: int = 6
    by_rule: bool = False  # It stands for the Horde's mana (A9), and no card says to roll it.


class Asked(Node, frozen=True):
    """A number only the heroes know, as a full question. As a condition it is a yes or no.

    Its `default` is worked out from what the bot can see, and offered as the likely answer.
    """

    question: str
    default: Amount | Condition = 0
    for_good: bool = False  # it is about "the hero" whose card this is, and a yes holds for the rest of the game
    seen_is_sure: bool = False  # It is asked only if the likely answer is no, since the bot saw any yes for itself.


NOT_BY_THIS_ABILITY = Asked("Is it true that it wasn't put onto the battlefield with this ability?", 1)
COMMANDER_CASTS = Asked("How many times has the hero cast their commander from the command zone?", 1)
NONLAND_DISCARDS = Asked("How many nonland cards are discarded to connive?", 1)


class PlayerStatus(Node, frozen=True):
    """How much a player has of something lasting (see SetPlayerStatus). Day and night are everyone's."""

    name: StatusName
    who: Who = "you"


class ThisTurn(Node, frozen=True):
    """How often an event has happened this turn, or with `total` the sum of its amounts, such as the damage dealt."""

    on: On
    said: str  # what is counted, for a question to a hero: "creatures that died under your control"
    total: bool = False


class CountPlayers(Node, frozen=True):
    """For how many of these players the condition is true, with each in turn as "that player"."""

    who: Who
    condition: Condition


Amount = int | Count | CountPlayers | Stat | Value | Devotion | Math | Die | Asked | PlayerStatus | ThisTurn


class Compare(Node, frozen=True):
    """Whether one amount is less than, equal to or greater than another."""

    left: Amount
    op: Op
    right: Amount


class Is(Node, frozen=True):
    """Whether any of `what` fits the filter's words and limits, as it is now or was last seen."""

    what: Ref
    filter: Filter


class Fact(Node, frozen=True):
    """A plain yes or no. "did" is whether the last May, Unless or effect on objects happened; "coin" is a won flip."""

    name: Literal["did", "your turn", "their turn", "combat", "coin"]  # their turn: that of "that player"


class Not(Node, frozen=True):
    condition: Condition


class Joined(Node, frozen=True):
    """Several conditions, joined by "and" or by "or"."""

    op: Literal["and", "or"]
    conditions: tuple[Condition, ...]


Condition = Compare | Is | Fact | Not | Joined | Asked


# Effects


class Change(Node, frozen=True):
    """A change to permanents, lasting (Static) or made once (Modify)."""

    power: Amount = 0
    toughness: Amount = 0
    base_power: Amount | None = None
    base_toughness: Amount | None = None
    gains: tuple[Ability, ...] = ()
    loses: tuple[str, ...] = ()  # keywords
    loses_all: bool = False
    add_words: frozenset[str] = frozenset()  # types and colours
    drop_words: frozenset[str] = frozenset()  # also "colors", and "creature types", "land types" or "card types"
    switch: bool = False

    @property
    def only_gains(self) -> bool:
        """Whether it does nothing but give abilities, if any."""
        return self == Change(gains=self.gains)


class Token(Node, frozen=True):
    """A token as rules text describes it."""

    name: str
    type_line: str  # "Artifact Creature — Golem"
    colors: tuple[str, ...] = ()  # "black"
    power: Amount | None = None
    toughness: Amount | None = None
    abilities: tuple[Ability, ...] = ()
    mana_value: int = 0


class Create(Node, frozen=True):
    """Makes tokens: as described, or `count` copies of each of some objects."""

    token: Token | Objects
    count: Amount = 1
    who: Who = "you"
    tapped: bool = False
    attacking: bool = False
    change: Change | None = None  # "except it ..."
    at_that_player: bool = False  # The Horde's attack "that player", and not the one whom their source attacks.
    at_each_opponent: bool = False  # The Horde's are shared among the heroes, and each is to attack its own.
    along_with: tuple[frozenset[str], ...] = ()  # the words of the tokens listed before it, made in the same event


class Destroy(Node, frozen=True):
    what: Objects
    no_regeneration: bool = False


class Sacrifice(Node, frozen=True):
    what: Objects  # taken from each player's own permanents
    who: Who = "you"
    linked: bool = False  # remembered as the source's "devoured"


class Move(Node, frozen=True):
    """Exile, bounce, reanimate, tuck, tutor. A card put onto the battlefield goes to its owner unless `yours`."""

    what: Objects
    to: Zone
    place: Literal["top", "bottom", "shuffle"] = "top"  # in a library
    depth: int = 0  # cards left above it on top
    tapped: bool = False
    attacking: bool = False
    yours: bool = False
    counters: tuple[tuple[str, int], ...] = ()  # on the battlefield, or in exile
    unearth: bool = False  # haste; exiled at the end step or if it would leave
    transformed: bool = False
    face_down: bool = False  # onto the battlefield as a 2/2 creature, as manifest does
    change: Change | None = None  # what it is from the moment that it enters: "it's a black Zombie"
    own_front: bool = False  # onto the source's Front
    linked: bool = False  # remembered as the source's "exiled"
    until_source_leaves: bool = False
    who: Who | None = None  # each of these players does it, with their own cards
    attached_to: Ref | None = None  # An Aura that can't enchant this stays where it is.
    conjured: Amount | None = None  # So many new cards like each go there, and the objects stay where they are.


class Reveal(Node, frozen=True):
    """Reveals the top `count` cards, or cards until `count` fit `until`, and leaves them in place.

    `rest` is all of them; `it` is too, or with `until` those that fit. "This way" is how many were seen.
    """

    count: Amount = 1
    until: Filter | None = None
    who: Who = "you"
    secretly: bool = False  # "look at": the table is not told what the Horde sees


class Choose(Node, frozen=True):
    """Chooses objects for later effects to call "it": "Choose target creature"."""

    what: Objects
    helpful: bool = False
    who: Who | None = None  # each of these players chooses among their own


class RecallTokens(Node, frozen=True):
    """Makes `it` the tokens that the source has created since they were last recalled."""


class Name(Node, frozen=True):
    """Keeps `it` as the named Ref with this number, for a later effect that comes after `it` has changed."""

    number: int


class KeepAsPaid(Node, frozen=True):
    """Notes on the spell being cast that `it` paid its additional cost, so that the spell can speak of PAID."""


class ChoosePlayer(Node, frozen=True):
    """Chooses a player for later effects to call "that player"."""

    who: Who
    freely: bool = False  # a hero may want either side, so they are asked
    count: int = 1  # The Horde takes so many heroes, from the one that it aims at on.


class ChooseType(Node, frozen=True):
    """Chooses a creature type, which the source keeps as its "chosen type". Several players choose one each."""

    who: Who = "you"


class Discard(Node, frozen=True):
    who: Who
    count: Amount | None = 1  # None: the whole hand
    filter: Filter | None = None
    at_random: bool = False  # also when "you choose" from a hero's hand


class Draw(Node, frozen=True):
    who: Who
    count: Amount = 1


class Mill(Node, frozen=True):
    who: Who
    count: Amount = 1


class Shuffle(Node, frozen=True):
    who: Who = "you"


CYCLING = (Draw("you"),)  # the effects of a hero's plain cycling ability


class Scry(Node, frozen=True):
    count: Amount = 1
    surveil: bool = False
    who: Who = "you"


class Life(Node, frozen=True):
    """Players gain or lose life, have their life total set, or get poison counters."""

    who: Who
    how: Literal["gain", "lose", "set", "poison"]
    amount: Amount


class Damage(Node, frozen=True):
    """`source` deals damage to objects, to players, or to both."""

    amount: Amount
    to: Objects | None = None
    who: Who | None = None  # players dealt it at the same time
    source: Ref = SELF
    divided: bool = False
    each: Filter | None = None  # Each of the Horde's permanents that fits deals it, as `that`, in place of `source`.


class Fight(Node, frozen=True):
    """Two creatures fight. If it is `one_sided`, only the fighter deals damage."""

    fighter: Objects
    foe: Objects
    one_sided: bool = False


class Modify(Node, frozen=True):
    """Changes permanents. Its amounts are worked out once, with `it` as each in turn unless `what` is a Ref."""

    what: Objects
    change: Change
    until: Until = "turn"
    while_counter: str = ""  # It also ends when the permanent has no counter of this kind.


class Perpetually(Node, frozen=True):
    """Changes cards of the Horde's for good, in whatever zone they are or go to."""

    what: Objects
    power: Amount = 0
    toughness: Amount = 0
    gains: tuple[str, ...] = ()  # lines of rules text


class Counters(Node, frozen=True):
    """Puts counters on permanents, or removes them."""

    what: Objects
    kind: str  # "+1/+1", "charge"; empty to remove those of any kind
    count: Amount = 1  # `it` is bound as for Modify
    remove: bool = False
    by_rule: bool = False  # The rules of the game put them there, as with a Saga's, and not an effect.
    divided: bool = False  # `what` is chosen again for each counter, or if it is no Target for each share
    by_horde: bool = False  # The Horde puts them there, though the card is a hero's.


class MatchCounters(Node, frozen=True):
    """Puts on each permanent the counters that `like` has or last had. Without `like`, it doubles their own."""

    what: Objects
    like: Ref | None = None


class MoveCounters(Node, frozen=True):
    """A hero moves one counter, or as many as they say, from `source` onto a permanent."""

    what: Objects
    source: Ref
    kind: str = ""  # empty for any
    any_number: bool = False


class Proliferate(Node, frozen=True):
    pass


class Tap(Node, frozen=True):
    what: Objects
    how: TapHow = "tap"


class Regenerate(Node, frozen=True):
    what: Objects


class Designate(Node, frozen=True):
    """Gives a permanent a lasting word: "monstrous", "renowned"."""

    what: Objects
    word: str


class Attach(Node, frozen=True):
    to: Objects
    what: Objects = SELF
    helpful: bool = True


class Unattach(Node, frozen=True):
    """The source comes off whatever it is attached to."""


class Transform(Node, frozen=True):
    what: Objects = SELF


class BecomeCopy(Node, frozen=True):
    """Permanents become copies of an object, but for `change`."""

    what: Objects
    of: Objects
    change: Change | None = None
    until: Until = "forever"
    keeps_ability: bool = False  # "except it has this ability"
    keeps_name: bool = False


class PhaseOut(Node, frozen=True):
    """Permanents phase out, with all that is attached to them, until their controller's next untap step."""

    what: Objects


class AnimateLand(Node, frozen=True):
    """One of your unseen lands becomes a 0/0 creature with haste, and is `it`. It does not enter.

    With `bare`, that many are put on the board as mere lands, for a later effect to make creatures of. Each is taken
    off the board again once it is no creature.
    """

    bare: int = 0


class ReturnLand(Node, frozen=True):
    """The Horde's earthbent land enters tapped, and is one of its unseen lands again."""


class Pair(Node, frozen=True):
    """Pairs the source with another creature, by soulbond."""

    what: Objects


class GainControl(Node, frozen=True):
    what: Objects
    until: Until = "forever"
    who: Who | None = "you"  # None: its owner


class ExchangeControl(Node, frozen=True):
    """Two permanents change controllers."""

    first: Target
    second: Target


class CounterSpell(Node, frozen=True):
    """Counters spells or triggers. `what` is in the zone "stack", where a trigger has the word "ability"."""

    what: Objects
    to: Zone = "graveyard"


class CastCards(Node, frozen=True):
    """Casts cards without paying their costs."""

    what: Objects
    then_exile: bool = False  # An instant or sorcery is exiled afterwards.
    copies: bool = False  # The Horde casts copies, and the cards stay where they are.


class CopySpell(Node, frozen=True):
    what: Ref = SELF
    count: Amount = 1
    legendary: bool = True  # False for "except the copy isn't legendary"


class CopyTargetSpell(Node, frozen=True):
    """A hero copies an instant or sorcery of their choice."""

    count: Amount = 1
    only_yours: bool = False


class PutIntoPlay(Node, frozen=True):
    """A hero's card puts itself onto the battlefield from a zone of theirs, which the bot does not see."""

    tapped: bool = False
    counters: tuple[tuple[str, int], ...] = ()
    unearth: bool = False
    attacking: bool = False
    zone: Zone = "graveyard"


class Pay(Node, frozen=True):
    """Pays for an ability, or for a hero's permanent spell. If the Horde no longer can, the ability ends."""

    cost: tuple[Effect, ...]


class Announce(Node, frozen=True):
    """Sets off the event "acted" with this label, for an object: it has explored, or this ability has resolved."""

    label: str
    by: Ref = Ref("self")


CRIME, SPELL_AT_A_CREATURE = "crime", "spell at a creature"  # the labels of the event "aimed"
CYCLE = "cycle a card"  # these two are what a hero has done, as an "acted" event or a report
PLAY_FROM_EXILE = "play a card from exile"
TAPS_A_FOE = "taps a foe"  # a label of "acted", whose `that` is the hero's creature that the Horde has tapped
LEFT_THE_GRAVEYARD = " left the graveyard"  # after a card's name: the report that ends what it does from there


class EndEffects(Node, frozen=True):
    """Ends whatever this card has left in force for its controller.

    "One" ends only what a single copy in a graveyard, or a single use, has left. So does "this", if the hero says that
    it is that copy.
    """

    copies: Literal["all", "one", "this"] = "all"


class SetX(Node, frozen=True):
    """Works out X once, for all the effects that follow."""

    amount: Amount


class ChangeTurns(Node, frozen=True):
    """Adds or skips a turn or a part of one. An "extra card" is one more card flipped this turn."""

    what: Literal["extra turn", "extra combat", "extra card", "skip turn", "skip combat", "skip untap", "skip draw"]
    who: Who = "you"


class WinOrLose(Node, frozen=True):
    who: Who
    wins: bool


class SetPlayerStatus(Node, frozen=True):
    """Makes it day or night, or a player the monarch or the one with the initiative.

    To the others it adds `amount`, unless that would overspend."""

    name: StatusName
    amount: Amount = 1
    who: Who = "you"


class Tempt(Node, frozen=True):
    """The Ring tempts the Horde. Its bearer has one more of the abilities in `ring` each time."""

    ring: Change


class Venture(Node, frozen=True):
    """A player moves on to the next room of their dungeon, or starts one."""

    undercity: bool = False
    who: Who = "you"


class Instruct(Node, frozen=True):
    """Something that players do with cards the bot cannot see, and that changes nothing it tracks.

    `text` is an imperative without a full stop: "reveal your hand". "{n}" stands for `amount`. If `who` takes in
    the Horde it does nothing, so use this only where that is right (it has no lands to search for or untap).
    """

    who: Who
    text: str
    amount: Amount = 0
    puts_into_play: bool = False  # The hero has a permanent to declare afterwards, so they are always told.
    is_notice: bool = False  # It says how the bot plays the card, so they are always told.
    from_graveyard: bool = False  # What it puts into play comes from there.
    targets_a_player: bool = False  # Any player can be typed as its target, and the hero works out what comes of it.
    types: frozenset[str] = frozenset()  # the card types that all it puts into play are known to have


TYPECYCLING = (Instruct("you", "search your library for such a card, and put it into your hand"),)


class May(Node, frozen=True):
    """Effects that a player may decline. The Horde follows its ruleset, and heroes are asked.

    It sets "did". A payment of mana is a May with no effects.
    """

    effects: tuple[Effect, ...] = ()
    who: Who = "you"
    helpful: bool = True  # to the one who chooses, with what follows from it
    text: str = ""  # "exile three cards from your graveyard", for the question
    once_a_turn: bool = False  # "Do this only once each turn": declining does not use it up
    any_amount: bool = False  # it pays or taps X, which the hero has just chosen, so 0 was their no
    if_not: str = ""  # the words after a hero's "If you don't", for the question


class Unless(Node, frozen=True):
    """`effects` happen unless `who` pays: `cost`, or mana if there is none. "did" is whether they paid."""

    who: Who
    text: str  # "pay {3}", "discard a card"
    effects: tuple[Effect, ...]
    cost: tuple[Effect, ...] = ()  # with "that player" as the payer


class If(Node, frozen=True):
    condition: Condition
    then: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()


class Mode(Node, frozen=True):
    """One mode of a Modal effect."""

    text: str
    effects: tuple[Effect, ...]

    @property
    def note(self) -> str:
        """The word that marks a spell or permanent for which this mode was chosen."""
        return f"chose: {self.text}"


class Modal(Node, frozen=True):
    """A choice of modes: "Choose one or both"."""

    modes: tuple[Mode, ...]
    least: int = 1
    most: int = 1
    at_random: bool = False
    once: Literal["", "turn", "forever"] = ""  # for how long the source can't choose a mode again


class Repeat(Node, frozen=True):
    times: Amount
    effects: tuple[Effect, ...]


class ForEach(Node, frozen=True):
    """Runs `effects` for each object, as `that`; or for each player, as "that player"."""

    each: Objects | Who
    effects: tuple[Effect, ...]
    others: bool = False  # It leaves out the player who was "that player" before.
    own_did: bool = False  # For each player, "did" is whether one of their permanents is among `it`.


class SetUpEffect(Node, frozen=True):
    """Leaves a delayed trigger, a rule or an emblem's Static in force. It remembers `it` and `that`."""

    ability: Ability
    until: Until = "turn"
    once: bool = False


class AskHowMany(Node, frozen=True):
    """Asks how many cards an earlier order took. Only a game upgraded from format 1 can have this still to do."""

    event: TriggerEvent
    words: frozenset[str]
    expected: int
    hero: Player = TEAM


class AskAboutCards(Node, frozen=True):
    """Asks the heroes what their triggers need to know of "it", the unseen cards that this event has happened to."""

    event: TriggerEvent
    fired: bool = False  # Whatever triggers on any such card has been set off already.


class StopUnless(Node, frozen=True):
    """Asks a yes-or-no question, and on a no ends the ability. Only a game upgraded from format 1 has one."""

    question: str


class ByHandStep(Node, frozen=True):
    """A sentence of a hero's card that the hero carries out. No other sentence depends on it."""

    text: str


Effect = (
    Create | Destroy | Sacrifice | Move | Reveal | Choose | ChoosePlayer | ChooseType | Discard | Draw | Mill | Shuffle
    | Scry | Life | Damage | Fight | Modify | Counters | Proliferate | Tap | Regenerate | Designate | Attach | Transform
    | GainControl | CounterSpell | CastCards | CopySpell | ChangeTurns | WinOrLose | Instruct | May | Unless | If
    | Modal | Repeat | ForEach | SetUpEffect | AskHowMany | StopUnless | ByHandStep | SetPlayerStatus | Tempt
    | CopyTargetSpell | PutIntoPlay | SetX | MatchCounters | ExchangeControl | EndEffects | Name | BecomeCopy | PhaseOut
    | Pair | Announce | Pay | RecallTokens | Venture | AnimateLand | ReturnLand | Unattach | AskAboutCards | KeepAsPaid
    | Perpetually | MoveCounters
)  # fmt: skip


# Abilities

TriggerEvent = Literal[
    # Of an object, which becomes `that`; "that player" controls it.
    "entered",
    "died",
    "left",  # the battlefield: `label` is "died", or else the zone that it went to
    "left graveyard",
    "exiled",  # put into exile from anywhere
    "buried",  # put into a graveyard from anywhere: `label` is "died", "milled", "discarded" or "moved"
    "milled",
    "sacrificed",
    "discarded",
    "made to discard",  # by the other side; only the Horde's cards are
    "drawn",
    "cast",  # the event's amount is "spells cast before"
    "copied",  # a spell, by `who`
    "tapped",
    "untapped",
    "transformed",
    "marked",  # by Designate, with the word in `label`
    "got counters",  # put on it by "that player", whom `who` is about: `label` is the kind, "that many" the number
    "lost counters",
    "targeted",  # "that player" controls the spell or ability, and `who` is about them
    "attacked",  # "that player" is the defender
    "attacked alone",
    "blocked",  # became blocked, once
    "blocked by",  # once for each blocker, which is `other`
    "blocks",  # once for each creature that it blocks, which is `other`
    "unblocked",
    "damaged",  # was dealt "that many" by `other`
    "excess damage",  # was dealt "that many" more than was lethal
    "dealt damage",  # "that many", to anything
    "hit player",  # dealt "that many" to "that player", whom `who` is about
    "hit creature",  # dealt "that many" to `other`, which may also be a planeswalker
    # Of the player `who`.
    "gained life",
    "lost life",
    "expended",  # the Horde spent its `nth` mana on spells this turn
    "acted",  # did what `label` says: "scry", "surveil", "proliferate" or an Announce's. `that` is the source
    "activated",  # an ability of the Horde's `that`, with its kind of cost in `label`
    "aimed",  # the Horde's spell or ability took a target of the kind in `label`, counted once for all its targets
    "crowned",  # became the monarch
    "tempted",  # by the Ring
    "state",  # the ability's condition has come to hold
    "day or night",  # one became the other
    "upkeep",
    "draw step",
    "main phase",  # the first, before the Horde flips its cards
    "after casting",  # the Horde's hand has been cast
    "combat",
    "end of combat",
    "second main phase",
    "end step",
    "reported",  # anything else that only heroes do, named by `label` ("searched their library")
]


class On(Node, frozen=True):
    """The event that a triggered ability waits for."""

    event: TriggerEvent
    what: Ref | Filter | None = None  # SELF, Ref("attached"), IT (if delayed) or a description
    who: Who = "everyone"
    other: Ref | Filter | None = None  # "damaged" with one is for each source; without, once for all combat damage
    combat: bool | None = None  # only combat damage, or only other damage
    grouped: bool = False  # "one or more": once, with "that many" and `that` for the lot
    nth: int = 0  # "your second spell each turn", for cast and drawn; it counts only those that fit `what`
    label: str = ""
    first: bool = False  # "for the first time each turn", even if its source was not there to see the first
    first_for_each: bool = False  # likewise, but each permanent has a first time of its own
    each_player: bool = False  # with `grouped`: once for each player who controls some of them
    only_milling: bool = False  # of "milled": it says that word, so a hero's other ways to the graveyard don't count
    each_defender: bool = False  # with `grouped`: once for each player who is attacked


class WrittenAbility(Node, frozen=True, kw_only=True):
    """The base class of every ability."""

    text: str = ""  # the words that it was read from


class Keyword(WrittenAbility, frozen=True):
    """A keyword or a fixed restriction, in lower case. All are shown on the creature.

    The engine plays: haste, vigilance, defender, first strike, double strike, trample, deathtouch, lifelink,
    infect, wither, toxic N, absorb N, flanking, indestructible, hexproof, shroud, changeling, protection from
    <colour, type, the Horde or everything>, and likewise hexproof from and shroud from,
    flashback, unearth, kicker, "can't attack", "can't be countered", "can't be
    regenerated", "doesn't untap", "no damage" (assigns no combat damage), "damage by toughness", "as though
    unblocked", "can attack despite defender" and "can't activate", "regenerates" (whenever it would be destroyed),
    umbra armor and bestow.
    Evasion and other rules for blocking are the heroes' to obey. Any other
    keyword with rules comes with the abilities that it stands for, whose `text` is the keyword.
    """

    name: str


class Spell(WrittenAbility, frozen=True):
    """What an instant or sorcery does as it resolves."""

    effects: tuple[Effect, ...]
    cost_steps: int = 0  # how many of the first effects pay a hero's additional cost, which a copy does not


class Overload(WrittenAbility, frozen=True):
    """What a spell does instead, if its caster chooses."""

    effects: tuple[Effect, ...]


class Triggered(WrittenAbility, frozen=True):
    """A triggered ability. One on SELF being cast, buried, milled or discarded works wherever the card is."""

    on: tuple[On, ...]
    effects: tuple[Effect, ...]
    condition: Condition | None = None  # the intervening "if"
    zone: Zone = "battlefield"  # or "graveyard", or "command" for one that works there and on the battlefield
    once_a_turn: bool = False
    checked_once: bool = False  # The condition is a part of the event, as with "while", and no intervening "if".
    given_to_spell: bool = False  # It stands for a keyword that the source gives to a spell, and so is the spell's.

    @property
    def resolution(self) -> tuple[Effect, ...]:
        """All that it does as it resolves, when its condition is checked again."""
        return (If(self.condition, self.effects),) if self.condition else self.effects

    @property
    def is_on_entering(self) -> bool:
        """Whether its own card's entering sets it off."""
        return On("entered", SELF) in self.on


class AsEnters(WrittenAbility, frozen=True):
    """Done as the permanent enters, before anything can see it. It cannot ask or be answered."""

    effects: tuple[Effect, ...]


class EntersAsCopy(WrittenAbility, frozen=True):
    """A permanent may enter as a copy of one that fits, but for `change`."""

    what: Filter
    change: Change | None = None
    tapped: bool = False
    keeps_name: bool = False
    counters: tuple[tuple[str, Amount, str], ...] = ()  # their kind, how many, and a word that the original must have


class Static(WrittenAbility, frozen=True):
    """A static ability that changes permanents, such as "Other Zombies you control get +1/+1"."""

    what: Ref | Filter  # SELF, Ref("attached") or a description
    change: Change
    condition: Condition | None = None
    zone: Zone = "battlefield"  # or "graveyard", for an anthem of the Horde's that works only there


class Activated(WrittenAbility, frozen=True):
    """An activated ability. The Horde uses one that only regenerates, for only mana, whenever it can (A9)."""

    cost: Literal["mana", "tap", "loyalty", "other"]  # "tap" may come with mana
    effects: tuple[Effect, ...]  # empty if idle and not understood
    loyalty: int = 0
    pay: tuple[Effect, ...] = ()  # what the bot tracks of an "other" cost: sacrificing the source, life
    zone: Zone = "battlefield"  # A hero uses some from their hand or graveyard.
    limits: tuple[Condition, ...] = ()  # A hero's "activate only" rules. Breaking one only draws a remark.

    @property
    def resolution(self) -> tuple[Effect, ...]:
        """All that the bot does when it is used."""
        return (*([Pay(self.pay)] if self.pay else []), *(self.effects or (ByHandStep(self.text),)))


class Enchant(WrittenAbility, frozen=True):
    """What an Aura can be attached to, and whether it helps or harms that."""

    filter: Filter
    helpful: bool = True
    animates: bool = False  # It makes a creature of a land, so the Horde puts one of its own on the board for it.
    player: bool = False  # a Curse: "that player" is the enchanted one


RuleKind = Literal[
    # Each comment names the fields of RuleEffect that the kind reads.
    "enters tapped",  # what
    "enters untapped",  # what, whatever else says that it enters tapped
    "enters with",  # what, `amount` counters of the kind `label`
    "exile instead",  # what, if it would go to a graveyard; from the battlefield only if `label` is "dies". then
    # With the label "resolves" it is only for a spell that was cast from hand, as it finishes resolving.
    "shuffle instead",  # likewise
    "bounce instead",  # likewise
    "top instead",  # likewise, of its owner's library
    "bottom instead",  # likewise
    "draw instead",  # the Horde would draw a card for an effect, and `then` happens instead
    "can't kick",  # this card, as the Horde casts it
    "life instead",  # who would gain "that many", and `then` happens instead
    "damage as though",  # what deals damage as though it had the keyword `label`
    "life floor",  # damage does not take who below `amount` life
    "can't be made to",  # who, by the other side: `label` is "sacrifice" or "discard"
    "enters if discarded",  # this card does, if a hero makes the Horde discard it
    "untaps out of turn",  # who does, by `then`, during the other side's untap step
    "skip step",  # who skips the step `label`, which is "upkeep" or "draw"
    "more tokens",  # who: times, plus amount
    "other tokens",  # who, what: `token` is made in place of each
    "extra token",  # who, what: one `token` is made as well, or one for each if `label` is "each"
    "more counters",  # that who puts on what, of the kind `label` or any: times, plus amount, divided
    "more counters by effects",  # likewise, but not those of costs, combat damage and the rules
    "more life",  # who gains: times, plus amount; times=0 is "can't gain life"
    "more mill",  # who: times, when an effect says "mill"
    "more triggers",  # of what, `amount` more times; only for the event `label`, and its `cause`, if given
    "no triggers",  # what causes none by the event `label`, or with a `who` none of those players' permanents
    "no graveyard abilities",
    "no legend rule",  # for what
    "stay buried",  # cards can't enter or be cast from graveyards
    "can't prevent",
    "can't lose",  # who
    "can't cast",  # who, what. With SELF it works wherever the card is
    "can't be cast now",  # SELF, if its condition holds as the Horde comes to cast it
    "spell limit",  # who, amount a turn, of what
    "draw limit",  # who, amount a turn
    "can't be attacked",  # who, by what. With the label "planeswalkers", nor can theirs
    "attack limit",  # who, amount
    "attack tax",  # on what
    "spell tax",  # who, what
    "player hexproof",  # who
    "taps unseen",  # who may tap creatures for a cost that the bot does not play, such as crew
    "wins on empty draw",  # who
    "top revealed",  # of the Horde's library
    "starts engines",  # who gets a speed of 1 if they have none
    "status",  # who has `amount` of the PlayerStatus `label`
    "calls a lord",  # this card is exiled, and a random lord is cast instead (G13)
]


class RuleEffect(WrittenAbility, frozen=True):
    """A replacement effect, or an effect that changes a rule of the game."""

    kind: RuleKind
    what: Ref | Filter | None = None
    who: Who = "everyone"
    amount: Amount = 0
    times: int = 1
    label: str = ""
    condition: Condition | None = None
    cause: Filter | None = None
    token: Token | None = None
    divided: int = 1  # and rounded down
    then: tuple[Effect, ...] = ()  # done at once when it replaces something, with that as `that`
    zone: Zone = "battlefield"  # or "graveyard", for one of the Horde's that works only there


class DamageRule(WrittenAbility, frozen=True):
    """Damage becomes `times` as much `plus` some, and at most `cap`. With neither `to` nor `who`, all damage."""

    source: Ref | Filter | None = None
    to: Ref | Filter | None = None
    who: Who | None = None
    combat: bool | None = None
    times: int = 1
    plus: int = 0
    for_each: Amount = 1  # `plus` is multiplied by this
    halves: bool = False  # and rounds down
    only: tuple[Op, int] | None = None  # It applies only to so much damage: "3 or less".
    cap: int | None = None
    then: tuple[Effect, ...] = ()  # done at once when it stops some: `that`, or "that player", was spared "that many"
    replaces: bool = False  # It says "instead", so it works also on damage that can't be prevented.
    counts_all: bool = False  # "That many" is all that would be dealt, even if it can't be prevented.
    redirect: Ref | None = None  # The damage is dealt to this permanent instead.
    condition: Condition | None = None


class StandingRule(WrittenAbility, frozen=True):
    """A rule that binds only cards the bot cannot see. It stays on the board, for the heroes to obey."""


class Idle(WrittenAbility, frozen=True):
    """Text that does nothing in this format (A9), such as mana abilities, costs, timing and blocking."""

    name: str = ""  # the keyword that it is, if other cards ask for that one


class ByHand(WrittenAbility, frozen=True):
    """Text that the bot does not understand. It is shown in full, for the table to carry out."""

    zones: tuple[Zone, ...] = ()  # where it works, other than on the battlefield and the stack


Ability = (
    Keyword | Spell | Overload | Triggered | AsEnters | Static | Activated | Enchant | RuleEffect | DamageRule
    | StandingRule | Idle | ByHand | EntersAsCopy
)  # fmt: skip


def walk(tree: object) -> Iterator[Node]:
    """Every node in a node or a tuple of them."""
    if isinstance(tree, Node):
        yield tree
        tree = structs.astuple(tree)
    if isinstance(tree, tuple):
        for part in tree:
            if isinstance(part, Node | tuple):
                yield from walk(part)


def walk_own(tree: object) -> Iterator[Node]:
    """Like `walk`, but it does not go into the abilities that the tree only grants or sets up."""
    if isinstance(tree, Node):
        yield tree
        tree = () if isinstance(tree, WrittenAbility) else structs.astuple(tree)
    for part in tree if isinstance(tree, tuple) else ():
        yield from walk_own(part)


def needs_x(tree: object) -> bool:
    """Whether the tree has an X that its player chooses now. That of an ability which it grants is chosen later."""
    nodes = list(walk(tree))
    granted = tuple(node.gains for node in nodes if isinstance(node, Change))
    own = nodes.count(Value("x")) > list(walk(granted)).count(Value("x"))
    return own and not any(isinstance(node, SetX) for node in nodes)
