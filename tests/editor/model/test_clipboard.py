import pytest
from PIL import Image

from tests.editor.drawing import TWO_ROOMS, editing
from vtt.files.maps.draft import checked

TEAM = """
format = 1
rules = "clog"
grid = '''
......
......
......
......
'''

[[creature]]
name = "Wolves"
like = "Wolves"
side = "foes"
at = [1, 0]
frontage = 3
"""


def creatures(ed):
    assert checked(ed.draft, ed.screen.document.stock.library).problems == ()
    with ed.screen.game() as game:
        return game.state.creatures


def copy_and_paste(source, open_target):
    source.stroke((4, 0), (8, 4))
    source.key("ctrl+c")
    target = open_target()
    target.move(target.at((14, 6)))
    target.key("ctrl+v")
    return target


def test_a_region_goes_to_another_map_with_its_own_librarys_creature_and_picture(app, tmp_path):
    (tmp_path / "a").mkdir()
    Image.new("RGB", (8, 8), "red").save(tmp_path / "a" / "king.png")
    library = 'format = 1\nrules = "skirmish"\n'
    library += '[[creature]]\nname = "Rat King"\nlike = "Giant Rat"\natk = 7\npicture = "king.png"\n'
    (tmp_path / "a" / "own.toml").write_text(library)
    text = 'libraries = ["own.toml"]' + TWO_ROOMS.replace("Giant Rat", "Rat King")
    source = editing(app, tmp_path / "a" / "m.toml", text)
    ed = copy_and_paste(source, lambda: editing(app, tmp_path / "b.toml"))
    king = creatures(ed)[2]
    assert (king.name, king.at, king.atk) == ("Rat 2", (15, 7), 7)
    assert ed.draft.pictures[king.picture] == (tmp_path / "a" / "king.png").read_bytes()
    assert ed.board[12, 6] == "+"


def test_under_another_ruleset_a_creature_arrives_without_its_sheet(app, tmp_path):
    source = editing(app, tmp_path / "a.toml", TWO_ROOMS + '[[item]]\nname = "Sword"\nat = [6, 1]')
    other = TWO_ROOMS.replace("skirmish", "endurance").split("[[creature]]")[0]
    ed = copy_and_paste(source, lambda: editing(app, tmp_path / "b.toml", other))
    assert "left out" in ed.complaint and ed.draft.items == ()
    assert [(creature.name, creature.side, creature.at) for creature in creatures(ed)] == [("Rat", "foes", (15, 7))]


@pytest.mark.parametrize(
    ("step", "squares"),
    [
        ("Rotate", ((1, 1), (2, 1), (3, 1))),
        ("Mirror", ((2, 0), (2, 1), (2, 2))),
        ("Flip", ((1, 1), (1, 2), (1, 3))),
    ],
)
def test_a_team_turns_with_its_region(app, tmp_path, step, squares):
    ed = editing(app, tmp_path / "m.toml", TEAM)
    ed.stroke((0, 0), (3, 3))
    ed.click(step)
    assert creatures(ed)[0].squares == squares


def test_a_list_of_numbers_is_typed_with_commas(app, tmp_path):
    ed = editing(app, tmp_path / "m.toml", TEAM)
    ed.stroke((1, 0))
    ed.fill_in("members", "3, 2,1")
    assert creatures(ed)[0].members == (3, 2, 1)
