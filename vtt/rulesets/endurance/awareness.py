"""Who is aware of whom: by sight, by sound, and until a successful hide."""

from collections.abc import Sequence
from dataclasses import replace

from vtt.board.squares import Square, chebyshev
from vtt.engine.fog import in_view
from vtt.engine.gm import read_subject
from vtt.engine.refusal import Refusal
from vtt.engine.words import Words
from vtt.rulesets.endurance.sheet import Arbiter, Character, Scene

SUBTLE = 8
"""What an Awareness roll must reach to catch a subtle sound that nobody is trying to hide."""


def sees(state: Scene, watcher: Character, square: Square) -> bool:
    if not (watcher.sighted and state.board.sees(watcher.at, square)):
        return False
    return not state.fog or in_view(state, watcher.side, [watcher.at], square)


def watchers(state: Scene, creature: Character) -> list[Character]:
    """The enemies that are aware of it."""
    return [enemy for enemy in state.enemies(creature) if creature.name in enemy.aware]


def take_in(referee: Arbiter) -> None:
    """Everyone becomes aware of the enemies in sight, and the deaf forget the rest."""
    state = referee.state
    changed = [after for before in state.creatures if (after := _after_looking(state, before)) is not before]
    if changed:
        referee.state = state.with_creatures(*changed)


def _after_looking(state: Scene, watcher: Character) -> Character:
    known = watcher.aware if watcher.hearing else ()
    aware = tuple(
        [
            enemy.name
            for enemy in (state.creatures if watcher.standing else ())
            if enemy.side != watcher.side
            and not enemy.hidden
            and (enemy.name in known or sees(state, watcher, enemy.at))
        ]
    )
    lead = watcher.lead if watcher.lead and chebyshev(watcher.at, watcher.lead) > 1 else None
    if aware == watcher.aware and lead == watcher.lead:
        return watcher
    lost = (state[name] for name in watcher.aware if name not in aware and name in state)
    return replace(watcher, aware=aware, lead=next((c.at for c in lost if c.standing and not c.hidden), lead))


def notice(referee: Arbiter, watcher: Character, creature: Character, how: str) -> None:
    """Makes one aware of an enemy. The players hear of it only when the party gains by it."""
    watcher = referee[watcher.name]
    if creature.name not in watcher.aware and not creature.hidden:
        referee.update(replace(watcher, aware=(*watcher.aware, creature.name)))
        secret = watcher.side == "foes" or watcher.hidden
        referee.note(f"{watcher.name} {how} {creature.name}.", secret=secret)


def pass_by(referee: Arbiter, mover: Character, path: Sequence[Square]) -> None:
    """A glimpse on the way is enough, for the mover and for those who watch, if they can hear."""
    state = referee.state
    for enemy in state.enemies(mover):
        if enemy.hearing and mover.name not in enemy.aware and any(sees(state, enemy, square) for square in path):
            notice(referee, enemy, mover, "sees")
        unknown = mover.hearing and enemy.name not in mover.aware
        if unknown and any(sees(state, replace(mover, at=square), enemy.at) for square in path):
            notice(referee, mover, enemy, "sees")


def listeners(state: Scene, maker: Character, places: Sequence[Square]) -> list[Character]:
    """The enemies that could hear a sound at any of these squares, and are not yet aware of its maker."""
    earshot = state.ledger.options.hearing
    strangers = (enemy for enemy in state.enemies(maker) if enemy.hearing and maker.name not in enemy.aware)
    return [enemy for enemy in strangers if any(chebyshev(enemy.at, place) <= earshot for place in places)]


def make_noise(referee: Arbiter, maker: Character, places: Sequence[Square] = ()) -> None:
    break_cover(referee, maker)
    for listener in listeners(referee.state, maker, places or [maker.at]):
        notice(referee, listener, maker, "hears")


def break_cover(referee: Arbiter, creature: Character) -> None:
    if referee[creature.name].hiding:
        referee.update(replace(referee[creature.name], hiding=False))


def slip_away(referee: Arbiter, hider: Character) -> None:
    """One Discretion roll, against the Awareness of each enemy that is aware of the hider and cannot see it."""
    discretion = referee.roll(hider.throw("discretion", "to hide"))
    referee.update(replace(referee[hider.name], hiding=True))
    referee.note(f"{hider.name} tries to hide.", hider, flash="Hiding")
    for enemy in watchers(referee.state, hider):
        if sees(referee.state, enemy, hider.at):
            continue
        # What the foes have noticed is the GM's to know.
        secret = enemy.side == "foes" or enemy.hidden
        if discretion >= referee.roll(enemy.throw("awareness", f"to keep track of {hider.name}", secret=secret)):
            _forget(referee, enemy, hider)
            referee.note(f"{enemy.name} loses track of {hider.name}.", secret=secret)


def _forget(referee: Arbiter, watcher: Character, creature: Character) -> None:
    aware = tuple(name for name in watcher.aware if name != creature.name)
    referee.update(replace(watcher, aware=aware, lead=creature.at))


def _read_maker(referee: Arbiter, words: Words) -> Character:
    maker = read_subject(referee, words)
    if maker.hidden:
        raise Refusal(f"Nobody can notice {maker.name} until the GM reveals it.")
    return maker


def loud_sound(referee: Arbiter, words: Words) -> None:
    maker = _read_maker(referee, words)
    referee.note(f"{maker.name} makes a noise.", maker)
    make_noise(referee, maker)


def subtle_sound(referee: Arbiter, words: Words) -> None:
    """Each listener rolls Awareness against a number, or against the Discretion of one who is hiding."""
    maker = _read_maker(referee, words)
    needed = words.number("the number to reach") if words.maybe("against") else None
    referee.note(f"{maker.name} makes a subtle sound.", maker)
    # To see the party roll would give away that there is something to hear.
    throws = [
        (listener, listener.throw("awareness", "to listen", secret=True))
        for listener in listeners(referee.state, maker, [maker.at])
    ]
    totals = [(listener, referee.roll(throw)) for listener, throw in throws]
    if needed is None and maker.hiding and maker.standing and totals:
        needed = referee.roll(maker.throw("discretion", "to stay unheard", secret=True))
    for listener, total in totals:
        if total >= (SUBTLE if needed is None else needed):
            notice(referee, listener, maker, "hears")
