"""The heroes' copies of spells and permanents, and the legend rule."""

import pytest
from msgspec.structs import replace

from engine import actions as do
from engine import events, oracle, view
from engine.errors import Ambiguous
from engine.events import LeftByHand
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANKS,
    all_mine,
    at_forty_life,
    cast,
    casting,
    dealt,
    facing,
    facing_a_giant,
    flipping,
    mine,
    next_turn,
    offered,
    play,
    relic,
    settle,
    sizes,
    told,
    use,
)
from tests.engine.table import REST, ZOMBIE, Table, card, creature, enchantment, sorcery

CHARM = sorcery("Charm", "Choose one —\n• You gain 2 life.\n• You gain 5 life.")
ECHO = enchantment("Echo", "Whenever you cast an instant or sorcery spell, copy it.")
FORK = sorcery("Fork", "Copy target instant or sorcery spell. You may choose new targets for the copy.")


@pytest.mark.parametrize(("hero", "told"), [(1, True), (2, False)])
def test_a_heros_second_legend_of_one_name_is_marked(hero, told):
    twin = sorcery("Twin", "Create a token that's a copy of target creature.")
    table = facing(heroes=2).cast(card("Queen", "Legendary Creature — Human", "2/2")).cast(twin, "Queen", hero=hero)
    assert table.declared == ["Queen", "Queen"]
    assert any("legend rule" in each.text for each in table.happened(events.LeftByHand)) == told


def test_the_copy_of_an_undeclared_legend_is_doubled_and_enters():
    text = "Whenever another nontoken legendary permanent you control enters, create a token that's a copy of it."
    twice = (
        "If an effect would create one or more tokens under your control, "
        "it creates twice that many of those tokens instead."
    )
    table = facing(ZOMBIE).cast(creature("Kindler", "4/3", text)).cast(enchantment("Parade", twice))
    table.cast(enchantment("Welcome", "Whenever a creature you control enters, you gain 1 life."))
    before = table.life
    settle(table.do(do.Report(next(each.key for each in view.watches(table.game) if "legendary" in each.label))), 2)
    assert table.life - before == 2
    assert table.todo.count((1, "create a token copy of that legendary permanent")) == 2


def test_a_copy_has_the_modes_of_the_spell_that_waits():
    table = cast(facing_a_giant(), ECHO)
    life = table.life
    assert cast(table, CHARM, "5 life").life == life + 10
    assert cast(table, CHARM, "2 life").life == life + 14


def test_a_copy_has_the_modes_of_the_spell_that_has_resolved():
    table = cast(facing_a_giant(), CHARM, "5 life")
    life = table.life
    fork = sorcery("Fork", "Copy target instant or sorcery spell. You may choose new targets for the copy.")
    assert cast(table, fork, "Charm").life == life + 5


def test_the_hordes_copy_has_the_modes_of_its_spell():
    curse = sorcery("Curse", "Choose one —\n• Each opponent loses 1 life.\n• Each opponent loses 4 life.")
    for seed in range(6):
        table = Table("gargoyle", ECHO, curse, REST, seed=seed, flips=1, flips_per_hero=0).put("top 1")
        life = table.life
        assert life - table.until("heroes").life in (2, 8)


def test_the_copy_of_a_copying_spell_is_not_offered_its_original():
    text = "Storm\nCopy target instant or sorcery spell. You may choose new targets for the copy."
    table = flipping(rest=BLANKS).cast(sorcery("Heal", "You gain 2 life."))
    menu = table.refuse(casting(card("Echo", "Instant", text=text)), Ambiguous)
    assert [label for label, _ in menu.options] == ["Heal", "Another spell"]


def test_a_copy_pays_no_additional_cost():
    rite = sorcery("Rite", "As an additional cost to cast this spell, pay 3 life.\nYou gain 10 life.")
    table = facing_a_giant()
    life = table.life
    assert cast(cast(table, rite), FORK, "Rite").life == life + 17


def test_a_copy_of_a_kicked_spell_is_kicked():
    balm = sorcery("Balm", "Kicker {2}\nYou gain 2 life. If this spell was kicked, you gain 5 life instead.")
    table = facing_a_giant()
    life = table.life
    assert cast(cast(table, balm, "Kicked"), FORK, "Balm").life == life + 10


@pytest.mark.parametrize(("target", "damage"), [("Bear", 6), ("Elk", 4)])
def test_an_exiled_token_is_not_copied_as_the_exiled_card(target, damage):
    text = (
        "When this creature enters, exile another target creature you control until this creature leaves the "
        "battlefield.\nWhenever this creature attacks, create a tapped and attacking token that's a copy of the "
        "exiled card."
    )
    table = cast(facing().cast(BEAR), sorcery("Call", "Create a 3/3 green Elk creature token."))
    assert dealt(cast(table, creature("Steed", "4/3", text), target=target), "Steed") == damage


def test_a_permanent_that_becomes_a_copy_of_its_heros_legend_is_marked():
    mimic = creature("Mimic", "1/1", "{1}: This creature becomes a copy of another target creature until end of turn.")
    table = facing().cast(card("King", "Legendary Creature — Human", "2/2")).cast(mimic)
    assert "legend rule" in use(table, "Mimic", target="King").happened(LeftByHand)[0].text


def test_a_copy_was_not_cast_from_a_graveyard():
    balm = sorcery("Balm", "You gain 2 life. If this spell was cast from a graveyard, you may copy this spell.")
    table = facing_a_giant()
    life = table.life
    assert cast(table, balm, "The graveyard").life == life + 4


def test_a_heros_copy_of_an_artifact_has_its_abilities():
    cannon = card("Cannon", "Artifact", text="When this artifact enters, it deals 4 damage to each opponent.")
    table = facing(ZOMBIE).cast(cannon)
    before = len(table.game.zones.library)
    settle(table.cast(sorcery("Forge", "Create a token that's a copy of target artifact you control."), "Cannon"))
    assert before - len(table.game.zones.library) == 4


def test_an_attacking_copy_of_an_undeclared_creature_is_left_by_hand_and_exiled():
    text = (
        "Whenever Rider attacks, create a token that's a copy of another target attacking creature "
        "and that's tapped and attacking. Exile the token at end of combat."
    )
    table = facing(ZOMBIE).cast(creature("Rider", "3/3", text)).do(say.attack("Rider", 5))
    assert any("damage is not counted" in getattr(event, "text", "") for event in table.events)
    assert (1, "exile the new token copy") in table.todo


@pytest.mark.parametrize(
    ("scope", "hero", "told"),
    [
        (" to tokens you control", 1, False),
        (" to tokens you control", 2, True),
        (" to Slivers you control", 1, True),
        ("", 2, False),
    ],
)
def test_a_second_legend_is_marked_only_if_the_rule_applies_to_it(scope, hero, told):
    table = Table("gargoyle", REST, heroes=2, fronts=False)
    table.cast(enchantment("Mirror", f'The "legend rule" doesn\'t apply{scope}.'), hero=hero)
    table.cast(card("Queen", "Legendary Creature — Human", "2/2"))
    table.cast(sorcery("Twin", "Create a token that's a copy of target creature."), "Queen")
    assert any("keep one" in each.text for each in table.happened(LeftByHand)) == told


def test_a_copy_of_another_target_is_not_a_copy_of_the_first():
    text = "When this enchantment enters, target artifact becomes a copy of another target permanent you control."
    table = flipping().cast(card("Rock", "Artifact")).cast(BEAR)
    assert offered(table, card("Mould", "Enchantment", text=text), "Rock") == ["Bear", "Mould", "An"]


def test_a_spell_that_is_given_conspire_is_copied_if_the_hero_conspired():
    for answer, library in ((0, 37), (1, 34)):
        table = Table("gargoyle", BLANKS)
        table.cast(enchantment("Plot", "Each noncreature spell you cast has conspire."))
        table.cast(sorcery("Burn", "Burn deals 3 damage to each opponent.")).next(answer)
        assert len(table.zone("library")) == library


def test_a_copy_takes_another_token_of_the_same_group():
    echo = enchantment("Echo", "Whenever you cast an instant or sorcery spell, copy that spell.")
    table = flipping((2, ZOMBIE)).put("top 2").cast(echo)
    assert (
        table.cast(card("Slay", "Instant", text="Destroy target creature an opponent controls."), "zombie").number(
            "Zombie"
        )
        == 0
    )


@pytest.mark.parametrize(("zombies", "left"), [(5, 1), (3, 0), (2, 0)])
def test_a_copy_with_two_targets_takes_other_tokens_of_the_group_first(zombies, left):
    table = facing((zombies, ZOMBIE)).cast(ECHO)
    cast(table, sorcery("Curtain", "Destroy two target creatures."), "Zombie", "Zombie", target="2 zombies")
    assert table.number("Zombie") == left


@pytest.mark.parametrize(
    ("text", "marked"),
    [("All creatures get -1/-1 until end of turn.", True), ("Destroy all artifacts.", False)],
)
def test_a_creature_that_copies_a_wipe_as_it_enters_is_told_of_the_original(text, marked):
    mage = creature("Mage", "2/2", "When this creature enters, copy target instant or sorcery spell you control.")
    table = flipping().cast(sorcery("Wipe", text))
    table.do(dict(table.refuse(casting(mage), Ambiguous).options)["Wipe"])
    assert any("original Wipe" in each.text for each in table.happened(LeftByHand)) == marked


def test_a_copy_of_a_spell_you_control_offers_no_other_heros():
    mage = creature("Mage", "2/2", "When this creature enters, copy target instant or sorcery spell you control.")
    table = (
        flipping(heroes=2).cast(sorcery("Mine", "You gain 1 life.")).cast(sorcery("Theirs", "You gain 2 life."), hero=2)
    )
    assert offered(table, mage) == ["Mine", "Another", "No"]


def test_the_typed_target_settles_the_mode_of_a_spell_that_is_copied():
    scrape = sorcery("Scrape", "Choose one —\n• Scrape deals 3 damage to target creature.\n• Destroy target artifact.")
    table = facing((2, ZOMBIE)).cast(ECHO)
    assert cast(table, scrape, "Zombie", target="Zombie").number("Zombie") == 0


def test_populating_offers_the_declared_tokens_first():
    table = facing().cast(sorcery("Den", "Create a 2/2 green Bear creature token."))
    assert offered(table, sorcery("Grow", "Populate.")) == ["Bear", "An"]
    assert mine(cast(table, sorcery("Grow", "Populate."), "Bear"), "Bear").count == 2


def test_a_keyword_given_to_spells_is_not_doubled_as_a_permanents_trigger():
    twice = (
        "If you casting or copying an instant or sorcery spell causes a triggered ability of a permanent you "
        "control to trigger, that ability triggers an additional time."
    )
    table = Table("gargoyle", BLANKS).cast(creature("Twin", "2/2", twice))
    table.cast(enchantment("Plot", "Each noncreature spell you cast has conspire."))
    assert len(settle(table.cast(sorcery("Burn", "Burn deals 3 damage to each opponent.")), 1, 1)) == 1
    assert len(table.zone("library")) == 34


@pytest.mark.parametrize(("tapped", "dealt_in_all"), [(1, 9), (0, 6)])
def test_a_creature_that_minds_being_tapped_may_have_conspired(tapped, dealt_in_all):
    text = "Whenever you cast an instant spell, if this creature is tapped, copy that spell."
    burn = card("Burn", "Instant", text="Burn deals 3 damage to each opponent.")
    table = Table("gargoyle", BLANKS).cast(creature("Sire", "4/4", text))
    assert not settle(table.cast(burn))
    table.cast(enchantment("Plot", "Each noncreature spell you cast has conspire."))
    assert "Is Sire tapped" in settle(table.cast(burn), tapped, 1)[0].text
    assert len(table.zone("library")) == 37 - dealt_in_all


def test_no_mana_was_spent_on_a_copy():
    balm = sorcery("Balm", "You gain 1 life. If {G} was spent to cast this spell, you gain 10 life.")
    table = facing_a_giant().cast(ECHO)
    life = table.life
    assert [question.default for question in settle(table.cast(balm))] == [1]
    assert table.life == life + 12


def test_the_legend_rule_applies_again_when_the_card_that_lifted_it_leaves():
    waiver = enchantment("Waiver", 'The "legend rule" doesn\'t apply to tokens you control.')
    table = facing().cast(waiver).cast(card("King", "Legendary Creature — Human", "2/2"))
    table.cast(sorcery("Twin", "Create a token that's a copy of target creature you control."), "King")
    assert not table.happened(LeftByHand)
    (notice,) = table.do(do.LeftPlay(mine(table, "Waiver").serial, True)).happened(LeftByHand)
    assert "keep one King" in notice.text


def test_one_answer_says_for_every_card_that_a_spell_is_cast_from_a_graveyard():
    sage = "Whenever you cast your first instant or sorcery spell from your graveyard each turn, copy that spell."
    balm = sorcery("Balm", "You gain 1 life. If this spell was cast from a graveyard, you gain 10 life.")
    salve = sorcery("Salve", "You gain 100 life.")
    table = facing(ZOMBIE, heroes=2).cast(enchantment("Sage", sage))
    life = table.life
    assert cast(table, salve, hero=2).life == life + 100
    assert cast(table, salve, "The hand").life == life + 200
    assert cast(table, balm, "The graveyard").life == life + 212
    assert cast(table, salve, "The graveyard").life == life + 312


def test_an_order_to_copy_several_undeclared_tokens_says_how_many():
    table = facing(ZOMBIE).cast(
        sorcery("Twin", "For each token you control, create a token that's a copy of that token.")
    )
    settle(table, 3)
    assert told(table) == ["create a token copy of each of the 3 undeclared tokens"]


def test_a_token_copy_with_an_exception_can_transform():
    pupil = replace(creature("Pupil", "1/1", kind="Human"), back=creature("Moth", "3/2", kind="Insect"))
    twin = sorcery("Twin", "Create a token that's a copy of target creature you control, except it has haste.")
    table = cast(cast(facing(), pupil), twin, target="Pupil")
    cast(table, sorcery("Moon", "Transform all Humans."))
    assert table.declared == ["Moth", "Moth"]


def test_a_creature_with_one_face_sets_off_nothing_by_transforming():
    table = cast(facing(), creature("Cultist", "1/1", "Whenever a permanent you control transforms, you gain 1 life."))
    before = table.life
    assert cast(table, sorcery("Moon", "Transform all creatures.")).life == before


def test_the_spell_to_copy_can_be_typed():
    copy = "Copy target instant or sorcery spell."
    table = cast(cast(at_forty_life(), sorcery("Salve", "You gain 3 life.")), sorcery("Balm", "You gain 5 life."))
    assert cast(table, sorcery("Fork", copy), target="Salve").life == 51
    cast(table, relic(f"{{2}}: {copy}"))
    assert play(table, say.activate(mine(table, "Relic").serial, 0, "Balm")).life == 56


def test_a_clone_has_not_paid_the_squad_cost_of_what_it_copies():
    table = cast(at_forty_life(), creature("Trooper", "2/2", "Squad {2}"), 0)
    mimic = creature("Mimic", "0/0", "You may have this creature enter as a copy of any creature on the battlefield.")
    cast(table, mimic, target="Trooper")
    assert table.declared == ["Trooper", "Trooper"]


def test_a_creature_that_copies_a_spell_as_it_enters_may_have_none_to_copy():
    mage = creature("Mage", "2/2", "When this creature enters, copy target instant or sorcery spell.")
    table = cast(at_forty_life(), sorcery("Heal", "You gain 2 life."))
    assert cast(table, mage, "No spell").life == 42


def test_a_hero_who_copies_a_card_that_they_exiled_unseen_is_told_to_name_it():
    text = "When Relic enters, you may exile an instant card from your hand.\n"
    text += "{2}, {T}: You may copy the exiled card. If you do, you may cast the copy without paying its mana cost."
    table = use(cast(facing_a_giant(), relic(text)), "Relic")
    assert told(table) == ["name the exiled card as a spell, if you cast a copy of it"]


def test_the_copies_of_each_token_are_created_in_one_event():
    two = sorcery("Two", "Create two 1/1 white Soldier creature tokens. Create a 3/3 green Beast creature token.")
    queen = relic(
        "If one or more creature tokens would be created under your control, those tokens plus a 2/2 white Knight "
        "creature token are created instead."
    )
    harvest = sorcery("Harvest", "For each token you control, create a token that's a copy of that permanent.")
    table = cast(cast(cast(facing(), two), queen), harvest, 0)
    assert [sum(each.count for each in all_mine(table, name)) for name in ("Soldier", "Beast", "Knight")] == [4, 2, 1]


STORM = enchantment(
    "Storm",
    "Whenever you cast an instant or sorcery spell, copy it for each other instant and sorcery spell you've cast "
    "before it this turn.",
)
STING = sorcery("Sting", "Each opponent loses 1 life.")


def test_the_likely_number_of_earlier_spells_is_what_the_bot_saw():
    table = cast(cast(facing(), STORM), BEAR)
    assert [settle(table.do(casting(STING)))[0].default for _ in range(3)] == [0, 1, 2]


def test_the_horde_copies_a_spell_for_each_earlier_one():
    table = flipping(STORM, (3, STING), flips=3, life=40, life_per_hero=0).put("top 1")
    next_turn(table)
    assert table.life == 34


def test_a_copy_of_a_creature_spell_is_a_declared_token_that_enters_but_is_not_created():
    table = at_forty_life().cast(enchantment("Mirror", "Whenever you cast a creature spell, copy that spell."))
    table.cast(enchantment("Forge", "Whenever you create a token, you gain 10 life."))
    cast(table, creature("Medic", "2/2", "When this creature enters, you gain 1 life."))
    assert sorted(each.card.token for each in all_mine(table, "Medic")) == [False, True]
    assert (table.life, told(table)) == (42, [])


def test_a_clone_of_an_undeclared_planeswalker_gets_its_extra_loyalty():
    text = (
        "You may have this creature enter as a copy of a creature or planeswalker you control, except it enters with "
        "an additional +1/+1 counter on it if it's a creature, it enters with an additional loyalty counter on it if "
        "it's a planeswalker, and it isn't legendary."
    )
    table = cast(facing(), creature("Double", "0/0", text))
    cast(table, replace(card("Sage", "Legendary Planeswalker — Sage"), loyalty="3"), "Yes")
    assert [each.counters for each in table.game.zones.battlefield] == [(("loyalty", 4),)]


@pytest.mark.parametrize("attacks", [False, True])
def test_a_clone_of_an_undeclared_card_keeps_its_own_name(attacks):
    text = "You may have Mimic enter as a copy of a creature you control, except his name is Mimic."
    table = cast(at_forty_life(), creature("Mimic", "2/3", text), "Something else")
    play(table, say.attack("Bear", cards={"Bear": oracle.read(BEAR, hero=True)}) if attacks else casting(BEAR), "Yes")
    assert sizes(table) == {"Mimic": (2, 2)}
