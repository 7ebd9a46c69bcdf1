import pytest

from tests.rulesets.clog.field import close, field, team
from tests.rulesets.situations import offer
from vtt.files.errors import FileError


@pytest.mark.parametrize("count", [2, 10])
def test_a_team_has_three_to_nine_members(count):
    with pytest.raises(FileError, match="from 3 to 9"):
        field("AG", A=team(*[6] * count))


def test_individuals_form_a_team_and_spend_their_major_on_it():
    game = field("BCAG", B={"hp": 4})
    close(game, "A: form Pikes from A, B and C", "G: brace", dice="1")
    assert [creature.name for creature in game.state.creatures] == ["Pikes", "G"]
    assert (game["Pikes"].members, game["Pikes"].at) == ((6, 4, 6), (2, 0))


@pytest.mark.parametrize(
    ("drawing", "sheet", "order", "reason"),
    [
        ("ABC.G", {"armor": 1}, "X from A, B, C", "same armor"),
        ("AB.CG", {}, "X from A, B, C", "touch"),
        ("ABC.G", {}, "X from A, B", "not 2"),
        ("ABC.G", {}, "X from A, B, B", "once"),
        ("ABC.G", {}, "G from A, B, C", "taken"),
        ("ABC.G", {"pc": True}, "X from A, B, C", "is a PC"),
    ],
)
def test_who_cannot_form_a_team(drawing, sheet, order, reason):
    assert reason in field(drawing, C=sheet).refuses(f"A: form {order}")


def test_a_team_splits_and_combines_again():
    game = field(".A.....G", A=team(1, 2, 3, 4, 5, 6))
    assert "at least 3" in game.refuses("A: split 4 as Rear")
    close(game, "A: split 3 as Rear", "G: hold", dice="1")
    assert (game["A"].members, game["Rear"].members, game["Rear"].at) == ((1, 2, 3), (4, 5, 6), (0, 0))
    close(game, "A: form A from A, Rear", "G: hold", dice="1")
    assert game["A"].members == (1, 2, 3, 4, 5, 6)


def test_a_spread_team_moves_abreast_and_fights_across_each_side():
    game = field("A..G ...H", A=team(6, 6, 6, 6, 6))
    close(game, "A: spread 2 south", "G: hold", "H: hold", dice="1")
    close(game, "A: move E4", "G: brace", "H: brace", dice="1 3 20 20 4 20")
    assert (game["A"].squares, game["G"].hp, game["H"].hp) == (((2, 0), (2, 1)), 4, 3)


def test_a_spread_team_stops_at_a_narrow_gap():
    game = field("A.....G ..#....", A=team(frontage=2))
    close(game, "A: move E4", "G: hold", dice="1")
    assert game["A"].at == (1, 0)


@pytest.mark.parametrize(("orders", "dice", "hp"), [([], "1 2", 6), (["A: expose"], "1 20 2", 3)])
def test_a_one_or_two_hits_an_attached_pc_only_if_exposed(orders, dice, hp):
    game = field("ABG", A={"pc": True}, B=team())
    close(game, "A: attach to B", "B: brace", "G: brace", dice="1")
    close(game, *orders, "B: brace", "G: attack A", dice=dice)
    assert (game["A"].hp, sum(game["B"].members)) == (hp, 21 - hp)


def test_a_pc_follows_the_team_until_moving_off_or_outliving_it():
    game = field("AB.....G", A={"pc": True}, B=team())
    close(game, "A: attach to B", "B: hold", "G: hold", dice="1")
    game.play("GM: move B to 3,0")
    assert game["A"].at == (3, 0)
    game.play("GM: move A to 0,0")
    assert (game["A"].at, game["A"].attached) == ((0, 0), None)
    close(game, "A: attach to B", "B: hold", "G: hold", dice="1")
    close(game, "A: move W1", "B: hold", "G: hold", dice="1")
    assert (game["A"].at, game["A"].attached) == ((2, 0), None)
    close(game, "A: attach to B", "B: hold", "G: hold", dice="1")
    game.play("GM: set B members [0, 0, 0]")
    assert game["A"].squares == ((3, 0),)


@pytest.mark.parametrize(
    ("members", "orders", "x", "lost"),
    [
        ([6, 6, 0], [], 4, 0),
        ([6, 6, 0, 0], [], 4, 1),
        ([6, 6, 0, 0], ["A: drag"], 2, 0),
        ([6, 6, 0], ["A: carry"], 4, 0),
    ],
)
def test_two_members_carry_a_casualty_and_one_drags_it(members, orders, x, lost):
    game = field("A........G", A=team(*members))
    close(game, *orders, "A: advance on G", "G: hold", dice="1")
    assert (game["A"].at, game["A"].lost) == ((x, 0), lost)


@pytest.mark.parametrize(("stunned", "x"), [(2, 4), (3, 2)])
def test_each_able_member_guides_two_who_are_stunned(stunned, x):
    game = field("A........G", A=team(6, 6, 6, 6, stunned=stunned))
    close(game, "A: advance on G", "G: hold", dice="1")
    assert game["A"].at == (x, 0)


def test_a_fallen_friend_is_dragged_along_and_bandaged():
    game = field("BA......G", A={"pack": ["Bandage"]}, B={"hp": 0})
    close(game, "A: drag B", "A: move E2 and bandage B", "G: hold", dice="1")
    assert (game["B"].at, game["B"].hp, game["A"].pack, game["A"].dragging) == ((2, 0), 2, (), False)


def test_a_potion_is_retrieved_as_a_major_and_drunk_for_free():
    game = field("A......G", A={"hp": 1, "max_hp": 9, "pack": ["Potion"]})
    assert "retrieved" in game.refuses("A: drink")
    close(game, "A: retrieve Potion", "G: hold", dice="1")
    game.play("dice 3", "A: drink Potion", "A: withdraw E1")
    assert (game["A"].hp, game["A"].belt) == (6, ())


def test_the_prone_stand_up_armor_comes_off_and_a_pack_is_dropped_and_picked_up():
    game = field("A......G B....... C.......", B={"armor": 2}, C={"pack": ["Strongbox"]})
    game.play("A: lie down")
    assert "prone" in game.refuses("A: move E1")
    close(game, "A: stand up", "B: remove armour", "C: drop pack", "G: hold", dice="1")
    close(game, "A: hold", "B: pick up Strongbox", "C: hold", "G: hold", dice="1")
    assert (game["A"].prone, game["B"].armor, game.json["creatures"]["B"]["pack"]) == (False, 1, {"Strongbox": 1})


def test_teams_too_many_for_one_are_offered_a_unit_which_then_takes_one_order():
    game = field("A... B... #### G...", A=team(*[6] * 6), B=team(*[6] * 6, armor=1))
    game.play("start")
    close(game, str(offer(game, "A", "Form with B").order()), dice="1")
    close(game, "Section: move E2", dice="1")
    assert [(game[name].at[0], len(game[name].members)) for name in "AB"] == [(2, 6), (2, 6)]
