import pytest

from vtt.board.lines import distance_to


@pytest.mark.parametrize(("point", "distance"), [((2, 3), 3), ((-3, 4), 5), ((7, -4), 5), ((1, 0), 0)])
def test_the_distance_to_a_line_is_to_its_nearest_point_between_the_ends(point, distance):
    assert distance_to(((0, 0), (4, 0)), point) == distance


def test_a_line_of_no_length_is_a_point():
    assert distance_to(((1, 1), (1, 1)), (4, 5)) == 5
