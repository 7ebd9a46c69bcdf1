"""Nothing is lost: not to a kill, a full disk, another program or a spoilt file."""

import errno
import os
import random
import shutil
import signal
import sys
import warnings
import zlib
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import kills, saves
from tests.files.pictured import png
from tests.table import map_text, table
from vtt import FileError, Refusal, open_game
from vtt.engine.schema import keys_of
from vtt.engine.state import State
from vtt.files import parts, records, save
from vtt.files.checking import check
from vtt.files.copies import copies_of, keep_copy
from vtt.files.opening import rescued
from vtt.files.parts import packed, unpacked
from vtt.files.records import Records
from vtt.files.save import Save
from vtt.files.writing import locked

HEADER = 24
unix_only = pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted or replaced")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(records, "PATIENCE", 0.01)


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


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


def overwritten(start, data):
    def overwrite(path):
        with path.open("r+b") as file:
            file.seek(start, os.SEEK_END if start < 0 else os.SEEK_SET)
            file.write(data)

    return overwrite


def forged(change):
    """With a right checksum: `change` gives the bookmark of one more commit."""

    def forge(path):
        file = Records.open(path)
        file.commit(packed(save._Bookmark, change(file, unpacked(save._Bookmark, file[file.last]))))
        file.append_to(path)
        file.close()

    return forge


def marked(**keys):
    return forged(lambda file, mark: replace(mark, **keys))


def entered(**keys):
    def change(file, mark):
        entry = replace(unpacked(save._Entry, file[mark.latest]), **keys)
        return replace(mark, latest=file.add(packed(save._Entry, entry)))

    return forged(change)


def with_bookmark(text):
    def forge(path):
        with closing(Records.open(path)) as file:
            file.commit(zlib.compress(text, 1))
            file.append_to(path)

    return forge


def restated(change):
    def forge(path):
        with closing(Save.open(path)) as file:
            file.add(replace(file.head, number=len(file), parent=0, state=change(file.head.state)))

    return forge


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        *((cut(length), "damaged") for length in (0, 5, 10, HEADER, 500, -100, -1)),
        *((overwritten(start, b"\xff\xfe"), "damaged") for start in (0, 12, 18, 20, HEADER, 500, -100, -2)),
        (overwritten(12, bytes(12)), "damaged"),
        (overwritten(8, (2).to_bytes(4)), "newer version"),
        (marked(rules="chess"), "not installed: “chess”"),
        *((marked(**keys), "damaged") for keys in ({"head": 99}, {"steps": 10**12}, {"latest": 30}, {"pictures": -1})),
        *((entered(**keys), "damaged") for keys in ({"parent": 1}, {"parent": -1}, {"earlier": 10**9}, {"state": 40})),
        (with_bookmark(b'[{"rules": "skirmish", "weather": 1}]'), "newer version of vtt or of its ruleset"),
        (with_bookmark(b" " * 65 * 2**20), "damaged .* does not end"),
        (restated(lambda state: replace(state, board=replace(state.board, grid=()))), "a map has no shape"),
        (restated(lambda state: replace(state, shelves={"ship": ()})), "newer version .* its “ship”"),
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


def test_of_a_damaged_save_the_steps_before_the_damage_are_rescued_into_a_new_one(game, path, tmp_path):
    ends = [path.stat().st_size]
    for word in ("two", "three"):
        say(game, word)
        ends.append(path.stat().st_size)
    game.close()
    whole = path.read_bytes()
    for number, (spoil, words) in enumerate(
        [
            (cut(-1), ["one", "two"]),
            (cut(ends[1]), ["one", "two"]),
            (cut(ends[1] - 1), ["one"]),
            (overwritten(ends[0] + 9, b"\xff\xfe"), ["one"]),
            (overwritten(0, bytes(HEADER)), ["one", "two", "three"]),
        ]
    ):
        spoil(path)
        spoilt = path.read_bytes()
        with rescued(path) as rest:
            rest.save.move_to(tmp_path / f"{number}.vtt")
            say(rest, "on")
        assert (said(tmp_path / f"{number}.vtt"), path.read_bytes()) == ([*words, "on"], spoilt)
        path.write_bytes(whole)
    overwritten(HEADER + 9, b"\xff\xfe")(path)
    assert rescued(path) is None


@unix_only
def test_a_save_that_is_deleted_after_the_last_step_is_written_again_on_closing(game, path):
    path.unlink()
    game.close()
    assert said(path) == ["one"]


def test_a_copy_is_kept_from_each_of_the_last_three_openings_that_found_it_sound(game, path):
    for word in ("two", "three", "four", "five"):
        with open_game(path) as evening:
            keep_copy(evening.save)
            say(evening, word)
    with open_game(path) as evening:
        overwritten(HEADER, bytes(100))(path)
        keep_copy(evening.save)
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

    def swap(file, mark):
        return replace(mark, pictures=file.add(packed(dict[str, int], {worn[1]: file.add(png("blue"))})))

    forged(swap)(moved)
    with pytest.raises(FileError, match="a picture has changed"):
        check(moved)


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
