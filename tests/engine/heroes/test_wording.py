"""What the words on a hero's card refer to, and which text is their own business or is left by hand."""

import pytest
from msgspec.structs import replace

from engine import events, oracle, view
from engine.events import Remark
from engine.model.abilities import THAT
from engine.oracle.drafts.trees import occurs
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    KILL,
    KIN,
    MAKE_A_BEAR,
    at_forty_life,
    cast,
    dealt,
    facing,
    facing_a_giant,
    flipping,
    next_turn,
    offered,
    play,
    powers,
    questions,
    relic,
    settle,
    settled,
    sizes,
    sizes_of,
    told,
    use,
)
from tests.engine.table import GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery


def test_an_order_names_a_counter_of_any_kind():
    table = cast(facing_a_giant(), sorcery("Sap", "Remove a counter from a creature you control."))
    assert table.todo == [(1, "remove a counter from a creature with a counter")]


def test_a_report_says_where_a_spell_comes_from_after_the_noun():
    table = facing_a_giant().cast(relic("Whenever you cast a spell from your graveyard, you gain 1 life."))
    assert [watch.label for watch in view.watches(table.game)] == ["spell from a graveyard cast"]


def test_times_repeats_only_the_clause_that_it_follows():
    table = settled(at_forty_life().cast(sorcery("Study", "You gain 2 life, then investigate three times.")))
    assert table.life == 42


def test_two_whole_descriptions_share_no_word():
    text = "Whenever an enchanted creature or enchantment creature you control attacks, you gain 1 life."
    table = (
        at_forty_life().cast(card("Nymph", "Enchantment Creature — Nymph", "1/1", text)).cast(creature("Cub", "1/1"))
    )
    assert settled(table.do(say.attack("Nymph; Cub"))).life == 41


def test_a_name_inside_another_cards_name_is_left_alone():
    text = "When Orla enters, create a 1/1 red Dog creature token named Hound of Orla."
    table = settled(at_forty_life().cast(card("Orla, the Smith", "Legendary Creature — Dwarf", "1/1", text)))
    assert "Hound of Orla" in table.declared


def test_a_heros_draws_count_as_drawn_this_way():
    table = settled(
        at_forty_life().cast(sorcery("Dig", "Draw three cards. You gain 1 life for each card drawn this way."))
    )
    assert table.life == 43


def test_doubling_no_experience_is_not_remarked():
    table = facing().cast(sorcery("Amplify", "Double the number of each kind of counter you have."))
    assert not table.happened(Remark)


def test_one_manifested_card_is_one_creature():
    table = cast(facing(), sorcery("Shift", "Manifest the top card of your library."))
    assert told(table) == ["put the top card of your library onto the battlefield face down, as a 2/2 creature"]


def test_a_size_counts_the_chosen_players_cards():
    text = (
        "As this creature enters, choose a player.\n"
        "This creature's power and toughness are each equal to the number of cards in the chosen player's graveyard."
    )
    table = settled(at_forty_life().mill(5).cast(creature("Lurker", "*/*", text)))
    assert sizes(table)["Lurker"] == (5, 5)


@pytest.mark.parametrize(
    "text",
    [
        "Activated abilities of Elves you control cost {2} less to activate.",
        "Equipment you control have equip {0}.",
        "Creature cards in your graveyard have dredge 1.",
        "Whenever you tap an Elf for mana, add one mana of any type that permanent produced.",
        "{T}: Choose a color. Add one mana of that color for each Elf you control.",
        "{T}: Search your library for a card named Odd Thing, reveal it, put it into your hand, then shuffle.",
        "{T}: Put a card you own from outside the game into your hand.",
        "{T}: Exile target instant card from your graveyard. Copy it. You may cast the copy.",
    ],
)
def test_a_heros_own_business_is_auto_and_draws_no_order(text):
    assert oracle.read(relic(text), hero=True).support == "auto"
    table = facing(ZOMBIE, life=100).cast(relic(text))
    assert not questions(table)
    assert not table.todo


@pytest.mark.parametrize(
    "text",
    [
        "Spells you cast cost {1} less to cast and can't be the target of anything odd.",
        "Activated abilities of creatures your opponents control cost {2} less to activate.",
        "Creature cards in your graveyard have encore {2}.",
        "{T}: Search your library for a card named Odd Thing and merge it with target creature.",
        "{T}: Exile target instant card from an opponent's graveyard. Copy it. You may cast the copy.",
        f"At the beginning of your upkeep, if this card is the oddest card in your graveyard, {MAKE_A_BEAR}.",
        "Whenever a creature you control explores, it deals 1 damage to each opponent.",
        "At the beginning of your upkeep, manifest the top card of target opponent's library.",
    ],
)
def test_like_words_that_do_more_are_left_by_hand(text):
    assert oracle.read(relic(text), hero=True).by_hand


def test_counters_are_kept_from_a_dead_creature_and_moved_on():
    text = (
        "Whenever a creature you control dies, if it had counters on it, put those counters on this artifact.\n"
        "{1}: Move all counters from this artifact onto target creature."
    )
    grown = creature("Grown", "1/1", "This creature enters with two +1/+1 counters on it.")
    table = facing(ZOMBIE, life=100).cast(relic(text)).cast(KIN).cast(grown).cast(KILL, "Grown")
    settle(table)
    settle(use(table, "Relic", 0, "Kin"))
    settle(use(table, "Relic", 0, "Kin"))
    assert dealt(table, "Kin") == 5


def test_no_counter_is_moved_from_a_creature_without_one():
    text = "{1}: Move a +1/+1 counter from target creature you control onto this creature."
    table = facing(ZOMBIE, life=100).cast(KIN).cast(creature("Taker", "1/1", text))
    settle(use(table, "Taker", 0, "Kin"))
    assert dealt(table, "Taker") == 1


@pytest.mark.parametrize(
    "text",
    [
        "As an additional cost to cast this spell, you may remove any number of +1/+1 counters from among creatures "
        "you control. This spell costs {2} less to cast for each counter removed this way.",
        "Whenever one or more creatures that are enchanted by an Aura you control attack, you gain 1 life.",
        "Max speed — If a source you control would deal damage to an opponent, it deals that much damage plus 1 "
        "instead.",
        "{1}: Exile the top card of your library. You may play that card this turn. When you play a card this way, "
        "you gain 2 life.",
    ],
)
def test_what_the_bot_would_miss_is_left_by_hand(text):
    assert oracle.read(relic(text), hero=True).by_hand


@pytest.mark.parametrize("hero", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "Whenever equipped creature attacks, draw a card. You lose life equal to that card's mana value.",
        "Whenever equipped creature attacks, draw a card and reveal it.",
    ],
)
def test_a_drawn_card_is_not_taken_for_the_attacker(text, hero):
    blade = card("Blade", "Artifact — Equipment", text=text)
    assert not occurs(THAT, oracle.read(blade, hero=hero).abilities)


def test_that_card_is_the_revealed_one_and_not_the_creature_being_changed():
    warp = sorcery(
        "Warp",
        "Choose target creature. Target opponent reveals the top card of their library. "
        "That creature gets +X/-X until end of turn, where X is that card's mana value.",
    )
    table = Table("gargoyle", GIANT, creature("Ogre", "3/3", value=3), REST, fronts=False).put("top 1")
    table.cast(warp, "Zombie Giant")
    assert [(each.power, each.toughness) for each in table.tiles("Zombie Giant")] == [(8, 2)]


def test_the_steps_after_a_worked_out_number_are_ordered_too():
    text = "When this creature enters, you may draw cards equal to its power. If you do, discard two cards."
    assert told(flipping(heroes=2).cast(creature("Sage", "3/1", text))) == ["draw three cards", "discard two cards"]
    assert told(flipping(heroes=2).cast(creature("Elf", "3/2", "Cascade", value=4)))[1:] == ["go on as Elf says"]


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Destroy all artifacts and enchantments.", "destroy all artifacts and enchantments"),
        ("Each player sacrifices an artifact or enchantment.", "sacrifice an artifact or enchantment"),
        (
            "Creatures you control become Angels in addition to their other types until end of turn.",
            "all creatures you control become Angel as well until end of turn",
        ),
    ],
)
def test_an_order_keeps_the_sense_of_its_card(text, order):
    assert told(facing_a_giant().cast(sorcery("Decree", text))) == [order]


@pytest.mark.parametrize(("hand", "by_hand"), [("your hand", True), ("its owner's hand", False)])
def test_taking_anyones_permanent_into_ones_own_hand_is_left_by_hand(hand, by_hand):
    theft = sorcery("Theft", f"Put target nonland permanent into {hand}.")
    assert bool(oracle.read(theft, hero=True).by_hand) == by_hand


def test_several_extra_turns_are_told_as_several():
    table = facing().cast(sorcery("Stretch", "Take two extra turns after this one."))
    assert table.happened(events.Remark)[-1].text == "That makes 2 in a row."


def test_an_order_names_a_keyword_once():
    text = (
        "Whenever a creature you control enters, creatures you control get +1/+1 and gain vigilance until end of turn."
    )
    table = cast(facing(ZOMBIE), relic(text))
    cast(table, sorcery("Muster", "Create two 1/1 white Human creature tokens."))
    assert [order.count("vigilance") for order in told(table)] == [1]


def test_an_order_for_lands_gives_the_power_that_x_stands_for():
    text = "When this creature dies, search your library for up to X basic land cards, where X is this creature's "
    table = cast(
        facing(ZOMBIE), creature("Sprout", "3/3", f"{text}power, put them onto the battlefield, then shuffle.")
    )
    assert "up to 3 basic land cards, put" in told(settled(table.destroy("Sprout")))[0]


def test_an_order_does_not_spell_out_a_token_that_everyone_knows():
    table = cast(facing_a_giant(), relic("Whenever a creature an opponent controls dies, create a Blood token."))
    assert told(table.destroy("Giant")) == ["create a Blood token"]


def test_the_x_of_cycling_sizes_a_token():
    shark = enchantment("Storm", "Cycling {X}{U}\nWhen you cycle this card, create an X/X blue Shark creature token.")
    table = play(at_forty_life(), say.cast(oracle.read(shark, hero=True), x=3), "cycle")
    assert sizes(table) == {"Shark": (3, 3)}


@pytest.mark.parametrize(("attackers", "lost"), [(1, 0), (2, 3)])
@pytest.mark.parametrize("whom", ["you ", ""])
def test_the_horde_attacks_with_so_many(whom, attackers, lost):
    text = f"Whenever an opponent attacks {whom}with two or more creatures, that player loses 3 life."
    table = cast(at_forty_life((attackers, ZOMBIE)), enchantment("Watch", text))
    before = len(table.game.zones.library)
    next_turn(table)
    assert before - len(table.game.zones.library) == 1 + lost


def test_a_heros_creature_that_was_seen_to_attack_needs_no_question():
    text = "At the beginning of your end step, if this creature attacked this turn, put a +1/+1 counter on it."
    table = cast(at_forty_life(), creature("Rider", "2/2", f"Haste\n{text}"))
    dealt(table, "Rider")
    assert not settle(table.next())
    assert powers(table) == {"Rider": 3}


def test_a_static_ability_sees_that_its_creature_has_attacked():
    table = cast(at_forty_life(), creature("Rider", "2/2", "Haste\nRider gets +1/+1 as long as it attacked this turn."))
    assert (powers(table), dealt(table, "Rider")) == ({"Rider": 2}, 3)


def test_a_returned_card_is_exiled_in_place_of_dying():
    text = (
        "Return target creature card from your graveyard to the battlefield. If it would leave the battlefield, "
        "exile it instead of putting it anywhere else."
    )
    table = cast(at_forty_life(), enchantment("Wake", "Whenever a creature dies, you gain 1 life."))
    cast(cast(table, sorcery("Whip", text)), BEAR, "Yes")
    settled(table.cast(sorcery("Kill", "Destroy target creature."), "Bear"))
    assert (sizes_of(table, "Bear"), table.life) == ([], 40)


@pytest.mark.parametrize(("answer", "size"), [(1, (3, 3)), (0, (2, 2))])
def test_a_returned_card_of_the_right_kind_gets_a_counter(answer, size):
    text = (
        "Return target creature card from your graveyard to the battlefield. If a Bear enters this way, it enters "
        "with an additional +1/+1 counter on it."
    )
    table = cast(at_forty_life(), sorcery("Call", text), answer)
    assert sizes_of(cast(table, BEAR, *["Yes"] * answer), "Bear") == [size]


def test_the_horde_rolls_for_a_villainous_choice():
    plot = sorcery("Plot", "Each opponent faces a villainous choice — They lose 2 life, or you gain 5 life.")
    table, seen = at_forty_life(), set()
    for _ in range(12):
        before = len(table.game.zones.library), table.life
        cast(table, plot)
        seen.add((before[0] - len(table.game.zones.library), table.life - before[1]))
    assert seen == {(2, 0), (0, 5)}


@pytest.mark.parametrize(("toughness", "excess"), [(1, 3), (6, 0)])
def test_a_hero_is_offered_the_excess_damage(toughness, excess):
    text = "Spill deals 4 damage to target creature. You gain life equal to the excess damage dealt this way."
    table = at_forty_life(creature("Ant", f"1/{toughness}"))
    assert settled(table.cast(sorcery("Spill", text), "Ant")).life == 40 + excess


def test_a_spell_that_is_given_replicate_is_copied():
    text = "Each instant and sorcery spell you cast has replicate. The replicate cost is equal to its mana cost."
    assert cast(cast(at_forty_life(), enchantment("Echo", text)), sorcery("Heal", "You gain 1 life."), 2).life == 43


@pytest.mark.parametrize(
    "text",
    [
        "Counter target spell. At the beginning of your next main phase, add {C}{C}.",
        "Exile the top card of your library. You may play it until you exile another card with this card.",
        "Exile target opponent's graveyard. You may cast spells from among those cards this turn.",
    ],
)
def test_what_a_hero_may_add_or_cast_later_is_read(text):
    assert oracle.read(sorcery("Later", text), hero=True).support == "auto"


def test_a_sieges_menu_names_its_sides():
    text = (
        "As this enchantment enters, choose Khans or Dragons.\n"
        "• Khans — At the beginning of your upkeep, you gain 1 life.\n"
        "• Dragons — Creatures you control get +1/+0."
    )
    assert offered(facing(ZOMBIE), enchantment("Siege", text)) == ["Khans", "Dragons"]


def test_an_order_says_that_a_returned_card_is_exiled_if_it_leaves():
    text = (
        "Return target creature card from your graveyard to the battlefield. "
        "If it would leave the battlefield, exile it instead of putting it anywhere else."
    )
    orders = told(settled(facing(ZOMBIE).cast(sorcery("Lash", text))))
    assert orders[-1].endswith(" is exiled if it leaves the battlefield")


def test_excess_damage_to_a_planeswalker_is_what_goes_beyond_its_loyalty():
    walker = replace(card("Walker", "Planeswalker"), loyalty="3")
    text = "Whenever a creature or planeswalker an opponent controls is dealt excess damage, you gain 10 life."
    spill = "Spill deals 5 damage to any target. You gain life equal to the excess damage dealt this way."
    table = at_forty_life(walker).cast(enchantment("Glee", text))
    assert settled(table.cast(sorcery("Spill", spill), "Walker")).life == 40 + 2 + 10


def test_the_excess_damage_that_is_offered_allows_for_deathtouch():
    text = (
        "Deathtouch\nWhen Asp enters, it deals 4 damage to target creature. "
        "You gain life equal to the excess damage dealt this way."
    )
    assert settled(at_forty_life(GIANT).cast(creature("Asp", "1/1", text), "Giant")).life == 40 + 3


def test_that_many_after_excess_damage_is_the_excess():
    text = (
        "Blast deals 7 damage to any target. "
        "If excess damage was dealt to a permanent this way, you gain that much life."
    )
    assert settled(at_forty_life(GIANT).cast(sorcery("Blast", text), "Giant")).life == 40 + 2


def test_a_count_of_what_was_exiled_outlasts_the_token_that_it_is_for():
    text = "Exile all creatures. Incubate X, where X is the number of creatures exiled this way."
    table = cast(at_forty_life((3, GIANT)), sorcery("Dusk", text), 2)
    assert "five +1/+1 counters" in table.todo[-1][1]


def test_a_count_of_what_was_destroyed_outlasts_a_later_choice():
    text = (
        "Destroy all Zombies your opponents control. Choose a creature you control. "
        "Put a +1/+1 counter on it for each creature destroyed this way."
    )
    table = settled(at_forty_life((3, GIANT)).cast(BEAR))
    assert powers(cast(table, sorcery("Reap", text), "Bear")) == {"Bear": 2 + 3}


def test_a_sentence_that_says_what_x_is_gives_the_number():
    text = "{T}: Choose one. X is the number of spells you've cast this turn.\n• You gain X life.\n• Scry X."
    table = at_forty_life().cast(KIN).cast(relic(text))
    assert play(table, say.activate(view.hero_cards(table.game)[-1].serial, 0), "gain").life == 42


@pytest.mark.parametrize("words", ["is the number of", "can't be greater than the amount of"])
def test_a_sentence_about_x_with_unknown_words_is_not_passed_over(words):
    text = f"You gain X life. X {words} wishes that came true."
    assert oracle.read(sorcery("Wish", text, cost="{X}"), hero=True).by_hand


def test_a_limit_on_x_is_left_to_a_hero_but_not_to_the_hordes_die():
    wish = sorcery("Wish", "You gain X life. X can't be greater than the number of lands you control.", cost="{X}")
    assert cast(at_forty_life(), wish, 3).life == 43
    assert oracle.read(wish).by_hand


@pytest.mark.parametrize(
    ("host", "answers", "made"), [("", (), "Insect"), ("Bear", (0,), "Insect"), ("Bear", (1,), "Bear")]
)
def test_if_no_token_was_created_covers_every_reason_why_not(host, answers, made):
    text = (
        "Whenever you gain life, you may pay {1} if this permanent is attached to a creature you control. If you do, "
        "create a token that's a copy of that creature. If you didn't create a token this way, create a 1/1 green "
        "Insect creature token.\nEquip {1}"
    )
    table = cast(cast(facing(), BEAR), card("Charm", "Artifact — Equipment", text=text))
    if host:
        settle(use(table, "Charm", target=host))
    cast(table, sorcery("Heal", "You gain 1 life."), *answers)
    assert sorted(table.declared) == sorted(["Bear", "Charm", made])


def test_an_x_with_a_limit_is_asked_for_and_kept_to_it():
    text = (
        "Whenever you gain life, you may pay {X}, where X is less than or equal to the amount of life you gained. "
        "If you do, create X 1/1 white Soldier creature tokens."
    )
    table = cast(facing(), relic(text)).cast(sorcery("Heal", "You gain 3 life."))
    asked, _ = settle(table, 9)
    assert (asked.text, asked.default) == ("What is X for Relic?", 3)
    assert [each.count for each in view.hero_cards(table.game) if each.card.name == "Soldier"] == [3]
