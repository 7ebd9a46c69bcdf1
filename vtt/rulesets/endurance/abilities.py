"""What abilities do: contests, damage, healing, lasting effects, and the reactions that they set off."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from vtt.board.board import Board
from vtt.board.squares import Square, written
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.ranges import burst
from vtt.engine.mechanics.relations import aimed_square, are_enemies, are_friends, nearest_square, reaches, sees
from vtt.engine.model.blows import How
from vtt.engine.model.events import plus
from vtt.engine.model.state import bounded
from vtt.engine.referees.referee import Throw
from vtt.engine.secrecy.knowledge import notice
from vtt.rulesets.endurance.awareness import break_cover, feel_blow, make_noise
from vtt.rulesets.endurance.ledger import Referee, State, in_combat
from vtt.rulesets.endurance.sheet import STRIKE, Ability, Effect, Sheet, Skill, Trigger
from vtt.rulesets.endurance.strangers import called

STURDINESS = 3
"""The damage that breaks a door, a low obstacle or rubble."""
_HAPPENINGS: dict[Trigger, str] = {
    "attacked": "attacks",
    "ally attacked": "attacks",
    "hurt": "hurts",
    "ally hurt": "hurts",
    "approached": "comes near",
    "spell cast": "casts a spell",
}


def template(board: Board, centre: Square, radius: int) -> frozenset[Square]:
    """The squares of an area where someone could be."""
    return frozenset(s for s in burst(board, centre, radius) if board.has_room(s) or board[s] == Terrain.LOW)


def caught(state: State, user: Sheet, ability: Ability, centre: Square) -> list[Sheet]:
    """Those in an area, noticed or not. A harmful one spares a user who is at its very centre."""
    spared = user.name if ability.harmful and centre in user.squares else None
    living = (creature for creature in state.creatures if creature.status != "dead" and creature.name != spared)
    return [creature for creature in living if reaches(state.board, centre, creature, ability.area)]


def resists(user: Sheet, ability: Ability, target: Sheet) -> bool:
    """A friend who is singled out is willing; one who is caught in a harmful area is not."""
    helped = not (ability.harmful or are_enemies(target, user))
    friend = helped or (are_friends(target, user) and not ability.area)
    return target.able and target.name != user.name and not friend


def perform(referee: Referee, user: Sheet, ability: Ability, aim: Sheet | Square) -> None:
    """Carries out an ability whose checks have been passed and whose cost has been paid."""
    if ability.speed == "attack":
        referee.reveal(user)
        break_cover(referee, user)
    if ability.concentration:
        let_go(referee, user)
        referee.update(replace(referee[user.name], concentrating=ability.name))
    if ability.spell:
        make_noise(referee, user)
    _show(referee, referee[user.name], ability, aim)
    if ability.spell:
        react(referee, "spell cast", user, referee.state.enemies(user))
    if ability.area:
        targets = caught(referee.state, user, ability, aimed_square(referee.board, user, aim))
    else:
        targets = [] if isinstance(aim, tuple) else [aim]
    targets = [target for target in targets if ability.contest is None or referee.weighs(target)]
    for target in targets if ability.speed == "attack" else ():
        feel_blow(referee, target, user)
    for target in _overcome(referee, user, ability, targets):
        _affect(referee, referee[user.name], ability, referee[target.name])
    if isinstance(aim, tuple) and ability.speed == "attack" and not ability.area:
        _batter(referee, user, ability, aim)


def _show(referee: Referee, user: Sheet, ability: Ability, aim: Sheet | Square) -> None:
    verb = "casts" if ability.spell else "uses"
    how: How = "magic" if ability.spell else "missile" if ability.range > 1 else "melee"
    strike = partial(referee.strike, user, shown_as=ability.shown_as, area=ability.area)
    is_own = aim == user.at or (not isinstance(aim, tuple) and aim.name == user.name)
    if ability is STRIKE:
        referee.strike(user, aim)
    elif is_own and ability.area and ability.harmful:
        strike(user.at, how, f"{verb} {ability.name} at")
    elif is_own:
        referee.note(f"{user.name} {verb} {ability.name}.", user, flash=ability.name)
    elif ability.harmful:
        strike(aim, how, "attacks" if ability.speed == "attack" else "targets", ability.name)
    elif isinstance(aim, tuple):
        referee.note(f"{user.name} {verb} {ability.name} at {written(aim)}.", user, flash=ability.name)
    else:
        referee.note(f"{user.name} {verb} {ability.name} on {aim.name}.", aim, user, flash=ability.name)


def _overcome(referee: Referee, user: Sheet, ability: Ability, targets: list[Sheet]) -> list[Sheet]:
    """The targets that do not resist, or that lose their contest. The user rolls first, once, and wins ties."""
    unwilling = [target for target in targets if resists(user, ability, target)]
    if ability.contest is None:
        return [target for target in targets if not (ability.harmful and target in unwilling)]
    if ability.speed == "attack":
        for target in unwilling:
            react(referee, "attacked", target, [target], user, ability.contest)
            react(referee, "ally attacked", target, _friends(referee.state, target), user, ability.contest)
    offence, defence = ability.contest
    attempt = referee[user.name].throw(offence, "to attack" if ability.speed == "attack" else f"for {ability.name}")

    def resistance(target: Sheet) -> Throw:
        throw = referee[target.name].throw(defence, "to defend")
        skill, *changes = throw.terms
        return replace(throw, terms=(replace(skill, label=f"{target.name}'s {skill.label}"), *changes))

    if ability.area:
        # It is rolled even if nobody is there, or the roll would tell the players of someone unseen.
        total = referee.roll(attempt)
        safe = [target for target in unwilling if referee.roll(resistance(target), lambda roll: roll > total) > total]
    else:
        safe = [target for target in unwilling if _fails(referee.contest(attempt, resistance(target), _fails))]
    for target in safe:
        referee.note(f"{target.name} avoids it.", target, flash="Miss")
    return [target for target in targets if target not in safe]


def _fails(lead: int) -> bool:
    return lead < 0


def _affect(referee: Referee, user: Sheet, ability: Ability, target: Sheet) -> None:
    if ability.lasts and target.standing:
        effect = Effect(
            name=ability.name,
            source=user.name,
            held=ability.concentration,
            skill=ability.skill,
            bonus=ability.bonus,
            inflicts=ability.inflicts,
        )
        others = (old for old in target.effects if old.name != effect.name)
        target = referee.update(replace(target, effects=(*others, effect)))
        changes = (
            ability.skill and f"has {plus(ability.bonus)} {ability.skill.capitalize()}",
            ability.inflicts and f"is {ability.inflicts}",
        )
        referee.note(f"{target.name} {' and '.join(filter(None, changes))} from {ability.name}.", target)
    if ability.speed == "attack":
        _wound(referee, user, target, _amount(referee, user, ability.damage or "1", "for damage"))
    if ability.heal:
        # An attack that heals is a drain.
        _heal(referee, user, referee[user.name if ability.speed == "attack" else target.name], ability.heal)


def _amount(referee: Referee, user: Sheet, dice: str, why: str) -> int:
    return bounded(referee.roll(Throw(user, why, dice)))


def _wound(referee: Referee, attacker: Sheet, target: Sheet, damage: int) -> None:
    suffer(referee, target, damage, attacker=attacker)
    if damage and referee[target.name].standing:
        react(referee, "hurt", target, [target], attacker)
        react(referee, "ally hurt", target, _friends(referee.state, target), attacker)


def suffer(referee: Referee, target: Sheet, damage: int, remark: str = "", attacker: Sheet | None = None) -> None:
    """Damage lowers Endurance to 1, then makes helpless, then kills or knocks out."""
    if not damage:
        referee.note(f"{target.name} is unharmed.", target, flash="Unharmed")
    elif not target.able:
        # Only the GM can be asked about a victim that the attacker's side does not know of.
        asked = attacker if attacker and notice(referee.rules, referee.state, attacker.side, target) else None
        victim = _named_for(referee, asked, target) if asked else target.name
        prompt = f"{victim} is {target.state}. Kill, or knock out? The unconscious can wake only after the fight."
        fate = referee.ask(asked or "foes", prompt, ("kill", "knock out"), "knock out")
        referee.hurt(replace(target, status="dead" if fate == "kill" else "unconscious"), damage, remark=remark)
    elif target.endurance == 1:
        let_go(referee, referee.hurt(replace(target, status="helpless"), damage, remark=remark))
    else:
        if damage >= target.endurance:
            remark = ", ".join(filter(None, (remark, "Endurance stops at 1")))
            referee.remark("Endurance stops at 1, and only the next blow makes helpless.")
        referee.hurt(replace(target, endurance=max(target.endurance - damage, 1)), damage, remark=remark)


def _named_for(referee: Referee, asked: Sheet, subject: Sheet) -> str:
    """At the start of a question."""
    is_known = asked.side != "party" or called(referee, subject) == subject.name
    return subject.name if is_known else "Something"


def _heal(referee: Referee, healer: Sheet, target: Sheet, dice: str) -> None:
    if target.status == "unconscious" and not can_wake(referee.state, target):
        return
    restore(referee, target, _amount(referee, healer, dice, "to heal"))


def restore(referee: Referee, target: Sheet, amount: int) -> None:
    """Healing raises Endurance and ends helplessness."""
    endurance = min(target.endurance + amount, target.max_endurance)
    after = replace(target, endurance=endurance, status="ok" if amount else target.status)
    referee.heal(after, endurance - target.endurance, "Endurance")
    if after.able and not target.able:
        referee.note(f"{target.name} is up again.", target, flash="Up again", tone="good")


def can_wake(state: State, sleeper: Sheet) -> bool:
    return not in_combat(state) and not any(map(state.occupants, sleeper.squares))


def _batter(referee: Referee, user: Sheet, ability: Ability, square: Square) -> None:
    """Nobody rolls against an object."""
    board = referee.board
    battered = dict(referee.ledger.battered)
    door = board.door_towards(nearest_square(user, square), square)
    chest = board.chest_at(square)
    damage = _amount(referee, user, ability.damage or "1", "for damage")
    battered[square] = battered.get(square, 0) + damage
    if door and not (door.open or door.secret):
        what = "The door"
        broken = board.with_door(door.opened())
    elif chest:
        what = "The chest"
        broken = board.with_chest(replace(chest, open=True, lock=None))
    elif board[square] in (Terrain.LOW, Terrain.RUBBLE):
        rubble = tuple(heap for heap in board.rubble if heap.at != square)
        what = "The obstacle"
        broken = replace(board.with_terrain(square, Terrain.FLOOR), rubble=rubble)
    else:
        referee.note("The blow leaves only a scratch.", user)
        return
    breaks = battered[square] >= STURDINESS
    news = f"{what} at {written(square)} takes {damage} damage{' and breaks' if breaks else ''}."
    referee.note(
        news, user, at=square if sees(referee.state, user, square) else None, flash="Broken" if breaks else "Crack"
    )
    if breaks:
        del battered[square]
        referee.board = broken
    referee.ledger = replace(referee.ledger, battered=tuple(battered.items()))


def _friends(state: State, creature: Sheet) -> list[Sheet]:
    return [friend for friend in state.standing(creature.side) if friend.name != creature.name]


def react(
    referee: Referee,
    trigger: Trigger,
    subject: Sheet,
    owners: Sequence[Sheet],
    enemy: Sheet | None = None,
    contest: tuple[Skill, Skill] | None = None,
) -> None:
    """Asks each owner of a reaction to this trigger, which befell `subject` at the hands of `enemy`.

    A harmful reaction is aimed at the enemy, and any other at the friend concerned. `contest` has the skills
    that are about to be rolled.
    """
    for owner in (referee[owner.name] for owner in owners if any(a.cue == trigger for a in owner.abilities)):
        if not owner.able or owner.hidden or owner.side == "neutral" or owner.name in referee.ledger.reacted:
            continue
        friend = referee[subject.name] if are_friends(subject, owner) else owner
        rival = referee[(enemy or subject).name]
        reactions = (ability for ability in owner.abilities if ability.cue == trigger and _bears_on(ability, contest))
        aims = {ability: rival if ability.harmful else friend for ability in reactions}
        concerned = subject if enemy else rival
        usable = {
            ability.name: ability
            for ability, aim in aims.items()
            if all(_within_grasp(referee.state, owner, ability, c) for c in (aim, referee[concerned.name]))
        }
        if not usable:
            continue
        victim = f" {subject.name}" if enemy else ""
        news = f"{_named_for(referee, owner, rival)} {_HAPPENINGS[trigger]}{victim}."
        first, *others = usable
        choices = usable if others else {"yes": usable[first]}
        prompt = f"{news} Does {owner.name} {'react' if others else f'use {first}'}?"
        prompt += " It spends their one reaction until their next turn."
        prompt += "".join(f"\n{ability.name}: {ability.effect}." for ability in usable.values())
        if ability := choices.get(referee.ask(owner, prompt, (*choices, "no"))):
            referee.ledger = replace(referee.ledger, reacted=(*referee.ledger.reacted, owner.name))
            with referee.acting(owner.name):
                perform(referee, owner, ability, aims[ability])


def _bears_on(reaction: Ability, contest: tuple[Skill, Skill] | None) -> bool:
    """One that only changes a skill is of no use against an attack in which that skill is not rolled."""
    if contest is None or not reaction.skill or reaction.heal or reaction.inflicts:
        return True
    offence, defence = contest
    return reaction.skill == (offence if reaction.harmful else defence)


def _within_grasp(state: State, owner: Sheet, ability: Ability, target: Sheet) -> bool:
    known = are_friends(target, owner) or target.name in owner.aware
    return known and reaches(state.board, owner, target, ability.range) and not target.hidden


def let_go(referee: Referee, creature: Sheet) -> None:
    """Ends its concentration, and all that depended on it."""
    creature = referee[creature.name]
    if creature.concentrating:
        referee.update(replace(creature, concentrating=None))
        referee.note(f"{creature.name} stops concentrating on {creature.concentrating}.", creature)
        end_effects(referee, lambda effect: effect.held and effect.source == creature.name)


def end_effects(referee: Referee, over: Callable[[Effect], bool]) -> None:
    for creature in referee.state.creatures:
        if ended := [effect for effect in creature.effects if over(effect)]:
            referee.update(replace(creature, effects=tuple(e for e in creature.effects if e not in ended)))
            for effect in ended:
                referee.note(f"{effect.name} ends on {creature.name}.", creature)
