"""An order for, or about, a hero who has taken the stairs."""

import pytest

from tests.table import Table, map_text
from vtt import open_game
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order
from vtt.session.senders import WHOLE_PARTY, require_hero


def test_every_refusal_says_where_the_hero_is(tmp_path):
    stairs = [{"at": [0, 0], "arrive": [0, 0], "to": "cellar"}]
    (tmp_path / "inn.toml").write_text(map_text("skirmish", "AB.", stairs=stairs))
    (tmp_path / "cellar.toml").write_text(map_text("skirmish", "..."))
    game = Table(open_game(tmp_path / "inn.toml"))
    game.play("A: take the stairs")
    for line in ("A: search", "GM: damage B, A by 2", "GM: give A Rope", "GM: award 5 xp to A"):
        assert game.refuses(line) == "A is on another map. “GM: show A” cuts to it."
    with pytest.raises(Refusal, match="on another map"):
        game.game.give(Order("A", "search"))
    with pytest.raises(Refusal, match="on another map"):
        require_hero(WHOLE_PARTY, "A", game.outlook())
