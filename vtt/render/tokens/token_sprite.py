"""What a token looks like. Its sprite reaches a little past its square, for spikes, pips and the glow.

Nothing is told by hue alone: the party's ring is smooth and pale, a foe's is spiked and dark, a neutral's is square,
and health is a length. Lengths are in hundredths of a square, from the token's centre.
"""

from math import sqrt
from typing import NamedTuple, Self

from pygame import Surface

from vtt.engine.model.view import Allegiance, Condition, Pip, Token
from vtt.render.cache import sprite
from vtt.render.glyphs import icons, text
from vtt.render.glyphs.fonts import is_attached
from vtt.render.palette import GOLD, INK, SECRET, TONES, WHITE, Rgb, health_color, lit, mixed
from vtt.render.picture_cache import cameo
from vtt.render.surfaces import stamp
from vtt.render.vector import arc, dashed_ring, disc, drawn, group, paint, path, polygon, square_ended, star

REACH = 58
"""Half the sprite's width."""

_FACE = 35
_DARK_RED: Rgb = (208, 38, 36)
_RINGS: dict[Allegiance, Rgb] = {"party": lit(TONES["party"], 0.62), "foes": _DARK_RED, "neutral": TONES["neutral"]}
_GAUGE_RADIUS, _GAUGE_SWEEP = 42, 116
_LARGE_PIPS = (29, -31), (-29, -31)
_SMALL_PIPS = (-33, -31), (0, -37), (33, -31), (35, 4), (-35, 4)
_DETAILED = 24
"""On a sprite of fewer pixels, pips and numbers are only specks."""
_GREY: Rgb = (112, 112, 118)


class Look(NamedTuple):
    """All that decides a token's pixels, so that tokens which look alike share a sprite."""

    side: Allegiance
    color: Rgb
    face: Surface | str
    """A picture, an icon's name, or the initials in capitals."""
    lettered: bool = False
    """Whether `face` is initials."""
    number: str = ""
    """The 2 of Goblin 2 and the B of Goblin B, where the face does not show them."""
    condition: Condition = "standing"
    health: tuple[float, ...] = ()
    pips: tuple[Pip, ...] = ()
    ready: bool = False
    sensed: bool = False
    secret: bool = False
    hollow: bool = False
    """Only a ring, for a real figure to stand in."""
    size: int = 1
    """On a large token the badges and the number grow less than the rest."""

    @classmethod
    def of(cls, token: Token, picture: Surface | None) -> Self:
        if token.sensed:
            return cls(token.side, INK, "help", sensed=True)
        color = lit(TONES[token.side], -0.5)
        if token.color:
            red, green, blue = bytes.fromhex(token.color[1:])
            color = red, green, blue
        emblem = token.emblem if token.emblem and icons.exists(token.emblem) else None
        face = picture or emblem
        return cls(
            token.side,
            color,
            face or _initials(token.name),
            lettered=not face,
            number=(_suffix(token.name) if face else "") + _suffix(token.alias).lstrip("0123456789"),
            condition=token.condition,
            health=token.members or (() if token.health is None else (token.health,)),
            pips=token.pips,
            ready=token.ready,
            secret=token.secret,
            size=token.size,
        )


def _suffix(name: str) -> str:
    stem, _, last = name.rpartition(" ")
    return last if stem and ((last.isdecimal() and len(last) <= 3) or (last.isupper() and len(last) <= 2)) else ""


def _initials(name: str) -> str:
    words = [letters for word in name.split() if (letters := _letters(word))] or [[name.strip()[:2] or "?"]]
    if len(words) == 1:
        return "".join(words[0][:2]).capitalize()
    last = "".join(words[-1])
    return words[0][0].upper() + (last[:3] if last.isdecimal() else words[-1][0].upper())


def _letters(word: str) -> list[str]:
    """Its letters and digits, each with its accents and vowel signs."""
    letters: list[str] = []
    for character in word:
        if character.isalnum():
            letters.append(character)
        elif letters and is_attached(character):
            letters[-1] += character
    return letters


@sprite
def figure(look: Look, px: int) -> Surface:
    """A token's sprite, `px` pixels wide."""
    if look.sensed:
        return drawn(_marker(look.side), px, REACH)
    unit, middle = px / (2 * REACH), px / 2
    color = mixed(look.color, _GREY, {"standing": 0, "down": 0.55, "dead": 0.85}[look.condition])
    surface = _body(look.side, color, look.condition, look.ready, look.hollow, px).copy()
    if not look.hollow:
        stamp(surface, _face(look, color, unit), (middle, middle), 0.45 if look.condition == "down" else 1)
    if look.secret:
        surface.blit(_veil(px))
    if look.condition == "down":
        surface.blit(_cross(px))
    if look.condition == "standing" and look.health:
        surface.blit(_gauge(look.health, px))
    if px >= _DETAILED and look.condition != "dead":
        for pip, (x, y) in _pips(look, unit):
            stamp(surface, pip, (middle + x * unit, middle + y * unit))
        if look.number:
            number = text.outlined(look.number, round(32 * unit / sqrt(look.size)), WHITE)
            surface.blit(number, number.get_rect(midleft=(7 * unit, middle + 6 * unit)))
    return surface


@sprite
def _body(side: Allegiance, color: Rgb, condition: Condition, ready: bool, hollow: bool, px: int) -> Surface:
    ring = _RINGS[side] if condition == "standing" else mixed(_RINGS[side], lit(_GREY, -0.3), 0.65)
    if hollow:
        glow = [disc(0, 0, 52, paint(None, 8, GOLD))] if ready else []
        return drawn([*glow, disc(0, 0, 44, paint(line=12)), disc(0, 0, 44, paint(None, 7, ring))], px, REACH)
    shapes = [disc(2, 3, radius, paint(INK, opacity=0.2)) for radius in (49, 46)] if condition == "standing" else []
    if side == "foes":
        shapes += [_spikes(61, 51, paint(GOLD, 3))] * ready
        shapes += [_spikes(54, 39, paint(ring, 5)), _spikes(50, 37, paint(None, 2, lit(ring, 0.45)))]
    elif side == "neutral":
        shapes.append(_tile(42, paint(ring, 4)))
    else:
        shapes += [disc(0, 0, 56, paint(GOLD, 3))] * ready
        shapes.append(disc(0, 0, 45, paint(ring, 4)))
    shapes += [disc(0, 0, _FACE, paint(lit(color, -0.18), 3)), disc(-1, -2, 30, paint(color))]
    return drawn([group(shapes, "scale(0.8)")] if condition == "dead" else shapes, px, REACH)


def _tile(half: float, style: str) -> str:
    """A square with its corners cut."""
    corners = [(half, half - 11), (half - 11, half), (11 - half, half), (-half, half - 11)]
    return polygon([*corners, *((-x, -y) for x, y in corners)], style)


def _spikes(outer: float, inner: float, style: str) -> str:
    """Turned so that none points straight at a neighbour."""
    return group([polygon(star(8, outer, inner), style)], "rotate(22.5)")


def _face(look: Look, color: Rgb, unit: float) -> Surface:
    ink = INK if 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2] > 165 else WHITE
    if look.condition == "dead":
        return icons.icon("skull", round(44 * unit), lit(_GREY, 0.6))
    if isinstance(look.face, Surface):
        return cameo(look.face, round(2 * _FACE * unit))
    if look.lettered:
        size = 36 * min(1, 56 / max(text.width(look.face, 36, True), 1))
        return text.label(look.face, round(size * unit), ink, True)
    return icons.icon(look.face, round(52 * unit), ink)


@sprite
def _gauge(members: tuple[float, ...], px: int) -> Surface:
    """An arc under the face that empties towards the left, in one part for each member of a team."""
    left, share = 180 + _GAUGE_SWEEP / 2, _GAUGE_SWEEP / len(members)
    whole = share - min(6, share / 3) * (len(members) > 1)
    shapes = [arc(_GAUGE_RADIUS, left - _GAUGE_SWEEP - 4, _GAUGE_SWEEP + 8, paint(line=21))]
    for index, health in enumerate(members):
        start = left - index * share - (share - whole) / 2
        shapes.append(arc(_GAUGE_RADIUS, start - whole, whole, paint(None, 13, lit(INK, 0.16))))
        if health > 0:
            sweep = whole * min(max(health, 0.08), 1)
            shapes.append(arc(_GAUGE_RADIUS, start - sweep, sweep, paint(None, 13, lit(health_color(health), 0.3))))
    return drawn([square_ended(shapes)], px, REACH)


@sprite
def _cross(px: int) -> Surface:
    styles = paint(line=15), paint(None, 8, lit(TONES["bad"], 0.2))
    return drawn([path("M-19 -19L19 19M19 -19L-19 19", style) for style in styles], px, REACH)


@sprite
def _veil(px: int) -> Surface:
    wash = disc(0, 0, 46, paint(lit(SECRET, -0.5), opacity=0.3))
    return drawn([wash, dashed_ring(52, 12, paint(None, 7, SECRET))], px, REACH)


def _marker(side: Allegiance) -> list[str]:
    shapes = [disc(0, 0, 36, paint(INK, opacity=0.65)), dashed_ring(36, 10, paint(None, 6, TONES[side]))]
    return [*shapes, icons.glyph("help", 42, lit(TONES[side], 0.3))]


def _pips(look: Look, unit: float) -> list[tuple[Surface, tuple[int, int]]]:
    """Each with its place. One or two have room to be larger."""
    room = len(_SMALL_PIPS) - look.secret
    pips = look.pips if len(look.pips) <= room else (*look.pips[: room - 1], Pip("More", "dots-horizontal"))
    size, places = (46, _LARGE_PIPS) if len(pips) + look.secret <= len(_LARGE_PIPS) else (37, _SMALL_PIPS)
    px = round(size * unit / sqrt(look.size))
    images = [_pip(pip.icon, pip.label[:1].upper(), *_pip_colors(pip), px) for pip in pips]
    if look.secret:
        images.append(_pip("eye-off", "", INK, SECRET, px))
    return list(zip(images, places, strict=False))


def _pip_colors(pip: Pip) -> tuple[Rgb, Rgb]:
    """The fill and the ink. Bad news is light on dark, and other news is dark on light."""
    color = TONES[pip.tone]
    if pip.spent:
        return INK, lit(color, -0.45)
    return (_DARK_RED, WHITE) if pip.tone == "bad" else (lit(color, 0.35), INK)


@sprite
def _pip(icon: str, letter: str, fill: Rgb, ink: Rgb, px: int) -> Surface:
    badge = drawn([disc(0, 0, 46, paint(fill, 8))], px)
    sign = icons.icon(icon, round(px * 0.68), ink) if icon else text.label(letter, round(px * 0.7), ink, True)
    stamp(badge, sign, (px / 2, px / 2))
    return badge
