"""Closing the log: initiative, and the phases of a round in their order."""

from collections.abc import Callable
from dataclasses import replace

from vtt.board.squares import chebyshev
from vtt.engine.knowledge import notice
from vtt.engine.referee import Throw
from vtt.engine.state import SIDES, other
from vtt.engine.view import Side
from vtt.rulesets.clog.acts import OTHER_ACTIONS, cast
from vtt.rulesets.clog.attacks import fight, shoot
from vtt.rulesets.clog.budget import unit_of
from vtt.rulesets.clog.ground import clusters
from vtt.rulesets.clog.ledger import Deed, Line, Referee
from vtt.rulesets.clog.marching import movement_phase
from vtt.rulesets.clog.round import Round
from vtt.rulesets.clog.sheet import Fighter


def close_the_log(referee: Referee) -> None:
    play = Round(referee, _initiative(referee))
    play.open_column()
    _note_sightings(referee)
    _morale_phase(play)
    movement_phase(play)
    _command_phase(play, "Ranged attacks", {"shoot": shoot})
    _command_phase(play, "Spells", {"cast": cast})
    _melee_phases(play)
    _command_phase(play, "Other actions", OTHER_ACTIONS)
    for fighter in play.actors():
        for text in play.line(fighter).free:
            play.say(fighter, f"does it: {text}")
    play.close_column()
    _note_sightings(referee)
    _turn_the_page(play)
    referee.next_round()


def _initiative(referee: Referee) -> tuple[Side, ...]:
    if side := referee.ledger.ambush:
        referee.announce("Surprise!", side)
        return (side,)
    tn = referee.ledger.options.initiative_tn
    first: Side = (
        "party"
        if referee.roll(Throw("party", f"for initiative (the party needs {tn} or less)", "1d6")) <= tn
        else "foes"
    )
    referee.announce(f"The party {'wins' if first == 'party' else 'loses'} the initiative", first)
    return first, other(first)


def _morale_phase(play: Round) -> None:
    play.phase("Morale")
    referee = play.referee
    for fighter in play.actors():
        if not fighter.wavering:
            continue
        play.show(fighter)
        brave = referee.roll(Throw(fighter, "for morale", "1d10")) <= fighter.morale
        loyal = referee.roll(Throw(fighter, "for loyalty", "1d10")) <= fighter.loyalty
        fighter = referee.update(
            replace(fighter, wavering=False, disordered=fighter.disordered or not (brave or loyal))
        )
        if brave and loyal:
            play.say(fighter, "fights on", flash="Fights on")
        elif brave:
            play.say(fighter, "holds its ground, and will not stir", flash="Holds")
            play.lines[fighter.name] = play.line(fighter).with_deed(Deed("hold"))
        elif loyal:
            play.say(fighter, "loses heart, and will fall back", flash="Falls back")
            play.lines[fighter.name] = Line(fighter.name)
            play.falling_back.add(fighter.name)
        else:
            play.say(fighter, "breaks and runs", flash="Rout!")
            play.lines[fighter.name] = Line(fighter.name)
            play.fleeing.add(fighter.name)


def _command_phase(play: Round, banner: str, commands: dict[str, Callable[[Round, Fighter, Deed], bool]]) -> None:
    play.phase(banner)
    for fighter in play.actors():
        if (deed := play.line(fighter).does(*commands)) and commands[deed.verb](play, fighter, deed):
            play.cross_out(fighter, deed)


def _melee_phases(play: Round) -> None:
    fought = set(play.fleeing)
    for banner, early in (("Melee: riders and formations", True), ("Melee: the rest", False)):
        play.phase(banner)
        for fighter in play.actors():
            if (fighter.mounted or fighter.steady) == early and fighter.name not in fought:
                fought.add(fighter.name)
                fight(play, fighter)


def _note_sightings(referee: Referee) -> None:
    state, sightings = referee.state, dict(referee.ledger.sightings)
    for side in SIDES:
        seen = (enemy for enemy in state.standing(other(side)) if notice(referee.rules, state, side, enemy))
        if enemy := next(seen, None):
            sightings[side] = enemy.at
        elif side in sightings and any(chebyshev(sightings[side], f.at) <= 1 for f in state.standing(side)):
            del sightings[side]
    referee.ledger = replace(referee.ledger, sightings=tuple(sightings.items()))


def _turn_the_page(play: Round) -> None:
    """Ends what lasts a round, and writes unfinished work into the next column."""
    referee, lines = play.referee, []
    for fighter in play.state.creatures:
        command = play.line(fighter).command
        after = replace(fighter, surprise=False) if fighter.surprise else fighter
        if fighter.aimed and command and command.verb != "aim":
            after = replace(after, aimed=0)
        if fighter.wakes_in:
            after = replace(after, wakes_in=fighter.wakes_in - 1, stunned=fighter.stunned * (fighter.wakes_in > 1))
        if fighter.name in play.fleeing and fighter.standing:
            referee.note(f"{fighter.name} is routed.", fighter)
            after = replace(after, routed=True)
        if after.work and after.able and command and (command.verb == "reload" or command.progress(after)):
            lines.append(Line(fighter.name, command=command))
        if after is not fighter:
            referee.update(after)
    _separate_units(referee)
    referee.ledger = replace(referee.ledger, lines=tuple(lines), ambush=None)


def _separate_units(referee: Referee) -> None:
    state = referee.state
    for fighter in (fighter for fighter in state.creatures if fighter.unit and fighter.standing):
        if fighter in max(clusters(unit_of(state, fighter)), key=len):
            referee.update(replace(fighter, apart=0))
        elif fighter.apart:
            referee.note(f"{fighter.name} separates from its unit.", fighter, secret=fighter.side == "foes")
            referee.update(replace(fighter, unit=None, apart=0))
        else:
            referee.update(replace(fighter, apart=1))
