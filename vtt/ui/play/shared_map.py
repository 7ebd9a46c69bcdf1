"""What the two windows have in common outside the game: the settings, the marks that both show, and the speaker."""

from collections.abc import Callable
from typing import TypeVar

from vtt.board.squares import Point
from vtt.engine.model.view import Mark
from vtt.ui.app import App
from vtt.ui.sound.speaker import Speaker
from vtt.ui.window import Window

T = TypeVar("T")


class SharedMap:
    """The ruler and pings that either window puts on both maps, none of which is saved.

    It is also the players' seat's only link to the program. So nothing public here may lead to the app or to a game.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._skippers: list[Callable[[], bool]] = []
        self._tickers: list[Callable[[float], None]] = []
        self.settings = app.settings
        self.speaker = Speaker(app.settings)
        self.selected: str | None = None
        """The hero who is selected in the GM's window."""
        self.leader: str | None = None
        """The hero who was chosen to lead. Until one is, the first does."""
        self.party_follows = True
        self.measure: tuple[Mark, ...] = ()
        self.chosen: tuple[Mark, ...] = ()
        """The paths that players are choosing on their phones."""
        self.pings: list[tuple[Point, float]] = []

    def add_skipper(self, skip: Callable[[], bool]) -> None:
        """`skip` ends one animation, and says whether there was one."""
        self._skippers.append(skip)

    def remove_skipper(self, skip: Callable[[], bool]) -> None:
        self._skippers.remove(skip)

    def skip(self) -> bool:
        """Skips in every window. True if any was playing. The players can see it, so no secret may be its cause."""
        skipped = [skip() for skip in self._skippers]
        return any(skipped)

    def add_ticker(self, tick: Callable[[float], None]) -> None:
        self._tickers.append(tick)

    def tick(self, now: float) -> None:
        """Keeps the game going. Both windows call it, since the GM's may be showing the editor."""
        for tick in self._tickers:
            tick(now)

    def ping(self, at: Point) -> None:
        self.pings = [*self.pings[-5:], (at, self._app.window.now)]

    def wait_for(self, work: Callable[[], T], title: str = "") -> T:
        """As `App.wait_for`."""
        return self._app.wait_for(work, title)

    @property
    def invitation(self) -> str | None:
        """The address for phones, while the GM has its code on show."""
        phones = self._app.phones
        return phones.address if phones and phones.shows_code else None

    def may_be_watched(self, window: Window) -> bool:
        """Whether it is the players' window, or they have no display of their own."""
        table = self._app.table
        return table is None or table is window or table.native.resizable
