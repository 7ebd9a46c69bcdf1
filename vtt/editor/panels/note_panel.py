"""The inspector of a note."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from vtt.board.features import Note
from vtt.editor.context import Context
from vtt.editor.model.map_objects import Ref, replaced
from vtt.editor.panels.form_rows import LINE, heading
from vtt.files.pictures import key_of, read_picture
from vtt.ui.dialogs.file_chooser import PICTURES, FileChooser
from vtt.ui.dialogs.handout_page import HandoutPreview
from vtt.ui.toolkit.layout import ROW, STRETCH, Column
from vtt.ui.toolkit.widgets import Pen


def draw_note(pen: Pen, column: Column, context: Context, ref: Ref) -> None:
    def now() -> Note:
        return context.draft.board.notes[ref.number]

    def change(key: str, value: str | bool | None) -> None:
        """The two parts are told apart first, so that making it a hint never gives the GM's part away."""
        parted = replace(now(), aloud=now().public, text=now().secret)
        new = replace(parted, **{key: value.strip() if isinstance(value, str) else value})  # type: ignore[arg-type]
        if new != parted:
            new = new if new.aloud or new.hint else replace(new, aloud=None)
            context.commit("Change the note", replaced(context.draft, ref, new))

    def use_picture(path: Path) -> None:
        key = key_of(data := read_picture(path))
        draft = replaced(context.draft, ref, replace(now(), picture=key))
        context.commit("Change a picture", replace(draft, pictures={**draft.pictures, key: data}))

    def choose_picture() -> None:
        pen.window.open(FileChooser(pen.window, "A picture for the handout", None, PICTURES, use_picture))

    def preview() -> None:
        if handout := now().handout:
            pen.window.open(HandoutPreview(handout, context.document.pictures.get(handout.picture or "")))

    note = now()
    pen.field(column.row(ROW, 4), "title", note.title, partial(change, "title"), placeholder="Title")
    heading(pen, column, "To read aloud or show")
    pen.text_area(column, "aloud", note.public, partial(change, "aloud"), least=5)
    heading(pen, column, "For you alone")
    pen.text_area(column, "text", note.secret, partial(change, "text"), least=3)
    flip = partial(change, "hint", not note.hint)
    hint = "The part to read aloud is shown when the party first sees this square."
    pen.toggle(column.row(LINE, 4), "Read it out on sight", note.hint, flip, hint=hint)
    row = column.row(ROW, 4)
    if note.picture:
        row, remove = pen.row(row, STRETCH, ROW)
        pen.icon_button(remove, "Remove the picture", "close", partial(change, "picture", None))
    pen.button(row, "Change the picture…" if note.picture else "Add a picture…", choose_picture, icon="image-outline")
    why_not = None if note.handout or pen.window.entry else "It has nothing to read aloud, and no picture."
    pen.button(column.row(ROW, 4), "See the handout", preview, icon="eye-outline", disabled=why_not)
