"""Rows of fixed and stretching cells, and grids that wrap."""

from pygame import Rect, Surface

from vtt.ui.toolkit.hit_regions import Layer
from vtt.ui.toolkit.layout import STRETCH, Layout, row_cells
from vtt.ui.toolkit.widgets import Pen


def test_stretching_cells_share_what_the_fixed_ones_leave_to_the_last_pixel():
    cells = row_cells(Rect(10, 0, 101, 20), [STRETCH, 30, STRETCH], gap=5)
    assert [(cell.left, cell.right) for cell in cells] == [(10, 40), (45, 75), (80, 111)]


def test_a_row_that_is_too_narrow_keeps_its_cells_inside():
    assert [cell.width for cell in row_cells(Rect(0, 0, 50, 20), [40, STRETCH, 40])] == [40, 0, 10]


def test_a_grid_wraps_and_takes_only_the_rows_that_it_needs(app):
    pen = Pen(app.window, Surface((1, 1)), Layer(), 2)
    column = pen.column(Rect(0, 0, 104, 500))
    placed = {item: tuple(cell) for cell, item in pen.grid(column, "abc", across=2, height=10, gap=2)}
    assert placed == {"a": (0, 0, 50, 20), "b": (54, 0, 50, 20), "c": (0, 24, 50, 20)}
    assert column.y == 48


def test_a_long_list_gives_only_the_rows_in_sight_but_is_as_long_as_them_all():
    column = Layout(2).column(Rect(0, 100, 50, 45), top=50)
    assert {item: row.y for row, item in column.rows("abcdefg", 10, gap=2)} == {"c": 98, "d": 122}
    assert column.y == 50 + 7 * 24


def test_a_cut_shrinks_the_room_and_a_strip_does_not():
    layout, room = Layout(2), Rect(0, 0, 100, 20)
    assert (layout.strip(room, "right", 5), room.width) == ((90, 0, 10, 20), 100)
    assert (layout.cut(room, "right", 5, gap=1), room.width) == ((90, 0, 10, 20), 88)
    assert (layout.cut_square(room, gap=1), room.x) == ((0, 0, 20, 20), 22)
