"""The editor's screen: tools on the left, the map in the middle, and the inspector and problems on the right."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from functools import partial
from math import ceil

from pygame import Rect

from vtt.editor.background_job import BackgroundJob
from vtt.editor.canvas import Canvas
from vtt.editor.context import Context
from vtt.editor.dialogs.fairness_dialog import FairnessDialog
from vtt.editor.model.connectivity import unreachable
from vtt.editor.model.document import Document
from vtt.editor.model.grid_edits import is_empty
from vtt.editor.panels.form_rows import bar_button, top_bar
from vtt.editor.panels.inspector import draw_inspector
from vtt.editor.panels.map_settings import draw_basics
from vtt.editor.panels.problems import draw_problems, subject_of
from vtt.editor.tools import (
    brushes,
    from_library,
    hazards_and_stairs,
    lights,
    paint_scenery,
    place_features,
    resize,
    selecting,
    walls_and_doors,
)
from vtt.editor.tools.tool import Tool
from vtt.engine.game import Game
from vtt.files.content_warnings import map_warnings
from vtt.files.maps.draft import Draft, Problem, checked
from vtt.ui.app import App
from vtt.ui.dialogs.common import Menu, Option
from vtt.ui.dialogs.key_sheet import KeySheet
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.layout import STRETCH, Column, cut
from vtt.ui.toolkit.screen import Screen
from vtt.ui.toolkit.widgets import LARGE, SMALL, Pen

_LEFT, _RIGHT = 288, 312
_TOOLS_ACROSS, _TOOL_GAP = 4, 2
_LOWEST_TOOL, _TALLEST_TOOL = 44, 54
_TOOLS_SHARE = 0.5
"""The part of the left panel that the tools try to stay within."""


class Editor(Screen, ABC):
    """The editor's screen: the bar, the tools, the canvas and the inspector.

    `FileEditor` and `GameEditor` add what differs between a map file and a running game.
    """

    title = "vtt editor"
    gestures = (
        ("Right drag", "Pan, with any tool"),
        ("Right click", "Select, with any tool"),
        ("1 to 8", "Choose a terrain"),
    )

    def __init__(self, app: App, document: Document) -> None:
        self.app, self.window, self.context = app, app.window, Context(app.window, document)
        self.viewport = self.context.viewport
        context = self.context
        self.select = selecting.Select(context)
        brush, room = brushes.Brush(context), brushes.RoomTool(context)
        self.tools: list[Tool] = [
            self.select,
            room,
            brush,
            brushes.LineTool(context),
            brushes.Box(context),
            brushes.Fill(context),
            brushes.Eraser(context),
            brushes.Eyedropper(context, self._picked),
            paint_scenery.GroundBrush(context),
            paint_scenery.Props(context),
            lights.Lights(context),
            walls_and_doors.ThinWall(context),
            walls_and_doors.Doors(context),
            place_features.Traps(context),
            place_features.RubbleHeaps(context),
            hazards_and_stairs.Hazards(context),
            hazards_and_stairs.StairsTool(context),
            from_library.Creatures(context),
            from_library.Items(context),
            place_features.Chests(context),
            place_features.Switches(context),
            place_features.Notes(context),
            place_features.Start(context),
            resize.Resize(context),
            selecting.Hand(context),
        ]
        self.tool: Tool = room if is_empty(document.draft) else self.select
        self._painter: Tool = brush
        """The tool that the picker hands its terrain to."""
        self.canvas = Canvas(context, lambda: self.tool)
        self.problem_check = BackgroundJob[Draft, tuple[Problem, ...]](self._problems, ())
        self._libraries = {document.draft.rules: document.stock.library}
        """For the problem check's thread, whose draft may be of an earlier ruleset than the document's."""
        self._drawn = document.draft

    def library_changed(self) -> None:
        self.context.document.restock()

    @abstractmethod
    def game(self) -> AbstractContextManager[Game]:
        """The game on this map. Raises Refusal."""

    @abstractmethod
    def menu(self) -> list[Option]: ...

    @abstractmethod
    def caption(self) -> str:
        """The words beside the map's name."""

    @abstractmethod
    def draw_actions(self, pen: Pen, bar: Rect) -> None:
        """The buttons at the right end of the bar."""

    def draw_makers(self, pen: Pen, bar: Rect) -> None:
        """The buttons that make a whole map."""

    def why_not(self, tool: Tool) -> str | None:
        """The reason, if the tool cannot be used here."""
        return None

    def _problems(self, draft: Draft) -> tuple[Problem, ...]:
        from_library = self._libraries[draft.rules]
        path = self.context.document.path
        warnings = map_warnings(draft, from_library, path and path.parent)
        return (*checked(draft, from_library).problems, *unreachable(draft), *warnings)

    def choose(self, tool: Tool) -> None:
        self.window.blur()
        self.tool = tool
        tool.taken_up()
        if isinstance(tool, brushes.Brush | brushes.Box | brushes.Fill):
            self._painter = tool
        if tool is not self.select and self.context.region:
            self.context.select(None)

    def _picked(self) -> None:
        self.choose(self._painter)

    def tick(self, now: float) -> bool:
        draft, before = self.context.draft, self.problem_check.result
        self._libraries[draft.rules] = self.context.document.stock.library
        self.problem_check.follow(draft)
        if draft is not self._drawn or self.problem_check.result != before:
            self._drawn = draft
            self.window.refresh()
        return self.canvas.animating

    def stirring(self) -> Rect | None:
        return self.viewport.stirring()

    def simulate(self) -> None:
        with self.game() as game:
            self.window.open(FairnessDialog(self.context, game))

    def draw_stage(self, pen: Pen, rect: Rect, now: float) -> None:
        self.canvas.draw(pen, rect, now, self.problem_check.result)

    def draw_panels(self, pen: Pen, rect: Rect) -> Rect:
        self._draw_bar(pen, top_bar(pen, rect))
        left, right = pen.cut(rect, "left", _LEFT), pen.cut(rect, "right", _RIGHT)
        for panel in (left, right):
            pen.fill(panel, theme.PANEL)
        self._draw_tools(pen, pen.inset(left, 8))
        side = pen.inset(right, 12, 10)
        draw_problems(pen, side, self.listed_problems(), self.go_to)
        if ref := self.context.selected:
            draw_inspector(pen, side, self.context, ref, self.select.delete)
        else:
            with pen.scrolled("settings", side) as column:
                pen.text("This map", column.row(34, 4), LARGE - 2, bold=True)
                self.draw_settings(pen, column)
        for command in self.select.commands():
            pen.hotkey(command.key, partial(self._with_select, command.action), command.label)
        pen.hotkey("escape", self._let_go, "Select nothing")
        return rect

    def draw_settings(self, pen: Pen, column: Column) -> None:
        draw_basics(pen, column, self.context)

    def _with_select(self, action: Action) -> None:
        """Select's keys work with any tool, and take up Select if they leave a region to move."""
        action()
        if self.context.region:
            self.choose(self.select)

    def _let_go(self) -> None:
        if self.window.entry:
            self.window.blur()
        elif self.tool.let_go():
            return
        elif self.context.selected or self.context.region:
            self.context.select(None)
        else:
            self.choose(self.select)

    def _draw_tools(self, pen: Pen, rect: Rect) -> None:
        """The tools, and under them the options of the chosen one. The more tools, the lower their buttons."""
        rows, room = ceil(len(self.tools) / _TOOLS_ACROSS), rect.height * _TOOLS_SHARE
        height = min(max(int(room / rows / pen.scale) - _TOOL_GAP, _LOWEST_TOOL), _TALLEST_TOOL)
        needed = rows * (pen.px(height) + pen.px(_TOOL_GAP))
        with pen.scrolled("tools", cut(rect, "top", min(needed, rect.height * 2 // 3), pen.px(4))) as column:
            for cell, tool in pen.grid(column, self.tools, _TOOLS_ACROSS, height, _TOOL_GAP):
                pen.button(
                    cell,
                    tool.name,
                    partial(self.choose, tool),
                    icon=tool.icon,
                    hint=tool.hint,
                    key=tool.key,
                    look="on" if tool is self.tool else "quiet",
                    disabled=self.why_not(tool),
                    stacked=True,
                )
        pen.fill(pen.cut(rect, "top", 1, 8), theme.LINE)
        self.tool.draw_panel(pen, rect)

    def _draw_bar(self, pen: Pen, bar: Rect) -> None:
        window, context = self.window, self.context
        file_width = pen.button_width("File", "icon") / pen.scale
        back, file, undo, redo, bar, keys = pen.row(bar, 38, file_width, 38, 38, STRETCH, 38)
        pen.icon_button(back, "Close the editor", "arrow-left", partial(self.leave, self.app.back), "ctrl+w")
        options = self.menu()
        pen.button(file, "File", lambda: window.open(Menu(options, file)), icon="folder-outline", look="quiet")
        for option in options:
            pen.hotkey(option.key, option.action, option.label.rstrip("…"))
        pen.icon_button(undo, "Undo", "undo", context.undo, "ctrl+z")
        pen.icon_button(redo, "Redo", "redo", context.redo, "ctrl+y ctrl+shift+z")
        pen.icon_button(keys, "All the keys", "help-circle-outline", lambda: window.open(KeySheet(window)), "? f1")
        self.draw_actions(pen, bar)
        hint = "Plays the fight a thousand times, and shows how it goes."
        bar_button(pen, bar, "Fair fight?", "scale-balance", "f6", self.simulate, hint)
        sighting = self.canvas.sighting
        flip = partial(setattr, self.canvas, "sighting", not sighting)
        hint = "Lights only what can be seen from the square under the pointer."
        bar_button(pen, bar, "Sight", "eye-outline", "y", flip, hint, "on" if sighting else "plain")
        self.draw_makers(pen, bar)
        pen.cut(bar, "left", 10)
        title = pen.text(context.draft.name, cut(bar.copy(), "left", bar.width * 2 // 3), LARGE - 3, bold=True)
        cut(bar, "left", title.width, pen.px(12))
        pen.text(self.caption(), bar, SMALL, theme.MUTED)

    def listed_problems(self) -> tuple[Problem, ...]:
        return self.problem_check.result

    def go_to(self, problem: Problem) -> None:
        self.context.select(subject_of(self.context.draft, problem))
        if self.context.selected:
            self.choose(self.select)
        if problem.at:
            self.canvas.point_out(problem.at)
