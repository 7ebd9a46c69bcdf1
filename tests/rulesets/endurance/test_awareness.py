import pytest

from tests.rulesets.endurance.fights import fight
from tests.rulesets.situations import assert_twins, shown_to_players
from tests.table import table
from vtt.engine.model.view import Audience

WALLED = "A.......#G"
CORNER = "..#.. A...G"
LIGHT = {"abilities": [{"name": "Light", "speed": "action", "spell": True}]}


def test_moving_more_than_half_speed_in_one_turn_is_heard():
    game = fight(WALLED)
    game.play("A: move E3", "end", "end", "A: move E2", "A: move W1")
    assert game["G"].aware == ()
    game.play("A: move W1")
    assert game["G"].aware == ("A",)


@pytest.mark.parametrize(("hearing", "aware"), [(9, ("A",)), (8, ())])
def test_a_spell_is_heard_as_far_as_the_map_says(hearing, aware):
    game = fight(WALLED, A=LIGHT, options={"hearing": hearing})
    game.play("A: use Light")
    assert game["G"].aware == aware


def test_a_glimpse_in_passing_is_enough_both_ways():
    game = fight("A.. #.# #.# #G#")
    game.play("A: move E2")
    assert (game["A"].aware, game["G"].aware) == (("G",), ("A",))


def test_the_blind_see_nothing_and_can_target_only_what_they_have_heard():
    game = fight("AG....", A={"blind": True}, G=LIGHT)
    assert game.refuses("A: attack east") == "A is aware of nothing at 1,0."
    assert [token.name for token in game.outlook().view.tokens] == ["A"]
    game.play("end", "G: use Light", "end", "dice 6 6 1 1", "A: attack G")
    assert game["G"].endurance == 2


def test_what_a_friend_sees_cannot_be_targeted():
    game = fight("AGB", A={"blind": True})
    assert game.refuses("A: attack G") == "A is not aware of G."


def test_the_deaf_forget_what_they_cannot_see():
    game = fight(CORNER, G={"deaf": True})
    assert game["G"].aware == ("A",)
    game.play("A: move NE1")
    assert (game["G"].aware, game["A"].aware) == ((), ("G",))


def test_hiding_is_one_roll_against_each_aware_enemy_that_cannot_see():
    game = fight(".A#GHI ..#### J.####", G={"aware": ["A"]}, I={"aware": ["A"]})
    game.play("dice 3 4  4 3  4 4", "A: hide")
    assert [game[name].aware for name in "GHIJ"] == [(), (), ("A",), ("A",)]
    assert game.game.rolled == [3, 4, 4, 3, 4, 4]


def test_one_who_is_heard_but_not_seen_is_a_marker_until_it_hides():
    game = fight(WALLED, G=LIGHT)
    game.play("end", "G: use Light")
    marker = game.outlook().view.tokens[1]
    assert (marker.name, marker.at, marker.sensed, marker.health) == ("Something", (9, 0), True, None)
    game.play("dice 6 6 1 1", "G: hide")
    assert len(game.outlook().view.tokens) == 1


def test_a_subtle_sound_needs_an_awareness_roll():
    game = fight("AB#G")
    sounds = game.outlook(Audience.GM).panels(None)[0].rows[3][2].offers
    game.play("dice 3 4 3 3", str(sounds[0].order()))
    assert (game["A"].aware, game["B"].aware) == (("G",), ())
    game.play("dice 6 6", "subtle sound G against 14")
    assert game["B"].aware == ()
    game.play(str(sounds[1].order()))
    assert game["B"].aware == ("G",)


def test_one_who_is_hiding_contests_a_subtle_sound():
    game = fight("A#G", A={"discretion": 4})
    game.play("A: hide", "dice 5 5 4 4", "GM: subtle sound A")
    assert game["G"].aware == ()
    game.play("dice 5 6 4 4", "GM: subtle sound A")
    assert game["G"].aware == ("A",)


def test_the_gm_sees_who_is_aware_of_the_selected_creature():
    gm = fight("G.A#H#I", H={"aware": ["A"]}).outlook(Audience.GM)
    assert [(mark.path[0], mark.dashed) for mark in gm.marks("A")] == [((0, 0), False), ((4, 0), True)]
    assert {row.label: row.value for row in gm.rows("A")}["Noticed by"] == "G, H"


def test_a_creature_that_the_gm_hid_is_revealed_when_it_attacks():
    game = fight("AG", G={"hidden": True})
    assert game["A"].aware == ()
    game.play("end", "G: attack A")
    assert game["A"].aware == ("G",)


def twins(drawing, first, second, *lines, **keys):
    assert_twins(*(fight(drawing, **keys, **secret) for secret in (first, second)), *lines)


def test_the_players_cannot_tell_whether_a_foe_is_aware_of_them():
    twins("A#.G ##.. B...", {"G": {"aware": ["A"]}}, {}, "end", "end", "end")


def test_hiding_tells_nothing_of_a_foe_that_the_party_is_not_aware_of():
    twins(WALLED, {"G": {"aware": ["A"]}}, {}, "A: hide", "end", "end")


def test_the_players_are_told_how_hiding_went():
    game = fight(".A#GHI ..#### J.####", A={"aware": ["G", "H"]}, G={"aware": ["A"]}, H={"aware": ["A"]})
    game.play("dice 3 4  4 3  4 4", "A: hide")
    assert game.game.log(Audience.PLAYERS)[-3:] == [
        "A is hidden from something.",
        "A fails to hide from something.",
        "A fails to hide from J, being in plain sight.",
    ]


def test_the_token_whose_turn_it_is_shows_its_actions():
    game = fight("AB#G")
    game.play("A: hide")
    actions = [[pip.spent for pip in token.pips if pip.label == "Action"] for token in game.outlook().view.tokens]
    assert actions == [[False, True], []]


def test_the_players_cannot_tell_who_heard_them():
    twins(WALLED, {"G": {"deaf": True}}, {}, "A: use Light", "A: move E5", "A: hide", A=LIGHT)


def test_a_marker_tells_nothing_of_the_creature_behind_it():
    tough = {"G": {**LIGHT, "endurance": 9, "prowess": 4, "emblem": "skull"}}
    twins(WALLED, tough, {"G": LIGHT}, "end", "G: use Light", "end")


def test_an_area_does_not_tell_of_an_unnoticed_victim():
    near, far = ({"G": {"hidden": True, "at": at}} for at in ([4, 0], [7, 0]))
    twins("A......G", near, far, "A: use Falling star on 3,0", A={"abilities": ["Falling star"]})


def test_a_subtle_sound_that_nobody_catches_leaves_no_trace():
    game = fight(WALLED)
    before = shown_to_players(game)
    game.play("dice 1 1", "subtle sound G")
    assert shown_to_players(game) == before


def test_a_foe_that_is_only_glimpsed_on_the_way_goes_by_its_letter():
    drawing = ["A......", "###.###", "###.###", "###G###"]
    game = table("endurance", drawing, A={"prowess": 3}, G={"name": "Acolyte 7"})
    game.play("GM: overrule A: move to 6,0")
    assert "A sees Acolyte A." in game.log(Audience.PLAYERS)
    assert "Acolyte 7" not in str(game.log(Audience.PLAYERS))
