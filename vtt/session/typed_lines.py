"""The lines that the GM types: whom one is for, and whether its refusal is a secret."""

from vtt.board.checked_types import folded
from vtt.engine.orders.dispatch import TABLE_VERBS
from vtt.engine.orders.refusal import suggestion
from vtt.engine.orders.words import Order, Words
from vtt.session.client import Client


def addressed(client: Client, line: str) -> str:
    """The line in full: a name may lack its colon, and an order with no name is for the selected creature."""
    rules, creatures = client.outlook.rules, client.outlook.state.creatures
    words = Words(line)
    if ":" in line or words.maybe(*TABLE_VERBS, *rules.commands):
        return line
    if (creature := words.maybe_named(creatures)) and words:
        return str(Order(creature.name, words.ahead))
    first, _, rest = line.strip().partition(" ")
    is_misspelt_name = suggestion(first, (creature.name for creature in creatures)) and not words.maybe(*rules.verbs)
    if rest and is_misspelt_name:
        return str(Order(first, rest))
    is_for_table = suggestion(line, TABLE_VERBS) and not Words(line).maybe("if", *rules.verbs)
    return line if is_for_table else str(Order(client.selected, line))


def gives_away(client: Client, reason: str, line: str) -> bool:
    """Whether a refusal is about other maps, or has a name that is not in this view and that the GM has not typed."""
    truth = client.session.game.state
    unseen = [creature.name for creature in truth.creatures if creature.name not in client.outlook.state]
    names_one = any(name in reason and folded(name) not in folded(line) for name in unseen)
    return names_one or Words(line.partition(":")[2]).maybe("travel", "folder")
