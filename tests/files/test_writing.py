import os

import pytest

from vtt import FileError
from vtt.files.folders import file_stem, unused, user_folder
from vtt.files.settings import Settings
from vtt.files.writing import replacing, write_atomically


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    longest = 250 - len(str(tmp_path)) if os.name == "nt" else 250  # Windows limits the whole path.
    write_atomically(path := tmp_path / ("x" * longest), b"old")
    with pytest.raises(FileError, match="No space left"), replacing(path) as draft:
        draft.write_bytes(b"ne")
        raise OSError(28, "No space left on device")
    assert ([*tmp_path.iterdir()], path.read_bytes()) == ([path], b"old")


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither these modes nor named pipes among its files")
def test_a_file_keeps_its_mode_and_its_links_and_a_pipe_is_not_replaced(tmp_path):
    (path := tmp_path / "map").touch(0o600)
    (tmp_path / "link").symlink_to(path)
    write_atomically(tmp_path / "link", b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(FileError, match="a folder or a device"):
        write_atomically(tmp_path / "pipe", b"")


@pytest.mark.parametrize(
    ("name", "stem"), [("../../The Crypt", "the-crypt"), ("CON", "con-1"), ("?*", "untitled"), ("勇者 1", "勇者-1")]
)
def test_any_name_gives_a_file_name_of_its_own_in_the_folder(name, stem, tmp_path):
    assert file_stem(name) == stem
    unused(tmp_path, name, ".vtt").touch()
    assert unused(tmp_path, name, ".vtt") == tmp_path / f"{stem}-2.vtt"


def test_settings_are_remembered_and_spoilt_ones_cost_only_themselves():
    Settings(pace=2).store()
    assert Settings.load().pace == 2
    (user_folder() / "settings.json").write_text('{"pace": 1e9')
    assert Settings.load() == Settings()
