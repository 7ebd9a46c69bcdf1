import pytest
from PIL import Image

from vtt.cli import main
from vtt.files.maps.map_reader import read_draft


@pytest.fixture
def picture(tmp_path):
    Image.new("RGB", (700, 700), "green").save(tmp_path / "glade.png")
    return tmp_path / "glade.png"


def test_an_import_says_what_it_guessed_and_can_be_repeated(picture, tmp_path, capsys):
    output = tmp_path / "maps" / "glade.toml"
    for _ in range(2):
        assert main(["import", str(picture), "-o", str(output), "--rules", "AIM"]) == 0
        assert "10 × 10 squares is a guess" in capsys.readouterr().out
    draft = read_draft(output)
    assert draft.rules.name == "aim" and draft.pictures[draft.board.background] == picture.read_bytes()
    assert len([*output.parent.iterdir()]) == 2


@pytest.mark.parametrize("name", ["glade.png", "mine.toml"])
def test_neither_the_input_nor_another_map_is_overwritten(picture, tmp_path, capsys, name):
    (tmp_path / "mine.toml").write_text('format = 1\nrules = "skirmish"\ngrid = "."')
    before = (tmp_path / name).read_bytes()
    assert main(["import", str(picture), "-o", str(tmp_path / name)]) == 2
    assert "already exists" in capsys.readouterr().err and (tmp_path / name).read_bytes() == before


def test_an_unknown_ruleset_is_refused(picture, tmp_path, capsys):
    assert main(["import", str(picture), "-o", str(tmp_path / "m.toml"), "--rules", "skirmich"]) == 2
    assert "Did you mean “skirmish”?" in capsys.readouterr().err and not (tmp_path / "m.toml").exists()
