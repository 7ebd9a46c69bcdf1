"""The prompt for a choice or for the faces of real dice. It names who must answer."""

from dataclasses import dataclass
from functools import partial
from math import ceil

from pygame import Rect

from vtt.engine.model.dice import FATE, Group, faces_of
from vtt.engine.model.view import Audience
from vtt.engine.orders import build
from vtt.engine.orders.words import Order
from vtt.engine.referees.questions import Question
from vtt.engine.text.phrases import capitalised
from vtt.render.effects.dice_sprites import die
from vtt.session.messages import RollTheRest
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.layout import Column
from vtt.ui.toolkit.widgets import Pen

_BUTTON, _PARAGRAPH = 44, 9
_MOST_BUTTONS = 20
_WIDTHS = 600, 400, 290, 200


@dataclass(frozen=True)
class _Place:
    stage: Rect
    plate: Rect
    line: int
    """Where the first row of choices begins, or where the rows for dice end."""


class QuestionCard:
    """The card that asks the open question, with a button for each choice or face."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._typed = ""
        self._faces: list[int] = []
        self._asked: Question | None = None
        self._places: dict[bool, _Place] = {}
        """Where the last roll was asked for, and the last choice."""
        self._rolling = False
        """The last frame asked for a roll."""

    @property
    def _open(self) -> Question | None:
        """The question that this window must see to. The GM's has it even if it cannot be shown in this view."""
        return self._seat.session.question if self._seat.gm else self._seat.question

    @property
    def waits(self) -> bool:
        """Whether it is held back for the events that lead to it. One roll follows another with no wait."""
        seat = self._seat
        question = self._open
        return question is not None and (seat.animation.acting if question.dice else seat.animation.busy)

    def hurry(self) -> None:
        """Ends the wait: in both windows, unless the players are not to know of the question."""
        if self.waits:
            if self._seat.players_outlook.question:
                self._seat.shared.skip()
            self._seat.animation.finish()

    def draw(self, pen: Pen, rect: Rect) -> None:
        """Draws the card. While it waits it is not seen, but it keeps its place and its keys."""
        with pen.clipped(Rect(0, 0, 0, 0) if self.waits else rect):
            self._draw(pen, rect)

    def _draw(self, pen: Pen, rect: Rect) -> None:
        seat = self._seat
        open_, question = self._open, seat.question
        if open_ is not self._asked:
            self._asked = open_
            self._faces = []
            self._typed = ""
        rolls = bool(question and question.dice)
        if question and question.dice:
            self._draw_dice(pen, rect, question, question.dice)
        elif question:
            answers = [(capitalised(choice), self._answer(build.answer(choice))) for choice in question.choices]
            self._draw_choices(pen, rect, f"{question.who} must answer", question.prompt, answers)
        elif open_ and seat.gm:
            choices: list[tuple[str, Action]] = [
                ("Show the GM's view", partial(seat.look_as, Audience.GM)),
                ("Leave it to vtt", self._answer(build.ANSWER_AUTO)),
            ]
            self._draw_choices(pen, rect, "GM must answer", "This is not for the players' eyes.", choices)
        self._rolling = rolls

    def _answer(self, order: Order) -> Action:
        def answer() -> None:
            self.hurry()
            self._seat.order(order)

        return answer

    def _hides_the_asked(self, plate: Rect) -> bool:
        seat = self._seat
        viewport = seat.viewport
        names = {seat.asked, *((seat.blow.who, seat.blow.target) if seat.blow else ())}
        view = seat.animation.dressed(seat.view)
        middles = (viewport.painter.place_of(view, token.name) for token in view.tokens if token.name in names)
        return any(plate.collidepoint(viewport.to_window(middle)) for middle in middles)

    def _place(self, pen: Pen, rect: Rect, sizes: dict[int, int], below: dict[int, int], *, rolls: bool) -> Rect:
        """The card's place, with its buttons where they last were if that can be.

        `sizes` has its height at each width, and `below` how much of that is below its line.
        """
        placing = self._seat.placing
        plate = None
        if (last := self._places.get(rolls)) and last.stage == rect:
            width = min(sizes, key=lambda width: abs(width - last.plate.width))
            plate = Rect(last.plate.x, last.line + below[width] - sizes[width], width, sizes[width])
            plate.clamp_ip(pen.inset(rect, 8))
        if plate and placing.is_free(plate) and ((rolls and self._rolling) or not self._hides_the_asked(plate)):
            placing.reserve([plate])
        else:
            plate = placing.at_edge(("question", rolls), [*sizes.items()], (0.5, 1), stays=True)
        self._places[rolls] = _Place(rect.copy(), plate, plate.bottom - below[plate.width])
        return plate

    def _plate(
        self, pen: Pen, rect: Rect, title: str, prompt: str, rows: dict[int, int], *, rolls: bool = False
    ) -> tuple[Column, int]:
        """Draws the card without its buttons, and gives the width that it took. `rows` has their rows at each width."""

        def lines(width: int) -> list[tuple[str, bool]]:
            """Each with whether it begins one of the later paragraphs, which tell of one choice each."""
            wrapped = (pen.lines(paragraph, width - 2 * pen.px(16), 17) for paragraph in prompt.splitlines())
            return [(line, bool(n and not row)) for n, rows in enumerate(wrapped) for row, line in enumerate(rows)][:16]

        def height(width: int) -> int:
            return sum(pen.line_height(17) + pen.px(_PARAGRAPH) * begins for _, begins in lines(width))

        buttons = {width: count * pen.px(_BUTTON + 6) for width, count in rows.items()}
        sizes = {width: pen.px(54) + height(width) + buttons[width] for width in rows}
        plate = self._place(pen, rect, sizes, dict.fromkeys(rows, 0) if rolls else buttons, rolls=rolls)
        pen.card(plate, theme.ACCENT)
        column = pen.column(pen.inset(plate, 16, 12), plate.y + pen.px(10))
        pen.text(title, column.row(28), 19, theme.ACCENT, bold=True)
        for line, begins in lines(plate.width):
            column.skip(_PARAGRAPH * begins)
            pen.text(line, column.take(pen.line_height(17)), 17)
        column.skip(8)
        return column, plate.width

    def _draw_choices(self, pen: Pen, rect: Rect, title: str, prompt: str, choices: list[tuple[str, Action]]) -> None:
        widest = max(pen.button_width(label) for label, _ in choices) + pen.px(6)
        numeric = any(label.isdecimal() for label, _ in choices)
        least = max(widest, pen.width(title, 19, True)) + pen.px(34)
        widths = [min(max(pen.px(width), least), rect.width - pen.px(20)) for width in _WIDTHS]
        abreast = {width: max(min(len(choices), (width - pen.px(26)) // widest), 1) for width in widths}
        column, width = self._plate(pen, rect, title, prompt, {w: ceil(len(choices) / n) for w, n in abreast.items()})
        across = abreast[width]
        for index, (cell, (label, action)) in enumerate(pen.grid(column, choices, across, _BUTTON, gap=6), 1):
            # Where the choices are themselves numbers, a digit must not pick another by its place.
            key = label if numeric else str(index)
            if numeric and sum(other.startswith(label) for other, _ in choices) > 1:
                key = ""  # Whoever types 12 does not mean 1.
            is_best = numeric and self._asked is not None and label == self._asked.best
            pen.button(cell, label, action, key=key if len(key) == 1 else "", look="on" if is_best else "plain")

    def _draw_dice(self, pen: Pen, rect: Rect, question: Question, dice: Group) -> None:
        faces = [*faces_of(dice.sides)]
        spelled_out = len(faces) > _MOST_BUTTONS
        buttons = [*range(1, 10), 0] if spelled_out else faces
        across = len(buttons) if len(buttons) <= 12 else 10
        width = min(pen.px(_WIDTHS[0]), rect.width - pen.px(20))
        column, _ = self._plate(pen, rect, question.prompt, "", {width: ceil(len(buttons) / across) + 1}, rolls=True)
        for first in range(0, len(buttons), across):
            cells = pen.split(column.row(_BUTTON, 6), across, 4)
            for cell, face in zip(cells, buttons[first:], strict=False):
                label = {-1: "−", 0: "Blank", 1: "+"}[face] if dice.sides == FATE else str(face)
                pen.button(cell, label, partial(self._type if spelled_out else self._show, dice, face))
        row = column.row(_BUTTON)
        pen.button(pen.cut(row, "right", 140, 6), "Roll for me", self._answer(build.ANSWER_ROLL), key="space")
        # No button comes where another was, so that a double click presses nothing else.
        if self._seat.gm and not (self._typed or self._faces):
            rest = pen.cut(row, "left", 130, 10)
            hint = "Rolls every die that this order still needs."
            pen.button(rest, "Roll the rest", partial(self._seat.send, RollTheRest()), hint=hint, key="shift+space")
        if self._typed or self._faces:
            back = pen.cut(row, "right", 46, 6)
            pen.button(back, "", self._erase, icon="backspace-outline", name="Take back", key="backspace")
        if self._typed:
            pen.button(pen.cut(row, "right", 70, 6), "OK", partial(self._enter, dice), look="primary")
        for face in self._faces[-6:]:
            pen.picture(die(dice.sides, face, row.height, question.side), pen.cut_square(row, 2))
        waiting = f"Die {len(self._faces) + 1} of {dice.count}" if dice.count > 1 else "Click or type the face"
        pen.text(self._typed or waiting, row, 22 if self._typed else 15, theme.TEXT if self._typed else theme.MUTED)
        pen.hotkey("enter", partial(self._enter, dice))
        if dice.sides == FATE:
            for key, face in (("-", -1), ("0", 0), ("+ =", 1)):
                pen.hotkey(key, partial(self._show, dice, face))
        for digit in range(10):
            pen.hotkey(str(digit), partial(self._type, dice, digit))

    def _type(self, dice: Group, digit: int) -> None:
        """Takes a digit.

        Up to a d20, a face is whole once no further digit could belong to it; a larger waits for Enter.
        """
        self.hurry()
        self._typed = f"{self._typed}{digit}"[:5]
        if dice.sides <= _MOST_BUTTONS and (int(self._typed) * 10 > dice.sides or self._typed == "0"):
            self._enter(dice)

    def _enter(self, dice: Group) -> None:
        typed, self._typed = self._typed, ""
        if typed:
            self._show(dice, int(typed) or (dice.sides if dice.sides in (10, 100) else 0))

    def _show(self, dice: Group, face: int) -> None:
        """Takes the face that one die shows, and answers once all the dice have theirs."""
        self._typed = ""
        if face not in faces_of(dice.sides):
            self._seat.window.complain(f"A d{dice.sides or 'F'} cannot show {face}.")
        elif len(self._faces) + 1 < dice.count:
            self._faces.append(face)
        else:
            self._answer(build.answer_faces((*self._faces, face)))()

    def _erase(self) -> None:
        if self._typed:
            self._typed = ""
        elif self._faces:
            self._faces.pop()
