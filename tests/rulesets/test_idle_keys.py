"""A key that is accepted takes effect, or the ruleset warns of it."""

import pytest

from tests.rulesets.playout import maps_of
from tests.table import table
from vtt.files.opening import open_game

TEAM = {"members": [6, 6, 6]}


@pytest.mark.parametrize(
    ("rules", "sheet", "warning"),
    [
        ("aim", {"pack": [{"name": "X", "kind": "melee", "throwable": True}]}, "pack (X), throwable"),
        ("aim", {"reactions": [{"name": "X", "negate": True, "reduce": 1}]}, "reactions (X), reduce"),
        ("clog", {"belt": [{"name": "X", "kind": "cargo", "heal": 2}]}, "belt (X), heal"),
        ("clog", {"spells": [{"name": "X", "fear": True, "persons": 3}]}, "spells (X), persons"),
        ("clog", {"weapon": {"name": "X", "odd": 1, "reload": 2}}, "weapon (X), reload"),
        ("clog", {"weapon": {"name": "X", "odd": 1, "bands": [1, 2, 3]}}, "weapon (X), bands"),
        ("clog", {"missile": {"name": "X", "odd": 1, "reach": True}}, "missile (X), reach"),
        ("clog", {**TEAM, "hp": 9}, "hp"),
        ("clog", {**TEAM, "extends": "east"}, "extends"),
        ("clog", {"disposition": "retiring"}, "disposition"),
        ("clog", {"disordered": True}, "disordered"),
        ("clog", {"wakes_in": 2}, "wakes_in"),
        (
            "endurance",
            {"abilities": [{"name": "X", "speed": "attack", "resist": "awareness"}]},
            "abilities (X), resist",
        ),
        ("endurance", {"effects": [{"name": "X", "bonus": 1}]}, "effects (X), skill and bonus"),
        ("endurance", {"effects": [{"name": "X", "held": True}]}, "effects (X), held"),
        ("percentile", {"pack": [{"name": "X", "kind": "charm", "range": 5}]}, "pack (X), range"),
    ],
)
def test_a_key_that_has_no_effect_is_named(rules, sheet, warning):
    game = table(rules, "A", A=sheet)
    assert [text.partition(":")[0] for text in game.game.rules.warnings(game["A"])] == [warning]


@pytest.mark.parametrize("rules", ["aim", "clog", "endurance", "percentile"])
def test_nothing_bundled_has_such_a_key(rules):
    game = open_game(maps_of(rules)[0])
    kinds = (game.rules.item, game.rules.creature, *game.rules.shelves.values())
    entries = [*game.state.creatures, *(entry for kind in kinds for entry in game.library.all(kind))]
    assert [(entry.name, warning) for entry in entries for warning in game.rules.warnings(entry)] == []
