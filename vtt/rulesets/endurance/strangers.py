"""A foe that the party has heard but never seen is only “Something” to the players."""

from collections.abc import Iterable
from dataclasses import replace

from vtt.engine.mechanics.initiative import Initiative
from vtt.engine.mechanics.relations import seeing_conditions
from vtt.engine.mechanics.spawning import free_names
from vtt.rulesets.endurance.ledger import Referee, State
from vtt.rulesets.endurance.sheet import Sheet


def recognise(referee: Referee, glimpsed: Iterable[Sheet] = ()) -> None:
    """From now on the party can name the foes in sight, and those that it has glimpsed."""
    state, sighted = referee.state, referee.ledger.sighted
    if not state.secrets:
        return
    passing = {creature.name for creature in glimpsed}
    named = set(sighted)
    eyes = [(hero.squares, hero.sighted, hero.darkvision) for hero in state.standing("party")]
    changed = referee.changed_since_check(recognise, state.board, state.fog, seeing_conditions(state), eyes)
    some = map(state.__getitem__, sorted(passing.union(c.name for c in changed), key=state.places.__getitem__))
    strangers = (c for c in some if c.side != "party" and not c.hidden and c.name not in named)
    now = (*(n for n in sighted if n in state), *(c.name for c in strangers if c.name in passing or referee.seen(c)))
    if now != sighted:
        referee.ledger = replace(referee.ledger, sighted=now)


def called(referee: Referee, creature: Sheet) -> str:
    """In words that the players read."""
    is_known = creature.side == "party" or creature.name in referee.ledger.sighted
    return creature.name if is_known else referee.called(creature)


def aliases(known: State) -> dict[str, str]:
    unnamed = known.ledger.unnamed
    free = free_names("Something", known.places.keys() - set(unnamed), numbered=len(unnamed) > 1)
    return dict(zip(unnamed, free, strict=False))


def disguised(known: State) -> State:
    """Each stranger has its alias and a blank sheet."""
    if not (names := aliases(known)):
        return known

    def shown(name: str) -> str:
        return names.get(name, name)

    def sheet(creature: Sheet) -> Sheet:
        if creature.name in names:
            return Sheet(name=names[creature.name], side=creature.side, at=creature.at, max_endurance=3)
        effects = tuple(replace(effect, source=effect.source and shown(effect.source)) for effect in creature.effects)
        return replace(creature, aware=tuple(map(shown, creature.aware)), effects=effects)

    order = known.ledger.initiative
    initiative = Initiative(tuple((shown(n), roll) for n, roll in order.queue), order.current and shown(order.current))
    reacted = tuple(name for name in known.ledger.reacted if name not in names)
    ledger = replace(known.ledger, initiative=initiative, reacted=reacted, unnamed=())
    return replace(known, creatures=tuple(map(sheet, known.creatures)), ledger=ledger, met=tuple(map(shown, known.met)))
