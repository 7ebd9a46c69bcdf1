"""The GM's orders for sounds, and the panel of who is aware of whom."""

from vtt.engine.model.offers import Cell, Panel, gm_offer
from vtt.engine.orders.gm import read_subject
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words, spelled
from vtt.rulesets.endurance.awareness import known_to, listeners, make_noise, notice
from vtt.rulesets.endurance.ledger import Referee, State
from vtt.rulesets.endurance.sheet import Sheet

SUBTLE = 8
"""What an Awareness roll must reach to catch a subtle sound that nobody is trying to hide."""


def _read_maker(referee: Referee, words: Words) -> Sheet:
    maker = read_subject(referee, words)
    if maker.hidden:
        raise Refusal(f"Nobody can notice {maker.name} until the GM reveals it.")
    return maker


def _loud_sound(referee: Referee, words: Words) -> None:
    maker = _read_maker(referee, words)
    referee.note(f"{maker.name} makes a noise.", maker)
    make_noise(referee, maker)


def _subtle_sound(referee: Referee, words: Words) -> None:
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


COMMANDS = {"subtle sound": _subtle_sound, "loud sound": _loud_sound}


def awareness_panel(state: State) -> Panel:
    lines = [tuple(Cell(title, heading=True) for title in ("Creature", "Aware of", "Makes a sound"))]
    for creature in (creature for creature in state.creatures if creature.standing):
        name = spelled(creature.name)
        subtle = f"Each enemy in earshot rolls Awareness against {SUBTLE}, or against Discretion if it is hiding."
        sounds = (
            gm_offer("Subtle", f"subtle sound {name}", icon="volume-low", hint=subtle),
            gm_offer("Loud", f"loud sound {name}", icon="volume-high", hint="All in earshot hear."),
        )
        known = ", ".join(known_to(state, creature)) or "nobody"
        lines.append((Cell(creature.name, tone=creature.side), Cell(known, hint=known), Cell("Sound", sounds, "bell")))
    return Panel(title="Awareness", icon="ear-hearing", rows=tuple(lines))
