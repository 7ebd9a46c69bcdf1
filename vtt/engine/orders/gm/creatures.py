"""The GM adds, removes, moves and corrects creatures."""

from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import JsonValue

from vtt.board.checked_types import Positive
from vtt.board.squares import written
from vtt.engine.mechanics.spawning import fits, free_name, has_place, place
from vtt.engine.model.events import Walked
from vtt.engine.model.schema import dumped, keys_of, validated
from vtt.engine.model.state import Creature
from vtt.engine.model.traits import span_of
from vtt.engine.orders.gm.arguments import Command, read_place, read_subject, read_subjects, read_value
from vtt.engine.orders.gm.items import clear_items, move_items
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee


def _add(referee: GameReferee, words: Words) -> None:
    recruits = referee.rules.recruits(referee.library)
    name = words.one_of(recruits, "a creature in the library")
    words.expect("at")
    table = {**recruits[name], "name": name, "at": [*read_place(referee, words)]}
    if words.maybe("for"):
        table["side"] = words.one_of(referee.rules.creature.allowed_sides, "a side")
    if words.maybe("hidden"):
        table["hidden"] = True
    if words.maybe("as"):
        table["name"] = words.text("a name")
    creature = place(referee, validated(referee.rules.creature, table, referee.library))
    referee.note(f"{creature.name} arrives at {written(creature.at)}.", creature)


def _remove(referee: GameReferee, words: Words) -> None:
    if words.maybe("items at"):
        clear_items(referee, words)
        return
    state = referee.state
    names = read_subjects(referee, words)
    for name in names:
        referee.note(f"The GM removes {name}.", state[name])
    others = tuple(other for other in state.creatures if other.name not in names)
    referee.state = replace(state, creatures=others, met=tuple(name for name in state.met if name not in names))


def _move(referee: GameReferee, words: Words) -> None:
    if words.maybe("items at"):
        move_items(referee, words)
        return
    creature = read_subject(referee, words)
    words.expect("to")
    moved = replace(creature, at=read_place(referee, words))
    _require_place(referee, moved)
    referee.update(moved)
    referee.tell(Walked(who=creature.name, path=(creature.at, moved.at), verb="is moved by the GM"))


def _require_place(referee: GameReferee, creature: Creature) -> None:
    if span_of(creature) > 1 and not fits(referee.rules, referee.state, creature, creature.at):
        raise Refusal(f"{creature.name} does not fit at {written(creature.at)}.")
    for square in creature.squares:
        if square not in referee.board or not has_place(referee.rules, referee.state, square, creature):
            raise Refusal(f"There is no room for {creature.name} at {written(square)}.")


def _present(referee: GameReferee, creature: Creature, key: str) -> JsonValue:
    """A key that was left empty stands for what the rules make of it."""
    value = dumped(creature)[key]
    return referee.rules.report(referee.state, creature).get(key) if value is None else value


def _within_pool(referee: GameReferee, creature: Creature, key: str, result: int) -> int:
    """Damage stops at empty, and healing at a maximum that the sheet enforces. Other numbers are left to be checked."""
    keys, limit = keys_of(type(creature)), f"max_{key}"
    most = referee.rules.report(referee.state, creature).get(limit, dumped(creature).get(limit))
    if type(most) is not int:
        return result
    overfull: dict[str, Any] = {key: result}  # Which key it is, only the ruleset knows.
    if result > most and any(replace(creature, **overfull).problems()):
        return most
    return max(result, 1 if keys[key].annotation == Positive else 0)


def _set(referee: GameReferee, words: Words, *, relative: bool) -> None:
    creature = read_subject(referee, words)
    kind = referee.rules.creature
    keys = {spelling: key for key in keys_of(kind) for spelling in (key.replace("_", " "), key)}
    key = words.among(keys, "a key of the sheet")
    table = dumped(creature)
    words.maybe("to", "by", "=")
    if not relative:
        table[key] = read_value(words)
    elif type(old := _present(referee, creature, key)) is int:
        table[key] = _within_pool(referee, creature, key, old + words.number("the change"))
    else:
        raise Refusal(f"{key} is not a number.")
    if type(number := table[key]) is int:
        if number < 0:  # If that is refused, the reason must name this key and none that follows it.
            validated(kind, table, referee.library)
        table.update(creature.knock_on_changes(key, number))
    changed = validated(kind, table, referee.library)
    others = [other.name for other in referee.state.creatures if other is not creature]
    if free_name(changed.name, others) != changed.name:
        raise Refusal(f"The name {changed.name} is taken.")
    if not set(changed.squares) <= set(creature.squares):
        _require_place(referee, replace(changed, name=creature.name))
    creatures = tuple(changed if other is creature else other for other in referee.state.creatures)
    met = tuple(changed.name if name == creature.name else name for name in referee.state.met)
    referee.state = replace(referee.state, creatures=creatures, met=met)
    is_cosmetic = key in ("color", "emblem", "picture")
    readable = isinstance(table[key], int | str) and not is_cosmetic
    news = f"sets {creature.name}'s {key} to {table[key]}" if readable else f"changes {creature.name}'s {key}"
    referee.note(f"The GM {news}.", changed, secret=is_cosmetic or changed.side != "party")


def _control(referee: GameReferee, words: Words, *, manual: bool) -> None:
    creature = referee.update(replace(read_subject(referee, words), manual=manual))
    referee.note(f"The GM {'takes over' if manual else 'hands back'} {creature.name}.", secret=True)


COMMANDS: dict[str, Command] = {
    "add": _add,
    "remove": _remove,
    "move": _move,
    "set": partial(_set, relative=False),
    "change": partial(_set, relative=True),
    "take over": partial(_control, manual=True),
    "hand back": partial(_control, manual=False),
}
