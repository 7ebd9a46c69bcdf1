"""The GM's orders for statuses, and their buttons."""

from dataclasses import replace

from vtt.engine.model.library import Library
from vtt.engine.model.offers import Cell, Panel, gm_offer, heading
from vtt.engine.orders.gm import read_subject
from vtt.engine.orders.words import Words, spelled
from vtt.engine.text.phrases import plural
from vtt.rulesets.aim.display import explained
from vtt.rulesets.aim.effects import bear, lift, status_named
from vtt.rulesets.aim.ledger import Referee
from vtt.rulesets.aim.sheet import Sheet, Status


def _status(referee: Referee, words: Words) -> None:
    """`status Ann Scorched for 3`"""
    bearer = read_subject(referee, words)
    name = Words(words.until("for")).text("a status")
    status = bearer.bears(name) or status_named(referee.library, name)
    if words.maybe("for"):
        count = Words(words.text("the number of turns"))
        status = replace(status, turns=count.number("the number of turns", 1))
        count.maybe("turns", "turn")
        count.done()
    bear(referee, bearer, status)


def _clear(referee: Referee, words: Words) -> None:
    """`clear Ann Scorched`"""
    bearer = read_subject(referee, words)
    lift(referee, bearer, words.named(bearer.statuses, f"a status that {bearer.name} bears"))


COMMANDS = {"status": _status, "clear": _clear}


def status_panel(library: Library, creature: Sheet) -> Panel:
    """The GM's buttons to add a status, and to lengthen or clear one."""
    name = spelled(creature.name)
    lines = [heading(f"{creature.name}'s statuses")]
    borne = [
        (
            Cell(status.name, icon=status.icon, hint=explained(status)),
            Cell(
                plural(status.turns, "turn"),
                (gm_offer("Set turns", f'status {name} "{status.name}" for', asks="How many turns?"),),
            ),
            Cell("Clear", (gm_offer("Clear", f"clear {name} {spelled(status.name)}"),), icon="close"),
        )
        for status in creature.statuses
    ]
    known = [gm_offer(s.name, f'status {name} "{s.name}"', hint=explained(s)) for s in library.all(Status)]
    add = Cell("Add a status", (*known, gm_offer("Another…", f"status {name}", asks="What is it called?")), icon="plus")
    return Panel(title="Statuses", icon="alert-decagram", rows=(*lines, *borne, (add,)))
