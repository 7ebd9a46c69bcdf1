"""A seeded monkey clicks, drags, types and resizes in both windows. VTT_MONKEY sets how many events it makes."""

import os
import random

import pygame
import pytest

from tests.rulesets.playout import maps_of
from tests.table import Table
from tests.ui.driver import Hand, playing
from vtt.files.opening import open_game
from vtt.rulesets import ruleset_names
from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.play.gm_screen import GmScreen

EVENTS = int(os.environ.get("VTT_MONKEY", "250"))
KEYS = [*"abcdfghijklmnopqrstuvwxyz0123456789/.?+-", "enter", "enter", "escape", "escape", "tab", "space", "backspace"]
KEYS += ["f2", "f3", "f10", "ctrl+h", "ctrl+o", "shift+n", "left", "up", "home", "ctrl+a"]
TEXTS = ["7", "-3", "0", "3d6+2", "<b>Orc", "勇者", "end", "auto", "undo", "move N2", '"', "[", "1e999", "GM: hide all"]
SIZES = [(960, 600), (1280, 720), (1000, 900), (1700, 620)]
EXITS = {"Leave the game", "Edit the map"}


class Monkey(Hand):
    """It counts its events, and draws only as often as a window that is being hammered would."""

    sent = 0

    def send(self, kind, **details):
        Monkey.sent += 1
        super().send(kind, **details)

    def anywhere(self, rng):
        spots = [spot for spot in self.window.spots if spot.label and spot.label not in EXITS]
        tokens = self.screen.seat.view.tokens
        if spots and (self.window.dialogs or rng.random() < 0.35):
            return rng.choice(spots).rect.center
        if tokens and rng.random() < 0.6:
            return self.screen.viewport.rect_of(rng.choice(tokens).at).center
        return tuple(rng.randrange(side) for side in self.window.native.size)

    def fidget(self, rng):
        roll, pos = rng.random(), self.anywhere(rng)
        if any(spot.label in EXITS and spot.rect.collidepoint(pos) for spot in self.window.spots):
            return
        if roll < 0.42:
            self.click(pos, rng.choice([1, 1, 1, 1, 1, 3]))
        elif roll < 0.62:
            self.drag(pos, (pos[0] + rng.randint(-120, 120), pos[1] + rng.randint(-120, 120)))
        elif roll < 0.86:
            self.key(rng.choice(KEYS))
        elif roll < 0.91 or self.window.entry:
            self.type(rng.choice(TEXTS))
            self.key("enter")
        elif roll < 0.94:
            self.wheel(rng.choice([-4, -1, 1, 4]))
        elif roll < 0.96:
            self.press(pos)
            self.move(self.anywhere(rng))
        elif roll < 0.97:
            self.window.native.size = rng.choice(SIZES)
            self.send(pygame.WINDOWSIZECHANGED)
        self.frame(rng.choice([0.02, 0.3, 3]))


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_monkey_raises_no_exception(app, rules):
    rng, game = random.Random(os.environ.get("VTT_SEED", rules)), Table(open_game(maps_of(rules)[0], seed=2))
    playing(app, game, table=True)
    Monkey.sent = 0
    while Monkey.sent < EVENTS:
        Monkey(app, app.table if app.table and rng.random() < 0.3 else app.window).fidget(rng)
        for dialog in [dialog for dialog in app.window.dialogs if isinstance(dialog, FileChooser)]:
            app.window.dismiss(dialog)  # It must not wander among real files.
        assert isinstance(app.window.screen, GmScreen)
    assert len(game.game.history) > 1
