"""What a form needs to know of a type: the shape of each key's value, and the words that explain it."""

import ast
import inspect
import textwrap
from dataclasses import dataclass, is_dataclass
from enum import Enum
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import JsonValue

from vtt.board.squares import Square
from vtt.engine.phrases import capitalised
from vtt.engine.schema import keys_of

Style = Literal["flag", "number", "text", "choice", "table", "value"]
_STYLES: dict[object, Style] = {bool: "flag", int: "number", float: "number", str: "text"}
_SHORT_WORDS = frozenset({"max", "min", "new", "per", "cap", "odd", "in", "on", "of", "to", "hit", "aim", "age", "use"})


@dataclass(frozen=True)
class Shape:
    style: Style
    """A `value` has no better editor than its TOML."""
    optional: bool = False
    many: bool = False
    choices: tuple[JsonValue, ...] = ()
    table: Any = None


@cache
def shape_of(annotation: Any, *, optional: bool = False, many: bool = False) -> Shape:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return shape_of(inner[0], optional=optional, many=many)
    if origin in (Union, UnionType) and len(inner) == 2 and NoneType in inner:
        return shape_of(inner[inner[0] is NoneType], optional=True, many=many)
    if origin is tuple and inner[1:] == (...,) and not many:
        shape = shape_of(inner[0], optional=optional, many=True)
        return shape if shape.style in ("text", "number", "choice", "table") else Shape("value", optional)
    if origin is Literal:
        return Shape("choice", optional, many, inner)
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return Shape("choice", optional, many, tuple(member.value for member in annotation))
    if is_dataclass(annotation):
        return Shape("table", optional, many, table=annotation)
    return Shape(_STYLES.get(annotation, "value") if isinstance(annotation, type) else "value", optional, many)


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


def unaliased(annotation: Any) -> Any:
    """A key's type, to check a value on its own: outside a class, pydantic warns of an alias."""
    if get_origin(annotation) is not Annotated:
        return annotation
    kind, *marks = get_args(annotation)
    marks = [mark for mark in marks if not getattr(mark, "alias", None)]
    return Annotated[kind, *marks] if marks else kind


def places_in(kind: type) -> tuple[str, ...]:
    """The keys that hold a square."""
    return tuple(name for name, key in keys_of(kind).items() if key.annotation in (Square, Square | None))


def tables_within(*kinds: type) -> set[type]:
    """These types, and all that their forms lead to."""
    found = [*kinds]
    for kind in found:
        found += {shape_of(key.annotation).table for key in keys_of(kind).values()} - {None, *found}
    return set(found)
