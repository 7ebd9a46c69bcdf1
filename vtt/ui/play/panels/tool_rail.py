"""The GM's tools, down the left edge of the window."""

from functools import partial

from pygame import Rect

from vtt.engine.orders import build
from vtt.ui.dialogs.common import Prompt
from vtt.ui.play.dialogs import add_creature, gm_menus
from vtt.ui.play.dialogs.notes_list import open_notes
from vtt.ui.play.map import map_tools
from vtt.ui.play.map.drawing_tools import DRAW
from vtt.ui.play.map.stage import Stage
from vtt.ui.play.panels.drawing_palette import DrawingPalette
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.widgets import Look, Pen


class ToolRail:
    """The column of the GM's tool buttons."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._seat = stage.seat
        self._last_roll = "1d20"
        self.drawing = DrawingPalette(stage)

    def draw(self, pen: Pen, rect: Rect, edit: Action | None) -> None:
        """`edit` opens the map in the editor, where that can be done."""
        stage = self._stage
        seat = self._seat
        pen.fill(rect, theme.PANEL)
        rail = pen.inset(rect, 5, 8)

        def button(name: str, icon: str, key: str, click: Action, hint: str, on: bool = False) -> None:
            look: Look = "on" if on or (stage.tool and stage.tool.name == name) else "quiet"
            cell = pen.cut(rail, "top", 38, 4)
            pen.button(cell, "", click, icon=icon, name=name, key=key, hint=hint, look=look)

        def tool(chosen: map_tools.MapTool, icon: str, key: str) -> None:
            button(chosen.name, icon, key, partial(stage.flip, chosen), chosen.hint)

        def anchor() -> Rect:
            return Rect(rect.right, rail.y - pen.px(8), 0, 0)

        hint = "Move and act by the rules. Right-click a token for more, and hold Shift to select several."
        button("Play", "cursor-default", "", partial(stage.use, None), hint, stage.tool is None)
        tool(map_tools.move_anything(seat), "hand-back-right", "g")
        button("Add a creature", "account-plus", "n", partial(add_creature.add_creature, stage), "From the library.")
        button("Add an item", "sack", "shift+n", partial(gm_menus.add_item, stage), "From the library.")
        button(
            "Notes", "note-text-outline", "ctrl+j", partial(open_notes, seat), "Read them, or show one as a handout."
        )
        button("Fog", "weather-fog", "f", partial(gm_menus.open_fog_menu, stage, anchor()), "Reveal or hide by hand.")
        pen.cut(rail, "top", 10)
        tool(map_tools.ruler(seat), "ruler", "l")
        tool(map_tools.ping(seat), "map-marker-radius", "p")
        button(DRAW, "draw", "q", self.drawing.flip, "Hazards, a pen, labels and templates.")
        threats = partial(setattr, seat, "shows_threats", not seat.shows_threats)
        hint = "Shades what known foes could attack next turn."
        button("Threats", "sword-cross", "t", threats, hint, seat.shows_threats)
        button("Roll dice", "dice-multiple", "x", self._ask_roll, "Any dice, such as 3d6+2.")
        if edit:
            pen.cut(rail, "top", 10)
            button("Edit the map", "pencil-ruler", "e", edit, "Shows the whole map. Each change can be undone.")

    def _ask_roll(self) -> None:
        def roll(dice: str) -> None:
            self._last_roll = dice
            self._seat.order(build.roll(dice))

        hint = "3d6+2, d%, 4dF, 1d10! (exploding), 2d20kh (keep the highest). Begin with “secret” to hide it."
        self._seat.window.open(Prompt("Roll dice", roll, self._last_roll, hint))
