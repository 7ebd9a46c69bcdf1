"""What is drawn last takes a key, so a second use of one would silently end the first."""

import pytest

from tests.table import table
from tests.ui.driver import playing
from tests.ui.play.projector.test_twins import cast
from vtt.rulesets import ruleset_names
from vtt.ui.toolkit.widgets import Pen


@pytest.fixture
def clashes(monkeypatch):
    """Gets each key that one layer of one frame binds to two things."""
    found, layers, bind = set(), {}, Pen.hotkey

    def hotkey(pen, key, action, does=""):
        _, uses = layers.setdefault(id(pen.layer), (pen.layer, {}))  # Kept, so that no later layer has its id.
        found.update((name, uses[name], does) for name in key.split() if uses.setdefault(name, does) != does)
        bind(pen, key, action, does)

    monkeypatch.setattr(Pen, "hotkey", hotkey)
    return found


@pytest.mark.parametrize("rules", ruleset_names())
def test_no_two_keys_of_a_screen_clash(app, clashes, rules):
    hero, foe = cast(rules)
    gm, players = playing(app, table(rules, "AG+ B..", A=hero, B=hero, G=foe), table=True)
    gm.click("GM's view")
    for hand in gm, players:
        hand.click(hand.at((0, 0)))
    gm.key("enter")
    gm.settle()
    gm.click("Edit the map")
    assert "Back to the game" in gm.labels
    assert clashes == set()
