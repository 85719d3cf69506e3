"""Everything that the table can do. `engine.game.apply` takes one of these.

An action holds numbers, picks and cards, and no text that is still to be taken apart. `engine.typed` makes those from
what players type. A field called `said` keeps their words only so that the log can quote them.
"""

from typing import Literal

from engine.model.abilities import Change, TapHow
from engine.model.cards import Card
from engine.model.picks import Pick, Picks
from engine.model.players import FIRST_HERO, Player
from engine.model.records import Record
from engine.model.rules import Rules

Place = Literal["library", "hand", "battlefield", "graveyard", "exile", "command", "heroes"]  # "heroes": their side
Fate = Literal["", "dies", "survives"]  # what the heroes say becomes of a blocked attacker


class Detail(Record, frozen=True, tag=True, tag_field="is"):
    """The base class of the smaller parts of an action, such as one blocker or one change."""


class BaseAction(Record, frozen=True, tag=True, tag_field="is", kw_only=True):
    """The base class of every action."""

    hero: Player = FIRST_HERO  # who acts


class Next(BaseAction, frozen=True):
    """The main button: end the turn, resolve, answer the question, or take the attack."""

    answer: int | None = None  # to the question, where options count from 1; at the attack, the damage really taken
    step: bool = False  # go only as far as the next spell, trigger or attack


class Taken(Record, frozen=True):
    """What an order took from one hero."""

    hero: Player
    picks: Picks = ()  # declared permanents
    others: int = 0  # how many undeclared cards
    roll: bool = False  # the bot is to roll instead, among the declared ones and `others` undeclared ones


class SayWhich(BaseAction, frozen=True):
    """Answers a "which" question for some of the heroes. The game goes on once all have answered."""

    taken: tuple[Taken, ...]
    last: bool = False  # it goes on now, and the other heroes lost undeclared cards as they were ordered


class DamageHorde(BaseAction, frozen=True):
    """Deals damage to the Horde, which mills that many cards. A "drain" is life loss, and the heroes gain as much."""

    amount: int
    source: Literal["attack", "spell", "drain"] = "attack"


class ChangeLife(BaseAction, frozen=True):
    """Changes the heroes' life, the Horde's life, or the heroes' poison counters."""

    how: Literal["gain", "lose", "set"]
    amount: int
    who: Literal["heroes", "horde", "poison"] = "heroes"


class Creatures(Record, frozen=True):
    """Like creatures of one hero's, in an attack or a block.

    They are the declared ones that `pick` means. If it means none, or there is no pick, they are `card`: a real one,
    or a plain one that stands for a size.
    """

    pick: Pick | None = None
    card: Card | None = None
    count: int | None = 1  # None is all that fit
    owner: Player | None = None
    said: str = ""


class Attack(BaseAction, frozen=True):
    """The heroes attack the Horde."""

    attackers: tuple[Creatures, ...]
    amount: int = 0  # the damage of any other attackers


class BlockLine(Record, frozen=True):
    """Some attackers, each blocked by all of `blockers`. With no blockers given, the heroes may give its `fate`."""

    attackers: Picks
    blockers: tuple[Creatures, ...] = ()
    fate: Fate = ""


class Block(BaseAction, frozen=True):
    """Adds blocks to those declared so far."""

    lines: tuple[BlockLine, ...] = ()
    replace: int | None = None  # the number of a block to take back first, from 1
    clear: bool = False  # take all blocks back first
    own_seat: bool = False  # every seat has a player of its own, so a blocker with no owner is the speaker's


class Fog(BaseAction, frozen=True):
    """Prevents all combat damage this turn, or takes that back."""


class Remove(BaseAction, frozen=True):
    """Destroys, exiles or bounces permanents."""

    how: Literal["destroy", "exile", "bounce"]
    which: Picks
    no_regeneration: bool = False


class Hit(BaseAction, frozen=True):
    """Deals damage to each of some creatures or planeswalkers."""

    which: Picks
    amount: int


class Counter(BaseAction, frozen=True):
    """Counters spells or triggers that wait on the stack."""

    which: Picks


class ApplyChange(Detail, frozen=True):
    """Changes size or abilities."""

    change: Change


class Restrict(Detail, frozen=True):
    """Forbids the permanents something, such as attacking."""

    keyword: Literal["can't attack", "no damage", "doesn't untap", "can't be regenerated"]


class AddCounters(Detail, frozen=True):
    """Puts counters on the permanents, or takes them off."""

    kind: str
    count: int  # below zero to remove them


class SetTapped(Detail, frozen=True):
    """Taps, untaps or freezes the permanents, or removes them from combat."""

    how: TapHow


class SetFront(Detail, frozen=True):
    """Moves the permanents to another Battle Front."""

    front: int


class TurnOver(Detail, frozen=True):
    """Transforms double-faced permanents."""


Modification = ApplyChange | Restrict | AddCounters | SetTapped | SetFront | TurnOver


class ModifyCards(BaseAction, frozen=True):
    """Makes each of `changes` to some permanents."""

    which: Picks
    changes: tuple[Modification, ...]
    until: Literal["turn", "forever"] = "turn"
    said: str = ""  # of the changes


class MoveCards(BaseAction, frozen=True):
    """Moves the Horde's cards from one place to another."""

    which: Picks
    zone: Place
    to: Place


class Make(BaseAction, frozen=True):
    """Makes the Horde do something that needs only a number."""

    what: Literal["draw", "mill", "unmill", "dig", "pay", "choose"]
    count: int = 1


class MakeGiveUp(BaseAction, frozen=True):
    """Makes the Horde sacrifice or discard at random."""

    how: Literal["sacrifice", "discard"]
    count: int = 1
    kind: str = ""  # a description in rules English; without one, a creature or any card


class MakeToken(BaseAction, frozen=True):
    """Gives the Horde tokens: the game's own of this name if it has one, or else `card`."""

    name: str = ""
    count: int = 1
    card: Card | None = None


class MakeShuffle(BaseAction, frozen=True):
    """Makes the Horde shuffle its library."""

    graveyard: bool = False  # it goes into the library first


class MakeSkip(BaseAction, frozen=True):
    """Makes the Horde skip its next attacks or turns."""

    what: Literal["attack", "turn"]
    count: int = 1


class Cast(BaseAction, frozen=True):
    """Casts a hero's real card, as read by `oracle.read(card, hero=True)`."""

    card: Card
    target: Picks = ()
    x: int | None = None
    choices: tuple[int, ...] = ()  # the answers to its menus so far, in order
    only_ability: bool = False  # it has just been cast, and now the ability that takes the target or X is to be used


class Declare(BaseAction, frozen=True):
    """Puts plain creatures on a hero's side."""

    card: Card
    count: int = 1


class SwapHeroes(BaseAction, frozen=True):
    """Two heroes change seats and take their cards with them. The Fronts stay."""

    first: Player
    second: Player


class Together(BaseAction, frozen=True):
    """Several cards of one hero's, cast or declared in order. Each resolves before the next is cast."""

    actions: tuple[Cast | Declare, ...]
    choices: tuple[int, ...] = ()  # the answers to their menus so far, in order


class Activate(BaseAction, frozen=True):
    """Uses an ability of a declared card."""

    serial: int
    ability: int  # an index into its `HeroCard.abilities`
    target: Picks = ()
    x: int | None = None
    choices: tuple[int, ...] = ()


class Walker(BaseAction, frozen=True):
    """Declares or updates a planeswalker of `hero`. Loyalty 0 removes it."""

    name: str
    loyalty: int


class LeftPlay(BaseAction, frozen=True):
    """A declared card has left the battlefield."""

    serial: int
    died: bool = False


class Report(BaseAction, frozen=True):
    """Tells the bot of something on the heroes' side that a trigger is waiting for."""

    event: str  # "died", "entered", "sacrificed", "drawn", "cast"..., or a Watch's key
    count: int = 1
    later_lands: bool = False  # they are the rest of some lands that were reported at once, and enter one at a time


class Roll(BaseAction, frozen=True):
    """Settles an "at random" order: picks `picks` different numbers from 1 to `among`."""

    among: int
    picks: int = 1


class Configure(BaseAction, frozen=True):
    """Replaces the rules of a running game."""

    rules: Rules


class RemoveHero(BaseAction, frozen=True):
    """Takes `seat` out of the game. Later seats move up by one."""

    seat: Player


class End(BaseAction, frozen=True):
    """Ends the game for a reason that the bot cannot see."""

    how: Literal["concede", "win", "lose", "decked"]


class PlayByHand(BaseAction, frozen=True):
    """Leaves a card's text to the table from now on, so that the game can go on after a CardFault."""

    card: str


Action = (
    Next | DamageHorde | ChangeLife | Block | Fog | Remove | Hit | Counter | ModifyCards | MoveCards | Make | MakeGiveUp
    | MakeToken | MakeShuffle | MakeSkip | Cast | Activate | Walker | LeftPlay | Report | Roll | Configure | RemoveHero
    | SayWhich | Attack | Declare | SwapHeroes | Together | End | PlayByHand
)  # fmt: skip
