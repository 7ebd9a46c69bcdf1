"""A token's name, colour, and emblem or picture."""

from functools import partial
from pathlib import Path

from pygame import Rect

from vtt.engine.orders import build
from vtt.files.pictures import key_of
from vtt.ui.dialogs.common import footer, frame, nothing
from vtt.ui.dialogs.crop_dialog import CropDialog
from vtt.ui.dialogs.token_appearance import EMBLEMS_HEIGHT, EMBLEMS_WIDTH, draw_colors, draw_emblems, picture_chooser
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.layout import ROW, STRETCH
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import Pen

_FACE = 2 * ROW + 8


def wear(seat: Seat, name: str, picture: bytes) -> None:
    seat.session.game.save.pictures.offered[key_of(picture)] = picture
    seat.order(build.set_text(name, "picture", key_of(picture)))


def choose_portrait(seat: Seat, name: str, path: Path) -> None:
    """Asks which part of a picture a creature's token is to show. Raises FileError."""
    seat.window.open(CropDialog(path, partial(wear, seat, name)))


class AppearanceDialog(Dialog):
    """The dialog that renames a creature in play and changes its token. Each change is an order."""

    def __init__(self, seat: Seat, name: str, then: Action = nothing) -> None:
        self._seat = seat
        self._name = name
        self._then = then
        self._is_new = True

    def close(self) -> None:
        self._then()

    def _set(self, key: str, value: str | None) -> None:
        self._seat.order(build.set_text(self._name, key, value))

    def _rename(self, name: str) -> None:
        if name.strip() and name != self._name:
            real = self._seat.real_name(self._name) or self._name
            index = [creature.name for creature in self._seat.session.game.state.creatures].index(real)
            self._seat.order(build.set_text(self._name, "name", name), then=lambda _: self._follow(index))

    def _follow(self, index: int) -> None:
        """Goes on with the creature at that place in the game's list, under its new name."""
        self._name = self._seat.session.game.state.creatures[index].name
        self._seat.select(self._name if self._name in self._seat.outlook.state else None)

    def _wear_emblem(self, emblem: str | None) -> None:
        if self._seat.outlook.state[self._name].picture:
            self._set("picture", None)
        self._set("emblem", emblem)

    def _choose_picture(self) -> None:
        self._seat.browse(picture_chooser(self._seat.window, lambda picture: wear(self._seat, self._name, picture)))

    def dropped(self, path: Path) -> None:
        choose_portrait(self._seat, self._name, path)

    def tick(self, now: float) -> bool:
        if self._name not in self._seat.outlook.state:
            self._seat.window.dismiss(self)
        return False

    def draw(self, pen: Pen, rect: Rect) -> None:
        if self._name not in self._seat.outlook.state:
            return
        inner = frame(pen, rect, "Name and looks", EMBLEMS_WIDTH, _FACE + 64 + EMBLEMS_HEIGHT)
        window = self._seat.window
        footer(pen, inner.copy(), [("Done", nothing)])
        if self._is_new:
            self._is_new = False
            window.focus("Name", self._name)
        token = self._seat.token(self._name)
        column = pen.column(inner)
        face, head = pen.row(column.row(_FACE, 12), _FACE, STRETCH, gap=12)
        pen.picture(self._seat.viewport.painter.portrait(token, face.height), face)
        pen.field(pen.cut(head, "top", ROW, 6), "Name", self._name, self._rename)
        pen.button(head, "Use a picture of your own…", self._choose_picture, icon="image")
        draw_colors(pen, column.row(40, 12), token.color, partial(self._set, "color"), gap=6)
        draw_emblems(pen, column, None if token.picture else token.emblem, self._wear_emblem)
