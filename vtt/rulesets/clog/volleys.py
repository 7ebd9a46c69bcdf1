"""The ways in which a team's d20s can fall, as few as the odds need."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeVar

from vtt.engine.referees.referee import Pools
from vtt.rulesets.clog.sheet import Sheet, Weapon

H = TypeVar("H", bound=Hashable)
_Example = tuple[tuple[int, ...], float]
"""Some faces, and the chance of all that come to the same."""
EXPOSING = 2
"""A hit with this face or less falls on an exposed PC."""


class _Toll(NamedTuple):
    members: tuple[int, ...]
    """The HP of those who stand, with the next to be hit first."""
    exposed: tuple[int, ...]
    dealt: int


def volleys(target: Sheet, exposed: list[Sheet], weapon: Weapon, count: int, tn: int) -> Pools:
    """One set of faces for each amount of damage to the target, with and without its fall."""

    def after(toll: _Toll, face: int) -> _Toll:
        if face > tn:
            return toll
        if face <= EXPOSING and toll.exposed:
            hp = toll.exposed[0] - weapon.damage(face, exposed[-len(toll.exposed)].armor)
            return toll._replace(exposed=(hp, *toll.exposed[1:]) if hp > 0 else toll.exposed[1:])
        if not toll.members:
            return toll
        damage = weapon.damage(face, target.armor)
        hp, *others = toll.members
        return _Toll((*others, hp - damage) if hp > damage else tuple(others), toll.exposed, toll.dealt + damage)

    alike = Counter(20 if face > tn else face if face <= EXPOSING else 4 - face % 2 for face in range(1, 21))
    members = tuple(sorted(filter(None, target.bodies), reverse=True))
    tolls: dict[_Toll, _Example] = {_Toll(members, tuple(pc.hp for pc in exposed), 0): ((), 1.0)}
    for _ in range(count):
        tolls = _merged(
            (after(toll, face), ((*faces, face), chance * ways / 20))
            for toll, (faces, chance) in tolls.items()
            for face, ways in alike.items()
        )
    return dict(_merged(((toll.dealt, not toll.members), example) for toll, example in tolls.items()).values())


def _merged(examples: Iterable[tuple[H, _Example]]) -> dict[H, _Example]:
    merged: dict[H, _Example] = {}
    for case, (faces, chance) in examples:
        first, so_far = merged.get(case, (faces, 0.0))
        merged[case] = first, so_far + chance
    return merged
