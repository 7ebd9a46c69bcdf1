"""Spells, the other actions that end a round, and the free actions, which happen at once."""

from collections.abc import Callable
from dataclasses import replace

from vtt.board.squares import manhattan, written
from vtt.engine.doors import swing, thrown
from vtt.engine.piles import at_hand, less, stacked
from vtt.engine.placing import free_square
from vtt.engine.reach import reaches
from vtt.engine.referee import Throw
from vtt.engine.refusal import Refusal
from vtt.engine.state import bounded
from vtt.engine.targets import read_creature
from vtt.engine.words import Words
from vtt.rulesets.clog.attacks import line_of_fire, wound
from vtt.rulesets.clog.budget import clash
from vtt.rulesets.clog.ground import has_space, touching
from vtt.rulesets.clog.ledger import Deed, Referee
from vtt.rulesets.clog.round import Round
from vtt.rulesets.clog.sheet import Fighter, Spell, Work
from vtt.rulesets.clog.writing import bandages, require_able


def mend(referee: Referee, patient: Fighter, amount: int, persons: int = 1) -> None:
    """Heals the worst hurt, casualties first."""
    bodies = [*patient.bodies]
    beyond_help = [member for member, hp in enumerate(bodies) if not hp][patient.casualties :]
    for member in sorted((m for m in range(len(bodies)) if m not in beyond_help), key=bodies.__getitem__)[:persons]:
        bodies[member] = min(bodies[member] + max(amount, 0), patient.max_hp)
    healed = patient.with_bodies(bodies)
    if healed.standing and not has_space(referee.state, healed):
        healed = replace(healed, frontage=1, at=free_square(referee.rules, referee.state, healed.at))
    referee.heal(healed, sum(bodies) - sum(patient.bodies))


def _finishes(play: Round, worker: Fighter, deed: Deed) -> bool:
    """Spends a round on a task or spell."""
    done = deed.progress(worker) + 1
    play.referee.update(replace(worker, work=Work(what=deed.text, done=done) if done < deed.number else None))
    if done < deed.number:
        play.say(worker, f"works on “{deed.text}”: {done}/{deed.number}", flash=f"{done}/{deed.number}")
    return done >= deed.number


def cast(play: Round, caster: Fighter, deed: Deed) -> bool:
    spell, target = next((s for s in caster.spells if s.name == deed.text), None), play.target_of(deed)
    if not _finishes(play, caster, deed):
        return True
    line = target and not target.hidden and line_of_fire(play.state, caster, target)
    if not (spell and target and line and manhattan(*line) <= spell.range and (target.standing or spell.heal)):
        play.say(caster, f"has no target for {deed.text}", flash="No target")
        return False
    spent = replace(spell, cast=bounded(spell.cast + 1))
    caster = play.state[caster.name]
    play.referee.update(replace(caster, spells=tuple(spent if known is spell else known for known in caster.spells)))
    enchant(play, caster, spell, target)
    return True


def enchant(play: Round, caster: Fighter, spell: Spell, target: Fighter) -> None:
    referee, name = play.referee, target.name
    play.show(caster, target)
    referee.strike(caster := referee.reveal(caster), target, "magic", "targets", spell.name)
    if spell.damage:
        damage = max(referee.roll(Throw(caster, f"for {spell.name}", spell.damage)), 0)
        for _ in range(min(spell.persons, target.heads)):
            wound(play, referee[name], damage, remark=spell.name)
    if spell.heal:
        mend(referee, referee[name], referee.roll(Throw(caster, f"for {spell.name}", spell.heal)), spell.persons)
    if not (target := referee[name]).standing:
        return
    if spell.sleep:
        sleepers = min(target.stunned + spell.persons, target.heads)
        target = replace(target, stunned=sleepers, wakes_in=bounded(spell.sleep + 1))
        play.say(target, f"has {sleepers} asleep" if target.able else "falls asleep", flash="Asleep")
    if spell.scatter and target.team:
        play.say(target := replace(target, disordered=True), "is disordered", flash="Disordered")
    if spell.topple:
        play.say(target := replace(target, prone=True), "is knocked prone", flash="Prone")
    if spell.fear:
        play.say(target := replace(target, wavering=True), "wavers", flash="Afraid")
    referee.update(target)


def _task(play: Round, worker: Fighter, deed: Deed) -> bool:
    if deed.verb == "minor" or _finishes(play, worker, deed):
        play.say(worker, f"does it: {deed.text}", flash="Done")
    return True


def _aim(play: Round, shooter: Fighter, deed: Deed) -> bool:
    play.say(play.referee.update(replace(shooter, aimed=bounded(shooter.aimed + 1))), "aims", flash="Aims")
    return True


def _reload(play: Round, shooter: Fighter, deed: Deed) -> bool:
    weapon, missile = shooter.weapon, shooter.missile
    missile = missile and replace(missile, fouled=False, unloaded=max(missile.unloaded - 1, 0))
    work = Work(what="reload") if missile and missile.unloaded else None
    play.referee.update(replace(shooter, weapon=weapon and replace(weapon, fouled=False), missile=missile, work=work))
    play.say(shooter, f"works on the {deed.noted(shooter)}" if work else "reloads", flash="Reloads")
    return True


def _stand_up(play: Round, fighter: Fighter, deed: Deed) -> bool:
    play.say(play.referee.update(replace(fighter, prone=False)), "stands up")
    return True


def _remove_armor(play: Round, fighter: Fighter, deed: Deed) -> bool:
    play.say(play.referee.update(replace(fighter, armor=max(fighter.armor - 1, 0))), "takes off a piece of armor")
    return True


def _bandage(play: Round, healer: Fighter, deed: Deed) -> bool:
    referee, patient = play.referee, play.target_of(deed)
    if not (patient and bandages(healer) and touching(healer, patient) and line_of_fire(play.state, healer, patient)):
        play.say(healer, "has nobody to bandage within reach")
        return False
    item = bandages(healer)[0]
    if item in healer.belt:
        referee.update(replace(healer, belt=less(healer.belt, item)))
    else:
        referee.update(replace(healer, pack=less(healer.pack, item)))
    play.say(healer, f"bandages {patient.name}", patient)
    mend(referee, referee[patient.name], referee.roll(Throw(healer, "for the bandage", item.heal)))
    return True


def _retrieve(play: Round, owner: Fighter, deed: Deed) -> bool:
    if item := next((item for item in owner.pack if item.name == deed.text), None):
        belt = stacked(owner.belt, replace(item, count=1))
        play.say(play.referee.update(replace(owner, pack=less(owner.pack, item), belt=belt)), f"gets out {item.name}")
    return item is not None


def _drop_pack(play: Round, owner: Fighter, deed: Deed) -> bool:
    play.referee.put_down(owner.pack, owner.at)
    play.say(play.referee.update(replace(owner, pack=())), "drops the pack")
    return True


def _pick_up(play: Round, taker: Fighter, deed: Deed) -> bool:
    item = next((item for item in at_hand(play.state, taker.at) if item.name == deed.text), None)
    if item is None:
        play.say(taker, f"cannot reach {deed.text}")
        return False
    play.referee.take_up(item)
    play.say(play.referee.update(replace(taker, belt=stacked(taker.belt, item))), f"picks up {item.name}")
    return True


def _door(play: Round, user: Fighter, deed: Deed) -> bool:
    place = Words(written(deed.at or user.at))
    try:
        swing(play.referee, user, place, opened=deed.verb == "open", pay=lambda: play.show(user))
    except Refusal:
        play.say(user, f"cannot {deed.verb} it", flash="Stuck")
        return False
    play.referee.look()
    return True


def _pull(play: Round, user: Fighter, deed: Deed) -> bool:
    board = play.state.board
    lever = board.switch_at(deed.at) if deed.at and reaches(board, user.at, deed.at) else None
    if lever is None or lever.lock is not None:
        play.say(user, "cannot work the lever")
        return False
    play.referee.board = thrown(board, lever)
    play.referee.look()
    play.say(user, "pulls the lever")
    return True


OTHER_ACTIONS: dict[str, Callable[[Round, Fighter, Deed], bool]] = {
    "task": _task,
    "minor": _task,
    "aim": _aim,
    "reload": _reload,
    "brace": lambda play, fighter, deed: True,
    "stand up": _stand_up,
    "remove armor": _remove_armor,
    "bandage": _bandage,
    "retrieve": _retrieve,
    "drop pack": _drop_pack,
    "pick up": _pick_up,
    "open": _door,
    "close": _door,
    "pull": _pull,
}


def _drink(referee: Referee, drinker: Fighter, words: Words) -> None:
    require_able(referee, drinker)
    potions = [item for item in drinker.belt if item.kind == "potion"]
    if not potions:
        raise Refusal(f"{drinker.name} has no potion on the belt. One in the pack must be retrieved first.")
    potion = words.named(potions, f"a potion on {drinker.name}'s belt") if words else potions[0]
    words.done()
    referee.note(f"{drinker.name} drinks {potion.name}.", drinker)
    amount = referee.roll(Throw(drinker, "for the potion", potion.heal))
    mend(referee, referee.update(replace(drinker, belt=less(drinker.belt, potion))), amount)


def _change(referee: Referee, fighter: Fighter, text: str) -> None:
    """A change of posture, which the order already written must survive."""
    require_able(referee, fighter)
    if reason := clash(referee.state, fighter, referee.ledger.line(fighter.name)):
        referee.require(False, reason)
    referee.note(f"{fighter.name} {text}.", referee.update(fighter))


def _expose(referee: Referee, pc: Fighter, words: Words) -> None:
    words.maybe("self", "oneself")
    joins = pc.attached or referee.ledger.line(pc.name).does("attach")
    referee.require(joins, f"{pc.name} is not attached to a team.")
    _change(referee, replace(pc, exposed=True), "steps into the front rank")


def _drag(referee: Referee, bearer: Fighter, words: Words) -> None:
    if not words or words.maybe("cargo", "casualties"):
        _change(referee, replace(bearer, dragging=True), "takes up the load")
        return
    fallen = read_creature(words, referee.state, bearer, friendly=True)
    if fallen.heads or fallen.team or fallen.side != bearer.side:
        raise Refusal(f"{fallen.name} is not a fallen friend.")
    referee.require(touching(bearer, fallen), f"{fallen.name} is out of reach.")
    _change(referee, replace(bearer, dragging=True, burden=fallen.name), "takes hold of a fallen friend")


FREE_ACTIONS: dict[str, Callable[[Referee, Fighter, Words], None]] = {
    "drink": _drink,
    "expose": _expose,
    "shelter": lambda referee, pc, words: _change(referee, replace(pc, exposed=False), "keeps behind the ranks"),
    "drag": _drag,
    "carry": _drag,
    "let go": lambda referee, f, words: _change(referee, replace(f, dragging=False, burden=None), "puts the load down"),
    "lie down": lambda referee, fighter, words: _change(referee, replace(fighter, prone=True), "lies down"),
}
