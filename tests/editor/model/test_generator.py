import pytest

from tests.board.boards import squares_of
from vtt.board.paths import Gait, flood
from vtt.board.squares import neighbours
from vtt.editor.model.generator import generate

SIZES = [(11, 11), (12, 30), (24, 18), (41, 30)]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("style", ["dungeon", "cave"])
def test_everything_is_reached_without_swimming_locks_or_secrets(style, seed):
    size = SIZES[seed % len(SIZES)]
    made = generate(style, size, seed)
    board = made.board
    barred = {door.at for door in board.doors if door.secret or door.lock}
    walkable = {square for square in squares_of(board) if board[square] in ".~+"} - barred
    steps = flood(Gait(budget=9999, cost=lambda _, b: 1 if b in walkable else None), board.start).costs
    assert board.size == size
    assert set(steps) == walkable
    assert {door.at for door in board.doors} == {square for square in squares_of(board) if board[square] == "+"}
    for x, y in (door.at for door in board.doors):
        assert {board[x - 1, y] + board[x + 1, y], board[x, y - 1] + board[x, y + 1]} & {"##"}
    assert all(board[near] != " " for square in walkable for near in neighbours(square))
    assert all(board[near] in "~=" for deep in squares_of(board) if board[deep] == "=" for near in neighbours(deep))
    places = [square for lair in made.lairs for square in lair] + [trap.at[0] for trap in board.traps]
    assert made.lairs
    assert len(set(places)) == len(places)
    assert all(board[square] == "." and steps[square] > min(10, max(steps.values()) // 2) for square in places)
    assert len({trap.name for trap in board.traps}) == len(board.traps) > 0


@pytest.mark.parametrize("style", ["dungeon", "cave"])
def test_a_seed_decides_the_map(style):
    assert generate(style, (30, 20), 1) == generate(style, (30, 20), 1) != generate(style, (30, 20), 2)


@pytest.mark.parametrize("style", ["dungeon", "cave"])
def test_a_large_map_has_some_of_everything(style):
    board = generate(style, (90, 70), 1).board
    assert set("".join(board.grid)) == set(" #.oT~=%+")
    assert any(door.secret for door in board.doors)
    assert any(door.lock for door in board.doors)


def test_a_size_out_of_range_is_refused():
    with pytest.raises(ValueError, match="from 11 to 1024"):
        generate("cave", (5, 40), 1)
