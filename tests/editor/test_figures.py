"""The editor's numbers and lines say what they mean at any size."""

from math import ceil, floor

import pygame
from pygame import Rect

from vtt.editor.dialogs.fairness_dialog import _percent
from vtt.editor.guides import draw_grid
from vtt.render.camera import Camera
from vtt.ui.toolkit.hit_regions import Layer
from vtt.ui.toolkit.widgets import Pen
from vtt.ui.viewport import Viewport


def test_nearly_always_is_not_called_always():
    assert [_percent(0.99617, floor), _percent(1, ceil), _percent(0.004), _percent(0.5)] == [
        "99.6%",
        "100%",
        "0.4%",
        "50%",
    ]


def test_the_grid_and_the_boundary_thicken_with_the_window(app):
    surface, viewport = pygame.Surface((400, 400)), Viewport({})
    viewport.rect, viewport.camera = surface.get_rect(), Camera((400, 400), (1, 1), 100)
    draw_grid(Pen(app.window, surface, Layer(), 3), viewport, Rect(0, 0, 2, 2), bold=False)
    assert sum(any(surface.get_at((x, 150))[:3]) for x in range(400)) == 3 * 3
