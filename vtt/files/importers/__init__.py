"""Maps made with other tools, recognised by their content."""

import json
import re
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from vtt.files import pictures
from vtt.files.errors import FileError
from vtt.files.importers import bare_picture, donjon, foundry, universal, watabou
from vtt.files.importers.imported import Imported, Progress
from vtt.files.reading import as_text, read_bytes

__all__ = ["SUFFIXES", "Imported", "import_map", "parsed_json", "problems_in"]

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt", ".json", *pictures.SUFFIXES)
"""What such files are usually called, for a file dialog."""

_READERS = {"resolution": universal.read, "rects": watabou.read, "cells": donjon.read}
_ANOTHER_KIND = (
    "it is not a Universal VTT, Foundry, One Page Dungeon or donjon map, nor a PNG, JPEG, WebP, GIF or AVIF picture"
)
_DUNGEONDRAFT = "it is Dungeondraft's own working file. Open it there, choose Export and Universal VTT, and import that"
_FOUNDRY = "it is a pack from Foundry VTT. Right-click a scene there, choose Export Data, and import that"
_PACK_LINE = re.compile(rb'\s*\{[^\n]*"_id"\s*:')
"""A Foundry pack has one JSON document to a line, each with an `_id`."""
_PROBLEMS_SHOWN = 5
_LONGEST_NAME = 200


def import_map(path: Path, progress: Progress = lambda doing, share: None) -> Imported:
    """Converts the file, telling `progress` what is being done and the share of the work behind it.

    Raises FileError if it is of another kind, damaged, or past a limit.
    """
    progress("Reading the file", 0.0)
    try:
        imported = _converted(read_bytes(path, pictures.MAX_BYTES), path, progress)
    except ValidationError as error:
        raise FileError(path, *problems_in(error)) from error
    except ValueError as error:
        raise FileError(path, str(error)) from error
    progress("Done", 1.0)
    return replace(imported, name=_tidied(imported.name) or _tidied(as_text(path.stem)) or "Map")


def problems_in(error: ValidationError) -> list[str]:
    problems = error.errors(include_input=False)[:_PROBLEMS_SHOWN]
    return [f"{'.'.join(map(str, p['loc']))}: {p['msg']}".removeprefix(": ") for p in problems]


def _tidied(name: str) -> str:
    return " ".join(name.split())[:_LONGEST_NAME].strip()


def _converted(data: bytes, path: Path, progress: Progress) -> Imported:
    if not data:
        raise ValueError("it is empty")
    if pictures.suffix_of(data):
        return bare_picture.read(data, path.stem, progress)
    document = parsed_json(data, "{")
    for key, read in _READERS.items():
        if isinstance(document, dict) and key in document:
            return read(document, progress)
    if isinstance(document, dict) and {"header", "world"} <= document.keys():
        raise ValueError(_DUNGEONDRAFT)
    if isinstance(document, dict) and "walls" in document:
        return foundry.read(document, path, progress)
    raise ValueError(_FOUNDRY if _PACK_LINE.match(data) else _ANOTHER_KIND)


def parsed_json(data: bytes, openings: str) -> object:
    """What begins with one of the `openings` and fails is damaged, and not of another kind. Raises ValueError."""
    try:
        return json.loads(data)
    except RecursionError as error:
        raise ValueError("it is nested too deeply to be read") from error
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith(tuple(openings)):
            raise ValueError(_ANOTHER_KIND) from error
        if error.msg == "Extra data" and _PACK_LINE.match(data):
            raise ValueError(_FOUNDRY) from error
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise ValueError(f"line {error.lineno}, column {error.colno}: it is cut off or damaged ({cause})") from error
    except UnicodeDecodeError as error:
        cause = f"byte {error.start}: it is cut off, or is not UTF-8 text"
        raise ValueError(cause if data[:1] in openings.encode() else _ANOTHER_KIND) from error
