"""Orders as people write them: with descriptions, pronouns, punctuation, and a move joined to an action."""

from dataclasses import replace

import pytest

from tests.rulesets.skirmish.kit import ARROWS, SWORD, archer, dummy, fighter, skirmish
from tests.table import table
from vtt.engine.mechanics.piles import MOST_ITEMS
from vtt.engine.model.view import Audience
from vtt.rulesets import ruleset_names


@pytest.mark.parametrize(
    "line", ['"A": attack G', "“A” : attack G", "> A: attack G", "A: >Melee attack the G.", "A: attack the nearest foe"]
)
def test_punctuation_and_articles_do_no_harm(line):
    game = skirmish("AG", A=fighter(), G=dummy())
    game.play("dice 5", line)
    assert game["G"].hp == 35


def test_a_full_stop_is_not_taken_for_an_optional_word():
    game = skirmish("A")
    game.play("GM: afflict A with Toxin.")
    assert game["A"].effects[0].magnitude == 5


@pytest.mark.parametrize("target", ["the closest enemy", "the monster to the east"])
def test_a_description_passes_over_the_hidden_and_the_dead(target):
    game = skirmish("A.GHI", A=archer(), G=dummy(hidden=True), H=dummy(hp=0), I=dummy())
    game.play("dice 5", f"A: ranged attack {target}")
    assert (game["G"].hp, game["I"].hp) == (40, 35)


@pytest.mark.parametrize("target", ["the closest enemy", "the monster to the east", "the monster that is E1"])
@pytest.mark.parametrize("order", ["attack {}", "if {} is alive, recover"])
def test_a_description_gives_no_hidden_foe_away(target, order):
    line = f"A: {order.format(target)}"
    assert skirmish("AG", G={"hidden": True}).refuses(line) == skirmish("A.").refuses(line)


def test_a_name_that_reads_like_a_description_is_a_name():
    game = skirmish("HAG", A=fighter(), G=dummy(name="Monster West"), H=dummy())
    game.play("dice 5", "A: attack Monster West")
    assert game["Monster West"].hp == 35


@pytest.mark.parametrize("rules", ["aim", "percentile", "clog"])
def test_every_ruleset_that_attacks_reads_descriptions(rules):
    fighters = {
        "aim": {"pack": [{"name": "Axe", "kind": "melee", "damage": 3}]},
        "percentile": {"attacks": [{"name": "Fist", "damage": "1d4"}]},
    }
    named, described = (table(rules, "AG..H", A=fighters.get(rules, {})) for _ in range(2))
    named.play("GM: overrule A: attack G")
    described.play("GM: overrule A: > attack the closest enemy.")
    assert named.state.creatures == described.state.creatures
    assert named.log() == described.log()


def test_the_second_sentence_is_for_when_the_first_does_not_hold():
    game = skirmish("A. G.", A={"pack": ["Lockpicks"]}, G={"hp": 0}, chest=[{"at": [1, 0], "lock": 5}])
    game.play("dice 9", "A: If the monster to the south is still alive, attack it. If it is dead, lockpick the chest.")
    assert game.state.board.chests[0].lock is None


@pytest.mark.parametrize("order", ["move E1 and E1 and attack G", "Move east 2. Attack G.", "move E2, then attack G"])
def test_a_move_is_joined_to_an_action(order):
    game = skirmish("A..G", A=fighter(), G=dummy())
    game.play("dice 5", f"A: {order}")
    assert (game["A"].at, game["G"].hp) == ((2, 0), 35)


def test_an_action_with_a_list_is_joined_to_a_move():
    game = skirmish("A..", item=[{**SWORD, "at": [0, 0]}, {**ARROWS, "at": [0, 0]}])
    game.play("A: pick up the Sword and the Arrow and move E2")
    assert (game["A"].at, len(game["A"].pack)) == ((2, 0), 2)


def test_a_joined_order_that_is_bound_to_fail_is_refused_whole():
    assert "out of A's reach" in skirmish("A...G", A=fighter()).refuses("A: move E1 and attack G")


def test_a_move_into_the_fog_stands_whether_or_not_an_enemy_is_met():
    order = "A: move E2,S2,E2 and attack the closest enemy"
    met, alone = (skirmish(f"A..### ##.### ##...{sign}", A=fighter()) for sign in "G.")
    met.play("dice 4", order)
    alone.play(order)
    assert (met["G"].hp, alone["A"].at) == (6, (4, 2))
    assert "A does no more" in alone.log(Audience.PLAYERS)


@pytest.mark.parametrize("drawing", ["A.#G", "A.#."])
def test_it_can_stand_for_someone_unseen_without_giving_them_away(drawing):
    game = skirmish(drawing)
    assert "is not a target that A knows of" in game.refuses("A: If G is not visible, attack it.")
    game.play("A: If G is visible, attack it. If it is not visible, move E1.")
    assert (game["A"].at, "“it”" in game.log()) == ((1, 0), False)


def test_an_en_dash_is_a_minus():
    game = skirmish("A")
    game.play("GM: change A hp by –3", "GM: set A atk to –2", "dice 4", "roll 1d6–1", 'GM: set A description "1–2 – 3"')
    assert (game["A"].hp, game["A"].atk, game["A"].description, game.game.rolled) == (7, -2, "1–2 – 3", [4])


@pytest.mark.parametrize("rules", ruleset_names())
def test_more_damage_than_is_left_empties_the_pool(rules):
    game = table(rules, "A.G")
    key, least = ("endurance", 1) if rules == "endurance" else ("hp", 0)
    game.play(f"GM: change G {key} -400")
    assert getattr(game["G"], key) == least


def test_more_healing_than_is_missing_fills_the_pool():
    game = skirmish("A", A={"hp": 3})
    game.play("GM: change A hp +40")
    assert game["A"].hp == 10


def test_the_log_counts_what_the_gm_hands_out():
    game = skirmish("A.")
    game.play("GM: give A 20 Arrow", "GM: drop 7 Arrow at 1,0")
    assert "gives A Arrow ×20" in game.log()
    assert "puts Arrow ×7" in game.log()


@pytest.mark.parametrize("line", ["A: drop Arrow", "GM: drop Sword at 0,0"])
def test_nothing_is_dropped_on_a_map_that_is_full(line):
    game = skirmish("A#.", A=archer(), item=[{**SWORD, "at": [2, 0]}])

    def fill(referee):
        referee.state = replace(referee.state, items=referee.state.items * MOST_ITEMS)

    game.game.amend("A hoard", fill)
    assert "at most 20,000 items" in game.refuses(line)
