"""What the editor needs to know of a type: the shape of each key's value."""

from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import JsonValue

from vtt.board.squares import Square
from vtt.engine.model.schema import keys_of

Style = Literal["flag", "number", "text", "choice", "table", "counts", "named numbers", "named texts", "value"]
_STYLES: dict[object, Style] = {bool: "flag", int: "number", float: "number", str: "text"}


@dataclass(frozen=True)
class FieldType:
    style: Style
    """`counts` are pairs of a name and a number, and a `named` style is a mapping.

    A `value` has no better editor than its TOML.
    """
    optional: bool = False
    many: bool = False
    choices: tuple[JsonValue, ...] = ()
    table: type | None = None


@cache
def field_type_of(annotation: object, *, optional: bool = False, many: bool = False) -> FieldType:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return field_type_of(inner[0], optional=optional, many=many)
    if origin in (Union, UnionType) and len(inner) == 2 and NoneType in inner:
        return field_type_of(inner[inner[0] is NoneType], optional=True, many=many)
    if origin is tuple and inner[1:] == (...,) and not many:
        if [field_type_of(part).style for part in get_args(inner[0])] == ["text", "number"]:
            return FieldType("counts")
        field_type = field_type_of(inner[0], optional=optional, many=True)
        return field_type if field_type.style in ("text", "number", "choice", "table") else FieldType("value", optional)
    if origin is tuple and not many and all(field_type_of(part).style == "number" for part in inner):
        return FieldType("number", optional, many=True)
    if origin is Mapping and (held := field_type_of(inner[1])) in (FieldType("number"), FieldType("text")):
        return FieldType("named numbers" if held.style == "number" else "named texts", optional, many)
    if origin is Literal:
        return FieldType("choice", optional, many, inner)
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return FieldType("choice", optional, many, tuple(member.value for member in annotation))
    if isinstance(annotation, type) and is_dataclass(annotation):
        return FieldType("table", optional, many, table=annotation)
    return FieldType(_STYLES.get(annotation, "value") if isinstance(annotation, type) else "value", optional, many)


def unaliased(annotation: object) -> object:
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
        found += {table for key in keys_of(kind).values() if (table := field_type_of(key.annotation).table)} - {*found}
    return set(found)
