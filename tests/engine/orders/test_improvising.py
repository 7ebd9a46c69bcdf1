import pytest

from tests.rulesets.situations import assert_twins, in_map_order, sheet
from tests.table import table
from vtt.engine.mechanics.markers import COMMON
from vtt.engine.mechanics.relations import distance
from vtt.render.glyphs.icons import exists
from vtt.rulesets import ruleset_names

every_ruleset = pytest.mark.parametrize("rules", ruleset_names())


@every_ruleset
def test_a_marker_shows_on_a_seen_foe_and_runs_out(rules):
    game = table(rules, "AG")
    game.play("start", "GM: mark A, G as Burning for 2 rounds", "GM: mark G as Owes Ann for the ale")
    assert "Burning (2 rounds)" in [pip.label for pip in game.outlook().view.tokens[1].pips]
    while game.state.round < 3:
        game.play("end")
    assert sheet(game, "G")["markers"] == {"Owes Ann for the ale": 0}
    game.play("GM: unmark G as owes ann for the ale")
    assert "no marker" in game.refuses("GM: unmark G as Burning")
    assert "from 1 to" in game.refuses("GM: mark G as Burning for 0 rounds")


def test_the_common_markers_have_icons():
    assert all(map(exists, COMMON.values()))


def test_a_marker_on_an_unseen_foe_is_a_secret():
    first, second = table("skirmish", "A.#G"), table("skirmish", "A.#G")
    second.play("GM: mark G as Prone for 1 round")
    assert_twins(first, second, "start", "end", "end")


@pytest.mark.parametrize("rules", ["skirmish", "aim", "percentile", "endurance"])
def test_a_barred_door_opens_only_from_its_bar(rules):
    game = table(rules, "A+.")
    game.play("start", "GM: bar 1,0 from the east")
    assert "barred" in game.refuses("A: open 1,0")
    game.play("GM: bar 1,0 from the west", "A: open 1,0")
    assert (game.state.board.doors[0].open, game.state.board.doors[0].barred) == (True, None)


def test_a_bar_cannot_be_picked_and_a_broken_door_will_not_shut():
    game = table("skirmish", "A+.", A={"pack": ["Lockpicks"]})
    game.play("GM: lock 1,0", "GM: bar 1,0 from the east")
    assert "cannot be picked" in game.refuses("A: lockpick 1,0")
    assert "west or east" in game.refuses("GM: bar 1,0 from the north")
    game.play("GM: break 1,0")
    assert "broken" in game.refuses("A: close 1,0")


def test_a_bar_is_learnt_only_at_the_door():
    plain, barred = table("skirmish", "A...+."), table("skirmish", "A...+.", door=[{"at": [4, 0], "barred": "east"}])
    assert_twins(plain, barred, "A: move E1", "end", "end")
    barred.play("A: move E2")
    assert barred.outlook().view.board.doors[0].barred == "east"


@pytest.mark.parametrize(("side", "opens"), [("west", False), ("east", True)])
def test_the_opponent_lifts_only_a_bar_on_its_own_side(side, opens):
    game = table("skirmish", "A.+.G", door=[{"at": [2, 0], "barred": side}])
    game.play("start", "GM: wake G", "end", "auto", "end", "auto")
    assert game.state.board.doors[0].open == opens


def test_the_fallen_are_looted_but_keep_their_teeth():
    gear = {"equipped": [{"name": "Teeth", "kind": "melee"}], "pack": ["Dagger"]}
    game = table("skirmish", "AG", G=gear)
    assert "nobody to loot" in game.refuses("A: loot G")
    game.play("GM: damage G by 99", "A: loot G", "A: loot 1,0")
    assert sheet(game, "A")["pack"] == {"Dagger": 1}
    assert "takes nothing" in game.log()


def test_in_a_fight_loot_must_still_be_picked_up():
    game = table("skirmish", "AG.H", G={"pack": ["Dagger"]})
    game.play("start", "GM: wake H", "GM: damage G by 99", "A: loot G")
    assert (sheet(game, "A")["pack"], [item.name for item in game.state.items]) == ({}, ["Dagger"])


@pytest.mark.parametrize(("rules", "kind"), [("aim", "item"), ("clog", "potion")])
def test_the_other_rulesets_with_packs_have_loot(rules, kind):
    game = table(rules, "AG", G={"pack": [{"name": "Tonic", "kind": kind}]})
    game.play("GM: damage G by 99", "A: loot G")
    assert sheet(game, "A")["pack"]["Tonic"] == 1


@every_ruleset
def test_the_party_follows_its_leader_as_one_step(rules):
    game = table(rules, "CBA........")
    game = in_map_order(game) if rules in ("percentile", "endurance") else game
    game.play(f"A: lead E{1 if rules == 'aim' else 3}", *["end"] * (rules == "clog"))
    assert game["A"].at[0] > 2
    assert distance(game["A"], game["B"]) <= 1
    assert game["C"].at[0] > 0
    game.play("undo", *["undo"] * (rules == "clog"))
    assert [game[name].at[0] for name in "CBA"] == [0, 1, 2]


def test_nobody_follows_in_a_fight_or_from_afar():
    game = table("skirmish", "B..........A....#G")
    game.play("A: lead E1")
    assert game["B"].at == (0, 0)
    game.play("GM: move G to 15,0", "GM: wake G")
    assert "quiet" in game.refuses("B: lead E1")


def test_several_are_hidden_and_removed_at_once():
    game = table("skirmish", "A.GH")
    game.play("GM: hide G, H")
    assert [token.name for token in game.outlook().view.tokens] == ["A"]
    game.play("GM: reveal G and H", "GM: remove G, H")
    assert [*game.state.places] == ["A"]
