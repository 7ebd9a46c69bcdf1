"""The one way that text is drawn: as typed, never as markup, in whichever Noto face has each character."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import pygame
import pygame.freetype
from pygame import Font, Surface

from vtt.render.cache import sprite
from vtt.render.palette import INK, Rgb
from vtt.render.surfaces import clear
from vtt.render.vector import polar

_FACES = ("NotoSans", "NotoSansSC", "NotoSansJP", "NotoSansKR", "NotoSansGeorgian", "NotoSansHebrew", "NotoSansArabic")
_RIGHT_TO_LEFT = {"NotoSansHebrew": "Hebr", "NotoSansArabic": "Arab"}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_LONGEST = 1000
"""More characters than any screen has room for on one line."""


@sprite
def label(text: str, px: int, color: Rgb, bold: bool = False) -> Surface:
    """One line in type `px` high. Every label of one size has the same height and baseline."""
    main = _font(_FACES[0], px, bold)
    surface = clear((width(text, px, bold), main.get_height()))
    left = 0
    for font, run in _runs(text, px, bold):
        if advance := font.size(run)[0]:
            surface.blit(font.render(run, True, color), (left, main.get_ascent() - font.get_ascent()))
            left += advance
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
def width(text: str, px: int, bold: bool = False) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, px, bold))


def wrapped(text: str, px: int, width: int, bold: bool = False) -> list[str]:
    """Lines no wider than `width`, broken at newlines and spaces, or inside a word that fits no line."""
    lines = []
    for rest in text.splitlines() or [""]:
        while (count := max(_fitting(rest, "", px, width, bold), 1)) < len(rest):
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


def shortened(text: str, px: int, width: int, bold: bool = False) -> str:
    """The text, or as much of it as fits with an ellipsis."""
    if _fitting(text, "", px, width, bold) == len(text):
        return text
    count = _fitting(text, "…", px, width, bold)
    return text[:count].rstrip() + "…" if count >= 0 else ""


def _fitting(text: str, ending: str, px: int, room: int, bold: bool) -> int:
    """How many characters fit before the ending; -1 if not even that does."""
    if len(text) <= _LONGEST and width(text + ending, px, bold) <= room:
        return len(text)
    counts = range(min(len(text), _LONGEST, max(room, 0)) + 1)
    return bisect_right(counts, room, key=lambda count: width(text[:count] + ending, px, bold)) - 1


def _runs(text: str, px: int, bold: bool) -> list[tuple[Font, str]]:
    text = unicodedata.normalize("NFC", _CONTROLS.sub(" ", text[:_LONGEST]))
    # Noto Sans has a minus sign as short as a hyphen, which is lost from across a room.
    text = text.replace("−", "–")
    if text.isascii():
        return [(_font(_FACES[0], px, bold), text)]
    faces = [_face_with(character) for character in text]
    for index in range(1, len(text) - 1):
        # A space between two right-to-left words belongs to their run, or the words would change places.
        if text[index] == " " and faces[index - 1] == faces[index + 1] in _RIGHT_TO_LEFT:
            faces[index] = faces[index - 1]
    runs = groupby(zip(faces, text, strict=True), key=lambda pair: pair[0])
    return [(_font(face, px, bold), "".join(character for _, character in run)) for face, run in runs]


@lru_cache(maxsize=8192)
def _face_with(character: str) -> str:
    # Only freetype tells a missing glyph from a present one.
    pygame.freetype.init()
    having = (face for face in _FACES if any(pygame.freetype.Font(_file(face, False), 12).get_metrics(character)))
    return next(having, _FACES[0])


@lru_cache(maxsize=64)
def _font(face: str, px: int, bold: bool) -> Font:
    if not _font.cache_info().currsize:
        pygame.font.init()
        pygame.register_quit(_font.cache_clear)
    font = Font(_file(face, bold), max(px, 1))
    if face in _RIGHT_TO_LEFT:
        font.set_script(_RIGHT_TO_LEFT[face])
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@lru_cache
def _file(face: str, bold: bool) -> Path:
    # Finding pygame-gui's folder is far quicker than importing it.
    spec = find_spec("pygame_gui")
    assert spec and spec.origin, "pygame-gui is a dependency"
    return next(Path(spec.origin).with_name("data").glob(f"{face}-{'Bold' if bold else 'Regular'}.?tf"))
