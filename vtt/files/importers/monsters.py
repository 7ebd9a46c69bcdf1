"""Turns a file of 5e stat blocks into a freeform library."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import tomlkit
from pydantic import ValidationError

from vtt.engine.model.schema import Invalid, Toml, validated
from vtt.engine.orders.words import key_of
from vtt.files.errors import FileError
from vtt.files.folders import ASSETS, unused, user_folder
from vtt.files.importers import parsed_json, problems_in
from vtt.files.importers.imported import Progress
from vtt.files.importers.stat_blocks import StatBlock
from vtt.files.libraries import MOST_ENTRIES, bundled
from vtt.files.reading import FORMAT, MOST_TEXT, read_bytes, read_toml, toml_files
from vtt.files.writing import replacing
from vtt.rulesets import ruleset

RULES = "freeform"
_MAX_BYTES = 32_000_000
_HEAD = 65_536
"""How much of a file is searched for a stat block's keys."""
_SKIPPED_SHOWN = 20


@dataclass(frozen=True)
class Monsters:
    """An import's library file, and what to tell the GM about it."""

    text: bytes
    count: int
    left_out: tuple[str, ...]

    def write(self, path: Path) -> None:
        """Raises FileError if another file is there."""
        if not self._is_in(path):
            with replacing(path, overwrite=False) as draft:
                draft.write_bytes(self.text)

    def keep(self, name: str) -> Path:
        """Puts them in the GM's library, unless they are there already. Raises FileError."""
        folder = user_folder() / "library"
        path = next(filter(self._is_in, toml_files(folder)), None) or unused(folder, name, ".toml")
        self.write(path)
        return path

    def _is_in(self, path: Path) -> bool:
        with suppress(FileError):
            return read_bytes(path, MOST_TEXT) == self.text
        return False


def holds_monsters(path: Path) -> bool:
    """Whether the start of a file looks like stat blocks."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(_HEAD)
            text = head.decode(json.detect_encoding(head), "ignore")
            return bool(re.match(r"\s*[\[{]", text) and re.search(r'"(hit_points|armor_class)"\s*:', text))
    return False


def import_monsters(path: Path, progress: Progress = lambda doing, share: None) -> Monsters:
    """A broken entry is named and skipped. Raises FileError if none is left."""
    try:
        document = parsed_json(read_bytes(path, _MAX_BYTES), "[{")
    except ValueError as error:
        raise FileError(path, str(error)) from error
    entries = document if isinstance(document, list) else [document]
    if len(entries) > MOST_ENTRIES:
        raise FileError(path, f"has more entries than the limit of {MOST_ENTRIES:,}")
    tables, skipped, unplayed = dict[tuple[str, ...], Toml](), list[str](), Counter[str]()
    for number, entry in enumerate(entries, 1):
        progress("Reading the stat blocks", number / len(entries))
        try:
            block = StatBlock.model_validate(entry)
            if key_of(block.name) in tables:
                raise ValueError("an earlier entry has that name")
            tables[key_of(block.name)] = _checked(block)
            unplayed.update(block.unplayed())
        except ValueError as error:
            skipped.append(f"Entry {number}{_name_in(entry)} is skipped: {_cause_of(error)}.")
    if len(skipped) > _SKIPPED_SHOWN:
        skipped[_SKIPPED_SHOWN:] = [f"So are {len(skipped) - _SKIPPED_SHOWN} more."]
    if not tables:
        raise FileError(path, *skipped or ["has no stat blocks"])
    text = _library_text([*tables.values()])
    if len(text) > MOST_TEXT:
        raise FileError(path, f"would make a library past the limit of {MOST_TEXT:,} bytes; split the list")
    kinds = ", ".join(f"{kind} ({count})" for kind, count in unplayed.most_common())
    summary = [f"Not played, but readable in the notes on the GM's sheet: {kinds}."] if kinds else []
    return Monsters(text, len(tables), (*skipped, *summary))


def _checked(block: StatBlock) -> Toml:
    rules = ruleset(RULES)
    table = {**block.table(), "emblem": emblem_for(block.name, block.type)}
    json.dumps(table, ensure_ascii=False).encode()  # JSON can spell half a character, which no file can hold.
    validated(rules.creature, {**rules.creature.stand_in, **table}, bundled(rules))
    return table


def _name_in(entry: object) -> str:
    name = entry.get("name") if isinstance(entry, dict) else None
    return f" ({name[:60].encode(errors='replace').decode()})" if isinstance(name, str) else ""


def _cause_of(error: ValueError) -> str:
    if isinstance(error, ValidationError):
        return problems_in(error)[0]
    return (error.problems[0] if isinstance(error, Invalid) else str(error)).rstrip(".")


def _library_text(tables: list[Toml]) -> bytes:
    """Each creature is written by itself, since tomlkit slows down with the size of a document."""
    head = tomlkit.dumps({"format": FORMAT, "rules": RULES})
    return "\n".join([head, *(tomlkit.dumps({"creature": [table]}) for table in tables)]).encode()


def emblem_for(name: str, kind: str) -> str:
    """The emblem for the last word of the name that has one, and otherwise for the kind of creature."""
    return next(filter(None, map(emblem_in, (name, *kind.split(), "monstrosity"))))


def emblem_in(name: str) -> str | None:
    """The emblem for the last word of the name that has one."""
    emblems, words = _emblems(), reversed(re.findall(r"[^\W\d]+", name.lower()))
    return next((emblems[each] for word in words for each in (word, word.removesuffix("s")) if each in emblems), None)


@cache
def _emblems() -> dict[str, str]:
    table = read_toml(ASSETS / "emblem_words.toml")
    return {word: emblem for emblem, words in table.items() for word in str(words).split()}
