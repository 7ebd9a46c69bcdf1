"""What a ruleset opts into by deriving its sheet from a class here: neutral creatures, sizes and markers.

A trait's keys are not on `Creature`, so a sheet without the trait may use their names for something of its own. The
engine therefore reads such a key only from an instance of the trait, as `size_of` does.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import Field

from vtt.board.checked_types import Flag, Name, Positive
from vtt.board.features import Radius
from vtt.board.squares import Square, block
from vtt.engine.model.state import ALLEGIANCES, C, Creature, Item
from vtt.engine.model.view import Allegiance

CARRYING = ("equipped", "pack")
LARGEST_SIZE = 6
MOST_MARKERS = 20
Size = Annotated[int, Field(strict=True, ge=1, le=LARGEST_SIZE)]


class MayBeNeutral(Creature):
    """A creature whose `side` may be `neutral`."""

    allowed_sides: ClassVar[tuple[Allegiance, ...]] = ALLEGIANCES


@dataclass(frozen=True, kw_only=True)
class Sized(Creature):
    """A creature that may cover several squares."""

    size: Size = 1
    """How many squares wide and long it is."""

    @property
    def span(self) -> int:
        """The size that the rules go by."""
        return self.size

    @property
    def squares(self) -> tuple[Square, ...]:
        return (self.at,) if self.size == 1 else block(self.at, self.span)


@dataclass(frozen=True, kw_only=True)
class Marked(Creature):
    """A creature that may bear markers."""

    markers: Annotated[tuple[Name, ...], Field(max_length=MOST_MARKERS)] = ()
    """Any words, such as Prone. They show on its token, and change no rule."""
    marker_rounds: tuple[tuple[Name, Positive], ...] = ()
    """Each marker that will end, with its rounds left."""


@dataclass(frozen=True, kw_only=True)
class Luminous(Item):
    """An item that may give light."""

    light: Radius = 0
    """How far it shines while it is lit, in squares."""
    lit: Flag = True
    """Whether it is burning."""


@dataclass(frozen=True, kw_only=True)
class NeedsLight(Creature):
    """A creature that darkness matters to. What it carries is under the keys `equipped` and `pack`, if it has them."""

    light: Radius = 0
    """How far it shines by itself, in squares."""
    darkvision: Radius = 0
    """How far it sees without light, in squares."""

    @cached_property
    def lamps(self) -> tuple[Luminous, ...]:
        """What it carries that can give light."""
        carried = (item for key in CARRYING for item in getattr(self, key, ()))
        return tuple(item for item in carried if isinstance(item, Luminous) and item.light)


@dataclass(frozen=True, kw_only=True)
class WorldCreature(NeedsLight, Marked, Sized, MayBeNeutral):
    """A creature with every trait. The bundled sheets derive from it."""


_IN_PLAIN_SIGHT: dict[type[Creature], tuple[str, ...]] = {
    Creature: ("name", "side", "at", "color", "emblem", "picture"),
    Sized: ("size",),
    NeedsLight: ("light",),
    Marked: ("markers", "marker_rounds"),
}
"""The keys that each trait shows to whoever notices the creature."""


def showing(foe: C, *keys: str) -> C:
    """A copy of a foe with only these keys, its name, its place and its looks. Every other key has its default."""
    obvious = [key for trait, own in _IN_PLAIN_SIGHT.items() if isinstance(foe, trait) for key in own]
    return type(foe)(**{key: getattr(foe, key) for key in (*obvious, *keys)})


def size_of(creature: Creature) -> int:
    return creature.size if isinstance(creature, Sized) else 1


def span_of(creature: Creature) -> int:
    return creature.span if isinstance(creature, Sized) else 1
