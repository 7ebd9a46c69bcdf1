"""Fights in which the turns go in map order."""

from tests.rulesets.situations import in_map_order
from tests.table import table


def fight(drawing, **keys):
    return in_map_order(table("endurance", drawing, **keys))
