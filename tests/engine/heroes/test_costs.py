"""What the heroes and the Horde pay for a hero's card: costs, kicker, X and taxes."""

import pytest
from msgspec.structs import replace

from engine import actions as do
from engine import oracle, view
from engine.errors import Ambiguous, Illegal
from engine.events import Remark
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANK,
    BLANKS,
    OGRE,
    ROCKS,
    SQUIRE,
    at_forty_life,
    cast,
    dealt,
    facing,
    facing_a_giant,
    facing_three_zombies,
    flipping,
    mine,
    next_turn,
    pick,
    play,
    powers,
    relic,
    settle,
    settled,
    sizes_of,
    told,
    use,
)
from tests.engine.table import CORPSE, REST, ZOMBIE, Table, card, creature, enchantment, sorcery


def test_the_typed_targets_give_the_likely_number_of_kicks():
    text = (
        "Multikicker {1}\nChoose any target, then choose another target for each time this spell was kicked. "
        "Hail deals 2 damage to each of them."
    )
    table = settled(facing_three_zombies().cast(sorcery("Hail", text), "2 zombies; horde"))
    assert (table.number("Zombie"), len(table.zone("library"))) == (0, 38)


@pytest.mark.parametrize("kicks", [0, 3])
def test_multikicker_is_asked_once_as_the_spell_is_cast(kicks):
    text = (
        "Multikicker {2}\nLeaper enters with a +1/+1 counter on it for each time it was kicked.\n"
        "When Leaper enters, you gain X life, where X is the number of times it was kicked."
    )
    table = facing_three_zombies().cast(creature("Leaper", "1/1", text))
    life = table.life
    table.next(kicks)
    assert (sizes_of(table, "Leaper"), table.life, table.game.asking.question) == (
        [(1 + kicks,) * 2],
        life + kicks,
        None,
    )


def test_targets_settle_x():
    table = facing_three_zombies().put("top 1")
    table.cast(sorcery("Undo", "Return target creature with mana value X to its owner's hand.", cost="{X}"), "Corpse")
    assert table.zone("hand") == ["Walking Corpse"]
    assert not table.cast(sorcery("Cull", "Destroy X target creatures.", cost="{X}"), "2 Zombie").number("Zombie")


def test_a_target_only_suggests_an_x_that_may_be_greater():
    cull = sorcery("Cull", "Destroy target creature with power X or less.", cost="{X}")
    assert facing_three_zombies().cast(cull, "Zombie Giant").game.asking.question.default == 5


def test_the_x_of_a_granted_ability_is_not_asked_for_as_the_card_is_cast():
    gift = enchantment("Gift", 'Creatures you control have "{X}: This creature gets +X/+0 until end of turn."')
    assert facing().cast(gift).declared == ["Gift"]


def test_x_is_the_power_of_the_creature_sacrificed_for_the_cost_though_a_target_follows():
    text = (
        "Sacrifice another creature: You gain X life and put X +1/+1 counters on target creature you control, where X "
        "is the sacrificed creature's power."
    )
    table = facing().cast(creature("Brewer", "1/1", text)).cast(OGRE)
    before = table.life
    table.do(say.activate(view.hero_cards(table.game)[0].serial, 0, "Brewer")).do(say.lost("Ogre"))
    assert (table.life, view.hero_cards(table.game)[0].power) == (before + 5, 6)


def test_a_hero_pays_for_their_own_card_by_default():
    spire = card("Spire", "Land", text="When this land enters, sacrifice it unless you pay {1}.")
    assert cast(facing_a_giant(), spire, None).declared == ["Spire"]


def test_the_heroes_cannot_pay_more_life_than_they_have():
    table = flipping(rest=BLANKS).cast(
        card("Cannon", "Artifact", text="Pay 50 life: This artifact deals 50 damage to any target.")
    )
    assert "too little life" in str(table.refuse(say.activate(mine(table, "Cannon").serial, 0, "Horde")))


def test_the_horde_pays_life_to_target_a_card_that_taxes_it():
    text = "Spells your opponents cast that target this creature cost an additional 3 life to cast."
    table = flipping(sorcery("Kill", "Destroy target creature an opponent controls."), rest=BLANKS).cast(
        creature("Terror", "5/4", text)
    )
    assert len(table.until("heroes").zone("library")) == 37


def test_a_cost_that_may_take_the_hordes_dead_is_not_dropped():
    text = "{1}, Exile a creature card from a graveyard: You gain 1 life."
    table = flipping(CORPSE, rest=BLANKS).mill(1).cast(enchantment("Soil", text))
    table = pick(table, say.activate(mine(table, "Soil").serial, 0), "Horde")
    assert (table.zone("graveyard"), table.life) == ([], 31)


def test_the_counters_removed_for_a_cost_are_not_asked():
    text = "Remove all +1/+1 counters from this creature: You gain X life, where X is the number of counters removed"
    table = flipping(rest=BLANKS).cast(creature("Archer", "2/2", f"{text} this way."))
    table.cast(sorcery("Grow", "Put three +1/+1 counters on target creature."), "Archer")
    assert table.do(say.activate(mine(table, "Archer").serial, 0)).life == 33


def test_the_horde_must_pay_for_the_ward_of_a_declared_card_that_it_rolls():
    kill = sorcery("Kill", "Destroy target creature an opponent controls.")
    for text in (
        "Ward {2}",
        "Whenever this creature becomes the target of a spell or ability an opponent controls, counter that spell or "
        "ability unless its controller pays {2}.",
    ):
        games = (Table("vampire", kill, ROCKS, seed=seed).cast(creature("Guard", "2/2", text)) for seed in range(8))
        assert {len(settled(table.until("reveal").next()).declared) for table in games} == {0, 1}


def test_a_cost_of_tapping_creatures_taps_the_declared_ones():
    table = facing((2, ZOMBIE), rest=(50, BLANK), heroes=2)
    table.cast(SQUIRE)
    table.cast(creature("Abbot", "1/1", "Tap two untapped Humans you control: You gain 2 life.", kind="Human"))
    life = table.life
    table.do(say.activate(mine(table, "Abbot").serial, 0))
    table.do(say.lost("Squire, Abbot"))
    assert mine(table, "Squire").tapped and mine(table, "Abbot").tapped
    assert table.life == life + 2


def test_a_counter_is_removed_only_from_a_permanent_that_has_one():
    text = "This creature enters with a +1/+1 counter on it.\nRemove a counter from a permanent you control: Scry 1."
    with pytest.raises(Ambiguous) as menu:
        use(flipping(heroes=2).cast(BEAR).cast(creature("Scholar", "1/1", text)), "Scholar")
    assert [label.split()[0] for label, _ in menu.value.options] == ["Scholar", "An"]


@pytest.mark.parametrize("from_hand", [0, 1])
def test_only_a_spell_from_the_hand_is_given_cascade(from_hand):
    game = Table("gargoyle", REST).cast(enchantment("Maw", "Sorcery spells you cast from your hand have cascade."))
    game.cast(sorcery("Gust", "You gain 1 life.", value=3)).next(from_hand)
    assert any("reveal" in text for _, text in game.todo) == bool(from_hand)


@pytest.mark.parametrize(("place", "gained"), [("hand", 1), ("graveyard", 3)])
def test_flashback_sets_off_a_trigger_on_spells_from_a_graveyard(place, gained):
    echo = enchantment("Echo", "Whenever you cast a spell from your graveyard, you gain 2 life.")
    game = Table("gargoyle", REST).cast(echo)
    before = game.life
    play(game, say.cast(oracle.read(sorcery("Gust", "You gain 1 life.\nFlashback {2}"), hero=True)), place)
    assert game.life == before + gained


@pytest.mark.parametrize(("whose", "gained"), [("your", 0), ("a", 2)])
def test_a_spell_from_the_hordes_graveyard_is_not_from_your_graveyard(whose, gained):
    echo = enchantment("Echo", f"Whenever you cast a spell from {whose} graveyard, you gain 2 life.")
    text = "You may cast target sorcery card from an opponent's graveyard without paying its mana cost."
    game = Table("gargoyle", BLANKS).mill(1).cast(echo)
    before = game.life
    settle(game.cast(sorcery("Borrow", text)))
    assert game.life == before + gained


@pytest.mark.parametrize("place", ["hand", "graveyard"])
@pytest.mark.parametrize(
    ("way", "trigger", "gained"),
    [
        ("Escape—{2}, Exile three other cards from your graveyard.", "a card leaves your graveyard", 3),
        ("Jump-start", "you discard a card", 1),
        ("Retrace", "you discard a card", 1),
    ],
)
def test_the_cards_that_pay_for_a_spell_from_the_graveyard_are_noticed(way, trigger, gained, place):
    game = Table("gargoyle", REST).cast(enchantment("Echo", f"Whenever {trigger}, you gain 1 life."))
    before = game.life
    cast(game, sorcery("Gust", f"Scry 1.\n{way}"), place)
    assert game.life == before + (gained if place == "graveyard" else 0)


def test_a_flashback_cost_taps_a_creature():
    gust = sorcery("Gust", "You gain 1 life.\nFlashback—Tap an untapped creature you control.")
    game = Table("gargoyle", REST).cast(creature("Monk", "1/1"))
    play(game, say.cast(oracle.read(gust, hero=True)), "The graveyard", 1, "Monk")
    assert [each.tapped for each in view.hero_cards(game.game)] == [True]


@pytest.mark.parametrize(("cost", "reminded"), [("—Tap an untapped creature you control.", True), (" {2}", False)])
def test_an_escalate_cost_that_is_not_mana_draws_a_reminder(cost, reminded):
    effort = sorcery("Effort", f"Escalate{cost}\nChoose one or both —\n• You gain 2 life.\n• You gain 5 life.")
    table = facing_a_giant().do(say.cast(oracle.read(effort, hero=True), choices=(1, 1)))
    assert any("escalate cost" in each.text for each in table.happened(Remark)) == reminded


@pytest.mark.parametrize(
    ("text", "limited"),
    [
        ("{T}: You gain 1 life.", True),
        ("{T}, Discard a card: You gain 1 life.", True),
        ("{1}: You gain 1 life. Activate only once each turn.", True),
        ("{1}: You gain 1 life.", False),
    ],
)
def test_a_spent_ability_draws_a_remark_and_still_works(text, limited):
    table = at_forty_life().cast(relic(text))
    assert not use(table, "Relic").happened(Remark)
    assert (bool(use(table, "Relic").happened(Remark)), table.life) == (limited, 42)
    next_turn(table)
    assert not use(table, "Relic").happened(Remark)


@pytest.mark.parametrize("what", ["a Food", "a land", "an artifact"])
def test_what_is_sacrificed_for_mana_sets_off_a_trigger(what):
    merchant = creature("Merchant", "1/1", "Whenever a player sacrifices a permanent, you gain 1 life.")
    table = at_forty_life().cast(creature("Goose", "0/2", f"Sacrifice {what}: Add {{G}}.")).cast(merchant)
    settled(use(table, "Goose"))
    assert table.life == 41


@pytest.mark.parametrize("what", ["a Food", "a land"])
def test_a_food_or_a_land_that_nothing_watches_is_sacrificed_without_a_word(what):
    table = use(at_forty_life().cast(relic(f"Sacrifice {what}: You gain 2 life.")), "Relic")
    assert (table.life, table.todo, table.game.asking.question) == (42, [], None)


def test_a_token_can_be_sacrificed_for_mana():
    spawn = 'Create a 0/1 colorless Eldrazi Spawn creature token. It has "Sacrifice this token: Add {C}."'
    table = at_forty_life().cast(relic("Whenever you sacrifice a creature, you gain 1 life."))
    use(table.cast(sorcery("Spawning", spawn)), "Eldrazi Spawn")
    assert (table.life, table.declared) == (41, ["Relic"])


def test_a_second_loyalty_ability_in_a_turn_draws_a_remark():
    sage = replace(card("Sage", "Planeswalker", text="+1: You gain 1 life.\n−1: You gain 2 life."), loyalty="3")
    table = at_forty_life().cast(sage)
    assert not use(table, "Sage", 0).happened(Remark)
    assert "already used a loyalty ability" in use(table, "Sage", 1).happened(Remark)[0].text
    assert table.life == 43


def test_a_spell_cannot_cost_more_life_than_the_heroes_have():
    text = "As an additional cost to cast this spell, pay X life.\nAll creatures get -X/-X until end of turn."
    table, flood = at_forty_life(ZOMBIE), sorcery("Flood", text)
    table.refuse(say.cast(oracle.read(flood, hero=True), x=41), Illegal)
    assert (table.cast(flood, x=39).life, table.number("Zombie")) == (1, 0)


def test_a_mana_ability_spends_its_counter():
    text = (
        "This artifact enters with three charge counters on it.\n"
        "{T}, Remove a charge counter from this artifact: Add one mana of any color."
    )
    table = flipping(heroes=2).cast(card("Flask", "Artifact", text=text))
    table.do(do.Activate(view.hero_cards(table.game)[0].serial, 0, hero=1))
    (flask,) = view.hero_cards(table.game)
    assert (flask.counters, flask.tapped) == ((("charge", 2),), True)


@pytest.mark.parametrize(
    "ability",
    [
        "{1}, Remove X storage counters from this land: Add X mana in any combination of {G} and/or {W}.",
        "{T}, Remove any number of storage counters from this land: Add {C} for each storage counter removed this way.",
        "{T}, Remove two storage counters from this land: Add {C}{C}.",
    ],
)
def test_a_mana_ability_spends_several_counters(ability):
    vault = card("Vault", "Land", text=f"This land enters with three storage counters on it.\n{ability}")
    table = cast(facing(), vault)
    spend = say.activate(mine(table, "Vault").serial, 0, x=None if "two" in ability else 2)
    assert mine(settled(table.do(spend)), "Vault").counters == (("storage", 1),)
    assert "too few" in str(table.refuse(spend))


def test_the_untap_symbol_untaps_a_heros_creature():
    table = cast(facing(), creature("Flayer", "2/2", "{2}, {Q}: This creature deals 1 damage to each opponent."))
    assert mine(settled(table.do(say.attack("Flayer"))), "Flayer").tapped
    assert not mine(settled(use(table, "Flayer")), "Flayer").tapped


def test_phyrexian_mana_in_an_abilitys_cost_brings_a_reminder():
    table = use(cast(facing(), relic("{3}{W/P}: Create a 2/2 green Bear creature token.")), "Relic")
    assert any("life was paid" in each.text for each in table.happened(Remark))


def test_a_card_that_is_cycled_is_discarded():
    caress = enchantment("Caress", "Whenever an opponent discards a card, that player loses 2 life.")
    fumes = sorcery("Fumes", "You gain 1 life.\nWhen you cycle this card, you gain 5 life.")
    assert cast(at_forty_life(caress), fumes, "cycle").life == 43


def test_a_creature_that_may_have_to_sacrifice_itself_draws_no_remark_about_its_cost():
    table = facing().cast(creature("Ferry", "4/3", "When you control no Islands, sacrifice this creature."))
    assert table.declared == ["Ferry"] and not table.happened(Remark)


def test_what_a_cost_sets_off_resolves_before_the_ability():
    priest = "Whenever a player sacrifices another permanent, put a +1/+1 counter on each creature you control."
    table = at_forty_life().cast(BEAR).cast(creature("Priest", "2/2", priest))
    table.cast(relic("Sacrifice a creature: Create a 1/1 green Saproling creature token."))
    play(table, say.activate(mine(table, "Relic").serial, 0), "Bear")
    assert (sizes_of(table, "Priest"), sizes_of(table, "Saproling")) == ([(3, 3)], [(1, 1)])


def test_a_spell_loses_its_target_to_what_its_cost_set_off():
    butcher = "Whenever a creature you control dies, each opponent sacrifices a creature."
    table = at_forty_life(OGRE).cast(BEAR).cast(relic(butcher))
    text = "As an additional cost to cast this spell, sacrifice a creature.\nDestroy target creature. You gain life "
    cast(table, sorcery("Rite", text + "equal to the sacrificed creature's power."), "Bear", target="Ogre")
    assert (table.number("Ogre"), table.life) == (0, 40)


def test_an_exhaust_ability_that_is_used_again_in_a_later_turn_draws_a_remark():
    table = at_forty_life().cast(relic("Exhaust — {2}: You gain 1 life."))
    assert not use(table, "Relic").happened(Remark)
    next_turn(table)
    assert "already used this ability" in use(table, "Relic").happened(Remark)[0].text


def test_the_token_that_is_sacrificed_is_not_the_like_one_that_is_the_target():
    table = at_forty_life().cast(relic("Sacrifice a creature: Put a +1/+1 counter on target creature you control."))
    table.cast(sorcery("Litter", "Create two 1/1 black Pest creature tokens."))
    settle(use(table, "Relic", target="Pest"), "Pest")
    assert sizes_of(table, "Pest") == [(2, 2)]


def test_a_random_sacrifice_need_not_take_the_one_of_a_group_that_is_a_target():
    left = set()
    for seed in range(8):
        table = facing((3, ZOMBIE), seed=seed).cast(BEAR)
        table.cast(enchantment("Pact", "Whenever a creature you control dies, each opponent sacrifices a creature."))
        table.cast(relic("Sacrifice a creature: Destroy target creature."))
        left.add(play(table, say.activate(mine(table, "Relic").serial, 0, "1 Zombie"), "Bear").number("Zombie"))
    assert left == {1, 2}


def test_a_planeswalker_that_pays_its_last_loyalty_is_gone_before_the_ability_resolves():
    text = "Creatures you control get +1/+0.\n−2: Target creature you control fights target creature you don't control."
    walker = replace(card("Anarch", "Legendary Planeswalker — Domri", text=text), loyalty="2")
    table = cast(cast(at_forty_life(ZOMBIE), SQUIRE), walker)
    assert use(table, "Anarch", target="squire, zombie").number("Zombie") == 1


def test_flashback_takes_the_creatures_in_its_cost():
    rite = sorcery("Rite", "You gain 1 life.\nFlashback—Sacrifice a creature.")
    table = cast(at_forty_life(), BEAR)
    assert powers(cast(table, rite, "hand")) == {"Bear": 2}
    assert (powers(cast(table, rite, "graveyard", 0)), table.life) == ({"Bear": 2}, 42)
    assert (powers(cast(table, rite, "graveyard", 1, "Bear")), table.life) == ({}, 43)


def test_the_card_that_a_hero_has_hidden_away_is_theirs_to_play():
    text = (
        "Hideaway 4\n{R}: You may play the exiled card without paying its mana cost "
        "if an opponent was dealt 7 or more damage this turn."
    )
    table = cast(at_forty_life(), enchantment("Knoll", text))
    assert not told(settled(use(table, "Knoll")))
    cast(table, sorcery("Blast", "Blast deals 7 damage to each opponent."))
    assert "play the exiled card" in told(settled(use(table, "Knoll")))[0]


def test_the_horde_cannot_regenerate_in_the_turn_of_a_hero_who_forbids_abilities():
    text = (
        "During your turn, your opponents can't cast spells or activate abilities of artifacts, creatures, "
        "or enchantments."
    )
    table = at_forty_life(creature("Troll", "2/2", "{G}: Regenerate this creature."))
    assert table.destroy("Troll").number("Troll") == 1
    assert cast(table, enchantment("Hush", text)).destroy("Troll").number("Troll") == 0
    next_turn(table)
    assert "Blank" in table.zone("graveyard")


def test_the_first_spell_of_a_turn_has_casualty():
    text = "The first instant or sorcery spell you cast each turn has casualty 2."
    table, heal = cast(cast(at_forty_life(), enchantment("Brush", text)), BEAR), sorcery("Heal", "You gain 1 life.")
    settle(table.cast(heal), 1, "Bear")
    assert (cast(table, heal).life, "Bear" in powers(table)) == (43, False)


@pytest.mark.parametrize(("answer", "life"), [("none", 40), ("other", 43)])
def test_a_sacrifice_that_nothing_paid_buys_nothing(answer, life):
    table = cast(cast(at_forty_life(), BEAR), relic("Sacrifice a creature: You gain 3 life."))
    settle(use(table, "Relic"), answer)
    assert table.life == life
    cost = "As an additional cost to cast this spell, sacrifice a creature.\n"
    for printed in sorcery("Rite", cost + "You gain 3 life."), creature("Fiend", "5/5", cost + "Flying"):
        settle(table.cast(printed), answer)
    assert (table.life - life, "Fiend" in table.declared) == (life - 40, answer == "other")


def test_a_food_that_pays_a_cost_needs_no_report():
    kinds = ("a Food", "an artifact", "a token")
    feast = enchantment("Feast", "\n".join(f"Whenever you sacrifice {kind}, you gain 1 life." for kind in kinds))
    table = cast(cast(at_forty_life(), feast), relic("Sacrifice a Food: You gain 10 life."))
    assert settled(use(table, "Relic")).life == 53


def test_the_hordes_spell_cannot_target_the_card_that_paid_for_it():
    text = "As an additional cost to cast this spell, sacrifice a creature.\n"
    rite = sorcery("Rite", text + "Return target creature card from your graveyard to the battlefield.")
    for seed in range(4):
        table = flipping(BEAR, OGRE, rite, seed=seed).put("top 2").destroy("Ogre").until("attack")
        assert (table.number("Ogre"), table.number("Bear")) == (1, 0)


def test_what_the_hordes_cost_sets_off_resolves_before_its_ability():
    priest = creature("Priest", "1/1", "Sacrifice this creature: Each opponent loses half their life, rounded up.")
    mourner = creature("Mourner", "0/9", "Whenever another creature dies, each opponent loses 9 life.")
    table = flipping(priest, mourner, rest=BLANKS, activations=True, life=40, life_per_hero=0).put("top 2")
    next_turn(table)
    assert table.life == (40 - 1 - 9) // 2


@pytest.mark.parametrize("text", ["Plainscycling {2}", "Plainscycling {2}, islandcycling {2}"])
def test_typecycling_is_offered_if_a_card_minds_the_discard_and_draws_no_card(text):
    drake = creature("Drake", "5/5", text)
    caress = enchantment("Caress", "Whenever an opponent discards a card, that player loses 2 life.")
    dreams = enchantment("Dreams", "Whenever an opponent draws a card, that player loses 1 life.")
    table = cast(at_forty_life(caress, dreams), drake, "Plainscycling")
    assert (table.life, table.declared) == (38, [])
    assert cast(at_forty_life(dreams), drake).declared == ["Drake"]


@pytest.mark.parametrize(("given", "left"), [("Bear", 2), ("Bear, Squire", 0)])
def test_a_cost_of_x_creatures_must_be_paid_in_full(given, left):
    text = "As an additional cost to cast this spell, sacrifice X creatures.\nDestroy X target creatures."
    table = facing((2, OGRE)).cast(BEAR).cast(SQUIRE).cast(sorcery("Purge", text), "2 Ogre", x=2)
    settle(table, given)
    assert table.number("Ogre") == left


def test_an_ability_that_the_horde_forbids_is_doubted():
    ban = creature("Keeper", "3/4", "Activated abilities of creatures your opponents control can't be activated.")
    table = use(facing(ban).cast(creature("Monk", "1/1", "{W}: You gain 1 life.")), "Monk")
    assert any("can't be activated" in each.text for each in table.happened(Remark))


@pytest.mark.parametrize(("answer", "left"), [(1, []), (0, ["Smuggler"])])
def test_a_hero_is_asked_whether_they_cast_a_hidden_card_if_something_follows(answer, left):
    text = (
        "Haste\nHideaway 4\nWhenever this creature deals combat damage to a player, you may cast the exiled card "
        "without paying its mana cost. If you do, return this creature to its owner's hand."
    )
    table = cast(facing(), creature("Smuggler", "5/5", text))
    assert dealt(table, "Smuggler", answer) == 5
    assert table.declared == left


def test_an_x_that_an_additional_cost_settles_is_asked_once():
    text = "As an additional cost to cast this spell, sacrifice an artifact or creature with mana value X.\n"
    table = cast(
        facing_a_giant(), sorcery("Offering", f"{text}Offering deals X damage to target creature."), 5, target="Giant"
    )
    assert told(table) == ["sacrifice an artifact or creature with mana value 5"]
    assert not table.number("Zombie Giant")


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("As an additional cost to cast this spell, sacrifice a creature.\nYou gain 1 life.", ()),
        ("Kicker—Sacrifice a creature.\nYou gain 1 life. If this spell was kicked, draw a card.", ("Kicked",)),
    ],
)
@pytest.mark.parametrize(("lost", "life"), [("Mage", 41), ("Bear", 46)])
def test_a_creature_that_pays_for_a_spell_does_not_see_it_being_cast(text, answers, lost, life):
    table = cast(cast(at_forty_life(), BEAR), creature("Mage", "2/2", "Whenever you cast a spell, you gain 5 life."))
    assert cast(table, sorcery("Rite", text), *answers, lost).life == life


def test_a_spell_remembers_what_paid_for_it_while_a_cast_trigger_asks():
    table = cast(at_forty_life(), OGRE)
    cast(table, relic("Whenever you cast a spell, you may pay {1}. If you do, you gain 1 life."))
    text = "As an additional cost to cast this spell, sacrifice a creature.\n"
    rite = sorcery("Rite", text + "You gain life equal to the sacrificed creature's power.")
    assert cast(table, rite, "Ogre", 1).life == 46


def test_a_spell_whose_sacrifice_was_not_paid_sets_off_no_cast_trigger():
    table = cast(at_forty_life(), creature("Mage", "2/2", "Whenever you cast a spell, you gain 5 life."))
    rite = sorcery("Rite", "As an additional cost to cast this spell, sacrifice a creature.\nYou gain 1 life.")
    assert cast(table, rite, "none").life == 40


def test_the_hand_is_counted_again_for_the_size_of_a_creature_that_pays_for_a_spell():
    sage = creature("Sage", "0/0", "This creature gets +1/+1 for each card in your hand.")
    table = cast(at_forty_life(), sage, 3)
    text = "As an additional cost to cast this spell, sacrifice a creature.\n"
    rite = sorcery("Rite", text + "You gain life equal to the sacrificed creature's power.")
    assert cast(table, rite, "Sage", 2).life == 42


TITHE = relic(
    "Whenever a creature deals combat damage to one of your opponents, its controller may pay 1 life. "
    "If they do, they draw a card."
)


def at_three_life():
    return facing(life=3, life_per_hero=0)


def test_like_triggers_offer_only_what_leaves_the_heroes_alive():
    table = cast(at_three_life(), TITHE)
    (question,) = settle(table.do(say.attack("5 1/1")))
    assert "of 3," in question.text and table.game.team.life == 1


def test_an_option_that_costs_too_much_life_is_not_offered():
    table = cast(at_three_life(), sorcery("Pact", "You may pay 4 life. If you do, you gain 9 life."))
    assert table.game.team.life == 3


def test_too_much_life_cannot_be_paid_to_avoid_an_effect():
    table = cast(at_three_life(), sorcery("Toll", "Sacrifice a creature unless you pay 4 life."))
    assert table.game.team.life == 3 and told(table)
