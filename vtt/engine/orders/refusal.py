"""Why an order is not carried out."""

from collections.abc import Iterable
from difflib import get_close_matches

from vtt.board.checked_types import folded


class Refusal(Exception):
    """An order cannot be read, or breaks a rule. It changes nothing and uses no die."""

    @property
    def public(self) -> str:
        """The reason as the players may read it."""
        return str(self)


class SecretRefusal(Refusal):
    """A refusal whose cause only the GM may read."""

    def __init__(self, public: str, cause: str) -> None:
        super().__init__(f"{public} {cause}")
        self._public = public

    @property
    def public(self) -> str:
        return self._public


class Spent(Refusal):
    """The creature could do it, but has used up that part of its turn."""


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence to append to a complaint, or nothing if no known word is close."""
    spellings = {folded(word): word for word in known}
    close = get_close_matches(folded(typed)[:200], spellings, n=1)
    return f" Did you mean “{spellings[close[0]]}”?" if close else ""


def listed(words: Iterable[str], joint: str = "or") -> str:
    """`a, b or c`"""
    *rest, last = [*words] or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last
