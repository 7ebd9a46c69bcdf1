"""The GM puts markers on creatures, and takes them off."""

import re
from unicodedata import normalize

from vtt.board.checked_types import LARGEST
from vtt.engine.mechanics.markers import marker_named, markers_of, with_markers
from vtt.engine.model.traits import MOST_MARKERS, Marked
from vtt.engine.orders.gm.arguments import Command, read_subjects
from vtt.engine.orders.refusal import Refusal, listed
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee
from vtt.engine.text.phrases import plural

_LONGEST = 200
_FOR_ROUNDS = re.compile(r"(.*\S)\s+for\s+(-?[0-9]{1,20})\s+rounds?\.?", re.IGNORECASE)


def _read(referee: GameReferee, words: Words) -> tuple[list[str], str, int]:
    """Reads `Ann, Orc as On fire for 2 rounds`. The rounds are 0 if none are given."""
    if not issubclass(referee.rules.creature, Marked):
        raise Refusal(f"Creatures have no markers in {referee.rules.title}.")
    names = read_subjects(referee, words)
    words.expect("as")
    text, rounds = words.rest("a marker"), 0
    if timed := _FOR_ROUNDS.fullmatch(text):
        text, rounds = timed[1], int(timed[2])
        if not 1 <= rounds <= LARGEST:
            raise Refusal(f"A marker lasts from 1 to {LARGEST:,} rounds.")
    is_quoted = len(text) > 1 and text[0] in '"“' and text[-1] in '"”'
    marker = normalize("NFC", text[1:-1] if is_quoted else text.removesuffix(".")).strip()
    if not 1 <= len(marker) <= _LONGEST:
        raise Refusal(f"A marker has from 1 to {_LONGEST} letters.")
    return names, marker, rounds


def _mark(referee: GameReferee, words: Words) -> None:
    names, marker, rounds = _read(referee, words)
    for creature in map(referee.__getitem__, names):
        markers = {**markers_of(creature), marker_named(creature, marker) or marker: rounds}
        if len(markers) > MOST_MARKERS:
            raise Refusal(f"A creature has at most {MOST_MARKERS} markers.")
        referee.update(with_markers(creature, markers))
        lasting = f" for {plural(rounds, 'round')}" if rounds else ""
        referee.note(f"{creature.name} is marked as {marker}{lasting}.", creature)


def _unmark(referee: GameReferee, words: Words) -> None:
    names, marker, _ = _read(referee, words)
    bearers = {name: borne for name in names if (borne := marker_named(referee[name], marker))}
    if not bearers:
        raise Refusal(f"There is no marker “{marker}” on {listed(names, 'or')}.")
    for name, borne in bearers.items():
        others = {other: rounds for other, rounds in markers_of(referee[name]).items() if other != borne}
        referee.note(f"{name} is no longer marked as {borne}.", referee.update(with_markers(referee[name], others)))


COMMANDS: dict[str, Command] = {"mark": _mark, "unmark": _unmark}
