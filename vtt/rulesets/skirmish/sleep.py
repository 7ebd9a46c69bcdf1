"""Foes sleep until they see the party or are hurt, and sleep again when they have lost it."""

from collections.abc import Sequence

from vtt.board.squares import Square
from vtt.engine.mechanics.relations import in_sight_of, seeing_conditions, steps_apart
from vtt.engine.model.frozen import replace
from vtt.rulesets.skirmish.ledger import Referee
from vtt.rulesets.skirmish.sheet import Sheet

PATIENCE = 3
"""The whole rounds that a foe stays awake without seeing anybody."""


def roused(foe: Sheet, towards: Square | None = None) -> Sheet:
    post = foe.post or (foe.at if foe.temperament == "guard" else None)
    return replace(foe, awake=True, lulled=False, quiet=0, last_seen=towards or foe.last_seen, post=post)


def keep_watch(referee: Referee, trail: Sequence[Square] = (), *, glows: bool = False) -> None:
    """Each foe looks for the party: where it stands, and along the `trail` that one of it has just walked."""
    state = referee.state
    if not state.secrets:
        return  # Both sides know all, as in a simulation, and nobody needs to look.
    party = [square for member in state.standing("party") if not member.hidden for square in member.squares]
    sights = {square: in_sight_of(state, square) for square in party}
    sights |= {square: in_sight_of(state, square, glows=glows) for square in trail}
    alerted = []
    for foe in referee.changed_since_check(keep_watch, seeing_conditions(state), party, trail):
        if foe.side != "foes" or not foe.standing:
            continue
        if foe.lulled:
            alerted += [replace(foe, awake=False)] if foe.awake else []
            continue
        spotted = [(steps_apart(foe, square), square) for square in party if sights[square](foe)]
        glimpse = min(spotted)[1] if spotted else next((s for s in reversed(trail) if sights[s](foe)), None)
        if glimpse and (not foe.awake or foe.quiet or foe.last_seen != glimpse):
            alerted.append(roused(foe, glimpse))
    if alerted:
        referee.state = state.with_creatures(*alerted)
    for foe in alerted:
        if foe.awake and not state[foe.name].awake:
            referee.note(f"{foe.name} wakes.", foe, flash="!", tone="foes")


def lose_interest(referee: Referee) -> None:
    """At the end of a round. Whoever still sees the party is roused again at once."""
    state = referee.state
    watchers = [foe for foe in state.standing("foes") if foe.awake and state.secrets]
    bored = [replace(foe, awake=False, quiet=0, last_seen=None) for foe in watchers if foe.quiet >= PATIENCE]
    if watchers:
        referee.state = state.with_creatures(*(replace(foe, quiet=foe.quiet + 1) for foe in watchers), *bored)
    for foe in bored:
        referee.note(f"{foe.name} goes back to sleep.", foe)
