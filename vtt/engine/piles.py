"""Items in a pack or on the floor: adding and taking, so that none is lost or doubled."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from pydantic import JsonValue

from vtt.board.squares import Square
from vtt.board.values import LARGEST
from vtt.engine.reach import reaches
from vtt.engine.state import C, I, Item, L, State


def stacked(pile: tuple[I, ...], *items: I) -> tuple[I, ...]:
    """A carried pile with these added. Items that differ only in their count make one stack."""
    for found in items:
        item = replace(found, at=None)
        index = next((index for index, held in enumerate(pile) if _joins(item, held)), None)
        if index is None:
            pile = (*pile, item)
        else:
            pile = (*pile[:index], replace(item, count=pile[index].count + item.count), *pile[index + 1 :])
    return pile


def _joins(item: Item, held: Item) -> bool:
    alike = held.name == item.name and replace(held, count=item.count) == item
    return alike and item.stacks and held.count + item.count <= LARGEST


def less(pile: tuple[I, ...], item: I, count: int = 1) -> tuple[I, ...]:
    """The pile with so many taken from one of its stacks."""
    index = pile.index(item)
    left = (replace(item, count=item.count - count),) if item.count > count else ()
    return (*pile[:index], *left, *pile[index + 1 :])


def counts(items: Iterable[Item]) -> dict[str, JsonValue]:
    """How many there are of each name, for a report."""
    found = Counter[str]()
    for item in items:
        found[item.name] += item.count
    return {**found}


def at_hand(state: State[C, I, L], origin: Square) -> list[I]:
    """The items on a square and next to it, on the floor or in an open chest."""
    squares = dict.fromkeys(item.at for item in state.items if item.at and reaches(state.board, origin, item.at))
    return [item for square in squares for item in state.lying_at(square)]
