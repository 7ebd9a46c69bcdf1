"""Lighting and dousing, which cost nothing in any ruleset, and the GM's day and night."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from vtt.board.squares import Square, written
from vtt.engine.mechanics.relations import reaches
from vtt.engine.model.offers import Offer
from vtt.engine.model.state import Creature, GameState
from vtt.engine.model.traits import CARRYING, NeedsLight
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words, by_name, spelled
from vtt.engine.referees.referee import GameReferee

VERBS = {"light": True, "douse": False}
"""Each with whether it leaves the thing burning."""


def lighting_offers(state: GameState, creature: Creature) -> Iterator[Offer]:
    """Only in the dark, where it matters."""
    if not (state.board.dark and isinstance(creature, NeedsLight)):
        return
    lamps = [(name, spelled(name), lamp.lit) for name, lamp in by_name(creature.lamps).items()]
    near = (light for light in state.board.lights if reaches(state.board, creature, light.at))
    for label, words, burning in (*lamps, *(("the light here", written(light.at), light.on) for light in near)):
        verb, icon = ("douse", "lightbulb-off-outline") if burning else ("light", "torch")
        hint = "It costs nothing. Whoever carries a light can be seen from afar."
        yield Offer(label=f"{verb.capitalize()} {label}", text=f"{verb} {words}", icon=icon, hint=hint, group="Light")


def tend_light(referee: GameReferee, creature: Creature, words: Words, *, lit: bool) -> None:
    """`light Torch` for what it carries, or `douse 4,2` for one of the map's lights beside it."""
    verb = "lights" if lit else "douses"
    if not creature.standing:
        raise Refusal(f"{creature.name} is {creature.state}, and cannot act.")
    if square := words.maybe_square():
        referee.require(reaches(referee.board, creature, square), f"{creature.name} is not next to {written(square)}.")
        _switch(referee, square, on=lit)
        referee.note(f"{creature.name} {verb} a light.", creature)
        return
    lamps = creature.lamps if isinstance(creature, NeedsLight) else ()
    name = words.named(lamps, f"a light that {creature.name} carries").name
    if all(lamp.lit == lit for lamp in lamps if lamp.name == name):
        raise Refusal(f"{name} is already {'lit' if lit else 'out'}.")
    tended = {lamp: replace(lamp, lit=lit) for lamp in lamps if lamp.name == name}
    packs = {
        key: tuple(tended.get(item, item) for item in vars(creature)[key]) for key in CARRYING if key in vars(creature)
    }
    referee.note(f"{creature.name} {verb} {name}.", referee.update(replace(creature, **packs)))  # type: ignore[arg-type]


def _switch(referee: GameReferee, square: Square, *, on: bool) -> None:
    lights = referee.board.lights
    if not any(light.at == square and light.on != on for light in lights):
        raise Refusal(f"There is no light to {'light' if on else 'douse'} at {written(square)}.")
    switched = tuple(replace(light, on=on) if light.at == square else light for light in lights)
    referee.board = replace(referee.board, lights=switched)


def _gm_switch(referee: GameReferee, words: Words, *, on: bool) -> None:
    _switch(referee, square := words.square(), on=on)
    referee.note(f"A light {'flares up' if on else 'goes out'}.", at=square)


def _time_of_day(referee: GameReferee, words: Words, *, dark: bool) -> None:
    if not issubclass(referee.rules.creature, NeedsLight):
        raise Refusal(f"{referee.rules.title} has no darkness.")
    if referee.board.dark == dark:
        raise Refusal(f"It is already {'dark' if dark else 'light'}.")
    referee.board = replace(referee.board, dark=dark)
    referee.note("Darkness falls." if dark else "It grows light.")


COMMANDS: dict[str, Callable[[GameReferee, Words], None]] = {
    "night": partial(_time_of_day, dark=True),
    "day": partial(_time_of_day, dark=False),
    **{verb: partial(_gm_switch, on=on) for verb, on in VERBS.items()},
}
