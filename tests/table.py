"""Sets up a situation at the table from a drawing."""

import tempfile
from pathlib import Path

import pytest
import tomlkit

from vtt.engine.model.view import Audience
from vtt.engine.orders.refusal import Refusal
from vtt.engine.report import report
from vtt.engine.secrecy.outlook import Outlook
from vtt.files.opening import open_game


class Table:
    def __init__(self, game):
        self.game = game

    def __getitem__(self, name):
        return self.game.state[name]

    @property
    def state(self):
        return self.game.state

    @property
    def json(self):
        return report(self.game)

    def play(self, *lines):
        """Gives the odds, if the last line asks for them."""
        return [self.game.play(line) for line in lines][-1]

    def refuses(self, line):
        """The reason. It also checks that nothing changed."""
        before = self.game.history.head
        with pytest.raises(Refusal) as caught:
            self.game.play(line)
        assert self.game.history.head is before
        return str(caught.value)

    def outlook(self, audience=Audience.PLAYERS):
        return Outlook(self.game.rules, self.game.library, self.game.history.head, audience)

    def log(self, audience=Audience.GM):
        return "\n".join(self.game.log(audience))


def map_text(rules, drawing, **keys):
    """A capital letter in the drawing is a creature, given by the keyword of that letter (not T, which is terrain).

    A to F are the party, and the rest foes, unless `side` says otherwise. Other keywords are the map's keys.
    """
    rows = drawing.split() if isinstance(drawing, str) else list(drawing)
    places = {
        sign: [x, y] for y, row in enumerate(rows) for x, sign in enumerate(row) if sign.isupper() and sign != "T"
    }
    creatures = [
        {"name": sign, "side": "party" if sign <= "F" else "foes", "at": places[sign], **keys.pop(sign, {})}
        for sign in sorted(places)
    ]
    grid = "\n".join("".join("." if sign in places else sign for sign in row) for row in rows)
    creatures += keys.pop("creature", [])
    return tomlkit.dumps({"format": 1, "rules": rules, "grid": grid, **keys, "creature": creatures})


def from_text(text, seed=1, save=None):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "map.toml")
        path.write_text(text, "utf-8")
        return Table(open_game(path, seed=seed, save=save))


def table(rules, drawing, seed=1, save=None, **keys):
    """`table("skirmish", "A.o.G", A={"atk": 2})`. Rows are parted by white space, or given as a list."""
    return from_text(map_text(rules, drawing, **keys), seed, save)
