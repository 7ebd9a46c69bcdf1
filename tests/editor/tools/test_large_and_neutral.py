"""Placing, selecting and changing large and neutral creatures."""

from tests.editor.drawing import editing


def choose(ed, name):
    ed.click("Creature")
    ed.click("Search")
    ed.answer(name)


def test_a_large_creature_is_placed_only_where_it_fits_and_found_on_any_square(app, tmp_path):
    ed = editing(app, tmp_path / "rooms.toml")
    choose(ed, "Cave Bear")
    ed.stroke((3, 1))
    assert "Cave Bear does not fit there" in ed.complaint
    ed.stroke((5, 1))
    ed.stroke((6, 2))
    assert [table["at"] for table in ed.draft.creatures] == [[1, 1], [7, 3], [5, 1]]
    ed.fill_in("size", "3")
    assert "7,3" in str(ed.problems)


def test_any_creature_can_be_placed_as_a_neutral(app, tmp_path):
    ed = editing(app, tmp_path / "rooms.toml")
    choose(ed, "Wild Dog")
    ed.click("Neutral")
    ed.stroke((2, 2))
    assert ed.draft.creatures[-1]["side"] == "neutral" and not ed.problems


def test_a_search_finds_a_name_by_its_plural(app, tmp_path):
    ed = editing(app, tmp_path / "rooms.toml")
    choose(ed, "wild dogs")
    ed.stroke((2, 2))
    assert ed.draft.creatures[-1]["name"] == "Wild Dog"
