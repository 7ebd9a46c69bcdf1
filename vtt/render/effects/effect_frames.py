"""One frame of each animation."""

from collections.abc import Callable, Sequence

from pygame import Rect, Surface, Vector2

from vtt.engine.model.view import Token
from vtt.render.cache import coarse, sprite
from vtt.render.camera import Camera, Position, pixel
from vtt.render.effects import impacts
from vtt.render.effects.missiles import draw_bolt, draw_missile, draw_stray
from vtt.render.glyphs import text
from vtt.render.overlay import Effect, Floater, Impact, Missile, Ping
from vtt.render.palette import GOLD, INK, TONES, lit
from vtt.render.surfaces import stamp
from vtt.render.vector import disc, drawn, paint

_FRAMES = 20


def draw_effects(
    surface: Surface,
    camera: Camera,
    effects: Sequence[Effect],
    *,
    zones: bool = False,
    token_at: Callable[[Position], Token | None] = lambda _: None,
) -> None:
    """Effects go by the size of a token, which is less than half of a zone."""
    size = min(max(camera.scale * (0.42 if zones else 1), 36, surface.height / 18), 140)
    for effect in effects:
        _draw_shape(surface, camera, effect, size)
    taken: list[Rect] = []
    floaters = [effect for effect in effects if isinstance(effect, Floater)]
    for floater in sorted(floaters, key=lambda floater: (floater.progress, not _is_figure(floater))):
        x, y = camera.to_screen(floater.at)
        above = token_at((x, y - size))
        # Words that rose onto a neighbour's face would seem to be about that one.
        is_hemmed_in = above is not None and above.condition != "dead" and above is not token_at((x, y))
        taken.append(_draw_words(surface, camera, floater, size, 0.3 if is_hemmed_in else 1, taken))


def _is_figure(floater: Floater) -> bool:
    return floater.text.lstrip("+−").partition(" ")[0].isdecimal()


def _draw_words(
    surface: Surface, camera: Camera, floater: Floater, size: float, rise: float, taken: list[Rect]
) -> Rect:
    """Above any newer words that are in the way, or at the top of the screen below them. A full `rise` is 1."""
    left = 1 - min(max(floater.progress, 0), 1)
    is_damage = _is_figure(floater) and floater.tone == "bad"
    px = round(size * (0.74 if is_damage else 0.5))
    color = lit(GOLD, 0.55) if is_damage else lit(TONES[floater.tone], 0.15)
    words = text.outlined(text.shortened(floater.text, px, 16 * px, True), px, color)
    x, y = camera.to_screen(floater.at)
    home = Rect(0, 0, words.width, px * 1.1).move_to(center=(pixel(x), pixel(y - rise * size * (1.15 - 0.5 * left**3))))
    if 0 <= x < surface.width:  # Words about a token at the side of the screen stay whole.
        home.x = home.clamp(surface.get_rect()).x
    place = home.copy()
    while (index := place.collidelist(taken)) >= 0:
        place.bottom = taken[index].top
    if place.top < 0 <= home.bottom:
        place = home.move_to(top=max(home.top, 0))
        while (index := place.collidelist(taken)) >= 0:
            place.top = taken[index].bottom
    stamp(surface, words, place.center, left * 3.5)
    return place


def _draw_shape(surface: Surface, camera: Camera, effect: Effect, size: float) -> None:
    progress = min(max(effect.progress, 0), 1)
    match effect:
        case Missile():
            origin, target = Vector2(camera.to_screen(effect.origin)), Vector2(camera.to_screen(effect.target))
            draw_missile(surface, effect.look, origin, target, progress, size, lobbed=effect.lobbed)
        case Impact():
            at = Vector2(camera.to_screen(effect.at))
            way = at - camera.to_screen(effect.origin) if effect.origin else Vector2()
            angle = round(way.as_polar()[1] / 15) * 15
            if effect.look == "lightning" and progress < 0.4:
                draw_bolt(surface, at - way, at, round(progress * 12), size)
            elif effect.missed and effect.shot and effect.look and effect.look != "lightning" and way:
                draw_stray(surface, effect.look, at, way, progress, size)
            if effect.look or not effect.missed:
                frame, px = int(progress * impacts.FRAMES), coarse(size * impacts.SPAN)
                image = (
                    impacts.whiff(angle, frame, px) if effect.missed else impacts.impact(effect.look, angle, frame, px)
                )
                stamp(surface, image, (at.x, at.y))
        case Ping():
            stamp(surface, _ping(round(progress * _FRAMES), round(min(size, 90) * 3.5)), camera.to_screen(effect.at))


@sprite
def _ping(frame: int, px: int) -> Surface:
    progress = frame / _FRAMES
    shapes = [disc(0, 0, 4, paint(GOLD, 1.2, INK, min(4 * (1 - progress), 1)))]
    for lag in (0, 0.2, 0.4):
        if 0 < (age := (progress - lag) / 0.6) < 1:
            shapes += [disc(0, 0, 5 + 42 * age, paint(None, w, c, 1 - age * age)) for w, c in ((4.5, INK), (2.8, GOLD))]
    return drawn(shapes, px)
