"""What is probably a mistake in a map or library, but does not keep it from being used."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import cast

from vtt.engine.model.library import Library, Shelves
from vtt.engine.model.schema import Invalid, Toml, validated
from vtt.engine.orders.refusal import suggestion
from vtt.engine.ruleset import Rules
from vtt.files.libraries import place_of, placed
from vtt.files.maps.broken_links import broken_links
from vtt.files.maps.draft import Draft, Problem, square_in
from vtt.files.maps.narrow_passages import narrow_passages


def shelf_warnings(rules: Rules, shelves: Shelves, base: Library) -> Iterator[str]:
    """What the ruleset says of keys that have no effect. An entry with a problem is passed over."""
    return (problem.text for problem in _idle_keys(rules, shelves, base.extended(shelves)))


def map_warnings(draft: Draft, base: Library, folder: Path | None = None) -> Iterator[Problem]:
    """`folder` holds the map's file, and those that it leads to."""
    rules, library = draft.rules, base
    for name, shelves in zip(draft.libraries, draft.borrowed, strict=False):
        yield from (Problem(f"libraries: {name}: {text}") for text in shelf_warnings(rules, shelves, library))
        library = library.extended(shelves)
    yield from narrow_passages(draft.board)
    yield from broken_links(draft, folder)
    placed_things = {"creature": draft.creatures, "item": draft.items}
    library = base.extended(draft.additions)
    yield from _idle_keys(rules, {**draft.shelves, **placed_things}, library)
    yield from _unknown_effects(draft, library)


def _unknown_effects(draft: Draft, library: Library) -> Iterator[Problem]:
    kind = library.kinds.get("effect")
    for number, trap in enumerate(draft.board.traps, 1):
        if trap.inflicts and not (kind and library.has(kind, trap.inflicts)):
            hint = suggestion(trap.inflicts, library.names(kind)) if kind else ""
            lack = f"“{trap.inflicts}” is not an effect in {draft.rules.title}'s library.{hint}"
            yield Problem(f"trap {number} ({trap.name}), inflicts: {lack}", trap.at[0])


def _idle_keys(rules: Rules, shelves: Shelves, library: Library) -> Iterator[Problem]:
    for key, tables in shelves.items():
        kind = library.kinds[key]
        for index, table in enumerate(tables):
            with suppress(ValueError):
                whole = cast(Toml, library.resolved(kind, dict(table)))
                sentences = rules.warnings(validated(kind, {**kind.stand_in, **whole}, library))
                for text in placed(place_of(key, index, table), Invalid(*sentences)):
                    yield Problem(text, square_in(table))
