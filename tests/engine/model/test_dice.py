from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d

from tests.table import table
from vtt.engine.model.chances import average, chances_of
from vtt.engine.model.dice import MOST_DICE, MOST_SIDES, doubled, drawn, parse


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("3d6+2", 3 @ d(6) + 2),
        (" D% ", d(100)),
        ("4dF", 4 @ Die([-1, 0, 1])),
        ("2d8 − 1d4 - 1", 2 @ d(8) - d(4) - 1),
        ("3d10kh", d(10).highest(3)),
        ("1d6!", d(6).explode(depth=20)),
        ("5", Die([5])),
        ("2d20kl1", d(20).lowest(2)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("4D6 dl1", d(6).highest(4, 3)),
        ("10 - 5dFdh2", 10 - Die([-1, 0, 1]).lowest(5, 3)),
        ("(1d6+2)*2", (d(6) + 2) * 2),
        ("1d10x10 - 2×1d4", d(10) * 10 - 2 * d(4)),
        ("1d6 + -1", d(6) - 1),
        ("-(1d4 - 1d6)", d(6) - d(4)),
        ("1d20+5 # to hit, +2 d4", d(20) + 5),
        ("2 + 3*4", Die([14])),
        (doubled("2d6 + d4 + 3 # sword"), 4 @ d(6) + 2 @ d(4) + 3),
        (doubled("2d4kh*2"), 2 @ d(4).highest(2) * 2),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_chances_agree_with_icepool(text, oracle):
    chances = chances_of(text)
    for total in oracle.outcomes():
        assert chances.get(total, 0) == pytest.approx(float(oracle.probability(total)), abs=1e-12)
    assert average(text) == pytest.approx(float(oracle.mean()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("100000000d20", "from 1 to 100 dice"),
        ("0d6", "from 1 to 100 dice"),
        ("+".join(["1d2"] * 11), "at most 10 kinds"),
        ("1d0", "from 1 to 1000 sides"),
        ("1d1001", "from 1 to 1000 sides"),
        ("1d1!", "two sides or more"),
        ("4dF!", "no Fate die"),
        ("1d6+9999999", "adds at most"),
        ("1d6 2", "not a roll"),
        ("(1d6", "not a roll"),
        ("1d6/0", "not by 0"),
        ("6/1d6", "only by a number"),
        ("2d6kh3", "keep from 1 to 2"),
        ("2d6dl2", "keep from 1 to 2"),
        ("1d1000*9999", "at most 1,000,000"),
        ("(" * 500 + "1d6" + ")" * 500, "from 1 to 100 dice"),
        ("٣d٦", "not a roll"),
    ],
)
def test_dice_that_would_never_end_or_make_no_sense_are_refused(text, cause):
    assert cause in table("skirmish", "A").refuses(f"roll {text}")


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*"0126dDfF%!+-− ²()*/x#", "100", "kh", "dl", "9" * 13, "1d6"])).map("".join) | st.text()
)
def test_any_text_is_dice_within_the_limits_or_a_value_error(text):
    try:
        groups = parse(text).groups
    except ValueError:
        return
    assert sum(group.count for group in groups) <= MOST_DICE
    assert all(
        group.count and group.sides <= MOST_SIDES and (group.sides > 1 or not group.explodes) for group in groups
    )


def test_the_generator_is_even_and_its_two_streams_differ():
    faces = [drawn(1, 0, draw, 6) for draw in range(6000)]
    assert sorted(Counter(faces)) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in Counter(faces).values())
    assert faces[:20] != [drawn(1, 1, draw, 6) for draw in range(20)]


def test_loaded_faces_come_first_and_an_explosion_takes_the_next():
    game = table("skirmish", "A")
    game.play("dice 6 6", "dice 2", "roll 1d6!+1")
    assert game.log().endswith("(6, 6, 2): 14 + 1 = 15.")


def test_a_division_rounds_down_and_dropped_dice_do_not_count():
    assert chances_of("8d6/2") == pytest.approx({n: float(p) for n, p in zip(*halved(8 @ d(6)), strict=True)})
    game = table("skirmish", "A")
    game.play("dice 1 6 2 5", "roll (4d6dl1+2)/2 # for luck")
    assert game.log().endswith("(1, 6, 2, 5): 7.")


def halved(die):
    return (die // 2).outcomes(), (die // 2).probabilities()


def test_odds_that_have_too_many_outcomes_are_refused_but_still_have_an_average():
    with pytest.raises(ValueError, match="too many outcomes"):
        chances_of("1d100*1d100")
    assert average("100d1000kh100") == pytest.approx(50_050)


def test_only_so_many_faces_can_wait():
    game = table("skirmish", "A")
    game.play("dice" + " 1" * 6000)
    assert "At most 10,000 faces" in game.refuses("dice" + " 1" * 6000)
