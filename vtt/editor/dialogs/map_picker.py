"""Choosing another map by its picture, and then a square on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pygame import Rect, Surface
from pygame.transform import smoothscale

from vtt.board.squares import Square
from vtt.editor.draft_view import DraftView
from vtt.engine.model.library import Library
from vtt.engine.orders.refusal import Refusal
from vtt.engine.ruleset import Rules
from vtt.files.catalogue import maps_in
from vtt.files.errors import FileError
from vtt.files.folders import BUNDLED_MAPS
from vtt.files.maps.draft import Draft
from vtt.files.maps.linked_files import is_same_file
from vtt.files.maps.map_reader import read_draft
from vtt.render.overlay import Overlay
from vtt.ui.dialogs.common import closing, footer, frame
from vtt.ui.map_extent import worth_showing
from vtt.ui.thumbnail import cropped, lit_view
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action, Spot
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import SMALL, Pen
from vtt.ui.viewport import Pan, Viewport

_ACROSS, _CARD_HEIGHT = 4, 196


@dataclass(frozen=True, eq=False)
class MapChoice:
    """One card of the picker."""

    name: str
    remark: str
    path: Path | None
    """None for the map that is being edited, and for one that is yet to be made."""
    read: Callable[[], Draft] | None
    """Raises FileError. A map that is yet to be made has none."""


def neighbours_of(own: Path | None, folder: Path, rules: Rules) -> list[MapChoice]:
    """The folder's other maps of this ruleset, and then the bundled ones whose names it does not have."""
    near = maps_in(folder)
    taken = {listing.path.stem for listing in near}
    bundled = [listing for listing in maps_in(BUNDLED_MAPS) if listing.path.stem not in taken]
    return [
        MapChoice(
            listing.name,
            "Bundled" if listing in bundled else listing.path.name,
            listing.path,
            partial(read_draft, listing.path, needs_pictures=False),
        )
        for listing in (*near, *bundled)
        if listing.rules == rules.name and not is_same_file(own, listing.path)
    ]


class MapPicker(Dialog):
    """Maps as pictures. One is drawn for each frame, so that a large folder opens at once."""

    def __init__(
        self,
        title: str,
        choices: Sequence[MapChoice],
        choose: Callable[[MapChoice], object],
        buttons: Sequence[tuple[str, Action]] = (),
    ) -> None:
        self._title, self._choices, self._choose, self._buttons = title, choices, choose, buttons
        self._pictures: dict[MapChoice, Surface | None] = {}
        self._wanted: list[MapChoice] = []

    def tick(self, now: float) -> bool:
        choice = next((choice for choice in self._wanted if choice not in self._pictures), None)
        if choice and choice.read:
            self._pictures[choice] = None  # Choosing a map that cannot be read says what is wrong.
            try:
                draft = choice.read()
            except FileError:
                return True
            self._pictures[choice] = cropped(lit_view(draft.board, crowd=draft.rules.crowd), draft.pictures)
        return choice is not None

    def draw(self, pen: Pen, rect: Rect) -> None:
        rows = min(max(-(-len(self._choices) // _ACROSS), 1), 3)
        inner = frame(pen, rect, self._title, 940, rows * (_CARD_HEIGHT + 8) + 52 * bool(self._buttons))
        if self._buttons:
            footer(pen, inner, self._buttons)
        self._wanted = []
        with pen.scrolled("map picker", inner) as column:
            for cell, choice in pen.grid(column, self._choices, _ACROSS, _CARD_HEIGHT, 8):
                if cell.colliderect(inner):
                    self._wanted += [choice] if choice.read else []
                    self._draw_card(pen, cell, choice)
            if not self._choices:
                pen.text("This folder has no other map for this ruleset.", inner, color=theme.MUTED, align="centre")

    def _draw_card(self, pen: Pen, cell: Rect, choice: MapChoice) -> None:
        pen.fill(cell, theme.CARD, 8, theme.ACCENT if pen.hovered(cell) else None)
        pen.spot(Spot(cell.copy(), choice.name, click=closing(pen.window, partial(self._choose, choice))))
        inner = pen.inset(cell, 8)
        pen.text(choice.remark, pen.cut(inner, "bottom", 18), SMALL, theme.MUTED)
        pen.text(choice.name, pen.cut(inner, "bottom", 24, 4), bold=True)
        if picture := self._pictures.get(choice):
            pen.picture(smoothscale(picture, picture.get_rect().fit(inner).size), inner)
        else:
            pen.icon("map-outline" if choice.read else "map-plus", inner, 40, theme.FAINT)


class SquarePicker(Dialog):
    """The whole of a map, for a click on a square where a creature can stand."""

    def __init__(self, title: str, draft: Draft, library: Library, choose: Callable[[Square], object]) -> None:
        self._title, self._choose = title, choose
        self._view = DraftView().view(draft, library.extended(draft.additions))
        self.viewport = Viewport(draft.pictures)
        self.viewport.framing = worth_showing

    def tick(self, now: float) -> bool:
        return self.viewport.painter.unfinished

    def draw(self, pen: Pen, rect: Rect) -> None:
        inner, window, viewport = frame(pen, rect, self._title, 1100, 0, rect.height), pen.window, self.viewport

        def choose() -> None:
            square = viewport.square_at(window.pointer)
            if not self._view.board.has_room(square):
                raise Refusal("Nobody can stand there.")
            window.dismiss()
            self._choose(square)

        viewport.place(inner, self._view)
        viewport.draw(pen, self._view, Overlay(hover=viewport.square_at(window.pointer)), 0)
        spot = Spot(inner, "The far square", click=choose, drag=lambda start, _: Pan(viewport, start), previews=True)
        spot.wheel = lambda notches: viewport.zoom(notches, window.pointer)
        pen.spot(spot)
        viewport.draw_zoom_buttons(pen)
