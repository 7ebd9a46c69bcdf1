"""A map's `ground` and `prop`."""

from dataclasses import replace

import pytest

from vtt import open_game
from vtt.board.terrain import Terrain
from vtt.files.errors import FileError
from vtt.files.maps.map_reader import read_draft
from vtt.files.maps.map_writer import write_draft


def written(folder, keys):
    (path := folder / "map.toml").write_text(f'format = 1\nrules = "skirmish"\ngrid = "..#\\n..."\n{keys}')
    return path


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ('ground = "gg\\ngx"', "ground: 'x' at 1,1 is not one of f m p"),
        ('ground = "gggg"', "ground: is 4 by 1, and the grid only 3 by 2"),
        (
            'prop = [{ kind = "tabel", at = [0, 0] }]',
            "prop 1, kind: there is none called “tabel”. Did you mean “table”?",
        ),
        ('prop = [{ kind = "table", at = [2, 1] }]', "prop 1 (table), at: has a square outside the grid"),
        ('prop = [{ kind = "table", at = [-1, 0] }]', "prop 1 (table), at: has a square outside the grid"),
        ('prop = [{ kind = "rug", at = [0, 0], turn = 45 }]', "turn: must be a multiple of 90"),
        ('prop = [{ kind = "rug", at = [0, 0], size = [9, 1] }]', "8"),
        ("prop = [" + '{ kind = "web", at = [0, 0] },' * 5001 + "]", "a map has at most 5,000 props"),
    ],
    ids=range(8),
)
def test_a_problem_is_named(tmp_path, keys, problem):
    with pytest.raises(FileError) as caught:
        open_game(written(tmp_path, keys))
    assert problem in caught.value.problems[0]


def test_a_prop_makes_its_obstacle_but_leaves_a_wall_a_wall(tmp_path):
    assert read_draft(written(tmp_path, 'prop = [{ kind = "Table", at = [1, 0] }]')).board.grid == (".o#", "...")


def test_they_are_written_as_they_were_read_but_for_a_demolished_prop(tmp_path):
    props = '{ kind = "bed", at = [0, 0], turn = 180 }, { kind = "bridge", at = [1, 1], size = [2, 1] }'
    draft = read_draft(written(tmp_path, f'ground = "\\n gH"\nprop = [{props}]'))
    write_draft(draft, tmp_path / "copy.toml", fresh=True)
    assert read_draft(tmp_path / "copy.toml").board == draft.board
    broken = draft.board.with_terrain((0, 0), Terrain.FLOOR)
    write_draft(replace(draft, board=broken), tmp_path / "copy.toml")
    assert read_draft(tmp_path / "copy.toml").board == replace(broken, props=broken.props[1:])
