"""Heroes' cards, each in the case that a plain reading of it missed."""

from engine import actions as do
from engine import view
from tests.engine import say
from tests.engine.table import ZOMBIE, Table, card, creature, enchantment, sorcery

BLANK, OGRE = sorcery("Blank", ""), creature("Ogre", "5/5", kind="Ogre", value=5)
DREAMS = enchantment("Dreams", "Whenever an opponent draws a card, that player loses 1 life.")


def facing(*board):
    table = Table("gargoyle", *board, (200, BLANK), fronts=False, flips=1, flips_per_hero=0, life=40, life_per_hero=0)
    return table.put(f"top {len(board)}") if board else table


def settled(table):
    while table.game.asking.question or table.game.stack.items:
        table.next()
    return table


def size(table, name):
    return next((each.power, each.toughness) for each in view.hero_cards(table.game) if each.card.name == name)


def test_protection_from_a_creature_type_prevents_its_damage():
    table = facing(OGRE).cast(creature("Slayer", "1/1", "Protection from Ogres"))
    assert table.until("attack").block("Ogre by Slayer").until("heroes").declared == ["Slayer"]


def test_times_repeats_only_the_clause_that_it_follows():
    table = settled(facing().cast(sorcery("Study", "You gain 2 life, then investigate three times.")))
    assert table.life == 42


def test_two_whole_descriptions_share_no_word():
    text = "Whenever an enchanted creature or enchantment creature you control attacks, you gain 1 life."
    table = facing().cast(card("Nymph", "Enchantment Creature — Nymph", "1/1", text)).cast(creature("Cub", "1/1"))
    assert settled(table.do(say.attack("Nymph; Cub"))).life == 41


def test_a_name_inside_another_cards_name_is_left_alone():
    text = "When Orla enters, create a 1/1 red Dog creature token named Hound of Orla."
    table = settled(facing().cast(card("Orla, the Smith", "Legendary Creature — Dwarf", "1/1", text)))
    assert "Hound of Orla" in table.declared


def test_a_hero_casts_from_the_hand_that_they_look_at():
    text = "Look at target opponent's hand. You may cast a spell from among those cards without paying its mana cost."
    table = settled(facing(OGRE).bounce("Ogre").cast(sorcery("Pry", text), choices=(1, 1)))
    assert (table.declared, table.zone("hand")) == (["Ogre"], [])


def test_a_heros_draws_count_as_drawn_this_way():
    table = settled(facing().cast(sorcery("Dig", "Draw three cards. You gain 1 life for each card drawn this way.")))
    assert table.life == 43


def test_an_undeclared_card_that_was_returned_is_sacrificed_later():
    text = (
        "Return target creature card from your graveyard to the battlefield. "
        "Sacrifice it at the beginning of the next end step."
    )
    table = settled(facing().cast(sorcery("Wake", text))).next()
    assert any(text.startswith("sacrifice") for _, text in table.todo)


def test_a_size_counts_the_chosen_players_cards():
    text = (
        "As this creature enters, choose a player.\n"
        "This creature's power and toughness are each equal to the number of cards in the chosen player's graveyard."
    )
    table = settled(facing().mill(5).cast(creature("Lurker", "*/*", text)))
    assert size(table, "Lurker") == (5, 5)


def test_a_named_target_is_looked_for_on_the_battlefield_before_the_heros_graveyard():
    text = "Choose one —\n• Return target creature card from your graveyard to your hand.\n• Destroy target creature."
    table = facing(OGRE, OGRE).destroy("Ogre").cast(sorcery("Charm", text), "Ogre", choices=(2,))
    assert not settled(table).number("Ogre")


def test_a_hero_may_decline_a_draw_that_the_horde_punishes():
    table = facing(DREAMS).cast(creature("Spy", "1/1", "Whenever this creature attacks, you may draw a card."))
    assert table.do(say.attack("Spy")).do(do.Next(0)).life == 40


def test_the_bot_counts_the_attackers_and_the_hordes_creatures():
    text = "Whenever you attack, each opponent loses life equal to the number of creatures attacking them."
    muster = (
        "Choose any number of target opponents. "
        "Create X 1/1 white Soldier creature tokens, where X is the number of creatures those opponents control."
    )
    table = facing(ZOMBIE, ZOMBIE, OGRE).cast(enchantment("Range", text)).cast(sorcery("Muster", muster))
    assert len(table.do(say.attack("3 Soldier")).zone("graveyard")) == 6
