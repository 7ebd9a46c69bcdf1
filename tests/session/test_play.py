"""Games played through the session alone."""

import pytest
from pydantic import TypeAdapter

from tests.rulesets.playout import maps_of
from tests.session.clients import Listener, player, session_of
from tests.table import map_text, table
from vtt.board.squares import neighbours
from vtt.engine.model.events import Event, Fell, Walked
from vtt.engine.model.offers import Offer, Panel, Row, Turn
from vtt.engine.model.view import Absent, Audience
from vtt.engine.orders import build
from vtt.engine.orders.dispatch import AUTO, START
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order
from vtt.engine.referees.questions import Question
from vtt.engine.ruleset import Ruleset
from vtt.files.opening import open_game
from vtt.rulesets import ruleset_names
from vtt.session.clicks import click_at, intent_at
from vtt.session.intents import Intent
from vtt.session.messages import EndTurn, Result
from vtt.session.routes import Plan, Route
from vtt.session.senders import THE_GM


def drag(client, goal):
    plan = Plan(client, client.choices.mover)
    plan.aim(goal)
    plan.commit()


def meanwhile(session, look):
    """What `look` gives in the frames that a window draws before and after the work of each change."""
    frames = []

    def wait_for(work, title):
        frames.append(look())
        work()
        frames.append(look())

    session.wait_for = wait_for
    return frames


def test_a_hero_walks_to_a_door_opens_it_and_wins_the_fight_behind_it():
    game = table("skirmish", "A.........+..G", A={"move": 3, "max_hp": 60, "hp": 60, "atk": 3})
    ann = player(session_of(game.game), "A")
    click_at(ann, ((10, 0),))
    assert ann.view.board.door_at((10, 0)).open
    for _ in range(20):
        foes = ann.outlook.state.standing("foes")
        if not foes:
            break
        for _ in ("look", "attack"):
            click_at(ann, (foes[0].name, foes[0].at))
        ann.send(EndTurn())
    assert [event.who for event in ann.events if isinstance(event, Fell)] == ["G"]
    assert any(isinstance(event, Walked) and event.who == "G" for event in ann.events)
    assert ann.events[-1].text == next(ann.log())[0].text
    assert game["A"].standing and not game.state.standing("foes")


def test_an_order_may_finish_later_than_it_is_sent():
    session = session_of(table("skirmish", "A...G").game)
    ann, results = player(session), []
    frames = meanwhile(session, lambda: (ann.waiting, ann.token("A").at, [*results]))
    ann.give(Order("A", "move E1"), results.append)
    assert frames == [(True, (0, 0), [])] * 2
    assert (ann.waiting, ann.token("A").at, results[0].outcome) == (False, (1, 0), "done")
    assert Walked(who="A", path=((0, 0), (1, 0))) in results[0].events


def test_an_order_that_is_overtaken_is_refused_to_its_sender_alone():
    game = table("skirmish", "A.B ... ..G")
    session = session_of(game.game)
    ann, bob = player(session, "A"), player(session, "B")
    ann.give(Order("A", "move E1"))
    bob.give(Order("B", "move W1"))
    assert (ann.complaints, bob.complaints) == ([], [game.refuses("B: move W1")])
    assert (bob.waiting, bob.token("A").at) == (False, (1, 0))


def test_a_refusal_of_a_bare_order_is_raised():
    gm = Listener(session_of(table("skirmish", "A.G").game), THE_GM)
    with pytest.raises(Refusal, match="nothing to undo"):
        gm.order(build.UNDO)
    assert not gm.waiting


def test_a_fault_leaves_nobody_waiting(monkeypatch):
    session = session_of(table("skirmish", "A.G").game)
    ann = player(session)
    monkeypatch.setattr(session.game, "play", lambda line: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ann.give(Order("A", "move E1"), lambda result: pytest.fail("It was not done."))
    assert not ann.waiting


@pytest.mark.parametrize(("traps", "end"), [([], 12), ([{"name": "Pit", "at": [[6, 0]], "damage": "1"}], 6)])
def test_a_long_walk_goes_on_as_its_results_come_until_something_happens(traps, end):
    game = table("skirmish", "A............", A={"move": 3}, trap=[trap | {"difficulty": 99} for trap in traps])
    session = session_of(game.game)
    drag(player(session), (12, 0))
    assert game["A"].at == (end, 0)


ADAPTERS = {kind: TypeAdapter(kind) for kind in (Offer, Row, Panel, Turn, Question, Intent, Route, Event, Result)}


def over_the_wire(kind, value):
    copy = ADAPTERS[kind].validate_json(ADAPTERS[kind].dump_json(value))
    assert copy == value
    return copy


def on_show(client):
    """All that a screen is given with the selected creature, each with its type."""
    yield Turn, client.outlook.turn
    yield from ((Offer, offer) for offer in client.offers)
    yield from ((Row, row) for row in client.outlook.rows(client.selected))
    yield from ((Panel, panel) for panel in client.panels())
    yield from ((Intent, intent_at(client, (token.name, token.at))) for token in client.view.tokens)
    if mover := client.choices.mover:
        plan = Plan(client, mover)
        plan.aim(client.view.tokens[-1].at)
        yield Route, plan.route


@pytest.mark.parametrize("rules", ruleset_names())
def test_all_that_a_screen_is_given_survives_json(rules):
    session = session_of(open_game(maps_of(rules)[0], seed=1))
    gm, party, shown = Listener(session, THE_GM), player(session), []
    gm.look_as(Audience.GM)
    hero = party.outlook.state.standing("party")[0]
    foe = session.game.state.standing("foes")[0]
    beside = next(s for s in neighbours(hero.at) if session.game.preview.refusal(build.put(foe.name, s)) is None)
    gm.order(build.put(foe.name, beside), build.real_dice("players"))
    for order in (START, *[AUTO] * 3):
        gm.order(order, then=lambda result: shown.append((Result, result)))
        while session.game.question:
            shown.append((Question, party.question))
            gm.order(build.ANSWER_AUTO)
        for client in gm, party:
            for creature in client.outlook.state.standing("party"):
                client.select(creature.name)
                shown.extend(on_show(client))
    shown.extend((Event, event) for event in party.events)
    shown[:] = [(kind, value) for kind, value in shown if value]
    for kind, value in shown:
        over_the_wire(kind, value)
    has_panels = type(session.game.rules).panels is not Ruleset.panels
    assert {kind for kind, _ in shown} == ADAPTERS.keys() - (set() if has_panels else {Panel})
    assert any(kind is Intent and value.odds for kind, value in shown)


def test_an_offer_that_comes_back_as_json_can_be_taken():
    game = table("skirmish", "A...G")
    ann = player(session_of(game.game))
    ann.take(over_the_wire(Offer, next(offer for offer in ann.offers if offer.text == "move")))
    plan = Plan(ann, ann.armed)
    plan.aim((2, 0))
    assert (plan.route.path, plan.route.cost) == (((0, 0), (1, 0), (2, 0)), 2)
    plan.commit()
    assert game["A"].at == (2, 0)


@pytest.mark.parametrize("x", [2, 9])
def test_a_click_on_stairs_walks_there_and_takes_them(x):
    game = table("skirmish", "A.........#..", A={"move": 3}, stairs=[{"at": [x, 0], "arrive": [12, 0]}])
    click_at(player(session_of(game.game)), ((x, 0),))
    assert game["A"].at == (12, 0)


def test_a_player_whose_hero_has_gone_downstairs_is_told_that_it_is_away(tmp_path):
    stairs = [{"at": [0, 0], "arrive": [0, 0], "to": "cellar"}]
    (tmp_path / "inn.toml").write_text(map_text("skirmish", "AB.", stairs=stairs), "utf-8")
    (tmp_path / "cellar.toml").write_text(map_text("skirmish", "...", name="The lair", show_name=False), "utf-8")
    ann = player(session_of(open_game(tmp_path / "inn.toml", seed=1)), "A")
    ann.take(next(offer for offer in ann.offers if offer.label == "Stairs"))
    wire = TypeAdapter(tuple[Absent, ...])
    away = wire.validate_json(wire.dump_json(ann.outlook.away))
    assert ([(hero.token.name, hero.place) for hero in away], ann.selected, ann.offers) == ([("A", "")], None, [])
