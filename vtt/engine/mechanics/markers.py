"""Markers: words on a creature that change no rule, and may count down."""

from collections.abc import Mapping
from dataclasses import replace

from vtt.board.checked_types import folded
from vtt.engine.model.state import C, Creature
from vtt.engine.model.traits import Marked
from vtt.engine.model.view import Pip
from vtt.engine.text.phrases import plural

COMMON = {
    "Prone": "arrow-down-bold",
    "Stunned": "star-four-points",
    "Burning": "fire",
    "Poisoned": "bottle-tonic-skull",
    "Frightened": "ghost",
    "Blinded": "eye-closed",
    "Held": "link-variant",
    "Blessed": "hands-pray",
}
"""The markers that the GM's menu offers, with their icons."""
_ICONS = {folded(name): icon for name, icon in COMMON.items()} | {
    "on fire": "fire",
    "asleep": "sleep",
    "bleeding": "water",
    "charmed": "heart",
    "cursed": "skull-crossbones",
    "flying": "feather",
    "slowed": "snail",
}


def markers_of(creature: Creature) -> dict[str, int]:
    """Each marker with its rounds left, or 0 if it has no end."""
    if not (isinstance(creature, Marked) and creature.markers):
        return {}
    rounds = dict(creature.marker_rounds)
    return {name: rounds.get(name, 0) for name in creature.markers}


def marker_named(creature: Creature, name: str) -> str | None:
    """The creature's marker of that name, as it is spelled there."""
    return next((marker for marker in markers_of(creature) if folded(marker) == folded(name)), None)


def with_markers(creature: C, markers: Mapping[str, int]) -> C:
    if not isinstance(creature, Marked):
        return creature
    timed = tuple((name, rounds) for name, rounds in markers.items() if rounds)
    return replace(creature, markers=tuple(markers), marker_rounds=timed)


def counted_down(creature: C) -> C:
    """The creature as a new round finds it."""
    left = {name: max(rounds - 1, 0) for name, rounds in markers_of(creature).items() if rounds != 1}
    return with_markers(creature, left)


def marker_pips(creature: Creature) -> tuple[Pip, ...]:
    return tuple(
        Pip(f"{name} ({plural(rounds, 'round')})" if rounds else name, _ICONS.get(folded(name), ""), "neutral")
        for name, rounds in markers_of(creature).items()
    )
