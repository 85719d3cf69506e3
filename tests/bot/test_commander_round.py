"""A round of a real Commander table, played by buttons alone."""

import pytest

from decks.tuning import LAST_CHARGE
from tests.bot.harness import controls, count, fields, labels, section, value_of, words

pytestmark = pytest.mark.usefixtures("catalogue")

BOARDS = {  # each hero's permanents, and then the creature that they cast
    "Ann": ("Baneslayer Angel; Savannah Lions; Ghostly Prison", "Serra Angel"),
    "Bob": ("Blood Artist; Walking Corpse; Barony Vampire", "Typhoid Rats"),
    "Cat": ("Zulaport Cutthroat; Grizzly Bears; Llanowar Elves", "Centaur Courser"),
    "Dan": ("Hill Giant; Wall of Stone; Goblin Piker", "Canyon Minotaur"),
}
HORDE = "12 Zombie Token; 1 Innocent Blood; 60 Darksteel Relic"


async def seated(table):
    """Four members, each with a saved deck and three permanents in play, against twelve Zombies and one to spare."""
    people = {"Ann": table.player} | {name: table.join(name) for name in list(BOARDS)[1:]}
    await table.deal(
        "gargoyle", f"1 Zombie Token; {HORDE}", players=" ".join(f"<@{each.id}>" for each in people.values())
    )
    for name, (board, creature) in BOARDS.items():
        deck = "\n".join(f"1 {card}" for card in (*board.split("; "), creature))
        await table.accept("deck mine", by=people[name], file=("deck.txt", deck.encode()))
        await table.accept("cast", by=people[name], card=board)
    await table.do("move", which="top 13", zone="library", to="battlefield")
    return people


def picked(form, field, *names):
    return {field: [value_of(fields(form)[field], name) for name in names]}


async def test_the_round_takes_at_most_ten_submissions_and_no_typing(table):
    people = await seated(table)
    steps = []  # What several people do side by side counts once.

    stop = table.last
    for name, (_, creature) in BOARDS.items():
        form = await table.press("Cast", on=stop, by=people[name])
        menu = next(key for key in fields(form) if key.startswith("deck"))
        await table.submit(form, by=people[name], **picked(form, menu, creature))
    steps.append("cast")

    form = await table.press("Attack")
    await table.submit(form, **picked(form, "picked0", "Baneslayer Angel", "Hill Giant"))
    steps.append("attack")
    game = await table.state()
    assert (game["life"], game["library"]) == (125, 61 - 8)

    await table.do("move", which="Innocent Blood", zone="graveyard", to="library")  # The attack milled it.
    await table.press("End turn")
    await table.press("Resolve")
    steps += ["end turn", "resolve"]

    stop = table.last
    for name, lost in (("Ann", "Savannah Lions"), ("Bob", "Walking Corpse"), ("Cat", "Llanowar"), ("Dan", "Piker")):
        await table.pick(f"{name}: sacrifice a creature", lost, on=stop, by=people[name])
    steps.append("which")
    game = await table.state()
    assert (game["phase"], count(game, "Zombie")) == ("attack", 12)
    assert game["life"] == 125 + 5 + 1  # Blood Artist sees five deaths, and Zulaport Cutthroat one.

    stop = table.last
    blocks = {
        "Ann": ["Serra Angel"],
        "Bob": ["Typhoid Rats"],
        "Cat": ["Grizzly Bears", "Courser"],
        "Dan": ["Wall of Stone"],
    }
    for name, blockers in blocks.items():
        form = await table.press("Block", on=stop, by=people[name])
        blocked = await table.submit(form, by=people[name], **picked(form, next(iter(fields(form))), *blockers))
    steps.append("block")
    assert "Bob's Typhoid Rats (takes 2, dies)" in section(blocked, "Blocks")

    taken = await table.press("Take 14")
    steps.append("take")
    game = await table.state()
    assert (game["phase"], count(game, "Zombie"), len(game["hero_cards"])) == ("heroes", 8, 16 - 4 - 2)
    assert game["life"] == 131 - 14 + 6 + 1  # Four Zombies and two blockers died, one of them Cat's.
    assert "Cat's Grizzly Bears takes 2 damage and dies" in section(taken, "What happened")
    assert len(steps) == 7


async def test_one_person_answers_for_all_and_blocks_on_any_front(table):
    await table.deal(
        "gargoyle",
        "4 Zombie Token; 2 Zombie Giant Token; 1 Cruel Edict; 1 Innocent Blood; 60 Darksteel Relic",
        heroes=4,
    )
    await table.do("move", which="Cruel Edict", zone="library", to="exile")
    await table.do("move", which="top 6", zone="library", to="battlefield")
    for hero in (1, 2):
        await table.do("cast", card="Grizzly Bears; 3 1/1 Soldiers", hero=hero)
    await table.until("question")
    form = await table.press("Answer for all")
    await table.submit(form, **picked(form, "1", "Grizzly Bears"), **picked(form, "2", "None"))
    game = await table.state()
    assert [(card["hero"], card["name"]) for card in game["hero_cards"]] == [
        (1, "Soldier"),
        (2, "Grizzly Bears"),
        (2, "Soldier"),
    ]

    form = await table.pick("Block these attackers", "Zombie Giant")
    await table.submit(form, **picked(form, next(iter(fields(form))), "Grizzly Bears", "3× Soldier"))
    (block,) = (await table.state())["blocks"]
    assert (block["attacker"], block["dies"], len(block["blockers"])) == ("Zombie Giant", True, 4)


async def test_the_size_form_offers_last_turns_sizes(table):
    await table.deal("vampire", "2 Zombie Token; 40 Darksteel Relic")
    await table.until("attack")
    await table.do("block", blocks="zombie by 0/4")
    await table.until("attack")
    form = await table.press("Block")
    await table.submit(form, count="2", outcome=value_of(fields(form)["outcome"], "0/4"))
    assert (await table.state())["incoming"] == 0


async def test_a_heros_name_stays_text_in_the_which_stop(table):
    await table.deal("gargoyle", "1 Innocent Blood; 40 Darksteel Relic", players="**x**, @everyone")
    await table.do("cast", card="Grizzly Bears")
    await table.until("reveal")
    asked = await table.accept("next")
    assert "**x**" not in words(asked).replace("\\*", "")
    assert "@everyone" not in words(asked)
    assert "Only undeclared ones" in labels(asked.response) and controls(asked.response)[0]["placeholder"].startswith(
        "**x**"
    )


def offered(form, field):
    return {each["label"]: each.get("description", "") for each in fields(form)[field]["options"]}


async def test_one_pick_attacks_with_all_that_can(table):
    await table.deal("gargoyle", "60 Darksteel Relic", heroes=2)
    await table.do("cast", card="Wall of Stone; Blood Artist; Grizzly Bears; 3 1/1 Soldiers", hero=1)
    await table.do("cast", card="Hill Giant", hero=2)
    await table.until("reveal")
    await table.until("heroes")
    await table.do("cast", card="Serra Angel", hero=1)
    library = (await table.state())["library"]

    form = await table.press("Attack")
    *_, (_, angel), (_, wall) = offered(form, "picked0").items()
    assert ("summoning sick" in angel, "unable to attack" in wall) == (True, True)
    await table.submit(form, **picked(form, "picked0", "Everyone's", "All of", "Grizzly Bears"))
    game = await table.state()
    assert game["library"] == library - (2 + 3 + 3)
    assert {card["name"] for card in game["hero_cards"] if card["tapped"]} == {"Grizzly Bears", "Soldier", "Hill Giant"}


async def test_the_attack_form_says_how_many_of_a_group_came_this_turn(table):
    await table.deal("gargoyle", "60 Darksteel Relic")
    await table.do("cast", card="1/1 Worm")
    await table.until("reveal")
    await table.until("heroes")
    await table.do("cast", card="1/1 Worm")
    options = offered(await table.press("Attack"), "picked0")
    assert "1 of 2 summoning sick" in options.get("2× Worm 1/1", ""), options


async def test_creatures_that_can_block_a_flier_are_offered_first(table):
    await table.deal("vampire", "1 Serra Angel; 40 Darksteel Relic")
    await table.do("cast", card="Hill Giant; 1/1 reach")
    await table.until("attack")
    form = await table.press("Block")
    spider, giant = offered(form, next(iter(fields(form)))).values()
    assert ("can't block" in spider, "can't block flying" in giant) == (False, True)


async def test_several_cards_are_not_named_again_as_they_enter(table):
    await table.deal("vampire", "40 Darksteel Relic")
    reply = await table.accept("cast", card="Hill Giant; Grizzly Bears; 3 1/1 Soldiers")
    assert "enter" not in words(reply)


async def test_one_pick_does_not_settle_an_order_for_two(table):
    await table.deal("gargoyle", "1 Barter in Blood; 40 Darksteel Relic", players="Ann, Bob")
    await table.do("cast", card="Hill Giant; Grizzly Bears; Savannah Lions")
    await table.until("question")
    stop = table.last
    assert "Pick them all at once" in words(await table.pick("Ann: sacrifice two", "Hill Giant", on=stop))
    assert len((await table.state())["hero_cards"]) == 3
    assert "named 1 of the 2 ordered" in words(await table.accept("next", lost="Hill Giant"))


async def test_a_saved_decks_commander_is_known_as_such(table):
    await table.deal("gargoyle", "40 Darksteel Relic")
    await table.accept("deck mine", file=("deck.txt", b"Commander\n1 Hill Giant\n\nDeck\n1 Loyal Apprentice"))
    await table.accept("cast", card="Hill Giant; Loyal Apprentice")
    library = (await table.state())["library"]
    assert "Does Ann's new Thopter attack too?" in words(await table.accept("damage", attackers="Loyal Apprentice"))
    await table.press("Yes")
    game = await table.state()
    assert (game["phase"], game["hero_cards"][-1]["name"], game["library"]) == ("heroes", "Thopter", library - 3)


@pytest.mark.parametrize("rules", ["classic", "vampire"])
async def test_a_gain_of_life_that_does_nothing_for_the_horde_says_so(table, rules):
    await table.deal(rules, "1 Serra Angel; 60 Darksteel Relic", heroes=4)
    await table.until("attack")
    said = words(await table.accept("cast", card="Swords to Plowshares", target="Serra Angel", hero=1))
    assert "gains 4 life" in said and ("4 life, which does nothing" in said) == (rules == "classic")


@pytest.mark.parametrize("outlasted", [True, False])
async def test_the_table_is_told_when_the_horde_scatters(table, outlasted):
    await table.deal("gargoyle", f'list = "1 Zombie Token"\nabilities = ["{LAST_CHARGE}"]')
    await table.until("heroes")
    await (table.until("over") if outlasted else table.do("cast", card="Wrath of God"))
    said = words(await table.send("show"))
    assert ("its last turn, and scatters" in said, "has nothing left" in said) == (outlasted, not outlasted)


async def test_another_legend_of_a_saved_deck_is_known_to_be_no_commander(table):
    await table.deal("gargoyle", "40 Darksteel Relic")
    deck = b"Commander\n1 Hill Giant\n\nDeck\n1 Bastion Protector\n1 Isamaru, Hound of Konda"
    await table.accept("deck mine", file=("deck.txt", deck))
    game = await table.do("cast", card="Bastion Protector; Isamaru")
    assert (game["phase"], game["hero_cards"][-1]["power"]) == ("heroes", 2)


async def test_picks_of_more_than_a_whole_group_attack_with_the_group(table):
    await table.deal("gargoyle", "60 Darksteel Relic")
    library = (await table.do("cast", card="3 1/1 Soldiers with haste"))["library"]
    form = await table.press("Attack")
    await table.submit(form, **picked(form, "picked0", "3× Soldier", "2× Soldier"))
    assert (await table.state())["library"] == library - 3


async def test_one_press_says_that_the_other_heroes_had_nothing_to_lose(table):
    await table.deal("gargoyle", "1 Innocent Blood; 40 Darksteel Relic", players="Ann, Bob, Cat")
    await table.do("cast", card="Hill Giant; Blood Artist", hero=1)
    life = (await table.until("question"))["life"]
    assert "answered: none" in words(await table.press("None"))
    game = await table.state()
    assert (game["life"], len(game["hero_cards"])) == (life, 2)


async def test_the_block_form_has_the_attackers_with_the_most_power(table):
    weak = "1 Llanowar Elves; 1 Typhoid Rats; 1 Grizzly Bears; 1 Walking Corpse"
    await table.deal("vampire", f"{weak}; 1 Hill Giant; 2 Goblin Piker; 40 Darksteel Relic")
    await table.do("move", which="top 7", zone="library", to="battlefield")
    await table.do("cast", card="Wall of Stone")
    await table.until("attack")
    first, second, *_ = (field["label"] for field in (await table.press("Block")).modal["components"])
    assert "2× Goblin Piker" in first and "Hill Giant" in second


async def test_a_heros_new_token_leads_a_long_account(table):
    await table.deal("vampire", "1 Hill Giant; 40 Darksteel Relic")
    await table.do("cast", card="Open the Graves; Blood Artist; Grizzly Bears; Savannah Lions")
    await table.until("attack")
    await table.do("block", blocks="Hill Giant by Savannah Lions")
    assert section(await table.accept("next"), "What happened").startswith("Open the Graves: Zombie is created")


async def test_a_limit_on_a_creature_is_told_as_a_plain_sentence(table):
    await table.deal("vampire", "1 Hill Giant; 40 Darksteel Relic")
    await table.until("heroes")
    assert "Hill Giant can't attack until" in words(await table.accept("modify", which="giant", change="can't attack"))


async def test_a_large_group_offers_one_blocker_for_each_attacker(table):
    await table.deal("vampire", "7 Zombie Token; 40 Darksteel Relic")
    await table.do("cast", card="12 1/3 Spiders")
    await table.until("attack")
    form = await table.press("Block")
    await table.submit(form, **picked(form, next(iter(fields(form))), "7× Spider"))
    assert (await table.state())["incoming"] == 0


async def test_a_change_to_many_of_several_heroes_permanents_is_one_line(table):
    await table.deal("vampire", "40 Darksteel Relic", heroes=3)
    for hero in (1, 2, 3):
        await table.do("cast", card="Hill Giant; Grizzly Bears", hero=hero)
    told = section(await table.accept("cast", card="Toxic Deluge", x=1, hero=1), "The bot did")
    assert told.endswith("\n6 of the heroes' creatures get -1/-1 until end of turn.")


async def test_like_creatures_that_gang_up_are_counted(table):
    await table.deal("vampire", "1 Hill Giant; 40 Darksteel Relic")
    await table.do("cast", card="9 1/3 Spiders")
    await table.until("attack")
    form = await table.press("Block")
    told = words(await table.submit(form, **picked(form, next(iter(fields(form))), "9× Spider")))
    assert told.count("by Spider ×9") == 2


async def test_a_question_that_will_come_again_says_so(table):
    await table.deal("vampire", "1 Butcher of Malakir; 1 Hill Giant; 1 Walking Corpse; 40 Darksteel Relic")
    await table.do("move", which="top 3", zone="library", to="battlefield")
    await table.do("cast", card="Doomed Traveler")
    assert "It has 2 more triggers to come." in words(await table.accept("destroy", which="giant, corpse, butcher"))


async def test_a_question_about_several_triggers_does_not_count_them_as_still_to_come(table):
    await table.deal("gargoyle", "1 Hill Giant; 40 Darksteel Relic")
    await table.do("move", which="top 1", zone="library", to="battlefield")
    await table.do("cast", card="Grenzo, Havoc Raiser; 3 1/1 Soldiers")
    told = words(await table.accept("damage", attackers="3 soldiers"))
    assert "How many times, of 3" in told and "to come" not in told


async def test_creatures_of_one_name_in_two_groups_change_in_one_line(table):
    await table.deal("gargoyle", "40 Darksteel Relic")
    await table.do("cast", card="Hill Giant; Grizzly Bears; Savannah Lions; Goblin Piker; 2 1/1 Soldiers")
    await table.do("damage", attackers="1 soldier")
    told = section(await table.accept("cast", card="Charge"), "The bot did")
    assert told == "Ann's 6 creatures get +1/+1 until end of turn."


async def test_a_large_attack_is_counted_for_each_hero(table):
    await seated(table)
    await table.until("heroes")
    form = await table.press("Attack")
    told = words(await table.submit(form, **picked(form, "picked0", "Everyone's")))
    assert "Ann attacked with 2 creatures of Ann's, 2 creatures of Bob's, 3 creatures of Cat's and 2 creatures" in told


async def test_a_block_names_the_text_that_its_forecast_leaves_out(table):
    await table.deal("vampire", "1 Hill Giant; 40 Darksteel Relic")
    await table.do("cast", card="Mistmeadow Skulk; Grizzly Bears")
    await table.until("attack")
    form = await table.press("Block")
    reply = await table.submit(form, **picked(form, next(iter(fields(form))), "Skulk"))
    assert section(reply, "✋ Not counted") == "Mistmeadow Skulk: protection from mana value 3 or greater"
    assert "Not counted" not in words(await table.accept("undo"))


async def test_an_attacker_that_nobody_can_block_leaves_its_place_in_the_form(table):
    horde = "1 Serra Angel; 1 Hill Giant; 1 Grizzly Bears; 1 Savannah Lions; 1 Goblin Piker; 40 Darksteel Relic"
    await table.deal("gargoyle", horde)
    await table.do("move", which="top 5", zone="library", to="battlefield")
    await table.do("cast", card="Wall of Stone")
    await table.until("attack")
    offered = " ".join(field["label"] for field in (await table.press("Block")).modal["components"])
    assert "Serra Angel" not in offered and "Goblin Piker" in offered and "Savannah Lions" in offered
