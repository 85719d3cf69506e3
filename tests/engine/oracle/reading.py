"""Short ways to read rules text in tests."""

from msgspec.structs import replace

from engine import oracle
from engine.model.abilities import Filter, WrittenAbility
from engine.model.cards import Card
from engine.oracle.drafts.trees import rewrite_parts


def card(text, type_line="Creature — Zombie", name="Test Subject", *, hero=False, **facts):
    return oracle.read(Card(name, type_line, text=text, **facts), hero=hero)


def _wordless(node):
    node = rewrite_parts(node, _wordless)
    return replace(node, text="") if isinstance(node, WrittenAbility) else node


def abilities(text, type_line="Creature — Zombie", **facts):
    """Of a card that must be read whole, without the words that they came from."""
    read = card(text, type_line, **facts)
    assert read.by_hand == ()
    return tuple(map(_wordless, read.abilities))


def ability(text, type_line="Creature — Zombie", **facts):
    (only,) = abilities(text, type_line, **facts)
    return only


def spell(text, **facts):
    return ability(text, "Sorcery", **facts).effects


def fits(words="", lacks="", **fields):
    return Filter(frozenset(words.split()), frozenset(lacks.split()), **fields)
