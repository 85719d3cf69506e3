"""Which font draws which character. The fonts come from packages, so a picture is the same on every host."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

from PIL import features
from PIL.ImageFont import FreeTypeFont, Layout

_FIRA = files("fontpkg_fira_sans_condensed") / "files"
_NOTO = files("manimgx_fonts")
REGULAR = str(_FIRA / "FiraSansCondensed-Medium.ttf")
BOLD = str(_FIRA / "FiraSansCondensed-Bold.ttf")

# Without the host's FriBiDi, Pillow neither joins nor reorders letters: such scripts then count as not covered.
SHAPING = bool(features.check("raqm"))
_PLAIN = ("Sans", "Emoji", "SansSymbols", "SansArmenian", "SansEthiopic", "SansGeorgian")
_SHAPED = (
    "Arabic", "Hebrew", "Thai", "Devanagari", "Bengali", "Gujarati", "Gurmukhi", "Kannada", "Khmer", "Lao",
    "Malayalam", "Myanmar", "Oriya", "Sinhala", "Tamil", "Telugu",
)  # fmt: skip
_FALLBACKS = (
    *(str(_NOTO / f"Noto{name}[wght].ttf") for name in _PLAIN),
    *(str(_NOTO / f"NotoSans{name}[wght].ttf") for name in _SHAPED if SHAPING),
    str(files("noto_cjk_sans_jp_bold") / "NotoSansCJKjp-Bold.otf"),
)
_JOINERS = "\u200c\u200d" if SHAPING else ""
_LONGEST = 80


@lru_cache(maxsize=64)
def font(path: str, size: int) -> FreeTypeFont:
    face = FreeTypeFont(path, size)
    if "[wght]" in path:
        face.set_variation_by_axes([600])
    return face


@cache
def _probe(path: str) -> tuple[FreeTypeFont, bytes]:
    """A font, with the box that it draws for a character that it lacks."""
    face = FreeTypeFont(path, 16, layout_engine=Layout.BASIC)
    return face, bytes(face.getmask("\U0010ffff"))


@lru_cache(maxsize=8192)
def _covers(path: str, char: str) -> bool:
    face, box = _probe(path)
    return bytes(face.getmask(char)) != box


def _font_for(char: str) -> str | None:
    if unicodedata.category(char)[0] == "C" or "VARIATION SELECTOR" in unicodedata.name(char, ""):
        return None
    return next((path for path in (REGULAR, *_FALLBACKS) if _covers(path, char)), None)


@lru_cache(maxsize=4096)
def legible(name: str, otherwise: str) -> str:
    """`name` without what no font can draw, or `otherwise` if that would lose a letter or leave nothing."""
    plain = " ".join(unicodedata.normalize("NFKC", name[:_LONGEST]).split())
    lost = {char for char in plain if char not in _JOINERS and not _font_for(char)}
    kept = "".join(char for char in plain if char not in lost).strip(" \u200c\u200d")
    return kept if kept and not any(char.isalpha() for char in lost) else otherwise


def _follows(path: str, char: str) -> bool:
    """Accents, joiners and spaces stay in the font before them, so that a phrase is shaped whole."""
    if char == " ":
        return "Emoji" not in path  # whose space is as wide as a picture
    return char in _JOINERS or (unicodedata.category(char)[0] == "M" and _covers(path, char))


def runs(text: str, main: str) -> list[tuple[str, str]]:
    """The stretches of `text` that share a font, from left to right, each with its font's path."""
    if text.isascii():
        return [(main, text)]
    paths: list[str] = []
    for char in text:
        if paths and _follows(paths[-1], char):
            paths.append(paths[-1])
        else:
            path = _font_for(char) or REGULAR
            paths.append(main if path == REGULAR else path)
    stretches = [
        (path, "".join(char for _, char in pairs))
        for path, pairs in groupby(zip(paths, text, strict=True), key=lambda pair: pair[0])
    ]
    first = next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), "L")
    return stretches if first == "L" else stretches[::-1]
