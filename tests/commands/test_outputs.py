import pytest

from vtt.cli import main


@pytest.mark.parametrize("command", ["render crypt -o", "run crypt --save"])
def test_a_mistyped_folder_is_named_and_not_created(command, tmp_path, capsys):
    assert main([*command.split(), str(tmp_path / "mpas" / "out.png")]) == 2
    assert "there is no folder" in capsys.readouterr().err
    assert not (tmp_path / "mpas").exists()
