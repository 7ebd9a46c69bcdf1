import pytest

from tests.rulesets.endurance.fights import fight
from tests.rulesets.situations import assert_twins, shown_to_players
from tests.ui.driver import playing
from vtt.engine.model.view import Audience

ZEALOT = {"name": "Zealot", "emblem": "skull", "abilities": ["Falling star"], "prowess": 3}
HOUND = {"name": "Hound", "emblem": "dog", "blind": True, "endurance": 7}


def heard(drawing, foe, **keys):
    game = fight(drawing, G=foe, **keys)
    game.play(f"loud sound {foe['name']}")
    return game


def names(game):
    return [token.name for token in game.outlook().view.tokens]


def test_the_players_cannot_tell_what_they_have_heard():
    games = [heard("A...#G", foe) for foe in (ZEALOT, HOUND)]
    assert games[0].game.log(Audience.PLAYERS)[-1] == "A hears something."
    assert games[0].game.log()[-1] == "A hears Zealot."
    for order in ("A: attack Something", "A: attack 5,0", "A: attack Nobody", "A: move to 5,0"):
        assert games[0].refuses(order) == games[1].refuses(order)
    assert_twins(*games, "A: hide", "end", "dice 6 6 1 1", "Something: hide")
    assert games[0].game.log(Audience.PLAYERS)[-1] == "A loses track of something."
    assert "Zealot" not in str(shown_to_players(games[0]))


def test_several_are_numbered_and_each_keeps_its_name_once_it_has_been_seen():
    game = heard("A.. ##. G#H", ZEALOT, H=HOUND)
    game.play("loud sound Hound")
    assert names(game) == ["A", "Something 1", "Something 2"]
    game.play("A: move E2,W2")
    assert names(game) == ["A", "Something", "Hound"]


@pytest.mark.parametrize("target", ["Zealot", "Something", "east"])
def test_an_order_may_use_either_name(target):
    game = heard("AG", ZEALOT, A={"blind": True})
    game.play("dice 6 6 1 1", f"A: attack {target}")
    assert game["Zealot"].endurance == 2
    assert "Zealot" not in game.log(Audience.PLAYERS)


def test_a_reactions_question_says_what_it_does_and_names_no_stranger():
    ward = {"name": "Ward", "speed": "reaction", "trigger": "approached", "skill": "prowess", "bonus": 2}
    game = heard("A.G", ZEALOT, A={"blind": True, "abilities": [ward]})
    game.play("end", "Zealot: move W1")
    assert game.outlook().question.prompt.startswith("Something comes near. Does A use Ward?")


def test_the_projector_shows_the_same_pixels_and_the_marker_can_be_attacked(app):
    app.settings.pace = 0
    films = []
    for foe in (ZEALOT, HOUND):
        game = heard("AG..", {**foe, "prowess": 1}, A={"blind": True})
        game.play("dice 6 6 1 1")
        _, players = playing(app, game, table=True)
        players.settle()
        players.move(players.at((1, 0)))
        players.settle()
        film = [players.pixels()]
        players.attack((1, 0))
        assert game[foe["name"]].endurance == game[foe["name"]].max_endurance - 1
        players.click(players.at((1, 0)))
        players.settle()
        films.append([*film, players.pixels()])
        app.close_table()
    assert [first == second for first, second in zip(*films, strict=True)] == [True, True]


def test_the_gm_does_not_unmask_a_marker_by_handling_it_in_the_players_view(app):
    gm = playing(app, heard("A#G", ZEALOT))
    gm.screen.seat.look_as(Audience.PLAYERS)
    gm.click(gm.at((2, 0)), button=3)
    assert "Flip to the GM's view" in gm.complaint
    gm.drag(gm.at((2, 0)), gm.at((1, 0)), gm.at((0, 0)))
    assert "Zealot" not in str((gm.labels, gm.complaint))
