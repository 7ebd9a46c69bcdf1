"""The built-in opponent. It goes only by what its side knows."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from vtt.board.paths import Reach, flood
from vtt.board.squares import Square
from vtt.engine.mechanics.relations import footprint, has_line, places_within, steps_apart
from vtt.engine.orders.words import spelled, spelled_path
from vtt.rulesets.skirmish import approach, movement, reach
from vtt.rulesets.skirmish.ledger import State, living, spending
from vtt.rulesets.skirmish.opponent_scoring import Appraisal, Prospect
from vtt.rulesets.skirmish.recovery import MORALE, second_wind
from vtt.rulesets.skirmish.sheet import Sheet

_LEASH = 5
"""How far from its post a guard goes, until it is hurt."""
_FRIGHT = 0.4
"""The health at which a coward runs."""
_TOO_CLOSE = 5
_SQUARES_TRIED = 12
_STAYING = 0.5
"""What it is worth to act from here and keep the Move."""


class Plan(NamedTuple):
    value: float
    square: Square
    order: str
    rolled: bool


def choose(state: State, me: Sheet) -> str | None:
    return None if me.asleep or not me.standing else _Turn(state, me).next_order()


class _Turn:
    """Chooses the next order of one creature's turn, from what it has spent so far."""

    def __init__(self, state: State, me: Sheet) -> None:
        self.state = state
        self.me = me
        self.so_far = spending(state, me)
        self.enemies = self.targets = state.enemies(me)
        if self.so_far.fogged:
            self.targets = reach.nearest_in_sight(me, state.board, self.enemies)
        elif me.side == "foes" and state.ledger.options.finish_wounded:
            self.targets = living(state, "party")
        self.frightened = me.temperament == "coward" and me.health <= _FRIGHT and bool(self.enemies)
        self.post = (me.post or me.at) if me.temperament == "guard" and me.health == 1 else None
        self.can_walk = not self.so_far.moved and not movement.afloat(state, me)
        self.has_morale = me.morale > 0 and MORALE not in self.so_far.free

    def next_order(self) -> str | None:
        me, so_far = self.me, self.so_far
        if order := self._free_action():
            return order
        if me.stunned:
            return None
        if so_far.acted:
            return self._second_thoughts() if self.can_walk else None
        plan = self._best(
            Appraisal(self.state, me, self.targets).actions(), moving=self.can_walk and not self.frightened
        )
        if self._drained() and (plan is None or plan.value < 1):
            return "focus"
        if plan is None:
            return self._disarm() or self._manoeuvre() or self._make_way() or self._rest()
        if plan.square != me.at:
            return self._move_to(plan.square)
        return "morale fierce attack" if plan.rolled and self.has_morale and me.morale > 1 else plan.order

    def _free_action(self) -> str | None:
        me = self.me
        if self.has_morale and self.enemies:
            if me.health <= 0.5 and me.full_hp - me.hp >= second_wind(me):
                return "morale second wind"
            if toxin := next((e for e in me.effects if e.toxic and not e.curse and e.magnitude >= 10), None):
                return f"morale shake off {spelled(toxin.name)}"
        for talent in () if me.stunned else me.talents:
            # A shove would put its target out of reach of the Action, so it comes afterwards.
            if talent.free and talent.name not in self.so_far.free and (self.so_far.acted or not talent.push):
                plan = self._best(Appraisal(self.state, me, self.targets).talent(talent), moving=False)
                if plan:
                    return plan.order
        return None

    def _best(self, prospects: Iterable[Prospect], *, moving: bool) -> Plan | None:
        here = self.me.at
        body = footprint(self.me, here)
        best = None
        stride = self.me.speed(hurried=self.so_far.hurried) if moving else 0
        for prospect in sorted(prospects, key=lambda prospect: -prospect.best):
            if best and best.value >= prospect.best:
                break
            gap = steps_apart(body, prospect.aim)
            if gap <= prospect.span and (now := prospect.from_place(body)):
                best = _better(best, Plan(now[0] + _STAYING, here, now[1], prospect.rolled))
            if stride and gap <= prospect.span + stride and not (best and best.value >= prospect.best):
                best = _better(best, self._elsewhere(prospect))
        return best

    def _elsewhere(self, prospect: Prospect) -> Plan | None:
        """From the best of the safest few squares that it can be done from."""
        near = places_within(self.me, self._stands, prospect.aim, prospect.span)
        outcomes = ((square, prospect.from_place(footprint(self.me, square))) for square in self._safest_first(near))
        plans = (Plan(outcome[0], square, outcome[1], prospect.rolled) for square, outcome in outcomes if outcome)
        best = None
        for plan in islice(plans, _SQUARES_TRIED):
            best = _better(best, plan)
            if plan.value >= prospect.best:
                break
        return best

    def _safest_first(self, squares: list[Square]) -> list[Square]:
        dangers = [enemy.at for enemy in self.enemies]
        costs = self._reach.costs

        def exposure(square: Square) -> float:
            x, y = square
            danger = costs[square] / 1000
            for a, b in dangers:
                danger += 1 / (abs(x - a) + abs(y - b) + 0.5)
            return danger

        return sorted(squares, key=exposure)

    @cached_property
    def _reach(self) -> Reach:
        return flood(movement.walking(self.state, self.me), self.me.at, wary=True)

    @cached_property
    def _stands(self) -> list[Square]:
        """Where it is willing to end a move."""
        state, grid = self.state, self.state.board.grid
        barred = state.board.found_traps if self.me.side == "party" else ()
        taken, shunned = self._reach.gait.crowded, {self.me.at, *self._reach.dead_ends}
        free = (s for s in self._reach.costs if not (s in shunned or s in barred or taken(s)))
        squares = [s for s in free if grid[s[1]][s[0]] not in "=?" and s not in state.board.harmful]
        return [s for s in squares if steps_apart(s, self.post) <= _LEASH] if self.post else squares

    def _move_to(self, square: Square) -> str:
        return f"move {spelled_path(self._reach.path_to(square))}"

    def _gap(self, square: Square) -> int:
        body = footprint(self.me, square)
        return min([steps_apart(body, enemy) for enemy in self.enemies])

    def _second_thoughts(self) -> str | None:
        """What to do with the Move once the Action is spent."""
        me = self.me
        bow = self.me.held("ranged")
        if self.frightened or not self.enemies:
            return self._manoeuvre()
        gap = self._gap(me.at)
        shoots = bow is not None and (bow.kind == "wand" or bool(me.carried("ammo")))
        if me.temperament != "brute" and (shoots or me.temperament in ("skirmisher", "coward")):
            keep = bow.reach if bow and shoots else _TOO_CLOSE
            if gap < min(keep, _TOO_CLOSE):
                return self._back_off(keep)
            return self._manoeuvre() if gap > keep + me.speed() else None
        return self._manoeuvre() if gap > 2 else None

    def _back_off(self, keep: int | None) -> str | None:
        """To a safer square: with `keep`, one from which the nearest enemy is still in sight and that close."""
        me, board = self.me, self.state.board
        gap = self._gap(me.at)
        foe = min(self.enemies, key=lambda enemy: steps_apart(enemy, me))
        squares = self._stands if keep is None else places_within(me, self._stands, foe, keep)
        no_farther = set(places_within(me, squares, foe, gap))
        farther = (s for s in self._safest_first([s for s in squares if s not in no_farther]) if self._gap(s) > gap)
        safer = (s for s in farther if keep is None or has_line(board, footprint(me, s), foe))
        return next(map(self._move_to, safer), None)

    def _manoeuvre(self) -> str | None:
        """With nothing to attack from here: flee, hold a post, close in, hunt or explore."""
        state, me = self.state, self.me
        if self.frightened:
            return self._back_off(None) if self.can_walk else None
        if self.post and not any(steps_apart(target, self.post) <= _LEASH for target in self.targets):
            return approach.towards(state, me, [self.post])
        if quarry := self.targets or self.enemies:
            return approach.towards(state, me, [square for target in quarry for square in target.squares], wary=True)
        if me.side == "foes":
            accounted_for = any(me.last_seen in other.squares and other.side == "party" for other in state.creatures)
            return approach.towards(state, me, [me.last_seen]) if me.last_seen and not accounted_for else None
        catching_breath = any(map(_winded, state.standing("party")))
        return None if catching_breath and not movement.afloat(state, me) else approach.explore(state, me)

    def _disarm(self) -> str | None:
        """It cannot know that the trap is not beyond it, so trying keeps it from neither resting nor moving on."""
        return None if self.enemies or _winded(self.me) else approach.disarming(self.state, self.me)

    def _make_way(self) -> str | None:
        return approach.step_aside(self.state, self.me) if self.can_walk else None

    def _drained(self) -> bool:
        wand = self.me.held("ranged")
        return wand is not None and wand.kind == "wand" and self.me.mp < wand.mp <= self.me.full_mp

    def _rest(self) -> str | None:
        me = self.me
        if me.mp < me.full_mp and (me.health == 1 or me.mp / me.full_mp < me.health):
            return "focus"
        return "recover" if me.health < 1 else None


def _winded(hero: Sheet) -> bool:
    return hero.health < 0.8 or 2 * hero.mp < hero.full_mp


def _better(old: Plan | None, new: Plan | None) -> Plan | None:
    return new if new and (old is None or new.value > old.value) else old
