"""How tokens move in a blow: the lunge, the recoil and the step aside."""

from math import dist, pi, sin

from vtt.board.squares import Point
from vtt.render.overlay import Pose
from vtt.ui.play.playback.beats import Beat, is_hand_to_hand

_DRAWN_BACK, _RECOIL, _ASIDE = -0.14, 0.26, 0.42
"""In tokens' widths."""


def heading(origin: Point | None, goal: Point) -> Point | None:
    """One square's length in the direction of a blow. None if it has none that this audience may know."""
    length = dist(origin, goal) if origin else 0
    return ((goal[0] - origin[0]) / length, (goal[1] - origin[1]) / length) if origin and length else None


def _moved(at: Point, way: Point, length: float) -> Point:
    return at[0] + way[0] * length, at[1] + way[1] * length


def attacking(beat: Beat, share: float, home: Point, goal: Point, width: float) -> Pose:
    """It draws back while the dice roll. Then it lunges, or with a shot only straightens up."""
    assert beat.blow
    reach = min(dist(home, goal) * 0.42, 0.9) if is_hand_to_hand(beat.blow) else 0.08 * width
    back = _DRAWN_BACK * width
    if beat.phase == "aim":
        length = back * (share if beat.blow in beat.events else 1)
    elif beat.phase == "flight":
        length = back + (reach - back) * (share**2 if is_hand_to_hand(beat.blow) else min(4 * share, 1))
    else:
        length = reach * (1 - share) ** 2
    return Pose(_moved(home, heading(home, goal) or (0, 0), length))


def recoiling(home: Point, way: Point | None, share: float, width: float) -> Pose:
    """It flashes and is knocked back. With no direction, it shakes."""
    length = _RECOIL * width * (1 - share) ** 2
    at = _moved(home, way, length) if way else _moved(home, (1, 0), 0.6 * length * sin(pi * (0.5 + 5 * share)))
    return Pose(at, flash=max(1 - 2.2 * share, 0))


def dodging(beat: Beat, share: float, home: Point, way: Point | None, width: float) -> Pose:
    east, south = way or (0, 1)
    out = max(2 * share - 1, 0) if beat.phase == "flight" else 1 - share**3
    return Pose(_moved(home, (-south, east), _ASIDE * width * out))
