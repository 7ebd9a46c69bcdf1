"""The GM's last word: the orders that begin with `GM:` in every ruleset. Each is a logged step."""

import tomllib
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from pydantic import JsonValue

from vtt.board.squares import Square, written
from vtt.board.terrain import Mask
from vtt.engine import fog
from vtt.engine.dice import parse
from vtt.engine.events import Announced, Walked
from vtt.engine.phrases import sentence
from vtt.engine.placing import free_name, has_place, place
from vtt.engine.referee import AnyReferee, Referee, Throw
from vtt.engine.refusal import Refusal
from vtt.engine.schema import Invalid, dumped, keys_of, validated
from vtt.engine.state import SIDES, C, Creature, I, L
from vtt.engine.view import Side
from vtt.engine.words import Words


def command(referee: AnyReferee, words: Words) -> None:
    run = words.among({**COMMANDS, **referee.rules.commands}, "one of the GM's orders")
    try:
        with referee.acting(None, words):
            run(referee, words)
    except Invalid as error:
        raise Refusal(f"{str(error).rstrip('.')}.".replace("?.", "?")) from None


def read_subject(referee: Referee[C, I, L], words: Words) -> C:
    return words.named(referee.state.creatures, "a creature in this game")


def read_place(referee: AnyReferee, words: Words) -> Square:
    square = words.square()
    if square not in referee.board:
        raise Refusal(f"{written(square)} is off the map.")
    return square


def read_value(words: Words) -> JsonValue:
    """A value as TOML writes it. Plain words need no quotes, and `none` empties a key."""
    text = words.rest("a value")
    try:
        value: JsonValue = tomllib.loads(f"value = {text.replace('−', '-')}")["value"]
        repr(value)  # Python reads a number of any length in hexadecimal, and then cannot print it.
    except (ValueError, RecursionError) as error:
        if text.startswith(("[", "{")):
            raise Refusal(f"That value is not TOML: {error}.") from None
        return {"none": None, "true": True, "false": False}.get(text.lower(), text)
    return value


def _add(referee: AnyReferee, words: Words) -> None:
    recruits = referee.rules.recruits(referee.library)
    name = words.one_of(recruits, "a creature in the library")
    words.expect("at")
    table = {**recruits[name], "name": name, "at": [*read_place(referee, words)]}
    if words.maybe("for"):
        table["side"] = words.one_of(SIDES, "a side")
    if words.maybe("hidden"):
        table["hidden"] = True
    if words.maybe("as"):
        table["name"] = words.text("a name")
    creature = place(referee, validated(referee.rules.creature, table, referee.library))
    referee.note(f"{creature.name} arrives at {written(creature.at)}.", creature)


def _remove(referee: AnyReferee, words: Words) -> None:
    state = referee.state
    if words.maybe("items at"):
        square = read_place(referee, words)
        referee.note(f"The GM clears the items at {written(square)}.", secret=True)
        referee.state = replace(state, items=tuple(item for item in state.items if item.at != square))
        return
    creature = read_subject(referee, words)
    referee.note(f"The GM removes {creature.name}.", creature)
    others = tuple(other for other in state.creatures if other is not creature)
    referee.state = replace(state, creatures=others, met=tuple(name for name in state.met if name != creature.name))


def _move(referee: AnyReferee, words: Words) -> None:
    if words.maybe("items at"):
        origin = read_place(referee, words)
        words.expect("to")
        goal = read_place(referee, words)
        items = tuple(replace(item, at=goal) if item.at == origin else item for item in referee.state.items)
        referee.state = replace(referee.state, items=items)
        referee.note(f"The GM moves the items at {written(origin)} to {written(goal)}.", secret=True)
        return
    creature = read_subject(referee, words)
    words.expect("to")
    moved = replace(creature, at=read_place(referee, words))
    _require_place(referee, moved)
    referee.update(moved)
    referee.tell(Walked(who=creature.name, path=(creature.at, moved.at), verb="is moved by the GM"))


def _require_place(referee: AnyReferee, creature: Creature) -> None:
    for square in creature.squares:
        if square not in referee.board or not has_place(referee.rules, referee.state, square, creature):
            raise Refusal(f"There is no room for {creature.name} at {written(square)}.")


def _present(referee: AnyReferee, creature: Creature, key: str) -> JsonValue:
    """A key that was left empty stands for what the rules make of it."""
    value = dumped(creature)[key]
    return referee.rules.report(referee.state, creature).get(key) if value is None else value


def _setter(*, relative: bool) -> Callable[[AnyReferee, Words], None]:
    def run(referee: AnyReferee, words: Words) -> None:
        creature, kind = read_subject(referee, words), referee.rules.creature
        keys = {spelling: key for key in keys_of(kind) for spelling in (key.replace("_", " "), key)}
        key, table = words.among(keys, "a key of the sheet"), dumped(creature)
        words.maybe("to", "by", "=")
        if not relative:
            table[key] = read_value(words)
        elif type(old := _present(referee, creature, key)) is int:
            table[key] = old + words.number("the change")
        else:
            raise Refusal(f"{key} is not a number.")
        if type(number := table[key]) is int and number >= 0:
            table.update(creature.giving_way(key, number))
        changed = validated(kind, table, referee.library)
        others = [other.name for other in referee.state.creatures if other is not creature]
        if free_name(changed.name, others) != changed.name:
            raise Refusal(f"The name {changed.name} is taken.")
        if changed.squares != creature.squares:
            _require_place(referee, replace(changed, name=creature.name))
        creatures = tuple(changed if other is creature else other for other in referee.state.creatures)
        met = tuple(changed.name if name == creature.name else name for name in referee.state.met)
        referee.state = replace(referee.state, creatures=creatures, met=met)
        readable = isinstance(table[key], int | str) and key not in ("color", "emblem", "picture")
        news = f"sets {creature.name}'s {key} to {table[key]}" if readable else f"changes {creature.name}'s {key}"
        referee.note(f"The GM {news}.", changed, secret=changed.side == "foes")

    return run


def read_item(referee: Referee[C, I, L], words: Words) -> I:
    """`Rope` or `20 Arrow`, from the library."""
    names = {name: name for name in referee.library.names(referee.rules.item)}
    name = words.maybe_among(names)
    changes: dict[str, JsonValue] = {}
    if name is None:
        changes = {} if (count := words.maybe_number()) is None else {"count": count}
        name = words.among(names, "an item in the library")
    return referee.library.get(referee.rules.item, name, **changes)


def _give(referee: AnyReferee, words: Words) -> None:
    creature, item = read_subject(referee, words), read_item(referee, words)
    referee.update(referee.rules.given(creature, item))
    referee.note(f"The GM gives {creature.name} {item.name}.", creature, secret=creature.side == "foes")


def _drop(referee: AnyReferee, words: Words) -> None:
    item = read_item(referee, words)
    words.expect("at")
    square = read_place(referee, words)
    referee.put_down([item], square)
    referee.note(f"The GM puts {item.name} at {written(square)}.", secret=True)


def _area(referee: AnyReferee, words: Words) -> Mask:
    """`all`, `room 4,7`, or squares and rectangles: `4,7; 1,1 to 3,3`."""
    board = referee.board
    if words.maybe("room"):
        return fog.room_around(board, read_place(referee, words))
    mask = np.full(board.size[::-1], words.maybe("all"))
    while words or not mask.any():
        a = read_place(referee, words)
        b = read_place(referee, words) if words.maybe("to") else a
        mask[min(a[1], b[1]) : max(a[1], b[1]) + 1, min(a[0], b[0]) : max(a[0], b[0]) + 1] = True
        words.maybe(";")
    return mask


def _reveal(referee: AnyReferee, words: Words) -> None:
    if words.maybe("secrets at"):
        square, board = read_place(referee, words), referee.board
        beside = [(square[0] + dx, square[1] + dy) for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))]
        doors = [board.door_at(square), *(board.door_across(square, other) for other in beside)]
        for door in filter(None, doors):
            board = board.with_door(replace(door, secret=False))
        for trap in board.traps_at(square):
            board = board.with_trap(replace(trap, found=True))
        if board == referee.board:
            raise Refusal(f"There is no secret door or unfound trap at {written(square)}.")
        referee.board = board
        referee.note(f"The GM reveals what is hidden at {written(square)}.", at=square)
    elif creature := _maybe_subject(referee, words):
        if not creature.hidden:
            raise Refusal(f"{creature.name} is not hidden.")
        referee.reveal(creature)
    else:
        referee.state = fog.lit(referee.state, _area(referee, words))
        referee.note("The GM lifts the fog.", secret=True)


def _hide(referee: AnyReferee, words: Words) -> None:
    if creature := _maybe_subject(referee, words):
        referee.update(replace(creature, hidden=True))
        referee.note(f"The GM hides {creature.name}.", secret=True)
    else:
        referee.state = fog.shrouded(referee.state, _area(referee, words))
        referee.note("The GM draws the fog.", secret=True)


def _maybe_subject(referee: AnyReferee, words: Words) -> Creature | None:
    start = words.position
    creature: Creature | None = words.maybe_named(referee.state.creatures)
    if creature and not words:
        return creature
    words.position = start
    is_area = words.maybe("all", "room") or words.maybe_square()
    words.position = start
    return None if is_area else read_subject(referee, words)


def _door(*, opened: bool) -> Callable[[AnyReferee, Words], None]:
    def run(referee: AnyReferee, words: Words) -> None:
        square, board = read_place(referee, words), referee.board
        beyond = read_place(referee, words) if words.maybe("to") else square
        door = board.door_towards(square, beyond)
        if door is None:
            raise Refusal(f"There is no door at {written(square)}. For a thin door, give both sides: 3,1 to 4,1.")
        changed = replace(door, open=opened, lock=None if opened else door.lock, secret=door.secret and not opened)
        after = board.with_door(changed)
        if any(board.has_room(s) and not after.has_room(s) for c in referee.state.creatures for s in c.squares):
            raise Refusal("Someone is in the doorway.")
        referee.board = after
        referee.note(f"The GM {'opens' if opened else 'closes'} the door at {written(square)}.", secret=True)

    return run


def _control(*, manual: bool) -> Callable[[AnyReferee, Words], None]:
    def run(referee: AnyReferee, words: Words) -> None:
        creature = referee.update(replace(read_subject(referee, words), manual=manual))
        referee.note(f"The GM {'takes over' if manual else 'hands back'} {creature.name}.", secret=True)

    return run


def _numbers(referee: AnyReferee, words: Words) -> None:
    how = words.one_of(("hidden", "shown"), "a way to treat the foes' numbers")
    referee.state = replace(referee.state, veiled=how == "hidden")
    referee.note(f"The foes' HP and defences are {how}.")


def _real_dice(referee: AnyReferee, words: Words) -> None:
    rollers: dict[str, tuple[Side, ...]] = {"players": ("party",), "GM": ("foes",), "both": SIDES, "nobody": ()}
    words.maybe("for")
    who = words.one_of(rollers, "a choice of who rolls real dice")
    referee.state = replace(referee.state, real_dice=rollers[who])
    referee.note(f"Real dice are rolled by: {who}.")


def _roll(referee: AnyReferee, words: Words) -> None:
    secret = words.maybe("secret", "secretly")
    dice = words.rest("dice such as 3d6+2")
    try:
        if not parse(dice).groups:
            raise Refusal(f"“{dice}” has no dice in it.")
    except ValueError as error:
        raise Refusal(sentence(str(error))) from None
    real, referee.state = referee.state.real_dice, replace(referee.state, real_dice=())
    referee.roll(Throw("foes", dice, dice, secret=secret))
    referee.state = replace(referee.state, real_dice=real)


def _end_fight(referee: AnyReferee, words: Words) -> None:
    if not referee.state.round:
        raise Refusal("No fight has started.")
    referee.state = replace(referee.state, round=0)
    referee.announce("The fight is over")


def _say(referee: AnyReferee, words: Words) -> None:
    referee.tell(Announced(text=words.text("something to say"), lasting=True))


COMMANDS: dict[str, Callable[[AnyReferee, Words], None]] = {
    "add": _add,
    "remove": _remove,
    "move": _move,
    "set": _setter(relative=False),
    "change": _setter(relative=True),
    "give": _give,
    "drop": _drop,
    "reveal": _reveal,
    "hide": _hide,
    "open": _door(opened=True),
    "close": _door(opened=False),
    "take over": _control(manual=True),
    "hand back": _control(manual=False),
    "numbers": _numbers,
    "real dice": _real_dice,
    "roll": _roll,
    "end fight": _end_fight,
    "say": _say,
}
