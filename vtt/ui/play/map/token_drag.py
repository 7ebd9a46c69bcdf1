"""Moving a token by hand: the drag and the drop."""

from dataclasses import replace

from vtt.engine.orders import build
from vtt.render.overlay import Pose
from vtt.session.routes import Plan
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.hit_regions import Gesture, Pos


class TokenDrag(Gesture):
    """A token being dragged. With no plan, it is the GM putting it anywhere."""

    def __init__(self, seat: Seat, name: str, plan: Plan | None) -> None:
        self.seat = seat
        self.name = name
        self.plan = plan
        self.pose = Pose(seat.viewport.painter.place_of(seat.view, name), 1.1, 0.85)

    def move(self, pos: Pos) -> None:
        self.pose = replace(self.pose, at=self.seat.viewport.point_at(pos))
        if self.plan:
            self.plan.aim(self.seat.viewport.square_at(pos))

    def mark(self) -> None:
        if self.plan:
            self.plan.fix()

    def release(self, pos: Pos) -> None:
        self.move(pos)
        self.cancel()  # A walk takes the place of the slide.
        square = self.seat.viewport.square_at(pos)
        if self.plan and self.seat.viewport.rect.collidepoint(pos):
            self.plan.commit()
        elif self.seat.viewport.rect.collidepoint(pos) and square != self.seat.outlook.state[self.name].at:
            self.seat.order(build.put(self.name, square))

    def cancel(self) -> None:
        self.seat.animation.slide_back(self.name, self.pose.at)
