"""The table is told what the Horde holds in store, when it happens, and who did what in the end."""

import pytest
from msgspec import structs

from bot.render.pictures.board_picture import draw, scene
from bot.render.views import setting_words
from decks import rulesets
from tests.bot.harness import section, words

REST = "40 Bad Moon"


def deck(cards=REST, more="", **settings):
    lines = "\n".join(map(str.strip, cards.split(";")))
    return f'{more}\nlist = """{lines}"""\n[settings]\n' + "".join(f"{k} = {v}\n" for k, v in settings.items())


def lead(result):
    return result.response.embeds[0].description


def alt(table):
    return table.last.attachments[0].description


@pytest.mark.parametrize("ruleset", rulesets.names())
def test_every_setting_has_one_sentence_of_its_own(ruleset):
    told = setting_words.in_words(rulesets.load(ruleset).rules, setting_words.Match(2, 100, lords=2, levels=2))
    assert sorted(name for rule in told for name in rule.settings) == sorted(s.name for s in rulesets.settings())
    assert not [rule.text for rule in told for s in rulesets.settings() if rule.text.startswith(f"{s.description}:")]


async def test_only_what_is_in_force_is_said(table):
    first = words(await table.accept("start", deck="vampire", heroes=2))
    rules = await table.accept("show", what="rules")
    said = first + words(rules).partition("Other settings")[0]
    assert not any(word in said for word in ("surge", "last stand", "wave ends", "campaign", "legend"))
    assert "`surge`" in words(rules).partition("Other settings")[2]
    assert "surges every 3 turns, with 2 extra runs" in words(await table.accept("config", setting="surge", value="3"))
    assert "never surges" in words(await table.accept("config", setting="surge", value="0"))


async def test_the_first_message_tells_waves_life_and_the_decks_own_ability(table):
    ability = "Creatures you control get +1/+0."
    await table.deal("hordemagic", deck(more=f'abilities = ["{ability}"]', waves=[1, 2, 3, 2]), heroes=2)
    text = "\n".join(field.value for field in table.last.embeds[0].fields)
    assert all(part in text for part in ("life is 85, for 2 heroes", "1, 2, 3 and 2 waves", "Its creatures get +1/+0."))
    assert "defender" not in text  # It has none.


async def test_a_lord_is_shown_coming_then_announced_then_called(table):
    await table.deal("classic", deck(more='lords = ["Grave Titan"]', lords_at=[50], size_percent=[100]))
    assert "Coming: lord at 20 cards" in alt(table)
    assert "lord" not in words(await table.accept("damage", amount=19))
    assert "A lord comes in the Horde's next turn" in lead(await table.accept("damage", amount=21))
    assert "get rid of its 1 lord still to come" in words(await table.accept("show"))
    assert (await table.state())["coming"]["lords_due"] == 1
    assert "calls Grave Titan" in words(await table.accept("next"))


async def test_a_surge_is_counted_down_and_warned_of_once(table):
    await table.deal("gargoyle", deck(surge=2))
    assert "surge in 2 turns" in alt(table)
    await table.accept("next")
    warned = await table.accept("next")
    assert "surges in its next turn" in lead(warned) and words(warned).count("surges") == 1
    assert "surge next turn" in alt(table)
    assert "Horde turn 2, a surge: 3 spells" in words(await table.accept("next"))


async def test_no_surge_is_foretold_of_an_empty_library(table):
    await table.deal("gargoyle", deck("1 Zombie Token", surge=2))
    said = words(await table.accept("next"))
    said += words(await table.accept("next")) + words(await table.accept("next"))
    assert "Your turn" in said and "surge" not in said + alt(table)


async def test_the_last_stand_and_a_phased_out_legend_are_told(table):
    await table.deal("theros", deck(f"1 Grave Titan; 1 Thraximundar; {REST}", last_stand=1, milled_legends="true"))
    assert "Thraximundar phases out" in words(await table.accept("damage", amount=2))
    await table.accept("show")
    assert "Phased out: Thraximundar" in alt(table) and "last stand" in alt(table)
    assert (await table.state())["phased_out"] == [{"name": "Thraximundar", "count": 1, "hero": None}]
    told = lead(await table.accept("damage", amount=99))
    assert "makes its last stand" in told and "1 phased-out card" in told


async def test_the_hordes_defenders_are_seen_to_block(table):
    wall = '[[card]]\nname = "Old Wall"\ntype = "Creature — Wall"\nsize = "1/4"\ntext = "Defender"'
    await table.deal("hordemagic", deck(f"1 Old Wall; {REST}") + wall)
    assert "with defender block" in table.last.embeds[0].fields[0].value
    await table.accept("move", which="Old Wall", zone="library", to="battlefield")
    await table.accept("cast", card="3/3")
    assert section(await table.accept("damage", attackers="3/3"), "happened").splitlines() == [
        "Old Wall blocks Ann's 3/3.",
        "Old Wall takes 3 damage.",
    ]


async def test_a_campaign_is_started_paused_and_finished(table):
    for name, cards in (("one", b"5 Bad Moon"), ("two", b"7 Bad Moon")):
        await table.send("deck import", name=name, rules="theros", file=("deck.txt", cards))
    await table.accept("deck import", name="trip", rules="theros", file=("deck.toml", b'levels = ["one", "two"]'))
    first = words(await table.accept("start", deck="trip", heroes=1))
    assert "Levels: one and two." in first and "keep their boards" in first and "Level 1 of 2" in alt(table)
    assert "Level 2 of 2: two" in lead(await table.accept("damage", amount=5))
    await table.accept("end", how="pause", note="Three Forests")
    await table.restart()
    assert "Three Forests" in words(await table.press("Resume"))
    ending = words(await table.accept("damage", amount=7))
    assert "The heroes win" in ending and "Level 2 of 2" in ending


async def test_the_picture_has_a_line_for_what_is_coming(table):
    await table.deal("gargoyle", deck(surge=3, last_stand=2, lords_at=[75]))
    held = await table.env.bot.store.table(table.channel.id)
    shown = scene(held.game, held.board, ["Ann"], lambda _: None)
    assert shown.coming == ("lord at 30 cards", "surge in 3 turns", "last stand")
    assert draw(shown) != draw(structs.replace(shown, coming=()))


async def test_the_ending_credits_each_hero(table):
    await table.deal("gargoyle", f"4 Zombie Token; {REST}", players="Ann, Bob, Cat")
    await table.accept("damage", amount=1, hero=2)
    await table.until("heroes")
    await table.accept("destroy", which="2 zombies")
    for amount in (4, 5):
        await table.accept("damage", amount=amount, hero=2)
    assert section(await table.accept("end", how="concede"), "from what the bot saw").splitlines() == [
        "**Bob:** 10 damage, 9 in one turn · 0 kills",
        "**Ann:** 0 damage · 2 kills",
        "Nothing was entered for Cat.",
    ]
    assert (await table.state())["credits"][1] == {"hero": 2, "damage": 10, "kills": 0, "biggest_turn": 9}


async def test_a_deck_is_suggested_by_its_title_and_transform_as_a_change(table):
    assert await table.suggestions("start", "deck", "battle the") == ["minotaur"]
    assert "transform" in await table.suggestions("modify", "change", "tr")
