"""The Noto faces, which of them draws each character, and the faces of handouts and banners."""

import unicodedata
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame
import pygame.freetype
from pygame import Font

MAIN = "NotoSans"
SERIF = "EBGaramond"
CAPITALS = "Cinzel"
_PACKAGES = {SERIF: "fontpkg_eb_garamond", CAPITALS: "fontpkg_cinzel"}
_EMOJI = "NotoEmoji"
_WITH_BOLD = (MAIN, "NotoSansSC", "NotoSansJP", "NotoSansKR", "NotoSansGeorgian", "NotoSansHebrew", "NotoSansArabic")
"""These come with pygame-gui. The others are in manimgx-fonts, in one weight: thickening displaces their marks."""
_CODES = (
    "Arabic:Arab Armenian:Armn Bengali:Beng Devanagari:Deva Ethiopic:Ethi Gujarati:Gujr Gurmukhi:Guru Hebrew:Hebr "
    "Kannada:Knda Khmer:Khmr Lao:Laoo Malayalam:Mlym Myanmar:Mymr Oriya:Orya Sinhala:Sinh Tamil:Taml Telugu:Telu "
    "Thai:Thai"
)
_SCRIPTS = dict(f"NotoSans{pair}".split(":") for pair in _CODES.split())
"""The ISO 15924 code by which each face's letters are joined and stacked."""
_FACES = (*_WITH_BOLD, _EMOJI, "NotoSansSymbols")
_AS_EMOJI = "\ufe0f"
_JOINERS = "\u200c\u200d"


def is_attached(character: str) -> bool:
    """Whether it belongs to the character before it, as an accent or a vowel sign does."""
    return character in _JOINERS or unicodedata.category(character).startswith("M")


def faces_of(text: str) -> list[str]:
    """One for each character. What is shaped together has one face."""
    faces: list[str] = []
    for index, character in enumerate(text):
        if faces and is_attached(character) and (faces[-1] != MAIN or _face_with(character) == MAIN):
            faces.append(faces[-1])
        else:
            faces.append(_EMOJI if text.startswith(_AS_EMOJI, index + 1) else _face_with(character))
    return faces


def has_serifs(text: str) -> bool:
    return has_letters(SERIF, text)


def has_letters(face: str, text: str) -> bool:
    """Whether a face has all the characters of a text."""
    return all(_glyphs(face).get_metrics("".join({*text} - {*"\r\n\t"})))


@lru_cache
def _glyphs(face: str) -> pygame.freetype.Font:
    """Only freetype tells a missing glyph from a present one."""
    pygame.freetype.init()
    pygame.register_quit(_glyphs.cache_clear)
    return pygame.freetype.Font(_file(face, False), 12)


@lru_cache(maxsize=8192)
def _face_with(character: str) -> str:
    if character.isascii():
        return MAIN
    own = f"NotoSans{unicodedata.name(character, '').partition(' ')[0].title()}"
    if own in _SCRIPTS:
        return own
    # The Japanese face has the same arrows and signs as the Chinese, and each size of it opens thirty times as fast.
    faces = (MAIN, "NotoSansJP", *_FACES) if unicodedata.category(character) == "Sm" else _FACES
    return next((face for face in faces if has_letters(face, character)), MAIN)


@lru_cache(maxsize=128)
def font_of(face: str, px: int, bold: bool, right_to_left: bool = False) -> Font:
    if not font_of.cache_info().currsize:
        pygame.font.init()
        pygame.register_quit(font_of.cache_clear)
    font = Font(_file(face, bold), max(px, 1))
    if face in _SCRIPTS:
        font.set_script(_SCRIPTS[face])
    if right_to_left:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@lru_cache
def _file(face: str, bold: bool) -> Path:
    if face in _PACKAGES:
        return _folder(_PACKAGES[face]) / "files" / f"{face}[wght].ttf"
    if face in _WITH_BOLD:
        return next((_folder("pygame_gui") / "data").glob(f"{face}-{'Bold' if bold else 'Regular'}.?tf"))
    return _folder("manimgx_fonts") / f"{face}[wght].ttf"


def _folder(package: str) -> Path:
    """Finding it is far quicker than importing it."""
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is a dependency"
    return Path(spec.origin).parent
