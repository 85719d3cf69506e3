"""The manual's examples work, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from engine.typed.creatures import read_declarations
from tests.engine import say
from tests.engine.table import REST, ZOMBIE, Table, creature

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TITAN = creature("Grave Titan", "6/6")
ADELINE = creature("Adeline, Resplendent Cathar", "3/4")


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def examples(heading):
    table = page("commands.md").split(f"## `{heading}`")[1].split("\n## ")[0]
    return [text for row in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE) for text in re.findall("`(.*?)`", row)]


def attack():
    table = Table("gargoyle", (8, ZOMBIE), "Death Baron", TITAN, "Bad Moon", REST, heroes=2).put("top 11")
    return table.until("attack")


def test_the_engine_example_runs():
    (code,) = re.findall(r"```python\n(.*?)```", page("architecture.md"), re.DOTALL)
    names = {}
    exec(code, names)
    assert names["game"].turn.number == 1


@pytest.mark.parametrize("which", examples("which"))
def test_each_way_to_name_cards(which):
    table = attack()
    assert table.game.zones.battlefield != table.do(say.remove("exile", which)).game.zones.battlefield


@pytest.mark.parametrize("blocks", examples("blocks"))
def test_each_way_to_block(blocks):
    table = attack().cast(ADELINE).do(*read_declarations("2 1/1 Soldiers")).block("baron")
    angel = ("Serra Angel", creature("Serra Angel", "4/4"))
    assert table.game.combat.blocks != table.do(say.block(blocks, cards=(angel,))).game.combat.blocks


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_to_files(path):
    links = re.findall(r'(?:\]\(|src=")([^)"#:]+)(?:#[^)]*)?[)"]', path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []
