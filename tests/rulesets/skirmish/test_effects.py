import pytest

from tests.rulesets.situations import sheet
from tests.rulesets.skirmish.kit import NEXT_ROUND, SPARK, SWORD, TONIC, dummy, fighter, skirmish, toxin


def test_effects_tick_only_when_their_own_side_ends_its_turn():
    game = skirmish("A.G", G=dummy(effects=[toxin(10)]))
    game.play("end")
    assert game["G"].hp == 40
    game.play("end")
    assert (game["G"].hp, sheet(game, "G")["effects"]) == (38, {"Toxin": 9})


def test_toxin_wounds_but_does_not_kill_the_wounded():
    game = skirmish("AB", A={"hp": 1, "def": 9, "effects": [toxin(20)]})
    game.play(*NEXT_ROUND * 2)
    assert (game["A"].state, sheet(game, "A")["effects"]) == ("wounded", {"Toxin": 18})


def test_the_same_effect_again_adds_magnitudes_and_keeps_the_longer_duration():
    game = skirmish("A", A={"effects": [toxin(4), {"name": "Haste", "move": 3, "duration": 5}]})
    game.play("GM: afflict A with Toxin 6", "GM: afflict A with Haste 2")
    assert sheet(game, "A")["effects"] == {"Toxin": 10, "Haste": 5}


@pytest.mark.parametrize(("die", "effects"), [(4, {}), (5, {"Toxin": 5})])
def test_a_debuff_is_resisted_unless_the_die_is_above_def(die, effects):
    fang = SWORD | {"inflicts": toxin(5, resist=True)}
    game = skirmish("AG", A=fighter(equipped=[fang]), G=dummy(**{"def": 4}))
    game.play(f"dice 6 {die}", "A: attack G")
    assert sheet(game, "G")["effects"] == effects


def test_tier_scales_a_special_effect():
    game = skirmish("AG", A=fighter(equipped=[SWORD | {"tier": 3, "inflicts": toxin(4)}]), G=dummy())
    game.play("dice 6", "A: attack G")
    assert sheet(game, "G")["effects"] == {"Toxin": 12}


def test_a_curse_outlasts_time_morale_and_rest():
    game = skirmish("A", A={"morale": 1, "effects": [{"name": "Hex", "move": -2, "curse": True}]})
    game.play(*NEXT_ROUND * 3, "GM: rest")
    assert "curse" in game.refuses("A: morale shake off Hex")
    assert (sheet(game, "A")["effects"], sheet(game, "A")["move"]) == ({"Hex": 0}, 8)


@pytest.mark.parametrize(("moves", "expected"), [((3, 2, -1, -4), 9), ((-30,), 0)])
def test_only_the_largest_buff_and_debuff_change_move(moves, expected):
    effects = [{"name": f"Effect {move}", "move": move, "duration": 2} for move in moves]
    assert sheet(skirmish("A", A={"effects": effects}), "A")["move"] == expected


@pytest.mark.parametrize(("level", "hp", "mp"), [(1, 5, 1), (15, 7, 1), (25, 10, 2), (50, 10, 3)])
def test_second_wind_and_inner_power_grow_with_level(level, hp, mp):
    game = skirmish("A", A=dummy(level=level, hp=1, mag=2, mp=0, morale=2))
    game.play("A: morale second wind", *NEXT_ROUND, "A: morale inner power")
    assert (game["A"].hp, game["A"].mp) == (1 + hp, mp)


def test_shaking_off_takes_one_from_a_duration():
    game = skirmish("A", A={"morale": 1, "effects": [{"name": "Slow", "move": -3, "duration": 3}]})
    game.play("A: morale shake off Slow")
    assert sheet(game, "A")["effects"] == {"Slow": 2}


def test_a_lengthy_recovery_needs_the_move_too():
    game = skirmish("A.", A={"hp": 1, "pack": ["Bandages"]})
    game.play("A: move E1")
    assert "Move" in game.refuses("A: bandage")


def test_one_raised_under_a_friend_moves_to_the_nearest_free_square():
    game = skirmish("#AB.", A={"hp": 0}, B={"pack": [TONIC]})
    game.play("B: move W1", "B: use Tonic on A")
    assert (game["A"].at, game["A"].hp, game["B"].at) == ((2, 0), 6, (1, 0))


def test_the_dead_cannot_be_healed():
    game = skirmish("AB", A={"dead": True}, B={"pack": [TONIC]})
    assert game.refuses("B: use Tonic on A") == "A is dead."


def test_extra_mp_adds_dice_to_a_spell():
    game = skirmish("A.o.G", A={"mag": 3, "pack": [SPARK | {"damage": "1d4+1", "per_mp": "1d6"}]}, G=dummy())
    game.play("dice 2 5 6", "A: cast Spark at G with 3 mp")
    assert (game["G"].hp, game["A"].mp) == (26, 6)


@pytest.mark.parametrize(
    ("drawing", "caster", "reason"),
    [
        ("A......G", {"mag": 1}, "range of 6"),
        ("A.G", {"mag": 1, "mp": 0}, "needs 1 MP"),
        ("A.G", {}, "no more MP than MAG"),
        ("ATG ..B", {"mag": 1}, "no line of sight"),
    ],
)
def test_a_spell_needs_range_sight_mp_and_mag(drawing, caster, reason):
    assert reason in skirmish(drawing, A={**caster, "pack": [SPARK]}).refuses("A: cast Spark at G")


def test_an_area_spell_rolls_once_and_spares_friends():
    game = skirmish("A..BGHI", A={"mag": 1, "pack": [SPARK | {"radius": 1, "damage": "1d6"}]})
    game.play("dice 4", "A: cast Spark at 4,0")
    assert [game[name].hp for name in "BGHI"] == [10, 6, 6, 10]


def test_a_gadget_needs_mec_adds_it_and_is_kept():
    coil = {"name": "Coil", "kind": "gadget", "mec": 2, "damage": "3", "range": 4}
    game = skirmish("AB.G", A={"mec": 1, "pack": [coil]}, B={"mec": 2, "pack": [coil]})
    assert "needs 2 MEC" in game.refuses("A: use Coil on G")
    game.play("B: use Coil on G")
    assert (game["G"].hp, sheet(game, "B")["pack"]) == (5, {"Coil": 1})


def test_a_talent_waits_out_its_cooldown_and_grows_with_rank():
    jab = {"name": "Jab", "ranks": 3, "rank": 2, "strike": "melee", "bonus": 2, "cooldown": 2}
    game = skirmish("AG", A=fighter(talents=[jab]), G=dummy())
    game.play("dice 3 3", "A: talent Jab at G", *NEXT_ROUND)
    assert "in 1 round" in game.refuses("A: talent Jab at G")
    game.play(*NEXT_ROUND, "A: talent Jab at G")
    assert game["G"].hp == 26


def test_a_free_action_leaves_the_action_but_comes_once_a_round():
    game = skirmish("A", A={"hp": 1, "talents": [{"name": "Knit", "ranks": 1, "free": True, "heal": 2}]})
    game.play("A: talent Knit", "A: recover")
    assert "already used Knit" in game.refuses("A: talent Knit")
    assert game["A"].hp == 4


def test_a_push_stops_at_what_is_in_the_way():
    game = skirmish("AG.o.", A={"mag": 1, "pack": ["Gust"]})
    game.play("A: cast Gust at G")
    assert game["G"].at == (2, 0)
