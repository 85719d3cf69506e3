"""The board picture and the charts. `written` listens to the pen, to tell what a picture says."""

import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.render.pictures import board_picture, charts, paint, tiles
from bot.render.pictures.scene import Lane, Scene, TileContent
from bot.storage.table import board_view
from engine.actions import Walker
from engine.state.game_state import History
from tests.engine.table import REST, Table, creature, enchantment

ZOMBIE = {"name": "Zombie", "size": (2, 2), "colors": ("black",)}


def fronts(*lanes, **more):
    seats = tuple(Lane(f"Hero {seat}", tuple(contents), seat) for seat, contents in enumerate(lanes, 1))
    return Scene("The Horde attacks", "Turn 4", 87, 142, seats, **more)


def zombies(kinds):
    return [TileContent(mark=f"Z{number}", count=number + 2, **ZOMBIE) for number in range(kinds)]


def opened(picture):
    return Image.open(BytesIO(picture))


@pytest.fixture
def written(monkeypatch):
    """Draws a scene and returns its texts, each of which must lie inside its picture or tile."""
    texts = []

    def write(image, x, baseline, text, style, color, align="left"):
        width = paint.write(image, x, baseline, text, style, color, align)
        left = x - {"left": 0, "middle": width // 2, "right": width}[align]
        assert not text or (left >= 0 and left + width <= image.width and baseline < image.height), text
        texts.append(text.strip())
        return width

    def draw(scene):
        texts.clear()
        tiles.tile.cache_clear()
        tiles._badge.cache_clear()
        board_picture.draw(scene)
        return list(texts)

    monkeypatch.setattr(board_picture, "write", write)
    monkeypatch.setattr(tiles, "write", write)
    return draw


def seen(table):
    scene = board_picture.scene(
        table.game, board_view(table.game).foresee(), ["Ann", "Ben", "Cleo"][: table.game.heroes], lambda card: None
    )
    return scene, {lane.title: lane for lane in scene.lanes}


def test_a_heros_spell_that_waits_on_a_question_is_in_the_heroes_lane():
    table = Table("gargoyle", REST, heroes=2).cast(creature("Snack", "1/1"), hero=2)
    lanes = seen(table.cast(creature("Glutton", "4/4", "Devour 2"), hero=2))[1]
    waiting = lanes["Heroes"].contents[0]
    assert list(lanes) == ["Ann", "Ben", "Heroes"]
    assert (waiting.name, waiting.kind, waiting.notes) == ("Glutton", "spell", ("Ben", "4/4 creature"))


def test_spells_wait_in_order_on_the_front_that_they_are_aimed_at():
    table = Table("gargoyle", "Death Baron", "Mind Rot", "Walking Corpse", REST, heroes=3).until("reveal")
    lanes = [seen(table)[0].lanes[table.seat(steps) - 1] for steps in range(3)]
    assert [(lane.turn, lane.contents[0].mark, lane.contents[0].name) for lane in lanes] == [
        ("active", "1", "Mind Rot"),
        ("next", "2", "Death Baron"),
        ("", "3", "Walking Corpse"),
    ]


def test_an_attack_shows_real_sizes_blocks_and_both_sides_other_cards():
    anthem = enchantment("Anthem", "Creatures you control get +2/+0.")
    table = Table("gargoyle", anthem, "Death Baron", "Walking Corpse", REST, heroes=3).until("attack")
    scene, lanes = seen(table.block("walking corpse").do(Walker("Jace", 4, hero=2)))
    (corpse,) = scene.lanes[table.seat(2) - 1].contents
    assert (corpse.size, corpse.notes, corpse.state, corpse.blocked) == ((5, 3), ("deathtouch",), "attacking", 1)
    assert [(content.name, content.notes) for content in lanes["All Fronts"].contents] == [("Anthem", ("enchantment",))]
    assert [(content.name, content.size, content.notes) for content in lanes["Heroes"].contents] == [
        ("Jace", (4,), ("Ben",))
    ]
    assert (scene.life, scene.library, len(scene.lords)) == (90, 40, 4)


def test_without_fronts_the_creatures_share_one_lane(written):
    table = Table("classic", (3, "Zombie"), "Walking Corpse", REST, heroes=2).until("reveal")
    assert list(seen(table)[1]) == ["Waiting", "Creatures"]
    assert "4 attacking · 8 power" in written(seen(table.until("attack"))[0])


def test_a_hero_whose_name_cannot_be_drawn_goes_by_the_seat():
    game = Table("gargoyle", REST, heroes=2).game
    scene = board_picture.scene(game, board_view(game).foresee(), ["Дмитрий", "\ue000"], lambda card: None)
    assert [lane.title for lane in scene.lanes] == ["Дмитрий", "Seat 2"]


def test_a_tile_gives_count_size_keywords_letter_and_blocks(written):
    content = TileContent(mark="B", count=12, notes=("flying",), state="attacking", blocked=3, **ZOMBIE)
    texts = written(fronts([content], poison=4, lords=("Sedris, the Traitor King",)))
    assert {"Zombie", "B", "12×", "2/2", "3 blocked", ", flying", "24 power"} <= set(texts)
    assert {"87", "142", "4/10", "Hero 1", "Sedris"} <= set(texts)


@pytest.mark.parametrize("heroes", [1, 4, 8])
@pytest.mark.parametrize("kinds", [0, 3, 400])
def test_the_picture_keeps_the_shape_that_discord_shows_at_full_width(heroes, kinds):
    picture = opened(board_picture.draw(fronts(*[zombies(kinds // heroes)] * heroes)))
    assert picture.width == 800 and picture.height <= 600


def test_tiles_that_find_no_room_are_counted_exactly(written):
    contents = zombies(400)
    texts = written(fronts(contents))
    shown = sum(int(text[:-1]) for text in texts if text.endswith("×"))
    (folded,) = (int(re.sub(r"\D", "", text)) for text in texts if text.endswith(" more"))
    assert shown + folded == sum(content.count for content in contents)
    assert f"{folded * 2:,} power" in texts


def test_tiles_shrink_before_any_is_left_out(written):
    texts = written(fronts(zombies(20), zombies(1), zombies(1), zombies(1)))
    assert "Z19" in texts and not any(text.endswith(" more") for text in texts)


def test_a_number_is_exact_or_marked_as_rounded(written):
    assert "100,000×" in written(fronts([TileContent(count=100_000, **ZOMBIE)]))
    assert "1234/999999" in written(fronts([TileContent("Ooze", size=(1234, 999_999))]))
    assert "≈1.2T/7" in written(fronts([TileContent("Ooze", size=(1_234_567_890_123, 7))]))
    assert paint.figure(999_999, 1000) == "≈1M"


def test_a_cards_picture_is_shown_whole_in_its_own_shape_and_colour(tmp_path):
    Image.new("RGB", (488, 680), (0, 255, 0)).save(tmp_path / "card.png")
    content = TileContent(
        mark="A", count=100_000, state="attacking", blocked=2, picture=tmp_path / "card.png", **ZOMBIE
    )
    tile = tiles.tile(content, tiles.Shape(310, 148, 28, 44, 22))
    green = tile.getchannel("R").point(lambda red: 255 * (red == 0))
    card = tile.crop(green.getbbox())
    assert card.getcolors() == [(card.width * card.height, (0, 255, 0))]
    assert card.width / card.height == pytest.approx(488 / 680, abs=0.01)


def test_a_lost_or_damaged_picture_leaves_a_text_tile(tmp_path):
    (tmp_path / "cut.jpg").write_bytes(b"\xff\xd8\xff")
    plain = board_picture.draw(fronts([TileContent(**ZOMBIE)]))
    for name in ("cut.jpg", "gone.jpg"):
        assert board_picture.draw(fronts([TileContent(picture=tmp_path / name, **ZOMBIE)])) == plain


def test_threads_draw_what_one_thread_draws():
    scenes = [fronts([TileContent(f"Зомби {number} 山", count=number, size=(number, 1))]) for number in range(24)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(board_picture.draw, scenes))
    tiles.tile.cache_clear()
    tiles._badge.cache_clear()
    paint._mask.cache_clear()
    assert together == [board_picture.draw(scene) for scene in scenes]


NUMBERS = st.integers(-(10**12), 10**12)
FACES = st.builds(
    TileContent,
    name=st.text(max_size=60),
    mark=st.text("ABC", max_size=2),
    count=st.integers(1, 10**6),
    size=st.lists(NUMBERS, max_size=2).map(tuple),
    notes=st.lists(st.text(max_size=30), max_size=4).map(tuple),
    state=st.sampled_from(["", "tapped", "attacking"]),
    blocked=st.integers(0, 2),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.lists(FACES, max_size=6), min_size=1, max_size=8))
def test_any_board_can_be_drawn(lanes):
    assert opened(board_picture.draw(fronts(*lanes))).height <= 600


@pytest.mark.parametrize("history", [[], [(40, 100)], [(40, 100), (-7, 0)], [(10**12, turn) for turn in range(500)]])
def test_any_game_has_a_chart(history):
    chart = opened(charts.game_chart(History(tuple(history))))
    assert (chart.format, chart.size) == ("PNG", (800, 320))


def test_the_chart_dips_to_the_lowest_life_within_a_turn():
    def deepest(history):
        chart = opened(charts.game_chart(history))
        return max(y for y in range(60, chart.height) if chart.getpixel((425, y)) == paint.RED)

    turns = ((40, 100), (40, 100))
    assert deepest(History(turns, lows=((1, 3),))) > deepest(History(turns)) + 50


def test_a_falling_line_falls():
    chart = opened(charts.line_chart("Life", [charts.Series("", [100, 50, 0], paint.RED)]))
    heights = [next(y for y in range(chart.height) if chart.getpixel((x, y)) == paint.RED) for x in (100, 400, 700)]
    assert heights[0] < heights[1] < heights[2]
