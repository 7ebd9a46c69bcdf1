"""A stored game with hazards, stairs, a split party and drawings."""

import shutil

from tests.samples.make import HERE
from vtt import open_game


def test_the_stored_game_has_its_drawings_and_its_hero_in_the_cellar(tmp_path):
    with open_game(shutil.copytree(HERE / "drawn", tmp_path / "copy") / "game.vtt") as game:
        board, known = game.state.board, game.state.known
        assert [(hazard.name, hazard.damage) for hazard in board.hazards] == [("Burning oil", "2d4"), ("Ice", "")]
        assert [label.text for label in board.drawings.labels] == ["Bar", "Loose board"]
        assert [label.text for label in known.drawings.labels] == ["Bar"]
        assert (len(board.drawings.strokes), len(board.drawings.templates[0].at)) == (2, 9)
        assert [step.title for step in game.history.milestones()].count("Draw") == 1
        game.play("GM: show Bob")
        assert [hazard.name for hazard in game.state.board.hazards] == ["Cobwebs"]
        game.play("Bob: take the stairs")
        assert (game.state["Bob"].at, game.state.board.drawings) == ((1, 3), board.drawings)
