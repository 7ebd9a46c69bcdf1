"""What the editor's tools and panels share: the work, the camera, the selection and the stroke in progress."""

from collections.abc import Callable, Iterator, Mapping
from math import floor

from pygame import Rect

from vtt.board.squares import Point, Square
from vtt.board.terrain import Terrain
from vtt.editor.looks import Looks
from vtt.editor.painting import bounds
from vtt.editor.things import Kind, Ref, Thing, added, found_at, things, unwired
from vtt.editor.work import Work
from vtt.engine.refusal import Refusal
from vtt.files.draft import Draft
from vtt.ui.spots import Gesture, Pos
from vtt.ui.viewport import Viewport
from vtt.ui.window import Window


def square_of(point: Point) -> Square:
    return floor(point[0]), floor(point[1])


class _Pictures(Mapping[str, bytes]):
    """Those of the draft as it is now."""

    def __init__(self, work: Work) -> None:
        self._work = work

    def __getitem__(self, key: str) -> bytes:
        return self._work.pictures[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._work.pictures)

    def __len__(self) -> int:
        return len(self._work.pictures)


class Desk:
    def __init__(self, window: Window, work: Work) -> None:
        self.window, self.work = window, work
        self.viewport, self.looks = Viewport(_Pictures(work)), Looks()
        self.preview: Draft | None = None
        """What the gesture in progress would make of the map."""
        self.terrain = Terrain.FLOOR
        self.walled = True
        self.region: Rect | None = None
        self._selected: tuple[Ref, int] | None = None

    @property
    def draft(self) -> Draft:
        return self.work.draft

    @property
    def selected(self) -> Ref | None:
        """A thing stays selected until others of its kind come or go, which may give its number to another."""
        if self._selected and len(things(self.draft, self._selected[0].kind)) == self._selected[1]:
            return self._selected[0]
        return None

    def select(self, chosen: Ref | Rect | None) -> None:
        self._selected = (chosen, len(things(self.draft, chosen.kind))) if isinstance(chosen, Ref) else None
        self.region = (chosen.clip(bounds(self.draft)) or None) if isinstance(chosen, Rect) else None
        self.window.scrolls.pop("inspector", None)

    def found_at(self, point: Point) -> list[Ref]:
        """A team is found on any square that it covers."""
        tokens, square = self.looks.view(self.draft, self.work.library).tokens, square_of(point)
        teams = [Ref("creatures", number) for number, token in enumerate(tokens) if square in token.spread]
        return [*teams, *found_at(self.draft, point)]

    def select_at(self, point: Point) -> None:
        """Again at the same place, it takes the next thing there."""
        found, now = self.found_at(point), self.selected
        self.select(found[(found.index(now) + 1) % len(found) if now and now in found else 0] if found else None)

    def commit(self, title: str, draft: Draft) -> None:
        self.preview = None
        if draft != self.draft:
            self.work.commit(title, unwired(draft, self.draft))
        self.window.refresh()

    def add(self, title: str, kind: Kind, thing: Thing, onto: Draft | None = None) -> None:
        self.commit(title, added(onto or self.draft, kind, [thing]))
        self.select(Ref(kind, len(things(self.draft, kind)) - 1))

    def undo(self) -> None:
        self.work.undo()
        self.region = None

    def redo(self) -> None:
        self.work.redo()
        self.region = None

    def point_at(self, pos: Pos) -> Point:
        """Kept near the map, however far the pointer strays."""
        (x, y), (width, height) = self.viewport.point_at(pos), self.draft.board.size
        return min(max(x, -200), width + 200), min(max(y, -200), height + 200)

    def on_map(self, point: Point) -> Square:
        """Raises Refusal."""
        if (square := square_of(point)) not in self.draft.board:
            raise Refusal("That is off the map.")
        return square

    def nearest_square(self, point: Point) -> Square:
        (x, y), (width, height) = square_of(point), self.draft.board.size
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)


class Stroke(Gesture):
    """A drag that shows its result as it goes, and commits the very result that it showed."""

    def __init__(
        self,
        desk: Desk,
        title: str,
        start: Point,
        result: Callable[[Point], Draft],
        then: Callable[[], object] = lambda: None,
    ) -> None:
        self._desk, self._title, self._result, self._then = desk, title, result, then
        self._base = desk.draft
        desk.preview = result(start)

    def move(self, pos: Pos) -> None:
        if (result := self._result(self._desk.point_at(pos))) != self._desk.preview:
            self._desk.preview = result

    def release(self, pos: Pos) -> None:
        self.cancel()
        if self._desk.draft is not self._base:
            raise Refusal("The game moved on during that stroke. Draw it again.")
        self._desk.commit(self._title, self._result(self._desk.point_at(pos)))
        if self._desk.draft is not self._base:
            self._then()

    def cancel(self) -> None:
        self._desk.preview = None
