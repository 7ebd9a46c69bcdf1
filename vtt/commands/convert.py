"""`vtt import`"""

from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from vtt.files.errors import FileError, cause_of, one_line
from vtt.files.folders import user_folder
from vtt.files.importers import import_map
from vtt.files.importers.monsters import holds_monsters, import_monsters
from vtt.files.maps.draft import Draft
from vtt.files.maps.map_reader import read_draft
from vtt.files.maps.map_writer import write_draft
from vtt.rulesets import ruleset


def main(options: Namespace) -> int:
    source: Path = options.source
    output: Path = options.output
    try:
        rules = ruleset(options.rules)
    except ValueError as error:
        raise FileError("--rules", str(error)) from None
    if holds_monsters(source):
        return _write_library(source, output)
    found = import_map(source)
    draft = Draft(name=found.name, show_name=False, rules=rules, board=found.board, pictures=found.pictures)
    try:
        taken = output.exists() and (output.is_dir() or output.stat().st_size > 0)
    except OSError as error:
        raise FileError(output, f"cannot be written: {cause_of(error)}") from None
    if taken and not _is_same_map(output, draft):
        raise FileError(output, "already exists, and was left as it is; choose another name or remove it")
    write_draft(draft, output)
    width, height = draft.board.size
    print(one_line(f"{output}: {draft.name}, {width} × {height} squares. Doors: {len(draft.board.doors)}."))
    for sentence in found.left_out:
        print(one_line(sentence))
    return 0


def _write_library(source: Path, output: Path) -> int:
    monsters = import_monsters(source)
    monsters.write(output)
    print(one_line(f"{output}: a freeform library. Creatures: {monsters.count}."))
    for sentence in monsters.left_out:
        print(one_line(sentence))
    print(one_line(f"To find them on every freeform map, put it in {user_folder() / 'library'}"))
    return 0


def _is_same_map(path: Path, draft: Draft) -> bool:
    with suppress(FileError):
        return _comparable(read_draft(path)) == _comparable(draft)
    return False


def _comparable(draft: Draft) -> object:
    """Writing and reading a map changes the order of its doors and the name of its picture."""
    board = replace(draft.board, doors=(), background=None)
    return replace(draft, board=board, pictures={}), set(draft.board.doors), [*draft.pictures.values()]
