import icepool
import pytest

from tests.rulesets.endurance.fights import fight
from tests.rulesets.situations import in_map_order, offer
from tests.table import table
from vtt.files.errors import FileError
from vtt.session.intents import Choices
from vtt.session.recap import recap

HIT, MISS = "dice 6 6 1 1", "dice 1 1 6 6"
BOLT = {"name": "Bolt", "speed": "attack", "range": 5, "damage": 2}
BURST = {"name": "Burst", "speed": "attack", "range": 6, "area": 1}


def can(*abilities, **keys):
    return {"abilities": [*abilities], **keys}


def test_movement_is_split_freely_and_water_costs_double():
    game = fight("A~~.....G")
    game.play("A: move E2", 'A: act "shout"', "A: move E1")
    assert offer(game, "A", "Move").gait.budget == 1
    assert "can move 1" in game.refuses("A: move E2")


def test_allies_can_be_passed_but_not_enemies_or_a_gap_between_corners():
    game = fight("AB.G. ##T## ###.#")
    game.play("A: move E2")
    assert "G is in the way" in game.refuses("A: move E2")
    assert "blocks" in fight("A# #. .G").refuses("A: move SE1")


def test_melee_is_prowess_against_prowess_and_the_attacker_wins_a_tie():
    game = fight("AG", A={"prowess": 3}, G={"prowess": 2, "reflexes": 9})
    game.play("dice 3 3 3 4", "A: attack G", "end", "dice 3 3 3 3", "G: attack A")
    assert (game["G"].endurance, game["A"].endurance) == (2, 3)


def test_a_ranged_attack_is_precision_against_reflexes_even_at_arms_length():
    game = fight("AG", A=can(BOLT, precision=4), G={"prowess": 9, "endurance": 5})
    game.play("dice 2 2 3 4", "A: attack G with Bolt")
    assert game["G"].endurance == 3


def test_an_attack_needs_range_and_a_clear_line():
    game = fight("A.....G .T..... ..H....", A=can(BOLT, aware=["H"]))
    assert "6 m away" in game.refuses("A: use Bolt on G")
    assert "no clear line" in game.refuses("A: use Bolt on H")
    assert "needs a target" in game.refuses("A: use Bolt")


def test_two_actions_of_which_one_is_an_attack_come_back_each_turn():
    game = fight("AG", A=can(BOLT))
    game.play(MISS, "A: attack G")
    assert "has attacked" in game.refuses("A: use Bolt on G")
    game.play("A: hide")
    assert "both actions" in game.refuses('A: act "wave"')
    game.play("end", "end", HIT, "A: attack G")
    assert game["G"].endurance == 2


def test_only_an_attack_may_deal_damage():
    with pytest.raises(FileError, match="only an attack can deal damage"):
        table("endurance", "AG", A=can({"name": "Collapse", "speed": "action", "damage": 3}))


def test_endurance_stops_at_one_and_the_next_damage_leaves_it_helpless():
    game = fight("ABG", A=can({**BOLT, "damage": 9}))
    game.play(HIT, "A: use Bolt on G")
    assert (game["G"].endurance, game["G"].state) == (1, "ok")
    game.play("end", HIT, "B: attack G")
    assert (game["G"].endurance, game["G"].state, game.state.fighting) == (1, "helpless", True)


@pytest.mark.parametrize(("answer", "state"), [("kill", "dead"), ("knock out", "unconscious")])
def test_the_helpless_are_hit_without_a_roll_and_the_attacker_chooses(answer, state):
    game = fight("AG", G={"state": "helpless"})
    game.play("A: attack G")
    assert (game.json["question"]["for"], game.json["question"]["choices"]) == ("A", ["kill", "knock out"])
    game.play(f"answer {answer}")
    assert (game["G"].state, game.game.rolled, game.state.fighting) == (state, [], False)


def test_the_helpless_only_crawl_at_half_speed_rounded_down():
    game = fight("A.....G", A=can("Mend", prowess=2, state="helpless"))
    assert all("helpless" in game.refuses(f"A: {order}") for order in ("hide", "use Mend", 'act "beg"'))
    assert "can move 3" in game.refuses("A: move E4")


def test_a_willing_friend_is_hit_without_a_roll():
    game = fight("AB.G")
    game.play(str(offer(game, "A", "Strike a friend").order("B")))
    assert (game["B"].endurance, game.game.rolled) == (2, [])


def test_an_object_is_hit_without_a_roll_and_breaks_in_the_end():
    game = fight("A+.G", A=can("Heavy blow"), door=[{"at": [1, 0], "lock": 5}])
    assert "locked" in game.refuses("A: open east")
    game.play("A: use Heavy blow on east", "end", "end")
    assert game.json["grid"] == [".+.."]
    game.play(str(offer(game, "A", "Smash").order((1, 0))))
    assert (game.json["grid"], game.game.rolled) == (["./.."], [])


def test_a_door_takes_an_action_and_a_secret_one_is_a_wall():
    game = fight("A+.G +###", door=[{"at": [0, 1], "secret": True}])
    assert game.refuses("A: open south") == game.refuses("A: open 1,1").replace("1,1", "0,1")
    game.play("A: open east", "A: close east")
    assert "both actions" in game.refuses("A: open east")


def test_healing_ends_helplessness_and_stops_at_the_maximum():
    cure = {"name": "Cure", "speed": "action", "heal": 5}
    game = fight("AB.G", A=can(cure), B={"state": "helpless", "endurance": 1, "max_endurance": 3})
    game.play("A: use Cure on B")
    assert (game["B"].state, game["B"].endurance, game.game.rolled) == ("ok", 3, [])


def test_the_unconscious_recover_only_after_the_combat():
    game = fight("ABC.G", A=can("Mend"), B={"state": "unconscious"}, C={"state": "unconscious"})
    assert "Nothing revives" in game.refuses("A: use Mend on B")
    assert "Nothing revives" in game.refuses("C: recover")
    game.play("GM: set G state dead", "A: use Mend on B", str(offer(game, "A", "Hide").order()), "C: recover")
    assert game["B"].state == game["C"].state == "ok"


def test_rituals_work_while_the_party_is_aware_of_no_enemy_on_anyones_turn():
    game = table("endurance", "AB#G", B=can({"name": "Ward", "speed": "ritual"}))
    game.play("B: use Ward", "B: use Ward", "B: use Ward")
    assert game.state.round == 0
    in_map_order(game)
    game.play("B: use Ward", "GM: loud sound G")
    assert "too slow" in game.refuses("B: use Ward")
    game.play("GM: set G state dead")
    game.play(str(offer(game, "B", "Ward").order()))
    assert game.log().count("B uses Ward") == 5


def test_an_area_takes_one_roll_against_each_in_it_friend_or_unnoticed():
    game = fight("A..B.. ..T.G. ...H.I", A=can(BURST), H={"hidden": True})
    burst = offer(game, "A", "Burst")
    assert burst.area((3, 1)) >= {(3, 0), (4, 1), (3, 2)} and (5, 2) not in burst.area((3, 1))
    game.play("A: move E2", "dice 4 4  1 1  6 6  4 4", str(burst.order((3, 1))))
    assert {name: game[name].endurance for name in "BGHI"} == {"B": 2, "G": 3, "H": 2, "I": 3}


def test_an_area_is_offered_when_no_enemy_can_be_aimed_at():
    assert offer(fight("A......G", A=can(BURST)), "A", "Burst").refusal is None


def test_an_area_stops_at_a_wall():
    game = fight("A..#G", A=can({**BURST, "area": 2}))
    game.play("A: move E1", "dice 6 6", "A: use Burst on 2,0")
    assert (game["A"].endurance, game["G"].endurance) == (2, 3)


def test_concentration_holds_one_ability_until_released_or_helpless():
    game = fight("AGB", A=can("Embolden", "Muffle", endurance=1))
    game.play("A: use Embolden on B", "end", "end", "end")
    assert game.json["creatures"]["B"]["prowess"] == 3
    game.play("A: use Muffle on B")
    assert game.json["creatures"]["B"]["effects"] == {"Muffle": 3}
    game.play("A: release", "A: use Embolden on B", "end", "end", HIT, "G: attack A")
    assert (game["A"].concentrating, game["B"].effects) == (None, ())


def test_what_cannot_be_resisted_works_only_on_the_willing_and_helpless():
    curse = {"name": "Curse", "speed": "action", "range": 3, "skill": "prowess", "bonus": -2}
    game = fight("AGH", A=can(curse), H={"state": "helpless"})
    assert "willing and the helpless" in game.refuses("A: use Curse on G")
    game.play("A: use Curse on H")
    assert game["H"].level("prowess") == -1


def test_a_reaction_is_asked_for_once_and_comes_back_on_its_owners_turn():
    game = fight("GAH", A=can("Parry", endurance=9))
    game.play("end", "G: attack A")
    assert game.json["question"]["for"] == "A"
    game.play("dice 4 4 3 4", "answer yes", "end", MISS, "H: attack A")
    assert (game["A"].endurance, game.json["question"]) == (9, None)
    game.play("end", "end", "G: attack A", "dice 4 4 3 4", "answer no")
    assert game["A"].endurance == 8
    assert "trigger" in game.refuses("A: use Parry")


def test_several_reactions_are_offered_by_name_and_the_helpless_get_none():
    game = fight("AG", G=can("Parry", {"name": "Block", "like": "Parry"}))
    game.play("A: attack G")
    assert game.json["question"]["choices"] == ["Parry", "Block", "no"]
    game.play("undo", "GM: set G state helpless", "A: attack G")
    assert game.json["question"]["choices"] == ["kill", "knock out"]


@pytest.mark.parametrize("trigger", ["hurt", "When hit", "damaged"])
def test_a_trigger_may_be_worded_in_the_usual_ways(trigger):
    game = fight("AG", G=can({"name": "Rally", "speed": "reaction", "trigger": trigger, "heal": 1}))
    game.play(HIT, "A: attack G", "answer yes")
    assert game["G"].endurance == 3


def test_a_trigger_in_the_gms_own_words_is_called_by_hand():
    game = fight("AB.G", B=can({"name": "Catch", "speed": "reaction", "trigger": "something falls"}))
    game.play("B: use Catch")
    assert "used their reaction" in game.refuses("B: use Catch")


@pytest.mark.parametrize("endurance", [1, 2, 5])
@pytest.mark.parametrize("order", ["attack G", "use Bolt on G", "use Burst on G"])
def test_odds_agree_with_icepool(order, endurance):
    game = fight("..B A.. .G.", A=can(BOLT, BURST, prowess=4, precision=2), G={"reflexes": 3, "endurance": endurance})
    game.play("GM: move B to 2,1")
    two = 2 @ icepool.d6
    hit = float((two + 4 >= two + 1 if "attack" in order else two + 2 >= two + 3).probability(True))
    odds = game.play(f"odds A: {order}")
    expected = (hit, hit * (2 if "Bolt" in order else 1), hit * (endurance == 1))
    assert (odds.target, (odds.hit, odds.mean, odds.drop)) == ("G", pytest.approx(expected, abs=1e-6))


@pytest.mark.parametrize(("aim", "friends"), [("G", ("B",)), ((9, 0), ())])
def test_aiming_an_area_warns_of_the_friends_in_it(aim, friends):
    choices = Choices(fight("A...BG....", A={"abilities": ["Falling star"]}).outlook(), "A")
    star = next(offer for offer in choices.offers if offer.area)
    assert choices.intent((aim,), star).friends == friends


def test_the_players_log_names_the_ability_and_the_odds_say_where_endurance_stops():
    game = fight("A..G", A=can(BOLT), G={"endurance": 2})
    assert game.play("odds A: use Bolt on G").remarks[0].startswith("Endurance stops at 1")
    game.play(MISS, "A: use Bolt on G")
    steps = [[each.players for each in step if each.players] for step in game.game.history.backwards()]
    assert recap(steps)[-1].text == "A misses G with Bolt."
