import icepool
import pytest

from tests.rulesets.situations import assert_odds, sheet
from tests.rulesets.skirmish.kit import MAUL, NEXT_ROUND, SWORD, archer, dummy, fighter, skirmish, toxin


@pytest.mark.parametrize(("die", "armor", "damage"), [(2, 9, 1), (9, 0, 9), (9, 3, 6)])
def test_armor_blunts_a_blow_but_never_stops_it(die, armor, damage):
    game = skirmish("AG", A=fighter(), G=dummy(**{"def": armor}))
    game.play(f"dice {die}", "A: attack G")
    assert game["G"].hp == 40 - damage


def test_the_log_shows_the_sum():
    game = skirmish("A.o.G", A=archer(atk=3), G=dummy(**{"def": 5}))
    game.play("dice 7", "A: shoot G")
    assert "7 + 3 ATK − 2 cover = 8" in game.log()
    assert "G takes 3 damage (8 − 5 armor = 3)" in game.log()


def test_a_weapon_with_its_own_cap_uses_that():
    game = skirmish("AG", A=fighter(cap=2, equipped=[SWORD | {"cap": 6}]), G=dummy())
    game.play("dice 9", "A: attack G")
    assert game["G"].hp == 34


def test_every_adjacent_armed_enemy_strikes_a_shooter_in_map_order():
    game = skirmish("HAG...J .I.....", A=archer(), G=fighter(), H=fighter(atk=10), I=dummy(), J=dummy())
    game.play("dice 1 2 5", "A: shoot J")
    assert (game["A"].hp, game["J"].hp) == (28, 35)


def test_the_strikes_stop_when_the_shooter_drops():
    game = skirmish("HAG", A=archer(hp=2), G=fighter(), H=fighter())
    game.play("dice 5", "A: shoot G")
    assert (game["A"].state, game.game.rolled) == ("wounded", [5])


def test_neither_the_vulnerable_nor_one_behind_a_thin_wall_strikes():
    wall = [{"points": [[1.0, 0.0], [1.0, 1.0]]}]
    game = skirmish("HAG", A=archer(), G=fighter(vulnerable=True), H=fighter(), wall=wall)
    game.play("dice 4", "A: shoot G")
    assert (game["A"].hp, game["G"].hp) == (40, 32)


def test_walking_away_provokes_nothing():
    game = skirmish("GA...", G=fighter())
    game.play("A: move E3")
    assert game["A"].hp == 10


def test_a_great_weapon_strikes_only_the_one_who_provoked_it():
    game = skirmish("AG B.", A=dummy(), G=fighter(equipped=[MAUL]))
    game.play("dice 5 5", "A: attack G")
    assert (game["A"].hp, game["B"].hp) == (35, 10)


def test_a_friend_and_a_crate_each_hinder_a_sweep():
    game = skirmish(".B AG .o", A=fighter(equipped=[MAUL]), G=dummy())
    game.play("dice 9", "A: sweep east")
    assert (game["G"].hp, game["B"].hp) == (35, 10)


def test_a_sweep_at_a_name_goes_the_way_that_takes_in_most():
    game = skirmish("..G .A. ..H", A=fighter(equipped=[MAUL]), G=dummy(), H=dummy())
    assert "north, east, south or west" in game.refuses("A: sweep northeast")
    game.play("dice 3 4", "A: sweep G")
    assert (game["G"].hp, game["H"].hp) == (37, 36)


def test_a_poisoned_great_weapon_spends_a_charge_for_each_enemy_hit():
    venom = {"name": "Venom", "kind": "poison", "hits": 1, "inflicts": toxin(4)}
    game = skirmish("GHI .A.", A=fighter(equipped=[MAUL], pack=[venom]), G=dummy(), H=dummy(), I=dummy())
    game.play("A: use Venom", *NEXT_ROUND, "dice 1 5 5", "A: sweep north")
    assert [sheet(game, name)["effects"] for name in "GHI"] == [{}, {"Toxin": 4}, {}]
    assert sheet(game, "A")["pack"] == {}


@pytest.mark.parametrize("between", "oB")
def test_a_spear_reaches_over_crates_and_friends_with_no_cover(between):
    game = skirmish(f"A{between}G", A=fighter(equipped=["Spear"]), G=dummy())
    game.play("dice 5", "A: attack G")
    assert game["G"].hp == 34


def test_the_wounded_give_no_cover():
    game = skirmish("AB.G", A=archer(), B={"hp": 0}, G=dummy())
    game.play("dice 5", "A: shoot G")
    assert game["G"].hp == 35


def test_a_miss_still_spends_the_arrow():
    game = skirmish("A..G", A=archer())
    game.play("dice 1", "A: shoot G")
    assert (game["G"].hp, sheet(game, "A")["pack"]) == (10, {"Arrow": 4})


def test_another_attack_kills_the_wounded():
    game = skirmish("BAG", A={"hp": 0}, G=fighter())
    game.play("end", "dice 2", "G: attack A")
    assert game["A"].state == "dead"


def test_a_fierce_attack_misses_only_on_three_ones_and_counts_for_one_roll():
    game = skirmish("G.H .A.", A=fighter(morale=1, equipped=[MAUL]), G=dummy(), H=dummy())
    game.play("A: morale fierce attack", "dice 1 1 1 4", "A: sweep north")
    assert (game["G"].hp, game["H"].hp, game.game.rolled) == (40, 36, [1, 1, 1, 4])


def test_an_unused_fierce_attack_is_lost_with_the_turn():
    game = skirmish("AG", A=fighter(morale=1), G=dummy())
    game.play("A: morale fierce attack", *NEXT_ROUND, "dice 4", "A: attack G")
    assert game.game.rolled == [4]


def test_after_a_move_into_the_fog_only_the_nearest_enemy_can_be_attacked():
    game = skirmish("A.. ##. ##. ##. ##G ##H", A=archer(), G=dummy(), H=dummy())
    game.play("A: move E2,S2")
    assert "only the nearest enemy: G" in game.refuses("A: shoot H")
    game.play(*NEXT_ROUND, "dice 5", "A: shoot H")
    assert game["H"].hp == 35


def test_a_hidden_creature_that_attacks_is_revealed():
    game = skirmish("AG", A=dummy(), G=fighter(hidden=True))
    game.play("end", "G: attack A")
    assert not game["G"].hidden


@pytest.mark.parametrize("fierce", [False, True])
@pytest.mark.parametrize(
    ("hp", "armor", "cap", "vulnerable"), [(1, 0, 99, False), (9, 5, 99, False), (4, 18, 6, False), (25, 5, 3, True)]
)
def test_the_odds_agree_with_an_independent_calculation(hp, armor, cap, vulnerable, fierce):
    target = dummy(hp=hp, vulnerable=vulnerable, **{"def": armor})
    game = skirmish("A.o.G", A=archer(atk=3, cap=cap, morale=1), G=target)
    game.play("A: morale fierce attack" if fierce else "start")
    odds = game.play("odds A: shoot G")

    def dealt(die):
        total = die + 3 - 2
        return 0 if die == 1 else 2 * total if vulnerable else min(max(total - armor, total // 5, 1), cap)

    first = icepool.d10.highest(3 if fierce else 1)
    damage = first.map({10: 10 + icepool.d10.explode(depth=12)}).map(dealt)
    assert_odds(odds, damage, hp)


def test_the_odds_list_who_would_strike_first():
    game = skirmish("GA..H", A=archer(), G=fighter())
    assert game.play("odds A: shoot H").provoked == ("G",)


def test_threats_are_a_move_and_then_a_blow():
    game = skirmish("A.......G", G=fighter(move=3))
    assert game.outlook().threatened == {(x, 0) for x in range(4, 9)}


def test_a_fierce_ten_is_summed_in_the_order_of_its_dice():
    game = skirmish("AG", A=fighter(atk=1, morale=3), G=dummy())
    game.play("A: morale fierce attack", "dice 10 2 3 4", "A: attack G")
    assert "A rolls again for the 10: 10 + 4 + 1 ATK = 15." in game.log()


@pytest.mark.parametrize(("face", "least"), [(3, "1"), (9, "a fifth of the roll")])
def test_the_log_says_why_a_blow_that_armor_would_stop_still_hurts(face, least):
    game = skirmish("AG", A=fighter(atk=1), G=dummy(equipped=[{"name": "Plate", "kind": "armor", "bonus": 12}]))
    game.play(f"dice {face}", "A: attack G")
    assert f", but a hit always deals {least})." in game.log()


@pytest.mark.parametrize(("hero", "verb"), [(fighter(), "attack"), (archer(), "shoot")])
def test_a_spent_action_is_the_reason_even_if_the_target_is_far_off_too(hero, verb):
    game = skirmish("A" + "." * 14 + "G", A=hero, G=dummy())
    game.play("A: search")
    assert "already used this turn's Action" in game.refuses(f"A: {verb} G")
