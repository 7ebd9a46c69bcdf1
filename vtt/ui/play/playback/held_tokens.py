"""Keeps tokens as the table last saw them, for as long as their events are still to come."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace

from vtt.engine.model.events import Event, Fell, Healed, Hurt, Struck, Walked
from vtt.engine.model.view import Mark, Token, View
from vtt.engine.secrecy.outlook import Outlook
from vtt.ui.play.playback.moving_marks import Progress, marks_midway


def concerned(event: Event) -> str | None:
    """The creature whose token an event may change."""
    if isinstance(event, Struck):
        return event.target
    return event.who if isinstance(event, Walked | Hurt | Healed | Fell) else None


class HeldTokens:
    """Dresses a view, which shows how a step ends, as it was at the moment that is being played."""

    def __init__(self) -> None:
        self.tokens: dict[str, Token | None] = {}
        """None for a newcomer."""
        self.progress = Progress()
        self._dressed: tuple[View, dict[str, Token], View] | None = None
        self._marked: tuple[View, Outlook, Progress, View] | None = None

    def hold(self, events: Iterable[Event], before: View) -> None:
        tokens = {token.name: token for token in before.tokens}
        for name in filter(None, map(concerned, events)):
            self.tokens.setdefault(name, tokens.get(name))

    def change(self, event: Hurt | Healed | Fell) -> None:
        if isinstance(event, Fell):
            if (held := self.tokens.get(event.who)) and held.health == 0:
                self.tokens[event.who] = replace(held, condition="down")
        elif held := self.tokens.get(event.who):
            # An event has only a team's whole health, so until the last one its members share the change.
            share = event.health / held.health if event.health is not None and held.health else 1
            members = tuple(min(health * share, 1) for health in held.members)
            self.tokens[event.who] = replace(held, health=event.health, members=members)

    def release(self, name: str, view: View) -> None:
        """Shows a token as the view has it. One that the view has lost stays until the end, unless it walked off."""
        token = next((token for token in view.tokens if token.name == name), None)
        if token:
            self.tokens.pop(name, None)
        if token and token.condition != "standing":
            self.progress.fallen.add(name)

    def dressed(self, view: View, past: Outlook, doomed: set[str]) -> View:
        """Whoever is `doomed` has a fall to come. If they are first seen in this step, they have no earlier token."""
        held = {name: token for name, token in self.tokens.items() if token}
        newcomers = (token for token in view.tokens if token.name in doomed and token.name not in held)
        held |= {token.name: replace(token, condition="standing", health=None) for token in newcomers}
        if self._dressed is None or self._dressed[0] is not view or self._dressed[1] != held:
            tokens = [
                replace(held[t.name], at=t.at, size=t.size, spread=t.spread) if t.name in held else t
                for t in view.tokens
            ]
            gone = [token for name, token in held.items() if all(other.name != name for other in view.tokens)]
            self._dressed = view, held, replace(view, tokens=(*tokens, *gone)) if held else view
        return self._with_marks(self._dressed[2], past)

    def _with_marks(self, view: View, past: Outlook) -> View:
        if not (view.marks or past.view.marks):
            return view
        if self._marked is None or self._marked[:3] != (view, past, self.progress):
            marks: tuple[Mark, ...] = tuple(marks_midway(past, self.progress))
            self._marked = view, past, deepcopy(self.progress), replace(view, marks=marks)
        return self._marked[3]
