"""What a click on the map would do for a seat, and doing it."""

from functools import partial

from vtt.board.geometry import steps_across
from vtt.board.squares import Square
from vtt.engine.model.offers import Aim
from vtt.ui.play.choices import Intent
from vtt.ui.play.map.hit_test import thin_door_near
from vtt.ui.play.map.walking import walk
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.hit_regions import Pos


def _aims_at(seat: Seat, pos: Pos) -> tuple[Aim, ...]:
    """All that the thing under the pointer goes by, the likeliest first."""
    view = seat.view
    square = seat.viewport.square_at(pos)
    door = thin_door_near(view.board, seat.viewport.point_at(pos))
    if door and door.line:
        return tuple(dict.fromkeys(beyond for _, beyond in steps_across(door.line)))
    token = seat.viewport.token_at(view, pos)
    return (token.name, square) if token else (square,)


def intent_at(seat: Seat, pos: Pos) -> Intent | None:
    choices = seat.choices
    aims = _aims_at(seat, pos)
    state = seat.outlook.state
    if choices is None or seat.outlook.turn is None or seat.host.game.question or (seat.armed and seat.armed.gait):
        return None
    if seat.armed:
        return choices.intent(aims, seat.armed) if seat.armed.actor == choices.name else None
    if choices.name not in seat.outlook.turn.names:
        return None
    if isinstance(name := aims[0], str):
        is_friend = state[name].side == state[choices.name].side and state[name].condition != "dead"
        if is_friend or (state[name].hidden and state[name].side == "foes"):
            return None
        return choices.intent(aims[1:] if state[name].condition == "dead" else aims, None)
    return choices.intent(aims, None) if len(aims) > 1 or _holds_something(seat, name) else None


def _holds_something(seat: Seat, square: Square) -> bool:
    board = seat.view.board
    marked = any(loot.at == square for loot in seat.view.loot) or board.switch_at(square) or board.traps_at(square)
    return bool(marked or board.door_at(square) or (not board.has_room(square) and board[square] != "?"))


def click_at(seat: Seat, pos: Pos) -> bool:
    """False if there was nothing to click there."""
    intent = intent_at(seat, pos)
    aims = _aims_at(seat, pos)
    name = aims[0] if isinstance(aims[0], str) else None
    if intent and intent.approach and seat.choices and seat.choices.takes_rounds(intent.approach[1]):
        walk(seat, intent.approach[1], partial(seat.give, intent.order))
    elif intent and intent.approach:
        seat.give(intent.approach[0], partial(_after_approach, seat, intent))
    elif intent and intent.refusal and not seat.armed:
        anyway = [("Do it anyway", partial(seat.host.order, f"overrule {intent.order}"))] if seat.gm else []
        select = [("Select it", partial(seat.select, name))] if name else []
        seat.window.complain(intent.refusal, *select, *anyway)
    elif intent:
        seat.give(intent.order)
    elif seat.armed:
        seat.give(seat.armed.order(aims[-1] if seat.armed.anywhere else aims[0]))
    else:
        had, seat.selected = seat.selected, name
        return bool(had or name)
    return True


def _after_approach(seat: Seat, intent: Intent) -> None:
    """The move may have run into something, or brought a foe into sight."""
    assert intent.approach
    choices = seat.choices
    arrived = intent.approach[1][-1]
    if choices and not seat.host.game.question and choices.square_of(choices.name) == arrived:
        seat.give(intent.order)
