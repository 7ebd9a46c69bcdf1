"""Seeded random input. Set VTT_MONKEY to the number of actions for a long run."""

import os
from random import Random

import pygame
import pytest

from tests.editor.drawing import Drawing
from vtt.editor.dialogs import fairness_dialog
from vtt.editor.dialogs.generate_dialog import Recipe, generated
from vtt.editor.dialogs.prepare_dialog import PrepareDialog
from vtt.editor.editor_screen import Editor
from vtt.editor.file_screen import show
from vtt.editor.model.document import FileDocument
from vtt.editor.open_and_save import new_document
from vtt.files.maps.map_reader import read_draft
from vtt.files.maps.map_writer import write_draft
from vtt.files.opening import new_game
from vtt.rulesets import ruleset, ruleset_names
from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.launch import play

ACTIONS = int(os.environ.get("VTT_MONKEY", "22"))
WORDS = [
    "",
    "0",
    "-1",
    "7",
    "1e99",
    "nan",
    "99999999",
    "2d6",
    "<b>Orc",
    "勇者",
    "A&B",
    "[1, 2]",
    "{",
    "a, b",
    'q"\\',
    "GM",
]
SIZES = [(960, 600), (1280, 720), (1000, 900)]


def act(ed, random):
    window, roll = ed.window, random.random()
    canvas = window.stage

    def somewhere():
        return random.randrange(canvas.left - 20, canvas.right + 20), random.randrange(canvas.top - 20, canvas.bottom)

    if window.entry and roll < 0.7:
        ed.answer(random.choice(WORDS))
    elif roll < 0.4:
        spots = [spot for spot in window.spots if spot.click and spot.rect.x > canvas.right * (roll < 0.2)]
        ed.click(random.choice(spots or window.spots).rect.center)
    elif roll < 0.55:
        ed.click(somewhere(), random.choice((1, 1, 1, 3)))
    elif roll < 0.75:
        ed.drag(*(somewhere() for _ in range(random.randint(2, 3))))
    elif roll < 0.93:
        ed.key(random.choice([*sorted(window.keys), "escape"]))
    elif roll < 0.99:
        ed.move((random.randrange(window.native.size[0]), random.randrange(window.native.size[1])))
        ed.wheel(random.randint(-6, 4))
    else:
        window.native.size = random.choice(SIZES)
        ed.send(pygame.WINDOWSIZECHANGED)
        ed.frame()


@pytest.mark.parametrize("in_game", [False, True])
@pytest.mark.parametrize("name", ruleset_names())
def test_a_monkey_breaks_nothing(app, tmp_path, monkeypatch, name, in_game):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(fairness_dialog, "RUNS", 1)
    monkeypatch.setattr("secrets.randbelow", lambda limit: 7)
    app.window.native.size = SIZES[0]
    empty, ed = new_document(ruleset(name)), Drawing(app)
    random = Random(f"{name} {in_game} {ACTIONS}")
    draft = generated(empty.draft, empty.library, Recipe(size=(17, 13)))
    for _ in range(ACTIONS):
        if isinstance(ed.dialog, FileChooser):
            ed.window.dismiss()
        if not isinstance(ed.screen, Editor | PrepareDialog):
            if in_game:
                game = new_game(draft, 1)
                play(app, game)
                app.editing.edit_game(app, game)
            else:
                show(app, FileDocument(draft))
        if isinstance(ed.screen, Editor):
            ed.screen.problem_check.finish(ed.draft)
        ed.window.refresh()
        ed.frame()
        act(ed, random)
        if isinstance(ed.screen, Editor) and not in_game:
            draft = ed.draft
    write_draft(draft, tmp_path / "monkey.toml")
    read = read_draft(tmp_path / "monkey.toml")
    assert (read.board.grid, set(read.board.doors)) == (draft.board.grid, set(draft.board.doors))
    assert (read.creatures, read.items, read.board.walls) == (draft.creatures, draft.items, draft.board.walls)
