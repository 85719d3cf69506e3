import json
import re

from bot.storage import deck_store
from decks import simulate
from tests.bot.harness import Table, fields, labels, messages, section, words

LIST = "20 Zombie Token\n3 Death Baron\n2 Opportunity"
LORDS = ["Lord of Tresserhorn", "Nekusar, the Mindrazer", "Thraximundar", "Sedris, the Traitor King"]


async def imported(table, name="rot", text=LIST, **options):
    return await table.send("deck import", name=name, file=("deck.txt", text.encode()), **options)


async def attached(result):
    return {file.filename: (await file.read()).decode() for m in messages(result) for file in m.attachments}


async def exported(table, name="rot"):
    return (await attached(await table.send("deck export", name=name)))[f"{name}.toml"]


async def test_import_accounts_for_every_line(table):
    result = await imported(table, text=f"{LIST}\n1 Bad Mooon\n4 Xyzzy\nSideboard\n1 Damnation", rules="vampire")
    assert not result.ephemeral
    for part in ("26 cards, 20 of them tokens", "without 1 line", "Vampire Horde", "catalogue is not loaded"):
        assert part in words(result)
    assert "4 Xyzzy" in section(result, "Not read")
    assert "2/2 black" in section(result, "Tokens")
    assert "as Bad Moon" in section(result, "Notes")
    assert "Damnation" in section(result, "Notes")
    assert (await table.do("start", deck="ROT", heroes=1))["library"] == 26


async def test_a_pasted_list_survives_a_restart_and_a_refusal(table):
    opened = await table.send("deck import", name="rot", rules="gargoyle")
    await table.restart()
    assert "Thraximundar" in section(await table.submit(opened, list=LIST), "Lords")
    refused = await table.submit(await table.send("deck import", name="link"), list="https://archidekt.com/decks/1")
    assert (refused.ephemeral, "On Archidekt" in words(refused)) == (True, True)
    assert await attached(refused) == {"typed.txt": "https://archidekt.com/decks/1"}


async def test_bad_imports_save_nothing(table):
    for name, data in [("a", b"\x89PNG\0"), ("a", b"1 Zombie\n" * 120_000), ("a", b"hello"), ("Zombie", b"1 Zombie"),
                       ("a" * 41, b"1 Zombie")]:  # fmt: skip
        assert (await table.send("deck import", name=name, file=("deck.txt", data))).ephemeral
    assert (await imported(table, rules="poker")).ephemeral
    assert await table.suggestions("deck delete", "name") == []


async def test_edit_by_form(table):
    await imported(table, text=f"{LIST}\n4 Xyzzy")
    opened = await table.send("deck edit", name="rot")
    text = fields(opened)["list"]["value"]
    assert text.endswith("4 Xyzzy")
    changes = {"rules": "gargoyle", "lords": "Grave Titan", "settings": "Setup = 1\nfronts: off"}
    rulings = "Death Baron = Flying\nDeath Baron = Juggle."
    result = await table.submit(opened, list=text.replace("Xyzzy", "Bad Moon"), rulings=rulings, **changes)
    assert section(result, "by hand") == "• Death Baron: Juggle."
    game = await table.do("start", deck="rot", heroes=1)
    assert (game["library"], game["command"], game["active_front"]) == (29, [*LORDS, "Grave Titan"], None)
    before = await exported(table)
    await table.submit(await table.send("deck edit", name="rot"))
    assert await exported(table) == before


async def test_a_stale_or_faulty_form_changes_nothing(table):
    await imported(table)
    stale = await table.send("deck edit", name="rot")
    await table.send("deck edit", name="rot", file=("new.txt", b"9 Zombie"))
    before = await exported(table)
    assert "has changed" in words(await table.submit(stale))
    assert "0 to 20" in words(await table.submit(await table.send("deck edit", name="rot"), settings="setup = 99"))
    assert await exported(table) == before


async def test_a_list_too_long_for_the_form_is_kept(table):
    await imported(table, text="1 Death Baron\n1 Bad Moon\n" * 300)
    opened = await table.send("deck edit", name="rot")
    assert "list" not in fields(opened)
    assert "600 cards" in words(await table.submit(opened, settings="setup = 1"))


async def test_what_is_replaced_or_deleted_comes_back_as_a_file(table):
    await imported(table, rules="vampire")
    first = await exported(table)
    assert await attached(await imported(table, text="9 Zombie")) == {"rot-old.toml": first}
    (second,) = (await attached(await table.send("deck delete", name="rot"))).values()
    assert "9 Zombie" in second
    assert (await table.send("deck show", name="rot")).ephemeral
    await imported(table, text=first)
    assert await exported(table) == first


async def test_only_the_owner_or_a_manager_changes_a_deck(table):
    bob, eve, mod = table.join("Bob"), table.join("Eve"), table.join("Mod", manage_guild=True)
    await imported(table, by=bob)
    before = await exported(table)
    attempts = [
        await imported(table, "ROT", "1 Zombie", by=eve),
        await table.send("deck edit", name="rot", by=eve),
        await table.send("deck delete", name="rot", by=eve),
        await table.submit(await table.send("deck import", name="x", by=eve), name="rot", list="1 Zombie", by=eve),
    ]
    assert all("someone else's" in words(attempt) for attempt in attempts)
    assert await exported(table) == before
    assert not (await imported(table, text="2 Zombie", by=mod)).ephemeral
    assert not (await table.send("deck delete", name="rot", by=bob)).ephemeral
    assert "bundled" in words(await table.send("deck delete", name="gargoyle"))


async def test_nothing_crosses_between_servers(table):
    await imported(table, "secret")
    other = Table(table.env, "Zed")
    assert await table.suggestions("deck show", "name", "sec") == ["secret"]
    assert await other.suggestions("deck show", "name", "sec") == await other.suggestions("deck edit", "name") == []
    assert "secret" in words(await table.send("deck list"))
    assert "secret" not in words(await other.send("deck list")) + words(await other.send("deck show", name="secrt"))
    for command in ("show", "export", "edit", "delete"):
        assert "No deck here" in words(await other.send(f"deck {command}", name="secret"))


async def test_the_limit_on_decks(table, monkeypatch):
    monkeypatch.setattr(deck_store, "MAX_DECKS", 1)
    assert [(await imported(table, name)).ephemeral for name in ("a", "b", "a")] == [False, True, False]


async def test_long_reports_fit_and_stay_text(table):
    junk = "".join(f"2 @everyone **{n}** [x](https://example.com/{'y' * 200})\n" for n in range(300))
    result = await imported(table, "<@1> *x*: 100%", f"{LIST}\n{junk}")
    assert not any(live in words(result) for live in ("@everyone", "https://", "<@1>", " *x*"))
    assert "**299**" in "".join((await attached(result)).values())
    assert "@everyone" not in words(await table.send("deck show", name="<@1> *x*: 100%"))
    assert (await table.send("deck edit", name="<@1> *x*: 100%")).modal


async def test_bundled_decks_are_shown_and_can_be_copied(table):
    assert "Peter Knudson" in words(await table.send("deck show", name="zombie"))
    assert "200 cards" in words(await imported(table, "mine", await exported(table, "gargoyle")))


async def test_a_deck_keeps_a_name_that_a_bundled_one_has_since_taken(table):
    assert "A bundled deck is called rat" in words(await imported(table, "rat"))
    await imported(table)
    await table.env.bot.database.rows("UPDATE decks SET name = 'rat'")
    await imported(table, "rat", "7 Zombie Token\n2 Death Baron", rules="vampire")
    assert (await table.do("start", deck="rat", heroes=1))["library"] == 9


async def test_a_deck_plays_the_same_without_the_catalogue(table, catalogue, tmp_path):
    await imported(table, text="9 Serra Angel", rules="vampire")
    (tmp_path / "data" / "cards.sqlite").unlink()
    await table.restart()
    await table.do("start", deck="rot", heroes=1, setup=1)
    game = await table.until("attack")
    assert (game["incoming"], "flying" in json.dumps(game)) == (4, True)


async def test_simulate(table, monkeypatch):
    monkeypatch.setattr(simulate, "GAMES", 20)
    await imported(table, text="60 Walking Corpse", rules="vampire")
    result = await table.send("deck simulate", name="rot", heroes=2, creatures=0.0, removal=0.0, wipes=0.0)
    for part in ("not a win rate", "2 heroes, 40 life (20 games)", "half by turn 6"):
        assert part in words(result)
    assert [file.filename for file in result.response.attachments] == ["pressure.png"]


async def test_the_other_reading_is_one_tap_away(table):
    await imported(table, text="9 Walking Corpse")
    result = await imported(table, text="Zombies (5)\n3 Death Baron\n1 Vengeful Dead")
    report = result.response
    assert [field.name for field in report.embeds[0].fields[:2]] == ["Can be read two ways", "Check this"]
    assert labels(report) == ["Line 1: read as 5 Zombie tokens"]
    assert "someone else's" in words(await table.press("Line 1", report, by=table.join("Eve")))
    await table.restart()
    other = await table.press("Line 1", report)
    assert "9 cards, 5 of them tokens" in words(other)
    assert list(await attached(other)) == ["rot-old.toml"]
    assert "5 Zombie Token" in await exported(table)
    assert "4 cards" in words(await table.press("Line 1: read as a heading", other.response))
    await imported(table)
    assert "has changed" in words(await table.press("Line 1", other.response))


async def test_many_doubts_come_in_a_menu(table):
    result = await imported(table, text="Zombies (5)\n4 Death Baron\n\n" * 30)
    assert "125 cards" in words(await table.pick("Read a line", "Line 4:", result.response))


async def test_a_hero_can_take_the_other_reading_too(table):
    text = "Death Baron (90)\nGrave Titan (21)"
    result = await table.send("deck mine", name="own", file=("own.txt", text.encode()))
    assert "2 cards" in words(result)
    assert "someone else's" in words(await table.press("Line 1", result.response, by=table.join("Eve")))
    assert "111 cards" in words(await table.press("Line 1", result.response))


async def test_an_edit_says_what_it_changed(table):
    await imported(table)
    assert "Nothing changed in rot" in words(await table.submit(await table.send("deck edit", name="rot")))
    opened = await table.send("deck edit", name="rot")
    result = await table.submit(opened, list=fields(opened)["list"]["value"].replace("2/2", "4/4"))
    assert section(result, "Changed") == "• Zombie token (2/2 black): 20 → 0\n• Zombie token (4/4 black): 0 → 20"


async def test_the_lords_box_shows_those_in_force(table):
    await imported(table, text=f"{LIST}\n2 Gargoyle Castle\n3 Grave Titan", rules="gargoyle")
    opened = await table.send("deck edit", name="rot")
    assert fields(opened)["lords"]["value"].splitlines() == LORDS
    result = await table.submit(opened, lords="\n".join([*LORDS[1:], "1 grave titen"]))
    assert "27 cards, 20 of them tokens, and 4 lords" in words(result)
    assert "3 Grave Titan" in section(result, "Check this")
    assert "Lords removed: Lord of Tresserhorn" in section(result, "Changed")
    result = await table.submit(await table.send("deck edit", name="rot"), rules="classic")
    assert ("27 cards" in words(result), "at 25%, then empty" in words(result)) == (True, True)
    game = await table.do("start", deck="rot", heroes=4)
    assert (game["library"], len(game["command"])) == (27, 4)
    await table.submit(await table.send("deck edit", name="rot"), rules="gargoyle", lords="\n".join(LORDS))
    assert "lords" not in await exported(table)
    await table.submit(await table.send("deck edit", name="rot"), lords="")
    assert "lords = []" in await exported(table)


async def test_titles(table):
    assert "The Hive" in words(await table.send("deck show", name="hive"))
    assert "Saved copy" in words(await imported(table, "copy", await exported(table, "sliver")))
    assert (await table.send("deck show", name="copy")).response.embeds[0].title == "copy"
    opened = await table.send("deck edit", name="copy")
    settings = fields(opened)["settings"]["value"].replace("title = copy", "Title = Slivers!")
    assert section(await table.submit(opened, settings=settings), "Changed") == "• Title: copy → Slivers!"
    assert "Slivers! → Nest" in words(await table.send("deck edit", name="slivers", title="Nest"))
    assert "copy · Nest" in words(await table.send("deck list"))
    assert "started Nest" in words(await table.send("start", deck="the nest", heroes=1))
    assert "means the deck sliver" in words(await table.send("deck edit", name="copy", title="the hive"))
    assert "No deck here" in words(await Table(table.env, "Zed").send("deck show", name="Nest"))


async def test_an_import_asks_before_it_drops_lords_and_rulings(table):
    file = f'rules = "gargoyle"\nlords = ["Grave Titan"]\nlist = """{LIST}"""\n[rulings]\n"Death Baron" = "Flying"'
    await imported(table, text=file)
    before = await exported(table)
    asked = await imported(table, text="9 Zombie\n1 Death Baron")
    assert (asked.ephemeral, "Grave Titan" in words(asked), "Rulings: Death Baron" in words(asked)) == (True,) * 3
    await table.press("Cancel", asked.response)
    assert await exported(table) == before
    await table.press("Keep them", (await imported(table, text="9 Zombie\n1 Death Baron")).response)
    after = await exported(table)
    assert all(part in after for part in ("9 Zombie", "gargoyle", "Grave Titan", "Flying"))
    dropped = await table.press("Drop them", (await imported(table, text="8 Zombie")).response)
    assert "Flying" in (await attached(dropped))["rot-old.toml"]
    after = await exported(table)
    assert not any(part in after for part in ("gargoyle", "Grave Titan", "Flying"))


async def test_the_form_saved_untouched_changes_no_published_list(table, shared, catalogue):
    for number, path in enumerate(sorted([*(shared / "decklists").iterdir(), *(shared / "hordes").iterdir()])):
        rules = ("classic", "gargoyle")[number % 2]
        await table.send("deck import", name=f"deck{number}", file=(path.name, path.read_bytes()), rules=rules)
        opened = await table.send("deck edit", name=f"deck{number}")
        assert not re.search(r"[0-9a-f]{8}-", fields(opened)["list"]["value"]), path.name
        assert "Nothing changed" in words(await table.submit(opened)), path.name


async def test_a_campaign_follows_its_levels_and_outlives_them(table):
    await imported(table, text="9 Walking Corpse")
    await table.send("deck import", name="war", file=("war.toml", b'levels = ["ROT", "minotaur"]\nrules = "theros"'))
    await table.submit(await table.send("deck edit", name="rot"), list="7 Walking Corpse")
    assert (await table.do("start", deck="war", heroes=1))["library"] == 7
    assert (await table.do("damage", amount=7))["library"] == 60
    await table.send("deck delete", name="rot")
    opened = await table.send("deck edit", name="war")
    settings = fields(opened)["settings"]["value"] + "\nability = Creatures you control have menace."
    assert "69 cards in 2 levels" in words(result := await table.submit(opened, settings=settings))
    assert "menace" in section(result, "The Horde's own abilities")
    refused = await table.send("deck import", name="other", file=("a.toml", b'levels = ["rot"]'))
    assert "A level cannot be found" in words(refused)
