from tests.table import table
from vtt.engine.spoils import spoils


def won(game):
    return spoils(game.game.rules, game.game.history).splitlines()[1:]


def test_bystanders_who_fall_were_not_overcome_whatever_the_players_call_them():
    villagers = {sign: {"name": f"Villager {n}", "side": "neutral"} for n, sign in enumerate("MN", 1)}
    game = table("freeform", "A.MN.G", G={"name": "Orc"}, **villagers)
    game.play("GM: damage Villager 1 by 99", "GM: damage Orc by 99")
    assert won(game) == ["Overcome: Orc."]


def test_a_fallen_hero_who_is_taken_off_the_map_was_not_overcome():
    game = table("freeform", "AB..G", G={"name": "Orc"})
    game.play("GM: damage B by 99", "GM: remove B", "GM: damage Orc by 99", "GM: remove Orc")
    assert won(game) == ["Overcome: Orc."]


def test_foes_are_counted_by_kind_and_a_name_that_ends_in_a_capital_stays_whole():
    foes = {"G": {"name": "Rat 1"}, "H": {"name": "Rat 2"}, "I": {"name": "Subject X"}}
    game = table("freeform", "A.GHI", **foes)
    game.play(*(f"GM: damage {foe['name']} by 99" for foe in foes.values()))
    assert won(game) == ["Overcome: Rat ×2 and Subject X."]
