"""The other actions, which end a round."""

from collections.abc import Callable
from dataclasses import replace

from vtt.board.squares import written
from vtt.engine.mechanics.doors import swing, thrown
from vtt.engine.mechanics.piles import at_hand, less, stacked
from vtt.engine.mechanics.relations import reaches
from vtt.engine.mechanics.spawning import free_square
from vtt.engine.model.state import bounded
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import Throw
from vtt.rulesets.clog.attacks import line_of_fire
from vtt.rulesets.clog.contact import has_space, touching
from vtt.rulesets.clog.ledger import Deed, Referee
from vtt.rulesets.clog.order_entry import bandages
from vtt.rulesets.clog.round import Round
from vtt.rulesets.clog.sheet import Sheet, Work


def mend(referee: Referee, patient: Sheet, amount: int, persons: int = 1) -> None:
    """Heals the worst hurt, casualties first."""
    bodies = [*patient.bodies]
    curable = (member for member in range(len(bodies)) if member not in patient.beyond_help)
    for member in sorted(curable, key=bodies.__getitem__)[:persons]:
        bodies[member] = min(bodies[member] + max(amount, 0), patient.max_hp)
    healed = patient.with_bodies(bodies)
    if healed.standing and not has_space(referee.state, healed):
        healed = replace(healed, frontage=1, at=free_square(referee.rules, referee.state, healed.at, healed))
    referee.heal(healed, sum(bodies) - sum(patient.bodies))


def finishes(play: Round, worker: Sheet, deed: Deed) -> bool:
    """Spends a round on a task or spell."""
    done = deed.progress(worker) + 1
    play.referee.update(replace(worker, work=Work(what=deed.text, done=done) if done < deed.number else None))
    if done < deed.number:
        play.say(worker, f"works on “{deed.text}”: {done}/{deed.number}", flash=f"{done}/{deed.number}")
    return done >= deed.number


def _task(play: Round, worker: Sheet, deed: Deed) -> bool:
    if deed.verb == "minor" or finishes(play, worker, deed):
        play.say(worker, f"does it: {deed.text}", flash="Done")
    return True


def _aim(play: Round, shooter: Sheet, deed: Deed) -> bool:
    play.say(play.referee.update(replace(shooter, aimed=bounded(shooter.aimed + 1))), "aims", flash="Aims")
    return True


def _reload(play: Round, shooter: Sheet, deed: Deed) -> bool:
    weapon, missile = shooter.weapon, shooter.missile
    missile = missile and replace(missile, fouled=False, unloaded=max(missile.unloaded - 1, 0))
    work = Work(what="reload") if missile and missile.unloaded else None
    play.referee.update(replace(shooter, weapon=weapon and replace(weapon, fouled=False), missile=missile, work=work))
    play.say(shooter, f"works on the {deed.noted(shooter)}" if work else "reloads", flash="Reloads")
    return True


def _stand_up(play: Round, creature: Sheet, deed: Deed) -> bool:
    play.say(play.referee.update(replace(creature, prone=False)), "stands up")
    return True


def _remove_armor(play: Round, creature: Sheet, deed: Deed) -> bool:
    play.say(play.referee.update(replace(creature, armor=max(creature.armor - 1, 0))), "takes off a piece of armor")
    return True


def _bandage(play: Round, healer: Sheet, deed: Deed) -> bool:
    referee = play.referee
    patient = play.target_of(deed)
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


def _retrieve(play: Round, owner: Sheet, deed: Deed) -> bool:
    if item := next((item for item in owner.pack if item.name == deed.text), None):
        belt = stacked(owner.belt, replace(item, count=1))
        play.say(play.referee.update(replace(owner, pack=less(owner.pack, item), belt=belt)), f"gets out {item.name}")
    else:
        play.give_up(owner, f"{deed.text} is no longer in the pack")
    return item is not None


def _drop_pack(play: Round, owner: Sheet, deed: Deed) -> bool:
    play.referee.put_down(owner.pack, owner.at)
    play.say(play.referee.update(replace(owner, pack=())), "drops the pack")
    return True


def _pick_up(play: Round, taker: Sheet, deed: Deed) -> bool:
    item = next((item for item in at_hand(play.state, taker) if item.name == deed.text), None)
    if item is None:
        play.say(taker, f"cannot reach {deed.text}")
        return False
    play.referee.take_up(item)
    play.say(taker, f"picks up {item.name}")
    play.referee.update(replace(taker, belt=stacked(taker.belt, *play.referee.read_out(taker, item))))
    return True


def _door(play: Round, user: Sheet, deed: Deed) -> bool:
    place = Words(written(deed.at or user.at))
    try:
        swing(play.referee, user, place, opened=deed.verb == "open", pay=lambda: play.show(user))
    except Refusal:
        play.say(user, f"cannot {deed.verb} it", flash="Stuck")
        return False
    play.referee.look()
    return True


def _pull(play: Round, user: Sheet, deed: Deed) -> bool:
    board = play.state.board
    lever = board.switch_at(deed.at) if deed.at and reaches(board, user, deed.at) else None
    if lever is None or lever.lock is not None:
        play.say(user, "cannot work the lever")
        return False
    play.referee.board = thrown(board, lever)
    play.referee.look()
    play.say(user, "pulls the lever")
    return True


OTHER_ACTIONS: dict[str, Callable[[Round, Sheet, Deed], bool]] = {
    "task": _task,
    "minor": _task,
    "aim": _aim,
    "reload": _reload,
    "brace": lambda play, creature, deed: True,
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
