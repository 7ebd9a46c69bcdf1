"""What dice can come to: the exact chance of each total, and the average."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from math import comb
from operator import add

import numpy as np

from vtt.engine.model.dice import OPERATORS, Formula, Group, Operation, faces_of, parse

Chances = Mapping[int, float]
_WIDEST_ODDS = 1500


@lru_cache(maxsize=256)
def chances_of(text: str) -> Chances:
    """The chance of each total. Raises ValueError if there are too many to list at once."""
    dice = parse(text)
    if (_width(dice.formula) if dice.formula else sum(map(_width, dice.groups))) > _WIDEST_ODDS:
        raise ValueError(f"{text} has too many outcomes for exact odds")
    return _chances(dice.formula) if dice.formula else reduce(added, map(_chances, dice.groups), {dice.bonus: 1.0})


@lru_cache(maxsize=256)
def margins_of(first: str, second: str) -> Chances:
    """The chance of each lead of the first roll over the second."""
    return added(chances_of(first), {-total: chance for total, chance in chances_of(second).items()})


@lru_cache(maxsize=256)
def average(text: str) -> float:
    """For any roll, however many outcomes it has. It leaves out the rounding down of a division."""
    dice = parse(text)
    return _average(dice.formula) if dice.formula else dice.bonus + sum(map(_average, dice.groups))


def added(first: Chances, second: Chances) -> Chances:
    return _combined(add, first, second)


def _combined(operator: Callable[[int, int], int], first: Chances, second: Chances) -> Chances:
    totals: defaultdict[int, float] = defaultdict(float)
    for a, p in first.items():
        for b, q in second.items():
            totals[operator(a, b)] += p * q
    return dict(sorted(totals.items()))


def _width(formula: Formula) -> int:
    """About how many totals it has. A number adds none."""
    if not isinstance(formula, Operation):
        return formula.count * formula.sides * (10 if formula.explodes else 1) if isinstance(formula, Group) else 0
    left, right = _width(formula.left), _width(formula.right)
    scaled = any(
        isinstance(part, Operation) and part.operator == "*" for part in (formula, formula.left, formula.right)
    )
    return max(left, 1) * max(right, 1) if scaled else left + right


def _chances(formula: Formula) -> Chances:
    if isinstance(formula, Operation):
        return _combined(OPERATORS[formula.operator], _chances(formula.left), _chances(formula.right))
    if not isinstance(formula, Group):
        return {formula: 1.0}
    if formula.keep:
        return {formula.sign * total: chance for total, chance in _of_kept_dice(formula).items()}
    return reduce(added, [_of_one_die(formula)] * formula.count)


def _of_one_die(group: Group) -> Chances:
    faces = faces_of(group.sides)
    n = len(faces)
    if not group.explodes:
        return {group.sign * face: 1 / n for face in faces}
    depths = [depth for depth in range(50) if n**-depth > 1e-13]
    return {group.sign * (depth * n + face): n ** -(depth + 1) for depth in depths for face in faces[:-1]}


def _of_kept_dice(group: Group) -> Chances:
    """Goes through the faces from the most wanted, and counts how many of the dice still unplaced show each."""
    faces, keep = faces_of(group.sides), group.keep
    totals = np.zeros(
        (keep + 1, keep * len(faces))
    )  # By the dice kept so far, and by their pips above the lowest face.
    totals[0, 0] = 1
    for index, face in enumerate(reversed(faces) if group.best else faces):
        before, totals = totals[:keep], np.vstack([np.zeros_like(totals[:keep]), totals[keep]])
        for placed, row in enumerate(before):
            for shown, chance in enumerate(_binomial(group.count - placed, 1 / (len(faces) - index))):
                taken = min(shown, keep - placed)
                totals[placed + taken] += chance * np.roll(row, taken * (face - faces[0]))
    return {pips + keep * faces[0]: chance for pips, chance in enumerate(totals[keep].tolist()) if chance}


def _binomial(count: int, chance: float) -> list[float]:
    """The chance of each number of successes."""
    return [comb(count, hits) * chance**hits * (1 - chance) ** (count - hits) for hits in range(count + 1)]


def _average(formula: Formula) -> float:
    if isinstance(formula, Operation):
        left, right = _average(formula.left), _average(formula.right)
        return left / right if formula.operator == "/" else float(OPERATORS[formula.operator](left, right))
    if not isinstance(formula, Group):
        return formula
    if not formula.keep:
        return formula.count * sum(total * chance for total, chance in _of_one_die(formula).items())
    # Each face above the lowest adds 1 for each kept die that shows it or more.
    faces, keep = faces_of(formula.sides), formula.keep
    spared = 0 if formula.best else formula.count - keep
    counts = (_binomial(formula.count, above / len(faces)) for above in range(1, len(faces)))
    pips = sum(chance * min(max(hits - spared, 0), keep) for each in counts for hits, chance in enumerate(each))
    return formula.sign * (keep * faces[0] + pips)
