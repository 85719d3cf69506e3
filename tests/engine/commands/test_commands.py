"""The plain commands, and how players name cards."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import actions as do
from engine import view
from engine.errors import Ambiguous, CardFault, Illegal, Invalid, Refusal
from tests.engine import say
from tests.engine.say import apply
from tests.engine.table import CORPSE, GIANT, REST, ZOMBIE, Table, creature, enchantment, sorcery

ELF = creature("Æther Elf, the Wise", "1/1", kind="Elf", colors="green")


@pytest.fixture(scope="module")
def crowd():
    table = Table("gargoyle", GIANT, ELF, "Death Baron", "Bad Moon", REST, heroes=4, life=500)
    table.put("zombie giant").put("elf").put("baron").put("moon").do(say.make("token", 8, "2/2 black Zombie"))
    return table.game


def gone(game, which, hero=1):
    after, _ = apply(game, say.remove("exile", which, hero=hero))
    left = {tile.letter: tile.count for tile in view.tiles(after)}
    return [(t.card.name, t.front) for t in view.tiles(game) for _ in range(t.count - left.get(t.letter, 0))]


@pytest.mark.parametrize(
    ("which", "names"),
    [
        ("zombie", ["Zombie"]),
        ("3 ZOMBIES", ["Zombie"] * 3),
        ("two zombeis", ["Zombie"] * 2),
        ("2x zombie tokens", ["Zombie"] * 2),
        ("deth baron", ["Death Baron"]),
        ("giant, baron", ["Zombie Giant", "Death Baron"]),
        ("aether elf, the wise, bad moon", [ELF.name, "Bad Moon"]),
        ("elves", [ELF.name]),
        ("a", ["Zombie Giant"]),
        ("all enchantments", ["Bad Moon"]),
        ("all nonblack creatures", [ELF.name]),
        ("creatures with power 5 or greater", ["Zombie Giant"]),
        ("all tokens", ["Zombie Giant"] + ["Zombie"] * 8),
        ("all cards", ["Zombie Giant", ELF.name, "Death Baron", "Bad Moon"] + ["Zombie"] * 8),
    ],
)
def test_which(crowd, which, names):
    assert [name for name, _ in gone(crowd, which)] == names


def test_the_speakers_front_comes_first_and_then_the_next_seats(crowd):
    assert sorted(front for _, front in gone(crowd, "3 zombies", hero=4)) == [1, 4, 4]
    assert gone(crowd, "zombie@2") == [("Zombie", 2)]


def test_any_other_doubt_is_a_menu_whose_options_work(crowd):
    marked, _ = apply(crowd, say.modify("zombie", "+1/+1 counter"))
    for which in ("zombie", "2 zombies, baron", "creature"):
        with pytest.raises(Ambiguous) as doubt:
            apply(marked, say.remove("exile", which))
        assert len({apply(marked, action)[0].zones.battlefield for _, action in doubt.value.options}) > 1


@pytest.mark.parametrize("which", ["shivan dragon", "9 zombies", "zombie@7", "", "0 zombies", "attackers", "x" * 2000])
def test_what_is_not_there_is_refused(crowd, which):
    with pytest.raises(Invalid if which in ("", "0 zombies", "zombie@7") or len(which) > 99 else Illegal):
        apply(crowd, say.remove("destroy", which))


def test_letters_stay_with_their_tiles(crowd):
    after, _ = apply(crowd, say.remove("exile", "A"))
    assert [tile.letter for tile in view.tiles(after)] == [tile.letter for tile in view.tiles(crowd)][1:]


WORDS = ["zombie", "all", "3", "by", "2/2", "+", ",", ";", "@", "B", "#", "-1/-1", "counter", "dies", " ", "²", "front"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=8).map(" ".join))
def test_any_text_is_taken_or_refused(crowd, text):
    attacking = apply(apply(crowd, do.Next())[0], do.Next())[0]
    for action in (say.block(text), say.remove("destroy", text), say.modify("B", text), say.life(text)):
        try:
            assert apply(attacking, action)[0].phase in ("attack", "question")
        except Refusal as refusal:
            assert str(refusal)


@pytest.mark.parametrize(
    ("change", "until", "now", "later"),
    [
        ("-1/-1", "turn", (4, 4), (5, 5)),
        ("+2/+0", "forever", (7, 5), (7, 5)),
        ("two -1/-1 counters", "turn", (3, 3), (3, 3)),
        ("+1/+1 counter, +1/+1 and flying", "turn", (7, 7), (6, 6)),
        ("0/1", "forever", (0, 1), (0, 1)),
    ],
)
def test_modify_sizes(change, until, now, later):
    table = Table("gargoyle", GIANT, REST).put("giant").do(say.modify("giant", change, until))
    assert [*table.sizes("Zombie Giant"), *table.next().sizes("Zombie Giant")] == [now, later]


@pytest.mark.parametrize(
    ("change", "stop"),
    [("can't attack", "heroes"), ("tap", "reveal"), ("out of combat", "attack"), ("no damage", "attack")],
)
def test_modify_keeps_damage_away(change, stop):
    table = Table("gargoyle", GIANT, REST).put("giant")
    while table.game.phase != stop:
        table.next()
    assert table.do(say.modify("giant", change)).until("heroes").life == 28


def test_a_lord_without_abilities_gives_no_bonus():
    table = Table("vampire", ZOMBIE, "Death Baron", REST).until("heroes").do(say.modify("baron", "no abilities"))
    assert table.sizes("Zombie") == {(2, 2): 1}


def test_a_keyword_given_by_hand_works():
    table = Table("gargoyle", GIANT, REST).put("giant").do(say.modify("giant", "undying"))
    assert table.destroy("giant").sizes("Zombie Giant") == {(6, 6): 1}


def test_damage_adds_up_and_heals():
    table = Table("gargoyle", GIANT, REST).put("giant").do(say.hit("giant", 3)).next().do(say.hit("giant", 3))
    assert table.number("Zombie Giant") == 1
    assert table.do(say.hit("giant", 2)).number("Zombie Giant") == 0


def test_a_stolen_lord_helps_the_heroes_and_goes_back_to_the_hordes_graveyard():
    table = Table("vampire", ZOMBIE, "Death Baron", REST).until("heroes").do(say.move("baron", "battlefield", "heroes"))
    assert (table.sizes("Zombie"), table.declared) == ({(2, 2): 1}, ["Death Baron"])
    assert table.do(say.move("baron", "heroes", "graveyard")).zone("graveyard") == ["Death Baron"]


def test_a_mill_can_be_taken_back():
    table = Table("gargoyle", GIANT, ZOMBIE, REST)
    assert table.game.zones.library == table.do(say.make("mill", 2)).do(say.make("unmill", 2)).game.zones.library


def test_skipping():
    assert Table("gargoyle", REST).do(say.make("skip", what="turn")).next().game.turn.number == 0
    table = Table("gargoyle", REST).do(say.make("skip")).until("heroes")
    assert (table.number("Walking Corpse"), table.life) == (1, 30)


@pytest.mark.parametrize(
    "action",
    [
        do.DamageHorde(0),
        do.DamageHorde(10**9),
        say.life("5"),
        say.life("lots"),
        say.make("token", -1),
        do.Walker("", 3),
        do.Next(hero=2),
    ],
)
def test_bad_numbers_are_refused(action):
    Table("gargoyle", REST).refuse(action, Invalid)


def test_a_removed_heros_creatures_are_dealt_again():
    table = Table("gargoyle", REST, heroes=3).do(say.make("token", 6, "2/2 Zombie")).do(do.Walker("Jace", 3, hero=3))
    table.do(do.RemoveHero(2))
    assert (table.fronts("Zombie"), view.hero_cards(table.game)[0].hero) == ({1: 3, 2: 3}, 2)


def test_fronts_can_be_switched_on_in_mid_game():
    table = Table("vampire", (4, ZOMBIE), REST, heroes=2).until("heroes").configure("fronts", "true")
    assert table.fronts("Zombie") == {1: 2, 2: 2}


def test_a_faulty_card_can_be_left_to_the_table(monkeypatch):
    monkeypatch.setattr("engine.resolution.life.lose", lambda *_, **__: 1 / 0)
    table = Table("gargoyle", sorcery("Bug", "Each opponent loses 1 life."), REST).next()
    assert table.refuse(do.Next(), CardFault).card == "Bug"
    assert table.do(do.PlayByHand("Bug")).next().zone("graveyard") == ["Bug"]


def test_reports_reach_only_the_cards_that_watch():
    wurm = enchantment("Wurm", "Whenever a creature an opponent controls dies, that player loses 2 life.")
    table = Table("gargoyle", wurm, "Vengeful Dead", CORPSE, REST, heroes=2)
    table.refuse(do.Report("died"), Illegal)
    table.put("wurm").put("vengeful")
    assert {watch.label: watch.sources for watch in view.watches(table.game)} == {
        "creature died": ("Wurm",),
        "Zombie died": ("Vengeful Dead",),
    }
    assert table.do(do.Report("sacrificed", 2)).life == 56
    assert table.do(do.Report("Zombie died")).life == 54


def test_a_fault_outside_any_ability_is_traced_to_its_card(monkeypatch):
    monkeypatch.setattr("engine.resolution.damage._applies", lambda *_: 1 / 0)
    shield = enchantment("Shield", "Prevent all damage that would be dealt to creatures you control.")
    table = Table("gargoyle", shield, REST, heroes=2).until("attack")
    assert table.refuse(do.Next(), CardFault).card == "Shield"
    assert table.do(do.PlayByHand("Shield")).next().life == 58
