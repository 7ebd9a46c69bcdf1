"""The GM's sidebar: the sheet, the ruleset's panels, the log and the command line."""

from dataclasses import dataclass
from functools import lru_cache, partial
from math import ceil

from pygame import Rect

from vtt.engine.model.offers import Panel
from vtt.engine.orders.dispatch import TABLE_VERBS
from vtt.engine.orders.gm import COMMANDS
from vtt.engine.ruleset import Rules
from vtt.session.messages import Result, Write
from vtt.session.odds_words import figures_of, in_words
from vtt.session.typed_lines import addressed, gives_away
from vtt.ui.dialogs.common import Message, nothing
from vtt.ui.play.dialogs import gm_menus
from vtt.ui.play.dialogs.value_dialog import correct
from vtt.ui.play.map.stage import Stage
from vtt.ui.play.map.story_card import draw_story, story_height
from vtt.ui.play.panels import setup_panel
from vtt.ui.play.panels.log import Log
from vtt.ui.play.panels.sheet_panel import draw_heading, draw_party, draw_rows, party_height, rows_height, sheet_rows
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.layout import ROW, STRETCH, cut
from vtt.ui.toolkit.widgets import Look, Pen

WIDTH = 316
_HEAD, _BUTTON = 48, 28
_COMMAND = "Written order"


@dataclass(eq=False)
class _Help(Message):
    afterwards: Action = nothing

    def close(self) -> None:
        self.afterwards()


class Sidebar:
    """The right side of the GM's window: the sheet, the panels' buttons, the log and the command line."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._seat = stage.seat
        self._log = Log(stage.seat)
        self.setup = setup_panel.SetupPanel(stage)
        self._typed = ""
        self._rows_of = lru_cache(maxsize=1)(sheet_rows)

    def write(self) -> None:
        """Gives the command line the keyboard."""
        self._seat.window.focus(_COMMAND, self._typed)

    def draw(self, pen: Pen, rect: Rect) -> None:
        pen.fill(rect, theme.PANEL)
        inner = pen.inset(rect, 10, 8)
        self._draw_command_line(pen, pen.cut(inner, "bottom", ROW, 6))
        for card in self._seat.animation.cards[:1]:
            plate = cut(inner, "bottom", story_height(pen, self._seat, card, inner.width), pen.px(6))
            draw_story(pen, plate, self._seat, card)
        well = cut(inner, "bottom", self._log_height(pen, inner, rect.height), pen.px(6))
        pen.fill(well, theme.WELL, 6)
        self._log.draw(pen, pen.inset(well, 8, 5), 14)
        self._stage.panels.draw_pinned(pen, cut(inner, "bottom", self._stage.panels.pinned_height(pen)))
        self._draw_sheet(pen, inner)

    def _log_height(self, pen: Pen, room: Rect, whole: int) -> int:
        """The log's height: what the sheet leaves, and at least a few lines. A card takes its room from the sheet."""
        seat = self._seat
        if seat.on_sheet:
            sheet = pen.px(_HEAD) + rows_height(pen, self._rows_of(seat.shown, seat.on_sheet), room.width)
        else:
            sheet = pen.px(setup_panel.HEIGHT) if self.setup.is_needed else party_height(pen, seat)
        shared = room.height - self._buttons_height(pen) - self._stage.panels.pinned_height(pen) - pen.px(6)
        spare = min(shared - sheet, whole * 2 // 5)
        if not seat.animation.cards:
            return max(spare, pen.px(92))
        needed = self._log.height(pen, room.width - 2 * pen.px(8), 14, min(whole // 3, shared - pen.px(2 * _HEAD)))
        return max(spare, needed + 2 * pen.px(5)) if needed > 0 or spare >= pen.px(32) else 0

    def _draw_sheet(self, pen: Pen, rect: Rect) -> None:
        seat = self._seat
        name = seat.on_sheet
        if name is None:
            self._draw_panel_buttons(pen, cut(rect, "bottom", self._buttons_height(pen)))
            with pen.scrolled("party", rect) as column:
                if self.setup.is_needed:
                    self.setup.draw(pen, column)
                else:
                    draw_party(pen, column, seat)
            return
        head = pen.cut(rect, "top", _HEAD)
        pen.cut(head, "bottom", 2)
        head, more = pen.row(head, STRETCH, 32)
        more = pen.inset(more, 0, 8)
        menu = partial(gm_menus.open_creature_menu, seat, name, more)
        pen.button(more, "", menu, icon="dots-vertical", name="The GM's say over this creature", key=".")
        draw_heading(pen, head, seat, seat.token(name, seat.shown))
        # Under the name they keep their places, however long the sheet and the log are.
        self._draw_panel_buttons(pen, cut(rect, "top", self._buttons_height(pen)).move(0, pen.px(2)))
        rows = self._rows_of(seat.shown, name)
        with pen.scrolled("sheet", rect) as column:
            draw_rows(pen, column, rows, partial(correct, seat, name))

    @property
    def _with_buttons(self) -> list[Panel]:
        """The panels are the selected creature's, so the sheet of a foe that it looks at has none."""
        return [] if self._seat.looking_at else self._stage.panels.all

    def _buttons_height(self, pen: Pen) -> int:
        return ceil(len(self._with_buttons) / 2) * (pen.px(_BUTTON) + pen.px(4))

    def _draw_panel_buttons(self, pen: Pen, inner: Rect) -> None:
        panels = self._stage.panels
        every = [*enumerate(self._with_buttons, 1)]
        for first in range(0, len(every), 2):
            for cell, (number, panel) in pen.spread(pen.cut(inner, "top", _BUTTON, 4), every[first : first + 2], 4):
                look: Look = "on" if panels.is_open(panel) else "primary" if panel.beckons else "plain"
                key = str(number) if number < 10 else ""
                pen.button(cell, panel.title, partial(panels.flip, panel), icon=panel.icon, key=key, look=look)

    def _draw_command_line(self, pen: Pen, rect: Rect) -> None:
        hint = "Written orders\nAnn: move next to Bob\nAnn: if Orc is adjacent then attack Orc\nGM: set Orc hp 3"
        change = partial(setattr, self, "_typed")
        is_typing = pen.window.entry and pen.window.entry.key == _COMMAND
        placeholder = "Type an order. Esc leaves." if is_typing else "An order, or “help”  ( / )"
        pen.field(rect, _COMMAND, self._typed, self._enter, change=change, placeholder=placeholder, hint=hint)
        pen.hotkey("/", self.write, "Write an order")

    def _enter(self, line: str) -> None:
        """Sends a typed line.

        The field keeps the keyboard unless it was empty, or the next letters would be hotkeys.
        """
        seat = self._seat
        if not line.strip():
            self._typed = ""
            return
        if line.strip().lower() in ("help", "?"):
            self._typed = ""
            seat.window.open(_Help("Written orders", _help(seat.outlook.rules), afterwards=self.write))
            return
        try:
            seat.send(Write(addressed(seat, line)), self._done, partial(self._refused, line))
        finally:
            self.write()

    def _done(self, result: Result) -> None:
        """Empties the line, and shows the odds if it asked for them."""
        outlook, odds = self._seat.outlook, result.odds
        self._typed = ""
        self._focus_again()
        if odds and (odds.target not in outlook.state or outlook.is_veiled(odds.target)):
            self._seat.complain("Those odds would give away what the players may not know. Ask in the GM's view.")
        elif odds:
            self._seat.window.confirm(in_words(figures_of(odds)))

    def _refused(self, line: str, reason: str) -> None:
        seat = self._seat
        self._focus_again()
        if seat.may_be_watched and gives_away(seat, reason, line):
            why = "Show why", partial(seat.complain, reason)
            seat.complain("That is refused, and the reason may name what the players have not seen.", why)
        else:
            seat.complain(reason)

    def _focus_again(self) -> None:
        self.write()
        self._seat.window.draw()  # A refusal points at the field, which must have its place by then.


def _help(rules: Rules) -> str:
    return (
        "Ann: move N3,W1\nAnn: move next to Bob\nAnn: if Orc is adjacent then attack Orc\n"
        "With no name before it, an order is for the selected creature.\n\n"
        f"A creature can: {', '.join(rules.verbs)}.\n\n"
        f"The table: {', '.join(TABLE_VERBS)}.\n\n"
        f"After “GM:” comes: {', '.join((*COMMANDS, 'overrule', 'travel', 'folder', 'keep', *rules.commands))}."
    )
