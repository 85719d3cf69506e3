"""Reads which cards a player means: "3 zombies", "zombie@2, B", "all enchantments", "top 3"."""

import re

from engine.errors import Invalid
from engine.model.language import NUMBER_WORDS, fold_words, nearest
from engine.model.picks import Keyed, Named, Pick, Picks
from engine.state.game_state import GameState

MOST_TEXT = 1000
MOST_PICKS = 50
_COUNTS = NUMBER_WORDS | {"a": 1, "an": 1, "both": 2}
_COUNT = re.compile(
    rf"(?:(?P<all>all(?: of)?(?: the)?|each|every)|(?P<n>\d{{1,9}}) ?[x×]?|(?P<word>{'|'.join(_COUNTS)})|the) ", re.I
)
_COUNT_AFTER = re.compile(r" [x×](\d{1,9})$")
_FRONT = re.compile(r" ?(?:@ ?|\b(?:on|in|at) front )(\d{1,2})$", re.I)
_END_OF_PILE = re.compile(r"(?:the )?(top|bottom) ?(\d{1,6})?(?: cards?)?", re.I)
_KEY = re.compile(r"#(\d{1,15})")  # what autocomplete sends for a waiting spell


def read_picks(text: str, game: GameState) -> Picks:
    """Reads a list of picks. The game's card names show whether a comma or a number is part of a name."""
    if len(text) > MOST_TEXT:
        raise Invalid(f"That is too long: at most {MOST_TEXT} characters.")
    faces = [face.name for card in game.cards for face in (card, card.back) if face]
    names, with_commas = set(map(fold_words, faces)), {fold_words(name) for name in faces if "," in name}
    parts = [" ".join(part.split()) for part in re.split(r"[,;\n]", text) if part.strip()]
    picks: list[Pick] = []
    while parts:
        joined = ((size, _named(", ".join(parts[:size]), names)) for size in range(min(len(parts), 4), 1, -1))
        whole = (pair for pair in joined if nearest(fold_words(pair[1].name), with_commas))
        size, named = next(whole, None) or (1, _named(parts[0], names))
        key = _KEY.fullmatch(named.name)
        picks.append(Keyed(int(key[1]), named.count or 1) if key else named)
        parts = parts[size:]
    if not 0 < len(picks) <= MOST_PICKS:
        raise Invalid(f"Name from 1 to {MOST_PICKS} cards, such as “zombie”, “3 zombies”, “B” or “all creatures”.")
    return tuple(picks)


def _named(said: str, names: set[str]) -> Named:
    """Reads one pick, with any number before or after it and any Front."""
    front = _FRONT.search(said)
    text, seat = (said[: front.start()], int(front[1])) if front else (said, 0)
    if fold_words(text) in names:
        return Named(text, None, False, seat, said)
    if end := _END_OF_PILE.fullmatch(text):
        return Named(end[1].lower(), int(end[2]) if end[2] else None, False, seat, said)
    if lead := _COUNT.match(text):
        count = int(lead["n"]) if lead["n"] else _COUNTS[lead["word"].lower()] if lead["word"] else None
        return Named(text[lead.end() :], count, bool(lead["all"]), seat, said)
    if tail := _COUNT_AFTER.search(text):
        return Named(text[: tail.start()], int(tail[1]), False, seat, said)
    return Named(text, None, False, seat, said)
