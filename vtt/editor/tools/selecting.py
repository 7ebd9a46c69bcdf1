"""Selecting an object or a region, and all that can then be done with it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import dist

from pygame import Rect

from vtt.board.features import Wall
from vtt.board.squares import Point, Square, offset
from vtt.editor.context import Context
from vtt.editor.guides import draw_frame
from vtt.editor.model import clipboard, regions
from vtt.editor.model.grid_edits import bounds, spanning, square_of
from vtt.editor.model.map_objects import KINDS, Ref, moved, removed, replaced, shifted_by
from vtt.editor.model.regions import Clipping
from vtt.editor.tools.tool import PreviewedDrag, Tool
from vtt.editor.tools.walls_and_doors import snapped
from vtt.engine.model.library import Library
from vtt.engine.orders.refusal import Refusal
from vtt.files.maps.draft import Draft
from vtt.ui.dialogs.common import Option
from vtt.ui.toolkit.hit_regions import Action, Gesture, Pos
from vtt.ui.toolkit.layout import Column
from vtt.ui.toolkit.widgets import Pen
from vtt.ui.viewport import Pan


@dataclass(frozen=True)
class _Lifted:
    """A region that was just put down. Moved again, it gives back what it covered."""

    clipping: Clipping
    beneath: Draft
    result: Draft
    area: Rect


class Select(Tool):
    """The tool that selects and moves an object or a region, and copies, pastes, turns and deletes."""

    name, key, icon = "Select", "v", "cursor-default"
    hint = "Click a thing to edit it, and drag it to move it. Drag over the map to select a region."

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._lifted: _Lifted | None = None
        self.dragged: Rect | None = None
        """The region while it is being drawn or moved."""

    def prompt(self) -> str:
        moving = "Drag the region into place: what it covers comes back. Shift+R rotates it, and Escape lets go."
        return moving if self.context.region else self.hint

    def press(self, point: Point) -> Gesture:
        context = self.context
        if context.region and context.region.collidepoint(square_of(point)):
            return self._drag_region(point, context.region)
        found = context.found_at(point)
        if not found:
            return _Marquee(self, point)
        again = context.selected in found
        ref = context.selected if context.selected and again else found[0]
        context.select(ref)
        return _ObjectDrag(context, ref, point, partial(context.select_at, point) if again else None)

    def _drag_region(self, point: Point, area: Rect) -> Gesture:
        context, (clipping, beneath) = self.context, self._lift(area)
        place, made = area, context.draft

        def result(to: Point) -> Draft:
            nonlocal place, made
            self.dragged = area.move(offset(square_of(point), square_of(to))).clamp(bounds(context.draft))
            if self.dragged != place:
                place = self.dragged
                made = context.draft if place == area else self._pasted(beneath, clipping, place)
            return made

        return PreviewedDrag(context, "Move", point, result, lambda: self._hold(clipping, beneath, place))

    def _lift(self, area: Rect) -> tuple[Clipping, Draft]:
        draft, lifted = self.context.draft, self._lifted
        if lifted and lifted.result is draft and lifted.area == area:
            return lifted.clipping, lifted.beneath
        return regions.clipped(draft, area), regions.cleared(draft, area)

    def _pasted(self, beneath: Draft, clipping: Clipping, area: Rect) -> Draft:
        return regions.in_order_of(regions.pasted(beneath, clipping, area.topleft), self.context.draft)

    def _hold(self, clipping: Clipping, beneath: Draft, area: Rect) -> None:
        self._lifted = _Lifted(clipping, beneath, self.context.draft, area)
        self.context.select(area)

    def _put(self, title: str, clipping: Clipping, beneath: Draft, middle: Square) -> None:
        width, height = clipping.size
        area = Rect(middle[0] - width // 2, middle[1] - height // 2, width, height).clamp(bounds(beneath))
        self.context.commit(title, self._pasted(beneath, clipping, area))
        self._hold(clipping, beneath, area)

    def _region(self) -> Rect:
        if self.context.region is None:
            raise Refusal("Select a region first: drag over the map with the Select tool.")
        return self.context.region

    def transform(self, title: str, change: Callable[[Clipping, Library], Clipping]) -> None:
        context, ref = self.context, self.context.selected
        if ref and ref.kind == "props":
            (prop,) = change(regions.clipped_object(context.draft, ref), context.document.library).objects["props"]
            corner = context.draft.board.props[ref.number].at
            context.commit(title, replaced(context.draft, ref, shifted_by(prop, corner)))
            return
        area = self._region()
        clipping, beneath = self._lift(area)
        self._put(title, change(clipping, self.context.document.library), beneath, area.center)

    def copy(self) -> None:
        context, ref = self.context, self.context.selected
        clipboard.copy(context, regions.clipped_object(context.draft, ref) if ref else self._lift(self._region())[0])

    def cut(self) -> None:
        self.copy()
        self.delete()

    def delete(self) -> None:
        context = self.context
        if ref := context.selected:
            context.commit(f"Remove the {KINDS[ref.kind].label}", removed(context.draft, ref))
        else:
            context.commit("Remove a region", self._lift(self._region())[1])
        context.select(None)

    def paste(self) -> None:
        """Under the pointer, or else in the middle of the canvas."""
        context, canvas = self.context, self.context.viewport.rect
        pos = context.window.pointer if canvas.collidepoint(context.window.pointer) else canvas.center
        self._put("Paste", *clipboard.for_pasting(context), context.nearest_square(context.point_at(pos)))

    def commands(self) -> list[Option]:
        def turning(title: str, icon: str, key: str, change: Callable[[Clipping, Library], Clipping]) -> Option:
            return Option(title, partial(self.transform, title, change), icon, key=key)

        return [
            Option("Copy", self.copy, "content-copy", key="ctrl+c"),
            Option("Paste", self.paste, "content-paste", key="ctrl+v"),
            Option("Cut", self.cut, "content-cut", key="ctrl+x"),
            Option("Delete", self.delete, "delete-outline", key="delete backspace"),
            turning("Mirror", "flip-horizontal", "shift+x", Clipping.mirrored),
            turning("Flip", "flip-vertical", "shift+y", Clipping.flipped),
            turning("Rotate", "rotate-right", "shift+r", Clipping.turned),
            Option("Select all", lambda: self.context.select(bounds(self.context.draft)), "select-all", key="ctrl+a"),
        ]

    def draw_options(self, pen: Pen, column: Column) -> None:
        for cell, command in pen.grid(column, self.commands(), across=2):
            pen.button(cell, command.label, command.action, icon=command.icon, key=command.key, align="left")

    def draw(self, pen: Pen, point: Point) -> None:
        if self.context.window.gesture is None:
            self.dragged = None
            super().draw(pen, point)
        elif self.dragged:
            draw_frame(pen, self.context.viewport, self.dragged, sized=True)


class _Marquee(Gesture):
    def __init__(self, tool: Select, start: Point) -> None:
        self._tool, self._context, self._start = tool, tool.context, start
        tool.dragged = None
        tool.context.select(None)

    def move(self, pos: Pos) -> None:
        if dist(point := self._context.point_at(pos), self._start) > 0.3 or self._tool.dragged:
            self._tool.dragged = spanning(map(self._context.nearest_square, (self._start, point)))

    def release(self, pos: Pos) -> None:
        self.move(pos)
        self._context.select(self._tool.dragged)


class _ObjectDrag(PreviewedDrag):
    """Moves an object. A thin wall that is held by one of its points bends there."""

    def __init__(self, context: Context, ref: Ref, start: Point, clicked: Action | None) -> None:
        self._ref, self._start, self._clicked = ref, start, clicked
        super().__init__(context, f"Move the {KINDS[ref.kind].label}", start, self._carried)

    def _carried(self, to: Point) -> Draft:
        if dist(to, self._start) < 0.15:
            return self._base
        self._clicked = None
        points = self._base.board.walls[self._ref.number].points if self._ref.kind == "walls" else ()
        held = min(points, key=partial(dist, self._start), default=None)
        if held and dist(held, self._start) < 0.25:
            goal = snapped(self._context, to, free=held != (round(held[0]), round(held[1])))
            return replaced(
                self._base,
                self._ref,
                Wall(
                    points=tuple(goal if p == held else p for p in points),
                    stops=self._base.board.walls[self._ref.number].stops,
                ),
            )
        by = offset(square_of(self._start), square_of(to))
        if points or (self._ref.kind == "doors" and self._base.board.doors[self._ref.number].line):
            by = round(to[0] - self._start[0]), round(to[1] - self._start[1])
        return moved(self._base, self._ref, by) if by != (0, 0) else self._base

    def release(self, pos: Pos) -> None:
        super().release(pos)
        if self._clicked:
            self._clicked()


class Hand(Tool):
    name, key, icon = "Pan", "m", "hand-back-right"
    hint = "Drag to move the view. The right or middle button does this with any tool, and the wheel zooms."

    def press(self, point: Point) -> Gesture:
        return Pan(self.context.viewport, self.context.window.pointer)

    def draw(self, pen: Pen, point: Point) -> None:
        pass
