"""The GM's view of a game as JSON."""

from pydantic import JsonValue

from vtt.engine.game import Game
from vtt.engine.mechanics.markers import markers_of
from vtt.engine.model.traits import size_of


def report(game: Game) -> dict[str, JsonValue]:
    rules, state, question = game.rules, game.state, game.question
    creatures: dict[str, JsonValue] = {
        creature.name: {
            "side": creature.side,
            "at": [*creature.at],
            "size": size_of(creature),
            "markers": {**markers_of(creature)},
            "state": creature.state,
            "hidden": creature.hidden,
            "effects": {},
            "pack": {},
            "equipped": [],
            **rules.report(state, creature),
        }
        for creature in state.creatures
    }
    asked: dict[str, JsonValue] | None = None
    if question:
        asked = {"for": question.who, "choices": [*question.choices], "prompt": question.prompt}
        asked |= {"dice": str(question.dice)} if question.dice else {}
    return {
        "rules": rules.name,
        "map": state.name,
        "round": state.round,
        "turn": [*rules.turn(state).names] if state.round else [],
        "creatures": creatures,
        "away": {name: scene.name for name, scene in state.away.items()},
        "items": [{"name": item.name, "at": [*item.at], "count": item.count} for item in state.items if item.at],
        "grid": [*state.board.grid],
        "seen": ["".join("0" if mark == "?" else "1" for mark in row) for row in state.known.grid],
        "traps": {trap.name: {"found": trap.found, "armed": trap.armed} for trap in state.board.traps},
        "handout": {"title": state.handout.title, "text": state.handout.text} if state.handout else None,
        "question": asked,
        "log": [*game.log()],
    }
