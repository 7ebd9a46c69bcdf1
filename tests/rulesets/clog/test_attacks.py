from collections import Counter

import pytest
from icepool import Die, d20

from tests.rulesets.clog.field import BOW, SWORD, close, field, team
from tests.rulesets.situations import assert_odds

ARCHER = {"missile": BOW}


@pytest.mark.parametrize(
    ("drawing", "foe", "orders", "tn"),
    [
        ("AG.", {}, [], 10),
        ("AGB", {}, [], 12),
        ("AG .B", {}, [], 10),
        ("AG.", {"weapon": None}, [], 15),
        ("AGB", {}, ["G: brace"], 10),
        ("AG.", {"weapon": None}, ["G: brace"], 12),
        ("AG.", {"prone": True}, [], 15),
        ("AG.", {}, ["A: attack G tn 8", "G: brace"], 5),
        ("AG.", {}, ["A: attack G tn 5", "G: brace"], 5),
        ("AG.", {}, ["A: attack G", "GM: tn A 12"], 12),
    ],
)
def test_the_melee_target_number(drawing, foe, orders, tn):
    game = field(drawing, G=foe)
    game.play(*orders, "end")
    assert f"A rolls to hit on {tn} or less" in game.log()


@pytest.mark.parametrize(
    ("drawing", "order", "tn"),
    [
        ("A..G", "", 13),
        ("A... ...G", "", 10),
        ("A......G", "", 7),
        ("A.oG", "", 11),
        ("Ao.G", "", 13),
        ("A.oG", "cover 4", 9),
        ("A.oG", "tn 5", 5),
    ],
)
def test_the_ranged_target_number(drawing, order, tn):
    game = field(drawing, A=ARCHER)
    game.play(f"A: shoot G {order}", "G: hold", "end")
    assert f"A rolls to hit on {tn} or less" in game.log()


def test_a_target_out_of_range_or_sight_is_not_shot_at():
    close(field("A............G", A=ARCHER), "A: shoot G", "G: hold", dice="1")
    close(field("A..G ###.", A=ARCHER), "A: shoot G", "G: move S1", dice="1")


def test_aiming_cancels_modifiers_but_not_cover_and_is_spent_by_the_shot():
    game = field("A.oG", A=ARCHER, options={"modifiers": ["wind"]})
    close(game, "A: aim", "G: hold", dice="1")
    close(game, "A: aim", "G: hold", dice="1")
    close(game, "A: shoot G", "G: hold", dice="1 12")
    close(game, "A: shoot G", "G: hold", dice="1 11")
    assert "hit on 11 or less: 12" in game.log()
    assert game["G"].hp == 6


def test_a_mishap_fouls_the_weapon_until_it_is_reloaded():
    game = field("A..G", A=ARCHER)
    close(game, "A: shoot G", "G: hold", dice="1 20")
    assert "fouled" in game.refuses("A: shoot G")
    close(game, "A: reload", "G: hold", dice="1")
    close(game, "A: shoot G", "G: hold", dice="1 2")
    assert game["G"].hp == 2


def test_a_slow_weapon_reloads_by_fractions():
    game = field("A..G", A={"missile": {**BOW, "reload": 2}})
    close(game, "A: shoot G", "G: hold", dice="1 19")
    close(game, "A: reload", "G: hold", dice="1")
    assert game.json["creatures"]["A"]["order"] == "reload 2/2"
    assert "not loaded" in game.refuses("A: shoot G")
    close(game, "G: hold", dice="1")
    game.play("A: shoot G")


def test_a_whole_team_shoots_and_then_does_not_fight():
    game = field("AG", A=team(6, 6, 6, 6, 6, 0, missile=BOW))
    close(game, "A: shoot G", "G: brace", dice="1 1 1 1 19 19")
    assert game["G"].hp == 3


def test_armor_never_stops_a_hit():
    game = field("AG", G={"armor": 5})
    close(game, dice="1 2 20")
    assert game["G"].hp == 5


@pytest.mark.parametrize("early", [{"mounted": True}, team(1, 0, 0)])
def test_riders_and_steady_teams_strike_before_the_winner_on_foot(early):
    game = field("AG", A={"hp": 1}, G=early)
    close(game, dice="1 3")
    assert game["A"].state == "down"


def test_a_disordered_team_strikes_late():
    game = field("AG", A=team(1, 0, 0, disordered=True), G={"mounted": True})
    close(game, dice="1 3")
    assert game["A"].state == "down"


def test_the_round_of_hits_goes_on_from_one_attacker_to_the_next():
    game = field("AGB", G=team(6, 3, 3))
    close(game, "G: brace", dice="1 3 3")
    assert game["G"].members == (4, 1, 3)


def test_the_order_of_hits_is_set_afresh_in_each_phase():
    game = field("AG.B", B=ARCHER, G=team(6, 3, 3))
    close(game, "B: shoot G", "G: brace", dice="1 1 3")
    assert game["G"].members == (3, 3, 3)


def test_only_the_helpless_are_executed_and_with_no_roll():
    game = field("AG .B", B={"spells": ["Sleep"]})
    assert "not helpless" in game.refuses("A: execute G")
    close(game, "A: brace", "B: cast Sleep at G", dice="4")
    assert "helpless" in game.refuses("G: attack A")
    close(game, "A: execute G", "B: brace", dice="4")
    assert (game["G"].state, game["G"].condition) == ("down", "dead")


def test_the_round_pauses_for_the_gm_to_set_a_target_number():
    game = field("AG")
    game.play("GM: pause on", "G: brace", "dice 1 10", "end")
    assert game.json["question"]["choices"] == [str(tn) for tn in range(1, 21)]
    assert game.outlook().question is None
    game.play("answer 12")
    assert (game["G"].hp, game.state.round) == (3, 2)


def test_a_team_throws_its_real_dice_together():
    game = field("AG", A=team())
    game.play("GM: real dice players", "G: brace", "end", "answer 1")
    assert game.json["question"]["dice"] == "3d20"
    game.play("answer 3 20 4")
    assert game["G"].hp == 1


@pytest.mark.parametrize("hp", [1, 2, 9])
@pytest.mark.parametrize(
    ("drawing", "order", "tn", "weapon"),
    [("AG", "attack G", 10, SWORD), ("AGB", "attack G", 12, SWORD), ("A...oG", "shoot G", 8, BOW)],
)
def test_odds_agree_with_icepool(drawing, order, tn, weapon, hp):
    odds = field(drawing, A=team(missile=BOW), G={"hp": hp, "armor": 1}).play(f"odds A: {order}")
    die = d20.map(lambda face: max(weapon["odd" if face % 2 else "even"] - 1, 1) * (face <= tn))
    damage = Die([0])
    for _ in range(3):  # Nobody strikes the fallen.
        damage = damage.map(lambda dealt: dealt if dealt >= hp else dealt + die)
    assert_odds(odds, damage, hp)
    assert odds.remarks[0].startswith(f"3 d20s to hit, on {tn} or less")


def test_the_odds_of_a_volley_follow_its_hits_round_a_team_and_onto_an_exposed_pc():
    rider = {"name": "Chief", "side": "foes", "at": [1, 0], "attached": "G", "exposed": True, "hp": 2, "pc": True}
    game = field("AG", A=team(6, 6, 6, 6, missile=BOW), G=team(4, 1, 2), creature=[rider])

    def shot(members, chief, dealt, face):
        damage = BOW["odd" if face % 2 else "even"]
        if face > 13 or not members:
            return members, chief, dealt
        if face <= 2 and chief > 0:
            return members, chief - damage, dealt
        return (*members[1:], *[members[0] - damage] * (members[0] > damage)), chief, dealt + damage

    ends = Counter([((4, 2, 1), 2, 0)])
    for _ in range(4):
        ends = sum(
            (Counter({shot(*end, face): ways}) for end, ways in ends.items() for face in range(1, 21)), Counter()
        )
    odds = game.play("odds A: shoot G")
    assert odds.drop == pytest.approx(sum(ways for end, ways in ends.items() if not end[0]) / 20**4)
    assert odds.mean == pytest.approx(sum(ways * end[2] for end, ways in ends.items()) / 20**4)


def test_the_odds_tell_the_target_number_from_the_damage():
    odds = field("AGB", G={"armor": 1}).play("odds A: attack G")
    assert odds.remarks == ("1 d20 to hit, on 12 or less (10 regular + 2 flanked = 12).",)
    assert {term.label: term.value for term in odds.terms} == {
        "damage on an odd roll": SWORD["odd"],
        "damage on an even roll": SWORD["even"],
        "armor": -1,
    }


def test_odds_count_from_the_end_of_the_written_path():
    game = field("A......G", A=ARCHER)
    assert game.play("odds A: shoot G").hit == pytest.approx(0.35)
    assert game.play("A: move E4", "odds A: shoot G").hit == pytest.approx(0.65)


@pytest.mark.parametrize(
    ("drawing", "why"),
    [("A" + "." * 13 + "G", "It is 14 squares away, and the range is 12."), ("A.#.G ..... B....", "no clear line")],
)
def test_the_odds_say_why_there_is_no_shot(drawing, why):
    (remark,) = field(drawing, A={"missile": BOW}).play("odds A: shoot G").remarks
    assert why in remark
