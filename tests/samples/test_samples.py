"""Files of every format that has been released still open whole."""

import json
import shutil

import pytest

from tests.samples.make import HERE, place_of, summary
from vtt import open_game
from vtt.files.checking import check
from vtt.rulesets import ruleset_names

SAMPLES = sorted(path.parent for path in HERE.rglob("summary.json"))


def test_every_ruleset_has_samples_of_the_present_format():
    assert [rules for rules in ruleset_names() if not place_of(rules).exists()] == []


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_sample_opens_whole_and_plays_on(sample, tmp_path):
    folder = shutil.copytree(sample, tmp_path / "copy")
    assert [check(folder / name) for name in ("map.toml", "library.toml", "game.vtt")] == ["map", "library", "save"]
    assert summary(folder) == json.loads((folder / "summary.json").read_text("utf-8"))
    with open_game(folder / "game.vtt") as game:
        steps = game.history.milestones()
        assert any(step.parent != step.number - 1 for step in steps[1:]), "it has an abandoned branch"
        while game.question:
            game.play("answer auto")
        for line in ("GM: real dice nobody", "auto", "undo"):
            game.play(line)
        assert (len(game.history) >= len(steps) + 3, game.save.trouble) == (True, None)
