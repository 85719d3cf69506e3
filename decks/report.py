"""How much of a deck the engine runs."""

from collections import Counter
from typing import NamedTuple

from decks import rulesets
from decks.building import idle, warnings
from decks.deck import Deck, in_play, own_rules
from decks.facts import size_of
from decks.lists.reading import Reading
from engine.model.cards import Card, Support
from engine.model.rules import Rules


class Row(NamedTuple):
    copies: int
    card: Card  # as it plays
    unused: tuple[idle.Unused, ...] = ()  # abilities that the Horde will not use
    does_nothing: str = ""  # if so, what would change that


class Coverage(NamedTuple):
    rows: list[Row]  # each different card of the library
    lords: list[Card]  # those in force
    warnings: tuple[str, ...] = ()
    rules: Rules = Rules()
    levels: tuple[str, ...] = ()  # a campaign's, in words
    not_understood: tuple[str, ...] = ()  # of the rules' own abilities

    @property
    def total(self) -> int:
        return sum(row.copies for row in self.rows)

    @property
    def tokens(self) -> int:
        return sum(row.copies for row in self.rows if row.card.token)

    @property
    def by_hand(self) -> list[Card]:
        cards = dict.fromkeys([*(row.card for row in self.rows), *self.lords])
        return [card for card in cards if self.support(card) != "auto"]

    def support(self, card: Card) -> Support:
        """An activated ability that was not understood counts only under rules that would use it."""
        return "partial" if card.support == "auto" and idle.by_hand(card, self.rules) else card.support

    def summary(self) -> str:
        auto = sum(self.support(row.card) == "auto" for row in self.rows)
        lords = f", and {len(self.lords)} lord{'s' * (len(self.lords) > 1)}" if self.lords else ""
        levels = f" in {len(self.levels)} levels" if self.levels else ""
        return (
            f"{self.total:,} cards{levels}, {self.tokens:,} of them tokens{lords}. "
            f"The bot runs {auto:,} of the {len(self.rows):,} different cards in full."
        )


def coverage(deck: Deck) -> Coverage:
    ruleset = rulesets.load(deck.ruleset)
    rules = own_rules(deck, ruleset)
    copies: Counter[Card] = Counter()
    lords: list[Card] = []
    signs, levels = list(warnings.about_levels(deck)), []
    for number, part in enumerate(deck.parts, 1):
        entries, its_lords = in_play(part, ruleset, deck.rulings)
        its: Counter[Card] = Counter()
        for entry in entries:
            its[entry.card] += entry.count
        found = (*warnings.about_library(its, rules), *warnings.about_lords(part, rules, list(its), its_lords))
        signs += [f"Level {number}: {sign}" if deck.levels else sign for sign in found]
        levels += [f"{number}. {part.title or part.name}, {its.total():,} cards"] if deck.levels else []
        copies.update(its)
        lords += [lord for lord in its_lords if lord not in lords]
    rows = [Row(n, card, idle.unused(card, rules), idle.does_nothing(card, rules)) for card, n in copies.items()]
    return Coverage(rows, lords, tuple(signs), rules, tuple(levels), tuple(idle.not_understood(rules.abilities)))


def _unused(found: Coverage, *, in_full: bool) -> list[str]:
    """The unused abilities of the cards that do something else. In brief, only the cards are named."""
    unused = [(row.card.name, each) for row in found.rows if not row.does_nothing for each in row.unused]
    if in_full:
        return [f"{name}: {each.text} ({each.remedy.capitalize()}.)" for name, each in unused]
    return _by_remedy([(name, each.remedy) for name, each in unused])


def _by_remedy(cards: list[tuple[str, str]]) -> list[str]:
    """Takes names with their remedies, and gives a line for each remedy."""
    remedies = dict.fromkeys(remedy for _, remedy in cards)
    return [
        f"{'; '.join(dict.fromkeys(name for name, its in cards if its == remedy))}. {remedy.capitalize()}."
        for remedy in remedies
    ]


def _waves(found: Coverage) -> list[str]:
    enders = [row for row in found.rows if row.card.ends_a_wave]
    if found.rules.flip != "waves" or not enders:
        return []
    average = found.total / sum(row.copies for row in enders)
    return [f"A wave has {average:.1f} cards on average.", *(f"{row.copies:,} {row.card.name}" for row in enders)]


def _lords(found: Coverage) -> list[str]:
    depths = [f"at {percent}%" if percent else "empty" for percent in sorted(found.rules.lords_at, reverse=True)]
    when = [f"One comes when the library is {', then '.join(depths)}."] if depths and found.lords else []
    return [*(lord.name for lord in found.lords), *when]


def sections(found: Coverage, reading: Reading, *, idle_in_full: bool = True) -> list[tuple[str, list[str]]]:
    """What a deck's builder should know, as plain text under headings, the most pressing first."""
    by_hand = [f"{c.name}: {' '.join(' '.join(idle.by_hand(c, found.rules)).split())}" for c in found.by_hand]
    all_sections = [
        ("Can be read two ways", [doubt.sentence for doubt in reading.doubts]),
        ("Check this", [*reading.warnings, *found.warnings]),
        ("Not read, and left out", [f'Line {u.number}, "{u.line}": {u.why}' for u in reading.unknown]),
        ("Notes", list(dict.fromkeys(reading.notes))),
        ("Levels", list(found.levels)),
        ("Tokens", reading.tokens),
        ("Lords, in the command zone", _lords(found)),
        ("The Horde's own abilities", [text for text in found.rules.abilities if text not in found.not_understood]),
        ("Own abilities not understood, to be done by hand", list(found.not_understood)),
        ("To be done by hand", by_hand),
        (
            "Do nothing under these rules",
            _by_remedy([(r.card.name, r.does_nothing) for r in found.rows if r.does_nothing]),
        ),
        ("With abilities that the Horde does not use", _unused(found, in_full=idle_in_full)),
        ("Cards that end a wave", _waves(found)),
    ]
    return [(heading, lines) for heading, lines in all_sections if lines]


def as_data(found: Coverage, reading: Reading) -> dict[str, object]:
    cards = [
        {"name": card.name, "count": copies, "token": card.token, "support": found.support(card)}
        | ({"size": size_of(card)} if card.token else {})
        | ({"by_hand": by_hand} if (by_hand := idle.by_hand(card, found.rules)) else {})
        | ({"idle": [each.text for each in unused]} if unused else {})
        | ({"does_nothing": remedy} if remedy else {})
        | ({"rarity": card.rarity, "ends_a_wave": card.ends_a_wave} if found.rules.flip == "waves" else {})
        for copies, card, unused, remedy in found.rows
    ]
    warned = [*(doubt.sentence for doubt in reading.doubts), *reading.warnings, *found.warnings]
    return {
        "total": found.total,
        "warnings": warned,
        "unknown": [unknown.line for unknown in reading.unknown],
        "cards": cards,
        "lords": [lord.name for lord in found.lords],
        "levels": found.levels,
        "abilities_by_hand": found.not_understood,
        "tokens": reading.tokens,
        "notes": [*warned, *reading.notes],
    }
