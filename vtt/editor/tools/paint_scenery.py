"""The tools that change how a place looks: its ground, the style of its walls, and its props."""

from dataclasses import replace
from functools import lru_cache, partial
from random import Random

import numpy as np
from pygame import Rect, Surface, transform

from vtt.board.board import Board
from vtt.board.scenery import FLOOR_UNDER, LONGEST_PROP, PROP_KINDS, Ground, Prop, ground_codes, lights_for
from vtt.board.sight import grown
from vtt.board.squares import Point, Square, centre
from vtt.board.terrain import Mask, Terrain
from vtt.editor.guides import draw_frame, draw_ghost
from vtt.editor.model.connectivity import patch_at
from vtt.editor.model.grid_edits import bounds, codes_in, painted, spanning, square_of, with_paint
from vtt.editor.model.map_objects import KINDS, Ref, added, found_at
from vtt.editor.panels.form_rows import heading
from vtt.editor.tools.brushes import Nib, draw_swatch
from vtt.editor.tools.tool import PreviewedDrag
from vtt.engine.orders.refusal import Refusal
from vtt.files.maps.draft import Draft
from vtt.render.still import still
from vtt.render.terrain import prop_art
from vtt.ui.thumbnail import lit_view
from vtt.ui.toolkit.hit_regions import Gesture
from vtt.ui.toolkit.layout import ROW, Column
from vtt.ui.toolkit.widgets import Pen

_FLOORS = [*(ground for ground in Ground if ground not in (*FLOOR_UNDER, Ground.PLAIN)), Ground.PLAIN]
_GROUPS = {
    Terrain.LOW: "Low obstacles",
    Terrain.TALL: "Tall obstacles",
    Terrain.FLOOR: "Bridges",
    None: "No obstacle",
}
_WIDEST_GHOST = 1600
_SCATTERED = 0.25
"""The share of squares on which one stroke scatters a prop."""


@lru_cache(maxsize=32)
def _sample(ground: Ground, px: int) -> Surface:
    terrain = Terrain.WALL if ground in FLOOR_UNDER else Terrain.FLOOR
    return still(lit_view(Board(grid=(terrain,), ground=(ground,))), {}, px)


def _floored(draft: Draft, corner: Square, squares: Mask) -> Draft:
    """With floor on those of the squares that are bare rock."""
    rock = codes_in(draft, Rect(corner, squares.shape[::-1])) == ord(Terrain.NOTHING)
    return painted(draft, corner, squares & rock, Terrain.FLOOR)


class GroundBrush(Nib):
    """The tool that paints floors and styles of wall. Begun on bare rock, it lays floor to paint on."""

    name, key, icon = "Ground", "a", "palette"
    hint = "Drag to paint a floor or a style of wall. Flood an empty map to begin outdoors."
    ground, fills, width = Ground.GRASS, False, 2

    def press(self, point: Point) -> Gesture:
        draft = self.context.draft
        is_floor = self.ground not in (*FLOOR_UNDER, Ground.PLAIN)
        lays = is_floor and draft.board[self.context.nearest_square(point)] == Terrain.NOTHING
        if not self.fills:
            return self.freehand(point, partial(self._stroked, lays))
        patch = patch_at(draft.board, self.context.on_map(point))
        if lays:
            filled = with_paint(_floored(draft, (0, 0), patch), (0, 0), patch, self.ground)
        else:  # The walls round the patch and the obstacles in it belong with it.
            filled = with_paint(draft, (0, 0), grown(patch), self.ground)
        return PreviewedDrag(self.context, self.name, point, lambda _: filled)

    def _stroked(self, lays: bool, draft: Draft, a: Square, b: Square) -> Draft:
        swept = self.swept(a, b)
        return with_paint(_floored(draft, *swept) if lays else draft, *swept, self.ground)

    def area(self, square: Square) -> Rect:
        return Rect(square, (1, 1)) if self.fills else super().area(square)

    def draw_options(self, pen: Pen, column: Column) -> None:
        pen.choice(
            column.row(ROW, 4),
            ["Stroke", "Flood"],
            "Flood" if self.fills else "Stroke",
            lambda way: setattr(self, "fills", way == "Flood"),
        )
        if not self.fills:
            super().draw_options(pen, column)
        for title, grounds in (("Floors", _FLOORS), ("Walls", [*FLOOR_UNDER])):
            heading(pen, column, title)
            for cell, ground in pen.grid(column, grounds, across=4, height=72):
                picture, choose = _sample(ground, pen.px(42)), partial(setattr, self, "ground", ground)
                draw_swatch(pen, cell, ground.name.title(), picture, choose, chosen=ground == self.ground)


class Props(Nib):
    """The tool that places a prop: at its usual size with a click, and over any rectangle with a drag, or scattered."""

    name, key, icon = "Prop", "p", KINDS["props"].icon
    hint = "Click to place a prop, or drag to size it. Q turns it. With Scatter, a drag plants many."
    kind, turn, scatters, width = "table", 0, False, 5
    _dragged = Rect()

    def _usual(self, square: Square) -> Prop:
        """The prop about a square, kept on the map."""
        prop = Prop(kind=self.kind, at=square, turn=self.turn)
        wide, high = prop.extent
        area = Rect(square[0] - (wide - 1) // 2, square[1] - (high - 1) // 2, wide, high)
        return replace(prop, at=area.clamp(bounds(self.context.draft)).topleft)

    def _scattered(self, start: Square, tried: set[Square], draft: Draft, a: Square, b: Square) -> Draft:
        """Each square has one chance in a stroke. Props go on free floor like that at its `start`, so not on a road."""
        (left, top), swept = self.swept(a, b)
        squares = [at for y, x in np.argwhere(swept).tolist() if (at := (left + x, top + y)) not in tried]
        tried.update(squares)
        board, props = draft.board, list[Prop]()
        chance = Random(f"{a} {len(board.props)}")
        ground = ground_codes(board.ground, board.size)
        for square in squares:
            if square in board and ground[square[::-1]] == ground[start[::-1]] and chance.random() < _SCATTERED:
                prop = self._usual(square)
                is_free = all(board[at] == Terrain.FLOOR and not found_at(draft, centre(at)) for at in prop.squares)
                if is_free and not any({*prop.squares} & {*other.squares} for other in props):
                    props.append(prop)
        return added(added(draft, "props", props), "lights", lights_for(props)) if props else draft

    def press(self, point: Point) -> Gesture:
        if self.scatters:
            return self.freehand(point, partial(self._scattered, self.context.nearest_square(point), set()))
        context, draft, first = self.context, self.context.draft, self.context.on_map(point)
        usual = self._usual(first)
        if not bounds(draft).contains(usual.at, usual.extent):
            raise Refusal(f"The map is too small for a {self.kind}.")
        reach = Rect(first, (1, 1)).inflate(2 * LONGEST_PROP - 2, 2 * LONGEST_PROP - 2).clip(bounds(draft))
        resized = False

        def result(to: Point) -> Draft:
            nonlocal resized
            area = spanning([first, square_of(to)]).clip(reach)
            resized = resized or area.size != (1, 1)
            size = None if area.size == usual.extent else area.size
            prop = replace(usual, at=area.topleft, size=size) if resized else usual
            self._dragged = Rect(prop.at, prop.extent)
            return added(added(draft, "props", [prop]), "lights", lights_for([prop]))

        def select() -> None:
            context.select(Ref("props", len(context.draft.board.props) - 1))

        return PreviewedDrag(context, self.name, point, result, select)

    def draw(self, pen: Pen, point: Point) -> None:
        viewport, square = self.context.viewport, square_of(point)
        if self.scatters:
            self.draw_cursor(pen, self.area(square))
        elif self.context.preview:
            draw_frame(pen, viewport, self._dragged, sized=True)
        elif square in self.context.draft.board:
            prop = self._usual(square)
            area = Rect(prop.at, prop.extent)
            rect = viewport.rect_of(area.topleft).union(viewport.rect_of((area.right - 1, area.bottom - 1)))
            if 0 < max(rect.size) < _WIDEST_GHOST:
                picture = prop_art.portrait(self.kind, max(rect.size))
                draw_ghost(pen, transform.rotate(picture, -self.turn - 90 * viewport.camera.turns), rect)
            self.draw_cursor(pen, area)

    def _turn(self) -> None:
        self.turn = (self.turn + 90) % 360

    def draw_panel(self, pen: Pen, rect: Rect) -> None:
        turn, scatter = pen.split(pen.cut(rect, "top", ROW, 4), 2, 4)
        flip = partial(setattr, self, "scatters", not self.scatters)
        pen.toggle(
            scatter,
            "Scatter",
            self.scatters,
            flip,
            hint="A drag strews them, as for a wood. Go over it again for more.",
        )
        pen.button(turn, "Turn", self._turn, icon="rotate-right", key="q", hint="A quarter turn, before it is placed.")
        super().draw_panel(pen, rect)

    def draw_options(self, pen: Pen, column: Column) -> None:
        for terrain, title in _GROUPS.items():
            heading(pen, column, title)
            kinds = [name for name, kind in PROP_KINDS.items() if kind.terrain == terrain]
            for cell, kind in pen.grid(column, kinds, across=3, height=76):
                if cell.colliderect(pen.surface.get_clip()):
                    picture = transform.rotate(prop_art.portrait(kind, pen.px(46)), -self.turn)
                    choose = partial(setattr, self, "kind", kind)
                    draw_swatch(pen, cell, kind.capitalize(), picture, choose, chosen=kind == self.kind)
