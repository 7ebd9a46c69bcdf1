"""Tokens must read from across a room, and without colour."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from tests.render.views import pixels
from tests.table import table
from vtt.engine.model.view import Pip, Token
from vtt.files.libraries import bundled
from vtt.files.token_pictures import WithOwnTokens, tokens_folder
from vtt.render.camera import Camera
from vtt.render.overlay import Overlay, Pose
from vtt.render.painter import Painter
from vtt.render.palette import FLOOR
from vtt.render.tokens import emblems, token_sprite
from vtt.render.tokens.name_tags import placed_names
from vtt.render.tokens.token_layer import TokenLayer
from vtt.rulesets import ruleset, ruleset_names

PX = 32
"""A token's sprite when a whole bundled map is shown at 720p."""


def grey(sprite):
    ground = pygame.Surface(sprite.size, 0, 32)
    ground.fill(FLOOR)
    ground.blit(sprite)
    return pixels(ground) @ (0.3, 0.59, 0.11)


def token(side="party", **state):
    return Token(name="Ann", side=side, at=(0, 0), color="#3b82f6", **state)


def on_board(token):
    return token_sprite.figure(token_sprite.Look.of(token, {}.get), PX)


def in_panel(token):
    return Painter({}).portrait(token, PX)


def contrast(one, other):
    """The share of the sprite that is plainly lighter or darker."""
    return np.mean(abs(grey(one) - grey(other)) > 70)


@pytest.mark.parametrize("draw", [on_board, in_panel])
def test_sides_differ_in_grey(draw):
    assert contrast(draw(token("party")), draw(token("foes"))) > 0.15


@pytest.mark.parametrize("draw", [on_board, in_panel])
@pytest.mark.parametrize("side", ["party", "foes"])
def test_half_health_differs_from_full_in_grey(draw, side):
    assert contrast(draw(token(side, health=1)), draw(token(side, health=0.51))) > 0.035


@pytest.mark.parametrize("count", [1, 2])
def test_a_lone_pip_or_a_pair_is_a_quarter_of_the_token_wide(count):
    good, bad = (on_board(token(pips=(Pip("Slow", tone=tone),) * count)) for tone in ("good", "bad"))
    assert (abs(grey(good) - grey(bad)) > 70).any(0).sum() >= count * PX // 4


def test_many_pips_are_two_badges_with_the_bad_news_and_leave_the_face_alone():
    pips = (*[Pip("Blessed", tone="good")] * 4, Pip("Slow", tone="bad"))
    look = token_sprite.Look.of(token(pips=pips), {}.get)
    assert [pip.label for pip in look.pips] == ["Slow", "Blessed"]
    face = np.hypot(*np.ogrid[-50:50, -50:50]) < 30
    badged, bare = (pixels(token_sprite.figure(each, 100)) for each in (look, look._replace(pips=())))
    assert (badged == bare)[face].all()


def test_the_spent_are_dim_the_helpless_lie_down_and_the_dead_are_faint():
    knight = token(emblem="knight")
    piece = pygame.surfarray.array_alpha(on_board(knight)).T == 255
    assert grey(on_board(replace(knight, spent=True)))[piece].mean() < 0.8 * grey(on_board(knight))[piece].mean()
    asleep, blessed = (on_board(replace(knight, pips=(Pip(label, "star"),))) for label in ("Asleep", "Blessed"))
    assert contrast(asleep, blessed) > 0.08
    assert pygame.surfarray.array_alpha(on_board(replace(knight, condition="dead"))).max() <= 128


def test_a_hero_who_has_moved_and_acted_is_spent_while_another_is_not():
    game = table("skirmish", "A..G B...", G={"hp": 99, "max_hp": 99})
    game.play("A: move E2", "A: attack G")
    assert [token.name for token in game.outlook().view.tokens if token.spent] == ["A"]


@pytest.mark.parametrize("name", ruleset_names())
def test_no_two_kinds_of_creature_in_a_library_look_alike_and_none_is_an_emoji(name):
    library = bundled(rules := ruleset(name))
    kinds = [kind for key, kind in library.kinds.items() if key in ("creature", "bestiary")]
    worn = [entry.emblem for kind in kinds for entry in library.all(kind)]
    assert rules.creature in kinds and len({*worn}) == len(worn)
    assert [each for each in worn if not emblems.exists(each) or each.partition("+")[0] not in emblems.faces()] == []


def test_a_picture_in_the_tokens_folder_goes_to_every_creature_of_that_name():
    (tokens_folder() / "mine").mkdir(parents=True)
    picture = pygame.Surface((9, 9))
    picture.fill((0, 255, 0))
    pygame.image.save(picture, tokens_folder() / "mine" / "giant_RAT.png")
    (tokens_folder() / "Orc.png").write_text("not a picture")
    painter = Painter(WithOwnTokens({}))
    names = ("Giant Rat", "Giant Rat B", "Giant Rat 12", "Giant", "Orc")
    middles = [painter.portrait(replace(token(), name=name), 64).get_at((32, 24))[:3] for name in names]
    assert [middle == (0, 255, 0) for middle in middles] == [True, True, True, False, False]


@pytest.mark.parametrize("px", [48, 84, 130])
@pytest.mark.parametrize("name", ["Brenna", "Goblin Archer A", "Maribel Stormcaller", "Rumpelstiltskinsson"])
def test_a_name_is_no_wider_than_its_token(name, px):
    assert token_sprite.name_tag(name, "foes", px).width <= px


@pytest.mark.parametrize(
    ("name", "side", "shown"),
    [
        ("Goblin Archer A", "foes", "Archer A"),
        ("Maribel Stormcaller", "party", "Maribel"),
        ("Sir Bartholomew", "party", "Bartholomew"),
        ("Gorm the Merciless", "foes", "Gorm"),
        ("Gormenghast's wolf", "foes", "wolf"),
    ],
)
def test_a_long_name_keeps_the_word_that_tells_it_apart(name, side, shown):
    assert np.array_equal(*(pixels(token_sprite.name_tag(words, side, 84)) for words in (name, shown)))


def names_on(rows, scale, turns=0, **poses):
    """The pixels of the names alone, and the square of each token."""
    renamed = (replace(each, name=f"Wardeness {each.name}") for each in table("freeform", rows).outlook().view.tokens)
    layer = TokenLayer(replace(table("freeform", rows).outlook().view, tokens=tuple(renamed)), {})
    camera = Camera(size=(600, 600), centre=(1.5, 1.5), scale=scale, turns=turns)
    overlay = Overlay(names=True, poses={f"Wardeness {name}": pose for name, pose in poses.items()})
    layer.draw(pygame.Surface(camera.size), camera, overlay)
    layer.draw_names(surface := pygame.Surface(camera.size, pygame.SRCALPHA), camera, overlay)
    middles = (camera.to_screen(place.at) for place in layer.layout.places.values())
    return pygame.mask.from_surface(surface), [pygame.Rect(0, 0, scale, scale).move_to(center=at) for at in middles]


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("rows", ["A.. B.. C..", "ABC ... ...", "AB. CD. EF."])
def test_names_that_are_always_shown_cover_no_token(rows, turns):
    ink, squares = names_on(rows, 60, turns)
    assert ink.count()
    assert not any(ink.overlap(pygame.Mask((50, 50), fill=True), rect.move(5, 5).topleft) for rect in squares)


@pytest.mark.parametrize(("scale", "fewest"), [(30, 4), (36, 4), (70, 9)])
def test_names_in_a_crowd_keep_off_each_other(scale, fewest):
    squares = [pygame.Rect(n % 3 * scale, n // 3 * scale, scale, scale) for n in range(9)]
    crowd = [(replace(token(), name="Wardeness"), square) for square in squares]
    places = [place for _, _, place in placed_names(crowd, [], scale)]
    assert len(places) >= fewest
    assert all(len(place.collidelistall(places)) == 1 for place in places)


def test_a_token_that_is_not_shown_yet_has_no_name():
    assert not names_on("A.. ... ...", 60, A=Pose((1.5, 1.5), opacity=0))[0].count()


@pytest.mark.parametrize(
    ("effect", "lies"), [("Stun", True), ({"name": "Dazed", "stuns": True, "duration": 1}, True), ("Chill", False)]
)
def test_an_effect_that_stuns_lays_the_token_down_whatever_its_name(effect, lies):
    [foe] = [t for t in table("skirmish", "A.G", G={"effects": [effect]}).outlook().view.tokens if t.name == "G"]
    assert token_sprite.Look.of(foe, {}.get).helpless == lies
