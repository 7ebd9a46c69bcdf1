"""Steps that are easy to make and to recognise, for the tests of saves."""

import os

import pytest

from vtt import open_game

HEADER = 24
unix_only = pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted or replaced")


def say(game, *words):
    for word in words:
        game.play(f"GM: say {word}")


def said(path):
    with open_game(path) as game:
        game.save.verify()
        return [line for line in game.log() if line.islower()]


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])
