"""A ruleset's panels over a scratch game, for preparing things in the editor."""

from functools import partial

from pygame import Rect

from vtt.engine.view import Audience
from vtt.files.opening import SavedGame
from vtt.render.overlay import Overlay
from vtt.ui import theme
from vtt.ui.app import App
from vtt.ui.dialogs import frame
from vtt.ui.pen import ROW, Pen, cut
from vtt.ui.play.host import Host
from vtt.ui.play.seat import Seat
from vtt.ui.play.stage import Stage
from vtt.ui.screen import Dialog
from vtt.ui.spots import Action, Spot


class PanelDialog(Dialog):
    def __init__(self, app: App, game: SavedGame, done: Action) -> None:
        """`done` is called when it closes."""
        host = Host(app, game)
        host.paused = True
        self._stage = Stage(Seat(host, app.window, Audience.GM, gm=True))
        self._done = done
        self._stage.seat.selected = None
        self._stage.seat.animation.clear()
        self._title = next((panel.title for panel in self._stage.panels.all), "")

    def close(self) -> None:
        self._done()

    def tick(self, now: float) -> bool:
        return self._stage.tick(now)

    def draw(self, pen: Pen, rect: Rect) -> None:
        inner = frame(pen, rect, "Prepare", 1300, rect.height)
        panels = self._stage.panels
        side = cut(inner, "left", min(pen.px(560), inner.width * 3 // 5), pen.px(10))
        titles = [panel.title for panel in panels.all]
        if len(titles) > 1:
            pen.choice(cut(side, "top", pen.px(ROW), pen.px(6)), titles, self._title, partial(setattr, self, "_title"))
        pen.fill(side, theme.CARD, 8)
        for panel in (panel for panel in panels.all if panel.title == self._title):
            panels.draw(pen, side, panel, closable=False)
        seat = self._stage.seat
        seat.viewport.place(inner, seat.view)
        seat.viewport.draw(pen, seat.view, Overlay(), 0)
        if armed := seat.armed:
            pen.text(
                f"{armed.label}: click the map.", cut(inner.copy(), "top", pen.px(ROW)), 17, theme.ACCENT, bold=True
            )
            pen.spot(
                Spot(inner, "Map", click=lambda: seat.give(armed.order(seat.viewport.square_at(pen.window.pointer))))
            )
