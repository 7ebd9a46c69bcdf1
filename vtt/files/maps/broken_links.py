"""Stairs, and a `next`, that lead nowhere. The map can still be played, so they are warnings."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from vtt.board.board import Board
from vtt.board.features import Stairs
from vtt.board.squares import written
from vtt.files.campaign_maps import map_in
from vtt.files.errors import FileError
from vtt.files.folders import BUNDLED_MAPS
from vtt.files.maps.draft import Draft, Problem
from vtt.files.maps.map_reader import read_draft


def broken_links(draft: Draft, folder: Path | None) -> Iterator[Problem]:
    """`folder` holds the map's file. Without one, only stairs within the map can be checked."""
    if folder and draft.next and not (map_in(folder, draft.next) or map_in(BUNDLED_MAPS, draft.next)):
        yield Problem(f"next: there is no map called “{draft.next}” in this map's folder")

    @cache
    def far_board(name: str) -> Board | str:
        """The board of another map, or what is wrong with it."""
        if not (folder and (path := map_in(folder, name))):
            return f"there is no map called “{name}” in this map's folder"
        try:
            other = read_draft(path, needs_pictures=False)
        except FileError as error:
            return f"“{name}” cannot be opened: {error.problems[0]}"
        return other.board if other.rules is draft.rules else f"“{name}” is a map for {other.rules.title}"

    for stairs in draft.board.stairs:
        if stairs.at in draft.board and not draft.board.has_room(stairs.at):
            yield _problem(stairs, "at", "nobody can stand there")
        if stairs.to and not folder:
            continue
        board = far_board(stairs.to) if stairs.to else draft.board
        if isinstance(board, str):
            yield _problem(stairs, "to", board)
        elif stairs.arrive not in board or not board.has_room(stairs.arrive):
            yield _problem(
                stairs, "arrive", f"nobody can stand at {written(stairs.arrive)} of {stairs.to or 'this map'}"
            )


def _problem(stairs: Stairs, key: str, text: str) -> Problem:
    return Problem(f"stairs at {written(stairs.at)}, {key}: {text}", stairs.at)
