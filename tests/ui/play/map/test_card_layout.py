"""What lies over the map keeps off the action, and the action stays in view."""

from itertools import combinations

import pytest
from pygame import SRCALPHA, Surface, mask

from tests.rulesets.aim.zones import battle, foe, hero
from tests.table import table
from tests.ui.driver import Hand, playing
from vtt.engine.model.events import Announced, Hurt, Noted
from vtt.render.camera import Camera
from vtt.render.effects.effect_frames import draw_effects
from vtt.render.overlay import Floater
from vtt.render.palette import GOLD
from vtt.ui.play.map.animation import Animation

STORY = Announced(text="Shots lose 2 for each crate or friend in the way. " * 3, lasting=True)
BLADE = {"name": "Blade", "kind": "melee"}


def tell(hand, *events):
    seat = hand.screen.seat
    seat.animation.focus = seat.animation.focus or (0, 0)  # Play has begun, so a story floats.
    seat.animation.add(events, seat.outlook, unfinished=seat.update.awaits_answer)
    hand.window.refresh()
    hand.frame(0.3)
    hand.frame(0.3)


def spot(hand, label):
    return next(spot.rect for spot in hand.window.spots if spot.label == label)


def look(hand, squares):
    surface = hand.window.native.get_surface()
    return [surface.get_at(hand.screen.viewport.rect_of(square).center) for square in squares]


@pytest.mark.parametrize("row", [0, 3, 11])
def test_a_story_hides_no_token(app, row):
    rows = ["........ABCD........" if y == row else "." * 20 for y in range(12)]
    _, players = playing(app, table("skirmish", rows), table=True)
    players.settle()
    squares = [(x, row) for x in range(8, 12)]
    before, pixels = look(players, squares), players.pixels()
    tell(players, STORY)
    assert players.pixels() != pixels
    assert look(players, squares) == before


def test_a_story_moves_for_a_token_and_does_not_move_back(app):
    game = table("skirmish", [*["." * 24] * 11, "A" + "." * 23])
    gm, players = playing(app, game, table=True)
    tell(players, STORY)
    places = [spot(players, "Put away")]
    for x, y in (players.screen.viewport.square_at(places[0].center), (0, 11)):
        gm.screen.session.write(f"GM: move A to {x},{y}")
        tell(players)
        places.append(spot(players, "Put away"))
    assert places[0] != places[1] == places[2]


def asked(app):
    game = battle(
        hero("Bob", at=(3, 3)), hero(at=(1, 3), reactions=["Pot lid"]), foe(at=(1, 3), pack=[BLADE | {"damage": 2}])
    )
    gm, players = playing(app, game, table=True)
    app.settings.autoplay = False
    gm.screen.seat.select("Bob")
    gm.screen.session.write("end")
    gm.screen.session.write("Orc: attack Ann")
    gm.settle()
    return gm, players


def test_a_question_keeps_off_the_story_and_off_a_board_with_room_beside_it(app):
    _, players = asked(app)
    app.table.native.size = 1280, 540
    tell(players, STORY)
    players.settle()
    board = players.screen.viewport.rect_of((0, 0)).union(players.screen.viewport.rect_of((3, 3)))
    rects = board.scale_by(0.9), spot(players, "Put away"), spot(players, "Dodge")
    assert not any(a.colliderect(b) for a, b in combinations(rects, 2))


def test_whoever_must_answer_is_selected_until_then_and_the_attacker_is_marked(app):
    gm, players = asked(app)
    assert [(hand.screen.seat.selected, hand.screen.seat.blow.who) for hand in (gm, players)] == [("Ann", "Orc")] * 2
    players.click("Pot lid")
    assert (gm.screen.seat.selected, gm.screen.seat.blow) == ("Bob", None)


def test_the_odds_hide_neither_the_attacker_nor_an_ally_nor_the_line_of_fire(app):
    rows = ["........G.B..A......" if y == 6 else "." * 20 for y in range(12)]
    hand = playing(app, table("skirmish", rows, A={"equipped": [BLADE]}))
    hand.screen.seat.select("A")
    hand.settle()
    squares = [(10, 6), (13, 6), (11, 6)]
    hand.move(hand.at((8, 6)))
    hand.frame()
    (card,) = (placed.rect for placed in hand.screen.seat.placing._placed.values())
    assert card.collidelist([hand.screen.viewport.rect_of(square).scale_by(0.8) for square in squares]) < 0


@pytest.mark.parametrize("aim", [(8, 5), (9, 5), (8, 6), (9, 6)])
def test_the_odds_hide_no_part_of_a_large_target(app, aim):
    rows = ["........G....A......" if y == 5 else "." * 20 for y in range(12)]
    hand = playing(app, table("skirmish", rows, A={"equipped": [BLADE]}, G={"size": 2}))
    hand.screen.seat.select("A")
    hand.settle()
    hand.move(hand.at(aim))
    hand.frame()
    (card,) = (placed.rect for placed in hand.screen.seat.placing._placed.values())
    viewport = hand.screen.viewport
    assert not card.colliderect(viewport.rect_of((8, 5)).union(viewport.rect_of((9, 6))).scale_by(0.9))


def test_the_combat_log_leaves_the_players_the_whole_fight_and_its_squares_large(app):
    rows = ["ABCDEF" + "." * 12 + "GHIJKL", *["." * 24] * 13]
    gm, players = playing(app, table("clog", rows), table=True)
    players.click("Combat Log")
    players.frame()
    viewport = players.screen.viewport
    assert viewport.rect.contains(viewport.rect_of((0, 0)).union(viewport.rect_of((23, 0))))
    assert not viewport.rect.colliderect(spot(players, "Close panel"))
    assert gm.screen.viewport.camera.scale >= 27


def test_a_panel_does_not_shift_the_grid_under_the_miniatures(app):
    _, players = playing(app, table("clog", "A..G"), table=True)
    players.frame()
    players.screen.camera.true_size(40)
    before = players.at((0, 0))
    players.click("Combat Log")
    assert players.at((0, 0)) == before


@pytest.mark.parametrize(("top", "selected"), [("BG", "A"), ("B.", "B")])
def test_the_players_window_opens_on_the_fight_or_else_on_the_selected_hero(app, top, selected):
    gm = playing(app, table("skirmish", [top + "." * 8, *["." * 10] * 58, "A" + "." * 9]))
    gm.screen.seat.select(selected)
    gm.frame()
    gm.key("f2")
    gm.click("Raise the curtain")
    players = Hand(app, app.table)
    assert players.screen.viewport.rect.collidepoint(players.at((0, 0)))


def test_the_frame_of_the_players_screen_is_closed_where_it_runs_off_the_gms_map(app):
    gm, _ = playing(app, table("skirmish", ["A" + "." * 19, *["." * 20] * 59]), table=True)
    gm.screen.viewport.look_at((10, 8))
    gm.screen.viewport.zoom(10)
    gm.window.refresh()
    gm.settle()
    stage, surface = gm.screen.viewport.rect, gm.window.native.get_surface()
    assert any(surface.get_at((stage.x + dx, stage.centery))[:3] == GOLD for dx in range(5))


def test_with_no_animation_what_befalls_a_square_is_summed_up():
    hurts = [Hurt(who="A", at=(0, 0), amount=amount, health=0.5) for amount in (3, 4)]
    animation = Animation()
    animation.add([*hurts, *[Noted(text="", at=(0, 0), flash="Miss")] * 3], table("skirmish", "A").outlook())
    animation.advance(1, 0)
    assert [effect.text for effect in animation.effects() if isinstance(effect, Floater)] == ["−7", "Miss"]


@pytest.mark.parametrize("row", [1.5, 10])
def test_words_over_neighbours_do_not_lie_on_each_other(row):
    def ink(*columns):
        surface = Surface((400, 400), SRCALPHA)
        words = [Floater((x, row), "Poisoned", "bad", 0.2) for x in columns]
        draw_effects(surface, Camera(size=(400, 400), centre=(10, 10), scale=20), words)
        return mask.from_surface(surface).count()

    assert ink(9, 10, 11) == pytest.approx(3 * ink(10), rel=0.02)
