"""The buttons that a phone has been sent. To press one is the only way in which it can give an order."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b

from vtt.engine.orders.refusal import Refusal
from vtt.phones.requests import ButtonPress
from vtt.session.client import Action

Data = dict[str, object]
"""A JSON object for the page."""
_KEPT = 4000


def digest(*key: object) -> str:
    """A name made from what the players know, so that twin games have the same, and so does a restarted one."""
    return blake2b(ascii(key).encode(), digest_size=6).hexdigest()


@dataclass(frozen=True)
class Choice:
    """A button, before it has its name."""

    label: str
    action: Action
    icon: str = ""
    hint: str = ""
    refusal: str | None = None


class Buttons:
    """A phone's buttons, by name.

    They last for a moment: while the turn and the hero's square stay the same. So one that was pressed just as another
    player acted is still tried, and the rules say if it is too late; but no walk starts from the wrong square.
    """

    def __init__(self) -> None:
        self.moment = ""
        self.icons: dict[str, None] = {}
        """Those that the page needs, in order."""
        self._actions: dict[str, Callable[[ButtonPress], object]] = {}
        self._why_over = "Too late: the game has moved on."

    def reach(self, moment: str, why: str) -> None:
        """Moves on to a moment. `why` is said of what is pressed too late."""
        if moment != self.moment:
            self._why_over = why if self.moment else self._why_over
            self.moment, self._actions = moment, {}

    def icon(self, name: str) -> str:
        if name:
            self.icons[name] = None
        return name

    def name(self, action: Callable[[ButtonPress], object], *key: object) -> str:
        """Names an action. The key must tell it from every other."""
        name = digest(*key)
        self._actions.pop(name, None)
        self._actions[name] = action
        if len(self._actions) > _KEPT:
            del self._actions[next(iter(self._actions))]
        return name

    def add(self, choice: Choice, *key: object) -> Data:
        name = self.name(lambda _: choice.action(), choice.label, *key)
        icon = self.icon(choice.icon)
        return {"id": name, "label": choice.label, "icon": icon, "hint": choice.hint, "refusal": choice.refusal}

    def __contains__(self, name: str) -> bool:
        return name in self._actions

    def require_moment(self, moment: str) -> None:
        if moment != self.moment:
            raise Refusal(self._why_over)

    def press(self, request: ButtonPress) -> None:
        self.require_moment(request.moment)
        if request.id not in self._actions:
            raise Refusal("That is not on offer.")
        self._actions[request.id](request)
