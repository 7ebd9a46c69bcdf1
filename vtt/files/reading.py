"""Reads the files that people write. Every fault is a FileError that names its cause."""

from pathlib import Path, PureWindowsPath

import tomli
from pydantic import JsonValue

from vtt.engine.ruleset import AnyRuleset
from vtt.files.errors import FileError
from vtt.files.pictures import MAX_BYTES, prepared
from vtt.rulesets import ruleset

FORMAT = 1
"""The version of maps and libraries that this program writes."""
MOST_TEXT = 32 * 2**20
DEEPEST = 16


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FileError(path, f"cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > limit:
        raise FileError(path, f"is larger than the limit of {limit >> 20} MB")
    return data


def lines_of(data: bytes, source: Path | str) -> list[str]:
    """Without their ends and trailing spaces."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise FileError(source, f"line {line}: this is not UTF-8 text; save the file as UTF-8") from None
    return [line.rstrip(" \t") for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n")]


def read_toml(path: Path) -> dict[str, JsonValue]:
    too_deep = FileError(path, f"has lists or tables nested deeper than the limit of {DEEPEST}")
    try:
        table = tomli.loads("\n".join(lines_of(read_bytes(path, MOST_TEXT), path)))
    except ValueError as error:
        raise FileError(path, f"is not valid TOML: {error}") from None
    except RecursionError:
        raise too_deep from None
    level: list[dict[str, JsonValue] | list[JsonValue]] = [table]
    for _ in range(DEEPEST):
        values = (value for nest in level for value in (nest.values() if isinstance(nest, dict) else nest))
        level = [value for value in values if isinstance(value, dict | list)]
    if level:
        raise too_deep
    return table


def rules_of(table: dict[str, JsonValue], path: Path) -> AnyRuleset:
    """Checks the two keys that every map and library begins with."""
    version, name, problems = table.get("format"), table.get("rules"), []
    if type(version) is int and version > FORMAT:
        raise FileError(path, f"format: {version} is from a newer version of vtt; this one reads format {FORMAT}")
    if type(version) is not int or version != FORMAT:
        problems.append(f"format: is required, and must be {FORMAT}")
    try:
        if not isinstance(name, str):
            raise ValueError('is required, as in rules = "skirmish"')
        rules = ruleset(name)
    except ValueError as error:
        problems.append(f"rules: {error}")
    if problems:
        raise FileError(path, *problems)
    return rules


def beside(owner: Path, name: str) -> Path:
    """A file that a map or library names. Raises ValueError unless it lies in the owner's folder or below."""
    folder = owner.resolve().parent
    windows = PureWindowsPath(name)
    path = None if windows.anchor or "\0" in name else folder.joinpath(*windows.parts).resolve()
    if path is None or not path.is_relative_to(folder):
        raise ValueError(f"“{name}” is outside this file's folder")
    if not path.is_file():
        raise ValueError(f"there is no file “{name}” beside this one")
    return path


def picture_beside(owner: Path, name: str) -> bytes:
    """Raises ValueError."""
    try:
        return prepared(read_bytes(beside(owner, name), MAX_BYTES))
    except (FileError, OSError) as error:
        raise ValueError(str(error)) from None
