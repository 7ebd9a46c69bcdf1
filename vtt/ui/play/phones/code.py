"""The code that players scan."""

import pygame
from pygame import Rect, Surface

from vtt.render.cache import sprite
from vtt.render.palette import INK, WHITE
from vtt.render.surfaces import opaque
from vtt.ui.play.map.card_layout import CardLayout
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import cut
from vtt.ui.toolkit.widgets import Pen

_SMALL = 130


@sprite
def code_picture(address: str, px: int) -> Surface:
    """A QR code with its margin, at most `px` wide, and with a whole number of pixels to each dot."""
    import segno

    rows = [[*row] for row in segno.make_qr(address, error="m").matrix_iter()]
    dots = opaque((len(rows), len(rows)))
    for y, row in enumerate(rows):
        for x, is_dark in enumerate(row):
            dots.set_at((x, y), INK if is_dark else WHITE)
    return pygame.transform.scale_by(dots, max(px // len(rows), 1))


def draw_invitation(pen: Pen, rect: Rect, address: str) -> None:
    """Draws the code on the TV, large enough to scan from a seat. Its strip is cut from the rectangle's left."""
    code = code_picture(address, min(rect.height // 2, rect.width // 4))
    strip = cut(rect, "left", code.width + pen.px(56))
    pen.fill(strip, theme.WELL)
    plate = Rect(0, 0, code.width + pen.px(32), code.height + pen.px(98)).move_to(center=strip.center)
    pen.card(plate, theme.ACCENT)
    inner = pen.inset(plate, 16)
    pen.picture(code, cut(inner, "top", code.height, pen.px(8)))
    pen.text("Scan to play", pen.cut(inner, "top", 34), 26, theme.ACCENT, bold=True, align="centre")
    pen.text("on this room's Wi-Fi", inner, 17, theme.MUTED, align="centre")


def draw_small_invitation(pen: Pen, placing: CardLayout, address: str) -> None:
    """Draws the code for a latecomer to walk up to, over the map where it hides least."""
    code = code_picture(address, pen.px(_SMALL))
    plate = placing.at_edge("invitation", [(code.width + pen.px(8), code.height + pen.px(30))], (1, 1))
    if placing.is_free(plate):
        pen.card(plate, theme.ACCENT)
        inner = pen.inset(plate, 4)
        pen.picture(code, cut(inner, "top", code.height))
        pen.text("Scan to play", inner, 15, theme.ACCENT, bold=True, align="centre")
