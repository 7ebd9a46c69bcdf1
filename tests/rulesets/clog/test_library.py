import pytest

from tests.rulesets.clog.field import close, field, team
from tests.rulesets.playout import maps_of
from vtt.engine.simulation.fight import Fight
from vtt.files.opening import open_game
from vtt.rulesets.clog.sheet import Sheet, Weapon

LIBRARY = field("A").game.library


@pytest.mark.parametrize("weapon", LIBRARY.all(Weapon), ids=lambda weapon: weapon.name)
def test_every_weapon_deals_its_damage(weapon):
    game = field("AG", A=team(*[6] * 6, weapon=weapon.name), G={"hp": 20})
    close(game, "G: brace", dice="1 3 4" + " 19" * (4 if weapon.reach else 1))
    assert game["G"].hp == 20 - weapon.odd - weapon.even


@pytest.mark.parametrize("name", LIBRARY.names(Sheet))
def test_the_opponent_fights_with_every_creature(name):
    game = field("A.....G.. ......... .........", A={"hp": 99}, G={"like": name, "side": "foes", "weapon": None})
    for _ in range(12):
        if game["A"].hp == 99:
            game.play("A: hold and brace", "auto")
    assert game["A"].hp < 99 or name == "Chaplain"


def enchanted(spell, dice, foe):
    game = field("A...G", A={"spells": [spell]}, G=foe)
    close(game, f"A: cast {spell} at G", "G: hold", dice=dice)
    return game


def test_sleep_stuns_three_for_two_more_rounds_and_has_two_castings():
    game = enchanted("Sleep", "1", team(6, 6, 6, 6))
    for _ in range(2):
        assert game["G"].able == 1
        close(game, "A: hold", "G: hold", dice="1")
    assert game["G"].able == 4
    close(game, "A: cast Sleep at G", "G: hold", dice="1")
    assert "no casting" in game.refuses("A: cast Sleep at G")


def test_a_sleeper_wakes_when_hurt():
    game = enchanted("Sleep", "1", {})
    close(game, "A: charge G", dice="1 15 20")
    assert game["G"].able


def test_firefall_takes_two_rounds():
    game = enchanted("Firefall", "1", team(6, 6, 6, 6, 6, armor=2))
    assert game.json["creatures"]["A"]["order"] == "S 2/2 Firefall G"
    close(game, "G: hold", dice="1 3")
    assert (game["G"].members, game["G"].disordered) == ((3, 3, 3, 3, 6), True)


def test_ember_gale_and_dread():
    assert enchanted("Ember", "1 4", {"armor": 3})["G"].hp == 2
    assert enchanted("Gale", "1", {})["G"].prone
    close(enchanted("Dread", "1", team()), "A: hold", "G: hold", dice="1 1 1")


def test_mend_raises_casualties_first():
    game = field("AB.....G", A={"spells": ["Mend"]}, B=team(6, 2, 0, 5))
    close(game, "A: cast Mend at B", "B: hold", "G: hold", dice="1 2")
    assert game["B"].members == (6, 4, 2, 6)


def test_the_opponent_opens_a_door_to_find_the_enemy():
    game = field("A..+...G")
    game.play(*["auto"] * 5)
    assert "attacks" in game.log()


def test_the_opponents_archers_keep_their_distance():
    game = field("A..G.....", G={"missile": "Bow"})
    game.play("G: auto")
    assert game.json["creatures"]["G"]["order"] == "→ E4, RA A"


def test_the_opponent_leaves_a_written_order_alone():
    game = field("A..G")
    game.play("G: hold", "G: auto")
    assert game.json["creatures"]["G"]["order"] == "_"


def test_the_party_usually_holds_the_ford():
    game = open_game(maps_of("clog")[0], seed=1)
    encounter = Fight(game.rules, game.library, game.state, None, 1)
    winners = [encounter.fight(run).winner for run in range(5)]
    assert None not in winners
    assert winners.count("party") >= 3
