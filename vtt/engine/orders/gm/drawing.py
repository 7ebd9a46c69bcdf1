"""The GM draws on the map, labels it, lays templates and erases."""

import re
from dataclasses import replace
from math import dist

from vtt.board.drawings import INKS, LONGEST_LABEL, Drawings, Ink, Label, Stroke, Template
from vtt.board.squares import Point
from vtt.board.templates import SHAPES, Measure, template_squares
from vtt.engine.model.state import GameState
from vtt.engine.orders.gm.arguments import Command, read_place, read_squares
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee
from vtt.engine.ruleset import Rules

_NUMBER = r"([0-9]{1,6}(?:\.[0-9]{1,20})?)"
_POINT = re.compile(f"{_NUMBER},{_NUMBER}")


def template_measure(rules: Rules, state: GameState) -> Measure:
    """How a template's reach is measured: as the crow flies on a map with a scale, and else as the ruleset counts."""
    return dist if rules.map_scale(state) else rules.distance


def _read_style(words: Words) -> tuple[bool, Ink]:
    """`secret blue`, of which either word may be left out."""
    return words.maybe("secret"), words.maybe_among({str(ink): ink for ink in INKS}) or "red"


def _read_point(referee: GameReferee, text: str) -> Point:
    if not (match := _POINT.fullmatch(text)):
        raise Refusal(f"Expected a point such as 4.5,7.25, not “{text[:60]}”.")
    x, y = round(float(match[1]), 2), round(float(match[2]), 2)
    if (int(x), int(y)) not in referee.board:
        raise Refusal(f"{text} is off the map.")
    return x, y


def _add(referee: GameReferee, drawings: Drawings, news: str) -> None:
    if limit := drawings.limit_passed():
        raise Refusal(f"A map has at most {limit}. Erase some first.")
    referee.board = replace(referee.board, drawings=drawings)
    referee.note(news, secret=True)


def _draw(referee: GameReferee, words: Words) -> None:
    secret, color = _read_style(words)
    points = tuple(_read_point(referee, text) for text in words.rest("points such as 1,1 4.5,2").rstrip(".").split())
    if not points:
        raise Refusal("The order needs points such as 1,1 4.5,2.")
    old, stroke = referee.board.drawings, Stroke(points=points, color=color, secret=secret)
    _add(referee, replace(old, strokes=(*old.strokes, stroke)), "The GM draws.")


def _label(referee: GameReferee, words: Words) -> None:
    """A new label takes the place of one on its square that is for the same audience."""
    secret, color = _read_style(words)
    words.expect("at")
    at, text = read_place(referee, words), " ".join(words.text("the label's words").split())
    if not 0 < len(text) <= LONGEST_LABEL:
        raise Refusal(f"A label has from 1 to {LONGEST_LABEL} characters.")
    old, label = referee.board.drawings, Label(at=at, text=text, color=color, secret=secret)
    others = (other for other in old.labels if (other.at, other.secret) != (at, secret))
    _add(referee, replace(old, labels=(*others, label)), "The GM writes a label.")


def _template(referee: GameReferee, words: Words) -> None:
    secret, color = _read_style(words)
    shape = words.one_of(SHAPES, "a template's shape")
    words.expect("from")
    origin = read_place(referee, words)
    words.expect("to")
    at = template_squares(referee.board, shape, origin, words.square(), template_measure(referee.rules, referee.state))
    if not at:
        raise Refusal("That template covers no square.")
    old, template = referee.board.drawings, Template(at=at, color=color, secret=secret)
    _add(referee, replace(old, templates=(*old.templates, template)), f"The GM lays a {shape}.")


def _erase(referee: GameReferee, words: Words) -> None:
    """It is never held to the limits, though cutting a stroke adds points."""
    left = referee.board.drawings.erased(frozenset(read_squares(referee, words)))
    referee.board = replace(referee.board, drawings=left)
    referee.note("The GM erases.", secret=True)


COMMANDS: dict[str, Command] = {"draw": _draw, "label": _label, "template": _template, "erase": _erase}
