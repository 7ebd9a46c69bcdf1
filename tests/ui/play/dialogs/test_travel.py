"""Travel in the window, and the other places where the players' view could show a secret."""

import pytest

from tests.table import map_text
from tests.ui.driver import Hand
from vtt.files.maps.map_reader import read_draft
from vtt.files.maps.map_writer import write_draft
from vtt.files.opening import any_draft
from vtt.ui.launch import open_file
from vtt.ui.thumbnail import thumbnail

UVTT = '{"format": 0.3, "resolution": {"map_size": {"x": 4, "y": 4}, "pixels_per_grid": 9}}'


def begin(app, folder, grid="....", file="two", **keys):
    folder.mkdir(exist_ok=True)
    (folder / "one.toml").write_text(map_text("skirmish", "A..", next=file, A={"hp": 2}))
    (folder / f"{file}.toml").write_text(map_text("skirmish", grid, **keys))
    app.back()
    open_file(app, folder / "one.toml")
    hand = Hand(app)
    hand.settle()
    return hand


@pytest.mark.parametrize(("keys", "button"), [({}, "Travel"), ({"start": [0, 0]}, "Choose where…")])
def test_the_players_view_shows_nothing_of_the_next_map_without_asking(app, tmp_path, keys, button):
    def frames(grid, file):
        hand, shown = begin(app, tmp_path / file, grid, file, **keys), []
        for label in "Travel on", button:
            hand.click(label)
            shown.append(hand.pixels())
        hand.key("enter")
        assert not app.window.dialogs
        return shown

    assert frames("..#T=~o", "lich-tomb") == frames("....", "field")


@pytest.mark.parametrize(("rest", "hp"), [("Without rest", 2), ("The party rests", 10)])
def test_resting_is_a_choice_of_its_own(app, tmp_path, rest, hp):
    hand = begin(app, tmp_path, ".....", start=[0, 0])
    for label in "Travel on", rest, "Choose where…", "Show it", "Arrive here":
        hand.click(label)
    hero = hand.screen.game.state["A"]
    assert (hero.at, hero.hp) == ((2, 0), hp)


def test_the_gm_points_to_a_renamed_folder(app, tmp_path):
    hand = begin(app, tmp_path / "old", start=[0, 0], file="crypt", name="Mine")
    (tmp_path / "old").rename(tmp_path / "new")
    for label in "GM's view", "Travel on", "Find it…", "new", "one.toml", "Travel":
        hand.click(label)
    assert hand.screen.game.state.name == "Mine"


@pytest.mark.parametrize(("choice", "width"), [("As it was left", 3), ("Afresh", 6)])
def test_a_changed_map_is_offered_as_it_was_left_or_afresh(app, tmp_path, choice, width):
    hand = begin(app, tmp_path, start=[0, 0], next="one")
    hand.screen.session.write("GM: travel to two")
    (tmp_path / "one.toml").write_text(map_text("skirmish", "A....."))
    for label in "Travel on", choice, "Travel":
        hand.click(label)
    assert hand.screen.game.state.board.size == (width, 1)


@pytest.mark.parametrize("option", ["Travel to another map…", "Save under another name…"])
def test_lists_of_maps_and_saves_wait_for_a_yes(app, tmp_path, option):
    hand = begin(app, tmp_path)
    for label in "Menu", option:
        hand.click(label)
    assert app.window.dialogs[-1].title == "Show a secret?"


def test_the_players_view_names_no_file(app, tmp_path):
    hand = begin(app, tmp_path)
    hand.screen.dropped(tmp_path / "lich-tomb.toml")
    assert app.window.dialogs[-1].title == "Open that file?"
    hand.key("escape")
    hand.click(hand.at((0, 0)))
    for label in "The GM's say over this creature", "Name and looks…", "Use a picture of your own…":
        hand.click(label)
    assert app.window.dialogs[-1].title == "Show a secret?"
    save = hand.screen.game.save
    save.path.unlink()
    save.path.mkdir()
    app.quit()
    assert app.window.dialogs[-1].text.startswith("The save ")


@pytest.mark.parametrize("key", ["n", "shift+n"])
def test_a_maps_own_library_waits_for_a_yes(app, tmp_path, key):
    (tmp_path / "own.toml").write_text('format = 1\nrules = "skirmish"\n[[creature]]\nname = "The Lich"\n')
    hand = begin(app, tmp_path, start=[0, 0], libraries=["own.toml"])
    hand.screen.session.write("GM: travel to two")
    hand.key(key)
    assert app.window.dialogs[-1].title == "Show a secret?"


def test_a_files_name_is_shown_to_the_players_only_once_the_gm_chooses_to(app, tmp_path):
    def seen(file):
        (tmp_path / f"{file}.uvtt").write_text(UVTT)
        hand = begin(app, tmp_path)
        hand.screen.session.write(f"GM: travel to {file}.uvtt at 1,1")
        hand.move((0, 0))
        hand.frame(0.3)
        banner = hand.pixels()
        hand.click("History")
        history = hand.pixels()
        hand.key("escape")
        return banner, history, app.window.native.title, hand.screen.game.log("players")

    assert seen("field") == seen("lich-tomb")
    for label in "Menu", "Show the map's name":
        Hand(app).click(label)
    assert app.window.native.title == "vtt: lich-tomb"


def test_an_imported_name_stays_hidden_in_the_written_map(tmp_path):
    (tmp_path / "lich-tomb.uvtt").write_text(UVTT)
    write_draft(any_draft(tmp_path / "lich-tomb.uvtt")[0], tmp_path / "map.toml")
    draft = read_draft(tmp_path / "map.toml")
    assert (draft.name, draft.show_name) == ("lich-tomb", False)


def test_a_thumbnail_shows_only_what_the_party_sees_at_the_start(app, tmp_path):
    def picture(beyond):
        (tmp_path / "map.toml").write_text(map_text("skirmish", f"A..#{beyond}"))
        return thumbnail(read_draft(tmp_path / "map.toml")).get_buffer().raw

    assert picture("T=~o") == picture("....")


def test_a_refusal_names_no_unseen_creature_in_the_players_view(app, tmp_path):
    hand = begin(app, tmp_path, "..#L", start=[0, 0], L={"name": "Lich"})
    hand.screen.session.write("GM: travel to two")
    hand.key("/")
    hand.type("GM: set Lech hp 3")
    hand.key("enter")
    assert "Lich" not in hand.complaint
    hand.click("Show why")
    assert "Lich" in hand.complaint
