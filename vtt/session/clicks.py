"""What a click on the map would do for a client, and doing it.

A click is given as its aims: all that the thing under it goes by, the likeliest first. That is a creature's name and
its square, a square alone, or the squares on the two sides of a thin door.
"""

from functools import partial

from vtt.board.paths import Path
from vtt.board.squares import Square
from vtt.engine.mechanics.relations import are_enemies
from vtt.engine.model.offers import Aim
from vtt.engine.model.traits import span_of
from vtt.engine.model.view import Arrow, Mark, Shade, View
from vtt.engine.orders import build
from vtt.engine.orders.follow_leader import followers_of
from vtt.engine.orders.looting import LOOT
from vtt.engine.orders.refusal import listed
from vtt.engine.orders.words import Order
from vtt.session.client import Client
from vtt.session.intents import Choices, Intent
from vtt.session.walking import walk


def intent_at(client: Client, aims: tuple[Aim, ...]) -> Intent | None:
    """What a click would make the selected creature do. None if it would only select."""
    choices, armed, turn = client.choices, client.armed, client.outlook.turn
    lenient = client.outlook.rules.lenient
    if choices is None or not (turn or lenient) or client.update.awaits_answer or (armed and armed.gait):
        return None
    if armed:
        return choices.intent(aims, armed) if armed.actor == choices.name else None
    if turn and choices.name not in turn.names and not lenient:
        return None
    if not isinstance(aims[0], str):
        return choices.intent(aims, None) if len(aims) > 1 or _holds_something(client.view, aims[0]) else None
    state = client.outlook.state
    target = state[aims[0]]
    is_dead = target.condition == "dead"
    if not target.standing and target.side == "neutral":
        return choices.intent(aims[1:], None)
    if target.side == "neutral" and (talk := choices.intent(aims[1:], None)) and talk.offer.opens:
        return talk
    is_peaceful = not (is_dead or are_enemies(target, state[choices.name]))
    if is_peaceful or (target.hidden and target.side == "foes"):
        return None
    return choices.intent(aims[1:] if is_dead else aims, None)


def _holds_something(view: View, square: Square) -> bool:
    board = view.board
    marked = any(loot.at == square for loot in view.loot) or board.switch_at(square) or board.traps_at(square)
    is_known_obstacle = not board.has_room(square) and board[square] != "?"
    return bool(marked or board.door_at(square) or board.stairs_at(square) or is_known_obstacle)


def marks_of(choices: Choices, intent: Intent) -> tuple[Mark, ...]:
    """What shows an intent on the map: its area, the walk, the line to the target, and who would strike first."""
    path = intent.approach[1] if intent.approach else (choices.square_of(choices.name),)
    goal = choices.square_of(intent.aim)
    marks: list[Mark] = []
    if intent.area is not None:
        marks.append(Shade(intent.area, "bad"))
    if intent.approach:
        marks.append(Arrow(path, "good", span=span_of(choices.now.state[choices.name])))
    target = intent.aim if isinstance(intent.aim, str) and intent.aim != choices.name else None
    if target or goal != path[-1]:
        between = (None if intent.approach else choices.name), target
        marks.append(Arrow((path[-1], goal), "bad" if intent.refusal else "plain", dashed=True, between=between))
    strikers = map(choices.square_of, intent.odds.provoked if intent.odds else ())
    return (*marks, *(Arrow((square, path[-1]), "foes") for square in strikers if square != path[-1]))


def click_at(client: Client, aims: tuple[Aim, ...]) -> bool:
    """Does what a click means. False if there was nothing to click there."""
    intent = intent_at(client, aims)
    name = aims[0] if isinstance(aims[0], str) else None
    is_foe = name is not None and client.outlook.state[name].condition != "dead"
    if (
        intent
        and is_foe
        and not (client.armed or intent.offer.opens)
        and client.looking_at != name
        and intent.offer.text != LOOT
    ):
        client.looking_at = name
    elif intent and intent.refusal and not client.armed:
        anyway = [("Do it anyway", partial(client.order, build.overrule(intent.order)))] if client.gm else []
        select = [("Select it", partial(client.select, name))] if name else []
        client.complain(intent.refusal, *select, *anyway)
    elif intent:
        act_on(client, intent)
    elif client.armed:
        client.give(client.armed.order(aims[-1] if client.armed.anywhere else aims[0]))
    elif _is_sent_into_the_unknown(client, aims[0]):
        client.complain(f"Nobody has seen that square yet. Move {client.selected} towards it to look.")
    else:
        had = client.selected or client.group
        client.select(name)
        return bool(had or name)
    return True


def _is_sent_into_the_unknown(client: Client, aim: Aim) -> bool:
    """A click in the dark with a hero selected is meant as a move, and must not just let go of the hero."""
    board = client.view.board
    is_hero = client.selected is not None and client.token(client.selected).side == "party"
    return is_hero and not isinstance(aim, str) and aim in board and board[aim] == "?"


def act_on(client: Client, intent: Intent) -> None:
    """Gives an intent's order, after its walk if it has one, and after asking if it may hurt a neutral."""
    if intent.offer.opens and not intent.refusal:
        client.panel = intent.offer.opens
    if bystanders := _bystanders_harmed(client, intent):
        text = f"{listed(bystanders, 'and')} {'is' if len(bystanders) == 1 else 'are'} neutral, and may be hurt."
        client.ask_whether("Attack a neutral?", text, ("Attack", partial(client.give, intent.order)))
    elif intent.approach:
        _approach(client, *intent.approach, intent.order, leads=_party_follows(client, intent.aim, intent.approach[1]))
    else:
        client.give(intent.order)


def _bystanders_harmed(client: Client, intent: Intent) -> list[str]:
    """The neutrals whom an intent is aimed at or takes in."""
    state, aim = client.outlook.state, intent.aim
    if intent.refusal or intent.approach:
        return []
    aimed_at = [aim] if isinstance(aim, str) else [creature.name for creature in state.occupants(aim)]
    neutrals = {creature.name for creature in state.creatures if creature.side == "neutral"}
    harmed = (name for name in aimed_at if name in neutrals and _may_harm(client, intent, name))
    return [*dict.fromkeys([*harmed, *(name for name in intent.friends if name in neutrals)])]


def _may_harm(client: Client, intent: Intent, name: str) -> bool:
    return bool(client.armed and client.choices and client.choices.may_harm(intent.order, name))


def _party_follows(client: Client, aim: Aim, path: Path) -> bool:
    """Whether the walk to a door or the like would leave a follower behind. If not, they keep their moves for a fight.

    The leader goes alone to strike someone, and to shut a door, in which a follower might stand.
    """
    name = client.selected
    if name is None or isinstance(aim, str) or client.leader != name or not client.may_lead(name):
        return False
    if (door := client.view.board.door_at(aim)) and door.open:
        return False
    rules, known = client.outlook.rules, client.players_outlook.state
    before, after = ({*followers_of(rules, known, known[name], square)} for square in (path[0], path[-1]))
    return bool(before - after)


def _approach(client: Client, move: Order, path: Path, order: Order, *, leads: bool) -> None:
    """Walks the path and then gives the order, unless the walk was cut short or led to a question."""

    def on_arrival() -> None:
        choices = client.choices
        if choices and not client.update.awaits_answer and choices.square_of(choices.name) == path[-1]:
            client.give(order)

    if client.choices and client.choices.takes_rounds(path):
        walk(client, path, partial(client.give, order), leads=leads)
    else:
        client.give(build.lead(client.selected, path) if leads and client.selected else move, lambda _: on_arrival())
