"""A walk longer than one turn's move, while all is quiet: round by round, until anything is noticed or happens."""

from vtt.board.paths import Path
from vtt.engine.model.events import Announced, Event, Fell, Hurt, Struck
from vtt.engine.model.view import View
from vtt.engine.orders import build
from vtt.session.client import Action, Client
from vtt.session.messages import Result

_MOST_ROUNDS = 40


def walk(
    client: Client, path: Path, then: Action | None = None, rounds: int = _MOST_ROUNDS, *, leads: bool = False
) -> None:
    """Takes the selected creature along the path. `then` is done if it gets there undisturbed.

    If it `leads`, the party follows.
    """
    choices = client.choices
    assert choices
    leg = choices.leg(path)
    if not (leg and choices.mover and rounds):
        client.complain(f"{choices.name} can go no further that way.")
        return
    known = _noticed(client.players_outlook.view)

    def go_on(result: Result) -> None:
        now = client.choices
        still_exploring = now and now.later and now.name == choices.name and now.square_of(now.name) == leg[-1]
        if not still_exploring or client.update.awaits_answer:
            return
        if any(map(_stops_a_walk, result.events)) or _noticed(client.players_outlook.view) - known:
            return
        if leg != path:
            walk(client, path[len(leg) - 1 :], then, rounds - 1, leads=leads)
        elif then:
            then()

    client.give(build.lead(choices.name, leg) if leads else choices.mover.along(leg), go_on)


def _stops_a_walk(event: Event) -> bool:
    return isinstance(event, Struck | Hurt | Fell) or (isinstance(event, Announced) and event.lasting)


def _noticed(view: View) -> set[object]:
    """All in a view that is worth stopping for when it is new."""
    secret_doors = (door for door in view.board.doors if door.secret)
    things = (*view.loot, *(chest.at for chest in view.board.chests), *secret_doors)
    return {*(token.name for token in view.tokens), *view.board.found_traps, *things}
