import pytest

from tests.table import table
from vtt.session.intents import Choices
from vtt.session.odds_words import figures_of, warnings_of


def aimed(game, label, *aims):
    """What the card is drawn from, with A's offer armed and the pointer on these aims."""
    choices = Choices(game.outlook(), "A")
    return choices.intent(aims, next(offer for offer in choices.offers if offer.label.startswith(label)))


def begun(rules, drawing, dice="", **keys):
    game = table(rules, drawing, **keys)
    game.play(*[f"dice {dice}"] * bool(dice), "start")
    return game


def test_a_net_has_the_chance_that_it_takes_hold():
    net = {
        "name": "Net",
        "kind": "gadget",
        "range": 3,
        "inflicts": {"name": "Netted", "duration": 2, "move": -3, "resist": True},
    }
    [(chance, outcome)] = figures_of(
        aimed(begun("skirmish", "A.G", A={"pack": [net]}, G={"def": 4}), "Net", "G", (2, 0)).odds
    )
    assert chance == "60%"
    assert "Netted" in outcome


def test_picking_up_from_under_a_foe_has_no_odds():
    game = begun("skirmish", "AG", item=[{"name": "Gem", "kind": "potion", "heal": 1, "at": [1, 0]}])
    intent = aimed(game, "Pick up", "G", (1, 0))
    assert (intent.refusal, intent.odds) == (None, None)


def test_only_an_area_that_harms_friends_warns_of_them():
    burst = {"name": "Burst", "range": 4, "damage": 2}
    sparing = begun("skirmish", "A.BG", A={"pack": [{**burst, "kind": "gadget", "radius": 1}]})
    assert aimed(sparing, "Burst", "G", (3, 0)).friends == ()
    blast = {**burst, "speed": "attack", "area": 1}
    harming = begun("endurance", "A.BG", "6 6 2 2 1 1", A={"abilities": [blast]})
    assert aimed(harming, "Burst", "G", (3, 0)).friends == ("B",)


def test_the_card_warns_of_a_counter_blow():
    spiky = {"reactions": [{"name": "Spikes", "counter": 9}]}
    game = begun("aim", "A.G", A={"pack": [{"name": "Bow", "kind": "ranged", "damage": 2}]}, G=spiky)
    assert warnings_of(aimed(game, "Bow", "G").odds) == ["100% to be hurt in return."]


@pytest.mark.parametrize(
    ("drawing", "figure"), [("A.G", ("100%", "Asleep")), ("A...G", ("0%", "to hurt or to leave an effect"))]
)
def test_a_slow_spell_has_its_effect_and_its_casting_time(drawing, figure):
    game = begun("clog", drawing, A={"spells": [{"name": "Doze", "sleep": 2, "rounds": 3, "range": 3}]})
    odds = aimed(game, "Doze", "G").odds
    assert figures_of(odds) == [figure]
    assert odds.remarks[0] == "It goes off after 3 rounds of casting."


def test_a_reaction_that_comes_first_is_in_the_odds_and_its_terms_are_not():
    hex_ = {"name": "Hex", "speed": "reaction", "trigger": "attacked", "skill": "prowess", "bonus": -2}
    game = begun("endurance", "AG", "6 6 1 1", G={"abilities": [{**hex_, "resist": "awareness"}]})
    plain = begun("endurance", "AG", "6 6 1 1")
    odds = aimed(game, "Attack", "G").odds
    assert odds.hit < aimed(plain, "Attack", "G").odds.hit
    assert not any("Awareness" in term.label for term in odds.terms)


@pytest.mark.parametrize(("hp", "regained"), [(1, "4.5"), (9, "1.0")])
def test_a_cure_says_how_much_it_heals(hp, regained):
    balm = {"name": "Balm", "kind": "gadget", "range": 3, "heal": "1d4+2"}
    game = begun("skirmish", "A.B", A={"pack": [balm]}, B={"hp": hp})
    assert figures_of(aimed(game, "Balm", "B", (2, 0)).odds) == [(regained, "HP regained"), ("100%", "to heal")]
