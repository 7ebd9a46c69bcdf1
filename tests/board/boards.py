"""Boards for tests: drawn, or scattered at random."""

from itertools import product
from random import Random

from vtt.board.board import Board
from vtt.board.features import Door, Wall


def squares_of(board):
    return list(product(*map(range, board.size)))


def drawn(picture, *, walls=(), doors=(), **more):
    """Rows are separated by spaces, and `S` is a secret door."""
    rows = picture.split()
    marks = [((x, y), mark) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in "+/S"]
    return Board(
        grid=tuple(row.replace("S", "+") for row in rows),
        walls=tuple(Wall(points=tuple(points)) for points in walls),
        doors=(*(Door(at=at, open=mark == "/", secret=mark == "S") for at, mark in marks), *doors),
        **more,
    )


def scattered(seed, size=(9, 8), marks="........#o#T", walls=4):
    """Most wall ends are on corners and centres, where the close calls are."""
    random = Random(seed)

    def point():
        parts = random.choice([1, 2, 2, 100])
        return tuple(random.randint(0, side * parts) / parts for side in size)

    rows = " ".join("".join(random.choices(marks, k=size[0])) for _ in range(size[1]))
    lines = [[point() for _ in range(random.randint(2, 3))] for _ in range(random.randint(0, walls))]
    return drawn(rows, walls=lines, sight=random.choice([5, 40]))
