"""Who is aware of whom: by sight, by sound, and until a successful hide."""

from collections.abc import Sequence
from dataclasses import replace

from vtt.board.squares import Square
from vtt.engine.mechanics import relations
from vtt.engine.mechanics.relations import Place, are_enemies, covered, distance, seeing_conditions, squares_of
from vtt.engine.model.state import other
from vtt.engine.model.view import Side
from vtt.engine.secrecy.fog import in_view
from vtt.engine.secrecy.knowledge import knowledge
from vtt.rulesets.endurance.ledger import Referee, State
from vtt.rulesets.endurance.sheet import Sheet
from vtt.rulesets.endurance.strangers import called, recognise


def sees(state: State, watcher: Sheet, target: Place) -> bool:
    """Whether it sees that, unless it is blind or the GM has shrouded the place."""
    if not (watcher.sighted and relations.sees(state, watcher, target)):
        return False
    return not state.fog or any(in_view(state, watcher.side, watcher.squares, s) for s in squares_of(target))


def watchers(state: State, creature: Sheet) -> list[Sheet]:
    """The enemies that are aware of it."""
    return [enemy for enemy in state.enemies(creature) if creature.name in enemy.aware]


def pooled(state: State, side: Side) -> frozenset[str]:
    """The enemies that anyone of a side is aware of."""
    return frozenset(name for creature in state.standing(side) for name in creature.aware)


def take_in(referee: Referee) -> None:
    """Everyone becomes aware of the enemies in sight, and the deaf forget the rest."""
    state = referee.state
    moved = referee.changed_since_check(
        take_in, state.board, state.fog, seeing_conditions(state), state.by_roster(_sides)
    )
    watchers = {creature.name: creature for creature in moved}
    for creature in moved if len(moved) < len(state.creatures) else ():
        watchers |= {enemy.name: enemy for enemy in state.enemies(creature) if _is_news(state, enemy, creature)}
    looks = ((before, _after_looking(state, before)) for before in watchers.values())
    if changed := [after for before, after in looks if after is not before]:
        referee.state = state.with_creatures(*changed)


def _sides(state: State) -> list[tuple[str, str]]:
    return [(creature.name, creature.side) for creature in state.creatures]


def _is_news(state: State, watcher: Sheet, enemy: Sheet) -> bool:
    was_aware = enemy.name in watcher.aware
    return was_aware != (not enemy.hidden and ((was_aware and watcher.hearing) or sees(state, watcher, enemy)))


def _after_looking(state: State, watcher: Sheet) -> Sheet:
    enemies = [] if watcher.side == "neutral" else [c for c in state.of_side(other(watcher.side)) if not c.hidden]
    known = set(watcher.aware if watcher.hearing else ())
    aware = tuple([e.name for e in enemies if e.name in known or sees(state, watcher, e)]) if watcher.standing else ()
    lead = watcher.lead if watcher.lead and distance(watcher, watcher.lead) > 1 else None
    if aware == watcher.aware and lead == watcher.lead:
        return watcher
    kept = set(aware)
    lost = (
        state[name]
        for name in watcher.aware
        if name not in kept and name in state and are_enemies(watcher, state[name])
    )
    return replace(watcher, aware=aware, lead=next((c.at for c in lost if c.standing and not c.hidden), lead))


def notice(referee: Referee, watcher: Sheet, creature: Sheet, how: str) -> None:
    """Makes one aware of an enemy. The players hear of it only when the party gains by it."""
    watcher = referee[watcher.name]
    if creature.name not in watcher.aware and not creature.hidden:
        referee.update(replace(watcher, aware=(*watcher.aware, creature.name)))
        _tell_of(referee, watcher, how, creature)


def _tell_of(referee: Referee, watcher: Sheet, how: str, creature: Sheet) -> None:
    """What the foes have noticed is the GM's to know."""
    text = f"{watcher.name} {how} {creature.name}."
    if watcher.side != "party" or watcher.hidden:
        referee.note(text, secret=True)
    else:
        referee.confide(text, f"{watcher.name} {how} {called(referee, creature)}.")


def pass_by(referee: Referee, mover: Sheet, path: Sequence[Square]) -> None:
    """A glimpse on the way is enough, for the mover and for those who watch, if they can hear."""
    state = referee.state
    if state.secrets:
        recognise(referee, _glimpsed(state, mover, path))
    known, passed = set(mover.aware), [replace(mover, at=square) for square in path]
    for enemy in state.enemies(mover):
        if enemy.hearing and mover.name not in enemy.aware and any(sees(state, enemy, passer) for passer in passed):
            notice(referee, enemy, mover, "sees")
        unknown = mover.hearing and enemy.name not in known
        if unknown and any(sees(state, passer, enemy) for passer in passed):
            notice(referee, mover, enemy, "sees")


def _glimpsed(state: State, mover: Sheet, path: Sequence[Square]) -> list[Sheet]:
    """The foes that the party sees during a move."""
    if mover.side == "foes":
        return (
            [mover]
            if any(sees(state, hero, replace(mover, at=square)) for hero in state.enemies(mover) for square in path)
            else []
        )
    sighted = set(state.ledger.sighted)
    strangers = (foe for foe in state.enemies(mover) if foe.name not in sighted)
    return [foe for foe in strangers if any(sees(state, replace(mover, at=square), foe) for square in path)]


def listeners(state: State, maker: Sheet, places: Sequence[Place]) -> list[Sheet]:
    """The enemies that could hear a sound at any of these squares, and are not yet aware of its maker."""
    earshot = state.ledger.options.hearing
    strangers = (enemy for enemy in state.enemies(maker) if enemy.hearing and maker.name not in enemy.aware)
    return [enemy for enemy in strangers if any(distance(enemy, place) <= earshot for place in places)]


def make_noise(referee: Referee, maker: Sheet, places: Sequence[Square] = ()) -> None:
    """Whoever is heard is hidden no more, even by the GM."""
    break_cover(referee, maker)
    for listener in listeners(referee.state, maker, covered(maker, places or [maker.at])):
        notice(referee, listener, referee.reveal(maker), "hears")


def feel_blow(referee: Referee, target: Sheet, attacker: Sheet) -> None:
    """Whoever is attacked becomes aware of the attacker."""
    if are_enemies(target, attacker) and target.standing:
        notice(referee, target, referee[attacker.name], "becomes aware of")


def break_cover(referee: Referee, creature: Sheet) -> None:
    if referee[creature.name].hiding:
        referee.update(replace(referee[creature.name], hiding=False))


def slip_away(referee: Referee, hider: Sheet) -> None:
    """One Discretion roll, against the Awareness of each enemy that is aware of the hider and cannot see it."""
    discretion = referee.roll(hider.throw("discretion", "to hide"))
    referee.update(replace(referee[hider.name], hiding=True))
    referee.note(f"{hider.name} tries to hide.", hider, flash="Hiding")
    for enemy in watchers(referee.state, hider):
        if sees(referee.state, enemy, hider):
            continue
        secret = enemy.side == "foes" or enemy.hidden
        why = f"to keep track of {hider.name if secret else called(referee, hider)}"
        if discretion >= referee.roll(enemy.throw("awareness", why, secret=secret)):
            _forget(referee, enemy, hider)
            _tell_of(referee, enemy, "loses track of", hider)
    if hider.side == "party" and not hider.hidden:
        _tell_outcome(referee, hider)


def _tell_outcome(referee: Referee, hider: Sheet) -> None:
    """Against the enemies that the party is aware of. One that never knew of the hider reads as one that lost track."""
    state = referee.state
    enemies = [state[enemy.name] for enemy in knowledge(referee.rules, state, "party").enemies(hider)]
    if not enemies:
        referee.note(f"{hider.name} is hiding, and the party knows of no enemy.")
    for enemy in enemies:
        outcome = "fails to hide from" if hider.name in enemy.aware else "is hidden from"
        why = ", being in plain sight" if referee.seen(enemy) and sees(state, enemy, hider) else ""
        referee.confide(*(f"{hider.name} {outcome} {name}{why}." for name in (enemy.name, called(referee, enemy))))


def _forget(referee: Referee, watcher: Sheet, creature: Sheet) -> None:
    aware = tuple(name for name in watcher.aware if name != creature.name)
    referee.update(replace(watcher, aware=aware, lead=creature.at))


def known_to(state: State, me: Sheet) -> list[str]:
    aware = set(me.aware)
    return [enemy.name for enemy in state.enemies(me) if enemy.name in aware]
