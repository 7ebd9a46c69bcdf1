import json
import subprocess
import sys

import pytest

from tests.table import map_text
from vtt.cli import main


@pytest.fixture
def written(tmp_path):
    def write(drawing, **keys):
        path = tmp_path / "fight.toml"
        path.write_text(map_text("aim", drawing, **keys), "utf-8")
        return str(path)

    return write


def test_the_json_adds_up_and_pygame_is_never_loaded():
    command = [sys.executable, "-X", "importtime", "-m", "vtt", "simulate", "tavern", "--runs", "5", "--json"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    result = json.loads(done.stdout)
    assert result["runs"] == result["wins"]["party"] + result["wins"]["foes"] + result["draws"] == 5
    assert sum(result["rounds"].values()) == 5
    assert "vtt.engine.simulation.fight" in done.stderr
    assert "pygame" not in done.stderr


def test_the_text_names_the_fight_and_draws_bars(written, capsys):
    path = written("AGH", A={"shoot": 20, "pack": ["Hand crossbow"]}, H={"hp": 1})
    assert main(["simulate", path, "--runs", "20", "--seed", "7", "--foes", "h", "--cores", "1"]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("fight: A against H\nFights: 20. Seed: 7. Foes left out: 1.\n\nEasy: ")
    assert f"party  100.0% {'█' * 30}\n" in out
    assert "foes   20 at 2,0" in out
    assert err == ""


@pytest.mark.parametrize(
    ("drawing", "more", "cause"),
    [("A.", [], "no foes"), ("G.", [], "no party"), ("AG", ["--foes", "Orc"], "“Orc” is not")],
)
def test_a_map_without_a_fight_is_an_error(written, capsys, drawing, more, cause):
    path = written(drawing)
    assert main(["simulate", path, *more]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert err.startswith(path) and cause in err
