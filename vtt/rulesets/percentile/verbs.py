"""A creature's orders."""

from dataclasses import replace

from vtt.board.paths import Gait
from vtt.engine.mechanics.moving import on_foot, passable_part, planned_path
from vtt.engine.mechanics.piles import at_hand, less
from vtt.engine.mechanics.relations import distance, reaches
from vtt.engine.model.events import Term, negated, total
from vtt.engine.model.state import bounded
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.targets import read_creature
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import Throw
from vtt.rulesets.percentile.ledger import Referee, State, Used
from vtt.rulesets.percentile.sheet import EVASIONS, Attack, Sheet, Treasure
from vtt.rulesets.percentile.stances import provoke


def gait(state: State, mover: Sheet) -> Gait:
    return on_foot(state, mover, 0 if state.ledger.used_by(mover).moved else mover.move)


def require_ready(referee: Referee, creature: Sheet) -> None:
    referee.require(creature.stance != "unaware", f"{creature.name} is unaware that there is anyone to fight.")
    referee.require(not creature.surprised, f"{creature.name} is surprised, and loses this turn.", spent=True)


def _record(referee: Referee, creature: Sheet, used: Used) -> None:
    """What the GM allows out of turn costs nothing."""
    if creature.name == referee.ledger.initiative.current:
        referee.ledger = replace(referee.ledger, used=used)


def move(referee: Referee, mover: Sheet, words: Words) -> None:
    require_ready(referee, mover)
    used = referee.ledger.used_by(mover)
    referee.require(not used.moved, f"{mover.name} has made this turn's one move.", spent=True)
    path = planned_path(referee, mover, words, lambda known: on_foot(known, mover, mover.move))
    words.done()
    _record(referee, mover, replace(used, moved=True))
    referee.walk(mover, passable_part(referee, mover, on_foot(referee.state, mover, mover.move), path))


def attack(referee: Referee, attacker: Sheet, words: Words) -> None:
    require_ready(referee, attacker)
    target = referee[read_creature(words, referee.knowledge(attacker.side), attacker).name]
    arsenal = attacker.arsenal
    used = referee.ledger.used_by(attacker)
    gap = distance(attacker, target)
    if not arsenal:
        raise Refusal(f"{attacker.name} has no attack.")
    if words.maybe("with"):
        weapon = words.named(arsenal, f"one of {attacker.name}'s attacks")
    else:
        weapon = min(arsenal, key=lambda attack: (attack.name != used.attack, attack.range < gap))
    words.done()
    if not target.standing:
        raise Refusal(f"{target.name} is already down.")
    if target.name == attacker.name:
        raise Refusal("An attack needs another target.")
    referee.require(not used.item, f"{attacker.name} has used an item in place of attacking.", spent=True)
    referee.require(
        used.attack in (None, weapon.name), f"{attacker.name} is using {used.attack} this turn.", spent=True
    )
    often = "once" if weapon.per_turn == 1 else f"{weapon.per_turn} times"
    referee.require(used.strikes < weapon.per_turn, f"{weapon.name} strikes {often} a turn.", spent=True)
    far = f"{target.name} is {gap} squares away, and {weapon.name} reaches {weapon.range}."
    referee.require(gap <= weapon.range, far)
    referee.require(
        reaches(referee.board, attacker, target, weapon.range), f"{attacker.name} cannot see {target.name}."
    )
    _record(referee, attacker, replace(used, attack=weapon.name, strikes=used.strikes + 1))
    provoke(referee, attacker)
    provoke(referee, target)
    _strike(referee, referee.reveal(attacker), weapon, referee[target.name])


def _strike(referee: Referee, attacker: Sheet, weapon: Attack, target: Sheet) -> None:
    """d100 + offense against d100 + defense. The higher wins, and on a tie both roll again."""
    referee.strike(
        attacker, target, "missile" if weapon.range > 2 else "melee", weapon=weapon.name, shown_as=weapon.shown_as
    )
    offense = Throw(attacker, "to strike", "d100", attacker.terms("offense"))
    defense = Throw(target, "to evade", "d100", target.terms("defense"))
    if not referee.outrolls(offense, defense):
        evaded = "dodges" if target.evade == "dodge" else "parries"
        referee.note(f"{target.name} {evaded}.", target, flash=target.evade.capitalize(), missed=True)
        return
    rolled = referee.roll(Throw(attacker, "for damage", weapon.damage))
    terms = (Term(rolled), *negated(target.terms("armor")))
    damage = max(total(terms), 0)
    referee.hurt(replace(target, hp=max(target.hp - damage, 0)), damage, terms)


def evade(referee: Referee, creature: Sheet, words: Words) -> None:
    how = words.one_of(EVASIONS, "a way to evade")
    referee.update(replace(creature, evade=how))
    referee.note(f"{creature.name} will {how}.", creature, secret=creature.side != "party" and referee.state.veiled)


def use(referee: Referee, user: Sheet, words: Words) -> None:
    require_ready(referee, user)
    item = words.named(user.pack, f"in {user.name}'s pack")
    target = user
    if words.maybe("on"):
        target = referee[read_creature(words, referee.knowledge(user.side), user, friendly=True).name]
    words.done()
    if item.heal is None:
        raise Refusal(f"{item.name} works by being carried." if item.worn else f"{item.name} has no use in a fight.")
    referee.require(user.sentient, f"{user.name} is not sentient, and does not use its treasure.")
    used = referee.ledger.used_by(user)
    referee.require(not used.acted, f"{user.name} has attacked or used an item this turn.", spent=True)
    referee.require(reaches(referee.board, user, target), f"{target.name} is not next to {user.name}.")
    astride = [] if target.standing else [c for square in target.squares for c in referee.state.occupants(square)]
    if any(not other.hidden for other in astride) or not (target.standing or referee.board.has_room(target.at)):
        raise Refusal(f"{target.name} has no room to get up.")
    _record(referee, user, replace(used, item=True))
    if astride:
        # A refusal would give the hidden away for nothing.
        referee.note(f"{user.name} cannot get at {target.name}.", user, target, referee.reveal(astride[0]))
        return
    referee.update(replace(user, pack=less(user.pack, item)))
    on_whom = "" if target.name == user.name else f" on {target.name}"
    referee.note(f"{user.name} uses {item.name}{on_whom}.", user, target)
    amount = bounded(referee.roll(Throw(user, "to heal", item.heal)))
    target = referee[target.name]
    hp = min(target.hp + amount, target.max_hp)
    referee.heal(replace(target, hp=hp), hp - target.hp, "damage-point" if hp - target.hp == 1 else "damage-points")


def pick_up(referee: Referee, taker: Sheet, words: Words) -> None:
    require_ready(referee, taker)
    near = at_hand(referee.state, taker)
    if not near:
        raise Refusal(f"Nothing lies on or next to {taker.name}'s square.")
    if item := words.maybe_named(near):
        taken = [item]
    elif words.maybe("all at"):
        square = words.square()
        taken = [item for item in near if item.at == square]
    else:
        taken = near if words.maybe("all") else [words.named(near, f"lying within {taker.name}'s reach")]
    words.done()
    if not taken:
        raise Refusal(f"Nothing lies there within {taker.name}'s reach.")
    referee.take_up(*taken)
    for item in taken:
        referee.note(f"{taker.name} picks up {item.label}.", taker, flash=item.name, tone="good")
    referee.update(taker.carrying(*referee.read_out(taker, *taken)))


def drop(referee: Referee, owner: Sheet, words: Words) -> None:
    require_ready(referee, owner)
    let_fall(referee, owner, [words.named(owner.pack, f"in {owner.name}'s pack")])


def let_fall(referee: Referee, owner: Sheet, items: list[Treasure]) -> None:
    referee.update(replace(owner, pack=less(owner.pack, *items, count=None)))
    referee.put_down(items, owner.at)
    referee.note(f"{owner.name} drops {', '.join(item.label for item in items)}.", owner)
