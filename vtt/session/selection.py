"""The GM's selection of several creatures, and the orders that act on them all as one step."""

from collections.abc import Collection, Iterable, Sequence

from vtt.board.checked_types import folded
from vtt.board.squares import Square, shifted
from vtt.engine.mechanics.markers import marker_named
from vtt.engine.model.offers import Toggle
from vtt.engine.orders import build
from vtt.engine.orders.words import GM, Order
from vtt.session.client import Client


def chosen(client: Client) -> tuple[str, ...]:
    """The group, or else the one selected creature."""
    return client.group or ((client.selected,) if client.selected else ())


def select_all(client: Client, names: Iterable[str]) -> None:
    """Selects those of these creatures that the client controls. Two or more are a group."""
    mine = tuple(name for name in dict.fromkeys(names) if client.controls(name))
    client.select(mine[0] if len(mine) == 1 else None)
    client.group = mine if len(mine) > 1 else ()


def select_squares(client: Client, squares: Collection[Square]) -> None:
    """Selects whoever is on these squares, in the view on show. The dead are left out."""
    living = (token for token in client.view.tokens if token.condition != "dead")
    select_all(client, (token.name for token in living if any(s in squares for s in (token.at, *token.spread))))


def select_side(client: Client) -> None:
    """Selects all on the selected creature's side, or else the party."""
    side = client.outlook.state[client.selected].side if client.selected else "party"
    select_all(client, (creature.name for creature in client.outlook.state.standing(side)))


def flip_selected(client: Client, name: str) -> None:
    """Adds a creature to the selection or takes it out. A hero who is selected only by the turn does not join foes."""
    state, names = client.outlook.state, chosen(client)
    if not client.group and names and state[names[0]].side == "party" != state[name].side:
        names = ()
    select_all(client, [other for other in names if other != name] if name in names else [*names, name])


def move_group(client: Client, by: Square) -> None:
    """Puts each of the group so far on. The foremost goes first, to make room for the next."""
    state = client.outlook.state
    names = sorted(client.group, key=lambda name: -(state[name].at[0] * by[0] + state[name].at[1] * by[1]))
    client.order(*(build.put(name, shifted(state[name].at, by)) for name in names))


def real_condition(client: Client, name: str, marker: str) -> Toggle | None:
    """The ruleset's own condition of a marker's name. The GM's menu goes by the truth."""
    game = client.session.game
    toggles = game.rules.toggles(game.library, game.state[client.real_name(name) or name])
    return next((toggle for toggle in toggles if folded(toggle.name) == folded(marker)), None)


def bears(client: Client, name: str, marker: str) -> bool:
    condition = real_condition(client, name, marker)
    return bool(marker_named(client.outlook.state[name], marker) or (condition and condition.on))


def flip_marker(client: Client, names: Sequence[str], marker: str) -> None:
    """Takes a marker off if all bear it, and else puts it on the rest. A real condition of that name is set instead."""
    lacking = [name for name in names if not bears(client, name, marker)]
    orders = []
    for name in lacking or names:
        condition = real_condition(client, name, marker)
        if condition and condition.on != bool(lacking):
            orders.append(Order(GM, condition.flip))
        else:
            orders.append((build.mark if lacking else build.unmark)([name], marker))
    client.order(*orders)
