import icepool
import pytest

from tests.rulesets.aim.zones import AXE, BOW, DART, FLASK, TONIC, ZAP, battle, effects, foe, hero
from tests.rulesets.situations import assert_odds
from tests.table import table
from vtt.engine.model.events import Noted

SKILLS = {"fight": 1, "shoot": 2, "stealth": 3, "academics": 4, "athletics": 5, "mana": 2}
PARRY = {"name": "Parry", "reduce": 2}


@pytest.mark.parametrize(
    ("dice", "hp", "borne"), [("4 3", 7, {"Bleeding": 1}), ("3 3", 10, {"Bleeding": 1}), ("2 3", 10, {})]
)
def test_hit_match_and_miss(dice, hp, borne):
    game = battle(hero(pack=[AXE]), foe())
    game.play(f"dice {dice}", "Ann: attack Orc")
    assert (game["Orc"].hp, effects(game, "Orc")) == (hp, borne)


@pytest.mark.parametrize(
    ("order", "sheet", "term"),
    [
        ("attack Orc with Axe", {}, "1 Fight"),
        ("attack Orc with Bow", {}, "2 Shoot"),
        ("attack Orc with Zap", {}, "4 Academics"),
        ("attack Orc with Axe using stealth", {}, "3 Stealth"),
        ("attack Orc using stealth with Bow", {"shoot": 9}, "3 Stealth"),
        ("attack Orc with Dart", {}, "3 Stealth"),
        ("attack Orc with Dart", {"fight": 7}, "7 Fight"),
        ("throw Flask at Orc", {"shoot": 8}, "8 Shoot"),
        ("throw Dart at Orc using stealth", {"shoot": 8}, "3 Stealth"),
    ],
)
def test_each_kind_of_attack_rolls_its_skill(order, sheet, term):
    game = battle(hero(pack=[AXE, BOW, ZAP, DART, FLASK], **SKILLS | sheet), foe())
    game.play("dice 1 6", f"Ann: {order}")
    assert f"Ann rolls to attack: 1 + {term}" in game.log()


@pytest.mark.parametrize(("athletics", "stealth", "term"), [(2, 1, "2 Athletics"), (-2, 1, "1 Stealth")])
def test_a_dodge_is_the_better_of_athletics_and_stealth(athletics, stealth, term):
    game = battle(hero(pack=[AXE]), foe(athletics=athletics, stealth=stealth))
    game.play("dice 3 2", "Ann: attack Orc")
    assert f"Orc rolls to dodge: 2 + {term}" in game.log()


@pytest.mark.parametrize(("at", "used"), [((0, 0), "Axe"), ((1, 1), "Dart"), ((2, 0), "Bow")])
def test_a_plain_attack_takes_the_first_weapon_that_reaches_and_can_be_paid_for(at, used):
    game = battle(hero(pack=[FLASK, AXE, DART, ZAP, BOW]), foe(at=at))
    game.play("dice 3 3", "Ann: attack Orc")
    assert f"with {used}." in game.log()


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("attack Orc with Axe", "only the same zone"),
        ("attack Orc with Dart", "neighbouring zone"),
        ("attack Orc with Zap", "costs 2 mana"),
        ("attack Orc with Zap using stealth", "Academics"),
        ("attack Orc with Flask", "throw it"),
        ("throw Tonic at Orc", "cannot be thrown"),
        ("throw Axe at Orc", "cannot be thrown"),
        ("attack Ann", "someone else"),
        ("attack Imp", "already down"),
        ("attack Orc with Bow twice", "not understood"),
    ],
)
def test_an_attack_that_breaks_a_rule_is_refused(order, reason):
    game = battle(hero(pack=[AXE, BOW, DART, ZAP, FLASK, TONIC], mana=1), foe(at=(2, 2)), foe("Imp", hp=0))
    assert reason in game.refuses(f"Ann: {order}")


def test_an_attack_needs_a_weapon_and_a_line_of_sight():
    game = battle(hero(pack=[BOW]), hero("Bob", (3, 0)), foe(at=(3, 0)), grid=".T..")
    assert "cannot see" in game.refuses("Ann: attack Orc")
    assert "no weapon" in game.refuses("Bob: attack Orc")


def test_mana_is_paid_and_thrown_things_are_gone_even_on_a_miss():
    game = battle(hero(pack=[ZAP, FLASK], mana=3), hero("Bob", pack=[DART]), foe())
    game.play("dice 1 2 1 2 1 2", "Ann: attack Orc", "Ann: throw Flask at Orc", "Bob: throw Dart at Orc")
    ann, bob, _ = game.json["creatures"].values()
    assert (ann["mana"], ann["pack"], bob["pack"]) == (1, {"Zap": 1}, {"Dart": 1})
    assert (ann["actions"], bob["actions"]) == (["Attack", "Item"], ["Attack"])


def test_at_0_hp_a_creature_is_down_and_the_fight_is_won():
    game = battle(hero(pack=[AXE]), foe(hp=2))
    game.play("dice 4 3", "Ann: attack Orc")
    assert (game["Orc"].hp, game["Orc"].state) == (0, "down")
    assert "All quiet" in game.log()


@pytest.mark.parametrize(
    ("extra", "hp", "hindered"), [("damage", 5, False), ("disadvantage", 7, True), ("other", 7, False)]
)
def test_an_attacker_who_wins_by_3_chooses_the_extra(extra, hp, hindered):
    game = battle(hero(pack=[AXE]), foe())
    game.play("dice 4 1", "Ann: attack Orc")
    assert (game.json["question"]["for"], game.json["question"]["choices"]) == (
        "Ann",
        ["damage", "disadvantage", "other"],
    )
    game.play(f"answer {extra}")
    assert (game["Orc"].hp, game["Orc"].disadvantage) == (hp, hindered)
    assert ("GM narrates" in game.log()) == (extra == "other")


def test_winning_by_2_is_no_style():
    game = battle(hero(pack=[AXE]), hero("Bob", pack=[AXE]), foe())
    game.play("dice 3 1 1 3", "Ann: attack Orc", "Bob: attack Orc")
    assert game.game.question is None


def test_a_stylish_dodge_hinders_the_attackers_next_roll_only():
    game = battle(hero(pack=[AXE]), foe(pack=[BOW]), foe("Imp", pack=[BOW]))
    game.play("dice 1 4", "Ann: attack Orc")
    assert (game.game.question.who, game.game.question.choices) == ("Orc", ("disadvantage", "other"))
    game.play("answer disadvantage", "end", "dice 3 4 3 4", "Orc: attack Ann", "Imp: attack Ann")
    assert game["Ann"].hp == 8
    assert game.log().count("− 2 disadvantage") == 1


@pytest.mark.parametrize(
    ("does", "attacker", "defender", "borne"),
    [
        ({"negate": True}, 10, 10, {}),
        ({"reduce": 2}, 10, 9, {"Bleeding": 1}),
        ({"reduce": 5}, 10, 10, {"Bleeding": 1}),
        ({"counter": 4}, 6, 7, {"Bleeding": 1}),
    ],
)
def test_a_reaction_replaces_the_dodge_and_nobody_rolls(does, attacker, defender, borne):
    game = battle(hero(pack=[AXE]), foe(reactions=[{"name": "Trick", **does}]))
    game.play("Ann: attack Orc")
    assert (game.game.question.who, game.game.question.choices) == ("Orc", ("dodge", "Trick"))
    game.play("answer trick")
    assert (game["Ann"].hp, game["Orc"].hp, effects(game, "Orc"), game.game.rolled) == (attacker, defender, borne, [])


def test_a_dodge_keeps_the_reaction_and_one_reaction_spends_all_until_the_next_round():
    heroes = [hero(name, pack=[BOW]) for name in ("Ann", "Bob", "Cy")]
    game = battle(*heroes, foe(reactions=[PARRY, "Backhand"]))
    game.play("dice 3 3 3 3", "Ann: attack Orc", "answer dodge", "Bob: attack Orc", "answer Parry", "Cy: attack Orc")
    assert game.game.question is None
    game.play("end", "end", "Ann: attack Orc")
    assert game.game.question.choices == ("dodge", "Parry", "Backhand")


def test_a_counter_lands_even_as_its_user_falls():
    game = battle(hero(hp=1, pack=[AXE]), foe(hp=1, reactions=["Backhand"]))
    game.play("Ann: attack Orc", "answer Backhand")
    assert (game["Ann"].state, game["Orc"].state) == ("down", "down")


def test_real_dice_ask_the_attacker_and_then_the_defender():
    game = battle(hero(pack=[AXE]), foe(), dice=None)
    game.play("GM: real dice both", "Ann: attack Orc")
    assert game.game.question.prompt == "Ann rolls 4dF to attack"
    game.play("answer 1 0 0 0")
    assert game.game.question.prompt == "Orc rolls 4dF to dodge"
    game.play("answer 0 0 0 0")
    assert game["Orc"].hp == 7


def test_a_status_lasts_until_the_end_of_its_bearers_next_turn():
    game = battle(hero(pack=[AXE, {"name": "Tea", "kind": "item", "status": "Calm"}]), foe())
    game.play("dice 3 3", "Ann: attack Orc", "Ann: use Tea")
    history = []
    for _ in range(3):
        game.play("end")
        history.append([*effects(game, "Ann"), *effects(game, "Orc")])
    assert history == [["Calm", "Bleeding"], ["Calm"], []]


def test_a_status_given_again_does_not_stack():
    game = battle(hero(pack=[AXE]), hero("Bob", pack=[AXE | {"status": "bleeding"}]), foe())
    game.play("dice 3 3 3 3", "Ann: attack Orc", "Bob: attack Orc")
    assert [*effects(game, "Orc").values()] == [1]


def test_the_gm_gives_lengthens_and_clears_a_status():
    game = battle(hero())
    game.play("GM: status Ann Soaked to the skin for 3 turns", "GM: status Ann scorched")
    assert effects(game, "Ann") == {"Soaked to the skin": 3, "Scorched": 2}
    game.refuses("GM: status Ann Scorched for 0")
    game.refuses("GM: clear Ann Reeling")
    game.play("GM: clear Ann soaked to the skin")
    assert effects(game, "Ann") == {"Scorched": 2}


@pytest.mark.parametrize(("dice", "die"), [("4dF", 4 @ icepool.Die([-1, 0, 1])), ("1d6", icepool.d6)])
@pytest.mark.parametrize("hp", [1, 4, 10])
@pytest.mark.parametrize(("damage", "harm"), [(3, icepool.Die([3])), ("1d4", icepool.d4)])
def test_odds_agree_with_icepool(dice, die, hp, damage, harm):
    attacker = hero(fight=3, disadvantage=True, pack=[AXE | {"damage": damage}])
    game = battle(attacker, foe(hp=hp, stealth=1, statuses=["Reeling"]), dice=dice)
    dealt = (die + 3 - 2 - (die + 1 - 1)).map(lambda lead: harm + 2 if lead >= 3 else harm if lead > 0 else 0)
    assert_odds(game.play("odds Ann: attack Orc"), dealt, hp)


@pytest.mark.parametrize(("fight", "mean"), [(9, 1), (-9, 0)])
def test_odds_expect_the_defender_to_react_only_if_that_is_better(fight, mean):
    game = battle(hero(fight=fight, pack=[AXE]), foe(reactions=[PARRY]))
    assert game.play("odds Ann: attack Orc").mean == pytest.approx(mean)


def test_the_question_for_a_reaction_tells_what_is_at_stake():
    club = {"name": "Club", "kind": "ranged", "damage": "3"}
    game = table("aim", "AG", A={"reactions": [{"name": "Block", "reduce": 2}]}, G={"pack": [club]})
    game.play("GM: overrule G: attack A")
    assert game.outlook().question.prompt.splitlines() == [
        "G attacks A with Club, for 3 damage. Dodge for free, or use this round's one reaction?",
        # With equal skills, 8dF come to 0 or less in 3,834 of 6,561 cases, and to 3 or more in 927.
        "Dodge: 58% unhurt, 1.5 damage on average.",
        "Block: 0% unhurt, 1 damage.",
    ]


def test_each_choice_tells_the_chance_of_going_down():
    club = {"name": "Club", "kind": "ranged", "damage": "1d4"}
    reactions = [{"name": "Block", "reduce": 1}, {"name": "Duck", "negate": True}]
    game = table("aim", "AG", A={"hp": 3, "reactions": reactions}, G={"pack": [club]})
    game.play("GM: overrule G: attack A")
    assert game.outlook().question.prompt.splitlines()[1:] == [
        "Dodge: 58% unhurt, 28% down, 1.3 damage on average.",  # Half of the 1,800 plain hits, and all 927 with style.
        "Block: 25% unhurt, 25% down, 1.5 damage on average.",
        "Duck: 100% unhurt.",
    ]


@pytest.mark.parametrize(("attacker", "target", "tone"), [("A", "G", "good"), ("G", "A", "foes")])
def test_style_is_good_news_only_for_the_party(attacker, target, tone):
    fighter = {"fight": 20, "shoot": 20, "pack": [{"name": "Club", "kind": "ranged", "damage": "1"}]}
    game = table("aim", "AG", A=fighter, G=fighter)
    game.play(f"GM: overrule {attacker}: attack {target}")
    notes = [told.players for told in game.game.history.head.told if isinstance(told.players, Noted)]
    assert [note.tone for note in notes if note.flash == "Style!"] == [tone]
