"""The movement phase: Motions, automatic behaviour, reactive attacks and pursuit."""

from dataclasses import replace

from vtt.board.paths import Path
from vtt.board.squares import MAX_SIDE
from vtt.engine.mechanics.moving import passable_part
from vtt.engine.mechanics.relations import steps_apart
from vtt.engine.referees.referee import Throw
from vtt.rulesets.clog import forming
from vtt.rulesets.clog.attacks import melee, wound
from vtt.rulesets.clog.budget import unit_of
from vtt.rulesets.clog.contact import (
    MOVE,
    SPRINT,
    approach,
    bearers,
    contacts,
    engaged,
    gait,
    opponents,
    pace,
    retreat,
    touching,
    zone,
)
from vtt.rulesets.clog.ledger import Deed, Line, State
from vtt.rulesets.clog.round import Round
from vtt.rulesets.clog.sheet import Disposition, Sheet


def movement_phase(play: Round) -> None:
    play.phase("Movement")
    for side in play.sides:
        # Teams take shape first, or those who are to join one would march off before it.
        for creature in play.actors(side):
            if play.line(creature).does("form", "attach"):
                _take_motion(play, creature)
        for creature in play.actors(side):
            _take_motion(play, creature)


def _take_motion(play: Round, mover: Sheet) -> None:
    if mover.name in play.moved:
        return
    play.moved.add(mover.name)
    line = play.line(mover)
    if mover.name in play.fleeing or mover.name in play.falling_back:
        _fall_back(play, mover)
    elif line.motion is None:
        if not (mover.attached or contacts(play.state, mover)):
            _move_unbidden(play, mover, line)
    elif _carry_out(play, mover, line.motion):
        play.cross_out(mover, line.motion)


def _move_unbidden(play: Round, mover: Sheet, line: Line) -> None:
    """With no Motion it closes on the target of its Attack, and stays for any other Command."""
    if attack := line.does("attack"):
        target = play.target_of(attack)
        if target and target.standing and not line.second and mover.name not in play.outrun:
            _close_on(play, mover, target, "advances")
    elif not (line.command or mover.hidden):
        _choose_for_itself(play, mover)


def _carry_out(play: Round, mover: Sheet, motion: Deed) -> bool:
    if motion.verb in forming.FORMATIONS:
        return forming.FORMATIONS[motion.verb](play, mover, motion)
    if motion.steps:
        return _follow_path(play, mover, motion)
    if (target := play.target_of(motion)) is None:
        if motion.target:
            play.give_up(mover, f"{motion.target} is gone")
        return motion.verb == "hold"
    if motion.verb == "attach":
        if not touching(mover, target):
            _close_on(play, mover, target, "moves")
        return play.state[mover.name].able > 0 and forming.attach(play, play.state[mover.name], target)
    if not contacts(play.state, mover):
        _close_on(play, mover, target, "advances")
    return True


def _follow_path(play: Round, mover: Sheet, motion: Deed) -> bool:
    referee = play.referee
    path = motion.path_from(mover.at)
    for mate in unit_of(play.state, mover):
        # A unit marches as one, so the rear does not stop for a front that has yet to step off.
        if mate.able and not set(mate.squares).isdisjoint(mover.covering(path[-1])):
            with referee.acting(mate.name):
                _take_motion(play, mate)
    mover = referee[mover.name]
    budget = pace(play.state, mover, play.line(mover))
    if motion.verb == "sprint" and budget == MOVE:
        play.show(mover)
        for sprinter in (mover, *(pc for pc in play.state.standing(mover.side) if pc.attached == mover.name)):
            for member in (member for member, hp in enumerate(sprinter.bodies) if hp):
                wound(play, referee[sprinter.name], 1, remark="sprinting", member=member)
        if not (mover := referee[mover.name]).able:
            return False
        budget = SPRINT if _passes(play, mover, "DEX", mover.dex) else MOVE
    verb = f"{motion.verb}s"
    return march(play, mover, path, 2 * MAX_SIDE if motion.waived else budget, verb, squeezing=motion.waived)


def _passes(play: Round, creature: Sheet, what: str, score: int) -> bool:
    # A foe's scores are not for the players, so only the party's are named.
    need = f", {score} or less" if creature.side == "party" else ""
    return play.referee.roll(Throw(creature, f"a {what} test{need}", "1d20")) <= score


def _close_on(play: Round, mover: Sheet, target: Sheet, verb: str) -> None:
    known = play.referee.knowledge(mover.side)
    if target.name not in known:
        return
    budget = pace(play.state, mover, play.line(mover))
    if path := approach(known, gait(known, mover, budget), mover, target):
        march(play, mover, path, budget, verb)


def quarry(known: State, creature: Sheet) -> tuple[Sheet | None, bool]:
    """The nearest enemy that it would take on by itself, and whether the match is clear.

    Nobody counts heads exactly in a fight: a team that is larger by just one might be a peer.
    """
    enemies = sorted(opponents(known, creature), key=lambda enemy: steps_apart(creature, enemy))
    if weaker := next((enemy for enemy in enemies if enemy.heads <= creature.heads), None):
        return weaker, True
    return next((enemy for enemy in enemies if creature.team and enemy.heads == creature.heads + 1), None), False


def _choose_for_itself(play: Round, creature: Sheet) -> None:
    target, clear = quarry(play.referee.knowledge(creature.side), creature)
    if target is None or creature.prone:
        return
    mood = "aggressive" if clear else _mood(play, creature)
    if mood == "aggressive":
        _close_on(play, creature, target, "advances")
    elif mood == "retiring":
        _fall_back(play, creature)


def _mood(play: Round, creature: Sheet) -> Disposition:
    if isinstance(creature.disposition, str):
        return creature.disposition
    play.show(creature)
    roll = play.referee.roll(Throw(creature, "for its disposition", "1d6")) + creature.disposition
    return "aggressive" if roll <= 3 else "stationary" if roll <= 5 else "retiring"


def _fall_back(play: Round, mover: Sheet) -> None:
    known = play.referee.knowledge(mover.side)
    fleeing = mover.name in play.fleeing
    budget = pace(play.state, mover, Line(mover.name))
    if mover.name in known:
        path = retreat(known, gait(known, mover, budget, fleeing=fleeing), mover)
        march(play, mover, path, budget, "flees" if fleeing else "falls back")


def march(play: Round, mover: Sheet, path: Path, budget: int, verb: str, *, squeezing: bool = False) -> bool:
    """Goes as far along a path as the field allows, with all that this provokes. False if it gets nowhere."""
    referee, name = play.referee, mover.name
    steps = gait(play.state, mover, budget, fleeing=name in play.fleeing, squeezing=squeezing)
    path = passable_part(referee, mover, steps, path)
    board = play.state.board
    for index, square in enumerate(path[1:], 1):
        if not steps.crowded(square) and any(t.armed for s in mover.covering(square) for t in board.traps_at(s)):
            path = path[: index + 1]
            break
    if len(path) < 2:
        if verb != "advances":
            play.say(mover, "is blocked", flash="Blocked")
        return False
    play.show(mover, path=() if mover.hidden else path)
    free_hands = bearers(play.state, mover)
    left = _break_off(play, mover, path, withdrawing=verb == "withdraws")
    _run_the_gauntlet(play, referee[name], path, verb, {enemy.name for enemy in left})
    if referee[name].at != path[0]:
        _bring_along(play, referee[name], path, free_hands)
        _spring_traps(play, referee[name])
    if verb != "withdraws":
        for enemy in left:
            _pursue(play, referee[enemy.name], referee[name])
    return True


def _can_react(play: Round, enemy: Sheet) -> bool:
    return enemy.able > 0 and enemy.side in play.sides and enemy.name not in play.fleeing


def _break_off(play: Round, leaver: Sheet, path: Path, *, withdrawing: bool) -> list[Sheet]:
    """The reactive attacks on one who leaves melee. Gives the enemies who were entitled to one."""
    state = play.state
    left = [
        enemy
        for enemy in engaged(state, leaver)
        if _can_react(play, enemy)
        and (enemy.team or not leaver.team)
        and any(enemy not in engaged(state, leaver, square) for square in path)
    ]
    sides = [enemy.name for _, enemy in contacts(state, leaver)]
    counts = [min(enemy.able, enemy.rank * sides.count(enemy.name)) for enemy in left]
    strikers = sum(counts)
    if withdrawing and left:
        strikers = 0 if _passes(play, leaver, "STR", leaver.strength) else (strikers + 1) // 2
    for enemy, count in zip(left, counts, strict=True):
        if strikers > 0 and play.state[leaver.name].standing:
            melee(play, enemy, play.state[leaver.name], min(count, strikers), "makes a reactive attack on")
        strikers -= count
    return left


def _run_the_gauntlet(play: Round, mover: Sheet, path: Path, verb: str, struck: set[str]) -> None:
    """Walks the path. A team attacks an individual who leaves its zone of control, once."""
    referee = play.referee
    start = 0
    guards = [] if mover.team or mover.hidden else play.state.enemies(mover)
    zones = [(team, zone(play.state, team)) for team in guards if team.steady and _can_react(play, team)]
    for index, square in enumerate(path[:-1]):
        for team, squares in zones:
            if team.name not in struck and square in squares and path[index + 1] not in squares and mover.standing:
                struck.add(team.name)
                # It may fall here, so it is struck on the last square that it has to itself.
                stop = next((i for i in range(index, start, -1) if not play.state.occupants(path[i])), start)
                mover = _step_off(play, mover, path[start : stop + 1], verb)
                start = stop
                melee(play, referee[team.name], mover, team.rank, "strikes in passing at")
                mover = referee[mover.name]
    if mover.standing:
        _step_off(play, mover, path[start:], verb)


def _step_off(play: Round, mover: Sheet, path: Path, verb: str) -> Sheet:
    """An attached PC leaves the team with the first step."""
    if mover.attached and len(path) > 1:
        play.referee.update(replace(mover, attached=None, exposed=False))
    return play.referee.walk(mover, path, verb)


def _bring_along(play: Round, mover: Sheet, path: Path, free_hands: int) -> None:
    referee = play.referee
    crossed = (square for at in path[1 : path.index(mover.at)] for square in mover.covering(at))
    in_the_way = [other for square in crossed for other in play.state.occupants(square) if other.name != mover.name]
    for other in play.state.creatures:
        if other.attached == mover.name:
            referee.update(replace(other, at=mover.at))
        elif other.name == mover.burden and not other.standing:
            referee.walk(other, (other.at, *path[: path.index(mover.at) or 1]), "is taken")
        elif mover.name in play.fleeing and other in in_the_way and other.steady:
            play.say(referee.update(replace(other, disordered=True)), "is disordered", flash="Disordered")
    taken = 0 if mover.name in play.fleeing else max(free_hands, 0) // (1 if mover.dragging else 2)
    if mover.team and (behind := mover.casualties - taken) > 0:
        referee.update(replace(mover, lost=mover.lost + behind))
        play.say(mover, f"leaves {behind} {'casualty' if behind == 1 else 'casualties'} behind")


def _spring_traps(play: Round, mover: Sheet) -> None:
    referee, board = play.referee, play.state.board
    sprung = []
    for trap in dict.fromkeys(trap for square in mover.squares for trap in board.traps_at(square) if trap.armed):
        if referee[mover.name].standing:
            sprung.append(trap)
            play.say(mover, f"sets off {trap.name}", flash="Trap!")
            damage = max(referee.roll(Throw("foes", "for the trap", trap.damage, secret=not referee.seen(mover))), 0)
            wound(play, referee[mover.name], damage, remark=trap.name)
    if sprung:
        referee.board = referee.board.with_sprung(sprung)


def _pursue(play: Round, enemy: Sheet, leaver: Sheet) -> None:
    line = play.line(enemy)
    if line.does("hold") or enemy.name in play.pursuers | play.falling_back or not (enemy.able and leaver.standing):
        return
    with play.referee.acting(enemy.name):
        if play.referee.roll(Throw(enemy, "to pursue on 3 or less", "1d6")) <= 3:
            play.pursuers.add(enemy.name)
            play.moved.add(enemy.name)
            attack = line.does("attack")
            if line.command is None or (attack and attack.target != leaver.name):
                line = line.with_deed(Deed("attack", target=leaver.name))
            play.lines[enemy.name] = line
            if leaver not in engaged(play.state, enemy):
                _close_on(play, enemy, leaver, "pursues")
        else:
            play.outrun.add(enemy.name)
