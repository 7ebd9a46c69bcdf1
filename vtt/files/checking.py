"""Lists every problem in a map, library or save."""

from collections.abc import Callable, Iterable
from itertools import chain, islice
from pathlib import Path

from vtt.engine.model.schema import keys_of
from vtt.files.content_warnings import map_warnings, shelf_warnings
from vtt.files.errors import MOST_PROBLEMS, FileError
from vtt.files.libraries import read_library, stock_for
from vtt.files.maps.map_reader import MapFile
from vtt.files.opening import any_draft, is_foreign, is_game, new_game, open_game
from vtt.files.reading import read_toml, rules_of

_ONLY_IN_MAPS = keys_of(MapFile).keys() - {"format", "rules", "creature", "item"}


def check(path: Path, warn: Callable[[str], object] = lambda sentence: None) -> str:
    """What kind of file it is. Raises FileError if it cannot be used; `warn` is told of lesser faults."""
    kind, warnings = _examined(path)
    for sentence in islice(warnings, MOST_PROBLEMS):
        warn(sentence)
    return kind


def _examined(path: Path) -> tuple[str, Iterable[str]]:
    if not (is_game(path) or is_foreign(path)):
        table = read_toml(path)
        rules = rules_of(table, path)
        if _ONLY_IN_MAPS.isdisjoint(table):
            if table.keys() <= {"format", "rules"}:
                raise FileError(path, "has neither a map's grid nor a library's entries")
            stock = stock_for(rules, without=path)
            shelves, _ = read_library(path, rules, stock.library)
            return "library", chain(stock.warnings, shelf_warnings(rules, shelves, stock.library))
    if is_game(path):
        with open_game(path) as game:
            game.save.verify()
            return "save", game.notices
    draft, _ = any_draft(path)
    with new_game(draft, source=path) as game:
        game.save.verify()
        warnings = map_warnings(draft, game.base_library, path.parent)
        return "map", chain(game.notices, (problem.text for problem in warnings))
