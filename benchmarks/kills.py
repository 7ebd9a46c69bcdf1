"""Kills a game and an editor at random moments, and checks what each left on disk.

Both children work without a pause, so far more kills land inside a write than they would at a table.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path

from vtt import FileError, open_game
from vtt.files.folders import BUNDLED_MAPS
from vtt.files.maps.crash_copies import CrashCopy, unsaved_work
from vtt.files.maps.map_reader import read_draft
from vtt.files.maps.map_writer import write_draft

KILLS = 200
CRYPT = BUNDLED_MAPS / "crypt.toml"


def play(folder: Path) -> None:
    """Prints the number of each step once it would be shown."""
    with open_game(CRYPT, seed=1, save=folder / "game.vtt") as game:
        hero = game.state.creatures[0].name
        for number in count():
            print(game.history.head.number, flush=True)
            game.play("answer auto" if game.question else "auto" if number % 4 else f"GM: change {hero} money by 1")


def edit(folder: Path) -> None:
    """Prints the number of each version of the map once it is both kept for recovery and saved."""
    draft, keepsafe = read_draft(CRYPT), CrashCopy()
    for number in count():
        draft = replace(draft, name=str(number))
        keepsafe.keep(draft, folder / "map.toml")
        write_draft(draft, folder / "map.toml", fresh=True)
        print(number, flush=True)


def killed(job: str, folder: Path, after: float) -> int:
    """The last number that the child printed. `VTT_HOME` must be a folder with no unsaved work in it."""
    with subprocess.Popen([sys.executable, __file__, job, folder], stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout
        first = child.stdout.readline()
        time.sleep(after)
        if child.poll() is not None:
            raise AssertionError(f"the child ended by itself, with status {child.returncode}")
        child.kill()
        return int((first + child.stdout.read()).split()[-1])


def holds(save: Path, shown: int) -> bool:
    """It reads whole, is at the step shown or the next, and plays on."""
    try:
        with open_game(save) as game:
            game.save.verify()
            at = game.history.head.number
            game.play("answer auto" if game.question else "GM: say Back again")
            return at in (shown, shown + 1) and game.save.trouble is None
    except FileError:
        return False


def kill_a_game(folder: Path, after: float) -> dict[str, bool]:
    shown = killed("play", folder, after)
    alone = Path(shutil.copy(folder / "game.vtt", folder / "alone.vtt"))
    return {"game": holds(folder / "game.vtt", shown), "its one file alone": holds(alone, shown)}


def kill_an_editor(folder: Path, after: float) -> dict[str, bool]:
    shown = killed("edit", folder, after)
    (unsaved,) = unsaved_work()
    drafts = {"map": read_draft(folder / "map.toml"), "its recovery copy": unsaved.read()}
    unsaved.discard()
    return {what: int(draft.name) in (shown, shown + 1) for what, draft in drafts.items()}


def measure(kills: int = KILLS) -> dict[str, tuple[int, int]]:
    """How often each thing came through, and out of how many kills. One kill in four is an editor's."""
    chance, sound, tried = random.Random(1), Counter[str](), Counter[str]()
    for number in range(kills):
        with tempfile.TemporaryDirectory() as folder:
            found = (kill_a_game if number % 4 else kill_an_editor)(Path(folder), chance.uniform(0, 0.1))
        sound.update(what for what, whole in found.items() if whole)
        tried.update(found.keys())
    return {what: (sound[what], tried[what]) for what in tried}


if __name__ == "__main__":
    if len(sys.argv) == 3:
        {"play": play, "edit": edit}[sys.argv[1]](Path(sys.argv[2]))
    with tempfile.TemporaryDirectory() as home:
        os.environ["VTT_HOME"] = home
        results = measure()
    for what, (whole, of) in results.items():
        print(f"{what}: whole after {whole} of {of} kills")
    sys.exit(any(whole < of for whole, of in results.values()))
