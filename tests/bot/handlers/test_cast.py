"""Heroes name their real cards."""

import pytest

from tests.bot.harness import count, section, words

REST = "40 Zombie Giant Token"
THREE = f"3 Zombie Token; 1 Death Baron; {REST}"


async def test_bundled_hero_cards_need_no_catalogue_and_others_say_why(table):
    await table.deal("vampire", THREE)
    assert (await table.do("cast", card="howling mine"))["hero_cards"][0]["name"] == "Howling Mine"
    assert "catalogue" in await table.refuse("cast", card="Sphinx of the Steel Wind")


async def test_a_declared_card_is_confirmed_without_its_text(table):
    await table.deal("gargoyle", THREE, heroes=4)
    reply = await table.accept("cast", card="Ghostly Prison", hero=2)
    assert reply.response.embeds[0].description == "Ann cast Ghostly Prison for Hero 2."
    assert [field.value for field in reply.response.embeds[0].fields] == ["The Horde always pays."]
    assert sum(any(map(str.isalnum, word)) for word in words(reply).split()) <= 30
    assert (await table.accept("cast", card="Blood Artist")).response.embeds[0].fields == []


async def test_an_order_to_sacrifice_offers_the_declared_creatures(table):
    await table.deal("vampire", f"1 Cruel Edict; {REST}")
    await table.do("cast", card="Laboratory Maniac")
    await table.until("question")
    await table.pick("Ann: sacrifice a creature", "Laboratory Maniac")
    assert (await table.state())["hero_cards"] == []


@pytest.mark.usefixtures("catalogue")
class TestWithTheCatalogue:
    async def test_the_reply_parts_the_bots_work_from_the_heros(self, table):
        await table.deal("vampire", THREE)
        await table.until("heroes")
        reply = await table.accept("cast", card="Wrath of God")
        assert "Death Baron" in section(reply, "The bot did")
        assert "destroy" in section(reply, "at the table")

    async def test_what_goes_on_after_the_cast_is_said(self, table):
        await table.deal("vampire", THREE)
        assert "as long as" in section(await table.accept("cast", card="Fog"), "The bot did")
        for card in ("Rhystic Study", "Smothering Tithe"):
            assert "rolls each time" in section(await table.accept("cast", card=card), "The bot did")

    async def test_naming_a_card_in_play_is_told_as_using_it(self, table):
        await table.deal("vampire", THREE)
        await table.until("attack")
        assert "Ann cast Maze of Ith." in words(await table.accept("cast", card="Maze of Ith"))
        used = words(await table.accept("cast", card="Maze of Ith", target="death baron"))
        assert "Ann used Maze of Ith on death baron." in used

    async def test_unread_text_is_named_with_the_plain_commands(self, table):
        await table.deal("vampire", THREE)
        text = words(await table.accept("cast", card="Shahrazad"))
        assert "subgame" in text
        assert "/horde destroy" in text

    async def test_modes_and_targets_get_menus(self, table):
        await table.deal("vampire", THREE)
        await table.until("heroes")
        asked = await table.send("cast", card="Cyclonic Rift")
        assert asked.ephemeral
        await table.pick("Choose", "verload", on=asked.response)
        assert len((await table.state())["hand"]) == 4

    async def test_a_declared_cards_ability_by_menu_and_by_command(self, table):
        await table.deal("vampire", THREE)
        await table.until("heroes")
        await table.do("cast", card="Prodigal Sorcerer")
        await table.do("cast", card="Prodigal Sorcerer", ability=1, target="death baron")
        await table.refuse("cast", card="Prodigal Sorcerer", ability=2)
        panel = (await table.pick("Pick a card", "Prodigal")).response
        await table.pick("Choose", "Baron", on=(await table.pick("Use an ability", "damage", on=panel)).response)
        assert count(await table.state(), "Death Baron") == 0

    async def test_part_of_a_name_gets_a_menu(self, table):
        await table.deal("vampire", THREE)
        await table.pick("Choose", "Grand Cenobite", on=(await table.send("cast", card="elesh norn, gr")).response)
        assert (await table.state())["hero_cards"][0]["name"] == "Elesh Norn, Grand Cenobite"

    async def test_x_is_asked_for_and_then_the_target(self, table):
        await table.deal("vampire", THREE)
        await table.until("heroes")
        await table.accept("cast", card="Blaze")
        await table.fill("Another number", answer="2")
        assert "Death Baron" in section(await table.pick("Another answer", "Baron"), "The bot did")

    async def test_a_blocker_named_by_card(self, table):
        await table.deal("vampire", THREE)
        await table.until("attack")
        assert "zombie by Serra Angel" in await table.suggestions("block", "blocks", "zombie by serra ang")
        (block,) = (await table.do("block", blocks="zombie by Serra Angel"))["blocks"]
        assert (block["dies"], block["blockers"][0]["dies"]) == (True, True)

    async def test_a_players_recent_cards_come_first_for_that_player_alone(self, table):
        await table.deal("vampire", THREE)
        await table.do("cast", card="Wrath of God")
        assert (await table.suggestions("cast", "card"))[0] == "Wrath of God"
        assert (await table.suggestions("cast", "card", "god"))[0] == "Wrath of God"
        assert "Wrath of God" not in await table.suggestions("cast", "card", by=table.join("Bob"))
        assert "Swords to Plowshares" in await table.suggestions("cast", "card", "swords to")
