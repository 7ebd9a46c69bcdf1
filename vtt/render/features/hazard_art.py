"""The look of each hazard. Its patterns go by the board's coordinates, so neighbouring squares make one patch."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from vtt.board.features import HazardLook
from vtt.board.squares import Square
from vtt.render.palette import Rgb
from vtt.render.smoothing import Field, rise

PaintLayer = tuple[Rgb | Field, Field]
"""A colour, or one for each pixel, and its opacity."""


class Cells(NamedTuple):
    """For each pixel, the nearest of some scattered points. Lengths are in squares."""

    dx: Field
    dy: Field
    luck: Field
    """A number from 0 to 1 that is that point's own."""
    border: Field
    """About twice the way to where another point is nearer."""


class NoiseBlock:
    """The pixels of a block of squares, with noise that goes on seamlessly in the next block."""

    def __init__(self, corner: Square, span: int, px: int, part: Rect) -> None:
        """Only the pixels of a `part` of its squares are worked out."""
        self.pixel = 1 / px
        self._corner, self._span = corner, span
        within = (np.arange(span * px, dtype=np.float32) + 0.5) / px
        self._across, self._down = within[part.left * px : part.right * px], within[part.top * px : part.bottom * px]
        self._xs, self._ys = self._across + corner[0], self._down + corner[1]

    def spread(self, squares: NDArray[np.generic], blur: float, down: float = 0) -> Field:
        """Numbers for the squares, with a margin of one all round, blurred so far and moved so far down."""

        def weights(places: Field) -> Field:
            away = np.abs(places[:, None] - np.arange(-0.5, self._span + 1, dtype=np.float32))
            return rise(0.5 - away, -blur, blur)

        return weights(self._down - down) @ squares.astype(np.float32) @ weights(self._across).T

    def on(self, squares: NDArray[np.generic], x: Field, y: Field) -> NDArray[np.bool_]:
        """Whether each of these points of the board is on one of the squares, which have a margin of one."""
        places = zip((x, y), self._corner, strict=True)
        column, row = (np.clip(place - start + 1, 0, self._span + 1).astype(np.intp) for place, start in places)
        return squares[row, column].astype(np.bool_)

    def noise(self, grain: float, salt: int) -> Field:
        """Soft blotches from -1 to 1, `grain` of them to a square."""

        def lattice(places: Field) -> tuple[NDArray[np.int64], Field]:
            knots = np.arange(int(places[0] * grain), int(places[-1] * grain) + 2)
            return knots, rise(-np.abs(places[:, None] * grain - knots.astype(np.float32)), -1, 0)

        (columns, across), (rows, down) = lattice(self._xs), lattice(self._ys)
        blotches: Field = down @ (2 * _luck(columns, rows[:, None], salt) - 1) @ across.T
        return blotches

    def ragged(self, grain: float, salt: int) -> Field:
        coarse, middle, fine = (self.noise(grain * finer, salt) for finer in (1, 2.3, 5.1))
        mixed: Field = 0.6 * coarse + 0.3 * middle + 0.2 * fine
        return mixed

    def scattered(
        self, grain: float, salt: int, tall: int = 1, keep: Callable[[Field, Field], NDArray[np.bool_]] | None = None
    ) -> Iterator[tuple[Field, Field, Field]]:
        """The way to each pixel from each scattered point near it, and that point's own number.

        `tall` is how many rows of points below a pixel count as near. A point that `keep` refuses is put far away.
        """
        (columns, across), (rows, down) = (
            np.unique((places * grain).astype(np.int64), return_inverse=True) for places in (self._xs, self._ys)
        )
        for j, i in np.ndindex(2 + tall, 3):
            x, y = columns + i - 1, rows[:, None] + j - 1
            at_x, at_y = (x + _luck(x, y, salt)) / grain, (y + _luck(x, y, salt + 1)) / grain
            if keep:
                at_x = np.where(keep(at_x, at_y), at_x, at_x + 100)
            px, py, luck = (
                a.astype(np.float32).take(across, 1).take(down, 0) for a in (at_x, at_y, _luck(x, y, salt + 2))
            )
            yield self._xs - px, self._ys[:, None] - py, luck

    def cells(self, grain: float, salt: int) -> Cells:
        dx, dy, luck = map(np.stack, zip(*self.scattered(grain, salt), strict=True))
        away = np.sqrt(dx * dx + dy * dy)
        nearest = away.argmin(0)[None]
        first = away.min(0)
        np.put_along_axis(away, nearest, np.inf, 0)
        x, y, own = (np.take_along_axis(each, nearest, 0)[0] for each in (dx, dy, luck))
        return Cells(x, y, own, away.min(0) - first)

    def line(self, away: Field, width: float) -> Field:
        """The opacity of a smooth line, given each pixel's distance from it."""
        return 1 - rise(np.abs(away), width / 2 - self.pixel * 0.7, width / 2 + self.pixel * 0.7)


def _luck(x: NDArray[np.int64], y: NDArray[np.int64], salt: int) -> Field:
    mixed = (x * 374_761_393 + y * 668_265_263 + salt * 1_442_695_041) & 0x7FFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1_274_126_177 & 0x7FFFFFFF
    luck: Field = (((mixed ^ mixed >> 16) & 0xFFFF) / 0xFFFF).astype(np.float32)
    return luck


def _ramp(field: Field, colors: Sequence[Rgb]) -> Field:
    """The colours in turn as the field goes from 0 to 1."""
    stops, steps = np.linspace(0, 1, len(colors)), np.linspace(0, 1, 256)
    table = np.stack([np.interp(steps, stops, channel) for channel in zip(*colors, strict=True)], -1)
    shades: Field = table.astype(np.float32).take((np.clip(field, 0, 1) * 255).astype(np.intp), 0)
    return shades


def _fire(canvas: NoiseBlock, squares: NDArray[np.generic]) -> Iterator[PaintLayer]:
    body, wide = canvas.spread(squares, 0.42), canvas.spread(squares, 0.95)
    edge = body + 0.22 * canvas.ragged(2.2, 1)
    yield (255, 132, 30), 0.5 * rise(wide, 0, 0.55)
    yield (38, 14, 10), 0.85 * rise(edge, 0.32, 0.55)
    embers = rise(edge, 0.45, 0.95) * (0.62 + 0.35 * canvas.ragged(2.6, 2))
    flames, sway = np.zeros_like(body), canvas.noise(3.4, 3) + 0.5 * canvas.noise(8, 4)

    def burns(x: Field, y: Field) -> NDArray[np.bool_]:
        return canvas.on(squares, x, y) & canvas.on(squares, x, y - 0.3)

    for dx, dy, luck in canvas.scattered(2.0, 19, tall=2, keep=burns):
        height = 0.55 + 0.35 * luck
        up = np.clip(-dy / height, 0, 1)
        across = (dx + 0.13 * sway * np.sqrt(up)) / (height * 0.36 * (1.02 - up))
        along = dy / np.where(dy < 0, height, height * 0.3)
        flames = np.maximum(flames, (1 - np.sqrt(across * across + along * along)) * (0.75 + 0.25 * luck))
    flames = flames * (0.9 + 0.25 * wide)
    yield _ramp(embers, ((40, 12, 8), (176, 34, 8), (255, 120, 16))), rise(embers, 0.05, 0.3)
    colors = (236, 72, 10), (255, 128, 14), (255, 184, 32), (255, 226, 96), (255, 250, 200)
    yield _ramp(flames, colors), rise(flames, 0, 0.07)


def _acid(canvas: NoiseBlock, squares: NDArray[np.generic]) -> Iterator[PaintLayer]:
    wide = canvas.spread(squares, 0.9)
    edge = canvas.spread(squares, 0.5) + 0.24 * canvas.noise(2.1, 4)
    pool = rise(edge, 0.5, 0.55)
    yield (150, 255, 40), 0.3 * rise(wide, 0, 0.6)
    yield (30, 44, 12), 0.85 * rise(edge, 0.34, 0.46)
    swirl = 0.1 * np.sin(9 * canvas.noise(1.1, 5)) + 0.2 * canvas.ragged(1.4, 6)
    yield _ramp(0.62 * wide + swirl, ((176, 240, 44), (110, 204, 24), (44, 140, 26))), 0.95 * pool
    yield (228, 255, 130), 0.8 * pool * (1 - rise(edge, 0.56, 0.68))
    bubbles, inside = canvas.cells(2.6, 7), rise(edge, 0.66, 0.8)
    radius, away = 0.03 + 0.11 * bubbles.luck**2, np.hypot(bubbles.dx, bubbles.dy)
    yield (190, 250, 80), 0.6 * inside * (away < radius)
    yield (236, 255, 170), 0.9 * inside * canvas.line(away - radius, 0.022)
    yield (255, 255, 255), inside * canvas.line(np.hypot(bubbles.dx + radius * 0.4, bubbles.dy + radius * 0.4), 0.035)


def _web(canvas: NoiseBlock, squares: NDArray[np.generic]) -> Iterator[PaintLayer]:
    edge = canvas.spread(squares, 0.3) + 0.2 * canvas.ragged(2.4, 8)
    inside, hubs = rise(edge, 0.35, 0.55), canvas.cells(0.7, 9)
    away, sector = np.hypot(hubs.dx, hubs.dy), 2 * np.pi / 10
    aside = (np.arctan2(hubs.dy, hubs.dx) / sector + hubs.luck) % 1 - 0.5
    spokes = canvas.line((0.5 - np.abs(aside)) * sector * away, 0.028)
    sagging = away * (1 + 0.55 * (0.25 - aside * aside))
    rings = canvas.line(((sagging / 0.19) % 1 - 0.5) * 0.19, 0.02)
    yield (26, 24, 36), 0.5 * rise(edge, 0.25, 0.75)
    yield (226, 228, 240), inside * (0.14 + 0.12 * canvas.ragged(1.5, 10) + 0.4 * (1 - rise(away, 0, 0.3)))
    yield (248, 248, 255), inside * np.maximum(np.maximum(spokes, 0.8 * rings), canvas.line(hubs.border, 0.05))


def _ice(canvas: NoiseBlock, squares: NDArray[np.generic]) -> Iterator[PaintLayer]:
    shards = canvas.cells(1.25, 11)
    edge = canvas.spread(squares, 0.36) + 0.2 * canvas.ragged(2.8, 12)
    sheet = rise(edge, 0.47, 0.53)
    yield (240, 250, 255), 0.55 * rise(edge + 0.15 * canvas.noise(14, 13), 0.2, 0.55) * rise(edge, 0.2, 0.3)
    gleam = 0.25 + 0.45 * shards.luck - 0.3 * (shards.dx + shards.dy)
    yield _ramp(gleam, ((96, 168, 222), (160, 216, 246), (230, 248, 255))), 0.88 * sheet
    yield (
        (255, 255, 255),
        0.35 * sheet * canvas.line(shards.dx + shards.dy + 0.1, 0.12) * rise(shards.border, 0.1, 0.4),
    )
    crack = shards.border + 0.03 * canvas.noise(7, 14)
    yield (60, 124, 190), 0.35 * sheet * canvas.line(crack, 0.16)
    yield (255, 255, 255), 0.9 * sheet * np.maximum(canvas.line(crack, 0.06), 1 - rise(edge, 0.55, 0.7))


def _pit(canvas: NoiseBlock, squares: NDArray[np.generic]) -> Iterator[PaintLayer]:
    rough = canvas.ragged(3.2, 15)
    edge = canvas.spread(squares, 0.3) + 0.26 * rough
    hole = rise(edge, 0.55, 0.62)
    yield (40, 30, 22), 0.45 * rise(edge, 0.22, 0.45)
    yield _ramp(0.5 + canvas.noise(9, 16) / 2, ((120, 100, 78), (206, 188, 156))), rise(edge, 0.36, 0.42)
    depth = rise(canvas.spread(squares, 0.55, 0.26) + 0.14 * rough, 0.15, 0.92)
    ledges = 0.07 * np.sin(depth * 22) * (1 - depth)
    yield _ramp(depth + ledges, ((126, 94, 64), (74, 52, 38), (32, 23, 22), (5, 4, 8))), hole
    yield (20, 14, 12), 0.7 * hole * (1 - rise(edge, 0.62, 0.78))


COATS: dict[HazardLook, Callable[[NoiseBlock, NDArray[np.generic]], Iterator[PaintLayer]]] = {
    "pit": _pit,
    "ice": _ice,
    "acid": _acid,
    "web": _web,
    "fire": _fire,
}
"""Each look's coats of paint, from the lowest up. Where looks meet, the later lies on top."""
