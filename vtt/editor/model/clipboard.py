"""What was last copied, and what becomes of creatures and items that go to another map or another ruleset."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from vtt.board.features import Note
from vtt.editor.context import Context
from vtt.editor.draft_view import token_of
from vtt.editor.model.map_objects import Kind, MapObject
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


def copy(context: Context, clipping: Clipping) -> None:
    document = context.document
    worn = {token_of(clipping.rules, document.library, table).picture for table in _tables(clipping, "creatures")}
    worn |= {note.picture for note in clipping.objects.get("notes", ()) if isinstance(note, Note)}
    pictures = {key: document.pictures[key] for key in worn if key and key in document.pictures}
    _COPIED[context.window] = _Copied(clipping, document.library, pictures)


def for_pasting(context: Context) -> tuple[Clipping, Draft]:
    """What was copied, made to suit the context's map, and that map with the pictures that it needs. Raises Refusal."""
    if (copied := _COPIED.get(context.window)) is None:
        raise Refusal("Nothing has been copied yet.")
    clipping, draft, library = copied.clipping, context.draft, context.document.library
    creatures, items, rules = _tables(clipping, "creatures"), _tables(clipping, "items"), draft.rules
    if clipping.rules is rules:
        tables = [_carried_over(rules.creature, table, copied.library, library) for table in creatures]
        items = [_carried_over(rules.item, table, copied.library, library) for table in items]
    else:
        if creatures or items:
            context.window.confirm(f"That came from a {clipping.rules.title} map, so items and sheets are left out.")
        tables, items = [without_sheet(clipping.rules, copied.library, table) for table in creatures], []
    for number, table in enumerate(creatures):
        worn = token_of(clipping.rules, copied.library, table).picture or ""
        if (data := copied.pictures.get(worn)) and context.document.pictures.get(worn) != data:
            tables[number] = {**tables[number], "picture": key_of(data)}
            draft = replace(draft, pictures={**draft.pictures, key_of(data): data})
    some: dict[Kind, list[MapObject]] = {**clipping.objects, "creatures": [*tables], "items": [*items]}
    some["notes"] = [*some.get("notes", ())]
    for number, note in enumerate(some["notes"]):
        if isinstance(note, Note) and (data := copied.pictures.get(note.picture or "")):
            some["notes"][number] = replace(note, picture=key_of(data))
            draft = replace(draft, pictures={**draft.pictures, key_of(data): data})
    return replace(clipping, objects=some, rules=rules), draft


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
    return [obj for obj in clipping.objects.get(kind, ()) if isinstance(obj, Mapping)]


def _carried_over(kind: type, table: Toml, old: Library, new: Library) -> Toml:
    """Written out in full where the new library would make something else of it. What still fails is a problem."""
    with suppress(Invalid):
        obj: object = validated(kind, dict(table), old)
        with suppress(Invalid):
            if validated(kind, dict(table), new) == obj:
                return table
        return table_of(obj, new)
    return table
