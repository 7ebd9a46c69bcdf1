"""The start screen: go on with the last game, pick a map by its picture, open a file, or make a map."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Rect, Surface, transform

from vtt.files.catalogue import FIRST_MAP, Listing, catalogue, openable, reached_in, saved_games
from vtt.files.errors import FileError
from vtt.files.folders import SAVE_SUFFIX
from vtt.files.maps.crash_copies import unsaved_work
from vtt.render.palette import BACKDROP
from vtt.ui.app import App
from vtt.ui.dialogs.common import Option, Picker
from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.launch import last_written, open_file, round_of
from vtt.ui.threads import PATIENCE
from vtt.ui.thumbnail import thumbnail_of
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action, Spot
from vtt.ui.toolkit.layout import STRETCH, cut
from vtt.ui.toolkit.screen import Screen
from vtt.ui.toolkit.widgets import SMALL, Pen


class _SavedGames(Picker):
    """It lists the files at once, and reads one a frame."""

    def __init__(self, app: App) -> None:
        paths = saved_games(app.settings.games)
        self._listed = [Option(p.stem, partial(open_file, app, p), "sword-cross", last_written(p)) for p in paths]
        self._unread = enumerate(paths)
        super().__init__("Saved games", self._listed)

    def tick(self, now: float) -> bool:
        if (unread := next(self._unread, None)) is None:
            return False
        index, path = unread
        option, reached = self._listed[index], reached_in(path)
        hint = f"{round_of(reached)}  ·  {option.hint}  ·  {path.name}"
        if reached:
            self._listed[index] = replace(option, label=reached.map, hint=hint)
        else:
            self._listed[index] = replace(option, icon="alert-circle-outline", hint=hint)
        return True


class StartScreen(Screen):
    """The first screen: the saved games and other ways to begin on the left, and the maps' pictures on the right."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._maps = app.wait_for(partial(catalogue, app.settings.maps), "Listing the maps")
        self._games = saved_games(app.settings.games)
        self._unsaved = unsaved_work()
        self._last = next(iter(self._games), None)
        self._last_name = ""
        self._last_round = ""
        self._pictures: dict[Path, Surface | None] = {}
        self._unreadable: set[Path] = set()
        self._scaled: dict[Path, Surface] = {}
        self._wanted: list[Path] = []
        self._reading: Future[None] | None = None

    def dropped(self, path: Path) -> None:
        open_file(self._app, path)

    @property
    def is_complete(self) -> bool:
        """All that is in view has been read."""
        return bool(self._wanted) and not (self._reading or self._next_to_read())

    def tick(self, now: float) -> bool:
        """Reads one file at a time in the background, and only of maps in view, so that the screen is there at once."""
        if not (self._reading or self._app.window.waits) and (read := self._next_to_read()):
            self._reading = self._app.start(read)
        if (reading := self._reading) and wait([reading], PATIENCE).done:
            self._reading = None
            self._app.window.refresh()
            reading.result()
        return False

    def close(self) -> None:
        if self._reading:  # Two threads must not paint maps at once, since they share sprites.
            self._app.wait_for(self._reading.exception)

    def _next_to_read(self) -> Callable[[], None] | None:
        if self._last and self._wanted and not self._last_name:
            return partial(self._read_game, self._last)
        return next((partial(self._read_map, path) for path in self._wanted if path not in self._pictures), None)

    def _read_game(self, path: Path) -> None:
        self._last_name = path.name
        reached = reached_in(path)
        self._last_name, self._last_round = (reached and reached.map) or path.name, round_of(reached)

    def _read_map(self, path: Path) -> None:
        self._pictures[path] = None
        try:
            self._pictures[path] = thumbnail_of(path)
        except FileError:
            self._unreadable.add(path)

    def draw_panels(self, pen: Pen, rect: Rect) -> Rect:
        pen.fill(rect, BACKDROP)
        self._draw_side(pen, pen.cut(rect, "left", 330))
        inner = pen.inset(rect, 28, 22)
        self._wanted = []
        pen.text("Start a new game", pen.cut(inner, "top", 40, 10), 24, bold=True)
        across = max(inner.width // pen.px(245), 1)
        with pen.scrolled("maps", inner) as column:
            height = (column.rect.width // across * 5 // 8 + pen.px(82)) / pen.scale
            for cell, listing in pen.grid(column, self._maps, across, height, gap=16):
                if cell.colliderect(inner):
                    self._draw_map(pen, cell, listing)
        return Rect(0, 0, 0, 0)

    def _draw_side(self, pen: Pen, rect: Rect) -> None:
        app = self._app
        pen.fill(rect, theme.PANEL)
        column = pen.column(pen.inset(rect, 28), rect.y + pen.px(40))
        logo, title = pen.row(column.row(72, 6), 68, STRETCH, gap=10)
        pen.icon("dice-d20", logo, 68, theme.ACCENT)
        pen.text("vtt", title, 54, bold=True)
        pen.paragraph("A tabletop for one room, which knows the rules.", column, 16, theme.MUTED)
        column.skip(28)

        def button(label: str, icon: str, key: str, click: Action, hint: str) -> None:
            pen.button(column.row(46, 10), label, click, icon=icon, key=key, hint=hint, align="left")

        if last := self._last:
            go_on = partial(open_file, app, last)
            pen.button(column.row(54, 4), "Continue", go_on, icon="play", key="enter", look="primary", hint=str(last))
            pen.text(self._last_name, column.row(24), bold=True, align="centre")
            when = "  ·  ".join(filter(None, (self._last_round, last_written(last))))
            pen.text(when, column.row(22, 16), SMALL + 1, theme.MUTED, align="centre")
        if self._games:
            button(
                "Saved games…",
                "content-save",
                "s",
                self._pick_game,
                "Those started or lately played here.",
            )
        choose = partial(
            self._choose, "Open a map, a game or monsters", (SAVE_SUFFIX, *openable()), partial(open_file, app)
        )
        button("Open a file…", "folder-open", "o", choose, "A map, a save, or another tool's map. Or drop it here.")
        edit = partial(app.editing.edit_file, app, None)
        button("Draw a new map", "pencil-ruler", "e", edit, "Opens the editor.")
        if self._unsaved:
            restore = partial(app.editing.restore, app, self._unsaved[0])
            button("Restore an unsaved map", "backup-restore", "r", restore, f"{self._unsaved[0].name} was not saved.")
        choose = partial(self._choose, "Import a map", openable(), partial(app.editing.edit_file, app))
        button("Import a map…", "import", "i", choose, "Universal VTT, Foundry, Watabou, donjon or any picture.")
        if app.table:
            button("Close the players' window", "projector", "f2", app.close_table, "The next game would use it.")

    def _choose(self, title: str, suffixes: tuple[str, ...], done: Callable[[Path], object]) -> None:
        window = self._app.window
        window.open(FileChooser(window, title, self._app.settings.last_folder or Path.cwd(), suffixes, done))

    def _pick_game(self) -> None:
        self._app.window.open(_SavedGames(self._app))

    def _draw_map(self, pen: Pen, cell: Rect, listing: Listing) -> None:
        app = self._app
        path = listing.path
        self._wanted.append(path)
        inner = pen.inset(cell, 8)
        lines = pen.lines(listing.name, inner.width, 15, bold=True)
        hint = listing.name if len(lines) > 2 else ""
        pen.fill(cell, theme.CARD, 9, theme.ACCENT if pen.hovered(cell) else None)
        pen.spot(Spot(cell.copy(), listing.name, click=partial(open_file, app, path), hint=hint))
        foot = pen.cut(inner, "bottom", 70, 4)
        title = pen.cut(foot, "top", 44)
        for line in (*lines[:1], " ".join(lines[1:])):
            pen.text(line, pen.cut(title, "top", 22), 15, bold=True)
        edit = partial(app.editing.edit_file, app, path)
        name = f"Edit {listing.name}"
        pen.button(
            pen.cut_button(foot, "right", "Edit", "pencil", gap=0), "Edit", edit, icon="pencil", name=name, look="quiet"
        )
        if path == FIRST_MAP:
            plate = pen.inset(cut(foot, "left", pen.width("Begin here", SMALL, True) + pen.px(16), pen.px(6)), 0, 1)
            pen.fill(plate, theme.ACCENT, 10)
            pen.text("Begin here", plate, SMALL, theme.ON_ACCENT, bold=True, align="centre")
        if path != FIRST_MAP or pen.width(listing.rules, SMALL) <= foot.width:
            pen.text(listing.rules, foot, SMALL, theme.MUTED)
        pen.fill(inner, theme.WELL, 5)
        if picture := self._pictures.get(path):
            size = picture.get_rect().fit(inner).size
            if path not in self._scaled or self._scaled[path].size != size:
                self._scaled[path] = transform.smoothscale(picture, size)
            pen.picture(self._scaled[path], inner)
        elif path in self._unreadable:
            pen.icon("alert-circle-outline", inner, 48, theme.FAINT)
        elif path in self._pictures:
            pen.icon("map-outline", inner, 56, theme.LINE)
