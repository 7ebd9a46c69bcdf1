"""What the GM's window frames, names and offers."""

from tests.table import map_text, table
from tests.ui.driver import Hand, playing
from vtt.files.folders import saves_folder, user_folder
from vtt.files.maps.map_reader import read_draft
from vtt.ui.launch import open_file
from vtt.ui.thumbnail import thumbnail

ROOM = ["#######", "#A....+", "#.....#", "#######"]
CANVAS = [*[" " * 60] * 20, *(" " * 30 + row for row in ROOM), *[" " * 60] * 20]


def test_a_small_map_on_a_large_canvas_fills_the_stage(app):
    hand = playing(app, table("skirmish", CANVAS))
    for _ in "GM", "players":
        hand.key("v")
        viewport = hand.screen.viewport
        assert viewport.rect.height / 18 < viewport.camera.scale < viewport.rect.height / 10
        assert viewport.rect.contains(viewport.rect_of((30, 20)).union(viewport.rect_of((36, 23))))


def test_the_players_frame_does_not_depend_on_what_is_unseen(app):
    cameras = []
    for drawing in CANVAS, [" ....", *CANVAS[1:]]:
        hand = playing(app, table("skirmish", drawing))
        hand.key("v")
        gms = hand.screen.viewport.camera
        hand.key("v")
        cameras.append((gms, hand.screen.viewport.camera))
    assert cameras[0][0] != cameras[1][0]
    assert cameras[0][1] == cameras[1][1]


def test_a_thumbnail_leaves_out_the_void(app, tmp_path):
    (tmp_path / "room.toml").write_text(map_text("skirmish", CANVAS))
    width, height = thumbnail(read_draft(tmp_path / "room.toml")).size
    assert round(width / height, 2) == 7 / 4


def test_vtt_plays_one_creature_or_the_whole_turn(app):
    game = table("skirmish", ["A.....G", "B......"], G={"max_hp": 90})
    hand = playing(app, game)
    hand.key(".")
    hand.click("Play its turn")
    assert (game["A"].at != (0, 0), game["B"].at, game.state.round) == (True, (0, 1), 1)
    hand.click("Play for me")
    assert (game["B"].at != (0, 1), game.state.round) == (True, 2)


def test_a_card_leaves_the_log_room_for_a_turn(app):
    game = table("skirmish", "AG", A={"max_hp": 90}, G={"max_hp": 90})
    hand = playing(app, game)
    for line in "auto", "auto", f'GM: say "{"It is dark here. " * 12}"':
        hand.screen.session.write(line)
    hand.settle()
    card = next(spot.rect for spot in app.window.spots if spot.label == "Put away")
    log = next(spot.rect for spot in app.window.spots_at((card.centerx, card.top - 30)) if spot.wheel)
    assert log.height > 200


def test_the_title_and_the_list_of_games_name_the_present_map(app, tmp_path):
    for name in "Mill", "Marsh":
        (tmp_path / f"{name}.toml").write_text(map_text("skirmish", "A....", name=name, start=[0, 0]))
    app.back()
    hand = Hand(app)
    open_file(app, tmp_path / "Mill.toml")
    hand.frame()
    hand.screen.session.write(f'GM: travel "{tmp_path / "Marsh.toml"}"')
    hand.screen.session.write("start")
    hand.frame()
    assert app.window.native.title == "vtt: Marsh"
    (saves_folder() / "cut.vtt").write_bytes(hand.screen.game.save.path.read_bytes()[:99])
    app.back()
    hand.click("Saved games…")
    hand.settle()
    listed = {option.label: option.hint.partition("  ·")[0] for option in app.window.dialogs[-1].options}
    assert listed == {"Marsh": "Round 1", "cut": "Cannot be read"}


def test_the_history_names_a_played_turn_by_what_came_of_it(app):
    game = table("skirmish", "A.....G")
    hand = playing(app, game)
    hand.click("Play for me")
    for _ in "GM", "players":
        hand.key("v")
        hand.key("ctrl+h")
        assert next(spot.hint for spot in app.window.spots if spot.label == "Step 1") in game.log()
        hand.key("escape")


def test_the_gm_is_told_of_a_broken_library_and_of_a_second_ann(app):
    table("skirmish", "A", A={"like": "Fenn"}).play("GM: keep A")
    (user_folder() / "library" / "empty.toml").write_text("")
    game = table("skirmish", "A.")
    hand = playing(app, game)
    hand.click("Show it")
    assert "empty.toml is left out" in app.window.dialogs[-1].text
    hand.click("OK")
    hand.screen.session.write("GM: keep A")
    hand.frame()
    assert "kept as “A 2”" in app.window.dialogs[-1].text
