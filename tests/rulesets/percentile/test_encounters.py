from contextlib import closing

import pytest
import tomlkit

from tests.rulesets.situations import assert_twins, in_map_order
from tests.table import table
from vtt.engine.model.view import Audience
from vtt.files.errors import FileError
from vtt.files.libraries import bundled
from vtt.files.opening import open_game
from vtt.rulesets.percentile.bestiary import Beast, Modification
from vtt.rulesets.percentile.rules import RULESET

FIELD = ["A" + "." * 15, "." * 16]
IMP = {
    "name": "Imp",
    "description": "Small and spiteful.",
    "number": "1d4",
    "hp": "1d6",
    "treasure": 30,
    "modification_points": "1d4",
    "attacks": [{"name": "Sting", "damage": "1"}],
}
ONE = {"name": "Imp", "hp": "9", "attacks": IMP["attacks"]}


def field(beast=IMP, **keys):
    return table(
        "percentile", FIELD, bestiary=[beast], A={"attacks": [{"name": "Bow", "damage": 1, "range": 20}]}, **keys
    )


def panel(game, selected=None):
    return game.outlook(Audience.GM).panels(selected)[0]


def press(game, label, nth=0, *, typing=None, at=None, selected=None):
    offers = [offer for row in panel(game, selected).rows for cell in row for offer in cell.offers]
    offer = [offer for offer in offers if offer.label.partition(": ")[0] == label][nth]
    assert (bool(offer.asks), offer.anywhere) == (typing is not None, at is not None)
    game.play(str(offer.order(at) if typing is None else offer.saying(typing)))


def test_an_encounter_rolls_the_number_all_damage_points_then_each_ones_treasure_and_points():
    game, faces = field(), [2, 5, 6, 31, 3, 30, 61, 4]
    game.play(f"dice {' '.join(map(str, faces))}", "encounter Imp at 9,0")
    first, second = game["Imp 1"], game["Imp 2"]
    assert (first.hp, first.modification_points, first.pack, first.at) == (5, 3, (), (9, 0))
    assert (second.hp, second.modification_points, second.pack[0].rarity) == (6, 4, "uncommon")
    assert (game.game.rolled, game.state.round, second.stance) == (faces, 0, "hostile")


@pytest.mark.parametrize(
    ("face", "rarity"),
    [(60, "common"), (61, "uncommon"), (80, "uncommon"), (81, "rare"), (98, "rare"), (99, "legendary")],
)
def test_the_rarity_of_treasure(face, rarity):
    game = field({**ONE, "treasure": 100})
    game.play(f"dice 100 {face}", "GM: encounter Imp at 9,0")
    assert game["Imp 1"].pack[0].rarity == rarity


def test_a_maps_own_entry_wins_and_a_second_group_is_numbered_on():
    game = field({**ONE, "name": "Wolf"})
    game.play("encounter Wolf at 0,0", "encounter wolf at 9,0")
    assert (game["Wolf 1"].at, game["Wolf 2"].hp, game.game.rolled) == ((1, 0), 9, [])


def test_a_recruit_has_average_damage_points_and_keeps_a_defense_adjusted_to_nothing():
    game = field()
    game.play("GM: add Tusked boar at 9,0")
    boar = game["Tusked boar"]
    assert (boar.hp, boar.coordination, boar.defense) == (20, 10, 0)


def test_a_slip_is_refused_before_any_die():
    game = field()
    assert "Did you mean “Ogre”" in game.refuses("encounter Ogr at 9,0")
    assert "off the map" in game.refuses("encounter Imp at 99,0")
    assert "not a set-up" in game.refuses("encounter Imp at 9,0 setup tea")
    assert "No encounter is being prepared" in game.refuses("draft roll all")


@pytest.mark.parametrize(
    ("face", "stance"),
    [(15, "unaware"), (16, "peaceful"), (26, "timid"), (36, "wary"), (85, "hostile"), (86, "ambush")],
)
def test_the_setup_table(face, stance):
    game = field(ONE)
    game.play(f"dice {face}", "encounter Imp at 9,0 setup roll")
    assert game["Imp 1"].stance == stance


def staged(setup):
    game = field(ONE)
    game.play(f"encounter Imp at 9,0 setup {setup}")
    return in_map_order(game)


@pytest.mark.parametrize(("setup", "x"), [("hostile", 3), ("wary", 9), ("peaceful", 9), ("unaware", 9), ("timid", 15)])
def test_how_each_setup_reacts_to_a_distant_party(setup, x):
    game = staged(setup)
    game.play("end", "auto")
    assert game["Imp 1"].at[0] == x


def test_the_wary_turn_hostile_when_approached_and_the_peaceful_only_when_attacked():
    wary, peaceful = staged("wary"), staged("peaceful")
    for game in (wary, peaceful):
        game.play("A: move E5")
    assert (wary["Imp 1"].stance, peaceful["Imp 1"].stance) == ("hostile", "peaceful")
    peaceful.play("A: attack Imp 1")
    assert peaceful["Imp 1"].stance == "hostile"


def test_the_unaware_lose_a_turn_to_surprise():
    game = staged("unaware")
    game.play("A: attack Imp 1", "end")
    assert "surprised" in game.refuses("Imp 1: move W1")
    game.play("end", "end", "Imp 1: move W1")


def test_an_ambush_is_hidden_until_it_springs_on_a_surprised_party():
    game = staged("ambush")
    assert "Imp" not in game.log(Audience.PLAYERS)
    game.play("A: move E5")
    assert "surprised" in game.refuses("A: attack Imp 1")
    game.play("end", "auto", "A: attack Imp 1")
    assert "Imp A attacks A" in game.log(Audience.PLAYERS)


def test_a_group_joins_a_running_fight_and_begins_a_new_one_after_it():
    game = staged("hostile")
    game.play("encounter Imp at 12,0")
    assert "Imp B" in game.outlook().turn.queue
    game.play("GM: set Imp 1 hp 0", "GM: set Imp 2 hp 0", "encounter Imp at 14,0")
    assert game.state.round == 0


def prepared():
    game = field()
    press(game, "Imp")
    game.play("dice 2  5 6  99 3  99 1")
    press(game, "Roll 1d4")
    return game


def test_the_panel_goes_through_every_step_and_drops_the_group():
    game = prepared()
    assert "Small and spiteful." in panel(game).rows[1][0].text
    press(game, "Type a number", 0, typing="11")
    press(game, "Keen (2)")
    press(game, "Tough (1)")
    press(game, "Give back Keen")
    press(game, "Garnet (uncommon)", 1)
    game.play("dice 2")
    press(game, "Roll again", 3)
    press(game, "Wary (36–55)")
    press(game, "Drop", at=(9, 0))
    first, second = game["Imp 1"], game["Imp 2"]
    assert (first.hp, first.offense, first.modification_points, first.stance) == (16, 0, 2, "wary")
    assert (second.hp, second.pack[0].name, game.state.round, game.state.ledger.draft) == (2, "Garnet", 0, None)
    press(game, "Keen (2)", selected="Imp 1")
    assert (game["Imp 1"].offense, game["Imp 1"].modification_points) == (10, 0)


def test_points_cannot_be_overspent():
    game = prepared()
    assert "has 1 to spend" in game.refuses("draft buy Keen for 2")
    game.play("draft buy Keen for 1", "draft set points 1 to 1")
    assert game.state.ledger.draft.members[0].modifications == ()


def test_changing_the_number_keeps_those_already_rolled():
    game = prepared()
    press(game, "2", typing="3")
    assert [member.hp for member in game.state.ledger.draft.members][:2] == [5, 6]
    assert len(game.state.ledger.draft.members) == 3


def test_a_kept_encounter_goes_into_a_map_and_onto_the_page_of_notes():
    game = prepared()
    game.play("draft buy Keen for 1", "draft set treasure 2 to Ring", "draft set setup to Timid")
    press(game, "Notes", typing="Under the <bridge>")
    press(game, "Keep under another name", typing="Toll: imps")
    notes = panel(game).export
    assert all(part in notes for part in ("Toll: imps: 2 × Imp", r"Under the \<bridge\>", "Keen", "Ring", "Timid"))
    shelf = tomlkit.loads(tomlkit.dumps({"encounter": [*game.state.shelves["encounter"]]})).unwrap()
    later = field(**shelf)
    assert panel(later).export == notes
    press(later, "Drop", at=(9, 0))
    assert (later["Imp 1"].offense, later["Imp 2"].pack[0].name, later.game.rolled) == (10, "Ring", [])


def test_a_kept_encounter_is_changed_in_place_and_forgotten():
    game = prepared()
    game.play("draft keep")
    press(game, "Change")
    game.play("draft set number to 1", "draft keep")
    assert [len(kept["members"]) for kept in game.state.shelves["encounter"]] == [1]
    press(game, "Forget")
    assert panel(game).export == ""


def test_a_draft_and_the_kept_encounters_survive_reopening(tmp_path):
    game = prepared()
    game.play("draft buy Spark for 1", "draft set treasure 1 to Ring", "draft keep", "reopen Imp", "draft roll setup")
    game.game.save.copy_to(tmp_path / "copy.vtt")
    with closing(open_game(tmp_path / "copy.vtt")) as reopened:
        assert reopened.state == game.state


def test_a_kept_encounter_is_checked_with_its_map():
    with pytest.raises(FileError, match="Did you mean “Goblin”"):
        field(encounter=[{"name": "Raid", "creature": "Gobin", "members": [{"hp": 3}]}])


def test_nothing_of_the_preparation_reaches_the_players():
    game, twin = prepared(), field()
    game.play("draft roll all", "draft keep", "reopen Imp", "draft set setup to Ambush", "draft drop at 12,0")
    assert_twins(game, twin)
    assert game.state.draws[0] == 0


@pytest.mark.parametrize("beast", bundled(RULESET).all(Beast), ids=lambda beast: beast.name)
def test_each_creature_of_the_bestiary_can_be_met_and_attacks(beast):
    game = field()
    game.play(f"encounter {beast.name} at 3,0")
    in_map_order(game).play("end", "auto")
    assert f"{beast.name} 1 attacks A" in game.log()
    assert beast.emblem and beast.color and beast.description


@pytest.mark.parametrize("ware", bundled(RULESET).all(Modification), ids=lambda ware: ware.name)
def test_each_modification_does_what_it_says(ware):
    game = field({**ONE, "modification_points": 5})
    game.play("encounter Imp at 3,0", f"modify Imp 1 with {ware.name}")
    imp = game["Imp 1"]
    gains = (imp.hp - 9, imp.move - 6, imp.offense, imp.defense, imp.armor, imp.dodge, imp.parry, imp.attacks[1:])
    assert gains == (ware.hp, ware.move, ware.offense, ware.defense, ware.armor, ware.dodge, ware.parry, ware.attacks)
    assert any(gains)


def panel_cells(game):
    return [cell for row in game.outlook(Audience.GM).panels(None)[0].rows for cell in row]


def test_the_panel_says_what_points_are_left_and_what_they_buy():
    game = field({**ONE, "hp": "1", "modification_points": "3"})
    game.play("prepare Imp", "draft roll all")
    points = next(cell for cell in panel_cells(game) if cell.text == "3 of 3 left")
    keen = game.game.library.get(Modification, "Keen")
    assert f"Keen (2): +{keen.offense} offense" in [offer.label for offer in points.offers]
    assert "1. 1 damage-point\n" in game.outlook(Audience.GM).panels(None)[0].export


@pytest.mark.parametrize("dropping", [["stage Imp at 9,0"], ["reopen Imp", "draft drop at 9,0"]])
def test_a_kept_encounter_is_marked_once_it_is_dropped(dropping):
    game = field(ONE)
    game.play("prepare Imp", "draft roll all", "draft keep")
    assert [cell.text for cell in panel_cells(game) if cell.heading] == ["Kept for later"]
    game.play(*dropping)
    assert [cell.text for cell in panel_cells(game) if cell.heading] == ["Already dropped"]


def test_a_foe_notices_a_hero_in_the_light_of_a_torch_that_another_foe_brings():
    bearer = {"light": 3, "darkvision": 20, "attacks": IMP["attacks"]}
    game = table("percentile", ["H.......A......G"], dark=True, G=bearer, H={"stance": "hostile"})
    game.play("GM: initiative A 3", "GM: initiative G 2", "GM: initiative H 1", "start", "end")
    assert game["H"].lead is None
    game.play("auto")
    assert (game["G"].at[0] <= 11, game["H"].lead) == (True, game["A"].at)
