"""Nothing is lost: not to a kill, an interruption, a full disk or another program."""

import errno
import os
import random
import shutil
import signal
import sys
import warnings
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import kills, saves
from tests.files.save.saving import HEADER, cut, said, say, unix_only
from tests.table import table
from vtt import FileError, Refusal, open_game
from vtt.engine.model.schema import keys_of
from vtt.engine.model.state import State
from vtt.files.save import parts, records
from vtt.files.writing import locked


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(records, "PATIENCE", 0.01)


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
    assert kills.kill_a_game(tmp_path, 0.05) == {"game": True, "its one file alone": True}


def test_a_killed_editor_leaves_a_whole_map_and_a_whole_recovery_copy(tmp_path):
    assert kills.kill_an_editor(tmp_path, 0.05) == {"map": True, "its recovery copy": True}


def test_between_steps_the_one_file_holds_them_all(game, path, tmp_path):
    say(game, "two")
    assert [*path.parent.iterdir()] == [path]
    assert said(shutil.copy(path, tmp_path / "alone.vtt")) == ["one", "two"]


def test_wherever_a_write_is_cut_short_the_file_alone_is_at_the_old_step_or_the_new(game, path, tmp_path, monkeypatch):
    before, synced = path.read_bytes(), []
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda file: synced.append(open_game(path).log()[-1]))
        say(game, "two")
    assert synced == ["one", "two"], "the step is on the disk before the header points to it"
    after, killed = path.read_bytes(), tmp_path / "killed.vtt"
    assert after[HEADER : len(before)] == before[HEADER:], "nothing but the header is ever rewritten"
    for end in (*range(len(before), len(after), 23), len(after)):
        killed.write_bytes(before + after[len(before) : end])
        with open_game(killed) as again:
            say(again, "on")
        assert said(killed) == ["one", "on"]


def test_a_write_that_got_through_but_was_reported_lost_is_not_taken_for_another_programs(game, path, monkeypatch):
    results = iter([None, OSError(errno.EIO, "Input/output error")])

    def fsync(file):
        if error := next(results, None):
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    say(game, "two")
    assert "Input/output error" in game.save.trouble
    say(game, "three")
    assert (game.save.trouble, said(path)) == (None, ["one", "two", "three"])


@pytest.mark.parametrize("room", ["none", "no more than now"])
def test_on_a_full_disk_play_goes_on_and_saving_resumes(game, path, room, caplog):
    with disk_full_at(0 if room == "none" else path.stat().st_size):
        say(game, "short", speech(1), speech(2), "oops")
        game.play("undo")
        game.save.resume()
        trouble = game.save.trouble
    assert ("cannot be written" in trouble, caplog.text) == (True, "")
    assert said(path) == ["one"]
    game.save.resume()
    assert game.save.trouble is None
    say(game, "two")
    assert said(path) == ["one", "short", speech(1), speech(2), "two"]


def test_a_move_to_a_full_disk_changes_nothing_and_leaves_nothing(game, path):
    with disk_full_at(500), pytest.raises(FileError, match="cannot be written"):
        game.save.move_to(path.with_name("other.vtt"))
    say(game, "two")
    assert ([*path.parent.iterdir()], said(path)) == ([path], ["one", "two"])


def test_from_a_read_only_save_the_game_moves_elsewhere(game, path, tmp_path, monkeypatch):
    def guarded(file, *how):  # Permissions do not stop root.
        if file == path:
            raise PermissionError(errno.EACCES, "Permission denied")
        return locked(file, *how)

    before = path.read_bytes()
    monkeypatch.setattr(records, "locked", guarded)
    say(game, "two")
    assert "cannot be written: Permission denied" in game.save.trouble
    game.save.move_to(tmp_path / "elsewhere.vtt")
    say(game, "three")
    assert (game.save.trouble, path.read_bytes()) == (None, before)
    assert said(tmp_path / "elsewhere.vtt") == ["one", "two", "three"]


@unix_only
def test_play_goes_on_while_the_drive_is_away_and_is_saved_when_it_is_back(game, path, tmp_path, monkeypatch):
    def unplugged(*how):
        raise OSError(errno.EIO, "Input/output error")

    game.play("GM: real dice both")
    away = path.parent.rename(tmp_path / "away")
    with monkeypatch.context() as patch:
        patch.setattr(game.save._records._home.file, "seek", unplugged)
        for line in ("A: move E2", "A: attack G", "answer 1"):
            game.play(line)
        say(game, "two")
        assert "Input/output error" in game.save.trouble
        with pytest.raises(FileError, match="cannot be read: Input/output error"):
            game.log()
    shutil.copytree(away, path.parent, dirs_exist_ok=True)
    say(game, "three")
    assert (game.save.trouble, said(path), game.log()[-2:]) == (None, ["one", "two", "three"], ["two", "three"])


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


@unix_only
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


@pytest.mark.parametrize("first", ["undo", "GM: say two"])
def test_play_goes_on_while_another_program_holds_a_lock(game, path, first):
    with locked(path, "r+b"):
        game.play(first)
        say(game, "last")
        assert "locked by another program" in game.save.trouble
    game.save.resume()
    assert (game.save.trouble, said(path)) == (None, ["last"] if first == "undo" else ["one", "two", "last"])


def test_a_program_cannot_close_a_game_and_not_hear_of_steps_that_are_unsaved(game, path):
    with locked(path, "r+b"):
        say(game, "two")
        with pytest.raises(FileError, match=r"latest steps are not saved: .* locked by another program"):
            game.close()
    game.close()
    assert said(path) == ["one", "two"]


def test_an_error_that_leaves_the_block_does_not_take_the_unsaved_steps_with_it(game, path):
    with pytest.raises(Refusal), game:
        with locked(path, "r+b"):
            say(game, "two")
        game.play("nonsense")
    assert said(path) == ["one", "two"]
    again = open_game(path)
    with locked(path, "r+b"), pytest.raises(Refusal) as caught, again:
        say(again, "three")
        again.play("nonsense")
    assert "not saved" in caught.value.__notes__[0]


def test_a_step_that_is_interrupted_at_any_line_is_made_whole_or_not_at_all(tmp_path):
    def interrupt(frame, event, arg):
        if Path(frame.f_code.co_filename).stem not in ("records", "save"):
            return None
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        return interrupt

    with table("skirmish", "A", save=(path := tmp_path / "game.vtt")).game as game:
        for line in count():
            lines, tracer, before = count(), sys.gettrace(), game.log()
            sys.settrace(interrupt)
            with suppress(KeyboardInterrupt):
                say(game, "cut")
            sys.settrace(tracer)
            now = game.log()
            say(game, "taken back")
            game.play("undo")
            assert now in (before, [*before, "cut"]) and game.save.trouble is None
            with open_game(path) as again:
                assert game.log() == again.log() == now
            game.history.go(0)
            if next(lines) <= line:
                break
    assert line > 50


def test_a_save_stays_where_it_is_when_the_program_changes_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with table("skirmish", "A", save="game.vtt").game as game:
        (tmp_path / "out").mkdir()
        monkeypatch.chdir("out")
        say(game, "one")
    assert (said(tmp_path / "game.vtt"), [*Path().iterdir()]) == (["one"], [])


def test_of_two_new_games_that_want_one_name_only_one_gets_it(path, monkeypatch):
    def overtake(file):
        monkeypatch.undo()
        say(table("skirmish", "A", save=path).game, "first")

    with monkeypatch.context() as monkeypatch, pytest.raises(FileError, match="already exists"):
        monkeypatch.setattr(os, "fsync", overtake)
        table("skirmish", "A.", save=path)
    assert (said(path), [*path.parent.iterdir()]) == (["first"], [path])


def test_an_empty_file_may_become_a_save(tmp_path):
    (path := tmp_path / "reserved").touch()
    say(table("skirmish", "A", save=path).game, "one")
    assert said(path) == ["one"]


@pytest.mark.parametrize("spoil", ["empty", "cut"])
def test_a_game_whose_file_is_ruined_in_play_warns_and_can_go_on_from_where_it_stands(game, path, tmp_path, spoil):
    cut(0 if spoil == "empty" else 200)(path)
    for line in ("GM: real dice both", "A: move E2", "A: attack G"):
        game.play(line)
    assert game.save.trouble and game.question and len(path.read_bytes()) <= 200
    with closing(game.save.salvaged()) as salvaged:
        salvaged.move_to(tmp_path / "new.vtt")
    game.save.close()
    with open_game(tmp_path / "new.vtt") as again:
        assert (again.state["A"].at, again.question, len(again.history)) == ((2, 0), None, 1)


def test_a_step_that_could_not_be_reopened_is_never_stored(game, path):
    for wrong in ({"hp": "many"}, {"pack": (3,)}):
        state = replace(game.state, creatures=(replace(game.state["A"], **wrong),))
        with pytest.raises(ValueError, match="validation"), warnings.catch_warnings(action="ignore"):
            game.history.add(replace(game.history.head, number=len(game.history), state=state))
    say(game, "two")
    assert said(path) == ["one", "two"]


def test_every_key_of_a_state_is_stored():
    assert {*keys_of(State)} - {*keys_of(parts._Standing), *keys_of(parts._Manifest)} == {"secrets"}


def test_a_closed_game_says_so_and_writes_no_more(game, path):
    game.close()
    with pytest.raises(FileError, match="has been closed"):
        say(game, "two")
    assert said(path) == ["one"]


def test_redo_follows_the_last_branch_after_a_restart(game, path):
    for line in ("undo", "GM: say two", "GM: say three", "undo", "undo"):
        game.play(line)
    with open_game(path) as again:
        again.play("redo")
        again.play("redo")
    assert said(path) == ["two", "three"]


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(st.lists(st.sampled_from(["undo", "redo", "say", "reopen"]) | st.integers(0, 20), max_size=25))
def test_a_game_that_is_reopened_at_any_point_has_the_history_of_one_that_never_was(moves):
    def make(game, move):
        with suppress(Refusal):
            if isinstance(move, int):
                game.history.go(move % len(game.history))
            else:
                game.play(f"GM: say {len(game.history)}" if move == "say" else move)
        return game.history.ahead, game.log(), game.history.milestones()

    with TemporaryDirectory() as folder:
        path = Path(folder, "game.vtt")
        steady, reopened = table("skirmish", "A").game, table("skirmish", "A", save=path).game
        for move in ["say"] * 4 + moves:
            if move == "reopen":
                reopened.close()
                reopened = open_game(path)
            else:
                assert make(reopened, move) == make(steady, move)
        reopened.close()


def test_a_small_change_to_one_of_fifty_sheets_takes_little_room(tmp_path, path):
    (tmp_path / "field.toml").write_text(saves.battlefield())
    with open_game(tmp_path / "field.toml", seed=1, save=path) as game:
        start = path.stat().st_size
        for number in range(100):
            game.play(f"GM: change Fighter {number % 50} money by 1")
        assert (path.stat().st_size - start) / 100 < 1200
        with open_game(path) as again:
            assert again.state == game.state
