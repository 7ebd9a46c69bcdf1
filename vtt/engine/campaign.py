"""The party goes on from map to map in one game."""

from dataclasses import replace
from hashlib import blake2b

from vtt.board.squares import Square
from vtt.engine.mechanics.spawning import free_name, free_square
from vtt.engine.model.state import MOST_CREATURES, GameState
from vtt.engine.model.state_fields import OF_THE_TABLE
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import key_of
from vtt.engine.referees.referee import GameReferee


def new_identity(source: str, name: str, campaign: GameState | None = None) -> str:
    """An identity for a map that joins a campaign, which no other map of that campaign has."""
    taken = {scene.identity for scene in (campaign, *campaign.elsewhere)} if campaign else set()
    identity = blake2b(ascii((source, name)).encode(), digest_size=8).hexdigest()
    while identity in taken:
        identity += "+"
    return identity


def arrival(destination: GameState) -> Square | None:
    """The map's `start`, or else where its own party stands."""
    return destination.board.start or next((c.at for c in destination.creatures if c.side == "party"), None)


def travel(referee: GameReferee, destination: GameState, at: Square | None, *, rested: bool) -> None:
    """Moves the party to a map, which takes the place of any in `state.elsewhere` that has its identity.

    A map that has been played on is as it was left. On a fresh one, the party takes the place of that map's own.
    """
    rules, here = referee.rules, referee.state
    party = [creature for creature in here.creatures if creature.side == "party" and creature.condition != "dead"]
    at = at or arrival(destination)
    if not party:
        raise Refusal("There is no party left to travel.")
    if at is None:
        raise Refusal("That map has no start square: say where the party arrives.")
    stay = tuple(creature for creature in here.creatures if creature not in party)
    board = here.board if here.board.start else replace(here.board, start=party[0].at)
    left = replace(here, board=board, creatures=stay, elsewhere=())
    returning = bool(destination.fielded)
    locals_ = [c for c in destination.creatures if returning or c.side != "party"]
    if len(locals_) + len(party) > MOST_CREATURES:
        raise Refusal(f"A map holds at most {MOST_CREATURES:,} creatures, and that one has no room for the party.")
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
        elsewhere=(*(scene for scene in here.elsewhere if scene.identity != destination.identity), left),
        met=tuple(renamed.get(name, name) for name in destination.met),
        round=0,
        **{key: getattr(here, key) for key in OF_THE_TABLE},
    )
    for index, member in enumerate(party):
        member = replace(rules.travelled(member, rested=rested), at=free_square(rules, state, at))
        state = replace(state, creatures=(*state.creatures[:index], member, *state.creatures[index:]))
    referee.state = state
    referee.announce(state.shown_name or "The party travels on", "party")
