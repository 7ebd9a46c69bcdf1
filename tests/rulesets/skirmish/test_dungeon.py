import pytest

from tests.rulesets.situations import assert_twins, sheet, shown_to_players
from tests.rulesets.skirmish.kit import MAIL, NEXT_ROUND, SWORD, TONIC, fighter, skirmish, toxin
from vtt.engine.model.view import Audience
from vtt.engine.orders.refusal import Spent

THIN = [[1.0, 0.0], [1.0, 1.0]]


def pit(*squares, **keys):
    return [{"name": "Pit", "at": [*squares], "damage": "3", **keys}]


def test_a_thin_door_is_opened_and_closed_from_either_side():
    game = skirmish("A..", door=[{"line": THIN}])
    assert "closed door" in game.refuses("A: move E1")
    game.play("A: open east", "A: move E1", *NEXT_ROUND, "A: close the door")
    assert not game.state.board.doors[0].open


def test_a_door_does_not_close_on_someone_standing():
    game = skirmish("A/B")
    game.play("B: move W1")
    assert "doorway" in game.refuses("A: close east")


def test_a_chest_is_picked_opened_and_emptied():
    game = skirmish("Ao", A={"pack": ["Lockpicks"]}, chest=[{"at": [1, 0], "lock": 11}], item=[TONIC | {"at": [1, 0]}])
    assert "locked" in game.refuses("A: open east")
    game.play("dice 10", "A: lockpick the chest")
    assert (game["A"].vulnerable, game.game.rolled) == (True, [10])
    game.play(*NEXT_ROUND)
    game.refuses("A: pick up Tonic")
    game.play("A: open east", *NEXT_ROUND, "A: pick up Tonic")
    assert sheet(game, "A")["pack"] == {"Lockpicks": 1, "Tonic": 1}


def test_a_one_picks_a_lock_if_the_total_is_enough_and_low_morale_counts():
    door = [{"at": [1, 0], "lock": 5}]
    game = skirmish(
        "A+B", A={"mec": 3, "morale": -2, "pack": ["Lockpicks"]}, B={"mec": 3, "pack": ["Lockpicks"]}, door=door
    )
    game.play("dice 1 1", "A: lockpick east")
    assert game.state.board.doors[0].lock == 5
    game.play("B: lockpick west")
    assert game.state.board.doors[0].lock is None


@pytest.mark.parametrize("order", ["lockpick east", "demolish west", "disarm Pit"])
def test_each_skill_needs_its_tool(order):
    game = skirmish("%A+ ...", door=[{"at": [2, 0], "lock": 5}], trap=pit([1, 1], found=True))
    assert "needs a" in game.refuses(f"A: {order}")


def test_a_switch_opens_doors_and_disarms_traps():
    switch = [{"at": [0, 0], "opens": ["Gate"], "disarms": ["Pit"]}]
    game = skirmish(".A.+.", door=[{"at": [3, 0], "lock": 20, "name": "Gate"}], trap=pit([2, 0]), switch=switch)
    game.play("A: use the switch", "A: move E3")
    assert (game["A"].at, game["A"].hp) == ((4, 0), 10)


@pytest.mark.parametrize(("drawing", "door"), [("A#.", {"at": [1, 0]}), ("A..", {"line": THIN})])
def test_a_search_finds_a_secret_door(drawing, door):
    game = skirmish(drawing, door=[door | {"secret": True}])
    game.refuses("A: open east")
    game.play("A: search", *NEXT_ROUND, "A: open east", "A: move E2")
    assert game["A"].at == (2, 0)


def test_a_search_reaches_only_adjacent_squares():
    game = skirmish("A..", trap=pit([2, 0]))
    game.play("A: search")
    assert not game.json["traps"]["Pit"]["found"]


@pytest.mark.parametrize("sign", "#o")
def test_weak_walls_and_barricades_are_demolished(sign):
    game = skirmish(f"A{sign}.", A={"pack": ["Pickaxe"]}, rubble=[{"at": [1, 0], "difficulty": 5}])
    game.play("dice 4", "A: demolish east")
    assert game.json["grid"] == ["..."]


def test_a_route_goes_round_a_found_trap_which_still_fires():
    game = skirmish("A.. ...", trap=pit([1, 0], found=True))
    game.play("A: move to 2,0")
    assert game["A"].hp == 10
    game.play(*NEXT_ROUND, "A: move W2")
    assert (game["A"].hp, game["A"].at) == (7, (1, 0))


def test_a_trap_fires_again_next_round_and_never_on_foes():
    game = skirmish("A.. B.G", trap=pit([1, 0], [1, 1]))
    game.play("A: move E2", "end", "G: move W1", "G: recover", "end", "A: move W1", *NEXT_ROUND, "A: move E1")
    assert (game["A"].hp, game["G"].hp) == (4, 10)


def test_a_trap_under_a_friend_backs_the_mover_up():
    game = skirmish("A.B.", trap=pit([2, 0]))
    game.play("A: move E3")
    assert (game["A"].at, game["A"].hp) == ((1, 0), 7)


def test_a_hidden_creature_stops_a_move_short_of_a_trap_and_is_revealed():
    game = skirmish("A.G..", G={"hidden": True}, trap=pit([3, 0]))
    game.play("A: move E4")
    assert (game["A"].at, game["A"].hp, game["G"].hidden) == ((1, 0), 10, False)


def test_swimming_starts_in_deep_water_and_may_end_on_land():
    game = skirmish("A==..")
    assert "not in deep water" in game.refuses("A: swim E1")
    game.play("A: move E1", "A: swim E2")
    assert game["A"].at == (3, 0)


def test_a_foe_wakes_at_a_glimpse_and_sleeps_after_three_rounds_of_nobody():
    game = skirmish("A.... ##.## ##.## ##G##")
    assert not game["G"].awake
    game.play("A: move E4", *NEXT_ROUND * 3)
    assert (game["G"].awake, game["G"].last_seen) == (True, (2, 0))
    game.play(*NEXT_ROUND)
    assert not game["G"].awake


def test_a_lulled_foe_sleeps_in_plain_sight_until_it_is_hurt():
    game = skirmish("AG", A=fighter(), G=fighter())
    game.play("GM: lull G", "end", "auto")
    assert game["A"].hp == 40
    game.play("dice 5", "A: attack G")
    assert game["G"].awake


@pytest.mark.parametrize("order", ["move E1", "search", "morale get there"])
def test_a_spent_turn_is_told_apart_from_an_illegal_order(order):
    game = skirmish("A..", A={"morale": 2})
    game.play(f"A: {order}")
    with pytest.raises(Spent):
        game.play(f"A: {order}")


@pytest.mark.parametrize(
    "secret",
    [
        {"trap": pit([0, 1])},
        {"door": [{"at": [4, 0], "secret": True}]},
        {"item": [TONIC | {"at": [0, 0]}]},
        {"G": fighter(pack=[TONIC], worth=9, temperament="coward", money=50)},
        {"H": fighter(awake=True, effects=[toxin(9)], temperament="guard", post=[7, 0])},
    ],
)
def test_twin_games_look_the_same_to_the_players(secret):
    plain = {"G": fighter(), "H": fighter(), "chest": [{"at": [0, 0]}]}
    twins = [skirmish("oA.G#H.. ....####", **keys) for keys in (plain, plain | secret)]
    assert_twins(*twins, "A: recover", "end", "H: auto", "end")
    for game in twins:
        game.play(*NEXT_ROUND * 4)
    assert_twins(*twins)


def test_an_unseen_death_gives_xp_but_no_line_in_the_players_log():
    twins = [skirmish("A#G", G={"hp": hp, "worth": 5, "effects": [toxin(10)]}) for hp in (1, 10)]
    for game in twins:
        game.play(*NEXT_ROUND)
    assert [game["A"].xp for game in twins] == [4, 0]
    first, second = (shown_to_players(game) | {"sheets": None} for game in twins)
    assert first == second


def test_hidden_numbers_keep_a_foes_defences_from_the_players():
    tough = fighter(vit=3, max_hp=90, equipped=[SWORD, MAIL], talents=["Iron Hide"], **{"def": 4})
    twins = [skirmish("AG", A=fighter(), G=foe) for foe in (fighter(), tough)]
    assert_twins(*twins, "GM: numbers hidden", "dice 8", "A: attack G")


@pytest.mark.parametrize(
    ("inside", "news"), [([TONIC | {"count": 2}, SWORD], "It holds Tonic ×2 and Sword."), ([], "It is empty.")]
)
def test_opening_a_chest_names_what_is_in_it(inside, news):
    game = skirmish("A..", chest=[{"at": [1, 0]}], item=[item | {"at": [1, 0]} for item in inside])
    game.play("A: open the chest")
    assert news in game.log(Audience.PLAYERS)


def test_the_hint_for_a_lock_gives_the_heros_own_bonus():
    picks = {"name": "Picks", "kind": "lockpick", "bonus": 1}
    game = skirmish("A+.", A={"mec": 2, "pack": [picks]}, door=[{"at": [1, 0], "lock": 9}])
    game.play("start")
    (offer,) = [offer for offer in game.outlook().preview.offers("A") if offer.text == "lockpick"]
    assert offer.hint.startswith("A rolls 1d10+3 (+2 MEC, +1 Picks).")
    assert offer.group_icon == "gesture-tap"
