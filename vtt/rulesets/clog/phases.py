"""Closing the log: initiative, and the phases of a round in their order."""

from collections.abc import Callable
from dataclasses import replace

from vtt.engine.mechanics.relations import distance
from vtt.engine.model.state import SIDES, other
from vtt.engine.model.view import Side
from vtt.engine.referees.referee import Throw
from vtt.engine.secrecy.knowledge import notice
from vtt.rulesets.clog.acts import OTHER_ACTIONS
from vtt.rulesets.clog.attacks import fight, shoot
from vtt.rulesets.clog.budget import unit_of
from vtt.rulesets.clog.contact import clusters
from vtt.rulesets.clog.ledger import Deed, Line, Referee
from vtt.rulesets.clog.marching import movement_phase
from vtt.rulesets.clog.round import Round
from vtt.rulesets.clog.sheet import Sheet
from vtt.rulesets.clog.spells import cast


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
    for creature in play.actors():
        for text in play.line(creature).free:
            play.say(creature, f"does it: {text}")
    play.own_up()
    play.close_column()
    _note_sightings(referee)
    _turn_the_page(play)
    referee.next_round()


def _initiative(referee: Referee) -> tuple[Side, ...]:
    if side := referee.ledger.ambush:
        referee.announce("Surprise!", side)
        return (side,)
    tn = referee.ledger.options.initiative_tn
    roll = referee.roll(Throw("party", f"for initiative (the party needs {tn} or less)", "1d6"))
    first: Side = "party" if roll <= tn else "foes"
    referee.announce(f"The party {'wins' if first == 'party' else 'loses'} the initiative", first)
    return first, other(first)


def _morale_phase(play: Round) -> None:
    play.phase("Morale")
    referee = play.referee
    for creature in play.actors():
        if not creature.wavering:
            continue
        play.show(creature)
        brave = referee.roll(Throw(creature, "for morale", "1d10")) <= creature.morale
        loyal = referee.roll(Throw(creature, "for loyalty", "1d10")) <= creature.loyalty
        creature = referee.update(
            replace(creature, wavering=False, disordered=creature.disordered or not (brave or loyal))
        )
        if brave and loyal:
            play.say(creature, "fights on", flash="Fights on")
        elif brave:
            play.say(creature, "holds its ground, and will not stir", flash="Holds")
            play.lines[creature.name] = play.line(creature).with_deed(Deed("hold"))
        elif loyal:
            play.say(creature, "loses heart, and will fall back", flash="Falls back")
            play.lines[creature.name] = Line(creature.name)
            play.falling_back.add(creature.name)
        else:
            play.say(creature, "breaks and runs", flash="Rout!")
            play.lines[creature.name] = Line(creature.name)
            play.fleeing.add(creature.name)


def _command_phase(play: Round, banner: str, commands: dict[str, Callable[[Round, Sheet, Deed], bool]]) -> None:
    play.phase(banner)
    for creature in play.actors():
        for deed in play.line(creature).deeds:
            if deed.verb in commands and commands[deed.verb](play, play.state[creature.name], deed):
                play.cross_out(creature, deed)


def _melee_phases(play: Round) -> None:
    fought = set(play.fleeing)
    for banner, early in (("Melee: riders and formations", True), ("Melee: the rest", False)):
        play.phase(banner)
        for creature in play.actors():
            if (creature.mounted or creature.steady) == early and creature.name not in fought:
                fought.add(creature.name)
                fight(play, creature)


def _note_sightings(referee: Referee) -> None:
    state = referee.state
    sightings = dict(referee.ledger.sightings)
    for side in SIDES:
        seen = (enemy for enemy in state.standing(other(side)) if notice(referee.rules, state, side, enemy))
        if enemy := next(seen, None):
            sightings[side] = enemy.at
        elif side in sightings and any(distance(sightings[side], f) <= 1 for f in state.standing(side)):
            del sightings[side]
    referee.ledger = replace(referee.ledger, sightings=tuple(sightings.items()))


def _turn_the_page(play: Round) -> None:
    """Ends what lasts a round, and writes unfinished work into the next column."""
    referee = play.referee
    lines = []
    for creature in play.state.creatures:
        command = play.line(creature).command
        after = replace(creature, surprise=False) if creature.surprise else creature
        if creature.aimed and command and command.verb != "aim":
            after = replace(after, aimed=0)
        if creature.wakes_in:
            wakes_in = creature.wakes_in - 1
            after = replace(after, wakes_in=wakes_in, stunned=creature.stunned if wakes_in else 0)
        if creature.name in play.fleeing and creature.standing:
            referee.note(f"{creature.name} is routed.", creature)
            after = replace(after, routed=True)
        if after.work and after.able and command and (command.verb == "reload" or command.progress(after)):
            lines.append(Line(creature.name, command=command))
        if after is not creature:
            referee.update(after)
    _separate_units(referee)
    referee.ledger = replace(referee.ledger, lines=tuple(lines), ambush=None)


def _separate_units(referee: Referee) -> None:
    state = referee.state
    for creature in (creature for creature in state.creatures if creature.unit and creature.standing):
        if creature in max(clusters(unit_of(state, creature)), key=len):
            referee.update(replace(creature, apart=0))
        elif creature.apart:
            referee.note(f"{creature.name} separates from its unit.", creature, secret=creature.side != "party")
            referee.update(replace(creature, unit=None, apart=0))
        else:
            referee.update(replace(creature, apart=1))
