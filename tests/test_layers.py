"""Imports point one way."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import vtt
from vtt import kit

PACKAGE = Path(vtt.__file__).parent
RULESETS = sorted(path.parent.name for path in PACKAGE.glob("rulesets/*/rules.py"))
BELOW = {"board": set(), "engine": {"board"}, "rulesets": {"engine", "board"}, "render": {"engine", "board"}}
BELOW["kit"] = BELOW["rulesets"]
BELOW["files"] = BELOW["rulesets"] | {"rulesets"}
BELOW["session"] = BELOW["files"] | {"files"}
BELOW["phones"] = BELOW["session"] - {"rulesets"} | {"session", "render"}
BELOW["ui"] = BELOW["session"] | {"session", "render", "phones"}
BELOW["rulesets"] = BELOW["rulesets"] | {"kit"}
BELOW["editor"] = BELOW["ui"] | {"ui"}
BELOW["commands"] = BELOW["editor"] | {"editor"}
BELOW |= {"cli": {"commands", "files"}, "__init__": {"engine", "files"}, "__main__": {"cli"}}
REFEREE = "vtt.engine.referees.referee"
WITH_PYGAME = {"render", "phones", "ui", "editor", "commands"}


def imported(nodes, package):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def breaches(place, source):
    """`place` is a module's path within the package, without its suffix."""
    layer, tree = place[0], ast.parse(source)
    nodes = [*ast.walk(tree)]
    for name in imported(nodes, ".".join(("vtt", *place[:-1]))):
        top, second, third = [*name.split("."), "", ""][:3]
        backwards = top == "vtt" and second not in {layer, *BELOW[layer]}
        sideways = (top, second) == ("vtt", "rulesets") and third in RULESETS and place[:2] != ("rulesets", third)
        if backwards or sideways or (top.startswith("pygame") and layer not in WITH_PYGAME):
            yield name
    for node in nodes if layer in ("board", "engine", "render", "session", "phones", "ui", "editor") else ():
        # “aim” is also a plain word of the window's, so it counts only where it is set against a ruleset.
        if isinstance(node, ast.Constant) and node.value in RULESETS and node.value != "aim":
            yield node.value
        elif isinstance(node, ast.Constant) and node.value == "aim":
            yield from re.findall(r"rule(?:s|set)\S*(?: [!=]= |\().aim.", source.splitlines()[node.lineno - 1])


def test_no_module_breaches_the_layers():
    found = {
        str(path.relative_to(PACKAGE)): names
        for path in PACKAGE.rglob("*.py")
        if (names := [*breaches(path.relative_to(PACKAGE).with_suffix("").parts, path.read_text("utf-8"))])
    }
    assert found == {}


def cycle_among(sources):
    """Some modules that import each other in a ring, or None. Imports in functions and for types alone count."""
    graph = {}
    for module, source in sources.items():
        names = imported(ast.walk(ast.parse(source)), module.rpartition(".")[0])
        places = ((name, f"{name}.__init__", (outer := name.rpartition(".")[0]), f"{outer}.__init__") for name in names)
        graph[module] = {next((place for place in likely if place in sources), None) for likely in places} - {module}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return {*error.args[1]}
    return None


def test_no_modules_import_each_other_but_for_the_type_of_a_verbs_referee():
    sources = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path.read_text("utf-8")
        for path in PACKAGE.rglob("*.py")
    }
    allowed = "if TYPE_CHECKING:\n    from vtt.engine.referees.referee import Referee\n\n"
    before, found, after = sources["vtt.engine.ruleset"].partition(allowed)
    assert found
    assert cycle_among(sources | {"vtt.engine.ruleset": before + after}) is None
    # Nothing that the referee imports leads back to the ruleset, so the ring is those two alone.
    direct = "from vtt.engine.ruleset import Ruleset\n"
    assert cycle_among(sources | {REFEREE: sources[REFEREE].replace(direct, "")}) is None


@pytest.mark.parametrize(
    "source",
    ["import p.a", "from p import a", "def f():\n    from .a import x", "if TYPE_CHECKING:\n    from p import X"],
)
def test_a_cycle_would_be_found(source):
    assert {"p.a", "p.b"} <= cycle_among({"p.__init__": "from p.a import X", "p.a": "import p.b", "p.b": source})


def test_freeform_needs_no_more_than_an_outsider_has():
    for path in PACKAGE.glob("rulesets/freeform/*.py"):
        nodes = [*ast.walk(ast.parse(path.read_text("utf-8")))]
        ours = (name for name in imported(nodes, "vtt.rulesets.freeform") if name.startswith("vtt"))
        assert [name for name in ours if name != "vtt.kit" and not name.startswith("vtt.rulesets.freeform.")] == []
        used = {node.attr for node in nodes if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "kit"}
        assert used <= {*kit.__all__}


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("board/x", "def f():\n    from vtt.engine import game"),
        ("engine/x", "from ..files import save"),
        ("files/x", "import pygame.image"),
        ("session/x", "import pygame"),
        ("session/x", "from vtt.ui.window import Window"),
        ("phones/x", "from vtt.ui.play.seat import Seat"),
        ("phones/x", "from vtt.rulesets import ruleset"),
        ("rulesets/aim/x", "from vtt.rulesets import clog"),
        ("ui/x", "import vtt.rulesets.aim.sheet"),
        ("ui/x", "if rules.name == 'aim': pass"),
        ("editor/x", "ruleset('skirmish')"),
    ],
)
def test_a_breach_would_be_found(module, source):
    assert [*breaches(tuple(module.split("/")), source)]
