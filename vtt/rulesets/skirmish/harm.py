"""What befalls a creature: damage, healing, effects, and the XP for a foe that falls."""

from vtt.board.checked_types import folded
from vtt.board.squares import Square
from vtt.engine.model.events import Terms
from vtt.engine.model.frozen import replace
from vtt.engine.model.state import bounded
from vtt.engine.model.view import Tone
from vtt.engine.orders.refusal import listed
from vtt.engine.referees.referee import Throw
from vtt.rulesets.skirmish.content import Effect
from vtt.rulesets.skirmish.ledger import Referee, living
from vtt.rulesets.skirmish.sheet import Sheet
from vtt.rulesets.skirmish.sleep import roused


def wound(
    referee: Referee, target: Sheet, amount: int, terms: Terms = (), remark: str = "", source: Square | None = None
) -> None:
    """Damage to someone who is already Wounded kills them."""
    target = referee[target.name]
    if amount <= 0 or not target.alive:
        return
    after = replace(target, hp=max(target.hp - amount, 0), dead=not target.hp)
    witnessed = referee.seen(target)
    referee.hurt(roused(after, source) if after.side == "foes" and after.hp else after, amount, terms, remark)
    if target.side == "foes" and not after.hp:
        party = living(referee.state, "party")
        for level in sorted({member.level for member in party}):
            gain_xp(referee, [m for m in party if m.level == level], target.worth - level, secret=not witnessed)


def gain_xp(referee: Referee, members: list[Sheet], amount: int, *, secret: bool = False) -> None:
    if amount <= 0 or not members:
        return
    names = listed((member.name for member in members), "and")
    verb = "gains" if len(members) == 1 else "gain"
    referee.note(f"{names} {verb} {amount} XP.", *members, secret=secret)
    for member in members:
        level = member.level
        xp = member.xp + amount
        while xp >= level * 10:
            level, xp = level + 1, xp - level * 10
        gained = level - member.level
        points, ranks = bounded(member.new_points + gained), bounded(member.new_ranks + gained)
        referee.update(replace(member, level=bounded(level), xp=bounded(xp), new_points=points, new_ranks=ranks))
        if gained:
            referee.note(f"{member.name} reaches level {level}!", member, flash="Level up", tone="good", secret=secret)


def restore_hp(referee: Referee, target: Sheet, amount: int) -> None:
    target = referee[target.name]
    amount = max(min(amount, target.full_hp - target.hp), 0)
    referee.heal(replace(target, hp=target.hp + amount), amount)
    if amount and not target.hp:
        referee.note(f"{target.name} is back on their feet.", target, tone="good")


def restore_mp(referee: Referee, target: Sheet, amount: int) -> None:
    target = referee[target.name]
    amount = max(min(amount, target.full_mp - target.mp), 0)
    referee.heal(replace(target, mp=target.mp + amount), amount, "MP")


def inflict(
    referee: Referee, source: Sheet | None, target: Sheet, effect: Effect, potency: int = 1, terms: Terms = ()
) -> None:
    """A trap has no `source`. The `terms` go on the roll that makes the effect take hold."""
    target = referee[target.name]
    if not target.alive:
        return
    if effect.resist:
        terms = (*terms, *source.low_morale) if source else terms
        throw = Throw(source or "foes", f"for {effect.name} to take hold", "1d10", terms, not referee.seen(target))
        if referee.roll(throw, lambda roll: roll > target.def_) <= target.def_:
            referee.note(f"{target.name} resists {effect.name}.", target, flash="Resisted")
            return
    afflict(referee, target, replace(effect, magnitude=bounded(effect.magnitude * potency)))


def afflict(referee: Referee, target: Sheet, effect: Effect) -> None:
    old = next((old for old in target.effects if folded(old.name) == folded(effect.name)), None)
    if old is None:
        effects = (*target.effects, effect)
    else:
        effect = old.joined(effect)
        effects = tuple(effect if other is old else other for other in target.effects)
    referee.update(replace(target, effects=effects))
    tone: Tone = "good" if effect.helpful else "bad"
    referee.note(f"{target.name} has {effect.label}.", target, flash=effect.name, tone=tone)


def lessen(referee: Referee, target: Sheet, effect: Effect, magnitude: int, duration: int) -> None:
    """It ends as soon as a magnitude or a duration that it had is gone."""
    if 0 < effect.magnitude <= magnitude or 0 < effect.duration <= duration:
        lift(referee, target, effect)
        return
    weaker = replace(
        effect, magnitude=max(effect.magnitude - magnitude, 0), duration=max(effect.duration - duration, 0)
    )
    target = referee[target.name]
    referee.update(replace(target, effects=tuple(weaker if other == effect else other for other in target.effects)))


def lift(referee: Referee, target: Sheet, effect: Effect) -> None:
    target = referee[target.name]
    referee.update(replace(target, effects=tuple(other for other in target.effects if other != effect)))
    referee.note(f"{effect.name} ends for {target.name}.", target)
