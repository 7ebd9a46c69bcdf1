"""The log as the table tells it: one line an action, with no sums and no coordinates."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from vtt.engine.model.events import Announced, Event, Fell, Healed, Hurt, Noted, Struck, Walked
from vtt.engine.model.view import Tone
from vtt.engine.orders.refusal import listed

_SQUARE = r"(?:0|[1-9]\d{0,2}),(?:0|[1-9]\d{0,2})\b"
_PLACE = re.compile(rf" (?:at|on|to|from) {_SQUARE}")
_PLURALS = {"has": "have", "sees": "see", "hears": "hear"}
_SHAREABLE = re.compile(rf"(.+) ({'|'.join(_PLURALS)}) (.+)\.")
_FALL = re.compile(r"(?<=\. )(([^.]+) takes \d+)\. \2 is ")
_TITLE = re.compile(r"^(.*\w)\n")
_ROUND = re.compile(r"Round \d+")
_STEPS_READ = 40


@dataclass(frozen=True)
class Line:
    text: str
    tone: Tone = "plain"
    is_minor: bool = False
    """It only says who moved."""
    brief: str = ""
    """A blow's line in fewer words, for where the whole does not fit."""
    harmed: tuple[str, ...] = ()
    """Who was hurt or fell."""


@dataclass
class _Action:
    """The events that one line tells of."""

    blows: list[Struck] = field(default_factory=list)
    walks: list[Walked] = field(default_factory=list)
    results: list[Hurt | Healed | Fell | Noted | Announced] = field(default_factory=list)

    @property
    def is_undecided(self) -> bool:
        """A blow has been struck, and a question or real dice hold up what comes of it."""
        boons = (isinstance(each, Noted) and each.tone in ("good", "foes") for each in self.results)
        return bool(self.blows) and all(boons)

    @property
    def is_passing(self) -> bool:
        """A walk is on the map and a story on its card, so they have a line only until something else happens."""
        return bool(self.walks) or any(isinstance(each, Announced) and each.lasting for each in self.results)

    def takes(self, event: Event) -> bool:
        """Whether an event of the same step belongs to it."""
        match event:
            case Walked():
                return bool(self.walks) and not self.results
            case Struck():
                return any((blow.who, blow.weapon) == (event.who, event.weapon) for blow in self.blows)
            case Noted() if self._is_elsewhere(event):
                return False
            case Noted() if not self.blows and self.results and (shared := _shared(event)[1:]):
                return bool(event.flash) or event.tone != "plain" or shared == _shared(self.results[-1])[1:]
            case Noted():
                deeds = [result for result in self.results if not _is_good_news(result)]
                is_reward = bool(self.blows and deeds) and isinstance(deeds[-1], Fell)
                return not self.walks and (
                    bool(event.flash or event.missed) or event.tone != "plain" or self.is_undecided or is_reward
                )
        return not (self.walks or isinstance(event, Announced) or any(isinstance(r, Announced) for r in self.results))

    def _is_elsewhere(self, note: Noted) -> bool:
        """Whether it is a bystander's own deed, which merely comes after the blow."""
        if not (self.blows and note.at) or self.is_undecided or note.missed or note.tone != "plain":
            return False
        names = (name for blow in self.blows for name in (blow.who, blow.target) if name)
        is_aimed = all(blow.target and not blow.area for blow in self.blows)
        return is_aimed and not note.text.startswith(tuple(f"{name} " for name in names))

    def add(self, event: Event) -> None:
        match event:
            case Walked():
                self.walks.append(event)
            case Struck():
                self.blows.append(event)
            case Noted() if self.blows and not (event.flash or event.missed) and event.tone == "plain":
                pass  # A blow's workings and rewards are in the GM's log.
            case Hurt() | Healed() | Fell() | Noted() | Announced():
                self.results.append(event)


def recap(steps: Iterable[Sequence[Event]], unplayed: int = 0) -> list[Line]:
    """The latest lines, the newest last. `steps` come newest first, and their last `unplayed` events are left out."""
    played: list[Sequence[Event]] = []
    for events in steps:
        if kept := events[: max(len(events) - unplayed, 0)]:
            played.append(kept)
        unplayed = max(unplayed - len(events), 0)
        if len(played) == _STEPS_READ:
            break
    actions = _actions(reversed(played))
    return [_line(action) for action in actions if not action.is_passing or action is actions[-1]]


def _actions(steps: Iterable[Sequence[Event]]) -> list[_Action]:
    actions: list[_Action] = []
    for events in steps:
        is_open = bool(actions) and actions[-1].is_undecided
        is_carried_over = is_open
        for event in events:
            if not _is_news(event):
                is_open = is_open and not isinstance(event, Announced)  # A new turn or phase has begun.
                continue
            is_new_blow = is_carried_over and isinstance(event, Struck)
            if is_new_blow or not (is_open and actions[-1].takes(event)):
                actions.append(_Action())
            actions[-1].add(event)
            is_open, is_carried_over = True, False
    return actions


def _is_news(event: Event) -> bool:
    """The dice show the rolls, and the heading the turn and the phase."""
    if isinstance(event, Announced):
        return event.lasting or event.tone in ("good", "bad")
    if isinstance(event, Noted):
        return not _ROUND.fullmatch(event.text)
    return isinstance(event, Walked | Struck | Hurt | Healed | Fell)


def _shared(event: Event) -> tuple[str, ...]:
    """The subject, verb and object of a sentence that several creatures may share. Empty for any other."""
    found = _SHAREABLE.fullmatch(event.text) if isinstance(event, Noted) else None
    return found.groups() if found and (found[2] != "has" or (isinstance(event, Noted) and event.flash)) else ()


def _is_good_news(event: Event) -> bool:
    return isinstance(event, Noted) and event.tone == "good"


def _line(action: _Action) -> Line:
    if action.walks:
        walkers = [*dict.fromkeys(walk.who for walk in action.walks)]
        verb = action.walks[-1].verb if len(walkers) == 1 else "move"
        return Line(f"{listed(walkers, 'and')} {verb}.", is_minor=True)
    results = action.results
    tone: Tone = "plain"
    if harmed := tuple(result.who for result in results if isinstance(result, Hurt | Fell)):
        tone = "bad"
    elif any(isinstance(result, Healed) for result in results):
        tone = "good"
    if not action.blows:
        return Line(" ".join(_sentences(results)), tone, harmed=harmed)
    if any(isinstance(result, Fell) for result in results):  # What the fallen were worth comes after the last victim.
        results.sort(key=_is_good_news)
    brief = " ".join(_blow(action, is_brief=True)).replace(f". {action.blows[0].target} is ", ": ", 1)
    brief = _FALL.sub(r"\1: ", brief)
    return Line(" ".join(_blow(action, is_brief=False)), tone, brief=brief, harmed=harmed)


def _blow(action: _Action, *, is_brief: bool) -> Iterator[str]:
    """`Ann hits Orc with Axe for 5. Orc is dead.`"""
    blow, results = action.blows[0], action.results
    targets = [*dict.fromkeys(each.target for each in action.blows if each.target)]
    who, with_ = blow.who or "Something", f" with {blow.weapon}" if blow.weapon else ""
    means = f" with {blow.means}" if blow.means and (blow.area or not is_brief) else ""
    hurts = [result for result in results if isinstance(result, Hurt) and [result.who] == targets]
    misses = [*takewhile(lambda result: isinstance(result, Noted) and result.missed, results)]
    if hurts:
        damage = _damage(hurts)
        yield f"{who} hits {targets[0]}{means}{'' if damage is None else f' for {damage}'}."
        # Once it has hit, a word on the way there is no news.
        landed = results.index(hurts[0])
        yield from _sentences(
            [r for i, r in enumerate(results) if r not in hurts and (i > landed or r.kind != "noted")]
        )
    elif len(targets) == 1 and misses and all(isinstance(result, Noted) for result in results):
        yield f"{who} misses {targets[0]}{means}."
        yield from _sentences([result for result in results if result not in misses])
    else:
        deed = f"{blow.verb} {listed(targets, 'and')}" if targets else blow.verb.removesuffix(" at")
        yield f"{who} {deed}{with_}." if targets or not blow.weapon else f"{who} uses {blow.weapon}."
        yield from _sentences(results)


def _damage(hurts: list[Hurt]) -> int | None:
    return None if any(hurt.amount is None for hurt in hurts) else sum(hurt.amount or 0 for hurt in hurts)


def _sentences(results: Sequence[Hurt | Healed | Fell | Noted | Announced]) -> list[str]:
    """A creature's damage is added up, and several who gain or notice the same thing share a sentence."""
    sentences: dict[object, str] = {}
    subjects: dict[tuple[str, str], list[str]] = {}
    for result in results:
        if isinstance(result, Hurt):
            damage = _damage([other for other in results if isinstance(other, Hurt) and other.who == result.who])
            cause = f" {result.remark}" if result.remark.startswith("from ") else ""
            sentences[result.who, "hurt"] = result.text if damage is None else f"{result.who} takes {damage}{cause}."
        elif shared := _shared(result):
            who, verb, what = shared
            names = subjects.setdefault((verb, what), [])
            names.append(who)
            sentences[verb, what] = _PLACE.sub(
                "", f"{listed(names, 'and')} {_PLURALS[verb] if names[1:] else verb} {what}."
            )
        elif isinstance(result, Announced):
            sentences[result.text] = _TITLE.sub(r"\1. ", result.text)
        else:
            sentences[result.text] = _PLACE.sub("", result.text) if isinstance(result, Noted) else result.text
    return [*sentences.values()]
