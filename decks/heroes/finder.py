"""Finds the card that a hero means by a name: in play, then in their deck, then in the catalogue."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from decks.catalogue import Catalogue, castable_faces
from decks.heroes.popularity import UNRANKED, spaced, word_starts
from engine import oracle
from engine.model.cards import BASIC_LANDS, Card
from engine.model.language import fold, fold_words, nearest, singulars

MAX_NAME = 200
MAX_OFFERED = 12
MENU_VALUE = 100  # characters of a name that a menu can hand back
SHORTEST_START = 3  # letters that must be typed before the start of a word is taken for a hero's own card
_AFTER_SHORT_NAME = re.compile(r",| the | of ")


class Source(IntEnum):
    """Where a name was found. The lower the number, the more surely the card is this hero's."""

    PLAY = 0
    DECK = 1
    ELSEWHERE = 3  # One card in play does not outweigh two in a deck.


class Found(NamedTuple):
    """The cards that a name may mean, the likeliest first. If it is `sure`, there is one."""

    cards: list[Card]
    sure: bool
    source: Source = Source.ELSEWHERE


def _is_name(text: str, card: Card) -> bool:
    """Whether `text` is the card's whole name, or both of its faces' names."""
    return fold(text) in (fold(card.name), fold(card.name + card.back.name) if card.back else None)


def _is_short_name(text: str, name: str) -> bool:
    """Whether `text` is what a legend is called for short, such as Adeline or Liliana."""
    return fold(text) in (fold(_AFTER_SHORT_NAME.split(name)[0]), fold(name.partition(" ")[0]))


def _has_words(text: str, card: Card) -> bool:
    return bool(word_starts(text)) and spaced(text) in spaced(card.name)


def _is_plural(text: str, card: Card) -> bool:
    """Whether `text` is the plural of the end of a creature's name, as "angels" is of Serra Angel."""
    return card.power is not None and f" {fold_words(card.name)}".endswith(f" {fold_words(text)}")


def _has_starts(text: str, card: Card) -> bool:
    starts, words = word_starts(text), spaced(card.name)
    return bool(starts) and len(fold(text)) >= SHORTEST_START and all(start in words for start in starts)


_Fit = Callable[[str, Card], bool]
_PARTS: tuple[_Fit, ...] = (_has_words, _is_plural, _has_starts)


def fitting(text: str, cards: Sequence[Card]) -> list[Card]:
    """Those of a few cards that `text` fits best: as their name, as words of it, or as the starts of words."""
    return next(filter(None, ([card for card in cards if fits(text, card)] for fits in (_is_name, *_PARTS))), [])


@dataclass(frozen=True)
class Finder:
    """Looks names up for one hero. Its methods search and read cards, so they belong in a worker thread."""

    catalogue: Catalogue
    in_play: Sequence[Card] = ()
    deck: Sequence[Card] = ()
    teammates: Sequence[Card] = ()  # what the other heroes have in play

    def find(self, name: str) -> list[Card]:
        """Returns one card if it is sure, several to ask about, or none. A lone guess counts as none."""
        found = self.look_up(name)
        return found.cards if found.sure or len(found.cards) > 1 else []

    def look_up(self, name: str) -> Found:
        """Like `find`, but it keeps a lone guess, and says where the cards were found."""
        found = self._look_up(name[:MAX_NAME].strip())
        return found._replace(cards=[_as_played(card) for card in found.cards[:MAX_OFFERED]])

    def exactly(self, name: str) -> Found:
        """The card of this full name, for a name that was picked from a menu."""
        if found := self._own(name, lambda _, card: card.name[:MENU_VALUE] == name[:MENU_VALUE]):
            return Found([_as_played(found.cards[0])], True, found.source)
        card = next((card for card in self.teammates if card.name == name), None) or self.catalogue.card(name)
        return Found([_as_played(card)], True) if card else Found([], False)

    def suggest(self, text: str, limit: int, recent: Sequence[str] = ()) -> list[str]:
        """Names for autocomplete: the hero's own cards, their `recent` ones, and then the most played."""
        text = text[:MAX_NAME].strip()
        starts = word_starts(text)
        known = [card.name for card in (*self.in_play, *self._deck_faces()) if card.name not in BASIC_LANDS]
        ordered = [*known, *recent] if starts else [*recent, *known]
        own = [name for name in ordered if all(start in words for words in [spaced(name)] for start in starts)]
        holding = self.catalogue.popularity().with_words(text)
        exact = self._exact(text)
        whole = [name for name in known if fold(name) == fold(text)]
        if exact and self._is_plain(exact, holding):
            whole.append(exact.name)
        return list(dict.fromkeys([*whole, *own, *self._candidates(text, exact, holding, limit)]))[:limit]

    def _look_up(self, text: str) -> Found:
        if not word_starts(text):
            return Found([], False)
        if found := self._own(text, _is_name) or self._own(text, self._is_own_legend):
            return found
        exact, holding = self._exact(text), self.catalogue.popularity().with_words(text)
        if exact and self._is_plain(exact, holding):
            return Found([exact], True)
        for fits in _PARTS:
            if found := self._own(text, fits):
                return found
        if card := self._teammates_card(text, holding) or (None if exact else self._only_card(text, holding)):
            return Found([card], True)
        if not (exact or self.catalogue.popularity().with_starts(text, 1)) and (found := self._misspelt(text)):
            return found
        theirs = [card for card in self.teammates if _has_words(text, card)]
        names = self._candidates(text, exact, holding, MAX_OFFERED)
        return Found(_distinct([*filter(None, map(self.catalogue.card, names)), *theirs]), False)

    def _deck_faces(self) -> list[Card]:
        return [face for card in self.deck for face in castable_faces(card)]

    def _own(self, text: str, fits: _Fit) -> Found | None:
        """The hero's cards in play that fit, or else those in their deck."""
        for source, cards in ((Source.PLAY, self.in_play), (Source.DECK, self._deck_faces())):
            if found := _distinct(card for card in cards if fits(text, card)):
                found.sort(key=lambda card: self.catalogue.popularity().rank(card.name))
                return Found(found, len(found) == 1, source)
        return None

    def _is_own_legend(self, text: str, card: Card) -> bool:
        return card.name in self.catalogue.popularity().legends and fold(text) == fold(card.name.partition(",")[0])

    def _exact(self, text: str) -> Card | None:
        return self.catalogue.card(text) if text and self.catalogue.named(fold(text)) else None

    def _is_plain(self, exact: Card, holding: list[str]) -> bool:
        """Whether a whole name can be taken unasked, given the names that hold it as words."""
        popularity = self.catalogue.popularity()
        others = [name for name in holding if name != exact.name and popularity.is_real(name)]
        if not popularity.is_real(exact.name):
            return not others
        return exact.name in BASIC_LANDS or not any(popularity.overshadows(name, exact.name) for name in others[:1])

    def _teammates_card(self, text: str, holding: list[str]) -> Card | None:
        """The one card on another hero's side that has these words, unless a far more played card has them too."""
        found = _distinct(card for card in self.teammates if _has_words(text, card) or _is_plural(text, card))
        if len(found) != 1 or any(self.catalogue.popularity().overshadows(name, found[0].name) for name in holding[:1]):
            return None
        return found[0]

    def _only_card(self, text: str, holding: list[str]) -> Card | None:
        """The only real card with these words, or the only legend, if no other card with them is more played."""
        popularity = self.catalogue.popularity()
        real = [name for name in holding if popularity.is_real(name)]
        legends = [name for name in real if name in popularity.legends]
        if len(legends) != 1 or not _is_short_name(text, legends[0]):
            alone = len(real) == 1 and popularity.with_starts(text, 2) == real and not self._singular(text)
            return self.catalogue.card(real[0]) if alone else None
        (legend,) = legends
        most_played = popularity.rank(legend) == popularity.rank(real[0])
        is_common_word = popularity.rank(legend) == UNRANKED and len(real) > 3
        return self.catalogue.card(legend) if most_played and not is_common_word else None

    def _singular(self, text: str) -> Card | None:
        return next(filter(None, map(self._exact, singulars(fold(text)))), None)

    def _misspelt(self, text: str) -> Found | None:
        """The card whose whole name is a slip or a plural away. A token or a playtest card is only offered."""
        near = nearest(fold(text), (fold(card.name) for card in (*self.in_play, *self._deck_faces())))
        if found := self._own(text, lambda _, card: fold(card.name) in near):
            return found
        card = self._singular(text) or self.catalogue.card(text)
        return Found([card], self.catalogue.popularity().is_real(card.name)) if card else None

    def _candidates(self, text: str, exact: Card | None, holding: list[str], limit: int) -> list[str]:
        """The catalogue's names that `text` may mean. The card of just that name comes after the likeliest few."""
        popularity = self.catalogue.popularity()
        whole_words = set(holding)
        names = list(dict.fromkeys([*holding[:limit], *popularity.with_starts(text, limit)]))
        names.sort(key=lambda name: (not popularity.is_real(name), popularity.rank(name), name not in whole_words))
        if named := exact or self._singular(text):
            names = [name for name in names if name != named.name]
            ranked = sum(popularity.rank(name) < popularity.rank(named.name) for name in names)
            names.insert(min(ranked, 3), named.name)
        return names[:limit] or sorted(self.catalogue.suggest(text, limit), key=popularity.rank)


def _distinct(cards: Iterable[Card]) -> list[Card]:
    """The first card of each name."""
    named: dict[str, Card] = {}
    for card in cards:
        named.setdefault(card.name, card)
    return list(named.values())


def _as_played(card: Card) -> Card:
    """The card with its abilities as a hero's. One that is in play has them already."""
    return card if card.for_hero or card.given_abilities else oracle.read(card, hero=True)
