"""What the window says and shows is what the table wants to know."""

from tests.table import table
from tests.ui.driver import playing


def test_a_foe_out_of_range_gets_a_reason_for_each_weapon(app):
    hand = playing(app, table("skirmish", "A" + "." * 21 + "G", A={"like": "Fenn"}))
    hand.attack((22, 0))
    assert [line.partition(":")[0] for line in hand.complaint.splitlines()] == ["Attack", "Shoot"]


def test_a_step_goes_by_what_was_done_and_not_by_the_card_that_it_brought_up(app):
    game = table("skirmish", "A.. ##. ##.", note=[{"at": [2, 2], "text": "Mind the step.", "hint": True}])
    hand = playing(app, game)
    hand.drag(hand.at((0, 0)), hand.at((2, 0)))
    assert "Mind the step." in game.log()
    hand.click("History")
    assert next(spot.hint for spot in app.window.spots if spot.label == "Step 1") == "A moves to 2,0."


def test_a_panel_opens_on_the_side_where_it_hides_no_one(app):
    for drawing, is_left in (("A" + "." * 19, False), ("." * 19 + "A", True)):
        hand = playing(app, table("skirmish", drawing))
        hand.click("Inventory")
        hand.frame()
        assert (hand.screen.stage.panels.cells.slots[0][0].x < app.window.stage.width // 4) == is_left


def test_a_digit_for_a_key_does_not_read_as_a_count(app):
    playing(app, table("skirmish", "A."))
    assert next(spot.hint() for spot in app.window.spots if spot.label == "Inventory") == "Inventory  (key 1)"


def test_a_second_click_is_asked_for_only_if_it_would_attack(app):
    for gap, words in ((1, "Click G again to attack."), (21, "G cannot be attacked now.")):
        hand = playing(app, table("skirmish", "A" + "." * gap + "G", A={"like": "Fenn"}))
        hand.click(hand.at((gap + 1, 0)))
        assert hand.screen.seat.instruction == words
