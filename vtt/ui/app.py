"""The program's windows and its loop."""

import gc
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

import pygame
from pygame import Rect

from vtt.engine.model.library import Library
from vtt.engine.model.schema import Toml
from vtt.engine.model.state import Creature, Item
from vtt.engine.orders.refusal import Refusal
from vtt.engine.ruleset import Rules
from vtt.files.errors import FileError
from vtt.files.maps.crash_copies import Unsaved
from vtt.files.opening import SavedGame
from vtt.files.settings import Settings
from vtt.ui.dialogs.common import Message
from vtt.ui.displays import DisplayWatch, layout, placed
from vtt.ui.error_reports import ErrorReports
from vtt.ui.monster_import import took_monsters
from vtt.ui.startup import native_window, preload
from vtt.ui.threads import started
from vtt.ui.toolkit.hit_regions import chord
from vtt.ui.toolkit.input_methods import InputMethod
from vtt.ui.toolkit.screen import Dialog, Screen
from vtt.ui.window import Window

if TYPE_CHECKING:
    from vtt.phones.hub import Phones

T = TypeVar("T")
_SMALL_DESKTOP = 900
_KEYBOARD = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING)
_REPEATING = ("backspace", "delete", "left", "right", "up", "down", "+", "=", "-")
"""The keys that may be held down."""
_ACTING = (
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.KEYDOWN,
    pygame.DROPFILE,
    pygame.WINDOWCLOSE,
    pygame.QUIT,
)
"""The events that can change a game or close it."""
_COLLECTIONS, _LULL = 10, 2
"""A full collection takes several frames. It is due after so many lesser ones, and so many seconds without input."""
_LONG_DRAW = 0.016
"""After a window has taken so many seconds, input is read before the other draws. That holds the other up no longer."""
_UNANNOUNCED = 0.25
"""The seconds that work may take before the GM's window says what it is."""


class Editing(Protocol):
    """The editor, which lies above this package."""

    def edit_file(self, app: "App", path: Path | None) -> None:
        """Opens a map, another tool's map or a picture; with None, a new map."""

    def edit_game(self, app: "App", game: SavedGame) -> None:
        """Edits a running game's map. Each change is a step of that game."""

    def weigh_fight(self, app: "App", game: SavedGame) -> None:
        """Edits a running game's map, and asks at once whether its fight is fair."""

    def new_entry(
        self,
        rules: Rules,
        library: Library,
        kind: type[Creature | Item],
        done: Callable[[Creature | Item, Toml, bool], object],
    ) -> Dialog:
        """The form for a new creature or item. `done` gets it, its table, and whether to keep it in the library."""

    def restore(self, app: "App", unsaved: Unsaved) -> None:
        """Opens a map that an editor left unsaved."""


def _takes_key(table: Window, key: str) -> bool:
    """The GM's keys act on the GM's window whichever has the focus, unless a player is in the middle of something."""
    return bool(table.gesture or table.entry or (key == "escape" and (table.dialogs or table.screen.has_way_back)))


def put_off_full_collections() -> None:
    gc.set_threshold(*gc.get_threshold()[:2], 100 * _COLLECTIONS)


class App:
    """The running program: the GM's window, the players' if it is open, the settings, and the event loop."""

    def __init__(self, home: Callable[["App"], Screen], editing: Editing, size: tuple[int, int] | None = None) -> None:
        """`home` makes the start screen."""
        self.settings = Settings.load()
        self.editing = editing
        self._home = home
        self._held_key: int | None = None
        if self.settings.displays not in (None, layout()):
            self.settings.window = self.settings.table_window = self.settings.table_display = None
        place = Rect((0, 0), size) if size else placed(self.settings.window, 0.9, avoiding=self.settings.table_display)
        self.window = Window(native_window("vtt", place))
        self.window.folders = self.settings.folders
        if not size and self.settings.window is None and pygame.display.get_desktop_sizes()[0][1] <= _SMALL_DESKTOP:
            self.window.maximise()
        self._input_method = InputMethod()
        self._watch: DisplayWatch | None = None
        self.table: Window | None = None
        self.phones: Phones | None = None
        """None while they are off, and then their package is not imported."""
        self.running = True
        self.strict = False
        """Lets unexpected errors out, for tests."""
        self.faults = ErrorReports()
        self.clock: Callable[[], float] | None = None
        """The time of frames, once the loop runs. Until then, and so in tests, slow work is done on the spot."""
        self._screens: list[Screen] = []
        self._events = deque[pygame.Event]()
        self._undrawn = deque[Exception]()
        """The faults that were met in drawing, until the frame is over."""
        self._waited_until = self._last_input = 0.0
        self._owed: Window | None = None
        """The window that was left out of the last frame, and comes first in the next."""

    def go_live(self, clock: Callable[[], float]) -> None:
        """From now on slow work goes on behind the windows, and full collections of garbage wait for a lull."""
        self.clock = clock
        sys.setswitchinterval(0.0002)  # A frame lets go of the GIL many times, and waits this long to get it back.
        put_off_full_collections()

    def start(self, work: Callable[[], T]) -> Future[T]:
        """Begins work that goes on behind the windows."""
        return started(work, in_thread=self.clock is not None)

    def wait_for(self, work: Callable[[], T], title: str = "") -> T:
        """Gives what slow work gives, or raises what it raises. Meanwhile the windows draw, hover and zoom.

        Clicks, keys and phones wait their turn, so nothing else can change the game or close it, and the caller goes on
        as after any call. Only the GM's window shows progress, and only under a `title`.
        """
        if self.clock is None or self.window.waits:
            return work()
        self.window.waits = True
        job, began = started(work), self.clock()
        try:
            while not self.rest(job):
                self._waited_until = self.clock()
                self.window.progress = title if self._waited_until > began + _UNANNOUNCED else ""
                self.take_events()
                self.tick(self._waited_until)
        finally:
            wait([job])  # Not even Ctrl+C may close a save under a step.
            self.window.waits, self.window.progress = False, ""
            self.window.refresh()
        return job.result()

    def rest(self, job: Future[T]) -> bool:
        """Leaves the processor to the job for a frame's time. True if it has ended."""
        return bool(wait([job], 1 / 60).done)

    def show(self, screen: Screen) -> None:
        """In place of all others."""
        while self._screens:
            self._screens.pop().close()
        self.push(screen)

    def push(self, screen: Screen) -> None:
        """Over the present screen, which `back` returns to."""
        self._screens.append(screen)
        self.window.show(screen)

    def back(self) -> None:
        """Closes the present screen, without asking. Under the last one lies the start screen."""
        if len(self._screens) > 1:
            self._screens.pop().close()
            self.window.show(self._screens[-1])
        else:
            self.show(self._home(self))

    def quit(self) -> None:
        """Each screen may first ask about unsaved work."""

        def go() -> None:
            if len(self._screens) > 1:
                self.back()
                self.quit()
            else:
                self.running = False

        self.window.screen.leave(go)

    def open_table(self, native: pygame.Window, *, windowed: bool) -> Window:
        self.table = Window(native)
        self.table.has_keys = False
        self._watch = DisplayWatch(native, self.window.native, windowed=windowed)
        return self.table

    def close_unplugged_table(self) -> None:
        if self.table and self._watch and self._watch.is_unplugged():
            self.close_table()
            text = (
                "The players' window is closed. Nothing is lost. "
                "If F2 does not find the display once it is back, start vtt again and press Continue."
            )
            self.window.open(Message("A display was unplugged", text))

    def close_table(self) -> None:
        if table := self.table:
            self.table = None
            table.screen.close()
            if table.native.resizable:
                self.settings.table_window = table.place
            table.native.destroy()
            self.window.refresh()

    @contextmanager
    def guarded(self, window: Window) -> Iterator[None]:
        """Whatever goes wrong inside, the program goes on. Only the GM's window is told of files and faults."""
        try:
            yield
        except Refusal as refusal:
            window.complain(str(refusal))
        except FileError as error:
            self.window.open(Message("There is a problem with a file", str(error)))
        except Exception as error:
            window.gesture = None
            self.report(error)

    def report(self, error: Exception, title: str = "Something went wrong") -> None:
        """Tells the GM of an unexpected error, once. In tests it raises the error instead."""
        if self.strict:
            raise error
        if news := self.faults.report(error):
            self.window.open(Message(title, news))

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button > pygame.BUTTON_RIGHT:
            return  # pygame posts each notch of the wheel as a button too.
        table = self.table
        at_table = table is not None and getattr(event, "window", None) is table.native
        key = chord(event) if event.type == pygame.KEYDOWN else ""
        is_theirs = table and at_table and (event.type not in _KEYBOARD or _takes_key(table, key))
        window = table if table and is_theirs and event.type != pygame.DROPFILE else self.window
        if event.type == pygame.TEXTEDITING and not window.entry:
            for swallowed in self._input_method.stray(event.text):
                self.handle(swallowed)
            return
        with self.guarded(window):
            if event.type == pygame.WINDOWCLOSE and at_table:
                self.close_table()
            elif event.type in (pygame.WINDOWCLOSE, pygame.QUIT) or key == "ctrl+q":
                self.window.show(self.window.screen)
                self.quit()
            elif key == "f11":
                (table if table and at_table else self.window).flip_full_screen()
            elif event.type == pygame.DROPFILE:
                self._drop(Path(event.file))
            elif at_table or getattr(event, "window", None) in (None, self.window.native):
                window.handle(event)
        if table and table is self.table and event.type in (pygame.MOUSEBUTTONUP, pygame.KEYDOWN):
            table.refresh()
            self.window.refresh()

    def _drop(self, path: Path) -> None:
        if self.window.dialogs:
            self.window.dialogs[-1].dropped(path)
        elif not took_monsters(self.window, path):
            self.window.screen.dropped(path)

    def tick(self, now: float) -> bool:
        """True if either window drew, or a phone was served."""
        drew = False
        self.close_unplugged_table()
        if self.phones and not self.window.waits:
            self.phones.curtain = self.table is not None and self.table.screen.curtain
            with self.guarded(self.window):
                drew = self.phones.serve()
        began, windows = time.perf_counter(), [*filter(None, (self.window, self.table))]
        owed, self._owed = self._owed, None
        for window in sorted(windows, key=lambda window: window is not owed):
            if drew and self.clock and window is not owed and time.perf_counter() > began + _LONG_DRAW:
                self._owed = window
            elif window is self.window or window is self.table:
                window.text_size = self.settings.text_size if window is self.window else self.settings.table_text_size
                window.is_live = self.clock is not None
                window.on_fault = self._undrawn.append  # Not `report`: the players' window must not hold the app.
                with self.guarded(window):
                    drew |= window.tick(max(now, self._waited_until))
        while self._undrawn:
            self.report(self._undrawn.popleft())
        self._input_method.follow(self.window.field or (self.table.field if self.table else None))
        return drew

    def _read(self, events: Callable[[], list[pygame.Event]]) -> list[pygame.Event]:
        try:
            return events()
        except SystemError as error:  # It is how pygame fails on a dropped file whose path is not UTF-8.
            if not isinstance(error.__cause__, UnicodeDecodeError):
                raise
            self.window.open(Message("That file cannot be dropped", "Its path is not Unicode text. Rename it first."))
            return []

    def _is_unwanted_repeat(self, event: pygame.Event) -> bool:
        """pygame repeats a key until it has read its release, so also all through a slow step that the key began."""
        if event.type == pygame.KEYDOWN:
            again, self._held_key = event.key == self._held_key, event.key
            return again and not chord(event).endswith(_REPEATING)
        if event.type == pygame.WINDOWFOCUSLOST or (event.type == pygame.KEYUP and event.key == self._held_key):
            self._held_key = None
        return False

    def take_events(self, *first: pygame.Event) -> None:
        """Handles these, and then all that wait in the queue. During slow work it stops at the first that could act."""
        self._events += (e for e in (*first, *self._read(pygame.event.get)) if not self._is_unwanted_repeat(e))
        while self._events and not (self.window.waits and self._events[0].type in _ACTING):
            if (event := self._events.popleft()).type != pygame.NOEVENT:
                self._last_input = self.window.now
                self.handle(event)

    def run(self) -> None:
        clock = pygame.time.Clock()
        began = time.perf_counter()  # On Windows `monotonic` moves in steps as long as a frame.
        self.go_live(lambda: time.perf_counter() - began)
        try:
            self.tick(0)
            self.start(preload)
            while self.running:
                idle = not self.tick(time.perf_counter() - began) and not self._events
                if idle and gc.get_count()[2] >= _COLLECTIONS and self.window.now > self._last_input + _LULL:
                    gc.collect()
                first = self._read(lambda: [pygame.event.wait(40)]) if idle else []
                clock.tick(60)
                self.take_events(*first)
        finally:
            self.close()

    def close(self) -> None:
        self.clock = None
        self.settings.window = self.window.place
        self.settings.displays = layout()
        if self.phones:
            self.phones.close()
        self.close_table()
        self.window.show(Screen())
        while self._screens:
            self._screens.pop().close()
        self.settings.store()
        self.window.native.destroy()
