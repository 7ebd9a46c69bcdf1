import pytest

from tests.rulesets.situations import sheet
from tests.rulesets.skirmish.kit import BOW, MAIL, MAUL, SHIELD, SWORD, skirmish, toxin
from vtt.engine.model.view import Audience

BOOK = {"name": "Primer", "kind": "spellbook"}


def cell(game, title, text, selected="A", audience=Audience.PLAYERS):
    (panel,) = [panel for panel in game.outlook(audience).panels(selected) if panel.title == title]
    return next(cell for row in panel.rows for cell in row if cell.text.startswith(text) and not cell.heading)


def drag(game, title, text, slot):
    game.game.give(dict(cell(game, title, text).drops)[slot])


@pytest.mark.parametrize(("slot", "after"), [("hand 1", ["Bow", "Shield"]), ("hand 2", ["Sword", "Bow"])])
def test_gear_takes_the_hand_that_it_is_dropped_on(slot, after):
    game = skirmish("A", A={"equipped": [SWORD, SHIELD], "pack": [BOW]})
    game.play("start")
    drag(game, "Inventory", "Bow", slot)
    assert sheet(game, "A")["equipped"] == after


def test_a_piece_is_dragged_round_all_its_places():
    game = skirmish("A", A={"pack": [MAIL]})
    game.play("start", "GM: end fight")
    places = []
    for slot in ("body", "pack", "floor", "pack"):
        drag(game, "Inventory", "Mail", slot)
        places.append(cell(game, "Inventory", "Mail").slot)
    assert places == ["body", "pack", "floor", "pack"]


def test_a_hero_is_built_by_clicks():
    game = skirmish("A", A={"money": 40})
    for title, text in (("Growth", "MAG"), ("Growth", "Fleet"), ("Market", "Primer"), ("Market", "Spark")):
        game.game.give(cell(game, title, text).offers[0].order())
    drag(game, "Spellbooks", "Spark", "book Primer")
    assert (game["A"].mag, sheet(game, "A")["talents"], game["A"].equipped[0].spells[0].name) == (
        1,
        {"Fleet": 1},
        "Spark",
    )
    assert cell(game, "Growth", "ATK").offers == ()


@pytest.mark.parametrize("selected", "AG")
def test_every_button_of_the_gms_panel_gives_a_legal_order(selected):
    game = skirmish("A.G", A={"effects": [toxin(5)]})
    offers = [offer for row in game.outlook(Audience.GM).panels(selected)[-1].rows for c in row for offer in c.offers]
    for offer in offers:
        game.game.give(offer.saying("3") if offer.asks else offer.order())
    elsewhere = {"spare", "cure", "stock", "restock"}
    assert {offer.text.split()[0] for offer in offers} >= set(game.game.rules.commands) - elsewhere
    assert (game["A"].morale, game["A"].money) == ((6, 6) if selected == "A" else (3, 3))


def test_the_players_get_no_gm_order():
    panels = skirmish("A.G", A={"like": "Isolde"}).outlook().panels("A")
    assert {offer.actor for panel in panels for row in panel.rows for c in row for offer in c.offers} == {"A"}


def test_a_row_says_what_its_number_is_made_of():
    rows = skirmish("A", A={"def": 1, "equipped": [MAIL], "effects": ["Ward"]}).outlook().rows("A")
    assert next(row.why for row in rows if row.label == "Armor") == "1 DEF + 3 Mail + 3 Ward = 7"


def test_a_shield_stays_in_its_hand_when_the_sword_is_put_away():
    game = skirmish("A..G", A={"equipped": [SWORD, SHIELD]})
    assert cell(game, "Inventory", "Shield").slot == "hand 2"
    drag(game, "Inventory", "Sword", "pack")
    assert cell(game, "Inventory", "Shield").slot == "hand 2"


@pytest.mark.parametrize("source", ["pack", "floor"])
@pytest.mark.parametrize("slot", ["hand 1", "hand 2"])
@pytest.mark.parametrize("held", [[SWORD], [SHIELD], [SWORD, SHIELD], [SHIELD, SWORD]])
def test_a_bow_is_shown_in_the_hand_that_it_is_dropped_on(held, slot, source):
    pack, floor = ([BOW], []) if source == "pack" else ([], [{**BOW, "at": [0, 0]}])
    game = skirmish("A", A={"equipped": held, "pack": pack}, item=floor)
    drag(game, "Inventory", "Bow", slot)
    assert cell(game, "Inventory", "Bow").slot == slot


@pytest.mark.parametrize(
    ("held", "new"), [([BOW], SWORD), ([BOW, SHIELD], BOOK), ([BOW, SWORD], MAUL), ([SHIELD], BOOK)]
)
def test_what_is_held_stays_in_its_hand_when_more_is_equipped(held, new):
    game = skirmish("A", A={"equipped": held, "pack": [new]})
    before = cell(game, "Inventory", held[0]["name"]).slot
    game.play(f"A: equip {new['name']}")
    assert cell(game, "Inventory", held[0]["name"]).slot == before != cell(game, "Inventory", new["name"]).slot


def test_the_first_hand_offered_is_the_one_that_a_click_would_fill():
    game = skirmish("A", A={"equipped": [BOW], "pack": [SHIELD]})
    assert [slot for slot, _ in cell(game, "Inventory", "Shield").drops if "hand" in slot] == ["hand 2", "hand 1"]


def test_putting_a_piece_away_changes_the_row_of_its_own_hand_alone():
    game = skirmish("A", A={"equipped": [SWORD, BOOK]})
    assert "can be put away" in cell(game, "Inventory", "Primer").hint
    before = {row.label: row.value for row in game.outlook().rows("A")}
    drag(game, "Inventory", "Primer", "pack")
    changes = [(r.label, before[r.label], r.value) for r in game.outlook().rows("A") if r.value != before[r.label]]
    assert changes == [("Off hand", "Primer", "empty")]


def test_in_play_the_inventory_says_how_to_hand_a_thing_over():
    game = skirmish("AB.G", A={"equipped": [SWORD]})
    game.play("start")
    assert any("let them pick it up" in offer.hint for offer in cell(game, "Inventory", "Sword").offers)


def test_the_market_marks_what_costs_too_much():
    game = skirmish("A", A={"money": 8})
    assert [cell(game, "Market", name).icon for name in ("Buckler", "Spear")] == ["shield", "lock"]
