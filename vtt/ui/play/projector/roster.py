"""The column at the side of the players' window: the party, and the foes in sight, in the order of their turns."""

from dataclasses import dataclass, replace
from functools import partial

from pygame import Rect

from vtt.engine.model.offers import Turn
from vtt.engine.model.view import Pip, Token
from vtt.render.palette import GOLD, LOST_HEALTH, TONES, health_color, lit, mixed
from vtt.render.tokens.token_sprite import badge
from vtt.session.clicks import click_at
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.layout import cut
from vtt.ui.toolkit.widgets import Pen

WIDTH = 248
_HERO, _FOE, _LEAST = 60, 42, 31
"""The heights of rows. In a crowd they shrink, and then the column scrolls."""
_CAPTIONED, _LEAST_CAPTIONED = 58, 47
_THREE_LINES = 49
_MOST_BADGES = 4


@dataclass(frozen=True)
class RosterRow:
    """One creature's row."""

    token: Token
    hp: str
    standing: str
    """Where it stands in the round, in a word or two: what it has left, `Next`, `Done`, or that it is down."""
    is_done: bool = False
    caption: str = ""
    """What a foe is, where its name does not say. It tells only what its token shows."""

    @property
    def heights(self) -> tuple[int, int]:
        """The least, and the usual."""
        if self.caption:
            return _LEAST_CAPTIONED, _CAPTIONED
        return _LEAST, _HERO if self.token.side == "party" else _FOE


def entries(seat: Seat) -> list[RosterRow]:
    """Health is as the animation has it on the map, and all else as it was before the step that is being played."""
    outlook = seat.shown
    on_map = {token.name: token for token in seat.animation.dressed(seat.view).tokens}
    tokens = [
        replace(token, health=now.health, members=now.members, condition=now.condition)
        for token in outlook.view.tokens
        if (now := on_map.pop(token.name, None))
    ]
    tokens += (replace(t, ready=False, spent=False) for t in on_map.values() if seat.animation.has_shown(t.name))
    turn = outlook.turn
    places = {name: place for place, name in enumerate(turn.queue if turn else ())}
    listed = [
        t for t in tokens if t.side == "party" or (t.side == "foes" and t.condition == "standing" and not t.sensed)
    ]
    listed.sort(key=lambda token: (places.get(token.name, len(places)), token.side != "party"))
    waiting = (t.name for t in listed if turn and t.name in places and not (t.spent or t.name in turn.names))
    following = next(waiting, None)
    return [
        RosterRow(
            token,
            (outlook if token.name in outlook.state else seat.outlook).hp_of(token),
            *_standing(seat, token, turn, is_next=token.name == following),
            _caption(seat, token),
        )
        for token in listed
    ]


def _caption(seat: Seat, token: Token) -> str:
    words = seat.viewport.painter.caption(token) if token.side == "foes" else ""
    members = sum(health > 0 for health in token.members)
    return f"{words} ×{members}" if words and members > 1 else words


def _standing(seat: Seat, token: Token, turn: Turn | None, *, is_next: bool) -> tuple[str, bool]:
    if token.condition != "standing":
        state = seat.outlook.state
        is_still_so = token.name in state and state[token.name].condition == token.condition
        return (state[token.name].state if is_still_so else token.condition).capitalize(), True
    if turn is None:
        return "", False
    if token.ready:
        return seat.shown.turn_left(token) or "To act", False
    if token.spent or (token.side == "party" and token.name in turn.names):
        return "Done", True
    if token.name in turn.queue:
        return "To act" if token.name in turn.names else "Next" if is_next else "Later", False
    return "", False


def draw_roster(pen: Pen, room: Rect, seat: Seat) -> None:
    """Cuts its place from the left of the room, unless nobody is on the map."""
    rows = entries(seat)
    if not rows:
        return
    plate = pen.cut(room, "left", WIDTH)
    pen.fill(plate, theme.PANEL)
    inner = pen.inset(plate, 6, 2)
    height = inner.height / pen.scale - 1
    if sum(row.heights[0] for row in rows) > height:
        rows = _captioned_once(rows)
    least, usual = map(sum, zip(*(row.heights for row in rows), strict=True))
    spare = height - least
    share = min(max(spare / (usual - least), 0), 1)
    if spare < 0:  # The foes who only wait are the ones to scroll out of view.
        rows.sort(key=lambda row: row.token.side != "party" and not (row.token.ready or row.standing == "Next"))
    with pen.scrolled("roster", inner) as column:
        for row in rows:
            low, high = row.heights
            cell = column.take(int((low + (high - low) * share) * pen.scale))
            if cell.colliderect(inner):
                _draw_row(pen, pen.inset(cell, 0, 1), seat, row)


def _captioned_once(rows: list[RosterRow]) -> list[RosterRow]:
    """In a crowd, only the first of those who look alike says what they are."""
    first = {row.token.emblem: row for row in reversed(rows) if row.caption}
    return [row if first.get(row.token.emblem) is row else replace(row, caption="") for row in rows]


def _draw_row(pen: Pen, cell: Rect, seat: Seat, row: RosterRow) -> None:
    token = row.token
    ground = mixed(theme.PANEL, TONES[token.side], 0.06 if row.is_done else 0.17)
    pen.fill(cell, lit(ground, 0.08) if pen.hovered(cell) else ground, 6, GOLD if token.ready else None)
    hint = "\n".join((token.name, *filter(None, [row.caption, row.standing]), *(pip.label for pip in _markers(token))))
    pen.spot(Spot(cell.copy(), f"Row of {token.name}", click=partial(_pick, seat, token), hint=hint))
    inner = pen.inset(cell, 3, 1)
    face = pen.cut(inner, "left", 44, 5)
    bare = replace(token, health=None, members=(), spent=row.is_done and token.side == "party")
    pen.picture(seat.viewport.painter.portrait(bare, min(face.size)), face)
    pen.cut(inner, "right", 3)
    is_tall = not row.caption and cell.height >= pen.px(_THREE_LINES - 2)
    cut(inner, "bottom", pen.px(2) if is_tall else 0)
    head = cut(inner, "top", inner.height * (38 if is_tall or row.caption else 54) // 100)
    color = GOLD if token.ready else theme.MUTED if row.is_done else theme.TEXT
    if is_tall:
        foot = cut(inner, "bottom", inner.height // 2)
        size = 14 if pen.width(row.standing, 14, True) <= foot.width else 12
        pen.text(row.standing, foot, size, color, bold=True)
    elif word := row.standing:
        if token.ready and pen.width(token.name, 14, True) + pen.width(f" {word}", 12, True) > head.width:
            word = "To act"
        size = 14 if pen.width(f"{token.name} {word}", 14, True) <= head.width else 12
        cut(head, "right", pen.text(word, head, size, color, bold=True, align="right").width, pen.px(4))
    _draw_name(pen, head, row)
    if row.caption:
        line = cut(inner, "top", inner.height * 54 // 100)
        size = next((each for each in (15, 14, 13) if pen.width(row.caption, each) <= line.width), 12)
        pen.text(row.caption, line, size, theme.MUTED if row.is_done else theme.TEXT)
    if token.health is not None:
        _draw_health(pen, inner, token.health, row.hp)


def _draw_name(pen: Pen, line: Rect, row: RosterRow) -> None:
    """The name, and on its right the markers that there is room for. A long name is written smaller."""
    token = row.token
    size = min(line.height, pen.px(18))
    for pip in _markers(token)[:_MOST_BADGES]:
        if line.width - size > pen.width(token.name[:16], 12, True):
            pen.picture(badge(pip, size), cut(line, "right", size, pen.px(1)))
    fitting = next((each for each in (16, 15, 14, 13) if pen.width(token.name, each, True) <= line.width), 12)
    color = theme.MUTED if row.is_done else theme.TEXT if token.side == "party" else lit(TONES["foes"], 0.6)
    pen.text(token.name, line, fitting, color, bold=True)


def _draw_health(pen: Pen, line: Rect, health: float, hp: str) -> None:
    """All bars are equally long, so that they can be compared from afar."""
    figures = cut(line, "right", max(pen.px(48), pen.width(hp, 14, True)), pen.px(3))
    pen.text(hp, figures, 14, theme.MUTED if health == 1 else theme.TEXT, bold=True, align="right")
    bar = line.inflate(0, min(pen.px(9) - line.height, -pen.px(5)))
    pen.fill(bar, LOST_HEALTH, 3)
    pen.fill(bar.move_to(width=round(bar.width * health)), health_color(health), 3)


def _markers(token: Token) -> list[Pip]:
    """A pip in its own side's colour is a part of the turn, which the row has in words."""
    return [pip for pip in token.pips if not pip.spent and pip.tone != token.side]


def _pick(seat: Seat, token: Token) -> None:
    """While an offer waits for its target, the row stands for the token."""
    if seat.armed and not seat.armed.gait and token.name in seat.outlook.state:
        click_at(seat, (token.name, token.at))
    else:
        seat.select(token.name)
