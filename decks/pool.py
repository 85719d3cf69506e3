"""The cards that come with the bot, each defined once in `data/cards`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from decks.facts import Facts
from engine.model.cards import Card
from engine.model.language import fold

DATA = files("decks") / "data"


def listed(folder: str) -> list[str]:
    """The names of the TOML files in one of the data folders."""
    return sorted(file.name.removesuffix(".toml") for file in (DATA / folder).iterdir() if file.name.endswith(".toml"))


def read(path: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{path}.toml").read_text("utf-8"))


@cache
def cards() -> tuple[Card, ...]:
    return tuple(Facts(**table).card() for name in listed("cards") for table in read(f"cards/{name}")["card"])


def card(name: str) -> Card | None:
    """Of several tokens with this name, the first."""
    return _by_key().get(fold(name))


@cache
def _by_key() -> dict[str, Card]:
    return {fold(card.name): card for card in reversed(cards())}
