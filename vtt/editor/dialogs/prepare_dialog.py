"""A ruleset's own panels over a scratch game. What they prepare, such as an encounter, then joins the draft."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Rect

from vtt.editor.context import Context
from vtt.editor.model.field_types import tables_within
from vtt.editor.model.map_objects import added
from vtt.editor.model.table_edit import table_of
from vtt.editor.panels.form_rows import bar_button, top_bar
from vtt.engine.game import Game
from vtt.engine.model.schema import Entry, keys_of
from vtt.engine.model.state import GameState
from vtt.engine.model.view import Audience
from vtt.engine.ruleset import Rules, Ruleset
from vtt.files.maps.draft import Draft
from vtt.files.opening import SavedGame
from vtt.render.overlay import Overlay
from vtt.session.senders import THE_GM
from vtt.session.session import Session
from vtt.ui.app import App
from vtt.ui.dialogs.common import Message, nothing
from vtt.ui.map_extent import worth_showing
from vtt.ui.play.panels.ruleset_panels import Panels
from vtt.ui.play.seat import Seat
from vtt.ui.play.shared_map import SharedMap
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action, Spot
from vtt.ui.toolkit.layout import ROW, cut
from vtt.ui.toolkit.screen import Screen
from vtt.ui.toolkit.widgets import LARGE, SMALL, Pen
from vtt.ui.viewport import Pan


def prepares(rules: Rules) -> bool:
    """Whether it has panels, and shelves that are no part of a creature or an item, such as a bestiary."""
    apart = set(rules.shelves.values()) - tables_within(rules.creature, rules.item)
    return bool(apart) and type(rules).panels is not Ruleset.panels


class PrepareDialog(Screen):
    """A ruleset's own panels over a scratch game, for preparing encounters that then join the draft."""

    title = "vtt editor"

    def __init__(self, app: App, context: Context, game: SavedGame) -> None:
        self._app, self._context, self._game, self._before = app, context, game, game.state
        session = Session(game, app.settings, app.report)
        session.paused = True
        self._seat = Seat(app, session, THE_GM, Audience.GM, app.window, SharedMap(app))
        self._seat.selected = None
        self._panels, self.viewport = Panels(self._seat), self._seat.viewport
        self.viewport.framing = worth_showing
        self._shown = next((panel.title for panel in self._panels.all), "")

    def leave(self, go: Action) -> None:
        if entry := _unfinished(self._game):
            text = (
                f"Your work on “{entry.name}” has been neither kept nor put on the map. If you leave now, it is lost."
            )
            self._app.window.open(Message("Leave it unfinished?", text, (("Stay", nothing), ("Discard it", go))))
        else:
            go()

    def close(self) -> None:
        self._context.commit("Prepare", _with_prepared(self._context.draft, self._before, self._game))
        self._game.close()

    def dropped(self, path: Path) -> None:
        self._app.window.complain("Go back to the editor to open a file.")

    def tick(self, now: float) -> bool:
        return self.viewport.painter.unfinished

    def stirring(self) -> Rect | None:
        return self.viewport.stirring()

    def draw_panels(self, pen: Pen, rect: Rect) -> Rect:
        bar, back = top_bar(pen, rect), partial(self.leave, self._app.back)
        hint = "What you have kept or put on the map joins it, as one step."
        bar_button(pen, bar, "Back to the editor", "check", "ctrl+w", back, hint, "primary")
        pen.text(self._context.draft.name, pen.inset(bar, 6, 0), LARGE - 3, bold=True)
        pen.hotkey("escape", self._seat.back_out if self._seat.armed else back)
        side = cut(rect, "left", min(pen.px(560), rect.width // 2))
        pen.fill(side, theme.PANEL)
        if len(titles := [panel.title for panel in self._panels.all]) > 1:
            pen.choice(pen.cut(side, "top", ROW, 6), titles, self._shown, partial(setattr, self, "_shown"))
        for panel in self._panels.all:
            if panel.title == self._shown:
                self._panels.draw(pen, side, panel, closable=False)
        return rect

    def draw_stage(self, pen: Pen, rect: Rect, now: float) -> None:
        seat, viewport, window = self._seat, self.viewport, pen.window
        status = pen.cut(rect, "bottom", 28)
        viewport.place(rect, seat.view)
        pointed = viewport.square_at(window.pointer) if seat.armed and pen.hovered(rect) else None
        viewport.draw(pen, seat.view, Overlay(hover=pointed), now)
        pen.spot(
            Spot(
                rect,
                "Map",
                click=self._place,
                drag=lambda start, _: Pan(viewport, start),
                wheel=lambda notches: viewport.zoom(notches, window.pointer),
            )
        )
        viewport.draw_zoom_buttons(pen)
        pen.fill(status, theme.PANEL)
        if seat.armed:
            words = f"{seat.armed.label}: click a square of the map."
            pen.text(words, pen.inset(status, 10, 0), SMALL + 2, theme.ACCENT, bold=True)

    def _place(self) -> None:
        if offer := self._seat.armed:
            self._seat.give(offer.order(self.viewport.square_at(self._seat.window.pointer)))


def _unfinished(game: Game) -> Entry | None:
    """An entry that the ledger holds is still being worked on: it is on no shelf, and a map has no place for it."""
    held = (getattr(game.state.ledger, key.attribute) for key in keys_of(game.rules.ledger).values())
    return next((value for value in held if isinstance(value, Entry)), None)


def _with_prepared(draft: Draft, before: GameState, game: Game) -> Draft:
    after, shelves = game.state, dict(draft.shelves)
    for key in draft.rules.shelves:
        if (tables := after.shelves.get(key, ())) != before.shelves.get(key, ()):
            shelves[key] = tuple(table for table in tables if table not in draft.lent.get(key, ()))
    placed = {creature.name for creature in before.creatures}
    newcomers = [table_of(creature, game.library) for creature in after.creatures if creature.name not in placed]
    return added(replace(draft, shelves=shelves), "creatures", newcomers)
