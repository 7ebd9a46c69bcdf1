"""The work of an order grows no faster than what it is about. Work is counted, never timed."""

import sys
from dataclasses import replace

import pytest

from tests.table import table
from vtt.engine.model.state import SIDES
from vtt.engine.referees.previews import MOST_OFFERS
from vtt.rulesets import ruleset_names

ITEMS = {"skirmish": {"kind": "potion", "heal": "1"}, "aim": {"kind": "item"}, "percentile": {"heal": "1"}}


def work(action, package):
    """The lines of Python that it runs in a package."""
    events = 0

    def trace(frame, event, value):
        nonlocal events
        events += event == "line"
        return trace if frame.f_globals.get("__name__", "").startswith(package) else None

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(before)
    return events


def assert_linear(prepared, size=20, package="vtt"):
    """From twice the size to four times it, linear work gains twice what it did before, and quadratic four times."""
    prepared(size)()
    small, middle, large = (work(prepared(size * times), package) for times in (1, 2, 4))
    assert 0 < large - middle < 2.15 * (middle - small)


def playing(game, line, name="A"):
    game.play("start")
    while name not in game.game.rules.turn(game.state).names:
        game.play("end")
    return lambda: game.play(line)


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("skirmish", ["A: move E1"]),
        ("skirmish", ["A: search"]),
        ("clog", ["A: move E1", "end"]),
        ("percentile", ["GM: reveal secrets at 1,0"]),
    ],
)
def test_many_traps_on_one_square(rules, lines):
    def prepared(count):
        traps = [{"name": f"Pit {n}", "at": [[1, 0]], "damage": "1"} for n in range(count)]
        game = table(rules, "A..", A={"hp": 1000, "max_hp": 1000}, trap=traps)

        def act():
            game.play(*lines)
            assert game.state.board.traps[-1].found

        return act

    assert_linear(prepared)


def test_a_switch_for_many_doors_and_traps():
    def prepared(count):
        names = [f"No {n}" for n in range(count)]
        doors = [{"name": name, "at": [x, 2]} for x, name in enumerate(names)]
        traps = [{"name": name, "at": [[x, 2]]} for x, name in enumerate(names)]
        switch = [{"at": [0, 0], "opens": names, "disarms": names}]
        return playing(table("skirmish", ["A", "#", "+" * count], door=doors, trap=traps, switch=switch), "A: open 0,0")

    assert_linear(prepared)


def hoard(rules, count):
    return table(rules, "A.", item=[{"name": f"Thing {n}", "at": [0, 0], **ITEMS[rules]} for n in range(count)])


@pytest.mark.parametrize("rules", ["skirmish", "percentile"])
def test_picking_up_a_hoard(rules):
    assert_linear(lambda count: playing(hoard(rules, count), "A: pick up all"))


def test_a_hoard_makes_only_so_many_offers_and_crowds_out_no_other():
    offers = hoard("aim", 2 * MOST_OFFERS).outlook().preview.offers("A")
    assert [offer.text.split()[0] for offer in offers] == ["move", *["take"] * MOST_OFFERS]


def horde(rules, count, hero=None, **keys):
    foes = [{"name": f"Orc {n}", "side": "foes", "at": [n % 10, 2 + n // 10], **keys} for n in range(count)]
    return table(rules, ["A" + "." * 9, *["." * 10] * 14], A=hero or {}, creature=foes)


def test_in_a_hordes_turn_each_foe_looks_for_the_party_only_when_something_has_changed():
    def prepared(count):
        game = horde("skirmish", count, move=0, hp=1, max_hp=9, temperament="coward")
        game.play("end")

        def act():
            game.play("auto")
            assert all(foe.hp > 1 for foe in game.state.standing("foes"))

        return act

    assert_linear(prepared, package="vtt.board")


@pytest.mark.parametrize("rules", ruleset_names())
def test_one_order_among_a_horde(rules):
    assert_linear(lambda count: playing(horde(rules, count), "A: move E1"))


def test_a_horde_that_is_only_heard():
    def prepared(count):
        game = horde("endurance", count, {"blind": True, "aware": [f"Orc {n}" for n in range(count)]})
        assert len(game.game.rules.aliases(game.state)) == count
        return lambda: game.game.rules.aliases(game.state)

    assert_linear(prepared)


def test_what_is_kept_about_the_creatures_is_what_would_be_worked_out_afresh():
    state = table("aim", "AB.GH").state
    for name, changes in (
        ("H", {"at": (0, 0)}),
        ("B", {"at": (0, 0)}),
        ("A", {"hp": 0}),
        ("G", {"side": "party"}),
        ("A", {"hp": 1}),
    ):
        state = state.with_creatures(replace(state[name], **changes))
        fresh = replace(state)
        assert state.occupied == fresh.occupied
        assert [*map(state.standing, SIDES)] == [*map(fresh.standing, SIDES)]
