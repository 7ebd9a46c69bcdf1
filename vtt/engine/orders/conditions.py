"""Reads and judges the condition of an order such as “if Orc is adjacent then attack Orc”."""

from dataclasses import replace

from vtt.board.squares import Square
from vtt.engine.mechanics.relations import reaches, sees
from vtt.engine.model.state import Creature
from vtt.engine.orders.refusal import Refusal, suggestion
from vtt.engine.orders.targets import PRONOUNS, know_enemies, maybe_described, read_aim
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee
from vtt.engine.secrecy.knowledge import notice

_TESTS = ("alive", "dead", "adjacent", "visible")


def holds(referee: GameReferee, creature: Creature, words: Words) -> bool:
    """Whether `Orc is not dead` is so, as far as the creature's side can tell. It tells `words` what `it` means."""
    state = referee.state
    askable = _askable(referee, creature)
    known = replace(state, creatures=askable)
    know_enemies(words, referee, creature)
    described = maybe_described(words, known, creature, fallen=True)
    start = words.position
    name = ""
    subject: Creature | None = None
    unknown: Refusal | None = None
    try:
        aim = described or read_aim(words, known, creature)
        words.expect("is")
        words.subject = aim if isinstance(aim, tuple) else aim.name
        subject = _noticed_at(referee, creature, aim) if isinstance(aim, tuple) else aim
    except Refusal as refusal:
        unknown = refusal
        words.position = start
        name = words.until("is")
        if not (name and words.maybe("is")):
            raise
        if isinstance(words.subject, str) and Words(name).maybe(*PRONOUNS):
            name = words.subject
        words.subject = name
    words.maybe("still")
    negated = words.maybe("not")
    words.maybe("still")
    test = words.one_of(_TESTS, "something that a condition can test")
    if unknown:
        is_typo = suggestion(name, (c.name for c in askable)) and not Words(name).maybe_named(state.creatures)
        if is_typo or test in ("alive", "dead") or creature.side != "party":
            raise unknown
        # Whether or not anyone has that name, nobody of it is in sight: the answer gives nothing away.
        referee.note(f"{creature.name} sees nobody called “{name}”.", creature)
    return _passes(referee, creature, subject, test) != negated


def _askable(referee: GameReferee, asker: Creature) -> tuple[Creature, ...]:
    """The party can ask about those whom it notices or has met."""
    state = referee.state
    if asker.side != "party":
        return state.creatures
    met = set(state.met)
    return tuple(
        c for c in state.creatures if notice(referee.rules, state, "party", c) or (c.name in met and not c.hidden)
    )


def _noticed_at(referee: GameReferee, asker: Creature, square: Square) -> Creature | None:
    state = referee.state
    there = [c for c in state.creatures if square in c.squares and notice(referee.rules, state, asker.side, c)]
    return min(there, key=lambda c: not c.standing, default=None)


def _passes(referee: GameReferee, asker: Creature, subject: Creature | None, test: str) -> bool:
    if subject is None or subject.condition == "dead":
        return test == "dead"
    if test in ("alive", "dead"):
        return test == "alive"
    if not notice(referee.rules, referee.state, asker.side, subject):
        return False
    return sees(referee.state, asker, subject) if test == "visible" else reaches(referee.board, asker, subject)
