"""Which font draws which character: the bundled Fira Sans Condensed, or else one that the host has installed."""

import os
import re
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from PIL import features
from PIL.ImageFont import FreeTypeFont, Layout

REGULAR = str(Path(__file__).with_name("fira") / "FiraSansCondensed-Medium.ttf")
BOLD = str(Path(__file__).with_name("fira") / "FiraSansCondensed-Bold.ttf")
FOLDERS = (
    "/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts",
    "/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts",
    "$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)  # fmt: skip

# Without the host's FriBiDi, Pillow neither joins nor reorders letters: such scripts then count as not covered.
SHAPING = bool(features.check("raqm"))
_NEEDS_SHAPING = re.compile("[\u0590-\u109f\u1700-\u1c4f\ua800-\uabff\U00010800-\U00011fff\U0001e800-\U0001efff]")
_JOINERS = "\u200c\u200d" if SHAPING else ""
_LONGEST = 80
_MOST_FAMILIES = 300  # Each is kept open, and asked about every character that the ones before it lack.
_PROBE_SIZE = 23  # Fonts of coloured bitmaps, which cannot be scaled, do not have this size.
_last_found: dict[int, str] = {}  # for each stretch of Unicode, the font to ask first


@lru_cache(maxsize=64)
def font(path: str, size: int) -> FreeTypeFont:
    face = FreeTypeFont(path, size)
    with suppress(OSError, ValueError):  # Only a variable font has weights to choose from.
        face.set_variation_by_name("Bold")
    return face


@lru_cache(maxsize=_MOST_FAMILIES + 2)
def _probe(path: str) -> tuple[FreeTypeFont, bytes]:
    """A font, with the box that it draws for a character that it lacks."""
    face = FreeTypeFont(path, _PROBE_SIZE, layout_engine=Layout.BASIC)
    return face, bytes(face.getmask("\U0010ffff"))


def _covers(path: str, char: str) -> bool:
    try:
        face, box = _probe(path)
        drawn = bytes(face.getmask(char))
    except OSError:  # The font is damaged, or gone.
        return False
    return drawn != box and any(drawn)


@cache
def _installed() -> list[str]:
    """One font of each family on the host, the best match first. They are not looked for until a name needs one."""
    folders = (Path(os.path.expandvars(os.path.expanduser(folder))) for folder in FOLDERS)
    files = (Path(root, name) for folder in folders for root, _, names in os.walk(folder) for name in names)
    families: dict[str, str] = {}
    for file in sorted((file for file in files if file.suffix.lower() in (".ttf", ".otf", ".ttc")), key=_mismatch):
        with suppress(OSError):  # It is damaged, or cannot be scaled.
            family, _ = FreeTypeFont(file, _PROBE_SIZE).getname()
            # macOS's last resort has a labelled box for every character.
            if family and "LastResort" not in family:
                families.setdefault(family, str(file))
        if len(families) == _MOST_FAMILIES:
            break
    return list(families.values())


def _mismatch(file: Path) -> tuple[object, ...]:
    """Orders fonts by how well they go with Fira: upright, without serifs and bold, as far as a file's name tells."""
    name = file.stem.lower()
    unlike = re.search("italic|oblique|serif|mono|condensed|thin|light|black|extra|semi", name)
    return bool(unlike), not name.startswith("notosans"), "sans" not in name, "bold" not in name, len(name), file


@lru_cache(maxsize=8192)
def _font_for(char: str) -> str | None:
    if unicodedata.category(char)[0] == "C" or "VARIATION SELECTOR" in unicodedata.name(char, ""):
        return None
    if char == " " or _covers(REGULAR, char):
        return REGULAR
    if not SHAPING and _NEEDS_SHAPING.match(char):
        return None
    stretch = ord(char) // 128
    for path in filter(None, (_last_found.get(stretch), *_installed())):
        if _covers(path, char):
            _last_found[stretch] = path
            return path
    return None


def legible(name: str, otherwise: str) -> str:
    """`name` without what no font can draw, or `otherwise` if that would lose a letter or leave nothing."""
    plain = " ".join(unicodedata.normalize("NFKC", name[:_LONGEST]).split())
    if not all(_font_for(char) for char in plain if char.isalpha()):
        return otherwise
    return "".join(char for char in plain if char in _JOINERS or _font_for(char)).strip(" \u200c\u200d") or otherwise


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
