"""Reads Motions and Commands, and writes them into the log. Nothing is carried out until it is closed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from vtt.board.squares import FOUR_WAYS, neighbours, offset, written
from vtt.engine.mechanics.doors import hinged
from vtt.engine.mechanics.moving import planned_path
from vtt.engine.mechanics.relations import are_enemies, are_friends
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import read_creature, read_square
from vtt.engine.orders.words import Words
from vtt.rulesets.clog import forming
from vtt.rulesets.clog.budget import acts_with_team, clash, planning, shortfall, unit_of
from vtt.rulesets.clog.contact import MOVE, SPRINT, gait
from vtt.rulesets.clog.ledger import Deed, Line, Referee, State
from vtt.rulesets.clog.sheet import Gear, Sheet

Reader = Callable[[Referee, Sheet, Words], Deed]
_FOR_THE_UNIT = ("move", "sprint", "withdraw", "advance", "hold", "reform", "attack", "brace")
_FOR_ITS_SHOOTERS = ("shoot", "aim", "reload")
_JOINTS = (", and", "and", "then", ",", ";")


def _path(verb: str, referee: Referee, mover: Sheet, words: Words) -> Deed:
    if verb == "move" and words.maybe("next to"):
        return _advance(referee, mover, words)
    if not (steps := words.maybe_steps()):
        budget = SPRINT if verb == "sprint" else MOVE
        path = planned_path(referee, mover, words, lambda known: gait(planning(known, mover), mover, budget))
        steps = [offset(a, b) for a, b in pairwise(path)]
    if any(step not in FOUR_WAYS for step in steps):
        raise Refusal(f"{mover.name} moves only north, south, east and west.")
    return Deed(verb, steps=tuple(steps), waived=referee.overruled)


def _advance(referee: Referee, mover: Sheet, words: Words) -> Deed:
    words.maybe("on")
    target = read_creature(words, referee.state, mover)
    if target.name == mover.name:
        raise Refusal(f"{mover.name} must advance on someone else.")
    referee.require(not mover.prone, f"{mover.name} must stand up first.")
    return Deed("advance", target=target.name)


def _enemy(referee: Referee, attacker: Sheet, words: Words) -> Sheet:
    target = read_creature(words, referee.state, attacker)
    if are_friends(target, attacker):
        raise Refusal(f"{target.name} is no enemy of {attacker.name}.")
    return referee[target.attached] if target.attached and target.attached in referee.state else target


def _attack(verb: str, referee: Referee, attacker: Sheet, words: Words) -> Deed:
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


def _execute(referee: Referee, attacker: Sheet, words: Words) -> Deed:
    target = _enemy(referee, attacker, words)
    if target.condition == "dead":
        raise Refusal(f"{target.name} is already dead.")
    referee.require(not target.able and target.state != "routed", f"{target.name} is not helpless.")
    return Deed("execute", target=target.name, waived=referee.overruled)


def _aim(referee: Referee, shooter: Sheet, words: Words) -> Deed:
    if shooter.missile is None:
        raise Refusal(f"{shooter.name} has nothing to aim.")
    words.maybe("at")
    words.maybe_named(referee.state.enemies(shooter))
    return Deed("aim")


def _reload(referee: Referee, shooter: Sheet, words: Words) -> Deed:
    if shooter.missile is None and not (shooter.weapon and shooter.weapon.fouled):
        raise Refusal(f"{shooter.name} has nothing to reload.")
    return Deed("reload")


def _cast(referee: Referee, caster: Sheet, words: Words) -> Deed:
    spell = words.named(caster.spells, f"a spell that {caster.name} knows")
    referee.require(spell.left != 0, f"{caster.name} has no casting of {spell.name} left.")
    aimed = words.maybe("at", "on") or not spell.heal
    target = read_creature(words, referee.state, caster, friendly=bool(spell.heal)) if aimed else caster
    referee.require(target.standing or spell.heal, f"{target.name} is already {target.state}.")
    return Deed("cast", target=target.name, text=spell.name, number=spell.rounds)


def _task(referee: Referee, worker: Sheet, words: Words) -> Deed:
    text = words.text("what the task is, in quotes")
    rounds = words.number("the number of rounds", 1, 1000) if words else 1
    words.maybe("rounds", "round")
    return Deed("task", text=text, number=rounds)


def _handle(verb: str, referee: Referee, user: Sheet, words: Words) -> Deed:
    square = read_square(words, referee.state, user)
    board = referee.board
    if verb == "pull":
        found = board.switch_at(square) is not None
    else:
        found = any(hinged(board, beside, square) for beside in neighbours(square))
    if not found:
        raise Refusal(f"There is no {'lever' if verb == 'pull' else 'door or chest'} at {written(square)}.")
    return Deed(verb, at=square)


def bandages(creature: Sheet) -> list[Gear]:
    return [item for item in (*creature.belt, *creature.pack) if item.kind == "bandage"]


def _bandage(referee: Referee, healer: Sheet, words: Words) -> Deed:
    if not bandages(healer):
        raise Refusal(f"{healer.name} has no bandage.")
    patient = read_creature(words, referee.state, healer, friendly=True) if words else healer
    referee.require(not are_enemies(patient, healer), f"{patient.name} is an enemy.")
    return Deed("bandage", target=patient.name)


def _retrieve(referee: Referee, owner: Sheet, words: Words) -> Deed:
    return Deed("retrieve", text=words.named(owner.pack, f"in {owner.name}'s pack").name)


def _pick_up(referee: Referee, taker: Sheet, words: Words) -> Deed:
    return Deed("pick up", text=words.named(referee.state.items, "lying on the ground").name)


def _plain(verb: str, needs: Callable[[Sheet], object] = bool, lack: str = "") -> Reader:
    def read(referee: Referee, creature: Sheet, words: Words) -> Deed:
        referee.require(needs(creature), f"{creature.name} {lack}.")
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
    "minor": lambda referee, creature, words: Deed("minor", text=words.text("what is done, in quotes")),
    "stand up": _plain("stand up", lambda creature: creature.prone, "is not prone"),
    "bandage": _bandage,
    "retrieve": _retrieve,
    "drop pack": _plain("drop pack", lambda creature: creature.pack, "has an empty pack"),
    "pick up": _pick_up,
}


def read_deeds(verb: str, referee: Referee, creature: Sheet, words: Words) -> list[Deed]:
    """One deed, or two joined by “and”. `charge T` is short for advancing on T and attacking."""
    if verb == "charge":
        attack = _attack("attack", referee, creature, words)
        referee.require(not creature.prone, f"{creature.name} must stand up first.")
        return [Deed("advance", target=attack.target), attack]
    deeds = [READERS[verb](referee, creature, words)]
    if words.maybe(*_JOINTS):
        deeds.append(words.among(READERS, "a Motion or a Command")(referee, creature, words))
        if len(_amended(Line(""), deeds).deeds) < 2:
            raise Refusal("An order has one Motion, and at most one Major action.")
    return deeds


def _amended(line: Line, deeds: list[Deed]) -> Line:
    for deed in deeds:
        line = line.with_deed(deed)
    return line


def _rewritten(state: State, creature: Sheet, deeds: list[Deed], *, paid: bool) -> Line:
    old = state.ledger.line(creature.name)
    line = replace(_amended(old, deeds), paid=paid or old.paid)
    if creature.work and not old.paid and clash(state, creature, line):
        # Work that was only carried over gives way to a new order.
        return _amended(replace(line, command=None, second=None), deeds)
    return line


def write(verb: str, referee: Referee, creature: Sheet, words: Words) -> None:
    require_able(referee, creature)
    deeds = read_deeds(verb, referee, creature, words)
    state, known = referee.state, referee.knowledge(creature.side)
    words.done()
    line = _rewritten(state, creature, deeds, paid=not referee.overruled)
    if reason := clash(known, creature, line):
        referee.require(False, reason)
    if not acts_with_team(creature, line) and (reason := shortfall(state, creature)):
        referee.require(False, reason, spent=True)
    for mate in unit_of(state, creature):
        shared = _FOR_THE_UNIT + (_FOR_ITS_SHOOTERS if mate.missile else ())
        if mate.name == creature.name:
            enter(referee, mate, line)
        elif mate.able and not mate.attached and (its := [deed for deed in deeds if deed.verb in shared]):
            copy = _rewritten(state, mate, its, paid=not referee.overruled)
            if not any(deed.steps for deed in its) and clash(state, mate, copy):
                continue
            enter(referee, mate, _fitted(copy))


def _fitted(line: Line) -> Line:
    """One of a unit keeps the unit's Motion, and of its own Commands what there is room for."""
    fewer = (line, replace(line, second=None))
    return next((each for each in fewer if each.fits), replace(line, command=None, second=None))


def require_able(referee: Referee, creature: Sheet) -> None:
    if not creature.able:
        raise Refusal(f"{creature.name} is helpless.")


def enter(referee: Referee, creature: Sheet, line: Line) -> None:
    referee.ledger = referee.ledger.with_line(line)
    order = line.explained(creature) or "None, so it acts by itself."
    referee.note(f"Order for {creature.name}: {order}", creature, secret=creature.side != "party")


def free(referee: Referee, creature: Sheet, words: Words) -> None:
    require_able(referee, creature)
    line = referee.ledger.line(creature.name)
    enter(referee, creature, replace(line, free=(*line.free, words.text("what is done, in quotes"))))


def cancel(referee: Referee, creature: Sheet, words: Words) -> None:
    """Rubs the order out, which gives it back to the PC and leaves the unit to its automatic behaviour."""
    for mate in unit_of(referee.state, creature):
        enter(referee, mate, Line(mate.name))
