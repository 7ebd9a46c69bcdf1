"""The panel that the rail's Draw button opens beside the map."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from vtt.board.drawings import INKS
from vtt.board.features import Hazard
from vtt.board.hazards import READY_MADE, effects_of
from vtt.board.templates import SHAPES
from vtt.engine.model.view import Audience
from vtt.render.features.drawing_layer import INK_COLORS, draw_all
from vtt.render.features.hazard_layer import hazard_swatch
from vtt.ui.play.map import drawing_tools
from vtt.ui.play.map.map_tools import MapTool
from vtt.ui.play.map.stage import Stage
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import ROW, Column
from vtt.ui.toolkit.widgets import SMALL, Pen

_WIDTH = 236
_SHAPE_ICONS = "circle-outline", "angle-acute", "vector-line", "square-outline"


class DrawingPalette:
    """The hazard brushes, the pen and the templates. It is open for as long as one of them is in hand."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._style = drawing_tools.InkChoice()
        self._chosen = "Pen"
        self._tool: Callable[[], MapTool] = partial(drawing_tools.pen, stage.seat, self._style)

    def flip(self) -> None:
        """Takes up the tool that was used last, or puts it away."""
        self._stage.flip(self._tool())

    def draw_sketch(self, pen: Pen) -> None:
        """Draws on the map what is being drawn."""
        viewport, gesture = self._stage.seat.viewport, self._stage.seat.window.gesture
        if isinstance(gesture, drawing_tools.Sketch):
            draw_all(pen.surface.subsurface(viewport.rect), viewport.camera, gesture.drawings)

    def draw(self, pen: Pen, rect: Rect) -> None:
        """If it is open, it cuts its room from the left of the rectangle."""
        tool = self._stage.tool
        if not (tool and tool.name == drawing_tools.DRAW):
            return
        plate = pen.cut(rect, "left", _WIDTH)
        pen.fill(plate, theme.PANEL)
        pen.fill(pen.cut(plate, "left", 1), theme.LINE)
        with pen.scrolled("drawing palette", pen.inset(plate, 8, 6)) as column:
            self._draw_hazards(pen, column)
            self._draw_pens(pen, column)
            self._draw_style(pen, column)

    def _button(
        self, pen: Pen, cell: Rect, name: str, icon: str, key: str, tool: Callable[[], MapTool], hint: str = ""
    ) -> None:
        def choose() -> None:
            self._chosen, self._tool = name, tool
            self._stage.use(tool())

        is_chosen = name == self._chosen
        pen.button(cell, name, choose, icon=icon, key=key, hint=hint, look="on" if is_chosen else "quiet", stacked=True)

    def _draw_hazards(self, pen: Pen, column: Column) -> None:
        _heading(pen, column, "Hazards")
        kinds: list[Hazard | None] = [*READY_MADE.values(), None]
        for number, (cell, kind) in enumerate(pen.grid(column, kinds, across=3, height=58, gap=2), 1):
            brush = partial(drawing_tools.hazard_brush, self._stage.seat, kind.look if kind else None)
            if kind:
                self._button(pen, cell, kind.name, "", str(number), brush, effects_of(kind))
                pen.picture(hazard_swatch(kind.look, pen.px(34)), pen.cut(pen.inset(cell, 2), "top", 34))
            else:
                self._button(pen, cell, "Clear", "broom", str(number), brush, "Takes hazards away.")

    def _draw_pens(self, pen: Pen, column: Column) -> None:
        seat, style = self._stage.seat, self._style
        _heading(pen, column, "Drawing")
        tools = [
            ("Pen", "draw", "7", partial(drawing_tools.pen, seat, style)),
            ("Label", "format-text", "8", partial(drawing_tools.labels, seat, style)),
            ("Eraser", "eraser", "9", partial(drawing_tools.eraser, seat)),
        ]
        for cell, (name, icon, key, tool) in pen.grid(column, tools, across=3, height=50, gap=2):
            self._button(pen, cell, name, icon, key, tool)
        _heading(pen, column, "Templates")
        for number, (cell, shape) in enumerate(pen.grid(column, SHAPES, across=4, height=50, gap=0)):
            lay = partial(drawing_tools.templates, seat, style, shape)
            self._button(pen, cell, shape.title(), _SHAPE_ICONS[number], f"ctrl+{number + 1}", lay)

    def _draw_style(self, pen: Pen, column: Column) -> None:
        seat, style = self._stage.seat, self._style
        column.skip(4)
        pen.fill(column.row(1, 8), theme.LINE)
        for cell, ink in pen.grid(column, INKS, across=len(INKS)):
            choose = partial(setattr, style, "color", ink)
            pen.button(cell, "", choose, icon="circle", name=ink.title(), look="on" if ink == style.color else "quiet")
            pen.icon("circle", cell, 24, INK_COLORS[ink])
        following = INKS[(INKS.index(style.color) + 1) % len(INKS)]
        pen.hotkey("0", partial(setattr, style, "color", following), "The next colour")
        secrecy, wipe = pen.row(column.row(ROW), None, 36)
        hint = "The players never see it." + " Draw it in the GM's view." * (seat.audience != Audience.GM)
        flip = partial(setattr, style, "secret", not style.secret)
        pen.toggle(secrecy, "For the GM alone", style.secret, flip, hint=hint, key="ctrl+0")
        pen.icon_button(wipe, "Erase all drawings", "delete-outline", partial(drawing_tools.erase_all, seat), "ctrl+9")


def _heading(pen: Pen, column: Column, words: str) -> None:
    pen.text(words.upper(), column.row(26), SMALL - 1, theme.MUTED, bold=True)
