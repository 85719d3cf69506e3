"""A card's printed facts, with the abilities that `engine.oracle` has read from them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from engine.model.abilities import Ability, Activated, ByHand, ByHandStep, Filter, Idle, Token, walk
from engine.model.records import Record

COLORS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
CARD_TYPES = frozenset(
    {"artifact", "battle", "creature", "enchantment", "instant", "kindred", "land", "planeswalker", "sorcery"}
)
PLAIN_ARTIFACTS = frozenset({"Treasure", "Clue", "Food", "Blood"})  # tokens that every player knows
BASIC_LANDS = frozenset({"Plains", "Island", "Swamp", "Mountain", "Forest"})
TAKEN_CREATURE = "Hero's creature"  # the name of an undeclared creature that the Horde has taken
HEROES_OWN = "owned by a hero"  # a lasting word of such a creature, unless it is only a copy
HORDES_OWN = "owned by the Horde"  # a word of its card as a hero casts it
Support = Literal["auto", "partial", "manual"]


class Card(Record, frozen=True):
    """One face of a card. A double-faced card is its front face, with the other as `back`."""

    name: str
    type_line: str  # "Legendary Creature — Zombie Wizard"
    cost: str = ""  # "{2}{B}"
    mana_value: int = 0
    colors: tuple[str, ...] = ()  # values of COLORS, in that order
    power: str | None = None  # as printed: "2", "*", "1+*"
    toughness: str | None = None
    loyalty: str | None = None
    text: str = ""
    ruling: str = ""  # rules English that is played instead of `text`
    token: bool = False  # counts as a token (A5, V6)
    layout: str = "normal"
    back: Card | None = None
    id: str = ""  # Scryfall's
    picture: str = ""  # a URL
    rarity: str = ""  # of one printing: "common", "uncommon", "rare" or "mythic"; empty if it is not known
    abilities: tuple[Ability, ...] = ()
    for_hero: bool = False  # its text was read as a hero's card, and not as the Horde's
    plain: bool = False  # it is no real card, but a creature that a hero has described by its size
    commander: bool = False  # a hero's saved deck has it as its commander
    given_abilities: bool = False  # they were not read from its text, but given by what made it or by the table
    not_commander: bool = False  # it is a legend of a hero's saved deck that has another commander

    @property
    def words(self) -> frozenset[str]:
        """Its types and colours, as a Filter names them."""
        words = _words(self.type_line, self.colors, self.token, self.plain)
        return words | {"commander"} if self.commander and not self.token else words

    @property
    def mana_value_known(self) -> bool:
        """It is not for one that stands for a hero's card, of which they gave only the size."""
        return self.name != TAKEN_CREATURE and (self.token or not self.plain)

    @property
    def ends_a_wave(self) -> bool:
        """All but commons and tokens do. So does a card of unknown rarity, or a wave might never end."""
        return not self.token and self.rarity != "common"

    @property
    def calls_a_lord(self) -> bool:
        return _calls_a_lord(self)

    @property
    def unread_activations(self) -> tuple[str, ...]:
        """The activated abilities that the bot could not carry out for the Horde. Only some rules use any."""
        own = tuple(node.text for node in walk(self.abilities) if isinstance(node, Activated) and not node.effects)
        return own + (self.back.unread_activations if self.back else ())

    @property
    def by_hand(self) -> tuple[str, ...]:
        """The text that the engine does not run."""
        return _by_hand(self)

    @property
    def support(self) -> Support:
        """Whether the engine runs all of its text, some of it, or none."""
        if not self.by_hand:
            return "auto"
        faces = self.abilities + (self.back.abilities if self.back else ())
        return "manual" if all(isinstance(ability, ByHand | Idle) for ability in faces) else "partial"


def plain_card(
    power: int | None, toughness: int | None, keywords: Sequence[str] = (), described: Sequence[str] = ()
) -> Card:
    """A creature that a hero has described. `described` has its colours and types, as a Filter names them.

    It is called by its creature types, and then counts as a token. Without any, it is called by its size.
    """
    subtypes = " ".join(word for word in described if word[0].isupper())
    types = " ".join(word.capitalize() for word in described if word in CARD_TYPES - {"creature"})
    size = "blocker" if toughness is None else f"{power or 0}/{toughness}"
    return Card(
        subtypes or " ".join([size, *keywords]),
        f"{types} Creature{f' — {subtypes}' if subtypes else ''}".strip(),
        colors=tuple(color for color in COLORS.values() if color in described),
        power=None if power is None else str(power),
        toughness=None if toughness is None else str(toughness),
        text=", ".join(keywords),
        token=bool(subtypes) or "token" in described,
        for_hero=True,
        plain=True,
    )


def token_card(token: Token, power: int | None, toughness: int | None) -> Card:
    """The card for a token that an effect describes, once its size is known."""
    return Card(
        token.name,
        token.type_line,
        mana_value=token.mana_value,
        colors=token.colors,
        power=None if power is None else str(power),
        toughness=None if toughness is None else str(toughness),
        text="\n".join(dict.fromkeys(ability.text for ability in token.abilities if ability.text)),
        token=True,
        abilities=token.abilities,
        given_abilities=True,
    )


@lru_cache(maxsize=4096)
def _words(type_line: str, colors: tuple[str, ...], token: bool, plain: bool) -> frozenset[str]:
    types, _, subtypes = type_line.replace(" - ", "—").partition("—")
    words = {*types.lower().split(), *subtypes.split(), *colors} - {"token"}
    if not words & {"instant", "sorcery"}:
        words.add("permanent")
    if plain:
        words.add("plain")
    return frozenset(words | {"token"} if token else words)


@lru_cache(maxsize=4096)
def _by_hand(card: Card) -> tuple[str, ...]:
    own = tuple(node.text for node in walk(card.abilities) if isinstance(node, ByHand | ByHandStep))
    return own + (card.back.by_hand if card.back else ())


@lru_cache(maxsize=4096)
def _calls_a_lord(card: Card) -> bool:
    nodes = walk(card.abilities)
    return any(
        getattr(node, "kind", "") == "calls a lord" or (isinstance(node, Filter) and node.zone == "command")
        for node in nodes
    )


BARE_LAND = Card("Land", "Land")  # one of the Horde's unseen lands, which is on the board only while it is a creature
