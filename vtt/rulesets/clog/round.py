"""One round while it is played out: its phase, whose orders are carried out, and who is next to be hit."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from vtt.board.paths import Path
from vtt.engine.model.state import played_by
from vtt.engine.model.view import Side
from vtt.engine.secrecy.fog import in_view
from vtt.rulesets.clog.ledger import KEPT_ROUNDS, Column, Deed, Line, Record, Referee, State, named
from vtt.rulesets.clog.sheet import Sheet


class Round:
    """A round while it is played out. It holds what lasts only until the round's end, and so is never saved."""

    def __init__(self, referee: Referee, sides: tuple[Side, ...]) -> None:
        self.referee, self.sides = referee, sides
        self.lines = {line.name: line for line in referee.ledger.lines}
        """The orders as they now stand: morale and pursuit change them."""
        self.moved: set[str] = set()
        self.pursuers: set[str] = set()
        self.outrun: set[str] = set()
        """They failed the roll to pursue."""
        self.fleeing: set[str] = set()
        """They rout this round. They can still be caught, and leave the fight at its end."""
        self.falling_back: set[str] = set()
        self._undone = {line.name: [deed.verb for deed in line.deeds] for line in referee.ledger.lines}
        self._banner = ""
        self._at_start = referee.state
        self._queues: dict[str, deque[int]] = {}
        self._watched: set[str] = set()

    @property
    def state(self) -> State:
        return self.referee.state

    def line(self, creature: Sheet) -> Line:
        return self.lines.get(creature.name) or Line(creature.name)

    def target_of(self, deed: Deed) -> Sheet | None:
        return named(self.state, deed.target)

    def phase(self, banner: str) -> None:
        self._banner = banner
        self._at_start = self.state
        self._queues = {}

    def actors(self, *sides: Side) -> Iterator[Sheet]:
        """The winner's creatures and then the loser's, each as it is when its turn comes, if it can still act."""
        for side in sides or self.sides:
            for name in [creature.name for creature in self.state.standing(side)]:
                if name in self.state and self.state[name].able:
                    with self.referee.acting(name):
                        yield self.state[name]

    def show(self, *creatures: Sheet, path: Path = ()) -> None:
        """Raises the phase's banner, once the players are about to see something happen in it."""
        if not self._banner:
            return
        referee, state = self.referee, self.state
        eyes = referee.rules.eyes(state, "party") if path else []
        if any(map(referee.seen, creatures)) or any(in_view(state, "party", eyes, square) for square in path):
            referee.announce(self._banner)
            self._banner = ""

    def say(self, creature: Sheet, text: str, *others: Sheet, flash: str = "") -> None:
        if all(map(self.referee.seen, (creature, *others))):
            self.show(creature)
        self.referee.note(f"{creature.name} {text}.", creature, *others, flash=flash)

    def next_hit(self, target: Sheet) -> int:
        """The member who takes a hit: round the team from most HP to least, as it stood when the phase began."""
        if target.name not in self._queues:
            before = self._at_start[target.name].bodies if target.name in self._at_start else ()
            hp = before if len(before) == len(target.bodies) else target.bodies
            self._queues[target.name] = deque(sorted(range(len(hp)), key=lambda member: -hp[member]))
        queue = self._queues[target.name]
        while True:
            queue.rotate(-1)
            if target.bodies[queue[-1]]:
                return queue[-1]

    def regrouped(self, name: str) -> None:
        """Its members are no longer those that the phase began with."""
        self._queues.pop(name, None)

    def open_column(self) -> None:
        referee, ledger = self.referee, self.referee.ledger
        creatures = [creature for creature in self.state.creatures if creature.standing and creature.side in self.sides]
        self._watched = {creature.name for creature in creatures if referee.seen(creature)}
        column = Column(self.state.round, self.sides[0], tuple(map(self._record, creatures)))
        referee.ledger = replace(ledger, columns=(*ledger.columns, column)[-KEPT_ROUNDS:])

    def _record(self, creature: Sheet) -> Record:
        line, side = self.line(creature), played_by(creature)
        text = line.noted(creature) or "•"
        return Record(creature.name, text, seen=side == "party", meaning=line.explained(creature), side=side)

    def own_up(self) -> None:
        """Says so of each order that its creature was in no state to carry out."""
        for name, undone in [*self._undone.items()]:
            if set(undone) - {"hold"} and (creature := named(self.state, name)) and creature.side in self.sides:
                if name in self.fleeing | self.falling_back:
                    self.give_up(creature, "it has lost heart")
                elif not creature.able:
                    self.give_up(creature, f"it is {'helpless' if creature.standing else creature.state}")

    def give_up(self, creature: Sheet, reason: str) -> None:
        """The foes' orders are sealed, so only the GM hears of one that fails."""
        if not (undone := self._undone.pop(creature.name, None)):
            return  # A pursuer's attack was never ordered.
        whole = len(undone) == len(self.referee.ledger.line(creature.name).deeds)
        is_foe = creature.side == "foes"
        if not is_foe:
            self.show(creature)
        text = f"The {'order' if whole else 'rest of the order'} for {creature.name} comes to nothing: {reason}."
        self.referee.note(text, creature, secret=is_foe)

    def cross_out(self, creature: Sheet, deed: Deed) -> None:
        """Its cell is crossed out once all of its order is carried out."""
        undone = self._undone.get(creature.name)
        if undone and deed.verb in undone:
            undone.remove(deed.verb)
            if not undone:
                self._amend_column({creature.name}, done=True)

    def close_column(self) -> None:
        self._amend_column(self._watched, done=False)

    def _amend_column(self, names: set[str], *, done: bool) -> None:
        ledger = self.referee.ledger
        *earlier, column = ledger.columns
        records = tuple(
            replace(record, done=done or record.done, seen=record.seen or self._in_plain_sight(record.name))
            if record.name in names
            else record
            for record in column.records
        )
        self.referee.ledger = replace(ledger, columns=(*earlier, replace(column, records=records)))

    def _in_plain_sight(self, name: str) -> bool:
        """The players may read a foe's order if they watched it throughout, and it names nothing unseen."""
        deeds = self.referee.ledger.line(name).deeds
        mentioned = (name, *(deed.target for deed in deeds if deed.target))
        seen = all(each in self.state and self.referee.seen(self.state[each]) for each in mentioned)
        return name in self._watched and seen and all(self.state.known[d.at] != "?" for d in deeds if d.at)
