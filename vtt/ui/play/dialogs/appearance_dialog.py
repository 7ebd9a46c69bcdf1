"""A token's name, colour, and emblem or picture."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from vtt.engine.orders import build
from vtt.files.pictures import key_of
from vtt.ui.dialogs.common import footer, frame, nothing
from vtt.ui.dialogs.crop_dialog import CropDialog
from vtt.ui.dialogs.file_chooser import PICTURES, FileChooser
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action, Spot
from vtt.ui.toolkit.layout import Column, cut, split
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import ROW, Look, Pen

COLORS = ("#3b82f6", "#0ea5a4", "#16a34a", "#84a416", "#d9a514", "#ea7317", "#dc2626", "#db2777", "#8b5cf6", "#64748b")
EMBLEMS = (
    "sword sword-cross axe-battle hammer spear knife-military bow-arrow shield shield-cross crown",
    "wizard-hat magic-staff book-open-variant flask fire snowflake lightning-bolt leaf music key",
    "skull ghost spider bat snake paw cat owl horse robot",
)


class AppearanceDialog(Dialog):
    """The dialog for a creature's name and looks. Each change is an order of the GM's."""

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

    def _wear_emblem(self, emblem: str) -> None:
        if self._seat.outlook.state[self._name].picture:
            self._set("picture", None)
        self._set("emblem", emblem)

    def _crop(self, path: Path) -> None:
        self._seat.window.open(CropDialog(path, self._wear_picture))

    def _wear_picture(self, picture: bytes) -> None:
        self._seat.session.game.save.pictures.offered[key_of(picture)] = picture
        self._set("picture", key_of(picture))

    def tick(self, now: float) -> bool:
        if self._name not in self._seat.outlook.state:
            self._seat.window.dismiss(self)
        return False

    def draw(self, pen: Pen, rect: Rect) -> None:
        if self._name not in self._seat.outlook.state:
            return
        inner = frame(pen, rect, "Name and looks", 500, pen.px(330))
        gap = pen.px(6)
        window = self._seat.window
        footer(pen, inner, [("Done", nothing)])
        if self._is_new:
            self._is_new = False
            window.focus("Name", self._name)
        token = self._seat.token(self._name)
        column = Column(inner, inner.y)
        head = column.take(pen.px(2 * ROW + 8), 2 * gap)
        pen.picture(self._seat.viewport.painter.portrait(token, head.height), cut(head, "left", head.height, 2 * gap))
        pen.field(cut(head, "top", pen.px(ROW), gap), "Name", self._name, self._rename)
        chooser = partial(FileChooser, window, "Choose a picture", None, PICTURES, self._crop)
        pen.button(head, "Use a picture of your own…", lambda: self._seat.browse(chooser()), icon="image")
        for cell, color in zip(split(column.take(pen.px(40), 2 * gap), len(COLORS), gap), COLORS, strict=True):
            red, green, blue, _ = pygame.Color(color)
            pen.fill(cell, (red, green, blue), 8, theme.TEXT if color == token.color or pen.hovered(cell) else None)
            pen.spot(Spot(cell, color, click=partial(self._set, "color", color)))
        for row in map(str.split, EMBLEMS):
            for cell, emblem in zip(split(column.take(pen.px(44), gap), len(row), gap), row, strict=True):
                look: Look = "on" if emblem == token.emblem and not token.picture else "plain"
                name = emblem.replace("-", " ").capitalize()
                pen.button(cell, "", partial(self._wear_emblem, emblem), icon=emblem, name=name, look=look)
