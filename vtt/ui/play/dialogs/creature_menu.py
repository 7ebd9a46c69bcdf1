"""The menu of one creature or of a group: damage and healing, markers, side and size, above the other options."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from pygame import Rect

from vtt.engine.mechanics.markers import COMMON, markers_of
from vtt.engine.model.traits import LARGEST_SIZE, Marked, Sized, size_of
from vtt.engine.orders import build
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order
from vtt.session.selection import bears, flip_marker, real_condition
from vtt.ui.dialogs.common import Menu, Option, Prompt, closing
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.bubbles import dropped
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.layout import ROW, STRETCH
from vtt.ui.toolkit.widgets import SMALL, Look, Pen

_WIDTH, _GAP = 456, 5


class CreatureMenu(Menu):
    """What the GM does to creatures. Each choice is one step for them all, and closes the menu."""

    def __init__(self, seat: Seat, names: Sequence[str], options: Sequence[Option], anchor: Rect) -> None:
        super().__init__(options, anchor)
        self._seat = seat
        self._names = names
        self._amount = ""

    def draw(self, pen: Pen, rect: Rect) -> None:
        state = self._seat.outlook.state
        if not all(name in state for name in self._names):
            pen.window.dismiss(self)
            return
        rows = [self._draw_harm]
        rows += [self._draw_markers] * isinstance(state[self._names[0]], Marked)
        rows += [self._draw_side_and_size]
        step, lines = pen.px(ROW + _GAP), ceil(len(self.options) / 2)
        plate = dropped(pen, (pen.px(_WIDTH), len(rows) * step + pen.px(lines * ROW + 48)), self.anchor)
        pen.card(plate)
        inner = pen.inset(plate, 8)
        title = self._names[0] if len(self._names) == 1 else f"{len(self._names)} creatures: {', '.join(self._names)}"
        pen.text(title, pen.inset(pen.cut(inner, "top", 22, 4), 4, 0), bold=True)
        for draw_row in rows:
            draw_row(pen, pen.cut(inner, "top", ROW, _GAP))
        pen.fill(pen.cut(inner, "top", 1, 4), theme.LINE)
        pen.hotkey("down", partial(self._mark, 1))
        pen.hotkey("up", partial(self._mark, -1))
        for index, (cell, option) in enumerate(pen.grid(pen.column(inner), self.options, across=2, gap=0)):
            look: Look = "on" if index == self.marked else "quiet"
            key, act = "enter" * (index == self.marked), closing(pen.window, option.action)
            pen.button(cell, option.label, act, icon=option.icon, hint=option.hint, key=key, look=look, align="left")

    def _draw_harm(self, pen: Pen, row: Rect) -> None:
        field, damage, heal = pen.row(row, STRETCH, 120, 100)
        hurt = partial(self._by_amount, build.damage)
        change = partial(setattr, self, "_amount")
        at_pointer = not self.anchor.width  # From the sheet's button or its key, the arrow keys must work instead.
        hint = "5, or 2d6"
        pen.field(field, "amount", self._amount, lambda _: hurt(), change=change, placeholder=hint, focus=at_pointer)
        pen.hotkey("d", partial(pen.window.focus, "amount", self._amount), "Type the damage")
        pen.button(damage, "Damage", hurt, icon="sword", hint="One roll serves all, and no armor applies. Enter.")
        pen.button(heal, "Heal", partial(self._by_amount, build.heal), icon="heart-plus")

    def _by_amount(self, order: Callable[[Sequence[str], str], Order]) -> None:
        """A refusal leaves the menu open, for the amount to be mended."""
        if not self._amount.strip():
            raise Refusal("Type a number first, or dice such as 2d6.")
        self._seat.order(order(self._names, self._amount.strip()))
        self._seat.window.dismiss(self)

    def _draw_markers(self, pen: Pen, row: Rect) -> None:
        seat = self._seat
        *cells, last = pen.split(row, len(COMMON) + 1, 3)
        for cell, (marker, icon) in zip(cells, COMMON.items(), strict=True):
            is_on = all(bears(seat, name, marker) for name in self._names)
            is_real = real_condition(seat, self._names[0], marker)
            hint = "The ruleset's own condition." if is_real else "A marker: it changes no rule."
            flip = closing(pen.window, partial(flip_marker, seat, self._names, marker))
            pen.button(cell, "", flip, icon=icon, name=marker, hint=hint, look="on" if is_on else "quiet")
        more = closing(pen.window, partial(self._open_other_markers, last))
        pen.button(last, "", more, icon="dots-horizontal", name="Other markers", look="quiet")

    def _open_other_markers(self, anchor: Rect) -> None:
        seat, names, game = self._seat, self._names, self._seat.session.game
        borne = [marker for name in names for marker in markers_of(seat.outlook.state[name])]
        real = game.rules.toggles(game.library, game.state[seat.real_name(names[0]) or names[0]])
        conditions = [] if seat.may_be_watched and game.state.shelves else [toggle.name for toggle in real]
        hint = "Any words. End with “for 2 rounds” to have it count down."
        prompt = Prompt("Mark as", lambda words: flip_marker(seat, names, words), hint=hint)
        options = [Option("In your own words…", partial(seat.window.open, prompt), "pencil")]
        for marker in (marker for marker in dict.fromkeys((*borne, *conditions)) if marker not in COMMON):
            icon = "check" if all(bears(seat, name, marker) for name in names) else ""
            options.append(Option(marker, partial(flip_marker, seat, names, marker), icon))
        seat.window.open(Menu(options, anchor) if len(options) > 1 else prompt)

    def _draw_side_and_size(self, pen: Pen, row: Rect) -> None:
        creatures = [self._seat.outlook.state[name] for name in self._names]
        sides, label, sizes = pen.row(row, 258, 32, STRETCH, gap=2)
        for cell, side in pen.spread(sides, creatures[0].allowed_sides, 2):
            look: Look = "on" if all(creature.side == side for creature in creatures) else "quiet"
            pen.button(cell, side.capitalize(), self._setting("side", side), look=look)
        if isinstance(creatures[0], Sized):
            pen.text("Size", label, SMALL, theme.MUTED, align="right")
            for size, cell in enumerate(pen.split(sizes, LARGEST_SIZE), 1):
                look = "on" if all(size_of(creature) == size for creature in creatures) else "quiet"
                pen.button(
                    cell, "", self._setting("size", size), icon=f"numeric-{size}", name=f"Size {size}", look=look
                )

    def _setting(self, key: str, value: str | int) -> Action:
        orders = [build.set_typed(name, key, str(value)) for name in self._names]
        return closing(self._seat.window, partial(self._seat.order, *orders))
