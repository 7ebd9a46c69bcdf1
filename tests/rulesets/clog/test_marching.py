import pytest

from tests.rulesets.clog.field import close, field, team
from tests.rulesets.situations import offer


@pytest.mark.parametrize(
    ("drawing", "end"),
    [("A.#....G", 1), ("A..=...G", 2), ("A~.....G", 3), ("Ao~....G", 2), ("A..G....", 2), ("G.....A.", 7)],
)
def test_a_move_goes_as_far_as_the_ground_allows(drawing, end):
    game = field(drawing)
    close(game, "A: move E4 and brace", "G: hold and brace", dice="1")
    assert game["A"].at == (end, 0)


def test_a_known_trap_is_stopped_short_of_and_an_unknown_one_fires():
    traps = [{"name": "Pit", "at": [[2, 0]], "found": True}, {"name": "Snare", "at": [[2, 1]], "damage": "1d6"}]
    game = field("A......G B.......", trap=traps)
    close(game, "A: move E4", "B: move E4", "G: hold", dice="1 4")
    assert (game["A"].at, game["B"].at, game["B"].hp) == ((1, 0), (2, 1), 2)


def test_a_trap_that_fires_once_is_then_disarmed():
    game = field("A......G", trap=[{"name": "Snare", "at": [[2, 0]], "damage": "1", "once": True}])
    close(game, "A: move E4", "G: hold", dice="1")
    assert (game["A"].hp, game.state.board.traps[0].armed) == (5, False)


def test_every_sprinter_in_a_team_is_hurt_and_one_die_decides():
    game = field("A........G", A=team(6, 1, 4, 4))
    close(game, "A: sprint E6", "G: hold", dice="1 10")
    assert (game["A"].members, game["A"].at) == ((5, 0, 3, 3), (6, 0))


def test_a_failed_withdrawal_draws_half_the_attacks_rounded_up_and_no_pursuit():
    game = field("...AG", G=team())
    close(game, "A: withdraw W2", "G: brace", dice="1 11 3 3")
    assert (game["A"].hp, game["A"].at) == (2, (1, 0))


def test_half_of_three_individuals_is_two():
    game = field("..G. ..AH ..I.")
    close(game, "A: withdraw W2", "G: hold", "H: hold", "I: hold", dice="1 11 3 20")
    assert game["A"].hp == 4


def test_an_individual_gets_no_reactive_attack_on_a_team():
    close(field("...AG", A=team()), "A: move W2", dice="1")


def test_one_who_is_cut_down_while_leaving_does_not_move():
    game = field("...AG", A={"hp": 2})
    close(game, "A: move W2", dice="1 3")
    assert (game["A"].state, game["A"].at) == ("down", (3, 0))


@pytest.mark.parametrize(("dice", "at"), [("1 20 3 20 20", 1), ("1 20 4", 4)])
def test_an_enemy_that_does_not_hold_pursues_half_the_time(dice, at):
    game = field("...AG")
    close(game, "A: move W3", "G: attack A", dice=dice)
    assert game["G"].at == (at, 0)


def test_an_individual_runs_through_a_zone_and_is_attacked_once():
    game = field("A.... ..G..", G=team())
    close(game, "A: move E4", "G: hold", dice="1 3 20 20")
    assert (game["A"].at, game["A"].hp) == ((4, 0), 4)


def test_a_disordered_team_has_no_zone():
    game = field("A.... ..G..", A=team(), G=team(disordered=True))
    close(game, "A: move E4", "G: hold", dice="1")
    assert game["A"].at == (4, 0)


@pytest.mark.parametrize(("disordered", "end"), [(False, 3), (True, 0)])
def test_teams_in_good_order_pass_through_each_other(disordered, end):
    game = field("AB......G", A=team(), B=team(disordered=disordered))
    close(game, "A: move E3", "B: hold", "G: hold", dice="1")
    assert game["A"].at == (end, 0)


def test_without_orders_it_advances_on_an_equal_and_fights():
    game = field("A...G")
    close(game, "G: hold and brace", dice="1 8")
    assert (game["A"].at, game["G"].hp) == ((3, 0), 3)


@pytest.mark.parametrize(
    ("orders", "foe"), [([], team()), (["A: brace"], {}), (["A: attack G", 'A: minor "wave"'], {}), (["A: hold"], {})]
)
def test_it_stays_put_with_a_command_or_before_a_stronger_enemy(orders, foe):
    game = field("A...G", G=foe)
    close(game, *orders, "G: hold", dice="1")
    assert game["A"].at == (0, 0)


@pytest.mark.parametrize(
    ("disposition", "dice", "x"), [(0, "1 3", 8), (0, "1 5", 4), (0, "1 6", 0), (2, "1 4", 0), ("aggressive", "1", 8)]
)
def test_a_d6_decides_when_the_odds_are_unclear(disposition, dice, x):
    game = field("....A.......G", A=team(disposition=disposition), G=team(6, 6, 6, 6))
    close(game, "G: hold", dice=dice)
    assert game["A"].at == (x, 0)


def test_a_charge_finds_its_target_where_it_then_is():
    game = field("A.... ....G")
    close(game, "A: charge G", "G: move W2 and brace", dice="4 8")
    assert game["G"].hp == 3


def test_morale_is_checked_once_in_the_round_after_falling_to_half():
    game = field("AG", G=team(1, 1, 1, 0))
    close(game, "G: brace", dice="1 3")
    close(game, "A: brace", "G: brace", dice="1 7 7")
    close(game, "A: brace", "G: brace", dice="1")


@pytest.mark.parametrize(
    ("dice", "x", "state"), [("7 7", 7, "ok"), ("7 8", 5, "ok"), ("8 7", 1, "ok"), ("8 8", 1, "routed")]
)
def test_the_four_outcomes_of_a_morale_check(dice, x, state):
    game = field(".....A......G", A=team())
    close(game, "GM: morale A", "A: move E2", "G: hold", dice=f"1 {dice}")
    assert (game["A"].at, game["A"].state) == ((x, 0), state)


def test_a_rout_disorders_the_friends_that_it_runs_through():
    game = field("C..B.A......G", A=team(), B=team(), C=team())
    close(game, "GM: morale A", "B: hold", "C: hold", "G: hold", dice="1 9 9")
    assert (game["B"].disordered, game["C"].disordered, game.json["turn"]) == (True, False, ["B", "C", "G"])
    close(game, "B: reform", "C: hold", "G: hold", dice="1")
    assert not game["B"].disordered


def test_a_door_opens_at_the_end_of_the_round_and_a_lever_works():
    keys = {"door": [{"at": [3, 2], "name": "Gate", "lock": 9}], "switch": [{"at": [0, 2], "opens": ["Gate"]}]}
    game = field("A..+.G ###### .B.+..", **keys)
    close(game, "A: move E2 and open 3,0", "B: pull 0,2", dice="1")
    assert [door.open for door in game.state.board.doors] == [True, True]


def test_a_low_obstacle_can_be_stood_on():
    game = field("Ao.o...G", creature=[{"name": "B", "side": "party", "at": [3, 0]}])
    close(game, "A: move E1", "B: hold", "G: hold", dice="1")
    assert game["A"].at == (1, 0)


@pytest.mark.parametrize(("pursuit", "x"), [("4", 0), ("3 20", 2)])
def test_one_that_fails_to_pursue_does_not_close_on_the_target_of_its_attack(pursuit, x):
    game = field("AG....")
    close(game, "A: attack G", "G: move E2 and brace", dice=f"6 20 {pursuit}")
    assert game["A"].at == (x, 0)


def test_a_path_that_is_refused_is_counted_as_its_badge_counts_it():
    game = field("A.~....G")
    game.play("start")
    assert offer(game, "A", "Move").gait.cost_of(tuple((x, 0) for x in range(6))) == 6
    assert "costs 6 squares" in game.refuses("A: move E5")
