"""Everything about a game at one moment. It never changes: an order gives a new one."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import is_not
from typing import ClassVar, Generic, Self, TypeVar, TypeVarTuple, cast

from vtt.board.board import Board
from vtt.board.checked_types import LARGEST, Color, Flag, Name, Positive, Text
from vtt.board.features import Handout
from vtt.board.squares import Square
from vtt.engine.model.frozen import replace
from vtt.engine.model.library import Shelves
from vtt.engine.model.schema import Entry, Table, Toml
from vtt.engine.model.view import Allegiance, Condition, Side

SIDES: tuple[Side, Side] = ("party", "foes")
ALLEGIANCES: tuple[Allegiance, ...] = (*SIDES, "neutral")
MOST_CREATURES = 1000


def bounded(number: int, least: int = 0, most: int = LARGEST) -> int:
    """By default, within what a sheet can hold."""
    return max(least, min(number, most))


def other(side: Side) -> Side:
    return "foes" if side == "party" else "party"


def played_by(creature: "Creature") -> Side:
    """The side that rolls and answers for a creature, and on whose turn time passes for it. The GM has the neutrals."""
    return "party" if creature.side == "party" else "foes"


@dataclass(frozen=True, kw_only=True)
class Creature(Entry):
    """Each ruleset adds its sheet by subclassing. Every added key needs a default."""

    stand_in: ClassVar[Toml] = {"side": "foes", "at": [0, 0]}
    allowed_sides: ClassVar[tuple[Allegiance, ...]] = SIDES
    turn_while_down: ClassVar[bool] = False
    """A hero who is down stays in the order of initiative."""

    side: Allegiance
    at: Square
    color: Color | None = None
    emblem: Name | None = None
    """A Material Design icon's name."""
    picture: Name | None = None
    hidden: Flag = False
    """Kept from the players until it is revealed."""
    manual: Flag = False
    """The GM has taken it over from the built-in opponent."""

    def all_problems(self) -> Iterator[str]:
        if self.side not in self.allowed_sides:
            yield "side: this ruleset has no neutral creatures, so it must be party or foes"
        yield from self.problems()

    @property
    def state(self) -> str:
        """The ruleset's word for it: `ok`, `wounded`, `helpless`."""
        raise NotImplementedError

    @property
    def condition(self) -> Condition:
        """Only a `standing` creature is in the fight and takes up its square."""
        raise NotImplementedError

    @property
    def health(self) -> float:
        """From 0 to 1."""
        raise NotImplementedError

    def default_max_hp(self, hp: int, usual: int) -> int:
        """Max HP for a sheet that omits it. A hero gets at least `usual`; a foe's starting HP is its maximum."""
        return max(hp, usual) if self.side == "party" or not hp else hp

    @property
    def squares(self) -> tuple[Square, ...]:
        return (self.at,)

    @property
    def standing(self) -> bool:
        return self.condition == "standing"

    def knock_on_changes(self, key: str, value: int) -> Toml:
        """The other keys that change when the GM sets this one: `hp` comes down with `max_hp`."""
        limited = key.removeprefix("max_")
        return {limited: min(getattr(self, limited), value)} if limited != key else {}


class DownAtZero(Creature):
    """A creature that stands while it has HP. A sheet declares the two keys itself, with its own defaults."""

    hp: int
    max_hp: int

    @property
    def state(self) -> str:
        return "ok" if self.hp else "down"

    @property
    def condition(self) -> Condition:
        return "standing" if self.hp else "down"

    @property
    def health(self) -> float:
        return min(self.hp / self.max_hp, 1)


@dataclass(frozen=True, kw_only=True)
class Item(Entry):
    """Something that is carried or lies on the floor. Each ruleset adds its keys by subclassing."""

    defined_by: ClassVar[tuple[str, ...]] = ("kind",)

    count: Positive = 1
    at: Square | None = None
    """Set only while it lies on the floor. On a chest's square it is inside the chest."""
    emblem: Name | None = None
    """A Material Design icon's name, if the usual one for its kind does not suit it."""
    handout: Text = ""
    """Shown to the players, once, when one of the party first gets the item."""

    @property
    def icon(self) -> str:
        return self.emblem or "sack"

    def without_handout(self) -> Self:
        return replace(self, handout="") if self.handout else self

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name

    @property
    def stacks(self) -> bool:
        """Whether several of it share one place in a pack."""
        return True


@dataclass(frozen=True, kw_only=True)
class Ledger(Table):
    """What a ruleset tracks besides sheets: whose turn it is, what is spent. A key `options` takes the map's."""


@dataclass(frozen=True)
class Lettering:
    """The players' name for a foe that they have seen."""

    name: str
    """Its real name, or nothing once it is gone."""
    stem: str
    letter: str = ""

    @property
    def alias(self) -> str:
        return f"{self.stem} {self.letter}".rstrip()


T = TypeVar("T")
Parts = TypeVarTuple("Parts")
C = TypeVar("C", bound=Creature)
I = TypeVar("I", bound=Item)  # noqa: E741
L = TypeVar("L", bound=Ledger)
# A state is never changed, so any ruleset's can be read as a `GameState`.
C_co = TypeVar("C_co", bound=Creature, covariant=True)
I_co = TypeVar("I_co", bound=Item, covariant=True)
L_co = TypeVar("L_co", bound=Ledger, covariant=True)


@dataclass(frozen=True, kw_only=True)
class State(Generic[C_co, I_co, L_co]):
    """One moment of a game: the map in play, who and what is on it, and what the party knows of it."""

    name: str
    board: Board
    known: Board
    """The board as the party last saw it."""
    creatures: tuple[C_co, ...]
    """In map order."""
    items: tuple[I_co, ...] = ()
    remembered: tuple[I_co, ...] = ()
    """The items as the party last saw them."""
    ledger: L_co
    shelves: Shelves = field(default_factory=dict)
    """The map's own additions to the library."""
    fog: tuple[str, ...] = ()
    """What the GM has lit or shrouded by hand: empty, or a row of marks for each row of the grid."""
    elsewhere: tuple["State[C_co, I_co, L_co]", ...] = ()
    """The maps that are not in play, as they were left. Heroes who took the stairs may be on them."""
    source: str = ""
    """The file that this map came from."""
    digest: str = field(default="", compare=False)
    """Of that file's content, to tell if it has changed. Early saves have none."""
    identity: str = ""
    """What tells this map from the campaign's others. It outlasts a new name, a moved file and a fresh start."""
    show_name: bool = True
    """False for a name that the GM has not chosen, such as a file's, which may tell the players too much."""
    next: str | None = None
    """The map that the adventure goes on to."""
    round: int = 0
    fielded: tuple[Side, ...] = ()
    """The sides that have had creatures here."""
    met: tuple[str, ...] = ()
    """The foes that the party has noticed at some time."""
    letters: tuple[Lettering, ...] = ()
    """The foes that the party has seen, in the order in which it first saw them."""
    harmed: tuple[tuple[str, str], ...] = ()
    """Each creature that a hazard has hurt in this round, with the hazard's name."""
    seed: int = 0
    draws: tuple[int, int] = (0, 0)
    """Dice drawn in the open and in secret. They are two streams, so that a secret roll shifts no public one."""
    real_dice: tuple[Side, ...] = ()
    veiled: bool = False
    """The foes' HP and defences are hidden from the players."""
    handout: Handout | None = None
    """What the GM is showing the players."""
    secrets: bool = True
    """False where all that the state holds is known: in one side's knowledge, and in a simulation."""

    def __getitem__(self, name: str) -> C_co:
        return self.creatures[self.places[name]]

    def __contains__(self, name: object) -> bool:
        return name in self.places

    @property
    def shown_name(self) -> str:
        """What the players call this map. It may be empty."""
        return self.name if self.show_name else ""

    def standing(self, side: Allegiance) -> list[C_co]:
        return [*self._standing[side]]

    def enemies(self, creature: Creature) -> list[C_co]:
        """Those still standing, in map order."""
        return [] if creature.side == "neutral" else self.standing(other(creature.side))

    def occupants(self, square: Square) -> tuple[C_co, ...]:
        """The creatures standing on a square."""
        return self.occupied.get(square, ())

    def lying_at(self, square: Square) -> Iterator[I_co]:
        """The items on a square that are not shut in a chest."""
        chest = self.board.chest_at(square)
        return (item for item in self.items if item.at == square and (chest is None or chest.open))

    @property
    def fighting(self) -> bool:
        """A fight has started, and no side that had creatures is out of them."""
        return self.round > 0 and all(self.standing(side) for side in self.fielded)

    def with_creatures(self: "State[C, I, L]", *changed: C) -> "State[C, I, L]":
        """With each of these in place of the creature of its name."""
        creatures = [*self.creatures]
        places = self.places
        for creature in changed:
            if creature.name in places:
                creatures[places[creature.name]] = creature
        state = replace(self, creatures=tuple(creatures))
        pairs = [(self.creatures[places[new.name]], new) for new in changed if new.name in places]
        kept = vars(state)
        kept["places"] = places
        if all(old.side == new.side for old, new in pairs):
            kept["_sides"] = self._sides
            if all(old.condition == new.condition for old, new in pairs):
                kept["_by_roster"] = self._by_roster
        if len(pairs) == 1 and "occupied" in vars(self):
            kept["_standing"], kept["occupied"] = self._indexes_with(*pairs[0])
        return state

    def _indexes_with(self: "State[C, I, L]", old: C, new: C) -> tuple[object, object]:
        """Amended for one creature, so that no order of a horde's round has to go through the whole horde."""
        standing, occupied, places = self._standing.copy(), self.occupied.copy(), self.places
        place = places[new.name]
        if old.standing:
            others = standing[old.side] = standing[old.side].copy()
            del others[bisect_left(others, place, key=lambda creature: places[creature.name])]
            for square in old.squares:
                if len(here := occupied.pop(square)) > 1:
                    occupied[square] = tuple(creature for creature in here if creature is not old)
        if new.standing:
            others = standing[new.side] = standing[new.side].copy()
            insort(others, new, key=lambda creature: places[creature.name])
            for square in new.squares:
                here = occupied.get(square, ())
                occupied[square] = tuple(sorted((*here, new), key=lambda c: places[c.name])) if here else (new,)
        return standing, occupied

    def but(self, **changes: object) -> Self:
        """Like `replace`, for anything except the creatures. It keeps what has been worked out from them alone."""
        state, mine = replace(self, **changes), vars(self)  # type: ignore[arg-type]
        kept = {key: mine[key] for key in ("places", "_standing", "occupied") if key in mine}
        vars(state).update(**kept, _sides=self._sides, _by_roster=self._by_roster)
        return state

    @cached_property
    def occupied(self) -> dict[Square, tuple[C_co, ...]]:
        """The creatures standing on each square that has any."""
        found: dict[Square, tuple[C_co, ...]] = {}
        for creature in self.creatures:
            for square in creature.squares if creature.standing else ():
                found[square] = (*found.get(square, ()), creature)
        return found

    @property
    def heroes(self) -> list[C_co]:
        """The living members of the party who are on this map."""
        return [creature for creature in self.of_side("party") if creature.condition != "dead"]

    @cached_property
    def away(self) -> dict[str, "State[C_co, I_co, L_co]"]:
        """The map that each hero who is not on this one is on, by the hero's name."""
        return {hero.name: scene for scene in self.elsewhere for hero in scene.heroes}

    @cached_property
    def known_to(self) -> dict[Allegiance, Self]:
        """Each side's knowledge, kept here once it has been worked out."""
        return {}

    def memoized(self, work: Callable[[Self, Side], T], side: Side) -> T:
        """What `work` gives for this state and a side. It is worked out only once."""
        if (work, side) not in self._worked_out:
            self._worked_out[work, side] = work(self, side)
        return cast(T, self._worked_out[work, side])

    def by_roster(self, work: Callable[[Self, *Parts], T], *parts: *Parts) -> T:
        """What `work` gives for the `parts` and the roster: the creatures' names, sides and conditions.

        Later states reuse it while those stay the same, so that one move in a horde need not go through the horde.
        """
        kept = self._by_roster.get(work)
        if kept is None or any(map(is_not, kept[0], parts)):
            kept = self._by_roster[work] = parts, work(self, *parts)
        return cast(T, kept[1])

    def of_side(self, side: Allegiance) -> list[C_co]:
        """All of a side, standing or not, in map order."""
        if side not in self._sides:
            self._sides[side] = [place for place, creature in enumerate(self.creatures) if creature.side == side]
        return [self.creatures[place] for place in self._sides[side]]

    @cached_property
    def _sides(self) -> dict[Allegiance, list[int]]:
        """Each side's places in map order. States with the same sides share it, and fill it as they are asked."""
        return {}

    @cached_property
    def _by_roster(self) -> dict[object, tuple[tuple[object, ...], object]]:
        return {}

    @cached_property
    def _worked_out(self) -> dict[object, object]:
        return {}

    @cached_property
    def _standing(self) -> dict[Allegiance, list[C_co]]:
        found: dict[Allegiance, list[C_co]] = {"party": [], "foes": [], "neutral": []}
        for creature in self.creatures:
            if creature.standing:
                found[creature.side].append(creature)
        return found

    @cached_property
    def places(self) -> dict[str, int]:
        """Where each name comes in map order."""
        return {creature.name: place for place, creature in enumerate(self.creatures)}


GameState = State[Creature, Item, Ledger]
"""A state as the engine and the screens see it: with only what every ruleset has."""
