"""What the tests of several rulesets have in common."""

from dataclasses import replace

import pytest

from tests.rulesets.playout import maps_of
from tests.table import table
from vtt.engine.model.view import Audience
from vtt.engine.orders.dispatch import AUTO, START, carry_out
from vtt.engine.referees.referee import Referee
from vtt.files.libraries import bundled
from vtt.files.opening import open_game
from vtt.rulesets import ruleset


def in_map_order(game):
    """Starts the fight with the turns in map order, and forgets the dice that it took."""

    def arrange(referee):
        referee.begin()
        queue = tuple((creature.name, 0) for creature in referee.state.creatures)
        initiative = replace(referee.ledger.initiative, queue=queue, current=queue[0][0])
        referee.ledger = replace(referee.ledger, initiative=initiative)

    game.game.amend("start", arrange)
    return game


def with_bystanders_and_giants(rules, seed=1):
    """Each side has a large creature and a small one, from the library, and two neutrals stand among them."""
    recruits = ruleset(rules).recruits(library := bundled(ruleset(rules)))
    hero, foe = (next(t for t in recruits.values() if t["side"] == side and "like" in t) for side in ("party", "foes"))
    giant = next({"like": c.name} for c in library.all(ruleset(rules).creature) if c.size == 2)
    drawing = "A....#....G.. ..N..+....... .....+...H... B....#....... ......o..~~.. ..T......M... ............."
    neutral = {"like": "Villager", "side": "neutral"}
    return table(rules, drawing, seed, A=hero, B={**hero, "size": 2}, G=foe, H=giant, M=neutral, N=neutral)


def offer(game, name, label, audience=Audience.PLAYERS):
    preview = game.outlook(audience).preview
    return preview.checked(next(offer for offer in preview.offers(name) if offer.label == label))


def sheet(game, name):
    """As the JSON reports it."""
    return game.json["creatures"][name]


def each(entries):
    """Runs a test with each of a library's entries as `entry`."""
    return pytest.mark.parametrize("entry", [*entries], ids=lambda entry: entry.name)


def assert_odds(odds, damage, hp):
    """`damage` is an icepool die, worked out without the rules' code."""
    expected = (damage.probability(">", 0), damage.mean(), damage.probability(">=", hp))
    assert [odds.hit, odds.mean, odds.drop] == pytest.approx([*map(float, expected)], abs=1e-6)


def shown_to_players(game):
    """All that their window is drawn from."""
    outlook = game.outlook()
    view, preview = outlook.view, outlook.preview
    names = [token.name for token in view.tokens]
    offers = [preview.checked(offer) for name in names for offer in preview.offers(name)]
    return {
        "log": game.log(Audience.PLAYERS),
        "board": (view.board, view.tokens, view.loot, view.marks, outlook.threatened),
        "turn": (outlook.turn, outlook.question, outlook.state.ledger),
        "offers": [replace(offer, gait=offer.gait and offer.gait.budget, area=None) for offer in offers],
        "paths": [preview.paths(offer) for offer in offers if offer.gait],
        "sheets": [(outlook.rows(name), outlook.marks(name), outlook.panels(name)) for name in names],
    }


def assert_twins(first, second, *lines):
    """Two games that differ in a secret look the same to the players after each line, or with none as they are."""
    for line in lines or [""]:
        first.play(line)
        second.play(line)
        assert shown_to_players(first) == shown_to_players(second), line
    assert first.state != second.state


def winners(rules, runs):
    """Of the bundled scenario, with the built-in opponent on both sides. None if it is not over in 60 rounds."""
    game = open_game(maps_of(rules)[0], seed=1)
    for seed in range(runs):
        referee = Referee(game.rules, game.library, replace(game.state, seed=seed))
        carry_out(referee, START)
        while referee.state.fighting and referee.state.round < 60:
            carry_out(referee, AUTO)
        yield None if referee.state.fighting else "party" if referee.state.standing("party") else "foes"
