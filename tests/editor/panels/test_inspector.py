import pytest

from tests.editor.drawing import editing, with_creature
from vtt.editor.model.field_types import tables_within
from vtt.editor.model.table_edit import TableEdit, blank_table
from vtt.editor.panels.forms import hint_for
from vtt.editor.panels.problems import plainly
from vtt.engine.model.schema import dumped, keys_of, validated
from vtt.files.libraries import stock_for
from vtt.files.maps.draft import Problem, checked
from vtt.rulesets import ruleset, ruleset_names


@pytest.fixture
def rat(app, tmp_path):
    ed = editing(app, tmp_path / "rooms.toml")
    ed.stroke((7, 3))
    return ed


def sheet(ed):
    return checked(ed.draft, ed.screen.document.stock.library).creatures[1]


@pytest.mark.filterwarnings("error")
def test_only_what_is_changed_is_written(rat):
    before, defence = rat.draft.creatures[1], dumped(sheet(rat))["def"]
    rat.fill_in("atk", "−2")
    rat.reach("def +1")
    rat.reach("hidden")
    rat.reach("side")
    rat.click("party")
    assert rat.draft.creatures[1] == {**before, "atk": -2, "def": defence + 1, "hidden": True, "side": "party"}


def test_a_click_straight_after_typing_keeps_both_changes(rat):
    rat.reach("name")
    rat.type("勇者")
    rat.click("hidden")
    assert (sheet(rat).name, sheet(rat).hidden) == ("勇者", True)


@pytest.mark.parametrize(
    ("key", "text", "reason"),
    [("atk", "many", "“many” is not a number."), ("atk", "1.5", "whole number"), ("name", "ann", "ann is taken")],
)
def test_a_bad_value_is_refused(rat, key, text, reason):
    before = rat.draft
    rat.fill_in(key, text)
    assert reason in rat.complaint and rat.draft is before


def test_gear_is_added_from_the_library_changed_and_removed(rat):
    had = sheet(rat).pack
    rat.reach("Add to pack")
    rat.answer("dagger")
    rat.reach("Dagger")
    rat.fill_in(f"pack {len(had) + 1} count", "3")
    assert rat.draft.creatures[1]["pack"][-1] == {"like": "Dagger", "count": 3}
    assert (sheet(rat).pack[-1].name, sheet(rat).pack[-1].count) == ("Dagger", 3)
    rat.reach("Remove from pack")
    assert sheet(rat).pack == had


def test_the_maps_settings(rat):
    rat.key("escape")
    for label, text in (("map name", "Cellar"), ("map sight", "12")):
        rat.fill_in(label, text)
    rat.click("finish_wounded")
    draft = rat.draft
    assert (draft.name, draft.board.sight, draft.options) == ("Cellar", 12, {"finish_wounded": True})
    rat.click("Ruleset")
    rat.click(ruleset("endurance").title)
    assert rat.draft.rules.name == "endurance" and sheet(rat).at == (7, 3) and not rat.problems
    rat.key("ctrl+z")
    assert rat.draft is draft


@pytest.mark.parametrize(
    ("name", "creature", "first", "folded"),
    [
        ("skirmish", 'like = "Giant Rat", side = "foes"', {"max_hp", "atk", "Add to equipped"}, {"awake", "money"}),
        ("skirmish", 'side = "party"', {"level", "vit", "money"}, {"cooldowns", "worth"}),
        ("aim", 'side = "foes"', {"hp", "fight", "Add to pack"}, {"disadvantage", "Add to statuses"}),
        ("endurance", 'side = "foes"', {"prowess", "endurance"}, {"state", "lead"}),
        ("clog", 'side = "foes"', {"hp", "members", "morale"}, {"routed", "wakes_in"}),
        ("percentile", 'side = "foes"', {"hp", "offense"}, {"surprised", "modification_points"}),
    ],
)
def test_a_creature_shows_what_a_gm_sets_and_folds_the_rest_away(app, tmp_path, name, creature, first, folded):
    ed = with_creature(app, tmp_path, name, creature)
    shown = ed.in_inspector()
    assert {"name", "side", "hidden", *first} <= shown and not {"emblem", *folded} & shown
    for section in ("More", "Token"):
        ed.reach(section)
    assert {"emblem", *folded} <= ed.in_inspector()


def test_an_item_shows_what_items_of_its_kind_have(rat):
    rat.reach("Add to pack")
    rat.answer("dagger")
    rat.reach("Dagger")
    shown = rat.in_inspector()
    assert {"pack 1 count", "pack 1 bonus", "pack 1 More"} <= shown and "pack 1 heal" not in shown


def test_a_square_is_typed_as_two_numbers_and_can_be_emptied(rat):
    rat.reach("More")
    rat.fill_in("post", "5, 2")
    assert sheet(rat).post == (5, 2)
    rat.reach("post")
    assert rat.window.entry.text == "5, 2"
    rat.key("backspace")
    rat.key("enter")
    assert "post" not in rat.draft.creatures[1]


def test_a_problem_names_a_creature_as_it_is_called():
    problem = Problem("creature 2 (Rat (big)), at: nobody can stand in a wall at 0,0")
    assert plainly(problem) == "Rat (big): nobody can stand in a wall at 0,0"


def test_hints_come_from_the_docstrings_of_every_base():
    assert hint_for(ruleset("skirmish").creature, "hidden") == "Kept from the players until it is revealed."


@pytest.mark.parametrize("name", ruleset_names())
def test_no_hint_shows_how_a_file_is_written(name):
    rules = ruleset(name)
    hints = [hint_for(kind, key) for kind in tables_within(rules.creature, rules.item) for key in keys_of(kind)]
    assert any(hints) and not [hint for hint in hints if set(hint) & set("{[=`")]


@pytest.mark.parametrize("name", ruleset_names())
def test_a_change_to_a_librarys_item_keeps_the_rest_of_it(name):
    rules = ruleset(name)
    library = stock_for(rules).library
    for item in library.all(rules.item):
        tables = [{"name": item.name}]
        edit = TableEdit(rules.item, library, lambda: tables[-1], tables.append)  # noqa: B023
        before = edit.values()
        edit.set("name", "Heirloom")
        assert edit.values() == {**before, "name": "Heirloom"}
    assert validated(rules.item, blank_table(rules.item)).name == "New"


def test_a_door_is_barred_only_from_a_side_that_it_has(app, tmp_path):
    ed = editing(app, tmp_path / "rooms.toml")
    ed.stroke((4, 2))
    ed.click("barred")
    assert [label for label in ed.labels if label.startswith("from")] == ["from the west", "from the east"]
    ed.click("from the east")
    assert ed.board.doors[0].barred == "east"
    ed.click("barred")
    ed.click("no")
    assert ed.board.doors[0].barred is None


def test_saves_and_rolls_are_edited_by_name_without_toml(app, tmp_path):
    ed = with_creature(app, tmp_path, "freeform", 'like = "Warden"')
    ed.fill_in("saves str", "-1")
    ed.reach("Remove con")
    ed.reach("Remove Rally")
    ed.reach("Add to rolls")
    ed.answer("Sleight of hand")
    ed.answer("1d20+3")
    ed.fill_in("rolls Athletics", "lots")
    assert ed.complaint.startswith("Rolls: ")
    written = ed.draft.creatures[0]
    assert (written["saves"], written["rolls"]) == ({"str": -1}, {"Athletics": "1d20+5", "Sleight of hand": "1d20+3"})
