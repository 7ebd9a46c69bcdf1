from tests.rulesets.situations import sheet
from tests.rulesets.skirmish.kit import MAIL, fighter, skirmish, toxin
from vtt.engine.ruleset import plain_token
from vtt.render.tokens.token_sprite import Look


def test_the_wounded_share_xp_and_the_dead_do_not():
    game = skirmish("CBAG D...", A=fighter(), B={"hp": 0}, C={"dead": True}, D={"level": 9}, G={"hp": 1, "worth": 5})
    game.play("dice 5", "A: attack G")
    assert [game[name].xp for name in "ABCD"] == [4, 4, 0, 0]


def test_an_award_is_not_reduced_and_can_give_several_levels():
    game = skirmish("AB", B={"level": 4})
    game.play("GM: award 33 xp")
    assert [(game[name].level, game[name].xp) for name in "AB"] == [(3, 3), (4, 33)]


def test_only_points_from_a_new_level_are_spent_in_a_fight():
    game = skirmish("A")
    game.play("start")
    assert "between maps" in game.refuses("A: raise VIT")
    game.play("GM: award 10 xp", "end", "A: raise VIT", "A: learn Fleet")
    assert (game["A"].hp, game["A"].full_hp, sheet(game, "A")["move"]) == (15, 15, 11)
    assert "between maps" in game.refuses("A: learn Fleet")


def test_a_new_hero_is_built_within_the_limits_of_level_one():
    game = skirmish("A.")
    game.play('GM: add "New hero" at 1,0 as Zed', "Zed: raise MAG", "Zed: learn Rote Learning")
    assert "no attribute point" in game.refuses("Zed: raise ATK")
    assert "no talent rank" in game.refuses("Zed: learn Fleet")
    assert "costs $130" in game.refuses("Zed: buy Plate Armor")
    game.play("Zed: buy Chain Mail", "Zed: buy Arrow", "Zed: sell 4 Arrow")
    assert (game["Zed"].mp, game["Zed"].armor, game["Zed"].money, game.state.round) == (3, 2, 29, 0)


def test_a_special_talent_needs_its_prerequisites_and_keeps_them():
    game = skirmish("A", A={"level": 3, "money": 5})
    assert "needs Power Strike" in game.refuses("A: learn Whirlwind")
    game.play("A: learn Power Strike", "A: learn Whirlwind")
    assert "needed for Whirlwind" in game.refuses("A: unlearn Power Strike")


def test_a_rank_is_taken_back_for_five_dollars_between_maps():
    game = skirmish("A", A={"level": 2, "money": 7, "talents": [{"name": "Fleet", "rank": 2}]})
    game.play("A: unlearn Fleet", "A: learn Hardy")
    assert "costs $5" in game.refuses("A: unlearn Fleet")
    assert (sheet(game, "A")["talents"], game["A"].money) == ({"Fleet": 1, "Hardy": 1}, 2)


def test_travel_refills_hp_and_mp_unless_the_gm_says_not():
    game = skirmish("A", A={"hp": 2, "mag": 1, "mp": 0, "morale": -3, "pack": [MAIL], "effects": [toxin(9)]})
    game.play("start", "GM: travel to adventure-1 without rest")
    assert (game["A"].hp, game["A"].mp) == (2, 0)
    game.play("GM: travel to adventure-2", "A: equip Mail")
    assert (game["A"].hp, game["A"].mp, game["A"].morale, game["A"].effects, game["A"].armor) == (10, 3, -3, (), 3)


def test_bought_gear_is_equipped_only_where_it_displaces_nothing():
    game = skirmish("A", A={"money": 200})
    game.play(*(f"A: buy {name}" for name in ("2 Sword", "Dagger", "Buckler", "Shortbow", "Leather Coat", "Arrow")))
    assert [gear.name for gear in game["A"].equipped] == ["Sword", "Buckler", "Leather Coat"]
    assert [gear.label for gear in game["A"].pack] == ["Sword", "Dagger", "Shortbow", "Arrow ×10"]


def test_two_new_heroes_do_not_look_alike():
    game = skirmish("A..")
    game.play('GM: add "New hero" at 1,0 as Zed', 'GM: add "New hero" at 2,0 as Yara')
    zed, yara = (Look.of(plain_token(game[name]), {}.get) for name in ("Zed", "Yara"))
    assert zed.face != yara.face
