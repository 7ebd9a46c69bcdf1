"""The names that a ruleset in another package may rely on. docs/new-ruleset.md shows them in use."""

from vtt.board.values import Count, Flag, Name, Whole
from vtt.engine.dice import DiceText
from vtt.engine.events import Term
from vtt.engine.moving import on_foot, passable_part, planned_path
from vtt.engine.offers import Offer, Row, Turn
from vtt.engine.referee import Referee, Throw
from vtt.engine.refusal import Refusal
from vtt.engine.ruleset import Ruleset
from vtt.engine.state import Creature, Item, Ledger, State
from vtt.engine.targets import read_creature, read_square
from vtt.engine.view import Condition, Pip, Side, Token
from vtt.engine.words import Words, spelled

__all__ = [
    "Condition", "Count", "Creature", "DiceText", "Flag", "Item", "Ledger", "Name", "Offer", "Pip", "Referee",
    "Refusal", "Row", "Ruleset", "Side", "State", "Term", "Throw", "Token", "Turn", "Whole", "Words", "on_foot",
    "passable_part", "planned_path", "read_creature", "read_square", "spelled",
]  # fmt: skip
