"""The strip that says which heroes are on other maps. In the GM's window, a click on one cuts to it."""

from functools import partial

from pygame import Rect

from vtt.engine.orders import build
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import cut
from vtt.ui.toolkit.widgets import Pen


def draw_split_party(pen: Pen, room: Rect, seat: Seat) -> None:
    """Cuts the strip from the top of the room, if anyone is away."""
    parts: dict[tuple[str, str], list[str]] = {}
    for absent in seat.outlook.away:
        name = absent.token.name
        parts.setdefault((absent.place, "" if absent.place else name), []).append(name)
    if not parts:
        return
    strip = pen.cut(room, "top", 38)
    pen.fill(strip, theme.CARD)
    strip = pen.inset(strip, 10, 4)
    labels = {names[0]: ", ".join(names) + (f" ({place})" if place else "") for (place, _), names in parts.items()}
    if not seat.gm:
        pen.icon("stairs", pen.cut_square(strip, 6), 22, theme.MUTED)
        pen.text(f"Elsewhere: {'  ·  '.join(labels.values())}", strip, 20)
        return
    widest = strip.width // (len(labels) + 1)
    here = f"Here: {', '.join(hero.name for hero in seat.outlook.state.heroes) or 'nobody'}"
    pen.text(here, cut(strip, "left", min(pen.width(here) + pen.px(4), widest), pen.px(12)), color=theme.MUTED)
    for index, (hero, label) in enumerate(labels.items()):
        cell = cut(strip, "left", min(pen.button_width(label, "stairs"), widest), pen.px(4))
        hint, key = "Cut to that map. The players' window follows.", "" if index else "ctrl+g"
        pen.button(cell, label, partial(seat.order, build.show(hero)), icon="stairs", hint=hint, key=key)
