"""Rulings from the release notes of Eldritch Moon, Commander 2017, Core Set 2021 with Jumpstart, and Crimson Vow."""

from engine import oracle
from tests.engine import say
from tests.engine.scenes.rulings import ROCK, ROCKS, Scene, or_by_hand
from tests.engine.table import CORPSE, GIANT, ZOMBIE, creature


def test_decimator_does_not_boost_itself(real):
    """Decimator of the Provinces: Eldritch Moon release notes, 2016-07-08."""
    table = Scene(real, CORPSE, top=["Decimator of the Provinces"]).attack()
    assert (table.size("Walking Corpse"), table.size("Decimator of the Provinces")) == ((4, 4), (7, 7))


def test_the_docent_transforms_only_on_a_spell_and_makes_one_wizard(real):
    """Docent of Perfection: Eldritch Moon release notes, 2016-07-08."""
    table = Scene(real, "Docent of Perfection", *["Fugitive Wizard"] * 3, top=["Lava Spike"])
    assert table.size("Fugitive Wizard") == (1, 1)
    assert (table.attack().size("Fugitive Wizard"), table.number("Human Wizard")) == ((3, 2), 1)


def test_the_behemoth_has_hexproof_for_its_first_turn(real):
    """Drownyard Behemoth: Eldritch Moon release notes, 2016-07-08."""
    table = Scene(real, top=["Drownyard Behemoth"]).attack()
    table.refuse(say.cast(oracle.read(real("Murder"), hero=True), "behemoth"))
    assert table.turn().cast("Murder", "behemoth").number("Drownyard Behemoth") == 0


def test_protection_from_instants_lets_a_sorcery_through(real):
    """Emrakul, the Promised End: Eldritch Moon release notes, 2016-07-08."""
    table = Scene(real, "Emrakul, the Promised End")
    table.refuse(say.cast(oracle.read(real("Murder"), hero=True), "emrakul"))
    assert table.cast("Dreadbore", "emrakul").number("Emrakul, the Promised End") == 0


def test_a_displaced_token_is_gone_and_a_card_is_new(real):
    """Displace: Eldritch Moon release notes, 2016-07-08."""
    table = (
        Scene(real, CORPSE, top=["Displace"], choices="random")
        .modify("corpse", "+1/+1 counter")
        .do(say.make("token", 1, "1/1 black Rat"))
    )
    assert (table.turn().sizes("Walking Corpse"), table.number("Rat")) == ({(2, 2): 1}, 0)


def test_the_scourge_misses_a_dragon_that_dies_with_it(real):
    """Boneyard Scourge: Commander 2017 release notes, 2017-08-11."""
    assert Scene(real, "Boneyard Scourge", "Shivan Dragon").destroy("all creatures").number("Boneyard Scourge") == 0
    assert (
        Scene(real, "Shivan Dragon", graveyard=["Boneyard Scourge"]).destroy("shivan").number("Boneyard Scourge") == 1
    )


def test_the_honor_guard_hurts_its_own_side(real):
    """Crimson Honor Guard: Commander 2017 release notes, 2017-08-11."""
    assert Scene(real, "Crimson Honor Guard").turn().count("graveyard") == 4


def test_edgar_grows_himself_and_vampires_at_home(real):
    """Edgar Markov: Commander 2017 release notes, 2017-08-11."""
    table = Scene(real, "Edgar Markov", "Child of Night").next().modify("child", "tap").turn()
    assert (table.size("Edgar Markov"), table.size("Child of Night")) == ((5, 5), (3, 2))


def test_lethal_damage_counts_once_the_hammer_is_gone(real):
    """Hammer of Nazahn: Commander 2017 release notes, 2017-08-11."""
    table = Scene(real, CORPSE, "Hammer of Nazahn").hit("corpse", 2)
    assert (table.number("Walking Corpse"), table.exile("hammer").number("Walking Corpse")) == (1, 0)


def test_the_lynx_grows_the_cats_that_outlive_it(real):
    """Hungry Lynx: Commander 2017 release notes, 2017-08-11."""
    table = Scene(real, "Hungry Lynx", "Savannah Lions", "Typhoid Rats").destroy("lynx, rats")
    assert table.size("Savannah Lions") == (3, 2)


def test_inalla_copies_a_wizard_that_enters_with_her(real):
    """Inalla, Archmage Ritualist: Commander 2017 release notes, 2017-08-11."""
    assert Scene(real, "Inalla, Archmage Ritualist", "Fugitive Wizard").number("Fugitive Wizard") == 2


@or_by_hand("Gadrak, the Crown-Scourge")
def test_gadrak_counts_deaths_before_it_came(real):
    """Gadrak, the Crown-Scourge: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, CORPSE, ZOMBIE, top=["Gadrak, the Crown-Scourge"]).next().destroy("all creatures").turn()
    assert table.number("Treasure") == 1


def test_the_uprising_draws_once_for_many(real):
    """Garruk's Uprising: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    assert Scene(real, GIANT, GIANT, top=["Garruk's Uprising"]).enter().count("hand") == 1


def test_the_aerie_counts_life_gained_whatever_was_lost(real):
    """Griffin Aerie: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, top=["Griffin Aerie"], graveyard=ROCKS).next().do(say.life("+6", "horde")).mill(9).turn()
    assert table.number("Griffin") == 1


def test_the_jester_sees_its_own_sacrifice_and_the_others(real):
    """Havoc Jester: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    assert Scene(real, "Havoc Jester", CORPSE).do(say.make("sacrifice", 2)).life == 38


def test_the_blightfang_drains_a_team_twice_and_gains_once(real):
    """Hooded Blightfang: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Hooded Blightfang", graveyard=ROCKS, heroes=2).attack()
    assert (table.life, table.count("graveyard")) == (38, 9)


def test_the_skimmer_draws_once_for_three_fliers(real):
    """Tide Skimmer: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    assert Scene(real, "Tide Skimmer", "Wind Drake", "Wind Drake").attack().count("hand") == 1


def test_the_ogre_hits_once_for_many_big_creatures(real):
    """Turret Ogre: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    assert Scene(real, GIANT, GIANT, "Turret Ogre", heroes=2).life == 36


def test_the_assassins_draw_once_for_earlier_deaths(real):
    """Twinblade Assassins: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, CORPSE, GIANT, top=["Twinblade Assassins"]).next().destroy("all creatures").turn()
    assert table.count("hand") == 1


def test_doubling_negative_power_lowers_it(real):
    """Unleash Fury: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    assert Scene(real, GIANT).modify("giant", "-7/-0").cast("Unleash Fury", "giant").size("Zombie Giant") == (-4, 5)


@or_by_hand("Unsubstantiate", hero=True)
def test_a_spell_that_cannot_be_countered_can_be_returned(real):
    """Unsubstantiate: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, top=["Carnage Tyrant"]).next().cast("Unsubstantiate", "tyrant")
    assert (table.spells, table.zone("hand")) == ([], ["Carnage Tyrant"])


def test_vitos_drain_is_no_damage_for_lifelink(real):
    """Vito, Thorn of the Dusk Rose: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Vito, Thorn of the Dusk Rose", "Whip of Erebos", graveyard=ROCKS).turn()
    assert (table.life, table.count("graveyard")) == (38, 9)


def test_vito_and_exquisite_blood_win(real):
    """Vito, Thorn of the Dusk Rose: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Vito, Thorn of the Dusk Rose", "Exquisite Blood", graveyard=ROCKS * 5).do(say.life("-1"))
    assert (table.game.phase, table.life) == ("over", 0)


def test_a_lifelinker_with_trample_gains_life_once(real):
    """Vito, Thorn of the Dusk Rose: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Ajani's Pridemate", creature("Boar", "4/4", "Trample, lifelink"), graveyard=ROCKS)
    assert table.turn("boar by 1/1 + 1/1").size("Ajani's Pridemate") == (3, 3)


def test_the_warden_draws_before_the_spell_that_kills_it(real):
    """Warden of the Woods: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    assert Scene(real, "Warden of the Woods").cast("Murder", "warden").count("hand") == 2


def test_the_scourge_grows_once_for_a_creature_that_enters_with_counters(real):
    """Wildwood Scourge: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, top=["Wildwood Scourge", "Spike Feeder"]).attack()
    power, toughness = table.size("Wildwood Scourge")
    assert table.enter().size("Wildwood Scourge") == (power + 1, toughness + 1)


def test_a_cast_trigger_outlives_its_countered_spell(real):
    """Rin and Seri, Inseparable: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Rin and Seri, Inseparable", top=["Savannah Lions"]).next().cast("Counterspell", "lions").turn()
    assert (table.number("Savannah Lions"), table.number("Dog")) == (0, 1)


def test_a_counterspell_that_fails_does_the_rest(real):
    """Allosaurus Shepherd: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Allosaurus Shepherd", top=["Runeclaw Bear"]).next().cast("Undermine", "bear").turn()
    assert (table.number("Runeclaw Bear"), table.count("graveyard")) == (1, 3)


def test_the_sanctuary_does_not_stop_loss_of_life(real):
    """Blessed Sanctuary: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Blessed Sanctuary").cast("Lava Spike")
    assert (table.count("graveyard"), table.cast("Bump in the Night").count("graveyard")) == (0, 3)


def test_two_evolutions_quadruple_the_counters_of_a_newcomer(real):
    """Branching Evolution: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Branching Evolution", "Branching Evolution", top=["Spike Feeder"]).enter()
    assert table.size("Spike Feeder") == (8, 8)


def test_bruvac_doubles_milling(real):
    """Bruvac the Grandiloquent: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    assert Scene(real).cast("Bruvac the Grandiloquent").cast("Tome Scour").count("graveyard") == 10


@or_by_hand("Emiel the Blessed")
def test_emiel_gives_a_unicorn_two_counters_and_not_three(real):
    """Emiel the Blessed: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Emiel the Blessed", top=["Pearled Unicorn", CORPSE]).enter(2)
    assert (table.size("Pearled Unicorn"), table.size("Walking Corpse")) == ((4, 4), (3, 3))


def test_the_gyre_does_not_count_itself(real):
    """Immolating Gyre: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, graveyard=["Shock", "Shock"], top=["Immolating Gyre"]).cast("Runeclaw Bear").cast("Hill Giant")
    assert table.turn().declared == ["Hill Giant"]


def test_kels_draws_for_itself_and_the_others(real):
    """Kels, Fight Fixer: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    assert Scene(real, "Kels, Fight Fixer", CORPSE).do(say.make("sacrifice", 2)).count("hand") == 2


@or_by_hand("Lightning Phoenix")
def test_the_phoenix_counts_damage_from_before_it_died(real):
    """Lightning Phoenix: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Lightning Phoenix", top=["Storm Caller"]).turn("phoenix by 5/5 flying")
    assert table.number("Lightning Phoenix") == 1


def test_living_lightning_returns_the_spell_that_killed_it(real):
    """Living Lightning: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Living Lightning", top=["Pyroclasm"]).next().next(step=True).next(step=True)
    assert (table.zone("graveyard"), table.spells) == (["Living Lightning"], ["Pyroclasm"])  # Its hand is cast at once.


def test_the_boost_of_muxus_is_fixed(real):
    """Muxus, Goblin Grandee: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Muxus, Goblin Grandee", top=["Goblin Piker", "Goblin Piker"]).attack()
    assert table.destroy("all pikers").size("Muxus, Goblin Grandee") == (6, 6)


@or_by_hand("Neyith of the Dire Hunt")
def test_neyith_draws_once_for_two_blocks(real):
    """Neyith of the Dire Hunt: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    assert Scene(real, "Neyith of the Dire Hunt", CORPSE).turn("neyith by 1/1; corpse by 1/1").count("hand") == 1


def test_the_feeder_drains_a_team_twice_and_gains_once(real):
    """Nocturnal Feeder: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Nocturnal Feeder", graveyard=ROCKS, heroes=2).destroy("feeder")
    assert (table.life, table.count("library")) == (36, 42)


@or_by_hand("Ormos, Archive Keeper")
def test_ormos_replaces_only_the_draws_that_find_no_card(real):
    """Ormos, Archive Keeper: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Ormos, Archive Keeper").mill(39).do(say.make("draw", 3))
    assert (table.count("hand"), table.size("Ormos, Archive Keeper")) == (1, (15, 15))


def test_the_prankster_sees_who_dies_with_it(real):
    """Spiteful Prankster: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    assert Scene(real, "Spiteful Prankster", CORPSE).destroy("all creatures").life == 39


@or_by_hand("Tinybones, Trinket Thief")
def test_tinybones_draws_once_for_many_discards(real):
    """Tinybones, Trinket Thief: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, "Tinybones, Trinket Thief", top=["Mind Rot"]).turn()
    assert table.count("hand") == 1


def test_the_titan_does_not_count_who_enters_with_it(real):
    """Towering Titan: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, CORPSE, top=[GIANT, "Towering Titan"]).enter(2)
    assert (table.size("Towering Titan"), table.destroy("corpse").size("Towering Titan")) == ((2, 2), (2, 2))


def test_the_witch_remembers_life_gained_before_she_came(real):
    """Witch of the Moors: Core Set 2021 and Jumpstart release notes, 2020-06-20."""
    table = Scene(real, top=["Witch of the Moors"], graveyard=[ROCK, CORPSE]).next().do(say.life("+1", "horde")).mill(3)
    assert table.turn().zone("hand") == ["Walking Corpse"]


def test_the_packleader_does_not_see_who_enters_with_it(real):
    """Ascendant Packleader: Crimson Vow release notes, 2021-11-10."""
    assert Scene(real, "Hill Giant", "Ascendant Packleader").size("Ascendant Packleader") == (2, 1)
    assert Scene(real, "Hill Giant", top=["Ascendant Packleader"]).enter().size("Ascendant Packleader") == (3, 2)


def test_bleed_dry_exiles_a_creature_that_dies_later(real):
    """Bleed Dry: Crimson Vow release notes, 2021-11-10."""
    table = Scene(real, "Impervious Greatwurm").cast("Bleed Dry", "greatwurm").do(say.make("sacrifice"))
    assert table.zone("exile") == ["Impervious Greatwurm"]


def test_the_window_adds_up_a_turns_damage(real):
    """Boarded Window: Crimson Vow release notes, 2021-11-10."""
    table = Scene(real, CORPSE, top=["Storm Caller"]).cast("Boarded Window").attack().next()
    if table.game.phase == "question":
        table.next(1)
    assert (table.life, table.declared) == (35, [])


def test_bramble_armor_needs_no_creature(real):
    """Bramble Armor: Crimson Vow release notes, 2021-11-10."""
    assert Scene(real, top=["Bramble Armor"]).turn().number("Bramble Armor") == 1


@or_by_hand("Catapult Fodder")
def test_catapult_fodder_compares_each_creature_with_itself(real):
    """Catapult Fodder: Crimson Vow release notes, 2021-11-10."""
    table = Scene(real, "Catapult Fodder", creature("Ox", "6/7"), "Ornithopter").attack()
    assert table.number("Catapult Captain") == 1
