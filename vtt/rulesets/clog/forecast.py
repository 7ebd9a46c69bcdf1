"""Where units with no order will go, for the arrows on the map."""

from itertools import islice

from vtt.board.paths import Gait, Path
from vtt.engine.model.view import Arrow, Side
from vtt.rulesets.clog.contact import approach, contacts, gait, pace
from vtt.rulesets.clog.ledger import State
from vtt.rulesets.clog.marching import quarry

_MOST_FORECASTS = 30
"""Each costs a search for a way."""


def unbidden_marches(known: State, side: Side) -> tuple[Arrow, ...]:
    """Where a side's units would advance with no order, if the foes that it knows of stood still."""
    if any(column.round == known.round for column in known.ledger.columns):
        return ()
    idle = (unit for unit in known.standing(side) if unit.able and not known.ledger.line(unit.name).deeds)
    arrows = []
    for unit in islice(idle, _MOST_FORECASTS):
        target, is_clear = quarry(known, unit)
        is_held = unit.attached or unit.prone or unit.hidden or unit.routed or known.ledger.surprised(unit)
        if target and (is_clear or unit.disposition == "aggressive") and not (is_held or contacts(known, unit)):
            steps = gait(known, unit, pace(known, unit, known.ledger.line(unit.name)))
            if len(path := _one_move(steps, approach(known, steps, unit, target) or ())) > 1:
                arrows.append(Arrow(path, "plain", dashed=True, order_of=unit.name))
    return tuple(arrows)


def _one_move(steps: Gait, way: Path) -> Path:
    """As much of a way as one round covers."""
    end = 1
    while (
        end < len(way) and steps.cost_of(way[: end + 1]) <= steps.budget and not (end > 1 and steps.halts(way[end - 1]))
    ):
        end += 1
    while end > 1 and steps.crowded(way[end - 1]):
        end -= 1
    return way[:end]
