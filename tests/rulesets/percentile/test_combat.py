import icepool
import pytest

from tests.rulesets.situations import assert_odds, assert_twins, in_map_order, offer, winners
from tests.table import table
from vtt.engine.secrecy.light import shine_of
from vtt.files.libraries import bundled
from vtt.rulesets.percentile.rules import RULESET
from vtt.rulesets.percentile.sheet import Sheet, Treasure

HIT = "dice 100 1"
BITE = {"name": "Bite", "damage": "5"}
CLAWS = {"name": "Claws", "damage": "2", "per_turn": 2}
BOW = {"name": "Bow", "damage": "3", "range": 6}


def fight(drawing, **keys):
    return in_map_order(table("percentile", drawing, **keys))


def armed(*attacks, **keys):
    return {"attacks": [*attacks], **keys}


def test_offense_and_defense_follow_dexterity_and_coordination_unless_adjusted():
    game = table("percentile", "AG", A={"dexterity": 7, "coordination": 9}, G={"dexterity": 7, "offense": 0})
    assert (game["A"].offense, game["A"].defense, game["G"].offense) == (7, 9, 0)


def test_a_turn_has_one_move_before_or_after_the_attacks():
    game = fight("AG...... ........", A=armed(BITE))
    game.play("A: attack G")
    assert "can move 6" in game.refuses("A: move SE1,E6")
    game.play("A: move SE1")
    assert "one move" in game.refuses("A: move E1")


def test_a_turn_has_the_uses_of_one_attack_on_any_targets():
    game = fight("GAH", A=armed(BITE, CLAWS))
    game.play(HIT, "A: attack G with Claws")
    assert "using Claws" in game.refuses("A: attack G with Bite")
    game.play(HIT, "A: attack H")
    assert "2 times a turn" in game.refuses("A: attack H")
    assert (game["G"].hp, game["H"].hp) == (18, 18)


def test_a_plain_attack_takes_the_first_that_reaches():
    game = fight("A...G..H", A=armed(BITE, BOW))
    assert "reaches 6" in game.refuses("A: attack H with Bow")
    game.play(HIT, "A: attack G")
    assert game["G"].hp == 17


def test_an_attack_needs_sight_a_weapon_and_a_standing_target():
    game = fight("ATGB H...", A=armed(BOW), H={"hp": 0})
    assert "cannot see" in game.refuses("A: attack G")
    assert "already down" in game.refuses("A: attack H")
    game.play("end")
    assert "no attack" in game.refuses("B: attack G")


def test_armor_can_stop_a_hit_altogether():
    game = fight("AG", A=armed(BITE), G={"armor": 9})
    game.play(HIT, "A: attack G")
    assert game["G"].hp == 20


@pytest.mark.parametrize(("evade", "hp", "word"), [("dodge", 15, "takes 5"), ("parry", 20, "G parries")])
def test_the_way_of_evading_is_changed_at_any_time_and_adjusts_defense(evade, hp, word):
    game = table("percentile", "AG", A=armed(BITE), G={"dodge": -5, "parry": 15})
    game.play(f"G: evade {evade}")
    assert game.state.round == 0
    in_map_order(game).play("dice 50 50", "A: attack G")
    assert game["G"].hp == hp and word in game.log()


def test_treasure_drops_where_its_owner_falls_and_is_picked_up():
    game = fight("AG", A=armed(BITE, pack=["Potion"]), G={"hp": 3, "pack": ["Ring", "Potion"]})
    game.play(HIT, "A: attack G")
    assert (game["G"].state, game["G"].hp, game["G"].pack) == ("down", 0, ())
    assert [item.at for item in game.state.items] == [(1, 0), (1, 0)]
    game.play("A: pick up Ring")
    game.play(str(offer(game, "A", "Pick up").order((1, 0))))
    assert (game.json["creatures"]["A"]["pack"], game.state.items) == ({"Potion": 2, "Ring": 1}, ())


def test_what_is_far_or_shut_in_a_chest_cannot_be_picked_up():
    items = [{"name": "Ring", "at": [1, 0]}, {"name": "Garnet", "at": [3, 0]}]
    game = fight("A...G", item=items, chest=[{"at": [1, 0]}])
    assert "Nothing lies" in game.refuses("A: pick up Ring")
    game.play("A: open east", "A: pick up all", "A: drop Ring")
    assert [(item.name, item.at) for item in game.state.items] == [("Garnet", (3, 0)), ("Ring", (0, 0))]


def test_a_potion_takes_the_place_of_the_attacks_and_raises_the_fallen():
    potions = [{"name": "Tonic", "heal": "50", "count": 2}]
    game = fight("BAG", A=armed(BITE, pack=potions), B={"hp": 0, "max_hp": 12})
    game.play("A: use Tonic on B")
    assert (game["B"].hp, game.json["creatures"]["A"]["pack"]) == (12, {"Tonic": 1})
    assert "in place of attacking" in game.refuses("A: attack G")


@pytest.mark.parametrize(("intelligence", "armor", "attacks"), [(4, 1, ["Hand axe"]), (3, 0, [])])
def test_only_the_sentient_use_their_treasure(intelligence, armor, attacks):
    pack = ["Mail shirt", "Hand axe", "Potion"]
    game = fight("AG", A={"intelligence": intelligence, "pack": pack, "hp": 1, "max_hp": 20})
    sheet = game.json["creatures"]["A"]
    assert (sheet["armor"], sheet["attacks"]) == (armor, attacks)
    game.play("auto")
    assert (game["A"].hp > 1) == (intelligence == 4)


@pytest.mark.parametrize(("intelligence", "victim"), [(3, "G"), (4, "H")])
def test_the_sentient_pick_their_target_and_the_rest_take_the_nearest(intelligence, victim):
    game = fight("G.A...H", A=armed(BITE, intelligence=intelligence), H={"hp": 4})
    game.play("auto")
    assert f"A attacks {victim}" in game.log()


def test_a_sentient_archer_shoots_and_keeps_its_distance():
    game = fight("......AG", A=armed(BOW, parry=5))
    game.play("auto")
    assert ("A attacks G" in game.log(), game["A"].at, game["A"].evade) == (True, (1, 0), "parry")


def test_a_foe_follows_through_a_door_one_who_has_gone_out_of_sight():
    game = fight("..A/......G", G=armed(BITE))
    game.play("A: close east", "end", "auto", "end", "auto")
    assert "G opens the door" in game.log()


@pytest.mark.parametrize("hp", [1, 6, 30])
def test_odds_agree_with_icepool(hp):
    axe = {"name": "Axe", "damage": "2d6+1", "per_turn": 2}
    game = fight("AG", A=armed(axe, dexterity=25), G={"hp": hp, "defense": 10, "dodge": 5, "armor": 4})
    lead = (icepool.d100 + 25 - icepool.d100 - 15).reroll([0], depth="inf")
    damage = (lead > 0).if_else((2 @ icepool.d6 - 3).clip(0, None), 0)
    assert_odds(game.play("odds A: attack G"), damage, hp)


@pytest.mark.parametrize("item", bundled(RULESET).all(Treasure), ids=lambda item: item.name)
def test_each_treasure_does_what_it_says(item):
    game = fight("AG", A={"hp": 1, "max_hp": 200, "pack": [item.name]}, G={"hp": 200})
    sheet = game.json["creatures"]["A"]
    assert (sheet["offense"], sheet["defense"], sheet["armor"]) == (item.offense, item.defense, item.armor)
    if item.kind == "potion":
        game.play(f"A: use {item.name}")
        assert game["A"].hp > 1
    elif item.kind == "weapon":
        game.play(HIT, "A: attack G")
        assert game["G"].hp < 200
    elif item.light:
        assert shine_of(game["A"]) == item.light
    else:
        assert item.worth and item.worn == (item.kind != "valuable")


@pytest.mark.parametrize("name", bundled(RULESET).names(Sheet))
def test_each_creature_can_fight(name):
    game = fight("A....G ...... ......", A={"like": name})
    game.play("auto")
    assert "A attacks G" in game.log()


def test_a_foes_pocketed_treasure_and_unspent_points_are_secret():
    rich, poor = fight("AG", G={"pack": ["Garnet", "Potion"], "modification_points": 3}), fight("AG")
    assert_twins(rich, poor)


def test_hidden_numbers_cover_a_foes_armor_and_evasion():
    games = [
        fight("AG", A=armed(BITE), G=sheet) for sheet in ({"hp": 90, "pack": ["Mail shirt"], "parry": 3}, {"hp": 50})
    ]
    assert_twins(*games, "GM: numbers hidden", "G: evade parry", HIT, "A: attack G")


def test_the_pass_ends_and_the_party_mostly_wins():
    results = [*winners("percentile", 3)]
    assert None not in results and results.count("party") >= 2


@pytest.mark.parametrize("stance", ["wary", "unaware", "timid", "peaceful"])
def test_a_foes_stance_is_secret(stance):
    assert_twins(fight("A.......G", G={"stance": stance}), fight("A.......G"))


def test_what_a_foe_wields_and_wears_shows_only_in_its_attacks_and_sums():
    gear = [
        {"name": "Heirloom", "damage": "3", "worth": 900},
        {"name": "Charm", "kind": "charm", "offense": 5, "defense": 4, "armor": 2},
    ]
    plain = {"attacks": [{"name": "Heirloom", "damage": "3"}], "offense": 5, "defense": 4, "armor": 2}
    assert_twins(fight("AG", G={"pack": gear, "dodge": 3}), fight("AG", G={**plain, "dodge": 3}))


def test_the_sheets_defense_and_chosen_evasion_add_up_to_the_roll():
    rows = {row.label: row for row in table("percentile", "A", A={"defense": 30, "dodge": 5}).outlook().rows("A")}
    assert (rows["Defense"].value, rows["Dodge"].value) == ("30", "+5, chosen")
    assert rows["Defense"].why.endswith("= 35.")


def test_offense_follows_dexterity_until_it_is_set_apart():
    game = table("percentile", "A", A={"dexterity": 10, "coordination": 10, "defense": 30})
    game.play("GM: change A dexterity by -15", "GM: set A coordination to 50")
    assert (game["A"].offense, game["A"].defense) == (-5, 30)
    game.play("GM: set A offense to 20", "GM: set A dexterity to 40")
    assert game["A"].offense == 20
