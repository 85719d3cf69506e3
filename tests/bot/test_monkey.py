"""Seeded random tapping, on new and old messages: every tap is answered within the limits, and none is an error."""

import random

import pytest

from decks import bundled
from tests.bot.harness import checked, controls, fields, words

TEXTS = {
    "amount": ["1", "3", "7", "0", "-1", "x"],
    "change": ["-2", "+9", "-1/-1", "flying", "can't attack", "front 1", "no damage"],
    "blockers": ["", "3/3", "1/1 deathtouch + 2/2", "4/4 first strike", "Blood Artist"],
    "card": [
        "Blood Artist",
        "Howling Mine",
        "Ghostly Prison",
        "Oblivion Ring",
        "Wrath of God",
        "Mana Leak",
    ],
    "which": ["all creatures", "all tokens", "top 2", "all cards", "A"],
    "name": ["Jace", "Liliana"],
    "more": [""],
    "target": [""],
    "what": [""],
}


def filled(form, dice):
    values = {}
    for key, field in fields(form).items():
        if "options" in field:
            values[key] = dice.choice(field["options"])["value"]
        elif key in TEXTS or not field.get("value"):
            values[key] = dice.choice(TEXTS.get(key, ["1", "2", "4"]))
    return values


async def monkey(table, deck, seed, taps):
    dice = random.Random(seed)
    await table.accept("start", deck=deck, heroes=dice.randint(1, 8), seed=seed, life=400, setup=1)
    shown, said = [table.last], []
    for _ in range(taps):
        roll = dice.random()
        message = table.last if roll < 0.65 else shown[-1] if roll < 0.95 else dice.choice(shown)
        item = controls(message)[0] if roll < 0.3 else dice.choice(controls(message))
        if "options" in item:
            picked = [dice.choice(item["options"])["value"]]
            result = checked(await table.player.select(message, picked, custom_id=item["custom_id"]))
        else:
            result = checked(await table.player.click(message, custom_id=item["custom_id"]))
        if result.modal:
            result = await table.submit(result, **filled(result, dice))
        said.append(words(result))
        if result.response and result.response.components:
            shown.append(result.response)
            if "h:more" in str(result.response.components):
                table.last = result.response
    return said


@pytest.mark.parametrize("deck", bundled.names())
async def test_random_taps(table, deck):
    await monkey(table, deck, seed=1, taps=60)
    before = await table.state()
    await table.restart()
    assert await table.state() == before
