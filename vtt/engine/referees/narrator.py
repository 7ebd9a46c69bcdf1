"""The half of a referee that changes the state and tells what happened."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Generic

from vtt.board.board import Board
from vtt.board.squares import Square
from vtt.engine.mechanics.piles import less
from vtt.engine.mechanics.relations import best_line
from vtt.engine.model.blows import How, ShownAs
from vtt.engine.model.events import (
    Announced,
    Event,
    Fell,
    Healed,
    Hurt,
    Noted,
    Struck,
    Term,
)
from vtt.engine.model.state import C, Creature, I, L, State
from vtt.engine.model.view import Tone
from vtt.engine.secrecy.fog import in_view
from vtt.engine.secrecy.knowledge import looked, notice
from vtt.engine.secrecy.perception import Perception


class Narrator(Generic[C, I, L]):
    """The base of `Referee`. It changes the state and makes events, and never rolls, asks or refuses."""

    rules: Perception[C, I, L]
    state: State[C, I, L]

    def __getitem__(self, name: str) -> C:
        """The creature as it now is."""
        return self.state[name]

    @property
    def ledger(self) -> L:
        return self.state.ledger

    @ledger.setter
    def ledger(self, ledger: L) -> None:
        self.state = self.state.but(ledger=ledger)

    @property
    def board(self) -> Board:
        return self.state.board

    @board.setter
    def board(self, board: Board) -> None:
        self.state = self.state.but(board=board)

    def update(self, creature: C) -> C:
        self.state = self.state.with_creatures(creature)
        return creature

    def put_down(self, items: Iterable[I], at: Square) -> None:
        self.state = self.state.but(items=(*self.state.items, *(replace(item, at=at) for item in items)))

    def take_up(self, *items: I, count: int | None = None) -> None:
        """Takes so many of each off the floor, by default the whole stack."""
        self.state = self.state.but(items=less(self.state.items, *items, count=count))

    def read_out(self, taker: C, *items: I) -> tuple[I, ...]:
        """Shows the handouts of items that the party is getting. Gives the items as they are to be carried."""
        if taker.side != "party" or taker.hidden:
            return items
        for text in dict.fromkeys(item.handout for item in items if item.handout):
            self.tell(Announced(text=text, lasting=True))
        return tuple(item.without_handout() for item in items)

    def seen(self, creature: Creature) -> bool:
        """Whether the players see it now."""
        name = creature.name
        return name in self.state and notice(self.rules, self.state, "party", self[name]) == "seen"

    def called(self, creature: Creature) -> str:
        return creature.name if self.seen(creature) else "something"

    def look(self, also_from: Sequence[Square] = ()) -> None:
        """Lifts the fog. The engine does so after each order and each walk."""
        before = self.state.known
        self.state = looked(self.rules, self.state, also_from)
        if self.state.known is before:
            return
        for note in self.board.notes:
            if note.hint and note.public and before[note.at] == "?" and self.state.known[note.at] != "?":
                self.tell(Announced(text=note.public, lasting=True))

    def tell(self, event: Event, *, secret: bool = False) -> None:
        """Records an event. What the players get of it is worked out from what they see at this moment."""

    def reveal(self, creature: C) -> C:
        if self[creature.name].hidden:
            self.note(f"{creature.name} is revealed!", self.update(replace(self[creature.name], hidden=False)))
        return self[creature.name]

    def strike(
        self,
        attacker: C,
        target: C | Square,
        how: How = "melee",
        verb: str = "attacks",
        weapon: str = "",
        *,
        shown_as: ShownAs | None = None,
        area: int | Iterable[Square] = 0,
    ) -> None:
        """Tells that a blow, shot or spell is on its way. Its `area` is a radius round the target, or any squares.

        Without `shown_as`, its look is guessed from the weapon's name.
        """
        name = None if isinstance(target, tuple) else target.name
        origin, at = best_line(self.board, attacker, target)
        blow = Struck(
            who=attacker.name, origin=origin, target=name, at=at, how=how, verb=verb, weapon=weapon, shown_as=shown_as
        )
        self.tell(self._with_area(blow, area) if area else blow)

    def _with_area(self, blow: Struck, area: int | Iterable[Square]) -> Struck:
        """The squares are only for show, so only the referee of a real game works them out."""
        return blow

    def hurt(self, after: C, amount: int, terms: Sequence[Term] = (), remark: str = "") -> C:
        """Puts in the creature as the damage leaves it, and tells of the damage and of any fall."""
        name = after.name
        before = self[after.name].state
        in_sight = self.seen(after)
        hurt = Hurt(who=name, at=after.at, amount=amount, health=after.health, terms=tuple(terms), remark=remark)
        self.tell(hurt)  # Before the update: one who falls still saw the blow.
        self.update(after)
        if after.state != before:
            self.tell(Fell(who=name, at=after.at, state=after.state), secret=not in_sight)
        return after

    def heal(self, after: C, amount: int, what: str = "HP") -> C:
        self.update(after)
        self.tell(Healed(who=after.name, at=after.at, amount=amount, health=after.health, what=what))
        return after

    def note(
        self,
        text: str,
        *about: Creature,
        at: Square | None = None,
        flash: str = "",
        tone: Tone = "plain",
        secret: bool = False,
        missed: bool = False,
    ) -> None:
        """A line of the log. The players get it only if they see all whom it is `about`, and the square `at`.

        A `flash` floats up from that square, or else from the first creature. With `missed`, or the flash `Miss`,
        the last blow is shown going wide. What is `good` for a foe is shown in the foes' colour.
        """
        if tone == "good" and about and about[0].side == "foes":
            tone = "foes"
        if self.state.secrets and not secret:
            unseen = at is not None and not in_view(self.state, "party", self.rules.eyes(self.state, "party"), at)
            secret = unseen or not all(map(self.seen, about))
        place = at or (about[0].at if about else None)
        missed = missed or flash == "Miss"
        self.tell(Noted(text=text, at=place if flash else None, flash=flash, tone=tone, missed=missed), secret=secret)

    def confide(self, text: str, public: str) -> None:
        """A line of the log that the players get in other words."""

    def announce(self, text: str, tone: Tone = "plain") -> None:
        """A banner for the whole table."""
        self.tell(Announced(text=text, tone=tone))
