"""The panel that edits whatever is selected, or else the map's own settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from pydantic import JsonValue
from pygame import Color, Rect

from vtt.board.board import Sight
from vtt.board.features import Door
from vtt.board.squares import written
from vtt.board.values import Name
from vtt.editor import things as on_map
from vtt.editor.clipboard import without_sheet
from vtt.editor.desk import Desk
from vtt.editor.forms import LINE, Editor, Form, Table, dropdown, labelled, number_in
from vtt.editor.looks import token_of
from vtt.editor.things import KINDS, Ref, name_of, squares_of, things
from vtt.editor.tools.tool import heading
from vtt.editor.work import FileWork
from vtt.engine.placing import free_name
from vtt.engine.refusal import Refusal
from vtt.engine.schema import Invalid, dumped, keys_of, table_type, validated
from vtt.files import pictures
from vtt.files.errors import FileError
from vtt.files.reading import read_bytes
from vtt.render.icons import exists
from vtt.rulesets import ruleset, ruleset_names
from vtt.ui import theme
from vtt.ui.chooser import PICTURES, FileChooser
from vtt.ui.dialogs import Option, Picker, Prompt
from vtt.ui.pen import LARGE, SMALL, Column, Pen, cut, split
from vtt.ui.spots import Action, Spot

_COLORS = ("#3b82f6", "#14b8a6", "#65a30d", "#eab308", "#ea580c", "#b91c1c", "#9333ea", "#64748b")
_EMBLEMS = (
    "sword sword-cross axe-battle bow-arrow spear mace knife-military shield shield-sword shield-cross wizard-hat "
    "magic-staff auto-fix fire snowflake lightning-bolt crown chess-knight chess-rook ninja pirate account-cowboy-hat "
    "pistol robot alien skull skull-crossbones ghost emoticon-devil coffin bone eye spider bat snake rodent dog-side "
    "cat paw bird owl horse pig fish jellyfish bug bee mushroom tree cross flask music-note heart star"
)
_PORTRAIT_PX = 512
_LOCK = "How hard its lock is to pick. Leave it empty for no lock."
_HINTS: dict[on_map.Kind, dict[str, str]] = {
    "doors": {"lock": _LOCK},
    "chests": {"lock": _LOCK, "open": "What is inside lies in plain sight."},
    "switches": {"lock": _LOCK, "on": "It has been thrown already."},
    "notes": {"hint": "It is read out to the players when they first see this square."},
    "traps": {
        "damage": "Dice, such as 2d6+1.",
        "difficulty": "How hard it is to disarm.",
        "found": "The players already see it.",
        "armed": "It goes off when someone steps on it.",
    },
    "rubble": {"difficulty": "How hard it is to break through.", "progress": "How much of that work is done."},
}
"""The board's own docstrings speak to programmers, and these to the GM."""


class Inspector:
    def __init__(self, desk: Desk, delete: Action) -> None:
        self._desk, self._delete, self._opened = desk, delete, set[str]()

    def draw_thing(self, pen: Pen, rect: Rect, ref: Ref) -> None:
        desk, thing = self._desk, things(self._desk.draft, ref.kind)[ref.number]
        head = cut(rect, "top", pen.px(44), pen.px(8))
        cell, close = cut(head, "right", pen.px(32)), partial(desk.select, None)
        pen.button(cell, "", close, icon="close", name="Back to the map's settings", look="quiet")
        cell = cut(head, "right", pen.px(32))
        pen.button(cell, "", self._delete, icon="delete-outline", name="Delete", key="delete", look="quiet")
        face = cut(head, "left", head.height, pen.px(8))
        if ref.kind == "creatures":
            pen.picture(
                desk.viewport.painter.portrait(token_of(desk.draft.rules, desk.work.library, thing), face.height), face
            )
        else:
            pen.icon(KINDS[ref.kind].icon, face, 30, theme.ACCENT)
        sort = thing.get("like") if isinstance(thing, dict) and thing.get("like") != name_of(thing) else None
        sort = sort or (KINDS[ref.kind].label if name_of(thing) else "")
        where = f" at {written(squares[0])}" if (squares := squares_of(thing)) else ""
        pen.text(f"{sort}{where}".strip(), cut(head, "bottom", pen.px(18)), SMALL, theme.MUTED)
        pen.text(name_of(thing) or KINDS[ref.kind].label, head, LARGE - 2, bold=True)
        with pen.scrolled("inspector", rect) as column:
            self._form(ref).draw(pen, column, ("at", "line", "points"))
            if ref.kind == "walls":
                words = "With the Select tool, drag a point to bend the wall, or a stretch to move all of it."
                pen.paragraph(words, column, SMALL + 1, theme.MUTED)
            elif ref.kind == "chests":
                self._draw_contents(pen, column, ref)

    def _form(self, ref: Ref) -> Form:
        desk, rules = self._desk, self._desk.draft.rules
        tables = {"creatures": rules.creature, "items": rules.item}
        kind = tables.get(ref.kind) or type(things(desk.draft, ref.kind)[ref.number])

        def read() -> JsonValue:
            thing = things(desk.draft, ref.kind)[ref.number]
            return dict(thing) if ref.kind in tables else dumped(thing, brief=True)

        def write(table: Table) -> None:
            some = things(desk.draft, ref.kind)
            others = [name for n, thing in enumerate(some) if n != ref.number and (name := name_of(thing))]
            name = name_of(table)
            if name and ref.kind != "items" and name != name_of(some[ref.number]) and free_name(name, others) != name:
                raise Refusal(f"The name {name} is taken.")
            thing = table if ref.kind in tables else _checked(kind, table)
            desk.commit(f"Change the {KINDS[ref.kind].label}", on_map.replaced(desk.draft, ref, thing))

        editors: dict[str, Editor] = {}
        if ref.kind == "creatures":
            editors = {"color": _draw_colors, "emblem": _draw_emblem, "picture": partial(self._draw_picture, ref)}
        elif ref.kind == "switches":
            editors = {key: partial(self._draw_wiring, ref, key) for key in ("opens", "disarms")}
        return Form(kind, desk.work.library, read, write, self._opened, editors=editors, hints=_HINTS.get(ref.kind, {}))

    def _draw_contents(self, pen: Pen, column: Column, ref: Ref) -> None:
        desk, at = self._desk, self._desk.draft.board.chests[ref.number].at
        heading(pen, column, "Inside")
        for number, item in enumerate(desk.draft.items):
            if at in squares_of(item):
                row, select = column.take(pen.px(LINE), pen.px(3)), partial(desk.select, Ref("items", number))
                pen.button(row, name_of(item) or "Item", select, icon="sack", align="left")

        def put(name: str) -> None:
            desk.commit("Item", on_map.added(desk.draft, "items", [{"name": name, "at": [*at]}]))

        def offer() -> None:
            items = desk.work.library.all(desk.draft.rules.item)
            options = [Option(item.name, partial(put, item.name), item.icon, item.description) for item in items]
            pen.window.open(Picker("Put in the chest", options))

        pen.button(column.take(pen.px(LINE)), "Add an item", offer, icon="plus", look="quiet", align="left")

    def _draw_wiring(self, ref: Ref, key: str, pen: Pen, rect: Rect, form: Form, value: JsonValue) -> None:
        desk, wired = self._desk, [str(name) for name in value] if isinstance(value, list) else []
        kind: on_map.Kind = "doors" if key == "opens" else "traps"

        def flip(target: Ref) -> None:
            desk.commit("Wire a switch", on_map.wired(desk.draft, ref, target))

        def options() -> list[Option]:
            if not (some := things(desk.draft, kind)):
                raise Refusal(f"The map has no {kind} yet.")
            return [
                Option(_placed(thing), partial(flip, Ref(kind, n)), "check" if thing.name in wired else "")
                for n, thing in enumerate(some)
            ]

        dropdown(pen, rect, key, ", ".join(wired) or "none", options)

    def _draw_picture(self, ref: Ref, pen: Pen, rect: Rect, form: Form, value: JsonValue) -> None:
        desk = self._desk

        def wear(path: Path) -> None:
            try:
                data = pictures.prepared(read_bytes(path, pictures.MAX_BYTES), _PORTRAIT_PX)
            except ValueError as error:
                raise FileError(path, str(error)) from None
            key, draft = pictures.key_of(data), desk.draft
            draft = on_map.replaced(draft, ref, {**draft.creatures[ref.number], "picture": key})
            desk.commit("Change a picture", replace(draft, pictures={**draft.pictures, key: data}))

        def choose() -> None:
            pen.window.open(FileChooser(pen.window, "A picture for the token", Path.home(), PICTURES, wear))

        if value:
            cell, remove = cut(rect, "right", rect.height, pen.px(2)), partial(form.set, "picture", None)
            pen.button(cell, "", remove, icon="close", name="Remove the picture", look="quiet")
        pen.button(rect, "Change…" if value else "Choose…", choose, name="Choose a picture", align="left")

    def draw_settings(self, pen: Pen, column: Column) -> None:
        desk, draft = self._desk, self._desk.draft
        in_file = isinstance(desk.work, FileWork)

        def text_field(label: str, hint: str, value: str, change: Callable[[str], Any], empty: str = "") -> None:
            def typed(text: str) -> None:
                desk.commit(label, change(text.strip()))

            pen.field(labelled(pen, column, label, hint), f"map {label.lower()}", value, typed, placeholder=empty)

        def sighted(text: str) -> Any:
            return replace(desk.draft, board=replace(desk.draft.board, sight=_checked(Sight, number_in(text))))

        def followed(text: str) -> Any:
            return replace(desk.draft, next=_checked(Name, text) if text else None)

        text_field("Name", "", draft.name, lambda text: replace(desk.draft, name=_checked(Name, text)))
        if in_file:
            dropdown(pen, labelled(pen, column, "Ruleset"), "Ruleset", draft.rules.title, self._rulesets)
        text_field("Sight", "How far anyone sees, in squares.", str(draft.board.sight), sighted)
        text_field(
            "Next map", "The file name of the map that the adventure goes on to.", draft.next or "", followed, "none"
        )
        start = written(draft.board.start) if draft.board.start else "not set"
        rect = labelled(pen, column, "Start", "Where a party arrives from another map. Set it with the Start tool.")
        pen.text(start, pen.inset(rect, 8, 0), color=theme.MUTED)
        if in_file and (key := keys_of(draft.rules.ledger).get("options")):
            heading(pen, column, f"{draft.rules.title} options")

            def write(table: Table) -> None:
                desk.commit("Options", replace(desk.draft, options=table))

            kind = table_type(key.annotation)
            Form(kind, desk.work.library, lambda: dict(desk.draft.options), write, self._opened).draw(pen, column)

    def _rulesets(self) -> list[Option]:
        desk = self._desk

        def change(name: str) -> None:
            """Creatures keep what every ruleset knows of them. Gear and options mean nothing in another."""
            draft, rules = desk.draft, ruleset(name)
            if rules is draft.rules:
                return
            creatures = tuple(without_sheet(draft.rules, desk.work.library, table) for table in draft.creatures)
            bare = replace(draft, options={}, items=(), shelves={}, libraries=(), borrowed=())
            desk.commit("Ruleset", replace(bare, rules=rules, creatures=creatures))
            if bare != draft or creatures:
                desk.window.confirm("Items, options and the creatures' sheets were left out. Undo brings them back.")

        return [
            Option(ruleset(name).title, partial(change, name), "check" if name == desk.draft.rules.name else "")
            for name in ruleset_names()
        ]


def _checked(kind: Any, value: JsonValue) -> Any:
    try:
        return validated(kind, value)
    except Invalid as error:
        raise Refusal(f"That {error}.") from None


def _placed(thing: Any) -> str:
    x, y = (squares_of(thing) or on_map.line_of(thing))[0]
    return f"{thing.name or ('Secret door' if isinstance(thing, Door) and thing.secret else 'Door')} at {x:g},{y:g}"


def _draw_colors(pen: Pen, rect: Rect, form: Form, value: JsonValue) -> None:
    def typed(text: str) -> None:
        form.set("color", text or None)

    prompt = partial(Prompt, "Colour", typed, str(value or ""), "Such as #3b82f6. Leave it empty for its side's.")
    cell = cut(rect, "right", pen.px(24))
    pen.button(cell, "", lambda: pen.window.open(prompt()), icon="dots-horizontal", name="Another colour", look="quiet")
    for color, cell in zip(_COLORS, split(pen.inset(rect, 0, 4), len(_COLORS), pen.px(2)), strict=True):
        red, green, blue, _ = Color(color)
        pen.fill(cell, (red, green, blue), 4, theme.TEXT if color == value else None)
        pen.spot(Spot(cell, color, click=partial(form.set, "color", color)))


@cache
def _emblems() -> list[str]:
    return [name for name in _EMBLEMS.split() if exists(name)]


def _draw_emblem(pen: Pen, rect: Rect, form: Form, value: JsonValue) -> None:
    def choose() -> None:
        typed = Prompt("Emblem", lambda text: form.set("emblem", text or None), "", "Any Material Design icon's name.")
        options = [Option(name.replace("-", " "), partial(form.set, "emblem", name), name) for name in _emblems()]
        initials = Option("Its initials", partial(form.set, "emblem", None), "alphabetical-variant")
        other = Option("Another, by name", partial(pen.window.open, typed), "pencil")
        pen.window.open(Picker("Emblem", [initials, *options, other]))

    pen.button(rect, str(value or "initials"), choose, icon=str(value or ""), name="emblem", align="left")
