"""A walk longer than one turn's move, while all is quiet: round by round, until anything is noticed or happens."""

from vtt.board.paths import Path
from vtt.engine.model.events import Announced, Fell, Hurt, Struck
from vtt.engine.model.view import Audience
from vtt.ui.dialogs.common import nothing
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.hit_regions import Action

_MOST_ROUNDS = 40


def walk(seat: Seat, path: Path, then: Action = nothing, rounds: int = _MOST_ROUNDS) -> None:
    """Takes the selected creature along the path. `then` is done if it gets there undisturbed."""
    choices = seat.choices
    assert choices
    leg = choices.leg(path)
    if not (leg and choices.mover and rounds):
        seat.window.complain(f"{choices.name} can go no further that way.")
        return
    known = _noticed(seat)
    heard = len(seat.animation.waiting)

    def go_on() -> None:
        now = seat.choices
        if not (now and now.later and now.name == choices.name and now.square_of(now.name) == leg[-1]):
            return
        events = [*seat.animation.waiting][heard:]
        happened = (isinstance(e, Struck | Hurt | Fell) or (isinstance(e, Announced) and e.lasting) for e in events)
        if any(happened) or _noticed(seat) - known or seat.host.game.question:
            return
        if leg == path:
            then()
        else:
            walk(seat, path[len(leg) - 1 :], then, rounds - 1)

    seat.give(choices.mover.along(leg), go_on)


def _noticed(seat: Seat) -> set[object]:
    """By the party, whichever view is on show."""
    view = seat.host.outlook(Audience.PLAYERS).view
    secret_doors = (door for door in view.board.doors if door.secret)
    things = (*view.loot, *(chest.at for chest in view.board.chests), *secret_doors)
    return {*(token.name for token in view.tokens), *view.board.found_traps, *things}
