"""Draws whole frames of a view. Each window has a painter of its own."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect, Surface

from vtt.board.squares import Point
from vtt.engine.model.view import Arrow, Shade, Token, View
from vtt.render.camera import Camera, Position
from vtt.render.effects import marks
from vtt.render.effects.blasts import draw_blasts
from vtt.render.effects.effect_frames import draw_effects
from vtt.render.features.door_handles import draw_door_handles
from vtt.render.features.drawing_layer import draw_drawings
from vtt.render.features.hazard_layer import draw_hazards, draw_stairs
from vtt.render.light.shading import Shading
from vtt.render.overlay import Overlay
from vtt.render.picture_cache import content, decoded
from vtt.render.terrain.ground_layer import BARE, Finish, GroundLayer
from vtt.render.terrain.ripples import BEATS_A_SECOND, Ripples, rippling
from vtt.render.terrain.scene import Scene
from vtt.render.terrain.whole_props import WholeProps
from vtt.render.tokens import emblems, token_sprite
from vtt.render.tokens.token_layer import TokenLayer


class Painter:
    """Draws whole frames of a view, and owns the caches that make them quick."""

    def __init__(self, pictures: Mapping[str, bytes]) -> None:
        """`pictures` holds the files of backgrounds and portraits, by key. It may gain keys, but a key keeps its file.

        A background that is missing or unreadable gives way to flagstones, and a portrait to the emblem or initials.
        """
        self._pictures = pictures
        self.flicker = False
        """Whether the lights waver."""
        self._ground = GroundLayer()
        self._shading, self._sketching = Shading(), Shading(rough=True)
        self._whole, self._whole_midway = WholeProps(), WholeProps()
        self._ripples = Ripples()
        self._camera: Camera | None = None
        self._beat = 0
        self._walking = False
        self._background_key: str | None = None
        self._background: Surface | None = None
        self._scene: Scene | None = None
        self._figures: TokenLayer | None = None

    @property
    def unfinished(self) -> bool:
        """Whether another frame would look sharper than the last."""
        return self._ground.unfinished or (self._figures is not None and self._figures.unfinished)

    def draw(self, surface: Surface, camera: Camera, view: View, overlay: Overlay, now: float) -> None:
        """Paints every pixel inside the surface's clip. `now`, in seconds, moves the water and the flames."""
        scene = self._scene_of(camera, view)
        lit, poses = (
            (self._whole_midway.of(overlay.midway), overlay.poses) if overlay.midway else (self._whole.of(view), {})
        )
        # Each beat of the flicker draws all the ground again, so it waits while anything else moves.
        if not (self._ground.standing_in or overlay.poses or camera != self._camera):
            self._beat = int(now * BEATS_A_SECOND)
        self._camera, beat = camera, self._beat if self.flicker else None

        def finish(shading: Shading, ground: Surface, seen_by: Camera, shows: object = None) -> None:
            draw_on_ground(ground, seen_by, view)
            shading.draw(ground, seen_by, scene, lit, poses, beat, shows)

        # The light of a walk changes with every frame, so it is not kept with the ground, which may be zooming.
        self._walking = overlay.midway is not None or (self._walking and self._ground.standing_in)
        if self._walking:
            self._ground.draw(surface, camera, scene, BARE)
            shows = None if self._ground.unfinished else (camera, scene, surface.get_clip())
            finish(self._shading, surface, camera, shows)
        else:
            sharp, rough = partial(finish, self._shading), partial(finish, self._sketching)
            self._ground.draw(surface, camera, scene, Finish(sharp, rough, self._shading.key(lit, beat)))
        self._ripples.draw(surface, camera, scene, lit, now)
        draw_door_handles(surface, camera, scene, lit)
        draw_above_ground(surface, camera, view, overlay, self._figures_of(view), hurried=self._ground.unfinished)

    def moving(self, camera: Camera, view: View) -> Rect | None:
        """The part of the screen that changes by itself, eight times a second."""
        water = rippling(camera, self._scene_of(camera, view), view)
        flames = self._shading.flickering(camera, self._whole.of(view)) if self.flicker else None
        return water.union(flames) if water and flames else water or flames

    def token_at(self, camera: Camera, view: View, pos: Position) -> Token | None:
        return self._figures_of(view).token_at(camera, pos)

    def place_of(self, view: View, name: str) -> Point:
        """Where a token's centre is at rest. Raises KeyError if the view has no such token."""
        return self._figures_of(view).layout.places[name].at

    def portrait(self, token: Token, px: int) -> Surface:
        """The token for a panel, `px` pixels wide, as it is on the board but for its pips."""
        look = token_sprite.Look.of(token, self._pictures.get)
        return token_sprite.figure(look._replace(pips=(), secret=False, size=1), px)

    def caption(self, token: Token) -> str:
        """What the token's face shows, in words, unless its name says so or a picture takes the face's place."""
        look = token_sprite.Look.of(token, self._pictures.get)
        return emblems.caption(look.face, token.name) if isinstance(look.face, str) and not look.lettered else ""

    def _scene_of(self, camera: Camera, view: View) -> Scene:
        view, picture = self._whole.of(view), self._background_of(view.board.background)
        if self._scene is None or not self._scene.shows(view, camera.turns, picture):
            self._scene = Scene(view, camera.turns, picture)
        return self._scene

    def load(self, background: str | None) -> None:
        """Decodes a background before the first frame needs it. Until then, another thread may do so."""
        self._background_of(background)

    def _background_of(self, key: str | None) -> Surface | None:
        """A save reads the whole file each time that it is asked, so it is asked only until it has it."""
        if key != self._background_key:
            if self._background:
                # The old chunks and wavelets would keep the old picture in memory.
                self._ground, self._ripples, self._scene, self._background = GroundLayer(), Ripples(), None, None
            data = content(self._pictures, key)
            self._background_key, self._background = None if data is None else key, decoded(data)
        return self._background

    def _figures_of(self, view: View) -> TokenLayer:
        if self._figures is None or not self._figures.shows(view, self._pictures):
            self._figures = TokenLayer(view, self._pictures, self._figures)
        return self._figures


def draw_on_ground(surface: Surface, camera: Camera, view: View) -> None:
    """What lies under the fog and the light, but is no part of a chunk."""
    draw_hazards(surface, camera, view)
    draw_stairs(surface, camera, view)


def draw_above_ground(
    surface: Surface, camera: Camera, view: View, overlay: Overlay, figures: TokenLayer, *, hurried: bool = False
) -> None:
    every = (*view.marks, *overlay.marks)
    arrows = [mark for mark in every if isinstance(mark, Arrow)]
    draw_drawings(surface, camera, view)
    for mark in every:
        if isinstance(mark, Shade):
            marks.draw_shade(surface, camera, mark)
    if overlay.hover and overlay.hover in view.board:
        marks.draw_hover(surface, camera, overlay.hover)
    figures.draw_under(surface, camera)
    for arrow in arrows:
        marks.draw_arrow(surface, camera, arrow, figures.layout.places)
    for arrow in (arrow for arrow in arrows if arrow.order_of):  # Its label stays for long, so it hides no token.
        marks.draw_arrow_label(surface, camera, arrow)
    draw_blasts(surface, camera, overlay.effects)
    figures.draw(surface, camera, overlay, hurried=hurried)
    figures.draw_names(surface, camera, overlay)
    for arrow in (arrow for arrow in arrows if not arrow.order_of):
        marks.draw_arrow_label(surface, camera, arrow)
    draw_effects(surface, camera, overlay.effects, zones=view.crowd > 1, token_at=partial(figures.token_at, camera))
