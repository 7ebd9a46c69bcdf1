"""What the party has won since it last travelled, for the end of a chapter."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from pydantic import JsonValue

from vtt.engine.history import History, Milestone
from vtt.engine.model.events import Fell, Told
from vtt.engine.model.state import GameState
from vtt.engine.orders.refusal import listed
from vtt.engine.ruleset import Rules

TRAVEL = "GM: travel to"
"""How the title of a step that begins a chapter begins."""
_Report = dict[str, JsonValue]


def spoils(rules: Rules, history: History) -> str:
    """A heading and a few lines, with only what the players have seen. Empty if nothing was won."""
    chapter = _chapter(history)
    first, last = history[chapter[-1].number].state, history.head.state
    before, after = _reports(rules, first), _reports(rules, last)
    kinds = _overcome(first, last, chain.from_iterable(islice(history.backwards(), len(chapter) - 1)))
    lines = [f"Overcome: {listed(_counted(kinds), 'and')}."] if kinds else []
    for name, report in after.items():
        if name in before and (gains := [*_gains(before[name], report)]):
            lines.append(f"{name}: {listed(gains, 'and')}.")
    return "\n".join(["What was won", *lines]) if lines else ""


def _overcome(first: GameState, last: GameState, told: Iterable[Told]) -> Counter[str]:
    """The foes that the players saw fall between two states, by their names for them without the letters."""
    scenes = first, *first.elsewhere, last, *last.elsewhere
    friends = {creature.name for scene in scenes for creature in scene.creatures if creature.side != "foes"}
    stems = {entry.alias: entry.stem for scene in scenes for entry in scene.letters}
    fallen = {
        (stems.get(each.players.who, each.players.who), each.gm.who)
        for each in told
        if isinstance(each.players, Fell) and isinstance(each.gm, Fell)
    }
    return Counter(kind for kind, name in sorted(fallen) if name not in friends)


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
