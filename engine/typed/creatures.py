"""Reads the heroes' creatures as players type them: "Adeline", "3 1/1 Soldiers", "Bob's 4/4 flying"."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from msgspec import Struct

from engine import oracle
from engine.actions import Attack, Creatures, Declare
from engine.errors import Invalid
from engine.model.abilities import Keyword
from engine.model.cards import COLORS, Card, plain_card
from engine.model.language import NUMBER_WORDS, fold
from engine.model.picks import Named
from engine.model.players import Player

MOST_TEXT = 4000
MOST_NAMES = 50
FindCard = Callable[[str], Card | None]  # looks a name up, and reads the card

_SIZE = re.compile(r"(-?\d{1,7}) ?/ ?(\d{1,7})(?:'?s\b)?,?(?: with\b)?(.*)")
_SIZE_LAST = re.compile(r"([A-Za-z ]{1,60}) (\d{1,7}/\d{1,7})")
_COUNT = re.compile(
    rf"(?:(\d{{1,7}}) ?[x×]? |[x×](\d{{1,7}}) |(all|an?|{'|'.join(NUMBER_WORDS)}) )(?:of )?(?!/)(.+)", re.I
)
_COUNT_AFTER = re.compile(r"(.+) [x×](\d{1,7})")
_OWNER = re.compile(r"(.{1,40}?)['’]s? (.+)")
_SEAT = re.compile(r"(?:seat|hero)?(\d)")
_NEXT = re.compile(r"[;\n]|,(?= ?(?:\d+ ?[x×]? )?\d+ ?/)")
_SHORT = {
    "fs": "first strike",
    "ds": "double strike",
    "dt": "deathtouch",
    "ll": "lifelink",
    "firststrike": "first strike",
}
_EVERY_CREATURE = ("all", "everything")
_FILLERS = ("with", "creature", "creatures")


class NamedCard(Struct, frozen=True):
    """A card that a player wants to cast, which is still to be looked up."""

    name: str
    count: int = 1


def limited(find_card: FindCard) -> FindCard:
    """Each name costs a search and a reading, so one command gets only so many."""

    @cache
    def find(name: str) -> Card | None:
        if find.cache_info().currsize >= MOST_NAMES:
            raise Invalid(f"Name at most {MOST_NAMES} different cards at a time.")
        return find_card(name)

    return find


def parts_of(text: str) -> list[str]:
    """The entries of a list that has semicolons or new lines between them."""
    if len(text) > MOST_TEXT:
        raise Invalid(f"That is too long: at most {MOST_TEXT:,} characters.")
    parts = [" ".join(part.split()) for part in _NEXT.split(text) if part.strip()]
    if not 0 < len(parts) <= MOST_NAMES:
        raise Invalid(
            f"Give from 1 to {MOST_NAMES} cards, with semicolons between them: “Serra Angel; 3 1/1 Soldiers”."
        )
    return parts


def read_declarations(text: str) -> list[Declare | NamedCard]:
    """Reads "Adeline; 3 1/1 Soldiers; 4/4 flying". A number before a name is a count only if it is in digits."""
    found: list[Declare | NamedCard] = []
    for part in parts_of(text):
        count, rest = _counted(part)
        if card := _plain(rest):
            found.append(Declare(card, 1 if count is None else count))
        elif count is not None and count < 100 and not part[0].isalpha():
            found.append(NamedCard(rest, count))
        else:
            found.append(NamedCard(part))
    return found


def read_attack(text: str, amount: int, heroes: Sequence[str], find_card: FindCard) -> Attack:
    """Reads "Baneslayer Angel; 3 soldiers; Bob's 4/4". `heroes` are their names, by seat."""
    find_card = limited(find_card)
    parts = ("all creatures" if part.lower() in _EVERY_CREATURE else part for part in parts_of(text))
    return Attack(tuple(read_creatures(part, heroes, find_card) for part in parts), amount)


def read_creatures(said: str, heroes: Sequence[str], find_card: FindCard) -> Creatures:
    """Like creatures of one hero, by name or by size, perhaps with their owner and their number."""
    owner, text = _owned(said, heroes)
    if not _SIZE.search(text) and text[:1].isalpha() and (card := find_card(text)) and fold(card.name) == fold(text):
        return Creatures(Named(text), card, 1, owner, said)  # "Two-Headed Giant", "A Killer Among Us"
    count, text = _counted(text)
    if owner is None:
        owner, text = _owned(text, heroes)
    if card := _plain(text):
        return Creatures(None, card, count, owner, said)
    if count is not None and " or " not in text and (kind := oracle.read_filter(text)) and kind.either:
        raise Invalid(f'"{said}" names several creatures. Put “+” between blockers, and “;” between attackers.')
    return Creatures(Named(text), find_card(text) if text else None, count, owner, said)


def seat_named(name: str, heroes: Sequence[str]) -> Player | None:
    """The hero who is called this: by their name or the only one that begins so, or by a number such as "seat 2"."""
    typed, names = fold(name), [fold(hero) for hero in heroes]
    seats = [n for n, each in enumerate(names, 1) if each == typed]
    if not seats and (number := _SEAT.fullmatch(typed)):
        seats = [int(number[1])] if 1 <= int(number[1]) <= len(heroes) else []
    elif not seats and typed:
        seats = [n for n, each in enumerate(names, 1) if each.startswith(typed)]
    if len(seats) > 1:
        raise Invalid(f'Several heroes are called "{name}". Use the number of the seat, such as “seat {seats[0]}”.')
    return Player(seats[0]) if seats else None


def _owned(text: str, heroes: Sequence[str]) -> tuple[Player | None, str]:
    text = text.removeprefix("my ")
    found = _OWNER.fullmatch(text)
    owner = found and seat_named(found[1], heroes)
    return (owner, found[2]) if found and owner else (None, text)


def _counted(text: str) -> tuple[int | None, str]:
    """The number that goes with some words, and the words. None is "all"."""
    if before := _COUNT.fullmatch(text):
        word = (before[3] or "").lower()
        count = None if word == "all" else int(before[1] or before[2] or NUMBER_WORDS.get(word, 1))
        return count, before[4]
    after = _COUNT_AFTER.fullmatch(text)
    return (int(after[2]), after[1]) if after else (1, text)


def _plain(text: str) -> Card | None:
    """The card for a size with some words after it: keywords, colours, creature types, "artifact" and "token"."""
    if (last := _SIZE_LAST.fullmatch(text)) and oracle.read_filter(last[1]):  # as the bot labels them: "Snake 3/3"
        text = f"{last[2]} {last[1]}"
    size = _SIZE.fullmatch(text)
    if not size:
        return None
    if not int(size[2]):
        raise Invalid("A creature needs a toughness of at least 1.")
    words = " ".join(_SHORT.get(word, word) for word in re.sub(r"[,-]|\band\b", " ", size[3].lower()).split()).split()
    keywords: list[str] = []
    described: list[str] = []
    while words:
        length, read = _keywords_first(words)
        keywords += read
        if not read and words[0] not in _FILLERS:
            described += _description(words[0])
        words = words[length:]
    return oracle.read(plain_card(max(int(size[1]), 0), int(size[2]), keywords, described), hero=True)


def _keywords_first(words: list[str]) -> tuple[int, list[str]]:
    """How many of the first words are one keyword, and that keyword. One word, and none, if they are not."""
    for length in range(min(len(words), 4), 0, -1):
        phrase = " ".join(words[:length])
        if any(isinstance(ability, Keyword) for ability in oracle.read_keywords(phrase) or ()):
            return length, [phrase]
    return 1, []


def _description(word: str) -> list[str]:
    if word in COLORS.values():
        return [word]
    kind = oracle.read_filter(word)
    if not kind or not kind.has:
        raise Invalid(
            f'"{word}" is no keyword or type that I know. Creatures look like “2/2”, “1/1 Soldier” or “1/4 deathtouch”.'
        )
    return sorted(kind.has)
