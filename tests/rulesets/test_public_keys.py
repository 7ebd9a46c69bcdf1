"""A foe's key reaches the players only if its ruleset lists it."""

from dataclasses import dataclass

import pytest

from tests.examples import brawl
from vtt.rulesets import ruleset, ruleset_names


@pytest.mark.parametrize("veiled", [False, True])
@pytest.mark.parametrize("rules", [*map(ruleset, ruleset_names()), brawl.RULESET], ids=lambda rules: rules.name)
def test_a_new_key_is_secret(rules, veiled):
    @dataclass(frozen=True, kw_only=True)
    class Schemer(rules.creature):
        plot: str = ""

    foe = Schemer(name="Vizier", side="foes", at=(3, 4), emblem="crown", plot="poison the king")
    shown = rules.public_foe(foe, veiled=veiled)
    assert (shown.name, shown.at, shown.emblem, shown.plot) == ("Vizier", (3, 4), "crown", "")
