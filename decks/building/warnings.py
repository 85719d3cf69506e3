"""Signs that a deck cannot play as its builder meant."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from decks import tokens
from decks.deck import Deck
from decks.facts import size_of
from engine.model import abilities as a
from engine.model.cards import Card
from engine.model.rules import Rules

_WHOLE_DECK = 40  # cards; a shorter list is taken for a trial
_WINS = re.compile(r"(?i)(?<!when )\b(you win|(that|target|enchanted|each) (player|opponent) loses) the game")


def about_library(copies: Counter[Card], rules: Rules) -> Iterator[str]:
    """Takes the library's cards as they play."""
    token_copies = sum(count for card, count in copies.items() if card.token)
    if rules.flip == "runs" and copies and token_copies == copies.total():
        yield "Every card is a token, so nothing ends a run: the first one takes the whole library. Add other cards."
    elif rules.flip == "runs" and not token_copies and copies.total() >= _WHOLE_DECK:
        yield "No card is a token, so every run is one card long. Add [token] to the cards that stand for tokens."
    if rules.flip == "waves" and copies and not any(card.ends_a_wave for card in copies):
        yield "No card ends a wave, so the first one takes the whole library. Add [rare] to the cards that should."
    if rules.flip == "waves" and (unknown := [card.name for card in copies if not card.token and not card.rarity]):
        yield (
            "These end a wave because their rarity is not known. Add [common] or [rare] to their lines: "
            f"{', '.join(unknown)}."
        )
    if not rules.instant_wins and (winners := [card.name for card in copies if wins_outright(card)]):
        yield f"{rules.title} rules do not allow a card that wins the game outright: {', '.join(winners)}."
    for card, count in copies.items():
        if card.token and (fault := _size_fault(card)):
            yield f'{count:,} {tokens.described(card)}: {fault}. Give it a size: "{card.name} Token (3/3)".'


def wins_outright(card: Card) -> bool:
    """Whether it says that its controller wins the game, or that another player loses it."""
    return any(map(_WINS.search, card.by_hand)) or any(
        isinstance(node, a.WinOrLose) and node.wins == (node.who == "you") for node in a.walk(card.abilities)
    )


def _size_fault(token: Card) -> str:
    if "*" in size_of(token) and not re.search("power|toughness", token.ruling or token.text):
        return "nothing on it says how large it is"
    return "it dies at once unless another card makes it larger" if _dies_at_once(token) else ""


def _dies_at_once(card: Card) -> bool:
    if card.toughness not in ("0", "*") or card.by_hand:
        return False
    return not any(map(_gives_toughness, a.walk(card.abilities)))


def _gives_toughness(node: object) -> bool:
    if isinstance(node, a.Change):
        return bool(node.toughness or node.base_toughness)
    return isinstance(node, a.Counters | a.EntersAsCopy) or (
        isinstance(node, a.RuleEffect) and node.kind == "enters with"
    )


def about_lords(deck: Deck, rules: Rules, library: Sequence[Card], lords: Sequence[Card]) -> Iterator[str]:
    """Takes the library's cards and the lords, as they play."""
    in_force = {lord.name for lord in lords}
    if lords and not rules.lords_at and not any(card.calls_a_lord for card in (*library, *lords)):
        yield (
            "No card in the list calls a lord, so the lords never come. Add Gargoyle Castle, set lords_at, "
            "or have no lords."
        )
    listed: Counter[str] = Counter()
    for entry in deck.entries:
        if entry.card.name in in_force and not entry.card.token:
            listed[entry.card.name] += entry.count
    if left := [f"{count:,} {name}" for name, count in listed.items()]:
        yield f"Not in the library or its total, since a lord starts in the command zone: {', '.join(left)}."


def about_levels(deck: Deck) -> Iterator[str]:
    if own := dict.fromkeys(level.name for level in deck.levels if level.abilities):
        yield f"A campaign has one set of rules, so the abilities of these decks are not in force: {', '.join(own)}."
