"""The tool that places lights and makes a map dark."""

from dataclasses import replace
from functools import partial
from math import dist

from pygame import Color, Rect

from vtt.board.features import FLAME, LONGEST_LIGHT, Light
from vtt.board.squares import Point, centre
from vtt.editor.guides import draw_light
from vtt.editor.model.grid_edits import square_of
from vtt.editor.model.map_objects import KINDS, Ref, added
from vtt.editor.panels.form_rows import heading
from vtt.editor.panels.map_settings import draw_darkness_switch
from vtt.editor.tools.tool import PreviewedDrag, Tool
from vtt.files.maps.draft import Draft
from vtt.ui.toolkit.hit_regions import Gesture
from vtt.ui.toolkit.layout import Column
from vtt.ui.toolkit.widgets import Pen

_KINDS = {
    "Candle": (2, "#ffd28a"),
    "Torch": (5, FLAME),
    "Fire": (7, "#ff9a4a"),
    "Daylight": (8, "#fff6e0"),
    "Moonlight": (6, "#9db8ff"),
    "Magic": (4, "#b98cff"),
    "Poison": (3, "#9be36a"),
    "Frost": (4, "#5fe0d8"),
    "Embers": (3, "#ff5a3c"),
}
"""The radius and colour of each light in the palette."""


class Lights(Tool):
    """The tool that places a light: with its usual radius by a click, and with any by a drag."""

    name, key, icon = "Light", "shift+l", KINDS["lights"].icon
    hint = "Click to place a light, or drag to set how far it shines."
    always_drawn = True
    chosen = "Torch"

    def press(self, point: Point) -> Gesture:
        context, draft, square = self.context, self.context.draft, self.context.on_map(point)
        usual, color = _KINDS[self.chosen]
        there = next((light for light in draft.board.lights if light.at == square), None)
        light = there or Light(at=square, radius=usual, color=color)

        def result(to: Point) -> Draft:
            if reach := min(round(dist(centre(square), centre(square_of(to)))), LONGEST_LIGHT):
                return added(draft, "lights", [replace(light, radius=reach)])
            return draft if there else added(draft, "lights", [light])

        def select() -> None:
            places = [each.at for each in context.draft.board.lights]
            context.select(Ref("lights", places.index(square)))

        if there:
            select()
        return PreviewedDrag(context, self.name, point, result, select)

    def draw(self, pen: Pen, point: Point) -> None:
        context = self.context
        lights = (context.preview or context.draft).board.lights
        for light in lights:
            is_dragged = bool(context.preview) and light not in context.draft.board.lights
            draw_light(pen, context.viewport, light, ringed=is_dragged)
        super().draw(pen, point)

    def draw_options(self, pen: Pen, column: Column) -> None:
        draw_darkness_switch(pen, column, self.context)
        heading(pen, column, "Light")
        for cell, name in pen.grid(column, [*_KINDS], across=3, height=58):
            radius, color = _KINDS[name]
            choose, hint = partial(setattr, self, "chosen", name), f"It shines {radius} squares."
            pen.button(cell, name, choose, hint=hint, look="on" if name == self.chosen else "quiet", stacked=True)
            dot = Rect(pen.cut(pen.inset(cell, 6), "top", 24).center, (0, 0)).inflate(pen.px(20), pen.px(20))
            red, green, blue, _ = Color(color)
            pen.fill(dot, (red, green, blue), 10)
