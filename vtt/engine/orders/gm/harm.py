"""The GM damages and heals creatures, and paints hazards."""

from dataclasses import replace

from vtt.board.hazards import MOST_HAZARD_SQUARES, READY_MADE, cleared, painted
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.spawning import free_square
from vtt.engine.model.state import bounded
from vtt.engine.orders.gm.arguments import Command, read_dice, read_squares, read_subjects
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee, Throw


def _rolled_for(referee: GameReferee, words: Words, why: str) -> tuple[list[str], int]:
    """Reads `Orc, Rat by 2d6`, and rolls once for them all. The dead are passed over."""
    named = read_subjects(referee, words)
    words.expect("by", "for")
    dice = read_dice(words.rest("a number, or dice such as 2d6").removesuffix("."))
    if not (names := [name for name in named if referee[name].condition != "dead"]):
        raise Refusal(f"{named[0]} is {referee[named[0]].state}.")
    unseen = not any(referee.seen(referee[name]) for name in names)
    veiled = referee.state.veiled and all(referee[name].side != "party" for name in names)
    return names, bounded(referee.roll(Throw("foes", why, dice, secret=unseen or veiled)))


def _damage(referee: GameReferee, words: Words) -> None:
    names, amount = _rolled_for(referee, words, "for damage")
    for name in names:
        referee.rules.take_damage(referee, referee[name], amount, "")


def _heal(referee: GameReferee, words: Words) -> None:
    """One who gets up where another stands moves to the nearest free square."""
    names, amount = _rolled_for(referee, words, "for healing")
    for name in names:
        patient = referee[name]
        if amount and not patient.standing:
            patient = referee.update(
                replace(patient, at=free_square(referee.rules, referee.state, patient.at, patient))
            )
        referee.rules.take_healing(referee, patient, amount)


def _paint(referee: GameReferee, words: Words) -> None:
    kind = words.among({str(look): hazard for look, hazard in READY_MADE.items()}, "a hazard")
    if words.maybe("for"):
        kind = replace(kind, damage=read_dice(words.until("on")))
    words.expect("on")
    squares = [
        square
        for square in read_squares(referee, words)
        if referee.board[square] not in (Terrain.WALL, Terrain.NOTHING)
    ]
    if not squares:
        raise Refusal("A hazard needs ground to lie on.")
    referee.board = painted(referee.board, kind, squares)
    if sum(len(hazard.at) for hazard in referee.board.hazards) > MOST_HAZARD_SQUARES:
        raise Refusal(f"A map has at most {MOST_HAZARD_SQUARES:,} squares of hazards.")
    referee.note(f"The GM paints {kind.name}.", secret=True)


def _clear(referee: GameReferee, words: Words) -> None:
    words.expect("on")
    referee.board = cleared(referee.board, read_squares(referee, words))
    referee.note("The GM clears hazards.", secret=True)


COMMANDS: dict[str, Command] = {"damage": _damage, "heal": _heal, "paint": _paint, "clear hazards": _clear}
