"""The GM's controls for the phones."""

from functools import partial

from pygame import Rect

from vtt.phones.addresses import addresses
from vtt.phones.clients import Hero, PhoneClients
from vtt.phones.hub import Phones
from vtt.render.palette import TONES
from vtt.ui.dialogs.common import Menu, Message, Option, closing, frame, nothing
from vtt.ui.play.phones.code import code_picture
from vtt.ui.play.phones.switch import switch_off
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import ROW, STRETCH, Column, cut
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import SMALL, Pen

_CODE = 250
_ADVICE = (
    "Put the phones on the same Wi-Fi as this computer. A guest network often keeps its devices apart; "
    "a phone's hotspot does not.\n"
    "Let vtt or Python through this computer's firewall, and switch off any VPN.\n"
    "Try another of this computer's addresses, under the code."
)


class PhonesDialog(Dialog):
    """The code, who holds whom, and the switches."""

    def __init__(self, phones: Phones, seat: Seat) -> None:
        self._phones = phones
        self._seat = seat
        self._window = seat.window

    def draw(self, pen: Pen, rect: Rect) -> None:
        phones = self._phones
        inner = frame(pen, rect, "Phones", 760, _CODE + 160)
        self._draw_switches(pen, pen.cut(inner, "bottom", ROW + 2, 12))
        pen.text(phones.address, pen.cut(inner, "bottom", 22, 4), SMALL, theme.MUTED)
        left = pen.cut(inner, "left", _CODE, 22)
        pen.picture(code_picture(phones.address, left.width), cut(left, "top", left.width, pen.px(6)))
        hint = "Which of this computer's addresses the phones use."
        place = pen.cut(left, "top", ROW, 4)
        pen.button(
            place, phones.shown_host, partial(self._choose_address, place), icon="wifi", name="Address", hint=hint
        )
        flip = partial(setattr, phones, "shows_code", not phones.shows_code)
        pen.toggle(pen.cut(left, "top", ROW), "Show the code on the TV", phones.shows_code, flip)
        with pen.scrolled("phones", inner) as column:
            if phones.clients:
                self._draw_seats(pen, column, phones.clients)

    def _draw_switches(self, pen: Pen, row: Rect) -> None:
        phones, window = self._phones, self._window
        pause, advice, key, off = pen.split(row, 4, 6)
        flip = partial(setattr, phones, "paused", not phones.paused)
        label, icon = ("Let them play", "play") if phones.paused else ("Pause them all", "pause")
        pen.button(pause, label, flip, icon=icon, look="primary" if phones.paused else "plain")
        help_ = Message("If a phone does not connect", _ADVICE)
        pen.button(advice, "No connection?", partial(window.open, help_), icon="help-circle-outline")
        text = "Every phone is sent away, and the old code stops working."
        renew = Message("Make a new code?", text, (("Make a new code", phones.renew_key), ("Cancel", nothing)))
        pen.button(key, "New code…", partial(window.open, renew), icon="key-change")
        pen.button(off, "Switch off", closing(window, partial(switch_off, self._seat.app)), icon="power")

    def _draw_seats(self, pen: Pen, column: Column, clients: PhoneClients) -> None:
        if not self._phones.connected:
            pen.text("No phone has connected. If none can:", column.row(24), bold=True)
            pen.paragraph(_ADVICE, column, SMALL, theme.MUTED)
            column.skip(8)
        for hero in clients.heroes:
            face, name, holder = pen.row(column.row(ROW + 4, 4), ROW + 4, STRETCH, 250, gap=8)
            pen.picture(self._seat.viewport.painter.portrait(hero.token, face.height), face)
            pen.text(hero.token.name, name, bold=True)
            label = self._named(hero.holder) if hero.holder else "At the table"
            label += ", done" if hero.holder and clients.is_done(hero) else ""
            menu = partial(self._choose_holder, hero, holder)
            icon = "cellphone" if hero.holder else "mouse"
            pen.button(holder, label, menu, icon=icon, name=f"Who plays {hero.token.name}", align="left")
        holders = {hero.holder for hero in clients.heroes}
        for phone in (phone for phone in self._phones.connected if phone not in holders):
            words, remove = pen.row(column.row(ROW, 4), STRETCH, 110)
            pen.text(f"{self._named(phone)} has no hero yet.", words, color=TONES["good"])
            pen.button(remove, "Remove", partial(self._phones.remove, phone), look="quiet")

    def _named(self, phone: str) -> str:
        return f"Phone {self._phones.number_of(phone)}{'' if phone in self._phones.connected else ', asleep'}"

    def _choose_holder(self, hero: Hero, anchor: Rect) -> None:
        phones, name = self._phones, hero.token.name
        options = [
            Option(f"Give to {self._named(phone)}", partial(phones.seating.assign, name, phone), "cellphone")
            for phone in phones.connected
            if phone != hero.holder
        ]
        if hero.holder:
            options += [
                Option("Free this hero", partial(phones.seating.free, [name]), "mouse", "Any phone may then take it."),
                Option("Remove this phone", partial(phones.remove, hero.holder), "cellphone-remove"),
            ]
        self._window.open(
            Menu(options or [Option("No phone is connected", nothing, disabled="Scan the code.")], anchor)
        )

    def _choose_address(self, anchor: Rect) -> None:
        options = [Option(f"{a.host}  ({a.adapter})", partial(self._phones.move_to, a.host)) for a in addresses()]
        self._window.open(Menu(options, anchor))
