"""The cards that a hero's permanent has exiled, once that permanent has left."""

from engine import view
from tests.engine import say
from tests.engine.heroes.helpers import BEAR, OGRE, WRATH, all_mine, cast, casting, facing, settle
from tests.engine.table import ZOMBIE, creature, enchantment

HUNTER = creature(
    "Hunter",
    "1/3",
    "When this creature enters, exile another target creature.\n"
    "When this creature leaves the battlefield, return the exiled card to the battlefield under its owner's control.",
)
LORE = creature(
    "Lore",
    "*/*",
    "As this creature enters, exile an instant or sorcery card from your graveyard.\n"
    "Lore's power and toughness are each equal to the exiled card's mana value.\n"
    "Whenever this creature deals combat damage, you may sacrifice it.",
)


def test_play_goes_on_when_two_cards_that_each_exiled_one_leave_while_a_trigger_waits():
    table = facing(ZOMBIE)
    for _ in range(3):
        settle(table.do(casting(LORE)))
    before = len(table.game.zones.library)
    settle(table.do(say.attack("3 Lore")), 1, 2, 4, 1, 1, 1)
    assert (before - len(table.game.zones.library), all_mine(table, "Lore")) == (7, [])


def test_a_wipe_that_takes_two_hunters_gives_back_what_both_had_exiled():
    table = facing(BEAR, OGRE)
    settle(table.do(casting(enchantment("Banner", "As long as you have 9 or more life, creatures get +1/+1."))))
    for prey in ("Bear", "Ogre"):
        settle(table.do(casting(HUNTER, prey)))
    assert not view.tiles(table.game)
    settle(table.do(casting(WRATH)))
    assert sorted(tile.card.name for tile in view.tiles(table.game)) == ["Bear", "Ogre"]


def test_a_card_that_returns_with_undeclared_ones_sees_them_enter_as_they_are_named():
    day = enchantment(
        "Day",
        "When this enchantment enters, exile all creatures you control. Then you gain that much life.\n"
        "When this enchantment leaves the battlefield, return the exiled cards to the battlefield under your control.",
    )
    table = cast(facing(), creature("Greeter", "1/1", "Whenever another creature you control enters, you gain 1 life."))
    settle(table.do(casting(day)), 1)
    settle(table.do(say.remove("destroy", "my Day")), 1)
    before = table.game.team.life
    cast(table, BEAR)
    assert table.game.team.life == before + 1


def test_cards_that_an_end_step_puts_into_play_are_still_waited_for_at_the_next_stop():
    table = cast(facing(OGRE), enchantment("Tax", "Whenever you cast a spell, you lose 1 life."))
    text = "At the beginning of your end step, return target creature card from your graveyard to the battlefield."
    settle(cast(table, enchantment("Dawn", text)).next())
    before = table.game.team.life
    assert cast(table, BEAR, "Yes").game.team.life == before
