from dataclasses import replace

import pytest

from tests.board.boards import drawn, scattered, squares_of
from vtt.board.paths import Gait, flood, route
from vtt.board.squares import EIGHT_WAYS, FOUR_WAYS
from vtt.engine.orders.words import spelled_path


def walking(board, budget, **more):
    def cost(a, b):
        return (2 if board[b] in "~=" else 1) if board.has_room(b) and board.passes(a, b) else None

    return Gait(budget=budget, cost=cost, halts=lambda square: board[square] == "=", **more)


def test_water_costs_more_and_deep_water_ends_the_move():
    assert flood(walking(drawn(".~.=.."), 9), (0, 0)).costs == {(0, 0): 0, (1, 0): 2, (2, 0): 3, (3, 0): 5}


@pytest.mark.parametrize("ways", [FOUR_WAYS, EIGHT_WAYS])
def test_a_path_over_open_floor_bends_at_most_once(ways):
    reach = flood(walking(drawn("......... " * 9), 8, ways=ways), (4, 4))
    for square in reach.costs:
        assert spelled_path(reach.path_to(square)).count(",") <= 1


@pytest.mark.parametrize("ways", [FOUR_WAYS, EIGHT_WAYS])
@pytest.mark.parametrize("seed", range(6))
def test_a_route_costs_what_the_flood_says(seed, ways):
    board = scattered(seed, marks="......~~=#", walls=2)
    gait, start = walking(board, 5, ways=ways), next(board.nearest((4, 4), lambda _: True))
    costs = flood(gait, start, 500).costs
    for goal in squares_of(board):
        path = route(gait, start, [goal])
        assert (gait.cost_of(path) if path else None) == costs.get(goal)


def test_a_route_goes_round_a_trap_if_the_budget_allows():
    gait = walking(drawn("... ..."), 4, shuns=lambda square: square == (1, 0))
    assert route(gait, (0, 0), [(2, 0)]) == ((0, 0), (0, 1), (1, 1), (2, 1), (2, 0))
    assert route(replace(gait, budget=3), (0, 0), [(2, 0)]) == ((0, 0), (1, 0), (2, 0))


def test_a_route_has_few_turns():
    path = route(walking(drawn(".... " * 4), 9), (0, 0), [(3, 3)])
    assert (3, 0) in path or (0, 3) in path


@pytest.mark.parametrize("radius", [0, 50])
def test_looking_for_a_way_into_a_sealed_room_is_bounded_work(radius):
    tried = []

    def cost(a, b):
        tried.append(b)
        assert len(tried) < 20_000
        return None if max(abs(b[0] - 900), abs(b[1] - 900)) == radius else 1

    assert route(Gait(budget=6, cost=cost), (500, 500), [(900, 900)]) is None


@pytest.mark.parametrize(("gap", "found"), [(None, False), ((63, 60), True)])
def test_a_small_room_is_searched_from_the_inside(gap, found):
    tried = []

    def cost(a, b):
        tried.append(b)
        return None if max(abs(b[0] - 60), abs(b[1] - 60)) == 3 and b != gap else 1

    assert bool(route(Gait(budget=2, cost=cost), (48, 60), [(60, 60)])) == found
    assert found or len(tried) < 1500
