"""What an order of a panel would do to a sheet, to be shown before it is given."""

from dataclasses import replace

from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order
from vtt.engine.referees.previews import Preview
from vtt.session.client import Client

_MOST_LINES = 8


def sheet_changes(client: Client, order: Order) -> str:
    """A line for each value that the order would change, or why it would be refused."""
    outlook = client.outlook
    name = order.actor if order.actor in outlook.state else client.selected
    before = replace(outlook.preview, state=outlook.state)
    try:
        after = before.after(order)
    except Refusal as refusal:
        choices = client.choices
        after = choices.later.after(order) if choices and choices.later and choices.rolls_over(order) else None
        if after is None:
            return str(refusal)
    if not (after and name and name in after.state):
        return ""
    old, new = _values(before, name), _values(after, name)
    changed = [label for label in new if label in old and old[label] != new[label]]
    return "\n".join(f"{label}: {old[label]} → {new[label]}" for label in changed[:_MOST_LINES])


def _values(preview: Preview, name: str) -> dict[str, str]:
    return {row.label: row.value for row in preview.rules.rows(preview.state, preview.state[name])}
