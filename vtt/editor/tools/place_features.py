"""The tools that put the board's features on squares."""

from dataclasses import replace
from functools import partial
from itertools import product

from pygame import Rect, Surface

from vtt.board.features import Chest, Note, Rubble, Switch, Trap
from vtt.board.squares import Point, Square, shifted
from vtt.board.terrain import SOLID, Terrain
from vtt.editor.guides import draw_ghost
from vtt.editor.model.grid_edits import square_of
from vtt.editor.model.map_objects import KINDS, Kind, MapObject, Ref, added, objects, replaced, squares_of, wired
from vtt.editor.tools.brushes import CornerToCorner
from vtt.editor.tools.tool import Tool
from vtt.files.maps.draft import Draft
from vtt.render.glyphs.icons import icon
from vtt.render.palette import WHITE
from vtt.ui.toolkit.hit_regions import Gesture
from vtt.ui.toolkit.layout import ROW
from vtt.ui.toolkit.widgets import Look, Pen

_GHOST_PX = range(8, 200)
"""The sizes of a square at which the object to be placed shows under the pointer."""
_LARGEST_TRAP = 50, 50


class FeatureTool(Tool):
    """A tool that puts one kind of object on a square. A click on a square that already has one selects it."""

    kind: Kind

    def new_object(self, square: Square) -> MapObject:
        raise NotImplementedError

    def place(self, square: Square) -> None:
        self.context.add(KINDS[self.kind].label, self.kind, self.new_object(square))

    def picture(self, px: int) -> Surface:
        return icon(self.icon, round(px * 0.7), WHITE)

    def span(self) -> int:
        """How many squares wide and long the object to be placed is."""
        return 1

    def there(self, square: Square) -> Ref | None:
        some = enumerate(objects(self.context.draft, self.kind))
        return next((Ref(self.kind, number) for number, obj in some if square in squares_of(obj)), None)

    def press(self, point: Point) -> Gesture:
        square = self.context.on_map(point)
        if there := self.there(square):
            self.context.select(there)
        else:
            self.place(square)
        return Gesture()

    def draw(self, pen: Pen, point: Point) -> None:
        square = square_of(point)
        rect, more = self.context.viewport.rect_of(square), self.span() - 1
        if square in self.context.draft.board and rect.width in _GHOST_PX and not self.there(square):
            rect = rect.union(self.context.viewport.rect_of(shifted(square, (more, more))))
            draw_ghost(pen, self.picture(rect.width), rect)
        super().draw(pen, point)


class Chests(FeatureTool):
    name, key, icon, kind = "Chest", "h", KINDS["chests"].icon, "chests"
    hint = "Click to place a chest. Items that you put on its square are inside it."

    def new_object(self, square: Square) -> MapObject:
        return Chest(at=square)


class Switches(FeatureTool):
    name, key, icon, kind = "Switch", "k", KINDS["switches"].icon, "switches"
    hint = "Click to place a switch, then click the doors that it opens and the traps that it disarms."

    def press(self, point: Point) -> Gesture:
        context, switch = self.context, self.context.selected
        targets = [ref for ref in context.found_at(point) if ref.kind in ("doors", "traps")]
        if not (switch and switch.kind == self.kind and targets) or self.there(square_of(point)):
            return super().press(point)
        context.commit("Wire a switch", wired(context.draft, switch, targets[0]))
        return Gesture()

    def new_object(self, square: Square) -> MapObject:
        return Switch(at=square)


class RubbleHeaps(FeatureTool):
    name, key, icon, kind = "Rubble", "u", KINDS["rubble"].icon, "rubble"
    hint = "Click the floor for rubble to dig through, or a wall or an obstacle to make it breakable."

    def new_object(self, square: Square) -> MapObject:
        return Rubble(at=square)


class Notes(FeatureTool):
    name, key, icon, kind = "Note", "n", KINDS["notes"].icon, "notes"
    hint = "Click a square and type. In play, you can show its public part as a handout."

    def new_object(self, square: Square) -> MapObject:
        return Note(at=square)

    def press(self, point: Point) -> Gesture:
        gesture, context = super().press(point), self.context
        if (ref := context.selected) and (note := context.draft.board.notes[ref.number]) == Note(at=note.at):
            context.window.focus("title", "")
        return gesture

    def draw_panel(self, pen: Pen, rect: Rect) -> None:
        """The list of the map's notes."""
        with pen.scrolled("notes", rect) as column:
            for row, (number, note) in column.rows(enumerate(self.context.draft.board.notes), ROW):
                ref = Ref(self.kind, number)
                look: Look = "on" if ref == self.context.selected else "quiet"
                pen.button(
                    row, note.caption, partial(self.context.select, ref), icon=self.icon, look=look, align="left"
                )


class Start(Tool):
    name, key, icon = "Start", "s", "flag-variant"
    hint = "Click where a party arrives from another map. Click the flag to remove it."

    def press(self, point: Point) -> Gesture:
        draft, square = self.context.draft, self.context.on_map(point)
        start = None if draft.board.start == square else square
        self.context.commit(self.name, replace(draft, board=replace(draft.board, start=start)))
        return Gesture()


class Traps(CornerToCorner):
    """The tool that lays a trap over the rectangle that is dragged."""

    name, key, icon = "Trap", "t", KINDS["traps"].icon
    hint = "Drag over a trap's trigger area. Start on a trap to make its area larger."
    _grown: Ref | None = None

    def press(self, point: Point) -> Gesture | None:
        board = self.context.draft.board
        traps = board.traps_at(square_of(point))
        self._grown = Ref("traps", board.traps.index(traps[0])) if traps else None
        self.context.select(self._grown)
        return super().press(point)

    def made(self, draft: Draft, area: Rect) -> Draft:
        area = area.clip(area.topleft, _LARGEST_TRAP)
        every = product(range(area.left, area.right), range(area.top, area.bottom))
        squares = tuple(at for at in every if draft.board[at] not in SOLID - {Terrain.DOOR})
        if self._grown:
            trap = draft.board.traps[self._grown.number]
            return replaced(draft, self._grown, replace(trap, at=tuple(dict.fromkeys((*trap.at, *squares)))))
        return added(draft, "traps", [Trap(name="Pit", at=squares)]) if squares else draft

    def finished(self) -> None:
        self.context.select(self._grown or Ref("traps", len(self.context.draft.board.traps) - 1))
