"""Two split parties whose maps differ only in secrets, and the players' window as the GM cuts between them."""

from zlib import crc32

import pytest

from tests.table import Table, map_text
from tests.ui.driver import Hand, new_app
from tests.ui.play.projector.test_twins import projected
from vtt import open_game
from vtt.engine.model.view import Audience
from vtt.rulesets import ruleset_names

FIRE = {"name": "Fire", "at": [[2, 0]], "damage": "1"}
SECRETS = {
    "creature": [{"name": "Lurker", "side": "foes", "at": [6, 0], "markers": ["Cursed"], "hidden": True}],
    "hazard": [FIRE, {"name": "Acid", "at": [[5, 0]], "damage": "1d4", "look": "acid"}],
    "door": [{"at": [4, 0], "barred": "east"}],
    "note": [{"at": [1, 0], "text": "The butler did it."}],
}
LINES = (
    "GM: mark A, B as Burning",
    "A: take the stairs",
    "GM: show A",
    "GM: paint fire on 1,0",
    "GM: show B",
    "undo",
)


def film(folder, rules, keys):
    """A checksum of each frame of the players' window, and their log."""
    folder.mkdir()
    for name, to, drawing in (("inn", "cellar", "AB..+.."), ("cellar", "inn", "....+..")):
        stairs = [{"at": [0, 0], "arrive": [0, 0], "to": to}]
        (folder / f"{name}.toml").write_text(map_text(rules, drawing, name=name, stairs=stairs, **keys), "utf-8")
    game, app, frames = Table(open_game(folder / "inn.toml", seed=1)), new_app((960, 600)), []
    try:
        session, players = projected(app, game).session, Hand(app, app.table)
        app.window.tick = lambda now: setattr(app.window, "now", now) or False  # The GM's window may differ.
        for line in LINES:
            session.write(line)
            for seconds in (0.02, 0.5, 600):
                players.frame(seconds)
                frames.append(crc32(app.table.native.get_surface().get_buffer()))
        return frames, game.log(Audience.PLAYERS)
    finally:
        app.close()


@pytest.mark.parametrize("rules", ruleset_names())
def test_no_frame_shows_a_secret_across_a_cut(rules, tmp_path):
    frames, log = film(tmp_path / "plain", rules, {"hazard": [FIRE]})
    assert len(set(frames)) > 4
    assert film(tmp_path / "twin", rules, SECRETS) == (frames, log)
