"""The tools that paint hazards and place stairs."""

from dataclasses import replace
from functools import partial
from itertools import product

from pygame import Surface

from vtt.board import hazards
from vtt.board.features import Hazard
from vtt.board.squares import Point, Square, between
from vtt.board.terrain import Terrain
from vtt.editor.linking import lead_stairs
from vtt.editor.model.map_objects import KINDS
from vtt.editor.panels.form_rows import heading
from vtt.editor.tools.brushes import Nib
from vtt.editor.tools.place_features import FeatureTool
from vtt.files.maps.draft import Draft
from vtt.render.features.hazard_layer import hazard_swatch, stairs_picture
from vtt.ui.toolkit.hit_regions import Gesture
from vtt.ui.toolkit.layout import Column
from vtt.ui.toolkit.widgets import Pen


class Hazards(Nib):
    """The brush that paints hazards, or clears them."""

    name, key, icon = "Hazard", "q", KINDS["hazards"].icon
    hint = "Drag to paint a hazard, and select a patch to edit it. In play, you spread it by painting more."
    chosen: Hazard | None = hazards.READY_MADE["fire"]
    """None clears."""

    def press(self, point: Point) -> Gesture:
        """A stroke that begins on a patch of the chosen look makes that patch larger, with all its settings."""
        kind, start = self.chosen, (int(point[0]), int(point[1]))
        under = (h for h in self.context.draft.board.hazards if kind and h.look == kind.look and start in h.at)
        return self.freehand(point, partial(self._painted, next(under, kind)))

    def _painted(self, kind: Hazard | None, draft: Draft, a: Square, b: Square) -> Draft:
        areas = (self.area(square) for square in (*between(a, b), b))
        every = {at for area in areas for at in product(range(area.left, area.right), range(area.top, area.bottom))}
        ground = {at for at in every if draft.board[at] not in (Terrain.WALL, Terrain.NOTHING)}
        board = hazards.painted(draft.board, kind, ground) if kind else hazards.cleared(draft.board, every)
        return replace(draft, board=board)

    def draw_options(self, pen: Pen, column: Column) -> None:
        heading(pen, column, "Hazard")
        kinds: list[Hazard | None] = [*hazards.READY_MADE.values(), None]
        for number, (cell, kind) in enumerate(pen.grid(column, kinds, across=3, height=66), 1):
            pen.button(
                cell,
                kind.name if kind else "Clear",
                partial(setattr, self, "chosen", kind),
                icon="" if kind else "broom",
                hint=hazards.effects_of(kind) if kind else "Takes hazards away.",
                key=str(number),
                look="on" if kind == self.chosen else "quiet",
                stacked=True,
            )
            if kind:
                pen.picture(hazard_swatch(kind.look, pen.px(40)), pen.cut(pen.inset(cell, 3), "top", 40))
        super().draw_options(pen, column)


class StairsTool(FeatureTool):
    name, key, icon, kind = "Stairs", "j", KINDS["stairs"].icon, "stairs"
    hint = "Click a square, pick the map that the stairs lead to, and click where they arrive."

    def picture(self, px: int) -> Surface:
        return stairs_picture(px)

    def place(self, square: Square) -> None:
        lead_stairs(self.context, square)
