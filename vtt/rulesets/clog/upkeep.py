"""What is put right after every order, and the GM's own orders."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from vtt.engine.gm import read_subject
from vtt.engine.placing import free_square
from vtt.engine.refusal import Refusal
from vtt.engine.schema import dumped, validated
from vtt.engine.state import SIDES
from vtt.engine.words import Words
from vtt.rulesets.clog.ground import has_space, touching
from vtt.rulesets.clog.ledger import Options, Referee, State, named
from vtt.rulesets.clog.sheet import Fighter


def settle(referee: Referee) -> None:
    for fighter in referee.state.creatures:
        if (settled := _settled(referee.state, fighter)) is not fighter:
            referee.update(settled)
            if fighter.attached and not settled.attached:
                _find_room(referee, settled)
    for fighter in reversed(referee.state.creatures):
        _find_room(referee, fighter)
    state, ledger = referee.state, referee.ledger
    ambushers = [side for side in SIDES if any(f.surprise and f.side == side and f.standing for f in state.creatures)]
    ambush = ledger.ambush if ledger.sealed else ambushers[0] if len(ambushers) == 1 else None
    lines = tuple(line for line in ledger.lines if state.round and line.name in state and state[line.name].standing)
    berths = tuple((pc.name, pc.at) for pc in state.creatures if pc.attached)
    if (ambush, lines, berths) != (ledger.ambush, ledger.lines, ledger.berths):
        referee.ledger = replace(ledger, ambush=ambush, lines=lines, berths=berths)


def _settled(state: State, fighter: Fighter) -> Fighter:
    if fighter.members and fighter.halved != fighter.shaken:
        fighter = replace(fighter, shaken=fighter.halved, wavering=fighter.wavering or fighter.halved)
    if fighter.lost > (fallen := len(fighter.bodies) - fighter.heads):
        fighter = replace(fighter, lost=fallen)
    if fighter.frontage > max(fighter.heads, 1):
        fighter = replace(fighter, frontage=max(fighter.heads, 1))
    if (name := fighter.burden) and (name not in state or state[name].heads or not touching(fighter, state[name])):
        fighter = replace(fighter, burden=None, dragging=False)
    if name := fighter.attached:
        team = named(state, name)
        berth = dict(state.ledger.berths).get(fighter.name, fighter.at)
        with_it = team and team.team and team.standing and team.side == fighter.side and fighter.at in (berth, team.at)
        if not (team and with_it and fighter.standing):
            fighter = replace(fighter, attached=None, exposed=False)
        elif fighter.at != team.at:
            fighter = replace(fighter, at=team.at)
    return fighter


def _find_room(referee: Referee, fighter: Fighter) -> None:
    """For one who is raised, rallied or detached where another stands."""
    state = referee.state
    shares = fighter.standing and any(len(state.occupants(square)) > 1 for square in fighter.squares)
    if shares or (fighter.standing and fighter.frontage > 1 and not has_space(state, fighter)):
        fighter = replace(fighter, frontage=1)
        at = fighter.at if has_space(state, fighter) else free_square(referee.rules, state, fighter.at)
        referee.update(replace(fighter, at=at))


def _morale(referee: Referee, words: Words) -> None:
    words.maybe("check for", "check", "for")
    fighter = read_subject(referee, words)
    referee.update(replace(fighter, wavering=True))
    referee.note(f"{fighter.name} will check morale when the log is closed.", fighter, secret=fighter.side == "foes")


def _assess(key: str, referee: Referee, words: Words) -> None:
    fighter = read_subject(referee, words)
    line = referee.ledger.line(fighter.name)
    deed = line.does("attack", "shoot") if key == "tn" else line.does("shoot")
    if deed is None:
        raise Refusal(f"{fighter.name} has no order to {'attack or ' if key == 'tn' else ''}shoot.")
    if key == "tn":
        deed = replace(deed, tn=None if words.maybe("none") else words.number("a target number", 1, 20))
    else:
        deed = replace(deed, cover=None if words.maybe("none") else words.number("cover", 0, 4))
    referee.ledger = referee.ledger.with_line(line.with_deed(deed))
    referee.note(f"The GM assesses {fighter.name}'s attack.", fighter, secret=fighter.side == "foes")


def _set_options(referee: Referee, options: Options, news: str, *, secret: bool = False) -> None:
    referee.ledger = replace(referee.ledger, options=options)
    referee.note(news, secret=secret)


def _pause(referee: Referee, words: Words) -> None:
    pause = words.one_of(("on", "off"), "a setting of the pause")
    options = replace(referee.ledger.options, pause=pause == "on")
    _set_options(referee, options, f"The pause for target numbers is {pause}.", secret=True)


def _initiative(referee: Referee, words: Words) -> None:
    tn = words.number("the party's target number", 0, 6)
    options = replace(referee.ledger.options, initiative_tn=tn)
    _set_options(referee, options, f"The party wins the initiative on {tn} or less.")


def _modifier(referee: Referee, words: Words) -> None:
    """Adds a modifier, or takes it away if it is there."""
    name, options = words.text("a modifier such as wind"), referee.ledger.options
    others = [old for old in options.modifiers if old.casefold() != name.casefold()]
    adds = len(others) == len(options.modifiers)
    options = validated(Options, {**dumped(options), "modifiers": [*others, name] if adds else others})
    _set_options(referee, options, f"Shots are {'now' if adds else 'no longer'} hampered by {name}.")


COMMANDS: dict[str, Callable[[Referee, Words], None]] = {
    "morale": _morale,
    "tn": partial(_assess, "tn"),
    "cover": partial(_assess, "cover"),
    "pause": _pause,
    "initiative": _initiative,
    "modifier": _modifier,
}
