"""Reads Motions and Commands, and writes them into the log. Nothing is carried out until it is closed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from vtt.board.squares import FOUR_WAYS, neighbours, offset, written
from vtt.engine.doors import hinged
from vtt.engine.moving import planned_path
from vtt.engine.refusal import Refusal
from vtt.engine.targets import read_creature, read_square
from vtt.engine.words import Words
from vtt.rulesets.clog import forming
from vtt.rulesets.clog.budget import acts_with_team, clash, planning, shortfall, unit_of
from vtt.rulesets.clog.ground import MOVE, SPRINT, gait
from vtt.rulesets.clog.ledger import Deed, Line, Referee, State
from vtt.rulesets.clog.sheet import Fighter, Gear

Reader = Callable[[Referee, Fighter, Words], Deed]
_FOR_THE_UNIT = ("move", "sprint", "withdraw", "advance", "hold", "reform", "attack", "brace")
_FOR_ITS_SHOOTERS = ("shoot", "aim", "reload")
_JOINTS = (", and", "and", "then", ",", ";")


def _path(verb: str, referee: Referee, mover: Fighter, words: Words) -> Deed:
    if verb == "move" and words.maybe("next to"):
        return _advance(referee, mover, words)
    if not (steps := words.maybe_steps()):
        budget = SPRINT if verb == "sprint" else MOVE
        path = planned_path(referee, mover, words, lambda known: gait(planning(known, mover), mover, budget))
        steps = [offset(a, b) for a, b in pairwise(path)]
    if any(step not in FOUR_WAYS for step in steps):
        raise Refusal(f"{mover.name} moves only north, south, east and west.")
    return Deed(verb, steps=tuple(steps), waived=referee.overruled)


def _advance(referee: Referee, mover: Fighter, words: Words) -> Deed:
    words.maybe("on")
    target = read_creature(words, referee.state, mover)
    if target.name == mover.name:
        raise Refusal(f"{mover.name} must advance on someone else.")
    referee.require(not mover.prone, f"{mover.name} must stand up first.")
    return Deed("advance", target=target.name)


def _enemy(referee: Referee, attacker: Fighter, words: Words) -> Fighter:
    target = read_creature(words, referee.state, attacker)
    if target.side == attacker.side:
        raise Refusal(f"{target.name} is no enemy of {attacker.name}.")
    return referee[target.attached] if target.attached and target.attached in referee.state else target


def _attack(verb: str, referee: Referee, attacker: Fighter, words: Words) -> Deed:
    if verb == "shoot":
        if (missile := attacker.missile) is None:
            raise Refusal(f"{attacker.name} has nothing to shoot with.")
        trouble = "fouled" if missile.fouled else "not loaded"
        referee.require(missile.ready, f"{attacker.name} must reload first: the {missile.name} is {trouble}.")
    words.maybe("at")
    target = _enemy(referee, attacker, words)
    if not target.standing:
        raise Refusal(f"{target.name} is already {target.state}.")
    deed = Deed(verb, target=target.name)
    while True:
        if words.maybe("tn", ", tn"):
            deed = replace(deed, tn=words.number("a target number", 1, 20))
        elif verb == "shoot" and words.maybe("cover", ", cover"):
            deed = replace(deed, cover=abs(words.number("cover", -4, 4)))
        else:
            return deed


def _execute(referee: Referee, attacker: Fighter, words: Words) -> Deed:
    target = _enemy(referee, attacker, words)
    if target.condition == "dead":
        raise Refusal(f"{target.name} is already dead.")
    referee.require(not target.able and target.state != "routed", f"{target.name} is not helpless.")
    return Deed("execute", target=target.name, waived=referee.overruled)


def _aim(referee: Referee, shooter: Fighter, words: Words) -> Deed:
    if shooter.missile is None:
        raise Refusal(f"{shooter.name} has nothing to aim.")
    words.maybe("at")
    words.maybe_named(referee.state.enemies(shooter))
    return Deed("aim")


def _reload(referee: Referee, shooter: Fighter, words: Words) -> Deed:
    if shooter.missile is None and not (shooter.weapon and shooter.weapon.fouled):
        raise Refusal(f"{shooter.name} has nothing to reload.")
    return Deed("reload")


def _cast(referee: Referee, caster: Fighter, words: Words) -> Deed:
    spell = words.named(caster.spells, f"a spell that {caster.name} knows")
    referee.require(spell.left != 0, f"{caster.name} has no casting of {spell.name} left.")
    aimed = words.maybe("at", "on") or not spell.heal
    target = read_creature(words, referee.state, caster, friendly=bool(spell.heal)) if aimed else caster
    referee.require(target.standing or spell.heal, f"{target.name} is already {target.state}.")
    return Deed("cast", target=target.name, text=spell.name, number=spell.rounds)


def _task(referee: Referee, worker: Fighter, words: Words) -> Deed:
    text = words.text("what the task is, in quotes")
    rounds = words.number("the number of rounds", 1, 1000) if words else 1
    words.maybe("rounds", "round")
    return Deed("task", text=text, number=rounds)


def _handle(verb: str, referee: Referee, user: Fighter, words: Words) -> Deed:
    square, board = read_square(words, referee.state, user), referee.board
    if verb == "pull":
        found = board.switch_at(square) is not None
    else:
        found = any(hinged(board, beside, square) for beside in neighbours(square))
    if not found:
        raise Refusal(f"There is no {'lever' if verb == 'pull' else 'door or chest'} at {written(square)}.")
    return Deed(verb, at=square)


def bandages(fighter: Fighter) -> list[Gear]:
    return [item for item in (*fighter.belt, *fighter.pack) if item.kind == "bandage"]


def _bandage(referee: Referee, healer: Fighter, words: Words) -> Deed:
    if not bandages(healer):
        raise Refusal(f"{healer.name} has no bandage.")
    patient = read_creature(words, referee.state, healer, friendly=True) if words else healer
    referee.require(patient.side == healer.side, f"{patient.name} is an enemy.")
    return Deed("bandage", target=patient.name)


def _retrieve(referee: Referee, owner: Fighter, words: Words) -> Deed:
    return Deed("retrieve", text=words.named(owner.pack, f"in {owner.name}'s pack").name)


def _pick_up(referee: Referee, taker: Fighter, words: Words) -> Deed:
    return Deed("pick up", text=words.named(referee.state.items, "lying on the ground").name)


def _plain(verb: str, needs: Callable[[Fighter], object] = bool, lack: str = "") -> Reader:
    def read(referee: Referee, fighter: Fighter, words: Words) -> Deed:
        referee.require(needs(fighter), f"{fighter.name} {lack}.")
        return Deed(verb)

    return read


READERS: dict[str, Reader] = {
    **{verb: partial(_path, verb) for verb in ("move", "sprint", "withdraw")},
    **{verb: partial(_attack, verb) for verb in ("attack", "shoot")},
    **{verb: partial(_handle, verb) for verb in ("open", "close", "pull")},
    **dict.fromkeys(("remove armor", "remove armour"), _plain("remove armor", lambda f: f.armor, "wears no armor")),
    "advance": _advance,
    "hold": _plain("hold"),
    "form": forming.read_form,
    "reform": forming.read_reform,
    "split": forming.read_split,
    "spread": forming.read_spread,
    "attach": forming.read_attach,
    "brace": _plain("brace"),
    "execute": _execute,
    "aim": _aim,
    "reload": _reload,
    "cast": _cast,
    "task": _task,
    "minor": lambda referee, fighter, words: Deed("minor", text=words.text("what is done, in quotes")),
    "stand up": _plain("stand up", lambda fighter: fighter.prone, "is not prone"),
    "bandage": _bandage,
    "retrieve": _retrieve,
    "drop pack": _plain("drop pack", lambda fighter: fighter.pack, "has an empty pack"),
    "pick up": _pick_up,
}


def read_deeds(verb: str, referee: Referee, fighter: Fighter, words: Words) -> list[Deed]:
    """One deed, or a Motion and a Command joined by “and”. `charge T` is short for advancing on T and attacking."""
    if verb == "charge":
        attack = _attack("attack", referee, fighter, words)
        referee.require(not fighter.prone, f"{fighter.name} must stand up first.")
        return [Deed("advance", target=attack.target), attack]
    deeds = [READERS[verb](referee, fighter, words)]
    if words.maybe(*_JOINTS):
        deeds.append(words.among(READERS, "a Motion or a Command")(referee, fighter, words))
        if len(_amended(Line(""), deeds).deeds) < 2:
            raise Refusal("An order has one Motion and one Command.")
    return deeds


def _amended(line: Line, deeds: list[Deed]) -> Line:
    for deed in deeds:
        line = line.with_deed(deed)
    return line


def _rewritten(state: State, fighter: Fighter, deeds: list[Deed], *, paid: bool) -> Line:
    old = state.ledger.line(fighter.name)
    line = replace(_amended(old, deeds), paid=paid or old.paid)
    if fighter.work and not old.paid and clash(state, fighter, line):
        # Work that was only carried over gives way to a new order.
        return _amended(replace(line, command=None), deeds)
    return line


def write(verb: str, referee: Referee, fighter: Fighter, words: Words) -> None:
    require_able(referee, fighter)
    deeds, state = read_deeds(verb, referee, fighter, words), referee.state
    words.done()
    line = _rewritten(state, fighter, deeds, paid=not referee.overruled)
    if reason := clash(state, fighter, line):
        referee.require(False, reason)
    if not acts_with_team(fighter, line) and (reason := shortfall(state, fighter)):
        referee.require(False, reason, spent=True)
    for mate in unit_of(state, fighter):
        shared = _FOR_THE_UNIT + (_FOR_ITS_SHOOTERS if mate.missile else ())
        if mate.name == fighter.name:
            enter(referee, mate, line)
        elif mate.able and not mate.attached and (its := [deed for deed in deeds if deed.verb in shared]):
            copy = _rewritten(state, mate, its, paid=not referee.overruled)
            if not any(deed.steps for deed in its) and clash(state, mate, copy):
                continue
            enter(referee, mate, copy if len([d for d in copy.deeds if d.major]) < 2 else replace(copy, command=None))


def require_able(referee: Referee, fighter: Fighter) -> None:
    if not fighter.able:
        raise Refusal(f"{fighter.name} is helpless.")


def enter(referee: Referee, fighter: Fighter, line: Line) -> None:
    referee.ledger = referee.ledger.with_line(line)
    order = line.noted(fighter) or "• (automatic)"
    referee.note(f"Order for {fighter.name}: {order}", fighter, secret=fighter.side == "foes")


def free(referee: Referee, fighter: Fighter, words: Words) -> None:
    require_able(referee, fighter)
    line = referee.ledger.line(fighter.name)
    enter(referee, fighter, replace(line, free=(*line.free, words.text("what is done, in quotes"))))


def cancel(referee: Referee, fighter: Fighter, words: Words) -> None:
    """Rubs the order out, which gives it back to the PC and leaves the unit to its automatic behaviour."""
    for mate in unit_of(referee.state, fighter):
        enter(referee, mate, Line(mate.name))
