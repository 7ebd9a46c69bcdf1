"""The names that a ruleset in another package may rely on. docs/new-ruleset.md shows them in use."""

from vtt.board.values import Count, Flag, Name, Text, Whole
from vtt.engine.mechanics.moving import on_foot, passable_part, planned_path
from vtt.engine.mechanics.relations import distance
from vtt.engine.model.dice import DiceText
from vtt.engine.model.events import Term
from vtt.engine.model.offers import Offer, Row, Turn
from vtt.engine.model.schema import Table
from vtt.engine.model.state import Creature, Item, Ledger, State
from vtt.engine.model.traits import Marked, MayBeNeutral, NeedsLight, Sized, showing
from vtt.engine.model.view import Condition, Pip, Side, Token
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import read_creature, read_square
from vtt.engine.orders.words import Words, spelled
from vtt.engine.referees.referee import Referee, Throw
from vtt.engine.ruleset import Ruleset

__all__ = [
    "Condition", "Count", "Creature", "DiceText", "Flag", "Item", "Ledger", "Marked", "MayBeNeutral", "Name",
    "NeedsLight", "Offer", "Pip", "Referee", "Refusal", "Row", "Ruleset", "Side", "Sized", "State", "Table", "Term",
    "Text", "Throw", "Token", "Turn", "Whole", "Words", "distance", "on_foot", "passable_part", "planned_path",
    "read_creature", "read_square", "showing", "spelled",
]  # fmt: skip
