"""Doors, chests, switches, traps and rubble."""

from collections.abc import Callable
from dataclasses import replace

from vtt.board.board import Board
from vtt.board.features import Chest, Door, Rubble, Switch
from vtt.board.squares import Square, neighbours, written
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.doors import is_shut_on, require_swings, thrown
from vtt.engine.mechanics.ranges import burst
from vtt.engine.mechanics.relations import distance, has_line, nearest_square, reaches, surroundings
from vtt.engine.model.events import Term, Terms, total
from vtt.engine.model.state import bounded
from vtt.engine.orders.refusal import Refusal, listed
from vtt.engine.orders.targets import read_square
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import Throw
from vtt.rulesets.skirmish import reach
from vtt.rulesets.skirmish.content import Gear, Kind
from vtt.rulesets.skirmish.ledger import Referee, spend_action
from vtt.rulesets.skirmish.recovery import demoralised, expose
from vtt.rulesets.skirmish.sheet import Sheet

Fixture = Door | Chest | Switch
_NOUNS: dict[type, str] = {Door: "door", Chest: "chest", Switch: "switch"}


def fixtures(board: Board, actor: Sheet, square: Square) -> list[Fixture]:
    """What an order aimed at the square can mean: first the thin door on the way to it."""
    doors = [door for door in (board.door_across(nearest_square(actor, square), square), board.door_at(square)) if door]
    found = [door for door in doors if door.open or not door.secret or actor.side != "party"]
    furniture: tuple[Fixture | None, ...] = board.chest_at(square), board.switch_at(square)
    return [*found, *filter(None, furniture)]


def is_open(fixture: Fixture) -> bool:
    return fixture.on if isinstance(fixture, Switch) else fixture.open


def is_locked(fixture: Fixture) -> bool:
    return fixture.lock is not None and not is_open(fixture)


def _read_fixture(
    referee: Referee, actor: Sheet, words: Words, suits: Callable[[Fixture], bool]
) -> tuple[Fixture, Square]:
    """A target, or `the door`, `the chest` or `the switch` for one that is next to the actor."""
    board = referee.board
    if kind := words.maybe_among({noun: kind for kind, noun in _NOUNS.items()}):
        near = [(f, s) for s in (*surroundings(actor), *actor.squares) for f in fixtures(board, actor, s)]
        options = [(f, s) for f, s in near if type(f) is kind and (f.at is None or has_line(board, actor, s))]
        lack = f"There is no {_NOUNS[kind]} next to {actor.name}."
    else:
        square = read_square(words, referee.state, actor)
        options = [(fixture, square) for fixture in fixtures(board, actor, square)]
        lack = f"{actor.name} is next to no door, chest or switch at {written(square)}."
    if not options:
        raise Refusal(lack)
    fixture, square = min(options, key=lambda option: not suits(option[0]))
    if fixture.at:
        reach.require_adjacent(referee, actor, square, f"the {_NOUNS[type(fixture)]}")
    return fixture, square


def _put(referee: Referee, fixture: Fixture) -> None:
    if isinstance(fixture, Door):
        referee.board = referee.board.with_door(fixture)
    elif isinstance(fixture, Chest):
        referee.board = referee.board.with_chest(fixture)
    else:
        referee.board = referee.board.with_switch(fixture)


def open_(referee: Referee, actor: Sheet, words: Words) -> None:
    fixture, square = _read_fixture(referee, actor, words, lambda fixture: not is_open(fixture))
    noun = _NOUNS[type(fixture)]
    if is_open(fixture):
        raise Refusal(f"The {noun} is already {'thrown' if isinstance(fixture, Switch) else 'open'}.")
    referee.require(fixture.lock is None, f"The {noun} is locked.")
    if isinstance(fixture, Door):
        require_swings(referee, actor, fixture)
    spend_action(referee, actor)
    if isinstance(fixture, Switch):
        referee.note(f"{actor.name} throws the switch.", actor, flash="Click")
        referee.board = thrown(referee.board, fixture)
        return
    opened = replace(fixture, open=True, lock=None)
    _put(referee, replace(opened.opened(), secret=False) if isinstance(opened, Door) else opened)
    referee.note(f"{actor.name} opens the {noun} at {written(square)}.", actor)
    if isinstance(opened, Chest):
        inside = listed((item.label for item in referee.state.lying_at(square)), "and")
        referee.note(f"It holds {inside}." if inside else "It is empty.", actor, at=square)


def close(referee: Referee, actor: Sheet, words: Words) -> None:
    fixture, square = _read_fixture(referee, actor, words, is_open)
    state = referee.state
    noun = _NOUNS[type(fixture)]
    if not is_open(fixture):
        raise Refusal(f"The {noun} is not {'thrown' if isinstance(fixture, Switch) else 'open'}.")
    if isinstance(fixture, Door):
        require_swings(referee, actor, fixture)
    shut = replace(fixture, on=False) if isinstance(fixture, Switch) else replace(fixture, open=False)
    spend_action(referee, actor)
    _put(referee, shut)
    after = referee.board
    if caught := [c for c in state.creatures if c.standing and is_shut_on(state.board, after, c)]:
        if not all(creature.hidden for creature in caught):
            raise Refusal("Someone is in the doorway.")
        referee.board = state.board
        referee.note(f"The door will not shut: {referee.reveal(caught[0]).name} is in the way.", actor)
        return
    referee.note(f"{actor.name} {'resets' if noun == 'switch' else 'closes'} the {noun} at {written(square)}.", actor)


def tool_of(actor: Sheet, kind: Kind) -> Gear | None:
    """The best that it has the MEC for."""
    usable = [tool for tool in actor.carried(kind) if actor.has_mec_for(tool)]
    return max(usable, key=lambda tool: tool.bonus, default=None)


def skill_terms(actor: Sheet, kind: Kind) -> Terms:
    """What is added to the d10 when working with a tool of this kind."""
    attribute = Term(actor.vit, "VIT") if kind == "pick" else Term(actor.mec, "MEC")
    bonus = [Term(tool.bonus, tool.name)] if (tool := tool_of(actor, kind)) else []
    return attribute, *bonus, *actor.bonuses("skill"), *actor.low_morale


def _skill_throw(referee: Referee, actor: Sheet, why: str, kind: Kind) -> Throw:
    referee.require(tool_of(actor, kind), f"{actor.name} needs a {kind.replace('-', 'ing ')} {why}.")
    return Throw(actor, why, "1d10", skill_terms(actor, kind))


def lockpick(referee: Referee, actor: Sheet, words: Words) -> None:
    fixture, _ = _read_fixture(referee, actor, words, is_locked)
    noun = _NOUNS[type(fixture)]
    if isinstance(fixture, Door) and fixture.barred and not fixture.open:
        raise Refusal("The door is barred, and a bar cannot be picked.")
    if fixture.lock is None or is_open(fixture):
        raise Refusal(f"The {noun} is not locked.")
    throw = _skill_throw(referee, actor, "to pick a lock", "lockpick")
    spend_action(referee, actor)
    expose(referee, actor, f"works on the {noun}'s lock")
    if referee.roll(throw) >= fixture.lock:
        _put(referee, replace(fixture, lock=None))
        referee.note(f"The {noun} is unlocked.", actor, flash="Unlocked", tone="good")
    else:
        referee.note("The lock holds.", actor, flash="Still locked", tone="bad")


def search(referee: Referee, actor: Sheet, words: Words) -> None:
    words.maybe("for traps")
    spend_action(referee, actor)
    uncover(referee, actor, 1)
    if actor.side == "party" and not actor.hidden and actor.at not in referee.ledger.searched:
        referee.ledger = replace(referee.ledger, searched=(*referee.ledger.searched, actor.at))


def uncover(referee: Referee, actor: Sheet, radius: int) -> None:
    """Finds the traps and secret doors in sight within the radius. Foes know their own, and give none away."""
    board = referee.board
    radius = bounded(radius + total(actor.bonuses("search")), 0, 20)
    area = {s for origin in actor.squares if actor.side == "party" for s in burst(board, origin, radius)}
    traps = [trap for trap in board.traps if not trap.found and any(square in area for square in trap.at)]
    inner = [square for square in area if distance(square, actor) < max(radius, 1) and board.has_room(square)]
    near = {*map(board.door_at, area), *(board.door_across(a, b) for a in inner for b in neighbours(a))}
    doors = [door for door in board.doors if door.secret and not door.open and door in near]
    if traps or doors:
        referee.board = board.with_found(traps).with_door(*(replace(door, secret=False) for door in doors))
    for trap in traps:
        referee.note(f"{actor.name} finds a trap: {trap.name}.", actor, flash="A trap!", tone="good")
    for _ in doors:
        referee.note(f"{actor.name} finds a secret door.", actor, flash="A secret door!", tone="good")
    if not traps and not doors:
        referee.note(f"{actor.name} searches, and finds nothing.", actor, flash="Nothing")


def disarm(referee: Referee, actor: Sheet, words: Words) -> None:
    board = referee.board
    found = [trap for trap in board.traps if trap.found]
    trap = words.maybe_named(found)
    if trap is None:
        square = read_square(words, referee.state, actor)
        trap = max((t for t in found if square in t.at), key=lambda trap: trap.armed, default=None)
    if trap is None:
        raise Refusal("No trap has been found there: only a found trap can be disarmed.")
    if not trap.armed:
        raise Refusal(f"{trap.name} is already disarmed.")
    referee.require(any(reaches(board, actor, s) for s in trap.at), f"{actor.name} is not next to {trap.name}.")
    throw = _skill_throw(referee, actor, "to disarm a trap", "disarm-kit")
    spend_action(referee, actor)
    expose(referee, actor, f"works on {trap.name}")
    if referee.roll(throw) >= trap.difficulty:
        referee.board = board.with_trap(replace(trap, armed=False))
        referee.note(f"{trap.name} is disarmed.", actor, flash="Disarmed", tone="good")
    else:
        referee.note(f"{trap.name} is still armed.", actor, flash="Still armed", tone="bad")


def rubble_at(board: Board, square: Square) -> Rubble | None:
    plain = Rubble(at=square) if board[square] == Terrain.RUBBLE else None
    return next((heap for heap in board.rubble if heap.at == square), plain)


def demolish(referee: Referee, actor: Sheet, words: Words) -> None:
    square = read_square(words, referee.state, actor)
    board = referee.board
    heap = rubble_at(board, square)
    if heap is None:
        raise Refusal(f"There is no rubble, barricade or weak wall at {written(square)}.")
    reach.require_adjacent(referee, actor, square)
    throw = _skill_throw(referee, actor, "to demolish", "pick")
    spend_action(referee, actor)
    progress = heap.progress + max(referee.roll(throw), 0)
    referee.update(demoralised(actor))
    others = tuple(other for other in board.rubble if other.at != square)
    if progress > heap.difficulty:
        doors = tuple(door for door in board.doors if door.at != square)
        chests = tuple(chest for chest in board.chests if chest.at != square)
        referee.board = replace(board.with_terrain(square, Terrain.FLOOR), rubble=others, doors=doors, chests=chests)
        referee.note(f"{actor.name} breaks through, for 1 morale.", actor, flash="Cleared", tone="good")
    else:
        referee.board = replace(board, rubble=(*others, replace(heap, progress=bounded(progress))))
        referee.note(
            f"{actor.name} has not broken through yet, and pays 1 morale. The rolls add up to {progress}.",
            actor,
            flash="Not yet",
        )
