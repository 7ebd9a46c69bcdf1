"""Linking a map to the others in its folder: by stairs, and as the next of an adventure."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Rect

from vtt.board.checked_types import Name
from vtt.board.features import Stairs
from vtt.board.squares import Square, written
from vtt.editor.context import Context
from vtt.editor.dialogs.map_picker import MapChoice, MapPicker, SquarePicker, neighbours_of
from vtt.editor.model.grid_edits import with_room
from vtt.editor.model.map_objects import KINDS, added
from vtt.editor.open_and_save import is_bundled, new_document, own_maps
from vtt.engine.model.schema import Invalid, validated
from vtt.engine.orders.refusal import Refusal
from vtt.files.folders import unused
from vtt.files.maps.map_reader import read_draft
from vtt.files.maps.map_writer import write_draft
from vtt.ui.dialogs.common import Message, Prompt, nothing
from vtt.ui.toolkit.hit_regions import Action

_FIRST_ROOM = Rect(12, 9, 11, 9)


def _other_maps(context: Context) -> list[MapChoice]:
    """A map with no file of its own yet is going to be saved among the GM's maps."""
    path = context.document.path
    stays = path and not (context.save and is_bundled(path))
    return neighbours_of(path, path.parent if path and stays else own_maps(), context.draft.rules)


def _ask(context: Context, title: str, text: str, yes: tuple[str, Action], no: str = "Cancel") -> None:
    context.window.open(Message(title, text, (yes, (no, nothing))))


def pick_next_map(context: Context) -> None:
    def lead_to(name: str | None) -> None:
        context.commit("Next map", replace(context.draft, next=name))

    def choose(choice: MapChoice) -> None:
        lead_to(choice.path.stem if choice.path else None)

    buttons: list[tuple[str, Action]] = [("Cancel", nothing), ("No next map", partial(lead_to, None))]
    context.window.open(MapPicker("Which map comes next?", _other_maps(context), choose, buttons))


def lead_stairs(context: Context, at: Square) -> None:
    """Asks where the stairs on a square lead, and only then puts them there, in place of any others."""
    if not context.draft.board.has_room(at):
        raise Refusal("Stairs need a square where a creature can stand.")

    def choose(choice: MapChoice) -> None:
        if choice.path:
            _with_own_file(context, partial(_with_map_beside, context, choice.path, partial(_to_map, context, at)))
        elif choice is new:
            naming = Prompt("Name the new map", partial(_to_new_map, context, at), hint="Such as Cellar or Upstairs.")
            _with_own_file(context, partial(context.window.open, naming))
        else:
            _pick_square(context, None, partial(_within_the_map, context, at))

    here = MapChoice("This map", "Both ends are here", None, lambda: context.draft)
    new = MapChoice("A new map", "With the stairs back", None, None)
    context.window.open(MapPicker("Where do the stairs lead?", [new, here, *_other_maps(context)], choose))


def _with_own_file(context: Context, then: Action) -> None:
    """Stairs name maps by their files, so this one needs a file that is the GM's own."""
    path, save = context.document.path, context.save
    if save is None or (path and not is_bundled(path)):
        then()
    elif path:
        text = "Bundled maps stay as they are, so the stairs go on your own copy of this one."
        _ask(context, "Copy this map first?", text, ("Copy it", partial(save, then)))
    else:
        text = "The other map needs this one's file name, for the way back."
        _ask(context, "Save this map first?", text, ("Save it", partial(save, then)))


def _own_path(context: Context) -> Path:
    if context.document.path is None:
        raise Refusal("This game's map has no folder, so its stairs can lead to no other map.")
    return context.document.path


def _to_new_map(context: Context, at: Square, name: str) -> None:
    """Writes a map of one room beside this one, and joins the two."""
    own, arrive = _own_path(context), _FIRST_ROOM.center
    if is_bundled(own):
        raise Refusal("Bundled maps stay as they are, so no map can be added beside this one.")
    try:
        name = validated(Name, name)
    except Invalid as error:
        raise Refusal(f"That is no name for a map: {error.problems[0]}.") from None
    far = unused(own.parent, name, ".toml")
    room = with_room(replace(new_document(context.draft.rules).draft, name=name), _FIRST_ROOM)
    write_draft(added(room, "stairs", [Stairs(at=arrive, arrive=at, to=own.stem)]), far, fresh=True)
    _add(context, Stairs(at=at, arrive=arrive, to=far.stem))
    if context.save and context.open:
        text = f"It has one room, with the stairs back. Drawing it now saves and closes {context.draft.name}."
        _ask(
            context,
            f"“{name}” is made",
            text,
            ("Draw it now", partial(context.save, partial(context.open, far))),
            "Later",
        )
    else:
        context.window.confirm(f"Made {far.name}, with one room and the stairs back")


def _with_map_beside(context: Context, far: Path, then: Callable[[Path], None]) -> None:
    """Stairs lead only to a map in the same folder, so one from elsewhere is copied there."""
    own = _own_path(context)
    if far.resolve().parent == own.resolve().parent:
        then(far)
        return
    folder = own.parent

    def copy() -> None:
        path = unused(folder, far.stem, ".toml")
        write_draft(read_draft(far), path, far)
        then(path)

    kind = "a bundled map" if is_bundled(far) else "in another folder"
    text = f"{far.name} is {kind}. Stairs lead to maps in this map's folder, {folder}."
    _ask(context, "Copy that map first?", text, ("Copy it", copy))


def _pick_square(context: Context, far: Path | None, choose: Callable[[Square], None]) -> None:
    draft = context.document.other_map(far) if far else context.draft
    title = f"Click where the stairs arrive in {draft.name}"
    context.window.open(SquarePicker(title, draft, context.document.stock.library, choose))


def _add(context: Context, stairs: Stairs) -> None:
    context.add(KINDS["stairs"].label, "stairs", stairs)


def _within_the_map(context: Context, at: Square, arrive: Square) -> None:
    if arrive == at:
        raise Refusal("Stairs cannot lead to their own square.")
    _add(context, Stairs(at=at, arrive=arrive))
    if not context.draft.board.stairs_at(arrive):
        add_back = partial(_add, context, Stairs(at=arrive, arrive=at))
        text = f"They would stand at {written(arrive)}, and lead to {written(at)}."
        _ask(context, "Add the stairs back?", text, ("Add them", add_back), "One way only")


def _to_map(context: Context, at: Square, far: Path) -> None:
    _pick_square(context, far, partial(_link, context, at, far))


def _link(context: Context, at: Square, far: Path, arrive: Square) -> None:
    document = context.document
    assert document.path
    _add(context, Stairs(at=at, arrive=arrive, to=far.stem))
    back, there = Stairs(at=arrive, arrive=at, to=document.path.stem), document.other_map(far).board.stairs_at(arrive)
    if there == back:
        return
    if is_bundled(far) and not document.holds(far):
        context.window.confirm("The stairs lead one way, since bundled maps stay as they are.")
        return

    def add_back() -> None:
        document.add_stairs_to(far, back)
        context.window.confirm(f"Added the stairs back to {far.stem}")

    text = f"They would stand at {written(arrive)} of {far.stem}{', in place of the stairs there' * bool(there)}."
    text += "" if document.holds(far) else " Its file is changed at once, and Undo does not change that back."
    _ask(context, "Add the stairs back?", text, ("Add them", add_back), "One way only")
