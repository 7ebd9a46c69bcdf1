"""Reads the files that people write. Every fault is a FileError that names its cause."""

import os
import re
import unicodedata
from datetime import date, time
from hashlib import file_digest
from pathlib import Path
from typing import BinaryIO

import tomli
from pydantic import JsonValue

from vtt.engine.ruleset import Rules
from vtt.files.errors import FileError, cause_of
from vtt.files.remembered import depend_on
from vtt.rulesets import ruleset

FORMAT = 1
"""The version of maps and libraries that this program writes."""
MOST_TEXT = 32 * 2**20
DEEPEST = 16
_FOREIGN = (
    "is no kind of file that vtt opens: its own maps (.toml) and saves (.vtt), Universal VTT, One Page Dungeon and "
    "donjon maps, or PNG, JPEG, WebP, GIF and AVIF pictures."
)
_TOO_DEEP = f"has lists or tables nested deeper than the limit of {DEEPEST}"
_TOO_LARGE = "has a number that is too large for TOML"
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){600}""")
"""`a.b.c…`, longer than any row of a grid. The parser's time and memory grow with the square of its length."""


def read_bytes(path: Path, limit: int) -> bytes:
    depend_on(path)
    try:
        with path.open("rb") as file:
            return read_stream(file, path, limit)
    except (OSError, ValueError) as error:
        raise FileError(path, f"cannot be read: {cause_of(error)}") from None


def read_stream(stream: BinaryIO, source: Path | str, limit: int) -> bytes:
    if len(data := stream.read(limit + 1)) > limit:
        raise FileError(source, f"is larger than the limit of {limit >> 20} MB")
    return data


def fingerprint_of(path: Path) -> str | None:
    """A text that changes whenever the file's content does. None if the file cannot be read."""
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError):
        return None


def as_text(path: Path | str) -> str:
    """A file's name need not be Unicode, and all that a save holds must be."""
    return os.fsencode(path).decode(errors="replace")


def toml_files(folder: Path) -> list[Path]:
    """In the order of their names, without the hidden files that editors and file managers leave."""
    depend_on(folder)
    return sorted(path for path in folder.glob("*.[tT][oO][mM][lL]") if not path.name.startswith("."))


def lines_of(data: bytes, source: Path | str) -> list[str]:
    """Without their ends and trailing spaces."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise FileError(source, f"line {line}: this is not UTF-8 text; save the file as UTF-8") from None
    return [line.rstrip(" \t") for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n")]


def read_toml(path: Path) -> dict[str, JsonValue]:
    data = read_bytes(path, MOST_TEXT)
    try:
        table = _parsed("\n".join(lines_of(data, path)), path)
    except FileError as error:
        if path.suffix.lower() == ".toml":
            raise
        raise FileError(path, f"{_FOREIGN} Read as a map: {error.problems[0]}") from None
    _check_values(table, path)
    return table


def _parsed(text: str, path: Path) -> dict[str, JsonValue]:
    if _ENDLESS_KEY.search(text):
        raise FileError(path, _TOO_DEEP)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise FileError(path, f"is not valid TOML: {error}{_pasted_sign(error)}") from None
    except ValueError:
        raise FileError(path, _TOO_LARGE) from None
    except RecursionError:
        raise FileError(path, _TOO_DEEP) from None


def _pasted_sign(error: tomli.TOMLDecodeError) -> str:
    """Curly quotes and no-break spaces come along with pasted text, and look like the right thing."""
    sign = error.doc[error.pos : error.pos + 1]
    return "" if sign.isascii() else f", where it has “{sign}” ({unicodedata.name(sign, 'unnamed').lower()})"


def _check_values(table: dict[str, JsonValue], path: Path) -> None:
    """TOML has values that JSON, and so a save, has not."""
    level: list[tuple[str, object]] = [*table.items()]
    for _ in range(DEEPEST):
        for key, value in level:
            if isinstance(value, date | time):
                raise FileError(path, f"{key}: {value} is read as a date or time; put it in quotes")
            if isinstance(value, int) and value.bit_length() > 64:
                raise FileError(path, f"{key}: {_TOO_LARGE}")
        deeper = [pair for _, value in level if isinstance(value, dict) for pair in value.items()]
        level = deeper + [(key, inner) for key, value in level if isinstance(value, list) for inner in value]
    if level:
        raise FileError(path, _TOO_DEEP)


def rules_of(table: dict[str, JsonValue], path: Path) -> Rules:
    """Checks the two keys that every map and library begins with."""
    version, name, problems = table.get("format"), table.get("rules"), []
    if type(version) is int and version > FORMAT:
        raise FileError(path, f"format: {version} is from a newer version of vtt; this one reads format {FORMAT}")
    if type(version) is not int or version != FORMAT:
        problems.append(f"format: is required, and must be the number {FORMAT}, without quotes")
    try:
        if not isinstance(name, str):
            raise ValueError('is required, as in rules = "skirmish"')
        rules = ruleset(name)
    except ValueError as error:
        problems.append(f"rules: {error}")
    if problems:
        raise FileError(path, *problems)
    return rules
