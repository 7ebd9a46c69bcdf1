import pytest

from benchmarks.opponent import measure
from tests.rulesets.situations import sheet
from tests.rulesets.skirmish.kit import MAUL, archer, dummy, fighter, skirmish
from vtt.board.squares import manhattan


def foes_play(game, rounds=1):
    game.play(*("end", "auto") * rounds)
    return game


def test_it_goes_for_the_target_that_it_can_drop():
    game = skirmish("A.G...B", A=dummy(), B=dummy(hp=2), G=fighter())
    game.play("dice 5")
    assert foes_play(game)["B"].state == "wounded"


def test_an_archer_steps_away_before_it_shoots():
    game = foes_play(skirmish("AG.......", A=fighter(), G=archer()))
    assert (game["G"].hp, sheet(game, "G")["pack"]) == (40, {"Arrow": 4})
    assert game["G"].at[0] > 4


def test_an_archer_moves_to_a_line_without_cover():
    game = foes_play(skirmish("Ao...G ...... ......", A=dummy(), G=archer()))
    assert "G shoots A" in game.log()
    assert "cover" not in game.log()


@pytest.mark.parametrize(("drawing", "doing"), [("A..+..G", "opens the door"), ("A.====.G", "swims")])
def test_it_gets_past_doors_and_deep_water(drawing, doing):
    game = skirmish(drawing, A=dummy(max_hp=200), G=fighter())
    game.play("GM: wake G")
    assert doing in foes_play(game, 4).log()
    assert "G attacks A" in game.log()


def test_it_heals_a_friend_in_need_and_otherwise_casts():
    game = skirmish("A.....HG", A=dummy(max_hp=200), G={"mag": 2, "pack": ["Mend", "Spark"]}, H=dummy(hp=15, move=0))
    log = foes_play(game, 3).log()
    assert 0 < log.find("casts Mend on H") < log.find("casts Spark at A")


def test_it_sweeps_where_that_takes_in_two():
    game = foes_play(skirmish("A.... ....G B....", A=dummy(), B=dummy(), G=fighter(equipped=[MAUL])))
    assert "G attacks A" in game.log()
    assert "G attacks B" in game.log()


def test_it_spares_the_wounded_until_it_is_told_otherwise():
    game = skirmish("AG#B", A={"hp": 0}, G=fighter(awake=True))
    assert foes_play(game)["A"].state == "wounded"
    game.play("GM: finish the wounded", "dice 5")
    assert foes_play(game)["A"].state == "dead"


@pytest.mark.parametrize(("temperament", "stays"), [("brute", True), ("skirmisher", False)])
def test_a_skirmisher_steps_back_after_its_blow(temperament, stays):
    game = foes_play(skirmish("AG......", A=dummy(), G=fighter(temperament=temperament)))
    assert "G attacks A" in game.log()
    assert (game["G"].at == (1, 0)) == stays


def test_a_hurt_coward_runs():
    game = foes_play(skirmish("A..G.....", G=fighter(hp=5, temperament="coward")))
    assert (game["G"].at, game["A"].hp) == ((8, 0), 10)


def test_a_guard_keeps_its_post_until_it_is_shot_at():
    game = foes_play(skirmish("A.......G", A=archer(), G=fighter(temperament="guard")))
    assert game["G"].at == (8, 0)
    game.play("dice 5", "A: shoot G")
    assert manhattan(foes_play(game)["G"].at, game["A"].at) == 1


def test_it_goes_to_where_it_last_saw_the_party_and_not_to_where_it_is():
    game = skirmish("A....G .##### .##### ...... #####.", G=fighter(move=2))
    game.play("A: move S3,E5,S1")
    assert foes_play(game, 3)["G"].at == (0, 0)


@pytest.mark.parametrize(("sign", "tool", "done"), [("+", "lockpick", "unlocked"), ("%", "pick", "breaks through")])
@pytest.mark.parametrize(("drawing", "manual"), [("#####. B..A{}. #####.", False), ("....#. B..A{}. ....#.", True)])
def test_a_friend_in_front_of_a_lock_or_rubble_does_not_keep_the_one_with_the_tool_from_it(
    drawing, manual, sign, tool, done
):
    door = [{"at": [4, 1], "lock": 1}] if sign == "+" else []
    worker = {"pack": [{"name": "Tool", "kind": tool, "bonus": 20}]}
    game = skirmish(drawing.format(sign), A={"manual": manual}, B=worker, door=door)
    game.play(*["auto"] * 6)
    assert done in game.log()


def test_it_beats_walking_to_the_nearest_and_hitting_it():
    assert measure(20) >= 0.7


def test_it_says_when_it_finds_nothing_for_the_party_to_do():
    game = skirmish("A.B")
    game.play("auto", "auto")
    assert [line for line in game.log().splitlines() if "nothing" in line] == ["vtt finds nothing for A or B to do."]


def test_it_tries_a_switch_before_a_lock():
    gate = [{"at": [5, 0], "lock": 99, "name": "Gate"}]
    thief = {"pack": [{"name": "Picks", "kind": "lockpick"}]}
    game = skirmish("....A+..", A=thief, door=gate, switch=[{"at": [0, 0], "opens": ["Gate"]}])
    game.play("auto")
    assert game.state.board.doors[0].open


@pytest.mark.parametrize(
    "keys",
    [
        {
            "drawing": ["########", "#A...#.#", "#....+.#", "#....#G#", "########"],
            "door": [{"at": [5, 2], "secret": True}],
        },
        {
            "drawing": ["A......", ".......", "......G"],
            "wall": [{"points": [[4, 0], [4, 1]]}, {"points": [[4, 2], [4, 3]]}],
            "door": [{"line": [[4, 1], [4, 2]], "secret": True}],
        },
    ],
)
def test_a_party_that_is_shut_in_finds_the_secret_door(keys):
    game = skirmish(keys["drawing"], **{key: keys[key] for key in keys.keys() - {"drawing"}})
    game.play(*["auto"] * 30)
    assert "A finds a secret door." in game.log()
    assert "G" in game.state.met


def test_a_slanted_wall_is_gone_round_and_never_walked_into():
    game = skirmish("...... A..... ......", wall=[{"points": [[4.4, 0.0], [2.2, 3.0]]}])
    assert "knows no way" in game.refuses("A: move to 4,0")
