"""Fine points of Magic's rules, each on a made-up card."""

import pytest

from decks.deck import Deck, Entry, prepare
from engine import actions as do
from engine import oracle, view
from engine.core.context import Context
from engine.game import new_game
from engine.queries import layers
from tests.engine import say
from tests.engine.heroes.helpers import settle
from tests.engine.table import CORPSE, GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery


def board(*cards, rules="gargoyle", **options):
    rocks = (40, card("Rock", "Artifact"))
    return Table(rules, *cards, rocks, life=40, life_per_hero=0, **options).put(f"top {len(cards)}")


def test_a_size_adds_up_all_the_cards_that_were_exiled():
    text = (
        "As this creature enters, exile any number of creature cards from your graveyard.\n"
        "Patchwork's power is equal to the total power of the exiled cards and its toughness is equal to their total "
        "toughness."
    )
    table = Table("gargoyle", CORPSE, GIANT, creature("Patchwork", "*/*", text), REST).mill(2).put("top 1")
    assert table.sizes("Patchwork") == {(7, 7): 1}


@pytest.mark.parametrize(("each", "counters"), [(1, ()), (2, (("quest", 1),))])
def test_an_opponent_must_lose_the_life_alone(each, counters):
    quest = (
        "At the beginning of each end step, if an opponent lost 2 or more life this turn, put a quest counter "
        "on this enchantment."
    )
    ghoul = creature("Ghoul", "1/1", f"When this creature dies, each opponent loses {each} life.")
    table = board(enchantment("Quest", quest), ghoul, heroes=3).destroy("ghoul").next()
    assert table.tiles("Quest")[0].counters == counters


def test_a_made_token_is_no_card():
    void = enchantment("Void", "If a card would be put into an opponent's graveyard from anywhere, exile it instead.")
    table = board("Blood Artist", CORPSE).do(say.make("token", 1, "1/1 black Rat")).cast(void)
    assert (table.destroy("corpse").life, table.destroy("rat").life) == (40, 39)


def test_the_horde_asks_whether_it_did_something_to_unseen_cards():
    text = (
        "When this creature enters, exile up to one target creature card from an opponent's graveyard. If you "
        "do, draw a card."
    )
    table = board(creature("Eater", "1/1", text))
    assert (table.game.phase, table.next(0).zone("hand")) == ("question", [])


def test_hexproof_from_a_colour_stops_only_that_colour():
    table = board(creature("Knight", "2/2", "Hexproof from white"), ZOMBIE)
    table.refuse(
        say.cast(oracle.read(sorcery("Smite", "Destroy target creature.", colors="white"), hero=True), "knight")
    )
    assert table.cast(sorcery("Murder", "Destroy target creature."), "knight").number("Knight") == 0


def test_damage_to_a_planeswalker_sets_off_triggers():
    text = "Whenever this creature deals damage to a planeswalker, destroy that planeswalker."
    assert board(creature("Slayer", "1/1", text)).do(do.Walker("Jace", 9)).until("heroes").declared == []


def test_what_stops_triggers_on_dying_stops_those_on_leaving_that_way():
    watcher = creature(
        "Watcher", "1/1", "Whenever another creature leaves the battlefield, each opponent loses 1 life."
    )
    hush = enchantment("Hush", "Creatures entering or dying don't cause abilities to trigger.")
    table = board(watcher, ZOMBIE, CORPSE).cast(hush)
    assert (table.destroy("corpse").life, table.exile("zombie").life) == (40, 39)


def test_combat_damage_from_two_blockers_is_prevented_as_one_event():
    text = (
        "This creature enters with three +1/+1 counters on it.\n"
        "If this creature would be dealt damage, prevent that damage and remove a +1/+1 counter from it."
    )
    table = board(creature("Phantom", "0/0", text)).until("attack").block("phantom by 1/5 + 1/5")
    assert table.until("heroes").sizes("Phantom") == {(2, 2): 1}


def test_echo_leaves_no_counter_and_is_paid_once():
    table = board(creature("Echoer", "1/1", "Echo {1}")).until("heroes").until("heroes")
    assert [tile.counters for tile in table.tiles("Echoer")] == [()]


def test_eminence_works_from_the_command_zone():
    text = (
        "Whenever you cast another Zombie spell, if King is in the command zone or on the battlefield, each "
        "opponent loses 1 life."
    )
    ready = prepare(
        Deck("test", (Entry(*REST),), "gargoyle", lords=(creature("King", "4/4", text),)), settings={"setup": 1}
    )
    table = Table("gargoyle", REST)
    table.game, _ = new_game(ready.library, ready.rules, 1, 1, lords=ready.lords)
    assert (table.until("attack").life, table.zone("command")) == (29, ["King"])


def test_a_creature_with_no_abilities_has_no_replacement_either():
    text = (
        "If Titan would be put into a graveyard from anywhere, reveal Titan and shuffle it into its owner's "
        "library instead."
    )
    titan = creature("Titan", "9/9", text)
    assert board(titan).destroy("titan").zone("graveyard") == []
    assert board(titan).do(say.modify("titan", "no abilities")).destroy("titan").zone("graveyard") == ["Titan"]


def test_an_unknown_keyword_leaves_its_neighbours_working():
    table = board(creature("Horror", "9/9", "Flying, frobnication 2, annihilator 1"), by_hand=True).until("attack")
    (tile,) = table.tiles("Horror")
    assert ("flying" in tile.keywords, tile.card.by_hand) == (True, ("frobnication 2",))
    assert table.todo == [(1, "sacrifice a permanent")]


def test_only_a_card_that_was_flipped_or_in_hand_was_cast_from_hand():
    text = "When this creature enters, if you didn't cast it from your hand, each opponent gains 5 life."
    proud = creature("Proud", "1/1", text)
    assert (Table("gargoyle", proud, REST, life=40, life_per_hero=0).until("attack").life, board(proud).life) == (
        40,
        45,
    )


def test_each_ability_gives_one_extra_combat_a_turn():
    text = (
        "Whenever this creature attacks, untap all attacking creatures. After this phase, there is an "
        "additional combat phase."
    )
    charger = creature("Charger", "1/1", text)
    assert (board(charger).until("heroes").life, board(charger, charger).until("heroes").life) == (38, 34)


@pytest.mark.parametrize("more", ["and enter tapped", "and you gain 1 life", "and they get +1/+1"])
def test_a_cost_reduction_does_not_hide_what_else_its_sentence_does(more):
    idol = card("Idol", "Artifact", text=f"Creature spells you cast cost {{1}} less to cast {more}.")
    assert oracle.read(idol).by_hand == (idol.text,)


@pytest.mark.parametrize("kinds", ["artifacts, creatures, and enchantments", "nonland permanents"])
def test_a_wipe_of_several_kinds_asks_how_many_unseen_creatures_died(kinds):
    table = board("Blood Artist").cast(sorcery("Wipe", f"Destroy all {kinds}."))
    assert "creatures died" in table.game.asking.question.text
    assert table.next(3).life == 40 - 3 - 1


def test_a_wipe_of_no_creatures_asks_nothing():
    assert board("Blood Artist").cast(sorcery("Wipe", "Destroy all artifacts and enchantments.")).game.phase == "heroes"


@pytest.mark.parametrize("which", ["corpse", "all cards"])
def test_umbra_armor_is_destroyed_once_even_if_the_same_wipe_takes_it(which):
    umbra = card("Shell", "Enchantment — Aura", text="Enchant creature\nEnchanted creature gets +0/+4.\nUmbra armor")
    table = Table("gargoyle", CORPSE, umbra, REST).put("top 1").put("top 1").destroy(which)
    assert (table.zone("graveyard"), table.number("Walking Corpse")) == (["Shell"], 1)


def test_counting_for_each_creature_costs_little_more_for_many_groups():
    coat = card(
        "Coat", "Artifact", text="Each creature gets +1/+1 for each other creature that shares a creature type with it."
    )
    table = board(coat).do(say.make("token", 80, "2/2 black Zombie"))
    for counters in range(1, 80):
        table.game, _ = say.apply(table.game, say.modify("B", f"{counters} +1/+1 counters"))
    ctx = Context(table.game)
    assert len(layers.board(ctx).rows) == 81 and ctx.budget.work < 60 * 81


def after_a_zombie_enters(text):
    return Context(board(enchantment("Hoard", text)).do(say.make("token", 1, "2/2 black Zombie")).game)


def test_lasting_effects_count_towards_the_bound_on_work():
    ctx = after_a_zombie_enters("Whenever a creature enters, prevent all combat damage that would be dealt this turn.")
    ctx.game.lasting = ctx.game.lasting[-1:] * 5000
    layers.board(ctx)
    assert ctx.budget.work > 2000


def test_the_turns_past_events_count_towards_the_bound_on_work():
    text = "As long as a Zombie entered the battlefield under your control this turn, Zombies get +1/+1."
    ctx = after_a_zombie_enters(text)
    ctx.game.turn.past = ctx.game.turn.past[-1:] * 5000
    layers.board(ctx)
    assert ctx.budget.work > 2000


GUARDED = (
    "Whenever this creature becomes the target of a spell or ability an opponent controls, counter that spell or "
    "ability unless its controller pays {2}."
)


@pytest.mark.parametrize(
    "removal",
    [
        sorcery("Kill", "Destroy target creature."),
        creature("Hunter", "2/2", "When Hunter enters, destroy target creature an opponent controls."),
        card("Rod", "Artifact", text="{1}: Destroy target creature."),
    ],
    ids=lambda each: each.name,
)
@pytest.mark.parametrize(("paid", "left"), [(0, 1), (1, 0)])
def test_a_trigger_on_being_targeted_can_counter_a_heros_spell_or_ability(removal, paid, left):
    table = board(creature("Sliver", "1/1", GUARDED)).cast(removal, "sliver")
    assert table.number("Sliver") == 1
    assert table.next(paid).number("Sliver") == left


def test_a_lord_of_first_strikers_sees_first_strike_that_is_given():
    pride = creature("Pride", "2/2", "Creatures you control with first strike have double strike.")
    table = board(pride, CORPSE).do(say.modify("corpse", "first strike"))
    assert ["double strike" in tile.keywords for tile in view.tiles(table.game)] == [False, True]


def test_a_restriction_is_no_ability():
    table = board(enchantment("Glyphs", "Creatures with no abilities get +2/+2."), CORPSE)
    assert table.do(say.modify("corpse", "doesn't untap")).sizes("Walking Corpse") == {(4, 4): 1}


def test_a_heros_spell_is_a_card_that_goes_to_their_graveyard_and_a_token_is_not():
    text = "Whenever a card is put into an opponent's graveyard from anywhere, put a +1/+1 counter on this creature."
    table = board(creature("Vulture", "3/3", text)).cast(sorcery("Think", "Scry 1.")).do(say.declare("3/3"))
    assert table.do(do.LeftPlay(view.hero_cards(table.game)[0].serial, died=True)).next(0).sizes("Vulture") == {
        (4, 4): 1
    }


def test_a_counterspell_that_the_horde_flips_does_nothing():
    flip = card("Switch", "Instant", text="Counter target spell. Create a 2/2 black Zombie creature token.")
    assert not Table("gargoyle", flip, REST).until("heroes").number("Zombie")


def test_what_the_team_lost_is_shared_out_once():
    text = "At the beginning of each end step, each opponent loses life equal to the life that player lost this turn."
    assert board(enchantment("Despair", text), GIANT, rules="vampire", heroes=3).until("heroes").life == 30


def test_a_token_card_that_is_cast_was_not_created():
    bats = enchantment("Bats", "Whenever you create or sacrifice a token, each opponent loses 1 life.")
    table = board(bats, ZOMBIE)
    assert (table.life, table.do(say.make("token", 2, "Zombie")).life) == (40, 38)


def test_a_limit_on_attacking_the_horde_does_not_hold_it_back():
    table = board(enchantment("Cordon", "No more than one creature can attack you each combat."), GIANT, CORPSE)
    assert table.until("attack").forecast.incoming == 7 and view.notices(table.game)


def test_a_wall_is_no_company_for_one_that_cant_attack_alone():
    beast = creature("Beast", "3/4", "This creature can't attack or block alone.")
    assert board(beast, creature("Wall", "0/4", "Defender")).until("heroes").life == 40
    assert board(beast, CORPSE).until("heroes").life == 35


def test_one_that_cant_attack_alone_needs_company_that_really_attacks():
    beast = creature("Beast", "3/4", "This creature can't attack or block alone.")
    assert board(beast, CORPSE).do(say.modify("corpse", "can't attack", "forever")).until("heroes").life == 40
    assert board(beast, beast).until("heroes").life == 34
    table = board(CORPSE).cast(beast)
    settle(table)
    assert any("can't attack alone" in getattr(each, "text", "") for each in table.do(say.attack("Beast")).events)


def test_a_counted_size_holds_in_the_graveyard():
    pack = creature("Pack", "*/*", "Pack's power and toughness are each equal to the number of Zombies you control.")
    feast = sorcery("Feast", "Exile a creature card from your graveyard. Each opponent loses life equal to its power.")
    table = Table("gargoyle", pack, (3, CORPSE), feast, REST).mill(1).put("top 3")
    assert table.life - table.until("attack").life == 3


def test_the_mana_value_of_a_plain_creature_is_asked():
    feed = sorcery(
        "Feed", "Destroy target creature an opponent controls. Each opponent loses life equal to its mana value."
    )
    table = Table("gargoyle", feed, REST, life=40, life_per_hero=0).do(say.declare("3/3")).until("question")
    assert table.do(say.lost("Ann: 3/3")).next(4).life == 36


def test_a_card_in_a_heros_own_graveyard_can_be_named_as_the_target():
    rites = sorcery("Rites", "Return target creature card from your graveyard to the battlefield.")
    assert [hero for hero, _ in Table("gargoyle", REST).cast(rites, "Sun Titan").todo] == [1]


def test_lands_that_are_counted_with_other_permanents_are_a_die():
    text = "Warlord's power and toughness are each equal to the number of untapped creatures and lands you control."
    table = board(creature("Warlord", "*/*", text), CORPSE)
    ((size, _),) = table.sizes("Warlord")
    assert 1 <= size - 2 <= 6
    assert table.until("attack").sizes("Warlord") == {(size - 2, size - 2): 1}


def test_each_hero_blights_a_creature_of_their_choice():
    table = board(creature("Hag", "1/1", "When this creature enters, each opponent blights 1."), heroes=3)
    settle(table)
    assert table.todo == [(hero, "put a -1/-1 counter on a creature") for hero in (1, 2, 3)]


def test_a_card_enters_with_its_new_type_though_it_is_given_a_counter_first():
    text = (
        "When this creature dies, return target Zombie card from your graveyard to the battlefield. Put a flying "
        "counter on it. It's a Spirit in addition to its other types."
    )
    medium = enchantment("Medium", "Whenever a Spirit you control enters, each opponent loses 1 life.")
    table = board(medium, CORPSE, creature("Judge", "1/1", text, kind="Human")).destroy("corpse").destroy("judge")
    settle(table)
    assert (table.life, table.tiles("Walking Corpse")[0].counters) == (39, (("flying", 1),))


def test_a_card_that_has_left_the_graveyard_can_be_copied():
    text = (
        "Whenever one or more cards leave your graveyard, you may have this creature become a copy of a creature "
        "card from among those cards until end of turn."
    )
    table = board(creature("Shade", "1/1", text), GIANT).destroy("giant")
    settle(table.do(say.move("giant", "graveyard", "exile")))
    assert table.sizes("Zombie Giant") == {(5, 5): 1}
    assert table.until("attack").sizes("Shade") == {(1, 1): 1}


@pytest.mark.parametrize(
    ("deed", "answers", "left"),
    [
        ("enchanted creature's controller sacrifices it", (), 0),
        ("exile enchanted creature", (), 0),
        ("destroy enchanted creature", (1,), 0),
        ("destroy enchanted creature", (0,), 1),
    ],
)
def test_an_aura_goes_with_the_undeclared_creature_that_it_removes(deed, answers, left):
    text = f"Enchant creature\nWhen a Zombie you control dies, {deed}. Each opponent loses 1 life."
    table = board(card("Leech", "Enchantment — Aura", text=text), CORPSE).destroy("corpse")
    settle(table, *answers)
    assert (table.number("Leech"), table.life) == (left, 39)


def test_it_asks_again_about_what_it_has_exiled_after_each_new_card():
    text = (
        "Whenever this creature enters or attacks, exile target card from an opponent's graveyard.\n"
        "This creature has flying as long as a card exiled with it has flying. The same is true for menace and trample."
    )
    table = board(creature("Magpie", "1/1", text))
    assert len(settle(table)) == 1
    while not table.tiles("Magpie")[0].attacking:
        table.next()
    while table.game.phase != "attack" or table.game.asking.question:
        question = table.game.asking.question
        table.next(int("keywords" in question.text or "flying" in question.text) if question else None)
    assert {"flying", "menace", "trample"} & {*table.tiles("Magpie")[0].keywords} == {"flying"}


def test_a_rule_about_combat_holds_for_creatures_that_come_later():
    text = "At the beginning of your upkeep, creatures you control can't be blocked this turn."
    table = Table("gargoyle", creature("Keeper", "4/4", text), REST).put("top 1").until("attack")
    assert "can't be blocked" in table.tiles("Walking Corpse")[0].keywords
    assert "can't be blocked" not in table.until("heroes").tiles("Walking Corpse")[0].keywords
    table = Table("gargoyle", REST).cast(sorcery("Truce", "Creatures can't attack until your next turn."))
    settle(table)
    assert [table.until("heroes").life for _ in range(2)] == [30, 26]


def test_the_hordes_sacrifice_of_lands_that_are_not_on_the_board_is_seen():
    briar = creature("Briar", "2/3", "Whenever you sacrifice another permanent, put a +1/+1 counter on this creature.")
    ghoul = creature("Ghoul", "1/1", "Whenever you sacrifice a creature, put a +1/+1 counter on this creature.")
    table = Table("gargoyle", briar, ghoul, sorcery("Quake", "Sacrifice two lands."), REST).put("top 2").until("attack")
    assert (table.sizes("Briar"), table.sizes("Ghoul")) == ({(4, 5): 1}, {(1, 1): 1})


def test_the_horde_searches_for_no_land():
    growth = sorcery("Growth", "Search your library for a basic land card, put it onto the battlefield, then shuffle.")
    table = Table("gargoyle", growth, CORPSE, card("Forest", "Basic Land — Forest"), CORPSE).until("heroes")
    assert table.zone("library") == ["Walking Corpse", "Forest", "Walking Corpse"]
