"""The party goes on from map to map in one game."""

from dataclasses import replace

from vtt.board.squares import Square
from vtt.engine.placing import free_name, free_square
from vtt.engine.referee import AnyReferee
from vtt.engine.refusal import Refusal
from vtt.engine.state import AnyState
from vtt.engine.words import key_of


def arrival(destination: AnyState) -> Square | None:
    """The map's `start`, or else where its own party stands."""
    return destination.board.start or next((c.at for c in destination.creatures if c.side == "party"), None)


def travel(referee: AnyReferee, destination: AnyState, at: Square | None, *, rested: bool) -> None:
    """Moves the party to a fresh map, in place of that map's own, or to one of `state.elsewhere` as it was left."""
    rules, here = referee.rules, referee.state
    party = [creature for creature in here.creatures if creature.side == "party" and creature.condition != "dead"]
    at = at or arrival(destination)
    if not party:
        raise Refusal("There is no party left to travel.")
    if at is None:
        raise Refusal(f"{destination.name} has no start square: say where the party arrives.")
    stay = tuple(creature for creature in here.creatures if creature not in party)
    board = here.board if here.board.start else replace(here.board, start=party[0].at)
    left = replace(here, board=board, creatures=stay, elsewhere=())
    returning = any(scene is destination for scene in here.elsewhere)
    locals_ = [c for c in destination.creatures if returning or c.side != "party"]
    names = [creature.name for creature in party]
    taken = {*map(key_of, names)}
    renamed: dict[str, str] = {}
    for index, creature in enumerate(locals_):
        if key_of(creature.name) in taken:
            renamed[creature.name] = free_name(creature.name, (*names, *(other.name for other in locals_)))
            locals_[index] = replace(creature, name=renamed[creature.name])
    state = replace(
        destination,
        creatures=tuple(locals_),
        elsewhere=(*(scene for scene in here.elsewhere if scene is not destination), left),
        met=tuple(renamed.get(name, name) for name in destination.met),
        round=0,
        seed=here.seed,
        draws=here.draws,
        real_dice=here.real_dice,
        veiled=here.veiled,
    )
    for index, member in enumerate(party):
        member = replace(rules.travelled(member, rested=rested), at=free_square(rules, state, at))
        state = replace(state, creatures=(*state.creatures[:index], member, *state.creatures[index:]))
    referee.state = state
    referee.announce(state.name, "party")
