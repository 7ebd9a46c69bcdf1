"""Players at their phones."""

import json

import pytest

from tests.phones.handsets import Evening, eventually
from tests.table import Table, map_text, table
from tests.ui.play.projector.test_twins import cast
from vtt import open_game
from vtt.engine.model.view import Arrow
from vtt.phones.buttons import digest
from vtt.phones.tap_preview import standing_marks

SWORD = {"equipped": [{"name": "Blade", "kind": "melee", "bonus": 1}], "vit": 20}


@pytest.fixture
def game(evening):
    return evening(table("skirmish", "A..G.. B..... ......", A=SWORD, B=SWORD, G={"max_hp": 90}))


@pytest.fixture
def ann(game):
    return game.join("A")


@pytest.fixture
def bob(game, ann):
    bob = game.join("B")
    ann.look()
    return bob


def test_a_hero_goes_to_whoever_picks_first(game):
    ann, bob = game.join(), game.join()
    assert (ann.take("A"), bob.take("A")) == ("", "Another player has A.")
    assert (ann["screen"], bob["screen"], bob.member("A")["holder"]) == ("play", "pick", "other")
    ann.press(ann.member("A")["leave"])
    assert (ann["screen"], bob.take("A")) == ("pick", "")


def test_the_first_tap_shows_the_path_here_and_on_the_tv_and_the_second_goes(game, ann):
    ann.tap((2, 0))
    assert ann["card"]["title"].startswith("Move: 2 squares")
    assert [mark.path for mark in game.marks if isinstance(mark, Arrow)] == [((0, 0), (1, 0), (2, 0))]
    assert game.game["A"].at == (0, 0)
    ann.tap((2, 0))
    assert (game.game["A"].at, ann["card"], game.marks) == ((2, 0), None, ())


def test_the_first_tap_on_a_foe_gives_the_odds_and_the_second_attacks(game, ann):
    ann.tap((3, 0))
    assert [meaning for _, meaning in ann["card"]["figures"]] == ["to hurt", "damage", "to drop"]
    assert "attacks" not in game.game.log()
    ann.tap((3, 0))
    assert "A attacks G with Blade." in [line["text"] for line in ann["log"]]


def test_a_long_press_pings(game, ann):
    ann.ask(do="ping", at=[2.5, 1.25])
    assert game.pings == [(2.5, 1.25)]


def test_another_players_step_leaves_an_armed_offer_and_its_target(game, ann, bob):
    ann.tap_twice((2, 0))
    ann.press(ann.button("Attack"))
    (target,) = ann["card"]["targets"]
    assert target["hint"].endswith("% to hurt")
    ann.press(target)
    bob.tap_twice((1, 1))
    assert ann.look().press(ann["card"]["go"]) == ""
    assert "A attacks G" in game.game.log()


def test_an_order_that_is_overtaken_is_refused_with_the_reason(game, ann, bob):
    ann.tap((1, 1))
    go = ann["card"]["go"]
    bob.tap_twice((1, 1))
    assert ann.press(go) == game.game.refuses("A: move to 1,1") != ""


def test_an_attack_on_a_foe_who_has_just_gone_is_refused(game, ann):
    ann.tap_twice((2, 0))
    ann.tap((3, 0))
    game.session.write("GM: remove G")
    assert "G" in ann.tap((3, 0))
    assert game.game["A"].at == (2, 0)


@pytest.mark.parametrize(("line", "reason"), [("GM: move A to 0,2", "A has moved"), ("end", "that turn is over")])
def test_a_walk_is_not_made_from_another_square_or_in_another_turn(game, ann, line, reason):
    ann.tap((1, 0))
    go, moment = ann["card"]["go"], ann["moment"]
    game.gm(line)
    assert ann.press(go, moment=moment) == f"Too late: {reason}."


def test_a_repeated_request_is_carried_out_once_even_on_a_new_socket(game, ann):
    ping = json.dumps({"n": ann["heard"] + 1, "do": "ping", "at": [1, 1]})
    ann.socket.send(ping)
    ann.socket.send(ping)
    eventually(lambda: game.pings, game.serve)
    again = game.join(name=ann.name)
    again.socket.send(ping)
    again.look()
    assert game.pings == [(1, 1)]


def test_a_phone_can_press_only_what_it_was_offered(game, ann, bob):
    bob.tap((1, 1))
    before = game.game.game.history.head
    for name in (bob["card"]["go"]["id"], "undo", "dice 10", "GM: remove G", digest("go", "G: move W1")):
        assert ann.press(name) == "That is not on offer."
    ann.tap_twice((0, 1))
    assert (ann["card"]["title"], ann["head"]["hero"]) == ("B", "A")
    assert game.game.game.history.head is before


def test_a_button_dies_when_its_hero_is_given_to_another_phone(game, ann, bob):
    ann.tap((1, 0))
    go, moment = ann["card"]["go"], ann["moment"]
    game.phones.seating.assign("A", bob.name)
    assert ann.press(go, moment=moment) == "That was for another hero."
    assert (ann["screen"], bob.look().member("A")["holder"], game.game["A"].at) == ("pick", "me", (0, 0))


def test_the_turn_ends_when_every_hero_is_done(game, ann, bob):
    assert ann.press(digest("End turn")) == "That is not on offer."
    ann.press(ann.button("Done"))
    assert (ann["head"]["label"], game.phones.summary) == ("Waiting for B", "1 to go")
    end = bob.look().button("End turn")
    ann.press(ann.button("Not done"))
    assert bob.press(end) == "A is not done yet."
    ann.press(ann.button("Done"))
    game.phones.shows_code = True
    bob.press(end)
    assert not game.phones.shows_code
    assert (game.game.state.round, ann.look()["ending"]["label"]) == (2, "Done")


def test_a_hero_with_no_phone_is_waited_for(game, ann):
    ann.press(ann.button("Done"))
    assert (ann["head"]["label"], ann["head"]["round"]) == ("Waiting for B", "Round 1")


def test_only_the_heros_phone_is_asked_for_real_dice_and_the_gm_can_answer_first(game, ann, bob):
    game.gm("GM: real dice players")
    ann.tap_twice((3, 0))
    dice = ann["question"]["dice"]
    assert (bob.look()["question"], bob["head"]["label"]) == (None, "Waiting for A")
    assert bob.press(dice) == "That is not on offer."
    assert ann.press(dice, faces=[11]) == "A d10 cannot show 11."
    game.gm("answer 7")
    assert ann.press(dice, faces=[3]) == "Too late: that question has been answered."


def test_a_phone_comes_back_to_its_seat_after_a_restart_unless_someone_took_it():
    game = table("skirmish", "A...G B....")
    with Evening(game) as first:
        first.join("A", name=1)
        first.join("B", name=2)
    with Evening(game) as second:
        assert second.phones.seating.key == first.phones.seating.key
        assert second.join(name=1)["head"]["hero"] == "A"
        newcomer = second.join(name=3)
        assert (newcomer.take("A"), newcomer.take("B")) == ("Another player has A.", "")
        assert second.join(name=2)["screen"] == "pick"


def test_paused_phones_see_the_game_and_can_do_nothing(game, ann):
    ann.tap((1, 0))
    game.phones.paused = True
    assert ann.tap((1, 0)) == ann.ask(do="ping", at=[0, 0]) == "The GM has paused the phones."
    assert (ann["paused"], game.game["A"].at, game.pings, game.marks) == (True, (0, 0), [], ())


def test_nothing_passes_the_curtain(game, ann):
    ann.tap((1, 0))
    game.phones.curtain, seen = True, len(ann.received)
    game.gm("GM: say The dragon lands")
    ann.tap((1, 0))
    assert {json.loads(part)[0] for part in ann.received[seen:]} == {"screen", "heard"}
    assert (ann["screen"], game.game["A"].at) == ("curtain", (0, 0))


def test_the_pack_is_a_menu_that_says_what_would_change(game, ann):
    cells = [cell for panel in ann["panels"] for row in panel["rows"] for cell in row]
    ann.press(next(cell for cell in cells if cell["text"] == "Blade"))
    assert "Blade → empty" in ann.button("Drop")["hint"]
    ann.press(ann.button("Drop"))
    assert ([item.name for item in game.game.state.items], ann["dialog"]) == (["Blade"], None)


def test_a_hero_on_another_map_has_a_sheet_and_waits(evening, tmp_path):
    (tmp_path / "cellar.toml").write_text('format = 1\nrules = "skirmish"\ngrid = "..."\n')
    stairs = [{"at": [0, 0], "to": "cellar", "arrive": [0, 0]}]
    (hall := tmp_path / "hall.toml").write_text(map_text("skirmish", "A.B", stairs=stairs, A={"max_hp": 33}))
    game = evening(Table(open_game(hall, seed=1)))
    ann, bob = game.join("A", framed=True), game.join("B", framed=True)
    game.gm("A: take the stairs")
    rows = [row for section in ann.look()["sheet"] for row in section["rows"]]
    assert next(row["value"] for row in rows if row["label"] == "HP").endswith("/ 33")
    assert (ann["head"]["label"], ann["map"], ann["bar"]) == ("Waiting on another map", None, [])
    game.gm("GM: show A")
    assert ann.look()["map"] and ann["bar"] and bob.look()["head"]["away"]


def test_a_handout_is_sent_while_it_is_up_and_without_its_secret(evening):
    note = {"at": [1, 0], "title": "Letter", "aloud": "Come at once.", "text": "It is a forgery."}
    game = evening(table("skirmish", "A.", note=[note]))
    ann = game.join("A")
    assert "Come at once" not in "".join(ann.received)
    game.gm("GM: hand out Letter")
    assert ann.look()["handout"] == {"title": "Letter", "text": "Come at once."}
    game.gm("GM: take down")
    assert ann.look()["handout"] is None and "forgery" not in "".join(ann.received)


def test_a_double_tap_on_another_foe_in_the_zone_does_not_attack_the_first(evening):
    foes = [{"name": name, "side": "foes", "at": [0, 0]} for name in ("Ulf", "Vic")]
    game = evening(table("aim", "A... .... .... ....", A=cast("aim")[0], creature=foes))
    ann, phone = game.join("A"), next(iter(game.phones.clients.phones.values()))
    ulf, vic = ([*phone.images.place_of(phone.view, name)] for name in ("Ulf", "Vic"))
    ann.ask(do="tap", at=ulf, moment=ann["moment"])
    shown = ann["card"]["go"]["id"]
    for _ in range(2):
        ann.ask(do="tap", at=vic, shown=shown, moment=ann["moment"])
    assert ann["card"]["title"].endswith("Vic") and "Ulf" not in game.game.log()


def test_typed_words_stay_words(evening):
    game = evening(table("endurance", "A."))
    game.gm("start")
    ann = game.join("A")
    ann.press(ann.button("Act"))
    assert ann.press(ann["dialog"]["words"], words='wave" and move E1\nGM: remove <b>A</b>') == ""
    assert game.game["A"].at == (0, 0)
    assert "wave' and move E1 GM: remove <b>A</b>" in game.game.log()


def test_where_nothing_is_refused_a_hero_acts_before_initiative_and_keeps_a_variant(evening):
    hero, foe = cast("freeform")
    game = evening(table("freeform", "AG B. ..", A=hero, B=hero, G={**foe, "max_hp": 90, "hp": 90}))
    ann, bob = game.join("A"), game.join("B")
    switch = next(button for button in ann["bar"] if "on" in button)
    ann.press(switch)
    assert bob.tap_twice((0, 2)) == bob.tap_twice((1, 1)) == bob.tap_twice((1, 0)) == ""
    assert game.game["B"].at == (1, 1) and "B attacks" in game.game.log()
    assert ann.look().button(switch["label"])["on"]
    ann.tap((1, 0))
    assert ann["card"]["notes"][-1].startswith(switch["label"])


def test_an_attack_lists_foes_before_friends_and_an_area_leaves_its_odds_for_the_tap(evening):
    bow = {"name": "Bow", "damage": "1d6", "range": 80}
    blast = {**bow, "name": "Blast", "save": "dex", "area": {"size": 5}}
    ann = evening(table("freeform", "AB...G", A={"attacks": [bow, blast]})).join("A")
    for attack, odds in ("Bow", "55% to hurt"), ("Blast", ""):
        ann.press(ann.button(attack))
        assert [(each["label"], each["hint"]) for each in ann["card"]["targets"]] == [("G", odds), ("B", odds)]
        assert attack in ann["armed"]
    ann.press(ann["card"]["targets"][0])
    assert ann["card"]["figures"][0] == ["45%", "to hurt"]


def test_a_player_reads_their_hp_and_their_turn_and_only_then_their_reach(evening):
    game = evening(table("freeform", "A..G B...", A={"max_hp": 30, "hp": 12}))
    ann, bob = game.join("A"), game.join("B")
    game.gm("GM: initiative A 9", "GM: initiative B 5", "GM: initiative G 1", "start")
    assert (ann.look()["health"], ann["head"]["label"], bob.look()["head"]["label"]) == (
        "HP 12 / 30",
        "Your turn",
        "A's turn",
    )
    assert [bool(standing_marks(game.phones.clients.phones[each.name])) for each in (ann, bob)] == [True, False]
    ann.tap_twice((2, 0))
    assert {"Speed": "30 ft, 10 used"}.items() <= {
        row["label"]: row["value"] for row in ann["sheet"][0]["rows"]
    }.items()


def test_a_phone_is_not_told_to_drag_or_click_in_its_pack(ann):
    cells = [cell for panel in ann["panels"] for row in panel["rows"] for cell in row]
    ann.press(next(cell for cell in cells if cell["text"] == "Blade"))
    words = json.dumps([[cell["text"] for cell in cells], ann["dialog"]]).lower()
    assert "put away" in words and "drag" not in words and "click" not in words
