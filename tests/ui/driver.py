"""Drives the real windows with made-up mouse and key events, on SDL's dummy display and a clock of its own."""

import pygame

from vtt.ui.app import App
from vtt.ui.dialogs.common import Busy
from vtt.ui.launch import play
from vtt.ui.start_screen import StartScreen
from vtt.ui.startup import start_pygame

KEYS = {"enter": pygame.K_RETURN, "?": pygame.K_SLASH, "+": pygame.K_PLUS}


def new_app(size=(1280, 720)):
    from vtt.editor.entry_point import EDITING

    start_pygame(hidden=True)
    app = App(StartScreen, EDITING, size)
    app.strict = True
    return app


class Hand:
    """The mouse and keyboard at one window."""

    def __init__(self, app, window=None):
        self.app, self.window = app, window or app.window

    @property
    def screen(self):
        return self.window.screen

    @property
    def labels(self):
        return [spot.label for spot in self.window.spots if spot.label]

    @property
    def complaint(self):
        return self.window.bubble and self.window.bubble.text

    def pixels(self):
        return pygame.image.tobytes(self.window.native.get_surface(), "RGB")

    def screenshot(self, path):
        pygame.image.save(self.window.native.get_surface(), path)

    def frame(self, seconds=1 / 60):
        drew = self.app.tick(self.app.window.now + seconds)
        while any(isinstance(dialog, Busy) for dialog in self.app.window.dialogs):
            self.app.tick(self.app.window.now)
        return drew

    def settle(self):
        """Lets the animations end."""
        for _ in range(3):
            self.frame(600)

    def sharpen(self):
        """Lets the camera come to rest, and the map be painted in full."""
        self.settle()
        while self.screen.viewport.painter.unfinished:
            self.frame()

    def send(self, kind, **details):
        self.app.handle(pygame.Event(kind, window=self.window.native, **details))

    def move(self, pos):
        self.send(pygame.MOUSEMOTION, pos=tuple(pos), rel=(0, 0), buttons=(0, 0, 0))
        self.frame()

    def press(self, pos, button=1):
        self.move(pos)
        self.send(pygame.MOUSEBUTTONDOWN, pos=tuple(pos), button=button)

    def release(self, pos, button=1):
        self.send(pygame.MOUSEBUTTONUP, pos=tuple(pos), button=button)
        self.frame()

    def click(self, where, button=1):
        """At a position, or on the topmost spot with that label."""
        self.frame()
        if isinstance(where, str):
            assert where in self.labels, self.labels
            where = [spot for spot in self.window.spots if spot.label == where][-1].rect.center
        self.press(where, button)
        self.release(where, button)

    def attack(self, square):
        """The first click on a foe looks at it, and the second attacks."""
        self.click(self.at(square))
        self.click(self.at(square))

    def drag(self, start, *way):
        self.press(start)
        for pos in way:
            self.move(pos)
        self.release(way[-1])

    def wheel(self, notches):
        self.send(pygame.MOUSEWHEEL, x=0, y=notches, precise_y=notches)
        self.frame()

    def key(self, chord):
        *held, name = chord.split("+") if len(chord) > 1 else [chord]
        mod = (pygame.KMOD_LCTRL if "ctrl" in held else 0) | (pygame.KMOD_LSHIFT if "shift" in held else 0)
        typed = name if len(name) == 1 and "ctrl" not in held else ""
        code = KEYS.get(name) or pygame.key.key_code(name)
        self.send(pygame.KEYDOWN, key=code, mod=mod, unicode=typed)
        if typed:
            self.send(pygame.TEXTINPUT, text=typed)
        self.send(pygame.KEYUP, key=code, mod=mod, unicode=typed)
        self.frame()

    def type(self, text):
        self.send(pygame.KEYDOWN, key=pygame.K_UNKNOWN, mod=0, unicode="")
        self.send(pygame.TEXTINPUT, text=text)
        self.frame()

    def at(self, square):
        """The middle of a square, on a screen with a `viewport`."""
        self.frame()
        return self.screen.viewport.rect_of(square).center


def listen(screen):
    """A list that gets each sound of the GM's screen's game, with its time, in place of the speaker."""
    sounds = []
    screen.seat.shared.speaker.play = lambda sound: sounds.append((screen.projector.soundtrack._now, sound))
    return sounds


def playing(app, situation, *, table=False):
    """Puts a `tests.table.Table` on the screen. Gives the GM's hand, and with `table` the players' too."""
    screen, hand = play(app, situation.game), Hand(app)
    hand.frame()
    if not table:
        return hand
    screen.open_table()
    hand.click("Raise the curtain")
    return hand, Hand(app, app.table)
