"""The editor's screen: tools on the left, the map in the middle, and the inspector and problems on the right."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import cast

from pygame import Rect

from vtt.board.squares import centre
from vtt.editor.chores import Chore
from vtt.editor.desk import Desk
from vtt.editor.exporting import export_options
from vtt.editor.fairness import Fairness
from vtt.editor.filing import own_maps
from vtt.editor.inspector import Inspector
from vtt.editor.reach import unreachable
from vtt.editor.stage import Stage
from vtt.editor.things import Kind, Ref, found_at, things
from vtt.editor.tools import lines, placing, selecting, sizing, terrain
from vtt.editor.tools.tool import Tool, heading
from vtt.editor.work import GameWork, Work
from vtt.engine.game import Game
from vtt.engine.phrases import capitalised
from vtt.files.draft import Draft, Problem, checked
from vtt.render.palette import TONES
from vtt.ui import theme
from vtt.ui.app import App
from vtt.ui.dialogs import Menu, Option
from vtt.ui.keys import KeySheet
from vtt.ui.pen import LARGE, ROW, SMALL, Column, Pen, cut, split
from vtt.ui.screen import Screen
from vtt.ui.spots import Action, Spot

_LEFT, _RIGHT, _TOP = 288, 312, 48
_MOST_LISTED = 100


class Editor(Screen):
    """On a running game's map. `FileEditor` adds what only a file can do."""

    title = "vtt editor"
    gestures = (
        ("Right drag", "Pan, with any tool"),
        ("Right click", "Select, with any tool"),
        ("1 to 8", "Choose a terrain"),
    )

    def __init__(self, app: App, work: Work) -> None:
        self.app, self.window, self.desk = app, app.window, Desk(app.window, work)
        self.viewport = self.desk.viewport
        desk, self.select = self.desk, selecting.Select(self.desk)
        self._brush, self._room = terrain.Brush(desk), terrain.Room(desk)
        self.tools: list[Tool] = [
            *(self.select, self._room, self._brush, terrain.Straight(desk)),
            *(terrain.Rectangle(desk), terrain.Fill(desk), terrain.Eraser(desk), terrain.Picker(desk, self._picked)),
            *(lines.ThinWall(desk), lines.Doors(desk), placing.Traps(desk), placing.Breakables(desk)),
            *(placing.Creatures(desk), placing.Items(desk), placing.Chests(desk), placing.Switches(desk)),
            *(placing.Notes(desk), placing.Start(desk), sizing.Resize(desk), selecting.Hand(desk)),
        ]
        self.tool: Tool = self.select if any(row.strip() for row in work.draft.board.grid) else self._room
        self._painter: Tool = self._brush
        self.stage, self._inspector = Stage(desk, lambda: self.tool), Inspector(desk, self.select.delete)
        self.survey = Chore[Draft, tuple[Problem, ...]](self._problems, ())
        self._stocks, self._drawn = {work.draft.rules: work.stock.library}, work.draft

    def _problems(self, draft: Draft) -> tuple[Problem, ...]:
        return (*checked(draft, self._stocks[draft.rules]).problems, *unreachable(draft))

    def choose(self, tool: Tool) -> None:
        self.window.blur()
        self.tool = tool
        tool.taken_up()
        if isinstance(tool, terrain.Brush | terrain.Rectangle | terrain.Fill):
            self._painter = tool
        if tool is not self.select and self.desk.region:
            self.desk.select(None)

    def _picked(self) -> None:
        self.choose(self._painter)

    def tick(self, now: float) -> bool:
        draft, before = self.desk.draft, self.survey.result
        self._stocks[draft.rules] = self.desk.work.stock.library
        self.survey.follow(draft)
        if draft is not self._drawn or self.survey.result != before:
            self._drawn = draft
            self.window.refresh()
        return self.stage.animating

    def stirring(self) -> Rect | None:
        return self.viewport.stirring()

    def close(self) -> None:
        self.survey.close()

    def dropped(self, path: Path) -> None:
        self.window.complain("A running game keeps its map. Open that file from the start screen.")

    @contextmanager
    def game(self) -> Iterator[Game]:
        """The game on this map. Raises Refusal."""
        assert isinstance(self.desk.work, GameWork)
        yield self.desk.work.game

    def _weigh(self) -> None:
        with self.game() as game:
            self.window.open(Fairness(self.desk, game))

    def draw_stage(self, pen: Pen, rect: Rect, now: float) -> None:
        self.stage.draw(pen, rect, now, self.survey.result)

    def draw_panels(self, pen: Pen, rect: Rect) -> Rect:
        top, left = cut(rect, "top", pen.px(_TOP)), cut(rect, "left", pen.px(_LEFT))
        right = cut(rect, "right", pen.px(_RIGHT))
        for panel in (top, left, right):
            pen.fill(panel, theme.PANEL)
        pen.fill(cut(top.copy(), "bottom", 1), theme.LINE)
        self._draw_bar(pen, pen.inset(top, 8, 7))
        self._draw_tools(pen, pen.inset(left, 8))
        side = pen.inset(right, 12, 10)
        self._draw_problems(pen, side)
        if ref := self.desk.selected:
            self._inspector.draw_thing(pen, side, ref)
        else:
            with pen.scrolled("settings", side) as column:
                pen.text("This map", column.take(pen.px(34), pen.px(4)), LARGE - 2, bold=True)
                self.draw_settings(pen, column)
        for label, _, key, action in self.select.commands():
            pen.hotkey(key, partial(self._with_select, action), label)
        pen.hotkey("escape", self._let_go, "Select nothing")
        return rect

    def draw_settings(self, pen: Pen, column: Column) -> None:
        self._inspector.draw_settings(pen, column)

    def _with_select(self, action: Action) -> None:
        action()
        if self.desk.region:
            self.choose(self.select)

    def _let_go(self) -> None:
        if self.window.entry:
            self.window.blur()
        elif self.tool.let_go():
            return
        elif self.desk.selected or self.desk.region:
            self.desk.select(None)
        else:
            self.choose(self.select)

    def _draw_tools(self, pen: Pen, rect: Rect) -> None:
        cells = [c for _ in range(len(self.tools) // 4) for c in split(cut(rect, "top", pen.px(54), pen.px(2)), 4, 1)]
        in_game = isinstance(self.desk.work, GameWork)
        for cell, tool in zip(cells, self.tools, strict=True):
            pen.button(
                cell,
                tool.name,
                partial(self.choose, tool),
                icon=tool.icon,
                hint=tool.hint,
                key=tool.key,
                look="on" if tool is self.tool else "quiet",
                disabled="A running game's map keeps its size." if in_game and not tool.in_games else None,
                stacked=True,
            )
        cut(rect, "top", pen.px(4))
        pen.fill(cut(rect, "top", 1, pen.px(8)), theme.LINE)
        self.tool.draw_options(pen, rect)

    def menu(self) -> list[Option]:
        return export_options(self.desk, own_maps())

    def draw_actions(self, pen: Pen, bar: Rect) -> None:
        """The buttons at the right end of the bar."""
        bar_button(pen, bar, "Back to the game", "play", "f5 ctrl+e", self.app.back, primary=True)

    def caption(self) -> str:
        return "Each change is a step of the game"

    def _draw_bar(self, pen: Pen, bar: Rect) -> None:
        window, desk, gap = self.window, self.desk, pen.px(4)
        back, cell = partial(self.leave, self.app.back), cut(bar, "left", pen.px(38), gap)
        pen.button(cell, "", back, icon="arrow-left", name="Close the editor", key="ctrl+w", look="quiet")
        file, options = cut(bar, "left", pen.button_width("File", "icon"), gap), self.menu()
        pen.button(file, "File", lambda: window.open(Menu(options, file)), icon="folder-outline", look="quiet")
        for option in options:
            pen.hotkey(option.key, option.action, option.label.rstrip("…"))
        for name, key, action in (("Undo", "ctrl+z", desk.undo), ("Redo", "ctrl+y ctrl+shift+z", desk.redo)):
            pen.button(
                cut(bar, "left", pen.px(38), gap), "", action, icon=name.lower(), name=name, key=key, look="quiet"
            )
        cell, keys = cut(bar, "right", pen.px(38), gap), lambda: window.open(KeySheet(window))
        pen.button(cell, "", keys, icon="help-circle-outline", name="All the keys", key="? f1", look="quiet")
        self.draw_actions(pen, bar)
        hint = "Plays the fight a thousand times, and shows how it goes."
        bar_button(pen, bar, "Fair fight?", "scale-balance", "f6", self._weigh, hint)
        flip, sighting = partial(setattr, self.stage, "sighting", not self.stage.sighting), self.stage.sighting
        hint = "Lights only what can be seen from the square under the pointer."
        bar_button(pen, bar, "Sight", "eye-outline", "y", flip, hint, on=sighting)
        self.draw_makers(pen, bar)
        cut(bar, "left", pen.px(10))
        title = pen.text(desk.draft.name, cut(bar.copy(), "left", bar.width * 2 // 3), LARGE - 3, bold=True)
        cut(bar, "left", title.width, pen.px(12))
        pen.text(self.caption(), bar, SMALL, theme.MUTED)

    def draw_makers(self, pen: Pen, bar: Rect) -> None:
        """The buttons that make a whole map."""

    def listed_problems(self) -> tuple[Problem, ...]:
        return self.survey.result

    def _draw_problems(self, pen: Pen, side: Rect) -> None:
        problems = self.listed_problems()
        if not problems:
            row = cut(side, "bottom", pen.px(ROW - 8), pen.px(6))
            pen.icon("check-circle-outline", cut(row, "left", pen.px(20), pen.px(6)), 18, TONES["good"])
            pen.text("No problems", row, SMALL + 1, theme.MUTED)
            return
        texts = [pen.lines(sentence(p.text), side.width - pen.px(48), SMALL)[:4] for p in problems[:_MOST_LISTED]]
        heights = [len(text) * pen.line_height(SMALL) + pen.px(10) for text in texts]
        rect = cut(side, "bottom", min(sum(heights) + len(heights) * pen.px(3) + pen.px(28), pen.px(220)), pen.px(8))
        heading(pen, Column(head := cut(rect, "top", pen.px(26)), head.y), f"Problems: {len(problems):,}")
        with pen.scrolled("problems", rect) as column:
            for problem, text, height in zip(problems, texts, heights, strict=False):
                row = column.take(height, pen.px(3))
                pen.fill(row, theme.BUTTON if pen.hovered(row) else theme.CARD, 6)
                pen.spot(Spot(row.copy(), problem.text, click=partial(self.go_to, problem)))
                pen.icon("alert-circle", cut(row, "left", pen.px(32)), 18, TONES["bad"])
                cut(row, "top", pen.px(5))
                for line in text:
                    pen.text(line, cut(row, "top", pen.line_height(SMALL)), SMALL)

    def go_to(self, problem: Problem) -> None:
        self.desk.select(subject_of(self.desk.draft, problem))
        if self.desk.selected:
            self.choose(self.select)
        if problem.at:
            self.stage.point_out(problem.at)


def subject_of(draft: Draft, problem: Problem) -> Ref | None:
    """A problem's text begins with the key and the number of the table that it is about."""
    if match := re.match(r"(creature|item|trap) (\d+)", problem.text):
        ref = Ref(cast(Kind, f"{match[1]}s"), int(match[2]) - 1)
        return ref if ref.number < len(things(draft, ref.kind)) else None
    return next(iter(found_at(draft, centre(problem.at))), None) if problem.at else None


def sentence(text: str) -> str:
    """`creature 2 (Ann), at: nobody…` as `Ann: nobody…`"""
    text = re.sub(r"^(?:creature|item|trap) \d+ \((.*?)\)(?:, at(?=:))?", r"\1", text[:400])
    return capitalised(text)


def bar_button(
    pen: Pen,
    bar: Rect,
    label: str,
    icon: str,
    key: str,
    action: Action,
    hint: str = "",
    *,
    primary: bool = False,
    on: bool = False,
) -> None:
    """Cut from the right end of the bar."""
    cell = cut(bar, "right", pen.button_width(label, icon), pen.px(6))
    pen.button(
        cell, label, action, icon=icon, hint=hint, key=key, look="primary" if primary else "on" if on else "plain"
    )
