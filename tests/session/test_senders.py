"""Who may ask for what, and what a player's client can reach."""

import pytest

from tests.session.clients import Listener, player, session_of
from tests.session.references import truth_held_by
from tests.table import table
from vtt.engine.model.view import Audience
from vtt.engine.orders import build
from vtt.engine.orders.dispatch import AUTO, END, START
from vtt.engine.orders.words import Order
from vtt.session.clicks import click_at, intent_at
from vtt.session.messages import EndTurn, Give, NextRound, RollTheRest, Write
from vtt.session.senders import THE_GM, WHOLE_PARTY

FOR_THE_GM = "That is for the GM to do."


def refusal(client, request):
    """The reason, or None if it was done."""
    reasons = []
    client.send(request, refused=reasons.append)
    return next(iter(reasons), None)


@pytest.mark.parametrize(
    "request_",
    [
        *(Give((order,)) for order in (build.remove("G"), build.UNDO, AUTO, END, Order("G", "move W1"))),
        *(Give((Order(None, text),)) for text in ("dice 10", "GM: remove G", "G: move W1", "odds A: attack G")),
        Give((Order("Nobody", "move W1"),)),
        Give((Order("A", "move E1"), END)),
        Give(()),
        NextRound(Order("A", "move E1")),
        Write("A: move E1"),
        RollTheRest(),
    ],
    ids=str,
)
def test_a_player_in_a_fight_is_refused_what_is_the_gms(request_):
    game = table("skirmish", "A...G")
    session = session_of(game.game)
    session.give(START)
    before = game.game.history.head
    assert refusal(player(session), request_) == FOR_THE_GM
    assert game.game.history.head is before


def test_a_player_orders_only_their_own_heroes():
    game = table("skirmish", "A...G B....")
    ann = player(session_of(game.game), "A")
    assert (ann.selected, ann.controls("B")) == ("A", False)
    assert refusal(ann, Give((Order("B", "move E1"),))) == "B is another player's hero."
    assert refusal(ann, Give((Order("A", "move E1"),))) is None
    assert (game["A"].at, game["B"].at) == ((1, 0), (0, 1))


def test_a_player_cannot_end_the_foes_turn():
    session = session_of(table("skirmish", "A...G", G={"manual": True}).game)
    party = player(session)
    assert [refusal(party, EndTurn()), refusal(party, EndTurn())] == [None, FOR_THE_GM]


def test_a_heros_dice_are_rolled_by_their_own_player():
    session = session_of(table("skirmish", "AG B.").game)
    session.give(build.real_dice("players"))
    ann, bob = player(session, "A"), player(session, "B")
    ann.give(Order("A", "attack G"))
    assert bob.question.who == "A"
    assert refusal(bob, Give((build.ANSWER_ROLL,))) == "A is another player's hero."
    assert refusal(ann, Give((build.ANSWER_ROLL,))) is None


def test_the_gms_dice_are_not_the_players_to_roll():
    session = session_of(table("skirmish", "AG").game)
    session.give(build.real_dice("GM"))
    party = player(session)
    party.send(EndTurn())
    assert (party.question, party.update.awaits_answer) == (None, True)
    assert refusal(party, Give((build.ANSWER_ROLL,))) == "The GM has something to decide first."


def test_a_player_who_asks_for_the_gms_view_gets_the_players():
    session = session_of(table("skirmish", "A#G").game)
    assert session.join(WHOLE_PARTY, Audience.GM, print).audience == Audience.PLAYERS


def test_a_players_client_holds_nothing_of_the_truth_but_its_channel():
    game = table("skirmish", "A..G#H", H={"name": "Lurker"})
    session = session_of(game.game)
    clients = player(session), Listener(session, THE_GM)
    for client in clients:
        client.select("A")
        assert client.offers and client.panels() and intent_at(client, ("G", (3, 0))).odds
    click_at(clients[0], ("G", (3, 0)))
    clients[0].send(EndTurn())
    assert clients[0].offers
    assert truth_held_by(clients[0], "Lurker") == []
    assert truth_held_by(clients[1], "Lurker")


def test_only_the_gms_view_is_told_why_stairs_cannot_be_taken():
    game = table("skirmish", "A.", stairs=[{"at": [0, 0], "to": "dragons-lair", "arrive": [0, 0]}])
    session = session_of(game.game)
    gm, request = Listener(session, THE_GM), Give((Order("A", "take the stairs"),))
    assert refusal(player(session), request) == "These stairs cannot be taken."
    assert refusal(gm, request) == "These stairs cannot be taken. Try it in the GM's view to be told why."
    gm.look_as(Audience.GM)
    assert refusal(gm, request) == game.refuses("A: take the stairs") != "These stairs cannot be taken."
