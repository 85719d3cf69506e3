"""Reads blocks as players type them: "3 zombies by 3/3; grave titan by Adeline + Bob's 1/4 deathtouch; B dies"."""

import re
from collections.abc import Sequence

from engine.actions import Block, BlockLine, Creatures, Fate
from engine.errors import Invalid
from engine.model.language import fold_words
from engine.model.rules import MAX_BLOCKERS, MAX_BLOCKS
from engine.state.game_state import GameState
from engine.typed.creatures import MOST_TEXT, FindCard, limited, read_creatures
from engine.typed.names import read_picks

_BY = re.compile(r" (?:(?:is |are )?blocked )?(?:by|with) (?!power|toughness|mana value)", re.I)
_FATE = re.compile(r"[ ,:]+(?:and )?(?:(dies?|dead|killed)|survives?|lives?)$", re.I)
_NEXT_BLOCK = re.compile(r"[;\n]|(?<=/\d),(?=[^,;\n/]+ by )")
_NEXT_BLOCKER = re.compile(r"\+| and (?=\d|an? \d)|,(?= ?\d+ ?/)")


def read_block(
    text: str, game: GameState, heroes: Sequence[str], find_card: FindCard, replace: int | None = None
) -> Block:
    """One block a line. The line "clear" takes back all blocks, or only block number `replace` if that is given."""
    if len(text) > MOST_TEXT:
        raise Invalid(f"That is too long: at most {MOST_TEXT:,} characters.")
    texts = [" ".join(line.split()) for line in _NEXT_BLOCK.split(text) if line.strip()]
    if not 0 < len(texts) <= MAX_BLOCKS:
        raise Invalid(f"Give from 1 to {MAX_BLOCKS} blocks, such as “3 zombies by 3/3”.")
    find_card = limited(find_card)
    lines: list[BlockLine] = []
    clear = False
    for line in texts:
        if line.lower() not in ("clear", "none"):
            lines.append(_line(line, game, heroes, find_card))
        elif replace is None:
            lines, clear = [], True
    return Block(tuple(lines), replace, clear)


def _line(text: str, game: GameState, heroes: Sequence[str], find_card: FindCard) -> BlockLine:
    said, fate = _with_fate(text, game, find_card)
    if by := _BY.search(said):
        blockers = read_blockers(said[by.end() :], heroes, find_card)
        return BlockLine(read_picks(said[: by.start()], game), blockers, fate)
    return BlockLine(read_picks(said, game), fate=fate)


def _with_fate(text: str, game: GameState, find_card: FindCard) -> tuple[str, Fate]:
    """Takes "dies" or "survives" off the end of a line. "Vengeful Dead" does not say that it dies."""
    fate = _FATE.search(text)
    if not fate:
        return text, ""
    by = _BY.search(text)
    last = find_card(_NEXT_BLOCKER.split(text[by.end() :])[-1].strip()) if by else None
    names = [card.name for card in (*game.cards, last) if card]
    if any(f" {fold_words(text)}".endswith(f" {fold_words(name)}") for name in names):
        return text, ""
    return text[: fate.start()], "dies" if fate[1] else "survives"


def read_blockers(text: str, heroes: Sequence[str], find_card: FindCard) -> tuple[Creatures, ...]:
    """The blockers of one attacker: "2/2 + 1/4 deathtouch", "two 1/1s" or "Serra Angel"."""
    parts = _NEXT_BLOCKER.split(text, MAX_BLOCKERS)
    blockers = tuple(read_creatures(" ".join(said.split()), heroes, find_card) for said in parts)
    if not all(each.count for each in blockers) or sum(each.count or 0 for each in blockers) > MAX_BLOCKERS:
        raise Invalid(f"A creature can have from 1 to {MAX_BLOCKERS} blockers. Say how many.")
    return blockers
