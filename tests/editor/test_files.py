import json
from io import BytesIO

import pygame
import pytest
from PIL import Image

from tests.editor.drawing import TWO_ROOMS, Drawing, editing
from vtt.editor.editor_screen import Editor
from vtt.editor.tools.set_grid import evened_out
from vtt.files.folders import BUNDLED_MAPS, user_folder
from vtt.files.importers import import_map
from vtt.files.maps.crash_copies import unsaved_work
from vtt.files.maps.map_reader import read_draft
from vtt.files.pictures import size_of
from vtt.ui.toolkit.screen import Screen


@pytest.fixture
def changed(app, tmp_path):
    ed = editing(app, tmp_path / "rooms.toml", f"# Tonight's map\n{TWO_ROOMS}")
    ed.use("Chest", (2, 2))
    return ed


@pytest.mark.parametrize(
    ("answer", "closes", "chests"), [("Save", True, 1), ("Don't save", True, 0), ("Cancel", False, 0)]
)
def test_closing_with_changes_asks_first(changed, tmp_path, answer, closes, chests):
    changed.click("Close the editor")
    changed.click(answer)
    assert isinstance(changed.screen, Editor) != closes
    assert len(read_draft(tmp_path / "rooms.toml").board.chests) == chests
    assert (tmp_path / "rooms.toml").read_text().startswith("# Tonight's map")
    assert not unsaved_work()


def test_unsaved_work_is_offered_back_after_a_crash(changed, app, tmp_path):
    draft = changed.draft
    app.show(Screen())
    assert [(found.name, found.origin) for found in unsaved_work()] == [("rooms", tmp_path / "rooms.toml")]
    app.editing.edit_file(app, None)
    changed.click("Restore")
    assert changed.draft == draft
    changed.screen.saver.copying.finish(changed.draft)
    assert not unsaved_work(), "a running editor's copy is its own"
    changed.key("ctrl+s")
    assert read_draft(tmp_path / "rooms.toml") == draft
    app.show(Screen())
    assert not unsaved_work()


def test_work_that_was_chosen_is_restored_without_a_question(changed, app):
    draft = changed.draft
    app.show(Screen())
    app.back()
    changed.click("Restore an unsaved map")
    assert changed.draft == draft and not changed.dialog


def test_a_copy_that_cannot_be_kept_is_a_lasting_warning(app, tmp_path):
    user_folder().mkdir(exist_ok=True)
    (user_folder() / "recovery").write_text("in the way")
    ed = editing(app, tmp_path / "rooms.toml")
    ed.use("Chest", (2, 2))
    ed.screen.saver.copying.finish(ed.draft)
    assert "would not survive a crash" in ed.screen.listed_problems()[0].text


def test_a_bundled_map_is_copied_and_never_overwritten(app):
    original = (BUNDLED_MAPS / "crypt.toml").read_bytes()
    app.editing.edit_file(app, BUNDLED_MAPS / "crypt.toml")
    ed = Drawing(app)
    for name in ("Mine", "Still mine"):
        ed.fill_in("map name", name)
        ed.key("ctrl+s")
    assert (BUNDLED_MAPS / "crypt.toml").read_bytes() == original
    assert [read_draft(path).name for path in (user_folder() / "maps").glob("crypt*.toml")] == ["Still mine"]


@pytest.mark.parametrize("content", [b'{"resolution": {"map_si', b"\x89PNG\r\n\x1a\n cut", b"just words"])
def test_a_bad_file_leaves_the_open_map_as_it_was(changed, tmp_path, content):
    draft = changed.draft
    (tmp_path / "bad.dd2vtt").write_bytes(content)
    changed.drop(tmp_path / "bad.dd2vtt")
    assert "bad.dd2vtt" in changed.dialog.text and changed.draft is draft


def test_a_dropped_picture_gets_its_grid_from_a_drag(ed, tmp_path):
    Image.new("RGB", (900, 600), "green").save(tmp_path / "cave.png")
    ed.drop(tmp_path / "cave.png")
    assert ed.dialog is None and ed.screen.tool.name == "Set the grid"
    per_square = 900 / ed.board.size[0]
    ed.trace((75 / per_square, 75 / per_square), (300 / per_square, 300 / per_square))
    assert ed.board.size == (12, 8) and ed.screen.tool.name == "Thin wall"
    ed.click("Resize")
    ed.click("East −1")
    ed.key("ctrl+s")
    ed.answer(tmp_path / "out" / "cave")
    saved = read_draft(tmp_path / "out" / "cave.toml")
    width, height = size_of(saved.pictures[saved.board.background])
    assert width / height == pytest.approx(11 / 8, abs=0.01)


def test_a_background_that_is_scaled_down_says_so(changed, tmp_path):
    Image.new("RGB", (7000, 70), "green").save(tmp_path / "wide.png")
    changed.drop(tmp_path / "wide.png")
    changed.click("Background")
    changed.settle()
    assert "scaled down from 7,000" in changed.dialog.text


def test_a_map_with_no_name_takes_its_files(ed, tmp_path):
    ed.use("Room", (0, 0), (4, 4))
    for stem in ("wolf-den", "copy"):
        ed.key("ctrl+shift+s")
        ed.answer(tmp_path / stem)
        assert read_draft(tmp_path / f"{stem}.toml").name == ed.draft.name == "Wolf den"
        assert not ed.screen.document.changed


def test_a_shaky_drag_is_evened_out_only_where_the_picture_holds_whole_squares():
    assert evened_out((2800, 2100), (143, 68), 71.2) == ((0, 0), 70)
    assert evened_out((2800, 2100), (175, 105), 70.4) == ((175, 105), 70.4)


def exported(ed, label, path):
    ed.click("File")
    ed.click(label)
    ed.answer(path)
    return path


def test_exports_show_a_foe_only_in_the_gms_view(app, tmp_path):
    def pictures(text):
        ed = editing(app, tmp_path / "rooms.toml", text)
        labels = "Export the GM's view…", "Export the players' view…", "Export the bare map…"
        paths = (exported(ed, label, tmp_path / f"{len(text)}-{n}.png") for n, label in enumerate(labels))
        return [Image.open(BytesIO(path.read_bytes())).tobytes() for path in paths]

    small = TWO_ROOMS.replace("size = [20, 12]", "")
    twins = zip(pictures(small), pictures(small.rpartition("[[creature]]")[0]), strict=True)
    assert [a == b for a, b in twins] == [False, True, True]


def test_the_players_view_of_a_faulty_map_leads_to_the_fault(changed):
    changed.click("Brush")
    changed.click("Wall")
    changed.stroke((1, 1))
    changed.click("File")
    changed.click("Export the players' view…")
    assert changed.complaint.startswith("Mend this first: Ann") and not changed.dialog


def test_universal_vtt_is_exported(changed, tmp_path):
    path = exported(changed, "Export Universal VTT…", tmp_path / "rooms.uvtt")
    assert json.loads(path.read_bytes())["resolution"]["map_size"] == {"x": 20, "y": 12}
    board = import_map(path).board
    assert board.sees((1, 1), (3, 3)) and not board.sees((3, 2), (5, 2))


def test_an_imported_map_has_the_options_of_a_new_one(ed, tmp_path):
    new = ed.draft.options
    pygame.image.save(pygame.Surface((400, 300)), tmp_path / "cabin [8x6].png")
    ed.drop(tmp_path / "cabin [8x6].png")
    assert (ed.board.size, ed.draft.options) == ((8, 6), new)
    assert new == {"market": False}
