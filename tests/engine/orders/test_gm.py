"""The GM's orders, conditions and overruling."""

import pytest

from tests.table import table
from vtt.engine.model.view import Audience


def skirmish(drawing, **keys):
    return table("skirmish", drawing, **keys)


def on_screen(game):
    return {token.name for token in game.outlook().view.tokens}


def test_add_takes_the_nearest_free_square_and_a_free_name():
    game = skirmish("A...")
    game.play("GM: add giant rat at 2,0", "GM: add Giant Rat at 2,0", 'GM: add Giant Rat at 0,0 for party as "Pip"')
    assert [(c.name, c.side) for c in game.state.creatures[1:]] == [
        ("Giant Rat", "foes"),
        ("Giant Rat 2", "foes"),
        ("Pip", "party"),
    ]
    assert len({c.at for c in game.state.creatures}) == 4
    assert "no room" in game.refuses("GM: add Giant Rat at 2,0")
    assert "off the map" in game.refuses("GM: add Giant Rat at 9,0")
    assert "“Giant Rat”?" in game.refuses("GM: add Gaint Rat at 2,0")


def test_a_hidden_creature_is_unknown_until_it_is_revealed():
    game = skirmish("A...")
    game.play("GM: add Giant Rat at 2,0 hidden")
    assert "Rat" not in game.log(Audience.PLAYERS)
    assert on_screen(game) == {"A"}
    game.play("GM: reveal Giant Rat")
    assert on_screen(game) == {"A", "Giant Rat A"}
    assert "not hidden" in game.refuses("GM: reveal Giant Rat")
    game.play("GM: hide Giant Rat")
    assert on_screen(game) == {"A"}


def test_move_goes_through_walls_but_not_into_them():
    game = skirmish("A#.G")
    assert "no room" in game.refuses("GM: move A to 1,0")
    assert "no room" in game.refuses("GM: move A to 3,0")
    game.play("GM: move A to 2,0")
    assert (game["A"].at, on_screen(game)) == ((2, 0), {"A", "G"})


def test_set_and_change_are_checked_as_a_map_is():
    game = skirmish("A.G")
    game.play("GM: set A hp to 4", "GM: change a HP by −1", "GM: set A max hp 30", "GM: set G side Party")
    game.play('GM: set A equipped ["Sword"]', "GM: set A cap 3", "GM: set A cap none")
    assert (game["A"].hp, game["A"].max_hp, game["A"].cap, game["G"].side) == (3, 30, None, "party")
    assert game.json["creatures"]["A"]["equipped"] == ["Sword"]
    assert "above the most" in game.refuses("GM: set A hp 31")
    assert "whole number" in game.refuses("GM: set A hp true")
    assert "not a number" in game.refuses("GM: change A name 1")
    assert "not TOML" in game.refuses("GM: set A pack [")
    assert "taken" in game.refuses("GM: set A name g")
    assert "taken" in game.refuses("GM: set A name GM")
    assert "no room" in game.refuses("GM: set A at [2, 0]")


def test_a_foe_that_is_renamed_out_of_sight_has_still_been_met():
    game = skirmish("A.G#.")
    game.play("GM: move G to 4,0", "GM: set G name Grub")
    assert game.state.met == ("Grub",)


def test_items_are_given_dropped_moved_and_cleared():
    game = skirmish("A..")
    game.play("GM: give A 20 arrow", "GM: drop Sword at 1,0", "GM: drop 2 Arrow at 0,0", "GM: move items at 1,0 to 2,0")
    game.play("GM: remove items at 0,0")
    assert game.json["creatures"]["A"]["pack"] == {"Arrow": 20}
    assert game.json["items"] == [{"name": "Sword", "at": [2, 0], "count": 1}]
    assert "count" in game.refuses("GM: give A 0 Arrow")


def test_doors_open_whatever_their_lock_and_close_on_nobody():
    game = skirmish("A+.G", door=[{"at": [1, 0], "lock": 20}])
    game.play("GM: open 1,0")
    assert (game.json["grid"], on_screen(game)) == (["./.."], {"A", "G"})
    game.play("GM: move G to 1,0")
    assert "doorway" in game.refuses("GM: close 1,0")
    assert "no door" in game.refuses("GM: open 2,0")


def test_a_thin_door_is_named_by_its_two_sides():
    game = skirmish("A.G", door=[{"line": [[1, 0], [1, 1]]}])
    game.play("GM: open 0,0 to 1,0")
    assert on_screen(game) == {"A", "G"}
    game.play("GM: close 1,0 to 0,0")
    assert on_screen(game) == {"A"}


def test_secret_doors_and_traps_are_revealed():
    game = skirmish("A.#.", door=[{"at": [2, 0], "secret": True}], trap=[{"name": "Pit", "at": [[1, 0]]}])
    assert game.state.known.grid == ("..#?",)
    game.play("GM: reveal secrets at 2,0", "GM: reveal secrets at 1,0")
    assert (game.state.known.grid, game.json["traps"]["Pit"]["found"]) == (("..+?",), True)
    assert "no secret" in game.refuses("GM: reveal secrets at 1,0")


@pytest.mark.parametrize(
    ("area", "seen"), [("all", "1111111"), ("room 3,0", "1111110"), ("3,0 to 2,0; 6,0", "1111001"), ("3,0", "1101000")]
)
def test_fog_is_lifted_and_drawn_by_hand(area, seen):
    game = skirmish("A#.G.+.")
    game.play(f"GM: reveal {area}")
    assert (game.json["seen"], on_screen(game)) == ([seen], {"A", "G"})
    game.play("GM: hide 2,0 to 6,0")
    assert (game.json["seen"], on_screen(game)) == (["1100000"], {"A"})


def test_a_shroud_holds_in_plain_sight_until_someone_walks_in():
    game = skirmish("A...G")
    game.play("GM: hide 2,0 to 4,0")
    assert (game.json["seen"], on_screen(game)) == (["11000"], {"A"})
    game.play("GM: move A to 2,0")
    assert game.json["seen"] == ["11100"]


def test_the_opponent_leaves_a_foe_that_the_gm_has_taken_over():
    game = skirmish("A...G")
    game.play("GM: take over G", "end", "auto")
    assert game["G"].at == (4, 0)
    game.play("GM: hand back G", "end", "auto")
    assert game["G"].at != (4, 0)


def test_hidden_numbers_give_the_same_log_and_sheet_whatever_they_are():
    twins = [skirmish("AG", G={"max_hp": hp, "def": armor}) for hp, armor in ((50, 1), (80, 3))]
    for game in twins:
        game.play("GM: numbers hidden", "dice 7", "A: attack G")
    first, second = (
        (game.log(Audience.PLAYERS), game.outlook().rows("G"), game.outlook().view.tokens) for game in twins
    )
    assert first == second
    assert "G is hit." in first[0]
    twins[0].play("GM: numbers shown")
    assert twins[0].outlook().rows("G") != first[1]


def test_a_secret_roll_is_not_told_and_shifts_no_open_one():
    plain, sly = skirmish("A"), skirmish("A")
    sly.play("GM: roll secret 5d20")
    for game in plain, sly:
        game.play("roll 5d100", 'GM: say "Who goes there?"')
    assert plain.log(Audience.PLAYERS) == sly.log(Audience.PLAYERS) == plain.log() != sly.log()
    assert plain.log().endswith("\nWho goes there?")


def test_real_dice_are_asked_only_of_the_side_that_has_them():
    game = skirmish("AG", A={"max_hp": 90}, G={"max_hp": 90})
    game.play("GM: real dice GM", "A: attack G", "end", "G: attack A")
    assert game.json["question"]["for"] == "G"
    assert game.outlook().question is None


def test_a_fight_is_ended_and_another_started():
    game = skirmish("A.G")
    assert "No fight" in game.refuses("GM: end fight")
    game.play("start", "end", "end")
    assert "already started" in game.refuses("start")
    game.play("GM: end fight")
    assert (game.json["round"], game.json["turn"]) == (0, [])
    game.play("start")
    assert (game.json["round"], game.json["turn"]) == (1, ["A"])


def test_overruling_waives_a_rule_once_and_is_logged():
    game = skirmish("A" + "." * 30 + "#.")
    game.refuses("A: move E12")
    game.play("GM: overrule A: move E12")
    assert (game["A"].at, "overrules" in game.log(Audience.PLAYERS)) == ((12, 0), True)
    game.refuses("A: move E1")
    game.refuses("GM: overrule A: move E19")
    game.refuses("GM: overrule end")


@pytest.mark.parametrize(
    ("condition", "x"),
    [("G is alive", 1), ("G is dead", 3), ("G is not adjacent", 1), ("5,0 is still visible", 1), ("east is alive", 3)],
)
def test_a_condition_chooses_its_branch(condition, x):
    game = skirmish("..A..G")
    game.play(f"A: if {condition} then move W1, else move E1")
    assert game["A"].at == (x, 0)


def test_a_slip_in_the_branch_not_taken_and_endless_nesting_are_refused():
    game = skirmish("..A..G")
    assert "“move”?" in game.refuses("A: if G is alive then move W1 else mvoe E1")
    assert "at most 20" in game.refuses("A: " + "if G is alive then " * 500 + "move W1")
    assert "at most 20" in game.refuses("A: " + 'if"G"is alive then ' * 500 + "move W1")
    game.play("A: if G is dead then move W1")
    assert game.log().endswith("A waits.")


def test_a_condition_gives_no_unseen_foe_away():
    living, dead = (skirmish(".A.#G", G={"hp": hp}) for hp in (5, 0))
    line = "A: if G is alive then move W1 else move E1"
    assert living.refuses(line) == dead.refuses(line) == skirmish(".A.#.").refuses(line)


def test_a_typo_in_a_condition_is_refused_with_a_suggestion(brawl):
    game = table(brawl, "A.G", G={"name": "Goblin"})
    assert "“Goblin”?" in game.refuses("A: if Gobiln is visible then move E1")
