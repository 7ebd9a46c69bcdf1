"""Lists every problem in a map, library or save."""

from pathlib import Path

from vtt.engine.schema import keys_of
from vtt.files.errors import FileError
from vtt.files.libraries import read_library, stock_for
from vtt.files.maps import MapFile
from vtt.files.opening import is_foreign, is_game, open_game
from vtt.files.reading import read_toml, rules_of

_ONLY_IN_MAPS = keys_of(MapFile).keys() - {"format", "rules", "creature", "item"}


def check(path: Path) -> str:
    """What kind of file it is. Raises FileError if anything is wrong with it."""
    if not (is_game(path) or is_foreign(path)):
        table = read_toml(path)
        rules = rules_of(table, path)
        if _ONLY_IN_MAPS.isdisjoint(table):
            if table.keys() <= {"format", "rules"}:
                raise FileError(path, "has neither a map's grid nor a library's entries")
            read_library(path, rules, stock_for(rules, without=path).library)
            return "library"
    with open_game(path) as game:
        game.save.verify()
        return "save" if game.save.path else "map"
