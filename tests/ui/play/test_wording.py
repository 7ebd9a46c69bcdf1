"""The words on the two screens: what they say, where they stand and in what colour."""

import pytest

from tests.table import table
from tests.ui.driver import playing
from vtt.files.token_pictures import tokens_folder
from vtt.render.glyphs import icons, text
from vtt.render.tokens.token_sprite import _badges
from vtt.ui.toolkit import widgets
from vtt.ui.toolkit.labels import label_of
from vtt.ui.toolkit.widgets import Pen

BLADE = {"equipped": [{"name": "Blade", "kind": "melee"}]}


@pytest.fixture
def written(monkeypatch):
    """Gives the texts that a hand's window draws, each with its place and colour."""

    def written(hand):
        texts, write = {}, Pen.text

        def spy(pen, words, rect, *args, **keys):
            place = write(pen, words, rect, *args, **keys)
            texts[words] = place, args[1] if args[1:] else keys.get("color")
            return place

        hand.settle()
        with monkeypatch.context() as patch:
            patch.setattr(Pen, "text", spy)
            hand.window.refresh()
            hand.frame()
        return texts

    return written


@pytest.fixture
def cut_short(monkeypatch):
    """Gives the texts that a hand's window ends with an ellipsis, for want of room."""

    def cut_short(hand):
        texts, shortened = set(), text.shortened

        def spy(words, *args):
            if (fitted := shortened(words, *args)) != words:
                texts.add(words)
            return fitted

        hand.settle()
        with monkeypatch.context() as patch:
            patch.setattr(text, "shortened", spy)
            hand.window.refresh()
            hand.frame()
        return texts

    return cut_short


def spot(hand, label):
    return next(spot for spot in hand.window.spots if spot.label == label)


def test_the_sheets_buttons_keep_their_place_and_leave_a_foes_sheet(app):
    hand = playing(app, table("skirmish", "A.B.G", B={"like": "Isolde"}))
    place = spot(hand, "Inventory").rect
    hand.click(hand.at((2, 0)))
    assert ("Spellbooks" in hand.labels, spot(hand, "Inventory").rect) == (True, place)
    hand.click(hand.at((4, 0)))
    assert {"Inventory", "Growth", "Spellbooks"}.isdisjoint(hand.labels)


def test_a_panel_says_whose_it_is(app, written):
    hand = playing(app, table("skirmish", "A.B"))
    hand.click("Inventory")
    assert "Inventory: A" in written(hand)


def test_the_row_of_pips_leaves_the_others_in_their_columns(app, written):
    hand = playing(app, table("skirmish", "A.....G"))
    before = written(hand)
    hand.click(hand.at((1, 0)))
    after = written(hand)
    assert ("Now" in before, "Can still act" in after) == (False, True)
    assert all(before[label][0].x == after[label][0].x for label in ("HP", "Morale", "Level"))


def test_a_short_row_among_long_ones_ends_where_they_do(app, written):
    kinds = {"Bow of the north": "ranged", "Pin": "melee", "Coat of many rings": "armor"}
    gear = [{"name": name, "kind": kind} for name, kind in kinds.items()]
    texts = written(playing(app, table("skirmish", "A.", A={"equipped": gear})))
    assert len({texts[name][0].right for name in kinds}) == 1


def test_the_odds_card_has_the_targets_hp(app, written):
    hand = playing(app, table("skirmish", "AG", A=BLADE, G={"hp": 7, "max_hp": 9}))
    hand.move(hand.at((1, 0)))
    assert "7/9 HP" in written(hand)


def test_a_dim_group_of_buttons_says_why(app):
    hand = playing(app, table("skirmish", "A" + "." * 20 + "G", A={"like": "Isolde"}))
    reasons = {offer.refusal for offer in hand.screen.seat.offers if offer.group == "Cast"}
    hint = spot(hand, "Cast").hint
    assert None not in reasons
    assert reasons & {*(hint() if callable(hint) else hint).splitlines()}


def test_the_tv_tells_our_hits_from_theirs(app, written):
    game = table("skirmish", "AG", A=BLADE, G=BLADE)
    game.play("dice 3 2", "A: attack G", "end", "G: attack A")
    app.settings.autoplay = False
    texts = written(playing(app, game, table=True)[1])
    (_, ours), (_, theirs) = texts["A hits G with Blade for 3."], texts["G hits A with Blade for 2."]
    assert (ours[2] > ours[0], theirs[0] > theirs[2]) == (True, True)


def test_the_tvs_tools_have_labels(app, written):
    assert {"Ping", "Ruler", "Threats"} <= {*written(playing(app, table("freeform", "A.G"), table=True)[1])}


def test_a_token_shows_all_that_is_left_of_its_turn_or_none_and_never_as_letters():
    game = table("aim", "A..G")

    def icons():
        return [pip.icon for pip in _badges(next(t for t in game.outlook().view.tokens if t.name == "A"))]

    assert icons() == []
    game.play("A: move E1")
    assert icons() == ["sword", "bag-personal"]


def test_enter_after_the_last_heros_result_does_not_yet_start_the_fight(app):
    game = table("freeform", "AB.GH")
    hand = playing(app, game)
    hand.click("Type results")
    for result in ("30", "29"):
        hand.type(result)
        hand.key("enter")
    assert "Start the fight" in hand.labels
    hand.key("enter")
    assert (app.window.dialogs, game.game.rules.turn(game.game.state).names) == ([], ("A",))


def test_a_torch_is_doused_and_lit_from_the_inventory(app):
    game = table("skirmish", "A.", A={"pack": [{"name": "Torch", "kind": "plain", "light": 3}]})
    game.play("GM: night")
    hand = playing(app, game)
    hand.click("Inventory")
    for choice, is_lit in (("Douse Torch", False), ("Light Torch", True)):
        hand.click("Torch")
        hand.click(choice)
        assert game["A"].pack[0].lit == is_lit


def test_a_price_says_whether_it_is_for_one_or_for_all(app, written):
    torches = {"name": "Torch", "kind": "plain", "count": 5, "price": 1}
    hand = playing(app, table("skirmish", "AB", B={"side": "neutral", "stock": [torches]}))
    hand.click("Market")
    assert "Arrow ×10 for $10" in written(hand)
    hand.key("escape")
    hand.click(hand.at((1, 0)))
    assert "Torch ×5, $1 each" in written(hand)


def test_a_short_english_word_is_not_taken_for_an_abbreviation():
    assert (label_of("by_side"), label_of("max_hp")) == ("By side", "Max HP")
    assert [*map(label_of, ("shown_as", "lit"))] == ["Shown as", "Lit"]


def test_the_options_say_where_the_gms_token_pictures_go(app):
    hand = playing(app, table("freeform", "A."))
    hand.click("Options")
    hand.click("Use a folder of your own…")
    assert str(tokens_folder()) in app.window.dialogs[-1].text
    assert tokens_folder().is_dir()


def test_the_round_is_not_cut_short_by_a_crowded_top_bar(app, cut_short):
    app.settings.text_size = 1.27
    game = table("freeform", "A.", A={"name": "Warden"})
    game.play("start")
    hand = playing(app, game, table=True)[0]
    hand.screen.testing = True
    assert cut_short(hand) == set()


def test_the_tvs_ruler_can_be_read_at_the_largest_text(app, cut_short):
    app.settings.table_text_size = 1.4
    gm, players = playing(app, table("freeform", "A."), table=True)
    app.table.native.size = 1920, 1080
    gm.click("Players' window")
    gm.click("By ruler")
    assert [words for words in cut_short(players) if "inches" in words] == []


def test_map_only_puts_the_tvs_sheet_away(app, written):
    players = playing(app, table("freeform", "A."), table=True)[1]
    players.click("Sheet")
    assert written(players)
    app.settings.map_only = True
    assert written(players) == {}


def test_the_list_of_heroes_has_room_for_their_numbers_and_an_empty_list_says_so(app, written, cut_short):
    hand = playing(app, table("freeform", "A."))
    hand.click("Add a creature")
    assert [words for words in cut_short(hand) if "Longsword" in words] == []
    hand.click("Close")
    hand.click("Add an item")
    assert "There are none yet." in written(hand)


def test_no_beast_is_listed_with_a_question_mark(app, monkeypatch):
    hand, drawn = playing(app, table("percentile", "A.")), set()
    monkeypatch.setattr(widgets, "icon", lambda name, *rest: drawn.add(name) or icons.icon(name, *rest))
    for label in ("GM's view", "Encounters", "Prepare…"):
        hand.click(label)
    assert "Goblin" in hand.labels
    assert [name for name in drawn if not icons.exists(name)] == []


def test_a_spent_hero_beside_a_door_is_not_told_of_another_far_off(app):
    game = table("skirmish", "A+..+ ....G")
    game.play("A: open 1,0")
    hand = playing(app, game)
    hand.settle()
    hand.click(hand.at((0, 0)))
    hint = spot(hand, "Interact").hint
    assert (hint() if callable(hint) else hint).splitlines()[2:] == ["A has already used this turn's Action."]
