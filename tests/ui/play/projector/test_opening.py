"""What the players' window shows when a map opens."""

import pytest

from tests.table import table
from tests.ui.driver import playing


@pytest.mark.parametrize("size", [(24, 16), (60, 40)])
def test_a_first_room_in_the_corner_of_the_map_opens_in_the_middle_of_the_screen(app, size):
    room = ["########", "#A.....#", *["#......#"] * 5, "########"]
    rows = [row.ljust(size[0], ".") for row in (*room, *[""] * (size[1] - len(room)))]
    _, players = playing(app, table("skirmish", rows), table=True)
    players.settle()
    viewport = players.screen.viewport
    assert viewport.point_at(viewport.rect.center) == pytest.approx((4, 4), abs=1)
