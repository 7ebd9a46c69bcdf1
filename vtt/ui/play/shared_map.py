"""What the two windows have in common outside the game: the marks that both show, the speaker, and skipping."""

from collections.abc import Callable

from vtt.board.squares import Point
from vtt.engine.model.view import Mark
from vtt.ui.app import App
from vtt.ui.sound.speaker import Speaker


class SharedMap:
    """The ruler and pings that either window puts on both maps. None of it is saved."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.speaker = Speaker(app.settings)
        self.skippers: list[Callable[[], bool]] = []
        """Each skips one window's animation, and says whether it had one."""
        self.selected: str | None = None
        """In the GM's window."""
        self.leader: str | None = None
        """The hero who was chosen to lead. Until one is, the first does."""
        self.party_follows = True
        self.measure: tuple[Mark, ...] = ()
        self.chosen: tuple[Mark, ...] = ()
        """The paths that players are choosing on their phones."""
        self.pings: list[tuple[Point, float]] = []

    def skip(self) -> bool:
        """Skips in every window. True if any was playing. The players can see it, so no secret may be its cause."""
        skipped = [skip() for skip in self.skippers]
        return any(skipped)

    def ping(self, at: Point) -> None:
        self.pings = [*self.pings[-5:], (at, self.app.window.now)]
