"""A map as its author wrote it, what is wrong with it, and the game that it starts."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from math import dist
from typing import TypeVar

from vtt.board.board import Board
from vtt.board.geometry import steps_across
from vtt.board.hazards import MOST_HAZARD_SQUARES
from vtt.board.memory import unexplored
from vtt.board.scenery import PROP_KINDS
from vtt.board.squares import Square, written
from vtt.board.terrain import SOLID, Terrain
from vtt.engine.mechanics.piles import MOST_ITEMS
from vtt.engine.model.dice import parse
from vtt.engine.model.library import Library, Shelves
from vtt.engine.model.schema import Invalid, Toml, keys_of, validated
from vtt.engine.model.state import MOST_CREATURES, Creature, GameState, Item, Ledger, State
from vtt.engine.model.traits import NeedsLight, span_of
from vtt.engine.orders.refusal import suggestion
from vtt.engine.orders.words import GM, key_of
from vtt.engine.ruleset import Rules
from vtt.files.errors import MOST_PROBLEMS
from vtt.files.libraries import place_of, placed, shelf_problems
from vtt.files.pictures import key_of as picture_key

T = TypeVar("T")
MOST_FEATURES = 20_000
"""Of each kind: doors, traps, items, notes."""
MOST_PROPS = 5_000
MOST_LIGHTS = 500
MOST_WALL_SEGMENTS = 100_000
MOST_WALL_LENGTH, MOST_DOOR_LENGTH = 500_000, 40_000
"""Of all thin walls, and of all thin doors, in squares."""


@dataclass(frozen=True, kw_only=True)
class Draft:
    """Creatures and items stay as they were written, so that saving keeps their references to the library."""

    name: str
    rules: Rules
    board: Board
    options: Toml = field(default_factory=dict)
    creatures: tuple[Toml, ...] = ()
    items: tuple[Toml, ...] = ()
    shelves: Shelves = field(default_factory=dict)
    """The map's own entries on the ruleset's other shelves, such as `bestiary`."""
    libraries: tuple[str, ...] = ()
    """Library files beside the map."""
    borrowed: tuple[Shelves, ...] = ()
    """What those files hold."""
    next: str | None = None
    show_name: bool = True
    """Whether the players are shown the name."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """By the file name under which the board or a creature refers to each."""

    @property
    def picture_names(self) -> list[str]:
        """The pictures that the map itself refers to."""
        worn = (creature.get("picture") for creature in self.creatures)
        names = self.board.background, *worn, *(note.picture for note in self.board.notes)
        return [name for name in names if isinstance(name, str)]

    @property
    def additions(self) -> Shelves:
        """All that the map adds to the library."""
        return _merged(self.lent, self.shelves)

    @property
    def lent(self) -> Shelves:
        """What its library files add."""
        return _merged(*self.borrowed)


def _merged(*every: Shelves) -> Shelves:
    merged: dict[str, tuple[Toml, ...]] = {}
    for shelves in every:
        for key, tables in shelves.items():
            merged[key] = (*merged.get(key, ()), *tables)
    return merged


@dataclass(frozen=True)
class Problem:
    text: str
    at: Square | None = None


@dataclass(frozen=True)
class Checked:
    """A draft's tables as the ruleset's types, with None for each one that has a problem."""

    creatures: tuple[Creature | None, ...]
    items: tuple[Item | None, ...]
    ledger: Ledger | None
    problems: tuple[Problem, ...]


def checked(draft: Draft, base: Library) -> Checked:
    """A draft's creatures and items as the ruleset reads them, and all its problems."""
    if limit := _limit_passed(draft):
        return Checked((None,) * len(draft.creatures), (None,) * len(draft.items), None, (Problem(limit),))
    rules, library = draft.rules, base.extended(draft.additions)
    problems = [*islice(_board_problems(draft.board), MOST_PROBLEMS + 1)]
    problems += map(Problem, shelf_problems(draft.shelves, base.extended(draft.lent)))

    def typed(kind: type[T], key: str, index: int, table: Toml) -> T | None:
        if len(problems) > MOST_PROBLEMS:
            return None
        try:
            return validated(kind, dict(table), library)
        except Invalid as error:
            problems.extend(Problem(text, square_in(table)) for text in placed(place_of(key, index, table), error))
            return None

    creatures = tuple(typed(rules.creature, "creature", *pair) for pair in enumerate(draft.creatures))
    items = tuple(typed(rules.item, "item", *pair) for pair in enumerate(draft.items))
    try:
        has_options = draft.options or "options" in keys_of(rules.ledger)
        ledger = validated(rules.ledger, {"options": dict(draft.options)} if has_options else {}, library)
    except Invalid as error:
        ledger = None
        problems += map(Problem, error.problems)
    problems += _creature_problems(draft, creatures)
    for index, item in enumerate(items):
        if item and (item.at is None or item.at not in draft.board):
            problems.append(Problem(f"item {index + 1} ({item.name}), at: must be a square of the grid"))
    return Checked(creatures, items, ledger, tuple(problems))


def square_in(table: Toml) -> Square | None:
    match table.get("at"):
        case [int(x), int(y)]:
            return x, y
    return None


def with_pictures_renamed(board: Board, names: Mapping[str | None, str]) -> Board:
    """The board with new names for its background and its notes' pictures."""
    notes = tuple(replace(note, picture=names[note.picture]) if note.picture in names else note for note in board.notes)
    return replace(board, notes=notes, background=names.get(board.background, board.background))


def opening_state(draft: Draft, base: Library, seed: int, source: str = "") -> tuple[GameState, dict[str, bytes]]:
    """The state, and its pictures by the keys that it uses. Raises Invalid, with every problem."""
    found = checked(draft, base)
    if found.problems or found.ledger is None:
        raise Invalid(*(problem.text for problem in found.problems))
    keys: dict[str | None, str] = {name: picture_key(data) for name, data in draft.pictures.items()}
    # A sheet holds its picture's name as it does any name: trimmed, and in one normal form.
    keys |= {unicodedata.normalize("NFC", name).strip(): keys[name] for name in draft.pictures}
    dark = draft.board.dark and issubclass(draft.rules.creature, NeedsLight)
    board = replace(with_pictures_renamed(draft.board, keys), background=keys.get(draft.board.background), dark=dark)
    state = State(
        name=draft.name,
        board=board,
        known=unexplored(board),
        creatures=tuple(replace(c, picture=keys.get(c.picture, c.picture)) for c in found.creatures if c),
        items=tuple(item for item in found.items if item),
        ledger=found.ledger,
        shelves=draft.additions,
        source=source,
        next=draft.next,
        seed=seed,
    )
    return state, {keys[name]: data for name, data in draft.pictures.items()}


def _creature_problems(draft: Draft, creatures: tuple[Creature | None, ...]) -> Iterator[Problem]:
    board, crowd = draft.board, draft.rules.crowd
    names, taken = {key_of(GM): "the GM"}, dict[Square, list[str]]()
    for index, creature in enumerate(creatures):
        if creature is None:
            continue
        place = f"creature {index + 1} ({creature.name})"
        if (key := key_of(creature.name)) in names:
            yield Problem(f"{place}, name: is already that of {names[key]}", creature.at)
        names.setdefault(key, f"creature {index + 1}")
        if misfit := _misfit(draft, creature):
            size = span_of(creature)
            yield Problem(
                f"{place}, size: {size} × {size} squares do not fit at {written(creature.at)}: {misfit}", creature.at
            )
            continue
        for square in creature.squares:
            shares_with_obstacle = crowd > 1 and board[square] == Terrain.LOW
            climbs = draft.rules.climbs and board[square] == Terrain.LOW
            there = taken.setdefault(square, []) if creature.standing else []
            if square not in board:
                yield Problem(f"{place}, at: {written(square)} is outside the grid")
            elif not (board.has_room(square) or shares_with_obstacle or climbs):
                what = "a thin wall" if board.geometry.split(square) else board[square].label
                yield Problem(f"{place}, at: nobody can stand in {what} at {written(square)}", square)
            elif len(there) + shares_with_obstacle >= crowd:
                full = f"is taken by {there[0]}" if crowd == 1 else "is full"
                yield Problem(f"{place}, at: {written(square)} {full}", square)
            there.append(creature.name)


def _misfit(draft: Draft, creature: Creature) -> str | None:
    """What is in the way of a large creature, besides other creatures."""
    board, span = draft.board, span_of(creature)
    for square in creature.squares if span > 1 and creature.at in board else ():
        if square not in board:
            return f"{written(square)} is outside the grid"
        if board[square] in SOLID or (board[square] == Terrain.LOW and not draft.rules.climbs):
            return f"there is {board[square].label} at {written(square)}"
    return "a thin wall runs through them" if board.divides(creature.at, span) else None


def _limit_passed(draft: Draft) -> str | None:
    """It is asked first, since checking a map of any size could take for ever."""
    board = draft.board
    features = (board.doors, board.traps, board.rubble, board.chests, board.switches, board.stairs, board.notes)
    if max(map(len, features)) > MOST_FEATURES or sum(len(w.points) - 1 for w in board.walls) > MOST_WALL_SEGMENTS:
        return f"a map has at most {MOST_WALL_SEGMENTS:,} wall segments and {MOST_FEATURES:,} of each feature"
    if sum(len(hazard.at) for hazard in board.hazards) > MOST_HAZARD_SQUARES:
        return f"a map has at most {MOST_HAZARD_SQUARES:,} squares of hazards"
    if len(board.props) > MOST_PROPS:
        return f"a map has at most {MOST_PROPS:,} props"
    if len(board.lights) > MOST_LIGHTS:
        return f"a map has at most {MOST_LIGHTS} lights"
    for key, lines, limit in (
        ("wall", (line for wall in board.walls for line in pairwise(wall.points)), MOST_WALL_LENGTH),
        ("door", (door.line for door in board.doors if door.line), MOST_DOOR_LENGTH),
    ):
        if sum(dist(*line) for line in lines) > limit:
            return f"a map has at most {limit:,} squares' length of thin {key}s"
    if len(draft.creatures) > MOST_CREATURES or len(draft.items) > MOST_ITEMS:
        return f"a map has at most {MOST_CREATURES:,} creatures and {MOST_ITEMS:,} items"
    return None


def _board_problems(board: Board) -> Iterator[Problem]:
    if board.start and (board.start not in board or not board.has_room(board.start)):
        yield Problem(f"start: nobody can stand at {written(board.start)}", board.start)
    for key, squares in (
        ("door", [door.at for door in board.doors if door.at]),
        ("rubble", [heap.at for heap in board.rubble]),
        ("chest", [chest.at for chest in board.chests]),
        ("switch", [switch.at for switch in board.switches]),
        ("stairs", [stairs.at for stairs in board.stairs]),
    ):
        for square, count in Counter(squares).items():
            if square not in board or count > 1:
                yield Problem(f"{key} at {written(square)}: is {'given twice' if count > 1 else 'outside the grid'}")
    for door in board.doors:
        if door.line and not steps_across(door.line):
            at = int(door.line[0][0]), int(door.line[0][1])
            yield Problem(f"door near {written(at)}, line: it crosses no step between two squares", at)
    for heap in board.rubble:
        if heap.at in board and board[heap.at] not in (Terrain.RUBBLE, Terrain.WALL, Terrain.LOW, Terrain.TALL):
            yield Problem(f"rubble at {written(heap.at)}: the grid has {board[heap.at].label} there", heap.at)
    yield from (Problem(f"note at {written(n.at)}: is outside the grid") for n in board.notes if n.at not in board)
    yield from _prop_problems(board)
    yield from (Problem(f"light at {written(n.at)}: is outside the grid") for n in board.lights if n.at not in board)
    yield from _trap_problems(board)
    yield from _hazard_problems(board)
    yield from _switch_problems(board)


def _prop_problems(board: Board) -> Iterator[Problem]:
    for number, prop in enumerate(board.props, 1):
        if prop.kind not in PROP_KINDS:
            hint = suggestion(prop.kind, sorted(PROP_KINDS))
            yield Problem(f"prop {number}, kind: there is none called “{prop.kind}”.{hint}", prop.at)
        elif any(square not in board for square in prop.squares):
            yield Problem(f"prop {number} ({prop.kind}), at: has a square outside the grid")


def _trap_problems(board: Board) -> Iterator[Problem]:
    traps = Counter(trap.name for trap in board.traps)
    for index, trap in enumerate(board.traps):
        place = f"trap {index + 1} ({trap.name})"
        if traps[trap.name] > 1:
            yield Problem(f"{place}, name: is used twice", trap.at[0])
        if any(square not in board for square in trap.at):
            yield Problem(f"{place}, at: has a square outside the grid")
        try:
            parse(trap.damage)
        except ValueError as error:
            yield Problem(f"{place}, damage: {error}", trap.at[0])


def _hazard_problems(board: Board) -> Iterator[Problem]:
    for index, hazard in enumerate(board.hazards):
        place = f"hazard {index + 1} ({hazard.name})"
        if any(square not in board for square in hazard.at):
            yield Problem(f"{place}, at: has a square outside the grid")
        try:
            parse(hazard.damage or "0")
        except ValueError as error:
            yield Problem(f"{place}, damage: {error}", hazard.at[0])


def _switch_problems(board: Board) -> Iterator[Problem]:
    doors, traps = {door.name for door in board.doors if door.name}, {trap.name for trap in board.traps}
    for switch in board.switches:
        for key, wanted, known in (("opens", switch.opens, doors), ("disarms", switch.disarms, traps)):
            for name in (name for name in wanted if name not in known):
                hint = suggestion(name, sorted(known))
                yield Problem(f"switch at {written(switch.at)}, {key}: nothing is named “{name}”.{hint}", switch.at)
