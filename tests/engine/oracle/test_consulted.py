"""Whatever the grammar can produce, the engine acts on. A word that it never looks at would be silently ignored."""

import ast
import re
from pathlib import Path
from typing import get_args

import pytest

import engine
from engine.model import abilities as a
from engine.model.evasion import BLOCKED_ONLY_BY
from engine.oracle.drafts.nodes import AbilityText
from engine.oracle.parser.patterns import spellings
from engine.oracle.parser.symbols import Symbol
from engine.resolution.effects.registry import HANDLERS

ROOT = Path(engine.__file__).parent
SAMPLES = {
    "<rest of text>": "{2}",
    "<digits>": "2",
    "<number>": "2",
    "<mana>": "{2}",
    "<protections>": "red",
    "<duration>": "this turn",
}
# The heroes obey these as they block, and the Horde attacks whenever it can. They are shown on the creature.
FOR_THE_TABLE = re.compile(r".*\bblock|.*walk$|must attack|menace|intimidate|skulk")


def source(*left_out):
    """The syntax of the engine's rules, without the grammar, the nodes themselves and any docstring."""
    paths = [path for path in ROOT.rglob("*.py") if not {"oracle", "abilities.py", *left_out} & set(path.parts)]
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    return [node for node in nodes if id(node) not in docstrings]


def strings(nodes):
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


SOURCE = source()
STRINGS = strings(SOURCE)
NAMES = {getattr(node, "attr", None) or getattr(node, "id", None) for node in SOURCE} | STRINGS
NAMES |= {name for node in SOURCE for name in getattr(node, "kwd_attrs", ())}  # those in a `case`
NODES = [
    kind for kind in vars(a).values() if isinstance(kind, type) and issubclass(kind, a.Node) and kind is not a.Node
]


def keywords():
    """Each keyword that some phrase gives, unless it comes with other abilities that say what it does."""
    found = set()
    for name in ("keyword", "keyword line", "restriction", "timed change"):
        symbol = Symbol.named[name]
        for parts, _ in (spelling for pattern, _ in symbol.phrases for spelling in spellings(pattern)):
            for reading in symbol.read(" ".join(SAMPLES.get(part, part) for part in parts)):
                nodes = list(a.walk(tuple(reading) if isinstance(reading, tuple) else reading))
                if not any(isinstance(node, AbilityText | a.Triggered | a.AsEnters | a.Activated) for node in nodes):
                    found |= {node.name for node in nodes if isinstance(node, a.Keyword)}
    return sorted(found)


def test_the_phrases_give_many_keywords():
    assert {"hexproof from red", "ward {2}", "can't attack", "toxic 2"} <= set(keywords())


@pytest.mark.parametrize("keyword", keywords())
def test_every_keyword_is_played_or_is_for_the_table(keyword):
    name = re.sub(r" (from red|2|\{2\})$", "", keyword)
    blocking = keyword in BLOCKED_ONLY_BY or FOR_THE_TABLE.match(keyword)
    assert blocking or any(re.match(rf"(with )?{re.escape(name)}($|\[)", each) for each in STRINGS)


def test_every_effect_has_a_function():
    assert set(get_args(a.Effect)) == set(HANDLERS)


def test_every_node_and_every_field_is_read():
    unread = [kind.__name__ for kind in NODES if kind.__name__ not in NAMES and not kind.__struct_fields__]
    unread += [f"{kind.__name__}.{field}" for kind in NODES for field in kind.__struct_fields__ if field not in NAMES]
    assert not unread


def test_every_event_is_fired_by_something_other_than_a_report():
    assert set(get_args(a.TriggerEvent)) - strings(source("reports.py", "which.py", "memory.py")) <= {"reported"}


def test_every_kind_of_rule_is_looked_up():
    assert not set(get_args(a.RuleKind)) - STRINGS
