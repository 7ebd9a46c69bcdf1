"""The drags that select several tokens, and that move them together."""

from vtt.board.squares import Square, offset, shifted
from vtt.engine.model.traits import span_of
from vtt.engine.model.view import Arrow, Shade
from vtt.session.selection import move_group, select_squares
from vtt.ui.play.map.map_tools import MapStroke
from vtt.ui.toolkit.hit_regions import Pos


class BoxSelect(MapStroke):
    """A drag that selects whoever is in its rectangle."""

    def _squares(self) -> frozenset[Square]:
        (ax, ay), (bx, by), (width, height) = self.origin, self.square, self.seat.view.board.size
        columns = range(max(min(ax, bx), 0), min(max(ax, bx) + 1, width))
        return frozenset((x, y) for y in range(max(min(ay, by), 0), min(max(ay, by) + 1, height)) for x in columns)

    def move(self, pos: Pos) -> None:
        before = self.square
        super().move(pos)
        if self.square != before or not self.marks:
            self.marks = (Shade(self._squares(), "party"),)

    def release(self, pos: Pos) -> None:
        self.move(pos)
        select_squares(self.seat, self._squares())


class GroupDrag(MapStroke):
    """A drag of one of the group, which puts them all as far on. No rule applies."""

    def move(self, pos: Pos) -> None:
        super().move(pos)
        by, board = offset(self.origin, self.square), self.seat.view.board
        members = [self.seat.outlook.state[name] for name in self.seat.group]
        squares = [shifted(square, by) for member in members for square in member.squares]
        fits = all(square in board and board.has_room(square) for square in squares)
        landing = Shade(frozenset(square for square in squares if square in board), "good" if fits else "bad")
        self.marks = (
            landing,
            *(Arrow((m.at, shifted(m.at, by)), dashed=True, span=span_of(m)) for m in members if by != (0, 0)),
        )

    def release(self, pos: Pos) -> None:
        self.move(pos)
        if self.square != self.origin and self.seat.viewport.rect.collidepoint(pos):
            move_group(self.seat, offset(self.origin, self.square))
