"""Takes the manual's pictures, by playing a bundled map in the real windows: `python -m scripts.pictures`."""

import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from vtt.editor.entry_point import EDITING
from vtt.engine.model.view import Audience
from vtt.engine.orders.words import Order
from vtt.files.folders import BUNDLED_MAPS
from vtt.files.opening import open_game
from vtt.ui.app import App
from vtt.ui.launch import play
from vtt.ui.start_screen import StartScreen
from vtt.ui.startup import start_pygame
from vtt.ui.window import Window

DOCS = Path(__file__).parents[1] / "docs"
MAP = BUNDLED_MAPS / "lantern-inn.toml"
SIZE, FILM_SIZE, FRAME = (1280, 720), (960, 540), 0.06
SEED = 1
SETTING = """
GM: move Osric to 11,12
Osric: open 11,11
GM: move Fenn to 12,12
Fenn: open 12,11
end
auto
GM: move Osric to 11,10
GM: move Isolde to 10,14
GM: move Brenna to 12,14
GM: move Hill Ogre to 16,14
GM: move Goblin Cutter to 16,13
GM: move Goblin Archer to 14,16
"""
"""The orders that bring the ogre to the inn's door."""
FIGHT = (
    ("Isolde", "cast Fireburst at 16,14"),
    ("Fenn", "shoot Goblin Archer"),
    ("Brenna", "move to 15,13"),
    ("Brenna", "attack Goblin Cutter"),
    (None, "end"),
)


def picture_of(window: Window) -> Image.Image:
    surface = window.native.get_surface()
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def rest(app: App) -> None:
    """Lets the animations end and the picture sharpen."""
    for seconds in (*[600] * 3, *[FRAME] * 90):
        app.tick(app.window.now + seconds)


def point(app: App, window: Window, pos: tuple[int, int], *, click: bool = False) -> None:
    for kind in (pygame.MOUSEMOTION, *(pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * click):
        app.handle(pygame.Event(kind, window=window.native, pos=pos, button=pygame.BUTTON_LEFT))
        app.tick(app.window.now)


def film(frames: list[Image.Image], path: Path) -> None:
    """One palette and no dithering, so that a frame stores only what has changed."""
    samples = frames[:: len(frames) // 16]
    sheet = Image.new("RGB", (FILM_SIZE[0], FILM_SIZE[1] * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * FILM_SIZE[1]))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=others, duration=round(1000 * FRAME), loop=0)


def take_the_fight(app: App) -> None:
    game = open_game(MAP, seed=SEED)
    for line in SETTING.splitlines():
        game.play(line)
    screen, frames = play(app, game), list[Image.Image]()
    screen.open_table()
    point(app, app.window, (0, 0))
    raising = next(spot for spot in app.window.spots if spot.label == "Raise the curtain")
    point(app, app.window, raising.rect.center, click=True)
    assert app.table
    table = app.table
    table.native.size = SIZE
    rest(app)

    def record(seconds: float) -> None:
        for _ in range(round(seconds / FRAME)):
            app.tick(app.window.now + FRAME)
            frames.append(picture_of(table).resize(FILM_SIZE, Image.Resampling.LANCZOS))

    record(0.8)
    for actor, text in FIGHT:
        screen.seat.order(Order(actor, text))
        record(0.5)
        while screen.seat.animation.busy:
            record(0.2)
    record(1.5)
    film(frames, DOCS / "fight.gif")
    screen.seat.look_as(Audience.GM)
    screen.seat.select("Brenna")
    rest(app)
    picture_of(app.window).save(DOCS / "gm.png", optimize=True)
    picture_of(table).save(DOCS / "players.png", optimize=True)
    app.close_table()


def take_the_editor(app: App) -> None:
    app.editing.edit_file(app, BUNDLED_MAPS / "drakes-toll.toml")
    rest(app)
    picture_of(app.window).save(DOCS / "editor.png", optimize=True)


def main() -> None:
    start_pygame(hidden=True)
    app = App(StartScreen, EDITING, SIZE)
    app.strict, app.settings.flicker = True, False
    take_the_fight(app)
    take_the_editor(app)
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"VTT_HOME": home, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        main()
