from itertools import permutations

import pytest

from tests.rulesets.aim.zones import AXE, BOW, FLASK, TONIC, battle, foe, hero
from tests.rulesets.situations import offer
from vtt.files.errors import FileError

ORDERS = {"Attack": "Ann: attack Orc", "Item": "Ann: use Tonic", "Move": "Ann: move E1"}


def equipped(**sheet):
    game = battle(hero(pack=[BOW, TONIC | {"count": 5}], **sheet), foe(at=(3, 3)))
    game.play("dice 3 3 3 3")
    return game


def test_the_party_acts_and_then_the_foes():
    game = battle(hero(), foe())
    assert "not Orc's turn" in game.refuses("Orc: move E1")
    game.play("end", "Orc: move E1")
    assert (game.json["round"], game.json["turn"]) == (1, ["Orc"])
    game.play("end")
    assert (game.json["round"], game.json["turn"]) == (2, ["Ann"])


@pytest.mark.parametrize(("first", "second", "third"), [*permutations(ORDERS)])
def test_any_two_actions_but_none_twice_and_no_third(first, second, third):
    game = equipped()
    game.play(ORDERS[first])
    assert f"spent this turn's {first}" in game.refuses(ORDERS[first])
    game.play(ORDERS[second])
    assert "two actions" in game.refuses(ORDERS[third])
    game.play("end", "end", ORDERS[third])


def test_pips_and_rows_show_what_is_spent():
    game = equipped(mvmt=2)

    def shown():
        outlook = game.outlook()
        token = outlook.view.tokens[0]
        rows = [row.value for row in outlook.rows("Ann") if row.section == "Turn"]
        return "".join("-" if pip.spent else pip.label[0] for pip in token.pips), rows, token.ready

    assert shown() == ("AIM", ["ready"] * 3, True)
    game.play("Ann: move E1")
    assert shown() == ("AIM", ["ready", "ready", "1 left"], True)
    game.play("Ann: use Tonic")
    assert shown() == ("--M", ["no time", "spent", "1 left"], True)
    game.play("Ann: move E1")
    assert shown() == ("---", ["no time", "spent", "spent"], False)


@pytest.mark.parametrize("way", ["N1", "NE1", "E1", "SE1", "S1", "SW1", "W1", "NW1", "to 2,2"])
def test_a_step_goes_to_any_neighbouring_zone(way):
    game = battle(hero(at=(1, 1)))
    game.play(f"Ann: move {way}")
    assert max(abs(n - 1) for n in game["Ann"].at) == 1


def test_split_steps_leave_time_for_only_one_other_action():
    game = equipped(mvmt=3)
    game.play("Ann: move E1", "Ann: attack Orc")
    game.refuses("Ann: use Tonic")
    assert "can move 2" in game.refuses("Ann: move S3")
    game.play("Ann: move S2")
    assert game["Ann"].at == (1, 2)


def test_enemies_and_water_neither_stop_nor_slow_a_move():
    game = battle(hero(mvmt=3), foe(at=(1, 0)), grid="..~=")
    game.play("Ann: move E3")
    assert game["Ann"].at == (3, 0)


def test_a_full_zone_cannot_even_be_crossed_until_someone_falls():
    game = battle(hero(mvmt=2), *(foe(f"Rat {n}", (1, 0)) for n in range(4)), grid="...")
    assert "no room left" in game.refuses("Ann: move E2")
    game.play("GM: set Rat 0 hp 0", "Ann: move E2")


def test_a_low_obstacle_takes_one_of_the_four_places():
    game = battle(hero(), hero("Bob"), foe("Rat", (1, 0)), foe("Bat", (1, 0)), grid=".o")
    game.play("Ann: move E1")
    assert "no room left" in game.refuses("Bob: move E1")
    game.refuses("GM: overrule Bob: move E1")
    game.play("GM: overrule Ann: move W1", "GM: overrule Ann: move E1")
    assert game["Ann"].at == (1, 0)


def test_a_move_may_return_to_the_full_zone_that_it_left():
    game = battle(hero(mvmt=2), *(foe(f"Rat {n}") for n in range(3)))
    game.play("Ann: move E1,W1")
    assert game["Ann"].at == (0, 0)


def test_walls_the_edge_and_no_mvmt_stop_a_move():
    game = battle(hero(), hero("Bob", mvmt=0), grid=".# ..")
    assert "wall" in game.refuses("Ann: move E1")
    assert "off the map" in game.refuses("Ann: move N1")
    assert "MVMT of 0" in game.refuses("Bob: move S1")


def test_an_item_heals_up_to_the_maximum_and_is_used_up():
    game = battle(hero(hp=9, max_hp=10, pack=[TONIC]))
    game.play("Ann: use Tonic")
    assert (game["Ann"].hp, game["Ann"].pack) == (10, ())


def test_an_item_is_used_within_the_zone_and_raises_the_fallen():
    game = battle(hero(pack=[TONIC]), hero("Bob", (1, 0), hp=0))
    assert "own zone" in game.refuses("Ann: use Tonic on Bob")
    game.play("Ann: move E1", "Ann: use Tonic on Bob")
    assert (game["Bob"].hp, game["Bob"].state) == (2, "ok")


def test_nobody_gets_up_in_a_full_zone():
    game = battle(hero(pack=[TONIC]), hero("Bob", hp=0), *(foe(f"Rat {n}") for n in range(3)))
    assert "no room" in game.refuses("Ann: use Tonic on Bob")


def test_an_item_that_is_used_on_an_enemy_is_rolled_and_a_weapon_is_no_item():
    game = battle(hero(pack=[FLASK, AXE]), foe())
    assert "not an item" in game.refuses("Ann: use Axe")
    game.play("dice 4 3", "Ann: use Flask on Orc")
    assert (game["Orc"].hp, game.game.rolled) == (8, [4, 3])
    assert game.state.ledger.usage(game["Ann"]).actions == ("Item",)


def test_a_spell_is_used_on_a_friend_with_no_roll_and_never_on_an_enemy():
    bless = {"name": "Bless", "kind": "spell", "status": "Emboldened", "mana": 1}
    game = battle(hero(pack=[bless], mana=2), hero("Bob"), foe())
    assert "attack with Bless" in game.refuses("Ann: use Bless on Orc")
    game.play("start")
    game.play(str(offer(game, "Ann", "Bless on a friend").order("Bob")))
    assert (game["Ann"].mana, game["Bob"].statuses[0].name, game.game.rolled) == (1, "Emboldened", [])


def test_doors_chests_and_picking_up_take_the_item_action():
    game = battle(hero(pack=[TONIC]), grid=".+o", chest=[{"at": [2, 0]}], item=[TONIC | {"at": [2, 0]}])
    game.play("Ann: open east", "Ann: move E1", "end", "end", "Ann: move E1")
    game.refuses("Ann: take Tonic")
    preview = game.outlook().preview
    (opening,) = (offer for offer in preview.offers("Ann") if offer.label == "Open")
    game.game.give(opening.order(*preview.checked(opening).aims))
    assert "Item" in game.refuses("Ann: take Tonic")
    game.play("end", "end", "Ann: take Tonic")
    assert ([gear.count for gear in game["Ann"].pack], game.state.items) == ([2], ())


def test_a_newcomer_does_not_inherit_the_spent_turn_of_a_namesake():
    game = battle(hero())
    game.play("Ann: move E1", "GM: remove Ann", "GM: add Duellist at 0,0 as Ann", "Ann: move S1")
    assert game["Ann"].at == (0, 1)


def test_a_rest_restores_hp_and_mana():
    game = battle(hero(hp=0, max_hp=7, mana=1, max_mana=4, statuses=["Scorched"]))
    rested = game.game.rules.travelled(game["Ann"], rested=True)
    assert (rested.hp, rested.mana, rested.statuses) == (7, 4, ())


@pytest.mark.parametrize(
    ("keys", "sheet", "cause"),
    [
        ({"dice": "3"}, {}, "must have dice"),
        ({}, {"reactions": [{"name": "Dodge", "negate": True}]}, "another name"),
        ({}, {"reactions": ["Pot lid", "Pot lid"]}, "same name"),
        ({}, {"pack": [{"name": "Club", "kind": "blunt"}]}, "kind"),
    ],
)
def test_an_impossible_map_is_explained(keys, sheet, cause):
    with pytest.raises(FileError, match=cause):
        battle(hero(**sheet), **keys)


def test_dice_that_come_to_nothing_are_still_shown_in_the_sum():
    game = battle(hero(pack=[AXE], fight=2), foe(), dice=None)
    game.play("dice 1 -1 0 0 0 0 0 0", "Ann: attack Orc")
    assert ": 0 + 2 Fight = 2." in game.log()


def test_a_thing_is_taken_by_naming_its_zone_only_from_within_it():
    game = battle(hero(), foe(at=(3, 3)), item=[TONIC | {"at": [1, 0]}])
    assert "same zone" in game.refuses("Ann: take Tonic at 1,0")
    game.play("Ann: move E1", "Ann: take Tonic at 1,0")
    assert [gear.name for gear in game["Ann"].pack] == ["Tonic"]
