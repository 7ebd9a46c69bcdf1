"""Taking the party to another map."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from vtt.board.squares import Square
from vtt.engine.campaign import arrival
from vtt.engine.model.events import Announced
from vtt.engine.model.state import GameState
from vtt.engine.orders.refusal import Refusal
from vtt.engine.spoils import spoils
from vtt.files.campaign_maps import Destination, FolderGone, file_of, source_of
from vtt.files.catalogue import catalogue, openable
from vtt.render.overlay import Overlay
from vtt.ui.dialogs.common import Message, Option, Picker, footer, frame, nothing
from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.play.seat import Seat
from vtt.ui.thumbnail import bare_view
from vtt.ui.toolkit.hit_regions import Action, Spot
from vtt.ui.toolkit.layout import ROW
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import Pen
from vtt.ui.viewport import Viewport

_WIDTH = 560
_READING = "Reading the map"
_HOW = "The party takes its gear and experience along. This map stays as it is left."
_CHANGED = "That map's file has changed since the party was there. Afresh, all that happened on it is forgotten."


def choose_map(seat: Seat) -> None:
    seat.show_secret("The list has the names of your maps.", partial(_list_maps, seat))


def show_spoils(seat: Seat) -> None:
    """For a chapter that ends with no journey."""
    game = seat.session.game
    if not (won := spoils(game.rules, game.history)):
        raise Refusal("The party has won nothing here yet.")
    news = Announced(text=won, lasting=True)
    seat.session.act(partial(game.amend, "Show what was won", lambda referee: referee.tell(news)))


def _list_maps(seat: Seat) -> None:
    game = seat.session.game
    state = game.state
    window = seat.window

    def go_back(scene: GameState) -> None:
        _ask_how(seat, seat.shared.wait_for(partial(game.return_to, scene), _READING))

    def choose_file() -> None:
        folder = file_of(state.source).parent if state.source else None
        window.open(FileChooser(window, "Travel to", folder, openable(), lambda path: ask(seat, str(path))))

    options = [
        Option(scene.name, partial(go_back, scene), "map-check", f"As the party left it  ·  {_whereabouts(scene)}")
        for scene in state.elsewhere
    ]
    played = {scene.source for scene in (state, *state.elsewhere)}
    options += [
        Option(entry.name, partial(ask, seat, str(entry.path.absolute())), "map", entry.path.name)
        for entry in seat.shared.wait_for(catalogue, "Listing the maps")
        if entry.rules == seat.outlook.rules.name and source_of(entry.path) not in played
    ]
    window.open(Picker("Travel to", [*options, Option("Another file…", choose_file, "folder-open")]))


def _whereabouts(scene: GameState) -> str:
    """The map's folder and file, which tell two maps of one name apart."""
    return "/".join(file_of(scene.source).parts[-2:])


def ask(seat: Seat, name: str) -> None:
    try:
        destination = seat.shared.wait_for(partial(seat.session.game.destination, name), _READING)
    except FolderGone as gone:
        seat.show_secret("The maps' folder is gone, and you need to find it.", partial(_ask_folder, seat, gone, name))
    except Refusal as refusal:
        why = partial(seat.window.open, Message("The party cannot travel", str(refusal)))
        seat.show_secret("The party cannot travel, and the reason may tell what is on that map.", why)
    else:
        _ask_how(seat, destination)


def _ask_folder(seat: Seat, gone: FolderGone, name: str) -> None:
    def found(path: Path) -> None:
        seat.session.act(partial(seat.session.game.find_maps_in, path.parent))
        ask(seat, name)

    def choose() -> None:
        seat.window.open(FileChooser(seat.window, "Choose any map in that folder", gone.folder, openable(), found))

    text = f"This map came from {gone.folder}. If you have moved or renamed that folder, show where it is."
    seat.window.open(Message("The maps' folder is gone", text, (("Find it…", choose), ("Cancel", nothing))))


def _ask_how(seat: Seat, destination: Destination) -> None:
    seat.window.open(_Journey(seat, destination))


class _Journey(Dialog):
    """Asks how the party travels. It shows nothing of the other map that the players may not know."""

    def __init__(self, seat: Seat, destination: Destination) -> None:
        self.seat = seat
        self._destination = destination
        self._rested = True
        self._afresh = False

    @property
    def _scene(self) -> GameState:
        scene = self._destination.scene
        afresh = partial(self.seat.session.game.afresh, scene)
        return self.seat.shared.wait_for(afresh, _READING) if self._afresh else scene

    def go(self, scene: GameState, at: Square | None) -> None:
        self.seat.session.act(partial(self.seat.session.game.travel, scene, at, rested=self._rested), "Travelling")

    def _with_scene(self, then: Callable[[GameState], None]) -> None:
        """Acts on the other map's scene. Its file may be broken, and the problems name what is in it."""
        try:
            scene = self._scene
        except Refusal as refusal:
            why = partial(self.seat.window.open, Message("The party cannot travel", str(refusal)))
            self.seat.show_secret("That map's file has problems, which may tell what is on it.", why)
        else:
            then(scene)

    def _travel(self, scene: GameState, *, choosing: bool) -> None:
        if choosing or arrival(scene) is None:
            point = partial(self._ask_where, scene)
            self.seat.show_secret("To choose where the party arrives, you are shown the whole of that map.", point)
        else:
            self.go(scene, None)

    def _ask_where(self, scene: GameState) -> None:
        self.seat.window.open(_Arrival(self, scene))

    def draw(self, pen: Pen, rect: Rect) -> None:
        scene = self._destination.scene
        changed = self._destination.changed
        name = scene.shown_name if self.seat.may_be_watched else scene.name
        text = f"{_HOW}\n{_CHANGED}" if changed else _HOW
        height, lines = (1 + changed) * (ROW + 10) + ROW + 24, len(pen.lines(text, pen.px(_WIDTH)))
        inner = frame(
            pen, rect, f"Travel to {name}?" if name else "Travel on?", _WIDTH, height, lines * pen.line_height()
        )

        def travel(*, choosing: bool) -> Action:
            return partial(self._with_scene, partial(self._travel, choosing=choosing))

        footer(
            pen,
            inner,
            (("Travel", travel(choosing=False)), ("Choose where…", travel(choosing=True)), ("Cancel", nothing)),
        )
        column = pen.column(inner)
        pen.paragraph(text, column)
        column.skip(10)

        def either(title: str, key: str, no: str, yes: str) -> None:
            line = pen.labelled(column, title, 130)
            pen.choice(line, [no, yes], yes if getattr(self, key) else no, lambda to: setattr(self, key, to == yes))

        if changed:
            either("The map", "_afresh", "As it was left", "Afresh")
        either("On the way", "_rested", "Without rest", "The party rests")


class _Arrival(Dialog):
    """The whole of the other map, for a click on where the party arrives."""

    def __init__(self, journey: _Journey, scene: GameState) -> None:
        self._go = partial(journey.go, scene)
        self._view = bare_view(scene.board)
        self._viewport = Viewport(journey.seat.session.game.save.pictures)
        journey.seat.shared.wait_for(partial(self._viewport.painter.load, scene.board.background), _READING)

    def tick(self, now: float) -> bool:
        return self._viewport.painter.unfinished

    def draw(self, pen: Pen, rect: Rect) -> None:
        inner = frame(pen, rect, "Click where the party arrives", 1100, 0, rect.height)
        window = pen.window
        self._viewport.place(inner, self._view)
        self._viewport.draw(pen, self._view, Overlay(), 0)

        def arrive() -> None:
            self._go(self._viewport.square_at(window.pointer))
            window.dismiss(self)

        pen.spot(Spot(inner, "Arrive here", click=arrive))
