"""What a stop says is short, new and true."""

import statistics
from collections import Counter
from random import Random

import pytest

from bot.render import phone
from bot.render.pictures.scene import Lane, Scene, scene
from bot.render.views.layout import Section
from tests.bot.harness import labels, section, words

REST = "40 Darksteel Relic"
EIGHT_CARDS = [
    "Blood Artist; Serra Angel",
    "Soul Warden; Ghostly Prison",
    "Zulaport Cutthroat; Baneslayer Angel",
    "Llanowar Elves; Rhystic Study",
]
pytestmark = pytest.mark.usefixtures("catalogue")


def word_count(result):
    return sum(any(map(str.isalnum, word)) for word in words(result).split())


def title(result):
    return result.response.embeds[0].title


async def board(table, cards, rules="gargoyle", then=REST, **options):
    """The heroes' first turn, with `cards` on the Horde's battlefield."""
    await table.deal(rules, f"{cards}; {then}", **{"life": 40} | options)
    count = sum(int(part.split()[0]) for part in cards.split(";"))
    await table.do("move", which=f"top {count}", zone="library", to="battlefield")


async def attack_stop(table):
    while not title(reply := await table.accept("next")).startswith(("Attack", "Lethal", "May be")):
        pass
    return reply


@pytest.mark.parametrize(("cards", "most"), [([], 230), (EIGHT_CARDS, 280)])
async def test_a_round_is_short_to_read(table, cards, most):
    rounds = []
    for seed in (11, 12, 13):
        table.new_channel()
        await table.do("start", deck="gargoyle", heroes=4, life=900, setup=1, seed=seed)
        for hero, names in enumerate(cards, 1):
            for name in names.split("; "):
                assert word_count(await table.accept("cast", card=name, hero=hero)) <= 30
        for _ in range(5):
            replies = [await table.accept("damage", amount=9), await table.accept("next")]
            while (await table.state())["phase"] not in ("heroes", "over"):
                replies.append(await table.accept("next"))
            rounds.append(sum(map(word_count, replies)))
    print(f"\n{len(cards) * 2} cards declared: median {statistics.median(rounds)}, most {max(rounds)} words a round")
    assert statistics.median(rounds) <= most


@pytest.mark.parametrize("deck", ["gargoyle", "vampire"])
async def test_no_reply_repeats_an_order_in_a_random_game(table, deck):
    """Each order that a reply gives is one that its own action wrote into the log."""
    dice, given = Random(287), 0
    await table.do("start", deck=deck, heroes=1, life=9000, setup=1, seed=287)
    for _ in range(90):
        command, options = dice.choice([("next", {})] * 5 + [("damage", {"amount": 1, "source": "spell"})])
        reply = await table.accept(command, **options)
        game = await table.state()
        if game["phase"] == "over":
            break
        if "To do" in words(reply) and game["phase"] != "question":
            headline = next(line for line in words(reply).splitlines() if line.startswith("Ann "))
            logged = Counter(game["log"][len(game["log"]) - game["log"][::-1].index(headline) :])
            orders = [line.removeprefix("**Ann:**").strip("• ") for line in section(reply, "To do").splitlines()]
            told = Counter(f"Ann: {order.split(' *(')[0]}" for order in orders if order and "Heroes" not in order)
            assert told <= logged
            given += told.total()
    assert given > 1


async def test_an_order_is_given_once_and_stays_a_tap_away(table):
    await board(table, "1 Anowon, the Ruin Sage", "vampire")
    assert "sacrifice" in section(await table.accept("next"), "To do")
    assert "sacrifice" not in words(await table.accept("next"))
    assert (await table.state())["todo"] == []
    assert "sacrifice" in words(await table.press("Show all")).partition("Earlier orders")[2]


async def test_the_board_is_in_the_picture_its_alt_text_and_one_tap(table):
    await board(table, "1 Death Baron; 2 Zombie Token")
    stop = await attack_stop(table)
    assert "Death Baron" not in words(stop)
    assert "2× Zombie 3/3 (attacking, deathtouch)" in stop.response.attachments[0].description
    assert "Death Baron 2/2" in words(await table.press("Show all"))
    assert "Death Baron 2/2" in words(await table.accept("show"))
    assert "Step" in labels(table.last)


async def test_a_long_mill_names_only_what_can_come_back(table):
    await table.deal("gargoyle", f"1 Death Baron; 1 Moan of the Unhallowed; 1 Bloodghast; 4 Zombie Token; {REST}")
    await table.do("config", setting="flashback", value="on")
    reply = await table.accept("damage", amount=5, source="spell")
    assert section(reply, "What happened") == "The Horde mills 5, including Moan of the Unhallowed, Bloodghast."
    assert "Death Baron" in (await table.state())["log"][-1]
    assert "mills 3: Zombie ×2, Darksteel Relic" in words(await table.accept("damage", amount=3, source="spell"))


async def test_like_orders_are_added_up(table):
    await table.deal("gargoyle", f"2 Infest; 1 Languish; 1 Pyroclasm; {REST}", heroes=4)
    await table.accept("next")
    orders = section(await table.accept("next"), "To do")
    assert "get -8/-8 until end of turn. *(" in orders
    assert orders.count("get -") == 1


async def test_the_forecast_stops_where_the_game_ends(table):
    await board(table, "1 White Knight; 1 Zombie Token", life=2)
    await table.until("attack")
    assert title(await table.accept("block", blocks="zombie by 3/5 lifelink")) == "Lethal: 2 damage · life 2 → 0"
    assert (await table.do("next"))["result"] == "horde"


@pytest.mark.parametrize(("card", "after"), [("Lightning Reaver", 36), ("Nekusar, the Mindrazer", 36)])
async def test_the_forecast_runs_to_the_next_stop(table, card, after):
    await board(table, f"1 {card}", "vampire")
    assert title(await attack_stop(table)).endswith(f"life 40 → {after}")
    assert (await table.do("next"))["life"] == after


async def test_the_forecast_keeps_a_roll_to_itself(table):
    await board(table, "1 Drudge Skeletons", "vampire")
    await table.until("attack")
    reply = await table.accept("block", blocks="skeletons by 3/3")
    assert "**Drudge Skeletons may regenerate**" in section(reply, "Blocks")
    assert (await table.state())["blocks"][0]["dies"] is None


async def test_a_rolled_split_names_each_blockers_share_and_fate(table):
    await board(table, "1 Zombie Giant Token", "vampire", seed=3)
    await table.until("attack")
    await table.do("block", blocks="giant by 1/2 + 1/2 + 1/2")
    line = next(line for line in words(await table.accept("next")).splitlines() if "at random" in line)
    portions = [part.split()[-3::2] for part in line.removesuffix(".").split("; ")]
    assert (len(portions), sum(int(damage) for damage, _ in portions)) == (3, 5)
    assert all((fate == "dies") == (int(damage) >= 2) for damage, fate in portions)


async def test_a_turn_with_no_attack_says_so_and_whose_turn_it_is(table):
    await table.deal("gargoyle", REST)
    await table.accept("next")
    text = words(await table.accept("next"))
    assert "The Horde does not attack." in text
    assert "## 🛡️ Your turn" in text
    assert "Your turn" not in words(await table.accept("damage", amount=1))


@pytest.mark.parametrize(("blockers", "outcome", "left"), [("1/1", "dies", 0), ("9/9 deathtouch", "survives", 1)])
async def test_an_outcome_holds_when_sizes_are_given_too(table, blockers, outcome, left):
    await board(table, "1 Zombie Giant Token")
    await table.until("attack")
    assert f"Giant {outcome}" in words(await table.fill("Block", blockers=blockers, outcome=outcome))
    assert f"Giant {outcome}" in words(await table.fill("Edit blocks"))
    assert sum(tile["name"] == "Zombie Giant" for tile in (await table.do("next"))["battlefield"]) == left


async def test_a_countered_trigger_is_not_told_as_its_creature(table):
    await table.deal("gargoyle", f"1 Gray Merchant of Asphodel; {REST}")
    await table.accept("next")
    await table.accept("next", step=True)
    assert "Ann countered Gray Merchant of Asphodel's trigger." in words(
        await table.accept("counter", spell="merchant")
    )


async def test_only_a_spell_that_goes_at_a_hero_points_at_one(table):
    await table.deal("gargoyle", f"1 Opportunity; 1 Mind Rot; 1 Sleep; 1 Walking Corpse; {REST}", heroes=4)
    lines = [line for line in section(await table.accept("next"), "To resolve").splitlines() if line[0] == "`"]
    assert {line.split("**")[1].split(" →")[0]: "→" in line for line in lines} == {
        "Opportunity": False,
        "Mind Rot": True,
        "Sleep": True,
        "Walking Corpse": True,
    }


async def test_a_reveal_leaves_out_text_that_the_horde_never_uses(table):
    await table.deal("gargoyle", f"1 Rotting Rats; 1 Lord of the Accursed; 1 Drudge Skeletons; {REST}", heroes=4)
    text = section(await table.accept("next"), "To resolve")
    shown = [part for part in ("discards a card", "Unearth", "+1/+1", "menace", "Regenerate") if part in text]
    assert shown == ["discards a card", "+1/+1", "Regenerate"]


async def test_damage_to_an_empty_library_says_what_is_left(table):
    await board(table, "2 Zombie Token", then="1 Death Baron")
    await table.accept("damage", amount=1)
    assert "The library is empty.** To win, get rid of its 2 creatures." in words(
        await table.accept("damage", amount=5)
    )


async def test_a_lasting_effect_is_told_once_and_then_only_named(table):
    await table.deal("gargoyle", f"1 Bad Moon; 1 Zombie Token; {REST}")
    await table.accept("next")
    assert section(await table.accept("next"), "Now in force") == "Bad Moon: Black creatures get +1/+1."
    assert words(await table.accept("next")).endswith("In force: Bad Moon")


async def test_a_stop_too_high_for_a_phone_moves_the_longest_texts_one_tap_away(table):
    wordy = "1 Grixis Slavedriver; 1 Vengeful Dead; 1 Gray Merchant of Asphodel; 1 Grave Titan; 1 Sleep"
    await table.deal("gargoyle", f"{wordy}; 1 Headless Rider; 1 Soulless One; 1 Diabolic Edict; {REST}", heroes=8)
    text = section(await table.accept("next"), "To resolve")
    assert sum(line.startswith("`") for line in text.splitlines()) == 8
    assert "Target player sacrifices a creature" in text and "enters or attacks" not in text
    assert text.endswith("card text under Show all*")
    assert "enters or attacks" in words(await table.press("Show all"))


def test_orders_are_never_cut_for_height():
    orders, news = Section("To do", ["sacrifice"] * 40), Section("What happened", ["news"] * 9, least=3)
    board = Scene("", "", 1, 1, (Lane("Creatures", ()),))
    assert [each.most for each in phone.share(300, board, [orders, news])[2]] == [None, 3]
    assert phone.share(2000, board, [orders, news])[2] == [orders, news]


async def test_a_heros_waiting_trigger_is_no_spell_to_get_rid_of(table):
    await board(table, "1 Zombie Token", then="1 Death Baron")
    await table.do("cast", card="Zurgo Stormrender; Teleportation Circle")
    await table.do("damage", attackers="Zurgo")
    told = words(await table.accept("next"))
    assert "Teleportation Circle?" in told and "To win, get rid of its 1 creature." in told


async def test_a_long_list_of_answers_is_cut_for_a_phone_and_says_so(table):
    await board(table, "4 Zombie Token", heroes=4)
    await table.do("cast", card=f"Teleportation Circle; {'; '.join(f'{n}/9 Beast' for n in range(1, 12))}", hero=1)
    answers = section(await table.accept("next"), "Answers").splitlines()
    assert answers[0].startswith("`1` Beast 1/9") and answers[-1] == f"*… {14 - len(answers)} more under Show all*"
    assert "`13` None" in words(await table.press("Show all"))


async def test_what_is_now_in_force_is_not_also_what_happened(table):
    await board(table, "1 Zombie Token")
    await table.do("cast", card="Palace Sentinels")
    await attack_stop(table)
    assert words(await table.accept("next")).count("The Horde is the monarch") == 1


async def test_a_creature_that_never_blocks_shows_no_limit_on_blocking(table):
    await board(table, "1 Zombie Token")
    await table.do("cast", card="Sidar Kondo of Jamuraa")
    assert "can't block" not in (await attack_stop(table)).response.attachments[0].description


async def test_the_picture_has_the_heroes_creatures_first_and_by_hero(table):
    await board(table, "1 Zombie Token", heroes=2)
    for hero, name in ((1, "Sol Ring"), (2, "Hill Giant"), (1, "Grizzly Bears")):
        await table.do("cast", card=name, hero=hero)
    held = await table.env.bot.store.table(table.channel.id)
    heroes = scene(held.game, held.board, ["Ann", "Bob"], lambda _: None).lanes[-1]
    assert [tile.name for tile in heroes.contents] == ["Grizzly Bears", "Hill Giant", "Sol Ring"]
