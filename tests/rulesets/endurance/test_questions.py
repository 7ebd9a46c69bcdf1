from tests.table import table


def test_a_reaction_names_the_attacker_and_its_cost_and_tells_what_it_did():
    game = table("endurance", "AG", A={"abilities": ["Parry"]})
    game.play("GM: overrule G: attack A")
    assert game.outlook().question.prompt.splitlines() == [
        "G attacks A. Does A use Parry? It spends their one reaction until their next turn.",
        "Parry: +2 Prowess.",
    ]
    game.play("answer yes")
    assert "A has +2 Prowess from Parry." in game.log()


def test_an_attacker_that_nobody_has_seen_is_not_named():
    game = table("endurance", "AG", A={"abilities": ["Parry"], "blind": True})
    game.play("GM: overrule G: attack A")
    assert game.outlook().question.prompt.startswith("Something attacks A.")


def test_a_parry_is_not_offered_against_a_shot_which_it_cannot_help():
    dart = {"name": "Dart", "speed": "attack", "range": 8}
    game = table("endurance", "AG", A={"abilities": [dart]}, G={"abilities": ["Parry"]})
    game.play("dice 6 6 1 1", "start", "A: use Dart on G")
    assert game.game.question is None
    game.play("undo", "A: attack G")
    assert "Parry" in game.game.question.prompt
