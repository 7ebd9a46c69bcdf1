"""The sheet of an individual or a team, and what it carries."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from vtt.board.checked_types import Count, Flag, Name, Positive, Text, Whole
from vtt.board.squares import Square, block
from vtt.engine.model.blows import ShownAs
from vtt.engine.model.dice import DiceText
from vtt.engine.model.schema import Entry, Table, Toml
from vtt.engine.model.traits import Luminous, WorldCreature
from vtt.engine.model.view import Condition

SMALLEST_TEAM, LARGEST_TEAM = 3, 9
Disposition = Literal["aggressive", "stationary", "retiring"]


@dataclass(frozen=True, kw_only=True)
class Weapon(Entry):
    """A melee or missile weapon, whose damage goes by whether the d20 is odd or even."""

    defined_by: ClassVar[tuple[str, ...]] = ("odd", "even")

    name: Name = "Weapon"
    odd: Count = 1
    """Damage when the d20 is odd."""
    even: Count = 1
    """Damage when the d20 is even."""
    reach: Flag = False
    """Six members of a team strike across a side, and not three."""
    bands: tuple[Count, Count, Count] = (3, 6, 12)
    """As a missile: the limits of short, effective and long range."""
    mishap: Annotated[int, Field(strict=True, ge=0, le=20)] = 0
    """A miss with this number fouls it. 0 for never."""
    reload: Count = 0
    """Rounds of reloading after each shot."""
    unloaded: Count = 0
    """Rounds of reloading still to do."""
    fouled: Flag = False
    """Useless until a Major is spent on reloading."""
    shown_as: ShownAs | None = None
    """How it looks and sounds on the map. Without it, vtt goes by its name."""

    @property
    def ready(self) -> bool:
        return not (self.fouled or self.unloaded)

    def damage(self, face: int, armor: int) -> int:
        return max((self.odd if face % 2 else self.even) - armor, 1)

    def problems(self) -> Iterator[str]:
        if sorted(self.bands) != [*self.bands]:
            yield "bands: must rise from short to effective to long range"


FISTS = Weapon(name="bare hands")


@dataclass(frozen=True, kw_only=True)
class Spell(Entry):
    """A spell: what it does to its target, and how long and how often it can be cast."""

    defined_by: ClassVar[tuple[str, ...]] = ("damage", "heal", "sleep", "scatter", "topple", "fear", "rounds", "range")

    range: Count = 10
    """In squares."""
    rounds: Positive = 1
    """How many rounds the casting takes."""
    uses: Count | None = None
    """Castings between rests. Without it there is no limit."""
    cast: Count = 0
    """Castings since the last rest."""
    persons: Annotated[int, Field(strict=True, ge=1, le=LARGEST_TEAM)] = 1
    """How many members of a team it harms, heals or puts to sleep."""
    damage: DiceText | None = None
    """Rolled once, and dealt to each person. It ignores armor."""
    heal: DiceText | None = None
    """Rolled once, and given to each person."""
    sleep: Count = 0
    """Rounds of sleep after this one."""
    scatter: Flag = False
    """It disorders a team."""
    topple: Flag = False
    """It knocks the target prone."""
    fear: Flag = False
    """The target checks morale next round."""
    shown_as: ShownAs | None = None
    """How it looks and sounds on the map. Without it, vtt goes by its name."""

    @property
    def left(self) -> int | None:
        return None if self.uses is None else max(self.uses - self.cast, 0)


@dataclass(frozen=True, kw_only=True)
class Gear(Luminous):
    kind: Literal["potion", "bandage", "cargo"] = "cargo"
    """A potion is drunk from the belt, and a bandage is applied as a Major."""
    heal: DiceText = "0"
    """The HP that it restores."""

    @property
    def icon(self) -> str:
        return self.emblem or {"potion": "bottle-tonic-plus", "bandage": "bandage", "cargo": "sack"}[self.kind]


@dataclass(frozen=True, kw_only=True)
class Work(Table):
    """A task or spell of several rounds."""

    what: Text
    done: Count = 0


@dataclass(frozen=True, kw_only=True)
class Sheet(WorldCreature):
    """The sheet of an individual, or with `members` of a team."""

    hp: Count = 6
    """An individual's hit points."""
    members: tuple[Count, ...] = ()
    """The HP of each of a team's 3 to 9 members. One at 0 is a casualty."""
    max_hp: Positive = 6
    """The most that one person heals to. By default, what the best of them starts with."""
    armor: Count = 0
    """Taken off each hit, which still deals 1."""
    strength: Annotated[Whole, Field(alias="str")] = 10
    """Tested on a d20 to withdraw."""
    dex: Whole = 10
    """Tested on a d20 to sprint."""
    morale: Whole = 7
    """The first d10 of a morale check."""
    loyalty: Whole = 7
    """The second d10 of a morale check."""
    pc: Flag = False
    """A player character, who gives two orders a round."""
    mounted: Flag = False
    """It strikes in the first melee phase."""
    disordered: Flag = False
    """A team out of formation strikes late and has no zone of control."""
    surprise: Flag = False
    """Its side gets a round to itself."""
    unit: Name | None = None
    """All with the same unit take one order."""
    disposition: Disposition | Whole = 0
    """What it does unbidden when the odds are unclear: aggressive, stationary, retiring, or a number for the d6."""
    weapon: Weapon | None = None
    """For melee."""
    missile: Weapon | None = None
    """For shooting."""
    spells: tuple[Spell, ...] = ()
    """What it can cast."""
    belt: tuple[Gear, ...] = ()
    """What is at hand."""
    pack: tuple[Gear, ...] = ()
    """What takes a Major to retrieve."""
    frontage: Annotated[int, Field(strict=True, ge=1, le=LARGEST_TEAM)] = 1
    """How many squares in a row a team covers."""
    extends: Literal["east", "south"] = "south"
    """Which way that row runs from the team's own square."""
    attached: Name | None = None
    """The team whose square this PC shares."""
    exposed: Flag = False
    """An attached PC fights, and is hit by attack rolls of 1 and 2."""
    routed: Flag = False
    """It has fled the fight."""
    prone: Flag = False
    """It cannot move until it stands up."""
    helpless: Flag = False
    """Bound or otherwise unable to act until the GM says so."""
    stunned: Count = 0
    """How many of its persons are stunned or asleep. With all of them, it is helpless."""
    wakes_in: Count = 0
    """Ends of rounds until the stunned recover. At 0 that is up to the GM."""
    dragging: Flag = False
    """It slows down for cargo, or for casualties that it cannot carry."""
    burden: Name | None = None
    """The fallen friend whom it takes along."""
    lost: Count = 0
    """Casualties that were executed or left behind, and cannot be healed."""
    aimed: Count = 0
    """Rounds spent aiming."""
    work: Work | None = None
    """The task or spell in hand."""
    shaken: Flag = False
    """A team that has already fallen to half its members."""
    wavering: Flag = False
    """It checks morale when the log is next closed."""
    apart: Count = 0
    """Rounds that it has ended out of touch with its unit."""

    def completed(self, given: frozenset[str]) -> Self:
        most = max(*self.bodies, self.max_hp if "max_hp" in given or not self.heads else 1)
        return replace(self, max_hp=most, shaken=self.shaken if "shaken" in given else self.halved)

    def knock_on_changes(self, key: str, value: int) -> Toml:
        if key == "max_hp" and self.team:
            return {"members": [min(hp, value) for hp in self.members]}
        return super().knock_on_changes(key, value)

    def problems(self) -> Iterator[str]:
        if self.team and not SMALLEST_TEAM <= len(self.members) <= LARGEST_TEAM:
            yield f"members: a team has from {SMALLEST_TEAM} to {LARGEST_TEAM}, not {len(self.members)}"
        if self.frontage > len(self.bodies):
            yield "frontage: needs a member for each square"
        if self.size > 1 and (self.team or self.attached):
            yield "size: neither a team nor anyone attached to one can be large"
        if self.team and self.attached:
            yield "attached: only an individual can be attached to a team"

    @property
    def team(self) -> bool:
        return bool(self.members)

    @property
    def bodies(self) -> tuple[int, ...]:
        """The HP of each person."""
        return self.members or (self.hp,)

    @property
    def beyond_help(self) -> list[int]:
        """Which of its persons were executed or left behind."""
        return [member for member, hp in enumerate(self.bodies) if not hp][self.casualties :]

    def with_bodies(self, bodies: list[int]) -> Self:
        return replace(self, members=tuple(bodies)) if self.team else replace(self, hp=bodies[0])

    @property
    def heads(self) -> int:
        """How many persons are standing."""
        return len(self.members) - self.members.count(0) if self.members else min(self.hp, 1)

    @property
    def able(self) -> int:
        """How many persons can act."""
        return 0 if self.helpless or self.routed else max(self.heads - self.stunned, 0)

    @property
    def casualties(self) -> int:
        """The fallen who are still with it, and can be healed."""
        return max(len(self.bodies) - self.heads - self.lost, 0)

    @property
    def halved(self) -> bool:
        return self.team and 2 * self.heads <= len(self.members)

    @property
    def steady(self) -> bool:
        return self.team and self.able > 0 and not (self.disordered or self.prone)

    @property
    def arms(self) -> Weapon:
        return self.weapon if self.weapon and not self.weapon.fouled else FISTS

    @property
    def rank(self) -> int:
        """How many persons strike across one side."""
        return min(self.able, 6 if self.arms.reach else 3)

    @property
    def state(self) -> str:
        return "down" if not self.heads else "routed" if self.routed else "ok"

    @property
    def condition(self) -> Condition:
        if self.heads:
            return "down" if self.routed else "standing"
        return "down" if self.casualties else "dead"

    @property
    def health(self) -> float:
        return min(sum(self.bodies) / (self.max_hp * len(self.bodies)), 1)

    def covering(self, at: Square) -> tuple[Square, ...]:
        """The squares that it would fight from if it stood there."""
        if self.frontage == 1:
            return (at,) if self.size == 1 else block(at, self.size)
        return tuple((at[0] + n, at[1]) if self.extends == "east" else (at[0], at[1] + n) for n in range(self.frontage))

    @property
    def squares(self) -> tuple[Square, ...]:
        """An attached PC takes up none: the square is the team's."""
        return () if self.attached else self.covering(self.at)
