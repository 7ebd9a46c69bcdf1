"""What a game has to tell the GM outside its log."""

import sys

from vtt.files.errors import one_line
from vtt.files.opening import SavedGame


def print_notices(game: SavedGame) -> None:
    """On standard error, so that the log and the JSON stay as they are."""
    for sentence in game.notices:
        print(one_line(sentence), file=sys.stderr)
