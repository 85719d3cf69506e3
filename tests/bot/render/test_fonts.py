"""Names are drawn in the bundled font, or in one of the host's, or not at all."""

import ast
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

from bot.render.pictures import fonts, paint

STYLE = paint.Style(40, bold=True)


@pytest.fixture(autouse=True)
def install(tmp_path, monkeypatch):
    """A host with no fonts. The function installs one, whose letters are all bars of one height."""

    def start_afresh():
        fonts._last_found.clear()
        for cached in (fonts._installed, fonts._font_for, paint.legible, paint.measure, paint._mask):
            cached.cache_clear()

    def install(name, letters, height=700):
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0))
        for corner in ((0, height), (500, height), (500, 0)):
            pen.lineTo(corner)
        pen.closePath()
        builder = FontBuilder(1000)
        builder.setupGlyphOrder([".notdef", "bar"])
        builder.setupCharacterMap(dict.fromkeys(map(ord, letters), "bar"))
        builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "bar": pen.glyph()})
        builder.setupHorizontalMetrics({".notdef": (600, 0), "bar": (600, 0)})
        builder.setupHorizontalHeader(ascent=800, descent=-200)
        builder.setupNameTable({"familyName": name, "styleName": "Regular"})
        builder.save(tmp_path / "fonts" / "truetype" / f"{name}.TTF")

    (tmp_path / "fonts" / "truetype").mkdir(parents=True)
    monkeypatch.setenv("FONTS", str(tmp_path))
    monkeypatch.setattr(fonts, "FOLDERS", ("$FONTS/fonts", "$UNSET/fonts", "~/no such folder"))
    start_afresh()
    yield install
    start_afresh()


def ink(text):
    """The part of a picture that the text covers."""
    image = Image.new("RGB", (400, 100))
    paint.write(image, 0, 60, text, STYLE, paint.WHITE)
    return image.crop(image.getbbox())


@pytest.mark.parametrize("name", ["Ann-Marie O’Neil", "Дмитрий", "Αλέξης", "Nguyễn", "Łukasz"])
def test_the_bundled_font_has_latin_greek_and_cyrillic(name):
    assert paint.legible(name, "Seat 3") == name


def test_the_pictures_own_signs_need_no_font_of_the_hosts():
    sources = [path for path in Path(fonts.__file__).parent.glob("*.py") if path.name != "fonts.py"]
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))]
    signs = {sign for node in nodes if isinstance(node, ast.Constant) for sign in str(node.value) if sign > "~"}
    assert {sign for sign in signs if not fonts._font_for(sign)} == {"◆"}
    diamond = ink("◆")
    assert diamond.getpixel((diamond.width // 2, diamond.height // 2)) == paint.WHITE
    assert diamond.getpixel((4, 4)) == (0, 0, 0)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("山田 Taro", "Seat 3"),
        ("\u200b", "Seat 3"),
        ("Zoë 🎲", "Zoë"),
        ("𝓐𝓷𝓷", "Ann"),
        ("Ann \ue000", "Ann"),
        ("\u202eAnn\nB", "Ann B"),
    ],
)
def test_what_no_font_covers_never_becomes_a_box(name, shown):
    assert paint.legible(name, "Seat 3") == shown


def test_other_scripts_take_the_hosts_best_font(install):
    install("AnySerif-Italic", "山田김", height=300)
    install("SomeSans-Bold", "山田", height=700)
    assert paint.legible("김 山田 Taro", "Seat 3") == "김 山田 Taro"
    assert (ink("山田").height, ink("김").height) == (28, 12)
    assert paint.legible("山田太郎", "Seat 3") == "Seat 3"


def test_damaged_blank_and_last_resort_fonts_are_passed_over(install, tmp_path):
    (tmp_path / "fonts" / "NotoSans-Bold.ttf").write_bytes(b"not a font")
    install("BlankSans", "山김", height=0)
    install("LastResort", "山김")
    install("Plain", "山")
    assert [paint.legible(name, "Seat 3") for name in "山김"] == ["山", "Seat 3"]


@pytest.mark.parametrize("shaping", [False, True])
@pytest.mark.parametrize("name", ["محمد", "גל", "अजय"])
def test_joined_scripts_are_drawn_only_where_they_can_be_shaped(install, monkeypatch, name, shaping):
    monkeypatch.setattr(fonts, "SHAPING", shaping)
    install("Plain", name)
    assert paint.legible(name, "Seat 3") == (name if shaping else "Seat 3")
