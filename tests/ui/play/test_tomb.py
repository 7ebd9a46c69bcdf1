"""A real battle map from another tool, played by mouse."""

from pathlib import Path

import pygame
import pytest

from tests.table import Table
from tests.ui.driver import Hand
from vtt.board.geometry import steps_across
from vtt.board.memory import seen
from vtt.board.paths import route
from vtt.board.squares import FOUR_WAYS
from vtt.engine.mechanics.moving import on_foot
from vtt.engine.model.view import Audience

TOMB = Path(__file__).parents[4] / "shared" / "maps" / "uvtt" / "dd-litch-tomb.dd2vtt"
pytestmark = pytest.mark.skipif(not TOMB.exists(), reason="the real maps are not beside this checkout")


def add(hand, name, square):
    hand.click("Add a creature")
    hand.type(name)
    hand.key("enter")
    hand.click(hand.at(square))
    hand.key("escape")


def test_a_party_opens_its_way_in_and_wins_a_fight(app):
    app.back()
    hand = Hand(app)
    app.settings.pace = 0
    hand.send(pygame.DROPFILE, file=str(TOMB))
    hand.frame()
    while app.window.dialogs:
        hand.key("escape")
    game = Table(hand.screen.game)
    assert game.state.board.background in game.game.save.pictures
    add(hand, "Brenna", (0, 13))
    explored = [seen(game.state.known).sum()]
    for _ in range(2):
        gait = on_foot(game.state, game["Brenna"], 500, FOUR_WAYS)
        sides = {
            a: (b, door) for door in game.state.board.doors if not door.open for a, b in steps_across(door.line)[:2]
        }
        path = route(gait, game["Brenna"].at, sides)
        for square in (*path[6::6], path[-1]):
            hand.drag(hand.at(game["Brenna"].at), hand.at(square))
        beyond, door = sides[path[-1]]
        hand.click(hand.screen.viewport.to_window(tuple(sum(ends) / 2 for ends in zip(*door.line, strict=True))))
        explored.append(seen(game.state.known).sum())
    assert explored == sorted(set(explored))
    add(hand, "Giant Rat", beyond)
    for _ in range(20):
        if game["Giant Rat"].standing:
            hand.screen.seat.select("Brenna")
            hand.attack(game["Giant Rat"].at)
            hand.key("enter")
    assert "All quiet" in game.log(Audience.PLAYERS)
