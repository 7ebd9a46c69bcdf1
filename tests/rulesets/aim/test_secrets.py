"""Twin games, which differ only in a secret, must look the same to the players."""

from tests.rulesets.aim.zones import AXE, BOW, FLASK, battle, effects, foe, hero
from tests.rulesets.situations import assert_twins
from vtt.engine.model.view import Audience


def test_hidden_foes_that_fill_a_zone_show_only_when_someone_walks_in():
    lurkers = [foe(f"Rat {n}", (1, 0), hidden=True) for n in range(4)]
    crowded = battle(hero(), *lurkers)
    assert_twins(crowded, battle(hero()), "start", "end", "auto")
    crowded.play("Ann: move E1")
    assert (crowded["Ann"].at, crowded["Rat 0"].hidden) == ((0, 0), False)


def test_a_foes_pockets_are_secret():
    armed, plain = (battle(hero(), foe(at=(3, 3), pack=pack)) for pack in ([AXE, FLASK], [AXE]))
    assert_twins(armed, plain, "start", "end")


def test_hidden_numbers_cover_hp_dodges_and_reactions():
    tough = foe(hp=30, athletics=1, stealth=1, pack=[BOW], reactions=["Pot lid"])
    first, second = (
        battle(hero(pack=[AXE], fight=-9), orc) for orc in (tough, foe(athletics=2, stealth=2, pack=[BOW]))
    )
    assert_twins(first, second, "GM: numbers hidden", "start", "end", "dice 2 5", "Orc: attack Ann using stealth")


def test_what_an_unseen_foe_does_and_suffers_is_secret():
    busy, empty = (
        battle(hero(), foe(at=(2, 0), pack=["Plum brandy"], statuses=["Scorched"]), grid=".#.."),
        battle(hero(), grid=".#.."),
    )
    busy.play("end", "Orc: use Plum brandy", "Orc: move E1")
    empty.play("end")
    assert_twins(busy, empty)
    assert_twins(busy, empty, "end")


def test_a_hidden_attacker_is_revealed():
    game = battle(hero(), foe(hidden=True, pack=[AXE]))
    game.play("end", "dice 3 3", "Orc: attack Ann")
    assert "Orc attacks Ann with Axe" in game.log(Audience.PLAYERS)


def test_only_the_gm_has_buttons_for_statuses():
    game = battle(hero())
    assert game.outlook().panels("Ann") == []

    def button(label):
        (panel,) = game.outlook(Audience.GM).panels("Ann")
        return next(offer for row in panel.rows for cell in row for offer in cell.offers if offer.label == label)

    game.game.give(button("Another…").saying("Out for the count"))
    game.game.give(button("Set turns").saying("4"), button("Reeling").order())
    assert effects(game, "Ann") == {"Out for the count": 4, "Reeling": 1}
    game.game.give(button("Clear").order())
    assert effects(game, "Ann") == {"Reeling": 1}
