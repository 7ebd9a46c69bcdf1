"""Taking the party to another map."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from vtt.board.squares import Square, written
from vtt.engine.campaign import arrival
from vtt.engine.state import AnyState
from vtt.files.catalogue import catalogue, openable
from vtt.render.overlay import Overlay
from vtt.ui.chooser import FileChooser
from vtt.ui.dialogs import Message, Option, Picker, frame, nothing
from vtt.ui.pen import Pen
from vtt.ui.play.seat import Seat
from vtt.ui.screen import Dialog
from vtt.ui.spots import Spot
from vtt.ui.thumbnail import bare_view
from vtt.ui.viewport import Viewport


def choose_map(seat: Seat) -> None:
    state = seat.host.game.state
    window = seat.window
    left = {scene.name for scene in (state, *state.elsewhere)}
    folder = Path(state.source).parent if state.source else Path.home()
    chooser = partial(FileChooser, window, "Travel to", folder, openable(), lambda path: ask(seat, str(path)))
    options = [Option(s.name, partial(ask, seat, s.name), "map-check", "As the party left it") for s in state.elsewhere]
    options += [
        Option(entry.name, partial(ask, seat, str(entry.path)), "map", str(entry.path.name))
        for entry in catalogue()
        if entry.rules == seat.outlook.rules.name and entry.name not in left
    ]
    window.open(Picker("Travel to", [*options, Option("Another file…", lambda: window.open(chooser()), "folder-open")]))


def ask(seat: Seat, name: str) -> None:
    scene = seat.host.game.scene(name)

    def go(at: Square | None, rested: bool = True) -> None:
        arrival = f" at {written(at)}" if at else ""
        rest = "" if rested else " without rest"
        seat.host.order(f'travel to "{name}"{arrival}{rest}')

    def point() -> None:
        seat.window.open(_Arrival(seat, scene, go))

    if arrival(scene) is None:
        point()
        return
    text = "The party takes its gear and experience along, and rests on the way. This map stays as it is left."
    choices = ("Travel", partial(go, None)), ("Without rest", partial(go, None, False)), ("Choose where…", point)
    seat.window.open(Message(f"Travel to {scene.name}?", text, (*choices, ("Cancel", nothing))))


class _Arrival(Dialog):
    def __init__(self, seat: Seat, scene: AnyState, go: Callable[[Square], None]) -> None:
        self._go = go
        self._view = bare_view(scene.board)
        self._viewport = Viewport(seat.host.game.save.pictures)

    def tick(self, now: float) -> bool:
        return self._viewport.painter.unfinished

    def draw(self, pen: Pen, rect: Rect) -> None:
        inner = frame(pen, rect, "Click where the party arrives", 1100, rect.height)
        window = pen.window
        self._viewport.place(inner, self._view)
        self._viewport.draw(pen, self._view, Overlay(), 0)

        def arrive() -> None:
            self._go(self._viewport.square_at(window.pointer))
            window.dismiss(self)

        pen.spot(Spot(inner, "Arrive here", click=arrive))
