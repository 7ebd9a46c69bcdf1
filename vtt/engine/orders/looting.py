"""Looting the fallen, in any ruleset whose creatures keep what they carry when they fall."""

from collections.abc import Iterator

from vtt.board.squares import written
from vtt.engine.mechanics.relations import reaches
from vtt.engine.model.offers import Offer
from vtt.engine.model.state import Creature, GameState
from vtt.engine.orders.refusal import Refusal, listed
from vtt.engine.orders.targets import read_aim
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee
from vtt.engine.ruleset import Rules
from vtt.engine.secrecy.knowledge import threats

LOOT = "loot"


def _fallen(state: GameState, looter: Creature) -> list[Creature]:
    """The dead, and those of another side who are down."""
    return [c for c in state.creatures if c.condition == "dead" or (not c.standing and c.side != looter.side)]


def loot_offers(rules: Rules, state: GameState, looter: Creature) -> Iterator[Offer]:
    """What a body carries is secret, so any is offered. Where items lie on it, a click is left to pick those up."""
    if not (rules.has_loot and looter.standing) or LOOT in rules.verbs:
        return
    near = (s for body in _fallen(state, looter) for s in body.squares if reaches(state.board, looter, s))
    if squares := tuple(square for square in dict.fromkeys(near) if not any(state.lying_at(square))):
        hint = "Take what the fallen carry. In a fight it is only laid on the ground, to be picked up."
        yield Offer(label="Loot", text=LOOT, icon="hand-coin", hint=hint, aims=squares, direct=True)


def loot(referee: GameReferee, looter: Creature, words: Words) -> None:
    """`loot Orc` or `loot 4,7`. It costs nothing, so in a fight it leaves the picking up to the ruleset's own rule."""
    known = referee.knowledge(looter.side)
    aim = read_aim(words, known, looter)
    words.done()
    bodies = [c for c in _fallen(known, looter) if (aim in c.squares if isinstance(aim, tuple) else c.name == aim.name)]
    if not bodies:
        raise Refusal(f"There is nobody to loot at {written(aim if isinstance(aim, tuple) else aim.at)}.")
    if not looter.standing:
        raise Refusal(f"{looter.name} is {looter.state}, and cannot act.")
    in_reach = any(reaches(known.board, looter, square) for square in bodies[0].squares)
    referee.require(in_reach, f"{looter.name} is not next to {bodies[0].name}.")
    in_a_fight = bool(threats(referee.rules, referee.state))
    if in_a_fight:
        referee.on_turn(looter)
    for body in bodies:
        stripped, items = referee.rules.looted(referee[body.name], referee.library)
        referee.update(stripped)
        found = listed((item.label for item in items), "and") or "nothing"
        if in_a_fight and items:
            referee.put_down(items, body.at)
            referee.note(f"{looter.name} searches {body.name}, and lays out {found}.", looter, body)
        else:
            referee.note(f"{looter.name} takes {found} from {body.name}.", looter, body)
            for item in referee.read_out(looter, *items):
                referee.update(referee.rules.given(referee[looter.name], item))
