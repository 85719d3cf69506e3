"""Heroes save their own decks, and cast from them by menu and by short names."""

import pytest

from decks.limits import MAX_HERO_DECKS
from tests.bot.harness import Table, controls, count, fields, labels, section, words

REST = "3 Zombie Token; 1 Death Baron; 40 Zombie Giant Token"
WHITE = "Commander\n1 Adeline, Resplendent Cathar\n\n1 Soul Warden\n1 Ghostly Prison\n1 Path to Exile\n9 Plains"
BLACK = "1 Blood Artist\n1 Toxic Deluge\n1 Ugin, the Spirit Dragon\n9 Swamp"
with_catalogue = pytest.mark.usefixtures("catalogue")


async def save(table, text, **options):
    return await table.accept("deck mine", file=("list.txt", text.encode()), **options)


def menus(form):
    """The names in each of a form's menus, by its label."""
    parts = [part for part in form.modal["components"] if part["component"]["custom_id"].startswith("deck")]
    return {part["label"]: [option["label"] for option in part["component"]["options"]] for part in parts}


def theirs(game):
    return sorted((card["hero"], card["name"], card["count"]) for card in game["hero_cards"])


def offered(asked):
    assert asked.ephemeral
    return [option["label"] for option in controls(asked.response)[0]["options"]]


async def test_saving_listing_picking_and_deleting(table):
    await table.submit(await table.send("deck mine"), name="Zombie", list="1 Blood Artist")
    assert "Saved list, without 1 line" in words(await save(table, "1 Howling Mine\n1 Nonesuch Qq"))
    assert "Saved list 2" in words(await save(table, "1 Ghostly Prison"))
    assert "Ann now plays **Zombie**." in words(await table.accept("deck mine", name="zombie"))
    assert await table.suggestions("deck mine", "name", "li") == ["list", "list 2", "li"]
    assert fields(await table.send("deck mine", name="New"))["name"]["value"] == "New"
    await table.restart()
    panel = await table.send("deck mine")
    assert panel.ephemeral
    assert words(panel).strip() == "Your decks\n• list\n• list 2\n• **Zombie** (in use)"
    await table.pick("Play", "list 2", on=panel.response)
    (file,) = (await table.pick("Delete", "Zombie", on=panel.response)).followups[0].attachments
    assert await file.read() == b"1 Blood Artist\n"
    assert words(await table.send("deck mine")).strip() == "Your decks\n• list\n• **list 2** (in use)"
    await table.deal("vampire", REST)
    assert menus(await table.press("Cast")) == {"Other permanents": ["Ghostly Prison"]}
    await table.press("Play none", on=(await table.send("deck mine")).response)
    await table.accept("show")
    assert list(fields(await table.press("Cast"))) == ["card", "target", "x"]


@with_catalogue
async def test_a_blocker_that_was_never_cast_is_found_in_the_decks(table):
    await save(table, WHITE)
    await table.deal("vampire", REST)
    await table.until("attack")
    assert "Soul Warden (takes 3, dies)" in words(await table.accept("block", blocks="zombie by warden"))


async def test_decks_are_one_members_on_one_server_and_go_with_forget(table):
    await save(table, "1 Blood Artist", name="Mine")
    other = Table(table.env, "Bob")
    assert await table.suggestions("deck mine", "name", by=table.join("Cy")) == []
    assert await other.suggestions("deck mine", "name", by=other.guild.add_member(table.guild.owner)) == []
    await table.press("Delete it all", on=(await table.send("config", forget=True)).response)
    assert await table.suggestions("deck mine", "name") == []


async def test_the_limits_and_replacing(table):
    assert "No cards were found" in words(await table.send("deck mine", file=("a.txt", b"Shopping list")))
    assert "at most 40" in words(await table.send("deck mine", name="n" * 41))
    for number in range(MAX_HERO_DECKS):
        await save(table, "1 Blood Artist", name=f"É{number}")
    assert "the limit" in words(await table.send("deck mine", file=("a.txt", b"1 Blood Artist")))
    (old,) = (await save(table, "1 Howling Mine", name="é0")).response.attachments
    assert await old.read() == b"1 Blood Artist\n"


async def test_a_decks_name_stays_text(table):
    nasty = "@everyone **b** [x](https://a.b)"
    await table.deal("vampire", REST, heroes=2)
    replies = [await save(table, "1 Blood Artist", name=nasty), await table.send("deck mine")]
    replies += [await table.accept("deck mine", name=nasty), await table.accept("deck mine", name=nasty, hero=2)]
    for text in map(words, replies):
        assert "everyone" in text
        assert not any(live in text for live in ("@everyone", "**b**", "[x](", "https://"))


@with_catalogue
async def test_the_report_names_what_spoils_the_game_and_what_is_left_by_hand(table):
    reply = await save(table, "1 Platinum Angel\n1 Stone Rain\n1 Shahrazad\n1 Sol Ring")
    assert "Platinum Angel" in section(reply, "break")
    assert section(reply, "do nothing") == "Stone Rain"
    assert "Shahrazad" in section(reply, "✋")
    assert "Sol Ring" not in words(reply)


@with_catalogue
async def test_several_cards_are_picked_from_the_menus_as_one_step(table):
    await table.deal("vampire", REST)
    assert "Saved Adeline" in words(await save(table, WHITE))
    form = await table.press("Cast")
    assert menus(form) == {
        "Creatures": ["Adeline, Resplendent Cathar", "Soul Warden"],
        "Other permanents": ["Ghostly Prison"],
        "Instants and sorceries": ["Path to Exile"],
    }
    assert "Pick a card" in await table.refuses(table.submit(form))
    await table.submit(
        await table.press("Cast"), deck1=["Soul Warden"], deck2=["Ghostly Prison"], card="2 1/1 Soldiers"
    )
    assert theirs(await table.state()) == [(1, "Ghostly Prison", 1), (1, "Soldier", 2), (1, "Soul Warden", 1)]
    assert list(menus(await table.press("Cast")).values()) == [["Adeline, Resplendent Cathar"], ["Path to Exile"]]
    assert theirs(await table.do("undo")) == []


@with_catalogue
async def test_a_target_and_x_in_a_full_form(table):
    await table.deal("vampire", REST)
    await save(table, f"{WHITE}\n1 Blaze")
    await table.until("heroes")
    await table.fill("Cast", deck3=["Blaze"], deck2=["Ghostly Prison"], target="death baron, X=2")
    game = await table.state()
    assert (count(game, "Death Baron"), count(game, "Zombie"), theirs(game)) == (0, 3, [(1, "Ghostly Prison", 1)])
    assert "one real card" in await table.refuse("cast", card="Blaze; Path to Exile", target="zombie")


@with_catalogue
async def test_a_full_form_takes_the_hero_beside_the_target(table):
    await table.deal("vampire", REST, heroes=2)
    await save(table, WHITE)
    form = await table.press("Cast")
    assert "hero=2" in fields(form)["target"]["placeholder"]
    await table.submit(form, card="Howling Mine", target="hero = 2")
    assert theirs(await table.state()) == [(2, "Howling Mine", 1)]


@with_catalogue
async def test_one_person_runs_seats_with_different_decks(table):
    await table.deal("vampire", REST, heroes=3)
    await save(table, WHITE)
    await save(table, BLACK, name="Black", hero=3)
    asked = await table.press("Cast")
    assert labels(asked.response)[:3] == ["1 · Ann · Adeline", "2 · Hero 2 · no deck", "3 · Hero 3 · Black"]
    await table.fill("3", on=asked.response, deck1=["Blood Artist"])
    await table.fill("2", on=asked.response, card="Howling Mine")
    await table.do("cast", card="ugin")
    game = await table.do("cast", card="warden")
    assert [card[:2] for card in theirs(game) if card[0] < 3] == [(1, "Soul Warden"), (2, "Howling Mine")]
    assert (3, "Blood Artist", 1) in theirs(game)
    assert [walker["hero"] for walker in game["walkers"]] == [3]
    await table.fill("Decks for seats", on=asked.response, **{"1": "=Black", "2": "=Adeline", "3": "="})
    now = labels((await table.press("Cast")).response)
    assert now[:3] == ["1 · Ann · Black", "2 · Hero 2 · Adeline", "3 · Hero 3 · no deck"]
    await table.accept("deck mine", name="Adeline")
    assert labels((await table.press("Cast")).response)[0] == "1 · Ann · Adeline"
    await table.do("seat", number=2, by=table.join("Bob"))
    assert "Bob's, who picks" in await table.refuse("deck mine", name="Black", hero=2)


@with_catalogue
async def test_a_card_in_play_decides_the_seat(table):
    await table.deal("vampire", REST, heroes=2)
    await table.do("seat", number=2)
    await table.do("cast", card="Ugin, the Spirit Dragon", hero=2)
    await table.accept("cast", card="ugin", target="horde")
    assert [(walker["hero"], walker["loyalty"]) for walker in (await table.state())["walkers"]] == [(2, 9)]


@with_catalogue
async def test_short_names_offer_the_famous_card_first(table):
    await table.deal("vampire", REST)
    for name in ("Swords to Plowshares", "Path to Exile", "Lightning Bolt", "Cyclonic Rift", "Toxic Deluge"):
        short = name.split()[0 if " to " in name else 1].lower()
        assert offered(await table.send("cast", card=short))[0] == name
        assert offered(await table.fill("Cast", card=short))[0] == name
        assert (await table.suggestions("cast", "card", short))[0] == name
    asked = await table.send("cast", card="Deluge")
    assert offered(asked)[:2] == ["Toxic Deluge", "Deluge"]
    picked = await table.select(asked.response, controls(asked.response)[0]["custom_id"], ["1"])
    assert "Ann cast Deluge." in words(picked)


@with_catalogue
async def test_doubtful_names_among_several_keep_the_rest(table):
    await table.deal("vampire", REST, heroes=2)
    first = await table.send("cast", card="Adeline; krenko; 3 1/1 Soldiers; atraxa; 4/4 flying", hero=2)
    second = await table.pick("Choose", "Mob Boss", on=first.response)
    await table.restart()
    await table.pick("Choose", "Praetors", on=second.response)
    names = ["4/4 flying", "Adeline, Resplendent Cathar", "Atraxa, Praetors' Voice", "Krenko, Mob Boss"]
    assert theirs(await table.state()) == [*((2, name, 1) for name in names), (2, "Soldier", 3)]
    assert "used already" in await table.refuses(table.pick("Choose", "Mob Boss", on=first.response))
    assert theirs(await table.do("undo")) == []
    assert "No card is called Zzzzqq" in await table.refuse("cast", card="Adeline; Zzzzqq")


@with_catalogue
async def test_autocomplete_completes_the_last_name_with_the_deck_first(table):
    await table.deal("vampire", REST)
    await save(table, WHITE)
    assert (await table.suggestions("cast", "card", "4/4; so"))[:2] == ["4/4; Soul Warden", "4/4; Sol Ring"]
    assert (await table.suggestions("cast", "card", "Adeline; 2 llanowar e"))[0] == "Adeline; 2 Llanowar Elves"
    assert await table.suggestions("cast", "card", "Adeline; 3 1/1 Sol") == ["Adeline; 3 1/1 Sol"]


@with_catalogue
async def test_every_shared_deck_is_read_whole_and_fits_the_form(table, shared):
    await table.deal("vampire", REST)
    for path in sorted((shared / "hero-decks").glob("*.txt")):
        assert "100 cards." in words(await save(table, path.read_text("utf-8"), name="Mine")), path.name
        form = await table.press("Cast")
        assert len(form.modal["components"]) == 5
        assert all(len(label) <= 45 for label in menus(form))
        assert 50 <= len({name for names in menus(form).values() for name in names}) <= 75


@with_catalogue
async def test_the_commander_comes_first_where_the_menus_run_on(table, monkeypatch):
    monkeypatch.setattr("bot.render.views.deck_menus.MOST_MENUS", 2)
    await table.deal("vampire", REST)
    await save(table, "Commander\n1 Soul Warden\n\n1 Blood Artist\n1 Ghostly Prison\n1 Path to Exile\n9 Plains")
    assert menus(await table.press("Cast")) == {
        "Commander, Creatures, Permanents, Spells": ["Soul Warden", "Blood Artist", "Ghostly Prison", "Path to Exile"]
    }
