"""The order in which a line's characters are shown, when some run from right to left.

These are the implicit rules of Unicode's bidirectional algorithm (UAX 9). The program speaks English, so a line runs
from left to right unless it has no letter that does.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "CS": ",", "ES": ",", "ET": "%", "NSM": "'", "BN": "'"}
"""One sign for each class of character, so that the rules can be patterns. Any other class is neutral: a space."""
_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")


def levels(text: str) -> list[int]:
    """For each character: 0 from left to right, 1 from right to left, 2 in a number among the latter."""
    kinds = "".join(_KINDS.get(unicodedata.bidirectional(character), " ") for character in text)
    if "R" not in kinds:
        return [0] * len(text)
    base = "L" if "L" in kinds else "R"
    kinds = re.sub("(.)'+", lambda marked: marked[1] * len(marked[0]), base + kinds + base)
    kinds = re.sub("%*9+(?:,9+)*%*", lambda number: "9" * len(number[0]), kinds)
    kinds = re.sub("L[^R]*", lambda stretch: stretch[0].replace("9", "L"), kinds)
    kinds = re.sub("(?<=[R9])[ ,%]+(?=[R9])", lambda between: "R" * len(between[0]), kinds)
    found = [{"R": 1, "9": 2}.get(kind, 0) for kind in kinds[1:-1]]
    for pair in _BRACKETS.finditer(text):
        opening, closing = pair.start(), pair.end() - 1
        inner = kinds[opening + 1 : closing + 1]
        found[opening] = found[closing] = 0 if "L" in inner else found[opening]
    return found


def reordered(runs: Sequence[tuple[int, T]]) -> list[tuple[int, T]]:
    """Runs of one level each, from the order in which they are read to that in which they lie from left to right."""
    for least in (2, 1):
        stretches = groupby(runs, key=lambda run: run[0] >= least)
        runs = [run for turned, stretch in stretches for run in [*stretch][:: -1 if turned else 1]]
    return [*runs]
