"""The GM's last word by mouse. Every choice here gives one of the GM's written orders."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from vtt.board.geometry import steps_across
from vtt.board.squares import written
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order, spelled
from vtt.files.libraries import bundled
from vtt.ui.dialogs.common import Menu, Option, Picker
from vtt.ui.play.dialogs.appearance_dialog import AppearanceDialog
from vtt.ui.play.dialogs.value_dialog import pick_value
from vtt.ui.play.map import map_tools
from vtt.ui.play.map.hit_test import thin_door_near
from vtt.ui.play.map.stage import Stage
from vtt.ui.play.map.suggestion import suggest
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.hit_regions import Pos


def _ordering(seat: Seat, label: str, icon: str, text: str, hint: str = "") -> Option:
    return Option(label, partial(seat.host.order, text), icon, hint)


def open_creature_menu(seat: Seat, name: str, anchor: Rect) -> None:
    if (real := seat.real_name(name)) is None:
        raise Refusal("The players cannot tell what this is. Flip to the GM's view (V) to change it.")
    creature = seat.host.game.state[real]
    who = spelled(name)
    window = seat.window
    options = [
        Option("Suggest a move", partial(suggest, seat, name), "lightbulb-on-outline"),
        Option(
            "Play its turn",
            partial(seat.give, Order(name, "auto")),
            "robot",
            "vtt acts for it, and does not end the turn.",
        ),
        Option("Name and looks…", lambda: window.open(AppearanceDialog(seat, name)), "palette"),
        Option("Change a value…", partial(pick_value, seat, name), "pencil"),
        Option("Give an item…", partial(_pick_item, seat, lambda item: seat.host.order(f"give {who} {item}")), "gift"),
        _ordering(
            seat, *(("Reveal", "eye", f"reveal {who}") if creature.hidden else ("Hide", "eye-off", f"hide {who}"))
        ),
    ]
    if creature.side == "foes" and creature.manual:
        options.append(_ordering(seat, "Hand back", "robot", f"hand back {who}", "It plays by itself again."))
    elif creature.side == "foes":
        options.append(_ordering(seat, "Take over", "hand-back-right", f"take over {who}", "It waits for your orders."))
    else:
        options.append(Option("Keep for other games", partial(_keep, seat, name), "content-save"))
    window.open(Menu([*options, _ordering(seat, "Remove", "delete", f"remove {who}")], anchor))


def _keep(seat: Seat, name: str) -> None:
    seat.host.order(f"keep {spelled(name)}")
    if not seat.host.game.notices:  # Otherwise the screen says under which name.
        seat.window.confirm(f"{name} is kept in your library. “Add a creature” brings them into any game.")


def _pick_item(seat: Seat, chosen: Callable[[str], object]) -> None:
    items = seat.outlook.library.all(seat.outlook.rules.item)
    options = [Option(item.name, partial(chosen, spelled(item.name)), item.icon, item.description) for item in items]
    offer_from_library(seat, Picker("Choose an item", options))


def offer_from_library(seat: Seat, picker: Picker) -> None:
    """What comes with vtt is no secret, but the GM's own creatures and items, and the map's, may be."""
    library, public = seat.outlook.library, bundled(seat.outlook.rules)
    kinds = seat.outlook.rules.creature, seat.outlook.rules.item
    if seat.host.game.state.shelves or any([*library.names(kind)] != [*public.names(kind)] for kind in kinds):
        seat.show_secret(
            "The list has this map's creatures and items, and your own.", partial(seat.window.open, picker)
        )
    else:
        seat.window.open(picker)


def add_item(stage: Stage) -> None:
    def place(item: str) -> None:
        stage.use(
            map_tools.ordering(
                stage.seat, "Add an item", f"Click where {item} lies.", lambda at: f"drop {item} at {at}"
            )
        )

    _pick_item(stage.seat, place)


def open_fog_menu(stage: Stage, anchor: Rect) -> None:
    seat = stage.seat

    def room(verb: str) -> map_tools.MapTool:
        return map_tools.ordering(seat, "Fog", f"Click a room to {verb} it.", lambda at: f"{verb} room {at}")

    options = [
        Option("Reveal by brush", partial(stage.use, map_tools.fog_brush(seat, "reveal")), "brush", key="1"),
        Option("Hide by brush", partial(stage.use, map_tools.fog_brush(seat, "hide")), "brush-off", key="2"),
        Option("Reveal a room", partial(stage.use, room("reveal")), "floor-plan", key="3"),
        Option("Hide a room", partial(stage.use, room("hide")), "cloud", key="4"),
        _ordering(seat, "Reveal the whole map", "eye", "reveal all"),
        _ordering(seat, "Hide the whole map", "eye-off", "hide all"),
    ]
    seat.window.open(Menu(options, anchor))


def inspect(stage: Stage, pos: Pos) -> None:
    """What the GM can do with whatever is at a place."""
    seat = stage.seat
    anchor = Rect(pos, (0, 0))
    view = seat.view
    square = seat.viewport.square_at(pos)
    options = []
    if token := seat.viewport.token_at(view, pos):
        seat.select(token.name)
        open_creature_menu(seat, token.name, anchor)
        return
    door = thin_door_near(view.board, seat.viewport.point_at(pos)) or view.board.door_at(square)
    sides = steps_across(door.line)[0] if door and door.line and steps_across(door.line) else (square,)
    if door:
        verb = "close" if door.open else "open"
        where = " to ".join(map(written, sides))
        options.append(_ordering(seat, f"{verb.capitalize()} the door", "door", f"{verb} {where}", "No rule applies."))
    if (door and door.secret) or any(not trap.found for trap in view.board.traps_at(square)):
        options.append(_ordering(seat, "Reveal it to the players", "eye", f"reveal secrets at {written(sides[0])}"))
    if any(loot.at == square for loot in view.loot):
        options.append(_ordering(seat, "Remove the items", "delete", f"remove items at {written(square)}"))
    for note in (note for note in view.board.notes if note.at == square):
        options.append(_ordering(seat, "Read the note out", "bullhorn", f'say "{note.text[:5000]}"'))
    if options:
        seat.window.open(Menu(options, anchor))
