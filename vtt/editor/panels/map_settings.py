"""The map's own settings, which the right panel shows while nothing is selected."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from vtt.board.board import Sight
from vtt.board.checked_types import Name
from vtt.board.squares import written
from vtt.editor.context import Context
from vtt.editor.linking import pick_next_map
from vtt.editor.model.clipboard import without_sheet
from vtt.editor.model.table_edit import TableEdit, Values, checked_value, number_in
from vtt.editor.panels.form_rows import LINE, dropdown, heading, labelled, ticked
from vtt.editor.panels.forms import Form
from vtt.engine.model.schema import keys_of, table_type
from vtt.engine.model.traits import NeedsLight
from vtt.engine.ruleset import Rules
from vtt.files.maps.draft import Draft
from vtt.rulesets import ruleset, ruleset_names
from vtt.ui.dialogs.common import Option
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import Column
from vtt.ui.toolkit.widgets import Pen


def draw_basics(pen: Pen, column: Column, context: Context) -> None:
    """Those that can change even in a running game."""

    def draw_field(label: str, hint: str, value: str, change: Callable[[Draft, str], Draft]) -> None:
        def typed(text: str) -> None:
            context.commit(label, change(context.draft, text.strip()))

        pen.field(labelled(pen, column, label, hint), f"map {label.lower()}", value, typed, placeholder="none")

    draft = context.draft
    draw_field("Name", "", draft.name, _named)
    draw_field("Sight", "How far anyone sees, in squares.", str(draft.board.sight), _with_sight)
    rect = labelled(pen, column, "Next map", "The map that the adventure goes on to.")
    pen.button(rect, draft.next or "none", partial(pick_next_map, context), icon="map", name="Next map", align="left")
    rect = labelled(pen, column, "Start", "Where a party arrives from another map. Set it with the Start tool.")
    pen.text(written(draft.board.start) if draft.board.start else "not set", pen.inset(rect, 8, 0), color=theme.MUTED)
    draw_darkness_switch(pen, column, context)


def draw_darkness_switch(pen: Pen, column: Column, context: Context) -> None:
    draft = context.draft

    def flip() -> None:
        context.commit("Dark", replace(draft, board=replace(draft.board, dark=not draft.board.dark)))

    if issubclass(draft.rules.creature, NeedsLight):
        hint = "Creatures see only what is lit, beside them or within their darkvision."
        pen.toggle(column.row(LINE, 3), "The map is dark", draft.board.dark, flip, hint=hint)


def _named(draft: Draft, text: str) -> Draft:
    name = str(checked_value("Name", Name, text))
    return replace(draft, name=name, show_name=draft.show_name or name != draft.name)


def _with_sight(draft: Draft, text: str) -> Draft:
    return replace(draft, board=replace(draft.board, sight=cast(int, checked_value("Sight", Sight, number_in(text)))))


def draw_rules(pen: Pen, column: Column, context: Context) -> None:
    """The ruleset and its options."""

    def rulesets() -> list[Option]:
        every = map(ruleset, ruleset_names())
        return [ticked(other.title, partial(_change_ruleset, context, other), other is rules) for other in every]

    def write(options: Values) -> None:
        context.commit("Options", replace(context.draft, options=options))

    rules = context.draft.rules
    heading(pen, column, "Rules")
    dropdown(pen, labelled(pen, column, "Ruleset"), "Ruleset", rules.title, rulesets)
    if (key := keys_of(rules.ledger).get("options")) and (kind := table_type(key.annotation)):
        options = TableEdit(kind, context.document.library, lambda: dict(context.draft.options), write)
        Form(options, rules, context.unfolded).draw(pen, column)


def _change_ruleset(context: Context, rules: Rules) -> None:
    """Creatures keep what every ruleset knows of them. Gear and options mean nothing in another."""
    draft = context.draft
    if rules is draft.rules:
        return
    creatures = tuple(without_sheet(draft.rules, context.document.library, table) for table in draft.creatures)
    bare = replace(draft, options=draft.rules.new_map_options, items=(), shelves={}, libraries=(), borrowed=())
    context.commit("Ruleset", replace(bare, rules=rules, options=rules.new_map_options, creatures=creatures))
    if bare != draft or creatures:
        context.window.confirm("Items, options and the creatures' sheets were left out. Undo brings them back.")
