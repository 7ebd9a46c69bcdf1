"""What the players call the foes: “Giant Rat A”, in the order first seen, since “Giant Rat 3” tells of two more."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, cached_property
from itertools import count, product
from string import ascii_uppercase
from typing import TypeVar, cast

from vtt.engine.model.events import Announced, Event, Noted, Struck
from vtt.engine.model.frozen import kept_with, replace
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Entry
from vtt.engine.model.state import C, GameState, I, L, Lettering, State
from vtt.engine.orders.words import key_of
from vtt.engine.ruleset import Ruleset
from vtt.engine.secrecy.knowledge import notice

T = TypeVar("T")
Letters = tuple[Lettering, ...]
_NUMBER = re.compile(r"(?<=\S)(?:\s+#?[0-9]+|\s*\([0-9]+\))$")
_START, _END = re.compile(r"(?<!\w)"), re.compile(r"(?!\w)")
_NO_REFERENCES = ("name", "side", "description", "emblem", "picture", "shown_as")
"""The keys of a sheet or an item that may read like a creature's name without referring to one."""


def introduced(rules: Ruleset[C, I, L], library: Library, state: State[C, I, L]) -> State[C, I, L]:
    """The state once the players have a name for each foe that they see, and none for those that are gone."""
    if not state.secrets:
        return state
    state = _retired(state)
    nameless = state.by_roster(_nameless, state.letters, state.met)
    return lettered(rules, library, state, _in_sight(rules, state, nameless))


def _given(_: GameState, letters: Letters) -> set[str]:
    return {entry.name for entry in letters}


def _nameless(state: GameState, letters: Letters, met: tuple[str, ...]) -> list[str]:
    given = state.by_roster(_given, letters)
    neutrals = [creature.name for creature in state.of_side("neutral")]
    return [name for name in (*met, *neutrals) if name not in given and name in state]


def named_in(rules: Ruleset[C, I, L], state: State[C, I, L], event: Event) -> list[str]:
    """The foes that an event, as the players get it, shows to them."""
    match event:
        case Announced():
            return []
        case Noted():
            return _in_sight(rules, state, state.by_roster(_everyone).found_in(event.text))
    names = (event.who, event.target if isinstance(event, Struck) else None)
    return [name for name in names if name and name in state and state[name].side != "party"]


def mentioned_in(state: State[C, I, L], text: str) -> list[str]:
    """The foes and neutrals whose names are in a text, in sight or not."""
    return [name for name in state.by_roster(_everyone).found_in(text) if state[name].side != "party"]


def _everyone(state: GameState) -> "_Names":
    return _Names(state.places)


def _in_sight(rules: Ruleset[C, I, L], state: State[C, I, L], names: list[str]) -> list[str]:
    foes = (state[name] for name in names if state[name].side != "party")
    return [foe.name for foe in foes if notice(rules, state, "party", foe) == "seen"]


def lettered(rules: Ruleset[C, I, L], library: Library, state: State[C, I, L], names: Iterable[str]) -> State[C, I, L]:
    """The state once the players have a name for each of these foes.

    A foe of the library has a letter from the first. Any other goes by its bare name until a second is seen.
    """
    given = state.by_roster(_given, state.letters)
    if not (new := [name for name in dict.fromkeys(names) if name not in given]):
        return state
    letters = [*state.letters]
    never_bare = {
        *(key_of(name) for name, table in rules.recruits(library).items() if table.get("side") != "neutral"),
        *(key_of(c.name) for c in state.creatures if c.side == "party"),
    }
    taken = {*map(key_of, state.places), *(key_of(entry.alias) for entry in letters)}
    latest = {key_of(entry.stem): index for index, entry in enumerate(letters)}
    letters_for: dict[tuple[str, ...], Iterator[str]] = {}

    def with_letter(entry: Lettering) -> Lettering:
        untried = letters_for.setdefault(key_of(entry.stem), _letters())
        letter = next(letter for letter in untried if key_of(f"{entry.stem} {letter}") not in taken)
        taken.add(key_of(f"{entry.stem} {letter}"))
        return replace(entry, letter=letter)

    for name in new:
        entry = Lettering(name, _NUMBER.sub("", name)[:190])
        stem = key_of(entry.stem)
        if stem in latest and not letters[latest[stem]].letter:
            letters[latest[stem]] = with_letter(letters[latest[stem]])
        letters.append(with_letter(entry) if stem in latest or stem in never_bare else entry)
        latest[stem] = len(letters) - 1
    return state.but(letters=tuple(letters))


def _retired(state: State[C, I, L]) -> State[C, I, L]:
    """The state in which the letters of foes that are gone, or have joined the party, belong to nobody."""
    if not (gone := state.by_roster(_gone, state.letters)):
        return state
    return state.but(letters=tuple(replace(e, name="") if e.name in gone else e for e in state.letters))


def _gone(state: GameState, letters: Letters) -> set[str]:
    return {e.name for e in letters if e.name and (e.name not in state or state[e.name].side == "party")}


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))


class Aliases:
    """The players' names for some creatures, and the means to put them in place of the real ones."""

    def __init__(self, by_name: Mapping[str, str], others: Iterable[str] = ()) -> None:
        """`others` are names that stay as they are, even with a real name inside them."""
        self.by_name = {name: alias for name, alias in by_name.items() if name != alias}
        self.real = {alias: name for name, alias in self.by_name.items()}
        self._others = tuple(others)

    @cached_property
    def _names(self) -> "_Names":
        return _Names((*self.by_name, *self.real, *self._others))

    def text(self, text: str) -> str:
        return self._names.replaced_in(text, self.by_name) if self.by_name else text

    def event(self, event: Event) -> Event:
        """What is read aloud is the GM's own text, and stays as it is."""
        if isinstance(event, Announced) or not self.by_name:
            return event
        return replace(event, text=self.text(event.text)) if isinstance(event, Noted) else self.within(event)

    def state(self, known: State[C, I, L]) -> State[C, I, L]:
        """The party's knowledge with an alias wherever a sheet or the ledger names a foe."""
        if not self.by_name:
            return known
        creatures = tuple([kept_with(creature, _under_aliases, self) for creature in known.creatures])
        return replace(known, creatures=creatures, ledger=self.within(known.ledger), met=self.within(known.met))

    def within(self, value: T, *, whole: bool = False) -> T:
        """A copy with aliases in all its strings; if `whole`, only in place of those that are a name and no more."""
        new: object = value
        if isinstance(value, str) and not isinstance(value, Enum):
            new = self.by_name.get(value, value) if whole else self.text(value)
        elif isinstance(value, tuple | frozenset) and type(value) in (tuple, frozenset):
            new = type(value)([self.within(part, whole=whole) for part in value])
        elif isinstance(value, dict):
            new = dict(self.within(pair, whole=whole) for pair in value.items())
        elif is_dataclass(value) and not isinstance(value, type):
            parts = [(key, part) for key in _referring(type(value)) if (part := getattr(value, key))]
            wordy = [(key, part) for key, part in parts if not isinstance(part, int)]
            changed = {key: now for key, part in wordy if (now := self.within(part, whole=whole)) != part}
            new = replace(value, **changed) if changed else value
        return cast(T, new)


def _under_aliases(creature: C, aliases: Aliases) -> C:
    sheet = aliases.within(creature, whole=True)
    return replace(sheet, name=aliases.by_name[sheet.name]) if sheet.name in aliases.by_name else sheet


@cache
def _referring(kind: type) -> tuple[str, ...]:
    """The fields of a dataclass that may name a creature."""
    skipped = _NO_REFERENCES if issubclass(kind, Entry) else ("kind", "weapon", "how", "shown_as")
    return tuple(field.name for field in fields(kind) if field.name not in skipped)


def aliases_of(state: State[C, I, L], library: Library, strangers: Mapping[str, str] | None = None) -> Aliases:
    """`strangers` are the ruleset's own aliases, for those that the party cannot name at all."""
    return state.by_roster(_aliases, state.letters, library, strangers or None)


def _aliases(state: GameState, letters: Letters, library: Library, strangers: Mapping[str, str] | None) -> Aliases:
    by_name = {entry.name: entry.alias for entry in letters if entry.name}
    return Aliases({**by_name, **(strangers or {})}, (*state.places, *library.names(library.kinds["item"])))


def real_names(state: State[C, I, L], *, for_party: bool) -> dict[str, str]:
    """What each alias means in an order. A bare one may be an unseen foe's real name, which only the GM can mean."""
    return state.by_roster(_real_names, state.letters)[for_party]


def _real_names(state: GameState, letters: Letters) -> dict[bool, dict[str, str]]:
    names = {f"{entry.stem} {entry.letter or 'A'}": entry.name for entry in letters if entry.name}
    names = {alias: name for alias, name in names.items() if alias not in state}
    bare = {entry.stem: entry.name for entry in letters if entry.name and not entry.letter}
    return {True: names | bare, False: names | {alias: name for alias, name in bare.items() if alias not in state}}


class _Names:
    """Some names, to be found as whole words in a text. A pattern of a horde's names would take too long to compile."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = frozenset(names)
        self._lengths = sorted({*map(len, self._names)}, reverse=True)

    def found_in(self, text: str) -> list[str]:
        return [text[start:end] for start, end in self._spans(text)]

    def replaced_in(self, text: str, others: Mapping[str, str]) -> str:
        for start, end in reversed([*self._spans(text)]):
            text = text[:start] + others.get(text[start:end], text[start:end]) + text[end:]
        return text

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        """The longest name matches first, so that “Zealot 2” is not taken for “Zealot”."""
        ends, passed = {match.start() for match in _END.finditer(text)}, 0
        for start in (match.start() for match in _START.finditer(text)):
            stops = (start + length for length in self._lengths if start >= passed and start + length in ends)
            if end := next((stop for stop in stops if text[start:stop] in self._names), 0):
                yield start, end
                passed = end
