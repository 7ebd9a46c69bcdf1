import pytest

from tests.rulesets.clog.field import BOW, close, field, team

PC = {"pc": True}


def test_a_turn_has_only_one_major():
    game = field("..AG")
    game.play("A: attack G")
    assert "both Major" in game.refuses("A: withdraw W1")
    game.play("A: cancel", 'A: minor "pull the lever"', "A: withdraw W1", 'A: free "shout"')
    assert game.json["creatures"]["A"]["order"] == "W W1, pull the lever, (shout)"


@pytest.mark.parametrize(
    ("orders", "written"),
    [
        (['minor "wave"', "brace"], "B, wave"),
        (["brace", 'minor "wave"', "attack G"], "A G, wave"),
        (["brace", 'minor "wave"', 'minor "nod"'], "B, nod"),
        (["hold", 'minor "wave"', 'minor "nod"'], "_, wave, nod"),
        (["move W1", "brace", 'minor "wave"'], "→ W1, wave"),
    ],
)
def test_a_new_command_stands_beside_the_old_if_both_fit(orders, written):
    game = field("..AG")
    game.play(*(f"A: {order}" for order in orders))
    assert game.json["creatures"]["A"]["order"] == written


def test_two_minors_are_both_carried_out_and_leave_no_room_for_a_move():
    game = field("..A#G")
    game.play('A: minor "wave"', 'A: minor "nod"')
    assert "two actions" in game.refuses("A: move W1")
    close(game, dice="1")
    assert "A does it: wave.\nA does it: nod." in game.log()
    assert game.state.ledger.columns[0].records[0].done


def test_a_new_motion_or_command_replaces_the_old():
    game = field("A.......G")
    close(game, "A: move E4 and brace", "A: move E1", "A: attack G", "G: hold", dice="1")
    assert game["A"].at == (1, 0)
    assert game.state.ledger.columns[0].records[0].text == "→ E1, A G"


def test_paths_are_straight_and_within_the_motion():
    game = field("A........ ........G")
    assert "north, south" in game.refuses("A: move SE1")
    assert "sprint 6" in game.refuses("A: sprint E7")
    assert "withdraw 4" in game.refuses("A: withdraw E5")
    assert "one Motion" in game.refuses("A: move E1 and hold")
    close(game, "GM: overrule A: move E7", "G: hold", dice="1")
    assert game["A"].at == (7, 0)


def test_orders_carry_ten_squares():
    game = field("A.........BC.G", A=PC)
    game.play("B: hold")
    assert "10 squares" in game.refuses("C: hold")


def test_two_pcs_share_out_their_orders_whatever_the_sequence():
    game = field("C.A.......D.......B..E.F..G", A=PC, B=PC)
    game.play("D: hold", "A: hold", "E: hold", "C: hold")
    assert "has one left" in game.refuses("F: hold")
    game.play("C: cancel", "F: hold")


def test_free_actions_and_amendments_cost_no_order():
    game = field("ABC...G", A=PC)
    game.play("A: hold", "B: hold", "B: brace", "B: move E1", 'C: free "cheer"')
    assert "has one left" in game.refuses("C: hold")


def test_with_every_pc_down_nobody_gives_orders():
    assert "No PC is left" in field("AB...G", A={"pc": True, "hp": 0}).refuses("B: hold")


def test_a_pc_who_acts_with_the_team_spends_no_order():
    game = field("AB...... C......G", A=PC, B=team())
    close(game, "A: attach to B", "B: move E2", "C: hold", "G: hold", dice="1")
    assert game["A"].at == game["B"].at == (3, 0)
    game.play("B: hold", "C: hold", "A: attack G")
    assert "has one left" in game.refuses("A: move W1")


def test_a_unit_takes_one_order_and_its_rear_follows_its_front():
    van = team(unit="Van")
    game = field("ABC......G D.........", A=PC, B=van, C=van)
    close(game, "Van: move E1", "D: hold", "G: hold", dice="1")
    assert (game["B"].at, game["C"].at) == ((2, 0), (3, 0))


def test_a_unit_separates_after_more_than_a_round_apart():
    van = team(unit="Van")
    game = field("A....C....G .B.........", A=van, B=van, C=van)
    close(game, "A: hold", "G: hold", dice="1")
    assert game["C"].unit == "Van"
    close(game, "A: hold", "G: hold", dice="1")
    assert [game[name].unit for name in "ABC"] == ["Van", "Van", None]


def test_the_initiative_target_is_an_option():
    game = field("AG", G={"hp": 2}, options={"initiative_tn": 5})
    close(game, dice="5 1")
    assert game["G"].state == "down"


def test_surprise_gives_one_round_against_very_easy_targets():
    game = field("AG", A={"surprise": True})
    assert "not G's turn" in game.refuses("G: attack A")
    close(game, "A: attack G", dice="15")
    assert game["G"].hp == 4
    close(game, dice="1 11 11")


def test_surprise_on_both_sides_cancels():
    close(field("AG", A={"surprise": True}, G={"surprise": True}), dice="1 11 11")


def test_a_task_shows_its_fraction_and_goes_on_by_itself():
    game = field("A.......G")
    close(game, 'A: task "bar the door" 3', "G: hold", dice="1")
    assert game.json["creatures"]["A"]["order"] == "2/3 bar the door"
    close(game, 'A: task "bar the door" 3', "G: hold", dice="1")
    close(game, "G: hold", dice="1")
    assert "A does it: bar the door" in game.log()
    assert game.json["creatures"]["A"]["order"] == ""


def test_carried_over_work_gives_way_to_a_new_major():
    game = field("A.......G")
    close(game, 'A: task "dig" 3', "G: hold", dice="1")
    game.play("A: withdraw E1")
    assert game.json["creatures"]["A"]["order"] == "W E1"


def test_reloading_slows_a_move_to_one_and_dragging_to_two():
    game = field("A.......G B........", A={"missile": BOW})
    game.play("A: reload", "A: move E1", "B: drag", "B: move E2")
    assert "while reloading" in game.refuses("A: move E2")
    assert "load" in game.refuses("B: move E3")
    assert "cannot sprint" in game.refuses("B: sprint E2")


def test_the_gm_may_remove_or_rename_anyone_whom_an_order_names():
    game = field("A..G..H B......", A={"missile": BOW})
    close(game, "A: shoot G", "B: charge G", "H: hold", "GM: remove G", "GM: set A name Z", "Z: hold", dice="1")
    assert game["B"].at == (0, 1)
