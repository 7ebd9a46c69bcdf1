"""An order of turns, as it is stored and as the GM changes it."""

from dataclasses import dataclass

Queue = tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class TurnQueue:
    """The order in which creatures act, and whose turn it is. `Initiative` adds the rules that move it on."""

    queue: Queue = ()
    """Each creature's name and first roll, in the order that they act."""
    current: str | None = None
    typed: tuple[tuple[str, float], ...] = ()
    """The results that the GM has typed for the next fight. Those creatures will not roll."""
    passed: tuple[str, ...] = ()
    """Those who have had this round's turn, and whom the GM has since put behind the one whose turn it is."""
