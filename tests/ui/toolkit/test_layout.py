"""What the bundled maps show fits the usual screens."""

from pathlib import Path

import pytest

from tests.table import Table, table
from tests.ui.driver import Hand, playing
from vtt.files.catalogue import catalogue
from vtt.files.opening import open_game
from vtt.render.glyphs import text
from vtt.ui.toolkit.widgets import Pen

MAPS = Path(__file__).parents[3] / "maps"


@pytest.fixture(params=[(1280, 720), (1920, 1080)], ids=["720p", "1080p"])
def app(app, request):
    app.window.native.size = request.param
    return app


def opened(app, name):
    hand = playing(app, Table(open_game(MAPS / f"{name}.toml", seed=1)))
    hand.settle()
    return hand


def test_every_heros_sheet_is_whole_beside_a_card(app):
    hand = opened(app, "adventure-1")
    for _ in hand.screen.game.state.standing("party"):
        hand.key("tab")
        hand.frame()
        assert "Put away" in hand.labels
        assert app.window.scrolls["sheet"].most == 0, hand.screen.seat.selected


def test_the_combat_log_shows_every_row_as_it_fills(app):
    hand = opened(app, "ford")
    for _ in range(3):
        assert app.window.scrolls["panel Combat Log"].most == 0
        hand.screen.session.write("auto")
        hand.settle()


@pytest.mark.parametrize("size", [(30, 10), (27, 13), (28, 18), (10, 10)])
def test_the_zoom_buttons_cover_none_of_a_fitted_map(app, size):
    hand = playing(app, table("skirmish", ["A".ljust(size[0], "."), *["." * size[0]] * (size[1] - 1)]))
    hand.frame()
    viewport = hand.screen.viewport
    board = viewport.rect_of((0, 0)).union(viewport.rect_of((size[0] - 1, size[1] - 1)))
    buttons = [spot.rect for spot in app.window.spots if spot.label in ("Zoom in", "Show the whole map")]
    assert len(buttons) == 2
    assert viewport.rect.contains(board)
    assert not board.collidelistall(buttons)


def test_no_title_is_cut_short_on_the_start_screen(app, monkeypatch):
    whole, text = [], Pen.text

    def noting(pen, words, rect, size=15, *rest, bold=False, **more):
        if bold and pen.width(words, size, bold) <= rect.width:
            whole.extend(words.split())
        return text(pen, words, rect, size, *rest, bold=bold, **more)

    monkeypatch.setattr(Pen, "text", noting)
    app.back()
    Hand(app).frame()
    assert [listing.name for listing in catalogue() if listing.name not in " ".join(whole)] == []


def test_the_combat_log_opens_on_the_round_that_is_being_written(app):
    hand = opened(app, "ford")
    hand.screen.session.write("Maud: brace")
    hand.settle()
    assert "B" in hand.labels


@pytest.mark.parametrize(
    ("button", "choices"),
    [("Generate", {"Dungeon", "Crypt", "Cave", "Forest"}), ("Creature", {"Listed", "Party", "Foes", "Neutral"})],
)
def test_the_editors_choices_are_named_in_full(app, monkeypatch, button, choices):
    drawn, label = set(), text.label
    monkeypatch.setattr(text, "label", lambda words, *style: drawn.add(words) or label(words, *style))
    app.editing.edit_file(app, None)
    hand = Hand(app)
    hand.click(button)
    hand.frame()
    assert drawn >= choices
