"""A board on a stage: its camera, and the panning and zooming that every screen shares."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from pygame import Rect

from vtt.board.squares import Point, Square
from vtt.engine.model.view import Token, View
from vtt.files.token_pictures import WithOwnTokens
from vtt.render.camera import Camera
from vtt.render.overlay import Overlay
from vtt.render.painter import Painter
from vtt.ui.toolkit.hit_regions import Action, Gesture, Pos
from vtt.ui.toolkit.widgets import Pen

_NOTCH = 1.16


class Viewport:
    """A rectangle of a window that shows a board, with its camera and painter. Positions are the window's pixels."""

    def __init__(self, pictures: Mapping[str, bytes]) -> None:
        self.painter = Painter(WithOwnTokens(pictures))
        self.camera = Camera((1, 1), (0, 0), 32)
        self.gliding: Camera | None = None
        """Drawn in place of the camera, on the way to it."""
        self.rect = Rect(0, 0, 1, 1)
        self.fitted = True
        """The whole map is kept in view, until someone pans or zooms."""
        self.framing: Callable[[View], Rect] = lambda view: Rect((0, 0), view.board.size)
        """The squares that count as the whole map."""
        self._view: View | None = None
        self._buttons = 0, 0
        """The corner that the zoom buttons take up, if they are drawn."""

    def place(self, rect: Rect, view: View) -> None:
        """Lays the camera out for a frame."""
        self.rect = rect.copy()
        self._view = view
        if self.fitted:
            self.camera = self._fitting(self.framing(view))
        elif self.camera.size != rect.size:
            self.camera = self.camera.resized(rect.size)

    def _fitting(self, area: Rect) -> Camera:
        """The largest that keeps the area clear of the zoom buttons: in the middle, beside them or above them."""
        size = self.rect.size
        middle = area.x + area.width / 2, area.y + area.height / 2

        def leaving(right: int, bottom: int) -> Camera:
            room = max(size[0] - right, 1), max(size[1] - bottom, 1)
            camera = replace(Camera.fitting(room, area.size, self.camera.turns), size=size, centre=middle)
            return camera.panned(-right / 2, -bottom / 2)

        whole = leaving(0, 0)
        buttons = Rect((0, 0), self._buttons).move_to(bottomright=size)
        if not whole.rect_between(area.topleft, area.bottomright).colliderect(buttons):
            return whole
        return max(leaving(self._buttons[0], 0), leaving(0, self._buttons[1]), key=lambda camera: camera.scale)

    def draw(self, pen: Pen, view: View, overlay: Overlay, now: float) -> None:
        """Call `place` first."""
        surface = pen.surface.subsurface(self.rect)
        surface.set_clip(pen.surface.get_clip().move(-self.rect.x, -self.rect.y))
        self.painter.draw(surface, self.gliding or self.camera, view, overlay, now)

    def stirring(self) -> Rect | None:
        area = self._view and self.painter.moving(self.camera, self._view)
        return area.move(self.rect.topleft) if area else None

    @property
    def board_size(self) -> tuple[int, int]:
        return self._view.board.size if self._view else (1, 1)

    def point_at(self, pos: Pos) -> Point:
        return self.camera.to_board(self._local(pos))

    def square_at(self, pos: Pos) -> Square:
        return self.camera.square_at(self._local(pos))

    def token_at(self, view: View, pos: Pos) -> Token | None:
        return self.painter.token_at(self.camera, view, self._local(pos))

    def rect_of(self, square: Square) -> Rect:
        return self.camera.rect_of(square).move(self.rect.topleft)

    def to_window(self, point: Point) -> Pos:
        x, y = self.camera.to_screen(point)
        return round(x) + self.rect.x, round(y) + self.rect.y

    def look_at(self, point: Point) -> None:
        self._aim(replace(self.camera, centre=point))

    def pan(self, dx: float, dy: float) -> None:
        self._aim(self.camera.panned(dx, dy))

    def zoom(self, notches: float, anchor: Pos | None = None) -> None:
        factor = _NOTCH ** min(max(notches, -10), 10)
        self._aim(self.camera.zoomed(factor, self._local(anchor or self.rect.center)))

    def fit(self) -> None:
        self.fitted = True

    def hotkeys(self, pen: Pen) -> None:
        """Binds the arrow keys to panning."""
        step = self.rect.height / 8
        for key, (dx, dy) in {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}.items():
            pen.hotkey(key, partial(self.pan, dx * step, dy * step))

    def draw_zoom_buttons(self, pen: Pen) -> None:
        """Draws buttons that zoom, for those without a wheel."""
        plate = pen.box(38, 106).move_to(bottomright=pen.inset(self.rect, 8).bottomright)
        pen.card(plate)
        before, self._buttons = self._buttons, (self.rect.right - plate.x, self.rect.bottom - plate.y)
        pen.window.again |= before != self._buttons
        buttons: list[tuple[str, str, str, Action]] = [
            ("Zoom in", "plus", "+ =", partial(self.zoom, 2)),
            ("Zoom out", "minus", "-", partial(self.zoom, -2)),
            ("Show the whole map", "fit-to-screen-outline", "home", self.fit),
        ]
        for cell, (name, icon, key, action) in pen.grid(pen.column(pen.inset(plate, 3)), buttons, across=1, gap=2):
            pen.icon_button(cell, name, icon, action, key)
        self.hotkeys(pen)

    def _aim(self, camera: Camera) -> None:
        """The middle of the screen stays over the board, so that the map cannot be lost."""
        width, height = self.board_size
        x, y = camera.centre
        self.camera = replace(camera, centre=(min(max(x, 0), width), min(max(y, 0), height)))
        self.fitted = False

    def _local(self, pos: Pos) -> Pos:
        return pos[0] - self.rect.x, pos[1] - self.rect.y


class Pan(Gesture):
    def __init__(self, viewport: Viewport, start: Pos) -> None:
        self._viewport = viewport
        self._last = start

    def move(self, pos: Pos) -> None:
        self._viewport.pan(pos[0] - self._last[0], pos[1] - self._last[1])
        self._last = pos
