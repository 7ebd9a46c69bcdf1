"""The panels' colours: dark and quiet, so that the map stands out."""

from vtt.render.palette import Rgb

PANEL: Rgb = (24, 26, 32)
CARD: Rgb = (33, 36, 44)
BUTTON: Rgb = (46, 50, 61)
LINE: Rgb = (62, 67, 80)
WELL: Rgb = (15, 16, 20)
TEXT: Rgb = (233, 231, 226)
MUTED: Rgb = (160, 165, 178)
FAINT: Rgb = (104, 109, 122)
ACCENT: Rgb = (255, 200, 84)
ON_ACCENT: Rgb = (34, 26, 8)
WARNING: Rgb = (140, 36, 30)
