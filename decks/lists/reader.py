"""Finds the card that each line of a list means, and accounts for every line."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import structs

from decks import tokens
from decks.catalogue import Catalogue, Printing
from decks.deck import Entry
from decks.errors import DeckError
from decks.facts import size_of
from decks.limits import MAX_CARDS, MAX_DIFFERENT, MAX_UNKNOWN
from decks.lists.line import Line
from decks.lists.sections import outline
from decks.lists.writer import printed
from engine.model.cards import Card
from engine.model.language import fold, singulars

_GUESSES = 150  # names that are searched by likeness, which is slow; later ones are only named
_EFFORT = 2_000_000  # characters tried as names, plus 40 a try; a thousand lines from a deck site take a third of it
_EXPORTS = {
    "moxfield": "On Moxfield, choose More, Export, Copy Plain Text.",
    "archidekt": "On Archidekt, choose Extras, Export deck, Text.",
    "tappedout": "On TappedOut, choose Download / Export, Text.",
    "deckstats": "On Deckstats, choose Export, Text.",
    "mtggoldfish": "On MTGGoldfish, choose Download, Text File.",
}
NO_CATALOGUE = (
    "The card catalogue is not loaded, so only the bundled decks' cards are known. The bot fetches it when it "
    "starts online; the host can also run: horde cards update"
)


class Unknown(NamedTuple):
    number: int
    line: str
    why: str


@dataclass
class Reading:
    entries: list[Entry] = field(default_factory=list)
    unknown: list[Unknown] = field(default_factory=list)
    tokens: list[str] = field(default_factory=list)  # which were taken, and why
    notes: list[str] = field(default_factory=list)  # corrections, and all that was left out


def read(text: str, catalogue: Catalogue, own: Sequence[Card] = ()) -> Reading:
    """`own` cards come before the catalogue's: a deck's custom cards, or those that it had before an edit."""
    return _Reader(catalogue, own).read(text)


class _Reader:
    def __init__(self, catalogue: Catalogue, own: Sequence[Card]) -> None:
        self.catalogue = catalogue
        self.own = dict.fromkeys(map(printed, own))
        self.own_named: dict[str, list[Printing]] = {}
        for card in self.own:
            self.own_named.setdefault(fold(card.name), []).append(Printing(card))
        self.found: dict[str, list[Printing]] = {}
        self.guessed: dict[str, tuple[str | None, list[str]]] = {}
        self.reading = Reading()
        self.effort = 0

    def named(self, name: str) -> list[Printing]:
        """The cards of this name, or of which it is the plural."""
        if name not in self.found:
            key = fold(name)
            each = (self.own_named.get(one, []) + self.catalogue.named(one) for one in (key, *singulars(key)))
            self.found[name] = next(filter(None, each), [])
        return self.found[name]

    def knows(self, name: str) -> bool:
        self.effort += 40 + len(name)
        if self.effort > _EFFORT:
            raise DeckError("That is too much text to search for cards. Give only the list, one card a line.")
        return bool(self.named(name))

    def is_plural(self, name: str) -> bool:
        return fold(self.named(name)[0].card.name) in singulars(fold(name))

    def resembles(self, name: str) -> bool:
        return bool(self.guess(name)[0])

    def guess(self, name: str) -> tuple[str | None, list[str]]:
        """The key of a sure correction, and names that may be meant."""
        if name not in self.guessed and fold(name) and len(self.guessed) < _GUESSES:
            names = self.catalogue.names()
            sure = next(filter(None, map(names.correct, [name, *singulars(fold(name))[:1]])), None)
            self.guessed[name] = sure, [] if sure else names.suggest(name, 3)
        return self.guessed.get(name, (None, []))

    def read(self, text: str) -> Reading:
        shape = outline(text, self)
        if shape.links and not shape.lines:
            how = next((how for site, how in _EXPORTS.items() if site in shape.links[0]), "Export it as text.")
            raise DeckError(f"Deck sites do not let bots read their pages. {how} Then paste or attach that list.")
        reading, notes = self.reading, self.reading.notes
        lines = [line for line in shape.lines if line.board != "side" and line.count != 0]
        options = [(line, found) for line in lines if (found := self.options(line))]
        plain = [found[0] for _, found in options if len(found) == 1 and not found[0].card.token]
        wanted = [one for printing in dict.fromkeys(plain) for one in tokens.created_by(printing.card)]
        sets = Counter(printing.set for printing in plain)
        for line, found in options:
            card = self.token(line, found, wanted) if found[0].card.token else self.card(line, found, sets)
            if card:
                reading.entries.append(Entry(line.count or 1, card, line.board == "commander"))
                if line.remark:
                    notes.append(f'Line {line.number}: passed over "{line.remark}".')
        reading.unknown.sort()
        total = _checked_total(reading.entries)
        if aside := [line for line in shape.lines if line.board == "side" or line.count == 0]:
            names = ", ".join(f"{1 if line.count is None else line.count} {line.name}" for line in aside)
            notes.append(f"Left out, as not in the main deck: {names}.")
        if skipped := shape.passed_over + shape.links:
            notes.append(f"Taken as a title or heading: {'; '.join(skipped)}")
        if shape.total not in (None, total):
            notes.append(f"The list says that it has {shape.total:,} cards, but {total:,} were read.")
        if reading.unknown and not self.catalogue.loaded:
            notes.insert(0, NO_CATALOGUE)
        return reading

    def refuse(self, line: Line, why: str) -> None:
        self.reading.unknown.append(Unknown(line.number, line.raw, why))
        if len(self.reading.unknown) > MAX_UNKNOWN:
            advice = "Is it a decklist?" if self.catalogue.loaded else NO_CATALOGUE
            raise DeckError(f"Over {MAX_UNKNOWN} of its lines name no card, which is the limit. {advice}")

    def options(self, line: Line) -> list[Printing]:
        """The cards that a line may mean, all tokens or all not; none if it is refused."""
        if line.problem:
            self.refuse(line, line.problem)
            return []
        found = self.named(line.name)
        for uuid in reversed(line.ids):  # The printing's id follows the Oracle id.
            card = next((card for card in self.own if card.id == uuid), None) or self.catalogue.with_id(uuid)
            # A name that was changed beats the id left beside it, but a token may have gained a type since.
            if card and (not found or fold(found[0].card.name) in fold(card.name)):
                return [Printing(card)]
        if not found:
            sure, near = self.guess(line.name)
            found = self.named(sure) if sure else []
            if not found and line.size and line.token and fold(line.name):
                return [
                    Printing(Card(line.name[:100].title(), f"Token Creature — {line.name[:100].title()}", token=True))
                ]
            if not found:
                hint = f"; did you mean {' or '.join(near)}?" if near else ""
                if line.token or (line.count or 1) > 4:
                    hint += f'{"" if near else "."} For a token of your own, add its size: "Name Token (3/3)".'
                self.refuse(line, f"no card has that name{hint}")
                return []
        card = found[0].card
        typed, name = (len(text.replace("-", " ").split()) for text in (line.name, card.name))
        if not self.named(line.name) or (typed != name and not card.back):
            self.reading.notes.append(f'Read "{line.name}" as {card.name}.')
        real, made = ([p for p in found if p.card.token == token] for token in (False, True))
        if real and made and not line.token and not line.size:
            self.reading.notes.append(f'Took the card {card.name}. For the token, write "{card.name} Token".')
        wants_token = line.token in ("word", "heading") or (line.size and line.token != "mark")
        return (made or real) if wants_token else (real or made)

    def card(self, line: Line, found: list[Printing], sets: Counter[str]) -> Card | None:
        def fit(p: Printing) -> tuple[bool, bool, bool, bool, int]:
            name, in_set = p.card.name, bool(line.set) and p.set == line.set
            exact = name.casefold() == line.name.casefold()
            return p.card in self.own, fold(name) == fold(line.name), exact, in_set, sets[p.set] if p.set else 0

        card = max(found, key=fit).card
        if len({p.card for p in found if p.card.name == card.name}) > 1 and card not in self.own:
            self.reading.notes.append(f"Several cards are called {card.name}. Took the {card.type_line}.")
        if line.size and line.size != size_of(card):
            self.refuse(line, f"{card.name} is not a {line.size}")
            return None
        count = line.count or 1
        # Deck sites also file the makers of tokens under "Tokens", but those come in few copies.
        filed = card.power is not None and count > {"heading": 1, "category": 4}.get(line.token, MAX_CARDS)
        if line.token in ("word", "mark") or filed:
            self.reading.tokens.append(f"{count:,} {card.name}: the real card, counted as a token")
            return structs.replace(card, token=True)
        if line.token == "heading" and card.power is not None:
            self.reading.notes.append(f"{card.name} is an ordinary card. Add [token] to count it as a token.")
        return card

    def token(self, line: Line, found: list[Printing], wanted: list[tokens.Wanted]) -> Card | None:
        usual = found[0].card
        fitting = [p for p in found if tokens.fits(p.card, line.size, line.colors, line.keywords)]
        own = [p.card for p in fitting if p.card in self.own]
        in_set = [p.card for p in fitting if line.set and p.set in (line.set, f"t{line.set}")]
        made = tokens.times_created([p.card for p in fitting], wanted).most_common(1)
        if not fitting:
            card, why = tokens.altered(usual, line.size, line.colors, line.keywords), ", made as described"
        elif own or len(fitting) == 1:
            card, why = own[0] if own else fitting[0].card, ""
        elif in_set:
            card, why = in_set[0], f", from the set {line.set.upper()}"
        elif made:
            card, why = made[0][0], ", which this deck's cards create"
        else:
            card, why = fitting[0].card, ", the usual one"
        if len(found) > 1 and line.ids:
            why += " (its id is not in the catalogue)"
        if "*" in size_of(card) and "power" not in card.text:
            why += ". It has no size of its own: write one, such as (3/3)"
        self.reading.tokens.append(f"{line.count or 1:,} {tokens.described(card)}{why}")
        return card


def _checked_total(entries: list[Entry]) -> int:
    total, different = sum(entry.count for entry in entries), len({entry.card for entry in entries})
    if total > MAX_CARDS:
        raise DeckError(f"That list has too many cards. The limit is {MAX_CARDS:,}.")
    if different > MAX_DIFFERENT:
        raise DeckError(f"That list has {different:,} different cards. The limit is {MAX_DIFFERENT:,}.")
    return total
