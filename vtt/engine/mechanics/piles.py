"""Items in a pack or on the floor: adding and taking, so that none is lost or doubled."""

from collections import Counter
from collections.abc import Iterable

from pydantic import JsonValue

from vtt.board.checked_types import LARGEST
from vtt.engine.mechanics.relations import Place, reaches
from vtt.engine.model.frozen import replace
from vtt.engine.model.state import C, I, Item, L, State

MOST_ITEMS = 20_000
"""On the floor of one map."""


def stacked(pile: tuple[I, ...], *items: I) -> tuple[I, ...]:
    """A carried pile with these added. Items that differ only in their count or their look make one stack."""
    names = {item.name for item in items}
    stacks: list[I] = []
    open_stacks: dict[I, int] = {}
    for held in pile:
        if held.name in names and held.count < LARGEST:
            open_stacks.setdefault(_kind_of(held), len(stacks))
        stacks.append(held)
    for item in items:
        kind = _kind_of(item)
        index = open_stacks.get(kind) if item.stacks else None
        if index is not None and (count := stacks[index].count + item.count) <= LARGEST:
            stacks[index] = replace(item, at=None, count=count)
        else:
            open_stacks[kind] = len(stacks)
            stacks.append(replace(item, at=None))
    return tuple(stacks)


def _kind_of(item: I) -> I:
    """What the items of one stack share. A copy in an old save lacks the `shown_as` that its library has now."""
    no_look = {"shown_as": None} if getattr(item, "shown_as", None) else {}
    return replace(item, at=None, count=1, **no_look)  # type: ignore[arg-type]


def less(pile: tuple[I, ...], *items: I, count: int | None = 1) -> tuple[I, ...]:
    """The pile with so many taken from each of these stacks of it: with None, all."""
    wanted: dict[object, list[I]] = {}
    for item in items:
        wanted.setdefault((item.name, item.at), []).append(item)
    left = []
    for held in pile:
        if held not in (alike := wanted.get((held.name, held.at), [])):
            left.append(held)
            continue
        alike.remove(held)
        if count and held.count > count:
            left.append(replace(held, count=held.count - count))
    assert not any(wanted.values()), "only what is in a pile is taken from it"
    return tuple(left)


def counts(items: Iterable[Item]) -> dict[str, JsonValue]:
    """How many there are of each name, for a report."""
    found = Counter[str]()
    for item in items:
        found[item.name] += item.count
    return {**found}


def at_hand(state: State[C, I, L], origin: Place) -> list[I]:
    """The items on a square and next to it, on the floor or in an open chest."""
    squares = dict.fromkeys(item.at for item in state.items if item.at and reaches(state.board, origin, item.at))
    return [item for square in squares for item in state.lying_at(square)]
