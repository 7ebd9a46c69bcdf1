from dataclasses import replace
from math import dist
from random import Random

import numpy as np
import pytest

from tests.board.boards import scattered, squares_of
from tests.board.test_sight import oracle
from tests.rulesets.situations import assert_twins
from tests.table import Table, table
from vtt import open_game
from vtt.board.darkness import lit_by, seen_in_the_dark
from vtt.board.features import Light
from vtt.board.squares import chebyshev
from vtt.engine.model.view import Audience
from vtt.rulesets import ruleset_names


def night(drawing, rules="skirmish", **keys):
    return table(rules, drawing, dark=True, **keys)


def in_sight(game):
    return ["".join(map(str, row)) for row in game.outlook().visible.astype(int)]


@pytest.mark.parametrize("seed", range(8))
def test_sight_in_the_dark_agrees_with_an_oracle(seed):
    random, board = Random(seed), scattered(seed)
    floor = [square for square in squares_of(board) if board.has_room(square)]
    lights = tuple(Light(at=at, radius=random.randint(0, 6)) for at in random.sample(floor, 3))
    lit = {
        s for light in lights for s in oracle(replace(board, sight=99), light.at) if dist(light.at, s) <= light.radius
    }
    for eye in random.sample(floor, 4):
        darkvision = random.choice([0, 3])
        patch = seen_in_the_dark(board.geometry, lit_by(board.geometry, lights), eye, darkvision)
        plain = {s for s in floor if s in lit or chebyshev(eye, s) <= 1 or dist(eye, s) <= darkvision}
        assert {s for s in floor if s in patch} == plain & oracle(board, eye)


def test_a_wall_shows_only_if_the_light_is_on_this_side_of_it():
    assert in_sight(night("A...#..", light=[{"at": [5, 0], "radius": 3}])) == ["1100000"]
    assert in_sight(night("A...#..", light=[{"at": [3, 0], "radius": 0}])) == ["1101100"]


@pytest.mark.parametrize("rules", ["skirmish", "aim", "clog", "percentile"])
def test_a_torch_is_doused_and_lit_for_nothing(rules):
    game = night("A.......G", rules, A={"pack": ["Torch"]})
    assert in_sight(game) == ["111111000"]
    game.play(str(next(o for o in game.outlook().preview.offers("A") if o.label == "Douse Torch").order()))
    assert (in_sight(game), game.state.round) == (["110000000"], 0)
    assert "already out" in game.refuses("A: douse Torch")
    game.play("A: light the torch")
    assert in_sight(game) == ["111111000"]


def test_a_dropped_torch_burns_on_and_a_hidden_bearer_sheds_no_light():
    game = night("A......G.", item=[{"name": "Torch", "at": [3, 0], "light": 1}], G={"light": 1, "hidden": True})
    assert in_sight(game) == ["111110000"]


def test_a_torch_shows_what_it_passes_and_wakes_those_who_see_it_go_by():
    game = night("A........ ###.##### ###.##### ###.##### ###G#####", A={"light": 2})
    game.play("A: move E8")
    assert ([row[3] for row in game.json["seen"]], game["G"].awake) == (["1", "1", "1", "0", "0"], True)


def test_a_foe_with_a_torch_is_seen_to_cross_the_dark():
    game = night(["A.........", "########.#", "########G#"], G={"light": 1})
    game.play("end", "G: move N2,W3,E3,S2")
    assert "passes out of sight" in game.log(Audience.PLAYERS)


@pytest.mark.parametrize("rules", ruleset_names())
def test_night_hides_a_foe_and_a_light_shows_it_again(rules, tmp_path):
    game = table(rules, "A....G", light=[{"at": [4, 0], "radius": 1, "on": False}], save=tmp_path / "game.vtt")
    game.play("GM: night")
    assert in_sight(game) == ["110000"]
    game.play("GM: light 4,0")
    game.game.close()
    game = Table(open_game(tmp_path / "game.vtt"))
    assert (in_sight(game), [token.name for token in game.outlook().view.tokens]) == (["110111"], ["A", "G"])
    game.game.close()


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_light_that_is_not_seen_tells_only_of_the_squares_that_it_lights(rules):
    def twin(*lights, **keys):
        return night(["A....#..", "####.#.G", "####.###"], rules, light=[*lights], **keys)

    first = twin({"at": [4, 2], "radius": 2})
    second = twin({"at": [4, 1], "radius": 1, "color": "#0000ff", "name": "Ghost"}, {"at": [6, 0]}, G={"light": 4})
    assert_twins(first, second, "start", "end")
    views = [game.outlook().view for game in (first, second)]
    assert views[0].lights == views[1].lights == ()
    assert np.array_equal(views[0].lit, views[1].lit)
    assert views[0].lit[0, 4]


def test_a_ruleset_that_knows_no_darkness_is_played_in_the_light(brawl):
    game = night("A....G", brawl)
    assert in_sight(game) == ["111111"]
    assert "has no darkness" in game.refuses("GM: night")


@pytest.mark.parametrize(("hazard", "seen"), [("fire", "110001111111"), ("acid", "110000000000")])
def test_a_painted_fire_lights_the_night(hazard, seen):
    game = night("A...........")
    game.play(f"GM: paint {hazard} on 8,0")
    assert in_sight(game) == [seen]
    game.play("GM: clear hazards on 8,0")
    assert in_sight(game) == ["110000000000"]


def test_a_fire_behind_a_wall_changes_nothing_of_one_in_sight():
    lights = []
    for squares in ([[2, 0]], [[0, 0], [2, 0]]):
        game = night(".#....A", hazard=[{"name": "Fire", "at": squares, "light": 3}])
        lights.append((game.outlook(Audience.PLAYERS).view.lights, in_sight(game)))
    assert lights[0] == lights[1]
    assert lights[0][1] == ["0111111"]


def test_a_blaze_is_lit_all_over_by_a_few_lights():
    game = night(["A" + "." * 19, *["." * 20] * 19])
    game.play("GM: paint fire on " + " ".join(f"{x},{y}" for x in range(4, 20) for y in range(4, 20)))
    view = game.outlook(Audience.GM).view
    assert view.lit[4:, 4:].all()
    assert len(view.lights) < 16 * 16 / 4
