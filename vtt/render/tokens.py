"""What a token looks like. Its sprite reaches a little past its square, for spikes, badges and the glow."""

from typing import NamedTuple, Self

from pygame import Surface

from vtt.engine.view import Condition, Pip, Side, Token
from vtt.render import icons, text
from vtt.render.cache import sprite
from vtt.render.palette import GOLD, INK, SECRET, TONES, WHITE, Rgb, lit, mixed
from vtt.render.pictures import cameo
from vtt.render.vector import arc, dashed_ring, disc, drawn, group, paint, path, polar, polygon, stamp, star

REACH = 58
"""Half the sprite's width, in hundredths of a square."""

_FACE = 31
_MOST_PIPS = 5
_FILLS = {side: lit(color, -0.5) for side, color in TONES.items()}
_GREY: Rgb = (112, 112, 118)


class Look(NamedTuple):
    """All that decides a token's pixels, so that tokens which look alike share a sprite."""

    side: Side
    color: Rgb
    face: Surface | str
    """A picture, an icon's name, or the initials in capitals."""
    lettered: bool = False
    number: str = ""
    condition: Condition = "standing"
    health: tuple[float, ...] = ()
    pips: tuple[Pip, ...] = ()
    ready: bool = False
    sensed: bool = False
    secret: bool = False
    hollow: bool = False

    @classmethod
    def of(cls, token: Token, picture: Surface | None) -> Self:
        if token.sensed:
            return cls(token.side, INK, "help", sensed=True)
        color = _FILLS[token.side]
        if token.color:
            red, green, blue = bytes.fromhex(token.color[1:])
            color = red, green, blue
        emblem = token.emblem if token.emblem and icons.exists(token.emblem) else None
        face = picture or emblem
        last = token.name.rpartition(" ")[2]
        return cls(
            token.side,
            color,
            face or _initials(token.name),
            lettered=not face,
            number=last if face and last.isdecimal() and len(last) <= 3 else "",
            condition=token.condition,
            health=token.members or (() if token.health is None else (token.health,)),
            pips=token.pips,
            ready=token.ready,
            secret=token.secret,
        )


def _initials(name: str) -> str:
    words = ["".join(filter(str.isalnum, word)) for word in name.split()]
    words = [word for word in words if word] or [name.strip() or "?"]
    if len(words) == 1:
        return words[0][:2].capitalize()
    return words[0][0].upper() + (words[-1][:3] if words[-1].isdecimal() else words[-1][0].upper())


@sprite
def figure(look: Look, px: int, reach: int = REACH) -> Surface:
    """A token's sprite, `px` pixels wide."""
    unit, middle = px / (2 * reach), (px / 2, px / 2)
    if look.sensed:
        return drawn(_marker(look), px, reach)
    fallen = look.condition != "standing"
    color = mixed(look.color, _GREY, 0.85 if look.condition == "dead" else 0.55) if fallen else look.color
    surface = _body(look.side, color, look.condition, look.ready, look.hollow, px, reach).copy()
    if not look.hollow:
        face = _face(look, color, unit)
        stamp(surface, face, middle, 0.45 if look.condition == "down" else 1)
    if look.health and not fallen:
        surface.blit(_health(look.health, px, reach), (0, 0))
    if look.secret or look.condition == "down":
        surface.blit(_state(look.secret, look.condition == "down", px, reach), (0, 0))
    if unit >= 0.2 and look.condition != "dead":
        more = [Pip("…", "dots-horizontal")] if len(look.pips) > _MOST_PIPS else []
        for index, pip in enumerate([*look.pips[: _MOST_PIPS - len(more)], *more]):
            stamp(surface, _pip(pip, round(32 * unit)), polar(41 * unit, 42 + 41 * index, middle))
        if look.number:
            stamp(surface, text.outlined(look.number, round(26 * unit), WHITE), polar(38 * unit, 232, middle))
    return surface


@sprite
def _body(side: Side, color: Rgb, condition: Condition, ready: bool, hollow: bool, px: int, reach: int) -> Surface:
    ring = TONES[side] if condition == "standing" else mixed(TONES[side], lit(_GREY, -0.3), 0.65)
    if hollow:
        glow = [disc(0, 0, 52, paint(None, 8, GOLD))] if ready else []
        return drawn([*glow, disc(0, 0, 44, paint(line=12)), disc(0, 0, 44, paint(None, 7, ring))], px, reach)
    shapes = [disc(2, 3, radius, paint(INK, opacity=0.2)) for radius in (48, 45)] if condition == "standing" else []
    if ready:
        shapes = [
            disc(0, 0, 57, paint(GOLD, opacity=0.35)),
            disc(0, 0, 52, paint(lit(GOLD, 0.15), 1.5, lit(GOLD, -0.5))),
        ]
    if side == "foes":
        shapes.append(polygon(star(12, 51, 41), paint(ring, 3)))
    else:
        shapes += [disc(0, 0, 44.5, paint(ring, 3)), arc(41, 270, 90, paint(None, 2, lit(ring, 0.55)))]
    shapes += [disc(0, 0, 37.5, paint(INK)), disc(0, 0, 35, paint(lit(color, -0.18)))]
    shapes += [disc(-1, -2, 30, paint(color)), disc(-4, -6, 22, paint(WHITE, opacity=0.06))]
    return drawn([group(shapes, "scale(0.84)")] if condition == "dead" else shapes, px, reach)


def _face(look: Look, color: Rgb, unit: float) -> Surface:
    ink = INK if 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2] > 165 else WHITE
    if look.condition == "dead":
        return icons.icon("skull", round(44 * unit), lit(_GREY, 0.6))
    if isinstance(look.face, Surface):
        return cameo(look.face, round(2 * (_FACE + 4) * unit))
    if look.lettered:
        size = 34 * min(1, 50 / max(text.width(look.face, 34, True), 1))
        return text.label(look.face, round(size * unit), ink, True)
    return icons.icon(look.face, round(46 * unit), ink)


@sprite
def _health(members: tuple[float, ...], px: int, reach: int) -> Surface:
    """One arc for each member of a team."""
    shapes, share = [disc(0, 0, 34, paint(line=8))], 360 / len(members)
    gap = min(22, share / 2) if len(members) > 1 else 0
    for index, health in enumerate(members):
        color = TONES["good"] if health > 0.5 else GOLD if health > 0.25 else TONES["bad"]
        start, sweep = index * share + gap / 2, share - gap
        if health < 1:
            shapes.append(arc(34, start, sweep, paint(None, 4, lit(INK, 0.18))))
        if health > 0:
            shapes.append(arc(34, start, sweep * min(max(health, 0.02), 1), paint(None, 5.2, color)))
    return drawn(shapes, px, reach)


@sprite
def _state(secret: bool, down: bool, px: int, reach: int) -> Surface:
    shapes = []
    if down:
        shapes += [path("M-19 -19L19 19M19 -19L-19 19", paint(None, w, c)) for w, c in ((13, INK), (7, TONES["bad"]))]
    if secret:
        shapes += [
            disc(0, 0, 46, paint(lit(SECRET, -0.5), opacity=0.3)),
            dashed_ring(51, 17, paint(None, 6, SECRET)),
        ]
        shapes += [disc(-33, -33, 16, paint(INK, 2.5, SECRET)), icons.glyph("eye-off", 22, SECRET, -33, -33)]
    return drawn(shapes, px, reach)


def _marker(look: Look) -> list[str]:
    ring = TONES[look.side]
    shapes = [disc(0, 0, 36, paint(INK, opacity=0.65)), dashed_ring(36, 10, paint(None, 6, ring))]
    return [*shapes, icons.glyph("help", 42, lit(ring, 0.3))]


@sprite
def _pip(pip: Pip, px: int) -> Surface:
    color = TONES[pip.tone]
    ink = lit(color, -0.45) if pip.spent else INK
    badge = drawn([disc(0, 0, 44, paint(INK, 9, ink) if pip.spent else paint(color, 10))], px)
    if pip.icon:
        stamp(badge, icons.icon(pip.icon, round(px * 0.64), ink), (px / 2, px / 2))
    else:
        stamp(badge, text.label(pip.label[:1].upper(), round(px * 0.62), ink, True), (px / 2, px / 2))
    return badge


def selection() -> list[str]:
    return [disc(0, 0, 43, paint(line=8, opacity=0.7)), disc(0, 0, 43, paint(None, 4.5, WHITE))]


def reticle() -> list[str]:
    """Brackets round a token that can be chosen as a target."""
    styles = paint(line=9), paint(None, 5, TONES["bad"])
    return [group([path("M-43 -24V-43H-24", style)], f"rotate({90 * n})") for style in styles for n in range(4)]
