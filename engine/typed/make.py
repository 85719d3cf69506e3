"""Reads the options of `/horde make`, whose `what` means something different for each thing the Horde is made to do."""

from typing import Literal

from msgspec.structs import replace

from engine import oracle
from engine.actions import Action, Make, MakeGiveUp, MakeShuffle, MakeSkip, MakeToken
from engine.errors import Invalid
from engine.model.cards import Card, token_card
from engine.typed.creatures import FindCard

MakeVerb = Literal["sacrifice", "discard", "draw", "mill", "unmill", "dig", "pay", "choose", "token", "shuffle", "skip"]


def read_make(verb: MakeVerb, count: int, what: str, find_token: FindCard) -> Action:
    """The action for one use of `/horde make`."""
    word = what.strip().lower()
    match verb:
        case "sacrifice" | "discard":
            return MakeGiveUp(verb, count, what.strip())
        case "token":
            return MakeToken(what, count, _described(what) or find_token(what) if what else None)
        case "shuffle":
            return MakeShuffle(graveyard="grave" in word)
        case "skip" if word in ("", "attack", "combat", "turn"):
            return MakeSkip("turn" if word == "turn" else "attack", count)
        case "skip":
            raise Invalid("The Horde can skip its “attack” or its “turn”.")
    return Make(verb, count)


def _described(text: str) -> Card | None:
    """The token of a description such as "3/3 green Beast with trample". A size of X is 0."""
    token = oracle.read_token(text)
    if token is None:
        return None
    power, toughness = (size if size is None or isinstance(size, int) else 0 for size in (token.power, token.toughness))
    return oracle.read(replace(token_card(token, power, toughness), given_abilities=False))
