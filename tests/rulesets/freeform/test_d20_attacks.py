"""Attack rolls, saves, areas, and the correction of damage."""

import pytest
from icepool import d6, d8, d20, highest, lowest

from tests.rulesets.situations import assert_odds, assert_twins
from tests.table import table
from vtt.files.errors import FileError

SWORD = {"name": "Sword", "bonus": 5, "damage": "1d8+3"}
CONE = {"shape": "cone", "size": 15}
FIELD = [".........", ".........", ".........", "A........", ".........", ".........", "........."]


def blast(shape="circle", size=10, **keys):
    area = {"shape": shape, "size": size}
    return {"name": "Blast", "damage": "2d6", "range": 60, "save": "dex", "dc": 14, "half": True, "area": area, **keys}


@pytest.mark.parametrize("critical", [True, False])
@pytest.mark.parametrize("ac", [2, 16, 40])
@pytest.mark.parametrize(
    ("edge", "die"), [("", d20), ("with advantage", highest(d20, d20)), ("with disadvantage", lowest(d20, d20))]
)
def test_the_odds_of_an_attack_roll(edge, die, ac, critical):
    def damage(face):
        if face == 20:
            return (2 if critical else 1) @ d8 + 3
        return d8 + 3 if face > 1 and face + 5 >= ac else 0

    foe = {"max_hp": 7, "temp_hp": 2, "ac": ac}
    game = table("freeform", "AG", A={"attacks": [SWORD]}, G=foe, options={"critical": critical})
    assert_odds(game.play(f"odds A: attack G {edge}"), die.map(damage), 9)


@pytest.mark.parametrize("half", [True, False])
def test_the_odds_of_a_save(half):
    foe = {"max_hp": 6, "saves": {"DEX": 3}}
    game = table("freeform", "A....BG", A={"attacks": [blast(half=half)]}, G=foe)
    damage = (2 @ d6).map(lambda total: (d20 + 3 >= 14).if_else(total // 2 * half, total))
    assert_odds(game.play("odds A: attack G"), damage, 6)


@pytest.mark.parametrize(
    ("attack", "drawing"),
    [
        (blast("circle", 10), "......... ....x.... ...xxx... ..xxxxx.. ...xxx... ....x.... ........."),
        (blast("square", 15), "......... ......... ...xxx... ...xxx... ...xxx... ......... ........."),
        (blast("cone", 15), "......... ..x...... .xx...... .xxx..... .xx...... ..x...... ........."),
        (blast("line", 30), "......... ......... ......... .xxxxxx.. ......... ......... ........."),
        (blast("circle", 10, range=0), "......... x........ xx....... .xx...... xx....... x........ ........."),
    ],
)
def test_the_shape_of_an_area(attack, drawing):
    game = table("freeform", FIELD, A={"attacks": [attack]})
    offer = next(offer for offer in game.game.preview.offers("A") if offer.area)
    squares = {(x, y) for y, row in enumerate(drawing.split()) for x, sign in enumerate(row) if sign == "x"}
    assert offer.area((4, 3)) == squares


def test_a_wall_shelters_from_an_area_and_a_large_creature_is_hurt_once():
    game = table("freeform", "A.G.#H ....#.", A={"attacks": [blast(size=20)]}, G={"size": 2, "max_hp": 30})
    game.play("dice 3 3 1 20", "A: attack 3,0")
    assert [game[name].hp for name in "AGH"] == [4, 27, 10]


def test_a_refusal_gives_the_distance_in_the_maps_unit_and_can_be_overruled():
    game = table("freeform", "A..G", A={"attacks": [SWORD]}, options={"square": 1.5, "unit": "m"})
    assert game.refuses("A: attack G") == "G is 4.5 m away, and Sword reaches 1.5 m."
    game.play("dice 15 1", "GM: overrule A: attack G")
    assert game["G"].hp == 6


def test_a_blow_is_halved_doubled_and_cancelled_through_temporary_hp():
    game = table("freeform", "AG", G={"max_hp": 20, "temp_hp": 3})
    game.play("GM: damage G by 9", "GM: halve G")
    assert (game["G"].hp, game["G"].temp_hp) == (19, 0)
    game.play("GM: double")
    assert game["G"].hp == 15
    game.play("GM: cancel G")
    assert (game["G"].hp, game["G"].temp_hp) == (20, 3)
    assert "has not lately taken damage" in game.refuses("GM: cancel G")


def test_halving_an_earlier_blow_counts_the_overkill_of_a_later_one():
    game = table("freeform", "AG")
    game.play("GM: damage G by 8", "GM: damage G by 8", "GM: halve G #2")
    assert game["G"].state == "down"
    game.play("A: move E1", "GM: halve G")
    assert (game["G"].hp, game["G"].at) == (2, (0, 0))


def test_a_critical_hit_that_could_not_be_rolled_is_refused_with_the_sheet():
    with pytest.raises(FileError, match="a critical hit rolls these dice twice"):
        table("freeform", "A", A={"attacks": [{"name": "Doom", "damage": "60d6"}]})


def test_counters_stop_at_nothing_and_a_fallen_hero_can_still_roll():
    game = table("freeform", "A", A={"hp": 0, "counters": {"Spells": 1}, "rolls": {"Death": "1d20+1"}})
    game.play("A: spend Spells", "dice 9", "A: roll Death")
    assert game.refuses("A: spend Spells") == "A has 0 of Spells."
    assert "A rolls for Death: 9 + 1 = 10." in game.log()


def test_a_foes_notes_and_a_hidden_foe_in_the_area_stay_secret():
    def game(foe, *others):
        return table("freeform", "A....G..", A={"attacks": [blast()]}, G={"max_hp": 50, **foe}, creature=[*others])

    secrets = {"notes": "Fears cats.", "counters": {"Wishes": 3}, "rolls": {"Lie": "1d20"}}
    lurker = {"name": "Lurker", "side": "foes", "at": [6, 0], "hidden": True, "max_hp": 50}
    assert_twins(game({}), game(secrets, lurker), "A: attack 5,0", "GM: halve G")


def test_hidden_numbers_stay_hidden_when_damage_is_corrected():
    games = [table("freeform", "AG", G={"max_hp": 50, "temp_hp": temp}) for temp in (0, 30)]
    for game in games:
        game.play("GM: numbers hidden")
    assert_twins(*games, "GM: damage G by 9", "GM: halve G")


@pytest.mark.parametrize(
    ("line", "attack"),
    [
        ("Great sword +5, 2d6 + 3", {"name": "Great sword", "bonus": 5, "damage": "2d6 + 3"}),
        ("Axe +6 to hit, 1d12 + 4 slashing", {"name": "Axe", "bonus": 6, "damage": "1d12 + 4"}),
        (
            "Blue fire +4 to hit, range 80/320 ft., one target. Hit: 5 (1d6 + 2) fire damage.",
            {"name": "Blue fire", "bonus": 4, "damage": "1d6 + 2", "range": 80},
        ),
        ("Pike +2 reach 10 ft 1d10", {"name": "Pike", "bonus": 2, "damage": "1d10", "range": 10}),
        ("Dart −1 d4 range 7.5", {"name": "Dart", "bonus": -1, "damage": "d4", "range": 7.5}),
        ("Blast 2d6 range 60 DC 14 dex half Circle 10", blast()),
        ("Cone of frost 4 cone 15 recharge 5", {"name": "Cone of frost", "damage": "4", "recharge": 5, "area": CONE}),
    ],
)
def test_an_attack_is_typed_on_one_line(line, attack):
    game = table("freeform", "AB", B={"attacks": [attack]})
    game.play(f'GM: new attack for A "{line}"')
    assert game["A"].attacks == game["B"].attacks


def test_typed_entries_replace_their_namesakes_and_a_slip_changes_nothing():
    game = table("freeform", "A", A={"attacks": [SWORD], "routine": ["Sword"], "saves": {"dex": 1}})
    game.play("GM: new save for A DEX +3", "GM: new roll for A Hide +2")
    game.play("GM: new counter for A Level 1 slots 4", "GM: delete attack for A Sword")
    me = game["A"]
    assert (me.saves, me.rolls, me.counters, me.routine) == ({"dex": 3}, {"Hide": "1d20+2"}, {"Level 1 slots": 4}, ())
    assert "not a roll of dice" in game.refuses("GM: new attack for A Axe +1 1d8+")
    assert "as in “Arrows 20”" in game.refuses("GM: new counter for A Arrows")


def test_one_number_fills_in_the_hp_of_a_blank_sheet():
    game = table("freeform", "ABC", C={"hp": 4})
    game.play("GM: set A hp 31", "GM: set B max_hp 24", "GM: set C max_hp 24", "GM: change C hp by 99")
    assert [(game[name].hp, game[name].max_hp) for name in "ABC"] == [(31, 31), (24, 24), (24, 24)]


def test_real_dice_are_asked_for_a_save_in_plain_words():
    game = table("freeform", "AG", G={"attacks": [{"name": "Glare", "save": "wis"}]})
    game.play("GM: real dice players", "G: attack A with Glare")
    assert game.game.question.prompt == "A rolls 1d20 for a wis save"
