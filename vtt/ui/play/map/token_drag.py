"""Moving a token by hand: the drag and the drop."""

from dataclasses import replace

from vtt.board.squares import Square, offset, shifted
from vtt.engine.model.traits import span_of
from vtt.engine.orders import build
from vtt.render.overlay import Pose
from vtt.session.routes import Plan
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.hit_regions import Gesture, Pos


class TokenDrag(Gesture):
    """A token being dragged. With no plan, it is the GM putting it anywhere."""

    def __init__(self, seat: Seat, name: str, plan: Plan | None, start: Pos) -> None:
        self.seat = seat
        self.name = name
        self.plan = plan
        self.pose = Pose(seat.viewport.painter.place_of(seat.view, name), 1.1, 0.85)
        creature = seat.outlook.state[name]
        self._span = span_of(creature)
        self._held_by = offset(seat.viewport.square_at(start), creature.at) if self._span > 1 else (0, 0)
        """From the square by which a large token was picked up, to its north-west one."""

    def _goal(self, pos: Pos) -> Square:
        return shifted(self.seat.viewport.square_at(pos), self._held_by)

    def move(self, pos: Pos) -> None:
        (x, y), (across, down), half = self.seat.viewport.point_at(pos), self._held_by, (self._span - 1) / 2
        self.pose = replace(self.pose, at=(x + across + half, y + down + half))
        if self.plan:
            self.plan.aim(self._goal(pos))

    def mark(self) -> None:
        if self.plan:
            self.plan.fix()

    def release(self, pos: Pos) -> None:
        self.move(pos)
        self.cancel()  # A walk takes the place of the slide.
        square = self._goal(pos)
        if self.plan and self.seat.viewport.rect.collidepoint(pos):
            self.plan.commit()
        elif self.seat.viewport.rect.collidepoint(pos) and square != self.seat.outlook.state[self.name].at:
            self.seat.order(build.put(self.name, square))

    def cancel(self) -> None:
        self.seat.animation.slide_back(self.name, self.pose.at)
