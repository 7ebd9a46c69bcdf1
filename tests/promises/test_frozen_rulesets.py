"""Rulesets that were written against the first release still play. Their files are never edited."""

from hashlib import sha256
from pathlib import Path

import pytest

from tests.table import Table, table
from tests.ui.driver import playing
from vtt import open_game
from vtt.engine.model.view import Audience

FROZEN = Path(__file__).with_name("frozen")
DIGESTS = {"brawl": "b88cc286deb701d2", "scuffle": "639261f19a8bab92"}


@pytest.fixture(params=DIGESTS)
def rules(request, install):
    return install(FROZEN / f"{request.param}.py")


def test_the_file_is_as_it_was_frozen(rules):
    assert sha256((FROZEN / f"{rules}.py").read_text("utf-8").encode()).hexdigest()[:16] == DIGESTS[rules]


def test_a_fight_is_played_undone_saved_and_finished(rules, tmp_path):
    game = table(rules, "A...G#H", save=tmp_path / "game.vtt")
    game.play("A: move E3", "end", "dice 2", "G: punch A", "end")
    assert game.play("odds A: punch G").mean == 2.5
    assert "H" not in game.refuses("A: punch east 3")
    game.play("dice 4", "A: punch G", "undo", "redo", "GM: change G hp by -1", "GM: numbers hidden")
    assert "G takes 4 damage." in game.log(Audience.PLAYERS)
    game.game.close()
    game = Table(open_game(tmp_path / "game.vtt"))
    assert {name: sheet["hp"] for name, sheet in game.json["creatures"].items()} == {"A": 4, "G": 1, "H": 6}
    game.play("end", "end", "auto")
    assert game["G"].state == "down"
    game.game.close()


def test_it_is_played_by_mouse_in_both_windows(rules, app):
    game = table(rules, "A...G")
    gm, players = playing(app, game, table=True)
    gm.drag(gm.at((0, 0)), gm.at((3, 0)))
    game.play("dice 1 3")
    gm.click("End turn")
    gm.settle()
    players.click(players.at((3, 0)))
    players.attack((4, 0))
    assert (game["A"].at, game["A"].hp, game["G"].hp) == ((3, 0), 5, 3)


def test_a_rulesets_own_keys_and_orders_keep_their_meaning(install):
    game = table(install(FROZEN / "scuffle.py"), "A....G", A={"size": "huge", "light": True, "markers": 2})
    game.play("A: move E4", "end", "end", "dice 1", "A: punch G", "GM: mark G", "A: take the stairs")
    game.play("GM: set G size to tiny")
    sheets = game.json["creatures"]
    assert [(sheet["hp"], sheet["size"], sheet["light"], sheet["markers"]) for sheet in sheets.values()] == [
        (6, "huge", True, 3),
        (3, "tiny", False, 10),
    ]
    assert "A sits down on the stairs." in game.log()
