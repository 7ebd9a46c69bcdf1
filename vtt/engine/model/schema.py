"""Turns TOML tables into frozen dataclasses and back. Maps, libraries, saves and forms share these types."""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from itertools import islice
from typing import Any, ClassVar, Literal, Protocol, Self, TypeVar, cast, get_args, get_origin, get_type_hints

from pydantic import ConfigDict, GetCoreSchemaHandler, JsonValue, TypeAdapter, ValidationError, ValidationInfo
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, ErrorDetails, core_schema

from vtt.board.checked_types import Name, Text, folded
from vtt.engine.orders.refusal import suggestion

T = TypeVar("T")
Toml = Mapping[str, JsonValue]
"""A table as its author wrote it, before the library fills it in."""

DEEPEST_ENTRY, MOST_TABLES = 8, 1000
_CONFIG = ConfigDict(extra="forbid", serialize_by_alias=True)
_COMPLAINTS = {
    "missing": "is required",
    "int_type": "must be a whole number",
    "float_type": "must be a number",
    "bool_type": "must be true or false",
    "string_type": "must be text in quotes",
    "tuple_type": "must be a list in [brackets]",
    "dict_type": "must be a table in {braces}",
    "dataclass_type": "must be a table in {braces}",
    "string_pattern_mismatch": 'must be a colour such as "#3b82f6"',
    "string_too_short": "must not be empty",
    "recursion_loop": "contains itself",
}


class Invalid(ValueError):
    """A table does not fit its type. Each problem names its key and its cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "; ".join(self.problems)


class Resolver(Protocol):
    def resolved(self, kind: type["Table"], value: object) -> object: ...


class _Endless(Exception):
    """Not a ValueError, which pydantic would note down before it went on to the next of countless branches."""


@dataclass
class _Reading:
    """Through the library, a few lines can hold themselves, or more tables than any memory."""

    library: Resolver
    depth: int = 0
    tables: int = 0


@dataclass(frozen=True, kw_only=True)
class Table:
    """A type that people write in TOML. Its two hooks run when it is read from them, and not from a save."""

    def completed(self, given: frozenset[str]) -> Self:
        """Fills in the values whose default depends on others. `given` has the keys that the author wrote."""
        return self

    def problems(self) -> Iterator[str]:
        """What is wrong between its keys."""
        return iter(())

    def all_problems(self) -> Iterator[str]:
        """Its `problems`, and those that a base class finds whatever a subclass puts in their place."""
        return self.problems()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        # The wrapper takes over the reference, so that a type which contains itself is read through it every time.
        inner: Any = dict(handler(source))  # One of dozens of TypedDicts, which cannot be copied and stay typed.
        ref = inner.pop("ref", None)
        return core_schema.with_info_wrap_validator_function(cls._read, inner, ref=ref)

    @classmethod
    def _read(cls, value: object, check: core_schema.ValidatorFunctionWrapHandler, info: ValidationInfo) -> object:
        reading: _Reading | None = info.context
        if reading is None or isinstance(value, cls):
            return check(value)
        value = _respelled(cls, reading.library.resolved(cls, value))
        reading.depth, reading.tables = reading.depth + 1, reading.tables + 1
        if reading.depth > DEEPEST_ENTRY:
            raise _Endless(f"holds itself, or holds entries nested deeper than the limit of {DEEPEST_ENTRY}")
        if reading.tables > MOST_TABLES:
            raise _Endless(f"holds more entries than the limit of {MOST_TABLES:,}, counting those inside others")
        try:
            table = cast(Self, check(value)).completed(frozenset(cast(Toml, value)))
        finally:
            reading.depth -= 1
        if problems := [*table.all_problems()]:
            raise Invalid(*problems)
        return table


@dataclass(frozen=True, kw_only=True)
class Entry(Table):
    """What a library can hold. Wherever one is expected, its name alone will do, or `like = NAME` with changes."""

    defined_by: ClassVar[tuple[str, ...]] = ("name",)
    """A table with none of these keys only amends the library's entry of its name: `{name = "Arrow", count = 20}`."""
    stand_in: ClassVar[Toml] = {}
    """Values for the required keys that a library's entries may leave out."""

    name: Name
    description: Text = ""


@dataclass(frozen=True)
class Key:
    """One key of a table."""

    attribute: str
    annotation: object
    default: object
    """`dataclasses.MISSING` if the key is required."""


def keys_of(kind: type) -> dict[str, Key]:
    """A dataclass's keys, by the names that files use."""
    return _keys_of(kind)


@cache
def _keys_of(kind: type) -> dict[str, Key]:
    hints = get_type_hints(kind, include_extras=True)
    keys = {}
    for field in fields(kind):
        hint = hints[field.name]
        aliases = [mark.alias for mark in get_args(hint) if isinstance(mark, FieldInfo) and mark.alias]
        default = field.default if field.default_factory is MISSING else field.default_factory()
        keys[aliases[0] if aliases else field.name] = Key(field.name, hint, default)
    return keys


def _respelled(kind: type, value: object) -> object:
    """Where a key takes one of some fixed words, their letter case does not matter: `side = "Party"`."""
    if not isinstance(value, dict):
        return value

    def spelled(inner: object, words: Mapping[str, str]) -> object:
        if isinstance(inner, list):
            return [spelled(each, words) for each in inner]
        return words.get(folded(inner), inner) if isinstance(inner, str) else inner

    return value | {key: spelled(value[key], words) for key, words in _fixed_words(kind).items() if key in value}


@cache
def _fixed_words(kind: type) -> dict[str, dict[str, str]]:
    def words_in(hint: object) -> list[str]:
        if get_origin(hint) is Literal:
            return [word for word in get_args(hint) if isinstance(word, str)]
        return [word for inner in get_args(hint) for word in words_in(inner)]

    found = {name: words_in(key.annotation) for name, key in keys_of(kind).items()}
    return {name: {folded(word): word for word in words} for name, words in found.items() if words}


def table_type(annotation: object) -> type | None:
    """The dataclass inside an annotation such as `tuple[Gear, ...] | None`."""
    if isinstance(annotation, type) and is_dataclass(annotation):
        return annotation
    return next(filter(None, map(table_type, get_args(annotation))), None)


def adapter(kind: Any) -> TypeAdapter[Any]:
    """For a 1-tuple of the type: pydantic takes settings for a container, and hands them to the dataclasses in it."""
    return _adapter(kind)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(tuple[kind], config=_CONFIG)


def validated(kind: type[T], value: object, library: Resolver | None = None) -> T:
    """Raises Invalid, with every problem at once."""
    try:
        return cast(T, adapter(kind).validate_python((value,), context=library and _Reading(library))[0])
    except _Endless as error:
        raise Invalid(str(error)) from None
    except ValidationError as error:
        found = (problem for details in error.errors() for problem in _explained(details, kind, value))
        raise Invalid(*dict.fromkeys(islice(found, 50))) from None


def dumped(table: object, *, brief: bool = False) -> dict[str, JsonValue]:
    """The table that gives this value. If `brief`, without the keys that have their default, so TOML can hold it."""
    (result,) = adapter(type(table)).dump_python((table,), mode="json", exclude_defaults=brief, exclude_none=brief)
    if brief and isinstance(table, Table) and (refilled := table.completed(frozenset(result))) != table:
        # A default must stay where reading would fill in something else.
        whole, other = dumped(table), dumped(refilled)
        result |= {k: v for k, v in whole.items() if k not in result and v is not None and v != other[k]}
    return cast(dict[str, JsonValue], result)


def _explained(details: ErrorDetails, kind: type, value: object) -> Iterator[str]:
    place: list[str] = []
    keys: dict[str, Key] = {}
    hint: object = kind
    for part in details["loc"][1:]:
        if isinstance(part, int):
            value = value[part] if isinstance(value, list | tuple) and part < len(value) else None
            name = value.get("name") if isinstance(value, dict) else value
            place.append(f"{place.pop() if place else 'entry'} {part + 1}")
            place[-1] += f" ({name[:60]})" if isinstance(name, str) else ""
        else:
            value = value.get(part) if isinstance(value, dict) else None
            owner = table_type(hint)
            keys = keys_of(owner) if owner else {}
            hint = keys[part].annotation if part in keys else None
            place.append(part)
    cause = details.get("ctx", {}).get("error")
    if details["type"] == "unexpected_keyword_argument":
        causes = [f"is not a known key.{suggestion(place[-1], keys)}"]
    elif details["type"] == "too_short" and any(isinstance(part, int) for part in details["input"] or ()):
        causes = [details["msg"].replace("Tuple should", "must").replace(" after validation", "")]
    elif details["type"] == "too_short" and details["input"]:
        causes = []  # An echo of its entries' own problems.
    elif cause is not None:
        causes = [*cause.problems] if isinstance(cause, Invalid) else [str(cause)]
    else:
        plain = details["msg"].replace("Input should", "must").replace("Tuple should", "must")
        causes = [_COMPLAINTS.get(details["type"], plain.replace(" after validation", ""))]
    return (f"{', '.join(place)}: {cause}" if place else cause for cause in causes)
