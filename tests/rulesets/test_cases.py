"""The worked cases in `cases`: a map, orders (`!` marks one that must be refused), and the JSON expected."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.table import from_text

OPEN_FLOOR = 'grid = """\n' + "..............\n" * 7 + '"""\n'


def cases():
    for path in sorted(Path(__file__).with_name("cases").rglob("*.cases")):
        for text in re.split(r"^## ", path.read_text("utf-8"), flags=re.M)[1:]:
            title, rest = text.split("\n", 1)
            board, orders, expect = re.split(r"^-- (?:orders|expect)\n", rest, flags=re.M)
            head = f'format = 1\nrules = "{path.stem}"\n{"" if "grid" in tomllib.loads(board) else OPEN_FLOOR}'
            yield pytest.param(head + board, orders.splitlines(), tomllib.loads(expect), id=f"{path.stem}: {title}")


def as_far_as(want, got):
    """The part of `got` that `want` speaks of."""
    if got is None or want == "any":
        return "absent" if got is None else "any"
    if isinstance(want, dict) and isinstance(got, dict):
        return {key: as_far_as(value, got.get(key)) for key, value in want.items()}
    if isinstance(want, list) and isinstance(got, list) and len(want) == len(got):
        return [*map(as_far_as, want, got)]
    return want if isinstance(want, float) and got == pytest.approx(want, abs=1e-4) else got


@pytest.mark.parametrize(("board", "orders", "expect"), [*cases()])
def test_case(board, orders, expect):
    table, odds = from_text(board), []
    for line in orders:
        if line.startswith("!"):
            table.refuses(line[1:])
        elif result := table.play(line):
            odds.append({"hit": result.hit, "mean": result.mean, "drop": result.drop})
    want = {"rolled": [int(face) for line in orders if line.startswith("dice ") for face in line.split()[1:]], **expect}
    assert as_far_as(want, table.json | {"rolled": table.game.rolled, "odds": odds}) == want
