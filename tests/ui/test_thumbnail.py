"""The start screen's names and pictures are kept between visits, but never past a change of their files."""

import pygame
import pytest

from tests.table import map_text
from vtt import open_game
from vtt.files.catalogue import catalogue, reached_in
from vtt.files.folders import user_folder
from vtt.files.libraries import stock_for
from vtt.rulesets import ruleset
from vtt.ui import thumbnail


def write(name, text):
    path = user_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def paint(name, color, side):
    picture = pygame.Surface((side, side))
    picture.fill(color)
    pygame.image.save(picture, user_folder() / name)


def pixels(path):
    return pygame.image.tobytes(thumbnail.thumbnail_of(path), "RGB")


def test_a_thumbnail_is_drawn_once_until_its_map_or_its_picture_changes(app, monkeypatch):
    path = write("maps/den.toml", map_text("skirmish", "A.. ... ...", background={"image": "floor.png"}))
    paint("maps/floor.png", "red", 30)
    red = pixels(path)
    with monkeypatch.context() as patch:
        patch.setattr(thumbnail, "thumbnail", lambda draft: pytest.fail("It was drawn again."))
        assert pixels(path) == red
    paint("maps/floor.png", "blue", 60)
    blue = pixels(path)
    write("maps/den.toml", map_text("skirmish", "A.G ... ...", background={"image": "floor.png"}))
    assert len({red, blue, pixels(path)}) == 3


def test_a_foe_that_a_new_library_hides_leaves_the_thumbnail(app):
    path = write("maps/den.toml", map_text("skirmish", "A.G", G={"like": "Skeleton"}))
    shown = pixels(path)
    write("library/mine.toml", 'format = 1\nrules = "skirmish"\ncreature = [{ name = "Skeleton", hidden = true }]')
    assert pixels(path) != shown


def test_a_damaged_cache_is_made_again(app):
    path = write("maps/den.toml", map_text("skirmish", "A.G"))
    whole = pixels(path)
    for entry in (user_folder() / "cache").iterdir():
        entry.write_bytes(entry.read_bytes()[:-200])
    assert pixels(path) == whole


def test_the_lists_follow_a_renamed_map_and_a_game_that_has_gone_on(tmp_path):
    write("maps/den.toml", map_text("skirmish", "A.G", name="Den"))
    assert catalogue()[0].name == "Den"
    path = write("maps/den.toml", map_text("skirmish", "A.G", name="Wolves' den"))
    assert catalogue()[0].name == "Wolves' den"
    with open_game(path, save=tmp_path / "game.vtt") as game:
        assert reached_in(game.save.path).round == 0
        game.play("start")
        assert reached_in(game.save.path).round == 1


def test_the_library_is_read_again_only_when_it_or_a_picture_of_its_changes():
    rules = ruleset("skirmish")
    write("library/a.toml", 'format = 1\nrules = "skirmish"\ncreature = [{ name = "Skeleton", picture = "face.png" }]')
    paint("library/face.png", "red", 30)
    stock = stock_for(rules)
    assert stock_for(rules) is stock and stock.pictures
    paint("library/face.png", "blue", 60)
    assert stock_for(rules).pictures.keys() != stock.pictures.keys()
