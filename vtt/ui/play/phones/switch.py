"""Switches the phones on and off."""

from functools import partial

import pygame

from vtt.phones.hub import PORT, HostedGame, Phones
from vtt.ui.app import App
from vtt.ui.play.seat import Seat

_WAKE = pygame.event.custom_type()


def switch_on(app: App, host: str | None = None, port: int | None = None) -> Phones:
    """Raises Refusal or FileError. A phone's request ends the window's wait for an event."""
    if app.phones is None:
        app.phones = Phones(lambda: pygame.event.post(pygame.Event(_WAKE)), host, PORT if port is None else port)
    return app.phones


def attach(phones: Phones, seat: Seat) -> None:
    """Moves the phones to the game at the GM's seat."""
    shared = seat.shared

    def refresh() -> None:
        for window in filter(None, (seat.app.window, seat.app.table)):
            window.refresh()

    phones.attach(HostedGame(seat.session, shared.ping, partial(setattr, shared, "chosen"), refresh))


def switch_off(app: App) -> None:
    if phones := app.phones:
        app.phones = None
        phones.close()
