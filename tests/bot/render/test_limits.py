"""The command tree and the largest messages, against Discord's limits and its own schema."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.bot.harness import controls, labels, section, words

DOCS = Path(__file__).parents[3] / "docs"
CALLBACKS = {4: "CreateMessage", 7: "UpdateMessage", 9: "Modal"}


@pytest.fixture(scope="module")
def schemas(shared):
    components = json.loads((shared / "reference" / "discord-openapi.json").read_text())["components"]
    return lambda name: Draft202012Validator({"$ref": f"#/components/schemas/{name}", "components": components})


@pytest.fixture
def tree(simcord_bot):
    (horde,) = simcord_bot.tree.get_commands()
    return horde.to_dict(simcord_bot.tree)


def nodes(node):
    yield node
    for child in (*node.get("options", ()), *node.get("choices", ())):
        yield from nodes(child)


def leaves(node, path=""):
    children = [child for child in node.get("options", ()) if child["type"] <= 2]
    if not children:
        yield path.strip(), node.get("options", ())
    for child in children:
        yield from leaves(child, f"{path} {child['name']}")


def test_the_command_tree_keeps_to_the_limits(tree):
    assert sum(len(str(node.get(key, ""))) for node in nodes(tree) for key in ("name", "description", "value")) <= 8000
    assert all(len(node.get("options", ())) <= 25 for node in nodes(tree))
    assert not [node["name"] for node in nodes(tree) if node.get("description", "").endswith(("…", "[...]"))]


def test_the_command_tree_fits_the_schema(tree, schemas):
    schemas("ApplicationCommandUpdateRequest").validate(tree)


def test_the_command_reference_lists_every_command_and_option(tree):
    real = {
        " ".join([name, *(o["name"] if o.get("required") else f"[{o['name']}]" for o in options)])
        for name, options in leaves(tree)
    }
    assert set(re.findall(r"^\| `/horde ([^`]+)` \|", (DOCS / "commands.md").read_text(), re.MULTILINE)) == real


async def test_commands_are_sent_to_discord_only_when_they_have_changed(table):
    await table.restart()
    assert [entry.method for entry in table.env.http_requests if entry.path.endswith("/commands")].count("PUT") == 1


async def largest_game(table):
    """Eight heroes with long names meet 96 different creatures with long names and texts."""
    names = [f"{'Lord_' * 10}Number {chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(96)]
    order = "When this creature enters, each opponent discards a card."
    cards = "".join(
        f'[[card]]\nname = "{name}"\ntype = "Creature — Zombie"\nsize = "{n + 1}/9"\n'
        f'text = """Flying, first strike, vigilance, menace\n'
        f'{order * (n < 3)}\n{"It *hums*. " * 130 * (n == 5)}"""\n'
        for n, name in enumerate(names)
    )
    listing = "\n".join(f"1 {name}" for name in names)
    deck = f'list = """\n{listing}\n9 Zombie Token"""\n[settings]\nflips_per_hero = 10\nflips = 16\n{cards}'
    await table.deal("gargoyle", deck, players=",".join(f"{n}{'🧟*' * 15}" for n in range(8)), life=10**6)


async def test_nothing_to_act_on_is_cut_and_the_rest_is_a_press_away(table):
    await largest_game(table)
    assert "Show all" in labels((await table.accept("next")).response)
    rest = (await table.pick("Counter", "more…")).response
    assert len(controls(rest)[0]["options"]) == 25
    attack = await table.accept("next")
    assert section(attack, "To do").count("discard a card") == 3
    assert section(attack, "To do").startswith("**Each hero:**")
    assert words(attack).count("hums") >= 130
    page = (await table.press("Show all")).response
    text = page.embeds[0].description
    while "Next page" in labels(page):
        await table.press("Next page", on=page)
        text += page.embeds[0].description
    assert all(f"`{tile['letter']}`" in text for tile in (await table.state())["battlefield"])


async def test_the_largest_messages_and_every_form_fit_the_schema(table, schemas):
    await largest_game(table)
    await table.until("attack")
    await table.do("make", action="token", count=100_000, what="Zombie")
    await table.do(
        "block",
        blocks="; ".join(f"{t['letter']} by 1/1 + 2/2" for t in (await table.state())["battlefield"] if t["attacking"]),
    )
    await table.press("Edit blocks")
    await table.do("undo")
    panels = [table.last, (await table.press("More")).response, (await table.pick("Pick a card", "Lord")).response]
    for panel in panels:
        for item in controls(panel):
            if item["custom_id"].startswith("h:ask-"):
                opened = await table.press(item["label"], on=panel)
                assert opened.modal or (await table.pick("Choose", "From", on=opened.response)).modal
    await table.accept("show", what="log")
    await table.accept("end", how="concede")
    for entry in table.env.http_requests:
        if entry.path.endswith("/callback") and entry.json["type"] in CALLBACKS:
            for file in entry.json["data"].get("attachments", ()):
                file["id"] = str(file["id"])  # discord.py numbers new files, as Discord's own guide does
            schemas(f"{CALLBACKS[entry.json['type']]}InteractionCallbackRequest").validate(entry.json)


async def test_an_export_of_countless_blocks_is_refused_before_it_is_built(table):
    await table.deal("vampire", "9 Bad Moon")
    await table.do("make", action="token", count=900_000, what="Zombie")
    await table.until("attack")
    await table.accept("block", blocks="900000 zombies by 3/3")
    assert "at most 30,000" in words(await table.send("export"))
