"""How a stop reads."""

import pytest

from bot.interaction.controls import long_option
from bot.render.views.story.events import story as account
from bot.storage.table import Party, Seat
from engine.events import LifeChanged, Remark
from tests.bot.harness import section, words

REST = "40 Zombie Token"


async def test_events_are_told_in_their_order_a_turn_at_a_time(table):
    await table.deal("gargoyle", f"1 Black Cat; 1 Walking Corpse; 1 Zombie Goliath; {REST}", heroes=4)
    await table.do("move", which="Nekusar", zone="command", to="battlefield")
    await table.until("attack")
    await table.do("block", blocks="black cat by 5/1; walking corpse by 5/1; zombie goliath by 5/1")
    story = section(await table.accept("next"), "What happened")
    places = [
        story.index(text)
        for text in ("5/1 takes 1 damage and dies", "combat damage", "Cat die.", "heroes' turn:", "Nekusar, the")
    ]
    assert places == sorted(places)
    assert "takes 5 damage" not in story


async def test_a_forecast_explains_life_that_is_not_combat_damage(table):
    await table.deal("gargoyle", REST, heroes=2, life=50)
    await table.do("cast", card="Blood Artist")
    await table.until("attack")
    text = words(await table.accept("block", blocks="zombie by 2/2"))
    assert "2 damage · life 50 → 50" in text
    assert "the heroes gain 2 life" in text


@pytest.mark.usefixtures("catalogue")
async def test_a_cast_that_waits_for_an_answer_is_not_told_as_done(table):
    await table.deal("gargoyle", REST)
    await table.do("cast", card="Blood Artist")
    await table.until("heroes")
    assert "Nothing to the Horde's side" not in words(await table.accept("cast", card="Wrath of God"))
    assert "Zombie is destroyed" in section(await table.accept("next"), "The bot did")


KINDS = ("Black Cat", "Death Baron", "Walking Corpse")


async def test_an_ability_that_hits_each_hero_is_not_told_as_several_cards(table):
    await table.deal("gargoyle", "60 Zombie Token", heroes=4)
    await table.accept("move", which="Nekusar", zone="command", to="battlefield")
    told = words(await table.accept("report", event="drawn", count=8))
    assert "Nekusar, the Mindrazer: the heroes lose 8 life." in told


@pytest.mark.parametrize(("change", "line"), [("tap", "6 creatures are tapped."), ("+1/+1", "6 creatures get +1/+1")])
async def test_a_change_to_many_kinds_is_one_line_of_news_and_whole_in_the_log(table, change, line):
    await table.deal("gargoyle", "; ".join(f"2 {name}" for name in KINDS) + "; 60 Zombie Token", heroes=2)
    await table.accept("move", which="top 6", zone="library", to="battlefield")
    news = section(await table.accept("modify", which="all creatures", change=change), "What happened")
    assert news.startswith(line) and "\n" not in news
    log = words(await table.accept("show", what="log")).partition("moved")[0]
    assert all(name in log for name in KINDS)


async def test_creatures_that_are_changed_twice_are_not_counted_twice(table):
    text = "When this creature enters, creatures you control get +1/+0 until end of turn.\n" * 2
    card = f'[[card]]\nname = "Drummer"\ntype = "Creature — Zombie"\nsize = "1/1"\ntext = """{text}"""'
    await table.deal("gargoyle", 'list = """1 Drummer\n' + "\n".join(f"1 {n}" for n in KINDS) + f'"""\n{card}')
    await table.accept("move", which=", ".join(KINDS), zone="library", to="battlefield")
    told = words(await table.accept("move", which="Drummer", zone="library", to="battlefield"))
    assert "+1/+0" in told and "8 creatures" not in told


async def test_real_cards_that_touch_many_are_told_briefly(catalogue, table):
    cards = "; ".join(f"2 {name}" for name in KINDS)
    await table.deal("gargoyle", f"1 Lightning Reaver; {cards}; {REST}", heroes=4, life=500)
    await table.accept("move", which="top 7", zone="library", to="battlefield")
    await table.accept("modify", which="reaver", change="charge counter", until="forever")
    news = section(await table.accept("cast", card="Sleep"), "The bot did").splitlines()
    assert news == ["7 creatures are tapped.", "7 creatures become unable to untap next turn."]
    await table.until("heroes")
    log = words(await table.accept("show", what="log"))
    assert "Lightning Reaver: the heroes lose 4 life." in log


async def test_the_ending_counts_as_slain_what_it_credits_as_kills(table):
    await table.deal("gargoyle", REST, heroes=2)
    await table.until("attack")
    await table.do("exile", which="zombie")
    await table.do("destroy", which="zombie")
    text = words(await table.accept("end", how="concede"))
    assert "2 creatures slain" in text and "2 kills" in text


def test_a_long_option_runs_on_between_two_words():
    text = "Target creature gains indestructible. " * 3 + "Untap it."
    shown = long_option(text, 1)
    assert f"{shown.label} {shown.description}" == text
    assert long_option("Equip {1}", 1).description is None


def test_a_long_account_does_not_say_its_one_change_of_life_twice():
    party, paid = Party((Seat(),)), LifeChanged("heroes", -2)
    rest = [Remark(f"Line {n}.") for n in range(12)]
    assert account([paid, *rest], party)[:2] == ("The heroes lose 2 life.", "Line 0.")
    assert account([*rest, paid], party)[0] == "In all, the heroes lose 2 life."


async def test_text_in_force_calls_a_hero_by_name(table):
    text = "At the beginning of your end step, you get an experience counter."
    card = f'[[card]]\nname = "Tutor"\ntype = "Creature — Zombie"\nsize = "1/1"\ntext = "{text}"'
    await table.deal("gargoyle", f'list = """1 Tutor\n{REST}"""\n{card}')
    await table.accept("move", which="Tutor", zone="library", to="heroes")
    await table.accept("next")
    in_force = words(await table.accept("show", what="all")).partition("In force")[2]
    assert "Ann's experience counters: 1" in in_force and "in seat" not in in_force


async def test_the_main_button_says_none_if_any_number_may_be_sacrificed(table):
    text = "Devour 2"
    card = f'[[card]]\nname = "Tempter"\ntype = "Creature — Zombie"\nsize = "1/1"\ntext = "{text}"'
    await table.deal("gargoyle", f'list = """1 Tempter\n{REST}"""\n{card}')
    await table.do("cast", card="2/2")
    await table.accept("move", which="Tempter", zone="library", to="heroes")
    await table.press("None")
    assert [card["power"] for card in (await table.state())["hero_cards"]] == [2, 1]


async def test_only_the_last_of_a_running_total_is_news(table):
    text = "When this creature enters, you get {E}{E}.\n" * 2
    card = f'[[card]]\nname = "Dynamo"\ntype = "Creature — Zombie"\nsize = "1/1"\ntext = """{text}"""'
    await table.deal("gargoyle", f'list = """1 Dynamo\n{REST}"""\n{card}')
    told = words(await table.accept("move", which="Dynamo", zone="library", to="battlefield"))
    assert "energy: 4" in told and "energy: 2" not in told


async def test_a_wave_of_like_tokens_is_one_line(table):
    await table.deal("hordemagic", f"12 Zombie Token; 1 Grave Titan; {REST}")
    waiting = section(await table.accept("next"), "To resolve")
    assert "`1–12` **Zombie ×12**" in waiting and "`13` **Grave Titan**" in waiting


@pytest.mark.usefixtures("catalogue")
async def test_a_change_to_several_of_a_heros_creatures_is_one_line(table):
    await table.deal("gargoyle", REST)
    await table.accept("cast", card="Hill Giant; Grizzly Bears; Savannah Lions; Wall of Stone")
    assert section(await table.accept("cast", card="Pyroclasm"), "The bot did").splitlines() == [
        "Ann's Hill Giant and Wall of Stone take 2 damage each.",
        "Ann's Grizzly Bears and Savannah Lions take 2 damage each and die.",
    ]
    told = words(await table.accept("cast", card="Overrun"))
    assert "Ann's Hill Giant and Wall of Stone get +3/+3" in told
    assert "all creatures you control get +3/+3" in told


@pytest.mark.usefixtures("catalogue")
async def test_a_step_by_hand_that_triggers_as_its_card_enters_is_told_once(table):
    await table.deal("gargoyle", REST)
    assert section(await table.accept("cast", card="Eye of Doom"), "By hand").count("twice") == 0


@pytest.mark.usefixtures("catalogue")
async def test_orders_that_are_added_up_are_not_given_again_in_part(table):
    await table.deal("gargoyle", REST)
    await table.accept("cast", card="Stroke of Genius", x=2)
    await table.accept("cast", card="Prosperity", x=3)
    told = words(await table.accept("show"))
    assert "draw five cards" in told and "draw three cards" not in told


@pytest.mark.usefixtures("catalogue")
async def test_a_reveal_in_the_heroes_turn_does_not_repeat_earlier_orders(table):
    await table.deal("hordemagic", REST)
    await table.accept("cast", card="Stroke of Genius", x=2)
    orders = section(await table.accept("cast", card="Prosperity", x=3), "To do")
    assert (orders.count("draw"), "draw three cards" in orders) == (1, True)


@pytest.mark.usefixtures("catalogue")
async def test_an_attack_that_is_lethal_by_poison_shows_the_limit(table):
    await table.deal("vampire", f"1 Glistener Elf; {REST}")
    await table.do("life", change="+9", who="poison")
    await table.until("reveal")
    assert "Lethal: 0 damage · life 40 → 40 · poison 9 → 10/10" in words(await table.accept("next"))
