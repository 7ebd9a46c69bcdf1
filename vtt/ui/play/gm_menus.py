"""The GM's last word by mouse. Every choice here gives one of the GM's written orders."""

import json
from collections.abc import Callable
from functools import partial

from pygame import Rect

from vtt.board.geometry import steps_across
from vtt.board.squares import written
from vtt.engine.offers import Row
from vtt.engine.refusal import Refusal
from vtt.engine.schema import dumped, keys_of
from vtt.engine.view import Audience
from vtt.engine.words import spelled
from vtt.ui.dialogs import Menu, Option, Picker, Prompt
from vtt.ui.play import tools
from vtt.ui.play.looks import LooksDialog
from vtt.ui.play.seat import Seat
from vtt.ui.play.stage import Stage
from vtt.ui.play.things import thin_door_near
from vtt.ui.spots import Pos

Writer = Callable[[str], object]


def _ordering(seat: Seat, label: str, icon: str, text: str, hint: str = "") -> Option:
    return Option(label, partial(seat.host.order, text), icon, hint)


def open_creature_menu(seat: Seat, name: str, anchor: Rect, write: Writer) -> None:
    if name not in seat.host.game.state:
        raise Refusal("The players cannot tell what this is. Flip to the GM's view (V) to change it.")
    creature = seat.host.game.state[name]
    who = spelled(name)
    window = seat.window
    options = [
        Option("Suggest a move", partial(_suggest, seat, name, write), "lightbulb-on-outline"),
        Option("Name and looks…", lambda: window.open(LooksDialog(seat, name)), "palette"),
        Option("Change a value…", partial(_pick_key, seat, name), "pencil"),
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
    seat.window.confirm(f"{name} is kept in your library. “Add a creature” brings them into any game.")


def _suggest(seat: Seat, name: str, write: Writer) -> None:
    outlook = seat.host.outlook(Audience.GM)
    if outlook.turn is None or name not in outlook.turn.names:
        raise Refusal(f"It is not {name}'s turn.")
    if not (orders := outlook.preview.plan(name)):
        raise Refusal(f"The built-in opponent would do nothing more with {name}.")

    def accept() -> None:
        for order in orders:
            seat.host.give(order)

    text = f"{name}: " + ", then ".join(order.text for order in orders)
    seat.window.complain(text, ("Accept", accept), ("Change…", partial(write, str(orders[0]))), tone="good")
    if seat.window.bubble:
        seat.window.bubble.at = seat.viewport.rect.midbottom


def correct(seat: Seat, name: str, row: Row) -> None:
    _ask_value(seat, name, row.key)


def _pick_key(seat: Seat, name: str) -> None:
    keys = keys_of(seat.outlook.rules.creature)
    table = dumped(seat.outlook.state[name])
    options = [Option(key, partial(_ask_value, seat, name, key), "pencil", _as_typed(table[key])) for key in keys]
    seat.window.open(Picker(f"Change a value of {name}", options))


def _as_typed(value: object) -> str:
    """As TOML writes it, on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_as_typed(inner)}" for key, inner in value.items() if inner is not None) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_typed, value))}]"
    return "none" if value is None else json.dumps(value, ensure_ascii=False)


def _ask_value(seat: Seat, name: str, key: str) -> None:
    creature = seat.outlook.state[name]
    value = dumped(creature, brief=True).get(key, dumped(creature)[key])

    def done(text: str) -> None:
        relative = type(value) is int and text.startswith(("+", "-", "−")) and text != _as_typed(value)
        if text != _as_typed(value):
            seat.host.order(f"{'change' if relative else 'set'} {spelled(name)} {key} {text}")

    hint = "Type the new number, or +3 or -3 to change it by that much." if type(value) is int else ""
    seat.window.open(Prompt(f"{name}: {key}", done, _as_typed(value), hint))


def _pick_item(seat: Seat, chosen: Callable[[str], object]) -> None:
    items = seat.outlook.library.all(seat.outlook.rules.item)
    options = [Option(item.name, partial(chosen, spelled(item.name)), item.icon, item.description) for item in items]
    seat.window.open(Picker("Choose an item", options))


def add_item(stage: Stage) -> None:
    def place(item: str) -> None:
        stage.use(
            tools.ordering(stage.seat, "Add an item", f"Click where {item} lies.", lambda at: f"drop {item} at {at}")
        )

    _pick_item(stage.seat, place)


def open_fog_menu(stage: Stage, anchor: Rect) -> None:
    seat = stage.seat

    def room(verb: str) -> tools.Tool:
        return tools.ordering(seat, "Fog", f"Click a room to {verb} it.", lambda at: f"{verb} room {at}")

    options = [
        Option("Reveal by brush", partial(stage.use, tools.fog_brush(seat, "reveal")), "brush", key="1"),
        Option("Hide by brush", partial(stage.use, tools.fog_brush(seat, "hide")), "brush-off", key="2"),
        Option("Reveal a room", partial(stage.use, room("reveal")), "floor-plan", key="3"),
        Option("Hide a room", partial(stage.use, room("hide")), "cloud", key="4"),
        _ordering(seat, "Reveal the whole map", "eye", "reveal all"),
        _ordering(seat, "Hide the whole map", "eye-off", "hide all"),
    ]
    seat.window.open(Menu(options, anchor))


def inspect(stage: Stage, write: Writer, pos: Pos) -> None:
    """What the GM can do with whatever is at a place."""
    seat = stage.seat
    anchor = Rect(pos, (0, 0))
    view = seat.view
    square = seat.viewport.square_at(pos)
    options = []
    if token := seat.viewport.token_at(view, pos):
        seat.select(token.name)
        open_creature_menu(seat, token.name, anchor, write)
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
