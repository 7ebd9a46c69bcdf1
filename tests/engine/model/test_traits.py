"""Neutral and large creatures, in every ruleset that has them."""

from dataclasses import dataclass, replace

import pytest

from tests.examples import brawl
from tests.promises.frozen import scuffle
from tests.rulesets.situations import assert_twins, with_bystanders_and_giants
from tests.table import table
from vtt import kit
from vtt.engine.model.events import Hurt, Struck
from vtt.engine.model.schema import Invalid, validated
from vtt.engine.model.traits import size_of
from vtt.engine.model.view import Audience
from vtt.engine.orders.dispatch import AUTO, START, carry_out
from vtt.engine.referees.referee import Referee
from vtt.engine.simulation.fight import Fight
from vtt.files.errors import FileError
from vtt.rulesets import ruleset, ruleset_names

every_ruleset = pytest.mark.parametrize("rules", ruleset_names())
on_squares = pytest.mark.parametrize("rules", [rules for rules in ruleset_names() if rules != "aim"])
NEUTRAL, LARGE = {"side": "neutral"}, {"size": 2}
SWORD, BOW = {"equipped": ["Sword"]}, {"equipped": ["Shortbow"], "pack": [{"name": "Arrow", "count": 9}]}
BEAR = {"like": "Cave bear", "side": "foes"}


class Chronicler(Referee):
    victims = frozenset()

    def tell(self, event, *, secret=False):
        if isinstance(event, Struck | Hurt):
            self.victims |= {event.target if isinstance(event, Struck) else event.who}


def victims(game, rounds):
    """Who is attacked or hurt, with the built-in opponent on both sides."""
    referee = Chronicler(game.game.rules, game.game.library, game.game.rules.alerted(game.state))
    carry_out(referee, START)
    while referee.state.fighting and referee.state.round <= rounds:
        carry_out(referee, AUTO)
    return referee.victims


def until_turn_of(game, name):
    game.play("start")
    while name not in game.json["turn"]:
        game.play("end")
    return game


def test_an_outside_ruleset_keeps_its_own_size_and_has_no_neutrals():
    brawler = validated(
        scuffle.Brawler, {"name": "Ann", "side": "party", "at": [0, 0], "size": "huge"}, scuffle.RULESET.empty_library()
    )
    assert (brawler.size, size_of(brawler), brawler.squares) == ("huge", 1, ((0, 0),))
    with pytest.raises(Invalid, match="side: this ruleset has no neutral creatures"):
        validated(scuffle.Brawler, {"name": "Wick", "side": "neutral", "at": [0, 0]}, scuffle.RULESET.empty_library())


def test_an_outside_ruleset_gets_the_traits_that_it_derives_from():
    @dataclass(frozen=True, kw_only=True)
    class Beast(brawl.Brawler, kit.Sized, kit.MayBeNeutral):
        pass

    cow = validated(Beast, {"name": "Cow", "side": "neutral", "at": [2, 2], "size": 2}, brawl.RULESET.empty_library())
    assert (kit.distance(cow, (5, 3)), brawl.RULESET.public_foe(cow, veiled=True).size) == (2, 2)


@every_ruleset
def test_the_opponent_fights_round_neutrals_and_leaves_them_alone(rules):
    game = with_bystanders_and_giants(rules)
    struck = victims(game, 10)
    assert struck & {"A", "B"} and struck & {"G", "H"} and not struck & {"M", "N"}
    assert [c.name for c in Fight(game.game.rules, game.game.library, game.state, ["G", "H"], 1).state.creatures] == [
        *"ABGH"
    ]


@every_ruleset
def test_a_neutral_keeps_no_fight_going_until_the_gm_turns_it(rules):
    game = table(rules, "A.....")
    game.play("start", "GM: add Innkeeper at 4,0 for neutral as Wick")
    assert game.outlook().exploring and game.outlook().state.fighting
    if not game.game.rules.lenient:
        assert "Wick is neutral, and has no turn" in game.refuses("Wick: move W1")
    game.play("GM: move Wick to 3,0", "GM: set Wick side to foes")
    turns = [game.play("end") or game.json["turn"] for _ in range(3)]
    assert any("Wick" in turn for turn in turns)
    game.play("GM: set Wick side to neutral")
    assert not any("Wick" in (game.play("end") or game.json["turn"]) for _ in range(3))
    assert game.state.met == ()


@pytest.mark.parametrize(
    ("rules", "hero", "orders"),
    [
        ("skirmish", SWORD, ["dice 5", "A: attack N"]),
        ("percentile", {"like": "Knight"}, ["dice 90 1", "A: attack N"]),
        ("endurance", {}, ["dice 6 6 1 1", "A: attack N"]),
        ("aim", {"pack": ["Hand crossbow"], "shoot": 2}, ["dice 0 0 0 0 0 0 0 0", "A: attack N"]),
        ("clog", {"weapon": "Sword"}, ["A: attack N", "dice 1 3", "end"]),
    ],
)
def test_a_neutral_can_be_attacked_and_stays_neutral(rules, hero, orders):
    game = until_turn_of(table(rules, "AN", A=hero, N=NEUTRAL), "A")
    assert any("N" in (offer.aims or ()) for offer in game.outlook().preview.offers("A") if offer.direct)
    game.play(*orders)
    assert (game["N"].health < 1, game["N"].side) == (True, "neutral")


def test_a_neutral_makes_no_attack_of_opportunity_and_is_caught_in_a_sweep():
    game = table("skirmish", "NA..G .B...", A=BOW, B={"equipped": ["Maul"]}, N={**NEUTRAL, **SWORD, "max_hp": 30})
    game.play("dice 5", "A: shoot G", "dice 6", "B: sweep west")
    assert (game["A"].health, game["N"].health < 1) == (1, True)


@every_ruleset
def test_the_players_know_a_neutral_as_they_know_a_foe(rules):
    def inn(**more):
        keeper = {"name": "Villager 3", "side": "neutral", "at": [2, 0]}
        return table(rules, "A..#..", creature=[{**keeper, **more.pop("keeper", {})}, *more.values()])

    assert [token.name for token in inn().outlook().view.tokens] == ["A", "Villager"]
    unseen = {"name": "Cook", "side": "neutral", "at": [5, 0]}
    assert_twins(inn(), inn(keeper={"description": "A spy."}, cook=unseen), "start", "end")


def test_meeting_a_neutral_tells_nothing_of_foes():
    alone, watched = table("skirmish", "A.N#.", N=NEUTRAL), table("skirmish", "A.N#G", N=NEUTRAL)
    assert alone.outlook().state.fielded == watched.outlook().state.fielded


@pytest.mark.parametrize("rules", [rules for rules in on_squares.args[1] if not ruleset(rules).lenient])
def test_a_large_creature_must_fit_unless_the_gm_overrules(rules):
    game = until_turn_of(table(rules, "A.#... ...... ..#...", A=LARGE), "A")
    assert "A does not fit at 1,0" in game.refuses("A: move to 1,0")
    assert "does not fit" in game.refuses("GM: move A to 1,1")
    assert "does not fit" in game.refuses("GM: set A size to 3")
    game.play("GM: overrule A: move S1,E3", "end")
    assert game["A"].at == (3, 1)


def test_no_thin_wall_runs_through_a_large_creature():
    game = table("skirmish", "A.... .....", A=LARGE, wall=[{"points": [[2, 1], [3, 1]]}])
    game.play("GM: move A to 3,0")
    assert "does not fit" in game.refuses("A: move W1")


def test_a_step_costs_what_the_dearest_new_square_costs():
    game = table("skirmish", "A.... ..~..", A={**LARGE, "move": 3})
    assert "costs 4" in game.refuses("A: move E3")
    game.play("A: move E2")


def test_a_large_creature_sees_and_is_seen_from_any_square_and_is_shot_by_the_best_line():
    game = table("skirmish", "..#G. A.o.. ..#..", A=BOW, G={**LARGE, "max_hp": 30})
    assert game["G"].awake and "G" in game.outlook().state
    open_, covered = table("skirmish", "A.oG. .....", A=BOW, G=LARGE), table("skirmish", "A.oG.", A=BOW)
    clear = table("skirmish", "A..G.", A=BOW)
    assert covered.play("odds A: shoot G").mean < clear.play("odds A: shoot G").mean
    assert open_.play("odds A: shoot G").mean == clear.play("odds A: shoot G").mean


def test_a_large_creature_strikes_back_threatens_and_sweeps_from_every_side():
    game = table(
        "skirmish", "G..... ...... ..A...", A={**BOW, "max_hp": 50}, G={**LARGE, **SWORD, "move": 0, "max_hp": 50}
    )
    assert game.outlook().threatened >= {(2, 0), (2, 2), (0, 2)} and (3, 0) not in game.outlook().threatened
    game.play("dice 4 4", "A: shoot G")
    assert game["A"].health < 1
    giant = table("skirmish", "...G .A.. .... ...H", A={**LARGE, "equipped": ["Maul"]})
    giant.play("dice 5 5", "A: sweep east")
    assert giant["G"].health < 1 and giant["H"].health < 1


def test_an_area_takes_in_a_large_creature_once():
    bomb = {"name": "Bomb", "kind": "gadget", "range": 9, "radius": 1, "damage": "3"}
    game = table("skirmish", "A..G... ....... .......", A={"pack": [bomb]}, G={"size": 3})
    game.play("A: use Bomb at 6,2")
    assert game["G"].hp == 7


@on_squares
def test_the_opponent_takes_a_large_creature_through_a_wide_door_and_round_a_narrow_gap(rules):
    drawing = "A...#.G. ........ ....#... ....+... ....+..."
    bear = {**BEAR, "intelligence": 5} if rules == "percentile" else BEAR
    game = table(rules, drawing, A={"prone": True} if rules == "clog" else {}, G=bear)
    game.play("GM: move A to 0,1")
    referee = Chronicler(
        game.game.rules, game.game.library, replace(game.game.rules.alerted(game.state), secrets=False)
    )
    referee.update(replace(referee["A"], manual=True))
    carry_out(referee, START)
    while referee.state.round < 12 and not referee.victims:
        carry_out(referee, AUTO)
    assert referee.victims and referee["G"].at[0] < 4


@on_squares
def test_a_large_newcomer_goes_where_it_fits(rules):
    game = table(rules, "A.#... .#.... ......")
    game.play("GM: add Cave bear at 0,0 as Bear")
    assert all(game.state.board.has_room(square) for square in game["Bear"].squares)
    assert game.json["creatures"]["Bear"]["size"] == 2 and game.json["creatures"]["A"]["size"] == 1
    assert "does not fit anywhere" in table(rules, "A....").refuses("GM: add Cave bear at 2,0")


@pytest.mark.parametrize(
    ("rules", "drawing", "keys", "problem"),
    [
        ("skirmish", "G. .#", {"G": LARGE}, "2 × 2 squares do not fit at 0,0: there is a wall at 1,1"),
        ("skirmish", ".G ..", {"G": LARGE}, "2,0 is outside the grid"),
        ("skirmish", "G. ..", {"G": LARGE, "wall": [{"points": [[1, 0], [1, 2]]}]}, "a thin wall runs through"),
        ("skirmish", "G. .H", {"G": LARGE}, "1,1 is taken by G"),
        ("skirmish", "G", {"G": {"size": 7}}, "size: must be less than or equal to 6"),
        ("clog", "G. ..", {"G": {**LARGE, "members": [3, 3, 3]}}, "neither a team"),
    ],
)
def test_a_creature_that_does_not_fit_is_a_problem_of_the_map(rules, drawing, keys, problem):
    with pytest.raises(FileError, match=problem):
        table(rules, drawing, **keys)


def test_in_a_zone_a_large_creature_is_only_drawn_larger():
    (token,) = table("aim", "G", G={"size": 3}).outlook(Audience.GM).view.tokens
    assert (token.size, token.spread) == (3, ())
