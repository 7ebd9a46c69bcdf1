"""Builds the orders that the program gives for a click. `dispatch` and `gm` read them, and `Offer` builds the rest."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from vtt.board.drawings import Ink
from vtt.board.features import HazardLook
from vtt.board.paths import Path
from vtt.board.squares import Point, Square, written
from vtt.board.templates import Shape
from vtt.engine.orders.words import GM, Order, spelled, spelled_path

FogVerb = Literal["reveal", "hide"]
DoorVerb = Literal["open", "close", "lock", "unlock", "unbar", "break"]

UNDO, REDO = Order(None, "undo"), Order(None, "redo")
ANSWER_AUTO, ANSWER_ROLL = Order(None, "answer auto"), Order(None, "answer roll")
END_FIGHT = Order(GM, "end fight")
_SPANS_AN_ORDER = 700


def answer(choice: str) -> Order:
    return Order(None, f"answer {spelled(choice)}")


def answer_faces(faces: Iterable[int]) -> Order:
    return Order(None, f"answer {' '.join(map(str, faces))}")


def play_turn(name: str) -> Order:
    """The built-in opponent acts for one creature."""
    return Order(name, "auto")


def go_to(name: str, verb: str, goal: Square) -> Order:
    """A move that leaves the path to the rules."""
    return Order(name, f"{verb} to {written(goal)}")


def lead(name: str, path: Path) -> Order:
    return Order(name, f"lead {spelled_path(path)}")


def overrule(order: Order) -> Order:
    return Order(GM, f"overrule {order}")


def add(recruit: str, at: Square, name: str = "") -> Order:
    return Order(GM, f"add {spelled(recruit)} at {written(at)}" + (f" as {spelled(name)}" if name else ""))


def initiative(name: str, typed: str) -> Order:
    return Order(GM, f"initiative {spelled(name)} {typed}")


def reorder(name: str, neighbour: str, *, after: bool) -> Order:
    return initiative(name, f"{'after' if after else 'before'} {spelled(neighbour)}")


def _all(names: Iterable[str]) -> str:
    return ", ".join(map(spelled, names))


def remove(*names: str) -> Order:
    return Order(GM, f"remove {_all(names)}")


def damage(names: Iterable[str], dice: str) -> Order:
    return Order(GM, f"damage {_all(names)} by {dice}")


def heal(names: Iterable[str], dice: str) -> Order:
    return Order(GM, f"heal {_all(names)} by {dice}")


def mark(names: Iterable[str], marker: str) -> Order:
    """The marker may end in `for 2 rounds`."""
    return Order(GM, f"mark {_all(names)} as {marker}")


def unmark(names: Iterable[str], marker: str) -> Order:
    return Order(GM, f'unmark {_all(names)} as "{marker}"')


def show(hero: str) -> Order:
    """Cuts to the map that a hero is on."""
    return Order(GM, f"show {spelled(hero)}")


def put(name: str, goal: Square) -> Order:
    """The GM moves a creature, and no rule applies."""
    return Order(GM, f"move {spelled(name)} to {written(goal)}")


def set_typed(name: str, key: str, typed: str, *, relative: bool = False) -> Order:
    """Sets a key of a sheet to a value as TOML writes it, or changes it by that much."""
    return Order(GM, f"{'change' if relative else 'set'} {spelled(name)} {key} {typed}")


def set_text(name: str, key: str, text: str | None) -> Order:
    return set_typed(name, key, "none" if text is None else json.dumps(text, ensure_ascii=False))


def take_over(name: str) -> Order:
    return Order(GM, f"take over {spelled(name)}")


def hand_back(name: str) -> Order:
    return Order(GM, f"hand back {spelled(name)}")


def keep(name: str) -> Order:
    return Order(GM, f"keep {spelled(name)}")


def reveal(*names: str) -> Order:
    return Order(GM, f"reveal {_all(names)}")


def hide(*names: str) -> Order:
    return Order(GM, f"hide {_all(names)}")


def give_item(name: str, item: str) -> Order:
    return Order(GM, f"give {spelled(name)} {spelled(item)}")


def drop_item(item: str, at: Square) -> Order:
    return Order(GM, f"drop {spelled(item)} at {written(at)}")


def move_items(origin: Square, goal: Square) -> Order:
    return Order(GM, f"move items at {written(origin)} to {written(goal)}")


def remove_items(at: Square) -> Order:
    return Order(GM, f"remove items at {written(at)}")


def fog_all(verb: FogVerb) -> Order:
    return Order(GM, f"{verb} all")


def fog_room(verb: FogVerb, at: Square) -> Order:
    return Order(GM, f"{verb} room {written(at)}")


def fog_squares(verb: FogVerb, squares: Iterable[Square]) -> Iterator[Order]:
    return _over_squares(verb, squares)


def paint(look: HazardLook | None, squares: Iterable[Square]) -> Iterator[Order]:
    """Paints a hazard, or with none clears them."""
    return _over_squares(f"paint {look} on" if look else "clear hazards on", squares)


def erase(squares: Iterable[Square] | None) -> Iterator[Order]:
    """With no squares given, it erases all."""
    return iter([Order(GM, "erase all")]) if squares is None else _over_squares("erase", squares)


def draw(points: Sequence[Point], color: Ink, *, secret: bool) -> Iterator[Order]:
    """A very long stroke takes several orders."""
    for start in range(0, max(len(points) - 1, 1), _SPANS_AN_ORDER):
        line = " ".join(f"{x:.2f},{y:.2f}" for x, y in points[start : start + _SPANS_AN_ORDER + 1])
        yield Order(GM, f"draw {'secret ' * secret}{color} {line}")


def label(at: Square, text: str, color: Ink, *, secret: bool) -> Order:
    return Order(GM, f'label {"secret " * secret}{color} at {written(at)} "{text}"')


def template(shape: Shape, origin: Square, edge: Square, color: Ink, *, secret: bool) -> Order:
    return Order(GM, f"template {'secret ' * secret}{color} {shape} from {written(origin)} to {written(edge)}")


def _over_squares(verb: str, squares: Iterable[Square]) -> Iterator[Order]:
    """The orders for an area, as runs along each row. Very many take several orders."""
    runs: list[list[Square]] = []
    for x, y in sorted(squares, key=lambda square: square[::-1]):
        if runs and runs[-1][1] == (x - 1, y):
            runs[-1][1] = x, y
        else:
            runs.append([(x, y), (x, y)])
    spans = [f"{written(first)} to {written(last)}" for first, last in runs]
    for start in range(0, len(spans), _SPANS_AN_ORDER):
        yield Order(GM, f"{verb} {'; '.join(spans[start : start + _SPANS_AN_ORDER])}")


def reveal_secrets(at: Square) -> Order:
    return Order(GM, f"reveal secrets at {written(at)}")


def time_of_day(*, dark: bool) -> Order:
    return Order(GM, "night" if dark else "day")


def switch_light(at: Square, *, on: bool) -> Order:
    return Order(GM, f"{'light' if on else 'douse'} {written(at)}")


def door(verb: DoorVerb, sides: Sequence[Square]) -> Order:
    """Works the door on one square, or the thin door between two."""
    return Order(GM, f"{verb} {' to '.join(map(written, sides))}")


def bar(sides: Sequence[Square], side: str) -> Order:
    return Order(GM, f"bar {' to '.join(map(written, sides))} from the {side}")


def keep_item(name: str) -> Order:
    return Order(GM, f"keep item {spelled(name)}")


TAKE_DOWN = Order(GM, "take down")


def hand_out(number: int) -> Order:
    """Shows the map's note of that number, counted from 1."""
    return Order(GM, f"hand out note {number}")


def say(text: str) -> Order:
    return Order(GM, f'say "{text}"')


def roll(dice: str) -> Order:
    return Order(GM, f"roll {dice}")


def real_dice(who: str) -> Order:
    return Order(GM, f"real dice {who}")


def numbers(how: str) -> Order:
    """The foes' HP and defences are `shown` or `hidden`."""
    return Order(GM, f"numbers {how}")
