"""Names, cards, panels and the log can be read, and stay where they are looked for."""

from math import dist

import pytest
from pygame import SRCALPHA, Rect, Surface, mask

from tests.rulesets.aim.zones import TONIC, battle, foe, hero
from tests.rulesets.clog.field import field
from tests.table import table
from tests.ui.driver import playing
from vtt.render.camera import Camera
from vtt.render.glyphs.text import shortened
from vtt.render.overlay import Overlay
from vtt.render.tokens.token_layer import TokenLayer
from vtt.ui.play.map import drawing_tools
from vtt.ui.toolkit.widgets import Pen


@pytest.fixture
def read(monkeypatch):
    """The words that a window shows, as they are cut to fit, each with its place."""
    drawn, text = [], Pen.text

    def spy(pen, words, rect, size=15, *more, **keys):
        drawn.append((pen.window, shortened(words, pen.px(size), rect.width, keys.get("bold", False)), rect.copy()))
        return text(pen, words, rect, size, *more, **keys)

    def read(hand):
        drawn.clear()
        hand.window.refresh()
        hand.frame()
        return [(words, rect) for window, words, rect in drawn if window is hand.window]

    monkeypatch.setattr(Pen, "text", spy)
    return read


def prose(shown):
    return " ".join(words for words, _ in sorted(shown, key=lambda each: each[1].topleft))


@pytest.mark.parametrize("centre", [(0.5, 0.5), (0.5, 2.5), (2.5, -1.5)])
def test_the_names_in_a_full_zone_cover_no_token_and_no_other_name(centre):
    names = "Isabel the Bold", "Biscuit", "Captain Krake", "Deckhand 1"
    camera = Camera(size=(600, 600), centre=centre, scale=120)

    def ink(*creatures):
        figures, surface = TokenLayer(battle(*creatures).outlook().view, {}), Surface(camera.size, SRCALPHA)
        figures.draw_names(surface, camera, Overlay(hover=(0, 0)))
        return mask.from_surface(surface), figures.layout.places.values()

    together, places = ink(*map(hero, names))
    assert together.count() == sum(ink(hero(name))[0].count() for name in names)
    for at, size in places:
        token = Rect(0, 0, size * 120, size * 120).move_to(center=camera.to_screen(at))
        assert not together.overlap(mask.Mask(token.size, fill=True), token.topleft)


def test_the_card_about_a_zone_is_near_it(app, read):
    hand = playing(app, battle(hero(), foe(), item=[TONIC | {"at": [3, 3]}]))
    hand.settle()
    hand.move(pointer := hand.at((3, 3)))
    assert dist(next(rect for words, rect in read(hand) if words == "Tonic").center, pointer) < 220


def test_the_players_read_why_a_charge_came_to_nothing(app, read):
    game = field("A........G", A={"name": "The Lance Troop"}, G={"name": "The Black Band of the Marsh"})
    game.play("The Lance Troop: charge The Black Band of the Marsh", "The Black Band of the Marsh: hold", "end")
    _, players = playing(app, game, table=True)
    players.settle()
    assert "comes to nothing: The Black Band of the Marsh is 5 squares away" in prose(read(players))


def test_the_combat_log_wraps_its_cells_where_it_has_room(app, read):
    rows = ["A....G", *["......"] * 12]
    game = field("\n".join(rows), G={"name": "Black Band of the Marsh"})
    game.play("A: charge Black Band of the Marsh")
    hand = playing(app, game)
    hand.settle()
    shown = read(hand)
    assert "A Black Band of the Marsh" in prose(shown)
    assert not [words for words, rect in shown if words.startswith("→") and words.endswith("…")]


@pytest.mark.parametrize(("drawing", "reach"), [("A....G", "only G"), ("A.....G", "nobody")])
def test_the_card_of_a_charge_says_what_its_odds_take_for_granted(app, read, drawing, reach):
    hand = playing(app, field(drawing))
    hand.settle()
    hand.click(hand.at((0, 0)))
    hand.move(hand.at((len(drawing) - 1, 0)))
    assert f"own blows. If no enemy moves, it can reach {reach}." in prose(read(hand))


def test_a_panel_stays_on_the_side_where_it_opened(app):
    hand = playing(app, table("percentile", ["A" + "." * 18 + "G", *["." * 20] * 9]))
    hand.settle()
    hand.click("GM's view")
    hand.click("Encounters")
    places = set()
    for name in "AG":
        hand.screen.seat.select(name)
        hand.window.refresh()
        hand.settle()
        places |= {spot.rect.x for spot in hand.window.spots if spot.label == "Close panel"}
    assert len(places) == 1


@pytest.mark.parametrize(("rules", "shape"), [("percentile", "square"), ("skirmish", "a diamond")])
def test_the_circle_template_says_why_it_is_not_round(app, read, rules, shape):
    hand = playing(app, table(rules, "A..G"))
    hand.screen.stage.use(drawing_tools.templates(hand.screen.seat, drawing_tools.InkChoice(), "circle"))
    assert f"so it is {shape}." in prose(read(hand))
