"""Painted ground and props, in pixels."""

import numpy as np
import pytest

from tests.render.terrain.test_fog import LIGHT, film
from tests.render.views import pixels, view_of
from vtt.board.scenery import FLOOR_UNDER, PROP_KINDS, Ground, Prop
from vtt.render.still import still
from vtt.render.terrain import chunk_cache

PX = 24


def picture(grid, ground=None, *props, **features):
    rows = tuple(row.replace("_", " ") for row in ground.split()) if ground else ()
    return pixels(still(view_of(grid, ground=rows, props=props, **features), {}, PX)).astype(int)


def square(image, x, y):
    return image[y * PX : (y + 1) * PX, x * PX : (x + 1) * PX]


@pytest.mark.parametrize(("scale", "turns"), [(5.5, 0), (12, 3), (33.3, 1), (60, 2)])
@pytest.mark.parametrize("seen", ["    ", "Rgds"])
def test_unseen_ground_and_props_change_no_pixel(scale, turns, seen):
    bridge = Prop(kind="bridge", at=(2, 2), size=(2, 1))
    near = (*[seen + "   "] * 3, " " * 7) if seen.strip() else ()
    far = (seen + "nnH", seen + "pBw", seen + " gT", "gggwnRH")
    unseen = Prop(kind="tree", at=(4, 0)), Prop(kind="rug", at=(0, 3), size=(4, 1)), Prop(kind="statue", at=(5, 2))
    empty = view_of("#.~.... #.~.... #...... .......", light=LIGHT, ground=near, props=(bridge,))
    full = view_of("#.~.T=# #.~.T#~ #....T# ...=~##", light=LIGHT, ground=far, props=(*unseen, bridge))
    assert np.array_equal(film(empty, {}, scale, turns), film(full, {}, scale, turns))


def test_every_ground_has_a_look_of_its_own():
    looks = {picture("#" if ground in FLOOR_UNDER else ".", ground.replace(" ", "_")).tobytes() for ground in Ground}
    assert len(looks) == len(Ground)


def test_no_two_squares_of_a_meadow_are_alike():
    meadow = picture("." * 30, "g" * 30)
    assert len({square(meadow, x, 0).tobytes() for x in range(30)}) == 30


def test_grass_meets_sand_in_a_wavering_edge():
    image = picture(".... " * 8, "ggss " * 8)
    edge = (image[..., 0] < image[..., 1]).sum(1)
    assert edge.max() - edge.min() > PX / 5
    assert abs(edge - 2 * PX).max() < PX / 2


def test_plain_squares_away_from_the_paint_keep_their_look():
    grid = "#.~=oT%....."
    assert np.array_equal(picture(grid)[:, : 9 * PX], picture(grid, "__________gg")[:, : 9 * PX])


def test_the_picture_is_the_same_however_it_is_cut_into_chunks(monkeypatch):
    place = "#..T~~.. #.o.~=.# ##..~~T# .....o..", "Rggdss_H RggdsswH BBppnn_T kkmmcc__", Prop(kind="rug", at=(1, 2))
    whole = picture(*place)
    monkeypatch.setattr(chunk_cache, "_DETAILED_SPAN", 1)
    assert np.array_equal(picture(*place), whole)


@pytest.mark.parametrize("kind", PROP_KINDS)
def test_every_prop_shows_on_its_squares(kind):
    prop, sign = Prop(kind=kind, at=(0, 0)), PROP_KINDS[kind].terrain or "."
    wide, high = prop.extent
    changed = (picture(f"{sign * wide} " * high, None, prop) != picture(f"{'.' * wide} " * high)).any(2)
    assert changed.mean() > 0.15
    assert all(square(changed, *at).any() for at in prop.squares)


def test_a_table_is_gone_once_half_of_it_is_demolished():
    table = Prop(kind="table", at=(0, 0))
    assert np.array_equal(picture("o.", "pp", table), picture("o.", "pp"))
    assert not np.array_equal(picture("oo", "pp", table), picture("oo", "pp"))


def test_a_turned_bed_has_its_pillow_at_the_other_end():
    def pillow_end(turn):
        bed = picture("o o", None, Prop(kind="bed", at=(0, 0), turn=turn))
        return square(bed, 0, 0)[..., 0].mean() > square(bed, 0, 1)[..., 0].mean()

    assert (pillow_end(0), pillow_end(180)) == (True, False)
