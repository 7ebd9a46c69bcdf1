"""Every registered ruleset, and an outside one, is played from phones by their buttons alone."""

import pytest

from tests.phones.handsets import Evening
from tests.table import table
from tests.ui.play.projector.test_twins import PLAIN, cast, secrets
from vtt.engine.model.events import Walked
from vtt.engine.model.view import Audience
from vtt.rulesets import ruleset_names
from vtt.session.messages import EndTurn
from vtt.session.senders import THE_GM


def settle(game, *phones):
    """Answers what is asked: at a phone if one has the question, and else as the GM."""
    while game.game.game.question:
        asked = next((phone for phone in phones if phone.look()["question"]), None)
        if asked is None:
            game.gm("answer auto")
        else:
            assert asked.press(asked["question"]["dice"] or asked["question"]["choices"][0]) == ""


def play_a_round(game, phones, between=lambda: None):
    """Each hero takes a step and strikes at the foe, if it can. Gives the heroes who moved or wrote a move."""
    walked = set()
    if phones[0].look()["ending"] and phones[0]["ending"]["label"] == "Roll initiative":
        phones[0].press(phones[0]["ending"])
    first = game.game.outlook().preview.state.round
    for _ in range(6):
        settle(game, *phones)
        for phone in phones:
            between()
            if game.game.state.round > first:
                return walked
            if phone.look()["head"]["tone"] != "up":
                continue
            x, y = game.game[hero := phone["head"]["hero"]].at
            free = next(at for at in ((x, y + 1), (x, y - 1)) if not game.game.state.occupants(at))
            assert phone.tap_twice(free) == ""
            walked.add(hero)
            settle(game, *phones)
            phone.tap_twice(game.game["G"].at)
            settle(game, *phones)
            assert phone.look().press(phone["ending"]) == ""
            settle(game, *phones)
        turn = game.game.outlook().turn
        if turn.side is None and game.phones.summary == "All done":
            game.session.join(THE_GM, Audience.GM, lambda message: None).send(EndTurn())
    pytest.fail("the round never ended")


def evening_of(rules, keys=None):
    hero, foe = cast(rules)
    keys = {"drawing": PLAIN, **(keys or {})}
    return Evening(table(rules, keys.pop("drawing"), A=hero, B=hero, G=foe, **keys))


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_round_is_played_from_phones_with_real_dice(rules):
    with evening_of(rules) as game:
        game.gm("GM: real dice players")
        assert play_a_round(game, [game.join("A"), game.join("B")]) == {"A", "B"}
        events = [told.gm for step in game.game.game.history.backwards() for told in step]
        assert {event.who for event in events if isinstance(event, Walked)} >= {"A", "B"}


def test_an_outside_ruleset_needs_no_code_for_phones(brawl, evening):
    game = evening(table(brawl, PLAIN))
    assert play_a_round(game, [game.join("A"), game.join("B")]) == {"A", "B"}


def film(rules, monkeypatch, tmp_path, keys=None, backstage=()):
    """Each part of the view that a phone is sent, while the GM works behind the scenes."""
    monkeypatch.setenv("VTT_HOME", str(tmp_path / str(len([*tmp_path.iterdir()]))))
    with evening_of(rules, keys) as game:
        game.gm("start")
        settle(game)
        ann, lines = game.join("A", framed=True), [*backstage]
        ann.take("B")
        for line in lines:
            game.gm(f"GM: {line}")
        for square in (5, 4), (6, 3), (7, 1), (10, 1), (1, 4):
            ann.tap(square)
        ann.tap_twice((3, 1))
        ann.tap(game.game["G"].at)
        return ann.received


@pytest.mark.parametrize("rules", ruleset_names())
def test_twin_games_give_a_phone_the_same_bytes(rules, monkeypatch, tmp_path):
    plain = film(rules, monkeypatch, tmp_path)
    every = [*secrets(cast(rules)[1]).items()]
    # The main ruleset has every secret. The others have those of unseen creatures, which their own rules could tell.
    for secret, (keys, backstage) in every if rules == "skirmish" else [each for each in every if "foe" in each[0]]:
        assert film(rules, monkeypatch, tmp_path, keys, backstage) == plain, secret


def test_what_the_party_sees_would_show_in_those_bytes(monkeypatch, tmp_path):
    assert film("skirmish", monkeypatch, tmp_path, backstage=["paint acid on 3,2"]) != film(
        "skirmish", monkeypatch, tmp_path
    )
