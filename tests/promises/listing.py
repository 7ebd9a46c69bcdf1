"""Lists what programs and files may rely on. `python -m tests.promises.listing` adds what is new to `promised.json`.

It never takes anything out. A stored key that is renamed needs a migration, and then its old name counts as kept.
"""

import dataclasses
import inspect
import io
import json
import os
import re
import tempfile
from collections import defaultdict
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Literal, get_args, get_origin

import vtt
from vtt import cli, kit
from vtt.board.board import Board
from vtt.engine.model.events import Told
from vtt.engine.model.schema import keys_of
from vtt.engine.orders.dispatch import TABLE_VERBS
from vtt.engine.orders.gm import COMMANDS
from vtt.engine.referees.questions import Pending
from vtt.files.folders import BUNDLED_MAPS
from vtt.files.libraries import bundled
from vtt.files.maps.map_reader import MapFile
from vtt.files.opening import SavedGame
from vtt.files.save import parts, steps
from vtt.rulesets import ruleset, ruleset_names

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/new-ruleset.md").read_text("utf-8")
PROMISED = Path(__file__).with_name("promised.json")
REQUIRES = " requires"
"""Ends a heading whose list may only shrink. All others may only grow."""


def stored(place, kind, within=()):
    """By the keys that lead to a thing, since the names of classes are in no file."""
    if get_origin(kind) is Literal:
        yield f"{place} may be", [*map(str, get_args(kind))]
    elif isinstance(kind, type) and dataclasses.is_dataclass(kind):
        if kind not in within:
            keys = keys_of(kind)
            if "kind" in keys and len(tags := get_args(keys["kind"].annotation)) == 1:
                place = f"{place}({tags[0]})"
            yield place, [*keys]
            yield place + REQUIRES, [name for name, key in keys.items() if key.default is dataclasses.MISSING]
            for name, key in keys.items():
                yield from stored(f"{place}.{name}", key.annotation, (*within, kind))
    else:
        for inner in get_args(kind):
            yield from stored(place, inner, within)


def files():
    roots = {"map": MapFile, "board": Board, "told": Told, "pending": Pending, "standing": parts._Standing}
    roots |= {"manifest": parts._Manifest, "bookmark": steps._Bookmark, "entry": steps._Entry}
    for rules in map(ruleset, ruleset_names()):
        library = bundled(rules)
        roots |= {f"{rules.name} {shelf}": kind for shelf, kind in {**library.kinds, "ledger": rules.ledger}.items()}
        for shelf, kind in library.kinds.items():
            yield f"bundled {rules.name} {shelf}", library.names(kind)
    for place, kind in roots.items():
        yield from stored(f"stored {place}", kind)
    yield "bundled maps", [path.stem for path in BUNDLED_MAPS.glob("*.toml")]


def called(name, function, named=None):
    """With `named`, an optional keyword-only argument counts only if it is among those words."""
    parameters = [*inspect.signature(function).parameters.values()]
    if named is not None:
        parameters = [p for p in parameters if p.kind != p.KEYWORD_ONLY or p.default is p.empty or p.name in named]
    yield name, [p.name if p.kind == p.KEYWORD_ONLY else f"{place} {p.name}" for place, p in enumerate(parameters)]
    yield name + REQUIRES, [p.name for p in parameters if p.default is p.empty]


def in_code(text):
    """The words of a page that are set as code."""
    return re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`.*?`", text, re.DOTALL)))


def kept_members():
    """From the manual's last tables: each class's name and type, its fields by position, and all its members."""
    for name, cells in re.findall(r"^\| `(\w+)`.*?\|(.*)\|$", MANUAL.partition("## What is kept")[2], re.MULTILINE):
        kind = Board if name == "Board" else getattr(kit, name)
        yield name, kind, in_code(cells.rpartition("|")[0]), in_code(cells)


def members_of(kind):
    return {*dir(kind), *(name for base in kind.__mro__ for name in inspect.get_annotations(base))}


def python():
    yield "vtt", vtt.__all__
    yield "vtt.kit", kit.__all__
    yield from called("vtt.open_game", vtt.open_game)
    for method in ("play", "log", "report", "close"):
        yield from called(f"game.{method}", getattr(SavedGame, method))
    named = {*in_code(MANUAL)}
    for name in kit.__all__:
        if inspect.isfunction(thing := inspect.unwrap(getattr(kit, name))):
            yield from called(f"kit.{name}", thing, named)
        elif inspect.isclass(thing):
            yield f"kit.{name}{REQUIRES}", [*getattr(thing, "__abstractmethods__", ())]
    for name, kind, by_position, members in kept_members():
        yield f"kit.{name} has", members_of(kind) & {*members}
        fields = {field.name for field in dataclasses.fields(kind)} if dataclasses.is_dataclass(kind) else ()
        if by_position:
            places = enumerate([*inspect.signature(kind).parameters][: len(by_position)])
            yield f"kit.{name}", [f"{place} {field}" for place, field in places]
        for member in members:
            if member not in fields and inspect.isfunction(method := getattr(kind, member, None)):
                yield from called(f"kit.{name}.{member}", method, named)
        if fields and not issubclass(kind, kit.Table | kit.State | Board):
            yield f"kit.{name}()" + REQUIRES, dict(called("", kind))[REQUIRES]


def printed(*arguments):
    with redirect_stdout(io.StringIO()) as output, suppress(SystemExit):
        cli.main([*map(str, arguments)])
    return output.getvalue()


def commands(folder):
    yield "orders", TABLE_VERBS
    yield "orders of the GM", COMMANDS
    for rules in map(ruleset, ruleset_names()):
        yield f"orders in {rules.name}", rules.verbs
        yield f"orders of the GM in {rules.name}", rules.commands
    for command in re.findall(r"^    (\w+)", printed("--help"), re.MULTILINE):
        yield f"vtt {command}", re.findall(r"(?<![\w-])--?[a-z]+", printed(command, "--help"))
    for path in BUNDLED_MAPS.glob("*.toml"):
        report = json.loads(printed("run", path, "--json"))
        yield "vtt run --json", report
        yield (
            f"vtt run --json, a creature in {report['rules']}",
            {key for c in report["creatures"].values() for key in c},
        )
    (folder / "orders").write_text("?\nodds Ann: attack Orc\nGM: real dice both\nAnn: attack Orc")
    (folder / "map.toml").write_text(
        'format = 1\nrules = "skirmish"\ngrid = "..."\nitem = [{name = "Sword", at = [0, 0]}]\n'
        'trap = [{name = "Pit", at = [[2, 0]]}]\n'
        'creature = [{name = "Ann", side = "party", at = [0, 0]}, {name = "Orc", side = "foes", at = [1, 0]}]'
    )
    report = json.loads(printed("run", folder / "map.toml", folder / "orders", "--json"))
    for key in ("items", "refused", "odds"):
        yield f"vtt run --json, {key}", report[key][0]
    yield "vtt run --json, traps", report["traps"]["Pit"]
    yield "vtt run --json, question", report["question"]
    yield "vtt simulate --json", json.loads(printed("simulate", folder / "map.toml", "--runs", 1, "--json"))


def today(folder):
    listing = defaultdict(set)
    for heading, words in (*files(), *python(), *commands(folder)):
        listing[heading] |= {*words}
    return dict(listing)


def promised():
    return {heading: {*words} for heading, words in json.loads(PROMISED.read_text("utf-8")).items()}


def extended(old, new):
    grown = {
        heading: words | new.get(heading, set()) for heading, words in old.items() if not heading.endswith(REQUIRES)
    }
    return new | old | grown


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["VTT_HOME"] = home
        listing = sorted(extended(promised(), today(Path(home))).items())
    lines = (f"{json.dumps(heading)}: {json.dumps(sorted(words), ensure_ascii=False)}" for heading, words in listing)
    PROMISED.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
