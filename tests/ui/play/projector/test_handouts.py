"""Notes, and their public part as a handout."""

from io import BytesIO
from zlib import crc32

import pytest
from PIL import Image

from tests.table import Table, map_text, table
from tests.ui.driver import Hand, playing
from vtt import open_game
from vtt.board.features import Handout, Note
from vtt.engine.model.view import Audience
from vtt.files.checking import check
from vtt.files.errors import FileError
from vtt.files.maps.map_reader import read_draft

LETTER = {"at": [1, 0], "title": "The letter", "aloud": "Come at once.\nBring rope.", "text": "It is forged."}


def png(color):
    Image.new("RGB", (40, 60), color).save(data := BytesIO(), "PNG")
    return data.getvalue()


def test_one_click_shows_a_note_and_one_takes_it_down(app):
    gm, players = playing(app, game := table("skirmish", "A...", note=[LETTER]), table=True)
    gm.click("GM's view")
    players.settle()
    before = players.pixels()
    gm.click("Notes")
    gm.click("Show The letter")
    assert players.screen.seat.update.handout == Handout(title="The letter", text="Come at once.\nBring rope.")
    assert players.pixels() != before
    assert players.labels == []
    gm.click("Close")
    gm.click("Take it down")
    assert game.state.handout is None
    assert "Sheet" in players.labels


def test_the_gms_part_changes_nothing_that_the_players_get(app):
    def shown(**changes):
        app.close_table()
        app.window.now = 0
        notes = [{**LETTER, "hint": True, **changes}]
        gm, players = playing(app, game := table("skirmish", "A...", note=notes), table=True)
        gm.screen.session.write("GM: hand out The letter")
        players.settle()
        return crc32(players.pixels()), game.log(Audience.PLAYERS), players.screen.seat.update.outlook.state

    assert shown() == shown(text="It is true.")
    assert shown()[0] != shown(aloud="Stay away.")[0]


def test_old_notes_keep_their_meaning():
    game = table(
        "skirmish", "A...", note=[{"at": [1, 0], "text": "Secret"}, {"at": [2, 0], "text": "Hi", "hint": True}]
    )
    assert "for the GM alone" in game.refuses("GM: hand out at 1,0")
    assert "no note 3" in game.refuses("GM: hand out note 3")
    assert "No handout" in game.refuses("GM: take down")
    game.play("GM: hand out note 2")
    assert game.json["handout"] == {"title": "", "text": "Hi"}
    assert "Secret" not in game.log(Audience.PLAYERS)
    game.play("undo")
    assert game.json["handout"] is None


def test_a_picture_goes_into_the_save_and_a_missing_one_is_named(tmp_path):
    (path := tmp_path / "inn.toml").write_text(map_text("aim", "A...", note=[{**LETTER, "picture": "seal.png"}]))
    with pytest.raises(FileError, match=r"seal\.png"):
        check(path)
    (tmp_path / "seal.png").write_bytes(png("red"))
    open_game(path, save=tmp_path / "game.vtt").close()
    (tmp_path / "seal.png").unlink()
    with open_game(tmp_path / "game.vtt") as game:
        game.play("GM: hand out the letter")
    with open_game(tmp_path / "game.vtt") as game:
        assert game.save.pictures[Table(game).outlook().state.handout.picture] == png("red")


@pytest.mark.parametrize("aloud", ["", "手紙です。", "word " * 20_000], ids=["empty", "Japanese", "endless"])
def test_any_words_fit_the_projector(app, tmp_path, aloud):
    (tmp_path / "seal.png").write_bytes(png("red"))
    note = {**LETTER, "aloud": aloud, "picture": "seal.png"}
    (path := tmp_path / "inn.toml").write_text(map_text("aim", "A...", note=[note]), "utf-8")
    gm, players = playing(app, Table(open_game(path)), table=True)
    gm.screen.session.write("GM: hand out note 1")
    players.frame()
    assert bytes((255, 0, 0)) * 50 in players.pixels()


def test_a_note_is_written_in_the_editor_and_a_hint_keeps_the_gms_part(app, tmp_path):
    (path := tmp_path / "inn.toml").write_text(map_text("aim", "A...", note=[{"at": [2, 0], "text": "Forged."}]))
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "seal.png").write_bytes(png("red"))
    app.editing.edit_file(app, path)
    ed = Hand(app)
    ed.click("Note")
    ed.click("Forged.")
    ed.click("Read it out on sight")
    assert ed.screen.context.draft.board.notes[0].public == ""
    ed.click("aloud")
    ed.type("Come at onse")
    for key in ("left", "backspace", "c", "end", "enter", "m"):
        ed.key(key)
    ed.click("Add a picture…")
    ed.type(str(tmp_path / "art" / "seal.png"))
    ed.key("enter")
    ed.click("Save")
    draft = read_draft(path)
    (name,) = draft.pictures
    assert draft.board.notes == (Note(at=(2, 0), aloud="Come at once\nm", text="Forged.", picture=name, hint=True),)
