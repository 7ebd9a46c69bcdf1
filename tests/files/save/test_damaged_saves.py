"""A spoilt save gets a clear message, is left untouched, and gives back what it can."""

import os
import shutil
import zlib
from contextlib import closing
from dataclasses import replace

import pytest

from tests.files.pictured import png
from tests.files.save.saving import HEADER, cut, said, say, unix_only
from tests.table import map_text
from vtt import FileError, open_game
from vtt.files.checking import check
from vtt.files.opening import rescued
from vtt.files.save import steps
from vtt.files.save.backups import copies_of, keep_copy
from vtt.files.save.parts import packed, unpacked
from vtt.files.save.records import Records
from vtt.files.save.steps import Save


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
        file.commit(packed(steps._Bookmark, change(file, unpacked(steps._Bookmark, file[file.last]))))
        file.append_to(path)
        file.close()

    return forge


def marked(**keys):
    return forged(lambda file, mark: replace(mark, **keys))


def entered(**keys):
    def change(file, mark):
        entry = replace(unpacked(steps._Entry, file[mark.latest]), **keys)
        return replace(mark, latest=file.add(packed(steps._Entry, entry)))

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
