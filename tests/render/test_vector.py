"""Lines that leave the surface."""

import random

import pytest
from pygame import FRect, Vector2
from shapely import LineString, box

from vtt.render.vector import clipped


def test_a_line_that_grazes_a_corner_is_cut_where_shapely_cuts_it():
    chance, rect = random.Random(1), FRect(-12.25, -12.25, 264.5, 264.5)
    for _ in range(500):
        near = Vector2(chance.choice([rect.topleft, rect.bottomright])) + Vector2(chance.uniform(-0.01, 0.01), 0)
        way = Vector2(1, 0).rotate(chance.uniform(0, 360))
        a, b = tuple(near - way * 700), tuple(near + way * 900)
        part = clipped(rect, a, b)
        expected = LineString([a, b]).intersection(box(*rect.topleft, *rect.bottomright)).length
        assert (part[0].distance_to(part[1]) if part else 0) == pytest.approx(expected, abs=1e-6)
