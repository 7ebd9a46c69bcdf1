import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vtt.board.squares import EIGHT_WAYS, shifted
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words, key_of, spelled, spelled_path


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Goblin 1", "gOBLIN    1"),
        ("Zoë", "ZOE\u0308"),
        ("Иван", "ИВАН"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("Straße", "STRASSE"),
        ("勇者", "勇者"),
        ("अर्जुन", "अर्जुन"),
        ("Orc 2", "Ｏｒｃ\u00a0２"),
        ("Old Tom", "“old tom”"),
        ("D'Arcy", "d’arcy"),
    ],
)
def test_a_name_is_found_however_it_is_typed(name, typed):
    words = Words(f"{typed} next")
    assert words.among({"Other": 0, name: 1}, "a name") == 1
    assert words.ahead == "next"


def test_the_longest_name_wins_and_part_of_a_word_is_no_name():
    names = {name: name for name in ("Orc", "Orc 1", "Orc 12")}
    assert [Words(text).maybe_among(names) for text in ("orc 12", "orc 1 2", "orc 3", "orcs")] == [
        "Orc 12",
        "Orc 1",
        "Orc",
        None,
    ]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text(min_size=1, max_size=12).filter(key_of))
def test_any_name_that_is_spelled_is_read_back(name):
    words = Words(spelled(name))
    assert words.maybe_among({name: 1}) == 1
    assert not words


@pytest.mark.parametrize("text", ["N2,W1", "n 2, w", "north 2 and west 1", "Up, up, then left"])
def test_a_path_can_be_written_in_several_ways(text):
    assert Words(text).maybe_steps() == [(0, -1), (0, -1), (-1, 0)]


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(st.sampled_from(EIGHT_WAYS), min_size=1))
def test_a_spelled_path_is_read_back(steps):
    path = [(0, 0)]
    for step in steps:
        path.append(shifted(path[-1], step))
    assert Words(spelled_path(tuple(path))).maybe_steps() == steps


def test_what_follows_a_path_is_left_unread():
    words = Words("E2 and brace")
    assert (len(words.maybe_steps()), words.ahead) == (2, "and brace")


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("N0", "from 1 to 1024"),
        ("N999999999", "from 1 to 1024"),
        ("N 9" + "9" * 5000, "at most 1,000,000"),
        ("N1000," * 5, "at most 4,096 steps"),
        ("N" * 20_001, "at most 20,000 characters"),
    ],
    ids=range(5),
)
def test_a_path_past_a_limit_is_refused(text, limit):
    with pytest.raises(Refusal, match=limit):
        Words(text).maybe_steps()
