"""Faults that other tabletops have shipped, as far as the engine could have them."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest

from tests.table import Table, table
from vtt import Refusal, open_game
from vtt.board.geometry import Geometry
from vtt.board.paths import route
from vtt.board.terrain import Terrain
from vtt.engine.model.events import Walked
from vtt.engine.model.view import Audience
from vtt.engine.orders.words import Order
from vtt.rulesets import ruleset_names


def test_sight_is_fresh_after_each_door_edit_and_undo():
    game = table("skirmish", "A.+..G", door=[{"line": [[4, 0], [4, 1]]}])

    def build(referee):
        referee.state = replace(referee.state, board=referee.state.board.with_terrain((1, 0), Terrain.WALL))

    def farthest():
        board = game.state.board
        fresh = Geometry(board.grid, board.walls, board.doors, board.sight)
        visible = game.outlook().visible[0].tolist()
        assert visible == [fresh.sees((0, 0), (x, 0)) for x in range(6)]
        assert game.outlook().view.board.grid[0][: sum(visible)] == board.grid[0][: sum(visible)]
        return sum(visible) - 1

    found = [farthest()]
    for line in ("GM: open 2,0", "GM: open 3,0 to 4,0", None, "undo", "undo", "undo", "redo", "GM: close 2,0"):
        game.play(line) if line else game.game.amend("edit", build)
        found.append(farthest())
    assert found == [2, 3, 5, 1, 5, 3, 2, 3, 2]


def test_after_many_refusals_no_accepted_step_crosses_a_wall():
    game = table("skirmish", "A.#.... ..#.... ..#.... .......", wall=[{"points": [[0, 3], [3, 3]]}])
    chance, squares = random.Random(1), set()
    for _ in range(150):
        with suppress(Refusal):
            game.play(f"A: move {','.join(chance.choice('NESW') + chance.choice('112') for _ in range(2))}")
            walks = [told.gm.path for told in game.game.history.head.told if isinstance(told.gm, Walked)]
            squares |= {after for path in walks for _, after in pairwise(path)}
            game.play("end", "end")
    assert squares == {(x, y) for x in range(2) for y in range(3)}


@pytest.mark.parametrize("rules", ruleset_names())
def test_no_path_cost_or_refusal_gives_away_an_unseen_shortcut(rules):
    def shown(gap, audience):
        game = table(rules, ["A......", f"###{gap}##.", "......."], sight=1)
        game.play("start")
        preview = game.outlook(audience).preview
        move = next(offer for offer in preview.offers("A") if offer.gait)
        return preview.paths(move), route(move.gait, (0, 0), [(0, 2)]), str(preview.refusal(Order("A", "move to 0,2")))

    assert shown(".", Audience.PLAYERS) == shown("#", Audience.PLAYERS)
    assert shown(".", Audience.GM) != shown("#", Audience.GM)


@pytest.mark.parametrize("rules", ruleset_names())
@pytest.mark.parametrize(("drawing", "hidden"), [("A.G", True), ("A#G", False)])
def test_the_players_hear_nothing_of_an_unseen_foe_that_is_struck_down(rules, drawing, hidden):
    game = table(rules, drawing, G={"hidden": hidden})
    before = game.log(Audience.PLAYERS)
    fallen = replace(game["G"], **({"status": "dead"} if rules == "endurance" else {"hp": 0}))
    game.game.amend("a blow", lambda referee: referee.hurt(fallen, 7))
    assert "G takes 7" in game.log()
    assert not game["G"].standing
    assert game.log(Audience.PLAYERS) == before


def test_a_deleted_creature_comes_back_whole_by_undo_before_or_after_reopening(tmp_path):
    game = table("skirmish", "A.G", save=tmp_path / "game.vtt", G={"like": "Goblin Archer", "hp": 1})
    before = game.state
    game.play("GM: remove G", "undo")
    with open_game(tmp_path / "game.vtt") as again:
        assert again.state == game.state == before
    game.play("redo")
    with open_game(tmp_path / "game.vtt") as again:
        assert "G" not in again.state
        again.play("undo")
        assert again.state == before


@pytest.mark.parametrize("name", ["<b>Orc", "A&B", "Иван", "勇者", "two\nlines", "'); DROP TABLE steps; --", "\x1b[2J"])
def test_a_name_is_logged_saved_and_kept_as_typed(name, tmp_path):
    game = table("skirmish", "A..", save=tmp_path / "game.vtt", A={"name": name})
    game.play(f"{name}: move E1", f"GM: keep {name}")
    again = Table(open_game(tmp_path / "game.vtt"))
    assert f"{name} moves to 1,0." in again.game.log()
    again.play(f"GM: remove {name}", f"GM: add {name} at 2,0")
    assert again[name].at == (2, 0)
