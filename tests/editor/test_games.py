"""The editor and games: play-tests, edits in a running game, generated maps and simulated fights."""

import time

import pytest

from tests.editor.drawing import TWO_ROOMS, Drawing, editing
from vtt.editor.dialogs import fairness_dialog
from vtt.editor.dialogs.generate_dialog import Recipe, generated
from vtt.editor.dialogs.prepare_dialog import prepares
from vtt.editor.model.connectivity import unreachable
from vtt.editor.open_and_save import new_document
from vtt.files.folders import BUNDLED_MAPS
from vtt.files.maps.draft import checked
from vtt.files.opening import open_game
from vtt.rulesets import ruleset, ruleset_names
from vtt.ui.launch import play


@pytest.fixture
def running(app, tmp_path):
    (tmp_path / "rooms.toml").write_text(TWO_ROOMS)
    game = open_game(tmp_path / "rooms.toml", seed=1)
    game.play("GM: set Ann hp 3")
    game.play("Ann: move E1")
    play(app, game)
    ed = Drawing(app)
    ed.frame()
    ed.key("e")
    ed.click("Open the editor")
    return ed, game


def test_a_play_test_comes_back_to_the_unchanged_map(app, tmp_path):
    ed = editing(app, tmp_path / "rooms.toml")
    editor, draft = ed.screen, ed.draft
    ed.frame()
    ed.key("f5")
    ed.screen.game.play("Ann: move E2")
    ed.key("f5")
    assert ed.screen is editor and ed.draft is draft


def test_a_wall_collapses_as_one_step_of_the_game(running):
    ed, game = running
    before = game.history.head
    ed.use("Brush", (4, 1), (4, 3))
    assert game.history.head.parent == before.number and game.state.board.grid[1].startswith("#.......#")
    assert game.state["Ann"] == before.state["Ann"] and game.state.met == ("Rat",)
    ed.key("ctrl+z")
    assert game.state == before.state and ed.board == before.state.board


def test_a_creature_that_is_edited_keeps_its_wounds(running):
    ed, game = running
    ed.stroke((2, 1), (3, 3))
    ed.fill_in("atk", "4")
    ann = game.state["Ann"]
    assert (ann.at, ann.atk, ann.hp) == ((3, 3), 4, 3)


def test_a_creature_is_not_walled_in_and_the_map_keeps_its_size(running):
    ed, game = running
    before = game.state
    ed.click("Brush")
    ed.click("Wall")
    ed.stroke((1, 1), (3, 1))
    assert "Ann" in ed.complaint and game.state is before
    ed.click("Resize")
    assert ed.complaint == "A running game's map keeps its size."


@pytest.mark.parametrize("name", ruleset_names())
@pytest.mark.parametrize("style", ["dungeon", "cave"])
def test_a_generated_map_is_ready_to_play(name, style):
    document, recipe = new_document(ruleset(name)), Recipe(style, (27, 21), seed=3)
    draft = generated(document.draft, document.library, recipe)
    found = checked(draft, document.library)
    assert not found.problems and not [*unreachable(draft)]
    assert {creature.side for creature in found.creatures} == {"party", "foes"}
    assert draft == generated(document.draft, document.library, recipe)


def test_the_generator_gives_the_map_of_its_seed_as_one_step(ed):
    empty = ed.draft
    for label in ("Generate", "Cave", "Small", "Foes", "Seed"):
        ed.click(label)
    ed.answer(7)
    ed.click("Use this map")
    assert ed.draft == generated(empty, ed.screen.document.library, Recipe("cave", (27, 21), 7, foes=False))
    ed.key("ctrl+z")
    assert ed.draft is empty


def test_is_this_fight_fair(app, tmp_path, monkeypatch):
    monkeypatch.setattr(fairness_dialog, "RUNS", 24)
    ed = editing(app, tmp_path / "rooms.toml")
    ed.click("Fair fight?")
    ed.click("Stop")
    assert ed.dialog.simulation.done and ed.dialog.summary.runs < 24
    ed.click("Run again")
    while not ed.dialog.simulation.done:
        time.sleep(0.05)
    ed.frame()
    summary = ed.dialog.summary
    assert (summary.runs, summary.foes, summary.trouble) == (24, ("Rat",), "")
    assert any(str(spot.hint).startswith("Falls here") for spot in ed.window.spots)


def test_a_fight_needs_both_sides(ed):
    ed.click("Fair fight?")
    assert ed.complaint.startswith("A fight needs both sides") and not ed.dialog


@pytest.fixture
def encounters(app, monkeypatch):
    """The hand at a ruleset's own panel, and the editor under it."""
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    app.editing.edit_file(app, BUNDLED_MAPS / "ogre-pass.toml")
    ed = Drawing(app)
    editor = ed.screen
    ed.click("Encounters…")
    return ed, editor


def test_what_a_rulesets_panels_prepare_joins_the_draft_as_one_step(encounters):
    ed, editor = encounters
    draft = editor.context.draft
    for label in ("Drop", "Map", "Forget", "Back to the editor"):
        ed.click(label)
    assert [table["name"] for table in ed.draft.creatures[len(draft.creatures) :]] == [f"Bandit {n}" for n in (1, 2, 3)]
    assert draft.shelves["encounter"] and not ed.draft.shelves["encounter"] and not ed.problems
    ed.key("ctrl+z")
    assert ed.draft is draft and not prepares(ruleset("skirmish"))


def test_an_encounter_that_is_not_kept_is_lost_only_if_the_gm_says_so(encounters, app):
    ed, editor = encounters
    draft = editor.context.draft
    ed.click("Prepare…")
    ed.answer("wolf")
    ed.click("Roll it all")
    for leave in (lambda: ed.key("escape"), lambda: ed.click("Back to the editor"), app.quit):
        leave()
        ed.frame()
        assert "“Wolf” has been neither kept" in ed.dialog.text
        ed.key("escape")
        assert app.running and "Keep" in ed.labels
    ed.key("escape")
    ed.click("Discard it")
    assert ed.screen is editor and ed.draft is draft


def test_a_kept_encounter_stays_with_the_map(encounters):
    ed, _ = encounters
    ed.drop(BUNDLED_MAPS / "crypt.toml")
    assert ed.complaint == "Go back to the editor to open a file."
    ed.click("Prepare…")
    ed.answer("wolf")
    for label in ("Roll it all", "Keep", "Keep as Wolf", "Back to the editor"):
        ed.click(label)
    assert ed.draft.shelves["encounter"][-1]["name"] == "Wolf"
