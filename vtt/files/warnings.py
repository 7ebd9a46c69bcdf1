"""What is probably a mistake in a map or library, but does not keep it from being used."""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from vtt.engine.library import Library, Shelves
from vtt.engine.ruleset import AnyRuleset
from vtt.engine.schema import Invalid, Toml, validated
from vtt.files.draft import Draft, Problem, square_in
from vtt.files.libraries import place_of, placed
from vtt.files.passages import narrow_passages


def shelf_warnings(rules: AnyRuleset, shelves: Shelves, base: Library) -> Iterator[str]:
    """What the ruleset says of keys that have no effect. An entry with a problem is passed over."""
    return (problem.text for problem in _idle_keys(rules, shelves, base.extended(shelves)))


def map_warnings(draft: Draft, base: Library) -> Iterator[Problem]:
    rules, library = draft.rules, base
    for name, shelves in zip(draft.libraries, draft.borrowed, strict=False):
        yield from (Problem(f"libraries: {name}: {text}") for text in shelf_warnings(rules, shelves, library))
        library = library.extended(shelves)
    yield from narrow_passages(draft.board)
    placed_things = {"creature": draft.creatures, "item": draft.items}
    yield from _idle_keys(rules, {**draft.shelves, **placed_things}, base.extended(draft.additions))


def _idle_keys(rules: AnyRuleset, shelves: Shelves, library: Library) -> Iterator[Problem]:
    for key, tables in shelves.items():
        kind = library.kinds[key]
        for index, table in enumerate(tables):
            with suppress(ValueError):
                whole = cast(Toml, library.resolved(kind, dict(table)))
                sentences = rules.warnings(validated(kind, {**kind.stand_in, **whole}, library))
                for text in placed(place_of(key, index, table), Invalid(*sentences)):
                    yield Problem(text, square_in(table))
