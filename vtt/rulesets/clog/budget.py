"""What may be written: the actions of one turn, and the two orders that each PC gives."""

from dataclasses import replace

from vtt.engine.mechanics.relations import are_friends, steps_apart
from vtt.engine.model.view import Allegiance
from vtt.engine.orders.words import key_of
from vtt.rulesets.clog.contact import MOVE, SPRINT, gait, pace
from vtt.rulesets.clog.ledger import Line, State
from vtt.rulesets.clog.sheet import Sheet

ORDERS_EACH, EARSHOT = 2, 10


def unit_of(state: State, creature: Sheet) -> list[Sheet]:
    """All who take an order with it, itself included."""
    if not creature.unit:
        return [creature]
    return [mate for mate in state.standing(creature.side) if mate.unit and key_of(mate.unit) == key_of(creature.unit)]


def clash(state: State, creature: Sheet, line: Line) -> str | None:
    """Why the Motion and the Commands do not fit into one turn. `state` is what the creature's side knows."""
    motion, command = line.motion, line.command
    if motion and command and motion.major and command.major:
        return f"A turn has one Major action, and {motion.verb} and {command.verb} are both Major."
    if not line.fits:
        return f"A turn has two actions, and {creature.name} has two Commands written. Rub them out to make room."
    if not motion or not motion.steps or motion.waived:
        return None
    allowed = pace(state, creature, line)
    why = " while prone" if creature.prone else " while reloading" if line.does("reload") else " with such a load"
    if motion.verb == "sprint" and allowed < MOVE:
        return f"{creature.name} cannot sprint{why}."
    allowed = SPRINT if motion.verb == "sprint" else allowed
    if len(motion.steps) > allowed:
        cost = gait(planning(state, creature), creature, allowed).cost_of(motion.path_from(creature.at))
        limit = f"{creature.name} can {motion.verb} {allowed}{why if allowed < MOVE else ''}"
        length = f"is {cost} squares long" if cost == len(motion.steps) else f"costs {cost} squares over that ground"
        return f"That path {length}, and {limit}."
    return None


def acts_with_team(creature: Sheet, line: Line) -> bool:
    joined = line.does("attach") or (creature.attached and (line.motion is None or line.does("hold")))
    return bool(joined) and not line.second and (line.command is None or bool(line.does("attack", "brace")))


def ordered(state: State, side: Allegiance) -> list[list[Sheet]]:
    """The units on which an order has been spent."""
    units: dict[str, list[Sheet]] = {}
    paid = {line.name: line for line in state.ledger.lines if line.paid and line.deeds}
    for creature in state.standing(side):
        if (line := paid.get(creature.name)) and not acts_with_team(creature, line):
            unit = unit_of(state, creature)
            units[unit[0].name] = unit
    return [*units.values()]


def leaders(state: State, side: Allegiance) -> list[Sheet] | None:
    """The PCs who can give orders. None for a side that has no PC, and so no limit."""
    pcs = [creature for creature in state.creatures if creature.side == side and creature.pc]
    return [pc for pc in pcs if pc.able] if pcs else None


def shortfall(state: State, creature: Sheet) -> str | None:
    """Why no PC can spare it an order. Orders are shared out afresh each time, so their sequence does not matter."""
    pcs = leaders(state, creature.side)
    if pcs is None:
        return None
    unit = unit_of(state, creature)
    units = ordered(state, creature.side)
    if unit in units:
        return None
    if not pcs:
        return "No PC is left to give orders: the rest act by themselves."
    heard = [
        [
            (pc.name, n)
            for pc in pcs
            if any(steps_apart(pc, member) <= EARSHOT for member in each)
            for n in range(ORDERS_EACH)
        ]
        for each in (*units, unit)
    ]
    if not heard[-1]:
        return f"{creature.name} is more than {EARSHOT} squares from any PC."
    given: dict[tuple[str, int], int] = {}

    def assign(index: int, tried: set[tuple[str, int]]) -> bool:
        for order in heard[index]:
            if order not in tried:
                tried.add(order)
                if order not in given or assign(given[order], tried):
                    given[order] = index
                    return True
        return False

    served = [assign(index, set()) for index in range(len(heard))]
    return None if served[-1] else f"A PC gives {ORDERS_EACH} orders a round, and none in earshot has one left."


def planning(state: State, mover: Sheet) -> State:
    """The field without the friends who are to move off too, whose squares a path may count on."""
    mates = {mate.name for mate in unit_of(state, mover)}
    moving = {line.name for line in state.ledger.lines if line.motion and line.motion.steps}

    def leaves(other: Sheet) -> bool:
        return are_friends(other, mover) and (other.name in mates or other.name in moving)

    return replace(state, creatures=tuple(c for c in state.creatures if c.name == mover.name or not leaves(c)))
