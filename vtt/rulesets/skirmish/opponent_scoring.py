"""What each of a creature's attacks and powers would be worth, by the odds, in points of damage."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from vtt.board.squares import FOUR_WAYS
from vtt.engine.mechanics.relations import Place, best_line, has_line, steps_apart
from vtt.engine.model.chances import average, chances_of
from vtt.engine.model.events import Terms, total
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import spelled, spelled_path
from vtt.rulesets.skirmish import attacks, powers, reach
from vtt.rulesets.skirmish.content import Effect, Gear, Power, Talent, potency
from vtt.rulesets.skirmish.ledger import State, living
from vtt.rulesets.skirmish.power_scaling import boost, dice_of
from vtt.rulesets.skirmish.sheet import Sheet

_MP, _USED_UP = 0.6, 2.0
"""What it costs to spend a point of MP, and a potion."""
_STRUCK_FIRST, _BARE_HANDS = 4.0, 1.5
"""What it costs to provoke an attack, and to fight unarmed."""
_RAISED = 14.0
"""What it is worth to get a Wounded friend up."""
_STUN = 6.0
"""What it is worth to take an enemy's turn from it."""
_FEW = 0.1
"""The least that an attack is worth, so that even a poor one is made when there is nothing better."""


class Prospect(NamedTuple):
    best: float
    """What it is worth from the best square imaginable."""
    aim: Place
    span: int
    """The farthest from its aim that it can be done."""
    from_place: Callable[[Place], tuple[float, str] | None]
    """Its worth and its order from there, if it can be done from there."""
    rolled: bool = False
    """It has an attack roll."""


def _worth_of_damage(mean: float, drop: float, hp: int) -> float:
    """Damage counts for more the nearer it brings its target to falling, so that a side gangs up."""
    return mean + 8 * mean / hp + 4 * drop


@lru_cache(maxsize=16_384)
def _worth_of_roll(bonus: int, armor: int, cap: int | None, vulnerable: bool, hp: int) -> float:
    mean = drop = 0.0
    for die, chance in chances_of(attacks.DIE).items():
        if die > 1:
            damage = attacks.damage_dealt(die + bonus, armor, cap, vulnerable=vulnerable)
            mean, drop = mean + chance * min(damage, hp), drop + chance * (damage >= hp)
    return _worth_of_damage(mean, drop, hp)


def _worth_of_effect(effect: Effect | None, strength: int, target: Sheet) -> float:
    if effect is None:
        return 0
    if effect.toxic:
        return min(effect.magnitude * strength / 2, target.hp)
    return 0 if any(old.name == effect.name for old in target.effects) else _STUN if effect.stuns else 2


def _has_neutral(creatures: list[Sheet]) -> bool:
    return any(creature.side == "neutral" for creature in creatures)


class Appraisal:
    """Works out one creature's prospects against the `targets` that it may attack."""

    def __init__(self, state: State, me: Sheet, targets: list[Sheet]) -> None:
        self.state, self.me, self.targets = state, me, targets

    def actions(self) -> Iterator[Prospect]:
        me = self.me
        bow = self.me.held("ranged")
        weapon = me.held("melee")
        if weapon and weapon.kind == "great":
            yield from self._sweeps(weapon)
        else:
            yield from self._blows("attack", None)
        if bow and not attacks.lacks_shot(me, bow):
            yield from self._shots("shoot", bow, None)
        for talent in me.talents:
            if not talent.free:
                yield from self.talent(talent)
        for spell, book in powers.spells_of(me):
            most = min(me.mag, me.mp)
            if spell.mp <= most and powers.may_read(me, book) and self._ready(spell):
                for mp in (spell.mp, most) if spell.per_mp and most > spell.mp else (spell.mp,):
                    yield from self._uses(spell, f"cast {spelled(spell.name)} with {mp} mp at", mp)
        for item in (*me.equipped, *me.pack):
            in_use = item.kind in ("potion", "gadget") or (item.type and not item.weapon and item in me.equipped)
            if in_use and item.active and self._ready(item):
                cost = _USED_UP if item.kind == "potion" else 0
                yield from self._uses(item, f"use {spelled(item.name)} on", item.mp, cost)

    def talent(self, talent: Talent) -> Iterator[Prospect]:
        if not talent.active or not self._ready(talent):
            return
        order = f"talent {spelled(talent.name)}"
        bow = self.me.held("ranged")
        if talent.strike is None:
            yield from self._uses(talent, f"{order} at", talent.mp)
        elif talent.strike == "melee":
            yield from self._whirl(order, talent) if talent.radius else self._blows(f"{order} at", talent)
        elif bow and not attacks.lacks_shot(self.me, bow):
            yield from self._shots(f"{order} at", bow, talent)

    def _ready(self, power: Power) -> bool:
        skilled = not isinstance(power, Gear) or self.me.has_mec_for(power)
        return skilled and power.mp <= self.me.mp and not self.me.wait_for(power)

    def _rolls(self, terms: Terms, weapon: Gear | None, talent: Talent | None) -> Callable[[Sheet, int], float]:
        """The worth of one attack roll on a target, at so many penalties."""
        means = attacks.means_of(self.me, weapon, talent)
        bonus = total((*terms, *self.me.low_morale)) + (talent.bonus * talent.rank if talent else 0)
        cap = attacks.cap_of(self.me, means)
        extra = average(talent.damage) if talent and talent.damage else 0

        def worth(target: Sheet, penalties: int) -> float:
            armor = attacks.armor_against(target, means)
            hindered = bonus - reach.PENALTY * penalties
            return _worth_of_roll(hindered, armor, cap, target.vulnerable, target.hp or 1) + extra

        return worth

    def _blows(self, verb: str, talent: Talent | None) -> Iterator[Prospect]:
        weapon = self.me.held("melee")
        state = self.state
        worth = self._rolls(self.me.melee_attack, weapon, talent)

        def against(target: Sheet) -> Prospect:
            risky = weapon is None and target.standing and target.held("melee")
            value = max(worth(target, 0) - (2 * _STRUCK_FIRST if risky else 0 if weapon else _BARE_HANDS), _FEW)

            def from_place(here: Place) -> tuple[float, str] | None:
                if not reach.strikes(state.board, self.me, here, target, None):
                    return None
                hindrance = reach.hindrance(state, self.me, here, target)
                return max(worth(target, hindrance), _FEW) if hindrance else value, f"{verb} {spelled(target.name)}"

            return Prospect(value, target, 2, from_place, rolled=True)

        return map(against, self.targets)

    def _whirl(self, order: str, talent: Talent) -> Iterator[Prospect]:
        weapon = self.me.held("melee")
        board, span = self.state.board, 2 * talent.radius
        worth = self._rolls(self.me.melee_attack, weapon, talent)
        values = [(target, worth(target, 0)) for target in self.targets if target.standing]
        neutrals = self.state.standing("neutral")

        def from_place(here: Place) -> tuple[float, str] | None:
            hits = [value for target, value in values if reach.strikes(board, self.me, here, target, talent)]
            spares_neutrals = not any(reach.strikes(board, self.me, here, other, talent) for other in neutrals)
            return (sum(hits), order) if hits and spares_neutrals else None

        return (Prospect(self._around(aim, values, 2 * span), aim, span, from_place, rolled=True) for aim, _ in values)

    def _around(self, aim: Sheet, values: list[tuple[Sheet, float]], steps: int) -> float:
        """The worth of all who could be hit together with the aim."""
        steps += 2 * (self.me.size - 1)
        return sum([value for target, value in values if steps_apart(target, aim) <= steps])

    def _sweeps(self, weapon: Gear) -> Iterator[Prospect]:
        state, me = self.state, self.me
        worth = self._rolls(me.melee_attack, weapon, None)
        fair_game = {target.name for target in self.targets}
        values = [(target, worth(target, 0)) for target in self.targets]
        taken = {square for target in self.targets for square in target.squares}

        @lru_cache
        def from_place(here: Place) -> tuple[float, str] | None:
            sweeps = []
            for way in FOUR_WAYS:
                if not taken.isdisjoint(reach.arc(here, way)):
                    hit = reach.swept(state, me, here, way)
                    if hit and all(target.name in fair_game for target in hit):
                        hindrance = reach.obstructions(state, me, here, way)
                        sweeps.append((sum([worth(target, hindrance) for target in hit]), way))
            if not sweeps:
                return None
            value, way = max(sweeps)
            return value, f"sweep {spelled_path(((0, 0), way))}"

        return (Prospect(self._around(aim, values, 2), aim, 2, from_place, rolled=True) for aim, _ in values)

    def _shots(self, verb: str, bow: Gear, talent: Talent | None) -> Iterator[Prospect]:
        state = self.state
        me = self.me
        enemies = self.state.enemies(self.me)
        worth = self._rolls(me.ranged_attack, bow, talent)
        cost = _MP * bow.mp if bow.kind == "wand" else 0

        def against(target: Sheet) -> Prospect:
            def from_place(here: Place) -> tuple[float, str] | None:
                if not has_line(state.board, here, target):
                    return None
                risk = _STRUCK_FIRST * sum([attacks.can_strike_back(state, enemy, here) for enemy in enemies])
                value = worth(target, reach.cover(state, me, here, target)) - cost - risk
                return max(value, _FEW), f"{verb} {spelled(target.name)}"

            return Prospect(max(worth(target, 0) - cost, _FEW), target, bow.reach, from_place, rolled=True)

        return (against(t) for t in self.targets if not (talent and _has_neutral(reach.showered(state, me, t, talent))))

    def _uses(self, power: Power, verb: str, mp: int, cost: float = 0) -> Iterator[Prospect]:
        state, me, harmful = self.state, self.me, power.harmful
        try:
            dice = (power.damage, power.heal)
            damage, heal = [average(dice_of(power, d, mp - power.mp)) if d else 0 for d in dice]
        except Refusal:
            return
        mec = total(boost(me, power))
        if damage:
            damage = damage + mec if power.cap is None else min(damage + mec, power.cap)
        subjects = self.targets if harmful else living(state, me.side)
        values = {
            c.name: self._harm(power, c, damage) if harmful else self._help(power, c, heal and heal + mec)
            for c in subjects
        }

        def on(aim: Sheet, value: float) -> Prospect:
            def from_place(here: Place) -> tuple[float, str] | None:
                reached = reach.in_range(power, *best_line(state.board, here, aim)) and has_line(state.board, here, aim)
                return (value, f"{verb} {spelled(aim.name)}") if reached else None

            return Prospect(value, aim, 0 if aim is me else 2 if power.range is None else power.range, from_place)

        for aim in [me] if power.range == 0 else subjects:
            inside = powers.affected(state, me, power, aim) if power.radius else [aim]
            if harmful and _has_neutral(inside):
                continue
            if (value := sum([values.get(c.name, 0) for c in inside]) - _MP * mp - cost) > 0:
                yield on(aim, value)

    @staticmethod
    def _harm(power: Power, target: Sheet, damage: float) -> float:
        hp = target.hp or 1
        return _worth_of_damage(min(damage, hp), damage >= hp, hp) + _worth_of_effect(
            power.inflicts, potency(power), target
        )

    def _help(self, power: Power, friend: Sheet, heal: float) -> float:
        if not friend.hp:
            return _RAISED + heal if heal else 0
        value = 0.0
        health = friend.health
        if heal and health < 1:
            value += min(heal, friend.full_hp - friend.hp) * (1.6 if health <= 0.5 else 0.35)
        if power.restores and friend is self.me and friend.mp < min(2, friend.full_mp) and self.targets:
            value += average(power.restores) * 1.5
        if power.cures:
            value += sum([2 + effect.magnitude / 3 + 3 * effect.curse for effect in powers.cured(power, friend)])
        if power.inflicts and any(steps_apart(target, friend) <= 8 for target in self.targets):
            value += _worth_of_effect(power.inflicts, 1, friend)
        return value
