"""The questions that an order can stop at, and their answers."""

from dataclasses import dataclass

from vtt.engine.model.dice import Group, faces_of
from vtt.engine.model.view import Side
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order, Words
from vtt.engine.secrecy.aliases import Aliases


@dataclass(frozen=True, kw_only=True)
class Question:
    """What an order has stopped for: a choice, or the faces of real dice."""

    who: str
    """A creature's name, `GM` or `The party`."""
    side: Side
    prompt: str
    choices: tuple[str, ...] = ()
    best: str = ""
    dice: Group | None = None
    """It asks for the faces of these real dice."""
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A choice, or the faces of one group of dice. With neither, the dice are to be rolled for the table."""

    choice: str | None = None
    sides: int | None = None
    faces: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Pending:
    """Unfinished orders."""

    orders: tuple[Order, ...]
    base: int
    """The step that they started from."""
    answers: tuple[Answer, ...]
    """Every die and choice so far."""
    told: int
    """How many of their events have been shown."""
    question: Question


class Stopped(Exception):
    """The order cannot go on without an answer."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Misfit(Exception):
    """The saved answers are not those that the rule now asks for."""


def read_answer(question: Question, words: Words, aliases: Aliases) -> Answer:
    """`auto` leaves it to the built-in opponent or the seeded dice."""
    if question.dice is None:
        choices = {"auto": question.best, **{aliases.text(choice): choice for choice in question.choices}}
        real = {choice: choice for choice in question.choices}
        return Answer(choice=words.maybe_among(real | choices) or words.among(choices, "a choice here"))
    if words.maybe("roll", "auto"):
        return Answer(sides=question.dice.sides)
    faces = read_faces(words)
    if len(faces) != question.dice.count:
        raise Refusal(f"Give the {question.dice.count} face(s) of {question.dice}, or “roll”.")
    return Answer(sides=question.dice.sides, faces=tuple(possible_face(face, question.dice) for face in faces))


def read_faces(words: Words) -> list[int]:
    faces = []
    while words:
        faces.append(words.number("the face of a die"))
        words.maybe(",")
    return faces


def possible_face(face: int, group: Group) -> int:
    if face not in faces_of(group.sides):
        raise Refusal(f"A d{group.sides or 'F'} cannot show {face}.")
    return face
