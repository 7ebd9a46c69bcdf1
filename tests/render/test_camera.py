import pytest

from vtt.render.camera import MAX_SCALE, MIN_SCALE, Camera

each_way = pytest.mark.parametrize("turns", range(4))


def test_a_quarter_turn_puts_east_at_the_bottom():
    assert Camera((200, 100), (5, 5), 10, 1).to_screen((6, 5)) == (100, 60)


@each_way
def test_a_square_is_found_where_it_is_drawn(turns):
    camera = Camera((640, 480), (3.3, 7.1), 37.5, turns)
    assert camera.square_at(camera.rect_of((-2, 9)).center) == (-2, 9)
    assert camera.to_board(camera.to_screen((1.25, 4))) == pytest.approx((1.25, 4))


@each_way
def test_the_map_follows_the_pointer(turns):
    camera = Camera((640, 480), (3, 7), 20, turns)
    assert camera.panned(30, -10).to_screen((3, 7)) == pytest.approx((350, 230))


@each_way
@pytest.mark.parametrize(("factor", "scale"), [(1.5, 30), (1e9, MAX_SCALE), (0, MIN_SCALE)])
def test_a_zoom_keeps_what_is_under_the_pointer(turns, factor, scale):
    camera = Camera((640, 480), (3, 7), 20, turns)
    zoomed = camera.zoomed(factor, (100, 50))
    assert zoomed.scale == scale
    assert zoomed.to_board((100, 50)) == pytest.approx(camera.to_board((100, 50)))


@each_way
def test_fitting_shows_the_whole_board_and_little_else(turns):
    board = Camera.fitting((800, 600), (1024, 300), turns).rect_between((0, 0), (1024, 300))
    assert board.clip(0, 0, 800, 600) == board
    assert board.width > 760 or board.height > 570
