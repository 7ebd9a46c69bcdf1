"""The tools that paint squares."""

from collections.abc import Callable
from functools import partial, reduce

import numpy as np
from pygame import Rect, Surface

from vtt.board.squares import Point, Square, between
from vtt.board.terrain import Mask, Terrain
from vtt.editor.context import Context
from vtt.editor.draft_view import swatch
from vtt.editor.guides import draw_frame
from vtt.editor.model.connectivity import patch_at
from vtt.editor.model.grid_edits import erased_terrain, painted, spanning, square_of, with_room
from vtt.editor.model.regions import without_objects, without_props
from vtt.editor.panels.form_rows import choices, heading
from vtt.editor.tools.tool import PreviewedDrag, Tool
from vtt.files.maps.draft import Draft
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action, Gesture, Spot
from vtt.ui.toolkit.layout import ROW, Column
from vtt.ui.toolkit.widgets import SMALL, Pen

_TERRAINS = {
    Terrain.FLOOR: ("Floor", "Open ground."),
    Terrain.WALL: ("Wall", "Stops steps and sight."),
    Terrain.SHALLOW: ("Shallow", "Water to wade through."),
    Terrain.DEEP: ("Deep", "Water to swim."),
    Terrain.LOW: ("Low", "A low obstacle, such as a crate: it gives cover."),
    Terrain.TALL: ("Tall", "A tall obstacle, such as a tree or a pillar: it stops steps and sight."),
    Terrain.RUBBLE: ("Rubble", "Stops steps and sight until it is cleared."),
    Terrain.NOTHING: ("Nothing", "Solid rock."),
}
_WIDTHS = ["1", "2", "3", "5", "9"]


def draw_swatch(
    pen: Pen, cell: Rect, label: str, picture: Surface, choose: Action, *, chosen: bool, hint: str = ""
) -> None:
    """One choice of a palette: a picture over its name."""
    inner = cell.copy()
    if chosen or pen.hovered(cell):
        pen.fill(cell, theme.BUTTON, 6, theme.ACCENT if chosen else None)
    pen.text(label, pen.cut(inner, "bottom", 22), SMALL, theme.ACCENT if chosen else theme.TEXT, align="centre")
    inner.move_ip(0, pen.px(2))
    side = max(picture.size) + pen.px(3)
    pen.fill(Rect(inner.center, (0, 0)).inflate(side, side), theme.LINE)
    pen.picture(picture, inner)
    pen.spot(Spot(cell, label, click=choose, hint=hint))


def draw_palette(pen: Pen, column: Column, context: Context) -> None:
    heading(pen, column, "Terrain")
    for number, (cell, terrain) in enumerate(pen.grid(column, [*_TERRAINS], across=4, height=72), 1):
        label, hint = _TERRAINS[terrain]
        choose = partial(setattr, context, "terrain", terrain)
        picture, hint = swatch(terrain, pen.px(42)), f"{label}  ({number})\n{hint}"
        draw_swatch(pen, cell, label, picture, choose, chosen=context.terrain == terrain, hint=hint)
        pen.hotkey(str(number), choose)
    hint = "Bare rock next to what you paint becomes wall."
    flip = partial(setattr, context, "walled", not context.walled)
    pen.toggle(column.row(ROW, 4), "Walls round it", context.walled, flip, hint=hint)


class Painting(Tool):
    def draw_options(self, pen: Pen, column: Column) -> None:
        draw_palette(pen, column, self.context)


class Nib(Tool):
    """A tool whose stroke has a width."""

    width = 1

    def area(self, square: Square) -> Rect:
        back = (self.width - 1) // 2
        return Rect(square[0] - back, square[1] - back, self.width, self.width)

    def along(self, draft: Draft, a: Square, b: Square, terrain: Terrain, *, walled: bool) -> Draft:
        return painted(draft, *self.swept(a, b), terrain, walled=walled)

    def swept(self, a: Square, b: Square) -> tuple[Square, Mask]:
        """A stroke's corner and squares. Each shares a side with the next, so that a passage can be walked."""
        squares = [a]
        for square in (*between(a, b), b):
            squares += [(square[0], squares[-1][1]), square]
        whole = self.area(a).union(self.area(b))
        mask = np.zeros((whole.height, whole.width), np.bool_)
        for area in (self.area(square).move(-whole.x, -whole.y) for square in squares):
            mask[area.top : area.bottom, area.left : area.right] = True
        return whole.topleft, mask

    def freehand(self, point: Point, step: Callable[[Draft, Square, Square], Draft]) -> Gesture:
        """A stroke that applies `step` from each square of the pointer's path to the next."""
        draft, last = self.context.draft, None

        def result(to: Point) -> Draft:
            nonlocal draft, last
            if (square := square_of(to)) != last:
                draft, last = step(draft, last or square, square), square
            return draft

        return PreviewedDrag(self.context, self.name, point, result)

    def draw(self, pen: Pen, point: Point) -> None:
        self.draw_cursor(pen, self.area(square_of(point)))

    def draw_options(self, pen: Pen, column: Column) -> None:
        heading(pen, column, "Width")
        pen.choice(column.row(ROW), _WIDTHS, str(self.width), lambda width: setattr(self, "width", int(width)))
        for key, by, does in (("[", -1, "A narrower stroke"), ("]", 1, "A wider stroke")):
            width = _WIDTHS[min(max(_WIDTHS.index(str(self.width)) + by, 0), len(_WIDTHS) - 1)]
            pen.hotkey(key, partial(setattr, self, "width", int(width)), does)


class Brush(Nib):
    name, key, icon = "Brush", "b", "brush"
    hint = "Drag to paint terrain. Floor painted on bare rock digs a passage."

    def press(self, point: Point) -> Gesture:
        return self.freehand(point, partial(self.along, terrain=self.context.terrain, walled=self.context.walled))

    def draw_options(self, pen: Pen, column: Column) -> None:
        draw_palette(pen, column, self.context)
        super().draw_options(pen, column)


class LineTool(Brush):
    name, key, icon = "Line", "l", "vector-line"
    hint = "Drag to paint a straight line of terrain."

    def press(self, point: Point) -> Gesture:
        context, draft = self.context, self.context.draft

        def result(to: Point) -> Draft:
            return self.along(draft, square_of(point), square_of(to), context.terrain, walled=context.walled)

        return PreviewedDrag(context, self.name, point, result)


class CornerToCorner(Tool):
    """A tool that is dragged from corner to corner."""

    _area = Rect(0, 0, 0, 0)

    def made(self, draft: Draft, area: Rect) -> Draft:
        raise NotImplementedError

    def finished(self) -> None:
        """Its stroke has changed the map."""

    def press(self, point: Point) -> Gesture | None:
        context, draft = self.context, self.context.draft
        self._area, made = Rect(0, 0, 0, 0), draft

        def result(to: Point) -> Draft:
            nonlocal made
            area = spanning([square_of(point), square_of(to)]).clip((0, 0), draft.board.size)
            if area != self._area:
                self._area, made = area, self.made(draft, area) if area else draft
            return made

        return PreviewedDrag(context, self.name, point, result, self.finished)

    def draw(self, pen: Pen, point: Point) -> None:
        if self.context.preview:
            draw_frame(pen, self.context.viewport, self._area, sized=True)
        else:
            super().draw(pen, point)


class RoomTool(CornerToCorner):
    name, key, icon = "Room", "r", "floor-plan"
    hint = "Drag from corner to corner for a floor with its walls. Start on another room's wall to share it."

    def made(self, draft: Draft, area: Rect) -> Draft:
        return draft if area.size == (1, 1) else with_room(draft, area)  # A stray click leaves no block of wall.


class Box(CornerToCorner, Painting):
    name, key, icon = "Box", "x", "rectangle"
    hint = "Drag to fill a rectangle with terrain. Floor laid over a room's wall widens the room."

    def made(self, draft: Draft, area: Rect) -> Draft:
        whole = np.ones((area.height, area.width), np.bool_)
        return painted(draft, area.topleft, whole, self.context.terrain, walled=self.context.walled)


class Fill(Painting):
    name, key, icon = "Fill", "f", "format-color-fill"
    hint = "Click to flood an area of one terrain with another. Thin walls hold it back."

    def press(self, point: Point) -> Gesture:
        context = self.context
        patch = patch_at(context.draft.board, context.on_map(point))
        filled = painted(context.draft, (0, 0), patch, context.terrain, walled=context.walled)
        return PreviewedDrag(context, self.name, point, lambda _: filled)


class Eraser(Nib):
    name, key, icon = "Eraser", "e", "eraser"
    hint = "Drag to rub out terrain and whatever stands on it."
    takes = "Everything"

    def press(self, point: Point) -> Gesture:
        return self.freehand(point, self._erased)

    def _erased(self, draft: Draft, a: Square, b: Square) -> Draft:
        areas = [self.area(square) for square in (*between(a, b), b)] if self.takes != "Terrain" else []
        draft = reduce(without_props, areas, draft)
        # One search of the whole stroke spares most of its squares a search of every object on the map.
        if len(areas) < 3 or without_objects(draft, areas[0].unionall(areas)) is not draft:
            draft = reduce(without_objects, areas, draft)
        return draft if self.takes == "Things" else self.along(draft, a, b, erased_terrain(draft), walled=False)

    def draw_options(self, pen: Pen, column: Column) -> None:
        heading(pen, column, "Rubs out")
        choices(pen, column, ["Everything", "Things", "Terrain"], self.takes, partial(setattr, self, "takes"))
        super().draw_options(pen, column)


class Eyedropper(Painting):
    name, key, icon = "Picker", "i", "eyedropper-variant"
    hint = "Click a square to paint with its terrain."

    def __init__(self, context: Context, picked: Action) -> None:
        super().__init__(context)
        self._picked = picked

    def press(self, point: Point) -> Gesture:
        self.context.terrain = self.context.draft.board[self.context.on_map(point)]
        self._picked()
        return Gesture()
