"""The heroes' creatures are permanents: they are declared, attack, block, are picked for orders, and come back."""

import pytest

from engine import actions as do
from engine import oracle, view
from engine.errors import Ambiguous, Illegal, Invalid
from engine.events import Countered, Remark
from tests.engine import say
from tests.engine.table import REST, ZOMBIE, Table, card, creature, enchantment, sorcery

BLANKS = (60, card("Blank", "Artifact"))
EDICT = sorcery("Edict", "Each opponent sacrifices a creature.")
MURDER = sorcery("Murder", "Destroy target creature an opponent controls.")
ELF = creature("Wood Elf", "1/1", kind="Elf", colors="green")
ANGEL = creature("Bright Angel", "5/5", "Flying, first strike, lifelink", kind="Angel", colors="white")
MOURNER = creature("Mourner", "1/1", "Whenever this creature or another creature you control dies, you gain 1 life.")
CAPTAIN = creature(
    "Captain",
    "*/4",
    "Vigilance\nCaptain's power is equal to the number of creatures you control.\n"
    "Whenever you attack, create a 1/1 white Human creature token that's tapped and attacking.",
)


def instant(name, text):
    return card(name, "Instant", text=text)


def board(*cards, then=(), heroes=1, rules="gargoyle", **settings):
    """The heroes' first turn, with `cards` on the Horde's battlefield and `then` on top of its library."""
    table = Table(rules, *cards, *then, BLANKS, heroes=heroes, life=40, life_per_hero=0, **settings)
    count = sum(each[0] if isinstance(each, tuple) else 1 for each in cards)
    return table.put(f"top {count}") if cards else table


def side(table, hero=1):
    cards = (card for card in view.hero_cards(table.game) if card.hero == hero)
    return sorted((card.card.name, card.count, card.power, card.toughness) for card in cards)


def remarks(table):
    return " ".join(event.text for event in table.happened(Remark))


# Declaring


def test_plain_creatures_have_a_count_a_size_and_keywords():
    table = board().do(say.declare("3 1/1 Soldiers; 4/4 flying; two 2/2 white knight tokens with first strike"))
    assert side(table) == [("4/4 flying", 1, 4, 4), ("Knight", 2, 2, 2), ("Soldier", 3, 1, 1)]
    assert [card.keywords for card in view.hero_cards(table.game)] == [(), ("flying",), ("first strike",)]


@pytest.mark.parametrize("text", ["0 1/1", "1/0", "2/2 sparkly", "; ;", "9999999 1/1"])
def test_nonsense_declares_nothing(text):
    board().refuse(lambda game: say.declare(text), Invalid)


def test_tokens_of_a_declared_card_join_and_feel_its_anthem():
    table = board().cast(enchantment("Banner", "Creature tokens you control get +1/+1."))
    table.cast(sorcery("Muster", "Create two 1/1 white Soldier creature tokens."))
    assert (side(table)[1], table.todo) == (("Soldier", 2, 2, 2), [])


def test_cards_given_together_go_on_after_a_question():
    tax = creature(
        "Taxman", "2/2", "When this creature enters, you gain life equal to the number of Elves you control."
    )
    cards = tuple(do.Cast(oracle.read(each, hero=True)) for each in (tax, ANGEL))
    table = board().do(do.Together(cards))
    assert (table.game.phase, table.declared) == ("question", ["Taxman"])
    assert (table.next(3).life, table.declared) == (43, ["Taxman", "Bright Angel"])


def test_swapped_heroes_take_their_cards_and_leave_their_fronts():
    table = board(ZOMBIE, heroes=3).cast(ELF).cast(ANGEL, hero=3)
    fronts = table.fronts("Zombie")
    table.do(do.SwapHeroes(1, 3))
    assert (side(table, 1)[0][0], side(table, 3)[0][0], table.fronts("Zombie")) == ("Bright Angel", "Wood Elf", fronts)


# Which did you lose?


def edict(heroes=2):
    return (
        board(then=[EDICT], heroes=heroes)
        .cast(MOURNER)
        .cast(ELF)
        .cast(ELF, hero=heroes, choices=(1,))
        .until("question")
    )


def test_each_hero_answers_in_their_own_time():
    table = edict()
    table.do(do.SayWhich((do.Taken(2, others=1),)))
    assert [share.awaited for share in view.open_shares(table.game)] == [True, False]
    table.do(lambda game: do.SayWhich(say.lost("elf")(game).taken))
    assert (table.life, side(table), len(side(table, 2)), table.todo) == (41, [("Mourner", 1, 1, 1)], 1, [])


@pytest.mark.parametrize(
    ("said", "life", "left"),
    [
        ("Ann: wood elf; Bob: elf", 41, 1),
        ("ann: Mourner, bob: none", 41, 2),
        ("Ann: none", 40, 3),
        ("Bob: Wood Elf", 41, 2),
        ("1: another; seat 2: other", 41, 3),
        ("Ann: Grizzly Bears", 41, 3),
    ],
)
def test_lost_names_what_each_hero_lost(said, life, left):
    table = edict().do(say.lost(said))
    assert (table.life, len(table.declared)) == (life, left)


@pytest.mark.parametrize("said", ["Ann: elf, mourner", "Bob: mourner", "Eve: none", "Ann: 2 others"])
def test_lost_refuses_what_the_order_cannot_take(said):
    edict().refuse(say.lost(said))


def test_a_bare_number_for_the_team_asks_whose_it_was_if_a_card_cares():
    table = edict().next(1)
    assert "seat 1" in table.game.asking.question.text
    assert (table.next(1).life, len(table.declared)) == (41, 3)


@pytest.mark.parametrize(("same", "life"), [(1, 41), (0, 42)])
def test_a_death_that_was_counted_as_undeclared_is_not_counted_again(same, life):
    table = edict().next()
    table.do(do.LeftPlay(view.hero_cards(table.game)[1].serial, died=True)).next(same)
    assert (table.life, side(table)) == (life, [("Mourner", 1, 1, 1)])


def test_with_nothing_declared_or_watching_there_is_no_question():
    assert board(then=[EDICT], heroes=2).next().next().todo == [
        (1, "sacrifice a creature"),
        (2, "sacrifice a creature"),
    ]


def test_an_order_at_random_is_rolled_among_declared_and_undeclared_creatures():
    def survives(seed, others):
        return bool(board(then=[MURDER], seed=seed).cast(ANGEL).until("question").next(others).declared)

    assert not any(survives(seed, None) for seed in range(5))
    assert {survives(seed, 1) for seed in range(12)} == {True, False}


def test_a_creature_with_hexproof_is_no_candidate():
    table = board(then=[MURDER]).cast(creature("Sneak", "1/1", "Hexproof")).next().next()
    assert (table.declared, table.todo) == (["Sneak"], [(1, "destroy a creature that Murder can target, at random")])


def test_a_watcher_that_dies_in_a_wipe_sees_the_others_die():
    table = board(then=[sorcery("Wrath", "Destroy all creatures.")], heroes=2).cast(MOURNER).cast(ELF).until("question")
    assert (table.do(say.lost("Ann: 3 others; Bob: 9 others")).life, table.declared) == (45, [])


def test_a_plain_creatures_colour_is_asked_when_it_matters():
    table = board(then=[sorcery("Perish", "Destroy all green creatures.")]).do(say.declare("3/3; 2/2 white"))
    assert table.until("question").game.asking.question.text.endswith("3/3 a green creature?")
    assert table.next(1).declared == ["2/2"]


# The Horde's effects on them


def test_the_horde_takes_a_declared_creature_with_its_abilities_and_gives_it_back():
    text = "Gain control of target creature an opponent controls until end of turn."
    table = board(then=[sorcery("Treason", text)]).cast(ANGEL).until("question").next()
    assert (table.tiles("Bright Angel")[0].keywords, table.forecast.horde_gains) == (
        ("first strike", "flying", "haste", "lifelink"),
        5,
    )
    assert (table.next().declared, table.number("Bright Angel"), table.zone("exile")) == (["Bright Angel"], 0, [])


def test_a_taken_creature_dies_to_its_owners_graveyard():
    table = board(then=[sorcery("Enslave", "Gain control of target creature an opponent controls.")]).cast(ELF)
    assert table.until("question").next().destroy("elf").zone("graveyard") == ["Enslave"]


def test_the_hordes_copy_of_a_declared_creature_has_its_abilities():
    mimic = sorcery("Mimic", "Create a token that's a copy of target creature an opponent controls.")
    drainer = creature("Drainer", "1/1", "Whenever this creature attacks, each opponent loses 3 life.")
    table = board(then=[mimic]).cast(drainer).until("question").next()
    assert (table.number("Drainer"), table.declared, table.life) == (1, ["Drainer"], 37)


def test_undying_brings_a_heros_creature_back_once():
    table = board().cast(creature("Wolf", "1/1", "Undying")).destroy("wolf")
    assert side(table) == [("Wolf", 1, 2, 2)]
    assert table.destroy("wolf").declared == []


def test_a_flickered_creature_enters_again_and_a_token_does_not():
    blink = instant(
        "Blink", "Exile target creature you control, then return that card to the battlefield under your control."
    )
    table = (
        board()
        .cast(creature("Healer", "1/1", "When this creature enters, you gain 2 life."))
        .do(say.declare("1/1 Soldier"))
    )
    assert (table.cast(blink, "healer").life, table.cast(blink, "soldier").declared) == (44, ["Healer"])


def test_a_creature_exiled_until_its_jailer_leaves_returns_to_its_hero():
    text = "When ~ enters, exile target creature an opponent controls until ~ leaves the battlefield."
    text = text.replace("~", "this creature")
    table = board(then=[creature("Jailer", "1/1", text)], heroes=1).cast(ANGEL).until("question").next()
    assert (table.declared, table.destroy("jailer").declared) == ([], ["Bright Angel"])


# Blocking


def test_declared_blockers_fight_with_all_their_abilities_and_leave_when_they_die():
    table = board((3, ZOMBIE)).cast(ANGEL).cast(MOURNER).do(say.declare("3 1/1 Soldiers")).until("attack")
    table.block("zombie by bright; 2 zombies by soldier").next()
    assert (table.life, table.number("Zombie"), side(table)[2]) == (47, 2, ("Soldier", 1, 1, 1))


def test_a_size_belongs_to_the_attacked_hero_unless_each_seat_has_its_own_player():
    table = board((2, ZOMBIE), heroes=2).until("attack")
    shared = Table.do(board((2, ZOMBIE), heroes=2).until("attack"), say.block("2 zombies by 1/1"))
    table.do(lambda game: do.Block(say.block("2 zombies by 1/1")(game).lines, own_seat=True, hero=2))
    assert [{block.blockers[0].hero for block in each.forecast.blocks} for each in (shared, table)] == [{1, 2}, {2}]


def test_a_size_is_real_and_is_forgotten_but_offered_again():
    table = board(ZOMBIE, enchantment("Gloom", "Creatures your opponents control get -2/-2.")).until("attack")
    table.block("zombie by 2/3").next()
    assert (table.number("Zombie"), table.declared) == (0, [])
    assert [(size.hero, size.card.name) for size in view.last_sizes(table.game)] == [(1, "2/3")]


def test_a_card_named_as_a_blocker_stays_only_if_the_block_does():
    named = say.block("zombie by Bright Angel", cards={"Bright Angel": oracle.read(ANGEL, hero=True)})
    table = board((2, ZOMBIE)).until("attack")
    assert table.do(named).block("clear").next().declared == []
    assert table.until("attack").do(named).next().declared == ["Bright Angel"]


def test_one_creature_blocking_twice_draws_a_remark_and_strikes_once():
    table = board((2, ZOMBIE)).cast(creature("Ox", "2/9")).until("attack").block("2 zombies by ox")
    assert "blocks twice" in remarks(table)
    assert (table.next().life, table.number("Zombie")) == (40, 1)


def test_unlike_creatures_of_one_name_get_a_menu():
    table = board(ZOMBIE).do(say.declare("1/1 Soldier; 3/3 Soldier")).until("attack")
    options = dict(table.refuse(say.block("zombie by soldier"), Ambiguous).options)
    assert table.do(options["Soldier 3/3"]).forecast.blocks[0].dies


def test_a_huge_block_costs_no_more_than_a_small_one():
    table = board().do(say.make("token", 100_000, "2/2 Zombie")).cast(MOURNER).until("attack")
    assert table.block("all zombies by 1/1").next().life == 100_040


# Their attack


def test_the_attack_mills_with_lifelink_double_strike_and_triggers():
    raider = creature(
        "Raider", "2/2", "Double strike\nWhenever this creature deals combat damage to a player, you gain 3 life."
    )
    table = board().cast(ANGEL).cast(raider).do(say.declare("3 1/1 Soldiers"))
    table.do(say.attack("bright; raider; 2 soldiers; 4/4 lifelink", 1))
    assert (len(table.game.zones.graveyard), table.life, table.game.phase) == (
        5 + 4 + 2 + 4 + 1,
        40 + 5 + 6 + 4,
        "heroes",
    )
    assert [(card.count, card.tapped) for card in view.hero_cards(table.game)][2:] == [(2, True), (1, False)]


def test_a_size_is_asked_only_when_it_matters_and_follows_what_is_declared():
    table = board(setup=3).cast(CAPTAIN).next()
    assert table.game.phase == "heroes"
    assert table.do(say.attack("captain")).game.asking.question.default == 1
    assert len(table.next(3).game.zones.graveyard) == 4 + 1


def test_the_heroes_attack_only_when_they_may():
    board(rules="vampire").cast(ELF).refuse(say.attack("elf"), Illegal)
    board(ZOMBIE).cast(ELF).until("attack").refuse(say.attack("elf"), Illegal)
    board().cast(ELF).refuse(say.attack("2 elves"), Illegal)


# Their spells


def test_a_cast_trigger_counters_a_heros_spell_before_it_resolves():
    force = enchantment("Force", "When an opponent casts a spell, sacrifice this enchantment and counter that spell.")
    table = board(force, ZOMBIE).cast(sorcery("Wrath", "Destroy all creatures."))
    assert (table.number("Zombie"), table.zone("graveyard")) == (1, ["Force"])
    assert [event.name for event in table.happened(Countered)] == ["Wrath"]


@pytest.mark.parametrize("target", ["phantom", ""])
def test_a_trigger_on_being_targeted_goes_first(target):
    phantom = creature("Phantom", "2/2", "When this creature becomes the target of a spell or ability, sacrifice it.")
    table = board(phantom).cast(instant("Swords", "Exile target creature. You gain 5 life."), target, choices=(1,))
    assert (table.zone("graveyard"), table.life) == (["Phantom"], 40)


@pytest.mark.parametrize(("pays", "left"), [(1, 0), (0, 1)])
def test_ward_is_asked_for(pays, left):
    table = board(creature("Warded", "2/2", "Ward {2}")).cast(instant("Doom", "Destroy target creature."), "warded")
    assert table.next(pays).number("Warded") == left


def test_rules_against_casting_bind_named_spells():
    table = board(enchantment("Decree", "Each player can't cast more than one spell each turn.")).cast(ELF)
    assert "Decree" in str(table.refuse(say.cast(oracle.read(ANGEL, hero=True)), Illegal))


def test_an_illegal_target_is_refused():
    doom = oracle.read(instant("Doom", "Destroy target nonblack creature."), hero=True)
    table = board(ZOMBIE, creature("Sneak", "1/1", "Hexproof", colors="green"))
    assert "hexproof" in str(table.refuse(say.cast(doom, "sneak"), Illegal))
    assert "can't target Zombie" in str(table.refuse(say.cast(doom, "zombie"), Illegal))


def test_a_heros_own_business_draws_no_order_but_is_counted():
    ponder = sorcery(
        "Muse",
        "Scry 2, then draw two cards. Search your library for a basic land card, put it into your hand, then shuffle.",
    )
    assert board().cast(ponder).todo == []
    table = board(enchantment("Rack", "Whenever an opponent draws a card, that player loses 1 life.")).cast(ponder)
    assert (table.todo, table.life) == ([], 38)


def test_a_draw_that_the_bot_has_counted_is_ordered():
    harvest = sorcery(
        "Harvest", "Destroy all Zombies your opponents control. Draw a card for each creature destroyed this way."
    )
    assert board((3, ZOMBIE)).cast(harvest).todo == [(1, "draw three cards")]


def test_a_short_name_updates_a_planeswalker():
    table = Table("gargoyle", REST).do(do.Walker("Mira of the Vale", 3)).do(do.Walker("mira", 5))
    assert [(card.card.name, card.loyalty) for card in view.hero_cards(table.game)] == [("Mira of the Vale", 5)]


@pytest.mark.parametrize("attacks", [True, False])
def test_a_card_cast_this_turn_has_one_beginning_of_combat(attacks):
    text = "At the beginning of combat on your turn, you gain 3 life."
    table = board(setup=3).cast(ELF).cast(enchantment("Drums", text))
    if attacks:
        assert table.do(say.attack("elf")).do(say.attack("1/1")).life == 43
    assert table.next().life == 46


def test_any_number_is_as_many_as_the_hero_says():
    text = "Sacrifice any number of creatures. You gain 2 life for each creature sacrificed this way."
    table = board().do(say.declare("3 1/1 Soldiers")).cast(sorcery("Offer", text))
    assert table.do(say.lost("2 soldiers, other")).life == 46


# What a real table's cards ask

CRIER = creature(
    "Crier",
    "3/4",
    "Battle cry\nWhenever this creature attacks, create two 1/1 white Soldier creature tokens that are tapped and "
    "attacking.",
)


def test_battle_cry_reaches_attacking_tokens_and_draws_no_order():
    table = board().cast(CRIER).do(say.attack("Crier"))
    assert (len(table.game.zones.library), table.todo) == (60 - 3 - 2 * 2, [])


def test_attackers_are_not_asked_for_when_all_were_named():
    text = "Whenever this creature and at least two other creatures attack, you gain 5 life."
    table = board().cast(creature("Medic", "3/3", text)).cast(ELF).do(say.attack("Medic; Wood Elf"))
    assert (table.game.phase, table.life) == ("heroes", 40)
    assert board().cast(creature("Medic", "3/3", text)).do(say.attack("Medic", 4)).game.phase == "question"


def test_tokens_that_enter_attacking_do_not_make_up_a_battalion():
    text = "Whenever this creature and at least two other creatures attack, you gain 5 life."
    for attackers, life in (("Medic; Crier", 40), ("Medic; Crier; Wood Elf", 45)):
        table = board().cast(creature("Medic", "3/3", text)).cast(CRIER).cast(ELF).do(say.attack(attackers))
        assert (table.game.phase, table.life) == ("heroes", life)


def test_a_combat_trigger_waits_for_what_the_turn_may_bring():
    text = "At the beginning of combat on your turn, if you control a Angel, you gain 5 life."
    table = board(setup=4).cast(creature("Herald", "1/1", text.replace("a Angel", "an Angel"))).next().next(0)
    assert (table.game.phase, table.life) == ("heroes", 40)
    table.cast(ANGEL).do(say.attack("Herald"))
    assert (table.game.phase, table.life) == ("heroes", 45)
    assert table.next().life == 50  # Now it is plainly true, so it comes as the turn begins, and only then.
    assert table.do(say.attack("Herald")).life == 50


def test_a_lords_condition_is_asked_only_for_the_creatures_that_it_helps():
    dryad = creature("Dryad", "2/2", "Saprolings you control get +2/+2 as long as you have the city's blessing.")
    table = board().cast(dryad).do(say.declare("1/1 Saproling")).do(say.attack("Dryad"))
    assert table.game.phase == "heroes"
    assert table.do(say.attack("saproling")).game.phase == "question"


def test_a_trigger_that_is_all_the_heros_own_asks_nothing():
    text = (
        "Whenever you cast an instant or sorcery spell with mana value greater than the number of experience counters "
        "you have, you get an experience counter."
    )
    table = board().cast(creature("Student", "2/2", text)).cast(instant("Salve", "You gain 3 life."))
    assert (table.game.phase, table.life) == ("heroes", 43)


def test_a_target_menu_leads_on_to_the_heroes_own_cards():
    rite = sorcery("Rite", "Create a token that's a copy of target creature.")
    table = board(ZOMBIE).cast(ANGEL).cast(rite, choices=(2, 1))
    assert sum(count for name, count, *_ in side(table) if name == "Bright Angel") == 2


def test_each_of_a_heros_group_counts_only_the_others():
    text = (
        "Whenever a creature you control attacks, it gets +1/+0 until end of turn for each other attacking creature "
        "that shares a creature type with it."
    )
    table = board().cast(enchantment("Spite", text)).do(say.declare("3 1/1 Humans")).do(say.attack("3 humans"))
    assert len(table.game.zones.library) == 60 - 3 * 3
