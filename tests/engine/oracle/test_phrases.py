"""Rules text to trees, for the kinds of phrase that are easy to get wrong."""

import pytest

from engine import oracle
from engine.model import abilities as a
from engine.model.abilities import IT, OTHER, SELF, THAT
from engine.model.cards import Card
from tests.engine.oracle.reading import abilities, ability, card, fits, spell

CREATURE = fits("creature")
ZOMBIE = a.Token("Zombie", "Creature — Zombie", ("black",), 2, 2)
DID = a.Fact("did")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ELVES", fits("Elf")),
        ("tokens", fits("token")),
        ("nonartifact, nonblack creatures", fits("creature", "artifact black")),
        ("other Zombies you control", fits("Zombie", controller="you", other=True)),
        ("creatures with power 4 or greater", fits("creature", limits=(a.Limit("power", ">=", 4),))),
        ("black or red creatures", fits("creature", either=(fits("black"), fits("red")))),
        ("nontoken artifact or creature", fits(lacks="token", either=(fits("artifact"), CREATURE))),
        ("artifact or black creature", fits(either=(fits("artifact"), fits("black creature")))),
        (
            "artifact or creature with flying",
            fits(either=(fits("artifact"), a.Filter(frozenset({"creature", "with flying"})))),
        ),
        ("creatures that aren't Demons or Imps", fits("creature", "Demon Imp")),
        ("creature cards in your graveyard", fits("creature", controller="you", zone="graveyard")),
        ("creature cards", None),
        ("tall creatures", None),
        ("", None),
    ],
)
def test_descriptions(text, expected):
    assert oracle.read_filter(text) == expected


def test_typed_tokens_and_keywords():
    assert oracle.read_token("2/2 BLACK zombie creature token") == ZOMBIE
    assert oracle.read_token("1/1 blorp").type_line == "Creature — Blorp"
    assert [each.name for each in oracle.read_token("3/3 green Beast with trample").abilities] == ["trample"]
    assert oracle.read_token("a big beast") is None
    flying, strike, undying, returns = oracle.read_keywords("Flying, first strike and undying")
    assert (flying.name, strike.name, undying.name, returns.text) == ("flying", "first strike", "undying", "undying")
    assert oracle.read_keywords("flying and singing") is None


@pytest.mark.parametrize(
    ("name", "type_line", "words"),
    [
        ("Gorm", "Creature — Giant", "When this creature enters, tap it."),
        ("Old Gorm", "Creature — Giant", "When Old Gorm enters the battlefield, tap Old Gorm."),
        ("Gorm, the Old", "Legendary Creature — Giant", "Slumber — When Gorm enters, tap him. (He naps.)"),
        ("Gorm’s Hound", "Creature — Dog", "When Gorm's Hound enters, tap it."),
    ],
)
def test_a_card_knows_its_names(name, type_line, words):
    assert ability(words, type_line, name=name) == a.Triggered((a.On("entered", SELF),), (a.Tap(SELF),))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Whenever another creature enters, this creature deals 2 damage to it.", a.Damage(2, THAT)),
        ("Whenever a Dragon enters, it deals 2 damage to each opponent.", a.Damage(2, who="opponents", source=THAT)),
        ("Whenever a Sliver deals combat damage to a creature, destroy that creature.", a.Destroy(OTHER)),
        ("Whenever a Sliver deals combat damage to a creature, untap that Sliver.", a.Tap(THAT, "untap")),
        (
            "Whenever this creature becomes blocked by a creature, it gets +1/+1 until end of turn.",
            a.Modify(SELF, a.Change(1, 1)),
        ),
        (
            "Whenever this creature attacks, you may sacrifice a Clue. If you do, it gets +1/+1 until end of turn.",
            a.If(DID, (a.Modify(SELF, a.Change(1, 1)),)),
        ),
        (
            "Whenever another creature enters, this creature deals damage equal to its power to each opponent.",
            a.Damage(a.Stat("power", SELF), who="opponents"),
        ),
        ("When this creature enters, tap target creature. Its controller mills a card.", a.Mill("its controller")),
        ("Whenever this creature is dealt damage, draw that many cards.", a.Draw("you", a.Value("that many"))),
        ("When this creature dies, discard your hand, then draw that many cards.", a.Draw("you", a.Value("this way"))),
    ],
)
def test_pronouns(text, expected):
    assert ability(text).effects[-1] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Untap it.",
        "That player loses 2 life.",
        "You gain X life.",
        "You gain that much life.",
        "If you do, draw a card.",
        "Put the rest into your graveyard.",
        "Destroy all creatures of the chosen type.",
        "Destroy all creatures. Draw a card for each card discarded this way.",
        "Tap target creature. Tap target artifact. Destroy each other creature.",
        "Tap target creature. Create a 2/2 black Zombie creature token. Tap target land. Untap that creature.",
        "Target player loses 1 life and you gain 1 life for each Vampire you control.",
        "Put a finality counter and a rad counter on target creature.",
        "Draw a card. Then sing a song.",
    ],
)
def test_what_has_no_one_exact_meaning_is_left_by_hand(text):
    assert card(text, "Sorcery").abilities == (a.ByHand(text=text),)


def test_an_ability_is_read_whole_or_not_at_all():
    read = card("Flying\nWhen this creature enters, draw a card and sing a song.")
    assert (read.support, read.by_hand) == ("partial", ("When this creature enters, draw a card and sing a song.",))


def test_a_creature_of_both_types_gets_the_bonus_once():
    first, second = abilities("Skeletons you control and other Zombies you control get +1/+1.")
    assert first.what == fits("Skeleton", controller="you")
    assert second.what == fits("Zombie", "Skeleton", controller="you", other=True)


def test_each_player_has_their_own_amount():
    hand = a.Count(fits(controller="that player", zone="hand"))
    assert spell("This spell deals damage to each opponent equal to the number of cards in their hand.") == (
        a.ForEach("opponents", (a.Damage(hand, who="that player"),)),
    )


def test_instead_replaces_the_sentence_before():
    kicked, target = a.Is(SELF, fits("kicked")), a.Target(CREATURE)
    assert spell(
        "Target creature gets +2/+2 until end of turn. "
        "If this spell was kicked, that creature gets +4/+4 until end of turn instead."
    ) == (a.If(kicked, (a.Modify(target, a.Change(4, 4)),), (a.Modify(target, a.Change(2, 2)),)),)
    assert spell(
        "Create a 2/2 black Zombie creature token.\nIf this spell was kicked, create five of those tokens instead."
    ) == (a.If(kicked, (a.Create(ZOMBIE, 5),), (a.Create(ZOMBIE),)),)


def test_only_what_speaks_of_an_if_goes_inside_it():
    made, tapped, drawn = a.Create(ZOMBIE), a.Tap(IT), a.Draw("you")
    start = "If it's your turn, create a 2/2 black Zombie creature token."
    assert spell(f"{start} Tap it. Draw a card.") == (a.If(a.Fact("your turn"), (made, tapped)), drawn)
    assert spell(f"{start} Counter target spell unless its controller pays {{1}}.")[0].then == (made,)


def test_a_quoted_ability_is_part_of_the_token():
    (create,) = spell('Create a 1/1 red Devil creature token. It has "When this token dies, draw a card."')
    assert create.token.abilities == (a.Triggered((a.On("died", SELF),), (a.Draw("you"),)),)


def test_a_name_in_quotation_marks_is_not_the_creature_that_has_the_ability():
    assert card('Other creatures have "When this creature dies, tap Test Subject."').support == "manual"


def test_modes():
    (modal,) = spell("Choose one or both —\n• Wail — Each opponent discards a card.\n• Draw a card.")
    assert [mode.effects for mode in modal.modes] == [(a.Discard("opponents"),), (a.Draw("you"),)]
    assert (modal.least, modal.most) == (1, 2)


def test_a_star_needs_an_ability_that_defines_it():
    assert card("Flying", power="*", toughness="4").by_hand == ("Its power is *.",)
    counted = "This creature's power is equal to the number of Rats you control."
    assert card(counted, power="*", toughness="4").support == "auto"


def test_what_the_horde_never_does_is_idle():
    text = "Cycling {2}\nWhen you cycle this card, sing.\nMorph {B}\nThis creature can't block.\n{T}: Add {B}."
    assert abilities(text) == (a.Idle(),) * 5


def test_faces_and_layouts():
    back = Card("Back", "Sorcery", text="Sing a song.")
    supports = {layout: card("Flying", layout=layout, back=back).support for layout in ("adventure", "transform")}
    assert supports == {"adventure": "auto", "transform": "partial"}
    assert card("+1: Draw a card.", "Legendary Planeswalker — Test", layout="flip").support == "manual"


def test_a_ruling_is_read_instead_of_the_text():
    read = card("Sing a song.", ruling="Once in each of your turns, before combat, draw a card.")
    assert [(each.on, each.effects) for each in read.abilities] == [((a.On("combat", who="you"),), (a.Draw("you"),))]


def test_a_hero_keeps_the_part_that_can_be_read():
    text = "Destroy target creature. Sing a song. Its controller loses 2 life."
    (read,) = card(text, "Instant", hero=True).abilities
    assert read.effects == (
        a.Destroy(a.Target(CREATURE)),
        a.ByHandStep("Sing a song."),
        a.ByHandStep("Its controller loses 2 life."),
    )


@pytest.mark.parametrize(
    "text",
    [
        "Destroy target creature. Sing it a song instead.",
        "Choose a song. Destroy all other creatures.",
    ],
)
def test_a_hero_keeps_nothing_that_the_rest_could_change(text):
    assert card(text, "Instant", hero=True).support == "manual"


def test_a_hero_is_asked_an_unknown_if():
    assert spell("If you sang this turn, draw a card.", hero=True) == (
        a.If(a.Asked("Is it true that you sang this turn?"), (a.Draw("you"),)),
    )


def test_a_heros_choices_are_real():
    text = "Destroy target artifact you don't control.\nOverload {4}{R}"
    assert abilities(text, "Sorcery")[1] == a.Idle()
    assert abilities(text, "Sorcery", hero=True)[1] == a.Overload(
        (a.Destroy(a.All(fits("artifact", controller="other players"))),)
    )
    assert ability("−2: Draw a card.", "Planeswalker — Test", hero=True) == a.Activated("loyalty", (a.Draw("you"),), -2)


def test_a_choice_of_colour_is_a_choice_of_modes():
    (modal,) = spell("Choose a color. Destroy all creatures of that color.")
    assert modal.modes[2] == a.Mode("Black", (a.Destroy(a.All(fits("black creature"))),))


def test_a_colon_alone_does_not_make_an_ability_idle():
    assert card("Fury: Whenever this creature attacks, draw a card.").support == "manual"
    assert ability("Sacrifice a Goat: Sing a song.") == a.Activated("other", ())


@pytest.mark.parametrize("joint", [", and it", ". It"])
def test_it_in_a_second_static_ability_is_the_first_ones_subject(joint):
    read = abilities(f"Enchanted creature gets +1/+1{joint} loses all abilities.", "Enchantment — Aura")
    assert [static.what for static in read] == [a.Ref("attached")] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Dragon spells you cast cost {1} less to cast and can't be countered.",
        "Whenever you cast a Vampire creature spell, it gains bloodthirst 3.",
        "{3}: Target creature gets -1/-1 until end of turn. Any player may activate this ability.",
        "When you cast this spell, sacrifice a creature. This creature enters with a +1/+1 counter on it.",
        "When this creature enters, sacrifice any number of lands. It deals that much damage to each opponent.",
    ],
)
def test_what_the_engine_would_play_wrongly_is_left_by_hand(text):
    assert card(text).support == "manual"
