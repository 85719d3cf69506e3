"""What players do. `hero` is the seat of whoever acts, from 1; `which` and `blocks` are as they typed them."""

from typing import Literal

from engine.model.cards import Card
from engine.model.players import FIRST_HERO, Player
from engine.model.records import Record
from engine.model.rules import Rules

Place = Literal["library", "hand", "battlefield", "graveyard", "exile", "command", "heroes"]
Chore = Literal["sacrifice", "discard", "draw", "mill", "unmill", "dig", "pay", "choose", "token", "shuffle", "skip"]


Fate = Literal["", "dies", "survives"]  # what the heroes say becomes of a blocked attacker


class BaseAction(Record, frozen=True, tag=True, tag_field="is", kw_only=True):
    hero: Player = FIRST_HERO  # who acts


class Next(BaseAction, frozen=True):
    """The main button. At a question with options, `answer` counts from 1."""

    answer: int | None = None
    step: bool = False


class DamageHorde(BaseAction, frozen=True):
    amount: int
    source: Literal["attack", "spell", "drain"] = "attack"


class ChangeLife(BaseAction, frozen=True):
    change: str  # "-3", "+5", "=40"
    who: Literal["heroes", "horde", "poison"] = "heroes"


class Block(BaseAction, frozen=True):
    """Adds blocks: "3 zombies by 3/3", "2 B dies; C survives". `replace` is the number of a block to put them
    in place of, from 1. "clear" takes all back, or that one. `cards` are those of `blocker_names(blocks)`."""

    blocks: str
    replace: int | None = None
    cards: tuple[tuple[str, Card], ...] = ()


class Fog(BaseAction, frozen=True):
    """Prevents all combat damage this turn, or takes that back."""


class Remove(BaseAction, frozen=True):
    how: Literal["destroy", "exile", "bounce"]
    which: str
    no_regeneration: bool = False


class Hit(BaseAction, frozen=True):
    which: str
    amount: int


class Counter(BaseAction, frozen=True):
    spell: str  # a name, or a Waiting's key


class ModifyCards(BaseAction, frozen=True):
    which: str
    change: str
    until: Literal["turn", "forever"] = "turn"


class MoveCards(BaseAction, frozen=True):
    which: str  # in the library also "top" or "top 3"
    zone: Place
    to: Place


class Make(BaseAction, frozen=True):
    """For a token, `what` describes one ("3/3 green Beast") or names one in the game; else `card` is made."""

    action: Chore
    count: int = 1
    what: str = ""
    card: Card | None = None


class Cast(BaseAction, frozen=True):
    """A hero's real card, read by `oracle.read(card, hero=True)`. `picks` answer its menus, in order."""

    card: Card
    target: str = ""
    x: int | None = None
    picks: tuple[int, ...] = ()


class Activate(BaseAction, frozen=True):
    """Uses one of a HeroCard's `abilities`, by its index."""

    key: str
    ability: int
    target: str = ""
    x: int | None = None
    picks: tuple[int, ...] = ()


class Walker(BaseAction, frozen=True):
    """Declares or updates a planeswalker of `hero`. Loyalty 0 removes it."""

    name: str
    loyalty: int


class LeftPlay(BaseAction, frozen=True):
    key: str  # a HeroCard's
    died: bool = False


class Report(BaseAction, frozen=True):
    event: str  # "died", "entered", "sacrificed", "drawn", "cast"..., or a Watch's key
    count: int = 1


class Roll(BaseAction, frozen=True):
    """Settles an "at random" order: picks `picks` different numbers from 1 to `among`."""

    among: int
    picks: int = 1


class Configure(BaseAction, frozen=True):
    rules: Rules


class RemoveHero(BaseAction, frozen=True):
    """Takes `seat` out of the game; later seats move up by one."""

    seat: Player


class End(BaseAction, frozen=True):
    how: Literal["concede", "win", "lose", "decked"]


class PlayByHand(BaseAction, frozen=True):
    """After a CardFault: from now on that card's text is left to the table."""

    card: str


Action = (
    Next | DamageHorde | ChangeLife | Block | Fog | Remove | Hit | Counter | ModifyCards | MoveCards | Make | Cast
    | Activate | Walker | LeftPlay | Report | Roll | Configure | RemoveHero | End | PlayByHand
)  # fmt: skip
