"""Nothing is lost: not to a kill, a full disk, another program or a spoilt file."""

import os
import random
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager

import pytest

from benchmarks import kills, saves
from tests.files.pictured import png
from tests.table import map_text, table
from vtt import FileError, open_game
from vtt.files import database
from vtt.files.checking import check
from vtt.files.copies import copies_of, keep_copy


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saves" / "game.vtt"


@pytest.fixture
def game(path):
    with table("skirmish", "A..G", save=path).game as opened:
        say(opened, "one")
        yield opened


def say(game, *words):
    for word in words:
        game.play(f"GM: say {word}")


def said(path):
    with open_game(path) as game:
        game.save.verify()
        return [line for line in game.log() if line.islower()]


def speech(number):
    return random.Random(number).randbytes(4000).hex()


@contextmanager
def disk_full_at(size):
    resource = pytest.importorskip("resource", reason="only Unix can limit the size of a process's files")
    before, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)


def test_a_killed_game_reopens_at_the_step_shown_or_the_next(tmp_path):
    assert kills.kill_a_game(tmp_path, 0.05)["game"]


def test_a_killed_editor_leaves_a_whole_map_and_a_whole_recovery_copy(tmp_path):
    assert kills.kill_an_editor(tmp_path, 0.05) == {"map": True, "its recovery copy": True}


def test_between_steps_the_one_file_holds_them_all(game, path, tmp_path):
    say(game, "two")
    assert [*path.parent.iterdir()] == [path]
    assert said(shutil.copy(path, tmp_path / "alone.vtt")) == ["one", "two"]


def half_written(path, to):
    """Leaves at `to` what a kill would: some pages of a transaction, and the journal that takes them back."""
    with closing(sqlite3.connect(path)) as other:
        other.execute("PRAGMA cache_size = 1")
        other.execute("DELETE FROM steps")
        other.execute("INSERT INTO pictures VALUES ('x', zeroblob(500000))")
        shutil.copy(path, to)
        shutil.copy(f"{path}-journal", f"{to}-journal")
    return to


def test_a_step_that_was_cut_short_is_taken_back(game, path, tmp_path):
    assert said(half_written(path, tmp_path / "killed.vtt")) == ["one"]


def test_the_journal_of_a_deleted_game_does_not_spoil_a_new_one_of_its_name(game, path, tmp_path):
    half_written(path, killed := tmp_path / "killed.vtt").unlink()
    say(table("skirmish", ".....A", save=killed).game, "new")
    assert said(killed) == ["new"]


@pytest.mark.parametrize("room", ["none", "no more than now"])
def test_on_a_full_disk_play_goes_on_and_saving_resumes(game, path, room):
    with disk_full_at(0 if room == "none" else path.stat().st_size):
        say(game, speech(1), speech(2), "oops")
        game.play("undo")
        game.save.resume()
        trouble = game.save.trouble
    assert "cannot be written" in trouble
    assert said(path) == ["one"]
    game.save.resume()
    assert game.save.trouble is None
    say(game, "two")
    assert said(path) == ["one", speech(1), speech(2), "two"]


def test_a_move_to_a_full_disk_changes_nothing_and_leaves_nothing(game, path):
    with disk_full_at(5000), pytest.raises(FileError, match="cannot be written"):
        game.save.move_to(path.with_name("other.vtt"))
    say(game, "two")
    assert ([*path.parent.iterdir()], said(path)) == ([path], ["one", "two"])


def test_from_a_read_only_save_the_game_moves_elsewhere(game, path, tmp_path, monkeypatch):
    before, connect = path.read_bytes(), database.connect
    monkeypatch.setattr(database, "connect", lambda file: connect(file, "mode=ro"))
    with open_game(path) as reader:
        say(reader, "two")
        assert "readonly" in reader.save.trouble
        reader.save.move_to(tmp_path / "elsewhere.vtt")
        say(reader, "three")
        assert reader.save.trouble is None
    assert (path.read_bytes(), said(tmp_path / "elsewhere.vtt")) == (before, ["one", "two", "three"])


def test_a_game_whose_folder_cannot_be_made_waits_for_it(path):
    path.parent.write_text("in the way")
    game = table("skirmish", "A").game
    with pytest.raises(FileError) as caught:
        game.save.move_to(path)
    game.save.wait_for(path, caught.value)
    say(game, "one")
    game.save.resume()
    assert "cannot be written" in game.save.trouble
    path.parent.unlink()
    game.save.resume()
    assert (game.save.trouble, said(path)) == (None, ["one"])


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted")
def test_a_save_that_is_deleted_in_play_is_written_again_but_never_over_another_game(game, path):
    path.unlink()
    say(table("skirmish", "A", save=path).game, "other")
    say(game, "two")
    game.save.resume()
    assert ("another program" in game.save.trouble, said(path)) == (True, ["other"])
    path.unlink()
    game.save.resume()
    assert (game.save.trouble, said(path)) == (None, ["one", "two"])


def test_of_two_programs_on_one_save_the_second_to_write_must_go_elsewhere(game, path, tmp_path):
    with open_game(path) as second:
        say(game, "first", "again")
        say(second, "second")
        second.save.resume()
        assert "another program" in second.save.trouble
        second.save.move_to(tmp_path / "second.vtt")
    assert (said(path), said(tmp_path / "second.vtt")) == (["one", "first", "again"], ["one", "second"])


@pytest.mark.parametrize("lock", ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN; SELECT * FROM game"])
@pytest.mark.parametrize("first", ["undo", "GM: say two"])
def test_play_goes_on_while_another_program_holds_a_lock(game, path, lock, first):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.executescript(lock)
        game.play(first)
        say(game, "last")
        game.save.resume()
        assert "locked" in game.save.trouble
    game.save.resume()
    assert (game.save.trouble, said(path)) == (None, ["last"] if first == "undo" else ["one", "two", "last"])


def test_a_locked_save_is_not_called_damaged(game, path):
    with closing(sqlite3.connect(path)) as other, pytest.raises(FileError, match="locked by another program"):
        other.execute("BEGIN EXCLUSIVE")
        open_game(path)


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


def altered(sql):
    def alter(path):
        with closing(sqlite3.connect(path)) as other:
            other.executescript(sql)

    return alter


def blanked(page):
    def blank(path):
        with path.open("r+b") as file:
            file.seek(page * 4096, os.SEEK_END if page < 0 else os.SEEK_SET)
            file.write(bytes(4096))

    return blank


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        *((cut(length), "damaged") for length in (0, 10, 50, 100, 5000, -4096, -1)),
        *((blanked(page), "damaged") for page in (0, 1, 2, 3, 4, 5)),
        (altered("PRAGMA user_version = 2"), "newer version"),
        (altered("PRAGMA application_id = 0; PRAGMA journal_mode = WAL"), "not a vtt save"),
        (altered("CREATE TRIGGER t AFTER INSERT ON steps BEGIN DELETE FROM parts; END"), "not a vtt save"),
        (altered("UPDATE game SET rules = 'chess'"), "“chess”, which is not installed"),
        (altered("UPDATE game SET head = 99"), "damaged"),
        (altered("DELETE FROM game"), "damaged"),
        (altered("DROP TABLE parts"), "damaged"),
        (altered("UPDATE parts SET data = substr(data, 1, length(data) - 1)"), "damaged"),
        (altered("UPDATE steps SET parent = number"), "damaged"),
    ],
)
def test_a_spoilt_save_gets_a_clear_message_and_is_left_untouched(game, path, spoil, message):
    game.close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(FileError, match=message), open_game(path) as spoilt:
        spoilt.log()
        say(spoilt, "two")
    assert (path.read_bytes(), [*path.parent.iterdir()]) == (before, [path])


def test_a_copy_is_kept_from_each_of_the_last_three_openings_that_found_it_sound(game, path):
    for word in ("two", "three", "four", "five"):
        with open_game(path) as evening:
            keep_copy(evening.save)
            say(evening, word)
    blanked(3)(path)
    with pytest.raises(FileError, match="damaged"):
        keep_copy(open_game(path).save)
    assert [said(copy)[-1] for copy in copies_of(path)] == ["four", "three", "two"]


def test_a_save_carries_its_pictures_even_those_not_worn_yet(tmp_path, path):
    folder = tmp_path / "maps"
    folder.mkdir()
    for name, colour in (("floor.png", "grey"), ("Zoe\u0308.png", "red"), ("imp.png", "green")):
        (folder / name).write_bytes(png(colour))
    (folder / "imps.toml").write_text(
        'format = 1\nrules = "skirmish"\ncreature = [{name = "Imp", picture = "imp.png"}]'
    )
    keys = {"A": {"picture": "Zoe\u0308.png"}, "background": {"image": "floor.png"}, "libraries": ["imps.toml"]}
    (folder / "map.toml").write_text(map_text("skirmish", "A.", **keys), "utf-8")
    open_game(folder / "map.toml", save=path).close()
    shutil.rmtree(folder)
    with open_game(moved := path.rename(tmp_path / "ещё #1 100%.vtt")) as game:
        game.play("GM: add Imp at 1,0")
        worn = game.state.board.background, game.state["A"].picture, game.state["Imp"].picture
        assert [game.save.pictures[key] for key in worn] == [png("grey"), png("red"), png("green")]
    altered("UPDATE pictures SET data = CAST(data || 'x' AS BLOB)")(moved)
    with pytest.raises(FileError, match="a picture has changed"):
        check(moved)


def test_redo_follows_the_last_branch_after_a_restart(game, path):
    for line in ("undo", "GM: say two", "GM: say three", "undo", "undo"):
        game.play(line)
    with open_game(path) as again:
        again.play("redo")
        again.play("redo")
    assert said(path) == ["two", "three"]


def test_a_small_change_to_one_of_fifty_sheets_takes_little_room(tmp_path, path):
    (tmp_path / "field.toml").write_text(saves.battlefield())
    with open_game(tmp_path / "field.toml", seed=1, save=path) as game:
        start = path.stat().st_size
        for number in range(100):
            game.play(f"GM: change Fighter {number % 50} money by 1")
        assert (path.stat().st_size - start) / 100 < 1200
        with open_game(path) as again:
            assert again.state == game.state
