"""Twins: two games that differ only in a secret give the players the same pixels, frame by frame."""

from dataclasses import replace

import numpy as np
import pytest

from tests.render.views import frame, pixels, png, settled, view_of
from vtt.board.features import Chest, Door, Note, Trap, Wall
from vtt.render.camera import Camera
from vtt.render.painter import Painter
from vtt.render.palette import FOG
from vtt.render.still import still

LIGHT = "--**??? --**??? --***?? ???????"


def film(view, pictures, scale, turns):
    painter, camera = Painter(pictures), Camera((260, 200), (3.5, 2), scale, turns)
    cameras = [camera, camera, camera.panned(7, 3), *(camera.zoomed(f, (9, 9)) for f in (1.3, 0.8, 0.6, 0.6, 0.6))]
    return np.array([frame(painter, camera, view, now=index) for index, camera in enumerate(cameras)])


@pytest.mark.parametrize(("scale", "turns"), [(5.5, 0), (33.3, 1), (60, 2)])
def test_what_lies_in_unseen_squares_changes_no_pixel(scale, turns):
    doors = (Door(at=(4, 2)),)
    empty = view_of("#.~~... #.~=... #...+.. .......", light=LIGHT, doors=doors)
    full = view_of("#.~~#=T #.~=#~o #...+#% ###=~##", light=LIGHT, doors=doors, chests=(Chest(at=(4, 0)),))
    assert np.array_equal(film(empty, {}, scale, turns), film(full, {}, scale, turns))


@pytest.mark.parametrize(("scale", "turns"), [(5.5, 3), (33.3, 1), (60, 0)])
def test_the_picture_under_the_fog_changes_no_pixel(scale, turns):
    view = view_of("....... " * 4, light=LIGHT, background="map")
    picture = np.random.default_rng(0).integers(0, 256, (80, 140, 3))
    twin = np.where(view.seen.repeat(20, 0).repeat(20, 1)[..., None], picture, 255 - picture)
    one, other, negative = (film(view, {"map": png(each)}, scale, turns) for each in (picture, twin, 255 - picture))
    assert np.array_equal(one, other)
    assert not np.array_equal(one, negative)


@pytest.mark.parametrize("square", [3, 32])
def test_unseen_is_plain_grey_and_remembered_is_dimmed(square):
    view = view_of("....... " * 4, light=LIGHT, walls=(Wall(points=((4, 0), (4, 2))),))
    picture = pixels(still(view, {}, square))
    assert (picture[square // 2 :: square, square // 2 :: square][~view.seen] == FOG).all()
    remembered, in_sight = (picture[square : 2 * square, x * square : (x + 1) * square].mean() for x in (0, 2))
    assert np.mean(FOG) + 20 < remembered < in_sight - 20


def test_a_thin_wall_at_the_edge_of_the_fog_shows():
    view = view_of("....", light="**??", walls=(Wall(points=((2, 0), (2, 1))),))
    assert pixels(still(view, {}, 50))[25, 96].max() < 30


@pytest.mark.parametrize(
    "secret",
    [{"traps": (Trap(name="Pit", at=((1, 0),)),)}, {"notes": (Note(at=(1, 0), text="Gold"),)}, {"start": (1, 0)}],
)
def test_only_the_gm_is_shown_a_secret(secret):
    for gm in (False, True):
        plain, marked = (pixels(still(view_of("...", gm=gm, **features), {}, 30)) for features in ({}, secret))
        assert np.array_equal(plain, marked) != gm


def test_fog_drawn_back_during_a_zoom_is_there_in_the_next_frame():
    painter, camera, view = Painter({}), Camera((200, 200), (5, 5), 40), view_of(".......... " * 10)
    settled(camera, view, painter=painter)
    frame(painter, camera.zoomed(1.1, (0, 0)), view)
    hidden = replace(view, seen=~view.seen, visible=~view.visible)
    assert (frame(painter, camera.zoomed(1.2, (0, 0)), hidden) == FOG).all()


def both_views():
    features = {"light": LIGHT, "background": "map", "notes": (Note(at=(1, 1), text="Gold"),)}
    pictures = {"map": png(np.random.default_rng(0).integers(0, 256, (80, 140, 3)))}
    players, gm = (view_of("....... " * 4, gm=gm, **features) for gm in (False, True))
    return Camera((700, 400), (3.5, 2), 100), players, gm, pictures


def test_a_flip_to_the_gms_view_of_a_picture_is_spread_over_frames():
    camera, players, gm, pictures = both_views()
    painter = Painter(pictures)
    settled(camera, players, painter=painter)
    first, last = frame(painter, camera, gm), settled(camera, gm, painter=painter)
    assert not np.array_equal(first, last)
    assert np.array_equal(last, settled(camera, gm, painter=Painter(pictures)))


@pytest.mark.parametrize("frames", [1, 2, 3, 8])
def test_a_flip_back_shows_nothing_of_the_gms_view_however_soon_it_comes(frames):
    camera, players, gm, pictures = both_views()
    painter = Painter(pictures)
    before = settled(camera, players, painter=painter)
    for _ in range(frames):
        frame(painter, camera, gm)
    for _ in range(3):
        assert np.array_equal(frame(painter, camera, players), before)
