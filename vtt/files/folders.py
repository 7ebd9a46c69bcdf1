"""Where things are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

from vtt.engine.bundled_files import INSTALLED, ROOT

ASSETS = ROOT / "assets"
BUNDLED_MAPS = ROOT / "maps"
SAVE_SUFFIX = ".vtt"


def user_folder() -> Path:
    """It holds the GM's own `maps` and `library`, the settings and the error log. `VTT_HOME` moves it."""
    return Path(os.environ.get("VTT_HOME") or user_data_path("vtt", appauthor=False))


def saves_folder() -> Path:
    return user_folder() / "saves" if INSTALLED or os.environ.get("VTT_HOME") else ROOT / "saves"


def file_stem(name: str) -> str:
    """A name as a file can bear it on every system."""
    stem = "-".join("".join(c if c.isalnum() else " " for c in name.lower()).split())[:60] or "untitled"
    reserved = stem in ("con", "prn", "aux", "nul") or (stem[:3] in ("com", "lpt") and stem[3:].isdigit())
    return f"{stem}-1" if reserved else stem


def unused(folder: Path, name: str, suffix: str) -> Path:
    """A path in the folder that no file has yet."""
    path, number = folder / f"{file_stem(name)}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{file_stem(name)}-{number}{suffix}"
    return path
