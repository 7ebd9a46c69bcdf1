"""The names that a ruleset in another package may rely on. docs/new-ruleset.md shows them in use."""

from vtt.board.checked_types import Count, Flag, Name, Text, Whole
from vtt.board.paths import Gait
from vtt.board.squares import Square
from vtt.board.templates import area_squares
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.doors import door_offers, door_verbs
from vtt.engine.mechanics.initiative import Initiative, roll_initiative
from vtt.engine.mechanics.moving import on_foot, passable_part, planned_path, reachable_squares
from vtt.engine.mechanics.pursuit import order_to_advance, order_to_explore
from vtt.engine.mechanics.ranges import squares_in_range
from vtt.engine.mechanics.relations import distance
from vtt.engine.mechanics.spawning import free_square
from vtt.engine.model.blows import ShownAs
from vtt.engine.model.chances import average
from vtt.engine.model.dice import DiceText, doubled
from vtt.engine.model.events import Term
from vtt.engine.model.library import Library
from vtt.engine.model.offers import Cell, Offer, Panel, Row, Turn, Variant
from vtt.engine.model.scale import Scale
from vtt.engine.model.schema import Table, Toml, dumped, validated
from vtt.engine.model.short_forms import ShortForm
from vtt.engine.model.state import Creature, Item, Ledger, State
from vtt.engine.model.traits import Marked, MayBeNeutral, NeedsLight, Sized, showing
from vtt.engine.model.view import Condition, Pip, Side, Token
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import read_aim, read_creature, read_square
from vtt.engine.orders.words import Words, spelled
from vtt.engine.referees.referee import Referee, Throw
from vtt.engine.ruleset import Ruleset

__all__ = [
    "Cell", "Condition", "Count", "Creature", "DiceText", "Flag", "Gait", "Initiative", "Item", "Ledger", "Library",
    "Marked", "MayBeNeutral", "Name", "NeedsLight", "Offer", "Panel", "Pip", "Referee", "Refusal", "Row", "Ruleset",
    "Scale", "ShortForm", "ShownAs", "Side", "Sized", "Square", "State", "Table", "Term", "Terrain", "Text", "Throw",
    "Token", "Toml", "Turn", "Variant", "Whole", "Words", "area_squares", "average", "distance", "door_offers",
    "door_verbs", "doubled", "dumped", "free_square", "on_foot", "order_to_advance", "order_to_explore",
    "passable_part", "planned_path", "reachable_squares", "read_aim", "read_creature", "read_square",
    "roll_initiative", "showing", "spelled", "squares_in_range", "validated",
]  # fmt: skip
