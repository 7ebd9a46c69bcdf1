"""Brings what a ruleset's own panels prepare in a scratch game, such as an encounter, back into the draft."""

from dataclasses import replace

from vtt.editor.shapes import tables_within
from vtt.editor.things import added, name_of
from vtt.engine.library import Library
from vtt.engine.ruleset import AnyRuleset, Ruleset
from vtt.engine.schema import Toml, dumped, validated
from vtt.engine.state import AnyState
from vtt.files.draft import Draft


def prepares(rules: AnyRuleset) -> bool:
    """Whether it has panels, and shelves that are no part of a creature or an item, such as a bestiary."""
    apart = set(rules.shelves.values()) - tables_within(rules.creature, rules.item)
    return bool(apart) and type(rules).panels is not Ruleset.panels


def with_prepared(draft: Draft, library: Library, before: AnyState, after: AnyState) -> Draft:
    lent, shelves = replace(draft, shelves={}).additions, dict(draft.shelves)
    for key in draft.rules.shelves:
        if (tables := after.shelves.get(key, ())) != before.shelves.get(key, ()):
            shelves[key] = tuple(table for table in tables if table not in lent.get(key, ()))
    draft, placed = replace(draft, shelves=shelves), {name_of(table) for table in draft.creatures}
    return added(draft, "creatures", [table_of(c, library) for c in after.creatures if c.name not in placed])


def table_of(thing: object, library: Library) -> Toml:
    """As short as still gives the same thing: a key that is left out may get a value worked out from the others."""
    table = dumped(thing, brief=True)
    whole, again = dumped(thing), dumped(validated(type(thing), table, library))
    return table | {key: value for key, value in whole.items() if again[key] != value and value is not None}
