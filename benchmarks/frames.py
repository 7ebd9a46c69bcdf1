"""How long the renderer takes over a frame, in full-screen blits. Run: python benchmarks/frames.py"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from io import BytesIO
from math import cos, sin
from time import thread_time

import numpy as np
import pygame
from PIL import Image

from vtt.board.board import Board
from vtt.board.terrain import grid_of
from vtt.engine.view import Audience, Pip, Token, View
from vtt.render.camera import Camera
from vtt.render.overlay import Overlay
from vtt.render.painter import Painter

FULL_HD, ULTRA_HD = (1920, 1080), (3840, 2160)
FRAMES = 240

Script = Callable[[Camera, View], Iterator[tuple[Camera, View]]]


def dungeon(wide: int, high: int) -> View:
    """Rooms with pools and obstacles, and 200 tokens about the middle, where the party sees."""
    chance = np.random.default_rng(1)
    codes = chance.choice(np.frombuffer(b".oT%", np.uint8), (high, wide), p=[0.95, 0.02, 0.02, 0.01])
    y, x = np.indices((high, wide)) - np.array([high // 2, wide // 2])[:, None, None]
    pool = np.hypot(x % 26 - 6, y % 22 - 5)
    codes[pool < 3.5], codes[pool < 2] = ord("~"), ord("=")
    codes[((x % 13 == 0) & (y % 11 != 5)) | ((y % 11 == 0) & (x % 13 != 6))] = ord("#")
    tokens = tuple(
        Token(
            name=f"Goblin {n}",
            side="foes" if n > 5 else "party",
            at=(wide // 2 + n * 7 % 47 - 23, high // 2 + n * 5 % 27 - 13),
            emblem=("sword", "spider", "bat")[n % 3],
            health=(n % 10 + 1) / 10,
            pips=(Pip("Asleep", "sleep"),) * (n % 2),
        )
        for n in range(200)
    )
    seen, visible = (x // 13 + y // 11) % 7 != 3, np.hypot(x, y) < 20
    return View(audience=Audience.PLAYERS, board=Board(grid=grid_of(codes)), seen=seen, visible=visible, tokens=tokens)


def panning(camera: Camera, view: View) -> Iterator[tuple[Camera, View]]:
    for frame in range(FRAMES):
        camera = camera.panned(18 * cos(frame / 40), 18 * sin(frame / 40))
        yield camera, view


def zooming(camera: Camera, view: View) -> Iterator[tuple[Camera, View]]:
    for frame in range(FRAMES):
        camera = camera.zoomed(1.03 if (frame + 30) // 60 % 2 else 1 / 1.03, (camera.size[0] / 3, camera.size[1] / 2))
        yield camera, view


def notching(camera: Camera, view: View) -> Iterator[tuple[Camera, View]]:
    """A wheel's clicks, with a rest after each."""
    for frame in range(FRAMES):
        if frame % 20 == 0:
            camera = camera.zoomed(
                1.2 if (frame + 60) // 120 % 2 else 1 / 1.2, (camera.size[0] / 2, camera.size[1] / 2)
            )
        yield camera, view


def walking(camera: Camera, view: View) -> Iterator[tuple[Camera, View]]:
    """Every frame has a new view, in which the party sees other squares."""
    for _ in range(20):
        view = replace(view, visible=np.roll(view.visible, 1, 1), tokens=tuple(map(replace, view.tokens)))
        yield camera, view


def blits(script: Script, camera: Camera, view: View, pictures: dict[str, bytes]) -> list[float]:
    """Each frame's time over that of a blit. The two alternate, so that a busy machine slows both alike."""
    screen, other = pygame.Surface(camera.size, 0, 32), pygame.Surface(camera.size, 0, 32)
    other.fill("grey")
    painter, overlay, frames, baseline = Painter(pictures), Overlay(), [], []
    painter.draw(screen, camera, view, overlay, 0)
    for frame, (moved, shown) in enumerate(script(camera, view)):
        started = thread_time()
        painter.draw(screen, moved, shown, overlay, frame / 60)
        frames.append(thread_time() - started)
        screen.blit(other, (0, 0))
        started = thread_time()
        screen.blit(other, (0, 0))
        baseline.append(thread_time() - started)
    return [frame / float(np.median(baseline)) for frame in frames]


def report(title: str, camera: Camera, view: View, pictures: dict[str, bytes], *scripts: Script) -> None:
    for script in scripts:
        median, high, worst = np.percentile(blits(script, camera, view, pictures), [50, 95, 100])
        print(f"{f'{title}, {script.__name__}':<44}{median:8.1f}{high:8.1f}{worst:8.1f}")


def main() -> None:
    print(f"{'full-screen blits to a frame':<44}{'median':>8}{'95%':>8}{'worst':>8}")
    usual, vast = dungeon(200, 200), dungeon(1024, 1024)
    report("200 × 200, 1080p", Camera(FULL_HD, (100, 100), 40), usual, {}, panning, zooming, notching, walking)
    report("200 × 200, 4K", Camera(ULTRA_HD, (100, 100), 80), usual, {}, panning, zooming)
    report("1024 × 1024, 1080p", Camera(FULL_HD, (512, 512), 40), vast, {}, panning)
    report("1024 × 1024, all in view", Camera.fitting(FULL_HD, (1024, 1024)), vast, {}, panning, zooming)
    file = BytesIO()
    Image.radial_gradient("L").convert("RGB").resize((6144, 3456), Image.Resampling.NEAREST).save(file, "JPEG")
    small = dungeon(48, 27)
    painted = replace(small, board=Board(grid=("." * 48,) * 27, background="map"), tokens=small.tokens[:12])
    camera = Camera.fitting(FULL_HD, (48, 27))
    report("6144 × 3456 picture", camera, painted, {"map": file.getvalue()}, panning, zooming, notching)


if __name__ == "__main__":
    main()
