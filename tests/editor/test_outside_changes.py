"""Files that change, move or are held while the editor has their map."""

from pathlib import Path

import pytest

from tests.editor.drawing import TWO_ROOMS, editing
from tests.files.pictured import png
from vtt.files.maps.crash_copies import unsaved_work
from vtt.files.maps.map_reader import read_draft
from vtt.rulesets import ruleset
from vtt.ui.toolkit.screen import Screen

PICTURED = 'background = { image = "floor.png" } # Mine\n' + TWO_ROOMS + 'picture = "rat.png"\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rooms.toml"


@pytest.mark.parametrize("crash", [False, True])
@pytest.mark.parametrize(("answer", "name", "chests"), [("Cancel", "Bat", 0), ("Overwrite", "Rat", 1)])
def test_saving_over_an_outside_change_asks_first(app, path, crash, answer, name, chests):
    ed = editing(app, path)
    ed.use("Chest", (2, 2))
    if crash:
        app.show(Screen())
    path.write_text(TWO_ROOMS.replace('"Rat"', '"Bat"'))
    if crash:
        app.editing.restore(app, unsaved_work()[0])
        ed.frame()
    ed.key("ctrl+s")
    ed.click(answer)
    saved = read_draft(path)
    assert (saved.creatures[1]["name"], len(saved.board.chests)) == (name, chests)


def test_reloading_shows_the_outside_change_and_undo_brings_back_the_gms_version(app, path):
    ed = editing(app, path)
    ed.use("Chest", (2, 2))
    mine, theirs = ed.draft, TWO_ROOMS.replace('"Rat"', '"Bat"')
    path.write_text(theirs)
    ed.key("ctrl+s")
    ed.click("Reload")
    assert (ed.draft.creatures[1]["name"], ed.board.chests, path.read_text()) == ("Bat", (), theirs)
    assert not ed.screen.document.changed
    ed.key("ctrl+z")
    assert ed.draft is mine and ed.screen.document.changed


def test_reloading_a_file_that_is_broken_says_so_and_keeps_the_map(app, path):
    ed = editing(app, path)
    ed.use("Chest", (2, 2))
    mine = ed.draft
    path.write_text("grid = [")
    ed.key("ctrl+s")
    ed.click("Reload")
    assert ed.draft is mine and "rooms.toml" in app.window.dialogs[-1].text


def test_the_editors_own_save_is_no_outside_change(app, path):
    ed = editing(app, path)
    for square in ((2, 2), (3, 2)):
        ed.use("Chest", square)
        ed.key("ctrl+s")
    assert len(read_draft(path).board.chests) == 2


@pytest.fixture
def pictured(app, path):
    for name in ("floor.png", "rat.png"):
        path.with_name(name).write_bytes(png("red"))
    return editing(app, path, PICTURED)


def test_a_picture_that_was_repainted_stays_the_maps(pictured, path):
    path.with_name("floor.png").write_bytes(png("blue"))
    pictured.use("Chest", (2, 2))
    pictured.key("ctrl+s")
    saved = read_draft(path)
    assert saved.board.chests and saved.pictures[saved.board.background] == png("blue")


def test_an_export_never_replaces_the_background(pictured, path):
    pictured.click("File")
    pictured.click("Export the bare map…")
    pictured.answer(str(path.with_name("floor.png")))
    pictured.click("Replace")
    assert path.with_name("floor.png").read_bytes() == png("red")


def test_a_map_opens_without_its_pictures_and_offers_to_find_them(app, path, tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "found.png").write_bytes(png("blue"))
    ed = editing(app, path, PICTURED)
    ed.use("Chest", (2, 2))
    ed.key("ctrl+s")
    assert 'background = { image = "floor.png" } # Mine' in path.read_text() and "rat.png" in path.read_text()
    for name in ("floor.png", "rat.png"):
        ed.click(f"The picture “{name}” is missing or cannot be read. Click to find it.")
        ed.answer(tmp_path / "art" / "found.png")
    ed.key("ctrl+s")
    saved = read_draft(path)
    assert saved.pictures[saved.board.background] == saved.pictures[saved.creatures[1]["picture"]] == png("blue")


def test_a_save_waits_for_a_scanner_to_let_go_of_the_file(app, path, monkeypatch):
    ed = editing(app, path)
    ed.use("Chest", (2, 2))
    replace, holds = Path.replace, [PermissionError(13, "Access is denied")] * 2

    def held(draft, target):
        if target.name == path.name and holds:
            raise holds.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    ed.key("ctrl+s")
    assert not holds and read_draft(path).board.chests


def test_the_rulesets_warnings_are_among_the_problems(app, path, monkeypatch):
    monkeypatch.setattr(type(ruleset("skirmish")), "warnings", lambda _, entry: ["x: is idle"] * (entry.name == "Rat"))
    assert [(p.text, p.at) for p in editing(app, path).problems] == [("creature 2 (Rat), x: is idle", (7, 3))]


def test_a_map_opens_without_a_picture_of_its_library(app, path):
    library = 'format = 1\nrules = "skirmish"\ncreature = [{ name = "Imp", picture = "imp.png" }]'
    path.with_name("foes.toml").write_text(library)
    ed = editing(app, path, 'libraries = ["foes.toml"]\n' + TWO_ROOMS)
    assert "The picture “imp.png” is missing or cannot be read. Put it beside foes.toml." in ed.labels
    ed.use("Chest", (2, 2))
    ed.key("ctrl+s")
    assert "chest" in path.read_text() and path.with_name("foes.toml").read_text() == library
