import pytest

from tests.table import Table, table
from vtt.engine.model.events import Announced
from vtt.engine.model.view import Audience
from vtt.files.opening import open_game

WORDS = "Meet me at the mill."
LETTERS = {
    "skirmish": ({"kind": "gadget"}, ["A: pick up Letter"]),
    "aim": ({"kind": "item"}, ["A: take Letter"]),
    "percentile": ({"kind": "letter"}, ["A: pick up Letter"]),
    "clog": ({"kind": "cargo"}, ["A: pick up Letter", "end"]),
}


def with_letter(rules, drawing="A.", **keys):
    letter = {"name": "Letter", "at": [0, 0], "handout": WORDS, "emblem": "email", **LETTERS[rules][0]}
    return table(rules, drawing, item=[letter], **keys)


def cards(game):
    told = (each.players for each in game.game.history.head.told)
    return [event.text for event in told if isinstance(event, Announced) and event.lasting]


@pytest.mark.parametrize("rules", LETTERS)
def test_a_handout_is_secret_until_the_item_is_picked_up(rules):
    game = with_letter(rules)
    assert [(loot.name, loot.icon) for loot in game.outlook().view.loot] == [("Letter", "email")]
    assert WORDS not in repr(game.outlook().state) + game.log(Audience.PLAYERS)
    game.play(*LETTERS[rules][1])
    assert cards(game) == [WORDS]
    assert WORDS not in repr(game.state)


def test_a_handout_is_shown_once_and_undo_takes_that_back():
    game = with_letter("percentile")
    game.play("A: pick up Letter", "undo", "A: pick up Letter", "A: drop Letter", "A: pick up Letter")
    assert game.log(Audience.PLAYERS).count(WORDS) == 1


def test_a_foe_keeps_a_handout_for_the_party():
    game = with_letter("percentile", "GA")
    game.play("GM: overrule G: pick up Letter", "GM: overrule G: drop Letter")
    assert WORDS not in game.log()
    game.play("GM: overrule A: pick up Letter")
    assert cards(game) == [WORDS]


def test_an_item_from_the_gm_brings_its_handout(tmp_path):
    (tmp_path / "post.toml").write_text(
        f'format = 1\nrules = "aim"\nitem = [{{name = "Letter", kind = "item", handout = "{WORDS}"}}]'
    )
    (tmp_path / "map.toml").write_text(
        'format = 1\nrules = "aim"\ngrid = "."\nlibraries = ["post.toml"]\n'
        'creature = [{name = "A", side = "party", at = [0, 0]}]'
    )
    game = Table(open_game(tmp_path / "map.toml"))
    game.play("GM: give A Letter")
    assert cards(game) == [WORDS]


def test_the_bundled_adventure_ends_with_the_bell():
    game = Table(open_game("adventure-3"))
    game.play("GM: move Fenn to 11,1", "Fenn: open the chest", "GM: overrule Fenn: pick up all")
    assert "The end" in cards(game)[0]
