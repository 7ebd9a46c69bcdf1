"""Twin games, which differ only in a secret, must look the same to the players."""

from dataclasses import replace

from tests.rulesets.aim.zones import AXE, BOW, FLASK, battle, effects, foe, hero
from vtt.engine.view import Audience


def shown(game):
    outlook = game.outlook()
    names = [token.name for token in outlook.view.tokens]
    preview = outlook.preview
    offers = [
        (replace(preview.checked(offer), gait=None), offer.gait and preview.paths(offer))
        for name in names
        for offer in preview.offers(name)
    ]
    sheets = [(outlook.rows(name), outlook.marks(name), outlook.panels(name)) for name in names]
    question = outlook.question
    return (
        game.log(Audience.PLAYERS),
        outlook.view.tokens,
        offers,
        sheets,
        outlook.threatened,
        question,
        outlook.state.ledger,
    )


def alike(first, second, *lines):
    for line in ("start", *lines):
        first.play(line)
        second.play(line)
        assert shown(first) == shown(second), line


def test_hidden_foes_that_fill_a_zone_show_only_when_someone_walks_in():
    lurkers = [foe(f"Rat {n}", (1, 0), hidden=True) for n in range(4)]
    crowded = battle(hero(), *lurkers)
    alike(crowded, battle(hero()), "end", "auto")
    crowded.play("Ann: move E1")
    assert (crowded["Ann"].at, crowded["Rat 0"].hidden) == ((0, 0), False)


def test_a_foes_pockets_are_secret():
    alike(battle(hero(), foe(at=(3, 3), pack=[AXE, FLASK])), battle(hero(), foe(at=(3, 3), pack=[AXE])), "end")


def test_hidden_numbers_cover_hp_dodges_and_reactions():
    tough = foe(hp=30, athletics=1, stealth=1, pack=[BOW], reactions=["Pot lid"])
    first, second = (
        battle(hero(pack=[AXE], fight=-9), orc) for orc in (tough, foe(athletics=2, stealth=2, pack=[BOW]))
    )
    first.play("GM: numbers hidden")
    second.play("GM: numbers hidden")
    alike(first, second, "end", "dice 2 5", "Orc: attack Ann using stealth")


def test_what_an_unseen_foe_does_and_suffers_is_secret():
    busy, empty = (
        battle(hero(), foe(at=(2, 0), pack=["Plum brandy"], statuses=["Scorched"]), grid=".#.."),
        battle(hero(), grid=".#.."),
    )
    busy.play("end", "Orc: use Plum brandy", "Orc: move E1")
    empty.play("end")
    assert shown(busy) == shown(empty)
    busy.play("end")
    empty.play("end")
    assert shown(busy) == shown(empty)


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
