"""Finds and describes what lies under the pointer, from a view alone."""

from math import floor

from vtt.board.board import Board
from vtt.board.features import Door
from vtt.board.geometry import steps_across
from vtt.board.hazards import effects_of
from vtt.board.lines import distance_to
from vtt.board.squares import Point, Square, written
from vtt.engine.model.offers import Aim
from vtt.engine.model.view import Audience, Token, View

_NEAR = 0.2


def thin_door_near(board: Board, point: Point) -> Door | None:
    return next((door for door in board.thin_doors if door.line and distance_to(door.line, point) <= _NEAR), None)


def aims_at(board: Board, point: Point, token: Token | None) -> tuple[Aim, ...]:
    """All that the thing at a point goes by, the likeliest first. `token` is the one that is drawn there."""
    door, square = thin_door_near(board, point), (floor(point[0]), floor(point[1]))
    if door and door.line:
        return tuple(dict.fromkeys(beyond for _, beyond in steps_across(door.line)))
    return (token.name, square) if token else (square,)


def described(view: View, square: Square, point: Point) -> list[str]:
    """A line for each door, chest, switch, stairs, hazard, trap, item and note at a place."""
    board = view.board
    lines = []
    if door := thin_door_near(board, point) or board.door_at(square):
        what = f"{'secret ' * door.secret}{'window' if door.window else 'door'}"
        state = "A shut" if not door.open else "A broken" if door.broken else "An open"
        bar = f", barred on its {door.barred} side" if door.barred and not door.open else ""
        lines.append(f"{state} {what}{_locked(door.lock)}{bar}")
    if chest := board.chest_at(square):
        lines.append(f"{'An open' if chest.open else 'A shut'} chest{_locked(chest.lock)}")
    if switch := board.switch_at(square):
        lines.append(f"Switch, {'on' if switch.on else 'off'}{_locked(switch.lock)}")
    if stairs := board.stairs_at(square):
        lines.append(f"Stairs to {stairs.to or written(stairs.arrive)}" if view.audience == Audience.GM else "Stairs")
    lines += [f"{hazard.name}: {effects_of(hazard)}" for hazard in board.hazards if square in hazard.at]
    for trap in board.traps_at(square):
        state = "disarmed" if not trap.armed else "found" if trap.found else "not found yet"
        lines.append(f"Trap: {trap.name}, {state}")
    lines += [loot.name for loot in view.loot if loot.at == square][:8]
    for note in (note for note in board.notes if note.at == square):
        secret = f"For you alone: {note.secret}" if note.secret and note.public else note.secret
        lines += [part[:700] for part in (note.title, note.public, secret) if part]
    return lines


def _locked(lock: int | None) -> str:
    if lock is None:
        return ""
    return f", locked (level {lock})" if lock else ", locked"
