"""The words for a table's keys, wherever a form or a list shows them."""

import ast
import inspect
import textwrap
from dataclasses import is_dataclass
from functools import cache
from itertools import pairwise

from vtt.engine.text.phrases import capitalised

_SHORT_WORDS = frozenset(
    {
        "max",
        "min",
        "new",
        "per",
        "cap",
        "odd",
        "by",
        "as",
        "at",
        "in",
        "lit",
        "on",
        "of",
        "to",
        "hit",
        "aim",
        "age",
        "use",
    }
)


@cache
def hints_of(kind: type) -> dict[str, str]:
    """The docstring under each attribute, which Python itself does not keep."""
    hints = {}
    for base in filter(is_dataclass, reversed(kind.__mro__)):
        try:
            (definition,) = ast.parse(textwrap.dedent(inspect.getsource(base))).body
        except (OSError, TypeError):
            continue
        for pair in pairwise(getattr(definition, "body", ())):
            match pair:
                case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                    hints[name] = " ".join(text.replace("`", "").split())
    return hints


def label_of(key: str) -> str:
    """A word of up to three letters is taken for an abbreviation, such as HP or DEX, unless it is plain English."""
    label = " ".join(word if len(word) > 3 or word in _SHORT_WORDS else word.upper() for word in key.split("_"))
    return capitalised(label).replace("Color", "Colour")
