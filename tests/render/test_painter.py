from dataclasses import replace
from itertools import combinations
from math import dist

import numpy as np
import pygame
import pytest

from tests.render.views import frame, pixels, png, settled, view_of
from vtt.board.features import Chest, Door, Rubble, Switch, Trap, Wall
from vtt.board.scenery import Ground
from vtt.engine.model.view import Arrow, Loot, Pip, Shade, Token
from vtt.render.cache import SurfaceCache
from vtt.render.camera import Camera
from vtt.render.overlay import Floater, Impact, Missile, Overlay, Ping, Pose
from vtt.render.painter import Painter
from vtt.render.still import largest_square, still
from vtt.render.terrain import chunk_cache, materials, prop_art

ANN = Token(name="Ann", side="party", at=(1, 1))
ROOM = "..... ..... ....."
CAMERA = Camera((250, 150), (2.5, 1.5), 50)
BUSY = Overlay(
    marks=(Shade(frozenset({(0, 0), (1, 0), (9, 9)})), Arrow(((0, 0), (0, 0), (4, 2)), "bad", "<b>5", dashed=True)),
    selected="Ann",
    hover=(1, 1),
    effects=(Missile((0, 0), (0, 0), 0.5), Floater((2, 2), "−3", "bad", 0.9), Impact((3, 1), "healing", 0.2)),
)


def all_differ(pictures):
    return not any(np.array_equal(a, b) for a, b in combinations(pictures, 2))


def test_every_terrain_and_feature_has_its_own_look():
    at, line = (1, 0), ((1, 0), (1, 1))
    views = [view_of(f".{terrain}.", gm=True) for terrain in ".#oT~=%"]
    for state in ({}, {"open": True}, {"lock": 3}, {"window": True}, {"secret": True}):
        views.append(view_of(".+.", gm=True, doors=(Door(at=at, **state),)))
        views.append(view_of("...", gm=True, doors=(Door(line=line, **state),)))
    views += [view_of(".o.", chests=(Chest(at=at, **state),)) for state in ({}, {"open": True}, {"lock": 0})]
    views += [view_of("...", switches=(Switch(at=at, on=on),)) for on in (False, True)]
    traps = ({}, {"found": True}, {"found": True, "armed": False})
    views += [view_of("...", gm=True, traps=(Trap(name="Pit", at=(at,), **state),)) for state in traps]
    views += [view_of(".#.", rubble=(Rubble(at=at),)), view_of("...", walls=(Wall(points=line),))]
    views.append(view_of("...", loot=(Loot(at, "Key", "key"),)))
    assert all_differ([pixels(still(view, {}, 32)) for view in views])


def test_every_state_of_a_token_has_its_own_look():
    states = [{}, {"side": "foes"}, {"color": "#ffee00"}, {"emblem": "sword"}, {"picture": "face"}, {"name": "勇者"}]
    states += [{"condition": "down"}, {"condition": "dead"}, {"health": 1.0}, {"health": 0.3}, {"members": (1, 0.3)}]
    states += [{"pips": (Pip(label),)} for label in ("Slow", "Stunned")]
    states += [{"ready": True}, {"spent": True}, {"spread": ((2, 1),)}, {"sensed": True}, {"secret": True}]
    pictures = {"face": png(np.full((9, 5, 3), 200))}
    assert all_differ([pixels(still(view_of(ROOM, tokens=(replace(ANN, **s),)), pictures, 40)) for s in states])


def test_every_part_of_an_overlay_shows():
    overlays = [Overlay(), BUSY, Overlay(selected="Ann"), Overlay(targets=frozenset({"Ann"})), Overlay(hover=(3, 1))]
    overlays += [Overlay(poses={"Ann": Pose((2.5, 1.5), *look)}) for look in ((1, 1), (1.3, 1), (1, 0.5))]
    overlays += [Overlay(marks=(mark,)) for mark in BUSY.marks]
    overlays += [Overlay(effects=(effect,)) for effect in (*BUSY.effects, Ping((2, 2), 0.5))]
    overlays += [Overlay(miniatures=True), Overlay(names=True)]
    assert all_differ([settled(CAMERA, view_of(ROOM, tokens=(ANN,)), overlay) for overlay in overlays])


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_names_and_the_labels_of_orders_hide_no_neighbour(turns):
    view, camera = view_of(ROOM, tokens=(ANN, replace(ANN, name="Bob", at=(1, 0)))), replace(CAMERA, size=(400, 400))
    camera, sprint = replace(camera, turns=turns), Arrow(((4, 2), (1, 2)), "good", order_of="Cy")
    overlays = Overlay(marks=(sprint,)), Overlay(marks=(replace(sprint, label="Sprint"),), names=True)
    plain, labelled = (pygame.surfarray.make_surface(settled(camera, view, each)) for each in overlays)
    for face in (camera.rect_of(square).scale_by(0.7) for square in ((1, 0), (1, 1))):
        assert np.array_equal(*(pixels(picture.subsurface(face)) for picture in (plain, labelled)))


def test_a_sensed_creature_gives_away_nothing_but_its_place():
    orc = Token(name="Orc", side="foes", at=(1, 1), sensed=True)
    twin = replace(orc, name="Dragon", emblem="fire", health=0.5, color="#00ff00")
    assert not all_differ(
        [settled(CAMERA, view_of(ROOM, tokens=(each,)), Overlay(hover=(1, 1))) for each in (orc, twin)]
    )


def test_a_token_stays_upright_when_the_map_turns():
    view = view_of("... ... ...", tokens=(ANN,))
    upright, turned = (settled(Camera((150, 150), (1.5, 1.5), 50, turns), view) for turns in (0, 1))
    assert np.array_equal(upright[63:87, 63:87], turned[63:87, 63:87])


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("scale", [4, 30])
def test_terrain_and_picture_turn_with_the_camera(turns, scale):
    picture = np.zeros((2, 3, 3))
    picture[0, 2] = 255, 0, 0
    camera, view = Camera((100, 100), (1.5, 1), scale, turns), view_of("... =..", background="map")
    shown = settled(camera, view, painter=Painter({"map": png(picture)}))
    red, water = (shown[camera.rect_of(square).center[::-1]] for square in ((2, 0), (0, 1)))
    assert red[0] > 240
    assert water[2] > 120 > water[0]


def test_only_the_clip_is_painted():
    view, clip = view_of(ROOM, tokens=(ANN,)), pygame.Rect(40, 30, 100, 70)
    surface = pygame.Surface(CAMERA.size, 0, 32)
    surface.set_clip(clip)
    Painter({}).draw(surface, CAMERA, view, BUSY, 0)
    expected = np.zeros((150, 250, 3))
    expected[30:100, 40:140] = settled(CAMERA, view, BUSY)[30:100, 40:140]
    assert np.array_equal(pixels(surface), expected)


def test_only_water_in_sight_moves():
    painter, view = Painter({}), view_of("~...~ ...== .....", light="--*** --*** --***")
    area = painter.moving(CAMERA, view)
    assert area == (150, 0, 100, 100)
    changed = (frame(painter, CAMERA, view, now=0) != frame(painter, CAMERA, view, now=0.5)).any(2)
    assert changed.sum() == changed[area.top : area.bottom, area.left : area.right].sum() > 0
    assert painter.moving(CAMERA, view_of(ROOM)) is None


@pytest.mark.parametrize("factor", [0.9, 1.1])
def test_a_long_zoom_leaves_no_gap_and_ends_as_sharp_as_a_fresh_frame(factor):
    view = view_of(("..#~=.oT" * 8 + " ") * 64, tokens=(replace(ANN, at=(32, 32)),))
    painter, camera = Painter({}), Camera((300, 200), (32, 32), 24)
    for _ in range(14):
        camera = camera.zoomed(factor, (140, 90))
        assert not (frame(painter, camera, view) == (255, 0, 255)).all(2).any()
    assert painter.unfinished
    assert np.array_equal(settled(camera, view, painter=painter), settled(camera, view))


def test_an_edit_repaints_only_its_own_chunk(monkeypatch):
    painter, camera, view = Painter({}), Camera((800, 600), (20, 15), 20), view_of(("." * 40 + " ") * 30)
    frame(painter, camera, view)
    edited = replace(view, board=replace(view.board, grid=(view.board.grid[0], ".#" + "." * 38, *view.board.grid[2:])))
    expected, blocks, paint = settled(camera, edited), [], chunk_cache.painted
    monkeypatch.setattr(
        chunk_cache, "painted", lambda piece, *a, **k: blocks.append(piece.block) or paint(piece, *a, **k)
    )
    assert np.array_equal(frame(painter, camera, edited), expected)
    assert [block[:2] for block in blocks] == [(0, 0)]


def test_a_picture_may_be_missing_or_broken_or_come_late():
    view = view_of(ROOM, background="map", tokens=(replace(ANN, picture="map"),))
    plain, pictures = settled(CAMERA, view_of(ROOM, tokens=(ANN,))), {}
    painter = Painter(pictures)
    assert np.array_equal(settled(CAMERA, view, painter=painter), plain)
    for broken in (b"", b"not a picture", png(np.zeros((50, 50, 3)))[:40]):
        assert np.array_equal(settled(CAMERA, view, painter=Painter({"map": broken})), plain)
    pictures["map"] = png(np.full((4, 4, 3), (30, 200, 30)))
    shown = settled(CAMERA, view, painter=painter)
    assert shown[75, 75] == pytest.approx((30, 200, 30), abs=6)
    assert shown[125, 225] == pytest.approx((30, 200, 30), abs=6)


def test_a_click_finds_the_standing_before_the_fallen():
    body = Token(name="Orc", side="foes", at=(1, 1), condition="dead")
    team = Token(name="Rats", side="foes", at=(3, 1), spread=((4, 1),))
    view, painter = view_of(ROOM, tokens=(ANN, body, team)), Painter({})
    assert painter.token_at(CAMERA, view, (75, 75)) == ANN
    assert painter.token_at(CAMERA, view, (52, 98)) == body
    assert painter.token_at(CAMERA, view, (225, 75)) == team
    assert painter.token_at(CAMERA, view, (125, 75)) is None


@pytest.mark.parametrize(("terrain", "count"), [(".", 4), ("o", 3), (".", 7), ("o", 5)])
def test_everyone_in_a_zone_has_a_place_to_be_clicked(terrain, count):
    crowd = tuple(replace(ANN, name=f"Ann {n}") for n in range(count))
    view, painter = view_of(f"... .{terrain}. ...", tokens=crowd, crowd=4), Painter({})
    places = [painter.place_of(view, token.name) for token in crowd]
    assert tuple(painter.token_at(CAMERA, view, CAMERA.to_screen(place)) for place in places) == crowd
    assert min(dist(a, b) for a, b in combinations(places, 2)) > 0.2
    assert terrain == "." or all(max(place) > 1.5 for place in places)


def test_a_portrait_has_the_size_asked_for():
    assert Painter({}).portrait(ANN, 37).size == (37, 37)


@pytest.mark.parametrize("square", [1, 7, 33])
def test_a_still_is_the_board_and_nothing_else(square):
    assert still(view_of(ROOM, tokens=(ANN,)), {}, square).size == (5 * square, 3 * square)


@pytest.mark.parametrize("square", [0, 11])
def test_a_still_of_an_impossible_size_says_what_would_do(square):
    assert largest_square((1024, 1024)) == 10
    with pytest.raises(ValueError, match="1 to 10 pixels a square"):
        still(view_of(("." * 1024 + " ") * 1024), {}, square)


@pytest.mark.parametrize("pan", [0, 3])
def test_a_zoom_is_sharpened_one_chunk_a_frame_even_while_panning(monkeypatch, pan):
    painter, camera, view = Painter({}), Camera((800, 600), (20, 15), 30), view_of(("." * 40 + " ") * 30)
    frame(painter, camera, view)
    camera, paint, counts = camera.zoomed(1.2, (400, 300)), chunk_cache.painted, []
    monkeypatch.setattr(
        chunk_cache, "painted", lambda piece, scale, under: scales.append(scale) or paint(piece, scale, under)
    )
    while not counts or painter.unfinished:
        assert len(counts) < 40
        camera, scales = camera.panned(pan, 0), []
        frame(painter, camera, view)
        counts.append(scales.count(camera.scale))
    assert max(counts) == 1
    assert np.array_equal(frame(painter, camera, view), settled(camera, view))


def test_a_background_is_read_once_however_many_frames_and_boards_show_it():
    class Counting(dict):
        reads = 0

        def get(self, key):
            self.reads += 1
            return super().get(key)

    pictures, view = Counting(map=png(np.zeros((4, 4, 3)))), view_of(ROOM, background="map")
    painter = Painter(pictures)
    for pan in range(5):
        frame(painter, CAMERA.panned(pan, 0), replace(view, board=replace(view.board)))
    assert pictures.reads == 1


@pytest.mark.parametrize("turns", [0, 1])
def test_each_frame_of_a_long_pan_is_the_picture_that_a_new_painter_gives(turns):
    view = view_of(" ".join(("..~~=.#" * 9)[row % 7 :][:50] for row in range(50)))
    painter, camera = Painter({}), Camera((320, 240), (25, 25), 20, turns)
    overlay = Overlay(marks=(Shade(frozenset({(24, 24), (24, 25), (30, 22)}), "good"),))
    for across, down in [(70, 0)] * 4 + [(-45, 60)] * 5 + [(-30, -90)] * 5 + [(400, 0)]:
        camera = camera.panned(across, down)
        assert np.array_equal(frame(painter, camera, view, overlay), settled(camera, view, overlay))


def meadow(**more):
    return view_of(("..~=.#T." * 3 + " ") * 18, ground=(Ground.GRASS * 12 + Ground.SAND * 12,) * 18, **more)


def chunks_painted(monkeypatch):
    blocks, paint = [], chunk_cache.painted
    monkeypatch.setattr(chunk_cache, "painted", lambda piece, *rest: blocks.append(piece.block) or paint(piece, *rest))
    return blocks


def test_painted_ground_is_drafted_and_then_painted_at_a_pace_that_no_other_window_sets(monkeypatch):
    view, camera, blocks = meadow(), Camera((480, 360), (12, 9), 20), chunks_painted(monkeypatch)
    materials.sheet_of.cache_clear()
    films = []
    for painter in Painter({}), Painter({}):
        films.append([frame(painter, camera, view)])
        assert not blocks
        while painter.unfinished:
            films[-1].append(frame(painter, camera, view))
            assert len(blocks) <= 1
            blocks.clear()
    assert np.array_equal(*films)
    assert not np.array_equal(films[0][0], films[0][-1])


def test_the_trees_of_a_wood_are_painted_one_to_a_frame(monkeypatch):
    trees, paint = [], prop_art._painted
    monkeypatch.setattr(prop_art, "_MASTERS", SurfaceCache(16 << 20))
    monkeypatch.setattr(prop_art, "_painted", lambda *look: trees.append(look) or paint(*look))
    painter, view, counts = Painter({}), view_of("TTTTTT " * 6, ground=(Ground.GRASS * 6,) * 6), []
    while not counts or painter.unfinished:
        frame(painter, Camera((240, 240), (3, 3), 40), view)
        counts.append(len(trees) - sum(counts))
    assert max(counts) == 1 < sum(counts)


@pytest.mark.parametrize("zoom", [1, 1.1, 3])
def test_a_step_on_painted_ground_flashes_no_draft_even_in_a_zoom(monkeypatch, zoom):
    painter, camera = Painter({}), Camera((480, 360), (12, 9), 20)
    settled(camera, meadow(light=("*" * 10 + "?" * 14 + " ") * 18), painter=painter)
    camera, view = camera.zoomed(zoom, (240, 180)), meadow()
    sharp = settled(camera, view)
    monkeypatch.delattr(chunk_cache, "drafted")
    assert np.array_equal(settled(camera, view, painter=painter), sharp)


def test_nothing_of_the_gms_painted_ground_lingers_after_the_flip_back():
    painter, camera, light = Painter({}), Camera((480, 360), (12, 9), 20), ("*" * 10 + "?" * 14 + " ") * 18
    known = settled(camera, players := meadow(light=light), painter=painter)
    shown = [frame(painter, camera, meadow(light=light, gm=True))]
    shown.append(settled(camera, meadow(light=light, gm=True), painter=painter))
    assert [np.array_equal(picture, known) for picture in shown] == [True, False]
    assert np.array_equal(frame(painter, camera, players), known)
