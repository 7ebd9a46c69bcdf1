"""What fog and light look like, in real games."""

from dataclasses import replace

import numpy as np
import pytest
from shapely import LineString, Point, box, unary_union

from tests.render.views import frame, pixels, png, settled
from tests.table import table
from vtt.board.terrain import Terrain
from vtt.engine.model.view import Audience
from vtt.render.camera import Camera
from vtt.render.overlay import Overlay, Pose
from vtt.render.painter import Painter
from vtt.render.palette import FOG
from vtt.render.still import still

PX = 24
HALL = "A........... ............ ............"


def view_in(drawing, *orders, audience=Audience.PLAYERS, **keys):
    game = table("skirmish", drawing, **keys)
    for order in orders:
        game.play(order)
    return replace(game.outlook(audience).view, tokens=())


def picture(view, pictures=None):
    return pixels(still(view, pictures or {}, PX)).astype(int)


def at(image, x, y):
    """The mean colour round a point of the board."""
    return image[round(y * PX) - 3 : round(y * PX) + 3, round(x * PX) - 3 : round(x * PX) + 3].mean((0, 1))


def test_a_pillar_casts_a_straight_wedge_that_cuts_through_squares():
    rows = ["." * 16] * 12
    rows[1], rows[3] = ".A" + "." * 14, "....#" + "." * 11
    image, eye, pillar = picture(view_in(rows)), (1.5, 1.5), box(4, 3, 5, 4)
    points = np.random.default_rng(1).uniform((6, 0.5), (15.5, 11.5), (400, 2))
    edges = unary_union([LineString([eye, (36.5, 16.5)]), LineString([eye, (26.5, 26.5)])])
    clear_cases = [point for point in points if 0.4 < edges.distance(Point(point)) < 1.2]
    assert len(clear_cases) > 60
    for point in clear_cases:
        assert (at(image, *point).mean() < 90) == LineString([eye, point]).intersects(pillar), point


def test_a_light_has_its_colour_fades_with_distance_and_casts_a_shadow():
    hall = "............ A....#...... ............"
    image = picture(view_in(hall, "GM: reveal all", dark=True, light=[{"at": [3, 1], "radius": 6, "color": "#2060ff"}]))
    near, far, shadow = at(image, 3.5, 0.5), at(image, 8.5, 0.2), at(image, 6.7, 1.5)
    assert near[2] > near[0] + 80
    assert near[2] > at(image, 6.5, 0.3)[2] > far[2]
    assert at(image, 6.7, 0.3)[2] > shadow[2] + 25
    assert shadow.mean() > np.mean(FOG) + 30, "what is in sight is never too dark for a projector"


@pytest.mark.parametrize(("stops", "shadow"), [("both", True), ("sight", True), ("steps", False)])
def test_only_a_wall_that_stops_sight_casts_a_shadow(stops, shadow):
    keys = {"dark": True, "light": [{"at": [3, 1]}], "audience": Audience.GM}
    walled, free = (
        at(picture(view_in(HALL, "GM: reveal all", wall=walls, **keys)), 5.5, 1.5)[0]
        for walls in ([{"points": [[5, 0], [5, 3]], "stops": stops}], [])
    )
    assert (walled < free - 30) == shadow


def test_darkvision_is_grey_and_torchlight_is_not():
    lawn = {"dark": True, "ground": "\n".join(["g" * 12] * 3)}
    grey, lit = (at(picture(view_in(HALL, A={key: 8}, **lawn)), 3.5, 1.5) for key in ("darkvision", "light"))
    assert np.ptp(grey) < 6 < 30 < np.ptp(lit)
    assert grey.mean() > np.mean(FOG) + 30


def test_by_day_a_light_gives_a_modest_glow():
    plain, glowing = (picture(view_in(HALL, light=lights)) for lights in ([], [{"at": [2, 1], "radius": 3}]))
    assert 1.05 < at(glowing, 2.5, 1.5)[0] / at(plain, 2.5, 1.5)[0] < 1.4
    assert at(glowing, 10.5, 1.5) == pytest.approx(at(plain, 10.5, 1.5), abs=3)


def test_light_from_round_a_corner_shows_but_not_its_colour():
    corner = "A..... ####.# ####.# ####.#"
    unlit = picture(view_in(corner, dark=True))
    red, blue = (
        picture(view_in(corner, dark=True, light=[{"at": [4, 3], "color": c}])) for c in ("#ff0000", "#0000ff")
    )
    assert np.array_equal(red, blue)
    assert at(red, 4.5, 0.5).mean() > at(unlit, 4.5, 0.5).mean() + 30


def test_the_gm_sees_all_of_a_dark_map_and_what_the_party_sees_of_it():
    image = picture(view_in(HALL, dark=True, audience=Audience.GM))
    assert at(image, 0.5, 1.5).mean() - 20 > at(image, 9.5, 1.5).mean() > 60


@pytest.mark.parametrize("remembered", [False, True])
def test_a_picture_shows_no_sliver_of_the_room_behind_a_wall_and_no_stroke(remembered):
    walls = [{"points": [[3.2, 0], [4.7, 4]]}, {"points": [[0, 4], [8, 4]]}]
    view = view_in("A....... " + "........ " * 4, *["GM: move A to 0,4"] * remembered, wall=walls)
    y, x = np.indices((5 * PX, 8 * PX)) / PX
    beyond = x - (3.2 + y * 1.5 / 4)
    art = np.where((beyond > 0.2)[..., None], (255, 40, 40), (40, 220, 40))
    image = picture(replace(view, board=replace(view.board, background="map")), {"map": png(art)})
    assert image[y < 3.5][:, 0].max() <= 45
    assert image[(y > 0.5) & (y < 3.5) & (beyond < -0.3)][:, 1].min() > 60


@pytest.mark.parametrize("turns", range(4))
def test_light_turns_with_the_map_and_a_pan_leaves_no_seam(turns):
    view = view_in(HALL, dark=True, A={"darkvision": 4}, light=[{"at": [9, 1], "radius": 1, "color": "#00ff00"}])
    painter, camera = Painter({}), Camera((400, 400), (6, 1.5), 30, turns)
    for _ in range(5):
        camera = camera.panned(7, -4)
        image = frame(painter, camera, view)
    assert np.array_equal(image, settled(camera, view))
    red, green, _ = image[camera.rect_of((9, 1)).center[::-1]].astype(int)
    assert green > red + 80


def test_a_light_flickers_only_near_itself_and_only_if_asked():
    view = view_in(HALL, dark=True, light=[{"at": [2, 1], "radius": 2}])
    painter, camera = Painter({}), Camera((360, 90), (6, 1.5), 30)

    def changes():
        frames = np.array([frame(painter, camera, view, now=beat / 8) for beat in range(8)], int)
        return np.ptp(frames, axis=0).max(2)

    assert not changes().any()
    assert painter.moving(camera, view) is None
    painter.flicker = True
    changed, area = changes(), painter.moving(camera, view)
    assert 0 < changed.max() < 40
    assert area.right < 300
    assert not changed[:, area.right :].any()


def test_a_great_tree_is_drawn_whole_and_hides_what_is_behind_it():
    wood, oak = (
        "........... A..TTTT.... ...TTTT.... ...TTTT.... ...TTTT....",
        {"kind": "tree", "at": [3, 1], "size": [4, 4]},
    )
    view = view_in(wood.replace("T", Terrain.TALL), prop=[oak])
    assert not view.seen[3, 5]
    for image in (picture(view), settled(Camera((11 * PX, 5 * PX), (5.5, 2.5), PX), view).astype(int)):
        red, green, _ = at(image, 5.5, 3.5)
        assert green > red + 15 and green > 60
        assert at(image, 8.5, 3.5) == pytest.approx(FOG, abs=1)


def test_a_torchs_circle_has_no_nub_at_its_compass_points():
    rows = ["." * 15] * 15
    rows[7] = "." * 7 + "A" + "." * 7
    image = picture(view_in(rows, dark=True, light=[{"at": [7, 7], "radius": 5}]))
    for way in (1, 1j, -1, -1j):
        tip, *beside = (7.5 + 7.5j + way * 5 * np.exp(1j * turn) for turn in (0, 0.2, -0.2))
        assert min(at(image, p.real, p.imag).mean() for p in beside) > 0.55 * at(image, tip.real, tip.imag).mean()


def test_a_walks_light_is_at_most_a_frame_behind_and_never_about_the_torch():
    rows = ["." * 30] * 12
    rows[2], rows[6] = "....A" + "." * 25, "......#.....#.....#.....#....."
    lamp = [{"at": [22, 9], "radius": 6}]
    views = [view_in(rows, f"GM: move A to {x},2", dark=True, light=lamp, A={"light": 3}) for x in (4, 16)]
    camera, painter = Camera((1200, 480), (15, 6), 40), Painter({})
    before, after = (Overlay(poses={"A": Pose((x + 0.5, 2.5))}, midway=v) for x, v in zip((4, 16), views, strict=True))
    for _ in range(2):
        frame(painter, camera, views[1], before)
    _, stepped, rested = (frame(painter, camera, views[1], after) for _ in range(3))
    fresh, torch = frame(Painter({}), camera, views[1], after), np.s_[:200, 540:780]
    assert np.array_equal(rested, fresh)
    assert np.array_equal(stepped[torch], fresh[torch]) and not np.array_equal(stepped, fresh)
