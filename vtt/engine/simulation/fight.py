"""One fight of the party against some of a map's foes, which the built-in opponent plays on both sides."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from vtt.board.board import Board
from vtt.board.paths import Gait, flood
from vtt.board.squares import Square
from vtt.board.terrain import SOLID, Terrain
from vtt.engine.mechanics.relations import reaches, sees, steps_apart
from vtt.engine.model.events import Event, Hurt, Struck
from vtt.engine.model.library import Library
from vtt.engine.model.state import SIDES, C, Creature, GameState, I, L, played_by
from vtt.engine.model.view import Side
from vtt.engine.orders.dispatch import AUTO, START, carry_out, settle
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import Referee
from vtt.engine.ruleset import Rules

EARSHOT, EYESHOT = 6, 12
"""Two foes fight together if they are so many steps apart, or see each other across so many squares."""
IDLE_ROUNDS, FUTILE_ROUNDS, MOST_ROUNDS = 10, 50, 500
"""A fight is a draw after so many rounds with neither headway nor a blow, without headway, or in all."""
_LONGEST_WALK = 200


def groups(state: GameState) -> list[tuple[str, ...]]:
    """The standing foes in the groups that would fight together, each in map order. The nearest group is first."""
    board = state.board
    party = state.standing("party")
    foes = state.standing("foes")
    earshot = _walking(board, EARSHOT, through_doors=False)
    facing = {foe.name for foe in foes if any(sees(state, foe, hero) for hero in party)}
    found: list[list[Creature]] = []
    apart = {foe.name: foe for foe in foes}
    while apart:
        group = [apart.pop(next(iter(apart)))]
        for member in group:
            heard = flood(earshot, member.at).costs
            in_front = member.name in facing
            joining = [
                name
                for name, foe in apart.items()
                if foe.at in heard or (in_front and name in facing) or reaches(board, member, foe, EYESHOT)
            ]
            group += map(apart.pop, joining)
        found.append(group)
    if party and len(found) > 1:
        origin = party[0].at
        steps = flood(_walking(board, _LONGEST_WALK, through_doors=True), origin).costs

        def remoteness(foe: Creature) -> tuple[bool, int]:
            return foe.name not in facing, steps.get(foe.at, _LONGEST_WALK + steps_apart(origin, foe))

        found.sort(key=lambda group: min(map(remoteness, group)))
    places = {foe.name: place for place, foe in enumerate(foes)}
    return [tuple(sorted((foe.name for foe in group), key=places.__getitem__)) for group in found]


def _walking(board: Board, budget: int, *, through_doors: bool) -> Gait:
    blocking = SOLID - {Terrain.DOOR} if through_doors else SOLID
    thin = board.geometry.has_thin_walls

    def cost(a: Square, b: Square) -> int | None:
        walled = thin and not board.passes(a, b) and not (through_doors and board.door_across(a, b))
        return None if walled or board[b] in blocking else 1

    return Gait(budget=budget, cost=cost)


@dataclass(frozen=True)
class Fall:
    name: str
    side: Side
    at: Square


@dataclass(frozen=True)
class FightResult:
    winner: Side | None
    """None in a draw."""
    rounds: int
    falls: tuple[Fall, ...]


class _Watcher(Referee[C, I, L]):
    last_blow = 0
    """The last round in which anyone was attacked or hurt."""

    def tell(self, event: Event, *, secret: bool = False) -> None:
        if isinstance(event, Struck | Hurt):
            self.last_blow = self.state.round


class _Headway:
    """A fight makes headway while someone reaches new ground or a new low in health, or the map changes."""

    def __init__(self, board: Board) -> None:
        self.last = 0
        """The last round in which it did."""
        self._board = board
        self._trodden: set[tuple[str, Square]] = set()
        self._lows: dict[str, float] = {}

    def observe(self, state: GameState) -> None:
        if state.board != self._board:
            self.last, self._board = state.round, state.board
        for creature in state.creatures:
            name, health = creature.name, creature.health
            low = self._lows.setdefault(name, health)
            if health < low or (name, creature.at) not in self._trodden:
                self.last = state.round
                self._lows[name] = min(low, health)
                self._trodden.add((name, creature.at))


class Fight:
    """A map's party and some of its foes, set up to be played again and again with different seeds."""

    def __init__(self, rules: Rules, library: Library, state: GameState, foes: Sequence[str] | None, seed: int) -> None:
        """Without `foes`, the nearest group. Raises Refusal if a side has nobody, or a name is no standing foe's."""
        self.rules = rules
        self.library = library.extended(state.shelves)
        self.seed = seed
        self.party = tuple(hero.name for hero in state.standing("party"))
        if not self.party:
            raise Refusal('There is no party to fight: no creature with side = "party" is standing.')
        if not state.standing("foes"):
            raise Refusal('There are no foes to fight: no creature with side = "foes" is standing.')
        self.foes = groups(state)[0] if foes is None else _named(state.standing("foes"), foes)
        fighters = [c for c in state.creatures if c.side == "party" or c.name in self.foes]
        in_the_open = replace(
            state,
            creatures=tuple(replace(creature, hidden=False, manual=False) for creature in fighters),
            known=state.board,
            remembered=state.items,
            fog=(),
            elsewhere=(),
            round=0,
            fielded=SIDES,
            met=self.foes,
            draws=(0, 0),
            real_dice=(),
            veiled=False,
            secrets=False,
        )
        self.state = rules.alerted(in_the_open)

    def fight(self, run: int) -> FightResult:
        """Its dice depend on the seed and its own number alone."""
        referee = _Watcher(self.rules, self.library, replace(self.state, seed=(self.seed << 32) + run))
        settle(referee)
        headway = _Headway(self.state.board)
        falls: list[Fall] = []
        rounds = 1
        order = START
        while True:
            before = referee.state
            carry_out(referee, order)
            state, order = referee.state, AUTO
            rounds = max(rounds, before.round)
            falls += _falls(before, state)
            left = [side for side in SIDES if state.standing(side)]
            if len(left) < len(SIDES):
                return FightResult(left[0] if left else None, rounds, tuple(falls))
            if state.round != before.round:
                headway.observe(state)
                idle, futile = state.round - max(headway.last, referee.last_blow), state.round - headway.last
                if idle >= IDLE_ROUNDS or futile >= FUTILE_ROUNDS or rounds >= MOST_ROUNDS:
                    return FightResult(None, rounds, tuple(falls))


def _falls(before: GameState, after: GameState) -> Iterable[Fall]:
    for creature in after.creatures:
        if not creature.standing and creature.name in before and before[creature.name].standing:
            yield Fall(creature.name, played_by(creature), creature.at)


def _named(foes: Sequence[Creature], names: Sequence[str]) -> tuple[str, ...]:
    if not names:
        raise Refusal("Choose at least one foe.")
    chosen = set()
    for name in names:
        words = Words(name)
        foe = words.maybe_named(foes)
        if foe is None or words:
            raise Words(name).unknown((foe.name for foe in foes), "a standing foe on this map")
        chosen.add(foe.name)
    return tuple(foe.name for foe in foes if foe.name in chosen)
