"""What the editor's tools and panels share: the document, the camera, the selection and the stroke in progress."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from pygame import Rect

from vtt.board.squares import Point, Square
from vtt.board.terrain import Terrain
from vtt.editor.draft_view import DraftView
from vtt.editor.model.document import Document
from vtt.editor.model.grid_edits import bounds, square_of
from vtt.editor.model.map_objects import Kind, MapObject, Ref, added, found_at, objects, unwired
from vtt.engine.orders.refusal import Refusal
from vtt.files.maps.draft import Draft
from vtt.ui.toolkit.hit_regions import Action, Pos
from vtt.ui.viewport import Viewport
from vtt.ui.window import Window


class _CurrentPictures(Mapping[str, bytes]):
    """Those of the draft as it is now."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def __getitem__(self, key: str) -> bytes:
        return self._document.pictures[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._document.pictures)

    def __len__(self) -> int:
        return len(self._document.pictures)


class Context:
    """What the tools and panels share: the document, the camera, the selection and the preview of a stroke."""

    def __init__(self, window: Window, document: Document) -> None:
        self.window, self.document = window, document
        self.viewport, self.draft_view = Viewport(_CurrentPictures(document)), DraftView()
        self.preview: Draft | None = None
        """What the gesture in progress would make of the map."""
        self.terrain = Terrain.FLOOR
        self.walled = True
        """Bare rock next to what is painted becomes wall."""
        self.unfolded: set[str] = set()
        """What is open in the forms. It stays so from one object to the next."""
        self.save: Callable[[Action], None] | None = None
        """Saves the map's file and then goes on. A running game's map has none."""
        self.open: Callable[[Path], None] | None = None
        """Edits another map in place of this one. A running game's editor cannot."""
        self.region: Rect | None = None
        self._selected: Ref | None = None
        self._count_when_selected = 0

    @property
    def draft(self) -> Draft:
        return self.document.draft

    @property
    def selected(self) -> Ref | None:
        """The selected object, until others of its kind come or go, which may give its number to another."""
        ref = self._selected
        return ref if ref and len(objects(self.draft, ref.kind)) == self._count_when_selected else None

    def select(self, chosen: Ref | Rect | None) -> None:
        """Selects an object, a region of squares, or nothing."""
        self._selected = chosen if isinstance(chosen, Ref) else None
        self._count_when_selected = len(objects(self.draft, chosen.kind)) if isinstance(chosen, Ref) else 0
        self.region = (chosen.clip(bounds(self.draft)) or None) if isinstance(chosen, Rect) else None
        self.window.scrolls.pop("inspector", None)

    def found_at(self, point: Point) -> list[Ref]:
        """The objects at a point. A team is found on any square that it covers."""
        tokens, square = self.draft_view.view(self.draft, self.document.library).tokens, square_of(point)
        teams = [Ref("creatures", number) for number, token in enumerate(tokens) if square in token.spread]
        return [*teams, *found_at(self.draft, point)]

    def select_at(self, point: Point) -> None:
        """Selects the object at a point. Again at the same place, it takes the next object there."""
        found, now = self.found_at(point), self.selected
        following = found.index(now) + 1 if now and now in found else 0
        self.select(found[following % len(found)] if found else None)

    def commit(self, title: str, draft: Draft) -> None:
        """Makes the draft the map, as one step that can be undone. An unchanged draft makes no step."""
        self.preview = None
        if draft != self.draft:
            self.document.commit(title, unwired(draft, self.draft))
        self.window.refresh()

    def add(self, title: str, kind: Kind, obj: MapObject) -> None:
        self.commit(title, added(self.draft, kind, [obj]))
        self.select(Ref(kind, len(objects(self.draft, kind)) - 1))

    def undo(self) -> None:
        self.document.undo()
        self.region = None

    def redo(self) -> None:
        self.document.redo()
        self.region = None

    def point_at(self, pos: Pos) -> Point:
        """The board's point at a position in the window, kept near the map however far the pointer strays."""
        (x, y), (width, height) = self.viewport.point_at(pos), self.draft.board.size
        return min(max(x, -200), width + 200), min(max(y, -200), height + 200)

    def on_map(self, point: Point) -> Square:
        """The square of a point. Raises Refusal if it is off the map."""
        if (square := square_of(point)) not in self.draft.board:
            raise Refusal("That is off the map.")
        return square

    def nearest_square(self, point: Point) -> Square:
        (x, y), (width, height) = square_of(point), self.draft.board.size
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)
