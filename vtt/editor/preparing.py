"""Brings what a ruleset's own panels prepare in a scratch game, such as an encounter, back into the draft."""

from dataclasses import replace

from vtt.editor.things import added, name_of
from vtt.engine.schema import dumped
from vtt.engine.state import AnyState
from vtt.files.draft import Draft


def with_prepared(draft: Draft, before: AnyState, after: AnyState) -> Draft:
    lent, shelves = replace(draft, shelves={}).additions, dict(draft.shelves)
    for key in draft.rules.shelves:
        if (tables := after.shelves.get(key, ())) != before.shelves.get(key, ()):
            shelves[key] = tuple(table for table in tables if table not in lent.get(key, ()))
    draft, placed = replace(draft, shelves=shelves), {name_of(table) for table in draft.creatures}
    return added(draft, "creatures", [dumped(c, brief=True) for c in after.creatures if c.name not in placed])
