from tests.rulesets.skirmish.kit import NEXT_ROUND, dummy, skirmish

KIT = {"name": "Kit", "kind": "disarm-kit"}


def pit(**keys):
    return [{"name": "Pit", "at": [[1, 0]], "damage": "3", **keys}]


def test_a_move_that_a_found_trap_would_end_on_a_friend_is_refused():
    game = skirmish("AB..", trap=pit(found=True))
    assert "The trap at 1,0 would end the move" in game.refuses("A: move E2")
    assert "The trap at 1,0 would end the move" in game.refuses("A: move to 3,0")


def test_a_friend_on_a_trap_can_be_passed_in_the_round_that_it_fired():
    game = skirmish("B... A###", trap=pit(found=True))
    game.play("B: move E1", "A: move N1,E3")
    assert (game["A"].at, game["A"].hp) == ((3, 0), 10)


def test_the_log_tells_why_a_mover_is_not_on_the_trap_that_it_sprang():
    game = skirmish("AB..", trap=pit())
    game.play("A: move E2")
    assert "A springs a trap: Pit!" in game.log()
    assert "A cannot stop at 1,0, and falls back to 0,0." in game.log()


def test_the_opponent_walks_up_to_a_friend_on_a_trap_and_no_further():
    game = skirmish("GB..A", trap=[{"name": "Pit", "at": [[1, 0]], "found": True}])
    game.play("A: auto")
    assert (game["A"].at, game["A"].hp) == ((2, 0), 10)


def test_the_opponent_disarms_a_found_trap_between_fights():
    game = skirmish("A..", A={"pack": [KIT]}, trap=pit(found=True, difficulty=1))
    game.play("auto")
    assert not game.state.board.traps[0].armed


def test_a_trap_that_cannot_be_disarmed_does_not_hold_the_opponent_up():
    game = skirmish("A...+.", A=dummy(pack=[KIT]), trap=pit(found=True, difficulty=99))
    for _ in range(5):
        game.play("A: auto", *NEXT_ROUND)
    assert game.state.board.doors[0].open
