"""A ruleset's marks while a step is played out: zones go with their creatures, and orders go as they are obeyed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from vtt.board.squares import Square
from vtt.engine.model.view import Arrow, Mark, Shade
from vtt.engine.secrecy.outlook import Outlook


@dataclass
class Progress:
    """What has been shown so far."""

    arrived: dict[str, Square] = field(default_factory=dict)
    """Where each walk that has begun ends."""
    walking: dict[str, Square] = field(default_factory=dict)
    """Where the one who is walking now has got to."""
    struck: set[str | None] = field(default_factory=set)
    fallen: set[str] = field(default_factory=set)

    @property
    def places(self) -> dict[str, Square]:
        return self.arrived | self.walking


def marks_midway(past: Outlook, progress: Progress) -> Iterator[Mark]:
    """Made from the audience's own outlook and events, so they tell no secret."""
    state, places = past.state, progress.places
    left = (replace(c, at=places.get(c.name, c.at)) for c in state.creatures if c.name not in progress.fallen)
    midway = replace(state, creatures=tuple(left))
    yield from (mark for mark in past.rules.marks(midway, None, gm=past.gm) if isinstance(mark, Shade))
    moved = {state[name].at: at for name, at in places.items() if name in state}
    for mark in past.view.marks:
        if isinstance(mark, Arrow) and mark.order_of not in progress.fallen:
            yield from _rest_of(mark, progress, moved) if mark.order_of else [mark]


def _rest_of(arrow: Arrow, progress: Progress, moved: dict[Square, Square]) -> Iterator[Arrow]:
    """`moved` has where the walkers have got to, by where they began."""
    path, at = arrow.path, progress.places.get(arrow.order_of or "")
    has_arrived = arrow.order_of in progress.arrived.keys() - progress.walking.keys()
    is_shot = arrow.dashed and len(path) == 2
    if arrow.order_of in progress.struck or (has_arrived and not is_shot):
        return
    if at and at in path and not is_shot:
        path = path[path.index(at) :]
    elif len(path) == 2:  # It points at a creature.
        path = at or path[0], moved.get(path[1], path[1]) if is_shot or at else path[1]
    yield replace(arrow, path=path)
