"""What the party has won since it last travelled, for the end of a chapter."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pydantic import JsonValue

from vtt.engine.history import History, Milestone
from vtt.engine.model.events import Fell
from vtt.engine.model.state import GameState
from vtt.engine.orders.refusal import listed
from vtt.engine.ruleset import Rules

TRAVEL = "GM: travel to"
"""How the title of a step that begins a chapter begins."""
_LETTER = re.compile(r" (?:[A-Z]{1,2}|\d+)$")
_Report = dict[str, JsonValue]


def spoils(rules: Rules, history: History) -> str:
    """A heading and a few lines, with only what the players have seen. Empty if nothing was won."""
    chapter = _chapter(history)
    before, after = _reports(rules, history[chapter[-1].number].state), _reports(rules, history.head.state)
    told = (each.players for step in islice(history.backwards(), len(chapter) - 1) for each in step)
    fallen = {event.who for event in told if isinstance(event, Fell)}
    state = history.head.state
    friends = {c.name for scene in (state, *state.elsewhere) for c in scene.creatures if c.side != "foes"}
    kinds = Counter(_LETTER.sub("", name) for name in sorted(fallen - friends))
    lines = [f"Overcome: {listed(_counted(kinds), 'and')}."] if kinds else []
    for name, report in after.items():
        if name in before and (gains := [*_gains(before[name], report)]):
            lines.append(f"{name}: {listed(gains, 'and')}.")
    return "\n".join(["What was won", *lines]) if lines else ""


def _chapter(history: History) -> list[Milestone]:
    """The steps from the head back to the last journey, or to the start."""
    steps = {step.number: step for step in history.milestones()}
    chapter = [steps[history.head.number]]
    while (parent := chapter[-1].parent) is not None and not chapter[-1].title.startswith(TRAVEL):
        chapter.append(steps[parent])
    return chapter


def _reports(rules: Rules, state: GameState) -> dict[str, _Report]:
    scenes = state, *state.elsewhere
    return {hero.name: rules.report(scene, hero) for scene in scenes for hero in scene.heroes if not hero.hidden}


def _gains(before: _Report, after: _Report) -> Iterator[str]:
    """By the keys that rulesets' reports share. XP is counted afresh at each level."""

    def more(key: str) -> int:
        was, now = before.get(key), after.get(key)
        return max(now - was, 0) if isinstance(was, int) and isinstance(now, int) else 0

    if more("level"):
        yield f"level {after['level']}"
    elif more("xp"):
        yield f"{more('xp')} XP"
    if more("money"):
        yield f"${more('money')}"
    yield from _counted(_belongings(after) - _belongings(before))


def _belongings(report: _Report) -> Counter[str]:
    things = Counter[str]()
    for held in (report.get("pack"), report.get("equipped")):
        if isinstance(held, dict):
            things.update({name: count for name, count in held.items() if isinstance(count, int)})
        elif isinstance(held, list):
            things.update(name for name in held if isinstance(name, str))
    return things


def _counted(things: Counter[str]) -> list[str]:
    return [name if count == 1 else f"{name} ×{count}" for name, count in things.items()]
