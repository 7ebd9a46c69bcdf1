import pytest

from tests.board.boards import squares_of
from vtt.board.paths import Gait, flood
from vtt.board.scenery import stands
from vtt.editor.dialogs.generate_dialog import Recipe, generated
from vtt.editor.model.themes import THEMES, themed
from vtt.editor.open_and_save import new_document


@pytest.mark.parametrize(("seed", "size"), [(0, (11, 11)), (1, (27, 21)), (2, (41, 31))])
@pytest.mark.parametrize("theme", THEMES)
def test_furniture_blocks_no_way(theme, seed, size):
    made = themed(theme, size, seed)
    board = made.board
    barred = {door.at for door in board.doors if door.secret or door.lock}
    walkable = {square for square in squares_of(board) if board[square] in ".~+"} - barred
    steps = flood(Gait(budget=9999, cost=lambda _, b: 1 if b in walkable else None), board.start).costs
    assert set(steps) == walkable
    assert walkable >= {*(at for lair in made.lairs for at in lair), *(trap.at[0] for trap in board.traps)}
    assert all(stands(prop, board.grid) and all(at in board for at in prop.squares) for prop in board.props)
    assert made == themed(theme, size, seed)


@pytest.mark.parametrize(
    ("theme", "letter", "kind"), [("crypt", "f", "sarcophagus"), ("cave", "c", "stalagmite"), ("forest", "g", "log")]
)
def test_a_theme_has_its_own_ground_and_furniture(theme, letter, kind):
    board = themed(theme, (41, 31), 1).board
    assert letter in "".join(board.ground)
    assert kind in {prop.kind for prop in board.props}
    assert bool(board.doors) == (theme != "forest")


def test_a_crypts_braziers_are_lit_and_its_tombs_are_not():
    board = themed("crypt", (41, 31), 1).board
    lit = {light.at for light in board.lights}
    assert {prop.kind for prop in board.props if prop.at in lit} >= {"brazier", "candles"}
    assert len(lit) == sum(prop.kind in ("brazier", "candles") for prop in board.props)


def test_the_dead_haunt_the_crypt_and_goblins_the_forest():
    document = new_document()
    crypt, forest = (
        " ".join(table["name"] for table in generated(document.draft, document.library, Recipe(theme)).creatures)
        for theme in ("crypt", "forest")
    )
    assert ("Skeleton" in crypt, "Goblin" in crypt) == (True, False)
    assert ("Skeleton" in forest, "Goblin" in forest) == (False, True)
