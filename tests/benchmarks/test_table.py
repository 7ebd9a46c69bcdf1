import pytest

from benchmarks import scenes
from benchmarks.player import Player
from benchmarks.rows import Row, costs, gains


@pytest.mark.parametrize(
    ("row", "line"),
    [
        (costs("a", 0.008, "blit", 0.0005, 16), "| a | 8.0 ms | blit: 0.50 ms | 16.0× | ≤ 16× | ok |"),
        (costs("a", 0.009, "blit", 0.0005, 16), "| a | 9.0 ms | blit: 0.50 ms | 18.0× | ≤ 16× | **miss** |"),
        (gains("a", 2, "one core", 3, 1.7), "| a | 2.00 s | one core: 3.0 s | 1.50× | ≥ 1.7× | **miss** |"),
        (Row("a", None, ("≤", 60), baseline="needs a file"), "| a |  | needs a file |  | ≤ 60× | skipped |"),
    ],
)
def test_a_row_says_how_it_stands_to_its_target(row, line):
    assert str(row) == line


def test_the_measured_window_shows_a_crowd_and_answers_the_mouse():
    with Player(scenes.dungeon(60), (960, 600)) as player:
        view, start = player.screen.seat.view, player.square
        assert view.audience == "players"
        assert sum(player.viewport.rect.colliderect(player.viewport.rect_of(t.at)) for t in view.tokens) > 120
        assert not view.seen.all()
        player.step((0, 1))
        assert len(player.timed(Player.release)) == 1
        assert player.square == (start[0], start[1] + 1)
