"""Rows of fixed and stretching cells, and grids that wrap."""

from pygame import Rect, Surface

from vtt.ui.toolkit.hit_regions import Layer
from vtt.ui.toolkit.layout import STRETCH, Column, row_cells
from vtt.ui.toolkit.widgets import Pen


def test_stretching_cells_share_what_the_fixed_ones_leave_to_the_last_pixel():
    cells = row_cells(Rect(10, 0, 101, 20), [STRETCH, 30, STRETCH], gap=5)
    assert [(cell.left, cell.right) for cell in cells] == [(10, 40), (45, 75), (80, 111)]


def test_a_row_that_is_too_narrow_keeps_its_cells_inside():
    assert [cell.width for cell in row_cells(Rect(0, 0, 50, 20), [40, STRETCH, 40])] == [40, 0, 10]


def test_a_grid_wraps_and_takes_only_the_rows_that_it_needs(app):
    pen, column = Pen(app.window, Surface((1, 1)), Layer(), 2), Column(Rect(0, 0, 104, 500), 0)
    placed = {item: tuple(cell) for cell, item in pen.grid(column, "abc", across=2, height=10, gap=2)}
    assert placed == {"a": (0, 0, 50, 20), "b": (54, 0, 50, 20), "c": (0, 24, 50, 20)}
    assert column.y == 48
