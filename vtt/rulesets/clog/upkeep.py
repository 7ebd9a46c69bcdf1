"""What is put right after every order."""

from dataclasses import replace

from vtt.engine.mechanics.relations import are_friends
from vtt.engine.mechanics.spawning import free_square
from vtt.engine.model.state import SIDES, played_by
from vtt.rulesets.clog.contact import has_space, touching
from vtt.rulesets.clog.ledger import Referee, State, named
from vtt.rulesets.clog.sheet import Sheet


def settle(referee: Referee) -> None:
    if referee.changed_since_check(settle, referee.board.geometry, referee.ledger.berths):
        _settle_creatures(referee)
    state, ledger = referee.state, referee.ledger
    standing = {creature.name: creature for side in SIDES for creature in state.standing(side)}
    ambushers = {played_by(creature) for creature in standing.values() if creature.surprise}
    ambush = ledger.ambush if ledger.sealed else ambushers.pop() if len(ambushers) == 1 else None
    lines = tuple([line for line in ledger.lines if state.round and line.name in standing])
    berths = tuple([(pc.name, pc.at) for pc in state.creatures if pc.attached])
    if (ambush, lines, berths) != (ledger.ambush, ledger.lines, ledger.berths):
        referee.ledger = replace(ledger, ambush=ambush, lines=lines, berths=berths)


def _settle_creatures(referee: Referee) -> None:
    for creature in referee.state.creatures:
        if (settled := _settled(referee.state, creature)) is not creature:
            referee.update(settled)
            if creature.attached and not settled.attached:
                _find_room(referee, settled)
    for creature in reversed(referee.state.creatures):
        _find_room(referee, creature)


def _settled(state: State, creature: Sheet) -> Sheet:
    if creature.members and creature.halved != creature.shaken:
        creature = replace(creature, shaken=creature.halved, wavering=creature.wavering or creature.halved)
    if creature.lost > (fallen := len(creature.bodies) - creature.heads):
        creature = replace(creature, lost=fallen)
    if creature.frontage > max(creature.heads, 1):
        creature = replace(creature, frontage=max(creature.heads, 1))
    if (name := creature.burden) and (name not in state or state[name].heads or not touching(creature, state[name])):
        creature = replace(creature, burden=None, dragging=False)
    if name := creature.attached:
        team = named(state, name)
        berth = dict(state.ledger.berths).get(creature.name, creature.at)
        with_it = (
            team and team.team and team.standing and are_friends(team, creature) and creature.at in (berth, team.at)
        )
        if not (team and with_it and creature.standing):
            creature = replace(creature, attached=None, exposed=False)
        elif creature.at != team.at:
            creature = replace(creature, at=team.at)
    return creature


def _find_room(referee: Referee, creature: Sheet) -> None:
    """For one who is raised, rallied or detached where another stands."""
    state = referee.state
    shares = creature.standing and any(len(state.occupants(square)) > 1 for square in creature.squares)
    if shares or (creature.standing and creature.frontage > 1 and not has_space(state, creature)):
        creature = replace(creature, frontage=1)
        at = creature.at if has_space(state, creature) else free_square(referee.rules, state, creature.at, creature)
        referee.update(replace(creature, at=at))
