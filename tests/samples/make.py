"""Writes a sample map, library and save for each ruleset that has none yet: `python -m tests.samples.make`.

A sample stands for the files that people already have, so it is never written again.
"""

import json
import os
import random
import shutil
import tempfile
import tomllib
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import tomlkit

from tests.files.pictured import png
from tests.rulesets.playout import maps_of, random_line
from vtt import open_game
from vtt.engine import campaign
from vtt.engine.model.state import GameState
from vtt.files.folders import ASSETS
from vtt.files.maps.map_reader import read_draft
from vtt.files.opening import new_game
from vtt.files.reading import FORMAT
from vtt.rulesets import ruleset_names

HERE = Path(__file__).parent


def outline(state: GameState):
    return {
        "name": state.name,
        "grid": [*state.board.grid],
        "creatures": [f"{c.name}, {c.side}, at {c.at}, {c.state}, {c.health:.0%}" for c in state.creatures],
        "fog": [*state.fog],
        "elsewhere": [outline(scene) for scene in state.elsewhere],
        "items": [f"{item.count} {item.name} at {item.at}" for item in state.items],
    }


def summary(folder: Path):
    """Only what the files say, and nothing that a corrected rule could change. It leaves the save as it is."""
    with open_game(folder / "map.toml", seed=1) as fresh, open_game(folder / "game.vtt") as game:
        return {
            "map": [fresh.state.name, *(f"{c.name}, {c.side}, at {c.at}" for c in fresh.state.creatures)],
            "save": outline(game.state),
            "steps": [f"{step.number} after {step.parent}: {step.title}" for step in game.history.milestones()],
            "question": game.question.prompt,
            "lines": [len(game.log()), len(game.log("players"))],
            "pictures": sorted(sha256(data).hexdigest()[:12] for data in game.save.pictures.values()),
        }


def write_files(rules: str, folder: Path) -> None:
    """The smallest bundled map, with a picture, and a library with the first entry of each bundled shelf."""
    library = {"format": FORMAT, "rules": rules}
    for path in sorted((ASSETS / "libraries" / rules).glob("*.toml")):
        for key, entries in tomllib.loads(path.read_text("utf-8")).items():
            if key not in library:
                library[key] = [entries[0] | {"name": f"Sample {key}"}]
    table = tomllib.loads(min(maps_of(rules), key=lambda path: path.stat().st_size).read_text("utf-8"))
    table |= {"grid": tomlkit.string(table["grid"], multiline=True), "libraries": ["library.toml"]}
    if "background" in table:
        table["background"] = {"image": "floor.png"}
        (folder / "floor.png").write_bytes(png("tan"))
    table["creature"][0]["picture"] = "portrait.png"
    (folder / "portrait.png").write_bytes(png("teal"))
    (folder / "library.toml").write_text(tomlkit.dumps(library), "utf-8")
    (folder / "map.toml").write_text(tomlkit.dumps(table), "utf-8")


def write_save(folder: Path) -> None:
    """The game is not told where its map lies, so that the save holds no path of whoever made it."""
    game, chance = new_game(read_draft(folder / "map.toml"), seed=1), random.Random(1)
    with game:
        beyond = replace(game.state, name="Beyond")
        arrival = game.state.standing("party")[0].at
        game.amend("GM: travel", lambda referee: campaign.travel(referee, beyond, arrival, rested=True))
        game.play("GM: hide 0,0")
        for number in range(30):
            game.play("undo" if number in (10, 11) else random_line(game, chance))
        while game.question:
            game.play("answer auto")
        game.play("GM: real dice both")
        for _ in range(500):
            game.play(random_line(game, chance))
            if game.question:
                break
        game.save.move_to(folder / "game.vtt")


def place_of(rules: str, home: Path = HERE) -> Path:
    """A format's folder is closed once it is released, so a ruleset that is added later has a folder beside it."""
    released = home / f"format-{FORMAT}"
    return home / rules if released.exists() and not (released / rules).exists() else released / rules


def make(home: Path) -> None:
    for rules, target in [(rules, place_of(rules, home)) for rules in ruleset_names()]:
        if not target.exists():
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch, rules)
                folder.mkdir()
                write_files(rules, folder)
                write_save(folder)
                text = json.dumps(summary(folder), indent=1, ensure_ascii=False)
                (folder / "summary.json").write_text(f"{text}\n", "utf-8")
                shutil.copytree(folder, target)
            print(f"Wrote {target}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as own_library:
        os.environ["VTT_HOME"] = own_library
        make(HERE)
