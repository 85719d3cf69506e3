"""Descriptions of tokens, and the effects that create them."""

from __future__ import annotations

import re
from typing import cast

from msgspec.structs import replace

from engine.model.abilities import (
    IT,
    THAT,
    All,
    Amount,
    Attach,
    Change,
    Compare,
    Count,
    Counters,
    Create,
    Fact,
    ForEach,
    If,
    Is,
    Math,
    May,
    Modal,
    Mode,
    Modify,
    Move,
    Not,
    Objects,
    Ref,
    Some,
    Target,
    Token,
    Value,
)
from engine.model.cards import token_card
from engine.oracle.drafts.nodes import (
    ACTING_PLAYER,
    Abilities,
    AbilityText,
    Effects,
    Placeholder,
    ThisWay,
    amend,
    by_side,
    stand_in,
)
from engine.oracle.drafts.shorthand import combined, having
from engine.oracle.drafts.trees import find, rewrite
from engine.oracle.drafts.vocabulary import COLOR_WORDS, SUBTYPES
from engine.oracle.parser.symbols import Symbol, word
from engine.oracle.phrases.basics.keywords import plain_keyword
from engine.oracle.phrases.effects.permanent_actions import effect, player_action
from engine.oracle.phrases.effects.sentences import sentence

_ARTIFACTS = {
    "Treasure": "{T}, Sacrifice ~: Add one mana of any color.",
    "Gold": "Sacrifice ~: Add one mana of any color.",
    "Clue": "{2}, Sacrifice ~: Draw a card.",
    "Food": "{2}, {T}, Sacrifice ~: You gain 3 life.",
    "Blood": "{1}, {T}, Discard a card, Sacrifice ~: Draw a card.",
    "Powerstone": "{T}: Add {C}.",
    "Map": "{1}, {T}, Sacrifice ~: Target creature you control explores.",
    "Junk": "{T}, Sacrifice ~: Exile the top card of your library. You may play that card this turn.",
    "Lander": "{2}, {T}, Sacrifice ~: Search your library for a basic land card.",
    "Mutagen": "{1}, {T}, Sacrifice ~: Put a +1/+1 counter on target creature.",
}
THOSE_TOKENS = cast(Token, Placeholder("those tokens"))  # the kind that an earlier sentence describes
_NO_SIZE = stand_in(ThisWay("sized"))  # It has no meaning, so a later sentence must replace it.
_NOT_TYPES = {
    *COLOR_WORDS,
    "colorless",
    "artifact",
    "enchantment",
    "land",
    "snow",
    "creature",
    "token",
    "tokens",
    "with",
    "and",
}


def _token_type(text: str) -> str | None:
    """Reads a known subtype or, for the sake of home-made cards, any capitalised word."""
    own = text if text[0].isupper() and text.isalpha() and text.lower() not in _NOT_TYPES else None
    return SUBTYPES.get(text.lower(), own)


word("token type", _token_type)
token_types = Symbol[str]("token types")
token_types("<token type>")
token_types("<token types> <token type>", lambda first, more: f"{first} {more}")

token_colors = Symbol[tuple[str, ...]]("token colors")
token_colors("<colors>", lambda colors: tuple(color for color in COLOR_WORDS if color in colors))
token_colors("colorless", ())


def _creature(
    legendary: str | None,
    size: tuple[Amount, Amount],
    colors: tuple[str, ...] | None,
    subtypes: str | None,
    types: str | None,
) -> Token:
    line = " ".join(filter(None, (legendary, types, "creature"))).title()
    return Token(subtypes or "Creature", f"{line} — {subtypes}" if subtypes else line, colors or (), *size)


def _artifact(name: str) -> Token:
    """One of the artifact tokens that the rules define, such as a Treasure."""
    ability = stand_in(AbilityText(_ARTIFACTS[name]))
    return Token(name, f"Artifact — {name}", abilities=(ability,))


def _with(token: Token, abilities: Abilities) -> Token:
    return replace(token, abilities=token.abilities + abilities)


_TYPES = "{artifact|enchantment|enchantment artifact|land|snow|snow artifact|}"
token = Symbol[Token]("token")
token(f"{{legendary|}} <size> [<token colors>] [<token types>] {_TYPES} creature token", _creature)
token(f"{{{'|'.join(_ARTIFACTS)}}} token", _artifact)
token("<token> with <keywords>", lambda token, abilities: None if token.abilities else _with(token, abilities))
token("<token> named <name>", lambda token, name: _named(token, name))
token("Walker token", lambda: replace(_creature(None, (2, 2), ("black",), "Zombie", None), name="Walker"))
token(
    "Shard token",
    Token(
        "Shard",
        "Enchantment — Shard",
        abilities=(stand_in(AbilityText("{2}, Sacrifice ~: Scry 1, then draw a card.")),),
    ),
)
token("<token> (that's|that are) all colors", lambda token: replace(token, colors=COLOR_WORDS))
token("<token> that's <colors>", lambda token, colors: None if token.colors else replace(token, colors=colors))
token(
    "Vibranium token",
    lambda: Token(
        "Vibranium",
        "Artifact — Vibranium",
        abilities=(*plain_keyword("indestructible"), *_artifact("Powerstone").abilities),
    ),
)
_GOYF_SIZE = (
    "~'s power is equal to the number of card types among cards in all graveyards and its toughness is equal to that "
    "number plus 1."
)
token(
    "Tarmogoyf token",  # The rules define this one, as they do a Treasure.
    Token("Tarmogoyf", "Creature — Lhurgoyf", ("green",), 0, 1, (stand_in(AbilityText(_GOYF_SIZE)),), mana_value=2),
)

sizeless = Symbol[Token]("sizeless token")
sizeless(
    f"{{legendary|}} <token colors> <token types> {_TYPES} creature token",
    lambda legendary, *rest: _creature(legendary, (0, 0), *rest),
)


@token.phrase("<sizeless token> with <keywords>")
def _sized_by_its_text(token: Token, abilities: Abilities) -> Token | None:
    is_sized = any("power and toughness are each equal" in text.words for text in find(abilities, AbilityText))
    return _with(token, abilities) if is_sized else None


token(
    "<sizeless token> with base power and toughness each equal to <amount>",
    lambda token, n: replace(token, power=n, toughness=n),
)


@token.phrase("{legendary|} <token colors> [<token types>] {artifact|enchantment} token")
def _noncreature(legendary: str | None, colors: tuple[str, ...], subtypes: str | None, kind: str) -> Token | None:
    if subtypes and not {"Aura", "Vehicle", "Role"}.isdisjoint(subtypes.split()):
        return None
    line = f"{legendary or ''} {kind}".strip().title()
    return Token(subtypes or kind.title(), f"{line} — {subtypes}" if subtypes else line, colors)


@token.phrase("<token> with <keywords> [,] and equip <mana>")
def _with_equip(token: Token, abilities: Abilities, cost: str) -> Token:
    return _with(token, (*abilities, stand_in(AbilityText(f"Equip {cost}"))))


def _named(token: Token, name: str) -> Token:
    """The token with a name, by which its quoted abilities may call it."""
    own = re.compile(rf"(?<!named )\b(?:{re.escape(name)}|{re.escape(name.split(',')[0])})\b")
    abilities = rewrite(
        token.abilities,
        lambda text: replace(text, words=own.sub("~", text.words)) if isinstance(text, AbilityText) else None,
    )
    return replace(token, name=name, abilities=abilities)


# As a player types one: "3/3 green Beast".
typed_token = Symbol[Token]("typed token")
typed_token(f"[a] {{legendary|}} <size> [<token colors>] [<token types>] {_TYPES} [creature] [token]", _creature)
typed_token(f"[a] {{{'|'.join(_ARTIFACTS)}}} [token]", _artifact)
typed_token("<typed token> with <keywords>", _with)
typed_token("<typed token> named <name>", lambda token, name: replace(token, name=name))

copy_change = Symbol[Change]("copy change")
copy_change(
    "(it|he|she|they|the token|the tokens|the copy) <changes>", lambda timed: None if timed.until else timed.change
)
copy_change("<copy change> (,|and|, and) (it|he|she|they) <change>", combined)

new_tokens = Symbol[Create]("new tokens")
new_tokens(
    "<how much> {tapped|tapped and attacking|} <token>",
    lambda n, state, token: _arriving(Create(token, n, ACTING_PLAYER), state),
)
new_tokens("<number> of those tokens", lambda n: Create(THOSE_TOKENS, n, ACTING_PLAYER))
new_tokens("another one of those tokens", Create(THOSE_TOKENS, 1, ACTING_PLAYER))
new_tokens("half <number> <token>, <rounded>", lambda n, token, op: Create(token, Math(op, n, 2), ACTING_PLAYER))
new_tokens(
    "a number of {tapped|} <token> equal to <amount>", lambda state, t, n: _arriving(Create(t, n, ACTING_PLAYER), state)
)
new_tokens(
    "<name> [, <title+>], a <token>",
    lambda name, _, title, token: Create(_named(token, f"{name}, {title}" if title else name), 1, ACTING_PLAYER),
)
Symbol[bool]("title")("[the] <name> [to <name>]", True)
new_tokens(
    "<new tokens> [[and] (that's|that are)] {tapped and attacking|attacking} "
    "[{that player|that opponent} [or a planeswalker they control]]",
    lambda create, state, whom: replace(_arriving(create, state), at_that_player=bool(whom)),
)


@new_tokens.phrase(
    "<how much> {tapped|tapped and attacking|} token [(that's|that are) [a]] copy of <selector+> "
    "[[,] except <copy change>]"
)
def _copies(count: Amount, state: str | None, original: Objects, words: str, change: Change | None) -> Create | None:
    is_a_name = words[0].isupper()  # "Seven Dwarves" is a card, and not seven Dwarves.
    return None if is_a_name else _arriving(Create(original, count, ACTING_PLAYER, change=change), state)


def _arriving(create: Create, state: str | None) -> Create:
    """Makes the tokens enter tapped or attacking, as `state` says."""
    return (
        replace(create, tapped=create.tapped or "tapped" in state, attacking="attacking" in state) if state else create
    )


def _at_once(*creates: Create) -> tuple[Create, ...]:
    """Tokens that are listed together are made in one event, which an effect adds to only once."""
    listed: list[Create] = []
    for create in creates:
        earlier = (token_card(each.token, None, None).words for each in listed if isinstance(each.token, Token))
        listed.append(replace(create, along_with=tuple(earlier)))
    return tuple(listed)


player_action("create <new tokens>", lambda create: (create,))
player_action("create <new tokens> and <new tokens>", _at_once)
player_action("create <new tokens>, <new tokens>, and <new tokens>", _at_once)
player_action(
    "create [your choice of] <new tokens+> [, <new tokens+>,] or <new tokens+>",
    lambda a, x, b, y, c, z: (Modal(tuple(Mode(text, (each,)) for each, text in ((a, x), (b, y), (c, z)) if each)),),
)
effect(
    "for each opponent, create <new tokens> that attacks that opponent this turn if able",
    lambda create: (
        (by_side(replace(create, count=Value("players", "opponents"), who="you", at_each_opponent=True), None),)
        if create.count == 1
        else None
    ),
)
player_action("investigate", (Create(_artifact("Clue"), 1, ACTING_PLAYER),))
effect("populate", (Create(Some(having("creature", "token", controller="you"))),))


@effect.phrase("amass [<subtype>] <number>")
def _amass(subtype: str | None, count: Amount) -> Effects:
    army, subtype = having("Army", "creature", controller="you"), subtype or "Zombie"
    grow = Counters(Some(army), "+1/+1", count)
    first_counters = by_side(grow, If(Is(IT, having("Army")), (grow,)))  # Another token may be made in its place.
    new = (Create(_creature(None, (0, 0), ("black",), f"{subtype} Army", None)), first_counters)
    joins = Modify(IT, Change(add_words=frozenset({subtype})), "forever")
    old = (grow, If(Not(Is(IT, having(subtype))), (joins,)))
    return (If(Compare(Count(army, taken_as_declared=True), "=", 0), new, old),)


@player_action.phrase("incubate <number>")
def _incubate(count: Amount) -> Effects:
    hatch = stand_in(AbilityText("{2}: ~ becomes a 0/0 Phyrexian artifact creature."))
    return (
        Create(Token("Incubator", "Artifact — Incubator", abilities=(hatch,)), 1, ACTING_PLAYER),
        Counters(IT, "+1/+1", count),
    )


@effect.phrase("<ref> endures <number>")
def _endure(what: Ref, count: Amount) -> Effects:
    spirit = Create(_creature(None, (count, count), ("white",), "Spirit", None))
    return (May((Counters(what, "+1/+1", count),), text="put +1/+1 counters on it"), If(Not(Fact("did")), (spirit,)))


# A token whose size the next sentence gives
sentence("create a <sizeless token>", lambda token: (Create(replace(token, power=_NO_SIZE), 1, "you"),))
sentence(
    "its power is equal to <amount> and its toughness is equal to <amount>",
    lambda power, toughness: amend(_sized, power, toughness),
)


def _sized(before: Effects, power: Amount, toughness: Amount) -> Effects | None:
    match before:
        case (Create(Token() as token) as create,) if token.power == _NO_SIZE:
            return (replace(create, token=replace(token, power=power, toughness=toughness)),)
    return None


@token.phrase("<size> colorless Vehicle artifact token [named <name>] with [<keywords> and] crew <digits>")
def _vehicle(size: tuple[Amount, Amount], name: str | None, abilities: Abilities | None, crew: int) -> Token:
    crewed = stand_in(AbilityText(f"Crew {crew}"))
    return Token(name or "Vehicle", "Artifact — Vehicle", (), *size, (*(abilities or ()), crewed))


# Roles

_ROLES = {
    "Cursed": "Enchanted creature has base power and toughness 1/1.",
    "Monster": "Enchanted creature gets +1/+1 and has trample.",
    "Royal": "Enchanted creature gets +1/+1 and has ward {1}.",
    "Sorcerer": 'Enchanted creature gets +1/+1 and has "Whenever ~ attacks, scry 1."',
    "Virtuous": "Enchanted creature gets +1/+1 for each enchantment you control.",
    "Wicked": "Enchanted creature gets +1/+1.\n"
    "When ~ is put into a graveyard from the battlefield, each opponent loses 1 life.",
    "Young Hero": (
        'Enchanted creature has "Whenever ~ attacks, if its toughness is 3 or less, put a +1/+1 counter on it."'
    ),
}


@effect.phrase(f"create a {{{'|'.join(_ROLES)}}} Role token attached to <permanents>")
def _role(name: str, host: Objects) -> Effects | None:
    """A Role on a creature of its own side. It takes the place of any that the creature had."""
    if isinstance(host, Target | Some | All) and host.filter.controller != "you":
        return None
    role = Token(f"{name} Role", "Enchantment — Aura Role", abilities=(stand_in(AbilityText(_ROLES[name])),))
    roles = replace(having("Role", controller="you"), attached_to=THAT, said="that were on that creature before")
    older = If(Is(THAT, having("enchanted")), (Move(All(roles), "graveyard"),))
    return (ForEach(host, (older, Create(role), Attach(THAT, IT))),)
