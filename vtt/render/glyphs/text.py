"""The one way that text is drawn: as typed, never as markup, in whichever Noto face has each character."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import groupby

from pygame import Font, Surface

from vtt.render.cache import sprite
from vtt.render.glyphs import bidi
from vtt.render.glyphs.fonts import MAIN, SERIF, faces_of, font_of
from vtt.render.palette import INK, Rgb
from vtt.render.surfaces import clear
from vtt.render.vector import polar

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_PLAIN = re.compile("[ -~¡-¬®-ÿ–—‘’“”•…]*")
"""Text that is all in the main face, and from left to right."""
_LONGEST = 1000
"""More characters than any screen has room for on one line."""


@sprite
def label(text: str, px: int, color: Rgb, bold: bool = False, *, serif: bool = False) -> Surface:
    """One line in type `px` high. Labels of one size share a baseline when they are centred on one line.

    They are equally high, but for one whose dots or vowel signs need more room: that gets as much above as below.
    """
    main = font_of(SERIF if serif else MAIN, px, bold)
    placed, left, margin = [], 0, 0
    for font, run in _runs(text, px, bold, serif):
        if advance := font.size(run)[0]:
            image, top = font.render(run, True, color), main.get_ascent() - font.get_ascent()
            if font is not main and (ink := image.get_bounding_rect()):
                margin = max(margin, -top - ink.top, top + ink.bottom - main.get_height())
            placed.append((image, left, top))
            left += advance
    surface = clear((left, main.get_height() + 2 * margin))
    surface.blits([(image, (x, y + margin)) for image, x, y in placed])
    return surface


@sprite
def outlined(text: str, px: int, color: Rgb) -> Surface:
    """A bold label with a dark edge, which reads on any ground."""
    edge, shadow = max(px // 10, 1), label(text, px, INK, True)
    surface = clear((shadow.width + 2 * edge, shadow.height + 2 * edge))
    for bearing in range(0, 360, 30):
        x, y = polar(edge, bearing, (edge, edge))
        surface.blit(shadow, (round(x), round(y)))
    surface.blit(label(text, px, color, True), (edge, edge))
    return surface


@lru_cache(maxsize=4096)
def width(text: str, px: int, bold: bool = False, *, serif: bool = False) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, px, bold, serif))


def wrapped(text: str, px: int, width: int, bold: bool = False, *, serif: bool = False) -> list[str]:
    """Lines no wider than `width`, broken at newlines and spaces, or inside a word that fits no line."""
    lines = []
    for rest in text.splitlines() or [""]:
        while (count := max(_fitting(rest, "", px, width, bold, serif), 1)) < len(rest):
            space = rest.rfind(" ", 0, count + 1)
            cut = space if space > 0 else count
            lines.append(rest[:cut].rstrip(" "))
            if not (rest := rest[cut:].lstrip(" ")):
                break
        else:
            lines.append(rest)
    return lines


def squeezed(lines: list[str], most: int) -> list[str]:
    """No more lines than `most`. The last takes all that is left, and so is shortened when it is drawn."""
    return lines if len(lines) <= most else [*lines[: most - 1], " ".join(lines[most - 1 :])]


@lru_cache(maxsize=1024)
def shortened(text: str, px: int, width: int, bold: bool = False) -> str:
    """The text, or as much of it as fits with an ellipsis."""
    if _fitting(text, "", px, width, bold) == len(text):
        return text
    count = _fitting(text, "…", px, width, bold)
    return text[:count].rstrip() + "…" if count >= 0 else ""


def _fitting(text: str, ending: str, px: int, room: int, bold: bool, serif: bool = False) -> int:
    """How many characters fit before the ending; -1 if not even that does."""
    if len(text) <= _LONGEST and width(text + ending, px, bold, serif=serif) <= room:
        return len(text)
    counts = range(min(len(text), _LONGEST, max(room, 0)) + 1)
    return bisect_right(counts, room, key=lambda count: width(text[:count] + ending, px, bold, serif=serif)) - 1


def _runs(text: str, px: int, bold: bool, serif: bool) -> list[tuple[Font, str]]:
    text = unicodedata.normalize("NFC", _CONTROLS.sub(" ", text[:_LONGEST]))
    # Noto Sans has a minus sign as short as a hyphen, which is lost from across a room.
    text = text.replace("−", "–")
    if serif or _PLAIN.fullmatch(text):
        return [(font_of(SERIF if serif else MAIN, px, bold), text)]
    alike = groupby(zip(bidi.levels(text), faces_of(text), text, strict=True), key=lambda each: each[:2])
    runs = [(level, (face, "".join(character for *_, character in run))) for (level, face), run in alike]
    return [(font_of(face, px, bold, level == 1), run) for level, (face, run) in bidi.reordered(runs)]
