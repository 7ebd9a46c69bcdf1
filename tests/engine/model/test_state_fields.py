from dataclasses import fields, replace

from tests.table import table
from vtt.engine.model import state_fields
from vtt.engine.model.state import State
from vtt.engine.secrecy.knowledge import knowledge
from vtt.files.save import parts

FIELDS = sorted(field.name for field in fields(State))


def test_each_field_is_public_rebuilt_or_secret():
    assert sorted([*state_fields.PUBLIC, *state_fields.REBUILT, *state_fields.SECRET]) == FIELDS


def test_each_field_travels_or_stays():
    assert sorted([*state_fields.OF_THE_TABLE, *state_fields.REARRANGED, *state_fields.OF_THE_MAP]) == FIELDS


def test_each_field_is_saved_but_the_one_that_is_true_of_every_real_game():
    saved = [field.name for kind in (parts._Standing, parts._Manifest) for field in fields(kind)]
    assert sorted([*{*saved} - {"standing"}, "secrets"]) == FIELDS


def test_no_secret_field_reaches_the_players():
    game, mark = table("skirmish", "A").game, ((),)
    marked = replace(game.state, **dict.fromkeys(state_fields.SECRET - {"fog"}, mark), fog=("*",))
    known = knowledge(game.rules, marked, "party")
    assert [key for key in FIELDS if getattr(known, key) in (mark, ("*",))] == []
