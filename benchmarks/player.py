"""Plays a game in the real window with made-up mouse events, and times each frame."""

import gc
from collections.abc import Callable
from dataclasses import replace
from math import cos, dist, sin
from statistics import median
from time import thread_time
from typing import Self, get_args

import pygame

from vtt.board.paths import flood
from vtt.board.squares import EIGHT_WAYS, Square, centre, shifted
from vtt.editor.entry_point import EDITING
from vtt.engine.mechanics.ranges import burst
from vtt.engine.model.blows import ShownAs
from vtt.engine.model.events import Hurt, Rolled, Struck, Term
from vtt.engine.orders import build
from vtt.files.opening import SavedGame
from vtt.ui.app import App, put_off_full_collections
from vtt.ui.launch import play
from vtt.ui.start_screen import StartScreen
from vtt.ui.startup import start_pygame
from vtt.ui.toolkit.hit_regions import Pos

FULL_HD, ULTRA_HD = (1920, 1080), (3840, 2160)
_SQUARES_DOWN = 27
"""A view starts with squares of this share of the window's height: 40 pixels at 1080p."""


def blit(size: tuple[int, int]) -> float:
    """Seconds for one opaque full-screen blit, with both surfaces as warm as the processor's caches keep them."""
    screen, picture, times = pygame.Surface(size, 0, 32), pygame.Surface(size, 0, 32), []
    picture.fill("grey")
    for _ in range(41):
        started = thread_time()
        screen.blit(picture, (0, 0))
        times.append(thread_time() - started)
    return median(times)


class Player:
    """At the GM's window, in the players' view, with the first hero selected and in the middle."""

    def __init__(self, game: SavedGame, size: tuple[int, int] = FULL_HD) -> None:
        start_pygame(hidden=True)
        put_off_full_collections()
        self.game, self.size, self.app = game, size, App(StartScreen, EDITING, size)
        self.app.strict = True
        self.window, self.screen = self.app.window, play(self.app, game)
        self.viewport, self.hero = self.screen.viewport, game.state.standing("party")[0].name
        self._frames: list[float] = []
        self.frame()
        self.reset()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.app.close()
        gc.collect()  # As in a lull at the table.

    @property
    def square(self) -> Square:
        """The hero's."""
        at: Square = self.game.state[self.hero].at
        return at

    def reset(self) -> None:
        self.screen.seat.select(self.hero)
        self.viewport.camera = replace(self.viewport.camera, scale=self.size[1] / _SQUARES_DOWN)
        self.viewport.look_at(centre(self.square))
        self.rest()

    def rest(self) -> None:
        """Until the animations are over and the picture is sharp."""
        for _ in range(3):
            self.frame(seconds=600)
        while self.viewport.painter.unfinished:
            self.frame()

    def timed(self, script: Callable[[Self], object]) -> list[float]:
        """The seconds of each frame that drew. A frame with nothing to draw would flatter the rest."""
        self._frames = []
        script(self)
        frames, self._frames = self._frames, []
        return frames

    def frame(self, *events: pygame.Event, seconds: float = 1 / 60) -> None:
        started = thread_time()
        for event in events:
            self.app.handle(event)
        if self.app.tick(self.window.now + seconds):
            self._frames.append(thread_time() - started)

    def move(self, pos: Pos) -> None:
        self.frame(pygame.Event(pygame.MOUSEMOTION, pos=pos))

    def press(self, button: int = pygame.BUTTON_LEFT) -> None:
        self.frame(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self.window.pointer, button=button))

    def release(self, button: int = pygame.BUTTON_LEFT) -> None:
        self.frame(pygame.Event(pygame.MOUSEBUTTONUP, pos=self.window.pointer, button=button))

    def key(self, key: int) -> None:
        self.frame(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=""))

    def point_at(self, square: Square) -> None:
        self.move(self.viewport.rect_of(square).center)

    def step(self, by: Square) -> None:
        """Picks the hero up and holds it over another square. `release` drops it."""
        self.point_at(self.square)
        self.press()
        self.point_at(shifted(self.square, by))

    def pan(self) -> None:
        """Round a circle as high as the window, at a screen's height a second."""
        radius, (x, y) = self.size[1] / 2, self.viewport.rect.center
        self.move((x, y))
        self.press(pygame.BUTTON_MIDDLE)
        for frame in range(190):
            self.move((round(x + radius * sin(frame / 30)), round(y + radius * (1 - cos(frame / 30)))))
        self.release(pygame.BUTTON_MIDDLE)

    def zoom(self) -> None:
        """Single notches and quick spins of the wheel, from 84 pixels a square to 5; then Home, for the whole map."""
        rect = self.viewport.rect
        self.move((rect.x + rect.width * 2 // 5, rect.y + rect.height * 2 // 5))
        for spin in (1, 1, 3, -1, -6, -1, -1, -5, -6, 4, 1, 7, 1, 2):
            for _ in range(abs(spin)):
                self.frame(pygame.Event(pygame.MOUSEWHEEL, y=1 if spin > 0 else -1))
                self.frame()
                self.frame()
            for _ in range(24):
                self.frame()
        self.key(pygame.K_HOME)

    def flip(self) -> None:
        """To the GM's view and back, each until it is sharp."""
        for _ in range(2):
            self.key(pygame.K_v)
            self.rest()

    def walk(self) -> None:
        """The hero takes its longest move each way, and it is undone. Only the frames of the walks are counted."""
        seat, walks = self.screen.seat, []
        for east, south in EIGHT_WAYS:
            seat.select(self.hero)
            assert seat.choices and seat.choices.mover and seat.choices.mover.gait
            free = (at for at in flood(seat.choices.mover.gait, self.square).costs if not self.game.state.occupants(at))
            seat.order(build.go_to(self.hero, "move", max(free, key=lambda at: at[0] * east + at[1] * south)))
            self.frame()
            assert seat.animation.walkers
            self._frames = []
            while seat.animation.walkers:
                self.frame()
            walks += self._frames
            seat.order(build.UNDO)
            self.rest()
        self._frames = walks

    def fight(self) -> None:
        """Each look of blow on the nearest foe, and then a fire of 7 × 7 squares. Only the events are made up."""
        seat, at = self.screen.seat, self.square
        foes = sorted(seat.outlook.state.standing("foes"), key=lambda foe: dist(foe.at, at))
        roll = Rolled(who=self.hero, why="to attack", dice=((10, 7),), terms=(Term(7),))
        blow = Struck(who=self.hero, origin=at, target=foes[0].name, at=foes[0].at)
        blows = [(replace(blow, shown_as=look, how="magic"), foes[:1]) for look in get_args(ShownAs)]
        area = burst(self.game.state.board, foes[0].at, 3)
        fire = replace(blow, shown_as="fire", how="magic", area=tuple(area))
        for blow, victims in (*blows, (fire, [foe for foe in foes if foe.at in area])):
            harm = (Hurt(who=foe.name, at=foe.at, amount=3, health=foe.health / 2) for foe in victims)
            seat.animation.add([blow, roll, *harm], seat.outlook)
            for _ in range(80):
                self.frame()

    def drag(self) -> None:
        """The hero, in a spiral out to twelve squares, which is far beyond its reach. Escape puts it back."""
        self.point_at(self.square)
        self.press()
        x, y = centre(self.square)
        for frame in range(1, 200):
            radius = frame * 0.06
            self.move(self.viewport.to_window((x + radius * cos(frame / 16), y + radius * sin(frame / 16))))
        self.key(pygame.K_ESCAPE)
        self.release()
