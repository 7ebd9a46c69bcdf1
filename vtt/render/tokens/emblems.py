"""What an emblem's name draws: a face from `assets/tokens`, or an icon, and after a `+` the thing that it holds."""

import re
from functools import cache

from pygame import Surface, transform

from vtt.engine.bundled_files import ROOT
from vtt.render.cache import sprite
from vtt.render.glyphs import icons
from vtt.render.palette import INK, Rgb
from vtt.render.vector import drawn, group, paint

_FOLDER = ROOT / "assets" / "tokens"
_IVORY: Rgb = (246, 238, 216)
_NOUNS = {
    "cairn": "stone golem",
    "golem": "metal golem",
    "hag": "witch",
    "horse+spear": "rider",
    "horse+sword": "rider",
    "hound": "dog",
    "lich": "crowned skeleton",
    "occultist": "dark priest",
    "treant": "walking tree",
    "wraith": "ghost",
}
"""What to call a picture, where its file's name is a rare word or says more than can be seen."""
_DARK = 97
"""Of 255."""


@cache
def faces() -> tuple[str, ...]:
    return _names_in("faces")


@cache
def held_things() -> tuple[str, ...]:
    return _names_in("held")


def exists(emblem: str) -> bool:
    face, plus, held = emblem.partition("+")
    return (face in faces() or icons.exists(face)) and (not plus or held in held_things())


def caption(emblem: str, name: str) -> str:
    """What a face shows, such as `Bandit with bow`. Empty for an icon, and if the creature's name says it already."""
    face, _, held = emblem.partition("+")
    noun = _NOUNS.get(emblem) or _NOUNS.get(face, face)
    words = {word.removesuffix("s") for word in re.findall(r"\w+", name.casefold().replace("ves", "f"))}
    if face not in faces() or words & {face, noun}:
        return ""
    return (f"{noun} with {held}" if held else noun).capitalize()


@cache
def is_dark(face: str) -> bool:
    """Whether one of the faces needs a pale ground for its outline to show."""
    red, green, blue, _ = transform.average_color(picture(face, 24), consider_alpha=True)
    return 0.3 * red + 0.59 * green + 0.11 * blue < _DARK


@sprite
def picture(emblem: str, px: int) -> Surface:
    """An emblem that exists, `px` pixels wide."""
    face, _, held = emblem.partition("+")
    main = _drawing("faces", face) if face in faces() else _raised(face)
    return drawn([group([main], "translate(-5 0) scale(0.94)"), _drawing("held", held)] if held else [main], px)


def _names_in(kind: str) -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (_FOLDER / kind).glob("*.svg")))


@cache
def _drawing(kind: str, name: str) -> str:
    return (_FOLDER / kind / f"{name}.svg").read_text("utf-8").partition(">")[2].partition("</svg>")[0]


def _raised(icon: str) -> str:
    """An icon in the faces' manner: pale, with an outline and a shadow."""
    edge = paint(INK, 1.7)
    return (
        icons.styled(icon, 72, edge, 1.5, 0)
        + icons.styled(icon, 72, edge, 0, -3)
        + icons.glyph(icon, 72, _IVORY, 0, -3)
    )
