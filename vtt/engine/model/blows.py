"""How a blow, a shot or a spell looks and sounds. It changes no rule."""

import re
from functools import lru_cache
from typing import Literal

How = Literal["melee", "missile", "magic"]
ShownAs = Literal[
    "slash", "stab", "bash", "bite", "claw", "arrow", "thrown", "fire", "frost", "lightning", "acid", "magic", "healing"
]

_WORDS: dict[ShownAs, str] = {
    "healing": r"heal\w* cure mend\w* bandages? tends",
    "fire": r"fire\w* flam\w+ embers? cinders? burn\w* scorch\w* blaz\w+ inferno lava ash sun torch lamp",
    "frost": r"frost\w* ice icy cold chill\w* freez\w+ snow\w* blizzard winter",
    "lightning": r"lightning sparks? shock\w* storm thunder\w*",
    "acid": r"acid\w* spit\w* slime poison blight",
    "arrow": r"\w*bow arrows? arbalest darts? \w*gun pistol musket rifle",
    "thrown": r"throw\w+ sling\w* rock stone boulder javelin flask net web",
    "bite": r"bites? teeth fangs jaws beak",
    "claw": r"claws? talons? paws? rake",
    "stab": r"dagger knife dirk stiletto spear pike lance rapier pick sting\w* tusks? horns? gore",
    "slash": r"\w*sword \w*axe blades? sabre scimitar cleaver",
    "bash": r"club cudgel mace maul \w*hammer flail \w*staff fists? hands punch\w* kicks? slam bash stamp tail hooves",
    "magic": r"hex wand spell",
}
"""Patterns for whole words. An element comes before a weapon, so that a flaming sword is fire."""
_SPELLS: tuple[ShownAs, ...] = ("healing", "fire", "frost", "lightning", "acid")
_USUAL: dict[How, ShownAs] = {"melee": "slash", "missile": "arrow", "magic": "magic"}


def suggests(words: str, shown_as: ShownAs) -> bool:
    return bool(re.search(rf"\b(?:{_WORDS[shown_as].replace(' ', '|')})\b", words, re.IGNORECASE))


@lru_cache(maxsize=1024)
def guessed(words: str, how: How) -> ShownAs:
    """For a weapon or a spell that does not say how it is shown: by its name, or else by how it is used."""
    for shown_as in _SPELLS if how == "magic" else _WORDS:
        if suggests(words, shown_as):
            return shown_as
    return _USUAL[how]
