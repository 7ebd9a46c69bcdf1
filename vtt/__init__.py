"""A virtual tabletop that knows the rules. docs/commands.md names what programs may rely on."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vtt.engine.orders.refusal import Refusal
    from vtt.files.errors import FileError
    from vtt.files.opening import open_game

__all__ = ["FileError", "Refusal", "open_game"]
_HOMES = {"FileError": "vtt.files.errors", "Refusal": "vtt.engine.orders.refusal", "open_game": "vtt.files.opening"}


def __getattr__(name: str) -> object:
    """Each name is imported when it is first used, so that `vtt --help` need not wait for the engine."""
    if name not in _HOMES:
        raise AttributeError(f"module 'vtt' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
