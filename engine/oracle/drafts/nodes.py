"""The placeholders: nodes that are in a tree only until the grammar has worked out what they mean.

The nodes of `engine.model.abilities` have no place for them in their types. So a builder passes each placeholder
through `stand_in`, which gives it the type of the node that will take its place. Code that looks for placeholders uses
the Draft aliases.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar, TypeVarTuple, cast, overload

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    Ability,
    Amount,
    Compare,
    Condition,
    Effect,
    Fact,
    Filter,
    If,
    Modify,
    Node,
    Objects,
    On,
    Ref,
    ThisTurn,
    Until,
    Value,
    Who,
    WrittenAbility,
)

T = TypeVar("T")
U = TypeVar("U")
Ts = TypeVarTuple("Ts")

Effects = tuple[Effect, ...]
Abilities = tuple[Ability, ...]
Affected = Ref | Filter  # what a static ability or a trigger is about


class Unread(Exception):
    """The words have no meaning that the engine can play exactly."""


class StaleX(Unread):
    """X is used again after an effect that may have changed what it counts."""


class Pronoun(Node, frozen=True):
    """Words that refer back to objects: "it", "them", "that creature" or "the sacrificed creature"."""

    plural: bool | None = False  # None if it may be either
    noun: frozenset[str] | None = None  # the types in "that creature"; empty for "that card"
    verb: str = ""  # "sacrificed"
    spell: bool = False  # "that spell"
    card: bool = False  # "that card", or what is revealed: not something that has been on the battlefield all along
    early: bool = False  # It comes before the object of its own clause, so it cannot mean that object.


class Placeholder(Node, frozen=True):
    """A placeholder that needs nothing but a name. The constants below are all of them."""

    name: str


class ControllerOf(Node, frozen=True):
    """The player in "its controller" or "that creature's owner"."""

    what: Ref
    owner: bool = False


class ThisWay(Node, frozen=True):
    """A count of what the last effect did, as in "for each creature destroyed this way"."""

    verb: str
    filter: Filter = Filter()
    yours: bool = False  # "if you sacrificed one this way"


class BySide(Node, Generic[T], frozen=True):
    """A meaning that differs between a Horde card and a hero's card. A side that is None cannot be played."""

    horde: T | None
    hero: T | None

    def side(self, *, hero: bool) -> T:
        """The meaning for one side. Raises Unread if that side has none."""
        meaning = self.hero if hero else self.horde
        if meaning is None:
            raise Unread
        return meaning


class WhereX(Node, frozen=True):
    """Says what X, or the result of a die roll, is for the effects that follow."""

    amount: Amount


class Instead(Node, frozen=True):
    """Effects that happen instead of the sentence before them if the condition is true."""

    condition: Condition
    effects: Effects


class InsteadIf(If, frozen=True):
    """An If that was made from an Instead. The card says its `otherwise` first, which matters to the pronouns."""


class Amendment(Node, frozen=True):
    """A sentence that changes the one before it, such as "It can't be regenerated". `amend` makes one."""

    function: Callable[..., Effects | None]
    arguments: tuple[object, ...] = ()


class EffectText(Node, frozen=True):
    """Sentences that are still to be read as effects."""

    words: str


class OwnSentence(Node, frozen=True):
    """A sentence about a hero's own cards. If it `looks_back`, that holds only if what it refers to is theirs too."""

    words: str
    looks_back: bool
    puts_into_play: bool


class AbilityText(WrittenAbility, frozen=True):
    """Rules text that is still to be read as abilities: a quoted ability, or what a keyword stands for."""

    words: str


DraftObjects = Objects | Pronoun | Placeholder
DraftWho = Who | ControllerOf | Placeholder
DraftEffect = Effect | WhereX | Instead | Amendment | EffectText | OwnSentence | BySide[Effect]
DraftAbility = Ability | AbilityText | BySide[Abilities]


@overload
def stand_in(draft: Pronoun) -> Ref: ...
@overload
def stand_in(draft: ControllerOf) -> Who: ...
@overload
def stand_in(draft: ThisWay) -> Amount: ...
@overload
def stand_in(draft: WhereX | Instead | Amendment | EffectText | OwnSentence) -> Effect: ...
@overload
def stand_in(draft: AbilityText) -> Ability: ...
def stand_in(draft: Node) -> object:
    """The same node, with the type of what it stands for."""
    return draft


def as_pronoun(part: object) -> Pronoun | None:
    """The opposite of `stand_in` for a Ref: the part itself if it is a Pronoun, and otherwise None."""
    return part if isinstance(part, Pronoun) else None


def by_side(horde: T | None, hero: U | None) -> T | U:
    """Stands for `horde` on a Horde card and for `hero` on a hero's card."""
    return cast("T | U", BySide(horde, hero))


def abilities_by_side(horde: Abilities | None, hero: Abilities | None) -> Abilities:
    """Like `by_side`, but each side may have any number of abilities."""
    return (cast(Ability, BySide(horde, hero)),)


def effects_by_side(horde: Effects, hero: Effects | None) -> Effects:
    """Like `by_side`, but each side may have any number of effects."""
    return (cast(Effect, BySide(horde, hero)),)


def amend(function: Callable[[Effects, *Ts], Effects | None], *arguments: *Ts) -> Effects:
    """The meaning of a sentence that changes the one before it.

    `function` will be given the earlier sentence's effects and then `arguments`. It returns the effects to use in
    their place, or None if the two sentences do not fit together.
    """
    return (stand_in(Amendment(function, arguments)),)


def amend_for_horde(function: Callable[[Effects, *Ts], Effects | None], *arguments: *Ts) -> Effects:
    """Like `amend`, for a sentence that is read only on the Horde's cards."""
    return (by_side(stand_in(Amendment(function, arguments)), None),)


def those(verb: str) -> Ref:
    """Stands for the objects that an earlier effect has destroyed, revealed or the like."""
    return stand_in(Pronoun(plural=None, verb=verb))


ACTING_PLAYER = cast(Who, Placeholder("acting player"))  # the player who is the subject of the verb
THEY = cast(Who, Placeholder("they"))  # "that player"
ENCHANTED_PLAYER = cast(Who, Placeholder("enchanted player"))
ACTING_OBJECT = cast(Ref, Placeholder("acting object"))  # the permanent that is the subject of the verb
MOVED_CARDS = cast(Ref, Placeholder("moved cards"))  # whatever goes to a destination that is read apart from it
SELF_IN_GRAVEYARD = cast(Ref, Placeholder("self in graveyard"))  # "this card from your graveyard"
ENTERING = cast(Ref, Placeholder("entering"))  # the source, as it enters
JUST_ENTERED = cast(Ref, Placeholder("just entered"))  # what the ability has last put onto the battlefield
OWN_TOKENS = cast(Ref, Placeholder("own tokens"))  # "all tokens created with ~"
THOSE_COUNTERS = cast(Amount, Placeholder("those counters"))  # the ones that a condition has just counted
THAT_MUCH = cast(Amount, Placeholder("that much"))
RESULT = cast(Amount, Placeholder("result"))  # "the result" of a die roll
DIFFERENCE = cast(Amount, Placeholder("difference"))  # "the difference" between two numbers just compared
IN_GRAVEYARD = cast(Condition, Placeholder("in graveyard"))  # "this card is in your graveyard"
NO_DURATION = cast(Until, None)  # of a Modify whose own words state none
IT_WORD = stand_in(Pronoun())
THEM = stand_in(Pronoun(plural=True))
IT_OR_THEM = stand_in(Pronoun(plural=None))

# These are finished nodes and values, which the grammar often needs.
X = Value("x")
ATTACHED, REST, EXILED = Ref("attached"), Ref("rest"), Ref("exiled")
DEVOURED = Ref("devoured")
SEVERAL_PLAYERS: tuple[Who, ...] = ("everyone", "opponents", "other players", "heroes")
IN_COMMAND_ZONE_OR_PLAY = Compare(1, ">", 0)  # eminence; it holds wherever the ability works
IN_COMMAND_ZONE = Compare(2, ">", 0)  # likewise, for a hero's ability that works only there
NEVER = Compare(0, ">", 0)
DID = Fact("did")
RESOLUTIONS = ThisTurn(On("acted", SELF, label="resolved"), "resolutions")  # of this ability, counting this one


def share_duration(effect: Effect, other: Effect) -> Effect:
    """Gives a change to power or toughness that states no duration the duration of the change beside it."""
    if not (isinstance(effect, Modify) and isinstance(other, Modify)):
        return effect
    if effect.until is NO_DURATION and (effect.change.power or effect.change.toughness):
        return replace(effect, until=other.until)
    return effect
