"""Who sends a request, and which requests each sender may make."""

from dataclasses import dataclass

from vtt.engine.orders.dispatch import START, read_order
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order, Words
from vtt.engine.secrecy.outlook import Outlook
from vtt.session.messages import EndTurn, Give, NextRound, Request

GM_DECIDES = "The GM has something to decide first."
_FOR_THE_GM = "That is for the GM to do."


@dataclass(frozen=True, kw_only=True)
class Sender:
    """The GM, or a player with their heroes."""

    gm: bool = False
    heroes: frozenset[str] | None = None
    """A player's own. None stands for the whole party."""

    def plays(self, name: str, outlook: Outlook) -> bool:
        """Whether the creature is one of this player's heroes."""
        is_hero = name in outlook.state and outlook.state[name].side == "party"
        return is_hero and (self.heroes is None or name in self.heroes)


THE_GM = Sender(gm=True)
WHOLE_PARTY = Sender()


def require_allowed(player: Sender, request: Request, outlook: Outlook, *, awaits_answer: bool) -> None:
    """Refuses what is not this player's to ask. It judges by the players' outlook, so it gives no secret away."""
    if awaits_answer and not outlook.question:
        raise Refusal(GM_DECIDES)
    is_partys_turn = outlook.turn is not None and outlook.turn.side == "party"
    match request:
        case Give(orders=(order,)) if order.actor is None:
            _require_table_order(player, order, outlook)
        case Give(orders=orders) if orders:
            for order in orders:
                require_hero(player, order.actor, outlook)
        case NextRound(order=order) if is_partys_turn and outlook.exploring:
            require_hero(player, order.actor, outlook)
        case EndTurn() if is_partys_turn:
            pass
        case EndTurn() if outlook.turn and outlook.turn.side is None and player.heroes is None:
            pass  # Where both sides write orders, the table may close them, but not one player for the rest.
        case _:
            raise Refusal(_FOR_THE_GM)


def require_hero(player: Sender, name: str | None, outlook: Outlook) -> None:
    """Refuses any actor but one of the player's own heroes."""
    if any(absent.token.name == name for absent in outlook.away):
        raise Refusal(f"{name} is on another map, and waits until the GM cuts to it.")
    if name is None or not WHOLE_PARTY.plays(name, outlook):
        raise Refusal(_FOR_THE_GM)
    if not player.plays(name, outlook):
        raise Refusal(f"{name} is another player's hero.")


def _require_table_order(player: Sender, order: Order, outlook: Outlook) -> None:
    """Of the orders with no actor, a player may start the fight, and answer for their hero or the party."""
    if order == START:
        return
    if not Words(order.text).maybe("answer") or read_order(outlook.rules, outlook.state, order.text).actor:
        raise Refusal(_FOR_THE_GM)
    if outlook.question and WHOLE_PARTY.plays(outlook.question.who, outlook):
        require_hero(player, outlook.question.who, outlook)
