"""What was last copied, and what becomes of creatures and items that go to another map or another ruleset."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from vtt.editor.context import Context
from vtt.editor.draft_view import token_of
from vtt.editor.model.map_objects import Kind, Thing
from vtt.editor.model.regions import Clipping
from vtt.editor.model.table_edit import table_of
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Invalid, Toml, validated
from vtt.engine.orders.refusal import Refusal
from vtt.engine.ruleset import Rules
from vtt.files.maps.draft import Draft
from vtt.files.pictures import key_of
from vtt.ui.window import Window


@dataclass(frozen=True)
class _Copied:
    clipping: Clipping
    library: Library
    pictures: Mapping[str, bytes]


_COPIED: WeakKeyDictionary[Window, _Copied] = WeakKeyDictionary()
"""By window, since each map that is opened gets a new editor."""


def copy(desk: Context, clipping: Clipping) -> None:
    work = desk.work
    worn = {token_of(clipping.rules, work.library, table).picture for table in _tables(clipping, "creatures")}
    pictures = {key: work.pictures[key] for key in worn if key and key in work.pictures}
    _COPIED[desk.window] = _Copied(clipping, work.library, pictures)


def for_pasting(desk: Context) -> tuple[Clipping, Draft]:
    """What was copied, made to suit the desk's map, and that map with the pictures that it needs. Raises Refusal."""
    if (copied := _COPIED.get(desk.window)) is None:
        raise Refusal("Nothing has been copied yet.")
    clipping, draft, library = copied.clipping, desk.draft, desk.work.library
    creatures, items, rules = _tables(clipping, "creatures"), _tables(clipping, "items"), draft.rules
    if clipping.rules is rules:
        tables = [_carried_over(rules.creature, table, copied.library, library) for table in creatures]
        items = [_carried_over(rules.item, table, copied.library, library) for table in items]
    else:
        if creatures or items:
            desk.window.confirm(f"That came from a {clipping.rules.title} map, so items and sheets are left out.")
        tables, items = [without_sheet(clipping.rules, copied.library, table) for table in creatures], []
    for number, table in enumerate(creatures):
        worn = token_of(clipping.rules, copied.library, table).picture or ""
        if (data := copied.pictures.get(worn)) and desk.work.pictures.get(worn) != data:
            tables[number] = {**tables[number], "picture": key_of(data)}
            draft = replace(draft, pictures={**draft.pictures, key_of(data): data})
    some: dict[Kind, list[Thing]] = {**clipping.things, "creatures": [*tables], "items": [*items]}
    return replace(clipping, things=some, rules=rules), draft


def without_sheet(rules: Rules, library: Library, table: Toml) -> Toml:
    """What every ruleset knows of a creature."""
    token = token_of(rules, library, table)
    plain: Toml = {
        "name": token.name,
        "side": token.side,
        "at": [*token.at],
        "color": token.color,
        "emblem": token.emblem,
        "picture": token.picture,
        "hidden": token.secret,
    }
    return {key: value for key, value in plain.items() if value}


def _tables(clipping: Clipping, kind: Kind) -> list[Toml]:
    return [thing for thing in clipping.things.get(kind, ()) if isinstance(thing, Mapping)]


def _carried_over(kind: type, table: Toml, old: Library, new: Library) -> Toml:
    """Written out in full where the new library would make something else of it. What still fails is a problem."""
    with suppress(Invalid):
        thing: object = validated(kind, dict(table), old)
        with suppress(Invalid):
            if validated(kind, dict(table), new) == thing:
                return table
        return table_of(thing, new)
    return table
