"""What the players get of each kind of event: seen, partly seen, unseen, and with the foes' numbers hidden."""

from dataclasses import replace
from typing import get_args

import pytest

from tests.table import table
from vtt.engine.model.events import Announced, Event, Fell, Healed, Hurt, Noted, Rolled, Struck, Term, Walked
from vtt.engine.secrecy.knowledge import as_witnessed, knowledge

SAME = "the same"
ARMOR = Term(-2, "Armor", defends="G")
DIE = {"why": "to attack", "dice": ((10, 7),)}


def struck(who, target):
    return Struck(who=who, origin=(9, 9), target=target, at=(8, 8), how="magic", verb="zaps", weapon="Wand")


def hurt(who):
    return Hurt(who=who, at=(8, 8), amount=5, health=0.5, terms=(Term(7), ARMOR), remark="capped")


def healed(who):
    return Healed(who=who, at=(8, 8), amount=5, health=0.5)


def fell(who):
    return Fell(who=who, at=(8, 8), state="dead")


# A is a hero. G is in sight, H is behind the wall, and I and the hero B are hidden by the GM.
# Each row: the event, who brought it about, what the players get, and what they get with the numbers hidden.
ROWS = [
    (Walked(who="A", path=((0, 0), (5, 0))), "A", SAME, SAME),
    (Walked(who="B", path=((0, 0), (1, 0))), "B", None, None),
    (Walked(who="G", path=((1, 0), (2, 0))), "G", SAME, SAME),
    (Walked(who="G", path=((5, 0), (2, 0))), "G", *[Walked(who="G", path=((2, 0),))] * 2),
    (
        Walked(who="H", path=((2, 0), (5, 0))),
        "H",
        *[Walked(who="H", path=((2, 0),), verb="passes out of sight, next")] * 2,
    ),
    (Walked(who="H", path=((6, 0), (5, 0))), "H", None, None),
    (Walked(who="I", path=((1, 0), (2, 0))), "I", None, None),
    (struck("G", "A"), "G", SAME, SAME),
    (struck("G", None), "G", SAME, SAME),
    (struck("G", "H"), "G", *[Noted(text="G zaps something unseen.")] * 2),
    (struck("A", "I"), "A", *[Noted(text="A zaps something unseen.")] * 2),
    (struck("H", "A"), "H", *[Struck(who=None, origin=None, target="A", at=(8, 8))] * 2),
    (struck("H", "I"), "H", None, None),
    (struck("H", None), "H", None, None),
    (
        Rolled(who="A", **DIE, terms=(Term(7), ARMOR)),
        "A",
        SAME,
        Rolled(who="A", **DIE, terms=(Term(7),), partial=True),
    ),
    (
        Rolled(who="A", **DIE, terms=(Term(7), replace(ARMOR, defends="H"))),
        "A",
        *[Rolled(who="A", **DIE, terms=(Term(7),), partial=True)] * 2,
    ),
    (Rolled(who="G", **DIE, terms=(Term(7), replace(ARMOR, defends="A"))), "G", SAME, SAME),
    (Rolled(who=None, **DIE, terms=(Term(7),)), None, SAME, SAME),
    (Rolled(who="H", **DIE, terms=(Term(7),)), "H", None, None),
    (Rolled(who="I", **DIE, terms=(Term(7),)), "I", None, None),
    (hurt("G"), "A", SAME, Hurt(who="G", at=(8, 8), amount=None, health=None)),
    (hurt("A"), "G", SAME, SAME),
    (hurt("A"), "H", *[Hurt(who="A", at=(8, 8), amount=5, health=0.5)] * 2),
    (hurt("H"), "A", None, None),
    (hurt("I"), "A", None, None),
    (healed("A"), "A", SAME, SAME),
    (healed("G"), "G", SAME, Healed(who="G", at=(8, 8), amount=None, health=None)),
    (healed("H"), "G", None, None),
    (healed("B"), "A", None, None),
    (fell("G"), "A", SAME, SAME),
    (fell("H"), "A", None, None),
    (fell("I"), "A", None, None),
    (Noted(text="Round 2"), None, SAME, SAME),
    (Announced(text="All quiet"), None, SAME, SAME),
]


@pytest.fixture(scope="module")
def game():
    return table("skirmish", "A.GI#H. B...#..", B={"hidden": True}, I={"hidden": True}).game


@pytest.mark.parametrize(("event", "actor", "plainly", "veiled"), ROWS)
def test_what_the_players_get(game, event, actor, plainly, veiled):
    for state, expected in ((game.state, plainly), (replace(game.state, veiled=True), veiled)):
        assert as_witnessed(game.rules, state, event, actor) == (event if expected == SAME else expected)


def test_the_table_has_every_kind_of_event():
    assert {type(row[0]) for row in ROWS} == set(get_args(get_args(Event)[0]))


def test_the_players_know_neither_a_foes_description_nor_who_plays_it():
    for rules in ("aim", "endurance", "percentile"):
        game = table(rules, "AG", G={"description": "A spy.", "manual": True}).game
        foe = knowledge(game.rules, game.state, "party")["G"]
        assert (foe.description, foe.manual) == ("", False)


def test_nobody_remembers_an_item_under_the_fog_that_the_gm_has_drawn_back():
    game = table("skirmish", "A..", item=[{"name": "Sword", "at": [2, 0]}])
    assert [loot.name for loot in game.outlook().view.loot] == ["Sword"]
    game.play("GM: hide 2,0")
    assert game.outlook().view.loot == ()
