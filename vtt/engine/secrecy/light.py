"""What gives light in a game, and what darkness keeps a creature from seeing."""

from vtt.board.darkness import hazard_lights, lit_by, needs_no_light, seen_in_the_dark
from vtt.board.features import Light
from vtt.board.squares import Square
from vtt.board.terrain import SOLID, Mask
from vtt.engine.model.state import Creature, GameState
from vtt.engine.model.traits import Luminous, NeedsLight


def shine_of(creature: Creature) -> int:
    """How far its own light, or the brightest that it carries, reaches. One that the GM has hidden sheds none."""
    if creature.hidden or not isinstance(creature, NeedsLight):
        return 0
    return max([creature.light, *(lamp.light for lamp in creature.lamps if lamp.lit)])


def darkvision_of(creature: Creature) -> int:
    return creature.darkvision if isinstance(creature, NeedsLight) else 0


def lights_of(state: GameState) -> tuple[Light, ...]:
    """All that shines now: the map's lights, and on a dark map fires and what is carried or lies on the floor."""
    return state.memoized(_lights, "party")


def _lights(state: GameState, _: object) -> tuple[Light, ...]:
    board = state.board
    lights = [light for light in board.lights if light.on]
    if board.dark:
        lights += hazard_lights(board.geometry, board.hazards)
        for creature in state.creatures:
            if radius := shine_of(creature):
                lights += [Light(at=at, radius=radius, name=creature.name) for at in creature.squares]
        for item in state.items:
            if isinstance(item, Luminous) and item.light and item.lit and item.at and not board.chest_at(item.at):
                lights.append(Light(at=item.at, radius=item.light))
    return tuple(lights)


def lit_squares(state: GameState) -> Mask:
    """The open squares that any light reaches."""
    return state.memoized(_lit_squares, "party")


def _lit_squares(state: GameState, _: object) -> Mask:
    return lit_by(state.board.geometry, lights_of(state))


def makes_out(state: GameState, eye: Square, darkvision: int, square: Square) -> bool:
    """Whether there is light enough to see a square that is in line of sight."""
    board = state.board
    if not board.dark or needs_no_light(eye, darkvision, square):
        return True
    if board[square] in SOLID:
        return square in seen_in_the_dark(board.geometry, lit_squares(state), eye, darkvision)
    return bool(lit_squares(state)[square[1], square[0]])
