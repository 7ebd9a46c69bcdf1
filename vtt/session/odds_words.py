"""An order's odds, in the words that every screen uses."""

from vtt.engine.orders.refusal import listed
from vtt.engine.referees.odds import Odds
from vtt.engine.text.phrases import percent


def figures_of(odds: Odds) -> list[tuple[str, str]]:
    """Each figure and its meaning: those of damage and healing, if there can be any, then the other outcomes."""
    damage = [(percent(odds.hit), "to hurt"), (f"{odds.mean:.1f}", "damage"), (percent(odds.drop), "to drop")]
    others = [(percent(outcome.chance), outcome.label) for outcome in odds.outcomes]
    healing = [(f"{odds.healing:.1f}", "HP regained")] if odds.healing else []
    return [*(damage if odds.hit else ()), *healing, *others] or [("0%", "to hurt or to leave an effect")]


def in_words(figures: list[tuple[str, str]]) -> str:
    return ", ".join(f"{figure} {meaning}" for figure, meaning in figures)


def warnings_of(odds: Odds) -> list[str]:
    first = [f"{listed(odds.provoked, 'and')} will strike first."] if odds.provoked else []
    return [*first, *([f"{percent(odds.counter)} to be hurt in return."] if odds.counter else [])]
