"""A choice's label, which phones send in place of its value, means the same."""

import pytest

from bot.handlers.commands import horde_group
from bot.interaction.suggestions import Suggestion, without_remarks
from bot.text import length
from tests.bot.harness import count, words


async def busy_table(table):
    await table.deal("gargoyle", "40 Zombie Token", heroes=2)
    await table.do("move", which="Nekusar", zone="command", to="battlefield")
    await table.do("walker", name="Jace", loyalty=30)
    await table.until("heroes")
    await table.until("reveal")


async def every_suggestion(table):
    """Yields each choice of each option that autocompletes, with nothing and with something typed."""
    for command in horde_group().walk_commands():
        for option in getattr(command, "parameters", ()):
            for typed in ("", "z", "2  zombie,  ‹z") if option.autocomplete else ():
                found = await table.player.autocomplete(table.channel, command.qualified_name, option.name, typed)
                for choice in found:
                    yield choice


async def test_every_label_of_every_option_is_read_as_its_value(table):
    await busy_table(table)
    await table.accept("walker", name="Odd ‹one›", loyalty=3)
    choices = [choice async for choice in every_suggestion(table)]
    assert any("Odd" in choice["name"] for choice in choices)
    for choice in choices:
        assert without_remarks(choice["name"]).split() == without_remarks(str(choice["value"])).split()


@pytest.mark.parametrize(
    ("command", "option", "others"),
    [
        ("show", "what", {}),
        ("destroy", "which", {}),
        ("move", "which", {"zone": "battlefield", "to": "hand"}),
        ("counter", "spell", {}),
        ("walker", "name", {"loyalty": 5}),
        ("report", "event", {}),
        ("config", "setting", {"value": "1"}),
        ("cast", "target", {"card": "Blood Artist"}),
    ],
)
async def test_a_label_does_what_its_value_does(table, command, option, others):
    await busy_table(table)
    before = await table.state()
    choices = await table.player.autocomplete(table.channel, f"horde {command}", option, "")
    remarked = [choice for choice in choices if choice["name"] != choice["value"]]
    assert remarked
    for choice in remarked[:4]:
        outcomes = []
        for key in ("value", "name"):
            outcomes.append((words(await table.send(command, **{option: choice[key]}, **others)), await table.state()))
            if outcomes[-1][1] != before:
                await table.do("undo")
        assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize(("option", "sent_as"), [("steps", int), ("before", str)])
async def test_undo_takes_its_labels(table, option, sent_as):
    start = await table.deal("gargoyle", "40 Zombie Token")
    for change in ("-1", "-2"):
        await table.do("life", change=change)
    choices = await table.player.autocomplete(table.channel, "horde undo", option, "")
    assert await table.do("undo", **{option: sent_as(choices[1]["name"])}) == start


async def test_one_can_type_on_after_a_label(table):
    await busy_table(table)
    choices = await table.player.autocomplete(table.channel, "horde destroy", "which", "Front")
    zombies = count(await table.state(), "Zombie")
    game = await table.do("destroy", which=f"1 {choices[0]['name']}, {choices[1]['name']}")
    assert count(game, "Zombie") == zombies - 2
    (ready,) = await table.player.autocomplete(table.channel, "horde config", "setting", "ready")
    assert await table.suggestions("config", "value", setting=ready["name"]) == ["on", "off"]


@pytest.mark.parametrize("value", ["B", "x" * 96, "x" * 100])
@pytest.mark.parametrize("remark", ["", "a ‹name› with marks", "🧟" * 80])
def test_any_label_fits_and_gives_its_value_back(value, remark):
    label = Suggestion(value, remark).label
    assert length(label) <= 100
    assert without_remarks(label) == value


async def test_targets_include_players_and_declared_cards(table):
    await table.deal("gargoyle", "40 Zombie Token")
    await table.do("cast", card="Blood Artist")
    assert {"horde", "me", "Blood Artist"} <= set(await table.suggestions("cast", "target"))
