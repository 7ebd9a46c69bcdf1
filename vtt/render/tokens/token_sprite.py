"""What a token looks like: a game piece that stays inside its square.

Nothing is told by hue alone: the party's rim is round and pale, a foe's is toothed and dark, a neutral's is square,
and health is a length. Lengths are in hundredths of a square, from the token's centre.
"""

from collections.abc import Callable
from itertools import product
from math import sqrt
from typing import NamedTuple, Self

import pygame
from pygame import Rect, Surface

from vtt.engine.model.view import BY_NAME, Allegiance, Condition, Pip, Token
from vtt.render.cache import sprite
from vtt.render.glyphs import icons, text
from vtt.render.palette import GOLD, INK, LOST_HEALTH, SECRET, TONES, WHITE, Rgb, health_color, lit
from vtt.render.picture_cache import cameo, headshot
from vtt.render.surfaces import clear, stamp
from vtt.render.tokens import emblems
from vtt.render.tokens.lettering import initials, short_forms, suffix
from vtt.render.vector import box, dashed_ring, disc, drawn, group, paint, path, polygon, star

_FACE = 38
_EMBLEM = 0.84
"""How much of the token's width an emblem's canvas takes."""
_DARK_RED: Rgb = (222, 34, 30)
_RIMS: dict[Allegiance, Rgb] = {"party": lit(TONES["party"], 0.5), "foes": _DARK_RED, "neutral": TONES["neutral"]}
_GROUNDS: dict[Allegiance, Rgb] = {"party": (34, 84, 158), "foes": (92, 22, 28), "neutral": (96, 70, 40)}
_BADGE = 32
_TYPE_SIZES = 8, 12, 28, 80
"""A number is scaled down from one of these, since each new size of type takes as long as twenty tokens."""
_DETAILED = 20
"""On a sprite of fewer pixels, badges and numbers are only specks."""
_NARROWEST_NAME = 40
"""Pixels. In fewer, no name could be read."""
_GREY: Rgb = (112, 112, 118)
_DOWN, _SPENT, _LYING = (0.85, 150), (0.4, 180), (0.25, 225)
"""How much of its colour a token loses, and how much of its light, of 255, it keeps."""
_HIDDEN = Pip("Hidden", "eye-off")
_HELPLESS = ("asleep", "helpless", "paraly", "prone", "stunned", "unconscious")
"""How the labels of those pips begin for which a token's face lies on its side."""


class Look(NamedTuple):
    """All that decides a token's pixels, so that tokens which look alike share a sprite."""

    side: Allegiance
    color: Rgb
    face: Surface | str
    """A picture, an emblem, or the initials in capitals."""
    lettered: bool = False
    """Whether `face` is initials."""
    number: str = ""
    """The 2 of Goblin 2 and the B of Goblin B, where the face does not show them."""
    condition: Condition = "standing"
    health: tuple[float, ...] = ()
    pips: tuple[Pip, ...] = ()
    """Those that are drawn."""
    ready: bool = False
    spent: bool = False
    helpless: bool = False
    sensed: bool = False
    secret: bool = False
    hollow: bool = False
    """Only a ring, for a real figure to stand in."""
    size: int = 1
    """On a large token the badges, the number and the health bar grow less than the rest."""

    @classmethod
    def of(cls, token: Token, picture: Callable[[str], bytes | None]) -> Self:
        if token.sensed:
            return cls(token.side, INK, "help", sensed=True)
        color = _GROUNDS[token.side]
        if token.color:
            red, green, blue = bytes.fromhex(token.color[1:])
            color = red, green, blue
        face = _picture_of(token, picture) or (token.emblem if token.emblem and emblems.exists(token.emblem) else None)
        return cls(
            token.side,
            color,
            face or initials(token.name),
            lettered=not face,
            number=(suffix(token.name) if face else "") + suffix(token.alias).lstrip("0123456789"),
            condition=token.condition,
            health=token.members or (() if token.health is None else (token.health,)),
            pips=_badges(token),
            ready=token.ready,
            spent=token.spent,
            helpless=any(pip.helpless or pip.label.casefold().startswith(_HELPLESS) for pip in token.pips),
            secret=token.secret,
            size=token.size,
        )


def _picture_of(token: Token, picture: Callable[[str], bytes | None]) -> Surface | None:
    """Its own, or else one for its name, with or without its number."""
    kind = token.name.removesuffix(suffix(token.name))
    keys = [token.picture] if token.picture else [BY_NAME + token.name, BY_NAME + kind]
    return headshot(next(filter(None, map(picture, keys)), None))


def _badges(token: Token) -> tuple[Pip, ...]:
    """At most two: that it is hidden, and then the worst news that is not spent. The sheet lists them all."""
    ranks = {"bad": 0, "neutral": 1, "good": 2}
    pips = sorted((pip for pip in token.pips if not pip.spent), key=lambda pip: ranks.get(pip.tone, 3))
    if len(pips) + token.secret > 2:  # Some of the parts of its turn would pass for all that is left.
        pips = [pip for pip in pips if pip.tone != token.side or pip.tone == "neutral"]
    return (*[_HIDDEN] * token.secret, *pips)[:2]


@sprite
def figure(look: Look, px: int) -> Surface:
    """A token's sprite, `px` pixels wide."""
    if look.sensed:
        return drawn(_marker(look.side), px)
    if look.condition == "dead":
        return _remains(look.secret, px)
    is_down, is_lying = look.condition == "down", look.condition == "down" or look.helpless
    surface = _body(look.side, _ground(look), look.ready, look.hollow, px).copy()
    if not look.hollow:
        face = _face(look.face, look.lettered, look.color, px)
        stamp(surface, pygame.transform.rotozoom(face, 70, 0.9) if is_lying else face, (px / 2, px / 2))
    if is_lying or look.spent:
        _fade(surface, *(_DOWN if is_down else _SPENT if look.spent else _LYING))
    if look.secret:
        surface.blit(_veil(px))
    if is_down:
        surface.blit(_cross(px))
    elif look.health:
        _add_gauge(surface, look.health, look.size)
    if px >= _DETAILED:
        _add_badges(surface, look)
    return surface


def _ground(look: Look) -> tuple[Rgb, Rgb]:
    """The colours at the top and the foot of the well. A foe's face is set off, so that its shape reads from afar."""
    face = look.face.partition("+")[0] if isinstance(look.face, str) and not look.lettered else ""
    top, foot = -0.45, 0.1
    if look.side == "foes" and face in emblems.faces():
        top, foot = (0.8, 0.5) if emblems.is_dark(face) else (-0.8, -0.5)
    return lit(look.color, top), lit(look.color, foot)


def _fade(surface: Surface, grey: float, light: int) -> None:
    drained = pygame.transform.grayscale(surface)
    drained.set_alpha(round(255 * grey))
    surface.blit(drained)
    surface.fill((light, light, light), special_flags=pygame.BLEND_RGB_MULT)


def _add_badges(surface: Surface, look: Look) -> None:
    """In the upper corners, which the round face leaves free. The number is on the rim, at the left."""
    px = surface.width
    width = round(_BADGE / 100 * px / sqrt(look.size))
    for pip, left in zip(look.pips, (px - width, 0), strict=False):
        surface.blit(badge(pip, width), (left, 0))
    if look.number:
        size = 0.3 * px / sqrt(look.size)
        master = next((master for master in _TYPE_SIZES if master >= size), round(size))
        number = pygame.transform.smoothscale_by(text.outlined(look.number, master, WHITE), size / master)
        surface.blit(number, number.get_rect(midleft=(0, px * 0.66)))


@sprite
def _body(side: Allegiance, ground: tuple[Rgb, Rgb], ready: bool, hollow: bool, px: int) -> Surface:
    rim = GOLD if ready else _RIMS[side]
    if hollow:
        return drawn([disc(0, 0, 43, paint(line=13)), disc(0, 0, 43, paint(None, 8, rim))], px)
    metal = _gradient("rim", lit(rim, 0.15), lit(rim, -0.2))
    well = _gradient("well", *ground)
    shapes = [metal, well, _outline(side, f'fill="url(#rim)" stroke="rgb{INK}" stroke-width="3"')]
    return drawn([*shapes, disc(0, 0, _FACE, f'fill="url(#well)" stroke="rgb{INK}" stroke-width="2"')], px)


def _gradient(name: str, top: Rgb, bottom: Rgb) -> str:
    stops = f'<stop offset="0" stop-color="rgb{top}"/><stop offset="1" stop-color="rgb{bottom}"/>'
    way = 'gradientUnits="userSpaceOnUse" x1="-20" y1="-45" x2="20" y2="45"'
    return f'<defs><linearGradient id="{name}" {way}>{stops}</linearGradient></defs>'


def _outline(side: Allegiance, style: str) -> str:
    if side == "foes":  # Turned so that no tooth points straight at a neighbour.
        return group([polygon(star(8, 52, 42), style)], "rotate(22.5)")
    return box(-45, -45, 90, 90, style, 12) if side == "neutral" else disc(0, 0, 47, style)


def _face(face: Surface | str, lettered: bool, color: Rgb, px: int) -> Surface:
    if isinstance(face, Surface):
        return cameo(face, round(2 * _FACE / 100 * px))
    if not lettered:
        return emblems.picture(face, round(_EMBLEM * px))
    ink = INK if 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2] > 165 else WHITE
    size = 40 * min(1, 60 / max(text.width(face, 40, True), 1))
    return text.label(face, round(size * px / 100), ink, True)


def _add_gauge(surface: Surface, members: tuple[float, ...], size: int) -> None:
    """A bar along the foot that empties towards the left, in one part for each member of a team."""
    px, high, share = surface.width, 13 / sqrt(size), 78 / len(members)
    top, gap = 47 - high, min(3, share / 3) * (len(members) > 1)
    surface.blit(_plate(top, high, px))
    upper, lower = (round((50 + y) * px / 100) for y in (top, top + high))
    for index, health in enumerate(members):
        left, right = (round((11 + x) * px / 100) for x in (index * share + gap / 2, (index + 1) * share - gap / 2))
        bar = Rect(left, upper, right - left, max(lower - upper, 1))
        surface.fill(LOST_HEALTH, bar)
        if health > 0:
            bar.width = max(round(bar.width * min(max(health, 0.08), 1)), 1)
            surface.fill(health_color(health), bar)


@sprite
def _plate(top: float, high: float, px: int) -> Surface:
    return drawn([box(-42, top - 3, 84, high + 6, paint(INK), 4)], px)


@sprite
def selection(px: int) -> Surface:
    """A bright plate that fills the square under a token."""
    return drawn([box(-48, -48, 96, 96, paint(WHITE, 3, opacity=0.92), 12)], px)


@sprite
def _cross(px: int) -> Surface:
    styles = paint(line=13), paint(None, 7, lit(TONES["bad"], 0.2))
    return drawn([path("M-11 18L11 40M11 18L-11 40", style) for style in styles], px)


@sprite
def _remains(secret: bool, px: int) -> Surface:
    """A stain and a skull, faint enough to stand on."""
    stain = "M-30 -6Q-32 -26 -10 -25Q4 -36 18 -24Q36 -20 30 0Q38 20 16 24Q2 36 -12 26Q-36 22 -30 -6Z"
    surface = clear((px, px))
    shapes = [path(stain, paint((70, 14, 18))), icons.glyph("skull", 40, lit(_GREY, 0.65))]
    stamp(surface, drawn([*shapes, *[dashed_ring(40, 12, paint(None, 7, SECRET))] * secret], px), (px / 2, px / 2), 0.5)
    return surface


@sprite
def _veil(px: int) -> Surface:
    return drawn([dashed_ring(45, 12, paint(None, 7, SECRET))], px)


def _marker(side: Allegiance) -> list[str]:
    shapes = [disc(0, 0, 36, paint(INK, opacity=0.65)), dashed_ring(36, 10, paint(None, 6, TONES[side]))]
    return [*shapes, icons.glyph("help", 42, lit(TONES[side], 0.3))]


@sprite
def badge(pip: Pip, px: int) -> Surface:
    """Bad news is light on dark, and other news is dark on light."""
    fill, ink = (_DARK_RED, WHITE) if pip.tone == "bad" else (lit(TONES[pip.tone], 0.35), INK)
    badge = drawn([disc(0, 0, 46, paint(SECRET if pip == _HIDDEN else fill, 8))], px)
    letter = pip.label[:1].upper()
    sign = icons.icon(pip.icon, round(px * 0.7), ink) if pip.icon else text.label(letter, round(px * 0.7), ink, True)
    stamp(badge, sign, (px / 2, px / 2))
    return badge


@sprite
def name_tag(name: str, side: Allegiance, px: int, widths: float = 1) -> Surface:
    """A name for a token `px` wide. It takes at most so many of its `widths`: one keeps clear of a neighbour's name.

    To fit, it gets smaller letters, then loses words, and then is narrowed. Only a very long word is cut.
    """
    usual, room = min(max(round(px * 0.26), 11), 22), max(round(px * widths * 0.9), _NARROWEST_NAME)
    sizes = [max(round(usual * share), 11) for share in (1, 0.85, 0.7)]
    forms, color = short_forms(name, is_hero=side == "party"), lit(TONES[side], 0.75)
    for words, size in product(forms, sizes):
        is_needlessly_small = " " in words.removesuffix(suffix(name)).strip() and size < sizes[1]
        if text.width(words, size, True) <= room and not is_needlessly_small:
            return text.outlined(words, size, color)
    tag = text.outlined(text.shortened(forms[-1], sizes[-1], round(room * 1.5), True), sizes[-1], color)
    return pygame.transform.smoothscale(tag, (room + 2, tag.height))
