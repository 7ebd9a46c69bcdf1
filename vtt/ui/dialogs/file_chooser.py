"""Choosing a file to open or to write."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from os.path import isdir
from pathlib import Path
from string import ascii_uppercase

from pygame import Rect

from vtt.ui.dialogs.common import Menu, Message, Option, frame, nothing
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import ROW, STRETCH
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import Pen
from vtt.ui.toolkit.window_state import WindowState

PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif")


def drives() -> list[Path]:
    """On Windows, where no folder holds them all."""
    return [Path(root) for letter in ascii_uppercase if isdir(root := f"{letter}:\\")]  # noqa: PTH112


class FileChooser(Dialog):
    """The dialog that browses folders for a file to open or to write."""

    def __init__(
        self,
        window: WindowState[Pen],
        title: str,
        folder: Path | None,
        suffixes: Sequence[str],
        done: Callable[[Path], object],
        *,
        new_name: str | None = None,
        replaces: bool = True,
    ) -> None:
        """With a `new_name` it is for writing: the first suffix is added if need be, and it asks before replacing.

        With no `folder` it opens where a file of this kind was last chosen.
        """
        self._window = window
        self._title = title
        self._suffixes = suffixes
        self._done = done
        self._writing = new_name is not None
        self._typed = new_name or ""
        self._replaces = replaces
        folder = folder or window.folders.get(suffixes[0]) or Path.home()
        self._enter(next((path for path in (folder, *folder.parents) if path.is_dir()), Path.home()))

    def _enter(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._fault = ""
        self._window.scrolls.pop("files", None)
        try:
            paths = [(path, path.is_dir()) for path in folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            paths = []
            self._fault = f"This folder cannot be read: {error.strerror}."
        wanted = (entry for entry in paths if entry[1] or entry[0].suffix.lower() in self._suffixes)
        self._paths = sorted(wanted, key=lambda entry: (not entry[1], entry[0].name.casefold()))

    def _choose(self, path: Path) -> None:
        def finish() -> None:
            self._window.dismiss(self)
            self._window.folders[self._suffixes[0]] = path.parent
            self._done(path)

        if path.is_dir():
            self._enter(path)
        elif self._writing and path.exists() and not self._replaces:
            self._window.complain(f"{path.name} already exists, and is never overwritten. Choose another name.")
        elif self._writing and path.exists():
            choices = ("Replace", finish), ("Cancel", nothing)
            self._window.open(Message("Replace the file?", f"{path} already exists.", choices))
        elif self._writing or path.exists():
            finish()
        else:
            self._window.complain(f"There is no file {path}.")

    def _offer_drives(self, anchor: Rect) -> None:
        options = [Option(str(drive), partial(self._enter, drive), "harddisk") for drive in drives()]
        self._window.open(Menu(options, anchor))

    def dropped(self, path: Path) -> None:
        self._choose(path.parent if self._writing and not path.is_dir() else path)

    def _choose_typed(self) -> None:
        try:
            path = self._folder / Path(self._typed.strip().strip('"')).expanduser()
            if path.is_dir():
                self._typed = ""
                self._window.blur()
            elif self._writing and path.suffix.lower() not in self._suffixes:
                path = path.with_name(path.name + self._suffixes[0])
        except (OSError, ValueError, RuntimeError) as error:
            self._window.complain(f"That is not a usable path: {error}.")
        else:
            self._choose(path)

    def draw(self, pen: Pen, rect: Rect) -> None:
        inner = frame(pen, rect, self._title, 680, 500)
        head = pen.cut(inner, "top", ROW, 8)
        field, button = pen.row(pen.cut(inner, "bottom", ROW + 4, 8), STRETCH, 100, gap=8)
        for name, icon, folder in (("Up", "arrow-up", self._folder.parent), ("Home", "home", Path.home())):
            pen.button(pen.cut(head, "left", 40, 8), "", partial(self._enter, folder), icon=icon, name=name)
        if sys.platform == "win32":
            cell = pen.cut(head, "left", 40, 8)
            pen.button(cell, "", partial(self._offer_drives, cell), icon="harddisk", name="Drives")
        pen.text(str(self._folder)[-75:], head, color=theme.MUTED)
        verb = "Save" if self._writing else "Open"
        pen.button(button, verb, self._choose_typed, look="primary")
        pen.field(
            field,
            "file name",
            self._typed,
            lambda _: self._choose_typed(),
            change=partial(setattr, self, "_typed"),
            placeholder="Click a file, or type a name or a path",
            focus=True,
        )
        pen.fill(inner, theme.WELL, 6)
        with pen.scrolled("files", pen.inset(inner, 4)) as column:
            for row, (path, is_folder) in column.rows(self._paths, ROW):
                icon = "folder" if is_folder else "file-outline"
                pen.button(row, path.name, partial(self._choose, path), icon=icon, look="quiet", align="left")
            if not self._paths:
                empty = self._fault or f"No {', '.join(self._suffixes)} files here."
                pen.text(empty, column.row(60), color=theme.MUTED, align="centre")
