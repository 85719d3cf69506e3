"""Reads blocks as players type them: "3 zombies by 3/3; grave titan by 2/2 + 1/4 deathtouch; B dies"."""

import re
from collections.abc import Callable
from functools import cache

from engine import oracle
from engine.actions import Block, BlockLine, NamedBlocker, SizedBlocker
from engine.errors import Invalid
from engine.model.abilities import Keyword
from engine.model.cards import COLORS, Card
from engine.model.language import NUMBER_WORDS, fold_words
from engine.model.rules import MAX_BLOCKERS, MAX_BLOCKS
from engine.state.game_state import GameState
from engine.typed.names import read_picks

MOST_TEXT = 4000
MOST_NAMES = 50
FindCard = Callable[[str], Card | None]  # looks a name up in the catalogue, and reads the card

_BY = re.compile(r" (?:(?:is |are )?blocked )?(?:by|with) (?!power|toughness|mana value)", re.I)
_FATE = re.compile(r"[ ,:]+(?:and )?(?:(dies?|dead|killed)|survives?|lives?)$", re.I)
_SIZE = re.compile(r"(-?\d{1,7}) ?/ ?(\d{1,7})(?:'?s\b)?,?(?: with\b)?(.*)")
_MANY = re.compile(rf"(?:(\d{{1,7}}) ?[x×]? |[x×](\d{{1,7}}) |an? |my )(.+)|({'|'.join(NUMBER_WORDS)}) (\d+/.+)", re.I)
_NEXT_BLOCK = re.compile(r"[;\n]|(?<=/\d),(?=[^,;\n/]+ by )")
_NEXT_BLOCKER = re.compile(r"\+| and (?=\d|an? \d)|,(?= ?\d+ ?/)")
_COMBAT_KEYWORDS = (
    "first strike",
    "double strike",
    "deathtouch",
    "lifelink",
    "infect",
    "wither",
    "indestructible",
    "flanking",
)
_SHORT = {
    "fs": "first strike",
    "ds": "double strike",
    "dt": "deathtouch",
    "ll": "lifelink",
    "firststrike": "first strike",
}


def read_block(text: str, game: GameState, find_card: FindCard, replace: int | None = None) -> Block:
    """Reads one block a line. The line "clear" takes back all blocks, or only block number `replace` if given."""
    if len(text) > MOST_TEXT:
        raise Invalid(f"That is too long: at most {MOST_TEXT:,} characters.")
    texts = [" ".join(line.split()) for line in _NEXT_BLOCK.split(text) if line.strip()]
    if not 0 < len(texts) <= MAX_BLOCKS:
        raise Invalid(f"Give from 1 to {MAX_BLOCKS} blocks, such as “3 zombies by 3/3”.")
    find_card = _limited(find_card)
    lines: list[BlockLine] = []
    clear = False
    for line in texts:
        if line.lower() not in ("clear", "none"):
            lines.append(_line(line, game, find_card))
        elif replace is None:
            lines, clear = [], True
    return Block(tuple(lines), replace, clear)


def _limited(find_card: FindCard) -> FindCard:
    """Each name costs a search and a reading, so one command gets only so many."""

    @cache
    def find(name: str) -> Card | None:
        if find.cache_info().currsize >= MOST_NAMES:
            raise Invalid(f"Name at most {MOST_NAMES} different cards at a time.")
        return find_card(name)

    return find


def _line(text: str, game: GameState, find_card: FindCard) -> BlockLine:
    if by := _BY.search(text):
        blockers = read_blockers(text[by.end() :], find_card)
        return BlockLine(read_picks(text[: by.start()], game), blockers, said=text[by.start() + 1 :])
    fate = _FATE.search(text)
    if fate and not any(
        f" {fold_words(text)}".endswith(f" {fold_words(card.name)}") for card in game.cards
    ):  # Vengeful Dead
        return BlockLine(read_picks(text[: fate.start()], game), fate="dies" if fate[1] else "survives")
    return BlockLine(read_picks(text, game))


def read_blockers(text: str, find_card: FindCard) -> tuple[SizedBlocker | NamedBlocker, ...]:
    """The blockers of one attacker: "2/2 + 1/4 deathtouch", "two 1/1s" or "Serra Angel"."""
    counted = [_counted(" ".join(said.split())) for said in _NEXT_BLOCKER.split(text)]
    if sum(count for count, _ in counted) > MAX_BLOCKERS or any(not count for count, _ in counted):
        raise Invalid(f"A creature can have from 1 to {MAX_BLOCKERS} blockers.")
    return tuple(_blocker(said, count, find_card) for count, said in counted)


def _counted(said: str) -> tuple[int, str]:
    """Splits "two 1/1s" into its number and the rest."""
    many = _MANY.fullmatch(said)
    if many and many[4]:
        return NUMBER_WORDS[many[4].lower()], many[5]
    return (int(many[1] or many[2] or 1), many[3]) if many and not many[3].startswith("/") else (1, said)


def _blocker(text: str, count: int, find_card: FindCard) -> SizedBlocker | NamedBlocker:
    size = _SIZE.fullmatch(text)
    if not size:
        return NamedBlocker(text, find_card(text) if text else None, count)
    if not int(size[2]):
        raise Invalid("A blocker needs a toughness of at least 1.")
    return SizedBlocker(max(int(size[1]), 0), int(size[2]), _keywords(size[3]), count)


def _keywords(text: str) -> tuple[str, ...]:
    """The keywords among the words after a size. Colours and types, as in "white Soldier token", are passed over."""
    words = " ".join(_SHORT.get(word, word) for word in re.sub(r"[,-]|\band\b", " ", text.lower()).split()).split()
    found = []
    while words:
        for size in range(min(len(words), 4), 0, -1):
            phrase = " ".join(words[:size])
            read = (Keyword(phrase),) if phrase in _COMBAT_KEYWORDS else oracle.read_keywords(phrase)
            if read or (size == 1 and (phrase in ("with", *COLORS.values()) or oracle.read_filter(phrase))):
                found += [ability.name for ability in read or () if isinstance(ability, Keyword)]
                words = words[size:]
                break
        else:
            raise Invalid(f'"{words[0]}" is no keyword that I know. Blockers look like “2/2” or “1/4 deathtouch”.')
    return tuple(found)
