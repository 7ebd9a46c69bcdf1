from dataclasses import dataclass
from functools import cached_property

import pytest

from vtt.engine.model.frozen import kept_with, replace


@dataclass(frozen=True)
class Purse:
    gold: int = 0
    silver: int = 0

    @cached_property
    def worth(self):
        return 10 * self.gold + self.silver


def test_a_copy_works_out_its_own_values():
    purse = Purse(1, 2)
    assert purse.worth == 12
    richer = replace(purse, gold=3)
    assert (richer, richer.worth, purse) == (Purse(3, 2), 32, Purse(1, 2))


def test_an_unknown_key_is_refused():
    with pytest.raises(TypeError, match="copper"):
        replace(Purse(), copper=1)


def test_a_sheet_from_another_package_keeps_its_own_constructor():
    @dataclass(frozen=True)
    class Checked(Purse):
        def __post_init__(self):
            if self.gold < 0:
                raise ValueError("in debt")

    @dataclass(frozen=True, slots=True)
    class Slotted(Purse):
        gems: int = 0

    with pytest.raises(ValueError, match="in debt"):
        replace(Checked(), gold=-1)
    assert replace(Slotted(gold=1, gems=2), silver=3) == Slotted(1, 3, 2)


def test_a_kept_result_lasts_until_the_value_or_what_is_given_changes():
    asked = []

    def share(purse, ways):
        asked.append(ways)
        return purse.gold // ways

    purse = Purse(12)
    assert [kept_with(purse, share, ways) for ways in (2, 2, 3)] == [6, 6, 4]
    assert asked == [2, 3]
    assert kept_with(replace(purse, gold=30), share, 3) == 10
