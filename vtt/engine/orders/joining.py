"""Finds the two halves of an order that joins a move and an action: `move E2 and attack Orc`."""

from contextlib import suppress

from vtt.engine.model.state import Creature
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import know_enemies
from vtt.engine.orders.words import Words
from vtt.engine.referees.dry import DryReferee, Undecided
from vtt.engine.referees.referee import GameReferee

JOINTS = (", and then", "and then", ", and", ", then", ". then", "and", "then", ".")


def halves(referee: GameReferee, creature: Creature, verb: str, words: Words) -> tuple[str, str] | None:
    """The two orders, if it is two. `words` stand after the first verb, and are left there."""
    start = words.position
    found = None
    while words and not found:
        words.until(*JOINTS)
        joint = words.position
        words.maybe(*JOINTS)
        second = words.position
        following = words.maybe_among({name: name for name in referee.rules.verbs})
        if following and "move" in (verb, following):
            found = joint, second, words.position
    words.position = start
    if found is None:
        return None
    joint, second, end_of_verb = found
    if _reads_as_far_as(referee, creature, verb, words, end_of_verb):
        return None
    return f"{verb} {words.between(start, joint)}", words.between(second)


def _reads_as_far_as(referee: GameReferee, creature: Creature, verb: str, words: Words, position: int) -> bool:
    """Whether the first verb takes those words for its own, as part of a name or of its ruleset's own grammar."""
    trial = DryReferee(referee.rules, referee.library, referee.knowledge(creature.side))
    if creature.name not in trial.state:
        trial.state = referee.state
    start = words.position
    know_enemies(words, trial, creature)
    with suppress(Refusal, Undecided), trial.acting(creature.name, words):
        trial.perform(trial[creature.name], verb, words)
    reached, words.position = words.position, start
    return reached >= position
