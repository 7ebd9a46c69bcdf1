"""The GM's last word by mouse. Every choice here gives one of the GM's written orders."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

from pygame import Rect

from vtt.board.features import Door, Note
from vtt.board.geometry import steps_across
from vtt.board.squares import Square
from vtt.engine.mechanics.doors import bar_sides
from vtt.engine.model.schema import Toml
from vtt.engine.model.state import Creature, Item
from vtt.engine.orders import build
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order
from vtt.files.libraries import bundled
from vtt.session.hit_test import thin_door_near
from vtt.ui.dialogs.common import Menu, Option, Picker
from vtt.ui.dialogs.library_lists import entry_option
from vtt.ui.play.dialogs.appearance_dialog import AppearanceDialog
from vtt.ui.play.dialogs.creature_menu import CreatureMenu
from vtt.ui.play.dialogs.notes_list import open_notes
from vtt.ui.play.dialogs.value_dialog import pick_value
from vtt.ui.play.map import map_tools
from vtt.ui.play.map.stage import Stage
from vtt.ui.play.map.suggestion import suggest
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.hit_regions import Pos


def _ordering(seat: Seat, label: str, icon: str, order: Order, hint: str = "") -> Option:
    """A menu's option that gives an order."""
    return Option(label, partial(seat.order, order), icon, hint)


def open_creature_menu(seat: Seat, name: str, anchor: Rect) -> None:
    if (real := seat.real_name(name)) is None:
        raise Refusal("The players cannot tell what this is. Flip to the GM's view (V) to change it.")
    creature = seat.session.game.state[real]
    window = seat.window
    turns = [
        Option("Suggest a move", partial(suggest, seat, name), "lightbulb-on-outline"),
        Option(
            "Play its turn",
            partial(seat.give, build.play_turn(name)),
            "robot",
            "vtt acts for it, and does not end the turn.",
        ),
    ]
    is_alive = creature.condition != "dead"
    options = [
        *turns * is_alive,
        Option("Name and looks…", lambda: window.open(AppearanceDialog(seat, name)), "palette"),
        Option("Change a value…", partial(pick_value, seat, name), "pencil"),
        Option(
            "Give an item…", partial(_pick_item, seat, lambda item: seat.order(build.give_item(name, item))), "gift"
        ),
        _ordering(seat, "Reveal", "eye", build.reveal(name))
        if creature.hidden
        else _ordering(seat, "Hide", "eye-off", build.hide(name)),
    ]
    if creature.side == "foes" and creature.manual:
        options.append(_ordering(seat, "Hand back", "robot", build.hand_back(name), "It plays by itself again."))
    elif creature.side == "foes" and is_alive:
        options.append(
            _ordering(seat, "Take over", "hand-back-right", build.take_over(name), "It waits for your orders.")
        )
    options.append(Option("Keep in my library", partial(_keep, seat, name, build.keep(name)), "content-save"))
    window.open(CreatureMenu(seat, [name], [*options, _ordering(seat, "Remove", "delete", build.remove(name))], anchor))


def open_group_menu(seat: Seat, anchor: Rect) -> None:
    names = seat.group
    options = [
        _ordering(seat, "Reveal", "eye", build.reveal(*names))
        if all(seat.outlook.state[name].hidden for name in names)
        else _ordering(seat, "Hide", "eye-off", build.hide(*names)),
        _ordering(seat, "Remove", "delete", build.remove(*names)),
    ]
    seat.window.open(CreatureMenu(seat, names, options, anchor))


def _door_options(seat: Seat, door: Door, sides: Sequence[Square]) -> Iterator[Option]:
    """The players' view may not know of a lock or a bar, and its menu must not tell."""

    def option(verb: build.DoorVerb, icon: str, hint: str = "") -> Option:
        return _ordering(seat, f"{verb.capitalize()} the door", icon, build.door(verb, sides), hint)

    yield option("close" if door.open else "open", "door", "No rule applies.")
    yield option("lock", "lock") if door.lock is None else option("unlock", "lock-open-variant")
    if door.barred:
        yield option("unbar", "minus-thick")
    for side in () if door.barred else bar_sides(seat.view.board, door):
        hint = "It cannot be picked, and opens only from that side."
        yield _ordering(seat, f"Bar it from the {side}", "minus-thick", build.bar(sides, side), hint)
    if not door.broken:
        yield option("break", "hammer", "It stays open until you shut it.")


def _note_options(seat: Seat, number: int, note: Note) -> Iterator[Option]:
    yield Option("Open the note", partial(open_notes, seat, number), "note-text-outline")
    if note.handout:
        yield _ordering(seat, "Show it as a handout", "projector", build.hand_out(number + 1))
    elif note.text and not note.title:
        yield _ordering(seat, "Read the note out", "bullhorn", build.say(note.text[:5000]))


def _keep(seat: Seat, name: str, order: Order) -> None:
    def confirm() -> None:
        if not seat.session.game.notices:  # Otherwise the screen says under which name.
            seat.window.confirm(f"{name} is kept in your library, for every map and game.")

    seat.order(order, then=lambda _: confirm())


def _pick_item(seat: Seat, chosen: Callable[[str], object]) -> None:
    rules = seat.outlook.rules
    options = [entry_option(rules, item, chosen) for item in seat.session.game.library.all(rules.item)]
    new = new_entry_option(seat, "item", chosen) if rules.item_forms else None
    offer_from_library(seat, Picker("Choose an item", options, new=new))


def new_entry_option(seat: Seat, shelf: Literal["creature", "item"], made: Callable[[str], object]) -> Option:
    """Opens the form for a new entry. `made` gets its name, once the game's library has it."""
    game = seat.session.game

    def done(entry: Creature | Item, table: Toml, keeps: bool) -> None:
        if keeps:
            made(game.keep(entry, table))
        else:
            seat.session.act(partial(game.shelve, shelf, table))
            made(entry.name)

    def open_form() -> None:
        kind = game.rules.creature if shelf == "creature" else game.rules.item
        seat.window.open(seat.app.editing.new_entry(game.rules, game.library, kind, done))

    return Option(f"New {shelf}", open_form, "plus")


def offer_from_library(seat: Seat, picker: Picker) -> None:
    """Opens a picker, after asking if it may list secrets: the GM's own creatures and items, or the map's."""
    library, public = seat.session.game.library, bundled(seat.outlook.rules)
    kinds = seat.outlook.rules.creature, seat.outlook.rules.item
    if seat.session.game.state.shelves or any([*library.names(kind)] != [*public.names(kind)] for kind in kinds):
        seat.show_secret(
            "The list has this map's creatures and items, and your own.", partial(seat.window.open, picker)
        )
    else:
        seat.window.open(picker)


def add_item(stage: Stage) -> None:
    def place(item: str) -> None:
        hint = f'Click where "{item}" lies.'
        stage.use(map_tools.ordering(stage.seat, "Add an item", hint, partial(build.drop_item, item)))

    _pick_item(stage.seat, place)


def open_fog_menu(stage: Stage, anchor: Rect) -> None:
    seat = stage.seat

    def room(verb: build.FogVerb) -> map_tools.MapTool:
        return map_tools.ordering(seat, "Fog", f"Click a room to {verb} it.", partial(build.fog_room, verb))

    options = [
        Option("Reveal by brush", partial(stage.use, map_tools.fog_brush(seat, "reveal")), "brush", key="1"),
        Option("Hide by brush", partial(stage.use, map_tools.fog_brush(seat, "hide")), "brush-off", key="2"),
        Option("Reveal a room", partial(stage.use, room("reveal")), "floor-plan", key="3"),
        Option("Hide a room", partial(stage.use, room("hide")), "cloud", key="4"),
        _ordering(seat, "Reveal the whole map", "eye", build.fog_all("reveal")),
        _ordering(seat, "Hide the whole map", "eye-off", build.fog_all("hide")),
    ]
    seat.window.open(Menu(options, anchor))


def inspect(stage: Stage, pos: Pos) -> None:
    """Opens the menu of what the GM can do with whatever is at a place."""
    seat = stage.seat
    anchor = Rect(pos, (0, 0))
    view = seat.view
    square = seat.viewport.square_at(pos)
    options: list[Option] = []
    if token := seat.viewport.token_at(view, pos):
        if token.name in seat.group:
            open_group_menu(seat, anchor)
        else:
            seat.select(token.name)
            open_creature_menu(seat, token.name, anchor)
        return
    door = thin_door_near(view.board, seat.viewport.point_at(pos)) or view.board.door_at(square)
    sides = steps_across(door.line)[0] if door and door.line and steps_across(door.line) else (square,)
    if door:
        options += _door_options(seat, door, sides)
    if (door and door.secret) or any(not trap.found for trap in view.board.traps_at(square)):
        options.append(_ordering(seat, "Reveal it to the players", "eye", build.reveal_secrets(sides[0])))
    for on in {not light.on for light in view.board.lights if light.at == square}:
        label, icon = ("Light it", "fire") if on else ("Put out the light", "fire-off")
        options.append(_ordering(seat, label, icon, build.switch_light(square, on=on)))
    if any(loot.at == square for loot in view.loot):
        options.append(_ordering(seat, "Remove the items", "delete", build.remove_items(square)))
    for name in [*dict.fromkeys(loot.name for loot in view.loot if loot.at == square)][:8]:
        keep = partial(_keep, seat, name, build.keep_item(name))
        options.append(Option(f"Keep {name} in my library", keep, "content-save"))
    for number, note in enumerate(view.board.notes):
        if note.at == square:
            options += _note_options(seat, number, note)
    if options:
        seat.window.open(Menu(options, anchor))
