import pytest

from tests.files.pictured import png
from vtt.cli import main


@pytest.mark.parametrize("command", ["render crypt -o", "run crypt --save"])
def test_a_mistyped_folder_is_named_and_not_created(command, tmp_path, capsys):
    assert main([*command.split(), str(tmp_path / "mpas" / "out.png")]) == 2
    assert "there is no folder" in capsys.readouterr().err
    assert not (tmp_path / "mpas").exists()


@pytest.mark.parametrize(
    "pair", ["map.toml floor.png", "map.toml ann.png", "map.toml rat.png", "game.vtt floor.png", "ann.png ann.png"]
)
def test_a_render_never_replaces_a_picture_that_it_is_made_from(pair, tmp_path, monkeypatch, capsys):
    source, output = pair.split()
    monkeypatch.chdir(tmp_path)
    for name in ("floor", "ann", "rat", "other"):
        (tmp_path / f"{name}.png").write_bytes(png("red"))
    head = 'format = 1\nrules = "skirmish"\n'
    (tmp_path / "lib.toml").write_text(head + 'creature = [{ name = "Rat", picture = "rat.png" }]')
    (tmp_path / "map.toml").write_text(
        head + 'grid = ".."\nlibraries = ["lib.toml"]\nbackground = { image = "floor.png" }\n'
        'creature = [{ name = "Ann", side = "party", at = [0, 0], picture = "ann.png" }]'
    )
    assert main(["run", "map.toml", "--save", "game.vtt"]) == 0
    assert main(["render", source, "-o", str(tmp_path / output)]) == 2
    assert "is not overwritten" in capsys.readouterr().err
    assert (tmp_path / output).read_bytes() == png("red")
    assert main(["render", source, "-o", "other.png"]) == 0
